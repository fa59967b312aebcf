/* Builds the rock, the ground and the pools of a layer in three dimensions, a tile at a time. */
#include "export/mesh/inside.h"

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

static enum build build_of(const struct terrain *terrain, struct tile tile)
{
    return terrain->builds[terrain->tiling.ground[slot_of(terrain, tile)]];
}

static bool is_wet(enum build build)
{
    return build == BUILD_SHALLOW || build == BUILD_DEEP;
}

static bool is_bridge(const struct terrain *terrain, struct tile tile)
{
    return tile_map_kind(&terrain->layer->map, tile)->like == TILE_BRIDGE;
}

static void find_levels(struct terrain *terrain)
{
    const struct grid *grid = &terrain->layer->grid;
    SCOPED(plane_free) struct plane wet = plane_make(grid);
    PLANE_EACH(&terrain->tiling.open, tile)
        plane_put(&wet, tile, is_wet(build_of(terrain, tile)));
    terrain->pools = islands_find_touching(grid, &wet);
    size_t size = (size_t)terrain->pools.count + 1;
    terrain->levels = memset(alloc_array(size, 1), UINT8_MAX, size);
    PLANE_EACH(&wet, tile) {
        uint8_t *level = &terrain->levels[islands_at(&terrain->pools, tile)];
        for (int i = -1; i < grid->facts->neighbour_count; i++) {
            struct tile near = i < 0 ? tile : grid_step(grid, tile, grid->facts->neighbours[i]);
            if (!tiling_is_rock(&terrain->tiling, near))
                *level = MIN(*level, terrain->heights[grid_slot(grid, near)]);
        }
    }
}

struct terrain terrain_make(const struct layer *layer, const struct layer *below, int smooth)
{
    const struct grid *grid = &layer->grid;
    struct tile exit = layer->map.exit;
    struct terrain terrain = {layer, tiling_make(layer, &layer->map, smooth), rise_of(layer),
                              .shaft = NO_TILE};
    if (below && tile_exists(exit) && tile_same(exit, below->map.start)) {
        terrain.shaft = exit;
        terrain.landing = rise_of(below) * layer_height(below, exit) - terrain_drop(below);
    }
    KINDS_EACH(layer->map.catalogue, kind) {
        const struct kind_row *row = &layer->map.catalogue->kinds[kind];
        bool wet = kind_is_pool(row) && row->like != TILE_CHASM;
        terrain.builds[kind] = wet ? (row->walkable ? BUILD_SHALLOW : BUILD_DEEP) : BUILD_DRY;
        if (!row->walkable && (row->like == TILE_WALL || row->like == TILE_CHASM))
            terrain.builds[kind] = row->like == TILE_WALL ? BUILD_ROCK : BUILD_PIT;
    }
    terrain.heights = alloc_zeroed(grid_slots(grid), 1);
    for (int row = 0; row < grid->height; row++)
        layer_height_row(layer, row, terrain.heights + grid_slot(grid, (struct tile){0, row}));
    find_levels(&terrain);
    return terrain;
}

void terrain_free(struct terrain *terrain)
{
    tiling_free(&terrain->tiling);
    free(terrain->heights);
    islands_free(&terrain->pools);
    free(terrain->levels);
}

static double level_of(const struct terrain *terrain, struct tile tile)
{
    return terrain->rise * terrain->levels[islands_at(&terrain->pools, tile)] - BANK;
}

/* Returns the height of the middle of a tile, under any water or bridge. */
static double centre_height(const struct terrain *terrain, struct tile tile, enum build build)
{
    if (is_wet(build))
        return level_of(terrain, tile) - (build == BUILD_DEEP ? POOL_DEPTH : SHALLOWS_DEPTH);
    if (build == BUILD_PIT)
        return -CHASM_DEPTH;
    return terrain_height(terrain, tile) + (build == BUILD_ROCK ? WALL_BASE : 0);
}

double terrain_floor(const struct terrain *terrain, struct tile tile)
{
    return centre_height(terrain, tile,
                         is_bridge(terrain, tile) ? BUILD_DRY : build_of(terrain, tile));
}

/* Returns how rough and how round the rock is, from 0 to 1. */
static double roundness(const struct terrain *terrain)
{
    return 1 - 1.0 / (1 << terrain->tiling.smooth);
}

