/* Lays one mapping over another by its keys. The results are trees of yaml/shared.h. */
#ifndef HEXCAVE_YAML_OVERLAY_H
#define HEXCAVE_YAML_OVERLAY_H

#include "yaml/shared.h"

/* Returns the entries of `base`, each replaced whole by its namesake in `over`, and then the rest.
 */
const struct node *node_overlay(const struct node *base, const struct node *over);

/* Returns the entries of `whole` that `base` lacks or has with another value. */
const struct node *node_beyond(const struct node *whole, const struct node *base);

#endif
