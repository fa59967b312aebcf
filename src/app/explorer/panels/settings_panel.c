/* The keys of the settings form, which tunes the map while it is shown beside it. */
#include "explorer/panels/form.h"

enum { PANEL_WIDTH = 39, WIDEST_PANEL = 58, HELP_ROWS = 5 };

struct form_panel {
    struct panel panel;
    struct outline outline;
    unsigned revision; /* of the editor when the rows were listed */
    int fitted_room;   /* the rows that there were when the sections were fitted */
    int marked;        /* the switch that is in brackets, in a row of them */
    struct place_preview place;
};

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
    FILTERING = 1 << 15,
};

/* A filter may match nothing, and then the row that was chosen before it stands in. */
static struct row chosen(const struct form_panel *self)
{
    const struct menu *menu = &self->panel.menu;
    return menu->count ? self->outline.rows.items[menu->chosen] : self->outline.memory->chosen;
}

/* Finding and folding */

/* Lists the rows again, and chooses `wanted`. */
static void list_rows(struct form_panel *self, struct row wanted)
{
    self->outline.filter = self->panel.filtering ? self->panel.field.text : "";
    self->revision = editor_revision(self->panel.editor);
    self->panel.menu.chosen = outline_list(&self->outline, wanted);
    self->panel.menu.count = (int)self->outline.rows.count;
}

static void set_fold(struct form_memory *memory, int section, bool open)
{
    *(open ? &memory->opened : &memory->closed) |= 1U << section;
    *(open ? &memory->closed : &memory->opened) &= ~(1U << section);
}

/* Unfolds what hides a row, and chooses it. What a heading holds is scrolled into view. */
static void go_to(struct form_panel *self, struct row row)
{
    struct menu *menu = &self->panel.menu;
    set_fold(self->outline.memory, row.section, true);
    if (row.entry)
        self->outline.memory->unfolded = row;
    list_rows(self, row);
    const struct row *rows = self->outline.rows.items;
    int end = menu->chosen + 1;
    while (end < menu->count && rows[end].section == row.section &&
           (row.kind == ROW_SECTION || (row.entry && rows[end].entry == row.entry)))
        end++;
    menu->top = MAX(menu->top, end - menu->area.height);
}

/* Opens the chosen heading, or with a `way` of -1 closes it. */
static void unfold(void *panel, int way)
{
    struct form_panel *self = panel;
    struct row row = chosen(self);
    if (way > 0)
        go_to(self, row);
    else if (row.kind == ROW_SECTION)
        set_fold(self->outline.memory, row.section, false);
    else if (row.open)
        self->outline.memory->unfolded = (struct row){0};
    list_rows(self, row);
}

static void toggle_fold(void *panel)
{
    unfold(panel, chosen(panel).open ? -1 : 1);
}

static void begin_filter(void *panel)
{
    struct form_panel *self = panel;
    self->outline.memory->chosen = chosen(self);
    self->panel.filtering = true;
    field_set(&self->panel.field, "");
}

/* Chooses the row whose own label or key matches the filter best. */
static void filter(void *panel)
{
    struct form_panel *self = panel;
    list_rows(self, self->outline.memory->chosen);
    for (int i = 0, best = 0; *self->outline.filter && i < self->panel.menu.count; i++) {
        int score = row_match(self->outline.rows.items[i], self->outline.filter);
        if (score > best)
            self->panel.menu.chosen = i;
        best = MAX(best, score);
    }
}

/* Enter goes to the chosen match in the whole form, and Esc to where the search began. */
static void end_filter(void *panel, int way)
{
    struct form_panel *self = panel;
    self->panel.filtering = way > 0 && !self->panel.menu.count;
    if (way < 0) {
        list_rows(self, self->outline.memory->chosen);
    } else if (self->panel.menu.count) {
        self->outline.wanted = chosen(self).setting;
        go_to(self, chosen(self));
    }
}

/* Values */

