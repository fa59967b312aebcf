/*
 * Chooses a lock's errand first, and then fits the lock to it. The key goes on a detour, at a place
 * to which the player comes by one way and from which they go on by the other. The barrier is the
 * narrowest cut that has that walk on its near side, and a door in sight of the way to the key.
 *
 * The search is best first. Each detour begins with a hopeful score, which falls as more is worked
 * out about it: its walk, and then its barrier. So only a few are ever given a barrier.
 */
#include "level/errand.h"

enum {
    SIGHT = 5,             /* moves from which a door is noticed */
    LEAST_DETOUR = 6,      /* moves that a key must add to the walk */
    GOOD_DETOUR = 12,      /* fewer are a flaw */
    AMPLE_DETOUR = 24,     /* more are no better */
    KEY_TO_DOOR = 4,       /* the least distance from a key to its doors, in a straight line */
    FARTHEST_DOOR = 80,    /* and about the most, in moves */
    LEAST_CLEARANCE = 3,   /* moves between the last lock and the exit */
    EXIT_CLEARANCE = 7,    /* and those that should be left */
    LEAST_SAVING = 2,      /* moves that a tunnel must save, coming or going, to be used at all */
    MOST_WALKS = 400,      /* that are worked out for one lock */
    MOST_CUTS = 12,        /* that are tried in one search */
    FAIR_SCORE = 20,       /* which ends the search */
    LARGE_LEVEL = 1 << 16, /* tiles */
    NO_SCORE = INT32_MIN,
};

/* What is known of one errand so far, and what is hoped for the rest. */
struct errand {
    struct shortcut detour;
    struct walk walk; /* empty until it has been worked out */
    int key;          /* the index in the walk of the key's tile */
    int first_door;   /* the least index at which a door would leave the detour worth its while */

    int excess;      /* moves that the key adds */
    int retraced;    /* steps back over ground that led to the key */
    int rest;        /* moves from the door to the exit */
    int key_flaws;   /* as rate_key() counts them */
    int masonry;     /* what the doors and walls cost */
    bool door_first; /* a door is seen before the key is taken */
    bool astray;     /* it leaves the last key by the wrong door, which spoils the last errand */
};

/* The marks on a slot. TRIED says that an errand by it, or by one beside it, has been walked. */
enum { TRIED = 1, TRODDEN = 2 };

struct search {
    const struct locksmith *smith;
    const struct grid *grid;
    struct detour_survey survey;
    struct walk direct;
    struct plane ground; /* on which the key may lie */
    uint8_t *marks;
    struct flood sight; /* from the way to the key in hand */
    int entry;          /* the index in the direct way of the last lock's door, or 0 */
    int ideal, latest;  /* for the door, as moves from the exit */
    int stride;         /* moves of the direct way that each lock has to itself */
    int round;          /* of the search, from 0 */
    shortcut_list detours;
};

/* Higher is better. The weights trade one merit against another, and were tuned on the presets. */
static int rate(const struct search *search, const struct errand *errand)
{
    int excess = errand->excess, retraced = errand->retraced, rest = errand->rest;
    int detour = 6 * MIN(excess, GOOD_DETOUR) + MIN(excess, AMPLE_DETOUR);
    int spur = 60 * (4 * retraced > excess) + 3 * MIN(retraced, 15) + retraced / 2;
    int position = 15 * abs(rest - search->ideal) / search->stride + 40 * (rest < search->latest) +
                   90 * (rest < EXIT_CLEARANCE);
    int digging = errand->detour.length ? 4 + errand->detour.length : 0;
    return 25 * errand->door_first - 120 * errand->astray + detour - spur - position - digging -
           errand->key_flaws - errand->masonry;
}

static struct tile tile_at(const struct search *search, const struct walk *walk, int index)
{
    return grid_slot_tile(search->grid, walk->steps[index].slot);
}

