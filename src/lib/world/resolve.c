#include "world/resolve.h"

enum { PICKED_SEEDS = 1000000 }; /* few enough digits to read out */

uint64_t world_pick_seed(uint64_t chance)
{
    return chance % PICKED_SEEDS;
}

/* The grid, and the layouts, frozen layers and paint that are fitted to it */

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
    int needed = MAX(side.drawn, side.frozen);
    *length = side.given ? side.given->value.number
              : needed   ? needed
                         : side.setting->default_value.number;
    return !side.given || *length >= side.drawn ||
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

/* Each layer's settings */

struct stage resolved_stage_as(const struct resolved *resolved, int layer, int index, int algorithm)
{
    const struct settings *settings = &resolved->layers[layer];
    struct stage stage = stage_read(resolved_view(resolved, layer, index + 1), algorithm);
    stage.blank = !settings->layout;
    for (int earlier = 0; earlier < index; earlier++)
        stage.blank = stage.blank && !(settings->stages[earlier].biomes & stage.biomes);
    return stage;
}

static void read_stages(struct resolved *resolved, int layer)
{
    struct settings *settings = &resolved->layers[layer];
    struct rng rng =
        rng_branch_text(value_layer_seed(settings->seed, settings->stream_index), "algorithm");
    settings->stage_count = settings->algorithm.count;
    for (int i = 0; i < settings->stage_count; i++) {
        int choice = settings->algorithm.items[i];
        int algorithm =
            choice == ALGORITHM_RANDOM ? rng_below(&rng, ALGORITHMS_FOR_RANDOM) : choice;
        settings->stages[i] = resolved_stage_as(resolved, layer, i, algorithm);
    }
}

/* Whether a stage before that one, on any layer, has the same hash, and so has been checked. */
static bool repeats_a_stage(const struct resolved *resolved, int layer, int index, uint64_t hash)
{
    for (int above = 0; above <= layer; above++)
        for (int i = 0; i < (above < layer ? resolved->layers[above].stage_count : index); i++)
            if (resolved->layers[above].stages[i].hash == hash)
                return true;
    return false;
}

/* A `random` stage is checked as each algorithm that it could be, so that no seed fails. */
static void check_stages(const struct resolved *resolved, int layer, struct error *error)
{
    const struct choice_list *list = &resolved->layers[layer].algorithm;
    for (int i = 0; i < list->count; i++) {
        names_read_biomes(resolved_view(resolved, layer, i + 1), SETTING(stages.N.within), error);
        for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
            if (!algorithm_is_possible(list->items[i], algorithm) || !algorithms[algorithm]->check)
                continue;
            struct stage stage = resolved_stage_as(resolved, layer, i, algorithm);
            if (!repeats_a_stage(resolved, layer, i, stage.hash))
                stage.algorithm->check(&stage.params, resolved_view(resolved, layer, i + 1), error);
        }
    }
}

static void check_goal(const struct resolved *resolved, int layer, struct error *error)
{
    if (resolved->layers[layer].play.goal != GOAL_TREASURE || layer == resolved->layer_count - 1)
        return;
    const struct assignment *goal = config_find(&resolved->config, layer, SETTING(play.goal));
    if (goal->scope.layer == layer)
        error_add(error, goal->location,
                  "layers.%d.play.goal: only the last layer, %d, can hold a treasure", layer + 1,
                  resolved->layer_count);
}

/* Whether a range of layers has given the same key to the missing layer above this one. */
static bool repeats_layer_above(const struct resolved *resolved, const struct assignment *given)
{
    int above = given->scope.layer - 1;
    CONFIG_EACH_OF_ENTRY(&resolved->config, above, given->scope.entry, other)
        if (above >= resolved->layer_count && other->setting == given->setting &&
            other->scope.priority == given->scope.priority &&
            other->location.line == given->location.line)
            return true;
    return false;
}

static void check_layer_numbers(const struct resolved *resolved, struct error *error)
{
    const struct assignment *count = config_find(&resolved->config, ALL_LAYERS, SETTING(layers));
    CONFIG_EACH(&resolved->config, given) {
        /* Lowering the count afterwards puts the deeper layers aside, with their settings. */
        bool aside = given->scope.priority == PRIORITY_PANEL ||
                     (count && count->scope.priority > given->scope.priority);
        if (given->scope.layer < resolved->layer_count || aside || given->scope.in_list ||
            repeats_layer_above(resolved, given))
            continue;
        error_add(error, given->location, "%s: there is no layer %d, as layers is %d",
                  config_key(given).text, given->scope.layer + 1, resolved->layer_count);
    }
}

