/* Makes frozen layers of what a reader has found in a file. */
#include "grid/islands.h"
#include "import/inside.h"

const char *const object_type_names[] = {"start", "exit", "treasure", "thing",
                                         "key",   "lock", "vault",    NULL};

/* The settings */

static void give(struct config *config, int layer, const struct setting *setting, int number)
{
    config_set(config, (struct assignment){
                           setting, {PRIORITY_PRESET, .layer = layer}, .value.number = number});
}

static void copy_vocabulary(struct config *config, const struct config *from)
{
    CONFIG_EACH(from, given)
        if (setting_is_in(given->setting, vocabulary_settings))
            config_set(config, *given);
}

/* The kinds and biomes come first, as no cell can be read without them. */
void draft_read_vocabulary(struct draft *draft)
{
    copy_vocabulary(&draft->config, &draft->settings);
    copy_vocabulary(&draft->config, draft->options);
    int before = draft->notes->count;
    draft->catalogue = vocabulary_read(&draft->config, draft->notes);
    if (draft->notes->count > before) {
        error_add(draft->notes, LOCATION_NAMED(draft->name), "`tiles` and `biomes` are left out");
        shared_release(draft->catalogue);
        config_free(&draft->config);
        draft->catalogue = vocabulary_read(&draft->config, draft->notes);
    }
}

/* Names the group that a setting is kept or left out with: its section, its list or its key. */
static struct phrase name_group(const struct setting *setting, bool in_entry)
{
    const char *key = in_entry ? setting->list->key : setting->key;
    return phrase_of("%.*s", (int)strcspn(key, "."), strcmp(key, "legend") == 0 ? "layout" : key);
}

/* Adds the settings of one group, or all of them for NULL, under the layers' new numbers. */
static void add_group(struct config *config, const struct draft *draft, const char *group)
{
    CONFIG_EACH(&draft->settings, given) {
        struct phrase own = name_group(given->setting, given->scope.entry);
        bool decided = setting_is_in(given->setting, vocabulary_settings) ||
                       given->setting->type == VALUE_BLOCK || !strcmp(own.text, "grid") ||
                       given->setting == SETTING(layers);
        if (decided || (group && strcmp(own.text, group) != 0))
            continue;
        if (given->scope.layer == ALL_LAYERS)
            config_set(config, *given);
        for (int layer = 0; layer < draft->layer_count; layer++) {
            struct assignment moved = *given;
            moved.scope.layer = layer;
            if (draft->sources[layer] == given->scope.layer)
                config_set(config, moved);
        }
    }
}

static bool try_group(struct draft *draft, const char *group)
{
    struct config trial = config_clone(&draft->config);
    add_group(&trial, draft, group);
    bool holds = config_check(&trial, &(struct error){0});
    config_free(holds ? &draft->config : &trial);
    if (holds)
        draft->config = trial;
    return holds;
}

/*
 * Settings that no longer hold, such as an exit beyond a grid that was made smaller, are left out.
 * One group may need another that comes later, so each has a second try.
 */
static void add_groups_that_hold(struct draft *draft)
{
    SCOPED_MEMORY LIST_OF(const struct setting *) failed = {0};
    struct phrase left_out = {0}, last = {0};
    SETTINGS_EACH(setting) {
        struct phrase group = name_group(setting, false);
        if (strcmp(group.text, last.text) != 0 && !try_group(draft, group.text))
            LIST_ADD(failed, setting);
        last = group;
    }
    LIST_EACH(failed, setting)
        if (!try_group(draft, name_group(*setting, false).text))
            phrase_add(&left_out, "%s%s", *left_out.text ? ", " : "",
                       name_group(*setting, false).text);
    error_add(draft->notes, LOCATION_NAMED(draft->name),
              "these settings do not suit the map, and are left out: %s", left_out.text);
}

/* The grid */

void draft_read_size(struct draft *draft, const struct node *root)
{
    draft->cells.last.col = data_number(root, "width", 1, GRID_MAX_SIDE, draft->error) - 1;
    draft->cells.last.row = data_number(root, "height", 1, GRID_MAX_SIDE, draft->error) - 1;
}

