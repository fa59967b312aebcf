/* Builds a tree from the events of expat, in the shape that Tiled gives the same file in JSON. */
#include <expat.h>

#include "import/inside.h"

#define WHITE_SPACE " \t\r\n"

enum { PIECE_BYTES = 1 << 20, LONGEST_TAG = 16 << 20, MOST_ATTRIBUTES = 256 };

/* What an element becomes. */
enum form {
    FORM_NOTHING,   /* It is passed over, with all that it holds. */
    FORM_MERGED,    /* Its attributes and children are its parent's. */
    FORM_ENTRY,     /* a mapping under its own name */
    FORM_ITEM,      /* a mapping in the list `key` */
    FORM_LONG_ITEM, /* likewise, but in a map's layer the list stays in the text */
    FORM_FLAG,      /* `true` under its own name */
    FORM_POINTS,    /* a list of x and y under its own name */
    FORM_CELL,      /* one number of the data around it */
};

static const struct element_rule {
    const char *element;
    const char *parent; /* NULL for any */
    enum form form;
    const char *key;
    const char *type; /* the entry `type` that JSON has in place of the element's name */
} rules[] = {
    {"property", "properties", FORM_ITEM, "properties", NULL},
    {"properties", "property", .form = FORM_NOTHING},
    {"properties", NULL, .form = FORM_MERGED},
    {"object", "objectgroup", FORM_LONG_ITEM, "objects", NULL},
    {"object", "template", .form = FORM_ENTRY},
    {"point", "object", .form = FORM_FLAG},
    {"ellipse", "object", .form = FORM_FLAG},
    {"polygon", "object", .form = FORM_POINTS},
    {"polyline", "object", .form = FORM_POINTS},
    {"tile", "tileset", FORM_ITEM, "tiles", NULL},
    {"tile", "data", .form = FORM_CELL},
    {"tile", "chunk", .form = FORM_CELL},
    {"data", "layer", .form = FORM_MERGED},
    {"chunk", "data", FORM_LONG_ITEM, "chunks", NULL},
    {"objectgroup", "tile", FORM_ENTRY, NULL, "objectgroup"},
    {"objectgroup", NULL, FORM_ITEM, "layers", "objectgroup"},
    {"layer", NULL, FORM_ITEM, "layers", "tilelayer"},
    {"imagelayer", NULL, FORM_ITEM, "layers", "imagelayer"},
    {"group", NULL, FORM_ITEM, "layers", "group"},
    {"tileset", "map", FORM_ITEM, "tilesets", NULL},
    {"tileset", "template", .form = FORM_ENTRY},
    {"tileoffset", "tileset", .form = FORM_ENTRY},
    {"grid", "tileset", .form = FORM_ENTRY},
    {"image", NULL, .form = FORM_MERGED},
    {"animation", "tile", .form = FORM_MERGED},
    {"frame", "animation", FORM_ITEM, "animation", NULL},
};

/* An element that has begun and not ended. */
struct element {
    const char *name, *at;
    struct location location;
    struct data_node *node;      /* which takes its attributes and children */
    struct data_node *long_list; /* of its children, if they stay in the text */
    bool own_node;
};

struct xml {
    struct builder *builder;
    XML_Parser parser;
    struct element stack[DATA_MOST_DEPTH];
    int depth, passed_over;  /* The second counts the open elements that become nothing. */
    struct sink content;     /* the text of the innermost element */
    struct data_node *cells; /* the list that FORM_CELL elements are filling, or NULL */
    const char *at;          /* where the last event began */
};

