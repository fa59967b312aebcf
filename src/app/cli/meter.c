/* A progress bar on standard error, and Ctrl-C handling, for the commands that have no screen. */
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"

enum { DELAY_MS = 500, REDRAW_MS = 100, LINE_WIDTH = 60 };

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static volatile sig_atomic_t caught;

static struct {
    const char *label;
    int64_t due;          /* when to draw next */
    bool drawn;           /* the bar is on the screen */
    bool shares_terminal; /* standard output is a terminal too */
} meter;

static void catch_signal(int number)
{
    caught = number;
}

/* There is no SA_RESTART, so that a write to a stalled pipe is given up too. */
static void handle_signals(void (*handler)(int))
{
    for (int i = 0; i < COUNT_OF(stopping_signals); i++) {
        struct sigaction old, action = {.sa_handler = handler};
        sigaction(stopping_signals[i], NULL, &old);
        if (old.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(stopping_signals[i], &action, NULL);
    }
}

/* Spaces erase on any terminal. The line stays off the last column, where it would wrap. */
static void show_line(const char *line)
{
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    int width = window.ws_col ? MIN(window.ws_col - 1, LINE_WIDTH) : LINE_WIDTH;
    fprintf(stderr, "\r%-*.*s\r", width, width, line);
}

static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    static const char full[] = "########################";
    (void)context;
    if (meter.due != CLOCK_NEVER && clock_ms() >= meter.due) {
        int length = (int)sizeof full - 1;
        double share = total > 0 ? CLAMP((double)done / (double)total, 0, 1) : 0;
        SCOPED_MEMORY char *line =
            alloc_format("%3d%% [%-*.*s] %s", (int)(100 * share), length, (int)(length * share),
                         full, meter.label ? meter.label : work);
        show_line(line);
        meter.due = clock_ms() + REDRAW_MS;
        meter.drawn = true;
    }
    return !caught;
}

static void hide(void)
{
    if (meter.drawn)
        show_line("");
    meter.drawn = false;
    meter.due = CLOCK_NEVER;
}

const struct progress *meter_start(const char *label)
{
    static const struct progress progress = {.report = report};
    meter.label = label;
    meter.due = isatty(STDERR_FILENO) ? clock_ms() + DELAY_MS : CLOCK_NEVER;
    meter.shares_terminal = isatty(STDOUT_FILENO);
    handle_signals(catch_signal);
    return &progress;
}

void meter_make_way(void)
{
    if (meter.shares_terminal)
        hide();
}

void meter_stop(void)
{
    hide();
    handle_signals(SIG_DFL);
    if (caught)
        raise(caught);
}
