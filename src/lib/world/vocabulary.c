/* Makes a world's catalogue from the words of its preset: kinds, biomes, things and drawings. */
#include <ctype.h>

#include "algorithms/rewrite/rules.h"
#include "level/entry.h"
#include "world/settings.h"

struct kind_fields {
    enum tile_kind like;
    const char *glyph, *colour;
    bool walkable, opaque, glows, optional;
    int cost;
};

struct biome_fields {
    enum biome like;
    const char *colour, *pool;
};

#define KIND_FIELD(field) PARAM("tiles.NAME." #field, struct kind_fields, field)
#define BIOME_FIELD(field) PARAM("biomes.NAME." #field, struct biome_fields, field)

static const struct setting kind_fields[] = {
    {KIND_FIELD(like), VALUE_CHOICE, .choices = builtin_kind_names,
     .default_value.number = TILE_FLOOR,
     .help = "The built-in kind that it is treated as, and that gives whatever it does not say"},
    {KIND_FIELD(glyph), VALUE_TEXT, .max = 8, .help = "The ASCII character that shows it"},
    {KIND_FIELD(colour), VALUE_TEXT, .max = 40, .help = "Its colour, as in \"#77aa44\""},
    {KIND_FIELD(walkable), VALUE_FLAG, .help = "Whether it can be walked on"},
    {KIND_FIELD(opaque), VALUE_FLAG, .help = "Whether it blocks the view"},
    {KIND_FIELD(glows), VALUE_FLAG, .help = "Whether it lights the tiles round it"},
    {KIND_FIELD(cost), A_COUNT(1, MAX_COST, 1),
     .help = "What a step onto it costs; routes take the cheapest way"},
    {KIND_FIELD(optional), VALUE_FLAG,
     .help = "Whether every guarantee must hold without crossing it"},
    {0},
};

static const struct setting biome_fields[] = {
    {BIOME_FIELD(like), VALUE_CHOICE, .choices = builtin_biome_names,
     .default_value.number = BIOME_ROCK,
     .help = "The built-in biome that gives whatever it does not say"},
    {BIOME_FIELD(colour), VALUE_TEXT, .max = 40,
     .help = "The colour of its floor, as in \"#446633\""},
    {BIOME_FIELD(pool), VALUE_TEXT, .max = NAME_SIZE - 1,
     .help = "The kind of tile that fills its pools"},
    {0},
};

struct drawing_fields {
    struct layout layout;
    const struct node *legend;
    bool sealed;
};

#define DRAWING_FIELD(field) PARAM("drawings.NAME." #field, struct drawing_fields, field)

static const struct setting drawing_fields[] = {
    {DRAWING_FIELD(layout), VALUE_LAYOUT, .help = "Its tiles"},
    {DRAWING_FIELD(legend), A_LEGEND, .help = "What other glyphs in its layout mean"},
    {DRAWING_FIELD(sealed), VALUE_FLAG,
     .help = "Lets parts that cannot be entered stay as they are drawn"},
    {0},
};

enum { MAX_DRAWINGS = 10000, MAX_THING_NAMES = 20000 };
enum { TILES, BIOMES_KEY, DRAWINGS };

const struct setting vocabulary_settings[] = {
    [TILES] = {PARAM("tiles", struct vocabulary_params, tiles),
               A_TREE("a mapping from names to kinds, such as {mud: {like: floor, cost: 3}}"),
               .fields = kind_fields, .whole_world = true,
               .help = "The game's own kinds of tile, and other colours for the built-in ones"},
    [BIOMES_KEY] = {PARAM("biomes", struct vocabulary_params, biomes),
                    A_TREE("a mapping from names to biomes, such as {mire: {like: moss}}"),
                    .fields = biome_fields, .whole_world = true,
                    .help =
                        "The game's own biomes, and other colours and pools for the built-in ones"},
    [DRAWINGS] = {PARAM("drawings", struct vocabulary_params, drawings),
                  A_TREE(
                      "a mapping from names to drawings, each with a layout and perhaps a legend"),
                  .fields = drawing_fields, .whole_world = true,
                  .help =
                      "Named drawings, for vaults, for a path's last room and for sample.layout"},
    {0},
};

