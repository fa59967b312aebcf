/* The player's light. What it has shown before is kept in the player's visit to each layer. */
#ifndef HEXCAVE_VIEWS_TORCH_H
#define HEXCAVE_VIEWS_TORCH_H

#include <stdint.h>

#include "grid/sight.h"
#include "palette/palette.h"
#include "play/visit.h"

/* Bands of light run from TORCH_FAINTEST up to TORCH_BRIGHTEST, beside the player. */
enum { TORCH_UNSEEN, TORCH_REMEMBERED, TORCH_FAINTEST, TORCH_BRIGHTEST = TORCH_FAINTEST + 5 };

/* A zeroed struct is a torch that lights nothing. */
struct torch {
    struct grid grid;
    int layer, radius;
    struct tile source;
    struct sight sight; /* kept from one move to the next, since it is as large as the grid */
    uint8_t *bands;     /* the square within sight_reach() of the source, or NULL */
};

/*
 * Lights what `player` sees of `floor` within a radius of 1 to 99, and marks it as seen. With
 * NO_TILE, nothing is lit.
 */
void torch_update(struct torch *torch, struct visit *visit, const struct layer *layer,
                  const struct plane *floor, struct tile player, int radius);

void torch_free(struct torch *torch);

/* Returns TORCH_UNSEEN to TORCH_BRIGHTEST for a tile. */
int torch_light(const struct torch *torch, const struct visit *visit, const struct layer *layer,
                struct tile tile);

/* Returns the lighting for a result of torch_light(). Without a torch, that is daylight. */
struct lighting torch_lighting(const struct torch *torch, int light);

#endif
