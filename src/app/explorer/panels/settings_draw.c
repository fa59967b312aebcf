#include "explorer/panels/settings_draw.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "palette/shade.h"
#include "system/file.h"
#include "tui/theme.h"

enum { SUMMARY_COLUMN = 13, SUMMARY_SIZE = 128, ROOM_FOR_WHOLE_KEYS = 48 };

#define HEADING_STYLE ((struct style){0xFFFFFF, THEME_BAR, STYLE_BOLD})
#define SUMMARY_STYLE ((struct style){0xA8A8A8, THEME_BAR, STYLE_FAINT})
#define KEY_STYLE ((struct style){0x6C6C6C, THEME_PAPER, STYLE_FAINT})
#define ADD_STYLE ((struct style){0x87D787, THEME_PAPER, 0})

/* Rules */

/* A switch is drawn between two columns that are for its brackets. In a long row they overlap. */
enum { SWITCH_WIDTH = 3, LABEL_WIDTH = 8, MOST_WIDE_SWITCHES = 9 };

static int x_of(struct switchboard board, const struct switch_row *row, int index)
{
    if (board.setting->truth_table)
        return 1 + index * (SWITCH_WIDTH + 1);
    return LABEL_WIDTH + index * (SWITCH_WIDTH - (row->count > MOST_WIDE_SWITCHES));
}

static void draw_tile(const struct canvas *line, int x, bool open)
{
    const struct style wall = {0x8A8A8A, 0x444444, 0}, floor = {0x000000, 0xD0D0D0, 0};
    canvas_put(line, x, 0, (uint32_t)builtin_catalogue.kinds[open ? TILE_FLOOR : TILE_WALL].glyph,
               open ? floor : wall);
}

static void draw_count(struct rule_switch which, bool wide, const struct canvas *line, int x)
{
    const struct style styles[] = {
        [SWITCH_OFF] = THEME_DIM,
        [SWITCH_ON] = {0x000000, 0x87D787, STYLE_STANDOUT},
        [SWITCH_MIXED] = {0xFFFFFF, 0x005F00, STYLE_BOLD},
    };
    canvas_fill(line, (struct rect){x + !wide, 0, SWITCH_WIDTH - !wide, 1}, ' ',
                styles[which.state]);
    canvas_put(line, x + 1, 0, (uint32_t)(which.letter ? which.letter : '0' + which.number),
               styles[which.state]);
}

static void draw_switches(struct switchboard board, int row, int marked, const struct canvas *line)
{
    struct switch_row all = switches_row(board, row);
    struct rule_switch first = all.switches[0];
    struct style label = marked < 0 ? THEME_DIM : THEME_ACCENT;
    if (first.letter)
        canvas_print(line, 4, 0, label, "%c%d", "BS"[first.survival], first.number);
    else if (!board.setting->truth_table)
        canvas_text(line, 2, 0, label, first.survival ? "lives" : "born");
    for (int i = 0; i < all.count; i++) {
        if (board.setting->truth_table)
            draw_tile(line, x_of(board, &all, i) + 1, all.switches[i].state == SWITCH_ON);
        else
            draw_count(all.switches[i], all.count <= MOST_WIDE_SWITCHES, line,
                       x_of(board, &all, i));
    }
    if (marked >= 0) {
        canvas_put(line, x_of(board, &all, marked), 0, '[', THEME_CHOSEN);
        canvas_put(line, x_of(board, &all, marked) + SWITCH_WIDTH - 1, 0, ']', THEME_CHOSEN);
    }
}

static void draw_cases(struct switchboard board, const struct canvas *line)
{
    struct switch_row all = switches_row(board, 0);
    for (int i = 0; i < all.count; i++)
        for (int tile = 0; tile < SWITCH_WIDTH; tile++)
            draw_tile(line, x_of(board, &all, i) + tile,
                      all.switches[i].number >> (SWITCH_WIDTH - 1 - tile) & 1);
}

int settings_locate_switch(struct switchboard board, int row, int x)
{
    struct switch_row all = switches_row(board, row);
    for (int i = 0; i < all.count; i++)
        if (x >= x_of(board, &all, i) && x < x_of(board, &all, i + 1))
            return i;
    return -1;
}

