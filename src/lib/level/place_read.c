/* Reads the words of a place, and finds the mistakes that need no map. */
#include "algorithms/flow/flow.h"
#include "level/place.h"

const char *const place_words[] = {"anywhere", "chamber", "dead_end", "route", "locked",
                                   "start",    "exit",    "key",      "lock",  NULL};

/* What may stand before a name to say which is meant, from PLACE_KIND on. */
static const char *const name_types[] = {"kind", "biome", "vault", "path", "thing", NULL};

enum { MOST_STEPS = 64 };

typedef LIST_OF(const char *) name_list;

/* Adds the names that a value gives: its text, or the keys or the items of its tree. */
static void add_given(name_list *names, const struct assignment *given)
{
    if (given->setting->type != VALUE_TREE) {
        LIST_ADD(*names, given->value.text);
        return;
    }
    if (given->value.tree->kind == NODE_TEXT && setting_is_of_entry(given->setting))
        LIST_ADD(*names, given->value.tree->text);
    NODE_EACH(given->value.tree, entry) {
        const struct node *name = node_find(entry, "name");
        const char *text = name                                   ? name->text
                           : given->value.tree->kind == NODE_LIST ? entry->text
                                                                  : entry->key;
        if (*text)
            LIST_ADD(*names, text);
    }
}

static bool gives_names(const struct assignment *given, enum place_word word, int entry)
{
    const char *key = given->setting->key;
    if (word == PLACE_THING)
        return given->scope.entry < entry &&
               (strcmp(key, "things.N.name") == 0 || strcmp(key, "things.N.pick") == 0);
    return strcmp(key, word == PLACE_VAULT ? "vaults.N.name" : "flow.paths") == 0;
}

/* Adds the preset's names of one type. Of the entries of `things`, only those before `entry` do. */
static void add_names(name_list *names, struct config_view view, enum place_word word, int entry)
{
    const struct catalogue *catalogue = view.catalogue;
    for (int i = 0; word == PLACE_KIND && i < catalogue->kind_count; i++)
        LIST_ADD(*names, catalogue->kinds[i].name);
    for (int i = 0; word == PLACE_BIOME && i < catalogue->biome_count; i++)
        LIST_ADD(*names, catalogue->biomes[i].name);
    if (word < PLACE_VAULT)
        return;
    for (size_t i = 0; word == PLACE_THING && i < catalogue->things.count; i++)
        if (catalogue->things.items[i].drawn)
            LIST_ADD(*names, catalogue->things.items[i].name);
    for (size_t i = 0; word == PLACE_VAULT && i < catalogue->drawings.count; i++)
        LIST_ADD(*names, catalogue->drawings.items[i].name);
    for (int i = 0; word == PLACE_PATH && cycle_path_names[i]; i++)
        LIST_ADD(*names, cycle_path_names[i]);
    CONFIG_EACH(view.config, given)
        if (gives_names(given, word, entry))
            add_given(names, given);
}

/* Returns the index of a name among those of its type, or -1. */
static int find_name(struct config_view view, enum place_word word, const char *name, int entry)
{
    SCOPED_MEMORY name_list names = {0};
    add_names(&names, view, word, entry);
    LIST_ADD(names, NULL);
    return text_find_name(names.items, name);
}

struct reader {
    struct config_view view;
    const char *key;
    struct location location;
    struct error *error;
    bool for_vaults, for_things; /* its list decides what is known when it is looked for */
    struct place place;
};

/* Reports a name that none of the types from `first` to `last` has. */
static bool report_unknown(const struct reader *reader, enum place_word first, enum place_word last,
                           const char *name)
{
    SCOPED_MEMORY name_list names = {0};
    for (int i = 0; first != last && place_words[i]; i++)
        LIST_ADD(names, place_words[i]);
    for (enum place_word word = first; word <= last; word++)
        add_names(&names, reader->view, word, INT32_MAX);
    LIST_ADD(names, NULL);
    struct phrase advice = {0};
    if (*names.items)
        advice = text_advice(names.items, text_same_name(name, "room") ? "chamber" : name);
    if (first != last && !strchr(advice.text, '?')) /* A list of all the names would be too long. */
        advice = phrase_of("try chamber, dead_end, route, not water or within 2 of water");
    const char *type =
        first == last ? name_types[first - PLACE_KIND] : "place, kind, biome, vault, path or thing";
    return error_add(reader->error, reader->location, "%s: no %s is called \"%.40s\"%s%s",
                     reader->key, type, name, *advice.text ? "; " : "", advice.text);
}

bool place_check_name(struct config_view view, enum place_word word, const char *name,
                      const char *key, struct location location, struct error *error)
{
    return find_name(view, word, name, INT32_MAX) >= 0 ||
           report_unknown(&(struct reader){view, key, location, .error = error}, word, word, name);
}

/* Passes over a word and the spaces after it, if the text begins with that word and has more. */
static bool take_word(char **text, const char *word)
{
    char *space = strchr(*text, ' ');
    if (!space)
        return false;
    *space = '\0';
    bool found = text_same_name(*text, word);
    *space = ' ';
    if (found)
        *text = space + strspn(space, " ");
    return found;
}

static bool is_known_in_time(const struct reader *reader, const struct place_step *step)
{
    enum place_word word = step->word;
    if (word == PLACE_THING &&
        find_name(reader->view, word, step->name, reader->for_things ? reader->view.entry : 0) < 0)
        return false;
    return !reader->for_vaults || word == PLACE_ANYWHERE || word == PLACE_CHAMBER ||
           word == PLACE_START || word >= PLACE_KIND;
}

