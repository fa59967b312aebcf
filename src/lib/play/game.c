#include "play/game.h"

#include "level/walkthrough.h"

bool game_start(struct game *game, const struct config *config, const struct build_context *build,
                struct error *error)
{
    SCOPED(world_free) struct world world = {0};
    if (!world_make(&world, config, error) || !world_need(&world, 0, build, error))
        return false;
    *game = (struct game){0};
    SWAP(game->world, world);
    return true;
}

struct game game_clone(const struct game *game)
{
    return (struct game){world_clone(&game->world), play_clone(&game->play)};
}

void game_free(struct game *game)
{
    world_free(&game->world);
    play_free(&game->play);
}

bool game_need(struct game *game, int layer, const struct build_context *build, struct error *error)
{
    struct play *play = &game->play;
    if (!world_need(&game->world, MAX(layer, play->depth), build, error))
        return false;
    if (play->has_moved) {
        making_keep_joined(&game->world.layers[play->depth], &play->at,
                           &play_need_visit(play, play->depth)->keys);
        play->has_moved = tile_exists(play->at);
    }
    world_hold_exits(&game->world, play->depth + play->has_moved);
    return true;
}

struct tile game_player(const struct game *game)
{
    return game->play.has_moved ? game->play.at : game_layer(game)->map.start;
}

static bool can_move(const struct game *game, enum direction direction)
{
    return visit_can_step(game_visit(game, game->play.depth), game_layer(game), game_player(game),
                          direction);
}

enum direction game_straighten(const struct grid *grid, struct tile from, enum direction direction)
{
    if (grid_has_direction(grid, direction))
        return direction;
    struct tile right = grid_step(grid, from, direction_turn(direction, 1));
    return direction_turn(direction, right.col == from.col || right.row == from.row ? 1 : -1);
}

enum direction game_steer(const struct game *game, enum direction direction)
{
    if (!tile_exists(game_player(game)))
        return direction;
    enum direction straight = game_straighten(&game->world.grid, game_player(game), direction);
    enum direction other = direction_turn(direction, (int)direction - (int)straight);
    return can_move(game, straight) || !can_move(game, other) ? straight : other;
}

static void put_player(struct game *game, int depth, struct tile tile)
{
    game->play.at = tile;
    game->play.has_moved = tile_exists(tile);
    game->play.depth = depth;
}

/* The next level's seed follows from this one's, so a hunt can be saved and replayed. */
static bool take_treasure(struct game *game, const struct build_context *build, struct error *error)
{
    struct rng chance =
        rng_branch(value_seed(world_seed(&game->world)), (uint64_t)game->play.score);
    SCOPED(config_free)
    struct config config = game_seeded_config(game, world_pick_seed(chance.state));
    SCOPED(game_free) struct game fresh = {0};
    if (!game_start(&fresh, &config, build, error))
        return false;
    fresh.play.score = game->play.score + !game->play.travelled;
    SWAP(*game, fresh);
    return true;
}

void game_note_travel(struct game *game)
{
    if (game_is_hunt(game))
        game->play.travelled = true;
}

bool game_reaches_treasure(const struct game *game, enum direction direction)
{
    const struct layer *layer = game_layer(game);
    struct tile player = game_player(game);
    return layer_has_treasure(layer) && tile_exists(player) && can_move(game, direction) &&
           tile_same(grid_step(&layer->grid, player, direction), layer->map.exit);
}

static bool move_player(struct game *game, enum direction direction,
                        const struct build_context *build, enum outcome *outcome,
                        struct error *error)
{
    const struct layer *layer = game_layer(game);
    *outcome = OUTCOME_BLOCKED;
    if (game->play.escaped || !tile_exists(game_player(game)))
        return true;
    if (!can_move(game, direction)) {
        if (distance_can_step(&layer->grid, &layer->map.walkable, game_player(game), direction)) {
            *outcome = OUTCOME_LOCKED;
        } else if (layer->settings->play.collision == COLLISION_RESPAWN) {
            put_player(game, game->play.depth, NO_TILE);
            *outcome = OUTCOME_RESPAWNED;
        }
        return true;
    }