static void tune(void *panel, int way)
{
    struct row row = chosen(panel);
    union value value = row_value_to_change(row);
    if (row_nudge(row, &value, way)) {
        row_set(row, value);
        value_free(row.setting, value);
    } else {
        editor_say(row.tuning->editor, TONE_PLAIN, "There is no %s value; press Enter to type one",
                   way > 0 ? "next" : "previous");
    }
}

static void move_mark(void *panel, int way)
{
    struct form_panel *self = panel;
    int count = MAX(row_switches(chosen(self)).count, 1);
    self->marked = (self->marked + way + count) % count;
}

static void flip(void *panel)
{
    struct form_panel *self = panel;
    struct row row = chosen(self);
    struct switchboard board = {row.setting, row_value_to_change(row), &row_layer(row)->grid};
    struct switch_row all = switches_row(board, row.line);
    if (self->marked < all.count)
        row_set(row, switches_flip(board, all.switches[self->marked]));
}

/* A mapping, or the names of a `pick`, can be typed without brackets. */
static bool set_typed(void *panel)
{
    struct row row = chosen(panel);
    const char *typed = ((struct panel *)panel)->field.text;
    if (!*typed)
        return row_unset(row);
    bool bare = !setting_holds_text(row.setting) && !strchr("[{\"'", typed[strspn(typed, " ")]);
    bool mapped = bare && strstr(typed, ": ");
    bool listed = bare && strchr(typed, ',') && strcmp(setting_name(row.setting), "pick") == 0;
    SCOPED_MEMORY char *text = alloc_format(mapped ? "{%s}" : listed ? "[%s]" : "%s", typed);
    struct error error = {0};
    union value value;
    if (!value_parse(row.setting, text, NO_LOCATION, &value, &error))
        return editor_complain(row.tuning->editor, &error);
    bool ok = row_set(row, value);
    value_free(row.setting, value);
    return ok;
}

static void type_value(void *panel)
{
    struct row row = chosen(panel);
    SCOPED_MEMORY char *text = row_spell(row, row_value(row));
    if (row.setting->type == VALUE_LAYOUT)
        editor_say(row.tuning->editor, TONE_PLAIN,
                   "Tiles are painted on the map: close this and press D");
    else
        panel_ask(panel, text, set_typed);
}

static void paint(void *panel)
{
    struct row row = chosen(panel);
    if (editor_await(row.tuning->editor))
        explorer_paint_drawing(((struct panel *)panel)->explorer, row_owner(row),
                               row.entry ? row.entry : row.stage + 1);
}

static void see_rules(void *panel)
{
    open_rules_of_stage(((struct panel *)panel)->explorer, chosen(panel).stage);
}

static void see_gallery(void *panel)
{
    struct row row = chosen(panel);
    struct editor *editor = row.tuning->editor;
    if (!gallery_suits(row))
        editor_say(editor, TONE_PLAIN, "This row has no values that a gallery could show");
    else if (row_why_unused(row))
        editor_say(editor, TONE_PLAIN, "This has no effect now: %s", row_why_unused(row));
    else
        open_gallery(((struct panel *)panel)->explorer, row);
}

static void revert(void *panel)
{
    row_unset(chosen(panel));
}

static void switch_layers(void *panel)
{
    tuning_next_reach(chosen(panel));
}

/* Stages and entries */

