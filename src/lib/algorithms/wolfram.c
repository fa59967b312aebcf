/*
 * Wolfram's elementary codes. In a field, every tile follows the code on itself and its two upper
 * neighbours. In rows, it follows the three tiles above it, which draws the textbooks' picture.
 */
#include "algorithms/algorithm.h"

enum { CODE, FILL, GENERATIONS, TRAIL, MODE, EDGE };

struct wolfram_params {
    int code, fill, generations;
    bool trail;
    enum { MODE_FIELD, MODE_ROWS } mode;
    enum edge edge;
};
PARAMS_FIT(struct wolfram_params);

static int default_fill(const struct grid *grid)
{
    return algorithm_default_fill(grid, 510, 50);
}

/* This is for a field. wolfram_complete() replaces it for rows. */
static int default_generations(const struct grid *grid)
{
    (void)grid;
    return 3;
}

static const struct setting wolfram_settings[] = {
    [CODE] = {ALGORITHM_PARAM(wolfram, code, A_COUNT(0, 255, 232)), .truth_table = true,
              .help = "A tile becomes bit 4*NW + 2*self + NE of this number; floor is 1"},
    [FILL] = {ALGORITHM_PARAM(wolfram, fill, AUTO_SHARE(default_fill)), .blank_only = true,
              .help =
                  "The share that starts alive, when nothing came before; with 0, only the start"},
    [GENERATIONS] =
        {ALGORITHM_PARAM(wolfram, generations, AUTO_COUNT(0, MAX_GENERATIONS, default_generations)),
         .help = "How many times the code is applied; auto is 3, or enough to fill all rows"},
    [TRAIL] = {ALGORITHM_PARAM(wolfram, trail, VALUE_FLAG),
               .help = "Makes floor of every tile that has ever been alive"},
    [MODE] = {ALGORITHM_PARAM(wolfram, mode, A_CHOICE("field", "rows")),
              .help = "With rows, each row becomes the next generation of the one above"},
    [EDGE] = {ALGORITHM_PARAM(wolfram, edge, VALUE_CHOICE, .choices = edge_names),
              .help = "What the outer ring counts as; wrap joins each side to the far one"},
    {0},
};

static void wolfram_complete(void *params, struct config_view view)
{
    struct wolfram_params *wolfram = params;
    const struct assignment *given =
        config_find_for_entry(view.config, view.layer, view.entry, &wolfram_settings[GENERATIONS]);
    if (wolfram->mode == MODE_ROWS && (!given || given->value.number == SETTING_AUTOMATIC))
        wolfram->generations = view.grid->height - 3;
}

/* Rows go by columns alone, so they treat every shape as squares. */
static struct grid grid_in_force(const struct wolfram_params *wolfram, const struct grid *grid)
{
    return wolfram->mode == MODE_ROWS ? grid_make(SHAPE_SQUARE, grid->width, grid->height) : *grid;
}

/* Returns which of the code's eight cases a neighbourhood is. */
static int case_of(const struct wolfram_params *wolfram, const struct grid *grid, unsigned cells)
{
    unsigned middle =
        wolfram->mode == MODE_ROWS ? neighbourhood_bit(grid, NORTH) : NEIGHBOURHOOD_SELF;
    return 4 * !!(cells & neighbourhood_bit(grid, NORTH_WEST)) + 2 * !!(cells & middle) +
           !!(cells & neighbourhood_bit(grid, NORTH_EAST));
}

/* A Wolfram code is no birth and survival rule, but a MAP rule can hold any table of outcomes. */
static struct phrase wolfram_rule_text(const void *params, const struct grid *grid)
{
    const struct wolfram_params *wolfram = params;
    struct grid used = grid_in_force(wolfram, grid);
    struct rule rule = {.tabulated = true};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        outcomes_put(&rule.outcomes, cells, wolfram->code >> case_of(wolfram, &used, cells) & 1);
    return rule_format(&rule);
}

static void wolfram_begin(struct run *run)
{
    const struct wolfram_params *wolfram = run->params;
    bool rows = wolfram->mode == MODE_ROWS;
    if (!run->blank)
        return;
    algorithm_scatter(run->floor, wolfram->fill, algorithm_rng(run, NULL));
    if (wolfram->fill == 0)
        plane_put(run->floor, (struct tile){run->start.col, rows ? 1 : run->start.row}, true);
    for (int row = 2; rows && row < run->grid->height - 1; row++)
        plane_put_span(run->floor, row, 1, run->grid->width - 2, false);
}

static void wolfram_resume(struct run *run)
{
    const struct wolfram_params *wolfram = run->params;
    if (!wolfram->trail)
        plane_free(&run->state.live);
    else if (!run->state.live.words)
        run->state.live = plane_clone(run->floor);
}

static void wolfram_step(struct run *run)
{
    const struct wolfram_params *wolfram = run->params;
    struct grid grid = grid_in_force(wolfram, run->grid);
    struct plane *live = algorithm_live(run);
    edge_fill_ring(&grid, wolfram->edge, live);
    automaton_wolfram(&grid, (unsigned)wolfram->code, wolfram->mode == MODE_ROWS, live,
                      &run->spare);
    edge_clear_ring(wolfram->edge, live);
    SWAP(*live, run->spare);
    if (wolfram->trail)
        plane_add(run->floor, &run->state.live);
}

static char *wolfram_forecast(struct run *run, struct tile tile, struct rule_inputs *inputs)
{
    const struct wolfram_params *wolfram = run->params;
    bool rows = wolfram->mode == MODE_ROWS;
    if (rows && tile.row == 1)
        return alloc_text("the top row stays as it is");
    struct grid grid = grid_in_force(wolfram, run->grid);
    unsigned read = neighbourhood_bit(&grid, NORTH_WEST) | neighbourhood_bit(&grid, NORTH_EAST) |
                    (rows ? neighbourhood_bit(&grid, NORTH) : 0);
    int bit = case_of(wolfram, &grid,
                      algorithm_read_neighbours(run, &grid, wolfram->edge, tile, read, inputs));
    return alloc_format("NW %d, %s %d, NE %d: %s next (bit %d of %d)", bit / 4, rows ? "N" : "self",
                        bit / 2 % 2, bit % 2, wolfram->code >> bit & 1 ? "alive" : "dead", bit,
                        wolfram->code);
}

const struct algorithm wolfram_algorithm = {
    .name = "wolfram",
    .about = "lets each tile follow a code from 0 to 255 and the two tiles above it",
    .settings = wolfram_settings,
    .generations = &wolfram_settings[GENERATIONS],
    .rule = &wolfram_settings[CODE],
    .edge = &wolfram_settings[EDGE],
    .rule_text = wolfram_rule_text,
    .forecast = FOR_WATCHING(wolfram_forecast),
    .complete = wolfram_complete,
    .begin = wolfram_begin,
    .resume = wolfram_resume,
    .step = wolfram_step,
};
