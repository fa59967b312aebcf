/* Writes the tilesets of a Tiled map, and the starter set. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "export/tiled.h"
#include "import/data.h"
#include "system/file.h"

struct writer {
    const struct output *output;
    const struct tiled_syntax *syntax;
    const struct sheet *sheet;
};

/* The names of files */

bool tiled_can_hold(uint32_t character)
{
    return text_is_printable(character) && character != 0xFFFE && character != 0xFFFF;
}

static bool check_name(const char *path, struct error *error)
{
    for (const char *text = file_base_name(path); *text;)
        if (!tiled_can_hold(text_decode(&text)))
            return error_add(error, LOCATION_NAMED(path),
                             "Tiled's files name one another, so this name must be UTF-8 text");
    return true;
}

static bool check_own_tileset(const struct output *output, struct error *error)
{
    char *ours = sheet_plain_path(output->path);
    char *theirs = tileset_locate(output->tileset, data_text(output->tileset->tree.root, "image"));
    bool ok = !file_same(ours, theirs) && !file_same(output->path, output->tileset->path);
    if (!ok)
        error_add(error, LOCATION_NAMED(output->path),
                  "writing this would replace the tileset's picture or file; choose another name");
    free(ours);
    free(theirs);
    return ok && check_name(output->tileset->path, error);
}

bool tiled_check_names(const struct output *output, struct error *error)
{
    return check_name(output->path, error) &&
           (!output->tileset || check_own_tileset(output, error));
}

char *tiled_reference(const char *from, const char *path)
{
    char *relative = file_relative(from, path);
    bool like_url = relative[strcspn(relative, ":/")] == ':';
    char *reference = alloc_format("%s%s", like_url ? "./" : "", relative);
    free(relative);
    return reference;
}

static void put_reference(const struct writer *writer, const char *path)
{
    char *reference = tiled_reference(writer->output->path, path);
    tiled_put_text(writer->syntax, "source", reference);
    free(reference);
}

/* Tiles */

/* The shape is the whole cell. */
static void write_tile_shape(const struct writer *writer)
{
    tiled_begin(writer->syntax, TILED_SHAPES);
    tiled_begin(writer->syntax, TILED_OBJECTS);
    tiled_begin(writer->syntax, TILED_OBJECT);
    tiled_put_number(writer->syntax, "id", 1);
    tiled_put_number(writer->syntax, "x", writer->sheet->frame.size.x / 2);
    tiled_put_number(writer->syntax, "y", writer->sheet->frame.size.y / 2);
    writer->syntax->points(writer->syntax->context, "polygon", writer->sheet->corners,
                           writer->sheet->grid->facts->side_count);
    tiled_end(writer->syntax, TILED_OBJECT);
    tiled_end(writer->syntax, TILED_OBJECTS);
    tiled_end(writer->syntax, TILED_SHAPES);
}

static void write_tile(const struct writer *writer, int id, const struct tile_traits *tile)
{
    const struct catalogue *catalogue = writer->sheet->catalogue;
    const struct kind_row *kind = tile->kind == NO_KIND ? NULL : &catalogue->kinds[tile->kind];
    tiled_begin(writer->syntax, TILED_TILE);
    tiled_put_number(writer->syntax, "id", id);
    tiled_put_text(writer->syntax, "type", kind ? kind->name : "height");
    if (tile->variant)
        tiled_put(writer->syntax, "probability", TILED_LITERAL, "0.1");
    tiled_begin(writer->syntax, TILED_PROPERTIES);
    if (kind)
        tiled_put_property(writer->syntax, "kind", "string", kind->name);
    if (tile->biome != NO_BIOME)
        tiled_put_property(writer->syntax, "biome", "string", catalogue->biomes[tile->biome].name);
    if (kind)
        tiled_put_property(writer->syntax, "walkable", "bool", kind->walkable ? "true" : "false");
    if (tile->mask != ABSENT)
        tiled_put_number_property(writer->syntax, "mask", tile->mask);
    if (tile->pool != ABSENT)
        tiled_put_number_property(writer->syntax, "pool", tile->pool);
    if (tile->height != ABSENT)
        tiled_put_number_property(writer->syntax, "height", tile->height);
    tiled_end(writer->syntax, TILED_PROPERTIES);
    if (kind && !kind->walkable)
        write_tile_shape(writer);
    tiled_end(writer->syntax, TILED_TILE);
}

