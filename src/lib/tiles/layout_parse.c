#include "tiles/layout_parse.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "tiles/spacing.h"

/* Until the gaps between glyphs are given a meaning, they have this in place of a kind of tile. */
enum { GAP = TILE_KINDS };

/* In a piece, a tile that is not part of it has this in place of a kind. */
enum { BLANK = GAP + 1 };

/* The tiles of a drawing, without any added ring. */
struct reader {
    struct spacing spacing;
    const struct legend *legend;
    struct error *error;
    uint8_t outside;   /* what the gaps outside the drawing become: wall, or in a piece BLANK */
    uint8_t *kinds;    /* row after row */
    thing_list things; /* in the order of reading, until they are copied */
    struct tile start, exit;
};

static uint8_t *kind_at(const struct reader *reader, struct tile tile)
{
    return &reader->kinds[(size_t)tile.row * (size_t)reader->spacing.width + (size_t)tile.col];
}

/* Names a glyph that has no meaning, and shows a legend that would give it one. */
static bool refuse_glyph(const struct reader *reader, uint32_t glyph, struct location location)
{
    if (!text_is_printable(glyph))
        return error_add(reader->error, location,
                         "layout: this is a control character or not UTF-8; save the file as plain "
                         "UTF-8 text");
    if (glyph == ' ')
        return error_add(reader->error, location,
                         "layout: a space inside the drawing is a tile, and needs a meaning; give "
                         "it one in `legend`, as in legend: {\" \": floor}");
    char text[TEXT_LONGEST_CHARACTER + 1] = "";
    text_encode(text, glyph);
    const char *guess = glyph == GLYPH_PLAYER ? "start" : glyph == GLYPH_TREASURE ? "gold" : "wall";
    return error_add(reader->error, location,
                     "layout: the glyph %s has no meaning; give it one in `legend`, as in legend: "
                     "{\"%s%s\": %s}",
                     text, glyph == '"' || glyph == '\\' ? "\\" : "", text, guess);
}

static bool place_meaning(struct reader *reader, const struct meaning *meaning, struct tile tile,
                          struct location location)
{
    *kind_at(reader, tile) = (uint8_t)meaning->kind;
    if (meaning->what == MEANS_THING) {
        LIST_ADD(reader->things, meaning->thing);
        reader->things.items[reader->things.count - 1].at = tile;
    } else if (meaning->what != MEANS_TILE) {
        struct tile *landmark = meaning->what == MEANS_START ? &reader->start : &reader->exit;
        char glyph[TEXT_LONGEST_CHARACTER + 1] = "";
        text_encode(glyph, meaning->glyph);
        if (tile_exists(*landmark))
            return error_add(reader->error, location,
                             "layout: a second %s; there can be only one %s, so give the glyph "
                             "another meaning in `legend`",
                             glyph, legend_name(meaning));
        *landmark = tile;
    }
    return true;
}

/* The glyphs without a meaning that have been reported, so that each is reported once. */
struct unknown {
    uint32_t glyphs[12];
    int count;
};

/* Reports the glyph if it is new. Returns false once no more can be reported. */
static bool note_unknown(const struct reader *reader, struct unknown *unknown, uint32_t glyph,
                         struct location location)
{
    for (int i = 0; i < unknown->count; i++)
        if (unknown->glyphs[i] == glyph)
            return true;
    refuse_glyph(reader, glyph, location);
    unknown->glyphs[unknown->count++] = glyph;
    return unknown->count < COUNT_OF(unknown->glyphs);
}

static bool read_line(struct reader *reader, int index, struct unknown *unknown)
{
    const struct drawn_line *line = &reader->spacing.lines.items[index];
    const char *text = line->text;
    struct location location = line->location;
    struct meaning meaning = {0};
    bool known = false;
    for (int position = 0, nth = 0; position <= line->last; position++, location.column++) {
        uint32_t glyph = text_decode(&text);
        if (spacing_is_blank(glyph))
            continue;
        if (glyph != meaning.glyph) /* Most glyphs repeat the one before. */
            known = legend_find(reader->legend, glyph, &meaning);
        struct tile tile = spacing_tile(&reader->spacing, index, position, nth++);
        if (!known)
            *kind_at(reader, tile) = reader->outside;
        if (!known && glyph == GLYPH_BLANK && reader->outside == BLANK)
            continue;
        if (known ? !place_meaning(reader, &meaning, tile, location)
                  : !note_unknown(reader, unknown, glyph, location))
            return false;
    }
    return true;
}

