/* The editor's work with files: opening a source, and reloading and saving a preset. */
#include "editor/editor.h"
#include "formats/rows.h"
#include "system/file.h"
#include "yaml/patch.h"

void editor_resume(struct editor *editor, struct autosave file)
{
    const struct document *document = &editor->document;
    SCOPED_MEMORY char *unfinished = autosaver_take_unfinished();
    if (document->from_map)
        autosaver_begin_line(editor, &editor->document, file);
    if (document->from_map && file.stamp)
        editor_say(editor, TONE_GOOD, "Resumed %s on layer %d, as it was last saved",
                   document->title, document->layer + 1);
    else if (unfinished)
        editor_say(editor, TONE_GOOD, "Your work on %s was saved; o or hexcave --resume opens it",
                   unfinished);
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

/* Starts a source that was loaded by `name`, in place of the document, and frees it. */
static bool open_source(struct editor *editor, struct source *source, const char *name,
                        struct autosave file, const char *change)
{
    struct error error = {0};
    struct document next;
    bool ok = document_open(&next, source, name, &editor->build, &error);
    source_free(source);
    if (!ok)
        return editor_complain(editor, &error);
    autosaver_begin_line(editor, &next, file);
    editor_replace(editor, next, change);
    editor->stamp = document_stamp(&editor->document);
    return true;
}

static bool load_source(struct editor *editor, struct source *source, const char *name,
                        const struct point *window)
{
    struct error error = {0};
    if (!source_load_with(source, name, &(struct config){0}, editor->build.progress, &error))
        return editor_complain(editor, &error);
    editor_adapt(editor, source, window);
    return true;
}

bool editor_open(struct editor *editor, const char *name, const struct point *window)
{
    struct source source;
    autosaver_hurry(editor); /* No timer runs while loading. */
    struct autosave file = autosave_at(name);
    return load_source(editor, &source, name, window) &&
           open_source(editor, &source, name, file, "opening another map");
}

bool editor_new_level(struct editor *editor, const struct point *window)
{
    struct source source = {SOURCE_PRESET, .title = alloc_text("new level")};
    editor_adapt(editor, &source, window);
    return open_source(editor, &source, "-", (struct autosave){0}, "beginning a new level") &&
           editor_say(editor, TONE_GOOD,
                      "A new level; e opens its settings, to add pools, locks and more");
}

/* Returns a setting that was just changed in the file but is overridden, or NULL if none is. */
static const struct setting *find_overridden(const struct config *before, const struct config *now)
{
    CONFIG_EACH(now, given) {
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

/* Returns the open preset's text in UTF-8, or "" if what is open is no preset. */
static char *read_source_text(const struct document *document, struct error *error)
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

/* Returns the same with the includes that the user has given it. */
static char *read_preset_text(const struct document *document, struct error *error)
{
    if (!document->includes)
        return read_source_text(document, error);
    SCOPED_MEMORY char *text = read_source_text(document, error);
    SCOPED_MEMORY char *list = alloc_format("[%s]", document->includes);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    SCOPED(yaml_tree_free) struct yaml_tree names = {0};
    if (!text || !yaml_tree_parse(&tree, text, strlen(text), "", error) ||
        !yaml_tree_parse_value(&names, list, NO_LOCATION, error))
        return NULL;
    SCOPED_NODE const struct node *root = node_share(tree.root);
    yaml_path_set(&root, "include", names.root->count > 1 ? names.root : names.root->first);
    char *changed = yaml_splice(text, root, COMMENTS_STAY);
    if (!changed)
        error_add(error, NO_LOCATION, "include cannot be written into this preset's text");
    return changed;
}

/* Gives a change the settings of that text, with the editor's changes over them. */
static bool read_with_includes(struct change *change, struct error *error)
{
    const struct document *document = &change->next;
    SCOPED_MEMORY char *text = read_preset_text(document, error);
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    config_free(&change->config);
    if (!text ||
        !yaml_tree_parse(&tree, text, strlen(text), document->source ? document->source : "",
                         error) ||
        !preset_read_with(tree.root, &included_files, &change->config, error))
        return false;
    config_adopt(&change->config, document->game.world.config, PRIORITY_DEFAULT);
    apply_changes(document, &change->config);
    return true;
}

char *editor_includes(const struct editor *editor)
{
    SCOPED_MEMORY char *text = read_preset_text(&editor->document, &(struct error){0});
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    bool has = text && strstr(text, "include") &&
               yaml_tree_parse(&tree, text, strlen(text), "", &(struct error){0});
    const struct node *names = has ? node_find(tree.root, "include") : NULL;
    struct sink sink = {0};
    sink_put(&sink, names ? names->text : "");
    NODE_EACH(names, name)
        sink_format(&sink, "%s%s", name->text, name->next ? ", " : "");
    return sink_take_text(&sink);
}

bool editor_set_includes(struct editor *editor, const char *names)
{
    const struct document *document = &editor->document;
    if (!document->path && document->source && !builtin_find(document->source))
        return editor_refuse(editor, TONE_BAD,
                             "Only a preset can include others; S saves this as one");
    if (!editor_await(editor))
        return false;
    struct error error = {0};
    struct change change = editor_begin(editor, "include");
    free(change.next.includes);
    change.next.includes = alloc_text(names);
    if (!read_with_includes(&change, &error))
        return editor_commit(editor, &change.next, false, &error, change.name);
    return editor_apply(editor, &change) && editor_await(editor); /* No other may replace it. */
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
    struct source source;
    editor->stamp = include_stamp(path);
    if (!load_source(editor, &source, path, NULL))
        return false;
    struct change change = {saved ? "the switch to the saved preset" : "the reload",
                            document_clone(&editor->document),
                            .config = config_clone(&source.config)};
    document_rename(&change.next, source.title, path, path);
    source_free(&source);
    change.next.from_map = false;
    const struct setting *overridden = NULL;
    if (saved) {
        change.next.layer_order.count = 0;
        free(change.next.includes);
        change.next.includes = NULL;
        LIST_EACH(saved->changes, key)
            if (!preset_patch_writes(saved, key) && key->cause != CAUSE_STEPPING)
                apply_left_out(key, &change.config);
    } else if (change.next.includes) {
        struct error error = {0};
        if (!read_with_includes(&change, &error))
            return editor_commit(editor, &change.next, false, &error, change.name);
    } else {
        apply_changes(&change.next, &change.config);
        overridden = find_overridden(editor_config(editor), &change.config);
    }
    if (!editor_apply(editor, &change))
        return false;
    if (!overridden)
        return editor_say(editor, TONE_GOOD, "Reloaded %s", editor->document.path);
    return editor_say(editor, TONE_BAD,
                      "Reloaded, but an option or a change made here overrides %s; Del in the "
                      "settings panel takes such a change back",
                      overridden->key);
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

bool editor_plan_preset(const struct editor *editor, const char *path,
                        const struct preset_patch *earlier, struct preset_patch *patch,
                        struct error *error)
{
    const struct document *document = &editor->document;
    bool in_place = editor_follows(editor, path);
    struct error ignored = {0}, *trouble = in_place ? error : &ignored;
    SCOPED_MEMORY char *text = read_preset_text(document, trouble);
    *patch = (struct preset_patch){0};

    /* Each edit reads the whole text again, which is too slow for the drawing of a large map. */
    bool ok = text && (*text || in_place || !editor_map_is_large(editor)) &&
              preset_patch_plan(patch, text, path, &included_files, &document->game.world,
                                &document->layer_order, trouble);
    if (!ok)
        preset_patch_free(patch);

    /* Paint shows only with its own seed, so a preset that names another has to give that up. */
    bool painted = false;
    LAYERS_EACH(&document->game.world, layer)
        painted |= layer->settings->paint_applies;
    LIST_EACH(patch->changes, change) {
        change->left_out = in_place && change->cause != CAUSE_DESIGN &&
                           !(change->cause == CAUSE_SEED && change->before && painted);
        LIST_EACH(earlier->changes, old)
            if (old->cause == change->cause && strcmp(old->key, change->key) == 0)
                change->left_out = old->left_out;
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
    LIST_EACH(editor->history.revisions, revision) {
        struct document *old = &revision->document;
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
    SCOPED_MEMORY char *text = patch->text ? preset_patch_write(patch, &error) : NULL;
    if (text)
        return editor_save_text(editor, path, text, note);
    if (editor_follows(editor, path))
        return editor_complain(editor, &error);
    preset_patch_free(patch);
    error_clear(&error);
    struct output output = format_output(&editor->document.game, path);
    return save_output(format_choose("preset", NULL, &error), &output, SAVE_HAND_MADE, note,
                       &error) ||
           editor_complain(editor, &error);
}

bool editor_save_preset(struct editor *editor, const char *path, const struct preset_patch *shown,
                        struct save_note *note)
{
    bool in_place = editor_follows(editor, path);
    bool stale = editor->reload_failed || document_stamp(&editor->document) != editor->stamp;
    if (in_place && stale && !editor_reload(editor))
        return false;
    struct error error = {0};
    SCOPED(preset_patch_free) struct preset_patch patch = {0};
    if (!editor_plan_preset(editor, path, shown, &patch, &error))
        return editor_complain(editor, &error);
    if (!write_preset(editor, path, &patch, note))
        return false;
    if (file_is_regular(path)) {
        struct layer_order order = editor->document.layer_order;
        int count = editor->document.game.world.layer_count;
        bool arranges = preset_patch_arranges(&patch);
        load_preset(editor, path, patch.arranged && !arranges ? NULL : &patch);
        if (in_place && arranges)
            follow_saved_order(editor, &order, count);
    }
    return true;
}
