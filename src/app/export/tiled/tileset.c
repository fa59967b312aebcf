/* Reads a user's own tileset, and chooses one of its tiles for each cell of a layer. */
#include "export/tiled/inside.h"

enum { MASKS = 256, MOST_ID = (1 << 21) - 1, MOST_TILES = 1 << 14, LONGEST_SIDE = 1024 };

int tileset_reduce_mask(const struct grid *grid, int mask, bool set)
{
    enum { SIDES = 0x55 };
    if (grid->shape != SHAPE_SQUARE)
        return mask;
    int like = (set ? mask : ~mask) & SIDES;
    return mask & (SIDES | (like << 1 & (like >> 1 | like << 7)));
}

/* Reading */

static int read_mask(const struct node *tile, int id, const char *name, struct error *error)
{
    const struct node *value = tiled_property(tile, name);
    uint64_t number = 0;
    if (!value || !*value->text)
        return ABSENT;
    if (!text_to_unsigned(value->text, &number) || number >= MASKS)
        error_add(error, value->location,
                  "the %s of tile %d must be a whole number from 0 to %d, not \"%.40s\"", name, id,
                  MASKS - 1, value->text);
    return (int)(number % MASKS);
}

static void read_tile(struct tileset *tileset, const struct node *tile, struct error *error)
{
    struct art art = {.kind = tiled_property(tile, "kind"), tiled_property(tile, "biome")};
    tileset->has_shapes |= node_find(node_find(tile, "objectgroup"), "objects") != NULL;
    if (!art.kind || !*art.kind->text)
        return;
    art.id = data_number(tile, "id", 0, MOST_ID, error);
    art.biome = art.biome && *art.biome->text ? art.biome : NULL;
    art.mask = read_mask(tile, art.id, "mask", error);
    art.pool = read_mask(tile, art.id, "pool", error);
    /* A tile that is never to be picked still serves where nothing else fits. */
    art.probability =
        node_find(tile, "probability") ? fmax(data_real(tile, "probability"), 1e-9) : 1;
    LIST_ADD(tileset->arts, art);
}

/* Pictures may be larger than the cells that they stand on, whose size is then that of the grid. */
bool tileset_read(struct tileset *tileset, const char *path, struct error *error)
{
    *tileset = (struct tileset){.path = path, .side = ABSENT};
    int before = error->count;
    if (!tiled_tileset_read(&tileset->tree, path, error))
        return false;
    const struct node *root = tileset->tree.root, *tiles = data_list(root, "tiles");
    const struct node *grid = node_find(root, "grid");
    tileset->size.x =
        data_number(grid ? grid : root, grid ? "width" : "tilewidth", 4, LONGEST_SIDE, error);
    tileset->size.y =
        data_number(grid ? grid : root, grid ? "height" : "tileheight", 4, LONGEST_SIDE, error);
    node_number(tiled_property(root, "hexsidelength"), 0, LONGEST_SIDE, &tileset->side, error);
    NODE_EACH(tiles, tile)
        read_tile(tileset, tile, error);
    if (!tileset->arts.count)
        error_add(error, LOCATION_NAMED(path),
                  "no tile has the property `kind`; in Tiled, give each its kind, such as wall or "
                  "floor, or begin from `hexcave generate -o starter.tsx`");
    if (tileset->arts.count > MOST_TILES)
        error_add(error, LOCATION_NAMED(path), "more than the limit of %d tiles have a kind",
                  MOST_TILES);
    return error->count == before;
}

void tileset_free(struct tileset *tileset)
{
    yaml_tree_free(&tileset->tree);
    free(tileset->arts.items);
}

bool tileset_check_shape(const struct tileset *tileset, const struct grid *grid,
                         struct error *error)
{
    const struct node *shape = tiled_property(tileset->tree.root, "shape");
    const char *wanted = shape_names[grid->shape];
    if (shape && text_find_name(shape_names, shape->text) >= 0 &&
        !text_same_name(shape->text, wanted))
        return error_add(error, shape->location, "these tiles are %s, but grid.shape is %s",
                         shape->text, wanted);
    LIST_EACH(tileset->arts, art)
        if (MAX(art->mask, art->pool) >= 1 << grid->facts->neighbour_count)
            return error_add(error, art->kind->location,
                             "tile %d has a mask for squares, but grid.shape is %s", art->id,
                             wanted);
    return true;
}

/* Choosing */

