#include "world/layouts.h"

#include "config/value.h"

struct sources {
    const struct config *config;
    const struct catalogue *catalogue;
    int layer_count;
    struct layer_drawings *drawings;
    struct error *error;
};

static bool has_shared_layout(const struct config *config, int layer)
{
    return config_find(config, layer, SETTING(layout)) ==
               config_find(config, ALL_LAYERS, SETTING(layout)) &&
           config_find(config, layer, SETTING(legend)) ==
               config_find(config, ALL_LAYERS, SETTING(legend));
}

static const struct drawing *read_layout(const struct sources *sources, int layer, enum shape shape,
                                         struct error *error)
{
    const struct assignment *given = config_find(sources->config, layer, SETTING(layout));
    if (!given || !given->value.layout.text)
        return given ? shared_keep(given->value.layout.built) : NULL;
    struct drawn_rows rows = {given->value.layout.text,
                              config_value(sources->config, layer, SETTING(legend)).tree,
                              sources->catalogue, given->location};
    struct drawing *layout = drawing_parse(rows, shape, error);
    return layout ? drawing_seal(layout) : NULL;
}

static bool check_world_size(const struct sources *sources, int width, int height)
{
    struct config_view view = {sources->config, .layer = ALL_LAYERS};
    return (int64_t)width * height * sources->layer_count <= MAX_WORLD_TILES ||
           error_add(sources->error, config_blame(view, SETTING(layers), SETTING(grid.width)),
                     "layers: %d of %dx%d are over the limit of %d tiles in a world",
                     sources->layer_count, width, height, MAX_WORLD_TILES);
}

/*
 * The layout for all layers may need a layer's own legend, so it fails only where a layer uses it.
 * Reading stops at the first layout that makes the world too large, before the rest take memory.
 */
static bool read_drawings(const struct sources *sources, enum shape shape)
{
    int before = sources->error->count;
    const struct drawing *shared = NULL;
    if (config_find(sources->config, ALL_LAYERS, SETTING(layout)))
        shared = read_layout(sources, ALL_LAYERS, shape, &(struct error){0});
    sources->drawings[ALL_LAYERS].layout = shared;
    bool shared_was_tried = false;
    for (int layer = 0; layer < sources->layer_count; layer++) {
        struct layer_drawings *own = &sources->drawings[layer];
        bool shares = has_shared_layout(sources->config, layer);
        own->frozen = shared_keep(config_value(sources->config, layer, SETTING(frozen)).block);
        own->layout = shares && (shared || shared_was_tried)
                          ? shared_keep(shared)
                          : read_layout(sources, layer, shape, sources->error);
        shared_was_tried |= shares;
        if (own->layout &&
            !check_world_size(sources, own->layout->grid.width, own->layout->grid.height))
            return false;
    }
    return sources->error->count == before;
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

static bool choose_grid(const struct sources *sources, enum shape shape, struct grid *grid)
{
    const struct config *config = sources->config;
    struct side across = {.setting = SETTING(grid.width)}, down = {.setting = SETTING(grid.height)};
    across.given = config_find(config, ALL_LAYERS, across.setting);
    down.given = config_find(config, ALL_LAYERS, down.setting);
    for (int layer = ALL_LAYERS; layer < sources->layer_count; layer++) {
        const struct layer_drawings *own = &sources->drawings[layer];
        across.frozen = MAX(across.frozen, own->frozen ? own->frozen->grid.width : 0);
        down.frozen = MAX(down.frozen, own->frozen ? own->frozen->grid.height : 0);
        if (!own->layout)
            continue;
        const struct assignment *given = config_find(config, layer, SETTING(layout));
        fit_layout(&across, own->layout->grid.width, given, sources->layer_count);
        fit_layout(&down, own->layout->grid.height, given, sources->layer_count);
    }
    int width = 0, height = 0;
    bool fits = choose_length(across, &width, sources->error);
    if (!choose_length(down, &height, sources->error) || !fits ||
        !check_world_size(sources, width, height))
        return false;
    *grid = grid_make(shape, width, height);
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
    const struct drawing *rolled = drawing_roll(*drawing, rng);
    shared_release(*drawing);
    *drawing =
        drawing_centre(rolled, view.grid, view.catalogue, config_blame(view, setting, NULL), error);
    shared_release(rolled);
    return *drawing != NULL;
}

static bool centre_drawings(const struct sources *sources, const struct grid *grid)
{
    const struct drawing *shared = shared_keep(sources->drawings[ALL_LAYERS].layout);
    bool ok = true;
    for (int layer = ALL_LAYERS; ok && layer < sources->layer_count; layer++) {
        struct layer_drawings *own = &sources->drawings[layer];
        struct config_view view = {sources->config, grid, layer, 0, sources->catalogue};
        if (own->layout)
            own->offset = drawing_centring(&own->layout->grid, grid);
        if (layer != ALL_LAYERS && shared && own->layout == shared && !shared->gambles.count) {
            shared_release(shared);
            own->layout = shared_keep(sources->drawings[ALL_LAYERS].layout);
        } else {
            ok = centre(&own->layout, view, SETTING(layout), sources->error);
        }
        ok = ok && (!own->frozen || check_frozen(view, &own->frozen->grid, sources->error)) &&
             centre(&own->frozen, view, SETTING(frozen), sources->error);
        const struct assignment *paint =
            ok ? config_find(view.config, layer, SETTING(paint)) : NULL;
        if (paint)
            ok = (own->paint = paint_fit(paint->value.block, own->offset, view.catalogue,
                                         paint->location, sources->error));
    }
    shared_release(shared);
    return ok;
}

bool layouts_resolve(const struct config *config, const struct catalogue *catalogue,
                     int layer_count, struct grid *grid, struct layer_drawings *drawings,
                     struct error *error)
{
    const struct sources sources = {config, catalogue, layer_count, drawings, error};
    enum shape shape = (enum shape)config_value(config, ALL_LAYERS, SETTING(grid.shape)).number;
    return read_drawings(&sources, shape) && choose_grid(&sources, shape, grid) &&
           centre_drawings(&sources, grid);
}
