/* Everything that a view shows, and how one tile of it looks in any view. */
#pragma once

#include "algorithms/rewrite/rewrite.h"
#include "formats/output.h"
#include "grid/islands.h"
#include "grid/sight.h"
#include "palette/palette.h"
#include "tui/canvas.h"

/* Bands of light run from TORCH_FAINTEST up to TORCH_BRIGHTEST, beside the player. */
enum { TORCH_UNSEEN, TORCH_REMEMBERED, TORCH_FAINTEST, TORCH_BRIGHTEST = TORCH_FAINTEST + 5 };

/* The player's light; a zeroed one lights nothing. What it has shown is kept in their visit. */
struct torch {
    struct grid grid;
    int layer, radius;
    struct tile source;
    struct sight sight; /* kept from one move to the next, since it is as large as the grid */
    uint8_t *bands;     /* the square within sight_reach() of the source, or NULL */
};

/* Lights what `player`, unless NO_TILE, sees of `floor` within 1 to 99, and marks it as seen. */
void torch_update(struct torch *torch, struct visit *visit, const struct layer *layer,
                  const struct plane *floor, struct tile player, int radius);
void torch_free(struct torch *torch);

/* Returns TORCH_UNSEEN to TORCH_BRIGHTEST for a tile. */
int torch_light(const struct torch *torch, const struct visit *visit, const struct layer *layer,
                struct tile tile);

/* Returns the lighting for a result of torch_light(). Without a torch, that is daylight. */
struct lighting torch_lighting(const struct torch *torch, int light);

/* Marks colour the tiles on which something has just happened. Of several, the first shows. */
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
};

static inline enum mark mark_of_fate(bool born, bool plain)
{
    if (plain)
        return born ? MARK_PLAIN_BORN : MARK_PLAIN_DIED;
    return born ? MARK_BORN : MARK_DIED;
}

/* Returns how a mark looks on a tile with that glyph. Some marks have a glyph of their own. */
struct cell mark_cell(enum mark mark, bool dark, uint32_t glyph);

/* Returns an arrow, or in ASCII a stroke, that points in a direction. */
uint32_t mark_arrow(enum direction direction, bool unicode);

/* Returns how a working glyph of rewrite rules looks on a terminal with so many colours. */
struct cell mark_working_cell(struct working_look look, int colours, bool unicode);

/* Returns how a dying tile looks, if the oldest age takes that many bits. */
struct cell mark_dying_cell(int age, int bits);

/* Overlays show a fact about each tile, in colour and in a glyph that says the same without it. */
enum overlay_kind {
    OVERLAY_NONE,
    OVERLAY_BIOMES,
    OVERLAY_HEIGHTS,
    OVERLAY_ISLANDS,
    OVERLAY_DISTANCE,
    OVERLAY_CHANGE,
    OVERLAY_PLAN, /* the rooms and links of a level that was made from a plan */
    OVERLAY_KINDS,
};

/* The name of each overlay, and a line about what it shows. */
extern const char *const overlay_names[OVERLAY_KINDS], *const overlay_abouts[OVERLAY_KINDS];

/* An overlay borrows what it points to. Of the last three, only what its kind needs is set. */
struct overlay {
    enum overlay_kind kind;
    const struct layer *layer;
    const struct islands *islands;     /* of the algorithm's own floor */
    const struct distances *distances; /* from the start; it has no costs if there is no start */
    const struct plane *before;        /* the floor before its last change; empty if none */
};

/*
 * Returns the cell for a tile that is shown as wall or as ground, with that glyph. Pools are not
 * asked about: they keep their own look, so that an overlay never hides where one can walk.
 */
struct cell overlay_cell(const struct overlay *overlay, struct tile tile, bool wall, int glyph);

/* Returns the one colour that stands for such a cell, in a view that has no glyphs. */
colour overlay_colour(struct cell cell);

/* Fills row y with the overlay's name and what its glyphs and colours mean. */
void overlay_draw_legend(const struct overlay *overlay, const struct canvas *canvas, int y);

/* What the highlighted tiles are. */
enum highlight {
    HIGHLIGHT_SELECTED,  /* as they stand, under a tool or in a selection */
    HIGHLIGHT_PAINTED,   /* with the paint that they are about to get, which must show through */
    HIGHLIGHT_REFUSED,   /* not to be painted */
    HIGHLIGHT_MISPLACED, /* a piece that cannot be put down there, whose tiles must show through */
    HIGHLIGHT_FOUND,     /* those that a search has found, beside which all others fade */
};

