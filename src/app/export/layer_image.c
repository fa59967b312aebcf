#include "export/layer_image.h"

#include <math.h>
#include <stdlib.h>

enum {
    KEPT_ROWS = 4, /* at least the COVERAGE_SPAN that a period shows */
    MARGIN = 4,    /* columns of nothing on each side, where the picture's edge cuts a period */
    CLIFF = 5,     /* the drop from a wall to the floor beside it, in steps between walls */
};

/* A colour with sixteen bits to a channel, so that one multiplication weighs all three. */
typedef uint64_t wide_colour;

static wide_colour widen(colour c)
{
    return (wide_colour)colour_red(c) << 32 | (wide_colour)colour_green(c) << 16 | (c & 0xFF);
}

static colour narrow(wide_colour weighed)
{
    return (colour)((weighed >> 24 & 0xFF0000) | (weighed >> 16 & 0xFF00) | (weighed >> 8 & 0xFF));
}

struct tile_row {
    int row;
    uint8_t *kinds;
    uint8_t *heights;
};

struct layer_image {
    const struct layer *layer;
    const struct coverage *coverage;
    const struct image_style *style;
    struct light *light; /* NULL if tiles are too small for their surroundings to show */
    colour faces[TILE_KINDS][BIOMES][UINT8_MAX + 1]; /* by kind, biome and height */
    int sunward[MOST_SIDES]; /* how squarely each side faces the light, to 256 */
    struct tile_row tiles[KEPT_ROWS];
    int painted[KEPT_ROWS];        /* the row that each of `parts` holds */
    wide_colour *parts[KEPT_ROWS]; /* by part, then by column */
    int pitch;                     /* from one part to the next */
};

colour layer_image_face(const struct surface *surface, struct lighting lighting)
{
    struct look look = palette_look(surface, lighting, TRUE_COLOUR);
    return colour_mix(look.paper, look.ink, surface->kind == TILE_WALL ? 44 : 22);
}

colour layer_image_colour(enum tile_kind kind, enum biome biome, int rise)
{
    struct surroundings around = {.kind = (uint8_t)kind, .depth = kind != TILE_WALL};
    struct surface surface = palette_surface(around, biome, rise);
    colour face = layer_image_face(&surface, (struct lighting){.ambient = LIGHTING_USUAL});
    /* In a tileset, a hint of the floor's colour tells one biome's tile from another's. */
    return kind > TILE_FLOOR
               ? colour_mix(face, palette_colour(&builtin_catalogue, TILE_FLOOR, biome), 32)
               : face;
}

/* On paper floor is white, rock grey, and any other kind a pale wash of its own colour. */
static colour print_colour(enum tile_kind kind)
{
    if (kind == TILE_WALL || kind == TILE_FLOOR)
        return kind == TILE_WALL ? 0xB4B4B4 : 0xFFFFFF;
    int wash = kind == TILE_CHASM ? 70 : tile_kinds[kind].walkable ? 205 : 150;
    return colour_mix(palette_colour(&builtin_catalogue, kind, BIOME_ROCK), 0xFFFFFF, wash);
}

static void mix_faces(struct layer_image *image)
{
    int tallest = image->layer->settings->scenery.landscape.height;
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        for (enum biome biome = 0; biome < BIOMES; biome++)
            for (int height = 0; height <= tallest; height++)
                image->faces[kind][biome][height] =
                    image->style->print ? print_colour(kind)
                                        : layer_image_colour(kind, biome, 256 * height / tallest);
}

struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage,
                                     const struct image_style *style)
{
    const struct grid *grid = &layer->grid;
    struct layer_image *image = alloc_zeroed(1, sizeof *image);
    image->layer = layer;
    image->coverage = coverage;
    image->style = style;
    if (!style->print && (coverage->detailed || style->recolour))
        image->light = light_make(grid, &layer->map, style->raw_floor, false);
    image->pitch = grid->width + 2 * MARGIN;
    mix_faces(image);
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector normal = geometry_normal(grid, side);
        image->sunward[side] = (int)lround(-256 * (0.6 * normal.x + 0.8 * normal.y));
    }
    for (int i = 0; i < KEPT_ROWS; i++) {
        image->tiles[i] = (struct tile_row){INT_MIN, alloc_array((size_t)grid->width, 1),
                                            alloc_array((size_t)grid->width, 1)};
        image->painted[i] = INT_MIN;
        image->parts[i] = alloc_array((size_t)image->pitch * PARTS, sizeof(wide_colour));
    }
    return image;
}

void layer_image_free(struct layer_image *image)
{
    for (int i = 0; i < KEPT_ROWS; i++) {
        free(image->tiles[i].kinds);
        free(image->tiles[i].heights);
        free(image->parts[i]);
    }
    light_free(image->light);
    free(image);
}

