#!/bin/sh
# One seed, one map: tests/data/seeds.txt holds for each compiler, optimisation and instruction set.
# A change to it takes people's maps away. If that is meant, HEXCAVE_REWRITE=1 writes it anew.
set -eu
cd "$HEXCAVE_SOURCE"
catalogue=tests/data/seeds.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=77 # skipped, unless there is a compiler

for compiler in gcc clang; do
    if ! command -v "$compiler" >/dev/null; then
        echo "$compiler is missing"
        [ -z "${CI:-}" ] || exit 1
        continue
    fi
    for optimisation in -O0 -O2; do
        "$compiler" "$optimisation" -std=c11 -w -Wno-psabi -D_GNU_SOURCE -Isrc/lib -o "$work/seeds" \
            tests/data/seeds.c src/lib/base/*.c src/lib/grid/*.c src/lib/tiles/*.c src/lib/config/*.c \
            src/lib/algorithms/*.c src/lib/algorithms/*/*.c \
            src/lib/level/*.c src/lib/world/*.c src/lib/yaml/*.c -lyaml -lm
        for simd in baseline avx2 widest; do
            echo "$compiler $optimisation, $simd"
            HEXCAVE_SIMD=$simd "$work/seeds" <"$catalogue" >"$work/hashes"
            [ -z "${HEXCAVE_REWRITE:-}" ] || cp "$work/hashes" "$catalogue"
            unset HEXCAVE_REWRITE
            diff "$catalogue" "$work/hashes"
        done
    done
    status=0
done
exit "$status"
