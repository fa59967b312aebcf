/* Reads a drawing from the rows of glyphs that people draw, and writes it as such rows. */
#include "tiles/drawing.h"
#include "tiles/spacing.h"

/* While it is being read, a tile may have one of these in place of a kind. */
enum {
    GAP = MAX_KINDS, /* a space between glyphs, which has no meaning yet */
    ROW_END,         /* such a gap before a row's first glyph or after its last */
    BLANK,           /* in a piece, a tile that is not part of it */
};

/* The tiles of a drawing, without any added ring. */
struct reader {
    struct spacing spacing;
    struct legend legend;
    struct error *error;
    uint8_t outside;   /* what the gaps outside the drawing become: wall, or in a piece BLANK */
    uint8_t *kinds;    /* row after row */
    thing_list things; /* in the order of reading, until they are copied */
    struct tile start, exit;
    LIST_OF(struct gamble) gambles;
    note_list notes;
    uint32_t unknown[12]; /* the glyphs without a meaning that have been reported */
    int unknown_count;
};

/* What a glyph stands for: one meaning, or `count` of the legend's from `first` on. */
struct reading {
    struct meaning meaning;
    size_t first, count;
};

static struct reading look_up(const struct reader *reader, uint32_t glyph)
{
    struct reading reading = {0};
    reading.count = legend_find(&reader->legend, glyph, &reading.meaning, &reading.first);
    if (!reading.count && glyph == GLYPH_BLANK && reader->outside == BLANK)
        return (struct reading){{glyph, .what = MEANS_KEEP}, .count = 1};
    return reading;
}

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

/* Until its meaning is picked, a tile is as open as it may turn out to be. */
static void place_gamble(struct reader *reader, const struct reading *reading, struct tile tile)
{
    enum tile_kind kind = reading->meaning.kind;
    for (size_t i = 0; i < reading->count && !reader->legend.catalogue->kinds[kind].walkable; i++)
        kind = reader->legend.meanings.items[reading->first + i].kind;
    *kind_at(reader, tile) = (uint8_t)kind;
    LIST_ADD(reader->gambles, (struct gamble){tile, reading->first, reading->count});
}

/* A layer has one start and one exit, so any further stairs become things. */
static struct meaning spare_stairs(struct reader *reader, const struct meaning *stairs)
{
    bool up = stairs->what == MEANS_START;
    const char *name = up ? "stairs up" : "stairs down";
    LIST_EACH(reader->legend.meanings, known)
        if (strcmp(known->thing.name, name) == 0)
            return *known;
    notes_add(&reader->notes,
              "the drawing has more than one %s; the first counts, and the others are things named "
              "%s",
              up ? "start" : "exit", name);
    struct meaning meaning = legend_meaning_of(&reader->legend, name, 0);
    LIST_ADD(reader->legend.meanings, meaning);
    return meaning;
}

static void place(struct reader *reader, const struct reading *reading, struct tile tile)
{
    struct meaning meaning = reading->meaning;
    struct tile *landmark = meaning.what == MEANS_START  ? &reader->start
                            : meaning.what == MEANS_EXIT ? &reader->exit
                                                         : NULL;
    if (reading->count > 1) {
        place_gamble(reader, reading, tile);
        return;
    }
    if (landmark && tile_exists(*landmark))
        meaning = spare_stairs(reader, &meaning);
    else if (landmark)
        *landmark = tile;
    *kind_at(reader, tile) = meaning.what == MEANS_KEEP ? reader->outside : (uint8_t)meaning.kind;
    meaning.thing.at = tile;
    if (meaning.what == MEANS_THING)
        LIST_ADD(reader->things, meaning.thing);
}

/* Reports a glyph without a meaning, but only once. Returns false when no more can be reported. */
static bool note_unknown(struct reader *reader, uint32_t glyph, struct location location)
{
    for (int i = 0; i < reader->unknown_count; i++)
        if (reader->unknown[i] == glyph)
            return true;
    refuse_glyph(reader, glyph, location);
    reader->unknown[reader->unknown_count++] = glyph;
    return reader->unknown_count < COUNT_OF(reader->unknown);
}

static bool read_line(struct reader *reader, int index)
{
    const struct drawn_line *line = &reader->spacing.lines.items[index];
    const char *text = line->text;
    struct location location = line->location;
    struct reading reading = {0};
    for (int position = 0, nth = 0; position <= line->last; position++, location.column++) {
        uint32_t glyph = text_decode(&text);
        if (spacing_is_blank(glyph))
            continue;
        if (glyph != reading.meaning.glyph) /* Most glyphs repeat the one before. */
            reading = look_up(reader, glyph);
        struct tile tile = spacing_tile(&reader->spacing, index, position, nth++);
        *kind_at(reader, tile) = reading.count ? (uint8_t)reading.meaning.kind : reader->outside;
        if (reading.count > 1 || reading.meaning.what != MEANS_TILE)
            place(reader, &reading, tile);
        if (!reading.count && !note_unknown(reader, glyph, location))
            return false;
    }
    return true;
}

