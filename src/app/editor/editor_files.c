/* The editor's work with files: opening a source, and reloading and saving a preset. */
#include "editor/editor_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "editor/editor_entries.h"
#include "editor/editor_layers.h"
#include "files/include.h"
#include "formats/builtin.h"
#include "formats/rows.h"
#include "system/file.h"
#include "world/design.h"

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
    source_free(&source);
    if (!ok)
        return editor_complain(editor, &error);
    autosaver_begin_line(&editor->autosaver, &next, file);
    editor_replace(editor, next, "opening another map");
    editor->stamp = document_stamp(&editor->document);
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

/* Puts the options, and all that was changed in the editor, over a preset's settings. */
static void apply_changes(const struct document *document, struct config *config)
{
    config_arrange_layers(config, &document->layer_order);
    config_adopt(config, document->game.world.config, PRIORITY_COMMAND);
    config_adopt(config, document->game.world.config, PRIORITY_PANEL);
    config_remove_idle_entries(config);
}

/* Puts a change that was left out of a saved preset back over that preset's settings. */
static void apply_left_out(const struct preset_change *change, struct config *config)
{
    CONFIG_EACH(&change->removed, given)
        if (given->setting->type == VALUE_BLOCK)
            design_remove(config, given->scope.layer, given->setting);
    CONFIG_EACH(&change->added, given) {
        struct assignment kept = {given->setting, given->scope, .value = given->value};
        kept.scope.priority = PRIORITY_PANEL;
        kept.scope.in_list =
            kept.scope.in_list && config_find(&change->added, kept.scope.layer, kept.setting->list);
        config_set(config, kept);
    }
}

/*
 * Takes the settings from a preset file, which becomes the file that the document follows. `saved`
 * is what has just been written to it, or NULL to keep all the changes that the document has.
 */
