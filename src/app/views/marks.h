/* Marks colour the tiles on which something has just happened, in every flat view. */
#ifndef HEXCAVE_VIEWS_MARKS_H
#define HEXCAVE_VIEWS_MARKS_H

#include "algorithms/rewrite/watch.h"
#include "tui/canvas.h"
#include "world/layer.h"

/* A tile that has several marks shows the first. */
enum mark {
    MARK_WAY,  /* the best way that a search has found */
    MARK_OPEN, /* a search's open and closed sets */
    MARK_CLOSED,
    MARK_CHANGED,   /* by a pass */
    MARK_AHEAD,     /* of a worm */
    MARK_TRAIL,     /* of a walker */
    MARK_ABANDONED, /* by a walker that backed up */
    MARK_BORN,
    MARK_DIED,
    MARK_PLANES,

    /* The rest have no planes. The neighbours come before all other marks. */
    MARK_LIVE_NEIGHBOUR = MARK_PLANES,
    MARK_DEAD_NEIGHBOUR,
    MARK_PLAIN_BORN, /* In the plain view, birth and death stay close to its two tones. */
    MARK_PLAIN_DIED,
    MARK_KINDS,
};

/* A zeroed struct marks nothing. It borrows the planes, and each may be NULL or empty. */
struct marks {
    const struct plane *planes[MARK_PLANES];
    enum direction heading;              /* in which the tiles ahead point */
    struct rule_inputs neighbours;       /* of the cursor's tile */
    bool shows_dying;                    /* the dying states of a Generations rule */
    const struct rewrite_watch *rewrite; /* shows its working glyphs; it may be NULL */

    /* scene_begin() sets these from the scene and the canvas. */
    int colours;
    bool plain, unicode;
};

static inline enum mark mark_of_fate(bool born, bool plain)
{
    if (plain)
        return born ? MARK_PLAIN_BORN : MARK_PLAIN_DIED;
    return born ? MARK_BORN : MARK_DIED;
}

/* What a tile looks like before it is marked. */
struct unmarked {
    struct cell cell;
    bool dark;      /* it is shown as rock or as dead, which a mark keeps dark */
    bool as_stated; /* it is shown as the algorithm has it, and not as a pass has changed it */
};

/* Returns a tile's cell with its mark, if it has one. */
struct cell marks_apply(const struct marks *marks, const struct layer *layer, struct tile tile,
                        struct unmarked unmarked);

/* Returns how a mark looks on a tile with that glyph. Some marks have a glyph of their own. */
struct cell mark_cell(enum mark mark, bool dark, uint32_t glyph);

/* Returns how a working glyph of rewrite rules looks on a terminal with so many colours. */
struct cell mark_working_cell(struct working_look look, int colours, bool unicode);

/* Returns how a dying tile looks, if the oldest age takes that many bits. */
struct cell mark_dying_cell(int age, int bits);

#endif
