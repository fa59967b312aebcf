/*
 * Allocation functions that never return NULL. Input is checked against stated limits before
 * anything is allocated for it, so callers do not handle running out of memory: it goes to one
 * handler, which the program sets. Release every result with free().
 *
 * A program that embeds the library may bring its own allocator. For its sake the library is
 * compiled with -Dfree=alloc_free, and takes memory only from the functions here.
 */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

#define ALLOCATES __attribute__((returns_nonnull, warn_unused_result))

/* Functions that work as realloc() and free() do. A zeroed struct stands for those two. */
struct allocator {
    void *(*resize)(void *context, void *memory, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
};

/* Call this while nothing is allocated. */
void alloc_set_allocator(struct allocator allocator);

/* Releases memory to that allocator. Under the name of free(), stdlib.h declares it. */
#ifndef free
void alloc_free(void *memory);
#endif

/*
 * Sets the function that is called when memory runs out. It may be called on any thread, and should
 * not return. Without a handler, or if it returns, the process aborts.
 */
void alloc_set_failure_handler(void (*handler)(void));

/* Calls that handler. Use it when another library reports that it has run out of memory. */
_Noreturn void alloc_fail(void);

void *alloc_zeroed(size_t count, size_t size) ALLOCATES;
void *alloc_array(size_t count, size_t size) ALLOCATES; /* The items are not initialised. */
void *alloc_resize(void *items, size_t count, size_t size) ALLOCATES;
void *alloc_copy(const void *items, size_t count, size_t size) ALLOCATES;
char *alloc_text(const char *text) ALLOCATES;
char *alloc_format(const char *format, ...) PRINTF_LIKE(1, 2) ALLOCATES;
char *alloc_vformat(const char *format, va_list args) PRINTF_LIKE(1, 0) ALLOCATES;

/* Formats the arguments of the function that it is used in, which end in `format, ...`. */
#define ALLOC_ARGUMENTS(format)                             \
    __extension__({                                         \
        va_list arguments;                                  \
        va_start(arguments, format);                        \
        char *formatted = alloc_vformat(format, arguments); \
        va_end(arguments);                                  \
        formatted;                                          \
    })

/* Returns `items`, moved if need be so that it has room for more than `count` of them. */
void *alloc_grow(void *items, size_t count, size_t *capacity, size_t size) ALLOCATES;

/*
 * Has a local variable released wherever its block is left, by a function that takes its address:
 *
 *     SCOPED(plane_free) struct plane tiles = plane_make(grid);
 *
 * The variable must get a value where it is declared, and must not be returned or handed over.
 */
#define SCOPED(release) __attribute__((cleanup(release)))

/* The same for a pointer that is to be given to free(), and for the items of a LIST_OF(). */
#define SCOPED_MEMORY SCOPED(alloc_free_variable)

static inline void alloc_free_variable(const void *variable)
{
    void *memory;
    memcpy(&memory, variable, sizeof memory);
    free(memory);
}

/* A growable array. A zeroed list is empty, and free(list.items) releases it. */
#define LIST_OF(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `more` items after the last. */
#define LIST_RESERVE(list, more) \
    ((list).items =              \
         alloc_grow((list).items, (list).count + (more), &(list).capacity, sizeof *(list).items))

/* Gives a list that was copied by assignment its own copy of the items. */
#define LIST_UNSHARE(list)           \
    ((list).capacity = (list).count, \
     (list).items =                  \
         (list).count ? alloc_copy((list).items, (list).count, sizeof *(list).items) : NULL)

/* Declares `name`, and runs a statement with it pointing to each item in turn. */
#define LIST_EACH(list, name)                              \
    for (__typeof__(*(list).items) *(name) = (list).items; \
         (name) && (name) < (list).items + (list).count; (name)++)

#define LIST_ADD(list, ...)                           \
    do {                                              \
        if ((list).count == (list).capacity)          \
            LIST_RESERVE(list, 0);                    \
        (list).items[(list).count++] = (__VA_ARGS__); \
    } while (0)

/* Names the last item of a list that has some. */
#define LIST_LAST(list) ((list).items[(list).count - 1])

/* Sorts the items with a function as for qsort(), which must not be given NULL. */
#define LIST_SORT(list, compare) \
    ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)
