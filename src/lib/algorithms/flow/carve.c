/*
 * One rule keeps the tiles true to the plan: a room may take a tile only if no other room has one
 * beside it. So two rooms meet only at the junction of their link, which is claimed first, with a
 * leg to the centre of each. The rule then leaves a frame round every junction. Two caves with an
 * open link may also meet near their junction, which widens it into a natural neck.
 */
#include "algorithms/flow/flow.h"
#include "algorithms/room_design.h"
#include "base/integer.h"
#include "grid/flood.h"

enum { JUNCTION_TRIES = 24, SEVERAL_ROOMS = -2, UNIT = 64 };
enum { NOISE_MIDDLE = 128, ROUGHNESS = 80 }; /* So many levels of noise double a radius. */

/* Whether every neighbour of a slot belongs to one of two rooms, or to none. */
static bool touches_only(const struct flow_job *job, int slot, int a, int b)
{
    bool only = true;
    for (int i = 0; i < job->grid->facts->neighbour_count; i++) {
        int owner = job->owners[flow_beside(job->grid, slot, i)];
        only &= (owner == NO_ROOM) | (owner == a) | (owner == b);
    }
    return only;
}

static bool touches_junction(const struct flow_job *job, int slot, int except)
{
    for (int i = 0; i < job->grid->facts->neighbour_count; i++) {
        int beside = flow_beside(job->grid, slot, i);
        if (job->ground[beside] == JUNCTION && beside != except)
            return true;
    }
    return false;
}

static bool can_take(const struct flow_job *job, struct tile tile, int room)
{
    int slot = grid_slot(job->grid, tile);
    return grid_is_interior(job->grid, tile) &&
           ((job->owners[slot] == room && job->ground[slot] != DRAWN) ||
            (job->ground[slot] == ROCK && touches_only(job, slot, room, room)));
}

static void take(struct flow_job *job, int slot, int room, enum ground ground)
{
    job->owners[slot] = (int16_t)room;
    job->ground[slot] = (uint8_t)MAX(job->ground[slot], ground);
}

static bool is_chamber(const struct flow_job *job, const struct stop *stop)
{
    return flow_room_stop(job, stop->room) == stop;
}

static bool is_built(const struct flow_job *job, int room)
{
    return job->rooms.items[room].built;
}

/* Links */

/* Adds to the trail a shortest way from a tile to the floor of a vault. False if there is none. */
static bool find_way_in(struct flow_job *job, struct tile from, int room)
{
    const struct grid *grid = job->grid;
    SCOPED(plane_free) struct plane open = plane_make(grid);
    int most = 2 * job->rooms.items[room].size + job->pitch, slot = grid_slot(grid, from);
    plane_put_disc(&open, grid, from, 4 * most * most);
    PLANE_EACH(&open, tile)
        plane_put(&open, tile, can_take(job, tile, room));
    SCOPED(flood_free) struct flood flood = flood_make(grid, &open);
    PLANE_EACH(&open, tile)
        if (job->ground[grid_slot(grid, tile)] == CHAMBER)
            flood_add(&flood, tile);
    flood_spread(&flood, most, slot);
    for (int side = 0; flood.steps[slot] > 0;) {
        if (flood.steps[flow_beside(grid, slot, side)] == flood.steps[slot] - 1)
            LIST_ADD(job->trail, slot = flow_beside(grid, slot, side));
        else
            side = (side + 1) % grid->facts->side_count;
    }
    return flood.steps[slot] == 0;
}

/* A built passage runs straight for as long as that leads nearer. A worn one drifts. */
static int pick_side(struct flow_job *job, struct tile at, const struct stop *stop, int heading)
{
    const struct grid *grid = job->grid;
    bool built = is_built(job, stop->room);
    int (*measure)(const struct grid *, struct tile, struct tile) =
        built && grid->shape != SHAPE_SQUARE ? grid_moves : grid_separation;
    int sides = grid->facts->side_count, far = measure(grid, at, stop->tile);
    int first = built ? heading : rng_below(&job->rng, sides);
    for (int i = 0; i < sides; i++) {
        struct tile next = grid_side(grid, at, (first + i) % sides);
        if (measure(grid, next, stop->tile) < far && can_take(job, next, stop->room))
            return (first + i) % sides;
    }
    return -1;
}

