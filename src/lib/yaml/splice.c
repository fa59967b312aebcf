/*
 * yaml_splice() walks the outline of the old text and the wanted nodes together. It copies the text
 * where they agree, and writes the rest in the style of the text around it.
 */
#include "yaml/outline.h"
#include "yaml/patch.h"

/* An anchor in the new text, and the value that it has there. */
struct anchor {
    const char *name;
    const struct node *value;
};

struct splicer {
    const char *text;    /* the old one, which ends with a line break unless it is empty */
    const char *newline; /* as that writes one */
    struct outline outline;
    enum removed_comments comments;
    struct sink sink;
    size_t copied; /* The old text before this offset has been copied or dropped. */
    LIST_OF(struct anchor) anchors;
};

/* Questions about the old text */

static bool has_key(const struct part *part)
{
    return part->parent && part->parent->node->kind == NODE_MAPPING;
}

/* The context of a collection's children. A mapping in brackets with a quoted key is JSON. */
static enum node_context context_in(const char *text, const struct part *collection)
{
    if (!collection || collection->form == FORM_INDENTED)
        return NODE_IN_BLOCK;
    for (const struct part *part = collection; part && part->form != FORM_INDENTED;
         part = part->parent)
        if (part->node->kind == NODE_MAPPING && part->children.count)
            return text[part->children.items[0]->start] == '"' ? NODE_IN_JSON : NODE_IN_BRACKETS;
    return NODE_IN_BRACKETS;
}

/* How far the document indents a mapping within a mapping. */
static int indent_step(const struct splicer *splicer)
{
    enum { USUAL_INDENT = 2 };
    const struct part *root = splicer->outline.root;
    for (size_t i = 0; root && i < root->children.count; i++) {
        const struct part *entry = root->children.items[i];
        if (has_key(entry) && entry->form == FORM_INDENTED && entry->node->kind == NODE_MAPPING)
            return column_of(splicer->text, entry->children.items[0]->start) -
                   column_of(splicer->text, entry->start);
    }
    return USUAL_INDENT;
}

static int indent_of_rows(const char *text, const struct part *block)
{
    int least = indent_of_line(text, block->value.end);
    for (size_t at = line_end(text, block->value.start); at < block->value.end;
         at = line_end(text, at)) {
        at += strspn(text + at, " \r\n");
        least = MIN(least, column_of(text, at));
    }
    return least;
}

/* Returns the offset of the comma that follows a child on its line, or 0. */
static size_t comma_after(const char *text, const struct part *child)
{
    size_t at = skip_blanks(text, child->value.end);
    return text[at] == ',' ? at : 0;
}

/* Whether each child of a collection has lines of its own, as it always does without brackets. */
static bool is_tall(const char *text, const struct part *part)
{
    LIST_EACH(part->children, child) {
        size_t comma = comma_after(text, *child), end = comma ? comma + 1 : (*child)->value.end;
        if (!begins_line(text, (*child)->start) || !strchr("#\r\n", text[skip_blanks(text, end)]) ||
            (*child)->value.start == (*child)->value.end ||
            (!comma && child + 1 < part->children.items + part->children.count))
            return part->form == FORM_INDENTED;
    }
    return part->children.count > 0;
}

/* Copying */

static void copy(struct splicer *splicer, size_t start, size_t end)
{
    sink_write(&splicer->sink, splicer->text + start, end - start);
}

static void copy_to(struct splicer *splicer, size_t end)
{
    end = MAX(end, splicer->copied);
    copy(splicer, splicer->copied, end);
    splicer->copied = end;
}

/* Copies the rest of the old line, which may hold a comment, before new lines are added. */
static void finish_line(struct splicer *splicer)
{
    if (column_of(splicer->text, splicer->copied) > 0)
        copy_to(splicer, line_end(splicer->text, splicer->copied));
}

