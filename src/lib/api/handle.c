#include "api/handle.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct build_context handle_build_context(const hexcave_world *world, enum needs needs)
{
    /* Biomes that follow the chambers are laid out by a pass, so they cannot be added later. */
    bool bare = needs == NEEDS_TILES;
    for (int i = 0; i < world->world.layer_count; i++)
        bare = bare && world->world.layers[i].settings->scenery.regions.follow != FOLLOW_CHAMBERS;
    return (struct build_context){.progress = world->progress.report ? &world->progress : NULL,
                                  .bare = bare};
}

static bool make_layer(hexcave_world *world, int number, enum needs needs)
{
    struct error error = {0};
    struct build_context build = handle_build_context(world, needs);
    int count = world->world.layer_count;
    bool ok;
    if (number < 1 || number > count)
        ok = error_add(&error, NO_LOCATION, "there is no layer %d: this world has 1 to %d", number,
                       count);
    else if (world->arrays[number - 1].checked)
        ok = world_need(&world->world, number - 1, &build, &error);
    else
        ok = world->arrays[number - 1].checked =
            world_need_floor(&world->world, number - 1, &build, &error);
    if (!ok)
        handle_export_error(&error, &world->last_error);
    return ok;
}

const struct layer *handle_layer(hexcave_world *world, int number, enum needs needs)
{
    bool ready = number >= 1 && number <= world->world.layer_count &&
                 world->arrays[number - 1].checked &&
                 (needs == NEEDS_TILES || world->world.layers[number - 1].scenery);
    return ready || make_layer(world, number, needs) ? &world->world.layers[number - 1] : NULL;
}

bool handle_check_tile(hexcave_world *world, hexcave_tile tile)
{
    const struct grid *grid = &world->world.grid;
    if (grid_contains(grid, tile_import(tile)))
        return true;
    struct error error = {0};
    error_add(&error, NO_LOCATION, "[%d, %d] is off the grid, which is %dx%d", tile.col, tile.row,
              grid->width, grid->height);
    handle_export_error(&error, &world->last_error);
    return false;
}

void handle_forget_arrays(hexcave_world *world)
{
    for (int i = 0; i < world->world.layer_count; i++) {
        struct layer_arrays *arrays = &world->arrays[i];
        for (int chamber = 0; chamber < arrays->chamber_count; chamber++)
            free((void *)arrays->chambers[chamber].neighbours);
        free(arrays->tiles);
        free(arrays->biomes);
        free(arrays->heights);
        free(arrays->distances);
        free(arrays->tile_chambers);
        free(arrays->route);
        free(arrays->things);
        free(arrays->vaults);
        free(arrays->chambers);
        *arrays = (struct layer_arrays){0};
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

hexcave_tile *handle_export_tiles(const struct tile *tiles, int count)
{
    hexcave_tile *exported = alloc_array((size_t)count, sizeof *exported);
    for (int i = 0; i < count; i++)
        exported[i] = tile_export(tiles[i]);
    return exported;
}
