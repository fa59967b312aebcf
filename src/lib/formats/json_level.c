#include "formats/json_level.h"

#include <stdlib.h>

#include "formats/json_text.h"
#include "world/walks.h"

/* Writes a list of objects, one on a line. */
struct list_writer {
    struct sink *sink;
    int count;
};

static struct list_writer begin_list(const char *key, struct sink *sink)
{
    sink_format(sink, "      \"%s\": [", key);
    return (struct list_writer){sink, 0};
}

static void begin_item(struct list_writer *list, const char *first_key)
{
    sink_format(list->sink, "%s\n        {\"%s\": ", list->count++ ? "," : "", first_key);
}

static void end_list(const struct list_writer *list)
{
    sink_put(list->sink, list->count ? "\n      ],\n" : "],\n");
}

static void write_named(struct list_writer *list, const char *name, struct tile at)
{
    begin_item(list, "name");
    json_write_string(name, list->sink);
    sink_put(list->sink, ", \"at\": ");
    json_write_tile(at, list->sink);
    sink_put_char(list->sink, '}');
}

static void write_lock(struct list_writer *list, const thing_list *things, int lock,
                       struct tile key, struct sink *sink)
{
    begin_item(list, "key");
    json_write_tile(key, sink);
    const char *between = "";
    sink_put(sink, ", \"doors\": [");
    THINGS_EACH(*things, thing) {
        if (thing->type == THING_LOCK && thing_lock(thing) == lock) {
            sink_put(sink, between);
            json_write_tile(thing->at, sink);
            between = ", ";
        }
    }
    sink_put(sink, "], \"letter\": \"");
    sink_put_char(sink, (char)(GLYPH_FIRST_KEY + lock));
    sink_put(sink, "\"}");
}

static void write_locks(const struct tile_map *map, struct sink *sink)
{
    unsigned keyless = things_unpaired(&map->things) & things_locks(&map->things, THING_LOCK);
    struct list_writer list = begin_list("locks", sink);
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        THINGS_EACH(map->things, thing)
            if (thing->type == THING_KEY && thing_lock(thing) == lock)
                write_lock(&list, &map->things, lock, thing->at, sink);
        if (keyless >> lock & 1)
            write_lock(&list, &map->things, lock, NO_TILE, sink);
    }
    end_list(&list);
}

static void write_things_and_vaults(const struct layer *layer, struct sink *sink)
{
    const struct tile_map *map = &layer->map;
    struct list_writer list = begin_list("things", sink);
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_ITEM)
            write_named(&list, thing->name, thing->at);
    end_list(&list);
    list = begin_list("vaults", sink);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_named(&list, settings_vault_name(layer->settings, map->vaults.items[i].entry),
                    map->vaults.items[i].at);
    end_list(&list);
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

static void write_number(int number, struct sink *sink)
{
    char text[16];
    sink_write(sink, text, (size_t)(put_number(text, number) - text));
}

static void write_chambers(const struct layer *layer, const struct chambers *chambers,
                           const int *walks, struct sink *sink)
{
    struct chamber_facts *facts = chambers_describe(chambers, &layer->grid, walks);
    struct list_writer list = begin_list("chambers", sink);
    for (size_t i = 0; i < chambers->centres.count; i++) {
        struct tile centre = chambers->centres.items[i];
        begin_item(&list, "centre");
        json_write_tile(centre, sink);
        sink_format(sink, ", \"size\": %d, \"biome\": \"%s\", \"distance\": ", facts[i].size,
                    biome_names[layer_biome(layer, centre)]);
        write_number(facts[i].distance, sink);
        sink_put(sink, ", \"neighbours\": [");
        for (size_t j = 0; j < facts[i].neighbours.count; j++)
            sink_format(sink, "%s%d", j ? ", " : "", facts[i].neighbours.items[j]);
        sink_put(sink, "]}");
        free(facts[i].neighbours.items);
    }
    end_list(&list);
    free(facts);
}

static void write_numbers(const char *key, const struct grid *grid, const int *by_slot,
                          struct sink *sink)
{
    char *line = alloc_array((size_t)grid->width, sizeof "-2147483648,");
    sink_format(sink, "      \"%s\": [", key);
    for (int row = 0; row < grid->height; row++) {
        char *end = line;
        for (int col = 0; col < grid->width; col++) {
            end = put_number(end, by_slot[grid_slot(grid, (struct tile){col, row})]);
            *end++ = ',';
        }
        end[-1] = ']';
        sink_put(sink, row ? ",\n        [" : "\n        [");
        sink_write(sink, line, (size_t)(end - line));
    }
    sink_put(sink, "\n      ],\n");
    free(line);
}

void json_write_level(const struct output *output, const struct layer *layer,
                      const struct chambers *chambers, struct sink *sink)
{
    write_locks(&layer->map, sink);
    write_things_and_vaults(layer, sink);
    int *walks = walks_measure(layer);
    write_chambers(layer, chambers, walks, sink);
    if (output->with & 1U << WITH_DISTANCE)
        write_numbers(output_with_names[WITH_DISTANCE], &layer->grid, walks, sink);
    if (output->with & 1U << WITH_CHAMBER)
        write_numbers(output_with_names[WITH_CHAMBER], &layer->grid, chambers->labels, sink);
    free(walks);
}
