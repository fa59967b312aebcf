#include "config/value.h"

const struct shared no_block = {0};

int amount_of(int amount, int whole)
{
    return amount >= 0 ? amount : (int)((-(int64_t)amount * whole + SHARE_WHOLE / 2) / SHARE_WHOLE);
}

bool setting_is_in(const struct setting *setting, const struct setting *table)
{
    SETTINGS_OF(table, row)
        if (row == setting)
            return true;
    return false;
}

union value setting_get(const struct setting *setting, const void *params)
{
    union value value = {0};
    memcpy(&value, (const char *)params + setting->offset, setting->size);
    return value;
}

void setting_put(const struct setting *setting, void *params, union value value)
{
    memcpy((char *)params + setting->offset, &value, setting->size);
}

void *setting_entry(const struct setting *list, const void *params, int entry)
{
    const struct entries *entries = (const struct entries *)((const char *)params + list->offset);
    return entry >= 1 && entry <= entries->count
               ? (char *)entries->items + (size_t)(entry - 1) * list->entry_size
               : NULL;
}

const char *setting_name(const struct setting *setting)
{
    const char *dot = strrchr(setting->key, '.');
    return dot ? dot + 1 : setting->key;
}

const struct setting *setting_sibling(const struct setting *setting, const char *name)
{
    while (strcmp(setting_name(setting), name) != 0)
        setting++;
    return setting;
}

size_t setting_section_length(const char *key)
{
    const char *dot = strchr(key, '.');
    return dot ? (size_t)(dot - key) : 0;
}

/* Formatting */

/* Appends `number` / `unit` with no needless zeros. The unit is a power of ten. */
static struct phrase spell_decimal(int number, int unit)
{
    struct phrase text = phrase_of("%d%s", number / unit, number % unit ? "." : "");
    for (; number % unit; unit /= 10)
        phrase_add(&text, "%d", number % unit / (unit / 10));
    return text;
}

static struct phrase spell_number(const struct setting *setting, int number)
{
    if (setting->type == VALUE_SHARE || (setting->or_share && number < 0))
        return phrase_of("%s%%", spell_decimal(abs(number), SHARE_WHOLE / 100).text);
    return spell_decimal(number, setting->type == VALUE_DECIMAL ? DECIMAL_ONE : 1);
}

struct phrase value_format_layers(uint64_t layers)
{
    static const struct setting count = {.type = VALUE_COUNT};
    struct phrase list = {0};
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        int first = layer;
        while (layer < MAX_LAYERS && layers_have(layers, layer))
            layer++;
        if (layer > first)
            phrase_add(&list, "%s%s", *list.text ? ", " : "",
                       value_format_range(&count, (struct interval){first + 1, layer}).text);
    }
    return phrase_of(strchr(list.text, ',') ? "[%s]" : "%s",
                     layers == EVERY_LAYER ? "all" : list.text);
}

struct phrase value_format_range(const struct setting *setting, struct interval range)
{
    struct phrase text = spell_number(setting, range.low);
    if (range.high != range.low)
        phrase_add(&text, "..%s", spell_number(setting, range.high).text);
    return text;
}

static char *format_varying(const struct setting *setting, struct varying varying)
{
    struct phrase from = value_format_range(setting, varying.from);
    if (!varying.by_depth)
        return alloc_text(from.text);
    return alloc_format(
        "{from: %s, to: %s%s%s}", from.text, value_format_range(setting, varying.to).text,
        varying.layers ? ", layers: " : "", value_format_layers(varying.layers).text);
}

/* A layout that the program has built needs the legend that flatten() gives it. */
static char *format_built(const struct drawing *drawing)
{
    SCOPED_MEMORY char *legend = NULL;
    char *rows = drawing_format(drawing, &legend, &(struct error){0});
    return rows ? rows : alloc_text("");
}

static char *format_block(const struct setting *setting, const void *block)
{
    struct sink text = {0};
    if (block == &no_block)
        return alloc_text("none");
    setting->block_type->write(block, &text);
    return sink_take_text(&text);
}

static char *format_choices(const struct setting *setting, const struct choice_list *list)
{
    struct phrase names = {0};
    for (int i = 0; i < list->count; i++)
        phrase_add(&names, "%s%s", i ? ", " : "", setting->choices[list->items[i]]);
    return alloc_format(list->count > 1 ? "[%s]" : "%s", names.text);
}

