/*
 * One rule keeps the tiles true to the plan: a room may take a tile only if no other room has one
 * beside it. So two rooms meet only at the junction of their link, which is claimed first, with a
 * leg to the centre of each. The rule then leaves a frame round every junction. Two caves with an
 * open link may also meet near their junction, which widens it into a natural neck.
 */
#include <stdlib.h>

#include "algorithms/flow/flow.h"
#include "algorithms/room_design.h"
#include "base/integer.h"
#include "base/noise.h"
#include "grid/automaton.h"
#include "grid/flood.h"

enum { JUNCTION_TRIES = 24, NOISE_MIDDLE = 128, SEVERAL_ROOMS = -2 };

struct carver {
    struct flow_job *job;
    const struct sketch *sketch;
    const struct grid *grid;
    struct carving *carving;
    uint8_t *ground;
    int16_t *owners;
    int16_t *shadows; /* by slot: the room that it lies beside, NO_ROOM or SEVERAL_ROOMS */
    int16_t *necks;   /* by slot: 1 + the way whose two rooms may meet here, or 0 */
};

void carving_free(struct carving *carving)
{
    shared_release(carving->graph);
    free(carving->ground);
    for (size_t i = 0; i < carving->vaults.count; i++)
        shared_release(carving->vaults.items[i].drawing);
    free(carving->vaults.items);
    free(carving->ways);
    free(carving->trail.items);
}

static int slot_beside(const struct carver *carver, int slot, int i)
{
    return slot + carver->grid->offsets[slot & 1][i];
}

static const struct stop *stop_of(const struct carver *carver, int way, int end)
{
    return &carver->sketch->stops.items[carver->sketch->ways.items[way].stops[end]];
}

/* Whether every neighbour of a slot belongs to one of two rooms, or to none. */
static bool touches_only(const struct carver *carver, int slot, int a, int b)
{
    bool only = true;
    for (int i = 0; i < carver->grid->facts->neighbour_count; i++) {
        int owner = carver->owners[slot_beside(carver, slot, i)];
        only &= (owner == NO_ROOM) | (owner == a) | (owner == b);
    }
    return only;
}

static bool touches_junction(const struct carver *carver, int slot, int except)
{
    for (int i = 0; i < carver->grid->facts->neighbour_count; i++)
        if (carver->ground[slot_beside(carver, slot, i)] == JUNCTION &&
            slot_beside(carver, slot, i) != except)
            return true;
    return false;
}

static bool can_take(const struct carver *carver, int slot, int room)
{
    return (carver->owners[slot] == room && carver->ground[slot] != DRAWN) ||
           (carver->ground[slot] == ROCK && touches_only(carver, slot, room, room));
}

static bool can_take_tile(const struct carver *carver, struct tile tile, int room)
{
    return grid_is_interior(carver->grid, tile) &&
           can_take(carver, grid_slot(carver->grid, tile), room);
}

static void take(struct carver *carver, int slot, int room, enum ground ground)
{
    carver->owners[slot] = (int16_t)room;
    carver->ground[slot] = (uint8_t)MAX(carver->ground[slot], ground);
}

static bool is_chamber(const struct carver *carver, const struct stop *stop)
{
    return &carver->sketch->stops.items[carver->sketch->rooms.items[stop->room].stop] == stop;
}

/* Links */

