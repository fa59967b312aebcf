/* What the panels remember while they are closed. */
#ifndef HEXCAVE_EXPLORER_PANELS_MEMORY_H
#define HEXCAVE_EXPLORER_PANELS_MEMORY_H

#include "explorer/panels/settings_rows.h"

/* A zeroed struct is valid, and it owns nothing. */
struct panel_memory {
    struct settings_row chosen, unfolded;
    int top;                 /* the first row in view */
    unsigned opened, closed; /* a bit for each section that the user has unfolded or folded */
    enum {
        REACH_UNDECIDED,
        REACH_RANGE,
        REACH_ONE_LAYER,
        REACH_ALL_LAYERS
    } reach; /* of the changes */
};

#endif
