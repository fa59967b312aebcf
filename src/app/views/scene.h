/* All that a view shows, and how one tile of it looks in any view. */
#ifndef HEXCAVE_VIEWS_SCENE_H
#define HEXCAVE_VIEWS_SCENE_H

#include "tui/canvas.h"
#include "world/layer.h"

struct overlay;
struct torch;

/* It borrows everything. Each pointer but `layer` may be NULL, and each tile NO_TILE. */
struct scene {
    const struct layer *layer;
    bool raw;   /* the algorithm's own floor, not the joined cave */
    bool blind; /* tunnels look like floor, and nothing points to a goal in the dark */
    struct tile player, cursor;
    struct tile head; /* a carver at work */
    const struct plane *route;
    const struct overlay *overlay;
    const struct torch *torch;
};

/* The layer alone. */
struct scene scene_of(const struct layer *layer);

/* Returns the kind that a tile is shown as. */
static inline enum tile_kind scene_kind(const struct scene *scene, struct tile tile)
{
    if (scene->raw)
        return plane_get(&scene->layer->state.floor, tile) ? TILE_FLOOR : TILE_WALL;
    enum tile_kind kind = tile_map_get(&scene->layer->map, tile);
    return scene->blind && kind == TILE_TUNNEL ? TILE_FLOOR : kind;
}

static inline bool scene_is_wall(const struct scene *scene, struct tile tile)
{
    return scene->raw ? !plane_get(&scene->layer->state.floor, tile)
                      : tile_map_is_wall(&scene->layer->map, tile);
}

/* Whether a tile is floor, and not hidden in the dark. */
bool scene_shows_floor(const struct scene *scene, struct tile tile);

/* The tile that a camera follows. */
struct tile scene_focus(const struct scene *scene);

/* A tile on the grid with its overlay and light, but nothing that stands on it. */
struct cell scene_ground(const struct scene *scene, struct tile tile);

/* The same with the route, a landmark, the player or the cursor on it. */
struct cell scene_cell(const struct scene *scene, struct tile tile);

#endif
