#include "editor/history.h"

#include <stdlib.h>
#include <string.h>

/* Estimates a document's memory in bytes. Shared scenery is divided among its users. */
static size_t document_size(const struct document *document)
{
    const struct world *world = &document->game.world;
    size_t size = world->config.assignments.count * sizeof(struct assignment);
    for (const struct layer *layer = world->layers; layer < world->layers + world->layer_count;
         layer++) {
        size += sizeof *layer + layer->marks.strokes.count * sizeof(struct stroke);
        size += 4 * plane_words(&layer->state.floor) * sizeof(uint64_t);
        if (layer->scenery)
            size += 2 * grid_slots(&layer->grid) / (size_t)layer->scenery->users;
    }
    return size;
}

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
    for (size_t size = document_size(&items[first].document); first > 0; first--) {
        size += document_size(&items[first - 1].document);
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
