/* The public functions that need no world: the allocator, presets and metrics. */
#include "api/hexcave.h"
#include "base/alloc.h"
#include "formats/builtin.h"
#include "level/metric.h"

const char *hexcave_version(void)
{
    return HEXCAVE_VERSION;
}

static hexcave_allocator host;

static void tell_host(void)
{
    if (host.out_of_memory)
        host.out_of_memory(host.context);
}

void hexcave_set_allocator(const hexcave_allocator *allocator)
{
    host = allocator ? *allocator : (hexcave_allocator){0};
    alloc_set_allocator((struct allocator){host.resize, host.release, host.context});
    alloc_set_failure_handler(tell_host);
}

const char *hexcave_preset_name(int index)
{
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        if (builtin - builtin_presets == index)
            return builtin->name;
    return NULL;
}

const char *hexcave_preset_text(const char *name)
{
    const struct builtin *builtin = name ? builtin_find(name) : NULL;
    return builtin ? builtin->text : NULL;
}

const char *hexcave_metric_name(int index)
{
    return index >= 0 && index < METRICS ? metric_table[index].name : NULL;
}
