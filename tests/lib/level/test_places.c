/*
 * Places, patches, groups and picks, in random presets with kinds of their own. The terms are kept
 * as this file's own trees, and judged tile by tile. HEXCAVE_SEEDS sets how many presets are tried.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "level/walkthrough.h"
#include "support/roundtrip.h"
#include "support/solver.h"
#include "support/worlds.h"

#define PICK(rng, words) (words)[rng_below(rng, COUNT_OF(words))]

static const char vocabulary[] =
    "tiles:\n"
    "  mud: {like: floor, glyph: _, cost: 3}\n"
    "  briar: {like: floor, glyph: '*', optional: true}\n"
    "  rubble: {like: floor, glyph: '0', walkable: false}\n"
    "  acid: {like: water, glyph: ';'}\n"
    "  crystal: {like: wall, glyph: '|', opaque: false}\n"
    "  veil: {like: wall, glyph: '/', walkable: true}\n"
    "biomes: {mire: {like: moss, pool: acid}}\n"
    "regions: {biomes: [mire, rock, water]}\n"
    "drawings:\n"
    "  shop: {layout: \"####\\n#..+\\n#..#\\n####\\n\"}\n"
    "  tomb: {layout: \"###\\n#r#\\n###\\n\", legend: {r: relic}, sealed: true}\n"
    "  den: {layout: \"####\\n#..s\\n####\\n\", legend: {s: secret}}\n";

/* A term is [not] [within N of] NAME [or NAME]. */
struct term {
    bool negated;
    int within; /* or -1 */
    const char *names[2];
};

static struct term random_term(struct rng *rng, bool for_things)
{
    static const char *const wide[] = {"chamber", "mire", "rock", "biome water", "locked", "floor"};
    static const char *const near[] = {"start", "exit",       "acid",   "water", "wall", "lock",
                                       "key",   "vault shop", "tunnel", "mud",   "gold"};
    struct term term = {
        rng_below(rng, 3) == 0, rng_below(rng, 2) ? rng_between(rng, 1, 7) : -1, {0}};
    for (int i = 0; i <= (rng_below(rng, 4) == 0); i++)
        term.names[i] =
            term.within < 0 ? PICK(rng, wide) : near[rng_below(rng, COUNT_OF(near) - !for_things)];
    return term;
}

static const char *spell(struct term term)
{
    return shell_format("%s%s%s%s%s", term.negated ? "not " : "",
                        term.within < 0 ? "" : shell_format("within %d of ", term.within),
                        term.names[0], term.names[1] ? " or " : "",
                        term.names[1] ? term.names[1] : "");
}

static bool is_in_vault(const struct layer *layer, struct tile tile, const char *name)
{
    const struct tile_map *map = &layer->map;
    for (size_t i = 0; i < map->vaults.count; i++) {
        const struct placed_vault *vault = &map->vaults.items[i];
        for (size_t n = 0; n < vault->span_count && (!name || !strcmp(vault->name, name)); n++) {
            struct tile_span span = map->vault_spans.items[vault->first_span + n];
            if (span.row == tile.row && span.first <= tile.col && tile.col <= span.last)
                return true;
        }
    }
    return false;
}

/* The floor of a tomb is still wall while places are looked for. */
static bool is_open(const struct layer *layer, struct tile tile)
{
    return !tile_map_is_wall(&layer->map, tile) && !is_in_vault(layer, tile, "tomb");
}

/* Whether one can walk to a tile from the start without passing the exit. */
static bool can_reach(const struct layer *layer, struct tile to, bool keys, bool optional)
{
    struct plane floor = plane_make(&layer->grid);
    EACH_TILE(&layer->grid, 1, tile) {
        const struct kind_row *kind = tile_map_kind(&layer->map, tile);
        const struct thing *thing = tile_map_thing_at(&layer->map, tile);
        plane_put(&floor, tile,
                  kind->walkable && (optional || !kind->optional) &&
                      !tile_same(tile, layer->map.exit) &&
                      (keys || !thing || thing->type != THING_LOCK));
    }
    bool reached =
        plane_get(&floor, to) && oracle_connected(&layer->grid, &floor, layer->map.start, to);
    plane_free(&floor);
    return reached;
}

