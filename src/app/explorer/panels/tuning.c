#include "explorer/panels/tuning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "editor/editor_stages.h"

enum { PAUSE_MS = 300 };

static bool layers_differ(const struct world *world)
{
    CONFIG_EACH(world->config, given)
        if (given->scope.layer != ALL_LAYERS && given->scope.layer < world->layer_count &&
            config_find_for_entry(world->config, given->scope.layer, given->scope.entry,
                                  given->setting) == given)
            return world->layer_count > 1;
    return false;
}

static bool has_entries_for_some_layers(const struct config *config)
{
    CONFIG_EACH(config, given)
        if (given->setting->type == VALUE_LAYERS)
            return true;
    return false;
}

struct tuning tuning_make(const struct editor *editor, const struct panel_memory *memory)
{
    if (memory->reach)
        return (struct tuning){.one_layer = memory->reach != REACH_ALL_LAYERS,
                               .in_range = memory->reach != REACH_ONE_LAYER};
    const struct document *document = &editor->document;
    return (struct tuning){.one_layer = document->layer_order.count > 1 ||
                                        layers_differ(&document->game.world),
                           .in_range = true,
                           .shares_lists = has_entries_for_some_layers(editor_config(editor))};
}

/* The layers to which the preset gives a setting, and those that have it from one place in it. */
struct sharing {
    uint64_t given, alike;
};

static struct sharing find_sharing(const struct config *config, const struct assignment *own)
{
    struct sharing sharing = {0};
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        CONFIG_EACH_OF_ENTRY(config, layer, 0, other)
        {
            if (other->setting != own->setting || other->scope.priority != PRIORITY_PRESET)
                continue;
            sharing.given |= (uint64_t)1 << layer;
            if (other->location.line == own->location.line &&
                other->location.column == own->location.column)
                sharing.alike |= (uint64_t)1 << layer;
        }
    }
    return sharing;
}

/* A value that narrower keys override shows only a part of its range, and another shows the rest.
 */
uint64_t tuning_range(const struct editor *editor)
{
    const struct config *config = editor_config(editor);
    LIST_OF(struct sharing) found = {0};
    int layer = editor->document.layer;
    CONFIG_EACH_OF_ENTRY(config, layer, 0, own)
    if (own->scope.priority == PRIORITY_PRESET && own->location.line)
        LIST_ADD(found, find_sharing(config, own));
    uint64_t narrowest = 0;
    for (size_t i = 0; i < found.count; i++) {
        uint64_t range = found.items[i].alike;
        for (size_t j = 0; j < found.count; j++)
            if (!(found.items[j].alike & ~found.items[i].given))
                range |= found.items[j].alike;
        int size = __builtin_popcountll(range);
        if (size > 1 && (!narrowest || size < __builtin_popcountll(narrowest)))
            narrowest = range;
    }
    free(found.items);
    return narrowest;
}

static bool shares_list(const struct tuning *tuning, struct settings_row row)
{
    return tuning->shares_lists && row.list && row.list->type == VALUE_ENTRIES;
}

void tuning_next_reach(struct tuning *tuning, struct settings_row row, struct editor *editor,
                       struct panel_memory *memory)
{
    tuning_finish(tuning, editor);
    if (!tuning->one_layer || (shares_list(tuning, row) && !settings_row_has_own_list(row, editor)))
        memory->reach = REACH_RANGE;
    else
        memory->reach =
            tuning->in_range && tuning_range(editor) ? REACH_ONE_LAYER : REACH_ALL_LAYERS;
    *tuning = tuning_make(editor, memory);
}

int tuning_layer(const struct tuning *tuning, struct settings_row row, const struct editor *editor)
{
    bool one_layer =
        (tuning->one_layer && !shares_list(tuning, row)) || settings_row_has_own_list(row, editor);
    return one_layer && !settings_row_owner(row)->whole_world ? editor->document.layer : ALL_LAYERS;
}

static bool layers_agree(const struct config *config, int first, int second, int entry,
                         const struct setting *setting)
{
    const struct assignment *a = config_find_for_entry(config, first, entry, setting);
    const struct assignment *b = config_find_for_entry(config, second, entry, setting);
    return a && b ? a->setting == b->setting && value_same(a->setting, a->value, b->value) : a == b;
}

