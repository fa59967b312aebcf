/* The words by which the stack and the pictures name a layer. */
#ifndef HEXCAVE_PALETTE_CAPTION_H
#define HEXCAVE_PALETTE_CAPTION_H

#include "world/layer.h"

enum { CAPTION_SIZE = 160 };

/* Writes the layer's own name or, if it has none, those of its algorithms. It need not be made. */
void caption_layer(const struct layer *layer, char text[CAPTION_SIZE]);

#endif
