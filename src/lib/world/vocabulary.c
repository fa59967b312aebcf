#include "world/vocabulary.h"

#include "base/text.h"
#include "world/settings.h"

/* The glyphs that the user has chosen are gathered first, and the automatic ones then avoid them.
 */
struct gathering {
    const struct config *config;
    struct catalogue *catalogue; /* NULL until there is something to add */
    bool automatic;
};

static const struct catalogue *so_far(const struct gathering *gathering)
{
    return gathering->catalogue ? gathering->catalogue : &builtin_catalogue;
}

static struct catalogue *to_change(struct gathering *gathering)
{
    if (!gathering->catalogue)
        gathering->catalogue = catalogue_make();
    return gathering->catalogue;
}

/* `glyph` is the one that the user gave, if any, and `wanted` the one to take otherwise if free. */
static void add_thing(struct gathering *gathering, const char *name, uint32_t glyph, char wanted)
{
    const struct catalogue *catalogue = so_far(gathering);
    if (!thing_suits_name(name) || !legend_means_thing(catalogue, name))
        return;
    if (!gathering->automatic && catalogue_suits_thing(catalogue, glyph)) {
        catalogue_add_thing(to_change(gathering), name, (char)glyph);
    } else if (gathering->automatic && !catalogue_find_thing(catalogue, name)) {
        char spare = catalogue_spare_glyph(catalogue, wanted, NULL);
        catalogue_add_thing(to_change(gathering), name,
                            (char)(spare ? spare : catalogue_thing_glyph(catalogue, name, NULL)));
    }
}

static void add_legend(struct gathering *gathering, const struct node *legend)
{
    NODE_EACH(legend, entry) {
        const char *key = entry->key;
        uint32_t glyph = text_decode(&key);
        if (!text_same_name(entry->text, "keep") && !text_same_name(entry->text, "secret"))
            add_thing(gathering, entry->text, *key ? 0 : glyph, 0);
        NODE_EACH(entry, option)
            add_thing(gathering, option->key, 0, 0);
    }
}

static void add_entry(struct gathering *gathering, const struct assignment *name)
{
    static const char wanted[] = "%&!?/|";
    struct scope scope = name->scope;
    const struct assignment *glyph =
        config_find_for_entry(gathering->config, scope.layer, scope.entry, SETTING(things.N.glyph));
    add_thing(gathering, name->value.text, glyph ? (uint8_t)*glyph->value.text : 0,
              wanted[(size_t)(scope.entry - 1) % (sizeof wanted - 1)]);
}

/* A layout's things choose before any others, so that adding to `things` changes no drawing. */
static void add_things(struct gathering *gathering)
{
    CONFIG_EACH(gathering->config, given) {
        const struct drawing *built =
            given->setting->type == VALUE_LAYOUT ? given->value.layout.built : NULL;
        for (size_t i = 0; built && i < built->map.things.count; i++)
            if (built->map.things.items[i].type == THING_ITEM)
                add_thing(gathering, built->map.things.items[i].name,
                          (uint8_t)built->map.things.items[i].glyph, 0);
        if (given->setting->legend && !setting_is_of_entry(given->setting))
            add_legend(gathering, given->value.tree);
    }
    const struct setting *name = SETTING(things.N.name);
    CONFIG_EACH(gathering->config, given)
        if (given->setting == name)
            add_entry(gathering, given);
    CONFIG_EACH(gathering->config, given)
        if (given->setting->legend && setting_is_of_entry(given->setting))
            add_legend(gathering, given->value.tree);
}

const struct catalogue *vocabulary_read(const struct config *config, struct error *error)
{
    CONFIG_EACH(config, given)
        if (given->setting->legend)
            legend_check(given->value.tree, error);
    struct gathering gathering = {.config = config};
    add_things(&gathering);
    struct catalogue *catalogue = gathering.catalogue;
    if (catalogue && catalogue->shows_thing[(int)catalogue->kinds[TILE_SECRET].glyph])
        catalogue->kinds[TILE_SECRET].glyph = catalogue_spare_glyph(catalogue, '`', NULL);
    gathering.automatic = true;
    add_things(&gathering);
    if (gathering.catalogue)
        catalogue_seal(gathering.catalogue);
    return so_far(&gathering);
}
