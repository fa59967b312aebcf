#include "files/save.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/export.h"
#include "formats/exports.h"
#include "formats/map.h"
#include "system/file.h"

#define BACKUP_NAME "%s.bak"

/* Choosing a format and a name */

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

    error_add(error, NO_LOCATION, "unknown format '%.100s'; %s", name,
              text_advice(names, name).text);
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

/* Returns the ending of a name if it may stand for a format, as .obj does and .2 does not. */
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
    error_add(error, NO_LOCATION, "no format ends in %.40s; choose %s, or name a format", ending,
              text_names(endings).text);
    return NULL;
}

struct output format_output(const struct game *game, const char *path)
{
    return (struct output){
        .world = &game->world, .play = game->play, .layer = ALL_LAYERS, .path = path};
}

/* Adds a seed so that it leads to no other folder, and makes no hidden file and no option. */
static void put_seed(struct sink *name, const char *seed)
{
    bool begins_name = !name->text.count || LIST_LAST(name->text) == '/';
    bool only_dots = !seed[strspn(seed, ".")];
    for (; *seed; begins_name = false) {
        const char *first = seed;
        uint32_t character = text_decode(&seed);
        bool separates = character == '/' || character == '\\' || !text_is_printable(character);
        if (only_dots || (begins_name && (separates || character == '.' || character == '-')))
            sink_put_char(name, '_');
        else if (separates)
            sink_put_char(name, '-');
        else
            sink_write(name, first, (size_t)(seed - first));
    }
}

char *name_pattern_fill(const char *pattern, const char *seed, int layer_number)
{
    struct sink name = {0};
    while (*pattern) {
        if (text_starts_with(pattern, PATTERN_SEED)) {
            put_seed(&name, seed);
            pattern += strlen(PATTERN_SEED);
        } else if (text_starts_with(pattern, PATTERN_LAYER)) {
            sink_format(&name, "%d", layer_number);
            pattern += strlen(PATTERN_LAYER);
        } else {
            sink_put_char(&name, *pattern++);
        }
    }
    return sink_take_text(&name);
}

/* Replacing files */

/* Unlike file_exists(), this counts a dangling link. */
static bool name_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Whether replacing the file's target would lose anything. An unreadable one might. */
static bool needs_backup(const struct file *file)
{
    struct stat status;
    if (!file->target || stat(file->target, &status) != 0 || status.st_size == 0)
        return false;
    int old = open(file->target, O_RDONLY | O_CLOEXEC);
    if (old < 0)
        return true;
    uint64_t fingerprint = fingerprint_compute(old), recorded = fingerprint_recorded(old);
    close(old);
    return !fingerprint ||
           (fingerprint != recorded && fingerprint != fingerprint_compute(fileno(file->stream)));
}

/* Moves the existing backup of `path` to the first free name for older ones. */
static bool retire_backup(const char *path, const char *backup, struct error *error)
{
    SCOPED_MEMORY char *older = alloc_format("%s.orig", path);
    for (int number = 1; name_is_taken(older); number++) {
        free(older);
        older = alloc_format("%s.%d", backup, number);
    }
    return rename(backup, older) == 0 || error_add_errno(error, older, "write");
}

/*
 * Gives the old file a second name, which takes no time or space and keeps its mode and date. On a
 * file system without hard links it is renamed.
 */
static bool back_up(const char *path, struct save_note *note, struct error *error)
{
    SCOPED_MEMORY char *backup = alloc_format(BACKUP_NAME, path);
    if (name_is_taken(backup) && !retire_backup(path, backup, error))
        return false;
    if (link(path, backup) != 0 && (errno == EEXIST || rename(path, backup) != 0))
        return error_add_errno(error, backup, "write");
    if (note)
        text_append(note->text, sizeof note->text, "%sthe old %s is kept as %s",
                    note->text[0] ? "; " : "", file_base_name(path), backup);
    return true;
}

/* Puts fully written files in place. All are synced first, so a full disk changes none of them. */
static bool commit_all(struct file *files, int count, enum save_origin origin,
                       struct save_note *note, struct error *error)
{
    for (int i = 0; i < count; i++)
        if (!file_sync(&files[i], error))
            return false;
    for (int i = 0; i < count; i++)
        if (needs_backup(&files[i]) && !back_up(files[i].target, note, error))
            return false;
    for (int i = count - 1; i >= 0; i--) { /* The main file refers to its companion. */
        int descriptor = fileno(files[i].stream);
        if (origin == SAVE_GENERATED && files[i].temporary)
            fingerprint_record(descriptor, fingerprint_compute(descriptor));
        if (!file_commit(&files[i], error))
            return false;
    }
    return true;
}

bool save_output(const struct format *format, const struct output *output, enum save_origin origin,
                 struct save_note *note, struct error *error)
{
    enum { MAIN, COMPANION };
    struct file files[2] = {0};
    SCOPED_MEMORY char *companion = format->companion ? format->companion(output->path) : NULL;

    bool ok = file_begin(&files[MAIN], output->path, error);
    if (ok && companion && !files[MAIN].temporary)
        ok = error_add(error, LOCATION_NAMED(files[MAIN].name),
                       "%s makes two files, so it cannot go to a device or a pipe", format->name);
    if (ok && companion)
        ok = file_begin(&files[COMPANION], companion, error) &&
             format->write_companion(output, files[COMPANION].stream, error);
    ok = ok && format->write(output, files[MAIN].stream, error) &&
         commit_all(files, companion ? 2 : 1, origin, note, error);

    for (int i = 0; i < COUNT_OF(files); i++)
        file_abandon(&files[i]);
    return ok;
}

bool save_map(const struct game *game, const char *path, struct error *error)
{
    struct output output = format_output(game, path);
    return save_output(format_choose("map", NULL, error), &output, SAVE_HAND_MADE, NULL, error);
}

bool save_check_source(const struct format *format, const char *path, const struct source *source,
                       struct error *error)
{
    const char *file = source->from_stdin ? "/dev/stdin" : source->path;
    if (!file)
        return true;
    SCOPED_MEMORY char *backup = alloc_format(BACKUP_NAME, path);
    SCOPED_MEMORY char *companion = format->companion ? format->companion(path) : NULL;
    bool replaces = (file_is_regular(path) && (file_same(path, file) || file_same(backup, file))) ||
                    (companion && file_same(companion, file));
    return !replaces || error_add(error, LOCATION_NAMED(path),
                                  "writing this would replace the source; choose another name");
}
