#include "formats/text_map.h"

#include <ctype.h>

#include "formats/preset.h"
#include "grid/islands.h"
#include "grid/route.h"
#include "tiles/spacing.h"
#include "world/settings.h"

/* Telling a map from other text */

enum { MOST_LINES = 64, SHORTEST_WORD = 3, SHORTEST_ROW = 3, FEWEST_ROWS = 3 };

/* What one line is made of. */
struct line {
    int glyphs, walls, floors; /* characters other than blanks; # among them; and . , < > */
    bool has_word;
};

/* Counts every alphabet as letters, but not the symbols and boxes that maps are drawn in. */
static bool is_letter(uint32_t character)
{
    if (character < 0x80)
        return isalpha((int)character);
    return character >= 0xC0 && (character < 0x2000 || (character > 0x2BFF && character < 0xE000));
}

/* A word is a run of letters that are not all the same, so "xxxx" is a wall and not a word. */
static struct line examine_line(const char **text)
{
    struct line line = {0};
    int run = 0;
    bool mixed = false;
    for (uint32_t before = 0; **text && **text != '\n' && **text != '\r';) {
        uint32_t character = text_decode(text);
        run = is_letter(character) ? run + 1 : 0;
        mixed = run > 1 && (mixed || character != before);
        before = character;
        line.has_word = line.has_word || (mixed && run >= SHORTEST_WORD);
        line.glyphs += character != ' ' && character != '\t';
        line.walls += character == '#';
        line.floors += character < 0x80 && strchr(".,<>", (int)character);
    }
    *text += strspn(*text, "\r\n");
    return line;
}

bool text_sniff_is_map(const char *text)
{
    if (strstr(text, "layout:")) /* The drawing belongs to a preset that was commented out. */
        return false;

    int prose = 0, rows = 0, walled_rows = 0, tiles = 0;
    for (int i = 0; *text && i < MOST_LINES; i++) {
        struct line line = examine_line(&text);
        if (line.has_word) {
            prose++;
            continue;
        }
        rows += line.glyphs >= SHORTEST_ROW || line.walls >= 2;
        walled_rows += line.walls >= 2 && line.floors;
        tiles += line.walls + line.floors;
    }
    /* Rulers and boxes of # go round words. A map has floor between its walls, or few words. */
    return (walled_rows && rows > prose) || (tiles && rows >= FEWEST_ROWS && rows > 4 * prose);
}

/* Reading */

