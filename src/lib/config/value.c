#include "config/value.h"

#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"
#include "base/text.h"

enum { SHORT_TEXT = 128 };

/* `number` / `unit`, which is a power of ten, with no needless zeros. */
static void append_decimal(char *text, size_t size, int number, int unit)
{
    text_append(text, size, "%d%s", number / unit, number % unit ? "." : "");
    for (; number % unit; unit /= 10)
        text_append(text, size, "%d", number % unit / (unit / 10));
}

static void append_list(char *text, const struct setting *setting, struct choice_list names)
{
    for (int i = 0; i < names.count; i++) {
        const char *opening = names.count > 1 ? "[" : "";
        text_append(text, SHORT_TEXT, "%s%s", i ? ", " : opening, setting->choices[names.items[i]]);
    }
    if (names.count > 1)
        text_append(text, SHORT_TEXT, "]");
}

char *value_format(const struct setting *setting, union value value)
{
    char text[SHORT_TEXT] = "";
    if (value_is_absent(setting, value))
        return alloc_text("");
    if (setting->automatic && value.number == SETTING_AUTOMATIC)
        return alloc_text("auto");
    switch (setting->type) {
    case VALUE_COUNT:
        return alloc_format("%d", value.number);
    case VALUE_SHARE:
        append_decimal(text, sizeof text, value.number, SHARE_WHOLE / 100);
        return alloc_format("%s%%", text);
    case VALUE_DECIMAL:
        append_decimal(text, sizeof text, value.number, DECIMAL_ONE);
        break;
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
        append_list(text, setting, value.list);
        break;
    case VALUE_RULE:
        rule_format(value.rule, text);
        break;
    case VALUE_LAYOUT:
        return layout_format(value.layout);
    }
    return alloc_text(text);
}

void value_allowed(const struct setting *setting, char text[VALUE_ALLOWED_SIZE])
{
    static const char *const fixed[] = {
        [VALUE_SHARE] = "a share from 0% to 100%",
        [VALUE_FLAG] = "true or false",
        [VALUE_TEXT] = "any text",
        [VALUE_SEED] = "any 64-bit number or any text",
        [VALUE_RULE] = "a rule such as B3/S23 or B2/S34H",
        [VALUE_LAYOUT] = "rows of # . , < >",
    };
    const size_t size = VALUE_ALLOWED_SIZE;
    text[0] = '\0';
    switch (setting->type) {
    case VALUE_COUNT:
        text_append(text, size, "a whole number from %d to %d", setting->min, setting->max);
        break;
    case VALUE_DECIMAL:
        text_append(text, size, "a number from ");
        append_decimal(text, size, setting->min, DECIMAL_ONE);
        text_append(text, size, " to ");
        append_decimal(text, size, setting->max, DECIMAL_ONE);
        break;
    case VALUE_PLACEMENT:
        text_append(text, size, "%s, %s or [col, row]", setting->choices[0], setting->choices[1]);
        break;
    case VALUE_CHOICE:
    case VALUE_CHOICE_LIST:
        text_append_names(text, size, setting->choices);
        if (setting->type == VALUE_CHOICE_LIST)
            text_append(text, size, ", or a list of up to %d", MAX_NAMES);
        break;
    default:
        text_append(text, size, "%s", fixed[setting->type]);
    }
    if (setting->automatic)
        text_append(text, size, ", or auto");
}

static bool holds_text(const struct setting *setting)
{
    return setting->type == VALUE_TEXT || setting->type == VALUE_SEED;
}

bool value_is_absent(const struct setting *setting, union value value)
{
    return (holds_text(setting) && !value.text) ||
           (setting->type == VALUE_RULE && !value.rule.given) ||
           (setting->type == VALUE_LAYOUT && !value.layout);
}

static struct rng digest_tile(struct rng digest, struct tile tile)
{
    return rng_branch(rng_branch(digest, (uint64_t)tile.col), (uint64_t)tile.row);
}

static struct rng digest_layout(struct rng digest, const struct layout *layout)
{
    for (size_t i = 0; i < plane_words(&layout->floor); i++)
        digest = rng_branch(rng_branch(digest, layout->floor.words[i]), layout->tunnel.words[i]);
    digest = rng_branch(digest, 2 * (uint64_t)layout->floor.width + layout->low);
    return digest_tile(digest_tile(digest, layout->start), layout->exit);
}

/* Mixes the value into a hash. Equal values, and in practice only they, give equal results. */
static struct rng digest_value(const struct setting *setting, union value value, struct rng digest)
{
    if (value_is_absent(setting, value))
        return rng_branch(digest, UINT64_MAX);
    switch (setting->type) {
    case VALUE_FLAG:
        return rng_branch(digest, value.flag);
    case VALUE_TEXT:
    case VALUE_SEED:
        return rng_branch_text(digest, value.text);
    case VALUE_PLACEMENT:
        return value.placement.kind == PLACEMENT_TILE ? digest_tile(digest, value.placement.tile)
                                                      : rng_branch(digest, value.placement.kind);
    case VALUE_CHOICE_LIST:
        for (int i = 0; i < value.list.count; i++)
            digest = rng_branch(digest, value.list.items[i]);
        return digest;
    case VALUE_RULE:
        return rng_branch(digest,
                          value.rule.birth << 16 | value.rule.survival << 1 | value.rule.hexagonal);
    case VALUE_LAYOUT:
        return digest_layout(digest, value.layout);
    default:
        return rng_branch(digest, (uint64_t)value.number);
    }
}

bool value_same(const struct setting *setting, union value a, union value b)
{
    return digest_value(setting, a, (struct rng){0}).state ==
           digest_value(setting, b, (struct rng){0}).state;
}

uint64_t value_digest_all(const struct settings *settings, enum effect effect)
{
    struct rng digest = rng_branch(value_seed(settings->seed), settings->grid.shape);
    digest = digest_tile(digest, (struct tile){settings->grid.width, settings->grid.height});
    SETTINGS_EACH(setting) {
        if (setting->effect != effect)
            continue;
        int owner = algorithm_of_setting(setting);
        if (owner < 0 || algorithm_is_listed(&settings->algorithm, owner))
            digest = digest_value(setting, settings_get(settings, setting), digest);
    }
    return digest.state;
}

union value value_clone(const struct setting *setting, union value value)
{
    if (holds_text(setting) && value.text)
        value.text = alloc_text(value.text);
    else if (setting->type == VALUE_LAYOUT && value.layout)
        value.layout = layout_clone(value.layout);
    return value;
}

void value_free(const struct setting *setting, union value value)
{
    if (holds_text(setting))
        free((char *)value.text);
    else if (setting->type == VALUE_LAYOUT)
        layout_free((struct layout *)value.layout);
}

struct rng value_seed(const char *seed)
{
    uint64_t number = 0;
    return text_to_unsigned(seed, &number) ? (struct rng){number}
                                           : rng_branch_text((struct rng){0}, seed);
}
