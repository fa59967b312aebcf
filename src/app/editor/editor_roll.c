/* The editor's change that rolls a selected piece again, while the rest of the layer stays. */
#include "editor/editor_paint.h"
#include "grid/islands.h"
#include "grid/tunnel.h"

enum { ROLLS_TO_TRY = 20 };

/* Returns the piece's tiles without those that the way through the level depends on. */
static struct plane tiles_to_roll(const struct game *game, int layer, const struct drawing *piece)
{
    struct plane tiles = plane_clone(&piece->own);
    const struct tile kept[] = {piece->map.start, piece->map.exit,
                                game->play.depth == layer ? game_player(game) : NO_TILE};
    for (int i = 0; i < COUNT_OF(kept); i++)
        if (tile_exists(kept[i]))
            plane_put(&tiles, kept[i], false);
    THINGS_EACH(piece->map.things, thing)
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
    struct plane floor = plane_clone(&layer->map.walkable), outside = plane_clone(&fresh->own);
    plane_copy_masked(&floor, &fresh->map.walkable, &fresh->own);
    plane_invert(&outside);
    struct islands islands = islands_find(&layer->grid, &floor);
    bool ok = tunnel_join(&layer->grid, &islands, &outside, &floor, NULL, progress, error);
    tile_map_reshape(&fresh->map, &floor);
    islands_free(&islands);
    plane_free(&outside);
    plane_free(&floor);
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
    struct layer rolled = layer_make(layer->index, &layer->grid, &unpainted);
    rolled.scenery = shared_keep(layer->scenery);
    bool ok = making_roll(&rolled, world_above(&editor->document.game.world, layer->index), roll,
                          &(struct build_context){.progress = progress}, error);
    if (ok) {
        struct plane tiles = tiles_to_roll(&editor->document.game, layer->index, piece);
        struct drawing *fresh = piece_cut(&rolled, target, &tiles);
        things_remove(&fresh->map.things, is_key_or_lock, NULL);
        ok = target == ON_STATE || join_piece(fresh, layer, progress, error);
        struct edit *paint = NULL;
        if (piece->map.things.count)
            paint = paint_add(paint, (struct material){.type = MATERIAL_NO_THING}, &tiles);
        struct edit *rest =
            piece_paint(fresh, (struct drawing_pose){.at = fresh->pivot}, PIECE_COPY, NULL);
        *draft = editor_draft(editor, edits_add_all(paint, rest), target);
        edits_release(rest);
        shared_release(fresh);
        plane_free(&tiles);
    }
    layer_free(&rolled);
    return ok;
}

bool editor_roll_piece(struct editor *editor, const struct drawing *piece, enum paint_target target,
                       uint64_t chance)
{
    struct error error = {0};
    struct rng rng = {chance};
    struct paint_draft draft = {0};
    bool ok = true, usable = false;
    for (int i = 0; ok && !usable && i < ROLLS_TO_TRY; i++) {
        paint_draft_free(&draft);
        ok = draft_roll(editor, piece, target, 1 + rng_below(&rng, MAX_ROLLS), &draft, &error);
        usable =
            ok && !draft.refusal[0] && paint_draft_count_changes(&draft, editor_layer(editor)) > 0;
    }
    ok = ok ? editor_paint(editor, &draft, "rolling the piece again")
            : editor_complain(editor, &error);
    paint_draft_free(&draft);
    return ok;
}
