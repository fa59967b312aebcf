/* The panel that finds, previews and opens presets and saved maps. */
#include "explorer/panels/openers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "editor/editor_layers.h"
#include "files/catalogue.h"
#include "system/clock.h"
#include "system/file.h"
#include "system/folder.h"
#include "system/path.h"
#include "tui/field.h"
#include "tui/menu.h"
#include "tui/theme.h"
#include "views/view.h"

#define HEADING_STYLE ((struct style){0xFFFFFF, THEME_BAR, STYLE_BOLD})

enum {
    LIST_WIDTH = 28,
    ABOUT_ROWS = 2,

    /* A source gets no preview if it passes any of these limits. */
    PREVIEW_BYTES = 1 << 21,
    PREVIEW_TILES = 1 << 20,
    PREVIEW_MS = 100,
};

struct open_panel {
    struct panel panel;
    const struct point *window;
    struct preset_list catalogue;
    struct preset_list paths; /* the folders and files that begin with the typed text */
    struct field filter;
    LIST_OF(struct listing) matches; /* borrowed from those two, or the path that was typed */
    char *typed;
    struct menu menu;
    bool previewed;
    struct document preview; /* zeroed if there is none */
    struct error trouble;    /* why there is no preview */
};

/* Paths */

static void add_entry(struct preset_list *found, const char *typed, const char *name,
                      const char *ending, size_t size)
{
    const char *begun = file_base_name(typed);
    if (strncmp(name, begun, strlen(begun)) != 0)
        return;
    struct listing listing = {
        .name = alloc_format("%.*s%s%s", (int)(begun - typed), typed, name, ending),
        .about = alloc_text(""),
        .origin = ORIGIN_FOLDER,
        .group = GROUP_FOLDER,
        .size = size,
    };
    listing.source = file_expand_home(listing.name);
    text_make_printable(listing.name);
    LIST_ADD(found->listings, listing);
}

static void add_entries(struct preset_list *found, const char *typed, struct folder folder,
                        const char *ending)
{
    for (size_t i = 0; i < folder.files.count; i++) {
        const struct folder_file *file = &folder.files.items[i];
        add_entry(found, typed, file_base_name(file->path), ending, file->size);
    }
    folder_free(&folder);
}

/*
 * Lists the folders, and then the files that can be opened, whose paths begin with `typed`. Each
 * name is that path as it would be typed, with a slash after a folder.
 */
static struct preset_list browse_list(const char *typed)
{
    struct preset_list found = {0};
    char *path = file_expand_home(typed), *folder = file_beside(path, ".");
    add_entries(&found, typed, folder_list_folders(folder), "/");
    add_entries(&found, typed, folder_list(folder, kind_has_source_ending), "");
    if (*file_base_name(typed) == '.')
        add_entry(&found, typed, "..", "/", 0);
    free(folder);
    free(path);
    return found;
}

static bool browse_is_folder(const struct listing *listing)
{
    return text_ends_with(listing->name, "/");
}

/* Returns the last part of a listed name, such as "caves/" for "../caves/". */
static const char *browse_short_name(const struct listing *listing)
{
    const char *name = listing->name, *start = name;
    for (; name[0] && name[1]; name++)
        if (*name == '/')
            start = name + 1;
    return start;
}

/* Returns how many bytes all the names begin with in common, in whole characters. */
static size_t browse_common_length(const struct preset_list *found)
{
    if (!found->listings.count)
        return 0;
    const char *first = found->listings.items[0].name, *end = first;
    for (const char *next = first; *next; end = next) {
        text_decode(&next);
        for (size_t i = 1; i < found->listings.count; i++)
            if (strncmp(found->listings.items[i].name, first, (size_t)(next - first)) != 0)
                return (size_t)(end - first);
    }
    return (size_t)(end - first);
}

/* The list */

/* The rows that are no file have no source: the headings, which have no name either, and this. */
static const struct listing new_level = {(char[]){"+ New level"},
                                         .about = (char[]){"One plain cave, to build a level on"}};

static bool is_heading(const struct listing *listing)
{
    return !listing->name;
}

static void add_matches(struct open_panel *open_panel, bool by_name)
{
    const char *wanted = open_panel->filter.text;
    for (size_t i = 0; i < open_panel->catalogue.listings.count; i++) {
        const struct listing *listing = &open_panel->catalogue.listings.items[i];
        bool named = strcasestr(listing->name, wanted) != NULL;
        if (by_name ? named : !named && strcasestr(listing->about, wanted))
            LIST_ADD(open_panel->matches, *listing);
    }
}

