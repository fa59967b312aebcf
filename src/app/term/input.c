/*
 * Turns a terminal's bytes into events, however the link has split them. It reads no device and no
 * clock. A sequence that it does not know is swallowed whole.
 */
#include "term/inside.h"

enum {
    ESCAPE_MS = 60,    /* an Esc with nothing after it for this long is the Esc key */
    LATE_MS = 500,     /* for this long after that, the rest of a sequence is still recognised */
    ABANDON_MS = 2000, /* a sequence or a paste that stalls for this long is given up */
    REPEAT_MS = 700,   /* a little over the longest usual delay before a held key repeats */
};

/* The numbers of the buttons in xterm's mouse reports. */
enum {
    LEFT_BUTTON = 0,
    NO_BUTTON = 3,
    LEFT_DRAG = 32,
    WHEEL_UP = 64,
    WHEEL_DOWN = 65,
    OLD_MOUSE_BIAS = 32, /* an X10 report adds this to each of its numbers */
};

/* What follows Esc, in the dialects of xterm, rxvt, the VT220 and the Linux console. */
static const struct {
    uint32_t key;
    const char *sequences[4];
} known_keys[] = {
    {PRESS_UP, {"[A", "OA"}},
    {PRESS_DOWN, {"[B", "OB"}},
    {PRESS_RIGHT, {"[C", "OC"}},
    {PRESS_LEFT, {"[D", "OD"}},
    {PRESS_HOME, {"[H", "OH", "[1~", "[7~"}},
    {PRESS_END, {"[F", "OF", "[4~", "[8~"}},
    {PRESS_PAGE_UP, {"[5~"}},
    {PRESS_PAGE_DOWN, {"[6~"}},
    {PRESS_DELETE, {"[3~"}},
    {PRESS_BACK_TAB, {"[Z"}},
    {PRESS_ENTER, {"OM"}},
    {PRESS_WORD_LEFT, {"[1;3D", "[1;5D"}},
    {PRESS_WORD_RIGHT, {"[1;3C", "[1;5C"}},
};

/*
 * Queues one pasted character. Text fields hold one line, so line breaks and tabs between words
 * become one space, and those at either end of the paste are dropped.
 */
static void paste(struct input *input, uint32_t key)
{
    if (key == PRESS_ENTER || key == PRESS_TAB) {
        input->space_due = input->after_word;
    } else if (key < PRESS_UP && text_is_printable(key)) {
        if (input->space_due && key != ' ')
            LIST_ADD(input->queue, (struct event){.kind = EVENT_PASTE, .key = ' '});
        LIST_ADD(input->queue, (struct event){.kind = EVENT_PASTE, .key = key});
        input->space_due = false;
        input->after_word = key != ' ';
    }
}

static void press(struct input *input, uint32_t key)
{
    if (input->pasting) {
        paste(input, key);
        input->last_key = 0;
        return;
    }
    bool repeated = key == input->last_key && input->last_byte_at - input->last_key_at < REPEAT_MS;
    LIST_ADD(input->queue, (struct event){.kind = EVENT_KEY, .key = key, .repeated = repeated});
    input->last_key = key;
    input->last_key_at = input->last_byte_at;
}

/* Columns and rows count from 1, as terminals do. */
static void use_mouse(struct input *input, long button, long column, long row)
{
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        press(input, button == WHEEL_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN);
    bool known = button == LEFT_BUTTON || button == LEFT_DRAG || button == NO_BUTTON;
    enum event_kind kind = button == LEFT_BUTTON ? EVENT_CLICK
                           : button == LEFT_DRAG ? EVENT_DRAG
                                                 : EVENT_RELEASE;
    if (known && MIN(column, row) > 0 && MAX(column, row) <= INT16_MAX && !input->pasting)
        LIST_ADD(input->queue,
                 (struct event){.kind = kind, .x = (int)column - 1, .y = (int)row - 1});
}

/* `report` is "<button;column;rowM"; a release ends in 'm' instead. */
static void read_mouse_report(struct input *input, char *report)
{
    long numbers[3];
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (*report != (i ? ';' : '<'))
            return;
        numbers[i] = strtol(report + 1, &report, 10);
    }
    if (*report == 'M')
        use_mouse(input, numbers[0], numbers[1], numbers[2]);
    else if (*report == 'm' && numbers[0] == LEFT_BUTTON)
        use_mouse(input, NO_BUTTON, numbers[1], numbers[2]);
}

