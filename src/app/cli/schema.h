/* Describes presets as a JSON Schema (draft 7), from the tables of settings. */
#ifndef HEXCAVE_CLI_SCHEMA_H
#define HEXCAVE_CLI_SCHEMA_H

/* Returns the schema's text, for the caller to free. */
char *schema_make(void);

#endif
