/*
 * The binary form of glTF 2.0. A file begins with JSON that gives the size and the bounds of every
 * mesh, and the meshes follow. So that memory does not grow with the triangles, the caller adds
 * each mesh twice, in the same order: before gltf_begin_file() to describe it, and after to write
 * it.
 */
#ifndef HEXCAVE_EXPORT_MESH_GLTF_H
#define HEXCAVE_EXPORT_MESH_GLTF_H

#include "base/sink.h"
#include "export/mesh/mesh.h"
#include "export/mesh/paint.h"

enum { GLTF_DECIMALS = 5 };

/* The arrays of objects in the JSON. */
enum array {
    NODES,
    MESHES,
    MATERIALS_USED,
    TEXTURES_USED,
    IMAGES,
    ACCESSORS,
    BUFFER_VIEWS,
    ARRAYS
};

struct image {
    char *bytes;
    size_t size;
    int index; /* in the file */
};

/* Give it the first two members, and zero the rest. */
struct model {
    const struct output *output;
    double scale; /* metres to a tile */
    FILE *stream; /* NULL while the meshes are being described */

    struct sink texts[ARRAYS];
    int counts[ARRAYS];
    int materials[MATERIALS]; /* the index in the file of each one that is used, plus 1 */
    struct image images[TEXTURES];
    uint64_t size; /* of the meshes so far, in bytes */
};

/* Begins the node whose index is counts[NODES]. The caller writes any more members, and the brace.
 */
struct sink *gltf_begin_node(struct model *model, const char *name);

/*
 * Writes a mesh, or describes it and begins a node for it, and frees it. Returns where to go on
 * with the node, or NULL if none was begun.
 */
struct sink *gltf_add_mesh(struct model *model, const char *name, struct mesh *mesh);

/* Writes a member whose value is an array of numbers. */
void gltf_write_numbers(const char *key, const double *numbers, int count, struct sink *sink);

/* Whether what has been described so far is within the 4 GB that a file can hold. */
bool gltf_fits(const struct model *model);

/* `scene` is the JSON of the file's one scene. */
void gltf_begin_file(struct model *model, const char *scene, FILE *stream);
void gltf_end_file(struct model *model);

void gltf_free(struct model *model);

#endif