/* Adds a byte to the unfinished sequence or character. What does not fit is dropped. */
static void hold(struct input *input, char byte)
{
    if (input->held_count + 1 < sizeof input->held)
        input->held[input->held_count++] = byte;
    input->held[input->held_count] = '\0';
}

static void begin(struct input *input, enum input_state state, char byte)
{
    input->state = state;
    input->held_count = 0;
    hold(input, byte);
}

static void end_sequence(struct input *input)
{
    char *sequence = input->held;
    input->state = INPUT_PLAIN;
    for (int i = 0; i < COUNT_OF(known_keys); i++)
        for (int j = 0; j < COUNT_OF(known_keys[i].sequences) && known_keys[i].sequences[j]; j++)
            if (strcmp(sequence, known_keys[i].sequences[j]) == 0)
                press(input, known_keys[i].key);

    if (!input->pasting) /* Each paste begins afresh. */
        input->after_word = input->space_due = false;
    if (sequence[0] == 'O' && sequence[1] >= 'j' && sequence[1] <= 'y')
        press(input, (uint32_t)(sequence[1] - 'p' + '0')); /* the keypad's signs and digits */
    else if (strcmp(sequence, "[200~") == 0 || strcmp(sequence, "[201~") == 0)
        input->pasting = sequence[3] == '0';
    else if (strcmp(sequence, "[0n") == 0)
        input->answers++;
    else if (strcmp(sequence, "[M") == 0)
        input->state = INPUT_OLD_MOUSE;
    else
        read_mouse_report(input, sequence + 1);
}

static void take_plain(struct input *input, unsigned char byte)
{
    input->state = INPUT_PLAIN;
    if (byte == PRESS_ESCAPE)
        input->state = INPUT_ESCAPE;
    else if (byte >= 0xC0)
        begin(input, INPUT_CHARACTER, (char)byte);
    else if (byte == '\r' || (byte == '\n' && !input->after_return))
        press(input, PRESS_ENTER);
    else if (byte == '\b')
        press(input, PRESS_BACKSPACE);
    else if (byte && byte != '\n' && byte < 0x80)
        press(input, byte);
}

static void take_in_character(struct input *input, unsigned char byte)
{
    hold(input, (char)byte);
    const char *text = input->held;
    uint32_t character = text_decode(&text);
    if (text_is_printable(character)) {
        press(input, character);
        input->state = INPUT_PLAIN;
    }
}

/* A key that came with its Esc was pressed with Alt. Only those that edit a word mean anything. */
static void take_after_escape(struct input *input, unsigned char byte, bool together)
{
    input->state = INPUT_PLAIN;
    if (byte == '[' || byte == 'O') {
        begin(input, INPUT_SEQUENCE, (char)byte);
    } else if (byte && strchr("]P_^X", byte) && !input->pasting) {
        begin(input, INPUT_STRING_START, (char)byte);
    } else if (byte == '\t' && !input->pasting) {
        press(input, PRESS_BACK_TAB); /* Shift-Tab on the Linux console */
    } else if (!together || (byte < ' ' && byte != '\b')) {
        press(input, PRESS_ESCAPE);
        take_plain(input, byte);
    } else if (byte == 'b' || byte == 'f') {
        press(input, byte == 'b' ? PRESS_WORD_LEFT : PRESS_WORD_RIGHT);
    } else if (byte == PRESS_BACKSPACE || byte == '\b') {
        press(input, PRESS_WORD_ERASE);
    }
}

/*
 * Esc and one of "]P_^X" opens a control string, but is also what Alt sends with that key. It is
 * taken as a string only if the next byte follows at once and begins a reply that terminals send.
 * Otherwise it was the key, which is ignored.
 */
static bool begins_reply(char opener, unsigned char byte)
{
    const char *starts = opener == ']'   ? "0123456789Ll"
                         : opener == 'P' ? "0123456789>!"
                         : opener == '_' ? "G"
                                         : "";
    return byte && strchr(starts, byte);
}

static void take_in_sequence(struct input *input, unsigned char byte)
{
    hold(input, (char)byte);
    bool console_function_key = strcmp(input->held, "[[") == 0;
    bool rxvt_shifted_key = byte == '$' && input->held_count <= 4;
    if ((byte >= '@' && !console_function_key) || rxvt_shifted_key)
        end_sequence(input);
}

static void take_in_old_mouse(struct input *input, unsigned char byte)
{
    hold(input, (char)(byte - OLD_MOUSE_BIAS));
    if (input->held_count == sizeof "[M" - 1 + 3) {
        const unsigned char *report = (const unsigned char *)input->held + 2;
        use_mouse(input, report[0], report[1], report[2]);
        input->state = INPUT_PLAIN;
    }
}

