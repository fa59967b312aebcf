/* Loading a large source reports its progress, and can be cancelled at any point. */
#include "files/source.h"
#include "formats/gzip.h"
#include "support/tmux.h"

static bool count_down(void *left, const char *work, int64_t done, int64_t total)
{
    assert_true(*work && done >= 0 && (done <= total || total == 0));
    return --*(int *)left > 0;
}

/* Cancels at the first report, and then at ever later ones until the file opens. */
static int count_reports(const char *name)
{
    for (int reports = 1;; reports += 1 + reports / 8) {
        struct source source;
        struct error error = {0};
        int left = reports;
        if (source_load_with(&source, name, &(struct config){0},
                             &(struct progress){count_down, &left}, &error)) {
            assert_true(left > 0);
            source_free(&source);
            return reports - left;
        }
        assert_true(error.cancelled);
        assert_string_equal(error.text, "cancelled");
    }
}

static void every_kind_reports_for_each_layer_and_can_be_cancelled(void **state)
{
    (void)state;
    static const char *const names[] = {"m.yaml", "m.txt", "m.json", "m.tmj", "m.tmx"};
    shell_write("p.yaml", "{seed: 1, layers: 4, things: [{name: gold, count: 2}]}\n");
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (shell_run("hexcave generate p.yaml -o %s", names[i]).status != 0)
            skip(); /* built without libpng */
        assert_true(count_reports(names[i]) >= 4);
    }
}

/* Writes a small map that takes seconds to load, because of its large and empty tile layers. */
static void write_slow_map(void)
{
    if (!gzip_is_available())
        skip();
    shell_need("jq");
    shell_ok("head -c 64M /dev/zero | gzip | base64 | tr -d '\\n' >empty");
    shell_ok("jq -n --rawfile empty empty '{orientation: \"orthogonal\", width: 1, height: 1, "
             "tilewidth: 8, tileheight: 8, tilesets: [{firstgid: 1, tiles: [{id: 0, "
             "properties: [{name: \"kind\", value: \"floor\"}]}]}], "
             "layers: ([{type: \"tilelayer\", width: 1, height: 1, data: [1]}] + [range(31) | "
             "{type: \"tilelayer\", width: 4096, height: 4096, compression: \"gzip\", data: "
             "$empty}])}' >slow.tmj");
}

static void esc_cancels_loading_at_launch_and_in_the_explorer(void **state)
{
    (void)state;
    write_slow_map();
    struct tmux *tmux =
        tmux_start(80, 24, "hexcave slow.tmj; echo status $?; hexcave caverns --seed 77");
    tmux_wait(tmux, "Esc cancels");
    tmux_keys(tmux, "Escape");
    tmux_wait(tmux, "caverns");

    tmux_keys(tmux, "o");
    tmux_type(tmux, "slow");
    tmux_wait(tmux, "a Tiled map");
    tmux_keys(tmux, "Enter");
    tmux_wait(tmux, "Esc cancels");
    tmux_keys(tmux, "Escape");
    tmux_wait(tmux, "Cancelled; nothing has changed");
    tmux_keys(tmux, "C-c");
    assert_contains(tmux_wait(tmux, "hexcave caverns --seed 77"), "cancelled\nstatus 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_kind_reports_for_each_layer_and_can_be_cancelled),
        SHELL_TEST(esc_cancels_loading_at_launch_and_in_the_explorer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
