#include "export/svg/plan.h"

#include <math.h>
#include <stdlib.h>

/* Hatching is drawn in clusters of parallel strokes, which lie about this far apart, in tiles. */
static const double CLUSTER = 0.52, STROKE_GAP = 0.125, HATCH_REACH = 1.15;

struct drafter {
    const struct layer *layer;
    struct tiling tiling;
    struct sink *sink;
};

/* A hand is not steady, except where the tiles' own edges have been asked for. */
static struct vector unsteady(const struct drafter *drafter, struct vector at)
{
    return vector_sum(at, drafter->tiling.smooth ? 0.03 : 0,
                      (struct vector){tiling_noise(at, 0), tiling_noise(at, 1)});
}

/* Defines the outlines of a set as a path, unless it is empty, and frees the set. */
static bool define_outlines(const struct drafter *drafter, struct plane set, const char *id)
{
    const struct tiling *tiling = &drafter->tiling;
    struct outlines outlines = outlines_find(tiling->grid, &set);
    struct pen pen = {.sink = drafter->sink};
    bool any = outlines.ends.count;
    if (any)
        sink_format(pen.sink, "<defs><path id=\"%s\" d=\"", id);
    for (size_t i = 0; i < outlines.ends.count; i++) {
        struct ring ring = outlines_ring(&outlines, i);
        for (const struct outline_edge *edge = ring.edges; edge < ring.edges + ring.count; edge++)
            for (int j = 0; j < (tiling->smooth ? edge->length : 1); j++) {
                struct tile tile = outline_tile(*edge, j);
                (edge == ring.edges && j == 0 ? pen_move : pen_line)(
                    &pen, unsteady(drafter, tiling_corner(tiling, tile, edge->side)));
                if (tiling->smooth)
                    pen_line(&pen, unsteady(drafter, tiling_middle(tiling, tile, edge->side)));
            }
        pen_close(&pen);
    }
    if (any)
        sink_put(pen.sink, "\"/></defs>\n");
    outlines_free(&outlines);
    plane_free(&set);
    return any;
}

static struct vector cluster_centre(int col, int row)
{
    struct vector at = {(col + 0.5 * (row & 1)) * CLUSTER, row * CLUSTER * 0.87};
    return vector_sum(at, 0.22 * CLUSTER,
                      (struct vector){tiling_noise(at, 2), tiling_noise(at, 3)});
}

/* Whether a cluster lies in the ragged band of rock along the walls. */
static bool is_hatched(const struct tiling *tiling, struct vector at)
{
    const struct grid *grid = tiling->grid;
    struct tile tile = geometry_locate(grid, at);
    bool in_rock = tiling_is_rock(tiling, tile);
    double reach = in_rock ? HATCH_REACH + 0.12 * (1 + tiling_noise(at, 4)) : 0.85;
    int span = in_rock ? 2 : 1;
    for (struct tile next = {0, tile.row - span}; next.row <= tile.row + span; next.row++)
        for (next.col = tile.col - span; next.col <= tile.col + span; next.col++) {
            if (tiling_is_rock(tiling, next) == in_rock)
                continue;
            struct vector to = vector_sum(geometry_centre(grid, next), -1, at);
            if (vector_dot(to, to) < reach * reach)
                return true;
        }
    return false;
}

/* Each stroke ends halfway to the nearest cluster that it would run into. */
static void hatch_cluster(struct pen *pen, int col, int row)
{
    struct vector centre = cluster_centre(col, row), others[6];
    for (int i = 0; i < 6; i++) {
        int down = i / 2 - 1, right = down ? (row & 1) - i % 2 : i % 2 * 2 - 1;
        others[i] = vector_sum(cluster_centre(col + right, row + down), -1, centre);
    }
    /* Three directions take turns, so that neighbours never run the same way. */
    double angle = 1.047 * ((col + 2 * (row & 1) + 9) % 3) + 0.4 * tiling_noise(centre, 5);
    struct vector along = {cos(angle), sin(angle)}, across = {-along.y, along.x};
    for (int line = 0; line < 4; line++) {
        struct vector through = vector_sum((struct vector){0}, (line - 1.5) * STROKE_GAP, across);
        double from = -CLUSTER * 0.6, to = CLUSTER * 0.6;
        for (int i = 0; i < 6; i++) {
            double room = vector_dot(others[i], others[i]) / 2 - vector_dot(through, others[i]);
            double rate = vector_dot(along, others[i]);
            from = rate < 0 ? fmax(from, room / rate) : from;
            to = rate > 0 ? fmin(to, room / rate) : to;
        }
        if (to - from < STROKE_GAP)
            continue;
        pen_move(pen, vector_sum(vector_sum(centre, 1, through), from + 0.015, along));
        pen_line(pen, vector_sum(vector_sum(centre, 1, through), to - 0.015, along));
    }
}

