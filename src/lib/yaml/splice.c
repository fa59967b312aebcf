#include "yaml/splice.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/spell.h"

enum { USUAL_INDENT = 2 };

/* Writes the new text, by copying the old one from start to end and changing it on the way. */
struct splicer {
    const char *text;
    const struct outline *outline;
    size_t copied;       /* The old text before this offset has been copied or dropped. */
    const char *newline; /* as the old text writes one */
    FILE *stream;
    char *result;
    size_t size;
};

static void begin(struct splicer *splicer, const char *text, const struct outline *outline)
{
    const char *end = text + outline_line_end(text, 0);
    const char *newline = *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    *splicer = (struct splicer){text, outline, .newline = newline};
    splicer->stream = open_memstream(&splicer->result, &splicer->size);
    if (!splicer->stream)
        alloc_fail(); /* Only a lack of memory makes it fail. */
}

static void copy_to(struct splicer *splicer, size_t end)
{
    if (end > splicer->copied)
        fwrite(splicer->text + splicer->copied, 1, end - splicer->copied, splicer->stream);
    splicer->copied = MAX(splicer->copied, end);
}

static char *finish(struct splicer *splicer)
{
    copy_to(splicer, strlen(splicer->text));
    fclose(splicer->stream);
    return splicer->result;
}

static void new_line(struct splicer *splicer, int indent)
{
    fprintf(splicer->stream, "%s%*s", splicer->newline, indent, "");
}

/* Questions about the old text */

static int column_of(const char *text, size_t at)
{
    return (int)(at - outline_line_start(text, at));
}

static int indent_of_line(const char *text, size_t at)
{
    return (int)strspn(text + outline_line_start(text, at), " \t");
}

static bool begins_line(const char *text, size_t at)
{
    return column_of(text, at) == indent_of_line(text, at);
}

static bool is_block_collection(const struct part *part)
{
    return part->kind >= PART_LIST && !part->flow;
}

static const struct part *last_child(const struct part *part)
{
    return part->children.count ? part->children.items[part->children.count - 1] : NULL;
}

/* The context of a collection's children. A flow mapping whose first key is quoted is JSON. */
static enum spell_context context_in(const char *text, const struct part *collection)
{
    if (!collection || !collection->flow)
        return SPELL_BLOCK;
    for (const struct part *part = collection; part && part->flow; part = part->parent)
        if (part->kind == PART_MAPPING && part->children.count)
            return text[part->children.items[0]->start] == '"' ? SPELL_JSON : SPELL_FLOW;
    return SPELL_FLOW;
}

/* How far the document indents a mapping within a mapping. */
static int indent_step(const struct splicer *splicer)
{
    const struct part *root = splicer->outline->root;
    for (size_t i = 0; root && root->kind == PART_MAPPING && i < root->children.count; i++) {
        const struct part *entry = root->children.items[i];
        if (entry->kind == PART_MAPPING && !entry->flow)
            return column_of(splicer->text, entry->children.items[0]->start) -
                   column_of(splicer->text, entry->start);
    }
    return USUAL_INDENT;
}

/* Writing */

/* Copies up to the span and drops it. The comments in it go above the line where `part` begins. */
static void drop(struct splicer *splicer, const struct part *part, struct span span)
{
    const char *text = splicer->text;
    while (part->parent && part->parent->flow && !begins_line(text, part->start))
        part = part->parent;
    size_t line = outline_line_start(text, MIN(part->start, span.start));
    copy_to(splicer, line);
    for (size_t i = 0; i < splicer->outline->comments.count; i++) {
        struct span comment = splicer->outline->comments.items[i];
        if (comment.start >= span.start && comment.start < span.end)
            fprintf(splicer->stream, "%*s%.*s%s", indent_of_line(text, part->start), "",
                    (int)(comment.end - comment.start), text + comment.start, splicer->newline);
    }
    copy_to(splicer, span.start);
    splicer->copied = span.end;
}