/* Adds a leg from a tile to a stop to the trail, and claims nothing yet. False if it is blocked. */
static bool find_leg(struct flow_job *job, struct tile at, int heading, const struct stop *stop,
                     struct leg *leg)
{
    leg->first = (int)job->trail.count;
    LIST_ADD(job->trail, grid_slot(job->grid, at));
    bool to_vault = is_chamber(job, stop) && job->rooms.items[stop->room].vault;
    if (to_vault && !find_way_in(job, at, stop->room))
        return false;
    while (!to_vault && !tile_same(at, stop->tile)) {
        if ((heading = pick_side(job, at, stop, heading)) < 0)
            return false;
        at = grid_side(job->grid, at, heading);
        LIST_ADD(job->trail, grid_slot(job->grid, at));
    }
    leg->end = (int)job->trail.count;
    return true;
}

/* Whether two legs that are not yet claimed keep a wall between them. */
static bool keep_apart(const struct flow_job *job, const struct leg legs[2])
{
    const struct grid *grid = job->grid;
    const int *trail = job->trail.items;
    for (int a = legs[0].first; a < legs[0].end; a++)
        for (int b = legs[1].first; b < legs[1].end; b++)
            if (grid_moves(grid, grid_slot_tile(grid, trail[a]), grid_slot_tile(grid, trail[b])) <
                2)
                return false;
    return true;
}

