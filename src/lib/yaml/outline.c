#include "yaml/outline.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "yaml/surrogates.h"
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

size_t outline_line_start(const char *text, size_t at)
{
    size_t first = encoding_mark_length(text, at);
    while (at > first && text[at - 1] != '\n' && text[at - 1] != '\r')
        at--;
    return at;
}

size_t outline_line_end(const char *text, size_t at)
{
    return at + strcspn(text + at, "\r\n");
}

size_t outline_next_token(const char *text, size_t at)
{
    at += strspn(text + at, WHITE_SPACE);
    while (text[at] == '#') {
        at = outline_line_end(text, at);
        at += strspn(text + at, WHITE_SPACE);
    }
    return at;
}

/* Passes over a value's anchor and tag, to its first own character. */
static size_t skip_properties(const char *text, size_t at)
{
    while (text[at] == '&' || text[at] == '!')
        at = outline_next_token(text, at + strcspn(text + at, WHITE_SPACE));
    return at;
}

/* Records the comments up to `end`. Outside a scalar, every # begins one. */
static void find_comments(struct outliner *outliner, size_t end)
{
    for (; outliner->searched < end; outliner->searched++) {
        if (outliner->text[outliner->searched] != '#')
            continue;
        struct span comment = {outliner->searched,
                               outline_line_end(outliner->text, outliner->searched)};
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
        part->kind = PART_BLOCK_SCALAR;
        content = outline_line_end(text, content); /* A comment may follow the |. */

        /* libyaml's span takes in the blank lines after the block. */
        while (strchr(WHITE_SPACE, text[part->value.end - 1]))
            part->value.end--;
        part->value.end = outline_line_end(text, part->value.end);
    }
    find_comments(outliner, content);
    outliner->searched = MAX(outliner->searched, part->value.end);
}

static void part_free(struct part *part)
{
    if (!part)
        return;
    for (size_t i = 0; i < part->children.count; i++)
        part_free(part->children.items[i]);
    free(part->children.items);
    free(part->key);
    free(part);
}

static struct part *outline_value(struct outliner *outliner);

static struct part *outline_entry(struct outliner *outliner)
{
    bool scalar = outliner->event.type == YAML_SCALAR_EVENT;
    char *name = alloc_text(scalar ? (const char *)outliner->event.data.scalar.value : "");
    struct part *key = outline_value(outliner), *entry = outline_value(outliner);
    size_t colon = outline_next_token(outliner->text, key->value.end);
    entry->key = name;
    entry->start = key->value.start;
    entry->introduced = outliner->text[colon] == ':' ? colon + 1 : key->value.end;
    part_free(key);
    return entry;
}

/* `after` is where the text before the item ends. */
static struct part *outline_item(struct outliner *outliner, const struct part *list, size_t after)
{
    struct part *item = outline_value(outliner);
    if (!list->flow) {
        item->start = outline_next_token(outliner->text, after);
        item->introduced = item->start + 1;
    }
    return item;
}

static void outline_collection(struct outliner *outliner, struct part *part)
{
    const yaml_event_t *event = &outliner->event;
    bool list = event->type == YAML_SEQUENCE_START_EVENT;
    part->kind = list ? PART_LIST : PART_MAPPING;
    part->flow = list ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                      : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    part->value.end = skip_properties(outliner->text, part->value.start);

    advance(outliner);
    while (event->type != YAML_SEQUENCE_END_EVENT && event->type != YAML_MAPPING_END_EVENT) {
        struct part *child =
            list ? outline_item(outliner, part, part->value.end) : outline_entry(outliner);
        child->parent = part;
        if (child->value.start == child->value.end)
            child->value = (struct span){child->introduced, child->introduced};
        part->value.end = child->value.end;
        LIST_ADD(part->children, child);
    }
    if (part->flow && outliner->span.end > outliner->span.start) /* the closing bracket */
        part->value.end = outliner->span.end;
}

static struct part *outline_value(struct outliner *outliner)
{
    struct part *part = alloc_zeroed(1, sizeof *part);
    part->value = outliner->span;
    part->start = part->introduced = part->value.start;
    if (outliner->event.type == YAML_ALIAS_EVENT)
        part->kind = PART_ALIAS;
    else if (outliner->event.type == YAML_SCALAR_EVENT)
        outline_scalar(outliner, part);
    else
        outline_collection(outliner, part);
    advance(outliner);
    return part;
}

struct outline outline_make(const char *text)
{
    size_t size = strlen(text);
    char *masked = surrogates_mask(text, size);
    struct outliner outliner = {text, .scanner = syntax_start(text, size, NULL)};
    syntax_open_parser(&outliner.parser, masked ? masked : text, size);

    for (advance(&outliner); outliner.event.type != YAML_NO_EVENT; advance(&outliner)) {
        if (outliner.event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        advance(&outliner);
        struct part *root = outline_value(&outliner);
        const struct part *chosen = outliner.outline.root;
        bool blank = root->value.start == root->value.end;
        if (blank || (chosen && chosen->kind >= PART_LIST)) {
            part_free(root);
        } else {
            part_free(outliner.outline.root);
            outliner.outline.root = root;
        }
    }
    find_comments(&outliner, size);
    yaml_parser_delete(&outliner.parser);
    free(masked);
    return outliner.outline;
}

void outline_free(struct outline *outline)
{
    part_free(outline->root);
    free(outline->comments.items);
    *outline = (struct outline){0};
}
