#include "explorer/panels/palette_panel.h"

#include <stdlib.h>
#include <string.h>

#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"

enum { WIDEST = 96, TALLEST = 18, NAME_WIDTH = 23 };

/* A match on the description counts for less than a good one on the name, and more than a poor one.
 */
enum { LATEST_PLACE = 80, BY_DESCRIPTION = MATCH_GOOD - 1 - LATEST_PLACE };

/* A command, or a command with one of its arguments. */
struct entry {
    const struct explorer_command *command;
    struct argument argument; /* zeroed if the command takes none */
    char *name;
    int order; /* among entries that match equally well */
    int score;
};

struct palette {
    struct panel panel;
    LIST_OF(struct entry) entries; /* those that match come first, and the menu counts them */
    struct field typed;
    struct menu menu;
};

/* What the user is doing decides the order: the commands of that mode come first. */
static void add_entry(struct palette *palette, const struct explorer_command *command,
                      struct argument argument)
{
    enum { RANK = 1 << 20 };
    enum mode mode = explorer_mode(palette->panel.explorer);
    bool general = mode_lies_in(MODE_MAP, command->mode);
    int rank = command->list                             ? 4
               : command->mode == MODE_ANYWHERE          ? 3
               : key_is_family(command->keys.forward[0]) ? 5
               : general                                 ? 1
               : mode_lies_in(mode, command->mode)       ? 0
                                                         : 2;
    char *name = argument.name ? alloc_format("%s %s", command->name, argument.name)
                               : alloc_text(command->name);
    int order = rank * RANK + (int)palette->entries.count;
    LIST_ADD(palette->entries, (struct entry){command, argument, name, .order = order});
}

static void list_entries(struct palette *palette)
{
    COMMANDS_EACH(command) {
        argument_list arguments = {0};
        if (command->list)
            command->list(palette->panel.explorer, &arguments);
        else
            add_entry(palette, command, (struct argument){0});
        for (size_t i = 0; i < arguments.count; i++)
            add_entry(palette, command, arguments.items[i]);
        free(arguments.items);
    }
}

static const char *description(const struct entry *entry)
{
    return entry->argument.about ? entry->argument.about : entry->command->help;
}

static int compare_entries(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return a->score != b->score ? b->score - a->score : a->order - b->order;
}

/* The sooner a description comes to the typed words, the more it is about them. */
static int score_description(const struct entry *entry, const char *typed)
{
    const char *text = description(entry), *found = strcasestr(text, typed);
    return BY_DESCRIPTION + (found ? LATEST_PLACE - MIN((int)(found - text), LATEST_PLACE) : 0);
}

/* Scattered letters match much by chance, so they count only if nothing matches better. */
static void filter(struct palette *palette)
{
    struct entry *entries = palette->entries.items;
    for (size_t i = 0; i < palette->entries.count; i++) {
        char *whole = alloc_format("%s %s", entries[i].name, description(&entries[i]));
        entries[i].score = match_score(palette->typed.text, entries[i].name);
        if (match_score(palette->typed.text, whole) >= MATCH_GOOD)
            entries[i].score =
                MAX(entries[i].score, score_description(&entries[i], palette->typed.text));
        free(whole);
    }
    qsort(entries, palette->entries.count, sizeof *entries, compare_entries);
    int least = entries[0].score >= BY_DESCRIPTION ? MATCH_GOOD / 2 : 1;
    palette->menu = (struct menu){.area = palette->menu.area};
    while ((size_t)palette->menu.count < palette->entries.count &&
           entries[palette->menu.count].score >= least)
        palette->menu.count++;
}

/* The palette closes first, since the command may open a panel or close those under it. */
static enum reply run_chosen(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct palette *palette = (struct palette *)panel;
    struct explorer *explorer = palette->panel.explorer;
    if (!palette->menu.count)
        return REPLY_STAY;
    struct entry *chosen = &palette->entries.items[palette->menu.chosen], entry = *chosen;
    chosen->argument = (struct argument){0};
    explorer_close_panel(explorer);
    commands_run(explorer, entry.command, entry.command->list ? &entry.argument : NULL);
    argument_free(&entry.argument);
    return REPLY_GONE;
}

static const struct panel_key keys[] = {
    {"Enter run", .keys.forward = {PRESS_ENTER}, .act = run_chosen},
    {.hint = "arrows choose|Esc close"},
};

