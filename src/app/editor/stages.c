/* The editor's changes to a layer's list of stages: adding, removing, reordering and switching. */
#include "editor/editor.h"
#include "world/flatten.h"

bool editor_check_not_frozen(struct editor *editor, const char *lacks)
{
    return !layer_is_frozen(editor_layer(editor)) ||
           editor_refuse(editor, TONE_PLAIN, "Layer %d is frozen, so it has no %s; Z thaws it",
                         editor->document.layer + 1, lacks);
}

struct stage_plan editor_plan(const struct editor *editor, bool shared)
{
    const struct layer *layer = editor_planned_layer(editor);
    const struct assignment *list =
        config_find(editor_config(editor), layer->index, algorithm_setting);
    bool own = list && list->scope.layer != ALL_LAYERS;
    struct stage_plan plan = {
        editor_scope(editor, shared && !own ? ALL_LAYERS : layer->index, 0, algorithm_setting)
            .layer,
        .choices = layer->settings->algorithm, .old_count = layer->settings->stage_count};
    for (int i = 0; i < MAX_STAGES; i++)
        plan.from[i] = i < plan.choices.count ? i : NEW_STAGE;
    return plan;
}

bool stage_plan_swap(struct stage_plan *plan, int a, int b)
{
    if (MIN(a, b) < 0 || MAX(a, b) >= plan->choices.count)
        return false;
    SWAP(plan->choices.items[a], plan->choices.items[b]);
    SWAP(plan->from[a], plan->from[b]);
    return true;
}

bool stage_plan_insert(struct stage_plan *plan, int index, int algorithm)
{
    if (plan->choices.count == MAX_STAGES)
        return false;
    int at = plan->choices.count++;
    plan->choices.items[at] = (unsigned char)algorithm;
    plan->from[at] = NEW_STAGE;
    for (; at > index; at--)
        stage_plan_swap(plan, at, at - 1);
    return true;
}

bool stage_plan_remove(struct stage_plan *plan, int index)
{
    if (plan->choices.count == 1)
        return false;
    while (stage_plan_swap(plan, index, index + 1))
        index++;
    plan->choices.count--;
    return true;
}

static struct scope scope_of_stage(const struct stage_plan *plan, int index)
{
    return (struct scope){PRIORITY_PANEL, plan->layer, index + 1, .in_list = true};
}

/* Whether the plan replaces the list that a layer has. */
static bool plan_reaches(const struct stage_plan *plan, const struct config *config, int layer)
{
    if (plan->layer != ALL_LAYERS)
        return change_reaches(layer, plan->layer, plan->other_layers);
    const struct assignment *list = config_find(config, layer, algorithm_setting);
    return !list || list->scope.layer == ALL_LAYERS;
}

/*
 * Values such as stages.2.fill address a stage by its number. The panel's ones for all layers would
 * reach the wrong stage of a new list, so each layer that the plan leaves alone takes a copy. A
 * layer's own ones follow their stages when the list that it shares is changed.
 */
static void renumber_values(const struct config *old, const struct stage_plan *plan, int layer,
                            struct config *config)
{
    bool reached = plan_reaches(plan, old, layer);
    struct scope scope = {PRIORITY_PANEL, .layer = layer};
    if (reached)
        config_unset_entries(config, scope, algorithm_setting);
    CONFIG_EACH(old, given) {
        int entry = given->scope.entry;
        if (!entry || given->scope.in_list || given->setting->list != algorithm_setting ||
            config_find_for_entry(old, layer, entry, given->setting) != given)
            continue;
        scope.entry = 0;
        if (!reached && given->scope.priority == PRIORITY_PANEL)
            scope.entry = entry;
        for (int i = 0; reached && i < plan->choices.count; i++)
            if (plan->from[i] == entry - 1 && given->scope.layer == layer &&
                plan->layer == ALL_LAYERS)
                scope.entry = i + 1;
        if (scope.entry)
            config_set(config, (struct assignment){given->setting, scope, .value = given->value});
    }
}

