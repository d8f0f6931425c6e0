# Usage, the store of kernels, and the commands that take no array.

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
    # Lines may end in CR alone, and quotes keep a path whole.
    cp lists/balance.wgsl 'lists/my #1.wgsl'
    gives '' '' bake <(printf '# Sums.\rreduce wgsl="%s/lists/my #1.wgsl"\r' "$PWD") \
        --profile software --binary -o quoted.bin
    gives '6 7' '2 1 3 4' reduce --monoid lists/balance.wgsl --baked quoted.bin
    refuses 1 'does not hold kernels' 1 scan --baked lists/plans.txt

    # An error's line, and a log's, are what the plan needs. Any other shape then works.
    refuses 1 'was not baked' '1 2\n3 4' reduce --axis 1 --baked sums.bin --log-plans log.txt
    holds test "${err##*: }" = "$(<log.txt)"
    gives '' '' bake log.txt --profile software --binary -o rows.bin
    gives 6,8,10,12 '1 2 3 4\n5 6 7 8' reduce --axis 0 --baked rows.bin
    gives '6 7' '2 1 3 4' reduce --monoid lists/balance.wgsl --log-plans 'lists/a, b.txt'
    gives '' '' bake 'lists/a, b.txt' --profile software --binary -o logged.bin
    gives '6 7' '2 1 3 4' reduce --monoid lists/balance.wgsl --baked logged.bin

    refuses 2 'bake needs LIST' '' bake
    refuses 2 "least or software, not 'intel'" '' bake - --profile intel
    refuses 2 "a name in C, not '3d'" '' bake - --name 3d
    refuses 2 '--depfile needs -o' '' bake - --depfile sums.d
    refuses 1 ":2: a line takes " '#\nsum' bake -
    refuses 1 ":1: scan has no option 'typ'" 'scan typ=u32' bake -
    refuses 1 ":1: 'exclusive' is not of the form" 'scan exclusive' bake -
    refuses 1 ":3: 'op' is given twice" '\r\n\rscan op=min op=max' bake -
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
