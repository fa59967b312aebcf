#include "algorithms/rewrite/matcher.h"

#include <stdlib.h>
#include <string.h>

#include "grid/grid.h"

/*
 * The values that a set of symbols accepts. From the start it has them both free and fixed. From
 * CELL_FIXED on, it has them only free.
 */
struct symbol_filter {
    struct symbol_set symbols;
    uint8_t accepts[3 * SYMBOLS];
};

static const uint8_t *find_filter(struct matcher *matcher, struct symbol_set symbols, bool written)
{
    size_t i = 0;
    while (i < matcher->filters.count &&
           !symbol_set_same(matcher->filters.items[i]->symbols, symbols))
        i++;
    if (i == matcher->filters.count) {
        struct symbol_filter *filter = alloc_zeroed(1, sizeof *filter);
        filter->symbols = symbols;
        for (int value = 0; value < 2 * SYMBOLS; value++)
            filter->accepts[value] = symbol_set_has(symbols, value % SYMBOLS);
        LIST_ADD(matcher->filters, filter);
    }
    return matcher->filters.items[i]->accepts + (written ? CELL_FIXED : 0);
}

/* A tile of a rule, once that has been turned. */
struct placed_tile {
    int offset;
    const struct rule_tile *tile;
};

static int compare_offsets(const void *a, const void *b)
{
    return ((const struct placed_tile *)a)->offset - ((const struct placed_tile *)b)->offset;
}

/* Returns a cell after so many turns. From a whole circle on, it is mirrored as well. */
static struct point turn_cell(const struct grid *grid, struct point cell, int turns)
{
    if (turns >= grid->facts->side_count)
        cell = (struct point){cell.y, cell.x};
    for (int i = 0; i < turns % grid->facts->side_count; i++)
        cell = lattice_turn(grid, cell);
    return cell;
}

/* Returns a new array of a rule's tiles in the order of their offsets from the first it changes. */
static struct placed_tile *place_tiles(const struct board *board, const struct rewrite_rule *rule,
                                       int turns)
{
    size_t count = rule->tiles.count, anchor = 0;
    struct placed_tile *placed = alloc_array(count, sizeof *placed);
    for (size_t i = 0; i < count; i++) {
        const struct rule_tile *tile = &rule->tiles.items[i];
        placed[i].tile = tile;
        placed[i].offset = board_offset(board, turn_cell(board->grid, tile->cell, turns));
    }
    qsort(placed, count, sizeof *placed, compare_offsets);
    while (anchor + 1 < count && placed[anchor].tile->to == NO_SYMBOL)
        anchor++;
    for (int i = 0, by = placed[anchor].offset; i < (int)count; i++)
        placed[i].offset -= by;
    return placed;
}

static struct variant make_variant(struct matcher *matcher, const struct board *board, int number,
                                   int turns)
{
    const struct rewrite_rule *rule = &matcher->set->rules.items[number];
    struct placed_tile *placed = place_tiles(board, rule, turns), *end = placed + rule->tiles.count;
    struct variant variant = {.rule = number, .may_change_nothing = true};
    const struct rule_tile *last_changed = NULL;
    for (const struct placed_tile *at = placed; at < end; at++) {
        const struct rule_tile *tile = at->tile;
        bool changed = tile->to != NO_SYMBOL;
        if (changed || !symbol_set_same(tile->from, ALL_SYMBOLS) || rule->tiles.count == 1)
            LIST_ADD(variant.tests,
                     (struct test){at->offset, find_filter(matcher, tile->from, changed)});
        if (!changed)
            continue;
        LIST_ADD(variant.writes, (struct write){at->offset, tile->to});
        variant.may_change_nothing &= symbol_set_has(tile->from, tile->to);
        if (rule->count_count && (!last_changed || tile > last_changed)) {
            last_changed = tile;
            variant.counted = at->offset;
        }
    }
    variant.change_count = (int)variant.writes.count;
    for (const struct placed_tile *at = placed; at < end; at++)
        if (at->tile->claimed && at->tile->to == NO_SYMBOL)
            LIST_ADD(variant.writes, (struct write){at->offset, NO_SYMBOL});
    free(placed);

    struct test idle = {0, find_filter(matcher, ALL_SYMBOLS, false)};
    for (size_t i = 0; i < QUICK_TESTS; i++)
        variant.quick[i] = i < variant.tests.count ? variant.tests.items[i] : idle;
    variant.may_change_nothing &= variant.change_count > 0;
    variant.elaborate =
        variant.tests.count > QUICK_TESTS || variant.may_change_nothing || rule->count_count;
    return variant;
}