/* Headings */

/* Returns the row's value in few letters, for the caller to free: "3 to 9" if it goes with depth.
 */
static char *brief_text(struct settings_row row, const struct editor *editor)
{
    union value value = settings_row_value(row, editor);
    if (!setting_goes_by_depth(row.setting, value))
        return settings_row_text(row, editor);
    char *from = value_format_range(row.setting, value.varying.from);
    char *to = value_format_range(row.setting, value.varying.to);
    char *text = alloc_format("%s to %s", from, to);
    free(from);
    free(to);
    return text;
}

static void draw_stage(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    struct style style = chosen ? THEME_CHOSEN : HEADING_STYLE;
    char *name = settings_row_text(row, editor);
    theme_clear_line(line, 0, style);
    canvas_print(line, 1, 0, style, "Stage %d", row.stage + 1);
    canvas_text(line, settings_value_column(line), 0, style, name);
    free(name);
}

/* A change to a list copies each entry's own values, which does not count as changing them. */
static bool was_changed(const struct assignment *given, const struct editor *editor)
{
    if (!given || given->scope.priority != PRIORITY_PANEL)
        return false;
    CONFIG_EACH(editor_config(editor), old)
        if (given->scope.in_list && old->scope.priority < PRIORITY_PANEL && old->scope.entry &&
            old->setting == given->setting && value_same(old->setting, old->value, given->value))
            return false;
    return true;
}

static bool section_was_changed(int section, const struct editor *editor)
{
    CONFIG_EACH(editor_config(editor), given)
        if ((given->scope.layer == ALL_LAYERS || given->scope.layer == editor->document.layer) &&
            given->scope.priority == PRIORITY_PANEL && section_of(given->setting) == section &&
            was_changed(given, editor))
            return true;
    return false;
}

/* Adds a word, or the items of a list in brackets, to a list with commas, and frees it. */
static void add_word(char summary[SUMMARY_SIZE], char *word)
{
    int bracket = *word == '[';
    text_append(summary, SUMMARY_SIZE, "%s%.*s", summary[0] ? ", " : "",
                (int)strlen(word) - 2 * bracket, word + bracket);
    free(word);
}

/* Names what a section has besides its defaults. */
static void summarise(int section, const struct editor *editor, char summary[SUMMARY_SIZE])
{
    const struct grid *grid = &editor_layer(editor)->grid;
    if (section == section_of(SETTING(grid.shape))) {
        add_word(summary,
                 alloc_format("%dx%d %s", grid->width, grid->height, shape_names[grid->shape]));
        return;
    }
    SETTINGS_EACH(setting) {
        if (setting->list || section_of(setting) != section)
            continue;
        struct settings_row row = settings_row_for(setting, editor);
        int count = row.list ? settings_row_count_entries(row, editor) : 0;
        for (row.entry = 1; row.entry <= count && strlen(summary) + 1 < SUMMARY_SIZE; row.entry++)
            add_word(summary, settings_row_entry_name(row, editor));
        row.entry = 0;
        if (row.list || !settings_row_is_given(row, editor))
            continue;
        bool speaks_for_itself = addition_for(setting) || setting->type == VALUE_CHOICE_LIST ||
                                 setting->type == VALUE_TEXT_LIST || setting->type == VALUE_CHOICE;
        add_word(summary,
                 speaks_for_itself ? brief_text(row, editor) : alloc_text(setting_name(setting)));
    }
    if (!*summary && form_sections[section].empty)
        add_word(summary, alloc_text(form_sections[section].empty));
}

static void draw_fold(struct settings_row row, const struct canvas *line, int x, struct style style)
{
    canvas_put(line, x, 0, row.open ? canvas_glyph(line, u'▾', '-') : canvas_glyph(line, u'▸', '+'),
               style);
}

