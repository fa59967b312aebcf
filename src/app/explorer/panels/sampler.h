/*
 * Makes, measures and draws a series of maps in a child process. A panel takes keys meanwhile, and
 * can drop the work at once, however large the maps are.
 */
#ifndef HEXCAVE_EXPLORER_PANELS_SAMPLER_H
#define HEXCAVE_EXPLORER_PANELS_SAMPLER_H

#include "tui/canvas.h"
#include "world/metrics.h"
#include "world/world.h"

enum { SAMPLE_PICTURES = 2 };

/* What to sample. All that it points to is read as it is when the sampler starts. */
struct sampling {
    /* Gives the world of one sample, which need not be made yet. Returns false if there is none. */
    bool (*make)(const void *context, int index, const struct build_context *build,
                 struct world *world);
    const void *context;
    int count, layer;

    /* Each sample is drawn for canvases like these. Their cells are not used. */
    struct canvas pictures[SAMPLE_PICTURES];

    /* Where `make` leaves a value that owns no memory, for sampler_picked(); or NULL. */
    const union value *picked;
};

/* A zeroed sampler is valid, and has no samples. */
struct sampler {
    int count, ready; /* The samples come in order, and so many have come. */
    struct canvas pictures[SAMPLE_PICTURES];
    struct background *child;
    struct sample_store *store;
    size_t sample_size;
};

/* Drops any samples that the sampler has, and starts on new ones. */
void sampler_start(struct sampler *sampler, struct sampling sampling);
void sampler_free(struct sampler *sampler);

/* Takes in the samples that have come, and sets *changed if any have. Returns as a tick does. */
int64_t sampler_tick(struct sampler *sampler, int64_t now, bool *changed);

/* Whether the sampler was started with a picture for a canvas like this one. */
bool sampler_suits(const struct sampler *sampler, int picture, const struct canvas *canvas);

/* Returns a sample's metrics, which are all absent if it has no map or has not come yet. */
struct metrics sampler_metrics(const struct sampler *sampler, int index);

/* Returns the value that was picked for a sample, or NULL if that has no map or has not come yet.
 */
const union value *sampler_picked(const struct sampler *sampler, int index);

/* Draws a picture of a sample, or says why there is none. */
void sampler_draw(const struct sampler *sampler, int index, int picture,
                  const struct canvas *canvas);

#endif
