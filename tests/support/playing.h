/* Sets up a game with one call, for tests of what happens in it. */
#pragma once

#include "play/game.h"

/*
 * Starts a game from settings such as "seed=7;grid.shape=flat", with every layer made. The caller
 * frees it.
 */
struct game playing_start(const char *format, ...) PRINTF_LIKE(1, 2);

/* Calls game_move(), and fails the test if that fails. */
enum outcome playing_move(struct game *game, enum direction direction);

/* Steps the player's layer one generation on. */
void playing_step(struct game *game);
