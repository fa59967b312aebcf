#include "yaml/syntax.h"

#include <stdio.h>

#include "yaml/tree.h"

enum { NO_BREAK_SPACE = 0xA0 };

static bool at_end(const struct scanner *scanner)
{
    return scanner->offset >= scanner->size;
}

/* Returns the next character, or 0 at the end, and sets *length to its size in bytes. */
static uint32_t peek_sized(const struct scanner *scanner, size_t *length)
{
    char bytes[5] = "";
    if (!at_end(scanner))
        memcpy(bytes, scanner->text + scanner->offset, MIN(scanner->size - scanner->offset, 4));
    const char *next = bytes;
    uint32_t character = text_decode(&next);
    *length = (size_t)(next - bytes);
    return character;
}

static uint32_t peek(const struct scanner *scanner)
{
    size_t length;
    return peek_sized(scanner, &length);
}

static bool is_break(uint32_t character)
{
    return character == '\n' || character == '\r' || character == NEXT_LINE ||
           character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR;
}

static void advance(struct scanner *scanner)
{
    size_t length;
    uint32_t character = peek_sized(scanner, &length);
    scanner->offset += length;
    scanner->location.column++;
    if (is_break(character) && !(character == '\r' && peek(scanner) == '\n')) {
        scanner->location.line++;
        scanner->location.column = 1;
    }
}

static void skip_line(struct scanner *scanner)
{
    /* Nearly all of a large file is rows of ASCII, which need no decoding. */
    size_t offset = scanner->offset;
    while (offset < scanner->size && scanner->text[offset] >= ' ' && scanner->text[offset] <= '~')
        offset++;
    scanner->location.column += (int)(offset - scanner->offset);
    scanner->offset = offset;
    for (int line = scanner->location.line; !at_end(scanner) && scanner->location.line == line;)
        advance(scanner);
}

static void skip_space(struct scanner *scanner)
{
    while (peek(scanner) == ' ' || peek(scanner) == '\t' || is_break(peek(scanner)))
        advance(scanner);
}

void syntax_open_parser(yaml_parser_t *parser, const char *text, size_t size)
{
    if (!yaml_parser_initialize(parser))
        alloc_fail(); /* Only a lack of memory makes it fail. */
    yaml_parser_set_input_string(parser, (const unsigned char *)text, size);
}

struct scanner syntax_start(const char *text, size_t size, const char *name)
{
    return (struct scanner){text, size, encoding_mark_length(text, size), {name, 1, 1}};
}

size_t syntax_seek(struct scanner *scanner, yaml_mark_t mark)
{
    while (!at_end(scanner) && scanner->location.line <= (int)mark.line)
        skip_line(scanner);
    while (!at_end(scanner) && scanner->location.line == (int)mark.line + 1 &&
           scanner->location.column <= (int)mark.column)
        advance(scanner);
    return scanner->offset;
}

bool syntax_seek_tag_directive(struct scanner *scanner, int count)
{
    static const char directive[] = "%TAG";
    const char *at = scanner->text, *end = at + scanner->size;
    for (; (at = memchr(at, '%', (size_t)(end - at))); at++) {
        if ((size_t)(end - at) < strlen(directive) || memcmp(at, directive, strlen(directive)) != 0)
            continue;
        while (scanner->text + scanner->offset < at)
            skip_line(scanner);
        if (scanner->text + scanner->offset == at && !count--)
            return true;
    }
    return false;
}

struct location syntax_block_location(struct scanner scanner, const char *text)
{
    skip_line(&scanner);
    struct location location = scanner.location;
    skip_space(&scanner);

    const char *first = text + strspn(text, " \t\n");
    location.column = scanner.location.column;
    for (; first > text && first[-1] != '\n' && location.column > 1; first--)
        location.column--;
    return location;
}

char *syntax_comment(struct scanner scanner, struct location *location)
{
    skip_space(&scanner);
    if (peek(&scanner) != '#')
        return NULL;
    *location = scanner.location;

    LIST_OF(char) comment = {0};
    for (; !at_end(&scanner) && !is_break(peek(&scanner)); advance(&scanner))
        LIST_ADD(comment, (char)(peek(&scanner) <= '~' ? peek(&scanner) : '?'));
    LIST_ADD(comment, '\0');
    return comment.items;
}