/* Returns the row from which `A` adds in a row's list or section, with no setting if none does. */
static struct row addition_near(struct row row)
{
    if (row.kind == ROW_ADD)
        return row;
    struct row found = {row.tuning, ROW_ADD, .stage = row.stage, .section = row.section};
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

/* What is on already is only shown, unless it is a list. What has no starter is asked for. */
static void add_at(struct form_panel *self, struct row row)
{
    bool single = !row.list && row.setting != algorithm_setting;
    bool asks = single && !addition_for(row.setting)->starters;
    if (asks || (single && row_is_given(row)))
        row.kind = ROW_VALUE;
    self->outline.wanted = asks ? row.setting : self->outline.wanted;
    if (row.kind == ROW_VALUE || row_add(&row))
        go_to(self, row);
    if (asks)
        type_value(self);
}

static void add(void *panel)
{
    add_at(panel, addition_near(chosen(panel)));
}

/* Returns the number of the row's entry, or else the index of its stage. */
static int *number_of(struct row *row)
{
    return row->entry ? &row->entry : &row->stage;
}

static void remove_entry(void *panel)
{
    struct form_panel *self = panel;
    struct row row = chosen(self);
    if (row_change_entry(row, ENTRY_REMOVE)) {
        self->outline.memory->unfolded = (struct row){0};
        *number_of(&row) -= !row_exists(row);
        list_rows(self, row);
    }
}

static void copy_entry(void *panel)
{
    struct row row = chosen(panel);
    if (row_change_entry(row, ENTRY_COPY)) {
        ++*number_of(&row);
        go_to(panel, row);
    }
}

static void move_entry(void *panel, int way)
{
    struct form_panel *self = panel;
    struct row row = chosen(self), moved = row;
    int to = *number_of(&moved) += way;
    bool fits = row.entry ? to >= 1 && to <= row_count_entries(row)
                          : to >= 0 && to < row_layer(row)->settings->stage_count;
    struct row upper = way > 0 ? row : moved;
    upper.setting = row.entry ? row.list : algorithm_setting;
    if (fits && row_change_entry(upper, ENTRY_MOVE_DOWN)) {
        self->outline.memory->unfolded =
            row.kind == ROW_ENTRY && !row.open ? (struct row){0} : moved;
        list_rows(self, moved);
    }
}

/* Events */

static unsigned situation(struct row row)
{
    const struct setting *added = addition_near(row).setting;
    bool drawn = row.kind == ROW_VALUE && row.setting->type == VALUE_LAYOUT &&
                 row.setting != SETTING(layout);
    unsigned kind = drawn                                   ? ON_DRAWING
                    : row.setting == SETTING(rewrite.rules) ? ON_RULES
                                                            : 1U << row.kind;
    unsigned adding = added == algorithm_setting ? IN_STAGES : added ? CAN_ADD : 0;
    return kind | adding | (row.setting == algorithm_setting ? ON_ALGORITHM : 0) |
           (row.entry || (row.stage != NO_STAGE && !row.list) ? IN_MOVABLE : 0) |
           (gallery_suits(row) ? HAS_GALLERY : 0) |
           (editor_world(row.tuning->editor)->layer_count > 1 ? HAS_LAYERS : 0);
}

static void refresh(void *panel)
{
    struct form_panel *self = panel;
    struct row before = chosen(self);
    if (self->revision != editor_revision(self->panel.editor))
        list_rows(self, before);
    struct row row =
        self->panel.menu.count ? chosen(self) : row_for(before.tuning, algorithm_setting);
    if (self->panel.accept && row.setting != before.setting)
        panel_ask(panel, "", NULL);
    if (row.kind == ROW_SWITCHES)
        self->marked = CLAMP(self->marked, 0, MAX(row_switches(row).count - 1, 0));
    self->panel.situation = self->panel.filtering ? FILTERING : situation(row);
    place_preview_follow(&self->place, row, self->panel.accept ? self->panel.field.text : NULL);
    self->panel.lit = self->place.tiles.words ? &self->place.tiles : NULL;
}

/* A digit begins to type a value, as if Enter had come first. Among counts, it flips that count. */
static bool take_digit(void *panel, struct event event)
{
    struct form_panel *self = panel;
    int digit = (int)event_key(event) - '0';
    if (digit < 0 || digit > 9)
        return false;
    if (self->panel.situation & ON_SWITCHES && chosen(self).setting->type == VALUE_RULE) {
        struct switch_row row = row_switches(chosen(self));
        if (!row.switches[0].letter && digit < row.count) {
            self->marked = digit;
            flip(self);
        }
    } else if (self->panel.situation & ON_VALUE) {
        type_value(self);
    }
    return self->panel.accept && field_handle(&self->panel.field, event);
}

/* Skips the row of a Wolfram code's cases. A click does what Enter does, except on a value. */
static void moved(void *panel, struct event event)
{
    struct form_panel *self = panel;
    if (chosen(self).kind == ROW_CASES)
        self->panel.menu.chosen += event_goes_up(event) ? -1 : 1;
    struct row row = chosen(self);
    if (event.kind != EVENT_CLICK || self->panel.filtering)
        return;
    int clicked =
        row.kind == ROW_SWITCHES ? switches_locate(row, event.x - self->panel.menu.area.x) : -1;
    if (row.kind == ROW_SECTION || row.kind == ROW_ENTRY) {
        toggle_fold(self);
    } else if (row.kind == ROW_ADD) {
        add(self);
    } else if (clicked >= 0) {
        self->marked = clicked;
        flip(self);
    }
}

static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct form_panel *self = panel;
    return place_preview_tick(&self->place, &editor_layer(self->panel.editor)->grid, now, changed);
}

