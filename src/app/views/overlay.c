#include "views/overlay.h"

#include <ctype.h>

#include "palette/palette.h"
#include "tui/theme.h"

enum { GRADES = 10 };

/* The grades run from dark to light, so that their order survives colour blindness. */
static const colour grade_colours[GRADES] = {
    0x00005F, 0x5F0087, 0x5F5FAF, 0x005F87, 0x008787,
    0x00AF87, 0x5FAF5F, 0x87D75F, 0xD7D700, 0xFFFF87,
};

static const colour island_colours[] = {
    0x5FAFD7, 0xD7875F, 0x87AF5F, 0xAF87D7, 0xD7D75F, 0xD75F87, 0x5FD7AF,
};

#define PLAIN_WALL \
    ((struct cell){(uint32_t)tile_kinds[TILE_WALL].glyph, {0x444444, 0x121212, STYLE_FAINT}})
#define OPENED ((struct cell){'+', {0x000000, 0x87D75F, STYLE_BOLD}})
#define CLOSED ((struct cell){'x', {0xFFFFFF, 0xD70000, STYLE_BOLD}})

#define NO_CELL ((struct cell){0})

static struct cell on(colour paper, int glyph)
{
    return (struct cell){(uint32_t)glyph, {palette_contrast(paper), paper, 0}};
}

static struct cell graded(int grade)
{
    return on(grade_colours[grade], '0' + grade);
}

static struct cell biome_cell(enum biome biome, bool wall)
{
    int initial = (unsigned char)BIOME_INITIALS[biome];
    return on(palette_colours(TILE_WALL, biome)->ramp[wall ? 0 : 2],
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

static uint32_t greatest_cost(const struct overlay *overlay)
{
    const struct distances *distances = overlay->distances;
    return distances->costs
               ? distances->costs[grid_slot(&overlay->layer->grid, distances->farthest)]
               : 0;
}

static struct cell height_cell(const struct layer *layer, struct tile tile)
{
    int height = layer_height(layer, tile);
    if (height == 0)
        return NO_CELL;
    struct cell shaded = graded(height_grade(layer, height));
    if (!tile_map_is_wall(&layer->map, tile)) /* Floor gets letters, to tell it from wall. */
        shaded.glyph += 'a' - '1';
    return shaded;
}

static struct cell distance_cell(const struct overlay *overlay, struct tile tile)
{
    const uint32_t *costs = overlay->distances->costs;
    uint32_t cost = costs ? costs[grid_slot(&overlay->layer->grid, tile)] : UNREACHED;
    if (cost == UNREACHED)
        return NO_CELL;
    return graded((int)((uint64_t)cost * GRADES / (greatest_cost(overlay) + 1)));
}

static struct cell cell_or_none(const struct overlay *overlay, struct tile tile, bool wall)
{
    int island;
    switch (overlay->kind) {
    case OVERLAY_BIOMES:
        return biome_cell(layer_biome(overlay->layer, tile), wall);
    case OVERLAY_HEIGHTS:
        return height_cell(overlay->layer, tile);
    case OVERLAY_ISLANDS:
        island = wall ? -1 : islands_at(overlay->islands, tile);
        return island >= 0 ? island_cell(island) : wall ? PLAIN_WALL : NO_CELL;
    case OVERLAY_DISTANCE:
        return wall ? PLAIN_WALL : distance_cell(overlay, tile);
    case OVERLAY_CHANGE:
        if (overlay->before->words && plane_get(overlay->before, tile) == wall)
            return wall ? CLOSED : OPENED;
        return wall ? PLAIN_WALL : NO_CELL;
    default:
        return NO_CELL;
    }
}

bool overlay_cell(const struct overlay *overlay, struct tile tile, bool wall, struct cell *cell)
{
    struct cell own = cell_or_none(overlay, tile, wall);
    if (own.glyph)
        *cell = own;
    return own.glyph != 0;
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

void overlay_draw_legend(const struct overlay *overlay, const struct canvas *canvas, int y)
{
    static const char *const names[] = {"",        "biomes",   "heights",
                                        "islands", "distance", "last change"};
    const struct settings *settings = overlay->layer->settings;
    int x = canvas_print(canvas, 1, y, THEME_STRONG, "%s ", names[overlay->kind]);
    switch (overlay->kind) {
    case OVERLAY_BIOMES:
        for (enum biome biome = 0; biome < BIOMES; biome++)
            x = draw_sample(canvas, x, y, biome_cell(biome, true), biome_names[biome]);
        canvas_text(canvas, x, y, THEME_DIM, " capitals are wall");
        break;
    case OVERLAY_HEIGHTS:
        x = draw_grades(canvas, x, y, 1,
                        height_grade(overlay->layer, settings->scenery.landscape.height));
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
                     greatest_cost(overlay) / COST_SIDE);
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
