#include "files/source_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"
#include "files/catalogue.h"
#include "formats/builtin.h"
#include "formats/gzip.h"
#include "import/data.h"
#include "system/file.h"
#include "system/whole_file.h"

/* Returns the most bytes that a file may have. Only one that can hold every tile may be huge. */
static size_t limit_for(const char *path, const char *head, size_t size)
{
    enum source_kind kind = kind_of(path, head, size, NULL);
    bool whole_world =
        kind == SOURCE_MAP || kind == SOURCE_TEXT_MAP || kind == SOURCE_IMPORT ||
        (kind == SOURCE_PRESET && (strstr(head, "layout") || strstr(head, "layers")));
    return whole_world ? YAML_TREE_MAX_WORLD_BYTES : YAML_TREE_MAX_BYTES;
}

static bool fetch_path(struct source_file *file, const char *path, const struct progress *progress,
                       struct error *error)
{
    file->bytes = whole_file_read(path, (struct size_limit){KIND_HEAD_BYTES, limit_for},
                                  &file->size, progress, error);
    if (!file->bytes)
        return false;
    file->name = alloc_text(file_display_name(path));
    file->path = strcmp(path, "-") == 0 ? NULL : alloc_text(path);
    return true;
}

static bool fetch_builtin(struct source_file *file, const char *name)
{
    const struct builtin *builtin = builtin_find(name);
    if (!builtin)
        return false;
    file->name = alloc_text(builtin->name);
    file->bytes = alloc_text(builtin->text);
    file->size = strlen(builtin->text);
    return true;
}

static bool fail_unknown(const char *name, struct error *error)
{
    struct preset_list catalogue = preset_list_make(ORIGIN_FOLDER);
    const char **names = alloc_zeroed(catalogue.listings.count + 1, sizeof *names);
    for (size_t i = 0; i < catalogue.listings.count; i++)
        names[i] = catalogue.listings.items[i].name;

    char *file = alloc_format("%s.yaml", name);
    const char *nearest = file_exists(file) ? file : text_nearest_name(names, name);
    if (nearest)
        error_add(error, NO_LOCATION, "there is no preset or file named \"%s\"; did you mean %s?",
                  name, nearest);
    else
        error_add(error, NO_LOCATION,
                  "there is no preset or file named \"%s\"; `hexcave presets` lists the presets",
                  name);
    free(file);
    free(names);
    preset_list_free(&catalogue);
    return false;
}

bool source_file_fetch(struct source_file *file, const char *name, const struct progress *progress,
                       struct error *error)
{
    *file = (struct source_file){0};
    if (strchr(name, '/') || strcmp(name, "-") == 0)
        return fetch_path(file, name, progress, error);

    char *personal = preset_list_find_personal(name);
    if (personal) {
        bool ok = fetch_path(file, personal, progress, error);
        free(personal);
        return ok;
    }
    if (fetch_builtin(file, name))
        return true;
    return file_exists(name) ? fetch_path(file, name, progress, error) : fail_unknown(name, error);
}

/* Swaps in other bytes for the file's, unless they are NULL, and says whether it did. */
static bool replace_bytes(struct source_file *file, char *bytes)
{
    if (bytes) {
        free(file->bytes);
        file->bytes = bytes;
    }
    return bytes != NULL;
}

/* A carriage return that stands alone ends a line, as it did on the first Macintoshes. */
static void end_lines_with_newlines(char *text)
{
    for (; (text = strchr(text, '\r')); text++)
        *text = text[1] == '\n' ? '\r' : '\n';
}

/* Leaves the file's bytes as UTF-8 text, and sets its kind. */
static bool identify(struct source_file *file, struct error *error)
{
    bool packed = gzip_is_packed(file->bytes, file->size);
    if (packed && !replace_bytes(file, gzip_unpack(file->bytes, &file->size, YAML_TREE_MAX_BYTES,
                                                   file->name, error)))
        return false;
    replace_bytes(file, encoding_from_utf16(file->bytes, &file->size));

    const char *foreign;
    file->kind = kind_of(file->path ? file->path : "", file->bytes, file->size, &foreign);
    if (file->kind == SOURCE_FOREIGN)
        return error_add(error, LOCATION_NAMED(file->name), "cannot be opened: it is %s", foreign);
    if (file->kind == SOURCE_TEXT_MAP)
        end_lines_with_newlines(file->bytes);
    return !packed || file->kind == SOURCE_PATTERN ||
           error_add(error, LOCATION_NAMED(file->name),
                     "only a pattern can be opened while it is gzipped; gunzip it first");
}

/* Whether a text begins as JSON does, or as JSON with comments. */
static bool resembles_json(const char *text)
{
    static const char space[] = " \t\r\n";
    text += strspn(text, space);
    if (*text == '{')
        text += 1 + strspn(text + 1, space);
    else if (*text != '/')
        return false;
    return *text == '"' || *text == '}' || !strncmp(text, "//", 2) || !strncmp(text, "/*", 2);
}

/*
 * YAML is nearly a superset of JSON, but libyaml refuses some of it, such as a tab before the first
 * brace. So each has its own parser, and a text that is neither is blamed as its name suggests.
 */
static bool parse_tree(struct source_file *file, const struct progress *progress,
                       struct error *error)
{
    struct error as_json = {0};
    struct data_file data = {file->bytes, file->size, file->name, file->path};
    if (resembles_json(file->bytes + encoding_mark_length(file->bytes, file->size)) &&
        data_parse(&file->tree, &data, DATA_PRESET, progress, &as_json))
        return true;
    bool surely_json = as_json.cancelled || strstr(as_json.text, DATA_COMMENT_CAUSE);
    if (!surely_json &&
        yaml_tree_parse_large(&file->tree, file->bytes, file->size, file->name, progress, error))
        return true;
    surely_json |= text_ends_with(file->name, ".json") && strstr(as_json.text, "not valid JSON");
    if (surely_json)
        *error = as_json;
    return false;
}

static bool parse_if_yaml(struct source_file *file, const struct progress *progress,
                          struct error *error)
{
    if (file->kind == SOURCE_PATTERN || file->kind == SOURCE_TEXT_MAP ||
        file->kind == SOURCE_IMPORT)
        return true;
    if (!parse_tree(file, progress, error))
        return false;
    file->kind = kind_of_yaml(file->tree.root); /* So far only its first keys had been seen. */

    /* A large map's text is freed now, before its layers need the memory. */
    free(file->bytes);
    file->bytes = NULL;
    return true;
}

bool source_file_open(struct source_file *file, const char *name, const struct progress *progress,
                      struct error *error)
{
    bool ok = source_file_fetch(file, name, progress, error) && identify(file, error) &&
              parse_if_yaml(file, progress, error);
    if (!ok)
        source_file_free(file);
    return ok;
}

void source_file_free(struct source_file *file)
{
    free(file->name);
    free(file->path);
    free(file->bytes);
    yaml_tree_free(&file->tree);
    *file = (struct source_file){0};
}
