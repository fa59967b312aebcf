#include "export/tileset.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "export/bitmap.h"
#include "export/layer_image.h"
#include "grid/geometry.h"
#include "palette/palette.h"

enum { LONG_SIDE = 32, SHORT_SIDE = 28 };

struct tileset tileset_plan(const struct output *output)
{
    const struct shape_facts *facts = output->world->grid.facts;
    struct tileset tileset = {
        .tile = {facts->odd_row_shift ? SHORT_SIDE : LONG_SIDE,
                 facts->even_col_drop ? SHORT_SIDE : LONG_SIDE},
    };
    tileset.kinds = TILESET_FIRST_KINDS;
    OUTPUT_EACH_LAYER(output, layer) {
        tileset.tallest = MAX(tileset.tallest, layer->settings->scenery.landscape.height);
        for (enum tile_kind kind = (enum tile_kind)TILESET_FIRST_KINDS; kind < TILE_KINDS; kind++)
            tileset.kinds = tile_map_count(&layer->map, kind) ? TILE_KINDS : tileset.kinds;
    }
    tileset.rows = tileset.kinds + tileset.tallest / TILESET_COLUMNS + 1;
    return tileset;
}

int tileset_row(const struct tileset *tileset, enum tile_kind kind)
{
    return (int)kind < TILESET_FIRST_KINDS ? (int)kind : tileset->rows - tileset->kinds + (int)kind;
}

char *tileset_path(const char *path)
{
    bool has_ending = text_ends_with(path, ".tmx") || text_ends_with(path, ".tmj");
    size_t stem = strlen(path) - (has_ending ? strlen(".tmx") : 0);
    return alloc_format("%.*s-tiles.png", (int)stem, path);
}

struct atlas {
    const struct grid *grid;
    struct tileset tileset;
    double reaches[LONG_SIDE][LONG_SIDE]; /* by a pixel's y and x in its tile */
};

static colour tile_colour(const struct tileset *tileset, int row, int column)
{
    for (enum tile_kind kind = 0; (int)kind < tileset->kinds; kind++)
        if (row == tileset_row(tileset, kind))
            return layer_image_colour(kind, (enum biome)column, kind == TILE_WALL ? 256 : 0);
    int height = MIN(row * TILESET_COLUMNS + column - TILESET_FIRST_HEIGHT, tileset->tallest);
    return colour_mix(COLOUR_GROUND, 0xFFFFFF, 256 * height / tileset->tallest);
}

/* Finds how far each pixel lies from its tile's centre, on a scale where the sides are at 0.5. */
static void measure_reaches(struct atlas *atlas)
{
    int sides = atlas->grid->facts->side_count;
    struct vector half = {0, 0};
    for (int side = 0; side < sides; side++) {
        struct vector corner = geometry_corner(atlas->grid, side);
        half = (struct vector){fmax(half.x, corner.x), fmax(half.y, corner.y)};
    }
    struct point size = atlas->tileset.tile;
    for (int side = 0; side < sides; side++) {
        struct vector normal = geometry_normal(atlas->grid, side);
        for (int y = 0; y < size.y; y++) {
            for (int x = 0; x < size.x; x++) {
                double out = half.x * (2 * x + 1 - size.x) / size.x * normal.x +
                             half.y * (2 * y + 1 - size.y) / size.y * normal.y;
                atlas->reaches[y][x] = MAX(atlas->reaches[y][x], out);
            }
        }
    }
}

/* Edges are hard, so that tiles meet without a gap; a darker rim tells them apart. */
static void paint_row(void *context, int y, colour *pixels)
{
    const struct atlas *atlas = context;
    struct point size = atlas->tileset.tile;
    const double *reaches = atlas->reaches[y % size.y];
    for (int column = 0; column < TILESET_COLUMNS; column++) {
        colour face = tile_colour(&atlas->tileset, y / size.y, column);
        colour rim = colour_mix(face, 0, 64);
        for (int x = 0; x < size.x; x++)
            *pixels++ = reaches[x] > 0.5 ? BITMAP_CLEAR : reaches[x] > 0.465 ? rim : face;
    }
}

bool tileset_write(const struct output *output, FILE *stream, struct error *error)
{
    struct atlas atlas = {&output->world->grid, .tileset = tileset_plan(output)};
    measure_reaches(&atlas);
    struct bitmap bitmap = {
        .width = TILESET_COLUMNS * atlas.tileset.tile.x,
        .height = atlas.tileset.rows * atlas.tileset.tile.y,
        .see_through = true,
        .paint_row = paint_row,
        .context = &atlas,
    };
    return bitmap_write(&bitmap, output, stream, error);
}
