/* A playtest study: the maps that everyone walks, and the questions that they are asked. */
#ifndef HEXCAVE_PLAYTEST_STUDY_H
#define HEXCAVE_PLAYTEST_STUDY_H

#include "files/save.h"

#define STUDY_DEMO_NAME "demo" /* the study that is built in */

enum {
    STUDY_MAX_MAPS = 100,
    STUDY_MAX_QUESTIONS = 50, /* on each occasion */
    STUDY_MAX_OPTIONS = 20,
    STUDY_MAX_STEPS = 100000, /* moves and collisions in one walk; it ends there, unfinished */
    STUDY_LONGEST_WORD = 100, /* in bytes */
};

enum study_order { ORDER_SHUFFLED, ORDER_FIXED, ORDER_BALANCED };
enum study_view { STUDY_ROWS, STUDY_HONEYCOMB, STUDY_FIRST_PERSON };

/* When a list of questions is asked. The results have their columns in this order. */
enum occasion { AFTER_EACH_MAP, BEFORE_ALL_MAPS, AFTER_ALL_MAPS, OCCASIONS };

struct question {
    enum occasion occasion;
    size_t index; /* among the questions of that occasion */
    const char *id, *ask;
    int option_count; /* 0 if the answer is free text */
    const char *options[STUDY_MAX_OPTIONS];
    bool is_scale;          /* the options are the ratings from 1 up */
    const char *low, *high; /* what the ends of the scale mean; either may be empty */
};

struct study_map {
    char label[STUDY_LONGEST_WORD + 1]; /* the only name that a participant sees */
    const char *name;                   /* what the results call it */
    const char *source;
    struct location location; /* of the map's entry in the study's file */
    struct config config;     /* the entry's settings; once loaded, with the source's under them */
    struct game game;         /* set when a saved map is loaded or any map is made */
};

struct study {
    const struct node *document; /* holds all the text below, none of which is NULL */
    const char *title, *intro, *outro;
    int order, view;       /* an enum study_order and an enum study_view */
    int torch;             /* a radius; 0 for none; SETTING_AUTOMATIC to leave it to each map */
    struct point viewport; /* in characters */
    LIST_OF(struct study_map) maps;
    LIST_OF(struct question) questions;        /* in the order of their occasions */
    size_t first[OCCASIONS], asked[OCCASIONS]; /* where those of each begin, and how many */
};

/* Each function that fills a study leaves it to be freed, whether or not it succeeds. */
void study_free(struct study *study);

/* Reports every mistake in the document, and opens no file. hexcave-playtest(1) describes it. */
bool study_read(struct study *study, const struct node *root, struct error *error);

/* Does the same for the file `name`, or for STUDY_DEMO_NAME. */
bool study_load(struct study *study, const char *name, struct error *error);

/* Opens each map's source. A path is taken from the folder of the study's file. */
bool study_load_maps(struct study *study, struct error *error);

/* Makes every layer of the loaded maps, and reports each map that cannot be walked to its end. */
bool study_make_maps(struct study *study, const struct progress *progress, struct error *error);

/* Writes the study, with a file of this name, numbered from 1, as the source of each map. */
#define STUDY_MAP_FILE "map-%zu.yaml"
void study_write(const struct study *study, FILE *stream);

/* Returns which rating or choice an answer is, from 1, or 0 if it is none. */
int question_find_option(const struct question *question, const char *answer);

/* Returns the fewest moves to a game's last goal, or -1 if there is no way. All layers are made. */
int study_shortest(const struct game *game);

/*
 * Participants play a snapshot of the study, which lies in its results folder with a saved map for
 * each of its maps. So it is the same for all of them, whatever becomes of the original.
 *
 * This loads the study `name`, freezes it into `folder` if none is there, and fills *snapshot with
 * its maps made. A study that differs from it is refused. Many processes may call this at once.
 */
bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error);

/* Reads the snapshot without loading its maps. */
bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error);

/* The names of the columns of the results that come before the questions' own, ending with NULL. */
extern const char *const results_columns[];

/*
 * These merge the participants' files in a folder into CSV with a row for each walk that was begun,
 * into CSV with a row for each map, and into a PNG for each layer of each map, which must be made.
 * A damaged file is reported and counts up to the damage, so the results are written even then.
 */
void results_write(const struct study *study, const char *folder, FILE *stream,
                   struct error *error);
void results_write_summary(const struct study *study, const char *folder, FILE *stream,
                           struct error *error);
void results_write_pictures(const struct study *study, const char *folder, const char *pictures,
                            struct save_note *note, struct error *error);

#endif
