/* The sets of rewrite rules that hexcave has built in. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_BUILTIN_RULES_H
#define HEXCAVE_ALGORITHMS_REWRITE_BUILTIN_RULES_H

#include "yaml/shared.h"

extern const char *const builtin_rules_names[]; /* the default comes first; it ends with NULL */

/* Returns a shared mapping with the keys of the section `rewrite`. Its nodes are on no line. */
const struct node *builtin_rules_read(int index);

#endif
