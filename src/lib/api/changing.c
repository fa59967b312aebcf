/* The public functions that change a world as it is played: tiles, things, steps and saves. */
#include "api/handle.h"
#include "formats/map.h"

/* The checkpoints that make stepping back quick may take this many bytes. */
enum { STEPPING_BUDGET = 4 << 20 };

/* Returns a layer whose tile may be changed. */
static struct layer *layer_to_change(hexcave_world *world, int number, hexcave_tile tile)
{
    struct layer *layer = handle_layer_at(world, number, tile);
    if (!layer || grid_is_interior(&layer->grid, tile_import(tile)))
        return layer;
    handle_fail(world, "[%d, %d] is in the outer ring, which stays wall", tile.col, tile.row);
    return NULL;
}

/* The map is changed in place, in a time that does not depend on its size. */
static bool note_change(hexcave_world *world, struct layer *layer, struct tile tile)
{
    struct layer_handle *handle = &world->layers[layer->index];
    if (!handle->changed.words)
        handle->changed = plane_make(&layer->grid);
    plane_put(&handle->changed, tile, true);
    layer->foreign = true;
    layer_drop_pool_levels(layer);
    char *glyphs = handle->arrays[ARRAY_TILES].items;
    if (glyphs)
        glyphs[tile.row * layer->grid.width + tile.col] = tile_map_kind(&layer->map, tile)->glyph;
    for (int name = ARRAY_HEIGHTS; name < ARRAYS; name++)
        handle->arrays[name].outdated = true;
    return true;
}

static bool lies_on(const void *tile, const struct thing *thing)
{
    return tile_same(thing->at, *(const struct tile *)tile);
}

bool hexcave_set_tile(hexcave_world *world, int layer, hexcave_tile tile, char glyph)
{
    struct layer *made = layer_to_change(world, layer, tile);
    if (!made)
        return false;
    struct tile at = tile_import(tile);
    enum tile_kind kind = catalogue_kind_by_glyph(made->map.catalogue, (uint8_t)glyph);
    if (kind == NO_KIND)
        return handle_fail_glyph(world, glyph);
    const struct kind_row *row = &made->map.catalogue->kinds[kind];
    if (!row->walkable && layer_landmark(made, at))
        return handle_fail(world, "[%d, %d] is the start or the exit, which must stay walkable",
                           at.col, at.row);
    const struct thing *thing = tile_map_thing_at(&made->map, at);
    if (thing && thing->type == THING_LOCK && row->like != TILE_DOOR)
        things_remove(&made->map.things, lies_on, &at);
    tile_map_set(&made->map, at, kind);
    return note_change(world, made, at);
}

static bool import_thing(hexcave_world *world, const struct tile_map *map,
                         const hexcave_thing *given, struct thing *thing)
{
    if (given->type == HEXCAVE_KEY || given->type == HEXCAVE_LOCKED_DOOR) {
        if (given->lock < 0 || given->lock >= MAX_LOCKS)
            return handle_fail(world, "a lock is from 0 to %d, not %d", MAX_LOCKS - 1, given->lock);
        *thing = thing_of_lock(given->type == HEXCAVE_KEY ? THING_KEY : THING_LOCK, given->lock,
                               thing->at);
        return true;
    }
    if (!given->name || !thing_suits_name(given->name) ||
        !legend_means_thing(world->world.catalogue, given->name))
        return handle_fail(world,
                           "an item needs a name: up to %d bytes of printable text that do not "
                           "name a kind of tile, the start or the exit",
                           NAME_SIZE - 1);
    if (!catalogue_suits_thing(world->world.catalogue, (uint8_t)given->glyph))
        return handle_fail(world,
                           "an item's glyph is an ASCII character that no tile or landmark uses");
    memcpy(thing->name, given->name, strlen(given->name));
    thing->glyph = given->glyph;
    const struct thing *original = tile_map_thing_at(map, tile_import(given->at));
    if (original && thing_alike(original, thing)) {
        thing->group = original->group;
        thing->data = original->data;
    }
    return true;
}