char *value_format(const struct setting *setting, union value value)
{
    if (value_is_absent(setting, value))
        return alloc_text("");
    if (setting_varies(setting, value))
        return format_varying(setting, value.varying);
    if (setting->automatic && value.number == SETTING_AUTOMATIC)
        return alloc_text("auto");
    switch (setting->type) {
    case VALUE_COUNT:
    case VALUE_SHARE:
    case VALUE_DECIMAL:
    case VALUE_ENTRIES:
        return alloc_text(spell_number(setting, value.number).text);
    case VALUE_RANGE:
        return alloc_text(value_format_range(setting, value.range).text);
    case VALUE_LAYERS:
        return alloc_text(value_format_layers(value.layers).text);
    case VALUE_TEXT_LIST:
        return alloc_format(value_is_one_name(setting, value) ? "%s" : "[%s]", value.text);
    case VALUE_CHOICE:
        return alloc_text(setting->choices[value.number]);
    case VALUE_FLAG:
        return alloc_text(value.flag ? "true" : "false");
    case VALUE_TEXT:
    case VALUE_SEED:
        return alloc_text(value.text);
    case VALUE_PLACEMENT:
        if (value.placement.kind != PLACEMENT_TILE)
            return alloc_text(setting->choices[value.placement.kind]);
        return alloc_format("[%d, %d]", value.placement.tile.col, value.placement.tile.row);
    case VALUE_CHOICE_LIST:
        return format_choices(setting, &value.list);
    case VALUE_RULE:
        return alloc_text(rule_format(&value.rule).text);
    case VALUE_LAYOUT:
        return value.layout.text ? alloc_text(value.layout.text) : format_built(value.layout.built);
    case VALUE_BLOCK:
        return format_block(setting, value.block);
    case VALUE_TREE:
        break;
    }
    return node_format(value.tree);
}

struct phrase value_allowed(const struct setting *setting)
{
    struct phrase text = {0};
    static const char *const fixed[] = {
        [VALUE_SHARE] = "a share from 0% to 100%",
        [VALUE_FLAG] = "true or false",
        [VALUE_TEXT] = "any text",
        [VALUE_SEED] = "any 64-bit number or any text",
        [VALUE_RULE] = "a rule such as B3/S23, B2/S34H, B2-a/S12 or B2/S345/C4",
        [VALUE_LAYERS] = "all, or layers from 1 to 64, as in 3, 1..5 or [1..3, 7]",
        [VALUE_ENTRIES] = "a list of entries, each with the keys below",
        [VALUE_LAYOUT] = "rows of tiles, such as # and .",
        [VALUE_BLOCK] = "a block of text, as the explorer writes it, or none",
    };
    switch (setting->type) {
    case VALUE_COUNT:
    case VALUE_RANGE:
        phrase_add(&text, "a whole number from %d to %d%s%s", setting->min, setting->max,
                   setting->or_share ? ", or a share such as 1%" : "",
                   setting->type == VALUE_RANGE ? ", or a range such as 3..5" : "");
        break;
    case VALUE_DECIMAL:
        phrase_add(&text, "a number from %s to %s", spell_number(setting, setting->min).text,
                   spell_number(setting, setting->max).text);
        break;
    case VALUE_PLACEMENT:
        for (int i = 0; setting->choices[i]; i++)
            phrase_add(&text, "%s%s", i ? ", " : "", setting->choices[i]);
        phrase_add(&text, " or [col, row]");
        break;
    case VALUE_CHOICE:
    case VALUE_CHOICE_LIST:
        phrase_add(&text, "%s", text_names(setting->choices).text);
        if (setting->type == VALUE_CHOICE_LIST)
            phrase_add(&text, ", or a list of up to %d", setting->max);
        break;
    default:
        phrase_add(&text, "%s", setting->allowed ? setting->allowed : fixed[setting->type]);
        if (setting->choices && setting->type != VALUE_TEXT_LIST)
            phrase_add(&text, ", or one of %s", text_names(setting->choices).text);
    }
    if (setting->automatic)
        phrase_add(&text, ", or auto");
    return text;
}

bool value_is_absent(const struct setting *setting, union value value)
{
    return (setting_holds_text(setting) && !value.text) ||
           (setting->type == VALUE_RULE && !value.rule.given) ||
           (setting->type == VALUE_LAYOUT && !value.layout.text && !value.layout.built) ||
           (setting->type == VALUE_TREE && !value.tree) ||
           (setting->type == VALUE_BLOCK && !value.block);
}

bool value_is_one_name(const struct setting *setting, union value value)
{
    return setting->choices && *value.text && !strchr(value.text, ',');
}

bool value_names_drawing(const struct setting *setting, const char *text)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return setting->choices && text && *text && !text[strspn(text, letters)];
}

/* Returns the number that is `step` of `steps` on the way, rounded to the nearest. */
static int on_the_way(int from, int to, int step, int steps)
{
    int64_t sum = (int64_t)abs(from) * (steps - step) + (int64_t)abs(to) * step;
    return steps ? (int)((sum + steps / 2) / steps) : abs(from);
}

/* A share or a decimal is drawn in a hundred to a thousand steps, so that it is short to read. */
static int draw(struct interval range, bool whole, struct rng rng)
{
    int step = 1, width = range.high - range.low;
    while (!whole && width / step >= 1000)
        step *= 10;
    return range.low + step * rng_between(&rng, 0, width / step);
}