static bool is_named(const struct layer *layer, struct tile tile, const char *name)
{
    const struct thing *thing = tile_map_thing_at(&layer->map, tile);
    const char *biome = layer->map.catalogue->biomes[layer_biome(layer, tile)].name;
    if (!strcmp(name, "chamber")) {
        bool clear = plane_get(&layer->map.walkable, tile);
        for (int way = 0; way < DIRECTIONS; way++)
            clear &= plane_get(&layer->map.walkable,
                               oracle_step(&layer->grid, tile, (enum direction)way));
        return clear;
    }
    if (!strcmp(name, "locked"))
        return can_reach(layer, tile, true, true) && !can_reach(layer, tile, false, true);
    if (!strcmp(name, "start") || !strcmp(name, "exit"))
        return tile_same(tile, *name == 's' ? layer->map.start : layer->map.exit);
    if (!strcmp(name, "key") || !strcmp(name, "lock"))
        return thing && thing->type == (*name == 'k' ? THING_KEY : THING_LOCK);
    if (!strcmp(name, "gold"))
        return thing && !strcmp(thing->name, name);
    if (!strcmp(name, "vault shop"))
        return is_in_vault(layer, tile, "shop");
    if (!strcmp(name, "mire") || !strcmp(name, "rock") || !strcmp(name, "biome water"))
        return !strcmp(biome, *name == 'b' ? "water" : name);
    return !strcmp(
        is_in_vault(layer, tile, "tomb") ? "wall" : tile_map_kind(&layer->map, tile)->name, name);
}

static bool has_a_name(const struct layer *layer, struct tile tile, const struct term *term)
{
    return is_named(layer, tile, term->names[0]) ||
           (term->names[1] && is_named(layer, tile, term->names[1]));
}

static bool can_move(const struct layer *layer, struct tile from, int way)
{
    const struct grid *grid = &layer->grid;
    struct tile to = oracle_step(grid, from, (enum direction)way);
    bool corner = grid->shape == SHAPE_SQUARE && to.col != from.col && to.row != from.row;
    return grid_contains(grid, to) && (!corner || !is_open(layer, from) ||
                                       (is_open(layer, (struct tile){to.col, from.row}) &&
                                        is_open(layer, (struct tile){from.col, to.row})));
}

/* Searches outward from the tile, which is the other way round from the program. */
static bool is_within(const struct layer *layer, struct tile from, const struct term *term)
{
    const struct grid *grid = &layer->grid;
    int *moves = alloc_zeroed(grid_slots(grid), sizeof *moves), count = 1;
    struct tile *queue = alloc_array(grid_slots(grid), sizeof *queue);
    queue[0] = from;
    moves[grid_slot(grid, from)] = 1;
    bool found = false;
    for (int i = 0; !found && i < count; i++) {
        int so_far = moves[grid_slot(grid, queue[i])];
        found = has_a_name(layer, queue[i], term);
        for (int way = 0;
             so_far <= term->within && (!i || is_open(layer, queue[i])) && way < DIRECTIONS;
             way++) {
            struct tile next = oracle_step(grid, queue[i], (enum direction)way);
            if (can_move(layer, queue[i], way) && !moves[grid_slot(grid, next)]) {
                moves[grid_slot(grid, next)] = so_far + 1;
                queue[count++] = next;
            }
        }
    }
    free(queue);
    free(moves);
    return found;
}

static bool meets(const struct layer *layer, struct tile tile, const struct term *term)
{
    return term->negated !=
           (term->within < 0 ? has_a_name(layer, tile, term) : is_within(layer, tile, term));
}