/* Returns how many moves of a walk are left at an index. */
static int moves_left(const struct walk *walk, int index)
{
    return (walk->steps[walk->count - 1].cost - walk->steps[index].cost) / COST_SIDE;
}

/* Returns the index at which a walk passes the last lock, or 0 if there is none. */
static int find_entry(const struct search *search, const struct walk *walk)
{
    int entry = 0;
    while (entry < walk->count - 1 &&
           plane_get(&search->smith->behind, tile_at(search, walk, entry)))
        entry++;
    return entry;
}

static bool is_astray(const struct search *search, const struct walk *walk)
{
    return walk->steps[find_entry(search, walk)].slot != search->direct.steps[search->entry].slot;
}

/* The walk */

/*
 * These return by how much a walk is dearer than a shortest way, up to one of its tiles and from
 * there on. The survey does not know the tunnel, through which such a way may come the other way.
 */
static int waste_before(const struct search *search, const struct walk *walk, int index)
{
    struct walk_step here = walk->steps[index], known = walk->steps[MAX(index, walk->to)];
    return 2 * here.cost - known.cost - search->survey.there[known.slot];
}

static int waste_after(const struct search *search, const struct walk *walk, int index)
{
    struct walk_step here = walk->steps[index], known = walk->steps[MIN(index, walk->from)];
    return walk->steps[walk->count - 1].cost - 2 * here.cost + known.cost -
           search->survey.onward[known.slot];
}

/* Returns how poor a place for a key is, among those from `first` to `last` of a walk. */
static int rate_key(const struct search *search, const struct walk *walk, int at, int first,
                    int last)
{
    int slot = walk->steps[at].slot, ways = 0; /* A room is better than a passage. */
    for (int i = 0; i < search->grid->facts->neighbour_count; i++)
        ways += search->survey.onward[slot + search->grid->offsets[slot & 1][i]] >= 0;
    /* Near either end, a new wall may turn the player back the way that they came. */
    int margin = MIN(at - first, last - at);
    return 3 * MAX(5 - ways, 0) + 6 * MAX(2 - margin, 0) + 3 * MAX(SIGHT + search->entry - at, 0);
}

/* Counts the steps from the key to before `end` that come beside the way to the key. */
static int count_retraced(const struct search *search, const struct errand *errand, int end)
{
    const struct walk_step *steps = errand->walk.steps;
    uint8_t *marks = search->marks;
    for (int i = 0; i < errand->key; i++)
        marks[steps[i].slot] |= TRODDEN;
    int count = 0;
    for (int i = errand->key; i < end; i++) {
        int slot = steps[i].slot, around = marks[slot];
        for (int n = 0; n < search->grid->facts->neighbour_count; n++)
            around |= marks[slot + search->grid->offsets[slot & 1][n]];
        count += (around & TRODDEN) != 0;
    }
    for (int i = 0; i < errand->key; i++)
        marks[steps[i].slot] &= TRIED;
    return count;
}

static void mark_tried(const struct search *search, int slot)
{
    search->marks[slot] = TRIED;
    for (int side = 0; side < search->grid->facts->side_count; side++)
        search->marks[slot + search->grid->offsets[slot & 1][side]] = TRIED;
}

/* Puts the key where the walk is a shortest way both to it and on from it. False if it cannot. */
static bool place_key(const struct search *search, struct errand *errand)
{
    const struct walk *walk = &errand->walk;
    int first = 0, last = walk->count - 2;
    while (waste_after(search, walk, first) > 0)
        first++;
    while (waste_before(search, walk, last) > 0)
        last--;
    errand->key_flaws = INT32_MAX;
    for (int at = first; at <= last; at++) {
        int flaws = rate_key(search, walk, at, first, last);
        if (flaws < errand->key_flaws && plane_get(&search->ground, tile_at(search, walk, at))) {
            errand->key = at;
            errand->key_flaws = flaws;
        }
        if (!errand->detour.length)
            mark_tried(search, walk->steps[at].slot);
    }
    return errand->key_flaws < INT32_MAX;
}

