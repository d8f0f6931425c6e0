#!/usr/bin/env bash
# Usage: baked.sh BUILD_FOLDER GROUP
# Builds examples/baked in each way that docs/baking.md gives, and runs the shared cases in a build
# that has no compiler.
source "$(dirname "$0")/common.sh"

cp -r "$root/examples/baked" 'my engine'
export CMAKE_GENERATOR=Ninja
# Configuring fails if it so much as looks for one of these.
plain_c=(--no-warn-unused-cli -DCMAKE_CXX_COMPILER=absent
    -DCMAKE_DISABLE_FIND_PACKAGE_{glslang,SPIRV-Tools-opt}=ON)

quietly() {
    "$@" >said 2>&1 || { cat said && false; }
}

# builds_and_runs FOLDER OPTION...
builds_and_runs() {
    quietly cmake -S 'my engine' -B "$@"
    quietly cmake --build "$1" --target baked
    runs "$1/baked" 'my engine/main.c'
}

# needs FILE LIBRARY..., beside those of C.
needs() {
    readelf -d "$1" | sed -n 's/.*NEEDED.*[[/]lib\([^./]*\)\.so.*/\1/p' | grep -vxE 'c|m' |
        diff - <(printf '%s\n' "${@:2}")
}

# pass_baked PREFIXA [FILTER]. The full build names the plans, within the limits of the profile.
pass_baked() {
    "$build/prefixa" check --no-subgroups --min-limits --log-plans cases.txt "${@:2}"
    "$build/prefixa" bake cases.txt --profile software --binary -o cases.bin
    "$1" check --baked cases.bin "${@:2}"
}

test_installed() {
    install_prefixa
    builds_and_runs out -DCMAKE_PREFIX_PATH="$HOME/.local"
    # The list and its WGSL are among what the build follows.
    ninja -C out -n | grep 'no work to do'
    sed -i 's/return 0u/return 1u/' 'my engine/divisor.wgsl'
    quietly cmake --build out
    out/baked 2>said && exit 1
    grep -F 'with the plan'\''s WGSL in FILE: reduce wgsl=FILE' said
}

test_subdirectory() {
    builds_and_runs out "${plain_c[@]}" -DPREFIXA_CHECKOUT="$root" -DPREFIXA_CLI=ON \
        -DPREFIXA_EXECUTABLE="$build/prefixa"
    needs out/baked vulkan
    LD_DEBUG=files out/baked >loaded 2>&1
    grep -q libvulkan loaded
    nm out/baked | cat - loaded | grep -iE 'wgpu|glslang' && exit 1

    quietly cmake --build out --target prefixa-cli
    pass_baked out/prefixa/prefixa 'scan/exclusive/u32-add/lengths,collectives/100,select/flags/partition'
    echo 3 1 4 | out/prefixa/prefixa scan --type f32 2>said && exit 1
    grep 'no compiler.*: scan type=f32' said
}

# With no `prefixa` at hand, the build makes one for the machine that it runs on.
test_cross() {
    builds_and_runs out -DCMAKE_SYSTEM_NAME=Linux -DPREFIXA_CHECKOUT="$root" "${plain_c[@]}"
    test -x out/prefixa-host/bin/prefixa

    # In a native build, that looks for glslang where the project does, and needs no other tool.
    unset CMAKE_GENERATOR
    quietly cmake -S 'my engine' -B native -G Ninja -DPREFIXA_CHECKOUT="$root" \
        -DCMAKE_PREFIX_PATH='/my sdk;/other'
    quietly ninja -C native prefixa-host/src/prefixa-host-stamp/prefixa-host-configure
    grep -x 'CMAKE_PREFIX_PATH:.*=/my sdk;/other' native/prefixa-host/bin/CMakeCache.txt
    test -f native/prefixa-host/bin/build.ninja
}

# is_small FILE
is_small() {
    strip -o stripped "$1"
    echo "$1 has $(wc -c <stripped) bytes."
    (($(wc -c <stripped) < 700000))
}

install_small() {
    quietly cmake -S "$root" -B small "${plain_c[@]}" -DPREFIXA_COMPILER=OFF -DPREFIXA_WEBGPU=OFF
    quietly cmake --build small
    quietly cmake --install small --prefix ~/.local
    libdir=$(dirname "$(find ~/.local -name libprefixa.a)")
}

test_size() {
    install_small
    is_small "$libdir/libprefixa.so"
    needs "$libdir/libprefixa.so" vulkan
    rm "$libdir"/libprefixa.so
    mv "$(samples c README.md)" scan.c
    cc scan.c -o scan $(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --static --cflags --libs prefixa)
    is_static scan
    is_small scan

    cmake -S 'my engine' -B out -DCMAKE_PREFIX_PATH="$HOME/.local" >said 2>&1 && exit 1
    grep PREFIXA_EXECUTABLE said
    builds_and_runs out "${plain_c[@]}" -DPREFIXA_EXECUTABLE="$build/prefixa"
}

test_cases() {
    install_small
    pass_baked ~/.local/bin/prefixa
}

# wgpu-native finds a driver for itself, which may be Vulkan's.
test_webgpu_alone() {
    quietly cmake -S "$root" -B out "${plain_c[@]}" -DCMAKE_BUILD_TYPE=None -DPREFIXA_CLI=OFF \
        -DPREFIXA_TESTS=OFF -DPREFIXA_VULKAN=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON \
        -DPREFIXA_WEBGPU=ON -DWGPU_INCLUDE_DIR="$WGPU_INCLUDE_DIR" -DWGPU_LIBRARY="$WGPU_LIBRARY"
    quietly cmake --build out
    needs out/libprefixa.so wgpu_native
    nm out/libprefixa.so | grep -E ' (pfx_)?vk|glslang' && exit 1
    mv "$(samples c README.md)" scan.c
    cc scan.c -o scan -I "$root/include" -L out -lprefixa -Wl,-rpath,"$PWD/out"
    runs ./scan scan.c
}

"test_$2"
