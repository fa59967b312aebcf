#include "explorer/panels/variants.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "config/value.h"
#include "explorer/panels/switches.h"
#include "world/resolve.h"

enum {
    FEWEST_VALUES = 8,    /* of a number, even if fewer show at once */
    MOST_WHOLE_RANGE = 9, /* a count with no wider a range gets all of its values */
    FEWEST_RANDOM = 4,
    MOST_TRIES = 1000, /* at random values, some of which will be repeats */
    PERCENT = SHARE_WHOLE / 100,
};

/* The next value */

int nudge_choice(const struct setting *setting, int index, int way)
{
    int count = 0;
    while (setting->choices[count])
        count++;
    return count ? (index + way + count) % count : 0;
}

/*
 * Steps a number by `least`. In a wide range it steps the second digit instead, so that 1000 goes
 * to 1100 or to 990.
 */
static bool nudge_number(const struct setting *setting, int *number, int way, int least)
{
    int step = least, was = *number;
    while (setting->type != VALUE_SHARE && setting->max > 255 && step * 100 <= was - (way < 0))
        step *= 10;
    int next = way > 0 ? was / step * step + step : (was + step - 1) / step * step - step;
    *number = CLAMP(next, setting->min, setting->max);
    return *number != was;
}

/* Goes round from all of the choices, which is the default, through each of them alone. */
static void nudge_subset(const struct setting *setting, struct choice_list *list, int way)
{
    struct choice_list all = setting->default_value.list;
    int now = list->count == all.count ? all.count : list->items[list->count - 1];
    int next = (now + way + all.count + 1) % (all.count + 1);
    *list = next == all.count ? all : (struct choice_list){1, {(unsigned char)next}};
}

/* Goes through the built-in drawings. One that a user has drawn is never replaced by an arrow. */
static bool nudge_drawing(const struct setting *setting, struct layout *drawing, int way)
{
    for (int i = 0; setting->choices && setting->choices[i]; i++) {
        if (text_same_name(setting->choices[i], drawing->text)) {
            drawing->text = setting->choices[nudge_choice(setting, i, way)];
            return true;
        }
    }
    return false;
}

bool nudge_value(const struct setting *setting, union value *value, int way,
                 char text[NUDGE_TEXT_SIZE])
{
    uint64_t seed = 0;
    unsigned char *last;
    switch (setting->type) {
    case VALUE_COUNT:
        return nudge_number(setting, &value->number, way, 1);
    case VALUE_SHARE:
        return nudge_number(setting, &value->number, way, SHARE_WHOLE / 100);
    case VALUE_DECIMAL:
        return nudge_number(setting, &value->number, way,
                            setting->default_value.number / 500 ? 100 : 10);
    case VALUE_CHOICE:
        value->number = nudge_choice(setting, value->number, way);
        return true;
    case VALUE_FLAG:
        value->flag = !value->flag;
        return true;
    case VALUE_SEED:
        if (value->text && !text_to_unsigned(value->text, &seed))
            return false;
        snprintf(text, NUDGE_TEXT_SIZE, "%" PRIu64, seed + (uint64_t)way);
        value->text = text;
        return seed > 0 || way > 0;
    case VALUE_PLACEMENT:
        value->placement =
            (struct placement){(enum placement_kind)nudge_choice(
                                   setting, MAX(value->placement.kind, way < 0 ? 0 : -1), way),
                               NO_TILE};
        return true;
    case VALUE_CHOICE_LIST:
        if (setting->list) {
            nudge_subset(setting, &value->list, way);
            return true;
        }
        last = &value->list.items[value->list.count - 1];
        *last = (unsigned char)nudge_choice(setting, *last, way);
        return true;
    case VALUE_LAYOUT:
        return nudge_drawing(setting, &value->layout, way);
    default:
        return false;
    }
}

/* A spread of values */

/* Adds a copy of the value, unless it is there already. */
static void add(struct variants *variants, union value value, const char *note)
{
    for (size_t i = 0; i < variants->list.count; i++)
        if (value_same(variants->setting, variants->list.items[i].value, value))
            return;
    struct variant variant = {.value = value_clone(variants->setting, value)};
    text_append(variant.note, sizeof variant.note, "%s", note);
    LIST_ADD(variants->list, variant);
}

static void add_number(struct variants *variants, int64_t number)
{
    const struct setting *setting = variants->setting;
    add(variants, (union value){.number = (int)CLAMP(number, setting->min, setting->max)}, "");
}

static int compare_numbers(const void *first, const void *second)
{
    int a = ((const struct variant *)first)->value.number,
        b = ((const struct variant *)second)->value.number;
    return (a > b) - (a < b);
}

/*
 * Adds numbers on both sides of the present one, both near and far, so that choosing again and
 * again can reach any value. Shares differ by points, and other numbers by factors.
 */
static void add_numbers(struct variants *variants, struct variation variation)
{
    static const int points[] = {5, 10, 20, 2, 35, 50, 15, 1, 27, 70, 3, 7, 100};
    static const int eighths[] = {16, 10, 32, 64, 12, 24, 9, 128, 48, 14, 20, 256, 96};
    const struct setting *setting = variation.setting;
    size_t wanted = (size_t)MAX(variation.page.x * variation.page.y, FEWEST_VALUES);
    int64_t now = variation.value.number, unit = setting->type == VALUE_DECIMAL ? 100 : 1;
    bool whole_range = setting->max - setting->min <= MOST_WHOLE_RANGE;
    add(variants, variation.value, "");
    for (int number = setting->min; whole_range && number <= setting->max; number++)
        add_number(variants, number);
    for (int i = 0; i < 2 * COUNT_OF(points) && variants->list.count < wanted; i++) {
        int way = i % 2 ? -1 : 1, factor = eighths[i / 2];
        if (setting->type == VALUE_SHARE)
            add_number(variants, (now / PERCENT + (int64_t)way * points[i / 2]) * PERCENT);
        else if (way > 0)
            add_number(variants, (MAX(now, now ? 1 : unit) * factor + 7) / 8 - !now);
        else
            add_number(variants, now * 8 / factor);
    }
    qsort(variants->list.items, variants->list.count, sizeof *variants->list.items,
          compare_numbers);
}