static void draw_section(struct settings_row row, const struct editor *editor, bool chosen,
                         const struct canvas *line)
{
    struct style style = chosen ? THEME_CHOSEN : HEADING_STYLE;
    theme_clear_line(line, 0, style);
    draw_fold(row, line, 1, style);
    canvas_text(line, 3, 0, style, form_sections[row.section].name);
    if (row.open)
        return;
    if (section_was_changed(row.section, editor))
        canvas_put(line, 0, 0, '*', style);
    char summary[SUMMARY_SIZE] = "";
    summarise(row.section, editor, summary);
    theme_cut_text(line, SUMMARY_COLUMN, 0, chosen ? style : SUMMARY_STYLE, summary);
}

/* Returns what tells a bare number apart in the summary of an entry. */
static const char *summary_prefix(const struct setting *field)
{
    static const char *const prefixes[][2] = {{"count", "x"},    {"group", "by "},
                                              {"layers", "on "}, {"size", "size "},
                                              {"apart", "gap "}, {"chance", "chance "}};
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (strcmp(setting_name(field), prefixes[i][0]) == 0)
            return prefixes[i][1];
    return "";
}

/* A folded entry shows its other values that are short enough to tell it by. */
static void draw_entry(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    enum { LONGEST_SHOWN = 16, MOST_SHOWN = 3 };
    bool elsewhere = settings_row_is_elsewhere(row, editor);
    struct style dim = chosen ? THEME_CHOSEN : THEME_DIM,
                 style = chosen || elsewhere ? dim : THEME_STRONG;
    int column = settings_value_column(line);
    struct canvas label = canvas_part(line, (struct rect){0, 0, column - 1, 1});
    char *name = settings_row_entry_name(row, editor), summary[SUMMARY_SIZE] = "";
    theme_clear_line(line, 0, style);
    draw_fold(row, line, 1, dim);
    theme_cut_text(&label, 3, 0, style, name);
    row.kind = ROW_VALUE;
    row.setting = NULL;
    for (int shown = 0; !row.open && shown < MOST_SHOWN && settings_row_next_field(&row);) {
        char *text = brief_text(row, editor);
        bool in_swatch = row.list->whole_world && row.setting->type == VALUE_TEXT;
        if (settings_row_is_given(row, editor) && row.setting->type != VALUE_FLAG && !in_swatch &&
            row.setting->type != VALUE_LAYOUT && row.setting->type != VALUE_TREE &&
            strcmp(text, name) != 0 && strlen(text) <= LONGEST_SHOWN &&
            (!elsewhere || row.setting->type == VALUE_LAYERS))
            text_append(summary, sizeof summary, "%s%s%s", shown++ ? " " : "",
                        summary_prefix(row.setting), text);
        free(text);
    }
    const struct kind_row *kind = settings_row_kind(row, editor);
    const struct biome_row *biome = settings_row_biome(row, editor);
    colour paper = kind ? kind->colour : biome ? biome->colour : BIOME_COLOUR;
    if (paper != BIOME_COLOUR)
        column = 1 + canvas_print(line, column, 0, (struct style){shade_contrast(paper), paper, 0},
                                  " %c ", kind ? kind->glyph : ' ');
    theme_cut_text(line, column, 0, dim, summary);
    free(name);
}

/* Values */

int settings_value_column(const struct canvas *line)
{
    return line->width >= ROOM_FOR_WHOLE_KEYS ? 21 : 18;
}

/* A label begins with a capital, and one that is only a setting's name has spaces in it. */
static void draw_label(struct settings_row row, struct style style, const struct canvas *line)
{
    char label[CONFIG_KEY_SIZE] = "";
    text_append(label, sizeof label, "%s", settings_row_label(row));
    for (char *line_below; (line_below = strchr(label, '_'));)
        *line_below = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
    struct canvas room = canvas_part(line, (struct rect){0, 0, settings_value_column(line) - 1, 1});
    theme_cut_text(&room, row.entry ? 3 : 1, 0, style, label);
}

/* Draws the row's key at the right, or in a narrow panel its last word, if there is room after x.
 */
