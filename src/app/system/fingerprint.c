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

uint64_t fingerprint_compute(int descriptor)
{
    uint64_t words[4096];
    struct rng digest = {0};
    off_t size = 0;
    for (ssize_t count; (count = pread(descriptor, words, sizeof words, size)); size += count) {
        if (count < 0)
            return 0;
        memset((char *)words + count, 0, sizeof words - (size_t)count);
        for (size_t i = 0; i * sizeof *words < (size_t)count; i++)
            digest = rng_branch(digest, words[i]);
    }
    return rng_branch(digest, (uint64_t)size).state;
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
