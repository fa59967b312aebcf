/* The registry, and what algorithms have in common. */
#include "algorithms/algorithm.h"

#include "base/integer.h"
#include "config/value.h"

const struct algorithm none_algorithm = {.about = "leaves the layout as it is"};

#define ADDRESS(name) &name##_algorithm,
const struct algorithm *const algorithms[] = {ALGORITHM_REGISTRY(ADDRESS)};

#define NAME(name) #name,
const char *const algorithm_names[] = {ALGORITHM_REGISTRY(NAME) "random", NULL};

bool algorithm_is_listed(const struct choice_list *list, int algorithm)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == algorithm || list->items[i] == ALGORITHM_RANDOM)
            return true;
    return false;
}

int algorithm_of_setting(const struct setting *setting)
{
    for (int algorithm = 0; algorithm < ALGORITHM_RANDOM; algorithm++)
        if (setting->key[0] == algorithm_names[algorithm][0] &&
            setting_is_under(setting, algorithm_names[algorithm]))
            return algorithm;
    return -1;
}

const struct setting *algorithm_generations(int algorithm)
{
    return algorithms[algorithm]->generations ? setting_at(algorithms[algorithm]->generations)
                                              : NULL;
}

struct plane *algorithm_live(struct run *run)
{
    return run->state.live.words ? &run->state.live : &run->state.floor;
}

void algorithm_turn_over(struct run *run)
{
    struct plane *live = algorithm_live(run), old = *live;
    *live = run->spare;
    run->spare = old;
}

struct rng algorithm_stream(const struct settings *settings, int layer, const char *part,
                            const char *own_seed)
{
    struct rng seed = value_seed(own_seed ? own_seed : settings->seed);
    return rng_branch_text(rng_branch(seed, (uint64_t)layer), part);
}

struct rng algorithm_rng(const struct run *run, const char *own_seed)
{
    return rng_branch(algorithm_stream(run->settings, run->layer, "stage", own_seed),
                      (uint64_t)run->state.at.stage);
}

struct tile algorithm_random_tile(const struct grid *grid, struct rng *rng)
{
    int col = 1 + rng_below(rng, grid->width - 2);
    int row = 1 + rng_below(rng, grid->height - 2);
    return (struct tile){col, row};
}

/*
 * Each tile has a random 16-bit number, a bit in each of sixteen words, and is set if that is below
 * the share. So a higher share only adds tiles, and a larger grid only adds to the edges.
 */
void algorithm_scatter(struct plane *plane, int share, struct rng rng)
{
    int64_t threshold = ((int64_t)share * FIXED_ONE + SHARE_WHOLE / 2) / SHARE_WHOLE;
    uint64_t interior[PLANE_MAX_STRIDE];
    plane_interior_mask(plane, interior);
    for (int row = 1; row < plane->height - 1; row++) {
        struct rng stream = rng_branch(rng, (uint64_t)row);
        for (int i = 0; i < plane->stride && interior[i]; i++) {
            uint64_t below = 0;
            for (int bit = 0; bit < 16; bit++) {
                uint64_t lower = rng_next(&stream);
                below = threshold >> bit & 1 ? below | lower : below & lower;
            }
            plane_row(plane, row)[i] = threshold == FIXED_ONE ? interior[i] : below & interior[i];
        }
    }
}

void algorithm_open_disc(const struct grid *grid, struct plane *plane, struct tile centre,
                         int separation)
{
    /* Rows and columns are at least root 3 over 2 apart. */
    int reach = integer_root(separation / 3);
    for (int row = MAX(centre.row - reach, 1); row <= MIN(centre.row + reach, grid->height - 2);
         row++)
        for (int col = MAX(centre.col - reach, 1); col <= MIN(centre.col + reach, grid->width - 2);
             col++)
            if (grid_separation(grid, centre, (struct tile){col, row}) <= separation)
                plane_put(plane, (struct tile){col, row}, true);
}
