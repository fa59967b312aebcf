/* The actions that change the map, its layers or how it is seen, and those that go back. */
#include "explorer/commands.h"

void action_undo(struct explorer *explorer, int way)
{
    if (editor_cancel(&explorer->editor))
        return;
    explorer_settle(explorer);
    motion_stop(&explorer->motion);
    editor_undo(&explorer->editor, way);
}

/* A random seed that is on its way is as good as another. */
void action_reseed(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (!editor_is_making(editor, CHANGE_OF_SEED) && editor_await(editor))
        editor_reseed(editor, world_pick_seed(editor_chance(editor)));
}

void list_algorithms(const struct explorer *explorer, argument_list *arguments)
{
    /* `none` comes last, and shows the layout itself. */
    int count = ALGORITHM_COUNT - !editor_layer(&explorer->editor)->settings->layout;
    for (int i = 0; i < count; i++)
        arguments_add(arguments, algorithm_names[i], algorithms[i]->about, i);
}

void action_algorithm(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    motion_stop(&explorer->motion);
    if (editor_check_not_frozen(editor, "algorithm to switch") && editor_switch(editor, way) &&
        !editor->message.text[0])
        editor_say(editor, TONE_PLAIN, "%s: %s", algorithm_names[way], algorithms[way]->about);
}

/* An algorithm that is still at work is passed over, so that a slow one holds up no other. */
void action_switch(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    if (!editor_is_making(editor, CHANGE_OF_ALGORITHM) && !editor_await(editor))
        return;
    const struct settings *settings = editor_planned_layer(editor)->settings;
    int count = ALGORITHM_COUNT - !settings->layout, now = settings_last_stage(settings)->number;
    action_algorithm(explorer, now < count ? (now + way + count) % count : 0);
}

void list_presets(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    SCOPED(preset_list_free) struct preset_list presets = preset_list_make(ORIGIN_PERSONAL);
    LIST_EACH(presets.listings, preset)
        arguments_add(arguments, preset->name, preset->about, 0);
}

void action_open_preset(struct explorer *explorer, const struct argument *argument)
{
    motion_stop(&explorer->motion);
    editor_open(&explorer->editor, argument->name, explorer->fits_window ? &explorer->room : NULL);
}

void action_new_level(struct explorer *explorer)
{
    motion_stop(&explorer->motion);
    editor_new_level(&explorer->editor, explorer->fits_window ? &explorer->room : NULL);
}

void action_look(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    int layer = editor->document.layer + way;
    explorer_settle(explorer);
    motion_stop(&explorer->motion);
    bool walking = explorer_mode(explorer) != MODE_LAYERS && !tile_exists(explorer->cursor);
    if (layer < 0 || layer >= editor->document.game.world.layer_count)
        editor_say(editor, TONE_PLAIN, "There is no layer %s this one",
                   way < 0 ? "above" : "below");
    else if (editor_look(editor, layer) && layer != editor->document.game.play.depth && walking)
        editor_say(editor, TONE_PLAIN, "You are on layer %d; Enter brings you to this one",
                   editor->document.game.play.depth + 1);
}

void action_choose_layer(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    const struct world *world = &editor->document.game.world;
    struct point step = direction_offset((enum direction)way);
    int layers = step.y ? step.y : step.x * stack_column_length(world, explorer->map_size);
    editor_look(editor, CLAMP(editor->document.layer + layers, 0, world->layer_count - 1));
}

void action_move_layer(struct explorer *explorer, int way)
{
    editor_move_layer(&explorer->editor, way);
}

void list_views(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    static const char *const abouts[] = {
        [VIEW_ROWS] = "Two characters for each tile",
        [VIEW_HONEYCOMB] = "Large tiles in their true shape",
        [VIEW_OVERVIEW] = "The whole layer, shrunk to fit",
        [VIEW_PLAIN] = "Only what is alive, as for patterns",
        [VIEW_ISOMETRIC] = "The layer from above at an angle, with its heights",
        [VIEW_STACK] = "All the layers",
        [VIEW_FIRST_PERSON] = "Through your own eyes",
    };
    for (int view = 0; view < COUNT_OF(abouts); view++)
        arguments_add(arguments, SETTING(play.view)->choices[view], abouts[view], view);
}

void action_view(struct explorer *explorer, int way)
{
    explorer_show(explorer, (enum play_view)way);
}

/* The plain view is a stop only for what opened in it, such as a pattern. */
void action_next_view(struct explorer *explorer)
{
    int count = (explorer->home_view == VIEW_PLAIN ? VIEW_PLAIN : VIEW_OVERVIEW) + 1;
    int next = (int)explorer->flat_view + (explorer->perspective == PERSPECTIVE_MAP);
    explorer_show(explorer, next < count ? (enum play_view)next : VIEW_ROWS);
    editor_say(&explorer->editor, TONE_PLAIN, "View: %s", explorer->view->name);
}

