#include "export/tile_sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/bitmap.h"
#include "export/raster.h"
#include "export/tile_art.h"
#include "palette/palette.h"

enum { USUAL_SIDE = 32, STARTER_COLUMNS = 16, FLOOR_VARIANTS = 8, OTHER_VARIANTS = 4 };

static const struct tile_traits blank = {NO_KIND, NO_BIOME, ABSENT, ABSENT, ABSENT, 0};

/* Planning */

/* Returns half of a tile's true width and height, where neighbours are 1 apart. */
static struct vector half_tile(const struct grid *grid)
{
    struct vector half = {0, 0};
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector corner = geometry_corner(grid, side);
        half = (struct vector){fmax(half.x, corner.x), fmax(half.y, corner.y)};
    }
    return half;
}

/* Along each axis a corner lies in the middle, at an end of the cell, or at an end of a side. */
static int corner_offset(double share, int length, int side)
{
    return (int)copysign(fabs(share) > 0.75 ? length : fabs(share) > 0.25 ? side : 0, share) / 2;
}

/* A hexagon is seven eighths as wide across its sides as it is from corner to corner. */
static struct sheet begin_sheet(const struct output *output, int columns)
{
    const struct grid *grid = &output->world->grid;
    int length = output->scale ? CLAMP(output->scale, 8, TILESET_LONGEST_SIDE) / 4 * 4 : USUAL_SIDE;
    int width = (length * 7 / 8 + 1) / 2 * 2;
    struct tile_frame frame = {
        {grid->facts->odd_row_shift ? width : length, grid->facts->even_col_drop ? width : length},
        length / 2};
    frame = output->tileset ? tileset_frame(output->tileset, grid) : frame;
    struct sheet sheet = {grid, output->world->catalogue, frame, .columns = columns};
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector corner = geometry_corner(grid, side), half = half_tile(grid);
        sheet.corners[side] =
            (struct point){corner_offset(corner.x / half.x, frame.size.x, frame.side),
                           corner_offset(corner.y / half.y, frame.size.y, frame.side)};
    }
    return sheet;
}

static void end_row(struct sheet *sheet)
{
    while (sheet->tiles.count % (size_t)sheet->columns)
        LIST_ADD(sheet->tiles, blank);
    sheet->rows = (int)sheet->tiles.count / sheet->columns;
}

static struct tile_traits *add_tile(struct sheet *sheet, enum tile_kind kind, enum biome biome)
{
    LIST_ADD(sheet->tiles, blank);
    struct tile_traits *tile = &sheet->tiles.items[sheet->tiles.count - 1];
    tile->kind = kind;
    tile->biome = biome;
    return tile;
}

static void add_terrains(struct sheet *sheet, int first_kind, int end_kind, int first_biome,
                         int end_biome)
{
    for (int kind = first_kind; kind < end_kind; kind++)
        for (int biome = first_biome; biome < end_biome; biome++)
            add_tile(sheet, (enum tile_kind)kind, (enum biome)biome);
    end_row(sheet);
}

struct sheet sheet_plain(const struct output *output)
{
    enum { FIRST_KINDS = TILE_TUNNEL + 1 };
    struct sheet sheet = begin_sheet(output, BUILTIN_BIOMES);
    int kinds = FIRST_KINDS, all_kinds = sheet.catalogue->kind_count;
    OUTPUT_EACH_LAYER(output, layer) {
        sheet.tallest = MAX(sheet.tallest, layer->settings->scenery.landscape.height);
        for (int kind = kinds; kind < all_kinds; kind++)
            kinds = tile_map_count(&layer->map, (enum tile_kind)kind) ? all_kinds : kinds;
    }
    add_terrains(&sheet, 0, FIRST_KINDS, 0, BUILTIN_BIOMES);
    for (int height = 0; height <= sheet.tallest; height++)
        add_tile(&sheet, NO_KIND, NO_BIOME)->height = height;
    end_row(&sheet);
    add_terrains(&sheet, FIRST_KINDS, kinds, 0, BUILTIN_BIOMES);
    add_terrains(&sheet, 0, kinds, BUILTIN_BIOMES, sheet.catalogue->biome_count);
    return sheet;
}

/* Adds a tile for each mask that can differ: 64 on hexes, and 47 on squares. */
static void add_edges(struct sheet *sheet, enum tile_kind kind, enum biome biome, bool of_pool)
{
    int all = (1 << sheet->grid->facts->neighbour_count) - 1;
    end_row(sheet);
    for (int mask = 0; mask <= all; mask++) {
        if (tileset_reduce_mask(sheet->grid, mask, true) != mask)
            continue;
        struct tile_traits *tile = add_tile(sheet, kind, biome);
        *(of_pool ? &tile->pool : &tile->mask) = mask;
    }
    end_row(sheet);
}

/* Adds a tile for each way in which a door can have wall on both flanks. */
static void add_doors(struct sheet *sheet, enum tile_kind kind, enum biome biome)
{
    const struct shape_facts *facts = sheet->grid->facts;
    int half = facts->neighbour_count / 2;
    for (int bit = 0; bit < half; bit += facts->neighbour_count / facts->side_count)
        add_tile(sheet, kind, biome)->mask = 1 << bit | 1 << (bit + half);
}

static void add_variants(struct sheet *sheet, enum tile_kind kind, enum biome biome, int count)
{
    for (int variant = 0; variant < count; variant++)
        add_tile(sheet, kind, biome)->variant = variant;
}

