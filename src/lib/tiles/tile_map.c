#include "tiles/tile_map.h"

#include "yaml/node.h"

_Static_assert(MAX_KINDS <= 1 << KIND_BITS, "every kind has a pattern of bits of its own");

static bool has_bit(enum tile_kind kind, int bit)
{
    return kind > TILE_FLOOR && kind >> bit & 1;
}

enum tile_kind kind_planes_next(const struct kind_planes *planes, enum tile_kind after)
{
    for (unsigned kind = after + 1; kind < MAX_KINDS; kind = (kind | 63) + 1) {
        uint64_t later = planes->used[kind / 64] >> kind % 64;
        if (later)
            return (enum tile_kind)(kind + (unsigned)__builtin_ctzll(later));
    }
    return NO_KIND;
}

struct kind_planes kind_planes_clone(const struct kind_planes *planes)
{
    struct kind_planes clone = *planes;
    for (int bit = 0; bit < KIND_BITS; bit++)
        clone.bits[bit] = plane_clone(&planes->bits[bit]);
    return clone;
}

void kind_planes_mark(const struct kind_planes *planes, enum tile_kind kind, struct plane *tiles,
                      bool value)
{
    if (!(planes->used[kind / 64] >> kind % 64 & 1))
        return;
    SCOPED(plane_free) struct plane found = plane_clone(&planes->bits[__builtin_ctz(kind)]);
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words && bit != __builtin_ctz(kind))
            (has_bit(kind, bit) ? plane_keep : plane_remove)(&found, &planes->bits[bit]);
    (value ? plane_add : plane_remove)(tiles, &found);
}

void kind_planes_reserve(struct kind_planes *planes, enum tile_kind kind, const struct plane *model)
{
    if (kind <= TILE_FLOOR || planes->used[kind / 64] >> kind % 64 & 1)
        return;
    planes->used[kind / 64] |= (uint64_t)1 << kind % 64;
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (has_bit(kind, bit) && !planes->bits[bit].words)
            planes->bits[bit] = plane_make_like(model);
}

void kind_planes_put_span(struct kind_planes *planes, int row, int first, int last,
                          enum tile_kind kind)
{
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            plane_put_span(&planes->bits[bit], row, first, last, has_bit(kind, bit));
}

void kind_planes_put(struct kind_planes *planes, const struct plane *tiles, enum tile_kind kind)
{
    for (int bit = 0; bit < KIND_BITS; bit++)
        if (planes->bits[bit].words)
            (has_bit(kind, bit) ? plane_add : plane_remove)(&planes->bits[bit], tiles);
}

struct tile_map tile_map_make(const struct catalogue *catalogue, struct plane floor)
{
    return (struct tile_map){shared_keep(catalogue), floor, plane_clone(&floor), .start = NO_TILE,
                             .exit = NO_TILE};
}

/* Gives a map its own copies of the lists that it has taken from another by assignment. */
static void unshare_objects(struct tile_map *map)
{
    LIST_UNSHARE(map->things);
    LIST_UNSHARE(map->vaults);
    LIST_UNSHARE(map->vault_spans);
    LIST_UNSHARE(map->data);
    LIST_EACH(map->data, data)
        node_share(*data);
}

struct tile_map tile_map_clone(const struct tile_map *map)
{
    struct tile_map clone = *map;
    shared_keep(map->catalogue);
    clone.walkable = plane_clone(&map->walkable);
    clone.clear = plane_clone(&map->clear);
    clone.kinds = kind_planes_clone(&map->kinds);
    unshare_objects(&clone);
    clone.biomes = map->biomes ? alloc_copy(map->biomes, map->biome_count, 1) : NULL;
    return clone;
}

void tile_map_free(struct tile_map *map)
{
    shared_release(map->catalogue);
    plane_free(&map->walkable);
    plane_free(&map->clear);
    for (int bit = 0; bit < KIND_BITS; bit++)
        plane_free(&map->kinds.bits[bit]);
    free(map->things.items);
    free(map->vaults.items);
    free(map->vault_spans.items);
    LIST_EACH(map->data, data)
        node_release(*data);
    free(map->data.items);
    free(map->biomes);
    *map = (struct tile_map){0};
}

