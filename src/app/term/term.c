#include "term/term.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"
#include "system/clock.h"
#include "term/display.h"
#include "term/input.h"
#include "term/pace.h"
#include "term/paint.h"
#include "term/signals.h"
#include "term/writer.h"
#include "tui/busy.h"

enum {
    BATCH_MS = 50,          /* the longest that a flood of keys goes without a frame */
    ANIMATION_MS = 16,      /* the shortest gap between frames that no key asked for */
    BAR_DELAY_MS = 250,     /* work that takes longer gets a progress bar, and can be cancelled */
    BAR_MS = 50,            /* the gap between checks of the keys while the bar is shown */
    LAST_ANSWER_MS = 1500,  /* the longest that leaving waits for the answer to a status query */
    LAST_OUTPUT_MS = 3000,  /* the longest that a signal or a hang-up waits for blocked output */
    HELD_FRAME_BYTES = 512, /* a smaller frame arrives in one piece anyway */
    REDRAW_KEY = 'L' - '@',
};

/* The frame that the writer is sending. The writer fills in the times. */
struct sending {
    bool active;
    const struct display *display;
    size_t bytes;
    int64_t began, ended;
};

struct term {
    struct display display;
    struct paint *paint;
    struct writer *writer;
    struct sending sending;
    struct input input;
    struct pace pace;
    int signals; /* a descriptor that is readable while a signal is waiting */
    bool locked;

    enum term_end end; /* TERM_QUIT until a signal or a hang-up has come */
    bool leaving;      /* the screen is being given back to the shell */
    bool suspend_due, resize_due, repaint_due, continued;
    int64_t frame_due; /* APP_IDLE while the screen is up to date */
    int64_t last_frame_at;

    const struct app *app; /* NULL outside term_run() */
    struct progress progress;
    int64_t bar_due;
    uint32_t working_key; /* the key that the app is handling, or 0 */
};

static struct term *open_term; /* for term_restore_before_exit() */

static bool ended(const struct term *term)
{
    return term->end != TERM_QUIT;
}