/* Returns false if the preset is refused, which is allowed only for terms that leave no tile. */
static bool make(struct world *world, const char *text)
{
    struct config config = {0};
    struct error error = {0};
    bool ok = roundtrip_read_preset(text, strlen(text), &config, &error) &&
              world_make(world, &config, &error) &&
              world_need(world, world->layer_count - 1, &(struct build_context){0}, &error);
    if (!ok && !(strstr(error.text, "no tile is both") && strstr(text, "things:")))
        fail_msg("%s\n%s", error.text, text);
    config_free(&config);
    return ok;
}

static bool has_note(const struct layer *layer, const char *words)
{
    for (size_t i = 0; i < layer->notes.count; i++)
        if (strstr(layer->notes.items[i], words))
            return true;
    return false;
}

static const char *random_cave(struct rng *rng, int seed)
{
    static const char *const stages[] = {"life", "life", "worms", "rooms", "maze", "walk"};
    return shell_format(
        "%sseed: %d\ngrid: {shape: %s, width: %d, height: %d}\nalgorithm: %s\n"
        "pools: {cover: %d%%}\nlocks: {count: %d}\njoin: {loops: %d}\n"
        "vaults:\n- {pick: {shop: 3, tomb: 1}, count: 2, where: not within 6 of start}\n"
        "- {use: den, chance: 50%%}\n",
        vocabulary, seed, shape_names[seed % 3], rng_between(rng, 30, 44), rng_between(rng, 20, 26),
        PICK(rng, stages), 15 * rng_below(rng, 3), rng_between(rng, 1, 2), rng_below(rng, 4));
}

static void check_patch(const struct layer *before, const struct layer *after, const char *name,
                        const struct term *term, int percent, const char *text)
{
    const struct catalogue *catalogue = after->map.catalogue;
    const struct kind_row *kind = &catalogue->kinds[catalogue_kind_by_name(catalogue, name)];
    int changed = 0, room = 0;
    EACH_TILE(&before->grid, 1, tile) {
        const struct kind_row *old = tile_map_kind(&before->map, tile);
        bool suits = kind->like == TILE_WALL ? old->like == TILE_WALL
                                             : old->like == TILE_FLOOR || old->like == TILE_TUNNEL;
        room += term->within < 0 && suits && !is_in_vault(before, tile, NULL) &&
                !layer_landmark(before, tile) && !tile_map_thing_at(&before->map, tile) &&
                meets(before, tile, term);
        if (tile_map_get(&before->map, tile) == tile_map_get(&after->map, tile))
            continue;
        changed++;
        assert_string_equal(tile_map_kind(&after->map, tile)->name, name);
        if (!(suits || old->like == TILE_SHALLOWS) || is_in_vault(before, tile, NULL) ||
            !meets(before, tile, term))
            fail_msg("[%d, %d] is no place for the patch, in\n%s", tile.col, tile.row, text);
    }
    if (term->within < 0 && !has_note(after, "would bar the way") &&
        changed != (room * percent + 50) / 100)
        fail_msg("the patch has %d of %d tiles, in\n%s", changed, room, text);
}

/* Every tile that is still open can be reached just as before, with and without keys. */
static void check_ways(const struct layer *before, const struct layer *after, struct rng *rng,
                       const char *text)
{
    for (int i = 0; i < 24; i++) {
        struct tile tile = grid_random_tile(&before->grid, rng);
        const struct kind_row *kind = tile_map_kind(&after->map, tile);
        if (kind->walkable && !kind->optional && plane_get(&before->map.walkable, tile) &&
            can_reach(before, tile, i % 2, false) != can_reach(after, tile, i % 2, false))
            fail_msg("the way to [%d, %d] has changed, in\n%s", tile.col, tile.row, text);
    }
    if (!solver_always_wins(after, &(unsigned){0}))
        fail_msg("there is no way out of\n%s", text);
}

