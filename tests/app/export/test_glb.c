/*
 * The glTF model is read back from its file, and rays are cast in it. HEXCAVE_SEEDS lengthens the
 * test. `tests/validate-glb` gives models to the format's own validator.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/export.h"
#include "export/tiling.h"
#include "support/worlds.h"
#include "yaml/tree.h"

enum { SOLID = 1, BARRIER = 2, POOL = 4, DOOR = 8, MOST_SIDE = 80, MOST_LAYERS = 3 };

/* Positions are in tiles. */
struct triangle {
    double corners[3][3];
    int part;
};

struct model {
    LIST_OF(struct triangle) triangles;
    LIST_OF(int) near[MOST_SIDE][MOST_SIDE]; /* the triangles that reach into each unit square */
    double floors[MOST_LAYERS], bases[MOST_LAYERS], rises[MOST_LAYERS];
};

static uint32_t number_at(const char *bytes, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint32_t)(uint8_t)bytes[i] << 8 * i;
    return number;
}

/* Writes a model, and its JSON to model.json. Returns its binary chunk. */
static const char *export(const struct world *world, int smooth)
{
    FILE *stream = fopen("model.glb", "wb");
    struct output output = {world,
                            .layer = ALL_LAYERS,
                            .scale = 100,
                            .has_smooth = true,
                            .smooth = smooth,
                            .path = "model.glb"};
    assert_true(glb_write(&output, stream, &(struct error){0}));
    fclose(stream);
    size_t size;
    const char *file = shell_read("model.glb", &size);
    size_t json_size = number_at(file + 12, 4);
    assert_memory_equal(file, "glTF\2\0\0", 8);
    assert_int_equal(number_at(file + 8, 4), size);
    assert_int_equal(number_at(file + 20 + json_size, 4), size - 28 - json_size);
    shell_write_bytes("model.json", file + 20, json_size);
    return file + 28 + json_size;
}

static void add_triangle(struct model *model, struct triangle triangle)
{
    int least[3] = {MOST_SIDE, 0, MOST_SIDE}, most[3] = {0};
    for (int i = 0; i < 9; i++) {
        least[i % 3] = MIN(least[i % 3], (int)triangle.corners[i / 3][i % 3]);
        most[i % 3] = MAX(most[i % 3], (int)triangle.corners[i / 3][i % 3]);
    }
    for (int x = least[0]; x <= most[0]; x++)
        for (int z = least[2]; z <= most[2]; z++)
            LIST_ADD(model->near[x][z], (int)model->triangles.count);
    LIST_ADD(model->triangles, triangle);
}

/* jq lists each primitive's layer and node, and where its positions and indices lie. */
static struct model *load(const struct world *world, int smooth)
{
    enum {
        LAYER,
        FLOOR,
        BASE,
        RISE,
        PART,
        X,
        Y,
        Z,
        SINE,
        COSINE,
        VERTICES,
        STRIDE,
        INDICES,
        COUNT,
        SIZE,
        FIELDS
    };
    const char *binary = export(world, smooth);
    const char *text = shell_ok(
        "jq -r '. as $g | .nodes[.scenes[0].nodes[]] as $l | .nodes[$l.children[]] | select(.mesh) "
        "| . as $n"
        "| $g.meshes[.mesh].primitives[] | $g.accessors[.indices] as $i"
        "| $g.bufferViews[$g.accessors[.attributes.POSITION].bufferView] as $v"
        "| $l.extras.layer, $l.translation[1], $l.extras.wall_base, $l.extras.rise,"
        "  if $n.extras then 8 elif $n.name | endswith(\"-col\") then 1"
        "  elif $n.name | endswith(\"-colonly\") then 2"
        "  elif $g.materials[.material].name | IN(\"water\", \"lava\", \"shallows\") then 4 else 0 "
        "end,"
        "  ($n.translation // [0, 0, 0])[], ($n.rotation // [0, 0, 0, 1])[1, 3],"
        "  $v.byteOffset, $v.byteStride, $g.bufferViews[$i.bufferView].byteOffset, $i.count,"
        "  if $i.componentType == 5123 then 2 else 4 end' model.json");
    struct model *model = calloc(1, sizeof *model);
    while (text[1]) {
        double field[FIELDS];
        for (int i = 0; i < FIELDS; i++) {
            char *end;
            field[i] = strtod(text, &end);
            text = end;
        }
        int layer = (int)field[LAYER] - 1;
        model->floors[layer] = field[FLOOR];
        model->bases[layer] = field[BASE];
        model->rises[layer] = field[RISE];
        double angle = 2 * atan2(field[SINE], field[COSINE]);
        struct triangle triangle = {.part = (int)field[PART]};
        for (size_t i = 0, size = (size_t)field[SIZE]; i < (size_t)field[COUNT]; i++) {
            size_t index = number_at(binary + (size_t)field[INDICES] + i * size, size);
            float at[3];
            for (size_t axis = 0; axis < 3; axis++)
                memcpy(&at[axis],
                       &(uint32_t){number_at(binary + (size_t)field[VERTICES] +
                                                 index * (size_t)field[STRIDE] + 4 * axis,
                                             4)},
                       4);
            triangle.corners[i % 3][0] = field[X] + at[0] * cos(angle) + at[2] * sin(angle);
            triangle.corners[i % 3][1] = field[Y] + at[1] + field[FLOOR];
            triangle.corners[i % 3][2] = field[Z] - at[0] * sin(angle) + at[2] * cos(angle);
            if (i % 3 == 2)
                add_triangle(model, triangle);
        }
    }
    return model;
}

