/* Tells the writer of a preset which keys there are, when they have used one that is unknown. */
#include <strings.h>

#include "formats/preset_inside.h"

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

/* Whether a name was typed in any letter case, with or without underscores, as in deathLimit. */
static bool spells(const char *typed, const char *name)
{
    for (;; typed++, name++) {
        typed += strspn(typed, "_-");
        name += strspn(name, "_");
        if (!*name || strncasecmp(typed, name, 1) != 0)
            return !*name && !*typed;
    }
}

/*
 * Lists the settings of that name in any section; else those of its section; else all at the top.
 * The list ends with NULL. Returns a remark on what was most likely meant, or NULL.
 */
static const char *suggest(const char *key, note_list *keys)
{
    const char *dot = strrchr(key, '.'), *name = dot ? dot + 1 : key, *remark = NULL;
    size_t length = strcspn(key, ".");
    SCOPED_MEMORY char *first = alloc_format("%.*s", (int)length, key);
    bool size = text_same_name(key, "size") || text_same_name(key, "grid.size");
    SETTINGS_EACH(setting) {
        if (size ? setting == SETTING(grid.width) || setting == SETTING(grid.height)
                 : spells(name, setting_name(setting))) {
            notes_add(keys, "%s", setting->key);
            remark = setting->caveat;
        } else if (setting->type == VALUE_TREE && !setting_is_of_entry(setting) &&
                   strchr(setting->key, '.') && spells(first, setting_name(setting))) {
            notes_add(keys, "%s%s", setting->key, key + length); /* as for rules.2.turns */
        }
    }
    if (!keys->count)
        SETTINGS_EACH(setting)
            if (is_under(setting, key, length))
                notes_add(keys, "%s", setting->key);
    bool from_the_top = !keys->count;
    if (from_the_top) {
        SETTINGS_EACH(setting)
            notes_add(keys, "%.*s", (int)strcspn(setting->key, "."), setting->key);
        notes_add(keys, "include");
    }
    LIST_ADD(*keys, NULL);
    const char *near = text_nearest_name((const char *const *)keys->items, key);
    bool misspelt = strchr(key, ':') || (near && strncasecmp(near, key, 2) == 0);
    return from_the_top && !misspelt
               ? "a key of your own, such as one that holds anchors, begins with x- at the top of "
                 "the file, and named vaults go under `drawings`"
               : remark;
}

void preset_report_unknown(const struct node *node, const char *key, struct error *error)
{
    if (text_same_name(key, "include")) {
        error_add(error, node->key_location, "include: it can stand only at the top of a preset");
        return;
    }
    SCOPED(notes_free) note_list keys = {0};
    struct node entry = *node;
    entry.key = key;
    const char *remark = error->omitted ? NULL : suggest(key, &keys); /* Nobody would see them. */
    LIST_ADD(keys, NULL);
    node_unknown(&entry, (const char *const *)keys.items, remark, error);
}

void preset_report_section(const struct node *node, const char *section, struct error *error)
{
    SCOPED(notes_free) note_list keys = {0};
    SCOPED_MEMORY char *inside = alloc_format("%s.", section);
    suggest(inside, &keys);
    error_add(error, node->location, "%s: this is a section; set %s", section,
              text_names((const char *const *)keys.items).text);
}
