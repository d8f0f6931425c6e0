# Turns every WGSL file under FOLDER into one entry of the C table TABLE, in OUTPUT.
# Run as: cmake -DFOLDER=dir -DTABLE=name -DOUTPUT=file.c -P embed.cmake
# HEADER and TYPE may name another struct of three strings for the entries.
if(NOT DEFINED TYPE)
    set(HEADER core/composer/files.h)
    set(TYPE pfx_file)
endif()

file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.wgsl")
list(SORT paths)

set(arrays "")
set(entries "")
foreach(path IN LISTS paths)
    string(REGEX REPLACE "^(.*/)?([^/]+)/([^/]+)\\.wgsl$" "\\2::\\3" name "${path}")
    string(MAKE_C_IDENTIFIER "${path}" symbol)
    file(READ "${FOLDER}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${path}\", \"${name}\", (const char *)${symbol}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"${HEADER}\"\n${arrays}"
    "const ${TYPE} ${TABLE}[] = {\n${entries}    {NULL, NULL, NULL}};\n")
