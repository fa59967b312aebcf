#!/bin/sh
# One seed gives one map: the library gives every hash of tests/data/seeds.txt, on each instruction
# set, and of tests/data/levels.txt, which holds the later algorithms, passes and presets. A change
# to a hash takes people's maps away. If that is meant, or after adding a line with any hash, this
# writes levels.txt anew:
#
#     HEXCAVE_REWRITE=1 make -C build check TESTS=tests/test_catalogue.sh
set -eu
data=$HEXCAVE_SOURCE/tests/data
if [ -n "${HEXCAVE_REWRITE:-}" ]; then
    hashes=$(tests/catalogue <"$data/levels.txt")
    printf '%s\n' "$hashes" >"$data/levels.txt"
fi
for run in seeds:baseline seeds:avx2 seeds:widest levels:widest; do
    catalogue=$data/${run%:*}.txt
    # shellcheck disable=SC2094 # both only read it
    HEXCAVE_SIMD=${run#*:} tests/catalogue <"$catalogue" | diff "$catalogue" -
done
