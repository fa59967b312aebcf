/* What a config adds up to: the grid, each layer's settings, and the conflicts between them. */
#include "algorithms/algorithm.h"
#include "config/config.h"
#include "config/value.h"

static union value value_on(const struct config *config, int layer, const struct setting *setting)
{
    const struct assignment *given = config_find(config, layer, setting);
    return given ? given->value : setting->default_value;
}

static int layer_count(const struct config *config)
{
    return value_on(config, ALL_LAYERS, SETTING(layers)).number;
}

/* One side of the grid, as layouts and settings would have it. */
struct side {
    int drawn;                      /* the most that a layout needs, or 0 */
    const struct assignment *given; /* unless a layout came later */
    int length;
};

static struct side find_side(const struct config *config, const struct setting *setting)
{
    enum shape shape = (enum shape)value_on(config, ALL_LAYERS, SETTING(grid.shape)).number;
    struct side side = {.given = config_find(config, ALL_LAYERS, setting)};
    for (size_t i = 0; i < config->assignments.count; i++) {
        const struct assignment *layout = &config->assignments.items[i];
        if (layout->setting->type != VALUE_LAYOUT || layout->scope.layer >= layer_count(config) ||
            config_find(config, layout->scope.layer, layout->setting) != layout)
            continue;
        int width = 0, height = 0;
        layout_size(layout->value.layout, shape, &width, &height);
        side.drawn = MAX(side.drawn, setting == SETTING(grid.width) ? width : height);
        if (side.given && side.given->scope.priority < layout->scope.priority)
            side.given = NULL;
    }
    side.length = side.drawn ? side.drawn : setting->default_value.number;
    if (side.given)
        side.length = side.given->value.number;
    return side;
}

struct grid config_grid(const struct config *config)
{
    return grid_make((enum shape)value_on(config, ALL_LAYERS, SETTING(grid.shape)).number,
                     find_side(config, SETTING(grid.width)).length,
                     find_side(config, SETTING(grid.height)).length);
}

void config_set_size(struct config *config, enum priority priority, const struct grid *grid)
{
    struct scope scope = {priority, ALL_LAYERS};
    config_set(config,
               (struct assignment){SETTING(grid.width), scope, .value.number = grid->width});
    config_set(config,
               (struct assignment){SETTING(grid.height), scope, .value.number = grid->height});
}

