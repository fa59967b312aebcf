/*
 * Two passes keep a level true to what an algorithm has planned. The one before joining fixes the
 * rock by which a tunnel could make a link. The one after it fixes all the rock that does not lie
 * well within one room, and takes over the plan's exit, locks and vaults.
 */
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
    SCOPED(plane_free) struct plane rooms = tile_map_open_tiles(&level->map);
    plane_remove(&rooms, &level->fixed);
    SCOPED(plane_free) struct plane shell = morphology_dilate(level->grid, &rooms);
    plane_remove(&shell, &level->map.walkable);
    PLANE_EACH(&shell, tile)
        if (!tile_map_is_wall(&level->map, tile) || !touches_one_room(level, &rooms, tile))
            plane_put(&level->fixed, tile, true);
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
    SCOPED(plane_free) struct plane spared = tile_map_open_tiles(&level->map);
    SCOPED(plane_free) struct plane floor = tile_map_tiles_of(&level->map, TILE_FLOOR);
    plane_remove(&spared, &floor);
    plane_morph(level->grid, &spared, morphology_dilate);
    SCOPED(plane_free) struct plane solid = plane_clone(&level->map.walkable);
    plane_invert(&solid);
    PLANE_EACH(&solid, tile)
        if (!lies_within_room(level, tile, &spared))
            plane_put(&level->fixed, tile, true);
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

static void list_vault(struct level *level, const struct room *room)
{
    SCOPED(plane_free) struct plane tiles = plane_clone(&level->graph->drawn);
    PLANE_EACH(&tiles, tile)
        plane_put(&tiles, tile,
                  &level->graph->rooms.items[graph_room_at(level->graph, level->grid, tile)] ==
                      room);
    SCOPED_MEMORY span_list spans = plane_spans(&tiles);
    tile_map_add_vault(&level->map, room->vault, room->pivot, room->turn, &spans);
}

/* Adds a link's lock or gate, if its door and its key have both been carved. */
static void fit_lock(struct level *level, const struct room_link *link)
{
    struct tile_map *map = &level->map;
    if (!tile_exists(link->key) || !plane_get(&map->walkable, link->key) ||
        tile_map_get(map, link->at) != TILE_DOOR || tile_same(link->key, map->exit))
        return;
    int lock = locks_find_free(level);
    if (lock >= MAX_LOCKS) {
        notes_add(level->notes,
                  "the %s at [%d, %d] is a plain door, as the letters a to h are all in use",
                  link_kind_names[link->kind], link->at.col, link->at.row);
        return;
    }
    things_add(&map->things, thing_of_lock(THING_LOCK, lock, link->at));
    things_add(&map->things, thing_of_lock(THING_KEY, lock, link->key));
}

static bool planned_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level->graph)
        return true;
    LIST_EACH(level->graph->rooms, room)
        if (*room->vault)
            list_vault(level, room);
    fix_borders(level);
    place_exit(level);
    LIST_EACH(level->graph->links, link)
        fit_lock(level, link);
    return true;
}

const struct pass planned_pass = {.run = planned_run};
