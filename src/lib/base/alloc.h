/*
 * Allocation that does not fail. Input is held to stated limits before anything is allocated for
 * it, so running out of memory is not a mistake that a caller could report better: it ends the
 * process. Release every result with free().
 */
#ifndef HEXCAVE_BASE_ALLOC_H
#define HEXCAVE_BASE_ALLOC_H

#include <stdarg.h>
#include <stddef.h>

#include "base/macros.h"

#define ALLOCATES __attribute__((returns_nonnull, warn_unused_result))

void *alloc_zeroed(size_t count, size_t size) ALLOCATES;
void *alloc_array(size_t count, size_t size) ALLOCATES; /* not initialised */
void *alloc_resize(void *items, size_t count, size_t size) ALLOCATES;
void *alloc_copy(const void *items, size_t count, size_t size) ALLOCATES;
char *alloc_text(const char *text) ALLOCATES;
char *alloc_format(const char *format, ...) PRINTF_LIKE(1, 2) ALLOCATES;
char *alloc_vformat(const char *format, va_list args) PRINTF_LIKE(1, 0) ALLOCATES;

/* Returns `items`, moved if need be so that it has room for more than `count` of them. */
void *alloc_grow(void *items, size_t count, size_t *capacity, size_t size) ALLOCATES;

/* A growing array. All zeros is an empty one; free(list.items) releases it. */
#define LIST_OF(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `more` items after the last. */
#define LIST_RESERVE(list, more) \
    ((list).items =              \
         alloc_grow((list).items, (list).count + (more), &(list).capacity, sizeof *(list).items))

#define LIST_ADD(list, ...)                           \
    do {                                              \
        if ((list).count == (list).capacity)          \
            LIST_RESERVE(list, 0);                    \
        (list).items[(list).count++] = (__VA_ARGS__); \
    } while (0)

#endif
