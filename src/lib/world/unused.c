#include "world/unused.h"

#include "base/text.h"

/* What the search for a use of one assignment has found so far. */
struct search {
    const struct resolved *resolved;
    const struct assignment *given;
    bool used;
    bool has_owner;     /* some stage or layer has the setting */
    const char *reason; /* why it is pointless somewhere where it is in force */
};

/* Whether the setting's value comes from the key that is being searched for. */
static bool is_in_force(struct search *search, int layer, int entry, const struct setting *setting)
{
    struct scope wanted = search->given->scope;
    const struct assignment *found =
        config_find_for_entry(&search->resolved->config, layer, entry, setting);
    search->has_owner = true;
    return found && found->scope.priority == wanted.priority &&
           found->scope.layer == wanted.layer && found->scope.entry == wanted.entry;
}

static void note(struct search *search, const char *reason)
{
    search->used = search->used || !reason;
    search->reason = reason;
}

/*
 * A key for one stage, such as stages.2.fill, stands for the setting of that name in any algorithm.
 */
static void search_stage(struct search *search, int layer, int index, const struct stage *stage)
{
    const struct assignment *given = search->given;
    const struct setting *tables[] = {stage_settings, stage->algorithm->settings};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        SETTINGS_OF(tables[i], setting) {
            bool meant = given->scope.entry
                             ? text_same_name(setting_name(setting), setting_name(given->setting))
                             : setting == given->setting;
            if (meant && is_in_force(search, layer, index + 1, setting))
                note(search, stage_why_unused(stage, setting));
        }
    }
}

static void search_layer(struct search *search, int layer)
{
    const struct settings *settings = &search->resolved->layers[layer];
    const struct setting *setting = search->given->setting;
    int entry = search->given->scope.entry;
    if (settings_ignore(settings, setting)) {
        note(search, settings_why_unused(settings, entry, setting));
        return;
    }
    if (setting->list != algorithm_setting) {
        if (settings_params(settings, entry, setting) && is_in_force(search, layer, entry, setting))
            note(search, settings_why_unused(settings, entry, setting));
        return;
    }
    for (int index = 0; index < settings->stage_count; index++) {
        for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
            if (!algorithm_is_possible(settings->algorithm.items[index], algorithm))
                continue;
            struct stage stage = resolved_stage_as(search->resolved, layer, index, algorithm);
            search_stage(search, layer, index, &stage);
        }
    }
}

char *unused_reason(const struct resolved *resolved, const struct assignment *given, int layers)
{
    struct search search = {resolved, .given = given};
    if (given->scope.layer >= layers)
        return alloc_format("layer %d is not made", given->scope.layer + 1);
    for (int layer = 0; layer < layers && !search.used; layer++)
        if (given->scope.layer == layer || given->scope.layer == ALL_LAYERS)
            search_layer(&search, layer);
    if (search.used)
        return NULL;
    if (search.reason)
        return alloc_text(search.reason);
    int owner = algorithm_of_setting(given->setting);
    if (search.has_owner || owner < 0)
        return alloc_text("another value overrides it everywhere");
    if (given->scope.layer != ALL_LAYERS)
        return alloc_format("layer %d's algorithm is not %s", given->scope.layer + 1,
                            algorithm_names[owner]);
    return alloc_format("no layer's algorithm is %s", algorithm_names[owner]);
}