/* Returns the layers that get a change to the row besides that of tuning_layer(). */
static uint64_t other_layers(const struct tuning *tuning, struct settings_row row,
                             const struct editor *editor)
{
    const struct config *config = editor_config(editor);
    const struct setting *owner = settings_row_owner(row);
    int own = tuning_layer(tuning, row, editor), entry = settings_row_entry(row, editor);
    uint64_t others = !tuning->in_range || own == ALL_LAYERS ? 0 : tuning_range(editor);
    for (int layer = 0; others && layer < MAX_LAYERS; layer++)
        if (layer == own || !layers_agree(config, own, layer, entry, owner) ||
            (owner->list && !layers_agree(config, own, layer, 0, owner->list)))
            others &= ~((uint64_t)1 << layer);
    return others;
}

/* Sets the setting that holds the row's value, or with NULL takes the panel's change back. */
static bool apply_value(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                        const union value *value)
{
    const struct setting *setting = settings_row_owner(row);
    int own = tuning_layer(tuning, row, editor), entry = settings_row_entry(row, editor);
    uint64_t others = other_layers(tuning, row, editor);
    if (!others)
        return value ? editor_set(editor, own, entry, setting, *value)
                     : editor_unset(editor, own, entry, setting);
    struct config config = config_clone(editor_config(editor));
    struct scope scope = {PRIORITY_PANEL, .entry = entry};
    for (scope.layer = 0; scope.layer < MAX_LAYERS; scope.layer++) {
        if (scope.layer != own && !layers_have(others, scope.layer))
            continue;
        config_unset(&config, scope, setting);
        if (value)
            config_set(&config, (struct assignment){setting, scope, .value = *value});
    }
    return editor_configure(editor, &config, entry ? setting_name(setting) : setting->key);
}

/* Fills in which list the change is for, and makes it. */
static bool apply_to_list(const struct tuning *tuning, struct settings_row row,
                          struct editor *editor, struct list_change change)
{
    row.setting = change.list = row.list;
    row.entry = 0;
    change.layer = tuning_layer(tuning, row, editor);
    change.other_layers = other_layers(tuning, row, editor);
    return editor_change_list(editor, change, row.list->key);
}

static bool waits_for(const struct tuning *tuning, struct settings_row row)
{
    return tuning->waiting && tuning->row.setting == row.setting &&
           (row.setting == algorithm_setting ||
            (tuning->row.stage == row.stage && tuning->row.list == row.list &&
             tuning->row.entry == row.entry));
}

struct settings_row tuning_show(const struct tuning *tuning, struct settings_row row)
{
    row.waiting = waits_for(tuning, row) ? &tuning->value : NULL;
    return row;
}

/* Whether the row's value is this layer's own, which a change for all layers will leave. */
static bool keeps_own_value(const struct tuning *tuning, struct settings_row row,
                            const struct editor *editor)
{
    const struct assignment *given = settings_row_source(row, editor);
    return tuning_layer(tuning, row, editor) == ALL_LAYERS &&
           editor->document.game.world.layer_count > 1 && given && given->scope.layer != ALL_LAYERS;
}

/* Explains a change that did not show on this layer. It always returns true, for use after &&. */
static bool tell_if_kept(const struct tuning *tuning, struct settings_row row,
                         struct editor *editor)
{
    if (keeps_own_value(tuning, row, editor))
        editor_say(editor, TONE_PLAIN, "Layer %d keeps its own value; press L to change this layer",
                   editor->document.layer + 1);
    return true;
}

union value tuning_value(const struct tuning *tuning, struct settings_row row,
                         const struct editor *editor)
{
    row = tuning_show(tuning, row);
    if (row.waiting || !keeps_own_value(tuning, row, editor) || row.setting == algorithm_setting ||
        settings_row_in_tree(row))
        return settings_row_value(row, editor);
    const struct assignment *given = config_find_for_entry(
        editor_config(editor), ALL_LAYERS, settings_row_entry(row, editor), row.setting);
    if (given && given->setting == row.setting && setting_varies(row.setting, given->value))
        return given->value;
    union value shared =
        config_read_value(resolved_view(editor->document.game.world.resolved, ALL_LAYERS,
                                        settings_row_entry(row, editor)),
                          row.setting);
    return row.setting->type == VALUE_RULE && !shared.rule.given ? settings_row_value(row, editor)
                                                                 : shared;
}

