/* The editor's changes to whole layers: adding, deleting, moving and freezing them. */
#include "editor/editor.h"

/* The start of the whole level stays with the top layer, and a treasure with the bottom one. */
static bool goes_to(const struct assignment *given, const struct layer_order *order, int layer)
{
    if (given->setting == SETTING(start) && given->scope.layer == 0)
        return layer == 0;
    if (given->setting == SETTING(play.goal) && given->value.number == GOAL_TREASURE)
        return layer == order->count - 1;
    return order->from[layer] == given->scope.layer;
}

/* Returns where a set of layers has gone. One that runs on to the very last takes in new layers. */
static uint64_t arrange_set(uint64_t layers, const struct layer_order *order, int old_count)
{
    uint64_t moved = 0;
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        int from = layer < order->count ? order->from[layer]
                   : layer < old_count  ? NEW_LAYER
                                        : layer;
        moved |= (uint64_t)layers_have(layers, from == NEW_LAYER ? MAX_LAYERS - 1 : from) << layer;
    }
    return moved;
}

void config_arrange_layers(struct config *config, const struct layer_order *order)
{
    if (!order->count)
        return;
    struct config arranged = {0};
    int old_count = config_value(config, ALL_LAYERS, SETTING(layers)).number;
    CONFIG_EACH(config, given) {
        struct assignment moved = *given;
        if (given->setting->type == VALUE_LAYERS)
            moved.value.layers = arrange_set(given->value.layers, order, old_count);
        else if (setting_goes_by_depth(given->setting, given->value))
            moved.value.varying.layers = arrange_set(given->value.varying.layers, order, old_count);
        if (given->scope.layer == ALL_LAYERS) {
            config_set(&arranged, moved);
            continue;
        }
        for (moved.scope.layer = 0; moved.scope.layer < order->count; moved.scope.layer++)
            if (goes_to(given, order, moved.scope.layer))
                config_set(&arranged, moved);
    }
    config_free(config);
    *config = arranged;
}

/* Returns the stream for a new layer: its own number if that is free, or else the lowest. */
static int free_stream(const struct world *world, int layer)
{
    uint64_t taken = 0;
    LAYERS_EACH(world, other)
        taken |= (uint64_t)1 << other->settings->stream_index;
    return taken >> layer & 1 ? __builtin_ctzll(~taken) : layer;
}

/* Gives each layer of an arranged config the random streams that it had in the world. */
static void keep_streams(struct config *config, const struct world *world,
                         const struct layer_order *order)
{
    const struct setting *setting = SETTING(stream);
    for (int layer = 0; layer < order->count; layer++) {
        int from = order->from[layer];
        int stream = from == NEW_LAYER ? free_stream(world, layer)
                                       : world->layers[from].settings->stream_index;
        struct scope scope = {PRIORITY_PANEL, .layer = layer};
        for (const struct assignment *own;
             (own = config_find(config, layer, setting)) && own->scope.layer == layer;)
            config_unset(config, own->scope, setting);
        int given = config_value(config, layer, setting).number;
        if (stream != (given ? given - 1 : layer))
            config_set(config, (struct assignment){setting, scope, .value.number = stream + 1});
    }
}

/* Gives the world the layers of `order`, and shows layer `view`. The walk begins anew. */
static bool arrange(struct editor *editor, const struct layer_order *order, int view,
                    const char *name)
{
    struct change change = editor_begin(editor, name);
    config_arrange_layers(&change.config, order);
    keep_streams(&change.config, &editor->document.game.world, order);
    config_set(&change.config, (struct assignment){SETTING(layers),
                                                   {PRIORITY_PANEL, .layer = ALL_LAYERS},
                                                   .value.number = order->count});
    config_remove_idle_entries(&change.config);

    change.restarts = true;
    change.next.game.play.score = 0;
    change.next.layer = view;
    change.next.layer_order = *order;
    for (int layer = 0; layer < order->count; layer++)
        if (order->from[layer] != NEW_LAYER)
            change.next.layer_order.from[layer] =
                layer_order_origin(&editor->document.layer_order, order->from[layer]);
    return editor_apply(editor, &change);
}

static struct layer_order present_order(const struct editor *editor)
{
    struct layer_order order = {.count = editor->document.game.world.layer_count};
    for (int layer = 0; layer < order.count; layer++)
        order.from[layer] = layer;
    return order;
}

/* Puts a copy of layer `from`, or a NEW_LAYER, below the layer in view. */
static bool insert_below(struct editor *editor, int from, const char *change)
{
    struct layer_order order = present_order(editor);
    if (order.count == MAX_LAYERS)
        return editor_refuse(editor, TONE_BAD, "A level can have at most %d layers", MAX_LAYERS);
    int added = editor->document.layer + 1;
    for (int layer = order.count++; layer > added; layer--)
        order.from[layer] = layer - 1;
    order.from[added] = from;
    return arrange(editor, &order, added, change);
}

bool editor_add_layer(struct editor *editor)
{
    return insert_below(editor, NEW_LAYER, "adding the layer") &&
           editor_say(editor, TONE_GOOD,
                      "Added layer %d; Tab changes its algorithm, and e its settings",
                      editor->document.layer + 1);
}

bool editor_duplicate_layer(struct editor *editor)
{
    int original = editor->document.layer;
    return insert_below(editor, original, "duplicating the layer") &&
           editor_say(editor, TONE_GOOD, "Layer %d is a copy of layer %d", original + 2,
                      original + 1);
}

bool editor_delete_layer(struct editor *editor)
{
    struct layer_order order = present_order(editor);
    int deleted = editor->document.layer;
    if (--order.count == 0)
        return editor_refuse(editor, TONE_PLAIN, "The only layer cannot be deleted");
    for (int layer = deleted; layer < order.count; layer++)
        order.from[layer] = layer + 1;
    return arrange(editor, &order, MIN(deleted, order.count - 1), "deleting the layer") &&
           editor_say(editor, TONE_GOOD, "Deleted layer %d; U brings it back", deleted + 1);
}

bool editor_move_layer(struct editor *editor, int way)
{
    struct layer_order order = present_order(editor);
    int from = editor->document.layer, to = from + way;
    if (to < 0 || to >= order.count)
        return editor_refuse(editor, TONE_PLAIN, "This layer is at the %s already",
                             way < 0 ? "top" : "bottom");
    SWAP(order.from[from], order.from[to]);
    return arrange(editor, &order, to, "moving the layer") &&
           editor_say(editor, TONE_GOOD, "Layer %d is now layer %d", from + 1, to + 1);
}

bool editor_toggle_frozen(struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    int index = layer->index;
    bool thaws = layer_is_frozen(layer);
    struct config config = config_clone(editor_config(editor));
    if (thaws)
        design_remove(&config, index, SETTING(frozen));
    else
        design_freeze(&config, layer);
    return editor_configure(editor, &config, thaws ? "thawing the layer" : "freezing the layer") &&
           editor_say(editor, thaws ? TONE_PLAIN : TONE_GOOD, "Layer %d %s", index + 1,
                      thaws ? "follows the seed and the settings again"
                            : "is frozen: no seed or setting changes it until Z thaws it");
}