/*
 * Chooses the grid, and how far the cells move on it. Wall is added at each edge that is open, and
 * one more row or column where the tiles would otherwise change their neighbours.
 */
static bool choose_grid(struct draft *draft, struct location location)
{
    const struct shape_facts *facts = shape_facts(draft->shape);
    struct tile first = draft->cells.first, last = draft->cells.last;
    struct tile size = {last.col - first.col + 1, last.row - first.row + 1};
    int left = draft->open.first.col <= first.col, top = draft->open.first.row <= first.row;
    int right = draft->open.last.col >= last.col, bottom = draft->open.last.row >= last.row;
    bool open = left || top || right || bottom;
    left += (left - first.col + draft->other_stagger) & facts->even_col_drop;
    top += (top - first.row + draft->other_stagger) & facts->odd_row_shift;

    int width = MAX(left + size.col + right, GRID_MIN_SIDE);
    int height = MAX(top + size.row + bottom, GRID_MIN_SIDE);
    if (MAX(width, height) > GRID_MAX_SIDE ||
        (int64_t)width * height * draft->layer_count > MAX_WORLD_TILES)
        return error_add(draft->error, location,
                         "with its ring of wall the map is %dx%d, which is past the limit of %d on "
                         "a side or %d tiles in all",
                         width, height, GRID_MAX_SIDE, MAX_WORLD_TILES);
    struct grid grid = grid_make(draft->shape, width, height);
    give(&draft->config, ALL_LAYERS, SETTING(grid.shape), (int)grid.shape);
    config_set_size(&draft->config, PRIORITY_PRESET, &grid);
    struct tile shift = draft->shift = (struct tile){left - first.col, top - first.row};
    if (open || shift.col || shift.row || width != size.col || height != size.row)
        error_add(draft->notes, LOCATION_NAMED(draft->name),
                  "%sthe grid is %dx%d, and the file's [0, 0] is [%d, %d] on it",
                  open ? "the edge is open, so wall is added: " : "", width, height, shift.col,
                  shift.row);
    return true;
}

bool draft_begin(struct draft *draft, struct location location)
{
    if (draft->layer_count > MAX_LAYERS)
        return error_add(draft->error, location, "the map is past the limit of %d layers",
                         MAX_LAYERS);
    if (!choose_grid(draft, location))
        return false;
    give(&draft->config, ALL_LAYERS, SETTING(layers), draft->layer_count);
    if (!try_group(draft, NULL))
        add_groups_that_hold(draft);
    draft->resolved = resolve(&draft->config, draft->error);
    if (!draft->resolved)
        return false;
    /* This has the same kinds and biomes, and knows the glyphs of the settings' things too. */
    shared_release(draft->catalogue);
    draft->catalogue = shared_keep(draft->resolved->catalogue);
    draft->kinds = alloc_array(grid_slots(&draft->resolved->grid), 1);
    return true;
}

/* Cells */

/* The heights are kept where the relief will be. */
void draft_begin_layer(struct draft *draft)
{
    const struct grid *grid = &draft->resolved->grid;
    const struct scenery_params *params = &draft->resolved->layers[draft->layer].scenery;
    draft->drawing = drawing_make(grid, draft->catalogue);
    draft->drawing->scenery = draft->scenery =
        scenery_make(grid, params->landscape.height, params->landscape.floor == FLOOR_NOISE);
    memset(draft->kinds, NO_KIND, grid_slots(grid));
    draft->biomes = memset(draft->scenery->biomes, BIOME_ROCK, grid_slots(grid));
    draft->heights = memset(draft->scenery->relief, 0, grid_slots(grid));
    draft->occupied = plane_make(grid);
    draft->objects = 0;
    memset(draft->owners, 0, sizeof draft->owners);
}

/*
 * Works out the relief from which layer_height() gives each tile its height. A wall that was
 * painted over floor has no height, so it gets the relief of the tile before it.
 */
