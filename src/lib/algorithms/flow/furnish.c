/*
 * Finishes a carving: finds the ways through each room, places the keys and the exit beside them,
 * and writes the graph and the steps. The first steps draw the plan in thin lines, a link at a
 * time, and the others carve one room each.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/flow/flow.h"

enum { OWNED_ROCK = 3 }; /* how deep the rock round a room belongs to it */

struct furnisher {
    struct flow_job *job;
    const struct sketch *sketch;
    const struct carving *carving;
    const struct grid *grid;
    struct graph *graph;
    int *slots, *starts; /* the slots of room r are from starts[r] to before starts[r + 1] */
    int *onward;         /* by slot: the next one toward its room's centre, or 0 */
    struct plane taken;  /* by the start, a key or the exit */
};

static bool is_floor(const struct furnisher *furnisher, int slot)
{
    return furnisher->carving->ground[slot] >= PASSAGE;
}

static void sort_slots_by_room(struct furnisher *furnisher)
{
    const int16_t *owners = furnisher->graph->owners;
    int rooms = (int)furnisher->sketch->rooms.count, slots = (int)grid_slots(furnisher->grid);
    int *starts = furnisher->starts = alloc_zeroed((size_t)rooms + 2, sizeof *starts);
    for (int slot = 0; slot < slots; slot++)
        if (owners[slot] != NO_ROOM)
            starts[owners[slot] + 2]++;
    for (int room = 0; room < rooms; room++)
        starts[room + 2] += starts[room + 1];
    furnisher->slots = alloc_zeroed((size_t)starts[rooms + 1], sizeof(int));
    for (int slot = 0; slot < slots; slot++)
        if (owners[slot] != NO_ROOM)
            furnisher->slots[starts[owners[slot] + 1]++] = slot;
}

#define ROOM_EACH_SLOT(furnisher, room, name)                                \
    for (const int *(name) = (furnisher)->slots + (furnisher)->starts[room]; \
         (name) < (furnisher)->slots + (furnisher)->starts[(room) + 1]; (name)++)

/* Adds a room to the graph, with its floor tile that is nearest to its stop as the centre. */
static bool add_room(struct furnisher *furnisher, int index)
{
    const struct sketched_room *sketched = &furnisher->sketch->rooms.items[index];
    struct tile middle = furnisher->sketch->stops.items[sketched->stop].tile;
    struct room room = {.centre = middle, .biome = sketched->path->biome};
    memcpy(room.path, sketched->path->name, sizeof room.path);
    int least = is_floor(furnisher, grid_slot(furnisher->grid, middle)) ? 0 : INT32_MAX;
    ROOM_EACH_SLOT(furnisher, index, slot) {
        struct tile tile = least ? grid_slot_tile(furnisher->grid, *slot) : middle;
        if (least && is_floor(furnisher, *slot) &&
            grid_separation(furnisher->grid, tile, middle) < least) {
            least = grid_separation(furnisher->grid, tile, middle);
            room.centre = tile;
        }
    }
    LIST_ADD(furnisher->graph->rooms, room);
    return least < INT32_MAX;
}

/* Searches each room from its centre, to fill in `onward`. */
static void find_ways(struct furnisher *furnisher)
{
    const struct grid *grid = furnisher->grid;
    const struct graph *graph = furnisher->graph;
    int *queue = alloc_array((size_t)furnisher->starts[graph->rooms.count], sizeof *queue),
        count = 0;
    for (size_t room = 0; room < graph->rooms.count; room++) {
        int slot = queue[count++] = grid_slot(grid, graph->rooms.items[room].centre);
        furnisher->onward[slot] = slot;
    }
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < grid->facts->side_count; side++) {
            int slot = queue[i] + grid->offsets[queue[i] & 1][side];
            if (!furnisher->onward[slot] && graph->owners[slot] == graph->owners[queue[i]] &&
                is_floor(furnisher, slot)) {
                furnisher->onward[slot] = queue[i];
                queue[count++] = slot;
            }
        }
    }
    free(queue);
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
 * from the links. It is off the ways so far, so an exit that is placed last is in the way of
 * nothing.
 */
