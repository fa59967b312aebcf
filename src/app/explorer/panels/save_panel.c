/* The panel that asks for a file's name, and saves a preset, a map, an export or a table in it. */
#include "explorer/panels/openers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "editor/editor_files.h"
#include "explorer/screen_picture.h"
#include "system/file.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"
#include "world/design.h"

enum { WIDTH = 72, WIDEST = 110, LONGEST_STEM = 60, ROWS_ABOVE_CHANGES = 3, DETAIL_ROWS = 3 };

enum question { ASK_SAVE_OR_EXPORT, ASK_EXPORT_FORMAT, ASK_PATH, ASK_TO_REPLACE };

/* The bits of the panel's situation. */
enum { IN_FORMATS = 1, AT_PATH = 2, HAS_CHANGES = 4, ON_CHANGE = 8, REPLACING = 16 };

/* These two stand in the place of a format, but have no writer. */
static const struct format exports_row = {"export",
                                          .about = "a picture, or a file for another program"};
static const struct format table_format = {"table", ".csv", .about = "a row for each algorithm"};

struct save_panel {
    struct panel panel;
    struct view_options *view_options;
    char *table;

    enum question question, first_question;
    struct menu formats;
    const struct format *format;
    struct field field;
    char *path; /* the typed path, with the home folder and the ending filled in */

    struct preset_patch patch;
    struct error trouble; /* why the changes could not be listed, or what they lack */
    unsigned version;     /* of the editor when they were, or 0 */
    bool in_place;        /* they are for the open preset's own file */
    struct menu changes;  /* while the name is being typed, none is chosen */
};

static bool is_export(const struct format *format)
{
    return format->holds != HOLDS_SETTINGS && format->holds != HOLDS_WORLD;
}

/* Returns the format in a row of the menu that is shown, or NULL past its end. */
static const struct format *format_at(const struct save_panel *self, int row)
{
    if (self->question == ASK_SAVE_OR_EXPORT) {
        struct error none = {0};
        return row < 2    ? format_choose(row ? "map" : "preset", NULL, &none)
               : row == 2 ? &exports_row
                          : NULL;
    }
    for (int i = 0; i < format_count; i++)
        if (is_export(&format_table[i]) && row-- == 0)
            return &format_table[i];
    return row == 0 ? &screen_format : NULL;
}

static void ask(struct save_panel *self, enum question question)
{
    self->question = question;
    self->panel.typing = question == ASK_PATH;
    self->changes.chosen = -1;
    if (question >= ASK_PATH)
        return;
    self->formats = (struct menu){0};
    bool exported = self->format && is_export(self->format);
    const struct format *usual = question == ASK_EXPORT_FORMAT && !exported
                                     ? format_choose("png", NULL, &(struct error){0})
                                     : self->format;
    for (const struct format *row; (row = format_at(self, self->formats.count));
         self->formats.count++)
        if (row == usual || (row == &exports_row && exported))
            self->formats.chosen = self->formats.count;
}

/* Suggests the open preset's file, or a name from the title and seed that needs no shell quotes. */
static void ask_for_path(struct save_panel *self, const struct editor *editor,
                         const struct format *format)
{
    const struct document *document = &editor->document;
    const char *title = file_base_name(document->title);
    char name[2 * LONGEST_STEM + 32] = "";
    text_append(name, sizeof name, "%.*s-%.*s%s", (int)MIN(strcspn(title, "."), LONGEST_STEM),
                title, LONGEST_STEM, self->table ? "algorithms" : world_seed(&document->game.world),
                format->holds == HOLDS_WORLD ? "-map" : "");
    text_make_printable(name);
    for (char *letter = name; *letter; letter++)
        if ((unsigned char)*letter < 128 && !isalnum((unsigned char)*letter) && *letter != '-')
            *letter = '_';
    text_append(name, sizeof name, "%s", format->ending);
    field_set(&self->field,
              format->holds == HOLDS_SETTINGS && document->path ? document->path : name);
    self->format = format;
    ask(self, ASK_PATH);
}

