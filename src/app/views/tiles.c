/*
 * The views that draw each tile in characters of its own, and scroll: offset rows; the honeycomb,
 * whose tiles have their own shape; and the plain view, which shows only what is alive.
 */
#include "base/integer.h"
#include "formats/rows.h"
#include "views/view.h"

enum { MOST_PATTERN_ROWS = 4, ROOMY_COLUMNS = 140, ROOMY_ROWS = 36 };

/*
 * One tile in characters. `o` is its glyph, `:` the rest of its inside and `^` a tip. A digit is a
 * cell whose lower eighths are the tile's, while the rest belongs to the tile above.
 */
struct pattern {
    enum { BARE, OUTLINED, SHADED, BLOCKS } look; /* With BLOCKS, several tiles share a cell. */
    struct point pitch; /* from one column and one row to the next, in halves of a cell */
    struct point glyph;
    const char *rows[MOST_PATTERN_ROWS + 1];
};

static const struct pattern bare[] = {
    [SHAPE_POINTY] = {BARE, {4, 2}, {0, 0}, {"o:"}},
    [SHAPE_FLAT] = {BARE, {6, 4}, {1, 0}, {":o:", ":::"}},
    [SHAPE_SQUARE] = {BARE, {4, 2}, {0, 0}, {"o:"}},
};
static const struct pattern outlined[] = {
    [SHAPE_POINTY] = {OUTLINED, {8, 4}, {2, 1}, {" /^\\ ", "|:o:|", " \\^/ "}},
    [SHAPE_FLAT] = {OUTLINED, {6, 4}, {1, 1}, {" __ ", "/o:\\", "\\__/"}},
    [SHAPE_SQUARE] = {OUTLINED, {8, 4}, {2, 1}, {"+---+", "|:o:|", "+---+"}},
};
static const struct pattern small_hexagon = {
    SHADED, {12, 6}, {2, 1}, {"257752", "::o:::", "::::::", "::::::"}};
static const struct pattern large_hexagon = {
    SHADED, {16, 6}, {3, 1}, {"13577531", ":::o::::", "::::::::", "::::::::"}};
static const struct pattern small_square = {BARE, {2, 2}, {0, 0}, {"o"}};
static const struct pattern blocks = {BLOCKS, .pitch = {2, 1}};
static const struct pattern flat_blocks = {BLOCKS, .pitch = {4, 2}};

void view_clear(const struct canvas *canvas)
{
    canvas_fill(canvas, canvas_area(canvas), ' ', (struct style){COLOUR_PLAYER, COLOUR_VOID, 0});
}

/* Returns where a tile begins in the whole picture, in halves of a cell. */
static struct point corner_of(const struct grid *grid, const struct pattern *pattern,
                              struct tile tile)
{
    struct point point = grid_point(grid, tile), scale = grid->facts->scale;
    return (struct point){point.x * pattern->pitch.x / scale.x,
                          point.y * pattern->pitch.y / scale.y};
}

/* Returns the cell of the whole picture that has a tile's glyph. */
static struct point glyph_of(const struct grid *grid, const struct pattern *pattern,
                             struct tile tile)
{
    struct point corner = corner_of(grid, pattern, tile);
    return (struct point){corner.x / 2 + pattern->glyph.x, corner.y / 2 + pattern->glyph.y};
}

/* Returns the tile at one of the four quarters, in reading order, of a cell of the canvas. */
static struct tile tile_at(const struct grid *grid, const struct camera *camera, struct point cell,
                           int quarter)
{
    struct point pitch = camera->pattern->pitch,
                 at = {2 * (camera->origin.x + cell.x) + quarter % 2,
                       2 * (camera->origin.y + cell.y) + quarter / 2};
    struct tile rough = {(int)integer_floor(at.x, pitch.x), (int)integer_floor(at.y, pitch.y)};
    struct point corner = corner_of(grid, camera->pattern, rough);
    return (struct tile){rough.col - (at.x < corner.x), rough.row - (at.y < corner.y)};
}

