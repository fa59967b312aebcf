#include "import/raw_settings.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

static void give(struct config *config, int layer, const struct setting *setting, int number)
{
    config_set(config, (struct assignment){
                           setting, {PRIORITY_PRESET, .layer = layer}, .value.number = number});
}

/* Returns the settings that the layers themselves decide. */
static struct config own_settings(const struct raw_map *raw, const struct grid *grid)
{
    struct config config = {0};
    give(&config, ALL_LAYERS, SETTING(grid.shape), (int)grid->shape);
    give(&config, ALL_LAYERS, SETTING(layers), (int)raw->layers.count);
    config_set_size(&config, PRIORITY_PRESET, grid);
    return config;
}

/* Names the group that a setting is kept or left out with: its section, its list or its key. */
static void name_group(const struct setting *setting, bool in_entry, char group[CONFIG_KEY_SIZE])
{
    const char *key = in_entry ? setting->list->key : setting->key;
    if (strcmp(key, "legend") == 0)
        key = "layout";
    snprintf(group, CONFIG_KEY_SIZE, "%.*s", (int)strcspn(key, "."), key);
}

/* Adds the settings of one group, or all of them for NULL, under the layers' new numbers. */
static void add_group(struct config *config, const struct raw_map *raw, const char *group)
{
    CONFIG_EACH(&raw->settings, given) {
        char own[CONFIG_KEY_SIZE];
        name_group(given->setting, given->scope.entry, own);
        if (given->setting->whole_world || given->setting->type == VALUE_SNAPSHOT ||
            (group && strcmp(own, group) != 0))
            continue;
        if (given->scope.layer == ALL_LAYERS)
            config_set(config, *given);
        for (int layer = 0; layer < (int)raw->layers.count; layer++) {
            struct assignment moved = *given;
            moved.scope.layer = layer;
            if (raw->layers.items[layer].source == given->scope.layer)
                config_set(config, moved);
        }
    }
}

static bool try_group(struct config *config, const struct raw_map *raw, const char *group)
{
    struct config trial = config_clone(config);
    add_group(&trial, raw, group);
    bool holds = config_check(&trial, &(struct error){0});
    config_free(holds ? config : &trial);
    if (holds)
        *config = trial;
    return holds;
}

static void add_groups_that_hold(struct config *config, const struct raw_map *raw)
{
    char left_out[400] = "", group[CONFIG_KEY_SIZE], last[CONFIG_KEY_SIZE] = "";
    SETTINGS_EACH(setting) {
        name_group(setting, false, group);
        if (strcmp(group, last) != 0 && !try_group(config, raw, group))
            text_append(left_out, sizeof left_out, "%s%s", *left_out ? ", " : "", group);
        memcpy(last, group, sizeof last);
    }
    error_add(raw->notes, LOCATION_NAMED(raw->location.name),
              "these settings do not suit the map, and are left out: %s", left_out);
}

/* Sets the last layer's play.goal to what the file has there: a treasure or an exit. */
static void follow_goal(struct config *config, const struct raw_map *raw)
{
    int last = (int)raw->layers.count - 1, goal = GOAL_EXIT;
    const struct raw_layer *layer = &raw->layers.items[last];
    for (size_t i = 0; i < layer->objects.count; i++)
        if (layer->objects.items[i].type == OBJECT_TREASURE)
            goal = GOAL_TREASURE;
    if (config_value(config, last, SETTING(play.goal)).number != goal)
        give(config, last, SETTING(play.goal), goal);
}

struct config raw_settings(const struct raw_map *raw, const struct grid *grid)
{
    struct config config = own_settings(raw, grid);
    if (!try_group(&config, raw, NULL))
        add_groups_that_hold(&config, raw);
    follow_goal(&config, raw);
    return config;
}