/* Adds to the trail a shortest way from a slot to the floor of a vault. False if there is none. */
static bool find_way_in(struct carver *carver, int first, int room)
{
    const struct grid *grid = carver->grid;
    struct plane open = plane_make(grid);
    int size = carver->sketch->rooms.items[room].size, most = 2 * size + carver->sketch->pitch;
    plane_put_disc(&open, grid, grid_slot_tile(grid, first), 4 * most * most);
    PLANE_EACH(&open, tile)
        plane_put(&open, tile, can_take(carver, grid_slot(grid, tile), room));
    struct flood flood = flood_make(grid, &open);
    PLANE_EACH(&open, tile)
        if (carver->ground[grid_slot(grid, tile)] == CHAMBER)
            flood_add(&flood, tile);
    flood_spread(&flood, most, first);
    bool found = flood.steps[first] >= 0;
    for (int slot = first, side = 0; found && flood.steps[slot] > 0;) {
        if (flood.steps[slot_beside(carver, slot, side)] == flood.steps[slot] - 1)
            LIST_ADD(carver->carving->trail, slot = slot_beside(carver, slot, side));
        else
            side = (side + 1) % grid->facts->side_count;
    }
    flood_free(&flood);
    plane_free(&open);
    return found;
}

/* A built passage runs straight for as long as that leads nearer. A worn one drifts. */
static int pick_side(struct carver *carver, struct tile at, const struct stop *stop, int heading)
{
    const struct grid *grid = carver->grid;
    bool built = carver->sketch->rooms.items[stop->room].built;
    int (*measure)(const struct grid *, struct tile, struct tile) =
        built && grid->shape != SHAPE_SQUARE ? grid_moves : grid_separation;
    int sides = grid->facts->side_count, far = measure(grid, at, stop->tile);
    int first = built ? heading : rng_below(&carver->job->rng, sides);
    for (int i = 0; i < sides; i++) {
        struct tile next = grid_side(grid, at, (first + i) % sides);
        if (measure(grid, next, stop->tile) < far && can_take_tile(carver, next, stop->room))
            return (first + i) % sides;
    }
    return -1;
}

/* Adds a leg from a tile to a stop to the trail, and claims nothing yet. False if it is blocked. */
static bool find_leg(struct carver *carver, struct tile at, int heading, const struct stop *stop,
                     struct leg *leg)
{
    struct carving *carving = carver->carving;
    leg->first = (int)carving->trail.count;
    LIST_ADD(carving->trail, grid_slot(carver->grid, at));
    bool to_vault = is_chamber(carver, stop) && carver->sketch->rooms.items[stop->room].vault;
    if (to_vault && !find_way_in(carver, grid_slot(carver->grid, at), stop->room))
        return false;
    while (!to_vault && !tile_same(at, stop->tile)) {
        if ((heading = pick_side(carver, at, stop, heading)) < 0)
            return false;
        at = grid_side(carver->grid, at, heading);
        LIST_ADD(carving->trail, grid_slot(carver->grid, at));
    }
    leg->end = (int)carving->trail.count;
    return true;
}

static void claim_leg(struct carver *carver, struct leg leg, int room)
{
    for (int i = leg.first; i < leg.end; i++)
        take(carver, carver->carving->trail.items[i], room, CLAIMED);
}

/* Whether two legs that are not yet claimed keep a wall between them. */
static bool keep_apart(const struct carver *carver, const struct leg legs[2])
{
    const int *trail = carver->carving->trail.items;
    for (int a = legs[0].first; a < legs[0].end; a++)
        for (int b = legs[1].first; b < legs[1].end; b++)
            if (grid_moves(carver->grid, grid_slot_tile(carver->grid, trail[a]),
                           grid_slot_tile(carver->grid, trail[b])) < 2)
                return false;
    return true;
}

