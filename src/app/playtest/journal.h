/*
 * What one person has done in a study, and the file that records it: a format line, then a line for
 * each entry. A participant changes only by entries, so a run that is going on and one that is read
 * back cannot disagree. A last line without its newline was never acknowledged, and is ignored.
 */
#ifndef HEXCAVE_PLAYTEST_JOURNAL_H
#define HEXCAVE_PLAYTEST_JOURNAL_H

#include <sys/types.h>

#include "playtest/study.h"
#include "system/folder.h"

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

/* Lists the participants' files in a folder, in the order of their codes. */
struct folder journal_list(const char *folder, struct error *error);

/* These apply the entries of a file, which may be in use, or of its bytes, up to any mistake. */
struct participant journal_read(const struct study *study, const char *path, struct error *error);
bool journal_parse(struct participant *participant, const struct study *study, const char *name,
                   char *bytes, size_t size, struct error *error);

#endif