/* A hidden door has no tile, so that a wall's stands in for it. */
struct sheet sheet_starter(const struct output *output)
{
    struct sheet sheet = begin_sheet(output, STARTER_COLUMNS);
    BIOMES_EACH(sheet.catalogue, biome) {
        add_edges(&sheet, TILE_WALL, biome, false);
        add_variants(&sheet, TILE_FLOOR, biome, FLOOR_VARIANTS);
        add_variants(&sheet, TILE_TUNNEL, biome, OTHER_VARIANTS);
        add_doors(&sheet, TILE_DOOR, biome);
    }
    end_row(&sheet);
    for (enum tile_kind kind = TILE_TUNNEL + 1; (int)kind < sheet.catalogue->kind_count; kind++) {
        enum tile_kind like = sheet.catalogue->kinds[kind].like;
        if (sheet.catalogue->kinds[kind].hidden || kind == TILE_DOOR)
            continue;
        if (like == TILE_DOOR)
            add_doors(&sheet, kind, NO_BIOME);
        else if (like == TILE_BRIDGE)
            add_tile(&sheet, kind, NO_BIOME);
        else if (like == TILE_FLOOR || like == TILE_TUNNEL)
            add_variants(&sheet, kind, NO_BIOME, OTHER_VARIANTS);
        else
            add_edges(&sheet, kind, NO_BIOME, like != TILE_WALL);
    }
    end_row(&sheet);
    return sheet;
}

static char *picture_path(const char *path, const char *suffix)
{
    bool has_ending = text_ends_with(path, ".tmx") || text_ends_with(path, ".tmj") ||
                      text_ends_with(path, ".tsx");
    size_t stem = strlen(path) - (has_ending ? strlen(".tmx") : 0);
    return alloc_format("%.*s-%s.png", (int)stem, path, suffix);
}

char *sheet_plain_path(const char *path)
{
    return picture_path(path, "tiles");
}

char *sheet_starter_path(const char *path)
{
    return picture_path(path, "art");
}

/* Painting */

/* Where a pixel lies in its tile, on a scale where the sides are 0.5 from the centre. */
struct pixel {
    struct vector at;
    double reach; /* how far out it is, toward the nearest side */
};

struct picture {
    struct sheet sheet;
    bool plain;
    struct pixel *pixels; /* of one tile, row after row */
};

static struct pixel *place_pixels(const struct sheet *sheet)
{
    struct point size = sheet->frame.size;
    struct pixel *pixels = alloc_zeroed((size_t)size.x * (size_t)size.y, sizeof *pixels);
    struct vector half = half_tile(sheet->grid);
    for (int side = 0; side < sheet->grid->facts->side_count; side++) {
        /* The frame's own corners decide, as its hexagon need not be a regular one. */
        int sides = sheet->grid->facts->side_count;
        struct point a = sheet->corners[(side + sides - 1) % sides];
        struct point b = sheet->corners[side];
        struct pixel *pixel = pixels;
        for (int y = 0; y < size.y; y++) {
            for (int x = 0; x < size.x; x++, pixel++) {
                struct vector from = {x + 0.5 - size.x / 2.0, y + 0.5 - size.y / 2.0};
                double out =
                    (from.x * (b.y - a.y) - from.y * (b.x - a.x)) / (a.x * b.y - a.y * b.x);
                pixel->at =
                    (struct vector){2 * half.x * from.x / size.x, 2 * half.y * from.y / size.y};
                pixel->reach = MAX(pixel->reach, out / 2);
            }
        }
    }
    return pixels;
}

static colour plain_colour(const struct sheet *sheet, const struct tile_traits *tile)
{
    if (tile->kind == NO_KIND)
        return colour_mix(COLOUR_GROUND, 0xFFFFFF, 256 * tile->height / sheet->tallest);
    return layer_image_kind_colour(sheet->catalogue, &(struct image_style){0}, tile->kind,
                                   tile->biome);
}

/* Edges are hard, so that tiles meet without a gap. A darker rim tells plain tiles apart. */
static void paint_row(void *context, int y, colour *row)
{
    const struct picture *picture = context;
    const struct sheet *sheet = &picture->sheet;
    struct point size = sheet->frame.size;
    const struct pixel *pixels = picture->pixels + (size_t)(y % size.y) * (size_t)size.x;
    for (int column = 0; column < sheet->columns; column++) {
        const struct tile_traits *tile = &sheet->tiles.items[y / size.y * sheet->columns + column];
        bool empty = tile->kind == NO_KIND && tile->height == ABSENT;
        colour face = picture->plain && !empty ? plain_colour(sheet, tile) : 0;
        for (const struct pixel *pixel = pixels; pixel < pixels + size.x; pixel++)
            *row++ = empty || pixel->reach > 0.5 ? BITMAP_CLEAR
                     : !picture->plain
                         ? tile_art_colour(sheet->grid, sheet->catalogue, tile, pixel->at)
                     : pixel->reach > 0.465 ? colour_mix(face, 0, 64)
                                            : face;
    }
}

static bool write_picture(struct sheet sheet, bool plain, const struct output *output, FILE *stream,
                          struct error *error)
{
    struct picture picture = {sheet, plain, place_pixels(&sheet)};
    struct bitmap bitmap = {sheet.columns * sheet.frame.size.x, sheet.rows * sheet.frame.size.y,
                            .see_through = true, .paint_row = paint_row, .context = &picture};
    bool ok = bitmap_write(&bitmap, output, stream, error);
    free(picture.pixels);
    free(sheet.tiles.items);
    return ok;
}

bool sheet_write_plain(const struct output *output, FILE *stream, struct error *error)
{
    return write_picture(sheet_plain(output), true, output, stream, error);
}

bool sheet_write_starter(const struct output *output, FILE *stream, struct error *error)
{
    return write_picture(sheet_starter(output), false, output, stream, error);
}
