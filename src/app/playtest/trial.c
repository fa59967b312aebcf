/* One walk of one map, as its participant steers and sees it. */
#include "playtest/playtest.h"

struct entry trial_first_entry(const struct study *study, int map)
{
    const struct game *game = &study->maps.items[map].game;
    struct entry entry = {.kind = ENTRY_WALK, .map = map + 1, .began = time(NULL)};
    entry.shortest = study_shortest(game);
    for (int i = 0; i < game->world.layer_count; i++)
        entry.floor += plane_count(&game->world.layers[i].map.walkable);
    return entry;
}

static int torch_radius(const struct trial *trial)
{
    int radius = trial->study->torch;
    return radius == SETTING_AUTOMATIC ? game_layer(&trial->game)->settings->play.torch : radius;
}

/* Marks a tile as visited. Returns 1 if this is its first visit, and otherwise 0. */
static int visit(struct trial *trial, int depth, struct tile tile)
{
    struct plane *visited = &trial->visited[depth];
    if (!visited->words)
        *visited = plane_make(&trial->game.world.grid);
    bool fresh = !plane_get(visited, tile);
    plane_put(visited, tile, true);
    return fresh;
}

/* Moves the torch to the player's tile and visits it. Returns what visit() does. */
static int arrive(struct trial *trial)
{
    const struct layer *layer = game_layer(&trial->game);
    struct tile player = game_player(&trial->game);
    if (torch_radius(trial))
        torch_update(&trial->torch, play_need_visit(&trial->game.play, layer->index), layer,
                     &layer->map.clear, player, torch_radius(trial));
    return visit(trial, layer->index, player);
}

static struct entry step(struct trial *trial, enum direction direction)
{
    struct game *game = &trial->game;
    const struct layer *layer = game_layer(game);
    struct tile target = grid_step(&layer->grid, game_player(game), direction);
    bool open = visit_can_step(game_visit(game, layer->index), layer, game_player(game), direction);
    struct entry entry = {open ? ENTRY_MOVE : ENTRY_BUMP, .time = clock_ms() - trial->began,
                          .direction = direction,
                          .found = open && visit(trial, layer->index, target)};

    /* The last move is not played, since a treasure would make a new level. */
    if (open && game->play.depth == game->world.layer_count - 1 &&
        tile_same(target, layer->map.exit)) {
        entry.kind = ENTRY_EXIT;
        return entry;
    }
    enum outcome outcome;
    struct error none = {0}; /* With every layer made, only a step under `play.pace` can fail. */
    game_move(game, direction, &(struct build_context){0}, &outcome, &none);
    trial->news = news_of_move(game, direction, outcome);
    entry.found += arrive(trial);
    return entry;
}

struct trial trial_start(const struct study *study, const struct walk *walk)
{
    struct trial trial = {study, .game = game_clone(&study->maps.items[walk->map].game)};
    arrive(&trial);
    LIST_EACH(walk->steps, direction)
        if (grid_has_direction(&trial.game.world.grid, *direction))
            step(&trial, *direction);
    trial.began = clock_ms() - walk->time;
    return trial;
}

void trial_free(struct trial *trial)
{
    game_free(&trial->game);
    for (int i = 0; i < MAX_LAYERS; i++)
        plane_free(&trial->visited[i]);
    torch_free(&trial->torch);
    *trial = (struct trial){0};
}

/* Turns or moves in first person. Returns true if that carries the player toward another tile. */
static bool stride(struct trial *trial, uint32_t key, enum direction *direction)
{
    const struct layer *layer = game_layer(&trial->game);
    pose_follow(&trial->pose, game_visit(&trial->game, layer->index), layer,
                game_player(&trial->game));
    pose_turn(&trial->pose, steering_turn(key));
    enum stride way;
    return steering_stride(key, &way) && pose_move(&trial->pose, layer, way, direction);
}

bool trial_press(struct trial *trial, uint32_t key, struct entry *entry)
{
    enum direction direction;
    bool striding = trial->study->view == STUDY_FIRST_PERSON;
    if (striding ? !stride(trial, key, &direction) : !steering_direction(key, &direction))
        return false;
    *entry = step(trial, striding ? direction : game_steer(&trial->game, direction));
    return true;
}

bool trial_draw(struct trial *trial, const struct canvas *canvas)
{
    const struct study *study = trial->study;
    int width = MIN(study->viewport.x, canvas->width);
    int height = MIN(study->viewport.y, canvas->height);
    view_clear(canvas);
    struct canvas viewport =
        canvas_part(canvas, (struct rect){(canvas->width - width) / 2,
                                          (canvas->height - height) / 2, width, height});

    struct scene scene = scene_of(game_layer(&trial->game));
    scene.play = &trial->game.play;
    scene.blind = true;
    scene.player = game_player(&trial->game);
    scene.torch = torch_radius(trial) ? &trial->torch : NULL;
    if (study->view == STUDY_FIRST_PERSON) {
        pose_follow(&trial->pose, scene_visit(&scene), scene.layer, scene.player);
        SCOPED(route_free)
        struct route way = visit_route(scene_visit(&scene), scene.layer, scene.player);
        scene.way = &way;
        first_person_draw(&scene, &trial->pose, &viewport);
    } else {
        (study->view == STUDY_ROWS ? &rows_view : &honeycomb_view)
            ->draw(&scene, &trial->camera, &viewport);
    }
    return width == study->viewport.x && height == study->viewport.y;
}
