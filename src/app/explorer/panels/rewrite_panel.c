/* A panel that shows the rules of a `rewrite` stage and changes them, while the map follows. */
#include "explorer/panels/rules.h"

enum { PANEL_WIDTH = 42, WIDEST_PANEL = 62, HELP_ROWS = 4 };

/* The bits of the panel's situation. A line of a step is tuned by its chance, or else by turns. */
enum {
    ON_LINE = 1,
    HAS_CHANCE = 2,
    HAS_TURNS = 4,
    IN_STEP = HAS_CHANCE | HAS_TURNS,
    HAS_PICTURES = 8
};

struct rules {
    struct panel panel;
    int stage;
    unsigned revision;     /* of the editor when the list was read from it, or 0 */
    struct rule_list list; /* has no lines if the stage is no longer `rewrite`, as after an undo */
    bool follows_turn;     /* the next draw is to choose the rule that took the turn in view */
};

static struct rule_line chosen(const struct rules *self)
{
    return self->list.lines.items[self->panel.menu.chosen];
}

/* Chooses the first line of a step or a rule, or if there is none the nearest. */
static void choose(struct rules *self, struct rule_line wanted)
{
    struct menu *menu = &self->panel.menu;
    menu->count = (int)self->list.lines.count;
    menu->chosen = CLAMP(menu->chosen, 0, MAX(menu->count - 1, 0));
    LIST_EACH(self->list.lines, line)
        if (line->kind == wanted.kind && line->index == wanted.index)
            menu->chosen = (int)(line - self->list.lines.items);
    menu->chosen -= menu->count ? chosen(self).part : 0;
}

static bool read_list(struct rules *self, const struct rewrite_params *params, struct error *error)
{
    struct rule_line was =
        self->panel.menu.count ? chosen(self) : (struct rule_line){.kind = LINE_STEP};
    bool ok = rule_list_read(&self->list, params, editor_planned_layer(self->panel.editor), error);
    choose(self, was);
    return ok;
}

static void refresh(void *panel)
{
    struct rules *self = panel;
    const struct settings *settings = editor_planned_layer(self->panel.editor)->settings;
    const void *params = settings_params(settings, self->stage + 1, SETTING(rewrite.rules));
    if (self->revision != editor_revision(self->panel.editor)) {
        self->revision = editor_revision(self->panel.editor);
        if (!params || settings->frozen || !read_list(self, params, &(struct error){0})) {
            rule_list_free(&self->list);
            self->panel.menu.count = 0;
            panel_ask(panel, "", NULL);
        }
    }
    const struct rewrite_step *step = self->panel.menu.count ? chosen(self).step : NULL;
    self->panel.situation = self->panel.menu.count ? ON_LINE : 0;
    if (step)
        self->panel.situation |=
            chosen(self).kind == LINE_RULE && step->kind == STEP_EACH ? HAS_CHANCE : HAS_TURNS;
    if (step && step->kind < STEP_PATH && step->first_rule < step->rule_end)
        self->panel.situation |= HAS_PICTURES;
}

/* Changing the map */

static struct node mapping_of(struct node *entry, const char *key)
{
    entry->key = key;
    entry->next = NULL;
    return (struct node){NODE_MAPPING, entry->location, "", "", .first = entry, .count = 1};
}

/* Replaces a shared mapping, or NULL, by one in which a key has a value or else is left out. */
static void put_key(const struct node **mapping, const char *key, const char *value)
{
    if (!value && !node_find(*mapping, key))
        return;
    struct node entry = {value ? NODE_TEXT : NODE_EMPTY, .text = value ? value : ""};
    struct node change = mapping_of(&entry, key);
    SCOPED_NODE const struct node *old = *mapping;
    *mapping = node_merge(old, &change);
}

/* Returns a shared legend in which each letter of a text that has no meaning yet is floor. */
static const struct node *legend_with_letters(const struct rule_set *set, const char *text)
{
    const struct node *legend = node_share(set->source.legend);
    for (; *text; text++)
        if (isalpha((unsigned char)*text) &&
            !alphabet_find(&set->alphabet, (uint8_t)*text, NO_LOCATION, &(struct symbol_set){0},
                           &(struct error){0}))
            put_key(&legend, (char[]){*text, '\0'}, "floor");
    return legend;
}

