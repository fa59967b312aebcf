/* libyaml's emitter is not used, since it is slow on a map's rows and cannot write a fragment. */
#include "yaml/emit.h"

#include <inttypes.h>

enum { INDENT = 2 };

/* A mapping or a list that is open. */
struct level {
    bool is_mapping, is_inline;
    bool has_key; /* it is the value of a key, and not an item or the whole document */
    int indent, count;
};

struct emitter {
    struct sink *sink, to_stream;
    struct sink line;      /* what has yet to go there */
    uint64_t nodes, bytes; /* how many have been written, as yaml/tree.h counts them */
    struct level levels[2 * YAML_TREE_MAX_DEPTH], *top;
};

static void new_line(struct emitter *emitter, int indent)
{
    struct sink *line = &emitter->line;
    sink_put_char(line, '\n');
    sink_write(emitter->sink, line->text.items, line->text.count);
    emitter->bytes += line->text.count;
    line->text.count = 0;
    while (indent--)
        sink_put_char(line, ' ');
}

/* Writes what comes before a value, up to its colon or its dash. Returns whether a space is due. */
static bool begin(struct emitter *emitter, const char *key)
{
    struct level *level = emitter->top;
    if (level->is_inline)
        sink_put(&emitter->line, level->count ? ", " : "");
    else if (level->count || level->has_key)
        new_line(emitter, level->indent);
    else if (level > emitter->levels)
        sink_put_char(&emitter->line, ' '); /* It shares the line of a dash. */
    if (key)
        node_write(&(struct node){NODE_TEXT, .text = key, .quoted = node_needs_quotes(key)},
                   NODE_IN_BRACKETS, &emitter->line);
    sink_put(&emitter->line, key ? ":" : level->is_inline ? "" : "-");
    emitter->nodes += key ? 2 : 1;
    level->count++;
    return key || !level->is_inline;
}

struct emitter *emit_start_sink(struct sink *sink)
{
    struct emitter *emitter = alloc_zeroed(1, sizeof *emitter);
    emitter->sink = sink;
    emitter->top = emitter->levels;
    emitter->top->is_mapping = true;
    emitter->nodes = 1;
    return emitter;
}

struct emitter *emit_start(FILE *stream)
{
    struct emitter *emitter = emit_start_sink(NULL);
    emitter->to_stream.stream = stream;
    emitter->sink = &emitter->to_stream;
    return emitter;
}

bool emit_finish_world(struct emitter *finished, const char *path, struct error *error)
{
    SCOPED_MEMORY struct emitter *emitter = finished;
    new_line(emitter, 0);
    sink_free(&emitter->line);
    if (emitter->nodes > YAML_TREE_MAX_NODES)
        return error_add(error, LOCATION_NAMED(path),
                         "it could not be opened again, as its %" PRIu64
                         " keys and values are over the limit of %d",
                         emitter->nodes, YAML_TREE_MAX_NODES);
    return emitter->bytes <= YAML_TREE_MAX_WORLD_BYTES ||
           error_add(error, LOCATION_NAMED(path),
                     "it could not be opened again, as it is larger than the limit of %d MiB",
                     YAML_TREE_MAX_WORLD_BYTES >> 20);
}

void emit_finish(struct emitter *emitter)
{
    emit_finish_world(emitter, NULL, &(struct error){0});
}

/* A list is not indented under its key. */
static void open_level(struct emitter *emitter, const char *key, bool mapping,
                       enum emit_style style)
{
    const struct level *outer = emitter->top;
    bool spaced = begin(emitter, key), is_inline = outer->is_inline || style == EMIT_INLINE;
    if (is_inline)
        sink_format(&emitter->line, "%s%c", spaced ? " " : "", mapping ? '{' : '[');
    *++emitter->top = (struct level){mapping, is_inline, key != NULL,
                                     .indent = outer->indent + (mapping || !key ? INDENT : 0)};
}

void emit_mapping(struct emitter *emitter, const char *key, enum emit_style style)
{
    open_level(emitter, key, true, style);
}

void emit_list(struct emitter *emitter, const char *key, enum emit_style style)
{
    open_level(emitter, key, false, style);
}

void emit_end(struct emitter *emitter)
{
    const struct level *level = emitter->top--;
    if (level->is_inline)
        sink_put_char(&emitter->line, level->is_mapping ? '}' : ']');
    else if (!level->count)
        sink_put(&emitter->line, level->is_mapping ? " {}" : " []");
}

static void put_scalar(struct emitter *emitter, const char *key, const char *text, bool quoted)
{
    sink_put(&emitter->line, begin(emitter, key) ? " " : "");
    node_write(&(struct node){text ? NODE_TEXT : NODE_EMPTY, .text = text, .quoted = quoted},
               emitter->top->is_inline ? NODE_IN_BRACKETS : NODE_IN_BLOCK, &emitter->line);
}

void emit_text(struct emitter *emitter, const char *key, const char *text)
{
    put_scalar(emitter, key, text, node_needs_quotes(text));
}

void emit_word(struct emitter *emitter, const char *key, const char *word)
{
    put_scalar(emitter, key, word, false);
}

void emit_number(struct emitter *emitter, const char *key, int64_t number)
{
    SCOPED_MEMORY char *digits = alloc_format("%" PRId64, number);
    emit_word(emitter, key, digits);
}

void emit_flag(struct emitter *emitter, const char *key, bool flag)
{
    emit_word(emitter, key, flag ? "true" : "false");
}

void emit_block(struct emitter *emitter, const char *key, const char *rows)
{
    begin(emitter, key);
    sink_format(&emitter->line, " |%s%s", *rows == ' ' ? "2" : "",
                text_ends_with(rows, "\n") ? "" : "-");
    for (size_t length; *rows; rows += length + (rows[length] == '\n')) {
        length = strcspn(rows, "\n");
        new_line(emitter, length ? emitter->top->indent + INDENT : 0);
        sink_write(&emitter->line, rows, length);
    }
}

static bool has_rows(const struct node *node)
{
    NODE_EACH(node, child)
        if (has_rows(child))
            return true;
    return text_ends_with(node->text, "\n");
}

bool emit_is_inline(const struct node *node)
{
    enum { MOST_ON_A_LINE = 12 };
    if (node->style != NODE_AS_FITS)
        return node->style == NODE_INLINE;
    return !has_rows(node) && node->count <= MOST_ON_A_LINE &&
           node_depth(node) <= (node->kind == NODE_LIST ? 1 : 2);
}

void emit_node(struct emitter *emitter, const char *key, const struct node *node)
{
    bool mapping = node->kind == NODE_MAPPING, is_inline = emit_is_inline(node);
    if (node->kind >= NODE_LIST) {
        (mapping ? emit_mapping : emit_list)(emitter, key, is_inline ? EMIT_INLINE : EMIT_LINES);
        NODE_EACH(node, child)
            emit_node(emitter, mapping ? child->key : NULL, child);
        emit_end(emitter);
    } else if (!is_inline && !emitter->top->is_inline && node_fits_block(node)) {
        emit_block(emitter, key, node->text);
    } else {
        put_scalar(emitter, key, node->kind == NODE_TEXT ? node->text : NULL,
                   node->quoted && node_needs_quotes(node->text));
    }
}
