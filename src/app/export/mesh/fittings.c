/* Builds what people have made in a cave: bridges, doors, shafts and the barriers round pools. */
#include "export/mesh/inside.h"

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

void fittings_add_shaft(const struct site *site, int floor, const struct spot *rim)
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

void fittings_add(const struct site *site)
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
