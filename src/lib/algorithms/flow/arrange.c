/*
 * Lays the paths out one after another on a lattice of hexes, so that no two links cross. Each path
 * is a walk over free cells, found by depth-first search. A walk leaves the earlier rooms enough
 * free sides for the paths to come, and keeps near any room that one of those will tie it to. Where
 * a path has too few rooms to reach its end, some cells become bends of a passage.
 */
#include <stdlib.h>

#include "algorithms/flow/flow.h"
#include "grid/flood.h"
#include "grid/sets.h"

enum { NO_STOP = -1, TRIES_FOR_ENDS = 8, STEPS_PER_CELL = 12, ROOMS_FOR_HOST = 4, FEW_TIES = 5 };

/* Two rooms that a later path will join by so many links. Rooms are numbered as in the full plan.
 */
struct tie {
    int rooms[2], links;
};

struct placed_path {
    int count;
    int planned; /* the number of its first room if no path were left out */
    int first;   /* the index of that room in the sketch, or NO_ROOM */
};

struct arranger {
    struct flow_job *job;
    struct sketch *sketch;
    const struct grid *lattice;
    struct placed_path *paths;
    LIST_OF(struct tie) ties;
    int *needs;         /* by planned room: how many later paths begin or end there */
    int *cells;         /* by planned room: its cell, once it has one */
    uint8_t *promised;  /* by cell: the free sides that its room must keep */
    struct flood flood; /* its closed slots are the cells that are taken */
};

void sketch_free(struct sketch *sketch)
{
    free(sketch->stops.items);
    free(sketch->rooms.items);
    free(sketch->ways.items);
    *sketch = (struct sketch){0};
}

static int cell_beside(const struct arranger *arranger, int cell, int side)
{
    return cell + arranger->lattice->offsets[cell & 1][side];
}

static bool is_free(const struct arranger *arranger, int cell)
{
    return arranger->flood.steps[cell] != FLOOD_CLOSED;
}

static int count_free_sides(const struct arranger *arranger, int cell)
{
    int count = 0;
    for (int side = 0; side < MOST_SIDES; side++)
        count += is_free(arranger, cell_beside(arranger, cell, side));
    return count;
}

static int cells_apart(const struct arranger *arranger, int a, int b)
{
    return grid_moves(arranger->lattice, grid_slot_tile(arranger->lattice, a),
                      grid_slot_tile(arranger->lattice, b));
}

/* Returns the index within its path of the room at an end that is not ANY_ROOM. */
static int index_of_end(const struct arranger *arranger, struct path_end end)
{
    return end.room == LAST_ROOM ? arranger->paths[end.path].count - 1 : end.room;
}

/* Returns the planned room at an end, or NO_ROOM if there is none or it may be any. */
static int planned_room(const struct arranger *arranger, struct path_end end)
{
    if (end.path == NO_PATH || (end.room == ANY_ROOM && arranger->paths[end.path].count != 1))
        return NO_ROOM;
    return arranger->paths[end.path].planned +
           (end.room == ANY_ROOM ? 0 : index_of_end(arranger, end));
}

/* Draws the number of each path's rooms, and works out what the later paths ask of the earlier. */
static void look_ahead(struct arranger *arranger)
{
    const path_list *paths = arranger->job->paths;
    int total = 0;
    for (size_t i = 0; i < paths->count; i++) {
        const struct path *path = &paths->items[i];
        int count = rng_between(&arranger->job->rng, path->least,
                                arranger->job->frugal ? path->least : path->most);
        arranger->paths[i] = (struct placed_path){count, total, NO_ROOM};
        total += count;
    }
    arranger->needs = alloc_zeroed((size_t)total, sizeof(int));
    arranger->cells = alloc_zeroed((size_t)total, sizeof(int));
    for (size_t i = 0; i < paths->count && !paths->items[i].optional; i++) {
        int from = planned_room(arranger, paths->items[i].from),
            to = planned_room(arranger, paths->items[i].to);
        if (from != NO_ROOM)
            arranger->needs[from]++;
        if (to != NO_ROOM)
            arranger->needs[to]++;
        if (from != NO_ROOM && to != NO_ROOM && from != to)
            LIST_ADD(arranger->ties,
                     (struct tie){{MIN(from, to), MAX(from, to)}, arranger->paths[i].count + 1});
    }
}

/* One path while its cells are being looked for. */
struct walk {
    int from, to; /* cells; `to` is 0 for a dead end */
    int bends;    /* the first so many cells are no rooms */
    int length;   /* in cells, with the bends */
    int planned;  /* its first room */
    int *cells;
    int budget;
};

