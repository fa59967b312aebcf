#include "export/picture_legend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { NARROWEST_WITH_WORDS = 240, SMALLEST_TEXT = 8, MOST_ITEMS = 240 };

/* These lengths are in heights of a capital. */
#define MARGIN 1.2
#define TITLE_SIZE 1.25
#define TITLE_ROW 2.0
#define LINE_PITCH 2.6
#define SWATCH 0.9 /* its radius */
#define ITEM_GAP 2.0

double picture_legend_text_size(int width)
{
    return width < NARROWEST_WITH_WORDS
               ? 0
               : fmax(round(sqrt(width) * 0.2 + width / 200.0), SMALLEST_TEXT);
}

/* Adds an item, unless there is one with that name and glyph already. */
static void add_item(struct picture_legend *legend, struct image_key key, struct feature feature)
{
    for (size_t i = 0; i < legend->items.count; i++)
        if (legend->items.items[i].feature.glyph == feature.glyph &&
            strcmp(legend->items.items[i].key.name, key.name) == 0)
            return;
    if (legend->items.count < MOST_ITEMS)
        LIST_ADD(legend->items, (struct legend_item){key, feature, {0, 0}});
}

static void add_feature(struct picture_legend *legend, struct feature feature, const char *name)
{
    if (feature.kind)
        add_item(legend, image_key_of(0, "%s", name), feature);
}

static void add_kind(struct picture_legend *legend, const struct layer *layer, enum tile_kind kind,
                     enum biome biome)
{
    const struct catalogue *catalogue = layer->map.catalogue;
    bool by_biome = kind == TILE_FLOOR && !legend->style->print &&
                    catalogue->kinds[kind].colour == BIOME_COLOUR;
    struct image_key key =
        image_key_of(layer_image_kind_colour(catalogue, legend->style, kind, biome), "%s%s%s",
                     by_biome ? catalogue->biomes[biome].name : "", by_biome ? " " : "",
                     catalogue->kinds[kind].name);
    key.glyph = layer_image_kind_glyph(catalogue, legend->style, kind);
    add_item(legend, key, (struct feature){0});
}

static void add_tiles(struct picture_legend *legend, const struct layer *layer, enum tile_kind kind)
{
    if ((int)kind >= layer->map.catalogue->kind_count)
        return;
    bool pool = form_of(&layer->map.catalogue->kinds[kind]) == FORM_POOL;
    if (legend->style->key_count && !(pool && legend->style->keeps_pools))
        return;
    if (kind == TILE_FLOOR) {
        uint64_t present = palette_biomes_present(layer);
        BIOMES_EACH(layer->map.catalogue, biome)
            if (present >> biome & 1)
                add_kind(legend, layer, kind, biome);
    } else if (kind == TILE_WALL ||
               (!legend->style->raw_floor && tile_map_count(&layer->map, kind))) {
        add_kind(legend, layer, kind, BIOME_ROCK);
    }
}

static void add_features(struct picture_legend *legend, const struct layer *layer,
                         enum feature_kind kind)
{
    const struct tile landmarks[] = {layer->map.start, layer->map.exit};
    for (size_t i = 0; i < layer->map.things.count + COUNT_OF(landmarks); i++) {
        struct tile tile = i < COUNT_OF(landmarks)
                               ? landmarks[i]
                               : layer->map.things.items[i - COUNT_OF(landmarks)].at;
        struct feature feature =
            tile_exists(tile) ? badges_feature(layer, legend->style, tile) : (struct feature){0};
        if (feature.kind == kind)
            add_feature(legend, feature, feature_name(layer, tile));
    }
}

static void add_items(struct picture_legend *legend, const struct layer *first,
                      const struct layer *last)
{
    const struct image_style *style = legend->style;
    for (int i = 0; i < style->key_count; i++)
        add_item(legend, style->keys[i], (struct feature){0});
    for (const struct layer *layer = first; layer <= last; layer++) {
        for (int alive = 1; alive >= 0 && image_style_tones(style, layer); alive--)
            add_item(legend, image_key_of(image_style_tone(style, alive), alive ? "alive" : "dead"),
                     (struct feature){0});
    }
    for (enum tile_kind kind = 0; kind < MAX_KINDS; kind++)
        for (const struct layer *layer = first; layer <= last; layer++)
            if (!image_style_tones(style, layer))
                add_tiles(legend, layer, kind);
    for (enum feature_kind kind = FEATURE_START; kind <= FEATURE_THING; kind++)
        for (const struct layer *layer = first; layer <= last; layer++)
            add_features(legend, layer, kind);
    if (style->route)
        add_item(legend, image_key_of(COLOUR_GOAL, "route"), (struct feature){0});
}

struct picture_legend picture_legend_make(const struct layer *first, const struct layer *last,
                                          const struct image_style *style, int width)
{
    double size = picture_legend_text_size(width);
    struct picture_legend legend = {style, width, .text_size = size};
    if (size == 0)
        return legend;
    add_items(&legend, first, last);

    /* The items run along a line and then wrap, like words. */
    struct vector at = {MARGIN * size, (TITLE_ROW + LINE_PITCH) * size};
    for (size_t i = 0; i < legend.items.count; i++) {
        double length = 2.6 * SWATCH * size + sign_text_width(size, legend.items.items[i].key.name);
        if (i && at.x + length > width - MARGIN * size)
            at = (struct vector){MARGIN * size, at.y + LINE_PITCH * size};
        legend.items.items[i].at = at;
        at.x += length + ITEM_GAP * size;
    }
    legend.height = (int)(at.y + (SWATCH + MARGIN) * size);
    return legend;
}

void picture_legend_free(struct picture_legend *legend)
{
    free(legend->items.items);
}

int picture_legend_title_rows(const struct picture_legend *legend)
{
    return (int)((TITLE_ROW + LINE_PITCH / 2) * legend->text_size);
}

static void paint_item(const struct picture_legend *legend, const struct legend_item *item,
                       struct pixel_row row)
{
    double size = legend->text_size, radius = SWATCH * size;
    struct vector centre = {item->at.x + radius, item->at.y};
    if (item->feature.kind) {
        badges_paint_badge(row, centre, radius, item->feature, legend->style);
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
    double size = legend->text_size, room = legend->width - 2 * MARGIN * size;
    double fitting = room / fmax(sign_text_width(1, legend->title), 1);
    sign_text(row, (struct vector){MARGIN * size, TITLE_ROW * size},
              CLAMP(fitting, 0.7 * size, TITLE_SIZE * size), legend->title,
              legend->style->print ? 0x000000 : 0xFFFFFF);
    for (size_t i = 0; i < legend->items.count; i++)
        if (fabs(row.y - legend->items.items[i].at.y) < LINE_PITCH * size / 2)
            paint_item(legend, &legend->items.items[i], row);
}
