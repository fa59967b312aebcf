/*
 * Threads take numbered batches of maps from a queue. Whichever finishes the oldest batch hands
 * over the rows of all that are ready, so a slow map holds up the output but not the other threads.
 */
#include "survey/survey.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "system/clock.h"
#include "world/unused.h"

#ifdef _OPENMP
#include <omp.h>
#define OPENMP(directive) _Pragma(#directive)
#else
#define OPENMP(directive)
#define omp_get_max_threads() 1
#endif

enum {
    BATCH_TILES = 1 << 15, /* enough work that threads seldom meet at the queue */
    BATCH_MAPS = 64,
    BATCHES_A_THREAD = 16, /* how far the work may run ahead of the output */
    REPORT_MS = 10,
};

struct position {
    uint64_t seed;
    int variant;
};

struct batch {
    struct position first;
    int maps;
    bool ready;
    LIST_OF(struct survey_row) rows;
    LIST_OF(struct survey_outcome)
    outcomes; /* With rows, there is only a failure that ends them. */
};

/* The state that the threads share. Whatever changes is used only inside critical sections. */
struct queue {
    const struct survey *survey;
    const struct survey_sink *sink;
    struct error *error;
    int variants, batch_maps;
    struct batch *ring;
    uint64_t ring_size, taken, delivered; /* in batches */
    int64_t maps_done, maps_total;
    struct position next;
    bool exhausted, stopped;
};

void survey_free(struct survey *survey)
{
    for (size_t i = 0; i < survey->variations.count; i++) {
        struct variation *variation = &survey->variations.items[i];
        for (size_t j = 0; j < variation->alternatives.count; j++) {
            free(variation->alternatives.items[j].text);
            config_free(&variation->alternatives.items[j].setting);
        }
        free(variation->alternatives.items);
        free(variation->key);
    }
    free(survey->variations.items);
    free(survey->filter.conditions.items);
    *survey = (struct survey){0};
}

/* Counts the combinations of the variations from `first` on, up to one more than the limit. */
static int count_variants(const struct survey *survey, size_t first)
{
    size_t count = 1;
    for (size_t i = first; i < survey->variations.count; i++)
        count = MIN(count * survey->variations.items[i].alternatives.count,
                    (size_t)SURVEY_MAX_VARIANTS + 1);
    return (int)count;
}

int survey_variants(const struct survey *survey)
{
    return count_variants(survey, 0);
}

const struct alternative *survey_alternative(const struct survey *survey, int variant,
                                             size_t variation)
{
    const struct variation *varied = &survey->variations.items[variation];
    size_t turns = (size_t)(variant / count_variants(survey, variation + 1));
    return &varied->alternatives.items[turns % varied->alternatives.count];
}

static struct config variant_config(const struct survey *survey, int variant)
{
    struct config config = config_clone(survey->config);
    for (size_t i = 0; i < survey->variations.count; i++)
        config_adopt(&config, &survey_alternative(survey, variant, i)->setting, PRIORITY_COMMAND);
    return config;
}

int survey_layers(const struct survey *survey, int variant)
{
    if (survey->layer != ALL_LAYERS)
        return survey->layer + 1;
    struct config config = variant_config(survey, variant);
    int layers = config_value(&config, ALL_LAYERS, SETTING(layers)).number;
    config_free(&config);
    return layers;
}

/* A value that another replaces would head a column of the output and have no effect. */
static bool check_variations(const struct survey *survey, struct error *error)
{
    struct config all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < survey->variations.count; i++) {
        const struct config *setting = &survey_alternative(survey, 0, i)->setting;
        size_t expected = all.assignments.count + setting->assignments.count;
        config_adopt(&all, setting, PRIORITY_COMMAND);
        if (all.assignments.count != expected)
            ok = error_add(error, NO_LOCATION, "%s would replace a setting that is already varied",
                           survey->variations.items[i].key);
    }
    config_free(&all);
    return ok;
}

/* Things and names shape no tiles, but they decide what a tally counts. */
static bool may_matter(const struct survey *survey, const struct settings *settings,
                       const struct setting *setting)
{
    bool in_list = setting->type == VALUE_ENTRIES || setting_is_of_entry(setting);
    return settings_shape_tiles(settings, setting) ||
           (in_list && (survey->filter.tallies.count || settings->tests.tallies.count));
}

/* Returns why a varied value can change no metric of a variant, or NULL. The caller frees it. */
static char *why_no_effect(const struct survey *survey, const struct resolved *resolved,
                           const struct config *varied, int layers)
{
    char *reason = NULL;
    CONFIG_EACH(varied, given) {
        bool matters = false;
        for (int layer = 0; layer < layers; layer++)
            matters |= may_matter(survey, &resolved->layers[layer], given->setting);
        free(reason);
        reason = matters ? unused_reason(resolved, given, layers)
                         : alloc_text("no metric depends on it");
        if (!reason)
            break;
    }
    return reason;
}

