# Each examples/NAME.c is a program that checks its own result, and CTest knows it as example_NAME.
# One that takes input is checked by tests/NAME.sh instead.
file(GLOB example_sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS example_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE prefixa m)
    file(GLOB driver "${PROJECT_SOURCE_DIR}/tests/${name}.sh")
    if(driver)
        add_test(NAME example_${name} COMMAND ${driver} $<TARGET_FILE:${name}>)
        if(CMAKE_CROSSCOMPILING_EMULATOR) # The script would not start it.
            set_tests_properties(example_${name} PROPERTIES DISABLED ON)
        endif()
    else()
        add_test(NAME example_${name} COMMAND ${name})
    endif()
endforeach()

if(PREFIXA_VULKAN)
    add_subdirectory(point_cloud)
endif()

# baked/ is a project of its own, which tests/adoption builds. Here it takes this build's command.
if(PREFIXA_COMPILER AND PREFIXA_CLI AND NOT CMAKE_CROSSCOMPILING)
    add_executable(baked_example baked/main.c)
    target_link_libraries(baked_example PRIVATE prefixa)
    prefixa_bake(baked_example LIST baked/plans.txt PROFILES least software)
    add_test(NAME example_baked COMMAND baked_example)
endif()