/* Gives the row's list another tree, which this releases. */
static bool apply_tree(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                       const struct node *tree)
{
    struct error error = {0};
    union value value;
    bool ok = node_value(tree, row.list, &value, &error) || editor_complain(editor, &error);
    node_release(tree);
    if (!ok)
        return false;
    ok = apply_value(tuning, row, editor, &value);
    value_free(row.list, value);
    return ok;
}

/* Returns a shared copy of the tree in which the entry at `index` is `entry`, under that one's key.
 */
static const struct node *tree_with_entry(const struct node *tree, int index, struct node entry)
{
    const struct node *without = node_replace(tree, node_child(tree, index + 1), NULL);
    const struct node *with = node_insert(without, without, index, &entry);
    node_release(without);
    return with;
}

/* Sets a field of an entry of a tree to a text, or with NULL takes it out. */
static bool apply_field(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                        const char *text)
{
    const struct node *tree = settings_row_tree(row, editor), *old = node_child(tree, row.entry);
    struct node entry = {NODE_MAPPING, .text = "", .key = old->key, .first = old->first,
                         .count = old->count};
    if (row.setting == &entry_name_field) {
        entry.key = text ? text : entry.key;
        return apply_tree(tuning, row, editor, tree_with_entry(tree, row.entry - 1, entry));
    }
    struct yaml_tree parsed = {0};
    struct node field = {text ? NODE_TEXT : NODE_EMPTY, .text = text ? text : ""};
    if (text && row.setting->type != VALUE_TEXT &&
        yaml_tree_parse_value(&parsed, text, NO_LOCATION, &(struct error){0}))
        field = *parsed.root;
    const struct node *changed = node_with(&entry, text ? &field : NULL, setting_name(row.setting));
    bool ok = apply_tree(tuning, row, editor, node_replace(tree, old, changed));
    node_release(changed);
    yaml_tree_free(&parsed);
    return ok;
}

enum { MOST_RIVALS = 4 };

/* Returns the fields that an entry loses when it is first given this one, or NULL if none. */
static const char *const *rivals_of(const struct setting *field)
{
    static const struct {
        const char *key, *rivals[MOST_RIVALS + 1];
    } table[] = {
        {"things.N.name", {"things.N.pick"}},
        {"things.N.pick", {"things.N.name", "things.N.glyph"}},
        {"vaults.N.use", {"vaults.N.name", "vaults.N.layout", "vaults.N.legend", "vaults.N.pick"}},
        {"vaults.N.pick", {"vaults.N.name", "vaults.N.layout", "vaults.N.legend", "vaults.N.use"}},
    };
    for (int i = 0; i < COUNT_OF(table); i++)
        if (strcmp(table[i].key, field->key) == 0)
            return table[i].rivals;
    return NULL;
}

static bool replace_rivals(const struct tuning *tuning, struct settings_row row,
                           struct editor *editor, union value value)
{
    const char *const *rivals = rivals_of(row.setting);
    struct entry_value values[1 + MOST_RIVALS + 1] = {{row.setting, .value = value}};
    for (int i = 0; rivals[i]; i++)
        values[1 + i] = (struct entry_value){setting_find(rivals[i]), .left_out = true};
    char *old = settings_row_entry_name(row, editor);
    bool ok = apply_to_list(tuning, row, editor,
                            (struct list_change){.entry = row.entry, .values = values});
    if (ok)
        editor_say(editor, TONE_PLAIN, "This takes the place of %s; U brings that back", old);
    free(old);
    return ok;
}

/*
 * A set of layers, or a number that goes with depth, would mean nothing if only one layer had it.
 * The number goes across the layer's range if changes are for that.
 */
