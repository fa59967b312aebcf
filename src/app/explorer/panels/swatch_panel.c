#include "explorer/panels/swatch_panel.h"

#include <stdlib.h>

#include "algorithms/sample/swatch.h"
#include "palette/palette.h"
#include "tui/theme.h"

enum { SMALLEST_SWATCH = 3, NARROWEST_PANEL = 37, WIDEST_PANEL = 53, HELP_ROWS = 4 };

struct swatch_panel {
    struct panel panel;
    struct tuning *tuning;
    struct settings_row row;
    unsigned version; /* of the editor, when the swatch was last read from it or given to it */

    /* It has no tiles if the stage is no longer a `sample`, as after an undo. */
    struct swatch swatch;
    bool refused; /* The swatch gives no map, so the map in view is from an earlier one. */
    struct tile cursor;
    enum tile_kind brush;
    bool pen_down;
    struct point shift; /* from a tile's column and row of characters to the panel's canvas */
};

static const struct node *legend_of(const struct swatch_panel *self, const struct editor *editor)
{
    return settings_get(editor_layer(editor)->settings, settings_row_place(self->row),
                        SETTING(sample.legend))
        .tree;
}

static void fit_to_swatch(struct swatch_panel *self)
{
    const struct grid *grid = &self->swatch.grid;
    self->cursor.col = CLAMP(self->cursor.col, 0, MAX(grid->width - 1, 0));
    self->cursor.row = CLAMP(self->cursor.row, 0, MAX(grid->height - 1, 0));
    self->panel.side =
        CLAMP(2 * grid->width + 1 + 2 * THEME_FRAME_X, NARROWEST_PANEL, WIDEST_PANEL);
}

static void read_swatch(struct swatch_panel *self, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    swatch_free(&self->swatch);
    self->version = editor->version;
    self->refused = false;
    if (settings_params(layer->settings, settings_row_place(self->row), SETTING(sample.layout))) {
        union value value =
            settings_get(layer->settings, settings_row_place(self->row), SETTING(sample.layout));
        swatch_read(&self->swatch,
                    (struct drawn_rows){value.layout.text, legend_of(self, editor),
                                        .catalogue = layer->map.catalogue},
                    layer->grid.shape, &(struct error){0});
    }
    fit_to_swatch(self);
}

/* Remakes the map. A swatch that is refused stays in the panel, so that it can be painted on. */
static void apply_swatch(struct swatch_panel *self, struct editor *editor)
{
    char *text =
        swatch_format(&self->swatch, legend_of(self, editor), editor_layer(editor)->map.catalogue);
    self->refused =
        !tuning_set(self->tuning, self->row, editor, (union value){.layout.text = text});
    self->version = editor->version;
    free(text);
}

static void paint(struct swatch_panel *self, struct editor *editor, enum tile_kind kind)
{
    uint8_t *tile = swatch_at(&self->swatch, self->cursor);
    if (*tile != kind) {
        *tile = (uint8_t)kind;
        apply_swatch(self, editor);
    }
}

/* Paints with the brush, or takes the brush's kind off a tile that has it. */
static enum reply toggle(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct swatch_panel *self = (struct swatch_panel *)panel;
    enum tile_kind erased = self->brush == TILE_FLOOR ? TILE_WALL : TILE_FLOOR;
    paint(self, editor,
          *swatch_at(&self->swatch, self->cursor) == self->brush ? erased : self->brush);
    return REPLY_STAY;
}

static void resize(struct swatch_panel *self, struct editor *editor, int across, int down)
{
    const struct grid *old = &self->swatch.grid;
    int width = old->width + across, height = old->height + down;
    int changed = across ? width : height;
    if (changed < SMALLEST_SWATCH || changed > SWATCH_MAX_SIDE)
        return;
    struct swatch resized = swatch_make(old->shape, width, height);
    for (struct tile tile = {0, 0}; tile.row < MIN(height, old->height); tile.row++)
        for (tile.col = 0; tile.col < MIN(width, old->width); tile.col++)
            *swatch_at(&resized, tile) = *swatch_at(&self->swatch, tile);
    swatch_free(&self->swatch);
    self->swatch = resized;
    fit_to_swatch(self);
    apply_swatch(self, editor);
}

/* Leaves one open tile, since a drawing of solid wall would be refused. */
static enum reply clear(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct swatch_panel *self = (struct swatch_panel *)panel;
    struct grid grid = self->swatch.grid;
    swatch_free(&self->swatch);
    self->swatch = swatch_make(grid.shape, grid.width, grid.height);
    paint(self, editor, TILE_FLOOR);
    return REPLY_STAY;
}

