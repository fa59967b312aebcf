#include "explorer/panels/sampler.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "system/background.h"
#include "tui/app.h"
#include "tui/theme.h"
#include "views/thumbnail.h"

enum { POLL_MS = 25 };

struct sample {
    bool made;
    union value picked;
    struct metrics metrics;
    struct cell cells[]; /* of one picture after the other */
};

/* This lies in memory that the child shares. It counts a sample only when that is complete. */
struct sample_store {
    atomic_int complete;
    max_align_t samples[];
};

struct job {
    const struct sampler *sampler;
    struct sampling sampling;
    pid_t parent;
};

static size_t cells_before(const struct sampler *sampler, int picture)
{
    size_t cells = 0;
    for (int i = 0; i < picture; i++)
        cells += (size_t)sampler->pictures[i].width * (size_t)sampler->pictures[i].height;
    return cells;
}

static size_t store_size(const struct sampler *sampler)
{
    return sizeof *sampler->store + (size_t)sampler->count * sampler->sample_size;
}

static struct sample *sample_at(const struct sampler *sampler, int index)
{
    return (void *)((char *)sampler->store->samples + (size_t)index * sampler->sample_size);
}

static struct canvas picture_of(const struct sampler *sampler, int index, int picture)
{
    struct canvas canvas = sampler->pictures[picture];
    canvas.cells = sample_at(sampler, index)->cells + cells_before(sampler, picture);
    canvas.stride = canvas.width;
    return canvas;
}

static bool parent_is_alive(void *context, const char *work, int64_t done, int64_t total)
{
    (void)work, (void)done, (void)total;
    return getppid() == ((const struct job *)context)->parent;
}

static void record(const struct sampler *sampler, int index, const struct layer *layer)
{
    sample_at(sampler, index)->made = true;
    sample_at(sampler, index)->metrics = metrics_measure(layer, METRICS_ALL);
    for (int i = 0; i < SAMPLE_PICTURES; i++) {
        struct canvas picture = picture_of(sampler, index, i);
        canvas_fill(&picture, canvas_area(&picture), ' ', THEME_TEXT);
        if (picture.width && picture.height)
            thumbnail_draw(layer, &picture);
    }
}

static void make_samples(void *data)
{
    const struct job *job = data;
    const struct sampling *sampling = &job->sampling;
    struct build_context build = {.progress = &(struct progress){parent_is_alive, data},
                                  .bare = !cells_before(job->sampler, SAMPLE_PICTURES)};
    for (int index = 0; index < sampling->count && getppid() == job->parent; index++) {
        struct world world = {0};
        if (sampling->make(sampling->context, index, &build, &world) &&
            sampling->layer < world.layer_count &&
            world_need(&world, sampling->layer, &build, &(struct error){0}))
            record(job->sampler, index, &world.layers[sampling->layer]);
        if (sampling->picked)
            sample_at(job->sampler, index)->picked = *sampling->picked;
        world_free(&world);
        job->sampler->store->complete = index + 1;
    }
}

void sampler_start(struct sampler *sampler, struct sampling sampling)
{
    sampler_free(sampler);
    sampler->count = sampling.count;
    for (int i = 0; i < SAMPLE_PICTURES; i++)
        sampler->pictures[i] = sampling.pictures[i];
    size_t size =
        sizeof(struct sample) + cells_before(sampler, SAMPLE_PICTURES) * sizeof(struct cell);
    sampler->sample_size = (size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    void *memory =
        mmap(NULL, store_size(sampler), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return;
    sampler->store = memory;
    sampler->child = background_start(make_samples, &(struct job){sampler, sampling, getpid()}, 0);
}

void sampler_free(struct sampler *sampler)
{
    if (sampler->child)
        background_cancel(sampler->child);
    if (sampler->store)
        munmap(sampler->store, store_size(sampler));
    *sampler = (struct sampler){0};
}

/* If the child could not start, or ran out of memory, the samples that it left have no map. */
int64_t sampler_tick(struct sampler *sampler, int64_t now, bool *changed)
{
    bool working = sampler->child && !background_has_ended(sampler->child);
    int ready = working ? sampler->store->complete : sampler->count;
    *changed |= ready != sampler->ready;
    sampler->ready = ready;
    return ready < sampler->count ? now + POLL_MS : APP_IDLE;
}

bool sampler_suits(const struct sampler *sampler, int picture, const struct canvas *canvas)
{
    const struct canvas *own = &sampler->pictures[picture];
    return sampler->count && own->width == canvas->width && own->height == canvas->height &&
           own->unicode == canvas->unicode && own->colours == canvas->colours;
}

static bool is_complete(const struct sampler *sampler, int index)
{
    return index < sampler->ready && sampler->store && index < sampler->store->complete;
}

const union value *sampler_picked(const struct sampler *sampler, int index)
{
    bool made = is_complete(sampler, index) && sample_at(sampler, index)->made;
    return made ? &sample_at(sampler, index)->picked : NULL;
}

struct metrics sampler_metrics(const struct sampler *sampler, int index)
{
    if (sampler_picked(sampler, index))
        return sample_at(sampler, index)->metrics;
    struct metrics absent;
    for (int metric = 0; metric < METRICS; metric++)
        absent.values[metric] = METRIC_ABSENT;
    return absent;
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
    } else if (!sample_at(sampler, index)->made) {
        canvas_paragraph(&middle, 0, THEME_DIM, "its settings give no map here");
    } else {
        struct canvas drawn = picture_of(sampler, index, picture);
        canvas_copy(canvas, &drawn);
    }
}