static struct tile take_place_of_honour(struct furnisher *furnisher, int room)
{
    const struct grid *grid = furnisher->grid;
    const struct graph *graph = furnisher->graph;
    LIST_OF(struct tile) entrances = {0};
    for (const struct room_link *link = graph->links.items;
         link && link < graph->links.items + graph->links.count; link++)
        if ((link->rooms[0] == room || link->rooms[1] == room) && link->kind != LINK_VIEW)
            LIST_ADD(entrances, link->at);
    if (room == 0)
        LIST_ADD(entrances, furnisher->job->run->start);
    int best = 0, highest = 0;
    ROOM_EACH_SLOT(furnisher, room, slot) {
        struct tile tile = grid_slot_tile(grid, *slot);
        if (!furnisher->onward[*slot] || plane_get(&graph->ways, tile) ||
            plane_get(&furnisher->taken, tile))
            continue;
        int score = GRID_MAX_SIDE, open = 0;
        for (size_t i = 0; i < entrances.count; i++)
            score = MIN(score, grid_moves(grid, tile, entrances.items[i]));
        for (int i = 0; i < grid->facts->neighbour_count; i++)
            open += is_floor(furnisher, *slot + grid->offsets[*slot & 1][i]);
        score += open == grid->facts->neighbour_count ? 3 : 0;
        score += grid_is_within_margin(grid, tile, 2) ? 3 : 0;
        best = score > highest ? *slot : best;
        highest = MAX(highest, score);
    }
    free(entrances.items);
    return take_slot(furnisher, best);
}

/* Notes a vault in the graph, with any exit that it has. Its things keep their places. */
static bool add_vault(struct furnisher *furnisher, const struct carved_vault *vault)
{
    const struct tile_map *map = &vault->drawing->map;
    struct room *room = &furnisher->graph->rooms.items[vault->room];
    snprintf(room->vault, sizeof room->vault, "%s",
             furnisher->sketch->rooms.items[vault->room].path->vault_name);
    room->pivot = vault->pose.at;
    room->turn = vault->pose.turn;
    LIST_EACH(map->things, thing)
        plane_put(&furnisher->taken,
                  drawing_locate(vault->drawing, thing->at, furnisher->grid, vault->pose), true);
    if (!tile_exists(map->exit))
        return true;
    struct tile exit = drawing_locate(vault->drawing, map->exit, furnisher->grid, vault->pose);
    furnisher->graph->exit = take_slot(furnisher, grid_slot(furnisher->grid, exit));
    return tile_exists(furnisher->graph->exit);
}

static int first_of(const struct furnisher *furnisher, struct leg leg)
{
    return furnisher->carving->trail.items[leg.first];
}

static bool add_links(struct furnisher *furnisher)
{
    const struct sketch *sketch = furnisher->sketch;
    for (size_t i = 0; i < sketch->ways.count; i++) {
        const struct sketched_way *way = &sketch->ways.items[i];
        const struct carved_way *carved = &furnisher->carving->ways[i];
        if (!carved->junction)
            continue;
        struct room_link link = {
            {sketch->stops.items[way->stops[0]].room, sketch->stops.items[way->stops[1]].room},
            way->kind,
            grid_slot_tile(furnisher->grid, carved->junction),
            NO_TILE};
        furnisher->job->culprit = way->path;
        if (way->kind == LINK_GATE)
            link.key = take_slot(furnisher,
                                 first_of(furnisher, carved->legs[way->key_room == link.rooms[1]]));
        if (!keep_way(furnisher, first_of(furnisher, carved->legs[0])) ||
            !keep_way(furnisher, first_of(furnisher, carved->legs[1])) ||
            (way->kind == LINK_GATE && !tile_exists(link.key)))
            return false;
        plane_put(&furnisher->graph->ways, link.at, way->kind != LINK_VIEW);
        LIST_ADD(furnisher->graph->links, link);
    }
    return true;
}

static bool add_keys_and_exit(struct furnisher *furnisher)
{
    const struct sketch *sketch = furnisher->sketch;
    struct room_link *link = furnisher->graph->links.items;
    for (size_t i = 0; i < sketch->ways.count; i++) {
        const struct sketched_way *way = &sketch->ways.items[i];
        furnisher->job->culprit = way->path;
        if (way->kind == LINK_LOCK &&
            !tile_exists(link->key = take_place_of_honour(furnisher, way->key_room)))
            return false;
        if (furnisher->carving->ways[i].junction)
            link++;
    }
    furnisher->job->culprit = sketch->rooms.items[sketch->exit_room].path;
    if (!tile_exists(furnisher->graph->exit))
        furnisher->graph->exit = take_place_of_honour(furnisher, sketch->exit_room);
    return tile_exists(furnisher->graph->exit) || sketch->rooms.count == 1;
}

static void put_slot(const struct furnisher *furnisher, struct plan *plan, int slot,
                     enum tile_kind kind)
{
    plan_put(plan, grid_slot_tile(furnisher->grid, slot), kind);
}

