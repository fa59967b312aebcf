/* The panels that ask for a format, and then for the name of a file to save in it. */
#include "explorer/panels/inside.h"

enum { WIDTH = 72, WIDEST = 110, LONGEST_STEM = 60, ROWS_ABOVE_CHANGES = 3, DETAIL_ROWS = 3 };

struct screen_output {
    struct output output;
    struct scene scene;
};

static bool write_screen(const struct output *output, FILE *stream, struct error *error)
{
    const struct screen_output *screen = (const struct screen_output *)output;
    return scene_write_picture(&screen->scene, output, stream, error);
}

/* This is in no table, since only the explorer has a scene. */
static const struct format screen_format = {
    "screen",
    ".png",
    .about = "a picture of this layer, with its overlay, route and torch",
    .holds = HOLDS_ONE_LAYER,
    .binary = true,
    .write = write_screen};

/* These two stand in the place of a format, but have no writer. */
static const struct format exports_row = {"export...",
                                          .about = "a picture, or a file for another program"};
static const struct format table_format = {"table", ".csv", .about = "a row for each algorithm"};

static bool is_export(const struct format *format)
{
    return format->holds != HOLDS_SETTINGS && format->holds != HOLDS_WORLD;
}

static const char *about(const struct format *format)
{
    return format->holds == HOLDS_SETTINGS ? "the design, which makes a level from any seed"
           : format->holds == HOLDS_WORLD  ? "these very tiles, and the game so far"
                                           : format->about;
}

/* The name of the file */

/* The bits of the panel's situation. */
enum { AT_PATH = 1, HAS_CHANGES = 2, ON_CHANGE = 4, REPLACING = 8 };

/* The changes that saving makes to a preset's text. A thread lists them if that may be slow. */
struct planning {
    struct editor editor; /* has only the document, which for a thread is a clone */
    char *path;
    struct preset_patch earlier, patch;
    struct error trouble; /* why the changes could not be listed, or what they lack */
    pthread_t thread;
    bool cloned, threaded;
    atomic_bool done;
};

/* The field has the name. The menu has a preset's changes, with none chosen while it is typed. */
struct save {
    struct panel panel;
    const struct format *format;
    char *table;
    char *path;  /* the typed path, with the home folder and the ending filled in */
    char *taken; /* the file that the user is being asked whether to replace, or NULL */

    struct planning *planning; /* NULL unless it is under way; these two are its results: */
    struct preset_patch patch;
    struct error trouble;
    bool was_planning; /* at the last tick */
    unsigned version;  /* of the editor when it began, or 0 */
    bool in_place;     /* it is for the open preset's own file */
};

static const struct panel_type formats_type;

static void *plan(void *context)
{
    struct planning *work = context;
    bool exact;
    editor_plan_preset(&work->editor, work->path, &work->earlier, &work->patch, &work->trouble);
    struct config config = world_config(&work->editor.document.game.world, &exact);
    config_free(&config);
    if (!exact)
        error_add(&work->trouble, NO_LOCATION,
                  "Only a saved map keeps the steps as they are shown.");
    work->done = true;
    return NULL;
}

/* Waits for any planning, and takes its results. */
static void end_planning(struct save *self)
{
    SCOPED_MEMORY struct planning *work = self->planning;
    if (!work)
        return;
    if (work->threaded)
        pthread_join(work->thread, NULL);
    self->patch = work->patch;
    self->trouble = work->trouble;
    self->planning = NULL;
    preset_patch_free(&work->earlier);
    if (work->cloned)
        document_free(&work->editor.document);
    free(work->path);
}

