#include "export/tiling.h"

enum {
    SHIFTS_PER_TILE = 256,
    PASSES_PER_SMOOTH = 5,
    LONGEST_STRETCH = 1 << 14, /* of points that are smoothed together, which bounds the memory */
    BUILT_WALL = 3,            /* two straight walls this long meet in a corner that stays sharp */
};

/* The part that a point has in the first outline to pass through it. */
enum role {
    ROLE_NONE,
    ROLE_PINNED, /* no outline has passed yet, and none may move it */
    ROLE_BORDER, /* of anything but rock */
    ROLE_STRAIGHT,
    ROLE_HOLLOW, /* a corner of an open tile with rock on both sides of it */
    ROLE_JUTTING,
    ROLE_PINCH, /* two open squares touch here; it splits in two, to give the rock a thickness */
    ROLES,
};

/* How far a point may move out of its outline's set, in tiles, and how far back a wall may lean. */
struct limits {
    float least, most, lean;
};

static const struct limits hex_limits[ROLES] = {
    [ROLE_STRAIGHT] = {-0.08F, 0.15F, 0.38F},
    [ROLE_HOLLOW] = {-0.20F, 0.05F, 0.23F},
    [ROLE_JUTTING] = {0.07F, 0.25F, 0.48F},
};

static const struct limits square_limits[ROLES] = {
    [ROLE_STRAIGHT] = {-0.12F, 0.15F, 0.38F},
    [ROLE_HOLLOW] = {-0.32F, 0.10F, 0.36F},
    [ROLE_JUTTING] = {0, 0.35F, 0.58F},
    [ROLE_PINCH] = {-0.25F, -0.25F, -0.06F},
};

/* How one point has moved. */
struct move {
    int8_t shift;    /* in SHIFTS_PER_TILE */
    uint8_t meaning; /* its role, times TILING_MOST_POINTS, plus the heading of the shift */
};

/* Where one of a tile's points is, relative to the tile. Even points are corners. */
struct place {
    int tile_count;
    struct tile tiles[4]; /* those that meet there */
    struct point sum;     /* of their centres */
    struct tile owner;    /* the one of them that stores its move */
    int index;            /* among the owner's moves */
};

struct tiling_moves {
    const struct limits *limits;
    struct vector headings[TILING_MOST_POINTS]; /* from a tile's centre to each of its points */
    struct place places[2][TILING_MOST_POINTS]; /* The second are for staggered tiles. */
    int per_tile;
    struct move *rows[]; /* These are small enough to fit in memory that earlier work has freed. */
};

bool tiling_check_size(const struct output *output, const char *format, int most,
                       struct error *error)
{
    const struct grid *grid = &output->world->grid;
    long long tiles =
        (output_last(output) - output_first(output) + 1LL) * grid->width * grid->height;
    return tiles <= most ||
           error_add(error, NO_LOCATION,
                     "%s holds at most %d tiles, and this has %lld; write a smaller grid%s", format,
                     most, tiles,
                     output_first(output) == output_last(output) ? "" : ", or one layer at a time");
}

/* Points */

/* A tile owns the middles of half of its sides, and its first corner or, on hexes, two. */
static struct place find_place(const struct grid *grid, struct tile tile, int point)
{
    int sides = grid->facts->side_count, half = sides / 2, side = point / 2;
    struct place place = {.tile_count = point % 2 ? 2 : sides == 4 ? 4 : 3};
    struct tile at = tile;
    for (int i = 0; i < place.tile_count; i++) {
        place.tiles[i] = (struct tile){at.col - tile.col, at.row - tile.row};
        place.sum =
            point_sum(point_sum(place.sum, 1, grid_point(grid, at)), -1, grid_point(grid, tile));
        if (side < (point % 2 ? half : half - 1)) {
            place.owner = place.tiles[i];
            place.index = point % 2 ? side : half + side;
        }
        at = grid_side(grid, at, side);
        side = (side + half + (point % 2 == 0)) % sides;
    }
    return place;
}

