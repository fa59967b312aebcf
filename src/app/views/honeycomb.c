/* The view in which tiles are large enough to have their own shape, as outlines or filled in. */
#include <stdlib.h>

#include "views/view.h"

enum { MOST_PATTERN_ROWS = 4, ROOMY_COLUMNS = 140, ROOMY_ROWS = 36 };

/*
 * One tile in characters. `o` is its glyph, `:` the rest of its inside and `^` a tip. A digit is a
 * cell whose lower eighths are the tile's, while the rest belongs to the tile above.
 */
struct pattern {
    const char *rows[MOST_PATTERN_ROWS + 1];
    struct point glyph;
    struct point scale; /* characters from one point of the grid to the next */
    bool filled;        /* tiles are told apart by shade, and not by an outline */
};

static const struct pattern outlines[] = {
    [SHAPE_POINTY] = {{" /^\\ ", "|:o:|", " \\^/ "}, {2, 1}, {2, 2}, false},
    [SHAPE_FLAT] = {{" __ ", "/o:\\", "\\__/"}, {1, 1}, {3, 1}, false},
    [SHAPE_SQUARE] = {{"+---+", "|:o:|", "+---+"}, {2, 1}, {2, 1}, false},
};
static const struct pattern small_hexagon = {
    {"257752", "::o:::", "::::::", "::::::"}, {2, 1}, {3, 3}, true};
static const struct pattern large_hexagon = {
    {"13577531", ":::o::::", "::::::::", "::::::::"}, {3, 1}, {4, 3}, true};

/* Filled hexagons need block glyphs, and several shades of each colour. */
static const struct pattern *choose_pattern(const struct grid *grid, const struct canvas *canvas)
{
    if (grid->shape != SHAPE_POINTY || !canvas->unicode || canvas->colours < 256)
        return &outlines[grid->shape];
    bool roomy = canvas->width >= ROOMY_COLUMNS && canvas->height >= ROOMY_ROWS;
    return roomy ? &large_hexagon : &small_hexagon;
}

static struct point corner_of(const struct grid *grid, struct point scale, struct tile tile)
{
    struct point point = grid_point(grid, tile);
    return (struct point){point.x * scale.x, point.y * scale.y};
}

/* Returns the tile that holds a character, or a neighbour of that tile. */
static struct tile roughly(const struct grid *grid, struct point scale, struct point character)
{
    return grid_point_tile(grid, (struct point){character.x / scale.x, character.y / scale.y});
}

static struct tile honeycomb_locate(const struct grid *grid, const struct camera *camera,
                                    struct point size, struct point cell)
{
    (void)size;
    if (!camera->scale.x)
        return NO_TILE;
    struct point wanted = {camera->origin.x + cell.x - camera->glyph.x,
                           camera->origin.y + cell.y - camera->glyph.y};
    struct tile near = roughly(grid, camera->scale, wanted), best = near;
    int least = INT32_MAX;
    for (int i = 0; i < 9; i++) {
        struct tile tile = {near.col + i % 3 - 1, near.row + i / 3 - 1};
        struct point corner = corner_of(grid, camera->scale, tile);
        int distance = abs(corner.x - wanted.x) + 2 * abs(corner.y - wanted.y);
        if (distance < least) {
            least = distance;
            best = tile;
        }
    }
    return best;
}

/* A tile that is being drawn. */
struct stamp {
    const struct pattern *pattern;
    struct cell look;
    struct style edge;    /* of its outline */
    bool outlined, ruled; /* whether it has an outline, and that is in box-drawing glyphs */
};

static void stamp_cell(const struct stamp *stamp, char mark, bool top_row, struct cell *cell)
{
    struct style style = stamp->look.style;
    if (mark >= '1' && mark <= '8') {
        *cell = (struct cell){(uint32_t)(u'▁' + mark - '1'), {style.paper, cell->style.paper, 0}};
    } else if (mark == '_' && top_row) { /* A flat hexagon's lid lies in the tile above. */
        if (stamp->outlined && cell->glyph != '_')
            *cell = (struct cell){'_', {stamp->edge.paper, cell->style.paper, STYLE_FAINT}};
    } else if (mark == 'o' || mark == ':' || !stamp->outlined) {
        *cell = (struct cell){mark == 'o' ? stamp->look.glyph : ' ', style};
    } else {
        uint32_t rule = mark == '+' ? u'┼' : mark == '-' ? u'─' : u'│';
        *cell = (struct cell){stamp->ruled  ? rule
                              : mark == '^' ? ' '
                                            : (uint32_t)mark,
                              stamp->edge};
    }
}

static void stamp_tile(const struct stamp *stamp, struct point corner, const struct canvas *canvas)
{
    for (int y = 0; stamp->pattern->rows[y]; y++) {
        for (int x = 0; stamp->pattern->rows[y][x]; x++) {
            struct cell *cell = canvas_at(canvas, corner.x + x, corner.y + y);
            if (cell && stamp->pattern->rows[y][x] != ' ')
                stamp_cell(stamp, stamp->pattern->rows[y][x], y == 0, cell);
        }
    }
}

