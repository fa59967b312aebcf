#include "config/value_parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "config/value.h"

enum { BILLION = 1000000000, HINT_SIZE = 120 };

#define DIGITS "0123456789"
#define MIXED_ENDS "the ends must both be counts or both be shares"
#define SAME_EVERYWHERE "it is the same for all layers, so it cannot vary"
#define SEPARATORS ", \t\n"

/* One value being read. A parser that fails may leave a hint at the cause. */
struct reading {
    const struct setting *setting;
    char *text; /* a trimmed copy, which parsers may cut up */
    union value value;
    char hint[HINT_SIZE];
};

static bool hint(struct reading *reading, const char *text)
{
    text_append(reading->hint, sizeof reading->hint, "%s", text);
    return false;
}

static char *trimmed(char *text, const char *before, const char *after)
{
    text += strspn(text, before);
    for (size_t length = strlen(text); length > 0 && strchr(after, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

/* Reads 0x5A, 0o132 or 0b1011010, and returns false for any other form. */
static bool read_in_other_base(const char *text, int64_t *whole)
{
    static const char digits[] = "0123456789abcdef";
    int letter = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
    int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
    if (!base || !text[2])
        return false;
    for (text += 2; *text; text++) {
        const char *digit = memchr(digits, tolower((unsigned char)*text), (size_t)base);
        if (!digit)
            return false;
        *whole = MIN(*whole * base + (digit - digits), INT32_MAX);
    }
    return true;
}

/* Reads the "e-2" that may end a number. Returns false if anything else is left. */
static bool read_exponent(const char *text, int *exponent)
{
    enum { LARGEST = 1000 };
    uint64_t size = 0;
    if (!*text)
        return true;
    if (tolower((unsigned char)*text++) != 'e' ||
        !text_to_unsigned(text + (*text == '+' || *text == '-'), &size))
        return false;
    *exponent = (int)MIN(size, LARGEST) * (*text == '-' ? -1 : 1);
    return true;
}

/*
 * Reads a number in billionths, capped at INT32_MAX wholes. It does not use strtod(), which would
 * follow the locale and round differently from one machine to another.
 */
static bool read_number(struct reading *reading, const char *text, int64_t *billionths)
{
    if (strchr(text, ','))
        return hint(reading, "write a decimal point as in 0.5, and no commas");
    text += *text == '+';
    int64_t whole = 0, fraction = 0, unit = BILLION;
    if (read_in_other_base(text, &whole)) {
        *billionths = whole * BILLION;
        return true;
    }
    int before = (int)strspn(text, DIGITS), point = text[before] == '.';
    int count = before + (int)strspn(text + before + point, DIGITS), exponent = 0;
    if (count == 0 || !read_exponent(text + count + point, &exponent))
        return false;
    for (int i = 0; i < MAX(count, before + exponent); i++) {
        int digit = i < count ? text[i + (i >= before ? point : 0)] - '0' : 0;
        if (i < before + exponent)
            whole = MIN(whole * 10 + digit, INT32_MAX);
        else
            fraction += (unit /= 10) * digit;
    }
    for (int zeros = before + exponent; zeros < 0; zeros++)
        fraction /= 10;
    *billionths = whole * BILLION + fraction;
    return true;
}

static bool keep_in_range(struct reading *reading, int64_t billionths, int64_t unit)
{
    if (billionths < reading->setting->min * unit || billionths > reading->setting->max * unit)
        return false;
    reading->value.number = (int)((billionths + unit / 2) / unit);
    return true;
}

static bool parse_share(struct reading *reading)
{
    char *text = reading->text;
    bool percent = text_ends_with(text, "%");
    if (percent)
        text[strlen(text) - 1] = '\0';
    int64_t number = 0;
    if (!read_number(reading, trimmed(text, "", " "), &number))
        return false;
    if (!percent && number == BILLION && !strchr(text, '.'))
        return hint(reading, "1 is ambiguous, so write 1% or 100%");
    int64_t whole = percent || number > BILLION ? 100 : 1;
    return keep_in_range(reading, number, whole * (BILLION / SHARE_WHOLE));
}

/* Reads one part of the text, which it may cut up, as a number of another kind of setting. */
static bool read_part(struct reading *reading, bool (*parse)(struct reading *),
                      const struct setting *setting, char *text, int *number)
{
    struct reading part = {setting, trimmed(text, " ", " "), {0}, ""};
    bool ok = parse(&part);
    *number = part.value.number;
    return ok || hint(reading, part.hint);
}

static bool parse_count(struct reading *reading)
{
    static const struct setting share = {.max = SHARE_WHOLE};
    if (reading->setting->or_share && text_ends_with(reading->text, "%")) {
        bool ok = read_part(reading, parse_share, &share, reading->text, &reading->value.number);
        reading->value.number *= -1;
        return ok;
    }
    int64_t number = 0;
    return read_number(reading, reading->text, &number) && number % BILLION == 0 &&
           keep_in_range(reading, number, BILLION);
}

/* Reads "2..5", or a single number as both ends. */
static bool read_range(struct reading *reading, bool (*parse)(struct reading *),
                       const struct setting *setting, char *text, struct interval *range)
{
    char *dots = strstr(text, ".."), *high = dots ? dots + 2 : text;
    char *low = alloc_format("%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
    bool lends_sign = text_ends_with(high, "%") && !strchr(low, '%'); /* as in 10..20% */
    char *first = alloc_format("%s%s", low, lends_sign ? "%" : "");
    bool ok = !strstr(text, "...") && read_part(reading, parse, setting, first, &range->low) &&
              read_part(reading, parse, setting, high, &range->high);
    free(first);
    free(low);
    if (!ok)
        return false;
    if ((int64_t)range->low * range->high < 0)
        return hint(reading, MIXED_ENDS);
    return abs(range->low) <= abs(range->high) || hint(reading, "write the smaller number first");
}

static bool parse_range(struct reading *reading)
{
    return read_range(reading, parse_count, reading->setting, reading->text, &reading->value.range);
}

static bool parse_layers(struct reading *reading)
{
    static const struct setting number = {.min = 1, .max = MAX_LAYERS};
    char *text = trimmed(reading->text, "[ ", "] "), *rest = NULL;
    bool all = text_same_name(text, "all");
    reading->value.layers = all ? EVERY_LAYER : 0;
    for (char *item = strtok_r(text, ",", &rest); item && !all; item = strtok_r(NULL, ",", &rest)) {
        struct interval range;
        if (!read_range(reading, parse_count, &number, item, &range))
            return false;
        reading->value.layers |= layers_between((struct interval){range.low - 1, range.high - 1});
    }
    return reading->value.layers != 0;
}

static bool parse_decimal(struct reading *reading)
{
    int64_t number = 0;
    return read_number(reading, reading->text, &number) &&
           keep_in_range(reading, number, BILLION / DECIMAL_ONE);
}

/* Reads a count, a share or a decimal, or a range from which each layer draws one. */
static bool parse_number(struct reading *reading)
{
    const struct setting *setting = reading->setting;
    bool (*parse)(struct reading *) = setting->type == VALUE_COUNT   ? parse_count
                                      : setting->type == VALUE_SHARE ? parse_share
                                                                     : parse_decimal;
    if (!strstr(reading->text, ".."))
        return parse(reading);
    if (!setting_can_vary(setting))
        return setting->whole_world && hint(reading, SAME_EVERYWHERE);
    struct interval range;
    if (!read_range(reading, parse, setting, reading->text, &range))
        return false;
    reading->value.number = range.low;
    if (range.low != range.high)
        reading->value.varying = (struct varying){SETTING_VARIES, .from = range, .to = range};
    return true;
}

static int find_name(struct reading *reading, const char *const *names, const char *name)
{
    int index = text_find_name(names, text_same_name(name, "center") ? "centre" : name);
    const char *nearest = index < 0 ? text_nearest_name(names, name) : NULL;
    if (nearest)
        text_append(reading->hint, sizeof reading->hint, "did you mean %s?", nearest);
    return index;
}

static bool parse_choice(struct reading *reading)
{
    reading->value.number = find_name(reading, reading->setting->choices, reading->text);
    return reading->value.number >= 0;
}

static bool parse_flag(struct reading *reading)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on",
                                        "n",     "y",    "0",  "1",   NULL};
    int index = find_name(reading, words, reading->text);
    reading->value.flag = index % 2 == 1;
    return index >= 0;
}

static bool parse_placement(struct reading *reading)
{
    if (isalpha((unsigned char)reading->text[0])) {
        int index = find_name(reading, reading->setting->choices, reading->text);
        reading->value.placement = (struct placement){(enum placement_kind)index, NO_TILE};
        return index >= 0;
    }
    uint64_t numbers[2] = {0};
    char *rest = NULL, *item = strtok_r(trimmed(reading->text, "[(", "])"), SEPARATORS, &rest);
    for (int i = 0; i < 2; i++, item = strtok_r(NULL, SEPARATORS, &rest))
        if (!item || !text_to_unsigned(item, &numbers[i]) || numbers[i] > INT16_MAX)
            return false;
    reading->value.placement =
        (struct placement){PLACEMENT_TILE, {(int)numbers[0], (int)numbers[1]}};
    return !item;
}

static bool parse_choice_list(struct reading *reading)
{
    char *text = trimmed(reading->text, "[ ", "] "), *rest = NULL;
    struct choice_list list = {0};
    for (char *item = strtok_r(text, SEPARATORS, &rest); item;
         item = strtok_r(NULL, SEPARATORS, &rest)) {
        int index = find_name(reading, reading->setting->choices, item);
        if (index < 0 || list.count == reading->setting->max)
            return false;
        list.items[list.count++] = (unsigned char)index;
    }
    reading->value.list = list;
    return list.count > 0;
}

static bool parse_rule(struct reading *reading)
{
    reading->value.rule = (struct rule){0};
    return !reading->text[0] || rule_parse(reading->text, &reading->value.rule);
}

static bool parse_automatic(struct reading *reading)
{
    reading->value.number = SETTING_AUTOMATIC;
    return reading->setting->automatic && text_same_name(reading->text, "auto");
}

static bool parse_words(const struct setting *setting, const char *text, struct location location,
                        union value *value, struct error *error)
{
    static bool (*const parsers[])(struct reading *) = {
        [VALUE_COUNT] = parse_number,
        [VALUE_SHARE] = parse_number,
        [VALUE_DECIMAL] = parse_number,
        [VALUE_CHOICE] = parse_choice,
        [VALUE_FLAG] = parse_flag,
        [VALUE_PLACEMENT] = parse_placement,
        [VALUE_CHOICE_LIST] = parse_choice_list,
        [VALUE_RULE] = parse_rule,
        [VALUE_RANGE] = parse_range,
        [VALUE_LAYERS] = parse_layers,
        [VALUE_ENTRIES] = NULL,
    };
    char *copy = alloc_text(text);
    struct reading reading = {setting, trimmed(copy, " \t\r\n", " \t\r\n"), {0}, ""};
    bool ok =
        parse_automatic(&reading) || (parsers[setting->type] && parsers[setting->type](&reading));
    free(copy);
    if (ok) {
        *value = reading.value;
        return true;
    }
    char allowed[VALUE_ALLOWED_SIZE];
    value_allowed(setting, allowed);
    return error_add(error, location, "%s must be %s, not \"%.60s\"%s%s", setting->key, allowed,
                     text, reading.hint[0] ? "; " : "", reading.hint);
}

static bool is_utf8(const char *text)
{
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if ((character == TEXT_INVALID && text == first + 1) || character == 0xFFFE ||
            character == 0xFFFF)
            return false;
    }
    return true;
}

/*
 * Returns the items of a list, without its brackets, and with a comma and one space between them.
 */
static char *tidy_list(const char *text)
{
    size_t size = 2 * strlen(text) + 1;
    char *copy = alloc_text(text), *tidy = alloc_zeroed(size, 1), *rest = NULL;
    for (char *item = strtok_r(trimmed(copy, "[ ", "] "), ",\n", &rest); item;
         item = strtok_r(NULL, ",\n", &rest))
        if (*trimmed(item, " ", " "))
            text_append(tidy, size, "%s%s", *tidy ? ", " : "", trimmed(item, " ", " "));
    free(copy);
    return tidy;
}

bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error)
{
    if (setting->type == VALUE_LAYOUT) {
        value->layout = (struct layout){.text = alloc_text(text)};
        return true;
    }
    if (setting->type == VALUE_TREE ||
        (setting_holds_number(setting) && text[strspn(text, " ")] == '{')) {
        struct yaml_tree tree;
        bool ok = yaml_tree_parse_value(&tree, text, location, error) &&
                  node_value(tree.root, setting, value, error);
        yaml_tree_free(&tree);
        return ok;
    }
    if (setting->type == VALUE_BLOCK) {
        value->block = text_same_name(text, "none")
                           ? &no_block
                           : setting->block_type->parse(setting->key, text, location, error);
        return value->block != NULL;
    }
    if (!setting_holds_text(setting))
        return parse_words(setting, text, location, value, error);
    if (strlen(text) > (size_t)setting->max)
        return error_add(error, location, "%s is longer than %d bytes", setting->key, setting->max);
    if (!is_utf8(text))
        return error_add(error, location,
                         "%s is not UTF-8 text, or has U+FFFE or U+FFFF, which no export can hold",
                         setting->key);
    if (setting->type == VALUE_TEXT_LIST)
        value->text = tidy_list(text);
    else
        value->text = *text ? alloc_text(text) : NULL;
    return true;
}

