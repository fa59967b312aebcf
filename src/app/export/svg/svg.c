/* The page: each layer has a title, its map and its key, and they follow one another down it. */
#include "export/svg/inside.h"
#include "grid/islands.h"
#include "level/chambers.h"
#include "world/metrics.h"

/* What a layer's map shows, and the entries of its key */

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
    const char *role = marker->type == OBJECT_LOCK ? "lock" : is_lever ? "lever for" : "key to";
    if (marker->type == OBJECT_KEY || marker->type == OBJECT_LOCK)
        sink_format(text, "%s %c", role, GLYPH_FIRST_LOCK + thing_lock(marker->thing));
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
                chamber->size, text_plural(chamber->size));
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
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return tile_before(a->centre, b->centre) ? -1 : 1;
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

/* The plate borrows the layer. One for players has no things, secrets or chambers. */
static struct plate plate_make(const struct layer *layer, bool for_players)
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

static void plate_free(struct plate *plate)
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

/* Setting the page */

/* Lengths on the page, in tiles. */
static const double MARGIN = 2, TITLE_HEIGHT = 3.2, KEY_GAP = 2.2, LINE_HEIGHT = 0.85,
                    ENTRY_GAP = 0.35;

enum { MOST_TILES = 1 << 22 };
enum { USUAL_SCALE = 24, LARGEST_SIDE = 16000 /* pixels, unless a scale is asked for */ };

static void draw_kind(const struct plate *plate, enum tile_kind kind, struct vector at,
                      FILE *stream)
{
    const struct catalogue *catalogue = plate->map.catalogue;
    const struct vector ends[] = {{at.x - 0.45, at.y}, {at.x + 0.45, at.y}};
    if (catalogue->kinds[kind].like == TILE_DOOR) {
        ink_door(&catalogue->kinds[kind], ends, stream);
    } else if (catalogue->kinds[kind].like == TILE_BRIDGE) {
        ink_bridge(at, ends[0], stream);
        ink_bridge(at, ends[1], stream);
    } else {
        SCOPED_MEMORY char *id = alloc_format("key-%d-%d", plate->layer->index + 1, (int)kind);
        fprintf(stream,
                "<defs><rect id=\"%s\" x=\"%d\" y=\"%d\" width=\"100\" height=\"80\" "
                "rx=\"32\"/></defs>\n",
                id, ink_units(at.x - 0.5), ink_units(at.y - 0.4));
        ink_area(&catalogue->kinds[kind], id, stream);
        ink_glyph(catalogue, kind, at, stream);
    }
}

static void draw_entry(const struct plate *plate, const struct entry *entry, struct vector at,
                       FILE *stream)
{
    struct vector symbol = {at.x + 0.55, at.y};
    if (entry->shows == SHOWS_MARKER) {
        ink_marker(plate->layer, &plate->markers.items[entry->which], symbol, stream);
    } else if (entry->shows == SHOWS_KIND) {
        draw_kind(plate, (enum tile_kind)entry->which, symbol, stream);
    } else if (entry->shows == SHOWS_BIOME) {
        fprintf(stream,
                "<rect x=\"%d\" y=\"%d\" width=\"80\" height=\"80\" fill=\"#%06x\" stroke=\"" INK
                "\" stroke-width=\"3\"/>\n",
                ink_units(symbol.x - 0.4), ink_units(symbol.y - 0.4),
                (unsigned)ink_biome_wash(&plate->map.catalogue->biomes[entry->which]));
    } else {
        ink_text(stream, (struct vector){at.x + INDENT - 0.4, at.y},
                 short_text_format("%d", entry->which).text,
                 "font-weight=\"bold\" text-anchor=\"end\" fill=\"#8c2318\"");
    }
    const char *line = entry->text;
    for (int i = 0; i < entry->lines; i++, line += strlen(line) + 1)
        ink_text(stream, (struct vector){at.x + INDENT, at.y + i * LINE_HEIGHT}, line,
                 "fill=\"" INK "\"");
}

/* Sets entries in columns of about one height, from `top`. Without a stream it only measures. */
static double set_columns(const struct plate *plate, const entry_list *list, double width,
                          double top, FILE *stream)
{
    double total = 0, bottom = top;
    if (!list->count)
        return top;
    LIST_EACH(*list, entry)
        total += entry->lines * LINE_HEIGHT + ENTRY_GAP;
    int columns = (int)(width / (list == &plate->chambers ? CHAMBER_WIDTH : SYMBOL_WIDTH));
    if (stream)
        fprintf(stream, "<path d=\"M0 %dh%d\" stroke=\"" INK "\" stroke-width=\"3\"/>\n",
                ink_units(top), ink_units(width));
    struct vector at = {0, top + 1};
    LIST_EACH(*list, entry) {
        if (at.y - top - 1 >= total / columns - 0.01)
            at = (struct vector){at.x + width / columns, top + 1};
        if (stream)
            draw_entry(plate, entry, at, stream);
        at.y += entry->lines * LINE_HEIGHT + ENTRY_GAP;
        bottom = fmax(bottom, at.y);
    }
    return bottom - 0.2;
}