/*
 * Gives a setting a new value, which this releases. New letters among `glyphs` join the legend. The
 * first change to a built-in set has to set all the settings at once.
 */
static bool change(struct rules *self, int index, const struct node *new, const char *glyphs)
{
    struct editor *editor = self->panel.editor;
    struct row row = {self->panel.tuning, ROW_VALUE, &rewrite_settings[index],
                      .stage = self->stage};
    struct rewrite_params params = self->list.set.source;
    SCOPED_NODE const struct node *tree = new;
    SCOPED_NODE const struct node *legend = legend_with_letters(&self->list.set, glyphs);
    params.legend = legend;
    bool new_glyph = legend != self->list.set.source.legend;
    bool alone = !self->list.set.builtin && !new_glyph && tree;
    struct error error = {0};
    union value value = {.tree = NULL};
    if (tree && node_value(tree, row.setting, &value, &error) && index == REWRITE_LEGEND)
        legend_check(value.tree, &error);
    SCOPED_NODE const struct node *checked = value.tree;
    setting_put(row.setting, &params, (union value){.tree = checked});
    if (error.count || !read_list(self, &params, &error))
        return editor_complain(editor, &error);

    self->revision = 0;
    if (alone)
        return row_set(row, value);
    SCOPED_MEMORY LIST_OF(struct entry_value) all = {0};
    SETTINGS_OF(rewrite_settings, setting)
        LIST_ADD(all, (struct entry_value){setting,
                                           .value = setting_get(setting, &self->list.set.source)});
    LIST_ADD(all, (struct entry_value){0});
    bool ok = row_set_all(row, all.items);
    if (ok && new_glyph)
        editor_say(editor, TONE_PLAIN, "A new letter is a working glyph, which ends as floor");
    return ok;
}

/* Puts a node in another's place. A rule with no other key is just text. */
static bool replace(struct rules *self, const struct node *old, const struct node *with,
                    const char *glyphs)
{
    const struct node *row = with && with->count == 1 ? node_find(with, "rule") : NULL;
    return change(self, REWRITE_RULES,
                  node_replace(self->list.set.source.rules, old, row ? row : with), glyphs);
}

/* Returns a shared step or rule as a mapping. One that is only text has that under `text_key`. */
static const struct node *as_mapping(const struct node *node, const char *text_key)
{
    struct node entry = *node, mapping = mapping_of(&entry, text_key);
    return node_share(node->kind == NODE_MAPPING ? node : &mapping);
}

static bool is_only_rule(struct rule_line line)
{
    return line.kind == LINE_RULE && line.step->rule_end - line.step->first_rule == 1;
}

/* Sets a key of the chosen line or of its step. An only rule's new key goes on its step. */
static void set_key(struct rules *self, bool on_step, const char *key, const char *value)
{
    struct rule_line line = chosen(self);
    on_step |= line.kind == LINE_STEP || (is_only_rule(line) && !node_find(line.node, key));
    const struct node *node = on_step ? line.step->node : line.node;
    SCOPED_NODE const struct node *mapping = as_mapping(node, on_step ? "one" : "rule");
    put_key(&mapping, key, value);
    replace(self, node, mapping, "");
}

static void toggle(void *panel)
{
    struct rules *self = panel;
    struct rule_line line = chosen(self);
    bool own = line.kind == LINE_RULE && self->list.set.rules.items[line.index].skip;
    set_key(self, !own && line.step->skip, "skip", own || line.step->skip ? NULL : "true");
}

/* Returns the next round number, which is from a fifth to a fiftieth away. */
static int nudged(int number, int way, int least_step, int most)
{
    int64_t step = least_step;
    while (50 * step <= number - (way < 0))
        step *= 10;
    if (step < 5 * least_step && number - (way < 0) >= 20 * least_step)
        step = 5 * (int64_t)least_step;
    int64_t next = way > 0 ? (number / step + 1) * step : (number - 1) / step * step;
    return (int)CLAMP(next, 0, most);
}

