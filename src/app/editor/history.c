#include "editor/history.h"

#include <stdlib.h>
#include <string.h>

static void truncate_to(struct history *history, size_t count)
{
    while (history->revisions.count > count)
        document_free(&history->revisions.items[--history->revisions.count].document);
}

/* Drops the oldest revisions that pass the limits. The newest is kept whatever its size. */
static void forget_oldest(struct history *history)
{
    struct revision *items = history->revisions.items;
    size_t count = history->revisions.count, first = count - 1;
    for (size_t size = world_size(&items[first].document.game.world); first > 0; first--) {
        size += world_size(&items[first - 1].document.game.world);
        if (size > HISTORY_BUDGET || count - first == HISTORY_DEPTH)
            break;
    }
    for (size_t i = 0; i < first; i++)
        document_free(&items[i].document);
    history->undoable = history->revisions.count = count - first;
    memmove(items, items + first, history->revisions.count * sizeof *items);
}

void history_record(struct history *history, struct document before, const char *change)
{
    truncate_to(history, history->undoable);
    LIST_ADD(history->revisions, (struct revision){before, change});
    forget_oldest(history);
}

static const char *swap_with(struct revision *revision, struct document *current)
{
    struct document other = revision->document;
    revision->document = *current;
    *current = other;
    return revision->change;
}

const char *history_undo(struct history *history, struct document *current)
{
    return history->undoable ? swap_with(&history->revisions.items[--history->undoable], current)
                             : NULL;
}

const char *history_redo(struct history *history, struct document *current)
{
    bool any = history->undoable < history->revisions.count;
    return any ? swap_with(&history->revisions.items[history->undoable++], current) : NULL;
}

void history_free(struct history *history)
{
    truncate_to(history, 0);
    free(history->revisions.items);
    *history = (struct history){0};
}
