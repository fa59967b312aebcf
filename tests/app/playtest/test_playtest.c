/* Studies as participants meet them: the real binary, on terminals and through sshd. */
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "playtest/study.h"
#include "support/pty.h"
#include "support/sshd.h"
#include "support/tmux.h"
#include "system/clock.h"

#define PLAYTEST "hexcave playtest study.yaml --results out"
#define REDRAW "\f"

static void write_study(void)
{
    shell_write("maps/hall.yaml", "algorithm: none\n"
                                  "layout: \"######\\n######\\n#<.,>#\\n######\\n######\"\n");
    shell_write("study.yaml", "title: Halls\n"
                              "order: fixed\n"
                              "maps:\n"
                              "  - {source: maps/hall.yaml, seed: 1, name: first}\n"
                              "  - {source: maps/hall.yaml, seed: 2, name: second}\n"
                              "questions:\n"
                              "  - {id: rating, ask: RATEIT, scale: 5}\n"
                              "  - {id: notes, ask: SAYIT}\n");
}

/* NULL if there is no code in the text. */
static const char *find_code(const char *text)
{
    for (; strlen(text) >= CODE_SIZE; text++) {
        char *word = shell_format("%.*s", CODE_SIZE - 1, text), code[CODE_SIZE];
        if (participant_parse_code(word, code) && strcmp(word, code) == 0)
            return word;
    }
    return NULL;
}

enum screen { INTRO, MENU, WALK, ARRIVAL, RATING, NOTES, THANKS, SCREENS };

/* Single words, since a terminal may be sent a jump instead of a space. */
static const char *const signs[SCREENS] = {"recorded", "Choose", "give", "through",
                                           "RATEIT",   "SAYIT",  "Thank"};

struct person {
    struct pty *pty;
    const char *code, *answer; /* the last that was typed */
    enum screen screen;
    int actions;
};

/* Waits for a screen other than `last`. */
static enum screen next_screen(struct pty *pty, enum screen last)
{
    for (int64_t began = clock_ms(); clock_ms() - began < SHELL_PATIENCE_MS;) {
        pty_read(pty, SIZE_MAX, 20);
        for (int screen = 0; screen < SCREENS; screen++)
            if (screen != (int)last && strstr(pty->output, signs[screen]) && find_code(pty->output))
                return (enum screen)screen;
    }
    fail_msg("the screen stayed at %s: %s", signs[last % SCREENS], pty->output);
    return SCREENS;
}

static struct pty *log_in(void)
{
    return pty_start(80, 24, "exec env TERM=vt100 " PLAYTEST);
}

static void act(struct person *person, int number)
{
    pty_forget(person->pty);
    person->answer = shell_format("said-%d-%d.", number, person->actions++);
    const char *typed = person->screen == NOTES    ? person->answer
                        : person->screen == RATING ? "4"
                                                   : "";
    pty_send(person->pty,
             person->screen == WALK ? "lll" REDRAW : shell_format("%s\r" REDRAW, typed));
}