/* For the same file, the changes that the user has left out stay out. */
static void begin_planning(struct save *self, bool in_place)
{
    enum { MANY_DRAWINGS = 200 };
    const struct editor *editor = self->panel.editor;
    struct planning *work = self->planning = alloc_zeroed(1, sizeof *work);
    work->path = alloc_text(self->path);
    if (in_place == self->in_place)
        SWAP(work->earlier, self->patch);
    preset_patch_free(&self->patch);
    self->in_place = in_place;
    self->version = editor->version;
    bool slow = (editor_map_is_large(editor) && world_count_edits(editor_world(editor))) ||
                editor_layer(editor)->map.catalogue->drawings.count > MANY_DRAWINGS;
    work->cloned = slow && editor->may_defer;
    work->editor.document = work->cloned ? document_clone(&editor->document) : editor->document;
    work->threaded = work->cloned && background_thread(&work->thread, plan, work);
    if (!work->threaded)
        plan(work);
}

/* Follows the typed name, and lists a preset's changes again if they may be others now. */
static void refresh(void *panel)
{
    struct save *self = panel;
    struct menu *menu = &self->panel.menu;
    SCOPED_MEMORY char *typed = file_expand_home(self->panel.field.text);
    bool has_ending = strchr(file_base_name(typed), '.') || file_exists(typed);
    free(self->path);
    self->path = alloc_format("%s%s", typed, has_ending ? "" : self->format->ending);

    bool is_preset = self->format->holds == HOLDS_SETTINGS;
    bool in_place = is_preset && editor_follows(self->panel.editor, self->path);
    if (is_preset && !self->planning &&
        (self->version != self->panel.editor->version || self->in_place != in_place))
        begin_planning(self, in_place);
    if (self->planning && self->planning->done)
        end_planning(self);
    menu->count = (int)self->patch.changes.count;
    menu->chosen = self->taken ? -1 : MIN(menu->chosen, menu->count - 1);
    self->panel.typing = !self->taken && menu->chosen < 0;
    self->panel.situation = self->taken ? REPLACING
                                        : AT_PATH | (menu->count ? HAS_CHANGES : 0) |
                                              (menu->chosen < 0 ? 0 : ON_CHANGE);
}

static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct save *self = panel;
    *changed |= self->was_planning && !self->planning;
    self->was_planning = self->planning;
    return self->planning ? now + POLL_MS : APP_IDLE;
}

/* Whatever else than a preset replaces the open preset's file ends its reloading. */
static bool save_layers(struct save *self, struct editor *editor, struct save_note *note)
{
    if (!editor_need_all(editor))
        return false;
    struct screen_output screen = {format_output(&editor->document.game, self->path),
                                   explorer_scene(self->panel.explorer)};
    screen.output.progress = editor->build.progress;
    if (self->format->holds == HOLDS_ONE_LAYER)
        screen.output.layer = editor->document.layer;
    struct error error = {0};
    if (!save_output(self->format, &screen.output, SAVE_HAND_MADE, note, &error))
        return editor_complain(editor, &error);
    if (editor_follows(editor, self->path))
        document_rename(&editor->document, editor->document.title, NULL, NULL);
    if (self->format->holds == HOLDS_WORLD && file_is_regular(self->path))
        autosaver_note_copy(editor, self->path);
    return true;
}

/* Saving closes the lists of formats that led here, too. */
static void save(struct save *self)
{
    struct explorer *explorer = self->panel.explorer;
    struct editor *editor = self->panel.editor;
    end_planning(self);
    struct save_note note = {0};
    bool ok = self->table ? editor_save_text(editor, self->path, self->table, &note)
              : self->format->holds == HOLDS_SETTINGS
                  ? editor_save_preset(editor, self->path, &self->patch, &note)
                  : save_layers(self, editor, &note);
    if (!ok)
        return;
    editor_say(editor, TONE_GOOD, "Saved %s%s%s", self->path, note.text[0] ? "; " : "", note.text);
    do
        panel_close(explorer->panel);
    while (explorer->panel && explorer->panel->type == &formats_type);
}

