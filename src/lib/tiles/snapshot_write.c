/* Writes a snapshot as text. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tiles/biome.h"
#include "tiles/snapshot_text.h"

typedef LIST_OF(char) characters;

/* Returns the place for so many more characters. */
static char *extend(characters *text, size_t length)
{
    LIST_RESERVE(*text, length);
    text->count += length;
    return text->items + text->count - length;
}

PRINTF_LIKE(2, 3) static void put(characters *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *words = alloc_vformat(format, args);
    va_end(args);
    size_t length = strlen(words);
    memcpy(extend(text, length), words, length);
    free(words);
}

static void put_place(characters *text, const char *word, struct tile tile)
{
    put(text, "%s [%d, %d]", word, tile.col, tile.row);
}

/* The name ends its line. Bytes that a line or YAML could not hold are written as \x0A is. */
static void put_name(characters *text, const char *name)
{
    put(text, " \"");
    while (*name) {
        const char *first = name;
        uint32_t character = text_decode(&name);
        bool plain = text_is_printable(character) && character != '"' && character != '\\' &&
                     character != 0x2028 && character != 0x2029 && character < 0xFEFF;
        for (; first < name; first++)
            put(text, plain ? "%c" : "\\x%02X", (uint8_t)*first);
    }
    put(text, "\"\n");
}

static void put_objects(characters *text, const struct snapshot *snapshot)
{
    const struct tile_map *map = &snapshot->map;
    const struct tile landmarks[] = {map->start, map->exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]))
            put(text, "%s [%d, %d]\n", i ? "exit" : "start", landmarks[i].col, landmarks[i].row);
    THINGS_EACH(map->things, thing) {
        static const char *const words[] = {
            [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
        put_place(text, words[thing->type], thing->at);
        put(text, " %c", thing->glyph);
        if (thing->type == THING_ITEM)
            put_name(text, thing->name);
        else
            put(text, "\n");
    }
    for (size_t i = 0; i < map->vaults.count; i++) {
        put_place(text, "vault", map->vaults.items[i].at);
        put_name(text, snapshot->vault_names.items[i]);
    }
}

/* Writes each value as `digits` glyphs. Two digits are hexadecimal. */
static void put_rows(characters *text, const struct grid *grid, const uint8_t *values,
                     const char *glyphs, int digits)
{
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *value = values + grid_slot(grid, (struct tile){0, row});
        char *line = extend(text, (size_t)digits * (size_t)grid->width + 1);
        for (int col = 0; col < grid->width; col++, value++) {
            if (digits == 2)
                *line++ = glyphs[*value / 16];
            *line++ = glyphs[*value % 16];
        }
        *line = '\n';
    }
}

char *snapshot_format(const struct snapshot *snapshot)
{
    const struct grid *grid = &snapshot->grid;
    characters text = {0};
    put(&text, "%s %dx%d\ntiles\n", shape_names[grid->shape], grid->width, grid->height);
    for (int row = 0; row < grid->height; row++) {
        tile_map_glyph_row(&snapshot->map, row, extend(&text, (size_t)grid->width));
        *extend(&text, 1) = '\n';
    }
    put_objects(&text, snapshot);

    char initials[BIOMES];
    for (int biome = 0; biome < BIOMES; biome++)
        initials[biome] = biome_names[biome][0];
    put(&text, "islands %d\nbiomes\n", snapshot->islands);
    put_rows(&text, grid, snapshot->biomes, initials, 1);
    put(&text, "heights %d %s\n", snapshot->tallest, snapshot->raised_floor ? "noise" : "flat");
    put_rows(&text, grid, snapshot->relief, "0123456789abcdef", snapshot->tallest < 16 ? 1 : 2);
    *extend(&text, 1) = '\0';
    return text.items;
}
