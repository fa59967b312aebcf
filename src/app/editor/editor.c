/* The core of the editor: messages, committing and undoing changes, and moving the player. */
#include "editor/editor.h"

struct editor editor_make(struct document document, struct build_context build)
{
    struct editor editor = {document, .build = build, .version = 1,
                            .stamp = document_stamp(&document), .chance = {rng_entropy()}};
    autosaver_begin_line(&editor, &editor.document, (struct autosave){0});
    return editor;
}

void editor_free(struct editor *editor)
{
    editor_drop_changes(editor);
    free(editor->set_aside.items);
    autosaver_free(&editor->autosaver);
    document_free(&editor->document);
    history_free(&editor->history);
    timeline_free(editor->build.timeline);
}

bool editor_say(struct editor *editor, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(editor->message.text, sizeof editor->message.text, format, args);
    va_end(args);
    editor->message.tone = tone;
    return true;
}

bool editor_refuse(struct editor *editor, enum tone tone, const char *format, ...)
{
    SCOPED_MEMORY char *text = ALLOC_ARGUMENTS(format);
    return !editor_say(editor, tone, "%s", text);
}

bool editor_complain(struct editor *editor, const struct error *error)
{
    if (error->cancelled)
        return editor_refuse(editor, TONE_PLAIN, "Cancelled; nothing has changed");
    editor_say(editor, TONE_BAD, "%.*s", (int)strcspn(error->text, "\n"), error->text);
    if (strchr(error->text, '\n'))
        text_append(editor->message.text, sizeof editor->message.text, " (and %d more)",
                    error->count - 1);
    return false;
}

bool editor_config_has(const struct config *config, const struct assignment *given)
{
    CONFIG_EACH_OF_LAYER(config, given->scope.layer, old)
        if (old->setting == given->setting && config_rank(old) == config_rank(given) &&
            old->scope.entry == given->scope.entry)
            return value_same(given->setting, old->value, given->value);
    return false;
}

/* Whether the user has given a setting other than the seed a new value. */
static bool was_tuned(const struct config *before, const struct config *after)
{
    CONFIG_EACH(after, given)
        if (given->scope.priority == PRIORITY_PANEL && given->setting != SETTING(seed) &&
            !editor_config_has(before, given))
            return true;
    return false;
}

/*
 * Decides which line of work `next` belongs to, and how much effort it holds. A new seed leaves a
 * tuned or drawn map behind in its own file. The map that follows counts only as played, since its
 * settings are safe in that file, and so further seeds replace it instead of filling the folder.
 */
static void assess_change(struct editor *editor, struct document *next)
{
    const struct world *before = &editor->document.game.world, *after = &next->game.world;
    bool drawn = world_count_edits(after) > 0;
    if (next->effort >= EFFORT_TUNED && !drawn &&
        strcmp(world_seed(before), world_seed(after)) != 0)
        autosaver_begin_line(editor, next, (struct autosave){0});
    if (drawn)
        next->effort = EFFORT_DRAWN;
    else if (was_tuned(before->config, after->config))
        next->effort = MAX(next->effort, EFFORT_TUNED);
}

void editor_replace(struct editor *editor, struct document next, const char *change)
{
    struct document left = editor->document;
    editor_drop_changes(editor);
    editor->document = next;
    editor->document.game.play.view = next.layer;
    autosaver_leave_line(editor, &left);
    if (!change && editor->stepping)
        document_free(&left);
    else
        history_record(&editor->history, left, change ? change : "stepping");
    editor->version++;
    editor->stepping = !change;
}

/* Whether the settings have changed while the layer in view stays frozen. */
static bool was_in_vain(const struct document *before, const struct document *after)
{
    const struct world *from = &before->game.world, *to = &after->game.world;
    return before->layer == after->layer && from->resolved != to->resolved &&
           layer_is_frozen(&from->layers[before->layer]) &&
           layer_is_frozen(&to->layers[after->layer]) &&
           from->layers[before->layer].settings->frozen->shared.hash ==
               to->layers[after->layer].settings->frozen->shared.hash;
}

