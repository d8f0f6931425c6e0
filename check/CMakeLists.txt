# Sequential references and the list of cases, for the command line, the tests and the benchmarks.
find_package(Threads REQUIRED)

file(GLOB_RECURSE check_sources CONFIGURE_DEPENDS *.c)
file(GLOB folders_sources CONFIGURE_DEPENDS ../src/*/*/check/*.c)

add_library(prefixa-check STATIC EXCLUDE_FROM_ALL ${check_sources} ${folders_sources})
target_include_directories(prefixa-check PUBLIC "${PROJECT_SOURCE_DIR}")
# References view the same bytes as many types.
target_compile_options(prefixa-check PRIVATE -fno-strict-aliasing)
target_link_libraries(prefixa-check PUBLIC prefixa prefixa-internals Threads::Threads m)

# In place of the runtime, for rust/check. The JavaScript package compiles the same for itself.
set(host "${PROJECT_SOURCE_DIR}/src/runtime/host")
add_library(prefixa-bridge STATIC EXCLUDE_FROM_ALL
    ../tests/bridge/bridge.c "${host}/description.c" "${host}/memory.c" "${host}/primitives.c")
target_link_libraries(prefixa-bridge PRIVATE prefixa-check)