/* Says what the screen shows that no preset can hold, if there is any such thing. */
static void note_what_is_lost(const struct editor *editor, struct error *trouble)
{
    bool exact;
    struct config config = world_config(&editor->document.game.world, &exact);
    config_free(&config);
    if (!exact)
        error_add(trouble, NO_LOCATION, "Only a saved map keeps the steps as they are shown.");
}

/* Follows the typed name, and lists a preset's changes again if they may be others now. */
static void refresh(struct panel *panel, const struct editor *editor)
{
    struct save_panel *self = (struct save_panel *)panel;
    panel->situation = self->question < ASK_PATH ? IN_FORMATS : REPLACING;
    if (self->question < ASK_PATH)
        return;
    char *typed = file_expand_home(self->field.text);
    bool has_ending = strchr(file_base_name(typed), '.') || file_exists(typed);
    free(self->path);
    self->path = alloc_format("%s%s", typed, has_ending ? "" : self->format->ending);
    free(typed);

    bool is_preset = self->format->holds == HOLDS_SETTINGS;
    bool in_place = is_preset && editor_follows(editor, self->path);
    if (is_preset && (self->version != editor->version || self->in_place != in_place)) {
        struct preset_patch earlier = self->patch;
        error_clear(&self->trouble);
        editor_plan_preset(editor, self->path, self->in_place == in_place ? &earlier : NULL,
                           &self->patch, &self->trouble);
        preset_patch_free(&earlier);
        note_what_is_lost(editor, &self->trouble);
        self->version = editor->version;
    }
    self->in_place = in_place;
    self->changes.count = is_preset ? (int)self->patch.changes.count : 0;
    self->changes.chosen = MIN(self->changes.chosen, self->changes.count - 1);
    panel->typing = self->question == ASK_PATH && self->changes.chosen < 0;
    if (self->question == ASK_PATH)
        panel->situation =
            AT_PATH | (self->changes.count ? HAS_CHANGES : 0) | (panel->typing ? 0 : ON_CHANGE);
}

/* Saving */

/* Whatever else than a preset replaces the open preset's file ends its reloading. */
static bool save_layers(struct save_panel *self, struct editor *editor, struct save_note *note)
{
    if (!editor_need_all(editor))
        return false;
    view_options_notice(self->view_options, editor);
    struct screen_output screen = {format_output(&editor->document.game, self->path),
                                   view_options_scene(self->view_options, editor)};
    screen.output.progress = editor->build.progress;
    if (self->format->holds == HOLDS_ONE_LAYER)
        screen.output.layer = editor->document.layer;
    struct error error = {0};
    if (!save_output(self->format, &screen.output, SAVE_HAND_MADE, note, &error))
        return editor_complain(editor, &error);
    if (editor_follows(editor, self->path))
        document_rename(&editor->document, editor->document.title, NULL, NULL);
    if (self->format->holds == HOLDS_WORLD && file_is_regular(self->path))
        autosaver_note_copy(&editor->autosaver, &editor->document, self->path);
    return true;
}

static enum reply save(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct save_panel *self = (struct save_panel *)panel;
    struct save_note note = {0};
    self->question = ASK_PATH;
    bool ok = self->table ? editor_save_text(editor, self->path, self->table, &note)
              : self->format->holds == HOLDS_SETTINGS
                  ? editor_save_preset(editor, self->path, &self->patch, &note)
                  : save_layers(self, editor, &note);
    if (!ok)
        return REPLY_STAY;
    editor_say(editor, TONE_GOOD, "Saved %s%s%s", self->path, note.text[0] ? "; " : "", note.text);
    return REPLY_CLOSE;
}

/* Returns the file that saving would replace, for the caller to free, or NULL. */
static char *file_to_replace(const struct save_panel *self)
{
    if (file_exists(self->path))
        return alloc_text(self->path);
    char *companion = self->format->companion ? self->format->companion(self->path) : NULL;
    if (companion && file_exists(companion))
        return companion;
    free(companion);
    return NULL;
}

/* Keys */

