/* The first-person view: the sky, the signs that stand on tiles, the way to go and a small map. */
#include "views/3d/solid.h"

/* The sky over the first layer: a sunset in the west, a moon and stars, and mountains. */

/* Bearings are in turns clockwise from north; elevations are slopes above the horizon. */
#define SUN_BEARING 0.75
#define MOON_BEARING 0.2

/* From night to the glow round the sun. Each is one of a terminal's 256 colours. */
static const colour dusk[] = {0x080808, 0x00005F, 0x00005F, 0x5F0087, 0x875F87,
                              0xAF5F87, 0xD75F5F, 0xFF875F, 0xFFAF5F, 0xFFD787};

static const struct pixel sun = {0xFFFFD7, .cover = 0.8F}, moon = {0xE4E4E4, .cover = 0.6F};
static const struct pixel star = {0xAFAFD7, 0.3F, .stroke = '.'},
                          mountain = {0x1C1C1C, .cover = 0.12F};

/* Returns the height, from -1 to 1, of a ridge with `peaks` random peaks round the horizon. */
static double ridge(double bearing, int peaks)
{
    double along = bearing * peaks, share = along - floor(along);
    int peak = (int)along;
    return block_noise(peak % peaks, peaks) * (1 - share) +
           block_noise((peak + 1) % peaks, peaks) * share;
}

static bool in_disc(double aside, double above, double radius)
{
    aside *= 2 * M_PI;
    return aside * aside + above * above < radius * radius;
}

static bool in_moon(double bearing, double elevation)
{
    double aside = remainder(bearing - MOON_BEARING, 1), above = elevation - 0.22;
    return in_disc(aside, above, 0.07) && !in_disc(aside - 0.007, above - 0.02, 0.065);
}

/* Each patch of sky has at most one star, and that is one pixel, which is `size` across. */
static bool in_star(double bearing, double elevation, double size)
{
    enum { PATCHES = 48 };
    double side = 2 * M_PI / PATCHES, across = bearing * PATCHES, up = elevation / side;
    int column = (int)across, row = (int)up;
    double aside = across - column - 0.5 - 0.4 * block_noise(column, row);
    double above = up - row - 0.5 - 0.4 * block_noise(row, -column);
    return block_noise(-column, row) > 0 && MAX(fabs(aside), fabs(above)) * side < size / 2;
}

/* Only true colour has the shades between the steps of `dusk`. */
static struct pixel dusk_pixel(const struct eye *eye, double light)
{
    int parts = eye->scene->colours > 256 ? 8 : 1, last = COUNT_OF(dusk) - 1;
    light = CLAMP(light, 0.12, 1);
    int position = (int)(light * last * parts + 0.5), step = position / parts;
    colour shade =
        colour_mix(dusk[step], dusk[MIN(step + 1, last)], position % parts * 256 / parts);
    return (struct pixel){shade, .cover = (float)(0.06 * light)};
}

/* Paints the top `rows` pixels of a column. Under a torch it is night. */
static void sky_paint(const struct eye *eye, int x, int rows)
{
    struct vector direction = eye_direction(eye, x);
    double bearing = atan2(-direction.x, direction.y) / (2 * M_PI) + 0.5;
    double from_sun = remainder(bearing - SUN_BEARING, 1);
    double skyline = 0.06 + 0.04 * ridge(bearing, 23) + 0.015 * ridge(bearing, 71);
    bool night = eye->scene->torch != NULL;
    double glow = night ? 0.2 : 0.9 + 0.25 * cos(2 * M_PI * from_sun);
    double pixel = 1 / (eye->focal * vector_length(direction));

    for (int y = 0; y < rows; y++) {
        double elevation = (eye->horizon - y - 0.5) * pixel;
        /* Every other row leans the other way, which feathers the bands without a checkerboard. */
        double light = glow * (1 - 1.9 * elevation) + (y % 2 ? 0.012 : -0.012);
        struct pixel *shown = raster_at(&eye->raster, x, y);
        if (elevation < skyline)
            *shown = night ? (struct pixel){.colour = 0x080808} : mountain;
        else if (!night && in_disc(from_sun, elevation - 0.14, 0.085))
            *shown = sun;
        else if (in_moon(bearing, elevation))
            *shown = moon;
        else if (light < 0.4 && in_star(bearing, elevation, pixel))
            *shown = star;
        else
            *shown = dusk_pixel(eye, light);
        shown->depth = INFINITY;
    }
}

/* What stands in front of the terrain */

#define EYE_HEIGHT 1.05       /* in tiles above the floor */
#define ROOFED_EYE_HEIGHT 0.6 /* lower, so that a tunnel one tile wide shows its floor and roof */
#define HORIZON 0.36          /* the share of the picture that is above eye level */
#define ROOFED_HORIZON 0.44

/* In a roomy minimap a tile is two pixels each way, and rows of hexes show their offset. */
enum { ROOMY_MINIMAP = 32, LEAST_MINIMAP_ROWS = 3, LABEL_SIZE = 32 };

enum { SIGN_SIDE = 9, SEARCH_REACH = 24 /* in tiles, for things */ };

