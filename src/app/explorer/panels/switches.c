/* Reads an automaton's rule as rows of switches, flips them, and draws them. */
#include "explorer/panels/form.h"

enum { WOLFRAM_CASES = 8, COUNT_ROWS = 2 };

/* What a rule's spelling tells about it. */
struct reading {
    unsigned neighbours; /* those that it counts */
    bool has_letters;
};

static struct reading read_rule(struct switchboard board)
{
    struct phrase text = rule_format(&board.value.rule);
    bool map = text.text[0] == 'M';
    if (!map && strchr(text.text, 'V'))
        return (struct reading){NEIGHBOURS_FOUR, false};
    return (struct reading){board.grid->shape == SHAPE_SQUARE ? NEIGHBOURS_EIGHT : NEIGHBOURS_SIX,
                            !map && board.value.rule.tabulated};
}

/* Whether a switch decides what becomes of a neighbourhood. */
static bool governs(struct rule_switch which, unsigned neighbours, unsigned cells)
{
    return which.survival == !!(cells & NEIGHBOURHOOD_SELF) &&
           which.number == __builtin_popcount(cells & neighbours) &&
           (!which.letter || which.letter == rule_letter(neighbours, cells));
}

/* Adds a switch to the row with its state, unless no neighbourhood has that count and letter. */
static void add_switch(struct switch_row *row, const struct rule *rule, unsigned neighbours,
                       struct rule_switch which)
{
    bool found[2] = {false, false}; /* by outcome */
    unsigned counts = which.survival ? rule->survival : rule->birth;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        if (governs(which, neighbours, cells))
            found[rule->tabulated ? outcomes_get(&rule->outcomes, cells)
                                  : counts >> which.number & 1] = true;
    which.state = !found[true] ? SWITCH_OFF : found[false] ? SWITCH_MIXED : SWITCH_ON;
    if (found[false] || found[true])
        row->switches[row->count++] = which;
}

static struct switch_row row_of_counts(const struct rule *rule, unsigned neighbours, bool survival)
{
    struct switch_row row = {0};
    for (int count = 0; count <= DIRECTIONS; count++)
        add_switch(&row, rule, neighbours,
                   (struct rule_switch){.survival = survival, .number = count});
    return row;
}

struct switch_row switches_row(struct switchboard board, int row)
{
    struct switch_row found = {0};
    if (board.setting->truth_table) {
        for (int bit = WOLFRAM_CASES - 1; row == 0 && bit >= 0; bit--)
            found.switches[found.count++] = (struct rule_switch){
                board.value.number >> bit & 1 ? SWITCH_ON : SWITCH_OFF, .number = bit};
        return found;
    }
    const struct rule *rule = &board.value.rule;
    struct reading reading = read_rule(board);
    if (row < COUNT_ROWS)
        return row_of_counts(rule, reading.neighbours, row);
    for (int half = 0; reading.has_letters && half < COUNT_ROWS; half++) {
        struct switch_row counts = row_of_counts(rule, reading.neighbours, half);
        for (struct rule_switch *which = counts.switches; counts.count--; which++)
            if (which->state == SWITCH_MIXED && row-- == COUNT_ROWS)
                for (which->letter = 'a'; which->letter <= 'z'; which->letter++)
                    add_switch(&found, rule, reading.neighbours, *which);
    }
    return found;
}

struct switch_row row_switches(struct row row)
{
    return switches_row((struct switchboard){row.setting, row_value(row), &row_layer(row)->grid},
                        row.line);
}

union value switches_flip(struct switchboard board, struct rule_switch which)
{
    union value value = board.value;
    struct rule *rule = &value.rule;
    if (board.setting->truth_table) {
        value.number ^= 1 << which.number;
    } else if (!rule->tabulated) {
        *(which.survival ? &rule->survival : &rule->birth) ^= 1U << which.number;
    } else {
        unsigned neighbours = read_rule(board).neighbours;
        rule->outcomes = (struct outcomes){0};
        for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
            outcomes_put(&rule->outcomes, cells,
                         governs(which, neighbours, cells)
                             ? which.state != SWITCH_ON
                             : outcomes_get(&board.value.rule.outcomes, cells));
        /* Reading it back drops a table that counts can now replace. */
        rule_parse(rule_format(rule).text, rule);
    }
    return value;
}

