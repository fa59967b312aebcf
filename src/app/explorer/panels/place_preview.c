/* Finds the tiles that meet a `where` while it is chosen or typed, for the map to light. */
#include "explorer/panels/form.h"
#include "level/place.h"

/* It has no pointers to what the search makes, so that it can come back from a child process. */
struct place_search {
    struct row row;
    const char *text;
    int count; /* of the tiles, or -1 after a mistake */
    char verdict[512];
    uint64_t words[]; /* of the plane of the tiles */
};

static bool is_patch_of_rock(struct row row)
{
    const struct settings *settings = row_layer(row)->settings;
    if (row.list != SETTING(patches))
        return false;
    const char *name = settings_get(settings, row.entry, SETTING(patches.N.kind)).text;
    enum tile_kind kind = catalogue_kind_by_name(settings->catalogue, name);
    return kind != NO_KIND && settings->catalogue->kinds[kind].like == TILE_WALL;
}

/* A vault may be dug anywhere. Anything else needs ground to lie on, or rock to replace. */
static void find_tiles(struct place_search *search, const struct place *place)
{
    const struct layer *layer = row_layer(search->row);
    const struct level level = {
        .number = layer->index + 1,
        .grid = &layer->grid,
        .biomes = layer->map.biomes ? layer->map.biomes : layer->scenery->biomes,
        .graph = layer->state.graph,
        .map = layer->map,
    };
    SCOPED(site_free)
    struct site site = {&level, .through_rock = search->row.list == SETTING(vaults)};
    SCOPED(plane_free) struct plane tiles = place_tiles(place, &site);
    if (!site.through_rock)
        (is_patch_of_rock(search->row) ? plane_remove : plane_keep)(&tiles, &layer->map.walkable);
    memcpy(search->words, tiles.words, plane_words(&tiles) * sizeof *tiles.words);
    search->count = plane_count(&tiles);
    snprintf(search->verdict, sizeof search->verdict,
             search->count ? "%d %s lit on the map" : "No tile of this map meets it", search->count,
             search->count == 1 ? "tile is" : "tiles are");
}

/* A mistake loses its place in the file and its key, since the row shows which value is meant. */
static void run_search(void *data)
{
    struct place_search *search = data;
    struct row row = search->row;
    const struct resolved *resolved = row.tuning->editor->document.game.world.resolved;
    enum place_user user = row.list == SETTING(vaults)    ? FOR_VAULTS
                           : row.list == SETTING(patches) ? FOR_PATCHES
                                                          : FOR_THINGS;
    struct error error = {0};
    union value value;
    if (value_parse(row.setting, *search->text ? search->text : "anywhere", NO_LOCATION, &value,
                    &error)) {
        SCOPED(place_free)
        struct place place = place_read(resolved_view(resolved, row_layer(row)->index, row.entry),
                                        row.setting, value.text, user, &error);
        if (!error.count)
            find_tiles(search, &place);
        value_free(row.setting, value);
    }
    const char *key = strstr(error.text, "where: "),
               *cause = key ? key + strlen("where: ") : error.text;
    if (error.count)
        snprintf(search->verdict, sizeof search->verdict, "%.*s", (int)strcspn(cause, "\n"), cause);
}

static void show_result(struct place_preview *preview)
{
    const struct place_search *search = preview->search;
    preview->verdict = search->verdict;
    preview->bad = search->count <= 0;
    if (search->count >= 0) {
        preview->tiles = plane_make(&row_layer(search->row)->grid);
        memcpy(preview->tiles.words, search->words,
               plane_words(&preview->tiles) * sizeof *search->words);
    }
}

void place_preview_follow(struct place_preview *preview, struct row row, const char *typed)
{
    const struct editor *editor = row.tuning->editor;
    if (editor->job || !row.setting || row.setting->choices != place_words) {
        place_preview_free(preview);
        return;
    }
    const char *text = typed ? typed : row_value(row).text;
    SCOPED_MEMORY char *subject =
        alloc_format("%u %s %d %s", editor->version, row.setting->key, row.entry, text);
    if (preview->subject && strcmp(preview->subject, subject) == 0)
        return;
    place_preview_free(preview);
    size_t size =
        sizeof *preview->search + plane_words(&row_layer(row)->map.walkable) * sizeof(uint64_t);
    *preview = (struct place_preview){alloc_text(subject), alloc_zeroed(1, size), .verdict = "..."};
    *preview->search = (struct place_search){row, text, .count = -1};
    if (editor_map_is_large(editor)) {
        preview->child = background_start(run_search, preview->search, size);
    } else {
        run_search(preview->search);
        show_result(preview);
    }
}

int64_t place_preview_tick(struct place_preview *preview, int64_t now, bool *changed)
{
    if (!preview->child || !background_has_ended(preview->child))
        return preview->child ? now + POLL_MS : APP_IDLE;
    if (background_finish(preview->child, preview->search))
        show_result(preview);
    preview->child = NULL;
    *changed = true;
    return APP_IDLE;
}

void place_preview_free(struct place_preview *preview)
{
    if (preview->child)
        background_cancel(preview->child);
    free(preview->subject);
    free(preview->search);
    plane_free(&preview->tiles);
    *preview = (struct place_preview){0};
}
