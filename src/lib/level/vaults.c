/*
 * Where a vault goes depends on the seed, the start and the other vaults, but not on the rock, so
 * it stays put at every step. A margin round each keeps a way open for tunnels to all of its doors.
 */
#include "level/inside.h"

#include <stdlib.h>

#include "config/names.h"
#include "grid/automaton.h"
#include "level/entry.h"
#include "level/place.h"

enum {
    MAX_DRAWN_TILES = 4 * VAULT_MAX_SIDE * VAULT_MAX_SIDE, /* in all the entries of a layer */
    MAX_VAULTS = 1000,                                     /* of one entry */
    RANDOM_TRIES = 200, /* places tried by chance, before every tile is tried in turn */
    MOST_PICKS = 200,   /* drawings picked for one vault, while they are too large for the grid */
    FARTHEST_OF = 12,   /* places of which the farthest gets the exit */
    FAR_OF = 4,         /* the same for `exit: far` */
};

enum { AT_TILE = PLACEMENT_TILE, AT_ANYWHERE, AT_START, AT_EXIT };

struct vault_entry {
    const char *name, *use, *where;
    struct layout layout;
    const struct node *legend, *pick;
    int count, chance; /* the count is 0 on a layer that does not have the entry */
    bool turn, sealed;
    struct placement at;
    uint64_t layers;

    pick_list options;             /* the names of its drawings, unless it has a layout */
    const struct drawing *drawing; /* if it has only one; others are read when they are picked */
    int place;                /* `at`, unless that is anywhere and the drawing has a landmark */
    struct place site;        /* `where` */
    int reach;                /* the most that any of its drawings has */
    bool fits;                /* whether any of them fits the grid */
    struct location location; /* of the drawing, or of its name */
};

/* One drawing of an entry. */
struct vault {
    const struct vault_entry *entry;
    const char *name;
    const struct drawing *drawing; /* a share, or NULL after a mistake */
};

struct vaults_params {
    struct entries entries;
};
PARAMS_FIT(struct vaults_params);

enum { LIST, NAME, LAYOUT, LEGEND, USE, PICK, AT, WHERE, COUNT, CHANCE, LAYERS, TURN, SEALED };

