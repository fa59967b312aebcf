/*
 * Each kind of step of `rewrite`, against an oracle that tries every rule everywhere on each turn.
 * The oracle invents the rules, spells them for the real reader, and then follows the plan turn by
 * turn, checking that each was allowed and that no step ended early.
 */
#include <stdlib.h>
#include <string.h>

#include "algorithms/registry.h"
#include "algorithms/rewrite/matcher.h"
#include "base/sink.h"
#include "support/worlds.h"

enum { SIDE = 9, LARGEST_RULE = 9, MOST_FOUND = 4000 };

/* W is the set of floor and `o`. */
static const char written_glyphs[] = "#.~ox", read_glyphs[] = "###...~ooxW?";

struct picture {
    char at[SIDE][SIDE];
};

struct slow_rule {
    int width, height;
    char from[LARGEST_RULE], to[LARGEST_RULE];
    bool turn;
    char counted; /* the glyph whose neighbours are counted, or 0 */
    int fewest, most;
};

struct slow_step {
    enum step_kind kind;
    int turns, left, count;
    struct slow_rule rules[3];
    struct slow_step *inner[3];
    char from, to, over[3], draw;
};

struct slow_match {
    int count;
    struct tile tiles[LARGEST_RULE];
    const struct slow_rule *rule;
    uint64_t signature; /* the same for two turns of a symmetrical rule */
};

struct trial {
    struct grid grid;
    struct rng rng;
    struct plane writable;
    struct state state;
    struct slow_step pool[64];
    int pool_count;
    struct sink text;
    struct plan plan;
    struct board board; /* for finding the tiles of the history's cells */
    int turn;           /* of the plan, which `now` has reached */
    size_t first, end;  /* of that turn's changes in the history */
    struct picture now;
    struct slow_match found[MOST_FOUND];
    int found_count;
};

static int turns_seen[STEP_REPEAT + 1];

static char glyph_at(const struct trial *trial, const struct picture *picture, struct tile tile)
{
    return (char)(grid_is_interior(&trial->grid, tile) ? picture->at[tile.row][tile.col] : '#');
}

static bool can_write(const struct trial *trial, struct tile tile)
{
    return grid_is_interior(&trial->grid, tile) && plane_get(&trial->writable, tile);
}

static bool fits(char wanted, char glyph)
{
    return wanted == '?' || wanted == glyph || (wanted == 'W' && strchr(".o", glyph));
}

static bool changes(const struct slow_rule *rule, int i)
{
    return rule->to[i] != '?' && rule->to[i] != rule->from[i];
}

/* Turns a step between tiles' centres by trigonometry, which owes nothing to the lattice. */
static struct point rotate(enum shape shape, struct point p)
{
    if (shape == SHAPE_POINTY)
        return (struct point){(p.x - 3 * p.y) / 2, (p.x + p.y) / 2};
    return shape == SHAPE_FLAT ? (struct point){(p.x - p.y) / 2, (3 * p.x + p.y) / 2}
                               : (struct point){-p.y, p.x};
}

static struct tile place(const struct grid *grid, const struct slow_rule *rule, int i, int way,
                         struct tile first)
{
    struct point p = point_sum(grid_point(grid, (struct tile){i % rule->width, i / rule->width}),
                               -1, grid_point(grid, (struct tile){0, 0}));
    if (rule->height == 1 && grid->shape == SHAPE_FLAT)
        p = point_sum((struct point){0, 0}, i, grid->facts->steps[NORTH_EAST]);
    p.x *= way % 2 ? -1 : 1;
    for (int turn = 0; turn < way / 2; turn++)
        p = rotate(grid->shape, p);
    return grid_point_tile(grid, point_sum(grid_point(grid, first), 1, p));
}

static bool has_neighbours(const struct trial *trial, const struct slow_rule *rule,
                           struct tile tile)
{
    int count = 0;
    for (int i = 0; i < trial->grid.facts->neighbour_count; i++)
        count +=
            fits(rule->counted, glyph_at(trial, &trial->now, grid_side(&trial->grid, tile, i)));
    return count >= rule->fewest && count <= rule->most;
}

