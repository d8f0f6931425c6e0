# Writes the lists of what the folders of src/ declare into the folder GENERATED.
# Include it, or run: cmake -DGENERATED=dir -P gather.cmake
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

function(gather name PATTERN)
    list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE FILES)
    set(OUTPUT "${GENERATED}/${name}.inc")
    include("${root}/cmake/list_symbols.cmake")
endfunction()

gather(primitives "PFX_PRIMITIVE\\(([a-z_0-9]+, [a-z_0-9]+)" src/primitives/*.c)
gather(families "void (pfx_add_[a-z_0-9]+_cases)" check/cases/*.c src/*/*/check/*.c)
gather(random_families "pfx_status pfx_check_random_([a-z_0-9]+)" src/*/*/check/*.c)
gather(rows "const pfx_bench_row (pfx_[a-z_0-9]+_rows)" bench/*.c src/*/*/bench/*.c)

file(GLOB_RECURSE tunings RELATIVE "${root}/src" "${root}/src/*/tuning.inc")
list(SORT tunings)
list(TRANSFORM tunings REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" tunings ${tunings})
file(CONFIGURE OUTPUT "${GENERATED}/settings.inc" CONTENT "${tunings}")
