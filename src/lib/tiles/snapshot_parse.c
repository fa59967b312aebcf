/* Reads a snapshot from text, a line at a time. Each function stops at the first mistake. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tiles/catalogue.h"
#include "tiles/legend.h"
#include "tiles/row_text.h"
#include "tiles/snapshot_text.h"

#define SEPARATORS " \t[],"

struct parser {
    const char *line, *at;    /* the start of the current line, and the place within it */
    struct location location; /* of `line` */
    struct error *error;
    struct snapshot *snapshot;
    struct plane occupied; /* the tiles that have a thing */
    thing_list things;     /* in the order of their lines */
};

PRINTF_LIKE(2, 3) static bool fail(const struct parser *parser, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *cause = alloc_vformat(format, args);
    va_end(args);
    struct location location = parser->location;
    location.column += location.line ? (int)(parser->at - parser->line) : 0;
    error_add(parser->error, location, "frozen: %s", cause);
    free(cause);
    return false;
}

static void skip_separators(struct parser *parser)
{
    parser->at += strspn(parser->at, SEPARATORS);
}

/* Goes on to the next line that is not blank. */
static bool end_line(struct parser *parser)
{
    skip_separators(parser);
    if (*parser->at && *parser->at != '\n')
        return fail(parser, "expected the end of the line");
    while (*parser->at == '\n') {
        parser->line = ++parser->at;
        parser->location.line += parser->location.line > 0;
        parser->at += strspn(parser->at, " \t");
    }
    return true;
}

/* Takes one of the words, and returns its index or else -1. */
static int take_word(struct parser *parser, const char *const *words)
{
    char word[16] = "", choices[120] = "";
    skip_separators(parser);
    size_t length = strcspn(parser->at, SEPARATORS "\n");
    memcpy(word, parser->at, MIN(length, sizeof word - 1));
    int index = text_find_name(words, word);
    if (index >= 0) {
        parser->at += length;
    } else {
        text_append_names(choices, sizeof choices, words);
        fail(parser, "expected %s, not \"%s\"", choices, word);
    }
    return index;
}

static bool take_number(struct parser *parser, const char *what, int min, int max, int *number)
{
    skip_separators(parser);
    size_t length = strspn(parser->at, "0123456789");
    long value = length > 0 && length < 10 ? strtol(parser->at, NULL, 10) : -1;
    if (value < min || value > max)
        return fail(parser, "expected %s from %d to %d", what, min, max);
    parser->at += length;
    *number = (int)value;
    return true;
}

static bool take_tile(struct parser *parser, bool walkable, struct tile *tile)
{
    const struct grid *grid = &parser->snapshot->grid;
    if (!take_number(parser, "a column", 1, grid->width - 2, &tile->col) ||
        !take_number(parser, "a row", 1, grid->height - 2, &tile->row))
        return false;
    parser->at += *parser->at == ']';
    return !walkable || plane_get(&parser->snapshot->map.walkable, *tile) ||
           fail(parser, "[%d, %d] cannot be walked on", tile->col, tile->row);
}

/* Returns the byte that an escape such as \x22 stands for, or -1 if there is none at `at`. */
static int escaped_byte(const char *at)
{
    if (at[0] != '\\' || at[1] != 'x' || !isxdigit((uint8_t)at[2]) || !isxdigit((uint8_t)at[3]))
        return -1;
    return (int)strtol((const char[]){at[2], at[3], '\0'}, NULL, 16);
}

/* Takes a name in quotes, of fewer than `size` bytes. */
static bool take_name(struct parser *parser, char *name, size_t size)
{
    skip_separators(parser);
    const char *at = parser->at;
    size_t length = 0;
    for (at += *at == '"'; *at && !strchr("\"\n", *at) && length + 1 < size; at++) {
        int byte = escaped_byte(at);
        name[length++] = (char)(byte < 0 ? *at : byte);
        at += byte < 0 ? 0 : 3;
    }
    name[length] = '\0';
    if (*parser->at != '"' || *at != '"' || !*name)
        return fail(parser, "expected a name in quotes, of 1 to %zu bytes", size - 1);
    parser->at = at + 1;
    return true;
}

/* Reads the next line into `values`, and stays at its start. */
static bool read_row(struct parser *parser, const char *glyphs, int length, uint8_t *values)
{
    if (!end_line(parser))
        return false;
    struct row_decoder decoder = row_text_decoder(glyphs);
    size_t found = strcspn(parser->at, " \t\n");
    int count = (int)MIN(found, (size_t)length);
    int wrong = row_text_read(&decoder, parser->at, count, values);
    if (wrong < 0 && found == (size_t)length)
        return true;
    parser->at += wrong < 0 ? count : wrong;
    return fail(parser, "expected %d rows, each with %d of the characters %s",
                parser->snapshot->grid.height, length, glyphs);
}

static bool read_tiles(struct parser *parser)
{
    const struct grid *grid = &parser->snapshot->grid;
    char glyphs[TILE_KINDS + 1];
    row_text_tile_glyphs(glyphs);
    for (int row = 0; row < grid->height; row++) {
        uint8_t kinds[GRID_MAX_SIDE];
        if (!read_row(parser, glyphs, grid->width, kinds))
            return false;
        int gap = row_text_check_ring(kinds, grid, row);
        parser->at += gap < 0 ? grid->width : gap;
        if (gap >= 0)
            return fail(parser, "[%d, %d] is on the outer ring, which must be wall", gap, row);
        tile_map_fill_row(&parser->snapshot->map, row, kinds);
    }
    return true;
}

static bool read_biomes(struct parser *parser)
{
    const struct grid *grid = &parser->snapshot->grid;
    for (struct tile first = {0, 0}; first.row < grid->height; first.row++) {
        if (!read_row(parser, BIOME_INITIALS, grid->width,
                      parser->snapshot->biomes + grid_slot(grid, first)))
            return false;
        parser->at += grid->width;
    }
    return true;
}