static void patches_cover_their_places_and_change_no_way(void **state)
{
    (void)state;
    static const char *const kinds[] = {"mud", "briar", "rubble", "acid", "crystal", "veil"};
    for (int seed = 0; seed < worlds_seed_count(36); seed++) {
        struct rng rng = rng_branch((struct rng){1}, (uint64_t)seed);
        const char *cave = random_cave(&rng, seed), *kind = kinds[seed / 3 % COUNT_OF(kinds)];
        struct term term = random_term(&rng, false);
        int percent = rng_between(&rng, 1, 100);
        const char *text =
            shell_format("%spatches: [{kind: %s, cover: %d%%, size: %d, where: %s}]\n", cave, kind,
                         percent, 1 << rng_below(&rng, 6), spell(term));
        struct world before = {0}, after = {0};
        if (!make(&before, cave) || !make(&after, text))
            abort();
        check_patch(before.layers, after.layers, kind, &term, percent, text);
        check_ways(before.layers, after.layers, &rng, text);
        world_free(&before);
        world_free(&after);
    }
}

struct tally {
    int rats, frogs, shops, tombs;
};

/* Returns how many members a group has. They are alike, stand together, and keep from the others.
 */
static int check_group(const struct layer *layer, int group, struct tally *tally)
{
    struct plane tiles = plane_make(&layer->grid);
    const struct thing *first = NULL;
    LIST_EACH(layer->map.things, thing) {
        if (thing->group != group)
            continue;
        first = first ? first : thing;
        assert_string_equal(thing->name, first->name);
        assert_string_equal(node_find(tile_map_data(&layer->map, thing), "hp")->text, "7");
        plane_put(&tiles, thing->at, true);
        LIST_EACH(layer->map.things, other)
            assert_true(!other->group || other->group == group ||
                        oracle_distance(&layer->grid, thing->at, other->at) > 2.99);
    }
    int size = plane_count(&tiles);
    assert_int_equal(oracle_count_islands(&layer->grid, &tiles), size > 0);
    plane_free(&tiles);
    tally->rats += first && !strcmp(first->name, "rat");
    tally->frogs += first && !strcmp(first->name, "frog");
    return size;
}

static void check_things(const struct layer *layer, const struct term terms[2], struct tally *tally,
                         const char *text)
{
    int gold = 0, wares = 0, groups = 0;
    LIST_EACH(layer->map.things, thing) {
        bool is_ware = !strcmp(thing->name, "ware"), is_gold = !strcmp(thing->name, "gold");
        gold += is_gold;
        wares += is_ware;
        assert_string_not_equal(thing->name, "ghost");
        bool ok = is_ware                   ? is_in_vault(layer, thing->at, "shop")
                  : is_gold || thing->group ? !is_in_vault(layer, thing->at, NULL) &&
                                                  can_reach(layer, thing->at, true, false)
                                            : true;
        if (!ok || (thing->group &&
                    !(meets(layer, thing->at, &terms[0]) && meets(layer, thing->at, &terms[1]))))
            fail_msg("[%d, %d] is no place for the %s, in\n%s", thing->at.col, thing->at.row,
                     thing->name, text);
    }
    for (int size; (size = check_group(layer, groups + 1, tally)) != 0; groups++)
        assert_in_range(size, 2, 4);
    if (groups != 5 && !has_note(layer, shell_format("only %d of 5 groups", groups)) &&
        !strstr(text, "vault shop,"))
        fail_msg("there are %d groups, in\n%s", groups, text);
    int sealed = 0, shops = 0;
    for (size_t i = 0; i < layer->map.vaults.count; i++) {
        const struct placed_vault *vault = &layer->map.vaults.items[i];
        shops += !strcmp(vault->name, "shop");
        sealed += !strcmp(vault->name, "tomb");
        assert_true(!strcmp(vault->name, "den") ||
                    oracle_distance(&layer->grid, vault->at, layer->map.start) > 6 * sqrt(0.75));
        if (!strcmp(vault->name, "tomb"))
            assert_false(can_reach(layer, vault->at, true, true));
    }
    int relics = 0;
    LIST_EACH(layer->map.things, thing)
        relics += !strcmp(thing->name, "relic");
    assert_int_equal(relics, sealed);
    assert_int_equal(shops + sealed, 2);
    if (wares != (shops > 0) && !has_note(layer, "0 of 1 ware"))
        fail_msg("%d shops have %d wares, in\n%s", shops, wares, text);
    assert_int_equal(gold, lround((plane_count(&layer->map.walkable) - sealed) * 0.02));
    tally->shops += shops;
    tally->tombs += sealed;
}

