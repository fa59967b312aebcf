#include "formats/map_rows.h"

#include <ctype.h>
#include <string.h>

#include "yaml/node.h"

enum { NO_GLYPH = 0x80, HEX = 16 };

static const char hex_digits[] = "0123456789abcdef";

static int height_digits(const struct layer *layer)
{
    return layer->settings->scenery.landscape.height < HEX ? 1 : 2;
}

static void get_biome_glyphs(char glyphs[BIOMES + 1])
{
    for (int biome = 0; biome < BIOMES; biome++)
        glyphs[biome] = biome_names[biome][0];
    glyphs[BIOMES] = '\0';
}

static uint8_t *row_of(uint8_t *by_slot, const struct grid *grid, int row)
{
    return by_slot + grid_slot(grid, (struct tile){0, row});
}

/* Writing */

static void write_row(struct emitter *emitter, const char *key, int row, const uint8_t *values,
                      int count, const char *glyphs)
{
    char line[2 * GRID_MAX_SIDE];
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

static void write_heights(struct emitter *emitter, const struct layer *layer, uint8_t *relief)
{
    const struct grid *grid = &layer->grid;
    int digits = height_digits(layer);
    uint8_t pairs[GRID_MAX_SIDE][2];
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *heights = row_of(relief, grid, row);
        for (int col = 0; digits == 2 && col < grid->width; col++) {
            pairs[col][0] = heights[col] / HEX;
            pairs[col][1] = heights[col] % HEX;
        }
        write_row(emitter, "heights", row, digits == 2 ? (uint8_t *)pairs : heights,
                  digits * grid->width, hex_digits);
    }
}

void map_rows_write_layer(struct emitter *emitter, const struct layer *layer)
{
    const struct grid *grid = &layer->grid;
    char line[GRID_MAX_SIDE];
    for (int row = 0; row < grid->height; row++) {
        tile_map_glyph_row(&layer->map, row, line);
        emit_row(emitter, row ? NULL : "tiles", line, (size_t)grid->width);
    }

    struct scenery *scenery = layer->scenery
                                  ? scenery_share(layer->scenery)
                                  : scenery_generate(grid, &layer->settings->scenery,
                                                     layer->settings->seed, layer->index);
    write_heights(emitter, layer, scenery->relief);
    char glyphs[BIOMES + 1];
    get_biome_glyphs(glyphs);
    /* Where the biomes follow the chambers, the next step needs those of the sites as well. */
    uint8_t *shown = layer->map.biomes ? layer->map.biomes : scenery->biomes;
    for (int row = 0; row < grid->height; row++)
        write_row(emitter, "biomes", row, row_of(shown, grid, row), grid->width, glyphs);
    for (int row = 0; layer->map.biomes && row < grid->height; row++)
        write_row(emitter, "regions", row, row_of(scenery->biomes, grid, row), grid->width, glyphs);
    scenery_release(scenery);
}

/* Reading */

struct block {
    const struct node *node;
    struct error *error;
    const char *glyphs, *rest;
    int width, height, row; /* the width is in characters */
    uint8_t meanings[256];  /* a glyph's index, or NO_GLYPH */
    uint8_t values[2 * GRID_MAX_SIDE];
};

static bool block_open(struct block *block, const struct node *node, const struct grid *grid,
                       const char *glyphs, struct error *error)
{
    if (!node_as(node, NODE_TEXT, error))
        return false;
    *block = (struct block){node, error, glyphs, node->text, grid->width, grid->height, .row = -1};
    memset(block->meanings, NO_GLYPH, sizeof block->meanings);
    for (uint8_t i = 0; glyphs[i]; i++)
        block->meanings[(uint8_t)glyphs[i]] = block->meanings[toupper(glyphs[i])] = i;
    return true;
}

static struct location block_location(const struct block *block, int character)
{
    struct location first = block->node->location;
    return (struct location){first.name, first.line + block->row, first.column + character};
}

static bool block_decode(struct block *block, const char *line)
{
    unsigned seen = 0;
    for (int i = 0; i < block->width; i++)
        seen |= block->values[i] = block->meanings[(uint8_t)line[i]];
    if (!(seen & NO_GLYPH))
        return true;
    int at =
        (int)((uint8_t *)memchr(block->values, NO_GLYPH, (size_t)block->width) - block->values);
    return error_add(block->error, block_location(block, at), "%s: \"%c\" is not one of %s",
                     block->node->key, line[at], block->glyphs);
}

