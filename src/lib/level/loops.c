/* The pass that digs extra tunnels, so that there is more than one way through the cave. */
#include "level/shortcuts.h"

enum { LONGEST_TUNNEL = 6, TILES_PER_LOOP = 260 };

struct loops_params {
    int count;
};
PARAMS_FIT(struct loops_params);

static int automatic_count(const struct grid *grid)
{
    return 1 + grid_interior(grid) / TILES_PER_LOOP;
}

static const struct setting loops_settings[] = {
    {PARAM("join.loops", struct loops_params, count), A_COUNT(0, 1000000, 0),
     .automatic = automatic_count, .needs_joining = true,
     .help = "The most extra tunnels, each where it saves a long walk round"},
    {0},
};

static bool loops_run(struct level *level, const void *params, struct error *error)
{
    int count = ((const struct loops_params *)params)->count;
    if (count == 0 || !level_is_joined(level))
        return true;
    level->may_dig_back = level->join->width == 1 && !level->graph;
    struct plane rock = tile_map_open_tiles(&level->map);
    plane_invert(&rock);
    if (level_fixed(level))
        plane_remove(&rock, level_fixed(level));
    if (level->edited) /* a wall that was drawn by hand is there to stay */
        plane_remove(&rock, level->edited);
    static const int walks[] = {40, 16, 0};
    struct shortcut_params tunnels = {.through = &rock,
                                      .longest = LONGEST_TUNNEL,
                                      .count = count,
                                      .walks = walks,
                                      .walk_per_tile = 2,
                                      .rng = rng_branch_text(level->rng, "loops"),
                                      .keep_distances = level->keep_route_long};
    bool ok = shortcuts_open(level, &tunnels, error);
    plane_free(&rock);
    return ok;
}

const struct pass loops_pass = {loops_settings, .run = loops_run};
