/* Shows a turn of a `rewrite` stage: its working glyphs, its rule, and what could match. */
#include <math.h>

#include "algorithms/rewrite/matcher.h"

struct rewrite_watch {
    const struct rewrite_record *record; /* a share */
    struct board board;
    struct plane changed;
    size_t changes; /* of the history, up to the end of the turn */
    int turn, rule;
    bool ended;
    struct rewrite_pace pace;
};

static void add_to_history(void *context, const struct board *board, size_t count)
{
    struct rewrite_history *history = context;
    for (size_t i = 0; i < count; i++) {
        LIST_ADD(history->changes, board->log.items[i]);
        history->turns[board->log.items[i].rule] += board->log.items[i].ends_turn;
    }
}

/* If two threads ask at once, both run the rules, and the first to finish keeps its history. */
static bool need_history(struct rewrite_record *record, const struct progress *progress,
                         struct error *error)
{
    if (record->history)
        return true;
    struct rewrite_history *history = alloc_zeroed(1, sizeof *history), *none = NULL;
    SCOPED(board_free) struct board board = board_make(record, &record->before);
    if (!machine_run(record, &board, add_to_history, history, progress, error) ||
        !atomic_compare_exchange_strong(&record->history, &none, history)) {
        free(history->changes.items);
        free(history);
    }
    return record->history != NULL;
}

/* A step of one turn shows for half a second, and one of a thousand turns takes five seconds. */
static struct rewrite_pace find_pace(const struct rewrite_record *record, int turn)
{
    int end = 0;
    LIST_EACH(record->set.steps, step) {
        int turns = 0;
        for (int rule = step->first_rule; step->depth == 0 && rule < step->rule_end; rule++)
            turns += record->history->turns[rule];
        end += turns;
        if (end > turn)
            return (struct rewrite_pace){turns / fmin(cbrt(turns) / 2, 8), end - turn};
    }
    return (struct rewrite_pace){2, 1};
}

/* Puts the working glyphs on the board, except where an edit has made the tile another kind. */
static void replay(struct rewrite_watch *watch, const struct state *state)
{
    const struct alphabet *alphabet = &watch->record->set.alphabet;
    int turn = 1;
    LIST_EACH(watch->record->history->changes, change) {
        if (turn > state->at.step && change->rule != NO_RULE)
            return;
        struct tile tile = board_tile(&watch->board, change->cell);
        enum tile_kind kind = state_get(state, tile);
        bool as_planned = kind == alphabet_meaning(alphabet, change->symbol).kind;
        watch->board.cells[change->cell] = as_planned ? change->symbol : (uint8_t)kind;
        watch->changes++;
        if (change->rule == NO_RULE)
            continue;
        if (turn == state->at.step) {
            plane_put(&watch->changed, tile, true);
            watch->rule = change->rule;
        }
        turn += change->ends_turn;
    }
}

struct rewrite_watch *rewrite_watch_open(const struct plan *plan, const struct state *state,
                                         const struct progress *progress, struct error *error)
{
    if (!plan || !need_history((struct rewrite_record *)plan->record, progress, error))
        return NULL;
    struct rewrite_watch *watch = alloc_array(1, sizeof *watch);
    *watch = (struct rewrite_watch){
        .record = shared_keep(plan->record),
        .board = board_make(plan->record, state),
        .changed = plane_make_like(&state->floor),
        .turn = MIN(state->at.step, plan_length(plan)),
        .rule = NO_RULE,
        .ended = state->at.step >= plan_length(plan),
        .pace = find_pace(plan->record, state->at.step),
    };
    replay(watch, state);
    return watch;
}

void rewrite_watch_free(struct rewrite_watch *watch)
{
    if (!watch)
        return;
    shared_release(watch->record);
    board_free(&watch->board);
    plane_free(&watch->changed);
    free(watch);
}

int rewrite_watch_rule(const struct rewrite_watch *watch)
{
    return watch->rule;
}

const struct plane *rewrite_watch_changed(const struct rewrite_watch *watch)
{
    return &watch->changed;
}

struct working_look working_look_of(const struct alphabet *alphabet, int symbol, bool lit)
{
    /* Each is one of the 256 colours: pale, bright and dark, for eight hues. */
    static const colour hues[][3] = {
        {0xFFD7AF, 0xFF875F, 0x5F0000}, {0xFFD7FF, 0xD787D7, 0x5F005F},
        {0xD7FFAF, 0x87D75F, 0x005F00}, {0xFFFFAF, 0xD7D75F, 0x5F5F00},
        {0xD7FFD7, 0x5FD7AF, 0x005F5F}, {0xD7D7FF, 0xAF87FF, 0x5F00AF},
        {0xFFD7D7, 0xFF5F87, 0x87005F}, {0xAFFFFF, 0x5FAFD7, 0x00005F},
    };
    enum { PALE, BRIGHT, DARK, ROCK = 0x1C1C1C };
    if (symbol < FIRST_WORKING_SYMBOL)
        return (struct working_look){0};
    struct meaning meaning = alphabet_meaning(alphabet, symbol);
    const colour *hue = hues[(symbol - FIRST_WORKING_SYMBOL) % COUNT_OF(hues)];
    if (alphabet->legend.catalogue->kinds[meaning.kind].like == TILE_WALL)
        return (struct working_look){meaning.glyph, hue[lit ? PALE : BRIGHT],
                                     lit ? hue[DARK] : ROCK};
    return (struct working_look){meaning.glyph, hue[DARK], hue[lit ? PALE : BRIGHT]};
}

