#include "algorithms/stage.h"

#include "config/names.h"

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

static int every_step(const struct grid *grid)
{
    (void)grid;
    return STEP_END;
}

static const char *why_steps_are_unused(const void *params)
{
    const struct stage *stage = params;
    return stage->algorithm->generations ? "an automaton ends after its generations" : NULL;
}

const struct setting stage_settings[] = {
    {PARAM("stages.N.within", struct stage, within), A_BIOME_LIST("all"), .list = algorithm_setting,
     .help = "The biomes in whose regions this stage's result is kept"},
    {PARAM("stages.N.steps", struct stage, steps), AUTO_COUNT(0, 2000000000, every_step),
     .list = algorithm_setting, .why_unused = why_steps_are_unused,
     .help = "Ends this stage early, after so many steps"},
    {0},
};

struct stage stage_read(struct config_view view, int algorithm)
{
    struct stage stage = {.number = algorithm, .algorithm = algorithms[algorithm]};
    config_read(view, stage_settings, &stage);
    config_read(view, stage.algorithm->settings, &stage.params);
    struct biome_list within = names_read_biomes(view, stage_settings, NULL);
    for (int i = 0; i < within.count; i++)
        stage.biomes |= (uint64_t)1 << within.items[i];
    stage.masked = __builtin_popcountll(stage.biomes) < view.catalogue->biome_count;
    if (stage.algorithm->complete)
        stage.algorithm->complete(&stage.params, view);
    struct rng hash = config_hash(view, stage_settings, &stage, (struct rng){(uint64_t)algorithm});
    stage.hash = config_hash(view, stage.algorithm->settings, &stage.params, hash).state;
    return stage;
}

const void *stage_params_for(const struct stage *stage, const struct setting *setting)
{
    if (setting_is_in(setting, stage_settings))
        return stage;
    return setting_is_in(setting, stage->algorithm->settings) ? &stage->params : NULL;
}

int stage_generations(const struct stage *stage)
{
    const struct setting *generations = stage->algorithm->generations;
    return generations ? setting_get(generations, &stage->params).number : -1;
}

const char *stage_why_unused(const struct stage *stage, const struct setting *setting)
{
    if (setting->blank_only && !stage->blank)
        return "a layout or an earlier stage gives the automaton its first tiles";
    return setting->why_unused ? setting->why_unused(stage_params_for(stage, setting)) : NULL;
}
