/* The functions of config/value.h that read a value, from typed text or from a node. */
#include <ctype.h>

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

/* Reads a count, a share or a decimal. `percent` says that a % is to be understood after it. */
static bool read_amount(struct reading *reading, const struct setting *setting, char *text,
                        bool percent, int *amount)
{
    text = trimmed(text, " ", " ");
    if (text_ends_with(text, "%")) {
        text[strlen(text) - 1] = '\0';
        percent = true;
    }
    bool for_count = setting->or_share && percent,
         share = for_count || setting->type == VALUE_SHARE;
    int64_t number = 0, unit = setting->type == VALUE_DECIMAL ? BILLION / DECIMAL_ONE : BILLION;
    if (!read_number(reading, trimmed(text, "", " "), &number) || (percent && !share))
        return false;
    if (share && !percent && number == BILLION && !strchr(text, '.'))
        return hint(reading, "1 is ambiguous, so write 1% or 100%");
    if (share)
        unit = (int64_t)(percent || number > BILLION ? 100 : 1) * (BILLION / SHARE_WHOLE);
    *amount = (int)MIN((number + unit / 2) / unit, INT32_MAX) * (for_count ? -1 : 1);
    if (for_count)
        return number <= SHARE_WHOLE * unit;
    return number >= setting->min * unit && number <= setting->max * unit &&
           (unit != BILLION || number % BILLION == 0);
}

/* Reads "2..5", or a single number as both ends. The ends of "10..20%" are both shares. */
static bool read_range(struct reading *reading, const struct setting *setting, char *text,
                       struct interval *range)
{
    bool percent = text_ends_with(text, "%");
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    if ((dots && dots[2] == '.') || !read_amount(reading, setting, text, percent, &range->low))
        return false;
    range->high = range->low;
    if (dots && !read_amount(reading, setting, dots + 2, false, &range->high))
        return false;
    if ((int64_t)range->low * range->high < 0)
        return hint(reading, MIXED_ENDS);
    return abs(range->low) <= abs(range->high) || hint(reading, "write the smaller number first");
}

/* Reads a number or a range. Unless the setting holds a range, each layer draws from it. */
static bool parse_number(struct reading *reading)
{
    const struct setting *setting = reading->setting;
    if (strstr(reading->text, "..") && setting->type != VALUE_RANGE && !setting_can_vary(setting))
        return setting->whole_world && hint(reading, SAME_EVERYWHERE);
    struct interval range;
    if (!read_range(reading, setting, reading->text, &range))
        return false;
    if (setting->type == VALUE_RANGE)
        reading->value.range = range;
    else if (range.low == range.high)
        reading->value.number = range.low;
    else
        reading->value.varying = (struct varying){SETTING_VARIES, .from = range, .to = range};
    return true;
}

static bool parse_layers(struct reading *reading)
{
    static const struct setting number = {.min = 1, .max = MAX_LAYERS};
    char *text = trimmed(reading->text, "[ ", "] "), *rest = NULL;
    bool all = text_same_name(text, "all");
    reading->value.layers = all ? EVERY_LAYER : 0;
    for (char *item = strtok_r(text, ",", &rest); item && !all; item = strtok_r(NULL, ",", &rest)) {
        struct interval range;
        if (!read_range(reading, &number, item, &range))
            return false;
        reading->value.layers |= layers_between((struct interval){range.low - 1, range.high - 1});
    }
    return reading->value.layers != 0;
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
        [VALUE_RANGE] = parse_number,
        [VALUE_LAYERS] = parse_layers,
        [VALUE_ENTRIES] = NULL,
    };
    SCOPED_MEMORY char *copy = alloc_text(text);
    struct reading reading = {
        setting, trimmed(copy, " \t\r\n", " \t\r\n"), {SETTING_AUTOMATIC}, ""};
    if ((setting->automatic && text_same_name(reading.text, "auto")) ||
        (parsers[setting->type] && parsers[setting->type](&reading))) {
        *value = reading.value;
        return true;
    }
    return error_add(error, location, "%s must be %s, not \"%.60s\"%s%s", setting->key,
                     value_allowed(setting).text, text, reading.hint[0] ? "; " : "", reading.hint);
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

