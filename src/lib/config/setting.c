#include "config/setting.h"

#include <string.h>

const struct shared no_block = {0};

int amount_of(int amount, int whole)
{
    return amount >= 0 ? amount : (int)((-(int64_t)amount * whole + SHARE_WHOLE / 2) / SHARE_WHOLE);
}

bool setting_is_in(const struct setting *setting, const struct setting *table)
{
    SETTINGS_OF(table, row)
        if (row == setting)
            return true;
    return false;
}

union value setting_get(const struct setting *setting, const void *params)
{
    union value value = {0};
    memcpy(&value, (const char *)params + setting->offset, setting->size);
    return value;
}

void setting_put(const struct setting *setting, void *params, union value value)
{
    memcpy((char *)params + setting->offset, &value, setting->size);
}

void *setting_entry(const struct setting *list, const void *params, int entry)
{
    const struct entries *entries = (const struct entries *)((const char *)params + list->offset);
    return entry >= 1 && entry <= entries->count
               ? (char *)entries->items + (size_t)(entry - 1) * list->entry_size
               : NULL;
}

const char *setting_name(const struct setting *setting)
{
    const char *dot = strrchr(setting->key, '.');
    return dot ? dot + 1 : setting->key;
}

const struct setting *setting_sibling(const struct setting *setting, const char *name)
{
    while (strcmp(setting_name(setting), name) != 0)
        setting++;
    return setting;
}

size_t setting_section_length(const char *key)
{
    const char *dot = strchr(key, '.');
    return dot ? (size_t)(dot - key) : 0;
}
