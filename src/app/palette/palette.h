/*
 * The one palette of every view and picture. A tile's look is made in two steps: palette_tile()
 * gives its surface, from its kind, biome, height and surroundings, and palette_look() lights that
 * and fits it to the colours that a terminal has. Every shade comes from the one colour of the kind
 * or of the biome. At each depth of colour rock is dark, ground is muted and pools are vivid.
 */
#pragma once

#include "play/visit.h"
#include "world/world.h"

/* Returns a hue at a brightness from 0 to 255. It pales once it can get no stronger. */
colour shade_at(colour hue, int brightness);

/* Multiplies a colour's distance from grey by amount / 256. */
colour shade_saturate(colour hue, int amount);

/* Greys a colour until its parts differ by at most `chroma`. */
colour shade_mute(colour hue, int chroma);

/*
 * Does what shade_at() does, for a terminal with 256 colours or more. Among 256 the result is one
 * of those, and is grey only where they have nothing of that hue that is dark or dull enough.
 */
colour shade_fit(colour hue, int brightness, int colours);

/* Returns the likest of the 256 colours. */
static inline colour shade_nearest(colour c)
{
    return shade_fit(c, colour_brightness(c), 256);
}

/* Returns the basic colour of the same hue, or silver for a grey. */
colour shade_basic(colour hue);

/* Returns black or white, whichever reads better on a background. */
static inline colour shade_contrast(colour paper)
{
    return colour_brightness(paper) < 110 ? 0xEEEEEE : 0x000000;
}

/* Every kind of tile is drawn in one of three ways. */
enum tile_form { FORM_ROCK, FORM_GROUND, FORM_POOL };

static inline enum tile_form form_of(const struct kind_row *kind)
{
    if (kind->walkable)
        return FORM_GROUND;
    return kind->like == TILE_SHALLOWS || kind_crossing(kind) == TILE_BRIDGE ? FORM_POOL
                                                                             : FORM_ROCK;
}

enum { LIGHT_DEEPEST = 3, LIGHT_FULL_GLOW = 255 };

/* How deep a tile lies in rock, in a pool or in a chamber, and how much glow reaches it. */
struct surroundings {
    _Alignas(8) uint8_t kind; /* enum tile_kind */
    uint8_t depth;    /* 0 beside a wall, a shore or the open cave, and at most LIGHT_DEEPEST */
    uint8_t glow;     /* from 0 to LIGHT_FULL_GLOW */
    uint8_t glowing;  /* the kind that most of the glow comes from */
    bool faces_south; /* it is a wall with open tiles below it on the map, so its side shows */
    bool in_shadow;   /* it is open, and lies below a wall on the map */
};

/*
 * Prepares to find the surroundings on a map or, if `floor` is not NULL, on that plain floor. With
 * `conceals`, hidden kinds count as wall. What it is given must not change until light_free().
 */
struct light *light_make(const struct grid *grid, const struct tile_map *map,
                         const struct plane *floor, bool conceals);
struct surroundings light_at(struct light *light, struct tile tile); /* It is on the grid. */
void light_free(struct light *light);

/* These are all among a terminal's 256 colours, so they are the same everywhere. */
enum {
    COLOUR_VOID = 0x080808, /* around the map, and where nothing has been seen */
    COLOUR_GROUND = 0x121212,
    COLOUR_START = 0x87FFAF,
    COLOUR_GOAL = 0xFFD700,
    COLOUR_ROUTE = 0xFFFF87,
    COLOUR_CURSOR = 0xFFFFFF,
    COLOUR_PLAYER = 0xFFFFFF,
    COLOUR_PLAYER_GROUND = 0xD700AF, /* unlike any tile */
};

/* The light that falls on a surface. */
struct lighting {
    int ambient; /* white light, of which LIGHTING_USUAL shows each colour as it is */
    int torch;   /* the player's warm light, on the same scale */
    int glow;    /* the light of what glows nearby, up to LIGHT_FULL_GLOW */
    colour glow_colour;
    bool remembered; /* the tile is out of sight, and is shown as a dim, cold memory */
};

enum { LIGHTING_USUAL = 256 };

#define DAYLIGHT ((struct lighting){.ambient = LIGHTING_USUAL})

/* What a tile looks like before it is lit. */
struct surface {
    enum tile_kind kind;
    const struct kind_row *row;
    enum tile_form form;
    colour colour;     /* of what it is made of */
    colour ink, paper; /* of its glyph and its background, in true colour */
    int grain;         /* a slight change of brightness, in 256ths, that is the tile's own */
    int depth, glow;   /* as in struct surroundings */
    colour glow_colour;
};

/* The colours of a tile's glyph and of its background. */
struct look {
    colour ink, paper;
};

/* Returns the colour of a kind or, if it has none, of the biome. */
colour palette_colour(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome);

/* Returns the colour of a biome's walls, where they are fully lit. */
colour palette_stone(const struct catalogue *catalogue, enum biome biome);

/* Returns the surface of a kind of tile. `rise` is from 0 at the lowest to 256 at the highest. */
struct surface palette_kind(const struct catalogue *catalogue, struct surroundings around,
                            enum biome biome, int rise);

/* Returns the surface of a tile of a layer. A layer without scenery is shown as level rock. */
struct surface palette_tile(const struct layer *layer, struct tile tile,
                            struct surroundings around);

/* Returns a true colour as it looks under that lighting. */
colour palette_light(colour base, const struct lighting *lighting);

/* Lights a surface, with its own glow added to `lighting`, and fits it to `colours`. */
struct look palette_look(const struct surface *surface, struct lighting lighting, int colours);

/* Returns a bit for each biome that covers enough of a layer to be listed in a legend. */
uint64_t palette_biomes_present(const struct layer *layer);

/* Returns the look of a kind on its own, as a legend shows it. */
struct look palette_sample(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome,
                           int colours);

/* Returns the one true colour that stands for a surface and its glyph under that lighting. */
colour palette_face(const struct surface *surface, struct lighting lighting);

/* Features are what stands or lies on a tile for the player to find: stairs, locks and things. */
enum feature_kind {
    FEATURE_NONE,
    FEATURE_START,
    FEATURE_GOAL,
    FEATURE_LOCK,
    FEATURE_KEY,
    FEATURE_THING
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

/* Returns the feature on a tile, unless `visit`, which may be NULL, has taken or unlocked it. */
struct feature feature_at(const struct visit *visit, const struct layer *layer, struct tile tile);

/* Returns what a legend calls the feature on a tile, which has one. */
const char *feature_name(const struct layer *layer, struct tile tile);

/*
 * Calls visit() for each tile from `first` to `last`, in column and row, that has or had an item, a
 * key or a lock; and then for the start and the exit, wherever they are.
 */
void feature_each(const struct layer *layer, struct tile first, struct tile last,
                  void (*visit)(void *context, struct tile tile), void *context);

/* Captions are the words by which the stack and the pictures name a layer and a world. */

/* Gives the layer's own name or, if it has none, those of its algorithms. It need not be made. */
struct phrase caption_layer(const struct layer *layer);

/* Gives a title such as "delve, seed 5, 39x21 pointy", and then names any `layer`. */
struct phrase caption_world(const struct world *world, const struct layer *layer);

/* Gives the algorithm and its step, as in "life, generation 4". */
struct phrase caption_moment(const struct layer *layer);
