/* The public functions that a game asks as it is played: moves, routes, cost fields and sight. */
#include <math.h>

#include "api/handle.h"

_Static_assert((int)HEXCAVE_ALL_KEYS == (int)ALL_KEYS, "there is a bit for each lock");
_Static_assert(sizeof(hexcave_tile) == sizeof(struct tile), "tiles are handed out as they are");

enum { MOST_IN_FIELD = FIELD_MOST / COST_SIDE };

/* A caller's rules for one layer, checked and in the terms of grid/route.h. */
struct mover {
    const struct layer *layer;
    hexcave_rules rules;
    uint8_t kind_costs[MAX_KINDS];
    int open_flanks, corner_cost;
};

static int32_t import_cost(float cost)
{
    return (int32_t)floor((double)cost * COST_SIDE + 0.5);
}

static bool check_rules(hexcave_world *world, const hexcave_rules *rules)
{
    if ((rules->cost_count > 0 && !rules->costs) || (rules->blocked_count > 0 && !rules->blocked))
        return handle_fail(world, "the rules count costs or blocked tiles, but their list is NULL");
    if ((unsigned)rules->diagonals > HEXCAVE_DIAGONALS_NEVER)
        return handle_fail(world, "there is no rule %d for diagonals", (int)rules->diagonals);
    if (rules->diagonal_cost != 0 && !(rules->diagonal_cost >= 1 && rules->diagonal_cost <= 2))
        return handle_fail(world, "a diagonal's cost is from 1 to 2");
    if (!(rules->limit >= 0))
        return handle_fail(world, "a field's limit is 0 or more");
    for (int i = 0; i < rules->blocked_count; i++)
        if (!handle_check_tile(world, rules->blocked[i]))
            return false;
    return true;
}

static bool mover_make(struct mover *mover, hexcave_world *world, int layer,
                       const hexcave_rules *given)
{
    static const int open_flanks[] = {
        [HEXCAVE_DIAGONALS_BOTH_OPEN] = 2,
        [HEXCAVE_DIAGONALS_ONE_OPEN] = 1,
        [HEXCAVE_DIAGONALS_ALWAYS] = 0,
        [HEXCAVE_DIAGONALS_NEVER] = NO_CORNER_MOVES,
    };
    *mover = (struct mover){handle_layer(world, layer, NEEDS_TILES),
                            .rules = given ? *given : (hexcave_rules){0}};
    const hexcave_rules *rules = &mover->rules;
    if (!mover->layer || !check_rules(world, rules))
        return false;
    mover->open_flanks = open_flanks[rules->diagonals];
    mover->corner_cost =
        rules->diagonal_cost != 0 ? import_cost(rules->diagonal_cost) : COST_CORNER;
    const struct catalogue *catalogue = world->world.catalogue;
    KINDS_EACH(catalogue, kind) {
        const struct kind_row *row = &catalogue->kinds[kind];
        mover->kind_costs[kind] = row->walkable && !row->hidden ? (uint8_t)row->cost : 0;
    }
    for (int i = 0; i < rules->cost_count; i++) {
        enum tile_kind kind = catalogue_kind_by_glyph(catalogue, (uint8_t)rules->costs[i].glyph);
        if (kind == NO_KIND)
            return handle_fail_glyph(world, rules->costs[i].glyph);
        mover->kind_costs[kind] = rules->costs[i].cost;
    }
    return true;
}

static uint8_t add_extra(uint8_t cost, uint8_t extra)
{
    uint8_t room = (uint8_t)(cost ? UINT8_MAX - cost : 0);
    return (uint8_t)(cost + MIN(extra, room));
}

/* Returns what a move onto a tile costs, or 0. It does not look at the list of blocked tiles. */
static uint8_t tile_cost(const struct mover *mover, struct tile tile)
{
    const struct layer *layer = mover->layer;
    if (!grid_is_interior(&layer->grid, tile))
        return 0;
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (thing && thing_is_locked(thing, mover->rules.keys))
        return 0;
    const uint8_t *extra = mover->rules.extra_costs;
    return add_extra(mover->kind_costs[tile_map_get(&layer->map, tile)],
                     extra ? extra[tile.row * layer->grid.width + tile.col] : 0);
}

static void put_cost(const struct cost_map *map, struct tile tile, uint8_t cost)
{
    cost_map_row(map, tile.row)[tile.col] = cost;
}

