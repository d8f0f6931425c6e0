# Each tests/test_NAME.c is one cmocka program, which CTest knows as NAME.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
if(MINGW) # cmocka declares its formats to be older than C99 there.
    target_compile_options(PkgConfig::cmocka INTERFACE -Wno-format)
endif()

if(PREFIXA_SANITIZE AND NOT PREFIXA_SANITIZE MATCHES fuzzer)
    # Each program gets it once, so the libraries of objects that it is made from must not.
    set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
    target_sources(prefixa INTERFACE
        $<BUILD_INTERFACE:$<${is_program}:${CMAKE_CURRENT_SOURCE_DIR}/sanitized.c>>)
endif()

add_custom_target(threaded) # What ThreadSanitizer runs.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS test_sources)
    cmake_path(GET source STEM program)
    string(REGEX REPLACE "^test_" "" name "${program}")
    # A sanitizer's allocator holds on to freed memory, and cannot live under a cap.
    if((name MATCHES "^webgpu" AND NOT PREFIXA_HAS_WEBGPU)
            OR (name STREQUAL "webgpu_faults" AND NOT PFX_WGPU_NATIVE IN_LIST webgpu_definitions)
            OR (name MATCHES "^(bench_rows|memory_cap|webgpu_faults)$" AND WIN32) # They need POSIX.
            OR (name STREQUAL "memory_cap" AND PREFIXA_SANITIZE)
            OR (name MATCHES "^(vulkan|glsl_(bounds|meaning|output)|webgpu_(random|faults))" AND NOT PREFIXA_VULKAN))
        # CTest lists a disabled test among those that did not run.
        add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E false)
        set_tests_properties(${name} PROPERTIES DISABLED ON)
        continue()
    endif()
    add_executable(${program} "${source}")
    target_link_libraries(${program} PRIVATE prefixa-check PkgConfig::cmocka)
    target_compile_definitions(${program} PRIVATE "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
    add_test(NAME ${name} COMMAND ${program})
    if(name MATCHES "^threads$|_adopt$")
        add_dependencies(threaded ${program})
    endif()
endforeach()

if(TARGET test_bench_rows)
    target_link_libraries(test_bench_rows PRIVATE prefixa-bench)
endif()

add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers/layers.sh")

# Two tests put before the library a copy whose calls of the allocator go to rationed_memory.h.
foreach(function malloc calloc free)
    list(APPEND renamings --redefine-sym ${function}=rationed_${function})
endforeach()
add_custom_command(OUTPUT librationed.a
    COMMAND "${CMAKE_OBJCOPY}" ${renamings} $<TARGET_FILE:prefixa> librationed.a DEPENDS prefixa)
add_custom_target(rationed DEPENDS librationed.a)
foreach(program test_faults test_source_faults)
    add_dependencies(${program} rationed)
    target_link_libraries(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/librationed.a")
endforeach()
target_sources(test_source_faults PRIVATE rationed_arena.c)

# The cases of check/, once for each configuration. run_cases.c explains the options.
add_executable(run_cases run_cases.c)
target_compile_definitions(run_cases PRIVATE _DEFAULT_SOURCE)
target_link_libraries(run_cases PRIVATE prefixa-check PkgConfig::cmocka)

function(add_run name is_built)
    add_test(NAME ${name} COMMAND ${ARGN})
    if(NOT is_built)
        set_tests_properties(${name} PROPERTIES DISABLED ON)
    endif()
endfunction()

set(vulkan ${PREFIXA_VULKAN})
set(webgpu ${PREFIXA_HAS_WEBGPU})
set(both OFF)
if(vulkan AND webgpu)
    set(both ON)
endif()
set(least --no-subgroups --min-limits --no-immediates)
set(by_width "collectives/*,sort/*") # Nothing else depends on the width of subgroups.
set(repeated "scan/*/values,*/infinities,patterns/one-submission/*") # Others cover much of these.

add_run(cases_most ${vulkan} run_cases --width 8 --all --except ${repeated})
add_run(cases_width_4 ${vulkan} run_cases --width 4 ${by_width})
add_run(cases_width_16 ${vulkan} run_cases --width 16 ${by_width})
add_run(cases_least_scrambled ${vulkan} run_cases ${least} --scramble)
add_run(cases_webgpu ${webgpu} run_cases --webgpu --width 8)
set_tests_properties(cases_most PROPERTIES COST 100) # The longest starts first.

# Only `make test-all` runs these.
function(add_long_run name)
    add_run(${name} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS long TIMEOUT 3600)
endfunction()

add_long_run(long_cases_rest ${vulkan} run_cases --width 8 --all ${repeated})
add_long_run(long_cases_width_4 ${vulkan} run_cases --width 4)
add_long_run(long_cases_width_16_scrambled ${vulkan} run_cases --width 16 --all --scramble)
add_long_run(long_cases_random ${vulkan} run_cases --all --seeds 120 random/*)
add_long_run(long_cases_stress ${vulkan} run_cases stress/*)
add_long_run(long_cases_webgpu ${webgpu} run_cases --webgpu --width 4 --no-immediates --all)
add_long_run(long_cases_webgpu_least ${webgpu} run_cases --webgpu ${least})
add_long_run(long_webgpu_variants ${webgpu} test_webgpu_variants --thorough)
add_long_run(long_source_faults ON test_source_faults --thorough)
if(TARGET test_memory_cap)
    add_long_run(long_memory_cap ON test_memory_cap --thorough)
endif()
add_long_run(long_faults ${vulkan} test_faults vulkan *)
add_long_run(long_faults_webgpu ${webgpu} test_faults webgpu *)
add_run(faults_webgpu ${webgpu} test_faults webgpu)
add_long_run(long_random_monoids ${both} test_webgpu_random_monoids 100)

find_file(SWIFTSHADER_ICD vk_swiftshader_icd.json PATHS /usr/lib/chromium)
if(vulkan AND SWIFTSHADER_ICD)
    add_long_run(long_cases_swiftshader ON run_cases --device swiftshader)
    set_tests_properties(long_cases_swiftshader
        PROPERTIES ENVIRONMENT VK_ICD_FILENAMES=${SWIFTSHADER_ICD})
else()
    add_long_run(long_cases_swiftshader OFF run_cases)
endif()

# Real GPUs' tiles, on the lavapipe of scripts/install-lavapipe. They are there to test kernels,
# which sanitizers do not see.
file(GLOB lavapipe_icd CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/.deps/lavapipe/share/vulkan/icd.d/lvp_icd*.json")
function(add_gpu_tiles_run name is_built)
    if(NOT lavapipe_icd OR PREFIXA_SANITIZE OR CMAKE_CROSSCOMPILING)
        set(is_built OFF)
    endif()
    if(name MATCHES "^long_")
        add_long_run(${name} ${is_built} run_cases --gpu-tiles ${ARGN})
    else()
        add_run(${name} ${is_built} run_cases --gpu-tiles ${ARGN})
    endif()
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "VK_ICD_FILENAMES=${lavapipe_icd}")
endfunction()

# The sort's structural case sets a tile of its own, so these take cases that do not.
add_gpu_tiles_run(gpu_tiles ${vulkan} --width 8)
add_gpu_tiles_run(gpu_tiles_sort_width_4 ${vulkan} --width 4 --hardware sort/u32/keys/up/plain)
add_gpu_tiles_run(gpu_tiles_sort_width_8 ${vulkan} --width 8 --hardware sort/u32/keys/up/unruly)
add_gpu_tiles_run(gpu_tiles_sort_width_16 ${vulkan} --width 16 --hardware sort/i32/pairs/up/plain)
add_gpu_tiles_run(gpu_tiles_nvidia ${vulkan} --as-nvidia scan/*/lengths,select/flags/partition)
add_gpu_tiles_run(gpu_tiles_webgpu ${webgpu} --webgpu scan/*/u32-add/lengths)

add_gpu_tiles_run(long_gpu_tiles ${vulkan} --width 8 --all --hardware)
add_gpu_tiles_run(long_gpu_tiles_least ${vulkan} ${least} --scramble)
add_gpu_tiles_run(long_gpu_tiles_nvidia ${vulkan} --width 16 --as-nvidia --all)
add_gpu_tiles_run(long_gpu_tiles_webgpu ${webgpu} --webgpu --width 8 --all)
add_gpu_tiles_run(long_gpu_tiles_webgpu_sort ${webgpu} --webgpu --width 4 --hardware sort/*/plain)

# Compilers for GPUs that are not at hand.
function(add_other_gpu_program name is_built)
    if(is_built)
        add_executable(${name} other_gpus/${name}.c)
        target_compile_definitions(${name} PRIVATE _DEFAULT_SOURCE)
        target_link_libraries(${name} PRIVATE prefixa-check PkgConfig::cmocka)
    endif()
endfunction()

add_other_gpu_program(compile_for_amd ${vulkan})
add_long_run(long_amd_navi21 ${vulkan} compile_for_amd navi21)
add_long_run(long_amd_vega10 ${vulkan} compile_for_amd vega10)
add_other_gpu_program(translate ${both})
add_long_run(long_translate_naga ${both} translate naga)
add_long_run(long_translate_spirv_cross ${both} translate spirv-cross)

if(PREFIXA_CLI)
    add_subdirectory(cli)
    add_subdirectory(fuzz)
    add_subdirectory(adoption)
endif()
