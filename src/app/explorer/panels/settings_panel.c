/* The settings form, which tunes the map while it is shown beside it. */
#include "explorer/panels/openers.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "explorer/panels/gallery_panel.h"
#include "explorer/panels/rewrite_panel.h"
#include "explorer/panels/settings_draw.h"
#include "explorer/panels/variants.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { PANEL_WIDTH = 39, WIDEST_PANEL = 58, HELP_ROWS = 5 };

struct settings_panel {
    struct panel panel;
    struct panel_memory *memory; /* the chosen row and the folds */
    settings_rows rows;
    unsigned version; /* of the editor when they were listed */
    struct menu menu;
    struct tuning tuning;
    struct place_preview preview;
    int marked; /* the switch that is in brackets, in a row of them */

    enum settings_mode { BROWSING, TYPING_VALUE, TYPING_FILTER } mode;
    struct field field;
    const struct setting *wanted; /* the setting that was last searched for */

    unsigned fitted; /* a bit for each section that is open because there was room for it */
    int fitted_room; /* the rows that there were then */
};

/* The chosen row */

/* A filter may match nothing, and then the row that was chosen before it stands in. */
static struct settings_row chosen(const struct settings_panel *self)
{
    return tuning_show(&self->tuning, self->menu.count ? self->rows.items[self->menu.chosen]
                                                       : self->memory->chosen);
}

/* Returns how much two rows are alike. A row that has gone gives way to the one most like it. */
static int likeness(struct settings_row a, struct settings_row b)
{
    if (a.section != b.section || (!b.setting && b.kind != ROW_SECTION))
        return 0;
    return 1 + 2 * (a.stage == b.stage) + 4 * (a.list && a.list == b.list) +
           8 * (a.entry && a.entry == b.entry && a.list == b.list) +
           (a.setting == b.setting ? 16 + (a.kind == b.kind) + (a.line == b.line) : 0);
}

static struct settings_view view_of(const struct settings_panel *self)
{
    const struct panel_memory *memory = self->memory;
    return (struct settings_view){(memory->opened | self->fitted) & ~memory->closed,
                                  memory->unfolded, self->wanted,
                                  self->mode == TYPING_FILTER ? self->field.text : NULL};
}

/* Lists the rows again, and chooses `wanted`. */
static void list_rows(struct settings_panel *self, const struct editor *editor,
                      struct settings_row wanted)
{
    settings_rows_list(&self->rows, editor, view_of(self));
    self->version = editor->version;
    self->menu.count = (int)self->rows.count;
    self->menu.chosen = 0;
    for (int i = 0; i < self->menu.count; i++)
        if (likeness(self->rows.items[i], wanted) > likeness(chosen(self), wanted))
            self->menu.chosen = i;
}

static void set_fold(struct panel_memory *memory, int section, bool open)
{
    *(open ? &memory->opened : &memory->closed) |= 1U << section;
    *(open ? &memory->closed : &memory->opened) &= ~(1U << section);
}

/* Unfolds what hides a row, and chooses it. What a heading holds is scrolled into view. */
static void go_to(struct settings_panel *self, const struct editor *editor, struct settings_row row)
{
    set_fold(self->memory, row.section, true);
    if (row.entry)
        self->memory->unfolded = row;
    list_rows(self, editor, row);
    int end = self->menu.chosen + 1;
    while (end < self->menu.count && self->rows.items[end].section == row.section &&
           (row.kind == ROW_SECTION || (row.entry && self->rows.items[end].entry == row.entry)))
        end++;
    self->menu.top = MAX(self->menu.top, end - self->menu.area.height);
}

/* Opens sections for as long as all their rows fit, and first those that the preset makes use of.
 */
static void fit_sections(struct settings_panel *self, const struct editor *editor, int room)
{
    struct settings_row row = chosen(self);
    self->fitted_room = room;
    self->fitted = 1U << row.section & (row.kind == ROW_SECTION ? 0 : ~0U);
    for (int round = 0; round < 2; round++) {
        for (int section = SECTION_STAGES + 1; section < form_section_count; section++) {
            unsigned before = self->fitted;
            if (round == 0 && !settings_section_is_used(section, editor))
                continue;
            self->fitted |= 1U << section;
            settings_rows_list(&self->rows, editor, view_of(self));
            if ((int)self->rows.count > room)
                self->fitted = before;
        }
    }
    list_rows(self, editor, row);
}