/* The open preset needs no question, since the list of its changes has been seen. */
static void take_path(void *panel)
{
    struct save *self = panel;
    for (; self->planning; refresh(self))
        end_planning(self);
    const struct format *format = self->format, *implied = format_by_ending(self->path);
    SCOPED_MEMORY char *companion = format->companion ? format->companion(self->path) : NULL;
    if (!self->panel.field.text[0])
        return;
    if (implied && strcmp(implied->ending, format->ending) != 0)
        editor_say(self->panel.editor, TONE_BAD, "%s is the ending of %s, not of %s",
                   implied->ending, implied->name, format->name);
    else if (!self->in_place && file_exists(self->path))
        self->taken = alloc_text(self->path);
    else if (companion && file_exists(companion))
        self->taken = alloc_text(companion);
    else
        save(self);
}

static void answer(void *panel, int way)
{
    struct save *self = panel;
    free(self->taken);
    self->taken = NULL;
    if (way > 0)
        save(self);
}

static void toggle_change(void *panel)
{
    struct save *self = panel;
    struct preset_change *change = &self->patch.changes.items[self->panel.menu.chosen];
    change->left_out = !change->left_out;
    if (!change->left_out && !preset_patch_writes(&self->patch, change))
        editor_say(self->panel.editor, TONE_PLAIN,
                   "This line is written only together with that for layers");
}

/* The name lies above the first change. */
static void move(void *panel, int way)
{
    struct menu *menu = &((struct panel *)panel)->menu;
    menu->chosen = (menu->chosen + 1 + way + menu->count + 1) % (menu->count + 1) - 1;
}

static bool type_path(void *panel, struct event event)
{
    struct panel *self = panel;
    return self->typing && field_handle(&self->field, event);
}

static void click_change(void *panel, struct event event)
{
    if (event.kind == EVENT_CLICK && !((struct save *)panel)->taken)
        toggle_change(panel);
}

static void draw_change(void *panel, int index, const struct canvas *line)
{
    static const char *const remarks[] = {[CAUSE_DESIGN] = "",
                                          [CAUSE_SEED] = "always this one world",
                                          [CAUSE_STEPPING] = "where you stepped to"};
    const struct save *self = panel;
    const struct preset_change *change = &self->patch.changes.items[index];
    bool writes = preset_patch_writes(&self->patch, change);
    struct style value = !writes ? THEME_DIM : change->after ? THEME_GOOD : THEME_BAD;
    int x = canvas_print(line, 1, 0, writes ? THEME_TEXT : THEME_DIM,
                         "[%c] %s: ", writes ? 'x' : ' ', change->key);
    x = theme_cut_text(line, x, 0, value, change->after ? change->after : "removed");
    if (change->before && x + 8 < line->width)
        x = theme_cut_text(line, canvas_text(line, x + 2, 0, THEME_DIM, "was "), 0, THEME_DIM,
                           change->before);
    bool keeps_cave = text_ends_with(change->key, ".stream") && change->after;
    theme_note(line, x, THEME_DIM,
               keeps_cave ? "so that it keeps its cave" : remarks[change->cause]);
}

/* Returns what to say under the name, for the caller to free. */
static char *remark(const struct save *self)
{
    bool changes = self->panel.menu.count;
    if (self->taken)
        return alloc_format("%s exists. Replace it? (y/n)", file_base_name(self->taken));
    if (self->format->holds != HOLDS_SETTINGS)
        return alloc_text(about(self->format));
    if (self->planning)
        return alloc_text("Listing the changes...");
    if (!self->patch.text)
        return alloc_text(self->in_place ? "" : "Every setting will be written.");
    const char *includes = self->panel.editor->document.includes;
    if (includes)
        return alloc_format("include: [%s] will be written%s", includes,
                            changes ? ", and these lines:" : ".");
    if (self->in_place)
        return alloc_text(changes ? "These lines will change, and all others stay:"
                                  : "The file has all of this design already.");
    if (!*self->patch.text)
        return alloc_text("These lines will be written:");
    return alloc_format("A copy of %s will be written%s",
                        file_base_name(self->panel.editor->document.source),
                        changes ? ", with these lines:" : ".");
}

