#include "formats/pattern.h"

#include <limits.h>
#include <stdlib.h>

#include "base/encoding.h"
#include "base/text.h"
#include "formats/golly_header.h"
#include "grid/lattice.h"
#include "world/settings.h"

enum { LEAST_ROOM = 16 }; /* tiles around the pattern, on each side */

static struct cursor cursor_at_start(const char *text, size_t size, const char *name,
                                     struct error *error)
{
    const char *first = text + encoding_mark_length(text, size);
    return (struct cursor){name, first, first, text + size, error};
}

bool pattern_resembles(const char *text, size_t size)
{
    return golly_recognise(cursor_at_start(text, size, NULL, NULL)) != NULL;
}

static enum shape shape_of(struct rule rule)
{
    return rule.hexagonal ? SHAPE_POINTY : SHAPE_SQUARE;
}

/*
 * Collects a pattern's cells into a layout. The cells are read three times rather than stored: to
 * find the top row, which decides how hexes fall into columns; to measure them; and to draw them.
 */
struct sketch {
    struct grid grid;        /* Only its shape is used. */
    int top;                 /* the y that goes to row 1 */
    int left, right, bottom; /* the live tiles' extremes, before `left` goes to column 1 */
    struct plane live;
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
    struct sketch *sketch = context;
    struct tile tile = tile_of(sketch, first);
    int col = tile.col - sketch->left + 1;
    plane_put_span(&sketch->live, tile.row, col, col + count - 1, true);
}

/* Makes a layout of solid wall with that much room inside its ring, or NULL if that is too much. */
static struct layout *layout_around(int width, int height, const char *name, struct error *error)
{
    if (width <= CELLS_LARGEST_SIDE && height <= CELLS_LARGEST_SIDE)
        return layout_make(MAX(width + 2, GRID_MIN_SIDE), MAX(height + 2, GRID_MIN_SIDE));
    cells_refuse_size(name, width, height, error);
    return NULL;
}

/* Returns a layout whose floor is the live cells, or NULL after a mistake. */
static struct layout *read_layout(const struct cursor *cursor, const struct golly_header *header)
{
    struct sketch sketch = {grid_make(shape_of(header->rule), GRID_MIN_SIDE, GRID_MIN_SIDE),
                            .top = INT_MAX};
    if (!header->read_cells(*cursor, &(struct cell_sink){find_top, &sketch}))
        return NULL;
    header->read_cells(*cursor, &(struct cell_sink){measure_run, &sketch});
    struct layout *layout =
        layout_around(sketch.right - sketch.left + 1, sketch.bottom, cursor->name, cursor->error);
    if (!layout)
        return NULL;
    sketch.live = plane_make_like(&layout->map.walkable);
    header->read_cells(*cursor, &(struct cell_sink){draw_run, &sketch});
    tile_map_paint(&layout->map, &sketch.live, TILE_FLOOR);
    plane_free(&sketch.live);
    return layout;
}

static void give(struct config *config, enum priority priority, const struct setting *setting,
                 union value value, const char *name)
{
    config_set(config, (struct assignment){
                           setting, {priority, .layer = ALL_LAYERS}, value, LOCATION_NAMED(name)});
}

/* Returns a side for the grid: twice the pattern's, and more for a small pattern. */
static union value side_with_room(int side)
{
    return (union value){.number = MIN(side + 2 * MAX(side / 2, LEAST_ROOM), GRID_MAX_SIDE)};
}

static void give_layout(struct config *config, const struct layout *layout, const char *name)
{
    give(config, PRIORITY_PRESET, SETTING(layout), (union value){.drawing.built = layout}, name);
    give(config, PRIORITY_COMMAND, SETTING(grid.width), side_with_room(layout->map.walkable.width),
         name);
    give(config, PRIORITY_COMMAND, SETTING(grid.height),
         side_with_room(layout->map.walkable.height), name);
}

static void give_all(struct config *config, const struct golly_header *header,
                     const struct layout *layout, const char *name)
{
    size_t size = (size_t)SETTING(name)->max + 1;
    char *title = alloc_array(size, 1);
    golly_copy_line(title, size, header->title);
    text_make_printable(title);
    if (*title)
        give(config, PRIORITY_PRESET, SETTING(name), (union value){.text = title}, name);
    free(title);
    give(config, PRIORITY_PRESET, SETTING(grid.shape),
         (union value){.number = (int)shape_of(header->rule)}, name);
    give(config, PRIORITY_PRESET, SETTING(life.rule), (union value){.rule = header->rule}, name);
    give(config, PRIORITY_PRESET, SETTING(life.generations), (union value){.number = 0}, name);
    give(config, PRIORITY_PRESET, SETTING(join.method), (union value){.number = JOIN_NONE}, name);
    give_layout(config, layout, name);
}

/* Moves a tile to another grid by way of Golly's lattice, subtracting `left` from its x there. */
static struct tile move_to_grid(const struct grid *from, const struct grid *to, struct tile tile,
                                int left)
{
    struct point cell = lattice_cell(from, tile);
    return lattice_tile(to, (struct point){cell.x - left, cell.y});
}

/* Lays pointy tiles out on a flat grid so that each keeps its neighbours. NULL if they do not fit.
 */
static struct layout *lay_flat(const struct plane *live, const char *name, struct error *error)
{
    struct grid pointy = grid_make(SHAPE_POINTY, GRID_MIN_SIDE, GRID_MIN_SIDE);
    struct grid flat = grid_make(SHAPE_FLAT, GRID_MIN_SIDE, GRID_MIN_SIDE);
    int left = INT_MAX; /* the x that goes to column 1, which decides how hexes fall into rows */
    PLANE_EACH(live, tile)
        left = MIN(left, lattice_cell(&pointy, tile).x);

    int width = 0, top = INT_MAX, bottom = INT_MIN;
    PLANE_EACH(live, tile) {
        struct tile moved = move_to_grid(&pointy, &flat, tile, left - 1);
        width = MAX(width, moved.col);
        top = MIN(top, moved.row);
        bottom = MAX(bottom, moved.row);
    }
    struct layout *layout = layout_around(width, width ? bottom - top + 1 : 0, name, error);
    if (!layout)
        return NULL;
    PLANE_EACH(live, tile) {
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
    struct layout *layout =
        golly_read_header(cursor, &header) ? read_layout(&cursor, &header) : NULL;
    if (layout && header.rule.hexagonal &&
        config_value(options, ALL_LAYERS, SETTING(grid.shape)).number == SHAPE_FLAT) {
        struct layout *pointy = layout;
        layout = lay_flat(&pointy->map.walkable, name, error);
        layout_free(pointy);
    }
    if (!layout)
        return false;
    give_all(config, &header, layout, name);
    layout_free(layout);
    return true;
}
