#!/bin/sh
# The static library gives every hash of tests/data/seeds.txt, and of tests/data/levels.txt, which
# holds the later algorithms, passes and presets. A change to a hash takes people's maps away. If
# that is meant, or after adding a line with any hash, this writes levels.txt anew:
#
#     HEXCAVE_REWRITE=1 make -C build check TESTS=tests/test_catalogue.sh
set -eu
data=$HEXCAVE_SOURCE/tests/data
if [ -n "${HEXCAVE_REWRITE:-}" ]; then
    hashes=$(tests/catalogue <"$data/levels.txt")
    printf '%s\n' "$hashes" >"$data/levels.txt"
fi
for catalogue in "$data/seeds.txt" "$data/levels.txt"; do
    # shellcheck disable=SC2094 # both only read it
    tests/catalogue <"$catalogue" | diff "$catalogue" -
done
