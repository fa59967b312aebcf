#include "export/mesh/terrain.h"

#include <math.h>
#include <stdlib.h>

#include "export/mesh/fittings.h"
#include "grid/islands.h"

static const double USUAL_RISE = 0.15, MOST_RELIEF = 2, LAYER_GAP = 0.25;
static const double BANK = 0.07, SHALLOWS_DEPTH = 0.07, POOL_DEPTH = 0.4;

static double rise_of(const struct layer *layer)
{
    return fmin(USUAL_RISE, MOST_RELIEF / layer->settings->scenery.landscape.height);
}

double terrain_drop(const struct layer *layer)
{
    double tallest = WALL_BASE + rise_of(layer) * layer->settings->scenery.landscape.height;
    return CHASM_DEPTH + LAYER_GAP + tallest;
}

static int slot_of(const struct terrain *terrain, struct tile tile)
{
    return grid_slot(&terrain->layer->grid, tile);
}

static enum form form_of(const struct terrain *terrain, struct tile tile)
{
    if (tiling_is_rock(&terrain->tiling, tile))
        return FORM_ROCK;
    const struct kind_row *kind =
        &terrain->layer->map.catalogue->kinds[terrain->tiling.ground[slot_of(terrain, tile)]];
    if (kind->like == TILE_CHASM)
        return kind->walkable ? FORM_DRY : FORM_PIT;
    return !kind_is_pool(kind) ? FORM_DRY : kind->walkable ? FORM_SHALLOW : FORM_DEEP;
}

static bool is_wet(enum form form)
{
    return form == FORM_SHALLOW || form == FORM_DEEP;
}

static bool is_bridge(const struct terrain *terrain, struct tile tile)
{
    return tile_map_kind(&terrain->layer->map, tile)->like == TILE_BRIDGE;
}

static void find_levels(struct terrain *terrain)
{
    const struct grid *grid = &terrain->layer->grid;
    struct plane wet = plane_make(grid);
    PLANE_EACH(&terrain->tiling.open, tile)
        plane_put(&wet, tile, is_wet(form_of(terrain, tile)));
    struct islands pools = islands_find_touching(grid, &wet);
    uint8_t *deepest = alloc_zeroed((size_t)pools.count + 1, 1); /* counted down from the top */
    PLANE_EACH(&wet, tile)
        for (int i = -1, pool = islands_at(&pools, tile); i < grid->facts->neighbour_count; i++) {
            struct tile near = i < 0 ? tile : grid_step(grid, tile, grid->facts->neighbours[i]);
            uint8_t depth = UINT8_MAX - terrain->heights[grid_slot(grid, near)];
            if (!tiling_is_rock(&terrain->tiling, near))
                deepest[pool] = MAX(deepest[pool], depth);
        }
    PLANE_EACH(&wet, tile)
        terrain->levels[grid_slot(grid, tile)] = UINT8_MAX - deepest[islands_at(&pools, tile)];
    free(deepest);
    islands_free(&pools);
    plane_free(&wet);
}

struct terrain terrain_make(const struct layer *layer, const struct layer *below, int smooth)
{
    const struct grid *grid = &layer->grid;
    struct tile exit = layer->map.exit;
    struct terrain terrain = {layer,
                              tiling_make(layer, &layer->map, smooth),
                              rise_of(layer),
                              alloc_zeroed(grid_slots(grid), 1),
                              alloc_zeroed(grid_slots(grid), 1),
                              .has_shaft =
                                  below && tile_exists(exit) && tile_same(exit, below->map.start)};
    if (terrain.has_shaft)
        terrain.landing = rise_of(below) * layer_height(below, exit) - terrain_drop(below);
    for (int row = 0; row < grid->height; row++)
        layer_height_row(layer, row, terrain.heights + grid_slot(grid, (struct tile){0, row}));
    find_levels(&terrain);
    return terrain;
}

void terrain_free(struct terrain *terrain)
{
    tiling_free(&terrain->tiling);
    free(terrain->heights);
    free(terrain->levels);
}

