/* Games and configs through their files and back, in memory, and whether two are the same. */
#ifndef HEXCAVE_TESTS_ROUNDTRIP_H
#define HEXCAVE_TESTS_ROUNDTRIP_H

#include "play/game.h"

/* The caller frees both. */
char *roundtrip_map_text(const struct game *game);
char *roundtrip_preset_text(const struct config *config);

/* Messages call the text "t". */
bool roundtrip_read_map(const char *text, size_t size, struct game *game, struct error *error);
bool roundtrip_read_preset(const char *text, size_t size, struct config *config,
                           struct error *error);

/* Each names the first thing that differs, or returns NULL. Neither goes through a writer. */
const char *roundtrip_compare_configs(const struct config *a, const struct config *b);
const char *roundtrip_compare_games(const struct game *a, const struct game *b);

#endif