/* Values */

static bool set(struct settings_panel *self, struct editor *editor, union value value)
{
    return tuning_set(&self->tuning, chosen(self), editor, value);
}

static enum reply tune(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    union value value = tuning_value(&self->tuning, row, editor);
    if (row.kind == ROW_STAGE) {
        unsigned char *choice = &value.list.items[row.stage];
        *choice = (unsigned char)nudge_choice(row.setting, *choice, way);
        set(self, editor, value);
    } else if (nudge_value(row.setting, editor_layer(editor)->settings->catalogue, &value, way)) {
        set(self, editor, value);
        value_free(row.setting, value);
    } else {
        editor_say(editor, TONE_PLAIN, "There is no %s value; press Enter to type one",
                   way > 0 ? "next" : "previous");
    }
    return REPLY_STAY;
}

/* Returns the switches of the chosen row, and brings the mark onto one of them. */
static struct switch_row chosen_switches(struct settings_panel *self, const struct editor *editor)
{
    struct switch_row row =
        switches_row(settings_row_board(chosen(self), editor), chosen(self).line);
    self->marked = CLAMP(self->marked, 0, MAX(row.count - 1, 0));
    return row;
}

static enum reply move_mark(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    int count = MAX(chosen_switches(self, editor).count, 1);
    self->marked = (self->marked + way + count) % count;
    return REPLY_STAY;
}

static enum reply flip(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct switchboard board = settings_row_board(chosen(self), editor);
    board.value = tuning_value(&self->tuning, chosen(self), editor);
    struct switch_row row = switches_row(board, chosen(self).line);
    if (self->marked < row.count)
        set(self, editor, switches_flip(board, row.switches[self->marked]));
    return REPLY_STAY;
}

static enum reply open_gallery(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (!gallery_suits(row)) {
        editor_say(editor, TONE_PLAIN, "This row has no values that a gallery could show");
        return REPLY_STAY;
    }
    if (!row.waiting)
        tuning_finish(&self->tuning, editor);
    if (!settings_row_exists(row, editor))
        return REPLY_STAY;
    const char *reason = settings_row_why_unused(row, editor);
    if (reason)
        editor_say(editor, TONE_PLAIN, "This has no effect now: %s", reason);
    else
        panel->child = gallery_panel_open(&self->tuning, row);
    return REPLY_STAY;
}

static void set_mode(struct settings_panel *self, enum settings_mode mode, const char *text)
{
    self->mode = mode;
    self->panel.typing = mode == TYPING_VALUE;
    self->field.is_filter = mode == TYPING_FILTER;
    field_set(&self->field, text);
}

/* Whether the row has a small drawing, which Enter takes to the painter. */
static bool is_painted(struct settings_row row)
{
    return row.kind == ROW_VALUE && row.setting->type == VALUE_LAYOUT &&
           row.setting != SETTING(layout);
}

static enum reply type(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (row.setting == SETTING(rewrite.rules)) {
        tuning_finish(&self->tuning, editor);
        panel->child = rewrite_panel_open(editor, row.stage, self->tuning.one_layer);
        return REPLY_STAY;
    }
    if (is_painted(row)) {
        tuning_finish(&self->tuning, editor);
        int place = row.entry ? row.entry : row.stage + 1;
        bool painting = explorer_paint_drawing(panel->explorer, settings_row_owner(row), place);
        return painting ? REPLY_GONE : REPLY_STAY;
    }
    char *text = settings_row_text(row, editor);
    if (row.setting->type == VALUE_LAYOUT) {
        editor_say(editor, TONE_PLAIN, "Tiles are painted on the map: close this and press D");
    } else if (strlen(text) >= sizeof self->field.text || strchr(text, '\n')) {
        editor_say(editor, TONE_PLAIN, "This is too long for one line; edit it in the preset");
    } else {
        set_mode(self, TYPING_VALUE, text);
    }
    free(text);
    return REPLY_STAY;
}

