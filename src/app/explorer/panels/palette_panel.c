/* The palette behind `:`, in which every command is found by typing part of its name. */
#include "explorer/panels/inside.h"

enum { WIDEST = 96, TALLEST = 18, NAME_WIDTH = 23 };

/* A match on the description counts for less than a good one on the name, and beats a poor one. */
enum { LATEST_PLACE = 80, BY_DESCRIPTION = MATCH_GOOD - 1 - LATEST_PLACE };

/* A command, or a command with one of its arguments. */
struct entry {
    const struct explorer_command *command;
    struct argument argument; /* zeroed if the command takes none */
    char *name;
    const char *about;
    int order; /* among entries that match equally well */
    int score;
};

struct palette {
    struct panel panel;
    LIST_OF(struct entry) entries; /* those that match come first, and the menu counts them */
    struct field scored;           /* what was typed when they got their scores */
};

/* What the user is doing decides the order: the commands of that mode come first. */
static void add_entry(struct palette *self, const struct explorer_command *command,
                      struct argument argument)
{
    enum { RANK = 1 << 20 };
    enum mode mode = explorer_mode(self->panel.explorer);
    int rank = command->list                             ? 4
               : command->mode == MODE_ANYWHERE          ? 3
               : key_is_family(command->keys.forward[0]) ? 5
               : mode_lies_in(MODE_MAP, command->mode)   ? 1
               : mode_lies_in(mode, command->mode)       ? 0
                                                         : 2;
    struct entry entry = {command, argument, .order = rank * RANK + (int)self->entries.count};
    entry.name = argument.name ? alloc_format("%s %s", command->name, argument.name)
                               : alloc_text(command->name);
    entry.about = argument.about ? argument.about : command->help;
    LIST_ADD(self->entries, entry);
}

/* The sooner a description comes to the typed words, the more it is about them. */
static int score(const struct entry *entry, const char *typed)
{
    SCOPED_MEMORY char *whole = alloc_format("%s %s", entry->name, entry->about);
    const char *found = strcasestr(entry->about, typed);
    int by_name = match_score(typed, entry->name);
    int early = found ? LATEST_PLACE - MIN((int)(found - entry->about), LATEST_PLACE) : 0;
    return match_score(typed, whole) >= MATCH_GOOD ? MAX(by_name, BY_DESCRIPTION + early) : by_name;
}

static int compare_entries(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return a->score != b->score ? b->score - a->score : a->order - b->order;
}

/* Scattered letters match much by chance, so they count only if nothing matches better. */
static void filter(void *panel)
{
    struct palette *self = panel;
    const char *typed = self->panel.field.text, *before = self->scored.text;
    bool narrower = *before && text_starts_with(typed, before);
    LIST_EACH(self->entries, entry)
        entry->score = narrower && !entry->score ? 0 : score(entry, typed);
    self->scored = self->panel.field;
    LIST_SORT(self->entries, compare_entries);
    int least = self->entries.items[0].score >= BY_DESCRIPTION ? MATCH_GOOD / 2 : 1;
    self->panel.menu = (struct menu){.area = self->panel.menu.area};
    LIST_EACH(self->entries, entry)
        self->panel.menu.count += entry->score >= least;
}

/* The palette closes first, since the command may open a panel or close those under it. */
static void run_chosen(void *panel)
{
    struct palette *self = panel;
    struct explorer *explorer = self->panel.explorer;
    if (!self->panel.menu.count)
        return;
    struct entry *chosen = &self->entries.items[self->panel.menu.chosen], entry = *chosen;
    chosen->argument = (struct argument){0};
    panel_close(self);
    commands_run(explorer, entry.command, entry.command->list ? &entry.argument : NULL);
    argument_free(&entry.argument);
}

/* A key that would do something else just now is dim. */
static void draw_entry(void *panel, int index, const struct canvas *line)
{
    const struct palette *self = panel;
    const struct entry *entry = &self->entries.items[index];
    struct phrase key = key_spell(entry->command->keys.forward[0]);
    bool applies = mode_lies_in(explorer_mode(self->panel.explorer), entry->command->mode);
    int key_x = theme_note(line, 0, applies ? THEME_ACCENT : THEME_DIM, key.text);
    struct canvas words = canvas_columns(line, 0, key_x - (*key.text != 0));
    int x = theme_cut_text(&words, 1, 0, THEME_STRONG, entry->name);
    theme_cut_text(&words, MAX(x + 2, NAME_WIDTH), 0, THEME_DIM, entry->about);
}

/* A description that its row has no room for is given whole, under the palette. */
static void draw(void *panel, const struct canvas *canvas)
{
    struct palette *self = panel;
    const struct menu *menu = &self->panel.menu;
    int width = MIN(canvas->width, WIDEST);
    int rows = CLAMP(menu->count, 1, MIN(TALLEST, canvas->height * 2 / 3));
    struct rect area = {(canvas->width - width) / 2, 0, width,
                        MIN(rows + 1 + 2 * THEME_FRAME_Y, canvas->height)};
    struct canvas inside = canvas_frame(canvas, area, THEME_TEXT, "Commands");
    struct canvas list = canvas_rows(&inside, 1, rows);
    field_draw_filter(&self->panel.field, &inside, "type a command, a setting, a view or a preset");
    panel_draw_list(panel, &list, draw_entry);

    const char *about = self->entries.items[menu->chosen].about;
    if (!menu->count) {
        canvas_text(&list, 1, 0, THEME_DIM, "Nothing has those words in its name");
    } else if (NAME_WIDTH + canvas_text_width(canvas, about) + 2 > inside.width) {
        area.y = area.height;
        area.height = canvas_paragraph_rows(canvas, inside.width, about) + 2 * THEME_FRAME_Y;
        inside = canvas_frame(canvas, area, THEME_DIM, NULL);
        canvas_paragraph(&inside, 0, THEME_TEXT, about);
    }
}

enum { NOTHING_TYPED = 1 }; /* the panel's situation */

static void refresh(void *panel)
{
    struct panel *self = panel;
    self->situation = self->field.text[0] ? 0 : NOTHING_TYPED;
}

static void release(void *panel)
{
    struct palette *self = panel;
    LIST_EACH(self->entries, entry) {
        argument_free(&entry->argument);
        free(entry->name);
    }
    free(self->entries.items);
}

static const struct panel_key keys[] = {
    {"Enter run|arrows choose|Esc close", .keys.forward = {PRESS_ENTER}, .act = run_chosen},
    {NULL, .keys.forward = {PRESS_BACKSPACE}, .act = panel_close, .when = NOTHING_TYPED},
};

static const struct panel_type type = {sizeof(struct palette), PANEL_KEYS(keys), .covers = true,
                                       .refresh = refresh,     .filter = filter, .draw = draw,
                                       .release = release};

void open_palette(struct explorer *explorer)
{
    struct palette *self = panel_open(explorer, &type);
    self->panel.filtering = true;
    COMMANDS_EACH(command) {
        SCOPED_MEMORY argument_list arguments = {0};
        if (command->list)
            command->list(explorer, &arguments);
        else
            add_entry(self, command, (struct argument){0});
        LIST_EACH(arguments, argument)
            add_entry(self, command, *argument);
    }
    filter(self);
}
