/* Ways of looking at the editor's map, and what is worked out for them and kept until it changes.
 */
#ifndef HEXCAVE_EXPLORER_VIEW_OPTIONS_H
#define HEXCAVE_EXPLORER_VIEW_OPTIONS_H

#include "editor/editor.h"
#include "views/scene.h"
#include "world/metrics.h"

/* All zeros shows the plain map. Only the first five fields are for others to set. */
struct view_options {
    bool raw;
    bool shows_route;
    bool shows_next;
    bool torch_flipped; /* on though play.torch is 0, or the reverse */
    struct overlay overlay;

    unsigned version; /* the editor's, for which the rest holds */
    int layer;
    bool measured;
    struct metrics metrics;
    int period;   /* as from timeline_period() */
    int shortest; /* 0 until it is asked for */
    struct islands islands;
    struct distances from_start, from_goal;
    struct plane shown, before; /* the floor now, and as it was before it last changed */
    bool shown_raw;
    struct plane route;

    struct torch torch;
    uint64_t torch_world; /* a digest of the world that it remembers */
    int torch_setting;

    struct game next; /* a step on; all zeros if there is none */
    bool next_known;
    struct tile next_player;
};

void view_options_free(struct view_options *view_options);

/* Call it after anything has happened, drawn or not: the torch remembers, and so does `before`. */
void view_options_notice(struct view_options *view_options, const struct editor *editor);

/* What is to be drawn. It borrows from both, until the next view_options_notice(). */
struct scene view_options_scene(struct view_options *view_options, const struct editor *editor);

/* Each of these is worked out when first asked for. */
const struct islands *view_options_islands(struct view_options *view_options,
                                           const struct editor *editor);
const struct distances *view_options_distances(struct view_options *view_options,
                                               const struct editor *editor);
int view_options_shortest(struct view_options *view_options,
                          const struct editor *editor); /* game_shortest() */
void view_options_measure(struct view_options *view_options,
                          const struct editor *editor); /* `metrics` and `period` */

/* Makes `next`, by really taking the step on a copy. It can be slow; false if it was cancelled. */
bool view_options_foresee(struct view_options *view_options, const struct editor *editor);

#endif
