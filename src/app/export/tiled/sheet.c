/* The tilesets that hexcave itself draws: the plain one of a Tiled map, and the starter set. */
#include "export/tiled/inside.h"

enum { SHORTEST_SIDE = 8, USUAL_SIDE = 32 };
enum { STARTER_COLUMNS = 16, FLOOR_VARIANTS = 8, OTHER_VARIANTS = 4 };

/* Planning */

/* Along each axis a corner lies in the middle, at an end of the cell, or at an end of a side. */
static int corner_offset(double share, int length, int side)
{
    return (int)copysign(fabs(share) > 0.75 ? length : fabs(share) > 0.25 ? side : 0, share) / 2;
}

/* A hexagon is seven eighths as wide across its sides as it is from corner to corner. */
static struct tile_sheet begin_sheet(const struct output *output, int columns)
{
    const struct grid *grid = &output->world->grid;
    const struct tileset *own = output->tileset;
    int length = output->scale ? MAX(output->scale, SHORTEST_SIDE) / 4 * 4 : USUAL_SIDE;
    int width = (length * 7 / 8 + 1) / 2 * 2;
    struct point size = {grid->shape == SHAPE_POINTY ? width : length,
                         grid->shape == SHAPE_FLAT ? width : length};
    size = own ? own->size : size;
    length = grid->shape == SHAPE_FLAT ? size.x : size.y;
    int upright = own && own->side != ABSENT ? MIN(own->side, length) : length / 2;
    struct tile_sheet sheet = {.grid = grid, output->world->catalogue, size, upright};
    sheet.columns = columns;
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct vector corner = geometry_corner(grid, side), half = geometry_half_tile(grid);
        sheet.corners[side] = (struct point){corner_offset(corner.x / half.x, size.x, sheet.side),
                                             corner_offset(corner.y / half.y, size.y, sheet.side)};
    }
    return sheet;
}

static struct tile_traits *add_tile(struct tile_sheet *sheet, enum tile_kind kind, enum biome biome)
{
    LIST_ADD(sheet->tiles, (struct tile_traits){kind, biome, ABSENT, ABSENT, ABSENT, 0});
    return &LIST_LAST(sheet->tiles);
}

static void end_row(struct tile_sheet *sheet)
{
    while (sheet->tiles.count % (size_t)sheet->columns)
        add_tile(sheet, NO_KIND, NO_BIOME);
    sheet->rows = (int)sheet->tiles.count / sheet->columns;
}

static void add_terrains(struct tile_sheet *sheet, int first_kind, int end_kind, int first_biome,
                         int end_biome)
{
    for (int kind = first_kind; kind < end_kind; kind++)
        for (int biome = first_biome; biome < end_biome; biome++)
            add_tile(sheet, (enum tile_kind)kind, (enum biome)biome);
    end_row(sheet);
}

