#include "system/fingerprint.h"

#include <string.h>
#include <unistd.h>

#include "base/rng.h"

#define ATTRIBUTE "user.hexcave.generated"

#if defined __linux__
#include <sys/xattr.h>
#define SET_ATTRIBUTE(file, value) fsetxattr(file, ATTRIBUTE, value, sizeof *(value), 0)
#define GET_ATTRIBUTE(file, value) fgetxattr(file, ATTRIBUTE, value, sizeof *(value))
#elif defined __APPLE__
#include <sys/xattr.h>
#define SET_ATTRIBUTE(file, value) fsetxattr(file, ATTRIBUTE, value, sizeof *(value), 0, 0)
#define GET_ATTRIBUTE(file, value) fgetxattr(file, ATTRIBUTE, value, sizeof *(value), 0, 0)
#else
#define SET_ATTRIBUTE(file, value) ((void)(file), (void)(value))
#define GET_ATTRIBUTE(file, value) ((void)(file), (void)(value))
#endif

/* Words go to several digests in turn, so that the processor can work on all of them at once. */
uint64_t fingerprint_compute(int descriptor)
{
    enum { LANES = 8, ROUNDS = 1024 };
    uint64_t words[ROUNDS][LANES], digests[LANES] = {0};
    off_t size = 0;
    for (ssize_t count; (count = pread(descriptor, words, sizeof words, size)); size += count) {
        if (count < 0)
            return 0;
        size_t rounds = ((size_t)count + sizeof *words - 1) / sizeof *words;
        memset((char *)words + count, 0, rounds * sizeof *words - (size_t)count);
        for (size_t round = 0; round < rounds; round++)
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++)
                digests[lane] = rng_next(&(struct rng){digests[lane] ^ words[round][lane]});
    }
    struct rng whole = {(uint64_t)size};
    for (int lane = 0; lane < LANES; lane++)
        whole = rng_branch(whole, digests[lane]);
    return whole.state;
}

void fingerprint_record(int descriptor, uint64_t fingerprint)
{
    SET_ATTRIBUTE(descriptor, &fingerprint);
}

uint64_t fingerprint_recorded(int descriptor)
{
    uint64_t fingerprint = 0;
    GET_ATTRIBUTE(descriptor, &fingerprint);
    return fingerprint;
}