/* Something that says where a start or an exit goes. */
struct claim {
    const struct assignment *by; /* NULL if nothing does */
    struct placement placement;
    const struct assignment *rival; /* of equal rank, and it says otherwise */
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

/* By the setting `start` or `exit`, or by its glyph in the layout. */
static struct claim own_claim(const struct config *config, const struct grid *grid, int layer,
                              const struct setting *setting)
{
    struct claim set = {.by = config_find(config, layer, setting),
                        .placement = {PLACEMENT_DEFAULT, NO_TILE}};
    if (set.by)
        set.placement = set.by->value.placement;
    const struct assignment *given = config_find(config, layer, SETTING(layout));
    if (!given)
        return set;
    const struct layout *layout = given->value.layout;
    struct tile tile =
        layout_place(layout, grid, setting == SETTING(start) ? layout->start : layout->exit);
    return tile_exists(tile) ? stronger(set, (struct claim){given, {PLACEMENT_TILE, tile}, NULL})
                             : set;
}

/* A start given for one deeper layer is where the exit above it must be. */
static struct claim exit_claim(const struct config *config, const struct grid *grid, int layer)
{
    struct claim exit = own_claim(config, grid, layer, SETTING(exit));
    if (layer == ALL_LAYERS || layer + 1 >= layer_count(config))
        return exit;
    struct claim below = own_claim(config, grid, layer + 1, SETTING(start));
    bool pulls =
        below.by && below.by->scope.layer != ALL_LAYERS && below.placement.kind == PLACEMENT_TILE;
    return pulls ? stronger(exit, below) : exit;
}

/* With each "auto" left as it is. */
static struct settings gather(const struct config *config, const struct grid *grid, int layer)
{
    struct settings settings = {0};
    SETTINGS_EACH(setting)
        settings_put(&settings, setting, setting->default_value);
    for (size_t i = 0; i < config->assignments.count; i++) {
        const struct assignment *given = &config->assignments.items[i];
        if ((given->scope.layer == layer || given->scope.layer == ALL_LAYERS) &&
            config_find(config, layer, given->setting) == given)
            settings_put(&settings, given->setting, given->value);
    }
    settings.grid.width = grid->width;
    settings.grid.height = grid->height;
    settings.start =
        own_claim(config, grid, layer > 0 ? ALL_LAYERS : layer, SETTING(start)).placement;
    settings.exit = exit_claim(config, grid, layer).placement;
    return settings;
}

struct settings config_resolve(const struct config *config, int layer)
{
    struct grid grid = config_grid(config);
    struct settings settings = gather(config, &grid, layer);
    SETTINGS_EACH(setting)
        if (setting->automatic && settings_get(&settings, setting).number == SETTING_AUTOMATIC)
            settings_put(&settings, setting, (union value){.number = setting->automatic(&grid)});
    return settings;
}

/* The place of the latest of some settings, which is the one to blame. */
static struct location blame(const struct config *config, int layer,
                             const struct setting *const *settings)
{
    const struct assignment *latest = NULL;
    for (; *settings; settings++) {
        const struct assignment *given = config_find(config, layer, *settings);
        latest = config_rank(given) > config_rank(latest) ? given : latest;
    }
    return latest ? latest->location : NO_LOCATION;
}

#define BLAME(config, layer, ...) \
    blame(config, layer, (const struct setting *const[]){__VA_ARGS__, NULL})

static bool check_side(const struct config *config, const struct setting *setting,
                       struct error *error)
{
    struct side side = find_side(config, setting);
    if (!side.given || !side.drawn || side.length == side.drawn)
        return true;
    if (side.length > side.drawn && side.given->scope.priority > PRIORITY_PRESET)
        return true; /* asking for more room around a layout */
    return error_add(error, side.given->location, "%s is %d, but the layout makes it %d",
                     setting->key, side.length, side.drawn);
}

static void check_claim(const struct grid *grid, struct claim claim, const char *key,
                        struct error *error)
{
    if (!claim.by)
        return;
    if (claim.rival)
        error_add(error, claim.by->location, "%s and %s put the %s in different places",
                  claim.by->setting->key, claim.rival->setting->key, key);
    else if (claim.placement.kind == PLACEMENT_TILE &&
             !grid_is_interior(grid, claim.placement.tile))
        error_add(error, claim.by->location,
                  "%s [%d, %d] is not inside the ring of wall: it must be from [1, 1] to [%d, %d]",
                  claim.by->setting->key, claim.placement.tile.col, claim.placement.tile.row,
                  grid->width - 2, grid->height - 2);
}

static void check_placements(const struct config *config, const struct grid *grid, int layer,
                             struct error *error)
{
    struct claim start = own_claim(config, grid, layer, SETTING(start));
    struct claim exit = exit_claim(config, grid, layer);
    check_claim(grid, exit, "exit", error);
    if (layer > 0) {
        if (start.by && start.by->scope.layer == layer && start.placement.kind != PLACEMENT_TILE)
            error_add(error, start.by->location,
                      "start: layer %d starts under the exit above, so it "
                      "can only be given [col, row], which moves that exit",
                      layer + 1);
        return;
    }
    check_claim(grid, start, "start", error);
    struct tile first =
        start.placement.kind == PLACEMENT_DEFAULT ? grid_centre(grid) : start.placement.tile;
    if (exit.by && exit.placement.kind == PLACEMENT_TILE && tile_same(exit.placement.tile, first))
        error_add(error, exit.by->location, "exit [%d, %d] is where the start is", first.col,
                  first.row);
}

static void check_algorithms(const struct config *config, const struct grid *grid, int layer,
                             struct error *error)
{
    struct settings settings = config_resolve(config, layer);
    struct rule rule = settings.life.rule;
    if (rule.hexagonal && grid->shape == SHAPE_SQUARE)
        error_add(error, BLAME(config, layer, SETTING(life.rule)),
                  "life.rule ends in H, which is for hexes, but grid.shape is square");
    else if ((rule.birth | rule.survival) >> grid->facts->neighbour_count > 1)
        error_add(error, BLAME(config, layer, SETTING(life.rule)),
                  "life.rule counts more neighbours than the 6 that a hex has");

    if (algorithm_is_listed(&settings.algorithm, ALGORITHM_walk) &&
        settings.walk.size > grid_interior(grid))
        error_add(error, BLAME(config, layer, SETTING(walk.size)),
                  "walk.size is %d, but a %dx%d grid has only %d tiles inside its ring of wall",
                  settings.walk.size, grid->width, grid->height, grid_interior(grid));

