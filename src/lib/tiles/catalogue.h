/*
 * A catalogue lists the kinds of tile, the biomes, the types of thing and the named drawings of one
 * world. Its first rows are the built-in ones, and a preset adds more. The screen, the passes, the
 * exports and saved maps take all that they know about a kind or a biome from its row.
 *
 * A catalogue is filled in while a world's settings are resolved, and never changes afterwards, so
 * maps share it, even between threads.
 */
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/shared.h"

/* The number of a kind's row. The numbers from BUILTIN_KINDS on are a preset's own. */
enum tile_kind {
    TILE_WALL,
    TILE_FLOOR,
    TILE_TUNNEL,
    TILE_SHALLOWS,
    TILE_BRIDGE,
    TILE_WATER,
    TILE_LAVA,
    TILE_CHASM,
    TILE_DOOR,
    TILE_SECRET,
    BUILTIN_KINDS,
    MAX_KINDS = BUILTIN_KINDS + 64,
    NO_KIND = MAX_KINDS,
};

/* The number of a biome's row. Every tile has a biome, which colours it and never blocks a move. */
enum biome {
    BIOME_LAVA,
    BIOME_WATER,
    BIOME_MOSS,
    BIOME_ICE,
    BIOME_ROCK,
    BUILTIN_BIOMES,
    MAX_BIOMES = BUILTIN_BIOMES + 32,
    NO_BIOME = MAX_BIOMES,
};

enum { NAME_SIZE = 32 }; /* of a kind, a biome or a thing, with its NUL */
enum { MAX_COST = 255 };

/* A kind that has this in place of a colour takes that of the biome in which it lies. */
enum { BIOME_COLOUR = TRUE_COLOUR };

/* The glyphs of kinds and things are ASCII, so they can index a table of this size. */
enum { ASCII_GLYPHS = 128 };

/* These glyphs are shown on top of a tile. No kind of tile may use them. */
enum { GLYPH_START = '<', GLYPH_EXIT = '>', GLYPH_TREASURE = '$', GLYPH_PLAYER = '@' };

struct kind_row {
    char name[NAME_SIZE];
    char glyph;
    enum tile_kind like; /* the built-in kind that the passes treat it as; never TILE_SECRET */
    colour colour;       /* or BIOME_COLOUR */
    bool walkable;
    bool opaque;
    bool glows;    /* it lights the tiles around it */
    bool optional; /* no guarantee may rely on crossing it */
    bool hidden;   /* it looks like wall until the player has found it */
    int cost;      /* of stepping onto it, from 1 to MAX_COST */
};

struct biome_row {
    char name[NAME_SIZE];
    char initial;    /* the small letter or the digit that files write it as */
    enum biome like; /* the built-in biome that it resembles */
    colour colour;
    enum tile_kind pool; /* what fills its pools */
};

/* A name that the preset gives to things, and the glyph for those without one of their own. */
struct thing_row {
    char name[NAME_SIZE];
    char glyph;
    bool drawn; /* some legend has it */
};

struct node;

/* An entry of the preset's `drawings`, which is read when it is used. */
struct drawing_row {
    const char *name;
    char *rows;
    struct location location;  /* of the rows */
    const struct node *legend; /* or NULL */
    bool sealed;
};

struct catalogue {
    struct shared shared; /* its hash covers the kinds and the biomes, without their looks */
    int kind_count, biome_count;
    struct kind_row kinds[MAX_KINDS];
    struct biome_row biomes[MAX_BIOMES];
    LIST_OF(struct thing_row) things;     /* in the order of their names */
    bool shows_thing[ASCII_GLYPHS];       /* whether the preset gives that glyph to any thing */
    LIST_OF(struct drawing_row) drawings; /* in the order of node_compare_keys() */
    const struct node *drawing_tree;      /* a share of the tree that those point into, or NULL */
};

/* The catalogue of a world whose preset adds and changes nothing. */
extern const struct catalogue builtin_catalogue;

#define KINDS_EACH(catalogue, name) \
    for (enum tile_kind(name) = 0; (int)(name) < (catalogue)->kind_count; (name)++)
#define BIOMES_EACH(catalogue, name) \
    for (enum biome(name) = 0; (int)(name) < (catalogue)->biome_count; (name)++)

/* Returns a copy of the built-in catalogue, to be filled in and then sealed. */
struct catalogue *catalogue_make(void);
void catalogue_seal(struct catalogue *catalogue);

/* Whether each kind and biome of `other` is sure to have the same number in the catalogue. */
static inline bool catalogue_includes(const struct catalogue *catalogue,
                                      const struct catalogue *other)
{
    return other->shared.hash == catalogue->shared.hash ||
           (other->kind_count == BUILTIN_KINDS && other->biome_count == BUILTIN_BIOMES);
}

/*
 * These return the row of that name. If there is none they add a copy of the row `like`, or return
 * NO_KIND or NO_BIOME if there is no room for it.
 */
enum tile_kind catalogue_need_kind(struct catalogue *catalogue, const char *name,
                                   enum tile_kind like);
enum biome catalogue_need_biome(struct catalogue *catalogue, const char *name, enum biome like);

/* Notes that a glyph shows things of a name. The first glyph that a name gets is its usual one. */
struct thing_row *catalogue_add_thing(struct catalogue *catalogue, const char *name, char glyph);

/* Returns the row for things of a name, or NULL. */
const struct thing_row *catalogue_find_thing(const struct catalogue *catalogue, const char *name);

/* Returns the drawing of that name in a catalogue that is sealed, or NULL. */
const struct drawing_row *catalogue_find_drawing(const struct catalogue *catalogue,
                                                 const char *name);

/* Whether a glyph can show a thing: it is printable ASCII that no kind or landmark has. */
bool catalogue_suits_thing(const struct catalogue *catalogue, uint32_t glyph);

/*
 * Returns the first glyph from `wanted` on that no kind, lock or thing of the catalogue has, and
 * that is not `taken`, which may be NULL. Returns 0 if there is none. All automatic glyphs come
 * from here.
 */
char catalogue_spare_glyph(const struct catalogue *catalogue, char wanted,
                           const bool taken[ASCII_GLYPHS]);

/* Returns the usual glyph of a name, or else a spare one, or else one that others have too. */
char catalogue_thing_glyph(const struct catalogue *catalogue, const char *name,
                           const bool taken[ASCII_GLYPHS]);

/* Each of these returns the row with that glyph, initial or name, or else NO_KIND or NO_BIOME. */
enum tile_kind catalogue_kind_by_glyph(const struct catalogue *catalogue, uint32_t glyph);
enum tile_kind catalogue_kind_by_name(const struct catalogue *catalogue, const char *name);
enum biome catalogue_biome_by_initial(const struct catalogue *catalogue, char initial);
enum biome catalogue_biome_by_name(const struct catalogue *catalogue, const char *name);

/* These write the glyph of each kind, or the initial of each biome, in order and with a NUL. */
void catalogue_glyphs(const struct catalogue *catalogue, char glyphs[MAX_KINDS + 1]);
void catalogue_initials(const struct catalogue *catalogue, char initials[MAX_BIOMES + 1]);

/* Returns what a tile that cannot be walked on becomes when a way is made through it. */
static inline enum tile_kind kind_crossing(const struct kind_row *kind)
{
    bool pool = kind->like == TILE_WATER || kind->like == TILE_LAVA || kind->like == TILE_CHASM;
    return pool ? TILE_BRIDGE : kind->like == TILE_FLOOR ? TILE_FLOOR : TILE_TUNNEL;
}
