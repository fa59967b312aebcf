#!/bin/sh
# Prints the table that formats/builtin.h declares, for the preset files given as arguments.
set -eu

echo '/* Written by embed-presets.sh. */'
echo '#include "formats/builtin.h"'
echo
echo 'const struct builtin builtin_presets[] = {'
for file in "$@"; do
    # As characters, since ISO C promises no string literal longer than 4095.
    bytes=$(od -An -v -to1 "$file")
    printf '    {"%s", (const char[]){\n' "$(basename "$file" .yaml)"
    echo "$bytes" | sed "s/[0-7]\{3\}/'\\\\&',/g"
    echo '    0}},'
done
echo '    {0},'
echo '};'