static void unload(struct model *model)
{
    for (int i = 0; i < MOST_SIDE * MOST_SIDE; i++)
        free(model->near[i / MOST_SIDE][i % MOST_SIDE].items);
    free(model->triangles.items);
    free(model);
}

static double triple(const double *a, const double *b, const double *c)
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

struct hit {
    bool any, front;
    double share, y; /* of the way along the ray, and the height there */
};

/* Finds the first triangle of those parts on the way from one point to another. */
static struct hit cast(const struct model *model, int parts, struct vector from, double from_y,
                       struct vector to, double to_y)
{
    const double origin[] = {from.x, from_y, from.y},
                 back[] = {from.x - to.x, from_y - to_y, from.y - to.y};
    struct hit hit = {.share = 1};
    for (int x = (int)fmin(from.x, to.x); x <= (int)fmax(from.x, to.x); x++)
        for (int z = (int)fmin(from.y, to.y); z <= (int)fmax(from.y, to.y); z++)
            for (size_t i = 0; i < model->near[x][z].count; i++) {
                const struct triangle *triangle =
                    &model->triangles.items[model->near[x][z].items[i]];
                double b[3], c[3], offset[3];
                for (int axis = 0; axis < 3; axis++) {
                    b[axis] = triangle->corners[1][axis] - triangle->corners[0][axis];
                    c[axis] = triangle->corners[2][axis] - triangle->corners[0][axis];
                    offset[axis] = origin[axis] - triangle->corners[0][axis];
                }
                double whole = triple(back, b, c);
                if (!(triangle->part & parts) || fabs(whole) < 1e-12)
                    continue;
                double share = triple(offset, b, c) / whole, u = triple(back, offset, c) / whole,
                       v = triple(back, b, offset) / whole;
                if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && share >= 0 &&
                    share < hit.share)
                    hit = (struct hit){true, whole > 0, share, from_y + share * (to_y - from_y)};
            }
    return hit;
}

static double floor_at(const struct model *model, const struct layer *layer, struct tile tile)
{
    return model->floors[layer->index] + model->rises[layer->index] * layer_height(layer, tile);
}

/* Returns the height of the first surface under a tile's centre, from `above` over its height. */
static double drop(const struct model *model, int parts, const struct layer *layer,
                   struct tile tile, double above)
{
    struct vector centre = geometry_centre(&layer->grid, tile);
    struct hit hit = cast(model, parts, centre, floor_at(model, layer, tile) + above, centre, -100);
    assert_true(hit.any && hit.front);
    return hit.y;
}

