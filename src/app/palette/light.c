/*
 * Finds the surroundings of tiles. The map is worked through in small chunks, each when it is first
 * asked about, so the time goes by what is shown and not by the size of the map.
 */
#include "palette/palette.h"

enum {
    CHUNK_SIDE = 32,
    GLOW_REACH = 5,
    MARGIN = GLOW_REACH + 1, /* even, so that a chunk's rows and columns keep their stagger */
    LANES = 16,
    SPAN = (CHUNK_SIDE + 2 * MARGIN + LANES - 1) / LANES * LANES,

    /* Chunks are cached by position. Several rows of them fit, even of the widest map. */
    CACHED_CHUNKS = 1024,
    CACHE_PITCH = GRID_MAX_SIDE / CHUNK_SIDE + 11,
};

/* A byte for each of LANES tiles that lie side by side. */
typedef uint8_t lanes __attribute__((vector_size(LANES)));

struct chunk {
    struct tile corner;
    struct surroundings tiles[CHUNK_SIDE][CHUNK_SIDE];
};

struct light {
    const struct grid *grid;
    const struct tile_map *map;
    const struct plane *floor;
    bool conceals;
    struct chunk *chunks[CACHED_CHUNKS];
};

/* A chunk and its margin while they are being worked out. The arrays are by row, then column. */
struct patch {
    const struct shape_facts *facts;
    const struct kind_row *rows;
    int width, height;          /* the part of the arrays that is in use */
    int offsets[2][DIRECTIONS]; /* to each neighbour, by whether the tile is staggered */
    bool has_glow;
    uint8_t kinds[SPAN * SPAN], forms[SPAN * SPAN], bridges[SPAN * SPAN], depths[SPAN * SPAN];
    uint8_t glows[SPAN * SPAN], glowing[SPAN * SPAN];
};

/* Runs a statement for the index of each tile that is at least `inset` from the patch's border. */
#define PATCH_EACH(patch, inset, index)                                                            \
    for (int row_ = (inset); row_ < (patch)->height - (inset); row_++)                             \
        for (int(index) = row_ * SPAN + (inset); (index) < row_ * SPAN + (patch)->width - (inset); \
             (index)++)

struct light *light_make(const struct grid *grid, const struct tile_map *map,
                         const struct plane *floor, bool conceals)
{
    return alloc_copy(&(struct light){grid, map, floor, .conceals = conceals}, 1,
                      sizeof(struct light));
}

void light_free(struct light *light)
{
    for (int i = 0; light && i < CACHED_CHUNKS; i++)
        free(light->chunks[i]);
    free(light);
}

static const int *offsets_at(const struct patch *patch, int index)
{
    return patch->offsets[(index / SPAN & patch->facts->odd_row_shift) |
                          (index & patch->facts->even_col_drop)];
}

static enum tile_kind kind_at(const struct light *light, struct tile tile)
{
    if (light->floor)
        return plane_get(light->floor, tile) ? TILE_FLOOR : TILE_WALL;
    enum tile_kind kind = tile_map_get(light->map, tile);
    return light->conceals && light->map->catalogue->kinds[kind].hidden ? TILE_WALL : kind;
}

static void read_patch(struct patch *patch, const struct light *light, struct tile corner)
{
    const struct grid *grid = light->grid;
    patch->facts = grid->facts;
    patch->rows = light->map->catalogue->kinds;
    patch->width = MIN(grid->width - corner.col, CHUNK_SIDE) + 2 * MARGIN;
    patch->height = MIN(grid->height - corner.row, CHUNK_SIDE) + 2 * MARGIN;
    for (int odd = 0; odd < 2; odd++) {
        for (int i = 0; i < grid->facts->neighbour_count; i++) {
            struct tile from = {2 + odd, 2 + odd};
            struct tile to = grid_step(grid, from, grid->facts->neighbours[i]);
            patch->offsets[odd][i] = (to.row - from.row) * SPAN + to.col - from.col;
        }
    }
    /* What lies off the grid is wall, as the zeroed patch has it. */
    struct tile origin = {corner.col - MARGIN, corner.row - MARGIN};
    int right = MIN(origin.col + patch->width, grid->width),
        bottom = MIN(origin.row + patch->height, grid->height);
    for (struct tile tile = {0, MAX(origin.row, 0)}; tile.row < bottom; tile.row++) {
        for (tile.col = MAX(origin.col, 0); tile.col < right; tile.col++) {
            enum tile_kind kind = kind_at(light, tile);
            if (kind == TILE_WALL)
                continue;
            int index = (tile.row - origin.row) * SPAN + tile.col - origin.col;
            patch->kinds[index] = patch->glowing[index] = (uint8_t)kind;
            patch->forms[index] = (uint8_t)form_of(&patch->rows[kind]);
            patch->bridges[index] = patch->rows[kind].like == TILE_BRIDGE;
            patch->glows[index] = patch->rows[kind].glows ? LIGHT_FULL_GLOW : 0;
            patch->has_glow |= patch->rows[kind].glows;
        }
    }
}

static lanes lanes_at(const uint8_t *array, int index)
{
    lanes bytes;
    memcpy(&bytes, array + index, sizeof bytes);
    return bytes;
}

