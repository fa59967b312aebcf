/* Reads what the layers of a Tiled map refer to: tilesets, templates and custom properties. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/value.h"
#include "import/tiled_reader.h"
#include "system/file.h"

enum { MOST_TILESETS = 256, MOST_FILES = 1024, MOST_INHERITED = 256, MOST_IDS = 1 << 22 };

/* Properties */

const struct node *tiled_property(const struct node *owner, const char *name)
{
    const struct node *properties = data_list(owner, "properties");
    NODE_EACH(properties, property)
        if (text_same_name(data_text(property, "name"), name))
            return node_find(property, "value");
    return NULL;
}

/* The key's dots become underscores, because Godot takes only identifiers as names. */
void tiled_setting_name(struct assignment given, char name[CONFIG_KEY_SIZE])
{
    given.scope.layer = ALL_LAYERS; /* The group that holds the property names the layer. */
    config_key(&given, name);
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = '_';
}

/* A map may have thousands of properties and of settings, so the properties are sorted by name. */
struct property {
    const char *name;
    const struct node *value;
};
typedef LIST_OF(struct property) property_list;

static int compare_properties(const void *a, const void *b)
{
    return strcasecmp(((const struct property *)a)->name, ((const struct property *)b)->name);
}

/* A list of entries is exported as its length, and a legend or a tree as one line of YAML. */
static bool parse_value(const struct setting *setting, const struct node *node, union value *value,
                        struct error *error)
{
    if (setting->type == VALUE_ENTRIES)
        return node_number(node, 0, setting->max, &value->number, error);
    if (setting->type != VALUE_TREE)
        return node_value(node, setting, value, error);
    struct yaml_tree tree;
    bool ok = yaml_tree_parse_value(&tree, node->text, node->location, error) &&
              node_value(tree.root, setting, value, error);
    yaml_tree_free(&tree);
    return ok;
}

/* Reads the property that has the assignment's key, with underscores for its dots. */
static void read_setting(const property_list *properties, struct assignment given,
                         struct draft *draft, struct error *error)
{
    char name[CONFIG_KEY_SIZE];
    tiled_setting_name(given, name);
    const struct property *found = bsearch(&(struct property){.name = name}, properties->items,
                                           properties->count, sizeof *found, compare_properties);
    if (!found || !found->value || !parse_value(given.setting, found->value, &given.value, error))
        return;
    given.location = found->value->location;
    config_set(&draft->settings, given);
    value_free(given.setting, given.value);
}

/*
 * A property such as stages_2_fill goes to each algorithm that has a setting of that name and
 * accepts the value, so a refusal is no mistake.
 */
static void read_entries(const property_list *properties, const struct setting *list,
                         struct scope scope, struct draft *draft)
{
    struct error refusals = {0};
    int count = setting_count_entries(list, config_value(&draft->settings, scope.layer, list));
    scope.in_list = true;
    for (scope.entry = 1; scope.entry <= count; scope.entry++)
        SETTINGS_EACH(setting)
            if (setting->list == list)
                read_setting(properties, (struct assignment){setting, .scope = scope}, draft,
                             &refusals);
}

void tiled_read_settings(const struct node *owner, int layer, struct draft *draft)
{
    const struct node *list = data_list(owner, "properties");
    property_list properties = {0};
    NODE_EACH(list, property)
        LIST_ADD(properties,
                 (struct property){data_text(property, "name"), node_find(property, "value")});
    if (!properties.count)
        return;
    qsort(properties.items, properties.count, sizeof *properties.items, compare_properties);
    struct scope scope = {PRIORITY_PRESET, .layer = layer};
    SETTINGS_EACH(setting) {
        if (strstr(setting->key, ".N.") || setting->type == VALUE_BLOCK)
            continue;
        read_setting(&properties, (struct assignment){setting, .scope = scope}, draft,
                     draft->notes);
        if (setting->entry_key)
            read_entries(&properties, setting, scope, draft);
    }
    free(properties.items);
}

/* Files */

/* Adds the file's size to *bytes, which may come to TILED_MOST_BYTES. */
static bool parse_file(struct yaml_tree *tree, const char *path, size_t *bytes, struct error *error)
{
    char *text = NULL;
    size_t size = 0;
    if (!file_read(path, TILED_MOST_BYTES, &text, &size, error))
        return false;
    *bytes += size;
    char *converted = encoding_from_utf16(text, &size);
    bool ok =
        *bytes <= TILED_MOST_BYTES
            ? data_parse(tree, &(struct data_file){converted ? converted : text, size, path, path},
                         DATA_WHOLE, NULL, error)
            : error_add(error, LOCATION_NAMED(path),
                        "the tilesets and templates are past the limit of %d MiB in all",
                        TILED_MOST_BYTES >> 20);
    free(converted);
    free(text);
    return ok;
}

bool tiled_tileset_read(struct yaml_tree *tree, const char *path, struct error *error)
{
    if (!parse_file(tree, path, &(size_t){0}, error))
        return false;
    const char *type = data_text(tree->root, "type");
    if (node_find(tree->root, "tilewidth") && (!*type || strcmp(type, "tileset") == 0))
        return true;
    yaml_tree_free(tree);
    return error_add(error, LOCATION_NAMED(path), "this is not a Tiled tileset, a .tsx or a .tsj");
}

