/* What the JSON and XML parsers share in building a tree. data_tree.c also has all of data.h. */
#ifndef HEXCAVE_IMPORT_DATA_TREE_H
#define HEXCAVE_IMPORT_DATA_TREE_H

#include "import/data.h"

/* How a list holds its items. */
enum storage { STORED_AS_NODES, STORED_AS_NUMBERS, STORED_AS_TEXT };

/* Every node of a data file is one of these. */
struct data_node {
    struct node node;
    struct data_node *parent;
    enum storage storage;
    union {
        struct {
            const uint32_t *numbers;
            struct location stray; /* of the first item that is no such number, if there is one */
        };
        struct {
            const char *first, *end; /* the JSON array, or the XML element around the items */
        };
    };
};

struct builder {
    struct yaml_tree *tree;
    enum data_use use;
    const char *text, *end;
    const struct progress *progress;
    struct error *error;
    int mistakes; /* how many the error had at the start */

    /* The root is the child of `top`. If there is a visitor, its items are, one at a time. */
    struct data_node top;
    data_visitor *visit;
    void *context;

    const char *located, *reported; /* how far `location`, and the reports of progress, have come */
    struct location location;
    char *room; /* the unused part of the last block of memory */
    size_t room_left, nodes;
    LIST_OF(uint32_t) numbers; /* of the list that is being filled */
};

/* Returns the location of a place in the text that is not before the last one asked for. */
struct location builder_locate(struct builder *builder, const char *at);

/* Reports the progress. Returns false once the work has failed or been cancelled. */
bool builder_goes_on(struct builder *builder, const char *at);

/* Returns a copy that the tree owns. */
const char *builder_keep_text(struct builder *builder, const char *text, size_t length);

/* Adds a child, even if it has to report that a limit is passed. A list's item needs no key. */
struct data_node *builder_add(struct builder *builder, struct data_node *parent, const char *key,
                              enum node_kind kind, const char *at);

/* Adds to a list that is STORED_AS_NUMBERS. `at` is where the item lies in the file. */
void builder_add_number(struct builder *builder, struct data_node *list, const char *text,
                        size_t length, const char *at);

/*
 * Adds the plain numbers with commas at which a text begins, which is several times as quick as a
 * parser's event for each. It stops at the last, or at anything unusual, and returns that place.
 */
const char *builder_add_run(struct builder *builder, const char *text);

/* Completes any node. An item for the visitor is handed over and freed. */
void builder_finish(struct builder *builder, struct data_node *node);

/* Says what is wrong with a character that a parser has refused, if that is plain; else NULL. */
const char *data_blame_character(const char *at);

/* Reads a number that is whole however it is written, as 1.0 and 1e3 are. */
bool data_whole_number(const char *text, size_t length, int64_t *number);

void data_parse_json(struct builder *builder);
void data_parse_xml(struct builder *builder);

#endif