/* A mapping, or the names of a `pick`, can be typed without brackets. The caller frees the text. */
static char *with_brackets(const struct setting *setting, const char *text)
{
    bool bare = !setting_holds_text(setting) && !strchr("[{\"'", text[strspn(text, " ")]);
    if (bare && strstr(text, ": "))
        return alloc_format("{%s}", text);
    bool listed = bare && strchr(text, ',') && strcmp(setting_name(setting), "pick") == 0;
    return alloc_format(listed ? "[%s]" : "%s", text);
}

static bool set_typed(struct settings_panel *self, struct editor *editor)
{
    const struct setting *setting = chosen(self).setting;
    struct error error = {0};
    union value value;
    if (!self->field.text[0])
        return tuning_unset(&self->tuning, chosen(self), editor);
    char *text = with_brackets(setting, self->field.text);
    bool ok = value_parse(setting, text, NO_LOCATION, &value, &error);
    free(text);
    if (!ok)
        return editor_complain(editor, &error);
    ok = set(self, editor, value);
    value_free(setting, value);
    return ok;
}

/* Enter sets the typed value, and Esc drops it. A value with a mistake stays to be corrected. */
static enum reply end_typing(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    if (way < 0 || set_typed(self, editor))
        set_mode(self, BROWSING, "");
    return REPLY_STAY;
}

static enum reply revert(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_unset(&self->tuning, chosen(self), editor);
    return REPLY_STAY;
}

static enum reply switch_layers(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_next_reach(&self->tuning, chosen(self), editor, self->memory);
    return REPLY_STAY;
}

/* Finding and folding */

static enum reply begin_filter(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    self->memory->chosen = chosen(self);
    set_mode(self, TYPING_FILTER, "");
    return REPLY_STAY;
}

/* Enter goes to the chosen match in the whole form, and Esc to where the search began. */
static enum reply end_filter(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (way > 0 && !self->menu.count)
        return REPLY_STAY;
    set_mode(self, BROWSING, "");
    if (way < 0) {
        list_rows(self, editor, self->memory->chosen);
        return REPLY_STAY;
    }
    self->wanted = row.setting;
    go_to(self, editor, row);
    return REPLY_STAY;
}

/* Opens the chosen heading, or with a `way` of -1 closes it. */
static enum reply unfold(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (way > 0)
        go_to(self, editor, row);
    else if (row.kind == ROW_SECTION)
        set_fold(self->memory, row.section, false);
    else if (row.open)
        self->memory->unfolded = (struct settings_row){0};
    list_rows(self, editor, row);
    return REPLY_STAY;
}

static enum reply toggle_fold(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    return unfold(panel, editor, chosen((struct settings_panel *)panel).open ? -1 : 1);
}

/* Stages and entries */

/* Returns the row from which `A` adds in a row's list or section. It has no setting if none does.
 */
static struct settings_row addition_near(struct settings_row row)
{
    struct settings_row found = {ROW_ADD, .stage = row.stage, .section = row.section};
    if (row.list && addition_for(row.list))
        found.setting = row.list;
    else if (row.section == SECTION_STAGES)
        found.setting = algorithm_setting;
    SETTINGS_EACH(setting)
        if (!found.setting && addition_for(setting) && section_of(setting) == row.section &&
            (setting_is_list(setting) || row.kind != ROW_VALUE))
            found.setting = setting;
    found.list = found.setting && setting_is_list(found.setting) ? found.setting : NULL;
    return found;
}

/* What is on already is only shown, unless it is a list. */
static void add_at(struct settings_panel *self, struct editor *editor, struct settings_row row)
{
    if (!row.list && row.setting != algorithm_setting && settings_row_is_given(row, editor))
        row.kind = ROW_VALUE;
    if (row.kind == ROW_VALUE || tuning_add(&self->tuning, &row, editor))
        go_to(self, editor, row);
}

static enum reply add(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    add_at(self, editor, chosen(self).kind == ROW_ADD ? chosen(self) : addition_near(chosen(self)));
    return REPLY_STAY;
}

