/* That the real explorer loses no work, however it ends, and that --resume finds the right work. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "files/save.h"
#include "files/source.h"
#include "support/pty.h"
#include "support/tmux.h"
#include "system/background.h"
#include "system/clock.h"

#define FOLDER "\"$XDG_STATE_HOME\"/hexcave"
#define CAVE "hexcave caverns --seed 7"

/* Every write fails past its first block, as on a full disk, even for root. */
#define FULL_DISK "ulimit -f 1; "

static struct pty *start(const char *line)
{
    struct pty *pty = pty_start(80, 24, "%s", line);
    pty_wait(pty, "quit");
    return pty;
}

static void run_keys(const char *line, const char *keys)
{
    struct pty *pty = start(line);
    pty_send(pty, keys);
    assert_int_equal(pty_wait_exit(pty), 0);
}

static void hang_up_untouched(void)
{
    struct pty *pty = start("exec hexcave");
    pty_hang_up(pty);
    pty_wait_exit(pty);
}

static int count_files(void)
{
    return (int)strtol(shell_ok("ls -A " FOLDER " | wc -l"), NULL, 10);
}

/* Loads an autosave, by its place in the order for resuming. It fails if the file is not whole. */
static size_t count_drawn_tiles(size_t index)
{
    struct folder folder = autosave_list();
    struct error error = {0};
    struct source source;
    assert_true(index < folder.files.count);
    if (!source_load(&source, folder.files.items[index].path, &error))
        fail_msg("%s", error.text);
    assert_int_equal(source.kind, SOURCE_MAP);
    size_t count = world_count_edits(&source.game.world);
    source_free(&source);
    folder_free(&folder);
    return count;
}

static void a_drawing_survives_a_kill(void **state)
{
    (void)state;
    struct pty *pty = start("exec " CAVE);
    pty_send(pty, "Ji\r");
    shell_wait("ls " FOLDER "/*-drawn.yaml");
    pty_signal(pty, SIGKILL);
    pty_wait_exit(pty);
    assert_int_equal(count_drawn_tiles(0), 1);
    pty_wait(pty_start(80, 24, "exec hexcave --resume"), "seed 7");
}

static void the_next_launch_tells_of_work_that_was_cut_off(void **state)
{
    (void)state;
    struct pty *pty = start("exec " CAVE);
    pty_send(pty, "g>");
    pty_wait(pty, "Enter brings");
    pty_hang_up(pty);
    pty_wait_exit(pty);
    pty = start("exec hexcave");
    assert_contains(pty->output, "Your work on layer 2 of caverns was saved");

    /* It is said only once, and not at all after a run that was ended with q. */
    assert_lacks(start("exec hexcave")->output, "Your work");
    pty = start("exec hexcave --resume");
    assert_contains(pty->output, "Resumed caverns on layer 2");
    pty_send(pty, "gq");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_lacks(start("exec hexcave")->output, "Your work");
}

static void a_drawing_is_saved_while_the_link_is_frozen(void **state)
{
    (void)state;
    /* The first frame is more than a pty holds, and only its beginning is ever read. */
    struct pty *pty = pty_start(600, 200, "exec " CAVE " --size fit");
    while (!strstr(pty->output ? pty->output : "", "caverns"))
        assert_true(pty_read(pty, 256, SHELL_PATIENCE_MS) > 0);
    pty_send(pty, "Ji\r");
    shell_wait("ls " FOLDER "/*-drawn.yaml");
    assert_int_equal(count_drawn_tiles(0), 1);
}

static void a_drawing_survives_running_out_of_memory(void **state)
{
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); /* The sanitizer cannot start under a limit on address space. */
#endif
    shell_write("vast.yaml", "grid: {width: 4096, height: 4096}\n");
    struct pty *pty = start("ulimit -v 50000; exec " CAVE);
    pty_send(pty, "Ji\rovast.yaml\r");
    assert_int_equal(pty_wait_exit(pty), 1);
    assert_contains(pty->output, "out of memory");
    shell_wait("ls " FOLDER "/*-drawn.yaml");
    assert_int_equal(count_drawn_tiles(0), 1);
}

static void fail_if_asked(void *result, void *asked)
{
    *(int *)result = 7;
    if (asked)
        alloc_fail();
}