/* Returns a list's items without its brackets, and with a comma and one space between them. */
static char *tidy_list(const char *text)
{
    SCOPED_MEMORY char *copy = alloc_text(text);
    struct sink tidy = {0};
    char *rest = NULL;
    for (char *item = strtok_r(trimmed(copy, "[ ", "] "), ",\n", &rest); item;
         item = strtok_r(NULL, ",\n", &rest))
        if (*trimmed(item, " ", " "))
            sink_format(&tidy, "%s%s", tidy.text.count ? ", " : "", trimmed(item, " ", " "));
    return sink_take_text(&tidy);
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
        SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
        return yaml_tree_parse_value(&tree, text, location, error) &&
               node_value(tree.root, setting, value, error);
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
static char *join_items(const struct node *list, const char *separator)
{
    SCOPED(sink_free) struct sink joined = {0};
    NODE_EACH(list, item) {
        if (item->kind != NODE_TEXT || strstr(item->text, separator))
            return NULL;
        sink_format(&joined, "%s%s", item->text, item->next ? separator : "");
    }
    return sink_take_text(&joined);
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
    bool text = setting->type == VALUE_TEXT || setting->type == VALUE_SEED;
    const char *advice = text ? "; put quotes around text that has brackets or a colon" : "";
    if (setting_can_vary(setting))
        advice = "; a range is written as in 2..5";
    else if (setting_holds_number(setting) && setting->whole_world && node_find(node, "from"))
        advice = "; " SAME_EVERYWHERE;
    return error_add(error, node->location, "%s: expected %s, not %s%s", setting->key,
                     value_allowed(setting).text,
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
    enum value_type type = setting->type;
    bool takes_list = type == VALUE_PLACEMENT || type == VALUE_CHOICE_LIST ||
                      type == VALUE_TEXT_LIST || type == VALUE_LAYERS || type == VALUE_LAYOUT;
    SCOPED_MEMORY char *items = join_items(list, type == VALUE_LAYOUT ? "\n" : ",");
    if (!takes_list || !items || (!*items && type != VALUE_TEXT_LIST))
        return fail_shape(list, setting, error);
    return value_parse(setting, items, (list->first ? list->first : list)->location, value, error);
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

bool node_field(const struct node *node, const struct setting *field,
                const struct layer_variation *variation, void *params, struct error *error)
{
    if (!node)
        return false;
    struct setting named = *field;
    named.key = node->key;
    named.whole_world = !variation && !field->fixed;
    union value value = {.tree = node};
    if (field->type != VALUE_TREE && !node_value(node, &named, &value, error))
        return false;
    if (setting_holds_text(field)) {
        value_free(field, value);
        value.text = node->text;
    } else if (variation) {
        struct layer_variation own = *variation;
        own.rng = rng_branch_text(own.rng, setting_name(field));
        value = value_on_layer(field, value, own);
    }
    setting_put(field, params, value);
    return true;
}

bool node_number(const struct node *node, int min, int max, int *number, struct error *error)
{
    const struct setting field = {.size = sizeof *number, VALUE_COUNT, min, max, .fixed = true};
    return node_field(node, &field, NULL, number, error);
}

bool node_flag(const struct node *node, bool *flag, struct error *error)
{
    return node_field(node, &(struct setting){.size = sizeof *flag, VALUE_FLAG}, NULL, flag, error);
}

bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error)
{
    const struct setting field = {.size = sizeof *choice, VALUE_CHOICE, .choices = choices};
    return node_field(node, &field, NULL, choice, error);
}

bool node_fields(const struct node *mapping, const struct setting *fields,
                 const struct layer_variation *variation, void *params, struct error *error)
{
    int before = error->count;
    SCOPED_MEMORY LIST_OF(const char *) names = {0};
    SETTINGS_OF(fields, field) {
        setting_put(field, params, field->default_value);
        LIST_ADD(names, setting_name(field));
    }
    LIST_ADD(names, NULL);
    mapping = node_as(mapping, NODE_MAPPING, error);
    NODE_EACH(mapping, entry) {
        const char *key = text_same_name(entry->key, "color") ? "colour" : entry->key;
        int index = text_find_name(names.items, key);
        if (index < 0)
            node_unknown(entry, names.items, NULL, error);
        else if (entry->kind != NODE_EMPTY)
            node_field(entry, &fields[index], variation, params, error);
    }
    return error->count == before;
}
