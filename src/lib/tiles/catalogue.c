#include "tiles/catalogue.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/rng.h"
#include "base/text.h"

const char *const biome_names[] = {"lava", "water", "moss", "ice", "rock", NULL};

/* clang-format off */
const struct catalogue builtin_catalogue = {
    .kind_count = BUILTIN_KINDS,
    .biome_count = BUILTIN_BIOMES,
    .kinds = {
        {"wall",     '#',  TILE_WALL,     BIOME_COLOUR, .cost = 1, .opaque = true},
        {"floor",    '.',  TILE_FLOOR,    BIOME_COLOUR, .cost = 1, .walkable = true},
        {"tunnel",   ',',  TILE_TUNNEL,   0xC8A454, .cost = 1, .walkable = true},
        {"shallows", '-',  TILE_SHALLOWS, 0x4088A8, .cost = 1, .walkable = true},
        {"bridge",   '=',  TILE_BRIDGE,   0x8A5C2C, .cost = 1, .walkable = true},
        {"water",    '~',  TILE_WATER,    0x185CA8, .cost = 1},
        {"lava",     '^',  TILE_LAVA,     0xFF5808, .cost = 1, .glows = true},
        {"chasm",    ':',  TILE_CHASM,    0x3C145A, .cost = 1},
        {"door",     '+',  TILE_DOOR,     0xA85820, .cost = 1, .walkable = true, .opaque = true},
        {"secret",   '\'', TILE_DOOR,     BIOME_COLOUR, .cost = 1, .walkable = true, .opaque = true,
                                                    .optional = true, .hidden = true},
    },
    .biomes = {
        {"lava",  'l', BIOME_LAVA,  0x845C4E, .pool = TILE_LAVA},
        {"water", 'w', BIOME_WATER, 0x52847E, .pool = TILE_WATER},
        {"moss",  'm', BIOME_MOSS,  0x608444, .pool = TILE_WATER},
        {"ice",   'i', BIOME_ICE,   0x8494B4, .pool = TILE_WATER},
        {"rock",  'r', BIOME_ROCK,  0x867A64, .pool = TILE_CHASM},
    },
};
/* clang-format on */

static void catalogue_free(void *catalogue)
{
    free(catalogue);
}

struct catalogue *catalogue_make(void)
{
    struct catalogue *catalogue = alloc_copy(&builtin_catalogue, 1, sizeof *catalogue);
    shared_begin(&catalogue->shared, catalogue_free);
    return catalogue;
}

static uint64_t hash_rows(const struct catalogue *catalogue)
{
    struct rng hash = {0};
    KINDS_EACH(catalogue, number) {
        const struct kind_row *kind = &catalogue->kinds[number];
        hash = rng_branch_pair(rng_branch_text(hash, kind->name), kind->glyph, (int)kind->like);
        hash = rng_branch_pair(hash, kind->walkable + 2 * kind->opaque + 4 * kind->optional,
                               kind->cost);
    }
    BIOMES_EACH(catalogue, number) {
        const struct biome_row *biome = &catalogue->biomes[number];
        hash =
            rng_branch_pair(rng_branch_text(hash, biome->name), (int)biome->like, (int)biome->pool);
    }
    return hash.state;
}

/* The built-in catalogue has the hash 0, and so has one that only changes its colours. */
void catalogue_seal(struct catalogue *catalogue)
{
    catalogue->shared.hash = hash_rows(catalogue) ^ hash_rows(&builtin_catalogue);
}

enum tile_kind catalogue_kind_by_glyph(const struct catalogue *catalogue, uint32_t glyph)
{
    KINDS_EACH(catalogue, kind)
        if ((uint32_t)catalogue->kinds[kind].glyph == glyph)
            return kind;
    return NO_KIND;
}

enum tile_kind catalogue_kind_by_name(const struct catalogue *catalogue, const char *name)
{
    KINDS_EACH(catalogue, kind)
        if (text_same_name(catalogue->kinds[kind].name, name))
            return kind;
    return NO_KIND;
}

enum biome catalogue_biome_by_initial(const struct catalogue *catalogue, char initial)
{
    BIOMES_EACH(catalogue, biome)
        if (catalogue->biomes[biome].initial == initial)
            return biome;
    return NO_BIOME;
}

enum biome catalogue_biome_by_name(const struct catalogue *catalogue, const char *name)
{
    BIOMES_EACH(catalogue, biome)
        if (text_same_name(catalogue->biomes[biome].name, name))
            return biome;
    return NO_BIOME;
}

void catalogue_glyphs(const struct catalogue *catalogue, char glyphs[MAX_KINDS + 1])
{
    KINDS_EACH(catalogue, kind)
        glyphs[kind] = catalogue->kinds[kind].glyph;
    glyphs[catalogue->kind_count] = '\0';
}

void catalogue_initials(const struct catalogue *catalogue, char initials[MAX_BIOMES + 1])
{
    BIOMES_EACH(catalogue, biome)
        initials[biome] = catalogue->biomes[biome].initial;
    initials[catalogue->biome_count] = '\0';
}
