/* The gif format: one layer being made, from its first step to the moment that it is at. */

#include "algorithms/rewrite/rewrite.h"
#include "export/inside.h"
#include "world/pass_record.h"

#ifdef HAVE_GIFLIB

enum {
    USUAL_SCALE = 16,
    USUAL_SIDE = 1280, /* a chosen scale keeps both sides within this, if any scale does */
    MOST_PIXELS = 1 << 26,

    /* A stage with more steps than these is shown at evenly spaced steps. */
    MOST_GENERATIONS_SHOWN = 300,
    MOST_STEPS_SHOWN = 60,
    TURN_FRAMES_A_SECOND = 10, /* of rewrite rules, which set their own pace */

    PATTERN_GENERATIONS = 120, /* for a pattern that has not been stepped */

    /* These times are in hundredths of a second. */
    STAGE_TIME = 300,
    SHORTEST_FRAME = 5,
    LONGEST_FRAME = 50,
    TUNNEL_FRAME = 15,
    PASS_FRAME = 60,
    LAST_FRAME = 300,
};

struct animation {
    const struct output *output;
    FILE *stream;
    const struct layer *layer;
    const struct coverage *coverage;
    struct picture_legend *legend, *tones_legend; /* for the level, and for an automaton's frames */
    const struct picture_legend *painted;         /* the one that `pixels` has */
    int height;                                   /* of a frame, with its legend */
    colour *pixels;
    struct gif *gif;
    struct timeline *timeline;
    struct state state;          /* of the frame that is being painted */
    struct rewrite_watch *rules; /* on that state, while its stage is `rewrite` */
};

static bool is_plain(const struct layer *layer)
{
    return image_style_tones(&(struct image_style){0}, layer);
}

/* Such a pattern has no past to show, so its animation shows what becomes of it. */
static bool is_unstepped_pattern(const struct layer *layer)
{
    return is_plain(layer) && layer->settings->stage_count == 1 && layer->state.at.step == 0;
}

static colour show_working_glyph(const void *rules, struct tile tile, const struct surface *surface)
{
    struct working_look look = rewrite_watch_look(rules, tile);
    return look.glyph ? colour_mix(look.paper, look.ink, 48) : palette_face(surface, DAYLIGHT);
}

/* Adds a frame that shows a layer, or only `live` in two tones if that is not NULL. */
static void add_frame(struct animation *animation, const struct layer *layer,
                      const struct plane *live, const char *caption, int hundredths)
{
    struct image_style style = {.live = live,
                                .context = animation->rules,
                                .recolour = animation->rules ? show_working_glyph : NULL};
    struct picture_legend *legend = live ? animation->tones_legend : animation->legend;
    legend->title = phrase_of("%s", caption);
    int width = animation->coverage->size.x, top = animation->coverage->size.y;
    /* If the legend is there already, only its title has changed. */
    int height = legend == animation->painted ? top + legend->title_rows : animation->height;
    animation->painted = legend;
    struct layer_image *image = layer_image_make(layer, animation->coverage, &style);
    for (int y = 0; y < height; y++) {
        colour *pixels = animation->pixels + (ptrdiff_t)y * width;
        if (y < top)
            layer_image_paint_row(image, (struct pixel_row){pixels, width, y});
        else
            picture_legend_paint_row(legend, (struct pixel_row){pixels, width, y - top});
    }
    layer_image_free(image);
    gif_add_frame(animation->gif, animation->pixels, hundredths);
}

/* Adds a frame of the state, with no passes run on it. Biomes would drown an automaton's tiles. */
static void add_state(struct animation *animation, int hundredths)
{
    struct layer unfinished = *animation->layer;
    unfinished.state = animation->state;
    unfinished.map = state_to_map(&animation->state, animation->state.catalogue);
    struct phrase caption = caption_moment(&unfinished);
    if (animation->rules)
        phrase_add(&caption, "  %s", rewrite_watch_caption(animation->rules).text);
    bool automaton = layer_stage(&unfinished)->algorithm->generations;
    add_frame(animation, &unfinished, automaton ? state_live(&unfinished.state) : NULL,
              caption.text, hundredths);
    tile_map_free(&unfinished.map);
}

static bool seek(struct animation *animation, struct moment target, struct error *error)
{
    struct pipeline pipeline = layer_pipeline(animation->layer);
    return timeline_seek(animation->timeline, &pipeline, target, &animation->state,
                         animation->output->progress, error);
}

/* Adds the frames of a `rewrite` stage from its step 0 to `last`. */
static bool add_turns(struct animation *animation, int last, struct error *error)
{
    struct pipeline pipeline = layer_pipeline(animation->layer);
    const struct progress *progress = animation->output->progress;
    double shown_for = 0.5; /* seconds */
    for (struct moment at = animation->state.at;;) {
        const struct plan *plan =
            timeline_plan(animation->timeline, &pipeline, at.stage, progress, error);
        animation->rules = rewrite_watch_open(plan, &animation->state, progress, error);
        if (!animation->rules)
            return false;
        add_state(animation, (int)(100 * shown_for));
        struct rewrite_pace pace = rewrite_watch_pace(animation->rules);
        rewrite_watch_free(animation->rules);
        animation->rules = NULL;
        if (at.step >= last)
            return true;
        int turns = (int)ceil(pace.turns_a_second / TURN_FRAMES_A_SECOND);
        shown_for = turns / pace.turns_a_second;
        at.step += MIN(turns, MIN(pace.turns_left, last - at.step));
        if (!output_goes_on(animation->output, animation->stream, at.step, last, error) ||
            !seek(animation, at, error))
            return false;
    }
}

