#include "import/import.h"

#include <string.h>

#include "base/encoding.h"
#include "import/draft_settings.h"
#include "import/draft_snapshot.h"
#include "import/own_json.h"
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
static bool is_open(const struct draft *draft, size_t first, size_t step, int count)
{
    for (size_t i = 0; i < draft->layers.count; i++) {
        const uint8_t *kind = draft->layers.items[i].kinds + first;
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
static bool choose_grid(const struct draft *draft, struct grid *grid, struct tile *by,
                        struct error *error)
{
    const struct shape_facts *facts = shape_facts(draft->shape);
    size_t pitch = (size_t)draft->width;
    int left = is_open(draft, 0, pitch, draft->height), top = is_open(draft, 0, 1, draft->width);
    int right = is_open(draft, pitch - 1, pitch, draft->height);
    int bottom = is_open(draft, pitch * (size_t)(draft->height - 1), 1, draft->width);
    bool open = left || top || right || bottom;
    left += (left - draft->first.col + draft->other_stagger) & facts->even_col_drop;
    top += (top - draft->first.row + draft->other_stagger) & facts->odd_row_shift;

    int width = MAX(left + draft->width + right, GRID_MIN_SIDE);
    int height = MAX(top + draft->height + bottom, GRID_MIN_SIDE);
    if (MAX(width, height) > GRID_MAX_SIDE ||
        (size_t)width * (size_t)height * draft->layers.count > MAX_WORLD_TILES)
        return error_add(error, draft->location,
                         "with its ring of wall the map is %dx%d, which is past the limit of %d on "
                         "a side or %d tiles in all",
                         width, height, GRID_MAX_SIDE, MAX_WORLD_TILES);
    *grid = grid_make(draft->shape, width, height);
    *by = (struct tile){left - draft->first.col, top - draft->first.row};
    if (open || by->col || by->row || width != draft->width || height != draft->height)
        error_add(draft->notes, LOCATION_NAMED(draft->location.name),
                  "%sthe grid is %dx%d, and the file's [0, 0] is [%d, %d] on it",
                  open ? "the edge is open, so wall is added: " : "", width, height, by->col,
                  by->row);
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

static bool freeze_layers(struct draft *draft, struct config *config, struct error *notes,
                          struct error *error)
{
    struct grid grid = {0};
    struct tile by = {0, 0};
    if (!choose_grid(draft, &grid, &by, error))
        return false;
    *config = draft_settings(draft, &grid);
    struct resolved *resolved = resolve(config, error);
    bool ok = resolved != NULL;
    for (int i = 0; ok && i < resolved->layer_count; i++) {
        struct snapshot *snapshot = draft_snapshot(draft, i, by, resolved, error);
        draft_free_cells(&draft->layers.items[i]);
        ok = snapshot != NULL;
        const char *cause = ok ? why_unsolvable(snapshot) : NULL;
        if (cause)
            error_add(notes, LOCATION_NAMED(draft->location.name), "layer %d cannot be solved: %s",
                      i + 1, cause);
        config_set(config, (struct assignment){SETTING(frozen),
                                               {PRIORITY_PRESET, .layer = i},
                                               .value.snapshot = snapshot,
                                               LOCATION_NAMED(draft->location.name)});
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

bool import_read(const struct import_file *file, struct config *config, struct error *notes,
                 struct error *error)
{
    const char *text = file->text + encoding_mark_length(file->text, file->size);
    if (strlen(file->text) != file->size)
        return error_add(error, LOCATION_NAMED(file->name), "JSON cannot hold a NUL character");
    struct error changes = {0};
    struct draft draft = {{file->name, 1, 1}, .notes = &changes};
    struct json_document document;
    bool ok = json_document_parse(&document, text, file->name, error) &&
              (node_find(document.tree.root, "format")
                   ? own_json_read(&document, &draft, error)
                   : tiled_map_read(&document, file->path, &draft, error)) &&
              freeze_layers(&draft, config, notes, error);
    append_notes(notes, &changes);
    draft_free(&draft);
    json_document_free(&document);
    return ok;
}
