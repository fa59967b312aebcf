/* The other values of a setting: the next one, a spread of them, or the nearest rules. */
#include <inttypes.h>

#include "explorer/panels/form.h"

enum {
    FEWEST_VALUES = 8,    /* of a number, even if fewer show at once */
    MOST_WHOLE_RANGE = 9, /* a count with no wider a range gets all of its values */
    PERCENT = SHARE_WHOLE / 100,
};

typedef LIST_OF(const char *) name_list;

/* Numbers and names */

/*
 * Returns the next number that way, or the same at the end of the range. In a wide range it steps
 * the second digit, so that 1000 goes to 1100 or to 990. A share in place of a count stays a share.
 */
static int next_number(const struct setting *setting, int was, int way)
{
    static const struct setting small_share = {
        .type = VALUE_COUNT, .min = PERCENT / 10, .max = SHARE_WHOLE};
    if (setting->or_share && was < 0)
        return -next_number(&small_share, -was, way);
    int step = setting->type == VALUE_SHARE          ? PERCENT
               : setting->type != VALUE_DECIMAL      ? setting == &small_share ? small_share.min : 1
               : setting->default_value.number / 500 ? 100
                                                     : 10;
    while (setting->type != VALUE_SHARE && setting->max > 255 && step * 100 <= was - (way < 0))
        step *= 10;
    int next = way > 0 ? was / step * step + step : (was + step - 1) / step * step - step;
    return CLAMP(next, setting->min, setting->max);
}

static struct interval next_range(const struct setting *setting, struct interval range, int way)
{
    return (struct interval){next_number(setting, range.low, way),
                             next_number(setting, range.high, way)};
}

/* Moves a number, or every end of one that is a range or goes with depth. */
static bool nudge_number(const struct setting *setting, union value *value, int way)
{
    union value was = *value;
    if (setting_varies(setting, was)) {
        value->varying.from = next_range(setting, was.varying.from, way);
        value->varying.to = next_range(setting, was.varying.to, way);
        if (!was.varying.by_depth && value->varying.from.low == value->varying.from.high)
            *value = (union value){.number = value->varying.from.low};
    } else if (setting->type == VALUE_RANGE) {
        value->range = next_range(setting, was.range, way);
    } else {
        value->number = next_number(setting, was.number, way);
    }
    return !value_same(setting, was, *value);
}

static bool names_a_drawing(const struct setting *setting)
{
    return setting == SETTING(vaults.N.use) || strcmp(setting_name(setting), "vault") == 0;
}

/* Lists the names that a setting which holds text or a tree may be given, with the world's own. */
static name_list list_names(const struct setting *setting, const struct catalogue *catalogue)
{
    static const char *const colours[] = {"#5f4a20", "#af875f", "#d7af5f", "#99cc22", "#77aa44",
                                          "#446633", "#44aaaa", "#88ffff", "#5f87d7", "#875fd7",
                                          "#d75faf", "#d75f5f", "#d0d0d0", "#6c6c6c", NULL};
    static const char *const places[] = {
        "anywhere", "chamber", "within 1 of wall", "not within 8 of start",
        "dead_end", "route",   "locked",           NULL};
    const char *name = setting_name(setting);
    bool text = setting_holds_text(setting);
    const char *const *fixed = strcmp(name, "colour") == 0  ? colours
                               : strcmp(name, "where") == 0 ? places
                                                            : setting->choices;
    name_list names = {0};
    for (int i = 0; fixed && fixed[i]; i++)
        LIST_ADD(names, fixed[i]);
    if (text && (fixed == builtin_biome_names || strcmp(name, "biome") == 0))
        for (int biome = fixed ? BUILTIN_BIOMES : 0; biome < catalogue->biome_count; biome++)
            LIST_ADD(names, catalogue->biomes[biome].name);
    if (text && (strcmp(name, "kind") == 0 || strcmp(name, "pool") == 0))
        for (int kind = fixed ? BUILTIN_KINDS : 0; kind < catalogue->kind_count; kind++)
            LIST_ADD(names, catalogue->kinds[kind].name);
    for (size_t i = 0; names_a_drawing(setting) && i < catalogue->drawings.count; i++)
        LIST_ADD(names, catalogue->drawings.items[i].name);
    return names;
}

