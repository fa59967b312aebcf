/* The panel that finds, previews and opens presets and saved maps. */
#include "explorer/panels/inside.h"

enum { LIST_WIDTH = 28, ABOUT_ROWS = 2 };

/* A source gets no preview if it passes either of these limits. */
enum { PREVIEW_BYTES = 1 << 21, PREVIEW_TILES = 1 << 20 };

struct sources {
    struct panel panel;
    const struct point *window;
    struct preset_list presets;
    struct preset_list paths;     /* the folders and files that begin with the typed text */
    LIST_OF(struct listing) rows; /* borrowed from those two, or the path that was typed */
    char *typed;                  /* with the home folder filled in */

    bool previewed;          /* the next two are for the chosen row */
    struct document preview; /* zeroed if there is none */
    struct error trouble;    /* why there is no preview */
};

/* The rows that are no file have no source: the headings, which have no name either, and this. */
static const struct listing new_level = {(char[]){"+ New level"},
                                         .about = (char[]){"One plain cave, to build a level on"}};

static bool is_folder(const struct listing *listing)
{
    return text_ends_with(listing->name, "/");
}

static const struct listing *chosen(const struct sources *self)
{
    return &self->rows.items[self->panel.menu.chosen];
}

/* Listing */

/*
 * Notes an entry of the typed folder if its name has been begun. It is named as it would be typed.
 * A file of the current folder gets no row, since the list of presets has it already.
 */
static void add_path(struct sources *self, const char *name, const char *ending, size_t size)
{
    const char *typed = self->panel.field.text, *begun = file_base_name(typed);
    if (!text_starts_with(name, begun))
        return;
    struct listing listing = {alloc_format("%.*s%s%s", (int)(begun - typed), typed, name, ending),
                              alloc_text(""), .origin = ORIGIN_FOLDER, .group = GROUP_FOLDER,
                              .size = size};
    listing.source = file_expand_home(listing.name);
    text_make_printable(listing.name);
    LIST_ADD(self->paths.listings, listing);
    if (is_folder(&listing) || (begun > typed && strcmp(listing.name, typed) != 0))
        LIST_ADD(self->rows, listing);
}

/* Lists the folders, and then the files that can be opened, whose paths begin as typed. */
static void add_paths(struct sources *self)
{
    SCOPED_MEMORY char *path = file_beside(self->typed, ".");
    SCOPED(folder_free) struct folder folders = folder_list(path, NULL);
    SCOPED(folder_free) struct folder files = folder_list(path, kind_has_source_ending);
    preset_list_free(&self->paths);
    LIST_EACH(folders.files, file)
        add_path(self, file_base_name(file->path), "/", file->size);
    LIST_EACH(files.files, file)
        add_path(self, file_base_name(file->path), "", file->size);
    if (*file_base_name(self->panel.field.text) == '.')
        add_path(self, "..", "/", 0);
}

/* The newest autosave comes first, so that the last game is at hand. The first preset is chosen. */
static void add_groups(struct sources *self)
{
    LIST_ADD(self->rows, new_level);
    LIST_EACH(self->presets.listings, listing)
        if (listing->origin == ORIGIN_AUTOSAVE && self->rows.count == 1)
            LIST_ADD(self->rows, *listing);
    self->panel.menu.chosen = (int)self->rows.count + 1;
    for (enum preset_group group = 0; group < PRESET_GROUPS; group++) {
        LIST_ADD(self->rows, (struct listing){.group = group});
        LIST_EACH(self->presets.listings, listing)
            if (listing->group == group)
                LIST_ADD(self->rows, *listing);
        if (group == GROUP_FOLDER)
            add_paths(self);
        self->rows.count -= !LIST_LAST(self->rows).name;
    }
}

/* Lists the matches. The typed text is listed first if it is a file, or alone if none match. */
static void add_matches(struct sources *self)
{
    char *text = self->panel.field.text;
    struct listing typed = {text, self->typed, self->typed, .origin = ORIGIN_FOLDER};
    SCOPED_MEMORY char *inside = alloc_format("%s/.", self->typed);
    bool is_file = strpbrk(self->typed, "/.") && file_exists(self->typed) && !file_exists(inside);
    bool browsing = strchr(self->typed, '/') || self->typed[0] == '.';
    if (is_file)
        LIST_ADD(self->rows, typed);
    LIST_EACH(self->presets.listings, listing)
        if (!browsing && strcasestr(listing->name, text))
            LIST_ADD(self->rows, *listing);
    add_paths(self);
    LIST_EACH(self->presets.listings, listing)
        if (!browsing && !strcasestr(listing->name, text) && strcasestr(listing->about, text))
            LIST_ADD(self->rows, *listing);
    if (!self->rows.count)
        LIST_ADD(self->rows, typed);
    for (int i = (int)self->rows.count - 1; i >= 0; i--)
        if (strcasecmp(self->rows.items[i].name, text) == 0)
            self->panel.menu.chosen = i;
}

