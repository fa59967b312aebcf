#include "views/overlay.h"

#include <ctype.h>

#include "palette/palette.h"
#include "tui/theme.h"

enum { GRADES = 10 };

/* Dark to light, so that the order survives colour blindness. */
static const colour grade_colours[GRADES] = {
    0x00005F, 0x5F0087, 0x5F5FAF, 0x005F87, 0x008787,
    0x00AF87, 0x5FAF5F, 0x87D75F, 0xD7D700, 0xFFFF87,
};

static const colour island_colours[] = {
    0x5FAFD7, 0xD7875F, 0x87AF5F, 0xAF87D7, 0xD7D75F, 0xD75F87, 0x5FD7AF,
};

#define PLAIN_WALL \
    ((struct cell){(uint32_t)tile_kinds[TILE_WALL].glyph, {0x4E4E4E, 0x303030, STYLE_FAINT}})
#define OPENED ((struct cell){'+', {0x000000, 0x87D75F, STYLE_BOLD}})
#define CLOSED ((struct cell){'x', {0xFFFFFF, 0xD70000, STYLE_BOLD}})

static struct cell on(colour paper, int glyph)
{
    return (struct cell){(uint32_t)glyph,
                         {colour_brightness(paper) < 110 ? 0xEEEEEE : 0x000000, paper, 0}};
}

static struct cell graded(int grade)
{
    return on(grade_colours[grade], '0' + grade);
}

static struct cell biome_cell(enum biome biome, bool wall)
{
    int initial = (unsigned char)biome_names[biome][0];
    return on(palette_terrain(TILE_WALL, biome, wall ? 2 : 0).paper,
              wall ? toupper(initial) : initial);
}

static struct cell island_cell(int island)
{
    return on(island_colours[island % COUNT_OF(island_colours)], 'a' + island % 26);
}

/* A height is its own digit, until there are more than nine of them. */
static int height_grade(const struct layer *layer, int height)
{
    int tallest = MAX(layer->settings->scenery.landscape.height, GRADES - 1);
    return (height * (GRADES - 1) + tallest - 1) / tallest;
}

static uint32_t greatest_cost(const struct scene *scene)
{
    const struct distances *distances = scene->overlay->distances;
    return distances->costs ? distances->costs[grid_slot(&scene->layer->grid, distances->farthest)]
                            : 0;
}

static struct cell height_cell(const struct layer *layer, struct tile tile, struct cell cell)
{
    int height = layer_height(layer, tile);
    if (height == 0)
        return cell;
    struct cell shaded = graded(height_grade(layer, height));
    if (!tile_map_is_wall(&layer->map, tile)) /* as letters, to tell them from walls */
        shaded.glyph += 'a' - '1';
    return shaded;
}

static struct cell distance_cell(const struct scene *scene, struct tile tile, struct cell cell)
{
    const uint32_t *costs = scene->overlay->distances->costs;
    uint32_t cost = costs ? costs[grid_slot(&scene->layer->grid, tile)] : UNREACHED;
    return cost == UNREACHED ? cell
                             : graded((int)((uint64_t)cost * GRADES / (greatest_cost(scene) + 1)));
}

struct cell overlay_cell(const struct scene *scene, struct tile tile, struct cell cell)
{
    const struct overlay *overlay = scene->overlay;
    bool wall = scene_is_wall(scene, tile);
    int island;
    switch (overlay->kind) {
    case OVERLAY_BIOMES:
        return biome_cell(layer_biome(scene->layer, tile), wall);
    case OVERLAY_HEIGHTS:
        return height_cell(scene->layer, tile, cell);
    case OVERLAY_ISLANDS:
        island = wall ? -1 : islands_at(overlay->islands, tile);
        return island >= 0 ? island_cell(island) : wall ? PLAIN_WALL : cell;
    case OVERLAY_DISTANCE:
        return wall ? PLAIN_WALL : distance_cell(scene, tile, cell);
    case OVERLAY_CHANGE:
        if (overlay->before->words && plane_get(overlay->before, tile) == wall)
            return wall ? CLOSED : OPENED;
        return wall ? PLAIN_WALL : cell;
    default:
        return cell;
    }
}

static int draw_sample(const struct canvas *canvas, int x, int y, struct cell cell,
                       const char *meaning)
{
    canvas_put(canvas, x, y, cell.glyph, cell.style);
    return *meaning ? canvas_print(canvas, x + 1, y, THEME_TEXT, " %s ", meaning) : x + 1;
}

static int draw_grades(const struct canvas *canvas, int x, int y, int first, int last)
{
    for (int grade = first; grade <= last; grade++)
        x = draw_sample(canvas, x, y, graded(grade), "");
    return x;
}

void overlay_draw_legend(const struct scene *scene, const struct canvas *canvas, int y)
{
    static const char *const names[] = {"",        "biomes",   "heights",
                                        "islands", "distance", "last change"};
    const struct overlay *overlay = scene->overlay;
    const struct settings *settings = scene->layer->settings;
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%s ", names[overlay->kind]);
    switch (overlay->kind) {
    case OVERLAY_BIOMES:
        for (enum biome biome = 0; biome < BIOMES; biome++)
            x = draw_sample(canvas, x, y, biome_cell(biome, true), biome_names[biome]);
        canvas_text(canvas, x, y, THEME_DIM, " capitals are wall");
        break;
    case OVERLAY_HEIGHTS:
        x = draw_grades(canvas, x, y, 1,
                        height_grade(scene->layer, settings->scenery.landscape.height));
        x = canvas_print(canvas, x, y, THEME_TEXT, " walls from 1 to %d",
                         settings->scenery.landscape.height);
        if (settings->scenery.landscape.floor == FLOOR_NOISE)
            canvas_text(canvas, x, y, THEME_DIM, "  floor likewise, from a");
        break;
    case OVERLAY_ISLANDS:
        for (int island = 0; island < MIN(overlay->islands->count, COUNT_OF(island_colours));
             island++)
            x = draw_sample(canvas, x, y, island_cell(island), "");
        canvas_print(canvas, x, y, THEME_TEXT, " %d before joining, a letter each",
                     overlay->islands->count);
        break;
    case OVERLAY_DISTANCE:
        x = draw_grades(canvas, x, y, 0, GRADES - 1);
        canvas_print(canvas, x, y, THEME_TEXT, " 0 to %u tiles from the start, in tenths",
                     greatest_cost(scene) / COST_SIDE);
        break;
    case OVERLAY_CHANGE:
        x = draw_sample(canvas, draw_sample(canvas, x, y, OPENED, "opened"), y, CLOSED, "closed");
        if (!overlay->before->words)
            canvas_text(canvas, x, y, THEME_DIM, " nothing has changed yet");
        break;
    default:
        break;
    }
}