static bool add_stage(struct animation *animation, int stage, struct error *error)
{
    const struct layer *layer = animation->layer;
    if (!seek(animation, (struct moment){stage, 0}, error))
        return false;
    int steps = stage == layer->state.at.stage ? layer->state.at.step : animation->state.length;
    if (layer->settings->stages[stage].number == ALGORITHM_rewrite && !layer->settings->frozen)
        return add_turns(animation, steps, error);
    if (is_unstepped_pattern(layer))
        steps = PATTERN_GENERATIONS;
    bool automaton = layer->settings->stages[stage].algorithm->generations;
    int shown = MIN(steps, automaton ? MOST_GENERATIONS_SHOWN : MOST_STEPS_SHOWN);
    int hundredths = CLAMP(STAGE_TIME / (shown + 1), SHORTEST_FRAME, LONGEST_FRAME);
    add_state(animation, hundredths);
    for (int frame = 1; frame <= shown; frame++) {
        if (!output_goes_on(animation->output, animation->stream, frame, shown, error) ||
            !seek(animation, (struct moment){stage, (int)((int64_t)steps * frame / shown)}, error))
            return false;
        add_state(animation, hundredths);
    }
    return true;
}

/* Adds the tunnels one by one, and then each other pass. The layer itself follows the last. */
static bool add_passes(struct animation *animation, struct error *error)
{
    const struct output *output = animation->output;
    SCOPED(pass_record_free) struct pass_record record = {0};
    bool ok = pass_record_make(&record, animation->layer, output->progress, error);
    for (int number = 0; ok && number < record.frame_count - 1; number++) {
        SCOPED(pass_frame_free) struct pass_frame frame = pass_record_frame(&record, number);
        struct layer unfinished = *animation->layer;
        unfinished.map = frame.map;
        add_frame(animation, &unfinished, NULL,
                  phrase_of("%s: %s", frame.pass, frame.caption.text).text,
                  frame.digging ? TUNNEL_FRAME : PASS_FRAME);
        ok = output_goes_on(output, animation->stream, number, record.frame_count, error);
    }
    return ok;
}

static bool add_frames(struct animation *animation, struct error *error)
{
    const struct layer *layer = animation->layer;
    bool ok = true;
    for (int stage = 0; ok && stage <= layer->state.at.stage; stage++)
        ok = add_stage(animation, stage, error);
    ok = ok && (is_plain(layer) || add_passes(animation, error));
    if (ok && !is_unstepped_pattern(layer))
        add_frame(animation, layer, NULL, caption_world(animation->output->world, layer).text,
                  LAST_FRAME);
    return ok;
}

bool animation_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct layer *layer = output_one_layer(output);
    int scale = output->scale ? output->scale : USUAL_SCALE;
    struct point size = coverage_measure(&layer->grid, scale).size;
    while (!output->scale && scale > 1 && MAX(size.x, size.y) > USUAL_SIDE)
        size = coverage_measure(&layer->grid, --scale).size;

    struct image_style lit = {0}, tones = {.live = &layer->map.walkable};
    SCOPED_MEMORY struct picture_legend legend = picture_legend_make(layer, layer, &lit, size.x);
    SCOPED_MEMORY struct picture_legend tones_legend =
        picture_legend_make(layer, layer, &tones, size.x);
    size.y += MAX(legend.height, tones_legend.height);
    if (MAX(size.x, size.y) > GIF_LARGEST_SIDE || (int64_t)size.x * size.y > MOST_PIXELS)
        return error_add(error, NO_LOCATION,
                         "the animation would be %dx%d pixels, and the limits are %d a side and "
                         "%d in all; choose a smaller scale",
                         size.x, size.y, GIF_LARGEST_SIDE, MOST_PIXELS);

    SCOPED(coverage_free) struct coverage coverage = coverage_make(&layer->grid, scale);
    SCOPED_MEMORY colour *pixels = alloc_array((size_t)size.x * (size_t)size.y, sizeof *pixels);
    struct animation animation = {output,           stream,  layer,
                                  &coverage,        &legend, &tones_legend,
                                  .height = size.y, pixels,  gif_start(stream, size.x, size.y),
                                  timeline_make(0)};
    bool ok = add_frames(&animation, error);
    gif_finish(animation.gif);
    state_free(&animation.state);
    timeline_free(animation.timeline);
    return ok;
}

#else

bool animation_write(const struct output *output, FILE *stream, struct error *error)
{
    (void)output, (void)stream;
    return error_add(error, NO_LOCATION, "gif needs giflib, and this hexcave was built without it");
}

#endif
