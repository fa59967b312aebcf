/*
 * Tells a text map from other text. The hard case is a preset of only comments, since a wall and a
 * YAML comment both begin with #.
 */
#ifndef HEXCAVE_FORMATS_TEXT_SNIFF_H
#define HEXCAVE_FORMATS_TEXT_SNIFF_H

#include <stdbool.h>

/* Whether UTF-8 text looks like a drawn map. Only its first lines are examined. */
bool text_sniff_is_map(const char *text);

#endif
