/* The actions for painting, by keys and by the mouse. */
#include <stdio.h>
#include <stdlib.h>

#include "explorer/actions.h"
#include "explorer/paint_bar.h"
#include "world/design.h"

void action_paint(struct explorer *explorer)
{
    if (explorer->painter.on) {
        painter_settle(&explorer->painter, &explorer->editor);
        explorer->cursor = NO_TILE;
        return;
    }
    motion_stop(&explorer->motion);
    replay_end(&explorer->replay);
    if (!tile_exists(explorer->cursor))
        action_inspect(explorer);
    explorer->painter.on = true;
}

void action_stroke(struct explorer *explorer)
{
    motion_stop(&explorer->motion); /* The next step of a layer would cancel the gesture. */
    if (explorer->painter.gesture == GESTURE_NONE)
        painter_begin(&explorer->painter, &explorer->editor);
    else
        painter_finish(&explorer->painter, &explorer->editor);
}

void list_tools(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    for (int kind = 0; kind < TOOL_KINDS; kind++)
        arguments_add(arguments, tool_names[kind], "A tool for painting and selecting", kind);
}

void action_tool(struct explorer *explorer, int way)
{
    explorer->painter.tool.kind = (enum tool_kind)way;
}

void action_next_tool(struct explorer *explorer)
{
    action_tool(explorer, ((int)explorer->painter.tool.kind + 1) % TOOL_KINDS);
}

/* Large brushes grow in larger steps. */
void action_size(struct explorer *explorer, int way)
{
    struct tool *tool = &explorer->painter.tool;
    int step = MAX((tool->radius - (way < 0)) / 4 * 2, 1);
    if (tool_has_radius(*tool))
        tool->radius = CLAMP(tool->radius + way * step, 0, TOOL_MAX_RADIUS);
    else
        editor_say(&explorer->editor, TONE_PLAIN, "Only the brush and the line have a size");
}

void action_hollow(struct explorer *explorer)
{
    struct tool *tool = &explorer->painter.tool;
    if (tool_can_be_hollow(*tool))
        tool->hollow = !tool->hollow;
    else
        editor_say(&explorer->editor, TONE_PLAIN, "Only a box or a hexagon can be hollow");
}

void action_material(struct explorer *explorer)
{
    open_materials(explorer);
}

void list_kinds(const struct explorer *explorer, argument_list *arguments)
{
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    KINDS_EACH(catalogue, kind) {
        char about[32];
        snprintf(about, sizeof about, "The tile whose glyph is %c", catalogue->kinds[kind].glyph);
        arguments_add(arguments, catalogue->kinds[kind].name, about, catalogue->kinds[kind].glyph);
    }
}

/* `way` is the kind's glyph. */
void action_kind(struct explorer *explorer, int way)
{
    const struct catalogue *catalogue = editor_layer(&explorer->editor)->map.catalogue;
    enum tile_kind kind = catalogue_kind_by_glyph(catalogue, (uint32_t)way);
    if (kind == NO_KIND)
        return;
    explorer->painter.material = material_of_kind(kind);
    explorer->painter.selects = false;
}

void action_select(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    painter->selects = !painter->selects;
    if (!painter->selects || painter->gesture != GESTURE_NONE)
        return;
    painter->tool.kind = tool_has_radius(painter->tool) ? TOOL_BOX : painter->tool.kind;
    painter->tool.hollow = false;
}

void action_begin_selecting(struct explorer *explorer)
{
    if (!explorer->painter.on)
        action_paint(explorer);
    if (!explorer->painter.selects)
        action_select(explorer);
}

/* Under `life.alive: wall`, a blank page is all floor. */
static enum tile_kind dead_kind(const struct stage *stage)
{
    const struct setting *alive = SETTING(life.alive);
    bool inverted = setting_is_in(alive, stage->algorithm->settings) &&
                    setting_get(alive, &stage->params).number != 0;
    return inverted ? TILE_FLOOR : TILE_WALL;
}

void action_clear(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    struct painter *painter = &explorer->painter;
    bool selected = painter->gesture == GESTURE_PIECE, raw = painter->target == ON_STATE;
    if (painter->sheet) {
        painter_erase(painter, editor);
        return;
    }
    if (!selected && !raw) {
        editor_clear_edits(editor);
        return;
    }
    const struct layer *layer = editor_layer(editor);
    struct plane tiles = selected ? plane_clone(&painter->piece->own) : plane_make(&layer->grid);
    if (!selected)
        plane_invert(&tiles);
    struct material blank = material_of_kind(raw ? dead_kind(layer_stage(layer)) : TILE_WALL);
    editor_paint_at_once(editor, paint_add(NULL, blank, &tiles), painter->target,
                         "clearing the tiles");
    plane_free(&tiles);
}

