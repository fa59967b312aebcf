#include "editor/document.h"

bool document_open(struct document *document, struct source *source, const char *name,
                   const struct build_context *build, struct error *error)
{
    struct game game = source->game;
    if (source->kind == SOURCE_MAP)
        source->game = (struct game){0};
    else if (!game_start(&game, &source->config, build, error))
        return false;
    if (!layer_is_made(&game.world.layers[game.play.view]))
        game.play.view = game.play.depth;
    bool watched = source->kind == SOURCE_PRESET && source->path;
    *document = (struct document){
        .game = game, .from_map = source->kind == SOURCE_MAP, .layer = game.play.view};
    for (const char *line = source->notes.text; *line;
         line += strcspn(line, "\n"), line += *line == '\n')
        notes_add(&document->notes, "%.*s", (int)strcspn(line, "\n"), line);
    document_rename(document, source->title, strcmp(name, "-") != 0 ? name : NULL,
                    watched ? source->path : NULL);
    return true;
}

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
    return document->path ? include_stamp(document->path) : 0;
}

struct document document_clone(const struct document *document)
{
    struct document clone = *document;
    clone.game = game_clone(&document->game);
    clone.notes = notes_clone(&document->notes);
    clone.title = clone.source = clone.path = NULL;
    document_rename(&clone, document->title, document->source, document->path);
    clone.includes = document->includes ? alloc_text(document->includes) : NULL;
    return clone;
}

void document_free(struct document *document)
{
    game_free(&document->game);
    notes_free(&document->notes);
    free(document->includes);
    document_rename(document, NULL, NULL, NULL);
    *document = (struct document){0};
}
