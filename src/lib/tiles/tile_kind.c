#include "tiles/tile_kind.h"

#include "base/text.h"

/* Every colour is one of the 256 that most terminals have, so none shifts on the way there. */
/* clang-format off */
const struct tile_kind_info tile_kinds[TILE_KINDS] = {
    [TILE_WALL]     = {'#', "wall",     0x767676, 0x585858, .opaque = true, .crossing = TILE_TUNNEL},
    [TILE_FLOOR]    = {'.', "floor",    0x767676, 0x121212, .walkable = true},
    [TILE_TUNNEL]   = {',', "tunnel",   0xD7AF5F, 0x262626, .walkable = true},
    [TILE_SHALLOWS] = {'-', "shallows", 0xAFD7FF, 0x5F87AF, .walkable = true},
    [TILE_BRIDGE]   = {'=', "bridge",   0xFFD7AF, 0x875F00, .walkable = true},
    [TILE_WATER]    = {'~', "water",    0x5FAFFF, 0x005FAF, .crossing = TILE_BRIDGE},
    [TILE_LAVA]     = {'^', "lava",     0xFFD75F, 0xFF5F00, .crossing = TILE_BRIDGE},
    [TILE_CHASM]    = {':', "chasm",    0x875FD7, 0x00005F, .crossing = TILE_BRIDGE},
    [TILE_DOOR]     = {'+', "door",     0x000000, 0xD7AF5F, .walkable = true, .opaque = true},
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
