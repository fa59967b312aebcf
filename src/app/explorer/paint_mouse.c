/* Painting with the mouse: clicks on the bar of tools, and drags on the map. */
#include "explorer/actions.h"
#include "explorer/paint_bar.h"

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
