#include "explorer/panels/rewrite_panel.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/rewrite/rewrite.h"
#include "base/text.h"
#include "explorer/legend.h"
#include "explorer/panels/rewrite_changes.h"
#include "explorer/panels/rewrite_sketch.h"
#include "explorer/panels/tuning.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { PANEL_WIDTH = 42, WIDEST_PANEL = 62, HELP_ROWS = 4, SHEET_WIDTH = 4 * SKETCH_SIDE + 8 };

struct rewrite_panel {
    struct panel panel;
    struct tuning tuning;
    int stage;
    unsigned version; /* of the editor, when the list was read from it */
    struct rule_list
        list; /* it has no lines if the stage is no longer `rewrite`, as after an undo */
    struct menu menu;

    enum rewrite_mode { CHOOSING, TYPING, ADDING, PAINTING } mode;
    struct field field;
    struct rule_sketch sketch;
    struct sketch_tile cursor;
    bool refused;        /* the sketch is no rule that can run, so the map is from an earlier one */
    struct point scroll; /* of a sketch that is too large for the panel */
    bool follows_turn;   /* the next draw is to choose the rule that took the turn in view */
};

static struct rewrite_panel *self_of(const struct panel *panel)
{
    return (struct rewrite_panel *)panel;
}

static struct rule_line chosen(const struct rewrite_panel *self)
{
    return self->list.lines.items[self->menu.chosen];
}

static struct settings_row row_of(const struct rewrite_panel *self, int setting)
{
    return (struct settings_row){ROW_VALUE, &rewrite_settings[setting], .stage = self->stage};
}

static void set_mode(struct rewrite_panel *self, enum rewrite_mode mode)
{
    self->mode = mode;
    self->panel.typing = mode != CHOOSING;
}

/* Chooses the first line of a step or a rule, or if there is none the nearest. */
static void choose(struct rewrite_panel *self, struct rule_line wanted)
{
    const struct rule_line *lines = self->list.lines.items;
    self->menu.count = (int)self->list.lines.count;
    self->menu.chosen = CLAMP(self->menu.chosen, 0, MAX(self->menu.count - 1, 0));
    for (int i = 0; i < self->menu.count; i++)
        if (lines[i].kind == wanted.kind && lines[i].index == wanted.index)
            self->menu.chosen = i;
    if (self->menu.count)
        self->menu.chosen -= chosen(self).part;
}

static bool read_list(struct rewrite_panel *self, const struct editor *editor,
                      const struct rewrite_params *params, struct error *error)
{
    const struct layer *layer = editor_layer(editor);
    struct rule_line was = self->menu.count ? chosen(self) : (struct rule_line){LINE_STEP, 0, 0};
    bool ok = rule_list_read(&self->list, params, layer->map.catalogue, layer->grid.shape, error);
    choose(self, was);
    return ok;
}

static void reload(struct rewrite_panel *self, const struct editor *editor)
{
    const struct settings *settings = editor_layer(editor)->settings;
    const void *params =
        settings_params(settings, self->stage + 1, &rewrite_settings[REWRITE_RULES]);
    self->version = editor->version;
    if (params && !settings->frozen && read_list(self, editor, params, &(struct error){0}))
        return;
    rule_list_free(&self->list);
    self->menu = (struct menu){0};
}

static void refresh(struct panel *panel, const struct editor *editor)
{
    struct rewrite_panel *self = self_of(panel);
    if (self->version == editor->version || self->tuning.waiting)
        return;
    set_mode(self, CHOOSING);
    reload(self, editor);
}

/* Changing the map */

/* Sets all the settings at once, as the first change to a built-in set must. */
static bool set_all(struct rewrite_panel *self, struct editor *editor,
                    const struct rewrite_params *params)
{
    struct settings_row row = row_of(self, REWRITE_RULES);
    int layer = tuning_layer(&self->tuning, row, editor), entry = settings_row_entry(row, editor);
    struct config config = config_clone(editor_config(editor));
    SETTINGS_OF(rewrite_settings, setting)
        config_set(&config,
                   (struct assignment){setting, editor_scope(editor, layer, entry, setting),
                                       .value = setting_get(setting, params)});
    return editor_configure(editor, &config, row.setting->key);
}

