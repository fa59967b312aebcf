/* Runs the steps of one layer, and rolls it again after bad luck. */
#include "level/walkthrough.h"
#include "world/metrics.h"

enum {
    /* Unless `attempts` says otherwise, so many rolls that cannot be made at all are not luck. */
    MOST_FAILURES = 40,
    /* Large grids fail slowly, so they get only as many rolls as have so many tiles in all. */
    MOST_FAILED_TILES = 1 << 18,
    FEWEST_FAILURES = 6,
    LUCKLESS_TILES = 1 << 12, /* Nor is it luck if a grid with more tiles than this has no floor. */
};

/* A failed test counts for at least WHOLE_MISS, and up to as much again by how far it missed. */
enum { WHOLE_MISS = 1000 };

#define NO_FLOOR INT64_MAX

/* How one test of `require` has fared in the rolls so far. */
struct test_record {
    int failures;
    int64_t least_miss; /* as filter_miss() measures */
    int64_t nearest;    /* the value that missed by that much */
};

struct judge {
    struct test_record *records; /* for each test */
    int64_t shortfall;           /* by how much the present roll has missed them all together */
};

/* The stairs */

static struct tile find_start(const struct layer *layer, const struct layer *above)
{
    const struct settings *settings = layer->settings;
    struct tile painted_origin = settings_cave(settings).origin;
    if (settings->frozen && tile_exists(settings->frozen->map.start))
        return settings->frozen->map.start;
    if (above)
        return tile_exists(above->map.exit) ? above->map.exit : above->stairs.start;
    if (settings->start.kind == PLACEMENT_TILE)
        return settings->start.tile;
    if (tile_exists(painted_origin))
        return painted_origin;
    if (settings->start.kind == PLACEMENT_DEFAULT)
        return grid_centre(&layer->grid);
    struct rng rng =
        rng_branch_text(value_layer_seed(settings->seed, layer_stream(layer)), "start");
    return start_room_pick(&settings->start_room, &layer->grid, rng);
}

/* Once the exit has been painted, the passes go on leaving it where they did, under the paint. */
static struct tile find_wanted_exit(const struct layer *layer)
{
    const struct settings *settings = layer->settings;
    struct tile own = settings_cave(settings).exit;
    if (settings->frozen || edits_have(settings_strokes(settings), MATERIAL_EXIT))
        return own;
    if (tile_exists(settings->frozen_below))
        return settings->frozen_below;
    if (settings->exit.kind == PLACEMENT_TILE)
        return NO_TILE;
    return tile_exists(settings->painted_below) ? settings->painted_below
           : tile_exists(own)                   ? own
                                                : layer->held_exit;
}

struct stairs making_stairs(const struct layer *layer, const struct layer *above)
{
    struct tile start = find_start(layer, above), origin = settings_cave(layer->settings).origin;
    return (struct stairs){start, tile_exists(origin) ? origin : start, find_wanted_exit(layer)};
}

/* Drops those of a layer's results that were made for other stairs, or for another roll. */
static void making_drop_outdated(struct layer *layer, const struct layer *above)
{
    struct stairs then = layer->stairs;
    /* An exit that was held for one start may be a poor one for another. */
    if (tile_exists(then.start) && !tile_same(find_start(layer, above), then.start))
        layer->held_exit = NO_TILE;
    struct stairs now = making_stairs(layer, above);
    int roll = settings_cave(layer->settings).roll;
    /*
     * Wanting the exit where the passes put it anyway makes no difference to them. But once it is
     * free, it may be too near that of the next layer, or an earlier roll may do.
     */
    bool may_move = (tile_exists(layer->settings->exit_below) || layer->roll) && !layer->foreign;
    bool exit_holds = tile_same(now.exit, then.exit) ||
                      (!layer->exit_was_moved &&
                       (tile_exists(now.exit) ? tile_same(now.exit, layer->map.exit) : !may_move));
    if (!tile_same(now.origin, then.origin) || (roll != NO_ROLL && roll != layer->roll))
        layer_drop_state(layer);
    if (!tile_same(now.start, then.start) || !exit_holds)
        layer_drop_map(layer);
    bool is_held = tile_exists(now.exit) && tile_same(now.exit, layer->held_exit);
    if (!layer->state.floor.words || !tile_same(now.start, then.start) || (!exit_holds && !is_held))
        layer->roll_is_chosen = false;
    layer->stairs = now;
}

