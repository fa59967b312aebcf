/*
 * Counts the users of an object that no longer changes, so that copies of a world can share it,
 * even between threads. The object has a struct shared as its first member, which is named
 * `shared`.
 */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/alloc.h"

/* A zeroed struct belongs to an object that is never freed, such as a static one. */
struct shared {
    atomic_int users;
    void (*destroy)(void *object);
    uint64_t hash; /* of the object's contents, if its type keeps one */
};

/* Gives a new object its first user. `destroy` frees it when the last one has gone. */
static inline void shared_begin(struct shared *shared, void (*destroy)(void *object))
{
    atomic_init(&shared->users, 1);
    shared->destroy = destroy;
}

/* Adds a user and returns the object, which may be NULL. Like strchr(), it drops the const. */
static inline void *shared_keep(const void *object)
{
    struct shared *shared = (struct shared *)object;
    if (shared && shared->destroy)
        atomic_fetch_add(&shared->users, 1);
    return shared;
}

/* Removes a user. The object may be NULL. */
static inline void shared_release(const void *object)
{
    struct shared *shared = (struct shared *)object;
    if (shared && shared->destroy && atomic_fetch_sub(&shared->users, 1) == 1)
        shared->destroy(shared);
}

/* Works like SCOPED() for a pointer to such an object. */
#define SCOPED_SHARE SCOPED(shared_release_variable)

static inline void shared_release_variable(const void *variable)
{
    const void *object;
    memcpy(&object, variable, sizeof object);
    shared_release(object);
}
