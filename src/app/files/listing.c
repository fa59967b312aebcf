/* Lists what can be opened without typing a path. */

#include "files/save.h"
#include "import/import.h"
#include "system/file.h"

const char *const origin_names[] = {"built in", "personal", "this folder", "autosave"};
const char *const preset_group_names[] = {"levels", "games", "automata", "this folder",
                                          "autosaves"};

/* Returns a printable copy of `text` on one line, for the caller to free. */
static char *one_line(const char *text)
{
    char *line = alloc_text(text);
    for (char *end = line + strlen(line); end > line && strchr("\n ", end[-1]);)
        *--end = '\0';
    for (char *blank = line; (blank = strpbrk(blank, "\n\t"));)
        *blank = ' ';
    text_make_printable(line);
    return line;
}

static char *describe_map(const struct node *settings)
{
    const char *name = data_text(settings, "name");
    SCOPED_MEMORY char *about =
        alloc_format("%s%sseed %s", name, *name ? ", " : "", data_text(settings, "seed"));
    return one_line(about);
}

/* A game has a treasure to score, and an automaton is left as its rule makes it. */
static enum preset_group group_of(const struct node *preset)
{
    SCOPED(config_free) struct config config = {0};
    preset_read(preset, &config, &(struct error){0});
    int last = config_value(&config, ALL_LAYERS, SETTING(layers)).number - 1;
    bool game = config_value(&config, last, SETTING(play.goal)).number == GOAL_TREASURE;
    struct choice_list stages = config_value(&config, 0, algorithm_setting).list;
    int algorithm = LIST_LAST(stages);
    bool automaton = algorithm < ALGORITHM_COUNT && algorithms[algorithm]->generations &&
                     config_value(&config, 0, SETTING(join.method)).number == JOIN_NONE;
    return game ? GROUP_GAMES : automaton ? GROUP_AUTOMATA : GROUP_LEVELS;
}

/* Sets `about` from the beginning of a preset or a saved map, and says whether it is one. */
static bool describe_yaml(struct listing *listing, const char *head, size_t size)
{
    struct yaml_tree tree;
    if (!yaml_tree_parse_start(&tree, head, size)) {
        listing->about = alloc_text("");
        return false;
    }
    bool map = listing->kind == SOURCE_MAP, ours = map || preset_resembles(tree.root);
    const struct node *settings = map ? node_find(tree.root, "settings") : tree.root;
    const char *about = data_text(settings, "about");
    listing->about = map && (!*about || listing->origin == ORIGIN_AUTOSAVE) ? describe_map(settings)
                                                                            : one_line(about);
    if (listing->origin <= ORIGIN_PERSONAL && !map)
        listing->group = group_of(tree.root);
    yaml_tree_free(&tree);
    return ours;
}

/* Sets the listing's kind and `about`, and says whether the file is meant to be opened. */
static bool describe_file(struct listing *listing, const char *path)
{
    SCOPED_MEMORY char *head = alloc_array(KIND_HEAD_BYTES, 1);
    size_t size = folder_peek(path, head, KIND_HEAD_BYTES);
    listing->kind = kind_of(path, head, size, NULL);

    /* Most .txt files are prose, so they are listed only if their contents say otherwise. */
    bool drawn = listing->kind == SOURCE_TEXT_MAP && kind_of("", head, size, NULL) == listing->kind;
    bool ours = drawn || listing->kind == SOURCE_PATTERN || listing->kind == SOURCE_IMPORT;
    if (listing->kind == SOURCE_PRESET || listing->kind == SOURCE_MAP)
        ours = describe_yaml(listing, head, size);
    else if (listing->kind == SOURCE_IMPORT)
        listing->about = alloc_text(strstr(head, "\"hexcave/") ? "a json export" : "a Tiled map");
    else
        listing->about = alloc_text(drawn ? "a text map" : ours ? "a Golly pattern" : "");
    return ours;
}

static void listing_free(struct listing *listing)
{
    free(listing->name);
    free(listing->about);
    free(listing->source);
}

/* Adds the folder's files to the list, and frees the folder. */
static void add_files(struct preset_list *list, struct folder folder, enum origin origin)
{
    LIST_EACH(folder.files, file) {
        struct listing listing = {
            .name = one_line(file_base_name(file->path)),
            .source = alloc_text(file->path),
            .origin = origin,
            .group = origin == ORIGIN_FOLDER     ? GROUP_FOLDER
                     : origin == ORIGIN_AUTOSAVE ? GROUP_AUTOSAVES
                                                 : GROUP_LEVELS,
            .size = file->size,
            .modified = file->modified.tv_sec,
        };
        if (origin != ORIGIN_FOLDER)
            *strrchr(listing.name, '.') = '\0';

        /* A broken file in our own folders is listed, so that opening it tells what is wrong. */
        if (describe_file(&listing, file->path) || origin != ORIGIN_FOLDER)
            LIST_ADD(list->listings, listing);
        else
            listing_free(&listing);
    }
    folder_free(&folder);
}

/* Returns the path of the file with that stem, or NULL. The exact spelling is preferred. */
static const char *find_file(const struct folder *folder, const char *name)
{
    const char *found = NULL;
    LIST_EACH(folder->files, file) {
        SCOPED_MEMORY char *stem = alloc_text(file_base_name(file->path));
        *strrchr(stem, '.') = '\0';
        if (strcmp(stem, name) == 0 || (!found && text_same_name(stem, name)))
            found = file->path;
    }
    return found;
}

static void add_builtins(struct preset_list *list, const struct folder *personal)
{
    for (const struct builtin *builtin = builtin_presets; builtin->name; builtin++) {
        if (find_file(personal, builtin->name))
            continue;
        struct listing listing = {
            .name = alloc_text(builtin->name),
            .source = alloc_text(builtin->name),
            .origin = ORIGIN_BUILT_IN,
            .size = strlen(builtin->text),
        };
        describe_yaml(&listing, builtin->text, listing.size);
        LIST_ADD(list->listings, listing);
    }
}

static struct folder list_personal(void)
{
    SCOPED_MEMORY char *home = file_user_folder("XDG_CONFIG_HOME", ".config");
    SCOPED_MEMORY char *path = home ? alloc_format("%s/presets", home) : NULL;
    return folder_list(path, kind_has_yaml_ending);
}

char *preset_list_find_personal(const char *name)
{
    SCOPED(folder_free) struct folder folder = list_personal();
    const char *found = find_file(&folder, name);
    return found ? alloc_text(found) : NULL;
}

static int compare_presets(const void *first, const void *second)
{
    const struct listing *a = first, *b = second;
    return a->group != b->group ? (int)a->group - (int)b->group : strcmp(a->name, b->name);
}

struct preset_list preset_list_make(enum origin last)
{
    struct preset_list list = {0};
    struct folder personal = list_personal();
    add_builtins(&list, &personal);
    add_files(&list, personal, ORIGIN_PERSONAL);
    LIST_SORT(list.listings, compare_presets);
    if (last >= ORIGIN_FOLDER)
        add_files(&list, folder_list(".", kind_has_source_ending), ORIGIN_FOLDER);
    if (last >= ORIGIN_AUTOSAVE)
        add_files(&list, autosave_list(), ORIGIN_AUTOSAVE);
    return list;
}

void preset_list_free(struct preset_list *list)
{
    LIST_EACH(list->listings, listing)
        listing_free(listing);
    free(list->listings.items);
    *list = (struct preset_list){0};
}