/* The catalogue already has the files of the current folder, so only its folders are added. */
static void add_paths(struct open_panel *open_panel)
{
    const char *typed = open_panel->filter.text;
    preset_list_free(&open_panel->paths);
    open_panel->paths = browse_list(typed);
    for (size_t i = 0; i < open_panel->paths.listings.count; i++) {
        const struct listing *listing = &open_panel->paths.listings.items[i];
        if (browse_is_folder(listing) || (strchr(typed, '/') && strcmp(listing->name, typed) != 0))
            LIST_ADD(open_panel->matches, *listing);
    }
}

static void add_groups(struct open_panel *open_panel)
{
    LIST_ADD(open_panel->matches, new_level);
    for (enum preset_group group = 0; group < PRESET_GROUPS; group++) {
        LIST_ADD(open_panel->matches, (struct listing){.group = group});
        for (size_t i = 0; i < open_panel->catalogue.listings.count; i++)
            if (open_panel->catalogue.listings.items[i].group == group)
                LIST_ADD(open_panel->matches, open_panel->catalogue.listings.items[i]);
        if (group == GROUP_FOLDER)
            add_paths(open_panel);
        open_panel->matches.count -=
            is_heading(&open_panel->matches.items[open_panel->matches.count - 1]);
    }
}

/* Lists the matches. The typed text is listed first if it is a file, or alone if none match. */
static void filter(struct open_panel *open_panel)
{
    free(open_panel->typed);
    open_panel->typed = file_expand_home(open_panel->filter.text);
    struct listing typed = {open_panel->filter.text, open_panel->typed, open_panel->typed,
                            .origin = ORIGIN_FOLDER};
    char *inside = alloc_format("%s/.", open_panel->typed);
    bool is_path =
        strpbrk(open_panel->typed, "/.") && file_exists(open_panel->typed) && !file_exists(inside);
    free(inside);
    open_panel->matches.count = 0;
    if (is_path)
        LIST_ADD(open_panel->matches, typed);
    bool browsing = strchr(open_panel->typed, '/') || open_panel->typed[0] == '.';
    bool everything = !*open_panel->typed;
    if (everything)
        add_groups(open_panel);
    else if (!browsing)
        add_matches(open_panel, true);
    if (!everything)
        add_paths(open_panel);
    if (!browsing && !everything)
        add_matches(open_panel, false);
    if (open_panel->matches.count == 0)
        LIST_ADD(open_panel->matches, typed);

    open_panel->menu.count = (int)open_panel->matches.count;
    open_panel->menu.chosen = everything ? 2 : 0; /* the first preset */
    for (int i = open_panel->menu.count - 1; !is_path && !everything && i >= 0; i--)
        if (strcasecmp(open_panel->matches.items[i].name, open_panel->filter.text) == 0)
            open_panel->menu.chosen = i;
}

static const struct listing *chosen(const struct open_panel *open_panel)
{
    return &open_panel->matches.items[open_panel->menu.chosen];
}

/* Replaces the typed text with the first `length` bytes of a name, and lists what matches that. */
static void retype(struct open_panel *open_panel, const char *name, size_t length)
{
    char *text = alloc_format("%.*s", (int)length, name);
    field_set(&open_panel->filter, text);
    free(text);
    open_panel->filter.selected = false;
    open_panel->previewed = false;
    filter(open_panel);
}

/* Completes a path as far as all its matches agree, as a shell does; or else to the chosen row. */
static enum reply complete(struct panel *panel, struct editor *editor, int way)
{
    (void)editor, (void)way;
    struct open_panel *open_panel = (struct open_panel *)panel;
    size_t typed = strlen(open_panel->filter.text),
           common = browse_common_length(&open_panel->paths);
    if (typed && common > typed && open_panel->menu.chosen == 0)
        retype(open_panel, open_panel->paths.listings.items[0].name, common);
    else if (chosen(open_panel)->source)
        retype(open_panel, chosen(open_panel)->name, strlen(chosen(open_panel)->name));
    return REPLY_STAY;
}