static void kill_and_resume(struct person *person, int number)
{
    if (number % 3)
        pty_signal(person->pty, SIGKILL);
    else
        pty_hang_up(person->pty);
    pty_wait_exit(person->pty);
    person->pty = log_in();
    next_screen(person->pty, SCREENS);
    pty_send(person->pty, shell_format("r%s\r" REDRAW, person->code));
    pty_wait(person->pty, "Welcome");
    pty_forget(person->pty);
    pty_send(person->pty, REDRAW);
    person->screen = next_screen(person->pty, INTRO);
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* They all start at once on a new folder, and most are cut off with a key on its way. */
static void twenty_at_once_lose_and_repeat_nothing(void **state)
{
    (void)state;
    enum { PEOPLE = 20 };
    struct person people[PEOPLE] = {0};
    const char *acknowledged[2 * PEOPLE];
    int answers = 0, finished = 0;
    write_study();
    for (int i = 0; i < PEOPLE; i++)
        people[i].pty = log_in();
    for (int i = 0; i < PEOPLE; i++) {
        assert_int_equal(next_screen(people[i].pty, SCREENS), INTRO);
        people[i].code = find_code(people[i].pty->output);
    }

    while (finished < PEOPLE) {
        bool cut_off[PEOPLE];
        for (int i = 0; i < PEOPLE; i++) {
            if (people[i].screen != THANKS)
                act(&people[i], i);
            cut_off[i] = people[i].screen != THANKS && i < 16 && people[i].actions == 2 + i % 10;
            if (cut_off[i]) {
                kill_and_resume(&people[i], i);
                finished += people[i].screen == THANKS;
            }
        }
        for (int i = 0; i < PEOPLE; i++) {
            struct person *person = &people[i];
            if (cut_off[i] || person->screen == THANKS)
                continue;
            if (person->screen == NOTES)
                acknowledged[answers++] = person->answer;
            person->screen = next_screen(person->pty, person->screen);
            finished += person->screen == THANKS;
        }
    }

    const char *csv = shell_ok("hexcave results out");
    assert_true(answers > PEOPLE);
    for (int i = 0; i < answers; i++)
        assert_int_equal(occurrences(csv, acknowledged[i]), 1);
    for (int i = 0; i < PEOPLE; i++) {
        assert_int_equal(occurrences(csv, people[i].code), 2);
        assert_int_equal(occurrences(csv, shell_format(",3,3,0,1.000,4,said-%d-", i)), 2);
    }
    assert_string_equal(shell_ok("hexcave results out --summary | cut -d, -f1-5,7"),
                        "map,map_name,count,finished,completion,mean_rating\n"
                        "A,first,20,20,1.000,4.000\nB,second,20,20,1.000,4.000\n");
}

/* Ctrl-L goes first, so that the first key never counts as a repeat of the one before it. */
static void press_and_wait(struct tmux *tmux, const char *keys, const char *text)
{
    tmux_keys(tmux, shell_format("C-l %s", keys));
    tmux_wait(tmux, text);
}

static void a_stranger_completes_it_through_sshd(void **state)
{
    (void)state;
    write_study();
    const char *here = shell_ok("printf %%s \"$PWD\"");
    const char *ssh =
        sshd_start(shell_format("hexcave playtest %s/study.yaml --results %s/out", here, here));
    struct tmux *tmux = tmux_start(80, 24, "%s touch %s/ran", ssh, here);
    const char *code = find_code(tmux_wait(tmux, "Your code is"));
    press_and_wait(tmux, "Enter", "Choose a map");
    press_and_wait(tmux, "Enter", "@ . . >");
    press_and_wait(tmux, "C-z Left Right Right Right", "made it through map A");
    press_and_wait(tmux, "Enter 5 Enter", "SAYIT");
    tmux_paste(tmux, "=HYPERLINK(\"x\"), très bien");
    press_and_wait(tmux, "Enter", "(done)");
    press_and_wait(tmux, "Enter q", "Give up this map?");
    press_and_wait(tmux, "Enter C-l Enter 1 Enter C-l Enter", "Thank you");
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
    assert_lacks(tmux_screen(tmux), here);

    assert_string_equal(
        shell_ok("test ! -e ran && hexcave results out | tail -n +2 | cut -d, -f1-4,6-9,11-"),
        shell_format("%s,1,A,first,1,0,0,0,3,3,1,1.000,5,\"'=HYPERLINK(\"\"x\"\"), très bien\"\n"
                     "%s,2,B,second,0,1,0,0,0,3,0,0.250,1,\n",
                     code, code));
}

static void a_code_works_in_one_place_at_a_time(void **state)
{
    (void)state;
    write_study();
    struct tmux *first = tmux_start(80, 24, PLAYTEST), *second = tmux_start(80, 24, PLAYTEST);
    const char *code = find_code(tmux_wait(first, "Your code is"));
    press_and_wait(first, "Enter C-l Enter Right", "< @ . >");

    tmux_wait(second, "Your code is");
    press_and_wait(second, "r B B B B - B B B B Enter", "Nobody has begun");
    tmux_keys(second, "C-u");
    tmux_type(second, code);
    press_and_wait(second, "Enter", "in use");

    tmux_keys(first, "C-c");
    tmux_wait_exit(first);
    assert_contains(tmux_screen(first), code);
    press_and_wait(second, "Enter", "< @ . >");
    assert_contains(tmux_screen(second), code);
    assert_string_equal(shell_ok("hexcave results out | tail -n +2 | cut -d, -f6-8,11"),
                        "0,0,1,1\n");
}

static struct tmux *reach_the_notes(const char *line, const char **code)
{
    struct tmux *tmux = tmux_start(80, 24, "%s", line);
    *code = find_code(tmux_wait(tmux, "Your code is"));
    press_and_wait(tmux, "Enter C-l Enter l l l Enter 4 Enter", "SAYIT");
    return tmux;
}

static struct tmux *resume(const char *code)
{
    struct tmux *tmux = tmux_start(80, 24, PLAYTEST);
    tmux_wait(tmux, "Your code is");
    tmux_type(tmux, shell_format("r%s\n", code));
    tmux_settle(tmux, "Welcome back");
    return tmux;
}

static const char *answers(void)
{
    return shell_ok("hexcave results out | tail -n +2 | cut -d, -f15-");
}

static void four_quick_enters_skip_no_question(void **state)
{
    (void)state;
    write_study();
    struct tmux *tmux = tmux_start(80, 24, PLAYTEST);
    tmux_wait(tmux, "Your code is");
    press_and_wait(tmux, "Enter C-l Enter l l l Enter 4 Enter Enter Enter Enter", "Wait a moment");
    assert_contains(tmux_settle(tmux, ""), "SAYIT");
    assert_string_equal(shell_ok("grep -c '^answer' out/*.log"), "1\n");
    shell_ok("sleep 0.8");
    tmux_keys(tmux, "Enter");
    tmux_wait(tmux, "(done)");
}

static void earlier_answers_can_be_changed(void **state)
{
    (void)state;
    write_study();
    const char *code;
    struct tmux *tmux = reach_the_notes(PLAYTEST, &code);
    press_and_wait(tmux, "h a l f Escape", "[ 4 ]");
    press_and_wait(tmux, "2 Enter", "> half");
    press_and_wait(tmux, "Enter", "Esc change answers");
    assert_string_equal(answers(), "2,half\n");
    press_and_wait(tmux, "Escape w a y", "> halfway");
    press_and_wait(tmux, "Enter", "(done)");
    assert_string_equal(answers(), "2,halfway\n");
    assert_string_equal(shell_ok("ls out"), shell_format("%s.log\nfrozen\n", code));
}

static void typed_text_survives_a_dropped_link_and_a_kill(void **state)
{
    (void)state;
    write_study();
    for (int killed = 0; killed < 2; killed++) {
        shell_ok("rm -rf out");
        const char *code;
        struct tmux *tmux = reach_the_notes("sh -c 'echo $$ >pid; exec " PLAYTEST "'", &code);
        tmux_type(tmux, "très long");
        tmux_wait(tmux, "très long");
        if (killed)
            shell_wait("grep -q long out/*.draft");
        shell_ok("kill -%s $(cat pid)", killed ? "KILL" : "HUP");
        tmux_wait_exit(tmux);
        assert_string_equal(answers(), "4,\n");

        press_and_wait(resume(code), "! Enter", "(done)");
        assert_string_equal(answers(), "4,très long!\n");
    }
}

static void a_file_in_format_1_is_resumed_and_changed(void **state)
{
    (void)state;
    write_study();
    tmux_wait(tmux_start(80, 24, PLAYTEST), "Your code is");
    shell_write("out/BCDF-GHJK.log", "hexcave-results/1\nwalk 1 0 3 4\ngive-up 9\nanswer 1 5\n");
    press_and_wait(resume("BCDF-GHJK"), "Escape 1 Enter", "Saved.");
    assert_string_equal(shell_read("out/BCDF-GHJK.log", NULL),
                        "hexcave-results/2\nwalk 1 0 3 4\ngive-up 9\nanswer 1 5\nanswer 1 1\n");
    assert_string_equal(answers(), "1,\n");
}

static void text_is_shown_as_written_without_a_locale(void **state)
{
    (void)state;
    static const char intro[] = "Höhle, it’s 洞窟, cafe\xCC\x81, ที่นี่, नमस्ते.";
    static const char *const settings[] = {"-u LANG", "LC_ALL=xx_XX.UTF-8", "LANG=C.UTF-8"};
    shell_write("study.yaml", shell_format("intro: %s\nmaps: [{source: caverns, seed: 1}]", intro));
    const char *here = shell_ok("printf %%s \"$PWD\""), *ssh = sshd_start(NULL);
    for (int i = 0; i < COUNT_OF(settings); i++)
        tmux_wait(tmux_start(80, 24, "%s 'cd %s && env %s " PLAYTEST "'", ssh, here, settings[i]),
                  intro);
    tmux_wait(tmux_start(80, 24, PLAYTEST " --ascii"), "H?hle, it?s ??, caf?,");
}

/* The manual's ClientAlive lines, with shorter times. */
static void sshd_frees_the_code_of_a_frozen_link(void **state)
{
    (void)state;
    write_study();
    const char *here = shell_ok("printf %%s \"$PWD\""), *code;
    const char *ssh = sshd_start(
        shell_format("cd %s && " PLAYTEST "\nClientAliveInterval 1\nClientAliveCountMax 1", here));
    struct tmux *tmux = reach_the_notes(shell_format("sh -c 'echo $$ >pid; exec %s'", ssh), &code);
    press_and_wait(tmux, "c o l d", "> cold");
    shell_ok("kill -STOP $(cat pid)");
    shell_wait("flock -n out/*.log true");
    assert_contains(tmux_screen(resume(code)), "> cold");
}

static void the_demo_runs_from_the_binary_alone(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "hexcave playtest demo");
    tmux_wait(tmux, "Your code is");
    tmux_keys(tmux, "Enter");
    for (int map = 0; map < 5; map++)
        tmux_keys(tmux, "C-l Enter q Enter C-l Enter 3 Enter 3 Enter 1 Enter C-l Enter");
    tmux_wait(tmux, "Thank you");
    press_and_wait(tmux, "q", "hexcave results demo-results");
    assert_string_equal(
        shell_ok("hexcave results demo-results --summary | tail -n +2 | cut -d, -f2,3 | sort"),
        "dla,1\nlife,1\nwalk,1\nwolfram,1\nworms,1\n");
}

