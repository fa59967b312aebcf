#include "term/link.h"

#include <errno.h>
#include <signal.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include "system/clock.h"
#include "term/renderer.h"
#include "term/signals.h"
#include "term/writer.h"

enum {
    LAST_ANSWER_MS = 1500,  /* the longest that leaving waits for the answer to a status query */
    LAST_OUTPUT_MS = 3000,  /* the longest that a signal or a hang-up waits for blocked output */
    HELD_FRAME_BYTES = 512, /* a smaller frame arrives in one piece anyway */
};

static void take_signals(struct link *link)
{
    for (int number = signals_next(); number; number = signals_next()) {
        if (number == SIGWINCH)
            link->resize_due = true;
        else if (number == SIGCONT)
            link->continued = true;
        else if (number == SIGTSTP)
            link->suspend_due = !link->locked;
        else if (number == SIGHUP)
            link->hung_up = true;
        else
            link->interrupted = true;
    }
}

static void take_input(struct link *link)
{
    char bytes[4096];
    ssize_t count = read(link->display.keyboard, bytes, sizeof bytes);
    if (count > 0)
        input_feed(&link->input, bytes, (size_t)count, clock_ms());
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        link->hung_up = true;

    for (; link->input.answers > 0; link->input.answers--)
        pace_answered(&link->pace);
}

/* The next three functions are jobs for the writer's thread. */

