/* What the panels remember while they are closed. */
#ifndef HEXCAVE_EXPLORER_PANELS_MEMORY_H
#define HEXCAVE_EXPLORER_PANELS_MEMORY_H

#include "explorer/panels/settings_rows.h"

/* A zeroed struct is valid, and it owns nothing. */
struct panel_memory {
    struct settings_row chosen, open;
};

#endif
