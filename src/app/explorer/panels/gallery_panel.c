/*
 * A gallery of small maps, one for each of some values of a setting. Choosing one adopts its value,
 * and the gallery then shows the values around that.
 */
#include "explorer/panels/form.h"
#include "explorer/panels/samples.h"

enum {
    CARD_WIDTH = 40, /* with its gap; a map of the usual size then has a column for each tile */
    MOST_COLUMNS = 6,
    MOST_ROWS = 4,
    FEWEST_RULES = 24,
    MOST_TRIES = 200,              /* at a random rule that is of some use */
    LARGEST_SHOWN_WHOLE = 1 << 14, /* tiles; a larger map would shrink to an even grey */
    GENERATIONS_AHEAD = 6,
};

/* An undo can take away the stage or the entry that the setting belongs to, and so all cards. */
enum { HAS_CARDS = 1, HAS_RANDOM = 2 };

struct gallery {
    struct panel panel;
    struct row row;
    struct variants variants;
    size_t tried;     /* in the sampler's child: how many of the variants it has tried */
    bool only_random; /* of the rules, besides the present one */
    struct sampler sampler;
    struct grid small_grid; /* on which it makes the maps in place of a large one; or zeroed */
    struct cards cards;
};

/* A gallery of rules has the present one, the usable ones among its variants, and random ones. */
static bool picks_rules(const struct gallery *self)
{
    return setting_has_switches(self->row.setting);
}

/* Returns a card's value, or NULL while the sampler is still looking for a rule for it. */
static const union value *value_of(const struct gallery *self, int index)
{
    return index && picks_rules(self) ? sampler_pick(&self->sampler, index)
                                      : &self->variants.list.items[index].value;
}

static const char *note_of(const struct gallery *self, int index)
{
    const union value *value = value_of(self, index);
    LIST_EACH(self->variants.list, variant)
        if (value && value_same(self->row.setting, variant->value, *value))
            return variant->note;
    return value ? "random" : "";
}

static char *title_of(const struct gallery *self, int index)
{
    struct row row = self->row;
    if (row.setting == algorithm_setting)
        row = (struct row){row.tuning, ROW_STAGE, algorithm_setting, .stage = self->variants.item};
    const union value *value = value_of(self, index);
    return value ? row_spell(row, *value) : alloc_text("...");
}

static void release(void *panel)
{
    struct gallery *self = panel;
    variants_free(&self->variants);
    sampler_stop(&self->sampler);
    self->cards.count = 0;
}

static void list_variants(struct gallery *self, int page)
{
    release(self);
    self->variants = variants_of(self->row, row_value_to_change(self->row));
    self->variants.wanted = page;
    self->variants.rng = (struct rng){editor_chance(self->panel.editor)};
    variants_list(&self->variants);
    int listed = (int)self->variants.list.count;
    self->cards.count =
        picks_rules(self) ? (MAX(listed, FEWEST_RULES) + page - 1) / page * page : listed;
    self->cards.chosen = self->variants.current;
    self->only_random = false;
}

/* Lists the variants again if the value is another one now, or if a page holds more or fewer. */
static void refresh(void *panel)
{
    struct gallery *self = panel;
    const struct grid *grid = &row_layer(self->row)->grid;
    struct point room = {self->panel.canvas.width, self->panel.canvas.height - 1};
    int columns = CLAMP((room.x + 1) / CARD_WIDTH, 2, MOST_COLUMNS);
    int fit = cards_lay_out(room, grid, columns, 0, 1).cards.y, rows = CLAMP(fit, 2, MOST_ROWS);
    if (!row_exists(self->row))
        release(self);
    else if (!self->cards.count || columns * rows != self->variants.wanted ||
             !value_same(self->row.setting, row_value_to_change(self->row),
                         self->variants.list.items[self->variants.current].value))
        list_variants(self, columns * rows);
    cards_place(&self->cards, cards_lay_out(room, grid, columns, rows, 1));
    bool random = picks_rules(self) || self->row.setting->type == VALUE_SEED;
    self->panel.situation = self->cards.count ? HAS_CARDS | random * HAS_RANDOM : 0;
}

/* Making the maps */

/*
 * Returns a grid with a tile inside its ring for each pixel of a card, if the map is too large to
 * be shown whole and neither it nor the setting is tied to its size. Otherwise it returns a zeroed
 * grid.
 */
