/* Draws the rows of the settings form, and the help under them. */
#include "explorer/panels/form.h"

enum { SUMMARY_COLUMN = 13, SUMMARY_SIZE = 128, ROOM_FOR_WHOLE_KEYS = 48 };

int row_value_column(const struct canvas *line)
{
    return line->width >= ROOM_FOR_WHOLE_KEYS ? 21 : 18;
}

/* Returns the row's value in few letters, such as "3 to 9" by depth. The caller frees it. */
static char *brief_text(struct row row)
{
    union value value = row_value(row);
    if (!setting_goes_by_depth(row.setting, value))
        return row_spell(row, value);
    return alloc_format("%s to %s", value_format_range(row.setting, value.varying.from).text,
                        value_format_range(row.setting, value.varying.to).text);
}

/* A change to a list copies each entry's own values, which does not count as changing them. */
static bool was_changed(const struct assignment *given, const struct config *config)
{
    if (!given || given->scope.priority != PRIORITY_PANEL)
        return false;
    CONFIG_EACH(config, old)
        if (given->scope.in_list && old->scope.priority < PRIORITY_PANEL && old->scope.entry &&
            old->setting == given->setting && value_same(old->setting, old->value, given->value))
            return false;
    return true;
}

/* Whether the row belongs to an entry whose `layers` leave out the one in view. */
static bool is_elsewhere(struct row row)
{
    for (row.setting = NULL; row.entry && !row_is_in_tree(row) && row_next_field(&row);)
        if (row.setting->type == VALUE_LAYERS)
            return !layers_have(row_value(row).layers, row_layer(row)->index);
    return false;
}

/* Headings */

static void draw_fold(struct row row, const struct canvas *line, struct style style)
{
    canvas_put(line, 1, 0, canvas_glyph(line, row.open ? u'▾' : u'▸', row.open ? '-' : '+'), style);
}

/* Adds a word, or the items of a list in brackets, to a list with commas, and frees it. */
static void add_word(char summary[SUMMARY_SIZE], char *word)
{
    SCOPED_MEMORY char *text = word;
    int bracket = *text == '[';
    text_append(summary, SUMMARY_SIZE, "%s%.*s", summary[0] ? ", " : "",
                (int)strlen(text) - 2 * bracket, text + bracket);
}

/* Names what a section has besides its defaults. */
static void summarise(struct row heading, char summary[SUMMARY_SIZE])
{
    const struct grid *grid = &row_layer(heading)->grid;
    if (heading.section == section_of(SETTING(grid.shape))) {
        snprintf(summary, SUMMARY_SIZE, "%dx%d %s", grid->width, grid->height,
                 shape_names[grid->shape]);
        return;
    }
    SETTINGS_EACH(setting) {
        if (setting->list || section_of(setting) != heading.section)
            continue;
        struct row row = row_for(heading.tuning, setting);
        bool speaks_for_itself = addition_for(setting) || setting->type == VALUE_CHOICE_LIST ||
                                 setting->type == VALUE_TEXT_LIST || setting->type == VALUE_CHOICE;
        if (!row.list && row_is_given(row))
            add_word(summary,
                     speaks_for_itself ? brief_text(row) : alloc_text(setting_name(setting)));
        while (row.list && ++row.entry <= row_count_entries(row) &&
               strlen(summary) + 1 < SUMMARY_SIZE)
            add_word(summary, row_entry_name(row));
    }
    if (!*summary && form_sections[heading.section].empty)
        add_word(summary, alloc_text(form_sections[heading.section].empty));
}

static void draw_section(struct row row, const struct canvas *line)
{
    const struct config *config = editor_config(row.tuning->editor);
    canvas_print(line, 0, 0, THEME_HEADING, "   %-*s", line->width,
                 form_sections[row.section].name);
    draw_fold(row, line, THEME_HEADING);
    if (row.open)
        return;
    CONFIG_EACH(config, given)
        if ((given->scope.layer == ALL_LAYERS || given->scope.layer == row_layer(row)->index) &&
            given->scope.priority == PRIORITY_PANEL && section_of(given->setting) == row.section &&
            was_changed(given, config))
            canvas_put(line, 0, 0, '*', THEME_HEADING);
    char summary[SUMMARY_SIZE] = "";
    summarise(row, summary);
    theme_cut_text(line, SUMMARY_COLUMN, 0, (struct style){0xA8A8A8, THEME_BAR, STYLE_FAINT},
                   summary);
}

