/* Finds what the user should hear about a world, though it is no mistake. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "level/reach.h"
#include "world/world.h"

static int compare_characters(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

/* Whether a name is a kind's with a letter added, left out or swapped. `well` is not `wall`. */
static bool is_slip_for(const char *name, const char *kind)
{
    char sorted[2][NAME_SIZE] = {"", ""};
    text_append(sorted[0], NAME_SIZE, "%s", name);
    text_append(sorted[1], NAME_SIZE, "%s", kind);
    for (int i = 0; i < 2; i++)
        qsort(sorted[i], strlen(sorted[i]), 1, compare_characters);
    size_t same = 0;
    while (sorted[0][same] && sorted[0][same] == sorted[1][same])
        same++;
    const char *a = sorted[0] + same, *b = sorted[1] + same;
    return strcmp(a, b) == 0 || (*a && strcmp(a + 1, b) == 0) || (*b && strcmp(a, b + 1) == 0);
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

/* Nothing is joined or required on a frozen layer, so it may well be impossible to win. */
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

static void note_layer(const struct layer *layer, const struct layer *above, note_list *notes)
{
    notes_add_all(notes, &layer->notes);
    note_paint(layer, notes);
    const char *cause = layer_is_frozen(layer) ? why_unsolvable(layer) : NULL;
    if (cause)
        notes_add(notes, "it is frozen, and cannot be won: %s", cause);
    struct tile start = layer->map.start;
    if (above && layer_is_painted(layer) && tile_exists(start) && tile_exists(above->map.exit) &&
        !tile_same(start, above->map.exit))
        notes_add(notes, "its start at [%d, %d] is not under the exit above, at [%d, %d]",
                  start.col, start.row, above->map.exit.col, above->map.exit.row);
}

void world_notes(const struct world *world, note_list *notes)
{
    CONFIG_EACH(world->config, given)
        if (given->setting->legend)
            note_legend(given->value.tree, world->catalogue, notes);
    for (int i = 0; i < world->layer_count && layer_is_made(&world->layers[i]); i++) {
        note_list own = {0};
        note_layer(&world->layers[i], world_above(world, i), &own);
        for (size_t n = 0; n < own.count; n++)
            notes_add(notes, "layer %d: %s", i + 1, own.items[n]);
        notes_free(&own);
    }
}
