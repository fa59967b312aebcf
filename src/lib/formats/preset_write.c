#include "formats/preset_write.h"

#include "base/text.h"
#include "world/design.h"
#include "world/flatten.h"

static void open_group(void *emitter, const char *key, enum group_type type)
{
    if (type == GROUP_SECTION || type == GROUP_SHORT_MAPPING)
        emit_mapping(emitter, key, type == GROUP_SECTION ? EMIT_LINES : EMIT_INLINE);
    else
        emit_list(emitter, key, type == GROUP_LONG_LIST ? EMIT_LINES : EMIT_INLINE);
}

static void close_group(void *emitter)
{
    emit_end(emitter);
}

static void write_scalar(void *emitter, const char *key, const char *text, enum scalar_type type)
{
    if (type == SCALAR_TEXT)
        emit_text(emitter, key, text);
    else if (type == SCALAR_LINES)
        emit_block(emitter, key, text);
    else
        emit_word(emitter, key, text);
}

struct config_visitor preset_visitor(struct emitter *emitter)
{
    return (struct config_visitor){open_group, close_group, write_scalar, .context = emitter};
}

static void emit_layer(struct emitter *emitter, const char *key, const struct config *config,
                       int layer)
{
    struct config_visitor visitor = preset_visitor(emitter);
    emit_mapping(emitter, key, EMIT_LINES);
    config_walk(config, layer, &visitor);
    emit_end(emitter);
}

static void emit_layer_list(struct emitter *emitter, const struct config *flat, int count)
{
    emit_list(emitter, "layers", EMIT_LINES);
    for (int layer = 0; layer < count; layer++)
        emit_layer(emitter, NULL, flat, layer);
    emit_end(emitter);
}

static void emit_layer_mapping(struct emitter *emitter, const layer_group_list *groups)
{
    emit_mapping(emitter, "layers", EMIT_LINES);
    for (size_t i = 0; i < groups->count; i++) {
        const struct layer_group *group = &groups->items[i];
        char key[sizeof "64..64"] = "";
        text_append(key, sizeof key, "%d", group->layers.low + 1);
        if (group->layers.high > group->layers.low)
            text_append(key, sizeof key, "..%d", group->layers.high + 1);
        emit_layer(emitter, key, &group->config, group->layers.low);
    }
    emit_end(emitter);
}

void preset_emit(struct emitter *emitter, const struct config *flat)
{
    struct config_visitor visitor = preset_visitor(emitter);
    int layers = config_value(flat, ALL_LAYERS, SETTING(layers)).number;
    config_walk(flat, ALL_LAYERS, &visitor);
    bool layers_differ =
        flat->assignments.items[flat->assignments.count - 1].scope.layer != ALL_LAYERS;
    if (!layers_differ) {
        emit_number(emitter, "layers", layers);
        return;
    }
    layer_group_list groups = flatten_into_ranges(flat);
    bool has_ranges = false;
    for (size_t i = 0; i < groups.count; i++)
        has_ranges |= groups.items[i].layers.low < groups.items[i].layers.high;
    if (has_ranges)
        emit_layer_mapping(emitter, &groups);
    else
        emit_layer_list(emitter, flat, layers);
    layer_groups_free(&groups);
}

bool preset_write(const struct output *output, FILE *stream, struct error *error)
{
    struct config flat = world_flat_config(output->world, true);
    struct emitter *emitter = emit_start(stream);
    preset_emit(emitter, &flat);
    config_free(&flat);
    return emit_check_size(emit_finish(emitter), output->path, error);
}