/* The open preset needs no question, since the list of its changes has been seen. */
static enum reply take_path(struct panel *panel, struct editor *editor, int way)
{
    struct save_panel *self = (struct save_panel *)panel;
    if (!self->field.text[0])
        return REPLY_STAY;
    const struct format *implied = format_by_ending(self->path);
    if (implied && strcmp(implied->ending, self->format->ending) != 0) {
        editor_say(editor, TONE_BAD, "%s is the ending of %s, not of %s", implied->ending,
                   implied->name, self->format->name);
        return REPLY_STAY;
    }
    char *taken = self->in_place ? NULL : file_to_replace(self);
    if (!taken)
        return save(panel, editor, way);
    free(taken);
    ask(self, ASK_TO_REPLACE);
    return REPLY_STAY;
}

static enum reply take_format(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct save_panel *self = (struct save_panel *)panel;
    const struct format *format = format_at(self, self->formats.chosen);
    if (format == &exports_row)
        ask(self, ASK_EXPORT_FORMAT);
    else
        ask_for_path(self, editor, format);
    return REPLY_STAY;
}

static enum reply go_back(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct save_panel *self = (struct save_panel *)panel;
    if (self->question == self->first_question)
        return REPLY_CLOSE;
    bool skips = self->question == ASK_PATH && !is_export(self->format);
    ask(self, self->question - 1 - skips);
    return REPLY_STAY;
}

static enum reply toggle_change(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct save_panel *self = (struct save_panel *)panel;
    struct preset_change *change = &self->patch.changes.items[self->changes.chosen];
    change->left_out = !change->left_out;
    if (!change->left_out && !preset_patch_writes(&self->patch, change))
        editor_say(editor, TONE_PLAIN, "This line is written only together with that for layers");
    return REPLY_STAY;
}

/* The name lies above the first change. */
static enum reply move(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct menu *changes = &((struct save_panel *)panel)->changes;
    changes->chosen = (changes->chosen + 1 + way + changes->count + 1) % (changes->count + 1) - 1;
    return REPLY_STAY;
}

/* clang-format off */
static const struct panel_key keys[] = {
    {"Enter choose|arrows move", {{PRESS_ENTER}, {0}},            take_format,   .when = IN_FORMATS},
    {"Enter save",               {{PRESS_ENTER}, {0}},            take_path,     .when = AT_PATH},
    {"Space write or leave out", {{' '}, {0}},                    toggle_change, .when = ON_CHANGE},
    {"Up/Down choose a line",    {{PRESS_DOWN}, {PRESS_UP}},      move,          .when = HAS_CHANGES},
    {"y replace",                {{'y', 'Y'}, {0}},               save,          .when = REPLACING},
    {"n keep it",                {{'n', 'N', PRESS_ESCAPE}, {0}}, go_back,       .when = REPLACING},
    {"Esc back",                 {{PRESS_ESCAPE}, {0}},           go_back,       .when = IN_FORMATS | AT_PATH},
};
/* clang-format on */

/* Selects the next format whose name begins with the key, even among the exports, if there is one.
 */
static bool jump_to_initial(struct save_panel *self, uint32_t key)
{
    struct menu *menu = &self->formats;
    for (int i = 1; i <= menu->count; i++) {
        if ((uint32_t)format_at(self, (menu->chosen + i) % menu->count)->name[0] == key) {
            menu->chosen = (menu->chosen + i) % menu->count;
            return true;
        }
    }
    for (int i = 0; self->question == ASK_SAVE_OR_EXPORT && i < format_count; i++) {
        if ((uint32_t)format_table[i].name[0] == key) {
            self->format = &format_table[i];
            ask(self, ASK_EXPORT_FORMAT);
            return true;
        }
    }
    return false;
}

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct save_panel *self = (struct save_panel *)panel;
    bool used = false;
    if (self->question < ASK_PATH) {
        used = menu_handle(&self->formats, event) || jump_to_initial(self, event_key(event));
    } else if (self->question == ASK_PATH) {
        used = (panel->typing && field_handle(&self->field, event)) ||
               menu_handle(&self->changes, event);
        if (used && event.kind == EVENT_CLICK)
            return toggle_change(panel, editor, 1);
    }
    return used ? REPLY_STAY : REPLY_UNUSED;
}

