/*
 * More of a small drawing, by wave function collapse. This file holds the settings and turns the
 * stage into a problem for wave.c. A step shows one tile, in the order in which they were decided.
 */
#include "algorithms/sample/sample.h"
#include "algorithms/algorithm.h"
#include "config/names.h"
#include "grid/islands.h"

enum { LAYOUT, TURN, RADIUS, LEGEND };

struct sample_params {
    struct layout layout;
    bool turn;
    int radius;
    const struct node *legend;
};
PARAMS_FIT(struct sample_params);

static const struct setting sample_settings[] = {
    [LAYOUT] = {ALGORITHM_PARAM(sample, layout, VALUE_LAYOUT), .choices = builtin_swatch_names,
                .default_value.layout.text = "halls", .help = "The small drawing to make more of"},
    [TURN] = {ALGORITHM_PARAM(sample, turn, VALUE_FLAG), .default_value.flag = true,
              .help = "Also uses the drawing turned and mirrored"},
    [RADIUS] =
        {ALGORITHM_PARAM(sample, radius, A_COUNT(1, MAX_WINDOW_RADIUS, 1)),
         .help =
             "How far round each tile the result must match the drawing; 2 copies it more closely"},
    [LEGEND] = {ALGORITHM_PARAM(sample, legend, A_LEGEND), .inherits = "legend",
                .help = "What other glyphs in the drawing mean, if not as in the layer's legend"},
    {0},
};

/*
 * A wide window would reach across the thin edge of a built-in drawing, into its next repetition.
 * That ties the rooms together so tightly that hardly any map can be made of them.
 */
static void pad_with_wall(struct swatch *swatch)
{
    const struct grid *grid = &swatch->grid;
    struct swatch padded = swatch_make(grid->shape, grid->width + 3, grid->height + 3);
    EACH_TILE(grid, 0, tile)
        *swatch_at(&padded, tile) = *swatch_at(swatch, tile);
    swatch_free(swatch);
    *swatch = padded;
}

static bool read_patterns(struct patterns *patterns, const struct sample_params *params,
                          enum shape shape, const struct catalogue *catalogue,
                          struct location location, struct error *error)
{
    SCOPED(swatch_free) struct swatch swatch = {0};
    const char *text = params->layout.text;
    const struct drawing_row *named =
        strchr(text, '\n') ? NULL : names_find_drawing(catalogue, text, location, NULL);
    struct drawn_rows rows = named ? names_drawn_rows(catalogue, named)
                                   : (struct drawn_rows){text, params->legend, catalogue, location};
    if (!swatch_read(&swatch, rows, shape, error))
        return false;
    if (params->radius > 1 && !strchr(rows.text, '\n'))
        pad_with_wall(&swatch);
    if (!patterns_find(patterns, &swatch, params->radius, params->turn))
        return error_add(error, location,
                         "sample.layout has more than %d different windows; draw a smaller or "
                         "plainer one%s%s",
                         MAX_PATTERNS, params->radius > 1 ? ", or lower sample.radius" : "",
                         params->turn ? ", or set sample.turn to false" : "");
    for (int i = 0; i < patterns->count; i++)
        if (catalogue->kinds[patterns->items[i].kind].walkable)
            return true;
    return error_add(error, location, "sample.layout has no tile that can be walked on");
}

static void sample_check(const void *params, struct config_view view, struct error *error)
{
    SCOPED(patterns_free) struct patterns patterns = {0};
    read_patterns(&patterns, params, view.grid->shape, view.catalogue,
                  config_blame(view, &sample_settings[LAYOUT], NULL), error);
}

/*
 * Returns a new array of what the wave should make of each slot. Tiles that came before are wished
 * to stay as they are, as far out from the rock as windows that touch it reach.
 */
static uint8_t *make_wishes(const struct run *run, const struct plane *rock)
{
    const struct grid *grid = run->grid;
    SCOPED(plane_free) struct plane near = plane_clone(rock);
    for (int i = 0; i < 2 * ((const struct sample_params *)run->params)->radius; i++) {
        SCOPED(plane_free) struct plane narrower = near;
        near = morphology_dilate(grid, &narrower);
    }
    plane_remove(&near, rock);

    uint8_t *wishes = plane_unpack(rock, grid);
    for (size_t slot = 0; slot < grid_slots(grid); slot++)
        wishes[slot] = wishes[slot] ? WAVE_ANY_KIND : WAVE_LEFT_OUT;
    PLANE_EACH(&near, tile)
        wishes[grid_slot(grid, tile)] = (uint8_t)state_get(&run->state, tile);
    if (plane_get(rock, run->start))
        wishes[grid_slot(grid, run->start)] = TILE_FLOOR;
    return wishes;
}

/*
 * Returns a new plane of the rock without pillars and thin walls that stand by themselves. Those
 * are part of what came before, whereas any other rock is only what has not been dug yet.
 */
static struct plane rock_to_decide(const struct run *run)
{
    SCOPED(plane_free) struct plane deep = algorithm_deep_rock(run);
    SCOPED(islands_free) struct islands masses = islands_find(run->grid, run->rock);
    SCOPED_MEMORY bool *thick = alloc_zeroed((size_t)masses.count, sizeof *thick);
    ISLANDS_EACH_SPAN(&masses, run->grid, row, span)
        for (int col = span->first; col <= span->last && !thick[span->island]; col++)
            thick[span->island] = plane_get(&deep, (struct tile){col, row});
    struct plane rock = plane_make(run->grid);
    islands_put(&masses, run->grid, thick, &rock, true);
    return rock;
}

static bool sample_plan(const struct run *run, struct plan *plan, struct error *error)
{
    enum { TILES_PER_CHOICE = 40 };
    SCOPED(patterns_free) struct patterns patterns = {0};
    if (!read_patterns(&patterns, run->params, run->grid->shape, run->state.catalogue, NO_LOCATION,
                       error))
        return false;
    plan->undecided = rock_to_decide(run);
    SCOPED_MEMORY uint8_t *kinds = make_wishes(run, &plan->undecided);
    struct wave_job job = {run->grid, &patterns, algorithm_rng(run, NULL), run->progress,
                           .kinds = kinds};
    if (!wave_solve(&job, error)) {
        error->hopeless = !error->cancelled;
        return !error->cancelled &&
               error_add(
                   error, NO_LOCATION,
                   "layer %d: sample.layout cannot be continued over a grid of %dx%d, as its parts "
                   "fit together in too few ways; draw more plain wall or floor between them",
                   run->layer + 1, run->grid->width, run->grid->height);
    }
    PLANE_EACH(&plan->undecided, tile) {
        plan_put(plan, tile, kinds[grid_slot(run->grid, tile)]);
        plan_end_step(plan);
    }
    if ((job.choices + 2) * TILES_PER_CHOICE < plan_length(plan))
        notes_add(&plan->notes, "sample.layout fits together in so few ways that it can only "
                                "repeat; draw a larger one, with more variety");
    return true;
}

const struct algorithm sample_algorithm = {
    .name = "sample",
    .about = "makes more of a small drawing, by wave function collapse",
    .settings = sample_settings,
    .check = sample_check,
    .plan = sample_plan,
};
