#include "formats/json_text.h"

#include <math.h>

void json_write_string(const char *text, struct sink *sink)
{
    if (text)
        node_write_quoted(text, sink);
    else
        sink_put(sink, "null");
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

void json_write_tree(const struct node *tree, struct sink *sink)
{
    node_write(tree, NODE_IN_JSON, sink);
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
