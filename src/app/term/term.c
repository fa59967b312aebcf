/* The event loop: bytes in, frames out, and the signals that suspend, resize or end it. */
#include "term/term.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include "system/background.h"
#include "term/inside.h"
#include "tui/theme.h"

enum {
    BATCH_MS = 50,         /* the longest that a flood of keys goes without a frame */
    ANIMATION_MS = 16,     /* the shortest gap between frames that no key asked for */
    BAR_DELAY_MS = 250,    /* work that takes longer gets a progress bar, and can be cancelled */
    BAR_MS = 50,           /* the gap between checks of the keys while the bar is shown */
    LAST_ANSWER_MS = 1500, /* the longest that leaving waits for the answer to a status query */
    LAST_OUTPUT_MS = 3000, /* the longest that a signal or a hang-up waits for blocked output */
    REDRAW_KEY = 'L' - '@',
};

enum output { OUTPUT_NONE, OUTPUT_FRAME, OUTPUT_QUERY, OUTPUT_LEAVE };

/* Times are from clock_ms(). */
struct term {
    struct display display;
    struct input input;
    struct pace pace;
    bool locked;

    enum term_end end; /* TERM_QUIT until a signal or a hang-up */
    bool suspend_due, resize_due, continued;
    bool repaint_due;  /* the next frame must be sent whole */
    int64_t frame_due; /* APP_IDLE while the screen is up to date */
    int64_t last_frame_at;

    /*
     * Curses writes with blocking calls, and a write to a frozen link can block for hours. The
     * writer is a thread that makes those calls, so that the event loop goes on taking signals and
     * running the app's timers. Curses is not thread-safe: no other thread may call it during an
     * output.
     */
    pthread_t writer;
    pthread_mutex_t lock; /* is held for as long as an output takes, and guards the next three */
    enum output output;
    size_t frame_bytes;
    int64_t began, ended;
    int sockets[2]; /* A byte into the first starts an output, and a byte back says that it has
                       ended. */

    const struct app *app; /* NULL outside term_run() */
    struct progress progress;
    int64_t bar_due;
    uint32_t working_key; /* the key that the app is handling, or 0 */
};

static struct term *open_term; /* for term_restore_before_exit() */

/* Signals */

static const struct {
    int number;
    bool ends; /* the signal normally ends the process */
} caught[] = {
    {SIGHUP, true},   {SIGINT, true},   {SIGQUIT, true},   {SIGTERM, true},
    {SIGTSTP, false}, {SIGCONT, false}, {SIGWINCH, false},
};

/* The handler writes to a pipe, which wakes the event loop whichever thread the handler ran on. */
static int signal_pipe[2];

static void queue_signal(int number)
{
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    ssize_t written = write(signal_pipe[1], &byte, 1);
    (void)written; /* a full pipe will wake the loop anyway */
    errno = saved;
}

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

static bool catch_signals(void)
{
    if (pipe(signal_pipe) != 0)
        return false;
    for (int i = 0; i < COUNT_OF(signal_pipe); i++)
        fcntl(signal_pipe[i], F_SETFL, O_NONBLOCK);
    /* Only a signal that ends the program may break off a system call. */
    for (int i = 0; i < COUNT_OF(caught); i++)
        handle(caught[i].number, queue_signal, caught[i].ends ? 0 : SA_RESTART);
    return true;
}

static void take_signals(struct term *term)
{
    for (unsigned char number; read(signal_pipe[0], &number, 1) == 1;) {
        if (number == SIGWINCH)
            term->resize_due = true;
        else if (number == SIGCONT)
            term->continued = true;
        else if (number == SIGTSTP)
            term->suspend_due = !term->locked;
        else if (term->end != TERM_HANG_UP)
            term->end = number == SIGHUP ? TERM_HANG_UP : TERM_SIGNAL;
    }
}

/* Output */

/* No signal interrupts the writer, and the event loop's own reads and writes never have to wait. */
static void *run_writer(void *context)
{
    struct term *term = context;
    for (char byte; read(term->sockets[1], &byte, 1) == 1; send(term->sockets[1], "", 1, 0)) {
        pthread_mutex_lock(&term->lock);
        term->began = clock_ms();
        if (term->output == OUTPUT_FRAME)
            display_send(&term->display, term->frame_bytes);
        else if (term->output == OUTPUT_QUERY)
            display_query(&term->display);
        else
            display_leave(&term->display);
        term->ended = clock_ms();
        pthread_mutex_unlock(&term->lock);
    }
    return NULL;
}

/* Starts an output, or with OUTPUT_NONE takes note that the writer has ended one. */
static void set_output(struct term *term, enum output output)
{
    pthread_mutex_lock(&term->lock);
    if (term->output == OUTPUT_FRAME)
        pace_sent(&term->pace, term->frame_bytes, term->began, term->ended);
    term->output = output;
    pthread_mutex_unlock(&term->lock);
    if (output)
        send(term->sockets[0], "", 1, 0);
}

