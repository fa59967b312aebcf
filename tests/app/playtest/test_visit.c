/* The playtest's screens as text, without a terminal. */
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "grid/route.h"
#include "playtest/playtest.h"
#include "playtest/study.h"
#include "support/canvas_text.h"
#include "support/shell.h"
#include "system/clock.h"

#define HALL                                     \
    "set: {algorithm: none, layers: 1, layout: " \
    "\"#######\\n#######\\n#<.#.>#\\n#######\\n#######\"}"

struct sitting {
    struct study study;
    struct playtest *playtest;
};

static void release(void *thing)
{
    struct sitting *visit = thing;
    playtest_free(visit->playtest);
    study_free(&visit->study);
    free(visit);
}

static struct sitting *begin(const char *study)
{
    struct sitting *visit = alloc_zeroed(1, sizeof *visit);
    struct error error = {0};
    shell_write("plain.yaml", "join: {min_island: 0}\n");
    shell_write("s.yaml", study);
    shell_ok("rm -rf out");
    if (!study_snapshot_open(&visit->study, "s.yaml", "out", NULL, &error))
        fail_msg("%s", error.text);
    visit->playtest = playtest_make(&visit->study, "out");
    return shell_defer(release, visit);
}

static bool press(struct sitting *visit, uint32_t key)
{
    struct app app = playtest_app(visit->playtest);
    return app.handle(app.self, (struct event){.kind = EVENT_KEY, .key = key});
}

static void type(struct sitting *visit, const char *keys)
{
    while (*keys)
        assert_true(press(visit, (uint32_t)*keys++));
}

static const char *screen_of(struct sitting *visit, int width, int height)
{
    struct app app = playtest_app(visit->playtest);
    struct canvas canvas = canvas_make(width, height, true, 256);
    app.draw(app.self, &canvas);
    char *text = canvas_to_text(&canvas);
    canvas_free(&canvas);
    return shell_defer(free, text);
}

static const char *screen(struct sitting *visit)
{
    return screen_of(visit, 80, 24);
}

/* Comes back as a new visitor and types the old code. */
static void come_back(struct sitting *visit)
{
    const char *code = shell_format("%s", visit->playtest->code);
    playtest_free(visit->playtest);
    visit->playtest = playtest_make(&visit->study, "out");
    type(visit, shell_format("r%s\n", code));
}

static bool is_complete(const struct sitting *visit)
{
    return participant_task(&visit->playtest->journal.participant, &visit->study) == TASK_NONE;
}

static const char *columns(const char *numbers)
{
    return shell_ok("hexcave results out | tail -n +2 | cut -d, -f%s", numbers);
}

static void the_map_gives_nothing_away(void **state)
{
    (void)state;
    struct sitting *visit =
        begin("maps: [{source: plain.yaml, name: secret, seed: 98765, " HALL "}]");
    assert_int_equal(
        tile_map_count(&visit->study.maps.items[0].game.world.layers[0].map, TILE_TUNNEL), 1);
    type(visit, "\n\n");
    const char *before = screen(visit);
    assert_contains(before, "@ . . . >");
    static const char *const secrets[] = {"secret", "98765", "plain", "none",
                                          "seed",   "route", " ,"};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        assert_lacks(before, secrets[i]);

    /* Every key of the explorer but those that move, help and give up. */
    type(visit, "g G\177[]p+-\tAJrUR<>eoSzIFmvVfBxticC\n\033\032");
    assert_string_equal(screen(visit), before);
}

static int count_drawn(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text != ' ' && *text != '\n';
    return count;
}

static void a_larger_window_reveals_no_more(void **state)
{
    (void)state;
    static const char *const views[] = {"rows", "honeycomb", "first-person"};
    for (int i = 0; i < COUNT_OF(views); i++) {
        struct sitting *visit =
            begin(shell_format("{view: %s, maps: [{source: plain.yaml, seed: 1, "
                               "set: {grid: {width: 150, height: 90}}}]}",
                               views[i]));
        type(visit, "\n\n");
        int drawn = count_drawn(screen(visit));
        assert_true(drawn > 300);
        assert_int_equal(count_drawn(screen_of(visit, 200, 60)), drawn);
        assert_contains(screen_of(visit, 40, 12), "A larger window");
        type(visit, "q\n");
        assert_string_equal(columns("9"), "1\n");
    }
}