static bool try_junction(struct carver *carver, int way, struct tile at, int ahead)
{
    const struct grid *grid = carver->grid;
    struct carved_way *carved = &carver->carving->ways[way];
    const struct stop *stops[2] = {stop_of(carver, way, 0), stop_of(carver, way, 1)};
    int slot = grid_slot(grid, at), sides[2] = {grid_opposite(grid, ahead), ahead};
    if (!grid_is_interior(grid, at) || carver->ground[slot] != ROCK ||
        touches_junction(carver, slot, 0) ||
        !touches_only(carver, slot, stops[0]->room, stops[1]->room))
        return false;
    for (int side = 0; grid->shape == SHAPE_SQUARE && side < FEWEST_SIDES; side++)
        if (side % 2 != ahead % 2 && carver->owners[slot_beside(carver, slot, side)] != NO_ROOM)
            return false;

    size_t trail = carver->carving->trail.count;
    bool ok = true;
    carver->ground[slot] = JUNCTION;
    for (int end = 0; ok && end < 2; end++) {
        struct tile first = grid_side(grid, at, sides[end]);
        ok = can_take_tile(carver, first, stops[end]->room) &&
             find_leg(carver, first, sides[end], stops[end], &carved->legs[end]);
    }
    if (!ok || !keep_apart(carver, carved->legs)) {
        carver->ground[slot] = ROCK;
        carver->carving->trail.count = trail;
        return false;
    }
    carved->junction = slot;
    for (int end = 0; end < 2; end++)
        claim_leg(carver, carved->legs[end], stops[end]->room);
    return true;
}

static int side_toward(const struct grid *grid, struct tile from, struct tile to)
{
    int best = 0;
    for (int side = 1; side < grid->facts->side_count; side++)
        if (grid_separation(grid, grid_side(grid, from, side), to) <
            grid_separation(grid, grid_side(grid, from, best), to))
            best = side;
    return best;
}

static int size_at(const struct carver *carver, const struct stop *stop)
{
    return is_chamber(carver, stop) ? carver->sketch->rooms.items[stop->room].size + 2 : 2;
}

/* The junction goes where the two rooms would meet, or else somewhere near that. */
static bool claim_way(struct carver *carver, int way)
{
    const struct grid *grid = carver->grid;
    const struct stop *a = stop_of(carver, way, 0), *b = stop_of(carver, way, 1);
    if (a->room == b->room) {
        const struct stop *from = is_chamber(carver, b) ? a : b, *to = from == a ? b : a;
        struct leg *leg = carver->carving->ways[way].legs;
        bool found = find_leg(carver, from->tile, side_toward(grid, from->tile, to->tile), to, leg);
        if (found)
            claim_leg(carver, *leg, a->room);
        return found;
    }
    int near = size_at(carver, a), far = size_at(carver, b), all = near + far;
    struct tile middle = {(a->tile.col * far + b->tile.col * near + all / 2) / all,
                          (a->tile.row * far + b->tile.row * near + all / 2) / all};
    int ahead = side_toward(grid, a->tile, b->tile), sides = grid->facts->side_count;
    struct rng *rng = &carver->job->rng;
    for (int try = 0; try < JUNCTION_TRIES; try++) {
        struct tile at = middle;
        for (int steps = MIN(try, 2) + !carver->sketch->rooms.items[a->room].built; steps > 0;
             steps--)
            at = rng_below(rng, 4) ? grid_side(grid, at, rng_below(rng, sides)) : at;
        int turn = try < JUNCTION_TRIES / 3 ? 0 : rng_between(rng, -1, 1);
        if (try_junction(carver, way, at, (ahead + turn + sides) % sides))
            return true;
    }
    return false;
}

/* Vaults */

/* Returns the pose that has the middle of a vault on a tile. */
static struct drawing_pose centre_vault(const struct grid *grid, const struct drawing *vault,
                                        struct tile middle, int turn)
{
    struct point offset = point_sum(vault->bounds[turn].low, 1, vault->bounds[turn].high),
                 scale = grid->facts->scale;
    return (struct drawing_pose){
        {middle.col - offset.x / scale.x / 2, middle.row - offset.y / scale.y / 2}, .turn = turn};
}