/* Returns the byte of neighbour `i` of each tile from `index` on. `index` is in an even column. */
static inline lanes neighbours_at(const struct patch *patch, const uint8_t *array, int index, int i)
{
    static const lanes odd = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
    return (lanes_at(array, index + offsets_at(patch, index)[i]) & ~odd) |
           (lanes_at(array, index + offsets_at(patch, index + 1)[i]) & odd);
}

/*
 * Tiles are at an edge where their area ends, and lie one deeper for each step from there. The rows
 * are taken as one run of bytes, which spoils only the depths in the margin.
 */
static void find_depths(struct patch *patch)
{
    int count = patch->facts->neighbour_count, end = (patch->height - 2) * SPAN;
    for (int index = 2 * SPAN; index < end; index += LANES) {
        lanes forms = lanes_at(patch->forms, index), kinds = lanes_at(patch->kinds, index),
              edge = {0};
        /* A chamber ends at rock. Rock ends at anything else, as does a pool but for bridges. */
        for (int i = 0; i < count; i++)
            edge |= (lanes)((forms == FORM_ROCK) ^
                            (neighbours_at(patch, patch->forms, index, i) == FORM_ROCK)) |
                    (lanes)((forms == FORM_POOL) &
                            (kinds != neighbours_at(patch, patch->kinds, index, i)) &
                            (neighbours_at(patch, patch->bridges, index, i) == 0));
        lanes depths = ~edge & LIGHT_DEEPEST;
        memcpy(patch->depths + index, &depths, sizeof depths);
    }
    for (int depth = 1; depth < LIGHT_DEEPEST; depth++) {
        for (int index = 2 * SPAN; index < end; index += LANES) {
            lanes forms = lanes_at(patch->forms, index), depths = lanes_at(patch->depths, index),
                  next_in = {0};
            for (int i = 0; i < count; i++)
                next_in |= (lanes)((neighbours_at(patch, patch->depths, index, i) ==
                                    (uint8_t)(depth - 1)) &
                                   (neighbours_at(patch, patch->forms, index, i) == forms));
            next_in &= (lanes)(depths == LIGHT_DEEPEST);
            depths = (depths & ~next_in) | (next_in & (uint8_t)depth);
            memcpy(patch->depths + index, &depths, sizeof depths);
        }
    }
}

/*
 * Spreads the glow by a tile. Each takes a share of its brightest neighbour, which carries light
 * down a passage, and of their mean, which rounds it off. Opaque tiles are lit, but pass on only
 * their own.
 */
static void spread_glow(struct patch *patch, int inset)
{
    uint8_t shed[SPAN * SPAN];
    int count = patch->facts->neighbour_count;
    PATCH_EACH(patch, inset - 1, index) {
        const struct kind_row *kind = &patch->rows[patch->kinds[index]];
        shed[index] = kind->opaque && !kind->glows ? 0 : patch->glows[index];
    }
    PATCH_EACH(patch, inset, index) {
        const int *offsets = offsets_at(patch, index);
        int sum = 0, brightest = index + offsets[0];
        for (int i = 0; i < count; i++) {
            sum += shed[index + offsets[i]];
            brightest = shed[index + offsets[i]] > shed[brightest] ? index + offsets[i] : brightest;
        }
        int glow = (shed[brightest] * 8 + sum * 5 / count) / 16;
        if (glow > patch->glows[index]) {
            patch->glows[index] = (uint8_t)glow;
            patch->glowing[index] = patch->glowing[brightest];
        }
    }
}

/* Whether all the neighbours on the map's row below (way 1) or above (way -1) are walls. */
static bool is_walled(const struct patch *patch, int index, int way)
{
    const int *offsets = offsets_at(patch, index);
    for (int i = 0; i < patch->facts->side_count; i++)
        if (patch->facts->steps[patch->facts->neighbours[i]].y * way > 0 &&
            patch->forms[index + offsets[i]] != FORM_ROCK)
            return false;
    return true;
}

static void fill_chunk(struct chunk *chunk, const struct light *light, struct tile corner)
{
    struct patch patch = {0};
    read_patch(&patch, light, corner);
    find_depths(&patch);
    for (int inset = 1; patch.has_glow && inset <= GLOW_REACH; inset++)
        spread_glow(&patch, inset);

    chunk->corner = corner;
    PATCH_EACH(&patch, MARGIN, index) {
        bool wall = patch.forms[index] == FORM_ROCK, at_edge = patch.depths[index] == 0;
        chunk->tiles[index / SPAN - MARGIN][index % SPAN - MARGIN] =
            (struct surroundings){patch.kinds[index],
                                  patch.depths[index],
                                  patch.glows[index],
                                  patch.glowing[index],
                                  .faces_south = at_edge && wall && !is_walled(&patch, index, 1),
                                  .in_shadow = at_edge && !wall && is_walled(&patch, index, -1)};
    }
}

struct surroundings light_at(struct light *light, struct tile tile)
{
    int across = tile.col / CHUNK_SIDE, down = tile.row / CHUNK_SIDE;
    struct tile corner = {across * CHUNK_SIDE, down * CHUNK_SIDE};
    struct chunk **chunk = &light->chunks[(down * CACHE_PITCH + across) % CACHED_CHUNKS];
    if (!*chunk) {
        *chunk = alloc_array(1, sizeof **chunk);
        (*chunk)->corner = NO_TILE;
    }
    if (!tile_same((*chunk)->corner, corner))
        fill_chunk(*chunk, light, corner);
    return (*chunk)->tiles[tile.row - corner.row][tile.col - corner.col];
}
