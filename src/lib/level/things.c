/* The pass that scatters things, such as loot and spawn points, by the structure of the cave. */
#include "level/entry.h"
#include "level/inside.h"
#include "level/passes.h"

enum {
    MAX_THINGS = 100000, /* of one entry */
    MAX_GROUP = 1000,
    MAX_DATA = 4096,            /* bytes, as it is written for each thing */
    CLEAR_OF_START = 4 * 2 * 3, /* two tiles round the start, as grid_separation() measures */
    LOT_BITS = 56,              /* a candidate has the rank of its tile above its lot */
};

enum { LIST, NAME, PICK, GLYPH, COUNT, GROUP, WHERE, APART, LAYERS, CHANCE, DATA };

static const struct setting things_settings[] = {
    [LIST] = {ENTRY_LIST("things"),
              .help =
                  "Things to place, such as loot or spawn points; walking onto one collects it"},
    [NAME] = {ENTRY_PARAM(things, name, VALUE_TEXT), .max = NAME_SIZE - 1,
              .help = "What the thing is called in exports and on the screen"},
    [PICK] = {ENTRY_PARAM(things, pick, A_PICK),
              .help =
                  "In place of a name: names with weights, of which each thing or group gets one"},
    [GLYPH] = {ENTRY_PARAM(things, glyph, VALUE_TEXT), .max = 8,
               .help = "The ASCII character that shows it"},
    [COUNT] = {ENTRY_PARAM(things, count, A_COUNT_OR_SHARE(0, MAX_THINGS, 1)),
               .help = "How many things or groups to place, or their share of the walkable tiles"},
    [GROUP] = {ENTRY_PARAM(things, group, A_RANGE(1, MAX_GROUP, 1)),
               .help = "How many stand together in each group"},
    [WHERE] = {ENTRY_PARAM(things, where, A_PLACE), .help = "The tiles that it may lie on"},
    [APART] = {ENTRY_PARAM(things, apart, A_COUNT(1, GRID_MAX_SIDE, 2)),
               .help = "The least distance between two things or groups, in a straight line"},
    [LAYERS] = {ENTRY_PARAM(things, layers, A_LAYERS), .help = "The layers that have it"},
    [CHANCE] = {ENTRY_PARAM(things, chance, A_SHARE(100)),
                .help = "The chance that a layer has it"},
    [DATA] = {ENTRY_PARAM(things, data, A_TREE("anything, such as {asleep: true}")),
              .help = "Whatever the game needs to know, which goes to the exports unchanged"},
    {0},
};

static char glyph_of(const struct entry *entry, const struct catalogue *catalogue, const char *name)
{
    return (char)(entry->glyph ? *entry->glyph : catalogue_thing_glyph(catalogue, name, NULL));
}

static void read_names(struct entry *entry, struct config_view view, struct error *error)
{
    struct location location = config_blame(view, &things_settings[NAME], &things_settings[LIST]);
    entry->options = pick_read(entry->pick, entry->name, location, error);
    if (!entry->name == !entry->pick)
        error_add(error, location,
                  "things.%d: it needs either a name, as in `name: gold`, or a `pick`", view.entry);
    LIST_EACH(entry->options, option) {
        if (!thing_suits_name(option->name))
            error_add(error, option->location,
                      "things.%d: it needs a name of printable text, of up to %d bytes", view.entry,
                      NAME_SIZE - 1);
        else if (!legend_means_thing(view.catalogue, option->name))
            error_add(error, option->location,
                      "things.%d.name cannot be %s, which already names a kind of tile, the start "
                      "or the exit",
                      view.entry, option->name);
        entry->reserved_locks |=
            things_lock_of_glyph(glyph_of(entry, view.catalogue, option->name));
    }
}

static void prepare_entry(struct entry *entry, struct config_view view, struct error *error)
{
    read_names(entry, view, error);
    entry->place = place_read(view, &things_settings[WHERE], entry->where, error);
    if (entry->glyph &&
        (entry->glyph[1] || !catalogue_suits_thing(view.catalogue, (uint8_t)entry->glyph[0])))
        error_add(error, config_blame(view, &things_settings[GLYPH], NULL),
                  "things.%d.glyph must be one ASCII character that no tile, landmark or player "
                  "has, not \"%s\"",
                  view.entry, entry->glyph);
    SCOPED_MEMORY char *data = entry->data ? node_format(entry->data) : NULL;
    if (data && strlen(data) > MAX_DATA)
        error_add(error, entry->data->location, "things.%d.data: longer than the limit of %d bytes",
                  view.entry, MAX_DATA);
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
    entries_prepare(params, view, error, prepare_entry);
}

