#include "formats/rows.h"

#include "world/settings.h"

/* A character is twice as tall as it is wide, and flat hexes need two lines for their stagger. */
struct point rows_tile_size(const struct grid *grid)
{
    return grid->facts->even_col_drop ? (struct point){3, 2} : (struct point){2, 1};
}

struct point rows_glyph(const struct grid *grid, struct tile tile)
{
    struct point size = rows_tile_size(grid), at = grid_point(grid, tile),
                 scale = grid->facts->scale;
    return (struct point){at.x * size.x / scale.x + (size.x - 1) / 2, at.y * size.y / scale.y};
}

struct point rows_extent(const struct grid *grid)
{
    struct point size = rows_tile_size(grid);
    return (struct point){grid->width * size.x + grid->facts->odd_row_shift,
                          grid->height * size.y + grid->facts->even_col_drop};
}

struct grid rows_fit(enum shape shape, struct point room)
{
    const struct shape_facts *facts = shape_facts(shape);
    struct point size = rows_tile_size(&(struct grid){.facts = facts});
    int width = (room.x - facts->odd_row_shift) / size.x,
        height = (room.y - facts->even_col_drop) / size.y;
    return grid_make(shape, CLAMP(width, GRID_MIN_SIDE, GRID_MAX_SIDE),
                     CLAMP(height, GRID_MIN_SIDE, GRID_MAX_SIDE));
}

void rows_fit_config(struct config *config, struct point room)
{
    CONFIG_EACH(config, given) {
        bool fixes_tile = given->setting->type == VALUE_PLACEMENT &&
                          given->value.placement.kind == PLACEMENT_TILE;
        if (given->setting == SETTING(grid.width) || given->setting == SETTING(grid.height) ||
            given->setting == SETTING(layout) || given->setting == SETTING(frozen) || fixes_tile)
            return;
    }
    struct grid grid =
        rows_fit((enum shape)config_value(config, ALL_LAYERS, SETTING(grid.shape)).number, room);
    config_set_size(config, PRIORITY_COMMAND, &grid);
}
