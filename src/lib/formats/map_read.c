/* Reads a saved map. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/map.h"
#include "formats/map_edits.h"
#include "formats/map_migrate.h"
#include "formats/map_rows.h"
#include "formats/map_things.h"
#include "formats/preset.h"
#include "grid/islands.h"
#include "yaml/node.h"

enum {
    LARGEST_COUNT = 2000000000, /* far above any real count, but with room below INT_MAX to go on */
    MOST_ROLLS = 1000000,
};

static struct tile read_tile(const struct node *node, const struct grid *grid, struct error *error)
{
    if (!node)
        return NO_TILE;
    struct tile tile = NO_TILE;
    if (node->kind != NODE_LIST || node->count != 2)
        node_fail(node, error, "expected a tile, as in [3, 4]");
    else if (node_number(node->first, 1, grid->width - 2, &tile.col, error) &&
             node_number(node->first->next, 1, grid->height - 2, &tile.row, error))
        return tile;
    return NO_TILE;
}

/* `stages` is only there for people to read. The settings and the seed decide the algorithms. */
static void check_stages(const struct node *node, const struct layer *layer, struct error *error)
{
    union value value;
    struct setting setting = *algorithm_setting;
    setting.key = "stages";
    if (!node_value(node, &setting, &value, error))
        return;
    bool agree = value.list.count == layer->settings->stage_count;
    for (int i = 0; agree && i < value.list.count; i++)
        agree = value.list.items[i] == layer->settings->stages[i].number;
    if (!agree)
        node_fail(node, error, "they do not agree with this layer's `algorithm` in the settings");
}

static void read_moment(const struct node *mapping, const struct settings *settings,
                        struct moment *at, struct error *error)
{
    int stage;
    if (!node_number(node_need(mapping, "stage", error), 1, settings->stage_count, &stage, error))
        return;
    at->stage = stage - 1;
    int last = settings->stages[at->stage].algorithm->generations ? MAX_GENERATIONS : LARGEST_COUNT;
    node_number(node_need(mapping, "step", error), 0, last, &at->step, error);
}

static void read_changes(const struct node *mapping, struct layer *layer, struct error *error)
{
    static const char *const keys[] = {"stage", "step", NULL};
    struct layer_changes *changes = &layer->changes;
    read_moment(node_mapping(node_find(mapping, "stepped_to"), keys, error), layer->settings,
                &changes->stepped_to, error);
    changes->fixed_exit = read_tile(node_find(mapping, "goal"), &layer->grid, error);
    changes->anchor = read_tile(node_find(mapping, "player"), &layer->grid, error);
    node_number(node_find(mapping, "fixed_roll"), 0, MOST_ROLLS, &changes->fixed_roll, error);
    map_rows_read_plane(node_find(mapping, "seen"), &layer->grid, LIVE_GLYPHS, &changes->seen,
                        error);
}

static void read_state(const struct node *node, struct layer *layer, struct error *error)
{
    enum { FIXED_KEYS = AGE_PLANES + 8, FIRST_KIND = TILE_FLOOR + 1 };
    const char *keys[FIXED_KEYS + TILE_KINDS] = {AGE_KEYS, "stage", "step",     "length",   "head",
                                                 "floor",  "live",  "unmasked", "undecided"};
    for (int kind = FIRST_KIND; kind < TILE_KINDS; kind++)
        keys[FIXED_KEYS + kind - FIRST_KIND] = tile_kinds[kind].name;
    const struct grid *grid = &layer->grid;
    struct state *state = &layer->state;
    node = node_mapping(node, keys, error);
    read_moment(node, layer->settings, &state->at, error);
    node_number(node_need(node, "length", error), 0, LARGEST_COUNT, &state->length, error);
    state->head = read_tile(node_find(node, "head"), grid, error);
    map_rows_read_plane(node_need(node, "floor", error), grid, FLOOR_GLYPHS, &state->floor, error);
    map_rows_read_plane(node_find(node, "live"), grid, LIVE_GLYPHS, &state->live, error);
    for (int bit = 0; bit < AGE_PLANES; bit++)
        map_rows_read_plane(node_find(node, keys[bit]), grid, LIVE_GLYPHS, &state->ages[bit],
                            error);
    map_rows_read_plane(node_find(node, "unmasked"), grid, FLOOR_GLYPHS, &state->unmasked, error);
    map_rows_read_plane(node_find(node, "undecided"), grid, LIVE_GLYPHS, &state->undecided, error);
    state->catalogue = shared_keep(layer->settings->catalogue);
    for (enum tile_kind kind = TILE_TUNNEL; kind < TILE_KINDS; kind++) {
        struct plane tiles = {0};
        map_rows_read_plane(node_find(node, tile_kinds[kind].name), grid, LIVE_GLYPHS, &tiles,
                            error);
        if (tiles.words) {
            kind_planes_reserve(&state->kinds, kind, &tiles);
            kind_planes_put(&state->kinds, &tiles, kind);
        }
        plane_free(&tiles);
    }
}

