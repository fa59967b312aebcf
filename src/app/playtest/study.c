/* Reads studies, makes their maps, and freezes them as YAML. */
#include "playtest/study.h"
#include "system/file.h"
#include "world/metrics.h"

#define FORMAT "hexcave-study/1"

enum { LONGEST_LINE = 1000, LONGEST_PAGE = 10000, LONGEST_PATH = 4000 }; /* in bytes */
enum { SMALLEST_VIEWPORT = 5, LARGEST_VIEWPORT = 1000 };

static const char *const order_names[] = {"shuffled", "fixed", "balanced", NULL};
static const char *const view_names[] = {"rows", "honeycomb", "first_person", NULL};
static const char *const occasion_keys[OCCASIONS] = {"questions", "before", "after"};
static const char *const ratings[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};

/* The maps share a size and a seed, and so their scenery: only the algorithm differs. */
static const char demo[] =
    "title: Which cave would you explore?\n"
    "intro: >-\n"
    "  Each of these five caves was dug by a different method. Find your way out of each, then\n"
    "  say what you thought of it. There are no right answers.\n"
    "maps:\n"
    "  - &cave {name: worms, source: caverns, seed: 9,\n"
    "           set: &small {algorithm: worms, layers: 1, grid: {width: 39, height: 21}}}\n"
    "  - {<<: *cave, name: life, set: {<<: *small, algorithm: life}}\n"
    "  - {<<: *cave, name: dla, set: {<<: *small, algorithm: dla}}\n"
    "  - {<<: *cave, name: wolfram, set: {<<: *small, algorithm: wolfram}}\n"
    "  - {<<: *cave, name: walk, set: {<<: *small, algorithm: walk}}\n"
    "questions:\n"
    "  - {id: natural, ask: 'How natural did this cave feel?', scale: 5,\n"
    "     low: machine-made, high: like a real cave}\n"
    "  - {id: fun, ask: 'How much did you enjoy exploring it?', scale: 5,\n"
    "     low: not at all, high: very much}\n"
    "  - {id: genre, ask: 'Which kind of game would it suit best?',\n"
    "     choices: [action, exploration, puzzle, horror]}\n"
    "  - {id: notes, ask: 'Anything else about it?'}\n";

void study_free(struct study *study)
{
    LIST_EACH(study->maps, map) {
        config_free(&map->config);
        game_free(&map->game);
    }
    free(study->maps.items);
    free(study->questions.items);
    node_release(study->document);
    *study = (struct study){0};
}

int question_find_option(const struct question *question, const char *answer)
{
    int option = question->option_count;
    while (option && strcmp(question->options[option - 1], answer) != 0)
        option--;
    return option;
}

/* Returns text that is one line on the screen and in the results, or `line` if there is none. */
static const char *read_line(const struct node *node, size_t longest, const char *line,
                             struct error *error)
{
    int mistakes = error->count;
    node_text(node, longest, &line, error);
    if (!node || error->count > mistakes)
        return line;
    SCOPED_MEMORY char *printable = alloc_text(line);
    text_make_printable(printable);
    if (!line[strspn(line, " ")])
        node_fail(node, error, "it is empty");
    else if (strcmp(line, printable) != 0)
        node_fail(node, error, "it must be one line, with no control characters");
    return line;
}

/* Returns the node if it is a list of a fitting length, otherwise NULL. */
static const struct node *read_list(const struct node *node, int least, int most,
                                    struct error *error)
{
    node = node_as(node, NODE_LIST, error);
    if (!node || (node->count >= least && node->count <= most))
        return node;
    node_fail(node, error, "it takes %d to %d items, not %d", least, most, node->count);
    return NULL;
}

