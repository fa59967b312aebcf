/* Reads a saved map. */
#include "formats/map.h"
#include "formats/map_migrate.h"
#include "formats/preset.h"

enum { LARGEST_COUNT = 2000000000 }; /* far above any real count, but with room below INT_MAX */

/* One entry of `layers`, while it is being read. */
struct entry {
    const struct node *mapping;
    bool old; /* its format is older than MAP_VERSION */
    struct layer *layer;
    const struct layer *above;
    struct play *play;
    struct error *error;
};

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

static bool read_flag(const struct node *mapping, const char *key, struct error *error)
{
    bool flag = false;
    node_flag(node_find(mapping, key), &flag, error);
    return flag;
}

/* Leaves the plane zeroed if the node is NULL. */
static void read_plane(const struct entry *entry, const struct node *node, const char *glyphs,
                       struct plane *plane)
{
    if (!node_as(node, NODE_TEXT, entry->error))
        return;
    const struct grid *grid = &entry->layer->grid;
    struct block_reader block = block_open(node->key, node->text, node->location, entry->error);
    struct row_decoder decoder = row_decoder_make(glyphs);
    *plane = plane_make(grid);
    for (int row = 0; row < grid->height; row++) {
        uint8_t bits[GRID_MAX_SIDE];
        if (!block_take_row(&block, &decoder, grid->width, grid, row, bits) ||
            !block_end_line(&block))
            return;
        for (int first = 0; first < grid->width; first += PLANE_WORD_BITS) {
            uint64_t word = 0;
            for (int col = MIN(first + PLANE_WORD_BITS, grid->width); col-- > first;)
                word = 2 * word + bits[col];
            plane_row(plane, row)[first / PLANE_WORD_BITS] = word;
        }
    }
    if (*block.at)
        block_fail(&block, "there are more rows than the grid's %d", grid->height);
}

static void read_things(const struct entry *entry, const struct node *mapping, const char *key,
                        thing_list *things)
{
    const struct node *node = node_as(node_find(mapping, key), NODE_TEXT, entry->error);
    if (!node)
        return;
    SCOPED_MEMORY char *text =
        entry->old ? map_migrate_things(mapping, key, entry->error) : alloc_text(node->text);
    struct block_reader block = block_open(key, text, node->location, entry->error);
    for (int type; *block.at && (type = block_take_word(&block, thing_type_words)) >= 0;) {
        struct thing thing = {.type = (enum thing_type)type};
        bool read =
            block_take_tile(&block, &entry->layer->grid, &thing.at) && thing_parse(&block, &thing);
        if (read && things_index(things, thing.at) < things->count)
            read = block_fail(
                &block,
                "the lines must be in the reading order of their tiles, with one for a tile");
        if (!read || !block_end_line(&block))
            return;
        LIST_ADD(*things, thing);
    }
}

static void read_visit(const struct entry *entry)
{
    const struct node *mapping = entry->mapping;
    struct visit *visit = play_need_visit(entry->play, entry->layer->index);
    const char *keys = "";
    node_text(node_find(mapping, "keys"), MAX_LOCKS, &keys, entry->error);
    for (; *keys; keys++) {
        if (*keys < GLYPH_FIRST_KEY || *keys >= GLYPH_FIRST_KEY + MAX_LOCKS)
            node_fail(node_find(mapping, "keys"), entry->error, "a key is a letter from a to h");
        else
            visit->keys |= 1U << (*keys - GLYPH_FIRST_KEY);
    }
    read_things(entry, mapping, "taken", &visit->taken);
    read_plane(entry, node_find(mapping, "seen"), MAP_LIVE_GLYPHS, &visit->seen);
    read_plane(entry, node_find(mapping, "found"), MAP_LIVE_GLYPHS, &visit->found);
}

static void read_kind(const struct entry *entry, const struct node *name, const char *text,
                      const struct node *rows)
{
    struct state *state = &entry->layer->state;
    enum tile_kind kind =
        names_find_kind(state->catalogue, text, name->key, name->location, entry->error);
    SCOPED(plane_free) struct plane tiles = {0};
    read_plane(entry, rows, MAP_LIVE_GLYPHS, &tiles);
    if (tiles.words && kind != NO_KIND) {
        kind_planes_reserve(&state->kinds, kind, &tiles);
        kind_planes_put(&state->kinds, &tiles, kind);
    }
}

/* The older formats have the plane of each kind under its name. */
static void read_kinds(const struct entry *entry, const struct node *state)
{
    static const char *const keys[] = {"name", "tiles", NULL};
    for (enum tile_kind kind = TILE_TUNNEL; kind <= TILE_DOOR; kind++) {
        const struct node *rows = node_find(state, builtin_kind_names[kind]);
        if (rows)
            read_kind(entry, rows, rows->key, rows);
    }
    const struct node *kinds = node_as(node_find(state, "kinds"), NODE_LIST, entry->error);
    NODE_EACH(kinds, item) {
        const struct node *name =
            node_need(node_mapping(item, keys, entry->error), "name", entry->error);
        if (name)
            read_kind(entry, name, name->text, node_need(item, "tiles", entry->error));
    }
}

