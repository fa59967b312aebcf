#include "formats/text_map.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"
#include "formats/preset_assign.h"
#include "grid/distance.h"
#include "tiles/drawing.h"
#include "tiles/spacing.h"
#include "world/settings.h"
#include "world/vocabulary.h"

struct reader {
    const char *rest;         /* the text that is not yet read */
    struct location location; /* of that text */
    const struct config *options;
    struct config *config;
    struct error *error;
    int layers;                  /* read so far */
    struct grid grid;            /* The first layer decides it. */
    const struct drawing *above; /* the layer before, or NULL */
    struct tile way_down; /* where that leads; NO_TILE if the next layer's start is to decide */
};

static bool line_is_blank(const char *line)
{
    while (*line && *line != '\n' && *line != '\r')
        if (!spacing_is_blank(text_decode(&line)))
            return false;
    return true;
}

/* Passes over the lines that are blank, or those that are not, and returns how many there were. */
static int skip_lines(struct reader *reader, bool blank)
{
    int count = 0;
    for (; *reader->rest && line_is_blank(reader->rest) == blank; count++) {
        reader->rest += strcspn(reader->rest, "\r\n");
        reader->rest += *reader->rest == '\r';
        reader->rest += *reader->rest == '\n';
    }
    reader->location.line += count;
    return count;
}

static void give(struct reader *reader, int layer, const struct setting *setting, union value value,
                 struct location location)
{
    struct scope scope = {.priority = PRIORITY_PRESET, .layer = layer};
    config_set(reader->config, (struct assignment){setting, scope, value, location});
}

static void give_word(struct reader *reader, const struct setting *setting, const char *word)
{
    struct scope scope = {.priority = PRIORITY_PRESET, .layer = ALL_LAYERS};
    config_parse(reader->config, scope, setting, word, LOCATION_NAMED(reader->location.name),
                 reader->error);
}

/* An export shows the last layer's exit as $ if it is a treasure. This turns it back into >. */
static void find_treasure(struct reader *reader, char *rows, const struct legend *legend)
{
    struct meaning meaning;
    size_t first;
    char *treasure = strchr(rows, GLYPH_TREASURE);
    if (!treasure || strchr(treasure + 1, GLYPH_TREASURE) || strchr(rows, GLYPH_EXIT) ||
        legend_find(legend, GLYPH_TREASURE, &meaning, &first) ||
        !legend_find(legend, GLYPH_EXIT, &meaning, &first) || meaning.what != MEANS_EXIT)
        return;
    *treasure = GLYPH_EXIT;
    give_word(reader, SETTING(play.goal), "treasure");
}

/* Whether a layer cannot have an exit, because there is no floor to walk to. */
static bool is_dead_end(const struct grid *grid, const struct tile_map *map)
{
    if (!tile_exists(map->start) || tile_exists(map->exit))
        return plane_count(&map->walkable) < 2;
    return tile_same(distances_farthest(grid, &map->walkable, map->start), map->start);
}

/* Refuses a deeper layer whose size or start does not fit the layer above it. */
static bool check_fit(const struct reader *reader, const struct tile_map *map, bool starts_there,
                      struct location location)
{
    const struct plane *own = &map->walkable, *above = &reader->above->map.walkable;
    if (own->width != above->width || own->height != above->height)
        return error_add(reader->error, location,
                         "an empty line begins a new layer, but this one is %dx%d and the one "
                         "above is %dx%d",
                         own->width, own->height, above->width, above->height);
    if (starts_there || !tile_exists(map->start) ||
        (!tile_exists(reader->way_down) && plane_get(above, map->start)))
        return true;
    return error_add(
        reader->error, location,
        "layer %d starts at [%d, %d], but must start under the exit of the layer above",
        reader->layers + 1, map->start.col, map->start.row);
}

/*
 * A world starts each layer on the floor nearest to the way down from the one above, and the first
 * nearest to the centre. A start that is drawn elsewhere is kept for the first layer and refused
 * for the rest. One that is drawn on that very tile is dropped where it would move the way down.
 */
static bool connect_layer(struct reader *reader, struct tile_map *map, struct location location)
{
    const struct grid *grid = &reader->grid;
    if (!reader->above) {
        reader->grid = grid_make(grid->shape, map->walkable.width, map->walkable.height);
        reader->way_down = grid_centre(grid);
    }
    bool same_size = map->walkable.width == grid->width && map->walkable.height == grid->height;
    bool starts_there =
        same_size && tile_exists(reader->way_down) &&
        tile_same(map->start, plane_nearest(&map->walkable, grid, reader->way_down));
    if (reader->above && !check_fit(reader, map, starts_there, location))
        return false;

    bool dead_end = is_dead_end(grid, map);
    if (starts_there && (reader->above || dead_end))
        map->start = NO_TILE;
    if (!dead_end)
        reader->way_down = map->exit;
    else if (tile_exists(map->start))
        reader->way_down = map->start;
    return true;
}

