/* The one table of the explorer's keys, from which come their handling, hints, help and manual. */
#ifndef HEXCAVE_EXPLORER_KEYS_H
#define HEXCAVE_EXPLORER_KEYS_H

#include "explorer/state.h"

extern const struct binding key_table[];
extern const int key_count;

/* Does what the key stands for in that mode, if anything. */
void keys_press(struct explorer *explorer, enum mode mode, uint32_t key);

/* Writes the hints of a mode, in the form that theme_hints() takes. */
void keys_hints(enum mode mode, char *text, size_t size);

#endif
