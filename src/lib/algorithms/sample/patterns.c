#include "algorithms/sample/patterns.h"

#include <stdlib.h>
#include <string.h>

#include "algorithms/sample/interner.h"

enum { PICTURE_WORDS = (MOST_WINDOW_TILES + 7) / 8 };

/* The kinds of the tiles in a window, or in a part of one. Unused tiles are zero. */
union picture {
    uint8_t kinds[8 * PICTURE_WORDS];
    uint64_t words[PICTURE_WORDS];
};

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

/* Adds a weight to a picture's pattern. Returns false if that would be one pattern too many. */
static bool count_picture(struct patterns *patterns, struct interner *pictures,
                          const union picture *picture, int size, int weight)
{
    int number = interner_add(pictures, picture->words);
    if (number == MAX_PATTERNS)
        return false;
    if (number == patterns->count)
        patterns->items[patterns->count++] = (struct pattern){.kind = picture->kinds[size / 2]};
    patterns->items[number].weight += weight;
    patterns->weight += weight;
    return true;
}

static bool count_windows(struct patterns *patterns, struct interner *pictures,
                          const struct swatch *swatch, const struct window *window)
{
    const struct grid *grid = &swatch->grid;
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++) {
        for (tile.col = 0; tile.col < grid->width; tile.col++) {
            union picture picture = {{0}};
            for (int i = 0; i < window->size; i++) {
                struct point point = point_sum(grid_point(grid, tile), 1, window->offsets[i]);
                picture.kinds[i] = *swatch_at(swatch, grid_point_tile(grid, point));
            }
            if (!count_picture(patterns, pictures, &picture, window->size, 1))
                return false;
        }
    }
    return true;
}

/* Counts each pattern once more for every other way of turning and mirroring it. */
static bool count_turned(struct patterns *patterns, struct interner *pictures,
                         const struct grid *grid, int radius)
{
    int count = patterns->count, sides = patterns->sides;
    struct pattern *drawn = alloc_copy(patterns->items, (size_t)count, sizeof *drawn);
    struct window upright = list_window(grid, radius, 0, 1);
    bool ok = true;
    for (int way = 1; ok && way < 2 * sides; way++) {
        int first = way % sides, second = (first + (way < sides ? 1 : sides - 1)) % sides;
        struct window turned = list_window(grid, radius, first, second);
        int sources[MOST_WINDOW_TILES];
        for (int i = 0; i < turned.size; i++)
            sources[i] = index_in_window(&upright, turned.offsets[i]);
        for (int number = 0; ok && number < count; number++) {
            const uint8_t *kinds = (const uint8_t *)interner_get(pictures, number);
            union picture picture = {{0}};
            for (int i = 0; i < turned.size; i++)
                picture.kinds[i] = kinds[sources[i]];
            ok = count_picture(patterns, pictures, &picture, turned.size, drawn[number].weight);
        }
    }
    free(drawn);
    return ok;
}

/* Numbers the part of each pattern that is also in the window `step` away. Returns a new array. */
static int *number_overlaps(const struct interner *pictures, const struct window *window,
                            struct point step, struct interner *overlaps)
{
    int shared[MOST_WINDOW_TILES], size = 0;
    for (int i = 0; i < window->size; i++)
        if (index_in_window(window, point_sum(window->offsets[i], -1, step)) >= 0)
            shared[size++] = i;
    int *numbers = alloc_array((size_t)pictures->count, sizeof *numbers);
    for (int number = 0; number < pictures->count; number++) {
        const uint8_t *kinds = (const uint8_t *)interner_get(pictures, number);
        union picture overlap = {{0}};
        for (int i = 0; i < size; i++)
            overlap.kinds[i] = kinds[shared[i]];
        numbers[number] = interner_add(overlaps, overlap.words);
    }
    return numbers;
}

/* Links up the neighbours on a side, given each pattern's overlap toward it and away from it. */
static void link_side(struct patterns *patterns, int side, const int *toward, const int *away,
                      int overlap_count)
{
    int *heads = alloc_array((size_t)overlap_count, sizeof *heads);
    for (int i = 0; i < overlap_count; i++)
        heads[i] = NO_PATTERN;
    for (int number = 0; number < patterns->count; number++) {
        patterns->items[number].next[side] = (int16_t)heads[away[number]];
        heads[away[number]] = number;
    }
    for (int number = 0; number < patterns->count; number++)
        patterns->items[number].first[side] = (int16_t)heads[toward[number]];
    free(heads);
}

static void link_neighbours(struct patterns *patterns, const struct interner *pictures,
                            const struct grid *grid, const struct window *window)
{
    for (int side = 0, back = patterns->sides / 2; back < patterns->sides; side++, back++) {
        struct interner overlaps = {.words = PICTURE_WORDS};
        int *fronts = number_overlaps(pictures, window, grid_side_step(grid, side), &overlaps);
        int *backs = number_overlaps(pictures, window, grid_side_step(grid, back), &overlaps);
        link_side(patterns, side, fronts, backs, overlaps.count);
        link_side(patterns, back, backs, fronts, overlaps.count);
        free(fronts);
        free(backs);
        interner_free(&overlaps);
    }
}

bool patterns_find(struct patterns *patterns, const struct swatch *swatch, int radius, bool turn)
{
    const struct grid *grid = &swatch->grid;
    *patterns = (struct patterns){grid->facts->side_count,
                                  .items = alloc_array(MAX_PATTERNS, sizeof *patterns->items)};
    struct interner pictures = {.words = PICTURE_WORDS};
    struct window window = list_window(grid, radius, 0, 1);
    bool ok = count_windows(patterns, &pictures, swatch, &window) &&
              (!turn || count_turned(patterns, &pictures, grid, radius));
    if (ok)
        link_neighbours(patterns, &pictures, grid, &window);
    patterns->window_size = window.size;
    patterns->windows = alloc_array((size_t)patterns->count, sizeof *patterns->windows);
    for (int i = 0; i < patterns->count; i++)
        memcpy(patterns->windows[i], interner_get(&pictures, i), sizeof *patterns->windows);
    interner_free(&pictures);
    return ok;
}

void patterns_free(struct patterns *patterns)
{
    free(patterns->items);
    free(patterns->windows);
    *patterns = (struct patterns){0};
}
