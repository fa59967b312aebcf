#include "export/layer_image.h"

#include <math.h>
#include <stdlib.h>

#include "palette/palette.h"

enum {
    KEPT_ROWS = 4, /* at least the COVERAGE_SPAN that a period shows */
    MARGIN = 4,    /* columns of nothing on each side, where the picture's edge cuts a period */
    SUNLIGHT = 0xFFF8E8,
    CLIFF = 5, /* the drop from a wall to the floor beside it, in steps between walls */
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
    colour faces[TILE_KINDS][BIOMES][UINT8_MAX + 1]; /* by kind, biome and height */
    int sunward[MOST_SIDES]; /* how squarely each side faces the light, to 256 */
    struct tile_row tiles[KEPT_ROWS];
    int painted[KEPT_ROWS];        /* the row that each of `parts` holds */
    wide_colour *parts[KEPT_ROWS]; /* by part, then by column */
    int pitch;                     /* from one part to the next */
};

colour layer_image_colour(enum tile_kind kind, enum biome biome, int rise)
{
    int position = rise * (PALETTE_BANDS - 1), band = MIN(position / 256, PALETTE_BANDS - 2);
    colour wall =
        colour_mix(palette_terrain(TILE_WALL, biome, band).paper,
                   palette_terrain(TILE_WALL, biome, band + 1).paper, position - 256 * band);
    if (kind == TILE_WALL)
        return colour_mix(wall, 0x888078, 56); /* a terminal's pure hues would glare */
    if (kind > TILE_TUNNEL)
        return colour_mix(tile_kinds[kind].paper, tile_kinds[kind].ink, 32);
    colour floor = colour_mix(0x202022, wall, 26 + rise / 8);
    return kind == TILE_TUNNEL ? colour_mix(floor, tile_kinds[TILE_TUNNEL].ink, 140) : floor;
}

static void mix_faces(struct layer_image *layer_image)
{

    int tallest = layer_image->layer->settings->scenery.landscape.height;
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        for (enum biome biome = 0; biome < BIOMES; biome++)
            for (int height = 0; height <= tallest; height++)
                layer_image->faces[kind][biome][height] =
                    layer_image_colour(kind, biome, 256 * height / tallest);
}

struct layer_image *layer_image_make(const struct layer *layer, const struct coverage *coverage)
{
    const struct grid *grid = &layer->grid;
    struct layer_image *layer_image = alloc_zeroed(1, sizeof *layer_image);
    layer_image->layer = layer;
    layer_image->coverage = coverage;
    layer_image->pitch = grid->width + 2 * MARGIN;
    mix_faces(layer_image);
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector normal = geometry_normal(grid, side);
        layer_image->sunward[side] = (int)lround(-256 * (0.6 * normal.x + 0.8 * normal.y));
    }
    for (int i = 0; i < KEPT_ROWS; i++) {
        layer_image->tiles[i] = (struct tile_row){INT_MIN, alloc_array((size_t)grid->width, 1),
                                                  alloc_array((size_t)grid->width, 1)};
        layer_image->painted[i] = INT_MIN;
        layer_image->parts[i] =
            alloc_array((size_t)layer_image->pitch * PARTS, sizeof(wide_colour));
    }
    return layer_image;
}

void layer_image_free(struct layer_image *layer_image)
{
    for (int i = 0; i < KEPT_ROWS; i++) {
        free(layer_image->tiles[i].kinds);
        free(layer_image->tiles[i].heights);
        free(layer_image->parts[i]);
    }
    free(layer_image);
}

static const struct tile_row *tile_row(struct layer_image *layer_image, int row)
{
    struct tile_row *kept = &layer_image->tiles[row % KEPT_ROWS];
    if (kept->row != row) {
        kept->row = row;
        tile_map_get_row(&layer_image->layer->map, row, kept->kinds);
        layer_height_row(layer_image->layer, row, kept->heights);
    }
    return kept;
}

