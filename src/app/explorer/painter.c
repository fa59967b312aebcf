#include "explorer/painter.h"

#include <string.h>

#include "grid/grid.h"

static void forget_picture(struct painter *painter)
{
    plane_free(&painter->covered);
    paint_draft_free(&painter->draft);
    painter->shown = false;
}

void painter_cancel(struct painter *painter)
{
    forget_picture(painter);
    plane_free(&painter->trail);
    shared_release(painter->piece);
    painter->piece = NULL;
    painter->gesture = GESTURE_NONE;
}

void painter_stop(struct painter *painter)
{
    painter_cancel(painter);
    sheet_free(painter->sheet);
    painter->sheet = NULL;
    painter->on = false;
}

static struct paint_draft make_draft(const struct painter *painter, const struct editor *editor,
                                     struct edit *paint)
{
    return painter->sheet ? sheet_draft(painter->sheet, paint)
                          : editor_draft(editor, paint, painter->target);
}

static bool keep_draft(struct painter *painter, struct editor *editor,
                       const struct paint_draft *draft, const char *change)
{
    if (!painter->sheet)
        return editor_paint(editor, draft, change);
    if (draft->paint)
        sheet_paint(painter->sheet, editor, draft);
    return true;
}

bool painter_lay(struct painter *painter, struct editor *editor, struct edit *paint,
                 const char *change)
{
    struct paint_draft draft = make_draft(painter, editor, paint);
    bool kept = keep_draft(painter, editor, &draft, change);
    paint_draft_free(&draft);
    return kept;
}

/* A stroke that was refused stays on the map for as long as the message gives the reason. */
static bool shows_refusal(const struct painter *painter, const struct editor *editor)
{
    const char *refusal = painter->draft.refusal;
    return painter->gesture == GESTURE_NONE && *refusal && strstr(editor->message.text, refusal);
}

/* Another preset, or an undo, can take away the kind or the biome that was being painted. */
static void follow_catalogue(struct painter *painter, const struct catalogue *catalogue)
{
    struct material *material = &painter->material;
    if ((int)material->kind >= catalogue->kind_count ||
        (int)material->biome >= catalogue->biome_count)
        *material = material_of_kind(TILE_FLOOR);
    painter->material_is_solid =
        material->type == MATERIAL_KIND && !catalogue->kinds[material->kind].walkable;
}

void painter_follow(struct painter *painter, const struct editor *editor, enum paint_target target,
                    struct tile cursor)
{
    if (!painter->on || !tile_exists(cursor))
        painter_stop(painter);
    if (painter->version != editor->version || painter->target != target)
        painter_cancel(painter);
    follow_catalogue(painter, editor_layer(editor)->map.catalogue);
    if (shows_refusal(painter, editor))
        return;
    const struct grid *grid = &painter_layer(painter, editor)->grid;
    if (painter->gesture == GESTURE_STROKE && painter->tool.kind == TOOL_BRUSH)
        tool_cover(painter->tool, grid, painter->to, cursor, &painter->trail);
    if (painter->gesture == GESTURE_PIECE)
        painter->pose.at = lattice_offset(grid, painter->piece->pivot,
                                          lattice_between(grid, painter->from, cursor));
    painter->version = editor->version;
    painter->target = target;
    painter->to = cursor;
    forget_picture(painter);
}

struct material painter_material(const struct painter *painter)
{
    if (painter->target == ON_LEVEL)
        return painter->material;
    return material_of_kind(painter->material_is_solid ? TILE_WALL : TILE_FLOOR);
}

static enum likeness likeness_to_fill(const struct painter *painter)
{
    if (painter->target == ON_STATE)
        return LIKE_STATE;
    return painter->material.type == MATERIAL_BIOME && !painter->selects ? LIKE_BIOME : LIKE_KIND;
}

static struct plane stroke_tiles(const struct painter *painter, const struct layer *layer)
{
    if (painter->tool.kind == TOOL_FILL)
        return tool_fill(layer, painter->to, likeness_to_fill(painter));
    struct plane tiles = plane_make(&layer->grid);
    bool brush = painter->tool.kind == TOOL_BRUSH;
    tool_cover(painter->tool, &layer->grid, brush ? painter->to : painter->from, painter->to,
               &tiles);
    if (brush)
        plane_add(&tiles, &painter->trail);
    return tiles;
}

static bool piece_is_in_place(const struct painter *painter)
{
    return tile_same(painter->pose.at, painter->piece->pivot) && !painter->pose.turn &&
           !painter->pose.mirrored;
}

static void make_picture(struct painter *painter, const struct editor *editor)
{
    const struct layer *layer = painter_layer(painter, editor);
    struct edit *paint = NULL;
    if (painter->shown)
        return;
    if (painter->gesture == GESTURE_STROKE) {
        painter->covered = stroke_tiles(painter, layer);
        if (!painter->selects)
            paint = paint_add(NULL, painter_material(painter), &painter->covered);
    } else if (painter->gesture == GESTURE_PIECE && piece_is_in_place(painter)) {
        painter->covered = plane_clone(&painter->piece->own);
    } else {
        painter->covered = plane_make(&layer->grid);
        if (painter->gesture == GESTURE_PIECE)
            paint = piece_paint(painter->piece, painter->pose, painter->use, &painter->covered);
        else if (tool_has_radius(painter->tool))
            tool_cover(painter->tool, &layer->grid, painter->to, painter->to, &painter->covered);
    }
    if (paint)
        painter->draft = make_draft(painter, editor, paint);
    painter->shown = true;
}

