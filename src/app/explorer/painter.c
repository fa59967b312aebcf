/* Painting by keys and by the mouse: strokes, selected pieces, and landmarks. */
#include "explorer/commands.h"

const struct layer *painter_layer(const struct explorer *explorer)
{
    const struct sheet *sheet = explorer->painter.sheet;
    return sheet ? &sheet->layer : editor_layer(&explorer->editor);
}

struct material explorer_material(const struct explorer *explorer)
{
    struct material material = explorer->painter.material;
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    if (explorer->painter.target == ON_LEVEL)
        return material;
    bool solid = material.type == MATERIAL_KIND && !catalogue->kinds[material.kind].walkable;
    return material_of_kind(solid ? TILE_WALL : TILE_FLOOR);
}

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

void explorer_leave_drawing(struct explorer *explorer)
{
    if (!explorer->painter.sheet)
        return;
    painter_stop(&explorer->painter);
    explorer->cursor = NO_TILE;
}

static struct paint_draft make_draft(const struct explorer *explorer, struct edit *paint)
{
    const struct painter *painter = &explorer->painter;
    return painter->sheet ? sheet_draft(painter->sheet, paint)
                          : editor_draft(&explorer->editor, paint, painter->target);
}

static bool keep_draft(struct explorer *explorer, const struct paint_draft *draft,
                       const char *change)
{
    if (!explorer->painter.sheet)
        return editor_paint(&explorer->editor, draft, change);
    if (draft->paint)
        sheet_paint(explorer->painter.sheet, &explorer->editor, draft);
    return true;
}

/* Takes ownership of some paint, and lays it at once. */
static bool lay(struct explorer *explorer, struct edit *paint, const char *change)
{
    SCOPED(paint_draft_free) struct paint_draft draft = make_draft(explorer, paint);
    return keep_draft(explorer, &draft, change);
}

/* A stroke that was refused stays on the map for as long as the message gives the reason. */
static bool shows_refusal(const struct painter *painter, const struct editor *editor)
{
    const char *refusal = painter->draft.refusal;
    return painter->gesture == GESTURE_NONE && *refusal && strstr(editor->message.text, refusal);
}

void painter_follow(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    const struct editor *editor = &explorer->editor;
    struct tile *cursor = &explorer->cursor;
    if (painter->sheet && !sheet_follow(painter->sheet, editor))
        *cursor = NO_TILE;
    if (!painter->on || !tile_exists(*cursor))
        painter_stop(painter);
    const struct grid *grid = &painter_layer(explorer)->grid;
    *cursor = (struct tile){MIN(cursor->col, grid->width - 1), MIN(cursor->row, grid->height - 1)};
    enum paint_target target =
        painter->sheet ? ON_LEVEL : editor_paint_target(editor, explorer->raw);
    if (painter->version != editor->version || painter->target != target)
        painter_cancel(painter);

    /* Another preset, or an undo, can take away the kind or the biome that was being painted. */
    const struct catalogue *catalogue = editor_layer(editor)->map.catalogue;
    if ((int)painter->material.kind >= catalogue->kind_count ||
        (int)painter->material.biome >= catalogue->biome_count)
        painter->material = material_of_kind(TILE_FLOOR);
    if (shows_refusal(painter, editor))
        return;
    if (painter->gesture == GESTURE_STROKE && painter->tool.kind == TOOL_BRUSH)
        tool_cover(painter->tool, grid, painter->to, *cursor, &painter->trail);
    if (painter->gesture == GESTURE_PIECE)
        painter->pose.at = lattice_offset(grid, painter->piece->pivot,
                                          lattice_between(grid, painter->from, *cursor));
    painter->version = editor->version;
    painter->target = target;
    painter->to = *cursor;
    forget_picture(painter);
}

/* Gestures */

static struct plane stroke_tiles(const struct painter *painter, const struct layer *layer)
{
    bool of_biome = painter->material.type == MATERIAL_BIOME && !painter->selects;
    if (painter->tool.kind == TOOL_FILL)
        return tool_fill(layer, painter->to,
                         painter->target == ON_STATE ? LIKE_STATE
                         : of_biome                  ? LIKE_BIOME
                                                     : LIKE_KIND);
    struct plane tiles = plane_make(&layer->grid);
    bool brush = painter->tool.kind == TOOL_BRUSH;
    tool_cover(painter->tool, &layer->grid, brush ? painter->to : painter->from, painter->to,
               &tiles);
    if (brush)
        plane_add(&tiles, &painter->trail);
    return tiles;
}

