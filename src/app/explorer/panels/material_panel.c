#include "explorer/panels/material_panel.h"

#include <stdlib.h>
#include <string.h>

#include "explorer/legend.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { TILES, THINGS, BIOME_COLUMN, COLUMNS };
enum { CHOOSING = 1 }; /* the panel's situation, until the name of a new thing is being typed */
enum { COLUMN_WIDTH = 18, MOST_ROWS = 320, ROWS_SHOWN = 12 };

struct column {
    struct menu menu;
    struct material items[MOST_ROWS];
};

struct material_panel {
    struct panel panel;
    struct painter *painter;
    struct column columns[COLUMNS];
    int column;
    struct field name;
};

/* This stands for the row that makes a new thing. */
static const struct material new_thing = {MATERIAL_THING,
                                          .thing = {.glyph = '?', .name = "a new thing..."}};

static void add(struct column *column, struct material material)
{
    for (int i = 0; i < column->menu.count; i++)
        if (material_same(&column->items[i], &material))
            return;
    if (column->menu.count < MOST_ROWS)
        column->items[column->menu.count++] = material;
}

static const struct material *find_thing(const struct column *column, char glyph, const char *name)
{
    for (const struct material *item = column->items; item < column->items + column->menu.count;
         item++)
        if (item->type == MATERIAL_THING && !material_same(item, &new_thing) &&
            (item->thing.glyph == glyph || strcmp(item->thing.name, name) == 0))
            return item;
    return NULL;
}

/* Lists the items of every layer that is made, and this layer's locks with one more. */
static void list_things(struct column *column, const struct editor *editor,
                        const struct material *current)
{
    const struct world *world = &editor->document.game.world;
    add(column, new_thing);
    add(column, (struct material){.type = MATERIAL_NO_THING});
    if (current->type == MATERIAL_THING && current->thing.type == THING_ITEM)
        add(column, *current);
    for (int layer = 0; layer < world->layer_count; layer++)
        THINGS_EACH(world->layers[layer].map.things, thing)
            if (thing->type == THING_ITEM)
                add(column, material_of_thing(thing));

    const thing_list *things = &editor_layer(editor)->map.things;
    unsigned used = things_locks(things, THING_KEY) | things_locks(things, THING_LOCK);
    unsigned offered = used | (used + 1);
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        struct thing key = thing_of_lock(THING_KEY, lock, NO_TILE);
        struct thing door = thing_of_lock(THING_LOCK, lock, NO_TILE);
        if (offered >> lock & 1) {
            add(column, material_of_thing(&key));
            add(column, material_of_thing(&door));
        }
    }
}

static enum reply adopt(struct material_panel *self, struct material material)
{
    self->painter->material = material;
    self->painter->selects = false;
    return REPLY_CLOSE;
}

static char choose_glyph(const struct column *things, const struct catalogue *catalogue,
                         const char *name)
{
    bool taken[ASCII_GLYPHS];
    for (int glyph = 0; glyph < ASCII_GLYPHS; glyph++)
        taken[glyph] = find_thing(things, (char)glyph, "") || things_lock_of_glyph((char)glyph);
    return catalogue_thing_glyph(catalogue, name, taken);
}

/* The text is a name, which may come after a glyph and a space. */
static enum reply make_thing(struct material_panel *self, struct editor *editor)
{
    const struct column *things = &self->columns[THINGS];
    const char *name = self->name.text + strspn(self->name.text, " ");
    struct thing thing = {0};
    if (name[0] && name[1] == ' ' && name[2]) {
        thing.glyph = name[0];
        name += 1 + strspn(name + 1, " ");
    }
    const struct material *known = find_thing(things, thing.glyph, name);
    if (known && strcmp(known->thing.name, name) == 0)
        return adopt(self, *known);
    if (!thing_suits_name(name) || !legend_means_thing(&builtin_catalogue, name)) {
        editor_say(editor, TONE_BAD,
                   "A name has up to %d bytes, and is not start, exit or a kind of tile",
                   THING_NAME_SIZE - 1);
    } else if (known) {
        editor_say(editor, TONE_BAD, "%c shows %s already", thing.glyph, known->thing.name);
    } else if (thing.glyph && !catalogue_suits_thing(&builtin_catalogue, (uint8_t)thing.glyph)) {
        editor_say(editor, TONE_BAD, "%c shows a tile or a landmark, so no thing can have it",
                   thing.glyph);
    } else {
        thing.glyph =
            (char)(thing.glyph ? thing.glyph
                               : choose_glyph(things, editor_layer(editor)->map.catalogue, name));
        memcpy(thing.name, name, strlen(name) + 1);
        return adopt(self, material_of_thing(&thing));
    }
    return REPLY_STAY;
}

static enum reply choose(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct material_panel *self = (struct material_panel *)panel;
    const struct column *column = &self->columns[self->column];
    const struct material *material = &column->items[column->menu.chosen];
    if (panel->typing)
        return make_thing(self, editor);
    panel->typing = material_same(material, &new_thing);
    panel->situation = panel->typing ? 0 : CHOOSING;
    return panel->typing ? REPLY_STAY : adopt(self, *material);
}

