/* A rewrite rule as two small pictures, and the panel in which they are painted. */
#include "explorer/panels/rules.h"

enum { ARROW_WIDTH = 3, ROOM_FOR_ANY = 4 * SKETCH_SIDE + ARROW_WIDTH };

/* A tile of FROM, which is side 0, or of TO. */
struct sketch_tile {
    int side;
    struct tile tile;
};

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

/* Gives the sketch a border of `?`, as far as a rule of the largest size would allow. */
static void widen(struct rule_sketch *sketch)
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
    SCOPED_MEMORY char *from = spell_side(sketch, 0, used);
    SCOPED_MEMORY char *to = spell_side(sketch, 1, used);
    SCOPED_MEMORY char *row = alloc_format("%s -> %s", from, to);
    struct node second = {NODE_TEXT, .text = to, .key = "to", .quoted = true};
    struct node first = {NODE_TEXT, .text = from, .key = "from", .quoted = true, .next = &second};
    struct node single = {NODE_TEXT, .text = row, .key = "rule", .quoted = true};
    return node_share(&(struct node){NODE_MAPPING, .text = "", .key = "",
                                     .first = used.height > 1 ? &first : &single});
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

static struct point place_of(const struct rule_sketch *sketch, struct sketch_tile at, int width)
{
    int x = (at.tile.col - sketch->area.x) * tile_width(sketch, width) +
            (is_staggered(sketch) && at.tile.row % 2);
    return (struct point){at.side * (side_width(sketch, width) + ARROW_WIDTH) + x,
                          at.tile.row - sketch->area.y};
}

/* Returns a tile by its number, counting across both pictures and then down. It goes round. */
static struct sketch_tile tile_at(struct rect area, int number)
{
    int across = 2 * area.width, x = number % across;
    return (struct sketch_tile){x / area.width,
                                {area.x + x % area.width, area.y + number / across % area.height}};
}

int rule_sketch_draw(const struct rule_sketch *sketch, const struct alphabet *alphabet,
                     const struct canvas *canvas, struct point origin, int width)
{
    for (int number = 0; number < 2 * sketch->area.width * sketch->area.height; number++) {
        struct sketch_tile at = tile_at(sketch->area, number);
        uint32_t glyph = sketch->glyphs[at.side][at.tile.row][at.tile.col];
        struct point place = place_of(sketch, at, width);
        struct cell cell = rule_glyph_cell(alphabet, glyph, canvas);
        for (int i = 0; glyph && i < tile_width(sketch, width); i++)
            canvas_put(canvas, origin.x + place.x + i, origin.y + place.y, i ? ' ' : cell.glyph,
                       cell.style);
    }
    int side = side_width(sketch, width);
    canvas_put(canvas, origin.x + side + 1, origin.y + sketch->area.height / 2,
               canvas_glyph(canvas, u'→', '>'), THEME_TEXT);
    return 2 * side + ARROW_WIDTH;
}

/* Painting */

struct sketch_panel {
    struct panel panel;
    const struct alphabet *alphabet;
    rule_taker *take;
    struct rule_sketch sketch;
    struct sketch_tile cursor;
    struct point scroll; /* of a sketch that is too large for the panel */
    bool refused;        /* the sketch is no rule that can run, so the map is from an earlier one */
};

static void paint(struct sketch_panel *self, uint32_t glyph)
{
    self->sketch.glyphs[self->cursor.side][self->cursor.tile.row][self->cursor.tile.col] = glyph;
    widen(&self->sketch);
    SCOPED_NODE const struct node *sides = rule_sketch_spell(&self->sketch);
    self->refused = !self->take(self->panel.parent, sides);
}

