/* Reads `flow.paths`, and finds the mistakes that need no map. */
#include <stdio.h>

#include "algorithms/flow/flow.h"
#include "algorithms/room_design.h"
#include "config/names.h"

/* A path as it is typed. Its other keys go straight into `path`. */
struct typed_path {
    struct path path;
    const char *name, *from, *to, *key, *biome, *vault;
    struct interval rooms;
};

static int automatic_size(const struct grid *grid)
{
    (void)grid;
    return SETTING_AUTOMATIC;
}

#define FIELD(field, ...) PARAM("flow.paths.N." #field, struct typed_path, field), __VA_ARGS__
#define OWN(field, ...) PARAM("flow.paths.N." #field, struct typed_path, path.field), __VA_ARGS__
#define SOME_TEXT VALUE_TEXT, .max = 2 * PATH_NAME_SIZE

const struct setting path_fields[] = {
    {FIELD(name, VALUE_TEXT), .max = PATH_NAME_SIZE - 1,
     .help = "What other paths, `where` and the exports call it"},
    {FIELD(rooms, A_RANGE(0, MAX_PATH_ROOMS, 1)),
     .help = "How many rooms it has in a row, as in 3 or 3..5; with 0 it is a single link"},
    {FIELD(from, SOME_TEXT),
     .help = "The room that it leaves, as in main, main.first, main.2 or main.last"},
    {FIELD(to, SOME_TEXT), .help = "The room that it comes back to, unless it is a dead end"},
    {OWN(enter, VALUE_CHOICE), .choices = link_kind_names, .help = "The link into its first room"},
    {OWN(leave, VALUE_CHOICE), .choices = link_kind_names, .help = "The link out of its last room"},
    {FIELD(key, SOME_TEXT),
     .help = "The path whose last room has the key of its lock; by default the one before it"},
    {OWN(exit, VALUE_FLAG),
     .help = "Puts the exit in its last room, and not in that of the first path"},
    {FIELD(vault, VALUE_TEXT), .max = ROOM_VAULT_NAME_SIZE - 1,
     .help = "One of the `drawings`, to be its last room"},
    {OWN(style, A_CHOICE("auto", "cave", "rooms")),
     .help = "Whether its rooms are worn or built; auto is flow.style"},
    {OWN(size, AUTO_COUNT(SMALLEST_ROOM, LARGEST_ROOM, automatic_size)),
     .help = "Tiles across each of its rooms"},
    {FIELD(biome, SOME_TEXT), .help = "The biome of its rooms"},
    {0},
};

struct reader {
    path_list *paths;
    size_t first; /* the index of the list's first path */
    struct layer_variation variation;
    const struct grid *grid;
    const struct catalogue *catalogue;
    struct error *error;
};

/* Returns the index of the path of the list that has a name, or NO_PATH. */
static int find_path(const struct reader *reader, const char *name)
{
    for (size_t i = reader->first; i < reader->paths->count; i++)
        if (text_same_name(reader->paths->items[i].name, name))
            return (int)i;
    return NO_PATH;
}

/* Returns the number that a text is, or 0 if it is anything else. */
static int read_count(const char *text)
{
    size_t length = strlen(text);
    return length <= 4 && strspn(text, "0123456789") == length ? (int)strtol(text, NULL, 10) : 0;
}

/* Reads "main", "main.first", "main.2" or "main.last". */
static struct path_end read_end(const struct reader *reader, const struct node *node)
{
    const struct path_end none = {NO_PATH, ANY_ROOM};
    if (!node)
        return none;
    struct phrase name = phrase_of("%s", node->text);
    char *room = strchr(name.text, '.');
    if (room)
        *room++ = '\0';
    struct path_end end = {find_path(reader, name.text), ANY_ROOM};
    int rooms = end.path == NO_PATH ? 0 : reader->paths->items[end.path].least;
    int number = !room || text_same_name(room, "first") || text_same_name(room, "last")
                     ? 1
                     : read_count(room);
    if (end.path == NO_PATH)
        node_fail(node, reader->error, "no earlier path is called %s", name.text);
    else if (number < 1)
        node_fail(node, reader->error, "a room of %s is first, last or a number from 1, not \"%s\"",
                  name.text, room);
    else if (number > rooms)
        node_fail(node, reader->error, "the path %s may have only %d rooms", name.text, rooms);
    else
        return (struct path_end){end.path, !room                          ? ANY_ROOM
                                           : text_same_name(room, "last") ? LAST_ROOM
                                                                          : number - 1};
    return none;
}

/* Returns why a path's keys do not go together, or NULL. */
static const char *find_conflict(const struct path *path, const struct typed_path *typed,
                                 bool first)
{
    bool one_room = path->from.path == path->to.path && path->from.room == path->to.room &&
                    path->to.room != ANY_ROOM;
    if (first && (path->enter || path->leave || !path->least))
        return "begins at the start, so it needs a room, and can have neither enter nor leave";
    if (path->leave && !typed->to)
        return "has leave, but no room to leave for; give it `to`";
    if (!path->least && (!typed->to || path->exit))
        return "may have no room, so it needs `to`, and cannot have the exit";
    if (!path->least && path->enter && path->leave)
        return "may have no room, so it is one link, and can have only one of enter and leave";
    if (one_room && path->least < 2)
        return "comes back to the room that it leaves, which takes at least 2 rooms";
    if (typed->key && path->enter != LINK_LOCK && path->leave != LINK_LOCK)
        return "has a key, but no lock; give it `enter: lock`";
    return NULL;
}