static void new_line(struct splicer *splicer, int indent)
{
    sink_format(&splicer->sink, "%s%*s", splicer->newline, indent, "");
}

/* Fills the new line up to the column that an offset has in the old text. */
static void indent_like(struct splicer *splicer, size_t at)
{
    size_t line = line_start(splicer->text, at);
    int column = column_of(splicer->sink.text.items, splicer->sink.text.count);
    for (size_t blank = line + (size_t)column; blank < at; blank++)
        sink_put_char(&splicer->sink, splicer->text[blank] == '\t' ? '\t' : ' ');
}

/* Puts the comments of a span that is not copied above the line that is being written. */
static void save_comments(struct splicer *splicer, struct span span)
{
    const char *text = splicer->text;
    struct sink *sink = &splicer->sink;
    LIST_EACH(splicer->outline.comments, comment) {
        if (comment->start < span.start || comment->start >= span.end)
            continue;
        size_t line = line_start(sink->text.items, sink->text.count);
        SCOPED_MEMORY char *begun =
            alloc_format("%.*s", (int)(sink->text.count - line), sink->text.items + line);
        sink->text.count = line;
        sink_format(sink, "%*s%.*s%s%s", indent_of_line(text, span.start), "",
                    (int)(comment->end - comment->start), text + comment->start, splicer->newline,
                    begun);
    }
}

/* Writing new values outside any brackets, for a key or a dash at `column` */

static void write_block(struct splicer *splicer, const char *rows, int column, int indent)
{
    /* A comment on the next line would become a row if it were indented as deeply as they are. */
    const char *text = splicer->text;
    size_t at = splicer->copied;
    size_t next = skip_space(text, column_of(text, at) ? line_end(text, at) : at);
    if (text[next] == '#')
        indent = MAX(indent, column_of(text, next) + 1);

    sink_put_char(&splicer->sink, '|');
    if (*rows == ' ')
        sink_format(&splicer->sink, "%d", indent - column);
    if (!text_ends_with(rows, "\n"))
        sink_put_char(&splicer->sink, '-');
    finish_line(splicer);
    while (*rows) {
        size_t length = strcspn(rows, "\n");
        new_line(splicer, length ? indent : 0);
        sink_write(&splicer->sink, rows, length);
        rows += length + (rows[length] == '\n');
    }
}

/* Whether a value has a drawing or a list of mappings in it, which brackets would run together. */
static bool needs_lines(const struct node *value)
{
    NODE_EACH(value, child)
        if (needs_lines(child) || (value->kind == NODE_LIST && child->kind == NODE_MAPPING))
            return true;
    return node_fits_block(value);
}

static bool spreads(const struct node *value)
{
    return value->first && (value->style == NODE_ON_LINES || needs_lines(value));
}

static void write_new(struct splicer *splicer, const char *key, const struct node *value,
                      enum node_context context, int column);

/* Gives each child a line. After a dash, the first child shares the dash's line. */
static void write_spread(struct splicer *splicer, const struct node *value, bool keyed, int column)
{
    column += keyed ? indent_step(splicer) : (int)strlen("- ");
    if (keyed)
        finish_line(splicer);
    NODE_EACH(value, child) {
        if (keyed || child != value->first)
            new_line(splicer, column);
        else
            sink_put_char(&splicer->sink, ' ');
        write_new(splicer, value->kind == NODE_MAPPING ? child->key : NULL, child, NODE_IN_BLOCK,
                  column);
    }
}

/* Writes a new entry or, with a NULL key, a new item. This one serves inside brackets too. */
static void write_new(struct splicer *splicer, const char *key, const struct node *value,
                      enum node_context context, int column)
{
    bool block = context == NODE_IN_BLOCK;
    if (key)
        node_write_key(key, context, &splicer->sink);
    else if (block)
        sink_put_char(&splicer->sink, '-');
    if (block && spreads(value)) {
        write_spread(splicer, value, key != NULL, column);
        return;
    }
    sink_put(&splicer->sink, key || block ? " " : "");
    if (block && node_fits_block(value))
        write_block(splicer, value->text, column, column + indent_step(splicer));
    else
        node_write(value, context, &splicer->sink);
}

