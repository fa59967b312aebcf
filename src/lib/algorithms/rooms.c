/*
 * Rooms by accretion. The first room lies round the start. Then a place on the wall of some room is
 * picked, and a new room is tried behind a door there, with or without a corridor. Each place is
 * visited once, so the work grows in step with the map. A step is one room.
 */
#include "algorithms/algorithm.h"
#include "algorithms/room_design.h"
#include "grid/islands.h"

struct rooms_params {
    int count, size;
    enum room_shape shape;
    int corridors;
};
PARAMS_FIT(struct rooms_params);

static int default_size(const struct grid *grid)
{
    return CLAMP((MIN(grid->width, grid->height) + 3) / 4, SMALLEST_ROOM, 7);
}

/* A few more than fit at the default size, so that the rooms reach every corner. */
static int default_count(const struct grid *grid)
{
    return 1 + grid_interior(grid) / (default_size(grid) * (default_size(grid) - 1));
}

static const struct setting rooms_settings[] = {
    {ALGORITHM_PARAM(rooms, count, AUTO_COUNT(1, 1000000, default_count)),
     .help = "How many rooms to make, if that many fit"},
    {ALGORITHM_PARAM(rooms, size, AUTO_COUNT(SMALLEST_ROOM, LARGEST_ROOM, default_size)),
     .help = "Tiles across a typical room"},
    {ALGORITHM_PARAM(rooms, shape, VALUE_CHOICE, .choices = room_shape_names),
     .help = "The outline of the rooms"},
    {ALGORITHM_PARAM(rooms, corridors, A_SHARE(50)),
     .help = "The share of rooms that are tried at the end of a corridor"},
    {0},
};

enum { OUTLINES = 64, TRIES_PER_PLACE = 6, FIRST_ROOM_TRIES = 200 };
enum { LATEST_PLACES = 1 << 13, PLACES_PER_REPORT = 1 << 15 };

/* A room's tiles, as offsets in points from its centre. A layer has a few dozen to pick from. */
struct outline {
    offset_list tiles;
    bool has_centre;                  /* a pillar or a core may stand there instead */
    struct point entries[MOST_SIDES]; /* the first tile that is met when heading toward each side */
};

/* A wall that could become a door, and the side of it on which the new room would lie. */
struct door_place {
    int16_t col, row, side;
};

struct builder {
    const struct run *run;
    const struct grid *grid;
    const struct rooms_params *params;
    struct plan *plan;
    struct rng rng;
    struct plane deep;        /* the rock that touches no open tile */
    struct plane open, doors; /* so far */
    struct islands patches;   /* of that rock, as it was at first */
    bool *patch_has_room;
    struct outline outlines[OUTLINES]; /* each is made when it is first picked */
    LIST_OF(struct door_place) places;
};

/* Outlines */

/* Returns the outline's first tile on the line that runs through `through` toward a side. */
static struct point find_entry(const struct outline *outline, struct point through,
                               struct point step)
{
    struct point entry = through;
    LIST_EACH(outline->tiles, tile) {
        struct point gap = point_sum(*tile, -1, entry);
        if (gap.x * step.y == gap.y * step.x && gap.x * step.x + gap.y * step.y < 0)
            entry = *tile;
    }
    return entry;
}

static struct point random_tile_of(const struct outline *outline, struct rng *rng)
{
    int index = rng_below(rng, (int)outline->tiles.count);
    return outline->tiles.items ? outline->tiles.items[index] : (struct point){0, 0};
}

static const struct outline *pick_outline(struct builder *builder)
{
    const struct grid *grid = builder->grid;
    int index = rng_below(&builder->rng, OUTLINES);
    struct outline *outline = &builder->outlines[index];
    if (outline->tiles.count)
        return outline;
    struct rng rng = rng_branch(algorithm_rng(builder->run, NULL), (uint64_t)index);
    struct room_design design =
        room_design_pick(grid, builder->params->shape, builder->params->size, &rng);
    outline->tiles = room_design_tiles(grid, &design);
    outline->has_centre = room_design_has_centre(grid, &design);
    for (int side = 0; side < grid->facts->side_count; side++)
        outline->entries[side] =
            find_entry(outline, random_tile_of(outline, &rng), grid_side_step(grid, side));
    return outline;
}

/* Building */

