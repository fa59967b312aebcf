#include "explorer/panels/settings_rows.h"

#include <stdlib.h>
#include <string.h>

#include "config/value.h"

static void add_stage_setting(settings_rows *rows, const struct editor *editor,
                              const struct setting *setting, int stage)
{
    struct settings_row row = {ROW_VALUE, setting, .stage = stage};
    LIST_ADD(*rows, row);
    if (setting->truth_table)
        LIST_ADD(*rows, (struct settings_row){ROW_CASES, setting, .stage = stage});
    if (!setting_has_switches(setting))
        return;
    row.kind = ROW_SWITCHES;
    for (; switches_row(settings_row_board(row, editor), row.line).count; row.line++)
        LIST_ADD(*rows, row);
}

/*
 * Some settings are listed only where they are set: `steps`, since stepping and `A` are the usual
 * way to set it; the text that a pattern brings along; and `within`, unless there is another stage.
 */
static void add_stage(settings_rows *rows, const struct editor *editor, int index)
{
    const struct settings *settings = editor_layer(editor)->settings;
    const struct stage *stage = &settings->stages[index];
    bool several = settings->stage_count > 1;
    if (several)
        LIST_ADD(*rows, (struct settings_row){ROW_STAGE, algorithm_setting, .stage = index});
    SETTINGS_OF(stage->algorithm->settings, setting)
        if (!setting->legend &&
            (setting->type != VALUE_TEXT || settings_get(settings, index + 1, setting).text))
            add_stage_setting(rows, editor, setting, index);
    if (stage->number != ALGORITHM_none && (several || settings->layout || stage->masked))
        add_stage_setting(rows, editor, SETTING(stages.N.within), index);
    if (stage->steps != STEP_END)
        add_stage_setting(rows, editor, SETTING(stages.N.steps), index);
}

/* Returns the list that a row of a thing or a vault belongs to, or NULL for any other row. */
static const struct setting *list_of(struct settings_row row)
{
    if (row.kind == ROW_ENTRY || row.kind == ROW_ADD_THING)
        return row.setting;
    return row.entry ? row.setting->list : NULL;
}

/* Lists the things or the vaults. A vault's drawing belongs in the preset. */
static void add_entries(settings_rows *rows, const struct settings *settings,
                        const struct setting *list, struct settings_row open)
{
    struct settings_row row = {ROW_ENTRY, list, NO_STAGE, .section = SECTION_THINGS};
    for (row.entry = 1; row.entry <= settings_get(settings, 0, list).number; row.entry++) {
        row.open = list_of(open) == list && open.entry == row.entry;
        LIST_ADD(*rows, row);
        for (const struct setting *field = list + 1; row.open && field->list == list; field++)
            if (field->type != VALUE_LAYOUT && !field->legend)
                LIST_ADD(*rows, (struct settings_row){ROW_VALUE, field, NO_STAGE, row.entry,
                                                      .section = SECTION_THINGS});
    }
}

enum section settings_section_of(const struct setting *setting)
{
    if (setting == algorithm_setting || setting->list == algorithm_setting ||
        setting->type == VALUE_BLOCK)
        return SECTION_NONE;
    if (setting->type == VALUE_ENTRIES || setting->list)
        return SECTION_THINGS;
    if (setting_is_in(setting, landscape_settings) || setting_is_in(setting, regions_settings))
        return SECTION_SCENERY;
    if (strncmp(setting->key, "play.", strlen("play.")) == 0)
        return SECTION_PLAY;
    if (setting->whole_world || setting->type == VALUE_TEXT || setting == SETTING(seed))
        return SECTION_WORLD;
    return SECTION_LEVEL;
}