    struct tile next = grid_step(&layer->grid, game_player(game), direction);
    int depth = game->play.depth;
    if (game_reaches_treasure(game, direction)) {
        *outcome = game->play.travelled ? OUTCOME_UNEARNED : OUTCOME_SCORED;
        return take_treasure(game, build, error);
    }
    if (!tile_same(next, layer->map.exit)) {
        *outcome = visit_arrive(play_need_visit(&game->play, depth), layer, next)
                       ? OUTCOME_COLLECTED
                       : OUTCOME_MOVED;
    } else if (depth + 1 == game->world.layer_count) {
        *outcome = OUTCOME_ESCAPED;
        game->play.escaped = true;
    } else {
        if (!world_need(&game->world, ++depth, build, error))
            return false;
        *outcome = OUTCOME_DESCENDED;
        next = NO_TILE;
    }
    world_hold_exits(&game->world, game->play.depth + 1);
    put_player(game, depth, next);
    game->play.moves++;
    return true;
}

int game_moves_to_step(const struct game *game)
{
    const struct layer *layer = game_layer(game);
    int pace = layer->settings->play.pace;
    bool paced =
        pace && layer_is_at_last_stage(layer) && layer_stage(layer)->algorithm->generations;
    return paced ? pace - game->play.moves % pace : 0;
}

/* A move that steps the layer is made on a clone, so that a failure takes the move back too. */
bool game_move(struct game *game, enum direction direction, const struct build_context *build,
               enum outcome *outcome, struct error *error)
{
    struct moment target;
    if (game_moves_to_step(game) != 1 || !tile_exists(game_player(game)) ||
        !can_move(game, direction) || !game_step_target(game_layer(game), 1, &target))
        return move_player(game, direction, build, outcome, error);

    SCOPED(game_free) struct game next = game_clone(game);
    bool ok = move_player(&next, direction, build, outcome, error);
    if (ok && (*outcome == OUTCOME_MOVED || *outcome == OUTCOME_COLLECTED))
        ok = world_seek(&next.world, next.play.depth, target, build, error) &&
             game_need(&next, 0, build, error);
    if (ok)
        SWAP(*game, next);
    else
        *outcome = OUTCOME_BLOCKED;
    return ok;
}

find_list game_finds(const struct game *game)
{
    find_list finds = {0};
    for (int layer = 0; layer < game->world.layer_count; layer++) {
        LIST_EACH(game_visit(game, layer)->taken, thing) {
            size_t i = 0;
            while (i < finds.count && strcmp(finds.items[i].thing.name, thing->name) != 0)
                i++;
            if (i == finds.count)
                LIST_ADD(finds, (struct find){*thing, 0});
            finds.items[i].count++;
        }
    }
    return finds;
}

bool game_ascend(struct game *game)
{
    if (game->play.depth == 0 || !tile_same(game_player(game), game_layer(game)->map.start))
        return false;
    /* The layer above may have got new locks since the player left it. */
    const struct layer *above = &game->world.layers[game->play.depth - 1];
    play_need_visit(&game->play, above->index)->keys |=
        things_locks(&above->map.things, THING_LOCK);
    put_player(game, above->index, above->map.exit);
    game->play.first_depth = MIN(game->play.first_depth, above->index);
    return true;
}

bool game_descend(struct game *game)
{
    struct tile player = game_player(game);
    if (!tile_exists(player) || !tile_same(player, game_layer(game)->map.exit))
        return false;
    put_player(game, game->play.depth + 1, NO_TILE);
    return true;
}

/* A route takes the cheapest way, so it is found as if no kind of tile cost more than another. */
int game_shortest(const struct game *game)
{
    struct catalogue uniform = *game->world.catalogue;
    KINDS_EACH(&uniform, kind)
        uniform.kinds[kind].cost = 1;
    int moves = 0;
    for (const struct layer *layer = &game->world.layers[game->play.first_depth];
         layer <= game_layer(game); layer++) {
        struct tile_map map = layer->map;
        map.catalogue = &uniform;
        SCOPED(route_free) struct route route = walkthrough_find(&layer->grid, &map, map.start, 0);
        moves += MAX(route.count - 1, 0);
    }
    return moves;
}

