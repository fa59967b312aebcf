/* The next value of a setting, up or down, for tuning it with the arrow keys. */
#ifndef HEXCAVE_EXPLORER_PANELS_NUDGE_H
#define HEXCAVE_EXPLORER_PANELS_NUDGE_H

#include "world/settings.h"

enum { NUDGE_TEXT_SIZE = 24 };

/* `way` is 1 or -1. A seed is written in `text`. False at a limit, or if it must be typed. */
bool nudge_value(const struct setting *setting, union value *value, int way,
                 char text[NUDGE_TEXT_SIZE]);

/* Returns the next or the previous of a setting's choices, going round at the ends. */
int nudge_choice(const struct setting *setting, int index, int way);

#endif
