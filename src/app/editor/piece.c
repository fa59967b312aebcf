/* Pieces of a layer: putting one down, rolling it again, and keeping it as a vault or a sample. */
#include "algorithms/sample/swatch.h"
#include "editor/paint.h"
#include "grid/tunnel.h"

enum { ROLLS_TO_TRY = 20 };

struct drawing *piece_cut(const struct layer *layer, enum paint_target target,
                          const struct plane *tiles)
{
    if (target == ON_LEVEL)
        return drawing_cut(&layer->grid, &layer->map, tiles);
    SCOPED(tile_map_free)
    struct tile_map raw = tile_map_make(layer->map.catalogue, plane_clone(&layer->state.floor));
    return drawing_cut(&layer->grid, &raw, tiles);
}

/* The tiles that get one material, while paint is put together a tile at a time. */
struct coat {
    struct material material;
    struct plane tiles;
};

typedef LIST_OF(struct coat) coat_list;

static void coat_tile(coat_list *coats, struct material material, const struct drawing *piece,
                      struct tile tile, struct drawing_pose pose)
{
    struct tile to = tile_exists(tile) ? drawing_locate(piece, tile, &piece->grid, pose) : NO_TILE;
    if (!grid_is_interior(&piece->grid, to))
        return;
    size_t index = 0;
    while (index < coats->count && !material_same(&coats->items[index].material, &material))
        index++;
    if (index == coats->count)
        LIST_ADD(*coats, (struct coat){material, plane_make(&piece->grid)});
    plane_put(&coats->items[index].tiles, to, true);
}

/* The coats are made in the order in which their types of material have to go on. */
struct edit *piece_paint(const struct drawing *piece, struct drawing_pose pose, enum piece_use use,
                         struct plane *covered)
{
    const struct tile_map *map = &piece->map;
    SCOPED_MEMORY coat_list coats = {0};
    SCOPED(plane_free) struct plane under = plane_make(&piece->grid);
    PLANE_EACH(&piece->own, tile)
        coat_tile(&coats, material_of_kind(tile_map_get(map, tile)), piece, tile, pose);
    LIST_EACH(coats, coat)
        plane_add(&under, &coat->tiles);
    if (covered)
        plane_add(covered, &under);

    struct edit *paint = NULL;
    if (use == PIECE_MOVE) {
        paint = paint_add(paint, material_of_kind(TILE_WALL), &piece->own);
        coat_tile(&coats, (struct material){.type = MATERIAL_START}, piece, map->start, pose);
        coat_tile(&coats, (struct material){.type = MATERIAL_EXIT}, piece, map->exit, pose);
    }
    if (map->things.count)
        paint = paint_add(paint, (struct material){.type = MATERIAL_NO_THING}, &under);
    LIST_EACH(map->things, thing)
        coat_tile(&coats, material_of_thing(thing), piece, thing->at, pose);
    LIST_EACH(coats, coat) {
        paint = paint_add(paint, coat->material, &coat->tiles);
        plane_free(&coat->tiles);
    }
    return paint;
}

/* Returns the piece's tiles without those that the way through the level depends on. */
static struct plane tiles_to_roll(const struct game *game, int layer, const struct drawing *piece)
{
    struct plane tiles = plane_clone(&piece->own);
    const struct tile kept[] = {piece->map.start, piece->map.exit,
                                game->play.depth == layer ? game_player(game) : NO_TILE};
    for (int i = 0; i < COUNT_OF(kept); i++)
        if (tile_exists(kept[i]))
            plane_put(&tiles, kept[i], false);
    LIST_EACH(piece->map.things, thing)
        if (thing->type != THING_ITEM)
            plane_put(&tiles, thing->at, false);
    return tiles;
}

static bool is_key_or_lock(const void *context, const struct thing *thing)
{
    (void)context;
    return thing->type != THING_ITEM;
}