/* Whether a count is within four standard deviations of three quarters of a total. */
static bool is_three_quarters(int count, int rest)
{
    return fabs(count - 0.75 * (count + rest)) < 4 * sqrt((count + rest) * 0.75 * 0.25);
}

static void things_and_vaults_keep_to_their_places_counts_and_weights(void **state)
{
    (void)state;
    struct tally tally = {0};
    for (int seed = 0; seed < worlds_seed_count(60); seed++) {
        struct rng rng = rng_branch((struct rng){2}, (uint64_t)seed);
        const struct term terms[] = {random_term(&rng, true), random_term(&rng, true)};
        const char *text = shell_format(
            "%spatches:\n- {kind: mud, cover: 20%%}\n- {kind: briar, cover: 10%%, size: 3}\n"
            "things:\n- {name: gold, count: 2%%, apart: 1}\n- {name: ware, where: [vault shop]}\n"
            "- {name: ghost, layers: 2}\n- {name: ghost, chance: 0}\n"
            "- {pick: {rat: 30, frog: 10, ghost: 0}, count: 5, group: 2..4, apart: 3, data: {hp: "
            "7}, where: [%s, %s,]}\n",
            random_cave(&rng, seed), spell(terms[0]), spell(terms[1]));
        struct world world = {0};
        if (make(&world, text)) {
            check_things(world.layers, terms, &tally, text);
            assert_true(solver_always_wins(world.layers, &(unsigned){0}));
        }
        world_free(&world);
    }
    assert_true(tally.frogs > 10 && is_three_quarters(tally.rats, tally.frogs));
    assert_true(tally.tombs > 10 && is_three_quarters(tally.shops, tally.tombs));
}

/* Whether a tile has one way out, or is a nook that is farther from the route than all beside it.
 */
static bool is_dead_end(const struct layer *layer, const struct route *route, struct tile tile)
{
    const struct grid *grid = &layer->grid;
    SCOPED_MEMORY int *steps = alloc_zeroed(grid_slots(grid), sizeof *steps); /* from 1 */
    SCOPED_MEMORY LIST_OF(struct tile) queue = {0};
    for (int i = 0; i < route->count; i++) {
        steps[grid_slot(grid, route->tiles[i])] = 1;
        LIST_ADD(queue, route->tiles[i]);
    }
    int ways = 0, farthest = 0;
    for (size_t i = 0; i < queue.count; i++) {
        struct tile from = queue.items[i];
        for (int way = 0; way < DIRECTIONS; way++) {
            struct tile next = oracle_step(grid, from, (enum direction)way);
            if (!oracle_touch(grid, from, next) || !plane_get(&layer->map.walkable, next))
                continue;
            if (!steps[grid_slot(grid, next)]) {
                steps[grid_slot(grid, next)] = steps[grid_slot(grid, from)] + 1;
                LIST_ADD(queue, next);
            }
            ways += tile_same(from, tile);
            if (tile_same(from, tile))
                farthest = MAX(farthest, steps[grid_slot(grid, next)]);
        }
    }
    int own = steps[grid_slot(grid, tile)];
    return ways == 1 || (own > 3 && own >= farthest && 2 * ways <= grid->facts->side_count);
}