/* Adds a field's value to the summary of its entry, with words that tell a bare number apart. */
static void add_field(char summary[SUMMARY_SIZE], const struct setting *field, const char *text)
{
    static const char *const prefixes[][2] = {
        {"count", "x"},    {"group", "by "},      {"layers", "on "}, {"size", "size "},
        {"apart", "gap "}, {"chance", "chance "}, {"from", "from "}, {"to", "to "}};
    const char *name = setting_name(field), *prefix = "";
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (strcmp(name, prefixes[i][0]) == 0)
            prefix = prefixes[i][1];
    const char *unit = strcmp(name, "rooms") ? "" : strcmp(text, "1") ? " rooms" : " room";
    text_append(summary, SUMMARY_SIZE, "%s%s%s%s", *summary ? " " : "", prefix, text, unit);
}

/* A folded entry shows its other values that are short enough to tell it by. */
static void draw_entry(struct row row, const struct canvas *line)
{
    enum { LONGEST_SHOWN = 16, MOST_SHOWN = 3 };
    bool elsewhere = is_elsewhere(row);
    int column = row_value_column(line);
    struct canvas label = canvas_columns(line, 0, column - 1);
    SCOPED_MEMORY char *name = row_entry_name(row);
    char summary[SUMMARY_SIZE] = "";
    draw_fold(row, line, THEME_DIM);
    theme_cut_text(&label, 3, 0, elsewhere ? THEME_DIM : THEME_STRONG, name);
    row.setting = NULL;
    for (int shown = 0; !row.open && shown < MOST_SHOWN && row_next_field(&row);) {
        enum value_type type = row.setting->type;
        bool in_swatch = row.list->whole_world && type == VALUE_TEXT;
        if (type == VALUE_FLAG || type == VALUE_LAYOUT || type == VALUE_TREE || in_swatch ||
            (elsewhere && type != VALUE_LAYERS) || !row_is_given(row))
            continue;
        SCOPED_MEMORY char *text = brief_text(row);
        if (strcmp(text, name) == 0 || strlen(text) > LONGEST_SHOWN)
            continue;
        add_field(summary, row.setting, text);
        shown++;
    }
    const struct kind_row *kind = row_kind(row);
    colour paper = kind ? kind->colour : row_biome(row) ? row_biome(row)->colour : BIOME_COLOUR;
    if (paper != BIOME_COLOUR)
        column = 1 + canvas_print(line, column, 0, (struct style){shade_contrast(paper), paper, 0},
                                  " %c ", kind ? kind->glyph : ' ');
    theme_cut_text(line, column, 0, THEME_DIM, summary);
}

/* Values */

/* A label begins with a capital, and one that is only a setting's name has spaces in it. */
static void draw_label(struct row row, struct style style, const struct canvas *line)
{
    SCOPED_MEMORY char *label = alloc_text(row_label(row));
    for (char *line_below; (line_below = strchr(label, '_'));)
        *line_below = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
    struct canvas room = canvas_columns(line, 0, row_value_column(line) - 1);
    theme_cut_text(&room, row.entry ? 3 : 1, 0, style, label);
}

/*
 * A star marks what the panel has changed. What is given is bold, and what has no effect is dim.
 * The key is at the right if there is room, or in a narrow panel its last word.
 */
static void draw_value(struct row row, const struct canvas *line)
{
    const struct setting *setting = row.setting;
    const struct assignment *source = row_is_in_tree(row) ? NULL : row_source(row);
    bool changed = was_changed(source, editor_config(row.tuning->editor));
    bool idle = row_why_unused(row) || (setting->type != VALUE_LAYERS && is_elsewhere(row));
    struct style style = idle ? THEME_DIM : THEME_TEXT;
    canvas_put(line, 0, 0, changed ? '*' : ' ', style);
    draw_label(row, style, line);

    if (!idle)
        style = changed ? THEME_ACCENT : row_is_given(row) ? THEME_STRONG : THEME_TEXT;
    SCOPED_MEMORY char *text = brief_text(row);
    int x = row_value_column(line);
    if (setting->type == VALUE_RULE) /* A long rule takes the room that its label leaves. */
        x = CLAMP(line->width - (int)strlen(text), (int)strlen(row_label(row)) + 2, x);
    bool borrowed = setting == SETTING(vaults.N.layout) &&
                    settings_get(row_layer(row)->settings, row.entry, SETTING(vaults.N.use)).text;
    const char *blank = borrowed ? "as named" : setting->choices ? "auto" : "-";
    x = theme_cut_text(line, x, 0, style, *text ? text : blank);
    if (setting->automatic && !row_is_in_tree(row) && strcmp(text, "auto") != 0 &&
        (source ? source->value : setting->default_value).number == SETTING_AUTOMATIC)
        x = canvas_text(line, x, 0, THEME_DIM, " auto");

    struct phrase key = row_key(row);
    const char *shown = line->width >= ROOM_FOR_WHOLE_KEYS ? key.text : setting_name(setting);
    theme_note(line, x, THEME_FAINT, strcmp(shown, row_label(row)) != 0 ? shown : "");
}