/* Marks the gaps before a row's first glyph and after its last as outside the drawing. */
static void close_row_ends(struct reader *reader, int row)
{
    uint8_t *kinds = kind_at(reader, (struct tile){0, row});
    for (int col = 0; col < reader->spacing.width && kinds[col] == GAP; col++)
        kinds[col] = reader->outside;
    for (int col = reader->spacing.width - 1; col >= 0 && kinds[col] == GAP; col--)
        kinds[col] = reader->outside;
}

/* Gives a meaning to one gap and to all that are connected to it, by a flood fill. */
static bool fill_gaps(struct reader *reader, struct tile seed, const struct meaning *meaning)
{
    static const struct tile sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    LIST_OF(struct tile) pending = {0};
    LIST_ADD(pending, seed);
    bool ok = true;
    while (ok && pending.count) {
        struct tile tile = pending.items[--pending.count];
        if (tile.row < 0 || tile.row == reader->spacing.height || tile.col < 0 ||
            tile.col == reader->spacing.width || *kind_at(reader, tile) != GAP)
            continue;
        ok = place_meaning(reader, meaning, tile, spacing_location(&reader->spacing, tile));
        for (int i = 0; i < COUNT_OF(sides); i++)
            LIST_ADD(pending, (struct tile){tile.col + sides[i].col, tile.row + sides[i].row});
    }
    free(pending.items);
    return ok;
}

/* The first and the last row that have a glyph in one column. */
struct reach {
    int top, bottom;
};

static struct reach *measure_columns(const struct reader *reader)
{
    struct reach *columns = alloc_array((size_t)reader->spacing.width, sizeof *columns);
    for (int col = 0; col < reader->spacing.width; col++) {
        struct reach reach = {0, reader->spacing.height - 1};
        while (reach.top < reach.bottom && *kind_at(reader, (struct tile){col, reach.top}) == GAP)
            reach.top++;
        while (reach.top < reach.bottom &&
               *kind_at(reader, (struct tile){col, reach.bottom}) == GAP)
            reach.bottom--;
        columns[col] = reach;
    }
    return columns;
}

/*
 * A gap is inside the drawing if it has glyphs to its left and right, above it and below it. So are
 * the gaps connected to it, such as a doorway. Those take the legend's meaning for a space. All
 * other gaps, such as a notch in the outline, are outside, and are wall.
 */
static bool read_gaps(struct reader *reader)
{
    int width = reader->spacing.width, height = reader->spacing.height;
    struct reach *columns = measure_columns(reader);
    for (int row = 0; row < height; row++)
        close_row_ends(reader, row);

    struct meaning space;
    bool known = legend_find(reader->legend, ' ', &space), ok = true;
    for (struct tile tile = {0, 0}; ok && tile.row < height; tile.row++)
        for (tile.col = 0; ok && tile.col < width; tile.col++)
            if (*kind_at(reader, tile) == GAP && tile.row > columns[tile.col].top &&
                tile.row < columns[tile.col].bottom)
                ok = known ? fill_gaps(reader, tile, &space)
                           : refuse_glyph(reader, ' ', spacing_location(&reader->spacing, tile));
    free(columns);

    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        if (reader->kinds[i] == GAP)
            reader->kinds[i] = reader->outside;
    return ok;
}

/* A letter without its partner is more likely a monster than half of a lock. */
static bool check_locks(const struct reader *reader)
{
    unsigned unpaired = things_unpaired(&reader->things);
    THINGS_EACH(reader->things, thing) {
        if (thing->type == THING_ITEM || !(unpaired >> thing_lock(thing) & 1))
            continue;
        return error_add(reader->error, spacing_location(&reader->spacing, thing->at),
                         "layout: the glyph %c needs its partner, as the key %c opens the door %c; "
                         "draw both, or give it another meaning in `legend`",
                         thing->glyph, GLYPH_FIRST_KEY + thing_lock(thing),
                         GLYPH_FIRST_LOCK + thing_lock(thing));
    }
    return true;
}

static bool read_tiles(struct reader *reader)
{
    size_t size = (size_t)reader->spacing.width * (size_t)reader->spacing.height;
    reader->kinds = memset(alloc_array(size, 1), GAP, size);
    struct unknown unknown = {0};
    for (int i = 0; i < (int)reader->spacing.lines.count; i++)
        if (!read_line(reader, i, &unknown))
            return false;
    return read_gaps(reader) && unknown.count == 0 && check_locks(reader);
}