static void a_writer_that_runs_out_of_memory_is_noticed(void **state)
{
    (void)state;
    int *good = background_start(fail_if_asked, NULL, sizeof *good);
    int *bad = background_start(fail_if_asked, good, sizeof *bad);
    assert_true(background_finish(good));
    assert_int_equal(*good, 7);
    assert_false(background_finish(bad));
    background_free(good);
    background_free(bad);
}

static void wait_for_autosave(struct pty *pty, const char *repeated_keys)
{
    for (int64_t began = clock_ms(); !shell_defer(free, autosave_newest());) {
        assert_true(shell_keep_waiting(began));
        pty_send(pty, repeated_keys);
        pty_read(pty, 1 << 20, 10);
        pty_forget(pty);
    }
}

static void held_keys_and_slow_work_do_not_put_off_the_save(void **state)
{
    (void)state;
    struct pty *held = start("exec " CAVE);
    wait_for_autosave(held, "gG");
    pty_signal(held, SIGKILL);
    pty_wait_exit(held);

    /* The second layer takes minutes. */
    struct pty *slow = start("XDG_STATE_HOME=$PWD exec " CAVE " --size 1500x1500"
                             " --set layers.2.life.rule=B245/S3H"
                             " --set layers.2.life.generations=1000000");
    setenv("XDG_STATE_HOME", shell_defer(free, realpath(".", NULL)), 1);
    pty_send(slow, "g>");
    wait_for_autosave(slow, "");
    pty_send(slow, "\033");
    pty_wait(slow, "Cancelled");
    count_drawn_tiles(0);
}

static void random_kills_always_leave_a_whole_map(void **state)
{
    (void)state;
    static const char *const edits[] = {"l\r", "j\r", "h\r", "g", "G", "U", "R", "\rr"};
    struct rng rng = {12};
    run_keys("exec " CAVE " --size 300x200 --set algorithm=wolfram", "Ji\riq");
    for (int round = 0; round < 12; round++) {
        struct pty *pty = start("exec hexcave --resume");
        pty_send(pty, "i");
        for (int count = 1 + rng_below(&rng, 8); count > 0; count--)
            pty_send(pty, edits[rng_below(&rng, COUNT_OF(edits))]);
        pty_send(pty, round % 2 ? "\riq" : "\rr"); /* Both start a write without the usual delay. */

        /* Most kills come while a file is being written, and the others at any moment. */
        int64_t end = clock_ms() + (round % 3 ? 1500 : rng_below(&rng, 100));
        while (clock_ms() < end && shell_run("ls " FOLDER "/.hexcave-*").status != 0)
            pty_read(pty, 1 << 20, 0);
        kill(-pty->pid, SIGKILL);
        pty_wait_exit(pty);
        count_drawn_tiles(0);
    }
    shell_ok("hexcave check " FOLDER "/*.yaml && touch " FOLDER "/.hexcave-1");
    run_keys("exec hexcave --resume", "rq");
    assert_lacks(shell_ok("ls -A " FOLDER), ".hexcave");
}

static void untouched_runs_come_after_changed_ones(void **state)
{
    (void)state;
    hang_up_untouched();
    pty_wait(pty_start(80, 24, "exec hexcave --resume"), "delve");
    run_keys("exec " CAVE, "gq");
    for (int i = 0; i <= AUTOSAVES_KEPT; i++)
        hang_up_untouched();
    assert_int_equal(count_files(), AUTOSAVES_KEPT + 1);
    pty_wait(pty_start(80, 24, "exec hexcave --resume"), "seed 7 ");
}

static void tuning_outlives_opening_another_preset(void **state)
{
    (void)state;
    run_keys("exec " CAVE, "\tocoral\rq");
    pty_wait(pty_start(80, 24, "exec hexcave --resume"), "wolfram");
}

static void resuming_goes_on_in_the_same_file(void **state)
{
    (void)state;
    run_keys("exec " CAVE, "Ji\riq");
    const char *name = shell_ok("ls -A " FOLDER);
    for (int i = 0; i < 25; i++)
        run_keys("exec hexcave --resume", i % 2 ? "gq" : "Gq");
    run_keys("exec hexcave coral", "oseed 7\rgq");
    assert_string_equal(shell_ok("ls -A " FOLDER), name);
    assert_int_equal(count_drawn_tiles(0), 1);
}

