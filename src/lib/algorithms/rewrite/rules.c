#include "algorithms/rewrite/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"

const char *const step_kind_names[] = {"one", "all", "each", "path", "first", "repeat", NULL};

struct reader {
    struct rule_set *set;
    enum shape shape;
    struct error *error;
    size_t tiles;
    bool over_limit;
};

/* Returns the item after `item`, or with NULL the first. A node that is no list is its own item. */
static const struct node *next_item(const struct node *list, const struct node *item)
{
    if (list->kind != NODE_LIST)
        return item ? NULL : list;
    return item ? item->next : list->first;
}

/* Reports the first limit that is passed, and returns whether the reading can go on. */
static bool is_within(struct reader *reader, const struct node *node, size_t count, int limit,
                      const char *what)
{
    if (!reader->over_limit && count > (size_t)limit) {
        error_add(reader->error, node->location, "rewrite: there are more than the limit of %d %s",
                  limit, what);
        reader->over_limit = true;
    }
    return !reader->over_limit;
}

/* Reads a number that may vary between layers. Each step and each rule draws its own. */
static bool read_varying(const struct reader *reader, const struct node *node, struct setting row,
                         void *number)
{
    const struct rule_set *set = reader->set;
    struct layer_variation own = set->source.variation;
    own.rng = rng_branch_pair(own.rng, (int)set->steps.count, (int)set->rules.count);
    return node_field(node, &row, &own, number, reader->error);
}

/* Reads "3" or "2..5" and, if `or_share`, also "2%" or "1%..3%". */
static void read_amount(const struct reader *reader, const struct node *node, int most,
                        bool or_share, struct amount *amount)
{
    struct interval range;
    struct setting row = {"amount", 0, sizeof range, A_RANGE(0, most, 0), .or_share = or_share};
    if (read_varying(reader, node, row, &range))
        *amount = (struct amount){abs(range.low), abs(range.high), range.high < 0};
}

static void read_counts(struct reader *reader, const struct node *node, struct rewrite_rule *rule)
{
    node = node_as(node, NODE_MAPPING, reader->error);
    if (!node ||
        !is_within(reader, node, (size_t)node->count, MOST_COUNTS, "counts in `neighbours`"))
        return;
    rule->count_count = 0;
    NODE_EACH(node, entry) {
        struct neighbour_count count = {0};
        struct node glyphs = {NODE_TEXT, entry->key_location, entry->key, .key = node->key};
        struct node number = *entry;
        number.key = node->key;
        alphabet_read_set(&reader->set->alphabet, &glyphs, &count.symbols, reader->error);
        read_amount(reader, &number, DIRECTIONS, false, &count.amount);
        rule->counts[rule->count_count++] = count;
    }
}

/* Reads the keys that a rule can have, and that a step can give to all its rules. */
static void read_rule_options(struct reader *reader, const struct node *mapping,
                              enum step_kind kind, struct rewrite_rule *rule)
{
    const struct node *chance = node_find(mapping, "chance");
    struct setting row = {"chance", 0, sizeof rule->chance, A_SHARE(0)};
    if (read_varying(reader, chance, row, &rule->chance) && kind != STEP_EACH)
        node_fail(chance, reader->error, "only `each` has one; limit `%s` with `turns`",
                  step_kind_names[kind]);
    node_flag(node_find(mapping, "turn"), &rule->turn, reader->error);
    read_counts(reader, node_find(mapping, "neighbours"), rule);
}

static void add_rule(struct reader *reader, struct rewrite_rule rule)
{
    LIST_ADD(reader->set->rules, rule);
    LIST_EACH(rule.tiles, tile)
        if (tile->to != NO_SYMBOL)
            symbol_set_add(&reader->set->written, tile->to);
    reader->tiles += rule.tiles.count;
    is_within(reader, rule.node, reader->set->rules.count, MOST_RULES, "rules");
    is_within(reader, rule.node, reader->tiles, MOST_RULE_TILES, "tiles in all the rules");
}

