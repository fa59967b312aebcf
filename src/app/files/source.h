/* Whatever a user may name as a SOURCE: a preset by name or path, a saved map, a Golly pattern. */
#ifndef HEXCAVE_FILES_SOURCE_H
#define HEXCAVE_FILES_SOURCE_H

#include "play/game.h"

enum source_kind { SOURCE_PRESET, SOURCE_MAP, SOURCE_PATTERN };

struct source {
    enum source_kind kind;
    char *title;          /* for the status line: its `name`, else what it was opened by */
    char *path;           /* NULL for a built-in preset and for standard input */
    struct config config; /* of every kind; not yet checked, since options may still change it */
    struct game game;     /* of a saved map only; take it and leave zeros */
};

/* Reports every mistake it finds. On failure there is nothing to free. */
bool source_load(struct source *source, const char *name, struct error *error);
void source_free(struct source *source);

/* The text of a preset, found as source_load() finds it. The caller frees *bytes. */
bool source_read(const char *name, char **bytes, size_t *size, struct error *error);

/* Reports what source_load() and config_check() would, together. It also takes a study. */
bool source_check(const char *name, const struct progress *progress, struct error *error);

#endif
