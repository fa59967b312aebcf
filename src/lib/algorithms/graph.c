#include "algorithms/graph.h"

const char *const link_kind_names[] = {"open", "door", "lock", "secret", "gate", "view", NULL};

static void destroy(void *object)
{
    struct graph *graph = object;
    free(graph->rooms.items);
    free(graph->links.items);
    free(graph->owners);
    plane_free(&graph->ways);
    plane_free(&graph->drawn);
    free(graph);
}

struct graph *graph_make(const struct grid *grid)
{
    struct graph *graph = alloc_array(1, sizeof *graph);
    *graph = (struct graph){.exit = NO_TILE,
                            .owners = alloc_array(grid_slots(grid), sizeof *graph->owners),
                            .ways = plane_make(grid),
                            .drawn = plane_make(grid)};
    shared_begin(&graph->shared, destroy);
    memset(graph->owners, NO_ROOM, grid_slots(grid) * sizeof *graph->owners);
    return graph;
}

bool graph_has_lever_at(const struct graph *graph, struct tile tile)
{
    for (size_t i = 0; graph && i < graph->links.count; i++)
        if (graph->links.items[i].kind == LINK_GATE && tile_same(graph->links.items[i].key, tile))
            return true;
    return false;
}