static bool keeps_ties(const struct arranger *arranger, const struct walk *walk, int room, int cell)
{
    int end = walk->planned + walk->length - walk->bends;
    for (size_t i = 0; i < arranger->ties.count; i++) {
        const struct tie *tie = &arranger->ties.items[i];
        int reach = tie->rooms[1] - room + tie->links + arranger->job->slack / 2;
        if (tie->rooms[0] < room && tie->rooms[1] >= room && tie->rooms[1] < end &&
            cells_apart(arranger, cell, arranger->cells[tie->rooms[0]]) > reach)
            return false;
    }
    return true;
}

static bool may_take(const struct arranger *arranger, const struct walk *walk, int index, int cell)
{
    int steps = arranger->flood.steps[cell], left = walk->length - 1 - index;
    if (steps == FLOOD_CLOSED || (walk->to && (steps < 0 || steps > left)))
        return false;
    for (int side = 0; side < MOST_SIDES; side++) {
        int beside = cell_beside(arranger, cell, side);
        if (arranger->promised[beside] &&
            count_free_sides(arranger, beside) <= arranger->promised[beside])
            return false;
    }
    int room = walk->planned + index - walk->bends;
    return index < walk->bends ||
           (count_free_sides(arranger, cell) >= arranger->needs[room] + (left > 0) &&
            keeps_ties(arranger, walk, room, cell));
}

/*
 * Rates a cell for a walk. Open ground leaves the most choice, which matters most to a long path
 * with many ties. A short dead end also heads away from the start, so that the level spreads.
 */
static int rate_step(struct arranger *arranger, const struct walk *walk, int cell)
{
    int score = rng_below(&arranger->job->rng, 6) + count_free_sides(arranger, cell);
    if (arranger->ties.count <= FEW_TIES)
        return score +
               (walk->to ? 0
                         : 2 * cells_apart(arranger, cell, arranger->sketch->stops.items[0].cell));
    for (int side = 0; !walk->to && side < MOST_SIDES; side++)
        if (is_free(arranger, cell_beside(arranger, cell, side)))
            score += count_free_sides(arranger, cell_beside(arranger, cell, side));
    return score;
}

/* Lists the cells that a walk could take next, the best first. */
static int list_steps(struct arranger *arranger, const struct walk *walk, int index,
                      int cells[MOST_SIDES])
{
    int from = index ? walk->cells[index - 1] : walk->from, count = 0, scores[MOST_SIDES];
    for (int side = 0; side < MOST_SIDES; side++) {
        int cell = cell_beside(arranger, from, side);
        if (!may_take(arranger, walk, index, cell))
            continue;
        int score = rate_step(arranger, walk, cell);
        int at = count++;
        for (; at > 0 && scores[at - 1] < score; at--) {
            scores[at] = scores[at - 1];
            cells[at] = cells[at - 1];
        }
        scores[at] = score;
        cells[at] = cell;
    }
    return count;
}

/* Takes the cells of a walk from one on. If there are none to be had, it changes nothing. */
static bool walk_on(struct arranger *arranger, struct walk *walk, int index)
{
    if (index == walk->length)
        return true;
    int cells[MOST_SIDES], count = list_steps(arranger, walk, index, cells);
    for (int i = 0; i < count && walk->budget-- > 0; i++) {
        int cell = walk->cells[index] = cells[i], steps = arranger->flood.steps[cell];
        arranger->flood.steps[cell] = FLOOD_CLOSED;
        if (index >= walk->bends) {
            arranger->cells[walk->planned + index - walk->bends] = cell;
            arranger->promised[cell] =
                (uint8_t)arranger->needs[walk->planned + index - walk->bends];
        }
        if (walk_on(arranger, walk, index + 1))
            return true;
        arranger->flood.steps[cell] = steps;
        arranger->promised[cell] = 0;
    }
    return false;
}

/* Floods the free cells round a walk's end. Returns the fewest cells that it needs, or -1. */
static int measure_gap(struct arranger *arranger, const struct walk *walk, int most)
{
    for (int side = 0; side < MOST_SIDES; side++)
        flood_add(&arranger->flood,
                  grid_slot_tile(arranger->lattice, cell_beside(arranger, walk->to, side)));
    flood_spread(&arranger->flood, most, FLOOD_NO_GOAL);
    int least = -1;
    for (int side = 0; side < MOST_SIDES; side++) {
        int cell = cell_beside(arranger, walk->from, side), steps = arranger->flood.steps[cell];
        if (cell == walk->to)
            return 0;
        least = steps >= 0 && (least < 0 || steps + 1 < least) ? steps + 1 : least;
    }
    return least;
}

