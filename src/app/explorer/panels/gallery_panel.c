#include "explorer/panels/gallery_panel.h"

#include <stdlib.h>

#include "base/text.h"
#include "config/value.h"
#include "editor/editor_stages.h"
#include "explorer/panels/cards.h"
#include "explorer/panels/openers.h"
#include "explorer/panels/sampler.h"
#include "explorer/panels/variants.h"
#include "tui/theme.h"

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
    struct tuning *tuning, own_tuning; /* that of the settings, if they opened it, or its own */
    struct settings_row row;

    struct grid grid;
    struct variation variation;
    struct variants variants;
    bool only_random; /* of the rules, besides the present one */
    struct sampler sampler;
    unsigned version;       /* of the editor, when the sampler started */
    struct grid small_grid; /* on which it makes the maps in place of a large one; or zeroed */

    struct cards cards;
    struct canvas picture; /* the place for the first picture on the last canvas */
    bool drawn;
};

/* What the sampler's child needs, and what it notes as it goes. */
struct gallery_job {
    const struct gallery *gallery;
    const struct editor *editor;
    size_t next_variant;
    union value picked, *picks; /* for the card that it is at, and for each so far */
};

static struct card_layout lay_out(struct point room, const struct grid *grid)
{
    struct card_layout layout =
        cards_lay_out(room, grid, CLAMP((room.x + 1) / CARD_WIDTH, 2, MOST_COLUMNS), 0, 1);
    return cards_lay_out(room, grid, layout.cards.x, CLAMP(layout.cards.y, 2, MOST_ROWS), 1);
}

/* A gallery of rules has the present one, the usable ones among its variants, and random ones. */
static bool picks_rules(const struct gallery *self)
{
    return setting_has_switches(self->row.setting);
}

static void release(struct panel *panel)
{
    struct gallery *self = (struct gallery *)panel;
    variants_free(&self->variants);
    sampler_free(&self->sampler);
    self->cards.count = 0;
}

/* Returns the item of `algorithm` that the row stands for, or 0 for any other setting. */
static int item_of(const struct gallery *self, union value value)
{
    if (self->row.setting != algorithm_setting)
        return 0;
    return self->row.kind == ROW_STAGE ? self->row.stage : value.list.count - 1;
}

/* Returns a card's value, or NULL while the sampler is still looking for a rule for it. */
static const union value *value_of(const struct gallery *self, int index)
{
    return index && picks_rules(self) ? sampler_picked(&self->sampler, index)
                                      : &self->variants.list.items[index].value;
}

static const char *note_of(const struct gallery *self, int index)
{
    const union value *value = value_of(self, index);
    for (size_t i = 0; value && i < self->variants.list.count; i++)
        if (value_same(self->row.setting, self->variants.list.items[i].value, *value))
            return self->variants.list.items[i].note;
    return value ? "random" : "";
}

static char *title_of(const struct gallery *self, int index, const struct editor *editor)
{
    if (!value_of(self, index))
        return alloc_text("...");
    union value value = *value_of(self, index);
    struct settings_row row = self->row;
    if (row.setting == algorithm_setting)
        row = (struct settings_row){ROW_STAGE, algorithm_setting, .stage = item_of(self, value)};
    return settings_row_spell(row, value, &editor_layer(editor)->grid);
}

static void list_variants(struct gallery *self, const struct editor *editor)
{
    union value value = tuning_value(self->tuning, self->row, editor);
    release(&self->panel);
    const struct layer *layer = editor_layer(editor);
    self->grid = layer->grid;
    self->variation = (struct variation){
        self->row.setting,        value,           item_of(self, value),      &self->grid,
        self->cards.layout.cards, {rng_entropy()}, layer->settings->catalogue};
    self->variants = variants_make(self->variation);
    int listed = (int)self->variants.list.count,
        page = self->variation.page.x * self->variation.page.y;
    self->cards.count =
        picks_rules(self) ? (MAX(listed, FEWEST_RULES) + page - 1) / page * page : listed;
    self->cards.chosen = self->variants.current;
    self->only_random = false;
}

