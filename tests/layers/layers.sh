#!/usr/bin/env bash
# Checks which folder uses which, in C and in WGSL. It first proves itself on a small project, into
# which it plants each kind of fault.
set -u
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
failures=0

# The layers have a fixed order. Folders within one may use each other, but not in a circle.
check() (
    cd "$1" || exit
    mapfile -t sources < <(find include src js check bench cli examples tests -type f \
        \( -name '*.[ch]' -o -name '*.wgsl' \) -not -path 'js/dist/*' | sort)
    awk -v edges="$work/edges" -f "$here/uses.awk" "${sources[@]}" &&
        LC_ALL=C tsort "$work/edges" >/dev/null
)

add() {
    mkdir -p "$work/small/$(dirname "$1")"
    echo "${2-}" >>"$work/small/$1"
}

make_small_project() {
    rm -rf "$work/small"
    for file in include/prefixa/job.h js/shim.c check/check.h bench/bench.h cli/command.h \
        examples/rig.h tests/test.c src/core/base/arena.h src/compiler/glsl.h \
        src/blocks/tile/reader.wgsl src/primitives/sort/{sort.h,passes.h,pass.wgsl} \
        src/runtime/{host/host.h,vulkan/device.h}; do
        add "$file"
    done
    add src/blocks/marks/keys.wgsl 'import tile::reader; // Unlike sort::pass.'
    add src/primitives/top/top.c '#include "primitives/sort/sort.h"'
    add src/primitives/top/check/cases.c '#include "check/check.h"'
}

# finds WORDS FILE LINE
finds() {
    make_small_project
    add "$2" "$3"
    if said=$(check "$work/small" 2>&1) || [[ $said != *"$1"* ]]; then
        echo "The check missed '$3' in $2: $said"
        failures=$((failures + 1))
    fi
}

make_small_project
check "$work/small" || exit
finds 'higher layer' include/prefixa/core.h '#include "core/base/arena.h"'
finds 'higher layer' src/core/plan/plan.c '#include "compiler/glsl.h"'
finds 'higher layer' src/core/plan/plan.c '#include "../../compiler/glsl.h"'
finds 'higher layer' src/core/plan/plan.c 'begin("tile::reader");'
finds 'higher layer' src/blocks/tile/reader.wgsl '@if(SORTS) import sort::pass::{rank};'
finds 'higher layer' src/primitives/top/top.c '#include "check/check.h"'
finds 'higher layer' src/runtime/device.c '#include "runtime/host/host.h"'
finds 'higher layer' bench/bench.c '#include "cli/command.h"'
finds 'one another' src/runtime/host/call.c '#include "runtime/vulkan/device.h"'
finds 'public headers' cli/scan.c '#include <core/base/arena.h>'
finds 'public headers' examples/rig.h '#include "check/check.h"'
finds 'sort.h alone' src/primitives/top/top.c '#include "primitives/sort/passes.h"'
finds 'sort.h alone' src/primitives/top/top.wgsl 'import sort::pass;'
finds 'no layer' src/extras/extra.c '#include <prefixa/job.h>'
finds 'loop' src/blocks/tile/reader.wgsl 'import marks::keys;'

check "$here/../.." && ((failures == 0))