size_t tile_map_size(const struct tile_map *map)
{
    size_t words = plane_words(&map->walkable) + plane_words(&map->clear);
    for (int bit = 0; bit < KIND_BITS; bit++)
        words += plane_words(&map->kinds.bits[bit]);
    return words * sizeof(uint64_t) + map->things.count * sizeof(struct thing) + map->biome_count;
}

void tile_map_get_row(const struct tile_map *map, int row, uint8_t *kinds)
{
    _Static_assert(TILE_WALL == 0 && TILE_FLOOR == 1, "an unpacked bit is a kind");
    plane_unpack_row(&map->walkable, row, kinds);
    uint64_t seen[PLANE_MAX_STRIDE] = {0};
    for (int bit = 0; bit < KIND_BITS; bit++) {
        const struct plane *plane = &map->kinds.bits[bit];
        for (int i = 0; plane->words && i < plane->stride; i++) {
            uint64_t word = plane_row(plane, row)[i];
            for (uint64_t rest = word; rest; rest &= rest - 1) {
                int col = __builtin_ctzll(rest);
                uint8_t *kind = &kinds[i * PLANE_WORD_BITS + col];
                *kind = (uint8_t)((seen[i] >> col & 1 ? *kind : 0) | 1 << bit);
            }
            seen[i] |= word;
        }
    }
}

void tile_map_glyph_row(const struct tile_map *map, int row, char *glyphs)
{
    char of_kind[MAX_KINDS + 1];
    catalogue_glyphs(map->catalogue, of_kind);
    tile_map_get_row(map, row, (uint8_t *)glyphs);
    for (int col = 0, width = map->walkable.width; col < width; col++)
        glyphs[col] = of_kind[(uint8_t)glyphs[col]];
}

int tile_map_count(const struct tile_map *map, enum tile_kind kind)
{
    SCOPED(plane_free) struct plane tiles = tile_map_tiles_of(map, kind);
    return plane_count(&tiles);
}

/* Returns the tiles of one kind, or with `alike` those of every kind that is like it. */
static struct plane select_tiles(const struct tile_map *map, enum tile_kind wanted, bool alike)
{
    bool plain = wanted <= TILE_FLOOR;
    struct plane tiles = plain ? plane_clone(&map->walkable) : plane_make_like(&map->walkable);
    if (wanted == TILE_WALL)
        plane_invert(&tiles);
    KIND_PLANES_EACH(&map->kinds, kind) {
        const struct kind_row *row = &map->catalogue->kinds[kind];
        bool belongs = kind == wanted || (alike && row->like == wanted);
        if (belongs || (plain && row->walkable == (wanted == TILE_FLOOR)))
            kind_planes_mark(&map->kinds, kind, &tiles, belongs);
    }
    return tiles;
}

struct plane tile_map_tiles_of(const struct tile_map *map, enum tile_kind kind)
{
    return select_tiles(map, kind, false);
}

struct plane tile_map_tiles_like(const struct tile_map *map, enum tile_kind kind)
{
    return select_tiles(map, kind, true);
}

struct plane tile_map_open_tiles(const struct tile_map *map)
{
    struct plane open = tile_map_tiles_like(map, TILE_WALL);
    plane_invert(&open);
    return open;
}

void tile_map_set_span(struct tile_map *map, int row, int first, int last, enum tile_kind kind)
{
    kind_planes_reserve(&map->kinds, kind, &map->walkable);
    kind_planes_put_span(&map->kinds, row, first, last, kind);
    plane_put_span(&map->walkable, row, first, last, map->catalogue->kinds[kind].walkable);
    plane_put_span(&map->clear, row, first, last, !map->catalogue->kinds[kind].opaque);
}

void tile_map_set(struct tile_map *map, struct tile tile, enum tile_kind kind)
{
    tile_map_set_span(map, tile.row, tile.col, tile.col, kind);
    if (!map->catalogue->kinds[kind].walkable && tile_map_thing_at(map, tile))
        things_keep(&map->things, &map->walkable);
}

void tile_map_paint(struct tile_map *map, const struct plane *tiles, enum tile_kind kind)
{
    const struct kind_row *row = &map->catalogue->kinds[kind];
    kind_planes_reserve(&map->kinds, kind, &map->walkable);
    kind_planes_put(&map->kinds, tiles, kind);
    (row->walkable ? plane_add : plane_remove)(&map->walkable, tiles);
    (row->opaque ? plane_remove : plane_add)(&map->clear, tiles);
    things_keep(&map->things, &map->walkable);
}

