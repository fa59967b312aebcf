/*
 * What one person has done in a study. It changes only by entries, which are the lines of their
 * file, so a run that is going on and one that is read back cannot disagree.
 */
#ifndef HEXCAVE_PLAYTEST_PARTICIPANT_H
#define HEXCAVE_PLAYTEST_PARTICIPANT_H

#include "playtest/study.h"

enum entry_kind {
    ENTRY_WALK, /* a walk begins */
    ENTRY_MOVE,
    ENTRY_BUMP, /* into a wall */
    ENTRY_EXIT, /* the move that finishes the walk */
    ENTRY_GIVE_UP,
    ENTRY_RESUME,  /* the walk goes on after a break */
    ENTRY_CRAMPED, /* the window is smaller than the viewport */
    ENTRY_ANSWER,
    ENTRY_KINDS,
};

/* Each kind uses a few of the fields. */
struct entry {
    enum entry_kind kind;
    int64_t map;             /* from 1 */
    int64_t began;           /* seconds since 1970 */
    int64_t shortest, floor; /* the map's fewest moves, and its floor tiles */
    int64_t time;            /* milliseconds spent on the walk so far */
    int64_t direction;
    int64_t found;    /* tiles that the move was the first to tread on */
    int64_t question; /* from 1 */
    const char *answer;
};

enum walk_state { WALK_OPEN, WALK_FINISHED, WALK_GIVEN_UP };

struct walk {
    int map;
    enum walk_state state;
    int64_t began, time;
    int64_t shortest, floor;
    int64_t moves, collisions, trodden;
    bool resumed, cramped;
    LIST_OF(unsigned char) steps; /* the direction of each move and collision */
    LIST_OF(char *) answers;      /* to the first few questions */
};

/* As in "BCDF-GHJK", and a NUL. */
enum { CODE_SIZE = 10 };

/* All zeros, but for the code, to begin with. */
struct participant {
    char code[CODE_SIZE];
    LIST_OF(struct walk) walks; /* in the order taken */
};

void participant_free(struct participant *participant);

void participant_pick_code(char code[CODE_SIZE]);

/* Reads a code in any letter case, with or without its dash. */
bool participant_parse_code(const char *typed, char code[CODE_SIZE]);

/* Fills `order` with the study's maps as this person's menu lists them. It follows the code. */
void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS]);

/* The walk of that map, or NULL. */
const struct walk *participant_walk(const struct participant *participant, int map);

/* The last walk while it is open or has questions left, otherwise NULL. */
const struct walk *participant_pending(const struct participant *participant,
                                       const struct study *study);

/* Why the entry cannot come next, or NULL if it can. */
const char *participant_objection(const struct participant *participant, const struct study *study,
                                  const struct entry *entry);

/* Takes an entry to which there is no objection. */
void participant_apply(struct participant *participant, const struct entry *entry);

#endif