static void a_resumed_walk_is_as_it_was_left(void **state)
{
    (void)state;
    struct sitting *visit =
        begin("{torch: 3, maps: [{source: plain.yaml, seed: 1, set: {play.collision: respawn}}]}");
    type(visit, "\n\nllkhhjjjhhhhhhhhhhhhhhhhhhhhhkkl");
    const char *left = screen(visit), *before = columns("10-14");
    int64_t gone = clock_ms();
    while (clock_ms() < gone + 300)
        shell_keep_waiting(gone);

    int64_t back = clock_ms();
    come_back(visit);
    type(visit, "?\033");
    assert_string_equal(screen(visit), left);
    assert_string_equal(columns("10-14"), before);
    type(visit, "q\n");
    double online = (double)(clock_ms() - back + 1) / 1000;
    assert_string_equal(columns("7,8"), "1,1\n");
    assert_true(strtod(columns("10"), NULL) <= strtod(before, NULL) + online);
}

static void walk_the_shortest_way(struct sitting *visit)
{
    const struct world *world = &visit->study.maps.items[0].game.world;
    for (int i = 0; i < world->layer_count; i++) {
        const struct tile_map *map = &world->layers[i].map;
        struct route route = route_find(&world->grid, &map->walkable, map->start, map->exit);
        for (int j = 1; j < route.count; j++)
            for (int way = 0; way < DIRECTIONS; way++)
                if (tile_same(grid_step(&world->grid, route.tiles[j - 1], (enum direction)way),
                              route.tiles[j]))
                    press(visit, (uint32_t) "kulnjbhy"[way]);
        route_free(&route);
        if (i == 0)
            come_back(visit);
    }
}

static void layers_and_treasures_are_walked_to_the_end(void **state)
{
    (void)state;
    static const char *const settings[] = {"grid.shape: pointy", "grid.shape: flat",
                                           "grid.shape: square, play.goal: treasure"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        struct sitting *visit = begin(shell_format(
            "maps: [{source: plain.yaml, seed: 5, set: {layers: 3, %s}}]", settings[i]));
        type(visit, "\n\n");
        walk_the_shortest_way(visit);
        assert_contains(screen(visit), "You made it");
        assert_string_equal(columns("6,13"), "1,0\n");
        assert_string_equal(columns("11"), columns("12"));
        type(visit, "\n");
        assert_true(is_complete(visit));
    }
}

static void first_person_reaches_the_exit(void **state)
{
    (void)state;
    struct sitting *visit =
        begin("{view: first_person, maps: [{source: plain.yaml, seed: 1, " HALL "}]}");
    type(visit, "\n\nwwwwwwwwwwwwwwwwwwwwwwwwwwwwww");
    assert_string_equal(columns("6,11"), "1,4\n");
}

static void a_torch_hides_the_exit_in_first_person_too(void **state)
{
    (void)state;
    struct sitting *visit =
        begin("{view: first_person, torch: 1, maps: [{source: plain.yaml, seed: 1, " HALL "}]}");
    type(visit, "\n\n");
    assert_lacks(screen(visit), "exit");
    type(visit, "wwwwwwwww");
    assert_contains(screen(visit), "exit");
}

static void a_participant_is_told_about_locks_and_keys(void **state)
{
    (void)state;
    shell_write("locked.yaml", "algorithm: none\ngrid: {shape: square}\nlayers: 1\nlayout: |\n"
                               "  ######\n  ######\n  #a<A>#\n  ######\n  ######\n");
    struct sitting *visit = begin("{maps: [{source: locked.yaml, seed: 1}]}");
    type(visit, "\n\n");
    assert_contains(screen(visit), "Key a opens door A.");
    type(visit, "l");
    assert_contains(screen(visit), "Door A is locked");
    type(visit, "hl");
    assert_contains(screen(visit), "1 of 1  key a");
    assert_contains(screen(visit), "# . @ + > #");
    type(visit, "ll");
    assert_string_equal(columns("6"), "1\n");
}

static void choices_are_picked_by_their_whole_numbers(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"12", "l\n"}, {"13", "c\n"}, {"121", "a\n"}, {"0", "j\n"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct sitting *visit =
            begin("maps: [{source: plain.yaml, seed: 1, " HALL "}]\n"
                  "questions: [{id: q, ask: Which, choices: [a,b,c,d,e,f,g,h,i,j,k,l]}]");
        type(visit, shell_format("\n\nq\n\n%s\n", cases[i][0]));
        assert_string_equal(columns("15"), cases[i][1]);
    }
}

