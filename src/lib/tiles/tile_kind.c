#include "tiles/tile_kind.h"

#include "base/text.h"

/* clang-format off */
const struct tile_kind_info tile_kinds[TILE_KINDS] = {
    [TILE_WALL]     = {"wall", '#', .opaque = true, .crossing = TILE_TUNNEL},
    [TILE_FLOOR]    = {"floor", '.', .walkable = true},
    [TILE_TUNNEL]   = {"tunnel", ',', .walkable = true,
        .colours = {0x50320A, 0xAC8846, 0xB4904C,
                    {0x875F00, 0xD7AF5F, 0xD7D787, 0xFFD787, 0xFFFFAF}, BASIC_BLACK, BASIC_YELLOW}},
    [TILE_SHALLOWS] = {"shallows", '-', .walkable = true,
        .colours = {0xB4E6F5, 0x3C82A0, 0x4290B0,
                    {0x005F87, 0x5F87AF, 0x5FAFD7, 0xAFD7FF, 0xD7FFFF}, BASIC_BLUE, BASIC_CYAN}},
    [TILE_BRIDGE]   = {"bridge", '=', .walkable = true,
        .colours = {0xF5CD96, 0x82552A, 0x8C5C2E,
                    {0x5F0000, 0x875F00, 0xD7AF87, 0xFFD7AF, 0xFFFFD7}, BASIC_BLACK, BASIC_YELLOW}},
    [TILE_WATER]    = {"water", '~', .crossing = TILE_BRIDGE,
        .colours = {0x62B4F5, 0x185CA8, 0x0A3480,
                    {0x0000AF, 0x005FAF, 0x5F87D7, 0x5FAFFF, 0xAFD7FF}, BASIC_CYAN, BASIC_BLUE}},
    [TILE_LAVA]     = {"lava", '^', .crossing = TILE_BRIDGE, .glows = true,
        .colours = {0xFFF0A0, 0xFF5808, 0xFFAA24,
                    {0xD70000, 0xFF5F00, 0xFFAF00, 0xFFD700, 0xFFFFAF}, BASIC_WHITE, BASIC_RED}},
    [TILE_CHASM]    = {"chasm", ':', .crossing = TILE_BRIDGE,
        .colours = {0x825AD2, 0x2A1250, 0x0C041E,
                    {0x00005F, 0x5F5FAF, 0x875FD7, 0xAF87FF, 0xD7AFFF}, BASIC_MAGENTA, BASIC_BLACK}},
    [TILE_DOOR]     = {"door", '+', .walkable = true, .opaque = true,
        .colours = {0xFFE6B4, 0xA0501E, 0xA0501E,
                    {0x5F0000, 0xAF5F00, 0xD7875F, 0xFFD787, 0xFFFFAF}, BASIC_RED, BASIC_YELLOW}},
};
/* clang-format on */

enum tile_kind tile_kind_by_glyph(uint32_t glyph)
{
    enum tile_kind kind = 0;
    while (kind < TILE_KINDS && (uint32_t)tile_kinds[kind].glyph != glyph)
        kind++;
    return kind;
}

enum tile_kind tile_kind_by_name(const char *name)
{
    enum tile_kind kind = 0;
    while (kind < TILE_KINDS && !text_same_name(tile_kinds[kind].name, name))
        kind++;
    return kind;
}
