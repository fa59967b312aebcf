#include "base/alloc.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*failure_handler)(void);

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

void *alloc_zeroed(size_t count, size_t size)
{
    return or_fail(calloc(MAX(count, 1), size));
}

void *alloc_array(size_t count, size_t size)
{
    return alloc_resize(NULL, count, size);
}

void *alloc_resize(void *items, size_t count, size_t size)
{
    return or_fail(count > SIZE_MAX / size ? NULL : realloc(items, MAX(count, 1) * size));
}

void *alloc_copy(const void *items, size_t count, size_t size)
{
    void *copy = alloc_array(count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *alloc_text(const char *text)
{
    return or_fail(strdup(text));
}

char *alloc_format(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = alloc_vformat(format, args);
    va_end(args);
    return text;
}

char *alloc_vformat(const char *format, va_list args)
{
    char *text = NULL;
    return or_fail(vasprintf(&text, format, args) < 0 ? NULL : text);
}

void *alloc_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, 16);
    return alloc_resize(items, *capacity, size);
}
