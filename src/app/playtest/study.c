#include "playtest/study.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "world/metrics.h"

static void question_free(struct question *question)
{
    for (size_t i = 0; i < question->choices.count; i++)
        free(question->choices.items[i]);
    free(question->choices.items);
    free(question->id);
    free(question->ask);
    free(question->low);
    free(question->high);
}

static void study_map_free(struct study_map *map)
{
    free(map->label);
    free(map->name);
    free(map->source);
    config_free(&map->config);
    game_free(&map->game);
}

void study_free(struct study *study)
{
    for (size_t i = 0; i < study->maps.count; i++)
        study_map_free(&study->maps.items[i]);
    STUDY_EACH_QUESTION(study, occasion, i)
        question_free(&study->questions[occasion].items[i]);
    free(study->maps.items);
    for (enum occasion occasion = 0; occasion < OCCASIONS; occasion++)
        free(study->questions[occasion].items);
    free(study->name);
    free(study->title);
    free(study->intro);
    free(study->outro);
    *study = (struct study){0};
}

int question_options(const struct question *question)
{
    return question->scale ? question->scale : (int)question->choices.count;
}

int question_find_option(const struct question *question, const char *answer)
{
    uint64_t rating;
    if (question->scale)
        return text_to_unsigned(answer, &rating) && rating <= (uint64_t)question->scale
                   ? (int)rating
                   : 0;
    for (size_t i = 0; i < question->choices.count; i++)
        if (strcmp(question->choices.items[i], answer) == 0)
            return (int)i + 1;
    return 0;
}

bool question_accepts(const struct question *question, const char *answer)
{
    return !question_options(question) || question_find_option(question, answer);
}

int study_shortest(const struct game *game)
{
    int moves = 0;
    for (int i = 0; i < game->world.layer_count; i++) {
        struct metrics metrics = metrics_measure(&game->world.layers[i], METRIC_BIT(METRIC_ROUTE));
        if (metrics.values[METRIC_ROUTE] <= 0)
            return -1;
        moves += (int)metrics.values[METRIC_ROUTE];
    }
    return moves;
}

static bool make_map(struct study_map *map, const struct progress *progress, struct error *error)
{
    struct build_context build = {.progress = progress};
    struct game *game = &map->game;
    if (!game->world.layers && !game_start(game, &map->config, &build, error))
        return false;
    if (!world_need(&game->world, game->world.layer_count - 1, &build, error))
        return false;

    /* A saved map may have been played, so the player, the score and the moves start afresh. */
    play_free(&game->play);

    int shortest = study_shortest(game);
    if (shortest < 0)
        return error_add(error, map->location, "map %s has no way from its start to its exit",
                         map->label);
    if (shortest > STUDY_MAX_STEPS)
        return error_add(error, map->location, "map %s takes %d moves, and a walk ends after %d",
                         map->label, shortest, STUDY_MAX_STEPS);
    return true;
}

bool study_make_maps(struct study *study, const struct progress *progress, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; i < study->maps.count && !error->cancelled; i++)
        ok &= make_map(&study->maps.items[i], progress, error);
    return ok;
}

static bool same_tiles(const struct tile_map *a, const struct tile_map *b)
{
    return plane_same(&a->walkable, &b->walkable) && tile_same(a->start, b->start) &&
           tile_same(a->exit, b->exit);
}

/* A preset is judged by its settings, so that it need not be generated again. */
static bool same_map(const struct study_map *map, const struct study_map *snapshot)
{
    const struct layer *saved = map->game.world.layers;
    const struct world *world = &snapshot->game.world;
    bool same = strcmp(map->label, snapshot->label) == 0 &&
                strcmp(map->name, snapshot->name) == 0 &&
                resolved_matches(world->resolved, &map->config);
    for (int i = 0; same && saved && i < world->layer_count; i++)
        same = !layer_is_made(&saved[i]) || same_tiles(&saved[i].map, &world->layers[i].map);
    return same;
}

static bool same_question(const struct question *a, const struct question *b)
{
    if (a->scale != b->scale || a->choices.count != b->choices.count)
        return false;
    for (size_t i = 0; i < a->choices.count; i++)
        if (strcmp(a->choices.items[i], b->choices.items[i]) != 0)
            return false;
    return strcmp(a->id, b->id) == 0 && strcmp(a->ask, b->ask) == 0 &&
           strcmp(a->low, b->low) == 0 && strcmp(a->high, b->high) == 0;
}

char *study_difference(const struct study *study, const struct study *snapshot)
{
    const struct {
        const char *name;
        bool same;
    } parts[] = {
        {"the title", strcmp(study->title, snapshot->title) == 0},
        {"the intro", strcmp(study->intro, snapshot->intro) == 0},
        {"the outro", strcmp(study->outro, snapshot->outro) == 0},
        {"the order", study->order == snapshot->order},
        {"the view", study->view == snapshot->view},
        {"the torch", study->torch == snapshot->torch},
        {"the viewport",
         study->viewport.x == snapshot->viewport.x && study->viewport.y == snapshot->viewport.y},
        {"the number of maps", study->maps.count == snapshot->maps.count},
    };
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (!parts[i].same)
            return alloc_text(parts[i].name);
    for (enum occasion occasion = 0; occasion < OCCASIONS; occasion++)
        if (study->questions[occasion].count != snapshot->questions[occasion].count)
            return alloc_text("the number of questions");
    for (size_t i = 0; i < study->maps.count; i++)
        if (!same_map(&study->maps.items[i], &snapshot->maps.items[i]))
            return alloc_format("map %s", study->maps.items[i].label);
    STUDY_EACH_QUESTION(study, occasion, i) {
        const struct question *question = &study->questions[occasion].items[i];
        if (!same_question(question, &snapshot->questions[occasion].items[i]))
            return alloc_format("question %s", question->id);
    }
    return NULL;
}