static void make_picture(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    const struct layer *layer = painter_layer(explorer);
    struct edit *paint = NULL;
    if (painter->shown)
        return;
    if (painter->gesture == GESTURE_STROKE) {
        painter->covered = stroke_tiles(painter, layer);
        if (!painter->selects)
            paint = paint_add(NULL, explorer_material(explorer), &painter->covered);
    } else if (painter->gesture == GESTURE_PIECE &&
               tile_same(painter->pose.at, painter->piece->pivot) && !painter->pose.turn &&
               !painter->pose.mirrored) {
        painter->covered = plane_clone(&painter->piece->own);
    } else {
        painter->covered = plane_make(&layer->grid);
        if (painter->gesture == GESTURE_PIECE)
            paint = piece_paint(painter->piece, painter->pose, painter->use, &painter->covered);
        else if (tool_has_radius(painter->tool))
            tool_cover(painter->tool, &layer->grid, painter->to, painter->to, &painter->covered);
    }
    if (paint)
        painter->draft = make_draft(explorer, paint);
    painter->shown = true;
}

void painter_show(struct explorer *explorer, struct scene *scene)
{
    struct painter *painter = &explorer->painter;
    if (!painter->on)
        return;
    make_picture(explorer);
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

/* Makes the tiles, which may be the painter's own, the piece in hand. */
static void take_up(struct explorer *explorer, const struct plane *tiles)
{
    struct painter *painter = &explorer->painter;
    const struct drawing *piece = piece_cut(painter_layer(explorer), painter->target, tiles);
    painter_cancel(painter);
    painter->gesture = GESTURE_PIECE;
    painter->version = explorer->editor.version;
    painter->piece = piece;
    painter->pose = (struct drawing_pose){.at = painter->piece->pivot};
    painter->use = PIECE_MOVE;
    painter->from = painter->to;
}

/*
 * Paints the stroke, or takes up what it has selected as a piece, or puts the piece down. A piece
 * that was copied, or was refused, stays in hand.
 */
static void finish(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    bool copies = painter->use == PIECE_COPY;
    make_picture(explorer);
    if (painter->gesture == GESTURE_STROKE && painter->selects) {
        take_up(explorer, &painter->covered);
    } else if (painter->gesture == GESTURE_STROKE) {
        keep_draft(explorer, &painter->draft, "the stroke");
        painter->gesture = GESTURE_NONE;
        if (!shows_refusal(painter, &explorer->editor))
            painter_cancel(painter);
    } else if (painter->draft.paint && copies) {
        keep_draft(explorer, &painter->draft, "copying the piece");
        painter->version = explorer->editor.version;
    } else if (!painter->draft.paint || keep_draft(explorer, &painter->draft, "moving the piece")) {
        painter_cancel(painter);
    }
}

void explorer_settle(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    if (painter->gesture == GESTURE_STROKE
            ? !painter->selects
            : painter->gesture == GESTURE_PIECE && painter->use == PIECE_MOVE)
        finish(explorer);
    painter_cancel(painter);
}

/* A fill needs nothing more, so it is finished as soon as it has begun. */
void action_stroke(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    bool begins = painter->gesture == GESTURE_NONE;
    motion_stop(&explorer->motion); /* The next step of a layer would cancel the gesture. */
    if (begins) {
        painter_cancel(painter);
        painter->gesture = GESTURE_STROKE;
        painter->from = painter->to;
        painter->trail = plane_make(&painter_layer(explorer)->grid);
    }
    if (!begins || painter->tool.kind == TOOL_FILL)
        finish(explorer);
}

void action_paint(struct explorer *explorer)
{
    if (explorer->painter.on) {
        explorer_settle(explorer);
        explorer->cursor = NO_TILE;
        return;
    }
    motion_stop(&explorer->motion);
    replay_end(explorer);
    if (!tile_exists(explorer->cursor))
        action_inspect(explorer);
    explorer->painter.on = true;
}

void action_begin_selecting(struct explorer *explorer)
{
    if (!explorer->painter.on)
        action_paint(explorer);
    if (!explorer->painter.selects)
        action_select(explorer);
}

/* Single changes */

void action_clear(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    struct painter *painter = &explorer->painter;
    bool selected = painter->gesture == GESTURE_PIECE, raw = painter->target == ON_STATE;
    if (painter->sheet) {
        make_picture(explorer);
        sheet_erase(painter->sheet, editor, selected ? &painter->piece->own : &painter->covered);
        painter_cancel(painter);
        return;
    }
    if (!selected && !raw) {
        editor_clear_edits(editor);
        return;
    }
    const struct layer *layer = editor_layer(editor);
    SCOPED(plane_free)
    struct plane tiles = selected ? plane_clone(&painter->piece->own) : plane_make(&layer->grid);
    if (!selected)
        plane_invert(&tiles);
    const struct stage *stage = layer_stage(layer); /* Under `life.alive: wall`, blank is floor. */
    bool inverted = raw && stage->number == ALGORITHM_life &&
                    setting_get(SETTING(life.alive), &stage->params).number;
    struct material blank = material_of_kind(inverted ? TILE_FLOOR : TILE_WALL);
    lay(explorer, paint_add(NULL, blank, &tiles), "clearing the tiles");
}

static bool check_interior(struct explorer *explorer)
{
    return grid_is_interior(&painter_layer(explorer)->grid, explorer->cursor) ||
           editor_refuse(&explorer->editor, TONE_BAD, "The outer ring is always wall");
}

void action_toggle_tile(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    struct editor *editor = &explorer->editor;
    struct tile tile = painter->to;
    if (!check_interior(explorer))
        return;
    if (painter->target == ON_STATE) {
        editor_toggle_state(editor, tile);
        return;
    }
    const struct tile_map *map = &painter_layer(explorer)->map;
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
    painter->swapped.at = lay(explorer, paint, "the drawn tile") ? tile : NO_TILE;
    painter->swapped.version = editor->version;
}

/*
 * A deeper layer's start is the exit above it. A landmark is a setting, for which the passes make
 * the level again, unless the layer has paint or is being painted: then the landmark is painted
 * too, so that nothing else changes.
 */
static void place_on_map(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    const struct tile_map *map = &editor_layer(editor)->map;
    const struct layer *layers = editor->document.game.world.layers;
    int in_view = editor->document.layer;
    bool above = way < 0 && in_view > 0 && !layer_is_frozen(&layers[in_view]),
         exit = way > 0 || above;
    int layer = in_view - above;
    bool pinned = exit && tile_exists(layers[layer].settings->frozen_below);
    bool painting = explorer->painter.on && explorer->painter.target == ON_LEVEL;
    if (tile_same(explorer->cursor, way > 0 ? map->start : map->exit)) {
        editor_say(editor, TONE_BAD, "The start and the exit cannot share a tile");
    } else if (!layer_is_painted(&layers[layer]) && !pinned && !painting) {
        editor_set(editor, layer, 0, exit ? SETTING(exit) : SETTING(start),
                   (union value){.placement = {PLACEMENT_TILE, explorer->cursor}});
    } else if (check_interior(explorer)) {
        bool remakes = exit && layer + 1 < editor->document.game.world.layer_count &&
                       !layers[layer + 1].settings->frozen;
        editor_look(editor, layer);
        struct material landmark = {.type = exit ? MATERIAL_EXIT : MATERIAL_START};
        SCOPED(paint_draft_free)
        struct paint_draft draft =
            editor_draft(editor, paint_add_tile(NULL, landmark, explorer->cursor), ON_LEVEL);
        if (editor_paint(editor, &draft, exit ? "moving the exit" : "moving the start"))
            editor_say(editor, TONE_PLAIN, "Moved the %s%s", way > 0 ? "exit" : "start",
                       remakes ? "; the layer that the stairs lead to is made again" : "");
        editor_look(editor, in_view);
    }
}

void action_place(struct explorer *explorer, int way)
{
    const struct sheet *sheet = explorer->painter.sheet;
    struct material landmark = {.type = way > 0 ? MATERIAL_EXIT : MATERIAL_START};
    if (!sheet)
        place_on_map(explorer, way);
    else if (sheet_is_sample(sheet))
        editor_say(&explorer->editor, TONE_PLAIN, "A sample has no start or exit");
    else if (check_interior(explorer))
        lay(explorer, paint_add_tile(NULL, landmark, explorer->cursor), NULL);
}

/* Drawings */

bool explorer_paint_drawing(struct explorer *explorer, const struct setting *setting, int place)
{
    struct painter *painter = &explorer->painter;
    struct sheet *sheet = sheet_open(&explorer->editor, setting, place);
    if (!sheet)
        return false;
    panels_close_all(explorer);
    explorer_show(explorer, VIEW_ROWS);
    painter_stop(painter);
    *painter =
        (struct painter){.on = true, .sheet = sheet, .material = material_of_kind(TILE_FLOOR)};
    explorer->cursor = grid_centre(&sheet->layer.grid);
    return true;
}

/* An argument's way is the number of a vault, or that of a stage with a minus. */
void list_drawings(const struct explorer *explorer, argument_list *arguments)
{
    const struct settings *settings = editor_layer(&explorer->editor)->settings;
    for (int stage = 1; stage <= settings->stage_count; stage++)
        if (settings_params(settings, stage, SETTING(sample.layout)))
            arguments_add(arguments, "sample", "The drawing that this layer imitates", -stage);
    for (int vault = 1; vault <= settings_get(settings, 0, SETTING(vaults)).number; vault++) {
        const char *name = settings_get(settings, vault, SETTING(vaults.N.name)).text;
        name = name ? name : settings_get(settings, vault, SETTING(vaults.N.use)).text;
        SCOPED_MEMORY char *words =
            name ? alloc_format("vault %s", name) : alloc_format("vault %d", vault);
        arguments_add(arguments, words, "A room that is drawn by hand", vault);
    }
}

void action_paint_drawing(struct explorer *explorer, int way)
{
    explorer_paint_drawing(explorer, way < 0 ? SETTING(sample.layout) : SETTING(vaults.N.layout),
                           abs(way));
}

/* The piece in hand */

void action_turn_piece(struct explorer *explorer, int way)
{
    struct painter *painter = &explorer->painter;
    int sides = painter->piece->grid.facts->side_count;
    painter->pose.turn = ((painter->pose.turn + way) % sides + sides) % sides;
}

/* A pose mirrors first, so mirroring a piece that is turned already reverses the turn. */
void action_mirror(struct explorer *explorer)
{
    explorer->painter.pose.mirrored = !explorer->painter.pose.mirrored;
    action_turn_piece(explorer, -2 * explorer->painter.pose.turn);
}

void action_copy(struct explorer *explorer)
{
    explorer->painter.use = explorer->painter.use == PIECE_COPY ? PIECE_MOVE : PIECE_COPY;
}

void action_roll(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    struct editor *editor = &explorer->editor;
    if (painter->sheet)
        editor_say(editor, TONE_PLAIN, "A drawing has no seed; Esc lets go of the piece");
    else if (editor_roll_piece(editor, painter->piece, painter->target, editor_chance(editor)))
        take_up(explorer, &painter->piece->own);
}

void action_keep_vault(struct explorer *explorer)
{
    editor_keep_vault(&explorer->editor, explorer->painter.piece);
}

void action_keep_sample(struct explorer *explorer)
{
    editor_keep_sample(&explorer->editor, explorer->painter.piece);
}

/* The mouse */

/* Pressing on a piece takes hold of it there, and pressing anywhere else brings it to the mouse. */
static void press(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    if (painter->gesture == GESTURE_PIECE) {
        const struct grid *grid = &painter->piece->grid;
        make_picture(explorer);
        painter->from = painter->piece->pivot;
        if (plane_get(&painter->covered, explorer->cursor))
            painter->from = lattice_offset(
                grid, painter->from, lattice_between(grid, painter->pose.at, explorer->cursor));
    }
    painter_follow(explorer);
    if (painter->gesture == GESTURE_NONE)
        action_stroke(explorer);
}

void action_paint_by_mouse(struct explorer *explorer, enum event_kind kind, struct point cell)
{
    struct painter *painter = &explorer->painter;
    const struct grid *grid = &painter_layer(explorer)->grid;
    struct tile tile = explorer->view->locate(grid, &explorer->camera, explorer->map_size, cell);
    explorer->camera.held = true; /* The map must not scroll away under the mouse. */
    if (kind == EVENT_CLICK) {
        painter->dragging = cell.x < explorer->map_size.x && cell.y >= 0 &&
                            cell.y < explorer->map_size.y && grid_contains(grid, tile);
        painter->began_before = painter->gesture != GESTURE_NONE;
        if (cell.y == explorer->map_size.y)
            paint_bar_click(explorer, cell.x);
    }
    if (!painter->dragging)
        return;
    explorer->cursor =
        (struct tile){CLAMP(tile.col, 0, grid->width - 1), CLAMP(tile.row, 0, grid->height - 1)};
    if (kind == EVENT_CLICK)
        press(explorer);
    else if (kind == EVENT_RELEASE)
        painter_follow(explorer);

    /* A click without a drag only begins a line or a shape, and the next click ends it. */
    bool only_begun = painter->gesture == GESTURE_STROKE && painter->tool.kind != TOOL_BRUSH &&
                      tile_same(painter->from, painter->to) && !painter->began_before;
    if (kind == EVENT_RELEASE && painter->gesture != GESTURE_NONE && !only_begun)
        finish(explorer);

    /* A fill is over as soon as it begins, so the rest of that drag means nothing. */
    bool filled = !painter->began_before && painter->tool.kind == TOOL_FILL;
    painter->dragging = kind != EVENT_RELEASE && !filled;
}