/* Puts the next row in `values`. Returns false after the last row, and at a mistake. */
static bool block_next(struct block *block)
{
    const char *key = block->node->key, *line = block->rest, *end = line + strcspn(line, "\n");
    bool more = line[strspn(line, " \t\n")];
    if (++block->row == block->height)
        return more && error_add(block->error, block_location(block, 0),
                                 "%s: there are more rows than the grid's %d", key, block->height);
    if (!more)
        return error_add(block->error, block_location(block, 0),
                         "%s: there are only %d of the grid's %d rows", key, block->row,
                         block->height);
    block->rest = end + (*end == '\n');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (end - line != block->width)
        return error_add(block->error, block_location(block, 0),
                         "%s: row %d has %td characters, but the grid needs %d", key, block->row,
                         end - line, block->width);
    return block_decode(block, line);
}

/* Searches rely on the ring, and would run off the grid through a gap in it. */
static bool check_ring(const struct block *block)
{
    bool whole_row = block->row == 0 || block->row == block->height - 1;
    for (int col = 0; col < block->width; col += whole_row ? 1 : block->width - 1)
        if (block->values[col])
            return error_add(block->error, block_location(block, col),
                             "%s: [%d, %d] is on the outer ring, which must be all \"%c\"",
                             block->node->key, col, block->row, block->glyphs[0]);
    return true;
}

/* Stores a row whose values are 0 and 1. */
static void pack_row(const struct block *block, struct plane *plane)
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
    struct block block;
    if (!block_open(&block, node, grid, glyphs, error))
        return;
    *plane = plane_make(grid);
    while (block_next(&block) && check_ring(&block))
        pack_row(&block, plane);
}

static void read_tiles(const struct node *node, struct layer *layer, struct error *error)
{
    char glyphs[TILE_KINDS + 1] = "";
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        glyphs[kind] = tile_kinds[kind].glyph;
    struct block block;
    if (!block_open(&block, node, &layer->grid, glyphs, error))
        return;
    layer->map = tile_map_make(plane_make(&layer->grid));
    while (block_next(&block) && check_ring(&block))
        tile_map_fill_row(&layer->map, block.row, block.values);
}

static void read_heights(const struct node *node, struct layer *layer, struct error *error)
{
    struct block block;
    if (!block_open(&block, node, &layer->grid, hex_digits, error))
        return;
    int digits = height_digits(layer), highest = layer->settings->scenery.landscape.height;
    block.width *= digits;
    while (block_next(&block)) {
        uint8_t *heights = row_of(layer->scenery->relief, &layer->grid, block.row);
        const uint8_t *value = block.values;
        for (int col = 0; col < layer->grid.width; col++, value += digits) {
            int height = digits == 2 ? value[0] * HEX + value[1] : value[0];
            if (height < 1 || height > highest) {
                error_add(error, block_location(&block, col * digits),
                          "heights: %d is not from 1 to landscape.height, which is %d", height,
                          highest);
                return;
            }
            heights[col] = (uint8_t)height;
        }
    }
}

static void read_biomes(const struct node *node, struct layer *layer, struct error *error)
{
    char glyphs[BIOMES + 1];
    get_biome_glyphs(glyphs);
    struct block block;
    if (!block_open(&block, node, &layer->grid, glyphs, error))
        return;
    while (block_next(&block))
        memcpy(row_of(layer->scenery->biomes, &layer->grid, block.row), block.values,
               (size_t)block.width);
}

void map_rows_read_layer(const struct node *mapping, struct layer *layer, struct error *error)
{
    layer->scenery = scenery_make(&layer->grid);
    read_tiles(node_need(mapping, "tiles", error), layer, error);
    read_heights(node_need(mapping, "heights", error), layer, error);
    read_biomes(node_need(mapping, "biomes", error), layer, error);
    if (node_find(mapping, "regions") && layer_is_made(layer)) {
        layer->map.biome_count = grid_slots(&layer->grid);
        layer->map.biomes = alloc_copy(layer->scenery->biomes, layer->map.biome_count, 1);
        read_biomes(node_find(mapping, "regions"), layer, error);
    }
}
