#include "editor/delta.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 28 };

/* A few bytes in which an array differs from the base's. */
struct chunk {
    uint32_t offset;
    unsigned char bytes[CHUNK_BYTES];
};

/* An array that has been taken out. Its chunks follow those of the one before it. */
struct array_delta {
    int layer, array;
    size_t chunk_count;
};

/* A layer's large arrays are numbered. Its planes come first. */
enum {
    FIRST_KIND = STATE_PLANES,
    WALKABLE = FIRST_KIND + KIND_BITS,
    CLEAR,
    SEEN,
    BIOME_ARRAY,
    THING_ARRAY,
    ARRAYS,
};

/* A layer with the visit to it. */
struct arrays {
    struct layer *layer;
    struct visit *visit;
};

static struct arrays arrays_of(struct game *game, int layer)
{
    return (struct arrays){&game->world.layers[layer], play_need_visit(&game->play, layer)};
}

static struct plane *plane_of(struct arrays of, int array)
{
    if (array < FIRST_KIND)
        return state_plane(&of.layer->state, array);
    if (array < WALKABLE)
        return &of.layer->map.kinds.bits[array - FIRST_KIND];
    if (array == SEEN)
        return &of.visit->seen;
    return array == WALKABLE ? &of.layer->map.walkable : &of.layer->map.clear;
}

struct bytes {
    unsigned char *data;
    size_t size;
};

static struct bytes bytes_of(struct arrays of, int array)
{
    struct tile_map *map = &of.layer->map;
    if (array == BIOME_ARRAY)
        return (struct bytes){map->biomes, map->biome_count};
    if (array == THING_ARRAY)
        return (struct bytes){(void *)map->things.items, map->things.count * sizeof(struct thing)};
    const struct plane *plane = plane_of(of, array);
    return (struct bytes){(void *)plane->words, plane_words(plane) * sizeof *plane->words};
}

static void free_array(struct arrays of, int array)
{
    struct tile_map *map = &of.layer->map;
    if (array == BIOME_ARRAY) {
        free(map->biomes);
        map->biomes = NULL;
        map->biome_count = 0;
    } else if (array == THING_ARRAY) {
        free(map->things.items);
        map->things = (thing_list){0};
    } else {
        plane_free(plane_of(of, array));
    }
}

static void copy_array(struct arrays of, struct arrays base, int array)
{
    struct tile_map *map = &of.layer->map;
    if (array == BIOME_ARRAY) {
        map->biome_count = base.layer->map.biome_count;
        map->biomes = alloc_copy(base.layer->map.biomes, map->biome_count, 1);
    } else if (array == THING_ARRAY) {
        map->things = base.layer->map.things;
        LIST_UNSHARE(map->things);
    } else {
        *plane_of(of, array) = plane_clone(plane_of(base, array));
    }
}

/* Adds the chunks in which two arrays differ, unless that would save less than half of one. */
static bool add_chunks(struct delta *delta, struct bytes own, struct bytes base)
{
    if (!own.size || own.size != base.size)
        return false;
    size_t first = delta->chunks.count, most = own.size / (2 * sizeof(struct chunk));
    bool same = memcmp(own.data, base.data, own.size) == 0;
    for (size_t at = 0; !same && at < own.size; at += CHUNK_BYTES) {
        size_t size = MIN(own.size - at, (size_t)CHUNK_BYTES);
        if (memcmp(own.data + at, base.data + at, size) == 0)
            continue;
        if (delta->chunks.count - first == most) {
            delta->chunks.count = first;
            return false;
        }
        struct chunk chunk = {.offset = (uint32_t)at};
        memcpy(chunk.bytes, own.data + at, size);
        LIST_ADD(delta->chunks, chunk);
    }
    return true;
}

struct delta delta_take(struct game *game, struct game *base)
{
    struct delta delta = {0};
    int layers = grid_same(&game->world.grid, &base->world.grid)
                     ? MIN(game->world.layer_count, base->world.layer_count)
                     : 0;
    for (int index = 0; index < layers; index++) {
        struct arrays layer = arrays_of(game, index);
        for (int array = 0; array < ARRAYS; array++) {
            size_t first = delta.chunks.count;
            if (!add_chunks(&delta, bytes_of(layer, array),
                            bytes_of(arrays_of(base, index), array)))
                continue;
            LIST_ADD(delta.arrays, (struct array_delta){index, array, delta.chunks.count - first});
            free_array(layer, array);
        }
    }

    /* The lists have grown room to spare, which a long history should not keep. */
    struct delta tight = delta;
    LIST_UNSHARE(tight.arrays);
    LIST_UNSHARE(tight.chunks);
    delta_free(&delta);
    return tight;
}

void delta_restore(struct delta *delta, struct game *game, struct game *base)
{
    size_t next = 0;
    for (size_t i = 0; i < delta->arrays.count; i++) {
        struct array_delta taken = delta->arrays.items[i];
        struct arrays layer = arrays_of(game, taken.layer);
        copy_array(layer, arrays_of(base, taken.layer), taken.array);
        struct bytes own = bytes_of(layer, taken.array);
        for (size_t end = next + taken.chunk_count; next < end; next++) {
            const struct chunk *chunk = &delta->chunks.items[next];
            memcpy(own.data + chunk->offset, chunk->bytes,
                   MIN(own.size - chunk->offset, (size_t)CHUNK_BYTES));
        }
    }
    delta_free(delta);
}

void delta_free(struct delta *delta)
{
    free(delta->arrays.items);
    free(delta->chunks.items);
    *delta = (struct delta){0};
}

size_t delta_size(const struct delta *delta)
{
    return delta->arrays.count * sizeof(struct array_delta) +
           delta->chunks.count * sizeof(struct chunk);
}