/* Copies the rest of the old line, which may hold a comment, before new lines are added. */
static void finish_line(struct splicer *splicer)
{
    if (column_of(splicer->text, splicer->copied) > 0)
        copy_to(splicer, outline_line_end(splicer->text, splicer->copied));
}

/* Writes a `|` block for a key or a dash at `column`, with its rows at `indent` or deeper. */
static void write_block(struct splicer *splicer, const char *rows, int column, int indent)
{
    /* A comment on the next line would become a row if it were indented as deeply as they are. */
    const char *text = splicer->text;
    size_t next = outline_line_end(text, splicer->copied);
    next += strspn(text + next, " \t\r\n");
    if (text[next] == '#')
        indent = MAX(indent, column_of(text, next) + 1);

    fputc('|', splicer->stream);
    if (*rows == ' ')
        fprintf(splicer->stream, "%d", indent - column);
    if (!text_ends_with(rows, "\n"))
        fputc('-', splicer->stream);
    finish_line(splicer);
    while (*rows) {
        size_t length = strcspn(rows, "\n");
        new_line(splicer, length ? indent : 0);
        fwrite(rows, 1, length, splicer->stream);
        rows += length + (rows[length] == '\n');
    }
    if (!text[splicer->copied])
        new_line(splicer, 0);
}

/* Writes the value of a key or a dash at `column`, outside any brackets. */
static void write_value(struct splicer *splicer, const struct node *value, int column)
{
    if (spell_fits_block(value))
        write_block(splicer, value->text, column, column + indent_step(splicer));
    else
        spell_inline(splicer->stream, value, SPELL_BLOCK);
}

/* Whether a value has a drawing or a list of mappings in it, which brackets would run together. */
static bool needs_lines(const struct node *value)
{
    for (const struct node *child = value->first; child; child = child->next)
        if (needs_lines(child) || (value->kind == NODE_LIST && child->kind == NODE_MAPPING))
            return true;
    return spell_fits_block(value);
}

static void write_entry(struct splicer *splicer, const char *key, const struct node *value,
                        int column);

/* Gives each child a line at `column`. After a dash, the first child shares the dash's line. */
static void write_children(struct splicer *splicer, const struct node *value, int column,
                           bool after_dash)
{
    for (const struct node *child = value->first; child; child = child->next) {
        if (!after_dash || child != value->first)
            new_line(splicer, column);
        write_entry(splicer, value->kind == NODE_MAPPING ? child->key : NULL, child, column);
    }
}

/*
 * Writes a new key at `column`, or with a NULL key a new item, outside any brackets. A collection
 * has a line for each child if it needs that, and so has a key's mapping of one key.
 */
static void write_entry(struct splicer *splicer, const char *key, const struct node *value,
                        int column)
{
    if (key)
        spell_key(splicer->stream, key, SPELL_BLOCK);
    else
        fputc('-', splicer->stream);
    bool spreads = value->first && (needs_lines(value) ||
                                    (key && value->kind == NODE_MAPPING && value->count == 1));
    if (!spreads || !key)
        fputc(' ', splicer->stream);
    if (spreads)
        write_children(splicer, value, column + (key ? indent_step(splicer) : (int)strlen("- ")),
                       !key);
    else
        write_value(splicer, value, column);
}

/* Writes a new entry, or with a NULL key an item, inside brackets. */
static void write_flow_child(struct splicer *splicer, const char *key, const struct node *value,
                             enum spell_context context)
{
    if (key) {
        spell_key(splicer->stream, key, context);
        fputc(' ', splicer->stream);
    }
    spell_inline(splicer->stream, value, context);
}

/* Replacing */

/* The indent of the rows of a block scalar. */
static int indent_of_rows(const char *text, const struct part *block)
{
    int least = indent_of_line(text, block->value.end);
    for (size_t at = outline_line_end(text, block->value.start); at < block->value.end;
         at = outline_line_end(text, at)) {
        at += strspn(text + at, " \r\n");
        least = MIN(least, column_of(text, at));
    }
    return least;
}