/* A step that has no limit gets one from about the turns that it took. */
static struct amount nudged_turns(const struct rule_list *list, const struct rewrite_step *step,
                                  int way)
{
    enum { FINEST_SHARE = SHARE_WHOLE / 10000, USUAL_TURNS = 10 };
    struct amount turns = step->turns;
    if (turns.high > MOST_TURNS) {
        int64_t fired = 0;
        for (int rule = step->first_rule; rule < step->rule_end; rule++)
            fired += list->fired[rule];
        bool one_a_turn = step->kind != STEP_ALL && step->kind != STEP_REPEAT && fired;
        turns.low = turns.high = one_a_turn ? (int)MIN(fired, MOST_TURNS) : USUAL_TURNS;
    }
    int high = turns.share ? nudged(turns.high, way, FINEST_SHARE, SHARE_WHOLE)
                           : nudged(turns.high, way, 1, MOST_TURNS);
    return (struct amount){MAX(turns.low + high - turns.high, 0), high, turns.share};
}

/* Raises or lowers the chance or the turns. A `way` of 0 puts that back to its default. */
static void tune(void *panel, int way)
{
    struct rules *self = panel;
    bool chance = self->panel.situation & HAS_CHANCE;
    int was = chance ? self->list.set.rules.items[chosen(self).index].chance : 0;
    int share = nudged(was, way, SHARE_WHOLE / 100, SHARE_WHOLE);
    struct phrase text =
        rule_list_spell_amount(chance ? (struct amount){share, share, true}
                                      : nudged_turns(&self->list, chosen(self).step, way));
    set_key(self, !chance, chance ? "chance" : "turns", way ? text.text : NULL);
}

static void reset(void *panel)
{
    tune(panel, 0);
}

/* Returns the list that has a node as an item, or NULL, and gives the item's index. */
static const struct node *list_with(const struct node *root, const struct node *item, int *index)
{
    int count = 0;
    NODE_EACH(root, child) {
        *index = count++;
        const struct node *list = child != item ? list_with(child, item, index) : root;
        if (list)
            return list->kind == NODE_LIST ? list : NULL;
    }
    return NULL;
}

/* A step's only rule takes the step with it. */
static void remove_line(void *panel)
{
    struct rules *self = panel;
    const struct node *gone =
        is_only_rule(chosen(self)) ? chosen(self).step->node : chosen(self).node;
    bool in_list = list_with(self->list.set.source.rules, gone, &(int){0});
    replace(self, gone, in_list ? NULL : &(struct node){NODE_LIST, .text = ""}, "");
}

/* Swaps the chosen step with the next or the one before. */
static void move_step(void *panel, int way)
{
    struct rules *self = panel;
    const struct rewrite_step *steps = self->list.set.steps.items, *step = chosen(self).step;
    int place = 0, index = (int)(step - steps);
    const struct node *list = list_with(self->list.set.source.rules, step->node, &place);
    if (!list || place + way < 0 || place + way >= list->count)
        return;
    if (way > 0)
        index += steps[step->end].end - step->end;
    while (way < 0 && steps[--index].depth > step->depth)
        continue;
    SCOPED_NODE const struct node *without = node_replace(list, step->node, NULL);
    SCOPED_NODE const struct node *moved = node_insert(without, without, place + way, step->node);
    if (replace(self, list, moved, ""))
        choose(self, (struct rule_line){LINE_STEP, .index = index});
}

/* Adds a step after the chosen one, or from a setting's line before all. */
static bool add_step(struct rules *self, const struct node *step, const char *glyphs)
{
    const struct rewrite_step *above = chosen(self).step;
    const struct node *root = self->list.set.source.rules, *before = above ? above->node : root;
    int place = -1, index = above ? above->end : 0;
    const struct node *list = before == root ? NULL : list_with(root, before, &place);

    /* A lone step needs no list round it, but two do. */
    struct node pair[] = {above ? *before : *step, above ? *step : *before};
    pair[0].next = &pair[1];
    pair[1].next = NULL;
    bool ok =
        list || before->kind == NODE_LIST
            ? change(self, REWRITE_RULES, node_insert(root, list ? list : root, place + 1, step),
                     glyphs)
            : replace(self, before, &(struct node){NODE_LIST, .text = "", .first = pair}, glyphs);
    if (ok)
        choose(self, (struct rule_line){LINE_STEP, .index = index});
    return ok;
}