/* The state */

bool making_seek(struct layer *layer, struct moment target, const struct build_context *build,
                 struct error *error)
{
    struct pipeline pipeline = layer_pipeline(layer);
    if (!timeline_seek(build->timeline, &pipeline, target, &layer->state, build->progress, error))
        return false;
    layer_drop_map(layer);
    return true;
}

/* The map */

/* Returns the tiles that edits have set on the way to the layer's state, or an empty plane. */
static struct plane edited_tiles(const struct layer *layer)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct plane edited = {0};
    for (const struct edit *edit = pipeline.edits; edit; edit = edit->earlier) {
        if (!pipeline_has_applied(&pipeline, &layer->state, edit->time))
            continue;
        if (!edited.words)
            edited = plane_make(&layer->grid);
        edit_put(edit, &edited, true);
    }
    return edited;
}

/* What one run of the passes is told about the exit. Either may be NO_TILE. */
struct exit_wish {
    struct tile at, far_from;
};

static struct level begin_level(const struct layer *layer, struct exit_wish wish)
{
    const struct settings *settings = layer->settings;
    struct level level = {
        .number = layer->index + 1,
        .grid = &layer->grid,
        .rng = value_layer_seed(settings->seed, layer_stream(layer)),
        .exit_rule = settings->exit.kind,
        .room_below = &settings->room_below,
        .biomes = layer->scenery ? layer->scenery->biomes : NULL,
        .layout = settings->layout,
        .graph = layer->state.graph,
        .exit_below = wish.far_from,
        .follow_chambers = settings->scenery.regions.follow == FOLLOW_CHAMBERS,
        .may_leave_out = settings->unmet == UNMET_NEAREST &&
                         layer->roll >= MIN(MOST_FAILURES, settings->attempts) / 2,
        /* Loops and a long route seldom come together by chance, so every other roll helps. */
        .keep_route_long = layer->roll % 2 && filter_has_minimum(&settings->tests, METRIC_ROUTE),
        .map = state_to_map(&layer->state, settings->catalogue),
    };
    /* The algorithms know nothing of a layout's things, so those go back wherever they can lie. */
    if (settings->layout)
        LIST_EACH(settings->layout->map.things, thing)
            if (plane_get(&level.map.walkable, thing->at))
                things_add(&level.map.things, *thing);
    struct tile exit = tile_exists(wish.at) ? wish.at : settings->exit.tile;
    level.map.start = layer->stairs.start;
    level.map.exit = tile_same(exit, level.map.start) ? NO_TILE : exit;
    return level;
}

/* Replaces the layer's map with what the passes make of its state, unless they fail. */
static bool run_passes(struct layer *layer, struct exit_wish wish,
                       const struct pass_watcher *watcher, const struct progress *progress,
                       struct error *error)
{
    SCOPED(plane_free) struct plane edited = edited_tiles(layer);
    SCOPED(notes_free) note_list notes = notes_clone(&layer->state.notes);
    struct level level = begin_level(layer, wish);
    level.edited = edited.words ? &edited : NULL;
    level.progress = progress;
    level.notes = &notes;
    if (!passes_run(&level, layer->settings->passes, watcher, error)) {
        tile_map_free(&level.map);
        return false;
    }
    layer_drop_map(layer);
    layer->map = level.map;
    layer->islands = level.islands;
    SWAP(layer->notes, notes);
    layer->exit_was_moved = tile_exists(wish.at);
    layer->kept_far_from = wish.far_from;
    return true;
}

bool making_watch_passes(const struct layer *layer, const struct pass_watcher *watcher,
                         const struct progress *progress, struct error *error)
{
    if (layer_is_frozen(layer))
        return true;
    SCOPED(layer_free) struct layer copy = layer_clone(layer);
    struct exit_wish wish = {layer->exit_was_moved ? layer->stairs.exit : NO_TILE,
                             layer->kept_far_from};
    return run_passes(&copy, wish, watcher, progress, error);
}

/*
 * Whether the layer below, starting at this one's exit, ends where it must by its own choice. Its
 * paint is left off, since painting it must not change this layer.
 */