/* `rule` has what its step gives it. */
static void read_rule(struct reader *reader, const struct node *node, enum step_kind kind,
                      struct rewrite_rule rule)
{
    static const char *const keys[] = {"from", "to",         "rule", "chance",
                                       "turn", "neighbours", "skip", NULL};
    struct error *error = reader->error;
    const struct node *row = node->kind == NODE_MAPPING ? node_find(node, "rule") : node;
    rule.node = node;
    if (node->kind == NODE_MAPPING) {
        node_mapping(node, keys, error);
        read_rule_options(reader, node, kind, &rule);
        node_flag(node_find(node, "skip"), &rule.skip, error);
    }
    if (row && (node_find(node, "from") || node_find(node, "to")))
        node_fail(row, error, "it cannot go with `from` and `to`");
    rule.sides[0] = node_as(row ? row : node_need(node, "from", error), NODE_TEXT, error);
    rule.sides[1] = row ? rule.sides[0] : node_as(node_need(node, "to", error), NODE_TEXT, error);
    if (rule.sides[0] && rule.sides[1])
        rule_sides_read(&rule.tiles, rule.sides, &reader->set->alphabet, reader->shape, error);
    add_rule(reader, rule);
}

static void read_path(struct reader *reader, const struct node *node, struct rewrite_step *step,
                      struct rewrite_rule rule)
{
    static const char *const keys[] = {"from", "to", "over", "draw", "straight", NULL};
    const struct alphabet *alphabet = &reader->set->alphabet;
    struct error *error = reader->error;
    struct rule_tile from = {.to = NO_SYMBOL};
    rule.node = node;
    node = node_mapping(node, keys, error);
    rule.sides[0] = node_need(node, "from", error);
    rule.sides[1] = node_need(node, "to", error);
    alphabet_read_set(alphabet, rule.sides[0], &from.from, error);
    alphabet_read_set(alphabet, rule.sides[1], &step->path.to, error);
    alphabet_read_set(alphabet, node_need(node, "over", error), &step->path.over, error);
    if (alphabet_read_symbol(alphabet, node_need(node, "draw", error), &step->path.draw, error))
        symbol_set_add(&reader->set->written, step->path.draw);
    node_flag(node_find(node, "straight"), &step->path.straight, error);
    LIST_ADD(rule.tiles, from);
    add_rule(reader, rule);
}

/* Returns the entry of a step that says what kind it is. A rule by itself is a step `one`. */
static const struct node *read_kind(const struct node *node, enum step_kind *kind,
                                    struct error *error)
{
    if (node->kind == NODE_TEXT)
        return node;
    const struct node *body = NULL;
    for (enum step_kind other = STEP_ONE; step_kind_names[other]; other++) {
        const struct node *entry = node_find(node, step_kind_names[other]);
        if (entry && body) {
            error_add(error, entry->key_location,
                      "rewrite: a step cannot be both `%s` and `%s`; begin each with a dash",
                      body->key, entry->key);
        } else if (entry) {
            body = entry;
            *kind = other;
        }
    }
    if (!body)
        error_add(error, node->location,
                  "rewrite: a step needs one, all, each, path, first or repeat, as in {one: \".# "
                  "-> ..\"}");
    return body;
}

/* Returns the step's rules, path or inner steps, or NULL after a mistake. */
static const struct node *read_step_keys(struct reader *reader, struct rewrite_step *step)
{
    static const char *const keys[] = {"one",    "all",        "each",  "path", "first",
                                       "repeat", "name",       "turns", "skip", "chance",
                                       "turn",   "neighbours", NULL};
    enum { LONGEST_NAME = 200 };
    const struct node *node = step->node;
    struct error *error = reader->error;
    int before = error->count;
    if (node->kind == NODE_MAPPING)
        node_mapping(node, keys, error);
    const struct node *body = error->count == before ? read_kind(node, &step->kind, error) : NULL;
    step->turns.low = step->turns.high = step->kind == STEP_EACH ? 1 : INT32_MAX;
    read_amount(reader, node_find(node, "turns"), MOST_TURNS, true, &step->turns);
    node_text(node_find(node, "name"), LONGEST_NAME, &step->name, error);
    node_flag(node_find(node, "skip"), &step->skip, error);
    for (int i = COUNT_OF(keys) - 4; step->kind >= STEP_PATH && keys[i]; i++)
        if (node_find(node, keys[i]))
            node_fail(node_find(node, keys[i]), error, "it is for rules, and `%s` has none%s",
                      step_kind_names[step->kind], step_has_steps(step) ? " of its own" : "");
    return body;
}

static void read_steps(struct reader *reader, const struct node *list, int depth);

static void read_step(struct reader *reader, const struct node *node, int depth)
{
    struct rule_set *set = reader->set;
    int index = (int)set->steps.count;
    struct rewrite_step step = {node, .name = "", .depth = depth,
                                .first_rule = (int)set->rules.count};
    struct rewrite_rule rule = {.step = index, .chance = SHARE_WHOLE, .turn = true};
    const struct node *body = read_step_keys(reader, &step);
    LIST_ADD(set->steps, step);
    if (body && step_has_steps(&step)) {
        read_steps(reader, body, depth + 1);
    } else if (body && step.kind == STEP_PATH) {
        read_path(reader, body, &step, rule);
    } else if (body) {
        read_rule_options(reader, node, step.kind, &rule);
        for (const struct node *item = NULL; (item = next_item(body, item));)
            if (!reader->over_limit)
                read_rule(reader, item, step.kind, rule);
    }
    step.end = (int)set->steps.count;
    step.rule_end = (int)set->rules.count;
    set->steps.items[index] = step;
}