void painter_swap(struct painter *painter, struct editor *editor)
{
    struct tile tile = painter->to;
    if (painter->target == ON_STATE) {
        editor_toggle_state(editor, tile);
        return;
    }
    const struct tile_map *map = &painter_layer(painter, editor)->map;
    bool again =
        tile_same(painter->swapped.at, tile) && painter->swapped.version == editor->version;
    struct material other =
        material_of_kind(plane_get(&map->walkable, tile) ? TILE_WALL : TILE_FLOOR);
    struct edit *paint = paint_add_tile(NULL, again ? painter->swapped.kind : other, tile);
    if (again && painter->swapped.thing.type == MATERIAL_THING)
        paint = paint_add_tile(paint, painter->swapped.thing, tile);

    const struct thing *thing = tile_map_thing_at(map, tile);
    painter->swapped.kind = material_of_kind(tile_map_get(map, tile));
    painter->swapped.thing =
        thing ? material_of_thing(thing) : (struct material){.type = MATERIAL_NO_THING};
    bool swapped = painter_lay(painter, editor, paint, "the drawn tile");
    painter->swapped.at = swapped ? tile : NO_TILE;
    painter->swapped.version = editor->version;
}

void painter_erase(struct painter *painter, struct editor *editor)
{
    make_picture(painter, editor);
    sheet_erase(painter->sheet, editor, painter->piece ? &painter->piece->own : &painter->covered);
    painter_cancel(painter);
}

void painter_begin(struct painter *painter, struct editor *editor)
{
    painter_cancel(painter);
    painter->gesture = GESTURE_STROKE;
    painter->from = painter->to;
    painter->trail = plane_make(&painter_layer(painter, editor)->grid);
    if (painter->tool.kind == TOOL_FILL)
        painter_finish(painter, editor);
}

/* Takes ownership of `tiles`, and makes them the piece in hand. */
static void take_up(struct painter *painter, const struct editor *editor, struct plane tiles)
{
    painter_cancel(painter);
    painter->gesture = GESTURE_PIECE;
    painter->version = editor->version;
    painter->piece = piece_cut(painter_layer(painter, editor), painter->target, &tiles);
    plane_free(&tiles);
    painter->pose = (struct drawing_pose){.at = painter->piece->pivot};
    painter->use = PIECE_MOVE;
    painter->from = painter->to;
}

static void put_down(struct painter *painter, struct editor *editor)
{
    bool copies = painter->use == PIECE_COPY;
    if (painter->draft.paint && !keep_draft(painter, editor, &painter->draft,
                                            copies ? "copying the piece" : "moving the piece"))
        return;
    if (copies && painter->draft.paint)
        painter->version = editor->version;
    else
        painter_cancel(painter);
}

void painter_finish(struct painter *painter, struct editor *editor)
{
    make_picture(painter, editor);
    if (painter->gesture == GESTURE_PIECE) {
        put_down(painter, editor);
    } else if (painter->selects) {
        take_up(painter, editor, plane_clone(&painter->covered));
    } else {
        keep_draft(painter, editor, &painter->draft, "the stroke");
        painter->gesture = GESTURE_NONE;
        if (!shows_refusal(painter, editor))
            painter_cancel(painter);
    }
}

void painter_settle(struct painter *painter, struct editor *editor)
{
    if (painter->gesture == GESTURE_STROKE
            ? !painter->selects
            : painter->gesture == GESTURE_PIECE && painter->use == PIECE_MOVE)
        painter_finish(painter, editor);
    painter_cancel(painter);
}

void painter_grip(struct painter *painter, const struct editor *editor, struct tile tile)
{
    const struct grid *grid = &painter->piece->grid;
    make_picture(painter, editor);
    painter->from = painter->piece->pivot;
    if (plane_get(&painter->covered, tile))
        painter->from =
            lattice_offset(grid, painter->from, lattice_between(grid, painter->pose.at, tile));
}

void painter_turn(struct painter *painter, int way)
{
    int sides = painter->piece->grid.facts->side_count;
    painter->pose.turn = (painter->pose.turn + way + sides) % sides;
}

/* A pose mirrors first, so mirroring a piece that is turned already reverses the turn. */
void painter_mirror(struct painter *painter)
{
    painter->pose.mirrored = !painter->pose.mirrored;
    painter_turn(painter, -2 * painter->pose.turn % painter->piece->grid.facts->side_count);
}

void painter_toggle_copy(struct painter *painter)
{
    painter->use = painter->use == PIECE_COPY ? PIECE_MOVE : PIECE_COPY;
}

void painter_roll(struct painter *painter, struct editor *editor)
{
    if (painter->sheet)
        editor_say(editor, TONE_PLAIN, "A drawing has no seed; Esc lets go of the piece");
    else if (editor_roll_piece(editor, painter->piece, painter->target, rng_entropy()))
        take_up(painter, editor, plane_clone(&painter->piece->own));
}

void painter_show(struct painter *painter, const struct editor *editor, struct scene *scene)
{
    if (!painter->on)
        return;
    make_picture(painter, editor);
    if (painter->sheet) {
        *scene = scene_of(&painter->sheet->layer);
        scene->cursor = painter->to;
    }
    const struct paint_draft *draft = &painter->draft;
    if (draft->paint)
        scene->layer = &draft->layer;
    scene->highlight = &painter->covered;
    if (draft->refusal[0])
        scene->highlight_as =
            painter->gesture == GESTURE_PIECE ? HIGHLIGHT_MISPLACED : HIGHLIGHT_REFUSED;
    else if (draft->paint)
        scene->highlight_as = HIGHLIGHT_PAINTED;
    scene->cut_off = draft->cut_off.words ? &draft->cut_off : NULL;
}
