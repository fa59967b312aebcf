/*
 * Takes a sketch from its lattice onto the tiles. Each room gets a size and a random nudge. Then
 * rooms that are too close push each other apart, and links pull their rooms together, until the
 * lattice no longer shows. All lengths here are true ones, in parts of a tile.
 */
#include "algorithms/flow/flow.h"
#include "base/integer.h"

enum { PARTS = 64, ROUNDS = 6, ROUNDS_WITH_SIZES = 30, BEND_SIZE = 2 };

/* Returns the true distance from one column, and from one row, to the next. */
static struct point spacing_of(const struct grid *grid)
{
    struct point spacing = grid_spacing(grid);
    return (struct point){spacing.x * PARTS / FIXED_ONE, spacing.y * PARTS / FIXED_ONE};
}

struct grid flow_lattice(const struct grid *grid, int pitch)
{
    struct point spacing = spacing_of(grid);
    int across = pitch * PARTS, down = across * 7 / 8;
    int cols = (grid->width - 1) * spacing.x / across,
        rows = ((grid->height - 1) * spacing.y + down / 2) / down;
    return grid_make(SHAPE_POINTY, MAX(cols, 1) + 2, MAX(rows, 1) + 2);
}

struct tile flow_cell_tile(const struct flow_job *job, struct tile cell)
{
    const struct grid *grid = job->grid, *lattice = &job->lattice;
    int staggered = lattice->height > 3, halves = 2 * cell.col - 1 + (cell.row & staggered);
    return (struct tile){1 + (grid->width - 2) * halves / (2 * (lattice->width - 2) + staggered),
                         1 + (grid->height - 2) * (2 * cell.row - 1) / (2 * (lattice->height - 2))};
}

struct body {
    struct point at;
    int radius; /* with half of the wall between it and the next */
};

struct spreader {
    const struct flow_job *job;
    struct body *bodies; /* by stop */
    int *stops;          /* by cell: 1 + its stop, or 0 */
    int reach;           /* in cells, within which two bodies may touch */
    struct point low, high;
};

/* The rooms where something happens are larger than those that are only passed through. */
static int pick_size(struct flow_job *job, int room)
{
    const struct path *path = job->rooms.items[room].path;
    const struct drawing *vault = job->rooms.items[room].vault;
    if (vault) /* A passage may have to go round it to a door. */
        return MAX(vault->size.col, vault->size.row) + 3;
    if (path->size != SETTING_AUTOMATIC)
        return path->size;
    int percent = rng_between(&job->rng, path->optional ? 60 : 70, 120);
    return MAX((job->pitch - 2) * (room == job->exit_room ? 120 : percent) / 100, 3);
}

/* Moves two bodies toward a distance between `least` and `most`. */
static void adjust(struct body *a, struct body *b, int least, int most)
{
    struct point gap = point_sum(b->at, -1, a->at);
    int64_t square = (int64_t)gap.x * gap.x + (int64_t)gap.y * gap.y;
    if (!square || (square >= (int64_t)least * least && square <= (int64_t)most * most))
        return;
    int distance = integer_root(square), change = CLAMP(distance, least, most) - distance;
    struct point move = {gap.x * change / distance / 3, gap.y * change / distance / 3};
    a->at = point_sum(a->at, -1, move);
    b->at = point_sum(b->at, 1, move);
}

static void push_neighbours(const struct spreader *spreader, int stop)
{
    const struct grid *lattice = &spreader->job->lattice;
    struct tile cell = grid_slot_tile(lattice, spreader->job->stops.items[stop].cell);
    struct body *body = &spreader->bodies[stop];
    int reach = spreader->reach;
    for (int row = cell.row; row <= MIN(cell.row + reach, lattice->height - 2); row++) {
        for (int col = row > cell.row ? MAX(cell.col - reach, 1) : cell.col + 1;
             col <= MIN(cell.col + reach, lattice->width - 2); col++) {
            int other = spreader->stops[grid_slot(lattice, (struct tile){col, row})];
            if (other) {
                int touching = body->radius + spreader->bodies[other - 1].radius;
                adjust(body, &spreader->bodies[other - 1], MAX(touching, LEAST_PITCH * PARTS),
                       INT32_MAX);
            }
        }
    }
}

static int keep_between(int value, int low, int high, int margin)
{
    margin = MIN(margin, (high - low) / 2);
    return CLAMP(value, low + margin, high - margin);
}

static void relax(const struct spreader *spreader)
{
    const struct flow_job *job = spreader->job;
    LIST_EACH(job->ways, way) {
        struct body *a = &spreader->bodies[way->stops[0]], *b = &spreader->bodies[way->stops[1]];
        int passage = way->kind == LINK_VIEW ? 0 : job->pitch * PARTS / 2;
        adjust(a, b, 0, MAX(a->radius + b->radius + passage, LEAST_PITCH * PARTS));
    }
    for (int stop = 0; stop < (int)job->stops.count; stop++)
        push_neighbours(spreader, stop);
    struct point low = spreader->low, high = spreader->high;
    for (size_t i = 0; i < job->stops.count; i++) {
        struct body *body = &spreader->bodies[i];
        body->at.x = keep_between(body->at.x, low.x, high.x, body->radius - PARTS);
        body->at.y = keep_between(body->at.y, low.y, high.y, body->radius - PARTS);
    }
}

static struct point scale_tile(struct tile tile, struct point spacing)
{
    return (struct point){tile.col * spacing.x, tile.row * spacing.y};
}

void flow_spread(struct flow_job *job)
{
    const struct grid *grid = job->grid, *lattice = &job->lattice;
    struct point spacing = spacing_of(grid);
    SCOPED_MEMORY struct body *bodies = alloc_array(job->stops.count, sizeof *bodies);
    SCOPED_MEMORY int *stops = alloc_zeroed(grid_slots(lattice), sizeof *stops);
    struct point corner = scale_tile((struct tile){grid->width - 2, grid->height - 2}, spacing);
    struct spreader spreader = {job, bodies, stops, 2, spacing, corner};
    int rounds = ROUNDS, nudge = (job->pitch - LEAST_PITCH + 1) * PARTS / 3;
    for (int i = 0; i < (int)job->stops.count; i++) {
        const struct stop *stop = &job->stops.items[i];
        struct sketched_room *room = &job->rooms.items[stop->room];
        int size = room->stop == i ? room->size = pick_size(job, stop->room) : BEND_SIZE;
        struct point at =
            scale_tile(flow_cell_tile(job, grid_slot_tile(lattice, stop->cell)), spacing);
        at.x += rng_between(&job->rng, -nudge, nudge);
        at.y += rng_between(&job->rng, -nudge, nudge);
        bodies[i] = (struct body){at, (size + 2) * PARTS / 2};
        stops[stop->cell] = i + 1;
        spreader.reach = MAX(spreader.reach, size / job->pitch + 1);
        rounds = room->path->size == SETTING_AUTOMATIC && !room->vault ? rounds : ROUNDS_WITH_SIZES;
    }
    bool pinned = plane_get(job->deep, job->start);
    for (int round = 0; round <= rounds; round++) {
        if (round)
            relax(&spreader);
        if (pinned)
            bodies[0].at = scale_tile(job->start, spacing);
    }
    for (size_t i = 0; i < job->stops.count; i++) {
        struct point at = bodies[i].at;
        job->stops.items[i].tile =
            (struct tile){(at.x + spacing.x / 2) / spacing.x, (at.y + spacing.y / 2) / spacing.y};
    }
}
