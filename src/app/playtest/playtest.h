/*
 * A participant's visit to a study, from the introduction to the thanks. Nothing is shown as done
 * before it is in their file, and no key reaches a setting, a file or how a map was made.
 */
#pragma once

#include "playtest/study.h"
#include "tui/app.h"
#include "tui/field.h"
#include "views/view.h"

/* A participant on one map: the game, its clock and the restricted view of it. */
struct trial {
    const struct study *study;
    struct game game;
    struct plane visited[MAX_LAYERS];
    struct torch torch;
    struct camera camera;
    struct pose pose;
    struct phrase news; /* what the last move found or ran into, or "" */
    int64_t began;      /* by clock_ms(), moved on by any time away */
};

/* Returns the entry that begins a walk of that map now. */
struct entry trial_first_entry(const struct study *study, int map);

/* Replays an open walk's steps and starts the clock from where it stopped. */
struct trial trial_start(const struct study *study, const struct walk *walk);
void trial_free(struct trial *trial); /* A zeroed struct is accepted. */

/* Moves or turns by a key. Returns true if that was a step, which *entry then records. */
bool trial_press(struct trial *trial, uint32_t key, struct entry *entry);

/* Shows the viewport in the middle of the canvas. Returns false if it did not all fit. */
bool trial_draw(struct trial *trial, const struct canvas *canvas);

/* One question as it has been filled in so far: with a rating, a choice or text. */
struct form {
    const struct question *question;
    int chosen; /* the option, from 1; 0 at first, so that no answer is suggested */
    int typed;  /* the number typed so far, or 0 if the arrows made the choice */
    struct field field;
};

enum visit_screen {
    VISIT_INTRO,
    VISIT_CODE,
    VISIT_MENU,
    VISIT_THANKS,
    VISIT_WALK, /* This screen and those after it are about one map, or ask a question. */
    VISIT_HELP,
    VISIT_GIVE_UP,
    VISIT_ARRIVAL, /* a pause, so that a key that is still held does not answer a question */
    VISIT_QUESTION,
};

struct playtest {
    const struct study *study;
    const char *folder;
    char code[CODE_SIZE];
    struct journal journal; /* open from the menu on */
    struct error failure;   /* why the last write failed, or that too many wrong codes were typed */

    enum visit_screen screen;
    int scroll;
    const char *message; /* a string literal that is shown until the next key, or NULL */
    bool message_is_error;
    uint32_t entering_key; /* the key that brought up this screen, until another is pressed */

    struct field typed_code;
    int wrong_codes;
    int menu[STUDY_MAX_MAPS], cursor;
    struct trial trial;
    bool cramped; /* the window has been smaller than the viewport during this walk */

    enum occasion occasion; /* of the questions that were opened last */
    struct form forms[STUDY_MAX_QUESTIONS];
    size_t current;     /* the index of the one on screen */
    int64_t drafts_due; /* when to save typed text; APP_IDLE if nothing has been typed since */
};

/* The study, whose maps must be made, and the results folder's name must outlive the visit. */
struct playtest *playtest_make(const struct study *study, const char *folder);
void playtest_free(struct playtest *playtest);

struct app playtest_app(struct playtest *playtest);
void playtest_draw(void *self, const struct canvas *canvas);

/* Saves typed text now, rather than at the next tick. Call it when the event loop has ended. */
bool playtest_save_drafts(struct playtest *playtest);

/* Returns whether there is an earlier question that Esc would go back to. */
bool playtest_can_go_back(const struct playtest *playtest);
