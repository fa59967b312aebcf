#include "import/tiled_cells.h"

#include <stdlib.h>
#include <string.h>

#include "formats/gzip.h"

enum { ID_BYTES = 4, ID_MASK = 0x0FFFFFFF }; /* The bits above the mask flip and turn a tile. */

/* Returns the bytes, for the caller to free, or NULL if the text is not base64. */
static char *decode_base64(const char *text, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t numbers[UINT8_MAX + 1] = {0}; /* a digit's value plus 1 */
    for (uint8_t i = 0; digits[i]; i++)
        numbers[(uint8_t)digits[i]] = i + 1;
    char *bytes = alloc_array(strlen(text) + 1, 1);
    unsigned bits = 0, count = 0;
    for (*size = 0; numbers[(uint8_t)*text]; text++) {
        bits = bits << 6 | (numbers[(uint8_t)*text] - 1U);
        count += 6;
        if (count >= 8)
            bytes[(*size)++] = (char)(bits >> (count -= 8));
    }
    if (!text[strspn(text, "=")])
        return bytes;
    free(bytes);
    return NULL;
}

/* Returns exactly `wanted` bytes, for the caller to free, or NULL after a mistake. */
static char *unpack(const struct node *data, const char *compression, size_t wanted,
                    struct error *error)
{
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        node_fail(data, error,
                  "%.20s compression cannot be read; in Tiled's map properties, choose another "
                  "Tile Layer Format",
                  compression);
        return NULL;
    }
    size_t size = 0;
    char *bytes = decode_base64(data->text, &size);
    if (bytes && *compression) {
        char *packed = bytes;
        bytes = gzip_unpack(packed, &size, wanted + 1, "", &(struct error){0});
        free(packed);
    }
    if (bytes && size == wanted)
        return bytes;
    free(bytes);
    node_fail(data, error, "%s",
              *compression && !gzip_is_available()
                  ? "this hexcave was built without zlib; save the map without compression"
                  : "it is damaged, or does not have the cells that the width and height need");
    return NULL;
}

/* Visits the rows of a tile layer of a finite map, or of a chunk of an infinite one. */
static bool visit_block(const struct json_document *document, const struct node *block,
                        const char *compression, cell_visitor *visit, void *context,
                        struct error *error)
{
    int before = error->count, width = 0, height = 0;
    const struct node *data = node_need(block, "data", error);
    node_number(node_need(block, "width", error), 1, GRID_MAX_SIDE, &width, error);
    node_number(node_need(block, "height", error), 1, GRID_MAX_SIDE, &height, error);
    if (error->count > before)
        return false;
    bool encoded = data->kind == NODE_TEXT;
    struct json_array array = json_array_at(document, encoded ? NULL : data, error);
    char *bytes = encoded
                      ? unpack(data, compression, (size_t)width * (size_t)height * ID_BYTES, error)
                      : NULL;
    const uint8_t *next = (const uint8_t *)bytes;

    struct tile first = {(int)json_real(block, "x"), (int)json_real(block, "y")};
    for (int row = 0; error->count == before && row < height; row++, first.row++) {
        uint32_t ids[GRID_MAX_SIDE];
        if (!next && !json_array_numbers(&array, false, ids, width, UINT32_MAX, error))
            break;
        for (int col = 0; next && col < width; col++, next += ID_BYTES)
            ids[col] = (uint32_t)(next[0] | next[1] << 8 | next[2] << 16) | (uint32_t)next[3] << 24;
        for (int col = 0; col < width; col++)
            ids[col] &= ID_MASK;
        visit(context, first, ids, width);
    }
    free(bytes);
    return error->count == before && json_array_finish(&array, error);
}

bool tiled_cells_each(const struct json_document *document, const struct node *layer,
                      cell_visitor *visit, void *context, struct error *error)
{
    const char *compression = json_text(layer, "compression");
    if (!node_find(layer, "chunks"))
        return visit_block(document, layer, compression, visit, context, error);
    int before = error->count;
    struct json_array chunks = json_array_at(document, node_find(layer, "chunks"), error);
    for (struct json_document chunk = {0}; json_array_next(&chunks, &chunk, NULL, error);)
        visit_block(&chunk, chunk.tree.root, compression, visit, context, error);
    return error->count == before;
}
