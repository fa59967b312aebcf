#include "support/painting.h"

#include <stdlib.h>

struct driver *painting_start(const char *words)
{
    shell_write("ways.yaml", "algorithm: none\ngrid: {shape: square}\nseed: 1\nlayers: 1\n"
                             "legend: {'%': gold}\nlayout: |\n"
                             "  #############\n"
                             "  #<....%....>#\n"
                             "  #.#########.#\n"
                             "  #...........#\n"
                             "  #############\n"
                             "  #############\n"
                             "  #############\n"
                             "  #############\n"
                             "  #############\n");

    return driver_start("ways.yaml", words);
}

const char *painting_rows(const struct layer *layer, int first, int last)
{
    char *text = shell_defer(free, calloc((size_t)(last - first + 1) * (GRID_MAX_SIDE + 1) + 1, 1));
    char *end = text;
    for (struct tile tile = {0, first}; tile.row <= last; tile.row++) {
        for (tile.col = 0; tile.col < layer->grid.width; tile.col++) {
            const struct thing *thing = tile_map_thing_at(&layer->map, tile);
            char landmark = layer_landmark(layer, tile);
            *end++ = (char)(landmark ? landmark
                            : thing  ? thing->glyph
                                     : tile_map_kind(&layer->map, tile)->glyph);
        }
        *end++ = '/';
    }
    return text;
}

const char *painting_all_rows(const struct layer *layer)
{
    return painting_rows(layer, 0, layer->grid.height - 1);
}

void painting_point_at(struct driver *driver, int col, int row)
{
    driver->explorer.cursor = (struct tile){col, row};
    driver_keys(driver, "0"); /* This key does nothing, but the screen follows the cursor. */
}

void painting_stroke(struct driver *driver, struct tile from, struct tile to)
{
    painting_point_at(driver, from.col, from.row);
    driver_keys(driver, "Space");
    painting_point_at(driver, to.col, to.row);
    driver_keys(driver, "Space");
}