static struct tile locate(const struct grid *grid, const struct camera *camera, struct point size,
                          struct point cell)
{
    (void)size;
    if (!camera->pattern)
        return NO_TILE;
    struct tile near = tile_at(grid, camera, cell, 0), best = near;
    if (camera->pattern->look == BARE || camera->pattern->look == BLOCKS)
        return near;
    /* In the honeycomb the tiles' boxes overlap, so a cell goes to the nearest glyph. */
    for (int i = 0, least = INT32_MAX; i < 9; i++) {
        struct tile tile = {near.col + i % 3 - 1, near.row + i / 3 - 1};
        struct point glyph = point_sum(glyph_of(grid, camera->pattern, tile), -1, camera->origin);
        int distance = abs(glyph.x - cell.x) + 2 * abs(glyph.y - cell.y);
        if (distance < least) {
            least = distance;
            best = tile;
        }
    }
    return best;
}

/*
 * Returns the camera's new origin on one axis. It centres a picture that fits, and otherwise
 * follows the focus in jumps, since scrolling costs bytes. A jump leaves `lead` eighths ahead.
 */
static int follow(const struct camera *camera, bool past_edges, int origin, int focus, int extent,
                  int window, int lead)
{
    if (extent <= window && !past_edges)
        return -((window - extent) / 2);
    int margin = camera->held ? 0 : window / 6, ahead = window * lead / 8;
    if (!camera->pattern || focus < origin || focus >= origin + window)
        origin = focus - window / 2;
    else if (focus < origin + margin)
        origin = focus - ahead;
    else if (focus >= origin + window - margin)
        origin = focus - (window - 1 - ahead);
    return past_edges ? origin : CLAMP(origin, 0, extent - window);
}

/* Under a torch, the camera begins on the focus and follows it even past the edge of the map. */
static void aim(struct camera *camera, const struct scene *scene, const struct pattern *pattern,
                struct point focus, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    int border = pattern->look == OUTLINED || pattern->look == SHADED;
    struct point pitch = pattern->pitch, origin = camera->origin;
    int width = (grid->width * pitch.x + grid->facts->odd_row_shift * pitch.x / 2 + 1) / 2;
    int height = (grid->height * pitch.y + grid->facts->even_col_drop * pitch.y / 2 + 1) / 2;
    bool past_edges = scene->torch && !camera->held;

    /* Terminals can scroll up and down cheaply, but sideways takes a whole new picture. */
    camera->origin = (struct point){
        follow(camera, past_edges, origin.x, focus.x, width + border, canvas->width, 5),
        follow(camera, past_edges, origin.y, focus.y, height + border, canvas->height, 4)};
    camera->pattern = pattern;
}

