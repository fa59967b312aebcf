/* The public functions that make a world from a preset, describe it as a whole, and free it. */
#include <stdlib.h>
#include <string.h>

#include "api/handle.h"
#include "base/text.h"
#include "formats/builtin.h"
#include "formats/preset.h"
#include "formats/preset_assign.h"
#include "yaml/node.h"

static bool fail_unknown(const char *name, struct error *error)
{
    LIST_OF(const char *) names = {0};
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        LIST_ADD(names, builtin->name);
    LIST_ADD(names, NULL);
    char advice[512] = "";
    text_append_advice(advice, sizeof advice, names.items, name);
    free(names.items);
    return error_add(error, NO_LOCATION,
                     "\"%.100s\" is neither a built-in preset nor the text of one; %s", name,
                     advice);
}

/* Saved maps and exports have a `format`, and each of their keys would be reported as unknown. */
static bool check_is_preset(const struct node *root, struct error *error)
{
    const struct node *format = node_find(root, "format");
    return !format || error_add(error, format->key_location,
                                "this is a saved map or an export, and the library takes only "
                                "presets; its `settings` are one, and a preset keeps painted "
                                "layers if they are frozen");
}

static bool read_preset(const char *preset, struct config *config, struct error *error)
{
    if (!preset)
        return error_add(error, NO_LOCATION, "the preset is NULL");
    const struct builtin *builtin = builtin_find(preset);
    const char *name = builtin ? builtin->name : "preset", *text = builtin ? builtin->text : preset;
    if (*text == '\xFE' || *text == '\xFF')
        return error_add(error, LOCATION_NAMED(name), "this is UTF-16; convert it to UTF-8");
    if (*text && !strpbrk(text, ":{#\n"))
        return fail_unknown(text, error);

    struct yaml_tree tree;
    bool ok = yaml_tree_parse(&tree, text, strlen(text), name, error) &&
              check_is_preset(tree.root, error) && preset_read(tree.root, config, error);
    yaml_tree_free(&tree);
    return ok;
}

static bool apply_changes(const char *seed, const char *const *changes, struct config *config,
                          struct error *error)
{
    for (; changes && *changes; changes++)
        preset_assign(config, PRIORITY_COMMAND, *changes, LOCATION_NAMED("changes"), error);
    if (seed && !*seed)
        error_add(error, LOCATION_NAMED("seed"), "it is empty; leave it out for a random one");
    else if (seed)
        config_parse(config, (struct scope){PRIORITY_COMMAND, .layer = ALL_LAYERS}, SETTING(seed),
                     seed, LOCATION_NAMED("seed"), error);
    return !error->count;
}

hexcave_world *hexcave_make(const char *preset, const char *seed, const char *const *changes,
                            hexcave_error *error)
{
    struct error mistakes = {0};
    struct config config = {0};
    struct world made;
    bool ok = read_preset(preset, &config, &mistakes) &&
              apply_changes(seed, changes, &config, &mistakes) &&
              world_make(&made, &config, &mistakes);
    config_free(&config);
    if (error)
        handle_export_error(&mistakes, error);
    if (!ok)
        return NULL;
    hexcave_world *world = alloc_zeroed(1, sizeof *world);
    world->world = made;
    return world;
}

void hexcave_free(hexcave_world *world)
{
    if (!world)
        return;
    handle_forget_arrays(world);
    if (world->timeline)
        timeline_free(world->timeline);
    world_free(&world->world);
    free(world->json);
    free(world->found_route);
    free(world->seen);
    free(world);
}

const char *hexcave_seed(const hexcave_world *world)
{
    return world_seed(&world->world);
}

const char *hexcave_shape(const hexcave_world *world)
{
    return shape_names[world->world.grid.shape];
}

int hexcave_width(const hexcave_world *world)
{
    return world->world.grid.width;
}

int hexcave_height(const hexcave_world *world)
{
    return world->world.grid.height;
}

int hexcave_layers(const hexcave_world *world)
{
    return world->world.layer_count;
}

void hexcave_set_progress(hexcave_world *world, hexcave_progress *progress, void *context)
{
    world->progress = (struct progress){progress, context};
}

const hexcave_error *hexcave_last_error(const hexcave_world *world)
{
    return &world->last_error;
}
