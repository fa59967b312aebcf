#include "support/roundtrip.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/map.h"
#include "formats/preset.h"
#include "formats/preset_patch.h"
#include "world/flatten.h"
#include "yaml/patch.h"

char *roundtrip_map_text(const struct game *game)
{
    char *text;
    size_t size;
    struct error error = {0};
    FILE *stream = open_memstream(&text, &size);
    if (!map_write(&(struct output){.world = &game->world, .play = game->play, .layer = ALL_LAYERS},
                   stream, &error))
        abort();
    fclose(stream);
    return text;
}

char *roundtrip_preset_text(const struct config *config)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    struct emitter *emitter = emit_start(stream);
    struct resolved *resolved = resolve(config, &(struct error){0});
    struct config flat = flatten(resolved);
    if (!config_find(config, ALL_LAYERS, SETTING(seed)))
        config_unset(&flat, (struct scope){PRIORITY_PRESET, .layer = ALL_LAYERS}, SETTING(seed));
    preset_emit(emitter, &flat);
    config_free(&flat);
    shared_release(resolved);
    emit_finish(emitter);
    fclose(stream);
    return text;
}

bool roundtrip_read_map(const char *text, size_t size, struct game *game, struct error *error)
{
    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, text, size, "t", error) &&
              map_read(tree.root, &game->world, &game->play, NULL, error);
    yaml_tree_free(&tree);
    return ok;
}

bool roundtrip_read_preset(const char *text, size_t size, struct config *config,
                           struct error *error)
{
    struct yaml_tree tree;
    bool ok =
        yaml_tree_parse(&tree, text, size, "t", error) && preset_read(tree.root, config, error);
    yaml_tree_free(&tree);
    return ok;
}

static bool same_layout(const struct drawing *a, const struct drawing *b)
{
    return a && b ? tile_map_hash(&a->map, (struct rng){0}).state ==
                        tile_map_hash(&b->map, (struct rng){0}).state
                  : a == b;
}

/* Compares a setting on a layer, as each of its stages has it and as its section does. */
static bool same_setting(const struct resolved *a, const struct resolved *b, int layer,
                         const struct setting *setting)
{
    const struct settings *first = &a->layers[layer], *second = &b->layers[layer];
    if (setting_is_of_entry(setting) || setting->type == VALUE_ENTRIES)
        return settings_hash(first, PART_LEVEL) == settings_hash(second, PART_LEVEL);
    if (setting->type == VALUE_LAYOUT || setting->legend)
        return same_layout(first->layout, second->layout);
    if (!setting->list)
        return value_same(setting, settings_get(first, 0, setting),
                          settings_get(second, 0, setting));
    for (int entry = 0; entry <= first->stage_count; entry++)
        if ((entry == 0 || settings_params(first, entry, setting)) &&
            !value_same(setting, config_read_value(resolved_view(a, layer, entry), setting),
                        config_read_value(resolved_view(b, layer, entry), setting)))
            return false;
    return true;
}

static struct resolved *resolve_seeded(const struct config *config)
{
    struct config seeded = config_clone(config);
    if (!config_find(config, ALL_LAYERS, SETTING(seed)))
        config_set_seed(&seeded, PRIORITY_DEFAULT, UINT64_MAX);
    struct resolved *resolved = resolve(&seeded, &(struct error){0});
    config_free(&seeded);
    return resolved;
}

const char *roundtrip_compare_configs(const struct config *a, const struct config *b)
{
    struct resolved *first = resolve_seeded(a), *second = resolve_seeded(b);
    const char *difference = first && second ? NULL : "whether it is valid";
    for (int layer = 0; !difference && layer < first->layer_count; layer++)
        SETTINGS_EACH(setting)
            if (!difference && !same_setting(first, second, layer, setting))
                difference = setting->key;
    shared_release(first);
    shared_release(second);
    return difference;
}

static bool same_things(const thing_list *a, const thing_list *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = tile_same(a->items[i].at, b->items[i].at) && a->items[i].type == b->items[i].type &&
               a->items[i].glyph == b->items[i].glyph &&
               strcmp(a->items[i].name, b->items[i].name) == 0;
    return same;
}

