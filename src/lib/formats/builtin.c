#include "formats/builtin.h"

#include "base/text.h"

const struct builtin *builtin_find(const char *name)
{
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        if (text_same_name(builtin->name, name))
            return builtin;
    return NULL;
}
