# Sets `version` from prefixa/version.h, the one place where it is written.
set(header "${CMAKE_CURRENT_LIST_DIR}/../include/prefixa/version.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")

file(STRINGS "${header}" version REGEX "^#define PFX_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version "." version)
