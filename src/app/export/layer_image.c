/* Paints a layer: its tiles, and then the glyphs, the route, the badges and the player on them. */
#include "base/simd.h"
#include "export/inside.h"

enum {
    KEPT_ROWS = 4, /* at least the COVERAGE_SPAN that a period shows */
    MARGIN = 4,    /* columns of nothing on each side, where the picture's edge cuts a period */
    CLIFF = 5,     /* the drop from a wall to the floor beside it, in steps between walls */
    LEAST_LEGIBLE_RADIUS = 4,
};

/* So many colours are weighed at once. Each number in such a batch has two of a colour's bytes. */
enum { BATCH = 8 };
typedef uint16_t batch __attribute__((vector_size(BATCH * sizeof(colour))));

struct tile_row {
    int row;
    uint8_t kinds[GRID_MAX_SIDE], heights[GRID_MAX_SIDE];
};

/* A glyph that is drawn on a tile. */
struct lettering {
    struct vector centre;
    char glyph;
    colour ink;
};

struct layer_image {
    const struct layer *layer;
    const struct coverage *coverage;
    const struct image_style *style;
    struct light *light;      /* NULL if tiles are too small for their surroundings to show */
    const struct plane *live; /* from image_style_tones() */
    colour *faces; /* without the light, by kind, biome and height; 0 until one is needed */
    uint8_t levels[MAX_KINDS]; /* by kind: 2 for rock, 1 for dry ground and 0 for a pool */
    int sunward[MOST_SIDES];   /* how squarely each side faces the light, to 256 */
    struct tile_row tiles[KEPT_ROWS];
    int painted[KEPT_ROWS];                          /* the row that each of `parts` holds */
    colour *parts[KEPT_ROWS];                        /* by part, and then as place_of() says */
    LIST_OF(struct lettering) letterings[KEPT_ROWS]; /* of the same rows */
    int pitch;                                       /* from one part to the next */
    double radius, landmark_radius;                  /* of badges */
    struct pixel_row row;                            /* that is being painted */
};

const struct plane *image_style_tones(const struct image_style *style, const struct layer *layer)
{
    bool pattern = layer->settings->play.view == VIEW_PLAIN && layer_is_pattern(layer);
    return pattern && !style->live && !style->recolour ? state_live(&layer->state) : style->live;
}

/* On paper floor is white, wall grey, and any other kind a wash of its own colour. */
static colour print_face(const struct surface *surface)
{
    if (surface->kind <= TILE_FLOOR)
        return surface->kind == TILE_WALL ? 0xB4B4B4 : 0xFFFFFF;
    int wash = surface->form == FORM_GROUND ? 200 : surface->row->like == TILE_CHASM ? 70 : 150;
    if (surface->form == FORM_ROCK)
        return shade_at(shade_saturate(surface->colour, 128), 168);
    return colour_mix(surface->colour, 0xFFFFFF, wash);
}

static colour lone_face(const struct catalogue *catalogue, const struct image_style *style,
                        enum tile_kind kind, enum biome biome, int rise)
{
    struct surroundings around = {.kind = (uint8_t)kind, .depth = kind == TILE_FLOOR};
    struct surface surface = palette_kind(catalogue, around, biome, rise);
    return style->print ? print_face(&surface) : palette_face(&surface, DAYLIGHT);
}

colour layer_image_kind_colour(const struct catalogue *catalogue, const struct image_style *style,
                               enum tile_kind kind, enum biome biome)
{
    colour face = lone_face(catalogue, style, kind, biome, kind == TILE_WALL ? 256 : 0);
    /* In a tileset, a hint of the floor's colour tells one biome's tile from another's. */
    int hint = kind > TILE_FLOOR && !style->print ? 32 : 0;
    return colour_mix(face, catalogue->biomes[biome].colour, hint);
}

