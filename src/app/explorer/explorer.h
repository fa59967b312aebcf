/* The explorer as a whole: it passes events and time on to its keys, panels and screen. */
#ifndef HEXCAVE_EXPLORER_EXPLORER_H
#define HEXCAVE_EXPLORER_EXPLORER_H

#include "explorer/state.h"

/* Takes ownership as editor_make() does. Release the result with explorer_free(). */
struct explorer explorer_make(struct document document, struct build_context build);
void explorer_free(struct explorer *explorer);

/* Returns the explorer as an app for the terminal. The explorer must not move from now on. */
struct app explorer_app(struct explorer *explorer);

#endif