/* Draws a plate's key or, without a stream, measures it. Returns the height of the whole plate. */
static double set_key(const struct plate *plate, double width, FILE *stream)
{
    double top = TITLE_HEIGHT + geometry_extent(&plate->layer->grid).y + KEY_GAP / 2;
    top = set_columns(plate, &plate->symbols, width, top, stream);
    return set_columns(plate, &plate->chambers, width, top, stream) + MARGIN;
}

static void draw_title(const struct output *output, const struct layer *layer, double width,
                       FILE *stream)
{
    const char *name = layer_name(layer) ? layer_name(layer) : layer->settings->name;
    const char *title = name && *name ? name : "The cave";
    int size = ink_units(fmin(1.7, 1.3 * width / (double)strlen(title))); /* so that it fits */
    ink_text(stream, (struct vector){width / 2, 0.6}, title,
             "font-size=\"%d\" font-variant=\"small-caps\" font-weight=\"bold\" "
             "text-anchor=\"middle\" fill=\"" INK "\"",
             size);

    /* The seed would let players make the whole map for themselves. */
    char caption[128] = "";
    if (output->world->layer_count > 1)
        text_append(caption, sizeof caption, "Level %d of %d", layer->index + 1,
                    output->world->layer_count);
    SCOPED_MEMORY char *line = output->for_players
                                   ? alloc_text(caption)
                                   : alloc_format("%s%seed %s", caption, *caption ? ", s" : "S",
                                                  world_seed(output->world));
    ink_text(stream, (struct vector){width / 2, 2.1}, line,
             "font-style=\"italic\" text-anchor=\"middle\" fill=\"#5c554c\"");
}

static bool draw_plate(const struct output *output, const struct plate *plate, double width,
                       double top, FILE *stream, struct error *error)
{
    const struct layer *layer = plate->layer;
    fprintf(stream, "<g id=\"layer-%d\" transform=\"translate(%d %d)\">\n", layer->index + 1,
            ink_units(MARGIN), ink_units(top));
    draw_title(output, layer, width, stream);
    fprintf(stream, "<g class=\"map\" transform=\"translate(%d %d)\">\n",
            ink_units((width - geometry_extent(&layer->grid).x) / 2), ink_units(TITLE_HEIGHT));
    if (!svg_draw_plan(output, plate, stream, error))
        return false;
    fputs("<g class=\"numbers\" font-size=\"86\" font-weight=\"bold\" text-anchor=\"middle\">\n",
          stream);
    LIST_EACH(plate->chambers, entry)
        ink_text(stream, geometry_centre(&layer->grid, entry->at),
                 short_text_format("%d", entry->which).text,
                 "fill=\"#8c2318\" stroke=\"#fffdf6\" stroke-width=\"16\" paint-order=\"stroke\"");
    fputs("</g></g>\n<g class=\"key\">\n", stream);
    set_key(plate, width, stream);
    fputs("</g></g>\n", stream);
    return true;
}

static void begin_page(const struct output *output, double width, double height, FILE *stream)
{
    double scale =
        output->scale ? output->scale : fmin(USUAL_SCALE, LARGEST_SIDE / fmax(width, height));
    int right = ink_units(width), bottom = ink_units(height);
    fprintf(
        stream,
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

bool svg_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!tiling_check_size(output, "svg", MOST_TILES, error))
        return false;
    SCOPED_MEMORY LIST_OF(struct plate) plates = {0};
    double width = fmax(geometry_extent(&output->world->grid).x, 2 * SYMBOL_WIDTH), height = MARGIN;
    OUTPUT_EACH_LAYER(output, layer) {
        struct plate plate = plate_make(layer, output->for_players);
        height += set_key(&plate, width, NULL);
        LIST_ADD(plates, plate);
    }

    begin_page(output, width + 2 * MARGIN, height, stream);
    bool ok = true;
    double top = MARGIN;
    LIST_EACH(plates, plate) {
        ok = ok && draw_plate(output, plate, width, top, stream, error);
        top += set_key(plate, width, NULL);
        plate_free(plate);
    }
    fputs("</svg>\n", stream);
    return ok;
}