/* Returns a shared legend in which each letter of a text that has no meaning yet is floor. */
static const struct node *legend_with_letters(const struct rule_set *set, const char *text)
{
    const struct node *legend = node_share(set->source.legend);
    for (; *text; text++) {
        if (!isalpha((unsigned char)*text) ||
            alphabet_find(&set->alphabet, (uint8_t)*text, NO_LOCATION, &(struct symbol_set){0},
                          &(struct error){0}))
            continue;
        struct node entry = {NODE_TEXT, .text = "floor", .key = (char[]){*text, '\0'}};
        const struct node *before = legend;
        legend = node_merge(before,
                            &(struct node){NODE_MAPPING, .text = "", .key = "", .first = &entry});
        node_release(before);
    }
    return legend;
}

/* Gives a setting a new value, which this releases. New letters among `glyphs` join the legend. */
static bool change(struct rewrite_panel *self, struct editor *editor, int setting,
                   const struct node *tree, const char *glyphs)
{
    struct rewrite_params params = self->list.set.source;
    const struct node *legend = params.legend = legend_with_letters(&self->list.set, glyphs);
    bool new_glyph = legend != self->list.set.source.legend;
    bool alone = !self->list.set.builtin && !new_glyph && tree;
    struct error error = {0};
    union value value = {.tree = NULL};
    bool ok = !tree || (node_value(tree, &rewrite_settings[setting], &value, &error) &&
                        (setting != REWRITE_LEGEND || legend_check(value.tree, &error)));
    setting_put(&rewrite_settings[setting], &params, value);
    ok = (ok && read_list(self, editor, &params, &error)) || editor_complain(editor, &error);
    if (ok && !alone)
        tuning_drop(&self->tuning);
    ok = ok && (alone ? tuning_set(&self->tuning, row_of(self, setting), editor, value)
                      : set_all(self, editor, &self->list.set.source));
    if (ok && new_glyph)
        editor_say(editor, TONE_PLAIN, "A new letter is a working glyph, which ends as floor");
    if (!self->tuning.waiting)
        reload(self, editor);
    node_release(value.tree);
    node_release(legend);
    node_release(tree);
    return ok;
}

static enum reply change_rules(struct panel *panel, struct editor *editor, const struct node *rules)
{
    if (rules)
        change(self_of(panel), editor, REWRITE_RULES, rules, "");
    return REPLY_STAY;
}

static enum reply toggle(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    return change_rules(panel, editor,
                        rules_toggled(&self_of(panel)->list, chosen(self_of(panel))));
}

static enum reply tune(struct panel *panel, struct editor *editor, int way)
{
    return change_rules(panel, editor,
                        rules_tuned(&self_of(panel)->list, chosen(self_of(panel)), way));
}

static enum reply reset(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    return tune(panel, editor, 0);
}

static enum reply remove_line(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    return change_rules(panel, editor,
                        rules_without(&self_of(panel)->list, chosen(self_of(panel))));
}

static enum reply move_step(struct panel *panel, struct editor *editor, int way)
{
    struct rewrite_panel *self = self_of(panel);
    const struct rewrite_step *steps = self->list.set.steps.items;
    const struct rewrite_step *step = rule_list_step(&self->list, chosen(self));
    const struct node *rules = rules_moved(&self->list, chosen(self), way);
    if (!rules)
        return REPLY_STAY;
    int index = (int)(step - steps);
    if (way > 0)
        index += steps[step->end].end - step->end;
    while (way < 0 && steps[--index].depth > step->depth)
        continue;
    if (change(self, editor, REWRITE_RULES, rules, ""))
        choose(self, (struct rule_line){LINE_STEP, .index = index});
    return REPLY_STAY;
}

static enum reply take_turn(struct panel *panel, struct editor *editor, int way)
{
    tuning_finish(&self_of(panel)->tuning, editor);
    self_of(panel)->follows_turn = editor_step(editor, way);
    return REPLY_STAY;
}

/* Typing */

static enum reply begin_typing(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct rewrite_panel *self = self_of(panel);
    const struct node *node = rule_list_node(&self->list, chosen(self));
    char *text = !node                     ? alloc_text("")
                 : node->kind == NODE_TEXT ? alloc_text(node->text)
                                           : node_format(node);
    if (strlen(text) < sizeof self->field.text) {
        field_set(&self->field, text);
        set_mode(self, TYPING);
    } else {
        editor_say(editor, TONE_PLAIN, "This is too long for one line; edit it in the preset");
    }
    free(text);
    return REPLY_STAY;
}