/* Returns the number of the row's entry, or else the index of its stage. */
static int *number_of(struct settings_row *row)
{
    return row->entry ? &row->entry : &row->stage;
}

static enum reply remove_entry(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (tuning_change_entry(&self->tuning, row, editor, ENTRY_REMOVE)) {
        self->memory->unfolded = (struct settings_row){0};
        *number_of(&row) -= !settings_row_exists(row, editor);
        list_rows(self, editor, row);
    }
    return REPLY_STAY;
}

static enum reply copy_entry(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self);
    if (tuning_change_entry(&self->tuning, row, editor, ENTRY_COPY)) {
        ++*number_of(&row);
        go_to(self, editor, row);
    }
    return REPLY_STAY;
}

static enum reply move_entry(struct panel *panel, struct editor *editor, int way)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    struct settings_row row = chosen(self), moved = row;
    int first = row.entry ? 1 : 0, to = *number_of(&moved) += way;
    bool fits = to >= first && (row.entry ? to <= settings_row_count_entries(row, editor)
                                          : to < editor_layer(editor)->settings->stage_count);
    if (!fits)
        return REPLY_STAY;
    struct settings_row upper = way > 0 ? row : moved;
    upper.setting = row.entry ? row.list : algorithm_setting;
    if (tuning_change_entry(&self->tuning, upper, editor, ENTRY_MOVE_DOWN)) {
        self->memory->unfolded =
            row.kind == ROW_ENTRY && !row.open ? (struct settings_row){0} : moved;
        list_rows(self, editor, moved);
    }
    return REPLY_STAY;
}

/* Keys */

/* The bits of the panel's situation. The lowest are for the kind of the chosen row. */
enum {
    ON_VALUE = 1 << ROW_VALUE,
    ON_STAGE = 1 << ROW_STAGE,
    ON_SWITCHES = 1 << ROW_SWITCHES,
    ON_SECTION = 1 << ROW_SECTION,
    ON_ENTRY = 1 << ROW_ENTRY,
    ON_ADDITION = 1 << ROW_ADD,
    ON_RULES = 1 << 7,
    ON_DRAWING = 1 << 8,
    TUNABLE = ON_VALUE | ON_RULES | ON_DRAWING,
    ON_ROW = (ON_DRAWING << 1) - 1,
    ON_ALGORITHM = 1 << 9,
    IN_MOVABLE = 1 << 10, /* a stage or an entry */
    IN_STAGES = 1 << 11,
    CAN_ADD = 1 << 12,
    HAS_GALLERY = 1 << 13,
    HAS_LAYERS = 1 << 14,
    TYPING = 1 << 15,
    FILTERING = 1 << 16,
};

static unsigned situation(const struct settings_panel *self, const struct editor *editor)
{
    if (self->mode != BROWSING)
        return self->mode == TYPING_VALUE ? TYPING : FILTERING;
    struct settings_row row = chosen(self);
    const struct setting *added = addition_near(row).setting;
    unsigned kind = row.setting == SETTING(rewrite.rules) ? ON_RULES : 1U << row.kind;
    return (is_painted(row) ? ON_DRAWING : kind) |
           (row.setting == algorithm_setting ? ON_ALGORITHM : 0) |
           (row.entry || (row.stage != NO_STAGE && !row.list) ? IN_MOVABLE : 0) |
           (added == algorithm_setting ? IN_STAGES
            : added                    ? CAN_ADD
                                       : 0) |
           (gallery_suits(row) ? HAS_GALLERY : 0) |
           (editor->document.game.world.layer_count > 1 ? HAS_LAYERS : 0);
}

/* clang-format off */
#define LEFT_AND_RIGHT {{PRESS_RIGHT, '+'}, {PRESS_LEFT, '-'}}
#define ENTER          {{PRESS_ENTER, ' '}, {0}}
#define ENTER_OR_ESC   {{PRESS_ENTER}, {PRESS_ESCAPE}}
#define DELETE         {{PRESS_DELETE, PRESS_BACKSPACE}, {0}}