/* Returns a list's items joined by `separator`, or NULL if one of them is not plain text. */
static char *join_items(const struct node *list, char separator)
{
    size_t size = 1;
    NODE_EACH(list, item) {
        if (item->kind != NODE_TEXT || strchr(item->text, separator))
            return NULL;
        size += strlen(item->text) + 1;
    }
    char *joined = alloc_zeroed(size, 1), *end = joined;
    NODE_EACH(list, item) {
        size_t length = strlen(item->text);
        end = (char *)memcpy(end, item->text, length) + length;
        if (item->next)
            *end++ = separator;
    }
    return joined;
}

/* Returns how many glyphs a line has, provided that it has nothing else but spaces. */
static size_t count_glyphs(const char *line)
{
    size_t count = 0;
    for (; *line && *line != '\n'; line++) {
        if (!strchr("#.,<> \t", *line))
            return 0;
        count += !strchr(" \t", *line);
    }
    return count;
}

/* A row that starts with a wall is a comment wherever it falls outside a `|` block. */
static bool lost_a_row(const struct node *node)
{
    size_t glyphs = node->comment ? count_glyphs(node->comment) : 0;
    size_t width = count_glyphs(node->text + strspn(node->text, " \n"));
    /* With a legend a row may have any glyphs, but it stands deeper than the key, between walls. */
    if (node->comment && strlen(node->comment) >= GRID_MIN_SIDE - 2 &&
        text_ends_with(node->comment, "#") &&
        node->comment_location.column > node->key_location.column)
        return true;
    if (glyphs < GRID_MIN_SIDE - 2)
        return false;
    /* A line of hashes that is not as long as a row is taken for a divider in the comments. */
    return !width || glyphs == width || strchr(node->comment, '.') ||
           node->comment_location.column > node->key_location.column;
}

