#include "export/tileset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/value.h"
#include "grid/plane.h"
#include "import/import.h"
#include "system/file.h"

enum { MASKS = 256, MOST_ID = (1 << 21) - 1 };

int tileset_reduce_mask(const struct grid *grid, int mask, bool set)
{
    enum { SIDES = 0x55 };
    if (grid->shape != SHAPE_SQUARE)
        return mask;
    int like = (set ? mask : ~mask) & SIDES;
    return mask & (SIDES | (like << 1 & (like >> 1 | like << 7)));
}

/* Reading */

static void read_tile(struct tileset *tileset, const struct node *tile, struct error *error)
{
    struct art art = {0,
                      tiled_property(tile, "kind"),
                      tiled_property(tile, "biome"),
                      ABSENT,
                      ABSENT,
                      node_find(tile, "probability") ? data_real(tile, "probability") : 1};
    tileset->has_shapes |= node_find(node_find(tile, "objectgroup"), "objects") != NULL;
    if (!art.kind || !*art.kind->text)
        return;
    node_number(node_need(tile, "id", error), 0, MOST_ID, &art.id, error);
    const char *const names[] = {"mask", "pool"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const struct node *value = tiled_property(tile, names[i]);
        uint64_t number = 0;
        if (value && text_to_unsigned(value->text, &number) && number < MASKS)
            *(i ? &art.pool : &art.mask) = (int)number;
        else if (value && *value->text)
            error_add(error, value->location,
                      "the %s of tile %d must be a whole number from 0 to %d, not \"%.40s\"",
                      names[i], art.id, MASKS - 1, value->text);
    }
    art.biome = art.biome && *art.biome->text ? art.biome : NULL;
    art.probability = fmax(art.probability, 1e-9); /* so that it serves where nothing else fits */
    LIST_ADD(tileset->arts, art);
}

/* Pictures may be larger than the cells that they stand on, whose size is then that of the grid. */
bool tileset_read(struct tileset *tileset, const char *path, struct error *error)
{
    *tileset = (struct tileset){.path = path, .frame.side = ABSENT};
    int before = error->count;
    if (!tiled_tileset_read(&tileset->tree, path, error))
        return false;
    const struct node *root = tileset->tree.root, *tiles = data_list(root, "tiles");
    const struct node *grid = node_find(root, "grid");
    struct tile_frame *frame = &tileset->frame;
    node_number(grid ? node_need(grid, "width", error) : node_need(root, "tilewidth", error), 4,
                TILESET_LONGEST_SIDE, &frame->size.x, error);
    node_number(grid ? node_need(grid, "height", error) : node_need(root, "tileheight", error), 4,
                TILESET_LONGEST_SIDE, &frame->size.y, error);
    node_number(tiled_property(root, "hexsidelength"), 0, TILESET_LONGEST_SIDE, &frame->side,
                error);
    NODE_EACH(tiles, tile)
        read_tile(tileset, tile, error);
    if (!tileset->arts.count)
        error_add(error, LOCATION_NAMED(path),
                  "no tile has the property `kind`; in Tiled, give each its kind, such as wall or "
                  "floor, or begin from `hexcave generate -o starter.tsx`");
    if (tileset->arts.count > TILESET_MOST_TILES)
        error_add(error, LOCATION_NAMED(path), "more than the limit of %d tiles have a kind",
                  TILESET_MOST_TILES);
    return error->count == before;
}

void tileset_free(struct tileset *tileset)
{
    yaml_tree_free(&tileset->tree);
    free(tileset->arts.items);
}

char *tileset_locate(const struct tileset *tileset, const char *picture)
{
    return *picture == '/' ? alloc_text(picture) : file_beside(tileset->path, picture);
}

struct tile_frame tileset_frame(const struct tileset *tileset, const struct grid *grid)
{
    struct tile_frame frame = tileset->frame;
    int length = grid->shape == SHAPE_FLAT ? frame.size.x : frame.size.y;
    frame.side = frame.side == ABSENT ? length / 2 : MIN(frame.side, length);
    return frame;
}

/* Choosing */

/* The tiles that fit a cell equally well, as a part of the dresser's list of fits. */
struct choice {
    int first, count;
};

/* The tiles that fit one kind and biome best, among which the masks decide. */
struct group {
    LIST_OF(const struct art *) arts;
    int masks, pools;       /* how many values of each can make a difference: MASKS, or only 1 */
    struct choice *choices; /* by mask and pool; NULL until the group has been gathered */
};

