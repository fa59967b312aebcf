#include "grid/mask.h"

#include <string.h>

void mask_row(const struct grid *grid, const struct plane *open, int row, uint8_t *masks)
{
    /* These are the row and the two beside it, a byte for each tile, with wall at both ends. */
    uint8_t rows[3][GRID_MAX_SIDE + 2];
    for (int i = 0; i < 3; i++) {
        memset(rows[i], 0, (size_t)grid->width + 2);
        if (grid_contains(grid, (struct tile){0, row + i - 1}))
            plane_unpack_row(open, row + i - 1, rows[i] + 1);
    }

    int width = grid->width, bit = 0;
    memset(masks, 0, (size_t)width);
    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        if (!grid_has_direction(grid, direction))
            continue;
        /* On flat hexes, the neighbour's row depends on whether the column is even or odd. */
        struct tile even = grid_step(grid, (struct tile){0, row}, direction);
        struct tile odd = grid_step(grid, (struct tile){1, row}, direction);
        const uint8_t *from_even = rows[even.row - row + 1] + 1 + even.col;
        const uint8_t *from_odd = rows[odd.row - row + 1] + odd.col;
        for (int col = 0; col < width; col++) {
            uint8_t if_even = from_even[col], if_odd = from_odd[col];
            masks[col] |= (uint8_t)(((col & 1 ? if_odd : if_even) ^ 1) << bit);
        }
        bit++;
    }
}