/* Drawing */

static const char *about(const struct format *format)
{
    return format->holds == HOLDS_SETTINGS ? "the design, which makes a level from any seed"
           : format->holds == HOLDS_WORLD  ? "these very tiles, and the game so far"
                                           : format->about;
}

static void draw_formats(struct save_panel *self, const struct canvas *canvas)
{
    struct menu *menu = &self->formats;
    struct canvas list = theme_dialog(canvas, WIDTH - 4, menu->count,
                                      self->question == ASK_SAVE_OR_EXPORT ? "Save" : "Export");
    menu_place(menu, canvas, &list);
    for (int row = menu->top; row < menu->count; row++) {
        const struct format *format = format_at(self, row);
        bool chosen = row == menu->chosen;
        int y = row - menu->top;
        theme_clear_line(&list, y, chosen ? THEME_CHOSEN : THEME_TEXT);
        canvas_print(&list, 1, y, chosen ? THEME_CHOSEN : THEME_STRONG, "%s%s", format->name,
                     format == &exports_row ? "..." : "");
        theme_cut_text(&list, 11, y, chosen ? THEME_CHOSEN : THEME_DIM, about(format));
    }
    menu_draw_more(menu, &list);
}

static void draw_change(const struct save_panel *self, int index, const struct canvas *line)
{
    static const char *const remarks[] = {[CAUSE_DESIGN] = "",
                                          [CAUSE_SEED] = "always this one world",
                                          [CAUSE_STEPPING] = "where you stepped to"};
    const struct preset_change *change = &self->patch.changes.items[index];
    bool writes = preset_patch_writes(&self->patch, change), chosen = index == self->changes.chosen;
    struct style plain = chosen ? THEME_CHOSEN : writes ? THEME_TEXT : THEME_DIM;
    struct style dim = chosen ? plain : THEME_DIM;
    struct style value = chosen || !writes ? plain : change->after ? THEME_GOOD : THEME_BAD;
    theme_clear_line(line, 0, plain);
    int x = canvas_print(line, 1, 0, plain, "[%c] %s: ", writes ? 'x' : ' ', change->key);
    x = theme_cut_text(line, x, 0, value, change->after ? change->after : "removed");
    if (change->before && x + 8 < line->width) {
        x = canvas_text(line, x + 2, 0, dim, "was ");
        x = theme_cut_text(line, x, 0, dim, change->before);
    }
    const char *remark = text_ends_with(change->key, ".stream") && change->after
                             ? "so that it keeps its cave"
                             : remarks[change->cause];
    int right = line->width - (int)strlen(remark) - 1;
    if (right > x)
        canvas_text(line, right, 0, dim, remark);
}

/* Draws the changes, and below them in full the chosen one, if its line had to cut it short. */
static void draw_changes(struct save_panel *self, const struct canvas *canvas,
                         const struct canvas *area)
{
    struct menu *menu = &self->changes;
    const struct preset_change *chosen =
        menu->chosen < 0 ? NULL : &self->patch.changes.items[menu->chosen];
    bool cut = chosen && chosen->after &&
               (int)(strlen(chosen->key) + strlen(chosen->after)) + 8 > area->width;
    int rows = MIN(menu->count, area->height - (cut ? DETAIL_ROWS : 0));
    struct canvas list = canvas_part(area, (struct rect){0, 0, area->width, rows});
    menu_place(menu, canvas, &list);
    for (int y = 0; y < rows; y++) {
        struct canvas line = canvas_part(&list, (struct rect){0, y, list.width - 1, 1});
        draw_change(self, menu->top + y, &line);
    }
    menu_draw_more(menu, &list);
    if (cut)
        canvas_paragraph(area, rows, THEME_TEXT, chosen->after);
}