unsigned things_reserved_locks(const void *params)
{
    unsigned locks = 0;
    ENTRIES_EACH(params, entry)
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

/* The work on one entry. */
struct batch {
    const struct entry *entry;
    struct plane room;     /* the tiles of its place that no group has tried yet */
    struct plane too_near; /* to a group that has been placed */
    thing_list things;
    struct rng names, sizes;
};

/* Returns a new plane of the tiles of a place. They keep off the start, unless it is named. */
static struct plane find_room(struct scatter *scatter, const struct place *place)
{
    const struct level *level = scatter->level;
    SCOPED(plane_free) struct plane usual = plane_make(level->grid);
    plane_put_disc(&usual, level->grid, level->map.start,
                   place_mentions(place, PLACE_START) ? 0 : CLEAR_OF_START);
    plane_invert(&usual);
    plane_keep(&usual, &scatter->vacant);
    return place_ground(place, &scatter->site, &usual);
}

/* Returns a heap of the tiles of a batch, by what its place would rank highest and then by lot. */
static ranked_list rank_tiles(struct site *site, const struct batch *batch, struct rng rng)
{
    const struct place *place = &batch->entry->place;
    SCOPED_MEMORY uint8_t *own = NULL;
    bool in_dead_ends = place_requires(place, PLACE_DEAD_END);
    if (!in_dead_ends && place_requires(place, PLACE_ROUTE))
        own = ranks_along_route(site->level, site_route(site));
    else if (!in_dead_ends && place_requires(place, PLACE_LOCKED))
        own = ranks_of_prizes(site->level, site_route(site));
    const uint8_t *ranks = in_dead_ends ? site_dead_ends(site) : own;
    int count = 0;
    SCOPED_MEMORY int *slots = plane_slots(&batch->room, site->level->grid, &count);
    ranked_list heap = {0};
    for (int i = 0; i < count; i++) {
        uint64_t rank = ranks ? ranks[slots[i]] : 1, lot = level_lot(rng, slots[i]);
        if (rank)
            LIST_ADD(heap, (struct ranked){rank << LOT_BITS | lot >> (64 - LOT_BITS), slots[i]});
    }
    heap_make(&heap);
    return heap;
}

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
    const struct entry *entry = batch->entry;
    struct level *level = scatter->level;
    if (!plane_get(&batch->room, at) || plane_get(&batch->too_near, at))
        return false;
    const char *name = pick_draw(&entry->options, &batch->names)->name;
    struct thing thing = thing_named(name, glyph_of(entry, level->map.catalogue, name));
    thing.at = at;
    thing.group = entry->group.high > 1 ? scatter->groups + 1 : 0;
    thing.data = entry->data ? tile_map_add_data(&level->map, entry->data) : 0;
    size_t first = batch->things.count;
    int size = rng_between(&batch->sizes, entry->group.low, entry->group.high);
    if (gather_group(batch, level->grid, thing, size) < entry->group.low) {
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

static void place_entry(struct scatter *scatter, const struct entry *entry, struct rng rng)
{
    struct level *level = scatter->level;
    struct batch batch = {entry, find_room(scatter, &entry->place), plane_make(level->grid),
                          .names = rng_branch_text(rng, "names"),
                          .sizes = rng_branch_text(rng, "sizes")};
    SCOPED_MEMORY ranked_list heap = rank_tiles(&scatter->site, &batch, rng);
    int wanted = amount_of(entry->count, plane_count(&level->map.walkable)), placed = 0;
    for (; placed < wanted && heap.count; heap_pop(&heap))
        placed += place_group(scatter, &batch, grid_slot_tile(level->grid, heap.items[0].item));
    if (placed < wanted && (placed || !place_is_absent(&entry->place, level)))
        notes_add(level->notes,
                  "there is room for only %d of %d %s%s%s, with where: %s and apart: %d", placed,
                  wanted, entry->group.high > 1 ? "groups of " : "", entry->options.items[0].name,
                  entry->options.count > 1 ? " and the rest" : "", entry->where, entry->apart);
    things_add_all(&level->map.things, batch.things.items, batch.things.count);
    free(batch.things.items);
    plane_free(&batch.room);
    plane_free(&batch.too_near);
}

/* The stream goes by the name, so that adding an entry does not move the others. */
static struct rng stream_of(const struct level *level, const void *params,
                            const struct entry *entry)
{
    const char *name = entry->options.items[0].name;
    struct rng rng = rng_branch_text(rng_branch_text(level->rng, "things"), name);
    for (const struct entry *other = entry_at(params, 0); other < entry; other++)
        if (other->options.count && strcmp(other->options.items[0].name, name) == 0)
            rng = rng_branch(rng, 0);
    return rng;
}

static bool things_run(struct level *level, const void *params, struct error *error)
{
    int count = ((const struct list_params *)params)->entries.count;
    if (count == 0 || !tile_exists(level->map.start))
        return true;
    SCOPED(plane_free) struct plane reached = level_reach(level, ALL_KEYS, level->map.exit);
    struct scatter scatter = {
        level, {.level = level}, .vacant = level_free_ground(level, &reached)};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const struct entry *entry = entry_at(params, i);
        if (!entry->options.count)
            continue;
        struct rng rng = stream_of(level, params, entry);
        if (entry_appears(entry, level, rng))
            place_entry(&scatter, entry, rng);
        ok = progress_report(level->progress, "things", i, count, error);
    }
    site_free(&scatter.site);
    plane_free(&scatter.vacant);
    return ok;
}

const struct pass things_pass = {things_settings, things_run, things_prepare, entries_release,
                                 entries_use_biomes};
