/* Changes the map through a row of the settings form, for the layers that the change reaches. */
#include "explorer/panels/form.h"
#include "yaml/patch.h"

static const struct world *world_of(struct row row)
{
    return editor_world(row.tuning->editor);
}

/* Which layers */

/*
 * Unless the user has said otherwise, changes are for the layer in view and its range if any layer
 * has settings of its own or has been added or moved, and otherwise for all layers. A list stays
 * shared if the preset tells its layers apart by the `layers` of entries.
 */
void tuning_begin(struct tuning *tuning, struct editor *editor)
{
    const struct world *world = editor_world(editor);
    bool apart = editor->document.layer_order.count > 1, by_entries = false;
    CONFIG_EACH(world->config, given) {
        struct scope scope = given->scope;
        bool own = scope.layer != ALL_LAYERS && scope.layer < world->layer_count;
        by_entries |= given->setting->type == VALUE_LAYERS;
        if (own && !apart && world->layer_count > 1)
            apart = config_find_for_entry(world->config, scope.layer, scope.entry,
                                          given->setting) == given;
    }
    tuning->editor = editor;
    tuning->shares_lists = by_entries && !tuning->decided;
    if (!tuning->decided)
        tuning->reach = apart ? REACH_RANGE : REACH_ALL_LAYERS;
}

/* The layers to which the preset gives a setting, and those that have it from one place in it. */
struct sharing {
    uint64_t given, alike;
};

static struct sharing find_sharing(const struct config *config, const struct assignment *own)
{
    struct sharing sharing = {0};
    CONFIG_EACH(config, other) {
        struct scope scope = other->scope;
        if (other->setting != own->setting || scope.priority != PRIORITY_PRESET || scope.entry ||
            scope.layer == ALL_LAYERS)
            continue;
        sharing.given |= (uint64_t)1 << scope.layer;
        if (other->location.line == own->location.line &&
            other->location.column == own->location.column)
            sharing.alike |= (uint64_t)1 << scope.layer;
    }
    return sharing;
}

/* Returns the range that the user has typed, if the layer in view is in it, and otherwise 0. */
static uint64_t typed_range(struct row row)
{
    uint64_t range =
        row.tuning->range & layers_between((struct interval){0, world_of(row)->layer_count - 1});
    return layers_have(range, row_layer(row)->index) ? range : 0;
}

/*
 * Returns that range, or else the narrowest, such as `1..5`, under which the preset has settings
 * for the layer in view, or else 0. A value that narrower keys override shows only a part of its
 * range, and another shows the rest.
 */
static uint64_t find_range(struct row row)
{
    const struct config *config = world_of(row)->config;
    SCOPED_MEMORY LIST_OF(struct sharing) found = {0};
    CONFIG_EACH_OF_ENTRY(config, row_layer(row)->index, 0, own)
        if (own->scope.priority == PRIORITY_PRESET && own->location.line)
            LIST_ADD(found, find_sharing(config, own));
    uint64_t narrowest = 0;
    LIST_EACH(found, sharing) {
        uint64_t range = sharing->alike;
        LIST_EACH(found, other)
            range |= other->alike & ~sharing->given ? 0 : other->alike;
        int size = __builtin_popcountll(range);
        if (size > 1 && (!narrowest || size < __builtin_popcountll(narrowest)))
            narrowest = range;
    }
    return typed_range(row) ? typed_range(row) : narrowest;
}

/* Whether the row is of a list, or of rewrite rules, that some other layer does not have. */
static bool has_own_list(struct row row)
{
    const struct config *config = world_of(row)->config;
    const struct setting *list =
        setting_is_in(row.setting, rewrite_settings) ? SETTING(rewrite.rules) : row.list;
    for (int layer = 0; list && layer < world_of(row)->layer_count; layer++)
        if (config_find(config, layer, list) != config_find(config, row_layer(row)->index, list))
            return true;
    return false;
}

/* Returns the layer for which a change to the row is made in the first place, or ALL_LAYERS. */
static int own_layer(struct row row)
{
    bool shared = row.tuning->reach == REACH_ALL_LAYERS ||
                  (row.tuning->shares_lists && row.list && row.list->type == VALUE_ENTRIES);
    if (row.setting && row_owner(row)->whole_world)
        return ALL_LAYERS;
    return !shared || (row.setting && has_own_list(row)) ? row_layer(row)->index : ALL_LAYERS;
}

