/* The pictures of a whole layer: thumbnails, and the overview. */
#include "views/view.h"

/*
 * Small pictures. A pixel is rock only if all its tiles are, so a thin tunnel never breaks; the
 * less of a pixel is open, the dimmer it is.
 */

enum {
    FULLY_OPEN = 256,
    LOWEST_WITH_LOCKS = 8, /* in fewer rows, keys and locks would hide too much of the cave */
    MOST_ROWS_TO_COUNT = 8,
    MOST_TILES_TO_SEARCH = 9, /* in a pixel of more, a pool counts for more than a way across it */
};

/* What one pixel shows. */
struct sample {
    struct cell cell;
    int open; /* the share of its tiles that are not wall, up to FULLY_OPEN; 0 only if none is */
};

/* Returns the tiles that pixel x, y covers in a picture of that size. There is at least one. */
static struct rect tiles_under(const struct grid *grid, struct point size, int x, int y)
{
    int left = x * grid->width / size.x, top = y * grid->height / size.y;
    return (struct rect){left, top, MAX((x + 1) * grid->width / size.x - left, 1),
                         MAX((y + 1) * grid->height / size.y - top, 1)};
}

/*
 * Counts the tiles of an area that are set in either plane, and finds one of them. In a tall area
 * the count is estimated from a few rows, but it is 0 only if no tile at all is set.
 */
static int count_tiles(const struct plane *a, const struct plane *b, struct rect area,
                       struct tile *found)
{
    int count = 0, last = area.x + area.width - 1, skip = 1 + area.height / MOST_ROWS_TO_COUNT;
    bool any = false;
    for (int word = area.x / PLANE_WORD_BITS; word <= last / PLANE_WORD_BITS; word++) {
        int base = word * PLANE_WORD_BITS;
        uint64_t mask = UINT64_MAX << MAX(area.x - base, 0) &
                        UINT64_MAX >> MAX(base + PLANE_WORD_BITS - 1 - last, 0);
        for (int row = area.y; row < area.y + area.height; row += any ? skip : 1) {
            uint64_t bits = (plane_row(a, row)[word] | plane_row(b, row)[word]) & mask;
            if (bits && !any)
                *found = (struct tile){base + __builtin_ctzll(bits), row};
            any |= bits != 0;
            count += skip * __builtin_popcountll(bits);
        }
    }
    return MIN(count, area.width * area.height);
}

/* Under a torch most of a large map is dark, and `seen`, from seen_columns(), says where. */
static struct sample sample_pixel(const struct scene *scene, const struct plane *seen,
                                  struct point size, int x, int y)
{
    const struct layer *layer = scene->layer;
    struct rect area = tiles_under(&layer->grid, size, x, y);
    const struct plane *walkable = scene->raw ? &layer->state.floor : &layer->map.walkable;
    const struct plane *clear = scene->raw ? walkable : &layer->map.clear;
    struct tile middle = {area.x + area.width / 2, area.y + area.height / 2}, tile;
    if (scene->torch && !count_tiles(seen, seen, (struct rect){area.x, y, area.width, 1}, &tile))
        return (struct sample){scene_ground(scene, middle), 0};
    tile = middle;
    int tiles = area.width * area.height, open = count_tiles(walkable, clear, area, &tile);
    if (plane_get(walkable, middle) || plane_get(clear, middle))
        tile = middle;
    if (tiles <= MOST_TILES_TO_SEARCH && !plane_get(walkable, tile))
        count_tiles(walkable, walkable, area, &tile);
    /* A tile that has been seen is better, if there is one in the middle row. */
    for (int col = area.x; !scene_has_seen(scene, tile) && col < area.x + area.width; col++)
        if (scene_shows_floor(scene, (struct tile){col, middle.row}))
            tile = (struct tile){col, middle.row};
    if (!scene_has_seen(scene, tile))
        open = 0;
    return (struct sample){scene_ground(scene, tile), (open * FULLY_OPEN + tiles - 1) / tiles};
}

