/* A mesh is built a few triangles at a time, and has indexed vertices for each material. */
#include "export/mesh/inside.h"

static struct primitive *primitive_of(struct mesh *mesh, int material)
{
    LIST_EACH(mesh->primitives, primitive)
        if (primitive->material == material)
            return primitive;
    LIST_ADD(mesh->primitives, (struct primitive){.material = material});
    return &LIST_LAST(mesh->primitives);
}

/* Rounds a length finely, so that errors of rounding do not tell two points apart. */
static float snap(double length)
{
    enum { STEPS = 4096, ABOVE_ZERO = 64 * STEPS };
    return (float)((int)(length * STEPS + ABOVE_ZERO + 0.5) - ABOVE_ZERO) / STEPS;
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
static inline struct vertex make_vertex(struct spot spot, const struct facing *facing)
{
    float x = snap(spot.at.x), y = snap(spot.y), z = snap(spot.at.y);
    uint8_t grey = (uint8_t)(255 * CLAMP(spot.shade, 0, 1));
    return (struct vertex){{x, y, z},
                           {facing->normal[0], facing->normal[1], facing->normal[2]},
                           {(facing->axis ? x : z) / 4, (facing->axis == 1 ? z : -y) / 4},
                           {grey, grey, grey, UINT8_MAX}};
}

/* Adds triangles from the first of some vertices to each two others that follow one another. */
static void add_triangles(struct primitive *primitive, const uint32_t *vertices, int count)
{
    for (int i = 2; i < count; i++) {
        LIST_ADD(primitive->indices, vertices[0]);
        LIST_ADD(primitive->indices, vertices[i - 1]);
        LIST_ADD(primitive->indices, vertices[i]);
    }
}

/* The ground has one slope at each place, so the normals need no comparing. */
static bool can_share(const struct vertex *a, const struct vertex *b)
{
    return a->position[0] == b->position[0] && a->position[1] == b->position[1] &&
           a->position[2] == b->position[2] && a->colour[0] == b->colour[0];
}

/* Neighbouring fans share their vertices. One that has been forgotten is merely stored twice. */
void mesh_add_fan(struct mesh *mesh, int material, const struct spot *spots,
                  const struct vector *slopes, int count)
{
    struct primitive *into = primitive_of(mesh, material);
    uint32_t vertices[TILING_MOST_POINTS + 2];
    for (int i = 0; i < count; i++) {
        struct vector slope = slopes ? slopes[i] : (struct vector){0, 0};
        double up = 1 / sqrt(1 + vector_dot(slope, slope));
        struct facing facing = {{(float)(-slope.x * up), (float)up, (float)(-slope.y * up)}, 1};
        struct vertex vertex = make_vertex(spots[i], &facing);
        uint32_t bits[3];
        memcpy(bits, vertex.position, sizeof bits);
        struct rng hash = {((uint64_t)bits[0] << 32 | bits[2]) + (uint64_t)material};
        uint32_t *recent = &mesh->recent[rng_next(&hash) % COUNT_OF(mesh->recent)];
        if (*recent >= into->vertices.count ||
            !can_share(&into->vertices.items[*recent], &vertex)) {
            *recent = (uint32_t)into->vertices.count;
            LIST_ADD(into->vertices, vertex);
        }
        vertices[i] = *recent;
    }
    add_triangles(into, vertices, count);
}

/* Adds a triangle or a quadrilateral that lies in one plane. */
static void add_face(struct primitive *primitive, const struct spot *spots, int count,
                     const struct facing *facing)
{
    uint32_t first = (uint32_t)primitive->vertices.count;
    for (int i = 0; i < count; i++)
        LIST_ADD(primitive->vertices, make_vertex(spots[i], facing));
    add_triangles(primitive, (const uint32_t[]){first, first + 1, first + 2, first + 3}, count);
}

void mesh_add_quad(struct mesh *mesh, int material, struct spot a, struct spot b, struct spot c,
                   struct spot d)
{
    struct facing one = {0}, other = {0};
    bool has_one = find_facing(a, b, c, &one), has_other = find_facing(a, c, d, &other);
    float likeness = one.normal[0] * other.normal[0] + one.normal[1] * other.normal[1] +
                     one.normal[2] * other.normal[2];
    bool is_flat = likeness > 0.985F; /* A fold of under ten degrees is not worth more vertices. */
    if (has_one)
        add_face(primitive_of(mesh, material), (const struct spot[]){a, b, c, d}, is_flat ? 4 : 3,
                 &one);
    if (has_other && !is_flat)
        add_face(primitive_of(mesh, material), (const struct spot[]){a, c, d}, 3, &other);
}

void mesh_add_upright(struct mesh *mesh, int material, struct spot a, struct spot b,
                      struct spot below_a, struct spot below_b)
{
    if (a.y + b.y > below_a.y + below_b.y)
        mesh_add_quad(mesh, material, a, b, below_b, below_a);
}

void mesh_add_beam(struct mesh *mesh, int material, struct spot from, struct spot to, double width,
                   double height)
{
    struct vector along = vector_sum(to.at, -1, from.at), right = vector_right(along);
    double half = width / 2 / hypot(along.x, along.y);
    struct spot top[4] = {from, to, to, from}, bottom[4];
    for (int i = 0; i < 4; i++) {
        top[i].at = vector_sum(top[i].at, i < 2 ? half : -half, right);
        bottom[i] = (struct spot){top[i].at, top[i].y - height, top[i].shade * 0.8};
    }
    mesh_add_quad(mesh, material, top[0], top[1], top[2], top[3]);
    mesh_add_quad(mesh, material, bottom[3], bottom[2], bottom[1], bottom[0]);
    for (int i = 0; i < 4; i++)
        mesh_add_quad(mesh, material, top[i], bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4]);
}
