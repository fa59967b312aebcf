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
    ENTRY_ORDER,   /* the participant is given a row of the balanced order */

    /* There is a kind of answer for each occasion. A later answer replaces an earlier one. */
    ENTRY_ANSWER,
    ENTRY_ANSWER_BEFORE = ENTRY_ANSWER + BEFORE_ALL_MAPS,
    ENTRY_ANSWER_AFTER = ENTRY_ANSWER + AFTER_ALL_MAPS,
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
    int64_t row; /* from 1 */
};

static inline bool entry_is_answer(const struct entry *entry)
{
    return entry->kind >= ENTRY_ANSWER;
}

/* The answers to a list of questions, in order and as far as they have been given. */
typedef LIST_OF(char *) answer_list;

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
    answer_list answers;
};

/* The size of a code such as "BCDF-GHJK", with its NUL. */
enum { CODE_SIZE = 10 };

/* A new participant is a zeroed struct with a code. */
struct participant {
    char code[CODE_SIZE];
    LIST_OF(struct walk) walks; /* in the order taken */
    answer_list before, after;
    int row; /* of the balanced order, from 1; or 0 */
};

void participant_free(struct participant *participant);

/* Makes a random code. */
void participant_pick_code(char code[CODE_SIZE]);

/* Reads a code in any letter case, with or without its dash. */
bool participant_parse_code(const char *typed, char code[CODE_SIZE]);

/* Fills `order` with the study's maps as this person's menu lists them, on every visit alike. */
void participant_menu(const struct participant *participant, const struct study *study,
                      int order[STUDY_MAX_MAPS]);

/* Returns the walk of a map, counted from 0, or NULL if it has not been begun. */
const struct walk *participant_walk(const struct participant *participant, int map);

/* Returns the walk that was begun last, or NULL if there is none. */
const struct walk *participant_last_walk(const struct participant *participant);

/* Returns the last walk while it is open or has questions left, otherwise NULL. */
const struct walk *participant_pending(const struct participant *participant,
                                       const struct study *study);

/* Returns whether every map has been walked, and the questions after each have been answered. */
bool participant_is_past_all_maps(const struct participant *participant, const struct study *study);

/* Returns the answers given on an occasion. For AFTER_EACH_MAP they are those of the last walk. */
const answer_list *participant_answers(const struct participant *participant,
                                       enum occasion occasion);

/* Returns the occasion whose questions must be answered now, or OCCASIONS if there is none. */
enum occasion participant_due(const struct participant *participant, const struct study *study);

/* Returns why the entry cannot come next, or NULL if it can. */
const char *participant_check_entry(const struct participant *participant,
                                    const struct study *study, const struct entry *entry);

/* Applies an entry that participant_check_entry() has accepted. */
void participant_apply(struct participant *participant, const struct entry *entry);

#endif
