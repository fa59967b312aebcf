#include "formats/map_migrate.h"

#include <stdlib.h>

#include "formats/map_lines.h"

struct toggle {
    struct edit_time time;
    struct tile tile;
};

struct toggles {
    const struct grid *grid;
    LIST_OF(struct toggle) list; /* in the order of their moments */
};

/* A line reads "stage 1 life step 4 [3, 5]". */
static const char *read_toggle(struct words *words, void *context)
{
    struct toggles *toggles = context;
    struct toggle toggle = {0};
    if (!words_take_time(words, &toggle.time) || toggle.time.algorithm == ANY_ALGORITHM ||
        !words_take_tile(words, toggles->grid, &toggle.tile) || !words_take(words, ""))
        return "expected a line like `stage 1 life step 4 [3, 5]`, for a tile inside the ring";
    if (toggles->list.count &&
        moment_before(toggle.time.at, toggles->list.items[toggles->list.count - 1].time.at))
        return "this tile is from an earlier step than the one before it";
    LIST_ADD(toggles->list, toggle);
    return NULL;
}

/* A layer that was never made has no origin in the file, so it is made on a copy to find one. */
static bool find_origin(const struct world *world, int index, struct tile *origin,
                        struct error *error)
{
    *origin = world->layers[index].origin;
    if (layer_is_made(&world->layers[index]))
        return true;
    struct world copy = world_clone(world);
    bool ok = world_need(&copy, index, &(struct build_context){.bare = true}, error);
    *origin = copy.layers[index].origin;
    world_free(&copy);
    return ok;
}

/* Returns the layer's settings with the algorithm back in the stage that it had at that time. */
static struct settings settings_at(const struct world *world, int index, struct edit_time time)
{
    struct settings settings = *world->layers[index].settings;
    for (int i = MIN(time.at.stage, settings.stage_count); i <= time.at.stage; i++) {
        settings.stages[i] = stage_read(resolved_view(world->resolved, index, i + 1),
                                        i == time.at.stage ? time.algorithm : ALGORITHM_none);
        settings.stages[i].blank = i == 0 && !settings.layout;
    }
    settings.stage_count = MAX(settings.stage_count, time.at.stage + 1);
    return settings;
}

/* Adds the edits for tiles that were all toggled at one time. */
static bool add_edits(struct world *world, struct pipeline pipeline, struct timeline *timeline,
                      struct edit_time time, const struct plane *toggled, struct error *error)
{
    struct layer *layer = &world->layers[pipeline.layer];
    struct settings settings = settings_at(world, layer->index, time);
    bool waiting = time.at.stage >= layer->settings->stage_count ||
                   layer->settings->stages[time.at.stage].number != time.algorithm;
    const struct stage *stage = &settings.stages[time.at.stage];
    struct error conflict = {0};
    if (waiting && stage->algorithm->check)
        stage->algorithm->check(&stage->params, resolved_view(world->resolved, layer->index, 0),
                                &conflict);
    pipeline.settings = &settings;
    pipeline.edits = layer->changes.edits;
    struct state state = {0};
    /*
     * An algorithm that cannot run on this grid gives no floor, so its toggles are taken as floor.
     */
    if (conflict.count)
        state = state_make(world->catalogue, plane_make(&layer->grid));
    else if (!timeline_seek(timeline, &pipeline, time.at, &state, NULL, error))
        return false;
    if (!waiting)
        time = pipeline_edit_time(&pipeline, &state);

    struct plane opened = plane_clone(toggled);
    plane_remove(&opened, &state.floor);
    plane_keep(&state.floor, toggled);
    layer->changes.edits =
        edits_add_plane(layer->changes.edits, time, material_of_kind(TILE_FLOOR), &opened);
    layer->changes.edits =
        edits_add_plane(layer->changes.edits, time, material_of_kind(TILE_WALL), &state.floor);
    plane_free(&opened);
    state_free(&state);
    return true;
}

void map_migrate_drawn(const struct node *drawn, struct world *world, int index,
                       struct error *error)
{
    int before = error->count;
    struct toggles toggles = {.grid = &world->grid};
    map_lines_each(drawn, read_toggle, &toggles, error);
    struct pipeline pipeline = layer_pipeline(&world->layers[index]);
    bool ok = error->count == before && toggles.list.count &&
              find_origin(world, index, &pipeline.start, error);

    struct timeline *timeline = timeline_make(TIMELINE_BUDGET);
    for (size_t i = 0; ok && i < toggles.list.count;) {
        struct edit_time time = toggles.list.items[i].time;
        struct plane toggled = plane_make(&world->grid);
        for (; i < toggles.list.count && edit_time_same(toggles.list.items[i].time, time); i++) {
            struct tile tile = toggles.list.items[i].tile;
            plane_put(&toggled, tile, !plane_get(&toggled, tile));
        }
        ok = add_edits(world, pipeline, timeline, time, &toggled, error);
        plane_free(&toggled);
    }
    timeline_free(timeline);
    free(toggles.list.items);
}
