#include "world/pass_record.h"

enum { MOST_TUNNEL_FRAMES = 24 };

struct recorder {
    struct pass_record *record;
    struct tile_map before; /* the map as the next pass will find it */
};

/* Returns a new plane of the tiles whose kind differs, or that have gained a thing or the exit. */
static struct plane find_changes(const struct tile_map *before, const struct tile_map *after)
{
    struct plane changed = plane_make_like(&after->walkable);
    uint8_t old_kinds[GRID_MAX_SIDE], new_kinds[GRID_MAX_SIDE];
    for (struct tile tile = {0, 1}; tile.row < changed.height - 1; tile.row++) {
        tile_map_get_row(before, tile.row, old_kinds);
        tile_map_get_row(after, tile.row, new_kinds);
        if (memcmp(old_kinds, new_kinds, (size_t)changed.width) != 0)
            for (tile.col = 1; tile.col < changed.width - 1; tile.col++)
                plane_put(&changed, tile, old_kinds[tile.col] != new_kinds[tile.col]);
    }
    LIST_EACH(after->things, thing)
        if (!tile_map_thing_at(before, thing->at))
            plane_put(&changed, thing->at, true);
    if (tile_exists(after->exit) && !tile_same(before->exit, after->exit))
        plane_put(&changed, after->exit, true);
    return changed;
}

/* Returns each tunnel's place when they are in order of size, by a counting sort. */
static int *rank_by_size(const struct islands *tunnels)
{
    int largest = 0;
    for (int i = 0; i < tunnels->count; i++)
        largest = MAX(largest, tunnels->sizes[i]);
    SCOPED_MEMORY int *next_rank = alloc_zeroed((size_t)largest + 2, sizeof *next_rank);
    for (int i = 0; i < tunnels->count; i++)
        next_rank[tunnels->sizes[i] + 1]++;
    for (int size = 1; size <= largest; size++)
        next_rank[size] += next_rank[size - 1];
    int *ranks = alloc_array((size_t)tunnels->count, sizeof *ranks);
    for (int i = 0; i < tunnels->count; i++)
        ranks[i] = next_rank[tunnels->sizes[i]]++;
    return ranks;
}

/* Moves the rock that a pass has opened from its `changed` to its `tunnels`. */
static void separate_tunnels(const struct recorder *recorder, struct recorded_pass *pass)
{
    SCOPED(plane_free) struct plane dug = tile_map_open_tiles(&pass->map);
    SCOPED(plane_free) struct plane open_before = tile_map_open_tiles(&recorder->before);
    plane_remove(&dug, &open_before);
    plane_remove(&pass->changed, &dug);
    pass->tunnels = islands_find(&recorder->record->grid, &dug);
    pass->ranks = rank_by_size(&pass->tunnels);
    pass->tunnel_frames = MIN(pass->tunnels.count, MOST_TUNNEL_FRAMES);
}

static void release_pass(struct recorded_pass *pass)
{
    tile_map_free(&pass->map);
    plane_free(&pass->changed);
    islands_free(&pass->tunnels);
    free(pass->ranks);
}

static void record_pass(void *context, const struct pass_label *label, const struct tile_map *map)
{
    struct recorder *recorder = context;
    if (label) {
        struct recorded_pass pass = {label, tile_map_clone(map),
                                     .changed = find_changes(&recorder->before, map)};
        if (label->digs_tunnels)
            separate_tunnels(recorder, &pass);
        pass.lead_frames = plane_count(&pass.changed) || (map->biomes && !recorder->before.biomes);
        recorder->record->frame_count += pass.lead_frames + pass.tunnel_frames;
        if (pass.lead_frames + pass.tunnel_frames)
            LIST_ADD(recorder->record->passes, pass);
        else
            release_pass(&pass);
    }
    tile_map_free(&recorder->before);
    recorder->before = tile_map_clone(map);
}

bool pass_record_make(struct pass_record *record, const struct layer *layer,
                      const struct progress *progress, struct error *error)
{
    *record = (struct pass_record){.grid = layer->grid};
    struct recorder recorder = {.record = record};
    bool ok =
        making_watch_passes(layer, &(struct pass_watcher){record_pass, &recorder}, progress, error);
    tile_map_free(&recorder.before);
    if (!ok)
        pass_record_free(record);
    return ok;
}

void pass_record_free(struct pass_record *record)
{
    LIST_EACH(record->passes, pass)
        release_pass(pass);
    free(record->passes.items);
    *record = (struct pass_record){0};
}

/* Returns a new plane of the tunnels whose ranks are from `first` to just before `end`. */
static struct plane tunnels_ranked(const struct grid *grid, const struct recorded_pass *pass,
                                   int first, int end)
{
    struct plane tiles = plane_make(grid);
    ISLANDS_EACH_SPAN(&pass->tunnels, grid, row, span)
        if (pass->ranks[span->island] >= first && pass->ranks[span->island] < end)
            plane_put_span(&tiles, row, span->first, span->last, true);
    return tiles;
}

/* Returns how many tunnels there are after so many of the frames that add them. */
static int tunnels_after(const struct recorded_pass *pass, int frames)
{
    return frames > 0 ? (int)((int64_t)pass->tunnels.count * frames / pass->tunnel_frames) : 0;
}

struct pass_frame pass_record_frame(const struct pass_record *record, int number)
{
    const struct recorded_pass *pass = record->passes.items;
    for (; number >= pass->lead_frames + pass->tunnel_frames; pass++)
        number -= pass->lead_frames + pass->tunnel_frames;
    int frames = number + 1 - pass->lead_frames, dug = tunnels_after(pass, frames);
    struct pass_frame frame = {pass->label->name, .map = tile_map_clone(&pass->map),
                               .digging = frames > 0};
    if (dug < pass->tunnels.count) {
        SCOPED(plane_free)
        struct plane later = tunnels_ranked(&record->grid, pass, dug, pass->tunnels.count);
        tile_map_paint(&frame.map, &later, TILE_WALL);
    }
    if (frame.digging) {
        frame.changed = tunnels_ranked(&record->grid, pass, tunnels_after(pass, frames - 1), dug);
        frame.caption =
            phrase_of("%s, tunnel %d of %d", pass->label->digs_tunnels, dug, pass->tunnels.count);
    } else {
        frame.changed = plane_clone(&pass->changed);
        frame.caption =
            phrase_of("%s", pass->label->about ? pass->label->about : "changes the map");
    }
    return frame;
}

void pass_frame_free(struct pass_frame *frame)
{
    tile_map_free(&frame->map);
    plane_free(&frame->changed);
    *frame = (struct pass_frame){0};
}
