#include "yaml/emit.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/syntax.h"
#include "yaml/tree.h"

enum { INDENT = 2 };

struct emitter {
    yaml_emitter_t yaml;
    struct sink *sink, to_stream;
    struct emit_size size;
    bool is_mapping[YAML_TREE_MAX_DEPTH]; /* for each collection that is open */
    int depth, mappings; /* how many collections are open, and how many of them are mappings */
};

/* Always reports success to libyaml. A failed write sets the stream's error flag instead. */
static int write_bytes(void *context, unsigned char *bytes, size_t size)
{
    struct emitter *emitter = context;
    emitter->size.bytes += size;
    sink_write(emitter->sink, (const char *)bytes, size);
    return 1;
}

/* With valid text and a writer that cannot fail, only a bug or a lack of memory stops libyaml. */
static void put(struct emitter *emitter, int made, yaml_event_t *event)
{
    if (!made)
        alloc_fail();
    emitter->size.nodes += event->type == YAML_SCALAR_EVENT ||
                           event->type == YAML_MAPPING_START_EVENT ||
                           event->type == YAML_SEQUENCE_START_EVENT;
    if (!yaml_emitter_emit(&emitter->yaml, event))
        alloc_fail();
}

static void put_scalar(struct emitter *emitter, const char *text, yaml_scalar_style_t style)
{
    yaml_event_t event;
    put(emitter,
        yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text,
                                     (int)strlen(text), true, true, style),
        &event);
}

static void put_key(struct emitter *emitter, const char *key)
{
    if (key)
        emit_text(emitter, NULL, key);
}

static struct emitter *start(FILE *stream, struct sink *sink)
{
    struct emitter *emitter = alloc_zeroed(1, sizeof *emitter);
    emitter->to_stream.stream = stream;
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
    return start(stream, NULL);
}

struct emitter *emit_start_sink(struct sink *sink)
{
    return start(NULL, sink);
}

struct emit_size emit_finish(struct emitter *emitter)
{
    yaml_event_t event;
    emit_end(emitter);
    put(emitter, yaml_document_end_event_initialize(&event, true), &event);
    put(emitter, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&emitter->yaml);
    struct emit_size size = emitter->size;
    free(emitter);
    return size;
}

bool emit_check_size(struct emit_size size, const char *name, struct error *error)
{
    if (size.nodes > YAML_TREE_MAX_NODES)
        return error_add(error, LOCATION_NAMED(name),
                         "it could not be opened again, as its %zu keys and values are over the "
                         "limit of %d",
                         size.nodes, YAML_TREE_MAX_NODES);
    return size.bytes <= YAML_TREE_MAX_WORLD_BYTES ||
           error_add(error, LOCATION_NAMED(name),
                     "it could not be opened again, as it is larger than the limit of %d MiB",
                     YAML_TREE_MAX_WORLD_BYTES >> 20);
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
static bool reads_as_text(const char *text)
{
    static const char *const words[] = {"y",   "n",    "yes",   "no",   "on",
                                        "off", "true", "false", "null", NULL};
    unsigned char first = (unsigned char)*text;
    return (first >= 0x80 || isalpha(first)) && text_find_name(words, text) < 0 &&
           !syntax_has_stray_space(text);
}

void emit_text(struct emitter *emitter, const char *key, const char *text)
{
    char *valid = alloc_text(text);
    bool printable = true;
    for (const char *next = valid; *next;) {
        char *first = valid + (next - valid);
        uint32_t character = text_decode(&next);
        if (character == TEXT_INVALID && next == first + 1)
            *first = '?';
        printable = printable && text_is_printable(character);
    }
    put_key(emitter, key);
    put_scalar(emitter, valid,
               printable && reads_as_text(valid) ? YAML_ANY_SCALAR_STYLE
                                                 : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    free(valid);
}

void emit_word(struct emitter *emitter, const char *key, const char *word)
{
    put_key(emitter, key);
    put_scalar(emitter, word, *word ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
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

void emit_block(struct emitter *emitter, const char *key, const char *lines)
{
    put_key(emitter, key);
    put_scalar(emitter, lines, YAML_LITERAL_SCALAR_STYLE);
}

/* libyaml takes only whole scalars, so it writes the first row and the rest go to the stream. */
void emit_row(struct emitter *emitter, const char *key, const char *row, size_t length)
{
    if (key) {
        char *first = alloc_format("%.*s\n", (int)length, row);
        emit_block(emitter, key, first);
        yaml_emitter_flush(&emitter->yaml);
        free(first);
        return;
    }
    int indent = INDENT * emitter->mappings;
    emitter->size.bytes += (size_t)indent + length + 1;
    sink_format(emitter->sink, "%*s", indent, "");
    sink_write(emitter->sink, row, length);
    sink_put_char(emitter->sink, '\n');
}