static bool check_interior(struct explorer *explorer)
{
    bool inside = grid_is_interior(&painter_layer(&explorer->painter, &explorer->editor)->grid,
                                   explorer->cursor);
    if (!inside)
        editor_say(&explorer->editor, TONE_BAD, "The outer ring is always wall");
    return inside;
}

void action_toggle_tile(struct explorer *explorer)
{
    if (check_interior(explorer))
        painter_swap(&explorer->painter, &explorer->editor);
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
        if (editor_paint_at_once(editor, paint_add_tile(NULL, landmark, explorer->cursor), ON_LEVEL,
                                 exit ? "moving the exit" : "moving the start"))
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
        painter_lay(&explorer->painter, &explorer->editor,
                    paint_add_tile(NULL, landmark, explorer->cursor), NULL);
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
        char *words = name ? alloc_format("vault %s", name) : alloc_format("vault %d", vault);
        arguments_add(arguments, words, "A room that is drawn by hand", vault);
        free(words);
    }
}

void action_paint_drawing(struct explorer *explorer, int way)
{
    explorer_paint_drawing(explorer, way < 0 ? SETTING(sample.layout) : SETTING(vaults.N.layout),
                           abs(way));
}

void action_turn_piece(struct explorer *explorer, int way)
{
    painter_turn(&explorer->painter, way);
}

void action_mirror(struct explorer *explorer)
{
    painter_mirror(&explorer->painter);
}

void action_copy(struct explorer *explorer)
{
    painter_toggle_copy(&explorer->painter);
}

void action_roll(struct explorer *explorer)
{
    painter_roll(&explorer->painter, &explorer->editor);
}

void action_keep_vault(struct explorer *explorer)
{
    editor_keep_vault(&explorer->editor, explorer->painter.piece);
}

void action_keep_sample(struct explorer *explorer)
{
    editor_keep_sample(&explorer->editor, explorer->painter.piece);
}

static void click_bar(struct explorer *explorer, int x)
{
    int part = paint_bar_locate(&explorer->painter, explorer->editor.document.game.world.catalogue,
                                explorer->room.x, x);
    if (part == (int)explorer->painter.tool.kind && tool_can_be_hollow(explorer->painter.tool))
        action_hollow(explorer);
    else if (part < TOOL_KINDS)
        explorer->painter.tool.kind = (enum tool_kind)part;
    else if (part == BAR_MATERIAL)
        action_material(explorer);
    else if (part == BAR_SELECT)
        action_select(explorer);
}

/* Pressing on a piece takes hold of it there, and pressing anywhere else brings it to the mouse. */
static void press(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    if (painter->gesture == GESTURE_PIECE)
        painter_grip(painter, &explorer->editor, explorer->cursor);
    explorer_follow_painter(explorer);
    if (painter->gesture == GESTURE_NONE)
        action_stroke(explorer);
}

/* A click without a drag only begins a line or a shape, and the next click ends it. */
static void release(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    explorer_follow_painter(explorer);
    bool only_begun = painter->gesture == GESTURE_STROKE && painter->tool.kind != TOOL_BRUSH &&
                      tile_same(painter->from, painter->to) && !explorer->began_before;
    if (painter->gesture != GESTURE_NONE && !only_begun)
        painter_finish(painter, &explorer->editor);
}

void action_paint_by_mouse(struct explorer *explorer, enum event_kind kind, struct point cell)
{
    const struct grid *grid = &painter_layer(&explorer->painter, &explorer->editor)->grid;
    struct tile tile = explorer->view->locate(grid, &explorer->camera, explorer->map_size, cell);
    explorer->camera.held = true; /* The map must not scroll away under the mouse. */
    if (kind == EVENT_CLICK) {
        explorer->dragging = cell.x < explorer->map_size.x && cell.y >= 0 &&
                             cell.y < explorer->map_size.y && grid_contains(grid, tile);
        explorer->began_before = explorer->painter.gesture != GESTURE_NONE;
        if (cell.y == explorer->map_size.y)
            click_bar(explorer, cell.x);
    }
    if (!explorer->dragging)
        return;
    explorer->cursor =
        (struct tile){CLAMP(tile.col, 0, grid->width - 1), CLAMP(tile.row, 0, grid->height - 1)};
    if (kind == EVENT_CLICK)
        press(explorer);
    else if (kind == EVENT_RELEASE)
        release(explorer);
    /* A fill is over as soon as it begins, so the rest of that drag means nothing. */
    bool filled = !explorer->began_before && explorer->painter.tool.kind == TOOL_FILL;
    explorer->dragging = kind != EVENT_RELEASE && !filled;
}
