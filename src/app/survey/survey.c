/*
 * Threads take numbered batches of maps from a queue. Whichever finishes the oldest batch hands
 * over the rows of all that are ready, so a slow map holds up the output but not the other threads.
 */
#include "survey/survey.h"

#include <inttypes.h>

#include "system/clock.h"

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

struct batch {
    int64_t first, end; /* its maps, which are numbered by seed and then by variant */
    bool ready;
    LIST_OF(struct survey_row) rows;
};

/* The state that the threads share. Whatever changes is used only inside critical sections. */
struct queue {
    const struct survey *survey;
    const struct survey_sink *sink;
    struct error *error;
    struct batch *ring;
    int64_t ring_size, taken, delivered; /* in batches */
    int64_t batch_maps, maps;
    bool stopped;
};

/* One thread's own. It keeps the config of its last variant, which the next map often shares. */
struct worker {
    struct queue *queue;
    int variant;
    struct config config;
    struct error error;
    int64_t report_due;
};

/* Reports the progress, and notes a request to stop. Call it inside a critical section. */
static void report(struct queue *queue)
{
    int64_t done = MIN(queue->delivered * queue->batch_maps, queue->maps);
    queue->stopped = queue->stopped || !progress_report(queue->sink->progress, "surveying", done,
                                                        queue->maps, queue->error);
}

/* Takes the progress reports of one slow map, so that the survey can be watched and stopped. */
static bool keep_going(void *context, const char *work, int64_t done, int64_t total)
{
    struct worker *worker = context;
    (void)work, (void)done, (void)total;
    if (clock_ms() < worker->report_due)
        return true;
    worker->report_due = clock_ms() + REPORT_MS;
    bool stopped;
    OPENMP(omp critical(survey))
    {
        report(worker->queue);
        stopped = worker->queue->stopped;
    }
    return !stopped;
}

/* Adds the rows of one map's world to a batch. Returns whether the batch may go on. */
static bool survey_world(struct worker *worker, int64_t map, struct batch *batch)
{
    const struct survey *survey = worker->queue->survey;
    int64_t variants = (int64_t)survey->layer_counts.count;
    struct survey_row row = {survey->seeds.first + (uint64_t)(map / variants),
                             .variant = (int)(map % variants)};
    if (worker->variant != row.variant) {
        config_free(&worker->config);
        worker->config = survey_config(survey, worker->variant = row.variant);
    }
    config_set_seed(&worker->config, PRIORITY_COMMAND, row.seed);

    SCOPED(world_free) struct world world = {0};
    struct progress progress = {keep_going, worker};
    struct build_context build = {.progress = &progress, .bare = true};
    struct error *error = &worker->error;
    int layers = survey->layer_counts.items[row.variant];
    error_clear(error);
    if (!world_make(&world, &worker->config, error) ||
        !(survey->metrics ? world_need : world_need_floor)(&world, layers - 1, &build, error)) {
        if (error->cancelled)
            return false;
        row.failure = alloc_text(error->text);
        LIST_ADD(batch->rows, row);
        return !survey->metrics;
    }
    if (!survey->metrics)
        world_notes(&world, &row.notes);
    if (row.notes.count)
        LIST_ADD(batch->rows, row);
    for (row.layer = MAX(survey->layer, 0); survey->metrics && row.layer < layers; row.layer++) {
        row.metrics =
            metrics_measure_for(&world.layers[row.layer], &survey->filter, survey->metrics);
        if (filter_passes(&survey->filter, &row.metrics))
            LIST_ADD(batch->rows, row);
    }
    return true;
}

/* Hands the finished batches to the sink, in order. Call it inside a critical section. */
static void deliver(struct queue *queue)
{
    struct batch *batch;
    for (; (batch = &queue->ring[queue->delivered % queue->ring_size])->ready; queue->delivered++) {
        LIST_EACH(batch->rows, row) {
            if (!queue->stopped && row->failure && queue->survey->metrics)
                queue->stopped = !error_add(queue->error, NO_LOCATION, "seed %" PRIu64 ": %s",
                                            row->seed, row->failure);
            queue->stopped = queue->stopped || !queue->sink->take(queue->sink->context, row);
            free(row->failure);
            notes_free(&row->notes);
        }
        batch->rows.count = 0;
        batch->ready = false;
    }
    report(queue);
}

/*
 * Hands in the batch that a thread has done, if any, and replaces it with the next, or with NULL if
 * none can be begun now. Returns whether any work is left. Call it inside a critical section.
 */
static bool exchange_batch(struct queue *queue, struct batch **batch)
{
    if (*batch) {
        (*batch)->ready = true;
        deliver(queue);
    }
    int64_t first = queue->taken * queue->batch_maps;
    bool work_is_left = !queue->stopped && first < queue->maps;
    *batch = NULL;
    if (work_is_left && queue->taken - queue->delivered < queue->ring_size) {
        *batch = &queue->ring[queue->taken++ % queue->ring_size];
        (*batch)->first = first;
        (*batch)->end = MIN(first + queue->batch_maps, queue->maps);
    }
    return work_is_left;
}

static void work(struct queue *queue)
{
    struct worker worker = {queue, .variant = -1};
    struct batch *batch = NULL;
    for (bool work_is_left = true; work_is_left;) {
        OPENMP(omp critical(survey))
        work_is_left = exchange_batch(queue, &batch);

        for (int64_t map = batch ? batch->first : 0; batch && map < batch->end; map++)
            if (!survey_world(&worker, map, batch))
                break;
        if (!batch && work_is_left)
            nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    }
    config_free(&worker.config);
}

bool survey_run(const struct survey *survey, const struct survey_sink *sink, struct error *error)
{
    int jobs = survey->jobs ? survey->jobs : MIN(omp_get_max_threads(), SURVEY_MAX_JOBS);
    struct queue queue = {survey, sink, error, .ring_size = (int64_t)jobs * BATCHES_A_THREAD};
    queue.ring = alloc_zeroed((size_t)queue.ring_size, sizeof *queue.ring);
    /* No run lives to see more seeds than this. */
    uint64_t seeds = MIN(survey->seeds.last - survey->seeds.first, (uint64_t)1 << 45) + 1;
    queue.maps = (int64_t)(seeds * survey->layer_counts.count);
    /* Small maps can be slow too, so a short survey is still shared out among all the threads. */
    int64_t share = MIN(queue.maps / queue.ring_size, BATCH_TILES / survey->most_tiles);
    queue.batch_maps = CLAMP(share, 1, BATCH_MAPS);

    OPENMP(omp parallel num_threads(jobs))
    work(&queue);

    for (int64_t i = 0; i < queue.ring_size; i++)
        free(queue.ring[i].rows.items);
    free(queue.ring);
    return error->count == 0;
}
