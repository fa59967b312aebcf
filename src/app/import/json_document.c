#include "import/json_document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* The keys of the long arrays in the json export and in Tiled's maps. */
static const char *const long_keys[] = {"heights", "route",    "locks",    "things",   "vaults",
                                        "chamber", "data",     "chambers", "distance", "chunks",
                                        "objects", "wangsets", NULL};

static const char *skip_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

/* Returns the quote that closes the string at `at`, or else the end of the text. */
static const char *string_end(const char *at)
{
    for (at++; *(at += strcspn(at, "\"\\")) == '\\';)
        at += at[1] ? 2 : 1;
    return at;
}

/* Returns the bracket that closes the array or object at `at`, or else the end of the text. */
static const char *closing_bracket(const char *at)
{
    for (int depth = 0; *(at += strcspn(at, "[]{}\"")); at++) {
        if (*at != '"')
            depth += *at == '[' || *at == '{' ? 1 : -1;
        else if (!*(at = string_end(at)))
            break;
        if (depth == 0)
            break;
    }
    return at;
}

/* Moves the array's known location on to a later place, and returns it. */
static struct location locate(struct json_array *array, const char *at)
{
    for (const char *end; (end = memchr(array->located, '\n', (size_t)(at - array->located)));) {
        array->location.line++;
        array->location.column = 1;
        array->located = end + 1;
    }
    for (; array->located < at; array->located++)
        array->location.column += (*array->located & 0xC0) != 0x80;
    return array->location;
}

/* Writes `[N]` in place of an array, padded so that what follows keeps its line and column. */
static void write_stand_in(FILE *stream, size_t index, struct location first, struct location last)
{
    int column = first.column + fprintf(stream, "[%zu", index);
    for (int line = first.line; line < last.line; line++, column = 1)
        fputc('\n', stream);
    fprintf(stream, "%*s]", MAX(last.column - column, 0), "");
}

/*
 * Returns the text with a stand-in for each long array, and notes those in the document. Settings
 * are copied whole, since some have the same keys.
 */
static char *shorten(struct json_document *document, struct json_array cursor, size_t *size)
{
    char *shortened = NULL;
    FILE *stream = open_memstream(&shortened, size);
    if (!stream)
        alloc_fail();
    const char *at = cursor.at, *copied = at;
    /* With that many arrays the parser will refuse the text, so no more need be noted. */
    while (document->arrays.count < YAML_TREE_MAX_NODES && (at = strchr(at, '"'))) {
        const char *name = at + 1, *end = string_end(at);
        char key[16] = "";
        memcpy(key, name, MIN((size_t)(end - name), sizeof key - 1));
        at = skip_space(end + (*end == '"'));
        if (*at != ':')
            continue;
        at = skip_space(at + 1);
        int found = *at == '[' ? text_find_name(long_keys, key) : -1;
        if (found < 0 && !(*at == '{' && strcmp(key, "settings") == 0))
            continue;
        end = closing_bracket(at);
        if (found >= 0) {
            struct json_array array = {long_keys[found],    at + 1,         end, at,
                                       locate(&cursor, at), .first = at + 1};
            fwrite(copied, 1, (size_t)(at - copied), stream);
            write_stand_in(stream, document->arrays.count, array.location, locate(&cursor, end));
            LIST_ADD(document->arrays, array);
            copied = end + (*end == ']');
        }
        at = end;
    }
    fputs(copied, stream);
    if (fclose(stream) != 0)
        alloc_fail();
    return shortened;
}

/* Passes on the parser's mistake, without the advice that it gives to the writers of YAML. */
static bool refuse_syntax(const struct error *mistake, const char *name, struct error *error)
{
    static const char mark[] = "not valid YAML: ";
    struct location location = {name, mistake->line, mistake->column};
    const char *cause = strstr(mistake->text, mark);
    error->cancelled |= mistake->cancelled;
    if (!cause)
        return error_add(error, NO_LOCATION, "%s", mistake->text);
    cause += strlen(mark);
    return error_add(error, location, "not valid JSON: %.*s", (int)strcspn(cause, ";"), cause);
}

bool json_document_parse(struct json_document *document, const char *text, const char *name,
                         const struct progress *progress, struct error *error)
{
    *document = (struct json_document){0};
    struct json_array cursor = {.at = text, .located = text, .location = {name, 1, 1}};
    size_t size = 0;
    char *shortened = shorten(document, cursor, &size);
    struct error mistake = {0};
    size_t count = document->arrays.count;
    const struct json_array *last = count ? &document->arrays.items[count - 1] : NULL;
    bool ok =
        last && !*last->end
            ? error_add(error, last->location, "%s: the file is cut short inside this array",
                        last->key)
            : yaml_tree_parse_large(&document->tree, shortened, size, name, progress, &mistake) ||
                  refuse_syntax(&mistake, name, error);
    free(shortened);
    return ok;
}

