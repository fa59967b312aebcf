#include "explorer/panels/rewrite_changes.h"

#include <stdlib.h>
#include <string.h>

#include "config/setting.h"

static struct node mapping_of(struct node *entry, const char *key)
{
    entry->key = key;
    entry->next = NULL;
    return (struct node){NODE_MAPPING, entry->location, "", "", .first = entry, .count = 1};
}

/*
 * Returns a shared copy of a step or a rule, as a mapping. One that is only text has that under
 * `text_key`.
 */
static const struct node *as_mapping(const struct node *node, const char *text_key)
{
    struct node entry = *node, mapping = mapping_of(&entry, text_key);
    return node_share(node->kind == NODE_MAPPING ? node : &mapping);
}

/* Replaces a shared mapping with one in which a key has a value or, with NULL, is left out. */
static void put_key(const struct node **mapping, const char *key, const char *value)
{
    if (!value && !node_find(*mapping, key))
        return;
    struct node entry = {value ? NODE_TEXT : NODE_EMPTY, .text = value ? value : ""};
    struct node change = mapping_of(&entry, key);
    const struct node *changed = node_merge(*mapping, &change);
    node_release(*mapping);
    *mapping = changed;
}

/* Puts a mapping, which this releases, in a node's place. A rule with no other key is just text. */
static const struct node *replaced(const struct rule_list *list, const struct node *old,
                                   const struct node *mapping)
{
    const struct node *row = mapping->count == 1 ? node_find(mapping, "rule") : NULL;
    const struct node *rules = node_replace(list->set.source.rules, old, row ? row : mapping);
    node_release(mapping);
    return rules;
}

static bool is_only_rule(const struct rule_list *list, struct rule_line line)
{
    const struct rewrite_step *step = rule_list_step(list, line);
    return line.kind == LINE_RULE && step->rule_end - step->first_rule == 1;
}

/* Sets a key of a line. That of a step's only rule goes on the step, unless the rule has it. */
static const struct node *with_key(const struct rule_list *list, struct rule_line line,
                                   const char *key, const char *value)
{
    const struct node *node = rule_list_node(list, line);
    bool on_step = line.kind == LINE_STEP || (is_only_rule(list, line) && !node_find(node, key));
    node = on_step ? rule_list_step(list, line)->node : node;
    const struct node *mapping = as_mapping(node, on_step ? "one" : "rule");
    put_key(&mapping, key, value);
    return replaced(list, node, mapping);
}

const struct node *rules_toggled(const struct rule_list *list, struct rule_line line)
{
    if (line.kind == LINE_RULE && list->set.rules.items[line.index].skip)
        return with_key(list, line, "skip", NULL);
    const struct rewrite_step *step = rule_list_step(list, line);
    if (step->skip)
        line = (struct rule_line){LINE_STEP, .index = (int)(step - list->set.steps.items)};
    return with_key(list, line, "skip", step->skip ? NULL : "true");
}

bool rules_tune_chance(const struct rule_list *list, struct rule_line line)
{
    return line.kind == LINE_RULE && rule_list_step(list, line)->kind == STEP_EACH;
}

/* Returns the next round number, which is from a fifth to a fiftieth away. */
static int nudged(int number, int way, int least_step, int most)
{
    int64_t step = least_step;
    while (50 * step <= number - (way < 0))
        step *= 10;
    if (step < 5 * least_step && number - (way < 0) >= 20 * least_step)
        step = 5 * (int64_t)least_step;
    int64_t next = way > 0 ? (number / step + 1) * step : (number - 1) / step * step;
    return (int)CLAMP(next, 0, most);
}

/* A step that has no limit gets one from about the turns that it took. */
static struct amount nudged_turns(const struct rule_list *list, const struct rewrite_step *step,
                                  int way)
{
    enum { FINEST_SHARE = SHARE_WHOLE / 10000, USUAL_TURNS = 10 };
    struct amount turns = step->turns;
    if (turns.high > MOST_TURNS) {
        int64_t fired = 0;
        for (int rule = step->first_rule; rule < step->rule_end; rule++)
            fired += list->fired[rule];
        bool one_a_turn = step->kind != STEP_ALL && step->kind != STEP_REPEAT && fired;
        turns.low = turns.high = one_a_turn ? (int)MIN(fired, MOST_TURNS) : USUAL_TURNS;
    }
    int high = turns.share ? nudged(turns.high, way, FINEST_SHARE, SHARE_WHOLE)
                           : nudged(turns.high, way, 1, MOST_TURNS);
    return (struct amount){MAX(turns.low + high - turns.high, 0), high, turns.share};
}

