/* What the glyphs of a drawing stand for: the usual ones, and those that a user has defined. */
#pragma once

#include "tiles/tile_map.h"
#include "yaml/node.h"

enum { LEGEND_MAX_GLYPHS = 128, LEGEND_MAX_OPTIONS = 64, MAX_WEIGHT = 1000000 };

/* In a piece, this stands for `keep` unless it has another meaning. */
enum { GLYPH_BLANK = '?' };

struct meaning {
    uint32_t glyph; /* a Unicode character */
    enum { MEANS_TILE, MEANS_START, MEANS_EXIT, MEANS_THING, MEANS_KEEP } what;
    enum tile_kind kind; /* the start, the exit and things lie on floor; `keep` is wall */
    struct thing thing;  /* the name of a thing, and the glyph that shows it */
    int weight;          /* among the meanings of one glyph, which are next to each other */
};

typedef LIST_OF(struct meaning) meaning_list;

/* The setting `legend`, read with the kinds of one world. Free its `meanings.items`. */
struct legend {
    const struct catalogue *catalogue;
    meaning_list meanings;
};

/*
 * Checks the value of the setting: a mapping from single characters to names, or to mappings from
 * names to weights. A name is that of a kind, "start", "exit" or "keep", or else that of a thing.
 * A key may also be a number or a range, such as 2..40, which only the Tiled import looks at.
 */
bool legend_check(const struct node *mapping, struct error *error);

/* Returns the glyph that a key of that mapping is, or 0 unless it is just one character. */
uint32_t legend_key_glyph(const char *key);

/* Reads a value that has passed that check, or NULL. */
struct legend legend_read(const struct node *mapping, const struct catalogue *catalogue);

/* Returns what a name stands for. A thing is shown by `glyph` if it can be. */
struct meaning legend_meaning_of(const struct legend *legend, const char *name, uint32_t glyph);

/*
 * Looks a glyph up in the legend, and then among the usual glyphs. Returns how many meanings it
 * has, and gives the first. If there are more, *first is the index of that one in the legend.
 */
size_t legend_find(const struct legend *legend, uint32_t glyph, struct meaning *meaning,
                   size_t *first);

/* Picks one of several meanings by their weights. */
const struct meaning *meanings_pick(const struct meaning *meanings, size_t count, struct rng *rng);

/* Whether a name is free for a thing: it is not that of a kind, the start or the exit. */
bool legend_means_thing(const struct catalogue *catalogue, const char *name);

/*
 * Prepares a copy of a map's things to be drawn, and returns the YAML of a legend that explains
 * them, or "" if they need none. Each item that shares its glyph with a kind, a lock, a key or an
 * item of another name gets another. If `blank` is not NULL, it becomes a glyph that stands for
 * `keep`. Returns NULL if there are more names than glyphs.
 */
char *legend_explain(const struct tile_map *map, thing_list *things, char *blank,
                     struct error *error);
