/* Reads the values that a survey varies, and checks each combination of them. */
#include <ctype.h>
#include <inttypes.h>

#include "formats/preset.h"
#include "survey/survey.h"

#define OPTION LOCATION_NAMED("--vary")

enum { MILLION = 1000000, MOST_DIGITS = 12, COUNT_BITS = DIRECTIONS + 1 };

/* The values that one item of a list stands for. */
struct range {
    int64_t count;
    const char *mistake; /* what is wrong with it, or NULL */
    int64_t first, step; /* of numbers, in millionths */
    bool percent;
    struct rule least; /* of rules; its `given` is false in a range of numbers */
    unsigned optional; /* the counts that may be added to that: survival's, and then birth's */
};

/* Takes a number of up to six decimals, in millionths, and any percent sign after it. */
static bool take_number(const char **text, int64_t *number, bool *percent)
{
    const char *at = *text;
    for (*number = 0; isdigit((unsigned char)*at) && at - *text < MOST_DIGITS; at++)
        *number = 10 * *number + (int64_t)MILLION * (*at - '0');
    if (at[0] == '.' && isdigit((unsigned char)at[1])) {
        at++;
        for (int64_t worth = MILLION / 10; worth && isdigit((unsigned char)*at); worth /= 10)
            *number += worth * (*at++ - '0');
    }
    bool found = at > *text;
    *percent = *at == '%';
    *text = at + *percent;
    return found;
}

/* This and parse_rules() return whether the text has the form of their range. */
static bool parse_numbers(const char *text, struct range *range)
{
    int64_t last;
    bool last_percent, step_percent = false;
    if (!take_number(&text, &range->first, &range->percent) || strncmp(text, "..", 2) != 0)
        return false;
    text += 2;
    range->step = MILLION;
    bool complete = take_number(&text, &last, &last_percent);
    if (complete && *text == ':') {
        text++;
        complete = take_number(&text, &range->step, &step_percent);
    }
    if (!complete || *text)
        range->mistake = "a range is written as 1..8, or with a step as 40%..60%:5%";
    else if (last_percent != range->percent || (step_percent && !range->percent))
        range->mistake = "either both ends are percentages, or none of the numbers is";
    else if (last < range->first)
        range->mistake = "the smaller end comes first";
    else if (!range->step)
        range->mistake = "the step must be more than 0";
    else
        range->count = (last - range->first) / range->step + 1;
    return true;
}

static unsigned counts_of(const struct rule *rule)
{
    return rule->birth << COUNT_BITS | rule->survival;
}

static bool parse_rules(const char *text, struct range *range)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return false;
    SCOPED_MEMORY char *first = alloc_format("%.*s", (int)(dots - text), text);
    struct rule most, *least = &range->least;
    if (!rule_parse(first, least) || !rule_parse(dots + 2, &most))
        return false;
    least->hexagonal |= most.hexagonal;
    range->optional = counts_of(&most) & ~counts_of(least);
    range->count = (int64_t)1 << __builtin_popcount(range->optional);
    if (least->tabulated || most.tabulated || least->dying_states != most.dying_states)
        range->mistake = "the two rules may differ only in their counts, and have no letters";
    else if (counts_of(least) & ~counts_of(&most))
        range->mistake = "the second rule must have every count that the first has";
    return true;
}

/* Each bit of the index says whether one of the optional counts is in the rule. */
static char *rule_at(const struct range *range, int64_t index)
{
    unsigned counts = counts_of(&range->least);
    for (unsigned rest = range->optional; rest; rest &= rest - 1, index /= 2)
        counts |= index % 2 ? rest & -rest : 0;
    struct rule rule = range->least;
    rule.birth = counts >> COUNT_BITS;
    rule.survival = counts % (1U << COUNT_BITS);
    return alloc_text(rule_format(&rule).text);
}

static char *number_at(const struct range *range, int64_t index)
{
    int64_t number = range->first + index * range->step, fraction = number % MILLION;
    int places = 6;
    for (; places && fraction % 10 == 0; places--)
        fraction /= 10;
    return alloc_format("%" PRId64 "%s%.*" PRId64 "%s", number / MILLION, places ? "." : "", places,
                        fraction, range->percent ? "%" : "");
}

