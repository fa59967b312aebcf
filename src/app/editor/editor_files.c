/* The editor's work with files: opening a source, and reloading a preset that was edited. */
#include "editor/editor.h"
#include "formats/rows.h"
#include "system/file.h"
#include "world/frozen.h"

bool editor_revise(struct editor *editor, struct document *next, const struct config *config,
                   struct error *error)
{
    if (!game_revise(&next->game, config, &editor->build, error))
        return false;
    if (world_count_edits(&next->game.world) < world_count_edits(&editor->document.game.world))
        autosaver_begin_line(&editor->autosaver, next, (struct autosave){0});
    return true;
}

void editor_adapt(const struct editor *editor, struct source *source, const struct point *window)
{
    struct assignment seed = {SETTING(seed),
                              {PRIORITY_DEFAULT, .layer = ALL_LAYERS},
                              .value.text = world_seed(&editor->document.game.world)};
    config_set(&source->config, seed);
    if (window && !source->path)
        rows_fit_config(&source->config, *window);
}

bool editor_open(struct editor *editor, const char *name, const struct point *window)
{
    struct error error = {0};
    struct source source;
    autosaver_hurry(&editor->autosaver, &editor->document); /* No timer runs while loading. */
    struct autosave file = autosave_at(name);
    if (!source_load_with(&source, name, &(struct config){0}, editor->build.progress, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, &source, window);

    struct document next = {0};
    bool ok = document_open(&next, &source, name, &editor->build, &error);
    struct error notes = source.notes;
    source_free(&source);
    if (!ok)
        return editor_complain(editor, &error);
    autosaver_begin_line(&editor->autosaver, &next, file);
    editor_replace(editor, next, "opening another map");
    editor->stamp = document_stamp(&editor->document);
    if (notes.count)
        editor_complain(editor, &notes);
    return true;
}

/* Returns a setting that was just changed in the file but is overridden, or NULL if none is. */
static const struct setting *find_overridden(const struct config *before, const struct config *now)
{
    for (size_t i = 0; i < now->assignments.count; i++) {
        const struct assignment *given = &now->assignments.items[i];
        const struct assignment *winner = config_find_for_entry(now, MAX(given->scope.layer, 0),
                                                                given->scope.entry, given->setting);
        if (given->scope.priority == PRIORITY_PRESET && winner &&
            winner->scope.priority > PRIORITY_PRESET && !editor_config_has(before, given))
            return given->setting;
    }
    return NULL;
}

/* Puts the options, the panel's changes and the thawing of layers over a preset's settings. */
static void apply_changes(const struct document *document, struct config *config)
{
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        if (document->thawed_layers >> layer & 1)
            frozen_unset(config, layer);
    config_adopt(config, document->game.world.config, PRIORITY_COMMAND);
    config_adopt(config, document->game.world.config, PRIORITY_PANEL);
}

/* Takes the settings from a preset file, which becomes the file that the document follows. */
static bool load_preset(struct editor *editor, const char *path, bool keeps_changes)
{
    struct error error = {0};
    struct source source;
    editor->stamp = file_stamp(path);
    if (!source_load_with(&source, path, &(struct config){0}, editor->build.progress, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, &source, NULL);
    if (keeps_changes)
        apply_changes(&editor->document, &source.config);
    const struct setting *overridden = find_overridden(editor_config(editor), &source.config);

    struct document next = document_clone(&editor->document);
    document_rename(&next, source.title, path, path);
    if (!keeps_changes)
        next.thawed_layers = 0;
    bool ok = editor_revise(editor, &next, &source.config, &error);
    source_free(&source);
    if (!editor_commit(editor, &next, ok, &error,
                       keeps_changes ? "the reload" : "the switch to the saved preset"))
        return false;
    if (overridden)
        editor_say(
            editor, TONE_BAD,
            "Reloaded, but an option or a change made here overrides %s; Del in the settings "
            "panel takes such a change back",
            overridden->key);
    else
        editor_say(editor, TONE_GOOD, "Reloaded %s", editor->document.path);
    return true;
}

bool editor_reload(struct editor *editor)
{
    editor->reload_failed = !load_preset(editor, editor->document.path, true);
    return !editor->reload_failed;
}

bool editor_follows(const struct editor *editor, const char *path)
{
    return editor->document.path && file_same(editor->document.path, path);
}

bool editor_update_preset(struct editor *editor, struct save_note *note)
{
    bool stale = editor->reload_failed || document_stamp(&editor->document) != editor->stamp;
    if (stale && !editor_reload(editor))
        return false;
    struct error error = {0};
    return save_into_preset(&editor->document.game.world, editor->document.path, note, &error) ||
           editor_complain(editor, &error);
}

bool editor_follow(struct editor *editor, const char *path)
{
    return load_preset(editor, path, false);
}
