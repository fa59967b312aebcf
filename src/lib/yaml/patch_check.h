/* Checks that an edit of a document's text has changed the one value that it was meant to. */
#ifndef HEXCAVE_YAML_PATCH_CHECK_H
#define HEXCAVE_YAML_PATCH_CHECK_H

#include "yaml/tree.h"

/* Whether `text` means what `before` did, but with `value` at the path, or nothing for NULL. */
bool yaml_patch_check(const char *text, const struct node *before, const char *path,
                      const struct node *value);

#endif
