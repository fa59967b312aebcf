/* Games set up in a line, for tests of what happens in them. */
#ifndef HEXCAVE_TESTS_PLAYING_H
#define HEXCAVE_TESTS_PLAYING_H

#include "play/game.h"

/* From settings such as "seed=7;grid.shape=flat", with every layer made. The caller frees it. */
struct game playing_start(const char *format, ...) PRINTF_LIKE(1, 2);

/* game_move(), which must not fail. */
enum outcome playing_move(struct game *game, enum direction direction);

/* Steps the player's layer one generation on. */
void playing_step(struct game *game);

#endif