static enum reply begin_adding(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    field_set(&self_of(panel)->field, "{each: \".# -> ..\", chance: 20%}");
    set_mode(self_of(panel), ADDING);
    return REPLY_STAY;
}

/* What was typed is YAML if it begins with a bracket. Otherwise it needs no quotes. */
static bool apply_typed(struct rewrite_panel *self, struct editor *editor)
{
    const char *text = self->field.text + strspn(self->field.text, " ");
    struct rule_line line = chosen(self);
    struct node bare = {NODE_TEXT, .text = text, .key = "", .quoted = true};
    struct yaml_tree parsed = {.root = &bare};
    struct error error = {0};
    bool is_yaml = *text == '{' || *text == '[';
    if (is_yaml && !yaml_tree_parse_value(&parsed, text, NO_LOCATION, &error))
        return editor_complain(editor, &error);
    const struct node *typed = parsed.root;
    int next_step = line.kind == LINE_SETTING ? 0 : rule_list_step(&self->list, line)->end;
    bool ok;
    if (self->mode == TYPING && line.kind == LINE_SETTING)
        ok = change(self, editor, line.index, *text ? node_share(typed) : NULL, "");
    else
        ok = change(self, editor, REWRITE_RULES,
                    self->mode == ADDING ? rules_with_step(&self->list, line, typed)
                                         : node_replace(self->list.set.source.rules,
                                                        rule_list_node(&self->list, line), typed),
                    is_yaml ? "" : text);
    if (ok && self->mode == ADDING)
        choose(self, (struct rule_line){LINE_STEP, .index = next_step});
    yaml_tree_free(&parsed);
    return ok;
}

static enum reply end_typing(struct panel *panel, struct editor *editor, int way)
{
    if (way < 0 || apply_typed(self_of(panel), editor))
        set_mode(self_of(panel), CHOOSING);
    return REPLY_STAY;
}

/* Painting */

/* Returns the rule that the chosen line shows, or that comes next after a step's line. */
static struct rule_line rule_to_paint(const struct rewrite_panel *self)
{
    struct rule_line line = chosen(self);
    return line.kind == LINE_STEP ? self->list.lines.items[self->menu.chosen + 1] : line;
}

static enum reply begin_painting(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct rewrite_panel *self = self_of(panel);
    choose(self, rule_to_paint(self));
    rule_sketch_make(&self->sketch, &self->list.set.rules.items[chosen(self).index],
                     self->list.shape);
    self->cursor = (struct sketch_tile){0, {self->sketch.area.x, self->sketch.area.y}};
    rule_sketch_widen(&self->sketch);
    self->refused = false;
    self->scroll = (struct point){0, 0};
    set_mode(self, PAINTING);
    return REPLY_STAY;
}

static void paint(struct rewrite_panel *self, struct editor *editor, uint32_t glyph)
{
    char text[TEXT_LONGEST_CHARACTER + 1] = "";
    text_encode(text, glyph);
    self->sketch.glyphs[self->cursor.side][self->cursor.tile.row][self->cursor.tile.col] = glyph;
    rule_sketch_widen(&self->sketch);
    const struct node *sides = rule_sketch_spell(&self->sketch);
    char *both = alloc_format("%s%s", sides->first->text,
                              sides->first->next ? sides->first->next->text : "");
    self->refused =
        !change(self, editor, REWRITE_RULES, rules_redrawn(&self->list, chosen(self), sides), both);
    free(both);
    node_release(sides);
}

/* The cursor goes round at the edges, from one picture into the other. */
static void move_cursor(struct rewrite_panel *self, int across, int down)
{
    struct rect area = self->sketch.area;
    struct sketch_tile *at = &self->cursor;
    int x = (at->side * area.width + at->tile.col - area.x + across + 2 * area.width) %
            (2 * area.width);
    at->side = x / area.width;
    at->tile.col = area.x + x % area.width;
    at->tile.row = area.y + (at->tile.row - area.y + down + area.height) % area.height;
}