bool editor_commit(struct editor *editor, struct document *next, bool ok, struct error *error,
                   const char *change)
{
    struct game *game = &next->game;
    if (ok) {
        next->layer = MIN(next->layer, game->world.layer_count - 1);
        ok = game_need(game, next->layer, &editor->build, error);
    }
    if (!ok) {
        document_free(next);
        return editor_complain(editor, error);
    }
    if (was_in_vain(&editor->document, next))
        editor_say(editor, TONE_PLAIN, "Layer %d is frozen, so it stays as it is; Z thaws it",
                   next->layer + 1);
    if (change)
        assess_change(editor, next);
    editor_replace(editor, *next, change);
    autosaver_note_change(editor);
    return true;
}

void editor_undo(struct editor *editor, int way)
{
    if (way < 0 && editor->set_aside.count) {
        editor_retry(editor);
        editor_await(editor);
        return;
    }
    struct document left = editor->document; /* The history keeps it whole. */
    const char *change = history_undo(&editor->history, &editor->document, way);
    if (!change) {
        editor_say(editor, TONE_PLAIN, "Nothing to %s", way > 0 ? "undo" : "redo");
        return;
    }
    editor_drop_changes(editor);
    autosaver_leave_line(editor, &left);
    autosaver_note_change(editor);
    editor->version++;
    editor->stepping = false;
    editor->stamp = document_stamp(&editor->document);
    editor_say(editor, TONE_PLAIN, "%s %s", way > 0 ? "Undid" : "Redid", change);
}

/* Makes a layer and those above it. It works on a clone, so that the document stays whole. */
static bool need(struct editor *editor, int layer)
{
    struct world *world = &editor->document.game.world;
    if (layer_is_made(&world->layers[layer]))
        return true;
    struct error error = {0};
    SCOPED(world_free) struct world other = world_clone(world);
    if (!world_need(&other, layer, &editor->build, &error))
        return editor_complain(editor, &error);
    SWAP(*world, other);
    return true;
}

bool editor_need_all(struct editor *editor)
{
    return need(editor, editor->document.game.world.layer_count - 1);
}

bool editor_look(struct editor *editor, int layer)
{
    if (layer == editor->document.layer)
        return true;
    if (!need(editor, layer))
        return false;
    editor->document.layer = editor->document.game.play.view = layer;
    editor->version++;
    return true;
}

/* Records that the player has moved, and brings the player's layer into view. */
static void follow_player(struct editor *editor)
{
    autosaver_note_change(editor);
    editor->stepping = false;
    editor_look(editor, editor->document.game.play.depth);
}

/*
 * A treasure replaces the map, so it is a change like any other, and one that is under way comes
 * first. The layer below is made beforehand, since game_move() would make it in the document.
 */
enum outcome editor_move(struct editor *editor, enum direction direction)
{
    struct game *game = &editor->document.game;
    struct error error = {0};
    enum outcome outcome = OUTCOME_BLOCKED;
    if (game_reaches_treasure(game, direction) && editor->job) {
        editor_await(editor);
        return OUTCOME_BLOCKED;
    }
    if (game_reaches_treasure(game, direction)) {
        struct document next = document_clone(&editor->document);
        next.layer = 0;
        bool ok = game_move(&next.game, direction, &editor->build, &outcome, &error);
        return editor_commit(editor, &next, ok, &error, "taking the treasure") ? outcome
                                                                               : OUTCOME_BLOCKED;
    }
    struct tile player = game_player(game);
    bool descends =
        game->play.depth + 1 < game->world.layer_count && tile_exists(player) &&
        tile_same(grid_step(&game->world.grid, player, direction), game_layer(game)->map.exit);
    if (descends && !need(editor, game->play.depth + 1))
        return OUTCOME_BLOCKED;
    bool steps = game_moves_to_step(game) == 1;
    if (!game_move(game, direction, &editor->build, &outcome, &error))
        editor_complain(editor, &error);
    else if (outcome_is_move(outcome))
        follow_player(editor);
    editor->version += steps && outcome_is_move(outcome);
    return outcome;
}

bool editor_take_stairs(struct editor *editor)
{
    struct game *game = &editor->document.game;
    bool deeper = game->play.depth + 1 < game->world.layer_count;
    if (!game_ascend(game) && !(deeper && need(editor, game->play.depth + 1) && game_descend(game)))
        return false;
    follow_player(editor);
    return true;
}

void editor_restart(struct editor *editor, int layer)
{
    game_restart(&editor->document.game, layer);
    follow_player(editor);
}
