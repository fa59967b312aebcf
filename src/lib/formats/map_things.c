#include "formats/map_things.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/map_lines.h"
#include "yaml/node.h"

static const char *const type_names[] = {
    [THING_ITEM] = "item", [THING_KEY] = "key", [THING_LOCK] = "lock", NULL};

static int compare_kinds(const void *first, const void *second)
{
    const struct thing *a = first, *b = second;
    if (a->type != b->type)
        return (int)a->type - (int)b->type;
    return a->glyph != b->glyph ? a->glyph - b->glyph : strcmp(a->name, b->name);
}

size_t thing_kinds_find(const thing_kinds *kinds, const struct thing *thing)
{
    const struct thing *kind =
        bsearch(thing, kinds->items, kinds->count, sizeof *thing, compare_kinds);
    return (size_t)(kind - kinds->items);
}

/* Sorts the kinds, and removes those that are there twice. */
static void sort_kinds(thing_kinds *kinds)
{
    if (!kinds->count)
        return;
    qsort(kinds->items, kinds->count, sizeof *kinds->items, compare_kinds);
    size_t kept = 1;
    for (size_t i = 1; i < kinds->count; i++)
        if (!thing_alike(&kinds->items[kept - 1], &kinds->items[i]))
            kinds->items[kept++] = kinds->items[i];
    kinds->count = kept;
}

/* Repeats are removed whenever the list is full, so it grows with the kinds and not the things. */
static void add_kind(thing_kinds *kinds, const struct thing *thing)
{
    if (kinds->count == kinds->capacity) {
        sort_kinds(kinds);
        LIST_RESERVE(*kinds, kinds->count);
    }
    LIST_ADD(*kinds, *thing);
}

static thing_kinds find_kinds(const struct layer *layer)
{
    thing_kinds kinds = {0};
    THINGS_EACH(layer->map.things, thing)
        add_kind(&kinds, thing);
    THINGS_EACH(layer->changes.taken, thing)
        add_kind(&kinds, thing);
    const struct edit *const lists[] = {layer->changes.paint, layer->changes.frozen_paint};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const struct edit *edit = lists[i]; edit; edit = edit->earlier)
            if (edit->material.type == MATERIAL_THING)
                add_kind(&kinds, &edit->material.thing);
    sort_kinds(&kinds);
    return kinds;
}

static void write_kinds(struct emitter *emitter, const thing_kinds *kinds)
{
    emit_list(emitter, "thing_kinds", EMIT_LINES);
    THINGS_EACH(*kinds, kind) {
        emit_mapping(emitter, NULL, EMIT_INLINE);
        emit_text(emitter, "name", kind->name);
        emit_text(emitter, "glyph", (const char[]){kind->glyph, '\0'});
        if (kind->type != THING_ITEM)
            emit_word(emitter, "type", type_names[kind->type]);
        emit_end(emitter);
    }
    emit_end(emitter);
}

/* A line reads "2 [3, 5]". The block's key goes with its first line. */
static void write_line(struct emitter *emitter, const char *key, size_t line, size_t index,
                       struct tile at)
{
    char text[64];
    int length = snprintf(text, sizeof text, "%zu [%d, %d]", index + 1, at.col, at.row);
    emit_row(emitter, line ? NULL : key, text, (size_t)length);
}

static void write_things(struct emitter *emitter, const char *key, const thing_list *things,
                         const thing_kinds *kinds)
{
    for (size_t i = 0; i < things->count; i++)
        write_line(emitter, key, i, thing_kinds_find(kinds, &things->items[i]),
                   things->items[i].at);
}

static const char *vault_name(const struct layer *layer, int index)
{
    const struct settings *settings = layer->settings;
    if (settings->frozen)
        return (size_t)index < settings->frozen->map.vaults.count
                   ? settings->frozen->map.vaults.items[index].name
                   : NULL;
    return settings_params(settings, index + 1, SETTING(vaults.N.name))
               ? settings_get(settings, index + 1, SETTING(vaults.N.name)).text
               : NULL;
}

static size_t vault_number(const struct layer *layer, size_t placed)
{
    int index = 0;
    while (strcmp(vault_name(layer, index), layer->map.vaults.items[placed].name) != 0)
        index++;
    return (size_t)index;
}