void draft_end_cells(struct draft *draft)
{
    const struct grid *grid = &draft->drawing->grid;
    struct scenery *scenery = draft->scenery;
    uint8_t tallest = (uint8_t)scenery->tallest;
    for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
        tallest = MAX(tallest, scenery->relief[slot]);
    scenery->tallest = tallest;
    for (int row = 0; row < grid->height; row++) {
        size_t first = (size_t)grid_slot(grid, (struct tile){0, row});
        uint8_t *kinds = draft->kinds + first, *heights = scenery->relief + first;
        for (int col = 0, relief = (tallest + 1) / 2; col < grid->width; col++) {
            struct tile cell = {col - draft->shift.col, row - draft->shift.row};
            if (kinds[col] == NO_KIND)
                kinds[col] = draft_has_cell(draft, cell) ? draft->empty : TILE_WALL;
            if (draft->catalogue->kinds[kinds[col]].like == TILE_WALL)
                relief = heights[col] ? heights[col] : relief;
            else if (scenery->raised_floor)
                relief = CLAMP(2 * heights[col], 1, tallest);
            heights[col] = (uint8_t)relief;
        }
        tile_map_fill_row(&draft->drawing->map, row, kinds);
    }
}

/* Objects */

void draft_leave_out(const struct draft *draft, const struct draft_object *object,
                     const char *cause)
{
    error_add(draft->notes, object->location, "%.60s at [%d, %d] is left out: %s",
              *object->name ? object->name : "the object", object->at.col, object->at.row, cause);
}

/* A name that the settings do not know takes a spare glyph. */
static char glyph_for(struct draft *draft, const char *name)
{
    bool taken[ASCII_GLYPHS];
    for (int glyph = 0; glyph < ASCII_GLYPHS; glyph++) {
        if (strcmp(draft->owners[glyph], name) == 0)
            return (char)glyph;
        taken[glyph] = *draft->owners[glyph];
    }
    char glyph = catalogue_thing_glyph(draft->catalogue, name, taken);
    memcpy(draft->owners[(int)glyph], name, strlen(name) + 1);
    return glyph;
}

/* Each of the next four functions returns why the object is left out, or NULL once it is added. */

static const char *add_landmark(struct tile_map *map, bool start, struct tile at)
{
    struct tile *landmark = start ? &map->start : &map->exit;
    if (tile_exists(*landmark))
        return start ? "the layer has a start already"
                     : "the layer has an exit or treasure already";
    if (tile_same(at, start ? map->exit : map->start))
        return "the start and the exit cannot share a tile";
    *landmark = at;
    return NULL;
}

static const char *add_thing(struct draft *draft, const struct draft_object *object, struct tile at)
{
    struct tile_map *map = &draft->drawing->map;
    bool item = object->type == OBJECT_THING;
    if (item && !thing_suits_name(object->name))
        return "a thing's name has 1 to 31 bytes of text on one line";
    if (item && !legend_means_thing(draft->catalogue, object->name))
        return "a thing cannot have the name of a kind of tile, start or exit";
    if (plane_get(&draft->occupied, at))
        return "that tile already has a thing";
    struct thing thing =
        item ? thing_named(object->name, glyph_for(draft, object->name))
             : thing_of_lock(object->type == OBJECT_KEY ? THING_KEY : THING_LOCK, object->lock, at);
    thing.at = at;
    thing.group = item ? object->group : 0;
    SCOPED(yaml_tree_free) struct yaml_tree data = {0};
    if (item && object->data &&
        yaml_tree_parse_value(&data, object->data, object->location, draft->notes) &&
        node_depth(data.root) <= DEEPEST_TREE)
        thing.data = tile_map_add_data(map, data.root);
    else if (item && object->data)
        error_add(draft->notes, object->location, "the data of %s is left out", thing.name);
    LIST_ADD(map->things, thing);
    plane_put(&draft->occupied, at, true);
    return NULL;
}

