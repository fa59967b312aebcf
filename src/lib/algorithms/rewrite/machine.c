/* Runs the steps of a set of rewrite rules on a board, to their end. */
#include "algorithms/rewrite/matcher.h"

/* Rules are taken never to end once they pass a limit, which grows with the map. */
enum {
    CHANGES_FOR_ANY_MAP = 1 << 21,
    CHANGES_PER_TILE = 16,
    MOST_CHANGES = 1 << 27,
    WORK_FOR_ANY_MAP = 1 << 27, /* places where a rule is tried */
    WORK_PER_TILE = 2048,
    WORK_OF_A_TURN = 8,
    MOST_MATCHES = 1 << 27, /* that are listed at one time */
    WORK_PER_CHECK = 1 << 20,
};

#define MOST_PLACES ((uint64_t)1 << 32) /* for a match, in the steps that run together */

enum { TURNS_IN_A_BATCH = 256, LONGEST_LOG = 1 << 12 };

/* What the value of a cell is to a path. */
enum { CAN_CROSS = 1, IS_GOAL = 2 };

struct running_step {
    int turns_left;
    struct matcher matcher;
    bool contested;               /* Two matches could write different symbols on one tile. */
    uint8_t terrain[CELL_VALUES]; /* for a path */
};

struct machine {
    const struct rule_set *set;
    struct board *board;
    log_reader *read;
    void *context;
    const struct progress *progress;
    struct error *error;

    struct rng rng;
    struct running_step *steps;
    LIST_OF(struct matcher *) matchers; /* those that have begun */
    int turns_left;                     /* that the stage has a use for */
    bool failed;

    /* Scratch space, which is left clean so that a turn costs only as much as it covers. */
    uint8_t *marks; /* by cell */
    LIST_OF(int) reached;

    uint64_t places, next_check;
    size_t changes;                    /* that have been dropped from the log */
    uint32_t fired_before[MOST_RULES]; /* at the last check */
};

/* Hands on all but the last change of a long log, since that one may yet turn out to end a turn. */
static void shorten_log(struct machine *machine)
{
    struct board *board = machine->board;
    if (board->log.count < LONGEST_LOG)
        return;
    LIST_EACH(machine->matchers, matcher) {
        matcher_follow(*matcher, board);
        (*matcher)->changes_seen = 1;
    }
    size_t count = board->log.count - 1;
    machine->read(machine->context, board, count);
    machine->changes += count;
    board->work += count;
    board->log.items[0] = board->log.items[count];
    board->log.count = 1;
}

/* Limits */

static bool fail(struct machine *machine)
{
    machine->failed = true;
    machine->error->hopeless = !machine->error->cancelled;
    return false;
}

/* Names the rules that have fired since the last check or, if none has, the running step's. */
static void report_endless(struct machine *machine, const struct rewrite_step *step)
{
    enum { MOST_NAMED = 4 };
    const struct rule_set *set = machine->set;
    const uint32_t *fired = machine->board->fired, *before = machine->fired_before;
    bool idle = memcmp(fired, before, sizeof machine->fired_before) == 0;
    struct phrase names = {0};
    struct location location = NO_LOCATION;
    int count = 0;
    for (int rule = 0; rule < (int)set->rules.count; rule++) {
        bool to_blame =
            idle ? rule >= step->first_rule && rule < step->rule_end : fired[rule] != before[rule];
        if (!to_blame || set->rules.items[rule].skip || ++count > MOST_NAMED)
            continue;
        location = count == 1 ? set->rules.items[rule].node->location : location;
        phrase_add(&names, "%s`%s`", count > 1 ? ", " : "", rule_set_spell(set, rule).text);
        if (rule_set_line(set, rule))
            phrase_add(&names, " (line %d)", rule_set_line(set, rule));
    }
    error_add(machine->error, location,
              "rewrite: the rules never end, or not within the limit for this grid: %s%s still ran "
              "after %zu changes; give the step fewer `turns`",
              names.text, count > MOST_NAMED ? " and others" : "",
              machine->changes + machine->board->log.count);
    fail(machine);
}

static bool refuse_size(struct machine *machine, const struct rewrite_step *step)
{
    error_add(machine->error, step->node->location,
              "rewrite: this step has too many places to match on so large a grid; split it, or "
              "give it fewer rules or `turn: false`");
    return fail(machine);
}

