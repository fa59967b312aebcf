#include "level/entry.h"

pick_list pick_read(const struct node *tree, const char *name, struct location location,
                    struct error *error)
{
    pick_list options = {0};
    if (!tree && name)
        LIST_ADD(options, (struct pick_option){name, location, 1});
    if (tree && tree->kind == NODE_TEXT)
        LIST_ADD(options, (struct pick_option){tree->text, tree->location, 1});
    if (tree && tree->count > MAX_PICK_NAMES) {
        error_add(error, tree->location, "pick: more than the limit of %d names", MAX_PICK_NAMES);
        return options;
    }
    int64_t total = 0;
    NODE_EACH(tree, entry) {
        bool listed = tree->kind == NODE_LIST;
        int weight = 1;
        if (listed ? !node_as(entry, NODE_TEXT, error)
                   : !node_number(entry, 0, MAX_WEIGHT, &weight, error))
            continue;
        total += weight;
        if (weight)
            LIST_ADD(options,
                     (struct pick_option){listed ? entry->text : entry->key,
                                          listed ? entry->location : entry->key_location, total});
    }
    if (tree && !options.count && !error->count)
        error_add(error, tree->location, "pick: at least one name needs a weight above 0");
    return options;
}

const struct pick_option *pick_draw(const pick_list *options, struct rng *rng)
{
    int64_t lot = (int64_t)(rng_next(rng) % (uint64_t)LIST_LAST(*options).total);
    size_t low = 0;
    for (size_t high = options->count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (options->items[middle].total > lot)
            high = middle;
        else
            low = middle + 1;
    }
    return &options->items[low];
}

void entries_prepare(void *params, struct config_view view, struct error *error,
                     void (*prepare)(struct entry *, struct config_view, struct error *))
{
    ENTRIES_EACH(params, entry) {
        view.entry = entry_index(params, entry) + 1;
        if (layers_have(entry->layers, view.layer))
            prepare(entry, view, error);
    }
}

void entries_release(void *params)
{
    ENTRIES_EACH(params, entry) {
        free(entry->options.items);
        place_free(&entry->place);
        shared_release(entry->drawing);
    }
}

bool entries_use_biomes(const void *params)
{
    ENTRIES_EACH(params, entry)
        if (place_mentions(&entry->place, PLACE_BIOME))
            return true;
    return false;
}

bool entry_appears(const struct entry *entry, const struct level *level, struct rng rng)
{
    rng = rng_branch_text(rng, "chance");
    return layers_have(entry->layers, level->number - 1) &&
           rng_below(&rng, SHARE_WHOLE) < entry->chance;
}