static void click_sketch(struct rewrite_panel *self, struct event event)
{
    struct sketch_tile was = self->cursor;
    for (int i = 0; i < 2 * self->sketch.area.width * self->sketch.area.height; i++) {
        move_cursor(self, 1, i % (2 * self->sketch.area.width) == 0);
        struct point place = rule_sketch_place(&self->sketch, self->cursor, SHEET_WIDTH);
        int dx = event.x - THEME_FRAME_X + self->scroll.x - place.x;
        if (event.y - THEME_FRAME_Y + self->scroll.y == place.y && (dx == 0 || dx == 1))
            return;
    }
    self->cursor = was;
}

static void handle_painting(struct rewrite_panel *self, struct editor *editor, struct event event)
{
    uint32_t key = event_key(event);
    if (event.kind == EVENT_CLICK)
        click_sketch(self, event);
    else if (key == ' ' || key == PRESS_DELETE || key == PRESS_BACKSPACE)
        paint(self, editor, GLYPH_ANYTHING);
    else if (key < PRESS_UP && text_is_printable(key))
        paint(self, editor, key);
    else
        move_cursor(self,
                    key == PRESS_TAB ? self->sketch.area.width
                                     : (key == PRESS_RIGHT) - (key == PRESS_LEFT),
                    (key == PRESS_DOWN) - (key == PRESS_UP));
}

static enum reply end_painting(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    if (self_of(panel)->refused)
        editor_say(editor, TONE_BAD,
                   "The last painting could not run, so the rule is as it was before");
    set_mode(self_of(panel), CHOOSING);
    return REPLY_STAY;
}

/* Draws the sketch and its cursor, scrolled to show that. Returns the row below it. */
static int draw_sketch(struct rewrite_panel *self, const struct canvas *inside)
{
    struct canvas sheet =
        canvas_make(SHEET_WIDTH, self->sketch.area.height, inside->unicode, inside->colours);
    sheet.unicode_text = inside->unicode_text;
    canvas_fill(&sheet, canvas_area(&sheet), ' ', THEME_TEXT);
    rule_sketch_draw(&self->sketch, &self->list.set.alphabet, &sheet, 0);
    struct point place = rule_sketch_place(&self->sketch, self->cursor, SHEET_WIDTH),
                 *scroll = &self->scroll;
    canvas_at(&sheet, place.x, place.y)->style =
        (struct style){0x000000, 0xFFFFFF, STYLE_BOLD | STYLE_STANDOUT};
    scroll->x = MAX(CLAMP(scroll->x, place.x + 4 - inside->width, place.x - 2), 0);
    scroll->y = MAX(CLAMP(scroll->y, place.y + 1 - inside->height, place.y), 0);
    struct canvas shown =
        canvas_part(&sheet, (struct rect){scroll->x, scroll->y, sheet.width, sheet.height});
    canvas_copy(inside, &shown);
    int below = shown.height;
    canvas_free(&sheet);
    return below;
}

static void draw_painting(struct rewrite_panel *self, const struct canvas *inside)
{
    int y =
        canvas_paragraph(inside, draw_sketch(self, inside) + 1, THEME_DIM,
                         "Type glyphs to paint what the rule finds, and what it writes. ? finds "
                         "anything and writes nothing. A new letter is a working glyph.");
    const struct alphabet *alphabet = &self->list.set.alphabet;
    for (int symbol = 0, count = 0; symbol < FIRST_WORKING_SYMBOL + alphabet->working_count;
         symbol++) {
        enum { ENTRY_WIDTH = 12 };
        if (symbol >= alphabet->legend.catalogue->kind_count && symbol < FIRST_WORKING_SYMBOL)
            continue;
        struct meaning meaning = alphabet_meaning(alphabet, symbol);
        int across = MAX(inside->width / ENTRY_WIDTH, 1);
        struct canvas entry =
            canvas_part(inside, (struct rect){count % across * ENTRY_WIDTH, y + 1 + count / across,
                                              ENTRY_WIDTH - 1, 1});
        legend_draw_sample(&entry, 0, 0, rule_glyph_cell(alphabet, meaning.glyph, inside));
        theme_cut_text(&entry, 3, 0, THEME_TEXT,
                       meaning.what == MEANS_THING
                           ? meaning.thing.name
                           : alphabet->legend.catalogue->kinds[meaning.kind].name);
        count++;
    }
}

