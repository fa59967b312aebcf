#include "explorer/panels/settings_rows.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "tui/menu.h"

enum { SHORTEST_FOR_HELP = 4 }; /* a shorter filter would match some word of nearly every help */
enum { MOST_SEARCHED = 100 };   /* entries of a tree whose every field a filter looks at */

const struct setting entry_name_field = {"name", .type = VALUE_TEXT, .max = 200,
                                         .help = "What the rest of the preset calls it"};

static bool is_named_by_key(struct settings_row row, const struct editor *editor)
{
    return settings_row_in_tree(row) && settings_row_tree(row, editor)->kind == NODE_MAPPING;
}

bool settings_row_next_field(struct settings_row *row)
{
    bool tree = settings_row_in_tree(*row);
    row->setting = row->setting ? row->setting + 1 : tree ? row->list->fields : row->list + 1;
    return row->setting->key && (tree || row->setting->list == row->list);
}

/* Listing */

struct lister {
    settings_rows *rows;
    const struct editor *editor;
    struct settings_view view;
    bool filters;
};

int settings_row_match(struct settings_row row, const struct editor *editor, const char *filter)
{
    if (row.kind != ROW_VALUE && row.kind != ROW_ADD)
        return 0;
    char key[CONFIG_KEY_SIZE], label[CONFIG_KEY_SIZE];
    settings_row_key(row, editor, key);
    snprintf(label, sizeof label, "%s%s", row.kind == ROW_ADD ? "add " : "",
             row.kind == ROW_ADD ? addition_for(row.setting)->what : settings_row_label(row));
    char *name = row.entry ? settings_row_entry_name(row, editor) : alloc_text("");
    char *words = alloc_format("%s %s %s %s %s", form_sections[row.section].name, name, label, key,
                               strlen(filter) >= SHORTEST_FOR_HELP ? row.setting->help : "");
    bool found = match_score(filter, words) >= MATCH_GOOD;
    free(words);
    free(name);
    int by_label = match_score(filter, label), by_key = match_score(filter, key);
    return found ? MAX(MAX(by_label, by_key), 1) : 0;
}

static bool matches(const struct lister *lister, struct settings_row row)
{
    return !lister->filters || settings_row_match(row, lister->editor, lister->view.filter);
}

static void add_row(const struct lister *lister, struct settings_row row)
{
    if (matches(lister, row))
        LIST_ADD(*lister->rows, row);
}

/* Under a filter, a heading stays only if some row has come after it. */
static void end_heading(const struct lister *lister, size_t heading)
{
    if (lister->filters && lister->rows->count == heading + 1)
        lister->rows->count--;
}

/*
 * Some settings show only where they are set or asked for. Among them are the limits of `life`,
 * since the switches of its rule say the same.
 */
static bool is_hidden(const struct lister *lister, struct settings_row row)
{
    const struct setting *setting = row.setting;
    const struct settings *settings = editor_layer(lister->editor)->settings;
    if (lister->filters || setting == lister->view.wanted)
        return false;
    if (setting->alternative && setting->alternative->type == VALUE_RULE)
        return true;
    if (setting == SETTING(stages.N.within) && (settings->stage_count > 1 || settings->layout))
        return false;
    bool rare = setting->legend || setting == SETTING(layout) || setting == SETTING(stream) ||
                setting_is_in(setting, stage_settings) ||
                (setting->type == VALUE_TEXT && row.stage != NO_STAGE && !row.list);
    return rare && !settings_row_is_given(row, lister->editor);
}

static void add_entry(const struct lister *lister, struct settings_row row)
{
    struct settings_row open = lister->view.unfolded;
    row.open = lister->filters ||
               (open.list == row.list && open.entry == row.entry && open.stage == row.stage);
    size_t heading = lister->rows->count;
    LIST_ADD(*lister->rows, row);
    if (!row.open)
        return;
    row.kind = ROW_VALUE;
    row.setting = &entry_name_field;
    if (is_named_by_key(row, lister->editor))
        add_row(lister, row);
    for (row.setting = NULL; settings_row_next_field(&row);)
        if (!is_hidden(lister, row))
            add_row(lister, row);
    end_heading(lister, heading);
}

