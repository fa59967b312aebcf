/* The words that go with an algorithm at work: under the map, and about the cursor's tile. */
#ifndef HEXCAVE_EXPLORER_COMMENTARY_H
#define HEXCAVE_EXPLORER_COMMENTARY_H

#include "explorer/state.h"

/* Says on row y what a replay or a carving algorithm is doing. Returns false if neither is. */
bool commentary_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

/*
 * Draws the numbers of tiles that were just born and that died, each beside its mark, and in the
 * plain view the population too. Returns the x after them.
 */
int commentary_draw_census(const struct scene *scene, const struct canvas *canvas, int x, int y);

/*
 * Returns what the search or the rule makes of the cursor's tile, for the caller to free, or NULL.
 * It marks in the scene the neighbours that the rule reads. Where a pass or a carving algorithm is
 * at work it returns their caption, whose usual line the facts of the tile have taken.
 */
char *commentary_on_cursor(struct explorer *explorer, struct scene *scene);

#endif
