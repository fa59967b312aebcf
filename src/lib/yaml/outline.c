#include "yaml/outline.h"

#include "yaml/syntax.h"

#define WHITE_SPACE " \t\r\n"

struct outliner {
    const char *text;
    struct outline outline;
    yaml_parser_t parser;
    yaml_event_t event; /* the first event that is not yet in the outline */
    struct span span;   /* of that event */
    struct scanner scanner;
    size_t searched; /* The text before this offset has been searched for comments. */
};

/* Returns the first offset from `at` on that is neither white space nor in a comment. */
static size_t next_token(const char *text, size_t at)
{
    while (text[at = skip_space(text, at)] == '#')
        at = line_end(text, at);
    return at;
}

/* Passes over a value's anchor and tag, to its first own character. */
static size_t skip_properties(const char *text, size_t at)
{
    while (text[at] == '&' || text[at] == '!')
        at = next_token(text, at + strcspn(text + at, WHITE_SPACE));
    return at;
}

/* Records the comments up to `end`. Outside a scalar, every # begins one. */
static void find_comments(struct outliner *outliner, size_t end)
{
    for (; outliner->searched < end; outliner->searched++) {
        if (outliner->text[outliner->searched] != '#')
            continue;
        struct span comment = {outliner->searched, line_end(outliner->text, outliner->searched)};
        LIST_ADD(outliner->outline.comments, comment);
        outliner->searched = comment.end - 1;
    }
}

static void advance(struct outliner *outliner)
{
    yaml_event_delete(&outliner->event);
    yaml_parser_parse(&outliner->parser, &outliner->event);
    outliner->span.start = syntax_seek(&outliner->scanner, outliner->event.start_mark);
    struct scanner ahead = outliner->scanner;
    outliner->span.end = syntax_seek(&ahead, outliner->event.end_mark);
}

static void outline_scalar(struct outliner *outliner, struct part *part)
{
    const char *text = outliner->text;
    yaml_scalar_style_t style = outliner->event.data.scalar.style;
    size_t content = MIN(skip_properties(text, part->value.start), part->value.end);
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        part->form = FORM_BLOCK_SCALAR;
        content = line_end(text, content); /* A comment may follow the |. */

        /* libyaml's span takes in the blank lines after the block. */
        while (strchr(WHITE_SPACE, text[part->value.end - 1]))
            part->value.end--;
        part->value.end = line_end(text, part->value.end);
    }
    find_comments(outliner, content);
    outliner->searched = MAX(outliner->searched, part->value.end);
}

static size_t next_line(const char *text, size_t at)
{
    at = line_end(text, at);
    at += text[at] == '\r';
    return at + (text[at] == '\n');
}

/* Returns where a child's lines end. */
static size_t end_of_lines(const char *text, const struct part *child)
{
    size_t end = next_line(text, child->value.end);
    for (size_t below; text[below = skip_space(text, end)] == '#' &&
                       column_of(text, below) > column_of(text, child->start);)
        end = next_line(text, below);
    return end;
}

struct span outline_lines(const char *text, const struct part *child)
{
    const struct part *parent = child->parent;
    size_t from = child->index     ? end_of_lines(text, parent->children.items[child->index - 1])
                  : parent->parent ? next_line(text, parent->start)
                                   : line_start(text, parent->start);
    size_t start = begins_line(text, child->start) ? from : child->start;
    for (size_t line = from; line < line_start(text, child->start); line = next_line(text, line))
        if (text[skip_blanks(text, line)] != '#')
            start = next_line(text, line);
    return (struct span){start, end_of_lines(text, child)};
}

static void part_free(struct part *part)
{
    if (!part)
        return;
    LIST_EACH(part->children, child)
        part_free(*child);
    free(part->children.items);
    free(part);
}

static struct part *outline_value(struct outliner *outliner, const struct node *node);

/* `own` is the node of the next entry that is not a `<<`. */
static struct part *outline_entry(struct outliner *outliner, const struct node *mapping,
                                  const struct node *own)
{
    const struct node *merge = mapping->merge;
    yaml_mark_t mark = outliner->event.start_mark;
    bool merges = merge && merge->key_location.line == (int)mark.line + 1 &&
                  merge->key_location.column == (int)mark.column + 1;
    struct part *key = outline_value(outliner, NULL);
    struct part *entry = outline_value(outliner, merges ? merge : own);
    size_t colon = next_token(outliner->text, key->value.end);
    entry->start = key->value.start;
    entry->introduced = outliner->text[colon] == ':' ? colon + 1 : key->value.end;
    part_free(key);
    return entry;
}

static void outline_collection(struct outliner *outliner, struct part *part)
{
    const char *text = outliner->text;
    const yaml_event_t *event = &outliner->event;
    bool list = event->type == YAML_SEQUENCE_START_EVENT;
    bool flow = list ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                     : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    part->value.end = skip_properties(text, part->value.start);

    advance(outliner);
    const struct node *next = part->node->first;
    while (event->type != YAML_SEQUENCE_END_EVENT && event->type != YAML_MAPPING_END_EVENT) {
        struct part *child =
            list ? outline_value(outliner, next) : outline_entry(outliner, part->node, next);
        if (list && !flow) {
            child->start = next_token(text, part->value.end);
            child->introduced = child->start + 1;
        }
        if (child->value.start == child->value.end) { /* A comma may not touch a colon. */
            size_t at = child->introduced + (flow && text[child->introduced] == ' ');
            child->value = (struct span){at, at};
        }
        next = child->node == next ? next->next : next;
        child->parent = part;
        child->index = part->children.count;
        part->value.end = child->value.end;
        LIST_ADD(part->children, child);
    }
    /* The mapping in `[a: 1]` has no brackets to add to, so like a scalar it is replaced whole. */
    bool closed = flow && outliner->span.end > outliner->span.start;
    part->form = closed ? FORM_BRACKETS : flow ? FORM_SCALAR : FORM_INDENTED;
    if (closed)
        part->value.end = outliner->span.end;
}

static struct part *outline_value(struct outliner *outliner, const struct node *node)
{
    struct part *part = alloc_zeroed(1, sizeof *part);
    part->node = node;
    part->value = outliner->span;
    part->start = part->introduced = part->value.start;
    if (outliner->event.type == YAML_ALIAS_EVENT)
        part->form = FORM_ALIAS;
    else if (outliner->event.type == YAML_SCALAR_EVENT)
        outline_scalar(outliner, part);
    else
        outline_collection(outliner, part);
    advance(outliner);
    return part;
}

/* All documents but one are empty, so only that one can be a collection. */
struct outline outline_make(const char *text, const struct node *root)
{
    size_t size = strlen(text);
    SCOPED_MEMORY char *masked = surrogates_mask(text, size);
    struct outliner outliner = {text, .scanner = syntax_start(text, size, NULL)};
    syntax_open_parser(&outliner.parser, masked ? masked : text, size);

    for (advance(&outliner); outliner.event.type != YAML_NO_EVENT; advance(&outliner)) {
        if (outliner.event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        advance(&outliner);
        struct part *part = outline_value(&outliner, root), **chosen = &outliner.outline.root;
        if (part->value.end > part->value.start && (!*chosen || (*chosen)->form < FORM_INDENTED))
            SWAP(part, *chosen);
        part_free(part);
    }
    find_comments(&outliner, size);
    yaml_parser_delete(&outliner.parser);
    return outliner.outline;
}

void outline_free(struct outline *outline)
{
    part_free(outline->root);
    free(outline->comments.items);
}