static struct tiling_moves *make_moves(const struct grid *grid)
{
    int sides = grid->facts->side_count, per_tile = sides - 1;
    struct tiling_moves *moves =
        alloc_zeroed(1, sizeof *moves + (size_t)grid->height * sizeof(struct move *));
    for (int row = 0; row < grid->height; row++)
        moves->rows[row] =
            alloc_zeroed((size_t)grid->width, (size_t)per_tile * sizeof(struct move));
    moves->limits = grid->shape == SHAPE_SQUARE ? square_limits : hex_limits;
    moves->per_tile = per_tile;
    for (int point = 0; point < 2 * sides; point++) {
        struct vector to = point % 2 ? geometry_normal(grid, point / 2)
                                     : geometry_corner(grid, (point / 2 + sides - 1) % sides);
        moves->headings[point] = vector_sum((struct vector){0}, 1 / hypot(to.x, to.y), to);
        for (int odd = 0; odd < 2; odd++)
            moves->places[odd][point] = find_place(grid, (struct tile){2 + odd, 2 + odd}, point);
    }
    return moves;
}

static const struct place *place_of(const struct tiling *tiling, struct tile tile, int point)
{
    const struct shape_facts *facts = tiling->grid->facts;
    return &tiling->moves->places[(tile.row & facts->odd_row_shift) |
                                  (tile.col & facts->even_col_drop)][point];
}

/* Returns NULL for some of the points on the edge of the grid, which never move. */
static struct move *move_of(const struct tiling *tiling, struct tile tile,
                            const struct place *place)
{
    struct tile owner = tile_moved(tile, place->owner);
    if (!grid_contains(tiling->grid, owner))
        return NULL;
    return &tiling->moves->rows[owner.row][owner.col * tiling->moves->per_tile + place->index];
}

static enum role role_of(const struct move *move)
{
    return move ? (enum role)(move->meaning / TILING_MOST_POINTS) : ROLE_NONE;
}

/* Returns where a point of a tile lies, as the end of `side` or as its beginning or middle. */
static inline struct tiling_point locate(const struct tiling *tiling, struct tile tile, int point,
                                         int side)
{
    const struct tiling_moves *moves = tiling->moves;
    const struct place *place = place_of(tiling, tile, point);
    const struct move *move = move_of(tiling, tile, place);
    enum role role = role_of(move);
    struct tiling_point found = {.is_corner = point % 2 == 0,
                                 .on_outline = role >= ROLE_BORDER,
                                 .on_rock = role > ROLE_BORDER,
                                 .side = side,
                                 .tile_count = place->tile_count,
                                 .tiles = place->tiles};

    /* Whole numbers give every tile exactly the same position for a point that they share. */
    struct point sum = point_sum(place->sum, place->tile_count, grid_point(tiling->grid, tile));
    found.at = (struct vector){tiling->origin.x + sum.x * tiling->unit.x / place->tile_count,
                               tiling->origin.y + sum.y * tiling->unit.y / place->tile_count};
    if (!found.on_outline)
        return found;

    int heading = move->meaning % TILING_MOST_POINTS;
    if (role == ROLE_PINCH) /* It has moved straight toward the open tile on this side of it. */
        heading = tiling_is_rock(tiling, tile) ? (point + (point == 2 * side ? 6 : 2)) % 8 : point;
    double shift = (double)move->shift / SHIFTS_PER_TILE;
    found.at = vector_sum(found.at, shift, moves->headings[heading]);
    if (found.on_rock && tiling->smooth)
        found.into_rock =
            vector_sum(found.into_rock, moves->limits[role].lean - shift, moves->headings[heading]);
    return found;
}

struct vector tiling_position(const struct tiling *tiling, struct tile tile, int point)
{
    return locate(tiling, tile, point, point / 2).at;
}

int tiling_polygon(const struct tiling *tiling, struct tile tile,
                   struct tiling_point points[TILING_MOST_POINTS])
{
    int sides = tiling->grid->facts->side_count, count = 0;
    for (int side = 0; side < sides; side++) {
        if (role_of(move_of(tiling, tile, place_of(tiling, tile, 2 * side))) == ROLE_PINCH &&
            tiling_is_rock(tiling, tile)) {
            points[count] = locate(tiling, tile, 2 * side, (side + sides - 1) % sides);
            points[count++].side = NO_SIDE;
        }
        points[count++] = locate(tiling, tile, 2 * side, side);
        points[count++] = locate(tiling, tile, 2 * side + 1, side);
    }
    return count;
}

