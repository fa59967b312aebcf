/*
 * A gallery of small maps, one for each of some values of a setting. Choosing one adopts its value,
 * and the gallery then shows the values around that.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_GALLERY_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_GALLERY_PANEL_H

#include "explorer/panels/tuning.h"

/* Whether the row has other values, and they can be told apart in a picture. */
bool gallery_suits(struct settings_row row);

/* The gallery makes its changes through `tuning`, which must outlast it. */
struct panel *gallery_panel_open(struct tuning *tuning, struct settings_row row);

#endif
