/* Builds a tree from the events of YAJL. */
#include <inttypes.h>
#include <yajl/yajl_parse.h>

#include "import/inside.h"

struct json {
    struct builder *builder;
    yajl_handle parser;
    const char *piece;      /* the part of the text that YAJL was last given */
    const char *taken;      /* the end of the last token */
    struct data_node *open; /* the innermost array or object */
    int depth;
    int inside; /* the depth within an array whose items get no nodes, or 0 */
    const char *key;
    struct location key_location;
};

/* Returns where the token that YAJL has just read begins. YAJL itself may give only a copy. */
static const char *find_token(const struct json *json)
{
    return json->taken + strspn(json->taken, " \t\n\v\f\r,:");
}

/* Does the same, and moves past the token. */
static const char *take_token(struct json *json)
{
    const char *first = find_token(json);
    json->taken = json->piece + yajl_get_bytes_consumed(json->parser);
    return first;
}

static bool is_list(const struct data_node *node, const char *key)
{
    return node && node->node.kind == NODE_LIST && strcmp(node->node.key, key) == 0;
}

/* Whether a node is a layer of the map or of one of its groups, or a chunk of a layer. */
static bool is_layer(const struct builder *builder, const struct data_node *node)
{
    if (builder->use != DATA_MAP || node->node.kind != NODE_MAPPING)
        return false;
    if (builder->visit)
        return node->parent == &builder->top && strcmp(node->node.key, "chunks") == 0;
    if (node->parent == &builder->top)
        return false;
    while (is_list(node->parent, "layers"))
        node = node->parent->parent;
    return node->parent == &builder->top;
}

static enum storage choose_storage(const struct builder *builder, const struct data_node *list)
{
    static const char *const short_lists[] = {"layers", "properties", "heights",
                                              "start",  "exit",       NULL};
    if (is_list(list->parent, "heights") && is_layer(builder, list->parent->parent))
        return STORED_AS_NUMBERS;
    if (!is_layer(builder, list->parent) || text_find_name(short_lists, list->node.key) >= 0)
        return STORED_AS_NODES;
    return is_list(list, "data") ? STORED_AS_NUMBERS : STORED_AS_TEXT;
}

/* Of two entries with one key the later counts, as it does in JavaScript. */
static void drop_twin(struct json *json)
{
    enum { MOST_COMPARED = 256 };
    struct node *mapping = &json->open->node;
    bool strict = json->builder->use == DATA_PRESET;
    if (mapping->count >= MOST_COMPARED) {
        if (strict)
            error_add(json->builder->error, json->key_location, "too many keys to compare");
        return;
    }
    for (const struct node *entry = mapping->first; entry; entry = entry->next) {
        if ((strict ? node_compare_keys : strcmp)(entry->key, json->key) != 0)
            continue;
        if (strict)
            error_add(json->builder->error, json->key_location, "duplicate key %s", json->key);
        ((struct node *)entry)->key = "x-replaced";
    }
}

/* Takes a token that begins a value. Returns its node, or NULL if it is not to have one. */
static struct data_node *begin_value(struct json *json, enum node_kind kind)
{
    const char *at = take_token(json);
    if (json->inside) {
        if (json->open->storage == STORED_AS_NUMBERS)
            builder_add_number(json->builder, json->open, "", 0, at);
        else
            json->open->node.count += json->inside == 1;
        return NULL;
    }
    bool keyed = json->open->node.kind == NODE_MAPPING;
    if (keyed)
        drop_twin(json);
    struct data_node *node =
        builder_add(json->builder, json->open, keyed ? json->key : NULL, kind, at);
    if (keyed)
        node->node.key_location = json->key_location;
    return node;
}

static int add_scalar(struct json *json, enum node_kind kind, const char *text, size_t length,
                      bool quoted)
{
    struct data_node *node = begin_value(json, kind);
    if (node) {
        node->node.text = builder_keep_text(json->builder, text, length);
        node->node.quoted = quoted;
        if (json->builder->use == DATA_PRESET && memchr(text, '\0', length))
            node_fail(&node->node, json->builder->error, "text cannot hold a NUL character");
        builder_finish(json->builder, node);
    }
    return builder_goes_on(json->builder, json->taken);
}

static int on_null(void *context)
{
    return add_scalar(context, NODE_EMPTY, "", 0, false);
}

static int on_boolean(void *context, int value)
{
    const char *text = value ? "true" : "false";
    return add_scalar(context, NODE_TEXT, text, strlen(text), false);
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    return add_scalar(context, NODE_TEXT, (const char *)text, length, true);
}

/* A preset's numbers stay as they are written, since 1.0 and 1 are different seeds. */
static int on_number(void *context, const char *text, size_t length)
{
    struct json *json = context;
    text = find_token(json);
    if (json->open->storage == STORED_AS_NUMBERS) {
        json->taken = text + length;
        builder_add_number(json->builder, json->open, text, length, text);
        return builder_goes_on(json->builder, text);
    }
    int64_t whole = 0;
    if (json->inside || !json->depth || json->builder->use == DATA_PRESET ||
        strspn(text, "0123456789") == length || !data_whole_number(text, length, &whole))
        return add_scalar(json, NODE_TEXT, text, length, false);
    struct phrase plain = phrase_of("%" PRId64, whole);
    return add_scalar(json, NODE_TEXT, plain.text, strlen(plain.text), false);
}