/* Returns how far a vault's floor is from the stops that lead to it, or -1 if it does not fit. */
static int rate_pose(const struct carver *carver, int room, const struct drawing *vault,
                     struct drawing_pose pose)
{
    const struct grid *grid = carver->grid;
    const struct sketch *sketch = carver->sketch;
    if (!drawing_is_inside(vault, grid, pose, 0))
        return -1;
    PLANE_EACH(&vault->own, own)
        if (!can_take_tile(carver, drawing_locate(vault, own, grid, pose), SEVERAL_ROOMS))
            return -1;
    struct plane entrances = morphology_edge(&vault->grid, &vault->own);
    plane_keep(&entrances, &vault->map.walkable);
    int sum = 0;
    for (int i = 0; i < 2 * (int)sketch->ways.count; i++) {
        if (sketch->ways.items[i / 2].stops[i % 2] != sketch->rooms.items[room].stop)
            continue;
        int least = GRID_MAX_SIDE;
        PLANE_EACH(&entrances, own)
            least = MIN(least, grid_moves(grid, stop_of(carver, i / 2, 1 - i % 2)->tile,
                                          drawing_locate(vault, own, grid, pose)));
        sum += least;
    }
    plane_free(&entrances);
    return sum;
}

/* Puts a vault down with its doors toward its links. */
static bool claim_vault(struct carver *carver, const struct stop *stop)
{
    const struct grid *grid = carver->grid;
    const struct drawing *drawn = carver->sketch->rooms.items[stop->room].vault;
    struct carved_vault vault = {
        stop->room,
        .drawing = drawing_roll(drawn, rng_branch(carver->job->rng, (uint64_t)stop->room))};
    int least = INT32_MAX;
    for (int turn = 0; turn < grid->facts->side_count; turn++) {
        struct drawing_pose pose = centre_vault(grid, drawn, stop->tile, turn);
        int far = rate_pose(carver, stop->room, vault.drawing, pose);
        if (far >= 0 && far < least) {
            least = far;
            vault.pose = pose;
        }
    }
    LIST_ADD(carver->carving->vaults, vault);
    if (least == INT32_MAX)
        return false;
    PLANE_EACH(&vault.drawing->own, own) {
        const struct kind_row *kind = tile_map_kind(&vault.drawing->map, own);
        struct tile tile = drawing_locate(vault.drawing, own, grid, vault.pose);
        take(carver, grid_slot(grid, tile), stop->room,
             kind->walkable && !kind->optional ? CHAMBER : DRAWN);
        plane_put(&carver->carving->graph->drawn, tile, true);
    }
    return true;
}

/* Built rooms */

static bool try_design(struct carver *carver, int room, const struct room_design *design,
                       struct tile centre)
{
    const struct grid *grid = carver->grid;
    offset_list tiles = room_design_tiles(grid, design);
    struct point origin = grid_point(grid, centre);
    bool fits = room_design_has_centre(grid, design) || !tile_same(centre, carver->job->run->start);
    for (size_t i = 0; fits && i < tiles.count; i++)
        fits = can_take_tile(carver, grid_point_tile(grid, point_sum(origin, 1, tiles.items[i])),
                             room);
    for (size_t i = 0; fits && i < tiles.count; i++)
        take(carver, grid_slot(grid, grid_point_tile(grid, point_sum(origin, 1, tiles.items[i]))),
             room, CHAMBER);
    free(tiles.items);
    return fits;
}

/* Returns how many tiles a room could reach from its centre both ways along a row, or a column. */
static int measure_space(const struct carver *carver, int room, struct tile centre,
                         struct tile step, int most)
{
    int reach = 0;
    for (struct tile by = step; 2 * reach + 1 < most; reach++, by = tile_moved(by, step))
        if (!can_take_tile(carver, (struct tile){centre.col + by.col, centre.row + by.row}, room) ||
            !can_take_tile(carver, (struct tile){centre.col - by.col, centre.row - by.row}, room))
            break;
    return MIN(2 * reach + 1, most);
}

