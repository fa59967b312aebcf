#include <stdio.h>

#include "formats/map.h"
#include "formats/map_rows.h"
#include "formats/preset.h"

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

/* As lines of text, since there may be more of them than a document has nodes. */
static void write_strokes(struct emitter *emitter, const struct marks *marks)
{
    for (size_t i = 0; i < marks->strokes.count; i++) {
        const struct stroke *stroke = &marks->strokes.items[i];
        char line[128];
        int length = snprintf(line, sizeof line, "stage %d %s step %d [%d, %d]",
                              stroke->at.stage + 1, algorithm_names[stroke->algorithm],
                              stroke->at.step, stroke->tile.col, stroke->tile.row);
        emit_row(emitter, i ? NULL : "drawn", line, (size_t)length);
    }
}

static void write_marks(struct emitter *emitter, const struct marks *marks)
{
    if (moment_before(marks->at, MOMENT_FINISHED)) {
        emit_mapping(emitter, "stepped_to", EMIT_INLINE);
        write_moment(emitter, marks->at);
        emit_end(emitter);
    }
    write_tile(emitter, "goal", marks->goal);
    write_tile(emitter, "player", marks->player);
    write_strokes(emitter, marks);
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
    emit_end(emitter);
}

static void write_layer(struct emitter *emitter, const struct layer *layer)
{
    emit_mapping(emitter, NULL, EMIT_LINES);
    emit_list(emitter, "stages", EMIT_INLINE);
    for (int i = 0; i < layer->stages.count; i++)
        emit_word(emitter, NULL, algorithm_names[layer->stages.items[i]]);
    emit_end(emitter);
    write_marks(emitter, &layer->marks);
    if (layer_is_made(layer)) {
        write_tile(emitter, "origin", layer->origin);
        write_tile(emitter, "start", layer->cave.start);
        write_tile(emitter, "exit", layer->cave.exit);
        emit_number(emitter, "islands", layer->cave.islands);
        map_rows_write_layer(emitter, layer);
        write_state(emitter, &layer->state);
    }
    emit_end(emitter);
}

bool map_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct world *world = output->world;
    char format[32];
    snprintf(format, sizeof format, "%s/%d", MAP_SIGNATURE, MAP_VERSION);

    struct emitter *emitter = emit_start(stream);
    emit_word(emitter, "format", format);
    emit_mapping(emitter, "settings", EMIT_LINES);
    preset_emit(emitter, &world->config);
    emit_end(emitter);
    emit_number(emitter, "depth", output->play.depth + 1);
    emit_number(emitter, "score", output->play.score);
    emit_number(emitter, "moves", output->play.moves);
    emit_flag(emitter, "escaped", output->play.escaped);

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
    emit_finish(emitter);
    return ok;
}