static const struct tile_row *tile_row(struct layer_image *image, int row)
{
    struct tile_row *kept = &image->tiles[row % KEPT_ROWS];
    if (kept->row != row) {
        kept->row = row;
        if (image->style->raw_floor) /* An unpacked bit is TILE_WALL or TILE_FLOOR. */
            plane_unpack_row(image->style->raw_floor, row, kept->kinds);
        else
            tile_map_get_row(&image->layer->map, row, kept->kinds);
        layer_height_row(image->layer, row, kept->heights);
    }
    return kept;
}

/* Returns 2 for rock, 1 for what can be walked on, and 0 for a pool. */
static int level_of(enum tile_kind kind)
{
    return kind == TILE_WALL ? 2 : tile_kinds[kind].walkable && kind != TILE_SHALLOWS;
}

/* Returns how far the ground falls across a side, from -CLIFF to CLIFF. */
static int drop_across(struct layer_image *image, const struct tile_row *here, int col, int side)
{
    const struct grid *grid = &image->layer->grid;
    struct tile next = grid_side(grid, (struct tile){col, here->row}, side);
    if (!grid_contains(grid, next))
        return 0;
    const struct tile_row *there = tile_row(image, next.row);
    int from = level_of(here->kinds[col]), to = level_of(there->kinds[next.col]);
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
                       wide_colour *parts)
{
    bool print = image->style->print, wall = here->kinds[col] == TILE_WALL;
    for (int side = 0; side < image->layer->grid.facts->side_count; side++) {
        int drop = drop_across(image, here, col, side);
        colour rim = face;
        if (print && drop == CLIFF)
            rim = 0x000000;
        else if (!print && drop && face != COLOUR_VOID)
            rim = light_rim(face, drop, image->sunward[side]);
        parts[(ptrdiff_t)side * image->pitch] = widen(rim);
    }
    int seam = wall ? (print ? 256 : 130) : level_of(here->kinds[col]) || print ? 170 : 235;
    parts[(ptrdiff_t)PART_SEAM * image->pitch] = widen(colour_scale(face, seam));
}

static colour face_at(const struct layer_image *image, const struct tile_row *here, int col)
{
    const struct image_style *style = image->style;
    struct tile tile = {col, here->row};
    if (!image->light)
        return image->faces[here->kinds[col]][layer_biome(image->layer, tile)][here->heights[col]];
    struct surface surface = palette_tile(image->layer, tile, light_at(image->light, tile));
    surface.grain = 0; /* Outlines set tiles apart here, and equal tiles compress much faster. */
    if (style->recolour)
        return style->recolour(style->context, tile, &surface);
    return layer_image_face(&surface, (struct lighting){.ambient = LIGHTING_USUAL});
}

static void paint_tiles(struct layer_image *image, int row, wide_colour *parts)
{
    const struct layer *layer = image->layer;
    bool inside = row >= 0 && row < layer->grid.height;
    for (int part = 0; part < PARTS; part++)
        for (int i = 0; i < image->pitch; i++) {
            if (inside && i == MARGIN)
                i += layer->grid.width;
            parts[part * image->pitch + i] = widen(image_style_paper(image->style));
        }
    if (!inside)
        return;

    const struct tile_row *here = tile_row(image, row);
    for (int col = 0; col < layer->grid.width; col++) {
        colour face = face_at(image, here, col);
        parts[PART_FACE * image->pitch + MARGIN + col] = widen(face);
        if (image->coverage->detailed)
            paint_rims(image, here, col, face, parts + MARGIN + col);
    }
}

/* Returns the first part of the row's first tile. */
static const wide_colour *row_parts(struct layer_image *image, int row)
{
    int kept = (row + KEPT_ROWS) % KEPT_ROWS;
    if (image->painted[kept] != row)
        paint_tiles(image, row, image->parts[kept]);
    image->painted[kept] = row;
    return image->parts[kept] + MARGIN;
}

void layer_image_paint_row(struct layer_image *image, int y, colour *pixels)
{
    const struct coverage *coverage = image->coverage;
    int first_row = 2 * (y / coverage->period.y);
    const size_t *firsts =
        coverage->firsts + (ptrdiff_t)(y % coverage->period.y) * coverage->period.x;

    /* Pixels that lie a whole period apart have the same shares, so they are painted together. */
    for (int phase = 0; phase < coverage->period.x; phase++) {
        const struct share *shares = coverage->shares.items + firsts[phase];
        int count = (int)(firsts[phase + 1] - firsts[phase]);
        const wide_colour *sources[COVERAGE_SPAN * COVERAGE_SPAN * PARTS];
        for (int i = 0; i < MAX(count, 1); i++) /* Every pixel has at least one. */
            sources[i] = row_parts(image, first_row + shares[i].row) +
                         (ptrdiff_t)shares[i].part * image->pitch + shares[i].col;

        int width = coverage->size.x, period = coverage->period.x;
        wide_colour first_weight = shares[0].weight;
        for (int x = phase, col = 0; x < width; x += period, col += 2) {
            wide_colour sum = sources[0][col] * first_weight; /* most pixels have no other share */
            for (int i = 1; i < count; i++)
                sum += sources[i][col] * shares[i].weight;
            pixels[x] = narrow(sum);
        }
    }
}