static enum reply open_chosen(struct panel *panel, struct editor *editor, int way)
{
    (void)way;
    struct open_panel *open_panel = (struct open_panel *)panel;
    const struct listing *listing = chosen(open_panel);
    if (browse_is_folder(listing)) {
        retype(open_panel, listing->name, strlen(listing->name));
        return REPLY_STAY;
    }
    if (!listing->source)
        return editor_new_level(editor, open_panel->window) ? REPLY_CLOSE : REPLY_STAY;
    /* "-" names a file here, since standard input is the keyboard or was read already. */
    const char *name = strcmp(listing->source, "-") == 0 ? "./-" : listing->source;
    return editor_open(editor, name, open_panel->window) ? REPLY_CLOSE : REPLY_STAY;
}

static const struct panel_key keys[] = {
    {"Enter open", .keys.forward = {PRESS_ENTER}, .act = open_chosen},
    {.hint = "arrows choose"},
    {"Tab complete", .keys.forward = {PRESS_TAB}, .act = complete},
    {.hint = "type to filter|Esc close"},
};

static enum reply open_panel_handle(struct panel *panel, struct editor *editor, struct event event)
{
    (void)editor;
    struct open_panel *open_panel = (struct open_panel *)panel;
    int before = open_panel->menu.chosen;
    if (menu_handle(&open_panel->menu, event)) {
        if (is_heading(chosen(open_panel)))
            open_panel->menu.chosen += open_panel->menu.chosen < before ? -1 : 1;
    } else if (field_handle(&open_panel->filter, event)) {
        filter(open_panel);
    } else {
        return REPLY_UNUSED;
    }
    open_panel->previewed = false;
    return REPLY_STAY;
}

static bool before_deadline(void *deadline, const char *work, int64_t done, int64_t total)
{
    (void)work, (void)done, (void)total;
    return clock_ms() < *(const int64_t *)deadline;
}

static bool load_preview(struct open_panel *open_panel, const struct editor *editor,
                         struct source *source, const struct progress *progress)
{
    editor_adapt(editor, source, open_panel->window);
    struct resolved *resolved = resolve(&source->config, &open_panel->trouble);
    if (!resolved)
        return true;
    struct grid grid = resolved->grid;
    resolved_release(resolved);
    struct build_context build = {.progress = progress};
    return grid_interior(&grid) <= PREVIEW_TILES &&
           document_open(&open_panel->preview, source, chosen(open_panel)->source, &build,
                         &open_panel->trouble);
}

/* Makes the preview. Doing it here and not on each key makes one preview for a burst of keys. */
static int64_t open_panel_tick(struct panel *panel, struct editor *editor, int64_t now,
                               bool *changed)
{
    struct open_panel *open_panel = (struct open_panel *)panel;
    if (open_panel->previewed)
        return APP_IDLE;
    open_panel->previewed = *changed = true;
    document_free(&open_panel->preview);
    error_clear(&open_panel->trouble);

    const struct listing *listing = chosen(open_panel);
    struct source source;
    /* A typed path may be a pipe, which can be read only once. */
    if (!listing->source || listing->source == open_panel->typed || browse_is_folder(listing))
        return APP_IDLE;
    bool quick = listing->size <= PREVIEW_BYTES;
    int64_t deadline = now + PREVIEW_MS;
    struct progress progress = {before_deadline, &deadline};
    if (quick && source_load_with(&source, listing->source, &(struct config){0}, &progress,
                                  &open_panel->trouble)) {
        quick = load_preview(open_panel, editor, &source, &progress);
        source_free(&source);
    }
    if (!quick || open_panel->trouble.cancelled) {
        error_clear(&open_panel->trouble);
        error_add(&open_panel->trouble, NO_LOCATION, "Too large for a preview");
    }
    return APP_IDLE;
}

