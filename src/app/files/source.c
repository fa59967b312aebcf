#include "files/source.h"

#include "formats/gzip.h"
#include "formats/map.h"
#include "formats/pattern.h"
#include "formats/text_map.h"
#include "import/import.h"
#include "system/file.h"

/* Finding the file */

/* Returns the most bytes that a file may have. Only one that can hold every tile may be huge. */
static size_t limit_for(const char *path, const char *head, size_t size)
{
    enum source_kind kind = kind_of(path, head, size, NULL);
    bool whole_world =
        kind == SOURCE_MAP || kind == SOURCE_TEXT_MAP || kind == SOURCE_IMPORT ||
        (kind == SOURCE_PRESET && (strstr(head, "layout") || strstr(head, "layers")));
    return whole_world ? YAML_TREE_MAX_WORLD_BYTES : YAML_TREE_MAX_BYTES;
}

static bool fail_unknown(const char *name, struct error *error)
{
    SCOPED(preset_list_free) struct preset_list known = preset_list_make(ORIGIN_FOLDER);
    SCOPED_MEMORY const char **names = alloc_zeroed(known.listings.count + 1, sizeof *names);
    for (size_t i = 0; i < known.listings.count; i++)
        names[i] = known.listings.items[i].name;

    SCOPED_MEMORY char *file = alloc_format("%s.yaml", name);
    const char *nearest = file_exists(file) ? file : text_nearest_name(names, name);
    if (nearest)
        return error_add(error, NO_LOCATION,
                         "there is no preset or file named \"%s\"; did you mean %s?", name,
                         nearest);
    return error_add(error, NO_LOCATION,
                     "there is no preset or file named \"%s\"; `hexcave presets` lists the presets",
                     name);
}

bool source_file_fetch(struct source_file *file, const char *name, const struct progress *progress,
                       struct error *error)
{
    *file = (struct source_file){0};
    bool is_path = strchr(name, '/') || strcmp(name, "-") == 0;
    SCOPED_MEMORY char *personal = is_path ? NULL : preset_list_find_personal(name);
    const struct builtin *builtin = is_path || personal ? NULL : builtin_find(name);
    if (builtin) {
        file->name = alloc_text(builtin->name);
        file->bytes = alloc_text(builtin->text);
        file->size = strlen(builtin->text);
        return true;
    }
    if (!is_path && !personal && !file_exists(name))
        return fail_unknown(name, error);

    const char *path = personal ? personal : name;
    file->bytes = whole_file_read(path, (struct size_limit){KIND_HEAD_BYTES, limit_for},
                                  &file->size, progress, error);
    if (!file->bytes)
        return false;
    file->name = alloc_text(file_display_name(path));
    file->path = strcmp(path, "-") == 0 ? NULL : alloc_text(path);
    return true;
}

/* Parsing it */

