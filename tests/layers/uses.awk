# Prints each use of one folder by another that docs/architecture.md forbids, and exits with 1 if
# there is any. A use is an #include, or the name of a WGSL file, as in an import. Each use that is
# allowed goes to the file `edges`, as two folders.
# Run from the project's root: awk -v edges=FILE -f uses.awk SOURCE...

BEGIN {
    split("include core blocks primitives compiler runtime executor js check bench cli examples tests",
          order)
    for (i in order)
        height[order[i]] = i + 0
    for (i = 1; i < ARGC; i++) {
        is_source[ARGV[i]] = 1
        parts = split(ARGV[i], part, "/")
        if (ARGV[i] ~ /^src\/.*\.wgsl$/ && sub(/\.wgsl$/, "", part[parts]))
            module[part[parts - 1] "::" part[parts]] = ARGV[i]
    }
    printf "" >edges
}

function layer_of(path, part) {
    split(path, part, "/")
    if (path ~ /^(src|js)\/(.*\/)?check\//)
        return "check"
    if (path ~ /^src\/.*\/bench\//)
        return "bench"
    if (path ~ /^src\/runtime\/.*\//)
        return "executor" # The back ends, and host/.
    return part[1] == "src" ? part[2] : part[1]
}

function directory_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

# Outside the library, a whole layer counts as one folder.
function folder_of(path, part) {
    if (path !~ /^src\// || layer_of(path) ~ /^(check|bench)$/)
        return layer_of(path)
    return split(path, part, "/") > 3 ? part[1] "/" part[2] "/" part[3] : directory_of(path)
}

function objection(user, used, from, to, part) {
    from = layer_of(user)
    to = layer_of(used)
    if (!(from in height) || !(to in height))
        return "one of them is in no layer"
    if (height[to] > height[from])
        return "that is a higher layer"
    if (from == "executor" && to == from)
        return "back ends and host/ know nothing of one another"
    if (from == "cli" && to !~ /^(include|check|bench)$/ || from == "examples" && to != "include")
        return "only public headers are for " from
    split(used, part, "/")
    if (from == "primitives" && to == from && part[4] != "" && part[4] != part[3] ".h")
        return "a primitive is used through " part[3] ".h alone"
    return ""
}

function note(used, problem) {
    if (folder_of(FILENAME) == folder_of(used))
        return
    problem = objection(FILENAME, used)
    if (problem) {
        print FILENAME ":" FNR ": may not use " used ": " problem
        failed = 1
    } else {
        print folder_of(FILENAME), folder_of(used) >edges
    }
}

# As the compiler searches. Generated files and the system's headers give "".
function resolve(name, beside) {
    beside = directory_of(FILENAME) "/" name
    while (sub(/[^\/.]+\/\.\.\//, "", beside))
        continue
    if (beside in is_source)
        return beside
    if (("include/" name) in is_source)
        return "include/" name
    if (("src/" name) in is_source)
        return "src/" name
    return name in is_source ? name : ""
}

/^ *# *include *["<]/ {
    split($0, quoted, /["<>]/)
    if (resolve(quoted[2]))
        note(resolve(quoted[2]))
    next
}

# A planner names WGSL files in strings. Comments may speak of anything.
FILENAME ~ /^src\// {
    code = $0
    sub(/\/[\/*].*|^ *\* .*/, "", code)
    if (FILENAME !~ /\.wgsl$/ && !sub(/^[^"]*"/, "", code))
        next
    while (match(code, /[a-z_0-9]+::[a-z_0-9]+/)) {
        name = substr(code, RSTART, RLENGTH)
        code = substr(code, RSTART + RLENGTH)
        if (name in module)
            note(module[name])
    }
}

END {
    exit failed
}