/* Works out an errand's walk. Returns false if it has no room for a key and a door. */
static bool find_walk(const struct search *search, struct errand *errand)
{
    const struct walk *walk = &errand->walk;
    errand->walk = detour_walk(&search->survey, errand->detour);
    mark_tried(search, errand->detour.from);
    mark_tried(search, errand->detour.to);
    if (!place_key(search, errand))
        return false;
    int enough = MIN(errand->excess - 1, GOOD_DETOUR - 2) * COST_SIDE, door = errand->key + SIGHT;
    while (door < walk->count && waste_before(search, walk, door) < enough)
        door++;
    if (door >= walk->count - 2)
        return false;
    errand->first_door = door;
    errand->retraced = count_retraced(search, errand, MIN(door + errand->excess / 2, walk->count));
    errand->rest = MIN(errand->rest, moves_left(walk, door));
    errand->astray = is_astray(search, walk);
    return true;
}

/* The barrier */

/* Returns the walk up to its first door, with a tile beside each corner to join it by sides. */
static tile_list list_sources(const struct search *search, const struct errand *errand)
{
    const struct walk *walk = &errand->walk;
    tile_list sources = {0};
    for (int i = 0; i < errand->first_door; i++) {
        struct tile tile = tile_at(search, walk, i);
        if (i && walk->steps[i].cost - walk->steps[i - 1].cost == COST_CORNER)
            LIST_ADD(sources, (struct tile){tile_at(search, walk, i - 1).col, tile.row});
        LIST_ADD(sources, tile);
    }
    return sources;
}

/*
 * Returns the ends of the direct way and of the walk, which must lie beyond the cut. For a door to
 * be seen first, all of the direct way that is out of sight must do so.
 */
static tile_list list_sinks(const struct search *search, const struct errand *errand)
{
    const struct walk *direct = &search->direct, *walk = &errand->walk;
    int left = moves_left(walk, errand->first_door);
    int rest = MAX(MIN(search->latest, MAX(left - SIGHT, EXIT_CLEARANCE)), left - FARTHEST_DOOR);
    tile_list sinks = {0};
    for (int i = direct->count - 1; i > 0; i--) {
        bool unseen = search->sight.steps[direct->steps[i].slot] < 0;
        if (moves_left(direct, i) >= rest && !(unseen && errand->door_first))
            break;
        LIST_ADD(sinks, tile_at(search, direct, i));
    }
    for (int i = walk->count - 1; i > 0 && moves_left(walk, i) < rest; i--)
        LIST_ADD(sinks, tile_at(search, walk, i));
    return sinks;
}

/* Looks for the barrier of an errand, in a level where its tunnel has been dug. */
static bool find_barrier(const struct search *search, const struct level *level,
                         const struct errand *errand, struct barrier *barrier)
{
    const struct grid *grid = search->grid;
    SCOPED_MEMORY tile_list sources = list_sources(search, errand);
    SCOPED_MEMORY tile_list sinks = list_sinks(search, errand);
    SCOPED(plane_free) struct plane ways = plane_make(grid);
    walk_put(grid, &errand->walk, &ways);
    walk_put(grid, &search->direct, &ways);
    SCOPED(plane_free) struct plane open = plane_clone(&ways);
    plane_add(&open, &search->survey.open);

    SCOPED(plane_free) struct plane spared = plane_clone(&search->smith->behind);
    plane_add(&spared, &level->fixed);
    if (search->latest >= EXIT_CLEARANCE)
        plane_add(&spared, &search->smith->short_ways);
    plane_put_disc(&spared, grid, tile_at(search, &errand->walk, errand->key),
                   4 * KEY_TO_DOOR * KEY_TO_DOOR - 1);
    int most = MIN(4 + 2 * level->join->width, CUT_MOST_TILES);
    struct cut_params cut = {grid, &open, NULL, sources, sinks, most};
    return barrier_find(level, cut, &spared, &ways, barrier);
}

