#include "formats/map_rows.h"

#include <string.h>

#include "yaml/node.h"

#define HEIGHT_GLYPHS "0123456789abcdef"
enum { ROW_TEXT_LONGEST = 2 * GRID_MAX_SIDE };

static uint8_t *row_of(uint8_t *by_slot, const struct grid *grid, int row)
{
    return by_slot + grid_slot(grid, (struct tile){0, row});
}

/* Writing */

static void write_row(struct emitter *emitter, const char *key, int row, const uint8_t *values,
                      int count, const char *glyphs)
{
    char line[ROW_TEXT_LONGEST];
    for (int i = 0; i < count; i++)
        line[i] = glyphs[values[i]];
    emit_row(emitter, row ? NULL : key, line, (size_t)count);
}

void map_rows_write_plane(struct emitter *emitter, const char *key, const struct plane *plane,
                          const char *glyphs)
{
    uint8_t bits[GRID_MAX_SIDE];
    for (int row = 0; row < plane->height; row++) {
        plane_unpack_row(plane, row, bits);
        write_row(emitter, key, row, bits, plane->width, glyphs);
    }
}

void map_rows_write_layer(struct emitter *emitter, const struct layer *layer)
{
    const struct grid *grid = &layer->grid;
    char line[ROW_TEXT_LONGEST];
    for (int row = 0; row < grid->height; row++) {
        tile_map_glyph_row(&layer->map, row, line);
        emit_row(emitter, row ? NULL : "tiles", line, (size_t)grid->width);
    }

    const struct scenery *scenery = layer_share_scenery(layer);
    int tallest = layer->settings->scenery.landscape.height;
    for (int row = 0, digits = tallest < 16 ? 1 : 2; row < grid->height; row++) {
        uint8_t values[ROW_TEXT_LONGEST], *heights = row_of(scenery->relief, grid, row);
        for (int i = 0; i < digits * grid->width; i++)
            values[i] =
                (uint8_t)(digits == 1 || i % 2 ? heights[i / digits] % 16 : heights[i / 2] / 16);
        write_row(emitter, "heights", row, values, digits * grid->width, HEIGHT_GLYPHS);
    }
    /* Where the biomes follow the chambers, the next step needs those of the sites as well. */
    uint8_t *shown = layer->map.biomes ? layer->map.biomes : scenery->biomes;
    for (int row = 0; row < grid->height; row++)
        write_row(emitter, "biomes", row, row_of(shown, grid, row), grid->width, BIOME_INITIALS);
    for (int row = 0; layer->map.biomes && row < grid->height; row++)
        write_row(emitter, "regions", row, row_of(scenery->biomes, grid, row), grid->width,
                  BIOME_INITIALS);
    shared_release(scenery);
}

/* Reading */

struct rows {
    const struct node *node;
    struct error *error;
    const char *glyphs, *rest;
    const struct grid *grid;
    int width; /* in characters */
    int row;
    struct row_decoder decoder;
    uint8_t values[ROW_TEXT_LONGEST];
};

static bool rows_open(struct rows *block, const struct node *node, const struct grid *grid,
                      const char *glyphs, struct error *error)
{
    if (!node_as(node, NODE_TEXT, error))
        return false;
    *block = (struct rows){node, error,       glyphs, node->text,
                           grid, grid->width, -1,     .decoder = row_decoder_make(glyphs)};
    return true;
}

static struct location rows_location(const struct rows *block, int character)
{
    struct location first = block->node->location;
    return (struct location){first.name, first.line + block->row, first.column + character};
}

/* Puts the next row in `values`. Returns false after the last row, and at a mistake. */
static bool rows_next(struct rows *block)
{
    const char *key = block->node->key, *line = block->rest, *end = line + strcspn(line, "\n");
    bool more = line[strspn(line, " \t\n")];
    if (++block->row == block->grid->height)
        return more &&
               error_add(block->error, rows_location(block, 0),
                         "%s: there are more rows than the grid's %d", key, block->grid->height);
    if (!more)
        return error_add(block->error, rows_location(block, 0),
                         "%s: there are only %d of the grid's %d rows", key, block->row,
                         block->grid->height);
    block->rest = end + (*end == '\n');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (end - line != block->width)
        return error_add(block->error, rows_location(block, 0),
                         "%s: row %d has %td characters, but the grid needs %d", key, block->row,
                         end - line, block->width);
    int wrong = row_decode(&block->decoder, line, block->width, block->values);
    return wrong < 0 || error_add(block->error, rows_location(block, wrong),
                                  "%s: \"%c\" is not one of %s", key, line[wrong], block->glyphs);
}

