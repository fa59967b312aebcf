#include "formats/preset_assign.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/preset.h"

/* Whether a layout was typed as rows, and not as a YAML block, list or quoted string. */
static bool is_bare_rows(const char *text)
{
    char first = text[strspn(text, " \r\n")];
    return !text[strspn(text, "#.,<> \r\n")] || (strchr(text, '\n') && !strchr("|>[-'\"", first));
}

static bool read_assigned(const char *key, const char *text, struct location location,
                          enum priority priority, struct config *config, struct error *error)
{
    /* YAML would take rows that are pasted in as they are for comments. */
    const char *dot = strrchr(key, '.');
    if (text_same_name(dot ? dot + 1 : key, "layout") && is_bare_rows(text)) {
        struct node rows = {NODE_TEXT, location, text, key, .key_location = location};
        return preset_read_key(&rows, key, priority, config, error);
    }
    /* The value is parsed twice, so that a mistake in its syntax can be reported with the key. */
    struct yaml_tree tree;
    struct error cause = {0};
    if (!yaml_tree_parse_value(&tree, text, NO_LOCATION, &cause))
        return error_add(error, location, "%s: %s", key, cause.text);
    yaml_tree_free(&tree);

    bool ok = yaml_tree_parse_value(&tree, text, location, error) &&
              preset_read_key(tree.root, key, priority, config, error);
    yaml_tree_free(&tree);
    return ok;
}

bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error)
{
    const char *first = key_equals_value + strspn(key_equals_value, " ");
    const char *equals = strchr(first, '=');
    if (!equals || equals == first)
        return error_add(error, location, "expected KEY=VALUE, as in life.fill=52%%, not \"%.60s\"",
                         key_equals_value);
    const char *end = equals;
    while (end[-1] == ' ')
        end--;

    char *key = alloc_format("%.*s", (int)(end - first), first);
    struct config assigned = {0};
    bool ok = read_assigned(key, equals + 1, location, priority, &assigned, error);
    config_adopt(config, &assigned, priority);
    config_free(&assigned);
    free(key);
    return ok;
}
