/* The next value of a setting, up or down, for tuning it with the arrow keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_NUDGE_H
#define HEXCAVE_EXPLORER_PANELS_NUDGE_H

#include "world/settings.h"

enum { NUDGE_TEXT_SIZE = 24 };

/*
 * Moves a value up if `way` is 1, or down if it is -1. A new seed is stored in `text`. Returns
 * false if the value is at its limit, or can only be typed.
 */
bool nudge_value(const struct setting *setting, union value *value, int way,
                 char text[NUDGE_TEXT_SIZE]);

/* Returns the next or the previous of a setting's choices, going round at the ends. */
int nudge_choice(const struct setting *setting, int index, int way);

#endif
