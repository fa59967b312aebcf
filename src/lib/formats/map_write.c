/* Writes a saved map. */
#include "formats/map.h"
#include "formats/preset.h"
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

/* Writes the text that a sink has gathered as a block, unless there is none, and frees it. */
static void write_block(struct emitter *emitter, const char *key, struct sink *sink)
{
    SCOPED_MEMORY char *text = sink_take_text(sink);
    if (*text)
        emit_block(emitter, key, text);
}

static void write_if_set(struct emitter *emitter, const char *key, bool flag)
{
    if (flag)
        emit_flag(emitter, key, true);
}

/* A plane that is zeroed is left out. */
static void write_plane(struct emitter *emitter, const char *key, const struct plane *plane,
                        const char *glyphs)
{
    struct sink text = {0};
    for (int row = 0; plane->words && row < plane->height; row++) {
        uint8_t bits[GRID_MAX_SIDE];
        plane_unpack_row(plane, row, bits);
        block_put_row(&text, bits, plane->width, glyphs);
    }
    write_block(emitter, key, &text);
}

static void write_things(struct emitter *emitter, const char *key, const thing_list *things)
{
    struct sink text = {0};
    LIST_EACH(*things, thing) {
        thing_write(thing, thing->at, &text);
        sink_put_char(&text, '\n');
    }
    write_block(emitter, key, &text);
}

static void write_visit(struct emitter *emitter, const struct visit *visit)
{
    char keys[MAX_LOCKS + 1] = "";
    for (int lock = 0; lock < MAX_LOCKS; lock++)
        if (visit->keys >> lock & 1)
            keys[strlen(keys)] = (char)(GLYPH_FIRST_KEY + lock);
    if (*keys)
        emit_word(emitter, "keys", keys);
    write_things(emitter, "taken", &visit->taken);
    write_plane(emitter, "seen", &visit->seen, MAP_LIVE_GLYPHS);
    write_plane(emitter, "found", &visit->found, MAP_LIVE_GLYPHS);
}

static void write_kinds(struct emitter *emitter, const struct state *state)
{
    emit_list(emitter, "kinds", EMIT_LINES);
    KIND_PLANES_EACH(&state->kinds, kind) {
        SCOPED(plane_free) struct plane tiles = plane_make_like(&state->floor);
        kind_planes_mark(&state->kinds, kind, &tiles, true);
        emit_mapping(emitter, NULL, EMIT_LINES);
        emit_text(emitter, "name", state->catalogue->kinds[kind].name);
        write_plane(emitter, "tiles", &tiles, MAP_LIVE_GLYPHS);
        emit_end(emitter);
    }
    emit_end(emitter);
}

static void write_state(struct emitter *emitter, const struct state *state)
{
    static const char *const age_keys[AGE_PLANES] = {MAP_AGE_KEYS};
    emit_mapping(emitter, "state", EMIT_LINES);
    write_moment(emitter, state->at);
    emit_number(emitter, "length", state->length);
    write_tile(emitter, "head", state->head);
    write_if_set(emitter, "planned", state->graph);
    write_plane(emitter, "floor", &state->floor, MAP_FLOOR_GLYPHS);
    write_plane(emitter, "live", &state->live, MAP_LIVE_GLYPHS);
    for (int bit = 0; bit < AGE_PLANES; bit++)
        write_plane(emitter, age_keys[bit], &state->ages[bit], MAP_LIVE_GLYPHS);
    write_plane(emitter, "unmasked", &state->unmasked, MAP_FLOOR_GLYPHS);
    write_plane(emitter, "undecided", &state->undecided, MAP_LIVE_GLYPHS);
    write_things(emitter, "things", &state->things);
    if (kind_planes_next(&state->kinds, TILE_FLOOR) != NO_KIND)
        write_kinds(emitter, state);
    emit_end(emitter);
}

static void write_results(struct emitter *emitter, const struct layer *layer)
{
    if (layer->roll)
        emit_number(emitter, "roll", layer->roll);
    write_if_set(emitter, "moved_exit", layer->exit_was_moved);
    write_if_set(emitter, "own_biomes", layer->map.biomes);
    SCOPED_SHARE struct drawing *drawing = layer_drawing(layer);
    struct sink text = {0};
    drawing_write_block(drawing, &text);
    write_block(emitter, "map", &text);
    write_state(emitter, &layer->state);
}

static void write_layer(struct emitter *emitter, const struct layer *layer, const struct play *play)
{
    emit_mapping(emitter, NULL, EMIT_LINES);
    emit_list(emitter, "stages", EMIT_INLINE);
    for (int i = 0; i < layer->settings->stage_count; i++)
        emit_word(emitter, NULL, layer->settings->stages[i].algorithm->name);
    emit_end(emitter);
    if (moment_before(layer->stepped_to, MOMENT_FINISHED)) {
        emit_mapping(emitter, "stepped_to", EMIT_INLINE);
        write_moment(emitter, layer->stepped_to);
        emit_end(emitter);
    }
    write_tile(emitter, "goal", layer->held_exit);
    if (play->has_moved && play->depth == layer->index)
        write_tile(emitter, "player", play->at);
    write_visit(emitter, play_visit(play, layer->index));
    if (layer_is_made(layer) && !layer_is_frozen(layer)) /* The settings have a frozen one. */
        write_results(emitter, layer);
    emit_end(emitter);
}

static bool write_map(const struct output *output, struct sink *sink, struct error *error)
{
    const struct world *world = output->world;
    SCOPED_MEMORY char *format = alloc_format("%s/%d", MAP_SIGNATURE, MAP_VERSION);
    SCOPED(config_free) struct config flat = flatten(world->resolved);
    struct emitter *emitter = emit_start_sink(sink);
    emit_word(emitter, "format", format);
    emit_word(emitter, "generator", OUTPUT_MAKER);
    emit_mapping(emitter, "settings", EMIT_LINES);
    preset_emit(emitter, &flat);
    emit_end(emitter);
    emit_number(emitter, "depth", output->play.depth + 1);
    if (output->play.first_depth)
        emit_number(emitter, "first_depth", output->play.first_depth + 1);
    if (output->play.view != output->play.depth)
        emit_number(emitter, "view", output->play.view + 1);
    emit_number(emitter, "score", output->play.score);
    emit_number(emitter, "moves", output->play.moves);
    emit_flag(emitter, "escaped", output->play.escaped);
    write_if_set(emitter, "travelled", output->play.travelled);

    bool ok = true;
    int count = world->layer_count;
    emit_list(emitter, "layers", EMIT_LINES);
    for (int i = 0; ok && i < count; i++) {
        write_layer(emitter, &world->layers[i], &output->play);
        ok = progress_report(output->progress, "saving", i + 1, count, error);
    }
    emit_end(emitter);
    if (ok)
        emit_word(emitter, "end", MAP_SIGNATURE);
    return emit_finish_world(emitter, output->path, error) && ok;
}

bool map_write(const struct output *output, FILE *stream, struct error *error)
{
    return write_map(output, &(struct sink){.stream = stream}, error);
}

char *map_to_text(const struct output *output, struct error *error)
{
    SCOPED(sink_free) struct sink sink = {0};
    return write_map(output, &sink, error) ? sink_take_text(&sink) : NULL;
}
