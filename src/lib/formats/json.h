/* JSON for scripts and engines. Its `settings` have the form of a preset, and work as one. */
#ifndef HEXCAVE_FORMATS_JSON_H
#define HEXCAVE_FORMATS_JSON_H

#include "formats/output.h"

/* Returns what json_write() would write, for the caller to free; or NULL if that is cancelled. */
char *json_to_text(const struct output *output, struct error *error);

#endif