static enum reply handle(struct panel *panel, struct editor *editor, struct event event)
{
    struct palette *palette = (struct palette *)panel;
    if (event_key(event) == PRESS_BACKSPACE && !palette->typed.text[0])
        return REPLY_CLOSE;
    if (field_handle(&palette->typed, event))
        filter(palette);
    else if (!menu_handle(&palette->menu, event))
        return REPLY_UNUSED;
    return event.kind == EVENT_CLICK ? run_chosen(panel, editor, 1) : REPLY_STAY;
}

/* A key that would do something else just now is dim. */
static void draw_entry(const struct palette *palette, const struct entry *entry, bool chosen,
                       const struct canvas *row)
{
    char key[KEY_NAME_SIZE];
    key_name(entry->command->keys.forward[0], key);
    bool applies = mode_lies_in(explorer_mode(palette->panel.explorer), entry->command->mode);
    int key_x = row->width - 1 - (int)strlen(key), end = key_x - (*key != 0);
    struct canvas words = canvas_part(row, (struct rect){0, 0, end, 1});
    theme_clear_line(row, 0, chosen ? THEME_CHOSEN : THEME_TEXT);
    int x = theme_cut_text(&words, 1, 0, chosen ? THEME_CHOSEN : THEME_STRONG, entry->name);
    theme_cut_text(&words, MAX(x + 2, NAME_WIDTH), 0, chosen ? THEME_CHOSEN : THEME_DIM,
                   description(entry));
    canvas_text(row, key_x, 0, chosen ? THEME_CHOSEN : applies ? THEME_ACCENT : THEME_DIM, key);
}

/* A description that its row has no room for is given whole, under the palette. */
static void draw_long_description(const struct entry *entry, struct rect palette,
                                  const struct canvas *canvas)
{
    int width = palette.width - 2 * THEME_FRAME_X;
    if (NAME_WIDTH + canvas_text_width(canvas, description(entry)) + 2 <= width)
        return;
    struct canvas ruler = canvas_part(canvas, (struct rect){0, 0, width, 0});
    int rows = canvas_paragraph(&ruler, 0, THEME_TEXT, description(entry));
    struct rect area = {palette.x, palette.height, palette.width, rows + 2 * THEME_FRAME_Y};
    struct canvas inside = canvas_frame(canvas, area, THEME_DIM, NULL);
    canvas_paragraph(&inside, 0, THEME_TEXT, description(entry));
}

static void draw(struct panel *panel, const struct editor *editor, const struct canvas *canvas)
{
    (void)editor;
    struct palette *palette = (struct palette *)panel;
    struct menu *menu = &palette->menu;
    int width = MIN(canvas->width, WIDEST),
        rows = CLAMP(menu->count, 1, MIN(TALLEST, canvas->height * 2 / 3));
    struct rect area = {(canvas->width - width) / 2, 0, width,
                        MIN(rows + 1 + 2 * THEME_FRAME_Y, canvas->height)};
    struct canvas inside = canvas_frame(canvas, area, THEME_TEXT, "Commands");
    field_draw_filter(&palette->typed, &inside, "type a command, a setting, a view or a preset");

    struct canvas list = canvas_part(&inside, (struct rect){0, 1, inside.width, rows});
    menu_place(menu, canvas, &list);
    for (int y = 0; y < list.height && menu->top + y < menu->count; y++) {
        struct canvas row = canvas_part(&list, (struct rect){0, y, list.width - 1, 1});
        draw_entry(palette, &palette->entries.items[menu->top + y], menu->top + y == menu->chosen,
                   &row);
    }
    menu_draw_more(menu, &list);
    if (!menu->count)
        canvas_text(&list, 1, 0, THEME_DIM, "Nothing has those words in its name");
    else
        draw_long_description(&palette->entries.items[menu->chosen], area, canvas);
}

static void release(struct panel *panel)
{
    struct palette *palette = (struct palette *)panel;
    for (size_t i = 0; i < palette->entries.count; i++) {
        argument_free(&palette->entries.items[i].argument);
        free(palette->entries.items[i].name);
    }
    free(palette->entries.items);
}

void open_palette(struct explorer *explorer)
{
    struct palette *palette = alloc_zeroed(1, sizeof *palette);
    palette->panel = (struct panel){handle, draw, .release = release, PANEL_KEYS(keys)};
    palette->panel.explorer = explorer;
    palette->typed.is_filter = true;
    list_entries(palette);
    filter(palette);
    explorer_cover(explorer, &palette->panel);
}
