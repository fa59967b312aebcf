#include "tiles/things.h"

bool thing_suits_name(const char *text)
{
    if (!*text || strlen(text) >= NAME_SIZE)
        return false;
    while (*text)
        if (!text_is_printable(text_decode(&text)))
            return false;
    return true;
}

struct thing thing_named(const char *name, char glyph)
{
    struct thing thing = {NO_TILE, THING_ITEM, .glyph = glyph};
    snprintf(thing.name, sizeof thing.name, "%s", name);
    return thing;
}

const char *const thing_type_words[] = {
    [THING_ITEM] = "thing", [THING_KEY] = "key", [THING_LOCK] = "lock", NULL};

void thing_write(const struct thing *thing, struct tile at, struct sink *text)
{
    sink_put(text, thing_type_words[thing->type]);
    if (tile_exists(at))
        block_put_tile(text, at);
    sink_format(text, " %c", thing->glyph);
    if (thing->type == THING_ITEM)
        block_put_name(text, thing->name);
}

bool thing_parse(struct block_reader *block, struct thing *thing)
{
    if (!block_take_glyph(block, &thing->glyph))
        return false;
    if (thing->type == THING_ITEM
            ? !catalogue_suits_thing(&builtin_catalogue, (uint8_t)thing->glyph)
            : (unsigned)thing_lock(thing) >= MAX_LOCKS) {
        block->at--;
        return block_fail(block, "expected a glyph: a to h for a key, A to H for a lock, and for a "
                                 "thing one that no tile has");
    }
    if (thing->type == THING_ITEM)
        return block_take_name(block, thing->name, sizeof thing->name) &&
               (thing_suits_name(thing->name) ||
                block_fail(block, "a thing's name must be printable"));
    *thing = thing_of_lock(thing->type, thing_lock(thing), thing->at);
    return true;
}

struct thing thing_of_lock(enum thing_type type, int lock, struct tile at)
{
    struct thing thing = {
        at, type, .glyph = (char)((type == THING_KEY ? GLYPH_FIRST_KEY : GLYPH_FIRST_LOCK) + lock)};
    snprintf(thing.name, sizeof thing.name, "%s %c", type == THING_KEY ? "key" : "lock",
             thing.glyph);
    return thing;
}

bool thing_alike(const struct thing *a, const struct thing *b)
{
    return a->type == b->type && a->glyph == b->glyph && strcmp(a->name, b->name) == 0;
}

size_t things_index(const thing_list *things, struct tile tile)
{
    size_t low = 0, high = things->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tile_before(things->items[middle].at, tile))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct thing *things_at(const thing_list *things, struct tile tile)
{
    size_t index = things_index(things, tile);
    return index < things->count && tile_same(things->items[index].at, tile) ? &things->items[index]
                                                                             : NULL;
}

void things_add(thing_list *things, struct thing thing)
{
    size_t index = things_index(things, thing.at);
    if (!things_at(things, thing.at)) {
        LIST_RESERVE(*things, 1);
        struct thing *gap = &things->items[index];
        memmove(gap + 1, gap, (things->count++ - index) * sizeof *gap);
    }
    things->items[index] = thing;
}

static int in_reading_order(const void *a, const void *b)
{
    struct tile first = ((const struct thing *)a)->at, second = ((const struct thing *)b)->at;
    return first.row != second.row ? first.row - second.row : first.col - second.col;
}

void things_sort(thing_list *things)
{
    size_t sorted = 1;
    while (sorted < things->count &&
           tile_before(things->items[sorted - 1].at, things->items[sorted].at))
        sorted++;
    if (sorted < things->count)
        qsort(things->items, things->count, sizeof *things->items, in_reading_order);
}

void things_add_all(thing_list *things, const struct thing *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        LIST_ADD(*things, more[i]);
    things_sort(things);
}

void things_remove(thing_list *things, bool (*goes)(const void *context, const struct thing *thing),
                   const void *context)
{
    size_t kept = 0;
    LIST_EACH(*things, thing)
        if (!goes(context, thing))
            things->items[kept++] = *thing;
    things->count = kept;
}

static bool lies_outside(const void *tiles, const struct thing *thing)
{
    return !plane_get(tiles, thing->at);
}

void things_keep(thing_list *things, const struct plane *tiles)
{
    things_remove(things, lies_outside, tiles);
}

unsigned things_locks(const thing_list *things, enum thing_type type)
{
    unsigned locks = 0;
    LIST_EACH(*things, thing)
        if (thing->type == type)
            locks |= 1U << thing_lock(thing);
    return locks;
}
