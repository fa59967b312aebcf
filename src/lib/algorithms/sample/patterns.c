/* Finds the patterns of a swatch, and which of them can be neighbours. */
#include "algorithms/sample/sample.h"

/* Numbering bit strings */

enum { SMALLEST_TABLE = 1024 };

void interner_free(struct interner *interner)
{
    free(interner->strings.items);
    free(interner->table);
}

static bool is_same(const struct interner *interner, int number, const uint64_t *string)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < interner->words; i++)
        difference |= interner_get(interner, number)[i] ^ string[i];
    return difference == 0;
}

static uint32_t hash_of(const struct interner *interner, const uint64_t *string)
{
    /* Each word has a factor of its own, so that no multiplication waits for another. */
    const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t sum = 0, factor = odd;
    for (size_t i = 0; i < interner->words; i++, factor += 2 * odd) {
        uint64_t product = (string[i] ^ string[i] >> 29) * factor;
        sum += product ^ product >> 32;
    }
    return (uint32_t)(sum * odd >> 32);
}

/* Returns the place of a string in the table, or the free one for it. NULL is a new string. */
static inline struct interner_place *find_place(const struct interner *interner, uint32_t hash,
                                                const uint64_t *string)
{
    size_t mask = interner->table_size - 1;
    for (size_t at = (uint64_t)hash * interner->table_size >> 32;; at = (at + 1) & mask) {
        struct interner_place *place = &interner->table[at];
        if (!place->ordinal ||
            (place->hash == hash && string && is_same(interner, place->ordinal - 1, string)))
            return place;
    }
}

static void grow_table(struct interner *interner)
{
    SCOPED_MEMORY struct interner_place *old = interner->table;
    size_t old_size = interner->table_size;
    interner->table_size = MAX(4 * old_size, SMALLEST_TABLE);
    interner->table = alloc_zeroed(interner->table_size, sizeof *interner->table);
    for (size_t i = 0; i < old_size; i++)
        if (old[i].ordinal)
            *find_place(interner, old[i].hash, NULL) = old[i];
}

int interner_add(struct interner *interner, const uint64_t *string)
{
    if (2 * (size_t)interner->count >= interner->table_size)
        grow_table(interner);
    uint32_t hash = hash_of(interner, string);
    struct interner_place *place = find_place(interner, hash, string);
    if (!place->ordinal) {
        LIST_RESERVE(interner->strings, interner->words);
        memcpy(interner->strings.items + interner->strings.count, string,
               interner->words * sizeof *string);
        interner->strings.count += interner->words;
        *place = (struct interner_place){hash, ++interner->count};
    }
    return place->ordinal - 1;
}

/* Patterns */

enum { PICTURE_WORDS = sizeof(union picture) / sizeof(uint64_t) };

/* The tiles of a window, as offsets in points from its middle, which is the middle of the list. */
struct window {
    int size;
    struct point offsets[MOST_WINDOW_TILES];
};

/*
 * Lists a window's tiles along the lines toward two sides that are next to each other. Any such
 * pair gives the same tiles in another order, which is the window turned or mirrored.
 */
static struct window list_window(const struct grid *grid, int radius, int first, int second)
{
    struct point a = grid_side_step(grid, first), b = grid_side_step(grid, second);
    struct window window = {0};
    for (int i = -radius; i <= radius; i++)
        for (int j = -radius; j <= radius; j++)
            if (grid->shape == SHAPE_SQUARE || abs(i + j) <= radius)
                window.offsets[window.size++] = point_sum((struct point){i * a.x, i * a.y}, j, b);
    return window;
}

static int index_in_window(const struct window *window, struct point offset)
{
    for (int i = 0; i < window->size; i++)
        if (window->offsets[i].x == offset.x && window->offsets[i].y == offset.y)
            return i;
    return -1;
}

/* Returns the picture whose tiles are those of another at so many indexes. */
static union picture gather(const union picture *from, const int *indexes, int size)
{
    union picture picture = {.words = {0}};
    for (int i = 0; i < size; i++)
        picture.kinds[i] = from->kinds[indexes[i]];
    return picture;
}

