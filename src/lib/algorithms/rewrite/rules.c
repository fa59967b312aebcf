#include "algorithms/rewrite/rules.h"

#include <ctype.h>

#include "config/value.h"
#include "tiles/spacing.h"

/* The alphabet */

/* Returns the glyph that an entry's key defines, or 0 if that is not one glyph which can be. */
static uint32_t defined_glyph(const struct node *entry)
{
    const char *rest = entry->key;
    uint32_t glyph = *rest ? text_decode(&rest) : 0;
    bool fit = glyph != GLYPH_ANYTHING && text_is_printable(glyph) && !spacing_is_blank(glyph);
    return fit && !*rest ? glyph : 0;
}

static bool add_working_glyph(struct alphabet *alphabet, const struct node *entry,
                              struct error *error)
{
    uint32_t glyph = defined_glyph(entry);
    if (!glyph)
        return error_add(error, entry->key_location,
                         "rewrite.legend: a key must be one glyph, and neither ? nor a space");
    const struct meaning *first = alphabet->legend.meanings.items;
    while (first->glyph != glyph)
        first++;
    size_t count = (size_t)MAX(entry->count, 1);
    for (size_t i = 0; i < count; i++)
        if (first[i].what != MEANS_TILE && first[i].what != MEANS_THING)
            return error_add(error, entry->location,
                             "rewrite.legend: %s can become only a kind of tile or a thing",
                             entry->key);
    if (count == 1 && first->what == MEANS_TILE &&
        alphabet_symbol(alphabet, glyph) == (int)first->kind)
        return true; /* It only repeats what the glyph means anyway. */
    if (alphabet->working_count == MOST_WORKING_GLYPHS)
        return error_add(error, entry->key_location,
                         "rewrite.legend: it has more than the limit of %d glyphs",
                         MOST_WORKING_GLYPHS);
    alphabet->working[alphabet->working_count++] = (struct working_glyph){first, count};
    return true;
}

int alphabet_symbol(const struct alphabet *alphabet, uint32_t glyph)
{
    for (int i = 0; i < alphabet->working_count; i++)
        if (alphabet->working[i].meanings->glyph == glyph)
            return FIRST_WORKING_SYMBOL + i;
    enum tile_kind kind = catalogue_kind_by_glyph(alphabet->legend.catalogue, glyph);
    if (kind == NO_KIND) /* The built-in rules still work if a preset gives a kind another glyph. */
        kind = catalogue_kind_by_glyph(&builtin_catalogue, glyph);
    return kind == NO_KIND ? NO_SYMBOL : (int)kind;
}

bool alphabet_find(const struct alphabet *alphabet, uint32_t glyph, struct location location,
                   struct symbol_set *set, struct error *error)
{
    int symbol = alphabet_symbol(alphabet, glyph), index = 0;
    while (index < alphabet->set_count && alphabet->sets[index].glyph != glyph)
        index++;
    if (glyph == GLYPH_ANYTHING) {
        *set = ALL_SYMBOLS;
    } else if (index < alphabet->set_count) {
        for (int i = 0; i < COUNT_OF(set->bits); i++)
            set->bits[i] |= alphabet->sets[index].symbols.bits[i];
    } else if (symbol != NO_SYMBOL) {
        symbol_set_add(set, symbol);
    } else {
        char text[TEXT_LONGEST_CHARACTER + 1] = "";
        text_encode(text, glyph);
        return error_add(error, location,
                         "rewrite: the glyph %s has no meaning; give it one in rewrite.legend, as "
                         "in legend: {\"%s%s\": floor}",
                         text, glyph == '"' || glyph == '\\' ? "\\" : "", text);
    }
    return true;
}

