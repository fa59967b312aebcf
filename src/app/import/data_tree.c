#include "import/inside.h"

#include <inttypes.h>
#include <stdalign.h>

enum { BLOCK_BYTES = 1 << 14, BYTES_BETWEEN_REPORTS = 1 << 16 };

/* Building */

struct location builder_locate(struct builder *builder, const char *at)
{
    struct location location = builder->location;
    const char *next = builder->located;
    for (const char *end; next < at && (end = memchr(next, '\n', (size_t)(at - next)));
         next = end + 1)
        location = (struct location){location.name, location.line + 1, 1};
    for (; next < at; next++)
        location.column += (*next & 0xC0) != 0x80;
    builder->located = next;
    return builder->location = location;
}

bool builder_goes_on(struct builder *builder, const char *at)
{
    if (at - builder->reported >= BYTES_BETWEEN_REPORTS) {
        builder->reported = at;
        progress_report(builder->progress, builder->visit ? "loading a layer" : "parsing the file",
                        at - builder->text, builder->end - builder->text, builder->error);
    }
    return builder->error->count == builder->mistakes;
}

static void *take_memory(struct builder *builder, size_t size)
{
    size += -size % alignof(struct data_node);
    if (size > builder->room_left) {
        builder->room_left = MAX(size, BLOCK_BYTES);
        builder->room = yaml_tree_keep(builder->tree, alloc_array(builder->room_left, 1));
    }
    builder->room_left -= size;
    builder->room += size;
    return builder->room - size;
}

const char *builder_keep_text(struct builder *builder, const char *text, size_t length)
{
    char *copy = memcpy(take_memory(builder, length + 1), text, length);
    copy[length] = '\0';
    /* An escaped NUL would cut the text short, so it becomes another control character. */
    for (char *nul = copy; (nul = memchr(nul, '\0', (size_t)(copy + length - nul)));)
        *nul = '\x7F';
    return copy;
}

struct data_node *builder_add(struct builder *builder, struct data_node *parent, const char *key,
                              enum node_kind kind, const char *at)
{
    struct location location = builder_locate(builder, at);
    if (builder->nodes++ == DATA_MOST_NODES)
        error_add(builder->error, location,
                  "more than the limit of %d values, apart from the layers' cells and objects",
                  DATA_MOST_NODES);
    struct data_node *child = take_memory(builder, sizeof *child);
    *child = (struct data_node){
        {kind, location, "", key ? key : parent->node.key, .key_location = location},
        .parent = parent};
    node_append(&parent->node, &child->node);
    return child;
}

bool data_whole_number(const char *text, size_t length, int64_t *number)
{
    enum { SAFE_DIGITS = 15 };
    size_t digits = 0;
    int64_t value = 0;
    for (; digits < MIN(length, SAFE_DIGITS) && text[digits] >= '0' && text[digits] <= '9';
         digits++)
        value = 10 * value + (text[digits] - '0');
    *number = value;
    if (digits == length)
        return length > 0;
    char *end = NULL;
    double real = strtod(text, &end);
    if (end != text + length || !(fabs(real) < 1e15) || real != floor(real))
        return false;
    *number = (int64_t)real;
    return true;
}

