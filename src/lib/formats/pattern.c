#include "formats/pattern.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "formats/golly_read.h"
#include "formats/gzip.h"
#include "grid/lattice.h"

enum {
    LEAST_ROOM = 16,          /* around the pattern, on each side */
    MOST_UNPACKED = 64 << 20, /* bytes: several times the densest pattern that fits */
};

/* What the lines before the cells say. */
struct preamble {
    cells_reader *read_cells;
    struct rule rule;
    const char *title; /* the rest of the #N line, or NULL */
};

bool pattern_is_named(const char *path)
{
    static const char *const endings[] = {".rle",    ".mc",    ".lif",    ".life",
                                          ".rle.gz", ".mc.gz", ".lif.gz", ".life.gz"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with(path, endings[i]))
            return true;
    return false;
}

/* The rest of the line from `at`, without the blanks around it, and cut between characters. */
static void copy_line(char *text, size_t size, const char *at)
{
    at += strspn(at, " \t");
    size_t length = MIN(strcspn(at, "\r\n"), size - 1);
    while (length && (isblank((unsigned char)at[length - 1]) || (at[length] & 0xC0) == 0x80))
        length--;
    snprintf(text, size, "%.*s", (int)length, at);
}

/* Why Golly may know a rule that rule_parse() does not. */
static const char *rule_obstacle(const char *text)
{
    const char *bounds = strchr(text, ':'), *slash = strchr(text, '/');
    if (bounds)
        return toupper((unsigned char)bounds[1]) == 'T' ? "its grid is a torus"
                                                        : "its grid is bounded or wraps around";
    bool table = strncmp(text, "MAP", 3) == 0; /* in base 64, which has slashes of its own */
    if (!table && slash && strchr(slash + 1, '/'))
        return "it has more than two states";
    if (toupper((unsigned char)text[0]) == 'R' && isdigit((unsigned char)text[1]))
        return "it looks beyond the nearest neighbours";
    if (!table && text_ends_with(text, "V") && strpbrk(text, "0123456789"))
        return "it uses the von Neumann neighbourhood";
    if (table || (toupper((unsigned char)text[0]) == 'B' && isdigit((unsigned char)text[1]) &&
                  strpbrk(text, "aceijknqrtwyz")))
        return "it depends on where the live neighbours are, not on how many";
    return "it is not a two-state birth and survival rule such as B3/S23 or B2/S34H";
}

static bool read_rule(struct cursor *cursor, struct rule *rule)
{
    cursor->at += strspn(cursor->at, " \t");
    char text[128];
    copy_line(text, sizeof text, cursor->at);

    /* Golly also takes "Life", and births with no word about survival. */
    const char *plain = !*text || text_same_name(text, "Life") ? "B3/S23" : text;
    char completed[sizeof text + 2];
    snprintf(completed, sizeof completed, "%s/S", text);
    const char *obstacle = NULL;
    if (!rule_parse(plain, rule) &&
        !(toupper((unsigned char)*text) == 'B' && rule_parse(completed, rule)))
        obstacle = rule_obstacle(text);
    else if (rule->birth & 1)
        obstacle = "with B0 the endless plane around the pattern comes alive";
    return !obstacle || error_add(cursor->error, cursor_location(cursor),
                                  "cannot run the rule %s: %s", text, obstacle);
}

static bool take(struct cursor *cursor, const char *word)
{
    bool found = strncmp(cursor->at, word, strlen(word)) == 0;
    cursor->at += found ? strlen(word) : 0;
    return found;
}

/* Takes `key =` in any letter case, with any blanks and commas before it. */
static bool take_key(struct cursor *cursor, const char *key)
{
    const char *at = cursor->at + strspn(cursor->at, " \t,");
    if (strncasecmp(at, key, strlen(key)) != 0)
        return false;
    at += strlen(key);
    at += strspn(at, " \t");
    if (*at == '=')
        cursor->at = at + 1;
    return *at == '=';
}

/* The size that an RLE header states is not needed, and is often wrong: the live cells decide. */
static bool read_header(struct cursor *cursor, struct rule *rule)
{
    do
        cursor->at += strspn(cursor->at, " \t-0123456789");
    while (take_key(cursor, "y"));
    if (take_key(cursor, "rule"))
        return read_rule(cursor, rule);
    cursor->at += strspn(cursor->at, " \t,");
    return strcspn(cursor->at, "\r\n") == 0 ||
           error_add(cursor->error, cursor_location(cursor),
                     "expected a header such as x = 3, y = 3, rule = B3/S23");
}