/* A name is one word, so that it can stand in a `where`, a test of `require` and a dotted key. */
static bool check_name(const struct node *entry, struct error *error)
{
    static const char *const reserved[] = {
        "all",   "anywhere", "biome", "cave",     "chamber", "dead_end", "edit",    "exit", "keep",
        "key",   "kind",     "path",  "lock",     "locked",  "not",      "nothing", "of",   "or",
        "route", "start",    "thing", "treasure", "vault",   "within",   NULL};
    const char *name = entry->key;
    bool plain = thing_suits_name(name) && !isdigit((uint8_t)*name);
    for (const char *at = name; *at; at++)
        plain &= isalnum((uint8_t)*at) || *at == '_' || *at == '-' || (uint8_t)*at >= ASCII_GLYPHS;
    if (!plain)
        return error_add(error, entry->key_location,
                         "\"%.40s\" cannot be a name, which is one word of up to %d bytes that "
                         "begins with a letter, such as deep_water",
                         name, NAME_SIZE - 1);
    return text_find_name(reserved, name) < 0 ||
           error_add(error, entry->key_location,
                     "%s already has a meaning in presets, so choose another name", name);
}

/* Returns an entry's field, even if it is empty, or else NULL. */
static const struct node *field_of(const struct node *entry, const char *key)
{
    NODE_EACH(entry, field)
        if (text_same_name(field->key, key) ||
            (strcmp(key, "colour") == 0 && text_same_name(field->key, "color")))
            return field;
    return NULL;
}

