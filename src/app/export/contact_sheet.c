/* Lays layers out on a sheet, with a legend below them. */
#include "export/inside.h"

/* The legend */

enum { NARROWEST_WITH_WORDS = 240, SMALLEST_TEXT = 8, MOST_ITEMS = 240 };

/* These lengths are in heights of a capital. */
#define MARGIN 1.2
#define TITLE_SIZE 1.25
#define TITLE_ROW 2.0
#define LINE_PITCH 2.6
#define SWATCH 0.9 /* its radius */
#define ITEM_GAP 2.0

struct legend_item {
    struct image_key key;
    struct feature feature; /* if it has a kind, its badge stands in place of the key's swatch */
    struct vector at;       /* the left end, level with the middle of the swatch */
};

struct image_key image_key_of(colour swatch, const char *format, ...)
{
    struct image_key key = {.colour = swatch};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key.name, sizeof key.name, format, arguments);
    va_end(arguments);
    return key;
}

/* Returns the height of the capitals in a picture of that width, or 0 if it can have no words. */
static double text_size_for(int width)
{
    double size = fmax(round(sqrt(width) * 0.2 + width / 200.0), SMALLEST_TEXT);
    return width < NARROWEST_WITH_WORDS ? 0 : size;
}

/* Features of one kind go by their names, and then by their glyphs. */
static bool belongs_before(const struct legend_item *a, const struct legend_item *b)
{
    int order = strcmp(a->key.name, b->key.name);
    return a->feature.kind && a->feature.kind == b->feature.kind &&
           (order ? order < 0 : a->feature.glyph < b->feature.glyph);
}

/* Adds an item, unless there is one with that name and glyph already. */
static void add_item(struct picture_legend *legend, struct image_key key, struct feature feature)
{
    LIST_EACH(legend->items, item)
        if (item->feature.glyph == feature.glyph && strcmp(item->key.name, key.name) == 0)
            return;
    if (legend->items.count == MOST_ITEMS)
        return;
    LIST_ADD(legend->items, (struct legend_item){key, feature, {0, 0}});
    for (struct legend_item *item = &LIST_LAST(legend->items);
         item > legend->items.items && belongs_before(item, item - 1); item--)
        SWAP(item[-1], item[0]);
}

/* Returns a bit for each biome that has floor. Of a huge layer only some rows are looked at. */
static uint64_t floor_biomes(const struct layer *layer, const struct plane *raw_floor)
{
    enum { MOST_SEEN = 1 << 17 };
    uint64_t biomes = 0;
    int step = 1 + grid_interior(&layer->grid) / MOST_SEEN;
    for (struct tile tile = {0, 1}; tile.row < layer->grid.height; tile.row += step)
        for (tile.col = 1; tile.col < layer->grid.width; tile.col++)
            if (raw_floor ? plane_get(raw_floor, tile)
                          : tile_map_get(&layer->map, tile) == TILE_FLOOR)
                biomes |= (uint64_t)1 << layer_biome(layer, tile);
    return biomes;
}

static void add_kind(struct picture_legend *legend, const struct layer *layer, enum tile_kind kind)
{
    const struct image_style *style = legend->style;
    const struct catalogue *catalogue = layer->map.catalogue;
    const struct kind_row *row = &catalogue->kinds[kind];
    if (style->key_count && !(form_of(row) == FORM_POOL && style->keeps_pools))
        return;
    if (kind > TILE_FLOOR && (style->raw_floor || !tile_map_count(&layer->map, kind)))
        return;
    uint64_t biomes = kind == TILE_FLOOR ? floor_biomes(layer, style->raw_floor) : 1 << BIOME_ROCK;
    bool by_biome = kind == TILE_FLOOR && !style->print && row->colour == BIOME_COLOUR;
    BIOMES_EACH(catalogue, biome) {
        struct image_key key = image_key_of(layer_image_kind_colour(catalogue, style, kind, biome),
                                            "%s%s%s", by_biome ? catalogue->biomes[biome].name : "",
                                            by_biome ? " " : "", row->name);
        key.glyph = layer_image_kind_glyph(catalogue, style, kind);
        if (biomes >> biome & 1)
            add_item(legend, key, (struct feature){0});
    }
}

/* Adds the feature on a tile, if there is one of that kind. */
static void add_feature(struct picture_legend *legend, const struct layer *layer, struct tile tile,
                        enum feature_kind kind)
{
    struct feature feature =
        tile_exists(tile) ? layer_image_feature(layer, legend->style, tile) : (struct feature){0};
    if (feature.kind == kind)
        add_item(legend, image_key_of(0, "%s", feature_name(layer, tile)), feature);
}