static bool hatch(const struct drafter *drafter, const struct output *output, struct error *error)
{
    const struct grid *grid = drafter->tiling.grid;
    struct vector extent = geometry_extent(grid);
    int cols = (int)(extent.x / CLUSTER) + 2, rows = (int)(extent.y / CLUSTER / 0.87) + 2;
    sink_put(drafter->sink, "<g class=\"hatching\" stroke=\"" INK "\" stroke-width=\"3.6\">\n");
    for (int row = -1; row < rows; row++) {
        struct pen pen = {.sink = drafter->sink};
        bool begun = false;
        for (int col = -1; col < cols; col++) {
            if (!is_hatched(&drafter->tiling, cluster_centre(col, row)))
                continue;
            sink_put(pen.sink, begun ? "" : "<path d=\"");
            begun = true;
            hatch_cluster(&pen, col, row);
        }
        sink_put(pen.sink, begun ? "\"/>\n" : "");
        if (!output_at_row(output, pen.sink->stream, drafter->layer,
                           MAX(row, 0) * grid->height / rows, error))
            return false;
    }
    sink_put(drafter->sink, "</g>\n");
    return true;
}

/* Draws the sides between open tiles, where the tiles truly lie however the walls are rounded. */
static void draw_grid(const struct drafter *drafter)
{
    const struct tiling *tiling = &drafter->tiling;
    int sides = tiling->grid->facts->side_count, row = -1;
    struct vector corners[MOST_SIDES];
    for (int side = 0; side < sides; side++)
        corners[(side + 1) % sides] = geometry_corner(tiling->grid, side);
    struct pen pen = {.sink = drafter->sink};
    sink_put(pen.sink, "<g class=\"grid\" stroke=\"" INK
                       "\" stroke-opacity=\".24\" stroke-width=\"2.4\"><path d=\"");
    PLANE_EACH(&tiling->open, tile) {
        if (tile.row != row && row >= 0) {
            sink_put(pen.sink, "\"/>\n<path d=\"");
            pen = (struct pen){.sink = drafter->sink};
        }
        row = tile.row;
        struct vector centre = geometry_centre(tiling->grid, tile);
        bool drawing = false;
        for (int side = 0; side < sides / 2; side++) {
            bool wanted = !tiling_is_rock(tiling, grid_side(tiling->grid, tile, side));
            if (wanted && !drawing)
                pen_move(&pen, vector_sum(centre, 1, corners[side]));
            if (wanted)
                pen_line(&pen, vector_sum(centre, 1, corners[side + 1]));
            drawing = wanted;
        }
    }
    sink_put(pen.sink, "\"/></g>\n");
}

/* Strews a few pebbles along the foot of the walls. They are too small to be taken for things. */
static void draw_pebbles(const struct drafter *drafter)
{
    const struct tiling *tiling = &drafter->tiling;
    const struct grid *grid = tiling->grid;
    sink_put(drafter->sink, "<g class=\"pebbles\" stroke=\"#5c554c\" stroke-width=\"2.6\">\n");
    PLANE_EACH(&tiling->map->walkable, tile) {
        struct vector centre = geometry_centre(grid, tile);
        int side = (int)((tiling_noise(centre, 6) + 1) / 2 * 8);
        if (side >= grid->facts->side_count ||
            !tiling_is_rock(tiling, grid_side(grid, tile, side)) ||
            tile_map_get(tiling->map, tile) != TILE_FLOOR)
            continue;
        struct vector at = vector_sum(centre, 0.16, geometry_normal(grid, side));
        for (int size = 7; size > 1; size -= 2) {
            struct vector near = vector_sum(
                at, 0.2, (struct vector){tiling_noise(at, size), tiling_noise(at, -size)});
            sink_format(drafter->sink, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"/>", ink_units(near.x),
                        ink_units(near.y), size - 1);
        }
    }
    sink_put(drafter->sink, "</g>\n");
}

/* Draws the areas of the kinds that are like wall, or of the others. */
static void draw_areas(const struct drafter *drafter, bool walls)
{
    const struct tiling *tiling = &drafter->tiling;
    const struct catalogue *catalogue = tiling->map->catalogue;
    struct plane bridges = tile_map_tiles_like(tiling->map, TILE_BRIDGE);
    KINDS_EACH(catalogue, kind) {
        if (!ink_is_area(catalogue, kind) || (catalogue->kinds[kind].like == TILE_WALL) != walls)
            continue;
        struct plane tiles = tile_map_tiles_of(tiling->map, kind);
        PLANE_EACH(&bridges, tile)
            plane_put(&tiles, tile, tiling->ground[grid_slot(tiling->grid, tile)] == kind);
        char id[32];
        snprintf(id, sizeof id, "kind-%d-%d", drafter->layer->index + 1, (int)kind);
        if (define_outlines(drafter, plane_clone(&tiles), id))
            ink_area(&catalogue->kinds[kind], id, drafter->sink);
        PLANE_EACH(&tiles, tile)
            ink_glyph(catalogue, kind, geometry_centre(tiling->grid, tile), drafter->sink);
        plane_free(&tiles);
    }
    plane_free(&bridges);
}

