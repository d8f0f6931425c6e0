# Reading and writing arrays, and the options that say how they lie.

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