static size_t room_for_matches(const struct machine *machine)
{
    size_t listed = 0;
    LIST_EACH(machine->matchers, matcher)
        listed += (*matcher)->matches.count;
    return MOST_MATCHES - MIN(listed, MOST_MATCHES);
}

/* Stops the machine if it has passed a limit, and otherwise reports its progress. */
static void check_limits(struct machine *machine, const struct rewrite_step *step)
{
    const struct board *board = machine->board;
    int64_t tiles = grid_interior(board->grid), changes = (int64_t)machine->changes;
    if (changes > MIN(CHANGES_FOR_ANY_MAP + CHANGES_PER_TILE * tiles, MOST_CHANGES) ||
        (int64_t)board->work > WORK_FOR_ANY_MAP + WORK_PER_TILE * tiles)
        report_endless(machine, step);
    else if (!room_for_matches(machine))
        refuse_size(machine, step);
    else if (!progress_report(machine->progress, "rewrite", changes, (changes / tiles + 1) * tiles,
                              machine->error))
        fail(machine);
    machine->next_check = board->work + WORK_PER_CHECK;
    memcpy(machine->fired_before, board->fired, sizeof board->fired);
}

/* The steps `all` and `each` */

static bool is_contested(const struct rule_set *set, const struct rewrite_step *step)
{
    uint8_t becomes[NO_SYMBOL];
    memset(becomes, NO_SYMBOL, sizeof becomes);
    for (int rule = step->first_rule; rule < step->rule_end; rule++) {
        LIST_EACH(set->rules.items[rule].tiles, tile) {
            for (int symbol = 0; tile->to != NO_SYMBOL && symbol < NO_SYMBOL; symbol++) {
                if (!symbol_set_has(tile->from, symbol))
                    continue;
                if (becomes[symbol] != NO_SYMBOL && becomes[symbol] != tile->to)
                    return true;
                becomes[symbol] = (uint8_t)tile->to;
            }
        }
    }
    return false;
}

/* Claims or releases a match's cells, apart from the ring. It fails if another has claimed one. */
static bool claim(struct machine *machine, const struct matcher *matcher, uint32_t match,
                  bool claimed)
{
    const struct variant *variant = match_variant(matcher, match);
    uint8_t *marks = machine->marks + match_cell(matcher, match);
    const uint8_t *cells = machine->board->cells + match_cell(matcher, match);
    LIST_EACH(variant->tiles, tile)
        if (claimed && tile->claimed && marks[tile->offset])
            return false;
    LIST_EACH(variant->tiles, tile)
        if (tile->claimed)
            marks[tile->offset] = claimed && cells[tile->offset] < CELL_FIXED;
    return true;
}

/*
 * Takes a turn of `all` or `each`. Every match is found before any is applied, and those that are
 * chosen move to the front of the list. They are shuffled only if their order matters, since
 * reading the board at random is slow.
 */
static void apply_together(struct machine *machine, struct running_step *running, bool exclusive)
{
    struct matcher *matcher = &running->matcher;
    uint32_t *matches = matcher->matches.items;
    int count = (int)matcher->matches.count, chosen = 0;
    for (int i = count - 1; i > 0 && (exclusive || running->contested); i--) {
        int other = rng_below(&machine->rng, i + 1);
        SWAP(matches[i], matches[other]);
    }
    for (int i = 0; i < count; i++) {
        int chance = machine->set->rules.items[match_variant(matcher, matches[i])->rule].chance;
        bool taken = exclusive
                         ? claim(machine, matcher, matches[i], true)
                         : chance == SHARE_WHOLE || rng_below(&machine->rng, SHARE_WHOLE) < chance;
        SWAP(matches[i], matches[chosen]);
        chosen += taken;
    }
    for (int i = 0; i < chosen; i++) {
        uint32_t match = matcher->matches.items[i]; /* a shorter log may move the list */
        if (exclusive)
            claim(machine, matcher, match, false);
        match_apply(matcher, machine->board, match);
        shorten_log(machine);
    }
}

/* The step `path` */

/* The distances of neighbours differ by at most one, so three marks tell which is nearer. */
static uint8_t mark_of(int distance)
{
    return (uint8_t)(1 + distance % 3);
}