static bool find_walk(struct arranger *arranger, struct walk *walk, int rooms, int slack)
{
    int gap = walk->to ? measure_gap(arranger, walk, rooms + slack) : 0;
    bool found = false;
    for (int bends = MAX(gap - rooms, 0); gap >= 0 && !found && bends <= slack; bends++) {
        walk->bends = bends;
        walk->length = rooms + bends;
        walk->budget = STEPS_PER_CELL * (walk->length + 2);
        found = walk_on(arranger, walk, 0);
    }
    flood_reset(&arranger->flood, FLOOD_UNSEEN);
    for (int i = 0; found && i < walk->length; i++)
        arranger->flood.steps[walk->cells[i]] = FLOOD_CLOSED;
    return found;
}

static int add_stop(struct sketch *sketch, int room, int cell)
{
    LIST_ADD(sketch->stops, (struct stop){room, .cell = cell});
    return (int)sketch->stops.count - 1;
}

static int add_room(struct arranger *arranger, const struct path *path, int cell)
{
    struct sketch *sketch = arranger->sketch;
    int stop = add_stop(sketch, (int)sketch->rooms.count, cell);
    enum flow_style style = path->style ? path->style : arranger->job->style;
    LIST_ADD(sketch->rooms, (struct sketched_room){path, stop, .built = style == STYLE_ROOMS});
    return stop;
}

/* `lever` is the stop, 0 or 1, on whose side a gate is opened. */
static void add_way(struct arranger *arranger, struct sketched_way way, int lever)
{
    struct sketch *sketch = arranger->sketch;
    int rooms[2] = {sketch->stops.items[way.stops[0]].room, sketch->stops.items[way.stops[1]].room};
    if (rooms[0] == rooms[1])
        way.kind = LINK_OPEN;
    else if (!way.kind && way.path->built_in && sketch->rooms.items[rooms[0]].built &&
             rng_below(&arranger->job->rng, 3))
        way.kind = LINK_DOOR;
    way.key_room = way.kind == LINK_GATE ? rooms[lever] : NO_ROOM;
    LIST_ADD(sketch->ways, way);
}

/* Adds a walk to the sketch. It goes from one stop to another, or to NO_STOP. */
static void add_walk(struct arranger *arranger, const struct path *path, const struct walk *walk,
                     int from, int to)
{
    struct sketch *sketch = arranger->sketch;
    for (int i = 0; i < walk->length; i++) {
        int stop = i < walk->bends
                       ? add_stop(sketch, sketch->stops.items[from].room, walk->cells[i])
                       : add_room(arranger, path, walk->cells[i]);
        add_way(arranger,
                (struct sketched_way){
                    {from, stop}, i == walk->bends ? path->enter : LINK_OPEN, .path = path},
                1);
        from = stop;
    }
    if (path->vault) {
        sketch->rooms.items[sketch->rooms.count - 1].vault = path->vault;
        sketch->rooms.items[sketch->rooms.count - 1].built = true;
    }
    bool entering = walk->length == walk->bends && path->enter;
    if (to != NO_STOP)
        add_way(
            arranger,
            (struct sketched_way){{from, to}, entering ? path->enter : path->leave, .path = path},
            entering);
}

static bool are_linked(const struct sketch *sketch, int a, int b)
{
    for (size_t i = 0; i < sketch->ways.count; i++) {
        const int *stops = sketch->ways.items[i].stops;
        int first = sketch->stops.items[stops[0]].room, second = sketch->stops.items[stops[1]].room;
        if ((first == a && second == b) || (first == b && second == a))
            return true;
    }
    return false;
}

/*
 * Returns the room at an end, or NO_ROOM. Where it may be any, it is one that has a side to spare,
 * and that is not `other` but lies within `reach` of it.
 */
static int pick_room(struct arranger *arranger, struct path_end end, int other, int reach)
{
    const struct sketch *sketch = arranger->sketch;
    const struct placed_path *path = &arranger->paths[end.path];
    if (path->first == NO_ROOM)
        return NO_ROOM;
    if (planned_room(arranger, end) != NO_ROOM)
        return path->first + planned_room(arranger, end) - path->planned;
    int choice = NO_ROOM, seen = 0;
    for (int room = path->first; room < path->first + path->count; room++) {
        int cell = sketch->stops.items[sketch->rooms.items[room].stop].cell;
        if (room == other || count_free_sides(arranger, cell) <= arranger->promised[cell] ||
            (other != NO_ROOM &&
             cells_apart(arranger, cell,
                         sketch->stops.items[sketch->rooms.items[other].stop].cell) > reach))
            continue;
        choice = rng_below(&arranger->job->rng, ++seen) ? choice : room;
    }
    return choice;
}

