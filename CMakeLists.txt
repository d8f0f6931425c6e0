cmake_minimum_required(VERSION 3.22)
include(cmake/version.cmake)
project(prefixa VERSION ${version} LANGUAGES C)

include(CMakeDependentOption)
cmake_dependent_option(PREFIXA_VULKAN "Build the Vulkan back end" ON "NOT EMSCRIPTEN" OFF)
cmake_dependent_option(PREFIXA_COMPILER "Compile kernels for Vulkan at run time, with glslang" ON
    PREFIXA_VULKAN OFF)
cmake_dependent_option(PREFIXA_TESTS "Build the tests and examples" ON "NOT MSVC;NOT EMSCRIPTEN" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT MSVC) # To clang-cl, -Wall means every warning that there is.
        set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wvla -Werror)
        add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:${warnings}>")
    endif()
endif()
if(MSVC) # It would warn of standard functions, and read the sources in the system's code page.
    add_compile_options(/D_CRT_SECURE_NO_WARNINGS /utf-8)
endif()

# The x87 rounds twice, so constants and references would differ from every other system's.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
    include(CheckSymbolExists)
    check_symbol_exists(__i386__ "" PREFIXA_IS_I386)
    if(PREFIXA_IS_I386)
        add_compile_options(-msse2 -mfpmath=sse)
    endif()
endif()

set(PREFIXA_SANITIZE "" CACHE STRING "A list for -fsanitize, such as address,undefined")
if(PREFIXA_SANITIZE)
    add_compile_options(-fsanitize=${PREFIXA_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${PREFIXA_SANITIZE})
    add_compile_definitions(PFX_ARENA_BLOCK_BYTES=0)
endif()

set(GENERATED "${PROJECT_BINARY_DIR}/generated")
include(cmake/gather.cmake)
# Who leaves the compiler out wants a small library.
set(is_small $<AND:$<BOOL:${PREFIXA_VULKAN}>,$<NOT:$<BOOL:${PREFIXA_COMPILER}>>>)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS src/*.wgsl)
add_custom_command(OUTPUT files.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/src" -DTABLE=pfx_files
        -DPACKED=${is_small} -DOUTPUT=files.c -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${kernels} cmake/embed.cmake)

# What code needs in order to see behind the public headers, and what the libraries link.
add_library(prefixa-internals INTERFACE)
target_include_directories(prefixa-internals INTERFACE include src "${GENERATED}")
set(dependencies $<$<BOOL:${UNIX}>:m> $<$<PLATFORM_ID:Linux,FreeBSD>:pthread>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*/tuning.inc)
# A folder's cases and benchmark rows are no part of the library.
list(FILTER sources EXCLUDE REGEX "/src/(blocks|primitives)/[^/]+/(check|bench)/")

if(PREFIXA_VULKAN)
    set(prefixa_has_compiler ${PREFIXA_COMPILER})
    include(cmake/vulkan.cmake)
    target_compile_definitions(prefixa-internals INTERFACE PFX_HAS_VULKAN)
    target_link_libraries(prefixa-internals INTERFACE Vulkan::Vulkan)
    list(APPEND dependencies Vulkan::Vulkan)

    include(cmake/edition.cmake)
    add_custom_command(OUTPUT edition.c
        COMMAND "${CMAKE_COMMAND}" -DOUTPUT=edition.c -P "${PROJECT_SOURCE_DIR}/cmake/edition.cmake"
        DEPENDS ${edition_files} cmake/edition.cmake VERBATIM)
    list(APPEND sources edition.c)
else()
    list(FILTER sources EXCLUDE REGEX "/src/(runtime/vulkan/[^/]*|compiler/(baked|profiles|shrink).c)$")
endif()

if(PREFIXA_COMPILER)
    include(cmake/fingerprint.cmake)
    target_compile_definitions(prefixa-internals INTERFACE PFX_HAS_COMPILER)
    # A parent project that knows only C links without the C++ runtime.
    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
    list(APPEND dependencies
        glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits ${cxx_runtime})
else()
    # What stays is the GLSL of pfx_collectives, and the reading of baked kernels.
    list(FILTER sources EXCLUDE REGEX
        "/src/(compiler/(baker|compiler|deflate|spirv|store)|runtime/vulkan/compiled).c$")
endif()

include(cmake/webgpu.cmake)
list(FILTER sources EXCLUDE REGEX "/src/runtime/webgpu/([^/]+/)?[^/]*$")
if(PREFIXA_HAS_WEBGPU)
    list(APPEND sources ${webgpu_sources})
    target_compile_definitions(prefixa-internals INTERFACE PFX_HAS_WEBGPU ${webgpu_definitions})
    target_link_libraries(prefixa-internals INTERFACE prefixa::webgpu)
    list(APPEND dependencies prefixa::webgpu)
endif()

# Both libraries are made from one set of objects.
add_library(prefixa-objects OBJECT ${sources} files.c)
target_link_libraries(prefixa-objects PRIVATE prefixa-internals ${dependencies})
target_compile_definitions(prefixa-objects PRIVATE PFX_BUILDING)
set_target_properties(prefixa-objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(prefixa-objects PRIVATE
    $<$<AND:${is_small},$<CONFIG:Release,RelWithDebInfo>,$<C_COMPILER_ID:GNU,Clang,AppleClang>>:-Os>)

add_library(prefixa STATIC $<TARGET_OBJECTS:prefixa-objects>)
add_library(prefixa-shared SHARED $<TARGET_OBJECTS:prefixa-objects>)
add_library(prefixa::static ALIAS prefixa)
add_library(prefixa::prefixa ALIAS prefixa-shared)
foreach(library prefixa prefixa-shared)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${library} PRIVATE ${dependencies})
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()
# On Windows the shared library's stub would take the static one's name. Emscripten makes both static.
set_target_properties(prefixa PROPERTIES
    EXPORT_NAME static OUTPUT_NAME prefixa$<$<PLATFORM_ID:Windows,Emscripten>:-static>)
set_target_properties(prefixa-shared PROPERTIES
    EXPORT_NAME prefixa OUTPUT_NAME prefixa VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(UNIX AND NOT APPLE)
    # Otherwise it would export glslang, and clash with a program's own.
    target_link_options(prefixa-shared PRIVATE LINKER:--exclude-libs,ALL)
endif()

set(wants_cli ${PROJECT_IS_TOP_LEVEL})
if(WIN32 OR EMSCRIPTEN) # The command line needs POSIX.
    set(wants_cli OFF)
endif()
option(PREFIXA_CLI "Build the command line" ${wants_cli})
if(PREFIXA_CLI OR PROJECT_IS_TOP_LEVEL)
    add_subdirectory(check)
    add_subdirectory(bench)
endif()
if(PREFIXA_CLI)
    add_subdirectory(cli)
endif()

include(cmake/bake.cmake)
set_property(GLOBAL PROPERTY PREFIXA_SOURCES "${PROJECT_SOURCE_DIR}")
if(PREFIXA_CLI AND PREFIXA_COMPILER)
    set_property(GLOBAL PROPERTY PREFIXA_BAKER prefixa-cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND PREFIXA_TESTS AND PREFIXA_VULKAN AND NOT PREFIXA_COMPILER)
    message(STATUS "Left out: the tests and examples, which compile their kernels.")
    include(tests/ports/baked.cmake)
elseif(PROJECT_IS_TOP_LEVEL AND PREFIXA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
