/*
 * The built-in plans. A cycle is a loop between a start and a goal, with some reason to go one way
 * round it or the other. A large level has several in a row, and smaller loops and dead ends fill
 * the space that they leave.
 */
#include <stdio.h>

#include "algorithms/flow/flow.h"
#include "base/integer.h"

const char *const cycle_names[] = {"lock_first",    "two_ways", "two_keys",   "secret_way",
                                   "short_or_safe", "far_goal", "false_goal", "guarded_prize",
                                   "hub",           "way_home", NULL};

const char *const cycle_path_names[] = {"main", "detour", "danger", "hoard", "porch",
                                        "goal", "side",   "nook",   "cache", NULL};

/* clang-format off */
static const char *const cycles[] = {
    /* lock_first: the lock is met early, and the long way to its key comes back round. */
    "- {name: main, rooms: 2..3}\n"
    "- {name: detour, from: main.last, to: main.last, rooms: 3..4, leave: gate}\n"
    "- {name: goal, from: main.last, rooms: 1..2, enter: lock, key: detour, exit: true}\n",

    /* two_ways: two long ways lead to the goal. */
    "- {name: main, rooms: 4..5}\n"
    "- {name: detour, from: main.first, to: main.last, rooms: 3..4}\n"
    "- {name: goal, from: main.last, enter: door, exit: true}\n",

    /* two_keys: a key lies on each of two arcs. */
    "- {name: main, rooms: 2}\n"
    "- {name: detour, from: main.first, to: main.last, rooms: 2..3}\n"
    "- {name: danger, from: main.last, to: main.first, rooms: 2..3}\n"
    "- {name: porch, from: main.last, enter: lock, key: detour}\n"
    "- {name: goal, from: porch, enter: lock, key: danger, exit: true}\n",

    /* secret_way: a hidden door cuts a long way short. */
    "- {name: main, rooms: 5..6}\n"
    "- {name: hoard, from: main.first, to: main.last, enter: secret, leave: secret}\n"
    "- {name: goal, from: main.last, exit: true}\n",

    /* short_or_safe: the short way leads through danger, and the safe one is long. */
    "- {name: main, rooms: 5..6}\n"
    "- {name: danger, from: main.first, to: main.last, rooms: 1..2, enter: door, leave: door}\n"
    "- {name: goal, from: main.last, exit: true}\n",

    /* far_goal: the goal is seen from the start, across a chasm. */
    "- {name: main, rooms: 4..6}\n"
    "- {name: goal, from: main.last, to: main.first, leave: view, exit: true}\n",

    /* false_goal: what looks like the goal has only the key, and a gate back to the true one. */
    "- {name: main, rooms: 2}\n"
    "- {name: detour, from: main.last, rooms: 2..3}\n"
    "- {name: danger, from: detour.last, to: main.first, enter: door, leave: gate}\n"
    "- {name: goal, from: main.first, rooms: 2, enter: lock, key: danger, exit: true}\n",

    /* guarded_prize: a treasury is locked, and its key lies beyond a danger. */
    "- {name: main, rooms: 4..5}\n"
    "- {name: danger, from: main.2, to: main.last, rooms: 2..3, enter: door, leave: gate}\n"
    "- {name: hoard, from: main.3, enter: lock, key: danger}\n"
    "- {name: goal, from: main.last, exit: true}\n",

    /* hub: one key opens a wing, which has the key of the goal and a gate back to the hub. */
    "- {name: main, rooms: 2}\n"
    "- {name: detour, from: main.last, to: main.first, rooms: 2}\n"
    "- {name: danger, from: main.last, to: main.last, rooms: 2..3, enter: lock, key: detour, leave: gate}\n"
    "- {name: goal, from: main.last, enter: lock, key: danger, exit: true}\n",

    /* way_home: a gate opens the short way from the goal back to the start. */
    "- {name: main, rooms: 5..6}\n"
    "- {name: detour, from: main.last, to: main.2, rooms: 1..2, leave: gate}\n"
    "- {name: goal, from: main.last, enter: lock, key: detour, exit: true}\n",
};
/* clang-format on */

