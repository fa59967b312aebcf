/* The part of motion.h that walks the player along a route. */
#include "explorer/motion.h"

enum { FRAMES_TO_TRAVEL = 200 }; /* a longer route takes several moves in each frame */

/*
 * The route to the exit fetches keys. Any other goes only where the keys that are held allow, and
 * round the exit, since stepping on that would leave the layer.
 */
static struct route find_route(const struct game *game, struct tile to)
{
    const struct layer *layer = game_layer(game);
    const struct visit *visit = game_visit(game, layer->index);
    struct tile from = game_player(game), exit = layer->map.exit;
    if (tile_same(exit, to))
        return visit_route(visit, layer, from);
    struct plane floor = tile_map_passable(&layer->map, visit->keys);
    if (tile_exists(exit) && !tile_same(exit, from))
        plane_put(&floor, exit, false);
    struct route route = route_find(&layer->grid, &floor, from, to);
    plane_free(&floor);
    return route;
}

void motion_travel(struct motion *motion, struct editor *editor, struct tile to)
{
    const struct game *game = &editor->document.game;
    motion_stop(motion);
    struct route route = find_route(game, to);
    if (route.count < 2) {
        const struct layer *layer = game_layer(game);
        bool locks =
            things_locks(&layer->map.things, THING_LOCK) & ~game_visit(game, layer->index)->keys;
        editor_say(editor, TONE_PLAIN, "%s",
                   route.count ? "You are there already"
                   : locks     ? "There is no way there with the keys that you hold"
                               : "There is no way there");
        route_free(&route);
        return;
    }
    *motion = (struct motion){MOTION_TRAVELLING, motion->speed, .route = route,
                              .version = editor->version};
}

static enum direction direction_between(const struct grid *grid, struct tile from, struct tile to)
{
    enum direction direction = NORTH;
    while (!tile_same(grid_step(grid, from, direction), to))
        direction = direction_turn(direction, 1);
    return direction;
}

enum outcome motion_travel_on(struct motion *motion, struct editor *editor,
                              enum direction *direction)
{
    enum outcome outcome = OUTCOME_MOVED;
    int left = motion->version == editor->version ? motion->route.count - 1 - motion->travelled : 0;
    int moves = 1 + motion->route.count / FRAMES_TO_TRAVEL;
    for (; moves > 0 && left > 0 && outcome == OUTCOME_MOVED; moves--, left--) {
        const struct tile *here = &motion->route.tiles[motion->travelled++];
        *direction = direction_between(&editor_layer(editor)->grid, here[0], here[1]);
        game_note_travel(&editor->document.game);
        outcome = editor_move(editor, *direction);
        if (motion->version != editor->version)
            moves = 0;
    }
    if (left == 0 || (outcome != OUTCOME_MOVED && outcome != OUTCOME_COLLECTED))
        motion_stop(motion);
    else if (motion->version != editor->version) /* `play.pace` has moved the walls. */
        motion_travel(motion, editor, motion->route.tiles[motion->route.count - 1]);
    return outcome;
}
