/* Lists and draws the lines of the rules panel. */
#include "explorer/panels/rules.h"

enum { INDENT = 2, DEEPEST_INDENT = 3, FIGURE_WIDTH = 6 };

static void add_rule_lines(struct rule_list *list, int index)
{
    const struct rewrite_rule *rule = &list->set.rules.items[index];
    const struct rewrite_step *step = &list->set.steps.items[rule->step];
    struct rule_sketch sketch = {.area.height = 1};
    if (step->kind != STEP_PATH)
        rule_sketch_make(&sketch, rule, list->shape);
    for (int part = 0; part < sketch.area.height + (rule->count_count > 0); part++)
        LIST_ADD(list->lines, (struct rule_line){LINE_RULE, index, part, rule->node, step});
}

bool rule_list_read(struct rule_list *list, const struct rewrite_params *params,
                    const struct layer *layer, struct error *error)
{
    struct rule_set set;
    if (!rule_set_read(&set, params, layer->settings->catalogue, layer->grid.shape, error)) {
        rule_set_free(&set);
        return false;
    }
    rule_list_free(list);
    list->set = set;
    list->shape = layer->grid.shape;
    for (int row = REWRITE_LEGEND; row <= REWRITE_ORIGIN; row++)
        LIST_ADD(list->lines,
                 (struct rule_line){LINE_SETTING, row,
                                    .node = setting_get(&rewrite_settings[row], &set.source).tree});
    for (int index = 0; index < (int)set.steps.count; index++) {
        const struct rewrite_step *step = &set.steps.items[index];
        LIST_ADD(list->lines, (struct rule_line){LINE_STEP, index, 0, step->node, step});
        for (int rule = step->first_rule; !step_has_steps(step) && rule < step->rule_end; rule++)
            add_rule_lines(list, rule);
    }
    return true;
}

void rule_list_free(struct rule_list *list)
{
    rule_set_free(&list->set);
    free(list->lines.items);
    *list = (struct rule_list){0};
}

struct phrase rule_list_spell_amount(struct amount amount)
{
    const struct setting row = {.type = amount.share ? VALUE_SHARE : VALUE_COUNT};
    return value_format_range(&row, (struct interval){amount.low, amount.high});
}

static int draw_glyph(const struct rule_list *list, uint32_t glyph, const struct canvas *canvas,
                      int x)
{
    struct cell cell = rule_glyph_cell(&list->set.alphabet, glyph, canvas);
    canvas_put(canvas, x, 0, cell.glyph, cell.style);
    canvas_put(canvas, x + 1, 0, ' ', cell.style);
    return x + 2;
}

static int draw_symbol(const struct rule_list *list, int symbol, const struct canvas *canvas, int x)
{
    return draw_glyph(list, alphabet_meaning(&list->set.alphabet, symbol).glyph, canvas, x);
}

static int draw_symbols(const struct rule_list *list, const char *label, struct symbol_set symbols,
                        const struct canvas *canvas, int x)
{
    x = canvas_text(canvas, x, 0, THEME_DIM, label);
    if (symbol_set_same(symbols, ALL_SYMBOLS))
        return draw_glyph(list, GLYPH_ANYTHING, canvas, x);
    for (int symbol = 0; symbol < NO_SYMBOL; symbol++)
        if (symbol_set_has(symbols, symbol))
            x = draw_symbol(list, symbol, canvas, x);
    return x;
}

static void draw_setting(const struct rule_list *list, int row, const struct canvas *canvas)
{
    enum { VALUE_X = 7 };
    const struct alphabet *alphabet = &list->set.alphabet;
    canvas_text(canvas, 0, 0, THEME_TEXT, setting_name(&rewrite_settings[row]));
    int x = VALUE_X;
    for (int i = 0; row == REWRITE_LEGEND && i < alphabet->working_count; i++)
        x = draw_symbol(list, FIRST_WORKING_SYMBOL + i, canvas, x) + 1;
    for (int i = 0; row == REWRITE_ANY && i < alphabet->set_count; i++)
        x = 2 + draw_symbols(list, " is ", alphabet->sets[i].symbols, canvas,
                             draw_glyph(list, alphabet->sets[i].glyph, canvas, x));
    if (row == REWRITE_ORIGIN && list->set.origin != NO_SYMBOL)
        x = draw_symbol(list, list->set.origin, canvas, x);
    if (x == VALUE_X)
        canvas_text(canvas, x, 0, THEME_DIM, "none");
}

/* Draws a figure at the right edge, and returns the rest of the line. */
static struct canvas draw_figure(const struct canvas *canvas, struct style style, const char *text)
{
    int x = canvas->width - canvas_text_width(canvas, text);
    canvas_text(canvas, x, 0, style, text);
    return canvas_part(canvas, (struct rect){0, 0, x - 1, 1});
}

static void draw_step(const struct rewrite_step *step, const struct canvas *canvas)
{
    struct phrase turns = rule_list_spell_amount(step->turns);
    char figure[32] = "";
    if (step->skip)
        text_append(figure, sizeof figure, "off");
    else if (node_find(step->node, "turns"))
        text_append(figure, sizeof figure, "%s turn%s", turns.text,
                    strcmp(turns.text, "1") ? "s" : "");
    struct canvas rest = draw_figure(canvas, step->skip ? THEME_BAD : THEME_DIM, figure);
    int x = canvas_text(&rest, 0, 0, step->skip ? THEME_DIM : THEME_STRONG,
                        step_kind_names[step->kind]);
    theme_cut_text(&rest, x + 1, 0, step->skip ? THEME_DIM : THEME_TEXT, step->name);
}