static void send_frame(void *context)
{
    struct sending *sending = context;
    sending->began = clock_ms();
    bool large = sending->bytes >= HELD_FRAME_BYTES;
    if (large)
        display_hold(sending->display, true);
    renderer_send();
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

static void finish_output(struct link *link)
{
    struct sending *sending = &link->sending;
    writer_finish(link->writer);
    if (sending->active)
        pace_sent(&link->pace, sending->bytes, sending->began, sending->ended);
    sending->active = false;
}

/*
 * Sleeps until there is input, a signal or the end of some output, or until `deadline`, and records
 * what came. This uses select() because poll() does not work on /dev/tty on macOS.
 */
static void wait_until(struct link *link, int64_t deadline)
{
    int keyboard = link->display.keyboard, output = writer_descriptor(link->writer);
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(link->signals, &ready);
    FD_SET(output, &ready);
    if (!link->hung_up && !link->leaving)
        FD_SET(keyboard, &ready);

    deadline = MIN(deadline, input_deadline(&link->input));
    int64_t now = clock_ms(), wait = CLAMP(deadline - now, 0, INT32_MAX);
    struct timeval timeout = {(time_t)(wait / 1000), (suseconds_t)(wait % 1000 * 1000)};
    int count = select(MAX(keyboard, MAX(output, link->signals)) + 1, &ready, NULL, NULL,
                       deadline == CLOCK_NEVER ? NULL : &timeout);
    if (count < 0 || FD_ISSET(link->signals, &ready))
        take_signals(link);
    if (count < 0)
        return;
    if (FD_ISSET(output, &ready))
        finish_output(link);
    if (FD_ISSET(keyboard, &ready))
        take_input(link);
    else /* The keyboard was silent until the wait began or, if that timed out, until its end. */
        input_silence(&link->input, count == 0 ? now + wait : now);
}

/* Waits for the writer to be free. Returns false if it is blocked and the process is to end. */
static bool await_output(struct link *link)
{
    while (writer_is_busy(link->writer) && !link_has_ended(link))
        wait_until(link, CLOCK_NEVER);
    int64_t limit = clock_ms() + LAST_OUTPUT_MS;
    while (writer_is_busy(link->writer) && clock_ms() < limit)
        wait_until(link, limit);
    return !writer_is_busy(link->writer);
}

/* Gives the screen back to the shell. Returns false if the link is too blocked for that. */
static bool leave_screen(struct link *link)
{
    if (!await_output(link))
        return false;
    if (!link->display.entered)
        return true;

    /* An answer to a status query that came later would be typed into the shell. */
    int64_t limit = clock_ms() + LAST_ANSWER_MS;
    while (!link->hung_up && clock_ms() < MIN(pace_answer_due(&link->pace), limit))
        wait_until(link, MIN(pace_answer_due(&link->pace), limit));

    /* Keys typed from here on are for the shell, so the keyboard is no longer read. */
    writer_start(link->writer, send_leave, &link->display);
    link->leaving = true;
    bool left = await_output(link);
    link->leaving = false;
    return left;
}

/* In the background, tcdrain() stops the process again until `fg` or a signal that ends it. */
static void await_foreground(struct link *link)
{
    take_signals(link);
    while (!link_has_ended(link) && tcdrain(link->display.keyboard) != 0 && errno == EINTR)
        take_signals(link);
}

/* Suspending, resizing and queries use the terminal, so they stay due while the writer is busy. */
void link_serve(struct link *link, int64_t deadline)
{
    wait_until(link, deadline);
    if (writer_is_busy(link->writer))
        return;
    if (link->suspend_due && !link_has_ended(link) && leave_screen(link)) {
        signals_suspend();
        link->continued = true;
    }
    if (link->continued)
        await_foreground(link);
    if (link_has_ended(link))
        return;
    if (link->continued)
        display_enter(&link->display);
    if (link->continued || link->resize_due) {
        display_fit(&link->display);
        link->repaint_due = true;
    }
    link->suspend_due = link->resize_due = link->continued = false;
    if (pace_ask(&link->pace, clock_ms()))
        writer_start(link->writer, send_query, &link->display);
}

struct canvas link_blank_canvas(const struct link *link)
{
    const struct display *display = &link->display;
    struct canvas canvas =
        canvas_make(display->columns, display->rows, display->unicode, display->colours);
    canvas.unicode_text = display->unicode_text;
    return canvas;
}

int64_t link_ready_at(const struct link *link)
{
    return writer_is_busy(link->writer) ? CLOCK_NEVER : pace_ready_at(&link->pace);
}

void link_show(struct link *link, struct canvas canvas)
{
    /* Slow work inside the app's `draw` may have left a progress bar on its way. */
    if (!await_output(link)) {
        canvas_free(&canvas);
        return;
    }
    link->sending =
        (struct sending){.active = true,
                         .display = &link->display,
                         .bytes = renderer_prepare(link->renderer, canvas, link->repaint_due)};
    link->repaint_due = false;
    writer_start(link->writer, send_frame, &link->sending);
}

const struct canvas *link_shown(const struct link *link)
{
    return renderer_shown(link->renderer);
}

bool link_open(struct link *link, struct term_options options, struct error *error)
{
    /* Signals come first, because curses installs handlers of its own wherever it finds none. */
    *link = (struct link){.signals = signals_catch(), .locked = options.locked};
    if (link->signals < 0)
        return error_add_errno(error, "the terminal", "watch for signals");
    link->writer = writer_make();
    if (!link->writer)
        error_add_errno(error, "the terminal", "start a thread for output");
    if (!link->writer || !display_open(&link->display, options, error)) {
        if (link->writer)
            writer_free(link->writer);
        signals_release(false);
        return false;
    }
    link->renderer = renderer_make(link->display.colours);
    if (pace_ask(&link->pace, clock_ms()))
        display_query(&link->display);
    return true;
}

bool link_close(struct link *link)
{
    bool left = leave_screen(link);
    signals_release(true);
    if (!left) {
        /* The blocked writer is still inside curses, so nothing that it uses can be freed. */
        display_restore_modes(&link->display);
        return false;
    }
    writer_free(link->writer);
    display_close(&link->display);
    renderer_free(link->renderer);
    input_free(&link->input);
    return true;
}

void link_abandon(struct link *link)
{
    writer_halt(link->writer);
    display_leave(&link->display);
}
