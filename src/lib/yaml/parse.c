/*
 * Builds the trees of yaml/tree.h from libyaml's events, since libyaml's own loader takes quadratic
 * time on deep nesting and allows cycles.
 */
#include <ctype.h>

#include "yaml/node.h"
#include "yaml/syntax.h"

/* The size of a part of the document with its aliases expanded, which is what the limits count. */
struct weight {
    size_t nodes, bytes;
    int depth;
};

struct anchor {
    const char *name;
    struct node *node;
    struct weight weight;
};

struct builder {
    struct yaml_tree *tree;
    struct error *error;
    yaml_parser_t parser;
    yaml_event_t event;     /* the first event that is not yet in the tree */
    struct scanner start;   /* at the beginning of the text */
    struct scanner scanner; /* follows the events, to find comments */
    struct location origin;
    bool in_file; /* If false, every node is located at `origin`. */
    bool partial; /* A syntax error ends the tree instead of failing. */
    LIST_OF(struct anchor) anchors;
    struct weight total; /* so far; `depth` is the greatest within the node being built */
    size_t repeated;     /* bytes of text that aliases have repeated */
    const struct progress *progress;
};

static struct node *build(struct builder *builder, const char *key, int depth);

void *yaml_tree_keep(struct yaml_tree *tree, void *allocation)
{
    LIST_ADD(tree->allocations, allocation);
    return allocation;
}

struct node *yaml_tree_add(struct yaml_tree *tree, struct node *parent, struct node node)
{
    node.next = NULL;
    struct node *added = yaml_tree_keep(tree, alloc_copy(&node, 1, sizeof node));
    if (parent)
        node_append(parent, added);
    return added;
}

static struct location locate(const struct builder *builder, struct location location)
{
    return builder->in_file ? location : builder->origin;
}

static struct location here(const struct builder *builder)
{
    yaml_mark_t mark = builder->event.start_mark;
    struct location location = {builder->origin.name, (int)mark.line + 1, (int)mark.column + 1};
    return locate(builder, location);
}

/* Fetches the next event. After the end of a partial tree, every event is YAML_NO_EVENT. */
static bool advance(struct builder *builder)
{
    yaml_event_delete(&builder->event);
    if (!progress_report(builder->progress, "parsing the file", (int64_t)builder->parser.offset,
                         (int64_t)builder->start.size, builder->error))
        return false;
    if (yaml_parser_parse(&builder->parser, &builder->event) || builder->partial)
        return true;
    struct location location;
    SCOPED_MEMORY char *cause = syntax_explain(&builder->parser, builder->start, &location);
    return error_add(builder->error, locate(builder, location), "%s", cause);
}

/* Whether the event closes a list, a mapping or the stream, as `end` does. */
static bool reached(const struct builder *builder, yaml_event_type_t end)
{
    return builder->event.type == end || builder->event.type == YAML_NO_EVENT;
}

/* Adds to the total, and fails if that passes a limit. */
static bool add_weight(struct builder *builder, struct weight more)
{
    builder->total.nodes += more.nodes;
    builder->total.bytes += more.bytes;
    builder->total.depth = MAX(builder->total.depth, more.depth);
    if (more.depth > YAML_TREE_MAX_DEPTH)
        return error_add(builder->error, here(builder), "nested deeper than the limit of %d levels",
                         YAML_TREE_MAX_DEPTH);
    if (builder->total.nodes > YAML_TREE_MAX_NODES)
        return error_add(builder->error, here(builder),
                         "more than the limit of %d keys and values, with aliases expanded",
                         YAML_TREE_MAX_NODES);
    if (builder->repeated > YAML_TREE_MAX_BYTES)
        return error_add(builder->error, here(builder),
                         "aliases repeat more than the limit of %d MiB of text",
                         YAML_TREE_MAX_BYTES >> 20);
    return true;
}

static bool build_alias(struct builder *builder, struct node *node, int depth)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    for (size_t i = builder->anchors.count; i-- > 0;) {
        struct anchor anchor = builder->anchors.items[i];
        if (strcmp(anchor.name, name) != 0)
            continue;
        *node = *anchor.node;
        node->key_location = here(builder);
        node->next = NULL;
        node->aliased = false;
        anchor.node->aliased = true;
        anchor.weight.depth += depth;
        builder->repeated += anchor.weight.bytes;
        return add_weight(builder, anchor.weight);
    }
    return error_add(builder->error, node->location,
                     "the alias *%.40s has no complete anchor before it; put quotes around text "
                     "that starts with *",
                     name);
}