/* Searches rely on the ring, and would run off the grid through a gap in it. */
static bool check_ring(const struct rows *block)
{
    int col = -1, width = block->grid->width;
    bool whole_row = block->row == 0 || block->row == block->grid->height - 1;
    for (int at = width - 1; at >= 0; at -= whole_row ? 1 : width - 1)
        col = block->values[at] ? at : col;
    return col < 0 || error_add(block->error, rows_location(block, col),
                                "%s: [%d, %d] is on the outer ring, which must be all \"%c\"",
                                block->node->key, col, block->row, block->glyphs[0]);
}

/* Stores a row whose values are 0 and 1. */
static void pack_row(const struct rows *block, struct plane *plane)
{
    uint64_t *words = plane_row(plane, block->row);
    for (int first = 0; first < block->width; first += PLANE_WORD_BITS) {
        uint64_t word = 0;
        for (int col = MIN(first + PLANE_WORD_BITS, block->width); col-- > first;)
            word = 2 * word + block->values[col];
        *words++ = word;
    }
}

void map_rows_read_plane(const struct node *node, const struct grid *grid, const char *glyphs,
                         struct plane *plane, struct error *error)
{
    struct rows block;
    if (!rows_open(&block, node, grid, glyphs, error))
        return;
    *plane = plane_make(grid);
    while (rows_next(&block) && check_ring(&block))
        pack_row(&block, plane);
}

static void read_tiles(const struct node *node, struct layer *layer, struct error *error)
{
    char glyphs[MAX_KINDS + 1];
    catalogue_glyphs(layer->settings->catalogue, glyphs);
    struct rows block;
    if (!rows_open(&block, node, &layer->grid, glyphs, error))
        return;
    layer->map = tile_map_make(layer->settings->catalogue, plane_make(&layer->grid));
    while (rows_next(&block) && check_ring(&block))
        tile_map_fill_row(&layer->map, block.row, block.values);
}

static void read_heights(const struct node *node, struct layer *layer, struct error *error)
{
    struct rows block;
    if (!rows_open(&block, node, &layer->grid, HEIGHT_GLYPHS, error))
        return;
    int tallest = layer->settings->scenery.landscape.height, digits = tallest < 16 ? 1 : 2;
    block.width *= digits;
    while (rows_next(&block)) {
        uint8_t *heights = row_of(layer->scenery->relief, &layer->grid, block.row);
        int col = -1;
        for (int at = layer->grid.width; at-- > 0;) {
            heights[at] =
                (uint8_t)(digits == 2 ? 16 * block.values[2 * at] + block.values[2 * at + 1]
                                      : block.values[at]);
            col = heights[at] < 1 || heights[at] > tallest ? at : col;
        }
        if (col >= 0) {
            error_add(error, rows_location(&block, col * digits),
                      "heights: %d is not from 1 to landscape.height, which is %d", heights[col],
                      tallest);
            return;
        }
    }
}

static void read_biomes(const struct node *node, struct layer *layer, struct error *error)
{
    struct rows block;
    if (!rows_open(&block, node, &layer->grid, BIOME_INITIALS, error))
        return;
    while (rows_next(&block))
        memcpy(row_of(layer->scenery->biomes, &layer->grid, block.row), block.values,
               (size_t)block.width);
}

void map_rows_read_layer(const struct node *mapping, struct layer *layer, struct error *error)
{
    layer->scenery = scenery_make(&layer->grid, layer->settings->scenery.landscape.height,
                                  layer->settings->scenery.landscape.floor == FLOOR_NOISE);
    read_tiles(node_need(mapping, "tiles", error), layer, error);
    read_heights(node_need(mapping, "heights", error), layer, error);
    read_biomes(node_need(mapping, "biomes", error), layer, error);
    if (node_find(mapping, "regions") && layer_is_made(layer)) {
        layer->map.biome_count = grid_slots(&layer->grid);
        layer->map.biomes = alloc_copy(layer->scenery->biomes, layer->map.biome_count, 1);
        read_biomes(node_find(mapping, "regions"), layer, error);
    }
}
