#!/usr/bin/env bash
# Usage: end_to_end.sh PREFIXA GROUP
# Runs one group of end-to-end tests of the command line.
source "$(dirname "$0")/common.sh"

test_usage() {
    prints 'on arrays*reduce*scan*Other commands*demo*info*--min-limits' --help
    prints '--exclusive' scan --help
    # npm wants the version written out, so it must be the same as the library's.
    prints "prefixa $(sed -n 's/^  "version": "\(.*\)",$/\1/p' "$examples/../../package.json")" \
        --version
    refuses 2 'a command must come first' ''
    refuses 2 "no command 'sum'" '' sum
    refuses 2 'reduce has no option --exclusive' 1 reduce --exclusive
    refuses 2 'match has no option --type' '()' match --type u32
    refuses 2 '--op needs a value' 1 scan --op
    refuses 2 '--exclusive takes no value' 1 scan --exclusive=no
    refuses 2 "argmin or argmax, not 'sum'" 1 scan --op sum
    refuses 2 "not 'u7'" 1 scan --type u7
    refuses 2 "vulkan or webgpu, not 'metal'" 1 scan --backend metal
    refuses 2 "'b' is one argument too many" 1 scan a b
    refuses 2 'not both' 1 scan --op add --monoid "$examples/balance.wgsl"
    refuses 2 'writes text' '' info -o info.npy
    refuses 1 'cannot read absent.txt' '' scan absent.txt
    refuses 1 'cannot read .' '' scan .
    refuses 1 'no such adapter' 1 scan --device 'no such adapter'
}

test_info() {
    prints 'offered*granted*workgroup_threads*Adapters*  0  ' info
    prints 'Subgroups are off: ?' info --no-subgroups
    prints '"granted":*"subgroups":?false*"binding_bytes":?134217728,*"adapters":' \
        info --json --no-subgroups --min-limits
}

test_bake() {
    mkdir lists
    cp "$examples/balance.wgsl" lists
    printf '# Sums.\r\n\nscan type=i64,f32 # Two.\n reduce\twgsl=balance.wgsl\r\n' >lists/plans.txt
    # No driver is needed.
    VK_ICD_FILENAMES=absent prints 'const pfx_baked mine = {' bake lists/plans.txt --name mine \
        --profile software
    gives '' '' bake lists/plans.txt --profile software --binary -o sums.bin --depfile sums.d
    holds grep -q lists/balance.wgsl sums.d
    gives 3,4,8 '3 1 4' scan --baked sums.bin
    prints 'Profile:  software' info --baked sums.bin
    refuses 1 'does not hold kernels' 1 scan --baked lists/plans.txt

    # An error's line, and a log's, are what the plan needs. Any other shape then works.
    refuses 1 'was not baked' '1 2\n3 4' reduce --axis 1 --baked sums.bin --log-plans log.txt
    holds test "${err##*: }" = "$(<log.txt)"
    gives '' '' bake log.txt --profile software --binary -o rows.bin
    gives 6,8,10,12 '1 2 3 4\n5 6 7 8' reduce --axis 0 --baked rows.bin

    refuses 2 'bake needs LIST' '' bake
    refuses 2 "least or software, not 'intel'" '' bake - --profile intel
    refuses 2 "a name in C, not '3d'" '' bake - --name 3d
    refuses 2 '--depfile needs -o' '' bake - --depfile sums.d
    refuses 1 ":2: a line takes " '#\nsum' bake -
    refuses 1 ":1: scan has no option 'typ'" 'scan typ=u32' bake -
    refuses 1 ":1: 'exclusive' is not of the form" 'scan exclusive' bake -
    refuses 1 ":1: type takes" 'scan type=,' bake -
    refuses 1 'takes integers, not f32' 'scan type=f32 op=xor' bake -
    refuses 1 '4096 plans at most' "top_k k=$(seq -s , 99) length=$(seq -s , 99)" bake -
    refuses 1 ':1: cannot read absent.wgsl' 'scan wgsl=absent.wgsl' bake -
    printf 'alias T = u32;\nfn identity( -> T {}' >bad.wgsl
    refuses 1 ':1: bad.wgsl:2:' 'scan wgsl=bad.wgsl' bake -

    printf '@compute @workgroup_size(256) fn main() {}' >wide.wgsl
    run 'shader wgsl=wide.wgsl workgroup_size=256' bake - --profile narrow --profile least
    [[ $status == 0 && $err == *":1: warning:"*"profile 'least'" ]] || fail "no warning in '$err'"
}

