/* Features are what stands or lies on a tile for the player to find: stairs, locks and things. */
#ifndef HEXCAVE_PALETTE_FEATURE_H
#define HEXCAVE_PALETTE_FEATURE_H

#include "palette/palette.h"
#include "play/visit.h"

enum feature_kind {
    FEATURE_NONE,
    FEATURE_START,
    FEATURE_GOAL,
    FEATURE_LOCK,
    FEATURE_KEY,
    FEATURE_THING,
};

struct feature {
    enum feature_kind kind;
    char glyph;
    colour colour;
};

static inline bool feature_is_landmark(struct feature feature)
{
    return feature.kind == FEATURE_START || feature.kind == FEATURE_GOAL;
}

/* Returns how an item, a key or a lock is shown. A lock and its key have one colour. */
struct feature feature_of_thing(const struct thing *thing);

/* Returns the feature on a tile, unless `visit`, which may be NULL, has collected or unlocked it.
 */
struct feature feature_at(const struct visit *visit, const struct layer *layer, struct tile tile);

/* Returns what a legend calls the feature on a tile, which has one. */
const char *feature_name(const struct layer *layer, struct tile tile);

/*
 * Calls visit() for each tile from `first` to `last`, in column and row, that has or had an item, a
 * key or a lock; and then for the start and the exit, wherever they are.
 */
void feature_each(const struct layer *layer, struct tile first, struct tile last,
                  void (*visit)(void *context, struct tile tile), void *context);

#endif
