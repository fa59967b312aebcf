#include "files/name_pattern.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"

char *name_pattern_fill(const char *pattern, const char *seed, int layer_number)
{
    LIST_OF(char) name = {0};
    char number[16];
    snprintf(number, sizeof number, "%d", layer_number);
    while (*pattern) {
        bool is_seed = strncmp(pattern, PATTERN_SEED, strlen(PATTERN_SEED)) == 0;
        if (!is_seed && strncmp(pattern, PATTERN_LAYER, strlen(PATTERN_LAYER)) != 0) {
            LIST_ADD(name, *pattern++);
            continue;
        }
        for (const char *c = is_seed ? seed : number; *c; c++)
            LIST_ADD(name, (char)(*c == '/' ? '-' : *c));
        pattern += strlen(is_seed ? PATTERN_SEED : PATTERN_LAYER);
    }
    LIST_ADD(name, '\0');
    return name.items;
}