test_kernel() {
    prints '// Kernel 1 of *// blocks/tile/reader.wgsl, as input*fn input_fetch(' kernel scan
    prints '// primitives/reduce/reduce.wgsl*import monoid::built_in' kernel reduce type=i64 op=max capacity=100
    prints 'struct user_T' kernel scan "wgsl=$examples/balance.wgsl" exclusive=true
    prints 'scan (threads: 32,' kernel scan --list --tuning tile.threads=32
    prints 'scan (threads: 256,' kernel scan --list --gpu-tiles
    prints 'PRIMITIVE ?OPTION=VALUE...' kernel --help
    holds test "$("$prefixa" kernel sort --only 2 | grep -c '^// Kernel ')" = 1
    holds test "$("$prefixa" kernel scan)" != "$("$prefixa" kernel scan exclusive=true)"

    refuses 2 'kernel needs PRIMITIVE' '' kernel
    refuses 2 "not 'sum'" '' kernel sum
    refuses 2 "no option 'exclusiv'; it has type, op, wgsl" '' kernel scan exclusiv=true
    refuses 2 'not of the form OPTION=VALUE' '' kernel scan exclusive
    refuses 2 "exclusive takes false or true, not 'yes'" '' kernel scan exclusive=yes
    refuses 2 "argmin or argmax, not 'sum'" '' kernel scan op=sum
    for number in '' -1 1e3 18446744073709551616; do
        refuses 2 'capacity takes a whole number' '' kernel scan "capacity=$number"
    done
    refuses 2 'up to 4294967295' '' kernel select element_bytes=4294967296
    refuses 2 'initial is data' '' kernel scan initial=1
    refuses 2 '--only takes 1 to' '' kernel scan --only 0
    refuses 1 'takes integers, not f32' '' kernel scan type=f32 op=xor
    refuses 1 'sets no tuning value' '' kernel scan --tuning tile.thread=64
    refuses 1 'cannot read absent.wgsl' '' kernel scan wgsl=absent.wgsl
    printf 'alias T = u32;\nfn identity() -> T { return zero; }' >bad.wgsl
    refuses 1 'bad.wgsl:2:' '' kernel scan wgsl=bad.wgsl
}

test_text() {
    gives 3,4,8,9,14 '3 1 4 1 5' scan
    gives 0,3,4 '3 1 4' scan --exclusive --no-subgroups --min-limits
    gives 1,3,6 '\xEF\xBB\xBF1\r\n\r\n \t+2\r3' scan -
    gives '' '' scan
    gives 0 '\n' reduce
    gives -9223372036854775808,-1 '-9223372036854775808 9223372036854775807' scan
    gives 4294967295,0,1000 '4294967295 1.0 1e3' scan --type u32
    gives '-2 1' '5 -2 7 -2' reduce --op argmin
    gives 1,1.5 '1 0.5' scan
    gives -inf,-0,1e-30,0.1,0.33333334,16777216,3.4028235e+38,inf,nan \
        '-inf -0 1e-30 .1 0.333333333 16777216 3.4028235e38 inf nan' scan --op max --type f32
    gives 0.1,0.30000000000000004 '0.1 0.30000000000000004' scan --op max
    gives 1,2,0 '51.5073512 51.5073509 51.5073510' sort --indices
    gives 1300000.03 '650000.01 650000.02' reduce
    gives 0.5,16777217,9007199254740994 '16777217 9007199254740994 0.5' sort
    gives 1,3,6 '# a list\n1 2 # so far, so good\n\t"3"' scan
    gives 1,3,6,10 '1\t\t2 3\n4' scan
    gives 65504 '0.1 65504 6e-8' reduce --op max --type f16
    seq 100000 >long.txt
    holds test "$("$prefixa" scan --op max long.txt | cksum)" = "$(cksum <long.txt)"

    printf '1\r\n\r\n2 x3\r\n' >bad.txt
    refuses 1 "bad.txt:3: 'x3' is not a decimal number" '' scan bad.txt
    refuses 1 "<stdin>:1: '1,5' is ambiguous" '1,5' scan
    refuses 1 "'1\\xC2\\xA02' is not" '1\xC2\xA02' scan
    refuses 1 "'0xFF' is not" '0xFF' scan
    refuses 1 "'-' is not" '1 -' scan
    refuses 1 "'9223372036854775808' does not fit i64" 9223372036854775808 scan
    refuses 1 'does not fit u64' 18446744073709551616 scan --type u64
    refuses 1 "'-1' does not fit u32" -1 scan --type u32
    refuses 1 "'1.5' does not fit i32" 1.5 scan --type i32
    refuses 1 "'1e39' does not fit f32" 1e39 scan --type f32
    refuses 1 "'1e-50' does not fit f32" 1e-50 scan --type f32
    refuses 1 "'1e309' does not fit f64" 1e309 scan
    refuses 1 "'9007199254740993' has more digits than f64" '9007199254740993 0.5' sort
    refuses 1 "'-9.007199254740993e+15' has more digits" -9.007199254740993e+15 sort
    gives 6.02e+23 '1.2345678901234568e+17 0030e19 6.02e23' reduce --op max
    gives 16777216 '0.5 16777217' reduce --op max --type f32
    refuses 1 "'65520' does not fit f16" 65520 scan --type f16
    refuses 1 'is UTF-16' '\xFF\xFE1\x00' scan
    refuses 1 'UTF-16' '1\x00\n\x00' scan
}