static bool apply_across_layers(const struct tuning *tuning, struct settings_row row,
                                struct editor *editor, union value value)
{
    bool by_depth = setting_goes_by_depth(row.setting, value);
    struct tuning wide = {by_depth && tuning->one_layer && tuning_range(editor), .in_range = true};
    bool shared = tuning_layer(&wide, row, editor) == ALL_LAYERS;
    bool alone = !shared && !other_layers(&wide, row, editor);
    if (by_depth && !shared && !value.varying.layers)
        value.varying.layers = tuning_range(editor);
    if (!apply_value(&wide, row, editor, &value))
        return false;
    if (alone)
        editor_say(editor, TONE_PLAIN, "Layer %d has its own %s, so no other layer changes",
                   editor->document.layer + 1, row.list ? row.list->key : "value");
    return tell_if_kept(&wide, row, editor);
}

bool tuning_apply(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                  union value value)
{
    if (settings_row_in_tree(row)) {
        char *text = value_format(row.setting, value);
        bool ok = apply_field(tuning, row, editor, text);
        free(text);
        return ok;
    }
    if (rivals_of(row.setting) && !settings_row_is_given(row, editor))
        return replace_rivals(tuning, row, editor, value);
    if (row.setting->type == VALUE_LAYERS || setting_goes_by_depth(row.setting, value))
        return apply_across_layers(tuning, row, editor, value);
    if (row.setting != algorithm_setting)
        return apply_value(tuning, row, editor, &value) && tell_if_kept(tuning, row, editor);

    /* A new list keeps the own settings and the edits of the stages that stay in place. */
    struct stage_plan plan = editor_plan(editor, !tuning->one_layer);
    plan.choices = value.list;
    return editor_set_stages(editor, &plan, "algorithm");
}

void tuning_drop(struct tuning *tuning)
{
    if (tuning->waiting)
        value_free(tuning->row.setting, tuning->value);
    tuning->waiting = false;
}

void tuning_finish(struct tuning *tuning, struct editor *editor)
{
    if (tuning->waiting && settings_row_exists(tuning->row, editor))
        tuning_apply(tuning, tuning->row, editor, tuning->value);
    tuning_drop(tuning);
}

bool tuning_set(struct tuning *tuning, struct settings_row row, struct editor *editor,
                union value value)
{
    union value copy = value_clone(row.setting, value); /* It may point into what is replaced. */
    if (!waits_for(tuning, row))
        tuning_finish(tuning, editor);
    tuning_drop(tuning);
    if (editor_map_is_large(editor)) {
        tuning->waiting = true;
        tuning->row = row;
        tuning->value = copy;
        tuning->due = 0;
        return true;
    }
    bool ok = tuning_apply(tuning, row, editor, copy);
    value_free(row.setting, copy);
    return ok;
}

bool tuning_unset(struct tuning *tuning, struct settings_row row, struct editor *editor)
{
    if (waits_for(tuning, row))
        tuning_drop(tuning);
    tuning_finish(tuning, editor); /* A new algorithm may take the row away. */
    if (!settings_row_exists(row, editor))
        return false;
    if (settings_row_in_tree(row))
        return apply_field(tuning, row, editor, NULL);
    const struct assignment *given = settings_row_source(row, editor);
    if (row.entry && given && (given->scope.in_list || given->scope.priority < PRIORITY_PANEL)) {
        const struct entry_value values[] = {{row.setting, .left_out = true}, {0}};
        return apply_to_list(tuning, row, editor,
                             (struct list_change){.entry = row.entry, .values = values});
    }
    return apply_value(tuning, row, editor, NULL) && tell_if_kept(tuning, row, editor);
}

/* Lists */

static bool name_is_taken(struct settings_row row, const struct editor *editor, const char *name)
{
    bool taken = false;
    for (row.entry = settings_row_count_entries(row, editor); row.entry > 0 && !taken;
         row.entry--) {
        char *other = settings_row_entry_name(row, editor);
        taken = text_same_name(other, name);
        free(other);
    }
    return taken;
}

