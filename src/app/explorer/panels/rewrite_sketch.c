#include "explorer/panels/rewrite_sketch.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "grid/lattice.h"
#include "palette/palette.h"
#include "tui/theme.h"
#include "views/marks.h"

enum { ARROW_WIDTH = 3 };

static struct rect rect_with(struct rect area, struct tile tile)
{
    if (!area.width)
        return (struct rect){tile.col, tile.row, 1, 1};
    int left = MIN(area.x, tile.col), top = MIN(area.y, tile.row);
    return (struct rect){left, top, MAX(area.x + area.width, tile.col + 1) - left,
                         MAX(area.y + area.height, tile.row + 1) - top};
}

void rule_sketch_make(struct rule_sketch *sketch, const struct rewrite_rule *rule, enum shape shape)
{
    *sketch = (struct rule_sketch){.hexes = shape != SHAPE_SQUARE};
    struct grid grid =
        grid_make(sketch->hexes ? SHAPE_POINTY : shape, GRID_MIN_SIDE, GRID_MIN_SIDE);
    struct rect box = {0};
    for (size_t i = 0; i < rule->tiles.count; i++)
        box = rect_with(box, lattice_tile(&grid, rule->tiles.items[i].cell));

    /* It goes in the middle, by an even number of rows so that its stagger stays the same. */
    struct tile by = {(SKETCH_SIDE - box.width) / 2 - box.x,
                      ((SKETCH_SIDE - box.height) / 2 - box.y) & ~1};
    for (size_t i = 0; i < rule->tiles.count; i++) {
        struct tile tile = lattice_tile(&grid, rule->tiles.items[i].cell);
        tile = (struct tile){tile.col + by.col, tile.row + by.row};
        sketch->area = rect_with(sketch->area, tile);
        for (int side = 0; side < 2; side++) {
            const char *text = rule->tiles.items[i].glyphs[side];
            sketch->glyphs[side][tile.row][tile.col] = text_decode(&text);
        }
    }
}

/* Returns the tiles that are not `?` or a gap on both sides. */
static struct rect used_area(const struct rule_sketch *sketch)
{
    struct rect used = {0};
    for (int side = 0; side < 2; side++)
        for (struct tile tile = {0, 0}; tile.row < SKETCH_SIDE; tile.row++)
            for (tile.col = 0; tile.col < SKETCH_SIDE; tile.col++)
                if (sketch->glyphs[side][tile.row][tile.col] &&
                    sketch->glyphs[side][tile.row][tile.col] != GLYPH_ANYTHING)
                    used = rect_with(used, tile);
    return used.width ? used : (struct rect){sketch->area.x, sketch->area.y, 1, 1};
}

void rule_sketch_widen(struct rule_sketch *sketch)
{
    struct rect used = used_area(sketch), *area = &sketch->area;
    int across = used.width < LONGEST_RULE_SIDE, down = used.height < LONGEST_RULE_SIDE;
    *area = rect_with(*area, (struct tile){MAX(used.x - across, 0), MAX(used.y - down, 0)});
    *area = rect_with(*area, (struct tile){MIN(used.x + used.width + across, SKETCH_SIDE) - 1,
                                           MIN(used.y + used.height + down, SKETCH_SIDE) - 1});
    for (int side = 0; side < 2; side++)
        for (int row = area->y; row < area->y + area->height; row++)
            for (int col = area->x; col < area->x + area->width; col++)
                if (!sketch->glyphs[side][row][col])
                    sketch->glyphs[side][row][col] = GLYPH_ANYTHING;
}

static char *spell_side(const struct rule_sketch *sketch, int side, struct rect used)
{
    struct sink sink = {0};
    bool spaced = sketch->hexes && used.height > 1;
    for (int row = used.y; row < used.y + used.height; row++) {
        for (int col = used.x; col < used.x + used.width; col++) {
            char glyph[TEXT_LONGEST_CHARACTER + 1] = "?";
            if (sketch->glyphs[side][row][col])
                text_encode(glyph, sketch->glyphs[side][row][col]);
            sink_format(&sink, "%s%s", spaced && (col > used.x || row % 2) ? " " : "", glyph);
        }
        sink_put(&sink, used.height > 1 ? "\n" : "");
    }
    return sink_take_text(&sink);
}