/* Among 256 colours, a tint cannot be dimmed, so a pixel that is mostly rock turns grey. */
static colour dimmed(const struct scene *scene, struct sample sample)
{
    colour paper = sample.cell.style.paper;
    if (!sample.open || sample.open > FULLY_OPEN * 5 / 8 || scene->colours < 256)
        return paper;
    if (scene->colours > 256)
        return colour_scale(paper, 150 + sample.open / 32 * 20);
    return sample.open < FULLY_OPEN * 3 / 8 ? 0x444444 : paper;
}

/* Shows rock against the rest, or else dim against bright. */
static struct cell quadrant_cell(const struct scene *scene, const struct sample samples[4])
{
    enum { OPEN_RANK = 512 };
    colour colours[4];
    int ranks[4];
    for (int i = 0; i < 4; i++) {
        colours[i] = dimmed(scene, samples[i]);
        ranks[i] = colour_brightness(colours[i]) + (samples[i].open ? OPEN_RANK : 0);
    }
    return raster_quadrants(colours, ranks);
}

/* Returns a new plane with a row for each row of pixels, of the columns that were seen there. */
static struct plane seen_columns(const struct scene *scene, int rows)
{
    const struct layer *layer = scene->layer;
    const struct plane *seen = &scene_visit(scene)->seen;
    struct plane columns = plane_make(&(struct grid){.width = layer->grid.width, .height = rows});
    for (int y = 0; seen->words && y < rows; y++) {
        struct rect band = tiles_under(&layer->grid, (struct point){1, rows}, 0, y);
        uint64_t *restrict words = plane_row(&columns, y);
        for (int row = band.y; row < band.y + band.height; row++)
            for (int i = 0, stride = seen->stride; i < stride; i++)
                words[i] |= plane_row(seen, row)[i];
    }
    return columns;
}

/* Stretches only the ground of a scene over the whole canvas, with four pixels in each cell. */
static void thumbnail_stretch(const struct scene *scene, const struct canvas *canvas)
{
    int across = raster_has_blocks(canvas) ? 2 : 1; /* Glyphs show only one pixel in a cell. */
    struct point size = {across * canvas->width, across * canvas->height};
    SCOPED(plane_free)
    struct plane seen = scene->torch ? seen_columns(scene, size.y) : (struct plane){0};
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct sample samples[4];
            for (int i = 0; i < across * across; i++)
                samples[i] =
                    sample_pixel(scene, &seen, size, across * x + i % 2, across * y + i / 2);
            struct cell *cell = canvas_at(canvas, x, y);
            if (across == 2) {
                *cell = quadrant_cell(scene, samples);
                continue;
            }
            *cell = samples[0].cell;
            if (!scene->light && !scene->torch) /* Without depths, all rock would be faint. */
                cell->style.flags = 0;
            if (samples[0].open && samples[0].open < FULLY_OPEN / 2 && !scene->overlay)
                *cell = (struct cell){',', {BASIC_SILVER, BASIC_BLACK, 0}};
        }
    }
}

struct point thumbnail_size(const struct grid *grid, struct point room)
{
    struct vector extent = geometry_extent(grid);
    double scale = fmin(room.x / extent.x, 2 * room.y / extent.y);
    struct point size = {(int)lround(scale * extent.x), (int)lround(scale * extent.y / 2)};

    /* Rows of tiles that share a pixel blur, so they get one each if that stretches them little. */
    int sharp = (grid->height + 1) / 2;
    if (size.y < sharp && sharp <= room.y && 5 * sharp <= 6 * size.y + 6)
        size.y = sharp;
    return (struct point){MIN(MAX(size.x, 1), room.x), MIN(MAX(size.y, 1), room.y)};
}

