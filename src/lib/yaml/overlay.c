#include "yaml/overlay.h"

#include <stdlib.h>

typedef LIST_OF(struct node) node_list;

static int compare_entries(const void *a, const void *b)
{
    return node_compare_keys(((const struct node *)a)->key, ((const struct node *)b)->key);
}

/* Returns copies of a mapping's entries, for find_namesake(). */
static node_list sort_entries(const struct node *mapping)
{
    node_list sorted = {0};
    NODE_EACH(mapping, entry)
        LIST_ADD(sorted, *entry);
    if (sorted.count)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_entries);
    return sorted;
}

static const struct node *find_namesake(node_list sorted, const struct node *entry)
{
    return sorted.count ? bsearch(entry, sorted.items, sorted.count, sizeof *entry, compare_entries)
                        : NULL;
}

/* Returns a shared mapping that stands where `place` does, and frees the list of its entries. */
static const struct node *share_entries(const struct node *place, node_list entries)
{
    for (size_t i = 0; i < entries.count; i++)
        entries.items[i].next = i + 1 < entries.count ? &entries.items[i + 1] : NULL;
    struct node mapping = *place;
    mapping.first = entries.items;
    const struct node *shared = node_share(&mapping);
    free(entries.items);
    return shared;
}

const struct node *node_overlay(const struct node *base, const struct node *over)
{
    node_list old = sort_entries(base), new = sort_entries(over), entries = {0};
    NODE_EACH(base, entry) {
        const struct node *namesake = find_namesake(new, entry);
        LIST_ADD(entries, namesake ? *namesake : *entry);
    }
    NODE_EACH(over, entry)
        if (!find_namesake(old, entry))
            LIST_ADD(entries, *entry);
    free(old.items);
    free(new.items);
    return share_entries(over, entries);
}

const struct node *node_beyond(const struct node *whole, const struct node *base)
{
    node_list old = sort_entries(base), entries = {0};
    NODE_EACH(whole, entry)
        if (node_hash(find_namesake(old, entry)) != node_hash(entry))
            LIST_ADD(entries, *entry);
    free(old.items);
    return share_entries(whole, entries);
}
