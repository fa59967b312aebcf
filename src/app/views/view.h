/* The ways to show a scene. Except in the overview, the time depends only on the window's size. */
#pragma once

#include "grid/geometry.h"
#include "play/game.h"
#include "tui/event.h"
#include "views/scene.h"

/* Which part of a large map a canvas shows. A zeroed camera begins on the focus. */
struct camera {
    struct point origin;           /* the cell of the whole picture at the canvas's top left */
    const struct pattern *pattern; /* in which the tiles were last drawn, or NULL */
    bool held;                     /* it does not scroll while the focus is anywhere in sight */
};

/* Moves a camera that follows nothing by a few cells. The next drawing keeps it on the map. */
void camera_pan(struct camera *camera, enum direction direction);

/* A view of a layer from above. */
struct view {
    const char *name;

    /* Paints every cell, first moving the camera if the scene's focus is near an edge. */
    void (*draw)(const struct scene *scene, struct camera *camera, const struct canvas *canvas);

    /* Returns the tile, perhaps off the grid, that draw() put at a cell of such a canvas. */
    struct tile (*locate)(const struct grid *grid, const struct camera *camera, struct point size,
                          struct point cell);
};

/*
 * The plain view has two tones, for what is alive and what is not, and no player. The overview
 * scales the whole layer to the canvas, and its camera may be NULL. The isometric view shows a
 * layer as a model, from above and to one side.
 */
extern const struct view rows_view, honeycomb_view, plain_view, overview_view, isometric_view;

/* Draws all of the layer: as rows if they fit, and otherwise as the overview. */
void view_whole(const struct scene *scene, const struct canvas *canvas);

/* Fills the canvas with the darkness that lies around a map. */
void view_clear(const struct canvas *canvas);

/* Returns the columns and rows that a thumbnail takes when it has that much room. */
struct point thumbnail_size(const struct grid *grid, struct point room);

/*
 * These draw a small picture in true proportions, for telling caves apart at a glance. A layer is
 * made, but needs no scenery. A scene has its player, and only as much as its torch has shown.
 */
void thumbnail_draw(const struct layer *layer, const struct canvas *canvas);
void thumbnail_draw_scene(const struct scene *scene, const struct canvas *canvas);

/*
 * The stack shows every layer of a world as a card, in order down each column, or as a list if
 * there are too many. `scene` is of the chosen one, which is also shown large where there is room.
 */
void stack_draw(const struct world *world, const struct scene *scene, const struct canvas *canvas);

/* Returns the index of the layer whose card is at a cell of a canvas of that size, or else -1. */
int stack_layer_at(const struct world *world, int chosen, struct point size, struct point cell);

/* Returns how many cards one column has on a canvas of that size. */
int stack_column_length(const struct world *world, struct point size);

/* The player is a disc of this radius, in tiles. */
#define POSE_RADIUS 0.2

enum { POSE_NOTCHES = 24 }; /* in a full turn: every direction of every shape is a whole number */

/*
 * Where the player stands within a tile, and which way they face. The game knows only tiles, so the
 * pose follows the game, and tells its owner which moves to make there:
 *
 *     pose_follow(&pose, visit, layer, game_player(game));
 *     if (pose_move(&pose, layer, STRIDE_FORWARD, &direction))
 *         game_move(game, direction, ...);
 *
 * A zeroed pose is valid, and is placed by the first pose_follow().
 */
struct pose {
    bool placed;
    int layer;
    const struct visit *visit; /* as pose_follow() was last given it */
    enum shape shape;
    struct tile tile; /* the one that holds `position` */
    struct vector position;
    int heading; /* notches clockwise from north */
};

/*
 * Brings the pose up to date; call it before each move and each frame. If the player was taken to
 * another tile, the pose goes to its middle, and faces along that step or else toward open space.
 * If a wall has grown beside the pose, it steps clear. Otherwise nothing changes.
 */
void pose_follow(struct pose *pose, const struct visit *visit, const struct layer *layer,
                 struct tile player);

/* Turns clockwise, or the other way if `notches` is negative. */
void pose_turn(struct pose *pose, int notches);

/*
 * Takes one stride, sliding along walls. Returns true if the game must now move in *direction: into
 * the tile that the pose has entered, or into a wall that it ran into.
 */
bool pose_move(struct pose *pose, const struct layer *layer, enum stride stride,
               enum direction *direction);

/* Returns the unit vector that points straight ahead. */
struct vector pose_facing(const struct pose *pose);

/* Paints every cell with the cave from inside, as seen from a pose on the scene's layer. */
void first_person_draw(const struct scene *scene, const struct pose *pose,
                       const struct canvas *canvas);

/*
 * Blurs any view, by mixing each cell with those around it: as colour, or else as a ramp of
 * glyphs. The player and the features keep their glyphs, so the game can still be played.
 */
void blur_canvas(const struct canvas *canvas);

/* Draws on row y who the player is and where to go, with glyphs as on the map. There is an exit. */
void news_draw_greeting(const struct layer *layer, const struct canvas *canvas, int y);

/* Draws the keys that are held on a layer, if any, on `bar`. Returns the x after them. */
int news_draw_keys(unsigned keys, const struct canvas *canvas, int x, int y, struct style bar);

/*
 * Says what a move toward `direction` found or ran into: a key, a thing or a locked door. The
 * phrase is empty for any other outcome. `game` is as the move left it.
 */
struct phrase news_of_move(const struct game *game, enum direction direction, enum outcome outcome);

/* Returns a line such as "Found: gold 3 of 9", to be freed; or NULL if the world has no items. */
char *news_of_finds(const struct game *game);

/* A raster has square pixels, two to a cell, for the views that are rendered and not written. */

struct pixel {
    colour colour;
    float cover; /* from 0 to 1: how heavy a glyph stands for it where half blocks cannot */
    char stroke; /* the glyph there instead, for a line or a dot; or 0 */
    float depth; /* in first person, how far ahead its surface is */
};

struct raster {
    struct pixel *pixels;
    int width, height;
};

/* Makes a black raster that covers the canvas. Release it with free(raster.pixels). */
struct raster raster_make(const struct canvas *canvas);

/* Returns the pixel at a position that is inside the raster. */
static inline struct pixel *raster_at(const struct raster *raster, int x, int y)
{
    return &raster->pixels[y * raster->width + x];
}

/* Returns the cell that shows two pixels, one above the other. */
struct cell raster_half_blocks(colour upper, colour lower);

/*
 * Returns the cell that shows four pixels, in reading order. It has only two colours, so they are
 * divided halfway between the lowest rank and the highest, and take the colours of those two.
 */
struct cell raster_quadrants(const colour colours[4], const int ranks[4]);

/* Whether block glyphs can show two colours in a cell. */
static inline bool raster_has_blocks(const struct canvas *canvas)
{
    return canvas->unicode && canvas->colours > 0;
}

/* Whether raster_show() uses half blocks there, and not glyphs. */
bool raster_is_fine(const struct canvas *canvas);

/* Paints every cell of the canvas that the raster was made for. */
void raster_show(const struct raster *raster, const struct canvas *canvas);