test_npy() {
    npy '<i4' 3, '\x01\0\0\0\xFE\xFF\xFF\xFF\x05\0\0\0' >in.npy
    gives 1,-1,4 '' scan in.npy
    gives '' '' scan in.npy --type i32 -o out.npy
    holds cmp out.npy <(npy '<i4' 3, '\x01\0\0\0\xFF\xFF\xFF\xFF\x04\0\0\0')
    holds test "$("$prefixa" reduce < <(cat in.npy))" = 4
    gives 1,-1,4 '' scan in.npy --type f32
    refuses 1 'in.npy: -2 at index 1 does not fit u32' '' scan in.npy --type u32

    gives 1,-1 '' scan <(npy '>i2' 2, '\0\x01\xFF\xFE' 2)
    gives 255,510,511,513 '' scan <(npy '|u1' '2, 2' '\xFF\xFF\x01\x02' 3)
    gives 2 '' reduce <(npy '|b1' 3, '\x01\0\x01')
    gives 1.5 '' reduce --type f32 <(npy '>f8' '' '\x3F\xF8\0\0\0\0\0\0')
    gives -1 '' reduce <(npy '<f2' 2, '\0\x3C\0\xC0')
    gives 0 '' reduce <(npy '<i4' 0, '')

    gives '' '5 -2' reduce --op argmin -o record.npy
    holds grep -qaF "[('f0', '<i8'), ('f1', '<u4')]" record.npy
    holds cmp <(tail -c 13 record.npy) <(printf '\n\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01\0\0\0')

    : >empty.npy
    refuses 1 'header is missing' '' scan empty.npy
    refuses 1 'header is missing' '' scan <(head -c 60 in.npy)
    refuses 1 'cut short' '' scan <(head -c 135 in.npy)
    refuses 1 'one array' '' scan <(cat in.npy in.npy)
    refuses 1 'damaged' '' scan <(npy '<i4' '4611686018427387904,' '')
    refuses 1 'version is 4' '' scan <(npy '<i4' 0, '' 4)
    refuses 1 "dtype 'c16'" '' scan <(npy '<c16' 0, '')
    refuses 1 'structured' '' scan record.npy

    npy '|u1' '2, 3' '\x01\x04\x02\x05\x03\x06' 1 True >fortran.npy
    gives 1,2,3,4,5,6 '' unique fortran.npy
    gives 1,2,3,4,5,6,7,8 '' unique <(npy '|u1' '2, 2, 1, 2' '\x01\x05\x03\x07\x02\x06\x04\x08' 1 True)
    gives 1,2,3,4 '' unique <(npy '<i4' '2, 2' '\x01\0\0\0\x03\0\0\0\x02\0\0\0\x04\0\0\0' 1 True)
    gives 2,7 '' scan fortran.npy --column 2
    gives 2,4 '' unique <(npy '|u1' '2, 2' '\x01\x02\x03\x04') --column 2
    refuses 1 "a number up to 3, not '4'" '' scan fortran.npy --column 4
    refuses 1 "a number up to 3, not 'x'" '' scan fortran.npy --column x

    npy '<i4' 2, '\0\x94\x35\x77\0\x94\x35\x77' >large.npy
    gives 4000000000 '' reduce large.npy
    gives 2000000000,4000000000000000000 '' scan large.npy --op mul
    gives 4000000000 '' reduce large.npy --segments <(echo 0 2)
    gives 2000000000,4000000000 '' scan large.npy --segments <(echo 0 2)
    gives -294967296 '' reduce large.npy --type i32
    gives 4294967296 '' reduce <(npy '<u4' 2, '\xFF\xFF\xFF\xFF\x01\0\0\0')
    gives '' '' reduce large.npy --op max -o out.npy
    holds grep -qaF "'<i4'" out.npy
}

test_monoid() {
    cat >narrower.wgsl <<<'alias T = vec2u; fn identity() -> T { return T(); }
        fn combine(a: T, b: T) -> T { return a + b; }
        fn finish(x: T, index: u32) -> u32 { return x.x + x.y; }'
    gives "$(seq -s, 2 2 80)" "$(yes 1 | head -80)" scan --monoid narrower.wgsl
    gives "$(seq -s, 2 2 80)" "$(yes 1 | head -80)" scan --monoid narrower.wgsl --segments <(echo 0)
    gives '2 1,6 7' '2 1\n3 4' scan --monoid "$examples/balance.wgsl"
    gives '' '2 1\n3 4' scan --monoid "$examples/balance.wgsl" -o rows.npy
    holds grep -qaF "'shape': (2, 2)" rows.npy
    gives '2 1,12 13' '' scan --monoid "$examples/balance.wgsl" rows.npy
    refuses 1 'an element has 2 numbers' '2 1 3' scan --monoid "$examples/balance.wgsl"
    refuses 2 'leave out --type' '2 1' scan --monoid "$examples/balance.wgsl" --type u32

    printf '\xEF\xBB\xBF' >padded.wgsl
    printf '%s\r\n' 'alias In = i32; struct T { count: u32, sums: vec3f }' \
        'fn lift(x: In, index: u32) -> T { return T(1u, vec3f(f32(x), f32(index), 0.5)); }' \
        'fn identity() -> T { return T(0u, vec3f(0.0)); }' \
        'fn combine(a: T, b: T) -> T { return T(a.count + b.count, a.sums + b.sums); }' \
        >>padded.wgsl
    gives '1 -4 0 0.5,2 3 1 1' '-4 7' scan --monoid padded.wgsl

    printf '%s\n' 'alias T = u32;' 'fn identity() -> T { return 0u; }' \
        'fn combine(a: T, b: T) -> T { return a + c; }' >bad.wgsl
    refuses 1 'bad.wgsl:3:42: ' 1 reduce --monoid bad.wgsl

    cat >names.wgsl <<'WGSL'
const T_WORDS = 2;
const user_T_WORDS = 10u;
alias T = array<u32, T_WORDS>;
fn T_pack(a: u32, b: u32) -> T { return T(a, b); }
fn identity() -> T { return T(); }
fn lift(x: u32, index: u32) -> T { return T_pack(x, user_T_WORDS); }
fn combine(a: T, b: T) -> T { return T_pack(a[0] + b[0], a[1] + b[1]); }
WGSL
    gives '7 20' '3 4' reduce --monoid names.wgsl
}

