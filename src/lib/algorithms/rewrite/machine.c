#include "algorithms/rewrite/machine.h"

#include <stdlib.h>

#include "algorithms/rewrite/path.h"
#include "base/text.h"

/* Rules are taken never to end once they pass a limit, which has a part for each tile of the map.
 */
enum {
    CHANGES_FOR_ANY_MAP = 1 << 21,
    CHANGES_PER_TILE = 16,
    MOST_CHANGES = 1 << 27,
    WORK_FOR_ANY_MAP = 1 << 27, /* places where a rule is tried */
    WORK_PER_TILE = 2048,
    WORK_OF_A_TURN = 8,
    MOST_MATCHES = 1 << 27, /* that are listed at one time */
    TURNS_IN_A_BATCH = 256,
    WORK_PER_REPORT = 1 << 20,
};

#define MOST_PLACES ((uint64_t)1 << 32) /* for a match, in the steps that run together */

struct running_step {
    int turns_left;
    bool open;
    struct matcher matcher;
};

struct machine {
    const struct run *run;
    const struct rule_set *set;
    struct board *board;
    struct plan *plan;
    struct error *error;
    struct rng rng;
    struct running_step *steps;
    bool stopped, failed; /* it may also stop because the stage needs no more steps */

    LIST_OF(uint32_t) chosen; /* the matches that one turn applies together */
    bool *claimed;            /* by cell */
    struct path_search search;

    size_t most_changes, matches;
    uint64_t places, work, most_work, next_report;
};

static bool fail(struct machine *machine)
{
    machine->stopped = machine->failed = true;
    machine->error->hopeless = !machine->error->cancelled;
    return false;
}

static struct location locate_step(const struct machine *machine, int index)
{
    return machine->set->steps.items[index].node->location;
}

/* Names the rules that made the latest changes or, if those were few, the running step's. */
static void report_endless(struct machine *machine, int index)
{
    enum { MOST_NAMED = 4 };
    const struct board *board = machine->board;
    const struct rewrite_step *step = &machine->set->steps.items[index];
    bool to_blame[NO_RULE + 1] = {0};
    if (board->change_count > machine->most_changes)
        for (size_t i = board->change_count / 8 * 7; i < board->change_count; i++)
            to_blame[board->change_rules[i]] = true;
    else
        for (int rule = step->first_rule; rule < step->rule_end; rule++)
            to_blame[rule] = !machine->set->rules.items[rule].skip;

    char names[MOST_NAMED * 2 * SPELT_RULE_SIZE] = "", text[SPELT_RULE_SIZE];
    struct location location = NO_LOCATION;
    int count = 0;
    for (int rule = 0; rule < (int)machine->set->rules.count; rule++) {
        if (!to_blame[rule] || ++count > MOST_NAMED)
            continue;
        location = count == 1 ? machine->set->rules.items[rule].node->location : location;
        rule_set_spell(machine->set, rule, text);
        text_append(names, sizeof names, "%s`%s`", count > 1 ? ", " : "", text);
        if (rule_set_line(machine->set, rule))
            text_append(names, sizeof names, " (line %d)", rule_set_line(machine->set, rule));
    }
    error_add(machine->error, location,
              "rewrite: the rules never end, or not within the limit for this grid: %s%s still ran "
              "after %zu changes; give the step fewer `turns`",
              names, count > MOST_NAMED ? " and others" : "", board->change_count);
    fail(machine);
}

static bool refuse_size(struct machine *machine, int index)
{
    error_add(machine->error, locate_step(machine, index),
              "rewrite: this step has too many places to match on so large a grid; split it, or "
              "give it fewer rules or `turn: false`");
    return fail(machine);
}

/* Accounts for the work that a step has just done, and stops the machine at any limit. */
static void check_limits(struct machine *machine, int index, size_t matches_before)
{
    struct matcher *matcher = &machine->steps[index].matcher;
    machine->work += matcher->work + WORK_OF_A_TURN;
    machine->matches += matcher->matches.count - matches_before;
    matcher->work = 0;
    size_t changes = machine->board->change_count;
    if (plan_length(machine->plan) >= machine->run->most_steps) {
        machine->stopped = true;
    } else if (changes > machine->most_changes || machine->work > machine->most_work) {
        report_endless(machine, index);
    } else if (machine->matches > MOST_MATCHES) {
        refuse_size(machine, index);
    } else if (machine->work >= machine->next_report) {
        int tiles = grid_interior(machine->run->grid);
        machine->next_report = machine->work + WORK_PER_REPORT;
        if (!progress_report(machine->run->progress, "rewrite", (int64_t)changes,
                             (int64_t)(changes / (size_t)tiles + 1) * tiles, machine->error))
            fail(machine);
    }
}

static bool open_step(struct machine *machine, int index)
{
    struct running_step *running = &machine->steps[index];
    running->open = true;
    matcher_make(&running->matcher, machine->board, machine->set,
                 &machine->set->steps.items[index]);
    machine->places += matcher_places(&running->matcher, machine->board);
    return (machine->places <= MOST_PLACES &&
            matcher_begin(&running->matcher, machine->board, MOST_MATCHES - machine->matches)) ||
           refuse_size(machine, index);
}

static void shuffle_chosen(struct machine *machine)
{
    uint32_t *chosen = machine->chosen.items;
    for (int count = (int)machine->chosen.count; count > 1; count--) {
        int index = rng_below(&machine->rng, count);
        uint32_t last = chosen[count - 1];
        chosen[count - 1] = chosen[index];
        chosen[index] = last;
    }
}

