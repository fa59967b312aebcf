/* Explains the glyphs that a map has. */
#ifndef HEXCAVE_EXPLORER_LEGEND_H
#define HEXCAVE_EXPLORER_LEGEND_H

#include "play/game.h"
#include "views/scene.h"
#include "world/edits.h"

/* Draws a sample and a name for all that the layer has, from row y. Returns the row after them. */
int legend_draw(const struct layer *layer, const struct canvas *canvas, int y);

/* Does the same for the plain view, which has only two kinds of tile and their marks. */
int legend_draw_plain(const struct layer *layer, const struct canvas *canvas, int y);

enum { LEGEND_RULES_SIZE = 400 };

/* Writes, in sentences, the rules of a game that are not those of an ordinary walk; or else "". */
void legend_write_rules(const struct game *game, char text[LEGEND_RULES_SIZE]);

/* Returns how a material looks in the biome at the focus of a scene, on that canvas. */
struct cell legend_sample(const struct scene *scene, const struct material *material,
                          const struct canvas *canvas);

/* Draws a sample, which is two cells wide, as a tile is. */
void legend_draw_sample(const struct canvas *canvas, int x, int y, struct cell sample);

#endif