uint64_t row_reach(struct row row)
{
    if (own_layer(row) == ALL_LAYERS)
        return EVERY_LAYER;
    uint64_t range = row.tuning->reach == REACH_ONE_LAYER ? 0 : find_range(row);
    return range | (uint64_t)1 << own_layer(row);
}

void tuning_next_reach(struct row row)
{
    struct tuning *tuning = row.tuning;
    if (tuning->reach == REACH_ALL_LAYERS ||
        (tuning->shares_lists && row.list && !row_is_in_tree(row) && !has_own_list(row)))
        tuning->reach = REACH_RANGE;
    else
        tuning->reach =
            tuning->reach == REACH_RANGE && find_range(row) ? REACH_ONE_LAYER : REACH_ALL_LAYERS;
    tuning->decided = true;
    tuning->shares_lists = false;
}

/* Has changes go to a range from now on. The world grows to have it, and the view goes into it. */
static bool begin_range(struct row row, uint64_t range)
{
    struct tuning *tuning = row.tuning;
    bool all = range == EVERY_LAYER || !range;
    int count = all ? 0 : MAX_LAYERS - __builtin_clzll(range);
    if (count > world_of(row)->layer_count &&
        !editor_set(tuning->editor, ALL_LAYERS, 0, SETTING(layers), (union value){count}))
        return false;
    if (!all && !layers_have(range, row_layer(row)->index) &&
        !(editor_await(tuning->editor) && editor_look(tuning->editor, __builtin_ctzll(range))))
        return false;
    tuning->reach = all ? REACH_ALL_LAYERS : REACH_RANGE;
    tuning->range = all ? 0 : range;
    tuning->decided = true;
    tuning->shares_lists = false;
    if (!all)
        editor_say(tuning->editor, TONE_GOOD,
                   "What you change now is for layers %s; L chooses others",
                   value_format_layers(range).text);
    return true;
}

/* Returns the stage or entry for which a change is given, which is 0 if a section can take it. */
static int entry_to_change(struct row row)
{
    if (row.stage == NO_STAGE || row.setting == algorithm_setting)
        return row.stage == NO_STAGE ? row_place(row) : 0;
    return resolved_entry_for(world_of(row)->resolved, row_layer(row)->index, row.stage,
                              row_owner(row));
}

static bool layer_agrees(struct row row, int layer, int entry, const struct setting *setting)
{
    const struct config *config = world_of(row)->config;
    const struct assignment *a = config_find_for_entry(config, own_layer(row), entry, setting);
    const struct assignment *b = config_find_for_entry(config, layer, entry, setting);
    return a && b ? a->setting == b->setting && value_same(a->setting, a->value, b->value) : a == b;
}

/*
 * Returns the other layers of the range that get a change to the row. They are those that agree
 * with the layer in view so far, or all of a typed range if no list of theirs is in the way.
 */
static uint64_t other_layers(struct row row)
{
    const struct setting *owner = row_owner(row);
    int own = own_layer(row), entry = entry_to_change(row);
    uint64_t others = own == ALL_LAYERS ? 0 : row_reach(row) & ~((uint64_t)1 << own);
    if (typed_range(row) && !entry && !row.list)
        return others;
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        if (layers_have(others, layer) &&
            (!layer_agrees(row, layer, entry, owner) ||
             (owner->list && !layer_agrees(row, layer, 0, owner->list))))
            others &= ~((uint64_t)1 << layer);
    return others;
}

/* Whether the row's value is this layer's own, which a change for all layers will leave. */
static bool keeps_own_value(struct row row)
{
    const struct assignment *given = row_source(row);
    return own_layer(row) == ALL_LAYERS && world_of(row)->layer_count > 1 && given &&
           given->scope.layer != ALL_LAYERS;
}

union value row_value_to_change(struct row row)
{
    if (!keeps_own_value(row) || row.setting == algorithm_setting || row_is_in_tree(row))
        return row_value(row);
    struct config_view view =
        resolved_view(world_of(row)->resolved, ALL_LAYERS, entry_to_change(row));
    const struct assignment *given =
        config_find_for_entry(view.config, ALL_LAYERS, view.entry, row.setting);
    if (given && given->setting == row.setting && setting_varies(row.setting, given->value))
        return given->value;
    union value shared = config_read_value(view, row.setting);
    return row.setting->type == VALUE_RULE && !shared.rule.given ? row_value(row) : shared;
}

