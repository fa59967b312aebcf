#include "formats/pattern.h"

#include <limits.h>

#include "formats/golly_read.h"
#include "world/settings.h"

enum { LEAST_ROOM = 16 }; /* tiles around the pattern, on each side */
enum { LEAST_BOARD = GRID_MIN_SIDE - 2 };
enum { NO_CELL = INT_MAX / 2 }; /* a coordinate beyond all others */

bool pattern_resembles(const char *text, size_t size)
{
    return golly_recognise(text + encoding_mark_length(text, size), text + size) != GOLLY_UNKNOWN;
}

/*
 * Collects a pattern's cells. They are read three times rather than stored: to find their corner,
 * which decides how hexes fall into rows and columns; to measure them; and to draw them.
 */
struct sketch {
    struct grid grid;        /* Only its shape is used. */
    struct point corner;     /* the least x and the least y */
    struct point first_live; /* in reading order */
    struct tile low, high;   /* the extremes of the tiles, before `low` goes to [1, 1] */
    struct plane live;
    struct sink dying; /* the text of `life.dying` */
};

static void sketch_free(struct sketch *sketch)
{
    plane_free(&sketch->live);
    sink_free(&sketch->dying);
}

static void find_corner(void *context, struct point first, int count, int state)
{
    (void)count;
    struct sketch *sketch = context;
    struct point *best = &sketch->first_live;
    sketch->corner = (struct point){MIN(sketch->corner.x, first.x), MIN(sketch->corner.y, first.y)};
    if (state == 1 && (first.y < best->y || (first.y == best->y && first.x < best->x)))
        *best = first;
}

static inline struct tile tile_of(const struct sketch *sketch, int x, int y)
{
    return lattice_tile(&sketch->grid,
                        (struct point){x - sketch->corner.x + 1, y - sketch->corner.y + 1});
}

/* On flat hexes a run climbs as it goes to the right. */
static void measure_run(void *context, struct point first, int count, int state)
{
    (void)state;
    struct sketch *sketch = context;
    struct tile left = tile_of(sketch, first.x, first.y),
                right = tile_of(sketch, first.x + count - 1, first.y);
    sketch->low = (struct tile){MIN(sketch->low.col, left.col), MIN(sketch->low.row, right.row)};
    sketch->high = (struct tile){MAX(sketch->high.col, right.col), MAX(sketch->high.row, left.row)};
}

static void draw_run(void *context, struct point first, int count, int state)
{
    struct sketch *sketch = context;
    int step = sketch->grid.shape == SHAPE_FLAT ? 1 : count; /* so many lie in one row */
    for (int x = first.x; state == 1 && x < first.x + count; x += step) {
        struct tile tile = tile_of(sketch, x, first.y);
        int col = tile.col - sketch->low.col + 1;
        plane_put_span(&sketch->live, tile.row - sketch->low.row + 1, col, col + step - 1, true);
    }
    size_t length = sketch->dying.text.count;
    if (state > 1 && sketch->first_live.y != NO_CELL && length <= (size_t)SETTING(life.dying)->max)
        sink_format(&sketch->dying, "%s%d %d %d %d", length ? ", " : "",
                    first.x - sketch->first_live.x, first.y - sketch->first_live.y, count, state);
}

/* Returns where Golly puts a file's cell 0, 0 on its board, whose top left corner is 0, 0. */
static struct point origin_on_board(const struct golly_file *file)
{
    struct point board = file->board, size = file->size;
    if (file->positioned)
        return (struct point){board.x / 2 + file->position.x, board.y / 2 + file->position.y};
    bool fits =
        size.x && size.y && (!board.x || size.x <= board.x) && (!board.y || size.y <= board.y);
    return fits ? (struct point){board.x / 2 - size.x / 2, board.y / 2 - size.y / 2}
                : (struct point){0, 0};
}

/* Widens the measured tiles, whose size is given, to the pattern's board if it has one. */
static bool fit_board(struct sketch *sketch, const struct golly_file *file, struct point *size,
                      struct error *error)
{
    struct point board = file->board, origin = origin_on_board(file);
    if ((board.x && board.x < MAX(size->x, LEAST_BOARD)) ||
        (board.y && board.y < MAX(size->y, LEAST_BOARD)))
        return error_add(error, LOCATION_NAMED(file->name),
                         "the board of %dx%d cells must hold the pattern's %dx%d, and have at "
                         "least %d a side",
                         board.x, board.y, size->x, size->y, LEAST_BOARD);
    struct point room = {board.x ? board.x - size->x : 0, board.y ? board.y - size->y : 0};
    struct point margin = {origin.x + sketch->corner.x, origin.y + sketch->corner.y};
    if (file->format != GOLLY_RLE)
        margin = (struct point){(room.x + 1) / 2, (room.y + 1) / 2};
    sketch->low.col -= CLAMP(margin.x, 0, room.x);
    sketch->low.row -= CLAMP(margin.y, 0, room.y);
    *size = (struct point){size->x + room.x, size->y + room.y};
    return true;
}