static const struct panel_key keys[] = {
    {"Enter set|Esc cancel", ENTER_OR_ESC,   end_typing,    .when = TYPING},
    {"Enter go there|Up/Down choose|Esc cancel", ENTER_OR_ESC, end_filter, .when = FILTERING},
    {"arrows tune",          LEFT_AND_RIGHT, tune,          .when = TUNABLE | ON_STAGE},
    {"arrows choose",        LEFT_AND_RIGHT, move_mark,     .when = ON_SWITCHES},
    {"Enter flip",           ENTER,          flip,          .when = ON_SWITCHES},
    {"Enter open or close",  ENTER,          toggle_fold,   .when = ON_SECTION | ON_ENTRY},
    {NULL,                   LEFT_AND_RIGHT, unfold,        .when = ON_SECTION | ON_ENTRY},
    {"Enter add",            ENTER,          add,           .when = ON_ADDITION},
    {"Enter paint",          ENTER,          type,          .when = ON_DRAWING},
    {"Enter see the rules",  ENTER,          type,          .when = ON_RULES},
    {"Enter type",           ENTER,          type,          .when = ON_VALUE},
    {"Del remove",           DELETE,         remove_entry,  .when = ON_STAGE | ON_ENTRY},
    {"Y copy",               {{'Y'}, {0}},   copy_entry,    .when = ON_STAGE | ON_ENTRY},
    {"{ } move",                                            .when = ON_STAGE | ON_ENTRY},
    {NULL,                   {{'}'}, {'{'}}, move_entry,    .when = IN_MOVABLE},
    {"/ find",               {{'/'}, {0}},   begin_filter,  .when = ON_ROW},
    {"g gallery",                                           .when = HAS_GALLERY},
    {NULL,                   {{'g'}, {0}},   open_gallery,  .when = ON_ROW},
    {"A add",                {{'A'}, {0}},   add,           .when = CAN_ADD},
    {"A add a stage",                                       .when = ON_ALGORITHM},
    {NULL,                   {{'A'}, {0}},   add,           .when = IN_STAGES},
    {"L which layers",  {{'L'}, {0}},   switch_layers, .when = HAS_LAYERS},
    {"Del revert",           DELETE,         revert,        .when = TUNABLE | ON_SWITCHES},
    {"r new seed|Esc close",                                .when = ON_ROW},
};
/* clang-format on */

static const char help[] = "arrows choose a row, and tune its value or fold its heading|"
                           "Enter type a value, paint a drawing, flip a switch or open a heading|"
                           "0-9 type a number; in a rule, flip that count of neighbours|"
                           "/ find a setting by its label, its key or its help|"
                           "g see a gallery of the maps that other values make|"
                           "A add a stage, or what the section holds: a thing, a vault...|"
                           "Y copy the chosen stage, thing, vault or other entry|"
                           "{ } move the chosen entry or stage up or down|"
                           "Del remove it, take back the change to a value, or clear a field|"
                           "L make changes for this layer, its range of layers, or all layers|"
                           "r try the same settings with a new seed|"
                           "* marks what you have changed; the dim word is the key in a preset";

/* Skips the row of a Wolfram code's cases. A click does what Enter does, except on a value. */
static void after_moving(struct settings_panel *self, struct editor *editor, struct event event)
{
    if (chosen(self).kind == ROW_CASES)
        self->menu.chosen += event.key == PRESS_UP || event.key == PRESS_WHEEL_UP ? -1 : 1;
    if (event.kind != EVENT_CLICK || self->mode != BROWSING)
        return;
    struct settings_row row = chosen(self);
    if (row.kind == ROW_SECTION || row.kind == ROW_ENTRY) {
        toggle_fold(&self->panel, editor, 1);
    } else if (row.kind == ROW_ADD) {
        add_at(self, editor, row);
    } else if (row.kind == ROW_SWITCHES) {
        int clicked = settings_locate_switch(settings_row_board(row, editor), row.line,
                                             event.x - self->menu.area.x);
        if (clicked >= 0) {
            self->marked = clicked;
            flip(&self->panel, editor, 1);
        }
    }
}