void row_draw(struct row row, const struct canvas *line)
{
    if (row.kind == ROW_VALUE) {
        draw_value(row, line);
    } else if (row.kind == ROW_SECTION) {
        draw_section(row, line);
    } else if (row.kind == ROW_ENTRY) {
        draw_entry(row, line);
    } else if (row.kind == ROW_ADD) {
        canvas_print(line, 1, 0, (struct style){THEME_GOOD.ink, THEME_PAPER, 0}, "+ Add %s",
                     addition_for(row.setting)->what);
    } else {
        SCOPED_MEMORY char *name = brief_text(row);
        canvas_print(line, 0, 0, THEME_HEADING, " Stage %-*d", line->width, row.stage + 1);
        canvas_text(line, row_value_column(line), 0, THEME_HEADING, name);
    }
}

/* Help */

/* Draws the row's whole key on the dividing line, and the included file that gives it, if any. */
static void draw_key(struct row row, const struct canvas *canvas)
{
    canvas_print(canvas, 1, 0, THEME_DIM, " %s ", row_key(row).text);
    const struct document *document = &row.tuning->editor->document;
    const struct assignment *given = row_source(row);
    if (!given || given->scope.priority != PRIORITY_PRESET || !document->source ||
        document->from_map)
        return;
    const char *file =
        row.entry && row_is_in_tree(row) ? row_node(row)->location.name : given->location.name;
    if (file && !text_same_name(file, document->source)) {
        SCOPED_MEMORY char *note = alloc_format(" from %s", file_base_name(file));
        canvas_text(canvas, MAX(canvas->width - canvas_text_width(canvas, note), 0), 0, THEME_TEXT,
                    note);
    }
}

/* Returns why a value has no effect or what it comes to here, or else an empty phrase. */
static struct phrase remark_on_value(struct row row)
{
    union value value = row_value(row);
    if (row_why_unused(row))
        return phrase_of("No effect now: %s", row_why_unused(row));
    if (!setting_varies(row.setting, value))
        return (struct phrase){0};
    SCOPED_MEMORY char *here = value_format(
        row.setting, settings_get(row_layer(row)->settings, row_place(row), row.setting));
    return phrase_of("%s; here it is %s",
                     value.varying.by_depth ? "It goes with depth" : "Each layer draws one", here);
}

/* Returns what there is to say of a row that is no value, besides what it means. */
static const char *describe_other(struct row row)
{
    if (row.kind == ROW_STAGE && row.stage)
        return "It works on what the stage above left";
    if (row.kind == ROW_SWITCHES)
        return "Enter flips the one in brackets";
    if (is_elsewhere(row))
        return "This one is only on other layers";
    bool drawn = row.list == SETTING(vaults) || row.list == SETTING(drawings);
    return row.entry && drawn ? "Enter on its drawing paints it" : "";
}

int row_draw_help(struct row row, int marked, bool typing, const struct place_preview *place,
                  const struct canvas *canvas)
{
    static const char place_words[] = "chamber, dead_end, route, locked, or any name. Also: not X, "
                                      "X or Y, within 3 of X. Commas mean and.";
    struct phrase help =
        phrase_of("%s", row.setting ? row.setting->help : form_sections[row.section].help);
    if (row.setting)
        draw_key(row, canvas);
    if (place->subject) {
        int y =
            canvas_paragraph(canvas, 1, place->bad ? THEME_BAD : THEME_GOOD, place->verdict.text);
        return canvas_paragraph(canvas, y, typing ? THEME_ACCENT : THEME_TEXT,
                                typing ? place_words : help.text);
    }
    if (row.kind == ROW_STAGE)
        help = phrase_of("%s", row_layer(row)->settings->stages[row.stage].algorithm->about);
    else if (row.kind == ROW_SWITCHES)
        help = switches_explain(row, marked);
    else if (row.kind == ROW_ENTRY && row.list == SETTING(flow.paths))
        help = phrase_of(
            "A row of rooms. It leaves a room of an earlier path, and may come back to one");

    bool has_value = row.kind == ROW_VALUE && row.setting;
    struct phrase detail = !has_value ? phrase_of("%s", describe_other(row))
                           : typing   ? (struct phrase){0}
                                      : remark_on_value(row);
    bool urgent = has_value && (typing || *detail.text);
    if (has_value && !*detail.text)
        detail = value_allowed(row.setting);
    if (urgent && typing && setting_can_vary(row.setting) && !row.setting->truth_table &&
        !row_is_in_tree(row))
        phrase_add(&detail, ". Type A..B for chance, or from: A, to: B for depth");
    if (urgent)
        SWAP(help, detail);
    int y = canvas_paragraph(canvas, 1, urgent ? THEME_ACCENT : THEME_TEXT, help.text);
    if (y + canvas_paragraph_rows(canvas, canvas->width, detail.text) <= canvas->height)
        canvas_paragraph(canvas, y, urgent ? THEME_TEXT : THEME_DIM, detail.text);
    return y;
}
