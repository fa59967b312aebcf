#include "level/passes.h"

#include "level/things.h"

#define ADDRESS(name) &name##_pass,
const struct pass *const passes[PASS_COUNT] = {PASS_REGISTRY(ADDRESS)};

bool passes_run(struct level *level, const union params params[PASS_COUNT], struct error *error)
{
    bool ok = true;
    level->join = (const struct join_params *)&params[PASS_join];
    level->reserved_locks = things_reserved_locks(&params[PASS_things]);
    for (int i = 0; ok && i < PASS_COUNT; i++)
        ok = passes[i]->run(level, &params[i], error);
    plane_free(&level->fixed);
    return ok;
}
