/* Finds the tiles of a place in a level. */
#include "level/place.h"

#include "level/inside.h"

const struct route *site_route(struct site *site)
{
    const struct tile_map *map = &site->level->map;
    if (!site->route.tiles)
        site->route = walkthrough_find(site->level->grid, map, map->start, 0);
    return &site->route;
}

uint8_t *site_dead_ends(struct site *site)
{
    if (!site->dead_ends)
        site->dead_ends = ranks_of_dead_ends(site->level, site_route(site));
    return site->dead_ends;
}

void site_free(struct site *site)
{
    route_free(&site->route);
    free(site->dead_ends);
}

/* Returns a new plane of the tiles whose byte, in an array by slot, is or is not some value. */
static struct plane tiles_by_slot(const struct grid *grid, const uint8_t *bytes, int value,
                                  bool equal)
{
    struct plane tiles = plane_make(grid);
    for (int row = 1; row < grid->height - 1; row++) {
        const uint8_t *line = bytes + grid_slot(grid, (struct tile){0, row});
        for (int col = 1; col < grid->width - 1; col++)
            if ((line[col] == value) == equal)
                plane_put(&tiles, (struct tile){col, row}, true);
    }
    return tiles;
}

/* A tile is locked if it can be reached with keys, and not without. */
static struct plane locked_tiles(const struct level *level)
{
    struct plane tiles = level_reach(level, ALL_KEYS | KEY_TO_OPTIONAL, level->map.exit);
    SCOPED(plane_free) struct plane open = level_reach(level, KEY_TO_OPTIONAL, level->map.exit);
    plane_remove(&tiles, &open);
    return tiles;
}

static struct plane path_tiles(const struct level *level, const char *name)
{
    const struct graph *graph = level->graph;
    if (!graph)
        return plane_make(level->grid);
    SCOPED_MEMORY uint8_t *on_path = alloc_zeroed(graph->rooms.count + 1, 1); /* after NO_ROOM */
    SCOPED_MEMORY uint8_t *by_slot = alloc_array(grid_slots(level->grid), 1);
    for (size_t room = 0; room < graph->rooms.count; room++)
        on_path[room + 1] = text_same_name(graph->rooms.items[room].path, name);
    for (size_t slot = 0, slots = grid_slots(level->grid); slot < slots; slot++)
        by_slot[slot] = on_path[graph->owners[slot] + 1];
    return tiles_by_slot(level->grid, by_slot, true, true);
}

static bool names_thing(const struct place_step *step, const struct thing *thing)
{
    if (thing->type == THING_ITEM)
        return step->word == PLACE_THING && text_same_name(thing->name, step->name);
    return step->word == (thing->type == THING_KEY ? PLACE_KEY : PLACE_LOCK);
}

/* Returns the few tiles of the route, of a landmark, or of some things. */
static struct plane single_tiles(const struct place_step *step, struct site *site)
{
    const struct tile_map *map = &site->level->map;
    struct plane tiles = plane_make(site->level->grid);
    struct tile landmark = step->word == PLACE_START  ? map->start
                           : step->word == PLACE_EXIT ? map->exit
                                                      : NO_TILE;
    if (tile_exists(landmark))
        plane_put(&tiles, landmark, true);
    for (int i = 0; step->word == PLACE_ROUTE && i < site_route(site)->count; i++)
        plane_put(&tiles, site->route.tiles[i], true);
    LIST_EACH(map->things, thing)
        if (names_thing(step, thing))
            plane_put(&tiles, thing->at, true);
    return tiles;
}

static struct plane all_tiles(const struct grid *grid)
{
    struct plane tiles = plane_make(grid);
    plane_invert(&tiles);
    return tiles;
}

static struct plane named_tiles(const struct place_step *step, struct site *site)
{
    const struct level *level = site->level;
    switch (step->word) {
    case PLACE_ANYWHERE:
        return all_tiles(level->grid);
    case PLACE_CHAMBER:
        return morphology_erode(level->grid, &level->map.walkable);
    case PLACE_DEAD_END:
        return tiles_by_slot(level->grid, site_dead_ends(site), 0, false);
    case PLACE_LOCKED:
        return locked_tiles(level);
    case PLACE_KIND:
        return tile_map_tiles_of(&level->map, (enum tile_kind)step->number);
    case PLACE_BIOME:
        return tiles_by_slot(level->grid, level->biomes, step->number, true);
    case PLACE_VAULT:
        return tile_map_vault_tiles(&level->map, step->name);
    case PLACE_PATH:
        return path_tiles(level, step->name);
    default:
        return single_tiles(step, site);
    }
}