/* The tiles that fit equally well, as a part of the dresser's list of fits. */
struct choice {
    int first, count;
};

/* The tiles that fit one kind and biome best, among which the masks decide. */
struct group {
    struct choice arts;
    int masks, pools;       /* how many values of each can make a difference: MASKS, or only 1 */
    struct choice *choices; /* by mask and pool; NULL until the group has been gathered */
};

struct dresser {
    const struct output *output;
    const struct layer *layer;
    const struct art *arts;
    struct plane open, dry; /* the tiles that are not wall, and those that are not pool */
    struct group groups[MAX_KINDS][MAX_BIOMES];
    LIST_OF(int) fits;           /* indexes of arts */
    struct tile_traits traits[]; /* the kind and the biome of each art, in this world */
};

struct dresser *dresser_make(const struct output *output, const struct layer *layer)
{
    const struct tileset *tileset = output->tileset;
    const struct catalogue *catalogue = layer->map.catalogue;
    struct dresser *dresser =
        alloc_array(1, sizeof *dresser + tileset->arts.count * sizeof *dresser->traits);
    *dresser = (struct dresser){output, layer, tileset->arts.items,
                                tile_map_open_tiles(&layer->map), .dry = plane_make(&layer->grid)};
    plane_invert(&dresser->dry);
    KINDS_EACH(catalogue, kind) {
        const struct kind_row *row = &catalogue->kinds[kind];
        bool wet = kind_is_pool(row) || row->like == TILE_BRIDGE;
        if (!wet && !row->hidden) /* A secret door must not show in the walls beside it. */
            continue;
        SCOPED(plane_free) struct plane tiles = tile_map_tiles_of(&layer->map, kind);
        plane_remove(wet ? &dresser->dry : &dresser->open, &tiles);
    }
    for (size_t i = 0, strangers = 0; i < tileset->arts.count; i++) {
        const struct art *art = &dresser->arts[i];
        struct tile_traits *traits = &dresser->traits[i];
        traits->kind = catalogue_kind_by_name(catalogue, art->kind->text);
        traits->biome =
            art->biome ? catalogue_biome_by_name(catalogue, art->biome->text) : NO_BIOME;
        const struct node *unknown = traits->kind == NO_KIND ? art->kind : art->biome;
        if (unknown && (traits->kind == NO_KIND || traits->biome == NO_BIOME) && !strangers++)
            notes_add(output->notes, "%s:%d: this world has no %s \"%.40s\"", tileset->path,
                      unknown->location.line, unknown == art->kind ? "kind" : "biome",
                      unknown->text);
    }
    return dresser;
}

void dresser_free(struct dresser *dresser)
{
    if (!dresser)
        return;
    for (int i = 0; i < MAX_KINDS * MAX_BIOMES; i++)
        free(dresser->groups[i / MAX_BIOMES][i % MAX_BIOMES].choices);
    plane_free(&dresser->open);
    plane_free(&dresser->dry);
    free(dresser->fits.items);
    free(dresser);
}

/* Adds an art to the choice that ends the list of fits, which keeps those of the *least misfit. */
static void offer(struct dresser *dresser, struct choice *choice, int *least, int art, int misfit)
{
    if (misfit > *least)
        return;
    choice->count = misfit < *least ? 1 : choice->count + 1;
    *least = misfit;
    dresser->fits.count = (size_t)(choice->first + choice->count - 1);
    LIST_ADD(dresser->fits, art);
}

/* A tile's kind counts first, and then its biome. */
static struct group gather_group(struct dresser *dresser, const struct tile_traits *cell)
{
    enum { OWN_BIOME, LIKE_BIOME, ANY_BIOME, OTHER_BIOME, BIOME_RANKS };
    const struct tileset *tileset = dresser->output->tileset;
    const struct catalogue *catalogue = dresser->layer->map.catalogue;
    struct group group = {{(int)dresser->fits.count, 0}, 1, 1, NULL};
    for (int i = 0, least = INT_MAX; i < (int)tileset->arts.count; i++) {
        const struct tile_traits *traits = &dresser->traits[i];
        int kind = tiled_stand_in_rank(catalogue, cell->kind, traits->kind);
        int biome = traits->biome == cell->biome                           ? OWN_BIOME
                    : traits->biome == catalogue->biomes[cell->biome].like ? LIKE_BIOME
                    : !dresser->arts[i].biome                              ? ANY_BIOME
                                                                           : OTHER_BIOME;
        if (kind >= 0)
            offer(dresser, &group.arts, &least, i, kind * BIOME_RANKS + biome);
    }
    for (int i = 0; i < group.arts.count; i++) {
        const struct art *art = &dresser->arts[dresser->fits.items[group.arts.first + i]];
        group.masks = art->mask == ABSENT ? group.masks : MASKS;
        group.pools = art->pool == ABSENT ? group.pools : MASKS;
    }
    group.choices = alloc_zeroed((size_t)group.masks * (size_t)group.pools, sizeof *group.choices);
    if (!group.arts.count)
        notes_add(dresser->output->notes, "%s has no tile of the kind %s, so a plain one is used",
                  tileset->path, catalogue->kinds[cell->kind].name);
    return group;
}