# saves DTYPE SHAPE BYTES INPUT ARGUMENT... checks the .npy file that a command writes.
saves() {
    gives '' "${@:4}" -o saved.npy
    cmp -s saved.npy <(npy "${@:1:3}") || fail "wrong file: $(cat -v saved.npy | tr -s ' ')"
}

test_axes() {
    npy '|u1' '2, 3, 2' '\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0A\x0B\xFF' >cube.npy
    gives 9,12,27,273 '' reduce cube.npy --axis 1
    gives 3,7,11,15,19,266 '' reduce cube.npy --axis -1
    saves '|u1' '3, 2' '\x08\x0A\x0C\x0E\x10\x05' '' reduce cube.npy --axis 0 --type u8
    saves '|u1' '2, 3, 2' '\x08\x0A\x05\x06\0\0\x14\x09\x0B\xFF\0\0' '' \
        scan cube.npy --axis -2 --type u8 --reverse --exclusive
    gives 6,15 '' reduce --axis 1 <(npy '|u1' '2, 3' '\x01\x04\x02\x05\x03\x06' 1 True)
    saves '|u1' '' '\x03' '1\n2' reduce --axis -1 --type u8
    saves '|u1' '2,' '\0\0' '' reduce --axis 1 --type u8 <(npy '|u1' '2, 0' '')
    saves '|u1' '0,' '' '' reduce --axis 0 --type u8 <(npy '|u1' '2, 0' '')
    saves '|u1' '2, 0' '' '' scan --axis 1 --type u8 <(npy '|u1' '2, 0' '')

    gives 3,7 '1,2\n3,4' reduce --axis 1
    gives 4,6 'a,b\n1,2\n3,4' reduce --axis 0
    gives 6 'a,b\n1,2\n3,4' reduce --axis 0 --column b
    gives 6,4 'name,a,b\nx,1,2\ny,3,4' reduce --axis 0 --column b --column a
    gives 4,10 '' reduce --axis 1 --column 1 --column 3 <(npy '|u1' '2, 3' '\x01\x02\x03\x04\x05\x06')
    gives 1,2 '1 2' reduce --axis 0
    gives 2,0 '1 7 7\n9 2 4' reduce --axis 1 --op argmax --indices --last-of-tie
    gives '7 1,9 0' '1 7 7\n9 2 4' reduce --axis 1 --op argmax

    local balance=(--monoid "$examples/balance.wgsl")
    gives '6 7,1 5' '2 1 1 2\n3 4 1 3' reduce --axis 0 "${balance[@]}"
    gives '' '' reduce cube.npy --axis -1 "${balance[@]}" -o pairs.npy
    holds grep -qaF "'shape': (2, 2)" pairs.npy
    refuses 1 'last dimension must be 2' '' scan --axis 0 "${balance[@]}" <(npy '|u1' '2, 1' '\0\0')
    refuses 1 'but an element has 2' '1 2 3\n4 5 6' scan --axis 0 "${balance[@]}"

    refuses 1 'has 3 dimensions, so --axis takes -3 to 2, not 3' '' scan cube.npy --axis 3
    refuses 1 'has no axis' '' scan --axis 0 <(npy '|u1' '' '\0')
    refuses 1 'under 2^32 lines' '' reduce --axis 0 <(npy '|u1' '0, 1073741824, 1073741824' '')
    refuses 1 "<stdin>:2: '3' is a row of 1" '1 2\n3' scan --axis 0
    refuses 2 "whole number, not 'last'" 1 scan --axis last
    refuses 2 'not both' 1 scan --axis 0 --segments <(echo 0 1)
    refuses 2 '--indices needs --op argmin' 1 reduce --indices
}