static void take_signals(struct term *term)
{
    for (int number = signals_next(); number; number = signals_next()) {
        if (number == SIGWINCH)
            term->resize_due = true;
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

/* The next three functions are jobs for the writer's thread. */

static void send_frame(void *context)
{
    struct sending *sending = context;
    sending->began = clock_ms();
    bool large = sending->bytes >= HELD_FRAME_BYTES;
    if (large)
        display_hold(sending->display, true);
    paint_send();
    if (large)
        display_hold(sending->display, false);
    sending->ended = clock_ms();
}

static void send_query(void *display)
{
    display_query(display);
}

static void send_leave(void *display)
{
    display_leave(display);
}

static void finish_output(struct term *term)
{
    struct sending *sending = &term->sending;
    writer_finish(term->writer);
    if (sending->active)
        pace_sent(&term->pace, sending->bytes, sending->began, sending->ended);
    sending->active = false;
}

/*
 * Sleeps until there is input, a signal or the end of some output, or until `deadline`, and records
 * what came. This uses select() because poll() does not work on /dev/tty on macOS.
 */
static void wait_until(struct term *term, int64_t deadline)
{
    int keyboard = term->display.keyboard, output = writer_descriptor(term->writer);
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(term->signals, &ready);
    FD_SET(output, &ready);
    if (term->end != TERM_HANG_UP && !term->leaving)
        FD_SET(keyboard, &ready);

    deadline = MIN(deadline, input_deadline(&term->input));
    int64_t now = clock_ms(), wait = CLAMP(deadline - now, 0, INT32_MAX);
    struct timeval timeout = {(time_t)(wait / 1000), (suseconds_t)(wait % 1000 * 1000)};
    int count = select(MAX(keyboard, MAX(output, term->signals)) + 1, &ready, NULL, NULL,
                       deadline == APP_IDLE ? NULL : &timeout);
    if (count < 0 || FD_ISSET(term->signals, &ready))
        take_signals(term);
    if (count < 0)
        return;
    if (FD_ISSET(output, &ready))
        finish_output(term);
    if (FD_ISSET(keyboard, &ready))
        take_input(term);
    else /* The keyboard has been silent until the wait began, or if it timed out, to its end. */
        input_silence(&term->input, count == 0 ? now + wait : now);
}

/* Waits for the writer to be free. Returns false if it is blocked and the process is to end. */
static bool await_output(struct term *term)
{
    while (writer_is_busy(term->writer) && !ended(term))
        wait_until(term, APP_IDLE);
    int64_t limit = clock_ms() + LAST_OUTPUT_MS;
    while (writer_is_busy(term->writer) && clock_ms() < limit)
        wait_until(term, limit);
    return !writer_is_busy(term->writer);
}

/* Gives the screen back to the shell. Returns false if the link is too blocked for that. */
static bool leave_screen(struct term *term)
{
    if (!await_output(term))
        return false;
    if (!term->display.entered)
        return true;

    /* An answer to a status query that came later would be typed into the shell. */
    int64_t limit = clock_ms() + LAST_ANSWER_MS;
    while (term->end != TERM_HANG_UP && clock_ms() < MIN(pace_answer_due(&term->pace), limit))
        wait_until(term, MIN(pace_answer_due(&term->pace), limit));

    /* Keys typed from here on are for the shell, so the keyboard is no longer read. */
    writer_start(term->writer, send_leave, &term->display);
    term->leaving = true;
    bool left = await_output(term);
    term->leaving = false;
    return left;
}

/* In the background, tcdrain() stops the process again until `fg` or a signal that ends it. */
static void await_foreground(struct term *term)
{
    take_signals(term);
    while (!ended(term) && tcdrain(term->display.keyboard) != 0 && errno == EINTR)
        take_signals(term);
}

static void request_repaint(struct term *term)
{
    term->repaint_due = true;
    term->frame_due = 0;
}

/*
 * Calls wait_until(), and then suspends, resumes, resizes or sends a status query if one of those
 * is due. They all use the terminal, so they stay due for as long as the writer is busy.
 */
static void serve_until(struct term *term, int64_t deadline)
{
    wait_until(term, deadline);
    if (writer_is_busy(term->writer))
        return;
    if (term->suspend_due && !ended(term) && leave_screen(term)) {
        signals_suspend();
        term->continued = true;
    }
    if (term->continued)
        await_foreground(term);
    if (ended(term))
        return;
    if (term->continued)
        display_enter(&term->display);
    if (term->continued || term->resize_due) {
        display_fit(&term->display);
        request_repaint(term);
    }
    term->suspend_due = term->resize_due = term->continued = false;
    if (pace_ask(&term->pace, clock_ms()))
        writer_start(term->writer, send_query, &term->display);
}

static struct canvas blank_canvas(const struct term *term)
{
    const struct display *display = &term->display;
    struct canvas canvas =
        canvas_make(display->columns, display->rows, display->unicode, display->colours);
    canvas.unicode_text = display->unicode_text;
    return canvas;
}

/* Returns the earliest time at which the link can take a frame. */
static int64_t link_ready_at(const struct term *term)
{
    return writer_is_busy(term->writer) ? APP_IDLE : pace_ready_at(&term->pace);
}

/* Starts sending a canvas, and takes ownership of it. */
static void show(struct term *term, struct canvas canvas)
{
    /* Slow work inside the app's `draw` may have left a progress bar on its way. */
    if (!await_output(term)) {
        canvas_free(&canvas);
        return;
    }
    term->last_frame_at = clock_ms();
    term->sending =
        (struct sending){.active = true,
                         .display = &term->display,
                         .bytes = paint_prepare(term->paint, canvas, term->repaint_due)};
    term->repaint_due = false;
    writer_start(term->writer, send_frame, &term->sending);
}

/* Starts the delay after which the work that `key` began gets a progress bar. */
static void begin_work(struct term *term, uint32_t key)
{
    term->bar_due = clock_ms() + BAR_DELAY_MS;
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
    if (term->app && term->app->gives_way && term->app->gives_way(term->app->self)) {
        serve_until(term, 0);
        return !ended(term) && !input_waiting(&term->input);
    }
    if (clock_ms() < term->bar_due)
        return true;
    serve_until(term, 0);
    if (ended(term) || input_has_key(&term->input, 'q'))
        return false;
    if (input_has_key(&term->input, PRESS_ESCAPE)) {
        input_drop_key(&term->input, PRESS_ESCAPE);
        input_drop_key(&term->input, term->working_key); /* a held key would start the work again */
        begin_work(term, 0);
        return false;
    }
    if (clock_ms() >= link_ready_at(term))
        show_bar(term, work, done, total);
    term->bar_due = clock_ms() + BAR_MS;
    return true;
}

/* Hands the app the waiting events, for BATCH_MS at most. Returns false if the app quit. */
static bool handle_batch(struct term *term, const struct app *app)
{
    int64_t limit = clock_ms() + BATCH_MS;
    struct event event;
    while (!ended(term) && input_next(&term->input, &event)) {
        begin_work(term, event.kind == EVENT_KEY ? event.key : 0);
        if (term->working_key == REDRAW_KEY)
            request_repaint(term);
        else if (!app_send(app, event))
            return false;
        term->frame_due = 0;
        if (clock_ms() >= limit)
            break;
        if (!input_waiting(&term->input))
            serve_until(term, 0);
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
    return MAX(term->frame_due, link_ready_at(term));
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
    term->app = app;
    while (!ended(term)) {
        int64_t next_tick = tick(term, app);
        if (!ended(term) && clock_ms() >= next_frame_at(term)) {
            if (term->repaint_due) /* A canvas of another size may give the app work. */
                next_tick = 0;
            draw(term, app);
        }
        if (ended(term))
            break;
        serve_until(term, input_waiting(&term->input) ? 0 : MIN(next_tick, next_frame_at(term)));
        if (!handle_batch(term, app))
            break;
    }
    term->app = NULL;
    begin_work(term, 0);
    return term->end;
}

struct term *term_open(struct term_options options, struct error *error)
{
    /* Signals come first, because curses installs handlers of its own wherever it finds none. */
    int signals = signals_catch();
    if (signals < 0) {
        error_add_errno(error, "the terminal", "watch for signals");
        return NULL;
    }
    struct term *term = alloc_array(1, sizeof *term);
    *term = (struct term){.writer = writer_make(),
                          .signals = signals,
                          .locked = options.locked,
                          .progress = {report_progress, term}};
    if (!term->writer)
        error_add_errno(error, "the terminal", "start a thread for output");
    if (!term->writer || !display_open(&term->display, options, error)) {
        if (term->writer)
            writer_free(term->writer);
        signals_release(false);
        free(term);
        return NULL;
    }
    open_term = term;
    term->paint = paint_make(term->display.colours);
    if (pace_ask(&term->pace, clock_ms()))
        display_query(&term->display);
    begin_work(term, 0);
    return term;
}

void term_close(struct term *term)
{
    bool left = leave_screen(term);
    signals_release(true);
    if (!left) {
        /* The blocked writer is still inside curses, so nothing that it uses can be freed. */
        display_restore_modes(&term->display);
        return;
    }
    open_term = NULL;
    writer_free(term->writer);
    display_close(&term->display);
    paint_free(term->paint);
    input_free(&term->input);
    free(term);
}

void term_restore_before_exit(void)
{
    if (!open_term)
        return;
    writer_halt(open_term->writer);
    display_leave(&open_term->display);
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
