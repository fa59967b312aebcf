#include "explorer/panels/switches.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "config/rule_letters.h"

enum { WOLFRAM_CASES = 8, COUNT_ROWS = 2 };

/* What a rule's spelling tells about it. */
struct reading {
    unsigned neighbours; /* those that it counts */
    bool has_letters;
};

static struct reading read_rule(struct switchboard board)
{
    char text[RULE_TEXT_SIZE];
    rule_format(&board.value.rule, text);
    bool map = text[0] == 'M';
    if (!map && strchr(text, 'V'))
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

static struct switch_row row_of_letters(const struct rule *rule, unsigned neighbours,
                                        struct rule_switch count)
{
    struct switch_row row = {0};
    for (count.letter = 'a'; count.letter <= 'z'; count.letter++)
        add_switch(&row, rule, neighbours, count);
    return row;
}

struct switch_row switches_row(struct switchboard board, int row)
{
    struct switch_row cases = {0};
    if (board.setting->truth_table) {
        for (int bit = WOLFRAM_CASES - 1; row == 0 && bit >= 0; bit--)
            cases.switches[cases.count++] = (struct rule_switch){
                board.value.number >> bit & 1 ? SWITCH_ON : SWITCH_OFF, .number = bit};
        return cases;
    }
    const struct rule *rule = &board.value.rule;
    struct reading reading = read_rule(board);
    if (row < COUNT_ROWS)
        return row_of_counts(rule, reading.neighbours, row);
    for (int half = 0; reading.has_letters && half < COUNT_ROWS; half++) {
        struct switch_row counts = row_of_counts(rule, reading.neighbours, half);
        for (int i = 0; i < counts.count; i++)
            if (counts.switches[i].state == SWITCH_MIXED && row-- == COUNT_ROWS)
                return row_of_letters(rule, reading.neighbours, counts.switches[i]);
    }
    return cases;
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
        char text[RULE_TEXT_SIZE]; /* Reading it back drops a table that counts can now replace. */
        rule_format(rule, text);
        rule_parse(text, rule);
    }
    return value;
}

void switches_name_flip(struct switchboard board, struct rule_switch which,
                        char text[SWITCH_TEXT_SIZE])
{
    char sign = which.state == SWITCH_ON ? '-' : '+';
    int number = which.number;
    if (board.setting->truth_table)
        snprintf(text, SWITCH_TEXT_SIZE, "%c%d%d%d", sign, number >> 2, number >> 1 & 1,
                 number & 1);
    else
        snprintf(text, SWITCH_TEXT_SIZE, "%c%c%d%.1s", sign, "BS"[which.survival], number,
                 &which.letter);
}

void switches_explain(struct switchboard board, struct rule_switch which,
                      char text[SWITCH_TEXT_SIZE])
{
    static const char *const fates[2][3] = {
        {"stays dead", "is born", "is born in some arrangements"},
        {"dies", "survives", "survives in some arrangements"}};
    text[0] = '\0';
    if (board.setting->truth_table) {
        text_append(text, SWITCH_TEXT_SIZE,
                    "Above: NW, the tile and NE. Below: what the tile then becomes");
        return;
    }
    text_append(text, SWITCH_TEXT_SIZE, "A %s tile with %d live neighbour%s",
                which.survival ? "live" : "dead", which.number, which.number == 1 ? "" : "s");
    if (which.letter)
        text_append(text, SWITCH_TEXT_SIZE, ", arranged as %d%c,", which.number, which.letter);
    bool fades = which.survival && which.state == SWITCH_OFF && board.value.rule.dying_states;
    text_append(text, SWITCH_TEXT_SIZE, " %s",
                fades ? "begins to die" : fates[which.survival][which.state]);
}
