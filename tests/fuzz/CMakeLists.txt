# libFuzzer targets. Other builds only compile them. scripts/fuzz builds and runs them.
set(readers array.c command.c file.c marks.c npy.c output.c progress.c rows.c scalar.c table.c
    table_body.c text.c)
list(TRANSFORM readers PREPEND "${PROJECT_SOURCE_DIR}/cli/")

add_library(fuzz_readers OBJECT EXCLUDE_FROM_ALL ${readers} arrays.c)
target_compile_definitions(fuzz_readers PUBLIC _DEFAULT_SOURCE)
target_include_directories(fuzz_readers PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_readers PUBLIC prefixa prefixa-internals csv::csv m)

foreach(parser wgsl npy text)
    if(PREFIXA_SANITIZE MATCHES fuzzer)
        add_executable(fuzz_${parser} ${parser}.c)
        target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${parser} OBJECT EXCLUDE_FROM_ALL ${parser}.c)
    endif()
    target_link_libraries(fuzz_${parser} PRIVATE fuzz_readers)
endforeach()

# Tracing the comparisons of each byte that the lexer reads would take half of the time. Keywords
# come from wgsl.dict instead.
if(PREFIXA_SANITIZE MATCHES fuzzer)
    target_compile_options(prefixa-objects PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
