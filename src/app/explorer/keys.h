/* Every key of the explorer is one row here. Dispatch, the hints, `?` and the manual walk them. */
#ifndef HEXCAVE_EXPLORER_KEYS_H
#define HEXCAVE_EXPLORER_KEYS_H

#include "explorer/actions.h"

/* In place of a key: any that tui/steering.h takes for a direction, a stride or a turn. */
enum { KEYS_STEERING = 0x120000, KEYS_STRIDING, KEYS_TURNING };

struct binding {
    const char *section; /* of the help, on its first row */
    const char *label;   /* NULL to leave the row out of the help */
    const char *help;
    action *act; /* one of these two, or neither in a row that only explains another */
    directed_action *direct;
    uint32_t keys[3], reverse[3];
    enum mode mode;
    int urgency;      /* if not 0, it has a hint, and the lowest come first */
    const char *hint; /* as for theme_hints() */
};

extern const struct binding key_table[];
extern const int key_count;

/* Does what the key stands for, if anything. */
void keys_press(struct explorer *explorer, enum mode mode, uint32_t key);

/* The hints of a mode, for theme_hints(). */
void keys_hints(enum mode mode, char *text, size_t size);

#endif
