#include "explorer/state.h"

#include <stdlib.h>
#include <string.h>

void explorer_open_panel(struct explorer *explorer, struct panel *panel)
{
    motion_stop(&explorer->motion);
    explorer->panel = panel;
}

void explorer_close_panel(struct explorer *explorer)
{
    struct panel *panel = explorer->panel;
    explorer->panel = panel->parent;
    if (panel->parent)
        panel->parent->child = NULL;
    if (panel->release)
        panel->release(panel);
    free(panel);
}

void explorer_close_all_panels(struct explorer *explorer)
{
    while (explorer->panel)
        explorer_close_panel(explorer);
}

bool explorer_is_watching(const struct explorer *explorer)
{
    return explorer->replay.kind != REPLAY_NONE ||
           (explorer->motion.to_finish && explorer->view_options.raw);
}

enum mode explorer_mode(const struct explorer *explorer)
{
    static const enum mode paint_modes[] = {
        [GESTURE_NONE] = MODE_PAINT, [GESTURE_STROKE] = MODE_STROKE, [GESTURE_PIECE] = MODE_PIECE};
    const struct painter *painter = &explorer->painter;
    if (painter->on && painter->selects && painter->gesture == GESTURE_NONE)
        return MODE_SELECT;
    if (painter->on)
        return paint_modes[painter->gesture];
    if (explorer->editor.document.game.play.escaped && !explorer->ending_hidden)
        return MODE_ENDING;
    if (tile_exists(explorer->cursor))
        return explorer_is_watching(explorer) || explorer_is_plain(explorer) ? MODE_WATCHING_CURSOR
                                                                             : MODE_CURSOR;
    if (explorer_is_watching(explorer))
        return MODE_REPLAY;
    if (explorer_is_plain(explorer))
        return MODE_PLAIN;
    if (explorer->perspective == PERSPECTIVE_FIRST_PERSON)
        return MODE_FIRST_PERSON;
    if (explorer->view_options.step_marks.born.words)
        return MODE_STEPPING;
    const struct game *game = &explorer->editor.document.game;
    return game->play.moves || game_is_hunt(game) ? MODE_WALKING : MODE_MAP;
}

void explorer_follow_painter(struct explorer *explorer)
{
    enum paint_target target = editor_paint_target(&explorer->editor, explorer->view_options.raw);
    painter_follow(&explorer->painter, &explorer->editor, target, explorer->cursor);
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
    if (explorer->motion.kind == MOTION_PLAYING)
        motion_stop(&explorer->motion);
    replay_end(&explorer->replay);
}

static const struct view *const flat_views[] = {[VIEW_ROWS] = &rows_view,
                                                [VIEW_HONEYCOMB] = &honeycomb_view,
                                                [VIEW_OVERVIEW] = &overview_view,
                                                [VIEW_PLAIN] = &plain_view};

void explorer_show(struct explorer *explorer, enum play_view view)
{
    if ((int)view < COUNT_OF(flat_views)) {
        explorer->perspective = PERSPECTIVE_MAP;
        explorer->view = flat_views[view];
        explorer->camera = (struct camera){0};
    } else {
        explorer->perspective = view == VIEW_STACK ? PERSPECTIVE_STACK : PERSPECTIVE_FIRST_PERSON;
        explorer->cursor = NO_TILE;
    }
}

void explorer_show_next(struct explorer *explorer)
{
    int view = 0;
    while (flat_views[view] != explorer->view)
        view++;
    view += explorer->perspective == PERSPECTIVE_MAP;
    explorer_show(explorer, (enum play_view)(view % COUNT_OF(flat_views)));
}