/* Drawing */

/* A value that is too long for its column is typed over the whole row. */
static void draw_row(void *panel, int index, const struct canvas *line)
{
    const struct form_panel *self = panel;
    const struct field *field = &self->panel.field;
    struct row row = self->outline.rows.items[index];
    bool is_chosen = index == self->panel.menu.chosen;
    if (row.kind == ROW_CASES || row.kind == ROW_SWITCHES) {
        switches_draw(row, is_chosen ? self->marked : -1, line);
        return;
    }
    row_draw(row, line);
    int column = row_value_column(line);
    if (is_chosen)
        theme_mark(line);
    if (is_chosen && self->panel.accept)
        field_draw(field, line, column + (int)strlen(field->text) < line->width ? column : 0, 0);
}

/* The title says which layers a change to the chosen row is for. The caller frees it. */
static char *title_of(struct row row)
{
    const struct editor *editor = row.tuning->editor;
    uint64_t reach = row_reach(row);
    struct phrase numbers = value_format_layers(reach);
    if (editor->job || editor_world(editor)->layer_count == 1)
        return alloc_text(editor->job ? "Settings: making the map..." : "Settings");
    if (__builtin_popcountll(reach) == 1)
        return alloc_format("Settings: layer %s only", numbers.text);
    return reach == EVERY_LAYER ? alloc_text("Settings: all layers")
                                : alloc_format("Settings: layers %s", numbers.text);
}

/* The help lies at the bottom, and grows if it must. */
static void draw(void *panel, const struct canvas *canvas)
{
    struct form_panel *self = panel;
    struct row row = chosen(self);
    bool typing = self->panel.typing;
    SCOPED_MEMORY char *title = title_of(row);
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);
    if (self->panel.filtering) {
        field_draw(&self->panel.field, &inside, canvas_text(&inside, 1, 0, THEME_ACCENT, "Find "),
                   0);
        inside = canvas_rows(&inside, 1, inside.height);
    } else if (!typing && self->fitted_room != inside.height - HELP_ROWS) {
        self->fitted_room = inside.height - HELP_ROWS;
        outline_fit(&self->outline, row, self->fitted_room);
        list_rows(self, row);
        row = chosen(self);
    }
    if (!self->panel.menu.count) {
        canvas_text(&inside, 1, 1, THEME_DIM, "No setting of this layer matches");
        return;
    }
    struct canvas help = canvas_rows(&inside, 0, 0);
    int needed = row_draw_help(row, self->marked, typing, &self->place, &help);
    help = panel_draw_form(panel, &inside, MAX(needed, HELP_ROWS), draw_row);
    row_draw_help(row, self->marked, typing, &self->place, &help);
}

static void release(void *panel)
{
    struct form_panel *self = panel;
    struct form_memory *memory = self->outline.memory;
    memory->chosen = chosen(self);
    memory->top = self->panel.menu.top;
    if (memory->chosen.kind != ROW_SECTION)
        set_fold(memory, memory->chosen.section, true);
    place_preview_free(&self->place);
    free(self->outline.rows.items);
}

/* clang-format off */
#define LEFT_AND_RIGHT {{PRESS_RIGHT, '+'}, {PRESS_LEFT, '-'}}
#define ENTER          {{PRESS_ENTER, ' '}, {0}}
#define DELETE         {{PRESS_DELETE, PRESS_BACKSPACE}, {0}}

