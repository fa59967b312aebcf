#include "algorithms/sample/swatch.h"

#include "base/integer.h"

const char *const builtin_swatch_names[] = {"halls", "lakes", "crypt", "warren", NULL};

/* These are in the order of the names. A change to a drawing changes people's maps. */
/* clang-format off */
static const struct builtin_swatch {
    const char *squares;
    const char *hexes; /* pointy ones; the drawing is transposed for flat ones */
} builtin_swatches[] = {
    { /* halls */
        "###############\n"
        "#.....####....#\n"
        "#.....####....#\n"
        "#.............#\n"
        "#.....####....#\n"
        "#.....######.##\n"
        "##.#########.##\n"
        "##.#########.##\n"
        "##.####.......#\n"
        "##.####.......#\n"
        "#....##.......#\n"
        "#.............#\n"
        "#....##.......#\n"
        "#....##########\n"
        "###############\n",

        "# # # # # # # # # # # # # # # #\n"
        " # # . . . . # # # # . . . # # #\n"
        "# # . . . . . # # # . . . . # #\n"
        " # . . . . . . . . . . . . . # #\n"
        "# # . . . . . # # # . . . . # #\n"
        " # # . . . . # # # # . . . # # #\n"
        "# # # # # # . # # # # # # . # #\n"
        " # # # # # . # # # # # # # . # #\n"
        "# # # . . . # # # . . . # . # #\n"
        " # # . . . . # # . . . . . # # #\n"
        "# # . . . . . . . . . . . # # #\n"
        " # # . . . . # # . . . . # # # #\n"
        "# # # . . . # # # . . . # # # #\n"
        " # # # # # # # # # # # # # # # #\n",
    },
    { /* lakes */
        "####################\n"
        "#####.....###...####\n"
        "####..............##\n"
        "###...-----.......##\n"
        "##...--~~~--......##\n"
        "##..--~~~~~-...##.##\n"
        "##..-~~~~~~-...##.##\n"
        "##..-~~~~~--......##\n"
        "##..-~~~~--..----.##\n"
        "##..------..--~~-.##\n"
        "###.........-~~~-.##\n"
        "####....##..-----.##\n"
        "#####..####......###\n"
        "####################\n"
        "####################\n",

        "# # # # # # # # # # # # # # # #\n"
        " # # . . . . . # # # # . . . # #\n"
        "# # . - - - - . . . . . . . . #\n"
        " # . - ~ ~ ~ - - - . . . . . . #\n"
        "# . - ~ ~ ~ ~ ~ ~ - . . . . . #\n"
        " . - ~ ~ ~ ~ ~ ~ ~ - . . . . # #\n"
        "# . - ~ ~ ~ ~ ~ ~ - . . # . # #\n"
        " # . - - - ~ ~ ~ - . . # # . # #\n"
        "# # . . . - ~ ~ - . . . # # . #\n"
        " # # . . . - - - . . . . . . # #\n"
        "# # # . . . . . . # # . . # # #\n"
        " # # # # # # # # # # # # # # # #\n",
    },
    { /* crypt */
        "###############\n"
        "#.......#.....#\n"
        "#.#.#.#.#.....#\n"
        "#.......+.....#\n"
        "#.#.#.#.#.....#\n"
        "#.......###.###\n"
        "###+#######.###\n"
        "#.....#####.###\n"
        "#.....#####.###\n"
        "#.....###.....#\n"
        "#.............#\n"
        "#.....###.....#\n"
        "###############\n",

        "# # # # # # # # # # # # # # # #\n"
        " # # . . . . # # # . . . # # # #\n"
        "# # . . . . . # # . . . . # # #\n"
        " # . . # . . . + . . . . . # # #\n"
        "# # . . . . . # # . . . . # # #\n"
        " # # . . . . # # # . . . # # # #\n"
        "# # # # # # + # # + # # # # # #\n"
        " # # # # # # . . . # # # # # # #\n"
        "# # # # # # . . . . # # # . . #\n"
        " # # # # # . . # . . . . . . . #\n"
        "# # # # # # . . . . # # # . . #\n"
        " # # # # # # . . . # # # # # # #\n",
    },
    { /* warren */
        "#############\n"
        "#.....#.....#\n"
        "#.###.#.###.#\n"
        "#.#.........#\n"
        "#.#.###.#.###\n"
        "#...###.#...#\n"
        "###.###.###.#\n"
        "#.......###.#\n"
        "#.#####.###.#\n"
        "#.#####.....#\n"
        "#############\n",

        "# # # # # # # # # # # # # #\n"
        " # # . . . # # # # . . # # #\n"
        "# # . # # . # # # . . . # #\n"
        " # . # # # . . . . . . # # #\n"
        "# # . # # . # # # # . # # #\n"
        " # # . . . # # # # # . # # #\n"
        "# # . # # . # # # # # . # #\n"
        " # . # # # . . . # # . # # #\n"
        "# . . # # # # # . . . # # #\n"
        " # . # # # # # . # # # # # #\n",
    },
};
/* clang-format on */

