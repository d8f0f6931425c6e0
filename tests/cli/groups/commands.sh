# The commands that run a primitive, each with its own options.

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
