#include "support/worlds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "formats/preset.h"

static bool assign_word(struct config *config, enum priority priority, char *word,
                        struct error *error)
{
    for (char *at = word; (at = strchr(at, '~'));)
        *at = ' ';
    char *rows = strstr(word, "layout=");
    if (!rows || (strstr(word, "sample.") == word && !strchr(word, '/')))
        return preset_assign(config, priority, word, LOCATION_NAMED("test"), error);
    for (char *at = rows; (at = strchr(at, '/'));)
        *at = '\n';
    bool sample = strstr(word, "sample.") == word;
    int layer =
        rows == word || sample ? ALL_LAYERS : (int)strtol(word + strlen("layers."), NULL, 10) - 1;
    return config_parse(config, (struct scope){priority, .layer = layer},
                        sample ? SETTING(sample.layout) : SETTING(layout), rows + strlen("layout="),
                        LOCATION_NAMED("test"), error);
}

static void assign_words(struct config *config, enum priority priority, const char *format,
                         va_list args) PRINTF_LIKE(3, 0);

static void assign_words(struct config *config, enum priority priority, const char *format,
                         va_list args)
{
    char *words = alloc_vformat(format, args), *rest = NULL;
    struct error error = {0};
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (!assign_word(config, priority, word, &error))
            fail_msg("%s", error.text);
    free(words);
}

void worlds_assign(struct config *config, enum priority priority, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    assign_words(config, priority, format, args);
    va_end(args);
}

struct world worlds_from_config(const struct config *config)
{
    struct world world = {0};
    struct error error = {0};
    if (!world_make(&world, config, &error) ||
        !world_need(&world, world.layer_count - 1, &(struct build_context){0}, &error))
        fail_msg("%s", error.text);
    return world;
}

struct world worlds_make(const char *format, ...)
{
    struct config config = {0};
    va_list args;
    va_start(args, format);
    assign_words(&config, PRIORITY_PRESET, format, args);
    va_end(args);
    struct world world = worlds_from_config(&config);
    config_free(&config);
    return world;
}

void worlds_revise(struct world *world, const char *words)
{
    struct config config = config_clone(world->config);
    struct error error = {0};
    worlds_assign(&config, PRIORITY_PANEL, "%s", words);
    if (!world_revise(world, &config, &error))
        fail_msg("%s", error.text);
    config_free(&config);
}

const char *worlds_value(const struct config *config, int layer, const char *key)
{
    static char text[4096];
    struct error error = {0};
    struct resolved *resolved = resolve(config, &error);
    if (!resolved) {
        fail_msg("%s", error.text);
        return "";
    }
    const struct setting *setting = setting_find(key);
    union value value = setting->list
                            ? config_read_value(resolved_view(resolved, layer, 1), setting)
                            : settings_get(&resolved->layers[layer], 0, setting);
    if (setting->type == VALUE_LAYOUT)
        value.layout = (struct layout){.built = resolved->layers[layer].layout};
    char *formatted = value_format(setting, value);
    snprintf(text, sizeof text, "%s", formatted);
    free(formatted);
    shared_release(resolved);
    return text;
}

int worlds_seed_count(int usual)
{
    const char *count = getenv("HEXCAVE_SEEDS");
    return count ? (int)strtol(count, NULL, 10) : usual;
}

bool worlds_same_state(const struct state *a, const struct state *b)
{
    struct grid size = {.width = a->floor.width, .height = a->floor.height};
    EACH_TILE(&size, 1, tile)
        if (state_get(a, tile) != state_get(b, tile) ||
            state_is_undecided(a, tile) != state_is_undecided(b, tile))
            return false;
    return moment_same(a->at, b->at) && a->length == b->length && tile_same(a->head, b->head) &&
           plane_same(&a->floor, &b->floor) && plane_same(state_live(a), state_live(b));
}

bool worlds_same_cave(const struct layer *a, const struct layer *b)
{
    EACH_TILE(&a->grid, 0, tile)
        if (tile_map_get(&a->map, tile) != tile_map_get(&b->map, tile))
            return false;
    return tile_same(a->map.start, b->map.start) && tile_same(a->map.exit, b->map.exit);
}

bool worlds_same(const struct world *a, const struct world *b)
{
    if (a->layer_count != b->layer_count || !grid_same(&a->grid, &b->grid))
        return false;
    for (int i = 0; i < a->layer_count; i++) {
        if (!worlds_same_cave(&a->layers[i], &b->layers[i]))
            return false;
        EACH_TILE(&a->grid, 0, tile)
            if (layer_biome(&a->layers[i], tile) != layer_biome(&b->layers[i], tile) ||
                layer_height(&a->layers[i], tile) != layer_height(&b->layers[i], tile))
                return false;
    }
    return true;
}
