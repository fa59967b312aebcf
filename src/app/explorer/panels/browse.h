/* Finds the folders and files that a partly typed path may be meant for. */
#ifndef HEXCAVE_EXPLORER_PANELS_BROWSE_H
#define HEXCAVE_EXPLORER_PANELS_BROWSE_H

#include "files/catalogue.h"

/*
 * Lists the folders, and then the files that can be opened, whose paths begin with `typed`. Each
 * name is that path as it would be typed, with a slash after a folder. Use preset_list_free() on
 * it.
 */
struct preset_list browse_list(const char *typed);

bool browse_is_folder(const struct listing *listing);

/* Returns the last part of a listed name, such as "caves/" for "../caves/". */
const char *browse_short_name(const struct listing *listing);

/* Returns how many bytes all the names begin with in common, in whole characters. */
size_t browse_common_length(const struct preset_list *found);

#endif