/* Adds a weight to a picture's pattern. Returns false if that would be one pattern too many. */
static bool count_picture(struct patterns *patterns, struct interner *pictures,
                          union picture picture, int weight)
{
    int number = interner_add(pictures, picture.words);
    if (number == MAX_PATTERNS)
        return false;
    if (number == patterns->count)
        patterns->items[patterns->count++] =
            (struct pattern){picture, .kind = picture.kinds[patterns->window_size / 2]};
    patterns->items[number].weight += weight;
    patterns->weight += weight;
    return true;
}

/* Counts each pattern once more for every other way of turning and mirroring it. */
static bool count_turned(struct patterns *patterns, struct interner *pictures,
                         const struct grid *grid, int radius)
{
    int count = patterns->count, sides = patterns->sides;
    SCOPED_MEMORY struct pattern *drawn = alloc_copy(patterns->items, (size_t)count, sizeof *drawn);
    struct window upright = list_window(grid, radius, 0, 1);
    for (int way = 1; way < 2 * sides; way++) {
        int first = way % sides, second = (first + (way < sides ? 1 : sides - 1)) % sides;
        struct window turned = list_window(grid, radius, first, second);
        int sources[MOST_WINDOW_TILES];
        for (int i = 0; i < turned.size; i++)
            sources[i] = index_in_window(&upright, turned.offsets[i]);
        for (int i = 0; i < count; i++)
            if (!count_picture(patterns, pictures, gather(&drawn[i].picture, sources, turned.size),
                               drawn[i].weight))
                return false;
    }
    return true;
}

/* Numbers the part of each pattern that is also in the window on that side. */
static void number_overlaps(struct patterns *patterns, const struct grid *grid,
                            const struct window *window, int side, struct interner *overlaps)
{
    int shared[MOST_WINDOW_TILES], size = 0;
    for (int i = 0; i < window->size; i++)
        if (index_in_window(window,
                            point_sum(window->offsets[i], -1, grid_side_step(grid, side))) >= 0)
            shared[size++] = i;
    for (int i = 0; i < patterns->count; i++) {
        union picture overlap = gather(&patterns->items[i].picture, shared, size);
        patterns->overlaps[side][i] = (uint16_t)(1 + interner_add(overlaps, overlap.words));
    }
    patterns->overlap_count = MAX(patterns->overlap_count, overlaps->count);
}

bool patterns_find(struct patterns *patterns, const struct swatch *swatch, int radius, bool turn)
{
    const struct grid *grid = &swatch->grid;
    struct window window = list_window(grid, radius, 0, 1);
    *patterns = (struct patterns){grid->facts->side_count, .window_size = window.size,
                                  .items = alloc_array(MAX_PATTERNS, sizeof *patterns->items),
                                  .overlaps = alloc_zeroed(MOST_SIDES, sizeof *patterns->overlaps)};
    SCOPED(interner_free) struct interner pictures = {.words = PICTURE_WORDS};
    EACH_TILE(grid, 0, tile) {
        struct point middle = grid_point(grid, tile);
        union picture picture = {.words = {0}};
        for (int i = 0; i < window.size; i++)
            picture.kinds[i] =
                *swatch_at(swatch, grid_point_tile(grid, point_sum(middle, 1, window.offsets[i])));
        if (!count_picture(patterns, &pictures, picture, 1))
            return false;
    }
    if (turn && !count_turned(patterns, &pictures, grid, radius))
        return false;

    for (int side = 0; side < patterns->sides / 2; side++) {
        SCOPED(interner_free) struct interner overlaps = {.words = PICTURE_WORDS};
        number_overlaps(patterns, grid, &window, side, &overlaps);
        number_overlaps(patterns, grid, &window, grid_opposite(grid, side), &overlaps);
    }
    return true;
}

void patterns_free(struct patterns *patterns)
{
    free(patterns->items);
    free(patterns->overlaps);
}
