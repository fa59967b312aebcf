#include "explorer/panels/tuning.h"

#include "config/value.h"
#include "editor/editor_stages.h"

enum { PAUSE_MS = 300 };

int tuning_layer(const struct tuning *tuning, struct settings_row row, const struct editor *editor)
{
    bool one_layer = tuning->one_layer || settings_row_has_own_list(row, editor);
    return one_layer && !row.setting->whole_world ? editor->document.layer : ALL_LAYERS;
}

static bool waits_for(const struct tuning *tuning, struct settings_row row)
{
    return tuning->waiting && tuning->row.setting == row.setting &&
           (row.setting == algorithm_setting ||
            (tuning->row.stage == row.stage && tuning->row.entry == row.entry));
}

struct settings_row tuning_show(const struct tuning *tuning, struct settings_row row)
{
    row.waiting = waits_for(tuning, row) ? &tuning->value : NULL;
    return row;
}

/* Whether the row's value is this layer's own, which a change for all layers will leave. */
static bool keeps_own_value(const struct tuning *tuning, struct settings_row row,
                            const struct editor *editor)
{
    const struct assignment *given = settings_row_source(row, editor);
    return tuning_layer(tuning, row, editor) == ALL_LAYERS &&
           editor->document.game.world.layer_count > 1 && given && given->scope.layer != ALL_LAYERS;
}

/* Explains a change that did not show on this layer. It always returns true, for use after &&. */
static bool tell_if_kept(const struct tuning *tuning, struct settings_row row,
                         struct editor *editor)
{
    if (keeps_own_value(tuning, row, editor))
        editor_say(editor, TONE_PLAIN,
                   "Layer %d keeps its own value; press Tab to change this layer",
                   editor->document.layer + 1);
    return true;
}

union value tuning_value(const struct tuning *tuning, struct settings_row row,
                         const struct editor *editor)
{
    row = tuning_show(tuning, row);
    if (row.waiting || !keeps_own_value(tuning, row, editor) || row.setting == algorithm_setting)
        return settings_row_value(row, editor);
    union value shared =
        config_read_value(resolved_view(editor->document.game.world.resolved, ALL_LAYERS,
                                        settings_row_entry(row, editor)),
                          row.setting);
    return row.setting->type == VALUE_RULE && !shared.rule.given ? settings_row_value(row, editor)
                                                                 : shared;
}

bool tuning_apply(const struct tuning *tuning, struct settings_row row, struct editor *editor,
                  union value value)
{
    if (row.setting != algorithm_setting)
        return editor_set(editor, tuning_layer(tuning, row, editor),
                          settings_row_entry(row, editor), row.setting, value) &&
               tell_if_kept(tuning, row, editor);

    /* A new list keeps the own settings and the edits of the stages that stay in place. */
    struct stage_plan plan = editor_plan(editor, !tuning->one_layer);
    plan.choices = value.list;
    return editor_set_stages(editor, &plan, "algorithm");
}

void tuning_drop(struct tuning *tuning)
{
    if (tuning->waiting)
        value_free(tuning->row.setting, tuning->value);
    tuning->waiting = false;
}

void tuning_finish(struct tuning *tuning, struct editor *editor)
{
    if (tuning->waiting && settings_row_exists(tuning->row, editor))
        tuning_apply(tuning, tuning->row, editor, tuning->value);
    tuning_drop(tuning);
}

void tuning_reseed(struct tuning *tuning, struct editor *editor)
{
    tuning_finish(tuning, editor);
    editor_reseed(editor, world_pick_seed(rng_entropy()));
}

bool tuning_set(struct tuning *tuning, struct settings_row row, struct editor *editor,
                union value value)
{
    union value copy = value_clone(row.setting, value); /* It may point into what is replaced. */
    if (!waits_for(tuning, row))
        tuning_finish(tuning, editor);
    tuning_drop(tuning);
    if (editor_map_is_large(editor)) {
        *tuning = (struct tuning){tuning->one_layer, true, row, .value = copy};
        return true;
    }
    bool ok = tuning_apply(tuning, row, editor, copy);
    value_free(row.setting, copy);
    return ok;
}

bool tuning_unset(struct tuning *tuning, struct settings_row row, struct editor *editor)
{
    if (waits_for(tuning, row))
        tuning_drop(tuning);
    tuning_finish(tuning, editor); /* A new algorithm may take the row away. */
    return settings_row_exists(row, editor) &&
           editor_unset(editor, tuning_layer(tuning, row, editor), settings_row_entry(row, editor),
                        row.setting) &&
           tell_if_kept(tuning, row, editor);
}

/* Passes reports of progress on, and notes whether the answer was to stop. */
struct relay {
    const struct progress *outer;
    bool interrupted;
};

static bool report(void *context, const char *work, int64_t done, int64_t total)
{
    struct relay *relay = context;
    relay->interrupted |=
        relay->outer && !relay->outer->report(relay->outer->context, work, done, total);
    return !relay->interrupted;
}

int64_t tuning_tick(struct tuning *tuning, struct panel *panel, struct editor *editor, int64_t now,
                    bool *changed)
{
    /* A reload of the preset can take away the stage or the thing that the value was for. */
    if (tuning->waiting && !settings_row_exists(tuning->row, editor))
        tuning_drop(tuning);
    if (!tuning->waiting)
        return APP_IDLE;
    if (!tuning->due)
        tuning->due = now + PAUSE_MS;
    if (now < tuning->due)
        return tuning->due;

    struct relay relay = {editor->build.progress, false};
    struct progress progress = {report, &relay};
    editor->build.progress = &progress;
    panel->gives_way = true;
    tuning_apply(tuning, tuning->row, editor, tuning->value);
    panel->gives_way = false;
    editor->build.progress = relay.outer;
    tuning->due = 0;
    if (relay.interrupted)
        editor->message.text[0] = '\0';
    else
        tuning_drop(tuning);
    *changed = true;
    return now;
}

/* Undo takes back the value that is waiting. The keys that leave the panel or the layer keep it. */
enum reply tuning_pass_key(struct tuning *tuning, struct editor *editor, uint32_t key)
{
    if (tuning->waiting && key == 'U') {
        editor_say(editor, TONE_PLAIN, "Undid %s", tuning->row.setting->key);
        tuning_drop(tuning);
        return REPLY_STAY;
    }
    if (key == PRESS_ESCAPE || key == 'q' || key == 'R' || key == '<' || key == '>')
        tuning_finish(tuning, editor);
    return REPLY_UNUSED;
}