static void build_room(struct carver *carver, int room)
{
    const struct grid *grid = carver->grid;
    const struct sketched_room *sketched = &carver->sketch->rooms.items[room];
    struct tile centre = carver->sketch->stops.items[sketched->stop].tile;
    struct room_design design;
    do
        design = room_design_pick(grid, ROOM_MIXED, sketched->size, &carver->job->rng);
    while (design.shape == ROOM_BLOB);
    bool flat = grid->shape == SHAPE_FLAT, chosen = sketched->path->size != SETTING_AUTOMATIC;
    design.length = chosen ? sketched->size : MAX(design.length, sketched->size);
    design.breadth = chosen ? sketched->size : MAX(design.breadth, sketched->size - 1);
    room_design_shrink(
        grid, &design,
        measure_space(carver, room, centre, (struct tile){!flat, flat}, design.length),
        measure_space(carver, room, centre, (struct tile){flat, !flat}, design.breadth));
    while (!try_design(carver, room, &design, centre) && design.length > 1) {
        bool shorten = design.length > design.breadth;
        room_design_shrink(grid, &design, design.length - shorten, design.breadth - !shorten);
    }
}

/* Caves */

static uint8_t *make_noise(const struct carver *carver)
{
    const struct grid *grid = carver->grid;
    struct point spacing = grid_spacing(grid);
    int wavelength = MAX(carver->sketch->pitch * 2 / 3, 4);
    struct noise *noise = noise_make(
        (struct noise_params){rng_branch_text(carver->job->rng, "noise"), grid->width,
                              spacing.x / wavelength, spacing.y / wavelength, 2, UINT8_MAX});
    uint8_t *samples = alloc_zeroed(grid_slots(grid), 1);
    for (int row = 0; row < grid->height; row++)
        noise_next_row(noise, samples + grid_slot(grid, (struct tile){0, row}));
    noise_free(noise);
    return samples;
}

/* Adds an oval to `soft`, which the noise swells and eats into. */
static void wear_chamber(struct carver *carver, int room, const uint8_t *noise, struct plane *soft)
{
    enum {
        UNIT = 64,
        ROUGHNESS = 80
    }; /* the noise changes a radius by all of it in so many levels */
    const struct grid *grid = carver->grid;
    const struct sketched_room *sketched = &carver->sketch->rooms.items[room];
    struct tile centre = carver->sketch->stops.items[sketched->stop].tile;
    struct point spacing = grid_spacing(grid);
    int angle = rng_below(&carver->job->rng, TURN),
        stretch = rng_between(&carver->job->rng, UNIT, UNIT * 11 / 8);
    int64_t cosine = integer_cosine(angle), sine = integer_sine(angle);
    int reach = sketched->size;
    for (int row = MAX(centre.row - reach, 1); row <= MIN(centre.row + reach, grid->height - 2);
         row++) {
        int64_t y = (int64_t)(row - centre.row) * spacing.y / (FIXED_ONE / UNIT);
        for (int col = MAX(centre.col - reach, 1); col <= MIN(centre.col + reach, grid->width - 2);
             col++) {
            int64_t x = (int64_t)(col - centre.col) * spacing.x / (FIXED_ONE / UNIT);
            int64_t along = (x * cosine + y * sine) / FIXED_ONE * UNIT,
                    across = (y * cosine - x * sine) / FIXED_ONE * stretch * stretch / UNIT;
            int64_t swell =
                MAX(ROUGHNESS + noise[grid_slot(grid, (struct tile){col, row})] - NOISE_MIDDLE,
                    ROUGHNESS / 3);
            int64_t radius = sketched->size * swell * stretch * UNIT / 2 / ROUGHNESS;
            if (along * along + across * across <= radius * radius)
                plane_put(soft, (struct tile){col, row}, true);
        }
    }
}