/* A colour is enough for the tiles that everyone knows, but on paper a pool has only a pale one. */
char layer_image_kind_glyph(const struct catalogue *catalogue, const struct image_style *style,
                            enum tile_kind kind)
{
    const struct kind_row *row = &catalogue->kinds[kind];
    bool known = kind < BUILTIN_KINDS && row->like != TILE_BRIDGE && row->like != TILE_DOOR;
    if (kind == TILE_SECRET)
        return 'S'; /* as on any paper map */
    return (char)(kind <= TILE_TUNNEL || (known && !style->print) ? 0 : row->glyph);
}

static size_t face_slot(const struct layer *layer, int kind, int biome, int height)
{
    int heights = layer->settings->scenery.landscape.height + 1;
    return (size_t)((kind * layer->map.catalogue->biome_count + biome) * heights + height);
}

struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage,
                                     const struct image_style *style)
{
    const struct grid *grid = &layer->grid;
    const struct catalogue *catalogue = layer->map.catalogue;
    struct layer_image *image = alloc_array(1, sizeof *image);
    *image = (struct layer_image){layer, coverage, style, .live = image_style_tones(style, layer)};
    if (!style->print && !image->live && (coverage->detailed || style->recolour))
        image->light = light_make(grid, &layer->map, style->raw_floor, false);
    else
        image->faces = alloc_zeroed(face_slot(layer, catalogue->kind_count, 0, 0), sizeof(colour));
    image->pitch = (grid->width + 2 * MARGIN + 1) / 2 * 2;
    /* On a large map a landmark's badge outgrows its tile, or nobody would find it. */
    image->radius = 0.42 * coverage->scale.x;
    image->landmark_radius = fmax(image->radius, MAX(coverage->size.x, coverage->size.y) / 200.0);
    KINDS_EACH(catalogue, kind) {
        const struct kind_row *row = &catalogue->kinds[kind];
        image->levels[kind] =
            form_of(row) == FORM_ROCK ? 2 : row->walkable && row->like != TILE_SHALLOWS;
    }
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector normal = geometry_normal(grid, side);
        image->sunward[side] = (int)lround(-256 * (0.6 * normal.x + 0.8 * normal.y));
    }
    for (int i = 0; i < KEPT_ROWS; i++) {
        image->tiles[i].row = image->painted[i] = INT_MIN;
        image->parts[i] = alloc_zeroed((size_t)image->pitch * TILE_PARTS + BATCH, sizeof(colour));
    }
    return image;
}

void layer_image_free(struct layer_image *image)
{
    for (int i = 0; i < KEPT_ROWS; i++) {
        free(image->parts[i]);
        free(image->letterings[i].items);
    }
    light_free(image->light);
    free(image->faces);
    free(image);
}

/* The tiles */

/* Returns the pixel in the middle of a tile. */
static struct vector centre_of(const struct layer_image *image, struct tile tile)
{
    struct vector at = geometry_centre(&image->layer->grid, tile);
    return (struct vector){at.x * image->coverage->scale.x, at.y * image->coverage->scale.y};
}

static const struct tile_row *tile_row(struct layer_image *image, int row)
{
    struct tile_row *kept = &image->tiles[row % KEPT_ROWS];
    if (kept->row != row) {
        kept->row = row;
        const struct plane *floor = image->live ? image->live : image->style->raw_floor;
        if (floor) /* An unpacked bit is TILE_WALL or TILE_FLOOR. */
            plane_unpack_row(floor, row, kept->kinds);
        else
            tile_map_get_row(&image->layer->map, row, kept->kinds);
        if (!image->live)
            layer_height_row(image->layer, row, kept->heights);
    }
    return kept;
}

