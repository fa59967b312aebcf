/* The functions of yaml/node.h that write a node as a fragment of some other text. */
#include <ctype.h>

#include "yaml/node.h"
#include "yaml/syntax.h"

/* Whether a character may stand as itself. YAML takes the two separators for line breaks. */
static bool needs_no_escape(uint32_t character)
{
    return text_is_printable(character) && character != LINE_SEPARATOR &&
           character != PARAGRAPH_SEPARATOR;
}

static bool needs_no_escapes(const char *text, bool in_block)
{
    while (*text) {
        uint32_t character = text_decode(&text);
        if (!needs_no_escape(character) && !(in_block && character == '\n'))
            return false;
    }
    return true;
}

bool node_needs_quotes(const char *text)
{
    static const char *const words[] = {"y",   "n",    "yes",   "no",   "on",
                                        "off", "true", "false", "null", NULL};
    unsigned char first = (unsigned char)*text;
    return (first < 0x80 && !isalpha(first)) || text_find_name(words, text) >= 0 ||
           syntax_has_stray_space(text) || !needs_no_escapes(text, false);
}

bool node_fits_block(const struct node *node)
{
    const char *text = node->text, *last_line = text + strlen(text);
    if (!strchr(text, '\n') || *text == '\n' || !needs_no_escapes(text, true))
        return false;
    last_line -= last_line[-1] == '\n';
    while (last_line > text && last_line[-1] == ' ')
        last_line--;
    return last_line > text && last_line[-1] != '\n'; /* Blank lines at the end would be lost. */
}

void node_write_quoted(const char *text, struct sink *sink)
{
    sink_put_char(sink, '"');
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '"' || character == '\\' || character == '\n')
            sink_format(sink, "\\%c", character == '\n' ? 'n' : *first);
        else if (needs_no_escape(character))
            sink_write(sink, first, (size_t)(text - first));
        else
            sink_format(sink, "\\u%04x", (unsigned)character);
    }
    sink_put_char(sink, '"');
}

/* Whether the text reads back the same without quotes. */
static bool can_be_plain(const char *text, enum node_context context)
{
    unsigned char first = (unsigned char)text[*text == '-'];
    return context != NODE_IN_JSON && (isalnum(first) || first >= 0x80 || first == '_') &&
           needs_no_escapes(text, false) &&
           !strpbrk(text, context == NODE_IN_BRACKETS ? ":#?,[]{}" : ":#") &&
           !text_ends_with(text, " ") && !syntax_has_stray_space(text) &&
           !text_same_name(text, "null");
}

void node_write_key(const char *key, enum node_context context, struct sink *sink)
{
    if (can_be_plain(key, MAX(context, NODE_IN_BRACKETS)))
        sink_put(sink, key);
    else
        node_write_quoted(key, sink);
    sink_put_char(sink, ':');
}

void node_write(const struct node *node, enum node_context context, struct sink *sink)
{
    bool mapping = node->kind == NODE_MAPPING;
    if (node->kind == NODE_EMPTY) {
        sink_put(sink, "null");
    } else if (node_is_literal(node) || (!node->quoted && can_be_plain(node->text, context))) {
        sink_put(sink, node->text);
    } else if (node->kind == NODE_TEXT) {
        node_write_quoted(node->text, sink);
    } else {
        sink_put_char(sink, mapping ? '{' : '[');
        NODE_EACH(node, child) {
            if (mapping) {
                node_write_key(child->key, context, sink);
                sink_put_char(sink, ' ');
            }
            node_write(child, MAX(context, NODE_IN_BRACKETS), sink);
            sink_put(sink, child->next ? ", " : "");
        }
        sink_put_char(sink, mapping ? '}' : ']');
    }
}

char *node_format(const struct node *node)
{
    struct sink sink = {0};
    node_write(node, NODE_IN_BRACKETS, &sink);
    return sink_take_text(&sink);
}
