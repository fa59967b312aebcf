/* The writers of the exports that are text. Each fits a row of the table in files/format.c. */
#pragma once

#include "formats/output.h"

bool text_write(const struct output *output, FILE *stream, struct error *error);
bool csv_write(const struct output *output, FILE *stream, struct error *error);

/* Writes the settings that give the output's world, with the generations that it was stepped to. */
bool preset_write(const struct output *output, FILE *stream, struct error *error);

/* Writes the live tiles and the rule of one layer as a run-length encoded pattern for Golly. */
bool golly_write(const struct output *output, FILE *stream, struct error *error);

/* Writes JSON for scripts and engines. Its `settings` work as a preset. */
bool json_write(const struct output *output, FILE *stream, struct error *error);

/* Returns the same as a text for the caller to free, or NULL if that is cancelled. */
char *json_to_text(const struct output *output, struct error *error);

/*
 * Writes anyone's text as one field of CSV, quoted if need be. Text that a spreadsheet would run as
 * a formula gets an apostrophe before it.
 */
void csv_field_write(FILE *stream, const char *text);