static double level_of(const struct terrain *terrain, struct tile tile)
{
    return terrain->rise * terrain->levels[slot_of(terrain, tile)] - BANK;
}

/* Returns the height of the middle of a tile, under any water or bridge. */
static double centre_height(const struct terrain *terrain, struct tile tile, enum form form)
{
    switch (form) {
    case FORM_ROCK:
        return WALL_BASE + terrain_height(terrain, tile);
    case FORM_SHALLOW:
        return level_of(terrain, tile) - SHALLOWS_DEPTH;
    case FORM_DEEP:
        return level_of(terrain, tile) - POOL_DEPTH;
    case FORM_PIT:
        return -CHASM_DEPTH;
    default:
        return terrain_height(terrain, tile);
    }
}

double terrain_floor(const struct terrain *terrain, struct tile tile)
{
    return centre_height(terrain, tile,
                         is_bridge(terrain, tile) ? FORM_DRY : form_of(terrain, tile));
}

/* Returns how rough and how round the rock is, from 0 to 1. */
static double roundness(const struct terrain *terrain)
{
    return 1 - 1.0 / (1 << terrain->tiling.smooth);
}

/* The result does not depend on the order of the point's tiles, so they all get the same joint. */
static struct joint make_joint(const struct terrain *terrain, const struct tiling_point *point)
{
    int counts[FORM_PIT + 1] = {0}, rock_heights = 0, floor_heights = 0;
    double beds[FORM_PIT + 1] = {0};
    bool bridged = false;
    for (int i = 0; i < point->tile_count; i++) {
        struct tile tile = point->tiles[i];
        enum form form = form_of(terrain, tile);
        *(form == FORM_ROCK ? &rock_heights : &floor_heights) +=
            terrain->heights[slot_of(terrain, tile)];
        if (is_wet(form)) {
            double bed = centre_height(terrain, tile, form);
            beds[form] = counts[form] ? fmax(beds[form], bed) : bed;
            bridged = bridged || is_bridge(terrain, tile);
        }
        counts[form]++;
    }
    struct joint joint = {*point, .floor = terrain->rise * floor_heights /
                                           MAX(point->tile_count - counts[FORM_ROCK], 1)};
    bool is_bank = counts[FORM_DRY] || counts[FORM_PIT] || (counts[FORM_SHALLOW] && bridged);
    joint.bed = is_bank ? joint.floor : beds[counts[FORM_SHALLOW] ? FORM_SHALLOW : FORM_DEEP];
    if (is_bank && counts[FORM_SHALLOW] && !bridged) /* A high bank slopes down to the shallows. */
        joint.bed = fmax((joint.floor + beds[FORM_SHALLOW]) / 2,
                         beds[FORM_SHALLOW] + SHALLOWS_DEPTH + BANK);
    if (counts[FORM_ROCK])
        joint.top =
            WALL_BASE + terrain->rise * rock_heights / counts[FORM_ROCK] +
            roundness(terrain) * (0.13 * tiling_noise(point->at, 0) - (point->on_rock ? 0.07 : 0));
    return joint;
}

static void find_joints(struct site *site)
{
    const struct terrain *terrain = site->terrain;
    struct tiling_point points[TILING_MOST_POINTS];
    int count = tiling_polygon(&terrain->tiling, site->tile, points);
    for (int i = 0; i < count; i++) {
        const struct tiling_point *point = &points[i];
        bool needed = point->is_corner || (point->on_outline && terrain->tiling.smooth) ||
                      is_wet(site->form) ||
                      is_wet(form_of(terrain, point->tiles[point->tile_count - 1]));
        if (needed)
            site->joints[site->count++] = make_joint(terrain, point);
    }
    site->joints[site->count] = site->joints[0];
}

static enum tile_kind ground_of(const struct site *site)
{
    return site->terrain->tiling.ground[slot_of(site->terrain, site->tile)];
}