/* A move is clear for a walker of the promised width, and any other step runs into something. */
static void check_steps(const struct model *model, const struct layer *layer, struct tile tile)
{
    const struct grid *grid = &layer->grid;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        enum direction direction = grid->facts->neighbours[i];
        struct tile next = oracle_step(grid, tile, direction);
        struct vector from = geometry_centre(grid, tile), to = geometry_centre(grid, next);
        double y = floor_at(model, layer, tile) + 0.6, length = hypot(to.x - from.x, to.y - from.y);
        struct vector right = {(from.y - to.y) / length, (to.x - from.x) / length};
        if (oracle_move_cost(grid, &layer->map.walkable, tile, direction)) {
            for (int lane = -1; lane <= 1; lane++)
                assert_false(cast(model, SOLID | BARRIER,
                                  vector_sum(from, lane * (TILING_CLEARANCE - 0.004), right), y,
                                  vector_sum(to, lane * (TILING_CLEARANCE - 0.004), right),
                                  floor_at(model, layer, next) + 0.6)
                                 .any);
        } else if (!plane_get(&layer->map.walkable, next)) {
            struct hit hit =
                cast(model, tile_map_is_wall(&layer->map, next) ? SOLID : SOLID | BARRIER, from, y,
                     to, y);
            assert_true(hit.any && (hit.front || i >= grid->facts->side_count));
        }
    }
}

static void check_pool(const struct model *model, const struct layer *layer, struct tile tile)
{
    double level = drop(model, POOL, layer, tile, 0.5);
    assert_true(drop(model, SOLID, layer, tile, 0.5) < level);
    for (int side = 0; side < layer->grid.facts->side_count; side++) {
        struct tile next = grid_side(&layer->grid, tile, side);
        if (tile_map_get(&layer->map, next) == tile_map_get(&layer->map, tile))
            assert_true(fabs(drop(model, POOL, layer, next, 0.5) - level) < 1e-3);
        assert_true(level < floor_at(model, layer, next));
    }
}

/* Looking down at any slant from above the walls, one sees only the fronts of triangles. */
static void check_closed(const struct model *model, const struct layer *layer, struct tile tile,
                         struct rng *rng)
{
    struct vector centre = geometry_centre(&layer->grid, tile), ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i].x = centre.x + rng_below(rng, 1999) / 1000.1 - 1;
        ends[i].y = centre.y + rng_below(rng, 1999) / 1000.1 - 1;
    }
    double floor = model->floors[layer->index];
    struct hit hit = cast(model, SOLID, ends[0], floor + 2.55, ends[1], floor - 1.6);
    assert_true(hit.any && hit.front);
}

static void check_layer(const struct model *model, const struct world *world, int index, int *seen)
{
    const struct layer *layer = &world->layers[index];
    struct rng rng = {1};
    EACH_TILE(&layer->grid, 1, tile) {
        enum tile_kind kind = tile_map_get(&layer->map, tile);
        double floor = floor_at(model, layer, tile);
        seen[kind]++;
        if (plane_get(&layer->map.walkable, tile))
            check_steps(model, layer, tile);
        if (grid_is_within_margin(&layer->grid, tile, 1) &&
            grid_moves(&layer->grid, tile, layer->map.exit) > 2 &&
            grid_moves(&layer->grid, tile, layer->map.start) > 2)
            check_closed(model, layer, tile, &rng);

        if (tile_same(tile, layer->map.exit) && index + 1 < world->layer_count)
            assert_true(fabs(drop(model, SOLID, layer, tile, 0.5) -
                             drop(model, SOLID, layer + 1, layer[1].map.start, 0.5)) < 1e-3);
        else if (kind == TILE_WALL)
            assert_true(fabs(drop(model, SOLID, layer, tile, 1.3) - floor - model->bases[index]) <
                        1e-3);
        else if (kind == TILE_WATER || kind == TILE_LAVA || kind == TILE_SHALLOWS)
            check_pool(model, layer, tile);
        else if (kind == TILE_CHASM)
            assert_true(drop(model, SOLID, layer, tile, 0.5) < floor - 1);
        else
            assert_true(fabs(drop(model, SOLID, layer, tile, 0.5) - floor) < 1e-3);
    }
}

static void moves_are_clear_and_walls_are_solid(void **state)
{
    (void)state;
    static const char *const recipes[] = {
        "grid.width=26 grid.height=18 pools.cover=35% locks.count=1 landscape.floor=noise",
        "grid.width=70 grid.height=11 life.generations=0 life.fill=60% pools.cover=20%",
        "grid.width=30 grid.height=20 algorithm=rooms pools.cover=30% pools.kind=chasm",
    };
    int seen[MAX_KINDS] = {0};
    for (int seed = 0; seed < worlds_seed_count(9); seed++) {
        struct world world = worlds_make("seed=%d layers=2 grid.shape=%s %s", seed,
                                         shape_names[seed % 3], recipes[seed / 3 % 3]);
        struct model *model = load(&world, (const int[]){2, 8, 0, 1}[seed % 4]);
        for (int layer = 0; layer < world.layer_count; layer++)
            check_layer(model, &world, layer, seen);
        unload(model);
        world_free(&world);
    }
    for (enum tile_kind kind = TILE_WALL; kind <= TILE_DOOR; kind++)
        assert_true(seen[kind] > 0);
}

