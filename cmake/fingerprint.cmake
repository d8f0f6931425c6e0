# Hashes the code that turns WGSL into an entry of a pfx_store, so that no entry outlives a change.
file(GLOB compiler_files CONFIGURE_DEPENDS
    src/core/base/*.[ch] src/core/translator/*.[ch] src/core/wgsl/*.[ch] src/compiler/*.[ch]
    src/runtime/vulkan/compiled.c src/runtime/vulkan/pipeline.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compiler_files})

set(fingerprint "")
foreach(path IN LISTS compiler_files)
    file(SHA256 "${path}" hash)
    string(SHA256 fingerprint "${fingerprint}${hash}")
endforeach()
set_source_files_properties(src/compiler/store.c
    PROPERTIES COMPILE_DEFINITIONS "PFX_COMPILER_FINGERPRINT=\"${fingerprint}\"")
