/* The page: each layer has a title, its map and its key, and they follow one another down it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/svg/inside.h"
#include "export/writers.h"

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