/* Takes a list's next item, without spaces around it. It may hold commas in brackets or quotes. */
static char *next_item(const char **list)
{
    const char *begin = *list + strspn(*list, " "), *end = begin;
    char quote = 0;
    for (int depth = 0; *end && (*end != ',' || depth > 0 || quote); end++) {
        if (end == begin && (*end == '"' || *end == '\''))
            quote = *end;
        else if (*end == quote)
            quote = 0;
        else if (!quote)
            depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    }
    *list = *end ? end + 1 : NULL;
    while (end > begin && end[-1] == ' ')
        end--;
    return alloc_format("%.*s", (int)(end - begin), begin);
}

/* Adds one value to a variation, which then owns `text`. */
static bool add_value(struct varied_key *variation, char *text, struct error *error)
{
    LIST_ADD(variation->alternatives, (struct alternative){.text = text});
    struct config *setting = &LIST_LAST(variation->alternatives).setting;
    SCOPED_MEMORY char *assignment = alloc_format("%s=%s", variation->key, text);
    if (!*text)
        return error_add(error, OPTION, "%s: one of the values is empty", variation->key);
    return preset_assign(setting, PRIORITY_COMMAND, assignment, OPTION, error) &&
           (!config_find(setting, ALL_LAYERS, SETTING(seed)) ||
            error_add(error, OPTION, "the seed cannot be varied here; use --seeds"));
}

/* Adds an item of the list, which is a value or a range. The variation may have `most` values. */
static bool add_item(struct varied_key *variation, const char *item, int most, struct error *error)
{
    struct range range = {.count = 1};
    bool numbers = parse_numbers(item, &range), rules = !numbers && parse_rules(item, &range);
    if (range.mistake)
        return error_add(error, OPTION, "%s=%s: %s", variation->key, item, range.mistake);
    if (range.count + (int64_t)variation->alternatives.count > most)
        return error_add(error, OPTION, "%s=%s: that makes more than %d combinations of values",
                         variation->key, item, SURVEY_MAX_VARIANTS);
    if (!numbers && !rules)
        return add_value(variation, alloc_text(item), error);
    for (int64_t i = 0; i < range.count; i++)
        if (!add_value(variation, rules ? rule_at(&range, i) : number_at(&range, i), error))
            return false;
    return true;
}

/* Counts the combinations of the variations from `first` on. */
static int count_variants(const struct survey *survey, size_t first)
{
    int count = 1;
    for (size_t i = first; i < survey->variations.count; i++)
        count *= MAX((int)survey->variations.items[i].alternatives.count, 1);
    return count;
}

void survey_vary(struct survey *survey, const char *key, const char *list, struct error *error)
{
    struct varied_key variation = {.key = alloc_text(key)};
    for (bool ok = true; ok && list;) {
        SCOPED_MEMORY char *item = next_item(&list);
        ok = add_item(&variation, item, SURVEY_MAX_VARIANTS / count_variants(survey, 0), error);
    }
    LIST_ADD(survey->variations, variation);
}

void survey_free(struct survey *survey)
{
    LIST_EACH(survey->variations, variation) {
        LIST_EACH(variation->alternatives, alternative) {
            free(alternative->text);
            config_free(&alternative->setting);
        }
        free(variation->alternatives.items);
        free(variation->key);
    }
    free(survey->variations.items);
    free(survey->filter.conditions.items);
    free(survey->layer_counts.items);
}

const struct alternative *survey_alternative(const struct survey *survey, int variant,
                                             const struct varied_key *variation)
{
    int turns =
        variant / count_variants(survey, (size_t)(variation - survey->variations.items) + 1);
    return &variation->alternatives.items[(size_t)turns % variation->alternatives.count];
}

struct config survey_config(const struct survey *survey, int variant)
{
    struct config config = config_clone(survey->config);
    LIST_EACH(survey->variations, variation)
        config_adopt(&config, &survey_alternative(survey, variant, variation)->setting,
                     PRIORITY_COMMAND);
    return config;
}

