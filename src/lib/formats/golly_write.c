#include "formats/golly_write.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/short_text.h"
#include "grid/lattice.h"

enum { LINE_LIMIT = 70, LONGEST_RUN = 2 * GRID_MAX_SIDE };

struct encoder {
    FILE *stream;
    struct short_text counts[LONGEST_RUN]; /* filled in as they are needed */
    char line[LINE_LIMIT + SHORT_TEXT_SIZE];
    int length;
    int ended_rows; /* not yet written, since nothing may come after them */
};

static void end_line(struct encoder *encoder)
{
    encoder->line[encoder->length] = '\n';
    fwrite(encoder->line, 1, (size_t)encoder->length + 1, encoder->stream);
    encoder->length = 0;
}

static void put_run(struct encoder *encoder, int count, char tag)
{
    if (count == 0)
        return;
    struct short_text *digits = &encoder->counts[count];
    if (count > 1 && !digits->length)
        *digits = short_text_format("%d", count);
    if (encoder->length + digits->length >= LINE_LIMIT)
        end_line(encoder);
    *short_text_put(encoder->line + encoder->length, digits) = tag;
    encoder->length += digits->length + 1;
}

static void put_row(struct encoder *encoder, const uint8_t *cells, int width)
{
    const uint8_t *end = cells + width;
    for (const uint8_t *first; (first = memchr(cells, 1, (size_t)(end - cells)));) {
        put_run(encoder, encoder->ended_rows, '$');
        encoder->ended_rows = 0;
        put_run(encoder, (int)(first - cells), 'b');
        cells = memchr(first, 0, (size_t)(end - first)); /* the ring is dead, so there is one */
        put_run(encoder, (int)(cells - first), 'o');
    }
    encoder->ended_rows++;
}

static void write_header(const struct layer *layer, const struct stage *automaton,
                         struct point size, FILE *stream)
{
    const struct grid *grid = &layer->grid;
    if (layer->settings->name) {
        char *name = alloc_text(layer->settings->name);
        text_make_printable(name);
        fprintf(stream, "#N %s\n", name);
        free(name);
    }
    fprintf(stream,
            "#C Layer %d of a hexcave map, %dx%d %s.\nx = %d, y = %d, rule = ", layer->index + 1,
            grid->width, grid->height, shape_names[grid->shape], size.x, size.y);
    char *rule = automaton->algorithm->golly_rule(&automaton->params, grid);
    fprintf(stream, "%s\n", rule);
    free(rule);
}

/* Asks the automaton which tiles are alive, since its settings may make those the walls. */
static struct plane live_tiles(const struct layer *layer, const struct stage *automaton)
{
    struct run run = {&layer->grid, &automaton->params, .state = state_clone(&layer->state)};
    run.floor = &run.state.floor;
    if (automaton->algorithm->resume)
        automaton->algorithm->resume(&run);
    struct plane live = plane_clone(algorithm_live(&run));
    state_free(&run.state);
    return live;
}

bool golly_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct layer *layer = output_one_layer(output);
    const struct grid *grid = &layer->grid;
    struct point last = lattice_cell(grid, (struct tile){grid->width - 1, grid->height - 1});
    struct point size = {last.x + 1, last.y + 1};
    /* After an algorithm that is no automaton, the pattern is what life would start from. */
    struct stage automaton = *layer_stage(layer);
    if (!automaton.algorithm->golly_rule)
        automaton =
            stage_read(resolved_view(output->world->resolved, layer->index, 0), ALGORITHM_life);
    write_header(layer, &automaton, size, stream);

    struct plane live = live_tiles(layer, &automaton);
    struct encoder *encoder = alloc_zeroed(1, sizeof *encoder);
    encoder->stream = stream;
    bool ok = true;
    for (int y = 0; ok && y < size.y; y++) {
        uint8_t cells[LONGEST_RUN];
        for (int x = 0; x < size.x; x++) {
            struct tile tile = lattice_tile(grid, (struct point){x, y});
            cells[x] = grid_contains(grid, tile) && plane_get(&live, tile);
        }
        put_row(encoder, cells, size.x);
        ok = output_goes_on(output, stream, y, size.y, error);
    }
    put_run(encoder, 1, '!');
    end_line(encoder);
    free(encoder);
    plane_free(&live);
    return ok;
}
