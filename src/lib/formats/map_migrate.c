#include "formats/map_migrate.h"

#include <stdio.h>

const char *const *map_migrate_keys(int version)
{
#define KEYS_OF_BOTH                                                                         \
    "stages", "stepped_to", "goal", "player", "origin", "start", "exit", "islands", "tiles", \
        "heights", "biomes", "state"
    static const char *const first[] = {KEYS_OF_BOTH, "drawn", NULL};
    static const char *const second[] = {
        KEYS_OF_BOTH, "edits", "paint",   "frozen_paint", "fixed_roll", "roll",   "keys",
        "taken",      "seen",  "regions", "thing_kinds",  "things",     "vaults", NULL};
    return version == 1 ? first : second;
}

struct tile map_read_tile(const struct node *node, const struct grid *grid, struct error *error)
{
    struct tile tile = NO_TILE;
    if (node && (node->kind != NODE_LIST || node->count != 2))
        node_fail(node, error, "expected a tile, as in [3, 4]");
    else if (node && node_number(node->first, 1, grid->width - 2, &tile.col, error) &&
             node_number(node->first->next, 1, grid->height - 2, &tile.row, error))
        return tile;
    return NO_TILE;
}

static struct block_reader open_lines(const struct node *entry, const char *key,
                                      struct error *error)
{
    const struct node *node = node_as(node_find(entry, key), NODE_TEXT, error);
    return block_open(key, node ? node->text : "", node ? node->location : NO_LOCATION, error);
}

/* Things */

/* Format 2 lists each different thing once, and its lines refer to them by number. */
static thing_list read_thing_kinds(const struct node *entry, struct error *error)
{
    static const char *const keys[] = {"name", "glyph", "type", NULL};
    static const char *const types[] = {"item", "key", "lock", NULL};
    thing_list kinds = {0};
    const struct node *list = node_as(node_find(entry, "thing_kinds"), NODE_LIST, error);
    NODE_EACH(list, item) {
        const struct node *mapping = node_mapping(item, keys, error);
        const char *name = "thing", *glyph = "%";
        int type = THING_ITEM;
        node_text(node_need(mapping, "name", error), NAME_SIZE - 1, &name, error);
        node_text(node_need(mapping, "glyph", error), 1, &glyph, error);
        node_choice(node_find(mapping, "type"), types, &type, error);
        LIST_ADD(kinds, thing_named(name, (char)(*glyph > ' ' ? *glyph : '#')));
        LIST_LAST(kinds).type = (enum thing_type)type;
    }
    return kinds;
}

static const struct thing *take_thing_kind(struct block_reader *block, const thing_list *kinds)
{
    int number = 0;
    return block_take_number(block, "an entry of thing_kinds", 1, (int)kinds->count, &number)
               ? &kinds->items[number - 1]
               : NULL;
}

char *map_migrate_things(const struct node *entry, const char *key, struct error *error)
{
    const struct grid largest = {.width = GRID_MAX_SIDE, .height = GRID_MAX_SIDE};
    struct block_reader block = open_lines(entry, key, error);
    SCOPED_MEMORY thing_list kinds = read_thing_kinds(entry, error);
    struct sink text = {0};
    const struct thing *thing = NULL;
    struct tile at = NO_TILE;
    while (*block.at && (thing = take_thing_kind(&block, &kinds)) &&
           block_take_tile(&block, &largest, &at) && block_end_line(&block)) {
        thing_write(thing, at, &text);
        sink_put_char(&text, '\n');
    }
    return sink_take_text(&text);
}

/* The map */

/* A vault's line has the number of its entry in `vaults`, or among those of a frozen layer. */
static void write_vaults(const struct node *entry, const struct layer *layer, struct sink *text,
                         struct error *error)
{
    const struct settings *settings = layer->settings;
    struct block_reader block = open_lines(entry, "vaults", error);
    int count = settings->frozen ? (int)settings->frozen->map.vaults.count
                                 : settings_get(settings, 0, SETTING(vaults)).number;
    int number = 0;
    struct tile at = NO_TILE;
    while (*block.at && block_take_number(&block, "a vault's number", 1, count, &number) &&
           block_take_tile(&block, &layer->grid, &at) && block_end_line(&block)) {
        const char *name = settings->frozen
                               ? settings->frozen->map.vaults.items[number - 1].name
                               : settings_get(settings, number, SETTING(vaults.N.name)).text;
        sink_put(text, "vault");
        block_put_tile(text, at);
        block_put_name(text, name ? name : "vault");
        sink_put_char(text, '\n');
    }
}

