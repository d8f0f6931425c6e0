#!/usr/bin/env bash
# Usage: manual.sh BUILD_FOLDER GROUP
# Runs the blocks of one language in the README and docs/, taken from the pages themselves. The
# group `fences` fails on any block that no test takes.
source "$(dirname "$0")/common.sh"

pages=(README.md $(cd "$root" && find docs -name '*.md' | sort))

# js/test/package.test.js runs the JavaScript, and `cargo test` the Rust, which the README
# may only quote. The architecture's `text` is a diagram.
check_fences() {
    local line
    while read -r line; do
        grep -qF -e "$line" "$root/docs/rust.md" || { echo "Not in docs/rust.md: $line" && false; }
    done <"$(samples rust README.md)"
    cd "$root"
    awk '
        !/^[ >\t]*(```|~~~)/ { next }
        inside { inside = $0 != "```"; next }
        { inside = 1 }
        /^```(c|cmake|console|js|sh|wgsl)$/ { next }
        /^```rust/ && FILENAME == "docs/rust.md" { next }
        $0 == "```rust" && FILENAME == "README.md" { next }
        $0 == "```text" && FILENAME == "docs/architecture.md" { next }
        { print FILENAME ":" FNR ": no test runs this block"; failed = 1 }
        END { exit failed || inside }' "${pages[@]}"
}

# Whether samples that mention WebGPU can run. If they cannot, this says so, and CI fails.
can_run() {
    [[ $WGPU_LIBRARY ]] || ! grep -qi webgpu "$@" && return
    "$root/scripts/leave-out" "the manual's WebGPU samples" "that back end is not built" \
        "install micromamba" || exit
    false
}

# ---- Each test_LANGUAGE takes a page and its samples. ----

compile() {
    cc -std=c11 -Wall -Wno-unused -Werror -I . -I "$root" -I "$root/include" -o page "$@" \
        -L "$build" -lprefixa -Wl,-rpath,"$build"
}

# A page's samples follow one another in one function, with a device at hand.
program() {
    printf '#include <%s.h>\n' prefixa/prefixa stdio string
    echo 'int main(void) { pfx_device *gpu; if (pfx_open(NULL, &gpu).code) return 1;'
    for sample; do echo '{' && cat "$sample"; done
    for sample; do echo '}'; done
    echo 'pfx_close(gpu); }'
}

# in_engine NAME SAMPLES OPTION... runs NAME.c.in, which must include all the samples.
in_engine() {
    cp "$root/tests/adoption/$1.c.in" page.c
    sed -n 's/^#include "\(sample.*\)"/\1/p' page.c | diff - <(printf '%s\n' $2)
    compile page.c "${@:3}"
    ./page
}

# The pages on kernels and baking quote the project's own files, so each line must be in one.
are_quotations() {
    local line
    while read -r line; do
        grep -rqF -e "$line" "$root"/{src,tests/test_parts.c,examples/baked} ||
            { echo "Not found: $line" && false; }
    done < <(cat "$@")
}

test_c() {
    case $1 in
    docs/kernels.md | docs/baking.md) are_quotations "${@:2}" ;;
    docs/vulkan.md)
        in_engine vulkan "${*:2}" "$root/examples/point_cloud/engine.c" \
            -I "$build/examples/point_cloud" -lvulkan
        ;;
    docs/webgpu.md)
        can_run "${@:2}" || return 0
        in_engine webgpu "${*:2}" -I "$root/src" -I "$build/generated" -I "$WGPU_INCLUDE_DIR" $WGPU_FLAGS \
            -lcmocka "$WGPU_LIBRARY" -Wl,-rpath,"${WGPU_LIBRARY%/*}"
        ;;
    *)
        if [[ $1 == README.md ]]; then cat "${@:2}"; else program "${@:2}"; fi >page.c
        compile page.c
        runs ./page page.c
        ;;
    esac
}