static void filter(void *panel)
{
    struct sources *self = panel;
    free(self->typed);
    self->typed = file_expand_home(self->panel.field.text);
    self->rows.count = 0;
    self->panel.menu.chosen = 0;
    (*self->typed ? add_matches : add_groups)(self);
    self->panel.menu.count = (int)self->rows.count;
    self->previewed = false;
}

/* Keys */

/* Replaces the typed text with the first `length` bytes of a name, and lists what matches that. */
static void retype(struct sources *self, const char *name, size_t length)
{
    SCOPED_MEMORY char *text = alloc_format("%.*s", (int)length, name);
    field_set(&self->panel.field, text);
    self->panel.field.selected = false;
    filter(self);
}

/* Returns how many bytes all the names begin with in common, in whole characters. */
static size_t common_length(const struct preset_list *paths)
{
    const char *first = paths->listings.count ? paths->listings.items[0].name : "", *end = first;
    for (const char *next = first; *next; end = next) {
        text_decode(&next);
        LIST_EACH(paths->listings, listing)
            if (strncmp(listing->name, first, (size_t)(next - first)) != 0)
                return (size_t)(end - first);
    }
    return (size_t)(end - first);
}

/* Completes a path as far as all its matches agree, as a shell does; or else to the chosen row. */
static void complete(void *panel)
{
    struct sources *self = panel;
    size_t typed = strlen(self->panel.field.text), common = common_length(&self->paths);
    if (typed && common > typed && self->panel.menu.chosen == 0)
        retype(self, self->paths.listings.items[0].name, common);
    else if (chosen(self)->source)
        retype(self, chosen(self)->name, strlen(chosen(self)->name));
}

/* "-" names a file here, since standard input is the keyboard or was read already. */
static void open_chosen(void *panel)
{
    struct sources *self = panel;
    struct editor *editor = self->panel.editor;
    const char *source = chosen(self)->source;
    if (is_folder(chosen(self)))
        retype(self, chosen(self)->name, strlen(chosen(self)->name));
    else if (source ? editor_open(editor, strcmp(source, "-") ? source : "./-", self->window)
                    : editor_new_level(editor, self->window))
        panel_close(self);
}

static void skip_heading(void *panel, struct event event)
{
    struct sources *self = panel;
    if (!chosen(self)->name)
        self->panel.menu.chosen += event_goes_up(event) ? -1 : 1;
    self->previewed = false;
}

/* The preview */

static void make_preview(struct sources *self, const struct listing *listing)
{
    const struct editor *editor = self->panel.editor;
    struct build_context build = {.progress = editor->build.progress};
    bool small = listing->size <= PREVIEW_BYTES;
    struct source source;
    if (small && source_load_with(&source, listing->source, &(struct config){0}, build.progress,
                                  &self->trouble)) {
        editor_adapt(editor, &source, self->window);
        SCOPED_SHARE struct resolved *resolved = resolve(&source.config, &self->trouble);
        small = !resolved || grid_interior(&resolved->grid) <= PREVIEW_TILES;
        if (resolved && small)
            document_open(&self->preview, &source, listing->source, &build, &self->trouble);
        source_free(&source);
    }
    if (!small)
        error_add(&self->trouble, NO_LOCATION, "Too large for a preview");
}

/* A key stops the work on a preview. */
static int64_t tick(void *panel, int64_t now, bool *changed)
{
    struct sources *self = panel;
    if (self->previewed)
        return APP_IDLE;
    document_free(&self->preview);
    error_clear(&self->trouble);
    const struct listing *listing = chosen(self);
    /* A typed path may be a pipe, which can be read only once. */
    if (listing->source && listing->source != self->typed && !is_folder(listing))
        make_preview(self, listing);
    self->previewed = !self->trouble.cancelled;
    *changed = true;
    return now;
}

/* Drawing */

