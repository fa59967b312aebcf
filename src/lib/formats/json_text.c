#include "formats/json_text.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "formats/config_walk.h"
#include "yaml/tree_limits.h"

void json_write_string(const char *text, struct sink *sink)
{
    if (!text) {
        sink_put(sink, "null");
        return;
    }
    sink_put_char(sink, '"');
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '"' || character == '\\')
            sink_format(sink, "\\%c", *first);
        else if (character == '\n')
            sink_put(sink, "\\n");
        else if (!text_is_printable(character))
            sink_format(sink, "\\u%04x", character);
        else
            sink_write(sink, first, (size_t)(text - first));
    }
    sink_put_char(sink, '"');
}

void json_write_glyphs(const char *glyphs, int count, struct sink *sink)
{
    size_t size = (size_t)count;
    sink_put_char(sink, '"');
    if (!memchr(glyphs, '"', size) && !memchr(glyphs, '\\', size)) {
        sink_write(sink, glyphs, size);
    } else {
        for (size_t i = 0; i < size; i++) {
            if (glyphs[i] == '"' || glyphs[i] == '\\')
                sink_put_char(sink, '\\');
            sink_put_char(sink, glyphs[i]);
        }
    }
    sink_put_char(sink, '"');
}

/* Writes a number with a point before its last `decimals` digits. */
static char *put_digits(char *end, uint64_t number, int decimals)
{
    char digits[JSON_NUMBER_SIZE];
    int count = 0;
    for (; number || count <= decimals; number /= 10)
        digits[count++] = (char)('0' + number % 10);
    while (count) {
        if (count == decimals)
            *end++ = '.';
        *end++ = digits[--count];
    }
    return end;
}

char *json_put_count(char *end, int count)
{
    if (count >= 0)
        return put_digits(end, (uint64_t)count, 0);
    for (const char *letter = "null"; *letter; letter++)
        *end++ = *letter;
    return end;
}

char *json_put_decimal(char *end, double number, int decimals)
{
    double scaled = fabs(number);
    for (int i = 0; i < decimals; i++)
        scaled *= 10;
    uint64_t digits = (uint64_t)floor(scaled + 0.5);
    for (; decimals && digits % 10 == 0; decimals--)
        digits /= 10;
    if (number < 0 && digits)
        *end++ = '-';
    return put_digits(end, digits, decimals);
}

void json_write_count(int count, struct sink *sink)
{
    char text[JSON_NUMBER_SIZE];
    sink_write(sink, text, (size_t)(json_put_count(text, count) - text));
}

void json_write_decimal(double number, int decimals, struct sink *sink)
{
    char text[JSON_NUMBER_SIZE];
    sink_write(sink, text, (size_t)(json_put_decimal(text, number, decimals) - text));
}

void json_write_tile(struct tile tile, struct sink *sink)
{
    if (!tile_exists(tile)) {
        sink_put(sink, "null");
        return;
    }
    char text[2 * JSON_NUMBER_SIZE + sizeof "[, ]"] = "[";
    char *end = json_put_count(text + 1, tile.col);
    *end++ = ',';
    *end++ = ' ';
    end = json_put_count(end, tile.row);
    *end++ = ']';
    sink_write(sink, text, (size_t)(end - text));
}

/* Writes the members of one object of settings, as config_walk() visits them. */
struct settings_writer {
    struct sink *sink;
    const char *between; /* the outermost members; inner ones stay on their line */
    int depth;
    char closers[2 * YAML_TREE_MAX_DEPTH]; /* a tree may lie within the groups of a setting */
    bool first;                            /* nothing has been written in the innermost group yet */
};

static void begin_member(struct settings_writer *writer, const char *key)
{
    if (!writer->first)
        sink_put(writer->sink, writer->depth ? ", " : writer->between);
    writer->first = false;
    if (key) {
        json_write_string(key, writer->sink);
        sink_put(writer->sink, ": ");
    }
}

static void open_group(void *context, const char *key, enum group_type type)
{
    struct settings_writer *writer = context;
    bool list = type == GROUP_SHORT_LIST || type == GROUP_LONG_LIST;
    begin_member(writer, key);
    sink_put_char(writer->sink, list ? '[' : '{');
    writer->closers[writer->depth++] = list ? ']' : '}';
    writer->first = true;
}

static void close_group(void *context)
{
    struct settings_writer *writer = context;
    sink_put_char(writer->sink, writer->closers[--writer->depth]);
    writer->first = false;
}

static void write_scalar(void *context, const char *key, const char *text, enum scalar_type type)
{
    struct settings_writer *writer = context;
    begin_member(writer, key);
    if (type == SCALAR_BARE)
        sink_put(writer->sink, text);
    else
        json_write_string(text, writer->sink);
}

void json_write_settings(const struct config *flat, int layer, const char *between,
                         struct sink *sink)
{
    struct settings_writer writer = {sink, between, .first = true};
    config_walk(flat, layer,
                &(struct config_visitor){open_group, close_group, write_scalar, &writer, true});
}

void json_write_tree(const struct node *tree, struct sink *sink)
{
    struct settings_writer writer = {sink, ", ", .first = true};
    config_walk_tree(
        tree, NULL, &(struct config_visitor){open_group, close_group, write_scalar, &writer, true});
}

void json_write_thing_facts(const struct tile_map *map, const struct thing *thing,
                            const char *vault, struct sink *sink)
{
    if (thing->group) {
        sink_put(sink, ", \"group\": ");
        json_write_count(thing->group, sink);
    }
    if (vault) {
        sink_put(sink, ", \"vault\": ");
        json_write_string(vault, sink);
    }
    if (thing->data) {
        sink_put(sink, ", \"data\": ");
        json_write_tree(tile_map_data(map, thing), sink);
    }
}
