#include "formats/pattern.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "formats/golly_header.h"
#include "grid/automaton.h"
#include "grid/grid.h"
#include "world/settings.h"

enum { LEAST_ROOM = 16 }; /* tiles around the pattern, on each side */
enum { LEAST_BOARD = GRID_MIN_SIDE - 2 };

static struct cursor cursor_at_start(const char *text, size_t size, const char *name,
                                     struct error *error)
{
    const char *first = text + encoding_mark_length(text, size);
    return (struct cursor){name, first, first, text + size, .error = error};
}

bool pattern_resembles(const char *text, size_t size)
{
    return golly_recognise(cursor_at_start(text, size, NULL, NULL)) != NULL;
}

static enum shape shape_of(const struct rule *rule)
{
    return rule->hexagonal ? SHAPE_POINTY : SHAPE_SQUARE;
}

/*
 * Collects a pattern's cells. They are read three times rather than stored: to find the top row,
 * which decides how hexes fall into columns; to measure them; and to draw them.
 */
struct sketch {
    struct grid grid;        /* Only its shape is used. */
    int top;                 /* the y that goes to row 1 */
    int left, right, bottom; /* the tiles' extremes, before `left` goes to column 1 */
    struct point first_live; /* in reading order */
    struct plane live;
    struct plane occupied;    /* the tiles that are alive or dying */
    LIST_OF(char) dying_runs; /* the text of `life.dying`, with a NUL after its last item */
};

static void find_top(void *context, struct point first, int count, int state)
{
    (void)count;
    struct sketch *sketch = context;
    struct point *best = &sketch->first_live;
    sketch->top = MIN(sketch->top, first.y);
    if (state == 1 && (first.y < best->y || (first.y == best->y && first.x < best->x)))
        *best = first;
}

static struct tile tile_of(const struct sketch *sketch, struct point cell)
{
    return lattice_tile(&sketch->grid, (struct point){cell.x, cell.y - sketch->top + 1});
}

static void measure_run(void *context, struct point first, int count, int state)
{
    (void)state;
    struct sketch *sketch = context;
    struct tile tile = tile_of(sketch, first);
    sketch->left = sketch->bottom ? MIN(sketch->left, tile.col) : tile.col;
    sketch->right = MAX(sketch->bottom ? sketch->right : INT_MIN, tile.col + count - 1);
    sketch->bottom = MAX(sketch->bottom, tile.row);
}

static void note_dying_run(struct sketch *sketch, struct point first, int count, int state)
{
    enum { ITEM_SIZE = 64 };
    size_t length = sketch->dying_runs.count;
    if (sketch->first_live.y == INT_MAX || length > (size_t)SETTING(life.dying)->max)
        return;
    LIST_RESERVE(sketch->dying_runs, ITEM_SIZE);
    sketch->dying_runs.count += (size_t)snprintf(
        sketch->dying_runs.items + length, ITEM_SIZE, "%s%d %d %d %d", length ? ", " : "",
        first.x - sketch->first_live.x, first.y - sketch->first_live.y, count, state);
}

static void draw_run(void *context, struct point first, int count, int state)
{
    struct sketch *sketch = context;
    struct tile tile = tile_of(sketch, first);
    int col = tile.col - sketch->left + 1;
    plane_put_span(&sketch->occupied, tile.row, col, col + count - 1, true);
    if (state == 1)
        plane_put_span(&sketch->live, tile.row, col, col + count - 1, true);
    else
        note_dying_run(sketch, first, count, state);
}

/* Makes a layout of solid wall with that much room inside its ring, or NULL if that is too much. */
static struct drawing *layout_around(int width, int height, const char *name, struct error *error)
{
    if (width <= CELLS_LARGEST_SIDE && height <= CELLS_LARGEST_SIDE) {
        struct grid grid =
            grid_make(SHAPE_SQUARE, MAX(width + 2, GRID_MIN_SIDE), MAX(height + 2, GRID_MIN_SIDE));
        return drawing_make(&grid, &builtin_catalogue);
    }
    cells_refuse_size(name, width, height, error);
    return NULL;
}

