/*
 * Where a vault goes depends on the seed, the start and the other vaults, but not on the rock, so
 * it stays put at every step. A margin round each keeps a way open for tunnels to all of its doors.
 */
#include "level/entry.h"
#include "level/inside.h"

enum {
    RANDOM_TRIES = 200, /* places tried by chance, before every tile is tried in turn */
    FARTHEST_OF = 12,   /* places of which the farthest gets the exit */
    FAR_OF = 4,         /* the same for `exit: far` */
};

struct builder {
    struct level *level;
    struct plane taken;   /* vaults with their margins, and later the start and the exit too */
    struct plane allowed; /* by the `where` of the entry in hand */
    thing_list things;
};

/* Finds a turn in which the vault fits with its pivot on a tile, which decides the first to try. */
static bool fit_at(const struct builder *builder, const struct vault *vault, struct rng rng,
                   struct drawing_pose *pose)
{
    const struct grid *grid = builder->level->grid;
    int turns = vault->entry->turn ? grid->facts->side_count : 1;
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

/* Tries random tiles, then all in turn. Of `choices` fits, it keeps the farthest from the start. */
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
            ((int)vault->entry->at.kind == AT_EXIT && !exit_suits_layer_below(level, pose.at)) ||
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
    SCOPED(plane_free) struct plane sealed = drawing_sealed_tiles(drawing);
    SCOPED_MEMORY span_list spans = {0};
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
    LIST_EACH(drawing->map.things, drawn) {
        struct thing thing = *drawn;
        thing.at = drawing_locate(drawing, drawn->at, level->grid, pose);
        thing_list *list = plane_get(&sealed, drawn->at) ? &level->sealed_things : &builder->things;
        LIST_ADD(*list, thing);
    }
    if (!tile_exists(level->map.exit) &&
        (tile_exists(drawing->map.exit) || (int)vault->entry->at.kind == AT_EXIT))
        level->map.exit = exit_of(drawing, level->grid, pose);
    spans_tidy(&spans);
    tile_map_add_vault(&level->map, vault->name, pose.at, pose.turn, &spans);
    notes_add_all(level->notes, &drawing->notes);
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

static bool report_misfit(const struct level *level, const struct vault *vault, struct tile at,
                          struct error *error)
{
    const struct entry *entry = vault->entry;
    if (level->may_leave_out || !entry->fits) {
        notes_add(level->notes,
                  "the vault %s is left out, as it does not fit; a larger grid may help",
                  vault->name);
        return true;
    }
    bool anywhere = place_requires(&entry->place, PLACE_ANYWHERE);
    if (!tile_exists(at))
        return error_add(
            error, entry->location,
            "the vault %s does not fit in the %dx%d grid beside the start and the other vaults%s%s",
            vault->name, level->grid->width, level->grid->height,
            anywhere ? "" : ", with where: ", anywhere ? "" : entry->where);
    /* With no other vault in its way, one at a given tile fails alike on every seed. */
    error->hopeless = entry->at.kind == PLACEMENT_TILE && entry->drawing &&
                      !level->map.vaults.count && !level->graph;
    return error_add(
        error, entry->location,
        "the vault %s does not fit at [%d, %d]: the ring, a landmark or another vault is too near",
        vault->name, at.col, at.row);
}

static bool place_vault(struct builder *builder, const struct entry *entry, struct rng rng,
                        struct error *error)
{
    const struct level *level = builder->level;
    struct vault vault = vault_pick(level, entry, rng, error);
    SCOPED_SHARE const struct drawing *drawing = vault.drawing;
    if (!drawing)
        return false;
    int place = entry->at.kind;
    struct tile at = place == AT_START  ? level->map.start
                     : place == AT_EXIT ? level->map.exit
                                        : entry->at.tile;
    int choices = place != AT_EXIT || level->exit_rule == PLACEMENT_RANDOM ? 1
                  : level->exit_rule == PLACEMENT_FAR                      ? FAR_OF
                                                                           : FARTHEST_OF;
    struct drawing_pose pose = {.at = at};
    if (!entry->fits || !(tile_exists(at) ? fit_at(builder, &vault, rng, &pose)
                                          : find_room(builder, &vault, rng, choices, &pose)))
        return report_misfit(level, &vault, at, error);
    put_down(builder, &vault, pose);
    return check_landmarks(level, &vault, pose, error);
}

/* Places the vaults that have one kind of place. Only the first that appears gets a landmark. */
static bool place_vaults(struct builder *builder, const void *params, int place,
                         struct error *error)
{
    struct level *level = builder->level;
    struct rng stream = rng_branch_text(level->rng, "vaults");
    ENTRIES_EACH(params, entry) {
        for (int copy = 0; entry->at.kind == place && copy < entry->count; copy++) {
            if (copy == 0 || place_mentions(&entry->place, PLACE_VAULT)) {
                plane_free(&builder->allowed);
                builder->allowed =
                    place_tiles(&entry->place, &(struct site){level, .through_rock = true});
            }
            struct rng rng = rng_branch_pair(stream, entry_index(params, entry), copy);
            if (rng_below(&rng, SHARE_WHOLE) >= entry->chance)
                continue;
            bool ok = place_vault(builder, entry, rng, error) &&
                      progress_report(level->progress, "vaults", copy, entry->count, error);
            if (!ok || place >= AT_START)
                return ok;
        }
    }
    return true;
}

bool vaults_run(struct level *level, const void *params, struct error *error)
{
    if (!entry_at(params, 0))
        return true;
    level->fixed = plane_make(level->grid);
    struct builder builder = {level, .taken = level->graph ? tile_map_open_tiles(&level->map)
                                                           : plane_make(level->grid)};
    if (level->graph) /* A vault over its rooms could make or break a link, so it goes in the rock.
                       */
        plane_morph(level->grid, &builder.taken, morphology_dilate);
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
    LIST_EACH(level->sealed, tile)
        tile_map_set(&level->map, tile->at, tile->kind);
    things_add_all(&level->map.things, level->sealed_things.items, level->sealed_things.count);
    return true;
}

const struct pass sealed_pass = {.run = sealed_run};