/* Reads up to the first cell. With no word to the contrary, it is RLE and Conway's Life. */
static bool read_preamble(struct cursor *cursor, struct preamble *preamble)
{
    *preamble = (struct preamble){.read_cells = cells_read_rle};
    rule_parse("B3/S23", &preamble->rule);
    for (bool ok = true; ok; cursor_skip_line(cursor)) {
        cursor->at += strspn(cursor->at, " \t\r\n");
        bool rle = preamble->read_cells == cells_read_rle;
        if (take(cursor, "[M2]"))
            preamble->read_cells = cells_read_macrocell;
        else if (take(cursor, "#Life 1.05"))
            preamble->read_cells = cells_read_blocks;
        else if (take(cursor, "#Life 1.06"))
            preamble->read_cells = cells_read_list;
        else if (take(cursor, "#N "))
            preamble->title = cursor->at;
        else if (take(cursor, rle ? "#r " : "#R "))
            ok = read_rule(cursor, &preamble->rule);
        else if (rle && take_key(cursor, "x"))
            ok = read_header(cursor, &preamble->rule);
        else if (*cursor->at != '#' || (!rle && cursor->at[1] == 'P'))
            return true;
    }
    return false;
}

static enum shape shape_of(struct rule rule)
{
    return rule.hexagonal ? SHAPE_POINTY : SHAPE_SQUARE;
}

/*
 * The pattern on its way to a layout. Its cells are read three times rather than kept: to find the
 * top, which decides how hexes fall into columns; to measure it; and to draw it.
 */
struct sketch {
    struct grid grid;        /* only its shape counts */
    int top;                 /* the y that goes to row 1 */
    int left, right, bottom; /* the live tiles' extremes, before `left` goes to column 1 */
    struct plane *plane;
};

static void find_top(void *context, struct point first, int count)
{
    (void)count;
    struct sketch *sketch = context;
    sketch->top = MIN(sketch->top, first.y);
}

static struct tile tile_of(const struct sketch *sketch, struct point cell)
{
    return lattice_tile(&sketch->grid, (struct point){cell.x, cell.y - sketch->top + 1});
}

static void measure_run(void *context, struct point first, int count)
{
    struct sketch *sketch = context;
    struct tile tile = tile_of(sketch, first);
    sketch->left = sketch->bottom ? MIN(sketch->left, tile.col) : tile.col;
    sketch->right = MAX(sketch->bottom ? sketch->right : INT_MIN, tile.col + count - 1);
    sketch->bottom = MAX(sketch->bottom, tile.row);
}

static void draw_run(void *context, struct point first, int count)
{
    const struct sketch *sketch = context;
    struct tile tile = tile_of(sketch, first);
    int col = tile.col - sketch->left + 1;
    plane_put_span(sketch->plane, tile.row, col, col + count - 1, true);
}

/* All wall, with that much room inside its ring; NULL if no grid has as much. */
static struct layout *layout_around(int width, int height, const char *name, struct error *error)
{
    if (width <= CELLS_LARGEST_SIDE && height <= CELLS_LARGEST_SIDE)
        return layout_make(MAX(width + 2, GRID_MIN_SIDE), MAX(height + 2, GRID_MIN_SIDE));
    cells_refuse_size(name, width, height, error);
    return NULL;
}

/* The live cells in a ring of wall, or NULL. */
static struct layout *read_layout(const struct cursor *cursor, const struct preamble *preamble)
{
    struct sketch sketch = {grid_make(shape_of(preamble->rule), GRID_MIN_SIDE, GRID_MIN_SIDE),
                            .top = INT_MAX};
    if (!preamble->read_cells(*cursor, &(struct cell_sink){find_top, &sketch}))
        return NULL;
    preamble->read_cells(*cursor, &(struct cell_sink){measure_run, &sketch});
    struct layout *layout =
        layout_around(sketch.right - sketch.left + 1, sketch.bottom, cursor->name, cursor->error);
    if (!layout)
        return NULL;
    sketch.plane = &layout->floor;
    preamble->read_cells(*cursor, &(struct cell_sink){draw_run, &sketch});
    return layout;
}

static void give(struct config *config, enum priority priority, const struct setting *setting,
                 union value value, const char *name)
{
    config_set(config,
               (struct assignment){setting, {priority, ALL_LAYERS}, value, LOCATION_NAMED(name)});
}

/* Twice the pattern's side, and more for a small one. */
static union value roomy(int side)
{
    return (union value){.number = MIN(side + 2 * MAX(side / 2, LEAST_ROOM), GRID_MAX_SIDE)};
}

