#include "export/svg/plate.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/sink.h"
#include "base/text.h"
#include "grid/islands.h"
#include "level/chambers.h"
#include "world/metrics.h"

static const double LETTER_WIDTH = 0.34; /* in tiles; a guess, since the reader picks the font */

/* Returns the open tiles that players can find, without a secret door or a way through rock. */
static struct plane find_known(const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    struct plane open = tile_map_open_tiles(map), known = plane_clone(&open);
    PLANE_EACH(&open, tile)
        plane_put(&known, tile, !tile_map_kind(map, tile)->hidden || tile_same(tile, map->start));
    if (tile_exists(map->start)) {
        struct plane apart = plane_clone(&known);
        islands_keep_one(&layer->grid, &known, map->start);
        islands_keep_one(&layer->grid, &open, map->start);
        plane_remove(&apart, &open);
        if (!layer_is_joined(layer)) /* Its other caves are apart by design, and are no secret. */
            plane_add(&known, &apart);
        plane_free(&apart);
    }
    plane_free(&open);
    return known;
}

/* Takes away the things, and turns into plain rock all but what is known and the walls round it. */
static void hide_secrets(const struct layer *layer, struct tile_map *map)
{
    const struct grid *grid = &layer->grid;
    struct plane known = find_known(layer), unknown = plane_clone(&known);
    plane_invert(&unknown);
    PLANE_EACH(&known, tile)
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile next = grid_side(grid, tile, side);
            if (grid_is_interior(grid, next) && tile_map_is_wall(map, next))
                plane_put(&unknown, next, false);
        }
    map->things.count = map->vaults.count = 0;
    tile_map_paint(map, &unknown, TILE_WALL);
    if (tile_exists(map->exit) && (layer_has_treasure(layer) || plane_get(&unknown, map->exit)))
        map->exit = NO_TILE;
    plane_free(&known);
    plane_free(&unknown);
}

/* Breaks text into lines that fit a width, at spaces, and returns how many there are. */
static int wrap(char *text, double width)
{
    int lines = 1, letters = 0, since_space = 0;
    for (char *space = NULL; *text;) {
        if (*text == ' ' || *text == '\n') {
            *text = ' ';
            space = text;
            since_space = -1;
        }
        const char *next = text;
        int size = text_decode(&next) >= 0x2E80 ? 2 : 1; /* East Asian scripts are wide. */
        text += next - text;
        letters += size;
        since_space += size;
        if (letters * LETTER_WIDTH > width && space) {
            *space = '\n';
            space = NULL;
            letters = since_space;
            lines++;
        }
    }
    return lines;
}

/* Adds an entry, which takes over `text`. */
static void add_entry(entry_list *list, struct entry entry, char *text)
{
    entry.text = text;
    entry.lines =
        wrap(text, (entry.shows == SHOWS_CHAMBER ? CHAMBER_WIDTH : SYMBOL_WIDTH) - INDENT - 0.3);
    LIST_ADD(*list, entry);
}

static const char *landmark_name(char glyph)
{
    return glyph == GLYPH_START ? "way in" : glyph == GLYPH_EXIT ? "way down" : "treasure";
}

static char *name_thing(const struct layer *layer, const struct thing *thing)
{
    if (thing->type == THING_ITEM)
        return alloc_text(thing->name);
    const char *what = thing->type == THING_LOCK                           ? "lock"
                       : graph_has_lever_at(layer->state.graph, thing->at) ? "lever for"
                                                                           : "key to";
    return alloc_format("%s %c", what, GLYPH_FIRST_LOCK + thing_lock(thing));
}

static int compare_texts(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return strcmp(a->text, b->text) ? strcmp(a->text, b->text) : a->which - b->which;
}

static void list_symbols(struct plate *plate)
{
    const struct layer *layer = plate->layer;
    const struct tile_map *map = &plate->map;
    const struct catalogue *catalogue = map->catalogue;
    entry_list *list = &plate->symbols;
    const struct tile landmarks[] = {map->start, map->exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i])) {
            char glyph = layer_landmark(layer, landmarks[i]);
            add_entry(list, (struct entry){SHOWS_LANDMARK, .which = glyph},
                      alloc_text(landmark_name(glyph)));
        }
    KINDS_EACH(catalogue, kind)
        if (kind > TILE_TUNNEL && tile_map_count(map, kind))
            add_entry(
                list, (struct entry){SHOWS_KIND, .which = (int)kind},
                alloc_text(kind == TILE_SECRET ? "secret door" : catalogue->kinds[kind].name));

    uint64_t biomes = 0;
    PLANE_EACH(&map->walkable, tile)
        biomes |= (uint64_t)1 << layer_biome(layer, tile);
    BIOMES_EACH(catalogue, biome)
        if (biomes >> biome & 1 && biomes != (uint64_t)1 << biome)
            add_entry(list, (struct entry){SHOWS_BIOME, .which = (int)biome},
                      alloc_format("%s region", catalogue->biomes[biome].name));

    size_t first = list->count;
    THINGS_EACH(map->things, thing) {
        size_t i = first;
        while (i < list->count && !thing_alike(&map->things.items[list->items[i].which], thing))
            i++;
        if (i == list->count)
            add_entry(list, (struct entry){SHOWS_THING, .which = (int)(thing - map->things.items)},
                      name_thing(layer, thing));
    }
    if (list->count > first)
        qsort(list->items + first, list->count - first, sizeof *list->items, compare_texts);
}

/* A chamber, and a tally of what it holds. */
struct room_notes {
    int index, distance, size;
    LIST_OF(struct tally {
        char *name;
        int count;
    })
    tallies;
};