void action_stack(struct explorer *explorer)
{
    replay_end(explorer);
    motion_stop(&explorer->motion);
    if (explorer->perspective == PERSPECTIVE_STACK)
        explorer->perspective = PERSPECTIVE_MAP;
    else
        explorer_show(explorer, VIEW_STACK);
}

void action_first_person(struct explorer *explorer)
{
    if (explorer->perspective == PERSPECTIVE_FIRST_PERSON)
        explorer->perspective = PERSPECTIVE_MAP;
    else
        explorer_show(explorer, VIEW_FIRST_PERSON);
    explorer->raw = false;
}

void list_overlays(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    for (int kind = 0; kind < OVERLAY_KINDS; kind++)
        arguments_add(arguments, overlay_names[kind], overlay_abouts[kind], kind);
}

void action_overlay(struct explorer *explorer, int way)
{
    explorer->overlay.kind = (enum overlay_kind)way;
}

/* The overlays that are seldom wanted are only in the palette. */
void action_next_overlay(struct explorer *explorer)
{
    static const enum overlay_kind next[OVERLAY_KINDS] = {[OVERLAY_NONE] = OVERLAY_BIOMES,
                                                          [OVERLAY_BIOMES] = OVERLAY_HEIGHTS,
                                                          [OVERLAY_HEIGHTS] = OVERLAY_DISTANCE};
    action_overlay(explorer, (int)next[explorer->overlay.kind]);
}

static bool *aid(struct explorer *explorer, int which)
{
    bool *const aids[AIDS] = {&explorer->preview.on, &explorer->blur, &explorer->shows_route,
                              &explorer->raw, &explorer->torch_flipped};
    return aids[which];
}

void action_toggle(struct explorer *explorer, int way)
{
    if (way == AID_RAW)
        replay_end(explorer);
    *aid(explorer, way) = !*aid(explorer, way);
}

/* Closes, ends or takes off one thing, or else goes back to the first view. */
void action_back(struct explorer *explorer)
{
    struct motion *motion = &explorer->motion;
    bool playing = motion->kind == MOTION_PLAYING && explorer->replay.kind == REPLAY_NONE;
    int on = 0;
    while (on < AIDS && !*aid(explorer, on))
        on++;
    if (!explorer->panel && editor_cancel(&explorer->editor))
        return;
    if (explorer->panel) {
        panel_close(explorer->panel);
    } else if (explorer->painter.gesture != GESTURE_NONE) {
        painter_cancel(&explorer->painter);
    } else if (tile_exists(explorer->cursor)) {
        explorer->cursor = NO_TILE;
    } else if (playing) {
        editor_seek(&explorer->editor, motion->began);
        motion_stop(motion);
    } else if (explorer->replay.kind != REPLAY_NONE) {
        replay_end(explorer);
    } else if (explorer_mode(explorer) == MODE_ENDING) {
        explorer->ending_hidden = true;
    } else if (explorer->perspective != PERSPECTIVE_MAP) {
        explorer->perspective = PERSPECTIVE_MAP;
    } else if (explorer->marks.born.words) {
        step_marks_clear(&explorer->marks);
    } else if (explorer->overlay.kind != OVERLAY_NONE) {
        explorer->overlay.kind = OVERLAY_NONE;
    } else if (on < AIDS) {
        *aid(explorer, on) = false;
    } else if (explorer->flat_view != explorer_home(explorer)) {
        explorer_show(explorer, explorer_home(explorer));
    }
}

/* Views and overlays are ways to see the map, so with only those on, nothing is open. */
void action_close(struct explorer *explorer)
{
    bool open = explorer->panel || tile_exists(explorer->cursor) ||
                explorer->replay.kind != REPLAY_NONE || explorer->perspective == PERSPECTIVE_STACK;
    if (!explorer->panel)
        explorer_settle(explorer);
    if (open && explorer->quit_warning == WARNING_NONE)
        action_back(explorer);
    else
        action_quit(explorer);
}

/*
 * A change that is being made is waited for, so that it is saved. If saving fails, the user is
 * warned and stays, unless they have just seen that warning.
 */
void action_quit(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    explorer->quit = explorer->quit_warning == WARNING_SHOWN;
    if (explorer->quit || !editor_await(editor))
        return;
    error_clear(&explorer->quit_trouble);
    explorer->quit = autosaver_flush(editor, false, &explorer->quit_trouble);
    if (explorer->quit) {
        free(autosaver_take_unfinished());
        return;
    }
    panels_close_all(explorer);
    motion_stop(&explorer->motion);
    explorer->quit_warning = WARNING_RAISED;
    const char *cause = explorer->quit_trouble.text;
    editor_say(editor, TONE_BAD,
               "Your work is not saved: %.*s. S saves it elsewhere; q again leaves without it",
               (int)strcspn(cause, "\n"), cause);
}
