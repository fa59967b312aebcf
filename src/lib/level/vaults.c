/*
 * Where a vault goes depends on the seed, the start and the other vaults, but not on the rock, so
 * it stays put at every step. A margin round each keeps a way open for tunnels to all of its doors.
 */
#include "level/vaults.h"

#include "grid/morphology.h"
#include "level/exit.h"
#include "tiles/drawing.h"

#include <stdlib.h>

enum {
    MAX_DRAWN_TILES = 4 * VAULT_MAX_SIDE * VAULT_MAX_SIDE, /* in all the entries of a layer */
    MAX_VAULTS = 1000,                                     /* of one entry */
    RANDOM_TRIES = 200, /* places tried by chance, before every tile is tried in turn */
    FARTHEST_OF = 12,   /* places of which the farthest gets the exit */
    FAR_OF = 4,         /* the same for `exit: far` */
};

enum { AT_TILE = PLACEMENT_TILE, AT_ANYWHERE, AT_START, AT_EXIT };

struct vault_entry {
    const char *name;
    struct layout layout;
    const struct node *legend;
    int count, chance;
    bool turn;
    struct placement at;

    const struct drawing *drawing;
    int place;                /* `at`, unless that is anywhere and the drawing has a landmark */
    struct location location; /* of the drawing */
};

struct vaults_params {
    struct entries entries;
};
PARAMS_FIT(struct vaults_params);

enum { LIST, NAME, LAYOUT, LEGEND, AT, COUNT, CHANCE, TURN };

