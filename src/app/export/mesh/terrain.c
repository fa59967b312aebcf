/* Builds a layer in three dimensions, a tile at a time. */
#include "export/mesh/inside.h"

/* A point of a tile's polygon, with the heights that the tiles around it agree on. */
struct joint {
    struct tiling_point point;
    double floor; /* as if there were no pools */
    double bed;   /* of the ground, which is lower inside a pool */
    double top;   /* of smoothed rock */
};

/* One tile while it is being built. */
struct site {
    const struct terrain *terrain;
    struct mesh *meshes;
    struct tile tile;
    struct vector centre;
    enum build build;
    enum tile_kind ground; /* its kind or, for a bridge, that of the pool beneath it */
    int count;
    struct joint *joints; /* clockwise, with the first again at the end */
};

/* Returns the height of a tile's floor, or for a wall its height above WALL_BASE. */
static double terrain_height(const struct terrain *terrain, struct tile tile)
{
    return terrain->rise * terrain->heights[grid_slot(&terrain->layer->grid, tile)];
}

/* A kind that has a colour of its own has one material, and any other has one for each biome. */
static int terrain_material(const struct terrain *terrain, struct tile tile, enum tile_kind kind)
{
    bool by_biome = terrain->layer->map.catalogue->kinds[kind].colour == BIOME_COLOUR;
    return (int)kind * MAX_BIOMES + (by_biome ? (int)layer_biome(terrain->layer, tile) : 0);
}

static int site_material(const struct site *site, enum tile_kind kind)
{
    return terrain_material(site->terrain, site->tile, kind);
}

/* What has been built in a cave: bridges, doors and shafts, and the barriers around its pools */

static const double DOOR_HEIGHT = 1.1, SHAFT_WIDTH = 0.85, PLANK_WIDTH = 0.2, RAIL_HEIGHT = 0.42;

static struct spot lifted(struct spot spot, double by)
{
    return (struct spot){spot.at, spot.y + by, spot.shade};
}

static void add_post(const struct site *site, int material, struct spot top, double width,
                     double height)
{
    struct spot from = {{top.at.x - width / 2, top.at.y}, top.y, top.shade};
    struct spot to = {{top.at.x + width / 2, top.at.y}, top.y, top.shade};
    mesh_add_beam(&site->meshes[PART_DETAIL], material, from, to, width, height);
}

/* Adds an unseen fence along a line at the height of the floor. It faces right of the line. */
static void add_barrier(const struct site *site, struct spot a, struct spot b)
{
    double deepest = terrain_height(site->terrain, site->tile) + 0.5; /* below any pool's bed */
    mesh_add_upright(&site->meshes[PART_BARRIER], MATERIAL_BARRIER, lifted(b, WALL_BASE),
                     lifted(a, WALL_BASE), lifted(b, -deepest), lifted(a, -deepest));
}

/* Whether a side of a walkable tile is the edge of a pool, or of another tile that bars the way. */
static bool is_brink(const struct site *site, const struct joint *joint)
{
    const struct layer *layer = site->terrain->layer;
    struct tile next = grid_side(&layer->grid, site->tile, joint->point.side);
    return !tiling_is_rock(&site->terrain->tiling, next) && !plane_get(&layer->map.walkable, next);
}