static void read_vault(const struct reader *reader, const struct node *name, struct path *path)
{
    const struct catalogue *catalogue = reader->catalogue;
    const struct drawing_row *row =
        names_find_drawing(catalogue, name->text, name->location, reader->error);
    path->vault_name = name->text;
    path->vault = row ? drawing_parse_vault(names_drawn_rows(catalogue, row), reader->grid,
                                            row->sealed, reader->error)
                      : NULL;
    if (!path->vault)
        return;
    if (row->sealed)
        node_fail(name, reader->error, "%s is sealed, but all of a path's room must have a way in",
                  name->text);
    else if (tile_exists(path->vault->map.start))
        node_fail(name, reader->error, "%s has a <, but a plan starts in a plain room", name->text);
    else if (tile_exists(path->vault->map.exit) && !path->exit)
        node_fail(name, reader->error, "%s has a >, so its path needs `exit: true`", name->text);
    else if (path->least < 1 + (path->from.path == NO_PATH))
        node_fail(name, reader->error,
                  "the path needs a last room for it, other than that of the start");
}

static void read_path(const struct reader *reader, const struct node *entry)
{
    struct error *error = reader->error;
    size_t number = reader->paths->count - reader->first;
    struct layer_variation variation = reader->variation;
    variation.rng = rng_branch(variation.rng, number);
    struct typed_path typed = {
        .path = {.location = entry->location, .key = NO_PATH, .biome = NO_BIOME}};
    bool first = number == 0, read = node_fields(entry, path_fields, &variation, &typed, error);
    struct path path = typed.path;
    path.least = read ? typed.rooms.low : 1;
    path.most = read ? typed.rooms.high : 1;
    if (typed.name)
        snprintf(path.name, sizeof path.name, "%s", typed.name);
    else
        snprintf(path.name, sizeof path.name, "path%d", (int)number + 1);
    if (typed.name && (strchr(path.name, '.') || !thing_suits_name(path.name) ||
                       find_path(reader, path.name) != NO_PATH))
        node_fail(node_find(entry, "name"), error,
                  "each path needs a name of its own, in printable text with no full stop");
    path.from = read_end(reader, typed.from ? node_find(entry, "from") : NULL);
    path.to = read_end(reader, typed.to ? node_find(entry, "to") : NULL);
    if (!typed.from && !first)
        path.from.path = (int)reader->first;
    if (typed.biome)
        path.biome = names_find_biome(reader->catalogue, typed.biome, "biome",
                                      node_find(entry, "biome")->location, error);
    if (typed.vault)
        read_vault(reader, node_find(entry, "vault"), &path);
    const char *conflict = read ? find_conflict(&path, &typed, first) : NULL;
    if (conflict)
        error_add(error, path.location, "flow.paths: the path %s %s", path.name, conflict);
    LIST_ADD(*reader->paths, path);
}

/* A key may lie on a later path, so keys are looked up once all of the paths are known. */
static void find_key(const struct reader *reader, const struct node *entry, int index)
{
    struct path *path = &reader->paths->items[index];
    const struct node *key = node_find(entry, "key");
    if (path->enter != LINK_LOCK && path->leave != LINK_LOCK)
        return;
    path->key = key ? find_path(reader, key->text) : index - 1;
    if (key && path->key == NO_PATH)
        node_fail(key, reader->error, "no path is called %s", key->text);
    else if (!reader->paths->items[path->key].least)
        error_add(reader->error, path->location,
                  "flow.paths: the key of %s cannot lie on %s, which may have no room", path->name,
                  reader->paths->items[path->key].name);
}

void paths_free(path_list *paths)
{
    LIST_EACH(*paths, path)
        shared_release(path->vault);
    free(paths->items);
}

int paths_count_locks(const path_list *paths)
{
    int count = 0;
    LIST_EACH(*paths, path)
        count += (path->enter == LINK_LOCK || path->enter == LINK_GATE) +
                 (path->leave == LINK_LOCK || path->leave == LINK_GATE);
    return count;
}

bool paths_read(path_list *paths, const struct node *list, struct layer_variation variation,
                const struct grid *grid, const struct catalogue *catalogue, struct error *error)
{
    if (list->kind != NODE_LIST || !list->count || list->count > MAX_PATHS)
        return node_fail(list, error, "must be a list of 1 to %d paths, or the name of a cycle",
                         MAX_PATHS);
    struct reader reader = {paths, paths->count, variation, grid, catalogue, error};
    int mistakes = error->count, index = (int)paths->count;
    NODE_EACH(list, entry)
        read_path(&reader, entry);
    if (error->count > mistakes)
        return false;
    const struct path *exit = NULL;
    NODE_EACH(list, entry) {
        const struct path *path = &paths->items[index];
        find_key(&reader, entry, index++);
        if (path->exit && exit)
            error_add(error, path->location, "flow.paths: both %s and %s have the exit", exit->name,
                      path->name);
        exit = path->exit ? path : exit;
    }
    paths->items[reader.first].exit |= !exit;
    if (!reader.first && paths_count_locks(paths) > MAX_LOCKS)
        node_fail(list, error, "these have %d locks and gates, but a layer can have only %d",
                  paths_count_locks(paths), MAX_LOCKS);
    return error->count == mistakes;
}
