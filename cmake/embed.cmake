# Turns every WGSL file under FOLDER into one entry of the C table TABLE, in OUTPUT.
# Run as: cmake -DFOLDER=dir -DTABLE=name -DOUTPUT=file.c -P embed.cmake
# HEADER and TYPE may name another struct of three strings for the entries. PACKED drops comments
# and indentation and deflates the rest, which leaves about a quarter.
cmake_minimum_required(VERSION 3.22)
if(NOT DEFINED TYPE)
    set(HEADER core/composer/files.h)
    set(TYPE pfx_file)
endif()

file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.wgsl")
list(SORT paths)

# Sets `bytes` to those of the packed file, in hexadecimal, and `sizes` to the entry's last members.
function(pack path)
    file(READ "${FOLDER}/${path}" text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[ \r]*\n[ \r\n]*" "\n" text "${text}")
    # This writes each line end as it is on any system.
    file(CONFIGURE OUTPUT "${OUTPUT}.wgsl" CONTENT "@text@" @ONLY NEWLINE_STYLE UNIX)
    file(SIZE "${OUTPUT}.wgsl" plain)
    file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${OUTPUT}.wgsl" FORMAT raw COMPRESSION GZip)
    file(READ "${OUTPUT}.gz" flags OFFSET 3 LIMIT 1 HEX)
    if(NOT flags STREQUAL "00")
        message(FATAL_ERROR "This CMake writes a gzip header of unknown length.")
    endif()
    file(SIZE "${OUTPUT}.gz" packed)
    math(EXPR packed "${packed} - 18") # The header has 10 bytes, and the trailer 8.
    file(READ "${OUTPUT}.gz" bytes OFFSET 10 LIMIT ${packed} HEX)
    set(bytes "${bytes}" PARENT_SCOPE)
    set(sizes ", ${packed}, ${plain}" PARENT_SCOPE)
endfunction()

set(arrays "")
set(entries "")
foreach(path IN LISTS paths)
    string(REGEX REPLACE "^(.*/)?([^/]+)/([^/]+)\\.wgsl$" "\\2::\\3" name "${path}")
    string(MAKE_C_IDENTIFIER "${path}" symbol)
    if(PACKED)
        pack("${path}")
    else()
        file(READ "${FOLDER}/${path}" bytes HEX)
    endif()
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${path}\", \"${name}\", .wgsl = (const char *)${symbol}${sizes}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"${HEADER}\"\n${arrays}"
    "const ${TYPE} ${TABLE}[] = {\n${entries}    {0}};\n")