static void draw_thumbnail_mark(const struct scene *scene, struct tile tile,
                                const struct canvas *picture)
{
    if (!tile_exists(tile))
        return;
    const struct grid *grid = &scene->layer->grid;
    struct feature feature = scene_feature(scene, tile);
    struct cell cell = {(uint32_t)feature.glyph,
                        {0x000000, feature.colour, STYLE_BOLD | STYLE_STANDOUT}};
    if (tile_same(tile, scene->player) && !scene->plain)
        cell = SCENE_PLAYER;
    else if (!feature.kind || feature.kind == FEATURE_THING)
        return;
    canvas_put(picture, (2 * tile.col + 1) * picture->width / (2 * grid->width),
               (2 * tile.row + 1) * picture->height / (2 * grid->height), cell.glyph, cell.style);
}

void thumbnail_draw_scene(const struct scene *scene, const struct canvas *canvas)
{
    const struct layer *layer = scene->layer;
    struct point size = thumbnail_size(&layer->grid, (struct point){canvas->width, canvas->height});
    struct canvas picture =
        canvas_part(canvas, (struct rect){(canvas->width - size.x) / 2,
                                          (canvas->height - size.y) / 2, size.x, size.y});
    struct scene small = *scene;
    small.colours = canvas->colours;
    small.unicode = canvas->unicode;
    small.plain = layer->settings->play.view == VIEW_PLAIN;
    thumbnail_stretch(&small, &picture);
    if (picture.height >= LOWEST_WITH_LOCKS)
        LIST_EACH(layer->map.things, thing)
            if (thing->type != THING_ITEM)
                draw_thumbnail_mark(&small, thing->at, &picture);
    draw_thumbnail_mark(&small, layer->map.start, &picture);
    draw_thumbnail_mark(&small, layer->map.exit, &picture);
    draw_thumbnail_mark(&small, small.player, &picture);
}

void thumbnail_draw(const struct layer *layer, const struct canvas *canvas)
{
    struct scene scene = scene_of(layer);
    thumbnail_draw_scene(&scene, canvas);
}

/* The overview is in half blocks, or is a thumbnail if the layer has more tiles than those. */

/* From this many pixels to a tile, hexagons have their true shape. Smaller ones look ragged. */
#define LEAST_HEXAGON 3.0

/* How the layer lies on a canvas, which has two pixels in a cell, one above the other. */
struct fitting {
    struct rect cells;     /* the part of the canvas that it covers */
    struct vector scale;   /* pixels to a tile */
    bool true_shapes;      /* otherwise each tile is a rectangle */
    struct vector stagger; /* how far such rectangles are moved in odd rows and in even columns */
};

static struct fitting fit(const struct grid *grid, struct point size)
{
    struct vector extent = geometry_extent(grid), room = {MAX(size.x, 1), 2 * MAX(size.y, 1)};
    double scale = fmin(room.x / extent.x, room.y / extent.y);
    struct fitting fitting = {.true_shapes = grid->shape != SHAPE_SQUARE && scale >= LEAST_HEXAGON};
    struct vector stagger = {grid->facts->odd_row_shift / 2.0, grid->facts->even_col_drop / 2.0};
    if (fmin(room.x / (grid->width + stagger.x), room.y / (grid->height + stagger.y)) >= 2)
        fitting.stagger = stagger;
    struct vector tiles = {grid->width + fitting.stagger.x, grid->height + fitting.stagger.y};
    double whole = floor(fmin(room.x / tiles.x, room.y / tiles.y));
    if (!fitting.true_shapes && whole >= 1) {
        scale = whole;
        extent = tiles;
    }
    int width = CLAMP((int)ceil(extent.x * scale), 1, (int)room.x);
    int height = CLAMP((int)ceil(extent.y * scale / 2), 1, (int)room.y / 2);
    fitting.cells =
        (struct rect){((int)room.x - width) / 2, ((int)room.y / 2 - height) / 2, width, height};
    fitting.scale = (struct vector){scale, scale};
    if (whole < 1)
        fitting.scale = (struct vector){(double)width / grid->width, 2.0 * height / grid->height};
    return fitting;
}

