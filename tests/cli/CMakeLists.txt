# Each function test_NAME in groups/ is a test.
file(GLOB scripts CONFIGURE_DEPENDS groups/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(groups)
foreach(script IN LISTS scripts)
    file(STRINGS "${script}" functions REGEX "^test_[a-z_0-9]+\\(\\)")
    list(APPEND groups ${functions})
endforeach()
list(TRANSFORM groups REPLACE "^test_([a-z_0-9]+).*" "\\1")
foreach(group IN LISTS groups)
    add_test(NAME cli_${group}
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/end_to_end.sh" $<TARGET_FILE:prefixa-cli> ${group})
endforeach()
add_test(NAME cli_tables COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/tables.sh" $<TARGET_FILE:prefixa-cli>)

# The demo's factorials depend on the subgroup width, which lavapipe takes from this variable.
foreach(bits 128 512)
    add_test(NAME cli_demo_${bits} COMMAND prefixa-cli demo)
    set_tests_properties(cli_demo_${bits} PROPERTIES ENVIRONMENT
        "LP_NATIVE_VECTOR_WIDTH=${bits};XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()

add_executable(test_cli_scalar scalar.c "${PROJECT_SOURCE_DIR}/cli/scalar.c")
target_include_directories(test_cli_scalar PRIVATE
    "${PROJECT_SOURCE_DIR}/cli" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(test_cli_scalar PRIVATE PkgConfig::cmocka m)
add_test(NAME cli_scalar COMMAND test_cli_scalar)
