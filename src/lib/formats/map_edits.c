#include "formats/map_edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/map_lines.h"
#include "yaml/node.h"

enum { SPAN_TEXT_SIZE = sizeof " [4096-4096, 4096]", OPENING_SIZE = 96 };

/* Writes the words that come before an edit's spans. */
typedef void opening_writer(const struct edit *edit, const thing_kinds *kinds,
                            char text[OPENING_SIZE]);

static void write_edits(struct emitter *emitter, const char *key, struct edit *edits,
                        opening_writer *write_opening, const thing_kinds *kinds)
{
    struct edit **in_order = edits_in_order(edits);
    for (size_t i = 0; i < edits_count(edits); i++) {
        const struct edit *edit = in_order[i];
        char *line = alloc_zeroed(OPENING_SIZE + edit->span_count * SPAN_TEXT_SIZE, 1);
        write_opening(edit, kinds, line);
        char *end = line + strlen(line);
        for (const struct tile_span *span = edit->spans; span < edit->spans + edit->span_count;
             span++)
            end += span->first == span->last
                       ? snprintf(end, SPAN_TEXT_SIZE, " [%d, %d]", span->first, span->row)
                       : snprintf(end, SPAN_TEXT_SIZE, " [%d-%d, %d]", span->first, span->last,
                                  span->row);
        emit_row(emitter, i ? NULL : key, line, (size_t)(end - line));
        free(line);
    }
    free(in_order);
}

/* An edit opens with "stage 1 end floor", or has "life step 4" in place of "end". */
static void write_time(const struct edit *edit, const thing_kinds *kinds, char text[OPENING_SIZE])
{
    (void)kinds;
    text_append(text, OPENING_SIZE, "stage %d ", edit->time.at.stage + 1);
    if (edit->time.algorithm == ANY_ALGORITHM)
        text_append(text, OPENING_SIZE, "end");
    else
        text_append(text, OPENING_SIZE, "%s step %d", algorithm_names[edit->time.algorithm],
                    edit->time.at.step);
    text_append(text, OPENING_SIZE, " %s", material_name(&edit->material));
}

/* A stroke of paint opens with "floor", "biome moss", "thing 2", "nothing", "start" or "exit". */
static void write_material(const struct edit *edit, const thing_kinds *kinds,
                           char text[OPENING_SIZE])
{
    const struct material *material = &edit->material;
    if (material->type == MATERIAL_THING)
        text_append(text, OPENING_SIZE, "thing %zu", thing_kinds_find(kinds, &material->thing) + 1);
    else
        text_append(text, OPENING_SIZE, "%s%s", material->type == MATERIAL_BIOME ? "biome " : "",
                    material_name(material));
}

void map_edits_write(struct emitter *emitter, const struct layer_changes *changes,
                     const thing_kinds *kinds)
{
    write_edits(emitter, "edits", changes->edits, write_time, kinds);
    write_edits(emitter, "paint", changes->paint, write_material, kinds);
    write_edits(emitter, "frozen_paint", changes->frozen_paint, write_material, kinds);
}

/* A span may lie off the grid, since edits are kept when the grid is made smaller. */
static bool take_span(struct words *words, struct tile_span *span)
{
    const int most = GRID_MAX_SIDE - 2;
    int first = 0, row = 0;
    if (!words_take_number(words, 1, most, &first))
        return false;
    int last = first;
    if ((words_take(words, "-") && !words_take_number(words, first, most, &last)) ||
        !words_take_number(words, 1, most, &row))
        return false;
    *span = (struct tile_span){(int16_t)row, (int16_t)first, (int16_t)last};
    return true;
}

/* Takes the rest of a line as the spans of a new edit. */
static bool take_edit(struct words *words, struct edit_time time, struct material material,
                      struct edit **edits)
{
    LIST_OF(struct tile_span) spans = {0};
    bool ok = true;
    while (ok && (!spans.count || !words_take(words, ""))) {
        struct tile_span span = {0};
        ok = take_span(words, &span);
        LIST_ADD(spans, span);
    }
    if (ok)
        *edits = edits_add(*edits, time, material, spans.items, spans.count);
    free(spans.items);
    return ok;
}

struct reader {
    struct edit **into;
    const thing_kinds *kinds;
};

static const char *read_edit(struct words *words, void *context)
{
    const struct reader *reader = context;
    struct edit_time time;
    bool timed = words_take_time(words, &time);
    enum tile_kind kind = tile_kind_by_name(words_next(words));
    if (timed && (kind == TILE_WALL || kind == TILE_FLOOR) &&
        take_edit(words, time, material_of_kind(kind), reader->into))
        return NULL;
    return "expected a line like `stage 1 end floor [3, 5] [4-9, 6]` or `stage 1 life step 2 "
           "wall [3, 5]`";
}

static bool take_material(struct words *words, const thing_kinds *kinds, struct material *material)
{
    const char *word = words_next(words);
    int number = 0;
    if (text_same_name(word, "thing")) {
        if (!words_take_number(words, 1, (int)kinds->count, &number))
            return false;
        *material = material_of_thing(&kinds->items[number - 1]);
        return true;
    }
    if (text_same_name(word, "biome")) {
        number = text_find_name(biome_names, words_next(words));
        *material = (struct material){MATERIAL_BIOME, .biome = (enum biome)MAX(number, 0)};
        return number >= 0;
    }
    static const enum material_type named[] = {MATERIAL_NO_THING, MATERIAL_START, MATERIAL_EXIT};
    for (int i = 0; i < COUNT_OF(named); i++) {
        *material = (struct material){.type = named[i]};
        if (text_same_name(word, material_name(material)))
            return true;
    }
    *material = material_of_kind(tile_kind_by_name(word));
    return material->kind != TILE_KINDS;
}

static const char *read_stroke(struct words *words, void *context)
{
    const struct reader *reader = context;
    struct material material;
    if (!take_material(words, reader->kinds, &material) ||
        !take_edit(words, EDIT_AT_END, material, reader->into))
        return "expected a kind of tile, `biome moss`, `thing 1`, nothing, start or exit, and then "
               "tiles, as in `floor [3, 5] [4-9, 6]`";
    const struct edit *stroke = *reader->into;
    for (size_t i = 1; i < stroke->span_count; i++) {
        struct tile_span before = stroke->spans[i - 1], span = stroke->spans[i];
        if (!tile_before((struct tile){before.last, before.row},
                         (struct tile){span.first, span.row}))
            return "the tiles of a line must be in reading order, and each may come only once";
    }
    return NULL;
}

void map_edits_read(const struct node *mapping, struct layer_changes *changes,
                    const thing_kinds *kinds, struct error *error)
{
    map_lines_each(node_find(mapping, "edits"), read_edit, &(struct reader){&changes->edits, kinds},
                   error);
    map_lines_each(node_find(mapping, "paint"), read_stroke,
                   &(struct reader){&changes->paint, kinds}, error);
    map_lines_each(node_find(mapping, "frozen_paint"), read_stroke,
                   &(struct reader){&changes->frozen_paint, kinds}, error);
}
