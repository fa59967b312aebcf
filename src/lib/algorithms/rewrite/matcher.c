#include "algorithms/rewrite/matcher.h"

/* The board */

/* Returns a distance that is greater than any between two tiles that one rule reads. */
static int widest_reach(const struct rule_set *set)
{
    int farthest = 0; /* from a rule's first tile, on hexes or on squares */
    LIST_EACH(set->rules, rule) {
        LIST_EACH(rule->tiles, tile) {
            struct point cell = tile->cell;
            farthest = MAX(farthest, MAX(MAX(abs(cell.x), abs(cell.y)), abs(cell.x - cell.y)));
        }
    }
    return 2 * farthest + 2;
}

static int board_offset(const struct board *board, struct point cell)
{
    return cell.x * board->unit.x + cell.y * board->unit.y;
}

int board_cell(const struct board *board, struct tile tile)
{
    return board->origin + board_offset(board, lattice_cell(board->grid, tile));
}

static void copy_row(struct board *board, const struct state *state, const struct plane *writable,
                     int row)
{
    _Static_assert(TILE_WALL == 0 && TILE_FLOOR == 1, "a plane of floor unpacks to kinds");
    uint8_t kinds[GRID_MAX_SIDE], is_writable[GRID_MAX_SIDE];
    int width = board->grid->width, step = board->unit.x, drop = board->grid->facts->even_col_drop;
    plane_unpack_row(&state->floor, row, kinds);
    plane_unpack_row(writable, row, is_writable);
    if (kind_planes_next(&state->kinds, TILE_FLOOR) != NO_KIND)
        for (int col = 1; col < width - 1; col++)
            kinds[col] = (uint8_t)state_get(state, (struct tile){col, row});
    uint8_t *first = &board->cells[board_cell(board, (struct tile){0, row})];
    for (int col = 0; col < width; col++)
        first[col * step + col / 2 * drop] = kinds[col] | (is_writable[col] ? 0 : CELL_FIXED);
}

/* A match may lie in the inner half of the margin, and from there it reads the outer half. */
struct board board_make(const struct rewrite_record *record, const struct state *state)
{
    const struct grid *grid = &record->grid;
    bool by_columns = grid->shape == SHAPE_FLAT;
    int reach = widest_reach(&record->set), lines = by_columns ? grid->width : grid->height;
    int stride = (by_columns ? grid->height : grid->width) + reach;
    struct board board = {grid, .count = (lines + 4 * reach) * (stride + 1),
                          .origin = 2 * reach * (stride + 1),
                          .unit = {by_columns ? stride : 1, by_columns ? 1 : stride}};
    board.cells =
        memset(alloc_array((size_t)board.count, 1), TILE_WALL | CELL_FIXED, (size_t)board.count);
    for (int i = 0; i < grid->facts->neighbour_count; i++)
        board.neighbours[i] = board_offset(&board, lattice_step(grid, grid->facts->neighbours[i]));
    for (int row = 1; row < grid->height - 1; row++)
        copy_row(&board, state, &record->writable, row);
    return board;
}

void board_free(struct board *board)
{
    free(board->cells);
    free(board->log.items);
}

/* Variants */

/* Returns a new block with a table for each tile of a rule, of the values that it accepts. */
static uint8_t *make_tables(const struct rewrite_rule *rule)
{
    uint8_t *tables = alloc_zeroed(rule->tiles.count, CELL_VALUES), *accepts = tables;
    LIST_EACH(rule->tiles, tile) {
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            accepts[symbol] = symbol_set_has(tile->from, symbol);
        if (tile->to == NO_SYMBOL)
            memcpy(accepts + CELL_FIXED, accepts, SYMBOLS);
        accepts += CELL_VALUES;
    }
    return tables;
}

/* A tile that is `?` on both sides only fills a gap in a drawing. */
static bool tile_matters(const struct rewrite_rule *rule, const struct rule_tile *tile)
{
    return tile->claimed || !symbol_set_same(tile->from, ALL_SYMBOLS) || rule->tiles.count == 1;
}