/* Writes the part of the block of `map` that stands for one key of an entry. */
static void write_part(const struct node *entry, const char *key, const struct layer *layer,
                       struct sink *text, struct error *error)
{
    if (strcmp(key, "vaults") == 0) {
        write_vaults(entry, layer, text, error);
    } else if (strcmp(key, "things") == 0) {
        SCOPED_MEMORY char *lines = map_migrate_things(entry, key, error);
        sink_put(text, lines);
    } else if (strcmp(key, "start") == 0 || strcmp(key, "exit") == 0) {
        struct tile tile = map_read_tile(node_find(entry, key), &layer->grid, error);
        if (tile_exists(tile))
            sink_format(text, "%s [%d, %d]", key, tile.col, tile.row);
    } else {
        const struct node *rows = node_as(node_need(entry, key, error), NODE_TEXT, error);
        sink_put(text, rows ? rows->text : "");
    }
    sink_put_char(text, '\n');
}

/* Reports the mistake in the text up to `end`, placed as if `node` had begun at `start`. */
static void check_part(const char *text, size_t start, size_t end, const struct node *node,
                       struct error *error)
{
    struct location location = node->location;
    for (size_t i = 0; i < start; i++)
        location.line -= text[i] == '\n';
    SCOPED_MEMORY char *beginning = alloc_format("%.*s", (int)end, text);
    shared_release(drawing_parse_block(node->key, beginning, location, error));
}

const struct drawing *map_migrate_map(const struct node *entry, const struct layer *layer,
                                      struct error *error)
{
    static const char *const keys[] = {"tiles", "biomes", "heights", "start",
                                       "exit",  "things", "vaults"};
    const struct grid *grid = &layer->grid;
    const struct scenery_params *scenery = &layer->settings->scenery;
    int before = error->count, islands = 0;
    node_number(node_need(entry, "islands", error), 0, grid_interior(grid), &islands, error);
    char headings[COUNT_OF(keys)][64] = {""};
    snprintf(headings[0], sizeof *headings, "%s %dx%d\ntiles\n", shape_names[grid->shape],
             grid->width, grid->height);
    snprintf(headings[1], sizeof *headings, "islands %d\nbiomes\n", islands);
    snprintf(headings[2], sizeof *headings, "heights %d %s\n", scenery->landscape.height,
             scenery->landscape.floor == FLOOR_NOISE ? "noise" : "flat");

    struct sink sink = {0};
    size_t starts[COUNT_OF(keys)], ends[COUNT_OF(keys)];
    for (int i = 0; i < COUNT_OF(keys); i++) {
        sink_put(&sink, headings[i]);
        starts[i] = sink.text.count;
        write_part(entry, keys[i], layer, &sink, error);
        ends[i] = sink.text.count;
    }
    SCOPED_MEMORY char *text = sink_take_text(&sink);
    const struct drawing *drawing =
        error->count == before ? drawing_parse_block("map", text, NO_LOCATION, &(struct error){0})
                               : NULL;
    for (int i = 0; !drawing && error->count == before && i < COUNT_OF(keys); i++)
        if (node_find(entry, keys[i]))
            check_part(text, starts[i], ends[i], node_find(entry, keys[i]), error);
    return drawing;
}

/* Work by hand in format 1 */

/* Only the tiles that were toggled are listed, so the algorithms are replayed to see the result. */
struct toggling {
    const struct world *world;
    struct pipeline pipeline; /* with the edits so far */
    struct timeline *timeline;
    int index;
};

/* Returns the layer's settings with the algorithm back in the stage that it had at that time. */
static struct settings settings_at(const struct world *world, int index, struct edit_time time)
{
    struct settings settings = *world->layers[index].settings;
    for (int i = MIN(time.at.stage, settings.stage_count); i <= time.at.stage; i++) {
        settings.stages[i] = stage_read(resolved_view(world->resolved, index, i + 1),
                                        i == time.at.stage ? time.algorithm : ALGORITHM_none);
        settings.stages[i].blank = i == 0 && !settings.layout;
    }
    settings.stage_count = MAX(settings.stage_count, time.at.stage + 1);
    return settings;
}