static inline bool is_deep(const struct builder *builder, struct point point)
{
    struct tile tile = grid_point_tile(builder->grid, point);
    return grid_contains(builder->grid, tile) && plane_get(&builder->deep, tile);
}

/* It works inward from both ends of the list, since a room's edge is likeliest to clash. */
static bool room_fits(const struct builder *builder, const struct outline *outline,
                      struct point centre)
{
    const struct point *tiles = outline->tiles.items;
    for (size_t i = 0, count = outline->tiles.count; i < (count + 1) / 2; i++)
        if (!is_deep(builder, point_sum(centre, 1, tiles[i])) ||
            !is_deep(builder, point_sum(centre, 1, tiles[count - 1 - i])))
            return false;
    return true;
}

static void dig(struct builder *builder, struct point point, enum tile_kind kind)
{
    const struct grid *grid = builder->grid;
    struct tile tile = grid_point_tile(grid, point);
    plan_put(builder->plan, tile, kind);
    plane_put(&builder->open, tile, true);
    plane_put(&builder->doors, tile, kind == TILE_DOOR);
    plane_put(&builder->deep, tile, false);
    for (int i = 0; i < grid->facts->neighbour_count; i++)
        plane_put(&builder->deep,
                  grid_point_tile(grid, point_sum(point, 1, grid_side_step(grid, i))), false);
}

/* Notes each side of an open tile on which one wall parts it from deep rock. */
static void add_door_places(struct builder *builder, struct point open)
{
    const struct grid *grid = builder->grid;
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct tile wall = grid_point_tile(grid, point_sum(open, 1, grid_side_step(grid, side)));
        if (is_deep(builder, point_sum(open, 2, grid_side_step(grid, side))) &&
            plane_get(builder->run->rock, wall))
            LIST_ADD(builder->places,
                     (struct door_place){(int16_t)wall.col, (int16_t)wall.row, (int16_t)side});
    }
}

/* Digs a room that fits, which ends the step. */
static void dig_room(struct builder *builder, const struct outline *outline, struct point centre)
{
    LIST_EACH(outline->tiles, tile)
        dig(builder, point_sum(centre, 1, *tile), TILE_FLOOR);
    LIST_EACH(outline->tiles, tile)
        add_door_places(builder, point_sum(centre, 1, *tile));
    plan_end_step(builder->plan);
    struct tile dug = grid_point_tile(builder->grid, point_sum(centre, 1, outline->tiles.items[0]));
    builder->patch_has_room[islands_at(&builder->patches, dug)] = true;
}

/* Picks the length of a corridor from a door, which may be 0. It is cut short by any obstacle. */
static int pick_corridor(struct builder *builder, struct point door, struct point step)
{
    if (rng_below(&builder->rng, SHARE_WHOLE) >= builder->params->corridors)
        return 0;
    int wanted = rng_between(&builder->rng, 2, builder->params->size + 1), length = 0;
    while (length < wanted && is_deep(builder, point_sum(door, length + 2, step)))
        length++;
    return length;
}

/* Whether a door would have a wall on each flank, and no other door beside it. */
static bool has_frame(const struct builder *builder, struct point door, int ahead)
{
    const struct grid *grid = builder->grid;
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct tile beside = grid_point_tile(grid, point_sum(door, 1, grid_side_step(grid, side)));
        bool is_flank = grid->shape == SHAPE_SQUARE && side % 2 != ahead % 2;
        if (plane_get(is_flank ? &builder->open : &builder->doors, beside))
            return false;
    }
    return true;
}

static void try_room_behind(struct builder *builder, struct door_place place)
{
    struct point door = grid_point(builder->grid, (struct tile){place.col, place.row});
    struct point step = grid_side_step(builder->grid, place.side);
    if (!is_deep(builder, point_sum(door, 1, step)) || !has_frame(builder, door, place.side))
        return;
    int corridor = pick_corridor(builder, door, step);
    struct point entry = point_sum(door, corridor + 1, step);
    for (int try = 0; try < TRIES_PER_PLACE; try++) {
        const struct outline *outline = pick_outline(builder);
        struct point centre = point_sum(entry, -1, outline->entries[place.side]);
        if (room_fits(builder, outline, centre)) {
            for (int i = 0; i <= corridor; i++)
                dig(builder, point_sum(door, i, step), i ? TILE_FLOOR : TILE_DOOR);
            dig_room(builder, outline, centre);
            return;
        }
    }
}