/* Returns the tile of a rule that accepts the fewest of an even sample of the board's cells. */
static int find_rarest_tile(const struct board *board, const struct rewrite_rule *rule,
                            const uint8_t *tables)
{
    enum { SAMPLE = 256 };
    int rarest = 0, stride = (board->count / SAMPLE) | 1;
    for (int i = 0, least = INT32_MAX; i < (int)rule->tiles.count; i++) {
        int accepted = 0;
        for (int cell = 0; cell < board->count; cell += stride)
            accepted += tables[i * CELL_VALUES + board->cells[cell]];
        if (accepted < least && tile_matters(rule, &rule->tiles.items[i])) {
            least = accepted;
            rarest = i;
        }
    }
    return rarest;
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

/* Neither the order of a variant's tiles counts, nor which of them has the offset 0. */
static uint64_t hash_variant(const struct variant *variant, const struct rewrite_rule *rule,
                             const uint8_t *tables)
{
    int least = 0;
    LIST_EACH(variant->tiles, tile)
        least = MIN(least, tile->offset);
    uint64_t sum = rule->count_count ? (uint64_t)(variant->counted - least) : 0;
    LIST_EACH(variant->tiles, tile) {
        struct symbol_set from = rule->tiles.items[(tile->accepts - tables) / CELL_VALUES].from;
        struct rng hash = rng_branch((struct rng){from.bits[0]}, from.bits[1]);
        sum += rng_branch_pair(hash, tile->offset - least, 2 * tile->to + tile->claimed).state;
    }
    return sum;
}

/* The tile `anchor` of the rule gets the offset 0. */
static struct variant make_variant(const struct board *board, const struct rewrite_rule *rule,
                                   const uint8_t *tables, int anchor, int turns)
{
    struct variant variant = {0};
    size_t first = 0;
    bool surely_changes = false;
    for (int i = 0; i < (int)rule->tiles.count; i++) {
        const struct rule_tile *tile = &rule->tiles.items[i];
        struct point cell = point_sum(tile->cell, -1, rule->tiles.items[anchor].cell);
        int offset = board_offset(board, turn_cell(board->grid, cell, turns));
        if (tile_matters(rule, tile))
            LIST_ADD(variant.tiles, (struct placed_tile){tables + (ptrdiff_t)i * CELL_VALUES,
                                                         offset, (uint8_t)tile->to, tile->claimed});
        if (i == anchor)
            first = variant.tiles.count - 1;
        if (tile->to != NO_SYMBOL) {
            variant.counted = offset;
            surely_changes |= !symbol_set_has(tile->from, tile->to);
        }
    }
    for (size_t i = 0; variant.tiles.count && i < QUICK_TILES; i++)
        variant.quick[i] = variant.tiles.items[(first + i) % variant.tiles.count];
    variant.elaborate = variant.tiles.count > QUICK_TILES || !surely_changes || rule->count_count;
    variant.hash = hash_variant(&variant, rule, tables);
    return variant;
}

/* A symmetrical rule looks the same in several of its turns, which must count as one match. */
static void add_variants(struct matcher *matcher, const struct board *board, int number)
{
    const struct rewrite_rule *rule = &matcher->set->rules.items[number];
    uint8_t *tables = make_tables(rule);
    LIST_ADD(matcher->tables, tables);
    int anchor = find_rarest_tile(board, rule, tables);
    int ways = rule->turn && rule->tiles.count > 1 ? 2 * board->grid->facts->side_count : 1;
    size_t first = matcher->variants.count;
    for (int turns = 0; turns < ways; turns++) {
        struct variant variant = make_variant(board, rule, tables, anchor, turns);
        variant.rule = number;
        size_t same = first;
        while (same < matcher->variants.count && matcher->variants.items[same].hash != variant.hash)
            same++;
        if (same < matcher->variants.count)
            free(variant.tiles.items);
        else
            LIST_ADD(matcher->variants, variant);
    }
}

void matcher_make(struct matcher *matcher, const struct board *board, const struct rule_set *set,
                  int first, int end)
{
    *matcher = (struct matcher){.set = set};
    for (int number = first; number < end; number++)
        if (!set->rules.items[number].skip)
            add_variants(matcher, board, number);
    while ((size_t)1 << matcher->shift < matcher->variants.count)
        matcher->shift++;
}

void matcher_free(struct matcher *matcher)
{
    LIST_EACH(matcher->variants, variant)
        free(variant->tiles.items);
    LIST_EACH(matcher->tables, tables)
        free(*tables);
    free(matcher->variants.items);
    free(matcher->tables.items);
    free(matcher->triggers.items);
    free(matcher->matches.items);
    free(matcher->listed);
    *matcher = (struct matcher){0};
}

/* Matching */

static inline unsigned passes(const struct placed_tile *tile, const uint8_t *cell)
{
    return tile->accepts[cell[tile->offset]];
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

/* A match must change some tile. Only that of a path, which is not written to, need not. */
__attribute__((noinline)) bool variant_matches(const struct matcher *matcher,
                                               const struct board *board,
                                               const struct variant *variant, int cell)
{
    const struct rewrite_rule *rule = &matcher->set->rules.items[variant->rule];
    bool changes = variant->tiles.count == 1 && variant->quick->to == NO_SYMBOL;
    LIST_EACH(variant->tiles, tile) {
        if (!passes(tile, board->cells + cell))
            return false;
        changes |= tile->to != NO_SYMBOL && tile->to != board->cells[cell + tile->offset];
    }
    for (int i = 0; i < rule->count_count; i++)
        if (!has_neighbours(board, cell + variant->counted, &rule->counts[i]))
            return false;
    return changes;
}

/* Whether a match holds now. It seldom branches, since no processor could guess the answers. */
static inline bool holds(const struct matcher *matcher, const struct board *board, uint32_t match)
{
    const struct variant *variant = match_variant(matcher, match);
    const uint8_t *cell = board->cells + match_cell(matcher, match);
    unsigned quick = passes(&variant->quick[0], cell) & passes(&variant->quick[1], cell) &
                     passes(&variant->quick[2], cell);
    return variant->elaborate
               ? quick && variant_matches(matcher, board, variant, match_cell(matcher, match))
               : quick;
}

/* A way in which a cell that takes some symbol may complete a match. */
struct trigger {
    struct placed_tile others[QUICK_TILES - 1]; /* by their offsets from the cell */
    uint32_t match;                             /* when added to the cell << shift */
    bool elaborate;
};

/* Adds the trigger for the cell at `offset` in a variant. It tests the tiles from `next` on. */
static void add_trigger(struct matcher *matcher, uint32_t number, int offset, size_t next)
{
    const struct variant *variant = &matcher->variants.items[number];
    struct trigger trigger = {.match = number - ((uint32_t)offset << matcher->shift),
                              .elaborate = variant->elaborate};
    for (size_t i = 0; variant->tiles.count && i < QUICK_TILES - 1; i++) {
        trigger.others[i] = variant->tiles.items[(next + i) % variant->tiles.count];
        trigger.others[i].offset -= offset;
    }
    LIST_ADD(matcher->triggers, trigger);
}

/* Whether a neighbour that takes the symbol could bring one of a rule's counts within bounds. */
static bool may_satisfy_counts(const struct rewrite_rule *rule, const struct grid *grid, int symbol)
{
    for (int i = 0; i < rule->count_count; i++)
        if (symbol_set_has(rule->counts[i].symbols, symbol)
                ? rule->counts[i].amount.low > 0
                : rule->counts[i].amount.high < grid->facts->neighbour_count)
            return true;
    return false;
}

static void add_triggers(struct matcher *matcher, const struct board *board, int symbol)
{
    for (uint32_t number = 0; number < matcher->variants.count; number++) {
        const struct variant *variant = &matcher->variants.items[number];
        for (size_t i = 0; i < variant->tiles.count; i++)
            if (variant->tiles.items[i].accepts[symbol])
                add_trigger(matcher, number, variant->tiles.items[i].offset, i + 1);
        if (may_satisfy_counts(&matcher->set->rules.items[variant->rule], board->grid, symbol))
            for (int i = 0; i < board->grid->facts->neighbour_count; i++)
                add_trigger(matcher, number, variant->counted + board->neighbours[i], 0);
    }
}

/* Lists the matches of the variants from `first` to before `end`, which are those of one rule. */
static bool scan_for_rule(struct matcher *matcher, struct board *board, uint32_t first,
                          uint32_t end, size_t most)
{
    const struct variant *variants = matcher->variants.items;
    const uint8_t *accepts = variants[first].quick[0].accepts, *cells = board->cells;
    for (int cell = board->origin / 2, last = board->count - cell; cell < last; cell++) {
        if (!accepts[cells[cell]])
            continue;
        for (uint32_t number = first; number < end; number++) {
            uint32_t match = (uint32_t)cell << matcher->shift | number;
            if (passes(&variants[number].quick[1], cells + cell) && holds(matcher, board, match)) {
                matcher->listed[match / 64] |= (uint64_t)1 << match % 64;
                LIST_ADD(matcher->matches, match);
            }
        }
        board->work += end - first;
        if (matcher->matches.count > most)
            return false;
    }
    return true;
}

bool matcher_begin(struct matcher *matcher, struct board *board, size_t most)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        if (symbol_set_has(matcher->set->written, symbol))
            add_triggers(matcher, board, symbol);
        matcher->first_trigger[symbol + 1] = (uint32_t)matcher->triggers.count;
    }
    matcher->words = (size_t)(((uint64_t)board->count << matcher->shift) / 64 + 1);
    matcher->listed = alloc_zeroed(matcher->words, sizeof *matcher->listed);
    matcher->changes_seen = board->log.count;
    const struct variant *variants = matcher->variants.items;
    for (uint32_t first = 0, end = 0; first < matcher->variants.count; first = end) {
        while (end < matcher->variants.count && variants[end].rule == variants[first].rule)
            end++;
        if (!scan_for_rule(matcher, board, first, end, most))
            return false;
    }
    return true;
}

