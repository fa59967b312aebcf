/* The marks that both a map and its key are drawn with. */
#include <math.h>
#include <stdarg.h>

#include "export/svg/inside.h"
#include "palette/palette.h"

void ink_text(FILE *stream, struct vector at, const char *text, const char *attributes, ...)
{
    fprintf(stream, "<text x=\"%d\" y=\"%d\" dy=\".35em\" ", ink_units(at.x), ink_units(at.y));
    va_list arguments;
    va_start(arguments, attributes);
    vfprintf(stream, attributes, arguments);
    va_end(arguments);
    fputc('>', stream);
    xml_write_text(text, stream);
    fputs("</text>\n", stream);
}

static void ink_letter(struct vector at, int size, char letter, FILE *stream)
{
    ink_text(stream, at, (const char[]){letter, '\0'},
             "font-size=\"%d\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"" INK "\"", size);
}

/* Returns a colour as a wash on the floor, whose strength is out of 256. */
static colour wash(colour paint, int strength)
{
    return colour_mix(COLOUR_FLOOR, paint == BIOME_COLOUR ? 0x808080 : paint, strength);
}

colour ink_biome_wash(const struct biome_row *biome)
{
    return wash(biome->colour,
                biome->colour == builtin_catalogue.biomes[BIOME_ROCK].colour ? 0 : 44);
}

bool ink_is_area(const struct catalogue *catalogue, enum tile_kind kind)
{
    enum tile_kind like = catalogue->kinds[kind].like;
    return kind > TILE_TUNNEL && like != TILE_DOOR && like != TILE_BRIDGE;
}

static void stroke(const char *id, colour paint, int width, const char *rest, FILE *stream)
{
    fprintf(stream, "<use xlink:href=\"#%s\" stroke=\"#%06x\" stroke-width=\"%d\"%s/>\n", id,
            (unsigned)paint, width, rest);
}

/* Ever narrower strokes along the shore, of which only the inner halves show, make its contours. */
void ink_area(const struct kind_row *kind, const char *id, FILE *stream)
{
    enum { COLOUR_INK = 0x211C18 };
    bool deep = kind_is_pool(kind) && !kind->walkable, pit = deep && kind->like == TILE_CHASM;
    colour fill =
        pit ? colour_mix(kind->colour, 0x554E48, 200) : wash(kind->colour, deep ? 125 : 70);
    fprintf(stream,
            "<clipPath id=\"in-%s\"><use xlink:href=\"#%s\"/></clipPath>\n"
            "<g clip-path=\"url(#in-%s)\"><use xlink:href=\"#%s\" fill=\"#%06x\"/>\n",
            id, id, id, id, (unsigned)fill);
    for (int ring = 3; deep && ring > 0; ring--) {
        if (!pit)
            stroke(id, kind->colour, 14 * ring * (ring + 1) + 6,
                   ring == 1 ? "" : " stroke-dasharray=\"110 30 40 45\" stroke-linecap=\"butt\"",
                   stream);
        stroke(id, pit ? wash(fill, 40 + 55 * ring) : wash(kind->colour, 65 + 17 * ring),
               pit ? 32 * ring : 14 * ring * (ring + 1), "", stream);
    }
    if (pit)
        stroke(id, COLOUR_INK, 70, " stroke-dasharray=\"3 12\" stroke-linecap=\"butt\"", stream);
    fputs("</g>\n", stream);
    stroke(id, kind->walkable ? wash(kind->colour, 200) : COLOUR_INK, kind->walkable ? 3 : 6, "",
           stream);
}

void ink_glyph(const struct catalogue *catalogue, enum tile_kind kind, struct vector at,
               FILE *stream)
{
    if (kind >= BUILTIN_KINDS && !kind_is_pool(&catalogue->kinds[kind]))
        ink_text(stream, at, (const char[]){catalogue->kinds[kind].glyph, '\0'},
                 "font-size=\"50\" text-anchor=\"middle\" fill=\"#5c554c\"");
}

