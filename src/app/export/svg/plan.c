/* Draws one layer's map. */
#include "export/svg/inside.h"

/* The marks that both a map and its key are drawn with */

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

/* Whether a kind is drawn as an area. Plain rock, floor, tunnels, doors and bridges are not. */
static bool ink_is_area(const struct catalogue *catalogue, enum tile_kind kind)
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
            ink_units(from.x), ink_units(from.y), lround(atan2(along.y, along.x) * 180 / M_PI));
    return ink_units(vector_length(along));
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

/* The map */

/* Hatching is drawn in clusters of parallel strokes, which lie about this far apart, in tiles. */
static const double CLUSTER = 0.52, STROKE_GAP = 0.125, HATCH_REACH = 1.15;

/* Writes the data of a path in short, relative steps. */
struct pen {
    const struct tiling *tiling;
    FILE *stream;
    const char *opening; /* written before the first step, and then NULL */
    bool in_ring;
    struct point at, ring_start;
};

static void put_digits(int number, FILE *stream)
{
    if (number >= 10)
        put_digits(number / 10, stream);
    putc_unlocked('0' + number % 10, stream);
}

/* The pairs that follow a move are lines, so only a move needs a command. */
static void pen_step(struct pen *pen, bool moves, struct vector to)
{
    if (pen->opening)
        fputs(pen->opening, pen->stream);
    pen->opening = NULL;
    if (moves)
        putc_unlocked('m', pen->stream);
    struct point at = {ink_units(to.x), ink_units(to.y)};
    for (int axis = 0; axis < 2; axis++) {
        int step = axis ? at.y - pen->at.y : at.x - pen->at.x;
        putc_unlocked(step < 0 ? '-' : ' ', pen->stream);
        put_digits(abs(step), pen->stream);
    }
    pen->at = at;
    pen->ring_start = moves ? at : pen->ring_start;
}

/* A hand is not steady, except where the tiles' own edges have been asked for. */
static void draw_side(void *context, struct outline_side at)
{
    struct pen *pen = context;
    const struct tiling *tiling = pen->tiling;
    double shake = tiling->smooth ? 0.03 : 0;
    for (int i = 0, points = tiling->smooth ? 2 : at.turn != 0; i < points; i++) {
        struct vector to = tiling_position(tiling, at.tile, 2 * at.side + i);
        pen_step(pen, !pen->in_ring, vector_sum(to, shake, tiling_noise(to, 0)));
        pen->in_ring = true;
    }
    if (at.last) {
        fputs("z\n", pen->stream);
        *pen = (struct pen){tiling, pen->stream, .at = pen->ring_start};
    }
}

/* Defines the outlines of a set as a path, unless it is empty. */
static bool define_outlines(const struct tiling *tiling, const struct plane *set, const char *id,
                            FILE *stream)
{
    if (!plane_count(set))
        return false;
    fprintf(stream, "<defs><path id=\"%s\" d=\"", id);
    tiling_trace(tiling->grid, set, draw_side, &(struct pen){tiling, .stream = stream});
    fputs("\"/></defs>\n", stream);
    return true;
}

static struct vector cluster_centre(int col, int row)
{
    struct vector at = {(col + 0.5 * (row & 1)) * CLUSTER, row * CLUSTER * 0.87};
    return vector_sum(at, 0.22 * CLUSTER, tiling_noise(at, 2));
}

/* Whether a cluster lies in the ragged band of rock along the walls. */
static bool is_hatched(const struct tiling *tiling, struct vector at)
{
    struct tile tile = geometry_locate(tiling->grid, at);
    bool in_rock = tiling_is_rock(tiling, tile);
    double reach = in_rock ? HATCH_REACH + 0.12 * (1 + tiling_noise(at, 4).x) : 0.85;
    int span = in_rock ? 2 : 1;
    for (struct tile next = {0, tile.row - span}; next.row <= tile.row + span; next.row++)
        for (next.col = tile.col - span; next.col <= tile.col + span; next.col++) {
            if (tiling_is_rock(tiling, next) == in_rock)
                continue;
            struct vector to = vector_sum(tiling_centre(tiling, next), -1, at);
            if (vector_dot(to, to) < reach * reach)
                return true;
        }
    return false;
}

/* Each stroke ends halfway to the nearest cluster that it would run into. */
static void hatch_cluster(struct pen *pen, int col, int row)
{
    struct vector centre = cluster_centre(col, row), others[6];
    for (int i = 0; i < 6; i++) {
        int down = i / 2 - 1, right = down ? (row & 1) - i % 2 : i % 2 * 2 - 1;
        others[i] = vector_sum(cluster_centre(col + right, row + down), -1, centre);
    }
    /* Three directions take turns, so that neighbours never run the same way. */
    double angle = 1.047 * ((col + 2 * (row & 1) + 9) % 3) + 0.4 * tiling_noise(centre, 5).x;
    struct vector along = {cos(angle), sin(angle)}, across = vector_right(along);
    for (int line = 0; line < 4; line++) {
        struct vector through = vector_sum((struct vector){0}, (line - 1.5) * STROKE_GAP, across);
        double from = -CLUSTER * 0.6, to = CLUSTER * 0.6;
        for (int i = 0; i < 6; i++) {
            double room = vector_dot(others[i], others[i]) / 2 - vector_dot(through, others[i]);
            double rate = vector_dot(along, others[i]);
            from = rate < 0 ? MAX(from, room / rate) : from;
            to = rate > 0 ? MIN(to, room / rate) : to;
        }
        if (to - from < STROKE_GAP)
            continue;
        pen_step(pen, true, vector_sum(vector_sum(centre, 1, through), from + 0.015, along));
        pen_step(pen, false, vector_sum(vector_sum(centre, 1, through), to - 0.015, along));
    }
}

