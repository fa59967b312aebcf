#include "support/playing.h"

#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

static const struct build_context build = {0};

struct game playing_start(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = alloc_vformat(format, args), *rest = text;
    va_end(args);

    struct config config = {0};
    struct error error = {0};
    for (char *value = strsep(&rest, ";"); value; value = strsep(&rest, ";")) {
        const struct setting *setting = setting_find(strsep(&value, "="));
        assert_non_null(setting);
        assert_true(config_parse(&config, (struct scope){PRIORITY_COMMAND, .layer = ALL_LAYERS},
                                 setting, value, (struct location){0}, &error));
    }
    struct game game = {0};
    assert_true(game_start(&game, &config, &build, &error));
    assert_true(world_need(&game.world, game.world.layer_count - 1, &build, &error));
    config_free(&config);
    free(text);
    return game;
}

enum outcome playing_move(struct game *game, enum direction direction)
{
    struct error error = {0};
    enum outcome outcome = OUTCOME_BLOCKED;
    assert_true(game_move(game, direction, &build, &outcome, &error));
    return outcome;
}

void playing_step(struct game *game)
{
    struct error error = {0};
    struct moment next = game_layer(game)->state.at;
    next.step++;
    assert_true(world_seek(&game->world, game->play.depth, next, &build, &error));
    assert_true(game_need(game, 0, &build, &error));
}
