#include "export/mesh/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/mesh/tiling.h"

/* A position that triangles share, along with a normal. */
struct mesh_point {
    float position[3];
    int group;
    float normal[3];    /* the sum of those of the triangles around it */
    uint32_t first_use; /* from 1, or 0 for none */
};

/* A vertex that has been made of a point. Each material and each way of texturing needs its own. */
struct mesh_use {
    int primitive, axis;
    uint32_t vertex, next;
};

static size_t find_entry(const struct mesh *mesh, const struct mesh_point *point)
{
    uint32_t bits[3];
    memcpy(bits, point->position, sizeof bits);
    struct rng hash = {((uint64_t)bits[0] << 32 | bits[2]) + bits[1] * UINT64_C(0x9E3779B1) +
                       (uint64_t)point->group};
    size_t entry = rng_next(&hash) & (mesh->table_size - 1);
    for (; mesh->table[entry]; entry = (entry + 1) & (mesh->table_size - 1)) {
        const struct mesh_point *other = &mesh->points.items[mesh->table[entry] - 1];
        if (other->group == point->group && other->position[0] == point->position[0] &&
            other->position[1] == point->position[1] && other->position[2] == point->position[2])
            break;
    }
    return entry;
}

/* Rounds a length finely, so that errors of rounding do not tell two points apart. */
static float snap(double length)
{
    enum { STEPS = 4096, ABOVE_ZERO = 64 * STEPS };
    return (float)((int)(length * STEPS + ABOVE_ZERO + 0.5) - ABOVE_ZERO) / STEPS;
}

static struct mesh_point *find_point(struct mesh *mesh, struct spot spot, int group)
{
    if (2 * mesh->points.count >= mesh->table_size) {
        free(mesh->table);
        mesh->table_size = MAX(4 * mesh->table_size, 256);
        mesh->table = alloc_zeroed(mesh->table_size, sizeof *mesh->table);
        for (uint32_t i = 0; i < mesh->points.count; i++)
            mesh->table[find_entry(mesh, &mesh->points.items[i])] = i + 1;
    }
    struct mesh_point point = {{snap(spot.at.x), snap(spot.y), snap(spot.at.y)}, .group = group};
    uint32_t *entry = &mesh->table[find_entry(mesh, &point)];
    if (!*entry) {
        LIST_ADD(mesh->points, point);
        *entry = (uint32_t)mesh->points.count;
    }
    return &mesh->points.items[*entry - 1];
}

static int find_primitive(struct mesh *mesh, int material)
{
    for (size_t i = 0; i < mesh->primitives.count; i++)
        if (mesh->primitives.items[i].material == material)
            return (int)i;
    LIST_ADD(mesh->primitives, (struct primitive){.material = material});
    return (int)mesh->primitives.count - 1;
}

/* Which way a triangle faces. */
struct facing {
    float normal[3];
    int axis; /* the one that is nearest to the normal */
};

/* Returns false for a triangle that is too thin to face any way. */
static bool find_facing(struct spot a, struct spot b, struct spot c, struct facing *facing)
{
    double u[3] = {b.at.x - a.at.x, b.y - a.y, b.at.y - a.at.y};
    double v[3] = {c.at.x - a.at.x, c.y - a.y, c.at.y - a.at.y};
    double normal[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                        u[0] * v[1] - u[1] * v[0]};
    double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    if (length < 1e-5)
        return false;
    facing->axis = 1;
    for (int i = 0; i < 3; i++) {
        facing->normal[i] = (float)(normal[i] / length);
        if (fabs(normal[i]) > fabs(normal[facing->axis]) * 1.01)
            facing->axis = i;
    }
    return true;
}

/* A texture is laid on along the axis that a triangle faces most, and repeats every four tiles. */
static uint32_t add_vertex(struct primitive *primitive, struct spot spot,
                           const struct facing *facing)
{
    float x = snap(spot.at.x), y = snap(spot.y), z = snap(spot.at.y);
    const float *normal = facing->normal;
    LIST_ADD(primitive->vertices,
             (struct vertex){{x, y, z},
                             {normal[0], normal[1], normal[2]},
                             {(facing->axis ? x : z) / 4, (facing->axis == 1 ? z : -y) / 4},
                             (float)CLAMP(spot.shade, 0, 1)});
    return (uint32_t)primitive->vertices.count - 1;
}