/* Under a filter there are no headings, so each row names its group. */
static void draw_row(const struct open_panel *open_panel, int index, const struct canvas *row)
{
    const struct listing *listing = &open_panel->matches.items[index];
    const char *group = preset_group_names[listing->group];
    if (is_heading(listing)) {
        theme_clear_line(row, 0, HEADING_STYLE);
        canvas_print(row, 1, 0, HEADING_STYLE, "%c%s", toupper(*group), group + 1);
        return;
    }
    bool is_chosen = index == open_panel->menu.chosen, typed = listing->source == open_panel->typed;
    bool in_folder = browse_is_folder(listing) || (!typed && strchr(listing->name, '/'));
    const char *label = in_folder                            ? ""
                        : typed                              ? "path"
                        : listing->origin == ORIGIN_PERSONAL ? origin_names[listing->origin]
                        : *open_panel->typed                 ? group
                                                             : "";
    struct style style = is_chosen ? THEME_CHOSEN : listing->source ? THEME_TEXT : THEME_GOOD;
    theme_clear_line(row, 0, style);
    int end =
        theme_cut_text(row, 1, 0, style, in_folder ? browse_short_name(listing) : listing->name);
    int x = row->width - 1 - (int)strlen(label);
    if (x > end)
        canvas_text(row, x, 0, is_chosen ? THEME_CHOSEN : THEME_DIM, label);
}

static void draw_list(struct open_panel *open_panel, const struct canvas *canvas,
                      const struct canvas *list)
{
    struct menu *menu = &open_panel->menu;
    menu_place(menu, canvas, list);
    for (int y = 0; y < list->height && menu->top + y < menu->count; y++) {
        struct canvas row = canvas_part(list, (struct rect){0, y, list->width - 1, 1});
        draw_row(open_panel, menu->top + y, &row);
    }
    menu_draw_more(menu, list);
}

static void draw_preview(const struct open_panel *open_panel, const struct canvas *canvas)
{
    const struct game *game = &open_panel->preview.game;
    if (game->world.layers) {
        struct scene scene = scene_of(game_layer(game));
        view_whole(&scene, canvas);
    } else if (browse_is_folder(chosen(open_panel))) {
        canvas_paragraph(canvas, 0, THEME_DIM,
                         chosen(open_panel)->source == open_panel->typed
                             ? "There is nothing to open here"
                             : "Enter lists this folder");
    } else if (chosen(open_panel)->source == open_panel->typed) {
        canvas_paragraph(canvas, 0, THEME_DIM, "Enter opens this as a path");
    } else {
        canvas_paragraph(canvas, 0, THEME_BAD, open_panel->trouble.text);
    }
}

static void open_panel_draw(struct panel *panel, const struct editor *editor,
                            const struct canvas *canvas)
{
    (void)editor;
    struct open_panel *open_panel = (struct open_panel *)panel;
    struct canvas inside = theme_dialog(canvas, LIST_WIDTH + 1 + 100, 34 + ABOUT_ROWS + 1, "Open");
    bool wide = inside.width >= 2 * LIST_WIDTH;
    int width = wide ? LIST_WIDTH : inside.width,
        about = inside.height - (inside.height > 5 ? ABOUT_ROWS : 0);

    struct canvas top = canvas_part(&inside, (struct rect){0, 0, width - 1, 1});
    field_draw(&open_panel->filter, &top, 0, 0);
    if (!open_panel->filter.text[0])
        canvas_text(&top, 2, 0, (struct style){THEME_DIM.ink, THEME_BAR, STYLE_FAINT},
                    "type a name or a path");
    struct canvas list = canvas_part(&inside, (struct rect){0, 1, width, about - 1});
    draw_list(open_panel, canvas, &list);
    struct canvas preview =
        canvas_part(&inside, (struct rect){width + 1, 0, inside.width - width - 1, about});
    draw_preview(open_panel, &preview);
    canvas_paragraph(
        &inside,
        about + (wide && canvas_text_width(&inside, chosen(open_panel)->about) <= inside.width),
        THEME_STRONG, chosen(open_panel)->about);
}

static void open_panel_release(struct panel *panel)
{
    struct open_panel *open_panel = (struct open_panel *)panel;
    preset_list_free(&open_panel->catalogue);
    preset_list_free(&open_panel->paths);
    document_free(&open_panel->preview);
    free(open_panel->matches.items);
    free(open_panel->typed);
}

void open_sources(struct explorer *explorer)
{
    struct open_panel *open_panel = alloc_zeroed(1, sizeof *open_panel);
    open_panel->panel = (struct panel){open_panel_handle, open_panel_draw, open_panel_tick,
                                       open_panel_release, PANEL_KEYS(keys)};
    open_panel->window = explorer->fits_window ? &explorer->room : NULL;
    open_panel->catalogue = preset_list_make(ORIGIN_AUTOSAVE);
    open_panel->filter.is_filter = true;
    filter(open_panel);
    explorer_open_panel(explorer, &open_panel->panel);
}
