/* Writes a saved map. */
#include <stdio.h>
#include <stdlib.h>

#include "formats/map.h"
#include "formats/map_edits.h"
#include "formats/map_rows.h"
#include "formats/map_things.h"
#include "formats/preset_write.h"
#include "world/flatten.h"

/* A tile that is absent is left out. */
static void write_tile(struct emitter *emitter, const char *key, struct tile tile)
{
    if (!tile_exists(tile))
        return;
    emit_list(emitter, key, EMIT_INLINE);
    emit_number(emitter, NULL, tile.col);
    emit_number(emitter, NULL, tile.row);
    emit_end(emitter);
}

static void write_moment(struct emitter *emitter, struct moment at)
{
    emit_number(emitter, "stage", at.stage + 1);
    emit_number(emitter, "step", at.step);
}

static void write_changes(struct emitter *emitter, const struct layer_changes *changes)
{
    if (moment_before(changes->stepped_to, MOMENT_FINISHED)) {
        emit_mapping(emitter, "stepped_to", EMIT_INLINE);
        write_moment(emitter, changes->stepped_to);
        emit_end(emitter);
    }
    write_tile(emitter, "goal", changes->fixed_exit);
    write_tile(emitter, "player", changes->anchor);
    if (changes->fixed_roll != NO_ROLL)
        emit_number(emitter, "fixed_roll", changes->fixed_roll);
    if (changes->seen.words)
        map_rows_write_plane(emitter, "seen", &changes->seen, LIVE_GLYPHS);
}

static void write_state(struct emitter *emitter, const struct state *state)
{
    emit_mapping(emitter, "state", EMIT_LINES);
    write_moment(emitter, state->at);
    emit_number(emitter, "length", state->length);
    write_tile(emitter, "head", state->head);
    map_rows_write_plane(emitter, "floor", &state->floor, FLOOR_GLYPHS);
    if (state->live.words)
        map_rows_write_plane(emitter, "live", &state->live, LIVE_GLYPHS);
    static const char *const age_keys[AGE_PLANES] = {AGE_KEYS};
    for (int bit = 0; bit < AGE_PLANES; bit++)
        if (state->ages[bit].words)
            map_rows_write_plane(emitter, age_keys[bit], &state->ages[bit], LIVE_GLYPHS);
    if (state->unmasked.words)
        map_rows_write_plane(emitter, "unmasked", &state->unmasked, FLOOR_GLYPHS);
    if (state->undecided.words)
        map_rows_write_plane(emitter, "undecided", &state->undecided, LIVE_GLYPHS);
    KIND_PLANES_EACH(&state->kinds, kind) {
        struct plane tiles = plane_make_like(&state->floor);
        kind_planes_mark(&state->kinds, kind, &tiles, true);
        map_rows_write_plane(emitter, state->catalogue->kinds[kind].name, &tiles, LIVE_GLYPHS);
        plane_free(&tiles);
    }
    emit_end(emitter);
}

static void write_layer(struct emitter *emitter, const struct layer *layer)
{
    emit_mapping(emitter, NULL, EMIT_LINES);
    emit_list(emitter, "stages", EMIT_INLINE);
    for (int i = 0; i < layer->settings->stage_count; i++)
        emit_word(emitter, NULL, layer->settings->stages[i].algorithm->name);
    emit_end(emitter);
    write_changes(emitter, &layer->changes);
    thing_kinds kinds = map_things_write(emitter, layer);
    map_edits_write(emitter, &layer->changes, &kinds);
    free(kinds.items);
    if (layer_is_made(layer)) {
        if (layer->roll)
            emit_number(emitter, "roll", layer->roll);
        write_tile(emitter, "origin", layer->origin);
        write_tile(emitter, "start", layer->map.start);
        write_tile(emitter, "exit", layer->map.exit);
        emit_number(emitter, "islands", layer->islands);
        map_rows_write_layer(emitter, layer);
        write_state(emitter, &layer->state);
    }
    emit_end(emitter);
}

static bool write_map(const struct output *output, struct sink *sink, struct error *error)
{
    const struct world *world = output->world;
    char format[32];
    snprintf(format, sizeof format, "%s/%d", MAP_SIGNATURE, MAP_VERSION);

    struct emitter *emitter = emit_start_sink(sink);
    emit_word(emitter, "format", format);
    emit_mapping(emitter, "settings", EMIT_LINES);
    struct config flat = flatten(world->resolved);
    preset_emit(emitter, &flat);
    config_free(&flat);
    emit_end(emitter);
    emit_number(emitter, "depth", output->play.depth + 1);
    emit_number(emitter, "score", output->play.score);
    emit_number(emitter, "moves", output->play.moves);
    emit_flag(emitter, "escaped", output->play.escaped);
    if (output->play.travelled)
        emit_flag(emitter, "travelled", true);

    bool ok = true;
    int count = world->layer_count;
    emit_list(emitter, "layers", EMIT_LINES);
    for (int i = 0; ok && i < count; i++) {
        write_layer(emitter, &world->layers[i]);
        ok = progress_report(output->progress, "saving", i + 1, count, error);
    }
    emit_end(emitter);
    if (ok)
        emit_word(emitter, "end", MAP_SIGNATURE);
    struct emit_size size = emit_finish(emitter);
    return ok && emit_check_size(size, output->path, error);
}

bool map_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_map(output, &(struct sink){.stream = stream}, error);
}

char *map_to_text(const struct output *output, struct error *error)
{
    struct sink sink = {0};
    if (write_map(output, &sink, error))
        return sink_take_text(&sink);
    free(sink.text.items);
    return NULL;
}
