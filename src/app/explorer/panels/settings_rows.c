/* Reads what a row of the settings form has on the layer in view. */
#include "explorer/panels/form.h"

static const struct settings *settings_of(struct row row)
{
    return row_layer(row)->settings;
}

/* Whether the row is for something that a preset says but that is no setting. */
static bool is_no_setting(struct row row)
{
    return row.setting == &include_field || row.setting == &range_field;
}

struct row row_for(struct tuning *tuning, const struct setting *setting)
{
    struct row row = {tuning, ROW_VALUE, setting, NO_STAGE, .section = section_of(setting)};
    for (int stage = 0; stage < settings_of(row)->stage_count; stage++)
        if (setting->list == algorithm_setting &&
            settings_params(settings_of(row), stage + 1, setting))
            row.stage = stage;
    if (setting_is_of_entry(setting)) {
        row.list = setting->list;
        row.entry = 1;
    } else if (setting_is_list(setting)) {
        row.kind = ROW_ADD;
        row.list = setting;
    }
    return row;
}

bool row_is_in_tree(struct row row)
{
    return row.list && row.list->type == VALUE_TREE;
}

const struct setting *row_owner(struct row row)
{
    return row_is_in_tree(row) ? row.list : row.setting;
}

int row_place(struct row row)
{
    return row.entry && !row_is_in_tree(row) ? row.entry : row.stage + 1;
}

bool row_exists(struct row row)
{
    return is_no_setting(row) ||
           (row.stage < settings_of(row)->stage_count &&
            settings_params(settings_of(row), row_place(row), row_owner(row)) &&
            (!row.entry || row.entry <= row_count_entries(row)));
}

const struct assignment *row_source(struct row row)
{
    return config_find_for_entry(editor_config(row.tuning->editor), row_layer(row)->index,
                                 row_place(row), row_owner(row));
}

const char *row_why_unused(struct row row)
{
    return is_no_setting(row)
               ? NULL
               : settings_why_unused(settings_of(row), row_place(row), row_owner(row));
}

/* Entries */

const struct node *row_tree(struct row row)
{
    return settings_get(settings_of(row), row.stage + 1, row.list).tree;
}

const struct node *row_node(struct row row)
{
    return node_item(row_tree(row), row.entry - 1);
}

int row_count_entries(struct row row)
{
    if (!row_is_in_tree(row))
        return settings_get(settings_of(row), 0, row.list).number;
    return row_tree(row) ? row_tree(row)->count : 0;
}

bool row_next_field(struct row *row)
{
    bool tree = row_is_in_tree(*row);
    row->kind = ROW_VALUE;
    row->setting = row->setting ? row->setting + 1 : tree ? row->list->fields : row->list + 1;
    return row->setting->key && (tree || row->setting->list == row->list);
}

bool row_is_named_by_key(struct row row)
{
    return row_is_in_tree(row) && row_tree(row)->kind == NODE_MAPPING;
}

/* Returns the names of a `pick` without their weights, as in "rat/frog". */
static char *join_names(const struct node *pick)
{
    char names[128] = "";
    text_append(names, sizeof names, "%s", pick->text);
    NODE_EACH(pick, option)
        text_append(names, sizeof names, "%s%s", *names ? "/" : "",
                    pick->kind == NODE_LIST ? option->text : option->key);
    return alloc_text(names);
}

char *row_entry_name(struct row row)
{
    if (row_is_named_by_key(row))
        return alloc_text(row_node(row)->key);
    for (row.setting = NULL; row_next_field(&row);) {
        union value value = row_value(row);
        if (!value_is_absent(row.setting, value))
            return row.setting->type == VALUE_TREE ? join_names(value.tree) : row_spell(row, value);
    }
    return alloc_format("%d", row.entry);
}

const struct kind_row *row_kind(struct row row)
{
    const struct catalogue *catalogue = settings_of(row)->catalogue;
    if (row.list != SETTING(tiles) || !row.entry)
        return NULL;
    return &catalogue->kinds[catalogue_kind_by_name(catalogue, row_node(row)->key)];
}

const struct biome_row *row_biome(struct row row)
{
    const struct catalogue *catalogue = settings_of(row)->catalogue;
    if (row.list != SETTING(biomes) || !row.entry)
        return NULL;
    return &catalogue->biomes[catalogue_biome_by_name(catalogue, row_node(row)->key)];
}

/* Values */