struct swatch swatch_make(enum shape shape, int width, int height)
{
    return (struct swatch){grid_make(shape, width, height),
                           alloc_zeroed((size_t)width * (size_t)height, 1)};
}

void swatch_free(struct swatch *swatch)
{
    free(swatch->kinds);
    *swatch = (struct swatch){0};
}

/*
 * On hexes, an odd number of staggered lines fits onto itself only when moved by half a tile, so
 * each repetition is then sheared by that much.
 */
uint8_t *swatch_at(const struct swatch *swatch, struct tile tile)
{
    const struct grid *grid = &swatch->grid;
    if (!grid_contains(grid, tile)) {
        const struct shape_facts *facts = grid->facts;
        struct point point = grid_point(grid, tile);
        point.x -=
            (int)integer_floor(tile.row, grid->height) * (grid->height & facts->odd_row_shift);
        point.y -= (int)integer_floor(tile.col, grid->width) * (grid->width & facts->even_col_drop);
        tile = grid_point_tile(grid, point);
        tile.col -= (int)integer_floor(tile.col, grid->width) * grid->width;
        tile.row -= (int)integer_floor(tile.row, grid->height) * grid->height;
    }
    return &swatch->kinds[tile.row * grid->width + tile.col];
}

/* The parser moves a drawing to where it keeps its stagger. A swatch repeats, so that can stay. */
static bool read_rows(struct swatch *swatch, struct drawn_rows rows, enum shape shape,
                      struct error *error)
{
    SCOPED_SHARE const struct drawing *drawn = drawing_parse(rows, shape, error);
    if (!drawn)
        return false;
    struct tile size = drawn->size, margin = drawn->margin;
    if (MAX(size.col, size.row) > SWATCH_MAX_SIDE)
        return error_add(error, rows.location,
                         "sample.layout is %dx%d, but may have at most %d tiles a side", size.col,
                         size.row, SWATCH_MAX_SIDE);
    SCOPED_SHARE const struct drawing *rolled = drawing_roll(drawn, (struct rng){0});
    *swatch = swatch_make(shape, size.col, size.row);
    const struct shape_facts *facts = swatch->grid.facts;
    struct tile shift = {margin.col & facts->even_col_drop, margin.row & facts->odd_row_shift};
    EACH_TILE(&swatch->grid, 0, tile)
        *swatch_at(swatch, tile_moved(tile, shift)) =
            (uint8_t)tile_map_get(&rolled->map, tile_moved(tile, margin));
    return true;
}

/* Mirrors pointy hexes across the diagonal, which makes them flat. */
static void transpose(struct swatch *swatch)
{
    struct swatch flat = swatch_make(SHAPE_FLAT, swatch->grid.height, swatch->grid.width);
    EACH_TILE(&swatch->grid, 0, tile)
        *swatch_at(&flat, (struct tile){tile.row + 1, tile.col}) = *swatch_at(swatch, tile);
    swatch_free(swatch);
    *swatch = flat;
}

bool swatch_read(struct swatch *swatch, struct drawn_rows rows, enum shape shape,
                 struct error *error)
{
    *swatch = (struct swatch){0};
    if (strchr(rows.text, '\n'))
        return read_rows(swatch, rows, shape, error);
    int index = text_find_name(builtin_swatch_names, rows.text);
    if (index < 0) {
        return error_add(
            error, rows.location,
            "sample.layout must be rows of tiles or a built-in drawing (%s), not \"%.40s\"",
            text_names(builtin_swatch_names).text, rows.text);
    }
    bool squares = shape == SHAPE_SQUARE;
    const char *text = squares ? builtin_swatches[index].squares : builtin_swatches[index].hexes;
    rows = (struct drawn_rows){text, .catalogue = &builtin_catalogue};
    bool ok = read_rows(swatch, rows, squares ? shape : SHAPE_POINTY, error);
    if (ok && shape == SHAPE_FLAT)
        transpose(swatch);
    return ok;
}
