#include "palette/palette.h"

/* A wall's paper is the colour of its band of height, and its ink that of the next band. */
static const colour walls[BIOMES][PALETTE_BANDS + 1] = {
    [BIOME_LAVA] = {0x5F0000, 0x870000, 0xAF0000, 0xD75F00, 0xFFAF5F},
    [BIOME_WATER] = {0x005F87, 0x005FAF, 0x0087D7, 0x00AFD7, 0x87D7FF},
    [BIOME_MOSS] = {0x005F00, 0x008700, 0x5FAF5F, 0x87D787, 0xD7FFD7},
    [BIOME_ICE] = {0x5F5F87, 0x8787AF, 0xAFAFD7, 0xD7D7FF, 0xFFFFFF},
    [BIOME_ROCK] = {0x444444, 0x585858, 0x767676, 0x949494, 0xC6C6C6},
};

int palette_band(const struct layer *layer, int height)
{
    /* The lower bands are the wider: dark walls are restful, and the brightest mark the peaks. */
    static const int tops[PALETTE_BANDS - 1] = {40, 65, 88};
    int percent = (100 * height - 50) / layer->settings->scenery.landscape.height, band = 0;
    while (band < PALETTE_BANDS - 1 && percent > tops[band])
        band++;
    return band;
}

struct look palette_terrain(enum tile_kind kind, enum biome biome, int band)
{
    const struct tile_kind_info *info = &tile_kinds[kind];
    if (kind == TILE_WALL)
        return (struct look){info->glyph, walls[biome][band + 1], walls[biome][band]};
    return (struct look){info->glyph, info->ink, info->paper};
}