static void things_keep_to_dead_ends_the_route_and_paths(void **state)
{
    (void)state;
    int counts[UINT8_MAX] = {0};
    for (int seed = 0; seed < worlds_seed_count(30); seed++) {
        struct world world = {0};
        const char *preset = shell_format(
            "seed: %d\nlayers: 1\ngrid: {shape: %s, width: 50, height: 30}\n%s\nthings:\n"
            "- {name: d, count: 4, where: dead_end}\n- {name: r, count: 4, where: route}\n"
            "- {name: n, count: 30, where: [not route, not dead_end]}\n"
            "- {name: p, count: 4, where: detour}\n- {name: o, count: 9, where: not path "
            "detour}\n",
            seed, shape_names[seed % 3],
            seed % 2 ? "algorithm: flow\nflow: {paths: lock_first}" : "locks: {count: 1}");
        if (!make(&world, preset)) {
            fail_msg("no world:\n%s", preset);
            return;
        }
        const struct layer *layer = world.layers;
        SCOPED(route_free)
        struct route route = walkthrough_find(&world.grid, &layer->map, layer->map.start, 0);
        LIST_EACH(layer->map.things, thing) {
            int room = graph_room_at(layer->state.graph, &world.grid, thing->at);
            bool on_route = false, dead_end = is_dead_end(layer, &route, thing->at);
            bool on_path =
                room != NO_ROOM && !strcmp(layer->state.graph->rooms.items[room].path, "detour");
            for (int i = 0; i < route.count; i++)
                on_route |= tile_same(route.tiles[i], thing->at);
            int name = thing->type == THING_ITEM ? *thing->name : 0;
            counts[name]++;
            assert_true(name != 'd' || dead_end);
            assert_true(name != 'r' || on_route);
            assert_true(name != 'n' || !(on_route || dead_end));
            assert_true(on_path ? name != 'o' : name != 'p');
        }
        world_free(&world);
    }
    assert_true(counts['d'] > 80 && counts['r'] > 80 && counts['n'] > 600 && counts['p'] > 40 &&
                counts['o'] > 200);
}

static void mistakes_are_named_with_their_places(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"things: [{name: a, where: mudd}]", "did you mean mud?"},
        {"things: [{name: a, where: biome mud}]", "no biome is called \"mud\""},
        {"things: [{name: a, where: room}]", "did you mean chamber?"},
        {"things: [{name: a, where: near water}]", "or within 2 of water"},
        {"things: [{name: a, where: acid}]", "try `within 1 of acid`"},
        {"things: [{name: a, where: [mire, rock]}]", "no tile is both mire and rock"},
        {"things: [{name: a, where: [route, not route]}]", "both route and not route"},
        {"things: [{name: a, where: within many of start}]", "as in `within 3 of water`"},
        {"things: [{name: a, where: within 2 of b}, {name: b}]", "b is not known yet"},
        {"things: [{name: a, pick: [b, c]}]", "either a name"},
        {"things: [{pick: {b: 0}}]", "a weight above 0"},
        {"things: [{pick: {mud: 1}}]", "already names a kind"},
        {"patches: [{kind: mdu}]", "did you mean mud?"},
        {"vaults: [{use: shop, where: route}]", "route is not known yet"},
        {"vaults: [{pick: [shop, tombs]}]", "did you mean tomb?"},
        {"vaults: [{use: shop, pick: [tomb]}]", "one of `use` and `pick`"},
        {"vaults: [{layout: \"###\\n#.#\\n###\"}]", "`sealed: true`"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("p.yaml", shell_format("%s\n%s", cases[i][0], vocabulary));
        const char *said = shell_run("hexcave check p.yaml").err;
        assert_contains(said, "p.yaml:1:");
        assert_contains(said, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(patches_cover_their_places_and_change_no_way),
        SHELL_TEST(things_and_vaults_keep_to_their_places_counts_and_weights),
        SHELL_TEST(things_keep_to_dead_ends_the_route_and_paths),
        SHELL_TEST(mistakes_are_named_with_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