struct tile_sheet tile_sheet_plain(const struct output *output)
{
    enum { FIRST_KINDS = TILE_TUNNEL + 1 };
    struct tile_sheet sheet = begin_sheet(output, BUILTIN_BIOMES);
    sheet.plain = true;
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
static void add_edges(struct tile_sheet *sheet, enum tile_kind kind, enum biome biome, bool of_pool)
{
    int all = (1 << sheet->grid->facts->neighbour_count) - 1;
    end_row(sheet);
    for (int mask = 0; mask <= all; mask++)
        if (tileset_reduce_mask(sheet->grid, mask, true) == mask) {
            struct tile_traits *tile = add_tile(sheet, kind, biome);
            *(of_pool ? &tile->pool : &tile->mask) = mask;
        }
    end_row(sheet);
}

/* Adds a tile for each way in which a door can have wall on both flanks. */
static void add_doors(struct tile_sheet *sheet, enum tile_kind kind, enum biome biome)
{
    const struct shape_facts *facts = sheet->grid->facts;
    int half = facts->neighbour_count / 2;
    for (int bit = 0; bit < half; bit += facts->neighbour_count / facts->side_count)
        add_tile(sheet, kind, biome)->mask = 1 << bit | 1 << (bit + half);
}

static void add_variants(struct tile_sheet *sheet, enum tile_kind kind, enum biome biome, int count)
{
    for (int variant = 0; variant < count; variant++)
        add_tile(sheet, kind, biome)->variant = variant;
}

/* A hidden door has no tile, so that a wall's stands in for it. */
struct tile_sheet tile_sheet_starter(const struct output *output)
{
    struct tile_sheet sheet = begin_sheet(output, STARTER_COLUMNS);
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

/* Returns how far out a pixel is from its cell's centre, where 1 is on a side. */
static double reach_of(const struct tile_sheet *sheet, struct vector from)
{
    double reach = 0;
    for (int side = 0, sides = sheet->grid->facts->side_count; side < sides; side++) {
        /* The cell's own corners decide, as its hexagon need not be a regular one. */
        struct point a = sheet->corners[(side ? side : sides) - 1], b = sheet->corners[side];
        double out = (from.x * (b.y - a.y) - from.y * (b.x - a.x)) / (a.x * b.y - a.y * b.x);
        reach = isnan(out) ? reach : MAX(reach, out); /* A side may have no length. */
    }
    return reach;
}

static colour plain_colour(const struct tile_sheet *sheet, const struct tile_traits *tile)
{
    if (tile->kind == NO_KIND)
        return colour_mix(COLOUR_GROUND, 0xFFFFFF, 256 * MAX(tile->height, 0) / sheet->tallest);
    return layer_image_kind_colour(sheet->catalogue, &(struct image_style){0}, tile->kind,
                                   tile->biome);
}

/* Edges are hard, so that tiles meet without a gap. A darker rim tells plain tiles apart. */
static void paint_row(void *context, int y, colour *row)
{
    const struct tile_sheet *sheet = context;
    const struct tile_traits *tiles =
        &sheet->tiles.items[(ptrdiff_t)(y / sheet->size.y) * sheet->columns];
    struct vector size = {sheet->size.x, sheet->size.y}, half = geometry_half_tile(sheet->grid);
    colour faces[BUILTIN_BIOMES] = {0};
    for (int column = 0; sheet->plain && column < sheet->columns; column++)
        faces[column] = plain_colour(sheet, &tiles[column]);
    for (int x = 0; x < sheet->size.x; x++) {
        struct vector from = {x + 0.5 - size.x / 2, y % sheet->size.y + 0.5 - size.y / 2};
        struct vector at = {2 * half.x * from.x / size.x, 2 * half.y * from.y / size.y};
        double reach = reach_of(sheet, from);
        for (int column = 0; column < sheet->columns; column++) {
            const struct tile_traits *tile = &tiles[column];
            colour *pixel = &row[column * sheet->size.x + x];
            if (reach > 1 || (tile->kind == NO_KIND && tile->height == ABSENT))
                *pixel = BITMAP_CLEAR;
            else if (sheet->plain)
                *pixel = reach > 0.93 ? colour_mix(faces[column], 0, 64) : faces[column];
            else
                *pixel = art_tile_colour(sheet->grid, sheet->catalogue, tile, at);
        }
    }
}

/* It frees the sheet. */
static bool write_picture(struct tile_sheet sheet, const struct output *output, FILE *stream,
                          struct error *error)
{
    int width = sheet.columns * sheet.size.x, height = sheet.rows * sheet.size.y;
    bool ok = bitmap_write(&(struct bitmap){width, height, true, paint_row, &sheet, NULL}, output,
                           stream, error);
    free(sheet.tiles.items);
    return ok;
}

bool sheet_write_plain(const struct output *output, FILE *stream, struct error *error)
{
    return write_picture(tile_sheet_plain(output), output, stream, error);
}

bool sheet_write_starter(const struct output *output, FILE *stream, struct error *error)
{
    if (output->scale && output->scale < SHORTEST_SIDE)
        return error_add(error, NO_LOCATION,
                         "a tileset's scale is at least %d pixels a tile, not %d", SHORTEST_SIDE,
                         output->scale);
    return write_picture(tile_sheet_starter(output), output, stream, error);
}