const struct node *rules_tuned(const struct rule_list *list, struct rule_line line, int way)
{
    const struct rewrite_step *step = rule_list_step(list, line);
    bool chance = rules_tune_chance(list, line);
    struct amount amount = nudged_turns(list, step, way);
    if (chance) {
        int share =
            nudged(list->set.rules.items[line.index].chance, way, SHARE_WHOLE / 100, SHARE_WHOLE);
        amount = (struct amount){share, share, true};
    } else {
        line = (struct rule_line){LINE_STEP, .index = (int)(step - list->set.steps.items)};
    }
    char *text = way ? rule_list_spell_amount(amount) : NULL;
    const struct node *rules = with_key(list, line, chance ? "chance" : "turns", text);
    free(text);
    return rules;
}

const struct node *rules_redrawn(const struct rule_list *list, struct rule_line line,
                                 const struct node *sides)
{
    const struct node *old = rule_list_node(list, line), *options = as_mapping(old, "rule");
    put_key(&options, "rule", NULL);
    put_key(&options, "from", NULL);
    put_key(&options, "to", NULL);
    const struct node *rule = options->first ? node_merge(sides, options) : node_share(sides);
    node_release(options);
    if (old != rule_list_step(list, line)->node || node_find(rule, "rule"))
        return replaced(list, old, rule);

    /* A row can be a step by itself, but drawings cannot. */
    struct node entry = *rule, step = mapping_of(&entry, "one");
    const struct node *rules = node_replace(list->set.source.rules, old, &step);
    node_release(rule);
    return rules;
}

/* Returns the list that has a node as an item, or NULL, and gives the item's index. */
static const struct node *find_list(const struct node *root, const struct node *item, int *index)
{
    int count = 0;
    NODE_EACH(root, child) {
        *index = count++;
        const struct node *list = child != item ? find_list(child, item, index) : root;
        if (list)
            return list->kind == NODE_LIST ? list : NULL;
    }
    return NULL;
}

const struct node *rules_with_step(const struct rule_list *list, struct rule_line line,
                                   const struct node *step)
{
    const struct node *root = list->set.source.rules;
    const struct node *before = line.kind == LINE_SETTING ? root : rule_list_step(list, line)->node;
    int index = -1;
    const struct node *steps = before == root ? NULL : find_list(root, before, &index);
    if (steps || before->kind == NODE_LIST)
        return node_insert(root, steps ? steps : root, index + 1, step);

    /* A lone step needs no list round it, but two do. */
    struct node items[] = {*before, *step};
    bool after = line.kind != LINE_SETTING;
    items[!after].next = &items[after];
    items[after].next = NULL;
    return node_replace(root, before,
                        &(struct node){NODE_LIST, .text = "", .first = &items[!after]});
}

const struct node *rules_without(const struct rule_list *list, struct rule_line line)
{
    const struct node *root = list->set.source.rules, none = {NODE_LIST, .text = ""};
    const struct node *gone =
        is_only_rule(list, line) ? rule_list_step(list, line)->node : rule_list_node(list, line);
    int index;
    return node_replace(root, gone, find_list(root, gone, &index) ? NULL : &none);
}

const struct node *rules_moved(const struct rule_list *list, struct rule_line line, int way)
{
    const struct node *root = list->set.source.rules, *step = rule_list_step(list, line)->node;
    int index = 0;
    const struct node *steps = find_list(root, step, &index);
    if (!steps || index + way < 0 || index + way >= steps->count)
        return NULL;
    const struct node *without = node_replace(steps, step, NULL);
    const struct node *moved = node_insert(without, without, index + way, step);
    const struct node *rules = node_replace(root, steps, moved);
    node_release(without);
    node_release(moved);
    return rules;
}
