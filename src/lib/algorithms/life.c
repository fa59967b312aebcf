/* Life-like automata: a tile lives or dies by its count of live neighbours. */
#include "algorithms/algorithm.h"
#include "grid/automaton.h"

enum { FILL, GENERATIONS, BIRTH_LIMIT, DEATH_LIMIT, RULE, ALIVE };

struct life_params {
    int fill, generations, birth_limit, death_limit;
    struct rule rule;
    enum { ALIVE_FLOOR, ALIVE_WALL } alive;
};
PARAMS_FIT(struct life_params);

static const struct life_params *params_of(const struct run *run)
{
    return run->params;
}

/* The default limits are even-handed among six neighbours, but favour death among eight. */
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

#define LIMIT                                                                                      \
    .alternative = &life_settings[RULE], .why_unused = why_limits_are_unused,                      \
    .caveat = "The birthLimit 4 and deathLimit 3 of many tutorials count differently: for those, " \
              "give life.rule B5678/S345678"

static const struct setting life_settings[] = {
    [FILL] = {ALGORITHM_PARAM(life, fill, AUTO_SHARE(default_fill)), .blank_only = true,
              .help = "The share that starts alive, when nothing came before"},
    [GENERATIONS] = {ALGORITHM_PARAM(life, generations, A_COUNT(0, MAX_GENERATIONS, 4)),
                     .help = "How many times the rule is applied"},
    [BIRTH_LIMIT] = {ALGORITHM_PARAM(life, birth_limit, A_COUNT(0, 9, 4)), LIMIT,
                     .help = "A dead tile with at least this many live neighbours is born"},
    [DEATH_LIMIT] = {ALGORITHM_PARAM(life, death_limit, A_COUNT(0, 9, 4)), LIMIT,
                     .help = "A live tile with at least this many dead neighbours dies"},
    [RULE] = {ALGORITHM_PARAM(life, rule, VALUE_RULE),
              .help =
                  "The counts of live neighbours for birth and survival, in place of the limits"},
    [ALIVE] = {ALGORITHM_PARAM(life, alive, A_CHOICE("floor", "wall")),
               .help = "What a live tile is"},
    {0},
};

static void life_check(const void *params, struct config_view view, struct error *error)
{
    struct rule rule = ((const struct life_params *)params)->rule;
    if (rule.hexagonal && view.grid->shape == SHAPE_SQUARE)
        error_add(error, config_blame(view, &life_settings[RULE], NULL),
                  "life.rule ends in H, which is for hexes, but grid.shape is square");
    else if ((rule.birth | rule.survival) >> view.grid->facts->neighbour_count > 1)
        error_add(error, config_blame(view, &life_settings[RULE], NULL),
                  "life.rule counts more neighbours than the 6 that a hex has");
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

static char *life_golly_rule(const void *params, const struct grid *grid)
{
    char text[RULE_TEXT_SIZE];
    rule_format(rule_in_force(params, grid), text);
    return alloc_text(text);
}

static void set_to_inverse(struct plane *plane, const struct plane *of)
{
    plane_free(plane);
    *plane = plane_clone(of);
    plane_invert(plane);
}

static void life_begin(struct run *run)
{
    if (!run->blank)
        return;
    algorithm_scatter(run->floor, params_of(run)->fill, algorithm_rng(run, NULL));
    if (params_of(run)->alive == ALIVE_WALL)
        plane_invert(run->floor);
}

static void life_resume(struct run *run)
{
    if (params_of(run)->alive == ALIVE_WALL)
        set_to_inverse(&run->state.live, run->floor);
    else
        plane_free(&run->state.live);
}

static bool life_step(struct run *run, struct error *error)
{
    (void)error;
    struct rule rule = rule_in_force(run->params, run->grid);
    automaton_life(run->grid, rule.birth, rule.survival, algorithm_live(run), &run->spare);
    algorithm_swap_generations(run);
    if (params_of(run)->alive == ALIVE_WALL)
        set_to_inverse(run->floor, &run->state.live);
    return true;
}

const struct algorithm life_algorithm = {
    .name = "life",
    .about = "smooths noise into caverns, or runs any birth and survival rule",
    .settings = life_settings,
    .generations = &life_settings[GENERATIONS],
    .rule = &life_settings[RULE],
    .golly_rule = life_golly_rule,
    .check = life_check,
    .begin = life_begin,
    .resume = life_resume,
    .step = life_step,
};