static void add_items(struct picture_legend *legend, const struct layer *first,
                      const struct layer *last)
{
    const struct image_style *style = legend->style;
    const struct feature none = {0};
    for (int i = 0; i < style->key_count; i++)
        add_item(legend, style->keys[i], none);
    for (const struct layer *layer = first; layer <= last; layer++)
        for (int alive = 1; alive >= 0 && image_style_tones(style, layer); alive--)
            add_item(legend, image_key_of(image_style_tone(style, alive), alive ? "alive" : "dead"),
                     none);
    KINDS_EACH(first->map.catalogue, kind)
        for (const struct layer *layer = first; layer <= last; layer++)
            if (!image_style_tones(style, layer))
                add_kind(legend, layer, kind);
    for (enum feature_kind kind = FEATURE_START; kind <= FEATURE_THING; kind++)
        for (const struct layer *layer = first; layer <= last; layer++) {
            add_feature(legend, layer, layer->map.start, kind);
            add_feature(legend, layer, layer->map.exit, kind);
            LIST_EACH(layer->map.things, thing)
                add_feature(legend, layer, thing->at, kind);
        }
    if (style->route)
        add_item(legend, image_key_of(COLOUR_GOAL, "route"), none);
}

struct picture_legend picture_legend_make(const struct layer *first, const struct layer *last,
                                          const struct image_style *style, int width)
{
    double size = text_size_for(width);
    struct picture_legend legend = {
        .style = style, .title_rows = (int)((TITLE_ROW + LINE_PITCH / 2) * size), size};
    if (size == 0)
        return legend;
    add_items(&legend, first, last);

    /* The items run along a line and then wrap, like words. */
    struct vector at = {MARGIN * size, (TITLE_ROW + LINE_PITCH) * size};
    LIST_EACH(legend.items, item) {
        double length = 2.6 * SWATCH * size + sign_text_width(size, item->key.name);
        if (item > legend.items.items && at.x + length > width - MARGIN * size)
            at = (struct vector){MARGIN * size, at.y + LINE_PITCH * size};
        item->at = at;
        at.x += length + ITEM_GAP * size;
    }
    legend.height = (int)(at.y + (SWATCH + MARGIN) * size);
    return legend;
}

static void paint_item(const struct picture_legend *legend, const struct legend_item *item,
                       struct pixel_row row)
{
    double size = legend->text_size, radius = SWATCH * size;
    struct vector centre = {item->at.x + radius, item->at.y};
    if (item->feature.kind) {
        layer_image_paint_badge(row, centre, radius, item->feature, legend->style);
    } else {
        sign_line(row, centre, centre, radius, 0x6C6C6C);
        sign_line(row, centre, centre, radius - fmax(size / 14, 1), item->key.colour);
        if (item->key.glyph)
            sign_glyph(row, centre, radius, item->key.glyph, shade_contrast(item->key.colour));
    }
    sign_text(row, (struct vector){item->at.x + 2.6 * radius, item->at.y}, size, item->key.name,
              image_style_ink(legend->style));
}

void picture_legend_paint_row(const struct picture_legend *legend, struct pixel_row row)
{
    for (int x = 0; x < row.width; x++)
        row.pixels[x] = image_style_paper(legend->style);
    double size = legend->text_size, room = row.width - 2 * MARGIN * size;
    double fitting = room / fmax(sign_text_width(1, legend->title.text), 1);
    sign_text(row, (struct vector){MARGIN * size, TITLE_ROW * size},
              CLAMP(fitting, 0.7 * size, TITLE_SIZE * size), legend->title.text,
              legend->style->print ? 0x000000 : 0xFFFFFF);
    LIST_EACH(legend->items, item)
        if (fabs(row.y - item->at.y) < LINE_PITCH * size / 2)
            paint_item(legend, item, row);
}

/* The sheet */

enum {
    LARGEST_SCALE = 256,
    USUAL_SCALE = 32,
    SMALLEST_CAPTION = 6,
    USUAL_SIDE = 4096, /* a chosen scale keeps both sides within this, if any scale does */
    LARGEST_SIDE = 1 << 16,
    MOST_PIXELS = 1 << 30,
};

/* All sizes are in pixels. */
struct picture {
    const struct output *output;
    const struct image_style *style;
    int layers, columns;
    struct point layer_size, size; /* The second leaves out the legend. */
    int gap;                       /* between two columns of layers */
    int caption;                   /* the height of the strip above each layer that names it */
    struct picture_legend legend;
    struct layer_image *images[MAX_LAYERS]; /* from the first layer that is shown */
};

/* Returns the number of columns that brings the sheet nearest to the shape of a page. */
static int choose_columns(const struct grid *grid, int layers)
{
    struct vector extent = geometry_extent(grid);
    int best = 1;
    double least = INFINITY;
    for (int columns = 1; columns <= layers; columns++) {
        int rows = (layers + columns - 1) / columns;
        double side = fmax(columns * extent.x / 1.5, rows * extent.y);
        best = side < least ? columns : best;
        least = fmin(least, side);
    }
    return best;
}

