#include "playtest/traffic.h"

#include <stdlib.h>

#include "export/picture.h"
#include "playtest/journal_folder.h"
#include "playtest/trial.h"
#include "system/file.h"

enum {
    FEW_COLOUR = 0x6A2C91,
    HALF_COLOUR = 0xE8590C,
    ALL_COLOUR = 0xFFF3B0,
    STOP_COLOUR = 0x22B8F0,
    UNVISITED_COLOUR = 0x4A4A4A,
    ROCK_COLOUR = 0x1C1C1C,
};

/* Where people went on one map. */
struct traffic {
    int walks;
    int *visitors[MAX_LAYERS];      /* by slot: how many walks came to each tile */
    struct plane stops[MAX_LAYERS]; /* the tiles on which a walk was given up */
};

struct counting {
    const struct study *study;
    struct traffic *maps;
};

static void count_walks(void *context, const struct participant *participant)
{
    const struct counting *counting = context;
    for (size_t i = 0; i < participant->walks.count; i++) {
        const struct walk *walk = &participant->walks.items[i];
        struct traffic *traffic = &counting->maps[walk->map];
        struct trial trial;
        trial_start(&trial, counting->study, walk);
        traffic->walks++;
        for (int layer = 0; layer <= trial.game.play.depth; layer++)
            PLANE_EACH(&trial.visited[layer], tile)
                traffic->visitors[layer][grid_slot(&trial.game.world.grid, tile)]++;
        if (walk->state == WALK_GIVEN_UP)
            plane_put(&traffic->stops[trial.game.play.depth], game_player(&trial.game), true);
        trial_free(&trial);
    }
}

/* files/save.h passes only an output to a format's writer, so the counts go along behind it. */
struct traffic_output {
    struct output output;
    const struct traffic *traffic;
};

static colour traffic_colour(const void *context, struct tile tile, const struct surface *surface)
{
    const struct traffic_output *shown = context;
    const struct traffic *traffic = shown->traffic;
    int layer = shown->output.layer;
    int visitors = traffic->visitors[layer][grid_slot(&shown->output.world->grid, tile)];
    if (plane_get(&traffic->stops[layer], tile))
        return STOP_COLOUR;
    if (!visitors)
        return surface->form == FORM_GROUND ? UNVISITED_COLOUR : ROCK_COLOUR;
    int share = 512 * visitors / traffic->walks;
    return share < 256 ? colour_mix(FEW_COLOUR, HALF_COLOUR, share)
                       : colour_mix(HALF_COLOUR, ALL_COLOUR, share - 256);
}

static bool write_picture(const struct output *output, FILE *stream, struct error *error)
{
    const struct image_key keys[] = {
        image_key_of(FEW_COLOUR, "few walks"), image_key_of(HALF_COLOUR, "half"),
        image_key_of(ALL_COLOUR, "all"), image_key_of(STOP_COLOUR, "given up here"),
        image_key_of(UNVISITED_COLOUR, "never visited")};
    struct image_style style = {.context = output,
                                .recolour = traffic_colour,
                                .subject = "where people walked",
                                .keys = keys,
                                .key_count = COUNT_OF(keys)};
    return picture_write_as(&style, output, stream, error);
}

static bool save_pictures(const struct study *study, size_t map, const struct traffic *traffic,
                          const char *folder, struct save_note *note, struct error *error)
{
    static const struct format format = {"traffic", .write = write_picture};
    const struct world *world = &study->maps.items[map].game.world;
    bool ok = true;
    for (int layer = 0; ok && layer < world->layer_count; layer++) {
        char *path = world->layer_count == 1
                         ? alloc_format("%s/map-%zu.png", folder, map + 1)
                         : alloc_format("%s/map-%zu-layer-%d.png", folder, map + 1, layer + 1);
        struct traffic_output shown = {{world, .layer = layer, .path = path}, traffic};
        ok = save_output(&format, &shown.output, SAVE_GENERATED, note, error);
        free(path);
    }
    return ok;
}

bool traffic_write_pictures(const struct study *study, const char *results, const char *pictures,
                            struct save_note *note, struct error *error)
{
    struct traffic *maps = alloc_zeroed(study->maps.count, sizeof *maps);
    for (size_t map = 0; map < study->maps.count; map++) {
        const struct world *world = &study->maps.items[map].game.world;
        for (int layer = 0; layer < world->layer_count; layer++) {
            maps[map].visitors[layer] = alloc_zeroed(grid_slots(&world->grid), sizeof(int));
            maps[map].stops[layer] = plane_make(&world->grid);
        }
    }
    bool counted =
        journal_folder_each(study, results, count_walks, &(struct counting){study, maps}, error);
    bool ok = file_make_folders(pictures, error);
    for (size_t map = 0; map < study->maps.count; map++) {
        ok = ok && save_pictures(study, map, &maps[map], pictures, note, error);
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            free(maps[map].visitors[layer]);
            plane_free(&maps[map].stops[layer]);
        }
    }
    free(maps);
    return counted && ok;
}
