# Prefixa as a new user meets it: installed, fetched, and by the samples in the manual.
add_executable(plan_wgsl plan_wgsl.c)
target_link_libraries(plan_wgsl PRIVATE prefixa prefixa-internals)

# The library's path is empty without the back end.
list(TRANSFORM webgpu_definitions PREPEND -D OUTPUT_VARIABLE wgpu_flags)
list(JOIN wgpu_flags " " wgpu_flags)
set(wgpu "WGPU_INCLUDE_DIR=${WGPU_INCLUDE_DIR}" "WGPU_FLAGS=${wgpu_flags}"
    "WGPU_LIBRARY=$<$<BOOL:${PREFIXA_HAS_WEBGPU}>:${WGPU_LIBRARY}>")

function(add_groups name)
    string(REGEX REPLACE "^long_" "" script ${name})
    foreach(group IN LISTS ARGN)
        add_test(NAME ${name}_${group}
            COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${PROJECT_BINARY_DIR}" ${group})
        set_tests_properties(${name}_${group} PROPERTIES ENVIRONMENT "${wgpu}")
        if(name MATCHES "^long_")
            set_tests_properties(${name}_${group} PROPERTIES LABELS long TIMEOUT 3600)
        endif()
        # These build as the manual does, with its default back end and without sanitizers.
        if(PREFIXA_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT PREFIXA_VULKAN)
            set_tests_properties(${name}_${group} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

add_groups(install symbols headers static_pkg_config)
add_groups(manual fences c cmake console sh wgsl)
add_groups(baked installed subdirectory)
add_groups(long_baked cases cross size webgpu_alone)
if(NOT PREFIXA_HAS_WEBGPU)
    set_tests_properties(long_baked_webgpu_alone PROPERTIES DISABLED ON)
endif()
