# Finds what the Vulkan back end links. The installed package runs this too, for the static library.
find_package(Vulkan 1.3 REQUIRED)
if(prefixa_has_compiler)
    enable_language(CXX) # For linking glslang.
    # glslang's package refers to these two without finding them.
    find_package(Threads REQUIRED)
    find_package(SPIRV-Tools-opt CONFIG REQUIRED)
    find_package(glslang CONFIG REQUIRED)
endif()