static bool variants_same(const struct variant *a, const struct variant *b)
{
    bool same = a->rule == b->rule && a->counted == b->counted &&
                a->tests.count == b->tests.count && a->writes.count == b->writes.count;
    for (size_t i = 0; same && i < a->tests.count; i++)
        same = a->tests.items[i].offset == b->tests.items[i].offset &&
               a->tests.items[i].accepts == b->tests.items[i].accepts;
    for (size_t i = 0; same && i < a->writes.count; i++)
        same = a->writes.items[i].offset == b->writes.items[i].offset &&
               a->writes.items[i].symbol == b->writes.items[i].symbol;
    return same;
}

static void variant_free(struct variant *variant)
{
    free(variant->tests.items);
    free(variant->writes.items);
}

/* A symmetrical rule looks the same in several of its turns, which must count as one match. */
static void add_variant(struct matcher *matcher, struct variant variant)
{
    for (size_t i = matcher->variants.count;
         i-- > 0 && matcher->variants.items[i].rule == variant.rule;) {
        if (variants_same(&matcher->variants.items[i], &variant)) {
            variant_free(&variant);
            return;
        }
    }
    LIST_ADD(matcher->variants, variant);
}

void matcher_make(struct matcher *matcher, const struct board *board, const struct rule_set *set,
                  const struct rewrite_step *step)
{
    *matcher = (struct matcher){.set = set};
    for (int number = step->first_rule; number < step->rule_end; number++) {
        const struct rewrite_rule *rule = &set->rules.items[number];
        int ways = rule->turn && rule->tiles.count > 1 ? 2 * board->grid->facts->side_count : 1;
        for (int turns = 0; !rule->skip && turns < ways; turns++)
            add_variant(matcher, make_variant(matcher, board, number, turns));
    }
    while ((size_t)1 << matcher->shift < matcher->variants.count)
        matcher->shift++;
}

void matcher_free(struct matcher *matcher)
{
    for (size_t i = 0; i < matcher->variants.count; i++)
        variant_free(&matcher->variants.items[i]);
    for (size_t i = 0; i < matcher->filters.count; i++)
        free(matcher->filters.items[i]);
    free(matcher->variants.items);
    free(matcher->filters.items);
    free(matcher->triggers.items);
    free(matcher->matches.items);
    free(matcher->listed);
    *matcher = (struct matcher){0};
}

static bool has_neighbours(const struct board *board, int cell,
                           const struct neighbour_count *wanted)
{
    int count = 0;
    for (int i = 0; i < board->grid->facts->neighbour_count; i++)
        count +=
            symbol_set_has(wanted->symbols, board->cells[cell + board->neighbours[i]] % SYMBOLS);
    return count >= wanted->amount.low && count <= wanted->amount.high;
}

bool variant_matches(const struct matcher *matcher, const struct board *board,
                     const struct variant *variant, int cell)
{
    const uint8_t *cells = board->cells + cell;
    for (size_t i = 0; i < variant->tests.count; i++)
        if (!variant->tests.items[i].accepts[cells[variant->tests.items[i].offset]])
            return false;
    const struct rewrite_rule *rule = &matcher->set->rules.items[variant->rule];
    for (int i = 0; i < rule->count_count; i++)
        if (!has_neighbours(board, cell + variant->counted, &rule->counts[i]))
            return false;
    bool changes = !variant->may_change_nothing;
    for (int i = 0; !changes && i < variant->change_count; i++)
        changes = cells[variant->writes.items[i].offset] != variant->writes.items[i].symbol;
    return changes;
}

static inline unsigned passes(struct test test, const uint8_t *cell)
{
    return test.accepts[cell[test.offset]];
}

/* Whether a match holds now. It seldom branches, since no processor could guess the answers. */
static inline bool holds(const struct matcher *matcher, const struct board *board, uint32_t match)
{
    const struct variant *variant = match_variant(matcher, match);
    const uint8_t *cell = board->cells + match_cell(matcher, match);
    unsigned quick = passes(variant->quick[0], cell) & passes(variant->quick[1], cell) &
                     passes(variant->quick[2], cell);
    return variant->elaborate
               ? quick && variant_matches(matcher, board, variant, match_cell(matcher, match))
               : quick;
}

/* Adds the trigger for the cell at `offset` in a variant, with the first of its other tests. */
static void add_trigger(struct matcher *matcher, uint32_t number, int offset)
{
    const struct variant *variant = &matcher->variants.items[number];
    struct test idle = {0, find_filter(matcher, ALL_SYMBOLS, false)};
    struct trigger trigger = {
        number - ((uint32_t)offset << matcher->shift), {idle, idle}, variant->elaborate};
    for (size_t i = 0, added = 0; i < variant->tests.count && added < QUICK_TESTS - 1; i++) {
        struct test test = variant->tests.items[i];
        if (test.offset != offset)
            trigger.others[added++] = (struct test){test.offset - offset, test.accepts};
    }
    LIST_ADD(matcher->triggers, trigger);
}

