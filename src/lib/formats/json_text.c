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

static char *put_tile(char *end, struct tile tile)
{
    if (!tile_exists(tile))
        return json_put_count(end, -1);
    *end++ = '[';
    end = json_put_count(end, tile.col);
    *end++ = ',';
    *end++ = ' ';
    end = json_put_count(end, tile.row);
    *end++ = ']';
    return end;
}

/* The text is gathered first, since a write to a stream for each part would be slow. */
void json_format(struct sink *sink, const char *format, ...)
{
    char text[256], *end = text;
    va_list args;
    va_start(args, format);
    for (; *format; format++) {
        if (end > text + sizeof text - 3 * JSON_NUMBER_SIZE ||
            (format[0] == '%' && format[1] == 's')) {
            sink_write(sink, text, (size_t)(end - text));
            end = text;
        }
        if (*format != '%')
            *end++ = (char)(*format == '\'' ? '"' : *format);
        else if (*++format == 's')
            json_write_string(va_arg(args, const char *), sink);
        else if (*format == 'd')
            end = json_put_count(end, va_arg(args, int));
        else if (*format == 't')
            end = put_tile(end, va_arg(args, struct tile));
        else
            end += snprintf(end, JSON_NUMBER_SIZE, "%s", va_arg(args, int) ? "true" : "false");
    }
    va_end(args);
    sink_write(sink, text, (size_t)(end - text));
}

void json_write_tree(const struct node *tree, struct sink *sink)
{
    node_write(tree, NODE_IN_JSON, sink);
}

void json_write_thing_facts(const struct tile_map *map, const struct thing *thing,
                            const char *vault, struct sink *sink)
{
    if (thing->group)
        json_format(sink, ", 'group': %d", thing->group);
    if (vault)
        json_format(sink, ", 'vault': %s", vault);
    if (thing->data) {
        sink_put(sink, ", \"data\": ");
        json_write_tree(tile_map_data(map, thing), sink);
    }
}
