# Writes the lists of what the folders of src/ declare into the folder GENERATED.
# Include it, or run: cmake -DGENERATED=dir -P gather.cmake
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

set(FILES "${root}/src/primitives/*.c")
set(PATTERN "PFX_PRIMITIVE\\(([a-z_0-9]+, [a-z_0-9]+)")
set(OUTPUT "${GENERATED}/primitives.inc")
include("${CMAKE_CURRENT_LIST_DIR}/list_symbols.cmake")

file(GLOB_RECURSE tunings RELATIVE "${root}/src" "${root}/src/*/tuning.inc")
list(SORT tunings)
list(TRANSFORM tunings REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" tunings ${tunings})
file(CONFIGURE OUTPUT "${GENERATED}/settings.inc" CONTENT "${tunings}")
