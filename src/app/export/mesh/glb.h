/* A level as a binary glTF 2.0 file, for game engines and for Blender. */
#ifndef HEXCAVE_EXPORT_MESH_GLB_H
#define HEXCAVE_EXPORT_MESH_GLB_H

#include "formats/output.h"

/* output->scale is the distance between neighbours in centimetres. */
bool glb_write(const struct output *output, FILE *stream, struct error *error);

#endif