/* Lists the variants again if the value is another one now, or if a page holds more or fewer. */
static void refresh(struct panel *panel, const struct editor *editor)
{
    struct gallery *self = (struct gallery *)panel;
    struct point page = self->cards.layout.cards;
    if (!settings_row_exists(self->row, editor))
        release(panel);
    else if (!self->cards.count || page.x != self->variation.page.x ||
             page.y != self->variation.page.y ||
             !value_same(self->row.setting, tuning_value(self->tuning, self->row, editor),
                         self->variants.list.items[self->variants.current].value))
        list_variants(self, editor);
    bool random = picks_rules(self) || self->row.setting->type == VALUE_SEED;
    panel->situation = self->cards.count ? HAS_CARDS | random * HAS_RANDOM : 0;
}

/*
 * Returns a grid with a tile inside its ring for each pixel of a card, if the map is too large to
 * be shown whole and neither it nor the setting is tied to its size. Otherwise it returns a zeroed
 * grid.
 */
static struct grid choose_small_grid(const struct gallery *self, const struct editor *editor)
{
    const struct world *world = &editor->document.game.world;
    const struct setting *setting = self->row.setting;
    bool tied = world_count_edits(world) || editor_layer(editor)->settings->layout ||
                editor_layer(editor)->settings->frozen ||
                (setting->type == VALUE_COUNT && (setting->automatic || setting->whole_world));
    if (tied || grid_interior(&world->grid) <= LARGEST_SHOWN_WHOLE)
        return (struct grid){0};
    struct grid grid = grid_make(world->grid.shape, MAX(2 * self->picture.width + 2, GRID_MIN_SIDE),
                                 MAX(2 * self->picture.height + 2, GRID_MIN_SIDE));
    struct config config = config_clone(world->config);
    config_set_size(&config, PRIORITY_PANEL, &grid);
    bool fits = config_check(&config, &(struct error){0});
    config_free(&config);
    return fits ? grid : (struct grid){0};
}

static bool shrink(struct editor *editor, const struct grid *grid)
{
    struct config config = config_clone(editor_config(editor));
    config_set_size(&config, PRIORITY_PANEL, grid);
    struct error error = {0};
    struct document next = document_clone(&editor->document);
    bool ok = editor_revise(editor, &next, &config, &error);
    config_free(&config);
    return editor_commit(editor, &next, ok, &error, "the size");
}

/* At generation 0 every rule gives the same map, so the cards of rules then show a later one. */
static bool looks_ahead(const struct gallery *self, const struct editor *editor)
{
    const struct layer *layer = editor_layer(editor);
    return setting_has_switches(self->row.setting) && layer->state.at.step == 0 &&
           layer->state.at.stage == self->row.stage &&
           self->row.stage == layer->settings->stage_count - 1;
}

/* The change is made in an editor of its own, so a card shows just what choosing it will give. */
static bool make_with(const struct gallery_job *job, union value value,
                      const struct build_context *build, struct world *world)
{
    const struct gallery *self = job->gallery;
    struct editor editor = editor_make(document_clone(&job->editor->document), *build);
    bool ok = (!self->small_grid.width || shrink(&editor, &self->small_grid)) &&
              tuning_apply(self->tuning, self->row, &editor, value);
    if (ok && looks_ahead(self, job->editor))
        ok = editor_seek(&editor, (struct moment){self->row.stage, GENERATIONS_AHEAD});
    if (ok)
        *world = world_clone(&editor.document.game.world);
    editor_free(&editor);
    return ok;
}

/* A level needs room to walk in and rock to walk round. A pattern need only stay alive. */
static bool is_usable(const struct layer *layer)
{
    int percent =
        (int)(100 * (int64_t)plane_count(&layer->state.floor) / grid_interior(&layer->grid));
    if (!layer_is_joined(layer))
        return percent >= 1 && percent < 99;
    int open =
        (int)(100 * (int64_t)plane_count(&layer->map.walkable) / grid_interior(&layer->grid));
    return open >= 25 && percent <= 70 && 4 * open >= 3 * percent;
}

/* In noise, half of all tiles differ from the one beside them. In caverns, far fewer do. */
static bool is_smooth(const struct layer *layer)
{
    int64_t edges = 0;
    PLANE_EACH(&layer->state.floor, tile)
        edges += !plane_get(&layer->state.floor, (struct tile){tile.col + 1, tile.row});
    return 3 * edges < plane_count(&layer->state.floor);
}

static bool is_on_a_card(const struct gallery_job *job, int count, union value value)
{
    bool found = false;
    for (int i = 0; i < count; i++)
        found |= value_same(job->gallery->row.setting, job->picks[i], value);
    return found;
}

