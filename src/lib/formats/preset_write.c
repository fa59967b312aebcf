#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "formats/preset.h"

/* Whether every YAML reader takes it for the number that it looks like. */
static bool is_plain_number(const char *text)
{
    uint64_t number;
    return text_to_unsigned(text, &number) && (text[0] != '0' || !text[1]);
}

/* `text` is "[a, b]". */
static void emit_items(struct emitter *emitter, const char *key, char *text)
{
    emit_list(emitter, key, EMIT_INLINE);
    char *rest;
    for (char *item = strtok_r(text, "[], ", &rest); item; item = strtok_r(NULL, "[], ", &rest))
        emit_word(emitter, NULL, item);
    emit_end(emitter);
}

static void emit_value(struct emitter *emitter, const char *key, const struct assignment *given)
{
    enum value_type type = given->setting->type;
    char *text = value_format(given->setting, given->value);
    if (type == VALUE_TEXT || (type == VALUE_SEED && !is_plain_number(text)))
        emit_text(emitter, key, text);
    else if (type == VALUE_LAYOUT)
        emit_block(emitter, key, text);
    else if (*text == '[')
        emit_items(emitter, key, text);
    else
        emit_word(emitter, key, text);
    free(text);
}

/* All that a flattened config has for one scope, but for the number of layers. */
static void emit_scope(struct emitter *emitter, const struct config *flat, int layer)
{
    char *section = NULL;
    for (size_t i = 0; i < flat->assignments.count; i++) {
        const struct assignment *given = &flat->assignments.items[i];
        const struct setting *setting = given->setting;
        if (given->scope.layer != layer || setting == SETTING(layers))
            continue;
        if (section && !setting_is_under(setting, section)) {
            emit_end(emitter);
            free(section);
            section = NULL;
        }
        const char *dot = strchr(setting->key, '.');
        if (dot && !section) {
            section = alloc_format("%.*s", (int)(dot - setting->key), setting->key);
            emit_mapping(emitter, section, layer == ALL_LAYERS ? EMIT_LINES : EMIT_INLINE);
        }
        emit_value(emitter, dot ? dot + 1 : setting->key, given);
    }
    if (section)
        emit_end(emitter);
    free(section);
}

void preset_emit(struct emitter *emitter, const struct config *config)
{
    struct config flat = config_flatten(config);
    int layers = config_resolve(config, 0).layers;
    emit_scope(emitter, &flat, ALL_LAYERS);
    if (flat.assignments.items[flat.assignments.count - 1].scope.layer == ALL_LAYERS) {
        emit_number(emitter, "layers", layers);
    } else {
        emit_list(emitter, "layers", EMIT_LINES);
        for (int layer = 0; layer < layers; layer++) {
            emit_mapping(emitter, NULL, EMIT_LINES);
            emit_scope(emitter, &flat, layer);
            emit_end(emitter);
        }
        emit_end(emitter);
    }
    config_free(&flat);
}

bool preset_write(const struct output *output, FILE *stream, struct error *error)
{
    (void)error;
    bool exact;
    struct config config = world_config(output->world, &exact);
    struct emitter *emitter = emit_start(stream);
    preset_emit(emitter, &config);
    emit_finish(emitter);
    config_free(&config);
    return true;
}