/* Values */

bool row_set_all(struct row row, const struct entry_value *values)
{
    const struct setting *owner = row_owner(row);
    int entry = entry_to_change(row);
    return editor_set_all(row.tuning->editor, own_layer(row), other_layers(row), entry, values,
                          entry ? setting_name(owner) : owner->key);
}

/* Sets the setting that holds the row's value, or with NULL takes the panel's change back. */
static bool apply_value(struct row row, const union value *value)
{
    struct entry_value values[2] = {{row_owner(row), value ? *value : (union value){0}, !value}};
    if (!row_set_all(row, values))
        return false;
    if (keeps_own_value(row))
        editor_say(row.tuning->editor, TONE_PLAIN,
                   "Layer %d keeps its own value; press L to change this layer",
                   row_layer(row)->index + 1);
    return true;
}

/* Fills in which list the change is for, and makes it. */
static bool change_list(struct row row, struct list_change change)
{
    row.setting = change.list = row.list;
    row.entry = 0;
    change.layer = own_layer(row);
    change.other_layers = other_layers(row);
    return editor_change_list(row.tuning->editor, change, row.list->key);
}

/* Gives the row's list a tree. That may lose the row's entry, and gain one after `index` others. */
static bool change_tree(struct row row, const struct node *tree, bool removes, int index,
                        const struct node *added)
{
    SCOPED_NODE const struct node *rest =
        removes ? node_replace(tree, row_node(row), NULL) : node_share(tree);
    SCOPED_NODE const struct node *changed =
        added ? node_insert(rest, rest, index, added) : node_share(rest);
    struct error error = {0};
    union value value;
    if (!node_value(changed, row.list, &value, &error))
        return editor_complain(row.tuning->editor, &error);
    bool ok = apply_value(row, &value);
    value_free(row.list, value);
    return ok;
}

/* Sets a field of an entry of a tree to a text, or with NULL takes it out. */
static bool change_field(struct row row, const char *text)
{
    const struct node *old = row_node(row);
    struct node entry = {NODE_MAPPING, .text = "", .key = old->key, .first = old->first,
                         .count = old->count};
    SCOPED(yaml_tree_free) struct yaml_tree parsed = {0};
    const struct node *field = text ? &(struct node){NODE_TEXT, .text = text} : NULL;
    if (text && row.setting->type != VALUE_TEXT &&
        yaml_tree_parse_value(&parsed, text, NO_LOCATION, &(struct error){0}))
        field = parsed.root;
    if (text && row.setting == &name_field)
        entry.key = text;
    SCOPED_NODE const struct node *changed = node_share(&entry);
    if (row.setting != &name_field)
        yaml_path_set(&changed, setting_name(row.setting), field);
    return change_tree(row, row_tree(row), true, row.entry - 1, changed);
}

/* Returns the fields that an entry loses when it is first given this one, or NULL if none. */
static const char *const *rivals_of(const struct setting *field)
{
    static const char *const table[][6] = {
        {"things.N.name", "things.N.pick"},
        {"things.N.pick", "things.N.name", "things.N.glyph"},
        {"vaults.N.use", "vaults.N.name", "vaults.N.layout", "vaults.N.legend", "vaults.N.pick"},
        {"vaults.N.pick", "vaults.N.name", "vaults.N.layout", "vaults.N.legend", "vaults.N.use"},
    };
    for (int i = 0; i < COUNT_OF(table); i++)
        if (strcmp(table[i][0], field->key) == 0)
            return &table[i][1];
    return NULL;
}

static bool replace_rivals(struct row row, union value value)
{
    const char *const *rivals = rivals_of(row.setting);
    struct entry_value values[6] = {{row.setting, .value = value}};
    for (int i = 0; rivals[i]; i++)
        values[1 + i] = (struct entry_value){setting_find(rivals[i]), .left_out = true};
    SCOPED_MEMORY char *old = row_entry_name(row);
    if (!change_list(row, (struct list_change){.entry = row.entry, .values = values}))
        return false;
    editor_say(row.tuning->editor, TONE_PLAIN, "This takes the place of %s; U brings that back",
               old);
    return true;
}

