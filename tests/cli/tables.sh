#!/usr/bin/env bash
# Usage: tables.sh PREFIXA
# Tables as people save them give the right numbers, or a message that names the cause.
source "$(dirname "$0")/common.sh"

# reads NUMBERS INPUT ARGUMENT..., where no two neighbours are equal.
reads() {
    gives "$1" "$2" unique "${@:3}"
}

# rejects MESSAGE INPUT ARGUMENT...
rejects() {
    refuses 1 "$1" "$2" unique "${@:3}"
}

# ---- Separators, quotes and line ends ----

for text in \
    'day,item,price\n2024-01-05,"Nuts, ""salted""\n3,4",1.5\n2024-01-06,5" nail,-2' \
    '\xEF\xBB\xBF"day","item","Price ",\r\n"5 Jan","a;b", " 1.5",\r\n\r\n,,,\r\n"",x,"-2",\r\n' \
    'sep=;\rday;item;price\r5.1.2024;a, b;1,5\r6.1.2024;c;-2\r;;\r' \
    '\titem\tprice\n0\ta, b; c\t1.5\n1\t\t-2\n' \
    'Price list of 2024\n\nday  item "price"\n# a note\nMon  tea  1.5 # cheap\nTue  "a b"  -2\n' \
    'Price,,\n,,\n#,item,price\n1,tea,1.5 # cheap\n# 2,milk,7\n3,nuts,-2\n' \
    '# day,item,price\n1,2,1.5\n3,4,-2\n'; do
    reads 1.5,-2 "$text" --column price
    reads 1.5,-2 "$text" --column 3
done
reads 1,2,3,4,5,6 '1,2,3\n4,5,6'
reads 1,2,3,4 '1, 2,\n3, 4,'
reads 1,2.5,3,4 '1;2,5\n3;4'
reads 3,4 'ann 3\nbob 4' --column 2
reads -inf,nan 'a,b\nx,-Inf\ny,NaN' --column b
reads 9007199254740993,1 'id,size\n9007199254740993,0.5\n1,0.5' --column id
rejects "<stdin>:2: '1,\"Big\" box' has a quoted field" 'a,b\n1,"Big" box\n2,"x"' --column a
rejects 'has a quoted field' 'a,b\n1,"open\n2,x' --column a

# ---- Headers ----

reads 1,2 'Sales of 2024\n\n"unit price"\n1\n2'
holds test "$err" = "prefixa: <stdin>:1: 'Sales of 2024' was taken as a header
prefixa: <stdin>:3: '\"unit price\"' was taken as a header"
reads 1,2 'unit price\n1\n2' --column 'unit price'
reads 1,2,3,4 'Some small numbers\n1 2\n3 4'
reads 5 'Rows,1\nname,2024,size\nx,1,5' --column size
reads 2 'a,A\n1,2' --column A
reads '' 'a,b\n' --column b
for text in 'a,b\n1,2' 'a b\n1 2' 'a;b\n1;2' 'a\tb\n1\t2' ',b\n0,2'; do
    rejects 'names several columns; choose with --column' "$text"
done
rejects "<stdin>:2: 'a,b' names no column 'c'" 'Title\na,b\n1,2' --column c
rejects "is empty, so it names no column 'c'" '' --column c
rejects 'has that name twice' 'a,a\n1,2' --column a
rejects 'has no column of that number' 'a,b\n1,2' --column 3
rejects "'abc' is not a number, and no row of numbers follows" abc
refuses 2 'a number from 1' 1 scan --column 0
refuses 1 'this file must have one' 1 select --flags <(printf 'a,b\n1,0')
gives 7 '6 7' select --flags <(printf 'keep\n0\n1')

# A bad first number is no header, and a spreadsheet's error no comment.
for bad in 12x -x .x '$5' '(5)' n/a '#N/A' '#DIV/0!'; do
    rejects "<stdin>:2: '$bad' is not a decimal number" "price\n$bad\n3"
done
rejects "'#17,3' may be a comment or a row" 'order,size\n#17,3\n18,4' --column size

# ---- Rows ----

rejects "<stdin>:2: 'tea,' lacks a number" 'item,price\ntea,\nnuts,3' --column 2
rejects "<stdin>:3: '\"\"' lacks a number" 'price\n1\n""\n3'
rejects "'4,5,' lacks a number" '1,2,3\n4,5,'
rejects "'tea,1,500' has 3 fields, but the header has 2" 'item,price\ntea,1,500' --column price
rejects 'has 2 fields, but the first row has 3' '1 2 3\n4 5' --column 2
rejects "'1 234' has 2 fields" 'price\n12\n1 234'
rejects "'Total,3' looks like the total" 'item,price\na,1\nb,2\nTotal,3\n,\n' --column price

# ---- Commas and points in numbers ----

for number in 1,500 1,5 -1,234,567 1,234.5 1.234,5 1,00,000 '1,5 2,5'; do
    rejects "<stdin>:1: '$number' is ambiguous" "$number"
done
rejects "<stdin>:2: '1,500' is ambiguous" 'price\n1,500\n12'
rejects "<stdin>:2: '1,500' is not a number" '12\n1,500'
rejects "'1,500' is not a number" 'price\n1,500' --column price
rejects "'1,500' is ambiguous here" 'a,b\nx,"1,500"' --column b
rejects "'1.500' is ambiguous here" 'a;b\n2,5;1.500' --column b
rejects "'1.500' is ambiguous here" '2,5;1.500'
rejects "'12,34' is ambiguous here" '"1,234.5"\n"12,34"'
reads 1,500,2.5,3 '1,500\n2.5,3.0'
reads 500 1,500 --column 2
reads 1.5 'a;b\nx;1,500' --column b
reads 1.5,2.25 '"1,5"\n"2,250"'
reads 1234.5,2000,7 'a,b\nx,"1,234.5"\ny,"2,000"\nz,7' --column b
reads 1234.5,2000 '1.234,5;2.000'
reads 9007199254740993 '"9,007,199,254,740,993"'

# ---- Elements of several numbers ----

balance=(scan --monoid "$examples/balance.wgsl")
gives '2 1,6 7' '2,1\n3,4' "${balance[@]}"
gives '2 1,6 7' 'rate,deposit\n2,1\n3,4' "${balance[@]}"
gives '2 1,6 7' 'deposit,day,rate\n1,Mon,2\n4,Tue,3' "${balance[@]}" --column rate --column 1
refuses 2 'for each number in an element: 2, not 1' '2 1' "${balance[@]}" --column 1

exit $((failures > 0))
