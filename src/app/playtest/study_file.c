#include "playtest/study.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "files/source.h"
#include "formats/preset.h"
#include "playtest/results.h"
#include "system/file.h"
#include "yaml/emit.h"
#include "yaml/node.h"

#define FORMAT "hexcave-study/1"

/* Limits on the length of text, in bytes. */
enum { LONGEST_WORD = 100, LONGEST_LINE = 1000, LONGEST_PAGE = 10000, LONGEST_PATH = 4000 };

enum { SMALLEST_VIEWPORT = 5, LARGEST_VIEWPORT = 1000 };

static const char *const order_names[] = {"shuffled", "fixed", "balanced", NULL};
static const char *const occasion_keys[OCCASIONS] = {"questions", "before", "after"};
static const char *const view_names[] = {"rows", "honeycomb", "first_person", NULL};

/* Returns a copy of the node's text, or of `default_value` if the node is absent or wrong. */
static char *read_text(const struct node *node, size_t longest, const char *default_value,
                       struct error *error)
{
    node_text(node, longest, &default_value, error);
    return alloc_text(default_value);
}

/* Like read_text(), for text that must be one line on the screen and in the results. */
static char *read_line(const struct node *node, size_t longest, const char *default_value,
                       struct error *error)
{
    int mistakes = error->count;
    char *line = read_text(node, longest, default_value, error);
    if (!node || error->count > mistakes)
        return line;
    text_make_printable(line);
    if (!line[strspn(line, " ")])
        node_fail(node, error, "it is empty");
    else if (strcmp(line, node->text) != 0)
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

/* An entry's `seed` and `set` count as the command line's options would. */
static void read_overrides(struct config *config, const struct node *entry, struct error *error)
{
    const struct node *set = node_find(entry, "set"), *seed = node_find(entry, "seed");
    struct config given = {0};
    if (set && preset_read(set, &given, error)) {
        CONFIG_EACH(&given, each) {
            struct assignment assignment = *each;
            assignment.scope.priority = PRIORITY_COMMAND;
            config_set(config, assignment);
        }
        config_free(&given);
    }
    union value value;
    if (seed && node_value(seed, SETTING(seed), &value, error)) {
        struct scope scope = {PRIORITY_COMMAND, .layer = ALL_LAYERS};
        config_set(config, (struct assignment){SETTING(seed), scope, value, seed->location});
        value_free(SETTING(seed), value);
    }
}

static void read_map(struct study *study, const struct node *entry, struct error *error)
{
    static const char *const keys[] = {"label", "name", "source", "seed", "set", NULL};
    if (!node_mapping(entry, keys, error))
        return;
    size_t index = study->maps.count;
    char *letter =
        index < 26 ? alloc_format("%c", 'A' + (int)index) : alloc_format("%zu", index + 1);
    struct study_map map = {
        .location = {study->name, entry->location.line, entry->location.column}};
    map.label = read_line(node_find(entry, "label"), LONGEST_WORD, letter, error);
    map.source = read_line(node_need(entry, "source", error), LONGEST_PATH, "", error);
    map.name = read_line(node_find(entry, "name"), LONGEST_PATH, map.source, error);
    read_overrides(&map.config, entry, error);
    free(letter);

    for (size_t i = 0; i < index; i++)
        if (text_same_name(study->maps.items[i].label, map.label))
            node_fail(entry, error, "another map has the label %s", map.label);
    LIST_ADD(study->maps, map);
}

static void read_choices(struct question *question, const struct node *node, struct error *error)
{
    const struct node *list = read_list(node, 2, STUDY_MAX_CHOICES, error);
    NODE_EACH(list, item) {
        char *choice = read_line(item, LONGEST_LINE, "", error);
        if (*choice && question->choices.count && !question->scale &&
            question_accepts(question, choice))
            node_fail(item, error, "'%s' is offered twice", choice);
        LIST_ADD(question->choices, choice);
    }
}

static void read_question(struct study *study, question_list *list, const struct node *entry,
                          struct error *error)
{
    static const char *const keys[] = {"id", "ask", "scale", "low", "high", "choices", NULL};
    if (!node_mapping(entry, keys, error))
        return;
    const struct node *id = node_need(entry, "id", error), *scale = node_find(entry, "scale");
    const struct node *low = node_find(entry, "low"), *high = node_find(entry, "high");
    const struct node *choices = node_find(entry, "choices");