/* Returns the row that a stage with that algorithm has under the name of `setting`, or NULL. */
static const struct setting *namesake(int algorithm, const struct setting *setting)
{
    SETTINGS_OF(algorithms[algorithm]->settings, own)
        if (text_same_name(setting_name(own), setting_name(setting)))
            return own;
    return setting_is_in(setting, stage_settings) ? setting : NULL;
}

/*
 * Whether a key such as stages.2.fill suits that stage on a layer. The reader could not know the
 * stage's algorithm, so it has made an assignment for each algorithm that accepts the value.
 */
static bool suits_entry(const struct resolved *resolved, int layer, const struct assignment *given,
                        struct error *error)
{
    const struct setting *owner = given->setting->list;
    const struct assignment *list = config_find(&resolved->config, layer, owner);
    int count = setting_count_entries(owner, config_value(&resolved->config, layer, owner));
    int entry = given->scope.entry;
    struct phrase key = config_key(given);
    if (list && list->scope.priority > given->scope.priority)
        return true; /* a later list has put it aside */
    if (entry > count)
        return error_add(error, given->location, "%s: there is no %s %d, as `%s` lists %d",
                         key.text, owner == algorithm_setting ? "stage" : "entry", entry,
                         owner->key, count);
    if (owner != algorithm_setting)
        return true;
    int choice = resolved->layers[layer].algorithm.items[entry - 1];
    if (choice == ALGORITHM_RANDOM)
        return true;
    const struct setting *own = namesake(choice, given->setting);
    if (!own)
        return error_add(error, given->location, "%s: stage %d is %s, which has no setting %s",
                         key.text, entry, algorithm_names[choice], setting_name(given->setting));
    SCOPED_MEMORY char *text = value_format(given->setting, given->value);
    union value value;
    bool ok = value_parse(own, text, given->location, &value, error);
    if (ok)
        value_free(own, value);
    return ok;
}

/* A key for all layers needs to suit only one of them. */
static void check_entry_key(const struct resolved *resolved, const struct assignment *given,
                            struct error *error)
{
    int first = MAX(given->scope.layer, 0);
    int end = given->scope.layer == ALL_LAYERS ? resolved->layer_count : first + 1;
    if (end > resolved->layer_count)
        return;
    struct error ignored = {0};
    for (int layer = first; layer < end; layer++)
        if (suits_entry(resolved, layer, given, &ignored))
            return;
    suits_entry(resolved, first, given, error);
}

/* Gives a layer its drawings, and tells the layers above it where those need their exits. */
static void follow_drawings(struct resolved *resolved, int layer)
{
    struct settings *settings = &resolved->layers[layer];
    const struct layer_drawings *own = &resolved->drawings[1 + layer];
    settings->layout = own->layout;
    settings->layout_offset = own->offset;
    settings->frozen = own->frozen;
    settings->paint = own->paint;
    settings->paint_applies = !own->frozen && settings_paint_suits_seed(own->paint, settings->seed);
    settings->frozen_below = settings->painted_below = settings->exit_below = NO_TILE;
    if (layer > 0)
        settings[-1].painted_below = settings_cave(settings).origin;
    if (!own->frozen)
        return;
    settings->scenery.landscape.height = own->frozen->scenery->tallest;
    settings->scenery.landscape.floor =
        own->frozen->scenery->raised_floor ? FLOOR_NOISE : FLOOR_FLAT;
    if (layer > 0)
        settings[-1].frozen_below = own->frozen->map.start;
    if (layer > 1 && !settings[-1].frozen)
        settings[-2].exit_below = own->frozen->map.start;
}

/* A preset without a seed of its own opens on the cave that its paint belongs to. */
static void choose_seed(struct config *config)
{
    const struct setting *seed = SETTING(seed);
    const struct assignment *given = config_find(config, ALL_LAYERS, seed);
    if (given && given->scope.priority > PRIORITY_DEFAULT)
        return;
    CONFIG_EACH(config, other) {
        if (other->setting->block_type != &paint_block)
            continue;
        int layer = other->scope.layer;
        const struct paint *paint = config_value(config, layer, other->setting).block;
        if (paint && paint->cave.seed && config_find(config, layer, seed) == given &&
            !config_find(config, layer, SETTING(frozen))) {
            config_set(config, (struct assignment){seed,
                                                   {PRIORITY_DEFAULT, .layer = ALL_LAYERS},
                                                   .value.text = paint->cave.seed});
            return;
        }
    }
    if (!given)
        config_set_seed(config, PRIORITY_DEFAULT, world_pick_seed(rng_entropy()));
}

