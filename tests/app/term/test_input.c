/* The parser that turns a terminal's bytes into events, however they are split in time. */
#include <string.h>

#include "base/rng.h"
#include "base/text.h"
#include "support/shell.h"
#include "term/inside.h"

struct sample {
    const char *bytes, *events;
};

static const struct sample sequences[] = {
    {"\033[A\033OB\033[C\033OD", "<up><down><right><left>"},
    {"\033[H\033[1~\033OF\033[4~\033[5~\033[6~", "<home><home><end><end><pgup><pgdn>"},
    {"\033[3~\033[Z\x7F\b\t", "<del><btab><7f><7f><9>"},
    {"\033Ok\033Om\033OM\033Op\033Oy", "+-<a>09"},
    {"\033[<0;300;2M\033[<0;300;2m\033[<2;1;1M", "<click 299,1><release 299,1>"},
    {"\033[<32;3;4M\033[<34;1;1M\033[<2;1;1m\033[M@$%\033[M#$%",
     "<drag 2,3><drag 3,4><release 3,4>"},
    {"\033[<64;1;1M\033[<65;1;1M\033[M qr", "<wheelup><wheeldown><click 80,81>"},
    {"\033[<0;0;0M\033[<0;99999999999999999999;1M\033[<0Mx", "x"},
    {"\033[1;5q\033[99~\033[?1;2r\033[?2026;2$y\033[[A\033[2$\033OP\033O2Qx", "x"},
    {"\033[11111111111111111111111111111111111111111111111111111111qx", "x"},
    {"\033]11;rgb:qq/rr/gg\a\033P1$rq\033\\\033_Gq\033\\x", "x"},
    {"\033[200~q\r\033[A\xC3\xA9\033[201~g", "'q' '<e9>g"},
    {"\033[200~\na\r\n\r\nb \tc\n\033[201~\033[200~d\033[201~", "'a' 'b' 'c'd"},
    {"\xC3\xA9\xF0\x9F\x98\x80\xFF\x80\xC3x\xC2\x9By", "<e9><1f600>xy"},
    {"\033\t\t", "<btab><9>"},
    {"\033Xa\033Pb\033_c\033^d\033]e\033X\033Xf", "abcdef"},
    {"\033[0nx\033[1\033[A", "x<up>"},
};

static void describe(struct event event, char *text, size_t size)
{
    static const char *const names[] = {"up",   "down", "left", "right", "home",    "end",
                                        "pgup", "pgdn", "del",  "btab",  "wheelup", "wheeldown"};
    text_append(text, size, "%s", event.kind == EVENT_PASTE ? "'" : "");
    static const char *const buttons[] = {"click", "drag", "release"};
    if (event.kind >= EVENT_CLICK)
        text_append(text, size, "<%s %d,%d>", buttons[event.kind - EVENT_CLICK], event.x, event.y);
    else if (event.key >= PRESS_UP)
        text_append(text, size, "<%s>", names[event.key - PRESS_UP]);
    else
        text_append(text, size, event.key >= ' ' && event.key <= '~' ? "%c" : "<%x>", event.key);
}

static void expect(struct input *input, const char *expected)
{
    char text[256] = "";
    for (struct event event; input_next(input, &event);)
        describe(event, text, sizeof text);
    assert_string_equal(text, expected);
}

/* The bytes arrive at `now`, after silence since the last. */
static void arrive(struct input *input, const char *bytes, int64_t now)
{
    while (input_deadline(input) <= now)
        input_silence(input, input_deadline(input));
    if (*bytes)
        input_feed(input, bytes, strlen(bytes), now);
}

static void sequences_mean_the_same_however_they_are_split(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT_OF(sequences); i++) {
        struct input input = {0};
        arrive(&input, sequences[i].bytes, 0);
        expect(&input, sequences[i].events);
        for (int at = 0; sequences[i].bytes[at]; at++)
            arrive(&input, (char[]){sequences[i].bytes[at], 0}, (int64_t)40 * at);
        expect(&input, sequences[i].events);
        assert_true(input_deadline(&input) == INT64_MAX);
        input_free(&input);
    }
}