/* Claims or releases the cells that a match writes. The ring is never written, so never claimed. */
static void claim(struct machine *machine, const struct matcher *matcher, uint32_t match,
                  bool value)
{
    const struct variant *variant = match_variant(matcher, match);
    for (size_t i = 0; i < variant->writes.count; i++) {
        int cell = match_cell(matcher, match) + variant->writes.items[i].offset;
        machine->claimed[cell] = value && machine->board->cells[cell] < CELL_FIXED;
    }
}

static bool is_unclaimed(const struct machine *machine, const struct matcher *matcher,
                         uint32_t match)
{
    const struct variant *variant = match_variant(matcher, match);
    for (size_t i = 0; i < variant->writes.count; i++)
        if (machine->claimed[match_cell(matcher, match) + variant->writes.items[i].offset])
            return false;
    return true;
}

/* Drops each chosen match that would write a tile that an earlier one writes. */
static void drop_overlaps(struct machine *machine, const struct matcher *matcher)
{
    if (!machine->claimed)
        machine->claimed = alloc_zeroed((size_t)machine->board->count, sizeof(bool));
    size_t kept = 0;
    for (size_t i = 0; i < machine->chosen.count; i++) {
        uint32_t match = machine->chosen.items[i];
        if (is_unclaimed(machine, matcher, match)) {
            claim(machine, matcher, match, true);
            machine->chosen.items[kept++] = match;
        }
    }
    machine->chosen.count = kept;
    for (size_t i = 0; i < kept; i++)
        claim(machine, matcher, machine->chosen.items[i], false);
}

/* Takes a turn of `all` or `each`. Every match is found before any is applied. */
static bool apply_together(struct machine *machine, const struct matcher *matcher, bool overlapping)
{
    machine->chosen.count = 0;
    for (size_t i = 0; i < matcher->matches.count; i++) {
        uint32_t match = matcher->matches.items[i];
        int chance = machine->set->rules.items[match_variant(matcher, match)->rule].chance;
        if (chance == SHARE_WHOLE || rng_below(&machine->rng, SHARE_WHOLE) < chance)
            LIST_ADD(machine->chosen, match);
    }
    shuffle_chosen(machine);
    if (!overlapping)
        drop_overlaps(machine, matcher);
    for (size_t i = 0; i < machine->chosen.count; i++)
        match_apply(matcher, machine->board, machine->chosen.items[i]);
    return matcher->matches.count > 0;
}

/* Takes one turn of a step other than `one` that has rules or a path, if it can. */
static bool take_wide_turn(struct machine *machine, const struct rewrite_step *step,
                           struct matcher *matcher)
{
    size_t changes = machine->board->change_count;
    matcher_update(matcher, machine->board);
    bool taken = step->kind == STEP_PATH
                     ? path_draw(&machine->search, machine->board, step, matcher, &machine->rng)
                     : apply_together(machine, matcher, step->kind == STEP_EACH);
    machine->work += machine->search.work;
    machine->search.work = 0;
    if (machine->board->change_count > changes)
        LIST_ADD(machine->plan->step_ends, (uint32_t)machine->board->change_count);
    return taken;
}

/* Takes some turns, but not over `most`, of a step that has rules or a path. Returns how many. */
static int take_own_turns(struct machine *machine, int index, int most)
{
    const struct rewrite_step *step = &machine->set->steps.items[index];
    struct matcher *matcher = &machine->steps[index].matcher;
    size_t matches = matcher->matches.count;
    if (!machine->steps[index].open && !open_step(machine, index))
        return 0;
    int turns;
    if (step->kind == STEP_ONE) {
        struct plan *plan = machine->plan;
        most = MIN(most, MIN(TURNS_IN_A_BATCH, machine->run->most_steps - plan_length(plan)));
        if (plan->step_ends.count + TURNS_IN_A_BATCH > plan->step_ends.capacity)
            LIST_RESERVE(plan->step_ends, TURNS_IN_A_BATCH);
        turns = matcher_apply_random(matcher, machine->board, &machine->rng, most,
                                     plan->step_ends.items + plan->step_ends.count);
        plan->step_ends.count += (size_t)turns;
    } else {
        turns = take_wide_turn(machine, step, matcher);
    }
    check_limits(machine, index, matches);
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
        turns = MAX(turns * grid_interior(machine->run->grid) / SHARE_WHOLE, 1);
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
    if (*left == 0 || machine->stopped)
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

bool machine_run(const struct run *run, const struct rule_set *set, struct board *board,
                 struct plan *plan, struct error *error)
{
    size_t tiles = (size_t)grid_interior(run->grid);
    struct machine machine = {run,
                              set,
                              board,
                              plan,
                              error,
                              algorithm_rng(run, NULL),
                              .steps = alloc_zeroed(set->steps.count + 1, sizeof *machine.steps),
                              .stopped = run->most_steps == 0,
                              .most_changes =
                                  MIN(CHANGES_FOR_ANY_MAP + CHANGES_PER_TILE * tiles, MOST_CHANGES),
                              .most_work = WORK_FOR_ANY_MAP + (uint64_t)WORK_PER_TILE * tiles,
                              .next_report = WORK_PER_REPORT};
    struct rng stage = machine.rng;
    for (int index = 0, nth = 0; index < (int)set->steps.count; nth++) {
        /* With its own stream, a step makes the same choices when an earlier one is tuned. */
        machine.rng = rng_branch(stage, (uint64_t)nth);
        run_step(&machine, index);
        for (int end = set->steps.items[index].end; index < end; index++)
            matcher_free(&machine.steps[index].matcher);
        machine.places = machine.matches = 0;
    }
    free(machine.steps);
    free(machine.chosen.items);
    free(machine.claimed);
    path_search_free(&machine.search);
    return !machine.failed;
}