/* A scene borrows what it points to. Any pointer but `layer` may be NULL, and any tile NO_TILE. */
struct scene {
    const struct layer *layer;
    const struct play *play; /* what the player has collected, opened, found and seen */
    bool raw;                /* show the algorithm's own floor, not the finished level */
    bool plain;              /* show only what is alive, with no player or features */
    bool unlit; /* leave out depth, shadows and glow, which change with a tile's neighbours */
    bool blind; /* for studies: tunnels look like floor, and nothing points to an unseen goal */
    struct tile player, cursor;
    struct tile head;          /* where a carving algorithm is at work */
    const struct plane *route; /* the tiles to mark as the route */
    const struct route *way;   /* from the player to the goal, which first person points along */
    const struct overlay *overlay;
    const struct torch *torch;
    const struct plane *highlight; /* the tiles under a painting tool, or those that are selected */
    const struct plane *cut_off;   /* the tiles that painting them would put out of reach */
    enum highlight highlight_as;
    struct marks marks;

    /* A view sets these on its own copy, with scene_begin(). */
    struct light *light; /* without it, tiles are shown as if they had no neighbours */
    int colours;         /* This and the next are as in struct canvas. */
    bool unicode;
};

#define SCENE_PLAYER \
    ((struct cell){GLYPH_PLAYER, {COLOUR_PLAYER, COLOUR_PLAYER_GROUND, STYLE_STANDOUT}})
#define SCENE_PLAIN_LIVE ((struct cell){'O', {0x000000, 0xEEEEEE, 0}})
#define SCENE_PLAIN_DEAD ((struct cell){'.', {0x444444, COLOUR_GROUND, STYLE_FAINT}})

/* Returns a scene that has only the layer. */
struct scene scene_of(const struct layer *layer);

/* Returns a copy of a scene that is lit for a canvas. Release the copy with scene_end(). */
struct scene scene_begin(const struct scene *scene, const struct canvas *canvas);
void scene_end(struct scene *scene);

static inline const struct visit *scene_visit(const struct scene *scene)
{
    return play_visit(scene->play, scene->layer->index);
}

/* Returns what torch_light() does. */
static inline int scene_light(const struct scene *scene, struct tile tile)
{
    return scene->torch ? torch_light(scene->torch, scene_visit(scene), scene->layer, tile)
                        : TORCH_BRIGHTEST;
}

/* Returns the kind that a tile is shown as. */
enum tile_kind scene_kind(const struct scene *scene, struct tile tile);

static inline const struct kind_row *scene_row(const struct scene *scene, struct tile tile)
{
    return &scene->layer->map.catalogue->kinds[scene_kind(scene, tile)];
}

/* Whether a tile is shown as wall, or as anything else that is solid. */
static inline bool scene_is_wall(const struct scene *scene, struct tile tile)
{
    return form_of(scene_row(scene, tile)) == FORM_ROCK;
}

/* Whether a tile is lit or remembered. Without a torch, every tile is. */
static inline bool scene_has_seen(const struct scene *scene, struct tile tile)
{
    return scene_light(scene, tile) != TORCH_UNSEEN;
}

/* Whether a tile is not wall, and is not hidden in the dark. */
static inline bool scene_shows_floor(const struct scene *scene, struct tile tile)
{
    return !scene_is_wall(scene, tile) && scene_has_seen(scene, tile);
}

/*
 * Returns what the plain view shows as alive: an automaton's live tiles where they are the whole
 * map, as in a pattern or in the raw view, and otherwise the tiles that can be walked on.
 */
const struct plane *scene_live(const struct scene *scene);

/* Returns the tile that a camera follows. */
struct tile scene_focus(const struct scene *scene);

/* The functions below take a tile on the grid. */

struct surface scene_surface(const struct scene *scene, struct tile tile);

/* Returns the colour with which an overlay covers a tile, or 0 if it leaves the tile as it is. */
colour scene_overlay_colour(const struct scene *scene, struct tile tile);

/* Returns a tile with its overlay, its light and its mark, but with nothing that stands on it. */
struct cell scene_ground(const struct scene *scene, struct tile tile);

/* Returns the one colour that stands for that where there are no glyphs. Any tile will do. */
colour scene_pixel(const struct scene *scene, struct tile tile);

/* Returns the feature on a tile, if there is one and the tile has been seen. */
struct feature scene_feature(const struct scene *scene, struct tile tile);

/* Returns how a feature looks on ground of that colour. */
struct cell scene_feature_cell(const struct scene *scene, struct feature feature, colour ground);

/* Returns a tile with the route, a feature, the player or the cursor on it. */
struct cell scene_cell(const struct scene *scene, struct tile tile);

/* Writes a PNG of the layer that `output` asks for, with the scene's overlay, route and torch. */
bool scene_write_picture(const struct scene *scene, const struct output *output, FILE *stream,
                         struct error *error);
