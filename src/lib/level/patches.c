/* The pass that turns some of the floor, or of the rock, into other kinds of tile, in blobs. */
#include "config/names.h"
#include "level/entry.h"
#include "level/inside.h"

enum { LIST, KIND, COVER, SIZE, WHERE, LAYERS, CHANCE };

static const struct setting patches_settings[] = {
    [LIST] = {ENTRY_LIST("patches"),
              .help =
                  "Blobs of other kinds of tile, such as mud or crystal, which never bar the way"},
    [KIND] = {ENTRY_PARAM(patches, kind, VALUE_TEXT), .max = NAME_SIZE - 1,
              .default_value.text = "shallows",
              .help = "The kind of tile; one that is like wall replaces wall, and any other floor"},
    [COVER] = {ENTRY_PARAM(patches, cover, A_SHARE(10)), .help = "How much of its place it covers"},
    [SIZE] = {ENTRY_PARAM(patches, size, A_COUNT(1, 1000000, 8)),
              .help = "About how many tiles a blob has"},
    [WHERE] = {ENTRY_PARAM(patches, where, A_PLACE), .help = "The tiles that it may cover"},
    [LAYERS] = {ENTRY_PARAM(patches, layers, A_LAYERS), .help = "The layers that have it"},
    [CHANCE] = {ENTRY_PARAM(patches, chance, A_SHARE(100)),
                .help = "The chance that a layer has it"},
    {0},
};

static void prepare_patch(struct entry *entry, struct config_view view, struct error *error)
{
    entry->row = names_find_kind(view.catalogue, entry->kind, "kind",
                                 config_blame(view, &patches_settings[KIND], NULL), error);
    entry->place = place_read(view, &patches_settings[WHERE], entry->where, error);
}

static void patches_prepare(void *params, struct config_view view, struct error *error)
{
    entries_prepare(params, view, error, prepare_patch);
}

/* The work on one entry. */
struct grower {
    const struct grid *grid;
    struct rng rng;
    struct plane vacant;  /* the tiles that it may still cover */
    struct plane covered; /* those that it has */
    struct plane beside;  /* those next to a finished blob */
    bool keeps_apart;     /* whether blobs must stay off those */

    /* If the kind changes where one can walk, these follow it. Otherwise they are zeroed. */
    struct plane walkable, passable;
    const struct kind_row *kind;
};

static void grower_free(struct grower *grower)
{
    plane_free(&grower->vacant);
    plane_free(&grower->covered);
    plane_free(&grower->beside);
    plane_free(&grower->walkable);
    plane_free(&grower->passable);
}

/* Counts the groups of open tiles beside a tile that do not meet by going round it. */
static int count_groups_round(const struct grid *grid, const struct plane *open, struct tile tile)
{
    int sides = grid->facts->side_count, groups = 0;
    for (int side = 0; side < sides; side++) {
        bool meets_next = plane_get(open, grid_side(grid, tile, (side + 1) % sides)) &&
                          (grid->facts->neighbour_count == sides ||
                           plane_get(open, grid_side(grid, tile, sides + side)));
        groups += plane_get(open, grid_side(grid, tile, side)) && !meets_next;
    }
    return groups;
}

/* A tile with one group of open tiles round it can be opened or closed without changing any way. */
static bool changes_no_way(const struct grower *grower, struct tile tile)
{
    if (!grower->walkable.words)
        return true;
    int fewest = grower->kind->like == TILE_WALL;
    int groups[] = {count_groups_round(grower->grid, &grower->walkable, tile),
                    count_groups_round(grower->grid, &grower->passable, tile)};
    return MIN(groups[0], groups[1]) >= fewest && MAX(groups[0], groups[1]) <= 1;
}

static bool cover(struct grower *grower, struct tile tile)
{
    if (!plane_get(&grower->vacant, tile) ||
        (grower->keeps_apart && plane_get(&grower->beside, tile)) || !changes_no_way(grower, tile))
        return false;
    plane_put(&grower->vacant, tile, false);
    plane_put(&grower->covered, tile, true);
    if (grower->walkable.words) {
        plane_put(&grower->walkable, tile, grower->kind->walkable);
        plane_put(&grower->passable, tile, grower->kind->walkable && !grower->kind->optional);
    }
    return true;
}

/*
 * Grows one blob of up to `size` tiles, and returns how many it has. A tile joins the edge once for
 * each covered neighbour, so hollows fill first and the blob stays rounded.
 */
static int grow_blob(struct grower *grower, struct tile seed, int size)
{
    SCOPED_MEMORY tile_list edge = {0};
    LIST_ADD(edge, seed);
    int count = 0;
    size_t first = 0;
    for (; count < size && first < edge.count; first++) {
        SWAP(edge.items[first],
             edge.items[first + (edge.count - first) * (rng_next(&grower->rng) >> 48) / 0x10000]);
        struct tile tile = edge.items[first];
        if (!cover(grower, tile))
            continue;
        count++;
        for (int side = 0; side < grower->grid->facts->side_count; side++)
            if (plane_get(&grower->vacant, grid_side(grower->grid, tile, side)))
                LIST_ADD(edge, grid_side(grower->grid, tile, side));
    }
    for (; count && first < edge.count; first++)
        plane_put(&grower->beside, edge.items[first], true);
    return count;
}

