#include "formats/json_level.h"

#include <stdlib.h>

#include "formats/json_text.h"
#include "level/chambers.h"
#include "level/vaults.h"

/* Writes a list of objects, one on a line. */
struct list_writer {
    FILE *stream;
    int count;
};

static struct list_writer begin_list(const char *key, FILE *stream)
{
    fprintf(stream, "      \"%s\": [", key);
    return (struct list_writer){stream, 0};
}

static void begin_item(struct list_writer *list, const char *first_key)
{
    fprintf(list->stream, "%s\n        {\"%s\": ", list->count++ ? "," : "", first_key);
}

static void end_list(const struct list_writer *list)
{
    fputs(list->count ? "\n      ],\n" : "],\n", list->stream);
}

static void write_named(struct list_writer *list, const char *name, struct tile at)
{
    begin_item(list, "name");
    json_write_string(name, list->stream);
    fputs(", \"at\": ", list->stream);
    json_write_tile(at, list->stream);
    fputc('}', list->stream);
}

static void write_locks(const struct tile_map *map, FILE *stream)
{
    struct list_writer list = begin_list("locks", stream);
    unsigned locks = things_locks(&map->things, THING_LOCK);
    for (int lock = 0; locks >> lock; lock++) {
        struct tile key = NO_TILE;
        THINGS_EACH(map->things, thing)
            if (thing->type == THING_KEY && thing_lock(thing) == lock && !tile_exists(key))
                key = thing->at;
        begin_item(&list, "key");
        json_write_tile(key, stream);
        const char *between = "";
        fputs(", \"doors\": [", stream);
        THINGS_EACH(map->things, thing) {
            if (thing->type == THING_LOCK && thing_lock(thing) == lock) {
                fputs(between, stream);
                json_write_tile(thing->at, stream);
                between = ", ";
            }
        }
        fputs("]}", stream);
    }
    end_list(&list);
}

static void write_things_and_vaults(const struct layer *layer, FILE *stream)
{
    const struct tile_map *map = &layer->map;
    struct list_writer list = begin_list("things", stream);
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_ITEM)
            write_named(&list, thing->name, thing->at);
    end_list(&list);
    list = begin_list("vaults", stream);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_named(&list,
                    vaults_name(&layer->settings->passes[PASS_vaults], map->vaults.items[i].entry),
                    map->vaults.items[i].at);
    end_list(&list);
}

/* Returns the walk from the start to each slot, in whole tiles, or -1 where there is none. */
static int *measure_walks(const struct layer *layer)
{
    size_t slots = grid_slots(&layer->grid);
    int *walks = alloc_array(slots, sizeof *walks);
    struct distances distances = {0};
    if (tile_exists(layer->map.start))
        distances = distances_measure(&layer->grid, &layer->map.walkable, layer->map.start);
    for (size_t slot = 0; slot < slots; slot++) {
        uint32_t cost = distances.costs ? distances.costs[slot] : UNREACHED;
        walks[slot] = cost == UNREACHED ? -1 : (int)((cost + COST_SIDE / 2) / COST_SIDE);
    }
    distances_free(&distances);
    return walks;
}

/* Writes a number, or null if it is negative. This runs for every tile, and so avoids printf(). */
static char *put_number(char *end, int number)
{
    char digits[16];
    int count = 0;
    if (number < 0)
        for (const char *letter = "llun"; *letter; letter++)
            digits[count++] = *letter;
    for (; number > 0 || count == 0; number /= 10)
        digits[count++] = (char)('0' + number % 10);
    while (count)
        *end++ = digits[--count];
    return end;
}

static void write_number(int number, FILE *stream)
{
    char text[16];
    fwrite(text, 1, (size_t)(put_number(text, number) - text), stream);
}

static void write_chambers(const struct layer *layer, const struct chambers *chambers,
                           const int *walks, FILE *stream)
{
    struct chamber_facts *facts = chambers_describe(chambers, &layer->grid, walks);
    struct list_writer list = begin_list("chambers", stream);
    for (size_t i = 0; i < chambers->centres.count; i++) {
        struct tile centre = chambers->centres.items[i];
        begin_item(&list, "centre");
        json_write_tile(centre, stream);
        fprintf(stream, ", \"size\": %d, \"biome\": \"%s\", \"distance\": ", facts[i].size,
                biome_names[layer_biome(layer, centre)]);
        write_number(facts[i].distance, stream);
        fputs(", \"neighbours\": [", stream);
        for (size_t j = 0; j < facts[i].neighbours.count; j++)
            fprintf(stream, "%s%d", j ? ", " : "", facts[i].neighbours.items[j]);
        fputs("]}", stream);
        free(facts[i].neighbours.items);
    }
    end_list(&list);
    free(facts);
}

static void write_numbers(const char *key, const struct grid *grid, const int *by_slot,
                          FILE *stream)
{
    char *line = alloc_array((size_t)grid->width, sizeof "-2147483648,");
    fprintf(stream, "      \"%s\": [", key);
    for (int row = 0; row < grid->height; row++) {
        char *end = line;
        for (int col = 0; col < grid->width; col++) {
            end = put_number(end, by_slot[grid_slot(grid, (struct tile){col, row})]);
            *end++ = ',';
        }
        fprintf(stream, "%s\n        [%.*s]", row ? "," : "", (int)(end - line - 1), line);
    }
    fputs("\n      ],\n", stream);
    free(line);
}

void json_write_level(const struct output *output, const struct layer *layer, FILE *stream)
{
    write_locks(&layer->map, stream);
    write_things_and_vaults(layer, stream);
    struct chambers chambers = chambers_find(&layer->grid, &layer->map, false);
    int *walks = measure_walks(layer);
    write_chambers(layer, &chambers, walks, stream);
    if (output->with & 1U << WITH_DISTANCE)
        write_numbers(output_with_names[WITH_DISTANCE], &layer->grid, walks, stream);
    if (output->with & 1U << WITH_CHAMBER)
        write_numbers(output_with_names[WITH_CHAMBER], &layer->grid, chambers.labels, stream);
    free(walks);
    chambers_free(&chambers);
}