union value value_on_layer(const struct setting *setting, union value value,
                           struct layer_variation variation)
{
    if (!setting_varies(setting, value))
        return value;
    struct varying varying = value.varying;
    uint64_t layers = variation.layers & (varying.layers ? varying.layers : EVERY_LAYER);
    int first = layers ? __builtin_ctzll(layers) : 0;
    int steps = layers ? MAX_LAYERS - 1 - __builtin_clzll(layers) - first : 0;
    int step = CLAMP(variation.layer - first, 0, steps);
    struct interval range = {on_the_way(varying.from.low, varying.to.low, step, steps),
                             on_the_way(varying.from.high, varying.to.high, step, steps)};
    int sign = varying.from.high < 0 || varying.to.high < 0 ? -1 : 1; /* a share for a count */
    if (setting->type == VALUE_RANGE)
        return (union value){.range = {sign * range.low, sign * range.high}};
    return (union value){sign *
                         draw(range, setting->type == VALUE_COUNT && sign > 0, variation.rng)};
}

static struct rng hash_rule(const struct rule *rule, struct rng hash)
{
    for (int i = 0; rule->tabulated && i < COUNT_OF(rule->outcomes.words); i++)
        hash = rng_branch(hash, rule->outcomes.words[i]);
    hash = rng_branch(hash, rule->birth << 16 | rule->survival << 1 | rule->hexagonal);
    return rng_branch(hash, (uint64_t)rule->dying_states);
}

static struct rng hash_varying(struct varying varying, struct rng hash)
{
    hash = rng_branch_pair(hash, varying.from.low, varying.from.high);
    hash = rng_branch_pair(hash, varying.to.low, varying.to.high);
    return rng_branch(hash, varying.layers ? varying.layers : EVERY_LAYER);
}

struct rng value_hash(const struct setting *setting, union value value, struct rng hash)
{
    if (value_is_absent(setting, value))
        return rng_branch(hash, UINT64_MAX);
    if (setting_varies(setting, value))
        return hash_varying(value.varying, hash);
    switch (setting->type) {
    case VALUE_FLAG:
        return rng_branch(hash, value.flag);
    case VALUE_TEXT:
    case VALUE_SEED:
    case VALUE_TEXT_LIST:
        return rng_branch(hash, value_hash_text(value.text));
    case VALUE_PLACEMENT:
        if (value.placement.kind != PLACEMENT_TILE)
            return rng_branch_pair(hash, -1, value.placement.kind);
        return rng_branch_pair(hash, value.placement.tile.col, value.placement.tile.row);
    case VALUE_CHOICE_LIST:
        for (int i = 0; i < value.list.count; i++)
            hash = rng_branch(hash, value.list.items[i]);
        return hash;
    case VALUE_RANGE:
        return rng_branch_pair(hash, value.range.low, value.range.high);
    case VALUE_LAYERS:
        return rng_branch(hash, value.layers);
    case VALUE_RULE:
        return hash_rule(&value.rule, hash);
    case VALUE_LAYOUT:
        return rng_branch(hash, value.layout.text ? value_hash_text(value.layout.text)
                                                  : value.layout.built->shared.hash);
    case VALUE_BLOCK:
        return rng_branch(hash, ((const struct shared *)value.block)->hash);
    case VALUE_TREE:
        return rng_branch(hash, node_hash(value.tree));
    default:
        return rng_branch(hash, (uint64_t)value.number);
    }
}

bool value_same(const struct setting *setting, union value a, union value b)
{
    return value_hash(setting, a, (struct rng){0}).state ==
           value_hash(setting, b, (struct rng){0}).state;
}

union value value_clone(const struct setting *setting, union value value)
{
    if (setting_holds_text(setting) && value.text)
        value.text = alloc_text(value.text);
    else if (setting->type == VALUE_BLOCK)
        shared_keep(value.block);
    else if (setting->type == VALUE_TREE)
        value.tree = node_share(value.tree);
    else if (setting->type == VALUE_LAYOUT && value.layout.text)
        value.layout.text = alloc_text(value.layout.text);
    else if (setting->type == VALUE_LAYOUT)
        shared_keep(value.layout.built);
    return value;
}

void value_free(const struct setting *setting, union value value)
{
    if (setting_holds_text(setting)) {
        free((char *)value.text);
    } else if (setting->type == VALUE_BLOCK) {
        shared_release(value.block);
    } else if (setting->type == VALUE_TREE) {
        node_release(value.tree);
    } else if (setting->type == VALUE_LAYOUT) {
        free((char *)value.layout.text);
        shared_release(value.layout.built);
    }
}

struct rng value_seed(const char *seed)
{
    uint64_t number = 0;
    return text_to_unsigned(seed, &number) ? (struct rng){number}
                                           : rng_branch_text((struct rng){0}, seed);
}

struct rng value_layer_seed(const char *seed, int layer)
{
    return rng_branch(value_seed(seed), (uint64_t)layer);
}