/* The result does not depend on the order of the point's tiles, so they all get the same joint. */
static struct joint make_joint(const struct site *site, const struct tiling_point *point)
{
    const struct terrain *terrain = site->terrain;
    int counts[BUILDS] = {0}, floors = 0, rock_heights = 0, floor_heights = 0;
    double beds[BUILDS] = {0};
    bool bridged = false;
    for (int i = 0; i < point->tile_count; i++) {
        struct tile tile = tile_moved(site->tile, point->tiles[i]);
        if (!grid_contains(terrain->tiling.grid, tile))
            continue;
        enum build build = build_of(terrain, tile);
        *(build == BUILD_ROCK ? &rock_heights : &floor_heights) +=
            terrain->heights[slot_of(terrain, tile)];
        if (is_wet(build)) {
            double bed = centre_height(terrain, tile, build);
            beds[build] = counts[build] ? fmax(beds[build], bed) : bed;
            bridged = bridged || is_bridge(terrain, tile);
        }
        counts[build]++;
        floors += build != BUILD_ROCK;
    }
    struct joint joint = {*point, .floor = terrain->rise * floor_heights / MAX(floors, 1)};
    bool is_bank = counts[BUILD_DRY] || counts[BUILD_PIT] || (counts[BUILD_SHALLOW] && bridged);
    joint.bed = is_bank ? joint.floor : beds[counts[BUILD_SHALLOW] ? BUILD_SHALLOW : BUILD_DEEP];
    if (is_bank && counts[BUILD_SHALLOW] && !bridged) /* A high bank slopes down to the shallows. */
        joint.bed = fmax((joint.floor + beds[BUILD_SHALLOW]) / 2,
                         beds[BUILD_SHALLOW] + SHALLOWS_DEPTH + BANK);
    if (counts[BUILD_ROCK])
        joint.top = WALL_BASE + terrain->rise * rock_heights / counts[BUILD_ROCK] +
                    roundness(terrain) *
                        (0.13 * tiling_noise(point->at, 0).x - (point->on_rock ? 0.07 : 0));
    return joint;
}

static void find_joints(struct site *site)
{
    const struct terrain *terrain = site->terrain;
    struct tiling_point points[TILING_MOST_POINTS];
    int count = tiling_polygon(&terrain->tiling, site->tile, points);
    for (int i = 0; i < count; i++) {
        const struct tiling_point *point = &points[i];
        struct tile next = tile_moved(site->tile, point->tiles[1]);
        if (point->is_corner || (point->on_outline && terrain->tiling.smooth) ||
            is_wet(site->build) ||
            (grid_contains(terrain->tiling.grid, next) && is_wet(build_of(terrain, next))))
            site->joints[site->count++] = make_joint(site, point);
    }
    site->joints[site->count] = site->joints[0];
}

/* Ground grows darker below the floor, so that pools have depth and a chasm has no bottom. */
static struct spot ground_spot(struct vector at, double y, double floor, double shade)
{
    double light = MAX(1 - (floor - y) / CHASM_DEPTH, 0);
    return (struct spot){at, y, shade * light * light * (0.9 + 0.1 * tiling_noise(at, 1).x)};
}

static double top_shade(const struct terrain *terrain, struct tile tile)
{
    double noise = tiling_noise(tiling_centre(&terrain->tiling, tile), 2).x;
    return terrain->tiling.smooth ? 0.45 + 0.1 * noise : 0.6 + 0.2 * noise;
}

/* Returns where the surface of a tile, which is built so, meets one of its joints. */
static struct spot surface_spot(const struct terrain *terrain, struct tile tile, enum build build,
                                const struct joint *joint)
{
    const struct tiling_point *point = &joint->point;
    if (build != BUILD_ROCK)
        return ground_spot(point->at, build == BUILD_PIT ? -CHASM_DEPTH : joint->bed, joint->floor,
                           point->on_rock ? 0.6 : 1);
    if (!terrain->tiling.smooth)
        return (struct spot){point->at, centre_height(terrain, tile, build),
                             top_shade(terrain, tile)};
    return (struct spot){vector_sum(point->at, roundness(terrain), point->into_rock), joint->top,
                         (point->on_rock ? 0.9 : 0.4) + 0.1 * tiling_noise(point->at, 2).x};
}

/* Returns a spot on the face of rock below `top`. Smoothed rock leans back, in uneven ledges. */
static struct spot wall_spot(const struct joint *joint, struct spot top, int row)
{
    static const struct {
        double height, lean, shade;
    } profile[] = {{0, 0, 0.5}, {0.14, 0.3, 0.7}, {0.48, 0.3, 0.82}, {0.82, 0.45, 0.9}};
    struct vector at = joint->point.at;
    struct vector noise = row ? tiling_noise(at, 3 + row) : (struct vector){0};
    double height = profile[row].height + 0.06 * noise.y;
    return (struct spot){vector_mix(at, top.at, profile[row].lean + 0.28 * noise.x),
                         joint->floor + height * (top.y - joint->floor),
                         profile[row].shade - 0.12 * noise.x};
}

/* Closes the gap between a tile and a lower neighbour, from joint `a` to the next. */
static void add_side(const struct site *site, const struct joint *a, struct spot top_a,
                     struct spot top_b)
{
    const struct terrain *terrain = site->terrain;
    struct tile next = grid_side(terrain->tiling.grid, site->tile, a->point.side);
    struct mesh *mesh = &site->meshes[PART_SOLID];
    bool inside = grid_contains(terrain->tiling.grid, next), is_rock = site->build == BUILD_ROCK;
    int material = site_material(site, is_rock ? site->ground : TILE_WALL);
    if (!inside) {
        mesh_add_upright(mesh, material, top_a, top_b, (struct spot){top_a.at, -CHASM_DEPTH, 0.1},
                         (struct spot){top_b.at, -CHASM_DEPTH, 0.1});
        return;
    }
    enum build build = build_of(terrain, next);
    struct spot high_a = top_a, high_b = top_b;
    int rows = !is_rock || build == BUILD_ROCK ? 0 : terrain->tiling.smooth ? 4 : 1;
    for (int row = rows - 1; row >= 0; row--) {
        struct spot low_a = wall_spot(a, top_a, row), low_b = wall_spot(a + 1, top_b, row);
        mesh_add_quad(mesh, material, high_a, high_b, low_b, low_a);
        high_a = low_a;
        high_b = low_b;
    }
    /* Smoothed rock meets its neighbours without a step, and ground does too, but for a pit. */
    if (build == BUILD_PIT || (is_rock && (build != BUILD_ROCK || !terrain->tiling.smooth)))
        mesh_add_upright(mesh, material, high_a, high_b, surface_spot(terrain, next, build, a),
                         surface_spot(terrain, next, build, a + 1));
}