static const struct element_rule *find_rule(const char *element, const char *parent)
{
    static const struct element_rule unknown = {.form = FORM_NOTHING};
    for (const struct element_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (!strcmp(rule->element, element) && (!rule->parent || !strcmp(rule->parent, parent)))
            return rule;
    return &unknown;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

static void add_text(struct xml *xml, struct data_node *mapping, const char *key, const char *text,
                     size_t length, bool quoted)
{
    struct data_node *entry = builder_add(xml->builder, mapping, key, NODE_TEXT, xml->at);
    entry->node.text = builder_keep_text(xml->builder, text, length);
    entry->node.quoted = quoted;
}

/* Whether JSON has an attribute's value in quotes. `type` is that of a property, or NULL. */
static bool is_string(const char *key, const char *value, const char *type)
{
    static const char *const texts[] = {"name",   "type",    "class", "image",
                                        "source", "version", NULL};
    static const char *const literal_types[] = {"int", "float", "bool", "object", NULL};
    if (strcmp(key, "value") == 0 && (!type || text_find_name(literal_types, type) < 0))
        return true;
    if (strcmp(key, "value") == 0 && (!strcmp(value, "true") || !strcmp(value, "false")))
        return false;
    return !*value || value[strspn(value, "0123456789-+.e")] || text_find_name(texts, key) >= 0;
}

static const char *json_key(struct xml *xml, const char *element, const char *name)
{
    static const char *const in_image[] = {"source", "width", "height", "trans", NULL};
    static const char *const in_json[] = {"image", "imagewidth", "imageheight", "transparentcolor"};
    int found = strcmp(element, "image") == 0 ? text_find_name(in_image, name) : -1;
    return found >= 0 ? in_json[found] : builder_keep_text(xml->builder, name, strlen(name));
}

static void add_attributes(struct xml *xml, const struct element *element, const char **attributes)
{
    const char *type = attribute(attributes, "type");
    for (; *attributes; attributes += 2) {
        const char *key = json_key(xml, element->name, attributes[0]), *value = attributes[1];
        if (element->node->node.count == MOST_ATTRIBUTES) {
            error_add(xml->builder->error, element->location,
                      "more than the limit of %d attributes", MOST_ATTRIBUTES);
            return;
        }
        bool is_flag = strcmp(key, "visible") == 0;
        if (is_flag)
            value = strcmp(value, "0") == 0 ? "false" : "true";
        add_text(xml, element->node, key, value, strlen(value),
                 !is_flag && is_string(key, value, type));
    }
}

/* Turns "0,0 32,16" into a list of points. */
static void add_points(struct xml *xml, struct data_node *list, const char *text)
{
    while (text && *(text += strspn(text, WHITE_SPACE)) && builder_goes_on(xml->builder, xml->at)) {
        struct data_node *point = builder_add(xml->builder, list, NULL, NODE_MAPPING, xml->at);
        for (int axis = 0; axis < 2; axis++) {
            size_t length = strcspn(text, "," WHITE_SPACE);
            add_text(xml, point, axis ? "y" : "x", text, length, false);
            text += length + (text[length] == ',');
        }
    }
}

static struct data_node *list_in(struct xml *xml, struct data_node *mapping, const char *key)
{
    const struct node *found = mapping->node.first;
    while (found && (found->kind != NODE_LIST || strcmp(found->key, key) != 0))
        found = found->next;
    return found ? (struct data_node *)found
                 : builder_add(xml->builder, mapping, key, NODE_LIST, xml->at);
}

static struct data_node *begin_cells(struct xml *xml, struct data_node *mapping)
{
    struct data_node *list = builder_add(xml->builder, mapping, "data", NODE_LIST, xml->at);
    list->storage = STORED_AS_NUMBERS;
    return list;
}

static void leave_in_text(struct xml *xml, struct element *parent, const char *key)
{
    if (!parent->long_list) {
        parent->long_list = builder_add(xml->builder, parent->node, key, NODE_LIST, xml->at);
        parent->long_list->storage = STORED_AS_TEXT;
        parent->long_list->first = parent->at;
        parent->long_list->node.location = parent->location;
    }
    parent->long_list->node.count++;
}

/* Returns the node that takes an element's attributes and children, or NULL if none does. */
static struct data_node *make_node(struct xml *xml, const struct element_rule *rule,
                                   struct element *parent, const char **attributes)
{
    struct builder *builder = xml->builder;
    struct data_node *owner = parent->node;
    if (owner == &builder->top)
        return rule->form == FORM_LONG_ITEM
                   ? builder_add(builder, owner, NULL, NODE_MAPPING, xml->at)
                   : NULL;
    bool in_layer = builder->use == DATA_MAP && strcmp(owner->node.key, "layers") == 0;
    if (rule->form == FORM_LONG_ITEM && in_layer) {
        leave_in_text(xml, parent, rule->key);
    } else if (rule->form == FORM_ITEM || rule->form == FORM_LONG_ITEM) {
        return builder_add(builder, list_in(xml, owner, rule->key), NULL, NODE_MAPPING, xml->at);
    } else if (rule->form == FORM_CELL) {
        const char *id = attribute(attributes, "gid");
        xml->cells = xml->cells ? xml->cells : begin_cells(xml, owner);
        builder_add_number(builder, xml->cells, id ? id : "0", id ? strlen(id) : 1, xml->at);
    } else if (rule->form == FORM_MERGED) {
        return owner;
    } else if (owner->node.count >= MOST_ATTRIBUTES) {
        error_add(builder->error, parent->location, "more than the limit of %d attributes",
                  MOST_ATTRIBUTES);
    } else if (rule->form == FORM_ENTRY) {
        return builder_add(builder, owner, rule->element, NODE_MAPPING, xml->at);
    } else if (rule->form == FORM_FLAG) {
        add_text(xml, owner, rule->element, "true", strlen("true"), false);
    } else if (rule->form == FORM_POINTS) {
        add_points(xml, builder_add(builder, owner, rule->element, NODE_LIST, xml->at),
                   attribute(attributes, "points"));
    }
    return NULL;
}

/* The root of a file says what it is in `type`. The root around a long list gets no node. */
static void begin_root(struct xml *xml, const char *name, const char **attributes)
{
    struct builder *builder = xml->builder;
    struct element *root = &xml->stack[xml->depth++];
    *root =
        (struct element){.at = xml->at, builder_locate(builder, xml->at), .node = &builder->top};
    if (builder->visit) {
        root->name = strcmp(name, "data") == 0 ? "data" : "objectgroup";
        return;
    }
    root->name = builder_keep_text(builder, name, strlen(name));
    root->node = builder_add(builder, &builder->top, NULL, NODE_MAPPING, xml->at);
    add_text(xml, root->node, "type", name, strlen(name), true);
    add_attributes(xml, root, attributes);
}

static void begin_child(struct xml *xml, const char *name, const char **attributes)
{
    struct element *parent = &xml->stack[xml->depth - 1];
    const struct element_rule *rule = find_rule(name, parent->name);
    struct data_node *node = make_node(xml, rule, parent, attributes);
    if (!node) {
        xml->passed_over = 1;
        return;
    }
    struct element *element = &xml->stack[xml->depth++];
    *element =
        (struct element){rule->element, xml->at, .node = node, .own_node = node != parent->node};
    element->location = builder_locate(xml->builder, xml->at);
    if (rule->type)
        add_text(xml, node, "type", rule->type, strlen(rule->type), true);
    add_attributes(xml, element, attributes);
}

/* Notes where an event begins. Returns false, and stops the parser, once the work has failed. */
static bool begin_event(struct xml *xml)
{
    xml->at = xml->builder->text + XML_GetCurrentByteIndex(xml->parser);
    if (builder_goes_on(xml->builder, xml->at))
        return true;
    XML_StopParser(xml->parser, false);
    return false;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct xml *xml = context;
    if (!begin_event(xml))
        return;
    xml->content.text.count = 0;
    if (xml->depth + xml->passed_over == DATA_MOST_DEPTH)
        error_add(xml->builder->error, builder_locate(xml->builder, xml->at),
                  "nested deeper than the limit of %d levels", DATA_MOST_DEPTH);
    else if (xml->passed_over)
        xml->passed_over++;
    else
        (xml->depth ? begin_child : begin_root)(xml, name, attributes);
}

static void on_text(void *context, const char *text, int length)
{
    struct xml *xml = context;
    if (begin_event(xml) && !xml->passed_over)
        sink_write(&xml->content, text, (size_t)length);
}

/* Base64 has letters, or at least no comma. It stays text, as in JSON. */
static void finish_cells(struct xml *xml, const struct element *element, const char *text)
{
    text += strspn(text, WHITE_SPACE);
    if (!xml->cells && !strchr(text, ',') && text[strspn(text, "0123456789" WHITE_SPACE)]) {
        add_text(xml, element->node, "data", text, strlen(text), true);
    } else {
        struct data_node *list = xml->cells ? xml->cells : begin_cells(xml, element->node);
        while (*(text = builder_add_run(xml->builder, text))) {
            const char *end = text;
            while (*end > ' ' && *end != ',')
                end++;
            builder_add_number(xml->builder, list, text, (size_t)(end - text), xml->at);
            for (text = end + (end == text); *text == ',' || (*text && *text <= ' ');)
                text++;
        }
        builder_finish(xml->builder, list);
        xml->cells = NULL;
    }
    element->node->node.last->location = element->location;
}

static void on_end(void *context, const char *name)
{
    struct xml *xml = context;
    if (!begin_event(xml))
        return;
    if (xml->passed_over) {
        xml->passed_over--;
        return;
    }
    const struct element *element = &xml->stack[--xml->depth];
    size_t length = xml->content.text.count;
    sink_put_char(&xml->content, '\0');
    if (element->long_list)
        element->long_list->end = xml->at + XML_GetCurrentByteCount(xml->parser);
    bool holds_cells = xml->depth && (!strcmp(name, "data") || !strcmp(name, "chunk"));
    if (holds_cells && (!element->long_list || xml->cells))
        finish_cells(xml, element, xml->content.text.items);
    else if (strcmp(name, "property") == 0 && !node_find(&element->node->node, "value"))
        add_text(xml, element->node, "value", xml->content.text.items, length, true);
    xml->content.text.count = 0;
    if (element->own_node)
        builder_finish(xml->builder, element->node);
}

/* Tiled writes no definitions, and they could make a small file stand for a huge one. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_definitions)
{
    struct xml *xml = context;
    (void)name, (void)system, (void)public;
    if (begin_event(xml) && has_definitions)
        error_add(xml->builder->error, builder_locate(xml->builder, xml->at),
                  "a DOCTYPE with definitions of its own is not read");
    begin_event(xml);
}

static void refuse_syntax(const struct xml *xml)
{
    struct builder *builder = xml->builder;
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (code == XML_ERROR_NO_MEMORY)
        alloc_fail();
    const char *at = builder->text + MAX(XML_GetCurrentByteIndex(xml->parser), 0);
    const char *cause = XML_ErrorString(code);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN)
        cause = "the file is cut short";
    else if (code == XML_ERROR_INVALID_TOKEN)
        cause =
            data_blame_character(at) ? data_blame_character(at) : "this character is out of place";
    error_add(builder->error, builder_locate(builder, at), "not valid XML: %s", cause);
}

void data_parse_xml(struct builder *builder)
{
    SCOPED_MEMORY struct xml *xml = alloc_zeroed(1, sizeof *xml);
    xml->builder = builder;
    xml->at = builder->text;
    xml->parser = XML_ParserCreate("UTF-8");
    if (!xml->parser)
        alloc_fail();
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);

    /* Expat copies what it is given, and reads an unfinished tag again with each new piece. */
    for (const char *at = builder->text; at < builder->end && builder_goes_on(builder, xml->at);) {
        int size = (int)MIN(builder->end - at, PIECE_BYTES);
        bool parsed = XML_Parse(xml->parser, at, size, at + size == builder->end) == XML_STATUS_OK;
        at += size;
        if (!parsed && builder_goes_on(builder, xml->at))
            refuse_syntax(xml);
        else if (at < builder->end && at - xml->at > LONGEST_TAG + PIECE_BYTES)
            error_add(builder->error, builder_locate(builder, xml->at),
                      "a tag or a comment here is longer than the limit of %d MiB",
                      LONGEST_TAG >> 20);
    }
    XML_ParserFree(xml->parser);
    free(xml->content.text.items);
}
