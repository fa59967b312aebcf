#include "export/animation.h"

#include <stdlib.h>

#include "export/badges.h"
#include "export/gif.h"
#include "world/pass_record.h"

enum {
    USUAL_SCALE = 16,
    USUAL_SIDE = 1280, /* a chosen scale keeps both sides within this, if any scale does */
    MOST_PIXELS = 1 << 26,

    /* A stage with more steps than these is shown at evenly spaced steps. */
    MOST_GENERATIONS_SHOWN = 300,
    MOST_STEPS_SHOWN = 60,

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
    struct coverage coverage;
    colour *pixels;
    struct gif *gif;
    struct timeline *timeline;
    struct state state; /* of the frame that is being painted */
};

static bool is_plain(const struct layer *layer)
{
    return layer->settings->play.view == VIEW_PLAIN && layer_is_pattern(layer);
}

/* Such a pattern has no past to show, so its animation shows what becomes of it. */
static bool is_unstepped_pattern(const struct layer *layer)
{
    return is_plain(layer) && layer->settings->stage_count == 1 && layer->state.at.step == 0;
}

static colour plain_colour(const void *live, struct tile tile, const struct surface *surface)
{
    (void)surface;
    return plane_get(live, tile) ? 0xEEEEEE : COLOUR_VOID;
}

static struct feature no_feature(const void *context, struct tile tile)
{
    (void)context, (void)tile;
    return (struct feature){0};
}

static void add_frame(struct animation *animation, const struct layer *layer, int hundredths)
{
    struct image_style style = {0};
    if (is_plain(animation->layer)) {
        const struct plane *live = state_live(&layer->state);
        style = (struct image_style){
            .raw_floor = live, .context = live, .recolour = plain_colour, .feature = no_feature};
    }
    struct point size = animation->coverage.size;
    struct layer_image *image = layer_image_make(layer, &animation->coverage, &style);
    for (int y = 0; y < size.y; y++) {
        struct pixel_row row = {animation->pixels + (ptrdiff_t)y * size.x, size.x, y};
        layer_image_paint_row(image, y, row.pixels);
        badges_paint_row(layer, &animation->coverage, &style, row);
    }
    layer_image_free(image);
    gif_add_frame(animation->gif, animation->pixels, hundredths);
}

/* Adds a frame of the current state, with no passes run on it. */
static void add_state(struct animation *animation, int hundredths)
{
    struct layer unfinished = *animation->layer;
    unfinished.state = animation->state;
    unfinished.map = state_to_map(&animation->state, animation->state.catalogue);
    add_frame(animation, &unfinished, hundredths);
    tile_map_free(&unfinished.map);
}

static bool seek(struct animation *animation, struct moment target, struct error *error)
{
    struct pipeline pipeline = layer_pipeline(animation->layer);
    return timeline_seek(animation->timeline, &pipeline, target, &animation->state,
                         animation->output->progress, error);
}

static bool add_stage(struct animation *animation, int stage, struct error *error)
{
    const struct layer *layer = animation->layer;
    if (!seek(animation, (struct moment){stage, 0}, error))
        return false;
    int steps = stage == layer->state.at.stage ? layer->state.at.step : animation->state.length;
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
    struct pass_record record;
    bool ok = pass_record_make(&record, animation->layer, animation->output->progress, error);
    for (int number = 0; ok && number < record.frame_count - 1; number++) {
        struct pass_frame frame = pass_record_frame(&record, number);
        struct layer unfinished = *animation->layer;
        unfinished.map = frame.map;
        add_frame(animation, &unfinished, frame.digging ? TUNNEL_FRAME : PASS_FRAME);
        pass_frame_free(&frame);
        ok =
            output_goes_on(animation->output, animation->stream, number, record.frame_count, error);
    }
    pass_record_free(&record);
    return ok;
}

static int choose_scale(const struct grid *grid)
{
    int scale = USUAL_SCALE;
    for (; scale > 1; scale--) {
        struct point size = coverage_size(grid, scale);
        if (MAX(size.x, size.y) <= USUAL_SIDE)
            break;
    }
    return scale;
}

bool animation_write(const struct output *output, FILE *stream, struct error *error)
{
    const struct layer *layer = output_one_layer(output);
    int scale = output->scale ? output->scale : choose_scale(&layer->grid);
    struct point size = coverage_size(&layer->grid, scale);
    if (MAX(size.x, size.y) > GIF_LARGEST_SIDE || (int64_t)size.x * size.y > MOST_PIXELS)
        return error_add(error, NO_LOCATION,
                         "the animation would be %dx%d pixels, and the limits are %d a side and "
                         "%d in all; choose a smaller scale",
                         size.x, size.y, GIF_LARGEST_SIDE, MOST_PIXELS);

    struct gif *gif = gif_start(stream, size.x, size.y, error);
    if (!gif)
        return false;
    struct animation animation = {
        output,
        stream,
        layer,
        coverage_make(&layer->grid, scale),
        alloc_array((size_t)size.x * (size_t)size.y, sizeof(colour)),
        gif,
        .timeline = timeline_make(0),
    };
    bool ok = true;
    for (int stage = 0; ok && stage <= layer->state.at.stage; stage++)
        ok = add_stage(&animation, stage, error);
    ok = ok && (is_plain(layer) || add_passes(&animation, error));
    if (ok && !is_unstepped_pattern(layer))
        add_frame(&animation, layer, LAST_FRAME);
    gif_finish(animation.gif);
    state_free(&animation.state);
    timeline_free(animation.timeline);
    free(animation.pixels);
    coverage_free(&animation.coverage);
    return ok;
}
