/*
 * Runs the examples in the README and the manual: those of a page in order, in one folder.
 *
 * They are the lines of ```sh fences, .Bd -literal blocks and .Dl that start with one of the
 * `programs` below, after an optional "$ ". Others, which install things or reach other machines,
 * are passed over. A block whose first line is "# NAME.yaml" is a file that later lines may use.
 */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/tmux.h"
#include "system/clock.h"
#include "system/file.h"

enum { LONGEST_BLOCK = 8192 };

static const char *const programs[] = {"hexcave", "echo", "printf", "jq", "mkdir", "cp", NULL};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A step is taken before leaving, so that a later --resume has something to go on with. */
static void run_on_screen(const char *line)
{
    struct tmux *tmux = tmux_start(80, 24, "%s", line);
    for (int64_t began = clock_ms(); *tmux_command(tmux, "display -p '#{alternate_on}'") != '1';)
        if (!shell_keep_waiting(began))
            fail_msg("%s\ndid not open:\n%s", line, tmux_screen(tmux));
    if (strstr(line, "hexcave playtest")) {
        tmux_wait(tmux, "Enter");
        return;
    }
    tmux_wait(tmux, "layer ");
    tmux_keys(tmux, "g q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
}

static void run_line(const char *line)
{
    print_message("  %s\n", line);
    const char *pipeline = shell_scratch_path();
    shell_write(pipeline, line);
    /* A pipe into head fails by design. */
    struct shell_result result =
        shell_run("bash %s %s", strstr(line, "| head") ? "" : "-o pipefail", pipeline);
    if (strstr(result.err, "needs a terminal"))
        run_on_screen(line);
    else if (result.status != 0)
        fail_msg("%s\nexited with %d: %s", line, result.status, result.err);
}

/* The length of the command at `text`, which goes on after a backslash or a pipe. */
static int command_length(const char *text)
{
    const char *end = strchr(text, '\n');
    while (end > text && end[1] && strchr("\\|", end[-1]))
        end = strchr(end + 1, '\n');
    return (int)(end - text);
}

/* Returns how many commands it ran. */
static int run_block(const char *block, bool shell)
{
    const char *title = shell_format("%.*s", (int)strcspn(block, "\n"), block);
    if (starts_with(title, "# ") && !strchr(title + 2, ' ') && text_ends_with(title, ".yaml")) {
        shell_write(title + 2, block);
        return 0;
    }
    if (!shell || starts_with(block, "#!"))
        return 0;

    int count = 0;
    bool prompted = starts_with(block, "$ "); /* then its other lines are output */
    for (const char *line = block; *line; line += command_length(line) + 1) {
        const char *command = starts_with(line, "$ ") ? line + 2 : line;
        const char *program = shell_format("%.*s", (int)strcspn(command, " \n"), command);
        if ((!prompted || command != line) && text_find_name(programs, program) >= 0) {
            run_line(shell_format("%.*s", command_length(command), command));
            count++;
        }
    }
    return count;
}

/* Appends a line of roff as the reader sees it. */
static void append_roff(char *block, const char *line)
{
    static const char *const escapes[][2] = {
        {"\\e", "\\"}, {"\\-", "-"}, {"\\&", ""}, {"\\(aq", "'"}, {"\\(dq", "\""}, {"\\(ti", "~"},
    };
    while (*line) {
        int i = 0;
        while (i < COUNT_OF(escapes) && !starts_with(line, escapes[i][0]))
            i++;
        bool escaped = i < COUNT_OF(escapes);
        text_append(block, LONGEST_BLOCK, "%.1s", escaped ? escapes[i][1] : line);
        line += escaped ? strlen(escapes[i][0]) : 1;
    }
    text_append(block, LONGEST_BLOCK, "\n");
}

static void run_page(void **state)
{
    const char *path = *state;
    bool roff = !text_ends_with(path, ".md");
    char *rest = shell_format("%s", shell_read(path, NULL)), block[LONGEST_BLOCK] = "";
    const char *opening = NULL;
    int count = 0;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (!opening && starts_with(line, roff ? ".Bd -literal" : "```")) {
            opening = line;
        } else if (opening && starts_with(line, roff ? ".Ed" : "```")) {
            count += run_block(block, roff || strcmp(opening, "```sh") == 0);
            opening = NULL;
        } else if (opening && roff) {
            append_roff(block, line);
        } else if (opening) {
            text_append(block, sizeof block, "%s\n", line);
        } else if (roff && starts_with(line, ".Dl ")) {
            append_roff(block, line + strlen(".Dl "));
            count += run_block(block, true);
        }
        if (!opening)
            *block = '\0';
    }
    assert_true(count > 0);
}

int main(void)
{
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/{README.md,man/*.[15]}", getenv("HEXCAVE_SOURCE"));
    glob_t pages;
    int failures = glob(pattern, GLOB_BRACE, NULL, &pages) != 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        const struct CMUnitTest page[] = {
            {file_base_name(pages.gl_pathv[i]), run_page, shell_setup, shell_teardown,
             pages.gl_pathv[i]},
        };
        failures += cmocka_run_group_tests(page, NULL, NULL);
    }
    globfree(&pages);
    return failures;
}
