#include "level/passes.h"

#include <stdlib.h>

#include "level/audit.h"
#include "level/things.h"

#define ADDRESS(name) &name##_pass,
const struct pass *const passes[PASS_COUNT] = {PASS_REGISTRY(ADDRESS)};

/* A pass that is given no words here is shown by its name alone. */
/* clang-format off */
#define NAME(pass) [PASS_##pass].name = #pass,
static const struct pass_label labels[PASS_COUNT] = {
    PASS_REGISTRY(NAME)
    [PASS_vaults].about = "stamps the vaults as they were drawn",
    [PASS_join].about = "fills in the smallest islands",
    [PASS_join].digs_tunnels = "links the islands",
    [PASS_planned].about = "places the locks, keys and exit of the plan",
    [PASS_landing].about = "opens a room round the start",
    [PASS_loops].digs_tunnels = "saves the long walks round",
    [PASS_wander].about = "bends the straight tunnels",
    [PASS_widen].about = "widens the tunnels and necks",
    [PASS_biomes].about = "gives each chamber one biome",
    [PASS_pools].about = "floods some of the floor, and bridges it",
    [PASS_doors].about = "takes out the doors that have lost their frames",
    [PASS_exit].about = "places the way out",
    [PASS_locks].about = "locks doors, and leaves each key on the near side",
    [PASS_patches].about = "lays blobs of other terrain",
    [PASS_things].about = "scatters things to find",
    [PASS_sealed].about = "fills in the parts of vaults that cannot be entered",
};
/* clang-format on */

bool passes_run(struct level *level, const union params params[PASS_COUNT],
                const struct pass_watcher *watcher, struct error *error)
{
    enum { QUICK_TO_PASS = 1 << 16 }; /* tiles; only a larger level takes long enough to report */
    const struct progress *progress =
        grid_interior(level->grid) > QUICK_TO_PASS ? level->progress : NULL;
    bool ok = true;
    level->join = (const struct join_params *)&params[PASS_join];
    level->reserved_locks = things_reserved_locks(&params[PASS_things]);
    if (watcher)
        watcher->see(watcher->context, NULL, &level->map);
    for (int i = 0; ok && i < PASS_COUNT; i++) {
        ok = progress_report(progress, "level", i, PASS_COUNT, error) &&
             passes[i]->run(level, &params[i], error);
        if (ok && watcher)
            watcher->see(watcher->context, &labels[i], &level->map);
    }
    if (ok)
        audit_level(level);
    free(level->sealed.items);
    free(level->sealed_things.items);
    plane_free(&level->pockets);
    plane_free(&level->fixed);
    return ok;
}