/* The extra costs are added in whole batches, which a compiler does with vectors. */
static void write_row_costs(const struct mover *mover, int row, uint8_t *costs)
{
    enum { BATCH = 16 };
    size_t width = (unsigned)mover->layer->grid.width, padded = (width + BATCH - 1) / BATCH * BATCH;
    uint8_t line[GRID_MAX_SIDE + BATCH], extra[GRID_MAX_SIDE + BATCH];
    memset(line + width, 0, BATCH);
    tile_map_get_row(&mover->layer->map, row, line);
    UNROLL(4)
    for (size_t col = 0; col < padded; col++)
        line[col] = mover->kind_costs[line[col]];
    if (mover->rules.extra_costs) {
        memset(extra + width, 0, BATCH);
        memcpy(extra, mover->rules.extra_costs + (size_t)row * width, width);
        for (size_t first = 0; first < padded; first += BATCH)
            for (size_t i = 0; i < BATCH; i++)
                line[first + i] = add_extra(line[first + i], extra[first + i]);
    }
    memcpy(costs + 1, line + 1, width - 2);
}

/* Gives every tile its tile_cost(), a row at a time, and bars those that are blocked. */
static struct cost_map mover_cost_map(const struct mover *mover)
{
    const struct layer *layer = mover->layer;
    struct cost_map map = cost_map_make(&layer->grid);
    map.open_flanks = mover->open_flanks;
    map.corner_cost = mover->corner_cost;
    for (int row = 1; row < layer->grid.height - 1; row++)
        write_row_costs(mover, row, cost_map_row(&map, row));
    LIST_EACH(layer->map.things, thing)
        if (thing_is_locked(thing, mover->rules.keys))
            put_cost(&map, thing->at, 0);
    for (int i = 0; i < mover->rules.blocked_count; i++)
        put_cost(&map, tile_import(mover->rules.blocked[i]), 0);
    return map;
}

/* Writes the neighbours that can be moved to, and returns their count. */
static int list_moves(const struct mover *mover, struct tile from, hexcave_tile *moves)
{
    const struct grid *grid = &mover->layer->grid;
    uint8_t around[DIRECTIONS] = {0};
    int count = 0;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        struct tile next = grid_step(grid, from, grid->facts->neighbours[i]);
        around[i] = tile_cost(mover, next);
        for (int n = 0; n < mover->rules.blocked_count; n++)
            if (tile_same(next, tile_import(mover->rules.blocked[n])))
                around[i] = 0;
        if (cost_map_allows(around, i, i >= grid->facts->side_count, mover->open_flanks))
            moves[count++] = tile_export(next);
    }
    return count;
}

int hexcave_moves_with(hexcave_world *world, int layer, hexcave_tile from,
                       const hexcave_rules *rules, hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS])
{
    struct mover mover;
    if (!handle_check_tile(world, from) || !mover_make(&mover, world, layer, rules))
        return 0;
    if (!moves)
        return handle_fail(world, "the array for the moves is NULL");
    bool can_stand = mover.kind_costs[tile_map_get(&mover.layer->map, tile_import(from))];
    return can_stand ? list_moves(&mover, tile_import(from), moves) : 0;
}

int hexcave_moves(hexcave_world *world, int layer, hexcave_tile from, unsigned keys,
                  hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS])
{
    return hexcave_moves_with(world, layer, from, &(hexcave_rules){.keys = keys}, moves);
}

/* Whether every move costs what it does for route_find(), whose search is the quicker. */
static bool moves_plainly(const struct mover *mover)
{
    const struct catalogue *catalogue = mover->layer->map.catalogue;
    KINDS_EACH(catalogue, kind)
        if (mover->kind_costs[kind] !=
            (catalogue->kinds[kind].walkable && !catalogue->kinds[kind].optional))
            return false;
    return !mover->rules.extra_costs && mover->rules.blocked_count <= 0 &&
           mover->rules.diagonals == HEXCAVE_DIAGONALS_BOTH_OPEN &&
           mover->corner_cost == COST_CORNER;
}

static struct route find_route(const struct mover *mover, struct tile from, struct tile to)
{
    if (moves_plainly(mover)) {
        SCOPED(plane_free)
        struct plane passable = tile_map_passable(&mover->layer->map, mover->rules.keys & ALL_KEYS);
        return route_find(&mover->layer->grid, &passable, from, to);
    }
    SCOPED(cost_map_free) struct cost_map map = mover_cost_map(mover);
    put_cost(&map, from, tile_cost(mover, from));
    put_cost(&map, to, tile_cost(mover, to));
    return field_route(&map, from, to);
}