/*
 * Checks one variant. Each variation's entry of `reasons` holds why it has had no effect so far,
 * and becomes NULL once it has one.
 */
static bool check_variant(const struct survey *survey, int variant, char **reasons,
                          struct error *error)
{
    struct config config = variant_config(survey, variant);
    struct resolved *resolved = resolve(&config, error);
    config_free(&config);
    if (!resolved)
        return false;
    bool ok = survey->layer < resolved->layer_count ||
              error_add(error, NO_LOCATION, "there is no layer %d: the world has %d",
                        survey->layer + 1, resolved->layer_count);
    int layers = survey->layer == ALL_LAYERS ? resolved->layer_count : survey->layer + 1;
    for (size_t i = 0; ok && i < survey->variations.count; i++) {
        if (variant > 0 && !reasons[i])
            continue;
        free(reasons[i]);
        reasons[i] = why_no_effect(survey, resolved,
                                   &survey_alternative(survey, variant, i)->setting, layers);
    }
    resolved_release(resolved);
    return ok;
}

/* The names in the counts must be known to some variant, since a name may be what is varied. */
static bool check_names(const struct survey *survey, int variants, struct error *error)
{
    bool known = survey->filter.tallies.count == 0;
    for (int variant = variants - 1; !known && variant >= 0; variant--) {
        struct config config = variant_config(survey, variant);
        struct resolved *resolved = resolve(&config, error);
        known = filter_check_names(&survey->filter, resolved_view(resolved, 0, 0), NO_LOCATION,
                                   variant ? &(struct error){0} : error);
        resolved_release(resolved);
        config_free(&config);
    }
    return known;
}

bool survey_check(const struct survey *survey, struct error *error)
{
    int variants = count_variants(survey, 0);
    if (variants > SURVEY_MAX_VARIANTS)
        return error_add(error, NO_LOCATION, "the varied values make more than %d combinations",
                         SURVEY_MAX_VARIANTS);
    bool ok = check_variations(survey, error);
    char **reasons = alloc_zeroed(survey->variations.count, sizeof *reasons);
    for (int variant = 0; ok && variant < variants; variant++)
        ok = check_variant(survey, variant, reasons, error);
    /* Equal rows would read as a finding, so a variation that can make no difference is refused. */
    for (size_t i = 0; i < survey->variations.count; i++) {
        if (ok && reasons[i])
            ok = error_add(error, NO_LOCATION, "%s is varied, but %s",
                           survey->variations.items[i].key, reasons[i]);
        free(reasons[i]);
    }
    free(reasons);
    return ok && check_names(survey, variants, error);
}

/* Moves to the next map. Returns false at the end of the survey. */
static bool advance(const struct queue *queue, struct position *position)
{
    if (++position->variant < queue->variants)
        return true;
    position->variant = 0;
    return position->seed++ != queue->survey->last_seed;
}

/* Reports the progress, and notes a request to stop. Call it inside a critical section. */
static void report(struct queue *queue)
{
    if (!queue->stopped)
        queue->stopped = !progress_report(queue->sink->progress, "surveying", queue->maps_done,
                                          queue->maps_total, queue->error);
}

struct worker {
    struct queue *queue;
    int64_t reported_at;
};

/* Takes the progress reports of one slow map, so that the survey can be watched and stopped. */
static bool keep_going(void *context, const char *work, int64_t done, int64_t total)
{
    struct worker *worker = context;
    struct queue *queue = worker->queue;
    (void)work, (void)done, (void)total;
    int64_t now = clock_ms();
    if (now < worker->reported_at + REPORT_MS)
        return true;
    worker->reported_at = now;
    bool stopped;
    OPENMP(omp critical(survey))
    {
        report(queue);
        stopped = queue->stopped;
    }
    return !stopped;
}

static void measure_layers(const struct survey *survey, struct position position,
                           const struct world *world, int last, struct batch *batch)
{
    for (int layer = MAX(survey->layer, 0); layer <= last; layer++) {
        struct metrics metrics =
            metrics_measure_for(&world->layers[layer], &survey->filter, survey->metrics);
        if (filter_passes(&survey->filter, &metrics))
            LIST_ADD(batch->rows,
                     (struct survey_row){position.seed, position.variant, layer, metrics});
    }
}

/* Adds a world's rows or its outcome to a batch. Returns whether the batch may go on. */
static bool survey_world(const struct queue *queue, struct position position,
                         const struct build_context *build, struct batch *batch,
                         struct error *error)
{
    const struct survey *survey = queue->survey;
    bool outcomes = queue->sink->take_outcome != NULL;
    struct config config = variant_config(survey, position.variant);
    config_set_seed(&config, PRIORITY_COMMAND, position.seed);
    struct world world = {0};
    bool ok = world_make(&world, &config, error);
    int last = survey->layer == ALL_LAYERS ? world.layer_count - 1 : survey->layer;
    ok = ok && (outcomes ? world_need_floor : world_need)(&world, last, build, error);