static bool wants_more(const struct builder *builder)
{
    return plan_length(builder->plan) < builder->params->count;
}

/*
 * Tries a room at each place for a door, in random order, and returns false if cancelled. A huge
 * map picks among its latest places, which lie close together and so stay in the cache.
 */
static bool accrete(struct builder *builder, struct error *error)
{
    for (int tried = 1; builder->places.count && wants_more(builder); tried++) {
        int count = (int)builder->places.count, latest = MIN(count, LATEST_PLACES);
        struct door_place *picked =
            &builder->places.items[count - latest + rng_below(&builder->rng, latest)];
        struct door_place place = *picked;
        *picked = builder->places.items[--builder->places.count];
        try_room_behind(builder, place);
        if (tried % PLACES_PER_REPORT == 0 &&
            !progress_report(builder->run->progress, "rooms", plan_length(builder->plan),
                             builder->params->count, error))
            return false;
    }
    return true;
}

/* Tries to dig a room without a door over a tile: round it at first, and then off centre. */
static bool try_room_over(struct builder *builder, struct tile tile, int tries)
{
    for (int i = 0; i < tries; i++) {
        const struct outline *outline = pick_outline(builder);
        struct point centre = grid_point(builder->grid, tile);
        if (i > 0 || !outline->has_centre)
            centre = point_sum(centre, -1, random_tile_of(outline, &builder->rng));
        if (room_fits(builder, outline, centre)) {
            dig_room(builder, outline, centre);
            return true;
        }
    }
    return false;
}

/* Where no outline fits, as on a tiny grid, the first room is any rock next to the start. */
static void dig_first_room(struct builder *builder)
{
    const struct grid *grid = builder->grid;
    struct point start = grid_point(grid, builder->run->start);
    if (!is_deep(builder, start) || try_room_over(builder, builder->run->start, FIRST_ROOM_TRIES))
        return;
    struct outline cramped = {0};
    LIST_ADD(cramped.tiles, (struct point){0, 0});
    for (int i = 0; i < grid->facts->neighbour_count; i++)
        if (is_deep(builder, point_sum(start, 1, grid_side_step(grid, i))))
            LIST_ADD(cramped.tiles, grid_side_step(grid, i));
    dig_room(builder, &cramped, start);
    free(cramped.tiles.items);
}

/* A patch of rock that no door has led into, as `within` can leave, gets its own first room. */
static bool fill_other_patches(struct builder *builder, struct error *error)
{
    ISLANDS_EACH_SPAN(&builder->patches, builder->grid, row, span) {
        struct tile middle = {(span->first + span->last) / 2, row};
        if (wants_more(builder) && !builder->patch_has_room[span->island] &&
            try_room_over(builder, middle, 1) && !accrete(builder, error))
            return false;
    }
    return true;
}

static bool rooms_plan(const struct run *run, struct plan *plan, struct error *error)
{
    struct builder builder = {
        .run = run,
        .grid = run->grid,
        .params = run->params,
        .plan = plan,
        .rng = algorithm_rng(run, NULL),
        .deep = algorithm_deep_rock(run),
        .open = plane_clone(&run->state.floor),
        .doors = plane_make(run->grid),
    };
    builder.patches = islands_find(run->grid, &builder.deep);
    builder.patch_has_room = alloc_zeroed((size_t)builder.patches.count, sizeof(bool));
    PLANE_EACH(&run->state.floor, tile)
        if (run->state.catalogue->kinds[state_get(&run->state, tile)].walkable)
            add_door_places(&builder, grid_point(run->grid, tile));
    if (!builder.places.count)
        dig_first_room(&builder);
    bool ok = accrete(&builder, error) && fill_other_patches(&builder, error);

    int count = plan_length(plan), wanted = builder.params->count;
    if (count < wanted && wanted != default_count(run->grid))
        notes_add(&plan->notes, "rooms.count is %d, but only %d fit", wanted, count);
    plane_free(&builder.deep);
    plane_free(&builder.open);
    plane_free(&builder.doors);
    islands_free(&builder.patches);
    free(builder.patch_has_room);
    for (int i = 0; i < OUTLINES; i++)
        free(builder.outlines[i].tiles.items);
    free(builder.places.items);
    return ok;
}

const struct algorithm rooms_algorithm = {
    .name = "rooms",
    .about = "adds room after room, each behind a door or a corridor",
    .settings = rooms_settings,
    .plan = rooms_plan,
};
