/* The painting tools, which only say which tiles a gesture covers. */
#ifndef HEXCAVE_EDITOR_TOOL_H
#define HEXCAVE_EDITOR_TOOL_H

#include "world/layer.h"

enum tool_kind { TOOL_BRUSH, TOOL_LINE, TOOL_BOX, TOOL_HEXAGON, TOOL_FILL, TOOL_KINDS };

extern const char *const tool_names[TOOL_KINDS];

enum { TOOL_MAX_RADIUS = 32 };

/* A zeroed struct is the smallest brush. */
struct tool {
    enum tool_kind kind;
    int radius;  /* of the brush and the line; 0 covers one tile */
    bool hollow; /* a box or a hexagon is only its outline */
};

static inline bool tool_has_radius(struct tool tool)
{
    return tool.kind == TOOL_BRUSH || tool.kind == TOOL_LINE;
}

static inline bool tool_can_be_hollow(struct tool tool)
{
    return tool.kind == TOOL_BOX || tool.kind == TOOL_HEXAGON;
}

/*
 * Adds to a plane the tiles that any tool but the fill covers from one tile to another. A box has
 * those two as corners, and a hexagon has the first as its centre. Either may be on the ring.
 */
void tool_cover(struct tool tool, const struct grid *grid, struct tile from, struct tile to,
                struct plane *tiles);

/* What the tiles of a fill have in common with the one that it begins at. */
enum likeness { LIKE_KIND, LIKE_BIOME, LIKE_STATE /* wall or floor, before the passes */ };

/* Returns a new plane of the connected tiles that are like `from`. */
struct plane tool_fill(const struct layer *layer, struct tile from, enum likeness likeness);

#endif