static void draw_key(struct settings_row row, const struct editor *editor, struct style style,
                     const struct canvas *line, int x)
{
    char key[CONFIG_KEY_SIZE];
    settings_row_key(row, editor, key);
    const char *shown = line->width >= ROOM_FOR_WHOLE_KEYS ? key : setting_name(row.setting);
    int left = line->width - canvas_text_width(line, shown) - 1;
    if (left > x && strcmp(shown, settings_row_label(row)) != 0)
        canvas_text(line, left, 0, style, shown);
}

/* A star marks what the panel has changed. What is given is bold, and what has no effect is dim. */
static void draw_value(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    const struct setting *setting = row.setting;
    bool changed = row.waiting || (!settings_row_in_tree(row) &&
                                   was_changed(settings_row_source(row, editor), editor));
    bool idle = settings_row_why_unused(row, editor) ||
                (setting->type != VALUE_LAYERS && settings_row_is_elsewhere(row, editor));
    struct style style = chosen ? THEME_CHOSEN : idle ? THEME_DIM : THEME_TEXT;
    theme_clear_line(line, 0, style);
    canvas_put(line, 0, 0, changed ? '*' : ' ', style);
    draw_label(row, style, line);

    if (!chosen && !idle)
        style = changed                              ? THEME_ACCENT
                : settings_row_is_given(row, editor) ? THEME_STRONG
                                                     : THEME_TEXT;
    char *text = brief_text(row, editor);
    int x = settings_value_column(line);
    if (setting->type == VALUE_RULE) /* A long rule takes the room that its label leaves. */
        x = CLAMP(line->width - (int)strlen(text), (int)strlen(settings_row_label(row)) + 2, x);
    bool borrowed =
        setting == SETTING(vaults.N.layout) &&
        settings_get(editor_layer(editor)->settings, row.entry, SETTING(vaults.N.use)).text;
    x = theme_cut_text(line, x, 0, style,
                       *text              ? text
                       : borrowed         ? "as named"
                       : setting->choices ? "auto"
                                          : "-");
    if (setting->automatic && !row.waiting && !settings_row_in_tree(row) &&
        strcmp(text, "auto") != 0 &&
        (settings_row_is_given(row, editor) ? settings_row_source(row, editor)->value
                                            : setting->default_value)
                .number == SETTING_AUTOMATIC)
        x = canvas_text(line, x, 0, chosen ? THEME_CHOSEN : THEME_DIM, " auto");
    free(text);
    draw_key(row, editor, chosen ? THEME_CHOSEN : KEY_STYLE, line, x);
}

void settings_draw_row(struct settings_row row, const struct editor *editor, bool chosen,
                       int marked, const struct canvas *line)
{
    switch (row.kind) {
    case ROW_VALUE:
        draw_value(row, editor, chosen, line);
        break;
    case ROW_STAGE:
        draw_stage(row, editor, chosen, line);
        break;
    case ROW_CASES:
        draw_cases(settings_row_board(row, editor), line);
        break;
    case ROW_SWITCHES:
        draw_switches(settings_row_board(row, editor), row.line, chosen ? marked : -1, line);
        break;
    case ROW_SECTION:
        draw_section(row, editor, chosen, line);
        break;
    case ROW_ENTRY:
        draw_entry(row, editor, chosen, line);
        break;
    case ROW_ADD:
        theme_clear_line(line, 0, chosen ? THEME_CHOSEN : THEME_TEXT);
        canvas_print(line, 1, 0, chosen ? THEME_CHOSEN : ADD_STYLE, "+ Add %s",
                     addition_for(row.setting)->what);
        break;
    }
}

/* Help */

/* Draws a line across the help's top, with the row's whole key and any included file on it. */
static void draw_divider(struct settings_row row, const struct editor *editor,
                         const struct canvas *canvas)
{
    canvas_fill(canvas, (struct rect){0, 0, canvas->width, 1}, canvas_glyph(canvas, u'─', '-'),
                KEY_STYLE);
    if (!row.setting)
        return;
    char key[CONFIG_KEY_SIZE];
    settings_row_key(row, editor, key);
    canvas_print(canvas, 1, 0, THEME_DIM, " %s ", key);
    const char *origin = settings_row_origin(row, editor);
    char *note = origin ? alloc_format(" from %s", file_base_name(origin)) : alloc_text("");
    canvas_text(canvas, MAX(canvas->width - canvas_text_width(canvas, note), 0), 0, THEME_TEXT,
                note);
    free(note);
}