static bool is_named(const struct setting *setting)
{
    if (!setting_holds_text(setting) && setting->type != VALUE_LAYOUT &&
        setting->type != VALUE_TREE)
        return false;
    SCOPED_MEMORY name_list names = list_names(setting, &builtin_catalogue);
    return names.count > 0;
}

static bool parse(const struct setting *setting, const char *text, union value *value)
{
    return value_parse(setting, text, NO_LOCATION, value, &(struct error){0});
}

/* Moves a value that is written as one whole number, such as a seed or a single layer. */
static bool nudge_digits(const struct setting *setting, union value *value, int way)
{
    SCOPED_MEMORY char *text = value_format(setting, *value);
    uint64_t number = 0;
    bool ok = text_to_unsigned(text, &number) || (setting->type == VALUE_SEED && !*text);
    return ok && (number > 0 || way > 0) &&
           parse(setting, phrase_of("%" PRIu64, number + (uint64_t)way).text, value);
}

/* A spread of values */

/* Adds a copy of the value, unless it is there already. */
static void add(struct variants *variants, union value value, const char *note)
{
    LIST_EACH(variants->list, variant)
        if (value_same(variants->setting, variant->value, value))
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
static void add_numbers(struct variants *variants)
{
    static const int points[] = {5, 10, 20, 2, 35, 50, 15, 1, 27, 70, 3, 7, 100};
    static const int eighths[] = {16, 10, 32, 64, 12, 24, 9, 128, 48, 14, 20, 256, 96};
    const struct setting *setting = variants->setting;
    size_t wanted = (size_t)MAX(variants->wanted, FEWEST_VALUES);
    int64_t now = variants->value.number, unit = setting->type == VALUE_DECIMAL ? 100 : 1;
    bool whole_range = setting->max - setting->min <= MOST_WHOLE_RANGE;
    add(variants, variants->value, "");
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
    LIST_SORT(variants->list, compare_numbers);
}

/* Adds what the arrows would reach from a value that is more than one plain number. */
static void add_nudges(struct variants *variants)
{
    int count = MAX(variants->wanted, FEWEST_VALUES);
    union value value = variants->value;
    for (int i = 1; i < count / 2; i++)
        nudge_number(variants->setting, &value, -1);
    for (int i = 0; i < count; i++) {
        add(variants, value, "");
        nudge_number(variants->setting, &value, 1);
    }
}

static void add_choices(struct variants *variants)
{
    const struct setting *setting = variants->setting;
    union value value = variants->value;
    for (int choice = 0; setting->choices[choice]; choice++) {
        if (setting->type == VALUE_CHOICE)
            value.number = choice;
        else if (setting->type == VALUE_CHOICE_LIST)
            value.list.items[variants->item] = (unsigned char)choice;
        else
            value.placement = (struct placement){(enum placement_kind)choice, NO_TILE};
        add(variants, value, "");
    }
}

/* The names may be thousands, and all differ, so each is compared only with the default. */
static void add_names(struct variants *variants)
{
    const struct setting *setting = variants->setting;
    SCOPED_MEMORY name_list names = list_names(setting, variants->catalogue);
    if (setting != SETTING(vaults.N.use)) /* A vault cannot go back to having no drawing. */
        add(variants, setting->default_value, "");
    LIST_EACH(names, name) {
        struct variant variant = {0};
        if (!parse(setting, *name, &variant.value))
            continue;
        if (value_same(setting, variant.value, setting->default_value))
            value_free(setting, variant.value);
        else
            LIST_ADD(variants->list, variant);
    }
}

/* Adds each rule that is one switch away, noted as in "+B2" or "-101", or one state away. */
static void add_mutations(struct variants *variants)
{
    struct switchboard board = {variants->setting, variants->value, &variants->grid};
    struct switch_row row;
    add(variants, board.value, "");
    for (int index = 0; (row = switches_row(board, index)).count; index++) {
        for (int i = 0; i < row.count; i++) {
            struct rule_switch which = row.switches[i];
            int sign = which.state == SWITCH_ON ? '-' : '+', number = which.number;
            SCOPED_MEMORY char *note =
                board.setting->truth_table
                    ? alloc_format("%c%d%d%d", sign, number >> 2, number >> 1 & 1, number & 1)
                    : alloc_format("%c%c%d%.1s", sign, "BS"[which.survival], number, &which.letter);
            add(variants, switches_flip(board, which), note);
        }
    }
    for (int way = -1; board.setting->type == VALUE_RULE && way <= 1; way += 2) {
        union value value = board.value;
        value.rule.dying_states = CLAMP(value.rule.dying_states + way, 0, RULE_MOST_STATES - 2);
        add(variants, value, way > 0 ? "+state" : "-state");
    }
}

/* Birth from no neighbours or from one floods a map with noise, so it is never or seldom picked. */
union value variants_random_rule(const struct variants *variants, struct rng *rng)
{
    if (variants->setting->truth_table)
        return (union value){.number = rng_below(rng, variants->setting->max + 1)};
    const struct rule *now = &variants->value.rule;
    struct rule rule = {
        .dying_states = now->dying_states, .hexagonal = now->hexagonal, .given = true};
    for (int count = 0; count <= variants->grid.facts->neighbour_count; count++) {
        int chance = count == 0 ? 0 : count == 1 ? 10 : 45;
        rule.birth |= (unsigned)(rng_below(rng, 100) < chance) << count;
        rule.survival |= (unsigned)(rng_below(rng, 100) < 55) << count;
    }
    return (union value){.rule = rule};
}

static void add_seeds(struct variants *variants)
{
    add(variants, variants->value, "");
    for (uint64_t i = 0; (int)variants->list.count < MAX(variants->wanted, FEWEST_VALUES); i++) {
        struct phrase seed =
            phrase_of("%" PRIu64, world_pick_seed(rng_branch(variants->rng, i).state));
        add(variants, (union value){.text = seed.text}, "");
    }
}

bool variants_exist(const struct setting *setting)
{
    enum value_type type = setting->type;
    return setting->choices || is_named(setting) || setting_holds_number(setting) ||
           type == VALUE_FLAG || type == VALUE_SEED || type == VALUE_RULE;
}

struct variants variants_of(struct row row, union value value)
{
    const struct layer *layer = row_layer(row);
    struct variants variants = {row.setting, value, .grid = layer->grid,
                                .catalogue = layer->settings->catalogue};
    if (row.setting->type == VALUE_CHOICE_LIST)
        variants.item = row.kind == ROW_STAGE ? row.stage : value.list.count - 1;
    return variants;
}

void variants_list(struct variants *variants)
{
    const struct setting *setting = variants->setting;
    union value now = variants->value;
    if (setting_has_switches(setting)) {
        add_mutations(variants);
    } else if (setting->type == VALUE_SEED) {
        add_seeds(variants);
    } else if (is_named(setting) || names_a_drawing(setting)) {
        add_names(variants);
    } else if (setting->choices) {
        add_choices(variants);
    } else if (setting->type == VALUE_FLAG) {
        add(variants, (union value){.flag = false}, "");
        add(variants, (union value){.flag = true}, "");
    } else if (setting->type == VALUE_RANGE || setting_varies(setting, now) ||
               (setting->or_share && now.number < 0)) {
        add_nudges(variants);
    } else {
        add_numbers(variants);
    }
    size_t usual = variants->list.count;
    add(variants, now, "");
    variants->is_own = variants->list.count > usual;
    while (!value_same(setting, variants->list.items[variants->current].value, now))
        variants->current++;
    memcpy(variants->list.items[variants->current].note, "now", sizeof "now");
}

void variants_free(struct variants *variants)
{
    LIST_EACH(variants->list, variant)
        value_free(variants->setting, variant->value);
    free(variants->list.items);
    *variants = (struct variants){0};
}

/* Choices and names go round. What a user has drawn or built is never replaced by one. */
bool row_nudge(struct row row, union value *value, int way)
{
    const struct setting *setting = row.setting;
    if (setting_holds_number(setting))
        return nudge_number(setting, value, way);
    if (setting->type == VALUE_SEED || setting->type == VALUE_RULE ||
        !(variants_exist(setting) || names_a_drawing(setting)))
        return nudge_digits(setting, value, way);
    SCOPED(variants_free) struct variants variants = variants_of(row, *value);
    variants_list(&variants);
    int count = (int)variants.list.count;
    if (count == 1 ||
        (variants.is_own && (setting->type == VALUE_LAYOUT || setting->type == VALUE_TREE)))
        return false;
    *value =
        value_clone(setting, variants.list.items[(variants.current + way + count) % count].value);
    return true;
}
