#include "views/view.h"

#include <stdlib.h>

#include "base/text.h"
#include "views/3d/eye.h"

#define EYE_HEIGHT 1.05       /* in tiles above the floor */
#define ROOFED_EYE_HEIGHT 0.6 /* lower, so that a tunnel one tile wide shows its floor and roof */
#define HORIZON 0.36          /* the share of the picture that is above eye level */
#define ROOFED_HORIZON 0.44

/* In a roomy minimap a tile is two pixels each way, and rows of hexes show their offset. */
enum { ROOMY_MINIMAP = 32, LEAST_MINIMAP_ROWS = 3, LABEL_SIZE = 32 };

static struct eye eye_make(const struct scene *scene, const struct pose *pose,
                           const struct canvas *canvas)
{
    bool roofed = scene->layer->index > 0;
    struct eye eye = {.scene = scene,
                      .blocks = blocks_make(scene),
                      .position = pose->position,
                      .ahead = pose_facing(pose),
                      .height =
                          block_top(scene, pose->tile) + (roofed ? ROOFED_EYE_HEIGHT : EYE_HEIGHT),
                      .roofed = roofed,
                      .raster = raster_make(canvas)};
    /* The view spans more than a quarter turn, unless the window is tall. */
    eye.focal = (roofed ? 0.36 : 0.44) * MAX(eye.raster.width, eye.raster.height);
    eye.horizon = floor((eye.roofed ? ROOFED_HORIZON : HORIZON) * eye.raster.height);
    eye.depths =
        alloc_array((size_t)eye.raster.width * (size_t)eye.raster.height, sizeof *eye.depths);
    return eye;
}

/* Returns the place on the scene's way of the next key to fetch, or else of the goal. */
static int moves_to_destination(const struct scene *scene)
{
    int moves = 0;
    while (moves < scene->way->count - 1 &&
           feature_at(scene_visit(scene), scene->layer, scene->way->tiles[moves]).kind !=
               FEATURE_KEY)
        moves++;
    return moves;
}

/*
 * Writes the name of where to go next, and the moves that it takes. Returns its tile, or NO_TILE.
 */
static struct tile name_destination(const struct scene *scene, char name[LABEL_SIZE])
{
    const struct layer *layer = scene->layer;
    struct tile tile = layer->map.exit;
    int moves = 0;
    if (scene->way && scene->way->count) {
        moves = layer->map.things.count ? moves_to_destination(scene) : scene->way->count - 1;
        tile = scene->way->tiles[moves];
    }
    if (!tile_exists(tile) || (scene->blind && !scene_has_seen(scene, tile)))
        return NO_TILE;
    if (tile_same(tile, layer->map.exit))
        text_append(name, LABEL_SIZE, "%s", layer_has_treasure(layer) ? "treasure" : "exit");
    else
        text_append(name, LABEL_SIZE, "key %c", feature_at(NULL, layer, tile).glyph);
    if (moves)
        text_append(name, LABEL_SIZE, " %d", moves);
    return tile;
}

/* Names where to go next above that place, or at the edge on the side to turn to. */
static void draw_bearing(const struct eye *eye, const struct pose *pose,
                         const struct canvas *canvas)
{
    const struct layer *layer = eye->scene->layer;
    char name[LABEL_SIZE] = "";
    struct tile goal = name_destination(eye->scene, name);
    if (!tile_exists(goal) || tile_same(goal, pose->tile))
        return;
    struct vector offset = vector_along(geometry_centre(&layer->grid, goal), eye->position, -1);
    double column = vector_dot(offset, vector_right(eye->ahead)) < 0 ? -1 : canvas->width;
    if (vector_dot(offset, eye->ahead) > 0.01)
        column = eye_column(eye, offset);

    const char *left = canvas->unicode ? "← " : "<- ", *right = canvas->unicode ? " →" : " ->";
    char *label = alloc_format(" %s%s%s ", column < 0 ? left : "", name,
                               column >= canvas->width ? right : "");
    int width = canvas_text_width(canvas, label);
    double x = CLAMP(column - width / 2.0, 0, canvas->width - width);
    canvas_text(canvas, (int)lround(x), 0,
                (struct style){feature_at(NULL, layer, goal).colour, COLOUR_GROUND, STYLE_BOLD},
                label);
    free(label);
}

/* In ASCII an arrow could be taken for a landmark, so a stroke beside the player points instead. */
static void draw_player(const struct pose *pose, const struct canvas *canvas, struct point at)
{
    enum direction facing = (enum direction)((pose->heading * DIRECTIONS + POSE_NOTCHES / 2) /
                                             POSE_NOTCHES % DIRECTIONS);
    struct point ahead = direction_offset(facing);
    struct style style = {COLOUR_PLAYER, COLOUR_PLAYER_GROUND, STYLE_BOLD};
    canvas_put(canvas, at.x, at.y, canvas->unicode ? raster_arrow(facing, true) : GLYPH_PLAYER,
               style);
    if (!canvas->unicode)
        canvas_put(canvas, at.x + ahead.x, at.y + ahead.y, (uint32_t) "|/-\\"[facing % 4], style);
}