void camera_pan(struct camera *camera, enum direction direction)
{
    enum { COLUMNS = 8, ROWS = 4 };
    camera->origin.x += COLUMNS * direction_offset(direction).x;
    camera->origin.y += ROWS * direction_offset(direction).y;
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

/* Returns a cell of a tile's outline, or `under` with the outline on it. */
static struct cell outline_cell(char mark, bool top_row, bool ruled, struct style edge,
                                struct cell under)
{
    if (mark == '_' && top_row) /* A flat hexagon's lid lies in the tile above. */
        return under.glyph == '_'
                   ? under
                   : (struct cell){'_', {edge.paper, under.style.paper, STYLE_FAINT}};
    if (ruled)
        return (struct cell){mark == '+' ? u'┼' : mark == '-' ? u'─' : u'│', edge};
    return (struct cell){mark == '^' ? ' ' : (uint32_t)mark, edge};
}

static void stamp_tile(const struct scene *scene, const struct camera *camera, struct tile tile,
                       bool has_outline, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    const struct pattern *pattern = camera->pattern;
    struct cell look = scene_cell(scene, tile);
    if (pattern->look == SHADED && scene_has_seen(scene, tile))
        look.style.paper = checkered(scene, tile, look.style.paper);
    colour ground = has_outline ? scene_ground(scene, tile).style.paper : 0;
    bool dark = colour_brightness(ground) < 48 && ground != BASIC_BLUE;
    struct style edge = {dark ? 0x6C6C6C : COLOUR_VOID, ground, scene->colours ? 0 : STYLE_FAINT};
    bool ruled = canvas->unicode && grid->shape == SHAPE_SQUARE;

    struct point corner = corner_of(grid, pattern, tile);
    corner = (struct point){corner.x / 2 - camera->origin.x, corner.y / 2 - camera->origin.y};
    for (int y = 0; pattern->rows[y]; y++) {
        for (int x = 0; pattern->rows[y][x]; x++) {
            struct cell *cell = canvas_at(canvas, corner.x + x, corner.y + y);
            char mark = pattern->rows[y][x];
            if (!cell || mark == ' ')
                continue;
            if (mark >= '1' && mark <= '8')
                *cell = (struct cell){(uint32_t)(u'▁' + mark - '1'),
                                      {look.style.paper, cell->style.paper, 0}};
            else if (has_outline && mark != 'o' && mark != ':')
                *cell = outline_cell(mark, y == 0, ruled, edge, *cell);
            else if (mark != '_' || y > 0)
                *cell = (struct cell){mark == 'o' ? look.glyph : ' ', look.style};
        }
    }
}

/* Tiles without an outline go first and fill their edges too, so that they run together. */
static void stamp_tiles(const struct scene *scene, const struct camera *camera,
                        const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    bool outlines = camera->pattern->look == OUTLINED;
    int overlap = camera->pattern->look != BARE;
    struct tile first = tile_at(grid, camera, (struct point){0, 0}, 0);
    struct tile last = tile_at(grid, camera, (struct point){canvas->width, canvas->height}, 0);
    first = (struct tile){MAX(first.col - 1 - overlap, 0), MAX(first.row - 1 - overlap, 0)};
    last = (struct tile){MIN(last.col + 1, grid->width - 1), MIN(last.row + 1, grid->height - 1)};
    view_clear(canvas);
    for (int pass = 0; pass <= outlines; pass++)
        for (struct tile tile = first; tile.row <= last.row; tile.row++)
            for (tile.col = first.col; tile.col <= last.col; tile.col++)
                if (!outlines || scene_shows_floor(scene, tile) == pass)
                    stamp_tile(scene, camera, tile, pass, canvas);
}

static void draw_following(const struct scene *unlit, const struct pattern *pattern,
                           struct camera *camera, const struct canvas *canvas)
{
    SCOPED(scene_end) struct scene scene = scene_begin(unlit, canvas);
    aim(camera, &scene, pattern, glyph_of(&scene.layer->grid, pattern, scene_focus(&scene)),
        canvas);
    stamp_tiles(&scene, camera, canvas);
}

static void rows_draw(const struct scene *scene, struct camera *camera, const struct canvas *canvas)
{
    draw_following(scene, &bare[scene->layer->grid.shape], camera, canvas);
}

const struct view rows_view = {"rows", rows_draw, locate};

static bool fits_as_rows(const struct grid *grid, const struct canvas *canvas)
{
    return rows_extent(grid).x <= canvas->width && rows_extent(grid).y <= canvas->height;
}

void view_whole(const struct scene *scene, const struct canvas *canvas)
{
    bool fits = fits_as_rows(&scene->layer->grid, canvas);
    (fits ? &rows_view : &overview_view)->draw(scene, &(struct camera){0}, canvas);
}

static bool is_slope(const struct cell *cell)
{
    return cell->glyph == '/' || cell->glyph == '\\';
}

static void honeycomb_draw(const struct scene *scene, struct camera *camera,
                           const struct canvas *canvas)
{
    /* Shaded hexagons need block glyphs, and several shades of each colour. */
    enum shape shape = scene->layer->grid.shape;
    bool roomy = canvas->width >= ROOMY_COLUMNS && canvas->height >= ROOMY_ROWS;
    const struct pattern *shaded = roomy ? &large_hexagon : &small_hexagon;
    draw_following(scene,
                   shape == SHAPE_POINTY && raster_is_fine(canvas) ? shaded : &outlined[shape],
                   camera, canvas);

    /* The tip of a wall that lies between two outlines would be a spike, so it is painted over. */
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 1; x < canvas->width - 1; x++) {
            struct cell *cell = canvas_at(canvas, x, y);
            if (is_slope(cell - 1) && is_slope(cell + 1))
                cell->style = cell[-1].style;
        }
    }
}

