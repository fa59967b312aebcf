/* Finds what the user should hear about a world and its settings, though it is no mistake. */
#include "level/place.h"
#include "level/walkthrough.h"
#include "world/world.h"

/* Whether a name is a kind's with a letter added, left out or swapped. `well` is not `wall`. */
static bool is_slip_for(const char *name, const char *kind)
{
    int surplus[UINT8_MAX + 1] = {0}, differences = 0;
    for (; *name; name++)
        surplus[(uint8_t)*name]++;
    for (; *kind; kind++)
        surplus[(uint8_t)*kind]--;
    for (int letter = 0; letter <= UINT8_MAX; letter++)
        differences += abs(surplus[letter]);
    return differences <= 1;
}

static void note_legend(const struct node *legend, const struct catalogue *catalogue,
                        note_list *notes)
{
    const char *kinds[MAX_KINDS + 1] = {0};
    KINDS_EACH(catalogue, kind)
        kinds[kind] = catalogue->kinds[kind].name;
    NODE_EACH(legend, entry) {
        const char *nearest = text_nearest_name(kinds, entry->text);
        if (nearest && text_find_name(kinds, entry->text) < 0 && is_slip_for(entry->text, nearest))
            notes_add(notes, "legend: %s is floor with a thing named %s on it; did you mean %s?",
                      entry->key, entry->text, nearest);
    }
}

static void note_paint(const struct layer *layer, note_list *notes)
{
    const struct settings *settings = layer->settings;
    if (!settings->paint || settings->frozen)
        return;
    const struct cave *cave = &settings->paint->cave;
    if (!settings->paint_applies)
        notes_add(notes, "its paint belongs to seed %s, so it is left off", cave->seed);
    else if (cave->size.col && !settings->layout &&
             !tile_same(cave->size, (struct tile){layer->grid.width, layer->grid.height}))
        notes_add(notes, "its paint was made on a grid of %dx%d, and now lies on another cave",
                  cave->size.col, cave->size.row);

    struct pipeline pipeline = layer_pipeline(layer);
    int waiting = 0;
    for (const struct edit *edit = pipeline.edits; edit && layer_is_finished(layer);
         edit = edit->earlier)
        waiting += !pipeline_has_applied(&pipeline, &layer->state, edit->time);
    if (waiting)
        notes_add(notes, "%d of its edits %s for another algorithm or a later step", waiting,
                  waiting == 1 ? "waits" : "wait");
}

/* Nothing joins a frozen layer, or one that is loaded, so it may well be impossible to win. */
static const char *why_unsolvable(const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    if (!tile_exists(map->start))
        return "it has no start on open ground";
    if (!tile_exists(map->exit))
        return "it has no exit on open ground";
    if (reach_exit(&layer->grid, map, map->start, 0))
        return NULL;
    if (reach_exit(&layer->grid, map, map->start, ALL_KEYS))
        return "a locked door bars the way, and its key cannot be reached";
    return reach_exit(&layer->grid, map, map->start, ALL_KEYS | KEY_TO_OPTIONAL)
               ? "every way to the exit crosses an optional tile"
               : "there is no way from the start to the exit";
}

/* A layer's own list replaces the one for all layers, even an entry that names this layer. */
static void note_hidden_entries(const struct config *config, int layer, note_list *notes)
{
    CONFIG_EACH_OF_LAYER(config, ALL_LAYERS, given) {
        const struct setting *list = given->setting->list;
        if (given->setting->type != VALUE_LAYERS || !given->scope.in_list ||
            given->value.layers == EVERY_LAYER || !layers_have(given->value.layers, layer))
            continue;
        const struct assignment *own = config_find(config, layer, list);
        if (own && own->scope.layer == layer)
            notes_add(notes,
                      "it has its own `%s`, so entry %d of the list for all layers is left out, "
                      "though it names this layer",
                      list->key, given->scope.entry);
    }
}

static bool has_plan(const struct world *world)
{
    LAYERS_EACH(world, layer)
        for (int i = 0; i < layer->settings->algorithm.count; i++)
            if (layer->settings->algorithm.items[i] == ALGORITHM_flow)
                return true;
    return false;
}