static bool edge_is_open(const struct reader *reader)
{
    int width = reader->spacing.width, height = reader->spacing.height;
    for (int row = 0; row < height; row++) {
        bool whole = row == 0 || row == height - 1;
        for (int col = 0; col < width; col += whole ? 1 : MAX(width - 1, 1))
            if (*kind_at(reader, (struct tile){col, row}) != TILE_WALL)
                return true;
    }
    return false;
}

/* Returns the tiles of a piece that are not blank, and makes wall of those that are. */
static struct plane take_blanks(struct reader *reader, const struct layout *layout)
{
    struct plane drawn = plane_make_like(&layout->map.walkable);
    for (struct tile tile = {0, 0}; tile.row < reader->spacing.height; tile.row++) {
        for (tile.col = 0; tile.col < reader->spacing.width; tile.col++) {
            if (*kind_at(reader, tile) == BLANK)
                *kind_at(reader, tile) = TILE_WALL;
            else
                plane_put(&drawn, tile_moved(tile, layout->margin), true);
        }
    }
    return drawn;
}

static void copy_tiles(struct reader *reader, struct layout *layout)
{
    struct tile by = layout->margin;
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 0; row < reader->spacing.height; row++) {
        memcpy(kinds + by.col, kind_at(reader, (struct tile){0, row}),
               (size_t)reader->spacing.width);
        tile_map_fill_row(&layout->map, row + by.row, kinds);
    }
    for (size_t i = 0; i < reader->things.count; i++)
        reader->things.items[i].at = tile_moved(reader->things.items[i].at, by);
    things_add_all(&layout->map.things, reader->things.items, reader->things.count);
    layout->map.start = tile_moved(reader->start, by);
    layout->map.exit = tile_moved(reader->exit, by);
}

/*
 * On hexes, moving a drawing by one column or row can swap its stagger and so change who neighbours
 * whom. One more line of wall, on the left or on top, swaps it back.
 */
static struct layout *build(struct reader *reader, enum shape shape, struct plane *drawn,
                            struct location location)
{
    const struct spacing *spacing = &reader->spacing;
    const struct shape_facts *facts = shape_facts(shape);
    int ring = reader->outside == BLANK || edge_is_open(reader);
    struct tile extra = {facts->even_col_drop && ring != spacing->odd_column,
                         facts->odd_row_shift && ring != spacing->odd_row};
    int width = MAX(spacing->width + 2 * ring, GRID_MIN_SIDE) + extra.col;
    int height = MAX(spacing->height + 2 * ring, GRID_MIN_SIDE) + extra.row;
    if (MAX(width, height) > GRID_MAX_SIDE) {
        error_add(reader->error, location,
                  "layout: more than %d tiles a side with its ring of wall", GRID_MAX_SIDE);
        return NULL;
    }
    struct layout *layout = layout_make(width, height);
    layout->margin = (struct tile){ring + extra.col, ring + extra.row};
    if (drawn)
        *drawn = take_blanks(reader, layout);
    copy_tiles(reader, layout);
    return layout;
}

/* With `drawn`, the rows are a piece. */
static struct layout *parse(const char *text, enum shape shape, const struct legend *legend,
                            struct plane *drawn, struct location location, struct error *error)
{
    struct reader reader = {.legend = legend,
                            .error = error,
                            .outside = drawn ? BLANK : TILE_WALL,
                            .start = NO_TILE,
                            .exit = NO_TILE};
    bool ok = spacing_measure(&reader.spacing, text, shape, location, error) && read_tiles(&reader);
    struct layout *layout = ok ? build(&reader, shape, drawn, location) : NULL;
    spacing_free(&reader.spacing);
    free(reader.kinds);
    free(reader.things.items);
    return layout;
}

struct layout *layout_parse(const char *text, enum shape shape, const struct legend *legend,
                            struct location location, struct error *error)
{
    return parse(text, shape, legend, NULL, location, error);
}

struct layout *layout_parse_piece(const char *text, enum shape shape, const struct legend *legend,
                                  struct plane *drawn, struct location location,
                                  struct error *error)
{
    return parse(text, shape, legend, drawn, location, error);
}
