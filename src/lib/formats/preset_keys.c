#include "formats/preset_keys.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "world/settings.h"
#include "yaml/node.h"

static bool is_under(const struct setting *setting, const char *section, size_t length)
{
    return strncasecmp(setting->key, section, length) == 0 && setting->key[length] == '.';
}

bool preset_is_section(const char *key)
{
    SETTINGS_EACH(setting)
        if (is_under(setting, key, strlen(key)))
            return true;
    return false;
}

bool preset_is_users_key(const char *key)
{
    return strncasecmp(key, "x-", 2) == 0;
}

/* Keys to suggest, ending with NULL. It owns them. */
struct suggestions {
    LIST_OF(char *) keys;
    const char *caveat; /* of the setting that was most likely meant, or NULL */
};

/* Adds the first `length` bytes of a key, unless they repeat the last suggestion. */
static void suggest(struct suggestions *suggestions, const char *key, size_t length)
{
    const char *last =
        suggestions->keys.count ? suggestions->keys.items[suggestions->keys.count - 1] : "";
    if (strlen(last) != length || strncmp(last, key, length) != 0)
        LIST_ADD(suggestions->keys, alloc_format("%.*s", (int)length, key));
}

static void suggestions_free(struct suggestions *suggestions)
{
    for (size_t i = 0; i < suggestions->keys.count; i++)
        free(suggestions->keys.items[i]);
    free(suggestions->keys.items);
}

/*
 * Whether a name was typed in any letter case and with or without its underscores, as in
 * deathLimit.
 */
static bool spells(const char *typed, const char *name)
{
    for (;; typed++, name++) {
        typed += strspn(typed, "_-");
        name += strspn(name, "_");
        if (!*name || strncasecmp(typed, name, 1) != 0)
            return !*name && !*typed;
    }
}

/* Suggests settings of that name in any section; else those of its section; else all at the top. */
static struct suggestions suggest_for(const char *key)
{
    struct suggestions suggestions = {0};
    const char *dot = strrchr(key, '.'), *name = dot ? dot + 1 : key;
    bool size = text_same_name(key, "size") || text_same_name(key, "grid.size");
    SETTINGS_EACH(setting) {
        if (size ? setting == SETTING(grid.width) || setting == SETTING(grid.height)
                 : spells(name, setting_name(setting))) {
            suggest(&suggestions, setting->key, strlen(setting->key));
            suggestions.caveat = setting->caveat;
        }
    }
    if (!suggestions.keys.count)
        SETTINGS_EACH(setting)
            if (is_under(setting, key, strcspn(key, ".")))
                suggest(&suggestions, setting->key, strlen(setting->key));
    bool from_the_top = !suggestions.keys.count;
    if (from_the_top) {
        SETTINGS_EACH(setting)
            suggest(&suggestions, setting->key, strcspn(setting->key, "."));
        suggest(&suggestions, "include", strlen("include"));
    }
    LIST_ADD(suggestions.keys, NULL);
    const char *near = text_nearest_name((const char *const *)suggestions.keys.items, key);
    bool misspelt = strchr(key, ':') || (near && strncasecmp(near, key, 2) == 0);
    if (from_the_top && !misspelt)
        suggestions.caveat = "a key of your own, such as one that holds anchors, begins with x- at "
                             "the top of the file, and named vaults go under `drawings`";
    return suggestions;
}

void preset_report_unknown(const struct node *node, const char *key, struct error *error)
{
    if (text_same_name(key, "include")) {
        error_add(error, node->key_location, "include: it can stand only at the top of a preset");
        return;
    }
    struct suggestions suggestions = suggest_for(key);
    struct node entry = *node;
    entry.key = key;
    char *remark = suggestions.caveat ? alloc_format("(%s)", suggestions.caveat) : NULL;
    node_unknown(&entry, (const char *const *)suggestions.keys.items, remark, error);
    free(remark);
    suggestions_free(&suggestions);
}

void preset_report_section(const struct node *node, const char *section, struct error *error)
{
    char *inside = alloc_format("%s.", section), keys[400] = "";
    struct suggestions suggestions = suggest_for(inside);
    text_append_names(keys, sizeof keys, (const char *const *)suggestions.keys.items);
    error_add(error, node->location, "%s: this is a section; set %s", section, keys);
    suggestions_free(&suggestions);
    free(inside);
}
