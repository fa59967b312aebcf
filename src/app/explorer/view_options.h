/* The options for showing the editor's map, and a cache of what has been worked out for them. */
#ifndef HEXCAVE_EXPLORER_VIEW_OPTIONS_H
#define HEXCAVE_EXPLORER_VIEW_OPTIONS_H

#include "editor/editor.h"
#include "explorer/route_cache.h"
#include "explorer/step_marks.h"
#include "views/scene.h"
#include "world/metrics.h"

/* A zeroed struct shows the finished map. Only the first four fields are for other files to set. */
struct view_options {
    bool raw; /* show the algorithm's own tiles, before any pass */
    bool shows_route;
    bool torch_flipped; /* the torch is on though play.torch is 0, or the reverse */
    struct overlay overlay;

    unsigned version; /* the editor's version for which the rest was worked out */
    int layer;
    bool measured;
    struct metrics metrics;
    int period;   /* as from timeline_period() */
    int shortest; /* 0 until it is asked for */
    struct islands islands;
    struct distances from_start;
    struct state earlier;
    struct rewrite_watch *rules; /* for the cursor, under a `rewrite` stage */
    struct plane shown, before;  /* the floor now, and as it was before it last changed */
    bool shown_raw;
    struct route_cache route;
    struct step_marks step_marks;

    struct torch torch;

    int torch_setting;
};

void view_options_free(struct view_options *view_options);

/*
 * Updates the cache, the torch and what it has shown. Call it after every event, even if no frame
 * is drawn.
 */
void view_options_notice(struct view_options *view_options, struct editor *editor);

/* Returns the scene to draw. It borrows from both arguments, until view_options_notice(). */
struct scene view_options_scene(struct view_options *view_options, const struct editor *editor);

/* Adds to a scene the way from its player, or else from its start, to the goal. */
void view_options_add_way(struct view_options *view_options, struct scene *scene);

/* These return the algorithm's islands, and the distances from the start. Both are cached. */
const struct islands *view_options_islands(struct view_options *view_options,
                                           const struct editor *editor);
const struct distances *view_options_distances(struct view_options *view_options,
                                               const struct editor *editor);

/* Returns the state one step earlier in this stage, and caches it. It is zeroed if there is none.
 */
const struct state *view_options_earlier(struct view_options *view_options,
                                         const struct editor *editor);
const struct rewrite_watch *view_options_rules(struct view_options *view_options,
                                               const struct editor *editor);

/* Returns game_shortest(), and caches it. */
int view_options_shortest(struct view_options *view_options, const struct editor *editor);

/* Fills in `metrics` and `period`, unless they are known. A large map gets only quick metrics. */
void view_options_measure(struct view_options *view_options, const struct editor *editor);

#endif
