/* The overlays and their legends, on the screen and in a picture of it. */
#include "views/scene.h"

#include "export/export.h"
#include "tui/theme.h"

enum { GRADES = 10 };

const char *const overlay_names[] = {"none",     "biomes",      "heights", "islands",
                                     "distance", "last change", "plan"};

const char *const overlay_abouts[] = {
    [OVERLAY_NONE] = "The map in its own colours",
    [OVERLAY_BIOMES] = "Which biome each tile is in",
    [OVERLAY_HEIGHTS] = "How high the walls and the floor are",
    [OVERLAY_ISLANDS] = "The separate caves, before joining",
    [OVERLAY_DISTANCE] = "How far each tile is from the start",
    [OVERLAY_CHANGE] = "What the last change did",
    [OVERLAY_PLAN] = "The paths, rooms and links that flow has planned",
};

/*
 * The grades run from dark to light, so that their order survives colour blindness. None is as dark
 * as rock, or has the colour of water.
 */
static const colour grade_colours[GRADES] = {
    0x875F87, 0x875FAF, 0x8787AF, 0x5FAFAF, 0x5FD7AF,
    0x87D787, 0xAFD75F, 0xD7D75F, 0xFFFF87, 0xFFFFD7,
};

/* For islands and paths, which have no order. */
static const colour group_colours[] = {
    0x5FD7AF, 0xD7AF87, 0xAFD787, 0xAF87D7, 0xD7D75F, 0xD787AF, 0xAFD7FF,
};

/* Ground about which an overlay says nothing. */
#define BARE_GROUND 0x949494

/* Rock stays dark under every overlay, so that the cave keeps its shape. */
static struct cell rock_cell(colour ink, int glyph)
{
    return (struct cell){(uint32_t)glyph, {ink, COLOUR_GROUND, STYLE_FAINT}};
}

/* The glyph only repeats what the colour says, so it is kept quiet. */
static struct cell ground_cell(colour paper, int glyph)
{
    int brightness = colour_brightness(paper);
    return (struct cell){
        (uint32_t)glyph,
        {shade_fit(paper, brightness + (brightness < 140 ? 80 : -88), 256), paper, 0}};
}

static struct cell graded(int grade)
{
    return ground_cell(grade_colours[grade], '0' + grade);
}

static struct cell biome_cell(const struct catalogue *catalogue, enum biome biome, bool wall)
{
    colour vivid = shade_saturate(catalogue->biomes[biome].colour, 320);
    if (wall)
        return rock_cell(shade_fit(vivid, 104, 256), catalogue->kinds[TILE_WALL].glyph);
    return ground_cell(shade_fit(vivid, 148, 256), catalogue->biomes[biome].initial);
}

static struct cell group_cell(int group)
{
    return ground_cell(group_colours[(unsigned)group % COUNT_OF(group_colours)], 'a' + group % 26);
}

static struct cell change_cell(bool opened)
{
    return opened ? (struct cell){'+', {0x000000, 0x87D75F, STYLE_BOLD}}
                  : (struct cell){'x', {0xFFFFFF, 0xD70000, STYLE_BOLD}};
}

/* A height is its own digit, until there are more than nine of them. */
static int height_grade(const struct layer *layer, int height)
{
    int tallest = MAX(layer->settings->scenery.landscape.height, GRADES - 1);
    return CLAMP((height * (GRADES - 1) + tallest - 1) / tallest, 0, GRADES - 1);
}

static uint32_t greatest_cost(const struct overlay *overlay)
{
    const struct distances *distances = overlay->distances;
    return distances->costs
               ? distances->costs[grid_slot(&overlay->layer->grid, distances->farthest)]
               : 0;
}

/* Whether a room is the first of its path. The rooms of a path follow one another. */
static bool begins_path(const struct graph *graph, int room)
{
    return !room || strcmp(graph->rooms.items[room].path, graph->rooms.items[room - 1].path) != 0;
}

/* Other links need no mark: they are open, or show a door, a lock or a chasm of their own. */
static const struct cell secret_link = {'S', {0xFFFFFF, 0x5F00AF, STYLE_BOLD}};