static void try_match(struct trial *trial, const struct slow_rule *rule, int way, struct tile first)
{
    struct slow_match match = {rule->width * rule->height, .rule = rule,
                               .signature = (uintptr_t)rule};
    struct tile last = NO_TILE;
    bool does_something = false;
    for (int i = 0; i < match.count; i++) {
        struct tile tile = match.tiles[i] = place(&trial->grid, rule, i, way, first);
        char glyph = glyph_at(trial, &trial->now, tile);
        if (!fits(rule->from[i], glyph) || (changes(rule, i) && !can_write(trial, tile)))
            return;
        last = changes(rule, i) ? tile : last;
        does_something |= changes(rule, i) && glyph != rule->to[i];
        struct rng hash = rng_branch_pair((struct rng){0}, tile.col, tile.row);
        if (rule->from[i] != '?' || rule->to[i] != '?')
            match.signature += rng_branch_pair(hash, rule->from[i], rule->to[i]).state;
    }
    if (!does_something || (rule->counted && !has_neighbours(trial, rule, last)))
        return;
    match.signature +=
        rule->counted ? rng_branch_pair((struct rng){1}, last.col, last.row).state : 0;
    for (int i = 0; i < trial->found_count; i++)
        if (trial->found[i].signature == match.signature)
            return;
    assert_true(trial->found_count < MOST_FOUND);
    trial->found[trial->found_count++] = match;
}

static void find_matches(struct trial *trial, const struct slow_step *step)
{
    enum { BEYOND = 3 };
    trial->found_count = 0;
    for (const struct slow_rule *rule = step->rules; rule < step->rules + step->count; rule++)
        for (int way = 0; way < (rule->turn ? 2 * trial->grid.facts->side_count : 1); way++)
            EACH_TILE(&trial->grid, -BEYOND, tile)
                try_match(trial, rule, way, tile);
}

static struct picture applied(struct picture picture, const struct slow_match *match)
{
    for (int i = 0; i < match->count; i++)
        if (changes(match->rule, i))
            picture.at[match->tiles[i].row][match->tiles[i].col] = match->rule->to[i];
    return picture;
}