/* Adds the slope from a spot toward a place at the height `y` to a weighted sum. */
static void add_slope(struct vector *sum, double weight, struct spot from, struct vector at,
                      double y)
{
    struct vector way = vector_sum(at, -1, from.at);
    *sum = vector_sum(*sum, weight * (y - from.y) / (vector_dot(way, way) + 0.03), way);
}

/* A joint slopes toward the centres of the tiles round it that continue the site's surface. */
static struct vector slope_at(const struct site *site, const struct joint *joint, struct spot spot)
{
    const struct terrain *terrain = site->terrain;
    struct vector slope = {0};
    for (int i = 0; i < joint->point.tile_count; i++) {
        struct tile tile = tile_moved(site->tile, joint->point.tiles[i]);
        enum build build =
            grid_contains(terrain->tiling.grid, tile) ? build_of(terrain, tile) : BUILD_PIT;
        if (build != BUILD_PIT && (build == BUILD_ROCK) == (site->build == BUILD_ROCK))
            add_slope(&slope, 0.6, spot, tiling_centre(&terrain->tiling, tile),
                      centre_height(terrain, tile, build));
    }
    return slope;
}

/* Adds the top of rock, the floor or the bed of a pool. `rim` has a spot for each joint. */
static void add_surface(const struct site *site, const struct spot *rim)
{
    const struct terrain *terrain = site->terrain;
    bool is_door = terrain->layer->map.catalogue->kinds[site->ground].like == TILE_DOOR;
    int material = site_material(site, is_wet(site->build) || is_door ? TILE_FLOOR : site->ground);
    if (tile_same(site->tile, terrain->shaft)) {
        fittings_add_shaft(site, material, rim);
        return;
    }
    double y = centre_height(terrain, site->tile, site->build);
    struct spot fan[TILING_MOST_POINTS + 2];
    struct vector slopes[TILING_MOST_POINTS + 2] = {0};
    fan[0] = site->build == BUILD_ROCK
                 ? (struct spot){site->centre, y, top_shade(terrain, site->tile)}
                 : ground_spot(site->centre, y, terrain_height(terrain, site->tile), 1);
    bool level = site->build == BUILD_PIT || (site->build == BUILD_ROCK && !terrain->tiling.smooth);
    for (int i = 0, place = site->count + 1; i <= site->count; i++, place--) {
        fan[place] = rim[i];
        slopes[place] = slope_at(site, &site->joints[i], rim[i]);
        add_slope(&slopes[0], i ? 2.0 / site->count : 0, fan[0], rim[i].at, rim[i].y);
    }
    mesh_add_fan(&site->meshes[PART_SOLID], material, fan, level ? NULL : slopes, site->count + 2);
}

/* A pool's surface covers its whole tile, and the shore is where the bed rises through it. */
static void add_pool(const struct site *site)
{
    struct spot fan[TILING_MOST_POINTS + 2] = {
        {site->centre, level_of(site->terrain, site->tile), 1}};
    for (int i = 0; i <= site->count; i++)
        fan[i + 1] = (struct spot){site->joints[site->count - i].point.at, fan[0].y, 1};
    mesh_add_fan(&site->meshes[PART_DETAIL], site_material(site, site->ground), fan, NULL,
                 site->count + 2);
}

void terrain_build(const struct terrain *terrain, struct tile tile, struct mesh meshes[PARTS])
{
    struct joint joints[TILING_MOST_POINTS + 1];
    struct site site = {terrain, meshes, tile, .build = build_of(terrain, tile), .joints = joints};
    site.centre = tiling_centre(&terrain->tiling, tile);
    site.ground = terrain->tiling.ground[slot_of(terrain, tile)];
    find_joints(&site);
    struct spot rim[TILING_MOST_POINTS + 1];
    for (int i = 0; i <= site.count; i++)
        rim[i] = surface_spot(terrain, tile, site.build, &joints[i]);
    add_surface(&site, rim);
    for (int i = 0; i < site.count; i++)
        if (joints[i].point.side != NO_SIDE)
            add_side(&site, &joints[i], rim[i], rim[i + 1]);
    if (is_wet(site.build) && !tile_same(tile, terrain->shaft))
        add_pool(&site);
    if (site.build != BUILD_ROCK)
        fittings_add(&site);
}
