#include "import/import.h"

#include <string.h>

#include "base/encoding.h"
#include "import/own_json.h"
#include "import/raw_settings.h"
#include "import/raw_snapshot.h"
#include "import/tiled_map.h"
#include "level/reach.h"

#define WHITE_SPACE " \t\r\n"

/* Whether the text has a key, which is given with its quotes, whose value begins like that. */
static bool has_member(const char *text, const char *key, const char *value)
{
    while ((text = strstr(text, key))) {
        text += strlen(key);
        text += strspn(text, WHITE_SPACE);
        if (*text == ':' &&
            !strncmp(text + 1 + strspn(text + 1, WHITE_SPACE), value, strlen(value)))
            return true;
    }
    return false;
}

/* Tiled sorts its keys, so the beginning of a large map has "infinite" but not "orientation". */
enum import_format import_format_of(const char *text)
{
    if (text[strspn(text, WHITE_SPACE)] != '{')
        return IMPORT_NONE;
    if (has_member(text, "\"format\"", "\"hexcave/") ||
        has_member(text, "\"format\"", "\"hexcave\\/"))
        return IMPORT_JSON;
    bool tiled = has_member(text, "\"infinite\"", "") || has_member(text, "\"orientation\"", "");
    return tiled ? IMPORT_TILED : IMPORT_NONE;
}

/* Whether any layer has something other than wall in a line of cells. */
static bool is_open(const struct raw_map *raw, size_t first, size_t step, int count)
{
    for (size_t i = 0; i < raw->layers.count; i++) {
        const uint8_t *kind = raw->layers.items[i].kinds + first;
        for (size_t cell = 0; cell < (size_t)count; cell++)
            if (kind[cell * step] != TILE_WALL && kind[cell * step] != NO_KIND)
                return true;
    }
    return false;
}

/*
 * Chooses the grid, and how far the cells move on it. Wall is added at each edge that is open, and
 * one more row or column where the tiles would otherwise change their neighbours.
 */
static bool choose_grid(const struct raw_map *raw, struct grid *grid, struct tile *shift,
                        struct error *error)
{
    const struct shape_facts *facts = shape_facts(raw->shape);
    size_t pitch = (size_t)raw->width;
    int left = is_open(raw, 0, pitch, raw->height), top = is_open(raw, 0, 1, raw->width);
    int right = is_open(raw, pitch - 1, pitch, raw->height);
    int bottom = is_open(raw, pitch * (size_t)(raw->height - 1), 1, raw->width);
    bool open = left || top || right || bottom;
    left += (left - raw->first.col + raw->other_stagger) & facts->even_col_drop;
    top += (top - raw->first.row + raw->other_stagger) & facts->odd_row_shift;

    int width = MAX(left + raw->width + right, GRID_MIN_SIDE);
    int height = MAX(top + raw->height + bottom, GRID_MIN_SIDE);
    if (MAX(width, height) > GRID_MAX_SIDE ||
        (size_t)width * (size_t)height * raw->layers.count > MAX_WORLD_TILES)
        return error_add(error, raw->location,
                         "with its ring of wall the map is %dx%d, which is past the limit of %d on "
                         "a side or %d tiles in all",
                         width, height, GRID_MAX_SIDE, MAX_WORLD_TILES);
    *grid = grid_make(raw->shape, width, height);
    *shift = (struct tile){left - raw->first.col, top - raw->first.row};
    if (open || shift->col || shift->row || width != raw->width || height != raw->height)
        error_add(raw->notes, LOCATION_NAMED(raw->location.name),
                  "%sthe grid is %dx%d, and the file's [0, 0] is [%d, %d] on it",
                  open ? "the edge is open, so wall is added: " : "", width, height, shift->col,
                  shift->row);
    return true;
}

static const char *why_unsolvable(const struct snapshot *snapshot)
{
    const struct tile_map *map = &snapshot->map;
    if (!tile_exists(map->start))
        return "it has no start on open ground";
    if (!tile_exists(map->exit))
        return "it has no exit on open ground";
    if (reach_exit(&snapshot->grid, map, map->start, 0))
        return NULL;
    return reach_exit(&snapshot->grid, map, map->start, ~0U)
               ? "a locked door bars the way, and its key cannot be reached"
               : "there is no way from the start to the exit";
}

static void freeze_layer(struct config *config, int index, const struct snapshot *snapshot,
                         struct location file, struct error *notes)
{
    const char *cause = why_unsolvable(snapshot);
    if (cause)
        error_add(notes, file, "layer %d cannot be solved: %s", index + 1, cause);
    struct scope scope = {PRIORITY_PRESET, .layer = index};
    config_set(config, (struct assignment){SETTING(frozen), scope, {.snapshot = snapshot}, file});
}

static bool freeze_layers(struct raw_map *raw, struct config *config, struct error *notes,
                          struct error *error)
{
    struct grid grid = {0};
    struct tile shift = {0, 0};
    if (!raw_map_check_names(raw, error) || !choose_grid(raw, &grid, &shift, error))
        return false;
    *config = raw_settings(raw, &grid);
    struct resolved *resolved = resolve(config, error);
    bool ok = resolved != NULL;
    for (int i = 0; ok && i < resolved->layer_count; i++) {
        struct snapshot *snapshot = NULL;
        if (progress_report(raw->progress, "checking the layers", i, resolved->layer_count, error))
            snapshot = raw_snapshot(raw, i, shift, resolved, error);
        raw_layer_free_cells(&raw->layers.items[i]);
        ok = snapshot != NULL;
        if (ok)
            freeze_layer(config, i, snapshot, LOCATION_NAMED(raw->location.name), notes);
        snapshot_release(snapshot);
    }
    resolved_release(resolved);
    if (!ok)
        config_free(config);
    return ok;
}

static void append_notes(struct error *notes, struct error *more)
{
    char *rest = NULL;
    for (char *line = strtok_r(more->text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        error_add(notes, NO_LOCATION, "%s", line);
    notes->count += more->omitted;
    notes->omitted += more->omitted;
}

bool import_read(const struct import_file *file, struct config *config,
                 const struct progress *progress, struct error *notes, struct error *error)
{
    const char *text = file->text + encoding_mark_length(file->text, file->size);
    if (strlen(file->text) != file->size)
        return error_add(error, LOCATION_NAMED(file->name), "JSON cannot hold a NUL character");
    struct error changes = {0};
    struct raw_map raw = {{file->name, 1, 1}, .notes = &changes, .progress = progress};
    struct json_document document;
    bool ok = json_document_parse(&document, text, file->name, progress, error) &&
              (node_find(document.tree.root, "format")
                   ? own_json_read(&document, &raw, error)
                   : tiled_map_read(&document, file->path, &raw, error)) &&
              freeze_layers(&raw, config, notes, error);
    append_notes(notes, &changes);
    raw_map_free(&raw);
    json_document_free(&document);
    return ok;
}