/* Says how a number varies, and what it comes to on the layer in view. */
static void describe_varying(struct settings_row row, const struct editor *editor,
                             char detail[VALUE_ALLOWED_SIZE])
{
    char *here = value_format(row.setting, settings_get(editor_layer(editor)->settings,
                                                        settings_row_place(row), row.setting));
    text_append(detail, VALUE_ALLOWED_SIZE, "%s; here it is %s",
                settings_row_value(row, editor).varying.by_depth ? "It goes with depth"
                                                                 : "Each layer draws one",
                here);
    free(here);
}

/* While a value is typed, what it may be comes before what it means. */
int settings_draw_help(struct settings_row row, const struct editor *editor, int marked,
                       bool typing, const struct canvas *canvas)
{
    draw_divider(row, editor, canvas);
    char meaning[SWITCH_TEXT_SIZE], detail[VALUE_ALLOWED_SIZE] = "";
    const char *help = row.setting ? row.setting->help : form_sections[row.section].help;
    const char *unused = row.kind == ROW_VALUE ? settings_row_why_unused(row, editor) : NULL;
    bool varies =
        row.kind == ROW_VALUE && setting_varies(row.setting, settings_row_value(row, editor));
    if (row.kind == ROW_STAGE) {
        help = editor_layer(editor)->settings->stages[row.stage].algorithm->about;
        if (row.stage)
            text_append(detail, sizeof detail, "It works on what the stage above left");
    } else if (row.kind == ROW_SWITCHES) {
        struct switchboard board = settings_row_board(row, editor);
        switches_explain(board, switches_row(board, row.line).switches[marked], meaning);
        help = meaning;
        text_append(detail, sizeof detail, "Enter flips the one in brackets");
    } else if (unused && !typing) {
        text_append(detail, sizeof detail, "No effect now: %s", unused);
    } else if (row.kind == ROW_ENTRY && settings_row_is_elsewhere(row, editor)) {
        text_append(detail, sizeof detail, "This one is only on other layers");
    } else if (row.kind == ROW_ENTRY &&
               (row.list == SETTING(vaults) || row.list == SETTING(drawings))) {
        text_append(detail, sizeof detail, "Enter on its drawing paints it");
    } else if (varies && !typing) {
        describe_varying(row, editor, detail);
    } else if (row.kind == ROW_VALUE) {
        value_allowed(row.setting, detail);
        if (typing && setting_can_vary(row.setting) && !row.setting->truth_table &&
            !settings_row_in_tree(row))
            text_append(detail, sizeof detail,
                        ". Type A..B for chance, or from: A, to: B for depth");
    }
    bool urgent = typing || unused || varies;
    int y = canvas_paragraph(canvas, 1, urgent ? THEME_ACCENT : THEME_TEXT, urgent ? detail : help);
    const char *second = urgent ? help : detail;
    struct canvas ruler = canvas_part(canvas, (struct rect){0, 0, canvas->width, 0});
    if (*second && canvas_paragraph(&ruler, y, THEME_DIM, second) <= canvas->height)
        canvas_paragraph(canvas, y, urgent ? THEME_TEXT : THEME_DIM, second);
    return y;
}

int settings_draw_place_help(const struct place_preview *preview, const struct editor *editor,
                             bool typing, const struct canvas *canvas)
{
    static const char words[] =
        "chamber, dead_end, route, locked, or any name. Also: not X, X or Y, "
        "within 3 of X. Commas mean and.";
    draw_divider(preview->row, editor, canvas);
    int y = canvas_paragraph(canvas, 1, preview->tone == TONE_BAD ? THEME_BAD : THEME_GOOD,
                             *preview->verdict ? preview->verdict : "...");
    return canvas_paragraph(canvas, y, typing ? THEME_ACCENT : THEME_TEXT,
                            typing ? words : preview->row.setting->help);
}
