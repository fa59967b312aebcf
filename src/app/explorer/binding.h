/* A row of the explorer's table of keys: what some keys do, and how the user is told about it. */
#ifndef HEXCAVE_EXPLORER_BINDING_H
#define HEXCAVE_EXPLORER_BINDING_H

#include "tui/key_set.h"

struct explorer;

/*
 * The mode decides which hints show, and which keys apply: first its own and then, except in a
 * panel, those of the modes that it lies within. Selecting, a stroke and a piece lie within
 * painting, that and MODE_WATCHING_CURSOR within the cursor's mode, and all within the map's.
 */
enum mode {
    MODE_MAP,
    MODE_CURSOR,
    MODE_PAINT,
    MODE_SELECT,
    MODE_STROKE,
    MODE_PIECE,
    MODE_FIRST_PERSON,
    MODE_PANEL,

    /* These have no keys of their own. They only put the hints that matter now in front. */
    MODE_WALKING,
    MODE_STEPPING,
    MODE_REPLAY,
    MODE_PLAIN,
    MODE_WATCHING_CURSOR, /* the cursor in a replay or in the plain view */
    MODE_ENDING,
    MODES,
};

typedef void action(struct explorer *explorer);

/* `way` is 1, or -1 for the key that does the reverse. */
typedef void directed_action(struct explorer *explorer, int way);

struct binding {
    const char *section; /* the heading in the help, on a section's first row */
    const char *label;   /* the keys as the help shows them, or NULL to leave the row out of it */
    const char *help;
    action *act; /* A row has this or `direct`, or neither if it only explains another row. */
    directed_action *direct;
    struct key_set keys;
    enum mode mode;
    int rank;         /* the place of its hint, from 1; or 0 if it has none */
    const char *hint; /* as for theme_hints() */
};

#endif