bool game_step_target(const struct layer *layer, int steps, struct moment *target)
{
    struct moment at = layer->state.at;
    bool last = layer_is_at_last_stage(layer);
    int end =
        last && layer_stage(layer)->algorithm->generations ? MAX_GENERATIONS : layer->state.length;
    if (steps < 0 && at.step == 0) {
        *target = (struct moment){at.stage - 1, STEP_END};
        return at.stage > 0;
    }
    if (steps > 0 && at.step >= end) {
        *target = (struct moment){at.stage + 1, 0};
        return !last;
    }
    *target = (struct moment){at.stage, (int)CLAMP((int64_t)at.step + steps, 0, MAX(end, at.step))};
    return true;
}

void game_restart(struct game *game, int layer)
{
    put_player(game, layer, NO_TILE);
    LIST_EACH(game->play.visits, visit) {
        visit->keys = 0;
        visit->taken.count = 0;
        plane_free(&visit->found);
    }
    game->play.first_depth = layer;
    game->play.moves = 0;
    game->play.escaped = false;
}

void game_paint(struct game *game, int layer, struct edit *strokes)
{
    world_paint(&game->world, layer, strokes);
    SCOPED(plane_free) struct plane restocked = plane_make(&game->world.grid);
    for (const struct edit *stroke = strokes; stroke; stroke = stroke->earlier)
        if (stroke->material.type == MATERIAL_THING)
            edit_put(stroke, &restocked, true);
    plane_invert(&restocked);
    things_keep(&play_need_visit(&game->play, layer)->taken, &restocked);
}

/* Returns a hash that changes when a layer becomes another place, and not when it is tuned. */
static uint64_t hash_place(const struct world *world, int layer)
{
    if (layer >= world->layer_count)
        return 0;
    const struct settings *settings = world->layers[layer].settings;
    struct rng hash =
        rng_branch_pair(value_seed(settings->seed), world->grid.width, world->grid.height);
    return rng_branch_pair(hash, (int)world->grid.shape, settings->stream_index).state;
}

bool game_revise(struct game *game, const struct config *config, const struct build_context *build,
                 struct error *error)
{
    struct world *world = &game->world;
    struct play *play = &game->play;
    uint64_t places[MAX_LAYERS];
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        places[layer] = hash_place(world, layer);
    union value start = {.placement = world->layers[0].settings->start};
    SCOPED(config_free) struct config followed = config_clone(config);
    design_follow_generations(&followed, world);
    if (!world_revise(world, &followed, error))
        return false;
    for (int layer = 0; layer < (int)play->visits.count; layer++)
        if (hash_place(world, layer) != places[layer])
            visit_free(&play->visits.items[layer]);
    bool new_start = play->depth == 0 &&
                     !value_same(SETTING(start), start,
                                 (union value){.placement = world->layers[0].settings->start});
    bool lost =
        play->has_moved && (new_start || hash_place(world, play->depth) != places[play->depth]);
    if (play->escaped || lost || play->depth >= world->layer_count)
        game_restart(game, 0);
    return game_need(game, 0, build, error);
}

struct config game_seeded_config(const struct game *game, uint64_t seed)
{
    struct config config = config_clone(game->world.config);
    config_set_seed(&config, PRIORITY_PANEL, seed);
    /* As with --seed, the new seed is for all layers, also for those that have one of their own. */
    for (int layer = 0; layer < game->world.layer_count; layer++) {
        struct assignment own = *config_find(&config, ALL_LAYERS, SETTING(seed));
        own.scope.layer = layer;
        if (config_find(&config, layer, SETTING(seed))->scope.layer == layer)
            config_set(&config, own);
    }
    return config;
}
