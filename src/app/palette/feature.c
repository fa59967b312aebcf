#include "palette/feature.h"

static colour thing_colour(char glyph)
{
    static const colour colours[] = {0xAFFFFF, 0xFFFF5F, 0xFFAFFF, 0xD7FFAF, 0xFFD7AF, 0xFFFFFF};
    return colours[(unsigned char)glyph % COUNT_OF(colours)];
}

struct feature feature_at(const struct layer *layer, struct tile tile)
{
    char landmark = layer_landmark(layer, tile);
    if (landmark == GLYPH_START)
        return (struct feature){FEATURE_START, landmark, COLOUR_START};
    if (landmark)
        return (struct feature){FEATURE_GOAL, landmark, COLOUR_GOAL};
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (thing)
        return (struct feature){FEATURE_THING, thing->glyph, thing_colour(thing->glyph)};
    return (struct feature){0};
}

void feature_each(const struct layer *layer, struct tile first, struct tile last,
                  void (*visit)(void *context, struct tile tile), void *context)
{
    const struct tile_map *map = &layer->map;
    size_t end = things_index(&map->things, (struct tile){0, last.row + 1});
    for (size_t i = things_index(&map->things, (struct tile){0, first.row}); i < end; i++) {
        struct tile tile = map->things.items[i].at;
        if (tile.col >= first.col && tile.col <= last.col)
            visit(context, tile);
    }
    if (tile_exists(map->start))
        visit(context, map->start);
    if (tile_exists(map->exit))
        visit(context, map->exit);
}
