/* Chooses what a layer's map shows, and writes the entries of its key. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/sink.h"
#include "base/text.h"
#include "export/svg/inside.h"
#include "grid/islands.h"
#include "level/chambers.h"
#include "world/metrics.h"

static const double LETTER_WIDTH = 0.34; /* in tiles; a guess, since the reader picks the font */

/* Returns the open tiles that players can find, without a secret door or a way through rock. */
static struct plane find_known(const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    SCOPED(plane_free) struct plane open = tile_map_open_tiles(map);
    struct plane known = plane_clone(&open);
    PLANE_EACH(&open, tile)
        plane_put(&known, tile, !tile_map_kind(map, tile)->hidden || tile_same(tile, map->start));
    if (tile_exists(map->start)) {
        SCOPED(plane_free) struct plane apart = plane_clone(&known);
        islands_keep_one(&layer->grid, &known, map->start);
        islands_keep_one(&layer->grid, &open, map->start);
        plane_remove(&apart, &open);
        if (!layer_is_joined(layer)) /* Its other caves are apart by design, and are no secret. */
            plane_add(&known, &apart);
    }
    return known;
}

/* Takes away the things, and turns into plain rock all but what is known and the walls round it. */
static void hide_secrets(const struct layer *layer, struct tile_map *map)
{
    const struct grid *grid = &layer->grid;
    SCOPED(plane_free) struct plane known = find_known(layer), unknown = plane_clone(&known);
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
}

/* Adds an entry with the text that a sink has gathered, which is broken into lines at spaces. */
static void add_entry(entry_list *list, struct entry entry, struct sink *gathered)
{
    double width = (entry.shows == SHOWS_CHAMBER ? CHAMBER_WIDTH : SYMBOL_WIDTH) - INDENT - 0.3;
    char *text = entry.text = sink_take_text(gathered), *space = NULL;
    entry.lines = 1;
    for (int letters = 0, since_space = 0; *text;) {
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
            *space = '\0';
            space = NULL;
            letters = since_space;
            entry.lines++;
        }
    }
    LIST_ADD(*list, entry);
}

static void name_marker(const struct layer *layer, const struct marker *marker, struct sink *text)
{
    bool is_lever = graph_has_lever_at(layer->state.graph, marker->at);
    if (marker->type == OBJECT_KEY || marker->type == OBJECT_LOCK)
        sink_format(text, "%s %c",
                    marker->type == OBJECT_LOCK ? "lock"
                    : is_lever                  ? "lever for"
                                                : "key to",
                    GLYPH_FIRST_LOCK + thing_lock(marker->thing));
    else if (marker->type == OBJECT_START || marker->type == OBJECT_EXIT)
        sink_put(text, marker->type == OBJECT_START ? "way in" : "way down");
    else
        sink_put(text, *marker->name ? marker->name : "vault");
}

static void add_marker(struct plate *plate, const struct marker *marker)
{
    struct sink text = {0};
    name_marker(plate->layer, marker, &text);
    add_entry(&plate->symbols,
              (struct entry){SHOWS_MARKER, .which = (int)(marker - plate->markers.items)}, &text);
}

static int compare_texts(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return strcmp(a->text, b->text) ? strcmp(a->text, b->text) : a->which - b->which;
}

static void list_symbols(struct plate *plate)
{
    const struct catalogue *catalogue = plate->map.catalogue;
    entry_list *list = &plate->symbols;
    struct sink text = {0};
    LIST_EACH(plate->markers, marker)
        if (marker->type < OBJECT_THING)
            add_marker(plate, marker);
    KINDS_EACH(catalogue, kind)
        if (kind > TILE_TUNNEL && tile_map_count(&plate->map, kind)) {
            sink_put(&text, kind == TILE_SECRET ? "secret door" : catalogue->kinds[kind].name);
            add_entry(list, (struct entry){SHOWS_KIND, .which = (int)kind}, &text);
        }

    uint64_t biomes = 0;
    PLANE_EACH(&plate->map.walkable, tile)
        biomes |= (uint64_t)1 << layer_biome(plate->layer, tile);
    BIOMES_EACH(catalogue, biome)
        if (biomes >> biome & 1 && biomes != (uint64_t)1 << biome) {
            sink_format(&text, "%s region", catalogue->biomes[biome].name);
            add_entry(list, (struct entry){SHOWS_BIOME, .which = (int)biome}, &text);
        }

    size_t first = list->count;
    LIST_EACH(plate->markers, marker) {
        size_t i = first;
        while (marker->thing && i < list->count &&
               !thing_alike(plate->markers.items[list->items[i].which].thing, marker->thing))
            i++;
        if (marker->thing && i == list->count)
            add_marker(plate, marker);
    }
    if (list->count > first)
        qsort(list->items + first, list->count - first, sizeof *list->items, compare_texts);
}