/* Adds the edits for tiles that were all toggled at one time. */
static bool add_toggled(struct toggling *toggling, struct edit_time time,
                        const struct plane *toggled, struct error *error)
{
    const struct world *world = toggling->world;
    const struct settings *now = world->layers[toggling->index].settings;
    struct settings then = settings_at(world, toggling->index, time);
    bool waiting =
        time.at.stage >= now->stage_count || now->stages[time.at.stage].number != time.algorithm;
    const struct stage *stage = &then.stages[time.at.stage];
    struct error conflict = {0};
    if (waiting && stage->algorithm->check)
        stage->algorithm->check(&stage->params, resolved_view(world->resolved, toggling->index, 0),
                                &conflict);
    struct pipeline pipeline = toggling->pipeline;
    pipeline.settings = &then;
    pipeline.stages = settings_stages(&then);
    SCOPED(state_free) struct state state = {0};
    /* An algorithm that cannot run on this grid gives no floor, so its toggles become floor. */
    if (conflict.count)
        state = state_make(world->catalogue, plane_make(&world->grid));
    else if (!timeline_seek(toggling->timeline, &pipeline, time.at, &state, NULL, error))
        return false;
    if (!waiting)
        time = pipeline_edit_time(&pipeline, &state);

    SCOPED(plane_free) struct plane opened = plane_clone(toggled);
    plane_remove(&opened, &state.floor);
    plane_keep(&state.floor, toggled);
    struct edit *edits =
        edits_add_plane(pipeline.edits, time, material_of_kind(TILE_FLOOR), &opened);
    toggling->pipeline.edits =
        edits_add_plane(edits, time, material_of_kind(TILE_WALL), &state.floor);
    return true;
}

/* A line reads "stage 1 life step 4 [3, 5]". */
static struct edit *read_drawn(const struct node *entry, const struct world *world, int index,
                               struct tile origin, struct error *error)
{
    struct block_reader block = open_lines(entry, "drawn", error);
    struct toggling toggling = {world, layer_pipeline(&world->layers[index]),
                                timeline_make(TIMELINE_BUDGET), index};
    toggling.pipeline.start = origin;
    SCOPED(plane_free) struct plane toggled = plane_make(&world->grid);
    struct edit_time time = EDIT_AT_END, last = time;
    bool ok = true;
    for (int line = 0; ok && *block.at; line++, last = time) {
        struct tile tile = NO_TILE;
        ok = paint_parse_time(&block, &time) &&
             (time.algorithm != ANY_ALGORITHM ||
              block_fail(&block, "expected an algorithm and a step")) &&
             (!line || !moment_before(time.at, last.at) ||
              block_fail(&block, "this tile is from an earlier step than the one before it")) &&
             block_take_tile(&block, &world->grid, &tile) && block_end_line(&block);
        if (ok && line && !edit_time_same(time, last)) {
            ok = add_toggled(&toggling, last, &toggled, error);
            plane_remove(&toggled, &toggled);
        }
        if (ok)
            plane_put(&toggled, tile, !plane_get(&toggled, tile));
        if (ok && !*block.at)
            ok = add_toggled(&toggling, time, &toggled, error);
    }
    timeline_free(toggling.timeline);
    return toggling.pipeline.edits;
}

/* Work by hand in format 2 */

/* Adds the lines of `edits`, `paint` or `frozen_paint` to a list. */
static struct edit *read_edits(const struct node *entry, const char *key, struct edit *earlier,
                               struct error *error)
{
    struct block_reader block = open_lines(entry, key, error);
    struct location location = block.location;
    SCOPED_MEMORY thing_list kinds = read_thing_kinds(entry, error);
    bool timed = strcmp(key, "edits") == 0, ok = true;
    struct sink text = {0};
    while (ok && *block.at) {
        const struct thing *thing = NULL;
        sink_put(&text, timed ? "edit " : "");
        if (block_has(&block, "thing") && (ok = (thing = take_thing_kind(&block, &kinds))))
            thing_write(thing, NO_TILE, &text);
        size_t length = strcspn(block.at, "\n");
        sink_format(&text, "%.*s\n", (int)length, block.at);
        block.at += length;
        ok = ok && block_end_line(&block);
    }
    SCOPED_MEMORY char *lines = sink_take_text(&text);
    SCOPED_SHARE const struct paint *read =
        ok ? paint_block.parse(key, lines, location, error) : NULL;
    SCOPED_SHARE const struct paint *known =
        read ? paint_fit(read, read->cave.offset, &builtin_catalogue, location, error) : NULL;
    return known ? edits_add_all(earlier, timed ? known->edits : known->strokes) : earlier;
}