/* Hexagons take three shades in turn, as on a hexagonal chessboard, so that no neighbours match. */
static colour checkered(const struct scene *scene, struct tile tile, colour paper)
{
    enum { GREY_STEP = 10, CUBE_STEP = 40 };
    int shade = grid_point(&scene->layer->grid, tile).x % 3;
    if (scene->colours > 256)
        return colour_mix(colour_scale(paper, 232 + 24 * shade), 0xFFFFFF, 3 * shade);

    /* Among 256 colours, a step up in all three parts keeps the hue. So does one in the strongest,
     * unless that makes a red like lava. */
    int parts[] = {colour_red(paper), colour_green(paper), colour_blue(paper)};
    int strongest = colour_strongest(paper);
    if (parts[0] == parts[1] && parts[1] == parts[2])
        return 0x010101U * (colour)MIN(strongest + GREY_STEP * shade, 255);
    bool red = parts[0] > MAX(parts[1], parts[2]);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        int steps = red ? shade : shade == 2 || (shade == 1 && parts[i] == strongest);
        parts[i] = parts[i] ? MIN(parts[i] + steps * CUBE_STEP, 255) : 0;
    }
    return colour_of(parts[0], parts[1], parts[2]);
}

static struct stamp stamp_of(const struct scene *scene, const struct pattern *pattern,
                             struct tile tile)
{
    struct stamp stamp = {pattern, .look = scene_cell(scene, tile)};
    if (pattern->filled) {
        if (scene_has_seen(scene, tile))
            stamp.look.style.paper = checkered(scene, tile, stamp.look.style.paper);
        return stamp;
    }
    colour ground = scene_ground(scene, tile).style.paper;
    bool dark = colour_brightness(ground) < 48 && ground != BASIC_BLUE;
    stamp.outlined = scene_shows_floor(scene, tile);
    stamp.edge =
        (struct style){dark ? 0x6C6C6C : COLOUR_VOID, ground, scene->colours ? 0 : STYLE_FAINT};
    return stamp;
}

static bool is_slope(const struct cell *cell)
{
    return cell->glyph == '/' || cell->glyph == '\\';
}

/* Paints over the tip of a wall that lies between two outlines, where it would be a spike. */
static void blunt_tips(const struct canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 1; x < canvas->width - 1; x++) {
            struct cell *cell = canvas_at(canvas, x, y);
            if (is_slope(cell - 1) && is_slope(cell + 1))
                cell->style = cell[-1].style;
        }
    }
}

static void aim(struct camera *camera, const struct scene *scene, const struct pattern *pattern,
                const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct point scale = pattern->scale, focus = corner_of(grid, scale, scene_focus(scene));
    struct point extent = {
        (grid->width * grid->facts->scale.x + grid->facts->odd_row_shift) * scale.x + 1,
        (grid->height * grid->facts->scale.y + grid->facts->even_col_drop) * scale.y + 1};
    camera->centred = scene->torch != NULL;
    camera->scale = scale;
    camera->glyph = pattern->glyph;
    camera_follow(camera, (struct point){focus.x + pattern->glyph.x, focus.y + pattern->glyph.y},
                  extent, canvas);
}

static void honeycomb_draw(const struct scene *unlit, struct camera *camera,
                           const struct canvas *canvas)
{
    struct scene scene = scene_begin(unlit, canvas);
    const struct grid *grid = &scene.layer->grid;
    const struct pattern *pattern = choose_pattern(grid, canvas);
    aim(camera, &scene, pattern, canvas);
    view_clear(canvas);

    struct point origin = camera->origin, scale = pattern->scale;
    struct tile first = roughly(grid, scale, origin);
    struct tile last =
        roughly(grid, scale, (struct point){origin.x + canvas->width, origin.y + canvas->height});

    /* Tiles without an outline go first and fill their edges too, so that they run together. */
    for (int outlined = 0; outlined <= !pattern->filled; outlined++) {
        for (int row = MAX(first.row - 2, 0); row <= MIN(last.row + 1, grid->height - 1); row++) {
            for (int col = MAX(first.col - 2, 0); col <= MIN(last.col + 1, grid->width - 1);
                 col++) {
                struct tile tile = {col, row};
                if (!pattern->filled && scene_shows_floor(&scene, tile) != outlined)
                    continue;
                struct stamp stamp = stamp_of(&scene, pattern, tile);
                stamp.ruled = canvas->unicode && grid->shape == SHAPE_SQUARE;
                struct point corner = corner_of(grid, scale, tile);
                stamp_tile(&stamp, (struct point){corner.x - origin.x, corner.y - origin.y},
                           canvas);
            }
        }
    }
    blunt_tips(canvas);
    scene_end(&scene);
}

const struct view honeycomb_view = {"honeycomb", honeycomb_draw, honeycomb_locate};