/*
 * A set of layers, or a number that goes with depth, would mean nothing if only one layer had it.
 * The number goes across the layer's range if changes are for that.
 */
static bool apply_across_layers(struct row row, union value value)
{
    bool by_depth = setting_goes_by_depth(row.setting, value);
    bool ranged = by_depth && row.tuning->reach != REACH_ALL_LAYERS && find_range(row);
    row.tuning = &(struct tuning){row.tuning->editor, ranged ? REACH_RANGE : REACH_ALL_LAYERS,
                                  .range = row.tuning->range};
    bool shared = own_layer(row) == ALL_LAYERS, alone = !shared && !other_layers(row);
    if (by_depth && !shared && !value.varying.layers)
        value.varying.layers = find_range(row);
    if (!apply_value(row, &value))
        return false;
    if (alone)
        editor_say(row.tuning->editor, TONE_PLAIN,
                   "Layer %d has its own %s, so no other layer changes", row_layer(row)->index + 1,
                   row.list ? row.list->key : "value");
    return true;
}

/* A new list of stages keeps the own settings and the edits of those that stay in place. */
static struct stage_plan plan_stages(struct row row)
{
    struct stage_plan plan = editor_plan(row.tuning->editor, row.tuning->reach == REACH_ALL_LAYERS);
    row = row_for(row.tuning, algorithm_setting);
    plan.other_layers = other_layers(row);
    return plan;
}

/* A later change of settings would not carry new includes along, so those are waited for. */
bool row_set(struct row row, union value value)
{
    struct editor *editor = row.tuning->editor;
    if (row.setting == &range_field)
        return begin_range(row, value.layers);
    if (row.setting == &include_field)
        return editor_await(editor) && editor_set_includes(editor, value.text) &&
               editor_await(editor);
    if (row_is_in_tree(row)) {
        SCOPED_MEMORY char *text = value_format(row.setting, value);
        return change_field(row, text);
    }
    if (rivals_of(row.setting) && !row_is_given(row))
        return replace_rivals(row, value);
    if (row.setting->type == VALUE_LAYERS || setting_goes_by_depth(row.setting, value))
        return apply_across_layers(row, value);
    if (row.setting != algorithm_setting)
        return apply_value(row, &value);
    struct stage_plan plan = plan_stages(row);
    plan.choices = value.list;
    return editor_set_stages(editor, &plan, "algorithm");
}

bool row_unset(struct row row)
{
    if (row.setting == &range_field || row.setting == &include_field)
        return row_set(row, row.setting->default_value);
    if (row_is_in_tree(row))
        return change_field(row, NULL);
    const struct assignment *given = row_source(row);
    const struct entry_value values[] = {{row.setting, .left_out = true}, {0}};
    if (row.entry && given && (given->scope.in_list || given->scope.priority < PRIORITY_PANEL))
        return change_list(row, (struct list_change){.entry = row.entry, .values = values});
    return apply_value(row, NULL);
}

/* Entries and stages */

/* Returns an entry's key if its list is a mapping, and otherwise its `name` or "". */
static const char *name_of(const struct node *entry, bool keyed)
{
    const struct node *name = node_find(entry, "name");
    return keyed ? entry->key : name ? name->text : "";
}

static bool name_is_taken(struct row row, const char *name)
{
    bool taken = false;
    const struct node *tree = row_is_in_tree(row) ? row_tree(row) : NULL;
    NODE_EACH(tree, entry)
        taken |= text_same_name(name_of(entry, tree->kind == NODE_MAPPING), name);
    for (row.entry = tree ? 0 : row_count_entries(row); row.entry; row.entry--) {
        SCOPED_MEMORY char *other = row_entry_name(row);
        taken |= text_same_name(other, name);
    }
    return taken && *name;
}

static bool add_to_entries(struct row row, const struct node *entry)
{
    SCOPED_MEMORY LIST_OF(struct entry_value) values = {0};
    for (row.setting = NULL; row_next_field(&row);) {
        struct entry_value given = {.setting = row.setting};
        if (node_value(node_find(entry, setting_name(row.setting)), row.setting, &given.value,
                       &(struct error){0}))
            LIST_ADD(values, given);
    }
    LIST_ADD(values, (struct entry_value){0});
    bool ok = change_list(row, (struct list_change){.values = values.items});
    for (struct entry_value *given = values.items; given->setting; given++)
        value_free(given->setting, given->value);
    return ok;
}

