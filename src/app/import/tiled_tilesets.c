#include "import/tiled_tilesets.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "import/tiled_properties.h"
#include "system/file.h"

enum { MOST_TILESETS = 256, MOST_IDS = 1 << 22, WORD_SIZE = 32 };

/* One tileset, while it is read. */
struct reader {
    struct tiled_tilesets *tilesets;
    int first_id;
    struct location location;
};

/*
 * Notes one property of the tile with that id, or its type under the name "kind". Other people's
 * tilesets use these names too, so a value that hexcave does not know is no mistake.
 */
static void note_property(const struct reader *reader, const char *id_text, const char *name,
                          const char *value)
{
    uint64_t id = 0, height = 0;
    if (!text_to_unsigned(id_text, &id) || id >= (uint64_t)(MOST_IDS - reader->first_id))
        return;
    id += (uint64_t)reader->first_id;
    while (reader->tilesets->meanings.count <= id)
        LIST_ADD(reader->tilesets->meanings, (struct tile_meaning){0});
    struct tile_meaning *meaning = &reader->tilesets->meanings.items[id];
    if (text_same_name(name, "kind") && tile_kind_by_name(value) != TILE_KINDS) {
        meaning->has_kind = true;
        meaning->kind = (uint8_t)tile_kind_by_name(value);
    } else if (text_same_name(name, "biome") && text_find_name(biome_names, value) >= 0) {
        meaning->has_biome = true;
        meaning->biome = (uint8_t)text_find_name(biome_names, value);
    } else if (text_same_name(name, "height") && text_to_unsigned(value, &height)) {
        meaning->has_height = true;
        meaning->height = (uint8_t)MIN(height, UINT8_MAX);
    }
}

static void read_json(const struct reader *reader, const struct node *tileset)
{
    const struct node *tiles = json_list(tileset, "tiles");
    NODE_EACH(tiles, tile) {
        const struct node *properties = json_list(tile, "properties");
        const char *id = json_text(tile, "id");
        note_property(reader, id, "kind", tiled_type(tile));
        NODE_EACH(properties, property)
            note_property(reader, id, json_text(property, "name"), json_text(property, "value"));
    }
}

/* Copies the value that follows `opening`, such as ` id="`, within a tag. It is "" without one. */
static const char *attribute(const char *tag, const char *opening, char value[WORD_SIZE])
{
    const char *found = memmem(tag, strcspn(tag + 1, "<>") + 1, opening, strlen(opening));
    const char *text = found ? found + strlen(opening) : "";
    size_t length = MIN(strcspn(text, "\""), WORD_SIZE - 1);
    memcpy(value, text, length);
    value[length] = '\0';
    return value;
}

static bool is_tag(const char *tag, const char *opening)
{
    return strncmp(tag, opening, strlen(opening)) == 0;
}

/*
 * Picks the tiles' properties out of a .tsx file as Tiled writes it. The values that matter are
 * single words, so nothing else of XML is needed.
 */
static void read_xml(const struct reader *reader, const char *text)
{
    char id[WORD_SIZE] = "", name[WORD_SIZE], value[WORD_SIZE];
    for (const char *tag = text; (tag = strchr(tag, '<')); tag++) {
        if (is_tag(tag, "<tile ")) {
            attribute(tag, " id=\"", id);
            note_property(reader, id, "kind", attribute(tag, " type=\"", value));
            note_property(reader, id, "kind", attribute(tag, " class=\"", value));
        } else if (is_tag(tag, "<property ")) {
            note_property(reader, id, attribute(tag, " name=\"", name),
                          attribute(tag, " value=\"", value));
        } else if (!is_tag(tag, "<properties") && !is_tag(tag, "</propert")) {
            id[0] = '\0'; /* A tile's own properties come before anything else in it. */
        }
    }
}

static void read_file(const struct reader *reader, const char *source, const char *map_path)
{
    struct error *unread = &reader->tilesets->unread;
    int folder = map_path && *source != '/' ? (int)(file_base_name(map_path) - map_path) : 0;
    char *path = alloc_format("%.*s%s", folder, map_path ? map_path : "", source), *text = NULL;
    size_t size = 0;
    if (!map_path || !file_is_regular(path)) {
        error_add(unread, reader->location,
                  "the tileset %s is not found; put it there, or embed it in the map", path);
    } else if (file_read(path, YAML_TREE_MAX_BYTES, &text, &size, unread)) {
        struct json_document document = {0};
        if (text[strspn(text, " \t\r\n")] != '{')
            read_xml(reader, text);
        else if (json_document_parse(&document, text, path, NULL, unread))
            read_json(reader, document.tree.root);
        json_document_free(&document);
    }
    free(text);
    free(path);
}

bool tiled_tilesets_read(struct tiled_tilesets *tilesets, const struct node *map, const char *path,
                         struct error *error)
{
    const struct node *list = json_list(map, "tilesets");
    if (list && list->count > MOST_TILESETS)
        return node_fail(list, error, "there are more than the limit of %d", MOST_TILESETS);
    NODE_EACH(list, tileset) {
        struct reader reader = {tilesets, .location = tileset->location};
        if (!node_number(node_need(tileset, "firstgid", error), 1, MOST_IDS, &reader.first_id,
                         error))
            return false;
        if (node_find(tileset, "source"))
            read_file(&reader, json_text(tileset, "source"), path);
        else
            read_json(&reader, tileset);
    }
    return true;
}
