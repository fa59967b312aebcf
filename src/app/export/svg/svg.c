/* The page: each layer has a title, its map and its key, and they follow one another down it. */
#include "export/svg/svg.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/svg/plan.h"
#include "grid/islands.h"
#include "level/chambers.h"
#include "world/walks.h"

/* Lengths on the page, in tiles. */
static const double MARGIN = 2, TITLE_HEIGHT = 3.2, KEY_GAP = 2.2, LINE_HEIGHT = 0.85,
                    ENTRY_GAP = 0.35;
static const double SYMBOL_WIDTH = 7.5, CHAMBER_WIDTH = 13, LETTER_WIDTH = 0.34, INDENT = 1.5;

enum { MOST_TILES = 1 << 22 };
enum { USUAL_SCALE = 24, LARGEST_SIDE = 16000 /* pixels, unless a scale is asked for */ };

/* One entry of a key. */
struct entry {
    enum { SHOWS_LANDMARK, SHOWS_KIND, SHOWS_BIOME, SHOWS_THING, SHOWS_CHAMBER } shows;
    int which;      /* a glyph, a kind, a biome, the index of a thing, or a chamber's number */
    struct tile at; /* where a chamber's number stands on the map */
    char *text;     /* with a newline between its lines */
    int lines;
};

typedef LIST_OF(struct entry) entry_list;

/* One layer's part of the page. */
struct sheet {
    const struct layer *layer;
    struct tile_map map; /* as much of the layer's as may be shown */
    entry_list symbols, chambers;
};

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

