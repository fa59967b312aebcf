/*
 * Paints the tiles of the starter set and the textures of a model.
 *
 * Any two tiles may meet, so nothing may differ along their common side. Textures therefore repeat
 * from tile to tile, what sets a variant apart stays near its centre, and an edge depends only on
 * neighbours that both tiles know of.
 */
#include "export/inside.h"

enum { STONE = 0x7A7268, DARKNESS = 0x100E14, IRON = 0x3A3A44 };

/* A point of a tile that is being painted. */
struct spot {
    const struct tile_traits *tile;
    struct vector at;
    bool hexes;
    const struct vector *ways; /* toward the neighbour that has each bit of a mask */
    colour own, ground;
};

static colour mix(colour from, colour to, double amount)
{
    return colour_mix(from, to, (int)(256 * CLAMP(amount, 0, 1)));
}

static colour shade(colour base, double light)
{
    return colour_scale(base, (int)(256 * light));
}

static double chance(int a, int b)
{
    return (double)(rng_branch_pair((struct rng){0}, a, b).state >> 40) / (1 << 24);
}

/* The stone that holds a point, in a paving whose stones are the same on every tile. */
struct stone {
    double tone;  /* from 0 to 1 */
    double inner; /* how far the point is from the crack around the stone */
    double slope; /* positive on the side of the light, which comes from the top left */
};

/* The paving repeats along `u` and `v`, with so many stones `across` each. */
static struct stone stone_at(struct vector u, struct vector v, int across, struct vector at)
{
    double scale = across / (u.x * v.y - u.y * v.x), nearest = INFINITY, second = INFINITY;
    struct vector place = {scale * (at.x * v.y - at.y * v.x), scale * (u.x * at.y - u.y * at.x)};
    int col = (int)floor(place.x), row = (int)floor(place.y), rows[3], cols[3];
    for (int i = 0; i < 3; i++) {
        cols[i] = (col + i - 1 + 4 * across) % across;
        rows[i] = (row + i - 1 + 4 * across) % across;
    }
    struct stone stone = {0};
    for (int i = 0; i < 9; i++) {
        uint64_t bits =
            rng_next(&(struct rng){(uint64_t)(across << 16 | rows[i / 3] << 8 | cols[i % 3])});
        int right = col + i % 3 - 1, down = row + i / 3 - 1;
        double a = place.x - right - 0.15 - 0.7 * (uint8_t)bits / 256;
        double b = place.y - down - 0.15 - 0.7 * (uint8_t)(bits >> 8) / 256;
        struct vector from = {a * u.x + b * v.x, a * u.y + b * v.y};
        double square = vector_dot(from, from);
        if (square < nearest)
            stone = (struct stone){(uint16_t)(bits >> 16) / 65536.0, 0, -0.5 * from.x - from.y};
        second = MIN(second, MAX(nearest, square));
        nearest = MIN(nearest, square);
    }
    stone.inner = (sqrt(second) - sqrt(nearest)) / (2 * across);
    return stone;
}

colour art_texture_colour(enum texture texture, struct vector at)
{
    const struct vector right = {1, 0}, down = {0, 1};
    struct stone stone = stone_at(right, down, 8, at);
    if (texture == TEXTURE_RIPPLES)
        return mix(0xFFFFFF, 0xD2DCE6, 64 * stone.inner);
    if (texture == TEXTURE_CRUST)
        return mix(0xFFD850, mix(0x901800, 0xF85008, stone.tone), 56 * stone.inner);
    double grit = chance((int)(stone.tone * 4096), (int)floor(4 * stone.slope)); /* in layers */
    double crack = MAX(1 - 176 * stone.inner, 0) * (0.3 + 0.7 * grit);
    return shade(0xFFFFFF, 0.83 + 0.1 * stone.tone + 0.07 * grit - 0.31 * crack);
}

static struct stone find_stone(const struct spot *spot, int across)
{
    return stone_at(spot->ways[0], spot->ways[spot->hexes ? 1 : 2], across, spot->at);
}

/*
 * Returns how deep a point lies in the mass of the neighbours that `mask` has: negative in the
 * margin that faces the others. A soft minimum of the distances to those rounds the corners.
 */
