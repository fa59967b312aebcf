#include "editor/history.h"

#include <stdlib.h>
#include <string.h>

static void revision_free(struct revision *revision)
{
    document_free(&revision->document);
    delta_free(&revision->delta);
}

static size_t revision_size(const struct revision *revision)
{
    return world_size(&revision->document.game.world) + delta_size(&revision->delta);
}

/* Returns a revision's neighbour, older for -1 and newer for 1, or NULL if it has none. */
static struct revision *neighbour(struct history *history, size_t index, int way)
{
    bool exists = way < 0 ? index > 0 : index + 1 < history->revisions.count;
    return exists ? &history->revisions.items[index] + way : NULL;
}

static void pack_neighbour(struct history *history, size_t index, int way)
{
    struct revision *other = neighbour(history, index, way);
    if (other)
        other->delta =
            delta_take(&other->document.game, &history->revisions.items[index].document.game);
}

static void unpack_neighbour(struct history *history, size_t index, int way)
{
    struct revision *other = neighbour(history, index, way);
    if (other)
        delta_restore(&other->delta, &other->document.game,
                      &history->revisions.items[index].document.game);
}

static void truncate_to(struct history *history, size_t count)
{
    while (history->revisions.count > count)
        revision_free(&history->revisions.items[--history->revisions.count]);
}

/* Drops the oldest revisions that pass the limits. The newest is kept whatever its size. */
static void forget_oldest(struct history *history)
{
    struct revision *items = history->revisions.items;
    size_t count = history->revisions.count, first = count - 1;
    for (size_t size = revision_size(&items[first]); first > 0; first--) {
        size += revision_size(&items[first - 1]);
        if (size > HISTORY_BUDGET || count - first == HISTORY_DEPTH)
            break;
    }
    for (size_t i = 0; i < first; i++)
        revision_free(&items[i]);
    history->undoable = history->revisions.count = count - first;
    memmove(items, items + first, history->revisions.count * sizeof *items);
}

void history_record(struct history *history, struct document before, const char *change)
{
    truncate_to(history, history->undoable);
    LIST_ADD(history->revisions, (struct revision){before, .change = change});
    pack_neighbour(history, history->undoable, -1);
    forget_oldest(history);
}

/* Swaps the present for the revision next to it, which is older for -1 and newer for 1. */
static const char *swap_with(struct history *history, size_t index, int way,
                             struct document *current)
{
    struct revision *revision = &history->revisions.items[index];
    unpack_neighbour(history, index, way);
    struct document other = revision->document;
    revision->document = *current;
    *current = other;
    pack_neighbour(history, index, -way);
    return revision->change;
}

const char *history_undo(struct history *history, struct document *current)
{
    return history->undoable ? swap_with(history, --history->undoable, -1, current) : NULL;
}

const char *history_redo(struct history *history, struct document *current)
{
    bool any = history->undoable < history->revisions.count;
    return any ? swap_with(history, history->undoable++, 1, current) : NULL;
}

void history_free(struct history *history)
{
    truncate_to(history, 0);
    free(history->revisions.items);
    *history = (struct history){0};
}
