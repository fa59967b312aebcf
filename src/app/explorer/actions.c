/* The actions that change the map, its layers or how it is seen, and those that go back. */
#include "explorer/actions.h"

#include <stdlib.h>

#include "editor/editor_layers.h"
#include "editor/editor_stages.h"
#include "explorer/screen_picture.h"
#include "files/catalogue.h"
#include "views/view.h"
#include "world/design.h"

void action_undo(struct explorer *explorer, int way)
{
    painter_settle(&explorer->painter, &explorer->editor);
    motion_stop(&explorer->motion);
    if (way > 0)
        editor_undo(&explorer->editor);
    else
        editor_redo(&explorer->editor);
}

/* Someone who was put on a deeper layer to try it stays there. */
void action_reseed(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct play *play = &editor->document.game.play;
    int layer = editor->document.layer;
    bool trying = layer > 0 && layer == play->first_depth && layer == play->depth;
    if (editor_reseed(editor, world_pick_seed(rng_entropy())) && trying &&
        editor_look(editor, layer))
        editor_restart(editor, layer);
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
    if (layer_is_frozen(editor_layer(editor)))
        editor_say(editor, TONE_PLAIN,
                   "Layer %d is frozen, so it has no algorithm to switch; Z thaws it",
                   editor->document.layer + 1);
    else if (editor_switch(editor, way) && !editor->message.text[0])
        editor_say(editor, TONE_PLAIN, "%s: %s", algorithm_names[way], algorithms[way]->about);
}

void action_switch(struct explorer *explorer, int way)
{
    const struct settings *settings = editor_layer(&explorer->editor)->settings;
    int count = ALGORITHM_COUNT - !settings->layout, now = settings_last_stage(settings)->number;
    action_algorithm(explorer, now < count ? (now + way + count) % count : 0);
}

void list_presets(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    struct preset_list presets = preset_list_make(ORIGIN_PERSONAL);
    for (size_t i = 0; i < presets.listings.count; i++)
        arguments_add(arguments, presets.listings.items[i].name, presets.listings.items[i].about,
                      0);
    preset_list_free(&presets);
}

void action_open_preset(struct explorer *explorer, const struct argument *argument)
{
    motion_stop(&explorer->motion);
    editor_open(&explorer->editor, argument->name, explorer->fits_window ? &explorer->room : NULL);
}

void list_settings(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    SETTINGS_EACH(setting) {
        char *about = alloc_format("%s (%s)", setting->help, setting_label(setting));
        arguments_add(arguments, setting->key, about, 0)->item = setting;
        free(about);
    }
}

void action_setting(struct explorer *explorer, const struct argument *argument)
{
    open_setting(explorer, argument->item);
}

void list_additions(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    SETTINGS_EACH(setting)
        if (addition_for(setting))
            arguments_add(arguments, addition_for(setting)->what, setting->help, 0)->item = setting;
}

void action_add(struct explorer *explorer, const struct argument *argument)
{
    open_addition(explorer, argument->item);
}

void list_exports(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    for (const struct format *format = format_table; format < format_table + format_count; format++)
        arguments_add(arguments, format->name, format->about, 0)->item = format;
    arguments_add(arguments, screen_format.name, screen_format.about, 0)->item = &screen_format;
}

void action_export_as(struct explorer *explorer, const struct argument *argument)
{
    open_export(explorer, argument->item);
}