/* The cursor moves by columns and rows on every shape, and goes round at the edges. */
static enum reply move(struct panel *panel, struct editor *editor, int way)
{
    struct swatch_panel *self = (struct swatch_panel *)panel;
    const struct grid *grid = &self->swatch.grid;
    struct point step = shape_facts(SHAPE_SQUARE)->steps[way];
    self->cursor.col = (self->cursor.col + step.x / 2 + grid->width) % grid->width;
    self->cursor.row = (self->cursor.row + step.y / 2 + grid->height) % grid->height;
    if (self->pen_down)
        paint(self, editor, self->brush);
    return REPLY_STAY;
}

/* A tile is two characters wide. Flat hexes take two lines each, so that columns can stagger. */
static struct point position_of(const struct grid *grid, struct tile tile)
{
    struct point point = grid_point(grid, tile);
    if (grid->shape == SHAPE_FLAT)
        return (struct point){2 * tile.col, point.y};
    return (struct point){point.x, tile.row};
}

static int lines_per_tile(const struct grid *grid)
{
    return grid->shape == SHAPE_FLAT ? 2 : 1;
}

static void click(struct swatch_panel *self, struct editor *editor, struct event event)
{
    const struct grid *grid = &self->swatch.grid;
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++) {
        for (tile.col = 0; tile.col < grid->width; tile.col++) {
            struct point at = point_sum(position_of(grid, tile), 1, self->shift);
            if (event.x >= at.x && event.x < at.x + 2 && event.y >= at.y &&
                event.y < at.y + lines_per_tile(grid)) {
                self->cursor = tile;
                toggle(&self->panel, editor, 1);
                return;
            }
        }
    }
}

static enum reply change_width(struct panel *panel, struct editor *editor, int way)
{
    resize((struct swatch_panel *)panel, editor, way, 0);
    return REPLY_STAY;
}

static enum reply change_height(struct panel *panel, struct editor *editor, int way)
{
    resize((struct swatch_panel *)panel, editor, 0, way);
    return REPLY_STAY;
}

static enum reply change_brush(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct swatch_panel *self = (struct swatch_panel *)panel;
    self->brush = (enum tile_kind)(((int)self->brush + way + TILE_KINDS) % TILE_KINDS);
    return REPLY_STAY;
}

static enum reply toggle_pen(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct swatch_panel *self = (struct swatch_panel *)panel;
    self->pen_down = !self->pen_down;
    if (self->pen_down)
        paint(self, editor, self->brush);
    return REPLY_STAY;
}

static enum reply reseed(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct swatch_panel *self = (struct swatch_panel *)panel;
    tuning_reseed(self->tuning, editor);
    self->version = editor->version;
    return REPLY_STAY;
}

/* An undo can take away the stage whose swatch this is. */
static bool has_swatch(const struct panel *panel)
{
    return ((const struct swatch_panel *)panel)->swatch.kinds != NULL;
}

/* clang-format off */
static const struct panel_key keys[] = {
    {"arrows move", {{KEYS_STEERING}, {0}},          move,          has_swatch},
    {"Space paint", {{' ', PRESS_ENTER}, {0}},       toggle,        has_swatch},
    {"Tab brush",   {{PRESS_TAB}, {PRESS_BACK_TAB}}, change_brush,  has_swatch},
    {"p pen",       {{'p'}, {0}},                    toggle_pen,    has_swatch},
    {NULL,          {{']'}, {'['}},                  change_width,  has_swatch},
    {NULL,          {{'}'}, {'{'}},                  change_height, has_swatch},
    {NULL,          {{'X'}, {0}},                    clear,         has_swatch},
    {NULL,          {{'r'}, {0}},                    reseed,        has_swatch},
    {"U undo|Esc back", {{PRESS_ESCAPE}, {0}},       panel_close,   NULL},
};
/* clang-format on */

static void refresh(struct panel *panel, const struct editor *editor)
{
    struct swatch_panel *self = (struct swatch_panel *)panel;
    if (self->version != editor->version)
        read_swatch(self, editor);
}