/* Drops a part's value, and leaves the new text ready for another after the colon or the dash. */
static void drop_value(struct splicer *splicer, const struct part *part)
{
    const char *text = splicer->text;
    struct span span = part->value;
    if (is_block_collection(part)) {
        /* The new value goes beside the key, unless a comment is there. */
        size_t first = part->introduced + strspn(text + part->introduced, " \t\r\n");
        bool indented = column_of(text, span.start) > column_of(text, part->start);
        if (part->key && (first == span.start || !indented))
            span.start = part->introduced;
    }
    drop(splicer, part, span);
    bool introduced = part->introduced > part->start;
    if (introduced && span.start == part->introduced)
        fputs(part->key && text[span.start - 1] != ':' ? ": " : " ", splicer->stream);
}

char *splice_replace(const char *text, const struct outline *outline, const struct part *part,
                     const struct node *value)
{
    struct splicer splicer;
    begin(&splicer, text, outline);
    enum spell_context context = context_in(text, part->parent);
    int column = column_of(text, part->start);
    if (context == SPELL_BLOCK && part->key && value->first && needs_lines(value) &&
        text[part->introduced - 1] == ':') {
        drop(&splicer, part, (struct span){part->introduced, part->value.end});
        finish_line(&splicer);
        write_children(&splicer, value, column + indent_step(&splicer), false);
        return finish(&splicer);
    }
    drop_value(&splicer, part);
    if (context != SPELL_BLOCK)
        spell_inline(splicer.stream, value, context);
    else if (part->kind == PART_BLOCK_SCALAR && spell_fits_block(value))
        write_block(&splicer, value->text, column, MAX(indent_of_rows(text, part), column + 1));
    else
        write_value(&splicer, value, column);
    return finish(&splicer);
}

/* Adding */

static void add_to_block(struct splicer *splicer, const struct part *parent, const char *key,
                         const struct node *value)
{
    int column = column_of(splicer->text, parent->children.items[0]->start);
    copy_to(splicer, outline_line_end(splicer->text, parent->value.end));
    new_line(splicer, column);
    write_entry(splicer, key, value, column);
}

static void add_to_flow(struct splicer *splicer, const struct part *parent, const char *key,
                        const struct node *value)
{
    const char *text = splicer->text;
    const struct part *last = last_child(parent);
    size_t bracket = parent->value.end - 1;
    if (!last) {
        copy_to(splicer, bracket);
        write_flow_child(splicer, key, value, context_in(text, parent));
        return;
    }
    size_t next = outline_next_token(text, last->value.end);
    size_t line_end = outline_line_end(text, last->value.end);
    bool own_line = begins_line(text, last->start) && line_end < bracket && next != line_end &&
                    (text[next] != ',' || next < line_end);
    bool trailing_comma = own_line && text[next] == ',';

    copy_to(splicer, last->value.end);
    if (last->value.start == last->value.end) /* A comma may not touch a colon. */
        fputc(' ', splicer->stream);
    fputs(trailing_comma ? "" : own_line ? "," : ", ", splicer->stream);
    if (own_line) {
        copy_to(splicer, line_end);
        new_line(splicer, column_of(text, last->start));
    }
    write_flow_child(splicer, key, value, context_in(text, parent));
    fputs(trailing_comma ? "," : "", splicer->stream);
}

/* Whether a part is `- {a: 1}` or `2: {a: 1}`, and means the same with a line for each entry. */
static bool can_lose_brackets(const char *text, const struct part *part)
{
    bool can = part->parent && !part->parent->flow &&
               (!part->key || (*part->key >= '1' && *part->key <= '9')) &&
               text[part->value.start] == '{' && context_in(text, part) == SPELL_FLOW &&
               outline_line_end(text, part->start) >= part->value.end;
    for (size_t i = 0; can && i < part->children.count; i++) {
        const struct part *entry = part->children.items[i];
        can = text[entry->start] != '?' && strncmp(text + entry->introduced - 1, ": ", 2) == 0;
    }
    return can;
}

