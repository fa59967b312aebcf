#include "base/rng.h"

#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

struct rng rng_branch_text(struct rng parent, const char *label)
{
    do
        parent = rng_branch(parent, (unsigned char)*label);
    while (*label++);
    return parent;
}

uint64_t rng_entropy(void)
{
    uint64_t number = 0;
    if (getentropy(&number, sizeof number) != 0)
        abort(); /* only on a kernel older than the C library allows */
    return number;
}