/* Most random rules make mazes of noise, so every other card holds out for caverns for a while. */
static bool make_variant(const void *context, int index, const struct build_context *build,
                         struct world *world)
{
    struct gallery_job *job = (struct gallery_job *)context; /* the child's own copy */
    const struct gallery *self = job->gallery;
    const struct variants *variants = &self->variants;
    if (!picks_rules(self))
        return make_with(job, variants->list.items[index].value, build, world);
    struct rng rng = rng_branch(self->variation.rng, (uint64_t)index);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        bool listed = job->next_variant < (self->only_random ? 1 : variants->list.count);
        job->picked = listed ? variants->list.items[job->next_variant++].value
                             : variants_random_rule(self->variation, &rng);
        job->picks[index] = job->picked;
        bool made =
            !is_on_a_card(job, index, job->picked) && make_with(job, job->picked, build, world);
        if (!index)
            return made;
        const struct layer *layer = made ? &world->layers[job->editor->document.layer] : NULL;
        bool any = listed || index % 2 == 0 || 2 * tries > MOST_TRIES;
        if (made && is_usable(layer) && (any || !layer_is_joined(layer) || is_smooth(layer)))
            return true;
        world_free(world);
    }
    return false;
}

static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct gallery *self = (struct gallery *)panel;
    if (!self->drawn)
        return now + 1;
    refresh(panel, editor);
    if (self->cards.count &&
        (self->version != editor->version || !sampler_suits(&self->sampler, 0, &self->picture))) {
        self->version = editor->version;
        self->small_grid = choose_small_grid(self, editor);
        struct gallery_job job = {
            self, editor, .picks = alloc_zeroed((size_t)self->cards.count, sizeof job.picked)};
        sampler_start(&self->sampler, (struct sampling){make_variant, &job, self->cards.count,
                                                        editor->document.layer,
                                                        .pictures = {self->picture}, &job.picked});
        free(job.picks);
    }
    bool arrived = false;
    int64_t due = sampler_tick(&self->sampler, now, &arrived);
    *changed |= arrived;
    if (arrived || (due != APP_IDLE && self->small_grid.width))
        return MIN(due, now + 1); /* Small pictures are shown before the large map is made. */

    unsigned version = editor->version;
    int64_t tuning_due = tuning_tick(self->tuning, panel, editor, now, changed);
    if (self->version == version) /* The pictures were made with that value in mind. */
        self->version = editor->version;
    return MIN(due, tuning_due);
}

static enum reply adopt(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct gallery *self = (struct gallery *)panel;
    if (self->cards.chosen == self->variants.current) {
        tuning_finish(self->tuning, editor);
        return REPLY_CLOSE;
    }
    const union value *value = value_of(self, self->cards.chosen);
    if (value && tuning_set(self->tuning, self->row, editor, *value) && !editor->message.text[0]) {
        char *text = title_of(self, self->cards.chosen, editor);
        editor_say(editor, TONE_GOOD, "%s is now %s; U takes it back",
                   setting_name(self->row.setting), text);
        free(text);
    }
    return REPLY_STAY;
}

static enum reply more_random(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct gallery *self = (struct gallery *)panel;
    list_variants(self, editor);
    self->only_random = true;
    self->cards.chosen = 1;
    return REPLY_STAY;
}

static const struct panel_key keys[] = {
    {"arrows choose", .when = HAS_CARDS},
    {"Enter adopt", .keys.forward = {PRESS_ENTER}, .act = adopt, .when = HAS_CARDS},
    {"m more at random", .keys.forward = {'m'}, .act = more_random, .when = HAS_RANDOM},
    {.hint = "r seed|U undo|Esc back"},
};

static const char help[] = "arrows choose a card; each is this seed's map with another value|"
                           "Enter adopt that value, and then see the values around it|"
                           "Space turn the page|"
                           "m see more rules or seeds at random|"
                           "r see the same values with a new seed|"
                           "+B2 marks a rule that also gives birth beside 2 live tiles|"
                           "-S3 marks one in which a tile no longer survives beside 3";

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct gallery *self = (struct gallery *)panel;
    event.key = event_key(event) == ' ' ? PRESS_PAGE_DOWN : event.key;
    if (!cards_handle(&self->cards, event))
        return tuning_pass_key(self->tuning, editor, event_key(event));
    bool adopts = event.kind == EVENT_CLICK && self->cards.chosen != self->variants.current;
    return adopts ? adopt(panel, editor, 1) : REPLY_STAY;
}