/* Outlines */

/* Whether a side of a square goes on for long enough to have been built, toward another side. */
static bool runs_straight(const struct grid *grid, const struct plane *set, struct outline_side at,
                          int toward)
{
    for (int i = 1; i < BUILT_WALL; i++) {
        at.tile = grid_side(grid, at.tile, toward % FEWEST_SIDES);
        if (!plane_get(set, at.tile) || plane_get(set, grid_side(grid, at.tile, at.side)))
            return false;
    }
    return true;
}

/* An outline turns right round its own tile, unless the tile ahead is in the set. */
static struct outline_side next_side(const struct grid *grid, const struct plane *set,
                                     struct outline_side at)
{
    int sides = grid->facts->side_count, right = at.side + 1 < sides ? at.side + 1 : 0;
    bool square = grid->shape == SHAPE_SQUARE;
    struct tile ahead = grid_side(grid, at.tile, right);
    struct outline_side next = {at.tile, right, .turn = 1};
    if (plane_get(set, ahead)) {
        struct tile left = square ? grid_side(grid, ahead, at.side) : ahead;
        if (!plane_get(set, left))
            return (struct outline_side){ahead, at.side, .turn = 0};
        next = (struct outline_side){left, (at.side ? at.side : sides) - 1, .turn = -1};
    }
    next.sharp = square && runs_straight(grid, set, at, at.side + sides - 1) &&
                 runs_straight(grid, set, next, next.side + 1);
    return next;
}

/* Every ring runs along side 0 of some tile. */
void tiling_trace(const struct grid *grid, const struct plane *set,
                  void (*visit)(void *context, struct outline_side side), void *context)
{
    SCOPED(plane_free) struct plane untraced = plane_clone(set);
    PLANE_EACH(&untraced, tile) {
        struct outline_side at = {tile, .last = plane_get(set, grid_side(grid, tile, 0))};
        while (!at.last) {
            at = next_side(grid, set, at);
            at.last = at.side == 0 && tile_same(at.tile, tile);
            if (at.side == 0)
                plane_put(&untraced, at.tile, false);
            visit(context, at);
        }
    }
}

/* Smoothing */

/* A point of an outline while it is being smoothed. */
struct bead {
    struct vector home, heading;
    double shift, least, most;
    struct move *move; /* or NULL if an earlier outline has placed the point */
};

struct smoother {
    struct tiling *tiling;
    const struct plane *set;
    bool is_rock; /* the outlines are those of rock */
    bool is_cut;  /* a part of this ring has been smoothed already */
    LIST_OF(struct bead) beads;
};

static struct vector bead_position(const struct bead *bead)
{
    return vector_sum(bead->home, bead->shift, bead->heading);
}