static struct grid choose_small_grid(const struct gallery *self)
{
    const struct world *world = editor_world(self->panel.editor);
    const struct settings *settings = row_layer(self->row)->settings;
    const struct setting *setting = self->row.setting;
    const struct canvas *picture = &self->sampler.pictures[0];
    if (grid_interior(&world->grid) <= LARGEST_SHOWN_WHOLE || world_count_edits(world) ||
        settings->layout || settings->frozen ||
        (setting->type == VALUE_COUNT && (setting->automatic || setting->whole_world)))
        return (struct grid){0};
    struct grid grid = grid_make(world->grid.shape, MAX(2 * picture->width + 2, GRID_MIN_SIDE),
                                 MAX(2 * picture->height + 2, GRID_MIN_SIDE));
    SCOPED(config_free) struct config config = config_clone(world->config);
    config_set_size(&config, PRIORITY_PANEL, &grid);
    return config_check(&config, &(struct error){0}) ? grid : (struct grid){0};
}

/* At generation 0 every rule gives the same map, so the cards of rules then show a later one. */
static bool looks_ahead(const struct gallery *self)
{
    const struct layer *layer = editor_layer(self->panel.editor);
    return picks_rules(self) && layer->state.at.step == 0 &&
           layer->state.at.stage == self->row.stage &&
           self->row.stage == layer->settings->stage_count - 1;
}

/* The change is made as choosing it would make it, but in an editor that is then thrown away. */
static bool make_with(struct gallery *self, union value value, struct world *world)
{
    struct editor *editor = self->panel.editor, original = *editor;
    self->sampler.pick = value;
    struct config config = config_clone(editor_config(editor));
    bool ahead = looks_ahead(self);
    if (self->small_grid.width)
        config_set_size(&config, PRIORITY_PANEL, &self->small_grid);
    *editor = editor_make(document_clone(&original.document), original.build);
    bool ok =
        editor_configure(editor, &config, "the size") && row_set(self->row, value) &&
        (!ahead || editor_seek(editor, (struct moment){self->row.stage, GENERATIONS_AHEAD})) &&
        sample_the_map(self, 0, world);
    editor_free(editor);
    *editor = original;
    return ok;
}

/*
 * A level needs room to walk in and rock to walk round, and a pattern need only stay alive. In
 * noise, half of all tiles differ from the one beside them. In a `smooth` cave, far fewer do.
 */
static bool is_usable(const struct layer *layer, bool smooth)
{
    const struct plane *floor = &layer->state.floor;
    int64_t tiles = grid_interior(&layer->grid), count = plane_count(floor), edges = 0;
    int64_t percent = 100 * count / tiles, open = 100LL * plane_count(&layer->map.walkable) / tiles;
    if (!layer_is_joined(layer))
        return percent >= 1 && percent < 99;
    PLANE_EACH(floor, tile)
        edges += !plane_get(floor, (struct tile){tile.col + 1, tile.row});
    return open >= 25 && percent <= 70 && 4 * open >= 3 * percent && (!smooth || 3 * edges < count);
}

/* Most random rules make mazes of noise, so every other card holds out for caverns for a while. */
static bool make_variant(void *panel, int index, struct world *world)
{
    struct gallery *self = panel;
    const struct variants *variants = &self->variants;
    if (!variants->list.items)
        return false;
    if (!picks_rules(self) || index == 0)
        return make_with(self, variants->list.items[index].value, world);
    struct rng rng = rng_branch(variants->rng, (uint64_t)index);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        size_t next = ++self->tried;
        bool listed = !self->only_random && next < variants->list.count, shown = false;
        union value rule =
            listed ? variants->list.items[next].value : variants_random_rule(variants, &rng);
        for (int i = 0; i < index; i++) {
            const union value *earlier = value_of(self, i);
            shown |= earlier && value_same(self->row.setting, *earlier, rule);
        }
        bool smooth = !listed && index % 2 && 2 * tries <= MOST_TRIES;
        if (!shown && make_with(self, rule, world) &&
            is_usable(&world->layers[self->panel.editor->document.layer], smooth))
            return true;
        world_free(world);
    }
    return false;
}

static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct gallery *self = panel;
    if (self->cards.count && sampler_is_stale(&self->sampler, panel)) {
        self->small_grid = choose_small_grid(self);
        sampler_start(&self->sampler, panel, self->cards.count, make_variant);
    }
    return sampler_tick(&self->sampler, now, changed);
}

/* Keys */

/* While the sampler's child lives, copying a large map takes twice as long, so it stops first. */
static void adopt(void *panel)
{
    struct gallery *self = panel;
    struct editor *editor = self->panel.editor;
    const union value *shown = value_of(self, self->cards.chosen);
    if (self->cards.chosen == self->variants.current) {
        panel_close(self);
        return;
    }
    if (!shown)
        return;
    union value value = *shown;
    SCOPED_MEMORY char *text = title_of(self, self->cards.chosen);
    if (editor_map_is_large(editor))
        sampler_stop(&self->sampler);
    if (row_set(self->row, value) && !editor->message.text[0])
        editor_say(editor, TONE_GOOD, "%s is now %s; U takes it back",
                   setting_name(self->row.setting), text);
}

