/* Wolfram's elementary codes, on a tile and its two upper neighbours. */
#include "algorithms/algorithm.h"
#include "grid/automaton.h"
#include "grid/lattice.h"

enum { CODE, FILL, GENERATIONS, TRAIL };

struct wolfram_params {
    int code, fill, generations;
    bool trail;
};
PARAMS_FIT(struct wolfram_params);

static const struct wolfram_params *params_of(const struct run *run)
{
    return run->params;
}

static int default_fill(const struct grid *grid)
{
    return algorithm_default_fill(grid, 510, 50);
}

static const struct setting wolfram_settings[] = {
    [CODE] = {ALGORITHM_PARAM(wolfram, code, A_COUNT(0, 255, 232)), .truth_table = true,
              .help = "A tile becomes bit 4*NW + 2*self + NE of this number; floor is 1"},
    [FILL] = {ALGORITHM_PARAM(wolfram, fill, AUTO_SHARE(default_fill)), .blank_only = true,
              .help =
                  "The share that starts alive, when nothing came before; with 0, only the start"},
    [GENERATIONS] = {ALGORITHM_PARAM(wolfram, generations, A_COUNT(0, MAX_GENERATIONS, 3)),
                     .help = "How many times the code is applied"},
    [TRAIL] = {ALGORITHM_PARAM(wolfram, trail, VALUE_FLAG),
               .help = "Makes floor of every tile that has ever been alive"},
    {0},
};

/* Golly's MAP rules number a neighbourhood by its three by three cells, the top left one highest.
 */
static int map_bit(struct point offset)
{
    return 4 - 3 * offset.y - offset.x;
}

/*
 * A Wolfram code is no birth and survival rule, but Golly takes any table of outcomes, in base64.
 * Hexes get the square form too, because Golly 3.3 transposes the hexagonal one.
 */
static char *wolfram_golly_rule(const void *params, const struct grid *grid)
{
    enum { OUTCOMES = 512, DIGIT_BITS = 6 };
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int code = ((const struct wolfram_params *)params)->code;
    int west = map_bit(lattice_step(grid, NORTH_WEST));
    int self = map_bit((struct point){0, 0});
    int east = map_bit(lattice_step(grid, NORTH_EAST));
    char table[OUTCOMES / DIGIT_BITS + 2] = "";
    for (int first = 0; first < OUTCOMES; first += DIGIT_BITS) {
        int digit = 0;
        for (int i = first; i < first + DIGIT_BITS; i++) {
            int pattern = 4 * (i >> west & 1) + 2 * (i >> self & 1) + (i >> east & 1);
            digit = 2 * digit + (i < OUTCOMES && code >> pattern & 1);
        }
        table[first / DIGIT_BITS] = digits[digit];
    }
    return alloc_format("MAP%s", table);
}

static void wolfram_begin(struct run *run)
{
    if (run->blank && params_of(run)->fill == 0)
        plane_put(run->floor, run->start, true);
    else if (run->blank)
        algorithm_scatter(run->floor, params_of(run)->fill, algorithm_rng(run, NULL));
}

static void wolfram_resume(struct run *run)
{
    if (!params_of(run)->trail)
        plane_free(&run->state.live);
    else if (!run->state.live.words)
        run->state.live = plane_clone(run->floor);
}

static bool wolfram_step(struct run *run, struct error *error)
{
    (void)error;
    automaton_wolfram(run->grid, (unsigned)params_of(run)->code, algorithm_live(run), &run->spare);
    algorithm_swap_generations(run);
    if (params_of(run)->trail)
        plane_add(run->floor, &run->state.live);
    return true;
}

const struct algorithm wolfram_algorithm = {
    .name = "wolfram",
    .about = "lets each tile follow a code from 0 to 255 and the two tiles above it",
    .settings = wolfram_settings,
    .generations = &wolfram_settings[GENERATIONS],
    .rule = &wolfram_settings[CODE],
    .golly_rule = wolfram_golly_rule,
    .begin = wolfram_begin,
    .resume = wolfram_resume,
    .step = wolfram_step,
};