static void put_vault(const struct grid *grid, const struct carved_vault *vault, struct plan *plan)
{
    const struct drawing *drawing = vault->drawing;
    PLANE_EACH(&drawing->own, own)
        plan_put(plan, drawing_locate(drawing, own, grid, vault->pose),
                 tile_map_get(&drawing->map, own));
    LIST_EACH(drawing->map.things, drawn) {
        struct thing thing = *drawn;
        thing.at = drawing_locate(drawing, drawn->at, grid, vault->pose);
        things_add(&plan->things, thing);
    }
    notes_add_all(&plan->notes, &drawing->notes);
}

static void write_steps(const struct furnisher *furnisher, struct plan *plan)
{
    static const enum tile_kind of_link[] = {
        [LINK_OPEN] = TILE_FLOOR,    [LINK_DOOR] = TILE_DOOR, [LINK_LOCK] = TILE_DOOR,
        [LINK_SECRET] = TILE_SECRET, [LINK_GATE] = TILE_DOOR, [LINK_VIEW] = TILE_CHASM};
    const struct carving *carving = furnisher->carving;
    plan_put(plan, furnisher->sketch->stops.items[0].tile, TILE_FLOOR);
    plan_end_step(plan);
    for (size_t way = 0; way < furnisher->sketch->ways.count; way++) {
        const struct carved_way *carved = &carving->ways[way];
        if (carved->junction)
            put_slot(furnisher, plan, carved->junction,
                     of_link[furnisher->sketch->ways.items[way].kind]);
        for (int end = 0; end < 2; end++)
            for (int i = carved->legs[end].first; i < carved->legs[end].end; i++)
                put_slot(furnisher, plan, carving->trail.items[i], TILE_FLOOR);
        plan_end_step(plan);
    }
    for (int room = 0; room < (int)furnisher->sketch->rooms.count; room++) {
        ROOM_EACH_SLOT(furnisher, room, slot)
            put_slot(furnisher, plan, *slot,
                     carving->ground[*slot] == GAP ? TILE_CHASM
                     : is_floor(furnisher, *slot)  ? TILE_FLOOR
                                                   : TILE_WALL);
        for (size_t i = 0; i < carving->vaults.count; i++)
            if (carving->vaults.items[i].room == room)
                put_vault(furnisher->grid, &carving->vaults.items[i], plan);
        plan_end_step(plan);
    }
}

/* Gives each junction to the first of its rooms, and each room the rock that is nearest to it. */
static void share_out_rock(const struct furnisher *furnisher)
{
    const struct grid *grid = furnisher->grid;
    struct graph *graph = furnisher->graph;
    for (size_t i = 0; i < graph->links.count; i++)
        graph->owners[grid_slot(grid, graph->links.items[i].at)] =
            (int16_t)graph->links.items[i].rooms[0];
    int count = furnisher->starts[graph->rooms.count];
    int *queue = memcpy(alloc_array(grid_slots(grid), sizeof *queue), furnisher->slots,
                        (size_t)count * sizeof *queue);
    for (int depth = 0, i = 0; depth < OWNED_ROCK; depth++) {
        for (int end = count; i < end; i++) {
            for (int side = 0; side < grid->facts->side_count; side++) {
                int slot = queue[i] + grid->offsets[queue[i] & 1][side];
                if (graph->owners[slot] == NO_ROOM && furnisher->carving->ground[slot] == ROCK) {
                    graph->owners[slot] = graph->owners[queue[i]];
                    queue[count++] = slot;
                }
            }
        }
    }
    free(queue);
}

bool flow_furnish(struct flow_job *job, const struct sketch *sketch, const struct carving *carving,
                  struct plan *plan)
{
    const struct grid *grid = job->run->grid;
    struct furnisher furnisher = {job,
                                  sketch,
                                  carving,
                                  grid,
                                  carving->graph,
                                  .onward = alloc_zeroed(grid_slots(grid), sizeof(int)),
                                  .taken = plane_make(grid)};
    sort_slots_by_room(&furnisher);
    bool ok = true;
    for (int room = 0; ok && room < (int)sketch->rooms.count; room++) {
        job->culprit = sketch->rooms.items[room].path;
        ok = add_room(&furnisher, room);
    }
    if (ok) {
        find_ways(&furnisher);
        take_slot(&furnisher, grid_slot(grid, job->run->start));
        for (size_t i = 0; i < carving->vaults.count; i++)
            ok = ok && add_vault(&furnisher, &carving->vaults.items[i]);
        ok = ok && add_links(&furnisher) && add_keys_and_exit(&furnisher);
    }
    if (ok) {
        write_steps(&furnisher, plan);
        share_out_rock(&furnisher);
        plan->graph = shared_keep(carving->graph);
    }
    plane_free(&furnisher.taken);
    free(furnisher.onward);
    free(furnisher.slots);
    free(furnisher.starts);
    return ok;
}
