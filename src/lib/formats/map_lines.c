#include "formats/map_lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "yaml/node.h"

#define SEPARATORS " \t[],"

enum { SPAN_TEXT_SIZE = sizeof " [4096-4096, 4096]", TIME_TEXT_SIZE = 96 };

/* A line reads "stage 1 end floor [3, 5] [4-9, 6]", or has "life step 4" in place of "end". */
static void write_edit(struct emitter *emitter, const struct edit *edit)
{
    size_t size = TIME_TEXT_SIZE + edit->span_count * SPAN_TEXT_SIZE;
    char *line = alloc_zeroed(size, 1);
    text_append(line, size, "stage %d ", edit->time.at.stage + 1);
    if (edit->time.algorithm == ANY_ALGORITHM)
        text_append(line, size, "end");
    else
        text_append(line, size, "%s step %d", algorithm_names[edit->time.algorithm],
                    edit->time.at.step);
    text_append(line, size, " %s", tile_kinds[edit->kind].name);
    char *end = line + strlen(line);
    for (const struct edit_span *span = edit->spans; span < edit->spans + edit->span_count; span++)
        end +=
            span->first == span->last
                ? snprintf(end, SPAN_TEXT_SIZE, " [%d, %d]", span->first, span->row)
                : snprintf(end, SPAN_TEXT_SIZE, " [%d-%d, %d]", span->first, span->last, span->row);
    emit_row(emitter, edit->earlier ? NULL : "edits", line, (size_t)(end - line));
    free(line);
}

void map_lines_write_edits(struct emitter *emitter, struct edit *edits)
{
    struct edit **in_order = edits_in_order(edits);
    for (size_t i = 0; i < edits_count(edits); i++)
        write_edit(emitter, in_order[i]);
    free(in_order);
}

/* One thing of each name and glyph. */
typedef LIST_OF(struct thing) thing_kinds;

static size_t find_kind(const thing_kinds *kinds, const struct thing *thing)
{
    size_t index = 0;
    while (index < kinds->count && (kinds->items[index].glyph != thing->glyph ||
                                    strcmp(kinds->items[index].name, thing->name) != 0))
        index++;
    return index;
}

/* A line reads "2 [3, 5]": the number of an entry of `thing_kinds`, and a tile. */
void map_lines_write_things(struct emitter *emitter, const struct tile_map *map)
{
    if (!map->things.count)
        return;
    thing_kinds kinds = {0};
    emit_list(emitter, "thing_kinds", EMIT_LINES);
    for (const struct thing *thing = map->things.items;
         thing < map->things.items + map->things.count; thing++) {
        if (find_kind(&kinds, thing) < kinds.count)
            continue;
        LIST_ADD(kinds, *thing);
        emit_mapping(emitter, NULL, EMIT_INLINE);
        emit_text(emitter, "name", thing->name);
        emit_text(emitter, "glyph", (const char[]){thing->glyph, '\0'});
        emit_end(emitter);
    }
    emit_end(emitter);
    for (size_t i = 0; i < map->things.count; i++) {
        const struct thing *thing = &map->things.items[i];
        char line[TIME_TEXT_SIZE];
        int length = snprintf(line, sizeof line, "%zu [%d, %d]", find_kind(&kinds, thing) + 1,
                              thing->at.col, thing->at.row);
        emit_row(emitter, i ? NULL : "things", line, (size_t)length);
    }
    free(kinds.items);
}

const char *words_next(struct words *words)
{
    char *word = words->rest + strspn(words->rest, SEPARATORS);
    words->rest = word + strcspn(word, SEPARATORS);
    if (*words->rest)
        *words->rest++ = '\0';
    return word;
}

bool words_take(struct words *words, const char *word)
{
    char *next = words->rest + strspn(words->rest, SEPARATORS);
    size_t length = strlen(word);
    bool found = strncasecmp(next, word, length) == 0 && (length > 0 || !*next);
    if (found)
        words->rest = next + length;
    return found;
}

bool words_take_number(struct words *words, int min, int max, int *number)
{
    char *next = words->rest + strspn(words->rest, SEPARATORS);
    int64_t value = 0;
    size_t length = strspn(next, "0123456789");
    for (size_t i = 0; i < length && value <= max; i++)
        value = 10 * value + (next[i] - '0');
    if (length == 0 || value < min || value > max)
        return false;
    words->rest = next + length;
    *number = (int)value;
    return true;
}