static bool hatch(const struct tiling *tiling, const struct output *output, FILE *stream,
                  struct error *error)
{
    struct vector extent = geometry_extent(tiling->grid);
    int cols = (int)(extent.x / CLUSTER) + 2, rows = (int)(extent.y / CLUSTER / 0.87) + 2;
    fputs("<g class=\"hatching\" stroke=\"" INK "\" stroke-width=\"3.6\">\n", stream);
    for (int row = -1; row < rows; row++) {
        struct pen pen = {tiling, stream, .opening = "<path d=\""};
        for (int col = -1; col < cols; col++)
            if (is_hatched(tiling, cluster_centre(col, row)))
                hatch_cluster(&pen, col, row);
        fputs(pen.opening ? "" : "\"/>\n", stream);
        if (!output_at_row(output, stream, tiling->layer, MAX(row, 0) * tiling->grid->height / rows,
                           error))
            return false;
    }
    fputs("</g>\n", stream);
    return true;
}

/* Draws the sides between open tiles, where the tiles truly lie however the walls are rounded. */
static void draw_grid(const struct tiling *tiling, FILE *stream)
{
    const struct grid *grid = tiling->grid;
    int sides = grid->facts->side_count;
    struct vector corners[MOST_SIDES] = {{0}};
    for (int side = 0; side < sides; side++)
        corners[(side + 1) % sides] = geometry_corner(grid, side);
    fputs("<g class=\"grid\" stroke=\"" INK "\" stroke-opacity=\".24\" stroke-width=\"2.4\">",
          stream);
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++) {
        struct pen pen = {tiling, stream, .opening = "<path d=\""};
        for (tile.col = 0; tile.col < grid->width; tile.col++) {
            struct vector centre = tiling_centre(tiling, tile);
            bool drawing = false;
            for (int side = 0; side < sides / 2 && plane_get(&tiling->open, tile); side++) {
                bool wanted = plane_get(&tiling->open, grid_side(grid, tile, side));
                if (wanted && !drawing)
                    pen_step(&pen, true, vector_sum(centre, 1, corners[side]));
                if (wanted)
                    pen_step(&pen, false, vector_sum(centre, 1, corners[side + 1]));
                drawing = wanted;
            }
        }
        fputs(pen.opening ? "" : "\"/>\n", stream);
    }
    fputs("</g>\n", stream);
}

/* Strews a few pebbles along the foot of the walls. They are too small to be taken for things. */
static void draw_pebbles(const struct tiling *tiling, FILE *stream)
{
    const struct grid *grid = tiling->grid;
    fputs("<g class=\"pebbles\" stroke=\"#5c554c\" stroke-width=\"2.6\">\n", stream);
    PLANE_EACH(&tiling->map->walkable, tile) {
        struct vector centre = tiling_centre(tiling, tile);
        int side = (int)((tiling_noise(centre, 6).x + 1) / 2 * 8);
        if (side >= grid->facts->side_count ||
            !tiling_is_rock(tiling, grid_side(grid, tile, side)) ||
            tile_map_get(tiling->map, tile) != TILE_FLOOR)
            continue;
        struct vector at = vector_sum(centre, 0.16, geometry_normal(grid, side));
        for (int size = 7; size > 1; size -= 2) {
            struct vector near = vector_sum(at, 0.2, tiling_noise(at, size));
            fprintf(stream, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"/>", ink_units(near.x),
                    ink_units(near.y), size - 1);
        }
    }
    fputs("</g>\n", stream);
}

/* Draws the areas of the kinds that are like wall, or of the others. */
static void draw_areas(const struct tiling *tiling, bool walls, FILE *stream)
{
    const struct catalogue *catalogue = tiling->map->catalogue;
    SCOPED(plane_free) struct plane bridges = tile_map_tiles_like(tiling->map, TILE_BRIDGE);
    KINDS_EACH(catalogue, kind) {
        if (!ink_is_area(catalogue, kind) || (catalogue->kinds[kind].like == TILE_WALL) != walls)
            continue;
        SCOPED(plane_free) struct plane tiles = tile_map_tiles_of(tiling->map, kind);
        PLANE_EACH(&bridges, tile)
            plane_put(&tiles, tile, tiling->ground[grid_slot(tiling->grid, tile)] == kind);
        SCOPED_MEMORY char *id = alloc_format("kind-%d-%d", tiling->layer->index + 1, (int)kind);
        if (define_outlines(tiling, &tiles, id, stream))
            ink_area(&catalogue->kinds[kind], id, stream);
        PLANE_EACH(&tiles, tile)
            ink_glyph(catalogue, kind, tiling_centre(tiling, tile), stream);
    }
}

