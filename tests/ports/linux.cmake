# A toolchain for Linux on another processor. PORT_TRIPLET names Debian's cross compiler, and
# CMAKE_SYSROOT is a folder of scripts/install-foreign.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PORT_TRIPLET)
set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR "${PORT_TRIPLET}")
set(CMAKE_C_COMPILER ${PORT_TRIPLET}-gcc)
set(CMAKE_CXX_COMPILER ${PORT_TRIPLET}-g++)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

string(REPLACE i686 i386 folder "${PORT_TRIPLET}")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_SYSROOT}/usr/lib/${folder}/pkgconfig")

# Programs name the folder's own loader, and find its libraries by LD_LIBRARY_PATH. x86-64 runs x86
# by itself.
file(GLOB loader "${CMAKE_SYSROOT}/lib/${folder}/ld-linux*")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--dynamic-linker=${loader}")
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL i686)
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR})
endif()