static bool pictures_same(const struct picture *a, const struct picture *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static struct tile planned_tile_at(const struct trial *trial, size_t index)
{
    const struct rewrite_record *record = trial->plan.record;
    return board_tile(&trial->board, record->history->changes.items[index].cell);
}

/* Returns the picture after the plan's next turn. */
static struct picture take_planned_turn(struct trial *trial)
{
    const struct rewrite_record *record = trial->plan.record;
    struct picture next = trial->now;
    if (trial->turn == plan_length(&trial->plan))
        fail_msg("the plan ended early: %s", trial->text.text.items);
    if (!record->history)
        rewrite_watch_free(
            rewrite_watch_open(&trial->plan, &trial->state, NULL, &(struct error){0}));
    const struct rewrite_change *changes = record->history->changes.items;
    trial->first = trial->end;
    do {
        struct tile tile = planned_tile_at(trial, trial->end);
        next.at[tile.row][tile.col] =
            (char)alphabet_meaning(&record->set.alphabet, changes[trial->end].symbol).glyph;
    } while (!changes[trial->end++].ends_turn);

    /* The plan must bring the kinds to the same picture. */
    struct state played = state_clone(&trial->state);
    plan_play(&trial->plan, &played, ++trial->turn);
    EACH_TILE(&trial->grid, 1, tile) {
        int symbol = alphabet_symbol(&record->set.alphabet, (uint8_t)glyph_at(trial, &next, tile));
        assert_int_equal(state_get(&played, tile),
                         alphabet_meaning(&record->set.alphabet, symbol).kind);
    }
    state_free(&played);
    return next;
}

static bool is_one_match(const struct trial *trial, const struct picture *next)
{
    for (int i = 0; i < trial->found_count; i++) {
        struct picture result = applied(trial->now, &trial->found[i]);
        if (pictures_same(&result, next))
            return true;
    }
    return false;
}

/* Where several matches write one tile, any of them may win. */
static bool is_every_match(const struct trial *trial, const struct picture *next)
{
    EACH_TILE(&trial->grid, 1, tile) {
        bool written = false, explained = false;
        for (const struct slow_match *m = trial->found; m < trial->found + trial->found_count;
             m++) {
            for (int i = 0; i < m->count; i++) {
                bool here = changes(m->rule, i) && tile_same(m->tiles[i], tile);
                written |= here;
                explained |= here && m->rule->to[i] == glyph_at(trial, next, tile);
            }
        }
        if (written ? !explained
                    : glyph_at(trial, next, tile) != glyph_at(trial, &trial->now, tile))
            return false;
    }
    return true;
}

/* Marks the tiles that a match writes. Returns false if another has one of them. */
static bool claim(const struct trial *trial, const struct slow_match *match, struct picture *claims)
{
    for (int i = 0; i < match->count; i++)
        if (match->rule->to[i] != '?' && can_write(trial, match->tiles[i]) &&
            claims->at[match->tiles[i].row][match->tiles[i].col]++)
            return false;
    return true;
}

/* Whether a match could be among those of a turn: it has room, and `next` has what it writes. */
static bool could_join(const struct trial *trial, const struct slow_match *match,
                       const struct picture *next, struct picture claims)
{
    struct picture alone = applied(trial->now, match);
    for (int i = 0; i < match->count; i++)
        if (match->rule->to[i] != '?' &&
            glyph_at(trial, &alone, match->tiles[i]) != glyph_at(trial, next, match->tiles[i]))
            return false;
    return claim(trial, match, &claims);
}

/* Whether some match would still have room, even if all that could join the turn did. */
static bool leaves_room(const struct trial *trial, const struct picture *next,
                        struct picture claims)
{
    const struct slow_match *end = trial->found + trial->found_count;
    struct picture most = claims;
    for (const struct slow_match *m = trial->found; m < end; m++)
        for (int i = could_join(trial, m, next, claims) ? 0 : m->count; i < m->count; i++)
            if (m->rule->to[i] != '?' && can_write(trial, m->tiles[i]))
                most.at[m->tiles[i].row][m->tiles[i].col] = 1;
    for (const struct slow_match *m = trial->found; m < end; m++) {
        struct picture more = most;
        if (claim(trial, m, &more))
            return true;
    }
    return false;
}

/* Searches for matches that write no tile twice, leave room for no other, and make the turn. */
static bool is_full_set(const struct trial *trial, const struct picture *next, struct picture made,
                        struct picture claims)
{
    if (leaves_room(trial, next, claims))
        return false;
    struct tile wanted = NO_TILE;
    EACH_TILE(&trial->grid, 1, tile)
        wanted = glyph_at(trial, &made, tile) != glyph_at(trial, next, tile) ? tile : wanted;
    for (const struct slow_match *m = trial->found;
         tile_exists(wanted) && m < trial->found + trial->found_count; m++) {
        struct picture more_claims = claims, more = applied(made, m);
        if (glyph_at(trial, &more, wanted) == glyph_at(trial, next, wanted) &&
            could_join(trial, m, next, claims) && claim(trial, m, &more_claims) &&
            is_full_set(trial, next, more, more_claims))
            return true;
    }
    return !tile_exists(wanted);
}

static bool touches(const struct trial *trial, struct tile tile, char glyph)
{
    for (int side = 0; side < trial->grid.facts->side_count; side++)
        if (glyph_at(trial, &trial->now, grid_side(&trial->grid, tile, side)) == glyph)
            return true;
    return false;
}

static bool can_cross(const struct trial *trial, const struct slow_step *step, struct tile tile)
{
    char glyph = glyph_at(trial, &trial->now, tile);
    return can_write(trial, tile) && strchr(step->over, glyph) && glyph != step->from;
}

/* Returns how many tiles the shortest way has between its ends, or 0 if there is none. */
static int shortest_way(const struct trial *trial, const struct slow_step *step)
{
    int distances[SIDE][SIDE] = {0};
    for (int distance = 1; distance < SIDE * SIDE; distance++) {
        EACH_TILE(&trial->grid, 1, tile) {
            bool reached = distance == 1 && touches(trial, tile, step->from);
            for (int side = 0; distance > 1 && side < trial->grid.facts->side_count; side++) {
                struct tile before = grid_side(&trial->grid, tile, side);
                reached |= distances[before.row][before.col] == distance - 1;
            }
            if (!reached || distances[tile.row][tile.col] || !can_cross(trial, step, tile))
                continue;
            distances[tile.row][tile.col] = distance;
            if (touches(trial, tile, step->to))
                return distance;
        }
    }
    return 0;
}

static bool is_way(const struct trial *trial, const struct slow_step *step,
                   const struct picture *next, int length)
{
    size_t first = trial->first, last = first + (size_t)length - 1;
    bool ok = last + 1 == trial->end && touches(trial, planned_tile_at(trial, first), step->to) &&
              touches(trial, planned_tile_at(trial, last), step->from);
    for (size_t i = first; ok && i <= last; i++) {
        struct tile tile = planned_tile_at(trial, i);
        ok = can_cross(trial, step, tile) && glyph_at(trial, next, tile) == step->draw &&
             (i == last || grid_separation(&trial->grid, tile, planned_tile_at(trial, i + 1)) == 4);
    }
    return ok;
}

static bool follow_rules(struct trial *trial, const struct slow_step *step)
{
    int length = step->kind == STEP_PATH ? shortest_way(trial, step) : 0;
    find_matches(trial, step);
    if (!trial->found_count && !length)
        return false;
    struct picture next = take_planned_turn(trial);
    bool allowed = step->kind == STEP_ONE    ? is_one_match(trial, &next)
                   : step->kind == STEP_EACH ? is_every_match(trial, &next)
                   : step->kind == STEP_PATH
                       ? is_way(trial, step, &next, length)
                       : is_full_set(trial, &next, trial->now, (struct picture){0});
    if (!allowed)
        fail_msg("turn %d on %s is not one of `%s`: %s", trial->turn,
                 shape_names[trial->grid.shape], step_kind_names[step->kind],
                 trial->text.text.items);
    trial->now = next;
    return true;
}

static void restart(struct slow_step *step)
{
    step->left = step->turns;
    for (int i = 0; step->kind == STEP_FIRST && i < step->count; i++)
        restart(step->inner[i]);
}

static bool follow_turn(struct trial *trial, struct slow_step *step)
{
    bool taken = step->left > 0 && step->kind < STEP_FIRST && follow_rules(trial, step);
    for (int i = 0; step->left > 0 && step->kind == STEP_FIRST && !taken && i < step->count; i++)
        taken = follow_turn(trial, step->inner[i]);
    for (int i = 0; step->left > 0 && step->kind == STEP_REPEAT && i < step->count; i++)
        for (restart(step->inner[i]); follow_turn(trial, step->inner[i]);)
            taken = true;
    step->left -= taken;
    turns_seen[step->kind] += taken;
    return taken;
}

static char pick(struct trial *trial, const char *glyphs)
{
    return glyphs[rng_below(&trial->rng, (int)strlen(glyphs))];
}

static void spell_side(struct trial *trial, const struct slow_rule *rule, const char *glyphs)
{
    for (int row = 0; row < rule->height; row++)
        sink_format(&trial->text, "%.*s\\n", rule->width, glyphs + row * rule->width);
}

static struct slow_rule invent_rule(struct trial *trial)
{
    struct slow_rule rule = {1 + rng_below(&trial->rng, 3), 1, .turn = true};
    rule.height = rng_below(&trial->rng, 3) ? 1 : 2 + rng_below(&trial->rng, 2);
    rule.turn = rng_below(&trial->rng, 5) > 0;
    int count = rule.width * rule.height, changed = rng_below(&trial->rng, count);
    for (int i = 0; i < count; i++) {
        rule.from[i] = pick(trial, rng_below(&trial->rng, count) > 2 ? "?" : read_glyphs);
        rule.to[i] = pick(trial, (char[]){'?', rule.from[i], pick(trial, written_glyphs), '\0'});
        while (i == changed && !changes(&rule, i))
            rule.to[i] = pick(trial, written_glyphs);
    }
    sink_put(&trial->text, "{from: \"");
    spell_side(trial, &rule, rule.from);
    sink_put(&trial->text, "\", to: \"");
    spell_side(trial, &rule, rule.to);
    sink_format(&trial->text, "\", turn: %s", rule.turn ? "true" : "false");
    if (rng_below(&trial->rng, 4) == 0) {
        rule.counted = pick(trial, "#.oW");
        rule.fewest = rng_below(&trial->rng, 3);
        rule.most = rule.fewest + rng_below(&trial->rng, 3);
        sink_format(&trial->text, ", neighbours: {'%c': %d..%d}", rule.counted, rule.fewest,
                    rule.most);
    }
    sink_put(&trial->text, "}, ");
    return rule;
}

static void invent_path(struct trial *trial, struct slow_step *step)
{
    step->from = pick(trial, "o~#");
    step->to = pick(trial, "x.");
    step->over[0] = pick(trial, "#.");
    step->over[1] = pick(trial, "#.x");
    step->draw = pick(trial, "o~");
    sink_format(&trial->text, "{from: '%c', to: '%c', over: '%s', draw: '%c', straight: %d}",
                step->from, step->to, step->over, step->draw, rng_below(&trial->rng, 2));
}

static struct slow_step *invent_step(struct trial *trial, int depth)
{
    struct slow_step *step = &trial->pool[trial->pool_count++];
    step->kind = (enum step_kind)rng_below(&trial->rng, depth < 2 ? STEP_REPEAT + 1 : STEP_FIRST);
    step->turns =
        1 + rng_below(&trial->rng, step->kind == STEP_ONE || step->kind == STEP_FIRST ? 12 : 3);
    sink_format(&trial->text, "{turns: %d, %s: ", step->turns, step_kind_names[step->kind]);
    if (step->kind == STEP_PATH) {
        invent_path(trial, step);
    } else {
        step->count = 1 + rng_below(&trial->rng, 3);
        sink_put(&trial->text, "[");
        for (int i = 0; i < step->count; i++)
            if (step->kind < STEP_FIRST)
                step->rules[i] = invent_rule(trial);
            else
                step->inner[i] = invent_step(trial, depth + 1);
        sink_put(&trial->text, "]");
    }
    sink_put(&trial->text, "}, ");
    return step;
}

static struct trial *trial_make(enum shape shape, int width, int height)
{
    struct trial *trial = alloc_zeroed(1, sizeof *trial);
    trial->grid = grid_make(shape, width, height);
    trial->writable = plane_make(&trial->grid);
    plane_invert(&trial->writable);
    trial->state = state_make(&builtin_catalogue, plane_make(&trial->grid));
    memset(&trial->now, '#', sizeof trial->now);
    sink_put(&trial->text, "{legend: {o: floor, x: wall}, any: {W: .o}, rules: [");
    return trial;
}

static void trial_free(struct trial *trial)
{
    plane_free(&trial->writable);
    state_free(&trial->state);
    plan_free(&trial->plan);
    board_free(&trial->board);
    free(trial->text.text.items);
    free(trial);
}

static void put_glyph(struct trial *trial, struct tile tile, char glyph)
{
    trial->now.at[tile.row][tile.col] = glyph;
    state_put_span(&trial->state, tile.row, tile.col, tile.col,
                   catalogue_kind_by_glyph(&builtin_catalogue, (uint32_t)glyph));
}

/* Runs the real algorithm on the trial's text, which must have its end and its NUL. */
static void make_plan(struct trial *trial, int seed)
{
    struct yaml_tree tree;
    struct error error = {0};
    assert_true(yaml_tree_parse_value(&tree, trial->text.text.items, NO_LOCATION, &error));
    struct rewrite_params params = {node_find(tree.root, "rules"), node_find(tree.root, "legend"),
                                    .any = node_find(tree.root, "any")};
    struct run run = {
        &trial->grid,          &params, "1", seed, .state = trial->state, .rock = &trial->writable,
        .most_steps = STEP_END};
    plan_free(&trial->plan);
    board_free(&trial->board);
    trial->turn = 0;
    trial->end = 0;
    if (!rewrite_algorithm.plan(&run, &trial->plan, &error))
        fail_msg("%s: %s", trial->text.text.items, error.text);
    trial->board = board_make(trial->plan.record, &trial->state);
    yaml_tree_free(&tree);
}

static void every_turn_is_one_that_the_oracle_allows(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(120); seed++) {
        struct trial *trial =
            trial_make((enum shape)(seed % 3), 5 + seed / 3 % 5, 5 + seed / 15 % 4);
        trial->rng = (struct rng){(uint64_t)seed};
        EACH_TILE(&trial->grid, 1, tile) {
            put_glyph(trial, tile, pick(trial, seed % 2 ? "###..~" : "#."));
            plane_put(&trial->writable, tile, seed % 7 || rng_below(&trial->rng, 4));
        }
        struct slow_step *steps[3];
        for (int i = 0; i < COUNT_OF(steps); i++)
            steps[i] = invent_step(trial, 0);
        sink_write(&trial->text, "]}", 3);
        make_plan(trial, seed);
        for (int i = 0; i < COUNT_OF(steps); i++)
            for (restart(steps[i]); follow_turn(trial, steps[i]);)
                continue;
        assert_int_equal(trial->turn, plan_length(&trial->plan));
        trial_free(trial);
    }
    for (int kind = 0; kind <= STEP_REPEAT; kind++)
        assert_true(turns_seen[kind] > 20);
}

