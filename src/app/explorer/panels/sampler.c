/* Makes a series of maps in a child process, which leaves them in memory that it shares. */
#include <unistd.h>

#include "explorer/panels/samples.h"

struct sample {
    bool made;
    union value pick;
    struct metrics metrics;
};

/* The cells of all the pictures follow the samples. */
struct sample_store {
    atomic_int complete; /* counts a sample only when all of it is there */
    struct sample samples[];
};

struct sampling {
    struct sampler *sampler;
    struct panel *panel;
    sample_maker *make;
    pid_t parent;
};

/* Returns where in the store a picture begins. One past the last sample gives the store's size. */
static size_t offset_of(const struct sampler *sampler, int index, int picture)
{
    size_t cells = 0;
    for (int i = 0; i < SAMPLE_PICTURES; i++)
        cells += (size_t)(index + (i < picture)) * (size_t)sampler->pictures[i].width *
                 (size_t)sampler->pictures[i].height;
    return sizeof(struct sample_store) + (size_t)sampler->count * sizeof(struct sample) +
           cells * sizeof(struct cell);
}

static struct canvas picture_of(const struct sampler *sampler, int index, int picture)
{
    struct canvas canvas = sampler->pictures[picture];
    canvas.cells = (void *)((char *)sampler->store + offset_of(sampler, index, picture));
    canvas.stride = canvas.width;
    return canvas;
}

static bool parent_is_alive(void *sampling, const char *work, int64_t done, int64_t total)
{
    (void)work, (void)done, (void)total;
    return getppid() == ((const struct sampling *)sampling)->parent;
}

static void record(const struct sampler *sampler, int index, const struct layer *layer)
{
    sampler->store->samples[index] =
        (struct sample){true, sampler->pick, metrics_measure(layer, METRICS_ALL)};
    for (int i = 0; i < SAMPLE_PICTURES; i++) {
        struct canvas picture = picture_of(sampler, index, i);
        canvas_fill(&picture, canvas_area(&picture), ' ', THEME_TEXT);
        if (picture.width && picture.height)
            thumbnail_draw(layer, &picture);
    }
}

static void make_samples(void *store, void *data)
{
    const struct sampling *sampling = data;
    struct sampler *sampler = sampling->sampler;
    sampler->store = store;
    struct build_context build = {.progress = &(struct progress){parent_is_alive, data},
                                  .bare = offset_of(sampler, 1, 0) == offset_of(sampler, 0, 0)};
    int layer = sampling->panel->editor->document.layer;
    sampling->panel->editor->build = build;
    for (int index = 0; index < sampler->count && getppid() == sampling->parent; index++) {
        SCOPED(world_free) struct world world = {0};
        if (sampling->make(sampling->panel, index, &world) && layer < world.layer_count &&
            world_need(&world, layer, &build, &(struct error){0}))
            record(sampler, index, &world.layers[layer]);
        sampler->store->complete = sampler->ready = index + 1;
    }
}

bool sample_the_map(void *panel, int index, struct world *world)
{
    (void)index;
    *world = world_clone(&((struct panel *)panel)->editor->document.game.world);
    return true;
}

void sampler_place(struct sampler *sampler, int picture, struct canvas canvas)
{
    struct canvas *own = &sampler->pictures[picture];
    if (own->width != canvas.width || own->height != canvas.height ||
        own->unicode != canvas.unicode || own->colours != canvas.colours)
        sampler_stop(sampler);
    *own = canvas;
}

bool sampler_is_stale(const struct sampler *sampler, const struct panel *panel)
{
    return sampler->revision != editor_revision(panel->editor);
}

void sampler_start(struct sampler *sampler, struct panel *panel, int count, sample_maker *make)
{
    sampler_stop(sampler);
    sampler->count = count;
    sampler->revision = editor_revision(panel->editor);
    struct sampling sampling = {sampler, panel, make, getpid()};
    if (count)
        sampler->store = background_start(make_samples, &sampling, offset_of(sampler, count, 0));
}

void sampler_stop(struct sampler *sampler)
{
    background_free(sampler->store);
    *sampler = (struct sampler){.pictures = {sampler->pictures[0], sampler->pictures[1]}};
}

/* If the child could not start, or ran out of memory, the samples that it left have no map. */
int64_t sampler_tick(struct sampler *sampler, int64_t now, bool *changed)
{
    bool working = sampler->store && !background_has_ended(sampler->store);
    int ready = working ? sampler->store->complete : sampler->count;
    *changed |= ready != sampler->ready;
    sampler->ready = ready;
    return ready < sampler->count ? now + POLL_MS : APP_IDLE;
}

static bool is_complete(const struct sampler *sampler, int index)
{
    return index < sampler->ready && sampler->store && index < sampler->store->complete;
}

const union value *sampler_pick(const struct sampler *sampler, int index)
{
    bool made = is_complete(sampler, index) && sampler->store->samples[index].made;
    return made ? &sampler->store->samples[index].pick : NULL;
}

struct metrics sampler_metrics(const struct sampler *sampler, int index)
{
    struct metrics absent = {0};
    for (int metric = 0; metric < METRICS; metric++)
        absent.values[metric] = METRIC_ABSENT;
    return sampler_pick(sampler, index) ? sampler->store->samples[index].metrics : absent;
}

void sampler_draw(const struct sampler *sampler, int index, int picture,
                  const struct canvas *canvas)
{
    struct canvas middle =
        canvas_part(canvas, (struct rect){1, MAX(canvas->height / 2 - 1, 0), canvas->width - 1, 3});
    if (index >= sampler->ready) {
        canvas_text(&middle, 0, 0, THEME_DIM, index == sampler->ready ? "digging..." : "");
    } else if (!is_complete(sampler, index)) {
        canvas_paragraph(&middle, 0, THEME_BAD, "no memory to make this map");
    } else if (!sampler_pick(sampler, index)) {
        canvas_paragraph(&middle, 0, THEME_DIM, "its settings give no map here");
    } else {
        struct canvas drawn = picture_of(sampler, index, picture);
        canvas_copy(canvas, &drawn);
    }
}