/* Typing the glyph of a kind of tile paints it, and makes it the brush. */
static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct swatch_panel *self = (struct swatch_panel *)panel;
    enum tile_kind kind = tile_kind_by_glyph(event_key(event));
    if (!has_swatch(panel) || (event.kind != EVENT_CLICK && kind == TILE_KINDS)) {
        enum reply reply = tuning_pass_key(self->tuning, editor, event_key(event));
        if (reply == REPLY_STAY) /* It has undone painting that the map did not have yet. */
            read_swatch(self, editor);
        return reply;
    }
    if (event.kind == EVENT_CLICK) {
        click(self, editor, event);
    } else {
        self->brush = kind;
        paint(self, editor, kind);
    }
    return REPLY_STAY;
}

/* On a large map, the swatch is found to be refused only here, after a pause in the painting. */
static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct swatch_panel *self = (struct swatch_panel *)panel;
    bool waited = self->tuning->waiting;
    int64_t due = tuning_tick(self->tuning, panel, editor, now, changed);
    if (waited && !self->tuning->waiting)
        self->refused = self->version == editor->version;
    return due;
}

static struct style style_of(enum tile_kind kind, const struct canvas *canvas)
{
    struct look look = palette_sample(&builtin_catalogue, kind, BIOME_MOSS, canvas->colours);
    return (struct style){look.ink, look.paper, 0};
}

/* Returns how far to scroll so that the cursor is as near to the middle as it can be. */
static int scroll_for(int cursor, int length, int room)
{
    return CLAMP(cursor - room / 2, 0, MAX(length - room, 0));
}

static void draw_swatch(struct swatch_panel *self, const struct canvas *canvas)
{
    const struct grid *grid = &self->swatch.grid;
    int lines = lines_per_tile(grid);
    struct point cursor = position_of(grid, self->cursor);
    struct point scroll = {scroll_for(cursor.x, 2 * grid->width + 1, canvas->width),
                           scroll_for(cursor.y, lines * grid->height + lines - 1, canvas->height)};
    self->shift = (struct point){THEME_FRAME_X - scroll.x, THEME_FRAME_Y - scroll.y};
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++) {
        for (tile.col = 0; tile.col < grid->width; tile.col++) {
            enum tile_kind kind = *swatch_at(&self->swatch, tile);
            struct style style =
                tile_same(tile, self->cursor) ? THEME_CHOSEN : style_of(kind, canvas);
            struct point at = point_sum(position_of(grid, tile), -1, scroll);
            canvas_fill(canvas, (struct rect){at.x, at.y, 2, lines}, ' ', style);
            canvas_put(canvas, at.x, at.y, (uint32_t)tile_kinds[kind].glyph, style);
        }
    }
}

static void draw_help(const struct swatch_panel *self, const struct canvas *canvas)
{
    int x = 0;
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        x = canvas_print(canvas, x, 0, kind == self->brush ? THEME_CHOSEN : style_of(kind, canvas),
                         "%c ", tile_kinds[kind].glyph);
    canvas_print(canvas, x + 1, 0, THEME_STRONG, "%s%s", tile_kinds[self->brush].name,
                 self->pen_down ? ", pen" : "");
    if (self->refused)
        canvas_paragraph(canvas, 1, THEME_BAD,
                         "This drawing gives no map, and is not kept until it does.");
    else
        canvas_paragraph(
            canvas, 1, THEME_DIM,
            "Type a glyph to paint it.\n[ ] width  { } height  X clear\nr another seed");
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct swatch_panel *self = (struct swatch_panel *)panel;
    refresh(panel, editor);
    char *title = alloc_format("Drawing, %dx%d", self->swatch.grid.width, self->swatch.grid.height);
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);
    free(title);
    if (!has_swatch(panel)) {
        canvas_paragraph(&inside, 0, THEME_DIM, "This layer does not have that drawing now.");
        return;
    }
    int rows = inside.height - MIN(HELP_ROWS, inside.height / 3);
    struct canvas above = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    struct canvas below = canvas_part(&inside, (struct rect){0, rows, inside.width, HELP_ROWS});
    draw_swatch(self, &above);
    draw_help(self, &below);
}

static void release(struct panel *panel)
{
    swatch_free(&((struct swatch_panel *)panel)->swatch);
}

struct panel *swatch_panel_open(const struct editor *editor, struct tuning *tuning,
                                struct settings_row row)
{
    struct swatch_panel *self = alloc_array(1, sizeof *self);
    *self = (struct swatch_panel){
        {handle, draw, tick, release, PANEL_KEYS(keys), .refresh = refresh},
        .tuning = tuning,
        .row = row,
        .brush = TILE_FLOOR,
    };
    read_swatch(self, editor);
    self->cursor = grid_centre(&self->swatch.grid);
    return &self->panel;
}