thing_kinds map_things_write(struct emitter *emitter, const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    char keys[MAX_LOCKS + 1] = "";
    for (int lock = 0; lock < MAX_LOCKS; lock++)
        if (layer->changes.keys >> lock & 1)
            keys[strlen(keys)] = (char)(GLYPH_FIRST_KEY + lock);
    if (*keys)
        emit_word(emitter, "keys", keys);

    thing_kinds kinds = find_kinds(layer);
    if (kinds.count)
        write_kinds(emitter, &kinds);
    write_things(emitter, "taken", &layer->changes.taken, &kinds);
    write_things(emitter, "things", &map->things, &kinds);
    for (size_t i = 0; i < map->vaults.count; i++)
        write_line(emitter, "vaults", i, vault_number(layer, i), map->vaults.items[i].at);
    return kinds;
}

static struct thing read_kind(const struct node *node, struct error *error)
{
    static const char *const keys[] = {"name", "glyph", "type", NULL};
    const struct node *mapping = node_mapping(node, keys, error);
    const char *name = "thing", *glyph = "%";
    int type = THING_ITEM;
    node_text(node_need(mapping, "name", error), THING_NAME_SIZE - 1, &name, error);
    node_text(node_need(mapping, "glyph", error), 1, &glyph, error);
    node_choice(node_find(mapping, "type"), type_names, &type, error);
    struct thing thing = {.type = (enum thing_type)type, .glyph = *glyph};
    memcpy(thing.name, name, strlen(name) + 1);
    if ((type == THING_ITEM ? catalogue_suits_thing(&builtin_catalogue, (uint8_t)*glyph)
                            : (unsigned)thing_lock(&thing) < MAX_LOCKS) &&
        thing_suits_name(name))
        return thing;
    node_fail(node, error, "a thing of type %s cannot have the glyph \"%s\" and the name \"%s\"",
              type_names[type], glyph, name);
    return (struct thing){.glyph = '%'};
}

struct reader {
    struct layer *layer;
    thing_kinds kinds;
    thing_list *into;
};

static const char *read_thing(struct words *words, void *context)
{
    struct reader *reader = context;
    const struct tile_map *map = &reader->layer->map;
    int number = 0;
    struct tile at = NO_TILE;
    if (!words_take_number(words, 1, (int)reader->kinds.count, &number) ||
        !words_take_tile(words, &reader->layer->grid, &at) || !words_take(words, ""))
        return "expected a line like `1 [3, 5]`: the number of an entry of thing_kinds, and a tile "
               "inside the ring";
    if (reader->into == &map->things && !(map->walkable.words && plane_get(&map->walkable, at)))
        return "this tile cannot be walked on";
    if (things_index(reader->into, at) < reader->into->count)
        return "the lines must be in the reading order of their tiles, with one for a tile";
    struct thing thing = reader->kinds.items[number - 1];
    thing.at = at;
    things_add(reader->into, thing);
    return NULL;
}

static const char *read_vault(struct words *words, void *context)
{
    struct layer *layer = context;
    struct placed_vault vault = {0};
    int entry = 0;
    if (!layer_is_made(layer) || !words_take_number(words, 1, INT32_MAX, &entry) ||
        !vault_name(layer, --entry) || !words_take_tile(words, &layer->grid, &vault.at) ||
        !words_take(words, ""))
        return "expected a line like `1 [3, 5]`: the number of an entry of the setting vaults, and "
               "a tile inside the ring";
    tile_map_add_vault(&layer->map, vault_name(layer, entry), vault.at, 0, NULL);
    return NULL;
}

static void read_keys(const struct node *node, struct layer *layer, struct error *error)
{
    const char *keys = "";
    node_text(node, MAX_LOCKS, &keys, error);
    for (; *keys; keys++) {
        if (*keys < GLYPH_FIRST_KEY || *keys >= GLYPH_FIRST_KEY + MAX_LOCKS)
            node_fail(node, error, "a key is a letter from a to h");
        else
            layer->changes.keys |= 1U << (*keys - GLYPH_FIRST_KEY);
    }
}

thing_kinds map_things_read(const struct node *mapping, struct layer *layer, struct error *error)
{
    struct reader reader = {.layer = layer};
    read_keys(node_find(mapping, "keys"), layer, error);
    const struct node *kinds = node_as(node_find(mapping, "thing_kinds"), NODE_LIST, error);
    NODE_EACH(kinds, item)
        LIST_ADD(reader.kinds, read_kind(item, error));
    reader.into = &layer->changes.taken;
    map_lines_each(node_find(mapping, "taken"), read_thing, &reader, error);
    reader.into = &layer->map.things;
    map_lines_each(node_find(mapping, "things"), read_thing, &reader, error);
    map_lines_each(node_find(mapping, "vaults"), read_vault, layer, error);
    return reader.kinds;
}