test_elements() {
    gives 8,5,4 '3 1 4' scan --reverse
    gives 3,2,12,9,5 '1 2 3 4 5' scan --reverse --segments <(echo 0 2 5)

    npy '|i1' 3, '\x7F\x7F\xFF' >bytes.npy
    saves '<i8' 1, '\xFD\0\0\0\0\0\0\0' '' reduce bytes.npy
    saves '<i2' 3, '\x7F\0\xFE\0\xFD\0' '' scan bytes.npy --out-type i16
    saves '|i1' 3, '\xFF\x7F\x7F' '' sort bytes.npy
    saves '|b1' 2, '\x01\0' '' scan --op min --exclusive <(npy '|b1' 2, '\0\x01')
    gives inf '60000 60000' reduce --type f16
    gives 120000 '60000 60000' reduce --type f16 --out-type f32
    saves '<f4' 1, '\0\0\x40\x40' '1 2' reduce --out-type f32
    saves '<f4' 2, '\0\0\x80\x43\0\0\x81\x43' '257 2' scan --type bf16
    gives 256,258 '' scan --type bf16 <(npy '<V2' 2, '\x80\x43\0\x40')
    refuses 1 'give --type bf16' '' scan <(npy '<V2' 0, '')
    refuses 1 "'256' does not fit u8" 256 scan --type u8
    refuses 1 'would be stored as i32' 0.5 reduce --out-type i32
    refuses 2 'leave out --out-type' 1 reduce --op argmin --out-type u8
    refuses 2 "i8 or bf16, not 'f8'" 1 reduce --out-type f8
}

test_map() {
    echo 'fn lift(x: u32, index: u32) -> vec2u { return vec2u(x, index); }' >pairs.wgsl
    gives '7 0,9 1' '7 9' map --function pairs.wgsl
    echo 'fn lift(x: f32, index: u32) -> f32 { return x * x; }' >square.wgsl
    saves '<f2' '1, 2' '\0\x44\x80\x48' '' map --function square.wgsl --type f16 --out-type f16 \
        <(npy '|u1' '1, 2' '\x02\x03')
    gives 0,99,255 '-3.5 99.9 300' map --type f32 --out-type u8
    gives '' '' map --function pairs.wgsl
    refuses 1 '(--type converts the input)' 0.5 map --out-type u8
    refuses 2 'map needs --function' 1 map
    refuses 1 'pairs.wgsl:1:' 1 map --function pairs.wgsl --out-type u8
    echo 'fn finish(x: u32, index: u32) {}' >silent.wgsl
    refuses 1 'must give a result' 1 map --function silent.wgsl
    echo 'fn square(x: f32) -> f32 { return x * x; }' >unnamed.wgsl
    refuses 1 'unnamed.wgsl:1:1: a map needs' 1 map --function unnamed.wgsl
}

test_output() {
    echo old >existing
    chmod 640 existing
    refuses 1 "'x'" '1 x' scan -o existing
    refuses 1 'no such adapter' 1 scan -o existing --device 'no such adapter'
    holds test "$(<existing)" = old

    ln -s existing link
    gives '' '1 2' scan -o link
    holds test -L link -a "$(<existing)" = $'1\n3'
    holds test -n "$(find existing -perm 640)"
    gives '' '' scan existing -o existing
    holds test "$(<existing)" = $'1\n4'

    mkdir folder
    ln -s ../new folder/dangling
    umask 022
    gives '' 7 scan -o folder/dangling
    holds test -L folder/dangling -a "$(<new)" = 7 -a -n "$(find new -perm 644)"
    refuses 1 'cannot write absent/file' 1 scan -o absent/file
    refuses 1 'cannot write folder' 1 scan -o folder

    echo 8 | "$prefixa" scan -o /dev/stdout >>new
    holds test "$(<new)" = $'7\n8'
    refuses 1 'No space left' 1 scan -o /dev/full

    # A disk that fills midway. This opens no device, since lavapipe's memory may count as a file.
    err=$(ulimit -f 2 && "$prefixa" check --list -o existing 2>&1)
    holds test $? = 1 -a "$(<existing)" = $'1\n4'
    holds grep -q 'cannot write existing' <<<"$err"

    yes 1000000000000 | head -n 300000 >long.txt
    refuses 1 'No space left' '' scan long.txt -o /dev/full
    holds test "$("$prefixa" scan long.txt 2>/dev/null | head -n 1)" = 1000000000000

    # The output is opened before the input, so the draft exists once the pipe has a reader.
    mkfifo pipe
    "$prefixa" scan pipe -o existing &
    exec 3>pipe
    kill $!
    wait $!
    holds test "$(<existing)" = $'1\n4'
    holds test -z "$(find . -name '.prefixa-*')"
}

test_sort() {
    gives '2 1,7 3' '7 2 7 7' unique --unsorted --counts
    gives -9223372036854775808,-1,3,3,4294967296 '3 4294967296 -1 3 -9223372036854775808' sort
    gives '' '' sort
    gives -inf,-2,0,-0,0.5,inf,nan 'nan 0 inf 0.5 -0 -2 -inf' sort
    gives 1,4,3,0,2,5 '0 nan -0 7 nan -1' sort --descending --indices
    gives -32768,-1,32767 '32767 -32768 -1' sort --type i16
    refuses 1 "'65536' does not fit u16" '1 65536' sort --type u16
    gives 65535,1 '65535 2' scan --type u16

    gives 1,7,7,2,4,9 '7 1 7\n9 2 4' sort --axis -1
    gives 0,0,1,1,1,0 '7 1 7\n9 2 4' sort --axis 0 --indices
    gives 1,0,1,2,0 '7 1 7 2 4' sort --indices --segments <(echo 0 2 2 5)
    refuses 2 'not both' '7 1' sort --axis 0 --segments <(echo 0 2)

    # Many tiles, and a result that replaces its input.
    seq 30011 | awk '{ print $1 * 7919 % 1009 - 500 }' >numbers.txt
    sort -n numbers.txt >expected.txt
    gives '' '' sort numbers.txt -o numbers.txt
    holds cmp -s numbers.txt expected.txt
}

