/*
 * Runs the examples in the README, the tutorial and the manual: those of a page in order, in one
 * folder.
 *
 * They are the lines of ```sh fences, .Bd -literal blocks and .Dl that start with one of the
 * `programs` below, after an optional "$ ". Others, which install things or reach other machines,
 * are passed over. A block whose first line is a comment with only a file's name is that file, and
 * a ```text fence is what the command before it prints. In a table whose first heading is "Press",
 * each row's keys go to the explorer that was opened last, which must then show its last cell.
 *
 * The tutorial's commands that build a game need a C library without sanitizers and the tools for
 * WebAssembly, so they run only if $HEXCAVE_BUILD_GAMES is set.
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
static const char *const game_programs[] = {"make", "cc", "./game", "npm", "node", NULL};

/* What the examples of a page have left for those after them. */
struct session {
    bool builds_games;
    struct tmux *explorer; /* if one is open */
    const char *output;    /* of the last command, or NULL if that was passed over */
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void leave_explorer(struct session *session, const char *keys)
{
    if (!session->explorer)
        return;
    tmux_keys(session->explorer, keys);
    assert_int_equal(tmux_wait_exit(session->explorer), 0);
    session->explorer = NULL;
}

/* A step is taken before leaving, so that a later --resume has something to go on with. */
static void step_and_leave(struct session *session)
{
    leave_explorer(session, "g q");
}

/* Returns the tmux names of keys that are written as in "`Esc` `Down`×3". */
static const char *key_names(char *cell)
{
    const char *names = "";
    for (char *word; (word = strsep(&cell, " "));) {
        if (*word != '`')
            continue;
        const char *times = strstr(word, "×");
        const char *name = shell_format("%.*s", (int)strcspn(word + 1, "`"), word + 1);
        for (long i = times ? strtol(times + strlen("×"), NULL, 10) : 1; i > 0; i--)
            names = shell_format("%s %s", names, strcmp(name, "Esc") == 0 ? "Escape" : name);
    }
    return names;
}

/* A row whose last cell is empty ends the explorer. */
static void press_row(struct session *session, const char *row)
{
    print_message("  %s\n", row);
    char keys[256], shown[256] = "";
    assert_in_range(sscanf(row, "| %255[^|]|%*[^|]| %255[^|]", keys, shown), 1, 2);
    assert_non_null(session->explorer);
    if (!*shown) {
        leave_explorer(session, key_names(keys));
        return;
    }
    tmux_keys(session->explorer, key_names(keys));
    tmux_wait(session->explorer, shell_format("%.*s", (int)strlen(shown) - 1, shown));
}

static void run_on_screen(struct session *session, const char *line)
{
    struct tmux *tmux = tmux_start(80, 24, "%s", line);
    for (int64_t began = clock_ms(); *tmux_command(tmux, "display -p '#{alternate_on}'") != '1';)
        if (!shell_keep_waiting(began))
            fail_msg("%s\ndid not open:\n%s", line, tmux_screen(tmux));
    if (strstr(line, "hexcave playtest")) {
        tmux_wait(tmux, "Enter");
        return;
    }
    tmux_wait(tmux, "seed ");
    session->explorer = tmux;
}

static void run_line(struct session *session, const char *line)
{
    step_and_leave(session);
    print_message("  %s\n", line);
    const char *pipeline = shell_scratch_path();
    shell_write(pipeline, line);
    /* A pipe into head fails by design. */
    struct shell_result result =
        shell_run("bash %s %s", strstr(line, "| head") ? "" : "-o pipefail", pipeline);
    session->output = result.out;
    if (strstr(result.err, "needs a terminal"))
        run_on_screen(session, line);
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

/* Returns the name of the file that a block holds, or NULL. */
static const char *file_name_of(const char *block)
{
    static const char *const comments[][2] = {{"# ", ".yaml"}, {"/* ", ".c */"}, {"// ", ".mjs"}};
    const char *title = shell_format("%.*s", (int)strcspn(block, "\n"), block);
    for (int i = 0; i < COUNT_OF(comments); i++) {
        if (!starts_with(title, comments[i][0]))
            continue;
        const char *name = title + strlen(comments[i][0]);
        if (strcmp(name + strcspn(name, ". "), comments[i][1]) == 0)
            return shell_format("%.*s", (int)strcspn(name, " "), name);
    }
    return NULL;
}

static bool runs_program(const struct session *session, const char *program)
{
    return text_find_name(programs, program) >= 0 ||
           (session->builds_games && text_find_name(game_programs, program) >= 0);
}

/* Returns how many commands it ran. */
static int run_block(struct session *session, const char *block, bool shell)
{
    const char *file = file_name_of(block);
    if (file) {
        step_and_leave(session);
        shell_write(file, block);
        return 0;
    }
    if (!shell || starts_with(block, "#!"))
        return 0;

    int count = 0;
    bool prompted = starts_with(block, "$ "); /* then its other lines are output */
    for (const char *line = block; *line; line += command_length(line) + 1) {
        const char *command = starts_with(line, "$ ") ? line + 2 : line;
        const char *program = shell_format("%.*s", (int)strcspn(command, " \n"), command);
        session->output = NULL;
        if ((!prompted || command != line) && runs_program(session, program)) {
            run_line(session, shell_format("%.*s", command_length(command), command));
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
    struct session session = {.builds_games = getenv("HEXCAVE_BUILD_GAMES") &&
                                              text_ends_with(path, "TUTORIAL.md")};
    bool in_key_table = false;
    int count = 0;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        in_key_table = starts_with(line, in_key_table ? "|" : "| Press |");
        if (in_key_table && starts_with(line, "| `")) {
            press_row(&session, line);
        } else if (!opening && starts_with(line, roff ? ".Bd -literal" : "```")) {
            opening = line;
        } else if (opening && starts_with(line, roff ? ".Ed" : "```")) {
            if (session.output && strcmp(opening, "```text") == 0)
                assert_string_equal(session.output, block);
            count += run_block(&session, block, roff || strcmp(opening, "```sh") == 0);
            opening = NULL;
        } else if (opening && roff) {
            append_roff(block, line);
        } else if (opening) {
            text_append(block, sizeof block, "%s\n", line);
        } else if (roff && starts_with(line, ".Dl ")) {
            append_roff(block, line + strlen(".Dl "));
            count += run_block(&session, block, true);
        }
        if (!opening)
            *block = '\0';
    }
    step_and_leave(&session);
    assert_true(count > 0);
}

int main(void)
{
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/{README.md,TUTORIAL.md,man/*.[15]}",
             getenv("HEXCAVE_SOURCE"));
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