/* Picks the rooms at both ends, beginning with one that is given. False if they will not do. */
static bool pick_ends(struct arranger *arranger, const struct path *path, int count, int rooms[2])
{
    const struct path_end ends[2] = {path->from, path->to};
    int first = planned_room(arranger, path->to) != NO_ROOM;
    rooms[first] = pick_room(arranger, ends[first], NO_ROOM, 0);
    if (rooms[first] == NO_ROOM || path->to.path == NO_PATH)
        return rooms[first] != NO_ROOM;
    rooms[!first] =
        pick_room(arranger, ends[!first], rooms[first], count + 1 + arranger->job->slack / 2);
    return rooms[!first] != NO_ROOM && (rooms[0] != rooms[1] || count >= 2) &&
           (count > 0 || !are_linked(arranger->sketch, rooms[0], rooms[1]));
}

/*
 * Moves an optional path to a path that has open ground beside it. A loop keeps to that one path,
 * so it leads round no lock. A single room behind a door stays a dead end.
 */
static void pick_host(struct arranger *arranger, struct path *path)
{
    const struct sketch *sketch = arranger->sketch;
    int most = -1;
    for (int i = 0; i < ROOMS_FOR_HOST; i++) {
        const struct sketched_room *room =
            &sketch->rooms.items[rng_below(&arranger->job->rng, (int)sketch->rooms.count)];
        int sides = count_free_sides(arranger, sketch->stops.items[room->stop].cell);
        if (sides > most && (room->path->most > 1 || !(room->path->enter || room->path->exit))) {
            most = sides;
            path->from.path = (int)(room->path - arranger->job->paths->items);
        }
    }
    path->from.path = MAX(path->from.path, 0);
    path->to.path = path->to.path == NO_PATH ? NO_PATH : path->from.path;
}

static bool place_path(struct arranger *arranger, int index)
{
    const struct path *path = &arranger->job->paths->items[index];
    struct placed_path *placed = &arranger->paths[index];
    struct sketch *sketch = arranger->sketch;
    const int given[2] = {planned_room(arranger, path->from), planned_room(arranger, path->to)};
    for (int i = 0; i < 2 && !path->optional; i++)
        if (given[i] != NO_ROOM)
            arranger->promised[arranger->cells[given[i]]]--;

    int slack = path->optional ? 0 : arranger->job->slack;
    int *cells = alloc_array((size_t)(placed->count + slack), sizeof *cells);
    for (int try = 0; try < TRIES_FOR_ENDS && placed->first == NO_ROOM; try++) {
        int rooms[2] = {NO_ROOM, NO_ROOM};
        struct path moved = *path;
        if (path->optional)
            pick_host(arranger, &moved);
        if (!pick_ends(arranger, &moved, placed->count, rooms))
            continue;
        int from = sketch->rooms.items[rooms[0]].stop,
            to = rooms[1] == NO_ROOM ? NO_STOP : sketch->rooms.items[rooms[1]].stop;
        struct walk walk = {sketch->stops.items[from].cell,
                            to == NO_STOP ? 0 : sketch->stops.items[to].cell,
                            .planned = placed->planned, .cells = cells};
        if (find_walk(arranger, &walk, placed->count, slack)) {
            placed->first = (int)sketch->rooms.count;
            add_walk(arranger, path, &walk, from, to);
        }
    }
    free(cells);
    return placed->first != NO_ROOM || path->optional;
}

static int cell_by_start(const struct arranger *arranger, const struct plane *cells)
{
    const struct run *run = arranger->job->run;
    int best = 0, least = INT32_MAX;
    PLANE_EACH(cells, cell) {
        int separation = grid_separation(run->grid, run->start,
                                         flow_cell_tile(run->grid, arranger->lattice, cell));
        best = separation < least ? grid_slot(arranger->lattice, cell) : best;
        least = MIN(least, separation);
    }
    return best;
}

/*
 * The first room lies on the start. If that has too few sides for its links, as in a corner, it
 * lies a cell farther on, and a passage leads to the start.
 */