/* Lists each match that a cell completes, now that it has its symbol. */
static inline void follow_change(struct matcher *matcher, struct board *board, int index,
                                 int symbol)
{
    uint32_t first = matcher->first_trigger[symbol];
    uint32_t count = matcher->first_trigger[symbol + 1] - first;
    if (matcher->matches.count + count > matcher->matches.capacity)
        LIST_RESERVE(matcher->matches, count);
    board->work += count;

    const uint8_t *cell = board->cells + index;
    const struct trigger *trigger = matcher->triggers.items + first, *end = trigger + count;
    uint32_t *next = matcher->matches.items + matcher->matches.count;
    uint32_t base = (uint32_t)index << matcher->shift;
    for (uint64_t *listed = matcher->listed; trigger < end; trigger++) {
        uint32_t match = base + trigger->match;
        uint64_t bits = listed[match / 64];
        uint64_t is_new = passes(&trigger->others[0], cell) & passes(&trigger->others[1], cell) &
                          ~(bits >> match % 64);
        if (trigger->elaborate && is_new)
            is_new = variant_matches(matcher, board, match_variant(matcher, match),
                                     match_cell(matcher, match));
        listed[match / 64] = bits | is_new << match % 64;
        *next = match;
        next += is_new;
    }
    matcher->matches.count = (size_t)(next - matcher->matches.items);
}

