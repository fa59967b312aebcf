/* The entries of the lists `vaults`, `patches` and `things`, which have much in common. */
#pragma once

#include "level/place.h"

enum { MAX_ENTRIES = 256, MAX_PICK_NAMES = 10000 };

#define A_PICK \
    A_TREE("a mapping from names to weights, such as {rat: 10, frog: 6}, or a list of names")

/* The names of a `pick`, which the list borrows. */
typedef LIST_OF(struct pick_option {
    const char *name;
    struct location location;
    int64_t total; /* its weight and those of all options before it */
}) pick_list;

/* Returns the options of a tree, or if that is NULL one option with `name`, if that is not NULL. */
pick_list pick_read(const struct node *tree, const char *name, struct location location,
                    struct error *error);

/* Draws one option from a list that has some. */
const struct pick_option *pick_draw(const pick_list *options, struct rng *rng);

/* In each group of fields, the settings come first, and then what is worked out from them. */
struct entry {
    const char *name, *where;
    const struct node *pick;
    int count, chance;
    uint64_t layers;
    pick_list options; /* empty on a layer that does not have the entry */
    struct place place;

    /* A vault has these. */
    const char *use;
    struct layout layout;
    const struct node *legend;
    struct placement at; /* "anywhere" becomes the landmark that its only drawing has, if any */
    bool turn, sealed;
    const struct drawing *drawing; /* if it has only one; others are read when they are picked */
    struct location location;      /* of the drawing, or of its name */
    int reach;                     /* the most that any of its drawings has */
    bool fits;                     /* whether any of them fits the grid */

    /* A patch has these. */
    const char *kind;
    int cover, size;
    enum tile_kind row;

    /* A thing has these. */
    const char *glyph;
    const struct node *data;
    struct interval group;
    int apart;
    unsigned reserved_locks;
};

/* The parameters of each of the three passes. */
struct list_params {
    struct entries entries;
};

/* These begin the row of a list, and that of one of its keys. */
#define ENTRY_LIST(key) A_LIST(key, struct list_params, struct entry, MAX_ENTRIES)
#define ENTRY_PARAM(key, field, ...) \
    PARAM(#key ".N." #field, struct entry, field), __VA_ARGS__, .list = key##_settings

/* Returns the entry at an index, or NULL if there are not so many. */
static inline struct entry *entry_at(const void *params, ptrdiff_t index)
{
    const struct entries *entries = &((const struct list_params *)params)->entries;
    return index < entries->count ? (struct entry *)entries->items + index : NULL;
}

static inline int entry_index(const void *params, const struct entry *entry)
{
    return (int)(entry - entry_at(params, 0));
}

#define ENTRIES_EACH(params, name)                          \
    for (struct entry * (name) = entry_at(params, 0); name; \
         (name) = entry_at(params, entry_index(params, name) + 1))

/* Calls `prepare` for each entry that the layer has, with a view of that entry. */
void entries_prepare(void *params, struct config_view view, struct error *error,
                     void (*prepare)(struct entry *, struct config_view, struct error *));
void entries_release(void *params);
bool entries_use_biomes(const void *params);

/* Whether a level gets an entry, by its `layers` and its `chance`. */
bool entry_appears(const struct entry *entry, const struct level *level, struct rng rng);

/* Vaults */

enum { AT_TILE = PLACEMENT_TILE, AT_ANYWHERE, AT_START, AT_EXIT };

/* One drawing of an entry. */
struct vault {
    const struct entry *entry;
    const char *name;
    const struct drawing *drawing; /* a share, or NULL after a mistake */
};

/* Picks the drawing of one copy, among those that fit the grid, and each tile of chance. */
struct vault vault_pick(const struct level *level, const struct entry *entry, struct rng rng,
                        struct error *error);

bool vaults_run(struct level *level, const void *params, struct error *error);