static void note_comment(struct builder *builder, struct node *node)
{
    syntax_seek(&builder->scanner, builder->event.end_mark);
    char *comment = syntax_comment(builder->scanner, &node->comment_location);
    if (comment)
        node->comment = yaml_tree_keep(builder->tree, comment);
    node->comment_location = locate(builder, node->comment_location);
}

/* A blank value may be text that YAML took for an anchor or a comment, as in `colour: #ff00ff`. */
static bool build_empty(struct builder *builder, struct node *node, bool blank)
{
    if (!blank)
        return true;
    if (builder->event.data.scalar.anchor)
        return error_add(builder->error, node->location, SYNTAX_INDICATOR_CAUSE, '&', "an anchor");
    note_comment(builder, node);
    if (node->comment && node->comment_location.line == node->location.line &&
        node->comment[1] > ' ')
        return error_add(builder->error, node->comment_location, SYNTAX_INDICATOR_CAUSE, '#',
                         "a comment");
    return true;
}

static bool build_scalar(struct builder *builder, struct node *node)
{
    static const char *const nulls[] = {"", "~", "null", NULL};
    const yaml_event_t *event = &builder->event;
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    yaml_scalar_style_t style = event->data.scalar.style;
    if (strlen(text) != length)
        return error_add(builder->error, node->location, "text cannot hold a NUL character");
    bool string = event->data.scalar.tag && !strcmp((char *)event->data.scalar.tag, YAML_STR_TAG);
    if (style == YAML_PLAIN_SCALAR_STYLE && !string && text_find_name(nulls, text) >= 0)
        return build_empty(builder, node, length == 0);

    if (style == YAML_PLAIN_SCALAR_STYLE && syntax_has_stray_space(text))
        return error_add(builder->error, node->location, SYNTAX_NO_BREAK_SPACE_CAUSE);

    node->kind = NODE_TEXT;
    node->quoted = style != YAML_PLAIN_SCALAR_STYLE || string;
    node->text = yaml_tree_keep(builder->tree, alloc_copy(text, length + 1, 1));
    builder->total.bytes += length;
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        syntax_seek(&builder->scanner, event->start_mark);
        if (text[strspn(text, " \t\n")])
            node->location = locate(builder, syntax_block_location(builder->scanner, text));
        note_comment(builder, node);
    }
    return true;
}

static bool build_list(struct builder *builder, struct node *list, int depth)
{
    list->kind = NODE_LIST;
    while (!reached(builder, YAML_SEQUENCE_END_EVENT)) {
        struct node *item = build(builder, list->key, depth + 1);
        if (!item)
            return false;
        node_append(list, item);
    }
    return true;
}

/* Refuses a key that is given twice, and drops any merged entry whose key came earlier. */
static bool remove_duplicates(struct builder *builder, struct node *mapping)
{
    SCOPED_MEMORY node_index index = node_index_make(mapping);
    for (const struct node **link = &mapping->first; *link;) {
        struct node *entry = (struct node *)*link;
        const struct node *first = node_index_find(index, entry->key);
        if (first == entry) {
            link = &entry->next;
        } else if (entry->merged) {
            *link = entry->next;
            mapping->count--;
        } else if (first->key_location.line) {
            return error_add(builder->error, entry->key_location,
                             "duplicate key %s: it is on line %d too", entry->key,
                             first->key_location.line);
        } else {
            return error_add(builder->error, entry->key_location, "duplicate key %s", entry->key);
        }
    }
    return true;
}

/* Adds the entries of a mapping's `<<`, after those that they must yield to. */
static bool merge(struct builder *builder, struct node *mapping)
{
    const struct node *value = mapping->merge;
    for (const struct node *from = value && value->kind == NODE_LIST ? value->first : value; from;
         from = from->next) {
        if (from->kind != NODE_MAPPING)
            return error_add(builder->error, value->key_location,
                             "<< takes a mapping, such as *base, or a list of them");
        NODE_EACH(from, entry)
            yaml_tree_add(builder->tree, mapping, *entry)->merged = true;
    }
    return true;
}

