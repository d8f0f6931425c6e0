# prefixa_bake(TARGET LIST file [NAME name] [PROFILES profile...] [QUEUE_SCOPE])
#
# Bakes the plans in the list while building, and adds their kernels to the target. The header
# NAME.h declares them as `const pfx_baked NAME`, which is prefixa_kernels by default.
set(PREFIXA_EXECUTABLE "" CACHE FILEPATH "A `prefixa` with the compiler, that runs on this machine")

# A copy of the command for the machine that builds, from the very sources of the library.
function(prefixa_build_baker sources)
    set(folder "${CMAKE_BINARY_DIR}/prefixa-host")
    set(program "${folder}/bin/prefixa")
    set(baker "${program}" PARENT_SCOPE)
    if(TARGET prefixa-host)
        return()
    endif()
    include(ExternalProject)
    # A cross build may have its compilers and flags in the environment.
    set(plainly "${CMAKE_COMMAND}" -E env --unset=CC --unset=CXX --unset=CFLAGS --unset=CXXFLAGS
        --unset=LDFLAGS --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}")
    # A warning of a newer compiler must not stop somebody else's build.
    set(options -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-w -DPREFIXA_WEBGPU=OFF -DPREFIXA_TESTS=OFF)
    if(CMAKE_GENERATOR MATCHES Ninja) # There may be no Make.
        list(APPEND options -GNinja "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
    endif()
    if(NOT CMAKE_CROSSCOMPILING) # Then glslang and the others may be where the project looks.
        string(REPLACE ";" "|" prefixes "${CMAKE_PREFIX_PATH}")
        list(APPEND options "-DCMAKE_PREFIX_PATH=${prefixes}")
    endif()
    ExternalProject_Add(prefixa-host
        SOURCE_DIR "${sources}" PREFIX "${folder}" BINARY_DIR "${folder}/bin"
        CONFIGURE_COMMAND ${plainly} -S "${sources}" -B . ${options} LIST_SEPARATOR |
        BUILD_COMMAND ${plainly} --build . --target prefixa-cli
        BUILD_ALWAYS ON BUILD_BYPRODUCTS "${program}" INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)
endfunction()

# Sets `baker` to a path or a target.
function(prefixa_find_baker)
    get_property(sources GLOBAL PROPERTY PREFIXA_SOURCES)
    get_property(own GLOBAL PROPERTY PREFIXA_BAKER)
    if(PREFIXA_EXECUTABLE)
        set(baker "${PREFIXA_EXECUTABLE}")
    elseif(own AND NOT CMAKE_CROSSCOMPILING)
        set(baker "${own}")
    elseif(sources)
        prefixa_build_baker("${sources}")
    else()
        message(FATAL_ERROR "This Prefixa came with no `prefixa` that can bake on this machine. "
            "Set PREFIXA_EXECUTABLE to one that was built from the same sources, with the compiler.")
    endif()
    set(baker "${baker}" PARENT_SCOPE)
endfunction()

function(prefixa_bake target)
    cmake_parse_arguments(PARSE_ARGV 1 given QUEUE_SCOPE "LIST;NAME" PROFILES)
    if(NOT given_LIST OR DEFINED given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR
            "Usage: prefixa_bake(TARGET LIST file [NAME name] [PROFILES profile...] [QUEUE_SCOPE])")
    endif()
    if(NOT given_NAME)
        set(given_NAME prefixa_kernels)
    endif()
    cmake_path(ABSOLUTE_PATH given_LIST)
    list(TRANSFORM given_PROFILES PREPEND --profile= OUTPUT_VARIABLE options)
    if(given_QUEUE_SCOPE)
        list(APPEND options --queue-scope)
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-baked")
    file(CONFIGURE OUTPUT "${folder}/${given_NAME}.h" @ONLY CONTENT [[
#include <prefixa/device.h>
#ifdef __cplusplus
extern "C" const pfx_baked @given_NAME@;
#else
extern const pfx_baked @given_NAME@;
#endif
]])
    # The file is C and C++ alike, and a project may know only one of them.
    set(output "${folder}/${given_NAME}.c")
    if(NOT CMAKE_C_COMPILER_LOADED)
        string(APPEND output pp)
    endif()

    prefixa_find_baker()
    add_custom_command(OUTPUT "${output}"
        COMMAND "${baker}" bake "${given_LIST}" --name "${given_NAME}" ${options}
            -o "${output}" --depfile "${output}.d"
        DEPENDS "${baker}" "${given_LIST}" DEPFILE "${output}.d"
        COMMENT "Baking Prefixa's kernels for ${target}" VERBATIM)
    # A target of its own lets the other one come from any folder.
    add_custom_target(${target}-${given_NAME} DEPENDS "${output}")
    if(TARGET prefixa-host)
        add_dependencies(${target}-${given_NAME} prefixa-host)
    endif()
    add_dependencies(${target} ${target}-${given_NAME})
    set_source_files_properties("${output}" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE "${output}")
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