struct phrase switches_explain(struct row row, int index)
{
    static const char *const fates[2][3] = {
        {"stays dead", "is born", "is born in some arrangements"},
        {"dies", "survives", "survives in some arrangements"}};
    struct rule_switch which = row_switches(row).switches[index];
    if (row.setting->truth_table)
        return phrase_of("Above: NW, the tile and NE. Below: what the tile then becomes");
    struct phrase text =
        phrase_of("A %s tile with %d live neighbour%s", which.survival ? "live" : "dead",
                  which.number, text_plural(which.number));
    if (which.letter)
        phrase_add(&text, ", arranged as %d%c,", which.number, which.letter);
    bool fades = which.survival && which.state == SWITCH_OFF && row_value(row).rule.dying_states;
    phrase_add(&text, " %s", fades ? "begins to die" : fates[which.survival][which.state]);
    return text;
}

/* Drawing */

/* A switch is drawn between two columns that are for its brackets. In a long row they overlap. */
enum { SWITCH_WIDTH = 3, LABEL_WIDTH = 8, MOST_WIDE_SWITCHES = 9 };

static int x_of(struct row row, int count, int index)
{
    if (row.setting->truth_table)
        return 1 + index * (SWITCH_WIDTH + 1);
    return LABEL_WIDTH + index * (SWITCH_WIDTH - (count > MOST_WIDE_SWITCHES));
}

int switches_locate(struct row row, int x)
{
    for (int i = 0, count = row_switches(row).count; i < count; i++)
        if (x >= x_of(row, count, i) && x < x_of(row, count, i + 1))
            return i;
    return -1;
}

static void draw_tile(const struct canvas *line, int x, bool open)
{
    const struct style wall = {0x8A8A8A, 0x444444, 0}, floor = {0x000000, 0xD0D0D0, 0};
    canvas_put(line, x, 0, (uint32_t)builtin_catalogue.kinds[open ? TILE_FLOOR : TILE_WALL].glyph,
               open ? floor : wall);
}

void switches_draw(struct row row, int marked, const struct canvas *line)
{
    const struct style styles[] = {[SWITCH_OFF] = THEME_DIM,
                                   [SWITCH_ON] = {0x000000, 0x87D787, STYLE_STANDOUT},
                                   [SWITCH_MIXED] = {0xFFFFFF, 0x005F00, STYLE_BOLD}};
    struct switch_row all = row_switches(row);
    struct rule_switch first = all.switches[0];
    struct style label = marked < 0 ? THEME_DIM : THEME_ACCENT;
    if (first.letter)
        canvas_print(line, 4, 0, label, "%c%d", "BS"[first.survival], first.number);
    else if (!row.setting->truth_table)
        canvas_text(line, 2, 0, label, first.survival ? "lives" : "born");
    for (int i = 0; i < all.count; i++) {
        struct rule_switch which = all.switches[i];
        int x = x_of(row, all.count, i), narrow = all.count > MOST_WIDE_SWITCHES;
        if (row.kind == ROW_CASES)
            for (int tile = 0; tile < SWITCH_WIDTH; tile++)
                draw_tile(line, x + tile, which.number >> (SWITCH_WIDTH - 1 - tile) & 1);
        else if (row.setting->truth_table)
            draw_tile(line, x + 1, which.state == SWITCH_ON);
        else
            canvas_print(line, x + narrow, 0, styles[which.state], "%*c ", 2 - narrow,
                         which.letter ? which.letter : '0' + which.number);
    }
    if (marked >= 0) {
        canvas_put(line, x_of(row, all.count, marked), 0, '[', THEME_CHOSEN);
        canvas_put(line, x_of(row, all.count, marked) + SWITCH_WIDTH - 1, 0, ']', THEME_CHOSEN);
    }
}