struct working_look rewrite_watch_look(const struct rewrite_watch *watch, struct tile tile)
{
    int symbol = watch->board.cells[board_cell(&watch->board, tile)] % SYMBOLS;
    return working_look_of(&watch->record->set.alphabet, watch->ended ? TILE_WALL : symbol,
                           plane_get(&watch->changed, tile));
}

static struct phrase describe_rule(const struct rule_set *set, int rule, bool named)
{
    const char *name = named ? set->steps.items[set->rules.items[rule].step].name : "";
    struct phrase text = {0};
    if (rule_set_line(set, rule))
        phrase_add(&text, "line %d%s", rule_set_line(set, rule), *name ? ", " : ": ");
    phrase_add(&text, "%s%s%s", name, *name ? ": " : "", rule_set_spell(set, rule).text);
    text_make_printable(text.text);
    return text;
}

struct phrase rewrite_watch_caption(const struct rewrite_watch *watch)
{
    return watch->rule == NO_RULE ? phrase_of("no rule has fired yet")
                                  : describe_rule(&watch->record->set, watch->rule, true);
}

/* Sets `could` for each rule that has a match which would change the cell. */
static void find_rules_at(const struct rewrite_watch *watch, int cell, bool could[MOST_RULES])
{
    const struct rule_set *set = &watch->record->set;
    struct matcher matcher;
    matcher_make(&matcher, &watch->board, set, 0, (int)set->rules.count);
    LIST_EACH(matcher.variants, variant)
        LIST_EACH(variant->tiles, tile)
            could[variant->rule] |=
                tile->to != NO_SYMBOL && tile->to != watch->board.cells[cell] &&
                variant_matches(&matcher, &watch->board, variant, cell - tile->offset);
    matcher_free(&matcher);
}

/* Says what gave a cell its symbol, and names that if it is a working glyph. */
static struct phrase describe_last_writer(const struct rewrite_watch *watch, int cell)
{
    const struct rule_set *set = &watch->record->set;
    char glyph[TEXT_LONGEST_CHARACTER + 1] = "";
    if (watch->board.cells[cell] >= FIRST_WORKING_SYMBOL)
        text_encode(glyph, alphabet_meaning(&set->alphabet, watch->board.cells[cell]).glyph);
    const struct rewrite_change *changes = watch->record->history->changes.items;
    int turn = watch->turn + 1;
    for (size_t i = watch->changes; i-- > 0;) {
        turn -= changes[i].ends_turn;
        if (changes[i].cell != cell)
            continue;
        const char *written = *glyph ? " was written" : "Written";
        if (changes[i].rule == NO_RULE)
            return phrase_of("%s%s at the start by rewrite.origin", glyph, written);
        return phrase_of("%s%s at step %d by %s", glyph, written, turn,
                         describe_rule(set, changes[i].rule, true).text);
    }
    return phrase_of("No rule has written this tile");
}

char *rewrite_watch_explain(const struct rewrite_watch *watch, struct tile tile)
{
    enum { MOST_NAMED = 3 };
    const struct rule_set *set = &watch->record->set;
    int cell = board_cell(&watch->board, tile), count = 0;
    if (watch->board.cells[cell] >= CELL_FIXED)
        return alloc_text("No rule may write this tile");
    struct phrase now = {0};

    bool could[MOST_RULES] = {0};
    find_rules_at(watch, cell, could);
    for (int rule = 0; rule < (int)set->rules.count; rule++)
        if (could[rule] && !rule_set_skips(set, rule) && ++count <= MOST_NAMED)
            phrase_add(&now, "%s%s", count > 1 ? ";  " : "", describe_rule(set, rule, false).text);
    if (count > MOST_NAMED)
        phrase_add(&now, ";  and %d more", count - MOST_NAMED);
    return alloc_format("%s\n%s%s", describe_last_writer(watch, cell).text,
                        *now.text ? "Could change it now: " : "No rule could change it now",
                        now.text);
}

struct rewrite_pace rewrite_watch_pace(const struct rewrite_watch *watch)
{
    return watch->pace;
}