static const struct panel_key keys[] = {
    {"Enter go there|Up/Down choose|Esc cancel",
        {{PRESS_ENTER}, {PRESS_ESCAPE}},    .direct = end_filter, .when = FILTERING},
    {"arrows tune",         LEFT_AND_RIGHT, .direct = tune,       .when = TUNABLE | ON_STAGE},
    {"arrows choose",       LEFT_AND_RIGHT, .direct = move_mark,  .when = ON_SWITCHES},
    {"Enter flip",          ENTER,          flip,                 .when = ON_SWITCHES},
    {"Enter open or close", ENTER,          toggle_fold,          .when = ON_SECTION | ON_ENTRY},
    {NULL,                  LEFT_AND_RIGHT, .direct = unfold,     .when = ON_SECTION | ON_ENTRY},
    {"Enter add",           ENTER,          add,                  .when = ON_ADDITION},
    {"Enter paint",         ENTER,          paint,                .when = ON_DRAWING},
    {"Enter see the rules", ENTER,          see_rules,            .when = ON_RULES},
    {"Enter type",          ENTER,          type_value,           .when = ON_VALUE},
    {"Del remove",          DELETE,         remove_entry,         .when = ON_STAGE | ON_ENTRY},
    {"Y copy|{ } move",     {{'Y'}, {0}},   copy_entry,           .when = ON_STAGE | ON_ENTRY},
    {NULL,                  {{'}'}, {'{'}}, .direct = move_entry, .when = IN_MOVABLE},
    {"/ find",              {{'/'}, {0}},   begin_filter,         .when = ON_ROW},
    {"g gallery",                                                 .when = HAS_GALLERY},
    {NULL,                  {{'g'}, {0}},   see_gallery,          .when = ON_ROW},
    {"A add",               {{'A'}, {0}},   add,                  .when = CAN_ADD},
    {"A add a stage",                                             .when = ON_ALGORITHM},
    {NULL,                  {{'A'}, {0}},   add,                  .when = IN_STAGES},
    {"L which layers",      {{'L'}, {0}},   switch_layers,        .when = HAS_LAYERS},
    {"Del revert",          DELETE,         revert,               .when = TUNABLE | ON_SWITCHES},
    {"r new seed|Esc close", {{'r'}, {0}},  panel_reseed,         .when = ON_ROW},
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

static const struct panel_type type = {sizeof(struct form_panel),
                                       PANEL_KEYS(keys),
                                       help,
                                       .tunes = true,
                                       .side = PANEL_WIDTH,
                                       .widest_side = WIDEST_PANEL,
                                       .refresh = refresh,
                                       .handle = take_digit,
                                       .moved = moved,
                                       .filter = filter,
                                       .tick = tick,
                                       .draw = draw,
                                       .release = release};

void open_settings(struct explorer *explorer)
{
    struct form_panel *self = panel_open(explorer, &type);
    self->outline.memory = explorer->form_memory;
    self->panel.menu = (struct menu){.top = self->outline.memory->top, .unmarked = true};
    list_rows(self, self->outline.memory->chosen);
}

/* Opens the form on a setting, or adds to it. That of an algorithm which is not run has no row. */
static void open_on(struct explorer *explorer, const struct setting *setting, bool adds)
{
    open_settings(explorer);
    struct form_panel *self = (struct form_panel *)explorer->panel;
    struct row row = row_for(self->panel.tuning, setting);
    if (setting->list == algorithm_setting && row.stage == NO_STAGE) {
        editor_say(&explorer->editor, TONE_PLAIN,
                   "%s is for the algorithm %s; Right and Left choose one", setting->key,
                   algorithm_names[algorithm_of_setting(setting)]);
        go_to(self, row_for(row.tuning, algorithm_setting));
    } else if (adds) {
        row.kind = ROW_ADD;
        add_at(self, row);
    } else {
        self->outline.wanted = setting;
        go_to(self, row);
    }
}

void open_setting(struct explorer *explorer, const struct argument *argument)
{
    open_on(explorer, argument->item, false);
}

void open_addition(struct explorer *explorer, const struct argument *argument)
{
    open_on(explorer, argument->item, true);
}
