#include "files/format.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/tileset.h"
#include "formats/exports.h"
#include "formats/golly_write.h"
#include "formats/map.h"
#include "formats/preset.h"
#include "system/file.h"
#include "system/folder.h"

const struct format format_table[] = {
    {"text", ".txt", "the rows view, layer after layer", .write = text_write},
    {"map", ".yaml", "a saved map, to open again as it was", HOLDS_WORLD, .write = map_write},
    {"preset", ".yaml", "the settings alone", HOLDS_SETTINGS, .write = preset_write},
    {"json", ".json", "tiles, heights, biomes, route and metrics", .write = json_write},
    {"csv", ".csv", "a row per tile, for an Unreal DataTable", .scaled = true, .write = csv_write},
    {"tmx", ".tmx", "a Tiled map, with its tileset picture", .write = tmx_write,
     .companion = tileset_path, .write_companion = tileset_write},
    {"rle", ".rle", "the live tiles and the rule, for Golly", HOLDS_ONE_LAYER,
     .write = golly_write},
    {"png", ".png", "a picture with true hexagons", .binary = true, .scaled = true,
     .write = picture_write},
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
    const char *nearest = text_nearest_name(names, name);
    if (nearest)
        text_append(advice, sizeof advice, "did you mean %s? ", nearest);
    text_append(advice, sizeof advice, "%s ", nearest ? "Choose" : "choose");
    text_append_names(advice, sizeof advice, names);
    error_add(error, NO_LOCATION, "unknown format '%.100s'; %s", name, advice);
    return NULL;
}

const struct format *format_by_ending(const char *path)
{
    if (text_ends_with(path, ".yml"))
        path = ".yaml";
    for (int i = 0; i < format_count; i++)
        if (text_ends_with(path, format_table[i].ending))
            return &format_table[i];
    return NULL;
}

const struct format *format_choose(const char *name, const char *path, struct error *error)
{
    if (name)
        return format_named(name, error);
    const struct format *format = path ? format_by_ending(path) : NULL;
    return format ? format : &format_table[0];
}

static bool is_saved_map(const char *path)
{
    static const char signature[] = "format: " MAP_SIGNATURE "/";
    char head[sizeof signature];
    folder_peek(path, head, sizeof head);
    return strcmp(head, signature) == 0;
}

/*
 * Where the file at `path` is to be kept, or NULL. Presets are written by hand, so nothing could
 * make one again. Any YAML but a saved map may be one, even if it does not load just now.
 */
static char *backup_path(const struct format *format, const char *path)
{
    bool yaml = text_ends_with(path, ".yaml") || text_ends_with(path, ".yml") ||
                strcmp(format->ending, ".yaml") == 0;
    bool preset = yaml && file_is_regular(path) && !is_saved_map(path);
    return preset ? alloc_format("%s.bak", path) : NULL;
}

bool format_replaces(const struct format *format, const char *path, const char *file)
{
    char *backup = backup_path(format, path);
    char *companion = format->companion ? format->companion(path) : NULL;
    bool replaces = (file_is_regular(path) && file_same(path, file)) ||
                    (backup && file_same(backup, file)) ||
                    (companion && file_same(companion, file));
    free(backup);
    free(companion);
    return replaces;
}

/* Begins `copy` at `to`, and fills it from the file at `from`. */
static bool begin_copy(struct file *copy, const char *from, const char *to, struct error *error)
{
    FILE *original = fopen(from, "rb");
    if (!original)
        return error_add_errno(error, from, "read");
    bool ok = file_begin(copy, to, error);
    char block[BUFSIZ];
    while (ok && !feof(original) && !ferror(original))
        fwrite(block, 1, fread(block, 1, sizeof block, original), copy->stream);
    if (ferror(original))
        ok = error_add_errno(error, from, "read");
    fclose(original);
    return ok;
}

/* The first backup is the one that was written by hand, so a second must not replace it. */
static bool keep_original(const char *path, const char *backup, struct error *error)
{
    char *original = alloc_format("%s.orig", path);
    bool ok = !file_is_regular(backup) || file_exists(original) || rename(backup, original) == 0 ||
              error_add_errno(error, original, "write");
    free(original);
    return ok;
}

/* Finds out whether the disk was full while there is still time to leave every old file alone. */
static bool flush(struct file *file, struct error *error)
{
    return !file->stream || (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           error_add_errno(error, file->name, "write");
}

bool format_save(const struct format *format, const struct output *output, struct error *error)
{
    enum { BACKUP, COMPANION, MAIN, FILES }; /* in the order in which they take their places */
    struct file files[FILES] = {0};
    char *backup = backup_path(format, output->path);
    char *companion = format->companion ? format->companion(output->path) : NULL;

    bool ok = file_begin(&files[MAIN], output->path, error);
    if (ok && companion && !files[MAIN].temporary)
        ok = error_add(error, LOCATION_NAMED(files[MAIN].name),
                       "%s makes two files, so it cannot go to a device or a pipe", format->name);
    if (ok && companion)
        ok = file_begin(&files[COMPANION], companion, error) &&
             format->write_companion(output, files[COMPANION].stream, error);
    ok = ok && format->write(output, files[MAIN].stream, error);
    ok = ok && (!backup || begin_copy(&files[BACKUP], output->path, backup, error));

    for (int i = 0; i < FILES; i++)
        ok = ok && flush(&files[i], error);
    ok = ok && (!backup || keep_original(output->path, backup, error));
    for (int i = 0; i < FILES; i++) {
        ok = ok && (!files[i].stream || file_commit(&files[i], error));
        file_abandon(&files[i]);
    }
    free(backup);
    free(companion);
    return ok;
}

bool format_save_map(const struct game *game, const char *path, struct error *error)
{
    struct output output = {
        .world = &game->world, .play = game->play, .layer = ALL_LAYERS, .path = path};
    return format_save(format_named("map", error), &output, error);
}