/* An autosave is told by what it holds and by its age, since its file's name says little. */
static void draw_autosave(const struct listing *listing, const struct canvas *line)
{
    int minutes = (int)MAX(difftime(time(NULL), listing->modified) / 60, 0), hours = minutes / 60;
    SCOPED_MEMORY char *age = hours >= 48 ? alloc_format("%dd ago", hours / 24)
                              : hours     ? alloc_format("%dh ago", hours)
                                          : alloc_format("%dm ago", minutes);
    struct canvas words = canvas_columns(line, 0, theme_note(line, 0, THEME_DIM, age) - 1);
    theme_cut_text(&words, 1, 0, THEME_TEXT, *listing->about ? listing->about : listing->name);
}

/* Under a filter there are no headings, so each row names its group. */
static void draw_row(void *panel, int index, const struct canvas *line)
{
    const struct sources *self = panel;
    const struct listing *listing = &self->rows.items[index];
    const char *group = preset_group_names[listing->group], *name = listing->name;
    if (!name) {
        canvas_print(line, 0, 0, THEME_HEADING, " %c%-*s", toupper(*group), line->width, group + 1);
        return;
    }
    if (listing->origin == ORIGIN_AUTOSAVE) {
        draw_autosave(listing, line);
        return;
    }
    bool typed = listing->source == self->typed;
    bool in_folder = is_folder(listing) || (!typed && strchr(name, '/'));
    for (const char *slash; in_folder && (slash = strchr(name, '/')) && slash[1];)
        name = slash + 1;
    theme_note(line, theme_cut_text(line, 1, 0, listing->source ? THEME_TEXT : THEME_GOOD, name),
               THEME_DIM,
               in_folder                            ? ""
               : typed                              ? "path"
               : listing->origin == ORIGIN_PERSONAL ? origin_names[listing->origin]
               : *self->typed                       ? group
                                                    : "");
}

static void draw_preview(const struct sources *self, const struct canvas *canvas)
{
    const struct game *game = &self->preview.game;
    bool typed = chosen(self)->source == self->typed;
    if (is_folder(chosen(self))) {
        canvas_paragraph(canvas, 0, THEME_DIM,
                         typed ? "There is nothing to open here" : "Enter lists this folder");
    } else if (typed) {
        canvas_paragraph(canvas, 0, THEME_DIM, "Enter opens this as a path");
    } else if (game->world.layers) {
        struct scene scene = scene_of(game_layer(game));
        view_whole(&scene, canvas);
    } else if (self->previewed) {
        canvas_paragraph(canvas, 0, THEME_BAD, self->trouble.text);
    }
}

static void draw(void *panel, const struct canvas *canvas)
{
    struct sources *self = panel;
    struct canvas inside = theme_dialog(canvas, LIST_WIDTH + 1 + 100, 34 + ABOUT_ROWS + 1, "Open");
    bool wide = inside.width >= 2 * LIST_WIDTH;
    int width = wide ? LIST_WIDTH : inside.width;
    int rows = inside.height - (inside.height > 5 ? ABOUT_ROWS : 0);
    struct canvas left = canvas_columns(&inside, 0, width - 1),
                  list = canvas_rows(&left, 1, rows - 1);
    struct canvas preview = canvas_part(&inside, (struct rect){width + 1, 0, inside.width, rows});
    field_draw_filter(&self->panel.field, &left, "type a name or a path");
    panel_draw_list(panel, &list, draw_row);
    draw_preview(self, &preview);
    const char *about = chosen(self)->about;
    canvas_paragraph(&inside, rows + (wide && canvas_text_width(&inside, about) <= inside.width),
                     THEME_STRONG, about);
}

static void release(void *panel)
{
    struct sources *self = panel;
    preset_list_free(&self->presets);
    preset_list_free(&self->paths);
    document_free(&self->preview);
    free(self->rows.items);
    free(self->typed);
}

static const struct panel_key keys[] = {
    {"Enter open|arrows choose", .keys.forward = {PRESS_ENTER}, .act = open_chosen},
    {"Tab complete|type to filter|Esc close", .keys.forward = {PRESS_TAB}, .act = complete},
};

static const struct panel_type type = {
    sizeof(struct sources), PANEL_KEYS(keys), .moved = skip_heading, .filter = filter,
    .tick = tick,           .draw = draw,     .release = release};

void open_sources(struct explorer *explorer)
{
    struct sources *self = panel_open(explorer, &type);
    self->window = explorer->fits_window ? &explorer->room : NULL;
    self->presets = preset_list_make(ORIGIN_AUTOSAVE);
    self->panel.filtering = true;
    filter(self);
}
