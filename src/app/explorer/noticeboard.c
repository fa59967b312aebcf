#include "explorer/noticeboard.h"

#include <string.h>

#include "tui/app.h"

enum { PAUSE_MS = 200, MOST_TILES_AHEAD = 1 << 19 };

static bool has_note(const note_list *notes, const char *note)
{
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i], note) == 0)
            return true;
    return false;
}

/* Lists the notes of the document and of a world. While the list is partial, the earlier notes stay
 * in it too. */
static void post(struct noticeboard *board, const struct editor *editor, const struct world *world)
{
    note_list notes = notes_clone(&editor->document.notes);
    const char *fresh = NULL;
    world_notes(world, &notes);
    if (board->partial)
        notes_add_all(&notes, &board->list);
    for (size_t i = 0; i < notes.count && !fresh; i++)
        if (!has_note(&board->list, notes.items[i]) ||
            (board->fresh && strcmp(board->fresh, notes.items[i]) == 0))
            fresh = notes.items[i];
    notes_free(&board->list);
    board->list = notes;
    board->fresh = fresh;
}

void noticeboard_update(struct noticeboard *board, const struct editor *editor)
{
    const struct world *world = &editor->document.game.world;
    board->version = editor->version;
    board->partial = !layer_is_made(&world->layers[world->layer_count - 1]) &&
                     (int64_t)grid_interior(&world->grid) * world->layer_count <= MOST_TILES_AHEAD;
    post(board, editor, world);
}

int64_t noticeboard_tick(struct noticeboard *board, const struct editor *editor, int64_t now,
                         bool *changed)
{
    if (!board->partial)
        return APP_IDLE;
    if (!board->due)
        board->due = now + PAUSE_MS;
    if (board->due > now)
        return board->due;

    struct error error = {0};
    struct build_context build = editor->build;
    struct world whole = world_clone(&editor->document.game.world);
    build.timeline = NULL; /* That keeps the checkpoints of the layer in view. */
    board->gives_way = true;
    world_need(&whole, whole.layer_count - 1, &build, &error);
    board->gives_way = false;
    board->partial = error.cancelled;
    board->due = 0;
    *changed |= board->list.count > 0;
    post(board, editor, &whole);
    *changed |= board->list.count > 0;
    world_free(&whole);
    return board->partial ? now : APP_IDLE;
}
