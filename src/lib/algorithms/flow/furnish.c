/*
 * Finishes a carving: finds the ways through each room, places the keys and the exit beside them,
 * and writes the graph and the steps. The first steps draw the plan in thin lines, a link at a
 * time, and the others carve one room each.
 */
#include <stdio.h>

#include "algorithms/flow/flow.h"

enum { OWNED_ROCK = 3 }; /* how deep the rock round a room belongs to it */

struct furnisher {
    struct flow_job *job;
    const struct grid *grid;
    struct graph *graph;
    int *slots, *starts; /* the slots of room r are from starts[r] to before starts[r + 1] */
    int *onward;         /* by slot: the next one toward its room's centre, or 0 */
    struct plane taken;  /* by the start, a key or the exit */
};

static bool is_floor(const struct furnisher *furnisher, int slot)
{
    return furnisher->job->ground[slot] >= PASSAGE;
}

static void sort_slots_by_room(struct furnisher *furnisher)
{
    const int16_t *owners = furnisher->graph->owners;
    int *starts = furnisher->starts, slots = (int)grid_slots(furnisher->grid);
    for (int slot = 0; slot < slots; slot++)
        if (owners[slot] != NO_ROOM)
            starts[owners[slot] + 2]++;
    for (size_t room = 0; room < furnisher->job->rooms.count; room++)
        starts[room + 2] += starts[room + 1];
    for (int slot = 0; slot < slots; slot++)
        if (owners[slot] != NO_ROOM)
            furnisher->slots[starts[owners[slot] + 1]++] = slot;
}

#define ROOM_EACH_SLOT(furnisher, room, name)                                \
    for (const int *(name) = (furnisher)->slots + (furnisher)->starts[room]; \
         (name) < (furnisher)->slots + (furnisher)->starts[(room) + 1]; (name)++)

/* Returns the slot of a room's floor that is nearest to its stop, or 0 if it has none. */
static int find_centre(const struct furnisher *furnisher, int room)
{
    const struct grid *grid = furnisher->grid;
    struct tile middle = flow_room_stop(furnisher->job, room)->tile;
    if (is_floor(furnisher, grid_slot(grid, middle)))
        return grid_slot(grid, middle);
    int centre = 0, least = INT32_MAX;
    ROOM_EACH_SLOT(furnisher, room, slot) {
        int separation = grid_separation(grid, grid_slot_tile(grid, *slot), middle);
        if (is_floor(furnisher, *slot) && separation < least) {
            least = separation;
            centre = *slot;
        }
    }
    return centre;
}

/* Adds a room to the graph, and searches it from its centre to fill in `onward`. */
static bool add_room(struct furnisher *furnisher, int index)
{
    const struct grid *grid = furnisher->grid;
    const struct sketched_room *sketched = &furnisher->job->rooms.items[index];
    int centre = find_centre(furnisher, index), count = 0;
    struct room room = {.centre = grid_slot_tile(grid, centre),
                        .biome = sketched->path->biome,
                        .pivot = sketched->pose.at,
                        .turn = sketched->pose.turn};
    memcpy(room.path, sketched->path->name, sizeof room.path);
    if (sketched->vault)
        snprintf(room.vault, sizeof room.vault, "%s", sketched->path->vault_name);
    LIST_ADD(furnisher->graph->rooms, room);
    furnisher->job->culprit = sketched->path;
    if (!centre)
        return false;

    int size = furnisher->starts[index + 1] - furnisher->starts[index];
    SCOPED_MEMORY int *queue = alloc_array((size_t)size + 1, sizeof *queue);
    queue[count++] = furnisher->onward[centre] = centre;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < grid->facts->side_count; side++) {
            int slot = flow_beside(grid, queue[i], side);
            if (!furnisher->onward[slot] && furnisher->graph->owners[slot] == index &&
                is_floor(furnisher, slot)) {
                furnisher->onward[slot] = queue[i];
                queue[count++] = slot;
            }
        }
    }
    return true;
}

/* Marks the way from a slot to its room's centre. False if there is none. */
static bool keep_way(struct furnisher *furnisher, int slot)
{
    for (; furnisher->onward[slot]; slot = furnisher->onward[slot]) {
        plane_put(&furnisher->graph->ways, grid_slot_tile(furnisher->grid, slot), true);
        if (furnisher->onward[slot] == slot)
            return true;
    }
    return false;
}

