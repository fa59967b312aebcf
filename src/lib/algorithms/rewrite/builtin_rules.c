#include "algorithms/rewrite/builtin_rules.h"

const char *const builtin_rules_names[] = {"maze", NULL};

/* clang-format off */
static const char *const texts[] = {
    /* maze */
    "legend: {o: floor, x: floor}\n"
    "origin: o\n"
    "rules:\n"
    "- first:\n"
    "  - {name: dig on, one: 'o## -> xxo'}\n"
    "  - {name: back up, one: 'oxx -> ..o'}\n",
};
/* clang-format on */
_Static_assert(COUNT_OF(texts) + 1 == COUNT_OF(builtin_rules_names), "each set has a name");

const struct node *builtin_rules_read(int index)
{
    struct yaml_tree tree;
    struct error unused = {0};
    yaml_tree_parse_value(&tree, texts[index], LOCATION_NAMED(builtin_rules_names[index]), &unused);
    const struct node *set = node_share(tree.root);
    yaml_tree_free(&tree);
    return set;
}
