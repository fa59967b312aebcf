#include "palette/palette.h"

enum { FLOOR_INK = 0x767676 }; /* one for all biomes: each change of colour costs 21 bytes */

/* Each band's glyph is drawn in the next one's colour. */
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
    int percent = (100 * height - 50) / layer->settings.landscape.height, band = 0;
    while (band < PALETTE_BANDS - 1 && percent > tops[band])
        band++;
    return band;
}

struct look palette_terrain(enum terrain terrain, enum biome biome, int band)
{
    if (terrain == TERRAIN_WALL)
        return (struct look){TERRAIN_WALL, walls[biome][band + 1], walls[biome][band]};
    if (terrain == TERRAIN_TUNNEL)
        return (struct look){TERRAIN_TUNNEL, COLOUR_TUNNEL, COLOUR_TUNNEL_GROUND};
    return (struct look){TERRAIN_FLOOR, FLOOR_INK, COLOUR_GROUND};
}

char palette_landmark(const struct layer *layer, struct tile tile)
{
    if (tile_same(tile, layer->cave.exit))
        return layer_has_treasure(layer) ? GLYPH_TREASURE : GLYPH_EXIT;
    return tile_same(tile, layer->cave.start) ? GLYPH_START : 0;
}

struct look palette_tile(const struct layer *layer, struct tile tile)
{
    char landmark = palette_landmark(layer, tile);
    if (landmark)
        return (struct look){landmark, landmark == GLYPH_START ? COLOUR_START : COLOUR_GOAL,
                             COLOUR_GROUND};
    return palette_terrain(layer_terrain(layer, tile), layer_biome(layer, tile),
                           palette_band(layer, layer_height(layer, tile)));
}
