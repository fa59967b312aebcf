/* The panel in which the material to paint with is chosen: a kind of tile, a thing or a biome. */
#include "explorer/panels/inside.h"

enum { TILES, THINGS, BIOME_COLUMN, COLUMNS };
enum { COLUMN_WIDTH = 18, MOST_ROWS = 320, ROWS_SHOWN = 12 };

struct column {
    struct menu menu;
    struct material items[MOST_ROWS];
    const struct materials *owner;
};

struct materials {
    struct panel panel;
    struct column columns[COLUMNS];
    int column; /* the one with the choice in it */
    struct scene scene;
};

/* This stands for the row that makes a new thing. */
static const struct material new_thing = {MATERIAL_THING,
                                          .thing = {.glyph = '+', .name = "a new thing..."}};

/* Lists a material if it is new and matches the filter. The one in use, or the first, is chosen. */
static void add(struct materials *self, int index, struct material material)
{
    struct column *column = &self->columns[index];
    const char *typed = self->panel.field.text;
    const char *name = material_name(&material, self->scene.layer->map.catalogue);
    for (int i = 0; i < column->menu.count; i++)
        if (material_same(&column->items[i], &material))
            return;
    if (column->menu.count == MOST_ROWS || match_score(typed, name) < MATCH_GOOD)
        return;
    struct material current = explorer_material(self->panel.explorer);
    if (!self->columns[self->column].menu.count ||
        (!*typed && material_same(&material, &current))) {
        self->column = index;
        column->menu.chosen = column->menu.count;
    }
    column->items[column->menu.count++] = material;
}

/* Lists the items of every layer that is made, and this layer's locks with one more. */
static void list_things(struct materials *self, const struct material *current)
{
    const struct world *world = &self->panel.editor->document.game.world;
    add(self, THINGS, new_thing);
    add(self, THINGS, (struct material){.type = MATERIAL_NO_THING});
    if (current->type == MATERIAL_THING && current->thing.type == THING_ITEM)
        add(self, THINGS, *current);
    for (int layer = 0; layer < world->layer_count; layer++)
        LIST_EACH(world->layers[layer].map.things, thing)
            if (thing->type == THING_ITEM)
                add(self, THINGS, material_of_thing(thing));

    const thing_list *things = &self->scene.layer->map.things;
    unsigned used = things_locks(things, THING_KEY) | things_locks(things, THING_LOCK);
    for (int i = 0; i < 2 * MAX_LOCKS; i++) {
        struct thing thing = thing_of_lock(i % 2 ? THING_LOCK : THING_KEY, i / 2, NO_TILE);
        if ((used | (used + 1)) >> i / 2 & 1)
            add(self, THINGS, material_of_thing(&thing));
    }
}

static void filter(void *panel)
{
    struct materials *self = panel;
    const struct painter *painter = &self->panel.explorer->painter;
    self->scene = scene_of(editor_layer(self->panel.editor));
    const struct catalogue *catalogue = self->scene.layer->map.catalogue;
    bool raw = painter->target == ON_STATE;
    for (int i = 0; i < COLUMNS; i++)
        self->columns[i] = (struct column){.owner = self};
    KINDS_EACH(catalogue, kind)
        if (!raw || kind <= TILE_FLOOR)
            add(self, TILES, material_of_kind(kind));
    if (!raw && !(painter->sheet && sheet_is_sample(painter->sheet)))
        list_things(self, &painter->material);
    for (int biome = 0; !raw && !painter->sheet && biome < catalogue->biome_count; biome++)
        add(self, BIOME_COLUMN, (struct material){MATERIAL_BIOME, .biome = (enum biome)biome});
}

static void adopt(struct materials *self, struct material material)
{
    self->panel.explorer->painter.material = material;
    self->panel.explorer->painter.selects = false;
}

static const struct material *find_thing(const struct column *things, char glyph, const char *name)
{
    for (int i = 1; i < things->menu.count; i++) {
        const struct material *item = &things->items[i];
        if (item->type == MATERIAL_THING &&
            (item->thing.glyph == glyph || strcmp(item->thing.name, name) == 0))
            return item;
    }
    return NULL;
}

