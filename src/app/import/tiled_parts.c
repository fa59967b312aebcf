/* Reads what a Tiled map's layers and objects refer to: properties, tilesets and templates. */
#include "import/inside.h"
#include "system/file.h"

enum { MOST_TILESETS = 256, MOST_FILES = 1024, MOST_INHERITED = 256, MOST_IDS = 1 << 22 };

enum { MOST_BYTES = 64 << 20 }; /* of a tileset, and of all the files that a map names */

struct tiled_tileset {
    uint32_t first_id;
    const struct node *node; /* NULL if it could not be read */
};

/* A tileset or a template in a file of its own. */
struct tiled_file {
    char *path;
    struct yaml_tree tree;        /* It has no root if it could not be read. */
    bool is_template;             /* an object has named it, and so the next field is set */
    struct tiled_object template; /* without `own` */
};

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
struct phrase tiled_setting_name(struct assignment given)
{
    given.scope.layer = ALL_LAYERS; /* The group that holds the property names the layer. */
    struct phrase name = config_key(&given);
    for (char *dot = name.text; (dot = strchr(dot, '.'));)
        *dot = '_';
    return name;
}

/* A list of entries is exported as its length, and a legend or a tree as one line of YAML. */
static bool parse_value(const struct setting *setting, const struct node *node, union value *value,
                        struct error *error)
{
    if (setting->type == VALUE_ENTRIES)
        return node_number(node, 0, setting->max, &value->number, error);
    if (setting->type != VALUE_TREE)
        return node_value(node, setting, value, error);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    return yaml_tree_parse_value(&tree, node->text, node->location, error) &&
           node_value(tree.root, setting, value, error);
}

/* Reads a setting, if there is a property with its name. */
static void read_setting(node_index properties, struct assignment given, struct draft *draft,
                         struct error *error)
{
    const struct node *named = node_index_find(properties, tiled_setting_name(given).text);
    if (!named || !parse_value(given.setting, named->first, &given.value, error))
        return;
    given.location = named->first->location;
    config_set(&draft->settings, given);
    value_free(given.setting, given.value);
}

/* A map may have thousands of properties and of settings, so the properties are indexed by name. */
void tiled_read_settings(const struct node *owner, int layer, struct draft *draft)
{
    const struct node *list = data_list(owner, "properties");
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node names = {.kind = NODE_MAPPING};
    NODE_EACH(list, property)
        if (node_find(property, "value"))
            yaml_tree_add(&memory, &names,
                          (struct node){.key = data_text(property, "name"),
                                        .first = node_find(property, "value")});
    SCOPED_MEMORY node_index properties = node_index_make(&names);
    struct error refusals = {0};
    SETTINGS_EACH(setting) {
        if (!names.count || strstr(setting->key, ".N.") || setting->type == VALUE_BLOCK)
            continue;
        struct scope scope = {PRIORITY_PRESET, .layer = layer};
        read_setting(properties, (struct assignment){setting, .scope = scope}, draft, draft->notes);

        /* A property such as stages_2_fill goes to each algorithm that takes it, and no other. */
        int count =
            setting->entry_key
                ? setting_count_entries(setting, config_value(&draft->settings, layer, setting))
                : 0;
        for (scope.entry = 1, scope.in_list = true; scope.entry <= count; scope.entry++)
            SETTINGS_EACH(member)
                if (member->list == setting)
                    read_setting(properties, (struct assignment){member, .scope = scope}, draft,
                                 &refusals);
    }
}

/* Files */

char *tiled_locate(const char *from, const char *name)
{
    return *name == '/' ? alloc_text(name) : file_beside(from, name);
}

