/* Looks up the kinds, biomes and drawings that settings name, in their world's catalogue. */
#pragma once

#include "config/config.h"

/* The row of a setting that lists biomes. Its choices are only those that every world has. */
#define A_BIOME_LIST(default_text)                                \
    VALUE_TEXT_LIST, .max = 4000, .choices = builtin_biome_names, \
                     .default_value.text = (default_text),        \
                     .allowed = "a biome or a list of them, such as [moss, rock]"

extern const char *const builtin_kind_names[], *const builtin_biome_names[]; /* end with NULL */

enum { MOST_LISTED_BIOMES = 64 };

struct biome_list {
    int count;
    uint8_t items[MOST_LISTED_BIOMES];
};

/*
 * These report an unknown name, with the nearest one. `error` may be NULL once a world's settings
 * have been checked.
 */

/* These return the row of a name that was given under `key`, or else NO_KIND or NO_BIOME. */
enum tile_kind names_find_kind(const struct catalogue *catalogue, const char *name, const char *key,
                               struct location location, struct error *error);
enum biome names_find_biome(const struct catalogue *catalogue, const char *name, const char *key,
                            struct location location, struct error *error);

/* Returns one of the preset's `drawings`, or NULL. names_drawn_rows() prepares it to be read. */
const struct drawing_row *names_find_drawing(const struct catalogue *catalogue, const char *name,
                                             struct location location, struct error *error);

static inline struct drawn_rows names_drawn_rows(const struct catalogue *catalogue,
                                                 const struct drawing_row *row)
{
    return (struct drawn_rows){row->rows, row->legend, catalogue, row->location};
}

/* Reads the value of A_BIOME_LIST, in which `all` stands for every biome. */
struct biome_list names_read_biomes(struct config_view view, const struct setting *setting,
                                    struct error *error);