bool syntax_has_stray_space(const char *text)
{
    return text_ends_with(text, "\xC2\xA0") || (*text && text_decode(&text) == NO_BREAK_SPACE);
}

/* Whether a tab lies among the blanks and dashes that begin the mark's line. */
static bool find_tab(struct scanner scanner, yaml_mark_t mark, struct location *location)
{
    syntax_seek(&scanner, (yaml_mark_t){.line = mark.line});
    while (peek(&scanner) == ' ' || peek(&scanner) == '-')
        advance(&scanner);
    if (peek(&scanner) != '\t')
        return false;
    *location = scanner.location;
    return true;
}

/* Text copied from a web page has these where YAML needs spaces: after a colon, or to indent. */
static bool find_no_break_space(struct scanner scanner, yaml_mark_t mark, struct location *location)
{
    uint32_t before = '\n';
    for (; !at_end(&scanner) && scanner.location.line <= (int)mark.line + 1; advance(&scanner)) {
        *location = scanner.location;
        if (peek(&scanner) == NO_BREAK_SPACE &&
            (before == ':' || before == '-' || is_break(before)))
            return true;
        before = peek(&scanner);
    }
    return false;
}

/* Inside brackets, a colour such as #336699 makes a comment of the closing bracket too. */
static bool find_hash(struct scanner scanner, const yaml_parser_t *parser,
                      struct location *location)
{
    syntax_seek(&scanner, parser->context_mark);
    for (; scanner.offset + 3 < scanner.size &&
           scanner.location.line <= (int)parser->problem_mark.line + 1;
         advance(&scanner)) {
        const char *at = scanner.text + scanner.offset;
        *location = scanner.location;
        location->column += 2;
        if (memcmp(at, ": #", 3) == 0 && at[3] > ' ')
            return true;
    }
    return false;
}

/* Explains bytes that are not text, for which libyaml gives only an offset. */
static char *explain_bytes(const yaml_parser_t *parser, struct scanner scanner,
                           struct location *location)
{
    while (!at_end(&scanner) && scanner.offset < parser->problem_offset &&
           peek(&scanner) != TEXT_INVALID)
        advance(&scanner);
    *location = scanner.location;
    if (strstr(parser->problem, "control"))
        return alloc_format("a control character (0x%02X) is not allowed; save the file as plain "
                            "UTF-8 text",
                            (unsigned)parser->problem_value);
    return alloc_format("this is not UTF-8 text (%s); save the file as UTF-8", parser->problem);
}

/* What to add to one of libyaml's messages, to say how the mistake is usually mended. */
static const char *advice(const char *problem)
{
    static const struct {
        const char *problem, *advice;
    } table[] = {
        {"mapping values are not allowed",
         "; check the indentation, and put quotes around text that has a colon in it"},
        {"cannot start any token", "; put quotes around text that starts with it"},
        {"expected key", "; check the indentation, and that a quoted value ends at its quote"},
        {"expected '-' indicator", "; check the indentation"},
        {"expected ':'", "; write `key: value`, with a space after the colon"},
        {"expected <document start>", "; check the indentation of the lines above"},
        {"unknown escape", "; write a backslash twice, or use single quotes"},
    };
    for (int i = 0; i < COUNT_OF(table); i++)
        if (strstr(problem, table[i].problem))
            return table[i].advice;
    return "";
}

