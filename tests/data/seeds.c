/* Copies seeds.txt from input to output, with each line's hash worked out from its settings. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/simd.h"
#include "world/world.h"

/* FNV-1a, a number at a time, so that the hash owes nothing to the code that it checks. */
static void mix(uint64_t *hash, int number)
{
    *hash = (*hash ^ (uint32_t)number) * 0x100000001B3U;
}

static void mix_layer(uint64_t *hash, const struct layer *layer)
{
    for (struct tile tile = {0, 0}; tile.row < layer->grid.height; tile.row++) {
        for (tile.col = 0; tile.col < layer->grid.width; tile.col++) {
            mix(hash, builtin_catalogue.kinds[tile_map_get(&layer->map, tile)].glyph);
            mix(hash, (int)layer_biome(layer, tile));
            mix(hash, layer_height(layer, tile));
            mix(hash, tile_same(tile, layer->map.start) - tile_same(tile, layer->map.exit));
        }
    }
}

static bool make_world(struct world *world, char *words, struct error *error)
{
    struct config config = {0};
    for (char *word; (word = strsep(&words, " \n")) && *word;) {
        const struct setting *setting = setting_find(strsep(&word, "="));
        if (setting && word)
            config_parse(&config, (struct scope){PRIORITY_PRESET, .layer = ALL_LAYERS}, setting,
                         word, NO_LOCATION, error);
        else
            error_add(error, NO_LOCATION, "expected KEY=VALUE");
    }
    bool ok = !error->count && world_make(world, &config, error) &&
              world_need(world, world->layer_count - 1, &(struct build_context){0}, error);
    config_free(&config);
    return ok;
}

int main(void)
{
    simd_set_limit(getenv("HEXCAVE_SIMD"));
    for (char settings[256]; scanf("%*s %255[^\n]", settings) == 1;) {
        struct error error = {0};
        struct world world = {0};
        char *words = alloc_text(settings);
        bool ok = make_world(&world, words, &error);
        free(words);
        if (!ok) {
            fprintf(stderr, "%s: %s\n", settings, error.text);
            return EXIT_FAILURE;
        }
        uint64_t hash = 0xCBF29CE484222325U;
        for (int i = 0; i < world.layer_count; i++)
            mix_layer(&hash, &world.layers[i]);
        printf("%016" PRIx64 " %s\n", hash, settings);
        world_free(&world);
    }
    return EXIT_SUCCESS;
}