static void take_turn(void *panel, int way)
{
    struct rules *self = panel;
    self->follows_turn = editor_await(self->panel.editor) && editor_step(self->panel.editor, way);
}

/* Typing and painting */

/* What was typed is YAML if it begins with a bracket. Otherwise it needs no quotes. */
static bool apply_typed(struct rules *self, bool adds)
{
    const char *text = self->panel.field.text + strspn(self->panel.field.text, " ");
    struct node bare = {NODE_TEXT, .text = text, .key = "", .quoted = true};
    SCOPED(yaml_tree_free) struct yaml_tree typed = {.root = &bare};
    struct error error = {0};
    bool is_yaml = *text == '{' || *text == '[';
    if (is_yaml && !yaml_tree_parse_value(&typed, text, NO_LOCATION, &error))
        return editor_complain(self->panel.editor, &error);
    if (adds)
        return add_step(self, typed.root, is_yaml ? "" : text);
    if (chosen(self).kind == LINE_SETTING)
        return change(self, chosen(self).index, *text ? node_share(typed.root) : NULL, "");
    return replace(self, chosen(self).node, typed.root, is_yaml ? "" : text);
}

static bool accept_line(void *panel)
{
    return apply_typed(panel, false);
}

static bool accept_step(void *panel)
{
    return apply_typed(panel, true);
}

static void type_line(void *panel)
{
    const struct node *node = chosen(panel).node;
    SCOPED_MEMORY char *yaml = node && node->kind != NODE_TEXT ? node_format(node) : NULL;
    panel_ask(panel, yaml ? yaml : node ? node->text : "", accept_line);
}

static void type_step(void *panel)
{
    panel_ask(panel, "{each: \".# -> ..\", chance: 20%}", accept_step);
}

/* Gives the chosen rule other sides, and keeps its other keys. */
static bool redraw(void *panel, const struct node *sides)
{
    struct rules *self = panel;
    refresh(self);
    if (!(self->panel.situation & HAS_PICTURES) || chosen(self).kind != LINE_RULE)
        return false; /* A reload has taken the rule away. */
    const struct node *old = chosen(self).node, *from = sides->first;
    SCOPED_MEMORY char *glyphs =
        alloc_format("%s%s", from->text, from->next ? from->next->text : "");
    SCOPED_NODE const struct node *options = as_mapping(old, "rule");
    put_key(&options, "rule", NULL);
    put_key(&options, "from", NULL);
    put_key(&options, "to", NULL);
    SCOPED_NODE const struct node *rule =
        options->first ? node_merge(sides, options) : node_share(sides);

    /* A row can be a step by itself, but drawings cannot. */
    struct node entry = *rule, step = mapping_of(&entry, "one");
    return replace(self, old, old == chosen(self).step->node && from->next ? &step : rule, glyphs);
}

/* On a step's line, this paints its first rule. */
static void paint(void *panel)
{
    struct rules *self = panel;
    self->panel.menu.chosen += chosen(self).kind == LINE_STEP;
    open_sketch(panel, &self->list, chosen(self).index, redraw);
}

/* The panel */

/* Only the first line of a rule can be chosen. */
static void moved(void *panel, struct event event)
{
    struct rules *self = panel;
    while (event_key(event) == PRESS_DOWN && chosen(self).part)
        menu_handle(&self->panel.menu, event);
    choose(self, chosen(self));
}

/* The counts come from the stage's plan, which on a large map may take a while to make again. */
static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct rules *self = panel;
    const struct editor *editor = self->panel.editor;
    if (self->list.counted || !self->panel.menu.count || self->panel.editor->job)
        return APP_IDLE;
    struct pipeline pipeline = layer_pipeline(editor_layer(editor));
    struct error error = {0};
    const struct plan *plan = timeline_plan(editor->build.timeline, &pipeline, self->stage,
                                            editor->build.progress, &error);
    if (plan)
        memcpy(self->list.fired, ((const struct rewrite_record *)plan->record)->fired,
               sizeof self->list.fired);
    *changed |= self->list.counted = plan != NULL;
    return error.cancelled ? now : APP_IDLE;
}