static bool suits_layer_below(const struct layer *layer, const struct progress *progress)
{
    struct settings unpinned = *layer->below;
    unpinned.frozen_below = unpinned.exit_below = NO_TILE;
    unpinned.paint_applies = false;
    SCOPED(layer_free) struct layer below = layer_make(layer->index + 1, &layer->grid, &unpinned);
    struct build_context build = {progress, .bare = true};
    return making_complete(&below, layer, &build, &(struct error){0}) &&
           tile_same(below.map.exit, layer->settings->exit_below);
}

/*
 * Where a frozen layer fixes the next layer's exit, this one's must keep far from it, or that layer
 * would be too short. Returns whether the exit that the passes have just chosen is too near.
 */
static bool exit_is_too_near(const struct layer *layer, const struct progress *progress)
{
    struct tile below = layer->settings->exit_below;
    return layer->below && tile_exists(below) && tile_exists(layer->map.exit) &&
           !exit_is_far_from(&layer->grid, layer->map.exit, below) &&
           !suits_layer_below(layer, progress);
}

/* Runs the passes again. If they fail, the last run stands unless a frozen layer needs this one. */
static bool move_exit(struct layer *layer, struct exit_wish wish, const struct progress *progress,
                      struct error *error)
{
    struct error_mark mark = error_mark(error);
    if (run_passes(layer, wish, NULL, progress, error))
        return true;
    if (error->cancelled ||
        (tile_exists(wish.at) && tile_same(wish.at, layer->settings->frozen_below))) {
        layer_drop_map(layer);
        return false;
    }
    error_rewind(error, mark);
    return true;
}

/* Returns whether the roll has floor and has passed `require` each time that it was judged. */
static bool passes_judge(struct judge *judge, const struct layer *layer)
{
    const struct filter *tests = &layer->settings->tests;
    if (judge && layer_lacks_floor(layer))
        judge->shortfall = NO_FLOOR;
    if (!judge || judge->shortfall || !tests->conditions.count)
        return !judge || !judge->shortfall;
    struct metrics metrics = metrics_measure_for(layer, tests, 0);
    LIST_EACH(tests->conditions, condition) {
        struct test_record *record = &judge->records[condition - tests->conditions.items];
        int64_t value = metrics.values[condition->metric], miss = filter_miss(condition, value);
        if (miss == 0)
            continue;
        int64_t scale = condition->millionths / WHOLE_MISS + 1;
        judge->shortfall += WHOLE_MISS + MIN(miss / scale, WHOLE_MISS);
        if (record->failures++ == 0 || miss < record->least_miss)
            *record = (struct test_record){record->failures, miss, value};
    }
    return !judge->shortfall;
}

/*
 * The passes first run as if the exit were free, and again only if it is wanted elsewhere. So
 * freezing or painting the layer below leaves this one exactly as it was. With a judge, every run
 * must pass, and the rest are skipped once one has failed.
 */
static bool make_level(struct layer *layer, struct judge *judge, const struct progress *progress,
                       struct error *error)
{
    if (!run_passes(layer, (struct exit_wish){NO_TILE, NO_TILE}, NULL, progress, error))
        return false;
    bool passing = passes_judge(judge, layer);
    struct tile wanted = layer->stairs.exit;
    if (passing && !tile_same(wanted, layer->map.exit) && exit_is_too_near(layer, progress)) {
        if (!move_exit(layer, (struct exit_wish){NO_TILE, layer->settings->exit_below}, progress,
                       error))
            return false;
        passing = passes_judge(judge, layer);
    }
    if (passing && tile_exists(wanted) && !tile_same(wanted, layer->map.exit)) {
        if (!move_exit(layer, (struct exit_wish){wanted, NO_TILE}, progress, error))
            return false;
        passes_judge(judge, layer);
    }
    return true;
}

/* Without joining nothing may be dug, so whatever the paint has buried moves to open floor. */
static void move_onto_floor(struct layer *layer)
{
    struct tile_map *map = &layer->map;
    if (tile_exists(map->start))
        map->start = plane_nearest(&map->walkable, &layer->grid, map->start);
    if (tile_exists(map->exit))
        map->exit = plane_nearest(&map->walkable, &layer->grid, map->exit);
    if (tile_same(map->exit, map->start))
        map->exit = NO_TILE;
}