/* The text is a name, which may come after a glyph and a space. */
static bool make_thing(void *panel)
{
    struct materials *self = panel;
    struct editor *editor = self->panel.editor;
    const struct column *things = &self->columns[THINGS];
    const char *name = self->panel.field.text + strspn(self->panel.field.text, " ");
    struct thing thing = {0};
    if (name[0] && name[1] == ' ' && name[2]) {
        thing.glyph = name[0];
        name += 1 + strspn(name + 1, " ");
    }
    const struct material *known = find_thing(things, thing.glyph, name);
    if (known && strcmp(known->thing.name, name) == 0)
        thing = known->thing;
    else if (!thing_suits_name(name) || !legend_means_thing(&builtin_catalogue, name))
        return editor_refuse(editor, TONE_BAD,
                             "A name has up to %d bytes, and is not start, exit or a kind of tile",
                             NAME_SIZE - 1);
    else if (known)
        return editor_refuse(editor, TONE_BAD, "%c shows %s already", thing.glyph,
                             known->thing.name);
    else if (thing.glyph && !catalogue_suits_thing(&builtin_catalogue, (uint8_t)thing.glyph))
        return editor_refuse(editor, TONE_BAD,
                             "%c shows a tile or a landmark, so no thing can have it", thing.glyph);
    bool taken[ASCII_GLYPHS];
    for (int glyph = 0; glyph < ASCII_GLYPHS; glyph++)
        taken[glyph] = find_thing(things, (char)glyph, "") || things_lock_of_glyph((char)glyph);
    if (!thing.glyph)
        thing.glyph = catalogue_thing_glyph(editor_layer(editor)->map.catalogue, name, taken);
    memcpy(thing.name, name, strlen(name) + 1);
    adopt(self, material_of_thing(&thing));
    self->panel.done = true;
    return true;
}

static void choose(void *panel)
{
    struct materials *self = panel;
    const struct column *column = &self->columns[self->column];
    const struct material *material = &column->items[column->menu.chosen];
    if (column->menu.count && material_same(material, &new_thing)) {
        panel_ask(panel, "", make_thing);
        filter(self);
    } else if (column->menu.count) {
        adopt(self, *material);
        panel_close(self);
    }
}

static void switch_column(void *panel, int way)
{
    struct materials *self = panel;
    for (int i = 0; i < COLUMNS; i++) {
        self->column = (self->column + way + COLUMNS) % COLUMNS;
        if (self->columns[self->column].menu.count)
            return;
    }
}

/* Space chooses, unless it is a part of what is being typed. */
static bool handle(void *panel, struct event event)
{
    struct materials *self = panel;
    bool chooses = event_key(event) == ' ' && !self->panel.field.text[0];
    for (int i = 0; event.kind == EVENT_CLICK && !chooses && i < COLUMNS; i++) {
        chooses = menu_handle(&self->columns[i].menu, event);
        self->column = chooses ? i : self->column;
    }
    if (chooses)
        choose(self);
    return chooses || menu_handle(&self->columns[self->column].menu, event);
}

static void draw_material(void *context, int index, const struct canvas *line)
{
    const struct column *column = context;
    const struct materials *self = column->owner;
    const struct material *material = &column->items[index];
    struct canvas name = canvas_columns(line, 2, line->width);
    legend_draw_sample(line, 0, 0, legend_sample(&self->scene, material, line));
    theme_cut_text(&name, 1, 0, THEME_TEXT,
                   material_name(material, self->scene.layer->map.catalogue));
    if (column == &self->columns[self->column] && index == column->menu.chosen)
        theme_mark(&name);
}

static void draw(void *panel, const struct canvas *canvas)
{
    static const char *const headings[COLUMNS] = {"Tiles", "Things", "Biomes"};
    struct materials *self = panel;
    self->scene = scene_of(editor_layer(self->panel.editor));
    struct canvas inside =
        theme_dialog(canvas, COLUMNS * COLUMN_WIDTH, ROWS_SHOWN + 3, "Paint with");
    int width = inside.width / COLUMNS, y = inside.height - 1;
    for (int i = 0; i < COLUMNS; i++) {
        struct column *column = &self->columns[i];
        struct canvas list = canvas_part(&inside, (struct rect){i * width, 1, width - 1, y - 1});
        canvas_text(&inside, i * width, 0, THEME_STRONG, column->menu.count ? headings[i] : "");
        column->menu.unmarked = true;
        menu_draw(&column->menu, canvas, &list, draw_material, column);
    }
    struct canvas last = canvas_rows(&inside, y, 1);
    if (self->panel.accept)
        field_draw(&self->panel.field, &last,
                   canvas_text(&last, 0, 0, THEME_TEXT, "Name, as in boss or & boss: "), 0);
    else
        field_draw_filter(&self->panel.field, &last,
                          self->panel.explorer->painter.target == ON_STATE
                              ? "an algorithm's own tiles are only wall or floor"
                              : "type a name here, or on the map a glyph such as ~");
}

static const struct panel_key keys[] = {
    {"Enter choose", .keys.forward = {PRESS_ENTER}, .act = choose},
    {"arrows move|Esc close", {{PRESS_RIGHT}, {PRESS_LEFT}}, .direct = switch_column},
};

static const struct panel_type type = {sizeof(struct materials), PANEL_KEYS(keys), .covers = true,
                                       .handle = handle,         .filter = filter, .draw = draw};

void open_materials(struct explorer *explorer)
{
    struct panel *panel = panel_open(explorer, &type);
    panel->filtering = true;
    filter(panel);
}
