/*
 * A place is the value of a `where`: terms that must all hold, such as [chamber, not within 8 of
 * start]. A term is a chain of words that is read from the right, so `not` and `within` apply to
 * all that follows them.
 */
#pragma once

#include "grid/route.h"
#include "level/pass.h"

/* The row of a `where`. */
#define A_PLACE                                                                                    \
    VALUE_TEXT_LIST, .max = 2000, .default_value.text = "anywhere", .choices = place_words,        \
                     .allowed = "a term or a list of terms that must all hold, such as [chamber, " \
                                "not within 8 of start]"

/* The first ones are the plain words, in the order of place_words. */
enum place_word {
    PLACE_ANYWHERE,
    PLACE_CHAMBER,
    PLACE_DEAD_END,
    PLACE_ROUTE,
    PLACE_LOCKED,
    PLACE_START,
    PLACE_EXIT,
    PLACE_KEY,
    PLACE_LOCK,
    PLACE_KIND,
    PLACE_BIOME,
    PLACE_VAULT,
    PLACE_PATH,
    PLACE_THING,
    PLACE_NOT,
    PLACE_WITHIN,
};

extern const char *const place_words[]; /* ends with NULL */

struct place_step {
    enum place_word word;
    int number;         /* the row of a kind or a biome, or the moves of `within` */
    char *name;         /* of a vault, a path or a thing */
    bool ends_term;     /* otherwise a step that names tiles is followed by `or` */
    bool negated, near; /* whether `not` or `within` has come before it in its term */
    bool alone;         /* whether it is all of its term but for one `not` */
};

/* A zeroed struct is anywhere. */
struct place {
    LIST_OF(struct place_step) steps;
};

/* Reads the `where` of the entry in `view`. Call place_free() even after a mistake. */
struct place place_read(struct config_view view, const struct setting *setting, const char *text,
                        struct error *error);
void place_free(struct place *place);

/*
 * Reports a name that no kind, biome, vault, path or thing of the preset has, whichever of those
 * `word` is, with the nearest spelling. `key` begins the message.
 */
bool place_check_name(struct config_view view, enum place_word word, const char *name,
                      const char *key, struct location location, struct error *error);

/* Whether any step has that word. The second asks for one that is a whole term by itself. */
bool place_mentions(const struct place *place, enum place_word word);
bool place_requires(const struct place *place, enum place_word word);

/* A level in which places are looked for. The last two are found when they are first needed. */
struct site {
    const struct level *level;
    bool through_rock;  /* `within` takes no notice of walls, as tunnels are still to be dug */
    struct route route; /* from the start to the exit */
    uint8_t *dead_ends; /* by slot: how deep a side passage ends there, or 0 */
};

const struct route *site_route(struct site *site);
uint8_t *site_dead_ends(struct site *site);
void site_free(struct site *site);

/* Returns a new plane of the tiles that meet a place, whether they are wall or not. */
struct plane place_tiles(const struct place *place, struct site *site);

/*
 * Returns a new plane of the tiles of a place that are open to something new. Those are the bare
 * ground of `usual`, which has none in vaults, and whatever walkable tiles the place asks for by
 * name, such as those of `bridge` or of `vault shop`. To ask for what is near water is to ask for
 * its shallows too.
 */
struct plane place_ground(const struct place *place, struct site *site, const struct plane *usual);

/* Whether a place names a vault or a path that the level lacks, and so is bound to be empty. */
bool place_is_absent(const struct place *place, const struct level *level);
