/* A participant on one map of a study: the game, its clock and the restricted view of it. */
#ifndef HEXCAVE_PLAYTEST_TRIAL_H
#define HEXCAVE_PLAYTEST_TRIAL_H

#include "playtest/participant.h"
#include "views/scene.h"
#include "views/view.h"

struct trial {
    const struct study *study;
    struct game game;
    struct plane visited[MAX_LAYERS];
    struct torch torch;
    struct camera camera;
    struct pose pose;
    char news[NEWS_SIZE]; /* what the last move found or ran into, or "" */
    int64_t began;        /* by clock_ms(), moved on by any time away */
};

/* Returns the entry that begins a walk of that map now. */
struct entry trial_first_entry(const struct study *study, int map);

/* Replays an open walk's steps and starts the clock from where it stopped. */
void trial_start(struct trial *trial, const struct study *study, const struct walk *walk);
void trial_free(struct trial *trial); /* A zeroed struct is accepted. */

/* Returns an entry of that kind at the present time. */
struct entry trial_entry(const struct trial *trial, enum entry_kind kind);

/* Moves or turns by a key. Returns true if that was a step, which *entry then records. */
bool trial_press(struct trial *trial, uint32_t key, struct entry *entry);

/* Shows the viewport in the middle of the canvas. Returns false if it did not all fit. */
bool trial_draw(struct trial *trial, const struct canvas *canvas);

#endif
