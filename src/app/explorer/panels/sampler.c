#include "explorer/panels/sampler.h"

#include "system/clock.h"

void sampler_begin(struct sampler *sampler, struct world world, int layer)
{
    world_free(&sampler->world);
    *sampler =
        (struct sampler){.world = world, .layer = layer, .timeline = sampler->timeline, .done = -1};
    if (!sampler->timeline)
        sampler->timeline = timeline_make(TIMELINE_BUDGET);
}

static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct sampler *sampler = context;
    (void)work;
    sampler->done = done;
    sampler->total = total;
    return clock_ms() < sampler->deadline;
}

bool sampler_work(struct sampler *sampler, int64_t deadline, struct world *world)
{
    struct progress progress = {report, sampler};
    struct build_context build = {&progress, sampler->timeline, true};
    struct error error = {0};
    int64_t before = sampler->done;
    sampler->deadline = deadline + sampler->overtime;
    if (!world_need(&sampler->world, sampler->layer, &build, &error)) {
        if (!error.cancelled)
            world_free(&sampler->world);
        /* Some work starts afresh each time. Slices that gain nothing grow until it fits in one. */
        if (sampler->done <= before)
            sampler->overtime = 2 * sampler->overtime + SAMPLER_SLICE_MS;
        return false;
    }
    *world = sampler->world;
    sampler->world = (struct world){0};
    return true;
}

int sampler_percent(const struct sampler *sampler)
{
    return sampler->total > 0 ? (int)MIN(100 * sampler->done / sampler->total, 100) : 0;
}

void sampler_free(struct sampler *sampler)
{
    world_free(&sampler->world);
    timeline_free(sampler->timeline);
    *sampler = (struct sampler){0};
}
