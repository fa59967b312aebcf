#include "files/name_pattern.h"

#include <string.h>

#include "base/sink.h"
#include "base/text.h"

/* Adds a seed so that it leads to no other folder, and makes no hidden file and no option. */
static void put_seed(struct sink *name, const char *seed)
{
    bool begins_name = !name->text.count || name->text.items[name->text.count - 1] == '/';
    bool only_dots = !seed[strspn(seed, ".")];
    for (; *seed; begins_name = false) {
        const char *first = seed;
        uint32_t character = text_decode(&seed);
        bool separates = character == '/' || character == '\\' || !text_is_printable(character);
        if (only_dots || (begins_name && (separates || character == '.' || character == '-')))
            sink_put_char(name, '_');
        else if (separates)
            sink_put_char(name, '-');
        else
            sink_write(name, first, (size_t)(seed - first));
    }
}

char *name_pattern_fill(const char *pattern, const char *seed, int layer_number)
{
    struct sink name = {0};
    while (*pattern) {
        if (strncmp(pattern, PATTERN_SEED, strlen(PATTERN_SEED)) == 0) {
            put_seed(&name, seed);
            pattern += strlen(PATTERN_SEED);
        } else if (strncmp(pattern, PATTERN_LAYER, strlen(PATTERN_LAYER)) == 0) {
            sink_format(&name, "%d", layer_number);
            pattern += strlen(PATTERN_LAYER);
        } else {
            sink_put_char(&name, *pattern++);
        }
    }
    return sink_take_text(&name);
}
