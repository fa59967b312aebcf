/* The presets inside the binary. embed-presets.sh writes the table from the presets folder. */
#ifndef HEXCAVE_FORMATS_BUILTIN_H
#define HEXCAVE_FORMATS_BUILTIN_H

struct builtin {
    const char *name; /* of its file, less the ending */
    const char *text;
};

/* Each ends with a NULL name. A part, whose name begins with _, is only for presets to include. */
extern const struct builtin builtin_presets[], builtin_parts[];

/* Finds either by its name, as text_same_name() compares. Returns NULL if there is none. */
const struct builtin *builtin_find(const char *name);

#endif
