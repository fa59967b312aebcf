/*
 * More of a small drawing, by wave function collapse. This file holds the settings and turns the
 * stage into a problem for wave.h. A step shows one tile, in the order in which they were decided.
 */
#include <stdlib.h>
#include <string.h>

#include "algorithms/algorithm.h"
#include "algorithms/sample/swatch.h"
#include "algorithms/sample/wave.h"
#include "config/names.h"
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

static bool has_walkable_tile(const struct patterns *patterns, const struct catalogue *catalogue)
{
    for (int i = 0; i < patterns->count; i++)
        if (catalogue->kinds[patterns->items[i].kind].walkable)
            return true;
    return false;
}

/*
 * A wide window would reach across the thin edge of a built-in drawing, into its next repetition.
 * That ties the rooms together so tightly that hardly any map can be made of them.
 */
static void pad_with_wall(struct swatch *swatch)
{
    const struct grid *grid = &swatch->grid;
    struct swatch padded = swatch_make(grid->shape, grid->width + 3, grid->height + 3);
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++)
        for (tile.col = 0; tile.col < grid->width; tile.col++)
            *swatch_at(&padded, tile) = *swatch_at(swatch, tile);
    swatch_free(swatch);
    *swatch = padded;
}

/* Call patterns_free() afterwards, even after a mistake. */
static bool read_patterns(struct patterns *patterns, const struct sample_params *params,
                          enum shape shape, const struct catalogue *catalogue,
                          struct location location, struct error *error)
{
    struct swatch swatch;
    *patterns = (struct patterns){0};
    const char *text = params->layout.text;
    const struct drawing_row *named =
        strchr(text, '\n') ? NULL : names_find_drawing(catalogue, text, location, NULL);
    struct drawn_rows rows = named ? names_drawn_rows(catalogue, named)
                                   : (struct drawn_rows){text, params->legend, catalogue, location};
    if (!swatch_read(&swatch, rows, shape, error))
        return false;
    if (params->radius > 1 && !strchr(rows.text, '\n'))
        pad_with_wall(&swatch);
    bool fits = patterns_find(patterns, &swatch, params->radius, params->turn);
    swatch_free(&swatch);
    if (!fits)
        return error_add(error, location,
                         "sample.layout has more than %d different windows; draw a smaller or "
                         "plainer one%s%s",
                         MAX_PATTERNS, params->radius > 1 ? ", or lower sample.radius" : "",
                         params->turn ? ", or set sample.turn to false" : "");
    return has_walkable_tile(patterns, catalogue) ||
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

static void plan_tiles(const struct run *run, const uint8_t *kinds, struct plan *plan)
{
    plan->undecided = plane_clone(run->rock);
    PLANE_EACH(run->rock, tile) {
        plan_put(plan, tile, kinds[grid_slot(run->grid, tile)]);
        plan_end_step(plan);
    }
}

/* How unlike its drawing a map has come out. Both figures are in percent. */
struct likeness {
    int kinds_missed; /* by how much the kinds' shares lie outside half to twice the drawn ones */
    int windows_lost; /* the share of the drawing that should have turned up, and never did */
};

static struct likeness measure_likeness(const struct patterns *patterns, const int *uses)
{
    int64_t drawn[MAX_KINDS] = {0}, made[MAX_KINDS] = {0}, tiles = 0, lost = 0;
    for (int i = 0; i < patterns->count; i++) {
        drawn[patterns->items[i].kind] += patterns->items[i].weight;
        made[patterns->items[i].kind] += uses[i];
        tiles += uses[i];
    }
    for (int i = 0; i < patterns->count; i++)
        if (!uses[i] && patterns->items[i].weight * tiles >= 4 * (int64_t)patterns->weight)
            lost += patterns->items[i].weight;
    struct likeness likeness = {.windows_lost = (int)(100 * lost / patterns->weight)};
    for (int kind = 0; tiles && kind < MAX_KINDS; kind++) {
        int64_t percent =
            drawn[kind] ? 100 * made[kind] * patterns->weight / (drawn[kind] * tiles) : 100;
        likeness.kinds_missed += (int)(MAX(52 - percent, 0) + CLAMP(percent - 190, 0, 150) / 3);
    }
    return likeness;
}

/* The tries at one map. */
struct search {
    uint8_t *kinds; /* of the best so far, or NULL */
    int miss, choices;
    bool free_ring;
    int64_t wasted, effort;
};

static enum wave_result try_wave(const struct run *run, const struct patterns *patterns, int try,
                                 struct search *search, struct error *error)
{
    enum { MOST_LOST = 15 };
    struct wave_job job = {run->grid,
                           patterns,
                           rng_branch(algorithm_rng(run, NULL), (uint64_t)try),
                           search->free_ring,
                           run->progress,
                           make_wishes(run),
                           alloc_zeroed((size_t)patterns->count, sizeof(int)),
                           .wasted = &search->wasted};
    enum wave_result result = wave_solve(&job, error);
    search->effort += job.effort;
    struct likeness likeness = measure_likeness(patterns, job.uses);
    int miss = likeness.kinds_missed + MAX(likeness.windows_lost - MOST_LOST, 0);
    if (result == WAVE_SOLVED && (!search->kinds || miss < search->miss)) {
        uint8_t *worse = search->kinds;
        search->kinds = job.kinds;
        search->miss = miss;
        search->choices = job.choices;
        job.kinds = worse;
    }
    /* A wall round the map can rule out much of a drawing, such as the courses of a brick wall. */
    search->free_ring =
        !job.free_ring && (result != WAVE_SOLVED || likeness.windows_lost > MOST_LOST);
    free(job.kinds);
    free(job.uses);
    return result;
}

/* A small map can come out unlike its drawing by chance, so it gets more tries than a large one. */
static bool plan_best_try(const struct run *run, const struct patterns *patterns, struct plan *plan,
                          struct error *error)
{
    enum { MOST_TRIES = 16, EFFORT_FOR_TRIES = 8000000, TILES_PER_CHOICE = 40 };
    int tiles = plane_count(run->rock);
    struct search search = {0};
    enum wave_result result = WAVE_SOLVED;
    for (int try = 0; try < MOST_TRIES && result <= WAVE_STUCK; try++) {
        result = try_wave(run, patterns, try, &search, error);
        if (search.kinds &&
            (!search.miss || (search.effort > EFFORT_FOR_TRIES && (try || !search.free_ring))))
            break;
    }
    bool made = search.kinds && result != WAVE_CANCELLED;
    if (made)
        plan_tiles(run, search.kinds, plan);
    if (made && (search.choices + 2) * TILES_PER_CHOICE < tiles)
        notes_add(&plan->notes, "sample.layout fits together in so few ways that it can only "
                                "repeat; draw a larger one, with more variety");
    free(search.kinds);
    if (made || result == WAVE_CANCELLED)
        return made;
    error->hopeless = true;
    return error_add(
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
