/* The editor and files: opening, reloading and autosaving. */
#include <stdlib.h>
#include <string.h>

#include "config/value.h"
#include "editor/editor.h"
#include "files/autosave.h"
#include "formats/rows.h"
#include "system/file.h"

bool document_open(struct document *document, struct source *source, const char *name,
                   const struct build_context *build, struct error *error)
{
    struct game game = source->game;
    if (source->kind == SOURCE_MAP)
        source->game = (struct game){0};
    else if (!game_start(&game, &source->config, build, error))
        return false;
    bool watched = source->kind == SOURCE_PRESET && source->path;
    *document = (struct document){.game = game, .layer = game.play.depth};
    document_rename(document, source->title, strcmp(name, "-") != 0 ? name : NULL,
                    watched ? source->path : NULL);
    return true;
}

/* The title goes in as the name if there is none, or the map would come back under its date. */
bool editor_autosave(struct editor *editor, struct error *error)
{
    struct game named = editor->document.game;
    named.world.config = config_clone(editor_config(editor));
    struct error too_long = {0};
    config_parse(&named.world.config, (struct scope){PRIORITY_DEFAULT, ALL_LAYERS}, SETTING(name),
                 editor->document.title, NO_LOCATION, &too_long);
    bool ok = autosave_write(&named, &editor->autosave, error);
    config_free(&named.world.config);
    return ok;
}

bool editor_keep_work(struct editor *editor, struct error *error)
{
    if (!editor->unsaved || world_count_strokes(&editor->document.game.world) == 0)
        return true;
    if (!editor_autosave(editor, error))
        return false;
    free(editor->autosave);
    editor->autosave = NULL;
    return true;
}

bool editor_revise(struct editor *editor, struct document *next, const struct config *config,
                   struct error *error)
{
    return game_revise(&next->game, config, &editor->build, error) &&
           (world_count_strokes(&next->game.world) ==
                world_count_strokes(&editor->document.game.world) ||
            editor_keep_work(editor, error));
}

void editor_adapt(const struct editor *editor, struct source *source, const struct point *window)
{
    struct assignment seed = {SETTING(seed),
                              {PRIORITY_DEFAULT, ALL_LAYERS},
                              .value.text = world_seed(&editor->document.game.world)};
    config_set(&source->config, seed);
    if (window && !source->path)
        rows_fit_config(&source->config, *window);
}

bool editor_open(struct editor *editor, const char *name, const struct point *window)
{
    struct error error = {0};
    struct source source;
    if (!source_load(&source, name, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, &source, window);

    struct document next = {0};
    bool ok = document_open(&next, &source, name, &editor->build, &error) &&
              editor_keep_work(editor, &error);
    source_free(&source);
    if (!editor_commit(editor, &next, ok, &error, "the opening"))
        return false;
    editor->stamp = document_stamp(&editor->document);
    return true;
}

static bool already_had(const struct config *config, const struct assignment *given)
{
    for (size_t i = 0; i < config->assignments.count; i++) {
        const struct assignment *old = &config->assignments.items[i];
        if (old->setting == given->setting && config_rank(old) == config_rank(given) &&
            old->scope.layer == given->scope.layer)
            return value_same(given->setting, old->value, given->value);
    }
    return false;
}

/* A setting that an editor has just changed, but that an option or the panel overrides; or NULL. */
static const struct setting *edited_in_vain(const struct config *before, const struct config *now)
{
    for (size_t i = 0; i < now->assignments.count; i++) {
        const struct assignment *given = &now->assignments.items[i];
        const struct assignment *winner =
            config_find(now, MAX(given->scope.layer, 0), given->setting);
        if (given->scope.priority == PRIORITY_PRESET && winner &&
            winner->scope.priority > PRIORITY_PRESET && !already_had(before, given))
            return given->setting;
    }
    return NULL;
}

/* Takes the settings from a preset file, and has the document watch it. */
static bool take_file(struct editor *editor, const char *path, bool keeps_changes)
{
    struct error error = {0};
    struct source source;
    editor->stamp = file_stamp(path);
    if (!source_load(&source, path, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, &source, NULL);
    if (keeps_changes) {
        config_adopt(&source.config, editor_config(editor), PRIORITY_COMMAND);
        config_adopt(&source.config, editor_config(editor), PRIORITY_PANEL);
    }
    const struct setting *masked = edited_in_vain(editor_config(editor), &source.config);

    struct document next = document_clone(&editor->document);
    document_rename(&next, source.title, path, path);
    bool ok = editor_revise(editor, &next, &source.config, &error);
    source_free(&source);
    if (!editor_commit(editor, &next, ok, &error,
                       keeps_changes ? "the reload" : "the switch to the saved preset"))
        return false;
    if (masked)
        editor_say(
            editor, TONE_BAD,
            "Reloaded, but an option or a key overrides %s; in e, Del takes a key's change back",
            masked->key);
    else
        editor_say(editor, TONE_GOOD, "Reloaded %s", editor->document.path);
    return true;
}

bool editor_reload(struct editor *editor)
{
    return take_file(editor, editor->document.path, true);
}

bool editor_follow(struct editor *editor, const char *path)
{
    return take_file(editor, path, false);
}
