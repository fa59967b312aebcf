#include "editor/history.h"

#include <stdlib.h>
#include <string.h>

#include "system/file.h"

static void replace_text(char **text, const char *with)
{
    char *copy = with ? alloc_text(with) : NULL;
    free(*text);
    *text = copy;
}

void document_rename(struct document *document, const char *title, const char *source,
                     const char *path)
{
    replace_text(&document->title, title);
    replace_text(&document->source, source);
    replace_text(&document->path, path);
}

uint64_t document_stamp(const struct document *document)
{
    return document->path ? file_stamp(document->path) : 0;
}

struct document document_clone(const struct document *document)
{
    struct document clone = {.game = game_clone(&document->game), .layer = document->layer};
    document_rename(&clone, document->title, document->source, document->path);
    return clone;
}

void document_free(struct document *document)
{
    game_free(&document->game);
    document_rename(document, NULL, NULL, NULL);
    *document = (struct document){0};
}

/* Roughly, in bytes. Scenery that documents share is divided between them. */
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

static void keep_first(struct history *history, size_t count)
{
    while (history->revisions.count > count)
        document_free(&history->revisions.items[--history->revisions.count].document);
}

/* The newest is kept whatever its size. */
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
    keep_first(history, history->undoable);
    LIST_ADD(history->revisions, (struct revision){before, change});
    forget_oldest(history);
}

static const char *exchange(struct revision *revision, struct document *current)
{
    struct document other = revision->document;
    revision->document = *current;
    *current = other;
    return revision->change;
}

const char *history_undo(struct history *history, struct document *current)
{
    return history->undoable ? exchange(&history->revisions.items[--history->undoable], current)
                             : NULL;
}

const char *history_redo(struct history *history, struct document *current)
{
    bool any = history->undoable < history->revisions.count;
    return any ? exchange(&history->revisions.items[history->undoable++], current) : NULL;
}

void history_free(struct history *history)
{
    keep_first(history, 0);
    free(history->revisions.items);
    *history = (struct history){0};
}
