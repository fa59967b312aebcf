/*
 * Two passes keep a level true to what an algorithm has planned. The one before joining fixes the
 * rock by which a tunnel could make a link. The one after it fixes all the rock that does not lie
 * well within one room, and takes over the plan's exit, locks and vaults.
 */
#include <stdlib.h>

#include "grid/automaton.h"
#include "level/inside.h"

/* Whether all that is open round a tile is plain floor of one room. */
static bool touches_one_room(const struct level *level, const struct plane *rooms, struct tile tile)
{
    int room = NO_ROOM;
    for (int i = 0; i < level->grid->facts->neighbour_count; i++) {
        struct tile beside = grid_side(level->grid, tile, i);
        if (!plane_get(rooms, beside))
            continue;
        int owner = graph_room_at(level->graph, level->grid, beside);
        if (tile_map_get(&level->map, beside) != TILE_FLOOR || (room != NO_ROOM && owner != room))
            return false;
        room = owner;
    }
    return true;
}

static bool partitions_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level->graph)
        return true;
    if (!level_fixed(level))
        level->fixed = plane_make(level->grid);
    plane_add(&level->fixed, &level->graph->drawn);
    struct plane rooms = tile_map_open_tiles(&level->map);
    plane_remove(&rooms, &level->fixed);
    struct plane shell = morphology_dilate(level->grid, &rooms);
    plane_remove(&shell, &level->map.walkable);
    PLANE_EACH(&shell, tile)
        if (!tile_map_is_wall(&level->map, tile) || !touches_one_room(level, &rooms, tile))
            plane_put(&level->fixed, tile, true);
    plane_free(&shell);
    plane_free(&rooms);
    return true;
}

const struct pass partitions_pass = {.run = partitions_run};

static bool lies_within_room(const struct level *level, struct tile tile,
                             const struct plane *spared)
{
    const struct grid *grid = level->grid;
    const int16_t *owners = level->graph->owners;
    int slot = grid_slot(grid, tile);
    bool within = owners[slot] != NO_ROOM && !plane_get(spared, tile);
    for (int i = 0; within && i < grid->facts->neighbour_count; i++)
        within = owners[slot + grid->offsets[slot & 1][i]] == owners[slot];
    return within;
}

static void fix_borders(struct level *level)
{
    /* A tunnel to a vault may cross the rock of several rooms, so nothing may be dug beside it. */
    struct plane special = tile_map_open_tiles(&level->map),
                 floor = tile_map_tiles_of(&level->map, TILE_FLOOR);
    plane_remove(&special, &floor);
    struct plane spared = morphology_dilate(level->grid, &special),
                 solid = plane_clone(&level->map.walkable);
    plane_invert(&solid);
    PLANE_EACH(&solid, tile)
        if (!lies_within_room(level, tile, &spared))
            plane_put(&level->fixed, tile, true);
    plane_free(&solid);
    plane_free(&spared);
    plane_free(&floor);
    plane_free(&special);
}

static void place_exit(struct level *level)
{
    const struct graph *graph = level->graph;
    struct tile_map *map = &level->map;
    if (!tile_exists(graph->exit) || !plane_get(&map->walkable, graph->exit) ||
        tile_same(graph->exit, map->start))
        return;
    int room = graph_room_at(graph, level->grid, graph->exit);
    if (!tile_exists(map->exit))
        map->exit = graph->exit;
    else if (graph_room_at(graph, level->grid, map->exit) != room)
        notes_add(level->notes,
                  "the exit is fixed at [%d, %d], so it is not at the end of the path %s",
                  map->exit.col, map->exit.row, graph->rooms.items[room].path);
}

static void list_vault(struct level *level, int index)
{
    const struct room *room = &level->graph->rooms.items[index];
    span_list spans = {0};
    PLANE_EACH(&level->graph->drawn, tile)
        if (graph_room_at(level->graph, level->grid, tile) == index)
            LIST_ADD(spans,
                     (struct tile_span){(int16_t)tile.row, (int16_t)tile.col, (int16_t)tile.col});
    spans_tidy(&spans);
    tile_map_add_vault(&level->map, room->vault, room->pivot, room->turn, &spans);
    free(spans.items);
}

static bool planned_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level->graph)
        return true;
    for (int room = 0; room < (int)level->graph->rooms.count; room++)
        if (*level->graph->rooms.items[room].vault)
            list_vault(level, room);
    fix_borders(level);
    place_exit(level);
    locks_fit_planned(level);
    return true;
}

const struct pass planned_pass = {.run = planned_run};