/* The chance of each picture that some turns of `one` can make, and how often it was made. */
struct outcome {
    struct picture picture;
    double chance;
    int seen;
};

typedef LIST_OF(struct outcome) outcome_list;

static struct outcome *find_outcome(const outcome_list *outcomes, const struct picture *picture)
{
    for (size_t i = 0; i < outcomes->count; i++)
        if (pictures_same(&outcomes->items[i].picture, picture))
            return &outcomes->items[i];
    return NULL;
}

static void list_outcomes(struct trial *trial, const struct slow_step *step, int turns,
                          double chance, outcome_list *outcomes)
{
    struct picture before = trial->now;
    find_matches(trial, step);
    int count = turns ? trial->found_count : 0;
    struct slow_match *matches = alloc_copy(trial->found, (size_t)count + 1, sizeof *matches);
    for (int i = 0; i < count; i++) {
        trial->now = applied(before, &matches[i]);
        list_outcomes(trial, step, turns - 1, chance / count, outcomes);
    }
    free(matches);
    trial->now = before;
    if (!count && !find_outcome(outcomes, &before))
        LIST_ADD(*outcomes, (struct outcome){.picture = before});
    if (!count)
        find_outcome(outcomes, &before)->chance += chance;
}

/*
 * Three turns are enough to leave stale matches in the list, to make one again that had gone stale,
 * and to set a rule with one variant against one with six. Pearson's test then compares how often
 * each picture comes with its exact chance.
 */
