/* The biomes. Every tile has one, which colours it and never blocks a move. */
#ifndef HEXCAVE_TILES_BIOME_H
#define HEXCAVE_TILES_BIOME_H

enum biome { BIOME_LAVA, BIOME_WATER, BIOME_MOSS, BIOME_ICE, BIOME_ROCK, BIOMES };

extern const char *const biome_names[]; /* ends with NULL */

/* Files write a biome as its initial. These are in the order of the enum. */
#define BIOME_INITIALS "lwmir"

#endif