/* x and y count pixels from the top left of the fitting's cells. */
static struct tile tile_under(const struct grid *grid, struct fitting fitting, double x, double y)
{
    struct vector at = {x / fitting.scale.x, y / fitting.scale.y};
    if (fitting.true_shapes)
        return geometry_locate(grid, at);
    struct tile rough = {(int)floor(at.x), (int)floor(at.y)};
    return (struct tile){(int)floor(at.x - fitting.stagger.x * (rough.row & 1)),
                         (int)floor(at.y - fitting.stagger.y * (~rough.col & 1))};
}

static struct tile overview_locate(const struct grid *grid, const struct camera *camera,
                                   struct point size, struct point cell)
{
    (void)camera;
    struct fitting fitting = fit(grid, size);
    return tile_under(grid, fitting, cell.x - fitting.cells.x + 0.5,
                      2 * (cell.y - fitting.cells.y) + 1);
}

/* In the next two functions, the canvas has only the fitting's cells. */
static void draw_half_blocks(const struct scene *scene, const struct fitting *fitting,
                             const struct canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        struct tile last[2] = {{INT_MIN, 0}, {INT_MIN, 0}}; /* A tile often covers several cells. */
        colour halves[2] = {0};
        for (int x = 0; x < canvas->width; x++) {
            for (int i = 0; i < 2; i++) {
                struct tile tile =
                    tile_under(&scene->layer->grid, *fitting, x + 0.5, 2 * y + i + 0.5);
                if (!tile_same(tile, last[i]))
                    halves[i] = scene_pixel(scene, last[i] = tile);
            }
            *canvas_at(canvas, x, y) = raster_half_blocks(halves[0], halves[1]);
        }
    }
}

/* Draws what stands on a tile, if anything does. */
static void draw_mark(const struct scene *scene, const struct fitting *fitting,
                      const struct canvas *canvas, struct tile tile)
{
    if (!tile_exists(tile))
        return;
    struct cell cell = scene_cell(scene, tile), ground = scene_ground(scene, tile);
    if (cell.glyph == ground.glyph && cell.style.paper == ground.style.paper)
        return;
    struct vector stagger = fitting->stagger;
    struct vector centre = fitting->true_shapes
                               ? geometry_centre(&scene->layer->grid, tile)
                               : (struct vector){tile.col + 0.5 + stagger.x * (tile.row & 1),
                                                 tile.row + 0.5 + stagger.y * (~tile.col & 1)};
    canvas_put(canvas, (int)(centre.x * fitting->scale.x), (int)(centre.y * fitting->scale.y) / 2,
               cell.glyph, cell.style);
}

static void overview_draw(const struct scene *unlit, struct camera *camera,
                          const struct canvas *canvas)
{
    (void)camera;
    SCOPED(scene_end) struct scene scene = scene_begin(unlit, canvas);
    struct fitting fitting = fit(&scene.layer->grid, (struct point){canvas->width, canvas->height});
    struct canvas part = canvas_part(canvas, fitting.cells);
    bool shrunk = fitting.scale.x < 1 || fitting.scale.y < 1;
    if (shrunk)
        scene_end(&scene); /* Lighting takes time for each tile, and would not show. */

    view_clear(canvas);
    if (shrunk || !raster_has_blocks(canvas))
        thumbnail_stretch(&scene, &part);
    else
        draw_half_blocks(&scene, &fitting, &part);

    const struct tile_map *map = &scene.layer->map;
    if (scene.route)
        PLANE_EACH(scene.route, tile)
            draw_mark(&scene, &fitting, &part, tile);
    LIST_EACH(map->things, thing) /* Items would crowd a shrunken map. */
        if (!shrunk || thing->type != THING_ITEM)
            draw_mark(&scene, &fitting, &part, thing->at);
    const struct tile last[] = {map->start, map->exit, scene.head, scene.player, scene.cursor};
    for (int i = 0; i < COUNT_OF(last); i++)
        draw_mark(&scene, &fitting, &part, last[i]);
}

const struct view overview_view = {"overview", overview_draw, overview_locate};
