/* Colours, from RGB to what tmux ends up showing. Given an argument, this is the program shown. */
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "support/tmux.h"
#include "term/inks.h"
#include "term/term.h"

static char *this_program;

/* Colour `number` of xterm's 256, from 16 up. */
static colour xterm_colour(int number)
{
    if (number >= 232)
        return 0x080808 + 0x0A0A0A * (colour)(number - 232);
    int parts[] = {(number - 16) / 36, (number - 16) / 6 % 6, (number - 16) % 6};
    for (int i = 0; i < 3; i++)
        parts[i] = parts[i] ? 55 + 40 * parts[i] : 0;
    return colour_of(parts[0], parts[1], parts[2]);
}

static void the_fixed_colours_are_themselves(void **state)
{
    (void)state;
    for (int ink = 16; ink < 256; ink++) {
        for (int paper = 16; paper < 256; paper++) {
            struct style style = {xterm_colour(ink), xterm_colour(paper), 0};
            struct inks inks = inks_choose(style, 256, true);
            assert_true(inks.ink == ink && inks.paper == paper);
        }
    }
}

static void hues_survive(void **state)
{
    (void)state;
    static const colour hues[] = {0x121212, 0x870000, 0x005F00, 0xFFAF00,
                                  0x005FAF, 0xAF5FAF, 0x5F87AF, 0xC0C0C0};
    for (int i = 0; i < COUNT_OF(hues); i++) {
        assert_int_equal(inks_choose((struct style){.paper = hues[i]}, 8, true).paper, i);
        assert_int_equal(inks_choose((struct style){.paper = hues[i]}, 16, true).paper % 8, i);
    }
    assert_int_equal(inks_choose((struct style){.paper = 0x481008}, 256, true).paper, 52);
    assert_true(inks_choose((struct style){.paper = 0x000003}, TRUE_COLOUR, true).paper > 255);
}

static void text_never_vanishes_into_its_paper(void **state)
{
    (void)state;
    static const int depths[] = {8, 16, 256};
    struct rng rng = {0};
    for (int i = 0; i < 100000; i++) {
        colour paper = (colour)rng_below(&rng, 1 << 24);
        colour ink = paper ^ (colour)(1 + rng_below(&rng, (1 << (i % 24 + 1)) - 1));
        for (int j = 0; j < COUNT_OF(depths); j++) {
            struct inks inks = inks_choose((struct style){ink, paper, 0}, depths[j], true);
            assert_int_not_equal(inks.ink, inks.paper);
            assert_true(MAX(inks.ink, inks.paper) < depths[j]);
        }
    }
}

static bool next_frame(void *self, struct event event)
{
    ++*(int *)self;
    return event.key != 'q';
}

/*
 * Every frame has colours of its own in each cell, apart from the first row, which never changes.
 */
static void draw_frame(void *self, const struct canvas *canvas)
{
    int frame = *(int *)self;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct style style = {colour_of(y ? frame : 0, y + 1, x), colour_of(x, 200, y * 4), 0};
            canvas_put(canvas, x, y, u'▀', style);
        }
    }
    struct style label = {0xFFFFFF, 0x000000, 0};
    canvas_print(canvas, 0, canvas->height - 1, label, "洞窟洞窟 frame %d.", frame);
    canvas_put(canvas, frame % 8, canvas->height - 1, '|', label);
}

static int show_frames(void)
{
    struct error error = {0};
    int frame = 0;
    struct term *term = term_open((struct term_options){0}, &error);
    if (!term)
        return EXIT_FAILURE;
    term_run(term, &(struct app){&frame, next_frame, .draw = draw_frame});
    term_close(term);
    return EXIT_SUCCESS;
}

static void pictures_stay_right_when_pairs_run_out(void **state)
{
    (void)state;
    static const char *const labels[] = {"\n| 窟洞窟", "\n |窟洞窟", "\n洞| 洞窟", "\n洞 |洞窟",
                                         "\n洞窟| 窟", "\n洞窟 |窟", "\n洞窟洞| ", "\n洞窟洞 |"};
    struct tmux *tmux = tmux_start(200, 50, "TERM=xterm-direct '%s' show", this_program);
    for (int frame = 0; frame < 16; frame++) {
        tmux_wait(tmux, shell_format("%s frame %d.", labels[frame % 8], frame));
        const char *screen = tmux_coloured_screen(tmux);
        for (int y = 0; y < 49; y += 6)
            assert_contains(screen, shell_format("[38;2;%d;%d;77m\033[48;2;77;200;%dm▀",
                                                 y ? frame : 0, y + 1, y * 4));
        tmux_keys(tmux, "n");
    }
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return show_frames();
    this_program = realpath(argv[0], NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixed_colours_are_themselves),
        cmocka_unit_test(hues_survive),
        cmocka_unit_test(text_never_vanishes_into_its_paper),
        SHELL_TEST(pictures_stay_right_when_pairs_run_out),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(this_program);
    return failed;
}