const hexcave_tile *hexcave_find_route_with(hexcave_world *world, int layer, hexcave_tile from,
                                            hexcave_tile to, const hexcave_rules *rules, int *count)
{
    handle_put_count(count, 0);
    struct mover mover;
    if (!handle_check_tile(world, from) || !handle_check_tile(world, to) ||
        !mover_make(&mover, world, layer, rules))
        return NULL;
    struct array route =
        handle_export_route(find_route(&mover, tile_import(from), tile_import(to)));
    free(world->found_route);
    handle_put_count(count, route.count);
    return world->found_route = route.items;
}

const hexcave_tile *hexcave_find_route(hexcave_world *world, int layer, hexcave_tile from,
                                       hexcave_tile to, unsigned keys, int *count)
{
    return hexcave_find_route_with(world, layer, from, to, &(hexcave_rules){.keys = keys}, count);
}

static bool check_sources(hexcave_world *world, const hexcave_source *sources, int count)
{
    if (count > 0 && !sources)
        return handle_fail(world, "the sources are NULL");
    for (int i = 0; i < count; i++) {
        if (!handle_check_tile(world, sources[i].at))
            return false;
        if (!(fabsf(sources[i].cost) <= MOST_IN_FIELD))
            return handle_fail(world, "a source's cost is from -%d to %d", MOST_IN_FIELD,
                               MOST_IN_FIELD);
    }
    return true;
}

static bool write_field(hexcave_world *world, int layer, const hexcave_source *sources, int count,
                        const hexcave_rules *rules, float *costs, bool fleeing)
{
    struct mover mover;
    if (!mover_make(&mover, world, layer, rules) || !check_sources(world, sources, count))
        return false;
    if (!costs)
        return handle_fail(world, "the field is NULL");
    SCOPED(cost_map_free) struct cost_map map = mover_cost_map(&mover);
    SCOPED_MEMORY struct field_source *begun = alloc_array((size_t)MAX(count, 0), sizeof *begun);
    for (int i = 0; i < count; i++)
        begun[i] = (struct field_source){tile_import(sources[i].at), import_cost(sources[i].cost)};
    float limit = mover.rules.limit;
    field_measure(&map, begun, (size_t)MAX(count, 0),
                  limit > 0 && limit < MOST_IN_FIELD ? import_cost(limit) : FIELD_MOST, costs);
    if (fleeing)
        field_reverse(&map, costs);
    return true;
}

bool hexcave_field(hexcave_world *world, int layer, const hexcave_source *sources, int source_count,
                   const hexcave_rules *rules, float *field)
{
    return write_field(world, layer, sources, source_count, rules, field, false);
}

bool hexcave_flee_field(hexcave_world *world, int layer, const hexcave_source *sources,
                        int source_count, const hexcave_rules *rules, float *field)
{
    return write_field(world, layer, sources, source_count, rules, field, true);
}

/* The best move is back along the way by which the field came, if that is not blocked now. */
hexcave_tile hexcave_follow(hexcave_world *world, int layer, const float *field, hexcave_tile from,
                            const hexcave_rules *rules)
{
    struct mover mover;
    if (!field)
        handle_fail(world, "the field is NULL");
    if (!field || !handle_check_tile(world, from) || !mover_make(&mover, world, layer, rules))
        return tile_export(NO_TILE);
    const struct grid *grid = &mover.layer->grid;
    hexcave_tile moves[DIRECTIONS], best = from;
    double least = INFINITY, here = field[from.row * grid->width + from.col];
    double cost = tile_cost(&mover, tile_import(from));
    for (int i = 0, count = list_moves(&mover, tile_import(from), moves); i < count; i++) {
        hexcave_tile next = moves[i];
        bool corner = grid->shape == SHAPE_SQUARE && next.col != from.col && next.row != from.row;
        double there = field[next.row * grid->width + next.col];
        double total = there + (corner ? cost * mover.corner_cost / COST_SIDE : cost);
        if (there < here && total < least) {
            least = total;
            best = next;
        }
    }
    return best;
}

const hexcave_tile *hexcave_sight(hexcave_world *world, int layer, hexcave_tile from, int radius,
                                  int *count)
{
    handle_put_count(count, 0);
    const struct layer *made = handle_layer_at(world, layer, from);
    if (!made)
        return NULL;
    sight_look(&world->sight, &made->grid, &made->map.clear, &made->map.walkable, tile_import(from),
               radius);
    handle_put_count(count, (int)world->sight.tiles.count);
    return (const hexcave_tile *)world->sight.tiles.items;
}