/* Adds a tile's floor out to `rim`, which has a spot for each joint, with a shaft and a ladder. */
static void fittings_add_shaft(const struct site *site, int floor, const struct spot *rim)
{
    const struct terrain *terrain = site->terrain;
    /* Its outside begins below any chasm, so that the two never share a face. */
    double landing = terrain->landing, top = -CHASM_DEPTH;
    int lining = site_material(site, TILE_WALL);
    struct mesh *mesh = &site->meshes[PART_SOLID];
    struct spot mouth[TILING_MOST_POINTS + 1], foot[TILING_MOST_POINTS + 1],
        outside[TILING_MOST_POINTS + 1];
    for (int i = 0; i <= site->count; i++) {
        mouth[i] = (struct spot){vector_mix(site->centre, rim[i].at, SHAFT_WIDTH), rim[i].y, 0.8};
        foot[i] = (struct spot){mouth[i].at, landing + WALL_BASE, 0.3};
        outside[i] = (struct spot){rim[i].at, foot[i].y, 0.7};
    }
    for (int i = 0; i < site->count; i++) {
        mesh_add_quad(mesh, floor, rim[i + 1], rim[i], mouth[i], mouth[i + 1]);
        mesh_add_upright(mesh, lining, mouth[i + 1], mouth[i], foot[i + 1], foot[i]);
        mesh_add_upright(mesh, lining, (struct spot){rim[i].at, top, 0.7},
                         (struct spot){rim[i + 1].at, top, 0.7}, outside[i], outside[i + 1]);
        mesh_add_quad(mesh, lining, outside[i], outside[i + 1], foot[i + 1], foot[i]);
    }

    int wood = site_material(site, TILE_BRIDGE);
    struct vector out = geometry_normal(&terrain->layer->grid, 0), across = vector_right(out);
    struct spot left = {vector_sum(vector_sum(site->centre, 0.39, out), -0.14, across),
                        terrain_height(terrain, site->tile) + RAIL_HEIGHT, 1};
    struct spot right = {vector_sum(left.at, 0.28, across), left.y, 1};
    add_post(site, wood, left, 0.04, left.y - landing);
    add_post(site, wood, right, 0.04, left.y - landing);
    for (int rung = 1; rung * 0.16 < left.y - landing; rung++)
        mesh_add_beam(&site->meshes[PART_DETAIL], wood, lifted(left, -0.16 * rung),
                      lifted(right, -0.16 * rung), 0.025, 0.025);
}