/* Takes a slot for a key or the exit. Returns its tile, or NO_TILE if it cannot be had. */
static struct tile take_slot(struct furnisher *furnisher, int slot)
{
    struct tile tile = grid_slot_tile(furnisher->grid, slot);
    if (!slot || plane_get(&furnisher->taken, tile) || !keep_way(furnisher, slot))
        return NO_TILE;
    plane_put(&furnisher->taken, tile, true);
    return tile;
}

/*
 * Takes a place in a room for a key or the exit: clear of walls and the edge if it can be, and far
 * from the links. It is off the ways so far, so an exit that is placed last bars no way.
 */
static struct tile take_place_of_honour(struct furnisher *furnisher, int room)
{
    const struct grid *grid = furnisher->grid;
    const struct graph *graph = furnisher->graph;
    SCOPED_MEMORY LIST_OF(struct tile) entrances = {0};
    LIST_EACH(graph->links, link)
        if ((link->rooms[0] == room || link->rooms[1] == room) && link->kind != LINK_VIEW)
            LIST_ADD(entrances, link->at);
    if (room == 0)
        LIST_ADD(entrances, furnisher->job->start);
    int best = 0, highest = 0;
    ROOM_EACH_SLOT(furnisher, room, slot) {
        struct tile tile = grid_slot_tile(grid, *slot);
        if (!furnisher->onward[*slot] || plane_get(&graph->ways, tile) ||
            plane_get(&furnisher->taken, tile))
            continue;
        int score = GRID_MAX_SIDE, open = 0;
        LIST_EACH(entrances, entrance)
            score = MIN(score, grid_moves(grid, tile, *entrance));
        for (int i = 0; i < grid->facts->neighbour_count; i++)
            open += is_floor(furnisher, flow_beside(grid, *slot, i));
        score +=
            3 * (open == grid->facts->neighbour_count) + 3 * grid_is_within_margin(grid, tile, 2);
        best = score > highest ? *slot : best;
        highest = MAX(highest, score);
    }
    return take_slot(furnisher, best);
}

/* Keeps the places of a vault's things, and takes over any exit that it has. */
static bool take_in_vault(struct furnisher *furnisher, const struct sketched_room *room)
{
    const struct grid *grid = furnisher->grid;
    const struct tile_map *map = &room->vault->map;
    LIST_EACH(map->things, thing)
        plane_put(&furnisher->taken, drawing_locate(room->vault, thing->at, grid, room->pose),
                  true);
    if (!tile_exists(map->exit))
        return true;
    struct tile exit = drawing_locate(room->vault, map->exit, grid, room->pose);
    return tile_exists(furnisher->graph->exit = take_slot(furnisher, grid_slot(grid, exit)));
}

static bool add_link(struct furnisher *furnisher, const struct sketched_way *way)
{
    const int *trail = furnisher->job->trail.items;
    const int ends[2] = {trail[way->legs[0].first], trail[way->legs[1].first]};
    struct room_link link = {{way->rooms[0], way->rooms[1]},
                             way->kind,
                             grid_slot_tile(furnisher->grid, way->junction),
                             NO_TILE};
    if (way->kind == LINK_GATE)
        link.key = take_slot(furnisher, ends[way->key_room == way->rooms[1]]);
    furnisher->job->culprit = way->path;
    plane_put(&furnisher->graph->ways, link.at, way->kind != LINK_VIEW);
    LIST_ADD(furnisher->graph->links, link);
    return keep_way(furnisher, ends[0]) && keep_way(furnisher, ends[1]) &&
           (way->kind != LINK_GATE || tile_exists(link.key));
}

static bool fill_in_graph(struct furnisher *furnisher)
{
    struct flow_job *job = furnisher->job;
    struct graph *graph = furnisher->graph;
    for (int room = 0; room < (int)job->rooms.count; room++)
        if (!add_room(furnisher, room))
            return false;
    take_slot(furnisher, grid_slot(job->grid, job->start));
    LIST_EACH(job->rooms, room)
        if (room->vault && !take_in_vault(furnisher, room))
            return false;
    LIST_EACH(job->ways, way)
        if (way->junction && !add_link(furnisher, way))
            return false;
    size_t links = 0;
    LIST_EACH(job->ways, way) {
        job->culprit = way->path;
        if (way->kind == LINK_LOCK &&
            !tile_exists(graph->links.items[links].key =
                             take_place_of_honour(furnisher, way->key_room)))
            return false;
        links += way->junction != 0;
    }
    job->culprit = job->rooms.items[job->exit_room].path;
    if (!tile_exists(graph->exit))
        graph->exit = take_place_of_honour(furnisher, job->exit_room);
    return tile_exists(graph->exit) || job->rooms.count == 1;
}

