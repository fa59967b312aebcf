/* A playtest study: the maps that everyone walks, and what they are asked after each. */
#ifndef HEXCAVE_PLAYTEST_STUDY_H
#define HEXCAVE_PLAYTEST_STUDY_H

#include "play/game.h"

enum {
    STUDY_MAX_MAPS = 100,
    STUDY_MAX_QUESTIONS = 50,
    STUDY_MAX_CHOICES = 20,
    STUDY_MAX_SCALE = 10,
    STUDY_MAX_STEPS = 100000, /* moves and collisions in one walk; it ends there, unfinished */
};

enum study_order { ORDER_SHUFFLED, ORDER_FIXED };
enum study_view { STUDY_ROWS, STUDY_HONEYCOMB, STUDY_FIRST_PERSON };

struct question {
    char *id, *ask;
    int scale;               /* answers are from 1 to this; 0 if it is no rating */
    char *low, *high;        /* what the ends of the scale mean; either may be empty */
    LIST_OF(char *) choices; /* with neither these nor a scale, the answer is free text */
};

struct study_map {
    char *label; /* all that a participant sees of what it is */
    char *name;  /* what the results call it */
    char *source;
    struct location location; /* of the entry; it borrows the study's name */
    struct config config; /* the entry's own settings; once loaded, with the source's under them */
    struct game game;     /* of a saved map once loaded, and of all once made */
};

/* It owns everything. No text is NULL. */
struct study {
    char *name; /* of its file */
    char *title, *intro, *outro;
    enum study_order order;
    enum study_view view;
    int torch;             /* a radius; 0 for none; SETTING_AUTOMATIC to leave it to each map */
    struct point viewport; /* in characters */
    LIST_OF(struct study_map) maps;
    LIST_OF(struct question) questions;
};

void study_free(struct study *study);

/*
 * Makes every layer of every loaded map and puts the player at the start. Reports each map that
 * could not be walked to its end.
 */
bool study_make_maps(struct study *study, const struct progress *progress, struct error *error);

/*
 * NULL if the two give participants the same study; otherwise the first part that differs, which
 * the caller frees. The maps of `frozen` are made, and those of `study` at least loaded.
 */
char *study_difference(const struct study *study, const struct study *snapshot);

/* The answers on offer: ratings or choices. 0 for free text. */
int question_options(const struct question *question);

/* Whether a participant could have given that answer. */
bool question_accepts(const struct question *question, const char *answer);

/* Of a game whose layers are all made: the fewest moves to its last goal, or -1 if it has none. */
int study_shortest(const struct game *game);

#endif
