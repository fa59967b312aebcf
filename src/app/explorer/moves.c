/* The actions that move the player or the cursor, and travelling along a route. */
#include "explorer/commands.h"
#include "level/walkthrough.h"

enum {
    TRAVEL_MS = 30, /* between moves along a route */
    FIRST_PERSON_TRAVEL_MS = 140,
    FRAMES_TO_TRAVEL = 200, /* a longer route takes several moves in each frame */
};

/* In the dark, the distance at each shift of the walls tells the player if they are near. */
static void report_shift(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct game *game = &editor->document.game;
    const struct layer *layer = game_layer(game);
    int pace = layer->settings->play.pace;
    if (!pace || game_moves_to_step(game) != pace)
        return;
    SCOPED(route_free)
    struct route way = visit_route(game_visit(game, layer->index), layer, game_player(game));
    explorer->shift_distance = MAX(way.count - 1, 0);
    explorer->shift_version = editor->version;
    if (way.count > 1)
        editor_say(editor, TONE_PLAIN, "The walls shift. The %s is %d move%s away",
                   layer_goal_name(layer), way.count - 1, text_plural(way.count - 1));
}

/* Tells the player the outcome of a move in that direction. */
static void report_move(struct explorer *explorer, enum direction direction, enum outcome outcome)
{
    struct editor *editor = &explorer->editor;
    const struct game *game = &editor->document.game;
    struct phrase news = news_of_move(game, direction, outcome);
    if (*news.text)
        editor_say(editor, outcome == OUTCOME_LOCKED ? TONE_BAD : TONE_GOOD, "%s", news.text);
    else if (outcome == OUTCOME_RESPAWNED)
        editor_say(editor, TONE_BAD, "You touched a wall: back to the start");
    else if (outcome == OUTCOME_DESCENDED)
        editor_say(editor, TONE_GOOD, "Down to layer %d; Enter on its start leads back up",
                   game->play.depth + 1);
    else if (outcome == OUTCOME_SCORED)
        editor_say(editor, TONE_GOOD, "Treasure! On to a new level");
    else if (outcome == OUTCOME_UNEARNED)
        editor_say(editor, TONE_PLAIN, "Treasure, but no point: walk all the way to earn one");
    else if (outcome == OUTCOME_ESCAPED) /* A find on the way is no longer news. */
        editor->message.text[0] = '\0';
    else if (outcome == OUTCOME_MOVED)
        report_shift(explorer);
}

/* Shows the player's layer, neither raw nor marked. Returns false if the player cannot move. */
static bool show_player(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (explorer_is_plain(explorer))
        return editor_refuse(editor, TONE_PLAIN,
                             "The plain view has no player; z changes the view");
    replay_end(explorer);
    explorer->raw = explorer->ending_hidden = false;
    if (explorer->perspective == PERSPECTIVE_STACK)
        explorer->perspective = PERSPECTIVE_MAP;
    step_marks_clear(&explorer->marks);
    editor_look(editor, editor->document.game.play.depth);
    if (!tile_exists(game_player(&editor->document.game)))
        return editor_refuse(editor, TONE_PLAIN, "There is no floor to stand on");
    return !editor->document.game.play.escaped;
}

void action_move(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    if (explorer_is_plain(explorer)) {
        camera_pan(&explorer->camera, (enum direction)way);
    } else if (show_player(explorer)) {
        enum direction direction = game_steer(&editor->document.game, (enum direction)way);
        report_move(explorer, direction, editor_move(editor, direction));
    }
}

/* A player who is on this layer already walks on from where they are. */
void action_walk_here(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct play *play = &editor->document.game.play;
    explorer->perspective = PERSPECTIVE_MAP;
    if (play->depth == editor->document.layer && !play->escaped)
        return;
    editor_restart(editor, editor->document.layer);
    editor_say(editor, TONE_GOOD, "You are on the start of layer %d", play->depth + 1);
}

void action_climb(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct play *play = &editor->document.game.play;
    if (editor->document.layer != play->depth)
        action_walk_here(explorer);
    else if (play->escaped)
        editor_restart(editor, play->first_depth);
    else if (editor_take_stairs(editor))
        editor_say(editor, TONE_GOOD, "On layer %d", editor->document.game.play.depth + 1);
    else if (!editor->message.text[0])
        editor_say(editor, TONE_PLAIN, "Enter leads up from the start (<) of a deeper layer");
}

/*
 * Starts travelling to a tile of the player's layer, or says why that is not possible. The route to
 * the exit fetches keys. Any other goes only where the keys that are held allow, and round the
 * exit, since stepping on that would leave the layer.
 */
static void travel(struct explorer *explorer, struct tile to)
{
    struct motion *motion = &explorer->motion;
    const struct game *game = &explorer->editor.document.game;
    const struct layer *layer = game_layer(game);
    const struct visit *visit = game_visit(game, layer->index);
    struct tile from = game_player(game), exit = layer->map.exit;
    SCOPED(plane_free) struct plane floor = tile_map_passable(&layer->map, visit->keys);
    if (tile_exists(exit) && !tile_same(exit, from))
        plane_put(&floor, exit, false);
    motion_stop(motion);
    motion->route = tile_same(exit, to)
                        ? visit_route(visit, layer, from)
                        : walkthrough_cheapest(&layer->grid, &layer->map, &floor, from, to);
    motion->version = explorer->editor.version;
    bool lacks_keys = things_locks(&layer->map.things, THING_LOCK) & ~visit->keys;
    if (motion->route.count > 1)
        motion->kind = MOTION_TRAVELLING;
    else if (motion->route.count)
        editor_say(&explorer->editor, TONE_PLAIN, "You are there already");
    else
        editor_say(&explorer->editor, TONE_PLAIN, "There is no way there%s",
                   lacks_keys ? " with the keys that you hold" : "");
}