const struct node *rule_sketch_spell(const struct rule_sketch *sketch)
{
    struct rect used = used_area(sketch);
    char *from = spell_side(sketch, 0, used), *to = spell_side(sketch, 1, used);
    char *row = alloc_format("%s -> %s", from, to);
    struct node second = {NODE_TEXT, .text = to, .key = "to", .quoted = true};
    struct node first = {NODE_TEXT, .text = from, .key = "from", .quoted = true, .next = &second};
    struct node single = {NODE_TEXT, .text = row, .key = "rule", .quoted = true};
    const struct node *spelt = node_share(&(struct node){
        NODE_MAPPING, .text = "", .key = "", .first = used.height > 1 ? &first : &single});
    free(from);
    free(to);
    free(row);
    return spelt;
}

struct cell rule_glyph_cell(const struct alphabet *alphabet, uint32_t glyph,
                            const struct canvas *canvas)
{
    int symbol = alphabet_symbol(alphabet, glyph);
    struct working_look look = {glyph, glyph == GLYPH_ANYTHING ? 0x6C6C6C : 0xFFFFFF, 0x303030};
    if (symbol < FIRST_WORKING_SYMBOL) {
        struct look kind = palette_sample(alphabet->legend.catalogue, (enum tile_kind)symbol,
                                          BIOME_ROCK, canvas->colours);
        return (struct cell){glyph, {kind.ink, kind.paper, 0}};
    }
    if (symbol != NO_SYMBOL) {
        look = working_look_of(alphabet, symbol, false);
        look.paper = look.paper == THEME_PAPER ? 0x000000 : look.paper;
    }
    return mark_working_cell(look, canvas->colours, canvas->unicode_text);
}

static bool is_staggered(const struct rule_sketch *sketch)
{
    return sketch->hexes && sketch->area.height > 1;
}

/* A long row has one column for each tile if two would not fit. */
static int tile_width(const struct rule_sketch *sketch, int width)
{
    return is_staggered(sketch) || 4 * sketch->area.width + ARROW_WIDTH <= width ? 2 : 1;
}

static int side_width(const struct rule_sketch *sketch, int width)
{
    return tile_width(sketch, width) * sketch->area.width + is_staggered(sketch);
}

struct point rule_sketch_place(const struct rule_sketch *sketch, struct sketch_tile tile, int width)
{
    return (struct point){tile.side * (side_width(sketch, width) + ARROW_WIDTH) +
                              (tile.tile.col - sketch->area.x) * tile_width(sketch, width) +
                              (is_staggered(sketch) && tile.tile.row % 2),
                          tile.tile.row - sketch->area.y};
}

int rule_sketch_draw(const struct rule_sketch *sketch, const struct alphabet *alphabet,
                     const struct canvas *canvas, int y)
{
    struct rect area = sketch->area;
    for (struct sketch_tile at = {0}; at.side < 2; at.side++) {
        for (at.tile.row = area.y; at.tile.row < area.y + area.height; at.tile.row++) {
            for (at.tile.col = area.x; at.tile.col < area.x + area.width; at.tile.col++) {
                uint32_t glyph = sketch->glyphs[at.side][at.tile.row][at.tile.col];
                struct point place = rule_sketch_place(sketch, at, canvas->width);
                struct cell cell = rule_glyph_cell(alphabet, glyph, canvas);
                for (int i = 0; glyph && i < tile_width(sketch, canvas->width); i++)
                    canvas_put(canvas, place.x + i, y + place.y, i ? ' ' : cell.glyph, cell.style);
            }
        }
    }
    int width = side_width(sketch, canvas->width);
    canvas_put(canvas, width + 1, y + area.height / 2, canvas_glyph(canvas, u'→', '>'), THEME_TEXT);
    return 2 * width + ARROW_WIDTH;
}