test_wgsl() {
    if [[ $1 == docs/kernels.md ]]; then
        are_quotations "${@:2}"
        return
    fi
    for sample in "${@:2}"; do "$build/tests/adoption/plan_wgsl" <"$sample"; done
}

# A line that starts with `$ ` is a command, and the rest is what the commands print.
test_console() {
    ln -sfn "$build" build
    ln -sfn "$root/examples" examples
    for sample in "${@:2}"; do
        sed -n 's/^\$ //p' "$sample" >commands
        PATH=$build:$PATH bash commands >actual 2>&1 || true
        sed '/^\$ /d' "$sample" | diff - actual
    done
}

# The tests are themselves run by make, so its recipes are only worked out. That shows that the
# target exists, and that each variable given reaches a recipe.
make() {
    MAKEFLAGS='' command make -C "$root" --dry-run .SHELLFLAGS=-nc "$@" >recipes
    for word; do [[ $word != *=* ]] || grep -qF "${word#*=}" recipes || return; done
}

# JavaScript is built and tested apart from this, so this shows only that the script has a source
# which knows each option.
node() {
    local source=$root/${1/dist\//}
    [[ -f $source ]] || return
    for word; do [[ $word != --* ]] || grep -qF -e "$word" "$source" || return; done
}

# npm run SCRIPT -- OPTION..., for a script that ends by starting node.
npm() {
    local script
    script=$(sed -n "s|^ *\"$2\": \".*node \(.*\)\",*$|\1|p" "$root/package.json")
    [[ $1 == run && $script ]] && node $script "${@:4}"
}

# Rust too is tested apart, so this shows only that the package is known, and has each option.
cargo() {
    case $1 in
    add) grep -qE "^(name = \"$2\"|$2 = )" "$root/Cargo.toml" ;;
    run)
        local folder=$root/rust/${3#prefixa-}
        for word; do [[ $word != --?* ]] || grep -qF -e "\"$word\"" "$folder/src/main.rs" || return; done
        ;;
    *) false ;;
    esac
}

# The commands must succeed, in what looks like a checkout that has its downloads.
test_sh() {
    mkdir -p build .deps/webgpu
    touch .deps/webgpu/.finished
    ln -sfn "$root"/{bench,scripts} .
    ln -sf "$root/tests/adoption/brief-prefixa" build/prefixa
    export PREFIXA=$work/build/prefixa REAL_PREFIXA=$build/prefixa
    for sample in "${@:2}"; do
        can_run "$sample" || continue
        (source "$sample")
    done
}

# Each is the CMakeLists.txt of the README's example. A second build links statically.
test_cmake() {
    if [[ $1 == docs/baking.md ]]; then
        are_quotations "${@:2}"
        return
    fi
    # The repository is made from the working tree, so that it has what is not yet committed.
    git init -q -b main repository
    cp -r "$root"/{CMakeLists.txt,cmake,include,src} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email= commit -qm 'The working tree'
    for sample in "${@:2}"; do
        cp "$sample" CMakeLists.txt
        cmake -B "out-$sample" --no-warn-unused-cli -DCMAKE_PREFIX_PATH="$HOME/.local" \
            -DPREFIXA_URL="file://$work/repository"
        cmake --build "out-$sample"
        runs "out-$sample/scan" scan.c
        sed -i 's/prefixa::prefixa/prefixa::static/; s/ REQUIRED/& COMPONENTS static/' CMakeLists.txt
        cmake --build "out-$sample"
        runs "out-$sample/scan" scan.c
        is_static "out-$sample/scan"
    done
}

case $2 in
fences)
    check_fences
    exit
    ;;
sh | cmake) install_prefixa ;;
esac
tested=0
for page in "${pages[@]}"; do
    found=$(samples "$2" "$page")
    [[ $found ]] || continue
    echo "$page"
    "test_$2" "$page" $found
    tested=$((tested + 1))
done
((tested > 0))
