/* The presets inside the binary. embed-presets.sh writes the table from the presets folder. */
#ifndef HEXCAVE_FORMATS_BUILTIN_H
#define HEXCAVE_FORMATS_BUILTIN_H

struct builtin {
    const char *name; /* of its file, less the ending */
    const char *text;
};

extern const struct builtin builtin_presets[]; /* ends with a NULL name */

/* Finds a preset by its name, as text_same_name() compares. Returns NULL if there is none. */
const struct builtin *builtin_find(const char *name);

#endif