static struct node *build_entry(struct builder *builder, int depth)
{
    struct location location = here(builder);
    const struct node *key = build(builder, "", depth);
    if (!key)
        return NULL;
    if (key->kind != NODE_TEXT || strlen(key->text) > YAML_TREE_MAX_KEY_BYTES) {
        error_add(builder->error, location, "a key must be a word of up to %d bytes",
                  YAML_TREE_MAX_KEY_BYTES);
        return NULL;
    }
    struct node *entry = build(builder, key->text, depth);
    if (entry)
        entry->key_location = location;
    return entry;
}

/* `{fill: 0,48}` is valid YAML: a fill of 0, and a key 48 with no value. */
static bool check_comma(struct builder *builder, const struct node *before,
                        const struct node *entry)
{
    if (!before || before->kind != NODE_TEXT || entry->kind != NODE_EMPTY ||
        !isdigit((unsigned char)before->text[0]) || !isdigit((unsigned char)entry->key[0]))
        return true;
    return error_add(builder->error, before->location,
                     "%s: the comma in %.40s,%s ends the value; write a decimal with a point, and "
                     "a tile in brackets",
                     before->key, before->text, entry->key);
}

static bool build_mapping(struct builder *builder, struct node *mapping, int depth)
{
    mapping->kind = NODE_MAPPING;
    while (!reached(builder, YAML_MAPPING_END_EVENT)) {
        struct node *entry = build_entry(builder, depth + 1);
        if (!entry || !check_comma(builder, mapping->last, entry))
            return false;
        bool merges = strcmp(entry->key, "<<") == 0;
        if (merges && mapping->merge)
            return error_add(builder->error, entry->key_location,
                             "duplicate key <<: merge several with <<: [*first, *second]");
        if (!merges && mapping->count == YAML_TREE_MAX_KEYS)
            return error_add(builder->error, entry->key_location,
                             "more than the limit of %d keys in one mapping", YAML_TREE_MAX_KEYS);
        if (merges)
            mapping->merge = entry;
        else
            node_append(mapping, entry);
    }
    return merge(builder, mapping) && remove_duplicates(builder, mapping);
}

/* What may be written before a value. Either may be NULL. */
struct properties {
    const yaml_char_t *anchor, *tag;
};

static struct properties properties_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (struct properties){event->data.scalar.anchor, event->data.scalar.tag};
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return (struct properties){event->data.sequence_start.anchor,
                                   event->data.sequence_start.tag};
    if (event->type == YAML_MAPPING_START_EVENT)
        return (struct properties){event->data.mapping_start.anchor, event->data.mapping_start.tag};
    return (struct properties){0};
}

static bool build_content(struct builder *builder, struct node *node, int depth)
{
    static const char *const harmless[] = {
        YAML_NULL_TAG,  YAML_BOOL_TAG, YAML_STR_TAG, YAML_INT_TAG,
        YAML_FLOAT_TAG, YAML_SEQ_TAG,  YAML_MAP_TAG, NULL};
    const char *tag = (const char *)properties_of(&builder->event).tag;
    if (tag && text_find_name(harmless, tag) < 0)
        return error_add(builder->error, node->location, SYNTAX_INDICATOR_CAUSE, '!', "a tag");
    if (builder->event.type == YAML_NO_EVENT)
        return true;
    if (builder->event.type == YAML_ALIAS_EVENT)
        return build_alias(builder, node, depth);
    if (!add_weight(builder, (struct weight){.nodes = 1, .depth = depth}))
        return false;
    if (builder->event.type == YAML_SCALAR_EVENT)
        return build_scalar(builder, node);
    if (builder->event.type == YAML_SEQUENCE_START_EVENT)
        return advance(builder) && build_list(builder, node, depth);
    return advance(builder) && build_mapping(builder, node, depth);
}

static struct node *make_node(struct builder *builder, const char *key, struct location location)
{
    return yaml_tree_add(builder->tree, NULL,
                         (struct node){NODE_EMPTY, location, "", key, .key_location = location});
}

/* Builds one node. Its anchor is recorded only afterwards, so that no alias can form a cycle. */
static struct node *build(struct builder *builder, const char *key, int depth)
{
    struct node *node = make_node(builder, key, here(builder));
    const char *anchor = (const char *)properties_of(&builder->event).anchor;
    if (anchor && builder->anchors.count >= YAML_TREE_MAX_ANCHORS) {
        error_add(builder->error, node->location, "more than the limit of %d anchors",
                  YAML_TREE_MAX_ANCHORS);
        return NULL;
    }
    if (anchor)
        anchor = yaml_tree_keep(builder->tree, alloc_text(anchor));

