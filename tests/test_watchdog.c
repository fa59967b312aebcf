/* The time limit on tests. Given an argument, this program is instead a test that hangs. */
#include <stdlib.h>
#include <unistd.h>

#include "support/shell.h"

#define WATCHDOG "HEXCAVE_TEST_SECONDS=1 \"$HEXCAVE_SOURCE/tests/watchdog\" "

static char *this_program;

static void hangs(void **state)
{
    (void)state;
    for (;;)
        pause();
}

static void comes_later(void **state)
{
    assert_null(*state);
}

static void a_case_that_hangs_fails_by_name_and_the_rest_run(void **state)
{
    (void)state;
    struct shell_result result = shell_run(WATCHDOG "'%s' hang", this_program);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "TIMED OUT after 1 s: hangs\n");
    assert_contains(result.out, "OK ] comes_later\n");
}

static void a_script_that_will_not_stop_is_killed(void **state)
{
    (void)state;
    struct shell_result result = shell_run(WATCHDOG "sh -c \"trap '' SYS; sleep 100\"");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "TIMED OUT after 1 s: sh\n");
}

static void status_and_output_pass_through(void **state)
{
    (void)state;
    struct shell_result result = shell_run(WATCHDOG "sh -c 'echo \" a\"; printf b >&2; exit 77'");
    assert_int_equal(result.status, 77);
    assert_string_equal(result.out, " a\nb");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest hanging[] = {cmocka_unit_test(hangs), cmocka_unit_test(comes_later)};
    if (argc > 1)
        return cmocka_run_group_tests(hanging, NULL, NULL);

    this_program = realpath(argv[0], NULL);
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_case_that_hangs_fails_by_name_and_the_rest_run),
        SHELL_TEST(a_script_that_will_not_stop_is_killed),
        SHELL_TEST(status_and_output_pass_through),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(this_program);
    return failed;
}
