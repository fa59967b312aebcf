#!/bin/sh
# Follows the recipes of src/README.md on a copy of the generator, and runs the result.
#
# A `c` block there is a new file, which its first line names. A `diff` block names a file, and has
# lines to add before the first line that begins like the one after them.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p src/lib
for folder in base yaml grid tiles config algorithms level world; do
    cp -R "$HEXCAVE_SOURCE/src/lib/$folder" src/lib
done
chmod -R u+w src

awk '
    function insert(file, added, anchor,    line, text) {
        while ((getline line < file) > 0) {
            if (added != "" && index(line, anchor) == 1) {
                text = text added
                added = ""
            }
            text = text line "\n"
        }
        close(file)
        printf "%s", text > file
        close(file)
        if (added != "") {
            print file " has no line that begins with: " anchor
            exit 1
        }
    }
    /^```/ { kind = substr($0, 4); file = ""; next }
    kind == "c" && file == "" { file = $2; sub(/:$/, "", file) }
    kind == "c" { print > file }
    kind == "diff" && /^---/ { file = $2; next }
    kind == "diff" && /^[+]/ { added = added substr($0, 2) "\n" }
    kind == "diff" && /^ / { insert(file, added, substr($0, 2)); added = "" }
' "$HEXCAVE_SOURCE/src/README.md"

cat >main.c <<'END'
#include <stdio.h>

#include "world/world.h"

/* Takes keys and values in turn, and prints the tiles of the first layer. */
int main(int argc, char **argv)
{
    static struct error error;
    struct config config = {0};
    struct scope scope = {PRIORITY_COMMAND, .layer = ALL_LAYERS};
    for (int i = 1; i + 1 < argc; i += 2)
        config_parse(&config, scope, setting_find(argv[i]), argv[i + 1], NO_LOCATION, &error);
    struct world world;
    if (error.count || !world_make(&world, &config, &error) ||
        !world_need(&world, 0, &(struct build_context){0}, &error))
        return fputs(error.text, stderr), 1;
    for (int row = 0; row < world.grid.height; row++) {
        char glyphs[GRID_MAX_SIDE];
        tile_map_glyph_row(&world.layers[0].map, row, glyphs);
        printf("%.*s\n", world.grid.width, glyphs);
    }
    return 0;
}
END
# shellcheck disable=SC2046,SC2086 # $CC may be several words, and no file has a space in its name
$CC -std=c11 -Wno-psabi -Werror=override-init -Werror=incompatible-pointer-types \
    -include "$(dirname "$HEXCAVE")/config.h" -Isrc/lib \
    main.c $(find src -name '*.c') -lyaml -lm -o recipes

# Counts the tiles that have the glyph $1, in a map of pits with the settings after it.
count() {
    glyph=$1
    shift
    ./recipes seed 1 algorithm pits join.method none "$@" | tr -cd -- "$glyph" | wc -c
}

set -x
test "$(count . pits.count 1)" -gt 0
test "$(count . pits.count 1)" -le 19
test "$(count . pits.count 9)" -gt 19
test "$(count -)" -eq 0
test "$(count - puddles.cover 100%)" -eq "$(count .)"