/* Returns an entry's key if its list is a mapping, and otherwise its `name` or NULL. */
static const char *name_of(const struct node *entry, bool keyed)
{
    const struct node *name = node_find(entry, "name");
    return keyed ? entry->key : name ? name->text : NULL;
}

/* Returns a shared copy of an entry, with a number after its name if the list has that name. */
static const struct node *with_free_name(struct settings_row row, const struct editor *editor,
                                         const struct node *entry, bool keyed)
{
    const char *name = name_of(entry, keyed);
    char numbered[NAME_SIZE] = "";
    for (int number = 2; name && name_is_taken(row, editor, *numbered ? numbered : name); number++)
        snprintf(numbered, sizeof numbered, "%.*s%d", NAME_SIZE - 12, name, number);
    struct node renamed = *entry;
    if (keyed && *numbered)
        renamed.key = numbered;
    const struct node *old = keyed || !*numbered ? NULL : node_find(entry, "name");
    return node_replace(&renamed, old, &(struct node){NODE_TEXT, .text = numbered});
}

static bool add_to_entries(const struct tuning *tuning, struct settings_row row,
                           struct editor *editor, const struct node *entry)
{
    LIST_OF(struct entry_value) values = {0};
    for (row.setting = NULL; settings_row_next_field(&row);) {
        struct entry_value value = {.setting = row.setting};
        if (node_value(node_find(entry, setting_name(row.setting)), row.setting, &value.value,
                       &(struct error){0}))
            LIST_ADD(values, value);
    }
    LIST_ADD(values, (struct entry_value){0});
    bool ok = apply_to_list(tuning, row, editor, (struct list_change){.values = values.items});
    for (size_t i = 0; i + 1 < values.count; i++)
        value_free(values.items[i].setting, values.items[i].value);
    free(values.items);
    return ok;
}

/* Adds an entry at the end of a list, or after entry `row.entry` of a tree. */
static bool add_entry(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                      const struct node *model, bool keyed)
{
    const struct node *entry = with_free_name(row, editor, model, keyed);
    const struct node empty = {keyed ? NODE_MAPPING : NODE_LIST, .text = "", .key = row.list->key};
    bool ok;
    if (settings_row_in_tree(row)) {
        const struct node *tree = row.entry ? settings_row_tree(row, editor) : &empty;
        ok = apply_tree(tuning, row, editor, node_insert(tree, tree, row.entry, entry));
    } else {
        ok = add_to_entries(tuning, row, editor, entry);
    }
    node_release(entry);
    return ok;
}

/* Changes the row's stage. With `is_new`, a fresh `life` stands in for a copy. */
static bool change_stage(const struct tuning *tuning, struct settings_row row,
                         struct editor *editor, enum entry_change change, bool is_new)
{
    struct stage_plan plan = editor_plan(editor, !tuning->one_layer);
    int stage = row.stage;
    if (change == ENTRY_REMOVE)
        return stage_plan_remove(&plan, stage) &&
               editor_set_stages(editor, &plan, "removing the stage");
    if (change == ENTRY_MOVE_DOWN)
        return stage_plan_swap(&plan, stage, stage + 1) &&
               editor_set_stages(editor, &plan, "moving the stage");
    if (!stage_plan_insert(&plan, stage + 1, is_new ? ALGORITHM_life : plan.choices.items[stage])) {
        editor_say(editor, TONE_BAD, "A layer can have at most %d stages", MAX_STAGES);
        return false;
    }
    plan.from[stage + 1] = is_new ? NEW_STAGE : stage;
    return editor_set_stages(editor, &plan, "the added stage");
}

