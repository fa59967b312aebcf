/* Checks paint_lay() against a slow model that has one entry for each tile. */
#include "base/rng.h"
#include "support/shell.h"
#include "world/paint.h"

enum { WIDTH = 140, HEIGHT = 6 };

struct model {
    enum tile_kind kinds[HEIGHT][WIDTH];
    struct thing things[HEIGHT][WIDTH]; /* with no glyph where there is none */
};

static void model_paint(struct model *model, const struct material *material, struct tile tile)
{
    enum tile_kind *kind = &model->kinds[tile.row][tile.col];
    struct thing *thing = &model->things[tile.row][tile.col];
    if (material->type == MATERIAL_KIND) {
        *kind = material->kind;
        if (thing->type == THING_LOCK ? builtin_catalogue.kinds[*kind].like != TILE_DOOR
                                      : !builtin_catalogue.kinds[*kind].walkable)
            *thing = (struct thing){0};
        return;
    }
    if (material->thing.type == THING_LOCK && builtin_catalogue.kinds[*kind].like != TILE_DOOR)
        *kind = TILE_DOOR;
    *thing = builtin_catalogue.kinds[*kind].walkable ? material->thing : (struct thing){0};
}

static struct material random_material(struct rng *rng)
{
    int choice = rng_below(rng, 4);
    if (choice == 0)
        return (struct material){.type = MATERIAL_NO_THING};
    if (choice == 1)
        return material_of_kind((enum tile_kind)rng_below(rng, BUILTIN_KINDS));
    struct thing thing = {.glyph = '%', .name = {(char)('p' + rng_below(rng, 4))}};
    if (choice == 2)
        thing = thing_of_lock(rng_below(rng, 2) ? THING_KEY : THING_LOCK, 0, NO_TILE);
    return material_of_thing(&thing);
}

/* Returns so many random strokes, which it has also put on the model. */
static struct edit *random_paint(struct model *model, struct rng *rng, int strokes)
{
    struct edit *paint = NULL;
    for (int i = 0; i < strokes; i++) {
        struct material material = random_material(rng);
        int row = 1 + rng_below(rng, HEIGHT - 2), first = 1 + rng_below(rng, WIDTH - 2);
        int last = first + rng_below(rng, WIDTH - 1 - first);
        struct tile_span span = {(int16_t)row, (int16_t)first, (int16_t)last};
        paint = edits_add(paint, EDIT_AT_END, material, &span, 1);
        for (int col = first; col <= last; col++)
            model_paint(model, &material, (struct tile){col, row});
    }
    return paint;
}

static void assert_matches(const struct tile_map *map, const struct model *model)
{
    size_t count = 0;
    for (struct tile tile = {0, 0}; tile.row < HEIGHT; tile.row++) {
        for (tile.col = 0; tile.col < WIDTH; tile.col++) {
            const struct thing *wanted = &model->things[tile.row][tile.col];
            const struct thing *found = tile_map_thing_at(map, tile);
            assert_int_equal(tile_map_get(map, tile), model->kinds[tile.row][tile.col]);
            assert_true(found ? thing_alike(found, wanted) : !wanted->glyph);
            count += found != NULL;
        }
    }
    assert_int_equal(map->things.count, count);
}

static void the_last_stroke_on_each_tile_decides(void **state)
{
    (void)state;
    static const int batches[] = {1, 3, 20, 1, 100, 2, 20000, 5};
    static struct model model;
    struct grid grid = grid_make(SHAPE_SQUARE, WIDTH, HEIGHT);
    struct tile_map map = tile_map_make(&builtin_catalogue, plane_make(&grid));
    struct rng rng = {1};
    for (int i = 0; i < 4 * COUNT_OF(batches); i++) {
        struct edit *paint = random_paint(&model, &rng, batches[i % COUNT_OF(batches)]);
        paint_lay(paint, &grid, NULL, &map);
        edits_release(paint);
        assert_matches(&map, &model);
    }
    tile_map_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_last_stroke_on_each_tile_decides)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
