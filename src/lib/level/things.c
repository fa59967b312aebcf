/* The pass that scatters things, such as loot and spawn points, by the structure of the cave. */
#include <stdlib.h>
#include <string.h>

#include "grid/morphology.h"
#include "level/locks.h"
#include "level/ranks.h"
#include "level/reach.h"
#include "level/things.h"
#include "level/walkthrough.h"

enum {
    MAX_THING_ENTRIES = 32,
    MAX_THINGS = 100000, /* of one entry */
    CLEAR_OF_START =
        4 * 2 * 3, /* two tiles round the start stay empty, as grid_separation() measures */
    LOT_BITS = 56, /* a candidate has the rank of its tile above its lot */
};

enum where { WHERE_ANYWHERE, WHERE_CHAMBER, WHERE_DEAD_END, WHERE_ROUTE, WHERE_LOCKED };

struct thing_entry {
    const char *name, *glyph;
    int count, apart;
    enum where where;
    char usual_glyph[2]; /* which `glyph` points to if it is not given */
};

struct things_params {
    struct entries entries;
};
PARAMS_FIT(struct things_params);

enum { LIST, NAME, GLYPH, COUNT, WHERE, APART };

#define THING_PARAM(field, ...) \
    PARAM("things.N." #field, struct thing_entry, field), __VA_ARGS__, .list = things_settings

static const struct setting things_settings[] = {
    [LIST] = {A_LIST("things", struct things_params, struct thing_entry, MAX_THING_ENTRIES),
              .help =
                  "Things to place, such as loot or spawn points; walking onto one collects it"},
    [NAME] = {THING_PARAM(name, VALUE_TEXT), .max = THING_NAME_SIZE - 1,
              .help = "What the thing is called in exports and on the screen"},
    [GLYPH] = {THING_PARAM(glyph, VALUE_TEXT), .max = 8,
               .help = "The ASCII character that shows it"},
    [COUNT] = {THING_PARAM(count, A_COUNT(0, MAX_THINGS, 1)),
               .help = "How many to place, as far as there is room"},
    [WHERE] = {THING_PARAM(where, A_CHOICE("anywhere", "chamber", "dead_end", "route", "locked")),
               .help = "On any floor, away from the walls, at the ends of side passages, on the "
                       "way to the exit, or behind a lock"},
    [APART] = {THING_PARAM(apart, A_COUNT(1, GRID_MAX_SIDE, 2)),
               .help = "The least distance between two of them, in a straight line"},
    {0},
};

static void things_prepare(void *params, struct config_view view, struct error *error)
{
    const struct entries *entries = &((struct things_params *)params)->entries;
    for (view.entry = 1; view.entry <= entries->count; view.entry++) {
        struct thing_entry *entry = (struct thing_entry *)entries->items + view.entry - 1;
        if (!entry->glyph) {
            entry->usual_glyph[0] =
                catalogue_thing_glyph(view.catalogue, entry->name ? entry->name : "", NULL);
            entry->glyph = entry->usual_glyph;
        }
        if (!entry->name || !thing_suits_name(entry->name))
            error_add(error, config_blame(view, &things_settings[NAME], &things_settings[LIST]),
                      "things.%d: it needs a name of printable text, as in `name: gold`",
                      view.entry);
        else if (!legend_means_thing(view.catalogue, entry->name))
            error_add(error, config_blame(view, &things_settings[NAME], NULL),
                      "things.%d.name cannot be %s, which already names a kind of tile, the start "
                      "or the exit",
                      view.entry, entry->name);
        if (entry->glyph[1] || !catalogue_suits_thing(view.catalogue, (uint8_t)entry->glyph[0]))
            error_add(error, config_blame(view, &things_settings[GLYPH], NULL),
                      "things.%d.glyph must be one ASCII character that no tile, landmark or "
                      "player has, not \"%s\"",
                      view.entry, entry->glyph);
        if (entry->count > grid_interior(view.grid))
            error_add(
                error, config_blame(view, &things_settings[COUNT], NULL),
                "things.%d.count is %d, but a %dx%d grid has only %d tiles inside its ring of wall",
                view.entry, entry->count, view.grid->width, view.grid->height,
                grid_interior(view.grid));
        if (entry->where == WHERE_LOCKED && locks_wanted(view) == 0 && !locks_may_be_drawn(view))
            error_add(error, config_blame(view, &things_settings[WHERE], NULL),
                      "things.%d.where is locked, but locks.count is 0 on layer %d", view.entry,
                      view.layer + 1);
    }
}

unsigned things_reserved_locks(const void *params)
{
    const struct entries *entries = &((const struct things_params *)params)->entries;
    unsigned locks = 0;
    for (int i = 0; i < entries->count; i++)
        locks |= things_lock_of_glyph(((const struct thing_entry *)entries->items)[i].glyph[0]);
    return locks;
}

/* What the entries share. */
struct scatter {
    struct level *level;
    struct plane vacant; /* ground that can be reached and has nothing on it */
    struct route route;  /* found when it is first needed */
    thing_list placed;
};

struct candidate {
    uint64_t rank;
    int slot;
};

typedef LIST_OF(struct candidate) candidate_list;

static const struct route *route_of(struct scatter *scatter)
{
    const struct tile_map *map = &scatter->level->map;
    if (!scatter->route.tiles)
        scatter->route = walkthrough_find(scatter->level->grid, map, map->start, 0);
    return &scatter->route;
}

/* Returns a new plane of what can be reached from the start with those keys, short of the exit. */
static struct plane reachable_tiles(const struct level *level, unsigned keys)
{
    return reach_with_keys(level->grid, &level->map, level->map.start, keys, level->map.exit);
}

static struct plane tiles_for(struct scatter *scatter, enum where where)
{
    const struct level *level = scatter->level;
    struct plane tiles;
    if (where == WHERE_CHAMBER) {
        tiles = morphology_erode(level->grid, &level->map.walkable);
    } else if (where == WHERE_LOCKED) {
        tiles = reachable_tiles(level, 0);
        plane_invert(&tiles);
    } else {
        return plane_clone(&scatter->vacant);
    }
    plane_keep(&tiles, &scatter->vacant);
    return tiles;
}

/* Returns a new array of ranks by slot, or NULL if one tile of the place is as good as another. */
static uint8_t *ranks_for(struct scatter *scatter, enum where where)
{
    if (where == WHERE_DEAD_END)
        return ranks_of_dead_ends(scatter->level, route_of(scatter));
    if (where == WHERE_ROUTE)
        return ranks_along_route(scatter->level, route_of(scatter), &scatter->placed);
    return where == WHERE_LOCKED ? ranks_of_prizes(scatter->level, route_of(scatter)) : NULL;
}

static candidate_list find_candidates(struct scatter *scatter, enum where where, struct rng rng)
{
    struct plane tiles = tiles_for(scatter, where);
    uint8_t *ranks = ranks_for(scatter, where);
    int count = 0, *slots = plane_slots(&tiles, scatter->level->grid, &count);
    candidate_list candidates = {0};
    LIST_RESERVE(candidates, (size_t)count);
    for (int i = 0; i < count; i++) {
        uint64_t rank = ranks ? ranks[slots[i]] : 1;
        if (rank)
            candidates.items[candidates.count++] = (struct candidate){
                rank << LOT_BITS | level_lot(rng, slots[i]) >> (64 - LOT_BITS), slots[i]};
    }
    free(slots);
    free(ranks);
    plane_free(&tiles);
    return candidates;
}

/*
 * Restores a binary max-heap below one node. Only the best few are needed, so a sort would be
 * waste.
 */
static void sift_down(candidate_list *heap, size_t at)
{
    struct candidate sinking = heap->items[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->items[child + 1].rank > heap->items[child].rank;
        if (heap->items[child].rank <= sinking.rank)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = sinking;
}

static void place_entry(struct scatter *scatter, const struct thing_entry *entry, struct rng rng)
{
    const struct grid *grid = scatter->level->grid;
    candidate_list heap = find_candidates(scatter, entry->where, rng);
    for (size_t at = heap.count / 2; at-- > 0;)
        sift_down(&heap, at);
    struct thing thing = {.glyph = entry->glyph[0]};
    memcpy(thing.name, entry->name, strlen(entry->name) + 1);
    struct plane too_near = plane_make(grid);
    int placed = 0;
    while (placed < entry->count && heap.count) {
        thing.at = grid_slot_tile(grid, heap.items[0].slot);
        heap.items[0] = heap.items[--heap.count];
        sift_down(&heap, 0);
        if (plane_get(&too_near, thing.at))
            continue;
        plane_put_disc(&too_near, grid, thing.at, 4 * entry->apart * entry->apart - 1);
        plane_put(&scatter->vacant, thing.at, false);
        LIST_ADD(scatter->placed, thing);
        placed++;
    }
    if (placed < entry->count)
        notes_add(scatter->level->notes,
                  "there is room for only %d of %d %s, with where: %s and apart: %d", placed,
                  entry->count, entry->name, things_settings[WHERE].choices[entry->where],
                  entry->apart);
    plane_free(&too_near);
    free(heap.items);
}

static bool things_run(struct level *level, const void *params, struct error *error)
{
    const struct entries *entries = &((const struct things_params *)params)->entries;
    if (entries->count == 0 || !tile_exists(level->map.start))
        return true;
    struct scatter scatter = {level, .vacant = tile_map_bare_ground(&level->map)};
    struct plane spared = reachable_tiles(level, ALL_KEYS);
    plane_invert(&spared);
    plane_put_disc(&spared, level->grid, level->map.start, CLEAR_OF_START);
    if (level_fixed(level))
        plane_add(&spared, level_fixed(level));
    plane_remove(&scatter.vacant, &spared);
    plane_free(&spared);

    bool ok = true;
    for (int i = 0; ok && i < entries->count; i++) {
        const struct thing_entry *entry = (const struct thing_entry *)entries->items + i;
        /* The stream goes by the name, so that adding an entry does not move the others. */
        place_entry(&scatter, entry,
                    rng_branch_text(rng_branch_text(level->rng, "things"), entry->name));
        ok = progress_report(level->progress, "things", i, entries->count, error);
    }
    things_add_all(&level->map.things, scatter.placed.items, scatter.placed.count);
    free(scatter.placed.items);
    route_free(&scatter.route);
    plane_free(&scatter.vacant);
    return ok;
}

const struct pass things_pass = {things_settings, things_run, .prepare = things_prepare};