/* Returns what to say under the name, for the caller to free, and sets its style. */
static char *remark(const struct save_panel *self, const struct editor *editor, struct style *style)
{
    char *taken = self->question == ASK_TO_REPLACE ? file_to_replace(self) : NULL;
    char *question =
        taken ? alloc_format("%s exists. Replace it? (y/n)", file_base_name(taken)) : NULL;
    free(taken);
    *style = question ? THEME_BAD : THEME_DIM;
    if (question || self->format->holds != HOLDS_SETTINGS)
        return question ? question : alloc_text(about(self->format));
    if (!self->patch.text)
        return alloc_text(self->in_place ? "" : "Every setting will be written.");
    if (!*self->patch.text && !self->in_place)
        return alloc_text("These lines will be written:");
    if (self->in_place)
        return alloc_text(self->changes.count ? "These lines will change, and all others stay:"
                                              : "The file has all of this design already.");
    return alloc_format("A copy of %s will be written%s", file_base_name(editor->document.source),
                        self->changes.count ? ", with these lines:" : ".");
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct save_panel *self = (struct save_panel *)panel;
    refresh(panel, editor);
    if (self->question < ASK_PATH) {
        draw_formats(self, canvas);
        return;
    }
    int width = CLAMP(canvas->width * 2 / 3, WIDTH, WIDEST), below = 0;
    for (int i = 0; i < self->changes.count; i++) {
        const char *value = self->patch.changes.items[i].after;
        below = MAX(below,
                    self->changes.count + (value && (int)strlen(value) > width / 2) * DETAIL_ROWS);
    }
    char *title =
        alloc_format("%s %s as", is_export(self->format) && !self->table ? "Export" : "Save",
                     self->format->name);
    const char *trouble = self->format->holds == HOLDS_SETTINGS ? self->trouble.text : "";
    struct canvas ruler = canvas_part(canvas, (struct rect){0, 0, width, 0});
    below += *trouble ? canvas_paragraph(&ruler, 0, THEME_BAD, trouble) : 0;
    struct canvas inside = theme_dialog(canvas, width, ROWS_ABOVE_CHANGES + below, title);
    free(title);
    if (panel->typing)
        field_draw(&self->field, &inside, 0, 0);
    else
        theme_cut_text(&inside, 0, 0, THEME_STRONG, self->field.text);
    struct style style;
    char *text = remark(self, editor, &style);
    int y = ROWS_ABOVE_CHANGES - 1;
    if (*trouble)
        y = canvas_paragraph(&inside, y, THEME_BAD, trouble);
    y = canvas_paragraph(&inside, y, style, text);
    free(text);
    struct canvas rest = canvas_part(&inside, (struct rect){0, y, inside.width, inside.height - y});
    draw_changes(self, canvas, &rest);
}

static void release(struct panel *panel)
{
    struct save_panel *self = (struct save_panel *)panel;
    preset_patch_free(&self->patch);
    free(self->path);
    free(self->table);
}

static struct save_panel *make(enum question question, struct view_options *view_options)
{
    struct save_panel *self = alloc_zeroed(1, sizeof *self);
    self->panel =
        (struct panel){handle, draw, .release = release, PANEL_KEYS(keys), .refresh = refresh};
    self->view_options = view_options;
    self->first_question = question;
    ask(self, question);
    return self;
}

void open_save(struct explorer *explorer)
{
    explorer_open_panel(explorer, &make(ASK_SAVE_OR_EXPORT, &explorer->view_options)->panel);
}

void open_export(struct explorer *explorer, const struct format *format)
{
    struct save_panel *self = make(format ? ASK_PATH : ASK_EXPORT_FORMAT, &explorer->view_options);
    if (format)
        ask_for_path(self, &explorer->editor, format);
    explorer_open_panel(explorer, &self->panel);
}

struct panel *save_panel_for_table(const struct editor *editor, char *text)
{
    struct save_panel *self = make(ASK_PATH, NULL);
    self->table = text;
    ask_for_path(self, editor, &table_format);
    return &self->panel;
}