/* A value that another replaces would head a column of the output and have no effect. */
static bool check_overlap(const struct survey *survey, struct error *error)
{
    SCOPED(config_free) struct config all = {0};
    LIST_EACH(survey->variations, variation) {
        const struct config *setting = &variation->alternatives.items[0].setting;
        size_t expected = all.assignments.count + setting->assignments.count;
        config_adopt(&all, setting, PRIORITY_COMMAND);
        if (all.assignments.count != expected)
            return error_add(error, NO_LOCATION,
                             "%s would replace a setting that is already varied", variation->key);
    }
    return true;
}

/* Things and names shape no tiles, but they decide what a tally counts. */
static bool may_matter(const struct survey *survey, const struct settings *settings,
                       const struct setting *setting)
{
    bool in_list = setting->type == VALUE_ENTRIES || setting_is_of_entry(setting);
    return settings_shape_tiles(settings, setting) ||
           (in_list && (survey->filter.tallies.count || settings->tests.tallies.count));
}

/* Returns why a varied value can change no metric of a variant, or NULL. The caller frees it. */
static char *why_no_effect(const struct survey *survey, const struct resolved *resolved,
                           const struct config *varied, int layers)
{
    char *reason = NULL;
    CONFIG_EACH(varied, given) {
        bool matters = false;
        for (int layer = 0; layer < layers; layer++)
            matters |= may_matter(survey, &resolved->layers[layer], given->setting);
        free(reason);
        reason = matters ? unused_reason(resolved, given, layers)
                         : alloc_text("no metric depends on it");
        if (!reason)
            break;
    }
    return reason;
}

/* What the variants so far have left open. Each is settled by the first variant that answers it. */
struct doubts {
    char **reasons;     /* by variation: why it has had no effect, or NULL once it has had one */
    struct error names; /* those in the counts that are unknown. A name may be what is varied. */
};

static bool check_variant(struct survey *survey, int variant, struct doubts *doubts,
                          struct error *error)
{
    SCOPED(config_free) struct config config = survey_config(survey, variant);
    SCOPED_SHARE struct resolved *resolved = resolve(&config, error);
    if (!resolved)
        return false;
    if (survey->layer >= resolved->layer_count)
        return error_add(error, NO_LOCATION, "there is no layer %d: the world has %d",
                         survey->layer + 1, resolved->layer_count);
    int layers = survey->layer == ALL_LAYERS ? resolved->layer_count : survey->layer + 1;
    LIST_ADD(survey->layer_counts, layers);
    survey->most_tiles =
        MAX(survey->most_tiles, resolved->grid.width * resolved->grid.height * layers);

    char **reason = doubts->reasons;
    LIST_EACH(survey->variations, variation) {
        if (variant == 0 || *reason) {
            free(*reason);
            *reason = why_no_effect(
                survey, resolved, &survey_alternative(survey, variant, variation)->setting, layers);
        }
        reason++;
    }
    if ((variant == 0 || doubts->names.count) &&
        filter_check_names(&survey->filter, resolved_view(resolved, 0, 0), NO_LOCATION,
                           variant ? &(struct error){0} : &doubts->names))
        error_clear(&doubts->names);
    return true;
}

bool survey_prepare(struct survey *survey, struct error *error)
{
    SCOPED_MEMORY char **reasons = alloc_zeroed(survey->variations.count, sizeof *reasons);
    struct doubts doubts = {.reasons = reasons};
    bool ok = check_overlap(survey, error);
    for (int variant = 0; ok && variant < count_variants(survey, 0); variant++)
        ok = check_variant(survey, variant, &doubts, error);

    /* Equal rows would read as a finding, so a variation that can make no difference is refused. */
    for (size_t i = 0; i < survey->variations.count; i++) {
        if (ok && reasons[i])
            ok = error_add(error, NO_LOCATION, "%s is varied, but %s",
                           survey->variations.items[i].key, reasons[i]);
        free(reasons[i]);
    }
    if (ok && doubts.names.count)
        *error = doubts.names;
    return ok && !doubts.names.count;
}
