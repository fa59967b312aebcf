#include "level/passes.h"

#define ADDRESS(name) &name##_pass,
const struct pass *const passes[PASS_COUNT] = {PASS_REGISTRY(ADDRESS)};

bool passes_run(struct level *level, const union params params[PASS_COUNT], struct error *error)
{
    for (int i = 0; i < PASS_COUNT; i++)
        if (!passes[i]->run(level, &params[i], error))
            return false;
    return true;
}