/* Returns where Golly puts a file's cell 0, 0 on its board, whose top left corner is 0, 0. */
static struct point origin_on_board(const struct golly_header *header)
{
    struct point board = header->board, size = header->size;
    if (header->positioned)
        return (struct point){board.x / 2 + header->position.x, board.y / 2 + header->position.y};
    bool fits =
        size.x && size.y && (!board.x || size.x <= board.x) && (!board.y || size.y <= board.y);
    return fits ? (struct point){board.x / 2 - size.x / 2, board.y / 2 - size.y / 2}
                : (struct point){0, 0};
}

/* Widens the measured tiles to the pattern's board, if it has one. */
static bool fit_board(struct sketch *sketch, const struct golly_header *header,
                      const struct cursor *cursor)
{
    struct point board = header->board, size = {sketch->right - sketch->left + 1, sketch->bottom};
    if ((board.x && board.x < MAX(size.x, LEAST_BOARD)) ||
        (board.y && board.y < MAX(size.y, LEAST_BOARD)))
        return error_add(cursor->error, LOCATION_NAMED(cursor->name),
                         "the board of %dx%d cells must hold the pattern's %dx%d, and have at "
                         "least %d a side",
                         board.x, board.y, size.x, size.y, LEAST_BOARD);
    if (!sketch->bottom)
        sketch->top = 0;
    struct point origin = origin_on_board(header);
    struct point margin = {origin.x + sketch->left, origin.y + sketch->top};
    if (header->read_cells != cells_read_rle)
        margin = (struct point){(board.x - size.x + 1) / 2, (board.y - size.y + 1) / 2};
    if (board.x) {
        sketch->left -= CLAMP(margin.x, 0, board.x - size.x);
        sketch->right = sketch->left + board.x - 1;
    }
    if (board.y) {
        sketch->top -= CLAMP(margin.y, 0, board.y - size.y);
        sketch->bottom = board.y;
    }
    return true;
}

/* Fills in the sketch, and returns a layout whose floor is the live cells; NULL after a mistake. */
static struct drawing *read_layout(const struct cursor *cursor, const struct golly_header *header,
                                   struct sketch *sketch)
{
    if (!header->read_cells(*cursor, &(struct cell_sink){find_top, sketch}))
        return NULL;
    header->read_cells(*cursor, &(struct cell_sink){measure_run, sketch});
    if (!fit_board(sketch, header, cursor))
        return NULL;
    struct drawing *layout = layout_around(sketch->right - sketch->left + 1, sketch->bottom,
                                           cursor->name, cursor->error);
    if (!layout)
        return NULL;
    sketch->live = plane_make_like(&layout->map.walkable);
    sketch->occupied = plane_make_like(&layout->map.walkable);
    header->read_cells(*cursor, &(struct cell_sink){draw_run, sketch});
    tile_map_paint(&layout->map, &sketch->live, TILE_FLOOR);
    return layout;
}

static void give(struct config *config, enum priority priority, const struct setting *setting,
                 union value value, const char *name)
{
    config_set(config, (struct assignment){
                           setting, {priority, .layer = ALL_LAYERS}, value, LOCATION_NAMED(name)});
}

/*
 * Returns a side for the grid: the board's, or else twice the pattern's and more for a small one.
 */
static union value grid_side_for(int side, int board)
{
    int room = board ? 0 : 2 * MAX(side / 2, LEAST_ROOM);
    return (union value){.number = MIN(side + room, GRID_MAX_SIDE)};
}

static void give_layout(struct config *config, const struct drawing *layout, struct point board,
                        const char *name)
{
    const struct plane *tiles = &layout->map.walkable;
    give(config, PRIORITY_PRESET, SETTING(layout), (union value){.layout.built = layout}, name);
    give(config, PRIORITY_COMMAND, SETTING(grid.width), grid_side_for(tiles->width, board.x), name);
    give(config, PRIORITY_COMMAND, SETTING(grid.height), grid_side_for(tiles->height, board.y),
         name);
}