static void limit_files_to(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

/* Presses keys while the participant's file has room for three more bytes. */
static void type_on_a_full_disk(struct sitting *visit, const char *keys)
{
    size_t size;
    shell_read(shell_format("out/%s.log", visit->playtest->code), &size);
    signal(SIGXFSZ, SIG_IGN);
    limit_files_to(size + 3);
    while (*keys)
        press(visit, (uint32_t)*keys++);
    limit_files_to(RLIM_INFINITY);
    assert_contains(screen(visit), "could not be saved");
}

static void what_cannot_be_saved_has_not_happened(void **state)
{
    (void)state;
    struct sitting *visit =
        begin("{maps: [{source: plain.yaml, seed: 1, " HALL "}], questions: [{id: a, ask: Well}]}");
    type(visit, "\n\nl");
    type_on_a_full_disk(visit, "ll");
    assert_contains(screen(visit), "< @ . . >");
    type(visit, "lll\n");
    type_on_a_full_disk(visit, "my answer\n");
    assert_contains(screen(visit), "my answer");
    assert_string_equal(columns("11,15"), "4,\n");
    type(visit, "\n");
    assert_string_equal(columns("11,15"), "4,my answer\n");
}

static void random_keys_at_any_size_keep_the_code_and_the_file(void **state)
{
    (void)state;
    static const uint32_t keys[] = {
        '\n',      '\n', '\n', 'q', '?', 27,     'l',      'l',        'h',        '1',
        '3',       '0',  '9',  '=', '"', 0x6D1E, PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_BACKSPACE,
        PRESS_HOME};
    struct sitting *visit = begin(shell_format(
        "{intro: %0900d, maps: [&m {source: plain.yaml, seed: 1, " HALL "}, *m, *m], questions: ["
        "{id: a, ask: b, scale: 10, low: c, high: d}, {id: e, ask: f, choices: [g, h]}, {id: i, "
        "ask: j}]}",
        0));
    struct rng rng = {1};
    type(visit, "\n");
    for (int i = 0; i < 1500; i++) {
        if (!press(visit, keys[rng_below(&rng, COUNT_OF(keys))]) || i % 97 == 0)
            come_back(visit);
        int width = 1 + rng_below(&rng, 90), height = 1 + rng_below(&rng, 30);
        const char *text = screen_of(visit, width, height);
        if (width >= 15)
            assert_contains(text, visit->playtest->code);
    }
    assert_true(is_complete(visit));
    assert_string_equal(columns("2"), "1\n2\n3\n");
}

static void guessing_codes_ends_the_visit(void **state)
{
    (void)state;
    struct sitting *visit = begin("maps: [{source: plain.yaml, seed: 1}]");
    type(visit, "rbbbbbbbb\n\n\n\n\n\n\n\n\n");
    assert_false(press(visit, '\n'));
}

static void opening_and_closing_questions_are_asked_once(void **state)
{
    (void)state;
    struct sitting *visit = begin("order: fixed\nmaps: [{source: plain.yaml, seed: 1, " HALL "},\n"
                                  "       {source: plain.yaml, seed: 2, " HALL "}]\n"
                                  "questions: [{id: fun, ask: Fun, scale: 5}]\n"
                                  "before: [{id: age, ask: Age, scale: 3}, {id: job, ask: Job}]\n"
                                  "after: [{id: best, ask: Best, choices: [A, B]}]\n");
    type(visit, "\n");
    assert_contains(screen(visit), "Before you begin: question 1 of 2");
    type(visit, "2\nmin");
    assert_true(playtest_save_drafts(visit->playtest));
    come_back(visit);
    assert_contains(screen(visit), "min");
    type(visit, "er\n\033\0333\n\n");
    assert_contains(screen(visit), "Choose a map");

    type(visit, "\nllll\n4\n\nq\n\n1\n");
    assert_contains(screen(visit), "To finish: question 1 of 1");
    assert_false(is_complete(visit));
    come_back(visit);
    type(visit, "1\n\0332\n");
    assert_contains(screen(visit), "Thank you");
    assert_true(is_complete(visit));
    assert_string_equal(columns("3,15-"), "A,4,3,miner,B\nB,1,3,miner,B\n");
    assert_string_equal(shell_ok("hexcave results out --summary | cut -d, -f1,7,8,11-"),
                        "map,mean_fun,mean_age,sd_fun,n_fun,sd_age,n_age,best=A,best=B\n"
                        "A,4.000,3.000,,1,,1,0,1\nB,1.000,3.000,,1,,1,0,1\n");

    shell_write("out/ZZZZ-ZZZZ.log", "hexcave-results/2\nwalk 1 0 4 5\n");
    assert_contains(shell_run("hexcave results out").err, "before the opening questions");
    shell_write("out/ZZZZ-ZZZZ.log", "hexcave-results/2\nafter 1 A\n");
    assert_contains(shell_run("hexcave results out").err, "before the last map is done");
}

static void arrive_anew(struct sitting *visit)
{
    playtest_free(visit->playtest);
    visit->playtest = playtest_make(&visit->study, "out");
    type(visit, "\n");
}

static void a_balanced_order_evens_out_positions_and_neighbours(void **state)
{
    (void)state;
    for (int maps = 3; maps <= 4; maps++) {
        const char *study = "order: balanced\nmaps:\n";
        for (int map = 0; map < maps; map++)
            study = shell_format("%s- {source: plain.yaml, seed: 1, " HALL "}\n", study);
        struct sitting *visit = begin(study);
        int people = maps == 3 ? 6 : 4;
        for (int person = 0; person <= people; person++) {
            if (person == 2) /* The second is withdrawn, and the third takes their row. */
                shell_ok("rm out/%s.log", visit->playtest->code);
            arrive_anew(visit);
            for (int map = 0; map < maps; map++)
                type(visit, person % 2 ? "\nq\n\n" : "jj\nq\n\n");
        }
        const char *each = shell_format("%d\n", people / maps);
#define COUNTS "| sort | uniq -c | awk '{ print $1 }' | uniq"
        assert_string_equal(shell_ok("hexcave results out | tail -n +2 | cut -d, -f2,3" COUNTS),
                            each);
        assert_string_equal(shell_ok("hexcave results out | awk -F, 'NR > 1 && $2 > 1 "
                                     "{ print last, $3 } { last = $3 }'" COUNTS),
                            each);
    }
}

static void a_summary_gives_the_spread(void **state)
{
    (void)state;
    begin("maps: [{source: plain.yaml, seed: 1, " HALL "}]\n"
          "questions: [{id: fun, ask: Fun, scale: 5}, {id: use, ask: Use, choices: [a, 'b, c']}]");
    static const int times[] = {8000, 1000, 4000, 2000}, ratings[] = {1, 2, 4, 5};
    for (int i = 0; i < COUNT_OF(times); i++)
        shell_write(shell_format("out/BBBB-BBB%c.log", "BCDF"[i]),
                    shell_format("hexcave-results/2\nwalk 1 0 4 5\nexit %d 2 1\nanswer 1 %d\n"
                                 "answer 2 %s\n",
                                 times[i], ratings[i], i ? "b, c" : "a"));
    assert_string_equal(shell_ok("hexcave results out --summary | cut -d, -f6-"),
                        "median_seconds,mean_fun,q1_seconds,q3_seconds,sd_fun,n_fun,use=a,"
                        "\"use=b, c\"\n3.000,3.000,1.750,5.000,1.826,4,1,3\n");
}

/* Under this rule every wall dies, so the first step opens the middle of the room. */
static void a_paced_map_steps_with_the_moves_and_again_on_return(void **state)
{
    (void)state;
    struct sitting *visit = begin(
        "maps: [{source: plain.yaml, seed: 1, set: {layers: 1, play.pace: 2, join.method: none, "
        "life: {rule: B/S, alive: wall, generations: 0}, grid.shape: square, "
        "layout: \"#######\\n#<...>#\\n#.###.#\\n#.....#\\n#######\"}}]");
    type(visit, "\n\nlk"); /* The second key meets the ring, and a bump is no move. */
    assert_contains(screen(visit), ". # # # .");
    type(visit, "l");
    const char *stepped = screen(visit);
    assert_lacks(stepped, ". # # # .");

    come_back(visit);
    type(visit, "?\033");
    assert_string_equal(screen(visit), stepped);
    type(visit, "jlu"); /* This goes through the place where the wall stood. */
    assert_string_equal(columns("6,11-13"), "1,5,4,1\n"); /* finished, moves, shortest, bumps */
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_map_gives_nothing_away),
        SHELL_TEST(a_larger_window_reveals_no_more),
        SHELL_TEST(a_resumed_walk_is_as_it_was_left),
        SHELL_TEST(layers_and_treasures_are_walked_to_the_end),
        SHELL_TEST(first_person_reaches_the_exit),
        SHELL_TEST(a_torch_hides_the_exit_in_first_person_too),
        SHELL_TEST(a_participant_is_told_about_locks_and_keys),
        SHELL_TEST(choices_are_picked_by_their_whole_numbers),
        SHELL_TEST(what_cannot_be_saved_has_not_happened),
        SHELL_TEST(random_keys_at_any_size_keep_the_code_and_the_file),
        SHELL_TEST(opening_and_closing_questions_are_asked_once),
        SHELL_TEST(a_balanced_order_evens_out_positions_and_neighbours),
        SHELL_TEST(a_summary_gives_the_spread),
        SHELL_TEST(guessing_codes_ends_the_visit),
        SHELL_TEST(a_paced_map_steps_with_the_moves_and_again_on_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