bool words_take_time(struct words *words, struct edit_time *time)
{
    int stage = 0;
    if (!words_take(words, "stage") || !words_take_number(words, 1, MAX_STAGES, &stage))
        return false;
    *time = (struct edit_time){{stage - 1, STEP_END}, ANY_ALGORITHM};
    const char *word = words_next(words);
    if (text_same_name(word, "end"))
        return true;
    time->algorithm = text_find_name(algorithm_names, word);
    return time->algorithm >= 0 && time->algorithm < ALGORITHM_COUNT && words_take(words, "step") &&
           words_take_number(words, 0, STEP_END - 1, &time->at.step);
}

void map_lines_each(const struct node *node, line_reader *read, void *context, struct error *error)
{
    if (!node_as(node, NODE_TEXT, error))
        return;
    char *lines = alloc_text(node->text), *rest = lines;
    for (struct location location = node->location; rest && *rest; location.line++) {
        const char *cause = read(&(struct words){strsep(&rest, "\n")}, context);
        if (cause) {
            error_add(error, location, "%s: %s", node->key, cause);
            break;
        }
    }
    free(lines);
}

/* A span may lie off the grid, since edits are kept when the grid is made smaller. */
static bool take_span(struct words *words, struct edit_span *span)
{
    const int most = GRID_MAX_SIDE - 2;
    int first = 0, row = 0;
    if (!words_take_number(words, 1, most, &first))
        return false;
    int last = first;
    if ((words_take(words, "-") && !words_take_number(words, first, most, &last)) ||
        !words_take_number(words, 1, most, &row))
        return false;
    *span = (struct edit_span){(int16_t)row, (int16_t)first, (int16_t)last};
    return true;
}

static const char *read_edit(struct words *words, void *context)
{
    struct edit **edits = context;
    struct edit_time time;
    bool ok = words_take_time(words, &time);
    enum tile_kind kind = tile_kind_by_name(words_next(words));
    ok = ok && (kind == TILE_WALL || kind == TILE_FLOOR);
    LIST_OF(struct edit_span) spans = {0};
    while (ok && (!spans.count || !words_take(words, ""))) {
        struct edit_span span = {0};
        ok = take_span(words, &span);
        LIST_ADD(spans, span);
    }
    if (ok)
        *edits = edits_add(*edits, time, kind, spans.items, spans.count);
    free(spans.items);
    return ok ? NULL
              : "expected a line like `stage 1 end floor [3, 5] [4-9, 6]` or `stage 1 life step 2 "
                "wall [3, 5]`";
}

void map_lines_read_edits(const struct node *mapping, struct layer *layer, struct error *error)
{
    map_lines_each(node_find(mapping, "edits"), read_edit, &layer->changes.edits, error);
}

struct thing_reader {
    thing_kinds kinds;
    struct layer *layer;
};

static const char *read_thing(struct words *words, void *context)
{
    struct thing_reader *reader = context;
    const struct grid *grid = &reader->layer->grid;
    struct tile_map *map = &reader->layer->map;
    int number = 0;
    struct tile at = NO_TILE;
    if (!words_take_number(words, 1, (int)reader->kinds.count, &number) ||
        !words_take_number(words, 1, grid->width - 2, &at.col) ||
        !words_take_number(words, 1, grid->height - 2, &at.row) || !words_take(words, ""))
        return "expected a line like `1 [3, 5]`: the number of an entry of thing_kinds, and a tile "
               "inside the ring";
    if (!plane_get(&map->walkable, at))
        return "this tile cannot be walked on";
    if (map->things.count && !tile_before(map->things.items[map->things.count - 1].at, at))
        return "the lines must be in the reading order of their tiles, with one for a tile";
    struct thing thing = reader->kinds.items[number - 1];
    thing.at = at;
    tile_map_add_thing(map, thing);
    return NULL;
}

void map_lines_read_things(const struct node *mapping, struct layer *layer, struct error *error)
{
    static const char *const keys[] = {"name", "glyph", NULL};
    struct thing_reader reader = {.layer = layer};
    const struct node *kinds = node_as(node_find(mapping, "thing_kinds"), NODE_LIST, error);
    NODE_EACH(kinds, item) {
        const struct node *kind = node_mapping(item, keys, error);
        const char *name = "", *glyph = "%";
        node_text(node_need(kind, "name", error), THING_NAME_SIZE - 1, &name, error);
        node_text(node_need(kind, "glyph", error), 1, &glyph, error);
        if (!legend_suits_thing((uint8_t)*glyph))
            node_fail(item, error, "a thing cannot have the glyph \"%s\"", glyph);
        struct thing thing = {.glyph = *glyph};
        memcpy(thing.name, name, strlen(name) + 1);
        LIST_ADD(reader.kinds, thing);
    }
    map_lines_each(node_find(mapping, "things"), read_thing, &reader, error);
    free(reader.kinds.items);
}
