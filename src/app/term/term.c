#include "term/term.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"
#include "system/clock.h"
#include "term/display.h"
#include "term/input.h"
#include "term/pace.h"
#include "term/paint.h"
#include "term/signals.h"
#include "tui/busy.h"

enum {
    BATCH_MS = 50,         /* the longest that a flood of keys goes without a frame */
    ANIMATION_MS = 16,     /* the least between frames that no key asked for */
    MOMENT_MS = 250,       /* work that takes longer gets a bar, and can be cancelled */
    BAR_MS = 50,           /* between looks at the keys while it is shown */
    LAST_ANSWER_MS = 1500, /* the longest that leaving waits for the terminal */
    REDRAW_KEY = 'L' - '@',
};

struct term {
    struct display display;
    struct paint *paint;
    struct input input;
    struct pace pace;
    int signals;
    bool locked;

    enum term_end end; /* TERM_QUIT until something else has happened */
    bool suspend_due, refit_due, continued;
    int64_t frame_due; /* APP_IDLE while the screen is up to date */
    int64_t last_frame_at;

    struct progress progress;
    int64_t bar_due;
    uint32_t working_key; /* the key that the app is busy with, if any */
};

static bool ended(const struct term *term)
{
    return term->end != TERM_QUIT;
}

static void take_signals(struct term *term)
{
    for (int number = signals_next(); number; number = signals_next()) {
        if (number == SIGWINCH)
            term->refit_due = true;
        else if (number == SIGCONT)
            term->continued = true;
        else if (number == SIGTSTP)
            term->suspend_due = !term->locked;
        else if (number == SIGHUP)
            term->end = TERM_HANG_UP;
        else if (!ended(term))
            term->end = TERM_SIGNAL;
    }
}

static void take_input(struct term *term)
{
    char bytes[4096];
    ssize_t count = read(term->display.keyboard, bytes, sizeof bytes);
    if (count > 0)
        input_feed(&term->input, bytes, (size_t)count, clock_ms());
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        term->end = TERM_HANG_UP;

    for (; term->input.answers > 0; term->input.answers--)
        pace_answered(&term->pace);
}

/* Sleeps until `deadline` at most, and takes in what has come. */
static void listen_until(struct term *term, int64_t deadline)
{
    deadline = MIN(deadline, input_deadline(&term->input));
    int64_t now = clock_ms(), wait = CLAMP(deadline - now, 0, INT_MAX);
    struct pollfd sources[] = {{.fd = term->display.keyboard, .events = POLLIN},
                               {.fd = term->signals, .events = POLLIN}};
    int ready = poll(sources, 2, deadline == APP_IDLE ? -1 : (int)wait);
    if (ready < 0 || sources[1].revents)
        take_signals(term);
    if (sources[0].revents)
        take_input(term);
    else if (ready == 0)
        input_silence(&term->input, now + wait);
}

static void leave_screen(struct term *term)
{
    /* An answer that came later would be typed into the shell. */
    int64_t limit = clock_ms() + LAST_ANSWER_MS;
    while (term->end != TERM_HANG_UP && clock_ms() < MIN(pace_answer_due(&term->pace), limit))
        listen_until(term, MIN(pace_answer_due(&term->pace), limit));
    display_leave(&term->display);
}

/* In the background tcdrain() stops the process again, until it is wanted or told to end. */
static void await_foreground(struct term *term)
{
    take_signals(term);
    while (!ended(term) && tcdrain(term->display.keyboard) != 0 && errno == EINTR)
        take_signals(term);
}

static void want_whole_frame(struct term *term)
{
    paint_afresh(term->paint);
    term->frame_due = 0;
}

/* Like listen_until(), and then does what signals have asked for. */
static void attend_until(struct term *term, int64_t deadline)
{
    listen_until(term, deadline);
    if (term->suspend_due && !ended(term)) {
        leave_screen(term);
        signals_suspend();
        term->continued = true;
    }
    if (term->continued)
        await_foreground(term);
    if (ended(term))
        return;
    if (term->continued)
        display_enter(&term->display);
    if (term->continued || term->refit_due) {
        display_fit(&term->display);
        want_whole_frame(term);
    }
    term->suspend_due = term->refit_due = term->continued = false;
    if (pace_ask(&term->pace, clock_ms()))
        display_query(&term->display);
}

static struct canvas blank_canvas(const struct term *term)
{
    const struct display *display = &term->display;
    return canvas_make(display->columns, display->rows, display->unicode, display->colours);
}

