/* Disjoint sets (union-find), kept as an array that gives each member's parent. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"

/* Returns the parents for `count` sets of one member each. The caller frees the array. */
static inline int *sets_make(int count)
{
    int *parents = alloc_array((size_t)count, sizeof *parents);
    for (int i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

/* Returns the root of a set, which is its lowest member. So no parent is above its child. */
static inline int sets_root(int *parents, int member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* Merges the sets of two members. Returns false if they were already one set. */
static inline bool sets_merge(int *parents, int a, int b)
{
    a = sets_root(parents, a);
    b = sets_root(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
    return a != b;
}
