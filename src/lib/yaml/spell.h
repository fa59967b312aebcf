/*
 * Writes a node as a fragment of YAML, to go into a document that someone else wrote. emit.h cannot
 * do this, since it writes only whole documents in a style of its own.
 */
#ifndef HEXCAVE_YAML_SPELL_H
#define HEXCAVE_YAML_SPELL_H

#include <stdio.h>

#include "yaml/tree.h"

/* Where a fragment will stand, which decides what must be quoted. */
enum spell_context { SPELL_BLOCK, SPELL_FLOW, SPELL_JSON };

/* Writes a key and its colon. */
void spell_key(FILE *stream, const char *key, enum spell_context context);

/* Writes any node on one line. */
void spell_inline(FILE *stream, const struct node *node, enum spell_context context);

/* Whether a node is lines of text that a `|` block can hold exactly. */
bool spell_fits_block(const struct node *node);

#endif
