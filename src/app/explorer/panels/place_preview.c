/* Finds the tiles that meet a `where` while it is chosen or typed, for the map to light. */
#include "explorer/panels/form.h"
#include "level/place.h"

struct place_search {
    struct row row;
    const char *text;
};

struct place_result {
    int count; /* of the tiles, or -1 after a mistake */
    struct phrase verdict;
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
static void find_tiles(struct place_result *result, struct row row, const struct place *place)
{
    const struct layer *layer = row_layer(row);
    const struct level level = {
        .number = layer->index + 1,
        .grid = &layer->grid,
        .biomes = layer->map.biomes ? layer->map.biomes : layer->scenery->biomes,
        .graph = layer->state.graph,
        .map = layer->map,
    };
    SCOPED(site_free)
    struct site site = {&level, .through_rock = row.list == SETTING(vaults)};
    SCOPED(plane_free) struct plane tiles = place_tiles(place, &site);
    if (!site.through_rock)
        (is_patch_of_rock(row) ? plane_remove : plane_keep)(&tiles, &layer->map.walkable);
    memcpy(result->words, tiles.words, plane_words(&tiles) * sizeof *tiles.words);
    result->count = plane_count(&tiles);
    result->verdict =
        phrase_of(result->count ? "%d %s lit on the map" : "No tile of this map meets it",
                  result->count, result->count == 1 ? "tile is" : "tiles are");
}

/* A mistake loses its place in the file and its key, since the row shows which value is meant. */
static void run_search(void *memory, void *data)
{
    struct place_result *result = memory;
    const struct place_search *search = data;
    struct row row = search->row;
    result->count = -1;
    const struct resolved *resolved = row.tuning->editor->document.game.world.resolved;
    struct error error = {0};
    union value value;
    if (value_parse(row.setting, *search->text ? search->text : "anywhere", NO_LOCATION, &value,
                    &error)) {
        SCOPED(place_free)
        struct place place = place_read(resolved_view(resolved, row_layer(row)->index, row.entry),
                                        row.setting, value.text, &error);
        if (!error.count)
            find_tiles(result, row, &place);
        value_free(row.setting, value);
    }
    const char *key = strstr(error.text, "where: "),
               *cause = key ? key + strlen("where: ") : error.text;
    if (error.count)
        result->verdict = phrase_of("%.*s", (int)strcspn(cause, "\n"), cause);
}

static void take_result(struct place_preview *preview, const struct place_result *result,
                        const struct grid *grid)
{
    preview->verdict = result->verdict;
    preview->bad = result->count <= 0;
    if (result->count >= 0) {
        preview->tiles = plane_make(grid);
        memcpy(preview->tiles.words, result->words,
               plane_words(&preview->tiles) * sizeof *result->words);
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
        sizeof *preview->result + plane_words(&row_layer(row)->map.walkable) * sizeof(uint64_t);
    *preview = (struct place_preview){alloc_text(subject), .verdict = {"..."}};
    if (editor_map_is_large(editor)) {
        preview->result = background_start(run_search, &(struct place_search){row, text}, size);
    } else {
        SCOPED_MEMORY struct place_result *result = alloc_zeroed(1, size);
        run_search(result, &(struct place_search){row, text});
        take_result(preview, result, &row_layer(row)->grid);
    }
}

int64_t place_preview_tick(struct place_preview *preview, const struct grid *grid, int64_t now,
                           bool *changed)
{
    if (!preview->result || !background_has_ended(preview->result))
        return preview->result ? now + POLL_MS : APP_IDLE;
    if (background_finish(preview->result))
        take_result(preview, preview->result, grid);
    background_free(preview->result);
    preview->result = NULL;
    *changed = true;
    return APP_IDLE;
}

void place_preview_free(struct place_preview *preview)
{
    background_free(preview->result);
    free(preview->subject);
    plane_free(&preview->tiles);
    *preview = (struct place_preview){0};
}