static double depth_in(const struct spot *spot, int mask, struct vector at)
{
    const double softness = spot->hexes ? 0.08 : 0.11, margin = spot->hexes ? 0.1 : 0.09;
    double sum = exp(-1 / softness), to_corner = INFINITY;
    for (int bit = 0; bit < (spot->hexes ? MOST_SIDES : DIRECTIONS); bit++) {
        struct vector way = spot->ways[bit];
        if (mask >> bit & 1)
            continue;
        if (spot->hexes)
            sum += exp((0.5 - hypot(at.x - way.x, at.y - way.y)) / softness);
        else if (bit % 2 == 0)
            sum += exp((vector_dot(at, way) - 0.5) / softness);
        else
            to_corner =
                fmin(to_corner, hypot(fmax(0.5 - at.x * way.x, 0), fmax(0.5 - at.y * way.y, 0)));
    }
    return fmin(-softness * log(sum), to_corner) - margin;
}

/* A variant has a few pebbles, each with a lit top and a shadow below. */
static colour scatter_pebbles(const struct spot *spot, colour base)
{
    for (int i = 0; spot->tile->variant && i <= spot->tile->variant % 3; i++) {
        int number = 8 * spot->tile->variant + i;
        double radius = 0.04 + 0.05 * chance(number, 1);
        struct vector from = {spot->at.x + 0.27 - 0.54 * chance(number, 2),
                              spot->at.y + 0.27 - 0.54 * chance(number, 3)};
        if (hypot(from.x, 1.3 * from.y) < radius)
            return shade(base, from.x + 2 * from.y < 0 ? 1.25 : 0.95);
        if (hypot(from.x - 0.015, 1.3 * (from.y - 0.035)) < radius)
            return shade(base, 0.72);
    }
    return base;
}

static colour paint_ground(const struct spot *spot, colour base)
{
    struct stone grit = find_stone(spot, 9);
    int number = (int)(grit.tone * 4096), variant = spot->tile->variant;
    double tone = hypot(spot->at.x, spot->at.y) < 0.42 ? chance(number, variant) : grit.tone;
    return scatter_pebbles(spot, shade(base, tone > 0.9 ? 1.06 : tone < 0.16 ? 0.93 : 1));
}

/* Rock is seen from a little to the south, so a cliff shows wherever it faces that way. */
static colour paint_rock(const struct spot *spot)
{
    const double cliff = spot->hexes ? 0.17 : 0.27;
    struct stone stone = find_stone(spot, 3);
    double rough = 0.5 * fmin(stone.inner, 0.08) - 0.02;
    double foot = depth_in(spot, spot->tile->mask, spot->at) + rough;
    struct vector below = {spot->at.x, spot->at.y + cliff};
    double top = fmin(foot, depth_in(spot, spot->tile->mask, below) + rough);
    if (foot < 0)
        return shade(paint_ground(spot, spot->ground), foot > -0.06 ? 0.72 : 1);
    colour rock = mix(spot->own, STONE, spot->tile->kind == TILE_WALL ? 0.3 : 0);
    if (foot < 0.035)
        return mix(rock, DARKNESS, 0.85);
    if (top < 0)
        return shade(rock, stone.inner < 0.02 ? 0.3 : 0.4 + 0.14 * stone.tone + 0.5 * foot);
    double light = stone.inner < 0.018 ? 0.6 : 0.92 + 0.22 * stone.tone + 0.3 * stone.slope;
    double inland = fmin(top / (spot->hexes ? 0.34 : 0.6), 1);
    return top < 0.04 ? shade(rock, 1.35) : mix(shade(rock, light), DARKNESS, 0.08 + 0.62 * inland);
}

static colour paint_liquid(const struct spot *spot, enum tile_kind like, double depth)
{
    struct stone cell = find_stone(spot, 2);
    if (like == TILE_CHASM)
        return mix(shade(STONE, 0.3 + 0.2 * find_stone(spot, 5).tone),
                   mix(spot->own, DARKNESS, 0.75), 5 * depth);
    if (like == TILE_LAVA)
        return mix(
            mix(mix(spot->own, 0xFFE070, 0.65 - 16 * cell.inner), 0x701408, 3.5 * cell.inner),
            0x481008, 0.9 - 8 * depth);
    if (depth < 0.04)
        return mix(spot->own, 0xFFFFFF, 0.55);
    colour water = mix(mix(spot->own, 0x2C6C94, 0.45), 0x80D0E0, 0.35 - 1.4 * depth);
    return mix(water, 0xFFFFFF, cell.inner < 0.016 ? 0.13 : 0.04 * cell.tone);
}