    struct question question = {0};
    question.id = read_line(id, LONGEST_WORD, "", error);
    question.ask = read_text(node_need(entry, "ask", error), LONGEST_LINE, "", error);
    question.low = read_line(low, LONGEST_WORD, "", error);
    question.high = read_line(high, LONGEST_WORD, "", error);
    node_number(scale, 2, STUDY_MAX_SCALE, &question.scale, error);
    read_choices(&question, choices, error);

    if (scale && choices)
        node_fail(choices, error, "a question has a scale or choices, not both");
    if (!scale && (low || high))
        node_fail(low ? low : high, error, "it names the end of a scale, and there is no `scale`");
    if (id && text_find_name(results_columns, question.id) >= 0)
        node_fail(id, error, "the results already have a column called %s", question.id);
    STUDY_EACH_QUESTION(study, occasion, i)
        if (*question.id && text_same_name(study->questions[occasion].items[i].id, question.id))
            node_fail(id, error, "another question has the id %s", question.id);
    LIST_ADD(*list, question);
}

static void read_display(struct study *study, const struct node *root, struct error *error)
{
    static const char *const keys[] = {"width", "height", NULL};
    int view = STUDY_ROWS;
    node_choice(node_find(root, "view"), view_names, &view, error);
    study->view = (enum study_view)view;

    study->torch = SETTING_AUTOMATIC;
    node_number(node_find(root, "torch"), 0, SETTING(play.torch)->max, &study->torch, error);

    const struct node *viewport = node_mapping(node_find(root, "viewport"), keys, error);
    study->viewport = (struct point){80, 21}; /* what a window of 80x24 has room for */
    node_number(node_find(viewport, "width"), SMALLEST_VIEWPORT, LARGEST_VIEWPORT,
                &study->viewport.x, error);
    node_number(node_find(viewport, "height"), SMALLEST_VIEWPORT, LARGEST_VIEWPORT,
                &study->viewport.y, error);
}

bool study_read(struct study *study, const struct node *root, struct error *error)
{
    static const char *const keys[] = {"format", "title", "intro",    "outro", "order",
                                       "view",   "torch", "viewport", "maps",  "questions",
                                       "before", "after", NULL};
    int mistakes = error->count, order = ORDER_SHUFFLED;
    *study = (struct study){.name = alloc_text(root->location.name)};
    const struct node *format = node_find(root, "format");
    if (format && strcmp(format->text, FORMAT) != 0)
        return node_fail(format, error, "this hexcave reads studies in " FORMAT ", not '%.40s'",
                         format->text);
    if (!node_mapping(root, keys, error))
        return false;

    study->title = read_line(node_find(root, "title"), LONGEST_LINE, "Playtest", error);
    study->intro = read_text(node_find(root, "intro"), LONGEST_PAGE, "", error);
    study->outro = read_text(node_find(root, "outro"), LONGEST_PAGE, "", error);
    node_choice(node_find(root, "order"), order_names, &order, error);
    study->order = (enum study_order)order;
    read_display(study, root, error);

    const struct node *maps = read_list(node_need(root, "maps", error), 1, STUDY_MAX_MAPS, error);
    NODE_EACH(maps, entry)
        read_map(study, entry, error);
    for (enum occasion occasion = 0; occasion < OCCASIONS; occasion++) {
        const struct node *questions =
            read_list(node_find(root, occasion_keys[occasion]), 0, STUDY_MAX_QUESTIONS, error);
        NODE_EACH(questions, entry)
            read_question(study, &study->questions[occasion], entry, error);
    }
    return error->count == mistakes;
}

static bool parse_file(struct yaml_tree *tree, const char *path, struct error *error)
{
    char *bytes;
    size_t size;
    if (!file_read(path, YAML_TREE_MAX_BYTES, &bytes, &size, error))
        return false;
    bool ok = yaml_tree_parse(tree, bytes, size, file_display_name(path), error);
    free(bytes);
    return ok;
}

bool study_load(struct study *study, const char *name, struct error *error)
{
    *study = (struct study){0};
    struct yaml_tree tree;
    bool parsed = strcmp(name, STUDY_DEMO_NAME) == 0
                      ? yaml_tree_parse(&tree, study_demo, strlen(study_demo), name, error)
                      : parse_file(&tree, name, error);
    if (!parsed)
        return false;
    bool ok = study_read(study, tree.root, error);
    yaml_tree_free(&tree);
    return ok;
}

/* Returns the name to give source_load(). A bare word names a preset, and the rest are paths. */
static char *locate_source(const struct study *study, const char *source)
{
    bool preset = !strpbrk(source, "./") && strcmp(source, "-") != 0;
    if (preset || source[0] == '/')
        return alloc_text(source);
    int folder = (int)(file_base_name(study->name) - study->name);
    return folder ? alloc_format("%.*s%s", folder, study->name, source)
                  : alloc_format("./%s", source);
}

static bool adopt_source(struct study_map *map, struct source *source, struct error *error)
{
    if (source->kind == SOURCE_MAP && map->config.assignments.count)
        return error_add(error, map->location, "map %s: a saved map takes no `seed` or `set`",
                         map->label);
    config_free(&map->config);
    map->game = source->game;
    source->game = (struct game){0};
    map->config =
        config_clone(source->kind == SOURCE_MAP ? map->game.world.config : &source->config);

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
    int mistakes = error->count;
    for (size_t i = 0; i < study->maps.count; i++) {
        struct study_map *map = &study->maps.items[i];
        if (!*map->source) /* study_read() has reported the missing source */
            continue;
        char *name = locate_source(study, map->source);
        struct source source;
        if (source_load_with(&source, name, &map->config, NULL, error)) {
            adopt_source(map, &source, error);
            source_free(&source);
        } else {
            error_add(error, map->location, "map %s: its source cannot be used", map->label);
        }
        free(name);
    }
    return error->count == mistakes;
}

bool study_check(const struct node *root, const struct progress *progress, struct error *error)
{
    struct study study;
    bool ok = study_read(&study, root, error);
    ok = study_load_maps(&study, error) && ok && study_make_maps(&study, progress, error);
    study_free(&study);
    return ok;
}

char *study_map_name(size_t map)
{
    return alloc_format("map-%zu.yaml", map + 1);
}

static void write_unless_empty(struct emitter *emitter, const char *key, const char *text)
{
    if (*text)
        emit_text(emitter, key, text);
}

static void write_question(struct emitter *emitter, const struct question *question)
{
    emit_mapping(emitter, NULL, EMIT_LINES);
    emit_text(emitter, "id", question->id);
    emit_text(emitter, "ask", question->ask);
    if (question->scale)
        emit_number(emitter, "scale", question->scale);
    write_unless_empty(emitter, "low", question->low);
    write_unless_empty(emitter, "high", question->high);
    if (question->choices.count) {
        emit_list(emitter, "choices", EMIT_LINES);
        for (size_t i = 0; i < question->choices.count; i++)
            emit_text(emitter, NULL, question->choices.items[i]);
        emit_end(emitter);
    }
    emit_end(emitter);
}

void study_write(const struct study *study, FILE *stream)
{
    struct emitter *emitter = emit_start(stream);
    emit_word(emitter, "format", FORMAT);
    emit_text(emitter, "title", study->title);
    write_unless_empty(emitter, "intro", study->intro);
    write_unless_empty(emitter, "outro", study->outro);
    emit_word(emitter, "order", order_names[study->order]);
    emit_word(emitter, "view", view_names[study->view]);
    if (study->torch != SETTING_AUTOMATIC)
        emit_number(emitter, "torch", study->torch);
    emit_mapping(emitter, "viewport", EMIT_INLINE);
    emit_number(emitter, "width", study->viewport.x);
    emit_number(emitter, "height", study->viewport.y);
    emit_end(emitter);

    emit_list(emitter, "maps", EMIT_LINES);
    for (size_t i = 0; i < study->maps.count; i++) {
        char *source = study_map_name(i);
        emit_mapping(emitter, NULL, EMIT_INLINE);
        emit_text(emitter, "label", study->maps.items[i].label);
        emit_text(emitter, "name", study->maps.items[i].name);
        emit_text(emitter, "source", source);
        emit_end(emitter);
        free(source);
    }
    emit_end(emitter);

    for (enum occasion occasion = 0; occasion < OCCASIONS; occasion++) {
        const question_list *questions = &study->questions[occasion];
        if (!questions->count)
            continue;
        emit_list(emitter, occasion_keys[occasion], EMIT_LINES);
        for (size_t i = 0; i < questions->count; i++)
            write_question(emitter, &questions->items[i]);
        emit_end(emitter);
    }
    emit_finish(emitter);
}