/* Ground grows darker below the floor, so that pools have depth and a chasm has no bottom. */
static struct spot ground_spot(struct vector at, double y, double floor, double shade)
{
    double light = fmax(1 - (floor - y) / CHASM_DEPTH, 0);
    return (struct spot){at, y, shade * light * light * (0.9 + 0.1 * tiling_noise(at, 1))};
}

static double top_shade(const struct terrain *terrain, struct tile tile)
{
    double noise = tiling_noise(geometry_centre(&terrain->layer->grid, tile), 2);
    return terrain->tiling.smooth ? 0.45 + 0.1 * noise : 0.6 + 0.2 * noise;
}

/* Returns where the surface of a tile, which has a form, meets one of its joints. */
static struct spot surface_spot(const struct terrain *terrain, struct tile tile, enum form form,
                                const struct joint *joint)
{
    const struct tiling_point *point = &joint->point;
    if (form != FORM_ROCK)
        return ground_spot(point->at, form == FORM_PIT ? -CHASM_DEPTH : joint->bed, joint->floor,
                           point->on_rock ? 0.6 : 1);
    if (!terrain->tiling.smooth)
        return (struct spot){point->at, centre_height(terrain, tile, form),
                             top_shade(terrain, tile)};
    return (struct spot){vector_sum(point->at, roundness(terrain), point->into_rock), joint->top,
                         (point->on_rock ? 0.9 : 0.4) + 0.1 * tiling_noise(point->at, 2)};
}

/* Returns a spot on the face of rock above a joint. Smoothed rock leans back, in uneven ledges. */
static struct spot wall_spot(const struct site *site, const struct joint *joint, int row, int rows)
{
    static const struct {
        double height, lean, shade;
    } profile[] = {{0, 0, 0.5}, {0.14, 0.3, 0.7}, {0.48, 0.3, 0.82}, {0.82, 0.45, 0.9}};
    struct spot top = surface_spot(site->terrain, site->tile, FORM_ROCK, joint);
    struct vector at = joint->point.at;
    if (row == rows)
        return top;
    if (row == 0)
        return (struct spot){at, joint->floor, profile[0].shade};
    double noise = tiling_noise(at, 3 + row);
    double height = profile[row].height + 0.06 * tiling_noise(at, 7 + row);
    return (struct spot){vector_mix(at, top.at, profile[row].lean + 0.28 * noise),
                         joint->floor + height * (top.y - joint->floor),
                         profile[row].shade - 0.12 * noise};
}

static void add_wall(const struct site *site, const struct joint *a, const struct joint *b)
{
    int rows = site->terrain->tiling.smooth ? 4 : 1;
    struct finish finish = site_finish(site, ground_of(site), GROUP_FLAT);
    struct spot low_a = wall_spot(site, a, 0, rows), low_b = wall_spot(site, b, 0, rows);
    for (int row = 1; row <= rows; row++) {
        struct spot high_a = wall_spot(site, a, row, rows), high_b = wall_spot(site, b, row, rows);
        mesh_add_quad(&site->meshes[PART_SOLID], finish, high_a, high_b, low_b, low_a);
        low_a = high_a;
        low_b = high_b;
    }
}

/* Closes the gap between a tile and a lower neighbour, from joint `a` to the next. */
static void add_side(const struct site *site, const struct joint *a)
{
    const struct terrain *terrain = site->terrain;
    const struct joint *b = a + 1;
    struct tile next = grid_side(&terrain->layer->grid, site->tile, a->point.side);
    enum form form = form_of(terrain, next);
    struct spot top_a = surface_spot(terrain, site->tile, site->form, a);
    struct spot top_b = surface_spot(terrain, site->tile, site->form, b);
    struct mesh *mesh = &site->meshes[PART_SOLID];
    if (!grid_contains(&terrain->layer->grid, next)) {
        mesh_add_upright(mesh, site_finish(site, TILE_WALL, GROUP_FLAT), top_a, top_b,
                         (struct spot){top_a.at, -CHASM_DEPTH, 0.1},
                         (struct spot){top_b.at, -CHASM_DEPTH, 0.1});
        return;
    }
    if (site->form == FORM_ROCK && form != FORM_ROCK) {
        add_wall(site, a, b);
        top_a = wall_spot(site, a, 0, 1);
        top_b = wall_spot(site, b, 0, 1);
    }
    mesh_add_upright(
        mesh, site_finish(site, site->form == FORM_ROCK ? ground_of(site) : TILE_WALL, GROUP_FLAT),
        top_a, top_b, surface_spot(terrain, next, form, a), surface_spot(terrain, next, form, b));
}