static void read_map(struct study *study, const struct node *entry, struct error *error)
{
    static const char *const keys[] = {"label", "name", "source", "seed", "set", NULL};
    if (!node_mapping(entry, keys, error))
        return;
    int index = (int)study->maps.count;
    SCOPED_MEMORY char *letter =
        index < 26 ? alloc_format("%c", 'A' + index) : alloc_format("%d", index + 1);
    struct study_map map = {.location = entry->location};
    text_append(map.label, sizeof map.label, "%s",
                read_line(node_find(entry, "label"), STUDY_LONGEST_WORD, letter, error));
    map.source = read_line(node_need(entry, "source", error), LONGEST_PATH, "", error);
    map.name = read_line(node_find(entry, "name"), LONGEST_PATH, map.source, error);

    /* The entry's `set` and `seed` count as the command line's options would. */
    const struct node *set = node_find(entry, "set"), *seed = node_find(entry, "seed");
    SCOPED(config_free) struct config given = {0}, seeded = {0};
    if (set && preset_read(set, &given, error)) {
        CONFIG_EACH(&given, each) {
            struct assignment assignment = *each;
            assignment.scope.priority = PRIORITY_COMMAND;
            config_set(&map.config, assignment);
        }
    }
    if (seed && preset_read_key(seed, "seed", PRIORITY_COMMAND, &seeded, error))
        config_adopt(&map.config, &seeded, PRIORITY_COMMAND);

    LIST_EACH(study->maps, other)
        if (text_same_name(other->label, map.label))
            node_fail(entry, error, "another map has the label %s", map.label);
    LIST_ADD(study->maps, map);
}

static void read_question(struct study *study, enum occasion occasion, const struct node *entry,
                          struct error *error)
{
    static const char *const keys[] = {"id", "ask", "scale", "low", "high", "choices", NULL};
    if (!node_mapping(entry, keys, error))
        return;
    const struct node *id = node_need(entry, "id", error), *scale = node_find(entry, "scale");
    const struct node *low = node_find(entry, "low"), *high = node_find(entry, "high");
    const struct node *choices = node_find(entry, "choices");

    struct question question = {occasion, study->asked[occasion]++, .ask = ""};
    question.id = read_line(id, STUDY_LONGEST_WORD, "", error);
    node_text(node_need(entry, "ask", error), LONGEST_LINE, &question.ask, error);
    question.low = read_line(low, STUDY_LONGEST_WORD, "", error);
    question.high = read_line(high, STUDY_LONGEST_WORD, "", error);
    const struct node *list = read_list(choices, 2, STUDY_MAX_OPTIONS, error);
    NODE_EACH(list, item) {
        const char *choice = read_line(item, LONGEST_LINE, "", error);
        if (*choice && question_find_option(&question, choice))
            node_fail(item, error, "'%s' is offered twice", choice);
        question.options[question.option_count++] = choice;
    }
    question.is_scale = node_number(scale, 2, COUNT_OF(ratings), &question.option_count, error);
    if (question.is_scale)
        memcpy(question.options, ratings, sizeof ratings);

    if (scale && choices)
        node_fail(choices, error, "a question has a scale or choices, not both");
    if (!scale && (low || high))
        node_fail(low ? low : high, error, "it names the end of a scale, and there is no `scale`");
    if (text_find_name(results_columns, question.id) >= 0)
        node_fail(id, error, "the results already have a column called %s", question.id);
    LIST_EACH(study->questions, other)
        if (*question.id && text_same_name(other->id, question.id))
            node_fail(id, error, "another question has the id %s", question.id);
    LIST_ADD(study->questions, question);
}