test_top() {
    gives '9 1,9 3,5 0' '5 9 2 9' top 3 --type f32
    gives '9 1,5 0' '5 9' top 99999999999999999999 --type f32
    gives '' '5 9' top 0 --type f32
    gives '' '' top 3 --type f32
    gives 'nan 1,7 2' '-0 nan 7 0' top 2 --type f32
    gives '7 2,-0 0,0 3' '-0 nan 7 0' top 4 --skip-nans --type f32
    gives '7 1,7 2,9 0,4 2' '1 7 7\n9 2 4' top 2 --axis -1 --type f32
    gives '1 0,2 1,4 1' '1 7 7\n9 2 4' top 1 --axis 0 --smallest
    gives '' '1 7 7\n9 2 4' top 5 --axis 0 --type f32 -o best.npy
    holds grep -qaF "('f1', '<u4')], 'fortran_order': False, 'shape': (2, 3)" best.npy
    gives '' '' top 1 --axis 1 <(npy '<f4' '2, 0' '')
    gives '' '' top 3 --axis 1 <(npy '<f4' '0, 4' '') -o none.npy
    holds grep -qaF "'shape': (0, 3)" none.npy
    refuses 2 'top needs K' 1 top
    refuses 2 "K is a whole number, not 'scores.txt'" 1 top scores.txt
}

test_merge() {
    echo -3 0 0 7 >whole.txt
    gives -3,0,0,-0,0.5,7,nan '-0.0 0.5 nan' merge whole.txt -
    gives -3,0,0,7 '' merge whole.txt
    gives 9,5,5,1 '9 5' merge <(echo 5 1) --descending
    refuses 1 'standard input is not sorted: number 3 belongs before number 2' '1 3 2' merge whole.txt
    refuses 1 'whole.txt is not sorted' 1 merge whole.txt --descending
    refuses 2 'cannot both be standard input' 1 merge -

    echo 'fn less(a: vec2i, b: vec2i) -> bool { return a.y < b.y; }' >by_y.wgsl
    gives '2 -3,1 9,0 9' '1 9\n2 -3\n0 9\n' sort --order by_y.wgsl
    gives 0,2,1 '1 9\n2 -3\n0 9\n' sort --order by_y.wgsl --descending --indices
    echo 'fn less(a: u32, b: f32) -> bool { return true; }' >mixed.wgsl
    refuses 1 "mixed.wgsl:1:4: 'less' must have the form" 1 sort --order mixed.wgsl
}

test_search() {
    echo 1 2 2 5 >edges.txt
    gives 1,4,0,3 '2 9 0 2.5' search --in edges.txt
    gives 0,3,4 '0 2 nan' search --in edges.txt --right
    gives 0,0 '1 2' search --in /dev/null
    gives '' 18446744073709551615 sort --type u64 -o huge.npy
    gives '' 7 sort --type u8 -o small.npy
    gives 1 '' search --in small.npy huge.npy
    refuses 1 'is not sorted: number 2' 1 search --in <(echo nan 1)
    refuses 2 'needs --in' 1 search
    npy '|u1' '2, 2' '\x00\x02\x05\x09' >grid.npy
    gives '' '' search --in edges.txt grid.npy -o places.npy
    holds grep -qa "'shape': (2, 2)" places.npy
}

test_histogram() {
    gives 1,0,2 '2 0 2' histogram --bins 3
    holds test -z "$err"
    gives 0,0 '' histogram --bins 2
    gives 1,1 '0 -1 2 1' histogram --bins 2
    holds grep -q 'warning: 2 of 4 values are outside' <<<"$err"
    gives 2,3 '-3 -2.5 -2 -1.5 -1 -0.5 nan -inf' histogram --range -3 -1 --bins 2
    holds grep -q '3 of 8 values' <<<"$err"
    # The f64 nearest to 0.3 is below three tenths.
    gives 0,1,1,0,0,0,0,0,0,1 '0.1 0.3 1' histogram --bins 10 --range 0 1
    # No f64 tells these apart.
    gives 1,2 '4611686018427387905 4611686018427387906 4611686018427387907 4611686018427387904' \
        histogram --bins 2 --range 4611686018427387905 4611686018427387907
    gives 1,1 '0 18446744073709551615' histogram --bins 2 --range 0 18446744073709551615 --type u64
    gives 1,1 '0.01 0.3' histogram --bins 2 --range 0.01 0.3 --type f32
    gives 1,1 'a,b\n7,0\n7,1' histogram --bins 2 --column b

    # Longer than the least binding.
    npy '<u8' '16777218,' '\1' >long.npy
    head -c 134217743 /dev/zero >>long.npy
    gives 16777217,1 '' histogram --bins 2 --min-limits long.npy

    refuses 2 'needs --bins' 1 histogram
    for bins in 0 -1 2.5 many 4294967296; do
        refuses 2 '--bins takes a whole number' 1 histogram --bins "$bins"
    done
    refuses 1 'bins are too many' 1 histogram --bins 4294967295
    refuses 2 '--range needs LOW HIGH' 1 histogram --bins 2 --range 0
    refuses 2 "finite numbers, not 'inf'" 1 histogram --bins 2 --range 0 inf
    refuses 2 "finite numbers, not 'x'" 1 histogram --bins 2 --range x 1
    refuses 2 'HIGH must be above LOW' 1 histogram --bins 2 --range 0 0
    refuses 2 'give --range' 1.5 histogram --bins 2
}

