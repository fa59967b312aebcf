#include "files/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "files/include.h"
#include "formats/map.h"
#include "formats/pattern.h"
#include "formats/preset.h"
#include "formats/text_map.h"
#include "import/import.h"
#include "system/file.h"
#include "world/design.h"

static bool read_saved_map(struct source *source, const struct node *root,
                           const struct progress *progress, struct error *error)
{
    if (!map_read(root, &source->game.world, &source->game.play, progress, error))
        return false;

    /* Its settings all get one priority, so that options beat the generations it was stepped to. */
    source->config = world_flat_config(&source->game.world, true);
    return true;
}

static bool read_file(struct source *source, const struct source_file *file,
                      const struct config *options, const struct progress *progress,
                      struct error *error)
{
    *source = (struct source){.kind = file->kind};
    switch (file->kind) {
    case SOURCE_MAP:
        return read_saved_map(source, file->tree.root, progress, error);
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
    struct source_file file;
    bool ok = source_file_open(&file, name, progress, error) &&
              source_read(source, name, &file, options, progress, error);
    source_file_free(&file);
    return ok;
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