static void read_made(const struct node *mapping, struct layer *layer, struct error *error)
{
    const struct grid *grid = &layer->grid;
    bool joined = layer_is_joined(layer);
    const struct node *start =
        joined ? node_need(mapping, "start", error) : node_find(mapping, "start");
    const struct node *exit =
        joined ? node_need(mapping, "exit", error) : node_find(mapping, "exit");
    layer->origin = read_tile(node_need(mapping, "origin", error), grid, error);
    map_rows_read_layer(mapping, layer, error);
    layer->map.start = read_tile(start, grid, error);
    layer->map.exit = read_tile(exit, grid, error);
    node_number(node_need(mapping, "islands", error), 0, grid_interior(grid), &layer->islands,
                error);
    node_number(node_find(mapping, "roll"), 0, MOST_ROLLS, &layer->roll, error);
    read_state(node_need(mapping, "state", error), layer, error);
    layer->hand_edited = true;
}

/* Checks that the layer can be played as it stands. */
static void check_made(const struct node *mapping, const struct layer *layer, struct error *error)
{
    const struct tile_map *map = &layer->map;
    const struct {
        const struct node *node;
        struct tile tile;
    } placements[] = {
        {node_find(mapping, "start"), map->start},
        {node_find(mapping, "exit"), map->exit},
        {node_find(mapping, "player"), layer->changes.anchor},
    };
    bool joined = layer_is_joined(layer);
    struct islands islands = islands_find(&layer->grid, &map->walkable);
    int home = joined ? islands_at(&islands, map->start) : -1;
    for (int i = 0; i < COUNT_OF(placements); i++) {
        struct tile tile = placements[i].tile;
        if (!placements[i].node)
            continue;
        if (!plane_get(&map->walkable, tile))
            node_fail(placements[i].node, error, "[%d, %d] cannot be walked on in `tiles`",
                      tile.col, tile.row);
        else if (home >= 0 && islands_at(&islands, tile) != home)
            node_fail(placements[i].node, error, "[%d, %d] cannot be reached from the start",
                      tile.col, tile.row);
    }
    islands_free(&islands);

    struct tile goal = layer->changes.fixed_exit;
    if (tile_exists(map->exit) && tile_same(map->exit, map->start))
        node_fail(node_find(mapping, "exit"), error, "it is where the start is");
    else if (joined && tile_exists(goal) && !edits_have(layer->changes.paint, MATERIAL_EXIT) &&
             !tile_same(goal, map->exit) && !tile_same(goal, map->start) &&
             !tile_exists(layer->settings->frozen_below))
        node_fail(node_find(mapping, "goal"), error, "it is not where the exit is");
}

static bool read_layer(const struct node *node, int version, struct layer *layer,
                       bool above_is_made, struct error *error)
{
    const char *const keys[] = {
        "stages",       "stepped_to", "goal",        "player",  version == 1 ? "drawn" : "edits",
        "fixed_roll",   "keys",       "thing_kinds", "taken",   "paint",
        "frozen_paint", "seen",       "roll",        "origin",  "start",
        "exit",         "islands",    "tiles",       "heights", "biomes",
        "regions",      "things",     "vaults",      "state",   NULL};
    enum { FIRST_MADE_KEY = 12 };
    int before = error->count;
    const struct node *mapping = node_mapping(node, keys, error);
    check_stages(node_need(mapping, "stages", error), layer, error);
    read_changes(mapping, layer, error);

    bool made = false;
    for (int i = FIRST_MADE_KEY; keys[i]; i++)
        made = made || node_find(mapping, keys[i]);
    if (made && !above_is_made)
        return node_fail(node, error, "layer %d has tiles, but the one above it has none",
                         layer->index + 1);
    if (made)
        read_made(mapping, layer, error);
    thing_kinds kinds = map_things_read(mapping, layer, error);
    map_edits_read(mapping, &layer->changes, &kinds, error);
    free(kinds.items);
    if (made && error->count == before)
        check_made(mapping, layer, error);
    return error->count == before;
}