/* Adds a corner of a triangle of a curved surface, with a vertex that its neighbours share. */
static void add_shared_corner(struct mesh *mesh, struct finish finish, struct spot spot,
                              const struct facing *facing)
{
    struct mesh_point *point = find_point(mesh, spot, finish.group);
    for (int i = 0; i < 3; i++)
        point->normal[i] += facing->normal[i];
    if (finish.unseen)
        return;
    int primitive = find_primitive(mesh, finish.material);
    struct primitive *into = &mesh->primitives.items[primitive];
    uint32_t use = point->first_use;
    while (use && (mesh->uses.items[use - 1].primitive != primitive ||
                   mesh->uses.items[use - 1].axis != facing->axis))
        use = mesh->uses.items[use - 1].next;
    if (!use) {
        LIST_ADD(mesh->uses, (struct mesh_use){primitive, facing->axis,
                                               add_vertex(into, spot, facing), point->first_use});
        use = point->first_use = (uint32_t)mesh->uses.count;
    }
    LIST_ADD(into->indices, mesh->uses.items[use - 1].vertex);
}

/* Adds a convex polygon that lies in one plane. */
static void add_face(struct mesh *mesh, struct finish finish, const struct spot *spots, int count,
                     const struct facing *facing)
{
    if (finish.group) {
        for (int i = 0; i < 3 * (count - 2); i++)
            add_shared_corner(mesh, finish, spots[i % 3 ? i / 3 + i % 3 : 0], facing);
    } else if (!finish.unseen) {
        int primitive = find_primitive(mesh, finish.material);
        struct primitive *into = &mesh->primitives.items[primitive];
        uint32_t first = (uint32_t)into->vertices.count;
        for (int i = 0; i < count; i++)
            add_vertex(into, spots[i], facing);
        for (int i = 0; i < 3 * (count - 2); i++)
            LIST_ADD(into->indices, first + (uint32_t)(i % 3 ? i / 3 + i % 3 : 0));
    }
}

void mesh_add_triangle(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                       struct spot c)
{
    struct facing facing;
    if (find_facing(a, b, c, &facing))
        add_face(mesh, finish, (const struct spot[]){a, b, c}, 3, &facing);
}

void mesh_add_quad(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                   struct spot c, struct spot d)
{
    struct facing one = {0}, other = {0};
    bool has_one = find_facing(a, b, c, &one), has_other = find_facing(a, c, d, &other);
    float likeness = one.normal[0] * other.normal[0] + one.normal[1] * other.normal[1] +
                     one.normal[2] * other.normal[2];
    bool is_flat = likeness > 0.985F; /* A fold of under ten degrees is not worth more vertices. */
    if (has_one)
        add_face(mesh, finish, (const struct spot[]){a, b, c, d}, is_flat ? 4 : 3, &one);
    if (has_other && !is_flat)
        add_face(mesh, finish, (const struct spot[]){a, c, d}, 3, &other);
}

void mesh_add_upright(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                      struct spot below_a, struct spot below_b)
{
    if (a.y + b.y > below_a.y + below_b.y)
        mesh_add_quad(mesh, finish, a, b, below_b, below_a);
}

void mesh_add_beam(struct mesh *mesh, struct finish finish, struct spot from, struct spot to,
                   double width, double height)
{
    struct vector along = vector_sum(to.at, -1, from.at), right = {-along.y, along.x};
    double half = width / 2 / hypot(along.x, along.y);
    struct spot top[4] = {from, to, to, from}, bottom[4];
    for (int i = 0; i < 4; i++) {
        top[i].at = vector_sum(top[i].at, i < 2 ? half : -half, right);
        bottom[i] = (struct spot){top[i].at, top[i].y - height, top[i].shade * 0.8};
    }
    mesh_add_quad(mesh, finish, top[0], top[1], top[2], top[3]);
    mesh_add_quad(mesh, finish, bottom[3], bottom[2], bottom[1], bottom[0]);
    for (int i = 0; i < 4; i++)
        mesh_add_quad(mesh, finish, top[i], bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4]);
}

void mesh_finish(struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->points.count; i++) {
        const struct mesh_point *point = &mesh->points.items[i];
        const float *sum = point->normal;
        float length = sqrtf(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
        for (uint32_t j = point->first_use; j; j = mesh->uses.items[j - 1].next) {
            const struct mesh_use *use = &mesh->uses.items[j - 1];
            float *normal =
                mesh->primitives.items[use->primitive].vertices.items[use->vertex].normal;
            for (int k = 0; k < 3; k++) /* Triangles that cancel out leave it pointing up. */
                normal[k] = length > 1e-3F ? sum[k] / length : (float)(k == 1);
        }
    }
}

void mesh_free(struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        free(mesh->primitives.items[i].vertices.items);
        free(mesh->primitives.items[i].indices.items);
    }
    free(mesh->primitives.items);
    free(mesh->points.items);
    free(mesh->uses.items);
    free(mesh->table);
    *mesh = (struct mesh){0};
}
