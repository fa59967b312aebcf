#include "formats/preset.h"

#include "base/text.h"
#include "formats/preset_keys.h"
#include "world/resolve.h"

/* Hands over what was read, or frees it if there has been a mistake since `before`. */
static bool finish(struct config *read, struct config *config, const struct error *error,
                   int before)
{
    if (error->count == before)
        *config = *read;
    else
        config_free(read);
    return error->count == before;
}

bool preset_read_key(const struct node *node, const char *key, enum priority priority,
                     struct config *config, struct error *error)
{
    int before = error->count;
    struct config read = preset_read_own(node, key, priority, NULL, error);
    return finish(&read, config, error, before);
}

/* Returns all that could be read of a preset, laid over the presets that it includes. */
static struct config read_preset(const struct node *root, const struct preset_files *files,
                                 bool *size_unknown, struct error *error)
{
    struct config config = {0};
    *size_unknown = !preset_read_included(root, files, &config, error);
    struct config own = preset_read_own(root, "", PRIORITY_PRESET, size_unknown, error);
    preset_lay_over(&config, &own, root);
    return config;
}

bool preset_read_with(const struct node *root, const struct preset_files *files,
                      struct config *config, struct error *error)
{
    int before = error->count;
    bool size_unknown;
    struct config read = read_preset(root, files, &size_unknown, error);
    return finish(&read, config, error, before);
}

bool preset_read(const struct node *root, struct config *config, struct error *error)
{
    return preset_read_with(root, NULL, config, error);
}

bool preset_check_with(const struct node *root, const struct preset_files *files,
                       struct error *error)
{
    int before = error->count;
    bool size_unknown;
    struct config config = read_preset(root, files, &size_unknown, error);
    /* If the grid's size could not be read, conflicts with the default size would mislead. */
    if (!size_unknown)
        config_check(&config, error);
    config_free(&config);
    return error->count == before;
}

bool preset_resembles(const struct node *root)
{
    int ours = 0, foreign = 0, labels = 0;
    if (root->kind != NODE_MAPPING)
        return false;
    NODE_EACH(root, entry) {
        const struct setting *setting = setting_find(entry->key);
        if (setting && setting->type == VALUE_TEXT)
            labels++; /* anybody's file may have a name */
        else if (setting || preset_is_section(entry->key) || text_same_name(entry->key, "include"))
            ours++;
        else if (!preset_is_users_key(entry->key))
            foreign++;
    }
    return ours ? ours >= foreign : labels && !foreign;
}