test_expand() {
    gives '0 0,0 1,2 0' '2 0 1' expand
    gives '' '0 0' expand
    gives '' '' expand
    refuses 1 "'-1' does not fit u32" '2 -1' expand
    refuses 1 '8589934590 outputs are too many' '4294967295 4294967295' expand
}

test_group() {
    echo 7 -2 7 0 -2 >keys.txt
    gives '-2 70,0 40,7 40' '10 20 30 40 50' group --keys keys.txt
    printf 'till,item,price\n5,tea,1.25\n0,nuts,2\n5,oil,4\n0,figs,8\n' >shop.csv
    gives '0 8,5 4' '' group --keys shop.csv --key-column till --column price --op max shop.csv
    echo 9 1 9 >pairs.txt
    gives '1 5 5,9 6 7' '2 1 5 5 3 4' group --keys pairs.txt --monoid "$examples/balance.wgsl"
    : >none.txt
    gives '' '' group --keys none.txt

    refuses 1 'keys.txt has 5 keys for 2 elements' '1 2' group --keys keys.txt
    refuses 1 'colour' '1 2 3 4' group --keys shop.csv --key-column colour
    refuses 2 '--key-column takes a name' 1 group --keys shop.csv --key-column 0
    refuses 2 'needs --keys' 1 group
    refuses 2 'cannot both be standard input' 1 group --keys -
    refuses 2 'not both' 1 group --keys keys.txt --op add --monoid "$examples/balance.wgsl"
}

test_select() {
    echo 1 0 -3 0 256 >flags.txt
    gives 10,30,50 '10 20 30 40 50' select --flags flags.txt
    npy '|b1' 3, '\x00\x01\x01' >flags.npy
    gives -0,nan '1.5 -0 nan' select --flags flags.npy
    : >none.txt
    gives '' '' select --flags none.txt
    refuses 1 'flags.txt has 5 flags for 2 elements' '1 2' select --flags flags.txt
    refuses 2 'needs --flags' 1 select
    refuses 2 'cannot both be standard input' 1 select --flags -

    gives 7,2,7 '7 7 2 7 7 7' unique
    gives '7 2,2 1,7 3' '7 7 2 7 7 7' unique --counts
    gives '-0 2,nan 2,0.5 1' '-0 0 nan nan 0.5' unique --counts --type f16
    gives '' '' unique --counts
}

test_segments() {
    echo 0 2 2 5 >offsets.txt
    gives 3,0,12 '1 2 3 4 5' reduce --segments offsets.txt
    gives '2 1,-9223372036854775808 4294967295,5 2' '1 2 5 4 5' \
        reduce --op argmax --segments offsets.txt
    gives 1,3,3,7,12 '1 2 3 4 5' scan --segments offsets.txt
    gives 0,1,0,3,7 '1 2 3 4 5' scan --segments offsets.txt --exclusive --no-subgroups --min-limits
    gives '6 7,1 0,6 7' '2 1 3 4 1 0 2 1 3 4' \
        reduce --monoid "$examples/balance.wgsl" --segments offsets.txt
    gives 0,0 '' reduce --segments <(echo 0 0 0)
    gives '' '1 2' reduce --segments <(echo 0)
    refuses 1 'offsets.txt: the last offset is 5, but there are only 3' '1 2 3' \
        scan --segments offsets.txt
    refuses 1 'offset 2 is 1, after 2; offsets must not' '1 2 3' reduce --segments <(echo 0 2 1 3)
    refuses 1 "'-1' does not fit u32" 1 reduce --segments <(echo -1 1)
    refuses 1 'is empty' 1 reduce --segments /dev/null
    refuses 2 'cannot both be standard input' 1 scan --segments -
}

