/* Decides where the settings and the layouts together put the start and the exit of a layer. */
#include "world/resolve.h"

/* A setting or a drawing that says where a start or an exit goes. */
struct claim {
    const struct assignment *by; /* NULL if nothing does */
    struct placement placement;
    const struct assignment *rival; /* one of equal rank that says otherwise, or NULL */
};

static struct claim stronger(struct claim a, struct claim b)
{
    if (config_rank(a.by) != config_rank(b.by))
        return config_rank(a.by) > config_rank(b.by) ? a : b;
    if (a.by &&
        !(a.placement.kind == b.placement.kind && tile_same(a.placement.tile, b.placement.tile)))
        a.rival = b.by;
    return a;
}

/* Returns the claim of the setting `start` or `exit`, or of its glyph in the layer's layout. */
static struct claim own_claim(const struct resolved *resolved, int layer, bool start)
{
    const struct setting *setting = start ? SETTING(start) : SETTING(exit);
    struct claim set = {.by = config_find(&resolved->config, layer, setting)};
    set.placement = (set.by ? set.by->value : setting->default_value).placement;
    const struct drawing *layout = resolved->drawings[1 + layer].layout;
    if (!layout)
        return set;
    struct claim drawn = {
        config_find(&resolved->config, layer, SETTING(layout)),
        .placement = {PLACEMENT_TILE, start ? layout->map.start : layout->map.exit}};
    return tile_exists(drawn.placement.tile) ? stronger(set, drawn) : set;
}

/* A start that is given for one deeper layer is also a claim on the exit above it. */
static struct claim exit_claim(const struct resolved *resolved, int layer)
{
    struct claim exit = own_claim(resolved, layer, false);
    if (layer == ALL_LAYERS || layer + 1 >= resolved->layer_count)
        return exit;
    struct claim below = own_claim(resolved, layer + 1, true);
    bool moves_exit =
        below.by && below.by->scope.layer != ALL_LAYERS && below.placement.kind == PLACEMENT_TILE;
    return moves_exit ? stronger(exit, below) : exit;
}

struct placement landmarks_start(const struct resolved *resolved, int layer)
{
    return own_claim(resolved, layer > 0 ? ALL_LAYERS : layer, true).placement;
}

struct placement landmarks_exit(const struct resolved *resolved, int layer)
{
    return exit_claim(resolved, layer).placement;
}

static void check_claim(const struct grid *grid, struct claim claim, const char *key,
                        struct error *error)
{
    struct tile tile = claim.placement.tile;
    if (!claim.by)
        return;
    if (claim.rival)
        error_add(error, claim.by->location, "%s and %s put the %s in different places",
                  claim.by->setting->key, claim.rival->setting->key, key);
    else if (claim.placement.kind == PLACEMENT_TILE && !grid_is_interior(grid, tile))
        error_add(error, claim.by->location,
                  "%s [%d, %d] is not inside the ring of wall: it must be from [1, 1] to [%d, %d]",
                  claim.by->setting->key, tile.col, tile.row, grid->width - 2, grid->height - 2);
}

struct phrase landmarks_explain_margin(const struct drawing *layout, const struct assignment *given)
{
    if (!layout || (!layout->margin.col && !layout->margin.row) ||
        given->setting->type != VALUE_PLACEMENT || given->value.placement.kind != PLACEMENT_TILE)
        return (struct phrase){0};
    struct tile tile = given->value.placement.tile, moved = tile_moved(tile, layout->margin);
    return phrase_of(
        "it counts in the grid, where added wall has moved the drawing %d right and %d down, "
        "so the drawing's [%d, %d] is now [%d, %d]",
        layout->margin.col, layout->margin.row, tile.col, tile.row, moved.col, moved.row);
}

/* Refuses a tile that is given with a drawing, and is floor only if it is counted in that. */
static void check_margin(const struct resolved *resolved, int layer, struct claim claim,
                         struct error *error)
{
    const struct drawing *layout = resolved->drawings[1 + layer].layout;
    struct phrase why = claim.by ? landmarks_explain_margin(layout, claim.by) : (struct phrase){0};
    if (!*why.text || claim.by->scope.priority >
                          config_find(&resolved->config, layer, SETTING(layout))->scope.priority)
        return;
    struct tile tile = claim.placement.tile, meant = tile_moved(tile, layout->margin);
    if (grid_is_interior(&resolved->grid, meant) && plane_get(&layout->map.walkable, meant) &&
        !plane_get(&layout->map.walkable, tile))
        error_add(error, claim.by->location, "%s [%d, %d] is not floor: %s", claim.by->setting->key,
                  tile.col, tile.row, why.text);
}

void landmarks_check(const struct resolved *resolved, int layer, struct error *error)
{
    const struct grid *grid = &resolved->grid;
    struct claim start = own_claim(resolved, layer, true), exit = exit_claim(resolved, layer);
    check_claim(grid, exit, "exit", error);
    check_margin(resolved, layer, exit, error);
    if (layer > 0) {
        if (start.by && start.by->scope.layer == layer && start.placement.kind != PLACEMENT_TILE)
            error_add(error, start.by->location,
                      "start: layer %d starts under the exit above, so it "
                      "can only be given [col, row], which moves that exit",
                      layer + 1);
        return;
    }
    check_claim(grid, start, "start", error);
    check_margin(resolved, layer, start, error);
    struct tile first =
        start.placement.kind == PLACEMENT_DEFAULT ? grid_centre(grid) : start.placement.tile;
    if (exit.by && exit.placement.kind == PLACEMENT_TILE && tile_same(exit.placement.tile, first))
        error_add(error, exit.by->location, "exit [%d, %d] is where the start is", first.col,
                  first.row);
}