bool study_read(struct study *study, const struct node *root, struct error *error)
{
    static const char *const keys[] = {"format", "title", "intro",    "outro", "order",
                                       "view",   "torch", "viewport", "maps",  "questions",
                                       "before", "after", NULL};
    static const char *const sides[] = {"width", "height", NULL};
    int mistakes = error->count;
    root = node_share(root);
    /* The usual viewport is what a window of 80x24 has room for. */
    *study = (struct study){root, "", "", "", .torch = SETTING_AUTOMATIC, .viewport = {80, 21}};
    const struct node *format = node_find(root, "format");
    if (format && strcmp(format->text, FORMAT) != 0)
        return node_fail(format, error, "this hexcave reads studies in " FORMAT ", not '%.40s'",
                         format->text);
    if (!node_mapping(root, keys, error))
        return false;

    study->title = read_line(node_find(root, "title"), LONGEST_LINE, "Playtest", error);
    node_text(node_find(root, "intro"), LONGEST_PAGE, &study->intro, error);
    node_text(node_find(root, "outro"), LONGEST_PAGE, &study->outro, error);
    node_choice(node_find(root, "order"), order_names, &study->order, error);
    node_choice(node_find(root, "view"), view_names, &study->view, error);
    node_number(node_find(root, "torch"), 0, SETTING(play.torch)->max, &study->torch, error);
    const struct node *viewport = node_mapping(node_find(root, "viewport"), sides, error);
    for (int i = 0; sides[i]; i++)
        node_number(node_find(viewport, sides[i]), SMALLEST_VIEWPORT, LARGEST_VIEWPORT,
                    i ? &study->viewport.y : &study->viewport.x, error);

    const struct node *maps = read_list(node_need(root, "maps", error), 1, STUDY_MAX_MAPS, error);
    NODE_EACH(maps, entry)
        read_map(study, entry, error);
    for (enum occasion occasion = 0; occasion < OCCASIONS; occasion++) {
        const struct node *questions =
            read_list(node_find(root, occasion_keys[occasion]), 0, STUDY_MAX_QUESTIONS, error);
        study->first[occasion] = study->questions.count;
        NODE_EACH(questions, entry)
            read_question(study, occasion, entry, error);
    }
    return error->count == mistakes;
}

bool study_load(struct study *study, const char *name, struct error *error)
{
    *study = (struct study){0};
    SCOPED(yaml_tree_free) struct yaml_tree tree = {0};
    SCOPED_MEMORY char *bytes = NULL;
    size_t size = strlen(demo);
    if (strcmp(name, STUDY_DEMO_NAME) != 0 &&
        !file_read(name, YAML_TREE_MAX_BYTES, &bytes, &size, error))
        return false;
    return yaml_tree_parse(&tree, bytes ? bytes : demo, size, file_display_name(name), error) &&
           study_read(study, tree.root, error);
}

/* Returns the name to give source_load(). A bare word names a preset, and the rest are paths. */
static char *locate_source(const struct study_map *map)
{
    bool preset = !strpbrk(map->source, "./") && strcmp(map->source, "-") != 0;
    if (preset || map->source[0] == '/')
        return alloc_text(map->source);
    return file_beside(strchr(map->location.name, '/') ? map->location.name : "./", map->source);
}

static bool load_map(struct study_map *map, struct error *error)
{
    SCOPED_MEMORY char *name = locate_source(map);
    SCOPED(source_free) struct source source = {0};
    if (!source_load_with(&source, name, &map->config, NULL, error))
        return error_add(error, map->location, "map %s: its source cannot be used", map->label);
    if (source.kind == SOURCE_MAP && map->config.assignments.count)
        return error_add(error, map->location, "map %s: a saved map takes no `seed` or `set`",
                         map->label);
    SWAP(map->game, source.game);
    config_free(&map->config);
    map->config = config_clone(source.kind == SOURCE_MAP ? map->game.world.config : &source.config);

    if (!config_check(&map->config, error))
        return false;
    const struct assignment *seed = config_find(&map->config, ALL_LAYERS, SETTING(seed));
    if (!seed || value_is_absent(seed->setting, seed->value))
        return error_add(error, map->location,
                         "map %s needs a `seed`, so that everyone gets one map", map->label);
    return true;
}