static void read_steps(struct reader *reader, const struct node *list, int depth)
{
    for (const struct node *item = NULL; (item = next_item(list, item));)
        if (is_within(reader, item, reader->set->steps.count + 1, MOST_REWRITE_STEPS, "steps"))
            read_step(reader, item, depth);
}

/* Returns a share of a setting. Where a built-in set has it too, the user's adds to the set's. */
static const struct node *combine(const struct node *builtin, const char *key,
                                  const struct node *own)
{
    return own ? node_merge(node_find(builtin, key), own) : node_share(node_find(builtin, key));
}

static bool gather_source(struct rule_set *set, const struct rewrite_params *params,
                          struct error *error)
{
    const struct node *rules = params->rules;
    int choice = 0;
    if (rules && rules->kind == NODE_MAPPING && rules->first &&
        isdigit((unsigned char)*rules->first->key))
        return node_fail(rules, error,
                         "only a list has numbered steps; to change a built-in set, write it out");
    set->builtin = !rules || (rules->kind == NODE_TEXT && !strstr(rules->text, "->"));
    if (set->builtin && rules && !node_choice(rules, builtin_rules_names, &choice, error))
        return false;
    SCOPED_NODE const struct node *builtin = set->builtin ? builtin_rules_read(choice) : NULL;
    set->source.rules = combine(builtin, "rules", set->builtin ? NULL : rules);
    set->source.legend = combine(builtin, "legend", params->legend);
    set->source.any = combine(builtin, "any", params->any);
    set->source.origin = combine(builtin, "origin", params->origin);
    return true;
}

bool rule_set_read(struct rule_set *set, const struct rewrite_params *params,
                   const struct catalogue *catalogue, enum shape shape, struct error *error)
{
    int before = error->count;
    *set = (struct rule_set){.origin = NO_SYMBOL, .source.variation = params->variation};
    if (!gather_source(set, params, error) ||
        !alphabet_read(&set->alphabet, catalogue, set->source.legend, set->source.any, error))
        return false;
    alphabet_read_symbol(&set->alphabet, set->source.origin, &set->origin, error);
    read_steps(&(struct reader){set, shape, .error = error}, set->source.rules, 0);
    return error->count == before;
}

void rule_set_free(struct rule_set *set)
{
    LIST_EACH(set->rules, rule)
        free(rule->tiles.items);
    free(set->rules.items);
    free(set->steps.items);
    node_release(set->source.rules);
    node_release(set->source.legend);
    node_release(set->source.any);
    node_release(set->source.origin);
    alphabet_free(&set->alphabet);
    *set = (struct rule_set){0};
}

bool rule_set_skips(const struct rule_set *set, int rule)
{
    LIST_EACH(set->steps, step)
        if (step->skip && step->first_rule <= rule && rule < step->rule_end)
            return true;
    return set->rules.items[rule].skip;
}

static void spell_side(const struct rewrite_rule *rule, int side, char text[SPELT_RULE_SIZE])
{
    const char *end = NULL;
    LIST_EACH(rule->tiles, tile) {
        const char *glyph = tile->glyphs[side];
        bool new_row = end && memchr(end, '\n', (size_t)(glyph - end));
        end = glyph;
        text_decode(&end);
        text_append(text, SPELT_RULE_SIZE, "%s%.*s", new_row ? "/" : "", (int)(end - glyph), glyph);
    }
}

void rule_set_spell(const struct rule_set *set, int rule, char text[SPELT_RULE_SIZE])
{
    const struct rewrite_rule *spelt = &set->rules.items[rule];
    text[0] = '\0';
    if (set->steps.items[spelt->step].kind == STEP_PATH) {
        const struct node *from = spelt->sides[0], *to = spelt->sides[1];
        text_append(text, SPELT_RULE_SIZE, "path from %s to %s",
                    (from->first ? from->first : from)->text, (to->first ? to->first : to)->text);
    } else {
        spell_side(spelt, 0, text);
        text_append(text, SPELT_RULE_SIZE, " -> ");
        spell_side(spelt, 1, text);
    }
    text_make_printable(text);
}