/* Digs tunnels inside a fresh piece, so that it joins the floor of the layer round it. */
static bool join_piece(struct drawing *fresh, const struct layer *layer,
                       const struct progress *progress, struct error *error)
{
    SCOPED(plane_free) struct plane floor = plane_clone(&layer->map.walkable);
    SCOPED(plane_free) struct plane outside = plane_clone(&fresh->own);
    plane_copy_masked(&floor, &fresh->map.walkable, &fresh->own);
    plane_invert(&outside);
    SCOPED(islands_free) struct islands islands = islands_find(&layer->grid, &floor);
    bool ok = tunnel_join(&layer->grid, &islands, &outside, &floor, NULL, progress, error);
    tile_map_reshape(&fresh->map, &floor);
    return ok;
}

static bool draft_roll(const struct editor *editor, const struct drawing *piece,
                       enum paint_target target, int roll, struct paint_draft *draft,
                       struct error *error)
{
    const struct layer *layer = editor_layer(editor);
    const struct progress *progress = editor->build.progress;
    struct settings unpainted = *layer->settings;
    unpainted.frozen = NULL;
    unpainted.paint_applies = false;
    SCOPED(layer_free) struct layer rolled = layer_make(layer->index, &layer->grid, &unpainted);
    rolled.scenery = shared_keep(layer->scenery);
    if (!making_roll(&rolled, world_above(&editor->document.game.world, layer->index), roll,
                     &(struct build_context){.progress = progress}, error))
        return false;
    SCOPED(plane_free)
    struct plane tiles = tiles_to_roll(&editor->document.game, layer->index, piece);
    SCOPED_SHARE struct drawing *fresh = piece_cut(&rolled, target, &tiles);
    things_remove(&fresh->map.things, is_key_or_lock, NULL);
    if (target == ON_LEVEL && !join_piece(fresh, layer, progress, error))
        return false;
    struct edit *paint = NULL;
    if (piece->map.things.count)
        paint = paint_add(paint, (struct material){.type = MATERIAL_NO_THING}, &tiles);
    struct edit *rest =
        piece_paint(fresh, (struct drawing_pose){.at = fresh->pivot}, PIECE_COPY, NULL);
    *draft = editor_draft(editor, edits_add_all(paint, rest), target);
    edits_release(rest);
    return true;
}

bool editor_roll_piece(struct editor *editor, const struct drawing *piece, enum paint_target target,
                       uint64_t chance)
{
    struct error error = {0};
    struct rng rng = {chance};
    for (int tries = 1;; tries++) {
        SCOPED(paint_draft_free) struct paint_draft draft = {0};
        if (!draft_roll(editor, piece, target, 1 + rng_below(&rng, MAX_ROLLS), &draft, &error))
            return editor_complain(editor, &error);
        if (tries == ROLLS_TO_TRY || (!draft.refusal[0] && editor_count_changes(editor, &draft)))
            return editor_paint(editor, &draft, "rolling the piece again");
    }
}

static bool check_side(struct editor *editor, const struct drawing *piece, int most,
                       const char *use)
{
    struct box box = plane_box(&piece->own);
    /* The rows may have to begin one tile earlier, to keep their stagger. */
    return MAX(box.last.col - box.first.col, box.last.row - box.first.row) + 2 <= most ||
           editor_refuse(editor, TONE_BAD,
                         "%s may have at most %d tiles a side; select a smaller piece", use, most);
}

/* Adds a vault to the layer in view, with its pivot on a tile, or to go anywhere for NO_TILE. */
static bool add_vault(struct editor *editor, const char *name, struct drawn_rows rows,
                      struct tile at)
{
    const struct entry_value values[] = {
        {SETTING(vaults.N.name), .value.text = name},
        {SETTING(vaults.N.layout), .value.layout.text = rows.text},
        {SETTING(vaults.N.legend), .value.tree = rows.legend, .left_out = !rows.legend},
        {SETTING(vaults.N.at), .value.placement = {PLACEMENT_TILE, at},
         .left_out = !tile_exists(at)},
        {SETTING(vaults.N.turn), .value.flag = false, .left_out = !tile_exists(at)},
        {0},
    };
    return editor_change_list(
        editor, (struct list_change){SETTING(vaults), editor->document.layer, .values = values},
        "keeping the vault");
}

