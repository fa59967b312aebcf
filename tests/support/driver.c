#include "support/driver.h"

#include <stdlib.h>
#include <string.h>

#include "system/clock.h"

static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    (void)work, (void)done, (void)total;
    struct driver *driver = context;
    return driver->patience == 0 || --driver->patience > 0;
}

static void release(void *thing)
{
    struct driver *driver = thing;
    explorer_free(&driver->explorer);
    canvas_free(&driver->canvas);
    free(driver);
}

/* Ticks and draws, as the terminal's loop does after input. Returns when the next tick is due. */
static int64_t show(struct driver *driver)
{
    bool changed = false;
    int64_t due = driver->app.tick(driver->app.self, driver->now, &changed);
    driver->app.draw(driver->app.self, &driver->canvas);
    return due;
}

struct driver *driver_start(const char *source, const char *words)
{
    struct driver *driver = alloc_zeroed(1, sizeof *driver);
    struct error error = {0};
    struct source loaded;
    struct document document;
    driver->progress = (struct progress){report, driver};
    struct build_context build = {&driver->progress, timeline_make(TIMELINE_BUDGET),
                                  .take_nearest = true};
    assert_true(source_load(&loaded, source, &error));
    worlds_assign(&loaded.config, PRIORITY_COMMAND, "%s", words);
    if (!config_find(&loaded.config, ALL_LAYERS, SETTING(seed)))
        config_set_seed(&loaded.config, PRIORITY_DEFAULT, 2027);
    assert_true(document_open(&document, &loaded, source, &build, &error));
    source_free(&loaded);

    driver->explorer = explorer_make(document, build);
    driver->app = explorer_app(&driver->explorer);
    driver->explorer.editor.chance = (struct rng){1};
    driver->explorer.editor.may_defer = false;
    driver->now = clock_ms();
    driver_resize(driver, 80, 24, false);
    return shell_defer(release, driver);
}

void driver_resize(struct driver *driver, int width, int height, bool fancy)
{
    canvas_free(&driver->canvas);
    driver->canvas = canvas_make(width, height, fancy, fancy ? 256 : 0);
    show(driver);
}

void driver_send(struct driver *driver, struct event event)
{
    app_send(&driver->app, event);
    show(driver);
}

static uint32_t key_named(const char *name)
{
    static const struct {
        const char *name;
        uint32_t key;
    } keys[] = {
        {"Tab", PRESS_TAB},     {"BTab", PRESS_BACK_TAB}, {"Enter", PRESS_ENTER},
        {"Esc", PRESS_ESCAPE},  {"Del", PRESS_DELETE},    {"Up", PRESS_UP},
        {"Space", ' '},         {"Down", PRESS_DOWN},     {"Left", PRESS_LEFT},
        {"Right", PRESS_RIGHT}, {"Home", PRESS_HOME},     {"End", PRESS_END},
    };
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i].name, name) == 0)
            return keys[i].key;
    assert_int_equal(strlen(name), 1);
    return (uint32_t)name[0];
}

void driver_keys(struct driver *driver, const char *keys)
{
    char *rest = NULL;
    for (char *name = strtok_r(shell_format("%s", keys), " ", &rest); name;
         name = strtok_r(NULL, " ", &rest))
        if (name[0] == ':' && name[1])
            driver_type(driver, shell_format("%s\n", name));
        else
            driver_send(driver, (struct event){EVENT_KEY, .key = key_named(name)});
}

void driver_type(struct driver *driver, const char *text)
{
    bool burst = text[0] == ':'; /* The palette needs no frame between its keys. */
    for (; *text; text++) {
        app_send(&driver->app, (struct event){EVENT_KEY, .key = (uint32_t)*text});
        if (!burst || !text[1])
            show(driver);
    }
}

void driver_wait(struct driver *driver, int milliseconds)
{
    int64_t end = driver->now + milliseconds;
    for (int64_t due; (due = show(driver)) <= end;)
        driver->now = MAX(due, driver->now + 1);
    driver->now = end;
}

const char *driver_screen(struct driver *driver)
{
    return shell_defer(free, canvas_to_text(&driver->canvas));
}

const char *driver_map(struct driver *driver)
{
    struct rect area = {0, SCREEN_LINES_ABOVE, driver->canvas.width,
                        driver->canvas.height - SCREEN_LINES};
    struct canvas map = canvas_part(&driver->canvas, area);
    return shell_defer(free, canvas_to_text(&map));
}