bool node_check_rows(const struct node *node, struct error *error)
{
    if (lost_a_row(node))
        return error_add(error, node->comment_location,
                         "layout: YAML reads this row as a comment; write `layout: |` and indent "
                         "every row under it at least as far as the first");
    const char *line_end = node->text + strcspn(node->text, "\n");
    if (node->text[strspn(node->text, " \n")] && !line_end[strspn(line_end, "\n")])
        return error_add(error, node->location,
                         "layout: YAML reads this as a single row; write `layout: |` and indent "
                         "the rows under it");
    NODE_EACH(node, row)
        if (row->kind == NODE_EMPTY)
            return error_add(error, row->location,
                             "layout: this row is empty or a comment; put quotes around each row");
    return true;
}

static bool fail_shape(const struct node *node, const struct setting *setting, struct error *error)
{
    char allowed[VALUE_ALLOWED_SIZE];
    value_allowed(setting, allowed);
    bool text = setting->type == VALUE_TEXT || setting->type == VALUE_SEED;
    const char *advice = text ? "; put quotes around text that has brackets or a colon" : "";
    if (setting_can_vary(setting))
        advice = "; a range is written as in 2..5";
    else if (setting_holds_number(setting) && setting->whole_world && node_find(node, "from"))
        advice = "; " SAME_EVERYWHERE;
    return error_add(error, node->location, "%s: expected %s, not %s%s", setting->key, allowed,
                     node->kind == NODE_LIST ? "this list" : node_kind_names[node->kind], advice);
}