/* Returns a new plane of the rock that water would have worn away, round chambers and passages. */
static struct plane find_soft_rock(struct carver *carver)
{
    const struct grid *grid = carver->grid;
    const struct carving *carving = carver->carving;
    uint8_t *noise = make_noise(carver);
    struct plane trail = plane_make(grid);
    for (size_t i = 0; i < carving->trail.count; i++)
        if (!carver->sketch->rooms.items[carver->owners[carving->trail.items[i]]].built)
            plane_put(&trail, grid_slot_tile(grid, carving->trail.items[i]), true);
    struct plane rough = morphology_dilate(grid, &trail);
    PLANE_EACH(&rough, tile)
        plane_put(&rough, tile,
                  noise[grid_slot(grid, tile)] > NOISE_MIDDLE - 12 || plane_get(&trail, tile));
    for (int room = 0; room < (int)carver->sketch->rooms.count; room++)
        if (!carver->sketch->rooms.items[room].built)
            wear_chamber(carver, room, noise, &rough);
    struct plane soft = morphology_smooth(grid, &rough);
    plane_free(&rough);
    plane_free(&trail);
    free(noise);
    return soft;
}

static void mark_neck(struct carver *carver, int way, int slot, int radius)
{
    if (carver->ground[slot] == UNFIT)
        return;
    if (!touches_junction(carver, slot, carver->carving->ways[way].junction))
        carver->necks[slot] = (int16_t)(way + 1);
    for (int side = 0; radius > 0 && side < carver->grid->facts->side_count; side++)
        mark_neck(carver, way, slot_beside(carver, slot, side), radius - 1);
}

/* Notes that the tiles round a slot lie beside a room. */
static void cast_shadow(struct carver *carver, int slot, int room)
{
    for (int side = 0; side < carver->grid->facts->side_count; side++) {
        int16_t *shadow = &carver->shadows[slot_beside(carver, slot, side)];
        *shadow = (int16_t)(*shadow == NO_ROOM || *shadow == room ? room : SEVERAL_ROOMS);
    }
}

/* Away from a neck, a cave keeps two tiles from other rooms, as a thinner wall would look built. */
static bool can_wear(const struct carver *carver, int slot, int room)
{
    int way = carver->necks[slot] - 1;
    if (way >= 0 &&
        (stop_of(carver, way, 0)->room == room || stop_of(carver, way, 1)->room == room))
        return touches_only(carver, slot, stop_of(carver, way, 0)->room,
                            stop_of(carver, way, 1)->room);
    bool clear = true;
    for (int side = 0; side < carver->grid->facts->side_count; side++) {
        int beside = slot_beside(carver, slot, side), shadow = carver->shadows[beside];
        clear &= shadow == NO_ROOM || shadow == room || carver->necks[beside] ||
                 carver->ground[beside] == JUNCTION;
    }
    return clear && touches_only(carver, slot, room, room);
}

/* All caves grow at once from their passages, so each stays connected and gets its share. */
static void wear_caves(struct carver *carver)
{
    const struct sketch *sketch = carver->sketch;
    struct plane plane = find_soft_rock(carver);
    uint8_t *soft = plane_unpack(&plane, carver->grid);
    carver->necks = alloc_zeroed(grid_slots(carver->grid), sizeof *carver->necks);
    for (int way = 0; way < (int)sketch->ways.count; way++)
        if (sketch->ways.items[way].kind == LINK_OPEN && carver->carving->ways[way].junction &&
            !sketch->rooms.items[stop_of(carver, way, 0)->room].built &&
            !sketch->rooms.items[stop_of(carver, way, 1)->room].built)
            mark_neck(carver, way, carver->carving->ways[way].junction,
                      rng_between(&carver->job->rng, 0, 2));
    LIST_OF(int) queue = {0};
    carver->shadows = alloc_copy(carver->owners, grid_slots(carver->grid), sizeof *carver->shadows);
    for (int slot = 0, slots = (int)grid_slots(carver->grid); slot < slots; slot++) {
        if (carver->ground[slot] < PASSAGE)
            continue;
        cast_shadow(carver, slot, carver->owners[slot]);
        if (!sketch->rooms.items[carver->owners[slot]].built)
            LIST_ADD(queue, slot);
    }
    for (size_t i = 0; i < queue.count; i++) {
        int from = queue.items[i], room = carver->owners[from];
        for (int side = 0; side < carver->grid->facts->side_count; side++) {
            int slot = slot_beside(carver, from, side);
            if (soft[slot] && carver->ground[slot] == ROCK && can_wear(carver, slot, room)) {
                take(carver, slot, room, CHAMBER);
                cast_shadow(carver, slot, room);
                LIST_ADD(queue, slot);
            }
        }
    }
    free(queue.items);
    free(carver->shadows);
    free(carver->necks);
    free(soft);
    plane_free(&plane);
}