static const char *add_vault(struct draft *draft, const struct draft_object *object, struct tile at)
{
    struct tile_map *map = &draft->drawing->map;
    if (!*object->name || strlen(object->name) >= VAULT_NAME_SIZE)
        return "a vault's name has 1 to 200 bytes";
    span_list spans = object->spans;
    spans.count = 0;
    for (size_t i = 0; i < object->spans.count; i++) {
        struct tile_span span = span_moved(spans.items[i], draft->shift);
        if (plane_clip_span(&map->walkable, &span))
            spans.items[spans.count++] = span;
    }
    spans_tidy(&spans);
    tile_map_add_vault(map, object->name, at, object->turn % draft->drawing->grid.facts->side_count,
                       &spans);
    return NULL;
}

static const char *add_object(struct draft *draft, const struct draft_object *object)
{
    struct tile_map *map = &draft->drawing->map;
    struct tile at = {object->at.col + draft->shift.col, object->at.row + draft->shift.row};
    if (!grid_is_interior(&draft->drawing->grid, at))
        return "it is not inside the ring of wall";
    if (object->type == OBJECT_VAULT)
        return add_vault(draft, object, at);
    if (!plane_get(&map->walkable, at))
        return "that tile cannot be walked on";
    return object->type < OBJECT_THING ? add_landmark(map, object->type == OBJECT_START, at)
                                       : add_thing(draft, object, at);
}

/* Gives the last layer's play.goal what the file has there: a treasure or an exit. */
static void follow_goal(struct draft *draft, int goal)
{
    if (draft->layer == draft->layer_count - 1 &&
        config_value(&draft->config, draft->layer, SETTING(play.goal)).number != goal)
        give(&draft->config, draft->layer, SETTING(play.goal), goal);
}

void draft_add_object(struct draft *draft, const struct draft_object *object)
{
    enum { OBJECTS_A_TILE = 2 }; /* room for a thing and a vault on every tile */
    const struct grid *grid = &draft->drawing->grid;
    int most = OBJECTS_A_TILE * grid->width * grid->height;
    if (draft->objects++ == most)
        error_add(draft->error, object->location,
                  "this object is past the limit of %d on a layer of %dx%d", most, grid->width,
                  grid->height);
    if (draft->objects > most)
        return;
    const char *cause = add_object(draft, object);
    if (cause)
        draft_leave_out(draft, object, cause);
    else if (object->type == OBJECT_EXIT || object->type == OBJECT_TREASURE)
        follow_goal(draft, object->type == OBJECT_EXIT ? GOAL_EXIT : GOAL_TREASURE);
}

/* Finishing */

void draft_end_layer(struct draft *draft, int islands)
{
    struct drawing *drawing = draft->drawing;
    things_sort(&drawing->map.things);
    drawing->islands = MIN(islands, grid_interior(&drawing->grid));
    if (islands == UNKNOWN_ISLANDS) {
        SCOPED(islands_free)
        struct islands found = islands_find(&drawing->grid, &drawing->map.walkable);
        drawing->islands = found.count;
    }
    struct location file = LOCATION_NAMED(draft->name);
    struct scope scope = {PRIORITY_PRESET, .layer = draft->layer++};
    config_set(&draft->config,
               (struct assignment){SETTING(frozen), scope, {.block = drawing_seal(drawing)}, file});
    shared_release(drawing);
    draft->drawing = NULL;
    plane_free(&draft->occupied);
}

static void draft_free(struct draft *draft)
{
    config_free(&draft->settings);
    config_free(&draft->config);
    shared_release(draft->resolved);
    shared_release(draft->catalogue);
    shared_release(draft->drawing);
    plane_free(&draft->occupied);
    free(draft->kinds);
}

bool import_read(const struct data_file *file, const struct config *options, struct config *config,
                 const struct progress *progress, struct error *notes, struct error *error)
{
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    if (!data_parse(&tree, file, DATA_MAP, progress, error))
        return false;
    SCOPED(draft_free) struct draft draft = {file->name, options, progress, notes, .error = error};
    draft.mistakes = error->count;
    draft.open = EMPTY_BOX;
    bool is_own = text_starts_with(data_text(tree.root, "format"), "hexcave/");
    bool ok =
        is_own ? own_json_read(tree.root, &draft) : tiled_map_read(tree.root, file->path, &draft);
    if (ok)
        config_adopt(config, &draft.config, PRIORITY_PRESET);
    return ok;
}