struct dresser {
    const struct output *output;
    struct tile_traits *traits; /* of each of the tileset's arts */
    struct group groups[MAX_KINDS][MAX_BIOMES];
    LIST_OF(const struct art *) fits;

    const struct layer *layer; /* the last that was asked about, which the rest describe */
    struct plane open, dry;    /* its tiles that are not wall, and those that are not pool */
    struct dressed_cell cells[GRID_MAX_SIDE];
};

static const struct tile_traits *traits_of(const struct dresser *dresser, const struct art *art)
{
    return &dresser->traits[art - dresser->output->tileset->arts.items];
}

static bool check_shape(const struct tileset *tileset, const struct grid *grid, struct error *error)
{
    const struct node *shape = tiled_property(tileset->tree.root, "shape");
    if (shape && text_find_name(shape_names, shape->text) >= 0 &&
        !text_same_name(shape->text, shape_names[grid->shape]))
        return error_add(error, shape->location, "these tiles are %s, but grid.shape is %s",
                         shape->text, shape_names[grid->shape]);
    for (const struct art *art = tileset->arts.items;
         art < tileset->arts.items + tileset->arts.count; art++)
        if (MAX(art->mask, art->pool) >= 1 << grid->facts->neighbour_count)
            return error_add(error, art->kind->location,
                             "tile %d has a mask for squares, but grid.shape is %s", art->id,
                             shape_names[grid->shape]);
    return true;
}

