/* Input events, independent of how a terminal encodes them, and the sets that keys fall into. */
#pragma once

#include "base/text.h"
#include "grid/grid.h"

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

static inline bool event_goes_up(struct event event)
{
    return event.key == PRESS_UP || event.key == PRESS_PAGE_UP || event.key == PRESS_WHEEL_UP;
}

/* A step in first person, relative to the way that the player faces. */
enum stride { STRIDE_FORWARD, STRIDE_RIGHT, STRIDE_BACK, STRIDE_LEFT };

/* Reads the arrows, wasd, hjkl with yubn, and the keypad. Returns false for other keys. */
bool steering_direction(uint32_t key, enum direction *direction);

/* Reads a first-person step: w, s, Up, Down, or a and d sideways. Returns false for other keys. */
bool steering_stride(uint32_t key, enum stride *stride);

/* Reads a first-person turn. Returns 1 for right, -1 for left and 0 for other keys. */
int steering_turn(uint32_t key);

/* As a set's first key, each of these stands for a whole family of keys. */
enum {
    KEYS_STEERING = 0x120000, /* all that steering_direction() reads */
    KEYS_STRIDING,            /* all that steering_stride() reads */
    KEYS_TURNING,             /* all that steering_turn() reads */
    KEYS_TILE_GLYPHS, /* punctuation other than brackets, which may be the glyph of a tile */
};

static inline bool key_is_family(uint32_t key)
{
    return key >= KEYS_STEERING;
}

/* The keys for an action, and those for its reverse if it has one. Unused entries are 0. */
struct key_set {
    uint32_t forward[3], reverse[3];
};

/*
 * Returns whether a key is in the set. If so, *way is 1, or -1 for the reverse or for a turn to the
 * left; or it is the enum direction or stride that the key stands for, or a glyph itself.
 */
bool key_set_has(const struct key_set *set, uint32_t key, int *way);

/* Returns what the screen and the manual call a key or a family of keys, or "" for 0. */
struct phrase key_spell(uint32_t key);