/* Fills in the sketch, and returns a layout whose floor is the live cells; NULL after a mistake. */
static const struct drawing *read_layout(const struct golly_file *file, struct sketch *sketch,
                                         struct error *error)
{
    sketch->corner = sketch->first_live = (struct point){NO_CELL, NO_CELL};
    if (!golly_read_cells(file, find_corner, sketch, error))
        return NULL;
    if (sketch->corner.y != NO_CELL) {
        sketch->low = (struct tile){INT_MAX, INT_MAX};
        sketch->high = (struct tile){INT_MIN, INT_MIN};
        golly_read_cells(file, measure_run, sketch, error);
    }
    struct point size = {sketch->high.col - sketch->low.col + 1,
                         sketch->high.row - sketch->low.row + 1};
    if (!fit_board(sketch, file, &size, error) ||
        (MAX(size.x, size.y) > CELLS_LARGEST_SIDE &&
         !cells_refuse_size(file->name, size.x, size.y, error)))
        return NULL;
    struct grid grid =
        grid_make(SHAPE_SQUARE, MAX(size.x + 2, GRID_MIN_SIDE), MAX(size.y + 2, GRID_MIN_SIDE));
    struct drawing *layout = drawing_make(&grid, &builtin_catalogue);
    sketch->live = plane_make(&grid);
    golly_read_cells(file, draw_run, sketch, error);
    tile_map_paint(&layout->map, &sketch->live, TILE_FLOOR);
    return drawing_seal(layout);
}

/* A grid's side is the board's, or else twice the pattern's, and more for a small one. */
static int grid_side_for(int side, int board)
{
    int room = board ? 0 : 2 * MAX(side / 2, LEAST_ROOM);
    return MIN(side + room, GRID_MAX_SIDE);
}

static void give_all(struct config *config, const struct golly_file *file,
                     const struct drawing *layout, const char *dying)
{
    size_t size = (size_t)SETTING(name)->max + 1;
    SCOPED_MEMORY char *title = alloc_array(size, 1);
    golly_copy_line(title, size, file->title);
    text_make_printable(title);
    bool wraps = file->wraps && (file->board.x || file->board.y);
    const struct assignment all[] = {
        {*title ? SETTING(name) : NULL, .value.text = title},
        {SETTING(grid.shape), .value.number = file->rule.hexagonal ? SHAPE_POINTY : SHAPE_SQUARE},
        {SETTING(life.rule), .value.rule = file->rule},
        {SETTING(life.generations), .value.number = 0},
        {SETTING(join.method), .value.number = JOIN_NONE},
        {SETTING(play.view), .value.number = VIEW_PLAIN},
        {wraps ? SETTING(life.edge) : NULL, .value.number = EDGE_WRAP},
        {SETTING(layout), .value.layout.built = layout},
        {SETTING(grid.width), .scope.priority = PRIORITY_COMMAND,
         .value.number = grid_side_for(layout->grid.width, file->board.x)},
        {SETTING(grid.height), .scope.priority = PRIORITY_COMMAND,
         .value.number = grid_side_for(layout->grid.height, file->board.y)},
        {*dying ? SETTING(life.dying) : NULL, .value.text = dying},
    };
    for (int i = 0; i < COUNT_OF(all); i++) {
        struct scope scope = {MAX(all[i].scope.priority, PRIORITY_PRESET), .layer = ALL_LAYERS};
        if (all[i].setting)
            config_set(config, (struct assignment){all[i].setting, scope, all[i].value,
                                                   LOCATION_NAMED(file->name)});
    }
}

bool pattern_read(const char *text, size_t size, const char *name, const struct config *options,
                  struct config *config, struct error *error)
{
    struct golly_file file = {name, text + encoding_mark_length(text, size), .end = text + size};
    if (!golly_read_header(&file, error))
        return false;
    bool flat = config_value(options, ALL_LAYERS, SETTING(grid.shape)).number == SHAPE_FLAT;
    enum shape shape = !file.rule.hexagonal ? SHAPE_SQUARE : flat ? SHAPE_FLAT : SHAPE_POINTY;
    SCOPED(sketch_free)
    struct sketch sketch = {.grid = grid_make(shape, GRID_MIN_SIDE, GRID_MIN_SIDE)};
    SCOPED_SHARE const struct drawing *layout = read_layout(&file, &sketch, error);
    if (!layout)
        return false;
    if (sketch.dying.text.count > (size_t)SETTING(life.dying)->max)
        return error_add(error, LOCATION_NAMED(name),
                         "listing the pattern's dying cells goes past the limit of %d MiB",
                         SETTING(life.dying)->max >> 20);
    SCOPED_MEMORY char *dying = sink_take_text(&sketch.dying);
    give_all(config, &file, layout, dying);
    return true;
}