/* In tiles. Nearer than NEAREST, a sign would fill the view. */
#define LANDMARK_SIZE 0.7
#define ITEM_SIZE 0.5
#define SIGN_CLEARANCE 0.15
#define SHAFT_RADIUS 0.14
#define NEAREST 0.55

/* Each digit is a shade of the sign's colour: 6 is that colour itself, and 9 is white. */
typedef char sign[SIGN_SIDE][SIGN_SIDE + 1];

/* clang-format off */
static const sign arrow_down = {"   983   ", "   863   ", "   863   ", "   863   ", "988866663",
                                " 8666663 ", "  86663  ", "   863   ", "    3    "};
static const sign arrow_up   = {"    9    ", "   863   ", "  86663  ", " 8666663 ", "886666333",
                                "   863   ", "   863   ", "   863   ", "   633   "};
static const sign gem        = {"         ", "  89875  ", " 8997653 ", "888877553", "466655332",
                                " 4665532 ", "  46532  ", "   452   ", "    3    "};
static const sign key        = {"  88864  ", "  8   4  ", "  8   3  ", "  66643  ", "    6    ",
                                "    6    ", "    6643 ", "    6    ", "    6433 "};
/* clang-format on */

/* Where a tile's centre is in the picture. If it is behind the eye, only the first two count. */
struct projection {
    double depth, aside; /* in tiles ahead and to the right */
    double column, floor;
    double scale; /* pixels to a tile there */
};

static struct projection project(const struct eye *eye, struct tile tile)
{
    struct vector offset = vector_to(&eye->scene->layer->grid, eye->position, tile);
    double depth = vector_dot(offset, eye->ahead), ahead = MAX(depth, 0.01);
    double aside = vector_dot(offset, vector_right(eye->ahead));
    return (struct projection){depth, aside, eye->raster.width / 2.0 + aside * eye->focal / ahead,
                               eye_row(eye, block_top(eye->scene, tile), ahead),
                               eye->focal / ahead};
}

static void put_if_nearer(const struct eye *eye, int x, int y, double depth, struct pixel pixel)
{
    pixel.depth = (float)depth;
    if (raster_at(&eye->raster, x, y)->depth > depth)
        *raster_at(&eye->raster, x, y) = pixel;
}

/* Returns the first of `size` rows or columns whose centre is not before `edge`, or `size`. */
static int first_pixel(double edge, int size)
{
    return (int)CLAMP(ceil(edge - 0.5), 0, size);
}

/* The goal has a shaft of light, which under the open sky shows from any distance. */
static void paint_shaft(const struct eye *eye, const struct projection *seen)
{
    const struct raster *raster = &eye->raster;
    double radius = CLAMP(SHAFT_RADIUS * seen->scale, 1.1, raster->width / 40.0 + 1);
    int end = first_pixel(seen->floor - (2 * SIGN_CLEARANCE + LANDMARK_SIZE) * seen->scale,
                          raster->height);
    for (int x = 0; x < raster->width; x++) {
        double out = fabs(x + 0.5 - seen->column) / radius;
        struct pixel light = {out < 0.55 ? 0xFFFFAF : COLOUR_GOAL, .cover = 1};
        for (int y = 0; out < 1 && y < end; y++)
            put_if_nearer(eye, x, y, seen->depth, light);
    }
}

static void paint_sign(const struct eye *eye, const struct projection *seen, const sign picture,
                       struct feature feature, double tiles)
{
    const struct raster *raster = &eye->raster;
    double size = MAX(tiles * seen->scale, 2), left = seen->column - size / 2;
    double top = seen->floor - SIGN_CLEARANCE * seen->scale - size;
    for (int y = first_pixel(top, raster->height); y < first_pixel(top + size, raster->height);
         y++) {
        int row = CLAMP((int)((y + 0.5 - top) / size * SIGN_SIDE), 0, SIGN_SIDE - 1);
        for (int x = first_pixel(left, raster->width); x < first_pixel(left + size, raster->width);
             x++) {
            int col = CLAMP((int)((x + 0.5 - left) / size * SIGN_SIDE), 0, SIGN_SIDE - 1);
            int shade = size < 4 ? 6 : picture[row][col] - '0'; /* From afar it is a bright dot. */
            if (shade < 0)
                continue;
            colour lit = shade <= 6 ? colour_scale(feature.colour, 76 + 30 * shade)
                                    : colour_mix(feature.colour, 0xFFFFFF, 80 * (shade - 6));
            put_if_nearer(eye, x, y, seen->depth, (struct pixel){lit, 1, .stroke = feature.glyph});
        }
    }
}

/* Where to go is pointed out even in the dark, unless the scene is blind. */
static bool is_pointed_out(const struct scene *scene, struct tile tile)
{
    return tile_exists(tile) && (!scene->blind || scene_has_seen(scene, tile));
}