/* A room has its path's colour, and the ways between the rooms are lighter and have its letter. */
static struct cell plan_cell(const struct layer *layer, struct tile tile, int glyph)
{
    const struct graph *graph = layer->state.graph;
    if (tile_map_kind(&layer->map, tile)->hidden)
        return secret_link;
    int path = 0;
    for (int room = graph_room_at(graph, &layer->grid, tile); room > 0; room--)
        path += begins_path(graph, room);
    struct cell own = group_cell(path);
    return plane_get(&graph->ways, tile) ? own
                                         : ground_cell(shade_fit(own.style.paper, 120, 256), glyph);
}

struct cell overlay_cell(const struct overlay *overlay, struct tile tile, bool wall, int glyph)
{
    const struct layer *layer = overlay->layer;
    if (overlay->kind == OVERLAY_BIOMES)
        return biome_cell(layer->map.catalogue, layer_biome(layer, tile), wall);
    if (overlay->kind == OVERLAY_CHANGE && overlay->before->words &&
        plane_get(overlay->before, tile) == wall)
        return change_cell(!wall);

    int grade =
        overlay->kind == OVERLAY_HEIGHTS ? height_grade(layer, layer_height(layer, tile)) : 0;
    if (wall)
        return grade ? rock_cell(grade_colours[grade], '0' + grade) : rock_cell(0x3A3A3A, glyph);
    if (grade) /* Floor has letters, which tell it from wall where there is no colour. */
        return ground_cell(grade_colours[grade], 'a' + grade - 1);
    if (overlay->kind == OVERLAY_ISLANDS && islands_at(overlay->islands, tile) >= 0)
        return group_cell(islands_at(overlay->islands, tile));
    if (overlay->kind == OVERLAY_PLAN &&
        graph_room_at(layer->state.graph, &layer->grid, tile) != NO_ROOM)
        return plan_cell(layer, tile, glyph);
    const uint32_t *costs = overlay->kind == OVERLAY_DISTANCE ? overlay->distances->costs : NULL;
    uint64_t cost = costs ? costs[grid_slot(&layer->grid, tile)] : UNREACHED;
    return cost == UNREACHED ? ground_cell(BARE_GROUND, glyph)
                             : graded((int)(cost * GRADES / (greatest_cost(overlay) + 1)));
}

colour overlay_colour(struct cell cell)
{
    if (!(cell.style.flags & STYLE_FAINT))
        return cell.style.paper;
    return shade_at(shade_saturate(cell.style.ink, 640), colour_brightness(cell.style.ink) * 3 / 8);
}

/* What an overlay's colours and glyphs mean. */
struct explanation {
    struct cell cells[MAX_BIOMES];
    struct image_key keys[MAX_BIOMES]; /* the same entries, with their meanings */
    int count;
    bool is_scale; /* the entries are steps of one scale, so a line of text shows only the cells */
    char remark[64]; /* follows them on that line */
};

static void add_key(struct explanation *legend, struct cell cell, struct image_key key)
{
    if (legend->count == COUNT_OF(legend->cells))
        return;
    key.colour = overlay_colour(cell);
    legend->cells[legend->count] = cell;
    legend->keys[legend->count++] = key;
}

#define ADD_ENTRY(legend, cell, ...) add_key(legend, cell, image_key_of(0, __VA_ARGS__))
#define REMARK(legend, ...) text_append((legend)->remark, sizeof(legend)->remark, __VA_ARGS__)

static void explain_heights(const struct layer *layer, struct explanation *legend)
{
    int tallest = layer->settings->scenery.landscape.height;
    for (int height = 1; height <= tallest; height++) {
        int grade = height_grade(layer, height);
        if (height == tallest || grade != height_grade(layer, height + 1))
            ADD_ENTRY(legend, rock_cell(grade_colours[grade], '0' + grade), "%s%d",
                      tallest < GRADES ? "" : "up to ", height);
    }
    bool uneven = layer->settings->scenery.landscape.floor == FLOOR_NOISE;
    REMARK(legend, "walls from 1 to %d%s", tallest, uneven ? "; floor likewise, from a" : "");
}

