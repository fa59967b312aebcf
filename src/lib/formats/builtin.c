#include "formats/builtin.h"

#include "base/text.h"

const struct builtin *builtin_find(const char *name)
{
    const struct builtin *table = *name == '_' ? builtin_parts : builtin_presets;
    for (const struct builtin *builtin = table; builtin->name; builtin++)
        if (text_same_name(builtin->name, name))
            return builtin;
    return NULL;
}