/* How many markers like this one a chamber holds. */
struct tally {
    const struct marker *marker;
    int count;
};

struct chamber {
    struct tile centre;
    int distance, size;
    LIST_OF(struct tally) tallies;
};

/* A vault whose pivot is wall counts in the chamber of its first open tile. */
static void count_marker(const struct layer *layer, const struct marker *marker, const int *labels,
                         struct chamber *chambers)
{
    int label = labels[grid_slot(&layer->grid, marker->at)];
    for (size_t i = 0; marker->vault && i < marker->vault->span_count; i++) {
        struct tile_span span = layer->map.vault_spans.items[marker->vault->first_span + i];
        for (int col = span.first; label == NO_CHAMBER && col <= span.last; col++)
            label = labels[grid_slot(&layer->grid, (struct tile){col, span.row})];
    }
    if (label == NO_CHAMBER)
        return;
    LIST_EACH(chambers[label].tallies, tally)
        if (tally->marker->type == marker->type && strcmp(tally->marker->name, marker->name) == 0) {
            tally->count++;
            return;
        }
    LIST_ADD(chambers[label].tallies, (struct tally){marker, 1});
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

static void add_chamber(struct plate *plate, const struct chamber *chamber)
{
    const struct layer *layer = plate->layer;
    struct sink text = {0};
    int room = graph_room_at(layer->state.graph, &layer->grid, chamber->centre);
    sink_format(&text, "%s, %d tile%s",
                room == NO_ROOM
                    ? plate->map.catalogue->biomes[layer_biome(layer, chamber->centre)].name
                    : layer->state.graph->rooms.items[room].path,
                chamber->size, chamber->size == 1 ? "" : "s");
    LIST_EACH(chamber->tallies, tally) {
        sink_put(&text, tally == chamber->tallies.items ? ": " : ", ");
        name_marker(layer, tally->marker, &text);
        if (tally->count > 1)
            sink_format(&text, "\u00A0\u00D7%d", tally->count);
    }
    int number = (int)plate->chambers.count + 1;
    add_entry(&plate->chambers,
              (struct entry){SHOWS_CHAMBER, number, .at = place_number(plate, chamber->centre)},
              &text);
}

static int compare_distances(const void *first, const void *second)
{
    const struct chamber *a = first, *b = second;
    return (a->distance != b->distance ? a->distance < b->distance
                                       : tile_before(a->centre, b->centre))
               ? -1
               : 1;
}

/* Chambers are numbered as one would come to them from the start. Each lists its things last. */
static void list_chambers(struct plate *plate)
{
    const struct layer *layer = plate->layer;
    SCOPED(chambers_free) struct chambers found = chambers_find(&layer->grid, &plate->map, false);
    size_t count = found.centres.count;
    SCOPED_MEMORY struct chamber *chambers = alloc_zeroed(count + 1, sizeof *chambers);
    SCOPED_MEMORY int *walks = walks_measure(layer);
    for (size_t i = 0; i < count; i++)
        chambers[i] = (struct chamber){found.centres.items[i], .distance = INT_MAX};
    PLANE_EACH(&plate->map.walkable, tile) {
        int slot = grid_slot(&layer->grid, tile), label = found.labels[slot];
        if (label != NO_CHAMBER)
            chambers[label].size++;
        if (label != NO_CHAMBER && walks[slot] >= 0)
            chambers[label].distance = MIN(chambers[label].distance, walks[slot]);
    }
    for (int things = 0; things < 2; things++)
        LIST_EACH(plate->markers, marker)
            if ((marker->thing != NULL) == things)
                count_marker(layer, marker, found.labels, chambers);
    qsort(chambers, count, sizeof *chambers, compare_distances);
    for (size_t i = 0; i < count; i++) {
        add_chamber(plate, &chambers[i]);
        free(chambers[i].tallies.items);
    }
}

struct plate plate_make(const struct layer *layer, bool for_players)
{
    struct plate plate = {layer, .map = tile_map_clone(&layer->map)};
    if (for_players)
        hide_secrets(layer, &plate.map);
    plate.markers = markers_list(layer, &plate.map);
    if (!for_players)
        list_chambers(&plate);
    list_symbols(&plate);
    return plate;
}

void plate_free(struct plate *plate)
{
    LIST_EACH(plate->symbols, entry)
        free(entry->text);
    LIST_EACH(plate->chambers, entry)
        free(entry->text);
    free(plate->symbols.items);
    free(plate->chambers.items);
    free(plate->markers.items);
    tile_map_free(&plate->map);
}