/* Keeps the part of a convex polygon that lies at least `least` along `axis`. Returns its count. */
static int clip(struct spot *polygon, int count, struct vector axis, double least)
{
    struct spot kept[TILING_MOST_POINTS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        struct spot a = polygon[i], b = polygon[(i + 1) % count];
        double from = vector_dot(a.at, axis) - least, to = vector_dot(b.at, axis) - least;
        if (from >= 0)
            kept[kept_count++] = a;
        if ((from >= 0) != (to >= 0)) {
            double share = from / (from - to);
            kept[kept_count++] =
                (struct spot){vector_mix(a.at, b.at, share), a.y + share * (b.y - a.y), 1};
        }
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

/* Adds one triangle of a bridge's deck, cut into planks that each have a shade of their own. */
static void add_planks(const struct site *site, int wood, const struct spot triangle[3])
{
    const struct tiling *tiling = &site->terrain->tiling;
    struct vector axis = geometry_normal(tiling->grid, tiling_bridge_side(tiling, site->tile));
    double middle = vector_dot(site->centre, axis);
    for (int plank = -3; plank <= 3; plank++) {
        struct spot part[TILING_MOST_POINTS] = {triangle[0], triangle[1], triangle[2]};
        int count = clip(part, 3, axis, middle + (plank - 0.5) * PLANK_WIDTH);
        count = clip(part, count, (struct vector){-axis.x, -axis.y},
                     -middle - (plank + 0.5) * PLANK_WIDTH);
        for (int i = 0; i < count; i++)
            part[i].shade = (plank % 2 ? 0.62 : 0.88) + 0.12 * tiling_noise(site->centre, plank).x;
        if (count >= 3)
            mesh_add_fan(&site->meshes[PART_SOLID], wood, part, NULL, count);
    }
}

/* The deck meets each bank along a whole side, and is drawn in where the pool is all around. */
static void add_bridge(const struct site *site)
{
    const struct terrain *terrain = site->terrain;
    int wood = site_material(site, tile_map_get(&terrain->layer->map, site->tile));
    struct spot deck[TILING_MOST_POINTS + 1];
    bool brinks[TILING_MOST_POINTS];
    int count = 0;
    for (int i = 0; i < site->count; i++) {
        const struct joint *joint = &site->joints[i];
        brinks[count] = is_brink(site, joint);
        if (brinks[count] && !joint->point.is_corner)
            continue;
        bool juts = brinks[count] && is_brink(site, &site->joints[(i ? i : site->count) - 1]);
        deck[count++] = (struct spot){vector_mix(joint->point.at, site->centre, juts ? 0.3 : 0),
                                      joint->floor, 1};
    }
    deck[count] = deck[0];

    struct spot centre = {site->centre, terrain_height(terrain, site->tile), 1};
    for (int i = 0; i < count; i++) {
        struct spot a = deck[i], b = deck[i + 1];
        if (!tile_same(site->tile, terrain->shaft))
            add_planks(site, wood, (const struct spot[]){centre, b, a});
        if (!brinks[i])
            continue;
        add_barrier(site, a, b);
        mesh_add_beam(&site->meshes[PART_DETAIL], wood, lifted(a, 0.02), lifted(b, 0.02), 0.05,
                      0.1);
        mesh_add_beam(&site->meshes[PART_DETAIL], wood, lifted(a, RAIL_HEIGHT),
                      lifted(b, RAIL_HEIGHT), 0.03, 0.035);
        add_post(site, wood, lifted(a, RAIL_HEIGHT + 0.05), 0.06, 2 * RAIL_HEIGHT + 0.15);
        if (!brinks[(i + 1) % count]) /* The next tile's post, if it has one, hides this. */
            add_post(site, wood, lifted(b, RAIL_HEIGHT + 0.04), 0.05, 2 * RAIL_HEIGHT);
    }
}

/* The frame of a door stands in the rock on each side, so it takes nothing from the opening. */
static void add_frame(const struct site *site)
{
    struct vector ends[2];
    tiling_door(&site->terrain->tiling, site->tile, ends);
    int stone = site_material(site, TILE_WALL);
    struct mesh *mesh = &site->meshes[PART_DETAIL];
    double y = terrain_height(site->terrain, site->tile) + DOOR_HEIGHT;
    struct spot outer[2];
    for (int i = 0; i < 2; i++) {
        outer[i] = (struct spot){vector_mix(ends[i], ends[!i], -0.32), y, 1};
        mesh_add_beam(mesh, stone, (struct spot){vector_mix(ends[i], ends[!i], 0.02), y, 1},
                      outer[i], 0.24, DOOR_HEIGHT + 0.2);
    }
    mesh_add_beam(mesh, stone, lifted(outer[0], 0.18), lifted(outer[1], 0.18), 0.3, 0.18);
}

/* Adds the bridge, the door frame and the barriers that an open tile has. */
static void fittings_add(const struct site *site)
{
    const struct kind_row *kind = tile_map_kind(&site->terrain->layer->map, site->tile);
    if (kind->like == TILE_DOOR && !kind->hidden)
        add_frame(site);
    if (kind->like == TILE_BRIDGE)
        add_bridge(site);
    else if (kind->walkable)
        for (const struct joint *joint = site->joints; joint < site->joints + site->count; joint++)
            if (is_brink(site, joint))
                add_barrier(site, (struct spot){joint->point.at, joint->floor, 1},
                            (struct spot){joint[1].point.at, joint[1].floor, 1});
}

struct hinge fittings_build_door(const struct terrain *terrain, struct tile tile, struct mesh *mesh)
{
    const struct tile_map *map = &terrain->layer->map;
    struct vector ends[2];
    tiling_door(&terrain->tiling, tile, ends);
    struct vector along = vector_sum(ends[1], -1, ends[0]);
    double width = hypot(along.x, along.y);
    int leaf = terrain_material(terrain, tile, tile_map_get(map, tile));
    if (tile_map_kind(map, tile)->hidden) { /* It is a slab of rock that fills the gap. */
        double y = WALL_BASE + terrain->rise;
        mesh_add_beam(mesh, leaf, (struct spot){{-0.3, 0}, y, 0.75},
                      (struct spot){{width + 0.3, 0}, y, 0.75}, 0.5, y + 0.1);
    } else {
        enum { BOARDS = 5 };
        for (int i = 0; i < BOARDS; i++) {
            struct spot from = {{width * i / BOARDS, 0}, DOOR_HEIGHT, i % 2 ? 0.75 : 1}, to = from;
            to.at.x += width / BOARDS;
            mesh_add_beam(mesh, leaf, from, to, i % 2 ? 0.04 : 0.05, DOOR_HEIGHT);
        }
        const struct thing *lock = tile_map_thing_at(map, tile);
        bool locked = lock && lock->type == THING_LOCK;
        int bands = locked ? MATERIAL_FIRST_LOCK + thing_lock(lock) : leaf;
        for (int i = 0; i < 2; i++) {
            struct spot from = {{0, 0}, DOOR_HEIGHT * (0.28 + 0.55 * i), locked ? 1 : 0.3},
                        to = from;
            to.at.x = width;
            mesh_add_beam(mesh, bands, from, to, 0.07, 0.1);
        }
    }
    return (struct hinge){{ends[0], terrain_height(terrain, tile), 1}, atan2(-along.y, along.x)};
}

/* Rock, ground and pools */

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