/*
 * Returns the file that a node of the file at `from` names, which is valid until the next call, or
 * NULL past the limit. Each file is read only once.
 */
static struct tiled_file *open_file(struct tiled_parts *parts, const struct node *source,
                                    const char *from)
{
    int folder = from && *source->text != '/' ? (int)(file_base_name(from) - from) : 0;
    struct tiled_file file = {.path =
                                  alloc_format("%.*s%s", folder, from ? from : "", source->text)};
    size_t index = 0;
    while (index < parts->files.count && strcmp(parts->files.items[index].path, file.path) != 0)
        index++;
    if (index == MOST_FILES)
        error_add(&parts->unread, source->location, "the map names more than the limit of %d files",
                  MOST_FILES);
    if (index < parts->files.count || index == MOST_FILES) {
        free(file.path);
        return index < MOST_FILES ? &parts->files.items[index] : NULL;
    }
    if (from && file_is_regular(file.path))
        parse_file(&file.tree, file.path, &parts->bytes, &parts->unread);
    else
        error_add(&parts->unread, source->location, "the %s %s is not found; put it there, or %s",
                  strcmp(source->key, "template") == 0 ? "template" : "tileset", file.path,
                  strcmp(source->key, "template") == 0 ? "detach its objects"
                                                       : "embed it in the map");
    LIST_ADD(parts->files, file);
    return &parts->files.items[index];
}

/* Returns the tileset that an entry of a map or a template holds or names, or NULL. */
static const struct node *open_tileset(struct tiled_parts *parts, const struct node *entry,
                                       const char *from)
{
    const struct node *source = node_find(entry, "source");
    const struct tiled_file *file = source ? open_file(parts, source, from) : NULL;
    return file ? file->tree.root : source ? NULL : entry;
}

/* Tiles */

int tiled_stand_in_rank(const struct catalogue *catalogue, enum tile_kind kind,
                        enum tile_kind shown)
{
    const struct kind_row *row = &catalogue->kinds[kind];
    enum tile_kind order[] = {kind, row->hidden ? TILE_WALL : kind, row->like,
                              row->like == TILE_TUNNEL ? TILE_FLOOR : kind};
    for (int rank = 0; rank < COUNT_OF(order); rank++)
        if (order[rank] == shown)
            return rank;
    return -1;
}

static struct tile_meaning *meaning_at(struct tiled_parts *parts, uint32_t id)
{
    while (parts->meanings.count <= id)
        LIST_ADD(parts->meanings, (struct tile_meaning){0});
    return &parts->meanings.items[id];
}

/* Returns a tile's id within its tileset, or MOST_IDS if it has none below that. */
static uint32_t id_of(const struct node *tile)
{
    uint64_t id = 0;
    return text_to_unsigned(data_text(tile, "id"), &id) && id < MOST_IDS ? (uint32_t)id : MOST_IDS;
}

/* Every object looks through the tileset, tile and template that it inherits from. */
static bool check_inherited(const struct node *node, struct error *error)
{
    const struct node *parts[] = {node, data_list(node, "properties"), data_list(node, "polygon"),
                                  data_list(node, "polyline")};
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i] && parts[i]->count > MOST_INHERITED)
            return node_fail(parts[i], error, "there are more than the limit of %d",
                             MOST_INHERITED);
    return true;
}

bool tiled_parts_read(struct tiled_parts *parts, const struct node *map, const char *path,
                      struct draft *draft, struct error *error)
{
    parts->draft = draft;
    parts->path = path;
    const struct node *list = data_list(map, "tilesets");
    if (list && list->count > MOST_TILESETS)
        return node_fail(list, error, "there are more than the limit of %d", MOST_TILESETS);
    bool has_heights = false;
    NODE_EACH(list, entry) {
        int first_id = 0;
        if (!node_number(node_need(entry, "firstgid", error), 1, MOST_IDS, &first_id, error))
            return false;
        struct tiled_tileset tileset = {(uint32_t)first_id, open_tileset(parts, entry, path)};
        LIST_ADD(parts->tilesets, tileset);
        if (!check_inherited(tileset.node, error))
            return false;
        const struct node *tiles = data_list(tileset.node, "tiles");
        NODE_EACH(tiles, tile) {
            if (!check_inherited(tile, error))
                return false;
            if (tileset.first_id + id_of(tile) < MOST_IDS)
                meaning_at(parts, tileset.first_id + id_of(tile))->tile = tile;
            has_heights = has_heights || tiled_property(tile, "height");
        }
    }
    /* In an export, which has tiles for heights, the map's own legend is that of a layout. */
    parts->legend = config_value(draft->options, ALL_LAYERS, SETTING(legend)).tree;
    if (!parts->legend && !has_heights)
        parts->legend = config_value(&draft->settings, ALL_LAYERS, SETTING(legend)).tree;
    return true;
}

