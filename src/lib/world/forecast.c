#include "world/forecast.h"

#include <stdlib.h>

/* Returns a remark for a tile that is shown otherwise than the automaton has it, or "". */
static const char *remark_on_passes(const struct layer *layer, struct tile tile)
{
    enum tile_kind shown = tile_map_get(&layer->map, tile);
    if (plane_get(&layer->state.floor, tile) == !tile_map_is_wall(&layer->map, tile))
        return "";
    if (shown == TILE_TUNNEL)
        return "; joining dug it, not the rule";
    return shown == TILE_WALL ? "; a pass filled it, not the rule"
                              : "; a pass opened it, not the rule";
}

bool forecast_stage_covers(const struct layer *layer, struct tile tile)
{
    const struct stage *stage = layer_stage(layer);
    return !stage->masked ||
           stage->biomes >> layer->scenery->biomes[grid_slot(&layer->grid, tile)] & 1;
}

char *forecast_tile(const struct layer *layer, struct tile tile, struct rule_inputs *inputs)
{
    inputs->count = 0;
    const struct stage *stage = layer_stage(layer);
    const struct state *state = &layer->state;
    bool last_stage = layer_is_at_last_stage(layer);
    if (!stage->algorithm->forecast || !grid_is_interior(&layer->grid, tile) ||
        (!last_stage && state->at.step >= state->length))
        return NULL;
    if (!forecast_stage_covers(layer, tile))
        return alloc_text("outside the regions of this stage, so the rule leaves it alone");

    /* The run only borrows the layer's planes. */
    struct run run = {&layer->grid, &stage->params, .state = *state};
    run.floor = state->unmasked.words ? &run.state.unmasked : &run.state.floor;
    char *forecast = stage->algorithm->forecast(&run, tile, inputs);
    char *text = alloc_format("%s%s", forecast, remark_on_passes(layer, tile));
    free(forecast);
    return text;
}
