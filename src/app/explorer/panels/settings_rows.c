#include "explorer/panels/settings_rows.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "tui/theme.h"

static void add_setting(settings_rows *rows, const struct setting *setting, int stage)
{
    LIST_ADD(*rows, (struct settings_row){ROW_VALUE, setting, .stage = stage});
    if (setting->truth_table) {
        LIST_ADD(*rows, (struct settings_row){ROW_CASES, setting, .stage = stage});
        LIST_ADD(*rows, (struct settings_row){ROW_RESULTS, setting, .stage = stage});
    }
}

/* `steps` is listed only where it is set, since stepping and `A` are the usual way to set it. */
static void add_stage(settings_rows *rows, const struct settings *settings, int index)
{
    const struct stage *stage = &settings->stages[index];
    if (settings->stage_count > 1)
        LIST_ADD(*rows, (struct settings_row){ROW_STAGE, algorithm_setting, .stage = index});
    SETTINGS_OF(stage->algorithm->settings, setting)
        if (setting->type != VALUE_LEGEND)
            add_setting(rows, setting, index);
    if (stage->number != ALGORITHM_none)
        add_setting(rows, SETTING(stages.N.within), index);
    if (stage->steps != STEP_END)
        add_setting(rows, SETTING(stages.N.steps), index);
}

/* Lists what can be tuned about each thing or vault. Names and drawings belong in the preset. */
static void add_entries(settings_rows *rows, const struct settings *settings,
                        const struct setting *list)
{
    for (int entry = 1; entry <= settings_get(settings, 0, list).number; entry++)
        for (const struct setting *field = list + 1; field->list == list; field++)
            if (field->type != VALUE_TEXT && field->type != VALUE_LAYOUT &&
                field->type != VALUE_LEGEND)
                LIST_ADD(*rows, (struct settings_row){ROW_VALUE, field, NO_STAGE, entry});
}

enum group { GROUP_NONE, GROUP_LEVEL, GROUP_OTHER, GROUP_NAMES };

static enum group group_of(const struct setting *setting, const struct settings *settings)
{
    if (setting->list || setting == algorithm_setting || setting->type == VALUE_LEGEND ||
        setting->type == VALUE_SNAPSHOT)
        return GROUP_NONE;
    if (setting->type == VALUE_LAYOUT)
        return settings->layout ? GROUP_LEVEL : GROUP_NONE;
    for (int i = 0; i < PASS_COUNT; i++)
        if (setting_is_in(setting, passes[i]->settings))
            return GROUP_LEVEL;
    return setting->type == VALUE_TEXT ? GROUP_NAMES : GROUP_OTHER;
}

void settings_rows_list(settings_rows *rows, const struct editor *editor)
{
    const struct settings *settings = editor_layer(editor)->settings;
    rows->count = 0;
    add_setting(rows, algorithm_setting, NO_STAGE);
    for (int index = 0; index < settings->stage_count; index++)
        add_stage(rows, settings, index);
    for (enum group group = GROUP_LEVEL; group <= GROUP_NAMES; group++) {
        SETTINGS_EACH(setting) {
            if (group_of(setting, settings) != group)
                continue;
            if (setting->type == VALUE_ENTRIES)
                add_entries(rows, settings, setting);
            else
                add_setting(rows, setting, NO_STAGE);
        }
    }
}

/* Returns the number of the row's stage, thing or vault, from 1, or 0 if it has none. */
static int place_in_list(struct settings_row row)
{
    return row.entry ? row.entry : row.stage + 1;
}

bool settings_row_has_own_list(struct settings_row row, const struct editor *editor)
{
    const struct config *config = editor_config(editor);
    for (int layer = 0; row.entry && layer < editor->document.game.world.layer_count; layer++)
        if (config_find(config, layer, row.setting->list) !=
            config_find(config, editor->document.layer, row.setting->list))
            return true;
    return false;
}

int settings_row_entry(struct settings_row row, const struct editor *editor)
{
    if (!row.setting->list || row.entry)
        return row.entry;
    return resolved_entry_for(editor->document.game.world.resolved, editor->document.layer,
                              row.stage, row.setting);
}

const struct assignment *settings_row_source(struct settings_row row, const struct editor *editor)
{
    return config_find_for_entry(editor_config(editor), editor->document.layer, place_in_list(row),
                                 row.setting);
}

union value settings_row_value(struct settings_row row, const struct editor *editor)
{
    return settings_get(editor_layer(editor)->settings, place_in_list(row), row.setting);
}

char *settings_row_text(struct settings_row row, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    const struct stage *stage = &layer->settings->stages[MAX(row.stage, 0)];
    if (row.kind == ROW_STAGE)
        return alloc_text(algorithm_names[layer->settings->algorithm.items[row.stage]]);
    if (row.setting == SETTING(sample.layout) &&
        !value_names_drawing(row.setting, settings_row_value(row, editor).drawing.text))
        return alloc_text("drawn");
    if (row.setting == SETTING(layout))
        return alloc_format("%dx%d tiles", layer->grid.width, layer->grid.height);
    if (row.setting->type == VALUE_RULE)
        return stage->algorithm->rule_text(&stage->params, &layer->grid);
    if (row.setting == SETTING(stages.N.within) && !stage_is_masked(stage))
        return alloc_text("all");
    return value_format(row.setting, settings_row_value(row, editor));
}

