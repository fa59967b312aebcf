#include "tiles/catalogue.h"

#include "base/rng.h"
#include "yaml/node.h"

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

static void catalogue_free(void *object)
{
    struct catalogue *catalogue = object;
    LIST_EACH(catalogue->drawings, drawing)
        free(drawing->rows);
    free(catalogue->drawings.items);
    node_release(catalogue->drawing_tree);
    free(catalogue->things.items);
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

static int compare_drawings(const void *a, const void *b)
{
    return node_compare_keys(((const struct drawing_row *)a)->name,
                             ((const struct drawing_row *)b)->name);
}

const struct drawing_row *catalogue_find_drawing(const struct catalogue *catalogue,
                                                 const char *name)
{
    return catalogue->drawings.count
               ? bsearch(&(struct drawing_row){.name = name}, catalogue->drawings.items,
                         catalogue->drawings.count, sizeof(struct drawing_row), compare_drawings)
               : NULL;
}

/* The built-in catalogue has the hash 0, and so has one that only changes its colours. */
void catalogue_seal(struct catalogue *catalogue)
{
    catalogue->shared.hash = hash_rows(catalogue) ^ hash_rows(&builtin_catalogue);
    LIST_SORT(catalogue->drawings, compare_drawings);
}

enum tile_kind catalogue_need_kind(struct catalogue *catalogue, const char *name,
                                   enum tile_kind like)
{
    enum tile_kind kind = catalogue_kind_by_name(catalogue, name);
    if (kind == NO_KIND && catalogue->kind_count < MAX_KINDS) {
        kind = (enum tile_kind)catalogue->kind_count++;
        catalogue->kinds[kind] = catalogue->kinds[like];
        snprintf(catalogue->kinds[kind].name, NAME_SIZE, "%s", name);
    }
    return kind;
}

enum biome catalogue_need_biome(struct catalogue *catalogue, const char *name, enum biome like)
{
    enum biome biome = catalogue_biome_by_name(catalogue, name);
    if (biome == NO_BIOME && catalogue->biome_count < MAX_BIOMES) {
        biome = (enum biome)catalogue->biome_count++;
        catalogue->biomes[biome] = catalogue->biomes[like];
        snprintf(catalogue->biomes[biome].name, NAME_SIZE, "%s", name);
    }
    return biome;
}

/* Returns the index of the first thing whose name is not before `name`. */
static size_t thing_index(const struct catalogue *catalogue, const char *name)
{
    size_t low = 0, high = catalogue->things.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(catalogue->things.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct thing_row *catalogue_find_thing(const struct catalogue *catalogue, const char *name)
{
    size_t index = thing_index(catalogue, name);
    const struct thing_row *row =
        index < catalogue->things.count ? &catalogue->things.items[index] : NULL;
    return row && strcmp(row->name, name) == 0 ? row : NULL;
}

struct thing_row *catalogue_add_thing(struct catalogue *catalogue, const char *name, char glyph)
{
    catalogue->shows_thing[(int)glyph] = true;
    size_t index = thing_index(catalogue, name);
    if (catalogue_find_thing(catalogue, name))
        return &catalogue->things.items[index];
    LIST_RESERVE(catalogue->things, 1);
    struct thing_row *row = &catalogue->things.items[index];
    memmove(row + 1, row, (catalogue->things.count++ - index) * sizeof *row);
    *row = (struct thing_row){.glyph = glyph};
    snprintf(row->name, sizeof row->name, "%s", name);
    return row;
}

/* `secret` gives its glyph up to any thing that wants it. */
bool catalogue_suits_thing(const struct catalogue *catalogue, uint32_t glyph)
{
    enum tile_kind kind = catalogue_kind_by_glyph(catalogue, glyph);
    return glyph > ' ' && glyph <= '~' && (kind == NO_KIND || kind == TILE_SECRET) &&
           glyph != GLYPH_START && glyph != GLYPH_EXIT && glyph != GLYPH_TREASURE &&
           glyph != GLYPH_PLAYER;
}

char catalogue_spare_glyph(const struct catalogue *catalogue, char wanted,
                           const bool taken[ASCII_GLYPHS])
{
    /* The best-looking ones come first. The letters of locks and keys are left out. */
    static const char spares[] =
        "%&!?/|*(){}[]0123456789;_\\`\"ijklmnopqrstuvwxyzIJKLMNOPQRSTUVWXYZ";
    const char *first = wanted ? strchr(spares, wanted) : NULL;
    for (size_t i = 0; i < sizeof spares - 1; i++) {
        int glyph =
            (uint8_t)spares[(i + (size_t)(first ? first - spares : 0)) % (sizeof spares - 1)];
        if (!catalogue->shows_thing[glyph] && !(taken && taken[glyph]) &&
            catalogue_kind_by_glyph(catalogue, (uint32_t)glyph) == NO_KIND)
            return (char)glyph;
    }
    return 0;
}

char catalogue_thing_glyph(const struct catalogue *catalogue, const char *name,
                           const bool taken[ASCII_GLYPHS])
{
    const struct thing_row *row = catalogue_find_thing(catalogue, name);
    char glyph = (char)(row ? row->glyph : catalogue_spare_glyph(catalogue, 0, taken));
    for (char shared = '!'; !glyph; shared++)
        glyph = (char)(catalogue_suits_thing(catalogue, (uint8_t)shared) ? shared : 0);
    return glyph;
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