static void give_all(struct config *config, const struct golly_header *header,
                     const struct drawing *layout, const char *name)
{
    size_t size = (size_t)SETTING(name)->max + 1;
    char *title = alloc_array(size, 1);
    golly_copy_line(title, size, header->title);
    text_make_printable(title);
    if (*title)
        give(config, PRIORITY_PRESET, SETTING(name), (union value){.text = title}, name);
    free(title);
    give(config, PRIORITY_PRESET, SETTING(grid.shape),
         (union value){.number = (int)shape_of(&header->rule)}, name);
    give(config, PRIORITY_PRESET, SETTING(life.rule), (union value){.rule = header->rule}, name);
    give(config, PRIORITY_PRESET, SETTING(life.generations), (union value){.number = 0}, name);
    give(config, PRIORITY_PRESET, SETTING(join.method), (union value){.number = JOIN_NONE}, name);
    give(config, PRIORITY_PRESET, SETTING(play.view), (union value){.number = VIEW_PLAIN}, name);
    if (header->wraps && (header->board.x || header->board.y))
        give(config, PRIORITY_PRESET, SETTING(life.edge), (union value){.number = EDGE_WRAP}, name);
    give_layout(config, layout, header->board, name);
}

/* Moves a tile to another grid by way of Golly's lattice, subtracting `left` from its x there. */
static struct tile move_to_grid(const struct grid *from, const struct grid *to, struct tile tile,
                                int left)
{
    struct point cell = lattice_cell(from, tile);
    return lattice_tile(to, (struct point){cell.x - left, cell.y});
}

/*
 * Lays pointy tiles out on a flat grid so that each keeps its neighbours. NULL if they do not fit.
 */
static struct drawing *lay_flat(const struct sketch *sketch, const char *name, struct error *error)
{
    struct grid pointy = grid_make(SHAPE_POINTY, GRID_MIN_SIDE, GRID_MIN_SIDE);
    struct grid flat = grid_make(SHAPE_FLAT, GRID_MIN_SIDE, GRID_MIN_SIDE);
    int left = INT_MAX; /* the x that goes to column 1, which decides how hexes fall into rows */
    PLANE_EACH(&sketch->occupied, tile)
        left = MIN(left, lattice_cell(&pointy, tile).x);

    int width = 0, top = INT_MAX, bottom = INT_MIN;
    PLANE_EACH(&sketch->occupied, tile) {
        struct tile moved = move_to_grid(&pointy, &flat, tile, left - 1);
        width = MAX(width, moved.col);
        top = MIN(top, moved.row);
        bottom = MAX(bottom, moved.row);
    }
    struct drawing *layout = layout_around(width, width ? bottom - top + 1 : 0, name, error);
    if (!layout)
        return NULL;
    PLANE_EACH(&sketch->live, tile) {
        struct tile moved = move_to_grid(&pointy, &flat, tile, left - 1);
        tile_map_set(&layout->map, (struct tile){moved.col, moved.row - top + 1}, TILE_FLOOR);
    }
    return layout;
}

bool pattern_read(const char *text, size_t size, const char *name, const struct config *options,
                  struct config *config, struct error *error)
{
    struct cursor cursor = cursor_at_start(text, size, name, error);
    struct golly_header header;
    if (!golly_read_header(cursor, &header))
        return false;
    cursor.dying_states = header.rule.dying_states;

    struct sketch sketch = {grid_make(shape_of(&header.rule), GRID_MIN_SIDE, GRID_MIN_SIDE),
                            .top = INT_MAX, .first_live.y = INT_MAX};
    struct drawing *layout = read_layout(&cursor, &header, &sketch);
    if (layout && header.rule.hexagonal &&
        config_value(options, ALL_LAYERS, SETTING(grid.shape)).number == SHAPE_FLAT) {
        shared_release(layout);
        layout = lay_flat(&sketch, name, error);
    }
    bool ok =
        layout && (sketch.dying_runs.count <= (size_t)SETTING(life.dying)->max ||
                   error_add(error, LOCATION_NAMED(name),
                             "listing the pattern's dying cells goes past the limit of %d MiB",
                             SETTING(life.dying)->max >> 20));
    if (ok)
        give_all(config, &header, drawing_seal(layout), name);
    if (ok && sketch.dying_runs.count)
        give(config, PRIORITY_PRESET, SETTING(life.dying),
             (union value){.text = sketch.dying_runs.items}, name);
    shared_release(layout);
    plane_free(&sketch.live);
    plane_free(&sketch.occupied);
    free(sketch.dying_runs.items);
    return ok;
}
