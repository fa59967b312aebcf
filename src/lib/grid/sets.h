/* Disjoint sets over an array in which each member starts as its own parent. */
#ifndef HEXCAVE_GRID_SETS_H
#define HEXCAVE_GRID_SETS_H

#include <stdbool.h>

#include "base/alloc.h"

/* The caller frees it. */
static inline int *sets_make(int count)
{
    int *parents = alloc_array((size_t)count, sizeof *parents);
    for (int i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

/* A set's root is its lowest member, so a parent is never above its child. */
static inline int sets_root(int *parents, int member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* False if they were already one set. */
static inline bool sets_merge(int *parents, int a, int b)
{
    a = sets_root(parents, a);
    b = sets_root(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
    return a != b;
}

#endif
