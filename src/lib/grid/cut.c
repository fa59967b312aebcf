/*
 * By Menger's theorem the smallest cut has as many tiles as there are paths that share no tile.
 * Each tile is two nodes, a way in and a way out, with room for one path between them. Paths are
 * added by breadth-first search, which may reroute earlier ones (Ford and Fulkerson). When no more
 * fit, the tiles that the searches could enter but not leave are the cut.
 *
 * The sources are searched from one at a time. No later path can go where a search has failed, so
 * those nodes stay seen, and most of the map is searched only once.
 */
#include "grid/cut.h"

enum { IN, OUT };

/* Nearly all tiles are plain: no path has met them. Their two nodes are searched as one, OUT. */
enum role { PLAIN, USED, SOURCE, SINK };

/* A node is twice its slot, plus IN or OUT. The arrays of bytes are by slot. */
struct network {
    const struct cut_params *params;
    uint8_t *roles;
    uint8_t *unseen;  /* 1 if the tile is open, is no source, and has not been entered */
    uint8_t *left;    /* 1 if the tile is USED, and a search has come to its OUT node */
    uint8_t *paths;   /* how many go through the tile */
    uint8_t *came_in; /* a bit for each side across which a path enters */
    struct visit {
        int node, from; /* `from` is the index of the visit before */
    } * queue;
    int count;
};

static int side_between(const struct grid *grid, int slot, int beside)
{
    int side = 0;
    while (slot + grid->offsets[slot & 1][side] != beside)
        side++;
    return side;
}

/* Queues the OUT node of a tile that a path has met, unless it has been seen. */
static void leave(struct network *network, int slot, int from)
{
    if (network->roles[slot] == USED && !network->left[slot]) {
        network->left[slot] = true;
        network->queue[network->count++] = (struct visit){2 * slot + OUT, from};
    }
}

/* Goes on through a tile if it has room for another path, and back along those that enter it. */
static void go_on_from_in(struct network *network, int index)
{
    const struct grid *grid = network->params->grid;
    int slot = network->queue[index].node / 2;
    if (!network->paths[slot] || !plane_get(network->params->cuttable, grid_slot_tile(grid, slot)))
        leave(network, slot, index);
    for (unsigned ways = network->came_in[slot]; ways; ways &= ways - 1)
        leave(network, slot + grid->offsets[slot & 1][__builtin_ctz(ways)], index);
}

/* Enters the tiles beside one. To avoid branches, each is written but only a new one counted. */
static inline void go_on_from_out(struct network *network, const struct grid *grid, int index)
{
    struct visit *restrict queue = network->queue;
    uint8_t *restrict unseen = network->unseen;
    const uint8_t *restrict roles = network->roles;
    int slot = queue[index].node / 2, count = network->count;
    for (int side = 0, sides = grid->facts->side_count; side < sides; side++) {
        int beside = slot + grid->offsets[slot & 1][side];
        queue[count] = (struct visit){2 * beside + (roles[beside] == PLAIN), index};
        count += unseen[beside];
        unseen[beside] = false;
    }
    if (network->paths[slot] && unseen[slot]) {
        queue[count++] = (struct visit){2 * slot + IN, index};
        unseen[slot] = false;
    }
    network->count = count;
}

/* Returns the index of the visit to a sink that a new path from a source can reach, or -1. */
static int search(struct network *network, int source)
{
    const struct grid grid = *network->params->grid;
    int index = network->count;
    network->queue[network->count++] = (struct visit){2 * source + OUT, -1};
    for (; index < network->count; index++) {
        int node = network->queue[index].node;
        if (node % 2 == OUT)
            go_on_from_out(network, &grid, index);
        else if (network->roles[node / 2] == SINK)
            return index;
        else
            go_on_from_in(network, index);
    }
    return -1;
}

/*
 * Adds the path that a search has found, by following it back. Several paths can cross one side
 * only between two tiles that may not be cut. One can always go either way there, so that needs no
 * count.
 */
static void add_path(struct network *network, int index)
{
    const struct grid *grid = network->params->grid;
    for (struct visit visit = network->queue[index]; visit.from >= 0;
         visit = network->queue[visit.from]) {
        int slot = visit.node / 2, before = network->queue[visit.from].node / 2;
        bool is_plain = network->roles[slot] == PLAIN, is_out = visit.node % 2 == OUT;
        if (before == slot || is_plain)
            network->paths[slot] = (uint8_t)(network->paths[slot] + (is_out ? 1 : -1));
        if (before != slot && (is_plain || !is_out))
            network->came_in[slot] |= (uint8_t)(1 << side_between(grid, slot, before));
        else if (before != slot)
            network->came_in[before] &= (uint8_t) ~(1 << side_between(grid, before, slot));
        network->roles[slot] = MAX(network->roles[slot], USED);
    }
}

/* Adds all the paths from one source. Returns how many, but stops at `most`. */
static int add_paths(struct network *network, int source, int most)
{
    int paths = 0;
    for (int first = network->count, sink; paths < most && (sink = search(network, source)) >= 0;
         paths++) {
        add_path(network, sink);
        for (; network->count > first; network->count--) { /* This search is forgotten. */
            int node = network->queue[network->count - 1].node, slot = node / 2;
            if (node % 2 == OUT && network->left[slot])
                network->left[slot] = false;
            else
                network->unseen[slot] = network->roles[slot] != SOURCE;
        }
    }
    return paths;
}

static int collect_cut(const struct network *network, struct tile *tiles)
{
    int count = 0;
    for (int i = 0; i < network->count; i++) {
        int node = network->queue[i].node;
        if (node % 2 != IN || network->left[node / 2])
            continue;
        struct tile tile = grid_slot_tile(network->params->grid, node / 2);
        int at = count++;
        for (; at > 0 && tile_before(tile, tiles[at - 1]); at--)
            tiles[at] = tiles[at - 1];
        tiles[at] = tile;
    }
    return count;
}

int cut_find(const struct cut_params *params, struct tile tiles[CUT_MOST_TILES])
{
    const struct grid *grid = params->grid;
    size_t slots = grid_slots(grid);
    SCOPED_MEMORY uint8_t *bytes = alloc_zeroed(4 * slots, 1);
    SCOPED_MEMORY uint8_t *unseen = plane_unpack(params->open, grid);
    size_t nodes = 2 * (size_t)plane_count(params->open) + params->sources.count;
    SCOPED_MEMORY struct visit *queue = alloc_array(nodes + 1, sizeof *queue);
    struct network network = {params, .roles = bytes, .unseen = unseen, .queue = queue};
    network.left = bytes + slots;
    network.paths = bytes + 2 * slots;
    network.came_in = bytes + 3 * slots;
    LIST_EACH(params->sinks, sink)
        network.roles[grid_slot(grid, *sink)] = SINK;
    LIST_EACH(params->sources, source) {
        int slot = grid_slot(grid, *source);
        if (network.roles[slot] == SINK)
            return 0;
        network.roles[slot] = SOURCE;
        unseen[slot] = false;
    }
    int paths = 0; /* The last sources are usually nearest to the sinks. */
    for (size_t i = params->sources.count; i-- > 0 && paths <= params->most;) {
        int source = grid_slot(grid, params->sources.items[i]);
        paths += add_paths(&network, source, params->most + 1 - paths);
    }
    return paths <= params->most ? collect_cut(&network, tiles) : 0;
}