/* Lays out the sheet and its legend, and returns whether neither side passes `longest`. */
static bool lay_out(struct picture *picture, int scale, int longest)
{
    const struct output *output = picture->output;
    struct point size = picture->layer_size = coverage_measure(&output->world->grid, scale).size;
    picture->gap = MAX(scale, size.x / 100);
    int width = picture->columns * (size.x + picture->gap) - picture->gap;
    int rows = (picture->layers + picture->columns - 1) / picture->columns;
    picture->caption =
        picture->layers > 1 ? (int)(3 * fmax(text_size_for(width), SMALLEST_CAPTION)) : 0;
    picture->size = (struct point){width, rows * (picture->caption + size.y)};
    if (MAX(width, picture->size.y) > longest)
        return false;
    free(picture->legend.items.items);
    picture->legend =
        picture_legend_make(output_first(output), output_last(output), picture->style, width);
    return picture->size.y + picture->legend.height <= longest;
}

static void paint_caption(const struct picture *picture, const struct layer *layer,
                          struct pixel_row row)
{
    double size = picture->caption / 3.0;
    struct phrase name = caption_layer(layer);
    SCOPED_MEMORY char *text = alloc_format("%d  %s%s", layer->index + 1, name.text,
                                            layer->settings->frozen ? " (frozen)" : "");
    sign_text(row, (struct vector){1.2 * size, 1.8 * size}, size, text,
              image_style_ink(picture->style));
}

static void paint_row(void *context, int y, colour *pixels)
{
    const struct picture *picture = context;
    if (y >= picture->size.y) {
        picture_legend_paint_row(&picture->legend,
                                 (struct pixel_row){pixels, picture->size.x, y - picture->size.y});
        return;
    }
    for (int x = 0; picture->layers > 1 && x < picture->size.x; x++)
        pixels[x] = image_style_paper(picture->style);

    int width = picture->layer_size.x, pitch = picture->caption + picture->layer_size.y;
    int first = y / pitch * picture->columns, down = y % pitch - picture->caption;
    for (int i = first; i < MIN(first + picture->columns, picture->layers); i++) {
        if (down < 0)
            paint_caption(picture, output_first(picture->output) + i,
                          (struct pixel_row){pixels, width, y % pitch});
        else
            layer_image_paint_row(picture->images[i], (struct pixel_row){pixels, width, down});
        pixels += width + picture->gap;
    }
}

bool picture_write_as(const struct image_style *style, const struct output *output, FILE *stream,
                      struct error *error)
{
    const struct layer *first = output_first(output);
    int layers = (int)(output_last(output) - first) + 1;
    int scale = output->scale ? output->scale : USUAL_SCALE;
    if (scale > LARGEST_SCALE)
        return error_add(error, NO_LOCATION,
                         "a picture's scale is at most %d pixels a tile, not %d", LARGEST_SCALE,
                         scale);
    struct picture picture = {output, style, layers,
                              .columns = choose_columns(&first->grid, layers)};
    while (!lay_out(&picture, scale, output->scale || scale == 1 ? INT_MAX : USUAL_SIDE))
        scale--;
    SCOPED_MEMORY struct picture_legend legend = picture.legend;
    struct point size = {picture.size.x, picture.size.y + legend.height};
    if (MAX(size.x, size.y) > LARGEST_SIDE || (int64_t)size.x * size.y > MOST_PIXELS)
        return error_add(error, NO_LOCATION,
                         "the picture would be %dx%d pixels, and the limits are %d a side and "
                         "%d in all; choose a smaller scale, or one layer",
                         size.x, size.y, LARGEST_SIDE, MOST_PIXELS);

    picture.legend.title = caption_world(output->world, layers == 1 ? first : NULL);
    if (style->subject)
        phrase_add(&picture.legend.title, "; %s", style->subject);
    SCOPED(coverage_free) struct coverage coverage = coverage_make(&first->grid, scale);
    for (int i = 0; i < layers; i++)
        picture.images[i] = layer_image_make(first + i, &coverage, style);
    bool ok = bitmap_write(
        &(struct bitmap){size.x, size.y, false, paint_row, &picture, picture.legend.title.text},
        output, stream, error);
    for (int i = 0; i < layers; i++)
        layer_image_free(picture.images[i]);
    return ok;
}

bool picture_write(const struct output *output, FILE *stream, struct error *error)
{
    return picture_write_as(&(struct image_style){0}, output, stream, error);
}

bool picture_write_print(const struct output *output, FILE *stream, struct error *error)
{
    return picture_write_as(&(struct image_style){.print = true}, output, stream, error);
}
