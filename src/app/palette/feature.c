/* The colours and the names of what lies on a layer, and the captions of layers and worlds. */
#include "palette/palette.h"

struct feature feature_of_thing(const struct thing *thing)
{
    /* All are among the 256 colours, and light enough to stand out from any tile. */
    static const colour locks[MAX_LOCKS] = {0x5FFFFF, 0xFF87D7, 0xAFFF5F, 0xFF8787,
                                            0xAFAFFF, 0xFFAF87, 0x5FD7AF, 0xFFFFAF};
    static const colour items[] = {0xD7FFAF, 0xFFFF5F, 0xFFD7AF, 0xFFAFFF, 0xAFD7FF, 0xFFFFD7};
    if (thing->type == THING_ITEM)
        return (struct feature){FEATURE_THING, thing->glyph,
                                items[(unsigned char)thing->glyph % COUNT_OF(items)]};
    return (struct feature){thing->type == THING_KEY ? FEATURE_KEY : FEATURE_LOCK, thing->glyph,
                            locks[thing_lock(thing)]};
}

struct feature feature_at(const struct visit *visit, const struct layer *layer, struct tile tile)
{
    char landmark = layer_landmark(layer, tile);
    if (landmark == GLYPH_START)
        return (struct feature){FEATURE_START, landmark, COLOUR_START};
    if (landmark)
        return (struct feature){FEATURE_GOAL, landmark, COLOUR_GOAL};
    const struct thing *thing = visit_thing_at(visit, layer, tile);
    if (!thing || (thing->type == THING_LOCK && !visit_is_locked(visit, layer, tile)))
        return (struct feature){0};
    return feature_of_thing(thing);
}

const char *feature_name(const struct layer *layer, struct tile tile)
{
    char landmark = layer_landmark(layer, tile);
    if (landmark)
        return landmark == GLYPH_START ? "start" : landmark == GLYPH_EXIT ? "exit" : "treasure";
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    if (thing->type == THING_KEY)
        return graph_has_lever_at(layer->state.graph, tile) ? "lever" : "key";
    return thing->type == THING_LOCK ? "locked door" : thing->name;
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

struct phrase caption_layer(const struct layer *layer)
{
    if (layer_name(layer))
        return phrase_of("%s", layer_name(layer));
    struct phrase names = {0};
    for (int i = 0; i < layer->settings->stage_count; i++)
        phrase_add(&names, "%s%s", i ? ", " : "", layer->settings->stages[i].algorithm->name);
    return names;
}

struct phrase caption_moment(const struct layer *layer)
{
    const struct algorithm *algorithm = layer_stage(layer)->algorithm;
    return phrase_of("%s, %s %d", algorithm->name, algorithm->generations ? "generation" : "step",
                     layer->state.at.step);
}

struct phrase caption_world(const struct world *world, const struct layer *layer)
{
    struct phrase text = {0};
    const char *name = config_value(world->config, ALL_LAYERS, SETTING(name)).text;
    if (name && *name)
        phrase_add(&text, "%s, ", name);
    phrase_add(&text, "seed %s, %dx%d %s", layer ? layer->settings->seed : world_seed(world),
               world->grid.width, world->grid.height, shape_names[world->grid.shape]);
    if (!layer)
        return text;
    if (world->layer_count > 1)
        phrase_add(&text, ", layer %d of %d", layer->index + 1, world->layer_count);
    bool midway = layer_is_pattern(layer) || !(layer->settings->frozen || layer_is_finished(layer));
    phrase_add(&text, ": %s", (midway ? caption_moment : caption_layer)(layer).text);
    return text;
}