/* Waiting */

static bool has_ended(const struct term *term)
{
    return term->end != TERM_QUIT;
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

/*
 * Sleeps until there is input, a signal or the end of some output, or until `deadline`, and records
 * what came. This uses select() because poll() does not work on /dev/tty on macOS.
 */
static void wait_until(struct term *term, int64_t deadline)
{
    int keyboard = term->display.keyboard, output = term->sockets[0];
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(signal_pipe[0], &ready);
    FD_SET(output, &ready);
    if (term->end != TERM_HANG_UP && term->output != OUTPUT_LEAVE)
        FD_SET(keyboard, &ready);

    deadline = MIN(deadline, input_deadline(&term->input));
    int64_t now = clock_ms(), wait = CLAMP(deadline - now, 0, INT32_MAX);
    struct timeval timeout = {(time_t)(wait / 1000), (suseconds_t)(wait % 1000 * 1000)};
    int count = select(MAX(keyboard, MAX(output, signal_pipe[0])) + 1, &ready, NULL, NULL,
                       deadline == CLOCK_NEVER ? NULL : &timeout);
    if (count < 0 || FD_ISSET(signal_pipe[0], &ready))
        take_signals(term);
    if (count < 0)
        return;
    if (FD_ISSET(output, &ready) && recv(output, &(char){0}, 1, 0) == 1)
        set_output(term, OUTPUT_NONE);
    if (FD_ISSET(keyboard, &ready))
        take_input(term);
    else /* The keyboard was silent until the wait began or, if that timed out, until its end. */
        input_silence(&term->input, count == 0 ? now + wait : now);
}

/* Waits for the writer to be free. Returns false if it is blocked and the process is to end. */
static bool await_output(struct term *term)
{
    while (term->output && !has_ended(term))
        wait_until(term, CLOCK_NEVER);
    int64_t limit = clock_ms() + LAST_OUTPUT_MS;
    while (term->output && clock_ms() < limit)
        wait_until(term, limit);
    return !term->output;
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
    set_output(term, OUTPUT_LEAVE);
    return await_output(term);
}

/* In the background, tcdrain() stops the process again until `fg` or a signal that ends it. */
static void await_foreground(struct term *term)
{
    take_signals(term);
    while (!has_ended(term) && tcdrain(term->display.keyboard) != 0 && errno == EINTR)
        take_signals(term);
}

/*
 * Calls wait_until(), and then suspends, resumes or resizes the screen if that is due. Those use
 * the terminal, as queries do, so they stay due while the writer is busy.
 */
static void serve(struct term *term, int64_t deadline)
{
    wait_until(term, deadline);
    if (term->output)
        return;
    if (term->suspend_due && !has_ended(term) && leave_screen(term)) {
        handle(SIGTSTP, SIG_DFL, 0);
        raise(SIGTSTP); /* This returns when the process is continued. */
        handle(SIGTSTP, queue_signal, SA_RESTART);
        term->continued = true;
    }
    if (term->continued)
        await_foreground(term);
    if (has_ended(term))
        return;
    if (term->continued)
        display_enter(&term->display);
    if (term->continued || term->resize_due) {
        display_fit(&term->display);
        term->repaint_due = true;
    }
    term->suspend_due = term->resize_due = term->continued = false;
    if (pace_ask(&term->pace, clock_ms()))
        set_output(term, OUTPUT_QUERY);
}

/* Frames */

static struct canvas blank_canvas(const struct term *term)
{
    const struct display *display = &term->display;
    struct canvas canvas =
        canvas_make(display->columns, display->rows, display->unicode, display->colours);
    canvas.unicode_text = display->unicode_text;
    return canvas;
}

/* Returns the earliest time at which the link can take a frame, which may be CLOCK_NEVER so far. */
static int64_t ready_at(const struct term *term)
{
    return term->output ? CLOCK_NEVER : pace_ready_at(&term->pace);
}

/* Starts sending a canvas, and takes ownership of it. */
static void show(struct term *term, struct canvas canvas)
{
    /* Slow work inside the app's `draw` may have left a progress bar on its way. */
    if (!await_output(term)) {
        canvas_free(&canvas);
        return;
    }
    term->frame_bytes = display_prepare(&term->display, canvas, term->repaint_due);
    term->repaint_due = false;
    set_output(term, OUTPUT_FRAME);
    term->last_frame_at = clock_ms();
}

/* Starts the delay after which the work that `key` began gets a progress bar. */
static void begin_work(struct term *term, uint32_t key)
{
    term->bar_due = clock_ms() + BAR_DELAY_MS;
    term->working_key = key;
}

static bool report_progress(void *context, const char *work, int64_t done, int64_t total)
{
    struct term *term = context;
    if (term->app && term->app->gives_way && term->app->gives_way(term->app->self)) {
        serve(term, 0);
        return !has_ended(term) && !input_waiting(&term->input);
    }
    if (clock_ms() < term->bar_due)
        return true;
    serve(term, 0);
    if (has_ended(term) || input_has_key(&term->input, 'q'))
        return false;
    if (input_has_key(&term->input, PRESS_ESCAPE)) {
        input_drop_key(&term->input, PRESS_ESCAPE);
        input_drop_key(&term->input, term->working_key); /* A held key would start it again. */
        begin_work(term, 0);
        return false;
    }
    if (clock_ms() >= ready_at(term)) {
        struct canvas canvas = blank_canvas(term);
        canvas_copy(&canvas, &term->display.shown);
        busy_draw(&canvas, work, done, total);
        show(term, canvas);
        term->frame_due = 0;
    }
    term->bar_due = clock_ms() + BAR_MS;
    return true;
}

/* Hands the app the waiting events, for BATCH_MS at most. Returns false if the app quit. */
static bool handle_batch(struct term *term, const struct app *app)
{
    int64_t limit = clock_ms() + BATCH_MS;
    struct event event;
    while (!has_ended(term) && input_next(&term->input, &event)) {
        begin_work(term, event_key(event));
        if (term->working_key == REDRAW_KEY)
            term->repaint_due = true;
        else if (!app_send(app, event))
            return false;
        term->frame_due = 0;
        if (clock_ms() >= limit)
            break;
        if (!input_waiting(&term->input))
            serve(term, 0);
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
    return MAX(term->repaint_due ? 0 : term->frame_due, ready_at(term));
}

static void draw(struct term *term, const struct app *app)
{
    struct canvas canvas = blank_canvas(term);
    begin_work(term, 0);
    app->draw(app->self, &canvas);

    /* Slow work inside `draw` may have let the window be resized. */
    const struct display *display = &term->display;
    bool resized = canvas.width != display->columns || canvas.height != display->rows;
    term->frame_due = resized ? 0 : APP_IDLE;
    show(term, canvas);
}

enum term_end term_run(struct term *term, const struct app *app)
{
    term->frame_due = 0;
    term->app = app;
    while (!has_ended(term)) {
        int64_t next_tick = tick(term, app);
        if (!has_ended(term) && clock_ms() >= next_frame_at(term)) {
            if (term->repaint_due) /* A canvas of another size may give the app work. */
                next_tick = 0;
            draw(term, app);
        }
        if (has_ended(term))
            break;
        serve(term, input_waiting(&term->input) ? 0 : MIN(next_tick, next_frame_at(term)));
        if (!handle_batch(term, app))
            break;
    }
    term->app = NULL;
    begin_work(term, 0);
    return term->end;
}

/* With `keep_alive`, the signals that would end the process stay ignored. */
static void release_signals(bool keep_alive)
{
    for (int i = 0; i < COUNT_OF(caught); i++)
        handle(caught[i].number, keep_alive && caught[i].ends ? SIG_IGN : SIG_DFL, 0);
    close(signal_pipe[0]);
    close(signal_pipe[1]);
}

/* Closing the socket would not end the writer while a child process still has a copy of it. */
static void free_term(struct term *term)
{
    shutdown(term->sockets[0], SHUT_WR);
    pthread_join(term->writer, NULL);
    close(term->sockets[0]);
    close(term->sockets[1]);
    input_free(&term->input);
    free(term);
}

struct term *term_open(struct term_options options, struct error *error)
{
    struct term *term = alloc_array(1, sizeof *term);
    *term = (struct term){.locked = options.locked,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .progress = {report_progress, term}};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, term->sockets) != 0 ||
        !background_thread(&term->writer, run_writer, term)) {
        error_add_errno(error, "the terminal", "start a thread for output");
        free(term);
        return NULL;
    }
    /* Signals come first, because curses installs handlers of its own wherever it finds none. */
    if (!catch_signals()) {
        error_add_errno(error, "the terminal", "watch for signals");
    } else if (!display_open(&term->display, &options, error)) {
        release_signals(false);
    } else {
        if (pace_ask(&term->pace, clock_ms()))
            display_query(&term->display);
        begin_work(term, 0);
        return open_term = term;
    }
    free_term(term);
    return NULL;
}

void term_close(struct term *term)
{
    bool left = leave_screen(term);
    release_signals(true);
    if (!left) { /* The blocked writer is still inside curses, so nothing that it uses is freed. */
        tcsetattr(STDOUT_FILENO, TCSANOW, &term->display.shell_modes);
        return;
    }
    open_term = NULL;
    display_close(&term->display);
    free_term(term);
}

void term_restore_before_exit(void)
{
    if (!open_term)
        return;
    pthread_mutex_lock(&open_term->lock); /* This waits for an output, and lets no other begin. */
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