    if ((int64_t)settings.worms.count * settings.worms.length > MAX_WORM_STEPS)
        error_add(error, BLAME(config, layer, SETTING(worms.count), SETTING(worms.length)),
                  "worms.count times worms.length is over the limit of %d", MAX_WORM_STEPS);
}

static void check_goal(const struct config *config, int layer, struct error *error)
{
    const struct assignment *goal = config_find(config, layer, SETTING(play.goal));
    int layers = layer_count(config);
    if (goal && goal->scope.layer == layer && goal->value.number == GOAL_TREASURE &&
        layer < layers - 1)
        error_add(error, goal->location,
                  "layers.%d.play.goal: only the last layer, %d, can hold a treasure", layer + 1,
                  layers);
}

static void check_layer_numbers(const struct config *config, struct error *error)
{
    const struct assignment *count = config_find(config, ALL_LAYERS, SETTING(layers));
    int layers = layer_count(config);
    for (size_t i = 0; i < config->assignments.count; i++) {
        const struct assignment *given = &config->assignments.items[i];
        int layer = given->scope.layer;
        /* Lowering the count afterwards puts deeper layers aside, settings and all. */
        bool aside = given->scope.priority == PRIORITY_PANEL ||
                     (count && count->scope.priority > given->scope.priority);
        if (layer >= layers && !aside)
            error_add(error, given->location, "layers.%d.%s: there is no layer %d, as layers is %d",
                      layer + 1, given->setting->key, layer + 1, layers);
    }
}

bool config_check(const struct config *config, struct error *error)
{
    int before = error->count, layers = layer_count(config);
    check_layer_numbers(config, error);
    bool fits = check_side(config, SETTING(grid.width), error);
    if (!check_side(config, SETTING(grid.height), error) || !fits)
        return false;

    struct grid grid = config_grid(config);
    if ((int64_t)grid.width * grid.height * layers > MAX_WORLD_TILES)
        error_add(
            error,
            BLAME(config, ALL_LAYERS, SETTING(layers), SETTING(grid.width), SETTING(grid.height)),
            "layers: %d of %dx%d are over the limit of %d tiles in a world", layers, grid.width,
            grid.height, MAX_WORLD_TILES);
    for (int layer = 0; layer < layers; layer++) {
        check_placements(config, &grid, layer, error);
        check_algorithms(config, &grid, layer, error);
        check_goal(config, layer, error);
    }
    return error->count == before;
}

static bool worth_writing(const struct config *config, const struct setting *setting)
{
    int owner = algorithm_of_setting(setting);
    bool used = owner < 0 || config_find(config, ALL_LAYERS, setting);
    for (int layer = 0; !used && layer < layer_count(config); layer++) {
        struct choice_list list = value_on(config, layer, SETTING(algorithm)).list;
        used = algorithm_is_listed(&list, owner);
    }
    return used;
}

/* A layout is written at the grid's size, and its start and exit as settings. */
static void write_flat(struct config *flat, const struct grid *grid, int layer,
                       const struct settings *settings, const struct setting *setting)
{
    struct assignment assignment = {
        setting, {PRIORITY_PRESET, layer}, settings_get(settings, setting), NO_LOCATION};
    struct layout *placed = NULL;
    if (setting->type == VALUE_LAYOUT) {
        assignment.value.layout = placed = layout_centre(settings->layout, grid);
        placed->start = placed->exit = NO_TILE;
    }
    config_set(flat, assignment);
    layout_free(placed);
}

struct config config_flatten(const struct config *config)
{
    struct config flat = {0};
    struct grid grid = config_grid(config);
    bool single = layer_count(config) == 1;
    struct settings shared = gather(config, &grid, single ? 0 : ALL_LAYERS);
    SETTINGS_EACH(setting)
        if (settings_apply(&shared, setting) &&
            (worth_writing(config, setting) || (single && config_find(config, 0, setting))))
            write_flat(&flat, &grid, ALL_LAYERS, &shared, setting);

    for (int layer = 0; !single && layer < shared.layers; layer++) {
        struct settings own = gather(config, &grid, layer);
        SETTINGS_EACH(setting) {
            bool same =
                settings_apply(&shared, setting) &&
                value_same(setting, settings_get(&own, setting), settings_get(&shared, setting));
            if (settings_apply(&own, setting) && !same)
                write_flat(&flat, &grid, layer, &own, setting);
        }
    }
    return flat;
}