/* Blobs keep apart while there is room for that. Returns how many tiles are still wanted. */
static int grow_blobs(struct grower *grower, int wanted, int size)
{
    int count = 0;
    SCOPED_MEMORY int *slots = plane_slots(&grower->vacant, grower->grid, &count);
    for (int round = 0; round < 2; round++) {
        grower->keeps_apart = round == 0;
        for (int i = 0; wanted && i < count; i++) {
            int other = rng_between(&grower->rng, i, count - 1);
            SWAP(slots[i], slots[other]);
            int blob = rng_between(&grower->rng, size - size / 3, size + size / 3);
            struct tile seed = grid_slot_tile(grower->grid, slots[i]);
            if (plane_get(&grower->vacant, seed))
                wanted -= grow_blob(grower, seed, MIN(blob, wanted));
        }
    }
    return wanted;
}

/* Returns a new plane of what an entry may cover. */
static struct plane find_room(const struct entry *entry, const struct level *level)
{
    const struct tile_map *map = &level->map;
    bool is_rock = map->catalogue->kinds[entry->row].like == TILE_WALL;
    SCOPED(plane_free)
    struct plane usual = is_rock ? tile_map_tiles_like(map, TILE_WALL) : tile_map_bare_ground(map);
    SCOPED(plane_free) struct plane vaults = tile_map_vault_tiles(map, NULL);
    plane_remove(&usual, &vaults);
    if (tile_exists(map->start))
        plane_put(&usual, map->start, false);
    if (tile_exists(map->exit))
        plane_put(&usual, map->exit, false);
    SCOPED(site_free) struct site site = {.level = level};
    if (!is_rock)
        return place_ground(&entry->place, &site, &usual);
    struct plane room = place_tiles(&entry->place, &site);
    plane_keep(&room, &usual);
    return room;
}

/* A way round a tile is no good if it leads over a door or the exit, so blobs keep off those. */
static void guard_ways(const struct level *level, struct grower *grower)
{
    const struct tile_map *map = &level->map;
    grower->walkable = plane_clone(&map->walkable);
    grower->passable = tile_map_passable(map, ALL_KEYS);
    SCOPED(plane_free) struct plane approaches = level_approaches(level);
    SCOPED(plane_free) struct plane spared = plane_make(level->grid);
    LIST_EACH(map->things, thing)
        plane_put(&spared, thing->at, true);
    if (tile_exists(map->start))
        plane_put_disc(&spared, level->grid, map->start, level_landing(level));
    if (tile_exists(map->exit))
        plane_put(&spared, map->exit, true);
    plane_morph(level->grid, &spared, morphology_dilate);
    plane_remove(&grower->vacant, &spared);
    plane_remove(&grower->vacant, &approaches);
}

static bool lay_patch(struct level *level, const struct entry *entry, struct rng rng,
                      struct error *error)
{
    const struct kind_row *kind = &level->map.catalogue->kinds[entry->row];
    SCOPED(grower_free)
    struct grower grower = {
        level->grid, rng, find_room(entry, level), plane_make(level->grid), plane_make(level->grid),
        .kind = kind};
    int room = plane_count(&grower.vacant);
    int wanted = (int)(((int64_t)room * entry->cover + SHARE_WHOLE / 2) / SHARE_WHOLE);
    if (kind->like == TILE_WALL ? kind->walkable : !kind->walkable || kind->optional)
        guard_ways(level, &grower);
    int lacking = grow_blobs(&grower, wanted, entry->size);
    if (!room && !place_is_absent(&entry->place, level))
        notes_add(level->notes,
                  "no patch of %s was laid, as no tile that it could cover meets `where: %s`",
                  kind->name, entry->where);
    else if (lacking)
        notes_add(level->notes, "%s covers only %d of %d tiles, as more would bar the way",
                  kind->name, wanted - lacking, wanted);
    tile_map_paint(&level->map, &grower.covered, entry->row);
    bool narrows = !kind->walkable && kind->like != TILE_WALL;

    return !narrows || widen_passages(level, &grower.covered, error);
}

static bool patches_run(struct level *level, const void *params, struct error *error)
{
    int count = ((const struct list_params *)params)->entries.count;
    ENTRIES_EACH(params, entry) {
        int index = entry_index(params, entry);
        struct rng rng = rng_branch(rng_branch_text(level->rng, "patches"), (uint64_t)index);
        if (entry->cover && entry_appears(entry, level, rng) &&
            !(lay_patch(level, entry, rng, error) &&
              progress_report(level->progress, "patches", index + 1, count, error)))
            return false;
    }
    return true;
}

const struct pass patches_pass = {patches_settings, patches_run, patches_prepare, entries_release,
                                  entries_use_biomes};