/* Swaps in other bytes for the file's, unless they are NULL, and says whether it did. */
static bool replace_bytes(struct source_file *file, char *bytes)
{
    if (bytes) {
        free(file->bytes);
        file->bytes = bytes;
    }
    return bytes != NULL;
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
    /* A carriage return that stands alone ends a line, as it did on the first Macintoshes. */
    for (char *at = file->bytes; file->kind == SOURCE_TEXT_MAP && (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? '\r' : '\n';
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

/* Included files */

typedef LIST_OF(char *) path_list;

/* Adds the path to the list that is the context, if there is one. */
static uint64_t identify_included(const char *path, void *context)
{
    path_list *asked = context;
    if (asked)
        LIST_ADD(*asked, alloc_text(path));
    return file_is_regular(path) ? file_stamp(path) : 0;
}

static bool open_preset(const char *path, struct yaml_tree *tree, struct error *error)
{
    SCOPED(source_file_free) struct source_file file = {0};
    if (!source_file_open(&file, path, NULL, error) || file.kind != SOURCE_PRESET)
        return false;
    *tree = file.tree;
    file.tree = (struct yaml_tree){0};
    return true;
}

const struct preset_files included_files = {identify_included, open_preset, NULL};

/* Replaces the list with the preset's own path and those that it includes. */
static void list_files(const char *path, path_list *paths)
{
    while (paths->count)
        free(paths->items[--paths->count]);
    struct error ignored = {0};
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    SCOPED(config_free) struct config config = {0};
    if (file_is_regular(path) && open_preset(path, &tree, &ignored))
        preset_read_included(tree.root,
                             &(struct preset_files){identify_included, open_preset, paths}, &config,
                             &ignored);
    if (!paths->count)
        LIST_ADD(*paths, alloc_text(path));
}

static uint64_t stamp_all(const path_list *paths)
{
    struct rng stamp = {file_stamp(paths->items[0])};
    for (size_t i = 1; stamp.state && i < paths->count; i++)
        stamp = rng_branch(stamp, file_stamp(paths->items[i]));
    return stamp.state;
}

uint64_t include_stamp(const char *path)
{
    static path_list paths;
    static uint64_t stamp;
    if (!paths.count || strcmp(paths.items[0], path) != 0 || stamp_all(&paths) != stamp) {
        list_files(path, &paths);
        stamp = stamp_all(&paths);
    }
    return stamp;
}

/* Reading its settings */

static bool read_file(struct source *source, const struct source_file *file,
                      const struct config *options, const struct progress *progress,
                      struct error *error)
{
    *source = (struct source){.kind = file->kind};
    switch (file->kind) {
    case SOURCE_MAP:
        if (!map_read(file->tree.root, &source->game.world, &source->game.play, progress, error))
            return false;
        /* Its settings get one priority, so that options beat the generations it was stepped to. */
        source->config = world_flat_config(&source->game.world, true);
        return true;
    case SOURCE_PATTERN:
        return pattern_read(file->bytes, file->size, file->name, options, &source->config, error);
    case SOURCE_TEXT_MAP:
        return text_map_read(file->bytes, file->size, file->name, options, &source->config,
                             progress, error);
    case SOURCE_IMPORT:
        return import_read(&(struct data_file){file->bytes, file->size, file->name, file->path},
                           options, &source->config, progress, &source->notes, error);
    case SOURCE_STUDY:
        return error_add(error, LOCATION_NAMED(file->name),
                         "this is a study; run it with `hexcave playtest`");
    default:
        return preset_read_with(file->tree.root, &included_files, &source->config, error);
    }
}

static char *choose_title(const struct config *config, const char *name)
{
    const struct assignment *given = config_find(config, ALL_LAYERS, SETTING(name));
    bool named = given && !value_is_absent(given->setting, given->value);
    char *title = alloc_text(named ? given->value.text : file_base_name(file_display_name(name)));
    text_make_printable(title);
    return title;
}

bool source_load(struct source *source, const char *name, struct error *error)
{
    return source_load_with(source, name, &(struct config){0}, NULL, error);
}

bool source_load_with(struct source *source, const char *name, const struct config *options,
                      const struct progress *progress, struct error *error)
{
    *source = (struct source){0};
    SCOPED(source_file_free) struct source_file file = {0};
    return source_file_open(&file, name, progress, error) &&
           source_read(source, name, &file, options, progress, error);
}

bool source_read(struct source *source, const char *name, const struct source_file *file,
                 const struct config *options, const struct progress *progress, struct error *error)
{
    if (!read_file(source, file, options, progress, error) ||
        !progress_report(progress, "loading the layers", 1, 1, error)) {
        source_free(source);
        return false;
    }
    source->title = choose_title(&source->config, name);
    source->path = file->path ? alloc_text(file->path) : NULL;
    source->from_stdin = strcmp(name, "-") == 0;
    config_adopt(&source->config, options, PRIORITY_COMMAND);
    return true;
}

void source_free(struct source *source)
{
    free(source->title);
    free(source->path);
    config_free(&source->config);
    game_free(&source->game);
    *source = (struct source){0};
}