/* Gives each entry of a mapping in brackets a line of its own, and adds one more. */
static void add_without_brackets(struct splicer *splicer, const struct part *parent,
                                 const char *key, const struct node *value)
{
    int column = column_of(splicer->text, parent->value.start);
    drop(splicer, parent,
         (struct span){parent->key ? parent->introduced : parent->value.start, parent->value.end});
    if (parent->key) {
        column = column_of(splicer->text, parent->start) + indent_step(splicer);
        finish_line(splicer);
        new_line(splicer, column);
    }
    for (size_t i = 0; i < parent->children.count; i++) {
        const struct part *entry = parent->children.items[i];
        fwrite(splicer->text + entry->start, 1, entry->value.end - entry->start, splicer->stream);
        new_line(splicer, column);
    }
    write_entry(splicer, key, value, column);
}

/* Turns an empty value into a mapping of one entry. */
static void add_to_empty(struct splicer *splicer, const struct part *part, const char *key,
                         const struct node *value)
{
    const char *text = splicer->text;
    enum spell_context context = context_in(text, part->parent);
    int column = column_of(text, part->start);
    if (context != SPELL_BLOCK) {
        drop_value(splicer, part);
        fputc('{', splicer->stream);
        write_flow_child(splicer, key, value, context);
        fputc('}', splicer->stream);
    } else if (part->key) {
        drop(splicer, part, (struct span){part->introduced, part->value.end});
        finish_line(splicer);
        new_line(splicer, column + indent_step(splicer));
        write_entry(splicer, key, value, column + indent_step(splicer));
    } else {
        drop_value(splicer, part);
        int dash = (int)(part->introduced - part->start);
        write_entry(splicer, key, value,
                    MAX(column + 2 * dash, column_of(text, part->value.start)));
    }
}

static void add_to_nothing(struct splicer *splicer, const char *key, const struct node *value)
{
    size_t end = strlen(splicer->text);
    copy_to(splicer, end);
    if (column_of(splicer->text, end) > 0)
        new_line(splicer, 0);
    write_entry(splicer, key, value, 0);
    fflush(splicer->stream);
    if (!strchr("\r\n", splicer->result[splicer->size - 1]))
        new_line(splicer, 0);
}

char *splice_add(const char *text, const struct outline *outline, const struct part *parent,
                 const char *key, const struct node *value)
{
    struct splicer splicer;
    begin(&splicer, text, outline);
    if (!parent)
        add_to_nothing(&splicer, key, value);
    else if (parent->kind < PART_LIST)
        add_to_empty(&splicer, parent, key, value);
    else if (parent->flow && needs_lines(value) && can_lose_brackets(text, parent))
        add_without_brackets(&splicer, parent, key, value);
    else if (parent->flow)
        add_to_flow(&splicer, parent, key, value);
    else
        add_to_block(&splicer, parent, key, value);
    return finish(&splicer);
}

/* Removing */

/* The lines that hold a span, with the line break after the last. */
static struct span whole_lines(const char *text, struct span span)
{
    size_t end = outline_line_end(text, span.end);
    end += text[end] == '\r';
    end += text[end] == '\n';
    return (struct span){outline_line_start(text, span.start), end};
}

static void remove_from_block(struct splicer *splicer, const struct part *part)
{
    const char *text = splicer->text;
    struct span span = {part->start, part->value.end};
    if (begins_line(text, part->start))
        span = whole_lines(text, span);
    else /* It shares a line with a dash, so the next child moves up. */
        span.end = outline_next_token(text, span.end);
    drop(splicer, part, span);
}

/* A child goes with the comma after it, and the last child with the comma before it. */
static void remove_from_flow(struct splicer *splicer, const struct part *part)
{
    const char *text = splicer->text;
    const struct part *parent = part->parent;
    struct span span = {part->start, part->value.end};
    size_t next = outline_next_token(text, span.end);
    if (text[next] == ',') {
        span.end = next + 1 + strspn(text + next + 1, " \t");
    } else if (parent->children.count > 1) {
        const struct part *before = parent->children.items[parent->children.count - 2];
        size_t comma = outline_next_token(text, before->value.end);
        if (!begins_line(text, part->start) || comma >= outline_line_start(text, part->start)) {
            span.start = comma;
        } else {
            copy_to(splicer, comma);
            splicer->copied++;
        }
    }
    if (begins_line(text, span.start) &&
        outline_next_token(text, span.end) > outline_line_end(text, span.end))
        span = whole_lines(text, span);
    drop(splicer, part, span);
}

