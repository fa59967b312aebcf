/* Each frame stores only the pixels that have changed, with its own table of up to 255 colours. */
#include "export/inside.h"

#ifdef HAVE_GIFLIB

#include <gif_lib.h>

enum {
    INDEX_BITS = 8,
    INDICES = 1 << INDEX_BITS,
    UNCHANGED = INDICES - 1, /* the transparent index, through which the frame before shows */
    SHADES = 1 << 18, /* colours that agree in the top six bits of each part count as one shade */
};

struct shade {
    colour first; /* the first colour of this shade that the frame has */
    uint32_t count;
    uint8_t index;
};

struct gif {
    GifFileType *file;
    int width, height;
    colour *shown; /* the pixels of the frame before */
    struct shade shades[SHADES];
    struct shade *used[SHADES]; /* those that the frame has */
    size_t used_count;
};

struct area {
    int left, top, right, bottom; /* all included */
};

/* The caller checks the stream, so giflib is left with no way to fail but a lack of memory. */
static int put_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, file->UserData);
    return count;
}

static void check(int status)
{
    if (status == GIF_ERROR)
        alloc_fail();
}

struct gif *gif_start(FILE *stream, int width, int height)
{
    struct gif *gif = alloc_zeroed(1, sizeof *gif);
    gif->width = width;
    gif->height = height;
    size_t count = (size_t)width * (size_t)height;
    gif->shown = alloc_array(count, sizeof *gif->shown);
    memset(gif->shown, 0xFF, count * sizeof *gif->shown); /* This differs from every colour. */

    gif->file = EGifOpen(stream, put_bytes, NULL);
    if (!gif->file)
        alloc_fail();
    EGifSetGifVersion(gif->file, true);
    check(EGifPutScreenDesc(gif->file, width, height, INDEX_BITS, 0, NULL));
    static const char application[] = "NETSCAPE2.0", endless_loop[] = {1, 0, 0};
    check(EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif->file, sizeof application - 1, application));
    check(EGifPutExtensionBlock(gif->file, sizeof endless_loop, endless_loop));
    check(EGifPutExtensionTrailer(gif->file));
    check(EGifPutComment(gif->file, PACKAGE_STRING));
    return gif;
}

void gif_finish(struct gif *gif)
{
    EGifCloseFile(gif->file, NULL);
    free(gif->shown);
    free(gif);
}

static struct shade *shade_of(struct gif *gif, colour pixel)
{
    return &gif->shades[colour_red(pixel) >> 2 << 12 | colour_green(pixel) >> 2 << 6 |
                        colour_blue(pixel) >> 2];
}

/* Counts the shades of the pixels that have changed, and returns the area that holds them all. */
static struct area survey_changes(struct gif *gif, const colour *pixels)
{
    while (gif->used_count)
        gif->used[--gif->used_count]->count = 0;
    struct area area = {gif->width, gif->height, 0, 0};
    for (int y = 0, width = gif->width; y < gif->height; y++) {
        const colour *row = pixels + (ptrdiff_t)y * width,
                     *shown = gif->shown + (ptrdiff_t)y * width;
        if (memcmp(row, shown, (size_t)width * sizeof *row) == 0)
            continue;
        int left = 0, right = width - 1;
        while (row[left] == shown[left])
            left++;
        while (row[right] == shown[right])
            right--;
        area = (struct area){MIN(area.left, left), MIN(area.top, y), MAX(area.right, right), y};
        for (int x = left; x <= right; x++) {
            struct shade *shade = shade_of(gif, row[x]);
            if (row[x] == shown[x] || shade->count++)
                continue;
            shade->first = row[x];
            gif->used[gif->used_count++] = shade;
        }
    }
    return area.left < gif->width ? area : (struct area){0};
}

static int commoner_first(const void *a, const void *b)
{
    const struct shade *first = *(struct shade *const *)a, *second = *(struct shade *const *)b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return first->first < second->first ? -1 : 1;
}

static int squared_difference(colour a, colour b)
{
    int red = colour_red(a) - colour_red(b), green = colour_green(a) - colour_green(b);
    int blue = colour_blue(a) - colour_blue(b);
    return red * red + green * green + blue * blue;
}

/*
 * Leader clustering: each shade takes the nearest colour of the table, or becomes a new entry if
 * that is farther than `tolerance`. Returns false if the table overflows.
 */
static bool fill_table(struct shade **shades, size_t count, int tolerance, colour table[INDICES])
{
    int entries = 0;
    for (size_t i = 0; i < count; i++) {
        int nearest = entries, least = tolerance + 1;
        for (int entry = 0; entry < entries; entry++) {
            int difference = squared_difference(table[entry], shades[i]->first);
            nearest = difference < least ? entry : nearest;
            least = MIN(least, difference);
        }
        if (nearest == UNCHANGED)
            return false;
        if (nearest == entries)
            table[entries++] = shades[i]->first;
        shades[i]->index = (uint8_t)nearest;
    }
    return true;
}

static void put_pixels(struct gif *gif, const colour *pixels, struct area area)
{
    int width = area.right - area.left + 1;
    SCOPED_MEMORY GifPixelType *line = alloc_array((size_t)width, sizeof *line);
    for (int y = area.top; y <= area.bottom; y++) {
        ptrdiff_t first = (ptrdiff_t)y * gif->width + area.left;
        const colour *row = pixels + first;
        colour *shown = gif->shown + first;
        for (int x = 0; x < width; x++)
            line[x] = shade_of(gif, row[x])->index | (row[x] == shown[x] ? UNCHANGED : 0);
        memcpy(shown, row, (size_t)width * sizeof *row);
        check(EGifPutLine(gif->file, line, width));
    }
}

void gif_add_frame(struct gif *gif, const colour *pixels, int hundredths)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, hundredths, UNCHANGED};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    check(EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, extension));

    struct area area = survey_changes(gif, pixels);
    GifColorType colours[INDICES];
    /* Gives each shade an index in the frame's table. Common shades, such as faces, come first. */
    qsort(gif->used, gif->used_count, sizeof(struct shade *), commoner_first);

    colour table[INDICES] = {0};
    for (int tolerance = 0; !fill_table(gif->used, gif->used_count, tolerance, table);)
        tolerance += 16 + tolerance / 2;
    for (int i = 0; i < INDICES; i++)
        colours[i] =
            (GifColorType){(GifByteType)colour_red(table[i]), (GifByteType)colour_green(table[i]),
                           (GifByteType)colour_blue(table[i])};
    check(EGifPutImageDesc(gif->file, area.left, area.top, area.right - area.left + 1,
                           area.bottom - area.top + 1, false,
                           &(ColorMapObject){INDICES, INDEX_BITS, false, colours}));
    put_pixels(gif, pixels, area);
}

#endif