/* The end of the last stage was written with its number, and stayed last if stages were added. */
static bool keep_last(const void *settings, struct edit_time *time)
{
    if (time->algorithm == ANY_ALGORITHM &&
        time->at.stage >= ((const struct settings *)settings)->stage_count - 1)
        *time = EDIT_AT_END;
    return true;
}

/* A layer that was never made has no origin in the file, so one is worked out. */
static struct tile find_origin(const struct node *entry, const struct node *above,
                               const struct world *world, int index, struct error *error)
{
    const struct node *given = node_find(entry, "origin");
    given = given || !above ? given : node_find(above, node_find(above, "exit") ? "exit" : "goal");
    if (given || !node_find(entry, "drawn"))
        return map_read_tile(given, &world->grid, error);
    SCOPED(world_free) struct world copy = world_clone(world);
    bool made = world_need(&copy, index, &(struct build_context){.bare = true}, error);
    return made ? copy.layers[index].stairs.origin : NO_TILE;
}

static const struct paint *read_paint(const struct node *entry, const struct node *above,
                                      const struct world *world, int index, struct error *error)
{
    const struct settings *settings = world->layers[index].settings;
    struct cave cave = {settings->seed,
                        index + 1,
                        node_find(entry, "tiles") ? 0 : NO_ROLL,
                        {world->grid.width, world->grid.height},
                        settings->layout_offset,
                        find_origin(entry, above, world, index, error),
                        map_read_tile(node_find(entry, "goal"), &world->grid, error)};
    node_number(node_find(entry, "roll"), 0, MAX_ROLLS, &cave.roll, error);
    if (settings->frozen)
        cave = (struct cave){cave.seed,   cave.stream, NO_ROLL,  cave.size,
                             cave.offset, NO_TILE,     cave.exit};
    node_number(node_find(entry, "fixed_roll"), 0, MAX_ROLLS, &cave.roll, error);
    struct edit *edits = node_find(entry, "drawn") && tile_exists(cave.origin)
                             ? read_drawn(entry, world, index, cave.origin, error)
                             : read_edits(entry, "edits", NULL, error);
    struct edit *strokes =
        read_edits(entry, "paint", read_edits(entry, "frozen_paint", NULL, error), error);
    const struct paint *paint = NULL;
    if (edits || strokes || node_find(entry, "fixed_roll"))
        paint = paint_make(world->catalogue, cave, edits_move(edits, keep_last, settings), strokes);
    edits_release(edits);
    return paint;
}

/* The paint on a frozen layer used to be kept apart from its drawing, and is now part of it. */
static const struct drawing *paint_frozen(const struct node *entry, const struct layer *layer,
                                          struct error *error)
{
    struct edit *strokes = layer_is_frozen(layer) ? read_edits(entry, "paint", NULL, error) : NULL;
    if (!strokes)
        return NULL;
    SCOPED(layer_free) struct layer painted = layer_clone(layer);
    making_complete(&painted, NULL, &(struct build_context){0}, error);
    layer_paint(&painted, strokes);
    edits_release(strokes);
    return drawing_seal(layer_drawing(&painted));
}

bool map_migrate_settings(const struct node *layers, struct world *world, struct error *error)
{
    int before = error->count, index = 0;
    const struct node *above = NULL;
    for (const struct node *entry = layers->first; entry && error->count == before;
         above = entry, entry = entry->next, index++) {
        SCOPED_SHARE const struct paint *paint = read_paint(entry, above, world, index, error);
        SCOPED_SHARE const struct drawing *frozen =
            paint_frozen(entry, &world->layers[index], error);
        SCOPED(config_free) struct config config = config_clone(world->config);
        struct scope scope = {PRIORITY_PRESET, .layer = index};
        if (frozen)
            config_set(&config, (struct assignment){SETTING(frozen), scope, .value.block = frozen});
        config_set(&config, (struct assignment){SETTING(paint), scope, .value.block = paint});
        if (error->count == before && paint)
            world_revise(world, &config, error);
    }
    return error->count == before;
}
