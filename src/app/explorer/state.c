#include "explorer/state.h"

#include <stdlib.h>
#include <string.h>

void explorer_cover(struct explorer *explorer, struct panel *panel)
{
    motion_stop(&explorer->motion);
    panel->explorer = explorer;
    panel->parent = explorer->panel;
    explorer->panel = panel;
}

void explorer_open_panel(struct explorer *explorer, struct panel *panel)
{
    replay_end(&explorer->replay);
    explorer_leave_drawing(explorer);
    explorer_cover(explorer, panel);
}

void explorer_close_panel(struct explorer *explorer)
{
    struct panel *panel = explorer->panel;
    explorer->panel = panel->parent;
    panel_free(panel);
}

void explorer_close_all_panels(struct explorer *explorer)
{
    while (explorer->panel)
        explorer_close_panel(explorer);
}

enum mode explorer_mode(const struct explorer *explorer)
{
    static const enum mode paint_modes[] = {
        [GESTURE_NONE] = MODE_PAINT, [GESTURE_STROKE] = MODE_GESTURE, [GESTURE_PIECE] = MODE_PIECE};
    const struct painter *painter = &explorer->painter;
    const struct game *game = &explorer->editor.document.game;
    bool replaying = explorer->replay.kind != REPLAY_NONE;
    if (painter->on && painter->selects && painter->gesture == GESTURE_NONE)
        return MODE_SELECT;
    if (painter->sheet && painter->gesture == GESTURE_NONE)
        return MODE_DRAWING;
    if (painter->on)
        return paint_modes[painter->gesture];
    if (explorer->perspective == PERSPECTIVE_STACK)
        return MODE_LAYERS;
    if (tile_exists(explorer->cursor))
        return replaying || explorer_is_plain(explorer) ? MODE_WATCHING_CURSOR : MODE_CURSOR;
    if (game->play.escaped && !explorer->ending_hidden)
        return MODE_ENDING;
    if (replaying)
        return MODE_REPLAY;
    if (explorer->perspective == PERSPECTIVE_FIRST_PERSON)
        return MODE_FIRST_PERSON;
    if (explorer->motion.kind == MOTION_PLAYING)
        return MODE_PLAYING;
    if (explorer_is_plain(explorer))
        return MODE_PLAIN;
    if (explorer->view_options.step_marks.born.words ||
        !layer_is_finished(editor_layer(&explorer->editor)))
        return MODE_STEPPING;
    if (explorer->view_options.overlay.kind != OVERLAY_NONE ||
        explorer->flat_view != explorer_home(explorer))
        return MODE_VIEWING;
    return game->play.moves || game_is_hunt(game) ? MODE_WALKING : MODE_MAP;
}

void explorer_follow_painter(struct explorer *explorer)
{
    struct painter *painter = &explorer->painter;
    if (painter->sheet && !sheet_follow(painter->sheet, &explorer->editor))
        explorer->cursor = NO_TILE;
    if (tile_exists(explorer->cursor)) {
        const struct grid *grid = &painter_layer(painter, &explorer->editor)->grid;
        explorer->cursor.col = MIN(explorer->cursor.col, grid->width - 1);
        explorer->cursor.row = MIN(explorer->cursor.row, grid->height - 1);
    }
    enum paint_target target =
        painter->sheet ? ON_LEVEL : editor_paint_target(&explorer->editor, explorer->raw);
    painter_follow(painter, &explorer->editor, target, explorer->cursor);
}

bool explorer_paint_drawing(struct explorer *explorer, const struct setting *setting, int place)
{
    struct painter *painter = &explorer->painter;
    struct sheet *sheet = sheet_open(&explorer->editor, setting, place);
    if (!sheet)
        return false;
    explorer_close_all_panels(explorer);
    explorer_show(explorer, VIEW_ROWS);
    painter_stop(painter);
    *painter = NEW_PAINTER;
    painter->on = true;
    painter->sheet = sheet;
    explorer->cursor = grid_centre(&sheet->layer.grid);
    return true;
}

void explorer_leave_drawing(struct explorer *explorer)
{
    if (!explorer->painter.sheet)
        return;
    painter_stop(&explorer->painter);
    explorer->cursor = NO_TILE;
}

bool explorer_may_quit(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (explorer->quit_warning == WARNING_SHOWN)
        return true;
    error_clear(&explorer->quit_trouble);
    if (autosaver_flush(&editor->autosaver, &editor->document, false, &explorer->quit_trouble))
        return true;
    explorer_close_all_panels(explorer);
    motion_stop(&explorer->motion);
    explorer->quit_warning = WARNING_RAISED;
    const char *cause = explorer->quit_trouble.text;
    editor_say(editor, TONE_BAD,
               "Your work is not saved: %.*s. S saves it elsewhere; q again leaves without it",
               (int)strcspn(cause, "\n"), cause);
    return false;
}

void explorer_end_replay(struct explorer *explorer)
{
    if (explorer->motion.kind == MOTION_PLAYING && explorer->replay.kind != REPLAY_NONE)
        motion_stop(&explorer->motion);
    replay_end(&explorer->replay);
}

static const struct view *const flat_views[] = {[VIEW_ROWS] = &rows_view,
                                                [VIEW_HONEYCOMB] = &honeycomb_view,
                                                [VIEW_OVERVIEW] = &overview_view,
                                                [VIEW_PLAIN] = &plain_view,
                                                [VIEW_ISOMETRIC] = &isometric_view};

void explorer_show(struct explorer *explorer, enum play_view view)
{
    if ((int)view < COUNT_OF(flat_views)) {
        explorer->perspective = PERSPECTIVE_MAP;
        explorer->flat_view = view;
        explorer->view = flat_views[view];
        explorer->camera = (struct camera){0};
    } else {
        explorer->perspective = view == VIEW_STACK ? PERSPECTIVE_STACK : PERSPECTIVE_FIRST_PERSON;
        explorer->cursor = NO_TILE;
    }
}
