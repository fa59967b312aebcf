/* The editor itself: committing and undoing changes, messages, looking and moving. */
#include "editor/editor.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct editor editor_make(struct document document, struct build_context build)
{
    return (struct editor){
        .document = document,
        .build = build,
        .version = 1,
        .stamp = document_stamp(&document),
    };
}

void editor_free(struct editor *editor)
{
    document_free(&editor->document);
    history_free(&editor->history);
    timeline_free(editor->build.timeline);
    free(editor->autosave);
}

void editor_say(struct editor *editor, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(editor->message.text, sizeof editor->message.text, format, args);
    va_end(args);
    editor->message.tone = tone;
}

bool editor_complain(struct editor *editor, const struct error *error)
{
    if (error->cancelled) {
        editor_say(editor, TONE_PLAIN, "Cancelled; nothing has changed");
        return false;
    }
    editor_say(editor, TONE_BAD, "%.*s", (int)strcspn(error->text, "\n"), error->text);
    if (strchr(error->text, '\n'))
        text_append(editor->message.text, sizeof editor->message.text, " (and %d more)",
                    error->count - 1);
    return false;
}

static void note_change(struct editor *editor)
{
    editor->version++;
    editor->unsaved = true;
    editor->stepping = false;
}

bool editor_commit(struct editor *editor, struct document *next, bool ok, struct error *error,
                   const char *change)
{
    struct game *game = &next->game;
    if (ok) {
        next->layer = MIN(next->layer, game->world.layer_count - 1);
        ok = world_need(&game->world, MAX(next->layer, game->play.depth), &editor->build, error);
    }
    if (!ok) {
        document_free(next);
        return editor_complain(editor, error);
    }
    if (!change && editor->stepping)
        document_free(&editor->document);
    else
        history_record(&editor->history, editor->document, change ? change : "stepping");
    editor->document = *next;
    note_change(editor);
    editor->stepping = !change;
    return true;
}

static void report_history(struct editor *editor, const char *change, const char *did,
                           const char *to_do)
{
    if (!change) {
        editor_say(editor, TONE_PLAIN, "Nothing to %s", to_do);
        return;
    }
    note_change(editor);
    editor->stamp = document_stamp(&editor->document);
    editor_say(editor, TONE_PLAIN, "%s %s", did, change);
}

void editor_undo(struct editor *editor)
{
    report_history(editor, history_undo(&editor->history, &editor->document), "Undid", "undo");
}

void editor_redo(struct editor *editor)
{
    report_history(editor, history_redo(&editor->history, &editor->document), "Redid", "redo");
}

static bool need(struct editor *editor, int layer)
{
    struct error error = {0};
    return world_need(&editor->document.game.world, layer, &editor->build, &error) ||
           editor_complain(editor, &error);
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
    editor->document.layer = layer;
    editor->version++;
    return true;
}

/* Brings the player into view after a move. */
static void follow_player(struct editor *editor)
{
    editor->unsaved = true;
    editor->stepping = false;
    editor_look(editor, editor->document.game.play.depth);
}

/* A treasure replaces the map, so it is a change like any other. */
static enum outcome take_treasure(struct editor *editor, enum direction direction)
{
    struct error error = {0};
    enum outcome outcome;
    struct document next = document_clone(&editor->document);
    next.layer = 0;
    bool ok = game_move(&next.game, direction, &editor->build, &outcome, &error) &&
              editor_keep_work(editor, &error);
    return editor_commit(editor, &next, ok, &error, "taking the treasure") ? outcome
                                                                           : OUTCOME_BLOCKED;
}

enum outcome editor_move(struct editor *editor, enum direction direction)
{
    struct game *game = &editor->document.game;
    if (game_reaches_treasure(game, direction))
        return take_treasure(editor, direction);
    struct error error = {0};
    enum outcome outcome = OUTCOME_BLOCKED;
    if (!game_move(game, direction, &editor->build, &outcome, &error))
        editor_complain(editor, &error);
    else if (outcome != OUTCOME_BLOCKED)
        follow_player(editor);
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

void editor_replay(struct editor *editor)
{
    game_replay(&editor->document.game);
    follow_player(editor);
}
