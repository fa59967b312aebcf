/* What the glyphs of a drawing stand for: the usual ones, and those that a user has defined. */
#ifndef HEXCAVE_TILES_LEGEND_H
#define HEXCAVE_TILES_LEGEND_H

#include "base/error.h"
#include "tiles/tile_map.h"

enum { LEGEND_MAX_GLYPHS = 128 };

struct meaning {
    uint32_t glyph; /* a Unicode character */
    enum { MEANS_TILE, MEANS_START, MEANS_EXIT, MEANS_THING } what;
    enum tile_kind kind; /* the start, the exit and things lie on floor */
    struct thing thing;  /* the name of a thing, and the glyph that shows it */
};

/* The glyphs that a user has defined. Release it with legend_free(). */
struct legend {
    LIST_OF(struct meaning) meanings;
};

struct legend *legend_make(void);
struct legend *legend_clone(const struct legend *legend);
void legend_free(struct legend *legend);

/* Defines one character as the name of a tile kind, "start", "exit", or else a thing's name. */
bool legend_add(struct legend *legend, const char *glyph, const char *name,
                struct location location, struct error *error);

/* Looks a glyph up in the legend, which may be NULL, and then among the usual glyphs. */
bool legend_find(const struct legend *legend, uint32_t glyph, struct meaning *meaning);

/* Returns the name that legend_add() takes for that meaning. */
const char *legend_name(const struct meaning *meaning);

/*
 * Returns a new legend of the things that the usual glyphs do not explain, or NULL if
 * there are none. Those are the items, and any key or locked door that has lost its partner.
 */
struct legend *legend_of_things(const thing_list *things);

/*
 * Gives another glyph to each item that shares one with a lock, a key or an item of another name.
 * Fails if there are more names than glyphs.
 */
bool legend_separate_glyphs(thing_list *things, struct error *error);

/* Whether a thing can be shown by this glyph: printable ASCII that no tile or landmark uses. */
bool legend_suits_thing(uint32_t glyph);

/* Whether a thing's glyph is one of those for an item, or else the letter of a key or a lock. */
bool legend_glyph_suits_type(const struct thing *thing);

/* Whether a legend takes a name for a thing's, and not for a kind of tile or a landmark. */
bool legend_means_thing(const char *name);

/* Whether a thing can have this name: printable text that is not empty and fits a struct thing. */
bool legend_suits_name(const char *text);

#endif