/* Reaches the cells beside one that the way may cross. Returns whether it touches a goal. */
static bool spread(struct machine *machine, const uint8_t *terrain, int cell, uint8_t mark)
{
    const struct board *board = machine->board;
    if (machine->reached.count + MOST_SIDES > machine->reached.capacity)
        LIST_RESERVE(machine->reached, MOST_SIDES);
    uint8_t *restrict marks = machine->marks;
    int *restrict reached = machine->reached.items, around = 0;
    size_t count = machine->reached.count;
    for (int side = 0, sides = board->grid->facts->side_count; side < sides; side++) {
        int next = cell + board->neighbours[side], ground = terrain[board->cells[next]];
        int fresh = ground & CAN_CROSS & !marks[next];
        marks[next] |= (uint8_t)(mark * fresh);
        reached[count] = next;
        count += (size_t)fresh;
        around |= ground;
    }
    machine->reached.count = count;
    return around & IS_GOAL;
}

/* Picks a side that leads to a cell with the mark. It is `preferred` if that is one of them. */
static int choose_side(struct machine *machine, int cell, uint8_t mark, int preferred)
{
    int sides[MOST_SIDES] = {0}, count = 0;
    for (int side = 0; side < machine->board->grid->facts->side_count; side++) {
        if (machine->marks[cell + machine->board->neighbours[side]] != mark)
            continue;
        if (side == preferred)
            return side;
        sides[count++] = side;
    }
    return sides[rng_below(&machine->rng, count)];
}

/* Draws a shortest way from any match to any goal. It has at least one tile between those ends. */
static void draw_path(struct machine *machine, const struct rewrite_step *step,
                      const struct running_step *running)
{
    struct board *board = machine->board;
    machine->reached.count = 0;
    LIST_EACH(running->matcher.matches, match) {
        LIST_ADD(machine->reached, match_cell(&running->matcher, *match));
        machine->marks[match_cell(&running->matcher, *match)] = mark_of(0);
    }
    int last = 0, ends = 0, distance = -1;
    for (size_t i = 0; i < machine->reached.count && !ends;) {
        uint8_t mark = mark_of(++distance + 1);
        for (size_t end = machine->reached.count; i < end; i++) {
            int cell = machine->reached.items[i];
            if (spread(machine, running->terrain, cell, mark) && distance > 0 &&
                rng_below(&machine->rng, ++ends) == 0)
                last = cell;
        }
    }
    board->fired[step->first_rule] += ends > 0;
    for (int side = -1; ends && distance > 0; last += board->neighbours[side]) {
        board_write(board, last, step->path.draw, step->first_rule);
        side = choose_side(machine, last, mark_of(--distance), step->path.straight ? side : -1);
    }
    LIST_EACH(machine->reached, cell)
        machine->marks[*cell] = 0;
    board->work += machine->reached.count * (size_t)board->grid->facts->side_count;
}

/* Taking turns */

/* A tile where a path may begin is not a goal, even if it is among those that it goes to. */
static bool open_step(struct machine *machine, const struct rewrite_step *step,
                      struct running_step *running)
{
    struct matcher *matcher = &running->matcher;
    matcher_make(matcher, machine->board, machine->set, step->first_rule, step->rule_end);
    running->contested = step->kind == STEP_EACH && is_contested(machine->set, step);
    for (int value = 0; step->kind == STEP_PATH && value < CELL_VALUES; value++) {
        bool crossable = value < CELL_FIXED && symbol_set_has(step->path.over, value);
        bool goal = symbol_set_has(step->path.to, value % SYMBOLS) &&
                    !matcher->variants.items->quick->accepts[value];
        running->terrain[value] = (uint8_t)(crossable * CAN_CROSS | goal * IS_GOAL);
    }
    machine->places += (uint64_t)machine->board->count << matcher->shift;
    LIST_ADD(machine->matchers, matcher);
    return (machine->places <= MOST_PLACES &&
            matcher_begin(matcher, machine->board, room_for_matches(machine))) ||
           refuse_size(machine, step);
}

/* Takes one turn of `all`, `each` or `path`, if it can. One that changes nothing is not logged. */
static bool take_wide_turn(struct machine *machine, const struct rewrite_step *step,
                           struct running_step *running)
{
    struct board *board = machine->board;
    size_t changes = machine->changes + board->log.count;
    matcher_update(&running->matcher, board);
    bool matched = running->matcher.matches.count > 0;
    if (step->kind == STEP_PATH)
        draw_path(machine, step, running);
    else
        apply_together(machine, running, step->kind == STEP_ALL);
    if (machine->changes + board->log.count == changes)
        return matched && step->kind != STEP_PATH;
    LIST_LAST(board->log).ends_turn = true;
    machine->turns_left--;
    return true;
}

