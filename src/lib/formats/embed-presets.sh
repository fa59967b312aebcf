#!/bin/sh
# Prints the table that formats/preset.h declares, for the preset files given as arguments.
set -eu

echo '/* Written by embed-presets.sh. */'
echo '#include "formats/preset.h"'
echo
print_entry() {
    file=$1
    # As characters, since ISO C promises no string literal longer than 4095.
    bytes=$(od -An -v -to1 "$file")
    printf '    {"%s", (const char[]){\n' "$(basename "$file" .yaml)"
    echo "$bytes" | sed "s/[0-7]\{3\}/'\\\\&',/g"
    echo '    0}},'
}

for table in presets parts; do
    echo "const struct builtin builtin_${table}[] = {"
    for file in "$@"; do
        case $table/$(basename "$file") in
        parts/_* | presets/[!_]*) print_entry "$file" ;;
        esac
    done
    echo '    {0},'
    echo '};'
done
