/*
 * By Menger's theorem the smallest cut has as many tiles as there are paths that share no tile.
 * Each tile is two nodes, a way in and a way out, with room for one path between them. Paths are
 * added by breadth-first search, which may reroute earlier ones (Edmonds and Karp). When no more
 * fit, the tiles that the last search could enter but not leave are the cut.
 */
#include "grid/cut.h"

#include <stdlib.h>

#include "base/alloc.h"

enum role { CLOSED, WIDE, CUTTABLE, SINK }; /* a wide tile has room for any number of paths */
enum { IN, OUT };

/*
 * How the search came to a node. From BY_SIDE on, it is the side that leads back to the last tile.
 */
enum { UNSEEN, FROM_SOURCE, FROM_OTHER_HALF, BY_SIDE };

/* A node is twice its slot, plus IN or OUT. */
struct network {
    const struct grid *grid;
    uint8_t *roles;   /* by slot */
    uint8_t *through; /* by slot: how many paths go through the tile */
    uint8_t *came_in; /* by slot: a bit for each side across which a path enters */
    uint8_t *came_by; /* by node */
    int *queue;
    int count;
};

/*
 * Queues a node if it `may` be entered and is new, and returns the queue's new length. To avoid a
 * branch, the node is written in any case.
 */
static inline int visit(const struct network *network, int count, int node, int came_by, bool may)
{
    bool fresh = may & (network->came_by[node] == UNSEEN);
    network->came_by[node] |= (uint8_t)(came_by & -fresh);
    network->queue[count] = node;
    return count + fresh;
}

/* Returns the node of the sink that a new path can reach, or -1. */
static int search(struct network *network, const struct cut_params *params)
{
    const struct network own = *network; /* a copy that its arrays cannot be taken to overlap */
    const struct grid grid = *network->grid;
    int sides = grid.facts->side_count, backs[MOST_SIDES] = {0}, count = 0, sink = -1;
    for (int side = 0; side < sides; side++)
        backs[side] = BY_SIDE + grid_opposite(&grid, side);
    for (int i = 0; i < own.count; i++)
        own.came_by[own.queue[i]] = UNSEEN;
    for (int i = 0; i < params->source_count; i++)
        count = visit(&own, count, 2 * grid_slot(&grid, params->sources[i]) + OUT, FROM_SOURCE,
                      plane_get(params->open, params->sources[i]));

    for (int i = 0; i < count && sink < 0; i++) {
        int node = own.queue[i], slot = node >> 1;
        const int *offsets = grid.offsets[slot & 1];
        if (own.roles[slot] == SINK) {
            sink = node;
        } else if (node % 2 == OUT) {
            count = visit(&own, count, node ^ 1, FROM_OTHER_HALF, own.through[slot] > 0);
            for (int side = 0; side < sides; side++)
                count = visit(&own, count, 2 * (slot + offsets[side]) + IN, backs[side],
                              own.roles[slot + offsets[side]] != CLOSED);
        } else {
            count = visit(&own, count, node ^ 1, FROM_OTHER_HALF,
                          (own.roles[slot] == WIDE) | !own.through[slot]);
            for (unsigned ways = own.came_in[slot]; ways; ways &= ways - 1) {
                int side = __builtin_ctz(ways);
                count = visit(&own, count, 2 * (slot + offsets[side]) + OUT, backs[side], true);
            }
        }
    }
    network->count = count;
    return sink;
}

/*
 * Adds the path that the search found, by following it back. Only between two wide tiles can
 * several paths cross one side, and one can always go either way there, so those sides need no
 * count.
 */
static void add_path(struct network *network, int node)
{
    const struct grid *grid = network->grid;
    while (network->came_by[node] != FROM_SOURCE) {
        int slot = node / 2, side = network->came_by[node] - BY_SIDE;
        if (side < 0) { /* The path came from the other half of the same tile. */
            network->through[slot] = (uint8_t)(network->through[slot] + (node % 2 == OUT ? 1 : -1));
            node ^= 1;
            continue;
        }
        int before = slot + grid->offsets[slot & 1][side];
        if (node % 2 == IN)
            network->came_in[slot] |= (uint8_t)(1 << side);
        else if (network->roles[slot] != WIDE || network->roles[before] != WIDE)
            network->came_in[before] &= (uint8_t) ~(1 << grid_opposite(grid, side));
        node = 2 * before + (node % 2 == IN ? OUT : IN);
    }
}

static int collect_cut(const struct network *network, struct tile *tiles)
{
    int count = 0;
    for (int i = 0; i < network->count && count < CUT_MOST_TILES; i++) {
        int node = network->queue[i];
        if (node % 2 != IN || network->came_by[node ^ 1] != UNSEEN)
            continue;
        struct tile tile = grid_slot_tile(network->grid, node / 2);
        int at = count++;
        for (; at > 0 && tile_before(tile, tiles[at - 1]); at--)
            tiles[at] = tiles[at - 1];
        tiles[at] = tile;
    }
    return count;
}

static uint8_t *assign_roles(const struct cut_params *params)
{
    const struct grid *grid = params->grid;
    uint8_t *roles = plane_unpack(params->open, grid),
            *cuttable = plane_unpack(params->cuttable, grid);
    for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
        roles[slot] += roles[slot] & cuttable[slot];
    free(cuttable);
    for (int i = 0; i < params->source_count; i++)
        if (plane_get(params->open, params->sources[i]))
            roles[grid_slot(grid, params->sources[i])] = WIDE;
    for (int i = 0; i < params->sink_count; i++)
        if (plane_get(params->open, params->sinks[i]))
            roles[grid_slot(grid, params->sinks[i])] = SINK;
    return roles;
}

int cut_find(const struct cut_params *params, struct tile tiles[CUT_MOST_TILES])
{
    size_t slots = grid_slots(params->grid);
    struct network network = {
        .grid = params->grid,
        .roles = assign_roles(params),
        .through = alloc_zeroed(slots, 1),
        .came_in = alloc_zeroed(slots, 1),
        .came_by = alloc_zeroed(2 * slots, 1),
        .queue = alloc_array(2 * (size_t)plane_count(params->open) + 1, sizeof(int)),
    };
    int paths = 0;
    for (int sink; paths <= params->most && (sink = search(&network, params)) >= 0; paths++)
        add_path(&network, sink);
    int count = paths <= params->most ? collect_cut(&network, tiles) : 0;
    free(network.roles);
    free(network.through);
    free(network.came_in);
    free(network.came_by);
    free(network.queue);
    return count;
}