/* Does the same for each glyph of a text, or of a list of texts. */
static bool alphabet_read_set(const struct alphabet *alphabet, const struct node *node,
                              struct symbol_set *set, struct error *error)
{
    if (!node)
        return false;
    if (node->kind == NODE_LIST && node->first) {
        NODE_EACH(node, item)
            if (!alphabet_read_set(alphabet, item, set, error))
                return false;
        return true;
    }
    if (!*node->text)
        return node_fail(node, error, "expected some glyphs in quotes, such as \"#.\"");
    for (const char *text = node->text; *text;) {
        uint32_t glyph = text_decode(&text);
        if (!spacing_is_blank(glyph) && !alphabet_find(alphabet, glyph, node->location, set, error))
            return false;
    }
    return true;
}

/* Reads a node that is one glyph, which a rule could write. */
static bool alphabet_read_symbol(const struct alphabet *alphabet, const struct node *node,
                                 int *symbol, struct error *error)
{
    struct symbol_set set = {0};
    if (!alphabet_read_set(alphabet, node, &set, error))
        return false;
    const char *rest = node->text;
    *symbol = *rest ? alphabet_symbol(alphabet, text_decode(&rest)) : NO_SYMBOL;
    return (*symbol != NO_SYMBOL && !*rest) ||
           node_fail(node, error, "expected one glyph of a kind or of rewrite.legend");
}

static bool add_set(struct alphabet *alphabet, const struct node *entry, struct error *error)
{
    struct named_set set = {.glyph = defined_glyph(entry)};
    if (!set.glyph)
        return error_add(error, entry->key_location,
                         "rewrite.any: \"%.40s\" cannot name a set; use one glyph other than ?",
                         entry->key);
    if (alphabet_symbol(alphabet, set.glyph) != NO_SYMBOL)
        return error_add(error, entry->key_location,
                         "rewrite.any: %s is already the glyph of a kind or of rewrite.legend",
                         entry->key);
    if (alphabet->set_count == MOST_GLYPH_SETS)
        return error_add(error, entry->key_location,
                         "rewrite.any: it has more than the limit of %d sets", MOST_GLYPH_SETS);
    if (!alphabet_read_set(alphabet, entry, &set.symbols, error))
        return false;
    alphabet->sets[alphabet->set_count++] = set;
    return true;
}

/* Reads `rewrite.legend` and `rewrite.any`, which may be NULL. */
static bool alphabet_read(struct alphabet *alphabet, const struct catalogue *catalogue,
                          const struct node *legend, const struct node *any, struct error *error)
{
    *alphabet = (struct alphabet){.legend = legend_read(legend, shared_keep(catalogue))};
    NODE_EACH(legend, entry)
        if (!add_working_glyph(alphabet, entry, error))
            return false;
    if (any && !node_as(any, NODE_MAPPING, error))
        return false;
    NODE_EACH(any, entry)
        if (!add_set(alphabet, entry, error))
            return false;
    return true;
}

struct meaning alphabet_meaning(const struct alphabet *alphabet, int symbol)
{
    if (symbol >= FIRST_WORKING_SYMBOL)
        return *alphabet->working[symbol - FIRST_WORKING_SYMBOL].meanings;
    return (struct meaning){(uint32_t)alphabet->legend.catalogue->kinds[symbol].glyph, MEANS_TILE,
                            .kind = (enum tile_kind)symbol};
}

/* The two sides of a rule */

struct drawn_glyph {
    struct point cell;
    const char *text;
    uint32_t glyph;
    struct location location;
};

/* One side of a rule. */
struct side {
    struct drawn_glyph glyphs[LONGEST_RULE_SIDE * LONGEST_RULE_SIDE];
    int count;
};

static bool refuse_size(struct location location, struct error *error)
{
    return error_add(error, location, "rewrite: a rule can be at most %d tiles across and %d down",
                     LONGEST_RULE_SIDE, LONGEST_RULE_SIDE);
}