/* Below the changes, the chosen one is given in full if its line had to cut it short. */
static void draw(void *panel, const struct canvas *canvas)
{
    struct save *self = panel;
    const struct menu *menu = &self->panel.menu;
    int width = CLAMP(canvas->width * 2 / 3, WIDTH, WIDEST), details = 0;
    LIST_EACH(self->patch.changes, change)
        details |= change->after && (int)strlen(change->after) > width / 2 ? DETAIL_ROWS : 0;
    int rows = ROWS_ABOVE_CHANGES + menu->count + details +
               canvas_paragraph_rows(canvas, width, self->trouble.text);
    const char *verb = is_export(self->format) && !self->table ? "Export" : "Save";
    SCOPED_MEMORY char *title = alloc_format("%s %s as", verb, self->format->name);
    SCOPED_MEMORY char *text = remark(self);
    struct canvas inside = theme_dialog(canvas, width, rows, title);
    if (self->panel.typing)
        field_draw(&self->panel.field, &inside, 0, 0);
    else
        theme_cut_text(&inside, 0, 0, THEME_STRONG, self->panel.field.text);
    int y = canvas_paragraph(&inside, ROWS_ABOVE_CHANGES - 1, THEME_BAD, self->trouble.text);
    y = canvas_paragraph(&inside, y, self->taken ? THEME_BAD : THEME_DIM, text);

    const struct preset_change *chosen =
        menu->chosen < 0 ? NULL : &self->patch.changes.items[menu->chosen];
    bool cut = chosen && chosen->after &&
               (int)(strlen(chosen->key) + strlen(chosen->after)) + 8 > inside.width;
    struct canvas list =
        canvas_rows(&inside, y, MIN(menu->count, inside.height - y - cut * DETAIL_ROWS));
    panel_draw_list(panel, &list, draw_change);
    SCOPED_MEMORY char *detail = alloc_format("%.2000s", cut ? chosen->after : "");
    canvas_paragraph(&inside, y + list.height, THEME_TEXT, detail);
}

static void release(void *panel)
{
    struct save *self = panel;
    end_planning(self);
    preset_patch_free(&self->patch);
    free(self->path);
    free(self->taken);
    free(self->table);
}

static const struct panel_key save_keys[] = {
    {"Enter save", .keys.forward = {PRESS_ENTER}, .act = take_path, .when = AT_PATH},
    {"Space write or leave out", .keys.forward = {' '}, .act = toggle_change, .when = ON_CHANGE},
    {"Up/Down choose a line", {{PRESS_DOWN}, {PRESS_UP}}, .direct = move, .when = HAS_CHANGES},
    {"y replace|n keep it",
     {{'y', 'Y'}, {'n', 'N', PRESS_ESCAPE}},
     .direct = answer,
     .when = REPLACING},
    {"Esc back", .when = AT_PATH},
};

static const struct panel_type save_type = {
    sizeof(struct save),   PANEL_KEYS(save_keys), .refresh = refresh, .handle = type_path,
    .moved = click_change, .tick = tick,          .draw = draw,       .release = release};

/* Suggests the open preset's file, or a name from the title and seed that needs no shell quotes. */
static struct save *ask_for_path(struct explorer *explorer, const struct format *format)
{
    const struct document *document = &explorer->editor.document;
    const char *title = file_base_name(document->title);
    char name[2 * LONGEST_STEM + 32] = "";
    text_append(name, sizeof name, "%.*s-%.*s%s", (int)MIN(strcspn(title, "."), LONGEST_STEM),
                title, LONGEST_STEM,
                format == &table_format ? "algorithms" : world_seed(&document->game.world),
                format->holds == HOLDS_WORLD ? "-map" : "");
    text_make_printable(name);
    for (char *letter = name; *letter; letter++)
        if ((unsigned char)*letter < 128 && !isalnum((unsigned char)*letter) && *letter != '-')
            *letter = '_';
    text_append(name, sizeof name, "%s", format->ending);
    struct save *self = panel_open(explorer, &save_type);
    field_set(&self->panel.field,
              format->holds == HOLDS_SETTINGS && document->path ? document->path : name);
    self->format = format;
    self->panel.menu.chosen = -1;
    return self;
}

