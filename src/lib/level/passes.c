/* Runs the passes, and holds the helpers that they share. */
#include "level/passes.h"
#include "level/inside.h"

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
    [PASS_fork].about = "opens a second way to the exit",
    [PASS_locks].about = "locks doors, and leaves each key on the near side",
    [PASS_patches].about = "lays blobs of other terrain",
    [PASS_things].about = "scatters things to find",
    [PASS_sealed].about = "fills in the parts of vaults that cannot be entered",
};
/* clang-format on */

/* What the passes share */

void level_spare_kept(const struct level *level, struct plane *tiles)
{
    plane_remove(tiles, &level->fixed);
    if (level->edited)
        plane_remove(tiles, level->edited);
}

struct plane level_free_ground(const struct level *level, const struct plane *tiles)
{
    struct plane ground = tile_map_bare_ground(&level->map);
    plane_keep(&ground, tiles);
    plane_remove(&ground, &level->fixed);
    return ground;
}

struct plane level_approaches(const struct level *level)
{
    SCOPED(plane_free) struct plane doors = tile_map_tiles_like(&level->map, TILE_DOOR);
    SCOPED(plane_free) struct plane bridges = tile_map_tiles_like(&level->map, TILE_BRIDGE);
    plane_add(&doors, &bridges);
    return morphology_dilate(level->grid, &doors);
}

struct plane level_reach(const struct level *level, unsigned keys, struct tile avoided)
{
    return reach_with_keys(level->grid, &level->map, level->map.start, keys, avoided);
}

void plane_morph(const struct grid *grid, struct plane *plane,
                 struct plane (*morph)(const struct grid *, const struct plane *))
{
    SCOPED(plane_free) struct plane old = *plane;
    *plane = morph(grid, &old);
}

/* Looking over the finished level */

/* Notes the first of `count` things that have met the same fate. */
static void note_things(const struct level *level, const struct thing *first, int count,
                        const char *fate)
{
    if (count == 1)
        notes_add(level->notes, "the %s that is drawn at [%d, %d] is %s", first->name,
                  first->at.col, first->at.row, fate);
    else if (count > 1)
        notes_add(level->notes, "the %s that is drawn at [%d, %d] and %d more things are %s",
                  first->name, first->at.col, first->at.row, count - 1, fate);
}

/* The locks pass has its own words for a drawn key or lock that is lost. */
static void note_buried_things(const struct level *level)
{
    const struct thing *first = NULL;
    int count = 0;
    LIST_EACH(level->layout->map.things, drawn) {
        const struct thing *found = tile_map_thing_at(&level->map, drawn->at);
        if (drawn->type == THING_ITEM && (!found || !thing_alike(found, drawn)) && !count++)
            first = drawn;
    }
    note_things(level, first, count, "left out, as an algorithm or a vault has covered that tile");
}

static void note_moved_landmark(const struct level *level, const char *name, struct tile drawn,
                                struct tile now)
{
    if (tile_exists(drawn) && !tile_same(drawn, now) && !plane_get(&level->map.walkable, drawn))
        notes_add(level->notes,
                  "the %s cannot be at [%d, %d], as that is not floor and join.method is none",
                  name, drawn.col, drawn.row);
}

/* `join.method: route` digs only the way to the exit, which may leave drawn places cut off. */
static void note_sealed_places(const struct level *level)
{
    static const char fate[] = "out of reach, as join.method is route; nearest would join it";
    SCOPED(plane_free) struct plane reached = level_reach(level, ALL_KEYS, NO_TILE);
    LIST_EACH(level->map.vaults, vault)
        if (plane_get(&level->map.walkable, vault->at) && !plane_get(&reached, vault->at))
            notes_add(level->notes, "the vault %s is %s", vault->name, fate);
    plane_add(&reached, &level->fixed);
    const struct thing *first = NULL;
    int count = 0;
    LIST_EACH(level->map.things, thing)
        if (!plane_get(&reached, thing->at) && !count++)
            first = thing;
    note_things(level, first, count, fate);
}

/* Adds a note for anything that the user drew and that is lost or out of reach. */
static void audit_level(const struct level *level)
{
    if (level->layout) {
        notes_add_all(level->notes, &level->layout->notes);
        note_buried_things(level);
    }
    if (level->layout && !level_is_joined(level)) {
        note_moved_landmark(level, "start", level->layout->map.start, level->map.start);
        note_moved_landmark(level, "exit", level->layout->map.exit, level->map.exit);
    }
    if (level->join->method == JOIN_ROUTE && (level->map.vaults.count || level->layout))
        note_sealed_places(level);
}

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
