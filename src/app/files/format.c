#include "files/format.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "export/animation.h"
#include "export/mesh/glb.h"
#include "export/picture.h"
#include "export/svg/svg.h"
#include "export/tile_sheet.h"
#include "export/tiled.h"
#include "files/kind.h"
#include "formats/exports.h"
#include "formats/golly_write.h"
#include "formats/map.h"
#include "formats/preset_write.h"
#include "system/path.h"

const struct format format_table[] = {
    {"text", ".txt", "the rows view, layer after layer", .write = text_write},
    {"map", ".yaml", "a saved map, to open again as it was", HOLDS_WORLD, .write = map_write},
    {"preset", ".yaml", "the settings alone", HOLDS_SETTINGS, .write = preset_write},
    {"json", ".json", "tiles, heights, biomes, route and metrics", .extended = true,
     .write = json_write},
    {"csv", ".csv", "a row per tile, for an Unreal DataTable", .scaled = true, .write = csv_write},
    {"tmx", ".tmx", "a Tiled map, with its tileset picture", .tiled = true, .write = tmx_write,
     .companion = sheet_plain_path, .write_companion = sheet_write_plain},
    {"tmj", ".tmj", "the same in JSON, for Phaser", .tiled = true, .write = tmj_write,
     .companion = sheet_plain_path, .write_companion = sheet_write_plain},
    {"glb", ".glb", "a 3D level, for game engines and Blender", .binary = true, .scaled = true,
     .smoothed = true, .write = glb_write},
    {"svg", ".svg", "an inked map, for paper and vector editors", .scaled = true, .smoothed = true,
     .has_secrets = true, .write = svg_write},
    {"rle", ".rle", "the live tiles and the rule, for Golly", HOLDS_ONE_LAYER,
     .write = golly_write},
    {"png", ".png", "a picture with true hexagons", .binary = true, .scaled = true,
     .write = picture_write},
    {"print", ".png", "a plain picture, for paper", .binary = true, .scaled = true,
     .write = picture_write_print},
    {"gif", ".gif", "an animation of one layer being made", HOLDS_ONE_LAYER, .binary = true,
     .scaled = true, .write = animation_write},
    {"tsx", ".tsx", "a Tiled tileset to paint over, for --tileset", HOLDS_SETTINGS, .scaled = true,
     .write = tsx_write, .companion = sheet_starter_path, .write_companion = sheet_write_starter},
};

const int format_count = COUNT_OF(format_table);

static const struct format *format_named(const char *name, struct error *error)
{
    const char *names[COUNT_OF(format_table) + 1] = {0};
    for (int i = 0; i < format_count; i++)
        names[i] = format_table[i].name;
    int found = text_find_name(names, name);
    if (found >= 0)
        return &format_table[found];

    char advice[160] = "";
    text_append_advice(advice, sizeof advice, names, name);
    error_add(error, NO_LOCATION, "unknown format '%.100s'; %s", name, advice);
    return NULL;
}

const struct format *format_by_ending(const char *path)
{
    if (kind_has_yaml_ending(path))
        path = ".yaml";
    for (int i = 0; i < format_count; i++)
        if (text_ends_with(path, format_table[i].ending))
            return &format_table[i];
    return NULL;
}

/* Returns the ending of a file's name if it may stand for a format, as .obj does and .2 does not.
 */
static const char *promised_ending(const char *path)
{
    static const char *const neutral[] = {".text", ".asc", ".map", ".lvl", ".level", ".dat",
                                          ".out",  ".log", ".new", ".tmp", NULL};
    const char *name = file_base_name(path), *ending = strrchr(name, '.');
    if (!ending || ending == name || text_find_name(neutral, ending) >= 0)
        return NULL;
    bool letters = false;
    for (const char *c = ending + 1; *c; c++) {
        if (!isalnum((unsigned char)*c))
            return NULL;
        letters = letters || isalpha((unsigned char)*c);
    }
    return letters ? ending : NULL;
}

const struct format *format_choose(const char *name, const char *path, struct error *error)
{
    if (name)
        return format_named(name, error);
    const struct format *format = path ? format_by_ending(path) : NULL;
    const char *ending = path && !format ? promised_ending(path) : NULL;
    if (!ending)
        return format ? format : &format_table[0];

    const char *endings[COUNT_OF(format_table) + 1] = {0};
    for (int i = 0, count = 0; i < format_count; i++)
        if (text_find_name(endings, format_table[i].ending) < 0)
            endings[count++] = format_table[i].ending;
    char list[160] = "";
    text_append_names(list, sizeof list, endings);
    error_add(error, NO_LOCATION, "no format ends in %.40s; choose %s, or name a format", ending,
              list);
    return NULL;
}

struct output format_output(const struct game *game, const char *path)
{
    return (struct output){
        .world = &game->world, .play = game->play, .layer = ALL_LAYERS, .path = path};
}