/* Cuts a last line of the form `KEY: {...}` off the rows, and reads it into a config. */
static bool take_setting(char *rows, const char *key, struct location location,
                         struct config *config, struct error *error)
{
    char *line = strchr(rows, '\n');
    while (line && strncmp(line + 1, key, strlen(key)) != 0)
        line = strchr(line + 1, '\n');
    if (!line)
        return true;
    for (const char *at = rows; at <= line; at++)
        location.line += *at == '\n';
    char *assignment = alloc_text(line + 1);
    assignment[strlen(key) - 1] = '=';
    line[1] = '\0';
    bool ok = preset_assign(config, PRIORITY_PRESET, assignment, location, error);
    free(assignment);
    return ok;
}

static struct drawing *parse_rows(struct reader *reader, char *rows, struct location location)
{
    struct config own = {0};
    if ((reader->layers == 0 &&
         !take_setting(rows, TEXT_MAP_TILES, location, reader->config, reader->error)) ||
        !take_setting(rows, TEXT_MAP_LEGEND, location, &own, reader->error))
        return NULL;
    const struct assignment *kinds = config_find(reader->config, ALL_LAYERS, SETTING(tiles));
    if (kinds)
        config_set(&own, *kinds);
    if (reader->layers == 0) {
        const struct assignment *chosen =
            config_find(reader->options, ALL_LAYERS, SETTING(grid.shape));
        reader->grid.shape = chosen ? (enum shape)chosen->value.number : spacing_shape(rows);
    }
    config_adopt(&own, reader->options, PRIORITY_COMMAND);
    const struct node *legend = config_value(&own, reader->layers, SETTING(legend)).tree;
    int before = reader->error->count;
    const struct catalogue *catalogue = vocabulary_read(&own, reader->error);
    struct legend meanings = legend_read(legend, catalogue);
    if (!*reader->rest)
        find_treasure(reader, rows, &meanings);
    free(meanings.meanings.items);
    struct drawing *layout =
        reader->error->count > before
            ? NULL
            : drawing_parse((struct drawn_rows){rows, legend, catalogue, location},
                            reader->grid.shape, reader->error);
    shared_release(catalogue);
    config_free(&own);
    return layout;
}

static bool read_layer(struct reader *reader)
{
    struct location location = reader->location;
    if (reader->layers == MAX_LAYERS)
        return error_add(reader->error, location, "more than the limit of %d layers", MAX_LAYERS);
    const char *first = reader->rest;
    int lines = skip_lines(reader, false);
    char *rows = alloc_format("%.*s", (int)(reader->rest - first), first);
    skip_lines(reader, true);

    bool only = reader->layers == 0 && !*reader->rest;
    struct drawing *layout = NULL;
    if (lines == 1 && !only)
        error_add(reader->error, location,
                  "an empty line begins a new layer, so this line would be a whole one; remove "
                  "titles, and empty lines between rows");
    else
        layout = parse_rows(reader, rows, location);
    free(rows);
    if (!layout)
        return false;

    bool ok = only || connect_layer(reader, &layout->map, location);
    if (ok)
        give(reader, only ? ALL_LAYERS : reader->layers, SETTING(layout),
             (union value){.layout.built = drawing_seal(layout)}, location);
    shared_release(reader->above);
    reader->above = layout;
    reader->layers++;
    return ok;
}

bool text_map_read(const char *text, size_t size, const char *name, const struct config *options,
                   struct config *config, const struct progress *progress, struct error *error)
{
    if (strlen(text) != size)
        return error_add(error, LOCATION_NAMED(name),
                         "it has NUL bytes; save the file as plain UTF-8 text");
    struct reader reader = {
        text + encoding_mark_length(text, size), {name, 1, 1}, options, config, .error = error};
    skip_lines(&reader, true);
    bool ok = read_layer(&reader);
    while (ok && *reader.rest)
        ok = progress_report(progress, "loading the layers", reader.rest - text, (int64_t)size,
                             error) &&
             read_layer(&reader);
    shared_release(reader.above);
    if (!ok) {
        config_free(config);
        return false;
    }
    give(&reader, ALL_LAYERS, SETTING(layers), (union value){reader.layers}, LOCATION_NAMED(name));
    give_word(&reader, SETTING(grid.shape), shape_names[reader.grid.shape]);
    give_word(&reader, SETTING(algorithm), "none");
    give_word(&reader, SETTING(join.method), "none");
    return true;
}