static bool try_junction(struct flow_job *job, struct sketched_way *way, struct tile at, int ahead)
{
    const struct grid *grid = job->grid;
    int slot = grid_slot(grid, at), sides[2] = {grid_opposite(grid, ahead), ahead};
    if (!grid_is_interior(grid, at) || job->ground[slot] != ROCK ||
        touches_junction(job, slot, 0) || !touches_only(job, slot, way->rooms[0], way->rooms[1]))
        return false;
    for (int side = 0; grid->shape == SHAPE_SQUARE && side < FEWEST_SIDES; side++)
        if (side % 2 != ahead % 2 && job->owners[flow_beside(grid, slot, side)] != NO_ROOM)
            return false;

    size_t trail = job->trail.count;
    bool ok = true;
    job->ground[slot] = JUNCTION;
    for (int end = 0; ok && end < 2; end++) {
        struct tile first = grid_side(grid, at, sides[end]);
        ok = can_take(job, first, way->rooms[end]) &&
             find_leg(job, first, sides[end], &job->stops.items[way->stops[end]], &way->legs[end]);
    }
    if (ok && keep_apart(job, way->legs)) {
        way->junction = slot;
        return true;
    }
    job->ground[slot] = ROCK;
    job->trail.count = trail;
    return false;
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

static int size_at(const struct flow_job *job, const struct stop *stop)
{
    return is_chamber(job, stop) ? job->rooms.items[stop->room].size + 2 : 2;
}

/* The junction goes where the two rooms would meet, or else somewhere near that. */
static bool find_legs(struct flow_job *job, struct sketched_way *way)
{
    const struct grid *grid = job->grid;
    const struct stop *a = &job->stops.items[way->stops[0]], *b = &job->stops.items[way->stops[1]];
    if (a->room == b->room) {
        const struct stop *from = is_chamber(job, b) ? a : b, *to = from == a ? b : a;
        return find_leg(job, from->tile, side_toward(grid, from->tile, to->tile), to, way->legs);
    }
    int near = size_at(job, a), far = size_at(job, b), all = near + far;
    struct tile middle = {(a->tile.col * far + b->tile.col * near + all / 2) / all,
                          (a->tile.row * far + b->tile.row * near + all / 2) / all};
    int ahead = side_toward(grid, a->tile, b->tile), sides = grid->facts->side_count;
    for (int try = 0; try < JUNCTION_TRIES; try++) {
        struct tile at = middle;
        for (int steps = MIN(try, 2) + !is_built(job, a->room); steps > 0; steps--)
            at = rng_below(&job->rng, 4) ? grid_side(grid, at, rng_below(&job->rng, sides)) : at;
        int turn = try < JUNCTION_TRIES / 3 ? 0 : rng_between(&job->rng, -1, 1);
        if (try_junction(job, way, at, (ahead + turn + sides) % sides))
            return true;
    }
    return false;
}

/* Vaults */

/* Returns how far a vault's floor is from the stops that lead to it, or -1 if it does not fit. */
static int rate_pose(const struct flow_job *job, const struct sketched_room *room,
                     struct drawing_pose pose)
{
    const struct grid *grid = job->grid;
    const struct drawing *vault = room->vault;
    PLANE_EACH(&vault->own, own)
        if (!can_take(job, drawing_locate(vault, own, grid, pose), SEVERAL_ROOMS))
            return -1;
    SCOPED(plane_free) struct plane entrances = morphology_edge(&vault->grid, &vault->own);
    plane_keep(&entrances, &vault->map.walkable);
    int sum = 0;
    LIST_EACH(job->ways, way) {
        if (way->stops[0] != room->stop && way->stops[1] != room->stop)
            continue;
        struct tile other = job->stops.items[way->stops[way->stops[0] == room->stop]].tile;
        int least = GRID_MAX_SIDE;
        PLANE_EACH(&entrances, own)
            least = MIN(least, grid_moves(grid, other, drawing_locate(vault, own, grid, pose)));
        sum += least;
    }
    return sum;
}

/* Puts a vault down with its middle on a stop, and its doors toward its links. */
static bool claim_vault(struct flow_job *job, const struct stop *stop)
{
    const struct grid *grid = job->grid;
    struct sketched_room *room = &job->rooms.items[stop->room];
    const struct drawing *vault = room->vault;
    int least = INT32_MAX;
    for (int turn = 0; turn < grid->facts->side_count; turn++) {
        struct point twice = point_sum(vault->bounds[turn].low, 1, vault->bounds[turn].high);
        struct tile at = {stop->tile.col - twice.x / grid->facts->scale.x / 2,
                          stop->tile.row - twice.y / grid->facts->scale.y / 2};
        struct drawing_pose pose = {at, .turn = turn};
        int far = rate_pose(job, room, pose);
        if (far >= 0 && far < least) {
            least = far;
            room->pose = pose;
        }
    }
    if (least == INT32_MAX)
        return false;
    PLANE_EACH(&vault->own, own) {
        const struct kind_row *kind = tile_map_kind(&vault->map, own);
        struct tile tile = drawing_locate(vault, own, grid, room->pose);
        take(job, grid_slot(grid, tile), stop->room,
             kind->walkable && !kind->optional ? CHAMBER : DRAWN);
        plane_put(&job->graph->drawn, tile, true);
    }
    return true;
}

/* Built rooms */

static bool try_design(struct flow_job *job, int room, const struct room_design *design,
                       struct tile centre)
{
    const struct grid *grid = job->grid;
    if (!room_design_has_centre(grid, design) && tile_same(centre, job->start))
        return false;
    SCOPED_MEMORY offset_list offsets = room_design_tiles(grid, design);
    struct point origin = grid_point(grid, centre);
    LIST_EACH(offsets, offset)
        if (!can_take(job, grid_point_tile(grid, point_sum(origin, 1, *offset)), room))
            return false;
    LIST_EACH(offsets, offset)
        take(job, grid_slot(grid, grid_point_tile(grid, point_sum(origin, 1, *offset))), room,
             CHAMBER);
    return true;
}

/* Returns how many tiles a room could reach from its centre both ways along a row, or a column. */
static int measure_space(const struct flow_job *job, int room, struct tile step, int most)
{
    struct tile centre = flow_room_stop(job, room)->tile;
    int reach = 0;
    for (struct tile by = step; 2 * reach + 1 < most; reach++, by = tile_moved(by, step))
        if (!can_take(job, (struct tile){centre.col + by.col, centre.row + by.row}, room) ||
            !can_take(job, (struct tile){centre.col - by.col, centre.row - by.row}, room))
            break;
    return MIN(2 * reach + 1, most);
}

static void build_room(struct flow_job *job, int room)
{
    const struct grid *grid = job->grid;
    int size = job->rooms.items[room].size;
    struct room_design design;
    do
        design = room_design_pick(grid, ROOM_MIXED, size, &job->rng);
    while (design.shape == ROOM_BLOB);
    bool flat = grid->shape == SHAPE_FLAT;
    bool chosen = job->rooms.items[room].path->size != SETTING_AUTOMATIC;
    design.length = chosen ? size : MAX(design.length, size);
    design.breadth = chosen ? size : MAX(design.breadth, size - 1);
    room_design_shrink(grid, &design,
                       measure_space(job, room, (struct tile){!flat, flat}, design.length),
                       measure_space(job, room, (struct tile){flat, !flat}, design.breadth));
    while (!try_design(job, room, &design, flow_room_stop(job, room)->tile) && design.length > 1) {
        bool shorten = design.length > design.breadth;
        room_design_shrink(grid, &design, design.length - shorten, design.breadth - !shorten);
    }
}

/* Caves */

/* Adds an oval to `soft`, which the noise swells and eats into. */
static void wear_chamber(struct flow_job *job, int room, const uint8_t *noise, struct plane *soft)
{
    const struct grid *grid = job->grid;
    struct tile centre = flow_room_stop(job, room)->tile;
    struct point spacing = grid_spacing(grid);
    int angle = rng_below(&job->rng, TURN), stretch = rng_between(&job->rng, UNIT, UNIT * 11 / 8);
    int64_t cosine = integer_cosine(angle), sine = integer_sine(angle);
    int size = job->rooms.items[room].size;
    struct tile first = {MAX(centre.col - size, 1), MAX(centre.row - size, 1)}, tile;
    struct tile last = {MIN(centre.col + size, grid->width - 2),
                        MIN(centre.row + size, grid->height - 2)};
    for (tile.row = first.row; tile.row <= last.row; tile.row++) {
        int64_t y = (int64_t)(tile.row - centre.row) * spacing.y / (FIXED_ONE / UNIT);
        for (tile.col = first.col; tile.col <= last.col; tile.col++) {
            int64_t x = (int64_t)(tile.col - centre.col) * spacing.x / (FIXED_ONE / UNIT);
            int64_t along = (x * cosine + y * sine) / FIXED_ONE * UNIT,
                    across = (y * cosine - x * sine) / FIXED_ONE * stretch * stretch / UNIT;
            int64_t swell =
                MAX(ROUGHNESS + noise[grid_slot(grid, tile)] - NOISE_MIDDLE, ROUGHNESS / 3);
            int64_t radius = size * swell * stretch * UNIT / 2 / ROUGHNESS;
            if (along * along + across * across <= radius * radius)
                plane_put(soft, tile, true);
        }
    }
}

/* Returns, by slot, whether water would have worn the rock away, round chambers and passages. */
static uint8_t *find_soft_rock(struct flow_job *job)
{
    const struct grid *grid = job->grid;
    SCOPED_MEMORY uint8_t *noise = alloc_zeroed(grid_slots(grid), 1);
    grid_noise(grid, rng_branch_text(job->rng, "noise"), MAX(job->pitch * 2 / 3, 4), 2, UINT8_MAX,
               noise);
    SCOPED(plane_free) struct plane trail = plane_make(grid);
    LIST_EACH(job->trail, slot)
        if (!is_built(job, job->owners[*slot]))
            plane_put(&trail, grid_slot_tile(grid, *slot), true);
    SCOPED(plane_free) struct plane rough = morphology_dilate(grid, &trail);
    PLANE_EACH(&rough, tile)
        plane_put(&rough, tile, noise[grid_slot(grid, tile)] > NOISE_MIDDLE - 12);
    plane_add(&rough, &trail);
    for (int room = 0; room < (int)job->rooms.count; room++)
        if (!is_built(job, room))
            wear_chamber(job, room, noise, &rough);
    SCOPED(plane_free) struct plane soft = morphology_smooth(grid, &rough);
    return plane_unpack(&soft, grid);
}

/* The caves while they grow. */
struct wear {
    struct flow_job *job;
    int16_t *shadows; /* by slot: the room that it lies beside, NO_ROOM or SEVERAL_ROOMS */
    int16_t *necks;   /* by slot: 1 + the way whose two rooms may meet here, or 0 */
};

static void mark_neck(struct wear wear, const struct sketched_way *way, int slot, int radius)
{
    if (wear.job->ground[slot] == UNFIT)
        return;
    if (!touches_junction(wear.job, slot, way->junction))
        wear.necks[slot] = (int16_t)(way - wear.job->ways.items + 1);
    for (int side = 0; radius > 0 && side < wear.job->grid->facts->side_count; side++)
        mark_neck(wear, way, flow_beside(wear.job->grid, slot, side), radius - 1);
}

/* Notes that the tiles round a slot lie beside a room. */
static void cast_shadow(struct wear wear, int slot, int room)
{
    for (int side = 0; side < wear.job->grid->facts->side_count; side++) {
        int16_t *shadow = &wear.shadows[flow_beside(wear.job->grid, slot, side)];
        *shadow = (int16_t)(*shadow == NO_ROOM || *shadow == room ? room : SEVERAL_ROOMS);
    }
}

/* Away from a neck, a cave keeps two tiles from other rooms, as a thinner wall would look built. */
static bool can_wear(struct wear wear, int slot, int room)
{
    const struct flow_job *job = wear.job;
    const int *pair = wear.necks[slot] ? job->ways.items[wear.necks[slot] - 1].rooms : NULL;
    if (pair && (pair[0] == room || pair[1] == room))
        return touches_only(job, slot, pair[0], pair[1]);
    bool clear = true;
    for (int side = 0; side < job->grid->facts->side_count; side++) {
        int beside = flow_beside(job->grid, slot, side), shadow = wear.shadows[beside];
        clear &= shadow == NO_ROOM || shadow == room || wear.necks[beside] ||
                 job->ground[beside] == JUNCTION;
    }
    return clear && touches_only(job, slot, room, room);
}

/* All caves grow at once from their passages, so each stays connected and gets its share. */
static void wear_caves(struct flow_job *job)
{
    size_t slots = grid_slots(job->grid);
    SCOPED_MEMORY uint8_t *soft = find_soft_rock(job);
    SCOPED_MEMORY int16_t *shadows = alloc_copy(job->owners, slots, sizeof *shadows);
    SCOPED_MEMORY int16_t *necks = alloc_zeroed(slots, sizeof *necks);
    struct wear wear = {job, shadows, necks};
    LIST_EACH(job->ways, way)
        if (way->kind == LINK_OPEN && way->junction && !is_built(job, way->rooms[0]) &&
            !is_built(job, way->rooms[1]))
            mark_neck(wear, way, way->junction, rng_between(&job->rng, 0, 2));
    SCOPED_MEMORY LIST_OF(int) queue = {0};
    for (int slot = 0; slot < (int)slots; slot++) {
        if (job->ground[slot] < PASSAGE)
            continue;
        cast_shadow(wear, slot, job->owners[slot]);
        if (!is_built(job, job->owners[slot]))
            LIST_ADD(queue, slot);
    }
    for (size_t i = 0; i < queue.count; i++) {
        int from = queue.items[i], room = job->owners[from];
        for (int side = 0; side < job->grid->facts->side_count; side++) {
            int slot = flow_beside(job->grid, from, side);
            if (soft[slot] && job->ground[slot] == ROCK && can_wear(wear, slot, room)) {
                take(job, slot, room, CHAMBER);
                cast_shadow(wear, slot, room);
                LIST_ADD(queue, slot);
            }
        }
    }
}

/* Finishing */

/* A leg is dug only as far as its room, which may have pillars where the rest of it would run. */
static void dig_leg(struct flow_job *job, struct leg leg)
{
    for (int i = leg.first; i < leg.end && job->ground[job->trail.items[i]] != CHAMBER; i++)
        job->ground[job->trail.items[i]] = PASSAGE;
}

/* Lets the rock round a view's junction fall away, as far as it lies between the two rooms. */
static void open_gap(struct flow_job *job, const struct sketched_way *way, int slot, int radius)
{
    for (int side = 0; radius > 0 && side < job->grid->facts->side_count; side++) {
        int beside = flow_beside(job->grid, slot, side);
        if (job->ground[beside] == ROCK && !touches_junction(job, beside, way->junction) &&
            touches_only(job, beside, way->rooms[0], way->rooms[1])) {
            take(job, beside, way->rooms[0], GAP);
            open_gap(job, way, beside, radius - 1);
        }
    }
}

static bool claim_ways(struct flow_job *job)
{
    LIST_EACH(job->stops, stop) {
        const struct sketched_room *room = &job->rooms.items[stop->room];
        job->culprit = room->path;
        bool is_vault = room->vault && is_chamber(job, stop);
        if (is_vault ? !claim_vault(job, stop) : !can_take(job, stop->tile, stop->room))
            return false;
        if (!is_vault)
            take(job, grid_slot(job->grid, stop->tile), stop->room,
                 room->built ? CLAIMED : PASSAGE);
    }
    LIST_EACH(job->ways, way) {
        job->culprit = way->path;
        if (!find_legs(job, way))
            return false;
        for (int end = 0; end < 2; end++)
            for (int i = way->legs[end].first; i < way->legs[end].end; i++)
                take(job, job->trail.items[i], way->rooms[end], CLAIMED);
    }
    return true;
}

bool flow_carve(struct flow_job *job)
{
    job->graph = graph_make(job->grid);
    job->owners = job->graph->owners;
    job->ground = plane_unpack(job->deep, job->grid);
    if (!claim_ways(job))
        return false;
    bool caves = false;
    for (int room = 0; room < (int)job->rooms.count; room++) {
        if (is_built(job, room) && !job->rooms.items[room].vault)
            build_room(job, room);
        caves |= !is_built(job, room);
    }
    LIST_EACH(job->ways, way)
        for (int end = 0; end < 2; end++)
            dig_leg(job, way->legs[end]);
    if (caves)
        wear_caves(job);
    LIST_EACH(job->ways, way)
        if (way->kind == LINK_VIEW)
            open_gap(job, way, way->junction, 2);
    return true;
}
