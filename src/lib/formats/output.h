/* Describes what is to be written, and has the functions that the writers share. */
#pragma once

#include <stdio.h>

#include "play/visit.h"
#include "world/world.h"

/* How a file names the program that wrote it. */
#define OUTPUT_MAKER "hexcave " PACKAGE_VERSION

enum { OUTPUT_MAX_SCALE = 1000, OUTPUT_USUAL_SMOOTH = 2, OUTPUT_MAX_SMOOTH = 8 };

/* What the JSON export can add to each layer. The list of names ends with NULL. */
enum with { WITH_DISTANCE, WITH_CHAMBER, WITH_OUTLINES, WITH_MASK, WITH_ROOM };
extern const char *const output_with_names[];

struct output {
    const struct world *world;
    struct play play; /* which borrows its visits */
    int layer;        /* the one to write, or ALL_LAYERS; those to be written are made */
    int scale;        /* a tile's size in pixels or world units, or 0 to have it chosen */
    unsigned with;    /* a bit for each of those additions that is wanted */
    bool has_smooth;  /* the user has chosen `smooth`; see output_smooth() */
    int smooth;
    bool for_players; /* leave out what players should not see */
    const char *path; /* "-" for standard output */
    const struct progress *progress;
    const struct tileset *tileset; /* the user's own tiles for a Tiled map, or NULL */
    note_list *notes;              /* takes what the user should hear of the writing; may be NULL */
};

static inline bool output_has(const struct output *output, enum with with)
{
    return output->with >> with & 1;
}

/* Returns how much outlines are rounded. At 0 they keep the edges of the tiles. */
static inline int output_smooth(const struct output *output)
{
    return output->has_smooth ? output->smooth : OUTPUT_USUAL_SMOOTH;
}

#define OUTPUT_EACH_LAYER(output, name) \
    for (const struct layer *(name) = output_first(output); (name) <= output_last(output); (name)++)

static inline const struct layer *output_first(const struct output *output)
{
    return &output->world->layers[output->layer == ALL_LAYERS ? 0 : output->layer];
}

static inline const struct layer *output_last(const struct output *output)
{
    const struct world *world = output->world;
    return &world->layers[output->layer == ALL_LAYERS ? world->layer_count - 1 : output->layer];
}

/* Returns the layer for a format that holds only one: the player's, if the output asks for all. */
static inline const struct layer *output_one_layer(const struct output *output)
{
    return &output->world->layers[output->layer == ALL_LAYERS ? output->play.depth : output->layer];
}

/*
 * Writers call one of these at each row, and stop if it returns false: the work has been cancelled,
 * or the stream, which may be NULL, has failed. The second is for a writer that takes layer after
 * layer.
 */
bool output_goes_on(const struct output *output, FILE *stream, int64_t done, int64_t total,
                    struct error *error);
bool output_at_row(const struct output *output, FILE *stream, const struct layer *layer, int row,
                   struct error *error);

/* Writes the glyph of each tile of a row, with the start and the goal on it. */
void output_glyph_row(const struct layer *layer, int row, char *glyphs);

/* Writes the initial of each tile's biome along a row. */
void output_biome_row(const struct layer *layer, int row, char *initials);

/* Returns, for each thing, the name of the vault that it lies in, or NULL. Free the array. */
const char **output_vaults_of_things(const struct tile_map *map);

/*
 * Returns the flat settings that an export records. They have neither `frozen` nor `paint`, since
 * the export has those tiles, but they do say on what scale a frozen layer's heights are.
 */
struct config output_settings(const struct output *output);

enum { SHORT_TEXT_SIZE = 16 };

/*
 * Short text that is formatted once and copied often. Writers keep tables of these, so that a tile
 * costs a few moves instead of a printf.
 */
struct short_text {
    char text[SHORT_TEXT_SIZE - 1];
    unsigned char length;
};

/* The text must be at most SHORT_TEXT_SIZE - 2 bytes long. */
struct short_text short_text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns the new end. `end` needs room for SHORT_TEXT_SIZE bytes, however short the text. */
static inline char *short_text_put(char *end, const struct short_text *short_text)
{
    memcpy(end, short_text, sizeof *short_text);
    return end + short_text->length;
}
