#include "explorer/panels/save_panel.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "explorer/screen_picture.h"
#include "files/save.h"
#include "system/file.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"
#include "world/revise.h"

enum { WIDTH = 72, LONGEST_STEM = 60 };

enum question { ASK_FORMAT, ASK_PATH, ASK_TO_REPLACE };

struct save_panel {
    struct panel panel;
    struct view_options *view_options;
    enum question question;
    struct menu menu;
    struct field field;
    char *path; /* the typed path, with the home folder and the ending filled in */
};

/* Returns the format in a row of the menu, which has presets and maps, exports, and the screen. */
static const struct format *format_at(int row)
{
    const enum holds order[] = {HOLDS_SETTINGS, HOLDS_WORLD, HOLDS_ANY_LAYERS, HOLDS_ONE_LAYER};
    for (int i = 0; i < COUNT_OF(order); i++)
        for (const struct format *format = format_table; format < format_table + format_count;
             format++)
            if (format->holds == order[i] && row-- == 0)
                return format;
    return &screen_format;
}

/* Suggests the open preset's file, or a name from the title and seed that needs no shell quotes. */
static void suggest_path(struct save_panel *save_panel, const struct editor *editor,
                         const struct format *format)
{
    const struct document *document = &editor->document;
    if (format->holds == HOLDS_SETTINGS && document->path) {
        field_set(&save_panel->field, document->path);
        return;
    }
    const char *title = file_base_name(document->title);
    char name[2 * LONGEST_STEM + 32] = "";
    text_append(name, sizeof name, "%.*s-%.*s%s", (int)MIN(strcspn(title, "."), LONGEST_STEM),
                title, LONGEST_STEM, world_seed(&document->game.world),
                format->holds == HOLDS_WORLD ? "-map" : "");
    text_make_printable(name);
    for (char *letter = name; *letter; letter++)
        if ((unsigned char)*letter < 128 && !isalnum((unsigned char)*letter) && *letter != '-')
            *letter = '_';
    text_append(name, sizeof name, "%s", format->ending);
    field_set(&save_panel->field, name);
}

/* A saved preset becomes the open one. Whatever else replaces the open file ends its reloading. */
static void after_saving(struct editor *editor, const struct format *format, const char *path,
                         const struct save_note *note)
{
    bool exact = true;
    if (format->holds == HOLDS_SETTINGS) {
        struct config config = world_config(&editor->document.game.world, &exact);
        config_free(&config);
        if (file_is_regular(path))
            editor_follow(editor, path);
    } else if (editor_follows(editor, path)) {
        document_rename(&editor->document, editor->document.title, NULL, NULL);
    }
    if (format->holds == HOLDS_WORLD && file_is_regular(path))
        autosaver_note_copy(&editor->autosaver, &editor->document, path);
    int painted = exact ? -1 : editor_find_unfrozen_paint(editor);
    char lacks[96] = "";
    if (painted >= 0)
        text_append(lacks, sizeof lacks,
                    "; it lacks the paint on layer %d, unless Z freezes that layer first",
                    painted + 1);
    else if (!exact)
        text_append(lacks, sizeof lacks, "; only a map keeps steps and fixed exits");
    editor_say(editor, painted >= 0 ? TONE_BAD : TONE_GOOD, "Saved %s%s%s%s", path,
               note->text[0] ? "; " : "", note->text, lacks);
}

/* Whether saving will change the open preset's values in place, and not replace the whole file. */
static bool updates_preset(const struct save_panel *save_panel, const struct editor *editor)
{
    return format_at(save_panel->menu.chosen)->holds == HOLDS_SETTINGS &&
           editor_follows(editor, save_panel->path);
}

static enum reply save(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct save_panel *save_panel = (struct save_panel *)panel;
    const struct format *format = format_at(save_panel->menu.chosen);
    struct error error = {0};
    struct output output = {
        .world = &editor->document.game.world,
        .play = editor->document.game.play,
        .layer = format->holds == HOLDS_ONE_LAYER ? editor->document.layer : ALL_LAYERS,
        .path = save_panel->path,
        .progress = editor->build.progress,
    };
    save_panel->question = ASK_PATH;
    if (format->holds != HOLDS_SETTINGS && !editor_need_all(editor))
        return REPLY_STAY;
    view_options_notice(save_panel->view_options, editor);
    struct screen_output screen = {output, view_options_scene(save_panel->view_options, editor)};
    struct save_note note = {0};
    bool ok = updates_preset(save_panel, editor)
                  ? editor_update_preset(editor, &note)
                  : save_output(format, &screen.output, SAVE_HAND_MADE, &note, &error) ||
                        editor_complain(editor, &error);
    if (!ok)
        return REPLY_STAY;
    after_saving(editor, format, save_panel->path, &note);
    return REPLY_CLOSE;
}

/* Returns the file that saving would replace, for the caller to free, or NULL. */
static char *file_to_replace(const struct save_panel *save_panel)
{
    const struct format *format = format_at(save_panel->menu.chosen);
    if (file_exists(save_panel->path))
        return alloc_text(save_panel->path);
    char *companion = format->companion ? format->companion(save_panel->path) : NULL;
    if (companion && file_exists(companion))
        return companion;
    free(companion);
    return NULL;
}

