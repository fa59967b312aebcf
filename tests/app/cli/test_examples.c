/*
 * Runs the examples in the README and the manual: those of a page in order, in one folder.
 *
 * They are the lines of ```sh fences, .Bd -literal blocks and .Dl that start with one of the
 * `programs` below. Others, which install things or reach other machines, are passed over. Where
 * commands begin with "$ ", any lines after the last are what it prints. A block that opens with a
 * comment with a file's name is that file, or more of it if the comment says "continued".
 *
 * In the tutorial, the keys of each ".It Ic" go to the explorer that was opened last, which must
 * then show the text of each ".Dq". Its commands that build a game need a C library without
 * sanitizers and the tools for WebAssembly, so they run only if $HEXCAVE_BUILD_GAMES is set.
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

/* Presses keys that are written as in "Esc Down×3". A last q must end the explorer. */
static void press_keys(struct session *session, char *keys)
{
    print_message("  %s\n", keys);
    assert_non_null(session->explorer);
    const char *names = "";
    for (char *name; (name = strsep(&keys, " "));) {
        char *times = strstr(name, "×");
        long count = times ? strtol(times + strlen("×"), NULL, 10) : 1;
        if (times)
            *times = '\0';
        for (; count > 0; count--)
            names = shell_format("%s %s", names, strcmp(name, "Esc") == 0 ? "Escape" : name);
    }
    if (text_ends_with(names, " q"))
        leave_explorer(session, names);
    else
        tmux_keys(session->explorer, names);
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

/* Returns what the command printed. */
static const char *run_line(struct session *session, const char *line)
{
    step_and_leave(session);
    print_message("  %s\n", line);
    const char *pipeline = shell_scratch_path();
    shell_write(pipeline, line);
    /* A pipe into head fails by design. */
    struct shell_result result =
        shell_run("bash %s %s", strstr(line, "| head") ? "" : "-o pipefail", pipeline);
    if (strstr(result.err, "needs a terminal"))
        run_on_screen(session, line);
    else if (result.status != 0)
        fail_msg("%s\nexited with %d: %s", line, result.status, result.err);
    return result.out;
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
    const char *title = shell_format("%.*s", (int)strcspn(block, ",\n"), block);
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

static void write_file(const char *name, const char *block)
{
    if (starts_with(block, shell_format("# %s, continued\n", name)))
        block = shell_format("%s%s", shell_read(name, NULL), strchr(block, '\n') + 1);
    shell_write(name, block);
}

/* Returns how many commands it ran. */
static int run_block(struct session *session, const char *block, bool shell)
{
    const char *file = file_name_of(block);
    if (file) {
        step_and_leave(session);
        write_file(file, block);
        return 0;
    }
    if (!shell || starts_with(block, "#!"))
        return 0;

    int count = 0;
    const char *prompt = starts_with(block, "$ ") ? "$ " : "";
    while (*block && starts_with(block, prompt)) {
        const char *command = block + strlen(prompt);
        block = command + command_length(command) + 1;
        if (!runs_program(session, shell_format("%.*s", (int)strcspn(command, " \n"), command)))
            continue;
        const char *output =
            run_line(session, shell_format("%.*s", command_length(command), command));
        if (*block && !starts_with(block, prompt))
            assert_string_equal(output, block);
        count++;
    }
    return count;
}

/* Returns a line of roff as the reader sees it. */
static char *unescape(const char *line)
{
    static const char *const escapes[][2] = {
        {"\\e", "\\"},   {"\\-", "-"},   {"\\&", ""},    {"\\(aq", "'"},
        {"\\(dq", "\""}, {"\\(ti", "~"}, {"\\(mu", "×"},
    };
    char text[LONGEST_BLOCK] = "";
    while (*line) {
        int i = 0;
        while (i < COUNT_OF(escapes) && !starts_with(line, escapes[i][0]))
            i++;
        if (i < COUNT_OF(escapes))
            text_append(text, sizeof text, "%s", escapes[i][1]);
        else
            text_append(text, sizeof text, "%c", *line);
        line += i < COUNT_OF(escapes) ? strlen(escapes[i][0]) : 1;
    }
    return shell_format("%s", text);
}

/* Waits for the text of a .Dq, which leaves out the punctuation after it. */
static void expect_on_screen(struct session *session, char *text)
{
    size_t length = strlen(text);
    if (text[length - 2] == ' ' && strchr(".,", text[length - 1]))
        text[length - 2] = '\0';
    assert_non_null(session->explorer);
    tmux_wait(session->explorer, text);
}

static void run_page(void **state)
{
    const char *path = *state;
    bool roff = !text_ends_with(path, ".md"), tutorial = text_ends_with(path, "-tutorial.7");
    char *rest = shell_format("%s", shell_read(path, NULL)), block[LONGEST_BLOCK] = "";
    const char *opening = NULL;
    struct session session = {.builds_games = tutorial && getenv("HEXCAVE_BUILD_GAMES")};
    int count = 0;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (opening && starts_with(line, roff ? ".Ed" : "```")) {
            count += run_block(&session, block, roff || strcmp(opening, "```sh") == 0);
            opening = NULL;
        } else if (opening) {
            text_append(block, sizeof block, "%s\n", roff ? unescape(line) : line);
        } else if (starts_with(line, roff ? ".Bd -literal" : "```")) {
            opening = line;
            *block = '\0';
        } else if (starts_with(line, ".Dl ")) {
            count +=
                run_block(&session, shell_format("%s\n", unescape(line + strlen(".Dl "))), true);
        } else if (tutorial && starts_with(line, ".It Ic ")) {
            press_keys(&session, unescape(line + strlen(".It Ic ")));
        } else if (tutorial && starts_with(line, ".Dq ")) {
            expect_on_screen(&session, unescape(line + strlen(".Dq ")));
        }
    }
    step_and_leave(&session);
    assert_true(count > 0);
}

int main(void)
{
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/{README.md,man/*.[157]}", getenv("HEXCAVE_SOURCE"));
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