/* A move may end in a wall, so that a place can have the rock round something. None goes on. */
static void step_from(const struct grid *grid, const struct plane *open, struct tile from,
                      struct plane *tiles, tile_list *queue)
{
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        enum direction direction = grid->facts->neighbours[i];
        struct tile next = grid_step(grid, from, direction);
        if (!grid_is_interior(grid, next) || plane_get(tiles, next))
            continue;
        bool past_corner = i >= grid->facts->side_count;
        if (past_corner && plane_get(open, next) && !distance_can_step(grid, open, from, direction))
            continue;
        plane_put(tiles, next, true);
        if (plane_get(open, next))
            LIST_ADD(*queue, next);
    }
}

/* Adds all that is within some moves of the tiles, and of the outer ring if that is among them. */
static void spread(const struct site *site, struct plane *tiles, bool has_ring, int moves)
{
    const struct grid *grid = site->level->grid;
    SCOPED(plane_free)
    struct plane open =
        site->through_rock ? all_tiles(grid) : tile_map_open_tiles(&site->level->map);
    SCOPED(plane_free) struct plane edge = morphology_edge(grid, tiles);
    SCOPED_MEMORY tile_list queue = {0};
    PLANE_EACH(&edge, tile)
        LIST_ADD(queue, tile);
    for (struct tile tile = {0, 0}; has_ring && tile.row < grid->height; tile.row++) {
        bool whole_row = tile.row == 0 || tile.row == grid->height - 1;
        for (tile.col = 0; tile.col < grid->width; tile.col += whole_row ? 1 : grid->width - 1)
            LIST_ADD(queue, tile);
    }
    for (size_t done = 0; moves > 0 && done < queue.count; moves--)
        for (size_t end = queue.count; done < end; done++)
            step_from(grid, &open, queue.items[done], tiles, &queue);
}

/* Returns the tiles of the term that ends just before *end, and moves that to its beginning. */
static struct plane term_tiles(const struct place *place, size_t *end, struct site *site)
{
    struct plane tiles = plane_make(site->level->grid);
    bool has_ring = false; /* A plane leaves the outer ring out, but it is wall like any other. */
    do {
        const struct place_step *step = &place->steps.items[--*end];
        if (step->word == PLACE_NOT) {
            plane_invert(&tiles);
            has_ring = !has_ring;
        } else if (step->word == PLACE_WITHIN) {
            spread(site, &tiles, has_ring, step->number);
        } else {
            SCOPED(plane_free) struct plane named = named_tiles(step, site);
            plane_add(&tiles, &named);
            has_ring |= step->word == PLACE_KIND && step->number == TILE_WALL;
        }
    } while (*end && !place->steps.items[*end - 1].ends_term);
    return tiles;
}

struct plane place_tiles(const struct place *place, struct site *site)
{
    struct plane tiles = all_tiles(site->level->grid);
    for (size_t end = place->steps.count; end;) {
        SCOPED(plane_free) struct plane term = term_tiles(place, &end, site);
        plane_keep(&tiles, &term);
    }
    return tiles;
}

/* Adds the unusual ground that one step asks for by its name. */
static void add_asked_for(const struct place_step *step, struct site *site, struct plane *ground)
{
    const struct level *level = site->level;
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane tiles = named_tiles(step, site);
    SCOPED(plane_free) struct plane bare = tile_map_bare_ground(map);
    SCOPED(plane_free)
    struct plane reached = level_reach(level, ALL_KEYS | KEY_TO_OPTIONAL, map->exit);
    (step->word == PLACE_KIND ? plane_remove : plane_keep)(&tiles, &bare);
    if (step->word == PLACE_KIND)
        plane_remove(&tiles, &level->fixed);
    plane_keep(&tiles, &reached);
    LIST_EACH(map->things, thing)
        plane_put(&tiles, thing->at, false);
    plane_put(&tiles, map->start, false);
    plane_add(ground, &tiles);
}

struct plane place_ground(const struct place *place, struct site *site, const struct plane *usual)
{
    const struct tile_map *map = &site->level->map;
    struct plane ground = plane_clone(usual);
    SCOPED(plane_free) struct plane tiles = place_tiles(place, site);
    LIST_EACH(place->steps, step) {
        bool is_kind = step->word == PLACE_KIND;
        if (step->negated || !tile_exists(map->start))
            continue;
        if (!step->near && (is_kind || step->word == PLACE_VAULT || step->word == PLACE_PATH))
            add_asked_for(step, site, &ground);
        if (is_kind && map->catalogue->kinds[step->number].like == TILE_WATER)
            add_asked_for(&(struct place_step){PLACE_KIND, .number = TILE_SHALLOWS}, site, &ground);
    }
    plane_keep(&ground, &tiles);
    return ground;
}

bool place_is_absent(const struct place *place, const struct level *level)
{
    LIST_EACH(place->steps, step) {
        if (step->word != PLACE_VAULT && step->word != PLACE_PATH)
            continue;
        SCOPED(plane_free) struct plane tiles = named_tiles(step, &(struct site){.level = level});
        if (plane_count(&tiles) == 0)
            return true;
    }
    return false;
}
