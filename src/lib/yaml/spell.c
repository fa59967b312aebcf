#include "yaml/spell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/node.h"
#include "yaml/shared.h"
#include "yaml/syntax.h"

/* Whether a character may stand as itself. YAML takes the two separators for line breaks. */
static bool is_literal(uint32_t character)
{
    enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, NONCHARACTER = 0xFFFE };
    return text_is_printable(character) && character != LINE_SEPARATOR &&
           character != PARAGRAPH_SEPARATOR && (character | 1) != (NONCHARACTER | 1);
}

static bool is_all_literal(const char *text, bool with_newlines)
{
    while (*text) {
        uint32_t character = text_decode(&text);
        if (!is_literal(character) && !(with_newlines && character == '\n'))
            return false;
    }
    return true;
}

/* Whether the text reads back the same without quotes. */
static bool can_be_plain(const char *text, enum spell_context context)
{
    if (context == SPELL_JSON)
        return node_is_literal(&(struct node){NODE_TEXT, .text = text});
    unsigned char first = (unsigned char)text[*text == '-'];
    return (isalnum(first) || first >= 0x80 || first == '_') && is_all_literal(text, false) &&
           !strpbrk(text, context == SPELL_FLOW ? ":#?,[]{}" : ":#") &&
           !text_ends_with(text, " ") && !syntax_has_stray_space(text) &&
           !text_same_name(text, "null");
}

static void spell_quoted(FILE *stream, const char *text)
{
    char *quoted = node_format(&(struct node){NODE_TEXT, .text = text, .quoted = true});
    fputs(quoted, stream);
    free(quoted);
}

void spell_key(FILE *stream, const char *key, enum spell_context context)
{
    if (context != SPELL_JSON && can_be_plain(key, SPELL_FLOW))
        fputs(key, stream);
    else
        spell_quoted(stream, key);
    fputc(':', stream);
}

static void spell_collection(FILE *stream, const struct node *node, enum spell_context context)
{
    bool mapping = node->kind == NODE_MAPPING;
    fputc(mapping ? '{' : '[', stream);
    for (const struct node *child = node->first; child; child = child->next) {
        if (mapping) {
            spell_key(stream, child->key, context);
            fputc(' ', stream);
        }
        spell_inline(stream, child, context);
        fputs(child->next ? ", " : "", stream);
    }
    fputc(mapping ? '}' : ']', stream);
}

void spell_inline(FILE *stream, const struct node *node, enum spell_context context)
{
    if (node->kind == NODE_EMPTY)
        fputs("null", stream);
    else if (node->kind != NODE_TEXT)
        spell_collection(stream, node, MAX(context, SPELL_FLOW));
    else if (!node->quoted && can_be_plain(node->text, context))
        fputs(node->text, stream);
    else
        spell_quoted(stream, node->text);
}

bool spell_fits_block(const struct node *node)
{
    const char *text = node->text, *last_line = text + strlen(text);
    if (!strchr(text, '\n') || *text == '\n' || !is_all_literal(text, true))
        return false;
    last_line -= last_line[-1] == '\n';
    while (last_line > text && last_line[-1] == ' ')
        last_line--;
    return last_line > text && last_line[-1] != '\n'; /* Blank lines at the end would be lost. */
}