struct dresser *dresser_make(const struct output *output, struct error *error)
{
    const struct tileset *tileset = output->tileset;
    const struct catalogue *catalogue = output->world->catalogue;
    if (!check_shape(tileset, &output->world->grid, error))
        return NULL;
    struct dresser *dresser = alloc_zeroed(1, sizeof *dresser);
    dresser->output = output;
    dresser->traits = alloc_zeroed(tileset->arts.count, sizeof *dresser->traits);
    for (size_t i = 0, strangers = 0; i < tileset->arts.count; i++) {
        const struct art *art = &tileset->arts.items[i];
        struct tile_traits *traits = &dresser->traits[i];
        traits->kind = catalogue_kind_by_name(catalogue, art->kind->text);
        traits->biome =
            art->biome ? catalogue_biome_by_name(catalogue, art->biome->text) : NO_BIOME;
        const struct node *unknown = traits->kind == NO_KIND     ? art->kind
                                     : traits->biome == NO_BIOME ? art->biome
                                                                 : NULL;
        if (unknown && !strangers++)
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
    for (int kind = 0; kind < MAX_KINDS; kind++) {
        for (int biome = 0; biome < MAX_BIOMES; biome++) {
            free(dresser->groups[kind][biome].arts.items);
            free(dresser->groups[kind][biome].choices);
        }
    }
    plane_free(&dresser->open);
    plane_free(&dresser->dry);
    free(dresser->traits);
    free(dresser->fits.items);
    free(dresser);
}

/* Returns how ill a tile's kind and then its biome suit a cell, or INT_MAX if it will not do. */
static int terrain_misfit(const struct dresser *dresser, const struct art *art,
                          const struct tile_traits *cell)
{
    enum { OWN_BIOME, LIKE_BIOME, ANY_BIOME, OTHER_BIOME, BIOME_RANKS };
    const struct catalogue *catalogue = dresser->output->world->catalogue;
    const struct tile_traits *traits = traits_of(dresser, art);
    int kind = tiled_stand_in_rank(catalogue, cell->kind, traits->kind);
    int biome = traits->biome == cell->biome                           ? OWN_BIOME
                : traits->biome == catalogue->biomes[cell->biome].like ? LIKE_BIOME
                : !art->biome                                          ? ANY_BIOME
                                                                       : OTHER_BIOME;
    return kind < 0 ? INT_MAX : kind * BIOME_RANKS + biome;
}

static void gather_group(const struct dresser *dresser, struct group *group,
                         const struct tile_traits *cell)
{
    const struct tileset *tileset = dresser->output->tileset;
    int least = INT_MAX;
    for (const struct art *art = tileset->arts.items;
         art < tileset->arts.items + tileset->arts.count; art++) {
        int misfit = terrain_misfit(dresser, art, cell);
        if (misfit < least)
            group->arts.count = 0;
        if (misfit <= least && misfit < INT_MAX)
            LIST_ADD(group->arts, art);
        least = MIN(least, misfit);
    }
    group->masks = group->pools = 1;
    for (size_t i = 0; i < group->arts.count; i++) {
        group->masks = group->arts.items[i]->mask == ABSENT ? group->masks : MASKS;
        group->pools = group->arts.items[i]->pool == ABSENT ? group->pools : MASKS;
    }
    group->choices =
        alloc_zeroed((size_t)group->masks * (size_t)group->pools, sizeof *group->choices);

    const struct catalogue *catalogue = dresser->output->world->catalogue;
    if (!group->arts.count)
        notes_add(dresser->output->notes, "%s has no tile of the kind %s, so a plain one is used",
                  tileset->path, catalogue->kinds[cell->kind].name);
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

static struct choice find_choice(struct dresser *dresser, const struct group *group,
                                 const struct tile_traits *cell)
{
    const struct world *world = dresser->output->world;
    struct choice choice = {(int)dresser->fits.count, 0};
    int least = INT_MAX;
    for (size_t i = 0; i < group->arts.count; i++) {
        const struct art *art = group->arts.items[i];
        enum tile_kind like = world->catalogue->kinds[traits_of(dresser, art)->kind].like;
        int misfit = mask_misfit(&world->grid, art->mask, cell->mask, like == TILE_WALL) +
                     mask_misfit(&world->grid, art->pool, cell->pool, true);
        if (misfit < least)
            dresser->fits.count = (size_t)choice.first;
        if (misfit <= least)
            LIST_ADD(dresser->fits, art);
        least = MIN(least, misfit);
    }
    choice.count = (int)dresser->fits.count - choice.first;
    return choice;
}

/* Returns NULL if no tile is of the cell's kind or can stand in for it. */
static const struct art *choose_art(struct dresser *dresser, const struct tile_traits *cell,
                                    struct rng chance)
{
    struct group *group = &dresser->groups[cell->kind][cell->biome];
    if (!group->choices)
        gather_group(dresser, group, cell);
    if (!group->arts.count)
        return NULL;
    struct choice *choice = &group->choices[(cell->mask & (group->masks - 1)) * group->pools +
                                            (cell->pool & (group->pools - 1))];
    if (!choice->count)
        *choice = find_choice(dresser, group, cell);

    const struct art *const *fits = dresser->fits.items + choice->first;
    double left = 0;
    for (int i = 0; i < choice->count; i++)
        left += fits[i]->probability;
    left *= (double)(rng_next(&chance) >> 11) / 0x1p53;
    int chosen = 0;
    while (chosen < choice->count - 1 && (left -= fits[chosen]->probability) >= 0)
        chosen++;
    return fits[chosen];
}

static void take_layer(struct dresser *dresser, const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    plane_free(&dresser->open);
    plane_free(&dresser->dry);
    dresser->layer = layer;
    dresser->open = tile_map_open_tiles(map);
    dresser->dry = plane_make(&layer->grid);
    plane_invert(&dresser->dry);
    KINDS_EACH(map->catalogue, kind) {
        const struct kind_row *row = &map->catalogue->kinds[kind];
        bool wet = row->like == TILE_SHALLOWS || row->like == TILE_BRIDGE ||
                   kind_crossing(row) == TILE_BRIDGE;
        if (!wet && !row->hidden) /* A secret door must not show in the walls beside it. */
            continue;
        struct plane tiles = tile_map_tiles_of(map, kind);
        plane_remove(wet ? &dresser->dry : &dresser->open, &tiles);
        plane_free(&tiles);
    }
}

const struct dressed_cell *dresser_row(struct dresser *dresser, const struct layer *layer, int row)
{
    if (layer != dresser->layer)
        take_layer(dresser, layer);
    uint8_t kinds[GRID_MAX_SIDE], masks[GRID_MAX_SIDE], pools[GRID_MAX_SIDE];
    tile_map_get_row(&layer->map, row, kinds);
    mask_row(&layer->grid, &dresser->open, row, masks);
    mask_row(&layer->grid, &dresser->dry, row, pools);
    struct rng stream =
        rng_branch_text(value_layer_seed(layer->settings->seed, layer->index), "art");
    for (int col = 0; col < layer->grid.width; col++) {
        struct tile_traits cell = {kinds[col], layer_biome(layer, (struct tile){col, row}),
                                   masks[col], .pool = pools[col]};
        const struct art *art = choose_art(dresser, &cell, rng_branch_pair(stream, col, row));
        const struct tile_traits *shown = art ? traits_of(dresser, art) : &cell;
        dresser->cells[col] = (struct dressed_cell){
            cell.kind, cell.biome, art ? (int)(shown - dresser->traits) : ABSENT,
            shown->kind == cell.kind && shown->biome == cell.biome};
    }
    return dresser->cells;
}
