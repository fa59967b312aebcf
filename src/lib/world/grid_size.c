#include "world/grid_size.h"

#include "tiles/layout_parse.h"

static bool same_drawing_as_shared(const struct config *config, int layer)
{
    return config_find(config, layer, SETTING(layout)) ==
               config_find(config, ALL_LAYERS, SETTING(layout)) &&
           config_find(config, layer, SETTING(legend)) ==
               config_find(config, ALL_LAYERS, SETTING(legend));
}

static struct layout *read_layout(const struct config *config, int layer, enum shape shape,
                                  struct error *error)
{
    const struct assignment *given = config_find(config, layer, SETTING(layout));
    if (!given)
        return NULL;
    if (!given->value.drawing.text)
        return layout_clone(given->value.drawing.built);
    return layout_parse(given->value.drawing.text, shape,
                        config_value(config, layer, SETTING(legend)).legend, given->location,
                        error);
}

static bool check_world_size(const struct config *config, int layer_count, int width, int height,
                             struct error *error)
{
    struct config_view view = {config, .layer = ALL_LAYERS};
    return (int64_t)width * height * layer_count <= MAX_WORLD_TILES ||
           error_add(error, config_blame(view, SETTING(layers), SETTING(grid.width)),
                     "layers: %d of %dx%d are over the limit of %d tiles in a world", layer_count,
                     width, height, MAX_WORLD_TILES);
}

/*
 * The drawing for all layers may need a layer's own legend, so it fails only where a layer uses it.
 * Reading stops at the first layout that makes the world too large, before the rest take memory.
 */
static bool read_layouts(const struct config *config, int layer_count, enum shape shape,
                         struct layout **layouts, struct error *error)
{
    int before = error->count;
    if (config_find(config, ALL_LAYERS, SETTING(layout))) {
        struct error ignored = {0};
        layouts[ALL_LAYERS] = read_layout(config, ALL_LAYERS, shape, &ignored);
    }
    bool shared_was_tried = false;
    for (int layer = 0; layer < layer_count; layer++) {
        bool shared = same_drawing_as_shared(config, layer);
        layouts[layer] = shared && (layouts[ALL_LAYERS] || shared_was_tried)
                             ? layouts[ALL_LAYERS]
                             : read_layout(config, layer, shape, error);
        shared_was_tried = shared_was_tried || shared;
        const struct plane *tiles = layouts[layer] ? &layouts[layer]->map.walkable : NULL;
        if (tiles && !check_world_size(config, layer_count, tiles->width, tiles->height, error))
            return false;
    }
    return error->count == before;
}

/* One side of the grid, while the layouts and the snapshots are looked at. */
struct side {
    const struct setting *setting;
    const struct assignment *given; /* NULL if it was not given, or a layout overrules it */
    int drawn;                      /* the most that any layout needs, or 0 */
    int frozen;                     /* the same for the snapshots */
};

/*
 * A layout of a higher priority overrules the size that was given, except that one layer of several
 * never makes the grid smaller.
 */
static void fit_layout(struct side *side, int length, const struct assignment *layout,
                       int layer_count)
{
    side->drawn = MAX(side->drawn, length);
    bool everywhere = layout->scope.layer == ALL_LAYERS || layer_count == 1;
    if (side->given && side->given->scope.priority < layout->scope.priority &&
        (everywhere || length > side->given->value.number))
        side->given = NULL;
}

static bool choose_length(struct side side, int *length, struct error *error)
{
    if (!side.given) {
        *length = MAX(side.drawn, side.frozen);
        *length = *length ? *length : side.setting->default_value.number;
        return true;
    }
    *length = side.given->value.number;
    return *length >= side.drawn ||
           error_add(error, side.given->location, "%s is %d, but the layout needs %d",
                     side.setting->key, *length, side.drawn);
}

static bool check_frozen(struct config_view view, struct error *error)
{
    const struct snapshot *frozen = config_value(view.config, view.layer, SETTING(frozen)).snapshot;
    if (!frozen)
        return true;
    const struct grid *own = &frozen->grid, *grid = view.grid;
    if (own->shape != grid->shape)
        return error_add(error, config_blame(view, SETTING(grid.shape), SETTING(frozen)),
                         "layer %d is frozen on a %s grid, so grid.shape cannot be %s",
                         view.layer + 1, shape_names[own->shape], shape_names[grid->shape]);
    const struct setting *side =
        own->width > grid->width ? SETTING(grid.width) : SETTING(grid.height);
    return (own->width <= grid->width && own->height <= grid->height) ||
           error_add(error, config_blame(view, side, NULL),
                     "layer %d is frozen at %dx%d, so the grid cannot be %dx%d", view.layer + 1,
                     own->width, own->height, grid->width, grid->height);
}

static void centre_layouts(struct layout **layouts, int layer_count, const struct grid *grid)
{
    struct layout *shared = layouts[ALL_LAYERS];
    for (int layer = ALL_LAYERS; layer < layer_count; layer++) {
        struct layout *drawn = layouts[layer];
        if (!drawn)
            continue;
        bool repeated = layer != ALL_LAYERS && drawn == shared;
        layouts[layer] = repeated ? layouts[ALL_LAYERS] : layout_centre(drawn, grid);
        if (drawn != shared)
            layout_free(drawn);
    }
    layout_free(shared);
}

bool grid_size_resolve(const struct config *config, int layer_count, struct grid *grid,
                       struct layout **layouts, struct error *error)
{
    enum shape shape = (enum shape)config_value(config, ALL_LAYERS, SETTING(grid.shape)).number;
    if (!read_layouts(config, layer_count, shape, layouts, error))
        return false;
    struct side across = {.setting = SETTING(grid.width)}, down = {.setting = SETTING(grid.height)};
    across.given = config_find(config, ALL_LAYERS, across.setting);
    down.given = config_find(config, ALL_LAYERS, down.setting);
    int width = 0, height = 0;
    for (int layer = ALL_LAYERS; layer < layer_count; layer++) {
        const struct snapshot *frozen = config_value(config, layer, SETTING(frozen)).snapshot;
        across.frozen = MAX(across.frozen, frozen ? frozen->grid.width : 0);
        down.frozen = MAX(down.frozen, frozen ? frozen->grid.height : 0);
        if (!layouts[layer])
            continue;
        const struct assignment *given = config_find(config, layer, SETTING(layout));
        fit_layout(&across, layouts[layer]->map.walkable.width, given, layer_count);
        fit_layout(&down, layouts[layer]->map.walkable.height, given, layer_count);
    }
    bool fits = choose_length(across, &width, error);
    if (!choose_length(down, &height, error) || !fits ||
        !check_world_size(config, layer_count, width, height, error))
        return false;
    *grid = grid_make(shape, width, height);
    for (int layer = 0; layer < layer_count; layer++)
        if (!check_frozen((struct config_view){config, grid, .layer = layer}, error))
            return false;
    centre_layouts(layouts, layer_count, grid);
    return true;
}

void grid_layouts_free(struct layout **layouts, int layer_count)
{
    for (int layer = 0; layer < layer_count; layer++)
        if (layouts[layer] != layouts[ALL_LAYERS])
            layout_free(layouts[layer]);
    layout_free(layouts[ALL_LAYERS]);
}
