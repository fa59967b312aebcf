#include "formats/output.h"

#include <string.h>

#include "palette/palette.h"

bool output_goes_on(const struct output *output, FILE *stream, int64_t done, int64_t total,
                    struct error *error)
{
    if (!progress_report(output->progress, "writing", done, total, error))
        return false;
    const char *name = strcmp(output->path, "-") == 0 ? "standard output" : output->path;
    return !ferror(stream) || error_add_errno(error, name, "write");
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
    layer_terrain_row(layer, row, glyphs);
    const struct tile landmarks[] = {layer->cave.start, layer->cave.exit};
    for (int i = 0; i < COUNT_OF(landmarks); i++)
        if (landmarks[i].row == row)
            glyphs[landmarks[i].col] = palette_landmark(layer, landmarks[i]);
}

const char *output_kind(char glyph)
{
    static const char glyphs[] = OUTPUT_GLYPHS;
    static const char *const kinds[] = {"wall", "floor", "tunnel", "start", "exit", "treasure"};
    return kinds[strchr(glyphs, glyph) - glyphs];
}

struct config output_config(const struct output *output)
{
    bool exact;
    struct config stepped = world_config(output->world, &exact);
    struct config flat = config_flatten(&stepped);
    config_free(&stepped);
    return flat;
}