static enum reply take_path(struct panel *panel, struct editor *editor, int way)
{
    struct save_panel *save_panel = (struct save_panel *)panel;
    if (!save_panel->field.text[0])
        return REPLY_STAY;
    char *typed = file_expand_home(save_panel->field.text);
    bool has_ending = strchr(file_base_name(typed), '.') || file_exists(typed);
    free(save_panel->path);
    save_panel->path =
        alloc_format("%s%s", typed, has_ending ? "" : format_at(save_panel->menu.chosen)->ending);
    free(typed);

    const struct format *implied = format_by_ending(save_panel->path);
    if (implied && strcmp(implied->ending, format_at(save_panel->menu.chosen)->ending) != 0) {
        editor_say(editor, TONE_BAD, "%s is the ending of %s; Esc goes back to the formats",
                   implied->ending, implied->name);
        return REPLY_STAY;
    }
    char *taken = file_to_replace(save_panel);
    if (!taken)
        return save(panel, editor, way);
    free(taken);
    save_panel->question = ASK_TO_REPLACE;
    return REPLY_STAY;
}

/* Selects the next format whose name begins with the key, and returns whether there is one. */
static bool jump_to_initial(struct menu *menu, uint32_t key)
{
    for (int i = 1; i <= menu->count; i++) {
        if ((uint32_t)format_at((menu->chosen + i) % menu->count)->name[0] == key) {
            menu->chosen = (menu->chosen + i) % menu->count;
            return true;
        }
    }
    return false;
}

static enum reply take_format(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct save_panel *save_panel = (struct save_panel *)panel;
    suggest_path(save_panel, editor, format_at(save_panel->menu.chosen));
    save_panel->question = ASK_PATH;
    return REPLY_STAY;
}

static enum reply go_back(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    ((struct save_panel *)panel)->question--;
    return REPLY_STAY;
}

static bool asks_format(const struct panel *panel)
{
    return ((const struct save_panel *)panel)->question == ASK_FORMAT;
}

static bool asks_path(const struct panel *panel)
{
    return ((const struct save_panel *)panel)->question == ASK_PATH;
}

static bool asks_to_replace(const struct panel *panel)
{
    return ((const struct save_panel *)panel)->question == ASK_TO_REPLACE;
}

static const struct panel_key keys[] = {
    {"Enter choose", .keys.forward = {PRESS_ENTER}, .act = take_format, asks_format},
    {"arrows move|Esc close", .applies = asks_format},
    {"Enter save", .keys.forward = {PRESS_ENTER}, .act = take_path, asks_path},
    {"Esc back", .keys.forward = {PRESS_ESCAPE}, .act = go_back, asks_path},
    {"y replace", .keys.forward = {'y', 'Y'}, .act = save, asks_to_replace},
    {"n keep it", .keys.forward = {'n', 'N', PRESS_ESCAPE}, .act = go_back, asks_to_replace},
};

static enum reply save_panel_handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    struct save_panel *save_panel = (struct save_panel *)panel;
    struct menu *menu = &save_panel->menu;
    if (asks_path(panel))
        field_handle(&save_panel->field, event);
    else if (asks_format(panel) && !menu_handle(menu, event) &&
             !jump_to_initial(menu, event_key(event)))
        return REPLY_UNUSED;
    return REPLY_STAY;
}

static void draw_formats(struct save_panel *save_panel, const struct canvas *canvas)
{
    struct menu *menu = &save_panel->menu;
    struct canvas list =
        theme_dialog(canvas, WIDTH, menu->count, "Save a preset or map, or export");
    menu_place(menu, canvas, &list);
    for (int row = menu->top; row < menu->count; row++) {
        const struct format *format = format_at(row);
        int x =
            canvas_print(&list, 0, row - menu->top, row == menu->chosen ? THEME_CHOSEN : THEME_TEXT,
                         " %-7s", format->name);
        canvas_text(&list, x + 1, row - menu->top, THEME_DIM, format->about);
    }
    menu_draw_more(menu, &list);
}

static void save_panel_draw(struct panel *panel, const struct editor *editor,
                            const struct canvas *canvas)
{
    struct save_panel *save_panel = (struct save_panel *)panel;
    if (save_panel->question == ASK_FORMAT) {
        draw_formats(save_panel, canvas);
        return;
    }
    const struct format *format = format_at(save_panel->menu.chosen);
    char *title = alloc_format("Save %s as", format->name);
    struct canvas inside = theme_dialog(canvas, WIDTH, 4, title);
    field_draw(&save_panel->field, &inside, 0, 0);
    char *taken = save_panel->question == ASK_TO_REPLACE ? file_to_replace(save_panel) : NULL;
    const char *question = taken && updates_preset(save_panel, editor)
                               ? "Replace the values that have changed?"
                               : "Replace it?";
    char *note = taken ? alloc_format("%s exists. %s (y/n)", file_base_name(taken), question)
                       : alloc_text(format->about);
    canvas_paragraph(&inside, 2, taken ? THEME_BAD : THEME_DIM, note);
    free(note);
    free(taken);
    free(title);
}

static void save_panel_release(struct panel *panel)
{
    free(((struct save_panel *)panel)->path);
}

struct panel *save_panel_open(struct view_options *view_options)
{
    struct save_panel *save_panel = alloc_zeroed(1, sizeof *save_panel);
    save_panel->panel = (struct panel){save_panel_handle, save_panel_draw,
                                       .release = save_panel_release, PANEL_KEYS(keys)};
    save_panel->menu.count = format_count + 1;
    save_panel->view_options = view_options;
    return &save_panel->panel;
}