/* Takes some turns, but not over `most`, of a step that has rules or a path. Returns how many. */
static int take_own_turns(struct machine *machine, int index, int most)
{
    const struct rewrite_step *step = &machine->set->steps.items[index];
    struct running_step *running = &machine->steps[index];
    if (!running->matcher.listed && !open_step(machine, step, running))
        return 0;
    int turns;
    if (step->kind == STEP_ONE) {
        most = MIN(most, MIN(TURNS_IN_A_BATCH, machine->turns_left));
        turns = matcher_apply_random(&running->matcher, machine->board, &machine->rng, most);
        machine->turns_left -= turns;
    } else {
        turns = take_wide_turn(machine, step, running);
    }
    shorten_log(machine);
    machine->board->work += WORK_OF_A_TURN;
    if (machine->board->work >= machine->next_check && machine->turns_left)
        check_limits(machine, step);
    return turns;
}

/* Gives a step all its turns anew. Those inside a `first` begin with it. */
static void begin_step(struct machine *machine, int index)
{
    const struct rewrite_step *steps = machine->set->steps.items, *step = &steps[index];
    int64_t turns = step->turns.low;
    if (step->turns.high > turns)
        turns += rng_below(&machine->rng, step->turns.high - step->turns.low + 1);
    if (step->turns.share && turns)
        turns = MAX(turns * grid_interior(machine->board->grid) / SHARE_WHOLE, 1);
    machine->steps[index].turns_left = step->skip ? 0 : (int)turns;
    for (int inner = index + 1; step->kind == STEP_FIRST && inner < step->end;
         inner = steps[inner].end)
        begin_step(machine, inner);
}

static bool run_step(struct machine *machine, int index);

/* Takes at least one turn of a step and at most `most`, or returns false if it can take none. */
static bool take_turns(struct machine *machine, int index, int most)
{
    const struct rewrite_step *steps = machine->set->steps.items, *step = &steps[index];
    int *left = &machine->steps[index].turns_left, turns = 0;
    if (*left == 0 || machine->failed || !machine->turns_left)
        return false;
    if (step->kind == STEP_FIRST)
        for (int inner = index + 1; !turns && inner < step->end; inner = steps[inner].end)
            turns = take_turns(machine, inner, 1);
    else if (step->kind == STEP_REPEAT)
        for (int inner = index + 1; inner < step->end; inner = steps[inner].end)
            turns |= run_step(machine, inner);
    else
        turns = take_own_turns(machine, index, MIN(most, *left));
    *left -= turns;
    return turns > 0;
}

/* Runs a step until it can do nothing or has had its turns. Returns whether it took any. */
static bool run_step(struct machine *machine, int index)
{
    bool any = false;
    begin_step(machine, index);
    while (take_turns(machine, index, INT32_MAX))
        any = true;
    return any;
}

bool machine_run(const struct rewrite_record *record, struct board *board, log_reader *read,
                 void *context, const struct progress *progress, struct error *error)
{
    const struct rule_set *set = &record->set;
    SCOPED_MEMORY struct running_step *steps = alloc_zeroed(set->steps.count + 1, sizeof *steps);
    SCOPED_MEMORY uint8_t *marks = alloc_zeroed((size_t)board->count, 1);
    struct machine machine = {set, board, read, context, progress, error, .steps = steps};
    machine.marks = marks;
    machine.turns_left = record->most_turns;
    machine.next_check = WORK_PER_CHECK;
    if (set->origin != NO_SYMBOL && plane_get(&record->writable, record->start))
        board_write(board, board_cell(board, record->start), set->origin, NO_RULE);
    LIST_EACH(board->log, origin)
        origin->ends_turn = true;
    for (int index = 0, nth = 0; index < (int)set->steps.count;
         index = set->steps.items[index].end) {
        /* With its own stream, a step makes the same choices when an earlier one is tuned. */
        machine.rng = rng_branch(record->rng, (uint64_t)nth++);
        run_step(&machine, index);
        LIST_EACH(machine.matchers, matcher)
            matcher_free(*matcher);
        machine.places = machine.matchers.count = 0;
    }
    read(context, board, board->log.count);
    free(machine.matchers.items);
    free(machine.reached.items);
    return !machine.failed;
}
