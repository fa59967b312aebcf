/* The pass that opens a room round the start, so that the player does not begin in a tunnel. */

#include "grid/islands.h"
#include "level/pass.h"

struct landing_params {
    int radius;
};
PARAMS_FIT(struct landing_params);

static const struct setting landing_settings[] = {
    {PARAM("join.landing", struct landing_params, radius), A_COUNT(0, 99, 0), .needs_joining = true,
     .help = "The radius of the floor that is opened round the start"},
    {0},
};

/* Removes what a vault's walls would cut off from the start, and then the vault itself. */
static void spare_vaults(const struct level *level, struct plane *disc)
{
    struct plane walls = plane_clone(&level->fixed);
    plane_remove(&walls, &level->map.walkable);
    plane_remove(disc, &walls);
    plane_free(&walls);

    islands_keep_one(level->grid, disc, level->map.start);
    plane_remove(disc, &level->fixed);
}

static bool landing_run(struct level *level, const void *params, struct error *error)
{
    (void)error;
    int radius = ((const struct landing_params *)params)->radius;
    if (radius == 0 || !level_is_joined(level))
        return true;
    struct plane disc = plane_make(level->grid);
    level->landing = 4 * radius * (radius + 1);
    plane_put_disc(&disc, level->grid, level->map.start, level->landing);
    if (level_fixed(level))
        spare_vaults(level, &disc);
    struct plane doors = tile_map_tiles_like(&level->map, TILE_DOOR);
    plane_remove(&disc, &doors); /* A layout's doors stay, as they may be locked. */
    plane_free(&doors);
    tile_map_paint(&level->map, &disc, TILE_FLOOR);
    plane_free(&disc);
    return true;
}

const struct pass landing_pass = {landing_settings, .run = landing_run};
