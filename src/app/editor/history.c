/* Undo and redo. */
#include <assert.h>

#include "editor/document.h"

enum { CHUNK_BYTES = 26 };

/*
 * A few bytes in which one of a layer's arrays differs from the neighbour's. An array that has been
 * taken out has a run of these, the first of which is at offset 0 whether that differs or not.
 */
struct chunk {
    uint32_t offset;
    uint8_t layer, array;
    unsigned char bytes[CHUNK_BYTES];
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

/* One array of a game. It is a plane, or else the biomes or the things of the map. */
struct array {
    struct plane *plane;
    struct tile_map *map;
    void *bytes;
    size_t size;
};

static struct array find_array(struct revision *revision, int index, int number)
{
    struct layer *layer = &revision->document.game.world.layers[index];
    struct tile_map *map = &layer->map;
    if (number == BIOME_ARRAY)
        return (struct array){NULL, map, map->biomes, map->biome_count};
    if (number == THING_ARRAY)
        return (struct array){NULL, map, map->things.items,
                              map->things.count * sizeof(struct thing)};
    struct plane *plane = number < FIRST_KIND  ? state_plane(&layer->state, number)
                          : number < WALKABLE  ? &map->kinds.bits[number - FIRST_KIND]
                          : number == WALKABLE ? &map->walkable
                          : number == CLEAR
                              ? &map->clear
                              : &play_need_visit(&revision->document.game.play, index)->seen;
    return (struct array){plane, map, plane->words, plane_words(plane) * sizeof *plane->words};
}

/* Replaces an array with a copy of `from`, or with nothing if that is a zeroed struct. */
static void replace_array(struct array array, int number, struct array from)
{
    if (array.plane) {
        plane_free(array.plane);
        *array.plane = from.plane ? plane_clone(from.plane) : (struct plane){0};
        return;
    }
    free(array.bytes);
    void *copy = from.size ? alloc_copy(from.bytes, from.size, 1) : NULL;
    size_t things = from.size / sizeof(struct thing);
    if (number == THING_ARRAY) {
        array.map->things = (thing_list){copy, things, things};
    } else {
        array.map->biomes = copy;
        array.map->biome_count = from.size;
    }
}

/* Replaces an array with its chunks, unless that would save less than half of it. */
static void pack_array(struct revision *revision, struct revision *base, int layer, int number)
{
    struct array own = find_array(revision, layer, number), other = find_array(base, layer, number);
    if (!own.size || own.size != other.size)
        return;
    size_t first = revision->chunks.count, most = own.size / (2 * sizeof(struct chunk));
    size_t end = memcmp(own.bytes, other.bytes, own.size) == 0 ? 1 : own.size;
    for (size_t at = 0; at < end; at += CHUNK_BYTES) {
        size_t size = MIN(own.size - at, (size_t)CHUNK_BYTES);
        if (at > 0 && memcmp((char *)own.bytes + at, (char *)other.bytes + at, size) == 0)
            continue;
        if (revision->chunks.count - first == most) {
            revision->chunks.count = first;
            return;
        }
        struct chunk chunk = {(uint32_t)at, (uint8_t)layer, .array = (uint8_t)number};
        memcpy(chunk.bytes, (char *)own.bytes + at, size);
        LIST_ADD(revision->chunks, chunk);
    }
    replace_array(own, number, (struct array){0});
}

/* Until it is unpacked against the same `base`, the revision can only be measured and freed. */
static void pack(struct revision *revision, struct revision *base)
{
    const struct world *own = &revision->document.game.world, *other = &base->document.game.world;
    if (!grid_same(&own->grid, &other->grid))
        return;
    for (int layer = 0; layer < MIN(own->layer_count, other->layer_count); layer++)
        for (int number = 0; number < ARRAYS; number++)
            pack_array(revision, base, layer, number);

    /* The list has grown room to spare, which a long history should not keep. */
    struct chunk *loose = revision->chunks.items;
    LIST_UNSHARE(revision->chunks);
    free(loose);
    revision->size = world_size(own) + revision->chunks.count * sizeof(struct chunk);
}

static void unpack(struct revision *revision, struct revision *base)
{
    LIST_EACH(revision->chunks, chunk) {
        if (chunk->offset == 0)
            replace_array(find_array(revision, chunk->layer, chunk->array), chunk->array,
                          find_array(base, chunk->layer, chunk->array));
        struct array own = find_array(revision, chunk->layer, chunk->array);
        assert(own.bytes); /* An array that is empty is never taken out. */
        memcpy((char *)own.bytes + chunk->offset, chunk->bytes,
               MIN(own.size - chunk->offset, (size_t)CHUNK_BYTES));
    }
    revision->chunks.count = 0;
}

static void revision_free(struct revision *revision)
{
    document_free(&revision->document);
    free(revision->chunks.items);
}

static void truncate_to(struct history *history, size_t count)
{
    while (history->revisions.count > count)
        revision_free(&history->revisions.items[--history->revisions.count]);
}

/* Drops the oldest revisions that pass the limits. The newest is kept whatever its size. */
static void forget_oldest(struct history *history)
{
    struct revision *items = history->revisions.items;
    size_t count = history->revisions.count, first = count - 1;
    for (size_t size = items[first].size; first > 0; first--) {
        size += items[first - 1].size;
        if (size > HISTORY_BUDGET || count - first == HISTORY_DEPTH)
            break;
    }
    for (size_t i = 0; i < first; i++)
        revision_free(&items[i]);
    history->undoable = history->revisions.count = count - first;
    if (first)
        memmove(items, items + first, history->revisions.count * sizeof *items);
}

void history_record(struct history *history, struct document before, const char *change)
{
    truncate_to(history, history->undoable);
    LIST_ADD(history->revisions,
             (struct revision){before, .change = change, .size = world_size(&before.game.world)});
    struct revision *newest = &history->revisions.items[history->undoable];
    if (history->undoable)
        pack(newest - 1, newest);
    forget_oldest(history);
}

const char *history_undo(struct history *history, struct document *current, int way)
{
    if (history->undoable == (way > 0 ? 0 : history->revisions.count))
        return NULL;
    size_t index = way > 0 ? --history->undoable : history->undoable++;
    struct revision *revision = &history->revisions.items[index];
    bool has_older = index > 0, has_newer = index + 1 < history->revisions.count;
    if (way > 0 ? has_older : has_newer)
        unpack(revision - way, revision);
    SWAP(revision->document, *current);
    revision->size = world_size(&revision->document.game.world);
    if (way > 0 ? has_newer : has_older)
        pack(revision + way, revision);
    return revision->change;
}

void history_free(struct history *history)
{
    truncate_to(history, 0);
    free(history->revisions.items);
}