_Static_assert(COUNT_OF(cycles) + 1 == COUNT_OF(cycle_names), "each cycle needs a name");

enum {
    LEAST_ROOMS = 5,      /* that a cycle needs */
    USUAL_ROOMS = 9,      /* of a level in which a cycle is as long as it is written */
    ROOMS_PER_CYCLE = 18, /* of a level, on average */
    MOST_CYCLES = 3,
    MOST_STRETCH = 500, /* in percent */
};

static struct path plain_path(const char *name, int rooms)
{
    struct path path = {.least = rooms,
                        .most = rooms,
                        .from = {NO_PATH, ANY_ROOM},
                        .to = {NO_PATH, ANY_ROOM},
                        .key = NO_PATH,
                        .size = SETTING_AUTOMATIC,
                        .biome = NO_BIOME,
                        .built_in = true};
    snprintf(path.name, sizeof path.name, "%s", name);
    return path;
}

/* Adds a cycle that goes on from the goal of the last. `stretch` is in percent. */
static void add_cycle(path_list *paths, int cycle, int stretch)
{
    struct error error = {0};
    struct yaml_tree tree;
    size_t first = paths->count;
    if (!yaml_tree_parse_value(&tree, cycles[cycle], NO_LOCATION, &error))
        return;
    paths_read(paths, tree.root, (struct layer_variation){0}, NULL, &builtin_catalogue, &error);
    yaml_tree_free(&tree);
    for (size_t i = 0; i < paths->count; i++) {
        struct path *path = &paths->items[i];
        if (i < first && path->exit) {
            paths->items[first].from = (struct path_end){(int)i, LAST_ROOM};
            path->exit = false;
            strcpy(path->name, "porch");
        } else if (i >= first) {
            path->built_in = true;
            path->least = path->least > 1 ? path->least * stretch / 100 : path->least;
            path->most = path->most > 1 ? path->most * stretch / 100 : path->most;
        }
    }
}

/* Returns a loop, a dead end or a secret room. Where it begins is decided when it is arranged. */
static struct path draw_filler(struct rng *rng)
{
    int lot = rng_below(rng, 20);
    struct path path = lot < 11   ? plain_path("side", rng_between(rng, 2, 4))
                       : lot < 18 ? plain_path("nook", rng_between(rng, 1, 2))
                                  : plain_path("cache", 1);
    path.to.path = lot < 11 ? 0 : NO_PATH;
    path.enter = lot < 18 ? LINK_OPEN : LINK_SECRET;
    path.optional = true;
    return path;
}

void cycles_draw(path_list *paths, const char *name, int rooms, struct rng stream)
{
    struct rng *rng = &stream;
    if (rooms < LEAST_ROOMS && !name) {
        LIST_ADD(*paths, plain_path("main", MAX(rooms, 1)));
        paths->items[0].exit = true;
        return;
    }
    int count =
        name ? 1
             : CLAMP((rooms + rng_below(rng, ROOMS_PER_CYCLE)) / ROOMS_PER_CYCLE, 1, MOST_CYCLES);
    int stretch = integer_root(100 * 100 * (int64_t)rooms / count / USUAL_ROOMS);
    stretch = CLAMP(stretch, 100, MOST_STRETCH);
    for (int i = 0; i < count && paths_count_locks(paths) <= MAX_LOCKS - 3; i++)
        add_cycle(paths,
                  name ? text_find_name(cycle_names, name) : rng_below(rng, COUNT_OF(cycles)),
                  stretch);

    for (int spare = rooms + USUAL_ROOMS; spare > 0; spare -= LIST_LAST(*paths).least)
        LIST_ADD(*paths, draw_filler(rng));
}