/* Writes a value in the place of a part's. A single value keeps its distance from the key. */
static void replace(struct splicer *splicer, const struct part *part, const struct node *value)
{
    const char *text = splicer->text;
    enum node_context context = context_in(text, part->parent);
    bool block = context == NODE_IN_BLOCK && part->parent, spread = block && spreads(value);
    bool stays = !spread && part->form != FORM_INDENTED && part->value.end > part->value.start;
    copy_to(splicer, stays ? part->value.start : part->introduced);
    save_comments(splicer, (struct span){splicer->copied, part->value.end});
    splicer->copied = part->value.end;
    if (!stays && has_key(part) && text[part->introduced - 1] != ':')
        sink_put_char(&splicer->sink, ':');
    if (!stays && !spread)
        sink_put_char(&splicer->sink, ' ');

    int column = column_of(text, part->start);
    if (spread)
        write_spread(splicer, value, has_key(part), column);
    else if (block && node_fits_block(value))
        write_block(splicer, value->text, column,
                    part->form == FORM_BLOCK_SCALAR ? MAX(indent_of_rows(text, part), column + 1)
                                                    : column + indent_step(splicer));
    else
        node_write(value, context, &splicer->sink);
}

/* Following the old text */

/* Returns the value that an alias would have at this point of the new text, or NULL. */
static const struct node *value_of_alias(const struct splicer *splicer, const struct part *alias)
{
    size_t length = alias->value.end - alias->value.start - 1;
    for (size_t i = splicer->anchors.count; alias->form == FORM_ALIAS && i-- > 0;) {
        struct anchor anchor = splicer->anchors.items[i];
        if (strcspn(anchor.name, " \t\r\n") == length &&
            strncmp(anchor.name, splicer->text + alias->value.start + 1, length) == 0)
            return anchor.value;
    }
    return NULL;
}

/* An entry or an item that is to be written, and the part that it continues, if any. */
struct child {
    const char *key;
    const struct node *value;
    const struct part *part;
};

typedef LIST_OF(struct child) child_list;