/* The last line names the chosen value, with its metrics, and says what else there is. */
static void draw_footer(const struct gallery *self, const struct editor *editor,
                        const struct canvas *canvas)
{
    struct point page = self->cards.layout.cards;
    int y = canvas->height - 1,
        hidden = self->cards.count - (self->cards.top_row + page.y) * page.x;
    char *title = title_of(self, self->cards.chosen, editor);
    char place[64] = "";
    if (looks_ahead(self, editor))
        text_append(place, sizeof place, "  at gen %d", GENERATIONS_AHEAD);
    if (self->small_grid.width)
        text_append(place, sizeof place, "  on %dx%d", self->small_grid.width,
                    self->small_grid.height);
    if (self->cards.top_row || hidden > 0)
        text_append(place, sizeof place, "  %s %d more",
                    hidden > 0 ? (canvas->unicode ? "↓" : "v") : (canvas->unicode ? "↑" : "^"),
                    hidden > 0 ? hidden : self->cards.top_row * page.x);
    int right = MAX(canvas->width - canvas_text_width(canvas, place) - 1, 0);
    canvas_text(canvas, right, y, THEME_TEXT, place);

    struct canvas left = canvas_part(canvas, (struct rect){0, y, right, 1});
    int x = canvas_text(&left, 1, 0, THEME_TEXT, settings_row_label(self->row));
    x = canvas_text(&left, x + 1, 0, THEME_ACCENT, title);
    struct metrics metrics = sampler_metrics(&self->sampler, self->cards.chosen);
    if (editor_layer(editor)->settings->play.view != VIEW_PLAIN) /* A pattern has no route. */
        card_draw_caption(&left, x + 2, 0, &metrics);
    free(title);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct gallery *self = (struct gallery *)panel;
    struct card_layout layout =
        lay_out((struct point){canvas->width, canvas->height - 1}, &editor_layer(editor)->grid);
    self->cards.layout = layout;
    self->picture = canvas_part(canvas, (struct rect){0, 1, layout.card.x, layout.picture.y});
    self->drawn = true;
    refresh(panel, editor);
    cards_place(&self->cards, layout);

    canvas_fill(canvas, canvas_area(canvas), ' ', THEME_TEXT);
    if (!self->cards.count) {
        canvas_text(canvas, 1, 1, THEME_DIM, "This layer does not have that setting now.");
        return;
    }
    for (int i = 0; i < self->cards.count; i++) {
        struct canvas card = canvas_part(canvas, cards_area(&self->cards, i)),
                      picture = card_picture(layout, &card);
        char *title = title_of(self, i, editor);
        card_draw_title(&card, i == self->cards.chosen, title, note_of(self, i));
        sampler_draw(&self->sampler, i, 0, &picture);
        free(title);
    }
    draw_footer(self, editor, canvas);
}

bool gallery_suits(struct settings_row row)
{
    return row.kind <= ROW_SWITCHES && variants_exist(row.setting) &&
           row.setting != SETTING(layers) && row.section != section_of(SETTING(play.goal));
}

struct panel *gallery_panel_open(struct tuning *tuning, struct settings_row row)
{
    struct gallery *self = alloc_array(1, sizeof *self);
    *self = (struct gallery){
        {handle, draw, tick, release, PANEL_KEYS(keys), .more_keys = help, .refresh = refresh},
        .tuning = tuning,
        .row = row,
        .cards.layout.cards = {2, 2}};
    return &self->panel;
}

void open_rule_gallery(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct settings *settings = editor_layer(editor)->settings;
    int stage = settings->stage_count - 1;
    while (stage >= 0 && !settings->stages[stage].algorithm->rule)
        stage--;
    if (!editor_check_not_frozen(editor, "rule"))
        return;
    if (stage < 0) {
        editor_say(editor, TONE_PLAIN, "Only an automaton has a rule; A adds one to this layer");
        return;
    }
    struct settings_row row = {ROW_VALUE, settings->stages[stage].algorithm->rule, .stage = stage};
    struct gallery *self = (struct gallery *)gallery_panel_open(NULL, row);
    self->own_tuning = tuning_make(editor, &explorer->memory);
    self->tuning = &self->own_tuning;
    explorer_open_panel(explorer, &self->panel);
}
