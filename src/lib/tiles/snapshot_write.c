/* Writes a snapshot as text. Each line begins by ending the one before it. */
#include "base/sink.h"
#include "base/text.h"
#include "tiles/catalogue.h"
#include "tiles/row_text.h"
#include "tiles/snapshot_text.h"

static void begin_line(struct sink *text, const char *word, struct tile tile)
{
    sink_format(text, "\n%s [%d, %d]", word, tile.col, tile.row);
}

/* Writes a name in quotes. Bytes that a line or YAML could not hold become escapes such as \x0A. */
static void put_name(struct sink *text, const char *name)
{
    enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, BYTE_ORDER_MARK = 0xFEFF };
    sink_put(text, " \"");
    while (*name) {
        const char *first = name;
        uint32_t character = text_decode(&name);
        bool plain = text_is_printable(character) && character != '"' && character != '\\' &&
                     character != LINE_SEPARATOR && character != PARAGRAPH_SEPARATOR &&
                     character < BYTE_ORDER_MARK;
        if (plain)
            sink_write(text, first, (size_t)(name - first));
        for (; !plain && first < name; first++)
            sink_format(text, "\\x%02X", (uint8_t)*first);
    }
    sink_put_char(text, '"');
}

static void put_objects(struct sink *text, const struct snapshot *snapshot)
{
    static const char *const words[] = {
        [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock"};
    const struct tile_map *map = &snapshot->map;
    if (tile_exists(map->start))
        begin_line(text, "start", map->start);
    if (tile_exists(map->exit))
        begin_line(text, "exit", map->exit);
    THINGS_EACH(map->things, thing) {
        begin_line(text, words[thing->type], thing->at);
        sink_format(text, " %c", thing->glyph);
        if (thing->type == THING_ITEM)
            put_name(text, thing->name);
    }
    for (size_t i = 0; i < map->vaults.count; i++) {
        begin_line(text, "vault", map->vaults.items[i].at);
        put_name(text, snapshot->vault_names.items[i]);
    }
}

static void put_row(struct sink *text, const char *row, size_t length)
{
    sink_put_char(text, '\n');
    sink_write(text, row, length);
}

char *snapshot_format(const struct snapshot *snapshot)
{
    const struct grid *grid = &snapshot->grid;
    struct sink text = {0};
    char row[ROW_TEXT_LONGEST];
    sink_format(&text, "%s %dx%d\ntiles", shape_names[grid->shape], grid->width, grid->height);
    for (struct tile first = {0, 0}; first.row < grid->height; first.row++) {
        tile_map_glyph_row(&snapshot->map, first.row, row);
        put_row(&text, row, (size_t)grid->width);
    }
    put_objects(&text, snapshot);

    sink_format(&text, "\nislands %d\nbiomes", snapshot->islands);
    for (struct tile first = {0, 0}; first.row < grid->height; first.row++) {
        const uint8_t *biomes = snapshot->biomes + grid_slot(grid, first);
        put_row(&text, row, row_text_write(biomes, grid->width, BIOME_INITIALS, row));
    }
    sink_format(&text, "\nheights %d %s", snapshot->tallest,
                snapshot->raised_floor ? "noise" : "flat");
    for (struct tile first = {0, 0}; first.row < grid->height; first.row++) {
        const uint8_t *heights = snapshot->relief + grid_slot(grid, first);
        put_row(&text, row, row_text_write_heights(heights, grid->width, snapshot->tallest, row));
    }
    sink_put_char(&text, '\n');
    return sink_take_text(&text);
}
