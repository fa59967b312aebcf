/*
 * What the explorer marks about the step in view: the tiles that a generation brought to life or
 * killed, or the work that a carving algorithm does on the way to its next step.
 */
#ifndef HEXCAVE_EXPLORER_STEP_MARKS_H
#define HEXCAVE_EXPLORER_STEP_MARKS_H

#include "editor/editor.h"
#include "views/scene.h"

/* A zeroed struct is valid. */
struct step_marks {
    /* The generation that was last noticed. */
    struct plane live;
    struct moment at;
    uint64_t pipeline; /* a hash of the layer and its settings */
    int moves;         /* the player's, before the last event; the caller sets this */

    struct plane born, died; /* both are empty unless a step led here */

    struct trace trace;
    size_t moves_shown; /* of the trace */
    bool unfold_next;   /* the next trace is to begin at its first move, and not be shown whole */
    struct plane trail, abandoned, ahead;

    struct rewrite_watch *rewrite; /* of a `rewrite` stage, until the layer is finished */
    struct layer raw_layer; /* then its `map` has the rules' own tiles; the rest is borrowed */
};

void step_marks_free(struct step_marks *marks);

/* Call this whenever the editor's version has changed. */
void step_marks_notice(struct step_marks *marks, const struct editor *editor);

/*
 * Returns a new state of the layer in view, one step earlier in its stage. The timeline's
 * checkpoints make that quick. It is zeroed at a stage's first step, and if the work is cancelled.
 */
struct state step_marks_earlier_state(const struct editor *editor);

/* Returns a new watch on the layer in view if its stage is `rewrite`, and otherwise NULL. */
struct rewrite_watch *step_marks_watch_rules(const struct editor *editor);

/* Removes the marks of birth and death. */
void step_marks_clear(struct step_marks *marks);

/* Shows one frame more of the trace. Returns false if all of it was shown already. */
bool step_marks_unfold(struct step_marks *marks);

/*
 * Whether an automaton is on its way to its last generation, or has just stepped onto it. So much
 * changes then that relighting the neighbours would hide the marks, and take half as many bytes
 * again.
 */
bool step_marks_want_no_light(const struct step_marks *marks, const struct layer *layer);

/* Adds the marks to a scene, which borrows them. */
void step_marks_show(struct step_marks *marks, struct scene *scene);

#endif