/* Gathers each bit of a word's worth of kinds into a word of its own, eight tiles at a time. */
static void slice_kinds(const uint8_t kinds[PLANE_WORD_BITS], uint64_t slices[KIND_BITS])
{
    for (int first = 0; first < PLANE_WORD_BITS; first += 8) {
        uint64_t bytes = 0;
        UNROLL(8)
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)(kinds + first)[i] << 8 * i;
        slices[0] |= ((bytes & 0x0101010101010101) * 0x0102040810204080 >> 56) << first;
        for (int bit = 1; bit < KIND_BITS && bytes & 0xFEFEFEFEFEFEFEFE; bit++)
            slices[bit] |= ((bytes >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56)
                           << first;
    }
}

static uint64_t tiles_with_kind(const uint64_t slices[KIND_BITS], enum tile_kind kind)
{
    uint64_t tiles = UINT64_MAX;
    for (int bit = 0; bit < KIND_BITS; bit++)
        tiles &= slices[bit] ^ ((uint64_t)(kind >> bit & 1) - 1);
    return tiles;
}

/* Fills one word of a row, a kind at a time. */
static void fill_word(struct tile_map *map, int row, int word, const uint8_t kinds[PLANE_WORD_BITS])
{
    uint64_t slices[KIND_BITS] = {0};
    slice_kinds(kinds, slices);
    for (uint64_t left = ~tiles_with_kind(slices, TILE_WALL), tiles; left; left &= ~tiles) {
        enum tile_kind kind = kinds[__builtin_ctzll(left)];
        tiles = tiles_with_kind(slices, kind);
        kind_planes_reserve(&map->kinds, kind, &map->walkable);
        for (unsigned bits = kind > TILE_FLOOR ? kind : 0; bits; bits &= bits - 1)
            plane_row(&map->kinds.bits[__builtin_ctz(bits)], row)[word] |= tiles;
        plane_row(&map->walkable, row)[word] |= map->catalogue->kinds[kind].walkable ? tiles : 0;
        plane_row(&map->clear, row)[word] |= map->catalogue->kinds[kind].opaque ? 0 : tiles;
    }
}

void tile_map_fill_row(struct tile_map *map, int row, const uint8_t *kinds)
{
    for (int first = 0, width = map->walkable.width; first < width; first += PLANE_WORD_BITS) {
        uint8_t padded[PLANE_WORD_BITS] = {TILE_WALL};
        memcpy(padded, kinds + first, (size_t)MIN(PLANE_WORD_BITS, width - first));
        fill_word(map, row, first / PLANE_WORD_BITS, padded);
    }
}

void tile_map_reshape(struct tile_map *map, const struct plane *walkable)
{
    SCOPED(plane_free) struct plane changed = plane_clone(&map->walkable);
    plane_remove(&changed, walkable);
    tile_map_paint(map, &changed, TILE_WALL);
    plane_copy(&changed, walkable);
    plane_remove(&changed, &map->walkable);
    KIND_PLANES_EACH(&map->kinds, kind) {
        if (map->catalogue->kinds[kind].walkable)
            continue;
        SCOPED(plane_free) struct plane crossed = tile_map_tiles_of(map, kind);
        plane_keep(&crossed, &changed);
        plane_remove(&changed, &crossed);
        tile_map_paint(map, &crossed, kind_crossing(&map->catalogue->kinds[kind]));
    }
    tile_map_paint(map, &changed, TILE_TUNNEL);
}

void tile_map_use(struct tile_map *map, const struct catalogue *catalogue)
{
    const struct catalogue *old = map->catalogue;
    map->catalogue = shared_keep(catalogue);
    shared_release(old);
}

void tile_map_add_vault(struct tile_map *map, const char *name, struct tile at, int turn,
                        const span_list *spans)
{
    struct placed_vault vault = {"", at, turn, map->vault_spans.count, spans ? spans->count : 0};
    text_append(vault.name, sizeof vault.name, "%s", name);
    LIST_ADD(map->vaults, vault);
    for (size_t i = 0; spans && i < spans->count; i++)
        LIST_ADD(map->vault_spans, spans->items[i]);
}