/* A kind or a biome takes what it does not say from the one that it is like. */
static union value inherited_value(struct row row)
{
    const struct kind_row *kind = row_kind(row);
    const struct biome_row *biome = row_biome(row);
    const char *name = setting_name(row.setting);
    if (biome && strcmp(name, "like") == 0)
        return (union value){.number = (int)biome->like};
    if (biome && strcmp(name, "pool") == 0)
        return (union value){.text = settings_of(row)->catalogue->kinds[biome->pool].name};
    if (!kind)
        return row.setting->default_value;
    const struct {
        const char *name;
        union value value;
    } fields[] = {{"like", {.number = (int)kind->like}},  {"cost", {.number = kind->cost}},
                  {"walkable", {.flag = kind->walkable}}, {"opaque", {.flag = kind->opaque}},
                  {"glows", {.flag = kind->glows}},       {"optional", {.flag = kind->optional}}};
    for (int i = 0; i < COUNT_OF(fields); i++)
        if (strcmp(fields[i].name, name) == 0)
            return fields[i].value;
    return row.setting->default_value;
}

/* The value points into the tree, which was checked when it was set. */
static union value field_value(struct row row)
{
    const struct node *entry = row_node(row), *field = node_find(entry, setting_name(row.setting));
    if (row.setting == &name_field)
        return (union value){.text = entry->key};
    if (!field)
        return inherited_value(row);
    union value value = {.tree = field};
    if (setting_holds_text(row.setting))
        value.text = field->text;
    else if (row.setting->type == VALUE_LAYOUT)
        value.layout = (struct layout){.text = field->text};
    else if (row.setting->type != VALUE_TREE)
        node_value(field, row.setting, &value, &(struct error){0});
    return value;
}

static const char *includes_of(struct tuning *tuning)
{
    if (tuning->revision != editor_revision(tuning->editor)) {
        SCOPED_MEMORY char *names = editor_includes(tuning->editor);
        snprintf(tuning->includes, sizeof tuning->includes, "%s", names);
        tuning->revision = editor_revision(tuning->editor);
    }
    return tuning->includes;
}

/* A rule from the limits is not marked as being for hexes, since the limits suit any shape. */
union value row_value(struct row row)
{
    if (row.setting == &include_field)
        return (union value){.text = includes_of(row.tuning)};
    if (row.setting == &range_field)
        return (union value){.layers = row_reach(row)};
    if (row.kind == ROW_VALUE && row_is_in_tree(row))
        return field_value(row);
    const struct assignment *given = row_source(row);
    if (given && given->setting == row.setting && setting_varies(row.setting, given->value))
        return given->value;
    union value value = settings_get(settings_of(row), row_place(row), row.setting);
    if (row.setting->type == VALUE_RULE && !value.rule.given) {
        const struct stage *stage = &settings_of(row)->stages[row.stage];
        struct phrase text = stage->algorithm->rule_text(&stage->params, &row_layer(row)->grid);
        rule_parse(text.text, &value.rule);
        value.rule.hexagonal = false;
    }
    return value;
}

bool row_is_given(struct row row)
{
    if (is_no_setting(row))
        return row.setting == &range_field ? row.tuning->range : *row_value(row).text != '\0';
    if (row.kind == ROW_VALUE && row_is_in_tree(row))
        return row.setting == &name_field || node_find(row_node(row), setting_name(row.setting));
    const struct assignment *given = row_source(row);
    return given && !value_same(row.setting, given->value, row.setting->default_value);
}

char *row_spell(struct row row, union value value)
{
    const struct setting *setting = row.setting;
    if (row.kind == ROW_STAGE)
        return alloc_text(algorithm_names[value.list.items[MIN(row.stage, value.list.count - 1)]]);
    if (setting->type == VALUE_LAYOUT && !value_is_absent(setting, value) &&
        !value_names_drawing(setting, value.layout.text))
        return alloc_text("drawn");
    if (setting->type == VALUE_TEXT_LIST && setting_is_of_entry(setting))
        return alloc_text(value.text); /* Without brackets, it is easier to add to. */
    if (setting->type == VALUE_RULE)
        value.rule.hexagonal = row_layer(row)->grid.shape != SHAPE_SQUARE;
    return value_format(setting, value);
}

struct phrase row_key(struct row row)
{
    if (row.setting != algorithm_setting && setting_is_in(row.setting, stage_settings))
        return phrase_of("stages.%d.%s", row.stage + 1, setting_name(row.setting));
    if (!row.entry)
        return phrase_of("%s", row.setting->key);
    struct phrase key = row_is_named_by_key(row)
                            ? phrase_of("%s.%s", row.list->key, row_node(row)->key)
                            : phrase_of("%s.%d", row.list->key, row.entry);
    if (row.kind == ROW_VALUE && row.setting != &name_field)
        phrase_add(&key, ".%s", setting_name(row.setting));
    return key;
}