/* Finishing */

/* A leg is dug only as far as its room, which may have pillars where the rest of it would run. */
static void dig_leg(struct carver *carver, struct leg leg)
{
    const int *trail = carver->carving->trail.items;
    for (int i = leg.first; i < leg.end && carver->ground[trail[i]] != CHAMBER; i++)
        carver->ground[trail[i]] = PASSAGE;
}

/* Lets the rock round a view's junction fall away, as far as it lies between the two rooms. */
static void open_gap(struct carver *carver, int way, int slot, int radius)
{
    int junction = carver->carving->ways[way].junction;
    for (int side = 0; radius > 0 && side < carver->grid->facts->side_count; side++) {
        int beside = slot_beside(carver, slot, side);
        if (carver->ground[beside] == ROCK && !touches_junction(carver, beside, junction) &&
            touches_only(carver, beside, stop_of(carver, way, 0)->room,
                         stop_of(carver, way, 1)->room)) {
            take(carver, beside, stop_of(carver, way, 0)->room, GAP);
            open_gap(carver, way, beside, radius - 1);
        }
    }
}

static bool claim_ways(struct carver *carver)
{
    const struct sketch *sketch = carver->sketch;
    for (const struct stop *stop = sketch->stops.items;
         stop < sketch->stops.items + sketch->stops.count; stop++) {
        carver->job->culprit = sketch->rooms.items[stop->room].path;
        const struct sketched_room *room = &sketch->rooms.items[stop->room];
        bool is_vault = room->vault && is_chamber(carver, stop);
        if (is_vault ? !claim_vault(carver, stop) : !can_take_tile(carver, stop->tile, stop->room))
            return false;
        if (!is_vault)
            take(carver, grid_slot(carver->grid, stop->tile), stop->room,
                 room->built ? CLAIMED : PASSAGE);
    }
    for (int way = 0; way < (int)sketch->ways.count; way++) {
        carver->job->culprit = sketch->ways.items[way].path;
        if (!claim_way(carver, way))
            return false;
    }
    return true;
}

bool flow_carve(struct flow_job *job, const struct sketch *sketch, struct carving *carving)
{
    const struct grid *grid = job->run->grid;
    *carving = (struct carving){graph_make(grid), plane_unpack(job->deep, grid),
                                .ways = alloc_zeroed(sketch->ways.count, sizeof *carving->ways)};
    struct carver carver = {job,     sketch,          grid,
                            carving, carving->ground, .owners = carving->graph->owners};
    if (!claim_ways(&carver))
        return false;
    bool caves = false;
    for (int room = 0; room < (int)sketch->rooms.count; room++) {
        if (sketch->rooms.items[room].built && !sketch->rooms.items[room].vault)
            build_room(&carver, room);
        caves |= !sketch->rooms.items[room].built;
    }
    for (size_t way = 0; way < sketch->ways.count; way++)
        for (int end = 0; end < 2; end++)
            dig_leg(&carver, carving->ways[way].legs[end]);
    if (caves)
        wear_caves(&carver);
    for (int way = 0; way < (int)sketch->ways.count; way++)
        if (sketch->ways.items[way].kind == LINK_VIEW)
            open_gap(&carver, way, carving->ways[way].junction, 2);
    return true;
}