static bool load_preset(struct editor *editor, const char *path, const struct preset_patch *saved)
{
    struct error error = {0};
    struct source source;
    editor->stamp = include_stamp(path);
    if (!source_load_with(&source, path, &(struct config){0}, editor->build.progress, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, &source, NULL);
    struct document next = document_clone(&editor->document);
    document_rename(&next, source.title, path, path);
    next.from_map = false;
    const struct setting *overridden = NULL;
    if (saved) {
        next.layer_order.count = 0;
        for (size_t i = 0; i < saved->changes.count; i++) {
            const struct preset_change *change = &saved->changes.items[i];
            if (!preset_patch_writes(saved, change) && change->cause != CAUSE_STEPPING)
                apply_left_out(change, &source.config);
        }
    } else {
        apply_changes(&next, &source.config);
        overridden = find_overridden(editor_config(editor), &source.config);
    }
    bool ok = editor_revise(editor, &next, &source.config, &error);
    source_free(&source);
    if (!editor_commit(editor, &next, ok, &error,
                       saved ? "the switch to the saved preset" : "the reload"))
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
    editor->reload_failed = !load_preset(editor, editor->document.path, NULL);
    return !editor->reload_failed;
}

bool editor_follows(const struct editor *editor, const char *path)
{
    return editor->document.path && file_same(editor->document.path, path);
}

/* Returns the open preset's text in UTF-8, or "" if what is open is no preset. */
static char *read_preset_text(const struct document *document, struct error *error)
{
    if (!document->path || !file_is_regular(document->path)) {
        const struct builtin *builtin = document->source ? builtin_find(document->source) : NULL;
        return alloc_text(builtin ? builtin->text : "");
    }
    char *bytes = NULL;
    size_t size = 0;
    if (!file_read(document->path, YAML_TREE_MAX_BYTES, &bytes, &size, error))
        return NULL;
    char *converted = encoding_from_utf16(bytes, &size);
    if (converted)
        free(bytes);
    return converted ? converted : bytes;
}

/* Paint shows only with its own seed, so a preset that names another has to give that up. */
static bool is_needed(const struct preset_change *change, const struct world *world)
{
    bool painted = false;
    for (int layer = 0; layer < world->layer_count; layer++)
        painted |= world->layers[layer].settings->paint_applies;
    return change->cause == CAUSE_DESIGN ||
           (change->cause == CAUSE_SEED && change->before && painted);
}

static bool begins_left_out(const struct preset_change *change, const struct preset_patch *earlier,
                            bool optional)
{
    for (size_t i = 0; earlier && i < earlier->changes.count; i++) {
        const struct preset_change *old = &earlier->changes.items[i];
        if (old->cause == change->cause && strcmp(old->key, change->key) == 0)
            return old->left_out;
    }
    return optional;
}

bool editor_plan_preset(const struct editor *editor, const char *path,
                        const struct preset_patch *earlier, struct preset_patch *patch,
                        struct error *error)
{
    const struct document *document = &editor->document;
    bool in_place = editor_follows(editor, path);
    struct error ignored = {0}, *trouble = in_place ? error : &ignored;
    char *text = read_preset_text(document, trouble);
    *patch = (struct preset_patch){0};

    /* Each edit reads the whole text again, which is too slow for the drawing of a large map. */
    bool ok = text && (*text || in_place || !editor_map_is_large(editor)) &&
              preset_patch_plan(patch, text, path, &included_files, &document->game.world,
                                &document->layer_order, trouble);
    free(text);
    if (!ok)
        preset_patch_free(patch);
    for (size_t i = 0; i < patch->changes.count; i++) {
        struct preset_change *change = &patch->changes.items[i];
        change->left_out =
            begins_left_out(change, earlier, in_place && !is_needed(change, &document->game.world));
    }
    return ok || !in_place;
}

struct text_output {
    struct output output;
    const char *text;
};

static bool write_text(const struct output *output, FILE *stream, struct error *error)
{
    (void)error;
    fputs(((const struct text_output *)output)->text, stream);
    return true;
}

bool editor_save_text(struct editor *editor, const char *path, const char *text,
                      struct save_note *note)
{
    const struct format format = {"text", .holds = HOLDS_SETTINGS, .write = write_text};
    struct text_output output = {{.path = path}, text};
    struct error error = {0};
    return save_output(&format, &output.output, SAVE_HAND_MADE, note, &error) ||
           editor_complain(editor, &error);
}

/* Tells each document that undo can bring back where its layers are in the file now. */
static void follow_saved_order(struct editor *editor, const struct layer_order *saved, int count)
{
    for (size_t i = 0; i < editor->history.revisions.count; i++) {
        struct document *old = &editor->history.revisions.items[i].document;
        if (!old->path || !editor_follows(editor, old->path))
            continue;
        struct layer_order order = {.count = old->game.world.layer_count};
        for (int layer = 0; layer < order.count; layer++) {
            int origin = layer_order_origin(&old->layer_order, layer), now = 0;
            while (now < count && layer_order_origin(saved, now) != origin)
                now++;
            bool stayed = layer < count && layer_order_origin(saved, layer) == origin;
            order.from[layer] = stayed ? layer : now < count ? now : NEW_LAYER;
        }
        old->layer_order = order;
    }
}

/* If the changes cannot be written into the text, a file of another name gets every setting. */
static bool write_preset(struct editor *editor, const char *path, struct preset_patch *patch,
                         struct save_note *note)
{
    struct error error = {0};
    char *text = patch->text ? preset_patch_write(patch, &error) : NULL;
    bool ok = false;
    if (text) {
        ok = editor_save_text(editor, path, text, note);
    } else if (editor_follows(editor, path)) {
        editor_complain(editor, &error);
    } else {
        preset_patch_free(patch);
        error_clear(&error);
        struct output output = format_output(&editor->document.game, path);
        ok = save_output(format_choose("preset", NULL, &error), &output, SAVE_HAND_MADE, note,
                         &error) ||
             editor_complain(editor, &error);
    }
    free(text);
    return ok;
}

bool editor_save_preset(struct editor *editor, const char *path, const struct preset_patch *shown,
                        struct save_note *note)
{
    bool in_place = editor_follows(editor, path);
    bool stale = editor->reload_failed || document_stamp(&editor->document) != editor->stamp;
    if (in_place && stale && !editor_reload(editor))
        return false;
    struct error error = {0};
    struct preset_patch patch;
    bool ok = (editor_plan_preset(editor, path, shown, &patch, &error) ||
               editor_complain(editor, &error)) &&
              write_preset(editor, path, &patch, note);
    if (ok && file_is_regular(path)) {
        struct layer_order order = editor->document.layer_order;
        int count = editor->document.game.world.layer_count;
        bool arranges = preset_patch_arranges(&patch);
        load_preset(editor, path, patch.arranged && !arranges ? NULL : &patch);
        if (in_place && arranges)
            follow_saved_order(editor, &order, count);
    }
    preset_patch_free(&patch);
    return ok;
}