test_trees() {
    gives -1,0,0,2,2,0,-1 '(a[\xFF}]\x00' match
    holds test -z "$err"
    gives '' '' match
    gives -1,-1,1,2 ')({x' match
    holds test "$err" = 'prefixa: warning: unmatched opens: 2, unmatched closes: 1'
    printf '%50000s' '' | tr ' ' '(' >deep.txt
    printf '%50000s' '' | tr ' ' ')' >>deep.txt
    holds test "$("$prefixa" match deep.txt | cksum)" = "$({ seq -1 49999 && seq 49998 -1 0; } | cksum)"

    local open='-inf -inf inf inf'
    gives "0 0 9 16777217,5 0 9 8,0 0 0 0,5 0 9 8,0 0 9 16777217,$open" \
        'push 0 0 9 16777217 # outer\r\n#\r\n push 5 -3\t20 8 \r\npush 9 0 12 5\npop\npop\npop' clip
    holds test -z "$err"
    gives "$open,0.5 -inf 30000001024 2,0.5 1 30000001024 2" 'pop\npush .5 -inf 3e10 2\npush -1 1 inf 7\n' clip
    holds test "$err" = 'prefixa: warning: unmatched pushes: 2, unmatched pops: 1'
    gives '0 0 1 16777216' 'push 0 0 1 16777217' clip --type f32
    refuses 1 "'3000000001' has more digits than f32" 'push 0 0 1 3000000001' clip
    refuses 1 "<stdin>:1: '16777217' has more digits" 'push 0 0 1 16777217\npush .5 0 1 1' clip
    gives '' '\n' clip
    refuses 1 "<stdin>:2: 'push 1 2 3' needs four numbers" 'pop\npush 1 2 3\n4' clip
    refuses 1 "'x' is not a decimal number" 'push 1 2 x 4' clip
    refuses 1 "'5' is one word too many" 'push 1 2 3 4 5' clip
    refuses 1 "'pull' is neither push nor pop" 'pull' clip
    refuses 1 "'1.5' does not fit i32" 'push 1.5 2 3 4' clip --type i32
    refuses 2 "i32 or f32, not 'f64'" 'pop' clip --type f64
}

test_store() {
    local store=$cache/prefixa scan=(scan --no-subgroups) before
    gives 3,4 '3 1' "${scan[@]}"
    # Each write makes a new file, so the same inodes mean that nothing was compiled.
    before=$(ls -i "$store")
    holds test -n "$before"
    gives 3,4 '3 1' "${scan[@]}"
    holds test "$(ls -i "$store")" = "$before"

    truncate -s 100 "$store"/*
    truncate -s 40M "$store"/{old,older}.kernel "$store/notes.txt"
    touch -d 2001-01-01 "$store"/{older.kernel,notes.txt}
    touch -d 2002-01-01 "$store/old.kernel"
    gives 3,4 '3 1' "${scan[@]}"
    holds test -z "$(find "$store" -size 100c)"
    holds test -e "$store/old.kernel" -a ! -e "$store/older.kernel" -a -e "$store/notes.txt"

    # An old entry is touched when it is loaded, and a new file replaces one that is not.
    rm "$store"/*
    gives 3,4 '3 1' "${scan[@]}"
    for mode in g+w o+w; do
        chmod $mode "$store"
        touch -d 2001-01-01 "$store"/*
        gives 3,4 '3 1' "${scan[@]}"
        holds test -z "$(find "$store" -type f -mtime -1)"
        chmod 700 "$store"
        chmod $mode "$store"/*
        gives 3,4 '3 1' "${scan[@]}"
        holds test -z "$(find "$store" -type f -perm /022)"
    done
    mkdir -m 700 moved own
    mv "$store"/* moved
    ln -s "$work"/moved/* "$store"
    gives 3,4 '3 1' "${scan[@]}"
    holds test -z "$(find "$store" -type l)"

    # The folder may be a link only where nobody else could have made it.
    mkdir -m 777 open
    ln -s ../moved open/prefixa
    ln -s ../moved own/prefixa
    touch -d 2001-01-01 moved/*
    XDG_CACHE_HOME=$work/open gives 3,4 '3 1' "${scan[@]}"
    holds test -z "$(find moved -type f -mtime -1)"
    XDG_CACHE_HOME=$work/own gives 3,4 '3 1' "${scan[@]}"
    holds test -z "$(find moved -type f -mtime +1)"

    touch blocked
    XDG_CACHE_HOME=$work/blocked gives 3,4 '3 1' "${scan[@]}"
    XDG_CACHE_HOME='' HOME=$work/home gives 3,4 '3 1' "${scan[@]}"
    holds test -d home/.cache/prefixa
}

test_check() {
    prints 'scan/*' check --list 'scan/*'
    refuses 2 "no case matches 'absent'" '' check absent
    prints 'passed *All [1-9]* cases passed' check --verbose "$("$prefixa" check --list | head -n 1)"
}

test_bench() {
    prints 'scan/u32/2^10-3 1021' bench --list 'scan/u32/2^10-3'
    mkdir temporary
    TMPDIR=$work/temporary PREFIXA=$prefixa holds "$examples/../../bench/run" results \
        '*/warm-store,files/command/1000,reduce/u32/2^6-*' vulkan
    holds test "$(grep -c '"microseconds"' results/*-vulkan.json)" = 4
    holds rmdir temporary
}

test_demo() {
    prints 'Device: *GPU time*GB/s* 1 1 2 6*Every result matches' demo
    prints '(emulated)* 1 1 2 6*Every result matches' demo --no-subgroups --min-limits
}

"test_$2" || fail "the group did not finish"
exit $((failures > 0))