static void explain(const struct overlay *overlay, struct explanation *legend)
{
    const struct layer *layer = overlay->layer;
    const struct catalogue *catalogue = layer->map.catalogue;
    const struct graph *graph = layer->state.graph;
    enum overlay_kind kind = overlay->kind;
    legend->is_scale =
        kind == OVERLAY_HEIGHTS || kind == OVERLAY_ISLANDS || kind == OVERLAY_DISTANCE;
    if (kind == OVERLAY_BIOMES) {
        uint64_t present = palette_biomes_present(layer); /* A preset may have dozens more. */
        BIOMES_EACH(catalogue, biome)
            if (present >> biome & 1)
                ADD_ENTRY(legend, biome_cell(catalogue, biome, false), "%s",
                          catalogue->biomes[biome].name);
    } else if (kind == OVERLAY_HEIGHTS) {
        explain_heights(layer, legend);
    } else if (kind == OVERLAY_ISLANDS) {
        for (int i = 0; i < MIN(overlay->islands->count, COUNT_OF(group_colours)); i++)
            ADD_ENTRY(legend, group_cell(i), "island %d", i + 1);
        REMARK(legend, "%d before joining, a letter each", overlay->islands->count);
    } else if (kind == OVERLAY_DISTANCE) {
        int farthest = (int)(greatest_cost(overlay) / COST_SIDE);
        for (int grade = 0; grade < GRADES; grade++)
            ADD_ENTRY(legend, graded(grade), "from %d", (farthest * grade + GRADES - 1) / GRADES);
        REMARK(legend, "0 to %d tiles from the start, in tenths", farthest);
    } else if (kind == OVERLAY_CHANGE) {
        ADD_ENTRY(legend, change_cell(true), "opened");
        ADD_ENTRY(legend, change_cell(false), "closed");
        if (!overlay->before->words)
            REMARK(legend, "nothing has changed yet");
    } else if (kind == OVERLAY_PLAN && graph) {
        for (int room = 0; room < (int)graph->rooms.count; room++)
            if (begins_path(graph, room))
                ADD_ENTRY(legend, group_cell(legend->count), "%s", graph->rooms.items[room].path);
        if (tile_map_count(&layer->map, TILE_SECRET))
            ADD_ENTRY(legend, secret_link, "secret");
    } else if (kind == OVERLAY_PLAN) {
        REMARK(legend, "only the algorithm flow has one");
    }
}

void overlay_draw_legend(const struct overlay *overlay, const struct canvas *canvas, int y)
{
    struct explanation legend = {0};
    explain(overlay, &legend);
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%s ", overlay_names[overlay->kind]);
    for (int i = 0; i < legend.count; i++) {
        canvas_put(canvas, x++, y, legend.cells[i].glyph, legend.cells[i].style);
        if (!legend.is_scale)
            x = canvas_print(canvas, x, y, THEME_TEXT, " %s ", legend.keys[i].name);
    }
    canvas_print(canvas, x, y, THEME_TEXT, " %s", legend.remark);
}

static colour recolour(const void *context, struct tile tile, const struct surface *surface)
{
    const struct scene *scene = context;
    int light = scene_light(scene, tile);
    if (light == TORCH_UNSEEN)
        return COLOUR_VOID;
    colour overlaid = scene_overlay_colour(scene, tile);
    return overlaid ? overlaid : palette_face(surface, torch_lighting(scene->torch, light));
}

static struct feature shown_feature(const void *scene, struct tile tile)
{
    return scene_feature(scene, tile);
}

bool scene_write_picture(const struct scene *scene, const struct output *output, FILE *stream,
                         struct error *error)
{
    struct explanation legend = {0};
    if (scene->overlay)
        explain(scene->overlay, &legend);
    struct image_style style = {
        .live = scene->plain && !scene->overlay ? scene_live(scene) : NULL,
        .raw_floor = scene->raw ? &scene->layer->state.floor : NULL,
        .route = scene->route,
        .player = scene->plain ? NULL : &scene->player,
        .subject = scene->overlay ? overlay_names[scene->overlay->kind] : NULL,
        .keys = legend.keys,
        .key_count = legend.count,
        .keeps_pools = true,
        .context = scene,
        .recolour = recolour,
        .feature = shown_feature,
    };
    return picture_write_as(&style, output, stream, error);
}