void json_document_free(struct json_document *document)
{
    yaml_tree_free(&document->tree);
    free(document->arrays.items);
    free(document->copy);
    memset(document, 0, sizeof *document);
}

struct json_array json_array_at(const struct json_document *document, const struct node *node,
                                struct error *error)
{
    uint64_t index = 0;
    if (node && node->kind == NODE_LIST && node->first &&
        text_to_unsigned(node->first->text, &index) && index < document->arrays.count) {
        struct json_array array = document->arrays.items[index];
        array.mistakes = error->count;
        return array;
    }
    if (node)
        node_fail(node, error, "expected an array");
    const char *none = "";
    return (struct json_array){node ? node->key : none,
                               none,
                               none,
                               none,
                               node ? node->location : NO_LOCATION,
                               .first = none};
}

static bool fail(struct json_array *array, const char *cause, struct error *error)
{
    return error_add(error, locate(array, array->at), "%s: %s", array->key, cause);
}

/* Takes a character if it is the next one. The array's own closing bracket is never taken. */
static bool take(struct json_array *array, char character)
{
    array->at = skip_space(array->at);
    bool found = *array->at == character && array->at < array->end;
    array->at += found;
    return found;
}

bool json_array_next(struct json_array *array, struct json_document *item,
                     const struct progress *progress, struct error *error)
{
    json_document_free(item);
    take(array, ',');
    const char *first = array->at = skip_space(array->at);
    if (first >= array->end || error->count > array->mistakes ||
        !progress_report(progress, "loading the objects", first - array->first,
                         array->end - array->first, error))
        return false;
    if (*first != '{')
        return fail(array, "expected an object, in braces", error);
    array->at = closing_bracket(first) + 1;

    char *copy = alloc_zeroed((size_t)(array->at - first) + 1, 1);
    memcpy(copy, first, (size_t)(array->at - first));
    struct json_array cursor = {.at = copy, .located = copy, .location = locate(array, first)};
    size_t size = 0;
    char *shortened = shorten(item, cursor, &size);
    item->copy = copy;
    struct error mistake;
    error_clear(&mistake); /* Zeroing all of it would take longer than parsing a small item. */
    bool ok = yaml_tree_parse_value(&item->tree, shortened, cursor.location, &mistake) ||
              refuse_syntax(&mistake, cursor.location.name, error);
    free(shortened);
    if (!ok)
        json_document_free(item);
    return ok;
}

bool json_array_numbers(struct json_array *array, bool nested, uint32_t *numbers, int count,
                        uint32_t most, struct error *error)
{
    if (nested && !take(array, '['))
        return fail(array, "expected another row, in brackets", error);
    for (int i = 0; i < count; i++) {
        const char *first = array->at = skip_space(array->at), *at = first;
        uint64_t number = 0;
        for (; *at >= '0' && *at <= '9' && number <= most; at++)
            number = 10 * number + (uint64_t)(*at - '0');
        if (at == first && *at == ']')
            return fail(array, "there are fewer numbers than the width and height need", error);
        const char *next = skip_space(*at == '.' ? at + 1 + strspn(at + 1, "0") : at);
        if (at == first || number > most || (*next != ',' && *next != ']'))
            return error_add(error, locate(array, first),
                             "%s: expected a whole number from 0 to %u", array->key, most);
        numbers[i] = (uint32_t)number;
        array->at = next + (*next == ',');
    }
    if (nested && !take(array, ']'))
        return fail(array, "this row has more numbers than the width", error);
    take(array, ',');
    return true;
}

bool json_array_finish(struct json_array *array, struct error *error)
{
    array->at = skip_space(array->at);
    return array->at >= array->end ||
           fail(array, "there are more numbers than the width and height need", error);
}

const char *json_text(const struct node *mapping, const char *key)
{
    const struct node *entry = node_find(mapping, key);
    return entry ? entry->text : "";
}

const struct node *json_list(const struct node *mapping, const char *key)
{
    const struct node *entry = node_find(mapping, key);
    return entry && entry->kind == NODE_LIST ? entry : NULL;
}

double json_real(const struct node *mapping, const char *key)
{
    enum { FARTHEST = 1 << 24 }; /* Sums of a few such numbers still fit an int. */
    double number = strtod(json_text(mapping, key), NULL);
    return fabs(number) <= FARTHEST ? number : FARTHEST;
}