/* Paint stays where it is while the cave under it changes, so it may come to bar the way. */
static void lay_paint(struct layer *layer)
{
    struct edit *strokes = settings_strokes(layer->settings);
    if (!strokes)
        return;
    layer_paint(layer, strokes);
    SCOPED(tile_map_free) struct tile_map before = tile_map_clone(&layer->map);
    SCOPED(plane_free) struct plane painted = paint_tiles(strokes, &layer->grid);
    if (layer_is_joined(layer))
        layer->repaired = repair_level(&layer->grid, &layer->map, &painted);
    else
        move_onto_floor(layer);
    if (layer->repaired)
        notes_add(&layer->notes, "the paint barred the way in this cave, so a way was opened");
    if (layer->repaired || !layer_is_joined(layer))
        layer->repairs = paint_add_difference(NULL, &before, &layer->map);
}

void making_keep_joined(struct layer *layer, struct tile *tile, unsigned *keys)
{
    struct tile_map *map = &layer->map;
    if (!layer_is_joined(layer) || !tile_exists(map->exit)) {
        if (!plane_get(&map->walkable, *tile))
            *tile = plane_nearest(&map->walkable, &layer->grid, *tile);
        return;
    }
    if (!reach_exit(&layer->grid, map, *tile, ALL_KEYS | KEY_TO_OPTIONAL) &&
        !tile_same(*tile, map->exit)) {
        SCOPED(tile_map_free) struct tile_map before = tile_map_clone(map);
        SCOPED(plane_free)
        struct plane painted = paint_tiles(settings_strokes(layer->settings), &layer->grid);
        *tile = repair_way_from(&layer->grid, map, *tile, &painted);
        layer->repairs = paint_add_difference(layer->repairs, &before, map);
        layer->repaired = false;
    }
    *keys = repair_keys(&layer->grid, map, *tile, *keys);
}

/* Rolling */

static bool make_state(struct layer *layer, const struct layer *above, int roll,
                       const struct build_context *build, struct error *error)
{
    if (roll != layer->roll)
        layer_drop_state(layer);
    layer->roll = roll;
    layer->stairs = making_stairs(layer, above);
    return layer->state.floor.words || making_seek(layer, layer->stepped_to, build, error);
}

bool making_roll(struct layer *layer, const struct layer *above, int roll,
                 const struct build_context *build, struct error *error)
{
    return make_state(layer, above, roll, build, error) &&
           make_level(layer, NULL, build->progress, error);
}

/* Names the test that failed most often, and its nearest miss, in a note or else in an error. */
static void report_miss(struct layer *layer, const struct test_record *records, int rolls,
                        struct error *error)
{
    const struct settings *settings = layer->settings;
    size_t worst = 0;
    for (size_t i = 1; i < settings->tests.conditions.count; i++)
        worst = records[i].failures > records[worst].failures ? i : worst;
    const struct condition *condition = &settings->tests.conditions.items[worst];
    struct phrase nearest = metric_format(condition->metric, records[worst].nearest);
    if (!error)
        notes_add(&layer->notes,
                  "no roll meets %s, so this is the nearest miss of %d; a larger grid may help",
                  condition->text, rolls);
    else if (!records[worst].failures || !*nearest.text)
        error_add(error, settings->require_location,
                  "require: none of %d rolls of layer %d had floor with a way to the exit", rolls,
                  layer->index + 1);
    else
        error_add(
            error, settings->require_location,
            "require: none of %d rolls of layer %d passed; %s failed in %d, and its nearest "
            "miss was %s; loosen it, use a larger grid, raise `attempts` or set `unmet: nearest`",
            rolls, layer->index + 1, condition->text, records[worst].failures, nearest.text);
}

/*
 * Rolls a finished layer without edits until it can be made, has floor and passes `require`, and
 * leaves it as that roll. If none does, it is left as the nearest miss, or that is an error.
 */
