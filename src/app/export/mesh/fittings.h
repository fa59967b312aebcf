/* What has been built in a cave: bridges, doors and shafts, and the barriers around its pools. */
#ifndef HEXCAVE_EXPORT_MESH_FITTINGS_H
#define HEXCAVE_EXPORT_MESH_FITTINGS_H

#include "export/mesh/site.h"

/* Adds the bridge, the door frame and the barriers that an open tile has. */
void fittings_add(const struct site *site);

/* Adds a tile's floor out to `rim`, which has a spot for each joint, with a shaft and a ladder. */
void fittings_add_shaft(const struct site *site, struct finish floor, const struct spot *rim);

/* Where a door hangs. Its leaf runs from the hinge along X, before it is turned about Y. */
struct hinge {
    struct spot spot;
    double angle;
};

/* Builds the leaf of a door around its hinge, so that turning the leaf opens the door. */
struct hinge fittings_build_door(const struct terrain *terrain, struct tile tile,
                                 struct mesh *mesh);

#endif