void open_table_export(struct explorer *explorer, char *text)
{
    ask_for_path(explorer, &table_format)->table = text;
}

/* The list of formats */

/* One list has the two ways to save and `exports_row`. That row opens the other, of the exports. */
struct formats {
    struct panel panel;
    const char *title;
    LIST_OF(const struct format *) rows;
};

static void add_format(struct formats *self, const struct format *format)
{
    LIST_ADD(self->rows, format);
    self->panel.menu.count++;
}

/* Chooses the first format whose name begins with that text. */
static void list_exports_from(struct explorer *explorer, const char *begun)
{
    struct formats *self = panel_open(explorer, &formats_type);
    self->title = "Export";
    for (int i = 0; i < format_count; i++)
        if (is_export(&format_table[i]))
            add_format(self, &format_table[i]);
    add_format(self, &screen_format);
    for (int i = self->panel.menu.count - 1; i >= 0; i--)
        if (text_starts_with(self->rows.items[i]->name, begun))
            self->panel.menu.chosen = i;
}

static void take_format(void *panel)
{
    struct formats *self = panel;
    const struct format *format = self->rows.items[self->panel.menu.chosen];
    if (format == &exports_row)
        open_exports(self->panel.explorer);
    else
        ask_for_path(self->panel.explorer, format);
}

/* Chooses the next format whose name begins with the key, even among the exports. */
static bool jump_to_initial(void *panel, struct event event)
{
    struct formats *self = panel;
    struct menu *menu = &self->panel.menu;
    for (int i = 1; i <= menu->count; i++) {
        if ((uint32_t)self->rows.items[(menu->chosen + i) % menu->count]->name[0] ==
            event_key(event)) {
            menu->chosen = (menu->chosen + i) % menu->count;
            return true;
        }
    }
    for (int i = 0; !is_export(self->rows.items[0]) && i < format_count; i++) {
        if ((uint32_t)format_table[i].name[0] == event_key(event)) {
            menu->chosen = menu->count - 1;
            list_exports_from(self->panel.explorer, format_table[i].name);
            return true;
        }
    }
    return false;
}

static void draw_format(void *panel, int index, const struct canvas *line)
{
    const struct format *format = ((struct formats *)panel)->rows.items[index];
    canvas_text(line, 1, 0, THEME_STRONG, format->name);
    theme_cut_text(line, 11, 0, THEME_DIM, about(format));
}

static void draw_formats(void *panel, const struct canvas *canvas)
{
    struct formats *self = panel;
    struct canvas list = theme_dialog(canvas, WIDTH - 4, self->panel.menu.count, self->title);
    panel_draw_list(panel, &list, draw_format);
}

static void release_formats(void *panel)
{
    free(((struct formats *)panel)->rows.items);
}

static const struct panel_key formats_keys[] = {
    {"Enter choose|arrows move|Esc back", .keys.forward = {PRESS_ENTER}, .act = take_format},
};

static const struct panel_type formats_type = {sizeof(struct formats), PANEL_KEYS(formats_keys),
                                               .handle = jump_to_initial, .draw = draw_formats,
                                               .release = release_formats};

void open_save(struct explorer *explorer)
{
    struct formats *self = panel_open(explorer, &formats_type);
    self->title = "Save";
    add_format(self, format_choose("preset", NULL, &(struct error){0}));
    add_format(self, format_choose("map", NULL, &(struct error){0}));
    add_format(self, &exports_row);
}

void open_exports(struct explorer *explorer)
{
    list_exports_from(explorer, "png");
}

void list_exports(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    for (const struct format *format = format_table; format < format_table + format_count; format++)
        arguments_add(arguments, format->name, format->about, 0)->item = format;
    arguments_add(arguments, screen_format.name, screen_format.about, 0)->item = &screen_format;
}

void open_export(struct explorer *explorer, const struct argument *argument)
{
    ask_for_path(explorer, argument->item);
}
