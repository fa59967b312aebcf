/* Writes settings in the nested form of a preset. They become nodes first, which JSON uses too. */
#include "formats/exports.h"
#include "formats/preset.h"
#include "formats/preset_inside.h"
#include "world/flatten.h"

void node_maker_free(struct node_maker *maker)
{
    yaml_tree_free(&maker->memory);
}

static struct node *add(struct node_maker *maker, struct node *parent, const char *key,
                        struct node node)
{
    node.key = key;
    return yaml_tree_add(&maker->memory, parent, node);
}

static struct node collection(enum node_kind kind, bool is_inline)
{
    return (struct node){kind, .text = "", .style = is_inline ? NODE_INLINE : NODE_ON_LINES};
}

static struct node word(const char *text)
{
    return (struct node){NODE_TEXT, .text = text};
}

static struct node anyones_text(const char *text)
{
    return (struct node){NODE_TEXT, .text = text, .quoted = node_needs_quotes(text),
                         .style = NODE_INLINE};
}

/* Whether a value takes several lines, so that the mapping round it cannot stay on one. */
static bool is_long(const struct assignment *given)
{
    return given->setting->type == VALUE_TREE ? !emit_is_inline(given->value.tree)
                                              : given->setting->type == VALUE_LAYOUT;
}

/* A `random` stage has a value for each algorithm with a setting of that name; one is enough. */
static struct node entry_node(struct node_maker *maker, const struct assignment *list, int entry)
{
    struct node node = collection(NODE_MAPPING, true);
    CONFIG_EACH_OF_ENTRY(maker->config, list->scope.layer, entry, given) {
        const char *name = setting_name(given->setting);
        if (!given->scope.in_list || given->setting->list != list->setting ||
            node_find(&node, name))
            continue;
        add(maker, &node, name, preset_value_node(maker, given));
        node.style = is_long(given) ? NODE_ON_LINES : node.style;
    }
    return node;
}

static struct node stages_node(struct node_maker *maker, const struct assignment *list)
{
    struct node node = collection(NODE_LIST, true);
    for (int i = 0; i < list->value.list.count; i++) {
        const char *name = list->setting->choices[list->value.list.items[i]];
        struct node own = entry_node(maker, list, i + 1);
        struct node *stage =
            add(maker, &node, "", own.first ? collection(NODE_MAPPING, false) : word(name));
        if (own.first) {
            add(maker, stage, name, own);
            node.style = NODE_ON_LINES;
        }
    }
    return node.count == 1 && node.style == NODE_INLINE && !maker->for_json ? *node.first : node;
}

static struct node texts_node(struct node_maker *maker, const struct assignment *given)
{
    struct node node = collection(NODE_LIST, true);
    char *items = yaml_tree_keep(&maker->memory, alloc_text(given->value.text)), *rest = NULL;
    for (char *item = strtok_r(items, ",", &rest); item; item = strtok_r(NULL, ",", &rest))
        add(maker, &node, "",
            (given->setting->choices ? word : anyones_text)(item + (*item == ' ')));
    return node;
}

/* Returns the node of a value that is spelt as a short list or mapping. */
static struct node parsed_node(struct node_maker *maker, const char *text)
{
    struct yaml_tree tree;
    if (!yaml_tree_parse_value(&tree, text, NO_LOCATION, &(struct error){0}))
        return word(text);
    LIST_EACH(tree.allocations, allocation)
        yaml_tree_keep(&maker->memory, *allocation);
    free(tree.allocations.items);
    return *tree.root;
}

/* Whether every reader takes a seed for the number that it is. JavaScript rounds over 2^53. */
static bool is_safe_number(const char *text)
{
    uint64_t number;
    return text_to_unsigned(text, &number) && (text[0] != '0' || !text[1]) &&
           number <= (uint64_t)1 << 53;
}