static void escape_alone_is_a_key_within_a_tenth_of_a_second(void **state)
{
    (void)state;
    struct input input = {0};
    arrive(&input, "\033", 0);
    arrive(&input, "", 49);
    expect(&input, "");
    arrive(&input, "", 100);
    expect(&input, "<1b>");
    arrive(&input, "q\033", 110);
    arrive(&input, "g\033r\r\n\r", 120); /* a quick typist, then Alt-R */
    expect(&input, "q<1b>g<a><a>");
    input_free(&input);
}

static void a_key_with_alt_is_never_escape(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        uint32_t key;
    } cases[] = {
        {"\033\177", PRESS_WORD_ERASE},
        {"\033\b", PRESS_WORD_ERASE},
        {"\033b", PRESS_WORD_LEFT},
        {"\033f", PRESS_WORD_RIGHT},
        {"\033[1;3D", PRESS_WORD_LEFT},
        {"\033\033[D", PRESS_LEFT},
        {"\033dx", 'x'},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct input input = {0};
        struct event event;
        arrive(&input, cases[i].bytes, 0);
        arrive(&input, "", 1000);
        assert_true(input_next(&input, &event));
        assert_int_equal(event.key, cases[i].key);
        assert_false(input_waiting(&input));
        arrive(&input, "\033\033[0n\033\033", 2000);
        arrive(&input, "", 2100);
        expect(&input, "<1b><1b><1b>");
        input_free(&input);
    }
}

static void the_late_rest_of_a_sequence_is_no_command(void **state)
{
    (void)state;
    struct input input = {0};
    arrive(&input, "\033", 0);
    arrive(&input, "[", 200);
    arrive(&input, "A\033[", 400);
    arrive(&input, "B", 1400);
    expect(&input, "<1b><up><down>");

    arrive(&input, "\033", 2000);
    arrive(&input, "[p\033", 2200);
    arrive(&input, "[", 2400);
    arrive(&input, "", 3000);
    expect(&input, "<1b>[p<1b>[");
    input_free(&input);
}

static void alt_with_a_string_opener_costs_no_later_key(void **state)
{
    (void)state;
    struct input input = {0};
    arrive(&input, "\033]", 0);
    arrive(&input, "1\033_", 100);
    arrive(&input, "G", 200);
    expect(&input, "1G");
    input_free(&input);
}

static void a_key_is_repeated_until_a_pause_or_another_key(void **state)
{
    (void)state;
    static const struct {
        const char *bytes;
        int64_t at;
        bool repeated;
    } presses[] = {{"\r", 0, false},    {"\r", 660, true},  {"\033[0n\r", 690, true},
                   {"\r", 1500, false}, {"x", 1510, false}, {"\r", 1520, false}};
    struct input input = {0};
    for (int i = 0; i < COUNT_OF(presses); i++) {
        struct event event;
        arrive(&input, presses[i].bytes, presses[i].at);
        assert_true(input_next(&input, &event));
        assert_int_equal(event.repeated, presses[i].repeated);
    }
    input_free(&input);
}

static void no_bytes_can_lock_the_keyboard(void **state)
{
    (void)state;
    static const char alphabet[] = "\033\033\033[[O]P<M;0012~\\$\xC3\xF0\x80q";
    struct rng rng = {0};
    for (int round = 0; round < 5000; round++) {
        char noise[24] = "";
        for (int i = 0; i < round % COUNT_OF(noise); i++)
            noise[i] = alphabet[rng_below(&rng, sizeof alphabet - 1)];
        struct input input = {0};
        arrive(&input, round % 3 ? "" : "\033[200~", 0);
        arrive(&input, noise, 0);
        arrive(&input, "x", 3000);
        assert_true(input_has_key(&input, 'x'));
        input_drop_key(&input, 'x');
        assert_false(input_has_key(&input, 'x'));
        input_free(&input);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sequences_mean_the_same_however_they_are_split),
        cmocka_unit_test(escape_alone_is_a_key_within_a_tenth_of_a_second),
        cmocka_unit_test(the_late_rest_of_a_sequence_is_no_command),
        cmocka_unit_test(a_key_with_alt_is_never_escape),
        cmocka_unit_test(alt_with_a_string_opener_costs_no_later_key),
        cmocka_unit_test(a_key_is_repeated_until_a_pause_or_another_key),
        cmocka_unit_test(no_bytes_can_lock_the_keyboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