/* How far the ground falls across a side, from -CLIFF to CLIFF. */
static int drop_across(struct layer_image *layer_image, const struct tile_row *here, int col,
                       int side)
{
    const struct grid *grid = &layer_image->layer->grid;
    struct tile next = grid_side(grid, (struct tile){col, here->row}, side);
    if (!grid_contains(grid, next))
        return CLIFF;
    const struct tile_row *there = tile_row(layer_image, next.row);
    int cliff = (here->kinds[col] == TILE_WALL) - (there->kinds[next.col] == TILE_WALL);
    int step = here->heights[col] - there->heights[next.col];
    return cliff ? cliff * CLIFF : CLAMP(step, -2, 2);
}

/* An edge that stands out catches the light or turns from it; one below another is in its shade. */
static colour light_rim(colour face, int drop, int sunward)
{
    int strength = drop * 256 / CLIFF;
    if (drop < 0)
        return colour_mix(face, 0, -strength * (176 + sunward * 80 / 256) / 256);
    if (sunward > 0)
        return colour_mix(face, SUNLIGHT, strength * sunward / 480);
    return colour_mix(face, 0, -strength * (sunward - 64) / 480);
}

/* `parts` points at the tile's first part. */
static void paint_rims(struct layer_image *layer_image, const struct tile_row *here, int col,
                       colour face, wide_colour *parts)
{
    for (int side = 0; side < layer_image->layer->grid.facts->side_count; side++) {
        int drop = drop_across(layer_image, here, col, side);
        parts[(ptrdiff_t)side * layer_image->pitch] =
            widen(drop ? light_rim(face, drop, layer_image->sunward[side]) : face);
    }
    bool wall = here->kinds[col] == TILE_WALL;
    parts[(ptrdiff_t)PART_SEAM * layer_image->pitch] =
        widen(wall ? colour_mix(face, 0, 96) : colour_mix(face, SUNLIGHT, 30));
}

static void paint_tiles(struct layer_image *layer_image, int row, wide_colour *parts)
{
    const struct layer *layer = layer_image->layer;
    bool inside = row >= 0 && row < layer->grid.height;
    for (int part = 0; part < PARTS; part++)
        for (int i = 0; i < layer_image->pitch; i++) {
            if (inside && i == MARGIN)
                i += layer->grid.width;
            parts[part * layer_image->pitch + i] = widen(COLOUR_VOID);
        }
    if (!inside)
        return;

    const struct tile_row *here = tile_row(layer_image, row);
    for (int col = 0; col < layer->grid.width; col++) {
        enum biome biome = layer_biome(layer, (struct tile){col, row});
        colour face = layer_image->faces[here->kinds[col]][biome][here->heights[col]];
        parts[PART_FACE * layer_image->pitch + MARGIN + col] = widen(face);
        if (layer_image->coverage->detailed)
            paint_rims(layer_image, here, col, face, parts + MARGIN + col);
    }
}

/* The first part of the row's first tile. */
static const wide_colour *row_parts(struct layer_image *layer_image, int row)
{
    int kept = (row + KEPT_ROWS) % KEPT_ROWS;
    if (layer_image->painted[kept] != row)
        paint_tiles(layer_image, row, layer_image->parts[kept]);
    layer_image->painted[kept] = row;
    return layer_image->parts[kept] + MARGIN;
}

void layer_image_paint_row(struct layer_image *layer_image, int y, colour *pixels)
{
    const struct coverage *coverage = layer_image->coverage;
    int first_row = 2 * (y / coverage->period.y);
    const size_t *firsts =
        coverage->firsts + (ptrdiff_t)(y % coverage->period.y) * coverage->period.x;

    /* One pixel of the period at a time, all the way across: those have the same shares. */
    for (int phase = 0; phase < coverage->period.x; phase++) {
        const struct share *shares = coverage->shares.items + firsts[phase];
        int count = (int)(firsts[phase + 1] - firsts[phase]);
        const wide_colour *sources[COVERAGE_SPAN * COVERAGE_SPAN * PARTS];
        for (int i = 0; i < count; i++)
            sources[i] = row_parts(layer_image, first_row + shares[i].row) +
                         (ptrdiff_t)shares[i].part * layer_image->pitch + shares[i].col;

        for (int x = phase, col = 0; x < coverage->size.x; x += coverage->period.x, col += 2) {
            wide_colour sum = 0;
            for (int i = 0; i < count; i++)
                sum += sources[i][col] * shares[i].weight;
            pixels[x] = narrow(sum);
        }
    }
}