struct node preset_value_node(struct node_maker *maker, const struct assignment *given)
{
    const struct setting *setting = given->setting;
    enum value_type type = setting->type;
    union value value = given->value;
    if (type == VALUE_TREE)
        return *value.tree;
    if (type == VALUE_CHOICE_LIST)
        return stages_node(maker, given);
    if (type == VALUE_TEXT_LIST && (maker->for_json || !value_is_one_name(setting, value)))
        return texts_node(maker, given);
    if (type == VALUE_ENTRIES) {
        struct node list = collection(NODE_LIST, value.number == 0);
        for (int entry = 1; entry <= value.number; entry++)
            add(maker, &list, "", entry_node(maker, given, entry));
        return list;
    }

    /* Under a range of layers, a number goes with depth across those unless it names others. */
    uint64_t *across = &value.varying.layers;
    if (maker->range && setting_goes_by_depth(setting, value))
        *across = *across == maker->range ? 0 : *across ? *across : EVERY_LAYER;
    const char *text = yaml_tree_keep(&maker->memory, value_format(setting, value));
    if (type == VALUE_BLOCK ||
        (type == VALUE_LAYOUT && !value_names_drawing(setting, value.layout.text)))
        return (struct node){NODE_TEXT, .text = text, .quoted = true, .style = NODE_ON_LINES};
    if (type == VALUE_TEXT || type == VALUE_LAYOUT ||
        (type == VALUE_SEED && (maker->for_json || !is_safe_number(text))))
        return anyones_text(text);
    return *text == '[' || *text == '{' ? parsed_node(maker, text) : word(text);
}

/* A layer's short sections go on one line. */
const struct node *preset_layer_node(struct node_maker *maker, int layer)
{
    struct node *root = add(maker, NULL, "", collection(NODE_MAPPING, false));
    const struct setting *layers = SETTING(layers);
    CONFIG_EACH_OF_ENTRY(maker->config, layer, 0, given) {
        const char *key = given->setting->key;
        size_t length = setting_section_length(key);
        if (length &&
            (!root->last || strncmp(root->last->key, key, length) != 0 || root->last->key[length]))
            add(maker, root, yaml_tree_keep(&maker->memory, alloc_format("%.*s", (int)length, key)),
                collection(NODE_MAPPING, layer != ALL_LAYERS));
        struct node *parent = length ? root->last : root;
        if (given->setting != layers)
            add(maker, parent, setting_name(given->setting), preset_value_node(maker, given));
        parent->style = is_long(given) ? NODE_ON_LINES : parent->style;
    }
    return root;
}

static void emit_layer(struct emitter *emitter, const char *key, const struct config *config,
                       int layer)
{
    SCOPED(node_maker_free) struct node_maker maker = {.config = config};
    emit_node(emitter, key, preset_layer_node(&maker, layer));
}

void preset_emit(struct emitter *emitter, const struct config *flat)
{
    SCOPED(node_maker_free) struct node_maker maker = {.config = flat};
    const struct node *shared = preset_layer_node(&maker, ALL_LAYERS);
    NODE_EACH(shared, entry)
        emit_node(emitter, entry->key, entry);
    if (config_layer_start(flat, 0) == config_layer_start(flat, MAX_LAYERS)) {
        emit_number(emitter, "layers", count_layers(flat));
        return;
    }
    SCOPED(layer_groups_free) layer_group_list groups = flatten_into_ranges(flat);
    bool has_ranges = false;
    LIST_EACH(groups, group)
        has_ranges |= group->layers.low < group->layers.high;
    if (has_ranges) {
        emit_mapping(emitter, "layers", EMIT_LINES);
        LIST_EACH(groups, group) {
            SCOPED_MEMORY char *key = preset_layers_key(group->layers);
            emit_layer(emitter, key, &group->config, group->layers.low);
        }
    } else {
        emit_list(emitter, "layers", EMIT_LINES);
        for (int layer = 0; layer < count_layers(flat); layer++)
            emit_layer(emitter, NULL, flat, layer);
    }
    emit_end(emitter);
}

bool preset_write(const struct output *output, FILE *stream, struct error *error)
{
    SCOPED(config_free) struct config flat = world_flat_config(output->world, true);
    struct emitter *emitter = emit_start(stream);
    preset_emit(emitter, &flat);
    return emit_finish_world(emitter, output->path, error);
}
