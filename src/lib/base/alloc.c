/* The build turns free() into alloc_free() throughout the library. This file needs the real one. */
#undef free

#include "base/alloc.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

static struct allocator host;
static void (*failure_handler)(void);

void alloc_set_allocator(struct allocator allocator)
{
    host = allocator;
}

void alloc_set_failure_handler(void (*handler)(void))
{
    failure_handler = handler;
}

void alloc_fail(void)
{
    if (failure_handler)
        failure_handler();
    abort();
}

static void *or_fail(void *memory)
{
    if (!memory)
        alloc_fail();
    return memory;
}

/*
 * Asks Linux to back a large block with huge pages. A search over a large map otherwise spends much
 * of its time on page faults and on looking up pages.
 */
static void *in_huge_pages(void *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
    size_t before = (uintptr_t)memory % PAGE;
    if (bytes >= HUGE_PAGE)
        madvise((char *)memory - before, before + bytes, MADV_HUGEPAGE);
#endif
    (void)bytes;
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    if (host.resize)
        return memset(alloc_array(count, size), 0, count * size);
    /* calloc() knows that fresh pages need not be cleared. */
    return in_huge_pages(or_fail(calloc(MAX(count, 1), size)), count * size);
}

void *alloc_array(size_t count, size_t size)
{
    return alloc_resize(NULL, count, size);
}

void *alloc_resize(void *items, size_t count, size_t size)
{
    if (count > SIZE_MAX / size)
        alloc_fail();
    size_t bytes = MAX(count, 1) * size;
    if (host.resize)
        return or_fail(host.resize(host.context, items, bytes));
    return in_huge_pages(or_fail(realloc(items, bytes)), bytes);
}

void alloc_free(void *memory)
{
    if (!host.release)
        free(memory);
    else if (memory)
        host.release(host.context, memory);
}

void *alloc_copy(const void *items, size_t count, size_t size)
{
    void *copy = alloc_array(count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *alloc_text(const char *text)
{
    return alloc_copy(text, strlen(text) + 1, 1);
}

char *alloc_format(const char *format, ...)
{
    return ALLOC_ARGUMENTS(format);
}

char *alloc_vformat(const char *format, va_list args)
{
    char start[256];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(start, sizeof start, format, args);
    if (length < 0)
        alloc_fail();
    size_t size = (size_t)length + 1;
    char *text = alloc_array(size, 1);
    if (size <= sizeof start)
        memcpy(text, start, size);
    else
        vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

void *alloc_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, 16);
    return alloc_resize(items, *capacity, size);
}