static void the_wait_for_a_slow_map_names_no_algorithm(void **state)
{
    (void)state;
    shell_write("study.yaml", "maps: [{source: caverns, seed: 1,\n"
                              "  set: {algorithm: dla, grid: {width: 4096, height: 4096}}}]\n");
    struct pty *pty = pty_start(80, 24, "exec " PLAYTEST);
    pty_wait(pty, "] preparing the maps");
    pty_signal(pty, SIGINT);
    assert_int_equal(pty_wait_exit(pty), 128 + SIGINT);
    assert_lacks(pty->output, "dla");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_wait_for_a_slow_map_names_no_algorithm),
        SHELL_TEST(twenty_at_once_lose_and_repeat_nothing),
        SHELL_TEST(a_stranger_completes_it_through_sshd),
        SHELL_TEST(a_code_works_in_one_place_at_a_time),
        SHELL_TEST(four_quick_enters_skip_no_question),
        SHELL_TEST(earlier_answers_can_be_changed),
        SHELL_TEST(typed_text_survives_a_dropped_link_and_a_kill),
        SHELL_TEST(a_file_in_format_1_is_resumed_and_changed),
        SHELL_TEST(text_is_shown_as_written_without_a_locale),
        SHELL_TEST(the_demo_runs_from_the_binary_alone),
    };

    /* This one mostly waits for sshd's timers, so it runs beside the others. */
    const struct CMUnitTest waiting[] = {SHELL_TEST(sshd_frees_the_code_of_a_frozen_link)};
    pid_t child = fork();
    if (child == 0)
        return cmocka_run_group_tests(waiting, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL), status = 0;
    return child < 0 || waitpid(child, &status, 0) != child || status || failures;
}