/* Returns how far the ground falls across a side, from -CLIFF to CLIFF. */
static int drop_across(struct layer_image *image, const struct tile_row *here, int col, int side)
{
    const struct grid *grid = &image->layer->grid;
    struct tile next = grid_side(grid, (struct tile){col, here->row}, side);
    if (!grid_contains(grid, next))
        return 0;
    const struct tile_row *there = tile_row(image, next.row);
    int from = image->levels[here->kinds[col]], to = image->levels[there->kinds[next.col]];
    if (from != to)
        return (from > to ? 1 : -1) * (MAX(from, to) == 2 ? CLIFF : 2);
    return from ? CLAMP(here->heights[col] - there->heights[next.col], -1, 1) : 0;
}

/* An edge that stands out catches the light or turns from it; one below another is in its shade. */
static colour light_rim(colour face, int drop, int sunward)
{
    int strength = drop * 256 / CLIFF;
    if (drop < 0)
        return colour_mix(face, 0, -strength * (140 + sunward * 80 / 256) / 256);
    return colour_scale(face, 256 + strength * (sunward + 200) / 256);
}

/* `parts` points at the tile's first part. */
static void paint_rims(struct layer_image *image, const struct tile_row *here, int col, colour face,
                       colour *parts)
{
    bool print = image->style->print, wall = image->levels[here->kinds[col]] == 2;
    for (int side = 0; side < image->layer->grid.facts->side_count; side++) {
        int drop = image->live ? 0 : drop_across(image, here, col, side);
        colour rim = face;
        if (print && drop == CLIFF)
            rim = 0x000000;
        else if (!print && drop && face != COLOUR_VOID)
            rim = light_rim(face, drop, image->sunward[side]);
        parts[(ptrdiff_t)side * image->pitch] = rim;
    }
    int seam = wall ? (print ? 256 : 130) : image->levels[here->kinds[col]] || print ? 170 : 235;
    if (image->live)
        seam = print ? 200 : 130;
    parts[(ptrdiff_t)PART_SEAM * image->pitch] = colour_scale(face, seam);
}

static colour face_at(const struct layer_image *image, const struct tile_row *here, int col)
{
    const struct image_style *style = image->style;
    struct tile tile = {col, here->row};
    if (image->live)
        return image_style_tone(style, here->kinds[col]);
    if (!image->light) {
        const struct layer *layer = image->layer;
        enum biome biome = layer_biome(layer, tile);
        int tallest = layer->settings->scenery.landscape.height,
            height = MIN(here->heights[col], tallest);
        colour *face = &image->faces[face_slot(layer, here->kinds[col], (int)biome, height)];
        if (!*face)
            *face = lone_face(layer->map.catalogue, style, here->kinds[col], biome,
                              256 * height / tallest);
        return *face;
    }
    struct surface surface = palette_tile(image->layer, tile, light_at(image->light, tile));
    surface.grain = 0; /* Outlines set tiles apart here, and equal tiles compress much faster. */
    if (style->recolour)
        return style->recolour(style->context, tile, &surface);
    return palette_face(&surface, DAYLIGHT);
}

/* Returns where a column is kept within a part. The even ones come first, and then the odd ones. */
static int place_of(const struct layer_image *image, int col)
{
    return (col & 1) * (image->pitch >> 1) + ((col + MARGIN) >> 1);
}

