# Hashes the sources that decide what kernels are, so that baked ones never meet another's library.
# Included, it lists them in `edition_files`. Run as: cmake -DOUTPUT=file.c -P edition.cmake
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
if(NOT CMAKE_SCRIPT_MODE_FILE)
    set(edition_watches CONFIGURE_DEPENDS)
endif()
file(GLOB_RECURSE edition_files RELATIVE "${root}" ${edition_watches}
    "${root}/src/*.[ch]" "${root}/src/*.inc" "${root}/src/*.wgsl")
list(FILTER edition_files EXCLUDE REGEX "^src/runtime/|/(check|bench)/")
list(SORT edition_files)
list(TRANSFORM edition_files PREPEND "${root}/")
if(NOT CMAKE_SCRIPT_MODE_FILE)
    return()
endif()

set(edition "")
foreach(path IN LISTS edition_files)
    file(READ "${path}" text)
    string(REPLACE "\r" "" text "${text}") # A checkout on Windows is the same edition.
    string(SHA256 edition "${edition}${text}")
endforeach()
file(WRITE "${OUTPUT}" "#include \"compiler/baked.h\"\nconst char pfx_edition[] = \"${edition}\";\n")
