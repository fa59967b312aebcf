/* Writes Golly's run-length encoded patterns. formats/pattern.h reads them. */
#include "formats/exports.h"
#include "formats/golly_read.h"

enum { LINE_LIMIT = 70, LONGEST_RUN = 2 * GRID_MAX_SIDE };

struct encoder {
    FILE *stream;
    struct short_text counts[LONGEST_RUN]; /* filled in as they are needed */
    bool many_states;                      /* The cells are . and A to X, instead of b and o. */
    char line[LINE_LIMIT + SHORT_TEXT_SIZE + 1];
    int length;
    int ended_rows; /* not yet written, since nothing may come after them */
};

static void end_line(struct encoder *encoder)
{
    encoder->line[encoder->length] = '\n';
    fwrite(encoder->line, 1, (size_t)encoder->length + 1, encoder->stream);
    encoder->length = 0;
}

/* `prefix`, unless it is 0, is a second letter that goes before the tag. */
static void put_run(struct encoder *encoder, int count, char prefix, char tag)
{
    if (count == 0)
        return;
    struct short_text *digits = &encoder->counts[count];
    if (count > 1 && !digits->length)
        *digits = short_text_format("%d", count);
    if (encoder->length + digits->length + (prefix != 0) >= LINE_LIMIT)
        end_line(encoder);
    char *end = short_text_put(encoder->line + encoder->length, digits);
    if (prefix)
        *end++ = prefix;
    *end++ = tag;
    encoder->length = (int)(end - encoder->line);
}

static void put_cells(struct encoder *encoder, int count, int state)
{
    int prefix = (state - 1) / CELLS_STATE_LETTERS, letter = (state - 1) % CELLS_STATE_LETTERS;
    if (!encoder->many_states)
        put_run(encoder, count, 0, state ? 'o' : 'b');
    else if (!state)
        put_run(encoder, count, 0, '.');
    else
        put_run(encoder, count, (char)(prefix ? 'p' + prefix - 1 : 0), (char)('A' + letter));
}

static void put_row(struct encoder *encoder, const uint8_t *states, int width)
{
    while (width > 0 && !states[width - 1])
        width--;
    if (width > 0) {
        put_run(encoder, encoder->ended_rows, 0, '$');
        encoder->ended_rows = 0;
    }
    for (int first = 0, end = 0; first < width; first = end) {
        while (end < width && states[end] == states[first])
            end++;
        put_cells(encoder, end - first, states[first]);
    }
    encoder->ended_rows++;
}

/* What is written: an automaton's rule, and the part of Golly's lattice that holds its tiles. */
struct pattern {
    struct rule rule;
    bool torus;
    struct point first, size;
};

static struct pattern describe(const struct grid *grid, const struct stage *automaton)
{
    const struct algorithm *algorithm = automaton->algorithm;
    struct point last = lattice_cell(grid, (struct tile){grid->width - 1, grid->height - 1});
    struct pattern pattern = {.size = {last.x + 1, last.y + 1}};
    rule_parse(algorithm->rule_text(&automaton->params, grid).text, &pattern.rule);

    /* Golly's torus has no ring. On hexes it is a rhombus, which wraps in another way than ours. */
    pattern.torus = grid->shape == SHAPE_SQUARE &&
                    setting_get(algorithm->edge, &automaton->params).number == EDGE_WRAP;
    if (pattern.torus) {
        pattern.first = (struct point){1, 1};
        pattern.size = (struct point){grid->width - 2, grid->height - 2};
    }
    return pattern;
}

static void write_header(const struct layer *layer, const struct pattern *pattern, FILE *stream)
{
    const struct grid *grid = &layer->grid;
    if (layer->settings->name) {
        SCOPED_MEMORY char *name = alloc_text(layer->settings->name);
        text_make_printable(name);
        fprintf(stream, "#N %s\n", name);
    }
    fprintf(stream, "#C Layer %d of a hexcave map, %dx%d %s.\nx = %d, y = %d, rule = %s",
            layer->index + 1, grid->width, grid->height, shape_names[grid->shape], pattern->size.x,
            pattern->size.y, rule_format_for_golly(&pattern->rule).text);
    if (pattern->torus)
        fprintf(stream, ":T%d,%d", pattern->size.x, pattern->size.y);
    putc('\n', stream);
}

bool golly_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct layer *layer = output_one_layer(output);
    const struct grid *grid = &layer->grid;
    /* After an algorithm that is no automaton, the pattern is what life would start from. */
    struct stage automaton = *layer_stage(layer);
    if (!automaton.algorithm->rule_text)
        automaton =
            stage_read(resolved_view(output->world->resolved, layer->index, 0), ALGORITHM_life);
    struct pattern pattern = describe(grid, &automaton);
    write_header(layer, &pattern, stream);

    /* The automaton says which tiles are alive, since its settings may make those the walls. */
    struct run run = {grid, &automaton.params, .state = state_clone(&layer->state)};
    run.floor = &run.state.floor;
    automaton.algorithm->resume(&run);
    const struct plane *live = algorithm_live(&run);

    SCOPED_MEMORY struct encoder *encoder = alloc_zeroed(1, sizeof *encoder);
    encoder->stream = stream;
    encoder->many_states = pattern.rule.dying_states;
    bool ok = true;
    for (int y = 0; ok && y < pattern.size.y; y++) {
        uint8_t states[LONGEST_RUN];
        for (int x = 0; x < pattern.size.x; x++) {
            struct tile tile =
                lattice_tile(grid, (struct point){pattern.first.x + x, pattern.first.y + y});
            bool inside = grid_contains(grid, tile);
            int age = inside && encoder->many_states ? automaton_age_at(run.state.ages, tile) : 0;
            states[x] = (uint8_t)(age ? age + 1 : inside && plane_get(live, tile));
        }
        put_row(encoder, states, pattern.size.x);
        ok = output_goes_on(output, stream, y, pattern.size.y, error);
    }
    put_run(encoder, 1, 0, '!');
    end_line(encoder);
    state_free(&run.state);
    return ok;
}
