/*
 * The fuzz targets. Given any bytes, a reader must refuse them with a message, or give something
 * that works and survives being written and read again. Anything else aborts. libFuzzer calls the
 * targets through tests/fuzz/run, and test_fuzz replays the inputs in the folder of each one's
 * name.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct fuzz_target {
    const char *name;

    /* Returns whether the bytes were accepted. They are followed by a NUL, and may be changed. */
    bool (*run)(char *bytes, size_t size);
};

extern const struct fuzz_target fuzz_targets[]; /* ends with a NULL name */