static void refresh(struct panel *panel, const struct editor *editor)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    const struct setting *before = chosen(self).setting;
    if (self->version != editor->version)
        list_rows(self, editor, chosen(self));
    if (panel->typing && chosen(self).setting != before)
        set_mode(self, BROWSING, "");
    if (self->menu.count && chosen(self).kind == ROW_SWITCHES)
        chosen_switches(self, editor);
    panel->situation = situation(self, editor);

    char *place =
        setting_is_place(chosen(self).setting) ? settings_row_text(chosen(self), editor) : NULL;
    place_preview_follow(&self->preview, chosen(self),
                         place && !panel->typing ? place : self->field.text, editor);
    free(place);
}

static const struct plane *highlight(struct panel *panel, const struct editor *editor)
{
    const struct plane *tiles = &((struct settings_panel *)panel)->preview.tiles;
    refresh(panel, editor);
    return tiles->words ? tiles : NULL;
}

/* Chooses the row whose own label or key matches the filter best. */
static void follow_filter(struct settings_panel *self, const struct editor *editor)
{
    list_rows(self, editor, self->memory->chosen);
    for (int i = 0, best = 0; *self->field.text && i < self->menu.count; i++) {
        int score = settings_row_match(self->rows.items[i], editor, self->field.text);
        if (score > best) {
            best = score;
            self->menu.chosen = i;
        }
    }
}

/* A digit begins to type a value, as if Enter had come first. Among counts, it flips that count. */
static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    uint32_t key = event_key(event);
    bool digit = key >= '0' && key <= '9';
    if (digit && panel->situation & ON_SWITCHES && chosen(self).setting->type == VALUE_RULE) {
        struct switch_row row = chosen_switches(self, editor);
        if (row.switches[0].letter || (int)key - '0' >= row.count)
            return REPLY_STAY;
        self->marked = (int)key - '0';
        return flip(panel, editor, 1);
    }
    if (digit && panel->situation & ON_VALUE)
        type(panel, editor, 1);
    if (panel->typing)
        field_handle(&self->field, event);
    else if (menu_handle(&self->menu, event))
        after_moving(self, editor, event);
    else if (self->mode == TYPING_FILTER && field_handle(&self->field, event))
        follow_filter(self, editor);
    else
        return tuning_pass_key(&self->tuning, editor, key);
    return REPLY_STAY;
}

static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    if (self->tuning.waiting)
        return tuning_tick(&self->tuning, panel, editor, now, changed);
    refresh(panel, editor);
    return place_preview_tick(&self->preview, editor, now, changed);
}

/* Drawing */

static struct canvas draw_frame(const struct settings_panel *self, const struct editor *editor,
                                const struct canvas *canvas)
{
    char title[48] = "Settings";
    struct settings_row row = chosen(self);
    bool own = row.setting ? tuning_layer(&self->tuning, row, editor) != ALL_LAYERS
                           : self->tuning.one_layer;
    uint64_t range = own && self->tuning.in_range ? tuning_range(editor) : 0;
    char *numbers = value_format_layers(range);
    if (self->tuning.waiting)
        text_append(title, sizeof title, ": making the map...");
    else if (range)
        text_append(title, sizeof title, ": layers %s", numbers);
    else if (editor->document.game.world.layer_count > 1 && own)
        text_append(title, sizeof title, ": layer %d only", editor->document.layer + 1);
    else if (editor->document.game.world.layer_count > 1)
        text_append(title, sizeof title, ": all layers");
    free(numbers);
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);
    if (self->mode != TYPING_FILTER)
        return inside;
    field_draw(&self->field, &inside, canvas_text(&inside, 1, 0, THEME_ACCENT, "Find "), 0);
    if (!self->menu.count)
        canvas_text(&inside, 1, 2, THEME_DIM, "No setting of this layer matches");
    return canvas_part(&inside, (struct rect){0, 1, inside.width, inside.height - 1});
}