static void draw_fired(const struct rule_list *list, int rule, const struct canvas *canvas)
{
    uint32_t fired = list->fired[rule];
    struct phrase times =
        phrase_of(fired < 100000 ? "%u%s" : "%uk%s", fired < 100000 ? fired : fired / 1000,
                  canvas->unicode ? "×" : "x");
    if (rule_set_skips(&list->set, rule))
        draw_figure(canvas, THEME_BAD, "off");
    else if (list->counted)
        draw_figure(canvas, fired ? THEME_GOOD : THEME_BAD, fired ? times.text : "never");
}

static void draw_counts(const struct rule_list *list, const struct rewrite_rule *rule,
                        const struct canvas *canvas)
{
    for (int i = 0, x = 0; i < rule->count_count; i++) {
        x = canvas_print(canvas, x, 0, THEME_DIM, "%s %s of ", i ? "," : "beside",
                         rule_list_spell_amount(rule->counts[i].amount).text);
        x = draw_symbols(list, "", rule->counts[i].symbols, canvas, x);
    }
}

static void draw_rule(const struct rule_list *list, struct rule_line line,
                      const struct canvas *canvas)
{
    const struct rewrite_rule *rule = &list->set.rules.items[line.index];
    const struct rewrite_step *step = line.step;
    struct canvas room = canvas_part(canvas, (struct rect){0, 0, canvas->width - FIGURE_WIDTH, 1});
    if (line.part == 0)
        draw_fired(list, line.index, canvas);
    if (step->kind == STEP_PATH) {
        int x = draw_symbols(list, "", rule->tiles.items[0].from, &room, 0);
        x = draw_symbols(list, " to ", step->path.to, &room, x);
        x = draw_symbol(list, step->path.draw, &room, canvas_text(&room, x, 0, THEME_DIM, " as "));
        draw_symbols(list, " over ", step->path.over, &room, x);
        return;
    }
    struct rule_sketch sketch;
    rule_sketch_make(&sketch, rule, list->shape);
    if (line.part == sketch.area.height) {
        draw_counts(list, rule, canvas);
        return;
    }
    int x = rule_sketch_draw(&sketch, &list->set.alphabet, &room, (struct point){0, -line.part},
                             room.width);
    if (line.part == 0 && rule->chance != SHARE_WHOLE) {
        struct phrase chance =
            rule_list_spell_amount((struct amount){rule->chance, rule->chance, true});
        canvas_text(&room, x + 1, 0, THEME_ACCENT, chance.text);
    }
}

void rule_list_draw(const struct rule_list *list, struct rule_line line, bool chosen, int firing,
                    const struct canvas *canvas)
{
    int x = 1;
    for (int level = 0; line.step && level < MIN(line.step->depth, DEEPEST_INDENT);
         level++, x += INDENT)
        canvas_put(canvas, x, 0, canvas_glyph(canvas, u'│', '|'), THEME_DIM);
    if (line.kind == LINE_RULE && line.index == firing && line.part == 0)
        canvas_put(canvas, x, 0, canvas_glyph(canvas, u'●', '*'), THEME_GOOD);
    struct canvas rest =
        canvas_columns(canvas, x + INDENT * (line.kind == LINE_RULE), canvas->width);
    if (!line.step)
        draw_setting(list, line.index, &rest);
    else if (line.kind == LINE_STEP)
        draw_step(line.step, &rest);
    else
        draw_rule(list, line, &rest);
    if (chosen)
        canvas_put(canvas, 0, 0, line.part ? ' ' : '>', THEME_CHOSEN);
    for (int i = 1; chosen && i < canvas->width; i++)
        if (canvas->cells[i].style.paper == THEME_PAPER)
            canvas->cells[i].style.paper = 0x444444;
}

char *rule_list_explain(const struct rule_list *list, struct rule_line line)
{
    static const char *const turns[] = {
        [STEP_ONE] = "Each turn applies one match, picked at random",
        [STEP_ALL] = "Each turn applies as many matches as do not write the same tile",
        [STEP_EACH] = "Each turn applies every match with its chance, all at once",
        [STEP_PATH] = "Each turn draws one shortest way",
        [STEP_FIRST] = "Each turn is one of the first step inside that can take it",
        [STEP_REPEAT] = "Each turn runs the steps inside, in order",
    };
    if (line.kind == LINE_SETTING && !line.node)
        return alloc_format("%s.", rewrite_settings[line.index].help);
    if (line.kind == LINE_SETTING) {
        SCOPED_MEMORY char *text = node_format(line.node);
        return alloc_format("%s: %s", rewrite_settings[line.index].key, text);
    }
    char place[32] = "";
    if (line.node->location.line)
        text_append(place, sizeof place, " It is on line %d.", line.node->location.line);
    if (line.kind == LINE_STEP)
        return alloc_format("%s.%s", turns[line.step->kind], place);
    if (line.step->kind == STEP_PATH)
        return alloc_format("The way runs between its two ends, which stay as they are.%s", place);
    const char *how =
        list->set.rules.items[line.index].turn ? ", turned any way" : " as it is drawn";
    return alloc_format("It finds the left picture%s, and writes the right.%s", how, place);
}