#define VAULT_PARAM(field, ...) \
    PARAM("vaults.N." #field, struct vault_entry, field), __VA_ARGS__, .list = vaults_settings

static const struct setting vaults_settings[] = {
    [LIST] = {A_LIST("vaults", struct vaults_params, struct vault_entry, MAX_ENTRIES),
              .help = "Hand-drawn rooms, which appear exactly as they are drawn"},
    [NAME] = {VAULT_PARAM(name, VALUE_TEXT), .max = 200,
              .help = "What the vault is called in exports"},
    [LAYOUT] = {VAULT_PARAM(layout, VALUE_LAYOUT),
                .help = "Its tiles; ? leaves the cave as it is, and tunnels enter only by doors "
                        "and an open edge"},
    [LEGEND] = {VAULT_PARAM(legend, A_LEGEND), .help = "What other glyphs in its layout mean"},
    [USE] = {VAULT_PARAM(use, VALUE_TEXT), .max = 200,
             .help = "In place of a layout: the name of one of the `drawings`"},
    [PICK] = {VAULT_PARAM(pick, A_PICK),
              .help = "In place of a layout: drawings with weights, of which each copy gets one"},
    [AT] = {VAULT_PARAM(at, A_PLACEMENT("anywhere", "start", "exit")),
            .help = "Where its < or > goes, or else its middle"},
    [WHERE] = {VAULT_PARAM(where, A_PLACE),
               .help = "The tiles that its middle, or its >, may lie on"},
    [COUNT] = {VAULT_PARAM(count, A_COUNT(0, MAX_VAULTS, 1)),
               .help = "How many copies there may be"},
    [CHANCE] = {VAULT_PARAM(chance, A_SHARE(100)), .help = "The chance that each copy appears"},
    [LAYERS] = {VAULT_PARAM(layers, A_LAYERS), .help = "The layers that have it"},
    [TURN] = {VAULT_PARAM(turn, VALUE_FLAG), .default_value.flag = true,
              .help = "Lets it be turned to any of the grid's sides"},
    [SEALED] = {VAULT_PARAM(sealed, VALUE_FLAG),
                .help = "Lets parts that cannot be entered stay as they are drawn"},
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

static bool fits_anywhere(const struct vault *vault, const struct grid *grid)
{
    for (int turn = 0; turn < count_turns(vault->entry, grid); turn++) {
        struct point low = vault->drawing->bounds[turn].low,
                     high = vault->drawing->bounds[turn].high, scale = grid->facts->scale;
        if ((high.x - low.x) / scale.x < grid->width - 4 &&
            (high.y - low.y) / scale.y < grid->height - 4)
            return true;
    }
    return false;
}

static struct vault read_option(const struct vault_entry *entry, const struct pick_option *option,
                                const struct catalogue *catalogue, const struct grid *grid,
                                struct error *error)
{
    const struct drawing_row *row =
        names_find_drawing(catalogue, option->name, option->location, error);
    return (struct vault){entry, entry->name ? entry->name : option->name,
                          row ? drawing_parse_vault(names_drawn_rows(catalogue, row), grid,
                                                    row->sealed || entry->sealed, error)
                              : NULL};
}

static void check_landmarks_drawn(const struct vault *vault, struct location at,
                                  struct error *error)
{
    const struct drawing *drawing = vault->drawing;
    int place = vault->entry->place;
    bool has_start = tile_exists(drawing->map.start), has_exit = tile_exists(drawing->map.exit);
    if (has_start && place != AT_START)
        error_add(error, at, "the vault %s has a <, so it can only be at: start", vault->name);
    else if (has_exit && !has_start && place == AT_START)
        error_add(error, at,
                  "the vault %s has a > and no <, so at: start would put its > on the start",
                  vault->name);
    else if (has_exit && place == AT_ANYWHERE)
        error_add(error, at, "the vault %s has a >, so a `pick` with it needs at: exit",
                  vault->name);
    else if ((place == AT_START || place == AT_EXIT) &&
             !plane_get(&drawing->map.walkable, drawing->pivot))
        error_add(error, at, "the vault %s has no floor for the start or the exit to be on",
                  vault->name);
}

/* Checks one drawing, and notes what the entry must allow for. It takes over the share. */
static void take_in(struct vault_entry *entry, struct vault vault, struct config_view view,
                    struct error *error)
{
    const struct drawing *drawing = vault.drawing;
    if (!drawing)
        return;
    if (entry->options.count <= 1) {
        entry->drawing = shared_keep(drawing);
        entry->name = vault.name;
        if (entry->place == AT_ANYWHERE &&
            (tile_exists(drawing->map.start) || tile_exists(drawing->map.exit)))
            entry->place = tile_exists(drawing->map.start) ? AT_START : AT_EXIT;
    }
    check_landmarks_drawn(
        &vault, config_blame(view, &vaults_settings[AT], &vaults_settings[LAYOUT]), error);
    if (fits_anywhere(&vault, view.grid)) {
        entry->fits = true;
        entry->reach = MAX(entry->reach, drawing->reach);
    }
    shared_release(drawing);
}

/* A large library is read through only for the first layer that has it, unless its sizes matter. */
static void read_drawings(struct vault_entry *entry, struct config_view view, struct error *error)
{
    const struct assignment *list = config_find(view.config, view.layer, vaults_settings);
    int first_layer = MAX(__builtin_ctzll(entry->layers), list ? list->scope.layer : 0);
    bool reads_all =
        view.layer == first_layer || entry->place == AT_START || entry->place == AT_TILE;
    if (entry->layout.text) {
        struct drawn_rows rows = {entry->layout.text, entry->legend, view.catalogue,
                                  entry->location};
        take_in(entry,
                (struct vault){entry, entry->name ? entry->name : "vault",
                               drawing_parse_vault(rows, view.grid, entry->sealed, error)},
                view, error);
    }
    for (size_t i = 0; i < entry->options.count && (reads_all || !entry->fits); i++)
        take_in(entry,
                read_option(entry, &entry->options.items[i], view.catalogue, view.grid, error),
                view, error);
}

static const char *name_of(const struct vault_entry *entry)
{
    return entry->name ? entry->name : entry->options.items[0].name;
}

static void check_place(const void *params, struct config_view view, struct error *error)
{
    const struct vault_entry *entry = entry_at(params, view.entry - 1);
    if (entry->count > 1 && entry->place != AT_ANYWHERE)
        error_add(error, config_blame(view, &vaults_settings[COUNT], NULL),
                  "the vault %s has one fixed place, so its count cannot be %d", name_of(entry),
                  entry->count);
    if ((entry->place == AT_START || entry->place == AT_TILE) && entry->site.steps.count &&
        !place_requires(&entry->site, PLACE_ANYWHERE))
        error_add(error, config_blame(view, &vaults_settings[WHERE], NULL),
                  "the vault %s has one fixed place, so it cannot have a `where`", name_of(entry));
    bool landmark = entry->place == AT_START || entry->place == AT_EXIT;
    for (int i = 0; landmark && entry->count && i < view.entry - 1; i++) {
        const struct vault_entry *rival = entry_at(params, i);
        if (rival->place == entry->place && rival->count && rival->chance == SHARE_WHOLE)
            error_add(error, config_blame(view, &vaults_settings[AT], &vaults_settings[LAYOUT]),
                      "the vault %s can never appear, as %s always takes its place; give that a "
                      "chance below 100%%",
                      name_of(entry), name_of(rival));
    }
}

/* Returns false after a mistake, or if the layer does not have the entry. */
static bool prepare_entry(struct vault_entry *entry, struct config_view view, struct error *error)
{
    int before = error->count;
    const struct setting *source = &vaults_settings[entry->use ? USE : entry->pick ? PICK : LAYOUT];
    entry->location = config_blame(view, source, &vaults_settings[LIST]);
    entry->place = entry->at.kind;
    if (!layers_have(entry->layers, view.layer))
        return false;
    if (!!entry->layout.text + !!entry->use + !!entry->pick != 1)
        return error_add(error, entry->location,
                         "vaults.%d: it needs a layout, or else one of `use` and `pick`",
                         view.entry);
    entry->options = pick_read(entry->pick, entry->use, entry->location, error);
    entry->site = place_read(view, &vaults_settings[WHERE], entry->where, FOR_VAULTS, error);
    read_drawings(entry, view, error);
    return error->count == before && (entry->drawing || entry->options.count);
}

static void vaults_prepare(void *params, struct config_view view, struct error *error)
{
    size_t drawn = 0;
    for (view.entry = 1; view.entry <= count_entries(params); view.entry++) {
        struct vault_entry *entry = entry_at(params, view.entry - 1);
        if (drawn > MAX_DRAWN_TILES || !prepare_entry(entry, view, error)) {
            entry->count = 0;
            continue;
        }
        drawn += entry->drawing ? (size_t)plane_count(&entry->drawing->own) : 0;
        if (drawn > MAX_DRAWN_TILES)
            error_add(error, entry->location,
                      "vaults: their layouts have more than the limit of %d tiles together",
                      MAX_DRAWN_TILES);
        check_place(params, view, error);
    }
}

void vaults_check_fit(const void *params, const struct grid *grid, struct error *error)
{
    for (int i = 0; i < count_entries(params); i++) {
        const struct vault_entry *entry = entry_at(params, i);
        if (entry->count && !entry->fits)
            error_add(
                error, entry->location,
                "the vault %s cannot fit in a %dx%d grid, with a tile to spare inside the ring",
                name_of(entry), grid->width, grid->height);
    }
}

static void vaults_release(void *params)
{
    for (int i = 0; i < count_entries(params); i++) {
        shared_release(entry_at(params, i)->drawing);
        free(entry_at(params, i)->options.items);
        place_free(&entry_at(params, i)->site);
    }
}

static bool vaults_use_biomes(const void *params)
{
    for (int i = 0; i < count_entries(params); i++)
        if (place_mentions(&entry_at(params, i)->site, PLACE_BIOME))
            return true;
    return false;
}

struct start_room vaults_start_room(const void *params, const struct join_params *join)
{
    struct start_room room = {0};
    int start_reach = 0;
    for (int i = 0; i < count_entries(params); i++) {
        const struct vault_entry *entry = entry_at(params, i);
        if (entry->fits && entry->place == AT_START && entry->count)
            start_reach = MAX(start_reach, entry->reach + join->width);
    }
    room.margin = start_reach;
    for (int i = 0; i < count_entries(params); i++) {
        const struct vault_entry *entry = entry_at(params, i);
        if (entry->fits && entry->place == AT_TILE && entry->count) {
            room.vaults[room.count].at = entry->at.tile;
            room.vaults[room.count++].reach = entry->reach + start_reach;
        }
    }
    return room;
}

struct builder {
    struct level *level;
    struct plane taken;   /* vaults with their margins, and later the start and the exit too */
    struct plane allowed; /* by the `where` of the entry in hand */
    thing_list things;
};

/*
 * Finds a turn in which the vault fits with its pivot on a tile. The tile decides which is tried
 * first.
 */
static bool fit_at(const struct builder *builder, const struct vault *vault, struct rng rng,
                   struct drawing_pose *pose)
{
    const struct grid *grid = builder->level->grid;
    int turns = count_turns(vault->entry, grid);
    if (!grid_is_interior(grid, pose->at))
        return false;
    int first = (int)(level_lot(rng, grid_slot(grid, pose->at)) % (uint64_t)turns);
    for (int i = 0; i < turns; i++) {
        pose->turn = (first + i) % turns;
        if (drawing_is_inside(vault->drawing, grid, *pose, builder->level->join->width) &&
            !drawing_covers(vault->drawing, grid, *pose, &builder->taken))
            return true;
    }
    return false;
}

/*
 * Tries random tiles, and then all in turn, and keeps the farthest from the start of `choices`
 * fits.
 */
static bool find_room(const struct builder *builder, const struct vault *vault, struct rng rng,
                      int choices, struct drawing_pose *best)
{
    const struct level *level = builder->level;
    const struct grid *grid = level->grid;
    struct rng tiles = rng_branch_text(rng, "tiles");
    /* Trying a large vault is slow, and one tile makes little difference to it. */
    int coarseness = 1 + vault->drawing->reach / 16, found = 0;
    for (int try = 0; found < choices && try < RANDOM_TRIES + (found ? 0 : grid_interior(grid));
         try += try < RANDOM_TRIES ? 1 : coarseness * coarseness) {
        int nth = try - RANDOM_TRIES;
        struct drawing_pose pose = {.at = nth < 0 ? grid_random_tile(grid, &tiles)
                                                  : (struct tile){1 + nth % (grid->width - 2),
                                                                  1 + nth / (grid->width - 2)}};
        if (!plane_get(&builder->allowed, pose.at) ||
            (vault->entry->place == AT_EXIT && !exit_suits_layer_below(level, pose.at)) ||
            plane_get(&builder->taken, pose.at) || !fit_at(builder, vault, rng, &pose))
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

/* What cannot be entered is wall for now, so that no pass tries to reach it. */
static void put_down(struct builder *builder, const struct vault *vault, struct drawing_pose pose)
{
    struct level *level = builder->level;
    const struct drawing *drawing = vault->drawing;
    struct plane sealed = drawing_sealed_tiles(drawing);
    span_list spans = {0};
    PLANE_EACH(&drawing->own, own) {
        struct tile tile = drawing_locate(drawing, own, level->grid, pose);
        LIST_ADD(spans,
                 (struct tile_span){(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col});
        /* Setting wall first removes any thing that the layout had here. */
        tile_map_set(&level->map, tile, TILE_WALL);
        if (plane_get(&sealed, own))
            LIST_ADD(level->sealed, (struct sealed_tile){tile, tile_map_get(&drawing->map, own)});
        else
            tile_map_set(&level->map, tile, tile_map_get(&drawing->map, own));
        plane_put(&level->fixed, tile, true);
        reserve(builder, tile, level->join->width);
    }
    THINGS_EACH(drawing->map.things, drawn) {
        struct thing thing = *drawn;
        thing.at = drawing_locate(drawing, drawn->at, level->grid, pose);
        thing_list *list = plane_get(&sealed, drawn->at) ? &level->sealed_things : &builder->things;
        LIST_ADD(*list, thing);
    }
    if (!tile_exists(level->map.exit) &&
        (tile_exists(drawing->map.exit) || vault->entry->place == AT_EXIT))
        level->map.exit = exit_of(drawing, level->grid, pose);
    spans_tidy(&spans);
    tile_map_add_vault(&level->map, vault->name, pose.at, pose.turn, &spans);
    notes_add_all(level->notes, &drawing->notes);
    free(spans.items);
    plane_free(&sealed);
}

static bool is_walled_in(const struct level *level, struct tile tile)
{
    return tile_exists(tile) && plane_get(&level->fixed, tile) &&
           !plane_get(&level->map.walkable, tile);
}

/* Refuses a vault that has been put down if it disagrees with the start or the exit. */
static bool check_landmarks(const struct level *level, const struct vault *vault,
                            struct drawing_pose pose, struct error *error)
{
    const struct tile_map *map = &level->map;
    struct location location = vault->entry->location;
    struct tile exit = exit_of(vault->drawing, level->grid, pose);
    bool on_start = is_walled_in(level, map->start),
         has_exit = tile_exists(vault->drawing->map.exit);
    struct tile buried = on_start ? map->start : map->exit;
    if (is_walled_in(level, buried))
        return error_add(
            error, location,
            "the vault %s would wall in the %s of layer %d, at [%d, %d]; move one of them",
            vault->name, on_start ? "start" : "exit", level->number, buried.col, buried.row);
    if (has_exit && tile_same(exit, map->start))
        return error_add(error, location,
                         "the vault %s has its > on the start of layer %d; give the vault to one "
                         "layer, or move it",
                         vault->name, level->number);
    if (has_exit && level->exit_rule == PLACEMENT_TILE && !tile_same(exit, map->exit))
        return error_add(
            error, location,
            "the vault %s has its > at [%d, %d], but the exit of layer %d is set to [%d, %d]",
            vault->name, exit.col, exit.row, level->number, map->exit.col, map->exit.row);
    return true;
}

static bool place_vault(struct builder *builder, const struct vault *vault, struct rng rng,
                        struct error *error)
{
    const struct level *level = builder->level;
    const struct vault_entry *entry = vault->entry;
    struct drawing_pose pose = {.at = entry->place == AT_START  ? level->map.start
                                      : entry->place == AT_EXIT ? level->map.exit
                                                                : entry->at.tile};
    int choices = entry->place != AT_EXIT || level->exit_rule == PLACEMENT_RANDOM ? 1
                  : level->exit_rule == PLACEMENT_FAR                             ? FAR_OF
                                                                                  : FARTHEST_OF;
    bool is_fixed = tile_exists(pose.at);
    if (entry->fits && (is_fixed ? fit_at(builder, vault, rng, &pose)
                                 : find_room(builder, vault, rng, choices, &pose))) {
        put_down(builder, vault, pose);
        return check_landmarks(level, vault, pose, error);
    }
    if (level->may_leave_out || !entry->fits) {
        notes_add(level->notes,
                  "the vault %s is left out, as it does not fit; a larger grid may help",
                  vault->name);
        return true;
    }
    if (!is_fixed)
        return error_add(
            error, entry->location,
            "the vault %s does not fit in the %dx%d grid beside the start and the other vaults%s%s",
            vault->name, level->grid->width, level->grid->height,
            place_requires(&entry->site, PLACE_ANYWHERE) ? "" : ", with where: ",
            place_requires(&entry->site, PLACE_ANYWHERE) ? "" : entry->where);
    /* With no other vault in its way, one at a given tile fails alike on every seed. */
    error->hopeless =
        entry->place == AT_TILE && entry->drawing && !level->map.vaults.count && !level->graph;
    return error_add(
        error, entry->location,
        "the vault %s does not fit at [%d, %d]: the ring, a landmark or another vault is too near",
        vault->name, pose.at.col, pose.at.row);
}

/* Picks the drawing of one copy, among those that the grid has room for, and each tile of chance.
 */
static struct vault pick_vault(const struct level *level, const struct vault_entry *entry,
                               struct rng rng, struct error *error)
{
    struct vault vault = {entry, entry->name, shared_keep(entry->drawing)};
    struct rng picks = rng_branch_text(rng, "pick");
    for (int i = 0; !entry->drawing && i < MOST_PICKS; i++) {
        shared_release(vault.drawing);
        vault = read_option(entry, pick_draw(&entry->options, &picks), level->map.catalogue,
                            level->grid, error);
        if (!vault.drawing || fits_anywhere(&vault, level->grid))
            break;
    }
    const struct drawing *drawn = vault.drawing;
    vault.drawing = drawn ? drawing_roll(drawn, picks) : NULL;
    shared_release(drawn);
    return vault;
}

/* Places the vaults that have one kind of place. Only the first that appears gets a landmark. */
static bool place_vaults(struct builder *builder, const void *params, int place,
                         struct error *error)
{
    struct level *level = builder->level;
    struct rng stream = rng_branch_text(level->rng, "vaults");
    for (int index = 0; index < count_entries(params); index++) {
        const struct vault_entry *entry = entry_at(params, index);
        for (int copy = 0; entry->place == place && copy < entry->count; copy++) {
            if (copy == 0 || place_mentions(&entry->site, PLACE_VAULT)) {
                plane_free(&builder->allowed);
                builder->allowed =
                    place_tiles(&entry->site, &(struct site){level, .through_rock = true});
            }
            struct rng rng = rng_branch_pair(stream, index, copy);
            if (rng_below(&rng, SHARE_WHOLE) >= entry->chance)
                continue;
            struct vault vault = pick_vault(level, entry, rng, error);
            bool ok = vault.drawing && place_vault(builder, &vault, rng, error) &&
                      progress_report(level->progress, "vaults", copy, entry->count, error);
            shared_release(vault.drawing);
            if (!ok || place == AT_START || place == AT_EXIT)
                return ok;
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
    plane_free(&builder.allowed);
    plane_free(&builder.taken);
    return ok;
}

static bool sealed_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    for (size_t i = 0; i < level->sealed.count; i++)
        tile_map_set(&level->map, level->sealed.items[i].at, level->sealed.items[i].kind);
    things_add_all(&level->map.things, level->sealed_things.items, level->sealed_things.count);
    return true;
}

const struct pass sealed_pass = {.run = sealed_run};
const struct pass vaults_pass = {vaults_settings, vaults_run, vaults_prepare, vaults_release,
                                 vaults_use_biomes};
