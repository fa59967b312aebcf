/*
 * Lays the paths out one after another on a lattice of hexes, so that no two links cross. Each path
 * is a walk over free cells, found by depth-first search. A walk leaves the earlier rooms enough
 * free sides for the paths to come, and keeps near any room that one of those will tie it to. Where
 * a path has too few rooms to reach its end, some cells become bends of a passage.
 */
#include "algorithms/flow/flow.h"
#include "grid/flood.h"
#include "grid/sets.h"

enum { NO_STOP = -1, TRIES_FOR_ENDS = 8, STEPS_PER_CELL = 12, ROOMS_FOR_HOST = 4, FEW_TIES = 5 };

/* Two rooms, numbered as in the full plan, that a later path will join by so many links. */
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
    const struct grid *lattice;
    struct placed_path *paths;
    LIST_OF(struct tie) ties;
    int *needs;         /* by planned room: how many later paths begin or end there */
    int *cells;         /* by planned room: its cell, once it has one */
    uint8_t *promised;  /* by cell: the free sides that its room must keep */
    struct flood flood; /* its closed slots are the cells that are taken */
};

static bool is_free(const struct arranger *arranger, int cell)
{
    return arranger->flood.steps[cell] != FLOOD_CLOSED;
}

static int count_free_sides(const struct arranger *arranger, int cell)
{
    int count = 0;
    for (int side = 0; side < MOST_SIDES; side++)
        count += is_free(arranger, flow_beside(arranger->lattice, cell, side));
    return count;
}

static int cells_apart(const struct arranger *arranger, int a, int b)
{
    return grid_moves(arranger->lattice, grid_slot_tile(arranger->lattice, a),
                      grid_slot_tile(arranger->lattice, b));
}