/* Adds an entry to the end of a list, or after the row's in a tree. A name in use gets a number. */
static bool add_entry(struct row row, struct node model, bool keyed)
{
    const char *name = name_of(&model, keyed);
    char numbered[NAME_SIZE] = "";
    for (int number = 2; name_is_taken(row, *numbered ? numbered : name); number++)
        snprintf(numbered, sizeof numbered, "%.*s%d", NAME_SIZE - 12, name, number);
    model.key = keyed && *numbered ? numbered : model.key;
    const struct node *old = keyed || !*numbered ? NULL : node_find(&model, "name");
    SCOPED_NODE const struct node *entry =
        node_replace(&model, old, &(struct node){NODE_TEXT, .text = numbered});
    const struct node empty = {keyed ? NODE_MAPPING : NODE_LIST, .text = "", .key = row.list->key};
    if (!row_is_in_tree(row))
        return add_to_entries(row, entry);
    return change_tree(row, row.entry ? row_tree(row) : &empty, false, row.entry, entry);
}

/* Changes the row's stage. With `is_new`, a fresh `life` stands in for a copy. */
static bool change_stage(struct row row, enum entry_change change, bool is_new)
{
    struct editor *editor = row.tuning->editor;
    struct stage_plan plan = plan_stages(row);
    int stage = row.stage;
    if (change == ENTRY_REMOVE)
        return stage_plan_remove(&plan, stage) &&
               editor_set_stages(editor, &plan, "removing the stage");
    if (change == ENTRY_MOVE_DOWN)
        return stage_plan_swap(&plan, stage, stage + 1) &&
               editor_set_stages(editor, &plan, "moving the stage");
    if (!stage_plan_insert(&plan, stage + 1, is_new ? ALGORITHM_life : plan.choices.items[stage]))
        return editor_refuse(editor, TONE_BAD, "A layer can have at most %d stages", MAX_STAGES);
    plan.from[stage + 1] = is_new ? NEW_STAGE : stage;
    return editor_set_stages(editor, &plan, "the added stage");
}

bool row_add(struct row *row)
{
    if (row->setting == algorithm_setting) {
        int after =
            row->stage == NO_STAGE ? row_layer(*row)->settings->stage_count - 1 : row->stage;
        *row = (struct row){row->tuning, ROW_STAGE, algorithm_setting, .stage = after};
        bool added = change_stage(*row, ENTRY_COPY, true);
        row->stage++;
        return added;
    }
    SCOPED(yaml_tree_free) struct yaml_tree starters = {0};
    struct error ignored = {0};
    union value number;
    yaml_tree_parse_value(&starters, addition_for(row->setting)->starters, NO_LOCATION, &ignored);
    row->kind = row->list ? ROW_ENTRY : ROW_VALUE;
    if (!row->list)
        return node_value(starters.root, row->setting, &number, &ignored) && row_set(*row, number);
    bool keyed = starters.root->kind == NODE_MAPPING;
    const struct node *model = starters.root->first;
    while (model->next && name_is_taken(*row, name_of(model, keyed)))
        model = model->next;
    row->entry = row_count_entries(*row);
    bool added = add_entry(*row, *model, keyed);
    row->entry++;
    return added;
}

/* A plan cannot be without paths, so the first built-in one takes the place of its last. */
bool row_change_entry(struct row row, enum entry_change change)
{
    if (!row.entry)
        return change_stage(row, change, false);
    if (!row_is_in_tree(row))
        return change_list(row, (struct list_change){.entry = row.entry, .change = change});
    if (change == ENTRY_COPY)
        return add_entry(row, *row_node(row), row_is_named_by_key(row));
    if (change == ENTRY_REMOVE && row.list->choices && row_count_entries(row) == 1)
        return change_tree(row, &(struct node){NODE_TEXT, .text = row.list->choices[0], .key = ""},
                           false, 0, NULL);
    return change_tree(row, row_tree(row), true, row.entry,
                       change == ENTRY_REMOVE ? NULL : row_node(row));
}
