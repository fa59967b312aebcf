/* The real binary in tmux, as a player meets it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/tmux.h"

/* The keys that walk a layer's route on pointy hexes, worked out from the JSON alone. */
static const char *keys_for_route(const char *options, int layer, int *moves)
{
    const char *numbers =
        shell_ok("hexcave generate %s -f json | jq '.layers[%d].route[][]'", options, layer);
    char keys[1024] = "", *end = NULL;
    long col = strtol(numbers, &end, 10), row = strtol(end, &end, 10);
    for (; end[1]; ++*moves) {
        long next_col = strtol(end, &end, 10), next_row = strtol(end, &end, 10);
        bool right = 2 * next_col + next_row % 2 > 2 * col + row % 2;
        text_append(keys, sizeof keys, "%c", "yuhlbn"[2 * (next_row - row + 1) + right]);
        col = next_col;
        row = next_row;
    }
    return shell_format("%s", keys);
}

static void keys_alone_lead_from_the_first_layer_to_the_last_exit(void **state)
{
    (void)state;
    shell_need("jq");
    struct tmux *tmux = tmux_start(80, 24, "hexcave descent --seed 42");
    int moves = 0;
    for (int layer = 0; layer < 5; layer++) {
        tmux_wait(tmux, shell_format("layer %d/5", layer + 1));
        tmux_type(tmux, keys_for_route("descent --seed 42", layer, &moves));
    }
    tmux_wait(tmux, "You escaped");
    tmux_wait(tmux, shell_format("%d moves; the shortest way is %d", moves, moves));
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
}

static void travelling_wins_the_labyrinth_but_no_point(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "hexcave labyrinth --seed 3");
    tmux_wait(tmux, "score 0");
    tmux_keys(tmux, "g g t");
    const char *screen = tmux_wait(tmux, "Treasure, but no point");
    assert_lacks(screen, "seed 3 ");
    assert_contains(screen, "score 0");
}

/* Returns the command that it leaves on the screen. */
static const char *quit(struct tmux *tmux)
{
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
    const char *screen = tmux_command(tmux, "capture-pane -p -J");
    assert_contains(screen, "hexcave ");
    const char *line = strstr(screen, "hexcave ");
    return shell_format("%.*s", (int)strcspn(line, "\n"), line);
}

/* Presses the keys, exports what is then on screen, quits, and returns the line that was left. */
static const char *leave_after(const char *arguments, const char *keys)
{
    shell_ok("rm -f seen.txt");
    struct tmux *tmux = tmux_start(80, 24, "hexcave %s", arguments);
    tmux_wait(tmux, "q quit");
    tmux_keys(tmux, keys);
    tmux_type(tmux, "St\rseen\r");
    tmux_wait(tmux, "Saved seen.txt");
    return quit(tmux);
}

static void the_line_left_on_quitting_remakes_the_map(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *keys, *expected;
    } cases[] = {
        {"--seed 7", "x", "hexcave delve --seed 7"},
        {"coral --seed \"it's me\"", "Tab g",
         "--seed 'it'\\''s me' --set algorithm=life --set life.generations=5"},
        {"caverns --seed 7", "> BTab A l g l", "--set 'layers.2.algorithm=[dla, life]'"},
        {"caverns --seed 7 --set life.rule=B3/S3H", ":birth_limit Enter Left q r",
         "--set life.birth_limit=3"},
        {"--seed 7", "i l Enter i", "-drawn.yaml"},
        {"coral", "G G", "/hexcave/"},
        {"- < mine.yaml", "x", "/hexcave/"},
    };
    shell_write("mine.yaml", "algorithm: worms\n");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *line = leave_after(cases[i].arguments, cases[i].keys);
        assert_contains(line, cases[i].expected);
        assert_string_equal(shell_ok("hexcave generate %s", line + strlen("hexcave ")),
                            shell_read("seen.txt", NULL));
    }
}

static void a_source_named_like_a_command_is_explored(void **state)
{
    (void)state;
    shell_write("survey", "algorithm: worms\n");
    assert_string_equal(leave_after("explore survey --seed 7", "x"),
                        "hexcave explore survey --seed 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(keys_alone_lead_from_the_first_layer_to_the_last_exit),
        SHELL_TEST(travelling_wins_the_labyrinth_but_no_point),
        SHELL_TEST(the_line_left_on_quitting_remakes_the_map),
        SHELL_TEST(a_source_named_like_a_command_is_explored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