char *syntax_explain(const yaml_parser_t *parser, struct scanner start, struct location *location)
{
    *location = start.location;
    if (parser->error == YAML_MEMORY_ERROR)
        return alloc_text("there is not enough memory to read it");
    if (parser->error == YAML_READER_ERROR)
        return explain_bytes(parser, start, location);
    if (find_tab(start, parser->problem_mark, location))
        return alloc_text("a tab is used for indentation; YAML allows only spaces there");
    if (find_no_break_space(start, parser->problem_mark, location))
        return alloc_text(SYNTAX_NO_BREAK_SPACE_CAUSE);

    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "flow") && find_hash(start, parser, location))
        return alloc_format(SYNTAX_INDICATOR_CAUSE, '#', "a comment");

    /* libyaml notices a key without its colon only on a later line, so go back to the key. */
    syntax_seek(&start,
                strstr(context, "simple key") ? parser->context_mark : parser->problem_mark);
    *location = start.location;

    if (peek(&start) == '`' && location->column == 1)
        return alloc_text("this is a Markdown fence, not YAML; remove the lines of backticks");

    char since[120] = "";
    if (strstr(context, "flow") || strstr(context, "quoted"))
        text_append(since, sizeof since, " %s that begins on line %zu", context,
                    parser->context_mark.line + 1);
    return alloc_format("%s: %s%s%s", at_end(&start) ? "the text is cut short" : "not valid YAML",
                        parser->problem, since, advice(parser->problem));
}

/* Surrogate pairs */

enum { ESCAPE_LENGTH = 6, PAIR_LENGTH = 12, JOINED_LENGTH = 10 };
enum { FIRST_HIGH = 0xD800, FIRST_LOW = 0xDC00, HALF_BITS = 10, FIRST_PAIRED = 0x10000 };

/* The ten bits that an escape at `at` carries, or -1 unless it is a surrogate from `first` on. */
static long half_at(const char *at, long first)
{
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    long half = at[0] == '\\' && at[1] == 'u' ? strtol(digits, NULL, 16) - first : -1;
    return half < 1 << HALF_BITS ? MAX(half, -1) : -1;
}

/* The character that the pair at `at` stands for, or 0 if there is no pair. */
static long pair_at(const char *at, const char *end)
{
    if (end - at < PAIR_LENGTH)
        return 0;
    long high = half_at(at, FIRST_HIGH), low = half_at(at + ESCAPE_LENGTH, FIRST_LOW);
    return high < 0 || low < 0 ? 0 : FIRST_PAIRED + (high << HALF_BITS | low);
}

char *surrogates_mask(const char *text, size_t size)
{
    char *masked = NULL;
    const char *end = text + size;
    for (const char *at = text; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        if (!pair_at(at, end))
            continue;
        if (!masked)
            masked = alloc_copy(text, size, 1);
        masked[at - text + 2] = masked[at - text + ESCAPE_LENGTH + 2] = '1';
    }
    return masked;
}

/* Rewrites one string in place. It becomes shorter, so spaces follow its closing quote. */
static void join_in_string(char *string, char *end)
{
    char *to = string;
    for (const char *from = string; from < end;) {
        long character = pair_at(from, end);
        if (character) {
            to += snprintf(to, JOINED_LENGTH + 1, "\\U%08X", (unsigned)character);
            from += PAIR_LENGTH;
            continue;
        }
        if (*from == '\\' && from + 1 < end) /* It may be escaping a second backslash. */
            *to++ = *from++;
        *to++ = *from++;
    }
    memset(to, ' ', (size_t)(end - to));
}

/* Only a parser can tell which pairs lie in double quotes, so it is run over the masked text. */
char *surrogates_join(const char *text, size_t size)
{
    SCOPED_MEMORY char *masked = surrogates_mask(text, size);
    if (!masked)
        return NULL;
    char *joined = alloc_copy(text, size, 1);
    struct scanner scanner = syntax_start(masked, size, NULL);
    yaml_parser_t parser;
    syntax_open_parser(&parser, masked, size);

    yaml_event_t event;
    for (int depth = 0; depth <= YAML_TREE_MAX_DEPTH + 1 && yaml_parser_parse(&parser, &event) &&
                        event.type != YAML_NO_EVENT;
         yaml_event_delete(&event)) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (event.type == YAML_SCALAR_EVENT &&
            event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            size_t start = syntax_seek(&scanner, event.start_mark);
            join_in_string(joined + start, joined + syntax_seek(&scanner, event.end_mark));
        }
    }
    /* If the parser stopped at a mistake, the pairs that it did not reach must not hide that. */
    if (parser.error)
        memcpy(joined + scanner.offset, masked + scanner.offset, size - scanner.offset);
    yaml_parser_delete(&parser);
    return joined;
}
