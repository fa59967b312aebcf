/*
 * The pass that makes tunnels look natural. It moves a straight piece of a tunnel one tile to the
 * side, where there is rock enough that this opens no new way, and does so again to what is left.
 */
#include "level/inside.h"

enum { ROUNDS = 3, LONGEST_PIECE = 4 };

/* A straight line of tiles. Its two ends stay where they are, and the tiles between them move. */
struct piece {
    int count;
    struct tile tiles[LONGEST_PIECE + 2];
};

static bool is_plain_tunnel(const struct level *level, struct tile tile)
{
    int ways = 0;
    for (int side = 0; side < level->grid->facts->side_count; side++)
        ways += !tile_map_is_wall(&level->map, grid_side(level->grid, tile, side));
    return ways == 2 && tile_map_get(&level->map, tile) == TILE_TUNNEL &&
           !level_is_landmark(level, tile) && !level_is_drawn(level, tile);
}

/* Returns the piece that moves `first` and at most `length` - 1 tiles after it. It may be empty. */
static struct piece find_piece(const struct level *level, struct tile first, int side, int length)
{
    const struct grid *grid = level->grid;
    struct piece piece = {2, {grid_side(grid, first, grid_opposite(grid, side)), first}};
    if (!plane_get(&level->map.walkable, piece.tiles[0]))
        return (struct piece){0};
    while (piece.count < length + 2 && is_plain_tunnel(level, piece.tiles[piece.count - 1])) {
        struct tile next = grid_side(grid, piece.tiles[piece.count - 1], side);
        if (!plane_get(&level->map.walkable, next))
            break;
        piece.tiles[piece.count++] = next;
    }
    return piece;
}

/* Whether a tile is rock that touches nothing open but the piece. */
static bool can_dig(const struct level *level, const struct piece *piece, struct tile tile)
{
    if (!grid_is_interior(level->grid, tile) || !tile_map_is_wall(&level->map, tile) ||
        level_is_drawn(level, tile))
        return false;
    for (int side = 0; side < level->grid->facts->side_count; side++) {
        struct tile beside = grid_side(level->grid, tile, side);
        bool harmless = tile_map_is_wall(&level->map, beside);
        for (int i = 0; i < piece->count; i++)
            harmless = harmless || tile_same(beside, piece->tiles[i]);
        if (!harmless)
            return false;
    }
    return true;
}

static bool shift_piece(struct level *level, const struct piece *piece, int toward)
{
    /* A step toward the next side leads half a tile forward on hexes, so one tile fewer is dug. */
    int count = piece->count - (level->grid->shape != SHAPE_SQUARE);
    for (int i = 0; i < count; i++)
        if (!can_dig(level, piece, grid_side(level->grid, piece->tiles[i], toward)))
            return false;
    for (int i = 0; i < count; i++)
        tile_map_set(&level->map, grid_side(level->grid, piece->tiles[i], toward), TILE_TUNNEL);
    for (int i = 1; i < piece->count - 1; i++)
        tile_map_set(&level->map, piece->tiles[i], TILE_WALL);
    return true;
}

static void bend_at(struct level *level, struct tile tile, struct rng rng)
{
    int sides = level->grid->facts->side_count, length = 1 + rng_below(&rng, LONGEST_PIECE);
    int turn = rng_below(&rng, 2) ? 1 : sides - 1;
    for (int side = 0; side < sides; side++) {
        struct piece piece = find_piece(level, tile, side, length);
        if (piece.count > 2 && shift_piece(level, &piece, (side + turn) % sides))
            return;
    }
}

static bool wander_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level->join->wander || !level_is_joined(level) || level->graph)
        return true;
    for (int round = 0; round < ROUNDS; round++) {
        struct rng stream = rng_branch(rng_branch_text(level->rng, "wander"), (uint64_t)round);
        SCOPED(plane_free) struct plane tunnels = tile_map_tiles_of(&level->map, TILE_TUNNEL);
        PLANE_EACH(&tunnels, tile) {
            struct rng rng = rng_branch_pair(stream, tile.col, tile.row);
            if (rng_below(&rng, 2) && is_plain_tunnel(level, tile))
                bend_at(level, tile, rng);
        }
    }
    return true;
}

const struct pass wander_pass = {.run = wander_run};