static bool same_visit(const struct visit *a, const struct visit *b)
{
    return a->keys == b->keys && same_things(&a->taken, &b->taken);
}

static bool same_state(const struct state *a, const struct state *b)
{
    return moment_same(a->at, b->at) && a->length == b->length && tile_same(a->head, b->head) &&
           state_same_tiles(a, b);
}

static const char *compare_layers(const struct layer *a, const struct layer *b)
{
    if (layer_is_made(a) != layer_is_made(b)) /* Opening a map makes its frozen layers. */
        return layer_is_frozen(a) ? NULL : "which layers are made";
    if (!moment_same(a->stepped_to, b->stepped_to) || !tile_same(a->held_exit, b->held_exit))
        return "the step or the held exit";
    if (!layer_is_made(a))
        return NULL;
    /* A frozen layer is not saved but made on opening, and its state has no use but to be shown. */
    if (layer_is_frozen(a) ? !plane_same(&a->state.floor, &b->state.floor)
                           : !same_state(&a->state, &b->state))
        return "state";
    if (!tile_same(a->stairs.origin, b->stairs.origin) || !tile_same(a->map.start, b->map.start) ||
        !tile_same(a->map.exit, b->map.exit) || a->islands != b->islands || a->roll != b->roll ||
        a->map.vaults.count != b->map.vaults.count)
        return "origin, start, exit, islands, roll or vaults";
    if (tile_map_hash(&a->map, (struct rng){0}).state !=
        tile_map_hash(&b->map, (struct rng){0}).state)
        return "tiles or things";
    for (struct tile tile = {0}; tile.row < a->grid.height; tile.row++)
        for (tile.col = 0; tile.col < a->grid.width; tile.col++)
            if (tile_map_get(&a->map, tile) != tile_map_get(&b->map, tile) ||
                layer_biome(a, tile) != layer_biome(b, tile) ||
                layer_height(a, tile) != layer_height(b, tile))
                return "tiles";
    return NULL;
}

const char *roundtrip_compare_games(const struct game *a, const struct game *b)
{
    if (a->play.depth != b->play.depth || a->play.score != b->play.score ||
        a->play.moves != b->play.moves || a->play.escaped != b->play.escaped ||
        !tile_same(game_player(a), game_player(b)))
        return "depth, score, moves, escaped or the player";
    const char *difference = roundtrip_compare_configs(a->world.config, b->world.config);
    for (int i = 0; !difference && i < a->world.layer_count; i++)
        difference = !same_visit(game_visit(a, i), game_visit(b, i))
                         ? "keys or finds"
                         : compare_layers(&a->world.layers[i], &b->world.layers[i]);
    return difference;
}

char *roundtrip_patch(const char *text, const char *path, const char *value)
{
    struct error ignored = {0};
    SCOPED(yaml_tree_free) struct yaml_tree old = {0}, given = {0};
    if (!*path || !yaml_tree_parse(&old, text, strlen(text), "t", &ignored) ||
        (value && !yaml_tree_parse_value(&given, value, NO_LOCATION, &ignored)))
        return NULL;
    SCOPED_NODE const struct node *root = node_share(old.root);
    return yaml_path_set(&root, path, given.root) ? yaml_splice(text, root, COMMENTS_STAY) : NULL;
}

char *preset_patch(const char *text, const char *name, const struct world *world,
                   struct error *error)
{
    struct preset_patch patch;
    bool ok = preset_patch_plan(&patch, text, name, NULL, world, &(struct layer_order){0}, error);
    bool picked =
        config_find(world->config, ALL_LAYERS, SETTING(seed))->scope.priority == PRIORITY_DEFAULT;
    for (size_t i = 0; i < patch.changes.count; i++)
        patch.changes.items[i].left_out = picked && patch.changes.items[i].cause == CAUSE_SEED;
    char *patched = ok ? preset_patch_write(&patch, error) : NULL;
    preset_patch_free(&patch);
    return patched;
}