static void give_layout(struct config *config, const struct layout *layout, const char *name)
{
    give(config, PRIORITY_PRESET, SETTING(layout), (union value){.layout = layout}, name);
    give(config, PRIORITY_COMMAND, SETTING(grid.width), roomy(layout->floor.width), name);
    give(config, PRIORITY_COMMAND, SETTING(grid.height), roomy(layout->floor.height), name);
}

static void give_all(struct config *config, const struct preamble *preamble,
                     const struct layout *layout, const char *name)
{
    size_t size = (size_t)SETTING(name)->max + 1;
    char *title = alloc_array(size, 1);
    copy_line(title, size, preamble->title ? preamble->title : "");
    text_make_printable(title);
    if (*title)
        give(config, PRIORITY_PRESET, SETTING(name), (union value){.text = title}, name);
    free(title);
    give(config, PRIORITY_PRESET, SETTING(grid.shape),
         (union value){.number = (int)shape_of(preamble->rule)}, name);
    give(config, PRIORITY_PRESET, SETTING(life.rule), (union value){.rule = preamble->rule}, name);
    give(config, PRIORITY_PRESET, SETTING(life.generations), (union value){.number = 0}, name);
    give(config, PRIORITY_PRESET, SETTING(join.method), (union value){.number = JOIN_NONE}, name);
    give_layout(config, layout, name);
}

static bool read_text(struct cursor cursor, struct config *config)
{
    take(&cursor, "\xEF\xBB\xBF"); /* a byte order mark */
    cursor.first = cursor.at;
    struct preamble preamble;
    struct layout *layout =
        read_preamble(&cursor, &preamble) ? read_layout(&cursor, &preamble) : NULL;
    if (!layout)
        return false;
    give_all(config, &preamble, layout, cursor.name);
    layout_free(layout);
    return true;
}

bool pattern_read(const char *bytes, size_t size, const char *name, struct config *config,
                  struct error *error)
{
    char *unpacked = NULL;
    if (strncmp(bytes, GZIP_MAGIC, 2) == 0) { /* the name can be wrong, even in Golly's own set */
        bytes = unpacked = gzip_unpack(bytes, &size, MOST_UNPACKED, name, error);
        if (!unpacked)
            return false;
    }
    bool ok = read_text((struct cursor){name, bytes, bytes, bytes + size, error}, config);
    free(unpacked);
    return ok;
}

/* The tile of `to` whose cell lies `left` to the left of that of a tile of `from`. */
static struct tile carry(const struct grid *from, const struct grid *to, struct tile tile, int left)
{
    struct point cell = lattice_cell(from, tile);
    return lattice_tile(to, (struct point){cell.x - left, cell.y});
}

/* The same cells of the lattice as tiles of a flat grid, in a ring of wall; or NULL. */
static struct layout *lay_flat(const struct plane *live, const char *name, struct error *error)
{
    struct grid pointy = grid_make(SHAPE_POINTY, GRID_MIN_SIDE, GRID_MIN_SIDE);
    struct grid flat = grid_make(SHAPE_FLAT, GRID_MIN_SIDE, GRID_MIN_SIDE);
    int left = INT_MAX; /* the x that goes to column 1, which decides how hexes fall into rows */
    PLANE_EACH(live, tile)
        left = MIN(left, lattice_cell(&pointy, tile).x);

    int width = 0, top = INT_MAX, bottom = INT_MIN;
    PLANE_EACH(live, tile) {
        struct tile moved = carry(&pointy, &flat, tile, left - 1);
        width = MAX(width, moved.col);
        top = MIN(top, moved.row);
        bottom = MAX(bottom, moved.row);
    }
    struct layout *layout = layout_around(width, width ? bottom - top + 1 : 0, name, error);
    if (!layout)
        return NULL;
    PLANE_EACH(live, tile) {
        struct tile moved = carry(&pointy, &flat, tile, left - 1);
        plane_put(&layout->floor, (struct tile){moved.col, moved.row - top + 1}, true);
    }
    return layout;
}

bool pattern_take_shape(struct config *config, const struct config *options, struct error *error)
{
    const struct assignment *own = config_find(config, ALL_LAYERS, SETTING(grid.shape));
    const struct assignment *wanted = config_find(options, ALL_LAYERS, SETTING(grid.shape));
    if (own->value.number != SHAPE_POINTY || !wanted || wanted->value.number != SHAPE_FLAT)
        return true;
    const char *name = own->location.name;
    const struct layout *pointy = config_find(config, ALL_LAYERS, SETTING(layout))->value.layout;
    struct layout *flat = lay_flat(&pointy->floor, name, error);
    if (!flat)
        return false;
    give_layout(config, flat, name);
    layout_free(flat);
    return true;
}