static void draw_biomes(const struct drafter *drafter)
{
    const struct catalogue *catalogue = drafter->tiling.map->catalogue;
    BIOMES_EACH(catalogue, biome) {
        char id[32];
        snprintf(id, sizeof id, "biome-%d-%d", drafter->layer->index + 1, (int)biome);
        struct plane tiles = tiling_biome_tiles(drafter->layer, biome);
        plane_keep(&tiles, &drafter->tiling.open);
        if (define_outlines(drafter, tiles, id))
            sink_format(drafter->sink, "<use xlink:href=\"#%s\" fill=\"#%06x\"/>\n", id,
                        (unsigned)ink_biome_wash(&catalogue->biomes[biome]));
    }
}

/* Planks run from a bridge's centre along its way, and toward any other way that it has. */
static void draw_bridge(const struct drafter *drafter, struct tile tile)
{
    const struct tiling *tiling = &drafter->tiling;
    int sides = tiling->grid->facts->side_count, way = tiling_bridge_side(tiling, tile);
    bool walkable[MOST_SIDES], wanted[MOST_SIDES];
    for (int side = 0; side < sides; side++) {
        const struct kind_row *kind =
            tile_map_kind(tiling->map, grid_side(tiling->grid, tile, side));
        walkable[side] = kind->walkable;
        wanted[side] = walkable[side] && (kind->like == TILE_BRIDGE || side % (sides / 2) == way);
    }
    for (int i = 1; i <= sides; i++) {
        int side = (way + i) % sides, before = (side + sides - 1) % sides,
            after = (side + 1) % sides;
        wanted[side] |= walkable[side] && !(walkable[before] && wanted[before]) && !wanted[after];
        if (wanted[side])
            ink_bridge(geometry_centre(tiling->grid, tile), tiling_middle(tiling, tile, side),
                       drafter->sink);
    }
}

static void draw_fittings(const struct drafter *drafter)
{
    const struct layer *layer = drafter->layer;
    const struct tile_map *map = drafter->tiling.map;
    sink_put(drafter->sink, "<g class=\"doors-and-bridges\">\n");
    PLANE_EACH(&drafter->tiling.open, tile) {
        const struct kind_row *kind = tile_map_kind(map, tile);
        if (kind->like == TILE_BRIDGE)
            draw_bridge(drafter, tile);
        if (kind->like != TILE_DOOR)
            continue;
        struct vector ends[2];
        tiling_door(&drafter->tiling, tile, ends);
        ink_door(kind, ends, drafter->sink);
    }
    sink_put(drafter->sink, "</g>\n<g class=\"things\">\n");
    THINGS_EACH(map->things, thing)
        ink_thing(thing, graph_has_lever_at(layer->state.graph, thing->at),
                  geometry_centre(&layer->grid, thing->at), drafter->sink);
    const struct tile landmarks[] = {map->start, map->exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]))
            ink_landmark(layer_landmark(layer, landmarks[i]),
                         geometry_centre(&layer->grid, landmarks[i]), drafter->sink);
    sink_put(drafter->sink, "</g>\n");
}

/* The wall is inked twice, a little apart, so that its line swells and thins as a nib's does. */
static void draw_cave(const struct drafter *drafter, const char *id)
{
    struct sink *sink = drafter->sink;
    sink_format(sink, "<use class=\"floor\" xlink:href=\"#%s\" fill=\"#%06x\"/>\n", id,
                COLOUR_FLOOR);
    draw_biomes(drafter);
    draw_areas(drafter, false);
    draw_grid(drafter);
    draw_pebbles(drafter);
    sink_format(
        sink,
        "<clipPath id=\"in-%s\"><use xlink:href=\"#%s\"/></clipPath>\n"
        "<g class=\"shadow\" clip-path=\"url(#in-%s)\"><use xlink:href=\"#%s\" x=\"9\" y=\"11\" "
        "stroke=\"" INK "\" stroke-opacity=\".13\" stroke-width=\"28\"/></g>\n",
        id, id, id, id);
    draw_areas(drafter, true);
    sink_format(sink,
                "<g class=\"walls\" stroke=\"" INK
                "\" stroke-width=\"10\"><use xlink:href=\"#%s\"/>"
                "<use xlink:href=\"#%s\" x=\"-3\" y=\"-3\"/></g>\n",
                id, id);
    draw_fittings(drafter);
}

bool svg_draw_layer(const struct output *output, const struct layer *layer,
                    const struct tile_map *map, struct sink *sink, struct error *error)
{
    struct drafter drafter = {layer, tiling_make(layer, map, output_smooth(output)), sink};
    char id[32];
    snprintf(id, sizeof id, "outline-%d", layer->index + 1);
    bool ok = true;
    if (define_outlines(&drafter, plane_clone(&drafter.tiling.open), id)) {
        sink_format(
            sink,
            "<use class=\"rock\" xlink:href=\"#%s\" stroke=\"#dcd1b8\" stroke-width=\"130\"/>\n",
            id);
        ok = hatch(&drafter, output, error);
        if (ok)
            draw_cave(&drafter, id);
    }
    tiling_free(&drafter.tiling);
    return ok;
}
