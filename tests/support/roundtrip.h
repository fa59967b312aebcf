/* Writes games and configs to text in memory, reads them back, and compares them. */
#pragma once

#include "play/game.h"

/* These return the text of a saved map or a preset, for the caller to free. */
char *roundtrip_map_text(const struct game *game);
char *roundtrip_preset_text(const struct config *config);

/* These read such a text. Their messages give it the file name "t". */
bool roundtrip_read_map(const char *text, size_t size, struct game *game, struct error *error);
bool roundtrip_read_preset(const char *text, size_t size, struct config *config,
                           struct error *error);

/*
 * Returns a document with `value`, which is YAML text, at a path of yaml/patch.h, or with nothing
 * there for NULL. Returns NULL if that cannot be done. The caller frees the text.
 */
char *roundtrip_patch(const char *text, const char *path, const char *value);

/* Saves a world into a preset's text, all but a seed that was picked at random. NULL on failure. */
char *preset_patch(const char *text, const char *name, const struct world *world,
                   struct error *error);

/* These name the first thing that differs, or return NULL. They compare the structs, not files. */
const char *roundtrip_compare_configs(const struct config *a, const struct config *b);
const char *roundtrip_compare_games(const struct game *a, const struct game *b);
