/* Everything that a view shows, and how one tile of it looks in any view. */
#ifndef HEXCAVE_VIEWS_SCENE_H
#define HEXCAVE_VIEWS_SCENE_H

#include "palette/feature.h"
#include "tui/canvas.h"
#include "views/marks.h"
#include "views/overlay.h"
#include "views/torch.h"

/* What the highlighted tiles are. */
enum highlight {
    HIGHLIGHT_SELECTED,  /* as they stand, under a tool or in a selection */
    HIGHLIGHT_PAINTED,   /* with the paint that they are about to get, which must show through */
    HIGHLIGHT_REFUSED,   /* not to be painted */
    HIGHLIGHT_MISPLACED, /* a piece that cannot be put down there, whose tiles must show through */
    HIGHLIGHT_FOUND,     /* those that a search has found, beside which all others fade */
};

/*
 * A scene borrows what it points to. Each pointer but `layer` may be NULL, and each tile NO_TILE.
 */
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
    int colours;         /* as in struct canvas */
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

/* Hidden kinds look like wall to a player. The cursor or an overlay shows them all. */
static inline bool scene_conceals(const struct scene *scene)
{
    return scene->blind ||
           (tile_exists(scene->player) && !tile_exists(scene->cursor) && !scene->overlay);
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

/* Does what feature_each() does, for the things in a rectangle of tiles. */
void scene_each_feature(const struct scene *scene, struct rect tiles,
                        void (*visit)(void *context, struct tile tile), void *context);

/* Returns how a feature looks on ground of that colour. */
struct cell scene_feature_cell(const struct scene *scene, struct feature feature, colour ground);

/* Returns a tile with the route, a feature, the player or the cursor on it. */
struct cell scene_cell(const struct scene *scene, struct tile tile);

#endif