/* Draws each bead toward its two neighbours, again and again, and then records its move. */
static void relax(struct smoother *smoother, bool closed)
{
    struct bead *beads = smoother->beads.items;
    size_t count = smoother->beads.count;
    for (int pass = 0; count && pass < PASSES_PER_SMOOTH * smoother->tiling->smooth; pass++) {
        struct vector first = bead_position(&beads[0]);
        struct vector before = closed ? bead_position(&beads[count - 1]) : first;
        for (size_t i = 0; i < count; i++) {
            struct bead *bead = &beads[i];
            struct vector at = bead_position(bead);
            struct vector after = i + 1 < count ? bead_position(bead + 1) : closed ? first : at;
            struct vector pull = vector_sum(vector_mix(before, after, 0.5), -1, at);
            double shift = bead->shift + vector_dot(pull, bead->heading) / 2;
            bead->shift = CLAMP(shift, bead->least, bead->most);
            before = at;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (beads[i].move)
            beads[i].move->shift = (int8_t)lround(beads[i].shift * SHIFTS_PER_TILE);
    smoother->beads.count = 0;
}

/* Adds a point at which the outline turns right by so many sides: -1, 0 or 1. */
static void add_bead(struct smoother *smoother, struct tile tile, int point, int turn, bool sharp)
{
    const struct tiling *tiling = smoother->tiling;
    const struct place *place = place_of(tiling, tile, point);
    struct move *move = move_of(tiling, tile, place);
    struct bead bead = {.home = tiling_position(tiling, tile, point)};
    if (role_of(move) < ROLE_BORDER) {
        enum role role = turn > 0 ? ROLE_HOLLOW : turn < 0 ? ROLE_JUTTING : ROLE_STRAIGHT;
        bool touches = role == ROLE_HOLLOW && place->tile_count == 4 &&
                       plane_get(smoother->set, tile_moved(tile, place->tiles[2]));
        if (touches && smoother->is_rock && tiling->smooth)
            role = ROLE_PINCH;
        if (role == ROLE_PINCH || !(sharp || touches || role_of(move) == ROLE_PINNED)) {
            bead.least = tiling->moves->limits[role].least;
            bead.most = tiling->moves->limits[role].most;
        }
        int heading = ((point | 1) - turn) % (2 * tiling->grid->facts->side_count);
        bead.heading = tiling->moves->headings[heading];
        bead.move = move;
        role = smoother->is_rock ? role : ROLE_BORDER;
        move->shift = (int8_t)(role == ROLE_PINCH ? bead.least * SHIFTS_PER_TILE : 0);
        move->meaning = (uint8_t)((int)role * TILING_MOST_POINTS + heading);
    }
    LIST_ADD(smoother->beads, bead);
}

static void smooth_side(void *context, struct outline_side at)
{
    struct smoother *smoother = context;
    add_bead(smoother, at.tile, 2 * at.side, at.turn, at.sharp);
    add_bead(smoother, at.tile, 2 * at.side + 1, 0, false);
    if (at.last || smoother->beads.count >= LONGEST_STRETCH) {
        relax(smoother, at.last && !smoother->is_cut);
        smoother->is_cut = !at.last;
    }
}

/* Smooths the outlines of a set, except where earlier ones have passed. It frees the set. */
static void smooth_set(struct tiling *tiling, struct plane set, bool is_rock)
{
    struct smoother smoother = {.tiling = tiling, .set = &set, .is_rock = is_rock};
    tiling_trace(tiling->grid, &set, smooth_side, &smoother);
    free(smoother.beads.items);
    plane_free(&set);
}

/* What has been built keeps the shape of its tile: doors, bridges and the shaft at the exit. */
static void pin_buildings(struct tiling *tiling)
{
    PLANE_EACH(&tiling->open, tile) {
        enum tile_kind like = tile_map_kind(tiling->map, tile)->like;
        if (like == TILE_DOOR || like == TILE_BRIDGE || tile_same(tile, tiling->map->exit))
            for (int point = 0; point < 2 * tiling->grid->facts->side_count; point++)
                move_of(tiling, tile, place_of(tiling, tile, point))->meaning =
                    ROLE_PINNED * TILING_MOST_POINTS;
    }
}

struct plane tiling_biome_tiles(const struct layer *layer, enum biome biome)
{
    struct plane tiles = plane_make(&layer->grid);
    for (struct tile tile = {1, 1}; tile.row < layer->grid.height - 1; tile.row++)
        for (tile.col = 1; tile.col < layer->grid.width - 1; tile.col++)
            if (layer_biome(layer, tile) == biome)
                plane_put(&tiles, tile, true);
    return tiles;
}

/* Spreads each pool under the bridges that touch it. Any other bridge has its biome's pool. */
static void find_ground(struct tiling *tiling)
{
    const struct grid *grid = tiling->grid;
    const struct catalogue *catalogue = tiling->map->catalogue;
    uint8_t *ground = tiling->ground = alloc_zeroed(grid_slots(grid), 1);
    for (int row = 0; row < grid->height; row++)
        tile_map_get_row(tiling->map, row, ground + grid_slot(grid, (struct tile){0, row}));

    SCOPED(plane_free) struct plane bridges = tile_map_tiles_like(tiling->map, TILE_BRIDGE);
    SCOPED_MEMORY LIST_OF(struct tile) queue = {0};
    PLANE_EACH(&bridges, tile)
        for (int side = 0; side < grid->facts->side_count; side++) {
            const struct kind_row *kind = tile_map_kind(tiling->map, grid_side(grid, tile, side));
            if (kind_is_pool(kind) && !kind->walkable)
                LIST_ADD(queue, grid_side(grid, tile, side));
        }
    for (size_t i = 0; i < queue.count; i++)
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile from = queue.items[i], next = grid_side(grid, from, side);
            if (!plane_get(&bridges, next))
                continue;
            plane_put(&bridges, next, false);
            ground[grid_slot(grid, next)] = ground[grid_slot(grid, from)];
            LIST_ADD(queue, next);
        }
    PLANE_EACH(&bridges, tile)
        ground[grid_slot(grid, tile)] =
            (uint8_t)catalogue->biomes[layer_biome(tiling->layer, tile)].pool;
}

struct tiling tiling_make(const struct layer *layer, const struct tile_map *map, int smooth)
{
    const struct grid *grid = &layer->grid;
    struct tiling tiling = {layer,
                            grid,
                            map,
                            smooth,
                            geometry_half_tile(grid),
                            geometry_unit(grid),
                            .moves = make_moves(grid)};
    tiling.open = tile_map_open_tiles(map);
    plane_add(&tiling.open, &map->walkable);
    find_ground(&tiling);
    pin_buildings(&tiling);

    /* The outlines that bound the passages come first, since the first to pass places a point. */
    smooth_set(&tiling, plane_clone(&tiling.open), true);
    if (!smooth)
        return tiling;
    smooth_set(&tiling, plane_clone(&map->walkable), false);
    KINDS_EACH(map->catalogue, kind)
        if (kind != TILE_WALL && kind != TILE_FLOOR)
            smooth_set(&tiling, tile_map_tiles_of(map, kind), false);
    BIOMES_EACH(map->catalogue, biome)
        smooth_set(&tiling, tiling_biome_tiles(layer, biome), false);
    return tiling;
}

void tiling_free(struct tiling *tiling)
{
    plane_free(&tiling->open);
    free(tiling->ground);
    for (int row = 0; row < tiling->grid->height; row++)
        free(tiling->moves->rows[row]);
    free(tiling->moves);
}

/* Doors and bridges */

/* Rates a side of a door as a place for its frame: rock is best, and then another door. */
static int rate_jamb(const struct tiling *tiling, struct tile tile, int side)
{
    struct tile next = grid_side(tiling->grid, tile, side);
    const struct kind_row *kind = tile_map_kind(tiling->map, next);
    return tiling_is_rock(tiling, next) ? 3 : kind->like == TILE_DOOR || !kind->walkable ? 2 : 0;
}

void tiling_door(const struct tiling *tiling, struct tile tile, struct vector ends[2])
{
    int sides = tiling->grid->facts->side_count, best = -1, jambs[MOST_SIDES];
    for (int side = 0; side < sides; side++)
        jambs[side] = rate_jamb(tiling, tile, side);
    for (int a = 0; a < sides; a++)
        for (int b = a + 2; b < MIN(sides, a + sides - 1); b++) {
            bool ways[2] = {false, false}; /* whether there is one on each side of this line */
            for (int side = 0; side < sides; side++)
                ways[side > a && side < b] |= side != a && side != b && !jambs[side];
            bool square_on = !jambs[(a + b) / 2] && !jambs[((a + b + 1) / 2 + sides / 2) % sides];
            int rating = 4 * (jambs[a] + jambs[b]) + 8 * (ways[0] && ways[1]) +
                         2 * (b - a == sides / 2) + square_on;
            if (rating <= best)
                continue;
            best = rating;
            ends[0] = tiling_position(tiling, tile, 2 * a + 1);
            ends[1] = tiling_position(tiling, tile, 2 * b + 1);
        }
}

int tiling_bridge_side(const struct tiling *tiling, struct tile tile)
{
    const struct grid *grid = tiling->grid;
    int half = grid->facts->side_count / 2, best = 0, ratings[MOST_SIDES / 2] = {0};
    for (int side = 0; side < 2 * half; side++) {
        const struct kind_row *kind = tile_map_kind(tiling->map, grid_side(grid, tile, side));
        ratings[side % half] += kind->like == TILE_BRIDGE ? 3 : kind->walkable ? 2 : 0;
    }
    for (int side = 1; side < half; side++)
        best = ratings[side] > ratings[best] ? side : best;
    return best;
}
