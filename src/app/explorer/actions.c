/*
 * The actions that change the map or how it is seen. Those that move something are in moves.c, and
 * those that step and play are in time_keys.c.
 */
#include "explorer/actions.h"

#include "editor/editor_stages.h"
#include "explorer/panels/append_panel.h"
#include "explorer/panels/compare_panel.h"
#include "explorer/panels/open_panel.h"
#include "explorer/panels/save_panel.h"
#include "explorer/panels/seed_plot.h"
#include "explorer/panels/settings_panel.h"
#include "world/frozen.h"

void action_route(struct explorer *explorer)
{
    explorer->view_options.shows_route = !explorer->view_options.shows_route;
}

void action_look(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    int layer = editor->document.layer + way;
    if (layer < 0 || layer >= editor->document.game.world.layer_count)
        editor_say(editor, TONE_PLAIN, "There is no layer %s this one",
                   way < 0 ? "above" : "below");
    else if (editor_look(editor, layer) && layer != editor->document.game.play.depth)
        editor_say(editor, TONE_PLAIN, "You are on layer %d; a move shows it again",
                   editor->document.game.play.depth + 1);
}

void action_preview(struct explorer *explorer)
{
    explorer->preview.on = !explorer->preview.on;
}

void action_raw(struct explorer *explorer)
{
    explorer->view_options.raw = !explorer->view_options.raw;
}

/* Returns whether the layer in view is generated. If it is frozen, this says what it lacks. */
static bool check_not_frozen(struct editor *editor, const char *lacks)
{
    const struct layer *layer = editor_layer(editor);
    if (layer_is_frozen(layer))
        editor_say(editor, TONE_PLAIN, "Layer %d is frozen, so it has no %s; Z thaws it",
                   layer->index + 1, lacks);
    return !layer_is_frozen(layer);
}

void action_switch(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    const struct layer *layer = editor_layer(editor);
    int count = ALGORITHM_COUNT - 1, now = settings_last_stage(layer->settings)->number;
    if (layer->settings->layout)
        count++; /* `none` shows the layout itself */
    int next = now < count ? (now + way + count) % count : 0;
    motion_stop(&explorer->motion);
    if (check_not_frozen(editor, "algorithm to switch") && editor_switch(editor, next) &&
        !editor->message.text[0])
        editor_say(editor, TONE_PLAIN, "%s: %s", algorithm_names[next], algorithms[next]->about);
}

void action_reseed(struct explorer *explorer)
{
    editor_reseed(&explorer->editor, world_pick_seed(rng_entropy()));
}

void action_undo(struct explorer *explorer, int way)
{
    motion_stop(&explorer->motion);
    if (way > 0)
        editor_undo(&explorer->editor);
    else
        editor_redo(&explorer->editor);
}

void action_next_view(struct explorer *explorer)
{
    explorer_show_next(explorer);
    editor_say(&explorer->editor, TONE_PLAIN, "View: %s", explorer->view->name);
}

static void toggle_perspective(struct explorer *explorer, enum perspective perspective)
{
    explorer->perspective = explorer->perspective == perspective ? PERSPECTIVE_MAP : perspective;
    explorer->cursor = NO_TILE;
}

void action_stack(struct explorer *explorer)
{
    toggle_perspective(explorer, PERSPECTIVE_STACK);
}

void action_first_person(struct explorer *explorer)
{
    toggle_perspective(explorer, PERSPECTIVE_FIRST_PERSON);
    explorer->view_options.raw = false;
}

void action_overlay(struct explorer *explorer)
{
    explorer->view_options.overlay.kind = (explorer->view_options.overlay.kind + 1) % OVERLAY_KINDS;
}

void action_torch(struct explorer *explorer)
{
    explorer->view_options.torch_flipped = !explorer->view_options.torch_flipped;
}

void action_blur(struct explorer *explorer)
{
    explorer->blur = !explorer->blur;
}

void action_append(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "stages to add to"))
        explorer_open_panel(explorer, append_panel_open(&explorer->editor));
}

void action_settings(struct explorer *explorer)
{
    explorer_open_panel(explorer, settings_panel_open(&explorer->editor));
}

void action_compare(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "algorithms to compare"))
        explorer_open_panel(explorer, compare_panel_open(&explorer->editor));
}

void action_seed_plot(struct explorer *explorer)
{
    if (check_not_frozen(&explorer->editor, "seeds to compare"))
        explorer_open_panel(explorer, seed_plot_open(&explorer->editor));
}

void action_open(struct explorer *explorer)
{
    explorer_open_panel(explorer, open_panel_open(explorer->fits_window ? &explorer->room : NULL));
}

void action_save(struct explorer *explorer)
{
    explorer_open_panel(explorer, save_panel_open(&explorer->view_options));
}

/* Each Esc stops or closes one thing. */
void action_back(struct explorer *explorer)
{
    bool moving = explorer->motion.kind != MOTION_STILL || explorer->motion.to_finish;
    if (tile_exists(explorer->cursor) && (explorer_is_watching(explorer) || !moving))
        explorer->cursor = NO_TILE;
    else if (explorer->replay.kind != REPLAY_NONE)
        explorer_end_replay(explorer);
    else if (moving)
        motion_stop(&explorer->motion);
    else if (explorer->editor.document.game.play.escaped && !explorer->ending_hidden)
        explorer->ending_hidden = true;
    else if (explorer->preview.on)
        explorer->preview.on = false;
    else if (explorer->perspective != PERSPECTIVE_MAP)
        explorer->perspective = PERSPECTIVE_MAP;
    else
        step_marks_clear(&explorer->view_options.step_marks);
}

void action_quit(struct explorer *explorer)
{
    explorer->quit = explorer_may_quit(explorer);
}
