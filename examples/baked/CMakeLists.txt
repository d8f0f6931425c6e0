# A program that ships its kernels. It is a project of its own, on an installed Prefixa or, with
# -DPREFIXA_CHECKOUT=FOLDER, on one that it builds without the compiler.
cmake_minimum_required(VERSION 3.22)
project(baked C)

if(PREFIXA_CHECKOUT)
    set(PREFIXA_COMPILER OFF)
    set(PREFIXA_WEBGPU OFF)
    add_subdirectory("${PREFIXA_CHECKOUT}" prefixa)
else()
    find_package(prefixa 0.1 REQUIRED COMPONENTS static)
endif()

add_executable(baked main.c)
target_link_libraries(baked PRIVATE prefixa::static)
prefixa_bake(baked LIST plans.txt)
