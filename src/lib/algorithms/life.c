/* Life-like automata: a tile lives or dies by its live neighbours, as config/rule.h describes. */
#include "algorithms/algorithm.h"

enum { FILL, GENERATIONS, BIRTH_LIMIT, DEATH_LIMIT, RULE, ALIVE, EDGE, DYING };
enum { LONGEST_DYING_LIST = 8 << 20 }; /* in bytes */

struct life_params {
    int fill, generations, birth_limit, death_limit;
    struct rule rule;
    enum { ALIVE_FLOOR, ALIVE_WALL } alive;
    enum edge edge;
    const char *dying;
};
PARAMS_FIT(struct life_params);

static const struct life_params *params_of(const struct run *run)
{
    return run->params;
}

/* A majority of the neighbours decides, and a tie leaves a tile as it is. */
static int default_limit(const struct grid *grid)
{
    return grid->facts->neighbour_count / 2 + 1;
}

static int default_fill(const struct grid *grid)
{
    return grid->shape == SHAPE_SQUARE ? algorithm_default_fill(grid, 495, 95)
                                       : algorithm_default_fill(grid, 475, 60);
}

static const char *why_limits_are_unused(const void *params)
{
    const struct life_params *life = params;
    return life->rule.given ? "life.rule stands in for the limits" : NULL;
}

static const char *why_dying_is_unused(const void *params)
{
    const struct life_params *life = params;
    return life->rule.dying_states ? NULL : "only a Generations rule has dying tiles";
}

#define LIMIT                                                                                      \
    .alternative = &life_settings[RULE], .why_unused = why_limits_are_unused,                      \
    .caveat = "The birthLimit 4 and deathLimit 3 of many tutorials count differently: for those, " \
              "give life.rule B5678/S345678"

static const struct setting life_settings[] = {
    [FILL] = {ALGORITHM_PARAM(life, fill, AUTO_SHARE(default_fill)), .blank_only = true,
              .help = "The share that starts alive, when nothing came before"},
    [GENERATIONS] = {ALGORITHM_PARAM(life, generations, A_COUNT(0, MAX_GENERATIONS, 4)),
                     .help = "How many times the rule is applied"},
    [BIRTH_LIMIT] = {ALGORITHM_PARAM(life, birth_limit, AUTO_COUNT(0, 9, default_limit)), LIMIT,
                     .help = "A dead tile with at least this many live neighbours is born"},
    [DEATH_LIMIT] = {ALGORITHM_PARAM(life, death_limit, AUTO_COUNT(0, 9, default_limit)), LIMIT,
                     .help = "A live tile with at least this many dead neighbours dies"},
    [RULE] = {ALGORITHM_PARAM(life, rule, VALUE_RULE),
              .help =
                  "The live neighbours that lead to birth and survival, in place of the limits"},
    [ALIVE] = {ALGORITHM_PARAM(life, alive, A_CHOICE("floor", "wall")),
               .help = "What a live tile is"},
    [EDGE] = {ALGORITHM_PARAM(life, edge, VALUE_CHOICE, .choices = edge_names),
              .help = "What the outer ring counts as; wrap joins each side to the far one"},
    [DYING] = {ALGORITHM_PARAM(life, dying, VALUE_TEXT, .max = LONGEST_DYING_LIST),
               .why_unused = why_dying_is_unused,
               .help = "The tiles of a Generations pattern that are dying at first"},
    {0},
};

/* An item of `life.dying`: cells in a row of Golly's lattice, which are all in one state. */
struct dying_run {
    struct point first; /* from the first live cell, in reading order */
    int count, state;
};

/* Takes an item such as "-3 1 5 2", and the comma after it. Returns false if none comes next. */
static bool take_dying_run(const char **text, struct dying_run *run)
{
    int numbers[4];
    const char *rest = *text;
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        long number = strtol(rest, &end, 10);
        if (end == rest || number < -2L * GRID_MAX_SIDE || number > 2L * GRID_MAX_SIDE)
            return false;
        numbers[i] = (int)number;
        rest = end;
    }
    *run = (struct dying_run){{numbers[0], numbers[1]}, numbers[2], numbers[3]};
    if (run->count < 1 || run->state < 2 || run->state >= RULE_MOST_STATES)
        return false;
    *text = rest + strspn(rest, ", \n");
    return true;
}

/* Returns why a rule cannot run on a grid, or NULL if it can. */
static const char *why_rule_is_unfit(const struct rule *rule, const struct grid *grid)
{
    if (grid->shape == SHAPE_SQUARE && rule->hexagonal)
        return rule->tabulated ? "is for hexes, but grid.shape is square"
                               : "ends in H, which is for hexes, but grid.shape is square";
    if (grid->shape != SHAPE_SQUARE && rule->tabulated && !rule->hexagonal)
        return "tells apart the neighbours of a square, so it needs grid.shape square";
    if ((rule->birth | rule->survival) >> grid->facts->neighbour_count > 1)
        return "counts more neighbours than the 6 that a hex has";
    return NULL;
}