struct plane tile_map_vault_tiles(const struct tile_map *map, const char *name)
{
    struct plane tiles = plane_make_like(&map->walkable);
    LIST_EACH(map->vaults, vault)
        if (vault->span_count && (!name || text_same_name(vault->name, name)))
            plane_put_spans(&tiles, map->vault_spans.items + vault->first_span, vault->span_count,
                            true);
    return tiles;
}

int tile_map_add_data(struct tile_map *map, const struct node *data)
{
    enum { RECENT = 256 }; /* A preset has no more different ones, and a search must end. */
    uint64_t hash = node_hash(data);
    for (size_t i = map->data.count; i > 0 && i + RECENT > map->data.count; i--)
        if (node_hash(map->data.items[i - 1]) == hash)
            return (int)i;
    LIST_ADD(map->data, node_share(data));
    return (int)map->data.count;
}

void tile_map_copy_objects(struct tile_map *map, const struct tile_map *from, struct tile by)
{
    map->things = from->things;
    map->vaults = from->vaults;
    map->vault_spans = from->vault_spans;
    map->data = from->data;
    unshare_objects(map);
    LIST_EACH(map->things, thing)
        thing->at = tile_moved(thing->at, by);
    LIST_EACH(map->vaults, vault)
        vault->at = tile_moved(vault->at, by);
    LIST_EACH(map->vault_spans, span)
        *span = span_moved(*span, by);
    map->start = tile_moved(from->start, by);
    map->exit = tile_moved(from->exit, by);
}

struct plane tile_map_passable(const struct tile_map *map, unsigned keys)
{
    struct plane passable = plane_clone(&map->walkable);
    KIND_PLANES_EACH(&map->kinds, kind)
        if (map->catalogue->kinds[kind].optional && !(keys & KEY_TO_OPTIONAL))
            kind_planes_mark(&map->kinds, kind, &passable, false);
    LIST_EACH(map->things, thing)
        if (thing_is_locked(thing, keys))
            plane_put(&passable, thing->at, false);
    return passable;
}

bool tile_map_has_optional(const struct tile_map *map)
{
    KIND_PLANES_EACH(&map->kinds, kind)
        if (map->catalogue->kinds[kind].optional)
            return true;
    return false;
}

struct plane tile_map_bare_ground(const struct tile_map *map)
{
    struct plane ground = plane_clone(&map->walkable);
    KIND_PLANES_EACH(&map->kinds, kind) {
        const struct kind_row *row = &map->catalogue->kinds[kind];
        if (row->walkable &&
            (row->optional || (row->like != TILE_FLOOR && row->like != TILE_TUNNEL)))
            kind_planes_mark(&map->kinds, kind, &ground, false);
    }
    LIST_EACH(map->things, thing)
        plane_put(&ground, thing->at, false);
    return ground;
}

/* Words of zeros are left out, so that an empty plane hashes like one that was never made. */
static struct rng hash_plane(const struct plane *plane, uint64_t label, struct rng hash)
{
    for (size_t i = 0; i < plane_words(plane); i++)
        if (plane->words[i])
            hash = rng_branch(rng_branch(hash, i * (KIND_BITS + 1) + label), plane->words[i]);
    return hash;
}

struct rng tile_map_hash(const struct tile_map *map, struct rng hash)
{
    hash = rng_branch_pair(hash, map->walkable.width, map->walkable.height);
    hash = hash_plane(&map->walkable, KIND_BITS, hash);
    for (unsigned bit = 0; bit < KIND_BITS; bit++)
        hash = hash_plane(&map->kinds.bits[bit], bit, hash);
    LIST_EACH(map->things, thing) {
        hash = rng_branch_pair(hash, thing->at.col, thing->at.row);
        hash = rng_branch_text(rng_branch(hash, (uint64_t)thing->type << 8 | (uint8_t)thing->glyph),
                               thing->name);
        if (thing->group || thing->data)
            hash = rng_branch(rng_branch(hash, (uint64_t)thing->group),
                              thing->data ? node_hash(tile_map_data(map, thing)) : 0);
    }
    LIST_EACH(map->vaults, vault)
        hash = rng_branch_pair(rng_branch_text(hash, vault->name), vault->at.col, vault->at.row);
    return hash;
}