static void add_choices(struct variants *variants, struct variation variation)
{
    const struct setting *setting = variation.setting;
    if (setting->type == VALUE_CHOICE_LIST && variation.item == NO_ITEM)
        add(variants, setting->default_value, "");
    for (int choice = 0; setting->choices[choice]; choice++) {
        union value value = variation.value;
        if (setting->type == VALUE_CHOICE)
            value.number = choice;
        else if (setting->type == VALUE_PLACEMENT)
            value.placement = (struct placement){(enum placement_kind)choice, NO_TILE};
        else if (setting->type == VALUE_LAYOUT)
            value.layout = (struct layout){.text = setting->choices[choice]};
        else if (variation.item == NO_ITEM)
            value.list = (struct choice_list){1, {(unsigned char)choice}};
        else
            value.list.items[variation.item] = (unsigned char)choice;
        add(variants, value, "");
    }
}

/* Adds each rule that is one switch away, or for life one state away. */
static void add_mutations(struct variants *variants, struct variation variation)
{
    struct switchboard board = {variation.setting, variation.value, variation.grid};
    struct switch_row row;
    for (int index = 0; (row = switches_row(board, index)).count; index++) {
        for (int i = 0; i < row.count; i++) {
            char note[SWITCH_TEXT_SIZE];
            switches_name_flip(board, row.switches[i], note);
            add(variants, switches_flip(board, row.switches[i]), note);
        }
    }
    for (int way = -1; board.setting->type == VALUE_RULE && way <= 1; way += 2) {
        union value value = board.value;
        value.rule.dying_states = CLAMP(value.rule.dying_states + way, 0, RULE_MOST_STATES - 2);
        add(variants, value, way > 0 ? "+state" : "-state");
    }
}

/* Birth from no neighbours or from one floods a map with noise, so it is never or seldom picked. */
static struct rule random_rule(struct variation *variation)
{
    const struct rule *now = &variation->value.rule;
    struct rule rule = {
        .dying_states = now->dying_states, .hexagonal = now->hexagonal, .given = true};
    for (int count = 0; count <= variation->grid->facts->neighbour_count; count++) {
        int chance = count == 0 ? 0 : count == 1 ? 10 : 45;
        rule.birth |= (unsigned)(rng_below(&variation->rng, 100) < chance) << count;
        rule.survival |= (unsigned)(rng_below(&variation->rng, 100) < 55) << count;
    }
    return rule;
}

/* Adds random values until they fill a page, and the last row too. */
static void add_random(struct variants *variants, struct variation variation)
{
    int columns = variation.page.x, have = (int)variants->list.count;
    int wanted = MAX(have + FEWEST_RANDOM, columns * variation.page.y);
    wanted = (wanted + columns - 1) / columns * columns;
    variants->first_random = have;
    for (int attempt = 0; attempt < MOST_TRIES && (int)variants->list.count < wanted; attempt++) {
        char seed[NUDGE_TEXT_SIZE];
        union value value = {.text = seed};
        if (variation.setting->type == VALUE_RULE)
            value.rule = random_rule(&variation);
        else if (variation.setting->truth_table)
            value.number = rng_below(&variation.rng, variation.setting->max + 1);
        else
            snprintf(seed, sizeof seed, "%" PRIu64,
                     world_pick_seed(rng_branch(variation.rng, (uint64_t)attempt).state));
        add(variants, value, variation.setting->type == VALUE_SEED ? "" : "random");
    }
}

bool variants_exist(const struct setting *setting)
{
    enum value_type type = setting->type;
    return setting->choices || type == VALUE_COUNT || type == VALUE_SHARE ||
           type == VALUE_DECIMAL || type == VALUE_FLAG || type == VALUE_SEED || type == VALUE_RULE;
}

struct variants variants_make(struct variation variation)
{
    const struct setting *setting = variation.setting;
    struct variants variants = {.setting = setting};
    if (setting_has_switches(setting) || setting->type == VALUE_SEED) {
        add(&variants, variation.value, "");
        if (setting_has_switches(setting))
            add_mutations(&variants, variation);
        add_random(&variants, variation);
    } else if (setting->choices) {
        add_choices(&variants, variation);
    } else if (setting->type == VALUE_FLAG) {
        add(&variants, (union value){.flag = false}, "");
        add(&variants, (union value){.flag = true}, "");
    } else {
        add_numbers(&variants, variation);
    }
    add(&variants, variation.value, "");
    while (!value_same(setting, variants.list.items[variants.current].value, variation.value))
        variants.current++;
    struct variant *current = &variants.list.items[variants.current];
    snprintf(current->note, sizeof current->note, "now");
    return variants;
}

void variants_free(struct variants *variants)
{
    for (size_t i = 0; i < variants->list.count; i++)
        value_free(variants->setting, variants->list.items[i].value);
    free(variants->list.items);
    *variants = (struct variants){0};
}