bool tuning_add(struct tuning *tuning, struct settings_row *row, struct editor *editor)
{
    tuning_finish(tuning, editor);
    if (!settings_row_exists(*row, editor))
        return false;
    if (row->setting == algorithm_setting) {
        int after =
            row->stage == NO_STAGE ? editor_layer(editor)->settings->stage_count - 1 : row->stage;
        *row = (struct settings_row){ROW_STAGE, algorithm_setting, .stage = after};
        bool added = change_stage(tuning, *row, editor, ENTRY_COPY, true);
        row->stage += added;
        return added;
    }
    const struct addition *addition = addition_for(row->list ? row->list : row->setting);
    struct yaml_tree starter = {0};
    const struct node *model = NULL;
    for (int i = 0; i < MOST_STARTERS && addition->starters[i]; i++) {
        yaml_tree_free(&starter);
        yaml_tree_parse_value(&starter, addition->starters[i], NO_LOCATION, &(struct error){0});
        model = addition->keyed ? starter.root->first : starter.root;
        const char *name = row->list ? name_of(model, addition->keyed) : NULL;
        if (!name || !name_is_taken(*row, editor, name))
            break;
    }
    bool ok = false;
    union value value;
    if (row->list) {
        *row = (struct settings_row){ROW_ENTRY,
                                     row->list,
                                     row->stage,
                                     settings_row_count_entries(*row, editor),
                                     .section = row->section,
                                     .list = row->list};
        ok = add_entry(tuning, *row, editor, model, addition->keyed);
        row->entry += ok;
    } else if (node_value(model, row->setting, &value, &(struct error){0})) {
        row->kind = ROW_VALUE;
        ok = tuning_apply(tuning, *row, editor, value);
        value_free(row->setting, value);
    }
    yaml_tree_free(&starter);
    return ok;
}

bool tuning_change_entry(struct tuning *tuning, struct settings_row row, struct editor *editor,
                         enum entry_change change)
{
    tuning_finish(tuning, editor);
    if (!settings_row_exists(row, editor))
        return false;
    if (!row.entry)
        return change_stage(tuning, row, editor, change, false);
    if (!settings_row_in_tree(row))
        return apply_to_list(tuning, row, editor,
                             (struct list_change){.entry = row.entry, .change = change});
    const struct node *tree = settings_row_tree(row, editor), *entry = node_child(tree, row.entry);
    if (change == ENTRY_COPY)
        return add_entry(tuning, row, editor, entry, tree->kind == NODE_MAPPING);
    const struct node *without = node_replace(tree, entry, NULL);
    const struct node *changed = change == ENTRY_REMOVE
                                     ? node_share(without)
                                     : node_insert(without, without, row.entry, entry);
    node_release(without);
    return apply_tree(tuning, row, editor, changed);
}

/* Waiting */

/* Passes reports of progress on, and notes whether the answer was to stop. */
struct relay {
    const struct progress *outer;
    bool interrupted;
};

static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct relay *relay = context;
    relay->interrupted |=
        relay->outer && !relay->outer->report(relay->outer->context, work, done, total);
    return !relay->interrupted;
}

int64_t tuning_tick(struct tuning *tuning, struct panel *panel, struct editor *editor, int64_t now,
                    bool *changed)
{
    /* A reload of the preset can take away the stage or the thing that the value was for. */
    if (tuning->waiting && !settings_row_exists(tuning->row, editor))
        tuning_drop(tuning);
    if (!tuning->waiting)
        return APP_IDLE;
    if (!tuning->due)
        tuning->due = now + PAUSE_MS;
    if (now < tuning->due)
        return tuning->due;

    struct relay relay = {editor->build.progress, false};
    struct progress progress = {report, &relay};
    editor->build.progress = &progress;
    panel->gives_way = true;
    tuning_apply(tuning, tuning->row, editor, tuning->value);
    panel->gives_way = false;
    editor->build.progress = relay.outer;
    tuning->due = 0;
    if (relay.interrupted)
        editor->message.text[0] = '\0';
    else
        tuning_drop(tuning);
    *changed = true;
    return now;
}

/* Undo takes back the value that is waiting. Any other key may leave the panel, and so keeps it. */
enum reply tuning_pass_key(struct tuning *tuning, struct editor *editor, uint32_t key)
{
    if (tuning->waiting && key == 'U') {
        editor_say(editor, TONE_PLAIN, "Undid %s", tuning->row.setting->key);
        tuning_drop(tuning);
        return REPLY_STAY;
    }
    if (key)
        tuning_finish(tuning, editor);
    if (key != 'r')
        return REPLY_UNUSED;
    editor_reseed(editor, world_pick_seed(rng_entropy()));
    return REPLY_STAY;
}
