#include "explorer/panels/settings_draw.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "explorer/panels/switches_draw.h"
#include "tui/theme.h"

enum { SUMMARY_COLUMN = 12, SUMMARY_SIZE = 128 };

static const struct {
    const char *name, *help;
} sections[SECTIONS] = {
    [SECTION_LEVEL] = {"Level", "What makes the cave a level: start, exit, tunnels, pools, locks "
                                "and requirements"},
    [SECTION_THINGS] = {"Things", "Loot and other things to collect, and hand-drawn vaults"},
    [SECTION_SCENERY] = {"Scenery", "Heights and biomes"},
    [SECTION_PLAY] = {"Play", "The goal, the torch, the pace of the walls and the first view"},
    [SECTION_WORLD] = {"World", "The name, the seed, the grid and the number of layers"},
};

static void draw_stage(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    struct style style = chosen ? THEME_CHOSEN : THEME_STATUS;
    char *name = settings_row_text(row, editor);
    theme_clear_line(line, 0, style);
    canvas_print(line, 1, 0, style, "stage %d", row.stage + 1);
    style.flags |= STYLE_BOLD;
    canvas_text(line, SETTINGS_VALUE_COLUMN, 0, style, name);
    free(name);
}

/* A change to the list copies each stage's own values, which does not count as changing them. */
static bool was_carried_along(const struct assignment *given, const struct editor *editor)
{
    CONFIG_EACH(editor_config(editor), old)
        if (given->scope.in_list && old->scope.priority < PRIORITY_PANEL && old->scope.entry &&
            old->setting == given->setting && value_same(old->setting, old->value, given->value))
            return true;
    return false;
}

static bool was_changed(const struct assignment *given, const struct editor *editor)
{
    return given && given->scope.priority == PRIORITY_PANEL && !was_carried_along(given, editor);
}

/* Adds a word to a list with commas, unless it ends with that word already. */
static void add_word(char summary[SUMMARY_SIZE], const char *word, size_t length)
{
    const char *comma = strrchr(summary, ','), *last = comma ? comma + 2 : summary;
    if (strlen(last) != length || strncmp(last, word, length) != 0)
        text_append(summary, SUMMARY_SIZE, "%s%.*s", summary[0] ? ", " : "", (int)length, word);
}

/* A thing's or a vault's name is the first of its fields. */
static const char *name_of(const struct settings *settings, const struct setting *list, int entry)
{
    const char *name = settings_get(settings, entry, list + 1).text;
    return name ? name : "vault";
}

/* Names what a folded section has besides its defaults. */
static void summarise(enum section section, const struct editor *editor, char summary[SUMMARY_SIZE])
{
    const struct layer *layer = editor_layer(editor);
    if (section == SECTION_WORLD) {
        text_append(summary, SUMMARY_SIZE, "%dx%d %s", layer->grid.width, layer->grid.height,
                    shape_names[layer->grid.shape]);
        return;
    }
    SETTINGS_EACH(setting) {
        const struct assignment *given = config_find(editor_config(editor), layer->index, setting);
        if (settings_section_of(setting) != section || !given ||
            value_same(setting, given->value, setting->default_value))
            continue;
        const char *word = section == SECTION_PLAY ? setting_name(setting) : setting->key;
        if (setting->type != VALUE_ENTRIES)
            add_word(summary, word, strcspn(word, "."));
        for (int entry = 1; setting->type == VALUE_ENTRIES && entry <= given->value.number; entry++)
            add_word(summary, name_of(layer->settings, setting, entry),
                     strlen(name_of(layer->settings, setting, entry)));
    }
}

static bool section_was_changed(enum section section, const struct editor *editor)
{
    CONFIG_EACH(editor_config(editor), given)
        if (settings_section_of(given->setting) == section && was_changed(given, editor) &&
            (given->scope.layer == ALL_LAYERS || given->scope.layer == editor->document.layer))
            return true;
    return false;
}

static void draw_fold(struct settings_row row, const struct canvas *line, int x, struct style style)
{
    canvas_put(line, x, 0, row.open ? canvas_glyph(line, u'▾', '-') : canvas_glyph(line, u'▸', '+'),
               style);
}

static void draw_section(struct settings_row row, const struct editor *editor, bool chosen,
                         const struct canvas *line)
{
    struct style style = chosen ? THEME_CHOSEN : (struct style){0xFFFFFF, THEME_BAR, STYLE_BOLD};
    theme_clear_line(line, 0, style);
    canvas_put(line, 0, 0, !row.open && section_was_changed(row.section, editor) ? '*' : ' ',
               style);
    draw_fold(row, line, 1, style);
    canvas_text(line, 3, 0, style, sections[row.section].name);
    char summary[SUMMARY_SIZE] = "";
    if (!row.open)
        summarise(row.section, editor, summary);
    theme_cut_text(line, SUMMARY_COLUMN, 0,
                   chosen ? style : (struct style){0xA8A8A8, THEME_BAR, STYLE_FAINT}, summary);
}