bool hexcave_set_thing(hexcave_world *world, int layer, hexcave_tile tile,
                       const hexcave_thing *thing)
{
    struct layer *made = layer_to_change(world, layer, tile);
    struct thing placed = {.at = tile_import(tile)};
    if (!made || (thing && !import_thing(world, &made->map, thing, &placed)))
        return false;
    if (!thing) {
        things_remove(&made->map.things, lies_on, &placed.at);
        return note_change(world, made, placed.at);
    }
    if (layer_landmark(made, placed.at))
        return handle_fail(world, "[%d, %d] is the start or the exit, where no thing can lie",
                           tile.col, tile.row);
    if (placed.type == THING_LOCK && tile_map_kind(&made->map, placed.at)->like != TILE_DOOR)
        tile_map_set(&made->map, placed.at, TILE_DOOR);
    if (!plane_get(&made->map.walkable, placed.at))
        return handle_fail(world, "[%d, %d] is not walkable, so no thing can lie there", tile.col,
                           tile.row);
    things_add(&made->map.things, placed);
    return note_change(world, made, placed.at);
}

/* Returns a clone of the world with the tiles that were set as paint, which outlasts a step. */
static struct world clone_with_changes(const hexcave_world *world)
{
    struct world clone = world_clone(&world->world);
    for (int i = 0; i < clone.layer_count; i++) {
        if (!world->layers[i].changed.words)
            continue;
        struct layer *layer = &clone.layers[i];
        struct edit *paint = NULL;
        PLANE_EACH(&world->layers[i].changed, tile) {
            const struct thing *thing = tile_map_thing_at(&layer->map, tile);
            struct material nothing = {.type = MATERIAL_NO_THING};
            paint = paint_add_tile(paint, material_of_kind(tile_map_get(&layer->map, tile)), tile);
            paint = paint_add_tile(paint, thing ? material_of_thing(thing) : nothing, tile);
        }
        layer_need_scenery(layer);
        world_paint(&clone, i, paint);
        edits_release(paint);
    }
    return clone;
}

static bool check_player(hexcave_world *world, const struct layer *layer, hexcave_tile at)
{
    return handle_check_tile(world, at) &&
           (plane_get(&layer->map.walkable, tile_import(at)) ||
            handle_fail(world, "the player is at [%d, %d], where one cannot walk", at.col, at.row));
}

static bool step_layer(struct world *world, int index, int steps, hexcave_player *player,
                       const struct build_context *build, struct error *error)
{
    if (player)
        world_hold_exits(world, index + 1);
    struct moment target = world->layers[index].state.at;
    target.step = (int)CLAMP((int64_t)target.step + steps, 0, STEP_END - 1);
    if (!world_seek(world, index, target, build, error))
        return false;
    if (player) {
        struct tile at = tile_import(player->at);
        unsigned keys = player->keys & HEXCAVE_ALL_KEYS;
        making_keep_joined(&world->layers[index], &at, &keys);
        *player = (hexcave_player){tile_export(at), keys};
    }
    return true;
}

int hexcave_step(hexcave_world *world, int layer, int steps, hexcave_player *player)
{
    const struct layer *made = handle_layer(world, layer, NEEDS_TILES);
    if (!made || (player && !check_player(world, made, player->at)))
        return -1;
    if (!steps)
        return made->state.at.step;
    if (!world->timeline)
        world->timeline = timeline_make(STEPPING_BUDGET);
    struct build_context build = handle_build_context(world, NEEDS_TILES);
    build.timeline = world->timeline;

    /* The step is taken on a clone, so that a failure leaves the world as it was. */
    struct error error = {0};
    SCOPED(world_free) struct world clone = clone_with_changes(world);
    if (!step_layer(&clone, layer - 1, steps, player, &build, &error)) {
        handle_export_error(&error, &world->last_error);
        return -1;
    }
    handle_forget_layers(world);
    SWAP(world->world, clone);

    /* A layer that has been stepped until it has no floor is still the caller's to read. */
    world->layers[layer - 1].checked = true;
    return world->world.layers[layer - 1].state.at.step;
}

const char *hexcave_save(hexcave_world *world)
{
    if (!world)
        return NULL;
    SCOPED(world_free) struct world clone = clone_with_changes(world);
    for (int i = 0; i < clone.layer_count && layer_is_made(&clone.layers[i]); i++)
        layer_need_scenery(&clone.layers[i]);
    struct output output = {.world = &clone,
                            .layer = ALL_LAYERS,
                            .path = "the saved map",
                            .progress = handle_build_context(world, NEEDS_TILES).progress};
    struct error error = {0};
    char *saved = map_to_text(&output, &error);
    if (!saved)
        handle_export_error(&error, &world->last_error);
    free(world->saved);
    return world->saved = saved;
}