/*
 * A stage that gets another algorithm runs to its end again. It keeps the old algorithm's values in
 * case that comes back, unless it becomes `random`, where a file would give them to every
 * algorithm.
 */
static void drop_unsuited_values(const struct editor *editor, const struct stage_plan *plan,
                                 int index, struct config *config)
{
    SCOPED(config_free) struct config before = config_clone(config);
    CONFIG_EACH(&before, given) {
        struct scope scope = given->scope;
        bool unsuited = given->setting == SETTING(stages.N.steps) ||
                        (plan->choices.items[index] == ALGORITHM_RANDOM &&
                         algorithm_of_setting(given->setting) >= 0);
        if (unsuited && scope.priority == PRIORITY_PANEL && scope.entry == index + 1 &&
            plan_reaches(plan, editor_config(editor), scope.layer))
            config_unset(config, scope, given->setting);
    }
}

/* Gives the plan's layer its list, with each stage's own values written inside it. */
static void set_list(const struct editor *editor, const struct stage_plan *plan,
                     struct config *config)
{
    const struct config *old = editor_config(editor);
    struct choice_list present = config_value(old, plan->layer, algorithm_setting).list;
    struct scope scope = {PRIORITY_PANEL, .layer = plan->layer};
    config_unset_entries(config, scope, algorithm_setting);
    config_set(config, (struct assignment){algorithm_setting, scope, .value.list = plan->choices});
    for (int i = 0; i < plan->choices.count; i++) {
        if (plan->from[i] == NEW_STAGE)
            continue;
        flatten_entry(old, plan->layer, plan->from[i] + 1, algorithm_setting, config,
                      scope_of_stage(plan, i));
        int was = present.items[plan->from[i]];
        if (was != plan->choices.items[i] && was != ALGORITHM_RANDOM)
            drop_unsuited_values(editor, plan, i, config);
    }
}

static struct config planned_config(const struct editor *editor, const struct stage_plan *plan)
{
    const struct config *old = editor_config(editor);
    struct config config = config_clone(old);
    for (int layer = 0; layer < editor_world(editor)->layer_count; layer++)
        renumber_values(old, plan, layer, &config);
    CONFIG_EACH(old, given)
        if (given->scope.priority == PRIORITY_PANEL && given->scope.layer == ALL_LAYERS &&
            given->scope.entry && !given->scope.in_list &&
            given->setting->list == algorithm_setting)
            config_unset(&config, given->scope, given->setting);

    struct stage_plan each = *plan;
    for (each.layer = ALL_LAYERS; each.layer < MAX_LAYERS; each.layer++)
        if (change_reaches(each.layer, plan->layer, plan->other_layers))
            set_list(editor, &each, &config);
    return config;
}

/*
 * An edit of the finished map stays on the finished map, and any other goes with its stage. If that
 * stage is removed, an edit at its end goes to the end of the stage before it.
 */
static bool follow_plan(const void *context, struct edit_time *time)
{
    const struct stage_plan *plan = context;
    if (time->algorithm == ANY_ALGORITHM && time->at.stage >= plan->old_count - 1) {
        *time = EDIT_AT_END;
        return true;
    }
    int before = 0;
    for (int i = 0; i < plan->choices.count; i++) {
        if (plan->from[i] == time->at.stage) {
            time->at.stage = i;
            return true;
        }
        if (plan->from[i] < time->at.stage)
            before = i;
    }
    time->at.stage = before;
    return time->algorithm == ANY_ALGORITHM;
}

static struct change begin_plan(const struct editor *editor, const struct stage_plan *plan,
                                const char *name)
{
    return (struct change){name, document_clone(&editor->document), planned_config(editor, plan),
                           .deferrable = true};
}