static void colour_tiles(struct layer_image *image, int row, colour *parts)
{
    const struct layer *layer = image->layer;
    int kept = (row + KEPT_ROWS) % KEPT_ROWS;
    image->letterings[kept].count = 0;
    bool inside = row >= 0 && row < layer->grid.height;
    for (int part = 0; part < TILE_PARTS; part++)
        for (int col = -MARGIN; col < image->pitch - MARGIN; col++) {
            if (inside && col == 0)
                col = layer->grid.width;
            parts[part * image->pitch + place_of(image, col)] = image_style_paper(image->style);
        }
    if (!inside)
        return;

    const struct tile_row *here = tile_row(image, row);
    if (image->live && !image->coverage->detailed) { /* Large patterns have many frames. */
        const colour tones[] = {image_style_tone(image->style, false),
                                image_style_tone(image->style, true)};
        for (int col = 0, width = layer->grid.width; col < width; col++)
            parts[PART_FACE * image->pitch + place_of(image, col)] = tones[here->kinds[col]];
        return;
    }
    for (int col = 0; col < layer->grid.width; col++) {
        colour face = face_at(image, here, col);
        parts[PART_FACE * image->pitch + place_of(image, col)] = face;
        if (!image->coverage->detailed)
            continue;
        paint_rims(image, here, col, face, parts + place_of(image, col));
        char glyph = layer_image_kind_glyph(layer->map.catalogue, image->style, here->kinds[col]);
        int brightness = colour_brightness(face);
        if (glyph && face != COLOUR_VOID)
            LIST_ADD(image->letterings[kept],
                     (struct lettering){centre_of(image, (struct tile){col, row}), glyph,
                                        shade_at(face, brightness < 112 ? 208 : 40)});
    }
}

static const colour *row_parts(struct layer_image *image, int row)
{
    int kept = (row + KEPT_ROWS) % KEPT_ROWS;
    if (image->painted[kept] != row)
        colour_tiles(image, row, image->parts[kept]);
    image->painted[kept] = row;
    return image->parts[kept];
}

/* Every `period`th pixel of a row is the weighted sum of the next colour of each source. */
struct blend {
    const colour *sources[COVERAGE_SPAN * COVERAGE_SPAN * TILE_PARTS];
    const struct share *shares; /* they have the weights */
    int count, period;
    colour *pixels, *end;
};

SIMD_INLINE void blend_kernel(const struct blend *blend)
{
    ptrdiff_t period = blend->period, left = (blend->end - blend->pixels + period - 1) / period;
    colour *pixels = blend->pixels;
    for (int next = 0, count = blend->count; left > 0; next += BATCH, left -= BATCH) {
        batch low = {0}, high = {0}, source;
        for (int i = 0; i < count; i++) {
            memcpy(&source, blend->sources[i] + next, sizeof source);
            low += (source & 0xFF) * blend->shares[i].weight;
            high += (source >> 8) * blend->shares[i].weight;
        }
        colour sums[BATCH];
        source = low >> 8 | (high & 0xFF00);
        memcpy(sums, &source, sizeof sums);
        UNROLL(8)
        for (int i = 0; i < BATCH; i++)
            if (i < left)
                pixels[(next + i) * period] = sums[i];
    }
}
SIMD_DISPATCH(blend_pixels, blend_kernel, const struct blend *)

static void blend_tiles(struct layer_image *image)
{
    const struct coverage *coverage = image->coverage;
    struct pixel_row row = image->row;
    int first_row = 2 * (row.y / coverage->period.y);
    const size_t *firsts =
        coverage->firsts + (ptrdiff_t)(row.y % coverage->period.y) * coverage->period.x;

    /* Pixels that lie a whole period apart have the same shares, so they are painted together. */
    struct blend blend = {.period = coverage->period.x, .end = row.pixels + row.width};
    for (int phase = 0; phase < blend.period; phase++) {
        blend.shares = coverage->shares.items + firsts[phase];
        blend.count = (int)(firsts[phase + 1] - firsts[phase]);
        blend.pixels = row.pixels + phase;
        for (int i = 0; i < blend.count; i++)
            blend.sources[i] = row_parts(image, first_row + blend.shares[i].row) +
                               (ptrdiff_t)blend.shares[i].part * image->pitch +
                               place_of(image, blend.shares[i].col);
        blend_pixels(&blend);
    }
}

/* What lies on the tiles */

