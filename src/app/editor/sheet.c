/* Lays a drawing of the settings out as a sheet to paint on, and writes it back. */
#include "algorithms/sample/swatch.h"
#include "editor/paint.h"
#include "yaml/patch.h"

enum { MARGIN = 16 }; /* tiles of room on each side; an even number keeps the stagger */

static const struct setting *legend_setting(const struct sheet *sheet)
{
    return sheet_is_sample(sheet) ? SETTING(sample.legend) : SETTING(vaults.N.legend);
}

static void forget(struct sheet *sheet)
{
    layer_free(&sheet->layer);
    plane_free(&sheet->own);
}

/* Makes the sheet solid wall, with room for a drawing of that size. */
static void begin(struct sheet *sheet, const struct layer *layer, const struct grid *drawn)
{
    struct grid grid =
        grid_make(drawn->shape, drawn->width + 2 * MARGIN, drawn->height + 2 * MARGIN);
    struct scenery *scenery = scenery_make(&grid, 1, false);
    memset(scenery->relief, 1, grid_slots(&grid));
    memset(scenery->biomes, BIOME_ROCK, grid_slots(&grid));
    forget(sheet);
    sheet->own = plane_make(&grid);
    sheet->layer = layer_make(layer->index, &grid, layer->settings);
    sheet->layer.scenery = scenery;
    sheet->layer.state.floor = plane_make(&grid);
    sheet->layer.map = tile_map_make(layer->map.catalogue, plane_make(&grid));
}

static void put_tile(struct sheet *sheet, struct tile tile, enum tile_kind kind)
{
    tile_map_set(&sheet->layer.map, tile_moved(tile, (struct tile){MARGIN, MARGIN}), kind);
    plane_put(&sheet->own, tile_moved(tile, (struct tile){MARGIN, MARGIN}), true);
}

static bool read_sample(struct sheet *sheet, const struct layer *layer, struct drawn_rows rows,
                        struct error *error)
{
    SCOPED(swatch_free) struct swatch swatch = {0};
    if (!swatch_read(&swatch, rows, layer->grid.shape, error))
        return false;
    begin(sheet, layer, &swatch.grid);
    for (struct tile tile = {0, 0}; tile.row < swatch.grid.height; tile.row++)
        for (tile.col = 0; tile.col < swatch.grid.width; tile.col++)
            put_tile(sheet, tile, *swatch_at(&swatch, tile));
    return true;
}

/* Writing a drawing back would lose the glyphs that are picked by chance. */
static bool read_vault(struct sheet *sheet, const struct layer *layer, struct drawn_rows rows,
                       struct error *error)
{
    SCOPED_SHARE const struct drawing *vault = drawing_parse_piece(rows, layer->grid.shape, error);
    if (!vault)
        return false;
    if (vault->gambles.count)
        return error_add(
            error, NO_LOCATION,
            "This vault's legend picks by chance, so only a text editor can change it");
    begin(sheet, layer, &vault->grid);
    PLANE_EACH(&vault->own, tile)
        put_tile(sheet, tile, tile_map_get(&vault->map, tile));
    tile_map_copy_objects(&sheet->layer.map, &vault->map, (struct tile){MARGIN, MARGIN});
    return true;
}

/* Returns the entry of the preset's `drawings` that the sheet shows, or NULL if it is none. */
static const struct drawing_row *named_drawing(const struct sheet *sheet,
                                               const struct settings *settings)
{
    const char *name = NULL;
    int number = 0;
    if (sheet->setting == SETTING(drawings)) {
        NODE_EACH(settings->vocabulary.drawings, entry)
            name = ++number == sheet->place ? entry->key : name;
    } else if (!sheet_is_sample(sheet) && settings_params(settings, sheet->place, sheet->setting)) {
        name = settings_get(settings, sheet->place, SETTING(vaults.N.use)).text;
    }
    return name ? catalogue_find_drawing(settings->catalogue, name) : NULL;
}

static bool read_drawing(struct sheet *sheet, const struct editor *editor, struct error *error)
{
    const struct layer *layer = editor_layer(editor);
    struct drawn_rows rows = {.catalogue = layer->map.catalogue};
    sheet->version = editor->version;
    const struct drawing_row *named = named_drawing(sheet, layer->settings);
    if (named) {
        rows = names_drawn_rows(layer->map.catalogue, named);
    } else if (sheet->setting != SETTING(drawings) &&
               settings_params(layer->settings, sheet->place, sheet->setting)) {
        rows.text = settings_get(layer->settings, sheet->place, sheet->setting).layout.text;
        rows.legend = settings_get(layer->settings, sheet->place, legend_setting(sheet)).tree;
    }
    if (!rows.text)
        return error_add(
            error, NO_LOCATION,
            "This has no one drawing; named ones are painted under Drawings in the settings");
    return (sheet_is_sample(sheet) ? read_sample : read_vault)(sheet, layer, rows, error);
}

struct sheet *sheet_open(struct editor *editor, const struct setting *setting, int place)
{
    struct error error = {0};
    struct sheet sheet = {setting, .place = place};
    if (read_drawing(&sheet, editor, &error))
        return alloc_copy(&sheet, 1, sizeof sheet);
    editor_complain(editor, &error);
    return NULL;
}

