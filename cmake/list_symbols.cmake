# Lists what some C files define, so that no such list is kept by hand. For each line that starts
# with a match of PATTERN, OUTPUT gets `X(first group)`.
# Run as: cmake -DFILES=glob -DPATTERN=regex -DOUTPUT=file.inc -P list_symbols.cmake
file(GLOB_RECURSE paths ${FILES})
list(SORT paths)

set(list "")
foreach(path IN LISTS paths)
    file(READ "${path}" source)
    string(REGEX MATCHALL "\n${PATTERN}" lines "${source}")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "\n${PATTERN}" "X(\\1)\n" entry "${line}")
        string(APPEND list "${entry}")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${list}")