/* Joins each tile of the route, in those rows of tiles, to its neighbours on the route. */
static void paint_route(const struct layer_image *image, int first, int last, double radius,
                        colour ink)
{
    const struct grid *grid = &image->layer->grid;
    const struct plane *route = image->style->route;
    for (struct tile tile = plane_next(route, (struct tile){0, first});
         tile_exists(tile) && tile.row <= last; tile = plane_next(route, tile)) {
        for (int i = 0; i < grid->facts->neighbour_count; i++) {
            struct tile next = grid_step(grid, tile, grid->facts->neighbours[i]);
            if (tile_before(tile, next) && plane_get(route, next))
                sign_line(image->row, centre_of(image, tile), centre_of(image, next), radius, ink);
        }
    }
}

/* Paints a disc of `paper` in a ring of `ink`, with a glyph in that ink. */
static void paint_disc(struct pixel_row row, struct vector centre, double radius, char glyph,
                       struct look look)
{
    sign_line(row, centre, centre, 1.08 * radius, look.ink);
    sign_line(row, centre, centre, 0.95 * radius, look.paper);
    if (radius >= LEAST_LEGIBLE_RADIUS)
        sign_glyph(row, centre, 1.05 * radius, glyph, look.ink);
}

/* Landmarks and locked doors are filled badges. Keys and things are rings, in their own colour. */
void layer_image_paint_badge(struct pixel_row row, struct vector centre, double radius,
                             struct feature feature, const struct image_style *style)
{
    struct look look = style->print ? (struct look){0xFFFFFF, 0x000000}
                                    : (struct look){COLOUR_GROUND, feature.colour};
    /* A ring that is too small for its glyph would hardly show its colour. */
    if (feature.kind >= FEATURE_KEY && (style->print || radius >= LEAST_LEGIBLE_RADIUS))
        look = (struct look){look.paper, look.ink};
    paint_disc(row, centre, radius, feature.glyph, look);
}

struct feature layer_image_feature(const struct layer *layer, const struct image_style *style,
                                   struct tile tile)
{
    if (image_style_tones(style, layer))
        return (struct feature){0};
    return style->feature ? style->feature(style->context, tile) : feature_at(NULL, layer, tile);
}

static void paint_feature(void *context, struct tile tile)
{
    const struct layer_image *image = context;
    struct vector centre = centre_of(image, tile);
    if (fabs(image->row.y - centre.y) > 2.5 * image->landmark_radius)
        return;
    struct feature feature = layer_image_feature(image->layer, image->style, tile);
    double radius = feature_is_landmark(feature) ? image->landmark_radius : image->radius;
    if (feature.kind && feature.kind != FEATURE_THING && !image->style->print)
        sign_glow(image->row, centre, 2.4 * radius, feature.colour);
    if (feature.kind)
        layer_image_paint_badge(image->row, centre, radius, feature, image->style);
}

void layer_image_paint_row(struct layer_image *image, struct pixel_row row)
{
    const struct grid *grid = &image->layer->grid;
    const struct image_style *style = image->style;
    image->row = row;
    blend_tiles(image);
    for (int kept = 0; kept < KEPT_ROWS; kept++) /* These have any tile that reaches the row. */
        LIST_EACH(image->letterings[kept], lettering)
            if (fabs(lettering->centre.y - row.y) < image->radius + 1)
                sign_glyph(row, lettering->centre, image->radius, lettering->glyph, lettering->ink);

    int middle = 2 * row.y / image->coverage->period.y;
    int first = MAX(middle - 2, 0), last = MIN(middle + 1, grid->height - 1);
    if (style->route) {
        double radius = fmax(0.09 * image->coverage->scale.x, 0.6);
        paint_route(image, first, last, 1.7 * radius, COLOUR_GROUND);
        paint_route(image, first, last, radius, COLOUR_GOAL);
    }
    feature_each(image->layer, (struct tile){0, first}, (struct tile){grid->width, last},
                 paint_feature, image);
    if (style->player && tile_exists(*style->player))
        paint_disc(row, centre_of(image, *style->player), image->landmark_radius, GLYPH_PLAYER,
                   (struct look){COLOUR_PLAYER, COLOUR_PLAYER_GROUND});
}
