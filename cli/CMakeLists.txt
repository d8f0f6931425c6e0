find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)

# libcsv comes with no package file of either kind.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(csv::csv UNKNOWN IMPORTED GLOBAL)
set_target_properties(csv::csv PROPERTIES
    IMPORTED_LOCATION "${CSV_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${CSV_INCLUDE_DIR}")

# The demo's WGSL is embedded as the kernels are, in a table with a name of its own.
set(demo "${PROJECT_SOURCE_DIR}/examples/demo")
set(embed "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
file(GLOB demo_shaders CONFIGURE_DEPENDS "${demo}/*.wgsl")
add_custom_command(OUTPUT examples.c
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${demo}" -DTABLE=pfx_cli_examples
        -DHEADER=cli/demo.h -DTYPE=pfx_cli_shader -DOUTPUT=examples.c -P "${embed}"
    DEPENDS ${demo_shaders} "${embed}" VERBATIM)

set(FILES "${CMAKE_CURRENT_SOURCE_DIR}/*.c")
set(PATTERN "const pfx_cli_command (pfx_cli_[a-z_0-9]+)")
set(OUTPUT "${GENERATED}/commands.inc")
include(../cmake/list_symbols.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
add_executable(prefixa-cli ${cli_sources} examples.c)
set_target_properties(prefixa-cli PROPERTIES
    OUTPUT_NAME prefixa RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(prefixa-cli PRIVATE _DEFAULT_SOURCE)
target_link_libraries(prefixa-cli PRIVATE prefixa-bench PkgConfig::cjson csv::csv Threads::Threads m)
