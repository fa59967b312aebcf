#include "export/mesh/paint.h"

#include <math.h>
#include <stdlib.h>

#include "export/bitmap.h"
#include "palette/palette.h"

enum { TEXTURE_SIDE = 256, MOST_CELLS = 32, COLOUR_STONE = 0x8C8680, COLOUR_DUST = 0xE6D6B4 };

struct coating paint_of(const struct catalogue *catalogue, int material)
{
    if (material == MATERIAL_BARRIER)
        return (struct coating){"barrier", .texture = NO_TEXTURE, .roughness = 1};
    struct coating paint = {.texture = NO_TEXTURE, .alpha = 1, .roughness = 0.9};
    if (material >= MATERIAL_FIRST_LOCK) {
        struct thing lock = thing_of_lock(THING_LOCK, material - MATERIAL_FIRST_LOCK, NO_TILE);
        snprintf(paint.name, sizeof paint.name, "lock_%c", GLYPH_FIRST_KEY + thing_lock(&lock));
        paint.colour = feature_of_thing(&lock).colour;
        return paint;
    }

    const struct kind_row *kind = &catalogue->kinds[material / MAX_BIOMES];
    const struct biome_row *biome = &catalogue->biomes[material % MAX_BIOMES];
    bool by_biome = kind->colour == BIOME_COLOUR;
    snprintf(paint.name, sizeof paint.name, "%s%s%s", kind->name, by_biome ? "_" : "",
             by_biome ? biome->name : "");
    paint.glows = kind->glows;

    /* The colours of the screen would be garish on a lit surface, so these are nearer to stone. */
    paint.colour = kind->colour;
    if (by_biome)
        paint.colour =
            colour_mix(biome->colour, kind->like == TILE_FLOOR ? COLOUR_DUST : COLOUR_STONE, 100);
    else if (material / MAX_BIOMES == TILE_TUNNEL)
        paint.colour = colour_mix(kind->colour, COLOUR_STONE, 128);

    if (kind->like == TILE_WATER || kind->like == TILE_SHALLOWS) {
        paint.texture = TEXTURE_RIPPLES;
        paint.alpha = kind->walkable ? 0.75 : 0.85;
        paint.roughness = 0.15;
    } else if (kind->like == TILE_LAVA) {
        bool usual = kind->colour == builtin_catalogue.kinds[TILE_LAVA].colour;
        paint.texture = usual ? TEXTURE_CRUST : TEXTURE_RIPPLES;
        paint.colour = usual ? 0xFFFFFF : paint.colour;
    } else if (kind->hidden || (kind->like != TILE_BRIDGE && kind->like != TILE_DOOR)) {
        paint.texture = TEXTURE_STONE;
    }
    return paint;
}

/* Scattered points that repeat with the texture. Each pixel lies in the cell of the nearest. */
struct cells {
    int across;
    struct seed {
        float x, y, tone;
    } seeds[MOST_CELLS][MOST_CELLS];
};

static void scatter(struct cells *cells, int across, struct rng *rng)
{
    cells->across = across;
    for (int i = 0; i < across * across; i++) {
        struct seed *seed = &cells->seeds[i / across][i % across];
        seed->x = (float)rng_below(rng, 256) / 256;
        seed->y = (float)rng_below(rng, 256) / 256;
        seed->tone = (float)rng_below(rng, 256) / 256;
    }
}

/* Returns the tone of a pixel's cell, and finds about how far it is from the cell's edge. */
static float sample(const struct cells *cells, int x, int y, float *to_edge)
{
    int across = cells->across, col = x * across / TEXTURE_SIDE, row = y * across / TEXTURE_SIDE;
    float within_x = (float)(x * across % TEXTURE_SIDE) / TEXTURE_SIDE;
    float within_y = (float)(y * across % TEXTURE_SIDE) / TEXTURE_SIDE;
    float nearest = 9, second = 9, tone = 0;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
            const struct seed *seed =
                &cells->seeds[(row + down) & (across - 1)][(col + right) & (across - 1)];
            float dx = (float)right + seed->x - within_x, dy = (float)down + seed->y - within_y;
            float square = dx * dx + dy * dy;
            tone = square < nearest ? seed->tone : tone;
            second = MIN(second, MAX(nearest, square));
            nearest = MIN(nearest, square);
        }
    *to_edge = sqrtf(second) - sqrtf(nearest);
    return tone;
}

struct pattern {
    enum texture texture;
    struct cells coarse, fine;
};

static colour paint_pixel(const struct pattern *pattern, int x, int y)
{
    float to_edge, to_fine_edge;
    float tone = sample(&pattern->coarse, x, y, &to_edge);
    if (pattern->texture == TEXTURE_RIPPLES)
        return colour_mix(0xFFFFFF, 0xD2DCE6, (int)(256 * MIN(to_edge * 4, 1)));
    if (pattern->texture == TEXTURE_CRUST)
        return colour_mix(0xFFD850, colour_mix(0x901800, 0xF85008, (int)(256 * tone)),
                          (int)(256 * MIN(to_edge * 3.5F, 1)));
    float fine_tone = sample(&pattern->fine, x, y, &to_fine_edge);
    float crack = MAX(1 - to_edge * 11, 0) * (0.3F + 0.7F * fine_tone);
    return colour_scale(0xFFFFFF, (int)(212 + 26 * tone + 18 * fine_tone - 80 * crack));
}

static void paint_row(void *pattern, int y, colour *pixels)
{
    for (int x = 0; x < TEXTURE_SIDE; x++)
        pixels[x] = paint_pixel(pattern, x, y);
}

char *paint_texture(enum texture texture, size_t *size)
{
    struct pattern pattern = {.texture = texture};
    struct rng rng = {texture};
    scatter(&pattern.coarse, 8, &rng);
    scatter(&pattern.fine, MOST_CELLS, &rng);
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    if (!stream)
        alloc_fail();
    struct bitmap bitmap = {
        .width = TEXTURE_SIDE, .height = TEXTURE_SIDE, .paint_row = paint_row, .context = &pattern};
    bool ok =
        bitmap_write(&bitmap, &(struct output){.path = "the texture"}, stream, &(struct error){0});
    if (fclose(stream) == 0 && ok)
        return bytes;
    free(bytes);
    return NULL;
}