char *splice_remove(const char *text, const struct outline *outline, const struct part *part)
{
    const struct part *parent = part->parent;
    if (!parent->flow && parent->children.count == 1 && parent->parent) {
        struct node empty = {parent->kind == PART_LIST ? NODE_LIST : NODE_MAPPING, .text = ""};
        return splice_replace(text, outline, parent, &empty);
    }
    struct splicer splicer;
    begin(&splicer, text, outline);
    if (parent->flow)
        remove_from_flow(&splicer, part);
    else
        remove_from_block(&splicer, part);
    return finish(&splicer);
}

/* Arranging */

/* Whether a line is only a comment, which is indented more deeply than `column` or else is not. */
static bool is_comment_line(const char *text, size_t line, int column, bool deeper)
{
    int indent = indent_of_line(text, line);
    return text[line + (size_t)indent] == '#' && (indent > column) == deeper;
}

/*
 * Returns a child's text. Outside brackets that is its lines, the comments just above them, and any
 * indented comments just below.
 */
static struct span span_with_comments(const char *text, const struct part *child)
{
    if (child->parent->flow)
        return (struct span){child->start, child->value.end};
    int column = column_of(text, child->start);
    struct span span = {outline_line_start(text, child->start),
                        outline_line_end(text, child->value.end)};
    while (span.start > outline_line_start(text, 0) + 1 && strchr("\r\n", text[span.start - 1])) {
        size_t above = outline_line_start(
            text, span.start - 1 - (strncmp(text + span.start - 2, "\r\n", 2) == 0));
        if (!is_comment_line(text, above, column, false))
            break;
        span.start = above;
    }
    for (size_t below; (below = whole_lines(text, span).end) > span.end &&
                       is_comment_line(text, below, column, true);)
        span.end = outline_line_end(text, below);
    return span;
}

static void write_span(struct splicer *splicer, size_t start, size_t end)
{
    fwrite(splicer->text + start, 1, end - start, splicer->stream);
}

static void write_child(struct splicer *splicer, const struct part *parent, struct yaml_child child)
{
    const char *text = splicer->text;
    const struct part *old = parent->children.items[MAX(child.from, 0)];
    struct span span = span_with_comments(text, old);
    bool is_new = child.from < 0;
    if (!is_new)
        write_span(splicer, span.start, child.key ? old->start : span.end);
    else if (!parent->flow)
        fprintf(splicer->stream, "%*s", column_of(text, old->start), "");
    if (child.key)
        spell_key(splicer->stream, child.key, context_in(text, parent));
    if (is_new)
        fputs(child.key ? " {}" : parent->flow ? "{}" : "- {}", splicer->stream);
    else if (child.key)
        write_span(splicer, old->introduced, span.end);
}

/* What lies between the children, such as blank lines and comments that stand apart, stays put. */
char *splice_arrange(const char *text, const struct outline *outline, const struct part *parent,
                     const struct yaml_child *children, int count)
{
    struct splicer splicer;
    begin(&splicer, text, outline);
    int old_count = (int)parent->children.count;
    for (int i = 0; i < MAX(count, old_count); i++) {
        if (i < old_count) {
            struct span old = span_with_comments(text, parent->children.items[i]);
            if (i < count || memchr(text + splicer.copied, '#', old.start - splicer.copied))
                copy_to(&splicer, old.start);
            splicer.copied = old.end;
        } else {
            fputs(parent->flow ? ", " : splicer.newline, splicer.stream);
        }
        if (i < count)
            write_child(&splicer, parent, children[i]);
    }
    return finish(&splicer);
}