static void read_state(const struct entry *entry)
{
    static const char *const keys[] = {MAP_AGE_KEYS, "stage", "step",   "length",   "head",
                                       "planned",    "floor", "live",   "unmasked", "undecided",
                                       "things",     "kinds", "tunnel", "shallows", "bridge",
                                       "water",      "lava",  "chasm",  "door",     NULL};
    struct layer *layer = entry->layer;
    struct error *error = entry->error;
    const struct node *node = node_mapping(node_need(entry->mapping, "state", error), keys, error);
    struct state *state = &layer->state;
    *state = state_make(layer->settings->catalogue, (struct plane){0});
    read_moment(node, layer->settings, &state->at, error);
    node_number(node_need(node, "length", error), 0, LARGEST_COUNT, &state->length, error);
    state->head = map_read_tile(node_find(node, "head"), &layer->grid, error);
    read_plane(entry, node_need(node, "floor", error), MAP_FLOOR_GLYPHS, &state->floor);
    read_plane(entry, node_find(node, "live"), MAP_LIVE_GLYPHS, &state->live);
    for (int bit = 0; bit < AGE_PLANES; bit++)
        read_plane(entry, node_find(node, keys[bit]), MAP_LIVE_GLYPHS, &state->ages[bit]);
    read_plane(entry, node_find(node, "unmasked"), MAP_FLOOR_GLYPHS, &state->unmasked);
    read_plane(entry, node_find(node, "undecided"), MAP_LIVE_GLYPHS, &state->undecided);
    read_things(entry, node, "things", &state->things);
    read_kinds(entry, node);
}

/* The rooms of a plan are not saved but planned again, and kept if they give the same floor. */
static void recover_graph(struct layer *layer)
{
    SCOPED(layer_free) struct layer again = layer_clone(layer);
    layer_drop_state(&again);
    if (making_seek(&again, layer->state.at, &(struct build_context){0}, &(struct error){0}) &&
        plane_same(&again.state.floor, &layer->state.floor))
        layer->state.graph = shared_keep(again.state.graph);
}

/* Returns the layer's map as a drawing in the world's catalogue, or NULL. */
static const struct drawing *read_drawing(const struct entry *entry, const struct node *node)
{
    const struct settings *settings = entry->layer->settings;
    struct error *error = entry->error;
    SCOPED_SHARE const struct drawing *read =
        entry->old ? map_migrate_map(entry->mapping, entry->layer, error)
                   : drawing_parse_block(node->key, node->text, node->location, error);
    if (read && (!grid_same(&read->grid, &entry->layer->grid) ||
                 read->scenery->tallest != settings->scenery.landscape.height))
        node_fail(node, error, "its grid or its tallest height is not that of the settings");
    else if (read && layer_is_joined(entry->layer) &&
             !(tile_exists(read->map.start) && tile_exists(read->map.exit)))
        node_fail(node, error, "a layer that is joined needs a start and an exit");
    else if (read)
        return drawing_centre(read, &read->grid, settings->catalogue, node->location, error);
    return NULL;
}

/* Where the passes or the paint have changed the biomes, the next step needs those of the sites. */
static void take_drawing(struct layer *layer, const struct drawing *drawing, bool own_biomes)
{
    const struct settings *settings = layer->settings;
    size_t slots = grid_slots(&layer->grid);
    layer->map = tile_map_clone(&drawing->map);
    tile_map_use(&layer->map, settings->catalogue);
    layer->islands = drawing->islands;
    layer->scenery = own_biomes ? layer_share_scenery(layer) : shared_keep(drawing->scenery);
    if (own_biomes) {
        struct scenery *fresh = (struct scenery *)layer->scenery; /* Nobody else has it yet. */
        memcpy(fresh->relief, drawing->scenery->relief, slots);
        fresh->level_pools = drawing->scenery->level_pools;
        layer->map.biomes = alloc_copy(drawing->scenery->biomes, slots, 1);
        layer->map.biome_count = slots;
    }
    layer_need_scenery(layer);
}

static void read_results(const struct entry *entry, const struct node *map)
{
    const struct node *mapping = entry->mapping;
    struct layer *layer = entry->layer;
    struct error *error = entry->error;
    int before = error->count;
    node_number(node_find(mapping, "roll"), 0, MAX_ROLLS, &layer->roll, error);
    int painted_roll = settings_cave(layer->settings).roll;
    if (painted_roll != NO_ROLL && painted_roll != layer->roll)
        node_fail(mapping, error, "layer %d shows another roll than its paint is for",
                  layer->index + 1);
    read_state(entry);
    SCOPED_SHARE const struct drawing *drawing = read_drawing(entry, map);
    if (error->count > before)
        return;
    take_drawing(layer, drawing,
                 read_flag(mapping, "own_biomes", error) || node_find(mapping, "regions"));
    layer->exit_was_moved = read_flag(mapping, "moved_exit", error);
    layer->stairs = making_stairs(layer, entry->above);
    layer->roll_is_chosen = layer->foreign = true;
    if (read_flag(node_find(mapping, "state"), "planned", error))
        recover_graph(layer);
}

