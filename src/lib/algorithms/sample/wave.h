/*
 * Wave function collapse: gives each tile a pattern, so that all neighbours agree. Each tile holds
 * the set of patterns that it could still have. In reading order, a tile picks one at random, and
 * whatever that rules out is removed from the tiles around it.
 */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_WAVE_H
#define HEXCAVE_ALGORITHMS_SAMPLE_WAVE_H

#include "algorithms/sample/patterns.h"
#include "base/progress.h"

/* A tile is given a kind that it should have if the patterns allow, or else one of these. */
enum { WAVE_ANY_KIND = TILE_KINDS, WAVE_LEFT_OUT };

enum wave_result { WAVE_SOLVED, WAVE_STUCK, WAVE_CANCELLED };

/*
 * On entry `kinds` has a wish for each interior tile, by slot. If the wave is solved, it has the
 * kind of each tile that was not left out. The ring is wished to be wall, unless that would cost
 * the result some of its patterns. Only a cancellation is reported to `error`.
 */
enum wave_result wave_solve(const struct grid *grid, const struct patterns *patterns,
                            struct rng rng, uint8_t *kinds, const struct progress *progress,
                            struct error *error);

#endif
