/* Reads the layouts, the frozen layers and the paint, and fits them and the grid to each other. */
#include "world/resolve.h"

#include "config/value.h"

static bool has_shared_layout(const struct config *config, int layer)
{
    return config_find(config, layer, SETTING(layout)) ==
               config_find(config, ALL_LAYERS, SETTING(layout)) &&
           config_find(config, layer, SETTING(legend)) ==
               config_find(config, ALL_LAYERS, SETTING(legend));
}

static const struct drawing *read_layout(const struct resolved *resolved, int layer,
                                         enum shape shape, struct error *error)
{
    const struct assignment *given = config_find(&resolved->config, layer, SETTING(layout));
    if (!given || !given->value.layout.text)
        return given ? shared_keep(given->value.layout.built) : NULL;
    struct drawn_rows rows = {given->value.layout.text,
                              config_value(&resolved->config, layer, SETTING(legend)).tree,
                              resolved->catalogue, given->location};
    struct drawing *layout = drawing_parse(rows, shape, error);
    return layout ? drawing_seal(layout) : NULL;
}

static bool check_world_size(const struct resolved *resolved, int width, int height,
                             struct error *error)
{
    struct config_view view = {&resolved->config, .layer = ALL_LAYERS};
    return (int64_t)width * height * resolved->layer_count <= MAX_WORLD_TILES ||
           error_add(error, config_blame(view, SETTING(layers), SETTING(grid.width)),
                     "layers: %d of %dx%d are over the limit of %d tiles in a world",
                     resolved->layer_count, width, height, MAX_WORLD_TILES);
}

/*
 * The layout for all layers may need a layer's own legend, so it fails only where a layer uses it.
 * Reading stops at the first layout that makes the world too large, before the rest take memory.
 */
static bool read_drawings(struct resolved *resolved, enum shape shape, struct error *error)
{
    int before = error->count;
    const struct drawing *shared = NULL;
    if (config_find(&resolved->config, ALL_LAYERS, SETTING(layout)))
        shared = read_layout(resolved, ALL_LAYERS, shape, &(struct error){0});
    resolved->drawings[0].layout = shared;
    bool shared_was_tried = false;
    for (int layer = 0; layer < resolved->layer_count; layer++) {
        struct layer_drawings *own = &resolved->drawings[1 + layer];
        bool shares = has_shared_layout(&resolved->config, layer);
        own->frozen = shared_keep(config_value(&resolved->config, layer, SETTING(frozen)).block);
        own->layout = shares && (shared || shared_was_tried)
                          ? shared_keep(shared)
                          : read_layout(resolved, layer, shape, error);
        shared_was_tried |= shares;
        if (own->layout &&
            !check_world_size(resolved, own->layout->grid.width, own->layout->grid.height, error))
            return false;
    }
    return error->count == before;
}

/* One side of the grid, while the layouts and the frozen layers are looked at. */
struct side {
    const struct setting *setting;
    const struct assignment *given; /* NULL if it was not given, or a layout overrules it */
    int drawn;                      /* the most that any layout needs, or 0 */
    int frozen;                     /* the same for the frozen layers */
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

static bool choose_grid(struct resolved *resolved, enum shape shape, struct error *error)
{
    const struct config *config = &resolved->config;
    struct side across = {.setting = SETTING(grid.width)}, down = {.setting = SETTING(grid.height)};
    across.given = config_find(config, ALL_LAYERS, across.setting);
    down.given = config_find(config, ALL_LAYERS, down.setting);
    for (int layer = ALL_LAYERS; layer < resolved->layer_count; layer++) {
        const struct layer_drawings *own = &resolved->drawings[1 + layer];
        across.frozen = MAX(across.frozen, own->frozen ? own->frozen->grid.width : 0);
        down.frozen = MAX(down.frozen, own->frozen ? own->frozen->grid.height : 0);
        if (!own->layout)
            continue;
        const struct assignment *given = config_find(config, layer, SETTING(layout));
        fit_layout(&across, own->layout->grid.width, given, resolved->layer_count);
        fit_layout(&down, own->layout->grid.height, given, resolved->layer_count);
    }
    int width = 0, height = 0;
    bool fits = choose_length(across, &width, error);
    if (!choose_length(down, &height, error) || !fits ||
        !check_world_size(resolved, width, height, error))
        return false;
    resolved->grid = grid_make(shape, width, height);
    return true;
}

static bool check_frozen(struct config_view view, const struct grid *own, struct error *error)
{
    const struct grid *grid = view.grid;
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

/* Replaces a drawing, which may be NULL, with one whose gambles are decided and that is centred. */
static bool centre(const struct drawing **drawing, struct config_view view,
                   const struct setting *setting, struct error *error)
{
    if (!*drawing)
        return true;
    const char *seed = config_value(view.config, view.layer, SETTING(seed)).text;
    struct rng rng = rng_branch_text(
        value_layer_seed(seed, settings_stream_index(view.config, view.layer)), "layout");
    SCOPED_SHARE const struct drawing *rolled = drawing_roll(*drawing, rng);
    shared_release(*drawing);
    *drawing =
        drawing_centre(rolled, view.grid, view.catalogue, config_blame(view, setting, NULL), error);
    return *drawing != NULL;
}

static bool centre_drawings(struct resolved *resolved, struct error *error)
{
    SCOPED_SHARE const struct drawing *shared = shared_keep(resolved->drawings[0].layout);
    for (int layer = ALL_LAYERS; layer < resolved->layer_count; layer++) {
        struct layer_drawings *own = &resolved->drawings[1 + layer];
        struct config_view view = resolved_view(resolved, layer, 0);
        if (own->layout)
            own->offset = drawing_centring(&own->layout->grid, view.grid);
        if (layer != ALL_LAYERS && shared && own->layout == shared && !shared->gambles.count) {
            shared_release(shared);
            own->layout = shared_keep(resolved->drawings[0].layout);
        } else if (!centre(&own->layout, view, SETTING(layout), error)) {
            return false;
        }
        if ((own->frozen && !check_frozen(view, &own->frozen->grid, error)) ||
            !centre(&own->frozen, view, SETTING(frozen), error))
            return false;
        const struct assignment *paint = config_find(view.config, layer, SETTING(paint));
        if (paint && !(own->paint = paint_fit(paint->value.block, own->offset, view.catalogue,
                                              paint->location, error)))
            return false;
    }
    return true;
}

bool layouts_resolve(struct resolved *resolved, struct error *error)
{
    enum shape shape =
        (enum shape)config_value(&resolved->config, ALL_LAYERS, SETTING(grid.shape)).number;
    return read_drawings(resolved, shape, error) && choose_grid(resolved, shape, error) &&
           centre_drawings(resolved, error);
}
