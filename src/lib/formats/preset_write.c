#include "formats/preset_write.h"

#include "world/design.h"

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
    emit_list(emitter, "layers", EMIT_LINES);
    for (int layer = 0; layer < layers; layer++) {
        emit_mapping(emitter, NULL, EMIT_LINES);
        config_walk(flat, layer, &visitor);
        emit_end(emitter);
    }
    emit_end(emitter);
}

bool preset_write(const struct output *output, FILE *stream, struct error *error)
{
    struct config flat = world_flat_config(output->world, true);
    struct emitter *emitter = emit_start(stream);
    preset_emit(emitter, &flat);
    config_free(&flat);
    return emit_check_size(emit_finish(emitter), output->path, error);
}