/*
 * Returns the tile of the small map at an offset in pixels from the player, or NO_TILE if that is
 * off the grid. `pitch` is the distance from one pixel to the next.
 */
static struct tile charted(const struct grid *grid, struct tile player, struct vector pitch, int x,
                           int y)
{
    /* A quarter of a pixel keeps every sample off the tiles' edges. */
    struct vector offset = {(x - 0.25) * pitch.x, (y + 0.25) * pitch.y};
    struct tile tile =
        geometry_locate(grid, vector_along(geometry_centre(grid, player), offset, 1));
    return grid_contains(grid, tile) ? tile : NO_TILE;
}

/* Draws the small map, with north up and the player in the middle. */
static void draw_chart(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct vector pair = vector_along(geometry_centre(grid, (struct tile){2, 2}),
                                      geometry_centre(grid, (struct tile){0, 0}), -1);
    double pixels = canvas->width < ROOMY_MINIMAP ? 2 : 4;
    bool blocks = raster_has_blocks(canvas);
    struct vector pitch = {pair.x / pixels, pair.y / (blocks ? pixels : 4)};
    struct point middle = {canvas->width / 2, canvas->height | 1};
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        int x = i % canvas->width - middle.x, y = i / canvas->width * 2 - middle.y;
        struct tile tiles[] = {charted(grid, pose->tile, pitch, x, y),
                               charted(grid, pose->tile, pitch, x, y + 1)};
        struct cell cell =
            raster_half_blocks(scene_pixel(scene, tiles[0]), scene_pixel(scene, tiles[1]));
        if (!blocks)
            cell = tile_exists(tiles[1]) ? scene_ground(scene, tiles[1])
                                         : raster_half_blocks(COLOUR_VOID, COLOUR_VOID);
        /* A feature's glyph is drawn once, at the first of its tile's pixels. */
        for (int half = 0; half < 2; half++)
            if (tile_exists(tiles[half]) && scene_feature(scene, tiles[half]).kind &&
                !tile_same(tiles[half], pose->tile) &&
                !tile_same(tiles[half], charted(grid, pose->tile, pitch, x - 1, y + half)) &&
                !tile_same(tiles[half], charted(grid, pose->tile, pitch, x, y + half - 1)))
                cell = scene_cell(scene, tiles[half]);
        *canvas_at(canvas, i % canvas->width, i / canvas->width) = cell;
    }
    draw_player(pose, canvas, (struct point){middle.x, middle.y / 2});
}

static void draw_minimap(const struct scene *scene, const struct pose *pose,
                         const struct canvas *canvas)
{
    int rows = MIN((canvas->height + 1) * 3 / 10, canvas->width / 10), columns = (rows * 5 / 2) | 1;
    if (rows < LEAST_MINIMAP_ROWS)
        return;
    struct rect area = {canvas->width - columns, canvas->height - rows, columns, rows};
    struct style edge = {0x8A8A8A, COLOUR_GROUND, 0};
    if (raster_is_fine(canvas)) {
        for (int x = area.x - 1; x < canvas->width; x++) {
            struct cell *cell = canvas_at(canvas, x, area.y - 1);
            *cell = (struct cell){u'▀', {cell->style.ink, COLOUR_VOID, 0}};
        }
        canvas_fill(canvas, (struct rect){area.x - 1, area.y, 1, rows}, ' ',
                    (struct style){COLOUR_VOID, COLOUR_VOID, 0});
    } else {
        canvas_fill(canvas, (struct rect){area.x - 1, area.y - 1, columns + 1, 1}, '_', edge);
        canvas_fill(canvas, (struct rect){area.x - 1, area.y, 1, rows}, '|', edge);
    }
    struct canvas part = canvas_part(canvas, area);
    draw_chart(scene, pose, &part);
}

void first_person_draw(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas)
{
    if (!canvas->width || !canvas->height)
        return;
    struct scene lit = scene_begin(scene, canvas);
    struct eye eye = eye_make(&lit, pose, canvas);
    for (int x = 0; x < eye.raster.width; x++)
        sky_paint(&eye, x, terrain_paint(&eye, x));
    sprite_paint_all(&eye);
    raster_show(&eye.raster, canvas);
    draw_bearing(&eye, pose, canvas);
    draw_minimap(&lit, pose, canvas);
    scene_end(&lit);
    raster_free(&eye.raster);
    free(eye.depths);
    free(eye.blocks);
}
