/* Input events: keys, pasted text and the mouse, independent of how a terminal encodes them. */
#ifndef HEXCAVE_TUI_EVENT_H
#define HEXCAVE_TUI_EVENT_H

#include <stdbool.h>
#include <stdint.h>

/* A key is a Unicode character (Ctrl-U is 21), or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_WORD_LEFT, /* with Alt, Option or Ctrl, which text fields take to mean a whole word */
    PRESS_WORD_RIGHT,
    PRESS_WORD_ERASE,
};

enum event_kind {
    EVENT_KEY,
    EVENT_PASTE,   /* one printable character of pasted text: for text fields, never a command */
    EVENT_CLICK,   /* the left button went down */
    EVENT_DRAG,    /* the mouse moved while that button was down */
    EVENT_RELEASE, /* a button came up */
};

struct event {
    enum event_kind kind;
    uint32_t key;  /* the key or the pasted character */
    int x, y;      /* the cell under the mouse, from the top left of the screen */
    bool repeated; /* the same key came just before, so it is held down or is being hammered */
};

/* Returns the key that was pressed, or 0 for any other event. */
static inline uint32_t event_key(struct event event)
{
    return event.kind == EVENT_KEY ? event.key : 0;
}

#endif
