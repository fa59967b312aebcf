#include "base/sink.h"

void sink_write(struct sink *sink, const char *bytes, size_t size)
{
    if (sink->stream) {
        fwrite(bytes, 1, size, sink->stream);
        return;
    }
    LIST_RESERVE(sink->text, size);
    memcpy(sink->text.items + sink->text.count, bytes, size);
    sink->text.count += size;
}

void sink_put(struct sink *sink, const char *text)
{
    sink_write(sink, text, strlen(text));
}

void sink_put_char(struct sink *sink, char character)
{
    sink_write(sink, &character, 1);
}

void sink_format(struct sink *sink, const char *format, ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    sink_put(sink, text);
}

char *sink_take_text(struct sink *sink)
{
    sink_put_char(sink, '\0');
    char *text = sink->text.items;
    *sink = (struct sink){0};
    return text;
}

void sink_free(struct sink *sink)
{
    free(sink->text.items);
}