static void add_section(settings_rows *rows, const struct settings *settings,
                        struct settings_row open)
{
    SETTINGS_EACH(setting) {
        if (settings_section_of(setting) != open.section || setting->list || setting->legend ||
            (setting->type == VALUE_LAYOUT && !settings->layout))
            continue;
        if (setting->type == VALUE_ENTRIES)
            add_entries(rows, settings, setting, open);
        else
            LIST_ADD(*rows,
                     (struct settings_row){ROW_VALUE, setting, NO_STAGE, .section = open.section});
    }
    if (open.section == SECTION_THINGS)
        LIST_ADD(*rows, (struct settings_row){ROW_ADD_THING, SETTING(things), NO_STAGE,
                                              .section = SECTION_THINGS});
}

void settings_rows_list(settings_rows *rows, const struct editor *editor, struct settings_row open)
{
    const struct settings *settings = editor_layer(editor)->settings;
    rows->count = 0;
    LIST_ADD(*rows, (struct settings_row){ROW_VALUE, algorithm_setting, .stage = NO_STAGE});
    for (int index = 0; index < settings->stage_count; index++)
        add_stage(rows, editor, index);
    for (enum section section = SECTION_LEVEL; section < SECTIONS; section++) {
        LIST_ADD(*rows, (struct settings_row){ROW_SECTION, .stage = NO_STAGE, .section = section,
                                              .open = section == open.section});
        if (section == open.section)
            add_section(rows, settings, open);
    }
}

bool settings_row_exists(struct settings_row row, const struct editor *editor)
{
    const struct settings *settings = editor_layer(editor)->settings;
    return row.stage < settings->stage_count &&
           settings_params(settings, settings_row_place(row), row.setting);
}

bool settings_row_has_own_list(struct settings_row row, const struct editor *editor)
{
    const struct config *config = editor_config(editor);
    const struct setting *list = list_of(row);
    for (int layer = 0; list && layer < editor->document.game.world.layer_count; layer++)
        if (config_find(config, layer, list) != config_find(config, editor->document.layer, list))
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
    return config_find_for_entry(editor_config(editor), editor->document.layer,
                                 settings_row_place(row), row.setting);
}

/* A rule from the limits is not marked as being for hexes, since the limits suit any shape. */
union value settings_row_value(struct settings_row row, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    union value value = row.waiting
                            ? *row.waiting
                            : settings_get(layer->settings, settings_row_place(row), row.setting);
    if (row.setting->type == VALUE_RULE && !value.rule.given) {
        const struct stage *stage = &layer->settings->stages[row.stage];
        char *text = stage->algorithm->rule_text(&stage->params, &layer->grid);
        rule_parse(text, &value.rule);
        value.rule.hexagonal = false;
        free(text);
    }
    return value;
}

char *settings_row_text(struct settings_row row, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (row.setting == SETTING(layout))
        return alloc_format("%dx%d tiles", layer->grid.width, layer->grid.height);
    return settings_row_spell(row, settings_row_value(row, editor), &layer->grid);
}

char *settings_row_spell(struct settings_row row, union value value, const struct grid *grid)
{
    const struct setting *setting = row.setting;
    if (row.kind == ROW_STAGE)
        return alloc_text(algorithm_names[value.list.items[MIN(row.stage, value.list.count - 1)]]);
    if (setting->type == VALUE_LAYOUT && !value_names_drawing(setting, value.layout.text))
        return alloc_text("drawn");
    if (setting == SETTING(stages.N.within) && value_same(setting, value, setting->default_value))
        return alloc_text("all");
    if (setting->type == VALUE_RULE)
        value.rule.hexagonal = grid->shape != SHAPE_SQUARE;
    return value_format(setting, value);
}

const char *settings_row_why_unused(struct settings_row row, const struct editor *editor)
{
    return settings_why_unused(editor_layer(editor)->settings, settings_row_place(row),
                               row.setting);
}

struct switchboard settings_row_board(struct settings_row row, const struct editor *editor)
{
    return (struct switchboard){row.setting, settings_row_value(row, editor),
                                &editor_layer(editor)->grid};
}
