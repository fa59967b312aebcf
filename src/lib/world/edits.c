#include "world/edits.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/rng.h"

struct edit *edits_add(struct edit *earlier, struct edit_time time, struct material material,
                       const struct tile_span *spans, size_t span_count)
{
    struct edit *edit = alloc_array(1, sizeof *edit + span_count * sizeof *spans);
    struct rng hash = {material.kind};
    for (size_t i = 0; i < span_count; i++)
        hash = rng_branch_pair(hash, spans[i].row, spans[i].first << 16 | spans[i].last);
    *edit =
        (struct edit){1, earlier, edits_count(earlier) + 1, time, material, hash.state, span_count};
    for (size_t i = 0; i < span_count; i++)
        edit->spans[i] = spans[i];
    return edit;
}

struct edit *edits_add_plane(struct edit *earlier, struct edit_time time, struct material material,
                             const struct plane *tiles)
{
    span_list spans = plane_spans(tiles);
    struct edit *edits =
        spans.count ? edits_add(earlier, time, material, spans.items, spans.count) : earlier;
    free(spans.items);
    return edits;
}

/* Adds a copy of each edit of a list, except those whose material is of the type `skipped`. */
static struct edit *add_copies(struct edit *earlier, struct edit *more, enum material_type skipped)
{
    struct edit **array = edits_in_order(more);
    for (size_t i = 0; i < edits_count(more); i++) {
        const struct edit *edit = array[i];
        if (edit->material.type != skipped)
            earlier = edits_add(earlier, edit->time, edit->material, edit->spans, edit->span_count);
    }
    free(array);
    return earlier;
}

struct edit *edits_add_all(struct edit *earlier, struct edit *more)
{
    return earlier ? add_copies(earlier, more, MATERIAL_TYPES) : edits_share(more);
}

struct edit *edits_share(struct edit *edits)
{
    if (edits)
        edits->users++;
    return edits;
}

void edits_release(struct edit *edits)
{
    while (edits && --edits->users == 0) {
        struct edit *earlier = edits->earlier;
        free(edits);
        edits = earlier;
    }
}

struct edit **edits_in_order(struct edit *edits)
{
    struct edit **array = alloc_array(edits_count(edits), sizeof(struct edit *));
    for (; edits; edits = edits->earlier)
        array[edits->count - 1] = edits;
    return array;
}

struct edit *edits_move(struct edit *edits, edit_mover *move, const void *context)
{
    struct edit **array = edits_in_order(edits), *moved = NULL;
    for (size_t i = 0; i < edits_count(edits); i++) {
        struct edit *edit = array[i];
        struct edit_time time = edit->time;
        if (!move(context, &time))
            continue;
        if (edit->earlier == moved && edit_time_same(time, edit->time)) {
            edits_release(moved);
            moved = edits_share(edit);
        } else {
            moved = edits_add(moved, time, edit->material, edit->spans, edit->span_count);
        }
    }
    free(array);
    return moved;
}

struct edit *edits_without(struct edit *edits, enum material_type type)
{
    return edits_have(edits, type) ? add_copies(NULL, edits, type) : edits_share(edits);
}

bool edits_have(const struct edit *edits, enum material_type type)
{
    while (edits && edits->material.type != type)
        edits = edits->earlier;
    return edits != NULL;
}

void edit_put(const struct edit *edit, struct plane *plane, bool value)
{
    plane_put_spans(plane, edit->spans, edit->span_count, value);
}

void edit_apply(const struct edit *edit, struct state *state)
{
    for (size_t i = 0; i < edit->span_count; i++) {
        struct tile_span span = edit->spans[i];
        if (plane_clip_span(&state->floor, &span))
            state_put_span(state, span.row, span.first, span.last, edit->material.kind);
    }
}
