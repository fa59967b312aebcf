#include "formats/output.h"

const char *const output_with_names[] = {
    [WITH_DISTANCE] = "distance", [WITH_CHAMBER] = "chamber", [WITH_OUTLINES] = "outlines",
    [WITH_MASK] = "mask",         [WITH_ROOM] = "room",       NULL};

bool output_goes_on(const struct output *output, FILE *stream, int64_t done, int64_t total,
                    struct error *error)
{
    if (!progress_report(output->progress, "writing", done, total, error))
        return false;
    const char *name = strcmp(output->path, "-") == 0 ? "standard output" : output->path;
    return !stream || !ferror(stream) || error_add_errno(error, name, "write");
}

bool output_at_row(const struct output *output, FILE *stream, const struct layer *layer, int row,
                   struct error *error)
{
    const struct layer *first = output_first(output);
    int64_t height = layer->grid.height;
    return output_goes_on(output, stream, (layer - first) * height + row,
                          (output_last(output) - first + 1) * height, error);
}

void output_glyph_row(const struct layer *layer, int row, char *glyphs)
{
    tile_map_glyph_row(&layer->map, row, glyphs);
    const struct tile landmarks[] = {layer->map.start, layer->map.exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (landmarks[i].row == row)
            glyphs[landmarks[i].col] = layer_landmark(layer, landmarks[i]);
}

void output_biome_row(const struct layer *layer, int row, char *initials)
{
    char table[MAX_BIOMES + 1];
    catalogue_initials(layer->map.catalogue, table);
    for (struct tile tile = {0, row}; tile.col < layer->grid.width; tile.col++)
        initials[tile.col] = table[layer_biome(layer, tile)];
}

struct config output_settings(const struct output *output)
{
    return world_flat_config(output->world, false);
}

const char **output_vaults_of_things(const struct tile_map *map)
{
    const char **names = (const char **)alloc_zeroed(map->things.count + 1, sizeof *names);
    LIST_EACH(map->vaults, vault) {
        for (size_t j = 0; j < vault->span_count; j++) {
            struct tile_span span = map->vault_spans.items[vault->first_span + j];
            size_t end = things_index(&map->things, (struct tile){span.last + 1, span.row});
            for (size_t k = things_index(&map->things, (struct tile){span.first, span.row});
                 k < end; k++)
                names[k] = vault->name;
        }
    }
    return names;
}

struct short_text short_text_format(const char *format, ...)
{
    struct short_text short_text = {0};
    va_list args;
    va_start(args, format);
    short_text.length =
        (unsigned char)vsnprintf(short_text.text, sizeof short_text.text, format, args);
    va_end(args);
    return short_text;
}