static void a_door_is_a_node_that_closes_its_passage(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct world world =
            worlds_make("seed=1 layers=1 grid.shape=%s algorithm=none join.method=none "
                        "layout=#########/#<a.A..>#/#########",
                        shape_names[shape]);
        const struct layer *layer = world.layers;
        struct model *model = load(&world, 2);
        const struct thing *lock = &layer->map.things.items[1];
        struct vector door = geometry_centre(&layer->grid, lock->at);
        struct vector before =
            geometry_centre(&layer->grid, (struct tile){lock->at.col - 1, lock->at.row});
        struct vector after =
            geometry_centre(&layer->grid, (struct tile){lock->at.col + 1, lock->at.row});
        assert_true(cast(model, DOOR, before, 0.5, door, 0.5).any ||
                    cast(model, DOOR, door, 0.5, after, 0.5).any);
        assert_string_equal(shell_ok("jq -c '[.nodes[] | select(.mesh and .extras) | .extras | "
                                     ".type, .letter]' model.json"),
                            "[\"door\",\"a\"]\n");
        unload(model);
        world_free(&world);
    }
}

static void markers_have_their_names_and_places(void **state)
{
    (void)state;
    shell_write("room.yaml",
                "seed: 1\nalgorithm: none\njoin: {method: none}\ngrid: {shape: square}\n"
                "legend: {\"%\": 'a \"b\" \\ <é>'}\nlayout: |\n  #####\n  #<..#\n  #.%.#\n  "
                "#..>#\n  #####\n");
    shell_ok("hexcave generate room.yaml -o room.glb;"
             "tail -c +21 room.glb | head -c $(od -An -tu4 -j12 -N4 room.glb) >model.json");
    assert_string_equal(shell_ok("jq -c '.nodes[] | select(.extras.tile) | [.name, .extras.type, "
                                 ".translation]' model.json"),
                        "[\"start\",\"start\",[3,0,3]]\n[\"exit\",\"exit\",[7,0,7]]\n"
                        "[\"a \\\"b\\\" \\\\ <é>\",\"thing\",[5,0,5]]\n");
}

static void a_marker_has_its_things_data(void **state)
{
    (void)state;
    static const char data[] =
        "{asleep: true, hp: 3, tag: '5', deep: [[[[[[[[[[1.5, null]]]]]]]]]]}";
    struct world world =
        worlds_make("seed=1 layers=1 algorithm=none join.method=none layout=#####/#<.>#/#####");
    struct tile_map *map = &world.layers->map;
    struct yaml_tree tree;
    assert_true(yaml_tree_parse(&tree, data, strlen(data), "data", &(struct error){0}));
    things_add(
        &map->things,
        (struct thing){
            {2, 1}, THING_ITEM, 'r', "rat", .group = 2, .data = tile_map_add_data(map, tree.root)});
    yaml_tree_free(&tree);
    export(&world, 0);
    assert_string_equal(
        shell_ok("jq -c '.nodes[] | select(.name == \"rat\").extras | .group, .data' model.json"),
        "2\n{\"asleep\":true,\"hp\":3,\"tag\":\"5\",\"deep\":[[[[[[[[[[1.5,null]]]]]]]]]]}\n");
    world_free(&world);
}

static void too_many_tiles_are_refused(void **state)
{
    (void)state;
    struct shell_result result = shell_run("hexcave generate blank --size 2049x1024 -o large.glb");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "glb holds at most 2097152 tiles");
    assert_string_equal(shell_ok("ls"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(moves_are_clear_and_walls_are_solid),
        SHELL_TEST(a_door_is_a_node_that_closes_its_passage),
        SHELL_TEST(markers_have_their_names_and_places),
        SHELL_TEST(a_marker_has_its_things_data),
        SHELL_TEST(too_many_tiles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