/* Reads a plain word or a name, with or without its type. */
static bool read_tiles(struct reader *reader, char *name, struct place_step step)
{
    enum place_word first = PLACE_KIND, last = PLACE_THING;
    for (enum place_word word = PLACE_KIND; first != last && word <= PLACE_THING; word++)
        if (take_word(&name, name_types[word - PLACE_KIND]))
            first = last = word;
    int plain = first == last ? -1 : text_find_name(place_words, name);
    step.word = plain >= 0 ? (enum place_word)plain : first;
    while (plain < 0 && step.word <= last &&
           (step.number = find_name(reader->view, step.word, name, INT32_MAX)) < 0)
        step.word++;
    if (step.word > last)
        return report_unknown(reader, first, last, name);
    step.name = alloc_text(name);
    LIST_ADD(reader->place.steps, step);
    return is_known_in_time(reader, &step) ||
           error_add(reader->error, reader->location,
                     "%s: %s is not known yet at that point; vaults are placed first, then the "
                     "exit and the locks, then patches, and then things in their order",
                     reader->key, name);
}

static bool read_within(struct reader *reader, char **text)
{
    size_t digits = strspn(*text, "0123456789");
    long moves = digits && digits <= 4 ? strtol(*text, NULL, 10) : -1;
    *text += digits + strspn(*text + digits, " ");
    if (moves < 0 || !take_word(text, "of"))
        return error_add(
            reader->error, reader->location,
            "%s: `within` takes up to 9999 moves and a place, as in `within 3 of water`",
            reader->key);
    LIST_ADD(reader->place.steps, (struct place_step){PLACE_WITHIN, .number = (int)moves});
    return true;
}

static bool read_term(struct reader *reader, char *text)
{
    struct place_step step = {0};
    bool ok = true;
    for (int words = 0; ok && text; words++) {
        text += strspn(text, " ");
        if (reader->place.steps.count == MOST_STEPS) {
            ok = error_add(reader->error, reader->location, "%s: more than the limit of %d words",
                           reader->key, MOST_STEPS);
        } else if (take_word(&text, "not")) {
            LIST_ADD(reader->place.steps, (struct place_step){.word = PLACE_NOT});
            step.negated = true;
        } else if (take_word(&text, "within")) {
            ok = read_within(reader, &text);
            step.near = true;
        } else {
            char *end = strstr(text, " or "), *rest = end ? end + strlen(" or ") : NULL;
            while (end && end > text && end[-1] == ' ')
                end--;
            if (end)
                *end = '\0';
            step.ends_term = !rest;
            step.alone = !rest && words == step.negated;
            ok = read_tiles(reader, text, step);
            text = rest;
        }
    }
    return ok;
}

/* Whether a step names only tiles that are taken, or that cannot be walked on. */
static bool has_no_room(const struct reader *reader, const struct place_step *step)
{
    if (step->word == PLACE_KIND)
        return reader->for_things && !reader->view.catalogue->kinds[step->number].walkable;
    return step->word == PLACE_THING || (step->word >= PLACE_START && step->word <= PLACE_LOCK);
}

static bool check_possible(const struct reader *reader)
{
    LIST_EACH(reader->place.steps, step) {
        if (!step->alone || step->negated)
            continue;
        if (has_no_room(reader, step))
            return error_add(reader->error, reader->location,
                             "%s: nothing can be put on %s itself; try `within 1 of %s`",
                             reader->key, step->name, step->name);
        LIST_EACH(reader->place.steps, other)
            if (other->alone && other->word == step->word &&
                text_same_name(step->name, other->name) == other->negated &&
                (other->negated || step->word >= PLACE_KIND))
                return error_add(reader->error, reader->location,
                                 "%s: no tile is both %s and %s%s; all terms of a list must hold, "
                                 "and `or` gives a choice",
                                 reader->key, step->name, other->negated ? "not " : "",
                                 other->name);
    }
    return true;
}

struct place place_read(struct config_view view, const struct setting *setting, const char *text,
                        struct error *error)
{
    SCOPED_MEMORY char *key = alloc_format("%s.%d.where", setting->list->key, view.entry);
    struct reader reader = {view,
                            key,
                            config_blame(view, setting, NULL),
                            error,
                            .for_vaults = strcmp(setting->list->key, "vaults") == 0,
                            .for_things = strcmp(setting->list->key, "things") == 0};
    SCOPED_MEMORY char *terms = alloc_text(text);
    char *rest = NULL;
    bool ok = true;
    for (char *term = strtok_r(terms, ",", &rest); ok && term; term = strtok_r(NULL, ",", &rest))
        ok = read_term(&reader, term);
    if (!ok || !check_possible(&reader))
        place_free(&reader.place);
    return reader.place;
}

void place_free(struct place *place)
{
    LIST_EACH(place->steps, step)
        free(step->name);
    free(place->steps.items);
    *place = (struct place){0};
}

bool place_mentions(const struct place *place, enum place_word word)
{
    LIST_EACH(place->steps, step)
        if (step->word == word)
            return true;
    return false;
}

bool place_requires(const struct place *place, enum place_word word)
{
    LIST_EACH(place->steps, step)
        if (step->word == word && step->alone && !step->negated)
            return true;
    return false;
}
