/* The public functions that make a world from a preset, describe it as a whole, and free it. */
#include "api/handle.h"
#include "formats/map.h"
#include "formats/preset.h"

static bool fail_unknown(const char *name, struct error *error)
{
    SCOPED_MEMORY LIST_OF(const char *) names = {0};
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++)
        LIST_ADD(names, builtin->name);
    LIST_ADD(names, NULL);
    return error_add(error, NO_LOCATION,
                     "\"%.100s\" is neither a built-in preset nor the text of one; %s", name,
                     text_advice(names.items, name).text);
}

/* Each key of an export would otherwise be reported as unknown. */
static bool check_not_export(const struct node *root, struct error *error)
{
    const struct node *format = node_find(root, "format");
    return !format || !text_starts_with(format->text, "hexcave/") ||
           error_add(error, format->key_location,
                     "this is an export, and the library takes only presets and saved "
                     "maps; `hexcave generate -f map` makes one of it");
}

static bool parse(const char *preset, struct yaml_tree *tree, struct error *error)
{
    if (!preset)
        return error_add(error, NO_LOCATION, "the preset is NULL");
    const struct builtin *builtin = builtin_find(preset);
    const char *name = builtin ? builtin->name : "preset", *text = builtin ? builtin->text : preset;
    if (*text == '\xFE' || *text == '\xFF')
        return error_add(error, LOCATION_NAMED(name), "this is UTF-16; convert it to UTF-8");
    if (*text && !strpbrk(text, ":{#\n"))
        return fail_unknown(text, error);
    return yaml_tree_parse(tree, text, strlen(text), name, error);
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

static bool make_world(const struct node *root, const char *seed, const char *const *changes,
                       struct world *world, struct error *error)
{
    if (map_resembles(root)) {
        if (seed || (changes && *changes))
            return error_add(error, NO_LOCATION, "a saved map takes neither a seed nor changes");
        SCOPED(play_free) struct play play = {0};
        return map_read(root, world, &play, NULL, error);
    }
    SCOPED(config_free) struct config config = {0};
    return preset_read(root, &config, error) && apply_changes(seed, changes, &config, error) &&
           world_make(world, &config, error);
}

hexcave_world *hexcave_make(const char *preset, const char *seed, const char *const *changes,
                            hexcave_error *error)
{
    struct error mistakes = {0};
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    struct world made;
    bool ok = parse(preset, &tree, &mistakes) && check_not_export(tree.root, &mistakes) &&
              make_world(tree.root, seed, changes, &made, &mistakes);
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
    handle_forget_layers(world);
    timeline_free(world->timeline);
    world_free(&world->world);
    free(world->json);
    free(world->saved);
    free(world->found_route);
    free(world->line);
    sight_free(&world->sight);
    notes_free(&world->notes);
    free(world);
}

const char *hexcave_seed(const hexcave_world *world)
{
    return world ? world_seed(&world->world) : NULL;
}

const char *hexcave_shape(const hexcave_world *world)
{
    return world ? shape_names[world->world.grid.shape] : NULL;
}

int hexcave_width(const hexcave_world *world)
{
    return world ? world->world.grid.width : 0;
}

int hexcave_height(const hexcave_world *world)
{
    return world ? world->world.grid.height : 0;
}

int hexcave_layers(const hexcave_world *world)
{
    return world ? world->world.layer_count : 0;
}

void hexcave_set_progress(hexcave_world *world, hexcave_progress *progress, void *context)
{
    if (world)
        world->progress = (struct progress){progress, context};
}

const hexcave_error *hexcave_last_error(const hexcave_world *world)
{
    static const hexcave_error no_world = {.message = "the world is NULL"};
    return world ? &world->last_error : &no_world;
}

const char *const *hexcave_notes(hexcave_world *world, int *count)
{
    handle_put_count(count, 0);
    if (!world)
        return NULL;
    notes_free(&world->notes);
    world_notes(&world->world, &world->notes);
    LIST_RESERVE(world->notes, 1);
    world->notes.items[world->notes.count] = NULL;
    handle_put_count(count, (int)world->notes.count);
    return (const char *const *)world->notes.items;
}
