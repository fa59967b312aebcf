/*
 * Copies a catalogue of seeds from input to output, with each line's hash worked out anew through
 * the public interface alone. After its hash, a line has either a preset in braces, or words: a
 * built-in preset's name if any, and KEY=VALUE.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hexcave.h>

/* Inside the source tree, HEXCAVE_SIMD can rule out the wider instruction sets. */
#if __has_include("base/simd.h")
#include "base/simd.h"
#else
#define simd_set_limit(name)
#endif

enum { LONGEST_LINE = 2048 };

/* FNV-1a, a number at a time. tests/data/seeds.c and tests/web/package.test.js agree with it. */
static void mix(uint64_t *hash, int number)
{
    *hash = (*hash ^ (uint32_t)number) * 0x100000001B3U;
}

static void mix_layer(uint64_t *hash, hexcave_world *world, int layer)
{
    static const char initials[] = "lwmir";
    const char *tiles = hexcave_tiles(world, layer), *biomes = hexcave_biomes(world, layer);
    const uint8_t *heights = hexcave_heights(world, layer);
    hexcave_tile start = hexcave_start(world, layer), goal = hexcave_exit(world, layer);
    int width = hexcave_width(world), count;
    for (int i = 0; tiles[i]; i++) {
        mix(hash, tiles[i]);
        const char *builtin = strchr(initials, biomes[i]);
        mix(hash, builtin ? (int)(builtin - initials) : -1);
        mix(hash, heights[i]);
        mix(hash, (i == start.row * width + start.col) - (i == goal.row * width + goal.col));
    }
    const hexcave_thing *things = hexcave_things(world, layer, &count);
    for (int i = 0; i < count; i++) {
        mix(hash, things[i].at.row * width + things[i].at.col);
        mix(hash, things[i].type == HEXCAVE_ITEM ? '*' : things[i].glyph);
    }
    const hexcave_vault *vaults = hexcave_vaults(world, layer, &count);
    for (int i = 0; i < count; i++)
        mix(hash, vaults[i].at.row * width + vaults[i].at.col);
}

static hexcave_world *make_world(const char *entry, hexcave_error *error)
{
    if (*entry == '{')
        return hexcave_make(entry, NULL, NULL, error);
    char words[LONGEST_LINE];
    const char *preset = "", *changes[LONGEST_LINE] = {0}, **change = changes;
    snprintf(words, sizeof words, "%s", entry);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        *(strchr(word, '=') ? change++ : &preset) = word;
    return hexcave_make(preset, NULL, changes, error);
}

int main(void)
{
    simd_set_limit(getenv("HEXCAVE_SIMD"));
    for (char entry[LONGEST_LINE]; scanf("%*s %2047[^\n]", entry) == 1;) {
        hexcave_error error;
        hexcave_world *world = make_world(entry, &error);
        if (!world || !hexcave_make_layer(world, hexcave_layers(world))) {
            fprintf(stderr, "%s: %s\n", entry,
                    (world ? hexcave_last_error(world) : &error)->message);
            return EXIT_FAILURE;
        }
        uint64_t hash = 0xCBF29CE484222325U;
        for (int layer = 1; layer <= hexcave_layers(world); layer++)
            mix_layer(&hash, world, layer);
        printf("%016" PRIx64 " %s\n", hash, entry);
        hexcave_free(world);
    }
    return EXIT_SUCCESS;
}