bool study_load_maps(struct study *study, struct error *error)
{
    bool ok = true;
    LIST_EACH(study->maps, map)
        ok &= !*map->source || load_map(map, error); /* study_read() reports a missing source. */
    return ok;
}

int study_shortest(const struct game *game)
{
    int moves = 0;
    for (int i = 0; i < game->world.layer_count; i++) {
        struct metrics metrics = metrics_measure(&game->world.layers[i], METRIC_BIT(METRIC_ROUTE));
        if (metrics.values[METRIC_ROUTE] <= 0)
            return -1;
        moves += (int)metrics.values[METRIC_ROUTE];
    }
    return moves;
}

static bool make_map(struct study_map *map, const struct build_context *build, struct error *error)
{
    struct game *game = &map->game;
    if ((!game->world.layers && !game_start(game, &map->config, build, error)) ||
        !world_need(&game->world, game->world.layer_count - 1, build, error))
        return false;
    play_free(&game->play); /* A saved map may have been played, and the walk starts afresh. */

    int shortest = study_shortest(game);
    if (shortest < 0)
        return error_add(error, map->location, "map %s has no way from its start to its exit",
                         map->label);
    if (shortest > STUDY_MAX_STEPS)
        return error_add(error, map->location, "map %s takes %d moves, and a walk ends after %d",
                         map->label, shortest, STUDY_MAX_STEPS);
    return true;
}

bool study_make_maps(struct study *study, const struct progress *progress, struct error *error)
{
    bool ok = true;
    LIST_EACH(study->maps, map)
        ok &= !error->cancelled &&
              make_map(map, &(struct build_context){.progress = progress}, error);
    return ok;
}

void study_write(const struct study *study, FILE *stream)
{
    struct emitter *emitter = emit_start(stream);
    emit_word(emitter, "format", FORMAT);
    NODE_EACH(study->document, entry)
        if (!text_same_name(entry->key, "format") && !text_same_name(entry->key, "maps"))
            emit_node(emitter, entry->key, entry);
    emit_list(emitter, "maps", EMIT_LINES);
    for (size_t i = 0; i < study->maps.count; i++) {
        SCOPED_MEMORY char *source = alloc_format(STUDY_MAP_FILE, i + 1);
        emit_mapping(emitter, NULL, EMIT_INLINE);
        emit_text(emitter, "label", study->maps.items[i].label);
        emit_text(emitter, "name", study->maps.items[i].name);
        emit_text(emitter, "source", source);
        emit_end(emitter);
    }
    emit_end(emitter);
    emit_finish(emitter);
}

/* The snapshot in a results folder, and whether the study has changed since */

#define FROZEN_FOLDER "%s/frozen"
#define FROZEN_STUDY FROZEN_FOLDER "/study.yaml"

/* The study's own file is written last, so its presence means that the snapshot is complete. */
static bool write_snapshot(const struct study *study, const char *folder, const char *path,
                           struct error *error)
{
    SCOPED(participants_free)
    participant_list people = participants_read(study, folder, &(struct error){0});
    if (people.count)
        return error_add(error, LOCATION_NAMED(folder),
                         "it holds participants' files but not their study; use another folder");
    for (size_t i = 0; i < study->maps.count; i++) {
        SCOPED_MEMORY char *map = alloc_format(FROZEN_FOLDER "/" STUDY_MAP_FILE, folder, i + 1);
        if (!save_map(&study->maps.items[i].game, map, error))
            return false;
    }
    struct file file;
    if (!file_begin(&file, path, error))
        return false;
    study_write(study, file.stream);
    return file_commit(&file, error);
}

/* If several processes find no snapshot at the same moment, the first to get the lock writes it. */
static bool freeze(const struct study *study, const char *folder, const char *path,
                   struct error *error)
{
    SCOPED_MEMORY char *inner = alloc_format(FROZEN_FOLDER, folder);
    if (!file_make_folders(inner, error))
        return false;
    int lock = folder_lock(inner);
    bool ok = file_exists(path) || write_snapshot(study, folder, path, error);
    folder_unlock(lock);
    return ok;
}

