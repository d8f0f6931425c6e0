#!/usr/bin/env bash
# Usage: end_to_end.sh PREFIXA GROUP
# Runs one group of end-to-end tests of the command line: the function test_GROUP in groups/.
for groups in "$(dirname "$0")"/groups/*.sh; do
    source "$groups"
done
source "$(dirname "$0")/common.sh"

"test_$2" || fail "the group did not finish"
exit $((failures > 0))
