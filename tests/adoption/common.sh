# shellcheck shell=bash
# For scripts that take BUILD_FOLDER GROUP. They run in a temporary folder, which is also HOME.
set -euo pipefail

build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HOME=$work XDG_CACHE_HOME=$build/tests/cache

# samples LANGUAGE PAGE writes the page's blocks to sample.1, sample.2 and so on, and names them.
samples() {
    awk -v fence="\`\`\`$1" '
        $0 == "```" { file = "" }
        file { print > file }
        $0 == fence { print (file = "sample." ++count) }' "$root/$2"
}

# A comment that follows `printf(...);` is what that prints.
printed_by() {
    sed -n 's|.*printf(.*); /\* \(.*\) \*/$|\1|p' "$1"
}

# runs PROGRAM SOURCE
runs() {
    [[ $(printed_by "$2") ]] || { echo "$2 prints nothing to check." && false; }
    "$1" >actual
    printed_by "$2" | diff - actual
}

# Installs into ~/.local, and saves the README's example as scan.c.
install_prefixa() {
    # Naming the component leaves alone the list of files from a real `make install`.
    cmake --install "$build" --component Unspecified --prefix ~/.local >/dev/null
    libdir=$(dirname "$(find ~/.local -name libprefixa.a)")
    [[ $libdir == ~/.local/lib ]] || ln -s "$libdir"/* ~/.local/lib
    mv "$(samples c README.md)" scan.c
}

is_static() {
    nm "$1" | grep ' [Tt] pfx_scan$'
}