/* Reads "#5f4a20" or "#7a4". YAML takes either for a comment if it lacks its quotes. */
static void read_colour(const struct node *entry, colour *result, struct error *error)
{
    const struct node *field = field_of(entry, "colour");
    if (!field)
        return;
    const char *digits = field->text + (*field->text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    colour value = (colour)strtoul(digits, NULL, 16);
    if (digits[count] || (count != 3 && count != 6))
        error_add(error, field->kind == NODE_EMPTY ? field->key_location : field->location,
                  "%s: a colour is written in quotes, as in \"#77aa44\"", entry->key);
    else
        *result = count == 6
                      ? value
                      : (value >> 8) * 0x110000 + (value >> 4 & 15) * 0x1100 + (value & 15) * 0x11;
}

static void read_glyph(struct catalogue *catalogue, struct kind_row *row, const struct node *field,
                       struct error *error)
{
    uint8_t glyph = (uint8_t)*field->text;
    enum tile_kind rival = catalogue_kind_by_glyph(catalogue, glyph);
    if (rival != NO_KIND && rival != TILE_SECRET)
        error_add(error, field->location, "%s: the glyph %c is already that of %s", row->name,
                  glyph, catalogue->kinds[rival].name);
    else if (!catalogue_suits_thing(catalogue, glyph) || field->text[1] ||
             things_lock_of_glyph((char)glyph))
        error_add(error, field->location,
                  "%s: a glyph is one ASCII character other than < > $ @ and the letters a to h "
                  "and A to H of keys and locks, not \"%s\"",
                  row->name, field->text);
    else
        row->glyph = (char)glyph;
}

/* What the passes and the stored maps rely on cannot be changed in a built-in row. */
static void refuse_fields(const struct node *entry, const char *const *keys, struct error *error)
{
    for (; *keys; keys++)
        if (node_find(entry, *keys))
            error_add(error, node_find(entry, *keys)->key_location,
                      "%s is built in, so its `%s` cannot be changed; add another that is like it",
                      entry->key, *keys);
}

static void read_kind(struct catalogue *catalogue, const struct node *entry, struct error *error)
{
    struct kind_fields given;
    if (!check_name(entry, error) || !node_fields(entry, kind_fields, NULL, &given, error))
        return;
    enum tile_kind kind = catalogue_need_kind(catalogue, entry->key, given.like);
    if (kind == NO_KIND) {
        error_add(error, entry->key_location, "tiles: more than the limit of %d kinds",
                  MAX_KINDS - BUILTIN_KINDS);
        return;
    }
    struct kind_row *row = &catalogue->kinds[kind];
    if (kind >= BUILTIN_KINDS) {
        row->glyph = 0;
        if (given.glyph)
            read_glyph(catalogue, row, node_find(entry, "glyph"), error);
    } else {
        refuse_fields(
            entry, (const char *const[]){"like", "glyph", "walkable", "opaque", "optional", NULL},
            error);
    }
    read_colour(entry, &row->colour, error);
    row->walkable = node_find(entry, "walkable") ? given.walkable : row->walkable;
    row->opaque = node_find(entry, "opaque") ? given.opaque : row->opaque;
    row->glows = node_find(entry, "glows") ? given.glows : row->glows;
    row->optional = node_find(entry, "optional") ? given.optional : row->optional;
    row->cost = node_find(entry, "cost") ? given.cost : row->cost;
}

/* A biome is written as the first letter of its name that is free, or else as any that is. */
static char choose_initial(const struct catalogue *catalogue, const char *name)
{
    SCOPED_MEMORY char *choices =
        alloc_format("%s%s", name, "abcdefghijklmnopqrstuvwxyz0123456789");
    for (const char *at = choices; *at; at++)
        if (isalnum((uint8_t)*at) &&
            catalogue_biome_by_initial(catalogue, (char)tolower(*at)) == NO_BIOME)
            return (char)tolower(*at);
    return '_';
}

static void read_biome(struct catalogue *catalogue, const struct node *entry, struct error *error)
{
    struct biome_fields given;
    if (!check_name(entry, error) || !node_fields(entry, biome_fields, NULL, &given, error))
        return;
    char initial = choose_initial(catalogue, entry->key);
    enum biome biome = catalogue_need_biome(catalogue, entry->key, given.like);
    if (biome == NO_BIOME) {
        error_add(error, entry->key_location, "biomes: more than the limit of %d biomes",
                  MAX_BIOMES - BUILTIN_BIOMES);
        return;
    }
    struct biome_row *row = &catalogue->biomes[biome];
    if (biome >= BUILTIN_BIOMES)
        row->initial = initial;
    else
        refuse_fields(entry, (const char *const[]){"like", NULL}, error);
    read_colour(entry, &row->colour, error);
    if (given.pool)
        row->pool = names_find_kind(catalogue, given.pool, "pool",
                                    node_find(entry, "pool")->location, error);
}

static void read_drawing(struct catalogue *catalogue, const struct node *entry, struct error *error)
{
    static const char *const keys[] = {"layout", "legend", "sealed", NULL};
    const struct node *layout = node_need(node_mapping(entry, keys, error), "layout", error);
    struct drawing_row row = {entry->key, .legend = node_find(entry, "legend")};
    union value rows;
    node_flag(node_find(entry, "sealed"), &row.sealed, error);
    if (catalogue->drawings.count == MAX_DRAWINGS)
        error_add(error, entry->key_location, "drawings: more than the limit of %d", MAX_DRAWINGS);
    else if (strlen(entry->key) >= VAULT_NAME_SIZE)
        error_add(error, entry->key_location, "drawings: a name has at most %d bytes",
                  VAULT_NAME_SIZE - 1);
    else if ((!row.legend || legend_check(row.legend, error)) &&
             node_value(layout, drawing_fields, &rows, error)) {
        row.rows = alloc_text(rows.layout.text);
        row.location = layout->location;
        LIST_ADD(catalogue->drawings, row);
        value_free(drawing_fields, rows);
    }
}

/* The glyphs that the user chose are gathered first, and the automatic ones then avoid them. */
struct gathering {
    const struct config *config;
    struct catalogue *catalogue;
    bool automatic;
    bool drawn; /* the things that are being added are those of a drawing */
};

/* `glyph` is the one that the user gave, if any, and `wanted` the one to take otherwise if free. */
static void add_thing(struct gathering *gathering, const char *name, uint32_t glyph, char wanted)
{
    const struct catalogue *catalogue = gathering->catalogue;
    if (!thing_suits_name(name) || !legend_means_thing(catalogue, name) ||
        catalogue->things.count > MAX_THING_NAMES)
        return;
    const struct thing_row *known = catalogue_find_thing(catalogue, name);
    if (!gathering->automatic && !catalogue_suits_thing(catalogue, glyph))
        return;
    if (gathering->automatic &&
        !(glyph = (uint8_t)(known ? known->glyph : catalogue_spare_glyph(catalogue, wanted, NULL))))
        glyph = (uint8_t)catalogue_thing_glyph(catalogue, name, NULL);
    catalogue_add_thing(gathering->catalogue, name, (char)glyph)->drawn |= gathering->drawn;
}

static void add_legend(struct gathering *gathering, const struct node *legend)
{
    NODE_EACH(legend, entry) {
        if (!text_same_name(entry->text, "keep") && !text_same_name(entry->text, "secret"))
            add_thing(gathering, entry->text, legend_key_glyph(entry->key), 0);
        NODE_EACH(entry, option)
            add_thing(gathering, option->key, 0, 0);
    }
}

/* Adds the `name` of an entry of `things`, or those in its `pick`, which prefer their initials. */
static void add_entry(struct gathering *gathering, const struct assignment *given)
{
    static const char wanted[] = "%&!?/|";
    struct scope scope = given->scope;
    const struct assignment *own = config_find_for_entry(
        gathering->config, scope.layer, scope.entry, setting_sibling(given->setting, "glyph"));
    uint32_t glyph = own ? (uint8_t)*own->value.text : 0;
    if (given->setting->type != VALUE_TREE) {
        add_thing(gathering, given->value.text, glyph,
                  wanted[(size_t)(scope.entry - 1) % (sizeof wanted - 1)]);
        return;
    }
    SCOPED_MEMORY pick_list options =
        pick_read(given->value.tree, NULL, NO_LOCATION, &(struct error){0});
    LIST_EACH(options, option)
        add_thing(gathering, option->name, glyph, *option->name);
}

static void add_builtin_rules(struct gathering *gathering, const struct node *rules)
{
    int index = text_find_name(builtin_rules_names, rules->text);
    SCOPED_NODE const struct node *set = index < 0 ? NULL : builtin_rules_read(index);
    add_legend(gathering, node_find(set, "legend"));
}

/* A layout's things choose before any others, so that adding to `things` changes no drawing. */
static void add_things(struct gathering *gathering)
{
    gathering->drawn = true;
    CONFIG_EACH(gathering->config, given) {
        const struct drawing *built =
            given->setting->type == VALUE_LAYOUT ? given->value.layout.built : NULL;
        for (size_t i = 0; built && i < built->map.things.count; i++)
            if (built->map.things.items[i].type == THING_ITEM)
                add_thing(gathering, built->map.things.items[i].name,
                          (uint8_t)built->map.things.items[i].glyph, 0);
        if (given->setting->legend && !setting_is_of_entry(given->setting))
            add_legend(gathering, given->value.tree);
        if (strcmp(given->setting->key, "rewrite.rules") == 0)
            add_builtin_rules(gathering, given->value.tree);
    }
    gathering->drawn = false;
    CONFIG_EACH(gathering->config, given)
        if (strcmp(given->setting->key, "things.N.name") == 0 ||
            strcmp(given->setting->key, "things.N.pick") == 0)
            add_entry(gathering, given);
    gathering->drawn = true;
    LIST_EACH(gathering->catalogue->drawings, drawing)
        add_legend(gathering, drawing->legend);
    CONFIG_EACH(gathering->config, given)
        if (given->setting->legend && setting_is_of_entry(given->setting))
            add_legend(gathering, given->value.tree);
}

/* Gives a glyph to each kind that has none, and to `secret` if something else has taken its own. */
static void give_spare_glyphs(struct catalogue *catalogue, struct error *error)
{
    char *secret = &catalogue->kinds[TILE_SECRET].glyph, usual = *secret;
    *secret = 0;
    if (!catalogue->shows_thing[(int)usual] &&
        catalogue_kind_by_glyph(catalogue, (uint8_t)usual) == NO_KIND)
        *secret = usual;
    KINDS_EACH(catalogue, kind) {
        struct kind_row *row = &catalogue->kinds[kind];
        if (!row->glyph && !(row->glyph = catalogue_spare_glyph(catalogue, ';', NULL)))
            error_add(
                error, NO_LOCATION,
                "tiles: no glyph is left for %s, as the other kinds and the things have them all",
                row->name);
    }
}

const struct catalogue *vocabulary_read(const struct config *config, struct error *error)
{
    struct catalogue *catalogue = catalogue_make();
    CONFIG_EACH(config, given)
        if (given->setting->legend)
            legend_check(given->value.tree, error);
    const struct node *trees[DRAWINGS + 1];
    for (int i = TILES; i <= DRAWINGS; i++) {
        trees[i] = node_as(config_value(config, ALL_LAYERS, &vocabulary_settings[i]).tree,
                           NODE_MAPPING, error);
        NODE_EACH(trees[i], entry)
            (i == TILES        ? read_kind
             : i == BIOMES_KEY ? read_biome
                               : read_drawing)(catalogue, entry, error);
    }
    catalogue->drawing_tree = node_share(trees[DRAWINGS]);
    add_things(&(struct gathering){config, catalogue, .automatic = false});
    give_spare_glyphs(catalogue, error);
    add_things(&(struct gathering){config, catalogue, .automatic = true});
    if (catalogue->things.count > MAX_THING_NAMES)
        error_add(error, NO_LOCATION, "the things have more than the limit of %d different names",
                  MAX_THING_NAMES);
    catalogue_seal(catalogue);
    return catalogue;
}