/* Reads `from` or `to`, which is a number or a range. */
static bool read_end(const struct node *mapping, const char *key, const struct setting *setting,
                     struct interval *end, struct error *error)
{
    const struct node *node = node_need(mapping, key, error);
    struct setting plain = *setting;
    plain.automatic = NULL;
    union value value = {0};
    if (!node_as(node, NODE_TEXT, error) ||
        !parse_words(&plain, node->text, node->location, &value, error))
        return false;
    *end = setting->type == VALUE_RANGE     ? value.range
           : setting_varies(setting, value) ? value.varying.from
                                            : (struct interval){value.number, value.number};
    return true;
}

/* Reads a number that goes with depth, as in {from: 3, to: 9}. */
static bool parse_by_depth(const struct node *node, const struct setting *setting,
                           union value *value, struct error *error)
{
    static const char *const keys[] = {"from", "to", "layers", NULL};
    const struct setting span = {"layers", .type = VALUE_LAYERS};
    struct node named = *node;
    named.key = setting->key;
    int before = error->count;
    struct varying varying = {SETTING_VARIES, .by_depth = true};
    union value layers = {.layers = 0};
    node_mapping(&named, keys, error);
    read_end(&named, "from", setting, &varying.from, error);
    read_end(&named, "to", setting, &varying.to, error);
    node_value(node_find(node, "layers"), &span, &layers, error);
    if ((int64_t)varying.from.high * varying.to.high < 0)
        node_fail(&named, error, MIXED_ENDS);
    varying.layers = layers.layers;
    if (error->count == before)
        value->varying = varying;
    return error->count == before;
}