void tiled_parts_free(struct tiled_parts *parts)
{
    for (size_t i = 0; i < parts->files.count; i++) {
        free(parts->files.items[i].path);
        yaml_tree_free(&parts->files.items[i].tree);
    }
    free(parts->files.items);
    free(parts->tilesets.items);
    free(parts->meanings.items);
}

static const char *property_text(const struct node *tile, const char *name)
{
    const struct node *value = tiled_property(tile, name);
    return value ? value->text : "";
}

/* Returns the name that the legend gives to a number, by its narrowest key, or else NULL. */
static const char *find_in_legend(const struct tiled_parts *parts, uint32_t id)
{
    const char *name = NULL;
    unsigned long narrowest = ULONG_MAX;
    NODE_EACH(parts->legend, entry) {
        char *rest = NULL;
        unsigned long first = strtoul(entry->key, &rest, 10);
        unsigned long last =
            rest != entry->key && *rest == '.' ? strtoul(rest + 2, NULL, 10) : first;
        if (rest != entry->key && id >= first && id <= last && entry->kind == NODE_TEXT &&
            last - first < narrowest) {
            name = entry->text;
            narrowest = last - first;
        }
    }
    return name;
}

/* Other people's tilesets use the same names, so a value that means nothing here is no mistake. */
const struct tile_meaning *tiled_work_out_meaning(struct tiled_parts *parts, uint32_t id)
{
    static const struct tile_meaning none = {.kind = NO_KIND, .biome = NO_BIOME};
    if (id >= MOST_IDS)
        return &none;
    const struct catalogue *catalogue = parts->draft->catalogue;
    struct tile_meaning *meaning = meaning_at(parts, id);
    uint64_t height = 0;
    meaning->ready = true;
    meaning->kind =
        (uint8_t)catalogue_kind_by_name(catalogue, property_text(meaning->tile, "kind"));
    meaning->biome =
        (uint8_t)catalogue_biome_by_name(catalogue, property_text(meaning->tile, "biome"));
    meaning->has_height = text_to_unsigned(property_text(meaning->tile, "height"), &height);
    meaning->height = (uint8_t)MIN(height, UINT8_MAX);
    const char *name = find_in_legend(parts, id);
    if (name) {
        struct meaning given = legend_meaning_of(&(struct legend){.catalogue = catalogue}, name, 0);
        meaning->kind = (uint8_t)given.kind;
        meaning->has_object = given.what != MEANS_TILE && given.what != MEANS_KEEP;
    }
    return meaning;
}

void tiled_add_legend_object(const struct tiled_parts *parts, uint32_t id, struct tile at,
                             struct location location, struct error *error)
{
    const char *name = find_in_legend(parts, id);
    if (!name)
        return;
    struct meaning given =
        legend_meaning_of(&(struct legend){.catalogue = parts->draft->catalogue}, name, 0);
    enum object_type type = given.what == MEANS_START  ? OBJECT_START
                            : given.what == MEANS_EXIT ? OBJECT_EXIT
                                                       : OBJECT_THING;
    draft_add_object(parts->draft, &(struct draft_object){type, name, at, .location = location},
                     error);
}

/* Objects */

static uint32_t global_id(const struct node *object)
{
    uint64_t id = 0;
    return text_to_unsigned(data_text(object, "gid"), &id) ? (uint32_t)id & TILED_ID_MASK : 0;
}

/* A template's tile is numbered by a tileset that the template itself names. */
static struct tiled_object read_template(struct tiled_parts *parts, const struct node *source)
{
    struct tiled_file *file = open_file(parts, source, parts->path);
    if (!file || file->is_template)
        return file ? file->template : (struct tiled_object){0};
    size_t index = (size_t)(file - parts->files.items);
    const struct node *entry = node_find(file->tree.root, "tileset");
    struct tiled_object template = {.pattern = node_find(file->tree.root, "object")};
    if (template.pattern && entry)
        template.tileset = open_tileset(parts, entry, file->path);
    const struct node *tiles = data_list(template.tileset, "tiles");
    NODE_EACH(tiles, tile)
        if (id_of(tile) + data_real(entry, "firstgid") == global_id(template.pattern))
            template.tile = tile;
    struct error *unread = &parts->unread;
    if (!check_inherited(template.pattern, unread) || !check_inherited(template.tile, unread) ||
        !check_inherited(template.tileset, unread))
        template = (struct tiled_object){0};
    parts->files.items[index].is_template = true;
    return parts->files.items[index].template = template;
}

struct tiled_object tiled_object_of(struct tiled_parts *parts, const struct node *node)
{
    const struct node *source = node_find(node, "template");
    struct tiled_object object = source ? read_template(parts, source) : (struct tiled_object){0};
    object.own = node;
    uint32_t id = global_id(node), first_id = 0;
    if (id)
        object.tile = tiled_meaning(parts, id)->tile;
    for (size_t i = 0; i < parts->tilesets.count; i++) {
        const struct tiled_tileset *tileset = &parts->tilesets.items[i];
        if (tileset->first_id <= id && tileset->first_id >= first_id) {
            first_id = tileset->first_id;
            object.tileset = tileset->node;
        }
    }
    return object;
}
