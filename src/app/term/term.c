#include "term/term.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "system/clock.h"
#include "term/link.h"
#include "tui/theme.h"

enum {
    BATCH_MS = 50,      /* the longest that a flood of keys goes without a frame */
    ANIMATION_MS = 16,  /* the shortest gap between frames that no key asked for */
    BAR_DELAY_MS = 250, /* work that takes longer gets a progress bar, and can be cancelled */
    BAR_MS = 50,        /* the gap between checks of the keys while the bar is shown */
    REDRAW_KEY = 'L' - '@',
};

struct term {
    struct link link;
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
    return link_has_ended(&term->link);
}

static void show(struct term *term, struct canvas canvas)
{
    link_show(&term->link, canvas);
    term->last_frame_at = clock_ms();
}

/* Starts the delay after which the work that `key` began gets a progress bar. */
static void begin_work(struct term *term, uint32_t key)
{
    term->bar_due = clock_ms() + BAR_DELAY_MS;
    term->working_key = key;
}

static void show_bar(struct term *term, const char *work, int64_t done, int64_t total)
{
    struct canvas canvas = link_blank_canvas(&term->link);
    canvas_copy(&canvas, link_shown(&term->link));
    busy_draw(&canvas, work, done, total);
    show(term, canvas);
    term->frame_due = 0;
}

static bool report_progress(void *context, const char *work, int64_t done, int64_t total)
{
    struct term *term = context;
    if (term->app && term->app->gives_way && term->app->gives_way(term->app->self)) {
        link_serve(&term->link, 0);
        return !ended(term) && !input_waiting(&term->link.input);
    }
    if (clock_ms() < term->bar_due)
        return true;
    link_serve(&term->link, 0);
    if (ended(term) || input_has_key(&term->link.input, 'q'))
        return false;
    if (input_has_key(&term->link.input, PRESS_ESCAPE)) {
        input_drop_key(&term->link.input, PRESS_ESCAPE);
        input_drop_key(&term->link.input,
                       term->working_key); /* a held key would start the work again */
        begin_work(term, 0);
        return false;
    }
    if (clock_ms() >= link_ready_at(&term->link))
        show_bar(term, work, done, total);
    term->bar_due = clock_ms() + BAR_MS;
    return true;
}

/* Hands the app the waiting events, for BATCH_MS at most. Returns false if the app quit. */
static bool handle_batch(struct term *term, const struct app *app)
{
    int64_t limit = clock_ms() + BATCH_MS;
    struct event event;
    while (!ended(term) && input_next(&term->link.input, &event)) {
        begin_work(term, event_key(event));
        if (term->working_key == REDRAW_KEY)
            term->link.repaint_due = true;
        else if (!app_send(app, event))
            return false;
        term->frame_due = 0;
        if (clock_ms() >= limit)
            break;
        if (!input_waiting(&term->link.input))
            link_serve(&term->link, 0);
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
    return MAX(term->link.repaint_due ? 0 : term->frame_due, link_ready_at(&term->link));
}

static void draw(struct term *term, const struct app *app)
{
    struct canvas canvas = link_blank_canvas(&term->link);
    begin_work(term, 0);
    app->draw(app->self, &canvas);

    /* Slow work inside `draw` may have let the window be resized. */
    const struct display *display = &term->link.display;
    bool resized = canvas.width != display->columns || canvas.height != display->rows;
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
            if (term->link.repaint_due) /* A canvas of another size may give the app work. */
                next_tick = 0;
            draw(term, app);
        }
        if (ended(term))
            break;
        link_serve(&term->link,
                   input_waiting(&term->link.input) ? 0 : MIN(next_tick, next_frame_at(term)));
        if (!handle_batch(term, app))
            break;
    }
    term->app = NULL;
    begin_work(term, 0);
    return term->link.hung_up ? TERM_HANG_UP : term->link.interrupted ? TERM_SIGNAL : TERM_QUIT;
}

struct term *term_open(struct term_options options, struct error *error)
{
    struct term *term = alloc_array(1, sizeof *term);
    *term = (struct term){.progress = {report_progress, term}};
    if (!link_open(&term->link, options, error)) {
        free(term);
        return NULL;
    }
    open_term = term;
    begin_work(term, 0);
    return term;
}

void term_close(struct term *term)
{
    if (!link_close(&term->link))
        return;
    open_term = NULL;
    free(term);
}

void term_restore_before_exit(void)
{
    if (open_term)
        link_abandon(&open_term->link);
}

void term_size(const struct term *term, int *columns, int *rows)
{
    *columns = term->link.display.columns;
    *rows = term->link.display.rows;
}

const struct progress *term_progress(struct term *term)
{
    return &term->progress;
}