static int firing_rule(const struct rules *self)
{
    const struct rewrite_watch *watch = self->panel.explorer->marks.rewrite;
    bool in_view = watch && editor_layer(self->panel.editor)->state.at.stage == self->stage;
    return in_view ? rewrite_watch_rule(watch) : NO_RULE;
}

static void draw_line(void *panel, int index, const struct canvas *canvas)
{
    const struct rules *self = panel;
    struct rule_line line = self->list.lines.items[index];
    rule_list_draw(&self->list, line, index - line.part == self->panel.menu.chosen,
                   firing_rule(self), canvas);
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct rules *self = panel;
    const char *title = self->panel.editor->job ? "Rules: making the map..." : "Rules";
    struct canvas inside = canvas_frame(canvas, canvas_area(canvas), THEME_TEXT, title);
    if (!self->panel.menu.count) {
        canvas_paragraph(&inside, 0, THEME_DIM, "This stage no longer runs rewrite rules.");
        return;
    }
    if (self->follows_turn)
        choose(self, (struct rule_line){LINE_RULE, .index = firing_rule(self)});
    self->follows_turn = false;
    struct canvas help = panel_draw_form(panel, &inside, HELP_ROWS, draw_line);
    SCOPED_MEMORY char *meaning = rule_list_explain(&self->list, chosen(self));
    const char *advice = chosen(self).kind == LINE_SETTING && self->panel.accept == accept_line
                             ? rewrite_settings[chosen(self).index].help
                             : "Type a rule such as o## -> o.o, or YAML in braces.";
    if (self->panel.typing)
        field_draw(&self->panel.field, &help, 0, 1);
    canvas_paragraph(&help, 1 + self->panel.typing, THEME_DIM,
                     self->panel.typing ? advice : meaning);
}

static void release(void *panel)
{
    rule_list_free(&((struct rules *)panel)->list);
}

static const struct panel_key keys[] = {
    {"arrows chance", {{PRESS_RIGHT}, {PRESS_LEFT}}, .direct = tune, .when = HAS_CHANCE},
    {"arrows turns", {{PRESS_RIGHT}, {PRESS_LEFT}}, .direct = tune, .when = HAS_TURNS},
    {"Space on/off", {{' '}, {0}}, toggle, .when = IN_STEP},
    {"Enter type", {{PRESS_ENTER}, {0}}, type_line, .when = ON_LINE},
    {"D paint", {{'D'}, {0}}, paint, .when = HAS_PICTURES},
    {"A add", {{'A'}, {0}}, type_step, .when = ON_LINE},
    {"g/G step", {{'g'}, {'G'}}, .direct = take_turn, .when = ON_LINE},
    {"Del remove", {{PRESS_DELETE}, {0}}, remove_line, .when = IN_STEP},
    {"{,} move", {{'}'}, {'{'}}, .direct = move_step, .when = IN_STEP},
    {"Backspace default", {{PRESS_BACKSPACE}, {0}}, reset, .when = IN_STEP},
    {"r new seed|Esc close", {{'r'}, {0}}, .act = panel_reseed},
};

static const struct panel_type type = {sizeof(struct rules),
                                       PANEL_KEYS(keys),
                                       .tunes = true,
                                       .side = PANEL_WIDTH,
                                       .widest_side = WIDEST_PANEL,
                                       .refresh = refresh,
                                       .moved = moved,
                                       .tick = tick,
                                       .draw = draw,
                                       .release = release};

void open_rules_of_stage(struct explorer *explorer, int stage)
{
    struct rules *self = panel_open(explorer, &type);
    self->stage = stage;
    self->panel.menu.unmarked = true;
}

/* Opens those of the stage in view, or else of the layer's last `rewrite`. */
void open_rules(struct explorer *explorer)
{
    const struct layer *layer = editor_layer(&explorer->editor);
    bool in_view = layer_stage(layer)->number == ALGORITHM_rewrite;
    int stage = in_view ? layer->state.at.stage : layer->settings->stage_count - 1;
    while (stage >= 0 && layer->settings->stages[stage].number != ALGORITHM_rewrite)
        stage--;
    if (stage < 0 || layer->settings->frozen)
        editor_say(
            &explorer->editor, TONE_PLAIN,
            "This layer runs no rewrite rules; Tab or the settings choose the algorithm rewrite");
    else
        open_rules_of_stage(explorer, stage);
}