/* Adds the file's size to *bytes, which may come to MOST_BYTES. */
static bool parse_file(struct yaml_tree *tree, const char *path, size_t *bytes, struct error *error)
{
    SCOPED_MEMORY char *text = NULL;
    size_t size = 0;
    if (!file_read(path, MOST_BYTES, &text, &size, error))
        return false;
    *bytes += size;
    if (*bytes > MOST_BYTES)
        return error_add(error, LOCATION_NAMED(path),
                         "the tilesets and templates are past the limit of %d MiB in all",
                         MOST_BYTES >> 20);
    SCOPED_MEMORY char *converted = encoding_from_utf16(text, &size);
    return data_parse(tree, &(struct data_file){converted ? converted : text, size, path, path},
                      DATA_WHOLE, NULL, error);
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
static struct tiled_file *open_file(struct tiled *tiled, const struct node *source,
                                    const char *from)
{
    SCOPED_MEMORY char *path = tiled_locate(from ? from : "", source->text);
    LIST_EACH(tiled->files, file)
        if (strcmp(file->path, path) == 0)
            return file;
    if (tiled->files.count == MOST_FILES) {
        error_add(&tiled->unread, source->location, "the map names more than the limit of %d files",
                  MOST_FILES);
        return NULL;
    }
    struct tiled_file file = {.path = alloc_text(path)};
    bool is_template = strcmp(source->key, "template") == 0;
    if (from && file_is_regular(path))
        parse_file(&file.tree, path, &tiled->bytes, &tiled->unread);
    else
        error_add(&tiled->unread, source->location, "the %s %s is not found; put it there, or %s",
                  is_template ? "template" : "tileset", path,
                  is_template ? "detach its objects" : "embed it in the map");
    LIST_ADD(tiled->files, file);
    return &LIST_LAST(tiled->files);
}

/* Returns the tileset that an entry of a map or a template holds or names, or NULL. */
static const struct node *open_tileset(struct tiled *tiled, const struct node *entry,
                                       const char *from)
{
    const struct node *source = node_find(entry, "source");
    const struct tiled_file *file = source ? open_file(tiled, source, from) : NULL;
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

static struct tile_meaning *meaning_at(struct tiled *tiled, uint32_t id)
{
    while (tiled->meanings.count <= id)
        LIST_ADD(tiled->meanings, (struct tile_meaning){0});
    return &tiled->meanings.items[id];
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

bool tiled_read_tilesets(struct tiled *tiled)
{
    struct draft *draft = tiled->draft;
    struct error *error = draft->error;
    const struct node *list = data_list(tiled->map, "tilesets");
    if (list && list->count > MOST_TILESETS)
        return node_fail(list, error, "there are more than the limit of %d", MOST_TILESETS);
    bool has_heights = false;
    NODE_EACH(list, entry) {
        int first_id = data_number(entry, "firstgid", 1, MOST_IDS, error);
        struct tiled_tileset tileset = {(uint32_t)first_id,
                                        open_tileset(tiled, entry, tiled->path)};
        LIST_ADD(tiled->tilesets, tileset);
        if (!draft_holds(draft) || !check_inherited(tileset.node, error))
            return false;
        const struct node *tiles = data_list(tileset.node, "tiles");
        NODE_EACH(tiles, tile) {
            if (!check_inherited(tile, error))
                return false;
            if (tileset.first_id + id_of(tile) < MOST_IDS)
                meaning_at(tiled, tileset.first_id + id_of(tile))->tile = tile;
            has_heights = has_heights || tiled_property(tile, "height");
        }
    }
    /* In an export, which has tiles for heights, the map's own legend is that of a layout. */
    tiled->legend = config_value(draft->options, ALL_LAYERS, SETTING(legend)).tree;
    if (!tiled->legend && !has_heights)
        tiled->legend = config_value(&draft->settings, ALL_LAYERS, SETTING(legend)).tree;
    return true;
}

void tiled_free(struct tiled *tiled)
{
    LIST_EACH(tiled->files, file) {
        free(file->path);
        yaml_tree_free(&file->tree);
    }
    free(tiled->files.items);
    free(tiled->tilesets.items);
    free(tiled->meanings.items);
}

static const char *property_text(const struct node *tile, const char *name)
{
    const struct node *value = tiled_property(tile, name);
    return value ? value->text : "";
}

/* Returns the name that the legend gives to a number, by its narrowest key, or else NULL. */
static const char *find_in_legend(const struct tiled *tiled, uint32_t id)
{
    const char *name = NULL;
    unsigned long narrowest = ULONG_MAX;
    NODE_EACH(tiled->legend, entry) {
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
const struct tile_meaning *tiled_work_out_meaning(struct tiled *tiled, uint32_t id)
{
    static const struct tile_meaning none = {.kind = NO_KIND, .biome = NO_BIOME};
    if (id >= MOST_IDS)
        return &none;
    const struct catalogue *catalogue = tiled->draft->catalogue;
    struct tile_meaning *meaning = meaning_at(tiled, id);
    uint64_t height = 0;
    meaning->ready = true;
    meaning->kind =
        (uint8_t)catalogue_kind_by_name(catalogue, property_text(meaning->tile, "kind"));
    meaning->biome =
        (uint8_t)catalogue_biome_by_name(catalogue, property_text(meaning->tile, "biome"));
    meaning->has_height = text_to_unsigned(property_text(meaning->tile, "height"), &height);
    meaning->height = (uint8_t)MIN(height, UINT8_MAX);
    const char *name = find_in_legend(tiled, id);
    if (name) {
        struct meaning given = legend_meaning_of(&(struct legend){.catalogue = catalogue}, name, 0);
        meaning->kind = (uint8_t)given.kind;
        meaning->object = given.what == MEANS_TILE || given.what == MEANS_KEEP ? NULL : name;
    }
    return meaning;
}

/* Templates */

static uint32_t global_id(const struct node *object)
{
    uint64_t id = 0;
    return text_to_unsigned(data_text(object, "gid"), &id) ? (uint32_t)id & TILED_ID_MASK : 0;
}

/* A template's tile is numbered by a tileset that the template itself names. */
static struct tiled_object read_template(struct tiled *tiled, const struct node *source)
{
    struct tiled_file *file = open_file(tiled, source, tiled->path);
    if (!file || file->is_template)
        return file ? file->template : (struct tiled_object){0};
    size_t index = (size_t)(file - tiled->files.items);
    const struct node *entry = node_find(file->tree.root, "tileset");
    struct tiled_object template = {.pattern = node_find(file->tree.root, "object")};
    if (template.pattern && entry)
        template.tileset = open_tileset(tiled, entry, file->path);
    const struct node *tiles = data_list(template.tileset, "tiles");
    NODE_EACH(tiles, tile)
        if (id_of(tile) + data_real(entry, "firstgid") == global_id(template.pattern))
            template.tile = tile;
    struct error *unread = &tiled->unread;
    if (!check_inherited(template.pattern, unread) || !check_inherited(template.tile, unread) ||
        !check_inherited(template.tileset, unread))
        template = (struct tiled_object){0};
    tiled->files.items[index].is_template = true;
    return tiled->files.items[index].template = template;
}

struct tiled_object tiled_object_of(struct tiled *tiled, const struct node *node)
{
    const struct node *source = node_find(node, "template");
    struct tiled_object object = source ? read_template(tiled, source) : (struct tiled_object){0};
    object.own = node;
    uint32_t id = global_id(node), first_id = 0;
    if (id)
        object.tile = tiled_meaning(tiled, id)->tile;
    LIST_EACH(tiled->tilesets, tileset)
        if (tileset->first_id <= id && tileset->first_id >= first_id) {
            first_id = tileset->first_id;
            object.tileset = tileset->node;
        }
    return object;
}