static void draw_biomes(const struct tiling *tiling, FILE *stream)
{
    const struct catalogue *catalogue = tiling->map->catalogue;
    BIOMES_EACH(catalogue, biome) {
        SCOPED_MEMORY char *id = alloc_format("biome-%d-%d", tiling->layer->index + 1, (int)biome);
        SCOPED(plane_free) struct plane tiles = tiling_biome_tiles(tiling->layer, biome);
        plane_keep(&tiles, &tiling->open);
        if (define_outlines(tiling, &tiles, id, stream))
            fprintf(stream, "<use xlink:href=\"#%s\" fill=\"#%06x\"/>\n", id,
                    (unsigned)ink_biome_wash(&catalogue->biomes[biome]));
    }
}

/* Planks run from a bridge's centre along its way, and toward any other way that it has. */
static void draw_bridge(const struct tiling *tiling, struct tile tile, FILE *stream)
{
    int sides = tiling->grid->facts->side_count, way = tiling_bridge_side(tiling, tile);
    bool walkable[MOST_SIDES], wanted[MOST_SIDES];
    for (int side = 0; side < sides; side++) {
        const struct kind_row *kind =
            tile_map_kind(tiling->map, grid_side(tiling->grid, tile, side));
        walkable[side] = kind->walkable;
        wanted[side] = walkable[side] && (kind->like == TILE_BRIDGE || side % (sides / 2) == way);
    }
    for (int i = 1; i <= sides; i++) {
        int side = (way + i) % sides, before = (side + sides - 1) % sides,
            after = (side + 1) % sides;
        wanted[side] |= walkable[side] && !(walkable[before] && wanted[before]) && !wanted[after];
        if (wanted[side])
            ink_bridge(tiling_centre(tiling, tile), tiling_position(tiling, tile, 2 * side + 1),
                       stream);
    }
}

static void draw_fittings(const struct tiling *tiling, FILE *stream)
{
    fputs("<g class=\"doors-and-bridges\">\n", stream);
    PLANE_EACH(&tiling->open, tile) {
        const struct kind_row *kind = tile_map_kind(tiling->map, tile);
        if (kind->like == TILE_BRIDGE)
            draw_bridge(tiling, tile, stream);
        if (kind->like != TILE_DOOR)
            continue;
        struct vector ends[2];
        tiling_door(tiling, tile, ends);
        ink_door(kind, ends, stream);
    }
    fputs("</g>\n", stream);
}

/* The wall is inked twice, a little apart, so that its line swells and thins as a nib's does. */
static void draw_cave(const struct tiling *tiling, const char *id, FILE *stream)
{
    fprintf(stream, "<use class=\"floor\" xlink:href=\"#%s\" fill=\"#%06x\"/>\n", id, COLOUR_FLOOR);
    draw_biomes(tiling, stream);
    draw_areas(tiling, false, stream);
    draw_grid(tiling, stream);
    draw_pebbles(tiling, stream);
    fprintf(
        stream,
        "<clipPath id=\"in-%s\"><use xlink:href=\"#%s\"/></clipPath>\n"
        "<g class=\"shadow\" clip-path=\"url(#in-%s)\"><use xlink:href=\"#%s\" x=\"9\" y=\"11\" "
        "stroke=\"" INK "\" stroke-opacity=\".13\" stroke-width=\"28\"/></g>\n",
        id, id, id, id);
    draw_areas(tiling, true, stream);
    fprintf(stream,
            "<g class=\"walls\" stroke=\"" INK "\" stroke-width=\"10\"><use xlink:href=\"#%s\"/>"
            "<use xlink:href=\"#%s\" x=\"-3\" y=\"-3\"/></g>\n",
            id, id);
    draw_fittings(tiling, stream);
}

bool svg_draw_plan(const struct output *output, const struct plate *plate, FILE *stream,
                   struct error *error)
{
    SCOPED(tiling_free)
    struct tiling tiling = tiling_make(plate->layer, &plate->map, output_smooth(output));
    SCOPED_MEMORY char *id = alloc_format("outline-%d", plate->layer->index + 1);
    if (!define_outlines(&tiling, &tiling.open, id, stream))
        return true;
    fprintf(stream,
            "<use class=\"rock\" xlink:href=\"#%s\" stroke=\"#dcd1b8\" stroke-width=\"130\"/>\n",
            id);
    if (!hatch(&tiling, output, stream, error))
        return false;
    draw_cave(&tiling, id, stream);
    fputs("<g class=\"things\">\n", stream);
    LIST_EACH(plate->markers, marker)
        if (!marker->vault)
            ink_marker(plate->layer, marker, tiling_centre(&tiling, marker->at), stream);
    fputs("</g>\n", stream);
    return true;
}