/* Adds rows that show the piece as a vault: where the piece is if that works, or else anywhere. */
static bool place_vault(struct editor *editor, const struct drawing *piece, struct drawn_rows rows)
{
    struct error error = {0};
    SCOPED_SHARE const struct drawing *read =
        drawing_parse_vault(rows, &piece->grid, false, &error);
    if (!read)
        return editor_complain(editor, &error);
    const struct tile corner = {0, 0};
    struct tile pivot =
        lattice_offset(&piece->grid, plane_next(&piece->own, corner),
                       lattice_between(&read->grid, plane_next(&read->own, corner), read->pivot));
    int count = config_value(editor_config(editor), editor->document.layer, SETTING(vaults)).number;
    SCOPED_MEMORY char *name = alloc_format("piece %d", count + 1);
    bool in_place = add_vault(editor, name, rows, pivot);
    if (!in_place && !add_vault(editor, name, rows, NO_TILE))
        return false;
    if (layer_is_frozen(editor_layer(editor)))
        return editor_say(editor, TONE_GOOD, "The vault \"%s\" will appear when Z thaws this layer",
                          name);
    return editor_say(
        editor, TONE_GOOD,
        "The vault \"%s\" now appears %s, and the cave has been made again round it; e "
        "tunes it",
        name, in_place ? "here with every seed" : "wherever it has room");
}

bool editor_keep_vault(struct editor *editor, const struct drawing *piece)
{
    if (!check_side(editor, piece, VAULT_MAX_SIDE, "A vault"))
        return false;
    struct error error = {0};
    SCOPED_SHARE struct drawing *kept = drawing_cut(&piece->grid, &piece->map, &piece->own);
    kept->map.start = NO_TILE;
    SCOPED_MEMORY char *explanation = NULL, *rows = drawing_format(kept, &explanation, &error);
    if (!rows)
        return editor_complain(editor, &error);
    union value legend = {0};
    value_parse(SETTING(legend), explanation, NO_LOCATION, &legend, &error);
    bool ok = place_vault(
        editor, piece, (struct drawn_rows){rows, legend.tree, .catalogue = piece->map.catalogue});
    node_release(legend.tree);
    return ok;
}

bool editor_keep_sample(struct editor *editor, const struct drawing *piece)
{
    if (!check_side(editor, piece, SWATCH_MAX_SIDE, "A sample"))
        return false;
    const struct layer *layer = editor_layer(editor);
    const struct setting *layout = SETTING(sample.layout);
    struct config config = editor_config_with(editor, ALGORITHM_sample);
    struct config_view view = {&config, &layer->grid, layer->index, layer->settings->stage_count,
                               layer->map.catalogue};
    SCOPED_MEMORY char *text = drawing_format_tiles(piece);

    /* A stage's own drawing would beat the section's, so it is the one to replace if it has one. */
    const struct assignment *given = config_find_for_entry(&config, view.layer, view.entry, layout);
    struct scope scope = editor_scope(editor, view.layer, given ? given->scope.entry : 0, layout);
    config_set(&config, (struct assignment){layout, scope, .value.layout.text = text});
    if (config_read_value(view, SETTING(sample.legend)).tree) /* which may redefine the glyphs */
        config_parse(&config, scope, SETTING(sample.legend), "{}", NO_LOCATION, &(struct error){0});
    return editor_configure(editor, &config, "keeping the sample") &&
           editor_say(
               editor, TONE_GOOD, "%s",
               layer_is_frozen(editor_layer(editor))
                   ? "That piece will be this layer's sample when Z thaws it"
                   : "This layer is now generated with that piece as its sample; U goes back");
}