/* A library of drawings is searched only by their names, and only the first matches are listed. */
static void add_entries_by_name(const struct lister *lister, struct settings_row row)
{
    int found = 0;
    NODE_EACH(settings_row_tree(row, lister->editor), entry) {
        row.entry++;
        if (match_score(lister->view.filter, entry->key) >= MATCH_GOOD && found++ < MOST_SEARCHED)
            add_entry(lister, row);
    }
}

/* A tree that has no entries yet, or may name a built-in one, has a row for its whole value too. */
static void add_list(const struct lister *lister, struct settings_row row)
{
    struct settings_row whole = row;
    row.list = row.setting;
    int count = settings_row_count_entries(row, lister->editor);
    if (row.setting->type == VALUE_TREE && !count &&
        (row.setting->choices || !addition_for(row.setting)))
        add_row(lister, whole);
    row.kind = ROW_ENTRY;
    if (lister->filters && settings_row_in_tree(row) && count > MOST_SEARCHED)
        add_entries_by_name(lister, row);
    else
        for (row.entry = 1; row.entry <= count; row.entry++)
            add_entry(lister, row);
    row.kind = ROW_ADD;
    row.entry = 0;
    if (addition_for(row.setting))
        add_row(lister, row);
}

static void add_setting(const struct lister *lister, struct settings_row row)
{
    const struct setting *setting = row.setting;
    if (setting_is_list(setting)) {
        add_list(lister, row);
        return;
    }
    if (is_hidden(lister, row) || !matches(lister, row))
        return;
    if (addition_for(setting) && !lister->filters && setting != lister->view.wanted &&
        !settings_row_is_given(row, lister->editor))
        row.kind = ROW_ADD;
    LIST_ADD(*lister->rows, row);
    row.kind = ROW_CASES;
    if (setting->truth_table)
        LIST_ADD(*lister->rows, row);
    row.kind = ROW_SWITCHES;
    for (; setting_has_switches(setting) &&
           switches_row(settings_row_board(row, lister->editor), row.line).count;
         row.line++)
        LIST_ADD(*lister->rows, row);
}

static void add_stages(const struct lister *lister)
{
    const struct settings *settings = editor_layer(lister->editor)->settings;
    add_row(lister, (struct settings_row){ROW_VALUE, algorithm_setting, .stage = NO_STAGE});
    for (int stage = 0; stage < settings->stage_count; stage++) {
        size_t heading = lister->rows->count;
        if (settings->stage_count > 1)
            LIST_ADD(*lister->rows,
                     (struct settings_row){ROW_STAGE, algorithm_setting, .stage = stage});
        const struct setting *tables[] = {settings->stages[stage].algorithm->settings,
                                          stage_settings};
        for (int i = 0; i < COUNT_OF(tables); i++)
            SETTINGS_OF(tables[i], setting)
                add_setting(lister, (struct settings_row){ROW_VALUE, setting, .stage = stage});
        if (settings->stage_count > 1)
            end_heading(lister, heading);
    }
}

static void add_section(const struct lister *lister, int section, const settings_rows *all)
{
    bool open = lister->filters || lister->view.open_sections >> section & 1, any = false;
    size_t heading = lister->rows->count;
    LIST_ADD(*lister->rows, (struct settings_row){ROW_SECTION, .stage = NO_STAGE,
                                                  .section = section, .open = open});
    for (size_t i = 0; i < all->count; i++) {
        any |= all->items[i].section == section;
        if (open && all->items[i].section == section)
            add_setting(lister, all->items[i]);
    }
    if (any)
        end_heading(lister, heading);
    else
        lister->rows->count--;
}

void settings_rows_list(settings_rows *rows, const struct editor *editor, struct settings_view view)
{
    struct lister lister = {rows, editor, view, view.filter && *view.filter};
    settings_rows all = {0};
    SETTINGS_EACH(setting)
        if (!setting->list && setting->type != VALUE_BLOCK)
            LIST_ADD(all, (struct settings_row){ROW_VALUE, setting, NO_STAGE,
                                                .section = section_of(setting)});
    rows->count = 0;
    add_stages(&lister);
    for (int section = SECTION_STAGES + 1; section < form_section_count; section++)
        add_section(&lister, section, &all);
    free(all.items);
}

/* Reading a row */