static bool place_first_path(struct arranger *arranger, int home)
{
    const struct path *path = arranger->job->paths->items;
    struct sketch *sketch = arranger->sketch;
    int count = arranger->paths[0].count, *cells = alloc_array((size_t)count, sizeof *cells);
    bool on_start = count_free_sides(arranger, home) >=
                    arranger->needs[0] + (count > 1) + (arranger->job->slack > 2);
    on_start = on_start || grid_interior(arranger->lattice) <= count;
    arranger->flood.steps[home] = FLOOD_CLOSED;
    arranger->paths[0].first = 0;
    if (on_start) {
        add_room(arranger, path, arranger->cells[0] = home);
        arranger->promised[home] = (uint8_t)arranger->needs[0];
    } else {
        add_stop(sketch, 0, home);
    }
    struct walk walk = {home, .planned = on_start, .cells = cells};
    bool found = find_walk(arranger, &walk, count - on_start, 0);
    if (found)
        add_walk(arranger, path, &walk, 0, NO_STOP);
    free(cells);
    return found;
}

/* Playing the sketch through */

static int last_room(const struct arranger *arranger, int path)
{
    return arranger->paths[path].first + arranger->paths[path].count - 1;
}

/* Joins the rooms that a player can come to, in sets. The first room is the root of theirs. */
static void open_links(const struct sketch *sketch, bool by_secrets, int *sets)
{
    for (bool more = true; more;) {
        more = false;
        for (const struct sketched_way *way = sketch->ways.items;
             way && way < sketch->ways.items + sketch->ways.count; way++) {
            bool opens = way->key_room != NO_ROOM
                             ? sets_root(sets, way->key_room) == 0
                             : way->kind != LINK_VIEW && (by_secrets || way->kind != LINK_SECRET);
            if (opens)
                more |= sets_merge(sets, sketch->stops.items[way->stops[0]].room,
                                   sketch->stops.items[way->stops[1]].room);
        }
    }
}

/* Returns a room that cannot be reached, or NO_ROOM. The exit must not depend on a secret. */
static int find_shut_room(const struct sketch *sketch)
{
    int count = (int)sketch->rooms.count, *sets = sets_make(count);
    open_links(sketch, false, sets);
    int shut = sets_root(sets, sketch->exit_room) ? sketch->exit_room : NO_ROOM;
    open_links(sketch, true, sets);
    for (int room = count - 1; room > 0; room--)
        shut = sets_root(sets, room) ? room : shut;
    free(sets);
    return shut;
}

static bool place_paths(struct arranger *arranger, int home)
{
    struct flow_job *job = arranger->job;
    struct sketch *sketch = arranger->sketch;
    for (int i = 0; i < (int)job->paths->count; i++) {
        job->culprit = &job->paths->items[i];
        if (job->culprit->optional && (int)sketch->rooms.count >= job->enough)
            break;
        if (!home || !(i ? place_path(arranger, i) : place_first_path(arranger, home)))
            return false;
        if (job->culprit->exit)
            sketch->exit_room = last_room(arranger, i);
    }
    for (size_t i = 0; i < sketch->ways.count; i++)
        if (sketch->ways.items[i].kind == LINK_LOCK)
            sketch->ways.items[i].key_room = last_room(arranger, sketch->ways.items[i].path->key);
    int shut = find_shut_room(sketch);
    job->shut = shut != NO_ROOM;
    job->culprit = job->shut ? sketch->rooms.items[shut].path : NULL;
    return !job->shut;
}

bool flow_arrange(struct flow_job *job, struct sketch *sketch)
{
    const struct grid *grid = job->run->grid, *lattice = &sketch->lattice;
    *sketch = (struct sketch){flow_lattice(grid, job->pitch), .pitch = job->pitch};
    struct plane cells = plane_make(lattice);
    plane_invert(&cells);
    PLANE_EACH(&cells, cell)
        plane_put(&cells, cell, plane_get(job->deep, flow_cell_tile(grid, lattice, cell)));
    struct arranger arranger = {job,
                                sketch,
                                lattice,
                                alloc_array(job->paths->count, sizeof *arranger.paths),
                                .promised = alloc_zeroed(grid_slots(lattice), 1),
                                .flood = flood_make(lattice, &cells)};
    look_ahead(&arranger);
    bool ok = place_paths(&arranger, cell_by_start(&arranger, &cells));
    flood_free(&arranger.flood);
    free(arranger.promised);
    free(arranger.cells);
    free(arranger.needs);
    free(arranger.ties.items);
    free(arranger.paths);
    plane_free(&cells);
    return ok;
}
