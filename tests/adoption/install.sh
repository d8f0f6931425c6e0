#!/usr/bin/env bash
# Usage: install.sh BUILD_FOLDER GROUP
# Checks what is installed. manual.sh builds on it, in each way that docs/install.md gives.
source "$(dirname "$0")/common.sh"

install_prefixa

test_symbols() {
    cat ~/.local/include/prefixa/* | sed -n 's/^PFX_API .*\(pfx_[a-z0-9_]*\)(.*/\1/p' | sort >declared
    nm -D --defined-only -j "$libdir/libprefixa.so" | sort | diff declared -
    nm -g --defined-only -j "$libdir/libprefixa.a" | awk '!/^pfx_|:$|^$/ { print; exit 1 }'

    readelf -d "$libdir/libprefixa.so" ~/.local/bin/prefixa >dynamic
    grep -rF -e "$root" -e "$build" dynamic "$libdir"/{cmake,pkgconfig} && exit 1
    test "$(echo 3 4 | ~/.local/bin/prefixa reduce)" = 7
}

test_headers() {
    for header in ~/.local/include/prefixa/*; do
        for language in 'c -std=c11' 'c++ -std=c++17'; do
            cc -x $language -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I ~/.local/include "$header"
        done
    done
    # Under -std=c11 the standard headers declare nothing of POSIX, so only others could. Only
    # copiers.c may, since it does without where there is none.
    local standard='assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string|time'
    grep -rh --exclude-dir={bench,check} --exclude=copiers.c '#include <' "$root"/{src,include} |
        grep -vE "<($standard|webgpu|wgpu|(prefixa|vulkan|glslang|webgpu)/.*)\.h>" && exit 1
    true
}

test_static_pkg_config() {
    rm "$libdir"/libprefixa.so*
    cc scan.c -o scan $(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --static --cflags --libs prefixa)
    runs ./scan scan.c
    is_static scan
}

"test_$2"
