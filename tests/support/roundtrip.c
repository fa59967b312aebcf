#include "support/roundtrip.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/map.h"
#include "formats/preset.h"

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
    preset_emit(emitter, config);
    emit_finish(emitter);
    fclose(stream);
    return text;
}

bool roundtrip_read_map(const char *text, size_t size, struct game *game, struct error *error)
{
    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, text, size, "t", error) &&
              map_read(tree.root, &game->world, &game->play, error);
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

/* A layout is written at the grid's size, with its start and exit as settings. */
static bool same_layout(const struct layout *a, const struct layout *b, struct grid grid)
{
    if (!a || !b)
        return a == b;
    struct layout *first = layout_centre(a, &grid), *second = layout_centre(b, &grid);
    bool same =
        plane_same(&first->floor, &second->floor) && plane_same(&first->tunnel, &second->tunnel);
    layout_free(first);
    layout_free(second);
    return same;
}

const char *roundtrip_compare_configs(const struct config *a, const struct config *b)
{
    for (int layer = 0; layer < config_resolve(a, 0).layers; layer++) {
        struct settings first = config_resolve(a, layer), second = config_resolve(b, layer);
        if (!same_layout(first.layout, second.layout, config_grid(a)))
            return "layout";
        SETTINGS_EACH(setting) {
            if ((setting_is_limit(setting) && first.life.rule.given) ||
                setting->type == VALUE_LAYOUT)
                continue;
            if (!value_same(setting, settings_get(&first, setting), settings_get(&second, setting)))
                return setting->key;
        }
    }
    return NULL;
}

static bool same_marks(const struct marks *a, const struct marks *b)
{
    return moment_same(a->at, b->at) && tile_same(a->goal, b->goal) &&
           tile_same(a->player, b->player) && a->strokes.count == b->strokes.count &&
           (!a->strokes.count ||
            !memcmp(a->strokes.items, b->strokes.items, a->strokes.count * sizeof(struct stroke)));
}

static bool same_state(const struct state *a, const struct state *b)
{
    return moment_same(a->at, b->at) && a->length == b->length && tile_same(a->head, b->head) &&
           plane_same(&a->floor, &b->floor) && plane_same(state_live(a), state_live(b));
}

static const char *compare_layers(const struct layer *a, const struct layer *b)
{
    if (a->stages.count != b->stages.count ||
        memcmp(a->stages.items, b->stages.items, (size_t)a->stages.count) != 0)
        return "stages";
    if (!same_marks(&a->marks, &b->marks))
        return "marks";
    if (!layer_is_made(a) || !layer_is_made(b))
        return layer_is_made(a) == layer_is_made(b) ? NULL : "which layers are made";
    if (!same_state(&a->state, &b->state))
        return "state";
    if (!tile_same(a->origin, b->origin) || !tile_same(a->cave.start, b->cave.start) ||
        !tile_same(a->cave.exit, b->cave.exit) || a->cave.islands != b->cave.islands)
        return "origin, start, exit or islands";
    for (struct tile tile = {0}; tile.row < a->grid.height; tile.row++)
        for (tile.col = 0; tile.col < a->grid.width; tile.col++)
            if (layer_terrain(a, tile) != layer_terrain(b, tile) ||
                layer_biome(a, tile) != layer_biome(b, tile) ||
                layer_height(a, tile) != layer_height(b, tile))
                return "tiles";
    return NULL;
}

const char *roundtrip_compare_games(const struct game *a, const struct game *b)
{
    if (a->play.depth != b->play.depth || a->play.score != b->play.score ||
        a->play.moves != b->play.moves || a->play.escaped != b->play.escaped)
        return "depth, score, moves or escaped";
    const char *difference = roundtrip_compare_configs(&a->world.config, &b->world.config);
    for (int i = 0; !difference && i < a->world.layer_count; i++)
        difference = compare_layers(&a->world.layers[i], &b->world.layers[i]);
    return difference;
}