static const struct part *find_written(const struct part *parent, const struct node *node)
{
    for (size_t low = 0, high = parent->children.count; low < high;) {
        size_t middle = (low + high) / 2;
        struct location at = parent->children.items[middle]->node->key_location;
        int order = at.line != node->key_location.line ? at.line - node->key_location.line
                                                       : at.column - node->key_location.column;
        if (!order)
            return parent->children.items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* A `<<` stays unless it brings a key that is not wanted. What it brings needs no entry. */
static child_list list_children(const struct splicer *splicer, const struct part *part,
                                const struct node *wanted)
{
    const struct part *merge = part->node->merge ? find_written(part, part->node->merge) : NULL;
    const struct node *anchored = merge ? value_of_alias(splicer, merge) : NULL;
    const struct node *base = anchored ? anchored : merge ? part->node : NULL;
    SCOPED_MEMORY node_index keys = node_index_make(merge ? wanted : NULL);
    NODE_EACH(base, entry)
        merge = base->kind == NODE_MAPPING && node_index_find(keys, entry->key) ? merge : NULL;
    SCOPED_MEMORY node_index brought = node_index_make(merge ? base : NULL);

    child_list children = {0};
    struct child pending = {"<<", anchored ? anchored : part->node->merge, merge};
    NODE_EACH(wanted, node) {
        const struct part *written = find_written(part, node);
        const struct node *merged = written ? NULL : node_index_find(brought, node->key);
        if (pending.part && (!written || written->start > pending.part->start)) {
            LIST_ADD(children, pending);
            pending.part = NULL;
        }
        if (!merged || !(anchored || merged->merged) || !yaml_same(merged, node))
            LIST_ADD(children, (struct child){wanted->kind == NODE_MAPPING ? node->key : NULL, node,
                                              written});
    }
    if (pending.part)
        LIST_ADD(children, pending);
    return children;
}

static void splice_value(struct splicer *splicer, const struct part *part,
                         const struct node *wanted);

/* Writes a child from its key or its dash to the end of its value. */
static void write_child(struct splicer *splicer, const struct part *parent, struct child child)
{
    const char *text = splicer->text;
    if (!child.part) {
        int column = parent->children.count ? column_of(text, parent->children.items[0]->start) : 0;
        write_new(splicer, child.key, child.value, context_in(text, parent), column);
        return;
    }
    splicer->copied = child.part->start;
    if (child.key && strcmp(child.key, child.part->node->key) != 0) {
        node_write_key(child.key, context_in(text, parent), &splicer->sink);
        splicer->copied = child.part->introduced;
    }
    splice_value(splicer, child.part, child.value);
    copy_to(splicer, child.part->value.end);
}

/* Writes a child of a tall collection as whole lines. */
static void write_lines(struct splicer *splicer, const struct part *parent, struct child child,
                        bool with_comma)
{
    const char *text = splicer->text;
    if (!child.part) {
        indent_like(splicer, parent->children.items[0]->start);
        write_child(splicer, parent, child);
        sink_format(&splicer->sink, "%s%s", with_comma ? "," : "", splicer->newline);
        return;
    }
    struct span lines = outline_lines(text, child.part);
    indent_like(splicer, skip_blanks(text, lines.start));
    copy(splicer, skip_blanks(text, lines.start), child.part->start);
    write_child(splicer, parent, child);
    size_t comma = parent->form == FORM_BRACKETS ? comma_after(text, child.part) : 0;
    if (with_comma && !comma)
        sink_put_char(&splicer->sink, ',');
    if (comma && !with_comma)
        splicer->copied = comma + 1;
    copy_to(splicer, lines.end);
}

/* Returns, for each written child of a part, whether it is continued. The caller frees that. */
static bool *find_continued(const struct part *part, child_list children)
{
    bool *continued = alloc_zeroed(part->children.count, sizeof *continued);
    LIST_EACH(children, child)
        if (child->part)
            continued[child->part->index] = true;
    return continued;
}

/* What lies between the children, such as blank lines and comments that stand apart, stays put. */
static void splice_tall(struct splicer *splicer, const struct part *part, child_list children)
{
    SCOPED_MEMORY bool *continued = find_continued(part, children);
    const struct part *last = LIST_LAST(part->children);
    bool commas = part->form == FORM_BRACKETS,
         trailing = commas && comma_after(splicer->text, last);
    size_t next = 0;
    LIST_EACH(part->children, slot) {
        const struct part *old = *slot;
        struct span lines = outline_lines(splicer->text, old);
        copy_to(splicer, lines.start);
        if (!continued[old->index] && splicer->comments == COMMENTS_STAY)
            save_comments(splicer, lines);

        /* Each place takes one old child and the new ones before it. The last takes the rest. */
        for (bool open = continued[old->index]; next < children.count && (open || old == last);) {
            struct child child = children.items[next++];
            splicer->copied = lines.end;
            write_lines(splicer, part, child, trailing || (commas && next < children.count));
            open = !child.part;
        }
        splicer->copied = lines.end;
    }
}

/* Where children share lines, the commas and all else between them stay put. */
static void splice_wide(struct splicer *splicer, const struct part *part, child_list children)
{
    SCOPED_MEMORY bool *continued = find_continued(part, children);
    struct part *const *old = part->children.items;
    size_t count = part->children.count, bracket = part->value.end - 1;
    copy_to(splicer, count ? old[0]->start : bracket);
    for (size_t i = 0; i < MAX(count, children.count); i++) {
        struct span between =
            i && i < count ? (struct span){old[i - 1]->value.end, old[i]->start} : (struct span){0};
        if (i < count && !continued[i] && splicer->comments == COMMENTS_STAY)
            save_comments(splicer, (struct span){old[i]->start, old[i]->value.end});
        if (i >= children.count) {
            save_comments(splicer, between);
            continue;
        }
        copy(splicer, between.start, between.end);
        sink_put(&splicer->sink, i && i >= count ? ", " : "");
        write_child(splicer, part, children.items[i]);
    }
    splicer->copied = count ? old[count - 1]->value.end : bracket;
}

/* Whether `{a: 1}` or `[]`, on one line outside any brackets, gains something that needs lines. */
static bool loses_brackets(const char *text, const struct part *part, const struct node *wanted)
{
    return part->form == FORM_BRACKETS && part->parent && part->parent->form == FORM_INDENTED &&
           strchr(part->children.count ? "{" : "{[", text[part->value.start]) &&
           context_in(text, part) != NODE_IN_JSON &&
           line_end(text, part->start) >= part->value.end && needs_lines(wanted) &&
           !needs_lines(part->node);
}

static void splice_value(struct splicer *splicer, const struct part *part,
                         const struct node *wanted)
{
    const char *text = splicer->text;
    bool by_children = part->form >= FORM_INDENTED && part->node->kind == wanted->kind &&
                       (wanted->first || (!part->parent && part->form == FORM_INDENTED)) &&
                       !loses_brackets(text, part, wanted);
    if (by_children) {
        SCOPED_MEMORY child_list children = list_children(splicer, part, wanted);
        (is_tall(text, part) ? splice_tall : splice_wide)(splicer, part, children);
    } else if (!yaml_same(part->form == FORM_ALIAS ? value_of_alias(splicer, part) : part->node,
                          wanted)) {
        replace(splicer, part, wanted);
        return;
    }
    if (text[part->value.start] == '&')
        LIST_ADD(splicer->anchors, (struct anchor){text + part->value.start + 1, wanted});
}

static bool says(const char *text, const struct node *wanted)
{
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    return yaml_tree_parse(&tree, text, strlen(text), "", &(struct error){0}) &&
           (yaml_same(tree.root, wanted) || (tree.root->kind == NODE_EMPTY && !wanted->first));
}

/* The old text is taken to mean what it does without its last `added` bytes, as is the new one. */
static char *splice(struct splicer splicer, size_t added, const struct node *wanted)
{
    size_t size = strlen(splicer.text);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    if (!yaml_tree_parse(&tree, splicer.text, size - added, "", &(struct error){0}))
        return NULL;
    splicer.outline = outline_make(splicer.text, tree.root);
    if (splicer.outline.root)
        splice_value(&splicer, splicer.outline.root, wanted);
    copy_to(&splicer, size);
    NODE_EACH(splicer.outline.root ? NULL : wanted, entry) {
        write_new(&splicer, entry->key, entry, NODE_IN_BLOCK, 0);
        new_line(&splicer, 0);
    }
    outline_free(&splicer.outline);
    free(splicer.anchors.items);
    char *text = sink_take_text(&splicer.sink);
    if (added && text_ends_with(text, splicer.newline))
        text[strlen(text) - added] = '\0';
    if (says(text, wanted))
        return text;
    free(text);
    return NULL;
}

/* A last line without a line break stays so, unless that would change the value of a block. */
char *yaml_splice(const char *text, const struct node *wanted, enum removed_comments comments)
{
    const char *end = text + line_end(text, 0);
    const char *newline = *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    const char *added = column_of(text, strlen(text)) ? newline : "";
    SCOPED_MEMORY char *whole = alloc_format("%s%s", text, added);
    struct splicer splicer = {whole, newline, .comments = comments};
    char *spliced = splice(splicer, strlen(added), wanted);
    return spliced || !*added ? spliced : splice(splicer, 0, wanted);
}
