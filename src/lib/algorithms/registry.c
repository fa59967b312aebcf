#include "algorithms/registry.h"

const struct algorithm none_algorithm = {.name = "none", .about = "leaves the layout as it is"};

#define ADDRESS(name) &name##_algorithm,
const struct algorithm *const algorithms[ALGORITHM_COUNT] = {ALGORITHM_REGISTRY(ADDRESS)};

#define NAME(name) #name,
const char *const algorithm_names[] = {ALGORITHM_REGISTRY(NAME) "random", NULL};

/* The row describes a whole struct choice_list, not a field of something larger. */
const struct setting algorithm_setting[] = {
    {"algorithm", 0, sizeof(struct choice_list), VALUE_CHOICE_LIST, 1, MAX_CHOICES, algorithm_names,
     .default_value.list = {1, {ALGORITHM_life}}, .entry_key = "stages",
     .help = "What makes the cave; in a list, each stage works on what the last one left"},
    {0},
};

int algorithm_of_setting(const struct setting *setting)
{
    for (int number = 0; number < ALGORITHM_COUNT; number++)
        if (setting_is_in(setting, algorithms[number]->settings))
            return number;
    return -1;
}
