/* The editor's changes to a map: settings, algorithms, steps and drawn tiles. */
#include "editor/editor.h"

/* Takes out what the panel gave one layer, or any. Returns the scope for a new value. */
static struct scope make_way(const struct editor *editor, struct config *config, int layer,
                             const struct setting *setting)
{
    if (setting->whole_world || editor->document.game.world.layer_count == 1)
        layer = ALL_LAYERS;
    for (int other = ALL_LAYERS; other < MAX_LAYERS; other++)
        if (layer == ALL_LAYERS || other == layer)
            config_unset(config, (struct scope){PRIORITY_PANEL, other}, setting);
    return (struct scope){PRIORITY_PANEL, layer};
}

static void assign(const struct editor *editor, struct config *config, int layer,
                   const struct setting *setting, union value value)
{
    config_set(config, (struct assignment){setting, make_way(editor, config, layer, setting), value,
                                           NO_LOCATION});
}

/* Takes over the config. Editing one deeper layer fixes the exits above it. */
static bool revise(struct editor *editor, struct config *config, int layer, const char *change)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    world_fix_exits(&next.game.world, MAX(layer, 0));
    bool ok = editor_revise(editor, &next, config, &error);
    config_free(config);
    return editor_commit(editor, &next, ok, &error, change);
}

bool editor_set(struct editor *editor, int layer, const struct setting *setting, union value value)
{
    struct config config = config_clone(editor_config(editor));
    assign(editor, &config, layer, setting, value);
    return revise(editor, &config, layer, setting->key);
}

bool editor_unset(struct editor *editor, int layer, const struct setting *setting)
{
    struct config config = config_clone(editor_config(editor));
    make_way(editor, &config, layer, setting);
    return revise(editor, &config, layer, setting->key);
}

bool editor_reseed(struct editor *editor, uint64_t seed)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    next.layer = 0;
    bool ok =
        game_reseed(&next.game, seed, &editor->build, &error) && editor_keep_work(editor, &error);
    return editor_commit(editor, &next, ok, &error, "the new seed");
}

struct config editor_config_with(const struct editor *editor, int algorithm)
{
    struct config config = config_clone(editor_config(editor));
    struct choice_list stages = editor_layer(editor)->stages;
    stages.items[stages.count - 1] = (unsigned char)algorithm;
    assign(editor, &config, editor->document.layer, SETTING(algorithm),
           (union value){.list = stages});
    return config;
}

bool editor_switch(struct editor *editor, int algorithm)
{
    struct config config = editor_config_with(editor, algorithm);
    return revise(editor, &config, editor->document.layer, "the change of algorithm");
}

/* Where an older layout put the start and the exit, settings keep them. Its tunnels stay too. */
static void take_as_layout(const struct editor *editor, struct config *config)
{
    const struct layer *layer = editor_layer(editor);
    const struct layout *old = layer->settings.layout;
    struct layout *layout =
        old ? layout_centre(old, &layer->grid) : layout_make(layer->grid.width, layer->grid.height);
    int index = layer->index;
    if (tile_exists(layout->exit))
        assign(editor, config, index, SETTING(exit),
               (union value){.placement = layer->settings.exit});
    if (tile_exists(layout->start) && index == 0)
        assign(editor, config, 0, SETTING(start),
               (union value){.placement = layer->settings.start});
    else if (tile_exists(layout->start))
        assign(editor, config, index - 1, SETTING(exit),
               (union value){.placement = layer[-1].settings.exit});

    layout->start = layout->exit = NO_TILE;
    plane_free(&layout->floor);
    layout->floor = plane_clone(&layer->state.floor);
    plane_keep(&layout->tunnel, &layout->floor);
    config_set(config, (struct assignment){
                           SETTING(layout), {PRIORITY_PANEL, index}, .value.layout = layout});
    layout_free(layout);
}

/* A stage that ends here would take in such tiles, though they do not show yet. */
static bool is_drawn_on_later(const struct layer *layer)
{
    size_t count = layer->marks.strokes.count;
    return count && moment_before(layer->state.at, layer->marks.strokes.items[count - 1].at);
}

/*
 * The stages so far, with settings that end them at this very moment and leave room for one more.
 * Where settings cannot, as halfway through a walk, the floor becomes a layout and there are none.
 */
static struct choice_list stages_so_far(const struct editor *editor, struct config *config,
                                        int next)
{
    const struct layer *layer = editor_layer(editor);
    struct choice_list stages = layer->stages;
    int now = layer_algorithm(layer);
    stages.count = layer->state.at.stage;
    const struct setting *generations =
        algorithm_is_listed(&stages, now) ? NULL : algorithm_generations(now);
    stages.count++;

    bool at_end = layer->state.at.step == layer->state.length;
    if (stages.count < MAX_NAMES && !algorithm_is_listed(&stages, next) &&
        (at_end || generations) && !is_drawn_on_later(layer)) {
        if (!at_end)
            assign(editor, config, layer->index, generations,
                   (union value){.number = layer->state.at.step});
        return stages;
    }
    take_as_layout(editor, config);
    return (struct choice_list){0};
}

/* Takes over the config, and goes to generation 0 of its last stage. */
static bool begin_automaton(struct editor *editor, struct config *config, bool keeps_strokes)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    struct world *world = &next.game.world;
    world_fix_exits(world, next.layer);
    if (!keeps_strokes)
        world->layers[next.layer].marks.strokes.count = 0;
    bool ok = editor_revise(editor, &next, config, &error) &&
              world_need(world, next.layer, &editor->build, &error);
    struct moment first = {world->layers[next.layer].stages.count - 1, 0};
    ok = ok && world_seek(world, next.layer, first, &editor->build, &error);
    config_free(config);
    return editor_commit(editor, &next, ok, &error, "the added automaton");
}

bool editor_append(struct editor *editor, int algorithm, int code)
{
    struct config config = config_clone(editor_config(editor));
    struct choice_list stages = stages_so_far(editor, &config, algorithm);
    stages.items[stages.count++] = (unsigned char)algorithm;
    assign(editor, &config, editor->document.layer, SETTING(algorithm),
           (union value){.list = stages});
    if (algorithm == ALGORITHM_wolfram)
        assign(editor, &config, editor->document.layer, SETTING(wolfram.code),
               (union value){.number = code});
    return begin_automaton(editor, &config, stages.count > 1); /* or else the layout has them */
}

bool editor_recode(struct editor *editor, int code)
{
    struct config config = config_clone(editor_config(editor));
    assign(editor, &config, editor->document.layer, SETTING(wolfram.code),
           (union value){.number = code});
    return begin_automaton(editor, &config, true);
}

bool editor_seek(struct editor *editor, struct moment target)
{
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = world_seek(&next.game.world, next.layer, target, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, NULL);
}

bool editor_step(struct editor *editor, int steps)
{
    struct moment target;
    return game_step_target(editor_layer(editor), steps, &target) && editor_seek(editor, target);
}

bool editor_toggle_tile(struct editor *editor, struct tile tile)
{
    if (!grid_is_interior(&editor_layer(editor)->grid, tile)) {
        editor_say(editor, TONE_BAD, "The outer ring is always wall");
        return false;
    }
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = world_draw(&next.game.world, next.layer, tile, &editor->build, &error);
    return editor_commit(editor, &next, ok, &error, "the drawn tile");
}