struct reader {
    const char *rest;         /* the text that is not yet read */
    struct location location; /* of that text */
    const struct config *options;
    struct config *config;
    struct error *error;
    int layers;       /* read so far */
    struct grid grid; /* The first layer decides it. */
    struct drawn_layer {
        struct drawing *drawing;
        struct location location;
        bool start_follows; /* the world will put the start where it is drawn, unasked */
    } drawn[MAX_LAYERS];
    struct tile way_down; /* where the last of them leads; NO_TILE if the next start is to decide */
    bool stairs_apart;    /* some layer does not start under the exit above */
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

/*
 * A world starts each layer on the floor nearest to the way down from the one above, and the first
 * nearest to the centre. This finds whether the start of a layer that was just read is drawn there.
 */
static bool connect_layer(struct reader *reader, struct drawn_layer *layer)
{
    const struct grid *grid = &reader->grid;
    const struct tile_map *map = &layer->drawing->map;
    const struct tile_map *above = reader->layers ? &layer[-1].drawing->map : NULL;
    if (!above) {
        reader->grid = layer->drawing->grid;
        reader->way_down = grid_centre(grid);
    }
    if (!grid_same(grid, &layer->drawing->grid))
        return error_add(reader->error, layer->location,
                         "an empty line begins a new layer, but this one is %dx%d and the one "
                         "above is %dx%d",
                         map->walkable.width, map->walkable.height, grid->width, grid->height);
    bool starts_there =
        tile_exists(reader->way_down) &&
        tile_same(map->start, plane_nearest(&map->walkable, grid, reader->way_down));
    if (above && !starts_there && tile_exists(map->start) &&
        (tile_exists(reader->way_down) || !plane_get(&above->walkable, map->start)))
        reader->stairs_apart = true;

    bool dead_end = is_dead_end(grid, map);
    layer->start_follows = starts_there && (above || dead_end);
    if (!dead_end)
        reader->way_down = map->exit;
    else if (tile_exists(map->start) && !layer->start_follows)
        reader->way_down = map->start;
    return true;
}

/* Gives a drawing what a frozen layer has besides its tiles: flat rock, and a count of islands. */
static void finish_drawing(struct drawing *drawing)
{
    struct scenery *scenery = scenery_make(&drawing->grid, 1, false);
    memset(scenery->relief, 1, grid_slots(&drawing->grid));
    memset(scenery->biomes, BIOME_ROCK, grid_slots(&drawing->grid));
    drawing->scenery = scenery;
    SCOPED(islands_free)
    struct islands islands = islands_find(&drawing->grid, &drawing->map.walkable);
    drawing->islands = islands.count;
}

/*
 * The layers become layouts, without the starts that follow anyway, as those would move the exits
 * above. If the stairs do not meet, only frozen layers can be as they are drawn.
 */
static void give_layers(struct reader *reader)
{
    for (int i = 0; i < reader->layers; i++) {
        struct drawing *drawing = reader->drawn[i].drawing;
        struct location location = reader->drawn[i].location;
        if (reader->stairs_apart) {
            finish_drawing(drawing);
            give(reader, i, SETTING(frozen), (union value){.block = drawing_seal(drawing)},
                 location);
            continue;
        }
        if (reader->drawn[i].start_follows)
            drawing->map.start = NO_TILE;
        give(reader, reader->layers == 1 ? ALL_LAYERS : i, SETTING(layout),
             (union value){.layout.built = drawing_seal(drawing)}, location);
    }
}

/* Cuts a last line of the form `KEY: {...}` off the rows, and reads it into a config. */
static bool take_setting(char *rows, const char *key, struct location location,
                         struct config *config, struct error *error)
{
    char *line = strchr(rows, '\n');
    while (line && !text_starts_with(line + 1, key))
        line = strchr(line + 1, '\n');
    if (!line)
        return true;
    for (const char *at = rows; at <= line; at++)
        location.line += *at == '\n';
    SCOPED_MEMORY char *assignment = alloc_text(line + 1);
    assignment[strlen(key) - 1] = '=';
    line[1] = '\0';
    return preset_assign(config, PRIORITY_PRESET, assignment, location, error);
}

static struct drawing *parse_rows(struct reader *reader, char *rows, struct location location)
{
    SCOPED(config_free) struct config own = {0};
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
    SCOPED_SHARE const struct catalogue *catalogue = vocabulary_read(&own, reader->error);
    struct legend meanings = legend_read(legend, catalogue);
    if (!*reader->rest)
        find_treasure(reader, rows, &meanings);
    free(meanings.meanings.items);
    if (reader->error->count > before)
        return NULL;
    return drawing_parse((struct drawn_rows){rows, legend, catalogue, location}, reader->grid.shape,
                         reader->error);
}

static bool read_layer(struct reader *reader)
{
    struct location location = reader->location;
    if (reader->layers == MAX_LAYERS)
        return error_add(reader->error, location, "more than the limit of %d layers", MAX_LAYERS);
    const char *first = reader->rest;
    int lines = skip_lines(reader, false);
    SCOPED_MEMORY char *rows = alloc_format("%.*s", (int)(reader->rest - first), first);
    skip_lines(reader, true);

    bool only = reader->layers == 0 && !*reader->rest;
    if (lines == 1 && !only)
        return error_add(
            reader->error, location,
            "an empty line begins a new layer, so this line would be a whole one; remove "
            "titles, and empty lines between rows");
    struct drawing *layout = parse_rows(reader, rows, location);
    if (!layout)
        return false;

    struct drawn_layer *layer = &reader->drawn[reader->layers];
    *layer = (struct drawn_layer){layout, .location = location};
    bool ok = only || connect_layer(reader, layer);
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
    if (ok)
        give_layers(&reader);
    for (int i = 0; i < reader.layers; i++)
        shared_release(reader.drawn[i].drawing);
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