/* The panel */

static bool choosing(const struct panel *panel)
{
    return self_of(panel)->mode == CHOOSING && self_of(panel)->menu.count;
}

static bool typing(const struct panel *panel)
{
    return self_of(panel)->mode == TYPING || self_of(panel)->mode == ADDING;
}

static bool painting(const struct panel *panel)
{
    return self_of(panel)->mode == PAINTING;
}

static bool in_step(const struct panel *panel)
{
    return choosing(panel) && chosen(self_of(panel)).kind != LINE_SETTING;
}

static bool has_chance(const struct panel *panel)
{
    return in_step(panel) && rules_tune_chance(&self_of(panel)->list, chosen(self_of(panel)));
}

static bool has_turns(const struct panel *panel)
{
    return in_step(panel) && !has_chance(panel);
}

static bool has_pictures(const struct panel *panel)
{
    const struct rewrite_step *step =
        in_step(panel) ? rule_list_step(&self_of(panel)->list, chosen(self_of(panel))) : NULL;
    return step && step->kind < STEP_PATH && step->first_rule < step->rule_end;
}

static bool can_close(const struct panel *panel)
{
    return !panel->typing;
}

static const struct panel_key keys[] = {
    {"Enter set|Esc cancel", {{PRESS_ENTER}, {PRESS_ESCAPE}}, end_typing, .applies = typing},
    {"arrows move|Tab other side|Space clear|Esc done",
     {{PRESS_ENTER, PRESS_ESCAPE}, {0}},
     end_painting,
     .applies = painting},
    {"arrows chance", {{PRESS_RIGHT}, {PRESS_LEFT}}, tune, .applies = has_chance},
    {"arrows turns", {{PRESS_RIGHT}, {PRESS_LEFT}}, tune, .applies = has_turns},
    {"Space on/off", {{' '}, {0}}, toggle, .applies = in_step},
    {"Enter type", {{PRESS_ENTER}, {0}}, begin_typing, .applies = choosing},
    {"D paint", {{'D'}, {0}}, begin_painting, .applies = has_pictures},
    {"A add", {{'A'}, {0}}, begin_adding, .applies = choosing},
    {"g/G step", {{'g'}, {'G'}}, take_turn, .applies = choosing},
    {"Del remove", {{PRESS_DELETE}, {0}}, remove_line, .applies = in_step},
    {"{,} move", {{'}'}, {'{'}}, move_step, .applies = in_step},
    {"Backspace default", {{PRESS_BACKSPACE}, {0}}, reset, .applies = in_step},
    {"r new seed", .applies = choosing},
    {"Esc close", .applies = can_close},
};

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct rewrite_panel *self = self_of(panel);
    if (painting(panel)) {
        handle_painting(self, editor, event);
    } else if (typing(panel)) {
        field_handle(&self->field, event);
    } else if (menu_handle(&self->menu, event)) {
        while (event_key(event) == PRESS_DOWN && chosen(self).part)
            menu_handle(&self->menu, event);
        choose(self, chosen(self));
    } else {
        bool was_waiting = self->tuning.waiting;
        enum reply reply = tuning_pass_key(&self->tuning, editor, event_key(event));
        if (was_waiting && !self->tuning.waiting)
            reload(self, editor);
        return reply;
    }
    return REPLY_STAY;
}

/* The counts come from the stage's plan, which on a large map may take a while to make again. */
static int64_t tick(struct panel *panel, struct editor *editor, int64_t now, bool *changed)
{
    struct rewrite_panel *self = self_of(panel);
    if (self->tuning.waiting) {
        int64_t due = tuning_tick(&self->tuning, panel, editor, now, changed);
        if (!self->tuning.waiting)
            reload(self, editor);
        return due;
    }
    refresh(panel, editor);
    if (self->list.counted || !self->menu.count)
        return APP_IDLE;
    struct pipeline pipeline = layer_pipeline(editor_layer(editor));
    struct error error = {0};
    panel->gives_way = true;
    const struct plan *plan = timeline_plan(editor->build.timeline, &pipeline, self->stage,
                                            editor->build.progress, &error);
    panel->gives_way = false;
    if (plan)
        memcpy(self->list.fired, ((const struct rewrite_record *)plan->record)->fired,
               sizeof self->list.fired);
    *changed |= self->list.counted = plan != NULL;
    return error.cancelled ? now : APP_IDLE;
}