static void list_symbols(struct sheet *sheet)
{
    const struct layer *layer = sheet->layer;
    const struct tile_map *map = &sheet->map;
    const struct catalogue *catalogue = map->catalogue;
    entry_list *list = &sheet->symbols;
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

static void tally_contents(const struct sheet *sheet, const int *labels, struct room_notes *notes)
{
    const struct layer *layer = sheet->layer;
    const struct tile_map *map = &sheet->map;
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
static struct tile place_number(const struct sheet *sheet, struct tile centre)
{
    const struct grid *grid = &sheet->layer->grid;
    for (int side = -1; side < grid->facts->side_count; side++) {
        struct tile tile = side < 0 ? centre : grid_side(grid, centre, side);
        if (!tile_map_is_wall(&sheet->map, tile) && !tile_map_thing_at(&sheet->map, tile) &&
            !layer_landmark(sheet->layer, tile))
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
static void list_chambers(struct sheet *sheet)
{
    const struct layer *layer = sheet->layer;
    struct chambers chambers = chambers_find(&layer->grid, &sheet->map, false);
    size_t count = chambers.centres.count;
    struct room_notes *notes = alloc_zeroed(count + 1, sizeof *notes);
    int *walks = walks_measure(layer);
    for (size_t i = 0; i < count; i++)
        notes[i] = (struct room_notes){(int)i, .distance = INT_MAX};
    PLANE_EACH(&sheet->map.walkable, tile) {
        int slot = grid_slot(&layer->grid, tile), chamber = chambers.labels[slot];
        if (chamber == NO_CHAMBER)
            continue;
        notes[chamber].size++;
        if (walks[slot] >= 0)
            notes[chamber].distance = MIN(notes[chamber].distance, walks[slot]);
    }
    free(walks);
    tally_contents(sheet, chambers.labels, notes);
    qsort(notes, count, sizeof *notes, compare_distances);

    for (size_t i = 0; i < count; i++) {
        struct tile centre = chambers.centres.items[notes[i].index];
        struct sink text = {0};
        const struct graph *graph = layer->state.graph;
        int room = graph_room_at(graph, &layer->grid, centre);
        sink_format(&text, "%s, %d tile%s",
                    room == NO_ROOM ? sheet->map.catalogue->biomes[layer_biome(layer, centre)].name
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
        add_entry(&sheet->chambers,
                  (struct entry){SHOWS_CHAMBER, (int)i + 1, .at = place_number(sheet, centre)},
                  sink_take_text(&text));
    }
    free(notes);
    chambers_free(&chambers);
}

static void draw_number(int number, struct vector at, const char *attributes, struct sink *sink)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    ink_text(at, attributes, text, sink);
}

static void draw_kind(const struct sheet *sheet, enum tile_kind kind, struct vector at,
                      struct sink *sink)
{
    const struct catalogue *catalogue = sheet->map.catalogue;
    const struct vector ends[] = {{at.x - 0.45, at.y}, {at.x + 0.45, at.y}};
    if (catalogue->kinds[kind].like == TILE_DOOR) {
        ink_door(&catalogue->kinds[kind], ends, sink);
    } else if (catalogue->kinds[kind].like == TILE_BRIDGE) {
        ink_bridge(at, ends[0], sink);
        ink_bridge(at, ends[1], sink);
    } else {
        char id[32];
        snprintf(id, sizeof id, "key-%d-%d", sheet->layer->index + 1, (int)kind);
        sink_format(sink,
                    "<defs><rect id=\"%s\" x=\"%d\" y=\"%d\" width=\"100\" height=\"80\" "
                    "rx=\"32\"/></defs>\n",
                    id, ink_units(at.x - 0.5), ink_units(at.y - 0.4));
        ink_area(&catalogue->kinds[kind], id, sink);
        ink_glyph(catalogue, kind, at, sink);
    }
}

static void draw_entry(const struct sheet *sheet, const struct entry *entry, struct vector at,
                       struct sink *sink)
{
    struct vector symbol = {at.x + 0.55, at.y};
    if (entry->shows == SHOWS_LANDMARK) {
        ink_landmark((char)entry->which, symbol, sink);
    } else if (entry->shows == SHOWS_KIND) {
        draw_kind(sheet, (enum tile_kind)entry->which, symbol, sink);
    } else if (entry->shows == SHOWS_BIOME) {
        sink_format(
            sink,
            "<rect x=\"%d\" y=\"%d\" width=\"80\" height=\"80\" fill=\"#%06x\" stroke=\"" INK
            "\" stroke-width=\"3\"/>\n",
            ink_units(symbol.x - 0.4), ink_units(symbol.y - 0.4),
            (unsigned)ink_biome_wash(&sheet->map.catalogue->biomes[entry->which]));
    } else if (entry->shows == SHOWS_THING) {
        const struct thing *thing = &sheet->map.things.items[entry->which];
        ink_thing(thing, graph_has_lever_at(sheet->layer->state.graph, thing->at), symbol, sink);
    } else {
        draw_number(entry->which, (struct vector){at.x + INDENT - 0.4, at.y},
                    "font-weight=\"bold\" text-anchor=\"end\" fill=\"#8c2318\"", sink);
    }
    char *text = alloc_text(entry->text), *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        ink_text((struct vector){at.x + INDENT, at.y}, "fill=\"" INK "\"", line, sink);
        at.y += LINE_HEIGHT;
    }
    free(text);
}

/* Sets entries in columns of about one height, from `top` down. Without a sink it only measures. */
static double set_columns(const struct sheet *sheet, const entry_list *list, double width,
                          double top, struct sink *sink)
{
    double total = 0, bottom = top;
    if (!list->count)
        return top;
    for (size_t i = 0; i < list->count; i++)
        total += list->items[i].lines * LINE_HEIGHT + ENTRY_GAP;
    int columns = (int)(width / (list == &sheet->chambers ? CHAMBER_WIDTH : SYMBOL_WIDTH));
    if (sink)
        sink_format(sink, "<path d=\"M0 %dh%d\" stroke=\"" INK "\" stroke-width=\"3\"/>\n",
                    ink_units(top), ink_units(width));
    struct vector at = {0, top + 1};
    for (size_t i = 0; i < list->count; i++) {
        if (at.y - top - 1 >= total / columns - 0.01)
            at = (struct vector){at.x + width / columns, top + 1};
        if (sink)
            draw_entry(sheet, &list->items[i], at, sink);
        at.y += list->items[i].lines * LINE_HEIGHT + ENTRY_GAP;
        bottom = fmax(bottom, at.y);
    }
    return bottom - 0.2;
}

/* Draws a sheet's key or, without a sink, measures it. Returns the height of the whole sheet. */
static double set_key(const struct sheet *sheet, double width, struct sink *sink)
{
    double top = TITLE_HEIGHT + geometry_extent(&sheet->layer->grid).y + KEY_GAP / 2;
    top = set_columns(sheet, &sheet->symbols, width, top, sink);
    return set_columns(sheet, &sheet->chambers, width, top, sink) + MARGIN;
}

static void draw_title(const struct output *output, const struct layer *layer, double width,
                       struct sink *sink)
{
    const char *name = layer_name(layer) ? layer_name(layer) : layer->settings->name;
    const char *title = name && *name ? name : "The cave";
    char attributes[160]; /* A long title is set smaller, so that it fits. */
    snprintf(attributes, sizeof attributes,
             "font-size=\"%d\" font-variant=\"small-caps\" font-weight=\"bold\" "
             "text-anchor=\"middle\" fill=\"" INK "\"",
             ink_units(fmin(1.7, 1.3 * width / (double)strlen(title))));
    ink_text((struct vector){width / 2, 0.6}, attributes, title, sink);

    /* The seed would let players make the whole map for themselves. */
    char caption[128] = "";
    if (output->world->layer_count > 1)
        text_append(caption, sizeof caption, "Level %d of %d", layer->index + 1,
                    output->world->layer_count);
    char *line = output->for_players ? alloc_text(caption)
                                     : alloc_format("%s%seed %s", caption, *caption ? ", s" : "S",
                                                    world_seed(output->world));
    ink_text((struct vector){width / 2, 2.1},
             "font-style=\"italic\" text-anchor=\"middle\" fill=\"#5c554c\"", line, sink);
    free(line);
}

static bool draw_sheet(const struct output *output, const struct sheet *sheet, double width,
                       double top, struct sink *sink, struct error *error)
{
    const struct layer *layer = sheet->layer;
    sink_format(sink, "<g id=\"layer-%d\" transform=\"translate(%d %d)\">\n", layer->index + 1,
                ink_units(MARGIN), ink_units(top));
    draw_title(output, layer, width, sink);
    sink_format(sink, "<g class=\"map\" transform=\"translate(%d %d)\">\n",
                ink_units((width - geometry_extent(&layer->grid).x) / 2), ink_units(TITLE_HEIGHT));
    if (!svg_draw_layer(output, layer, &sheet->map, sink, error))
        return false;
    sink_put(
        sink,
        "<g class=\"numbers\" font-size=\"86\" font-weight=\"bold\" text-anchor=\"middle\">\n");
    for (size_t i = 0; i < sheet->chambers.count; i++) {
        const struct entry *entry = &sheet->chambers.items[i];
        draw_number(
            entry->which, geometry_centre(&layer->grid, entry->at),
            "fill=\"#8c2318\" stroke=\"#fffdf6\" stroke-width=\"16\" paint-order=\"stroke\"", sink);
    }
    sink_put(sink, "</g></g>\n<g class=\"key\">\n");
    set_key(sheet, width, sink);
    sink_put(sink, "</g></g>\n");
    return true;
}

static void begin_page(const struct output *output, double width, double height, struct sink *sink)
{
    double scale =
        output->scale ? output->scale : fmin(USUAL_SCALE, LARGEST_SIDE / fmax(width, height));
    int right = ink_units(width), bottom = ink_units(height);
    sink_format(
        sink,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Made by " OUTPUT_MAKER " -->\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%ld\" height=\"%ld\" viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\" font-family=\"Georgia, 'Times New Roman', serif\" "
        "font-size=\"58\">\n"
        "<rect class=\"paper\" width=\"%d\" height=\"%d\" fill=\"" PAPER "\"/>\n"
        "<g class=\"frame\" stroke=\"" INK "\"><path d=\"M60 60H%dV%dH60z\" stroke-width=\"9\"/>"
        "<path d=\"M80 80H%dV%dH80z\" stroke-width=\"3\"/></g>\n",
        lround(width * scale), lround(height * scale), right, bottom, right, bottom, right - 60,
        bottom - 60, right - 80, bottom - 80);
}

static void free_entries(entry_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].text);
    free(list->items);
}

bool svg_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!tiling_check_size(output, "svg", MOST_TILES, error))
        return false;
    LIST_OF(struct sheet) sheets = {0};
    double width = fmax(geometry_extent(&output->world->grid).x, 2 * SYMBOL_WIDTH), height = MARGIN;
    OUTPUT_EACH_LAYER(output, layer) {
        struct sheet sheet = {layer, .map = tile_map_clone(&layer->map)};
        if (output->for_players)
            hide_secrets(layer, &sheet.map);
        else
            list_chambers(&sheet);
        list_symbols(&sheet);
        height += set_key(&sheet, width, NULL);
        LIST_ADD(sheets, sheet);
    }

    struct sink sink = {.stream = stream};
    begin_page(output, width + 2 * MARGIN, height, &sink);
    bool ok = true;
    double top = MARGIN;
    for (size_t i = 0; i < sheets.count; i++) {
        struct sheet *sheet = &sheets.items[i];
        ok = ok && draw_sheet(output, sheet, width, top, &sink, error);
        top += set_key(sheet, width, NULL);
        tile_map_free(&sheet->map);
        free_entries(&sheet->symbols);
        free_entries(&sheet->chambers);
    }
    sink_put(&sink, "</svg>\n");
    free(sheets.items);
    return ok;
}