/* Whether a neighbour that takes the symbol could bring one of a rule's counts within its bounds.
 */
static bool may_satisfy_counts(const struct rewrite_rule *rule, const struct grid *grid, int symbol)
{
    for (const struct neighbour_count *count = rule->counts;
         count < rule->counts + rule->count_count; count++)
        if (symbol_set_has(count->symbols, symbol)
                ? count->amount.low > 0
                : count->amount.high < grid->facts->neighbour_count)
            return true;
    return false;
}

static void add_triggers(struct matcher *matcher, const struct board *board, int symbol)
{
    for (uint32_t number = 0; number < matcher->variants.count; number++) {
        const struct variant *variant = &matcher->variants.items[number];
        for (size_t i = 0; i < variant->tests.count; i++)
            if (variant->tests.items[i].accepts[symbol])
                add_trigger(matcher, number, variant->tests.items[i].offset);
        if (may_satisfy_counts(&matcher->set->rules.items[variant->rule], board->grid, symbol))
            for (int i = 0; i < board->grid->facts->neighbour_count; i++)
                add_trigger(matcher, number, variant->counted + board->neighbours[i]);
    }
}

/* Only a symbol that some rule or path writes can set off a trigger. */
static void make_triggers(struct matcher *matcher, const struct board *board)
{
    const struct rule_set *set = matcher->set;
    struct symbol_set written = {0};
    for (size_t i = 0; i < set->rules.count; i++) {
        const struct rewrite_rule *rule = &set->rules.items[i];
        if (set->steps.items[rule->step].kind == STEP_PATH)
            symbol_set_add(&written, set->steps.items[rule->step].path.draw);
        for (size_t j = 0; j < rule->tiles.count; j++)
            symbol_set_add(&written, rule->tiles.items[j].to);
    }
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        if (symbol != NO_SYMBOL && symbol_set_has(written, symbol))
            add_triggers(matcher, board, symbol);
        matcher->first_trigger[symbol + 1] = (uint32_t)matcher->triggers.count;
    }
}

/* How many of an even sample of the board's cells have each value. */
struct census {
    int counts[2 * SYMBOLS];
};

static struct census take_census(const struct board *board)
{
    enum { SAMPLE = 512 };
    struct census census = {0};
    for (int cell = 0, stride = (board->count / SAMPLE) | 1; cell < board->count; cell += stride)
        census.counts[board->cells[cell]]++;
    return census;
}

/* Returns the test of a variant that is likely to fail on the most cells. */
static const uint8_t *rarest_test(const struct variant *variant, const struct census *census)
{
    const uint8_t *rarest = variant->quick[0].accepts;
    for (int i = 0, least = INT32_MAX; i < (int)variant->tests.count; i++) {
        const uint8_t *accepts = variant->tests.items[i].accepts;
        int passed = 0;
        for (int value = 0; value < 2 * SYMBOLS; value++)
            passed += accepts[value] * census->counts[value];
        rarest = passed < least ? accepts : rarest;
        least = MIN(least, passed);
    }
    return rarest;
}

/* Returns the first cell from `cell` on that is accepted, or else `end`. */
static int find_accepted(const uint8_t *accepts, const uint8_t *cells, int cell, int end)
{
    while (cell + 4 <= end && !(accepts[cells[cell]] | accepts[cells[cell + 1]] |
                                accepts[cells[cell + 2]] | accepts[cells[cell + 3]]))
        cell += 4;
    while (cell < end && !accepts[cells[cell]])
        cell++;
    return cell;
}

static void list_if_it_holds(struct matcher *matcher, const struct board *board, uint32_t match)
{
    if (holds(matcher, board, match)) {
        matcher->listed[match / 8] |= (uint8_t)(1 << match % 8);
        LIST_ADD(matcher->matches, match);
    }
}

/* Lists the matches of the variants from `first` to before `end`, which are those of one rule. */
static bool scan_for_rule(struct matcher *matcher, const struct board *board, uint32_t first,
                          uint32_t end, const struct census *census, size_t most)
{
    const struct variant *variants = matcher->variants.items;
    const uint8_t *accepts = rarest_test(&variants[first], census);
    int offsets[2 * MOST_SIDES] = {0}; /* of a cell that has that test, in each variant */
    for (uint32_t number = first; number < end; number++)
        for (size_t i = variants[number].tests.count; i-- > 0;)
            if (variants[number].tests.items[i].accepts == accepts)
                offsets[number - first] = variants[number].tests.items[i].offset;

    /* A match writes inside the ring, and may read half way into the margin. */
    int low = board->origin, high = board->count - board->origin;
    for (int cell = 0;
         (cell = find_accepted(accepts, board->cells, cell, board->count)) < board->count; cell++) {
        for (uint32_t number = first; number < end; number++) {
            int anchor = cell - offsets[number - first];
            if (anchor >= low && anchor < high)
                list_if_it_holds(matcher, board, (uint32_t)anchor << matcher->shift | number);
        }
        matcher->work += end - first;
        if (matcher->matches.count > most)
            return false;
    }
    return true;
}

