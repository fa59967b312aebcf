/* Wolfram's elementary codes, on a tile and its two upper neighbours. */
#include "algorithms/algorithm.h"
#include "grid/automaton.h"

static void wolfram_begin(struct run *run)
{
    if (run->blank && run->settings->wolfram.fill == 0)
        plane_put(&run->state.floor, run->start, true);
    else if (run->blank)
        algorithm_scatter(&run->state.floor, run->settings->wolfram.fill, algorithm_rng(run, NULL));
}

static void wolfram_resume(struct run *run)
{
    if (!run->settings->wolfram.trail)
        plane_free(&run->state.live);
    else if (!run->state.live.words)
        run->state.live = plane_clone(&run->state.floor);
}

static void wolfram_step(struct run *run)
{
    automaton_wolfram(run->grid, (unsigned)run->settings->wolfram.code, algorithm_live(run),
                      &run->spare);
    algorithm_turn_over(run);
    if (run->settings->wolfram.trail)
        plane_add(&run->state.floor, &run->state.live);
}

const struct algorithm wolfram_algorithm = {
    .about = "lets each tile follow a code from 0 to 255 and the two tiles above it",
    .generations = offsetof(struct settings, wolfram.generations),
    .begin = wolfram_begin,
    .resume = wolfram_resume,
    .step = wolfram_step,
};