/* Counts one more of something, and takes over its name. */
static void tally(struct room_notes *notes, int chamber, char *name)
{
    for (size_t i = 0; chamber != NO_CHAMBER && i <= notes[chamber].tallies.count; i++) {
        if (i == notes[chamber].tallies.count)
            LIST_ADD(notes[chamber].tallies, (struct tally){alloc_text(name), 0});
        if (strcmp(notes[chamber].tallies.items[i].name, name) == 0) {
            notes[chamber].tallies.items[i].count++;
            break;
        }
    }
    free(name);
}

/* Returns the chamber at a vault's pivot or, if that is wall, at its first open tile. */
static int chamber_of_vault(const struct layer *layer, const struct placed_vault *vault,
                            const int *labels)
{
    int chamber = labels[grid_slot(&layer->grid, vault->at)];
    for (size_t i = 0; i < vault->span_count; i++) {
        struct tile_span span = layer->map.vault_spans.items[vault->first_span + i];
        for (int col = span.first; chamber == NO_CHAMBER && col <= span.last; col++)
            chamber = labels[grid_slot(&layer->grid, (struct tile){col, span.row})];
    }
    return chamber;
}

static void tally_contents(const struct plate *plate, const int *labels, struct room_notes *notes)
{
    const struct layer *layer = plate->layer;
    const struct tile_map *map = &plate->map;
    const struct tile landmarks[] = {map->start, map->exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (tile_exists(landmarks[i]))
            tally(notes, labels[grid_slot(&layer->grid, landmarks[i])],
                  alloc_text(landmark_name(layer_landmark(layer, landmarks[i]))));
    for (size_t i = 0; i < map->vaults.count; i++) {
        const struct placed_vault *vault = &map->vaults.items[i];
        tally(notes, chamber_of_vault(layer, vault, labels),
              alloc_text(*vault->name ? vault->name : "vault"));
    }
    THINGS_EACH(map->things, thing)
        tally(notes, labels[grid_slot(&layer->grid, thing->at)], name_thing(layer, thing));
}

/* Returns the centre of a chamber or, if that is taken, a free tile beside it. */
static struct tile place_number(const struct plate *plate, struct tile centre)
{
    const struct grid *grid = &plate->layer->grid;
    for (int side = -1; side < grid->facts->side_count; side++) {
        struct tile tile = side < 0 ? centre : grid_side(grid, centre, side);
        if (!tile_map_is_wall(&plate->map, tile) && !tile_map_thing_at(&plate->map, tile) &&
            !layer_landmark(plate->layer, tile))
            return tile;
    }
    return centre;
}

static int compare_distances(const void *first, const void *second)
{
    const struct room_notes *a = first, *b = second;
    return a->distance != b->distance ? (a->distance < b->distance ? -1 : 1) : a->index - b->index;
}

/* Chambers are numbered as one would come to them from the start. */
static void list_chambers(struct plate *plate)
{
    const struct layer *layer = plate->layer;
    struct chambers chambers = chambers_find(&layer->grid, &plate->map, false);
    size_t count = chambers.centres.count;
    struct room_notes *notes = alloc_zeroed(count + 1, sizeof *notes);
    int *walks = walks_measure(layer);
    for (size_t i = 0; i < count; i++)
        notes[i] = (struct room_notes){(int)i, .distance = INT_MAX};
    PLANE_EACH(&plate->map.walkable, tile) {
        int slot = grid_slot(&layer->grid, tile), chamber = chambers.labels[slot];
        if (chamber == NO_CHAMBER)
            continue;
        notes[chamber].size++;
        if (walks[slot] >= 0)
            notes[chamber].distance = MIN(notes[chamber].distance, walks[slot]);
    }
    free(walks);
    tally_contents(plate, chambers.labels, notes);
    qsort(notes, count, sizeof *notes, compare_distances);

    for (size_t i = 0; i < count; i++) {
        struct tile centre = chambers.centres.items[notes[i].index];
        struct sink text = {0};
        const struct graph *graph = layer->state.graph;
        int room = graph_room_at(graph, &layer->grid, centre);
        sink_format(&text, "%s, %d tile%s",
                    room == NO_ROOM ? plate->map.catalogue->biomes[layer_biome(layer, centre)].name
                                    : graph->rooms.items[room].path,
                    notes[i].size, notes[i].size == 1 ? "" : "s");
        for (size_t j = 0; j < notes[i].tallies.count; j++) {
            const struct tally *item = &notes[i].tallies.items[j];
            sink_format(&text, "%s%s", j ? ", " : ": ", item->name);
            if (item->count > 1)
                sink_format(&text, "\u00A0\u00D7%d", item->count);
            free(item->name);
        }
        free(notes[i].tallies.items);
        add_entry(&plate->chambers,
                  (struct entry){SHOWS_CHAMBER, (int)i + 1, .at = place_number(plate, centre)},
                  sink_take_text(&text));
    }
    free(notes);
    chambers_free(&chambers);
}

struct plate plate_make(const struct layer *layer, bool for_players)
{
    struct plate plate = {layer, .map = tile_map_clone(&layer->map)};
    if (for_players)
        hide_secrets(layer, &plate.map);
    else
        list_chambers(&plate);
    list_symbols(&plate);
    return plate;
}

static void free_entries(entry_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].text);
    free(list->items);
}

void plate_free(struct plate *plate)
{
    tile_map_free(&plate->map);
    free_entries(&plate->symbols);
    free_entries(&plate->chambers);
}