/* Begins a group whose origin is `from` and whose x axis leads to `to`. Returns how far that is. */
static int begin_turned(struct vector from, struct vector to, FILE *stream)
{
    struct vector along = vector_sum(to, -1, from);
    fprintf(stream, "<g transform=\"translate(%d %d) rotate(%ld)\" stroke=\"" INK "\">",
            ink_units(from.x), ink_units(from.y), lround(atan2(along.y, along.x) * 45 / atan(1)));
    return ink_units(hypot(along.x, along.y));
}

void ink_door(const struct kind_row *kind, const struct vector ends[2], FILE *stream)
{
    struct vector middle = vector_mix(ends[0], ends[1], 0.5);
    int width = begin_turned(ends[0], ends[1], stream);
    fprintf(stream, "<path d=\"M-3 0h%d\" stroke-width=\"16\"/>", width + 6);
    if (kind->hidden)
        fprintf(stream, "<circle cx=\"%d\" r=\"30\" fill=\"" PAPER "\" stroke=\"none\"/>",
                width / 2);
    else
        fprintf(stream,
                "<rect x=\"14\" y=\"-17\" width=\"%d\" height=\"34\" fill=\"#%06x\" "
                "stroke-width=\"7\"/>",
                width - 28, (unsigned)wash(kind->colour, 70));
    fputs("</g>\n", stream);
    if (kind->hidden)
        ink_letter(middle, 70, 'S', stream);
}

void ink_bridge(struct vector centre, struct vector middle, FILE *stream)
{
    begin_turned(centre, middle, stream);
    fputs("<path d=\"M-10-29l20-1v59l-20 1zm20 2l20-1 1 59h-21zm20-4l20 2v57l-19 1z\" "
          "fill=\"#e6cda2\" stroke-width=\"4\"/></g>\n",
          stream);
}

static void ink_landmark(enum object_type type, struct vector at, FILE *stream)
{
    begin_turned(at, at, stream);
    if (type == OBJECT_TREASURE)
        fputs("<path d=\"M0-46l12 30 32 2-25 21 8 31-27-17-27 17 8-31-25-21 32-2z\" "
              "fill=\"#f2c744\" stroke-width=\"5\"/>",
              stream);
    else if (type == OBJECT_START)
        fputs("<path d=\"M-33-33h66v66h-66z\" fill=\"#fffdf6\" stroke-width=\"6\"/>"
              "<path d=\"M-5-21h10M-11-7h22M-17 7h34M-23 21h46\" stroke-width=\"7\"/>",
              stream);
    else
        fputs("<path d=\"M-33-33h66v66h-66z\" fill=\"" INK "\" stroke-width=\"6\"/>"
              "<path d=\"M-23-21h46M-17-7h34M-11 7h22M-5 21h10\" stroke=\"#fffdf6\" "
              "stroke-width=\"8\"/>",
              stream);
    fputs("</g>\n", stream);
}

void ink_marker(const struct layer *layer, const struct marker *marker, struct vector at,
                FILE *stream)
{
    if (!marker->thing) {
        ink_landmark(marker->type, at, stream);
        return;
    }
    if (marker->type == OBJECT_KEY) { /* The token is the bow of a key, or the knob of a lever. */
        at = vector_sum(at, -0.12, (struct vector){1, 1});
        bool is_lever = graph_has_lever_at(layer->state.graph, marker->at);
        fprintf(stream, "<path d=\"M%d %dl56 56%s\" stroke=\"" INK "\" stroke-width=\"9\"/>",
                ink_units(at.x), ink_units(at.y),
                is_lever ? "m-18 14l34-26" : "m-4-4l-14 14m0-28l-12 12");
    }
    fprintf(stream,
            "<circle cx=\"%d\" cy=\"%d\" r=\"32\" fill=\"#%06x\" stroke=\"" INK
            "\" stroke-width=\"5\"/>",
            ink_units(at.x), ink_units(at.y),
            (unsigned)wash(feature_of_thing(marker->thing).colour, 170));
    ink_letter(at, 42, marker->thing->glyph, stream);
}