void sheet_free(struct sheet *sheet)
{
    if (sheet)
        forget(sheet);
    free(sheet);
}

bool sheet_follow(struct sheet *sheet, const struct editor *editor)
{
    return sheet->version == editor->version || read_drawing(sheet, editor, &(struct error){0});
}

struct paint_draft sheet_draft(const struct sheet *sheet, struct edit *paint)
{
    struct paint_draft draft = {layer_clone(&sheet->layer), .paint = paint, .target = ON_LEVEL};
    paint_lay(paint, &draft.layer.grid, draft.layer.scenery->biomes, &draft.layer.map);
    return draft;
}

/* A drawing is changed where it was given, so layers that share it go on sharing it. */
static bool write_own_rows(const struct sheet *sheet, struct editor *editor, const char *rows,
                           const char *legend)
{
    int layer = editor->document.layer;
    const struct assignment *given =
        config_find_for_entry(editor_config(editor), layer, sheet->place, sheet->setting);
    struct scope scope = editor_scope(editor, given ? given->scope.layer : layer,
                                      given ? given->scope.entry : 0, sheet->setting);
    struct config config = config_clone(editor_config(editor));
    config_set(&config, (struct assignment){sheet->setting, scope, .value.layout.text = rows});
    if (*legend || settings_get(sheet->layer.settings, sheet->place, legend_setting(sheet)).tree)
        config_parse(&config, scope, legend_setting(sheet), *legend ? legend : "{}", NO_LOCATION,
                     &(struct error){0});
    return editor_configure(editor, &config, "painting the drawing");
}

/* Gives one of the world's `drawings` other rows, and the YAML of their legend or else "". */
static bool write_named_rows(struct editor *editor, const char *name, const char *rows,
                             const char *legend)
{
    const struct node *all =
        settings_get(editor_layer(editor)->settings, 0, SETTING(drawings)).tree;
    const struct node *old = node_find(all, name);
    SCOPED(yaml_tree_free) struct yaml_tree meanings = {0};
    bool explained =
        *legend && yaml_tree_parse_value(&meanings, legend, NO_LOCATION, &(struct error){0});
    SCOPED_NODE const struct node *whole = node_share(old);
    yaml_path_set(&whole, "layout", &(struct node){NODE_TEXT, .text = rows});
    yaml_path_set(&whole, "legend", explained ? meanings.root : NULL);
    SCOPED_NODE const struct node *changed = node_replace(all, old, whole);
    return editor_set(editor, ALL_LAYERS, 0, SETTING(drawings), (union value){.tree = changed});
}

static bool write_drawing(const struct sheet *sheet, struct editor *editor)
{
    struct error error = {0};
    SCOPED_SHARE struct drawing *piece =
        drawing_cut(&sheet->layer.grid, &sheet->layer.map, &sheet->own);
    SCOPED_MEMORY char *legend = NULL;
    SCOPED_MEMORY char *rows = sheet_is_sample(sheet) ? drawing_format_tiles(piece)
                                                      : drawing_format(piece, &legend, &error);
    if (!rows)
        return editor_complain(editor, &error);

    const struct drawing_row *named = named_drawing(sheet, editor_layer(editor)->settings);
    const char *meanings = legend ? legend : "";
    return named ? write_named_rows(editor, named->name, rows, meanings)
                 : write_own_rows(sheet, editor, rows, meanings);
}

/* A sample is a whole rectangle, since it repeats. */
static void keep(struct sheet *sheet, struct editor *editor)
{
    struct box box = plane_box(&sheet->own);
    for (int row = box.first.row; sheet_is_sample(sheet) && row <= box.last.row; row++)
        plane_put_span(&sheet->own, row, box.first.col, box.last.col, true);
    if (!write_drawing(sheet, editor))
        text_append(editor->message.text, sizeof editor->message.text,
                    ". The drawing is not kept until it gives a map");
    sheet->layer.settings = editor_layer(editor)->settings;
    sheet->version = editor->version;
}

void sheet_paint(struct sheet *sheet, struct editor *editor, const struct paint_draft *draft)
{
    SCOPED(plane_free) struct plane painted = paint_tiles(draft->paint, &sheet->layer.grid);
    plane_add(&sheet->own, &painted);
    tile_map_free(&sheet->layer.map);
    sheet->layer.map = tile_map_clone(&draft->layer.map);
    keep(sheet, editor);
}

void sheet_erase(struct sheet *sheet, struct editor *editor, const struct plane *tiles)
{
    SCOPED(plane_free) struct plane left = plane_clone(&sheet->own);
    plane_remove(&left, tiles);
    if (!plane_count(&left)) {
        editor_say(editor, TONE_BAD, "A drawing needs at least one tile");
        return;
    }
    SWAP(sheet->own, left);
    struct edit *paint = paint_add(NULL, material_of_kind(TILE_WALL), tiles);
    paint_lay(paint, &sheet->layer.grid, sheet->layer.scenery->biomes, &sheet->layer.map);
    edits_release(paint);
    keep(sheet, editor);
}