bool editor_set_stages(struct editor *editor, const struct stage_plan *plan, const char *name)
{
    struct change change = begin_plan(editor, plan, name);
    LAYERS_EACH(editor_world(editor), layer)
        if (plan_reaches(plan, editor_config(editor), layer->index))
            design_move_edits(&change.config, layer, follow_plan, plan);
    return editor_apply(editor, &change);
}

/* Returns the list of the layer in view alone, with each `random` as it was picked. */
static struct stage_plan plan_as_shown(const struct editor *editor)
{
    struct stage_plan plan = editor_plan(editor, false);
    for (int i = 0; i < plan.choices.count; i++)
        plan.choices.items[i] =
            (unsigned char)editor_planned_layer(editor)->settings->stages[i].number;
    return plan;
}

static struct stage_plan plan_with_last(const struct editor *editor, int algorithm)
{
    struct stage_plan plan = plan_as_shown(editor);
    LIST_LAST(plan.choices) = (unsigned char)algorithm;
    return plan;
}

struct config editor_config_with(const struct editor *editor, int algorithm)
{
    struct stage_plan plan = plan_with_last(editor, algorithm);
    return planned_config(editor, &plan);
}

bool editor_switch(struct editor *editor, int algorithm)
{
    struct stage_plan plan = plan_with_last(editor, algorithm);
    return editor_set_stages(editor, &plan, CHANGE_OF_ALGORITHM);
}

/* A stage that ends at the step in view would take in later edits, though they do not show yet. */
static bool keep_if_not_later(const void *context, struct edit_time *time)
{
    const struct layer *layer = context;
    struct pipeline pipeline = layer_pipeline(layer);
    bool waiting = time->algorithm != ANY_ALGORITHM && time->at.stage <= layer->state.at.stage &&
                   time->algorithm != layer->settings->stages[time->at.stage].number;
    if (!waiting && !pipeline_has_applied(&pipeline, &layer->state, *time))
        return false;
    time->at.stage = MIN(time->at.stage, layer->state.at.stage);
    return true;
}

bool editor_append(struct editor *editor, int algorithm, const union value *rule)
{
    const struct layer *layer = editor_layer(editor);
    struct moment at = layer->state.at;
    struct stage_plan plan = plan_as_shown(editor);
    plan.choices.count = at.stage + 1;
    if (!stage_plan_insert(&plan, at.stage + 1, algorithm))
        return editor_refuse(editor, TONE_BAD,
                             "A layer can have at most %d stages; remove one in the settings",
                             MAX_STAGES);
    struct change change = begin_plan(editor, &plan, "the added automaton");
    change.rewinds = true;
    const struct setting *generations = layer_stage(layer)->algorithm->generations;
    if (at.step != layer->state.length)
        config_set(&change.config,
                   (struct assignment){generations ? generations : SETTING(stages.N.steps),
                                       scope_of_stage(&plan, at.stage), .value.number = at.step});
    if (rule)
        config_set(&change.config,
                   (struct assignment){algorithms[algorithm]->rule,
                                       scope_of_stage(&plan, at.stage + 1), .value = *rule});

    /* With another stage, another roll might be the first to pass, so the paint names this one. */
    if (!layer->settings->paint_applies && !layer_is_frozen(layer) &&
        (layer->roll || *layer->settings->require))
        design_set_paint(&change.config, layer, NULL, NULL);
    design_move_edits(&change.config, layer, keep_if_not_later, layer);
    return editor_apply(editor, &change);
}

bool editor_replace_rule(struct editor *editor, union value rule)
{
    const struct layer *layer = editor_layer(editor);
    const struct setting *setting = settings_last_stage(layer->settings)->algorithm->rule;
    int entry = resolved_entry_for(editor->document.game.world.resolved, layer->index,
                                   layer->settings->stage_count - 1, setting);
    struct change change = editor_begin(editor, "the added automaton");
    change.rewinds = change.deferrable = true;
    config_set(&change.config,
               (struct assignment){setting, editor_scope(editor, layer->index, entry, setting),
                                   .value = rule});
    return editor_apply(editor, &change);
}
