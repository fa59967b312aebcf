/* The words by which the stack and the pictures name a layer and a world. */
#ifndef HEXCAVE_PALETTE_CAPTION_H
#define HEXCAVE_PALETTE_CAPTION_H

#include "world/world.h"

enum { CAPTION_SIZE = 256 };

/* Writes the layer's own name or, if it has none, those of its algorithms. It need not be made. */
void caption_layer(const struct layer *layer, char text[CAPTION_SIZE]);

/* Writes a title such as "delve, seed 5, 39x21 pointy", and then says which layer unless it is
 * NULL. */
void caption_world(const struct world *world, const struct layer *layer, char text[CAPTION_SIZE]);

/* Adds the algorithm and its step, as in "life, generation 4", to a text. */
void caption_append_moment(const struct layer *layer, char text[CAPTION_SIZE]);

#endif
