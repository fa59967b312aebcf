/* Works out which tiles each painting tool covers. */
#include "editor/paint.h"
#include "grid/islands.h"

const char *const tool_names[TOOL_KINDS] = {"brush", "line", "box", "hexagon", "fill"};

static struct tile nearest_interior(const struct grid *grid, struct tile tile)
{
    return (struct tile){CLAMP(tile.col, 1, grid->width - 2), CLAMP(tile.row, 1, grid->height - 2)};
}

static void cover_line(const struct grid *grid, struct tile from, struct tile to, int radius,
                       struct plane *tiles)
{
    /* On squares the disc is half a tile wider, so that the smallest one has its corners. */
    int separation = 4 * radius * (radius + (grid->shape == SHAPE_SQUARE));
    plane_put_disc(tiles, grid, from, separation);
    for (struct tile at = from; !tile_same(at, to);) {
        at = line_next(grid, from, to, at);
        plane_put_disc(tiles, grid, at, separation);
    }
}

/* Returns the radius of the smallest hexagon round `centre` that has the tile. */
static int hexagon_radius(const struct grid *grid, struct tile centre, struct tile tile)
{
    if (grid->shape != SHAPE_SQUARE)
        return grid_moves(grid, centre, tile);
    int across = abs(tile.col - centre.col), down = abs(tile.row - centre.row);
    return MAX(across + (down + 1) / 2, down);
}

static void cover_hexagon(const struct grid *grid, struct tile centre, int radius,
                          struct plane *tiles)
{
    struct tile first =
        nearest_interior(grid, (struct tile){centre.col - radius, centre.row - radius});
    struct tile last =
        nearest_interior(grid, (struct tile){centre.col + radius, centre.row + radius});
    for (struct tile tile = first; tile.row <= last.row; tile.row++)
        for (tile.col = first.col; tile.col <= last.col; tile.col++)
            if (hexagon_radius(grid, centre, tile) <= radius)
                plane_put(tiles, tile, true);
}

void tool_cover(struct tool tool, const struct grid *grid, struct tile from, struct tile to,
                struct plane *tiles)
{
    from = nearest_interior(grid, from);
    struct tile end = nearest_interior(grid, to);
    if (tool_has_radius(tool)) {
        cover_line(grid, from, end, tool.radius, tiles);
        return;
    }
    SCOPED(plane_free) struct plane shape = plane_make(grid);
    if (tool.kind == TOOL_BOX)
        for (int row = MIN(from.row, end.row); row <= MAX(from.row, end.row); row++)
            plane_put_span(&shape, row, MIN(from.col, end.col), MAX(from.col, end.col), true);
    else
        cover_hexagon(grid, from, hexagon_radius(grid, from, to), &shape);
    SCOPED(plane_free)
    struct plane outline = tool.hollow ? morphology_edge(grid, &shape) : (struct plane){0};
    plane_add(tiles, tool.hollow ? &outline : &shape);
}

struct plane tool_fill(const struct layer *layer, struct tile from, enum likeness likeness)
{
    from = nearest_interior(&layer->grid, from);
    struct plane tiles;
    if (likeness == LIKE_KIND) {
        tiles = tile_map_tiles_of(&layer->map, tile_map_get(&layer->map, from));
    } else if (likeness == LIKE_BIOME) {
        enum biome biome = layer_biome(layer, from);
        tiles = plane_make(&layer->grid);
        for (struct tile tile = {1, 1}; tile.row < layer->grid.height - 1; tile.row++)
            for (tile.col = 1; tile.col < layer->grid.width - 1; tile.col++)
                plane_put(&tiles, tile, layer_biome(layer, tile) == biome);
    } else {
        tiles = plane_clone(&layer->state.floor);
        if (!plane_get(&tiles, from))
            plane_invert(&tiles);
    }
    islands_keep_one(&layer->grid, &tiles, from);
    return tiles;
}
