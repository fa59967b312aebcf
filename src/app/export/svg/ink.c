#include "export/svg/ink.h"

#include <math.h>

#include "base/text.h"
#include "formats/json_text.h"
#include "palette/palette.h"

int ink_units(double length)
{
    return (int)floor(length * INK_UNITS + 0.5);
}

static char *put_step(char *end, int step)
{
    *end++ = step < 0 ? '-' : ' ';
    return json_put_count(end, step < 0 ? -step : step);
}

/* The pairs that follow a move are lines, so only a move needs a command. */
static void pen_step(struct pen *pen, bool moves, struct vector to)
{
    struct point at = {ink_units(to.x), ink_units(to.y)};
    char text[2 * JSON_NUMBER_SIZE + 3] = "m";
    char *end = put_step(put_step(text + moves, at.x - pen->at.x), at.y - pen->at.y);
    sink_write(pen->sink, text, (size_t)(end - text));
    pen->at = at;
}

void pen_move(struct pen *pen, struct vector to)
{
    pen_step(pen, true, to);
    pen->ring_start = pen->at;
}

void pen_line(struct pen *pen, struct vector to)
{
    pen_step(pen, false, to);
}

void pen_close(struct pen *pen)
{
    sink_put(pen->sink, "z\n");
    pen->at = pen->ring_start;
}

/* Writes anyone's text as the content of an element. */
static void escape(const char *text, struct sink *sink)
{
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '&' || character == '<' || character == '>')
            sink_put(sink, character == '&' ? "&amp;" : character == '<' ? "&lt;" : "&gt;");
        else if (text_is_printable(character) &&
                 (character | 1) != 0xFFFF) /* XML bars those two. */
            sink_write(sink, first, (size_t)(text - first));
        else
            sink_put_char(sink, ' ');
    }
}

void ink_text(struct vector at, const char *attributes, const char *text, struct sink *sink)
{
    sink_format(sink, "<text x=\"%d\" y=\"%d\" dy=\".35em\" %s>", ink_units(at.x), ink_units(at.y),
                attributes);
    escape(text, sink);
    sink_put(sink, "</text>\n");
}