struct settings_row settings_row_for(const struct setting *setting, const struct editor *editor)
{
    const struct settings *settings = editor_layer(editor)->settings;
    struct settings_row row = {ROW_VALUE, setting, NO_STAGE, .section = section_of(setting)};
    for (int stage = 0; setting->list == algorithm_setting && stage < settings->stage_count;
         stage++)
        if (settings_params(settings, stage + 1, setting))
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

bool settings_section_is_used(int section, const struct editor *editor)
{
    SETTINGS_EACH(setting)
        if (!setting->list && section_of(setting) == section && !setting->whole_world &&
            setting->type != VALUE_TEXT && setting->type != VALUE_SEED &&
            settings_row_is_given(settings_row_for(setting, editor), editor))
            return true;
    return false;
}

const struct node *node_child(const struct node *parent, int number)
{
    NODE_EACH(parent, child)
        if (--number == 0)
            return child;
    return NULL;
}

const struct node *settings_row_tree(struct settings_row row, const struct editor *editor)
{
    return settings_get(editor_layer(editor)->settings, row.stage + 1, row.list).tree;
}

int settings_row_count_entries(struct settings_row row, const struct editor *editor)
{
    if (!settings_row_in_tree(row))
        return settings_get(editor_layer(editor)->settings, 0, row.list).number;
    const struct node *tree = settings_row_tree(row, editor);
    return tree ? tree->count : 0;
}

bool settings_row_exists(struct settings_row row, const struct editor *editor)
{
    const struct settings *settings = editor_layer(editor)->settings;
    return row.stage < settings->stage_count &&
           settings_params(settings, settings_row_place(row), settings_row_owner(row)) &&
           (!row.entry || row.entry <= settings_row_count_entries(row, editor));
}

bool settings_row_has_own_list(struct settings_row row, const struct editor *editor)
{
    const struct config *config = editor_config(editor);
    for (int layer = 0; row.list && layer < editor->document.game.world.layer_count; layer++)
        if (config_find(config, layer, row.list) !=
            config_find(config, editor->document.layer, row.list))
            return true;
    return false;
}

int settings_row_entry(struct settings_row row, const struct editor *editor)
{
    if (row.stage == NO_STAGE || row.setting == algorithm_setting)
        return row.stage == NO_STAGE ? settings_row_place(row) : 0;
    return resolved_entry_for(editor->document.game.world.resolved, editor->document.layer,
                              row.stage, settings_row_owner(row));
}

const struct assignment *settings_row_source(struct settings_row row, const struct editor *editor)
{
    return config_find_for_entry(editor_config(editor), editor->document.layer,
                                 settings_row_place(row), settings_row_owner(row));
}

static bool is_field_of_tree(struct settings_row row)
{
    return row.kind == ROW_VALUE && settings_row_in_tree(row);
}

static const struct node *entry_node(struct settings_row row, const struct editor *editor)
{
    return node_child(settings_row_tree(row, editor), row.entry);
}

const char *settings_row_origin(struct settings_row row, const struct editor *editor)
{
    const struct document *document = &editor->document;
    const struct assignment *given = settings_row_source(row, editor);
    if (!given || given->scope.priority != PRIORITY_PRESET || !document->source ||
        document->from_map)
        return NULL;
    const char *name = row.entry && settings_row_in_tree(row)
                           ? entry_node(row, editor)->location.name
                           : given->location.name;
    return name && !text_same_name(name, document->source) ? name : NULL;
}

bool settings_row_is_given(struct settings_row row, const struct editor *editor)
{
    if (is_field_of_tree(row))
        return row.setting == &entry_name_field ||
               node_find(entry_node(row, editor), setting_name(row.setting));
    const struct assignment *given = settings_row_source(row, editor);
    return given && !value_same(row.setting, given->value, row.setting->default_value);
}

const struct kind_row *settings_row_kind(struct settings_row row, const struct editor *editor)
{
    const struct catalogue *catalogue = editor_layer(editor)->settings->catalogue;
    return row.list == SETTING(tiles) && row.entry
               ? &catalogue->kinds[catalogue_kind_by_name(catalogue, entry_node(row, editor)->key)]
               : NULL;
}

const struct biome_row *settings_row_biome(struct settings_row row, const struct editor *editor)
{
    const struct catalogue *catalogue = editor_layer(editor)->settings->catalogue;
    return row.list == SETTING(biomes) && row.entry
               ? &catalogue
                      ->biomes[catalogue_biome_by_name(catalogue, entry_node(row, editor)->key)]
               : NULL;
}

/* A kind or a biome takes what it does not say from the one that it is like. */
static union value inherited_value(struct settings_row row, const struct editor *editor)
{
    const struct kind_row *kind = settings_row_kind(row, editor);
    const struct biome_row *biome = settings_row_biome(row, editor);
    const char *name = setting_name(row.setting);
    if (biome && strcmp(name, "like") == 0)
        return (union value){.number = (int)biome->like};
    if (biome && strcmp(name, "pool") == 0)
        return (union value){
            .text = editor_layer(editor)->settings->catalogue->kinds[biome->pool].name};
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
static union value field_value(struct settings_row row, const struct editor *editor)
{
    const struct node *entry = entry_node(row, editor);
    if (row.setting == &entry_name_field)
        return (union value){.text = entry->key};
    if (!settings_row_is_given(row, editor))
        return inherited_value(row, editor);
    const struct node *field = node_find(entry, setting_name(row.setting));
    union value value = {.tree = field};
    if (setting_holds_text(row.setting))
        value.text = field->text;
    else if (row.setting->type == VALUE_LAYOUT)
        value.layout = (struct layout){.text = field->text};
    else if (row.setting->type != VALUE_TREE)
        node_value(field, row.setting, &value, &(struct error){0});
    return value;
}

/* A rule from the limits is not marked as being for hexes, since the limits suit any shape. */
union value settings_row_value(struct settings_row row, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    if (row.waiting)
        return *row.waiting;
    if (is_field_of_tree(row))
        return field_value(row, editor);
    const struct assignment *given = settings_row_source(row, editor);
    if (given && given->setting == row.setting && setting_varies(row.setting, given->value))
        return given->value;
    union value value = settings_get(layer->settings, settings_row_place(row), row.setting);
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
    return settings_row_spell(row, settings_row_value(row, editor), &editor_layer(editor)->grid);
}

char *settings_row_spell(struct settings_row row, union value value, const struct grid *grid)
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
        value.rule.hexagonal = grid->shape != SHAPE_SQUARE;
    return value_format(setting, value);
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

char *settings_row_entry_name(struct settings_row row, const struct editor *editor)
{
    if (is_named_by_key(row, editor))
        return alloc_text(entry_node(row, editor)->key);
    row.kind = ROW_VALUE;
    row.waiting = NULL;
    for (row.setting = NULL; settings_row_next_field(&row);) {
        union value value = settings_row_value(row, editor);
        if (!value_is_absent(row.setting, value))
            return row.setting->type == VALUE_TREE ? join_names(value.tree)
                                                   : settings_row_text(row, editor);
    }
    return alloc_format("%d", row.entry);
}

void settings_row_key(struct settings_row row, const struct editor *editor,
                      char key[CONFIG_KEY_SIZE])
{
    bool of_stage = row.setting != algorithm_setting && setting_is_in(row.setting, stage_settings);
    if (of_stage)
        snprintf(key, CONFIG_KEY_SIZE, "stages.%d.%s", row.stage + 1, setting_name(row.setting));
    else if (!row.entry)
        snprintf(key, CONFIG_KEY_SIZE, "%s", row.setting->key);
    else if (is_named_by_key(row, editor))
        snprintf(key, CONFIG_KEY_SIZE, "%s.%s", row.list->key, entry_node(row, editor)->key);
    else
        snprintf(key, CONFIG_KEY_SIZE, "%s.%d", row.list->key, row.entry);
    if (row.entry && row.kind == ROW_VALUE && row.setting != &entry_name_field)
        text_append(key, CONFIG_KEY_SIZE, ".%s", setting_name(row.setting));
}

bool settings_row_is_elsewhere(struct settings_row row, const struct editor *editor)
{
    if (!row.entry || settings_row_in_tree(row))
        return false;
    for (row.setting = NULL; settings_row_next_field(&row);)
        if (row.setting->type == VALUE_LAYERS)
            return !layers_have(
                settings_get(editor_layer(editor)->settings, row.entry, row.setting).layers,
                editor->document.layer);
    return false;
}

const char *settings_row_why_unused(struct settings_row row, const struct editor *editor)
{
    return settings_why_unused(editor_layer(editor)->settings, settings_row_place(row),
                               settings_row_owner(row));
}

struct switchboard settings_row_board(struct settings_row row, const struct editor *editor)
{
    return (struct switchboard){row.setting, settings_row_value(row, editor),
                                &editor_layer(editor)->grid};
}
