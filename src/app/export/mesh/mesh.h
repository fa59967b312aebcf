/*
 * A mesh that is built a triangle at a time, and comes out as indexed vertices for each material.
 * Y is up, and a triangle faces the side from which its corners run anticlockwise.
 */
#ifndef HEXCAVE_EXPORT_MESH_MESH_H
#define HEXCAVE_EXPORT_MESH_MESH_H

#include <stdbool.h>
#include <stdint.h>

#include "base/alloc.h"
#include "grid/geometry.h"

/* A corner of a triangle. */
struct spot {
    struct vector at; /* on the map, which is X and Z */
    double y;
    double shade; /* from 0 to 1; the material's colour is multiplied by it */
};

/* How triangles are drawn. */
struct finish {
    int material;
    int group;   /* triangles of one group are shaded as one curved surface, but those of 0 flat */
    bool unseen; /* they are left out, and only bend the shading where they touch others */
};

struct vertex {
    float position[3], normal[3], texture[2];
    float shade;
};

struct primitive {
    int material;
    LIST_OF(struct vertex) vertices;
    LIST_OF(uint32_t) indices;
};

/* A zeroed mesh is empty. */
struct mesh {
    LIST_OF(struct primitive) primitives;
    LIST_OF(struct mesh_point) points;
    LIST_OF(struct mesh_use) uses;
    uint32_t *table; /* a hash table of the numbers of points, from 1 */
    size_t table_size;
};

void mesh_add_triangle(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                       struct spot c);
void mesh_add_quad(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                   struct spot c, struct spot d);

/* Adds the face from the line `a` to `b` down to a lower one, if it is lower. It faces left. */
void mesh_add_upright(struct mesh *mesh, struct finish finish, struct spot a, struct spot b,
                      struct spot below_a, struct spot below_b);

/* Adds an upright box. The middle of its top runs from `from` to `to`, which are apart on the map.
 */
void mesh_add_beam(struct mesh *mesh, struct finish finish, struct spot from, struct spot to,
                   double width, double height);

/* Gives the vertices their normals, once all the triangles have been added. */
void mesh_finish(struct mesh *mesh);

void mesh_free(struct mesh *mesh); /* which leaves it empty */

#endif
