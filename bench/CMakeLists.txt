# The benchmark's rows and the means to time them, for the command line.
file(GLOB bench_sources CONFIGURE_DEPENDS *.c ../src/*/*/bench/*.c)
add_library(prefixa-bench OBJECT EXCLUDE_FROM_ALL ${bench_sources})
target_compile_definitions(prefixa-bench PRIVATE _DEFAULT_SOURCE)
target_link_libraries(prefixa-bench PUBLIC prefixa-check)

# The same rows for the peers, which call them through peer.h.
add_library(prefixa-rows SHARED EXCLUDE_FROM_ALL)
target_link_libraries(prefixa-rows PRIVATE prefixa-bench)
set_target_properties(prefixa-rows PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set_target_properties(prefixa-bench prefixa-check PROPERTIES POSITION_INDEPENDENT_CODE ON)