/* After Esc, a pause and '[': either the link stalled inside a sequence or '[' was a key too. */
static void settle_late(struct input *input, unsigned char byte)
{
    bool stalled = input->held[0] == 'O' || (byte && strchr("ABCDFHIMOZ0123456789<?", byte));
    input->state = stalled ? INPUT_SEQUENCE : INPUT_PLAIN;
    if (!stalled)
        press(input, '[');
}

/* Advances the parser by a byte. `together` says that it came in one read with the one before. */
static void take(struct input *input, unsigned char byte, bool together)
{
    if (input->state == INPUT_LATE)
        settle_late(input, byte);
    enum input_state state = input->state;
    if (state == INPUT_CHARACTER && (byte & 0xC0) == 0x80)
        take_in_character(input, byte);
    else if (state == INPUT_SEQUENCE && byte >= ' ' && byte <= '~')
        take_in_sequence(input, byte);
    else if (state == INPUT_AFTER_ESCAPE && (byte == '[' || byte == 'O'))
        begin(input, INPUT_LATE, (char)byte);
    else if (state == INPUT_OLD_MOUSE)
        take_in_old_mouse(input, byte);
    else if (state == INPUT_STRING_START && begins_reply(input->held[0], byte))
        input->state = INPUT_STRING;
    else if (state == INPUT_STRING && byte != '\a')
        input->state = byte == PRESS_ESCAPE ? INPUT_STRING_END : INPUT_STRING;
    else if (state == INPUT_STRING || (state == INPUT_STRING_END && byte == '\\'))
        input->state = INPUT_PLAIN;
    else if (state == INPUT_ESCAPE || state == INPUT_STRING_END)
        take_after_escape(input, byte, together);
    else
        take_plain(input, byte);
}

/* Some terminals send Alt with Left or Right as one more Esc before the arrow's own sequence. */
static bool begins_with_alt_arrow(const char *bytes, size_t count)
{
    return count >= 4 && memcmp(bytes, "\033\033[", 3) == 0 && (bytes[3] == 'C' || bytes[3] == 'D');
}

void input_feed(struct input *input, const char *bytes, size_t count, int64_t now)
{
    input->last_byte_at = now;
    for (size_t i = 0; i < count; i++) {
        if (!begins_with_alt_arrow(bytes + i, count - i))
            take(input, (unsigned char)bytes[i], i > 0);
        input->after_return = bytes[i] == '\r' && i + 1 < count;
    }
}

int64_t input_deadline(const struct input *input)
{
    enum input_state state = input->pasting ? INPUT_SEQUENCE : input->state;
    int wait = state == INPUT_ESCAPE || state == INPUT_STRING_START ? ESCAPE_MS
               : state == INPUT_AFTER_ESCAPE || state == INPUT_LATE ? LATE_MS
                                                                    : ABANDON_MS;
    return state == INPUT_PLAIN ? CLOCK_NEVER : input->last_byte_at + wait;
}

void input_silence(struct input *input, int64_t now)
{
    if (now < input_deadline(input))
        return;
    if (input->state == INPUT_ESCAPE)
        press(input, PRESS_ESCAPE);
    else if (input->state == INPUT_LATE)
        press(input, (uint32_t)input->held[0]);
    input->state = input->state == INPUT_ESCAPE ? INPUT_AFTER_ESCAPE : INPUT_PLAIN;
    input->pasting = false;
}

bool input_waiting(const struct input *input)
{
    return input->taken < input->queue.count;
}

bool input_next(struct input *input, struct event *event)
{
    if (!input_waiting(input))
        return false;
    *event = input->queue.items[input->taken++];
    if (!input_waiting(input))
        input->taken = input->queue.count = 0;
    return true;
}

bool input_has_key(const struct input *input, uint32_t key)
{
    for (size_t i = input->taken; i < input->queue.count; i++)
        if (event_key(input->queue.items[i]) == key)
            return true;
    return false;
}

void input_drop_key(struct input *input, uint32_t key)
{
    size_t kept = input->taken;
    for (size_t i = input->taken; i < input->queue.count; i++)
        if (!key || event_key(input->queue.items[i]) != key)
            input->queue.items[kept++] = input->queue.items[i];
    input->queue.count = kept;
}

void input_free(struct input *input)
{
    free(input->queue.items);
    *input = (struct input){0};
}
