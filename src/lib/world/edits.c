/* Keeps the lists of edits and strokes. */
#include "world/paint.h"

struct material material_of_thing(const struct thing *thing)
{
    struct material material = {MATERIAL_THING, .thing = *thing};
    material.thing.group = material.thing.data = 0;
    return material;
}

bool material_same(const struct material *a, const struct material *b)
{
    return a->type == b->type && a->kind == b->kind && a->biome == b->biome &&
           thing_alike(&a->thing, &b->thing);
}

const char *material_name(const struct material *material, const struct catalogue *catalogue)
{
    const char *const names[MATERIAL_TYPES] = {
        [MATERIAL_KIND] = catalogue->kinds[material->kind].name,
        [MATERIAL_BIOME] = catalogue->biomes[material->biome].name,
        [MATERIAL_NO_THING] = "nothing",
        [MATERIAL_THING] = material->thing.name,
        [MATERIAL_START] = "start",
        [MATERIAL_EXIT] = "exit",
    };
    return names[material->type];
}

static uint64_t hash_edit(const struct edit *edit)
{
    const struct material *material = &edit->material;
    struct rng hash =
        rng_branch_pair((struct rng){material->type}, (int)material->kind, (int)material->biome);
    hash = rng_branch_pair(rng_branch_text(hash, material->thing.name), (int)material->thing.type,
                           material->thing.glyph);
    hash = rng_branch_pair(rng_branch(hash, (uint64_t)edit->time.algorithm), edit->time.at.stage,
                           edit->time.at.step);
    for (const struct tile_span *span = edit->spans; span < edit->spans + edit->span_count; span++)
        hash = rng_branch_pair(hash, span->row, span->first << 16 | span->last);
    return hash.state;
}

struct edit *edits_add(struct edit *earlier, struct edit_time time, struct material material,
                       const struct tile_span *spans, size_t span_count)
{
    struct edit *edit = alloc_array(1, sizeof *edit + span_count * sizeof *spans);
    *edit = (struct edit){1,    earlier,  edits_count(earlier) + 1,
                          time, material, .span_count = span_count};
    for (size_t i = 0; i < span_count; i++)
        edit->spans[i] = spans[i];
    edit->hash = hash_edit(edit);
    edit->list_hash = rng_branch((struct rng){edits_hash(earlier)}, edit->hash).state;
    return edit;
}

struct edit *edits_add_plane(struct edit *earlier, struct edit_time time, struct material material,
                             const struct plane *tiles)
{
    SCOPED_MEMORY span_list spans = plane_spans(tiles);
    return spans.count ? edits_add(earlier, time, material, spans.items, spans.count) : earlier;
}

struct edit *edits_add_all(struct edit *earlier, struct edit *more)
{
    if (!earlier)
        return edits_share(more);
    SCOPED_MEMORY struct edit **array = edits_in_order(more);
    for (size_t i = 0; i < edits_count(more); i++)
        earlier = edits_add(earlier, array[i]->time, array[i]->material, array[i]->spans,
                            array[i]->span_count);
    return earlier;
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
    SCOPED_MEMORY struct edit **array = edits_in_order(edits);
    struct edit *moved = NULL;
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
    return moved;
}

bool edits_have(const struct edit *edits, enum material_type type)
{
    while (edits && edits->material.type != type)
        edits = edits->earlier;
    return edits != NULL;
}

void edit_apply(const struct edit *edit, struct state *state)
{
    for (size_t i = 0; i < edit->span_count; i++) {
        struct tile_span span = edit->spans[i];
        if (plane_clip_span(&state->floor, &span))
            state_put_span(state, span.row, span.first, span.last, edit->material.kind);
    }
}