static void paint_feature(void *context, struct tile tile)
{
    const struct eye *eye = context;
    const struct scene *scene = eye->scene;
    struct projection seen = project(eye, tile);
    if (seen.depth < NEAREST)
        return;
    struct feature feature = scene_feature(scene, tile);
    if (tile_same(tile, scene->layer->map.exit) && is_pointed_out(scene, tile)) {
        feature = (struct feature){FEATURE_GOAL, layer_landmark(scene->layer, tile), COLOUR_GOAL};
        paint_shaft(eye, &seen);
        paint_sign(eye, &seen, feature.glyph == GLYPH_TREASURE ? gem : arrow_down, feature,
                   LANDMARK_SIZE);
    } else if (feature.kind == FEATURE_START) {
        paint_sign(eye, &seen, arrow_up, feature, LANDMARK_SIZE);
    } else if (feature.kind == FEATURE_KEY || feature.kind == FEATURE_THING) {
        paint_sign(eye, &seen, feature.kind == FEATURE_KEY ? key : gem, feature, ITEM_SIZE);
    }
}

/* Names the next key or the goal, with its moves, above it or at the edge to turn toward. */
static void draw_bearing(const struct eye *eye, const struct pose *pose,
                         const struct canvas *canvas)
{
    const struct scene *scene = eye->scene;
    const struct layer *layer = scene->layer;
    int last = scene->way ? scene->way->count - 1 : -1;
    int moves = layer->map.things.count ? 0 : MAX(last, 0);
    while (moves < last &&
           feature_at(scene_visit(scene), layer, scene->way->tiles[moves]).kind != FEATURE_KEY)
        moves++;
    struct tile goal = last < 0 ? layer->map.exit : scene->way->tiles[moves];
    if (!is_pointed_out(scene, goal) || tile_same(goal, pose->tile))
        return;
    struct projection seen = project(eye, goal);
    double column = seen.depth > 0.01 ? seen.column : seen.aside < 0 ? -1 : canvas->width;
    struct feature feature = feature_at(NULL, layer, goal);
    char label[LABEL_SIZE] = " ";
    if (column < 0)
        text_append(label, sizeof label, canvas->unicode ? "← " : "<- ");
    if (tile_same(goal, layer->map.exit))
        text_append(label, sizeof label, layer_has_treasure(layer) ? "treasure " : "exit ");
    else
        text_append(label, sizeof label, "key %c ", feature.glyph);
    if (moves)
        text_append(label, sizeof label, "%d ", moves);
    if (column >= canvas->width)
        text_append(label, sizeof label, canvas->unicode ? "→ " : "-> ");
    int width = canvas_text_width(canvas, label);
    canvas_text(canvas, (int)lround(CLAMP(column - width / 2.0, 0, canvas->width - width)), 0,
                (struct style){feature.colour, COLOUR_GROUND, STYLE_BOLD}, label);
}

/* In ASCII an arrow could be taken for a landmark, so a stroke beside the player points instead. */
static void draw_player(const struct pose *pose, const struct canvas *canvas, struct point at)
{
    enum direction facing = (enum direction)((pose->heading * DIRECTIONS + POSE_NOTCHES / 2) /
                                             POSE_NOTCHES % DIRECTIONS);
    struct point ahead = direction_offset(facing);
    struct style style = {COLOUR_PLAYER, COLOUR_PLAYER_GROUND, STYLE_BOLD};
    canvas_put(canvas, at.x, at.y, canvas->unicode ? mark_arrow(facing, true) : GLYPH_PLAYER,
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
    struct tile tile = geometry_locate(grid, vector_sum(geometry_centre(grid, player), 1, offset));
    return grid_contains(grid, tile) ? tile : NO_TILE;
}

/* Draws the small map, with north up and the player in the middle. */
static void draw_chart(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct vector pair =
        vector_to(grid, geometry_centre(grid, (struct tile){0, 0}), (struct tile){2, 2});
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
    SCOPED(scene_end) struct scene lit = scene_begin(scene, canvas);
    SCOPED_MEMORY struct raster raster = raster_make(canvas);
    bool roofed = lit.layer->index > 0;
    struct eye eye = {&lit, &(struct blocks){.scene = &lit}, pose->position, pose_facing(pose),
                      .height =
                          block_top(&lit, pose->tile) + (roofed ? ROOFED_EYE_HEIGHT : EYE_HEIGHT),
                      /* The view spans more than a quarter turn, unless the window is tall. */
                      .focal = (roofed ? 0.36 : 0.44) * MAX(raster.width, raster.height),
                      .horizon = floor((roofed ? ROOFED_HORIZON : HORIZON) * raster.height),
                      .roofed = roofed, .raster = raster};
    if (!canvas->width || !canvas->height)
        return;
    for (int x = 0; x < raster.width; x++)
        sky_paint(&eye, x, terrain_paint(&eye, x));
    struct tile here = geometry_locate(&lit.layer->grid, pose->position);
    feature_each(lit.layer, (struct tile){here.col - SEARCH_REACH, here.row - SEARCH_REACH},
                 (struct tile){here.col + SEARCH_REACH - 1, here.row + SEARCH_REACH - 1},
                 paint_feature, &eye);
    raster_show(&raster, canvas);
    draw_bearing(&eye, pose, canvas);
    draw_minimap(&lit, pose, canvas);
}