static void draw_truth_table(struct settings_row row, int code, int marked_case,
                             const struct canvas *line)
{
    const struct style wall = {0x8A8A8A, 0x444444, 0}, floor = {0x000000, 0xD0D0D0, 0};
    for (int i = 0; i < TRUTH_TABLE_CASES; i++) {
        int bit = TRUTH_TABLE_CASES - 1 - i, x = 1 + i * TRUTH_TABLE_CASE_WIDTH;
        for (int tile = 0; tile < 3; tile++) {
            bool open = row.kind == ROW_RESULTS ? code >> bit & 1 : bit >> (2 - tile) & 1;
            if (row.kind == ROW_CASES || tile == 1)
                canvas_put(line, x + tile, 0,
                           (uint32_t)tile_kinds[open ? TILE_FLOOR : TILE_WALL].glyph,
                           open ? floor : wall);
            else if (i == marked_case)
                canvas_put(line, x + tile, 0, tile ? ']' : '[', THEME_CHOSEN);
        }
    }
}

static void draw_heading(struct settings_row row, const struct editor *editor, bool chosen,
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

static const char *why_unused(struct settings_row row, const struct editor *editor)
{
    return settings_why_unused(editor_layer(editor)->settings, place_in_list(row), row.setting);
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

/* A thing's or a vault's setting is labelled with its name, which is the first of its fields. */
static void draw_label(struct settings_row row, const struct editor *editor, struct style style,
                       const struct canvas *line)
{
    const struct settings *settings = editor_layer(editor)->settings;
    const char *name = setting_name(row.setting);
    if (row.entry) {
        int room = SETTINGS_VALUE_COLUMN - (int)strlen(name) - 3;
        struct canvas part = canvas_part(line, (struct rect){1, 0, room, 1});
        int x = canvas_text(&part, 0, 0, style,
                            settings_get(settings, row.entry, row.setting->list + 1).text);
        canvas_print(line, 1 + MIN(x, room), 0, style, ".%s", name);
    } else if (row.stage != NO_STAGE && settings->stage_count > 1) {
        canvas_text(line, 3, 0, style, name);
    } else {
        canvas_text(line, 1, 0, style,
                    setting_is_in(row.setting, stage_settings) ? name : row.setting->key);
    }
}

/*
 * A star marks what the panel has changed, and a setting that has no effect is dim. A stage's
 * settings are indented under its heading.
 */
static void draw_value(struct settings_row row, const struct editor *editor, bool chosen,
                       const struct canvas *line)
{
    const struct setting *setting = row.setting;
    const struct assignment *given = settings_row_source(row, editor);
    bool changed =
        given && given->scope.priority == PRIORITY_PANEL && !was_carried_along(given, editor);
    bool idle =
        why_unused(row, editor) || value_is_absent(setting, settings_row_value(row, editor));
    struct style style = chosen ? THEME_CHOSEN : idle ? THEME_DIM : THEME_TEXT;
    theme_clear_line(line, 0, style);
    canvas_put(line, 0, 0, changed ? '*' : ' ', style);
    draw_label(row, editor, style, line);

    if (!chosen && !idle)
        style = changed ? THEME_ACCENT : THEME_STRONG;
    char *text = settings_row_text(row, editor);
    int x = canvas_text(line, SETTINGS_VALUE_COLUMN, 0, style, *text ? text : "-");
    free(text);
    if (setting->automatic &&
        (given ? given->value : setting->default_value).number == SETTING_AUTOMATIC)
        canvas_text(line, x, 0, chosen ? THEME_CHOSEN : THEME_DIM, " auto");
    if (x > line->width)
        canvas_put(line, line->width - 1, 0, canvas_glyph(line, u'…', '~'), style);
}

void settings_row_draw(struct settings_row row, const struct editor *editor, bool chosen,
                       int marked_case, const struct canvas *line)
{
    if (row.kind == ROW_VALUE)
        draw_value(row, editor, chosen, line);
    else if (row.kind == ROW_STAGE)
        draw_heading(row, editor, chosen, line);
    else
        draw_truth_table(row, settings_row_value(row, editor).number, marked_case, line);
}

void settings_row_draw_help(struct settings_row row, const struct editor *editor,
                            const struct canvas *canvas)
{
    canvas_fill(canvas, (struct rect){0, 0, canvas->width, 1}, canvas_glyph(canvas, u'─', '-'),
                THEME_DIM);
    char *detail = NULL;
    const char *help = row.setting->help;
    if (row.kind == ROW_STAGE) {
        help = editor_layer(editor)->settings->stages[row.stage].algorithm->about;
        detail = alloc_text(row.stage ? "It works on what the stage above left" : "");
    } else if (row.kind != ROW_VALUE) {
        help = "Above: NW, the tile and NE. Below: what the tile then becomes";
        detail = alloc_text("Enter flips the one in brackets");
    } else if (why_unused(row, editor)) {
        detail = alloc_format("It has no effect now: %s", why_unused(row, editor));
    } else {
        detail = alloc_array(VALUE_ALLOWED_SIZE, 1);
        value_allowed(row.setting, detail);
    }
    canvas_paragraph(canvas, canvas_paragraph(canvas, 1, THEME_TEXT, help), THEME_DIM, detail);
    free(detail);
}