static void draw_entry(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    const struct settings *settings = editor_layer(editor)->settings;
    struct style style = chosen ? THEME_CHOSEN : THEME_STRONG, dim = chosen ? style : THEME_DIM;
    struct canvas label = canvas_part(line, (struct rect){0, 0, SETTINGS_VALUE_COLUMN - 1, 1});
    theme_clear_line(line, 0, style);
    draw_fold(row, line, 1, dim);
    theme_cut_text(&label, 3, 0, style, name_of(settings, row.setting, row.entry));
    if (row.setting == SETTING(things))
        canvas_print(line, SETTINGS_VALUE_COLUMN, 0, dim, "%d of %s",
                     settings_get(settings, row.entry, SETTING(things.N.count)).number,
                     settings_get(settings, row.entry, SETTING(things.N.glyph)).text);
    else
        canvas_text(line, SETTINGS_VALUE_COLUMN, 0, dim, "vault");
}

/* The settings of a thing, of a vault, or of one stage among several are indented. */
static void draw_label(struct settings_row row, const struct editor *editor, struct style style,
                       const struct canvas *line)
{
    const char *name = setting_name(row.setting);
    if (row.entry)
        canvas_text(line, 5, 0, style, name);
    else if (row.stage != NO_STAGE && editor_layer(editor)->settings->stage_count > 1)
        canvas_text(line, 3, 0, style, name);
    else
        canvas_text(line, 1, 0, style,
                    setting_is_in(row.setting, stage_settings) ? name : row.setting->key);
}

/* A star marks what the panel has changed, and a setting that has no effect is dim. */
static void draw_value(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    const struct setting *setting = row.setting;
    const struct assignment *given = settings_row_source(row, editor);
    bool changed = row.waiting || was_changed(given, editor);
    bool idle = settings_row_why_unused(row, editor) ||
                value_is_absent(setting, settings_row_value(row, editor));
    struct style style = chosen ? THEME_CHOSEN : idle ? THEME_DIM : THEME_TEXT;
    theme_clear_line(line, 0, style);
    canvas_put(line, 0, 0, changed ? '*' : ' ', style);
    draw_label(row, editor, style, line);

    if (!chosen && !idle)
        style = changed ? THEME_ACCENT : THEME_STRONG;
    char *text = settings_row_text(row, editor);
    int x = SETTINGS_VALUE_COLUMN;
    if (setting->type == VALUE_RULE) /* A long rule takes the room that its label leaves. */
        x = CLAMP(line->width - (int)strlen(text), (int)strlen(setting->key) + 2, x);
    x = theme_cut_text(line, x, 0, style, *text ? text : "-");
    free(text);
    if (setting->automatic && !row.waiting &&
        (given ? given->value : setting->default_value).number == SETTING_AUTOMATIC)
        canvas_text(line, x, 0, chosen ? THEME_CHOSEN : THEME_DIM, " auto");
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
        switches_draw_cases(settings_row_board(row, editor), line);
        break;
    case ROW_SWITCHES:
        switches_draw(settings_row_board(row, editor), row.line, chosen ? marked : -1, line);
        break;
    case ROW_SECTION:
        draw_section(row, editor, chosen, line);
        break;
    case ROW_ENTRY:
        draw_entry(row, editor, chosen, line);
        break;
    case ROW_ADD_THING:
        theme_clear_line(line, 0, chosen ? THEME_CHOSEN : THEME_TEXT);
        canvas_text(line, 3, 0, chosen ? THEME_CHOSEN : THEME_TEXT, "Add a thing");
        break;
    }
}

int settings_draw_help(struct settings_row row, const struct editor *editor, int marked,
                       const struct canvas *canvas)
{
    canvas_fill(canvas, (struct rect){0, 0, canvas->width, 1}, canvas_glyph(canvas, u'─', '-'),
                THEME_DIM);
    char meaning[SWITCH_TEXT_SIZE], detail[VALUE_ALLOWED_SIZE] = "";
    const char *help = row.setting ? row.setting->help : sections[row.section].help;
    if (row.kind == ROW_STAGE) {
        help = editor_layer(editor)->settings->stages[row.stage].algorithm->about;
        if (row.stage)
            text_append(detail, sizeof detail, "It works on what the stage above left");
    } else if (row.kind == ROW_SWITCHES) {
        struct switchboard board = settings_row_board(row, editor);
        switches_explain(board, switches_row(board, row.line).switches[marked], meaning);
        help = meaning;
        text_append(detail, sizeof detail, "Enter flips the one in brackets");
    } else if (row.kind == ROW_VALUE && settings_row_why_unused(row, editor)) {
        text_append(detail, sizeof detail, "It has no effect now: %s",
                    settings_row_why_unused(row, editor));
    } else if (row.kind == ROW_VALUE) {
        value_allowed(row.setting, detail);
    }
    int y = canvas_paragraph(canvas, 1, THEME_TEXT, help);
    struct canvas ruler = canvas_part(canvas, (struct rect){0, 0, canvas->width, 0});
    int end = detail[0] ? canvas_paragraph(&ruler, y, THEME_DIM, detail) : y;
    if (end <= canvas->height || y + 2 < canvas->height) /* The start of it alone is no use. */
        canvas_paragraph(canvas, y, THEME_DIM, detail);
    return end;
}