/* The search */

struct proposal {
    struct barrier barrier;
    struct shortcut detour;
    struct tile key;
    struct walk short_way; /* to the errand's door, if that were open */
    int score;
};

static void proposal_free(struct proposal *proposal)
{
    barrier_free(&proposal->barrier);
    walk_free(&proposal->short_way);
}

/* Fills in what a barrier decides about an errand, and returns the step onto its door. */
static struct walk_step judge(const struct search *search, struct errand *errand,
                              const struct barrier *barrier)
{
    int door = errand->key;
    while (plane_get(&barrier->near, tile_at(search, &errand->walk, door)))
        door++;
    errand->retraced = count_retraced(search, errand, door);
    errand->rest = moves_left(&errand->walk, door);
    errand->masonry = 10 * barrier->door_count + 2 * barrier->wall_count;
    errand->door_first = false;
    for (int i = 0; i < barrier->door_count; i++)
        errand->door_first |= flood_has_reached(&search->sight, barrier->doors[i]);
    return errand->walk.steps[door];
}

/*
 * Whether a proposal would keep the player from the exit or from a key. Its walls leave every tile
 * in reach if all doors are open, but the locks of a plan or a drawing may be shut at the time.
 */
static bool strands_player(const struct search *search, const struct level *level,
                           const struct proposal *proposal)
{
    const struct tile_map *map = &level->map;
    if (!(things_locks(&map->things, THING_LOCK) & ~search->smith->keys))
        return false;
    SCOPED(tile_map_free) struct tile_map built = tile_map_clone(map);
    barrier_build(&built, &proposal->barrier, locks_find_free(level), proposal->key);
    SCOPED(plane_free)
    struct plane before = reach_tiles(search->grid, map, map->start, KEY_TO_OPTIONAL);
    SCOPED(plane_free)
    struct plane after = reach_tiles(search->grid, &built, map->start, KEY_TO_OPTIONAL);
    return reach_keys_on(&built, &before) != reach_keys_on(&built, &after) ||
           !reach_exit(search->grid, &built, map->start, 0);
}

/* Scores a proposal by its true walk, which any new wall or tunnel may have changed. */
static void verify(const struct search *search, const struct level *level, struct errand errand,
                   struct proposal *proposal)
{
    const struct detour_survey *survey = &search->survey;
    SCOPED(detour_survey_free) struct detour_survey anew = {0};
    if (proposal->barrier.wall_count || errand.detour.length) {
        anew = detour_survey_make(level, plane_clone(&proposal->barrier.open),
                                  search->smith->origin, search->smith->keys);
        survey = &anew;
    }
    errand.walk = detour_walk(survey, detour_by(grid_slot(search->grid, proposal->key)));
    errand.key = errand.walk.from;
    errand.astray = is_astray(search, &errand.walk);
    struct walk_step door = judge(search, &errand, &proposal->barrier);
    if (survey->there[door.slot] >= 0) { /* A drawn lock may stand before it. */
        errand.excess = (door.cost - survey->there[door.slot]) / COST_SIDE;
        proposal->short_way = detour_walk(survey, detour_by(door.slot));
        proposal->short_way.count = proposal->short_way.from + 1;
        /* The key is no detour for a player who is sent in by another door than the nearest. */
        if (is_astray(search, &proposal->short_way) != errand.astray)
            errand.excess = 0;
    }
    proposal->score = errand.excess < LEAST_DETOUR - 1 ? NO_SCORE : rate(search, &errand);
    walk_free(&errand.walk);
}

