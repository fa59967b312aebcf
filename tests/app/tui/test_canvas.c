/* Drawing text, paragraphs, frames and fields on a canvas. */
#include <locale.h>
#include <stdlib.h>

#include "support/canvas_text.h"
#include "support/shell.h"
#include "tui/canvas.h"
#include "tui/field.h"
#include "tui/menu.h"

static const struct style plain = {0};

/* Compares the canvas with `expected`, and frees it. */
static void expect(struct canvas *canvas, const char *expected)
{
    char *text = canvas_to_text(canvas);
    assert_string_equal(text, expected);
    free(text);
    canvas_free(canvas);
}

static void drawing_clips_to_a_part(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(6, 3, false, 0);
    struct canvas part = canvas_part(&canvas, (struct rect){2, 1, 3, 9});
    canvas_fill(&part, (struct rect){-5, -5, 50, 50}, '.', plain);
    assert_int_equal(canvas_print(&part, -1, 1, plain, "%d", 123456), 5);
    struct canvas outside = canvas_part(&part, (struct rect){7, 0, 2, 2});
    canvas_text(&outside, 0, 0, plain, "lost");
    expect(&canvas, "\n  ...\n  234\n");
}

static void text_stays_text(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(12, 1, true, 0);
    canvas_text(&canvas, 0, 0, plain, "\033[2J\xFF\xC2\x9B\té e\xCC\x81");
    expect(&canvas, "?[2J???é e\xCC\x81\n");

    canvas = canvas_make(12, 1, false, 0);
    assert_int_equal(canvas_text(&canvas, 0, 0, plain, "é洞x"), 3);
    expect(&canvas, "??x\n");
}

#define ACUTE "\xCC\x81"

static void combining_marks_share_their_letters_cell(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(4, 5, true, 0);
    assert_int_equal(canvas_text(&canvas, 0, 0, plain, "ที่นี่か\xE3\x82\x99"), 4);
    canvas_text(&canvas, 0, 1, plain, ACUTE "a" ACUTE ACUTE ACUTE ACUTE ACUTE ACUTE "b");
    canvas_text(&canvas, 0, 2, plain, "a\xE2\x80\x8Fz"); /* a right-to-left mark */
    assert_int_equal(canvas_paragraph(&canvas, 3, plain, "cafe" ACUTE "s"), 5);
    expect(&canvas,
           "ที่นี่か\xE3\x82\x99\n " ACUTE "a" ACUTE ACUTE ACUTE ACUTE "b\naz\ncafe" ACUTE "\ns\n");

    canvas = canvas_make(4, 1, false, 0);
    canvas_text(&canvas, 0, 0, plain, "e" ACUTE "x");
    expect(&canvas, "?x\n");
}

static void a_fields_caret_stays_outside_a_letter_and_its_marks(void **state)
{
    (void)state;
    static const uint32_t keys[] = {
        'a',        0x301,      'e', 0x301,       'o', 0x301,      PRESS_BACKSPACE,
        PRESS_LEFT, PRESS_LEFT, 'x', PRESS_RIGHT, 'y', PRESS_HOME, PRESS_DELETE};
    struct field field = {0};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_true(field_handle(&field, (struct event){.kind = EVENT_KEY, .key = keys[i]}));
    struct canvas canvas = canvas_make(8, 1, true, 0);
    field_draw(&field, &canvas, 0, 0);
    expect(&canvas, "xe" ACUTE "yo\n");
}

static void a_field_is_edited_by_words(void **state)
{
    (void)state;
    static const uint32_t keys[] = {
        PRESS_WORD_ERASE, PRESS_WORD_LEFT, PRESS_WORD_LEFT, 'x', PRESS_WORD_RIGHT, 'y'};
    struct field field = {0};
    field_set(&field, "caves/deep one.yaml");
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_true(field_handle(&field, (struct event){.kind = EVENT_KEY, .key = keys[i]}));
    assert_string_equal(field.text, "caves/xdeepy one.");
}

static void better_matches_score_higher(void **state)
{
    (void)state;
    static const char *const best_first[] = {"lay",       "lay mines", "layers",
                                             "add layer", "overlay",   "last day"};
    for (int i = 1; i < COUNT_OF(best_first); i++)
        assert_in_range(match_score("lay", best_first[i]), 1,
                        match_score("lay", best_first[i - 1]) - 1);
    assert_true(match_score("UP move", "move layer up"));
    assert_false(match_score("move down", "move layer up"));
}

static void half_a_wide_glyph_is_a_space(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(5, 4, true, 0);
    assert_int_equal(canvas_text_width(&canvas, "洞窟x"), 5);
    for (int y = 0; y < 3; y++)
        canvas_text(&canvas, 0, y, plain, "洞窟x");
    canvas_put(&canvas, 0, 0, 'a', plain);
    canvas_put(&canvas, 1, 1, 'b', plain);
    canvas_text(&canvas, 1, 2, plain, "𠮷");
    canvas_text(&canvas, -1, 3, plain, "洞窟c窟");
    expect(&canvas, "a 窟x\n b窟x\n 𠮷 x\n 窟c\n");
}

static void paragraphs_break_at_spaces(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(7, 7, true, 0);
    assert_int_equal(canvas_paragraph(&canvas, 0, plain, "one two  three\n\n  in\nstalagmite a"),
                     6);
    expect(&canvas, "one two\nthree\n\n  in\nstalagm\nite a\n\n");

    canvas = canvas_make(0, 0, true, 0);
    assert_int_equal(canvas_paragraph(&canvas, 0, plain, "洞 a"), 2);
    expect(&canvas, "");
}

static void frames_fit_any_size(void **state)
{
    (void)state;
    struct canvas canvas = canvas_make(10, 3, false, 0);
    struct canvas inside = canvas_frame(&canvas, canvas_area(&canvas), plain, "Settings");
    canvas_text(&inside, 0, 0, plain, "0123456789");
    expect(&canvas, "+- Setti-+\n| 012345 |\n+--------+\n");

    canvas = canvas_make(2, 2, true, 0);
    inside = canvas_frame(&canvas, (struct rect){-3, -3, 9, 9}, plain, "Help");
    assert_null(canvas_at(&inside, 0, 0));
    expect(&canvas, "┌┐\n└┘\n");
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_clips_to_a_part),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(combining_marks_share_their_letters_cell),
        cmocka_unit_test(a_fields_caret_stays_outside_a_letter_and_its_marks),
        cmocka_unit_test(a_field_is_edited_by_words),
        cmocka_unit_test(better_matches_score_higher),
        cmocka_unit_test(half_a_wide_glyph_is_a_space),
        cmocka_unit_test(paragraphs_break_at_spaces),
        cmocka_unit_test(frames_fit_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