/* A value that is too long for its column is typed over the whole row. */
static void draw_rows(const struct settings_panel *self, const struct editor *editor,
                      const struct canvas *list)
{
    const struct menu *menu = &self->menu;
    for (int i = menu->top; i < MIN(menu->top + list->height, menu->count); i++) {
        struct canvas line = canvas_part(list, (struct rect){0, i - menu->top, list->width, 1});
        settings_draw_row(tuning_show(&self->tuning, self->rows.items[i]), editor,
                          i == menu->chosen, self->marked, &line);
        int column = settings_value_column(&line);
        if (i == menu->chosen && self->mode == TYPING_VALUE)
            field_draw(&self->field, &line,
                       column + (int)strlen(self->field.text) < line.width ? column : 0, 0);
    }
}

static int draw_help(const struct settings_panel *self, const struct editor *editor,
                     const struct canvas *canvas)
{
    if (self->preview.text)
        return settings_draw_place_help(&self->preview, editor, self->panel.typing, canvas);
    return settings_draw_help(chosen(self), editor, self->marked, self->panel.typing, canvas);
}

/* The help lies at the bottom, and grows if it must. */
static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    refresh(panel, editor);
    struct canvas inside = draw_frame(self, editor, canvas);
    if (self->mode == BROWSING && self->fitted_room != inside.height - HELP_ROWS)
        fit_sections(self, editor, inside.height - HELP_ROWS);
    if (!self->menu.count)
        return;
    struct canvas ruler = canvas_part(&inside, (struct rect){0, 0, inside.width, 0});
    int needed = draw_help(self, editor, &ruler);
    int rows = inside.height - MIN(MAX(needed, HELP_ROWS), inside.height / 2);
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    menu_place(&self->menu, canvas, &list);
    draw_rows(self, editor, &list);
    struct rect margin = self->menu.area;
    margin.width++;
    struct canvas with_margin = canvas_part(canvas, margin);
    menu_draw_more(&self->menu, &with_margin);
    struct canvas below =
        canvas_part(&inside, (struct rect){0, rows, inside.width, inside.height - rows});
    draw_help(self, editor, &below);
}

/* Opening */

static void release(struct panel *panel)
{
    struct settings_panel *self = (struct settings_panel *)panel;
    tuning_drop(&self->tuning);
    self->memory->chosen = chosen(self);
    self->memory->top = self->menu.top;
    if (chosen(self).kind != ROW_SECTION)
        set_fold(self->memory, chosen(self).section, true);
    place_preview_free(&self->preview);
    free(self->rows.items);
}

static struct settings_panel *open_form(struct explorer *explorer)
{
    struct settings_panel *self = alloc_zeroed(1, sizeof *self);
    struct panel_memory *memory = self->memory = &explorer->memory;
    self->panel = (struct panel){handle,
                                 draw,
                                 tick,
                                 release,
                                 PANEL_WIDTH,
                                 WIDEST_PANEL,
                                 PANEL_KEYS(keys),
                                 .more_keys = help,
                                 .refresh = refresh,
                                 .highlight = highlight};
    self->tuning = tuning_make(&explorer->editor, memory);
    self->menu.top = memory->top;
    list_rows(self, &explorer->editor, memory->chosen);
    explorer_open_panel(explorer, &self->panel);
    return self;
}

void open_settings(struct explorer *explorer)
{
    open_form(explorer);
}

void open_setting(struct explorer *explorer, const struct setting *setting)
{
    struct settings_panel *self = open_form(explorer);
    struct settings_row row = settings_row_for(setting, &explorer->editor);
    if (setting->list == algorithm_setting && row.stage == NO_STAGE) {
        editor_say(&explorer->editor, TONE_PLAIN,
                   "%s is for the algorithm %s; Right and Left choose one", setting->key,
                   algorithm_names[algorithm_of_setting(setting)]);
        row = settings_row_for(algorithm_setting, &explorer->editor);
    }
    self->wanted = setting;
    go_to(self, &explorer->editor, row);
}

void open_addition(struct explorer *explorer, const struct setting *setting)
{
    struct settings_row row = settings_row_for(setting, &explorer->editor);
    row.kind = ROW_ADD;
    if (setting->list == algorithm_setting && row.stage == NO_STAGE)
        open_setting(explorer, setting);
    else
        add_at(open_form(explorer), &explorer->editor, row);
}
