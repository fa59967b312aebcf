/* The status line above the map, which says what is being shown. */
#include "explorer/explorer.h"
#include "tui/theme.h"

enum { SHORTEST_TRACK = 3, LONGEST_TRACK = 40, PIECE_SIZE = 256 };

static struct style on_bar(colour ink, unsigned flags)
{
    return (struct style){ink, THEME_BAR, STYLE_STANDOUT | flags};
}

#define DONE on_bar(THEME_GOLD, 0)
#define TO_COME on_bar(0x808080, 0)

/* Draws a track of which `reached` cells are done. With `marked`, the next cell gets a marker. */
static int draw_track(const struct canvas *canvas, int x, int y, int length, int reached,
                      bool marked)
{
    for (int i = 0; i < length; i++) {
        uint32_t glyph =
            i < reached ? canvas_glyph(canvas, u'━', '=') : canvas_glyph(canvas, u'─', '-');
        if (marked && i == reached)
            glyph = canvas_glyph(canvas, u'●', '|');
        canvas_put(canvas, x + i, y, glyph, i < reached + marked ? DONE : TO_COME);
    }
    return x + length;
}

/*
 * Draws a track for each stage, and then how far the stage has got or the pass that is being
 * replayed. The width of that stays the same from step to step, so that the tracks do too.
 */
static void draw_timeline(const struct explorer *explorer, const struct canvas *canvas, int left,
                          int y)
{
    const struct layer *layer = explorer_layer(explorer);
    const struct state *state = &layer->state;
    int step = state->at.step, steps = state->length;
    bool at_end = layer_is_finished(layer) && step == steps;
    char last[PIECE_SIZE] = "past end ";
    if (at_end)
        snprintf(last, sizeof last, "%-8s ",
                 explorer->replay.kind == REPLAY_PASSES ? explorer->replay.frame.pass : "finished");
    else if (step <= steps)
        snprintf(last, sizeof last, "%*d of %d ", snprintf(NULL, 0, "%d", steps), step, steps);

    int stages = layer->settings->stage_count, room = canvas->width - left - (int)strlen(last),
        names = 0;
    for (int stage = 0; stage < stages; stage++)
        names += (int)strlen(layer->settings->stages[stage].algorithm->name) + 1;
    if (stages == 1 || room - names < stages * (SHORTEST_TRACK + 1))
        names = 0;
    int length = MIN((room - names) / stages - 1, LONGEST_TRACK);
    if (length < SHORTEST_TRACK)
        return;

    int x = left + room - names - stages * (length + 1);
    for (int stage = 0; stage < stages; stage++) {
        int reached = stage < state->at.stage ? length : 0;
        if (stage == state->at.stage)
            reached = step >= steps ? length - 1 : (int)((int64_t)(length - 1) * step / steps);
        if (names)
            x = canvas_print(canvas, x, y, stage <= state->at.stage ? DONE : TO_COME, "%s ",
                             layer->settings->stages[stage].algorithm->name);
        x = draw_track(canvas, x, y, length, reached, stage == state->at.stage) + 1;
    }
    canvas_text(canvas, x, y, at_end && !explorer->shown_raw ? DONE : TO_COME, last);
}

enum { TITLE, ALGORITHM, RULE, STEP, SEED, LAYER, SCORE, FOUND, NOTES, RAW, PIECES };

/* Writes the algorithms, the step, and the rule of the stage in view if it is an automaton. */
static void write_algorithm(const struct layer *layer, char pieces[PIECES][PIECE_SIZE])
{
    for (int i = 0; i < layer->settings->stage_count; i++)
        text_append(pieces[ALGORITHM], PIECE_SIZE, "%s%s", i ? "+" : "",
                    layer->settings->stages[i].algorithm->name);
    const struct stage *stage = layer_stage(layer);
    const struct setting *rule = stage->algorithm->rule;
    if (rule && rule->truth_table) {
        text_append(pieces[RULE], PIECE_SIZE, "code %d", setting_get(rule, &stage->params).number);
    } else if (rule) {
        text_append(pieces[RULE], PIECE_SIZE, "%s",
                    stage->algorithm->rule_text(&stage->params, &layer->grid).text);
    }
    text_append(pieces[STEP], PIECE_SIZE, "%s %d", layer_step_word(layer), layer->state.at.step);
}