static void draw_help(struct rewrite_panel *self, const struct canvas *below)
{
    canvas_fill(below, (struct rect){0, 0, below->width, 1}, canvas_glyph(below, u'─', '-'),
                THEME_DIM);
    if (typing(&self->panel)) {
        field_draw(&self->field, below, 0, 1);
        canvas_paragraph(below, 2, THEME_DIM,
                         chosen(self).kind == LINE_SETTING && self->mode == TYPING
                             ? rewrite_settings[chosen(self).index].help
                             : "Type a rule such as o## -> o.o, or YAML in braces.");
        return;
    }
    char *text = rule_list_explain(&self->list, chosen(self));
    canvas_paragraph(below, 1, THEME_DIM, text);
    free(text);
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    struct rewrite_panel *self = self_of(panel);
    refresh(panel, editor);
    struct canvas inside =
        canvas_frame(canvas, canvas_area(canvas), THEME_TEXT,
                     self->tuning.waiting ? "Rules: making the map..." : "Rules");
    if (!self->menu.count) {
        canvas_paragraph(&inside, 0, THEME_DIM, "This stage no longer runs rewrite rules.");
        return;
    }
    if (painting(panel)) {
        draw_painting(self, &inside);
        return;
    }
    int rows = inside.height - MIN(HELP_ROWS, inside.height / 2);
    struct canvas list = canvas_part(&inside, (struct rect){0, 0, inside.width, rows});
    const struct rewrite_watch *watch = panel->explorer->view_options.step_marks.rewrite;
    bool in_view = watch && editor_layer(editor)->state.at.stage == self->stage;
    int firing = in_view ? rewrite_watch_rule(watch) : NO_RULE;
    if (self->follows_turn)
        choose(self, (struct rule_line){LINE_RULE, .index = firing});
    self->follows_turn = false;
    menu_place(&self->menu, canvas, &list);
    rule_list_draw(&self->list, self->menu.top, self->menu.chosen, firing, &list);
    struct rect margin = self->menu.area;
    margin.width++;
    struct canvas with_margin = canvas_part(canvas, margin);
    menu_draw_more(&self->menu, &with_margin);
    struct canvas below =
        canvas_part(&inside, (struct rect){0, rows, inside.width, inside.height - rows});
    draw_help(self, &below);
}

static void release(struct panel *panel)
{
    tuning_drop(&self_of(panel)->tuning);
    rule_list_free(&self_of(panel)->list);
}

struct panel *rewrite_panel_open(const struct editor *editor, int stage, bool one_layer)
{
    struct rewrite_panel *self = alloc_zeroed(1, sizeof *self);
    self->panel = (struct panel){handle,
                                 draw,
                                 tick,
                                 release,
                                 PANEL_WIDTH,
                                 WIDEST_PANEL,
                                 PANEL_KEYS(keys),
                                 .refresh = refresh};
    self->stage = stage;
    self->tuning.one_layer = one_layer;
    /* Rules that are a layer's own would not show a change that was made for all layers. */
    const struct assignment *given = settings_row_source(row_of(self, REWRITE_RULES), editor);
    self->tuning.one_layer |= given && given->scope.layer != ALL_LAYERS;
    reload(self, editor);
    return &self->panel;
}

void open_rules(struct explorer *explorer)
{
    struct editor *editor = &explorer->editor;
    const struct layer *layer = editor_layer(editor);
    int stage = layer->state.at.stage;
    if (layer_stage(layer)->number != ALGORITHM_rewrite)
        stage = layer->settings->stage_count - 1;
    while (stage >= 0 && layer->settings->stages[stage].number != ALGORITHM_rewrite)
        stage--;
    if (stage < 0 || layer->settings->frozen)
        editor_say(
            editor, TONE_PLAIN,
            "This layer runs no rewrite rules; Tab or the settings choose the algorithm rewrite");
    else
        explorer_open_panel(
            explorer,
            rewrite_panel_open(editor, stage, tuning_make(editor, &explorer->memory).one_layer));
}