static enum reply switch_column(struct panel *panel, struct editor *editor, int way)
{
    (void)editor;
    struct material_panel *self = (struct material_panel *)panel;
    do
        self->column = (self->column + way + COLUMNS) % COLUMNS;
    while (!self->columns[self->column].menu.count);
    return REPLY_STAY;
}

static const struct panel_key keys[] = {
    {"Enter choose", .keys.forward = {PRESS_ENTER}, .act = choose},
    {NULL, .keys.forward = {' '}, .act = choose, .when = CHOOSING},
    {"arrows move", {{PRESS_RIGHT}, {PRESS_LEFT}}, switch_column, .when = CHOOSING},
    {.hint = "Esc close"},
};

static enum reply material_handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct material_panel *self = (struct material_panel *)panel;
    if (panel->typing)
        return field_handle(&self->name, event) ? REPLY_STAY : REPLY_UNUSED;
    if (event.kind != EVENT_CLICK)
        return menu_handle(&self->columns[self->column].menu, event) ? REPLY_STAY : REPLY_UNUSED;
    for (int i = 0; i < COLUMNS; i++) {
        if (menu_handle(&self->columns[i].menu, event)) {
            self->column = i;
            return choose(panel, editor, 1);
        }
    }
    return REPLY_UNUSED;
}

static void draw_column(struct material_panel *self, int index, const struct scene *scene,
                        const struct canvas *canvas, const struct canvas *inside)
{
    static const char *const headings[COLUMNS] = {"Tiles", "Things", "Biomes"};
    struct column *column = &self->columns[index];
    int width = inside->width / COLUMNS, x = index * width;
    struct canvas list = canvas_part(inside, (struct rect){x, 1, width - 1, inside->height - 2});
    if (!column->menu.count)
        return;
    canvas_text(inside, x, 0, THEME_STRONG, headings[index]);
    menu_place(&column->menu, canvas, &list);
    for (int i = column->menu.top; i < column->menu.count; i++) {
        const struct material *material = &column->items[i];
        bool chosen = index == self->column && i == column->menu.chosen;
        int y = i - column->menu.top;
        legend_draw_sample(&list, 0, y, legend_sample(scene, material, canvas));
        canvas_print(&list, 2, y, chosen ? THEME_CHOSEN : THEME_TEXT, " %-*s", width,
                     material_name(material, scene->layer->map.catalogue));
    }
    menu_draw_more(&column->menu, &list);
}

static void material_draw(struct panel *panel, const struct editor *editor,
                          const struct canvas *canvas)
{
    struct material_panel *self = (struct material_panel *)panel;
    struct scene scene = scene_of(editor_layer(editor));
    int rows =
        MIN(MAX(self->columns[TILES].menu.count, self->columns[THINGS].menu.count), ROWS_SHOWN);
    struct canvas inside = theme_dialog(canvas, COLUMNS * COLUMN_WIDTH, rows + 3, "Paint with");
    for (int i = 0; i < COLUMNS; i++)
        draw_column(self, i, &scene, canvas, &inside);
    int y = inside.height - 1;
    if (panel->typing)
        field_draw(&self->name, &inside,
                   canvas_text(&inside, 0, y, THEME_TEXT, "Name, as in boss or & boss: "), y);
    else if (self->painter->target == ON_STATE)
        canvas_text(&inside, 0, y, THEME_DIM, "An algorithm's own tiles are only wall or floor.");
    else
        canvas_text(&inside, 0, y, THEME_DIM,
                    "On the map, typing a glyph such as ~ chooses it too.");
}

struct panel *material_panel_open(const struct editor *editor, struct painter *painter)
{
    struct material_panel *self = alloc_zeroed(1, sizeof *self);
    self->panel =
        (struct panel){material_handle, material_draw, PANEL_KEYS(keys), .situation = CHOOSING};
    self->painter = painter;
    bool raw = painter->target == ON_STATE;
    const struct catalogue *catalogue = editor_layer(editor)->map.catalogue;
    KINDS_EACH(catalogue, kind)
        if (!raw || kind <= TILE_FLOOR)
            add(&self->columns[TILES], material_of_kind(kind));
    for (enum biome biome = 0; !raw && !painter->sheet && (int)biome < catalogue->biome_count;
         biome++)
        add(&self->columns[BIOME_COLUMN], (struct material){MATERIAL_BIOME, .biome = biome});
    if (!raw && !(painter->sheet && sheet_is_sample(painter->sheet)))
        list_things(&self->columns[THINGS], editor, &painter->material);

    struct material current = painter_material(painter);
    for (int i = 0; i < COLUMNS; i++) {
        for (int row = 0; row < self->columns[i].menu.count; row++) {
            if (material_same(&self->columns[i].items[row], &current)) {
                self->column = i;
                self->columns[i].menu.chosen = row;
            }
        }
    }
    return &self->panel;
}