static void one_chooses_evenly_among_its_matches(void **state)
{
    (void)state;
    const struct slow_step step = {STEP_ONE, .count = 3,
                                   .rules = {{2, 1, ".#", "..", .turn = true},
                                             {1, 1, ".", "#", .turn = true},
                                             {3, 1, ".#.", ".~.", .turn = true}}};
    EACH_SHAPE(shape) {
        struct trial *trial = trial_make(shape, 5, 5);
        put_glyph(trial, (struct tile){1, 2}, '.');
        put_glyph(trial, (struct tile){3, 2}, '.');
        const char rules[] = "{turns: 3, one: ['.# -> ..', '. -> #', '.#. -> .~.']}]}";
        sink_write(&trial->text, rules, sizeof rules);
        outcome_list outcomes = {0};
        list_outcomes(trial, &step, 3, 1, &outcomes);

        const struct picture start = trial->now;
        int runs = 20 * worlds_seed_count(120);
        for (int seed = 0; seed < runs; seed++) {
            make_plan(trial, seed);
            for (trial->now = start; trial->turn < plan_length(&trial->plan);)
                trial->now = take_planned_turn(trial);
            assert_non_null(find_outcome(&outcomes, &trial->now));
            find_outcome(&outcomes, &trial->now)->seen++;
        }
        double sum = 0, freedom = (double)outcomes.count - 1;
        for (size_t i = 0; i < outcomes.count; i++) {
            double expected = outcomes.items[i].chance * runs,
                   off = outcomes.items[i].seen - expected;
            sum += off * off / expected;
        }
        print_message("%s: chi-squared is %.0f for %.0f degrees of freedom\n", shape_names[shape],
                      sum, freedom);
        assert_true(freedom > 50 && (sum - freedom) * (sum - freedom) < 16 * 2 * freedom);
        free(outcomes.items);
        trial_free(trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_turn_is_one_that_the_oracle_allows),
        cmocka_unit_test(one_chooses_evenly_among_its_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