const struct view honeycomb_view = {"honeycomb", honeycomb_draw, locate};

/* A cursor always brings back the rows, so that it and the mouse can point at every tile. */
static const struct pattern *choose_plain(const struct scene *scene, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    if (fits_as_rows(grid, canvas) || tile_exists(scene->cursor))
        return &bare[grid->shape];
    if (raster_has_blocks(canvas))
        return grid->shape == SHAPE_FLAT ? &flat_blocks : &blocks;
    return grid->shape == SHAPE_SQUARE ? &small_square : &bare[grid->shape];
}

/* Returns the tile in the middle of the box round the live tiles. */
static struct tile middle_of_life(const struct scene *scene)
{
    if (!tile_exists(plane_next(scene_live(scene), (struct tile){0, 0})))
        return grid_centre(&scene->layer->grid);
    struct box box = plane_box(scene_live(scene));
    return (struct tile){(box.first.col + box.last.col + 1) / 2,
                         (box.first.row + box.last.row + 1) / 2};
}

/* On hexes half a tile may lose its tint, but it stays alive or dead. */
static struct cell block_cell(const struct scene *scene, const struct camera *camera,
                              struct point cell)
{
    const struct grid *grid = &scene->layer->grid;
    colour colours[4];
    int ranks[4];
    for (int i = 0; i < 4; i++) {
        struct tile tile = tile_at(grid, camera, cell, i);
        colours[i] = grid_contains(grid, tile) ? scene_cell(scene, tile).style.paper : COLOUR_VOID;
        ranks[i] = colour_brightness(colours[i]);
    }
    return raster_quadrants(colours, ranks);
}

/* It follows the cursor or a digger. Without one, the camera stays wherever it was panned to. */
static void plain_draw(const struct scene *given, struct camera *camera,
                       const struct canvas *canvas)
{
    struct scene plain = *given;
    plain.plain = true;
    SCOPED(scene_end) struct scene scene = scene_begin(&plain, canvas);
    const struct grid *grid = &scene.layer->grid;
    const struct pattern *pattern = choose_plain(&scene, canvas);
    struct point middle = {canvas->width / 2, canvas->height / 2};
    struct tile focus = tile_exists(scene.cursor) ? scene.cursor : scene.head;
    if (camera->pattern) { /* If the tiles change size, the focus or the middle keeps its place. */
        struct tile pivot = tile_exists(focus) ? focus : tile_at(grid, camera, middle, 0);
        camera->origin = point_sum(camera->origin, 1, glyph_of(grid, pattern, pivot));
        camera->origin = point_sum(camera->origin, -1, glyph_of(grid, camera->pattern, pivot));
    } else if (!tile_exists(focus)) {
        focus = middle_of_life(&scene);
    }
    aim(camera, &scene, pattern,
        tile_exists(focus) ? glyph_of(grid, pattern, focus) : point_sum(camera->origin, 1, middle),
        canvas);
    if (pattern->look == BARE)
        stamp_tiles(&scene, camera, canvas);
    else
        for (struct point cell = {0, 0}; cell.y < canvas->height; cell.y++)
            for (cell.x = 0; cell.x < canvas->width; cell.x++)
                *canvas_at(canvas, cell.x, cell.y) = block_cell(&scene, camera, cell);
}

const struct view plain_view = {"plain", plain_draw, locate};