static void read_player(const struct entry *entry)
{
    const struct node *node = node_find(entry->mapping, "player");
    struct tile tile = map_read_tile(node, &entry->layer->grid, entry->error);
    if (!tile_exists(tile) || entry->layer->index != entry->play->depth ||
        !layer_is_made(entry->layer))
        return;
    if (!plane_get(&entry->layer->map.walkable, tile))
        node_fail(node, entry->error, "[%d, %d] cannot be walked on", tile.col, tile.row);
    entry->play->at = tile;
    entry->play->has_moved = true;
}

static void read_layer(const struct entry *entry)
{
    static const char *const moment_keys[] = {"stage", "step", NULL};
    const struct node *mapping = entry->mapping;
    struct layer *layer = entry->layer;
    struct error *error = entry->error;
    check_stages(node_need(mapping, "stages", error), layer, error);
    read_moment(node_mapping(node_find(mapping, "stepped_to"), moment_keys, error), layer->settings,
                &layer->stepped_to, error);
    layer->held_exit = map_read_tile(node_find(mapping, "goal"), &layer->grid, error);
    read_visit(entry);

    const char *key = entry->old ? "tiles" : "map";
    bool made = node_find(mapping, key) || node_find(mapping, "state");
    bool can_be_made = !entry->above || layer_is_made(entry->above);
    if (made && !can_be_made)
        node_fail(mapping, error, "layer %d has tiles, but the one above it has none",
                  layer->index + 1);
    else if (layer_is_frozen(layer) && can_be_made)
        making_complete(layer, entry->above, &(struct build_context){0}, error);
    else if (made && node_as(node_need(mapping, key, error), NODE_TEXT, error))
        read_results(entry, node_find(mapping, key));
    read_player(entry);
}

static void read_layers(const struct node *node, int version, struct world *world,
                        struct play *play, const struct progress *progress, struct error *error)
{
    static const char *const keys[] = {"stages",     "stepped_to", "goal",  "player", "keys",
                                       "taken",      "seen",       "found", "roll",   "moved_exit",
                                       "own_biomes", "map",        "state", NULL};
    bool old = version < MAP_VERSION;
    int before = error->count;
    if (node_as(node, NODE_LIST, error) && node->count != world->layer_count)
        node_fail(node, error, "there are %d, but the settings ask for %d", node->count,
                  world->layer_count);
    if (!node || error->count > before)
        return;
    NODE_EACH(node, item)
        node_mapping(item, old ? map_migrate_keys(version) : keys, error);
    if (error->count > before || (old && !map_migrate_settings(node, world, error)))
        return;
    int index = 0;
    for (const struct node *item = node->first;
         item && error->count == before &&
         progress_report(progress, "loading the layers", index, node->count, error);
         item = item->next, index++)
        read_layer(&(struct entry){item, old, &world->layers[index], world_above(world, index),
                                   play, error});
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
    if (text_starts_with(node->text, "hexcave/"))
        return node_fail(node, error, "this is a JSON export, which opens only while it is JSON");
    if (!text_starts_with(node->text, prefix) ||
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
    SCOPED(config_free) struct config config = {0};
    if (!node || !preset_read(node, &config, error))
        return false;
    return config_find(&config, ALL_LAYERS, SETTING(seed))
               ? world_make(world, &config, error)
               : node_fail(node, error, "seed is missing");
}

bool map_read(const struct node *root, struct world *world, struct play *play,
              const struct progress *progress, struct error *error)
{
    static const char *const keys[] = {"format",  "settings",  "depth",     "score",       "moves",
                                       "escaped", "travelled", "generator", "first_depth", "view",
                                       "layers",  "end",       NULL};
    *world = (struct world){0};
    *play = (struct play){0};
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
    play->view = play->depth;
    if (node_number(node_find(root, "view"), 1, world->layer_count, &play->view, error))
        play->view--;
    if (node_number(node_find(root, "first_depth"), 1, play->depth + 1, &play->first_depth, error))
        play->first_depth--;
    node_number(node_need(root, "score", error), 0, LARGEST_COUNT, &play->score, error);
    node_number(node_need(root, "moves", error), 0, LARGEST_COUNT, &play->moves, error);
    node_flag(node_need(root, "escaped", error), &play->escaped, error);
    play->travelled = read_flag(root, "travelled", error);
    read_layers(node_need(root, "layers", error), version, world, play, progress, error);

    if (error->count == before && !layer_is_made(&world->layers[play->depth]))
        node_fail(depth, error, "the player is on layer %d, which has no tiles", play->depth + 1);
    if (play->escaped && play->depth + 1 < world->layer_count)
        node_fail(node_find(root, "escaped"), error, "the player is not on the last layer");
    if (error->count == before)
        return true;
    world_free(world);
    play_free(play);
    return false;
}
