/* A playtest study: the maps that everyone walks, the questions, and what each person has done. */
#pragma once

#include <sys/types.h>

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

/*
 * What one person has done in a study, and the file that records it: a format line, then a line for
 * each entry. A participant changes only by entries, so a run that is going on and one that is read
 * back cannot disagree. A last line without its newline was never acknowledged, and is ignored.
 */

enum entry_kind {
    ENTRY_WALK, /* a walk begins */
    ENTRY_MOVE,
    ENTRY_BUMP, /* into a wall */
    ENTRY_EXIT, /* the move that finishes the walk */
    ENTRY_GIVE_UP,
    ENTRY_RESUME,  /* the walk goes on after a break */
    ENTRY_CRAMPED, /* the window is smaller than the viewport */
    ENTRY_ORDER,   /* the participant is given a row of the balanced order */
    ENTRY_ANSWER,  /* and one more kind for each later occasion; it replaces any earlier answer */
    ENTRY_KINDS = ENTRY_ANSWER + OCCASIONS,
};

struct entry {
    enum entry_kind kind;
    union {
        int64_t numbers[4]; /* in the order of the line */
        struct {
            int64_t map, began;      /* the first is from 1, and the second in seconds since 1970 */
            int64_t shortest, floor; /* the map's fewest moves, and its floor tiles */
        };
        struct {
            int64_t time;             /* milliseconds spent on the walk so far */
            int64_t direction, found; /* of a step, and the tiles that it was the first to visit */
        };
        int64_t question, row; /* from 1 */
    };
    const char *answer;
};

/* The answers to the questions of an occasion, in order and as far as they have been given. */
typedef LIST_OF(char *) answer_list;

/* One attempt at one map, with the answers given after it. */
struct walk {
    int map;
    enum { WALK_OPEN, WALK_FINISHED, WALK_GIVEN_UP } state;
    int64_t began, time, shortest, floor;
    int64_t moves, collisions, visited;
    bool resumed, cramped;
    LIST_OF(unsigned char) steps; /* the direction of each move and collision */
    answer_list answers;
};

enum { CODE_SIZE = 10 }; /* of a code such as "BCDF-GHJK", with its NUL */

/* A new participant is a zeroed struct with a code. */
struct participant {
    char code[CODE_SIZE];
    LIST_OF(struct walk) walks; /* in the order taken */
    answer_list before, after;
    int row; /* of the balanced order, from 1; or 0 */
};

void participant_free(struct participant *participant);

/* The first makes a random code. The second reads one in any case, with or without its dash. */
void participant_pick_code(char code[CODE_SIZE]);
bool participant_parse_code(const char *typed, char code[CODE_SIZE]);

/* Fills `order` with the study's maps as this person's menu lists them, on every visit alike. */
void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS]);

/* These return whether a map's walk has been begun, and the last that was, or NULL. */
bool participant_has_walked(const struct participant *participant, int map);
struct walk *participant_last_walk(const struct participant *participant);

/* Returns the answers given on an occasion. For AFTER_EACH_MAP they are those of the last walk. */
const answer_list *participant_answers(const struct participant *participant,
                                       enum occasion occasion);

/* What a participant is to do next. Questions that are due have the number of their occasion. */
enum task { TASK_WALK = OCCASIONS, TASK_CHOOSE_MAP, TASK_NONE };
int participant_task(const struct participant *participant, const struct study *study);

/* A file that this process alone may add to. The lock ends with the process, however that ends. */
struct journal {
    const struct study *study;
    struct participant participant;
    char *path; /* NULL until the file is open */
    int descriptor;
    off_t size; /* the bytes in its complete lines */
};

enum journal_opening { JOURNAL_OPENED, JOURNAL_UNKNOWN, JOURNAL_IN_USE, JOURNAL_FAILED };

/*
 * Opens and locks a participant's file in the results folder. With `is_new` it makes the file, and
 * fails if the code is taken. Only JOURNAL_FAILED fills the error.
 */
enum journal_opening journal_open(struct journal *journal, const struct study *study,
                                  const char *folder, const char *code, bool is_new,
                                  struct error *error);

/*
 * Writes the entry and applies it to the participant, or does neither. A move survives the end of
 * the process; the end of a walk and an answer are on the disk before this returns.
 */
bool journal_add(struct journal *journal, const struct entry *entry, struct error *error);

/* Gives the journal's participant the row of the balanced order that the fewest have so far. */
bool journal_assign_row(struct journal *journal, const char *folder, struct error *error);

/* Closes the file and frees the participant. A zeroed struct is accepted. */
void journal_close(struct journal *journal);

/* Reads all the participants' files in a folder, which may be in use, in the order of the codes. */
typedef LIST_OF(struct participant) participant_list;
participant_list participants_read(const struct study *study, const char *folder,
                                   struct error *error);
void participants_free(participant_list *people);

/* Applies the entries in a file's bytes, up to any mistake. */
bool journal_parse(struct participant *participant, const struct study *study, const char *name,
                   char *bytes, size_t size, struct error *error);