static void show(struct term *term, struct canvas canvas)
{
    int64_t began = clock_ms();
    size_t bytes = paint_show(term->paint, canvas);
    term->last_frame_at = began;
    pace_sent(&term->pace, bytes, began, clock_ms());
    if (pace_ask(&term->pace, clock_ms()))
        display_query(&term->display);
}

static void begin_work(struct term *term, uint32_t key)
{
    term->bar_due = clock_ms() + MOMENT_MS;
    term->working_key = key;
}

static void show_bar(struct term *term, const char *work, int64_t done, int64_t total)
{
    struct canvas canvas = blank_canvas(term);
    canvas_copy(&canvas, paint_shown(term->paint));
    busy_draw(&canvas, work, done, total);
    show(term, canvas);
    term->frame_due = 0;
}

static bool report_progress(void *context, const char *work, int64_t done, int64_t total)
{
    struct term *term = context;
    if (clock_ms() < term->bar_due)
        return true;
    attend_until(term, 0);
    if (ended(term) || input_holds(&term->input, 'q'))
        return false;
    if (input_holds(&term->input, PRESS_ESCAPE)) {
        input_drop(&term->input, PRESS_ESCAPE);
        input_drop(&term->input, term->working_key); /* a held key would start the work again */
        begin_work(term, 0);
        return false;
    }
    if (clock_ms() >= pace_ready_at(&term->pace))
        show_bar(term, work, done, total);
    term->bar_due = clock_ms() + BAR_MS;
    return true;
}

/* Hands the app all the input there is, within reason. False if it quit. */
static bool handle_batch(struct term *term, const struct app *app)
{
    int64_t limit = clock_ms() + BATCH_MS;
    struct event event;
    while (!ended(term) && input_next(&term->input, &event)) {
        begin_work(term, event.kind == EVENT_KEY ? event.key : 0);
        if (term->working_key == REDRAW_KEY)
            want_whole_frame(term);
        else if (!app->handle(app->self, event))
            return false;
        term->frame_due = 0;
        if (clock_ms() >= limit)
            break;
        if (!input_waiting(&term->input))
            attend_until(term, 0);
    }
    return true;
}

/* Returns when the app wants its next tick. */
static int64_t tick(struct term *term, const struct app *app)
{
    bool changed = false;
    begin_work(term, 0);
    int64_t next = app->tick ? app->tick(app->self, clock_ms(), &changed) : APP_IDLE;
    if (changed)
        term->frame_due = MIN(term->frame_due, term->last_frame_at + ANIMATION_MS);
    return next;
}

static int64_t next_frame_at(const struct term *term)
{
    return MAX(term->frame_due, pace_ready_at(&term->pace));
}

static void draw(struct term *term, const struct app *app)
{
    struct canvas canvas = blank_canvas(term);
    begin_work(term, 0);
    app->draw(app->self, &canvas);
    bool resized = canvas.width != term->display.columns || canvas.height != term->display.rows;
    term->frame_due = resized ? 0 : APP_IDLE;
    show(term, canvas);
}

enum term_end term_run(struct term *term, const struct app *app)
{
    term->frame_due = 0;
    while (!ended(term)) {
        int64_t next_tick = tick(term, app);
        if (!ended(term) && clock_ms() >= next_frame_at(term))
            draw(term, app);
        if (ended(term))
            break;
        attend_until(term, input_waiting(&term->input) ? 0 : MIN(next_tick, next_frame_at(term)));
        if (!handle_batch(term, app))
            break;
    }
    begin_work(term, 0);
    return term->end;
}

struct term *term_open(struct term_options options, struct error *error)
{
    /* First, because curses installs handlers of its own wherever it finds none. */
    int signals = signals_catch();
    if (signals < 0) {
        error_add_errno(error, "the terminal", "watch for signals");
        return NULL;
    }
    struct display display;
    if (!display_open(&display, options, error)) {
        signals_release(false);
        return NULL;
    }
    struct term *term = alloc_array(1, sizeof *term);
    *term = (struct term){.display = display,
                          .paint = paint_make(display.colours),
                          .signals = signals,
                          .locked = options.locked,
                          .progress = {report_progress, term}};
    begin_work(term, 0);
    return term;
}

void term_close(struct term *term)
{
    if (term->display.entered)
        leave_screen(term);
    display_close(&term->display);
    signals_release(true);
    paint_free(term->paint);
    input_free(&term->input);
    free(term);
}

void term_size(const struct term *term, int *columns, int *rows)
{
    *columns = term->display.columns;
    *rows = term->display.rows;
}

const struct progress *term_progress(struct term *term)
{
    return &term->progress;
}
