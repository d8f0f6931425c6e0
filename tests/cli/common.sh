# What the end-to-end tests share. They work in a temporary folder, on the program in $1.
set -u

prefixa=$1
examples=$(cd "$(dirname "$0")/../../examples/demo" && pwd)
work=$(mktemp -d)
cache=$(mktemp -d)
export XDG_CACHE_HOME=$cache
trap 'rm -rf "$work" "$cache"' EXIT
cd "$work" || exit
failures=0

# Names each line that led here, from the outside in.
fail() {
    local frame trail=
    for ((frame = ${#BASH_SOURCE[@]} - 1; frame > 0; frame--)); do
        trail+="${BASH_SOURCE[frame]##*/}:${BASH_LINENO[frame - 1]}: "
    done
    echo "$trail$*" >&2
    failures=$((failures + 1))
}

# run INPUT ARGUMENT... sets out, err and status. INPUT may have backslash escapes.
run() {
    out=$(printf %b "$1" | "$prefixa" "${@:2}" 2>"$work/.err")
    status=$?
    err=$(<"$work/.err")
}

# gives LINES INPUT ARGUMENT..., where commas join the expected lines.
gives() {
    run "${@:2}"
    [[ $status == 0 && ${out//$'\n'/,} == "$1" ]] ||
        fail "expected '$1', got '${out//$'\n'/,}' and status $status: $err"
}

# prints PATTERN ARGUMENT...
prints() {
    run '' "${@:2}"
    [[ $status == 0 && $out == *$1* ]] || fail "expected '$1', got status $status: $out $err"
}

# refuses STATUS MESSAGE INPUT ARGUMENT...
refuses() {
    run "${@:3}"
    [[ $status == "$1" && $err == *"$2"* && -z $out ]] ||
        fail "expected status $1 and '$2', got $status and '$err', with output '$out'"
}

holds() {
    "$@" || fail "not true: $*"
}

# npy DTYPE SHAPE BYTES [VERSION [FORTRAN_ORDER]] prints a file as NumPy lays it out.
npy() {
    local dict="{'descr': '$1', 'fortran_order': ${5:-False}, 'shape': ($2), }"
    if [[ ${4:-1} == 1 ]]; then
        printf '\x93NUMPY\x01\x00\x76\x00%-117s\n%b' "$dict" "$3"
    else
        printf '\x93NUMPY%b\x00\x74\x00\x00\x00%-115s\n%b' "\\x0$4" "$dict" "$3"
    fi
}

# saves DTYPE SHAPE BYTES INPUT ARGUMENT... checks the .npy file that a command writes.
saves() {
    gives '' "${@:4}" -o saved.npy
    cmp -s saved.npy <(npy "${@:1:3}") || fail "wrong file: $(cat -v saved.npy | tr -s ' ')"
}