/* A layer passes in silence over a place whose path it lacks, as another layer may have it. */
static void note_missing_paths(const struct world *world, const struct assignment *given,
                               note_list *notes)
{
    struct config_view view =
        resolved_view(world->resolved, MAX(given->scope.layer, 0), given->scope.entry);
    SCOPED(place_free)
    struct place place = place_read(view, given->setting, given->value.text, &(struct error){0});
    LIST_EACH(place.steps, step)
        if (step->word == PLACE_PATH && !step->negated)
            notes_add(notes, "%s: there is no path %s, since no layer's algorithm is flow",
                      config_key(given).text, step->name);
}

static void note_layer(const struct layer *layer, const struct layer *above, note_list *notes)
{
    notes_add_all(notes, &layer->notes);
    note_paint(layer, notes);
    bool unchecked = layer_is_frozen(layer) || (layer->foreign && layer_is_joined(layer));
    const char *cause = unchecked ? why_unsolvable(layer) : NULL;
    if (cause)
        notes_add(notes, "%s cannot be won: %s",
                  layer_is_frozen(layer) ? "it is frozen, and" : "as it was saved, it", cause);
    struct tile start = layer->map.start;
    if (above && layer_is_painted(layer) && tile_exists(start) && tile_exists(above->map.exit) &&
        !tile_same(start, above->map.exit))
        notes_add(notes, "its start at [%d, %d] is not under the exit above, at [%d, %d]",
                  start.col, start.row, above->map.exit.col, above->map.exit.row);
}

void world_notes(const struct world *world, note_list *notes)
{
    bool planned = has_plan(world);
    CONFIG_EACH(world->config, given) {
        if (given->setting->legend)
            note_legend(given->value.tree, world->catalogue, notes);
        if (given->setting->choices == place_words && !planned)
            note_missing_paths(world, given, notes);
    }
    for (int i = 0; i < world->layer_count && layer_is_made(&world->layers[i]); i++) {
        SCOPED(notes_free) note_list own = {0};
        note_hidden_entries(world->config, i, &own);
        note_layer(&world->layers[i], world_above(world, i), &own);
        LIST_EACH(own, note)
            notes_add(notes, "layer %d: %s", i + 1, *note);
    }
}

/* What the search for a use of one assignment has found so far. */
struct search {
    const struct resolved *resolved;
    const struct assignment *given;
    bool used;
    bool has_owner;     /* some stage or layer has the setting */
    const char *reason; /* why it is pointless somewhere where it is in force */
};

/* Counts a place that has the setting. `reason` says why it is pointless there, or is NULL. */
static void search_at(struct search *search, int layer, int entry, const struct setting *setting,
                      const char *reason)
{
    struct scope wanted = search->given->scope;
    const struct assignment *found =
        config_find_for_entry(&search->resolved->config, layer, entry, setting);
    search->has_owner = true;
    if (found && found->scope.priority == wanted.priority && found->scope.layer == wanted.layer &&
        found->scope.entry == wanted.entry) {
        search->used |= !reason;
        search->reason = reason;
    }
}

/* A key for one stage, such as stages.2.fill, stands for that name in any algorithm. */
static void search_stage(struct search *search, int layer, int index, const struct stage *stage)
{
    const struct assignment *given = search->given;
    const struct setting *tables[] = {stage_settings, stage->algorithm->settings};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        SETTINGS_OF(tables[i], setting) {
            bool meant = given->scope.entry
                             ? text_same_name(setting_name(setting), setting_name(given->setting))
                             : setting == given->setting;
            if (meant)
                search_at(search, layer, index + 1, setting, stage_why_unused(stage, setting));
        }
    }
}

static void search_layer(struct search *search, int layer)
{
    const struct settings *settings = &search->resolved->layers[layer];
    const struct setting *setting = search->given->setting;
    int entry = search->given->scope.entry;
    bool of_stage = setting->list == algorithm_setting;
    if (settings_ignore(settings, setting)) {
        search->reason = settings_why_unused(settings, entry, setting);
        return;
    }
    if (!of_stage && settings_params(settings, entry, setting))
        search_at(search, layer, entry, setting, settings_why_unused(settings, entry, setting));
    for (int index = 0; of_stage && index < settings->stage_count; index++) {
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