void travel_on(struct explorer *explorer, int64_t now)
{
    struct motion *motion = &explorer->motion;
    struct editor *editor = &explorer->editor;
    enum direction direction = NORTH;
    enum outcome outcome = OUTCOME_MOVED;
    int left = motion->version == editor->version ? motion->route.count - 1 - motion->travelled : 0;
    int moves = 1 + motion->route.count / FRAMES_TO_TRAVEL;
    for (; moves > 0 && left > 0 && outcome == OUTCOME_MOVED; moves--, left--) {
        const struct tile *here = &motion->route.tiles[motion->travelled++];
        while (!tile_same(grid_step(&editor_layer(editor)->grid, here[0], direction), here[1]))
            direction = direction_turn(direction, 1);
        game_note_travel(&editor->document.game);
        outcome = editor_move(editor, direction);
        if (motion->version != editor->version)
            moves = 0;
    }
    if (left == 0 || (outcome != OUTCOME_MOVED && outcome != OUTCOME_COLLECTED))
        motion_stop(motion);
    else if (motion->version != editor->version) /* `play.pace` has moved the walls. */
        travel(explorer, motion->route.tiles[motion->route.count - 1]);
    motion->due = now + (explorer->perspective == PERSPECTIVE_FIRST_PERSON ? FIRST_PERSON_TRAVEL_MS
                                                                           : TRAVEL_MS);
    report_move(explorer, direction, outcome);
}

static void travel_to_cursor(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (editor->document.layer != editor->document.game.play.depth)
        editor_say(editor, TONE_PLAIN, "You are on layer %d", editor->document.game.play.depth + 1);
    else if (show_player(explorer))
        travel(explorer, explorer->cursor);
    if (explorer->motion.kind == MOTION_TRAVELLING)
        explorer->cursor = NO_TILE;
}

void action_travel(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    explorer_leave_drawing(explorer);
    if (tile_exists(explorer->cursor))
        travel_to_cursor(explorer);
    else if (!show_player(explorer))
        return;
    else if (tile_same(game_player(&editor->document.game), editor_layer(editor)->map.exit))
        action_climb(explorer);
    else
        travel(explorer, editor_layer(editor)->map.exit);
}

void action_stride(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    enum direction direction;
    if (!show_player(explorer))
        return;
    const struct game *game = &editor->document.game;
    pose_follow(&explorer->pose, game_visit(game, game->play.depth), game_layer(game),
                game_player(game));
    if (pose_move(&explorer->pose, editor_layer(editor), (enum stride)way, &direction))
        report_move(explorer, direction, editor_move(editor, direction));
}

void action_turn(struct explorer *explorer, int way)
{
    struct scene scene = explorer_scene(explorer);
    scene.head = NO_TILE;
    pose_follow(&explorer->pose, scene_visit(&scene), scene.layer, scene_focus(&scene));
    pose_turn(&explorer->pose, way);
}

void action_inspect(struct explorer *explorer)
{
    struct scene scene = explorer_scene(explorer);
    struct point room = explorer->room;
    if (explorer_is_plain(explorer) && !tile_exists(scene.head)) { /* Begin with what is in view. */
        const struct grid *grid = &scene.layer->grid;
        struct tile middle = plain_view.locate(grid, &explorer->camera, room,
                                               (struct point){room.x / 2, room.y / 2});
        scene.player = grid_is_interior(grid, middle) ? middle : grid_centre(grid);
    }
    explorer->cursor = tile_exists(explorer->cursor) ? NO_TILE : scene_focus(&scene);
    explorer->perspective = PERSPECTIVE_MAP;
}

void action_point(struct explorer *explorer, int way)
{
    const struct grid *grid = &painter_layer(explorer)->grid;
    struct tile next = grid_step(grid, explorer->cursor,
                                 game_straighten(grid, explorer->cursor, (enum direction)way));
    if (grid_contains(grid, next))
        explorer->cursor = next;
}

void action_click(struct explorer *explorer, struct point cell)
{
    struct editor *editor = &explorer->editor;
    const struct world *world = &editor->document.game.world;
    if (explorer->perspective == PERSPECTIVE_STACK && explorer_await(explorer)) {
        int layer = stack_layer_at(world, editor->document.layer, explorer->map_size, cell);
        if (layer == editor->document.layer)
            action_walk_here(explorer);
        else if (layer >= 0)
            editor_look(editor, layer);
    } else if (explorer->perspective == PERSPECTIVE_MAP && cell.y >= 0 &&
               cell.y < explorer->map_size.y) {
        struct tile tile =
            explorer->view->locate(&world->grid, &explorer->camera, explorer->map_size, cell);
        if (tile_exists(explorer->cursor) && tile_same(tile, explorer->cursor))
            travel_to_cursor(explorer);
        else
            explorer->cursor = grid_contains(&world->grid, tile) ? tile : NO_TILE;
        explorer->camera.held = true; /* The tile must not scroll away before the second click. */
    }
}
