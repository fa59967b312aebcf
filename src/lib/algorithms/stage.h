/* A stage is one entry of the list `algorithm`: an algorithm, with the settings that it runs by. */
#pragma once

#include "algorithms/registry.h"

enum { MAX_STAGES = MAX_CHOICES };

struct stage {
    int number; /* of the algorithm, with `random` already picked */
    const struct algorithm *algorithm;
    union params params;
    uint64_t hash; /* of the algorithm and all its settings, `within` and `steps` too */
    bool blank;    /* neither a layout nor an earlier stage has touched its regions */

    /* Every stage can have these, whatever its algorithm. */
    const char *within;
    int steps;

    uint64_t biomes; /* a bit for each that `within` names */
    bool masked;     /* Those are not all, so the result is kept only in some regions. */
};

/* The rows for `within` and `steps`. Only a single stage can be given them. */
extern const struct setting stage_settings[];

/* Reads the stage of `view.entry` as it would be with that algorithm. `blank` is left false. */
struct stage stage_read(struct config_view view, int algorithm);

/* Returns the struct that holds a setting for this stage, or NULL if it has no such setting. */
const void *stage_params_for(const struct stage *stage, const struct setting *setting);

/* Returns the number of generations of an automaton, or -1 for any other algorithm. */
int stage_generations(const struct stage *stage);

/* Returns why one of the stage's settings has no effect on it, or NULL if it has one. */
const char *stage_why_unused(const struct stage *stage, const struct setting *setting);