static bool parse_list(const struct node *list, const struct setting *setting, union value *value,
                       struct error *error)
{
    char *items = NULL;
    if (setting->type == VALUE_PLACEMENT || setting->type == VALUE_CHOICE_LIST ||
        setting->type == VALUE_TEXT_LIST || setting->type == VALUE_LAYERS)
        items = join_items(list, ',');
    else if (setting->type == VALUE_LAYOUT)
        items = join_items(list, '\n');
    if (!items || (!*items && setting->type != VALUE_TEXT_LIST)) {
        free(items);
        return fail_shape(list, setting, error);
    }
    bool ok = value_parse(setting, items, list->first ? list->first->location : list->location,
                          value, error);
    free(items);
    return ok;
}

static bool parse_tree(const struct node *node, const struct setting *setting, union value *value,
                       struct error *error)
{
    struct node named = *node;
    named.key = setting->key;
    if (node_depth(node) > DEEPEST_TREE)
        return node_fail(&named, error, "nested deeper than the limit of %d levels", DEEPEST_TREE);
    value->tree = node->kind == NODE_EMPTY ? NULL : node_share(&named);
    return true;
}

bool node_value(const struct node *node, const struct setting *setting, union value *value,
                struct error *error)
{
    if (!node)
        return false;
    if (setting->type == VALUE_TREE)
        return parse_tree(node, setting, value, error);
    if (node->kind == NODE_MAPPING)
        return setting_can_vary(setting) ? parse_by_depth(node, setting, value, error)
                                         : fail_shape(node, setting, error);
    if (node->kind == NODE_LIST)
        return parse_list(node, setting, value, error);
    return value_parse(setting, node->text, node->location, value, error);
}

/* Reads a node as if its key were that setting's. */
static bool read_as(const struct node *node, struct setting setting, union value *value,
                    struct error *error)
{
    if (!node)
        return false;
    setting.key = node->key;
    setting.fixed = true;
    return node_value(node, &setting, value, error);
}

bool node_number(const struct node *node, int min, int max, int *number, struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_COUNT, .min = min, .max = max}, &value,
                 error))
        return false;
    *number = value.number;
    return true;
}

bool node_percentage(const struct node *node, int *share, struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_SHARE, .max = SHARE_WHOLE}, &value, error))
        return false;
    *share = value.number;
    return true;
}

bool node_flag(const struct node *node, bool *flag, struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_FLAG}, &value, error))
        return false;
    *flag = value.flag;
    return true;
}

bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error)
{
    union value value = {0};
    if (!read_as(node, (struct setting){.type = VALUE_CHOICE, .choices = choices}, &value, error))
        return false;
    *choice = value.number;
    return true;
}

static const struct setting *find_field(const struct setting *fields, const struct node *entry,
                                        struct error *error)
{
    SETTINGS_OF(fields, field)
        if (text_same_name(setting_name(field),
                           text_same_name(entry->key, "color") ? "colour" : entry->key))
            return field;
    LIST_OF(const char *) names = {0};
    SETTINGS_OF(fields, field)
        LIST_ADD(names, setting_name(field));
    LIST_ADD(names, NULL);
    node_unknown(entry, names.items, NULL, error);
    free(names.items);
    return NULL;
}

/* Reads a field so that nothing needs to be freed: text and trees point into the node. */
static void read_field(const struct node *entry, const struct setting *field, void *params,
                       struct error *error)
{
    union value value = {.tree = entry};
    if (field->type != VALUE_TREE && !read_as(entry, *field, &value, error))
        return;
    if (setting_holds_text(field)) {
        value_free(field, value);
        value.text = entry->text;
    }
    setting_put(field, params, value);
}

bool node_read_fields(const struct node *mapping, const struct setting *fields, void *params,
                      struct error *error)
{
    int before = error->count;
    SETTINGS_OF(fields, field)
        setting_put(field, params, field->default_value);
    mapping = node_as(mapping, NODE_MAPPING, error);
    NODE_EACH(mapping, entry) {
        const struct setting *field = find_field(fields, entry, error);
        if (field && entry->kind != NODE_EMPTY)
            read_field(entry, field, params, error);
    }
    return error->count == before;
}