static bool read_heights(struct parser *parser)
{
    struct snapshot *snapshot = parser->snapshot;
    const struct grid *grid = &snapshot->grid;
    if (!take_number(parser, "the tallest height", 1, UINT8_MAX, &snapshot->tallest))
        return false;
    int floor = take_word(parser, (const char *const[]){"flat", "noise", NULL});
    if (floor < 0)
        return false;
    snapshot->raised_floor = floor == 1;
    int digits = row_text_height_digits(snapshot->tallest);
    for (struct tile first = {0, 0}; first.row < grid->height; first.row++) {
        uint8_t values[ROW_TEXT_LONGEST];
        if (!read_row(parser, HEIGHT_GLYPHS, digits * grid->width, values))
            return false;
        int wrong = row_text_join_heights(values, grid->width, snapshot->tallest,
                                          snapshot->relief + grid_slot(grid, first));
        int passed = digits * (wrong < 0 ? grid->width : wrong);
        parser->at += passed;
        if (wrong >= 0)
            return fail(parser, "expected a height from 1 to %d", snapshot->tallest);
    }
    return true;
}

static bool read_landmark(struct parser *parser, struct tile *tile)
{
    const struct tile_map *map = &parser->snapshot->map;
    return take_tile(parser, true, tile) &&
           (!tile_same(map->start, map->exit) || fail(parser, "the exit is where the start is"));
}

static bool read_thing(struct parser *parser, enum thing_type type)
{
    struct thing thing = {.type = type};
    if (!take_tile(parser, true, &thing.at))
        return false;
    if (plane_get(&parser->occupied, thing.at))
        return fail(parser, "[%d, %d] already has a thing", thing.at.col, thing.at.row);
    parser->at += strspn(parser->at, " \t");
    thing.glyph = *parser->at;
    if (!legend_glyph_suits_type(&thing))
        return fail(parser, "expected a glyph: a to h for a key, A to H for a lock, and for a "
                            "thing one that no tile has");
    parser->at++;
    if (type != THING_ITEM)
        thing = thing_of_lock(type, thing_lock(&thing), thing.at);
    else if (!take_name(parser, thing.name, sizeof thing.name))
        return false;
    plane_put(&parser->occupied, thing.at, true);
    LIST_ADD(parser->things, thing);
    return legend_suits_name(thing.name) || fail(parser, "a thing's name must be printable");
}

static bool read_vault(struct parser *parser)
{
    char name[SNAPSHOT_LONGEST_NAME + 1];
    struct tile at = NO_TILE;
    if (!take_tile(parser, false, &at) || !take_name(parser, name, sizeof name))
        return false;
    snapshot_add_vault(parser->snapshot, name, at);
    return true;
}

/* Reads what follows the tiles. Each of these lines and blocks may be left out. */
static bool read_rest(struct parser *parser)
{
    enum { START, EXIT, ISLANDS, BIOME_ROWS, HEIGHT_ROWS, THING, KEY, LOCK, VAULT };
    static const char *const words[] = {"start", "exit", "islands", "biomes", "heights",
                                        "thing", "key",  "lock",    "vault",  NULL};
    struct snapshot *snapshot = parser->snapshot;
    bool ok = true, seen[THING] = {0};
    while (ok && (ok = end_line(parser)) && *parser->at) {
        int word = take_word(parser, words);
        if (word < 0)
            return false;
        if (word < THING && seen[word])
            return fail(parser, "`%s` is given twice", words[word]);
        if (word < THING)
            seen[word] = true;

        if (word == START || word == EXIT)
            ok = read_landmark(parser, word == START ? &snapshot->map.start : &snapshot->map.exit);
        else if (word == ISLANDS)
            ok = take_number(parser, "a count", 0, grid_interior(&snapshot->grid),
                             &snapshot->islands);
        else if (word == BIOME_ROWS)
            ok = read_biomes(parser);
        else if (word == HEIGHT_ROWS)
            ok = read_heights(parser);
        else if (word == VAULT)
            ok = read_vault(parser);
        else
            ok = read_thing(parser, word == KEY    ? THING_KEY
                                    : word == LOCK ? THING_LOCK
                                                   : THING_ITEM);
    }
    return ok;
}

/* Reads a line such as "pointy 39x21". */
static bool read_grid(struct parser *parser, struct grid *grid)
{
    int shape = take_word(parser, shape_names), width = 0, height = 0;
    if (shape < 0 || !take_number(parser, "a width", GRID_MIN_SIDE, GRID_MAX_SIDE, &width))
        return false;
    parser->at += *parser->at == 'x';
    if (!take_number(parser, "a height", GRID_MIN_SIDE, GRID_MAX_SIDE, &height))
        return false;
    *grid = grid_make((enum shape)shape, width, height);
    return end_line(parser);
}

struct snapshot *snapshot_parse(const char *text, struct location location, struct error *error)
{
    struct parser parser = {text, text, location, .error = error};
    struct grid grid = {0};
    if (!read_grid(&parser, &grid) || take_word(&parser, (const char *const[]){"tiles", NULL}) < 0)
        return NULL;
    parser.snapshot = snapshot_make(&grid);
    parser.occupied = plane_make(&grid);
    bool ok = read_tiles(&parser) && read_rest(&parser);
    things_add_all(&parser.snapshot->map.things, parser.things.items, parser.things.count);
    free(parser.things.items);
    plane_free(&parser.occupied);
    if (!ok) {
        snapshot_release(parser.snapshot);
        return NULL;
    }
    snapshot_seal(parser.snapshot);
    return parser.snapshot;
}