void matcher_follow(struct matcher *matcher, struct board *board)
{
    const struct rewrite_change *changes = board->log.items;
    const uint32_t *first = matcher->first_trigger;
    for (size_t i = matcher->changes_seen, count = board->log.count; i < count; i++) {
        /* If the cell has changed again since, the log has that too. */
        int cell = changes[i].cell, symbol = changes[i].symbol;
        if (first[symbol] != first[symbol + 1] && board->cells[cell] == symbol)
            follow_change(matcher, board, cell, symbol);
    }
    matcher->changes_seen = board->log.count;
}

static inline void unlist(struct matcher *matcher, uint32_t match)
{
    matcher->listed[match / 64] &= ~((uint64_t)1 << match % 64);
}

/* Puts a long list in the order of its cells, so that a large board is not read at random. */
static void sort_matches(struct matcher *matcher)
{
    enum { LONG_LIST = 1 << 16, WORDS_PER_MATCH = 16 };
    if (matcher->matches.count < MAX(LONG_LIST, matcher->words / WORDS_PER_MATCH))
        return;
    uint32_t *next = matcher->matches.items;
    for (size_t i = 0; i < matcher->words; i++)
        for (uint64_t bits = matcher->listed[i]; bits; bits &= bits - 1)
            *next++ = (uint32_t)(64 * i + (size_t)__builtin_ctzll(bits));
}

void matcher_update(struct matcher *matcher, struct board *board)
{
    matcher_follow(matcher, board);
    sort_matches(matcher);
    size_t kept = 0;
    LIST_EACH(matcher->matches, match) {
        if (holds(matcher, board, *match))
            matcher->matches.items[kept++] = *match;
        else
            unlist(matcher, *match);
    }
    board->work += matcher->matches.count;
    matcher->matches.count = kept;
}

/* Each random number is drawn one use ahead, so that no wrongly guessed branch holds it up. */
__attribute__((flatten)) int matcher_apply_random(struct matcher *matcher, struct board *board,
                                                  struct rng *rng, int most)
{
    struct rng stream = *rng;
    uint64_t random = rng_next(&stream) >> 32;
    int turns = 0;
    for (; turns < most; turns++) {
        matcher_follow(matcher, board);
        uint32_t *matches = matcher->matches.items, match = 0;
        size_t count = matcher->matches.count;
        bool found = false;
        while (count > 0 && !found) {
            uint32_t *drawn = &matches[random * count >> 32];
            random = rng_next(&stream) >> 32;
            match = *drawn;
            *drawn = matches[--count];
            unlist(matcher, match);
            found = holds(matcher, board, match);
        }
        matcher->matches.count = count;
        if (!found)
            break;
        match_apply(matcher, board, match);
        LIST_LAST(board->log).ends_turn = true;
    }
    *rng = stream;
    return turns;
}
