#include "world/layer.h"

#include <string.h>

void marks_add_stroke(struct marks *marks, struct stroke stroke)
{
    size_t at = 0;
    for (; at < marks->strokes.count && !moment_before(stroke.at, marks->strokes.items[at].at);
         at++) {
        struct stroke *old = &marks->strokes.items[at];
        if (moment_same(old->at, stroke.at) && old->algorithm == stroke.algorithm &&
            tile_same(old->tile, stroke.tile)) {
            memmove(old, old + 1, (--marks->strokes.count - at) * sizeof *old);
            return;
        }
    }
    LIST_ADD(marks->strokes, stroke);
    struct stroke *slot = &marks->strokes.items[at];
    memmove(slot + 1, slot, (marks->strokes.count - 1 - at) * sizeof *slot);
    *slot = stroke;
}

static int relief_at(const struct layer *layer, struct tile tile)
{
    return layer->scenery->relief[grid_slot(&layer->grid, tile)];
}

int layer_height(const struct layer *layer, struct tile tile)
{
    if (!plane_get(&layer->cave.floor, tile))
        return relief_at(layer, tile);
    if (layer->settings.landscape.floor == FLOOR_FLAT)
        return 0;
    int height = relief_at(layer, tile) / 2;
    for (int i = 0; i < layer->grid.facts->neighbour_count; i++) {
        struct tile next = grid_step(&layer->grid, tile, layer->grid.facts->neighbours[i]);
        if (!plane_get(&layer->cave.floor, next))
            height = MIN(height, relief_at(layer, next) - 1);
    }
    return height;
}

void layer_terrain_row(const struct layer *layer, int row, char *glyphs)
{
    static const char terrains[] = {TERRAIN_WALL, TERRAIN_FLOOR, TERRAIN_TUNNEL};
    uint8_t floor[GRID_MAX_SIDE], tunnel[GRID_MAX_SIDE];
    plane_unpack_row(&layer->cave.floor, row, floor);
    plane_unpack_row(&layer->cave.tunnel, row, tunnel);
    for (int col = 0, width = layer->grid.width; col < width; col++)
        glyphs[col] = terrains[floor[col] + tunnel[col]];
}

void layer_height_row(const struct layer *layer, int row, uint8_t *heights)
{
    const uint8_t *relief = layer->scenery->relief + grid_slot(&layer->grid, (struct tile){0, row});
    int width = layer->grid.width;
    if (layer->settings.landscape.floor == FLOOR_FLAT) {
        plane_unpack_row(&layer->cave.floor, row, heights);
        for (int col = 0; col < width; col++)
            heights[col] = (uint8_t)(relief[col] * !heights[col]);
    } else {
        for (int col = 0; col < width; col++)
            heights[col] = (uint8_t)layer_height(layer, (struct tile){col, row});
    }
}

bool layer_is_finished(const struct layer *layer)
{
    return layer->state.at.stage == layer->stages.count - 1 &&
           layer->state.at.step >= layer->state.length;
}

bool layer_check_floor(const struct layer *layer, struct error *error)
{
    int count = plane_count(&layer->state.floor), algorithm = layer_algorithm(layer);
    if (count >= 2 || layer->settings.join.method == JOIN_NONE || !layer_is_finished(layer))
        return true;
    const char *left = count ? "only one floor tile" : "no floor";
    if (algorithm == ALGORITHM_none && layer->stages.count == 1)
        return error_add(error, NO_LOCATION,
                         "layer %d: algorithm none leaves %s without a layout that has more",
                         layer->index + 1, left);
    return error_add(error, NO_LOCATION, "layer %d: %s left %s after %d %s", layer->index + 1,
                     algorithm_names[algorithm], left, layer->state.at.step,
                     algorithm_generations(algorithm) ? "generations" : "steps");
}

struct pipeline layer_pipeline(const struct layer *layer)
{
    return (struct pipeline){
        .grid = &layer->grid,
        .settings = &layer->settings,
        .layer = layer->index,
        .stages = layer->stages,
        .start = layer->origin,
        .strokes = layer->marks.strokes.items,
        .stroke_count = layer->marks.strokes.count,
    };
}
