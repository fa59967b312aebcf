/* Reads all of a Tiled map but its layers: properties, tilesets, templates and objects. */
#include <ctype.h>

#include "import/inside.h"
#include "system/file.h"

enum { MOST_TILESETS = 256, MOST_FILES = 1024, MOST_INHERITED = 256, MOST_IDS = 1 << 22 };

enum { MOST_BYTES = 64 << 20 }; /* of a tileset, and of all the files that a map names */

struct tiled_tileset {
    uint32_t first_id;
    const struct node *node; /* NULL if it could not be read */
};

/* An object, and the nodes that it inherits from. All but the first may be NULL. */
struct tiled_object {
    const struct node *own, *pattern; /* The second is the object in its template. */
    const struct node *tile, *tileset;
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

/* Objects */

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

/* Finds an object's template and tile. */
static struct tiled_object tiled_object_of(struct tiled *tiled, const struct node *node)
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

enum { NO_TYPE = -1, NO_LOCK = -1 };

/* Where an object is */

/* A point on the border between two tiles, as Tiled's snapping gives, goes to the later one. */
static struct tile tile_at(const struct tiled *tiled, struct vector point)
{
    const struct shape_facts *facts = shape_facts(tiled->draft->shape);
    struct tile rough = {(int)floor(point.x / tiled->pitch.x),
                         (int)floor(point.y / tiled->pitch.y)};
    struct tile nearest = rough;
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        struct tile tile = {rough.col - 1 + i % 2, rough.row - 1 + i / 2};
        int right = (tile.row + tiled->draft->other_stagger) & facts->odd_row_shift;
        int down = ~(tile.col + tiled->draft->other_stagger) & facts->even_col_drop;
        double distance =
            hypot(tile.col * tiled->pitch.x + (1 + right) * tiled->size.x / 2 - point.x,
                  tile.row * tiled->pitch.y + (1 + down) * tiled->size.y / 2 - point.y);
        nearest = distance <= least ? tile : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

/* An object has what it says itself, or else what its template says. */
static const struct node *owner_of(const struct tiled_object *object, const char *key)
{
    return node_find(object->own, key) ? object->own : object->pattern;
}

static const struct node *field(const struct tiled_object *object, const char *key)
{
    return node_find(owner_of(object, key), key);
}

static double real(const struct tiled_object *object, const char *key)
{
    return data_real(owner_of(object, key), key);
}

/* A tile object without a size has that of its picture. */
static double extent(const struct tiled_object *object, const char *own, const char *of_image,
                     const char *of_tiles)
{
    double size = real(object, own), image = data_real(object->tile, of_image);
    return size != 0 ? size : image != 0 ? image : data_real(object->tileset, of_tiles);
}

/* Returns the way from a tile object's position, which its tileset sets, to its centre. */
static struct vector middle_of_tile_object(const struct tiled_object *object, bool isometric)
{
    static const char *const alignments[] = {"topleft",     "top",   "topright",   "left",
                                             "center",      "right", "bottomleft", "bottom",
                                             "bottomright", NULL};
    int found = text_find_name(alignments, data_text(object->tileset, "objectalignment"));
    found = found >= 0 ? found : text_find_name(alignments, isometric ? "bottom" : "bottomleft");
    int across = 1 - found % 3, down = 1 - found / 3;
    const struct node *offset = node_find(object->tileset, "tileoffset");
    return (struct vector){
        data_real(offset, "x") + across * extent(object, "width", "imagewidth", "tilewidth") / 2,
        data_real(offset, "y") + down * extent(object, "height", "imageheight", "tileheight") / 2};
}

/* Returns the way from any other object's position to the centre of the box around it. */
static struct vector middle_of_shape(const struct tiled_object *object)
{
    const struct node *points = field(object, field(object, "polygon") ? "polygon" : "polyline");
    if (!points || !points->first)
        return (struct vector){real(object, "width") / 2, real(object, "height") / 2};
    struct vector low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    NODE_EACH(points, node) {
        struct vector point = {data_real(node, "x"), data_real(node, "y")};
        low = (struct vector){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (struct vector){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (struct vector){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/*
 * An object turns about its position. On an isometric map, positions and shapes are measured along
 * the slanted axes, in the tiles' height, but pictures and offsets as they are on the screen.
 */
static struct vector centre_of_object(const struct tiled_object *object, const struct tiled *tiled,
                                      struct vector offset)
{
    bool picture = field(object, "gid");
    struct vector middle =
        picture ? middle_of_tile_object(object, tiled->isometric) : middle_of_shape(object);
    double angle = real(object, "rotation") * M_PI / 180;
    struct vector centre = {real(object, "x"), real(object, "y")};
    struct vector *moved = picture ? &offset : &centre;
    moved->x += middle.x * cos(angle) - middle.y * sin(angle);
    moved->y += middle.x * sin(angle) + middle.y * cos(angle);
    if (!tiled->isometric)
        return (struct vector){centre.x + offset.x, centre.y + offset.y};
    double aspect = tiled->size.x / tiled->size.y;
    return (struct vector){(centre.x + offset.y) * aspect + offset.x,
                           centre.y + offset.y - offset.x / aspect};
}

/* What an object is */

/* Returns the lock in a name such as "key b", where `word` is "key", or NO_LOCK. */
static int lock_in_name(const char *name, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(name, word, length) != 0 || name[length] != ' ' || strlen(name) != length + 2)
        return NO_LOCK;
    int lock = tolower((unsigned char)name[length + 1]) - GLYPH_FIRST_KEY;
    return lock >= 0 && lock < MAX_LOCKS ? lock : NO_LOCK;
}

/* An object without a class of its own has that of its template, or else that of its tile. */
static const char *class_of(const struct tiled_object *object)
{
    const struct node *owners[] = {object->own, object->pattern, object->tile};
    for (int i = 0; i < COUNT_OF(owners); i++) {
        const char *type = data_text(owners[i], "type"), *class = data_text(owners[i], "class");
        if (*type || *class)
            return *type ? type : class;
    }
    return "";
}

/*
 * Returns an object's enum object_type, or NO_TYPE if it is to be ignored. Without one of hexcave's
 * types, a point or a tile object goes by its name.
 */
static int type_of(const struct tiled_object *object, const char *name)
{
    int type = text_find_name(object_type_names, class_of(object));
    if (type != NO_TYPE)
        return type;
    if (!*name || (!field(object, "point") && !field(object, "gid")))
        return NO_TYPE;
    for (type = OBJECT_KEY; type <= OBJECT_LOCK; type++)
        if (lock_in_name(name, object_type_names[type]) != NO_LOCK)
            return type;
    type = text_find_name(object_type_names, name);
    return type != NO_TYPE && type < OBJECT_THING ? type : OBJECT_THING;
}

static const struct node *property_of(const struct tiled_object *object, const char *name)
{
    const struct node *found = tiled_property(object->own, name);
    found = found ? found : tiled_property(object->pattern, name);
    return found ? found : tiled_property(object->tile, name);
}

/* Returns a property that is a whole number, if it is no more than `most`, and otherwise 0. */
static int number_of(const struct tiled_object *object, const char *name, int most)
{
    const struct node *property = property_of(object, name);
    uint64_t number = 0;
    return property && text_to_unsigned(property->text, &number) && number <= (uint64_t)most
               ? (int)number
               : 0;
}

/* A lock's number is in the property `lock`, or its letter in the name. Returns what is wrong. */
static const char *read_lock(const struct tiled_object *object, struct draft_object *found)
{
    int named = lock_in_name(found->name, object_type_names[found->type]);
    found->lock = property_of(object, "lock") ? number_of(object, "lock", MAX_LOCKS) - 1 : named;
    if (found->lock == NO_LOCK)
        return "it needs the property `lock`, from 1 to 8";
    return named == NO_LOCK || named == found->lock
               ? NULL
               : "its name and its property `lock` are those of different locks";
}

/* Its `tiles` are a row, a first and a last column for each span. They move with its point. */
static void read_vault(const struct tiled_object *object, struct draft_object *vault)
{
    const struct node *tiles = property_of(object, "tiles");
    struct tile moved = {vault->at.col - number_of(object, "col", GRID_MAX_SIDE),
                         vault->at.row - number_of(object, "row", GRID_MAX_SIDE)};
    vault->turn = number_of(object, "turn", MOST_SIDES - 1);
    int16_t numbers[3];
    char *end = NULL;
    const char *next = tiles ? tiles->text : "";
    for (int i = 0; *(next += strcspn(next, "0123456789")); i = (i + 1) % 3, next = end) {
        long number = strtol(next, &end, 10);
        numbers[i] = (int16_t)MIN(number, GRID_MAX_SIDE);
        if (i == 2)
            LIST_ADD(vault->spans,
                     span_moved((struct tile_span){numbers[0], numbers[1], numbers[2]}, moved));
    }
}

struct object_reader {
    struct tiled *tiled;
    struct vector offset;
    int unused;
};

static void read_object(void *context, const struct node *node)
{
    struct object_reader *reader = context;
    struct tiled_object object = tiled_object_of(reader->tiled, node);
    const char *name = data_text(owner_of(&object, "name"), "name"), *mistake = NULL;
    name = *name ? name : class_of(&object);
    int type = type_of(&object, name);
    bool lost = node_find(node, "template") && !object.pattern;
    if (type == NO_TYPE && !lost) {
        reader->unused++;
        return;
    }
    const struct node *data = property_of(&object, "data");
    struct draft_object found = {
        (enum object_type)MAX(type, 0),
        name,
        tile_at(reader->tiled, centre_of_object(&object, reader->tiled, reader->offset)),
        node->location,
        .group = number_of(&object, "group", GRID_MAX_TILES),
        .data = data && *data->text ? data->text : NULL};
    if (lost)
        mistake = "its template cannot be read";
    else if (type == OBJECT_KEY || type == OBJECT_LOCK)
        mistake = read_lock(&object, &found);
    else if (type == OBJECT_VAULT)
        read_vault(&object, &found);
    if (mistake)
        draft_leave_out(reader->tiled->draft, &found, mistake);
    else
        draft_add_object(reader->tiled->draft, &found);
    free(found.spans.items);
}

void tiled_read_objects(struct tiled *tiled, const struct node *layer, struct vector offset)
{
    struct draft *draft = tiled->draft;
    struct object_reader reader = {tiled, offset, 0};
    data_each(node_find(layer, "objects"), read_object, &reader, draft->progress, draft->error);
    if (reader.unused)
        error_add(draft->notes, layer->location,
                  "\"%.60s\" has %d %s that hexcave does not use; only named points and tile "
                  "objects become things",
                  data_text(layer, "name"), reader.unused,
                  reader.unused == 1 ? "object" : "objects");
}
