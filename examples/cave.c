/*
 * Prints the first layer of a cave, with the way through it.
 *
 *     cc cave.c $(pkg-config --cflags --libs hexcave) -o cave && ./cave delve 42
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hexcave.h>

static void print_layer(hexcave_world *world, int layer)
{
    int width = hexcave_width(world), height = hexcave_height(world), steps, thing_count;
    char *glyphs = malloc((size_t)width * (size_t)height);
    if (!glyphs)
        exit(EXIT_FAILURE);
    memcpy(glyphs, hexcave_tiles(world, layer), (size_t)width * (size_t)height);

    const hexcave_tile *route = hexcave_route(world, layer, &steps);
    for (int i = 0; i < steps; i++)
        glyphs[route[i].row * width + route[i].col] = 'o';
    const hexcave_thing *things = hexcave_things(world, layer, &thing_count);
    for (int i = 0; i < thing_count; i++)
        glyphs[things[i].at.row * width + things[i].at.col] = things[i].glyph;

    /* On pointy hexes, the odd rows lie half a tile to the right. */
    for (int row = 0; row < height; row++) {
        for (int col = 0; col < width; col++)
            printf(row % 2 ? " %c" : "%c ", glyphs[row * width + col]);
        putchar('\n');
    }
    printf("seed %s: the route has %d tiles\n", hexcave_seed(world), steps);
    free(glyphs);
}

int main(int argc, char **argv)
{
    hexcave_error error;
    const char *changes[] = {"grid.shape=pointy", NULL};
    hexcave_world *world =
        hexcave_make(argc > 1 ? argv[1] : "delve", argc > 2 ? argv[2] : NULL, changes, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    bool made = hexcave_make_layer(world, 1);
    if (made)
        print_layer(world, 1);
    else
        fprintf(stderr, "%s\n", hexcave_last_error(world)->message);
    hexcave_free(world);
    return made ? EXIT_SUCCESS : EXIT_FAILURE;
}
