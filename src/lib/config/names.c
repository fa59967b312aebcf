#include "config/names.h"

const char *const builtin_kind_names[] = {"wall", "floor", "tunnel", "shallows", "bridge", "water",
                                          "lava", "chasm", "door",   "secret",   NULL};
const char *const builtin_biome_names[] = {"lava", "water", "moss", "ice", "rock", NULL};

/* `names` are all that there are of `what`, and end with NULL. */
static void report(const char *name, const char *what, const char *const *names, const char *key,
                   struct location location, struct error *error)
{
    error_add(error, location, "%s: there is no %s \"%.40s\"; %s", key, what, name,
              text_advice(names, name).text);
}

enum tile_kind names_find_kind(const struct catalogue *catalogue, const char *name, const char *key,
                               struct location location, struct error *error)
{
    enum tile_kind kind = catalogue_kind_by_name(catalogue, name);
    if (kind != NO_KIND || !error)
        return kind;
    const char *names[MAX_KINDS + 1] = {0};
    KINDS_EACH(catalogue, other)
        names[other] = catalogue->kinds[other].name;
    report(name, "kind of tile", names, key, location, error);
    return NO_KIND;
}

enum biome names_find_biome(const struct catalogue *catalogue, const char *name, const char *key,
                            struct location location, struct error *error)
{
    enum biome biome = catalogue_biome_by_name(catalogue, name);
    if (biome != NO_BIOME || !error)
        return biome;
    const char *names[MAX_BIOMES + 1] = {0};
    BIOMES_EACH(catalogue, other)
        names[other] = catalogue->biomes[other].name;
    report(name, "biome", names, key, location, error);
    return NO_BIOME;
}

const struct drawing_row *names_find_drawing(const struct catalogue *catalogue, const char *name,
                                             struct location location, struct error *error)
{
    enum { MOST_MISTAKES = 20 }; /* Advice is slow among many names, and no more would be shown. */
    const struct drawing_row *row = catalogue_find_drawing(catalogue, name);
    if (row || !error || error->count > MOST_MISTAKES)
        return row;
    SCOPED_MEMORY const char **names = alloc_zeroed(catalogue->drawings.count + 1, sizeof *names);
    for (size_t i = 0; i < catalogue->drawings.count; i++)
        names[i] = catalogue->drawings.items[i].name;
    error_add(error, location, "no drawing is called \"%.40s\"; %s", name,
              *names ? text_advice(names, name).text : "draw it under `drawings`");
    return NULL;
}

struct biome_list names_read_biomes(struct config_view view, const struct setting *setting,
                                    struct error *error)
{
    struct biome_list list = {0};
    const char *text = config_read_value(view, setting).text;
    if (text_same_name(text, "all")) {
        BIOMES_EACH(view.catalogue, biome)
            list.items[list.count++] = (uint8_t)biome;
        return list;
    }
    struct location location = error ? config_blame(view, setting, NULL) : NO_LOCATION;
    int named = 0;
    for (size_t length; *(text += strspn(text, ", \t")); text += length, named++) {
        char name[2 * NAME_SIZE] = "";
        length = strcspn(text, ", \t");
        memcpy(name, text, MIN(length, sizeof name - 1));
        enum biome biome =
            names_find_biome(view.catalogue, name, setting_name(setting), location, error);
        if (biome != NO_BIOME && list.count < MOST_LISTED_BIOMES)
            list.items[list.count++] = (uint8_t)biome;
    }
    if (error && (named == 0 || named > MOST_LISTED_BIOMES))
        error_add(error, location, "%s: a list takes 1 to %d biomes, not %d", setting_name(setting),
                  MOST_LISTED_BIOMES, named);
    return list;
}