static int on_key(void *context, const unsigned char *key, size_t length)
{
    struct json *json = context;
    const char *at = take_token(json);
    if (!json->inside) {
        json->key = builder_keep_text(json->builder, (const char *)key, length);
        json->key_location = builder_locate(json->builder, at);
    }
    return true;
}

static int begin_container(struct json *json, enum node_kind kind)
{
    struct builder *builder = json->builder;
    int most = builder->use == DATA_PRESET ? YAML_TREE_MAX_DEPTH : DATA_MOST_DEPTH;
    if (json->depth++ == 0 && builder->visit) { /* This is the list whose items are visited. */
        take_token(json);
        return true;
    }
    struct data_node *node = begin_value(json, kind);
    if (json->depth > most)
        return error_add(builder->error, builder_locate(builder, json->taken - 1),
                         "nested deeper than the limit of %d levels", most);
    if (node) {
        json->open = node;
        node->storage = kind == NODE_LIST ? choose_storage(builder, node) : STORED_AS_NODES;
        if (node->storage == STORED_AS_TEXT)
            node->first = json->taken - 1;
    }
    json->inside += json->open->storage != STORED_AS_NODES;
    return builder_goes_on(builder, json->taken);
}

static int on_object(void *context)
{
    return begin_container(context, NODE_MAPPING);
}

static int on_array(void *context)
{
    return begin_container(context, NODE_LIST);
}

static int on_end(void *context)
{
    struct json *json = context;
    struct data_node *node = json->open;
    take_token(json);
    json->depth--;
    if ((json->inside && --json->inside) || node == &json->builder->top)
        return true;
    if (node->storage == STORED_AS_TEXT)
        node->end = json->taken;
    json->open = node->parent;
    builder_finish(json->builder, node);
    return builder_goes_on(json->builder, json->taken);
}

/* YAJL's own words, such as "invalid object key", seldom say what a person has to mend. */
static void refuse_syntax(struct json *json, bool at_end)
{
    struct builder *builder = json->builder;
    const char *gap = json->taken + strspn(json->taken, " \t\r\n");
    const char *at = gap + (*gap == ',' || *gap == ':');
    at += strspn(at, " \t\r\n");
    unsigned char *message = yajl_get_error(json->parser, false, NULL, 0);
    const char *cause = strstr((char *)message, ": ");
    cause = cause ? cause + 2 : (char *)message;
    if (at_end)
        cause = "the file is cut short";
    else if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
        cause = DATA_COMMENT_CAUSE;
    else if (*gap == ',' && (*at == ']' || *at == '}'))
        cause = "a comma may not follow the last item";
    else if (*at == '\'')
        cause = "text must be in double quotes";
    else if (text_starts_with(at, "NaN") || text_starts_with(at + (*at == '-'), "Inf"))
        cause = "NaN and Infinity are no numbers; write null";
    else if (data_blame_character(at))
        cause = data_blame_character(at);
    error_add(builder->error, builder_locate(builder, at), "not valid JSON: %.*s",
              (int)strcspn(cause, "\n"), cause);
    yajl_free_error(json->parser, message);
}

/*
 * YAJL gets the text in pieces that end at a bracket, so that a run of cells can be taken past it.
 * It reads an unfinished string again with each piece, so within one the pieces double in length.
 */
static yajl_status feed(struct json *json)
{
    const char *end = json->builder->end, *next = json->builder->text;
    yajl_status status = yajl_status_ok;
    while (status == yajl_status_ok && next < end) {
        const char *from = next + MIN(next - json->taken, end - next);
        const char *bracket = memchr(from, '[', (size_t)(end - from));
        json->piece = next;
        next = bracket ? bracket + 1 : end;
        status = yajl_parse(json->parser, (const unsigned char *)json->piece,
                            (size_t)(next - json->piece));
        if (json->taken == next && json->inside == 1 && next[-1] == '[' &&
            json->open->storage == STORED_AS_NUMBERS)
            json->taken = next = builder_add_run(json->builder, next);
    }
    return status;
}

void data_parse_json(struct builder *builder)
{
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    struct json json = {builder, .taken = builder->text, .open = &builder->top};
    json.parser = yajl_alloc(&callbacks, NULL, &json);
    if (!json.parser)
        alloc_fail();
    yajl_status status = feed(&json);
    /* Only an array or an object is wanted, and either is complete at its closing bracket. */
    if (status == yajl_status_error ||
        (status == yajl_status_ok && (json.depth || json.taken == builder->text)))
        refuse_syntax(&json, status == yajl_status_ok);
    yajl_free(json.parser);
}
