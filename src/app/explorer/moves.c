/* The actions that move the player or the cursor. */
#include "explorer/actions.h"
#include "views/view.h"

/*
 * In the dark, the distance at each shift of the walls tells the player if they are getting near.
 */
static void report_shift(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct game *game = &editor->document.game;
    const struct layer *layer = game_layer(game);
    int pace = layer->settings->play.pace;
    if (!pace || game_moves_to_step(game) != pace)
        return;
    struct route way = visit_route(game_visit(game, layer->index), layer, game_player(game));
    explorer->shift_distance = MAX(way.count - 1, 0);
    explorer->shift_version = editor->version;
    if (way.count > 1)
        editor_say(editor, TONE_PLAIN, "The walls shift. The %s is %d move%s away",
                   layer_has_treasure(layer) ? "treasure" : "exit", way.count - 1,
                   way.count == 2 ? "" : "s");
    route_free(&way);
}

void action_report(struct explorer *explorer, enum direction direction, enum outcome outcome)
{
    struct editor *editor = &explorer->editor;
    const struct game *game = &editor->document.game;
    char news[NEWS_SIZE];
    if (news_of_move(game, direction, outcome, news))
        editor_say(editor, outcome == OUTCOME_LOCKED ? TONE_BAD : TONE_GOOD, "%s", news);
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
    if (explorer_is_plain(explorer)) {
        editor_say(editor, TONE_PLAIN, "The plain view has no player; z changes the view");
        return false;
    }
    explorer_end_replay(explorer);
    explorer->raw = explorer->ending_hidden = false;
    if (explorer->perspective == PERSPECTIVE_STACK)
        explorer->perspective = PERSPECTIVE_MAP;
    step_marks_clear(&explorer->view_options.step_marks);
    editor_look(editor, editor->document.game.play.depth);
    if (tile_exists(game_player(&editor->document.game)))
        return !editor->document.game.play.escaped;
    editor_say(editor, TONE_PLAIN, "There is no floor to stand on");
    return false;
}

void action_move(struct explorer *explorer, int way)
{
    struct editor *editor = &explorer->editor;
    if (explorer_is_plain(explorer)) {
        camera_pan(&explorer->camera, (enum direction)way);
        return;
    }
    if (!show_player(explorer))
        return;
    enum direction direction = game_steer(&editor->document.game, (enum direction)way);
    action_report(explorer, direction, editor_move(editor, direction));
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

static void travel_to_cursor(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    if (editor->document.layer != editor->document.game.play.depth) {
        editor_say(editor, TONE_PLAIN, "You are on layer %d", editor->document.game.play.depth + 1);
        return;
    }
    if (show_player(explorer))
        motion_travel(&explorer->motion, editor, explorer->cursor);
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
        motion_travel(&explorer->motion, editor, editor_layer(editor)->map.exit);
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
        action_report(explorer, direction, editor_move(editor, direction));
}

void action_turn(struct explorer *explorer, int way)
{
    struct scene scene = view_options_scene(&explorer->view_options, explorer_shown(explorer));
    scene.head = NO_TILE;
    pose_follow(&explorer->pose, scene_visit(&scene), scene.layer, scene_focus(&scene));
    pose_turn(&explorer->pose, way);
}

void action_inspect(struct explorer *explorer)
{
    struct scene scene = view_options_scene(&explorer->view_options, explorer_shown(explorer));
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
    const struct grid *grid = &painter_layer(&explorer->painter, &explorer->editor)->grid;
    struct tile next = grid_step(grid, explorer->cursor,
                                 game_straighten(grid, explorer->cursor, (enum direction)way));
    if (grid_contains(grid, next))
        explorer->cursor = next;
}

static void click_map(struct explorer *explorer, struct point cell)
{
    const struct grid *grid = &editor_layer(&explorer->editor)->grid;
    struct tile tile = explorer->view->locate(grid, &explorer->camera, explorer->map_size, cell);
    if (!grid_contains(grid, tile))
        explorer->cursor = NO_TILE;
    else if (tile_same(tile, explorer->cursor))
        travel_to_cursor(explorer);
    else
        explorer->cursor = tile;
    explorer->camera.held = true; /* The tile must not scroll away before the second click. */
}

static void click_stack(struct explorer *explorer, struct point cell)
{
    struct editor *editor = &explorer->editor;
    int layer = stack_layer_at(&editor->document.game.world, editor->document.layer,
                               explorer->map_size, cell);
    if (layer == editor->document.layer)
        action_walk_here(explorer);
    else if (layer >= 0)
        editor_look(editor, layer);
}

void action_click(struct explorer *explorer, struct point cell)
{
    if (explorer->perspective == PERSPECTIVE_STACK)
        click_stack(explorer, cell);
    else if (explorer->perspective == PERSPECTIVE_MAP && cell.y >= 0 &&
             cell.y < explorer->map_size.y)
        click_map(explorer, cell);
}