static void write_pieces(const struct explorer *explorer, char pieces[PIECES][PIECE_SIZE])
{
    const struct document *document = &explorer->editor.document;
    const struct layer *layer = explorer_layer(explorer);
    const struct world *world = &document->game.world;
    const struct assignment *name = config_find(world->config, layer->index, SETTING(name));
    text_append(pieces[TITLE], PIECE_SIZE, "%s", name ? name->value.text : document->title);
    if (!layer->settings->frozen)
        write_algorithm(layer, pieces);
    text_append(pieces[SEED], PIECE_SIZE, "seed %s", layer->settings->seed);
    if (world->layer_count > 1)
        text_append(pieces[LAYER], PIECE_SIZE, "layer %d/%d", layer->index + 1, world->layer_count);
    if (game_is_hunt(&document->game))
        text_append(pieces[SCORE], PIECE_SIZE, "score %d", document->game.play.score);
    SCOPED_MEMORY find_list finds = game_finds(&document->game);
    int found = 0;
    LIST_EACH(finds, find)
        found += find->count;
    if (found)
        text_append(pieces[FOUND], PIECE_SIZE, "found %d", found);
    if (explorer->notes.list.count)
        text_append(pieces[NOTES], PIECE_SIZE, "%zu note%s", explorer->notes.list.count,
                    text_plural((int)explorer->notes.list.count));
    if (game_moves_to_step(&document->game) && layer == game_layer(&document->game))
        text_append(pieces[STEP], PIECE_SIZE, ", next in %d", game_moves_to_step(&document->game));
    if (explorer->shown_raw || layer->settings->frozen)
        text_append(pieces[RAW], PIECE_SIZE, layer->settings->frozen ? "frozen" : "raw");
}

/* Narrows the pieces until they fit, and returns the gap to leave between them. */
static int squeeze(int widths[PIECES], int room)
{
    /* The pieces are shortened in this order, each to no less than that width. */
    static const struct {
        int piece, least;
    } cuts[] = {{RULE, 24}, {TITLE, 12}, {SEED, 25}, {TITLE, 3},    {ALGORITHM, 12},
                {TITLE, 0}, {SEED, 11},  {RULE, 0},  {ALGORITHM, 0}};
    int total = 0, count = 0;
    for (int piece = 0; piece < PIECES; piece++) {
        total += widths[piece];
        count += widths[piece] > 0;
    }
    if (total + 2 * count <= room)
        return 2;
    for (int i = 0, over = total + count - 1 - room; i < COUNT_OF(cuts) && over > 0; i++) {
        int *width = &widths[cuts[i].piece], cut = CLAMP(*width - cuts[i].least, 0, over);
        *width -= cut;
        over -= cut + (cut > 0 && *width == 0);
    }
    return 1;
}

void status_draw(const struct explorer *explorer, const struct canvas *canvas, int y)
{
    static const colour inks[PIECES] = {THEME_GOLD, 0xFFFFFF,   0x87D7FF,   0xD0D0D0, 0xD0D0D0,
                                        0xD0D0D0,   THEME_GOLD, THEME_GOLD, 0xFFAF5F, 0xFF8787};
    char pieces[PIECES][PIECE_SIZE] = {""};
    int widths[PIECES];
    write_pieces(explorer, pieces);
    for (int piece = 0; piece < PIECES; piece++)
        widths[piece] = canvas_text_width(canvas, pieces[piece]);

    theme_clear_line(canvas, y, THEME_STATUS);
    const struct layer *layer = explorer_layer(explorer);
    unsigned held = game_visit(&explorer_shown(explorer)->document.game, layer->index)->keys;
    int keys = news_draw_keys(held, canvas, 0, -1, THEME_STATUS); /* only their width */
    int gap = squeeze(widths, canvas->width - (keys ? keys + 1 : 0)), x = gap - 1;
    for (int piece = 0; piece < PIECES; piece++) {
        struct canvas part = canvas_part(canvas, (struct rect){x, y, widths[piece], 1});
        struct style style = on_bar(inks[piece], piece == TITLE || piece >= SCORE ? STYLE_BOLD : 0);
        theme_cut_text(&part, 0, 0, style, pieces[piece]);
        x += widths[piece] ? widths[piece] + gap : 0;
    }
    if (keys)
        x = news_draw_keys(held, canvas, x, y, THEME_STATUS) + gap;
    bool endless =
        layer_is_pattern(layer) && layer->settings->stage_count == 1 && !layer->state.length;
    if (!layer->settings->frozen && !endless)
        draw_timeline(explorer, canvas, x, y);
}
