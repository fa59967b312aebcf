/* The pass that scatters things, such as loot and spawn points, by the structure of the cave. */
#include <stdlib.h>
#include <string.h>

#include "level/entry.h"
#include "level/inside.h"
#include "level/place.h"

enum {
    MAX_THINGS = 100000, /* of one entry */
    MAX_GROUP = 1000,
    CLEAR_OF_START = 4 * 2 * 3, /* two tiles round the start, as grid_separation() measures */
    LOT_BITS = 56,              /* a candidate has the rank of its tile above its lot */
};

struct thing_entry {
    const char *name, *glyph, *where;
    const struct node *pick, *data;
    int count, apart, chance;
    struct interval group;
    uint64_t layers;

    pick_list options; /* empty on a layer that does not have the entry */
    struct place place;
    unsigned reserved_locks;
};

struct things_params {
    struct entries entries;
};
PARAMS_FIT(struct things_params);

enum { LIST, NAME, PICK, GLYPH, COUNT, GROUP, WHERE, APART, LAYERS, CHANCE, DATA };

#define THING_PARAM(field, ...) \
    PARAM("things.N." #field, struct thing_entry, field), __VA_ARGS__, .list = things_settings

static const struct setting things_settings[] = {
    [LIST] = {A_LIST("things", struct things_params, struct thing_entry, MAX_ENTRIES),
              .help =
                  "Things to place, such as loot or spawn points; walking onto one collects it"},
    [NAME] = {THING_PARAM(name, VALUE_TEXT), .max = THING_NAME_SIZE - 1,
              .help = "What the thing is called in exports and on the screen"},
    [PICK] = {THING_PARAM(pick, A_PICK),
              .help =
                  "In place of a name: names with weights, of which each thing or group gets one"},
    [GLYPH] = {THING_PARAM(glyph, VALUE_TEXT), .max = 8,
               .help = "The ASCII character that shows it"},
    [COUNT] = {THING_PARAM(count, A_COUNT_OR_SHARE(0, MAX_THINGS, 1)),
               .help = "How many things or groups to place, or their share of the walkable tiles"},
    [GROUP] = {THING_PARAM(group, A_RANGE(1, MAX_GROUP, 1)),
               .help = "How many stand together in each group"},
    [WHERE] = {THING_PARAM(where, A_PLACE), .help = "The tiles that it may lie on"},
    [APART] = {THING_PARAM(apart, A_COUNT(1, GRID_MAX_SIDE, 2)),
               .help = "The least distance between two things or groups, in a straight line"},
    [LAYERS] = {THING_PARAM(layers, A_LAYERS), .help = "The layers that have it"},
    [CHANCE] = {THING_PARAM(chance, A_SHARE(100)), .help = "The chance that a layer has it"},
    [DATA] = {THING_PARAM(data, A_TREE("anything, such as {asleep: true}")),
              .help = "Whatever the game needs to know, which goes to the exports unchanged"},
    {0},
};

#define THING_ENTRIES_EACH(params, name) \
    ENTRIES_EACH(((const struct things_params *)(params))->entries, struct thing_entry, name)

static char glyph_of(const struct thing_entry *entry, const struct catalogue *catalogue,
                     const char *name)
{
    return (char)(entry->glyph ? *entry->glyph : catalogue_thing_glyph(catalogue, name, NULL));
}

static void read_names(struct thing_entry *entry, struct config_view view, struct error *error)
{
    struct location location = config_blame(view, &things_settings[NAME], &things_settings[LIST]);
    entry->options = pick_read(entry->pick, entry->name, location, error);
    if (!entry->name == !entry->pick)
        error_add(error, location,
                  "things.%d: it needs either a name, as in `name: gold`, or a `pick`", view.entry);
    for (size_t i = 0; i < entry->options.count; i++) {
        const struct pick_option *option = &entry->options.items[i];
        if (!thing_suits_name(option->name))
            error_add(error, option->location,
                      "things.%d: it needs a name of printable text, of up to %d bytes", view.entry,
                      THING_NAME_SIZE - 1);
        else if (!legend_means_thing(view.catalogue, option->name))
            error_add(error, option->location,
                      "things.%d.name cannot be %s, which already names a kind of tile, the start "
                      "or the exit",
                      view.entry, option->name);
        entry->reserved_locks |=
            things_lock_of_glyph(glyph_of(entry, view.catalogue, option->name));
    }
}

static void prepare_entry(struct thing_entry *entry, struct config_view view, struct error *error)
{
    read_names(entry, view, error);
    entry->place = place_read(view, &things_settings[WHERE], entry->where, FOR_THINGS, error);
    if (entry->glyph &&
        (entry->glyph[1] || !catalogue_suits_thing(view.catalogue, (uint8_t)entry->glyph[0])))
        error_add(error, config_blame(view, &things_settings[GLYPH], NULL),
                  "things.%d.glyph must be one ASCII character that no tile, landmark or player "
                  "has, not \"%s\"",
                  view.entry, entry->glyph);
    if (amount_of(entry->count, 0) > grid_interior(view.grid))
        error_add(
            error, config_blame(view, &things_settings[COUNT], NULL),
            "things.%d.count is %d, but a %dx%d grid has only %d tiles inside its ring of wall",
            view.entry, entry->count, view.grid->width, view.grid->height,
            grid_interior(view.grid));
    if (place_requires(&entry->place, PLACE_LOCKED) && locks_wanted(view) == 0 &&
        !locks_may_be_drawn(view))
        error_add(error, config_blame(view, &things_settings[WHERE], NULL),
                  "things.%d.where is locked, but locks.count is 0 on layer %d", view.entry,
                  view.layer + 1);
}

static void things_prepare(void *params, struct config_view view, struct error *error)
{
    view.entry = 0;
    THING_ENTRIES_EACH(params, entry)
    {
        view.entry++;
        if (layers_have(entry->layers, view.layer))
            prepare_entry(entry, view, error);
    }
}

static void things_release(void *params)
{
    THING_ENTRIES_EACH(params, entry)
    {
        free(entry->options.items);
        place_free(&entry->place);
    }
}

static bool things_use_biomes(const void *params)
{
    THING_ENTRIES_EACH(params, entry)
    if (place_mentions(&entry->place, PLACE_BIOME))
        return true;
    return false;
}

unsigned things_reserved_locks(const void *params)
{
    unsigned locks = 0;
    THING_ENTRIES_EACH(params, entry)
    locks |= entry->reserved_locks;
    return locks;
}

/* What the entries share. */
struct scatter {
    struct level *level;
    struct site site;
    struct plane vacant; /* ground that can be reached, is in no vault and has nothing on it */
    int groups;          /* how many there are so far */
};

/* Returns a new plane of the tiles that an entry may use. Only one that names the start comes near
 * it. */
static struct plane find_room(struct scatter *scatter, const struct place *place)
{
    const struct level *level = scatter->level;
    struct plane usual = plane_clone(&scatter->vacant), near = plane_make(level->grid);
    plane_put_disc(&near, level->grid, level->map.start,
                   place_mentions(place, PLACE_START) ? 0 : CLEAR_OF_START);
    plane_remove(&usual, &near);
    struct plane room = place_ground(place, &scatter->site, &usual);
    plane_free(&near);
    plane_free(&usual);
    return room;
}

/* Returns a new array of ranks by slot, or NULL if one tile of the place is as good as another. */
static uint8_t *ranks_for(struct scatter *scatter, const struct place *place)
{
    uint8_t *(*rank)(const struct level *, const struct route *) =
        place_requires(place, PLACE_DEAD_END) ? ranks_of_dead_ends
        : place_requires(place, PLACE_ROUTE)  ? ranks_along_route
        : place_requires(place, PLACE_LOCKED) ? ranks_of_prizes
                                              : NULL;
    return rank ? rank(scatter->level, site_route(&scatter->site)) : NULL;
}

static ranked_list find_candidates(struct scatter *scatter, const struct place *place,
                                   const struct plane *room, struct rng rng)
{
    uint8_t *ranks = ranks_for(scatter, place);
    int count = 0, *slots = plane_slots(room, scatter->level->grid, &count);
    ranked_list candidates = {0};
    LIST_RESERVE(candidates, (size_t)count);
    for (int i = 0; i < count; i++) {
        uint64_t rank = ranks ? ranks[slots[i]] : 1;
        if (rank)
            candidates.items[candidates.count++] = (struct ranked){
                rank << LOT_BITS | level_lot(rng, slots[i]) >> (64 - LOT_BITS), slots[i]};
    }
    free(slots);
    free(ranks);
    return candidates;
}

/* The work on one entry. */
struct batch {
    const struct thing_entry *entry;
    struct plane room;     /* the tiles of its place that no group has tried yet */
    struct plane too_near; /* to a group that has been placed */
    thing_list things;
    struct rng names, sizes;
};

/* Adds up to `size` things to a batch, side by side round a tile. Returns how many. */
static int gather_group(struct batch *batch, const struct grid *grid, struct thing thing, int size)
{
    size_t first = batch->things.count, end = first + (size_t)size;
    LIST_ADD(batch->things, thing);
    plane_put(&batch->room, thing.at, false);
    for (size_t done = first; done < batch->things.count; done++) {
        for (int side = 0; side < grid->facts->side_count && batch->things.count < end; side++) {
            thing.at = grid_side(grid, batch->things.items[done].at, side);
            if (!plane_get(&batch->room, thing.at) || plane_get(&batch->too_near, thing.at))
                continue;
            LIST_ADD(batch->things, thing);
            plane_put(&batch->room, thing.at, false);
        }
    }
    return (int)(batch->things.count - first);
}

/* Places one thing or group, unless there is no room for it there. */
static bool place_group(struct scatter *scatter, struct batch *batch, struct tile at)
{
    const struct thing_entry *entry = batch->entry;
    struct level *level = scatter->level;
    if (!plane_get(&batch->room, at) || plane_get(&batch->too_near, at))
        return false;
    const char *name = pick_draw(&entry->options, &batch->names)->name;
    struct thing thing = thing_named(name, glyph_of(entry, level->map.catalogue, name));
    thing.at = at;
    thing.group = entry->group.high > 1 ? scatter->groups + 1 : 0;
    thing.data = entry->data ? tile_map_add_data(&level->map, entry->data) : 0;
    size_t first = batch->things.count;
    if (gather_group(batch, level->grid, thing,
                     rng_between(&batch->sizes, entry->group.low, entry->group.high)) <
        entry->group.low) {
        batch->things.count = first;
        return false;
    }
    for (size_t i = first; i < batch->things.count; i++) {
        struct tile tile = batch->things.items[i].at;
        plane_put_disc(&batch->too_near, level->grid, tile, 4 * entry->apart * entry->apart - 1);
        plane_put(&scatter->vacant, tile, false);
    }
    scatter->groups += thing.group != 0;
    return true;
}

static void note_shortage(const struct level *level, const struct thing_entry *entry, int placed,
                          int wanted)
{
    notes_add(level->notes, "there is room for only %d of %d %s%s%s, with where: %s and apart: %d",
              placed, wanted, entry->group.high > 1 ? "groups of " : "",
              entry->options.items[0].name, entry->options.count > 1 ? " and the rest" : "",
              entry->where, entry->apart);
}

static void place_entry(struct scatter *scatter, const struct thing_entry *entry, struct rng rng)
{
    struct level *level = scatter->level;
    struct batch batch = {entry, find_room(scatter, &entry->place), plane_make(level->grid),
                          .names = rng_branch_text(rng, "names"),
                          .sizes = rng_branch_text(rng, "sizes")};
    ranked_list heap = find_candidates(scatter, &entry->place, &batch.room, rng);
    heap_make(&heap);
    int wanted = amount_of(entry->count, plane_count(&level->map.walkable)), placed = 0;
    while (placed < wanted && heap.count) {
        struct tile best = grid_slot_tile(level->grid, heap.items[0].item);
        heap_pop(&heap);
        placed += place_group(scatter, &batch, best);
    }
    if (placed < wanted && (placed || !place_is_absent(&entry->place, level)))
        note_shortage(level, entry, placed, wanted);
    things_add_all(&level->map.things, batch.things.items, batch.things.count);
    free(batch.things.items);
    plane_free(&batch.room);
    plane_free(&batch.too_near);
    free(heap.items);
}

/* The stream goes by the name, so that adding an entry does not move the others. */
static struct rng stream_of(const struct level *level, const void *params,
                            const struct thing_entry *entry)
{
    const char *name = entry->options.items[0].name;
    struct rng rng = rng_branch_text(rng_branch_text(level->rng, "things"), name);
    THING_ENTRIES_EACH(params, other)
    if (other < entry && other->options.count && strcmp(other->options.items[0].name, name) == 0)
        rng = rng_branch(rng, 0);
    return rng;
}

static bool things_run(struct level *level, const void *params, struct error *error)
{
    const struct entries *entries = &((const struct things_params *)params)->entries;
    if (entries->count == 0 || !tile_exists(level->map.start))
        return true;
    struct scatter scatter = {level, {.level = level}, .vacant = tile_map_bare_ground(&level->map)};
    struct plane reached =
        reach_with_keys(level->grid, &level->map, level->map.start, ALL_KEYS, level->map.exit);
    plane_keep(&scatter.vacant, &reached);
    plane_free(&reached);
    if (level_fixed(level))
        plane_remove(&scatter.vacant, level_fixed(level));

    bool ok = true;
    for (int i = 0; ok && i < entries->count; i++) {
        const struct thing_entry *entry = (const struct thing_entry *)entries->items + i;
        if (!entry->options.count)
            continue;
        struct rng rng = stream_of(level, params, entry);
        if (level_has_entry(level, entry->layers, entry->chance, rng))
            place_entry(&scatter, entry, rng);
        ok = progress_report(level->progress, "things", i, entries->count, error);
    }
    route_free(&scatter.site.route);
    plane_free(&scatter.vacant);
    return ok;
}

const struct pass things_pass = {things_settings, things_run, things_prepare, things_release,
                                 things_use_biomes};