static void life_check(const void *params, struct config_view view, struct error *error)
{
    const struct life_params *life = params;
    const char *reason = why_rule_is_unfit(&life->rule, view.grid);
    if (reason)
        error_add(error, config_blame(view, &life_settings[RULE], NULL), "life.rule %s", reason);

    const char *rest = life->dying ? life->dying : "";
    for (struct dying_run run; take_dying_run(&rest, &run);)
        continue;
    if (*rest)
        error_add(error, config_blame(view, &life_settings[DYING], NULL),
                  "life.dying must list an x, a y, a count and a state from 2 for each run of "
                  "tiles, as in \"-3 1 5 2, 0 2 1 3\", not \"%.20s\"",
                  rest);
}

/* Returns `life.rule`, or the rule that the limits come to on that grid. */
static struct rule rule_in_force(const struct life_params *life, const struct grid *grid)
{
    int neighbours = grid->facts->neighbour_count;
    struct rule rule = life->rule;
    for (int live = 0; !life->rule.given && live <= neighbours; live++) {
        rule.birth |= (unsigned)(live >= life->birth_limit) << live;
        rule.survival |= (unsigned)(neighbours - live < life->death_limit) << live;
    }
    rule.hexagonal = grid->shape != SHAPE_SQUARE;
    rule.given = true;
    return rule;
}

static struct phrase life_rule_text(const void *params, const struct grid *grid)
{
    struct rule rule = rule_in_force(params, grid);
    return rule_format(&rule);
}

static void life_resume(struct run *run)
{
    plane_free(&run->state.live);
    if (params_of(run)->alive == ALIVE_WALL) {
        run->state.live = plane_clone(run->floor);
        plane_invert(&run->state.live);
    }

    int needed = automaton_age_planes(params_of(run)->rule.dying_states);
    for (int bit = 0; bit < AGE_PLANES; bit++) {
        if (bit >= needed)
            plane_free(&run->state.ages[bit]);
        else if (!run->state.ages[bit].words)
            run->state.ages[bit] = plane_make(run->grid);
    }
}

/* Returns the live tile that comes first in reading order on Golly's lattice, or NO_TILE. */
static struct tile first_on_lattice(const struct grid *grid, const struct plane *live)
{
    struct tile first = NO_TILE;
    PLANE_EACH(live, tile) {
        struct point cell = lattice_cell(grid, tile), best = lattice_cell(grid, first);
        if (!tile_exists(first) || cell.y < best.y || (cell.y == best.y && cell.x < best.x))
            first = tile;
    }
    return first;
}

/*
 * Gives their ages to the tiles of `life.dying`. They are placed from a live tile, so they follow
 * the layout to the middle of a larger grid. A state that the rule lacks counts as dead.
 */
static void place_dying_tiles(struct run *run)
{
    life_resume(run);
    const struct plane *live = algorithm_live(run);
    struct tile origin = first_on_lattice(run->grid, live);
    int oldest = params_of(run)->rule.dying_states;
    const char *rest = params_of(run)->dying;
    for (struct dying_run dying; tile_exists(origin) && take_dying_run(&rest, &dying);) {
        int age = dying.state - 1;
        for (; age <= oldest && dying.count--; dying.first.x++) {
            struct tile tile = lattice_offset(run->grid, origin, dying.first);
            if (!grid_is_interior(run->grid, tile) || plane_get(live, tile))
                continue;
            for (int bit = 0; oldest >> bit; bit++)
                plane_put(&run->state.ages[bit], tile, age >> bit & 1);
        }
    }
}

static void life_begin(struct run *run)
{
    const struct life_params *life = params_of(run);
    if (run->blank) {
        algorithm_scatter(run->floor, life->fill, algorithm_rng(run, NULL));
        if (life->alive == ALIVE_WALL)
            plane_invert(run->floor);
    }
    if (life->dying && run->state.at.stage == 0)
        place_dying_tiles(run);
}

static void life_step(struct run *run)
{
    struct rule rule = rule_in_force(run->params, run->grid);
    struct plane *live = algorithm_live(run);
    edge_fill_ring(run->grid, params_of(run)->edge, live);
    if (rule.tabulated)
        automaton_table(run->grid, &rule.outcomes, live, &run->spare);
    else
        automaton_life(run->grid, rule.birth, rule.survival, live, &run->spare);
    edge_clear_ring(params_of(run)->edge, live);
    if (rule.dying_states)
        automaton_age(live, &run->spare, run->state.ages, rule.dying_states);
    SWAP(*live, run->spare);
    if (params_of(run)->alive == ALIVE_WALL) {
        plane_copy(run->floor, live);
        plane_invert(run->floor);
    }
}

static char *life_forecast(struct run *run, struct tile tile, struct rule_inputs *inputs)
{
    struct rule rule = rule_in_force(run->params, run->grid);
    int age = automaton_age_at(run->state.ages, tile);
    if (age)
        return alloc_format("dying, in state %d: %s", age + 1,
                            age < rule.dying_states ? "cannot be born yet" : "dead next");
    return rule_explain(&rule, algorithm_read_neighbours(run, run->grid, params_of(run)->edge, tile,
                                                         rule_neighbours(&rule), inputs));
}

const struct algorithm life_algorithm = {
    .name = "life",
    .about = "smooths noise into caverns, or runs any birth and survival rule",
    .settings = life_settings,
    .generations = &life_settings[GENERATIONS],
    .rule = &life_settings[RULE],
    .edge = &life_settings[EDGE],
    .rule_text = life_rule_text,
    .forecast = FOR_WATCHING(life_forecast),
    .check = life_check,
    .begin = life_begin,
    .resume = life_resume,
    .step = life_step,
};