/* A preset is judged by its settings, so that it need not be generated again. */
static bool same_map(const struct study_map *map, const struct study_map *frozen)
{
    const struct layer *saved = map->game.world.layers;
    const struct world *world = &frozen->game.world;
    bool same = strcmp(map->label, frozen->label) == 0 && strcmp(map->name, frozen->name) == 0 &&
                resolved_matches(world->resolved, &map->config);
    for (int i = 0; same && saved && i < world->layer_count && layer_is_made(&saved[i]); i++) {
        const struct tile_map *a = &saved[i].map, *b = &world->layers[i].map;
        same = plane_same(&a->walkable, &b->walkable) && tile_same(a->start, b->start) &&
               tile_same(a->exit, b->exit);
    }
    return same;
}

static bool same_question(const struct question *a, const struct question *b)
{
    bool same = a->is_scale == b->is_scale && a->option_count == b->option_count;
    for (int i = 0; same && i < a->option_count; i++)
        same = strcmp(a->options[i], b->options[i]) == 0;
    return same && strcmp(a->id, b->id) == 0 && strcmp(a->ask, b->ask) == 0 &&
           strcmp(a->low, b->low) == 0 && strcmp(a->high, b->high) == 0;
}

/* Names the first part in which a study differs from its snapshot, or returns NULL. */
static char *find_difference(const struct study *study, const struct study *frozen)
{
    const struct {
        const char *name;
        bool same;
    } parts[] = {
        {"the title", strcmp(study->title, frozen->title) == 0},
        {"the intro", strcmp(study->intro, frozen->intro) == 0},
        {"the outro", strcmp(study->outro, frozen->outro) == 0},
        {"the order", study->order == frozen->order},
        {"the view", study->view == frozen->view},
        {"the torch", study->torch == frozen->torch},
        {"the viewport", memcmp(&study->viewport, &frozen->viewport, sizeof study->viewport) == 0},
        {"the number of maps", study->maps.count == frozen->maps.count},
        {"the number of questions", memcmp(study->asked, frozen->asked, sizeof study->asked) == 0},
    };
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (!parts[i].same)
            return alloc_text(parts[i].name);
    for (size_t i = 0; i < study->maps.count; i++)
        if (!same_map(&study->maps.items[i], &frozen->maps.items[i]))
            return alloc_format("map %s", study->maps.items[i].label);
    for (size_t i = 0; i < study->questions.count; i++)
        if (!same_question(&study->questions.items[i], &frozen->questions.items[i]))
            return alloc_format("question %s", study->questions.items[i].id);
    return NULL;
}

bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error)
{
    *snapshot = (struct study){0};
    SCOPED_MEMORY char *path = alloc_format(FROZEN_STUDY, folder);
    return file_exists(path) ? study_load(snapshot, path, error)
                             : error_add(error, LOCATION_NAMED(folder),
                                         "no study has been run here: %s is missing", path);
}

bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error)
{
    *snapshot = (struct study){0};
    SCOPED_MEMORY char *path = alloc_format(FROZEN_STUDY, folder);
    SCOPED(study_free) struct study study = {0};
    if (!study_load(&study, name, error) || !study_load_maps(&study, error))
        return false;
    if (!file_exists(path) &&
        !(study_make_maps(&study, progress, error) && freeze(&study, folder, path, error)))
        return false;
    if (!study_load(snapshot, path, error) || !study_load_maps(snapshot, error) ||
        !study_make_maps(snapshot, progress, error))
        return false;

    SCOPED_MEMORY char *difference = find_difference(&study, snapshot);
    if (!difference)
        return true;
    error_add(error, LOCATION_NAMED(name), "%s has changed since the study was frozen", difference);
    return error_add(error, NO_LOCATION, "Give --results a new folder, or go on with the study %s",
                     path);
}