/* Adds the top of rock, the floor or the bed of a pool. */
static void add_surface(const struct site *site)
{
    const struct terrain *terrain = site->terrain;
    enum tile_kind kind = ground_of(site);
    if (is_wet(site->form) || terrain->layer->map.catalogue->kinds[kind].like == TILE_DOOR)
        kind = TILE_FLOOR;
    struct finish finish =
        site_finish(site, kind, site->form == FORM_ROCK ? GROUP_ROCK : GROUP_GROUND);
    if (site->form == FORM_ROCK && !terrain->tiling.smooth) /* Neighbours keep their own shades. */
        finish.group = GROUP_MORE + site->tile.row % 2 * 2 + site->tile.col % 2;
    struct spot rim[TILING_MOST_POINTS + 1];
    for (int i = 0; i <= site->count; i++)
        rim[i] = surface_spot(terrain, site->tile, site->form, &site->joints[i]);
    if (site->has_shaft) {
        fittings_add_shaft(site, finish, rim);
        return;
    }
    double y = centre_height(terrain, site->tile, site->form);
    struct spot centre = site->form == FORM_ROCK
                             ? (struct spot){site->centre, y, top_shade(terrain, site->tile)}
                             : ground_spot(site->centre, y, terrain_height(terrain, site->tile), 1);
    for (int i = 0; i < site->count; i++)
        mesh_add_triangle(&site->meshes[PART_SOLID], finish, centre, rim[i + 1], rim[i]);
}

/* A pool's surface covers its whole tile, and the shore is where the bed rises through it. */
static void add_pool(const struct site *site)
{
    double y = level_of(site->terrain, site->tile);
    for (int i = 0; i < site->count; i++)
        mesh_add_triangle(
            &site->meshes[PART_DETAIL], site_finish(site, ground_of(site), GROUP_GROUND),
            (struct spot){site->centre, y, 1}, (struct spot){site->joints[i + 1].point.at, y, 1},
            (struct spot){site->joints[i].point.at, y, 1});
}

static void build_tile(const struct terrain *terrain, struct tile tile, bool unseen,
                       struct mesh meshes[PARTS])
{
    const struct grid *grid = &terrain->layer->grid;
    struct joint joints[TILING_MOST_POINTS + 1];
    struct site site = {terrain,
                        meshes,
                        tile,
                        geometry_centre(grid, tile),
                        form_of(terrain, tile),
                        unseen,
                        .has_shaft =
                            terrain->has_shaft && tile_same(tile, terrain->layer->map.exit),
                        .joints = joints};
    find_joints(&site);
    add_surface(&site);
    for (const struct joint *joint = joints; joint < joints + site.count; joint++) {
        int side = joint->point.side;
        if (side != NO_SIDE &&
            (site.form == FORM_ROCK || form_of(terrain, grid_side(grid, tile, side)) == FORM_PIT))
            add_side(&site, joint);
    }
    if (unseen || site.form == FORM_ROCK)
        return;
    if (is_wet(site.form) && !site.has_shaft)
        add_pool(&site);
    fittings_add(&site);
}

void terrain_build(const struct terrain *terrain, struct tile first, struct tile last,
                   struct mesh meshes[PARTS])
{
    const struct grid *grid = &terrain->layer->grid;
    for (int row = MAX(first.row - 1, 0); row <= MIN(last.row + 1, grid->height - 1); row++)
        for (int col = MAX(first.col - 1, 0); col <= MIN(last.col + 1, grid->width - 1); col++)
            build_tile(terrain, (struct tile){col, row},
                       col < first.col || col > last.col || row < first.row || row > last.row,
                       meshes);
}
