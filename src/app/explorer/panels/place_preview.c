#include "explorer/panels/place_preview.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "level/place.h"
#include "tui/app.h"

enum { PAUSE_MS = 300 };

bool setting_is_place(const struct setting *setting)
{
    return setting && setting->choices == place_words;
}

void place_preview_free(struct place_preview *preview)
{
    free(preview->text);
    plane_free(&preview->tiles);
    *preview = (struct place_preview){0};
}

static enum place_user user_of(struct settings_row row)
{
    return row.list == SETTING(vaults)    ? FOR_VAULTS
           : row.list == SETTING(patches) ? FOR_PATCHES
                                          : FOR_THINGS;
}

static bool is_patch_of_rock(struct settings_row row, const struct layer *layer)
{
    if (user_of(row) != FOR_PATCHES)
        return false;
    const struct catalogue *catalogue = layer->map.catalogue;
    enum tile_kind kind = catalogue_kind_by_name(
        catalogue, settings_get(layer->settings, row.entry, SETTING(patches.N.kind)).text);
    return kind != NO_KIND && catalogue->kinds[kind].like == TILE_WALL;
}

/* A vault may be dug anywhere. Anything else needs ground to lie on, or rock to replace. */
static struct plane find_tiles(const struct place *place, struct settings_row row,
                               const struct layer *layer)
{
    const struct level level = {
        .number = layer->index + 1,
        .grid = &layer->grid,
        .biomes = layer->map.biomes ? layer->map.biomes : layer->scenery->biomes,
        .graph = layer->state.graph,
        .map = layer->map,
    };
    struct site site = {&level, .through_rock = user_of(row) == FOR_VAULTS};
    struct plane tiles = place_tiles(place, &site);
    if (!site.through_rock)
        (is_patch_of_rock(row, layer) ? plane_remove : plane_keep)(&tiles, &layer->map.walkable);
    route_free(&site.route);
    return tiles;
}

/* The message loses its place in the file and its key, since the row shows which value is meant. */
static void note_mistake(struct place_preview *preview, const char *message)
{
    const char *key = strstr(message, "where: "), *cause = key ? key + strlen("where: ") : message;
    text_append(preview->verdict, sizeof preview->verdict, "%.*s", (int)strcspn(cause, "\n"),
                cause);
    preview->tone = TONE_BAD;
}

static void search(struct place_preview *preview, const struct editor *editor)
{
    struct settings_row row = preview->row;
    struct error error = {0};
    union value value;
    if (!value_parse(row.setting, *preview->text ? preview->text : "anywhere", NO_LOCATION, &value,
                     &error)) {
        note_mistake(preview, error.text);
        return;
    }
    struct place place =
        place_read(resolved_view(editor->document.game.world.resolved, preview->layer, row.entry),
                   row.setting, value.text, user_of(row), &error);
    if (error.count) {
        note_mistake(preview, error.text);
    } else {
        preview->tiles = find_tiles(&place, row, editor_layer(editor));
        int count = plane_count(&preview->tiles);
        preview->tone = count ? TONE_GOOD : TONE_BAD;
        if (count)
            text_append(preview->verdict, sizeof preview->verdict, "%d %s lit on the map", count,
                        count == 1 ? "tile is" : "tiles are");
        else
            text_append(preview->verdict, sizeof preview->verdict, "No tile of this map meets it");
    }
    place_free(&place);
    value_free(row.setting, value);
}

void place_preview_follow(struct place_preview *preview, struct settings_row row, const char *text,
                          const struct editor *editor)
{
    if (preview->text && strcmp(preview->text, text) == 0 && preview->row.setting == row.setting &&
        preview->row.entry == row.entry && preview->version == editor->version &&
        preview->layer == editor->document.layer)
        return;
    place_preview_free(preview);
    if (!setting_is_place(row.setting))
        return;
    *preview = (struct place_preview){alloc_text(text), row, editor->version,
                                      .layer = editor->document.layer};
    if (!editor_map_is_large(editor))
        search(preview, editor);
}

int64_t place_preview_tick(struct place_preview *preview, const struct editor *editor, int64_t now,
                           bool *changed)
{
    if (!preview->text || *preview->verdict)
        return APP_IDLE;
    if (!preview->due)
        preview->due = now + PAUSE_MS;
    if (now < preview->due)
        return preview->due;
    search(preview, editor);
    *changed = true;
    return APP_IDLE;
}
