#include "api/handle.h"

struct build_context handle_build_context(const hexcave_world *world, enum needs needs)
{
    /* Biomes that follow the chambers are laid out by a pass, so they cannot be added later. */
    bool bare = needs == NEEDS_TILES;
    for (int i = 0; i < world->world.layer_count; i++)
        bare = bare && world->world.layers[i].settings->scenery.regions.follow != FOLLOW_CHAMBERS;
    return (struct build_context){.progress = world->progress.report ? &world->progress : NULL,
                                  .bare = bare};
}

struct layer *handle_layer(hexcave_world *world, int number, enum needs needs)
{
    int count = world ? world->world.layer_count : 0;
    if (number < 1 || number > count) {
        handle_fail(world, "there is no layer %d: this world has %d, counting from 1", number,
                    count);
        return NULL;
    }
    struct layer *layer = &world->world.layers[number - 1];
    bool *checked = &world->layers[number - 1].checked;
    if (*checked && needs == NEEDS_SCENERY)
        layer_need_scenery(layer);
    if (*checked)
        return layer;
    struct error error = {0};
    struct build_context build = handle_build_context(world, needs);
    *checked = world_need_floor(&world->world, number - 1, &build, &error);
    if (!*checked)
        handle_export_error(&error, &world->last_error);
    return *checked ? layer : NULL;
}

bool handle_check_tile(hexcave_world *world, hexcave_tile tile)
{
    if (!world)
        return false;
    const struct grid *grid = &world->world.grid;
    return grid_contains(grid, tile_import(tile)) ||
           handle_fail(world, "[%d, %d] is off the grid, which is %dx%d", tile.col, tile.row,
                       grid->width, grid->height);
}

struct layer *handle_layer_at(hexcave_world *world, int number, hexcave_tile tile)
{
    return handle_check_tile(world, tile) ? handle_layer(world, number, NEEDS_TILES) : NULL;
}

bool handle_fail(hexcave_world *world, const char *format, ...)
{
    if (!world)
        return false;
    world->last_error = (hexcave_error){0};
    va_list args;
    va_start(args, format);
    vsnprintf(world->last_error.message, sizeof world->last_error.message, format, args);
    va_end(args);
    return false;
}

bool handle_fail_glyph(hexcave_world *world, char glyph)
{
    return glyph >= ' ' && glyph <= '~'
               ? handle_fail(world, "no kind of tile has the glyph \"%c\"", glyph)
               : handle_fail(world, "a kind's glyph is a printable ASCII character");
}

void handle_forget_layers(hexcave_world *world)
{
    for (int i = 0; i < world->world.layer_count; i++) {
        struct layer_handle *layer = &world->layers[i];
        for (int name = 0; name < ARRAYS; name++)
            free(layer->arrays[name].items);
        plane_free(&layer->changed);
        *layer = (struct layer_handle){0};
    }
}

void handle_export_error(const struct error *error, hexcave_error *exported)
{
    *exported = (hexcave_error){error->line, error->column, error->cancelled, ""};
    text_append(exported->message, sizeof exported->message, "%s",
                error->cancelled ? "cancelled" : error->text);
    char *last_break = strrchr(exported->message, '\n');
    if (last_break && strlen(error->text) >= sizeof exported->message)
        *last_break = '\0';
}

struct array handle_export_route(struct route route)
{
    hexcave_tile *tiles = alloc_array((size_t)route.count, sizeof *tiles);
    for (int i = 0; i < route.count; i++)
        tiles[i] = tile_export(route.tiles[i]);
    struct array array = {tiles, .count = route.count};
    route_free(&route);
    return array;
}
