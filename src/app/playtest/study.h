/* Studies. */
#ifndef HEXCAVE_PLAYTEST_STUDY_H
#define HEXCAVE_PLAYTEST_STUDY_H

#include <stdio.h>

#include "play/game.h"
#include "yaml/tree.h"

/* A playtest study: the maps that everyone walks, and the questions that they are asked. */

enum {
    STUDY_MAX_MAPS = 100,
    STUDY_MAX_QUESTIONS = 50, /* on each occasion */
    STUDY_MAX_CHOICES = 20,
    STUDY_MAX_SCALE = 10,
    STUDY_MAX_STEPS = 100000, /* moves and collisions in one walk; it ends there, unfinished */
};

enum study_order { ORDER_SHUFFLED, ORDER_FIXED, ORDER_BALANCED };
enum study_view { STUDY_ROWS, STUDY_HONEYCOMB, STUDY_FIRST_PERSON };

/* When a list of questions is asked. The results have their columns in this order. */
enum occasion { AFTER_EACH_MAP, BEFORE_ALL_MAPS, AFTER_ALL_MAPS, OCCASIONS };

struct question {
    char *id, *ask;
    int scale;               /* answers are from 1 to this; 0 if the question is not a rating */
    char *low, *high;        /* what the ends of the scale mean; either may be empty */
    LIST_OF(char *) choices; /* with neither these nor a scale, the answer is free text */
};

typedef LIST_OF(struct question) question_list;

struct study_map {
    char *label; /* the only name that a participant sees */
    char *name;  /* what the results call it */
    char *source;
    struct location location; /* where the map's entry is in the study's file */
    struct config config; /* the entry's own settings; once loaded, with the source's under them */
    struct game game;     /* set when a saved map is loaded or any map is made */
};

/* A study owns all of its text and maps, and none of its strings is NULL. */
struct study {
    char *name; /* the name of the study's file */
    char *title, *intro, *outro;
    enum study_order order;
    enum study_view view;
    int torch;             /* a radius; 0 for none; SETTING_AUTOMATIC to leave it to each map */
    struct point viewport; /* in characters */
    LIST_OF(struct study_map) maps;
    question_list questions[OCCASIONS];
};

/* Runs a statement for each question, with `occasion` and `index` saying which it is. */
#define STUDY_EACH_QUESTION(study, occasion, index)                        \
    for (enum occasion occasion = 0; (occasion) < OCCASIONS; (occasion)++) \
        for (size_t index = 0; (index) < (study)->questions[occasion].count; (index)++)

void study_free(struct study *study);

/*
 * Makes every layer of every loaded map and puts the player at the start. Reports each map that
 * could not be walked to its end.
 */
bool study_make_maps(struct study *study, const struct progress *progress, struct error *error);

/*
 * Returns NULL if the two give participants the same study; otherwise the first part that differs,
 * which the caller frees. The maps of `snapshot` must be made, and those of `study` loaded.
 */
char *study_difference(const struct study *study, const struct study *snapshot);

/* Returns the number of ratings or choices on offer, or 0 if the answer is free text. */
int question_options(const struct question *question);

/* Returns which rating or choice an answer is, from 1, or 0 if it is none. */
int question_find_option(const struct question *question, const char *answer);

/* Returns whether a participant could have given that answer. */
bool question_accepts(const struct question *question, const char *answer);

/* Returns the fewest moves to a game's last goal, or -1 if there is no way. All layers are made. */
int study_shortest(const struct game *game);

/* Reads and writes studies as YAML. hexcave-playtest(1) describes the file. */

/* The study that is built in. */
#define STUDY_DEMO_NAME "demo"
extern const char study_demo[];

/* Reports every mistake in the document, and opens no file. Call study_free() either way. */
bool study_read(struct study *study, const struct node *root, struct error *error);

/* Like study_read(), for the file `name` or for STUDY_DEMO_NAME. */
bool study_load(struct study *study, const char *name, struct error *error);

/* Opens each map's source. A path is taken from the folder of the study's file. */
bool study_load_maps(struct study *study, struct error *error);

/* Reports all that would keep the study from being run, making each map to find out. */
bool study_check(const struct node *root, const struct progress *progress, struct error *error);

/* Writes the study with the file that study_map_name() gives as each map's source. */
void study_write(const struct study *study, FILE *stream);

/* Returns the name of the file for a map, counted from 0, for the caller to free. */
char *study_map_name(size_t map);

/*
 * The copy of a study in its results folder, with a saved map for each of its maps. Participants
 * play this copy, so it is the same for all of them whatever becomes of the original.
 */

/*
 * Loads the study `name`, freezes it into `folder` if none is there, and fills *snapshot with the
 * copy, its maps made. A study that differs from the copy is refused. Many processes may call this
 * at once. Call study_free() either way.
 */
bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error);

/* Reads the copy without loading its maps. Call study_free() either way. */
bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error);

#endif