/* Returns the planned room at an end, or NO_ROOM if there is none or it may be any. */
static int planned_room(const struct arranger *arranger, struct path_end end)
{
    if (end.path == NO_PATH || (end.room == ANY_ROOM && arranger->paths[end.path].count != 1))
        return NO_ROOM;
    const struct placed_path *path = &arranger->paths[end.path];
    return path->planned + (end.room == LAST_ROOM ? path->count - 1 : MAX(end.room, 0));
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
    LIST_EACH(arranger->ties, tie) {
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
        int beside = flow_beside(arranger->lattice, cell, side);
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
    if (walk->to)
        return score;
    if (arranger->ties.count <= FEW_TIES)
        return score + 2 * cells_apart(arranger, cell, arranger->job->stops.items[0].cell);
    for (int side = 0; side < MOST_SIDES; side++)
        if (is_free(arranger, flow_beside(arranger->lattice, cell, side)))
            score += count_free_sides(arranger, flow_beside(arranger->lattice, cell, side));
    return score;
}

/* Lists the cells that a walk could take next, the best first. */
static int list_steps(struct arranger *arranger, const struct walk *walk, int index,
                      int cells[MOST_SIDES])
{
    int from = index ? walk->cells[index - 1] : walk->from, count = 0, scores[MOST_SIDES];
    for (int side = 0; side < MOST_SIDES; side++) {
        int cell = flow_beside(arranger->lattice, from, side);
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
        int room = walk->planned + index - walk->bends;
        if (index >= walk->bends) {
            arranger->cells[room] = cell;
            arranger->promised[cell] = (uint8_t)arranger->needs[room];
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
        flood_add(&arranger->flood, grid_slot_tile(arranger->lattice,
                                                   flow_beside(arranger->lattice, walk->to, side)));
    flood_spread(&arranger->flood, most, FLOOD_NO_GOAL);
    int least = -1;
    for (int side = 0; side < MOST_SIDES; side++) {
        int cell = flow_beside(arranger->lattice, walk->from, side),
            steps = arranger->flood.steps[cell];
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

static int add_stop(struct flow_job *job, int room, int cell)
{
    LIST_ADD(job->stops, (struct stop){room, .cell = cell});
    return (int)job->stops.count - 1;
}

static int add_room(struct flow_job *job, const struct path *path, int cell)
{
    int stop = add_stop(job, (int)job->rooms.count, cell);
    bool built = (path->style ? path->style : job->style) == STYLE_ROOMS;
    LIST_ADD(job->rooms, (struct sketched_room){path, stop, .built = built});
    return stop;
}

/* A gate is opened from the side of the path that it belongs to, which it is `entering` or not. */
static void add_way(struct flow_job *job, const struct path *path, int from, int to,
                    enum link_kind kind, bool entering)
{
    struct sketched_way way = {
        {from, to}, kind, path, .rooms = {job->stops.items[from].room, job->stops.items[to].room}};
    if (way.rooms[0] == way.rooms[1])
        way.kind = LINK_OPEN;
    else if (!kind && path->built_in && job->rooms.items[way.rooms[0]].built &&
             rng_below(&job->rng, 3))
        way.kind = LINK_DOOR;
    way.key_room = way.kind == LINK_GATE ? way.rooms[entering] : NO_ROOM;
    LIST_ADD(job->ways, way);
}

/* Adds a walk to the sketch. It goes from one stop to another, or to NO_STOP. */
static void add_walk(struct flow_job *job, const struct path *path, const struct walk *walk,
                     int from, int to)
{
    for (int i = 0; i < walk->length; i++) {
        int stop = i < walk->bends ? add_stop(job, job->stops.items[from].room, walk->cells[i])
                                   : add_room(job, path, walk->cells[i]);
        add_way(job, path, from, stop, i == walk->bends ? path->enter : LINK_OPEN, true);
        from = stop;
    }
    if (path->vault) {
        struct sketched_room *room = &LIST_LAST(job->rooms);
        room->vault = drawing_roll(path->vault, rng_branch(job->rng, job->rooms.count));
        room->built = true;
    }
    bool entering = walk->length == walk->bends && path->enter;
    if (to != NO_STOP)
        add_way(job, path, from, to, entering ? path->enter : path->leave, entering);
}

static bool are_linked(const struct flow_job *job, int a, int b)
{
    LIST_EACH(job->ways, way)
        if (MIN(way->rooms[0], way->rooms[1]) == MIN(a, b) &&
            MAX(way->rooms[0], way->rooms[1]) == MAX(a, b))
            return true;
    return false;
}

/*
 * Returns the room at an end, or NO_ROOM. Where it may be any, it is one that has a side to spare,
 * and that is not `other` but lies within `reach` of it.
 */
static int pick_room(struct arranger *arranger, struct path_end end, int other, int reach)
{
    const struct placed_path *path = &arranger->paths[end.path];
    if (path->first == NO_ROOM)
        return NO_ROOM;
    if (planned_room(arranger, end) != NO_ROOM)
        return path->first + planned_room(arranger, end) - path->planned;
    int choice = NO_ROOM, seen = 0;
    for (int room = path->first; room < path->first + path->count; room++) {
        int cell = flow_room_stop(arranger->job, room)->cell;
        if (room == other || count_free_sides(arranger, cell) <= arranger->promised[cell] ||
            (other != NO_ROOM &&
             cells_apart(arranger, cell, flow_room_stop(arranger->job, other)->cell) > reach))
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
           (count > 0 || !are_linked(arranger->job, rooms[0], rooms[1]));
}

/*
 * Moves an optional path to a path that has open ground beside it. A loop keeps to that one path,
 * so it leads round no lock. A single room behind a door stays a dead end.
 */
static void pick_host(struct arranger *arranger, struct path *path)
{
    struct flow_job *job = arranger->job;
    int most = -1;
    for (int i = 0; i < ROOMS_FOR_HOST; i++) {
        const struct sketched_room *room =
            &job->rooms.items[rng_below(&job->rng, (int)job->rooms.count)];
        int sides = count_free_sides(arranger, job->stops.items[room->stop].cell);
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
    struct flow_job *job = arranger->job;
    const struct path *path = &job->paths->items[index];
    struct placed_path *placed = &arranger->paths[index];
    const int given[2] = {planned_room(arranger, path->from), planned_room(arranger, path->to)};
    for (int i = 0; i < 2 && !path->optional; i++)
        if (given[i] != NO_ROOM)
            arranger->promised[arranger->cells[given[i]]]--;

    int slack = path->optional ? 0 : arranger->job->slack;
    SCOPED_MEMORY int *cells = alloc_array((size_t)(placed->count + slack), sizeof *cells);
    for (int try = 0; try < TRIES_FOR_ENDS && placed->first == NO_ROOM; try++) {
        int rooms[2] = {NO_ROOM, NO_ROOM};
        struct path moved = *path;
        if (path->optional)
            pick_host(arranger, &moved);
        if (!pick_ends(arranger, &moved, placed->count, rooms))
            continue;
        int from = job->rooms.items[rooms[0]].stop,
            to = rooms[1] == NO_ROOM ? NO_STOP : job->rooms.items[rooms[1]].stop;
        struct walk walk = {job->stops.items[from].cell,
                            to == NO_STOP ? 0 : job->stops.items[to].cell,
                            .planned = placed->planned, .cells = cells};
        if (find_walk(arranger, &walk, placed->count, slack)) {
            placed->first = (int)job->rooms.count;
            add_walk(job, path, &walk, from, to);
        }
    }
    return placed->first != NO_ROOM || path->optional;
}

static int cell_by_start(const struct arranger *arranger, const struct plane *cells)
{
    const struct flow_job *job = arranger->job;
    int best = 0, least = INT32_MAX;
    PLANE_EACH(cells, cell) {
        int separation = grid_separation(job->grid, job->start, flow_cell_tile(job, cell));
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
    struct flow_job *job = arranger->job;
    const struct path *path = job->paths->items;
    int count = arranger->paths[0].count;
    SCOPED_MEMORY int *cells = alloc_array((size_t)count, sizeof *cells);
    bool on_start = count_free_sides(arranger, home) >=
                    arranger->needs[0] + (count > 1) + (arranger->job->slack > 2);
    on_start = on_start || grid_interior(arranger->lattice) <= count;
    arranger->flood.steps[home] = FLOOD_CLOSED;
    arranger->paths[0].first = 0;
    if (on_start) {
        add_room(job, path, arranger->cells[0] = home);
        arranger->promised[home] = (uint8_t)arranger->needs[0];
    } else {
        add_stop(job, 0, home);
    }
    struct walk walk = {home, .planned = on_start, .cells = cells};
    bool found = find_walk(arranger, &walk, count - on_start, 0);
    if (found)
        add_walk(job, path, &walk, 0, NO_STOP);
    return found;
}

/* Playing the sketch through */

static int last_room(const struct arranger *arranger, int path)
{
    return arranger->paths[path].first + arranger->paths[path].count - 1;
}

/* Joins the rooms that a player can come to, in sets. The first room is the root of theirs. */
static void open_links(const struct flow_job *job, bool by_secrets, int *sets)
{
    for (bool more = true; more;) {
        more = false;
        LIST_EACH(job->ways, way) {
            bool opens = way->key_room != NO_ROOM
                             ? sets_root(sets, way->key_room) == 0
                             : way->kind != LINK_VIEW && (by_secrets || way->kind != LINK_SECRET);
            more |= opens && sets_merge(sets, way->rooms[0], way->rooms[1]);
        }
    }
}

/* Returns a room that cannot be reached, or NO_ROOM. The exit must not depend on a secret. */
static int find_shut_room(const struct flow_job *job)
{
    int count = (int)job->rooms.count;
    SCOPED_MEMORY int *sets = sets_make(count);
    open_links(job, false, sets);
    int shut = sets_root(sets, job->exit_room) ? job->exit_room : NO_ROOM;
    open_links(job, true, sets);
    for (int room = count - 1; room > 0; room--)
        shut = sets_root(sets, room) ? room : shut;
    return shut;
}

static bool place_paths(struct arranger *arranger, int home)
{
    struct flow_job *job = arranger->job;
    for (int i = 0; i < (int)job->paths->count; i++) {
        job->culprit = &job->paths->items[i];
        if (job->culprit->optional && (int)job->rooms.count >= job->enough)
            break;
        if (!home || !(i ? place_path(arranger, i) : place_first_path(arranger, home)))
            return false;
        if (job->culprit->exit)
            job->exit_room = last_room(arranger, i);
    }
    LIST_EACH(job->ways, way)
        if (way->kind == LINK_LOCK)
            way->key_room = last_room(arranger, way->path->key);
    int shut = find_shut_room(job);
    job->shut = shut != NO_ROOM;
    job->culprit = job->shut ? job->rooms.items[shut].path : NULL;
    return !job->shut;
}

bool flow_arrange(struct flow_job *job)
{
    job->lattice = flow_lattice(job->grid, job->pitch);
    SCOPED(plane_free) struct plane cells = plane_make(&job->lattice);
    plane_invert(&cells);
    PLANE_EACH(&cells, cell)
        plane_put(&cells, cell, plane_get(job->deep, flow_cell_tile(job, cell)));
    SCOPED_MEMORY struct placed_path *paths = alloc_array(job->paths->count, sizeof *paths);
    SCOPED_MEMORY uint8_t *promised = alloc_zeroed(grid_slots(&job->lattice), 1);
    struct arranger arranger = {job, &job->lattice, paths, .promised = promised,
                                .flood = flood_make(&job->lattice, &cells)};
    look_ahead(&arranger);
    bool ok = place_paths(&arranger, cell_by_start(&arranger, &cells));
    flood_free(&arranger.flood);
    free(arranger.cells);
    free(arranger.needs);
    free(arranger.ties.items);
    return ok;
}