void action_export(struct explorer *explorer)
{
    open_export(explorer, NULL);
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
    painter_settle(&explorer->painter, editor);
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

/* A player who is on this layer already walks on from where they are. */
void action_walk_here(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct play *play = &editor->document.game.play;
    explorer->perspective = PERSPECTIVE_MAP;
    if (play->depth == editor->document.layer && !play->escaped)
        return;
    editor_restart(editor, editor->document.layer);
    editor_say(editor, TONE_GOOD, "You are on the start of layer %d", play->depth + 1);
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

static void toggle_view(struct explorer *explorer, enum play_view view,
                        enum perspective perspective)
{
    if (explorer->perspective == perspective)
        explorer->perspective = PERSPECTIVE_MAP;
    else
        explorer_show(explorer, view);
}

void action_stack(struct explorer *explorer)
{
    explorer_end_replay(explorer);
    motion_stop(&explorer->motion);
    toggle_view(explorer, VIEW_STACK, PERSPECTIVE_STACK);
}

void action_first_person(struct explorer *explorer)
{
    toggle_view(explorer, VIEW_FIRST_PERSON, PERSPECTIVE_FIRST_PERSON);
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
    explorer->view_options.overlay.kind = (enum overlay_kind)way;
}

/* The overlays that are seldom wanted are only in the palette. */
void action_next_overlay(struct explorer *explorer)
{
    static const enum overlay_kind next[OVERLAY_KINDS] = {[OVERLAY_NONE] = OVERLAY_BIOMES,
                                                          [OVERLAY_BIOMES] = OVERLAY_HEIGHTS,
                                                          [OVERLAY_HEIGHTS] = OVERLAY_DISTANCE};
    action_overlay(explorer, (int)next[explorer->view_options.overlay.kind]);
}

void action_route(struct explorer *explorer)
{
    explorer->view_options.shows_route = !explorer->view_options.shows_route;
}

void action_preview(struct explorer *explorer)
{
    explorer->preview.on = !explorer->preview.on;
}

void action_raw(struct explorer *explorer)
{
    explorer_end_replay(explorer);
    explorer->raw = !explorer->raw;
}

void action_torch(struct explorer *explorer)
{
    explorer->view_options.torch_flipped = !explorer->view_options.torch_flipped;
}

void action_blur(struct explorer *explorer)
{
    explorer->blur = !explorer->blur;
}

/* Takes off one thing that has been laid over the map. Returns false if there is none. */
static bool remove_aid(struct explorer *explorer)
{
    struct view_options *options = &explorer->view_options;
    bool *const aids[] = {&explorer->preview.on, &explorer->blur, &options->shows_route,
                          &explorer->raw, &options->torch_flipped};
    if (options->step_marks.born.words) {
        step_marks_clear(&options->step_marks);
        return true;
    }
    if (options->overlay.kind != OVERLAY_NONE) {
        options->overlay.kind = OVERLAY_NONE;
        return true;
    }
    for (int i = 0; i < COUNT_OF(aids); i++) {
        if (*aids[i]) {
            *aids[i] = false;
            return true;
        }
    }
    return false;
}

void action_back(struct explorer *explorer)
{
    struct motion *motion = &explorer->motion;
    enum play_view home = explorer_home(explorer);
    bool playing = motion->kind == MOTION_PLAYING && explorer->replay.kind == REPLAY_NONE;
    if (explorer->panel) {
        explorer_close_panel(explorer);
    } else if (explorer->painter.gesture != GESTURE_NONE) {
        painter_cancel(&explorer->painter);
    } else if (tile_exists(explorer->cursor)) {
        explorer->cursor = NO_TILE;
    } else if (playing) {
        editor_seek(&explorer->editor, motion->began);
        motion_stop(motion);
    } else if (explorer->replay.kind != REPLAY_NONE) {
        explorer_end_replay(explorer);
    } else if (explorer_mode(explorer) == MODE_ENDING) {
        explorer->ending_hidden = true;
    } else if (explorer->perspective != PERSPECTIVE_MAP) {
        explorer->perspective = PERSPECTIVE_MAP;
    } else if (!remove_aid(explorer) && explorer->flat_view != home) {
        explorer_show(explorer, home);
    }
}

/* Views and overlays are ways to see the map, so with only those on, nothing is open. */
void action_close(struct explorer *explorer)
{
    bool open = explorer->panel || tile_exists(explorer->cursor) ||
                explorer->replay.kind != REPLAY_NONE || explorer->perspective == PERSPECTIVE_STACK;
    if (!explorer->panel)
        painter_settle(&explorer->painter, &explorer->editor);
    if (open && explorer->quit_warning == WARNING_NONE)
        action_back(explorer);
    else
        action_quit(explorer);
}

void action_quit(struct explorer *explorer)
{
    explorer->quit = explorer_may_quit(explorer);
}