static void read_layers(const struct node *node, int version, struct world *world,
                        const struct progress *progress, struct error *error)
{
    if (!node_as(node, NODE_LIST, error))
        return;
    if (node->count != world->layer_count) {
        node_fail(node, error, "there are %d, but the settings ask for %d", node->count,
                  world->layer_count);
        return;
    }
    struct layer *layer = world->layers;
    bool above_is_made = true;
    int before = error->count;
    NODE_EACH(node, item) {
        if (!progress_report(progress, "loading the layers", layer->index, node->count, error))
            return;
        above_is_made =
            !read_layer(item, version, layer, above_is_made, error) || layer_is_made(layer);
        if (version == 1 && error->count == before)
            map_migrate_drawn(node_find(item, "drawn"), world, layer->index, error);
        layer++;
    }
}

bool map_resembles(const struct node *root)
{
    return root->kind == NODE_MAPPING &&
           (node_find(root, "format") ? strstr(node_find(root, "format")->text, "hexcave") != NULL
                                      : node_find(root, "settings") && node_find(root, "end"));
}

static bool read_version(const struct node *root, int *number, struct error *error)
{
    static const char prefix[] = MAP_SIGNATURE "/";
    const struct node *node = node_need(root, "format", error);
    uint64_t version;
    if (!node)
        return false;
    if (strncmp(node->text, "hexcave/", strlen("hexcave/")) == 0)
        return node_fail(node, error, "this is a JSON export, which opens only while it is JSON");
    if (strncmp(node->text, prefix, strlen(prefix)) != 0 ||
        !text_to_unsigned(node->text + strlen(prefix), &version) || version < 1)
        return node_fail(node, error, "expected %s%d, not \"%.40s\"", prefix, MAP_VERSION,
                         node->text);
    if (version > MAP_VERSION)
        return node_fail(node, error,
                         "%s is from a newer hexcave; this one reads up to %s%d, so update it to "
                         "open this map",
                         node->text, prefix, MAP_VERSION);
    *number = (int)version;
    return true;
}

/* YAML that is cut short is often still valid, so a map has to end with a line that says so. */
static bool check_end(const struct node *root, struct error *error)
{
    const struct node *end = node_find(root, "end"), *last = root;
    if (end && text_same_name(end->text, MAP_SIGNATURE))
        return true;
    while (last->first)
        for (last = last->first; last->next;)
            last = last->next;
    struct location location = last->location;
    for (const char *line = last->text; (line = strchr(line, '\n')) && *++line;)
        location.line++;
    return error_add(error, location, "the map is cut short: it stops here, without `end: %s`",
                     MAP_SIGNATURE);
}

static bool read_settings(const struct node *node, struct world *world, struct error *error)
{
    struct config config = {0};
    if (!node || !preset_read(node, &config, error))
        return false;
    const struct assignment *seed = config_find(&config, ALL_LAYERS, SETTING(seed));
    bool ok = seed && seed->value.text ? world_make(world, &config, error)
                                       : node_fail(node, error, "seed is missing");
    config_free(&config);
    return ok;
}

bool map_read(const struct node *root, struct world *world, struct play_state *play,
              const struct progress *progress, struct error *error)
{
    static const char *const keys[] = {"format",  "settings",  "depth",  "score", "moves",
                                       "escaped", "travelled", "layers", "end",   NULL};
    *world = (struct world){0};
    *play = (struct play_state){0};
    int version = 0;
    if (!read_version(root, &version, error) || !check_end(root, error))
        return false;

    int before = error->count;
    node_mapping(root, keys, error);
    if (!read_settings(node_need(root, "settings", error), world, error))
        return false;
    const struct node *depth = node_need(root, "depth", error);
    if (node_number(depth, 1, world->layer_count, &play->depth, error))
        play->depth--;
    node_number(node_need(root, "score", error), 0, LARGEST_COUNT, &play->score, error);
    node_number(node_need(root, "moves", error), 0, LARGEST_COUNT, &play->moves, error);
    node_flag(node_need(root, "escaped", error), &play->escaped, error);
    if (node_find(root, "travelled"))
        node_flag(node_find(root, "travelled"), &play->travelled, error);
    read_layers(node_need(root, "layers", error), version, world, progress, error);

    if (error->count == before && !layer_is_made(&world->layers[play->depth]))
        node_fail(depth, error, "the player is on layer %d, which has no tiles", play->depth + 1);
    if (play->escaped && play->depth + 1 < world->layer_count)
        node_fail(node_find(root, "escaped"), error, "the player is not on the last layer");
    if (error->count == before)
        return true;
    world_free(world);
    return false;
}