    struct weight before = builder->total;
    builder->total.depth = depth;
    if (!build_content(builder, node, depth) || !advance(builder))
        return NULL;
    node->key = key;

    struct weight own = {builder->total.nodes - before.nodes, builder->total.bytes - before.bytes,
                         builder->total.depth - depth};
    if (anchor)
        LIST_ADD(builder->anchors, (struct anchor){anchor, node, own});
    builder->total.depth = MAX(builder->total.depth, before.depth);
    return node;
}

/* Builds the one document of the text. Empty documents before or after it are ignored. */
static bool build_stream(struct builder *builder)
{
    const struct node **root = &builder->tree->root;
    if (!advance(builder))
        return false;
    while (advance(builder)) {
        if (reached(builder, YAML_STREAM_END_EVENT))
            return true;
        struct location start = here(builder);
        const struct node *node = advance(builder) ? build(builder, "", 0) : NULL;
        if (!node)
            return false;
        if (node->kind != NODE_EMPTY && (*root)->kind != NODE_EMPTY)
            return error_add(builder->error, start,
                             "a second document begins here; a file may hold only one");
        if (node->kind != NODE_EMPTY)
            *root = node;
    }
    return false;
}

/* libyaml compares each %TAG directive with all the earlier ones, so it must not meet many. */
static bool check_directives(struct builder *builder, struct scanner scanner)
{
    return !syntax_seek_tag_directive(&scanner, YAML_TREE_MAX_DIRECTIVES) ||
           error_add(builder->error, locate(builder, scanner.location),
                     "more than the limit of %d %%TAG lines", YAML_TREE_MAX_DIRECTIVES);
}

static bool parse(struct builder *builder, const char *bytes, size_t size)
{
    SCOPED_MEMORY char *converted = encoding_from_utf16(bytes, &size);
    const char *text = converted ? converted : bytes, *name = builder->origin.name;
    bool ok = check_directives(builder, syntax_start(text, size, name));
    SCOPED_MEMORY char *joined = ok ? surrogates_join(text, size) : NULL;
    builder->scanner = builder->start = syntax_start(joined ? joined : text, size, name);
    builder->tree->root = make_node(builder, "", builder->origin);
    syntax_open_parser(&builder->parser, builder->start.text, size);
    ok = ok && build_stream(builder);
    yaml_event_delete(&builder->event);
    yaml_parser_delete(&builder->parser);
    free(builder->anchors.items);
    if (!ok)
        yaml_tree_free(builder->tree);
    return ok;
}

bool yaml_tree_parse(struct yaml_tree *tree, const char *bytes, size_t size, const char *name,
                     struct error *error)
{
    return yaml_tree_parse_large(tree, bytes, size, name, NULL, error);
}

bool yaml_tree_parse_large(struct yaml_tree *tree, const char *bytes, size_t size, const char *name,
                           const struct progress *progress, struct error *error)
{
    *tree = (struct yaml_tree){0};
    struct builder builder = {tree, error, .in_file = true, .progress = progress};
    builder.origin = (struct location){yaml_tree_keep(tree, alloc_text(name)), 1, 1};
    return parse(&builder, bytes, size);
}

bool yaml_tree_parse_start(struct yaml_tree *tree, const char *bytes, size_t size)
{
    *tree = (struct yaml_tree){0};
    struct error ignored = {0};
    return parse(&(struct builder){tree, &ignored, .partial = true}, bytes, size);
}

bool yaml_tree_parse_value(struct yaml_tree *tree, const char *text, struct location location,
                           struct error *error)
{
    *tree = (struct yaml_tree){0};
    struct builder builder = {tree, error, .origin = location};
    if (!parse(&builder, text, strlen(text)))
        return false;

    /* Outside a file, a # is meant as part of the value and not as a comment. */
    const struct node *root = tree->root;
    if (!root->first && strchr(text, '#') && !strchr(root->text, '#')) {
        yaml_tree_free(tree);
        return error_add(error, location, SYNTAX_INDICATOR_CAUSE, '#', "a comment");
    }
    return true;
}

void yaml_tree_free(struct yaml_tree *tree)
{
    LIST_EACH(tree->allocations, allocation)
        free(*allocation);
    free(tree->allocations.items);
    *tree = (struct yaml_tree){0};
}