static void ink_letter(struct vector at, int size, char letter, struct sink *sink)
{
    char attributes[128];
    snprintf(attributes, sizeof attributes,
             "font-size=\"%d\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"" INK "\"", size);
    ink_text(at, attributes, (const char[]){letter, '\0'}, sink);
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

static void stroke(const char *id, colour paint, int width, const char *rest, struct sink *sink)
{
    sink_format(sink, "<use xlink:href=\"#%s\" stroke=\"#%06x\" stroke-width=\"%d\"%s/>\n", id,
                (unsigned)paint, width, rest);
}

/* Ever narrower strokes along the shore, of which only the inner halves show, make its contours. */
void ink_area(const struct kind_row *kind, const char *id, struct sink *sink)
{
    enum { COLOUR_INK = 0x211C18 };
    bool deep = kind_is_pool(kind) && !kind->walkable, pit = deep && kind->like == TILE_CHASM;
    colour fill =
        pit ? colour_mix(kind->colour, 0x554E48, 200) : wash(kind->colour, deep ? 125 : 70);
    sink_format(sink,
                "<clipPath id=\"in-%s\"><use xlink:href=\"#%s\"/></clipPath>\n"
                "<g clip-path=\"url(#in-%s)\"><use xlink:href=\"#%s\" fill=\"#%06x\"/>\n",
                id, id, id, id, (unsigned)fill);
    for (int ring = 3; deep && ring > 0; ring--) {
        if (!pit)
            stroke(id, kind->colour, 14 * ring * (ring + 1) + 6,
                   ring == 1 ? "" : " stroke-dasharray=\"110 30 40 45\" stroke-linecap=\"butt\"",
                   sink);
        stroke(id, pit ? wash(fill, 40 + 55 * ring) : wash(kind->colour, 65 + 17 * ring),
               pit ? 32 * ring : 14 * ring * (ring + 1), "", sink);
    }
    if (pit)
        stroke(id, COLOUR_INK, 70, " stroke-dasharray=\"3 12\" stroke-linecap=\"butt\"", sink);
    sink_put(sink, "</g>\n");
    stroke(id, kind->walkable ? wash(kind->colour, 200) : COLOUR_INK, kind->walkable ? 3 : 6, "",
           sink);
}

void ink_glyph(const struct catalogue *catalogue, enum tile_kind kind, struct vector at,
               struct sink *sink)
{
    if (kind >= BUILTIN_KINDS && !kind_is_pool(&catalogue->kinds[kind]))
        ink_text(at, "font-size=\"50\" text-anchor=\"middle\" fill=\"#5c554c\"",
                 (const char[]){catalogue->kinds[kind].glyph, '\0'}, sink);
}

/* Begins a group whose origin is `from` and whose x axis leads to `to`. Returns how far that is. */
static int begin_turned(struct vector from, struct vector to, struct sink *sink)
{
    struct vector along = vector_sum(to, -1, from);
    sink_format(sink, "<g transform=\"translate(%d %d) rotate(%ld)\" stroke=\"" INK "\">",
                ink_units(from.x), ink_units(from.y),
                lround(atan2(along.y, along.x) * 45 / atan(1)));
    return ink_units(hypot(along.x, along.y));
}

static void ink_token(struct vector at, colour paint, char letter, struct sink *sink)
{
    sink_format(sink,
                "<circle cx=\"%d\" cy=\"%d\" r=\"32\" fill=\"#%06x\" stroke=\"" INK
                "\" stroke-width=\"5\"/>",
                ink_units(at.x), ink_units(at.y), (unsigned)wash(paint, 170));
    ink_letter(at, 42, letter, sink);
}

void ink_door(const struct kind_row *kind, const struct vector ends[2], struct sink *sink)
{
    struct vector middle = vector_mix(ends[0], ends[1], 0.5);
    int width = begin_turned(ends[0], ends[1], sink);
    sink_format(sink, "<path d=\"M-3 0h%d\" stroke-width=\"16\"/>", width + 6);
    if (kind->hidden)
        sink_format(sink, "<circle cx=\"%d\" r=\"30\" fill=\"" PAPER "\" stroke=\"none\"/>",
                    width / 2);
    else
        sink_format(sink,
                    "<rect x=\"14\" y=\"-17\" width=\"%d\" height=\"34\" fill=\"#%06x\" "
                    "stroke-width=\"7\"/>",
                    width - 28, (unsigned)wash(kind->colour, 70));
    sink_put(sink, "</g>\n");
    if (kind->hidden)
        ink_letter(middle, 70, 'S', sink);
}

void ink_bridge(struct vector centre, struct vector middle, struct sink *sink)
{
    begin_turned(centre, middle, sink);
    sink_put(sink, "<path d=\"M-10-29l20-1v59l-20 1zm20 2l20-1 1 59h-21zm20-4l20 2v57l-19 1z\" "
                   "fill=\"#e6cda2\" stroke-width=\"4\"/></g>\n");
}

void ink_landmark(char glyph, struct vector at, struct sink *sink)
{
    begin_turned(at, at, sink);
    if (glyph == GLYPH_TREASURE)
        sink_put(sink, "<path d=\"M0-46l12 30 32 2-25 21 8 31-27-17-27 17 8-31-25-21 32-2z\" "
                       "fill=\"#f2c744\" stroke-width=\"5\"/>");
    else if (glyph == GLYPH_START)
        sink_put(sink, "<path d=\"M-33-33h66v66h-66z\" fill=\"#fffdf6\" stroke-width=\"6\"/>"
                       "<path d=\"M-5-21h10M-11-7h22M-17 7h34M-23 21h46\" stroke-width=\"7\"/>");
    else
        sink_put(sink, "<path d=\"M-33-33h66v66h-66z\" fill=\"" INK "\" stroke-width=\"6\"/>"
                       "<path d=\"M-23-21h46M-17-7h34M-11 7h22M-5 21h10\" stroke=\"#fffdf6\" "
                       "stroke-width=\"8\"/>");
    sink_put(sink, "</g>\n");
}

void ink_thing(const struct thing *thing, bool is_lever, struct vector at, struct sink *sink)
{
    colour paint = feature_of_thing(thing).colour;
    if (thing->type == THING_KEY) { /* The token is the bow of a key, or the knob of a lever. */
        at = vector_sum(at, -0.12, (struct vector){1, 1});
        sink_format(sink, "<path d=\"M%d %dl56 56%s\" stroke=\"" INK "\" stroke-width=\"9\"/>",
                    ink_units(at.x), ink_units(at.y),
                    is_lever ? "m-18 14l34-26" : "m-4-4l-14 14m0-28l-12 12");
    }
    ink_token(at, paint, thing->glyph, sink);
}