void builder_add_number(struct builder *builder, struct data_node *list, const char *text,
                        size_t length, const char *at)
{
    int64_t number = 0;
    if (data_whole_number(text, length, &number) && number >= 0 && number <= UINT32_MAX)
        LIST_ADD(builder->numbers, (uint32_t)number);
    else if (!list->stray.line)
        list->stray = builder_locate(builder, at);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *past_spaces(const char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

const char *builder_add_run(struct builder *builder, const char *text)
{
    enum { BATCH = 1024, MOST_DIGITS = 9 };
    for (text = past_spaces(text); is_digit(*text);) {
        LIST_RESERVE(builder->numbers, BATCH);
        uint32_t *numbers = builder->numbers.items + builder->numbers.count;
        size_t count = 0;
        for (; count < BATCH; count++) {
            const char *end = text + 1;
            uint32_t number = (uint32_t)(*text - '0');
            for (; number && is_digit(*end); end++)
                number = 10 * number + (uint32_t)(*end - '0');
            if (*end != ',' || end - text > MOST_DIGITS ||
                (!is_digit(*++end) && !is_digit(*(end = past_spaces(end)))))
                break;
            numbers[count] = number;
            text = end;
        }
        builder->numbers.count += count;
        if (count < BATCH)
            break;
    }
    return text;
}

void builder_finish(struct builder *builder, struct data_node *node)
{
    if (node->storage == STORED_AS_NUMBERS) {
        size_t count = builder->numbers.count;
        node->numbers = yaml_tree_keep(
            builder->tree, alloc_resize(builder->numbers.items, count + 1, sizeof(uint32_t)));
        node->node.count = (int)count;
        memset(&builder->numbers, 0, sizeof builder->numbers);
    }
    if (builder->visit && node->parent == &builder->top) {
        if (builder->error->count == builder->mistakes)
            builder->visit(builder->context, &node->node);
        yaml_tree_free(builder->tree);
        builder->top.node.first = NULL;
        builder->room_left = builder->nodes = 0;
    }
}

/* Parsing */

const char *data_blame_character(const char *at)
{
    enum { NO_BREAK_SPACE = 0xA0, FIRST_CURLY_QUOTE = 0x2018, LAST_CURLY_QUOTE = 0x201F };
    uint32_t character = *at ? text_decode(&at) : 0;
    if (character == NO_BREAK_SPACE)
        return "a no-break space stands where an ordinary one is needed";
    if (character >= FIRST_CURLY_QUOTE && character <= LAST_CURLY_QUOTE)
        return "a curly quote stands where a straight one is needed";
    if (character == TEXT_INVALID)
        return "this is not UTF-8";
    return text_is_printable(character) ? NULL : "a control character is not allowed here";
}

static bool parse(struct builder *builder)
{
    builder->located = builder->reported = builder->text;
    builder->mistakes = builder->error->count;
    if (builder->text[strspn(builder->text, " \t\r\n")] == '<')
        data_parse_xml(builder);
    else
        data_parse_json(builder);
    free(builder->numbers.items);
    return builder->error->count == builder->mistakes;
}

bool data_parse(struct yaml_tree *tree, const struct data_file *file, enum data_use use,
                const struct progress *progress, struct error *error)
{
    *tree = (struct yaml_tree){0};
    if (strspn(file->text, " \t\r\n") == file->size)
        return error_add(error, LOCATION_NAMED(file->name), "cannot be opened: it is empty");
    struct builder builder = {tree, use, .progress = progress, .error = error, .top.node.key = ""};
    builder.text = file->text + encoding_mark_length(file->text, file->size);
    builder.end = file->text + file->size;
    builder.location =
        (struct location){builder_keep_text(&builder, file->name, strlen(file->name)), 1, 1};
    bool ok = parse(&builder);
    tree->root = builder.top.node.first;
    if (!ok)
        yaml_tree_free(tree);
    return ok;
}

bool data_each(const struct node *list, data_visitor *visit, void *context,
               const struct progress *progress, struct error *error)
{
    if (!list || !node_as(list, NODE_LIST, error))
        return !list;
    const struct data_node *stored = (const struct data_node *)list;
    if (stored->storage != STORED_AS_TEXT) {
        int before = error->count;
        NODE_EACH(list, item)
            if (error->count == before)
                visit(context, item);
        return error->count == before;
    }
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    return parse(&(struct builder){&tree, DATA_MAP, stored->first, stored->end, progress, error,
                                   .top.node.key = list->key, .visit = visit, .context = context,
                                   .location = list->location});
}

/* Reading */

const uint32_t *data_numbers(const struct node *list, size_t count, uint32_t most,
                             struct error *error)
{
    const struct data_node *stored = (const struct data_node *)list;
    if (stored->storage != STORED_AS_NUMBERS) {
        node_fail(list, error, "expected a list of numbers");
        return NULL;
    }
    uint32_t greatest = 0;
    for (int i = 0; most < UINT32_MAX && i < list->count; i++)
        greatest = MAX(greatest, stored->numbers[i]);
    if (stored->stray.line || greatest > most)
        error_add(error, stored->stray.line ? stored->stray : list->location,
                  "%s: expected a whole number from 0 to %" PRIu32, list->key, most);
    else if ((size_t)list->count != count)
        node_fail(list, error, "there are %s numbers than the width and height need: %d, not %zu",
                  (size_t)list->count < count ? "fewer" : "more", list->count, count);
    else
        return stored->numbers;
    return NULL;
}

const char *data_text(const struct node *mapping, const char *key)
{
    const struct node *entry = node_find(mapping, key);
    return entry ? entry->text : "";
}

const struct node *data_list(const struct node *mapping, const char *key)
{
    const struct node *entry = node_find(mapping, key);
    return entry && entry->kind == NODE_LIST ? entry : NULL;
}

double data_real(const struct node *mapping, const char *key)
{
    enum { FARTHEST = 1 << 20 }; /* A sum of a thousand such numbers still fits an int. */
    double number = strtod(data_text(mapping, key), NULL);
    return fabs(number) <= FARTHEST ? number : FARTHEST;
}

int data_number(const struct node *mapping, const char *key, int least, int most,
                struct error *error)
{
    int number = least;
    node_number(node_need(mapping, key, error), least, most, &number, error);
    return number;
}