static void more_random(void *panel)
{
    struct gallery *self = panel;
    list_variants(self, self->variants.wanted);
    self->only_random = true;
    self->cards.chosen = 1;
}

static bool handle(void *panel, struct event event)
{
    struct gallery *self = panel;
    event.key = event_key(event) == ' ' ? PRESS_PAGE_DOWN : event.key;
    if (!cards_handle(&self->cards, event))
        return false;
    if (event.kind == EVENT_CLICK && self->cards.chosen != self->variants.current)
        adopt(self);
    return true;
}

/* Drawing */

/* The last line names the chosen value, with its metrics, and says what else there is. */
static void draw_footer(const struct gallery *self, const struct canvas *line)
{
    struct point page = self->cards.layout.cards;
    int above = self->cards.top_row * page.x, below = self->cards.count - above - page.x * page.y;
    struct phrase place = {0};
    if (looks_ahead(self))
        phrase_add(&place, "  at gen %d", GENERATIONS_AHEAD);
    if (self->small_grid.width)
        phrase_add(&place, "  on %dx%d", self->small_grid.width, self->small_grid.height);
    if (below > 0)
        phrase_add(&place, "  %s %d more", line->unicode ? "↓" : "v", below);
    else if (above)
        phrase_add(&place, "  %s %d more", line->unicode ? "↑" : "^", above);
    struct canvas left = canvas_columns(line, 0, theme_note(line, -1, THEME_TEXT, place.text));
    SCOPED_MEMORY char *title = title_of(self, self->cards.chosen);
    int x = canvas_text(&left, 1, 0, THEME_TEXT, row_label(self->row));
    x = canvas_text(&left, x + 1, 0, THEME_ACCENT, title);
    struct summary summary = {0};
    summary_add(&summary, sampler_metrics(&self->sampler, self->cards.chosen));
    if (row_layer(self->row)->settings->play.view != VIEW_PLAIN) /* A pattern has no route. */
        summary_draw(&summary, false, &left, x + 2);
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct gallery *self = panel;
    struct card_layout layout = self->cards.layout;
    struct canvas footer = canvas_rows(canvas, canvas->height - 1, 1);
    sampler_place(&self->sampler, 0,
                  canvas_part(canvas, (struct rect){0, 1, layout.card.x, layout.picture.y}));
    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    for (int i = 0; i < self->cards.count; i++) {
        SCOPED_MEMORY char *title = title_of(self, i);
        cards_draw(&self->cards, i, title, note_of(self, i), &self->sampler, canvas);
    }
    if (self->cards.count)
        draw_footer(self, &footer);
    else
        canvas_text(canvas, 1, 1, THEME_DIM, "This layer does not have that setting now.");
}

static const struct panel_key keys[] = {
    {"arrows choose|Enter adopt", .keys.forward = {PRESS_ENTER}, .act = adopt, .when = HAS_CARDS},
    {"m more at random", .keys.forward = {'m'}, .act = more_random, .when = HAS_RANDOM},
    {"r seed|U undo|Esc back", .keys.forward = {'r'}, .act = panel_reseed},
};

static const char help[] = "arrows choose a card; each is this seed's map with another value|"
                           "Enter adopt that value, and then see the values around it|"
                           "Space turn the page|"
                           "m see more rules or seeds at random|"
                           "r see the same values with a new seed|"
                           "+B2 marks a rule that also gives birth beside 2 live tiles|"
                           "-S3 marks one in which a tile no longer survives beside 3";

static const struct panel_type type = {
    sizeof(struct gallery), PANEL_KEYS(keys), help,         .tunes = true,     .refresh = refresh,
    .handle = handle,       .tick = tick,     .draw = draw, .release = release};

bool gallery_suits(struct row row)
{
    return row.kind <= ROW_SWITCHES && variants_exist(row.setting) &&
           row.setting != SETTING(layers) && row.section != section_of(SETTING(play.goal));
}

void open_gallery(struct explorer *explorer, struct row row)
{
    struct gallery *self = panel_open(explorer, &type);
    self->row = row;
    self->row.tuning = self->panel.tuning;
}

/* Opens the gallery of the rule of the layer's last automaton. */
void open_rule_gallery(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct settings *settings = editor_layer(editor)->settings;
    int stage = settings->stage_count - 1;
    while (stage >= 0 && !settings->stages[stage].algorithm->rule)
        stage--;
    if (!editor_check_not_frozen(editor, "rule"))
        return;
    if (stage < 0)
        editor_say(editor, TONE_PLAIN, "Only an automaton has a rule; A adds one to this layer");
    else
        open_gallery(explorer, (struct row){.setting = settings->stages[stage].algorithm->rule,
                                            .stage = stage});
}
