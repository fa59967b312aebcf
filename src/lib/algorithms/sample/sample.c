/*
 * More of a small drawing, by wave function collapse. This file holds the settings and turns the
 * stage into a problem for wave.h. A step shows one tile, in the order in which they were decided.
 */
#include <stdlib.h>
#include <string.h>

#include "algorithms/algorithm.h"
#include "algorithms/sample/builtin_swatches.h"
#include "algorithms/sample/wave.h"
#include "grid/automaton.h"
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

static bool has_walkable_tile(const struct patterns *patterns)
{
    for (int i = 0; i < patterns->count; i++)
        if (tile_kinds[patterns->items[i].kind].walkable)
            return true;
    return false;
}

/* Call patterns_free() afterwards, even after a mistake. */
static bool read_patterns(struct patterns *patterns, const struct sample_params *params,
                          enum shape shape, const struct catalogue *catalogue,
                          struct location location, struct error *error)
{
    struct swatch swatch;
    *patterns = (struct patterns){0};
    if (!swatch_read(&swatch,
                     (struct drawn_rows){params->layout.text, params->legend, catalogue, location},
                     shape, error))
        return false;
    bool fits = patterns_find(patterns, &swatch, params->radius, params->turn);
    swatch_free(&swatch);
    if (!fits)
        return error_add(error, location,
                         "sample.layout has more than %d different windows; draw a smaller or "
                         "plainer one%s%s",
                         MAX_PATTERNS, params->radius > 1 ? ", or lower sample.radius" : "",
                         params->turn ? ", or set sample.turn to false" : "");
    return has_walkable_tile(patterns) ||
           error_add(error, location, "sample.layout has no tile that can be walked on");
}

static void sample_check(const void *params, struct config_view view, struct error *error)
{
    struct patterns patterns;
    read_patterns(&patterns, params, view.grid->shape, view.catalogue,
                  config_blame(view, &sample_settings[LAYOUT], NULL), error);
    patterns_free(&patterns);
}

/*
 * Returns a new array of what the wave should make of each slot. Tiles that came before are wished
 * to stay as they are, as far out from the rock as windows that touch it reach.
 */
static uint8_t *make_wishes(const struct run *run)
{
    const struct grid *grid = run->grid;
    struct plane near = plane_clone(run->rock), wider = plane_make(grid);
    for (int i = 0; i < 2 * ((const struct sample_params *)run->params)->radius; i++) {
        automaton_life(grid, 0x1FE, 0x1FF, &near, &wider); /* B12345678/S012345678 */
        plane_copy(&near, &wider);
    }
    plane_remove(&near, run->rock);

    uint8_t *wishes = plane_unpack(run->rock, grid);
    for (size_t slot = 0; slot < grid_slots(grid); slot++)
        wishes[slot] = wishes[slot] ? WAVE_ANY_KIND : WAVE_LEFT_OUT;
    PLANE_EACH(&near, tile)
        wishes[grid_slot(grid, tile)] = (uint8_t)state_get(&run->state, tile);
    if (plane_get(run->rock, run->start))
        wishes[grid_slot(grid, run->start)] = TILE_FLOOR;
    plane_free(&near);
    plane_free(&wider);
    return wishes;
}

/* Plans the rock as the wave has decided it. Returns how many of its tiles can be walked on. */
static int plan_tiles(const struct run *run, const uint8_t *kinds, struct plan *plan)
{
    int walkable = 0;
    plan->undecided = plane_clone(run->rock);
    for (struct tile tile = {1, 1}; tile.row < run->grid->height - 1; tile.row++) {
        for (tile.col = 1; tile.col < run->grid->width - 1; tile.col++) {
            if (!plane_get(run->rock, tile))
                continue;
            enum tile_kind kind = kinds[grid_slot(run->grid, tile)];
            plan_put(plan, tile, kind);
            plan_end_step(plan);
            walkable += tile_kinds[kind].walkable;
        }
    }
    return walkable;
}

/* A small map can come out nearly solid by chance. With fewer walkable tiles, it is tried again. */
static int enough_walkable(const struct run *run, const struct patterns *patterns)
{
    enum { PLENTY = 400 };
    int64_t walkable = 0, all = 0;
    for (const struct pattern *at = patterns->items; at < patterns->items + patterns->count; at++) {
        walkable += tile_kinds[at->kind].walkable ? at->weight : 0;
        all += at->weight;
    }
    return (int)MIN(plane_count(run->rock) * walkable * 2 / 3 / MAX(all, 1), PLENTY);
}

static bool plan_best_try(const struct run *run, const struct patterns *patterns, struct plan *plan,
                          struct error *error)
{
    enum { TRIES = 8 };
    enum wave_result result = WAVE_SOLVED;
    int most = -1, enough = enough_walkable(run, patterns);
    for (int try = 0; try < TRIES && result == WAVE_SOLVED && most < enough; try++) {
        uint8_t *kinds = make_wishes(run);
        result =
            wave_solve(run->grid, patterns, rng_branch(algorithm_rng(run, NULL), (uint64_t)try),
                       kinds, run->progress, error);
        struct plan tried = {0};
        int walkable = result == WAVE_SOLVED ? plan_tiles(run, kinds, &tried) : -1;
        if (walkable > most) {
            plan_free(plan);
            *plan = tried;
            most = walkable;
        } else {
            plan_free(&tried);
        }
        free(kinds);
    }
    if (result == WAVE_CANCELLED)
        return false;
    return most >= 0 ||
           error_add(
               error, NO_LOCATION,
               "layer %d: sample.layout cannot be continued over a grid of %dx%d, as its parts "
               "fit together in too few ways; draw more plain wall or floor between them",
               run->layer + 1, run->grid->width, run->grid->height);
}

/*
 * Returns a new plane of the rock without pillars and thin walls that stand by themselves. Those
 * are part of what came before, whereas any other rock is only what has not been dug yet.
 */
static struct plane rock_to_decide(const struct run *run)
{
    struct plane deep = algorithm_deep_rock(run), rock = plane_clone(run->rock);
    struct islands masses = islands_find(run->grid, &rock);
    bool *thick = alloc_zeroed((size_t)masses.count, sizeof *thick);
    ISLANDS_EACH_SPAN(&masses, run->grid, row, span)
        for (int col = span->first; col <= span->last && !thick[span->island]; col++)
            thick[span->island] = plane_get(&deep, (struct tile){col, row});
    ISLANDS_EACH_SPAN(&masses, run->grid, row, span)
        if (!thick[span->island])
            plane_put_span(&rock, row, span->first, span->last, false);
    free(thick);
    islands_free(&masses);
    plane_free(&deep);
    return rock;
}

static bool sample_plan(const struct run *run, struct plan *plan, struct error *error)
{
    struct patterns patterns;
    struct plane rock = rock_to_decide(run);
    struct run narrowed = *run;
    narrowed.rock = &rock;
    bool ok = read_patterns(&patterns, run->params, run->grid->shape, run->state.catalogue,
                            NO_LOCATION, error) &&
              plan_best_try(&narrowed, &patterns, plan, error);
    patterns_free(&patterns);
    plane_free(&rock);
    return ok;
}

const struct algorithm sample_algorithm = {
    .name = "sample",
    .about = "makes more of a small drawing, by wave function collapse",
    .settings = sample_settings,
    .check = sample_check,
    .plan = sample_plan,
};