static void choose_number_streams(struct resolved *resolved)
{
    struct config *config = &resolved->config;
    config->basis = &resolved->basis;
    resolved->basis.layer_count = resolved->layer_count;
    for (int layer = ALL_LAYERS; layer < resolved->layer_count; layer++) {
        struct rng rng = value_layer_seed(config_value(config, layer, SETTING(seed)).text,
                                          settings_stream_index(config, layer));
        resolved->basis.streams[1 + layer] = rng_branch_text(rng, "numbers");
    }
}

static void resolve_layers(struct resolved *resolved, struct error *error)
{
    const struct grid *grid = &resolved->grid;
    resolved->layers = alloc_zeroed((size_t)resolved->layer_count, sizeof *resolved->layers);
    for (int layer = 0; layer < resolved->layer_count; layer++) {
        struct settings *settings = &resolved->layers[layer];
        settings_read(settings, resolved_view(resolved, layer, 0));
        const struct assignment *name = config_find(&resolved->config, layer, SETTING(name));
        settings->has_own_name = name && name->scope.layer == layer;
        settings->stream_index = settings_stream_index(&resolved->config, layer);
        settings->catalogue = resolved->catalogue;
        settings->grid.width = grid->width;
        settings->grid.height = grid->height;
        settings->start = landmarks_start(resolved, layer);
        settings->exit = landmarks_exit(resolved, layer);
        follow_drawings(resolved, layer);
        read_stages(resolved, layer);
        if (layer > 0)
            vaults_inherit(&settings->passes[PASS_vaults], &settings[-1].passes[PASS_vaults]);
        settings_prepare(settings, resolved_view(resolved, layer, 0), error);
        if (layer > 0)
            settings[-1].room_below = settings->start_room;

        landmarks_check(resolved, layer, error);
        check_stages(resolved, layer, error);
        check_goal(resolved, layer, error);
    }
    CONFIG_EACH(&resolved->config, given)
        if (given->scope.entry && !given->scope.in_list && given->scope.priority < PRIORITY_PANEL)
            check_entry_key(resolved, given, error);
}

static void resolved_free(void *object)
{
    struct resolved *resolved = object;
    for (int i = 0; i <= resolved->layer_count; i++) {
        shared_release(resolved->drawings[i].layout);
        shared_release(resolved->drawings[i].frozen);
        shared_release(resolved->drawings[i].paint);
    }
    shared_release(resolved->catalogue);
    for (int layer = 0; resolved->layers && layer < resolved->layer_count; layer++)
        settings_free(&resolved->layers[layer]);
    config_free(&resolved->config);
    free(resolved->layers);
    free(resolved);
}

struct resolved *resolve(const struct config *config, struct error *error)
{
    int before = error->count;
    SCOPED_SHARE struct resolved *resolved = alloc_zeroed(1, sizeof *resolved);
    shared_begin(&resolved->shared, resolved_free);
    resolved->config = config_clone(config);
    choose_seed(&resolved->config);
    resolved->layer_count = config_value(config, ALL_LAYERS, SETTING(layers)).number;
    check_layer_numbers(resolved, error);
    choose_number_streams(resolved);
    int before_words = error->count;
    resolved->catalogue = vocabulary_read(&resolved->config, error);
    enum shape shape = (enum shape)config_value(config, ALL_LAYERS, SETTING(grid.shape)).number;
    if (error->count == before_words && read_drawings(resolved, shape, error) &&
        choose_grid(resolved, shape, error) && centre_drawings(resolved, error))
        resolve_layers(resolved, error);
    return error->count == before ? shared_keep(resolved) : NULL;
}

bool config_check(const struct config *config, struct error *error)
{
    SCOPED_SHARE const struct resolved *resolved = resolve(config, error);
    return resolved != NULL;
}

bool resolved_matches(const struct resolved *resolved, const struct config *config)
{
    SCOPED_SHARE const struct resolved *other = resolve(config, &(struct error){0});
    bool same = other != NULL;
    for (int layer = 0; same && layer < resolved->layer_count; layer++)
        same = settings_same(&resolved->layers[layer], &other->layers[layer]);
    return same;
}

int resolved_entry_for(const struct resolved *resolved, int layer, int index,
                       const struct setting *setting)
{
    const struct settings *settings = &resolved->layers[layer];
    bool own = setting_is_in(setting, stage_settings);
    for (int i = 0; i < settings->stage_count; i++)
        own = own || (i != index && settings->stages[i].number == settings->stages[index].number);
    SETTINGS_OF(settings->stages[index].algorithm->settings, rival) {
        const struct assignment *given =
            config_find_for_entry(&resolved->config, layer, index + 1, rival);
        own = own || (given && given->scope.entry && setting_competes(setting, rival));
    }
    return own ? index + 1 : 0;
}
