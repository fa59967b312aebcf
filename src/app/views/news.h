/* What the explorer and a study both tell a player about their goal, their keys and their finds. */
#ifndef HEXCAVE_VIEWS_NEWS_H
#define HEXCAVE_VIEWS_NEWS_H

#include "play/game.h"
#include "tui/canvas.h"

/* Draws on row y who the player is and where to go, with glyphs as on the map. There is an exit. */
void news_draw_greeting(const struct layer *layer, const struct canvas *canvas, int y);

/* Draws the keys that are held on a layer, if any, on `bar`. Returns the x after them. */
int news_draw_keys(unsigned keys, const struct canvas *canvas, int x, int y, struct style bar);

enum { NEWS_SIZE = 96 };

/*
 * Writes what a move toward `direction` found or ran into: a key, a thing or a locked door. Returns
 * false, and writes nothing, for any other outcome. `game` is as the move left it.
 */
bool news_of_move(const struct game *game, enum direction direction, enum outcome outcome,
                  char text[NEWS_SIZE]);

/* Returns a line such as "Found: gold 3 of 9", to be freed; or NULL if the world has no items. */
char *news_of_finds(const struct game *game);

#endif
