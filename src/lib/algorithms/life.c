/* Life-like automata: a tile lives or dies by its count of live neighbours. */
#include "algorithms/algorithm.h"
#include "grid/automaton.h"

struct rule life_rule(const struct settings *settings, const struct grid *grid)
{
    int neighbours = grid->facts->neighbour_count;
    struct rule rule = settings->life.rule;
    for (int live = 0; !settings->life.rule.given && live <= neighbours; live++) {
        rule.birth |= (unsigned)(live >= settings->life.birth_limit) << live;
        rule.survival |= (unsigned)(neighbours - live < settings->life.death_limit) << live;
    }
    rule.hexagonal = grid->shape != SHAPE_SQUARE;
    rule.given = true;
    return rule;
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
    algorithm_scatter(&run->state.floor, run->settings->life.fill, algorithm_rng(run, NULL));
    if (run->settings->life.alive == ALIVE_WALL)
        plane_invert(&run->state.floor);
}

static void life_resume(struct run *run)
{
    if (run->settings->life.alive == ALIVE_WALL)
        set_to_inverse(&run->state.live, &run->state.floor);
    else
        plane_free(&run->state.live);
}

static void life_step(struct run *run)
{
    struct rule rule = life_rule(run->settings, run->grid);
    automaton_life(run->grid, rule.birth, rule.survival, algorithm_live(run), &run->spare);
    algorithm_turn_over(run);
    if (run->settings->life.alive == ALIVE_WALL)
        set_to_inverse(&run->state.floor, &run->state.live);
}

const struct algorithm life_algorithm = {
    .about = "smooths noise into caverns, or runs any birth and survival rule",
    .generations = offsetof(struct settings, life.generations),
    .begin = life_begin,
    .resume = life_resume,
    .step = life_step,
};