/* Reads a node's text from `first` to `end` as one row, in which spaces mean nothing. */
static bool read_row(struct side *side, const struct node *node, const char *first, const char *end,
                     struct error *error)
{
    struct location location = node->location;
    location.column += node->quoted && !strchr(node->text, '\n');
    for (const char *text = node->text; text < end; location.column++) {
        const char *here = text;
        uint32_t glyph = text_decode(&text);
        if (here < first || glyph == '\n' || spacing_is_blank(glyph))
            continue;
        if (side->count == LONGEST_RULE_SIDE)
            return refuse_size(location, error);
        side->glyphs[side->count] = (struct drawn_glyph){{side->count, 0}, here, glyph, location};
        side->count++;
    }
    return true;
}

static void read_drawn_line(struct side *side, const struct spacing *spacing, int index,
                            const struct grid *grid)
{
    const struct drawn_line *line = &spacing->lines.items[index];
    const char *text = line->text;
    struct location location = line->location;
    for (int position = 0, nth = 0; position <= line->last; position++, location.column++) {
        const char *here = text;
        uint32_t glyph = text_decode(&text);
        if (spacing_is_blank(glyph))
            continue;
        struct tile tile = spacing_tile(spacing, index, position, nth++);
        tile = (struct tile){tile.col + spacing->odd_column, tile.row + spacing->odd_row};
        side->glyphs[side->count++] =
            (struct drawn_glyph){lattice_cell(grid, tile), here, glyph, location};
    }
}

static bool read_drawing(struct side *side, const struct node *node, enum shape shape,
                         struct error *error)
{
    shape = spacing_shape_for(node->text, shape);
    struct grid grid = grid_make(shape, GRID_MIN_SIDE, GRID_MIN_SIDE);
    SCOPED(spacing_free) struct spacing spacing = {0};
    if (!spacing_measure(&spacing, node->text, shape, false, node->location, error))
        return false;
    if (MAX(spacing.width, spacing.height) > LONGEST_RULE_SIDE)
        return refuse_size(node->location, error);
    for (int i = 0; i < (int)spacing.lines.count; i++)
        read_drawn_line(side, &spacing, i, &grid);
    for (int i = side->count - 1; i >= 0; i--)
        side->glyphs[i].cell = point_sum(side->glyphs[i].cell, -1, side->glyphs[0].cell);
    return true;
}

static bool has_several_rows(const char *text)
{
    text += strspn(text, " \n");
    text += strcspn(text, "\n");
    return text[strspn(text, " \n")];
}

static bool read_side(struct side *side, const struct node *node, enum shape shape,
                      struct error *error)
{
    if (has_several_rows(node->text))
        return read_drawing(side, node, shape, error);
    return read_row(side, node, node->text, node->text + strlen(node->text), error);
}

/* The glyph of shallows is a dash, so an arrow with spaces round it is looked for first. */
static bool read_arrow(struct side sides[2], const struct node *node, struct error *error)
{
    const char *text = node->text, *spaced = strstr(text, " -> ");
    const char *arrow = spaced ? spaced + 1 : strstr(text, "->");
    if (!arrow || has_several_rows(text))
        return error_add(error, node->location,
                         "rewrite: a rule is one row with an arrow, as in \".# -> ..\", or has "
                         "`from` and `to`; \"%.40s\" is neither",
                         text);
    if (!read_row(&sides[0], node, text, arrow, error) ||
        !read_row(&sides[1], node, arrow + 2, text + strlen(text), error))
        return false;
    return sides[1].count || node->quoted ||
           error_add(error, node->location,
                     "rewrite: nothing follows the arrow; put quotes around the rule, as # after a "
                     "space begins a comment in YAML");
}

static bool check_shapes(const struct side sides[2], struct location location, struct error *error)
{
    if (sides[0].count != sides[1].count)
        return error_add(error, location,
                         "rewrite: the sides of a rule must have the same shape, but the first has "
                         "%d tile%s and the second has %d",
                         sides[0].count, text_plural(sides[0].count), sides[1].count);
    for (int i = 0; i < sides[0].count; i++) {
        struct point from = sides[0].glyphs[i].cell, to = sides[1].glyphs[i].cell;
        if (from.x != to.x || from.y != to.y)
            return error_add(error, sides[1].glyphs[i].location,
                             "rewrite: the sides of a rule must have the same shape, but `from` "
                             "has no tile here; fill any gap with ?");
    }
    return true;
}

