#include "tiles/biome.h"

#include <stddef.h>

const char *const biome_names[] = {"lava", "water", "moss", "ice", "rock", NULL};
