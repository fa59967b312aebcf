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
    ENTRY_ANSWER,  /* replaces any earlier answer to that question on this walk */
    ENTRY_KINDS,
};

/* One event in a participant's file. Each kind uses only the fields that journal.c lists for it. */
struct entry {
    enum entry_kind kind;
    int64_t map;             /* from 1 */
    int64_t began;           /* seconds since 1970 */
    int64_t shortest, floor; /* the map's fewest moves, and its floor tiles */
    int64_t time;            /* milliseconds spent on the walk so far */
    int64_t direction;
    int64_t found;    /* tiles that this move was the first to visit */
    int64_t question; /* from 1 */
    const char *answer;
};

enum walk_state { WALK_OPEN, WALK_FINISHED, WALK_GIVEN_UP };

/* One attempt at one map, with the answers given after it. */
struct walk {
    int map;
    enum walk_state state;
    int64_t began, time;
    int64_t shortest, floor;
    int64_t moves, collisions, visited;
    bool resumed, cramped;
    LIST_OF(unsigned char) steps; /* the direction of each move and collision */
    LIST_OF(char *) answers;      /* to the questions answered so far */
};

/* The size of a code such as "BCDF-GHJK", with its NUL. */
enum { CODE_SIZE = 10 };

/* A new participant is a zeroed struct with a code. */
struct participant {
    char code[CODE_SIZE];
    LIST_OF(struct walk) walks; /* in the order taken */
};

void participant_free(struct participant *participant);

/* Makes a random code. */
void participant_pick_code(char code[CODE_SIZE]);

/* Reads a code in any letter case, with or without its dash. */
bool participant_parse_code(const char *typed, char code[CODE_SIZE]);

/* Fills `order` with the study's maps as this person's menu lists them. The code fixes the order.
 */
void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS]);

/* Returns the walk of a map, counted from 0, or NULL if it has not been begun. */
const struct walk *participant_walk(const struct participant *participant, int map);

/* Returns the walk that was begun last, or NULL if there is none. */
const struct walk *participant_last_walk(const struct participant *participant);

/* Returns the last walk while it is open or has questions left, otherwise NULL. */
const struct walk *participant_pending(const struct participant *participant,
                                       const struct study *study);

/* Returns why the entry cannot come next, or NULL if it can. */
const char *participant_check_entry(const struct participant *participant,
                                    const struct study *study, const struct entry *entry);

/* Applies an entry that participant_check_entry() has accepted. */
void participant_apply(struct participant *participant, const struct entry *entry);

#endif
