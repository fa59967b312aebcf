#include "support/tmux.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "system/clock.h"
#include "system/file.h"

struct tmux {
    const char *socket, *status_file;
    pid_t server, pane; /* the pane's shell leads a session and a process group */
};

static const char *quoted(const char *word)
{
    return shell_defer(free, text_shell_word(word));
}

const char *tmux_command(struct tmux *tmux, const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(command, format);
    return shell_ok("exec tmux -u -N -S %s %s", tmux->socket, command);
}

static void release(void *thing)
{
    struct tmux *tmux = thing;
    /*
     * The pane is killed and not left to the hang-up, whose SIGCONT can make LeakSanitizer spin for
     * ever in an orphan.
     */
    if (tmux->pane > 0)
        kill(-tmux->pane, SIGKILL);
    shell_kill(tmux->server);
    free(tmux);
}

struct tmux *tmux_start(int columns, int rows, const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(line, format);
    shell_need("tmux");
    struct tmux *tmux = alloc_zeroed(1, sizeof *tmux);
    tmux->socket = shell_scratch_path();
    tmux->status_file = shell_scratch_path();
    tmux->server = shell_spawn(shell_format("exec tmux -D -u -f /dev/null -S %s", tmux->socket),
                               "/dev/null", "/dev/null", "/dev/null");
    shell_defer(release, tmux);
    shell_wait("tmux -N -S %s set -g status off", tmux->socket);

    /* The traps keep this shell, and so the window, through a Ctrl-C meant for the line. */
    const char *pipeline = shell_scratch_path();
    shell_write(pipeline,
                shell_format("trap : INT QUIT\n(%s\n)\necho $? >%s\nexec cat >/dev/null\n", line,
                             tmux->status_file));
    const char *pane = tmux_command(tmux, "new-session -d -P -F '#{pane_pid}' -x %d -y %d sh %s",
                                    columns, rows, pipeline);
    tmux->pane = (pid_t)strtol(pane, NULL, 10);
    return tmux;
}

void tmux_keys(struct tmux *tmux, const char *keys)
{
    const char *words = "";
    char *rest = NULL;
    for (char *key = strtok_r(shell_format("%s", keys), " ", &rest); key;
         key = strtok_r(NULL, " ", &rest)) {
        /*
         * Esc followed at once by a key is read as Alt and that key, so a focus report is sent
         * between.
         */
        const char *parting = strcmp(key, "Escape") == 0 && *rest ? " Escape [I" : "";
        words =
            shell_format("%s %s%s", words, quoted(strcmp(key, ";") == 0 ? "\\;" : key), parting);
    }
    tmux_command(tmux, "send-keys --%s", words);
}

static void send_buffer(struct tmux *tmux, const char *text, const char *options)
{
    const char *path = shell_scratch_path();
    shell_write(path, text);
    tmux_command(tmux, "load-buffer %s ';' paste-buffer %s", path, options);
}

void tmux_type(struct tmux *tmux, const char *text)
{
    send_buffer(tmux, text, "-d");
}

void tmux_paste(struct tmux *tmux, const char *text)
{
    send_buffer(tmux, text, "-d -p");
}

void tmux_resize(struct tmux *tmux, int columns, int rows)
{
    tmux_command(tmux, "resize-window -x %d -y %d", columns, rows);
    /* tmux tells the program a moment later. */
    const char *device = tmux_command(tmux, "display -p '#{pane_tty}'");
    shell_wait("[ \"$(stty size <%s)\" = '%d %d' ]", device, rows, columns);
}

const char *tmux_screen(struct tmux *tmux)
{
    return tmux_command(tmux, "capture-pane -p");
}

const char *tmux_coloured_screen(struct tmux *tmux)
{
    return tmux_command(tmux, "capture-pane -p -e -N");
}

static const char *wait_for(struct tmux *tmux, const char *text, bool wanted)
{
    for (int64_t began = clock_ms();;) {
        const char *screen = tmux_screen(tmux);
        if ((strstr(screen, text) != NULL) == wanted)
            return screen;
        if (!shell_keep_waiting(began))
            fail_msg("\"%s\" never %s this screen:\n%s", text, wanted ? "came to" : "left", screen);
    }
}

const char *tmux_wait(struct tmux *tmux, const char *text)
{
    return wait_for(tmux, text, true);
}

const char *tmux_wait_gone(struct tmux *tmux, const char *text)
{
    return wait_for(tmux, text, false);
}

const char *tmux_settle(struct tmux *tmux, const char *text)
{
    const char *screen = tmux_wait(tmux, text), *before = NULL;
    for (int64_t began = clock_ms(); !before || strcmp(screen, before) != 0;) {
        shell_wait("! grep -qsE '\\) [RD] [0-9]+ [0-9]+ %d ' /proc/[0-9]*/task/*/stat",
                   (int)tmux->pane);
        if (!shell_keep_waiting(began))
            fail_msg("this screen keeps changing:\n%s", screen);
        before = screen;
        screen = tmux_screen(tmux);
    }
    return screen;
}

int tmux_wait_exit(struct tmux *tmux)
{
    for (int64_t began = clock_ms();;) {
        const char *status =
            file_exists(tmux->status_file) ? shell_read(tmux->status_file, NULL) : "";
        if (*status)
            return (int)strtol(status, NULL, 10);
        if (!shell_keep_waiting(began))
            fail_msg("still running, with this screen:\n%s", tmux_screen(tmux));
    }
}