/* Gives an errand a barrier if it can, and keeps the two in *best if they are better. */
static void propose(struct search *search, struct errand errand, struct proposal *best)
{
    flood_reset(&search->sight, FLOOD_UNSEEN);
    for (int i = search->entry; i < errand.key - 1; i++)
        flood_add(&search->sight, tile_at(search, &errand.walk, i));
    flood_spread(&search->sight, SIGHT, FLOOD_NO_GOAL);

    struct level dug = *search->smith->level;
    SCOPED(tile_map_free) struct tile_map map = {0};
    if (errand.detour.length) {
        map = tile_map_clone(&dug.map);
        detour_dig(search->grid, &map, errand.detour);
        dug.map = map;
    }
    SCOPED(proposal_free) struct proposal proposal = {.detour = errand.detour};
    proposal.key = tile_at(search, &errand.walk, errand.key);
    if (!find_barrier(search, &dug, &errand, &proposal.barrier))
        return;
    judge(search, &errand, &proposal.barrier);
    if (rate(search, &errand) <= best->score || strands_player(search, &dug, &proposal))
        return;
    verify(search, &dug, errand, &proposal);
    if (proposal.score > best->score)
        SWAP(*best, proposal);
}

/* Returns for how many steps, at least, the ways to and from a slot are the same. */
static int count_shared_steps(const struct search *search, int slot)
{
    const int32_t *there = search->survey.there, *onward = search->survey.onward;
    int steps = 0;
    for (int side = 0; side < search->grid->facts->side_count && steps < GOOD_DETOUR; side++) {
        int beside = slot + search->grid->offsets[slot & 1][side];
        if (there[beside] >= 0 &&
            there[beside] + onward[beside] < there[slot] + onward[slot] - COST_SIDE) {
            slot = beside;
            steps++;
            side = -1;
        }
    }
    return steps;
}

/* Whether a player would take a tunnel in one direction only, as the way to a key or from it. */
static bool is_worth_digging(const struct detour_survey *survey, struct shortcut way)
{
    int farther = survey->there[way.to] - survey->there[way.from],
        nearer = survey->onward[way.from] - survey->onward[way.to];
    return farther + nearer > 2 * COST_SIDE &&
           MAX(farther, nearer) >= (way.length + 1 + LEAST_SAVING) * COST_SIDE;
}

typedef LIST_OF(struct errand) errand_list;

static void errands_free(errand_list *errands)
{
    LIST_EACH(*errands, errand)
        walk_free(&errand->walk);
    free(errands->items);
}

/* Lists the errands, with the hope that each will have a fair place for its key and two doors. */
static errand_list list_errands(const struct search *search)
{
    const struct detour_survey *survey = &search->survey;
    errand_list errands = {0};
    LIST_EACH(search->detours, detour) {
        if (detour->length && !is_worth_digging(survey, *detour))
            continue;
        struct errand errand = {*detour, .key_flaws = 6, .masonry = 30, .door_first = true};
        errand.excess = detour_excess(survey, *detour);
        errand.retraced = 1 + (detour->length ? 0 : count_shared_steps(search, detour->to));
        errand.rest = detour_rest(survey, detour->to);
        LIST_ADD(errands, errand);
    }
    return errands;
}

static struct proposal find_best(struct search *search)
{
    SCOPED(errands_free) errand_list errands = list_errands(search);
    struct proposal best = {.score = NO_SCORE};
    if (!errands.count)
        return best;
    SCOPED_MEMORY ranked_list heap = {0};
    for (int i = 0; i < (int)errands.count; i++)
        LIST_ADD(heap, ranked_by_score(rate(search, &errands.items[i]), i));
    heap_make(&heap);
    memset(search->marks, 0, grid_slots(search->grid));
    /* A later round has fewer tries, and on a large level, where each is slow, only two. */
    int later = grid_interior(search->grid) > LARGE_LEVEL ? MOST_CUTS - 2 : MOST_CUTS / 2;
    int cuts = search->round ? later : 0, walks = 0;
    while (heap.count && cuts < MOST_CUTS && best.score < FAIR_SCORE) {
        struct errand *errand = &errands.items[heap.items[0].item];
        if (rate(search, errand) <= best.score)
            break;
        bool hopeful;
        if (errand->walk.count) {
            /* If half of the tries have found no cut, any will do. */
            errand->door_first &= best.score > NO_SCORE || cuts < MOST_CUTS / 2;
            propose(search, *errand, &best);
            cuts++;
            hopeful = errand->door_first; /* A door that is out of sight may still do. */
            errand->door_first = false;
        } else {
            bool tried = search->marks[errand->detour.from] & search->marks[errand->detour.to];
            hopeful = !tried && walks++ < MOST_WALKS && find_walk(search, errand);
        }
        if (hopeful)
            heap_replace(&heap, ranked_by_score(rate(search, errand), heap.items[0].item));
        else
            heap_pop(&heap);
    }
    return best;
}