static bool add_tile(rule_tile_list *tiles, const struct alphabet *alphabet,
                     const struct drawn_glyph *from, const struct drawn_glyph *to,
                     struct error *error)
{
    struct rule_tile tile = {from->cell,
                             {from->text, to->text},
                             .to = NO_SYMBOL,
                             .claimed = to->glyph != GLYPH_ANYTHING};
    struct symbol_set written = {0};
    if (!alphabet_find(alphabet, from->glyph, from->location, &tile.from, error) ||
        !alphabet_find(alphabet, to->glyph, to->location, &written, error))
        return false;
    if (tile.claimed && to->glyph != from->glyph) {
        tile.to = alphabet_symbol(alphabet, to->glyph);
        if (tile.to == NO_SYMBOL)
            return error_add(error, to->location,
                             "rewrite: this glyph names a set, so a rule can keep it but not write "
                             "it");
    }
    LIST_ADD(*tiles, tile);
    return true;
}

/* Fills an empty list from the texts of FROM and TO, which for "FROM -> TO" are the same node. */
static bool rule_sides_read(rule_tile_list *tiles, const struct node *const texts[2],
                            const struct alphabet *alphabet, enum shape shape, struct error *error)
{
    SCOPED_MEMORY struct side *sides = alloc_array(2, sizeof *sides);
    sides[0].count = sides[1].count = 0;
    bool read = texts[0] == texts[1] ? read_arrow(sides, texts[0], error)
                                     : read_side(&sides[0], texts[0], shape, error) &&
                                           read_side(&sides[1], texts[1], shape, error);
    if (!read || !check_shapes(sides, texts[1]->location, error))
        return false;
    bool changes = false;
    for (int i = 0; i < sides[0].count; i++) {
        if (!add_tile(tiles, alphabet, &sides[0].glyphs[i], &sides[1].glyphs[i], error))
            return false;
        changes |= tiles->items[i].to != NO_SYMBOL;
    }
    return changes ||
           error_add(error, texts[1]->location, "rewrite: this rule would change no tile");
}

/* Rules and steps */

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
    shared_release(set->alphabet.legend.catalogue);
    free(set->alphabet.legend.meanings.items);
    *set = (struct rule_set){0};
}

bool rule_set_skips(const struct rule_set *set, int rule)
{
    LIST_EACH(set->steps, step)
        if (step->skip && step->first_rule <= rule && rule < step->rule_end)
            return true;
    return set->rules.items[rule].skip;
}

static struct phrase spell_side(const struct rewrite_rule *rule, int side)
{
    struct phrase text = {0};
    const char *end = NULL;
    LIST_EACH(rule->tiles, tile) {
        const char *glyph = tile->glyphs[side];
        bool new_row = end && memchr(end, '\n', (size_t)(glyph - end));
        end = glyph;
        text_decode(&end);
        phrase_add(&text, "%s%.*s", new_row ? "/" : "", (int)(end - glyph), glyph);
    }
    return text;
}

struct phrase rule_set_spell(const struct rule_set *set, int rule)
{
    const struct rewrite_rule *spelt = &set->rules.items[rule];
    const struct node *from = spelt->sides[0], *to = spelt->sides[1];
    struct phrase text =
        set->steps.items[spelt->step].kind == STEP_PATH
            ? phrase_of("path from %.30s to %.30s", (from->first ? from->first : from)->text,
                        (to->first ? to->first : to)->text)
            : phrase_of("%.30s -> %.30s", spell_side(spelt, 0).text, spell_side(spelt, 1).text);
    text_make_printable(text.text);
    return text;
}