/* Marks the gaps before a row's first glyph and after its last as outside the drawing. */
static void close_row_ends(struct reader *reader, int row)
{
    uint8_t *kinds = kind_at(reader, (struct tile){0, row});
    for (int col = 0; col < reader->spacing.width && kinds[col] == GAP; col++)
        kinds[col] = ROW_END;
    for (int col = reader->spacing.width - 1; col >= 0 && kinds[col] == GAP; col--)
        kinds[col] = ROW_END;
}

/*
 * Gives a meaning to one gap and to all that are connected to it, by a flood fill. Returns whether
 * any of them is on the edge of the drawing.
 */
static bool fill_gaps(struct reader *reader, struct tile seed, const struct reading *reading)
{
    static const struct tile sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    SCOPED_MEMORY LIST_OF(struct tile) pending = {0};
    LIST_ADD(pending, seed);
    bool on_edge = false;
    while (pending.count) {
        struct tile tile = pending.items[--pending.count];
        bool beyond = tile.row < 0 || tile.row == reader->spacing.height || tile.col < 0 ||
                      tile.col == reader->spacing.width;
        on_edge |= beyond || *kind_at(reader, tile) == ROW_END;
        if (beyond || *kind_at(reader, tile) != GAP)
            continue;
        place(reader, reading, tile);
        for (int i = 0; i < COUNT_OF(sides); i++)
            LIST_ADD(pending, (struct tile){tile.col + sides[i].col, tile.row + sides[i].row});
    }
    return on_edge;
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
 * other gaps, such as a notch in the outline, are outside, and are wall. In a piece whose legend
 * has no space, a bay that opens to the edge is outside too.
 */
static bool read_gaps(struct reader *reader)
{
    int width = reader->spacing.width, height = reader->spacing.height;
    SCOPED_MEMORY struct reach *columns = measure_columns(reader);
    for (int row = 0; row < height; row++)
        close_row_ends(reader, row);

    const struct reading space = look_up(reader, ' '), bay = {.meaning.what = MEANS_KEEP};
    bool any = false;
    EACH_TILE(&reader->spacing, 0, tile) {
        if (*kind_at(reader, tile) != GAP || tile.row <= columns[tile.col].top ||
            tile.row >= columns[tile.col].bottom)
            continue;
        any = true;
        bool on_edge = fill_gaps(reader, tile, space.count ? &space : &bay);
        if (!space.count && !(on_edge && reader->outside == BLANK))
            return refuse_glyph(reader, ' ', spacing_location(&reader->spacing, tile));
    }
    if (space.count && !any && reader->spacing.step > 1)
        notes_add(&reader->notes, "the drawing is read as glyphs with spaces between them, so the "
                                  "legend's meaning for a space is not used");

    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        if (reader->kinds[i] == GAP || reader->kinds[i] == ROW_END)
            reader->kinds[i] = reader->outside;
    return true;
}

/*
 * In a layout, a letter without its partner is more likely a monster than half of a lock. The
 * partner of one in a vault may be in another vault, or be left to the locks pass.
 */
static bool check_locks(const struct reader *reader)
{
    unsigned unpaired = reader->outside == BLANK ? 0 : things_unpaired(&reader->things);
    LIST_EACH(reader->things, thing)
        if (thing->type != THING_ITEM && unpaired >> thing_lock(thing) & 1)
            return error_add(
                reader->error, spacing_location(&reader->spacing, thing->at),
                "layout: the glyph %c needs its partner, as the key %c opens the door %c; "
                "draw both, or give it another meaning in `legend`",
                thing->glyph, GLYPH_FIRST_KEY + thing_lock(thing),
                GLYPH_FIRST_LOCK + thing_lock(thing));
    return true;
}

static bool read_tiles(struct reader *reader)
{
    size_t size = (size_t)reader->spacing.width * (size_t)reader->spacing.height;
    reader->kinds = memset(alloc_array(size, 1), GAP, size);
    for (int i = 0; i < (int)reader->spacing.lines.count; i++)
        if (!read_line(reader, i))
            return false;
    return read_gaps(reader) && !reader->unknown_count && check_locks(reader);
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

/* Gives a piece the tiles that are not blank as its own, and makes wall of the others. */
static void take_blanks(struct reader *reader, struct drawing *piece)
{
    piece->own = plane_make(&piece->grid);
    EACH_TILE(&reader->spacing, 0, tile) {
        if (*kind_at(reader, tile) == BLANK)
            *kind_at(reader, tile) = TILE_WALL;
        else
            plane_put(&piece->own, tile_moved(tile, piece->margin), true);
    }
}

static void copy_tiles(struct reader *reader, struct drawing *drawing)
{
    struct tile by = drawing->margin;
    uint8_t kinds[GRID_MAX_SIDE] = {TILE_WALL};
    for (int row = 0; row < reader->spacing.height; row++) {
        memcpy(kinds + by.col, kind_at(reader, (struct tile){0, row}),
               (size_t)reader->spacing.width);
        tile_map_fill_row(&drawing->map, row + by.row, kinds);
    }
    things_sort(&reader->things);
    struct tile_map objects = {
        .things = reader->things, .start = reader->start, .exit = reader->exit};
    tile_map_copy_objects(&drawing->map, &objects, by);
    LIST_EACH(reader->gambles, gamble)
        LIST_ADD(drawing->gambles,
                 (struct gamble){tile_moved(gamble->at, by), gamble->first, gamble->count});
    SWAP(drawing->options, reader->legend.meanings);
    SWAP(drawing->notes, reader->notes);
}

/*
 * On hexes, moving a drawing by one column or row can swap its stagger and so change who neighbours
 * whom. One more line of wall, on the left or on top, swaps it back.
 */
static struct drawing *build(struct reader *reader, enum shape shape, struct location location)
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
    struct grid grid = grid_make(shape, width, height);
    struct drawing *drawing = drawing_make(&grid, reader->legend.catalogue);
    drawing->margin = (struct tile){ring + extra.col, ring + extra.row};
    drawing->size = (struct tile){spacing->width, spacing->height};
    if (reader->outside == BLANK)
        take_blanks(reader, drawing);
    copy_tiles(reader, drawing);
    return drawing;
}

static struct drawing *parse(struct drawn_rows rows, enum shape shape, uint8_t outside,
                             struct error *error)
{
    struct reader reader = {.legend = legend_read(rows.legend, rows.catalogue),
                            .error = error,
                            .outside = outside,
                            .start = NO_TILE,
                            .exit = NO_TILE};
    bool space_is_tile = look_up(&reader, ' ').count > 0;
    bool ok =
        spacing_measure(&reader.spacing, rows.text, shape, space_is_tile, rows.location, error) &&
        read_tiles(&reader);
    struct drawing *drawing = ok ? build(&reader, shape, rows.location) : NULL;
    spacing_free(&reader.spacing);
    free(reader.legend.meanings.items);
    free(reader.kinds);
    free(reader.things.items);
    free(reader.gambles.items);
    notes_free(&reader.notes);
    return drawing;
}

struct drawing *drawing_parse(struct drawn_rows rows, enum shape shape, struct error *error)
{
    return parse(rows, shape, TILE_WALL, error);
}

struct drawing *drawing_parse_piece(struct drawn_rows rows, enum shape shape, struct error *error)
{
    return parse(rows, shape, BLANK, error);
}

/* Without `things`, this writes only kinds. A piece on pointy hexes shows its stagger. */
static void write_row(const struct drawing *drawing, const thing_list *things, char blank,
                      struct box box, int row, struct sink *text)
{
    const struct tile_map *map = &drawing->map;
    char glyphs[GRID_MAX_SIDE];
    tile_map_glyph_row(map, row, glyphs);
    for (size_t i = things ? things_index(things, (struct tile){0, row}) : 0;
         things && i < things->count && things->items[i].at.row == row; i++)
        glyphs[things->items[i].at.col] = things->items[i].glyph;
    if (things && map->start.row == row)
        glyphs[map->start.col] = GLYPH_START;
    if (things && map->exit.row == row)
        glyphs[map->exit.col] = GLYPH_EXIT;
    if (!drawing->own.words)
        sink_write(text, glyphs, (size_t)drawing->grid.width);
    for (int col = box.first.col; drawing->own.words && col <= box.last.col; col++) {
        if (drawing->grid.shape == SHAPE_POINTY && (col > box.first.col || row % 2))
            sink_put_char(text, ' ');
        sink_put_char(text, (char)(!things || plane_get(&drawing->own, (struct tile){col, row})
                                       ? glyphs[col]
                                       : blank));
    }
    sink_put_char(text, '\n');
}

/*
 * The rows of a piece begin in an even row or column where those are staggered, as a grid does.
 * There are at least two, since a file that has only one is taken for a mistake.
 */
static char *write_rows(const struct drawing *drawing, const thing_list *things, char blank)
{
    const struct grid *grid = &drawing->grid;
    struct box box = drawing->own.words ? plane_box(&drawing->own)
                                        : (struct box){{0, 0}, {grid->width - 1, grid->height - 1}};
    box.first.col &= ~grid->facts->even_col_drop;
    box.first.row &= ~grid->facts->odd_row_shift;
    struct sink text = {0};
    for (int row = box.first.row; row <= MAX(box.last.row, box.first.row + 1); row++)
        write_row(drawing, things, blank, box, row, &text);
    return sink_take_text(&text);
}

char *drawing_format(const struct drawing *drawing, char **legend, struct error *error)
{
    SCOPED_MEMORY thing_list things = drawing->map.things;
    LIST_UNSHARE(things);
    char blank = 0;
    *legend = legend_explain(&drawing->map, &things, drawing->own.words ? &blank : NULL, error);
    return *legend ? write_rows(drawing, &things, blank) : NULL;
}

char *drawing_format_tiles(const struct drawing *piece)
{
    return write_rows(piece, NULL, 0);
}