static bool roll_until_lucky(struct layer *layer, const struct layer *above,
                             const struct build_context *build, struct error *error)
{
    const struct settings *settings = layer->settings;
    size_t test_count = settings->tests.conditions.count;
    SCOPED_MEMORY struct test_record *records = alloc_zeroed(test_count, sizeof *records);
    struct error_mark mark = error_mark(error);
    int tiles = grid_interior(&layer->grid), roll = 0, nearest = NO_ROLL;
    int most_failures = settings->attempts_are_given
                            ? settings->attempts
                            : CLAMP(MOST_FAILED_TILES / tiles, FEWEST_FAILURES, MOST_FAILURES);
    int64_t least_shortfall = NO_FLOOR;
    for (; roll < settings->attempts && (nearest != NO_ROLL || roll < most_failures); roll++) {
        struct judge judge = {records, .shortfall = 0};
        bool made = (!roll || progress_report(build->progress, "rolling again", roll,
                                              settings->attempts, error)) &&
                    make_state(layer, above, roll, build, error) &&
                    make_level(layer, &judge, build->progress, error);
        if (made && (!judge.shortfall || (!test_count && tiles > LUCKLESS_TILES)))
            return true;
        if (error->cancelled || error->hopeless)
            return false;
        if (made && judge.shortfall < least_shortfall) {
            least_shortfall = judge.shortfall;
            nearest = roll;
        }
        error_rewind(error, mark);
    }
    if (!making_roll(layer, above, MAX(nearest, 0), build, error))
        return false;
    bool lenient = settings->unmet == UNMET_NEAREST || build->take_nearest;
    if (test_count)
        report_miss(layer, records, roll, lenient ? NULL : error);
    return lenient || !test_count;
}

/*
 * Decides which roll the layer shows. Stepping, a held exit and work by hand play no part in that,
 * so a layer with any of them is rolled on a copy without them. Any other is left made, apart from
 * its paint.
 */
static bool choose_roll(struct layer *layer, const struct layer *above,
                        const struct build_context *build, int *roll, struct error *error)
{
    const struct settings *settings = layer->settings;
    bool stepped = !moment_same(layer->stepped_to, MOMENT_FINISHED);
    *roll = settings_cave(settings).roll != NO_ROLL ? settings_cave(settings).roll : layer->roll;
    /* Running a stepped layer to its end may take long, and only `require` is worth the wait. */
    if (settings_cave(settings).roll != NO_ROLL || layer->roll_is_chosen ||
        (stepped && !settings->tests.conditions.count))
        return true;
    struct settings unpainted = *settings;
    unpainted.paint_applies = false;
    /* An exit that is painted meets the layer below, so the one that the passes choose need not. */
    if (edits_have(settings_strokes(settings), MATERIAL_EXIT))
        unpainted.painted_below = unpainted.frozen_below = NO_TILE;
    SCOPED(layer_free) struct layer copy = layer_make(layer->index, &layer->grid, &unpainted);
    struct layer *rolled =
        stepped || settings->paint_applies || tile_exists(layer->held_exit) ? &copy : layer;
    copy.below = layer->below;
    copy.scenery = shared_keep(layer->scenery);
    layer->roll_is_chosen = roll_until_lucky(rolled, above, build, error);
    *roll = rolled->roll;
    if (!layer->roll_is_chosen)
        layer_drop_state(rolled);
    return layer->roll_is_chosen;
}

static bool make_map(struct layer *layer, const struct layer *above,
                     const struct build_context *build, struct error *error)
{
    const struct settings *settings = layer->settings;
    if (settings->frozen) {
        if (!make_state(layer, above, 0, build, error))
            return false;
        layer->map = tile_map_clone(&settings->frozen->map);
        tile_map_use(&layer->map, settings->catalogue);
        layer->islands = settings->frozen->islands;
        return true;
    }
    /* Scenery that nothing waits for comes last, when joining has given its memory back. */
    if (settings_use_biomes(settings) ||
        (!build->bare && settings->scenery.regions.follow == FOLLOW_CHAMBERS))
        layer_need_scenery(layer);
    int roll = 0;
    if (!choose_roll(layer, above, build, &roll, error) ||
        (!layer_is_made(layer) && !making_roll(layer, above, roll, build, error)))
        return false;
    lay_paint(layer);
    return true;
}

bool making_complete(struct layer *layer, const struct layer *above,
                     const struct build_context *build, struct error *error)
{
    making_drop_outdated(layer, above);
    if (!layer_is_made(layer) && !make_map(layer, above, build, error))
        return false;
    if (!build->bare)
        layer_need_scenery(layer);
    /* A treasure stays where it was first put, while the walls round it change. */
    if (layer_has_treasure(layer) && !tile_exists(layer->held_exit))
        layer->held_exit = layer->map.exit;
    return true;
}