#define VAULT_PARAM(field, ...) \
    PARAM("vaults.N." #field, struct vault_entry, field), __VA_ARGS__, .list = vaults_settings

static const struct setting vaults_settings[] = {
    [LIST] = {A_LIST("vaults", struct vaults_params, struct vault_entry, MAX_VAULT_ENTRIES),
              .help = "Hand-drawn rooms, which appear exactly as they are drawn"},
    [NAME] = {VAULT_PARAM(name, VALUE_TEXT), .max = 200,
              .help = "What the vault is called in exports"},
    [LAYOUT] = {VAULT_PARAM(layout, VALUE_LAYOUT),
                .help = "Its tiles; ? leaves the cave as it is, and tunnels enter only by doors "
                        "and an open edge"},
    [LEGEND] = {VAULT_PARAM(legend, A_LEGEND), .help = "What other glyphs in its layout mean"},
    [AT] = {VAULT_PARAM(at, A_PLACEMENT("anywhere", "start", "exit")),
            .help = "Where its < or > goes, or else its middle"},
    [COUNT] = {VAULT_PARAM(count, A_COUNT(0, MAX_VAULTS, 1)),
               .help = "How many copies there may be"},
    [CHANCE] = {VAULT_PARAM(chance, A_SHARE(100)), .help = "The chance that each copy appears"},
    [TURN] = {VAULT_PARAM(turn, VALUE_FLAG), .default_value.flag = true,
              .help = "Lets it be turned to any of the grid's sides"},
    {0},
};

static struct vault_entry *entry_at(const void *params, int index)
{
    return (struct vault_entry *)((const struct vaults_params *)params)->entries.items + index;
}

static int count_entries(const void *params)
{
    return ((const struct vaults_params *)params)->entries.count;
}

static int count_turns(const struct vault_entry *entry, const struct grid *grid)
{
    return entry->turn ? grid->facts->side_count : 1;
}

static bool fits_anywhere(const struct vault_entry *entry, const struct grid *grid)
{
    for (int turn = 0; turn < count_turns(entry, grid); turn++) {
        struct point low = entry->drawing->bounds[turn].low,
                     high = entry->drawing->bounds[turn].high, scale = grid->facts->scale;
        if ((high.x - low.x) / scale.x < grid->width - 4 &&
            (high.y - low.y) / scale.y < grid->height - 4)
            return true;
    }
    return false;
}

static void check_place(const void *params, struct config_view view, struct error *error)
{
    const struct vault_entry *entry = entry_at(params, view.entry - 1);
    const struct drawing *drawing = entry->drawing;
    struct location at = config_blame(view, &vaults_settings[AT], &vaults_settings[LAYOUT]);
    bool landmark = entry->place == AT_START || entry->place == AT_EXIT;
    if (!fits_anywhere(entry, view.grid))
        error_add(error, entry->location,
                  "the vault %s cannot fit in a %dx%d grid, with a tile to spare inside the ring",
                  entry->name, view.grid->width, view.grid->height);
    else if (tile_exists(drawing->map.start) && entry->place != AT_START)
        error_add(error, at, "the vault %s has a <, so it can only be at: start", entry->name);
    else if (tile_exists(drawing->map.exit) && !tile_exists(drawing->map.start) &&
             entry->place == AT_START)
        error_add(error, at,
                  "the vault %s has a > and no <, so at: start would put its > on the start",
                  entry->name);
    else if (landmark && !plane_get(&drawing->map.walkable, drawing->pivot))
        error_add(error, at, "the vault %s has no floor for the start or the exit to be on",
                  entry->name);
    else if (entry->count > 1 && (entry->place != AT_ANYWHERE))
        error_add(error, config_blame(view, &vaults_settings[COUNT], NULL),
                  "the vault %s has one fixed place, so its count cannot be %d", entry->name,
                  entry->count);
    for (int i = 0; landmark && entry->count && i < view.entry - 1; i++) {
        const struct vault_entry *rival = entry_at(params, i);
        if (rival->place == entry->place && rival->count && rival->chance == SHARE_WHOLE)
            error_add(error, at,
                      "the vault %s can never appear, as %s always takes its place; give that a "
                      "chance below 100%%",
                      entry->name, rival->name);
    }
}

static void vaults_prepare(void *params, struct config_view view, struct error *error)
{
    size_t drawn = 0;
    for (view.entry = 1; view.entry <= count_entries(params); view.entry++) {
        struct vault_entry *entry = entry_at(params, view.entry - 1);
        entry->name = entry->name ? entry->name : "vault";
        entry->location = config_blame(view, &vaults_settings[LAYOUT], &vaults_settings[LIST]);
        if (!entry->layout.text)
            error_add(error, entry->location, "vaults.%d: it needs a layout", view.entry);
        else
            entry->drawing =
                drawing_parse_vault((struct drawn_rows){entry->layout.text, entry->legend,
                                                        view.catalogue, entry->location},
                                    view.grid, false, error);
        if (!entry->drawing)
            continue;
        drawn += (size_t)plane_count(&entry->drawing->own);
        if (drawn > MAX_DRAWN_TILES) {
            error_add(error, entry->location,
                      "vaults: their layouts have more than the limit of %d tiles together",
                      MAX_DRAWN_TILES);
            return;
        }
        entry->place = entry->at.kind;
        if (entry->place == AT_ANYWHERE &&
            (tile_exists(entry->drawing->map.start) || tile_exists(entry->drawing->map.exit)))
            entry->place = tile_exists(entry->drawing->map.start) ? AT_START : AT_EXIT;
        check_place(params, view, error);
    }
}

static void vaults_release(void *params)
{
    for (int i = 0; i < count_entries(params); i++)
        shared_release(entry_at(params, i)->drawing);
}

struct start_room vaults_start_room(const void *params, const struct join_params *join)
{
    struct start_room room = {0};
    int start_reach = 0;
    for (int i = 0; i < count_entries(params); i++) {
        const struct vault_entry *entry = entry_at(params, i);
        if (entry->drawing && entry->place == AT_START && entry->count)
            start_reach = MAX(start_reach, entry->drawing->reach + join->width);
    }
    room.margin = start_reach;
    for (int i = 0; i < count_entries(params); i++) {
        const struct vault_entry *entry = entry_at(params, i);
        if (entry->drawing && entry->place == AT_TILE && entry->count) {
            room.vaults[room.count].at = entry->at.tile;
            room.vaults[room.count++].reach = entry->drawing->reach + start_reach;
        }
    }
    return room;
}

struct builder {
    struct level *level;
    struct plane taken; /* vaults with their margins, and later the start and the exit too */
    thing_list things;
};

/*
 * Finds a turn in which the vault fits with its pivot on a tile. The tile decides which is tried
 * first.
 */
static bool fit_at(const struct builder *builder, const struct vault_entry *entry, struct rng rng,
                   struct drawing_pose *pose)
{
    const struct grid *grid = builder->level->grid;
    int turns = count_turns(entry, grid);
    if (!grid_is_interior(grid, pose->at))
        return false;
    int first = (int)(level_lot(rng, grid_slot(grid, pose->at)) % (uint64_t)turns);
    for (int i = 0; i < turns; i++) {
        pose->turn = (first + i) % turns;
        if (drawing_is_inside(entry->drawing, grid, *pose, builder->level->join->width) &&
            !drawing_covers(entry->drawing, grid, *pose, &builder->taken))
            return true;
    }
    return false;
}

/*
 * Tries random tiles, and then all in turn, and keeps the farthest from the start of `choices`
 * fits.
 */
static bool find_room(const struct builder *builder, const struct vault_entry *entry,
                      struct rng rng, int choices, struct drawing_pose *best)
{
    const struct level *level = builder->level;
    const struct grid *grid = level->grid;
    struct rng tiles = rng_branch_text(rng, "tiles");
    int found = 0;
    for (int try = 0; found < choices && try < RANDOM_TRIES + (found ? 0 : grid_interior(grid));
         try++) {
        int nth = try - RANDOM_TRIES;
        struct drawing_pose pose = {.at = nth < 0 ? grid_random_tile(grid, &tiles)
                                                  : (struct tile){1 + nth % (grid->width - 2),
                                                                  1 + nth / (grid->width - 2)}};
        if ((entry->place == AT_EXIT && !exit_suits_layer_below(level, pose.at)) ||
            plane_get(&builder->taken, pose.at) || !fit_at(builder, entry, rng, &pose))
            continue;
        if (!found++ || grid_separation(grid, level->map.start, pose.at) >
                            grid_separation(grid, level->map.start, best->at))
            *best = pose;
    }
    return found > 0;
}

static void reserve(struct builder *builder, struct tile tile, int radius)
{
    /* On squares, the disc has to take in the corners too. */
    int separation = (builder->level->grid->shape == SHAPE_SQUARE ? 8 : 4) * radius * radius;
    if (tile_exists(tile))
        plane_put_disc(&builder->taken, builder->level->grid, tile, separation);
}

/* A vault that lay over the rooms of a plan could make or break a link, so it goes in the rock. */
static void reserve_plan(struct builder *builder)
{
    struct plane open = tile_map_open_tiles(&builder->level->map);
    plane_free(&builder->taken);
    builder->taken = morphology_dilate(builder->level->grid, &open);
    plane_free(&open);
}

/* Returns where a vault's own exit comes to lie, or else its pivot. */
static struct tile exit_of(const struct drawing *drawing, const struct grid *grid,
                           struct drawing_pose pose)
{
    return tile_exists(drawing->map.exit) ? drawing_locate(drawing, drawing->map.exit, grid, pose)
                                          : pose.at;
}

static void put_down(struct builder *builder, const struct vault_entry *entry,
                     struct drawing_pose pose)
{
    struct level *level = builder->level;
    const struct drawing *drawing = entry->drawing;
    span_list spans = {0};
    PLANE_EACH(&drawing->own, own) {
        struct tile tile = drawing_locate(drawing, own, level->grid, pose);
        LIST_ADD(spans,
                 (struct tile_span){(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col});
        /* Setting wall first removes any thing that the layout had here. */
        if (tile_map_thing_at(&level->map, tile))
            tile_map_set(&level->map, tile, TILE_WALL);
        tile_map_set(&level->map, tile, tile_map_get(&drawing->map, own));
        plane_put(&level->fixed, tile, true);
        reserve(builder, tile, level->join->width);
    }
    THINGS_EACH(drawing->map.things, thing) {
        LIST_ADD(builder->things, *thing);
        builder->things.items[builder->things.count - 1].at =
            drawing_locate(drawing, thing->at, level->grid, pose);
    }
    if (!tile_exists(level->map.exit) &&
        (tile_exists(drawing->map.exit) || entry->place == AT_EXIT))
        level->map.exit = exit_of(drawing, level->grid, pose);
    spans_tidy(&spans);
    tile_map_add_vault(&level->map, entry->name, pose.at, pose.turn, &spans);
    notes_add_all(level->notes, &drawing->notes);
    free(spans.items);
}

static bool is_walled_in(const struct level *level, struct tile tile)
{
    return tile_exists(tile) && plane_get(&level->fixed, tile) &&
           !plane_get(&level->map.walkable, tile);
}

/* Refuses a vault that has been put down if it disagrees with the start or the exit. */
static bool check_landmarks(const struct level *level, const struct vault_entry *entry,
                            struct drawing_pose pose, struct error *error)
{
    const struct tile_map *map = &level->map;
    struct tile exit = exit_of(entry->drawing, level->grid, pose);
    bool on_start = is_walled_in(level, map->start);
    struct tile buried = on_start ? map->start : map->exit;
    if (is_walled_in(level, buried))
        return error_add(
            error, entry->location,
            "the vault %s would wall in the %s of layer %d, at [%d, %d]; move one of them",
            entry->name, on_start ? "start" : "exit", level->number, buried.col, buried.row);
    if (tile_exists(entry->drawing->map.exit) && tile_same(exit, map->start))
        return error_add(error, entry->location,
                         "the vault %s has its > on the start of layer %d; give the vault to one "
                         "layer, or move it",
                         entry->name, level->number);
    if (tile_exists(entry->drawing->map.exit) && level->exit_rule == PLACEMENT_TILE &&
        !tile_same(exit, map->exit))
        return error_add(
            error, entry->location,
            "the vault %s has its > at [%d, %d], but the exit of layer %d is set to [%d, %d]",
            entry->name, exit.col, exit.row, level->number, map->exit.col, map->exit.row);
    return true;
}

static bool place_vault(struct builder *builder, const struct vault_entry *entry, struct rng rng,
                        struct error *error)
{
    const struct level *level = builder->level;
    struct drawing_pose pose = {.at = entry->place == AT_START  ? level->map.start
                                      : entry->place == AT_EXIT ? level->map.exit
                                                                : entry->at.tile};
    int choices = entry->place != AT_EXIT || level->exit_rule == PLACEMENT_RANDOM ? 1
                  : level->exit_rule == PLACEMENT_FAR                             ? FAR_OF
                                                                                  : FARTHEST_OF;
    if (tile_exists(pose.at) && !fit_at(builder, entry, rng, &pose)) {
        /* With no other vault in its way, one at a given tile fails alike on every seed. */
        error->hopeless = entry->place == AT_TILE && !level->map.vaults.count && !level->graph;
        return error_add(error, entry->location,
                         "the vault %s does not fit at [%d, %d]: the ring, a landmark or another "
                         "vault is too near",
                         entry->name, pose.at.col, pose.at.row);
    }
    if (!tile_exists(pose.at) && !find_room(builder, entry, rng, choices, &pose))
        return error_add(
            error, entry->location,
            "the vault %s does not fit in the %dx%d grid beside the start and the other vaults",
            entry->name, level->grid->width, level->grid->height);
    put_down(builder, entry, pose);
    return check_landmarks(level, entry, pose, error);
}

/* Places the vaults that have one kind of place. Only the first that appears gets a landmark. */
static bool place_vaults(struct builder *builder, const void *params, int place,
                         struct error *error)
{
    struct rng stream = rng_branch_text(builder->level->rng, "vaults");
    for (int index = 0; index < count_entries(params); index++) {
        const struct vault_entry *entry = entry_at(params, index);
        for (int copy = 0; entry->place == place && copy < entry->count; copy++) {
            struct rng rng = rng_branch_pair(stream, index, copy);
            if (rng_below(&rng, SHARE_WHOLE) >= entry->chance)
                continue;
            if (!place_vault(builder, entry, rng, error) ||
                !progress_report(builder->level->progress, "vaults", copy, entry->count, error))
                return false;
            if (place == AT_START || place == AT_EXIT)
                return true;
        }
    }
    return true;
}

static bool vaults_run(struct level *level, const void *params, struct error *error)
{
    if (count_entries(params) == 0)
        return true;
    struct builder builder = {level, .taken = plane_make(level->grid)};
    level->fixed = plane_make(level->grid);
    if (level->graph)
        reserve_plan(&builder);
    bool ok = place_vaults(&builder, params, AT_START, error) &&
              place_vaults(&builder, params, AT_TILE, error);
    reserve(&builder, level->map.start, 1);
    ok = ok && place_vaults(&builder, params, AT_EXIT, error);
    reserve(&builder, level->map.exit, 0);
    ok = ok && place_vaults(&builder, params, AT_ANYWHERE, error);
    things_add_all(&level->map.things, builder.things.items, builder.things.count);
    free(builder.things.items);
    plane_free(&builder.taken);
    return ok;
}

const struct pass vaults_pass = {vaults_settings, vaults_run, vaults_prepare,
                                 .release = vaults_release};
