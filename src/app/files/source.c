#include "files/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "files/catalogue.h"
#include "formats/builtin.h"
#include "formats/map.h"
#include "formats/pattern.h"
#include "formats/preset.h"
#include "playtest/study_file.h"
#include "system/file.h"
#include "system/folder.h"
#include "yaml/node.h"

/* What a name leads to. It owns everything. */
struct content {
    char *bytes;
    size_t size;
    char *name; /* for messages */
    char *path; /* as in struct source */
};

static void content_free(struct content *content)
{
    free(content->bytes);
    free(content->name);
    free(content->path);
}

/* Only a file that announces itself as a saved map may be as large as one. */
static size_t limit_for(const char *path)
{
    char head[1024];
    folder_peek(path, head, sizeof head);
    return strstr(head, MAP_SIGNATURE) ? MAP_MAX_BYTES : YAML_TREE_MAX_BYTES;
}

static bool fetch_file(struct content *content, const char *path, struct error *error)
{
    if (!file_read(path, limit_for(path), &content->bytes, &content->size, error))
        return false;
    content->name = alloc_text(file_display_name(path));
    content->path = strcmp(path, "-") == 0 ? NULL : alloc_text(path);
    return true;
}

static bool fetch_builtin(struct content *content, const char *name)
{
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++) {
        if (text_same_name(builtin->name, name)) {
            *content = (struct content){alloc_text(builtin->text), strlen(builtin->text),
                                        alloc_text(builtin->name), NULL};
            return true;
        }
    }
    return false;
}

static bool fail_unknown(const char *name, struct error *error)
{
    struct catalogue catalogue = catalogue_make(ORIGIN_FOLDER);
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
    catalogue_free(&catalogue);
    return false;
}

static bool fetch(struct content *content, const char *name, struct error *error)
{
    *content = (struct content){0};
    if (strchr(name, '/') || strcmp(name, "-") == 0)
        return fetch_file(content, name, error);

    char *personal = catalogue_find_personal(name);
    if (personal) {
        bool ok = fetch_file(content, personal, error);
        free(personal);
        return ok;
    }
    if (fetch_builtin(content, name))
        return true;
    return file_exists(name) ? fetch_file(content, name, error) : fail_unknown(name, error);
}

bool source_read(const char *name, char **bytes, size_t *size, struct error *error)
{
    struct content content;
    if (!fetch(&content, name, error))
        return false;
    *bytes = content.bytes;
    *size = content.size;
    content.bytes = NULL;
    content_free(&content);
    return true;
}

static bool is_pattern(const struct content *content)
{
    return content->path && pattern_is_named(content->path);
}

static bool is_study(const struct node *root)
{
    return node_find(root, "maps") || node_find(root, "questions");
}

/* A large map's bytes go as soon as they are parsed, before its layers are made. */
static bool parse(struct content *content, struct yaml_tree *tree, struct error *error)
{
    bool ok = yaml_tree_parse(tree, content->bytes, content->size, content->name, error);
    free(content->bytes);
    content->bytes = NULL;
    return ok;
}

static bool read_yaml_tree(struct source *source, const struct node *root, struct error *error)
{
    if (is_study(root))
        return error_add(error, LOCATION_NAMED(root->location.name),
                         "this is a study; run it with `hexcave playtest`");
    if (!map_resembles(root))
        return preset_read(root, &source->config, error);
    if (!map_read(root, &source->game.world, &source->game.play, error))
        return false;

    /* In one priority, so that options win over the generations that it was stepped to. */
    source->config = output_config(&(struct output){.world = &source->game.world});
    source->kind = SOURCE_MAP;
    return true;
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
    *source = (struct source){.kind = SOURCE_PRESET};
    struct content content;
    if (!fetch(&content, name, error))
        return false;

    bool ok;
    struct yaml_tree tree = {0};
    if (is_pattern(&content)) {
        source->kind = SOURCE_PATTERN;
        ok = pattern_read(content.bytes, content.size, content.name, &source->config, error);
    } else {
        ok = parse(&content, &tree, error) && read_yaml_tree(source, tree.root, error);
    }
    if (ok) {
        source->title = choose_title(&source->config, name);
        source->path = content.path;
        content.path = NULL;
    }
    yaml_tree_free(&tree);
    content_free(&content);
    return ok;
}

static bool check_yaml_tree(const struct node *root, const struct progress *progress,
                            struct error *error)
{
    if (is_study(root))
        return study_check(root, progress, error);
    if (!map_resembles(root))
        return preset_check(root, error);
    struct game game = {0};
    bool ok = map_read(root, &game.world, &game.play, error);
    game_free(&game);
    return ok;
}

bool source_check(const char *name, const struct progress *progress, struct error *error)
{
    struct content content;
    if (!fetch(&content, name, error))
        return false;

    struct yaml_tree tree = {0};
    struct config config = {0};
    bool ok = is_pattern(&content)
                  ? pattern_read(content.bytes, content.size, content.name, &config, error) &&
                        config_check(&config, error)
                  : parse(&content, &tree, error) && check_yaml_tree(tree.root, progress, error);
    config_free(&config);
    yaml_tree_free(&tree);
    content_free(&content);
    return ok;
}

void source_free(struct source *source)
{
    free(source->title);
    free(source->path);
    config_free(&source->config);
    game_free(&source->game);
    *source = (struct source){0};
}