/* Every key is the panel's. The cursor goes round at the edges, from one picture into the other. */
static bool handle(void *panel, struct event event)
{
    struct sketch_panel *self = panel;
    struct rect area = self->sketch.area;
    struct sketch_tile at = self->cursor;
    uint32_t key = event_key(event);
    int across = 2 * area.width;
    int x = at.side * area.width + at.tile.col - area.x + (key == PRESS_RIGHT) -
            (key == PRESS_LEFT) + (key == PRESS_TAB) * area.width;
    int y = at.tile.row - area.y + (key == PRESS_DOWN) - (key == PRESS_UP);
    self->cursor = tile_at(area, (y + area.height) * across + (x + across) % across);
    for (int number = 0; event.kind == EVENT_CLICK && number < across * area.height; number++) {
        struct point place = place_of(&self->sketch, tile_at(area, number), ROOM_FOR_ANY);
        if (rect_has((struct rect){THEME_FRAME_X + place.x, THEME_FRAME_Y + place.y, 2, 1},
                     event.x + self->scroll.x, event.y + self->scroll.y))
            self->cursor = tile_at(area, number);
    }
    if (key == ' ' || key == PRESS_DELETE || key == PRESS_BACKSPACE)
        paint(self, GLYPH_ANYTHING);
    else if (key < PRESS_UP && text_is_printable(key))
        paint(self, key);
    return true;
}

static void finish(void *panel)
{
    struct sketch_panel *self = panel;
    if (self->refused)
        editor_say(self->panel.editor, TONE_BAD,
                   "The last painting could not run, so the rule is as it was before");
    panel_close(self);
}

static void draw_legend(const struct alphabet *alphabet, const struct canvas *canvas, int y)
{
    enum { ENTRY_WIDTH = 12 };
    const struct catalogue *catalogue = alphabet->legend.catalogue;
    int across = MAX(canvas->width / ENTRY_WIDTH, 1), kinds = catalogue->kind_count;
    for (int i = 0; i < kinds + alphabet->working_count; i++) {
        struct meaning meaning =
            alphabet_meaning(alphabet, i < kinds ? i : FIRST_WORKING_SYMBOL + i - kinds);
        struct canvas entry = canvas_part(
            canvas, (struct rect){i % across * ENTRY_WIDTH, y + i / across, ENTRY_WIDTH - 1, 1});
        legend_draw_sample(&entry, 0, 0, rule_glyph_cell(alphabet, meaning.glyph, canvas));
        theme_cut_text(&entry, 3, 0, THEME_TEXT,
                       meaning.what == MEANS_THING ? meaning.thing.name
                                                   : catalogue->kinds[meaning.kind].name);
    }
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct sketch_panel *self = panel;
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, "Rules");
    struct point place = place_of(&self->sketch, self->cursor, ROOM_FOR_ANY),
                 *scroll = &self->scroll;
    if (!self->alphabet->legend.catalogue) /* A reload has taken the rules away. */
        return;
    scroll->x = MAX(CLAMP(scroll->x, place.x + 4 - inside.width, place.x - 2), 0);
    scroll->y = MAX(CLAMP(scroll->y, place.y + 1 - inside.height, place.y), 0);
    rule_sketch_draw(&self->sketch, self->alphabet, &inside, (struct point){-scroll->x, -scroll->y},
                     ROOM_FOR_ANY);
    struct cell *cursor = canvas_at(&inside, place.x - scroll->x, place.y - scroll->y);
    if (cursor)
        cursor->style = (struct style){0x000000, 0xFFFFFF, STYLE_BOLD | STYLE_STANDOUT};
    int y =
        canvas_paragraph(&inside, self->sketch.area.height - scroll->y + 1, THEME_DIM,
                         "Type glyphs to paint what the rule finds, and what it writes. ? finds "
                         "anything and writes nothing. A new letter is a working glyph.");
    draw_legend(self->alphabet, &inside, y + 1);
}

static const struct panel_key keys[] = {
    {"arrows move|Tab other side|Space clear|Esc done", .keys.forward = {PRESS_ENTER, PRESS_ESCAPE},
     .act = finish},
};

static const struct panel_type type = {sizeof(struct sketch_panel), PANEL_KEYS(keys), .tunes = true,
                                       .handle = handle, .draw = draw};

void open_sketch(struct panel *panel, const struct rule_list *list, int rule, rule_taker *take)
{
    struct sketch_panel *self = panel_open(panel->explorer, &type);
    self->panel.side = panel->side;
    self->panel.widest_side = panel->widest_side;
    self->panel.typing = true;
    self->alphabet = &list->set.alphabet;
    self->take = take;
    rule_sketch_make(&self->sketch, &list->set.rules.items[rule], list->shape);
    self->cursor.tile = (struct tile){self->sketch.area.x, self->sketch.area.y};
    widen(&self->sketch);
}