    struct survey_outcome outcome = {.seed = position.seed};
    bool cancelled = error->cancelled;
    if (ok && outcomes)
        world_notes(&world, &outcome.notes);
    else if (ok)
        measure_layers(survey, position, &world, last, batch);
    else if (!cancelled)
        outcome.failure = alloc_text(error->text);
    if (outcome.failure || outcome.notes.count)
        LIST_ADD(batch->outcomes, outcome);
    error_clear(error);
    world_free(&world);
    config_free(&config);
    return ok || (outcomes && !cancelled);
}

/* Returns the next batch, or NULL if none can be begun now. Call it inside a critical section. */
static struct batch *take_batch(struct queue *queue)
{
    if (queue->stopped || queue->exhausted || queue->taken - queue->delivered == queue->ring_size)
        return NULL;
    struct batch *batch = &queue->ring[queue->taken++ % queue->ring_size];
    batch->first = queue->next;
    batch->rows.count = batch->outcomes.count = 0;
    for (batch->maps = 0; batch->maps < queue->batch_maps && !queue->exhausted; batch->maps++)
        queue->exhausted = !advance(queue, &queue->next);
    return batch;
}

static void deliver_outcome(struct queue *queue, struct survey_outcome *outcome)
{
    if (!queue->stopped && queue->sink->take_outcome)
        queue->sink->take_outcome(queue->sink->context, outcome);
    else if (!queue->stopped)
        queue->stopped = !error_add(queue->error, NO_LOCATION, "seed %" PRIu64 ": %s",
                                    outcome->seed, outcome->failure);
    free(outcome->failure);
    notes_free(&outcome->notes);
}

/* Hands the finished batches to the sink, in order. Call it inside a critical section. */
static void deliver(struct queue *queue)
{
    struct batch *batch;
    while ((batch = &queue->ring[queue->delivered % queue->ring_size])->ready) {
        for (size_t i = 0; i < batch->rows.count && !queue->stopped; i++)
            queue->stopped = !queue->sink->take(queue->sink->context, &batch->rows.items[i]);
        for (size_t i = 0; i < batch->outcomes.count; i++)
            deliver_outcome(queue, &batch->outcomes.items[i]);
        batch->ready = false;
        queue->maps_done += batch->maps;
        queue->delivered++;
    }
    report(queue);
}

static void work(struct queue *queue)
{
    struct progress progress = {keep_going, &(struct worker){queue, 0}};
    struct build_context build = {.progress = &progress, .bare = true};
    struct error error = {0};
    struct batch *batch = NULL;
    for (bool over = false; !over;) {
        OPENMP(omp critical(survey))
        {
            if (batch) {
                batch->ready = true;
                deliver(queue);
            }
            batch = take_batch(queue);
            over = !batch && (queue->stopped || queue->exhausted);
        }
        if (batch) {
            struct position position = batch->first;
            for (int i = 0; i < batch->maps; i++, advance(queue, &position))
                if (!survey_world(queue, position, &build, batch, &error))
                    break;
        } else if (!over) {
            nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
        }
    }
}

/*
 * A batch is sized by the largest of a sample of the worlds, so that it never takes long. Small
 * maps can be slow too, so a short survey is still shared out among all the threads.
 */
static int maps_in_a_batch(const struct queue *queue)
{
    enum { SAMPLES = 256 };
    int tiles = 1, stride = queue->variants / SAMPLES | 1;
    for (int variant = queue->variants - 1; variant >= 0; variant -= stride) {
        struct config config = variant_config(queue->survey, variant);
        struct resolved *resolved = resolve(&config, queue->error);
        tiles = MAX(tiles, resolved->grid.width * resolved->grid.height * resolved->layer_count);
        resolved_release(resolved);
        config_free(&config);
    }
    int64_t most = MIN(queue->maps_total / (int64_t)queue->ring_size, BATCH_MAPS);
    return (int)MAX(MIN(BATCH_TILES / tiles, most), 1);
}

bool survey_run(const struct survey *survey, const struct survey_sink *sink, struct error *error)
{
    int jobs = survey->jobs ? survey->jobs : MIN(omp_get_max_threads(), SURVEY_MAX_JOBS);
    struct queue queue = {.survey = survey, .sink = sink, .error = error};
    queue.variants = count_variants(survey, 0);
    queue.next.seed = survey->first_seed;
    queue.ring_size = (uint64_t)jobs * BATCHES_A_THREAD;
    queue.ring = alloc_zeroed(queue.ring_size, sizeof *queue.ring);
    /* No run lives to see more seeds than this. */
    uint64_t seeds = MIN(survey->last_seed - survey->first_seed, (uint64_t)1 << 40) + 1;
    queue.maps_total = (int64_t)seeds * queue.variants;
    queue.batch_maps = maps_in_a_batch(&queue);

    OPENMP(omp parallel num_threads(jobs))
    work(&queue);

    for (uint64_t i = 0; i < queue.ring_size; i++) {
        free(queue.ring[i].rows.items);
        free(queue.ring[i].outcomes.items);
    }
    free(queue.ring);
    return error->count == 0;
}
