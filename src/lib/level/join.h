/* The pass that makes one cave out of many islands. Its parameters tell others whether it is on. */
#ifndef HEXCAVE_LEVEL_JOIN_H
#define HEXCAVE_LEVEL_JOIN_H

struct join_params {
    enum join_method { JOIN_NEAREST, JOIN_CENTROID, JOIN_ROUTE, JOIN_NONE } method;
    int min_island;
};

#endif