static void two_explorers_on_one_autosave_keep_both_works(void **state)
{
    (void)state;
    run_keys("exec " CAVE, "Ji\riq");
    struct pty *first = start("exec hexcave --resume"), *second = start("exec hexcave --resume");
    pty_send(first, "ijjj\riq");
    pty_wait_exit(first);
    pty_send(second, "illl\rlll\riq");
    pty_wait_exit(second);
    assert_int_equal(count_files(), 2);
    assert_int_equal(count_drawn_tiles(0), 3);
    assert_int_equal(count_drawn_tiles(1), 2);
}

static void an_autosave_without_an_effort_in_its_name_is_resumed_and_kept(void **state)
{
    (void)state;
    shell_ok("mkdir " FOLDER " && hexcave generate --seed 41 -o " FOLDER
             "/2026-05-01-120000-9f3c21.yaml");
    hang_up_untouched();
    run_keys("exec hexcave --resume", "gq");
    assert_int_equal(count_files(), 2);
    assert_contains(shell_defer(free, autosave_newest()), "/2026-05-01-120000-9f3c21.yaml");
}

static void quitting_unsaved_work_takes_a_second_key(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, FULL_DISK "exec " CAVE);
    tmux_wait(tmux, "quit");
    tmux_keys(tmux, "J i Enter i");
    tmux_wait(tmux, "Autosave failed");
    for (int i = 0; i < 2; i++) { /* Any other key withdraws the first q. */
        tmux_keys(tmux, "x");
        tmux_wait_gone(tmux, "not saved");
        tmux_keys(tmux, "q");
        tmux_wait(tmux, "Your work is not saved");
    }
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 1);
    assert_string_equal(shell_ok("ls -A; ls -A " FOLDER), "");
}

static void the_current_folder_stands_in_for_the_state_folder(void **state)
{
    (void)state;
    shell_ok("touch " FOLDER);
    struct pty *pty = start("exec " CAVE);
    pty_send(pty, "Ji\riq");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_contains(pty->output, "hexcave hexcave-rescued-");
    assert_string_equal(shell_ok("hexcave check hexcave-rescued-* >&2 && ls | grep -c ."), "1\n");
}

static void a_map_saved_by_hand_is_enough_to_leave(void **state)
{
    (void)state;
    shell_ok("touch " FOLDER);
    run_keys("exec " CAVE, "Ji\rSm\r\riq");
    assert_string_equal(shell_ok("ls -A"), "caverns-7-map.yaml\n");
}

static void relative_xdg_folders_are_ignored_and_new_ones_are_private(void **state)
{
    (void)state;
    shell_write("here/hexcave/presets/mine.yaml", "seed: 1\n");
    assert_lacks(shell_ok("XDG_CONFIG_HOME=here hexcave presets"), "mine ");
    run_keys("XDG_STATE_HOME=there exec " CAVE, "gq");
    assert_string_equal(shell_ok("ls -A"), "here\n");
    assert_string_equal(shell_ok("cd && find .local -type d -perm 700"),
                        ".local\n.local/state\n.local/state/hexcave\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_drawing_survives_a_kill),
        SHELL_TEST(the_next_launch_tells_of_work_that_was_cut_off),
        SHELL_TEST(a_drawing_is_saved_while_the_link_is_frozen),
        SHELL_TEST(a_drawing_survives_running_out_of_memory),
        SHELL_TEST(a_writer_that_runs_out_of_memory_is_noticed),
        SHELL_TEST(held_keys_and_slow_work_do_not_put_off_the_save),
        SHELL_TEST(random_kills_always_leave_a_whole_map),
        SHELL_TEST(untouched_runs_come_after_changed_ones),
        SHELL_TEST(tuning_outlives_opening_another_preset),
        SHELL_TEST(resuming_goes_on_in_the_same_file),
        SHELL_TEST(two_explorers_on_one_autosave_keep_both_works),
        SHELL_TEST(an_autosave_without_an_effort_in_its_name_is_resumed_and_kept),
        SHELL_TEST(quitting_unsaved_work_takes_a_second_key),
        SHELL_TEST(the_current_folder_stands_in_for_the_state_folder),
        SHELL_TEST(a_map_saved_by_hand_is_enough_to_leave),
        SHELL_TEST(relative_xdg_folders_are_ignored_and_new_ones_are_private),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