static struct search search_make(const struct locksmith *smith)
{
    const struct level *level = smith->level;
    struct plane open = level_reach(level, ALL_KEYS, NO_TILE);
    struct search search = {smith,
                            level->grid,
                            detour_survey_make(level, open, smith->origin, smith->keys),
                            .ground = level_free_ground(level, &open),
                            .marks = alloc_array(grid_slots(level->grid), 1),
                            .sight = flood_make(level->grid, &open)};
    plane_remove(&search.ground, &smith->behind);
    plane_put(&search.ground, level->map.start, false);
    search.direct = detour_walk(&search.survey, detour_by(search.survey.origin));
    search.entry = find_entry(&search, &search.direct);
    detours_add_natural(&search.detours, &search.survey, &search.ground, LEAST_DETOUR);
    if (level->join->loops && level->join->width == 1 && level_is_joined(level) && !level->graph)
        detours_add_dug(&search.detours, &search.survey, &smith->behind, LEAST_DETOUR);
    return search;
}

static void search_free(struct search *search)
{
    free(search->detours.items);
    flood_free(&search->sight);
    free(search->marks);
    plane_free(&search->ground);
    walk_free(&search->direct);
    detour_survey_free(&search->survey);
}

/*
 * Decides where along the direct way the next of some locks should be. If the level is too open
 * there, the next round looks near the origin, and the others ever nearer to the exit. Returns
 * false once no round is left.
 */
static bool aim(struct search *search, int remaining)
{
    int round = search->round, length = moves_left(&search->direct, search->entry);
    int stride = length / (remaining + 1);
    /* On a short way, a further lock is squeezed in beside the exit only as a last resort. */
    bool cramped = search->entry && length < AMPLE_DETOUR && !search->smith->level->may_leave_out;
    if (round > 1 && search->latest <= (cramped ? EXIT_CLEARANCE : LEAST_CLEARANCE))
        return false;
    int latest = MAX(remaining > 1 ? length - 7 * stride / 4 : 0, EXIT_CLEARANCE);
    for (int i = 1; i < round; i++)
        latest = latest > EXIT_CLEARANCE ? MAX(latest / 3, EXIT_CLEARANCE) : LEAST_CLEARANCE;
    search->latest = latest;
    search->ideal = round == 0 ? length - stride : round == 1 ? length : MIN(3 * latest, length);
    search->stride = MAX(round == 0 ? stride : MIN(stride, AMPLE_DETOUR), 1);
    return true;
}

bool errand_add_lock(struct locksmith *smith, int remaining)
{
    SCOPED(search_free) struct search search = search_make(smith);
    SCOPED(proposal_free) struct proposal best = {.score = NO_SCORE};
    for (; best.score == NO_SCORE && aim(&search, remaining); search.round++)
        best = find_best(&search);
    if (best.score == NO_SCORE)
        return false;
    detour_dig(search.grid, &smith->level->map, best.detour);
    int lock = locks_find_free(smith->level);
    barrier_build(&smith->level->map, &best.barrier, lock, best.key);
    smith->origin = best.key;
    smith->keys |= 1U << lock;
    plane_add(&smith->behind, &best.barrier.near);
    walk_put(search.grid, &best.short_way, &smith->short_ways);
    return true;
}
