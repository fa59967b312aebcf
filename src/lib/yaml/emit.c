#include "yaml/emit.h"

#include <inttypes.h>

#include "base/text.h"
#include "yaml/syntax.h"

enum { INDENT = 2 };

struct emitter {
    yaml_emitter_t yaml;
    struct sink *sink, to_stream;
    uint64_t nodes, bytes;                /* how many have been written */
    bool is_mapping[YAML_TREE_MAX_DEPTH]; /* for each collection that is open */
    int depth, mappings; /* how many collections are open, and how many of them are mappings */
};

/* Always reports success to libyaml. A failed write sets the stream's error flag instead. */
static int write_bytes(void *context, unsigned char *bytes, size_t size)
{
    struct emitter *emitter = context;
    emitter->bytes += size;
    sink_write(emitter->sink, (const char *)bytes, size);
    return 1;
}

/* With valid text and a writer that cannot fail, only a bug or a lack of memory stops libyaml. */
static void put(struct emitter *emitter, int made, yaml_event_t *event)
{
    if (!made)
        alloc_fail();
    emitter->nodes += event->type == YAML_SCALAR_EVENT || event->type == YAML_MAPPING_START_EVENT ||
                      event->type == YAML_SEQUENCE_START_EVENT;
    if (!yaml_emitter_emit(&emitter->yaml, event))
        alloc_fail();
}

static void put_key(struct emitter *emitter, const char *key)
{
    if (key)
        emit_text(emitter, NULL, key);
}

static void put_scalar(struct emitter *emitter, const char *key, const char *text,
                       yaml_scalar_style_t style)
{
    yaml_event_t event;
    put_key(emitter, key);
    put(emitter,
        yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text,
                                     (int)strlen(text), true, true, style),
        &event);
}

struct emitter *emit_start_sink(struct sink *sink)
{
    struct emitter *emitter = alloc_zeroed(1, sizeof *emitter);
    emitter->sink = sink ? sink : &emitter->to_stream;
    if (!yaml_emitter_initialize(&emitter->yaml))
        alloc_fail();
    yaml_emitter_set_output(&emitter->yaml, write_bytes, emitter);
    yaml_emitter_set_unicode(&emitter->yaml, true);
    yaml_emitter_set_indent(&emitter->yaml, INDENT);
    yaml_emitter_set_width(&emitter->yaml, -1);

    yaml_event_t event;
    put(emitter, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    put(emitter, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true), &event);
    emit_mapping(emitter, NULL, EMIT_LINES);
    return emitter;
}

struct emitter *emit_start(FILE *stream)
{
    struct emitter *emitter = emit_start_sink(NULL);
    emitter->to_stream.stream = stream; /* libyaml has not passed anything on yet. */
    return emitter;
}

bool emit_finish_world(struct emitter *finished, const char *path, struct error *error)
{
    SCOPED_MEMORY struct emitter *emitter = finished;
    yaml_event_t event;
    emit_end(emitter);
    put(emitter, yaml_document_end_event_initialize(&event, true), &event);
    put(emitter, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&emitter->yaml);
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

void emit_mapping(struct emitter *emitter, const char *key, enum emit_style style)
{
    yaml_event_t event;
    yaml_mapping_style_t form =
        style == EMIT_INLINE ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    put_key(emitter, key);
    put(emitter, yaml_mapping_start_event_initialize(&event, NULL, NULL, true, form), &event);
    emitter->is_mapping[emitter->depth++] = true;
    emitter->mappings++;
}

void emit_list(struct emitter *emitter, const char *key, enum emit_style style)
{
    yaml_event_t event;
    yaml_sequence_style_t form =
        style == EMIT_INLINE ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
    put_key(emitter, key);
    put(emitter, yaml_sequence_start_event_initialize(&event, NULL, NULL, true, form), &event);
    emitter->is_mapping[emitter->depth++] = false;
}

void emit_end(struct emitter *emitter)
{
    yaml_event_t event;
    if (emitter->is_mapping[--emitter->depth]) {
        emitter->mappings--;
        put(emitter, yaml_mapping_end_event_initialize(&event), &event);
    } else {
        put(emitter, yaml_sequence_end_event_initialize(&event), &event);
    }
}

/* libyaml quotes only for syntax, so it would write the texts `no` and `010` as flag and number. */
void emit_text(struct emitter *emitter, const char *key, const char *text)
{
    SCOPED_MEMORY char *valid = alloc_text(text);
    for (const char *next = valid; *next;) {
        char *first = valid + (next - valid);
        if (text_decode(&next) == TEXT_INVALID && next == first + 1)
            *first = '?';
    }
    put_scalar(emitter, key, valid,
               node_needs_quotes(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

void emit_word(struct emitter *emitter, const char *key, const char *word)
{
    put_scalar(emitter, key, word, *word ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void emit_number(struct emitter *emitter, const char *key, int64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    emit_word(emitter, key, digits);
}

void emit_flag(struct emitter *emitter, const char *key, bool flag)
{
    emit_word(emitter, key, flag ? "true" : "false");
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
    } else if (!is_inline) {
        put_scalar(emitter, key, node->text, YAML_LITERAL_SCALAR_STYLE);
    } else if (node->quoted) {
        emit_text(emitter, key, node->text);
    } else {
        emit_word(emitter, key, node->kind == NODE_TEXT ? node->text : "null");
    }
}

/* libyaml takes only whole scalars, so it writes the first row and the rest go to the stream. */
void emit_row(struct emitter *emitter, const char *key, const char *row, size_t length)
{
    if (key) {
        SCOPED_MEMORY char *first = alloc_format("%.*s\n", (int)length, row);
        put_scalar(emitter, key, first, YAML_LITERAL_SCALAR_STYLE);
        yaml_emitter_flush(&emitter->yaml);
        return;
    }
    int indent = INDENT * emitter->mappings;
    emitter->bytes += (size_t)indent + length + 1;
    sink_format(emitter->sink, "%*s", indent, "");
    sink_write(emitter->sink, row, length);
    sink_put_char(emitter->sink, '\n');
}
