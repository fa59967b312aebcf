#include "formats/map_edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/map_lines.h"
#include "yaml/node.h"

enum { SPAN_TEXT_SIZE = sizeof " [4096-4096, 4096]", TIME_TEXT_SIZE = 96 };

/* A line reads "stage 1 end floor [3, 5] [4-9, 6]", or has "life step 4" in place of "end". */
static void write_edit(struct emitter *emitter, const struct edit *edit)
{
    size_t size = TIME_TEXT_SIZE + edit->span_count * SPAN_TEXT_SIZE;
    char *line = alloc_zeroed(size, 1);
    text_append(line, size, "stage %d ", edit->time.at.stage + 1);
    if (edit->time.algorithm == ANY_ALGORITHM)
        text_append(line, size, "end");
    else
        text_append(line, size, "%s step %d", algorithm_names[edit->time.algorithm],
                    edit->time.at.step);
    text_append(line, size, " %s", tile_kinds[edit->kind].name);
    char *end = line + strlen(line);
    for (const struct edit_span *span = edit->spans; span < edit->spans + edit->span_count; span++)
        end +=
            span->first == span->last
                ? snprintf(end, SPAN_TEXT_SIZE, " [%d, %d]", span->first, span->row)
                : snprintf(end, SPAN_TEXT_SIZE, " [%d-%d, %d]", span->first, span->last, span->row);
    emit_row(emitter, edit->earlier ? NULL : "edits", line, (size_t)(end - line));
    free(line);
}

void map_edits_write(struct emitter *emitter, struct edit *edits)
{
    struct edit **in_order = edits_in_order(edits);
    for (size_t i = 0; i < edits_count(edits); i++)
        write_edit(emitter, in_order[i]);
    free(in_order);
}

/* A span may lie off the grid, since edits are kept when the grid is made smaller. */
static bool take_span(struct words *words, struct edit_span *span)
{
    const int most = GRID_MAX_SIDE - 2;
    int first = 0, row = 0;
    if (!words_take_number(words, 1, most, &first))
        return false;
    int last = first;
    if ((words_take(words, "-") && !words_take_number(words, first, most, &last)) ||
        !words_take_number(words, 1, most, &row))
        return false;
    *span = (struct edit_span){(int16_t)row, (int16_t)first, (int16_t)last};
    return true;
}

static const char *read_edit(struct words *words, void *context)
{
    struct edit **edits = context;
    struct edit_time time;
    bool ok = words_take_time(words, &time);
    enum tile_kind kind = tile_kind_by_name(words_next(words));
    ok = ok && (kind == TILE_WALL || kind == TILE_FLOOR);
    LIST_OF(struct edit_span) spans = {0};
    while (ok && (!spans.count || !words_take(words, ""))) {
        struct edit_span span = {0};
        ok = take_span(words, &span);
        LIST_ADD(spans, span);
    }
    if (ok)
        *edits = edits_add(*edits, time, kind, spans.items, spans.count);
    free(spans.items);
    return ok ? NULL
              : "expected a line like `stage 1 end floor [3, 5] [4-9, 6]` or `stage 1 life step 2 "
                "wall [3, 5]`";
}

void map_edits_read(const struct node *mapping, struct layer *layer, struct error *error)
{
    map_lines_each(node_find(mapping, "edits"), read_edit, &layer->changes.edits, error);
}