static void put_sheet_fields(const struct writer *writer, const char *name)
{
    const struct sheet *sheet = writer->sheet;
    tiled_put_text(writer->syntax, "name", name);
    tiled_put_number(writer->syntax, "tilewidth", sheet->frame.size.x);
    tiled_put_number(writer->syntax, "tileheight", sheet->frame.size.y);
    tiled_put_number(writer->syntax, "margin", 0);
    tiled_put_number(writer->syntax, "spacing", 0);
    tiled_put_number(writer->syntax, "tilecount", (int)sheet->tiles.count);
    tiled_put_number(writer->syntax, "columns", sheet->columns);
}

/* It frees the picture's path. */
static void write_sheet(const struct writer *writer, char *picture)
{
    const struct sheet *sheet = writer->sheet;
    tiled_begin(writer->syntax, TILED_IMAGE);
    put_reference(writer, picture);
    tiled_put_number(writer->syntax, "width", sheet->columns * sheet->frame.size.x);
    tiled_put_number(writer->syntax, "height", sheet->rows * sheet->frame.size.y);
    tiled_end(writer->syntax, TILED_IMAGE);
    free(picture);
    tiled_begin(writer->syntax, TILED_TILES);
    for (size_t id = 0; id < sheet->tiles.count; id++)
        if (sheet->tiles.items[id].kind != NO_KIND || sheet->tiles.items[id].height != ABSENT)
            write_tile(writer, (int)id, &sheet->tiles.items[id]);
    tiled_end(writer->syntax, TILED_TILES);
}

static void copy_own_tileset(const struct writer *writer, const struct node *root)
{
    static const char *const of_file[] = {"type", "version", "tiledversion", "firstgid", NULL};
    static const char *const needed[] = {"margin", "spacing"}; /* by Phaser */
    for (int i = 0; i < COUNT_OF(needed); i++)
        if (!node_find(root, needed[i]))
            tiled_put_number(writer->syntax, needed[i], 0);
    NODE_EACH(root, entry)
        if (text_find_name(of_file, entry->key) < 0)
            writer->syntax->copy(writer->syntax->context, entry);
}

/* The user's tileset comes last, so that it can grow without moving any number. */
void tiled_write_tilesets(const struct output *output, const struct tiled_syntax *syntax,
                          const struct sheet *plain)
{
    const struct writer *writer = &(struct writer){output, syntax, plain};
    const struct tileset *own = output->tileset;
    tiled_begin(syntax, TILED_TILESETS);
    tiled_begin(syntax, TILED_TILESET);
    tiled_put_number(syntax, "firstgid", 1);
    put_sheet_fields(writer, "hexcave");
    write_sheet(writer, sheet_plain_path(output->path));
    tiled_end(syntax, TILED_TILESET);
    if (own) {
        tiled_begin(syntax, TILED_TILESET);
        tiled_put_number(syntax, "firstgid", (int)plain->tiles.count + 1);
        if (syntax->copy)
            copy_own_tileset(writer, own->tree.root);
        else
            put_reference(writer, own->path);
        tiled_end(syntax, TILED_TILESET);
    }
    tiled_end(syntax, TILED_TILESETS);
}

bool tiled_write_starter(const struct output *output, const struct tiled_syntax *syntax,
                         struct error *error)
{
    if (!check_name(output->path, error))
        return false;
    struct sheet sheet = sheet_starter(output);
    struct writer writer = {output, syntax, &sheet};
    tiled_begin(syntax, TILED_TILESET);
    tiled_put_text(syntax, "version", "1.8");
    put_sheet_fields(&writer, "art");
    tiled_begin(syntax, TILED_PROPERTIES);
    tiled_put_property(syntax, "generator", "string", OUTPUT_MAKER);
    tiled_put_property(syntax, "shape", "string", shape_names[sheet.grid->shape]);
    tiled_end(syntax, TILED_PROPERTIES);
    write_sheet(&writer, sheet_starter_path(output->path));
    tiled_end(syntax, TILED_TILESET);
    free(sheet.tiles.items);
    return true;
}