/*
 * A wrong side is worse than a tile without a mask, which is worse than wrong corners. Corners that
 * make no difference only break a tie.
 */
static int mask_misfit(const struct grid *grid, int mask, int wanted, bool set)
{
    enum { IDLE_CORNER = 1, CORNER = 5, NO_MASK = 25, SIDE = 26, CORNERS = 0xAA };
    if (mask == ABSENT)
        return NO_MASK;
    unsigned corners = grid->shape == SHAPE_SQUARE ? CORNERS : 0, wrong = (unsigned)(mask ^ wanted);
    unsigned seen =
        (unsigned)(tileset_reduce_mask(grid, mask, set) ^ tileset_reduce_mask(grid, wanted, set));
    return SIDE * __builtin_popcount(wrong & ~corners) +
           CORNER * __builtin_popcount(seen & corners) +
           IDLE_CORNER * __builtin_popcount(wrong & corners);
}

static struct choice find_choice(struct dresser *dresser, struct choice among,
                                 const struct tile_traits *cell)
{
    const struct layer *layer = dresser->layer;
    struct choice choice = {(int)dresser->fits.count, 0};
    for (int i = 0, least = INT_MAX; i < among.count; i++) {
        int art = dresser->fits.items[among.first + i];
        bool is_wall = layer->map.catalogue->kinds[dresser->traits[art].kind].like == TILE_WALL;
        offer(dresser, &choice, &least, art,
              mask_misfit(&layer->grid, dresser->arts[art].mask, cell->mask, is_wall) +
                  mask_misfit(&layer->grid, dresser->arts[art].pool, cell->pool, true));
    }
    return choice;
}

/* Returns ABSENT if no tile is of the cell's kind or can stand in for it. */
static int choose_art(struct dresser *dresser, const struct tile_traits *cell, struct rng chance)
{
    struct group *group = &dresser->groups[cell->kind][cell->biome];
    if (!group->masks)
        *group = gather_group(dresser, cell);
    if (!group->arts.count)
        return ABSENT;
    struct choice *choice = &group->choices[(cell->mask & (group->masks - 1)) * group->pools +
                                            (cell->pool & (group->pools - 1))];
    if (!choice->count)
        *choice = find_choice(dresser, group->arts, cell);

    const int *fits = dresser->fits.items + choice->first;
    double left = 0;
    for (int i = 0; i < choice->count; i++)
        left += dresser->arts[fits[i]].probability;
    left *= (double)(rng_next(&chance) >> 11) / 0x1p53;
    int chosen = 0;
    while (chosen < choice->count - 1 && (left -= dresser->arts[fits[chosen]].probability) >= 0)
        chosen++;
    return fits[chosen];
}

void dresser_row(struct dresser *dresser, int row, const uint8_t *kinds, struct dressed_cell *cells)
{
    const struct layer *layer = dresser->layer;
    uint8_t masks[GRID_MAX_SIDE], pools[GRID_MAX_SIDE];
    mask_row(&layer->grid, &dresser->open, row, masks);
    mask_row(&layer->grid, &dresser->dry, row, pools);
    struct rng stream =
        rng_branch_text(value_layer_seed(layer->settings->seed, layer->index), "art");
    for (int col = 0; col < layer->grid.width; col++) {
        struct tile_traits cell = {kinds[col], layer_biome(layer, (struct tile){col, row}),
                                   masks[col], .pool = pools[col]};
        int art = choose_art(dresser, &cell, rng_branch_pair(stream, col, row));
        const struct tile_traits *shown = art == ABSENT ? &cell : &dresser->traits[art];
        cells[col] =
            (struct dressed_cell){art, shown->kind == cell.kind && shown->biome == cell.biome};
    }
}