static void put_vault(const struct grid *grid, const struct sketched_room *room, struct plan *plan)
{
    const struct drawing *vault = room->vault;
    PLANE_EACH(&vault->own, own)
        plan_put(plan, drawing_locate(vault, own, grid, room->pose),
                 tile_map_get(&vault->map, own));
    LIST_EACH(vault->map.things, drawn) {
        struct thing thing = *drawn;
        thing.at = drawing_locate(vault, drawn->at, grid, room->pose);
        things_add(&plan->things, thing);
    }
    notes_add_all(&plan->notes, &vault->notes);
}

static void write_steps(const struct furnisher *furnisher, struct plan *plan)
{
    static const enum tile_kind of_link[] = {
        [LINK_OPEN] = TILE_FLOOR,    [LINK_DOOR] = TILE_DOOR, [LINK_LOCK] = TILE_DOOR,
        [LINK_SECRET] = TILE_SECRET, [LINK_GATE] = TILE_DOOR, [LINK_VIEW] = TILE_CHASM};
    static const enum tile_kind of_ground[] = {
        [GAP] = TILE_CHASM, [PASSAGE] = TILE_FLOOR, [CHAMBER] = TILE_FLOOR};
    const struct flow_job *job = furnisher->job;
    plan_put(plan, job->stops.items[0].tile, TILE_FLOOR);
    plan_end_step(plan);
    LIST_EACH(job->ways, way) {
        if (way->junction)
            plan_put(plan, grid_slot_tile(job->grid, way->junction), of_link[way->kind]);
        for (int i = way->legs[0].first; i < MAX(way->legs[0].end, way->legs[1].end); i++)
            plan_put(plan, grid_slot_tile(job->grid, job->trail.items[i]), TILE_FLOOR);
        plan_end_step(plan);
    }
    for (size_t room = 0; room < job->rooms.count; room++) {
        ROOM_EACH_SLOT(furnisher, room, slot)
            plan_put(plan, grid_slot_tile(job->grid, *slot), of_ground[job->ground[*slot]]);
        if (job->rooms.items[room].vault)
            put_vault(job->grid, &job->rooms.items[room], plan);
        plan_end_step(plan);
    }
}

/*
 * Gives each junction to the first of its rooms, and each room the rock that is nearest to it. The
 * queue begins with the `count` slots that have an owner.
 */
static void share_out_rock(struct flow_job *job, int *queue, int count)
{
    LIST_EACH(job->graph->links, link)
        job->owners[grid_slot(job->grid, link->at)] = (int16_t)link->rooms[0];
    for (int depth = 0, i = 0; depth < OWNED_ROCK; depth++) {
        for (int end = count; i < end; i++) {
            for (int side = 0; side < job->grid->facts->side_count; side++) {
                int slot = flow_beside(job->grid, queue[i], side);
                if (job->owners[slot] == NO_ROOM && job->ground[slot] == ROCK) {
                    job->owners[slot] = job->owners[queue[i]];
                    queue[count++] = slot;
                }
            }
        }
    }
}

bool flow_furnish(struct flow_job *job, struct plan *plan)
{
    SCOPED_MEMORY int *slots = alloc_array(grid_slots(job->grid), sizeof *slots);
    SCOPED_MEMORY int *starts = alloc_zeroed(job->rooms.count + 2, sizeof *starts);
    SCOPED_MEMORY int *onward = alloc_zeroed(grid_slots(job->grid), sizeof *onward);
    SCOPED(plane_free) struct plane taken = plane_make(job->grid);
    struct furnisher furnisher = {job, job->grid, job->graph, slots, starts, onward, taken};
    sort_slots_by_room(&furnisher);
    if (!fill_in_graph(&furnisher))
        return false;
    write_steps(&furnisher, plan);
    share_out_rock(job, slots, starts[job->rooms.count]);
    plan->graph = shared_keep(job->graph);
    return true;
}