static colour paint_pool(const struct spot *spot, enum tile_kind like)
{
    struct stone stone = find_stone(spot, 5);
    double depth = depth_in(spot, spot->tile->pool, spot->at) + 0.4 * stone.inner;
    if (depth >= 0)
        return paint_liquid(spot, like, depth);
    return shade(STONE, depth > -0.03         ? 0.45
                        : stone.inner < 0.015 ? 0.7
                                              : 0.85 + 0.25 * stone.tone);
}

static colour paint_planks(colour wood, double place)
{
    double plank = floor(place);
    return shade(wood, place - plank < 0.18 ? 0.55 : (int)plank % 2 ? 0.95 : 1.1);
}

/* Four planks lie between one row of tiles and the next, and each has a nail. */
static colour paint_bridge(const struct spot *spot)
{
    double place = 4 * spot->at.y / -spot->ways[0].y, plank = floor(place);
    bool nail = hypot(spot->at.x - ((int)plank % 2 ? 0.2 : -0.2), (place - plank - 0.6) / 4) < 0.03;
    return nail ? IRON : paint_planks(spot->own, place);
}

/* A door's mask has its two flanks, and x runs from one to the other. */
static colour paint_door(const struct spot *spot)
{
    struct vector way = spot->ways[__builtin_ctz((unsigned)spot->tile->mask)];
    struct vector at = {vector_dot(spot->at, way), vector_dot(spot->at, vector_right(way))};
    double out = fabs(at.x), thick = fabs(at.y);
    if (out > 0.36 && thick < 0.27)
        return out < 0.39 || thick > 0.235 ? shade(STONE, 0.35) : shade(STONE, 1.25);
    if (thick > 0.17)
        return shade(paint_ground(spot, spot->ground), thick < 0.23 ? 0.72 : 1);
    if (hypot(at.x, at.y) < 0.06)
        return COLOUR_GOAL;
    return thick > 0.135 || fabs(out - 0.22) < 0.03 ? IRON
                                                    : paint_planks(spot->own, 9 * at.y + 0.5);
}

colour art_tile_colour(const struct grid *grid, const struct catalogue *catalogue,
                       const struct tile_traits *tile, struct vector at)
{
    static const struct vector ways[][DIRECTIONS] = {
        [SHAPE_POINTY] =
            {{0.5, -0.866}, {1, 0}, {0.5, 0.866}, {-0.5, 0.866}, {-1, 0}, {-0.5, -0.866}},
        [SHAPE_FLAT] =
            {{0, -1}, {0.866, -0.5}, {0.866, 0.5}, {0, 1}, {-0.866, 0.5}, {-0.866, -0.5}},
        [SHAPE_SQUARE] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
    };
    enum biome biome = tile->biome == NO_BIOME ? BIOME_ROCK : tile->biome;
    struct spot spot = {tile,
                        at,
                        grid->shape != SHAPE_SQUARE,
                        ways[grid->shape],
                        .own = palette_colour(catalogue, tile->kind, biome),
                        .ground = mix(palette_colour(catalogue, TILE_FLOOR, biome), 0xA89880, 0.6)};
    enum tile_kind like = catalogue->kinds[tile->kind].like;
    if (like == TILE_WALL)
        return paint_rock(&spot);
    if (like == TILE_BRIDGE || like == TILE_DOOR)
        return like == TILE_DOOR ? paint_door(&spot) : paint_bridge(&spot);
    if (kind_is_pool(&catalogue->kinds[tile->kind]))
        return paint_pool(&spot, like);
    double tint = tile->kind == TILE_FLOOR ? 0 : like == TILE_TUNNEL ? 0.15 : 0.7;
    return paint_ground(&spot, mix(spot.ground, spot.own, tint));
}