bool matcher_begin(struct matcher *matcher, const struct board *board, size_t most)
{
    make_triggers(matcher, board);
    matcher->listed = alloc_zeroed((size_t)(matcher_places(matcher, board) / 8 + 1), 1);
    matcher->changes_seen = board->change_count;
    struct census census = take_census(board);
    const struct variant *variants = matcher->variants.items;
    for (uint32_t first = 0, end = 0; first < matcher->variants.count; first = end) {
        while (end < matcher->variants.count && variants[end].rule == variants[first].rule)
            end++;
        if (!scan_for_rule(matcher, board, first, end, &census, most))
            return false;
    }
    return true;
}

/* Lists each match that a cell completes, now that it has its symbol. */
static inline void follow_change(struct matcher *matcher, const struct board *board,
                                 uint32_t change)
{
    uint32_t index = change >> SYMBOL_BITS, symbol = change % SYMBOLS;
    uint32_t first = matcher->first_trigger[symbol],
             count = matcher->first_trigger[symbol + 1] - first;
    const uint8_t *cell = board->cells + index;
    if (matcher->matches.count + count > matcher->matches.capacity)
        LIST_RESERVE(matcher->matches, count);
    matcher->work += count;

    const struct trigger *trigger = matcher->triggers.items + first, *end = trigger + count;
    uint32_t *next = matcher->matches.items + matcher->matches.count,
             base = index << matcher->shift;
    uint8_t *listed = matcher->listed;
    for (; trigger < end; trigger++) {
        uint32_t match = base + trigger->match;
        unsigned bits = listed[match / 8];
        unsigned is_new = passes(trigger->others[0], cell) & passes(trigger->others[1], cell) &
                          ~(bits >> match % 8);
        if (trigger->elaborate && is_new)
            is_new = variant_matches(matcher, board, match_variant(matcher, match),
                                     match_cell(matcher, match));
        listed[match / 8] = (uint8_t)(bits | is_new << match % 8);
        *next = match;
        next += is_new;
    }
    matcher->matches.count = (size_t)(next - matcher->matches.items);
}

static inline void follow_log(struct matcher *matcher, const struct board *board)
{
    size_t seen = matcher->changes_seen, count = board->change_count;
    matcher->changes_seen = count;
    const uint32_t *changes = board->changes, *first = matcher->first_trigger;
    for (; seen < count; seen++) {
        /* If the cell has changed again since, the log has that too. */
        uint32_t change = changes[seen], symbol = change % SYMBOLS;
        if (first[symbol] != first[symbol + 1] && board->cells[change >> SYMBOL_BITS] == symbol)
            follow_change(matcher, board, change);
    }
}

static inline void unlist(struct matcher *matcher, uint32_t match)
{
    matcher->listed[match / 8] &= (uint8_t) ~(1U << match % 8);
}

void matcher_update(struct matcher *matcher, const struct board *board)
{
    follow_log(matcher, board);
    size_t kept = 0;
    for (size_t i = 0; i < matcher->matches.count; i++) {
        uint32_t match = matcher->matches.items[i];
        if (holds(matcher, board, match))
            matcher->matches.items[kept++] = match;
        else
            unlist(matcher, match);
    }
    matcher->work += matcher->matches.count;
    matcher->matches.count = kept;
}

int matcher_apply_random(struct matcher *matcher, struct board *board, struct rng *rng, int most,
                         uint32_t *turn_ends)
{
    struct rng stream = *rng;
    int turns = 0;
    for (; turns < most; turns++) {
        follow_log(matcher, board);
        uint32_t *matches = matcher->matches.items, match = 0;
        int count = (int)matcher->matches.count;
        bool found = false;
        while (count > 0 && !found) {
            int index = rng_below(&stream, count);
            match = matches[index];
            matches[index] = matches[--count];
            unlist(matcher, match);
            found = holds(matcher, board, match);
        }
        matcher->matches.count = (size_t)count;
        if (!found)
            break;
        match_apply(matcher, board, match);
        turn_ends[turns] = (uint32_t)board->change_count;
    }
    *rng = stream;
    return turns;
}
