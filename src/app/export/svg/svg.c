/* The page: each layer has a title, its map and its key, and they follow one another down it. */
#include "export/writers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/svg/plan.h"
#include "export/svg/plate.h"

/* Lengths on the page, in tiles. */
static const double MARGIN = 2, TITLE_HEIGHT = 3.2, KEY_GAP = 2.2, LINE_HEIGHT = 0.85,
                    ENTRY_GAP = 0.35;

enum { MOST_TILES = 1 << 22 };
enum { USUAL_SCALE = 24, LARGEST_SIDE = 16000 /* pixels, unless a scale is asked for */ };

static void draw_number(int number, struct vector at, const char *attributes, struct sink *sink)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    ink_text(at, attributes, text, sink);
}

static void draw_kind(const struct plate *plate, enum tile_kind kind, struct vector at,
                      struct sink *sink)
{
    const struct catalogue *catalogue = plate->map.catalogue;
    const struct vector ends[] = {{at.x - 0.45, at.y}, {at.x + 0.45, at.y}};
    if (catalogue->kinds[kind].like == TILE_DOOR) {
        ink_door(&catalogue->kinds[kind], ends, sink);
    } else if (catalogue->kinds[kind].like == TILE_BRIDGE) {
        ink_bridge(at, ends[0], sink);
        ink_bridge(at, ends[1], sink);
    } else {
        char id[32];
        snprintf(id, sizeof id, "key-%d-%d", plate->layer->index + 1, (int)kind);
        sink_format(sink,
                    "<defs><rect id=\"%s\" x=\"%d\" y=\"%d\" width=\"100\" height=\"80\" "
                    "rx=\"32\"/></defs>\n",
                    id, ink_units(at.x - 0.5), ink_units(at.y - 0.4));
        ink_area(&catalogue->kinds[kind], id, sink);
        ink_glyph(catalogue, kind, at, sink);
    }
}

static void draw_entry(const struct plate *plate, const struct entry *entry, struct vector at,
                       struct sink *sink)
{
    struct vector symbol = {at.x + 0.55, at.y};
    if (entry->shows == SHOWS_LANDMARK) {
        ink_landmark((char)entry->which, symbol, sink);
    } else if (entry->shows == SHOWS_KIND) {
        draw_kind(plate, (enum tile_kind)entry->which, symbol, sink);
    } else if (entry->shows == SHOWS_BIOME) {
        sink_format(
            sink,
            "<rect x=\"%d\" y=\"%d\" width=\"80\" height=\"80\" fill=\"#%06x\" stroke=\"" INK
            "\" stroke-width=\"3\"/>\n",
            ink_units(symbol.x - 0.4), ink_units(symbol.y - 0.4),
            (unsigned)ink_biome_wash(&plate->map.catalogue->biomes[entry->which]));
    } else if (entry->shows == SHOWS_THING) {
        const struct thing *thing = &plate->map.things.items[entry->which];
        ink_thing(thing, graph_has_lever_at(plate->layer->state.graph, thing->at), symbol, sink);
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
static double set_columns(const struct plate *plate, const entry_list *list, double width,
                          double top, struct sink *sink)
{
    double total = 0, bottom = top;
    if (!list->count)
        return top;
    for (size_t i = 0; i < list->count; i++)
        total += list->items[i].lines * LINE_HEIGHT + ENTRY_GAP;
    int columns = (int)(width / (list == &plate->chambers ? CHAMBER_WIDTH : SYMBOL_WIDTH));
    if (sink)
        sink_format(sink, "<path d=\"M0 %dh%d\" stroke=\"" INK "\" stroke-width=\"3\"/>\n",
                    ink_units(top), ink_units(width));
    struct vector at = {0, top + 1};
    for (size_t i = 0; i < list->count; i++) {
        if (at.y - top - 1 >= total / columns - 0.01)
            at = (struct vector){at.x + width / columns, top + 1};
        if (sink)
            draw_entry(plate, &list->items[i], at, sink);
        at.y += list->items[i].lines * LINE_HEIGHT + ENTRY_GAP;
        bottom = fmax(bottom, at.y);
    }
    return bottom - 0.2;
}

/* Draws a plate's key or, without a sink, measures it. Returns the height of the whole plate. */
static double set_key(const struct plate *plate, double width, struct sink *sink)
{
    double top = TITLE_HEIGHT + geometry_extent(&plate->layer->grid).y + KEY_GAP / 2;
    top = set_columns(plate, &plate->symbols, width, top, sink);
    return set_columns(plate, &plate->chambers, width, top, sink) + MARGIN;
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

static bool draw_plate(const struct output *output, const struct plate *plate, double width,
                       double top, struct sink *sink, struct error *error)
{
    const struct layer *layer = plate->layer;
    sink_format(sink, "<g id=\"layer-%d\" transform=\"translate(%d %d)\">\n", layer->index + 1,
                ink_units(MARGIN), ink_units(top));
    draw_title(output, layer, width, sink);
    sink_format(sink, "<g class=\"map\" transform=\"translate(%d %d)\">\n",
                ink_units((width - geometry_extent(&layer->grid).x) / 2), ink_units(TITLE_HEIGHT));
    if (!svg_draw_layer(output, layer, &plate->map, sink, error))
        return false;
    sink_put(
        sink,
        "<g class=\"numbers\" font-size=\"86\" font-weight=\"bold\" text-anchor=\"middle\">\n");
    for (size_t i = 0; i < plate->chambers.count; i++) {
        const struct entry *entry = &plate->chambers.items[i];
        draw_number(
            entry->which, geometry_centre(&layer->grid, entry->at),
            "fill=\"#8c2318\" stroke=\"#fffdf6\" stroke-width=\"16\" paint-order=\"stroke\"", sink);
    }
    sink_put(sink, "</g></g>\n<g class=\"key\">\n");
    set_key(plate, width, sink);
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

bool svg_write(const struct output *output, FILE *stream, struct error *error)
{
    if (!tiling_check_size(output, "svg", MOST_TILES, error))
        return false;
    LIST_OF(struct plate) plates = {0};
    double width = fmax(geometry_extent(&output->world->grid).x, 2 * SYMBOL_WIDTH), height = MARGIN;
    OUTPUT_EACH_LAYER(output, layer) {
        struct plate plate = plate_make(layer, output->for_players);
        height += set_key(&plate, width, NULL);
        LIST_ADD(plates, plate);
    }

    struct sink sink = {.stream = stream};
    begin_page(output, width + 2 * MARGIN, height, &sink);
    bool ok = true;
    double top = MARGIN;
    for (size_t i = 0; i < plates.count; i++) {
        struct plate *plate = &plates.items[i];
        ok = ok && draw_plate(output, plate, width, top, &sink, error);
        top += set_key(plate, width, NULL);
        plate_free(plate);
    }
    sink_put(&sink, "</svg>\n");
    free(plates.items);
    return ok;
}
