/*
 * Mazes. Every second tile of every second line is a cell, and the tile between two cells is their
 * link. A method grows a tree over the cells by opening links, and braiding then adds loops.
 *
 * On hexes, two links that leave a cell at 60 degrees touch each other, which would make a loop of
 * three tiles. So a link is opened only if it touches nothing but its two cells, and single cells
 * that this shuts out stay rock.
 */
#include "algorithms/algorithm.h"

struct maze_params {
    enum { MAZE_BACKTRACK, MAZE_PRIM, MAZE_WILSON } method;
    int braid;
};
PARAMS_FIT(struct maze_params);

static const struct setting maze_settings[] = {
    {ALGORITHM_PARAM(maze, method, A_CHOICE("backtrack", "prim", "wilson")),
     .help = "Long winding passages, many short dead ends, or an even mix of the two"},
    {ALGORITHM_PARAM(maze, braid, A_SHARE(0)),
     .help = "The share of dead ends that are opened into loops"},
    {0},
};

/* What a tile is to the maze. The first two are the bits of an unpacked plane. */
enum ground {
    OFF_LIMITS,
    ROCK,    /* a link, or a cell that no tree has claimed */
    WAITING, /* a cell that the tree being grown may reach */
    CROWDED, /* a link that would touch a passage other than at its two cells */
    OPEN,
};

enum { CELLS_PER_REPORT = 1 << 16, WALKS_PER_CELL = 8 };

struct maze {
    const struct run *run;
    const struct maze_params *params;
    struct grid grid;
    struct plan *plan;
    struct error *error;
    struct rng rng;
    int sides;
    int cells[2][MOST_SIDES]; /* like the grid's offsets, but to the cell beyond each link */
    uint8_t *ground;          /* by slot, with a row of margin at each end */
    LIST_OF(int) claimed;     /* the cells that can be linked to the present root */
    LIST_OF(int) growing;     /* open cells that may have more links to open */
    uint8_t *exits;           /* by slot: the side by which Wilson's walk last left a cell */
};

static int link_at(const struct maze *maze, int slot, int side)
{
    return slot + maze->grid.offsets[slot & 1][side];
}

static int cell_at(const struct maze *maze, int cell, int side)
{
    return cell + maze->cells[cell & 1][side];
}

/* Returns what the cell on that side is, or OFF_LIMITS if its link is. */
static enum ground beyond(const struct maze *maze, int cell, int side)
{
    enum ground next = maze->ground[cell_at(maze, cell, side)];
    return maze->ground[link_at(maze, cell, side)] ? next : OFF_LIMITS;
}

static bool is_cell(const struct grid *grid, struct tile tile)
{
    struct point at = lattice_cell(grid, tile), first = lattice_cell(grid, (struct tile){1, 1});
    return ((at.x ^ first.x) & 1) == 0 && ((at.y ^ first.y) & 1) == 0;
}

static void open_tile(struct maze *maze, int slot)
{
    maze->ground[slot] = OPEN;
    plan_put(maze->plan, grid_slot_tile(&maze->grid, slot), TILE_FLOOR);
}

/* Opens a tile that is not a cell, and rules out the links that touch it. */
static void open_link(struct maze *maze, int slot)
{
    open_tile(maze, slot);
    for (int side = 0; side < maze->sides; side++) {
        uint8_t *ground = &maze->ground[link_at(maze, slot, side)];
        *ground = *ground == ROCK ? CROWDED : *ground;
    }
}

/* Makes one step: opens a link from an open cell, and the cell beyond. False if cancelled. */
static bool dig(struct maze *maze, int cell, int side)
{
    if (maze->sides == MOST_SIDES)
        open_link(maze, link_at(maze, cell, side));
    else /* On squares, no link touches another. */
        open_tile(maze, link_at(maze, cell, side));
    if (maze->ground[cell_at(maze, cell, side)] != OPEN)
        open_tile(maze, cell_at(maze, cell, side));
    plan_end_step(maze->plan);
    int done = plan_length(maze->plan);
    return done % CELLS_PER_REPORT ||
           progress_report(maze->run->progress, "maze", done,
                           MAX(grid_interior(&maze->grid) / 4, done), maze->error);
}

/* Picks a side whose link and cell are as given, or returns -1 if there is none. */
static int pick_side(struct maze *maze, int cell, enum ground link, enum ground next)
{
    int sides[MOST_SIDES] = {0}, count = 0;
    UNROLL(6)
    for (int side = 0; side < maze->sides; side++) {
        sides[count] = side;
        count += (int)(maze->ground[link_at(maze, cell, side)] == link) &
                 (maze->ground[cell_at(maze, cell, side)] == next);
    }
    return count ? sides[rng_below(&maze->rng, count)] : -1;
}

/* The "growing tree" digs on from the newest cell to backtrack, and from any cell for Prim's. */
__attribute__((flatten)) static bool grow_tree(struct maze *maze, bool from_newest)
{
    while (maze->growing.count) {
        int count = (int)maze->growing.count;
        int *cell = &maze->growing.items[from_newest ? count - 1 : rng_below(&maze->rng, count)];
        int side = pick_side(maze, *cell, ROCK, WAITING);
        if (side < 0) {
            *cell = maze->growing.items[--maze->growing.count];
            continue;
        }
        int next = cell_at(maze, *cell, side);
        if (!dig(maze, *cell, side))
            return false;
        LIST_ADD(maze->growing, next);
    }
    return true;
}

/* Returns the side of `cell` that `other` is on, or -1 if the two have no link. */
static int side_toward(const struct maze *maze, int cell, int other)
{
    for (int side = 0; side < maze->sides; side++)
        if (beyond(maze, cell, side) && cell_at(maze, cell, side) == other)
            return side;
    return -1;
}

/* Walks at random from a cell to the tree, and leaves the walk without its loops in `growing`. */
static void walk_to_tree(struct maze *maze, int from)
{
    for (int cell = from; maze->ground[cell] != OPEN;) {
        int side = rng_below(&maze->rng, maze->sides);
        maze->exits[cell] = (uint8_t)side;
        cell = beyond(maze, cell, side) ? cell_at(maze, cell, side) : cell;
    }
    maze->growing.count = 0;
    for (int cell = from;; cell = cell_at(maze, cell, maze->exits[cell])) {
        /* A turn of 60 degrees cannot be dug, so the walk cuts its corner. */
        while (maze->growing.count >= 2 &&
               side_toward(maze, maze->growing.items[maze->growing.count - 2], cell) >= 0)
            maze->growing.count--;
        LIST_ADD(maze->growing, cell);
        if (maze->ground[cell] == OPEN)
            return;
    }
}

/* Digs that walk from the tree's end, for as long as its links can be opened. */
static bool dig_walk(struct maze *maze)
{
    const int *walk = maze->growing.items;
    for (size_t i = maze->growing.count - 1; i > 0; i--) {
        int side = side_toward(maze, walk[i], walk[i - 1]);
        if (maze->ground[link_at(maze, walk[i], side)] != ROCK)
            break;
        if (!dig(maze, walk[i], side))
            return false;
    }
    return true;
}

/* Wilson's algorithm, which on squares makes every possible maze equally likely. */
static bool grow_by_walks(struct maze *maze)
{
    if (!maze->exits)
        maze->exits = alloc_array(grid_slots(&maze->grid), 1);
    LIST_EACH(maze->claimed, cell) {
        for (int walk = 0; walk < WALKS_PER_CELL && maze->ground[*cell] != OPEN; walk++) {
            walk_to_tree(maze, *cell);
            if (!dig_walk(maze))
                return false;
        }
    }
    /* A cell whose walks all met crowded links may yet have a free one. */
    maze->growing.count = 0;
    LIST_EACH(maze->claimed, cell)
        if (maze->ground[*cell] == OPEN)
            LIST_ADD(maze->growing, *cell);
    return grow_tree(maze, true);
}

/*
 * On hexes, no link can leave a straight passage, so one may shut in a pocket of rock. This bends
 * the passage round one of its cells, toward two waiting cells, and forks into the first of them.
 *
 *      # u # u #        # # # . #
 *       # # # #    ->    # . . #
 *      . . . . .        . . # . .
 */
static bool fork_from_straight(struct maze *maze, int cell, int side)
{
    int first = (side + 1) % MOST_SIDES, second = (side + 2) % MOST_SIDES;
    if (maze->ground[cell] != OPEN || maze->ground[link_at(maze, cell, side)] != OPEN ||
        maze->ground[link_at(maze, cell, (side + 3) % MOST_SIDES)] != OPEN ||
        beyond(maze, cell, first) != WAITING || beyond(maze, cell, second) != WAITING ||
        cell == grid_slot(&maze->grid, maze->run->start))
        return true;
    maze->ground[cell] = maze->ground[cell_at(maze, cell, second)] = OFF_LIMITS;
    plan_put(maze->plan, grid_slot_tile(&maze->grid, cell), TILE_WALL);
    open_link(maze, link_at(maze, cell, second));
    LIST_ADD(maze->growing, cell_at(maze, cell, first));
    return dig(maze, cell, first) && grow_tree(maze, maze->params->method == MAZE_BACKTRACK);
}

static bool enter_pockets(struct maze *maze)
{
    for (int before = -1; before != plan_length(maze->plan);) {
        before = plan_length(maze->plan);
        LIST_EACH(maze->claimed, cell)
            for (int side = 0; side < MOST_SIDES; side++)
                if (!fork_from_straight(maze, *cell, side))
                    return false;
    }
    return true;
}

/* Marks every cell that links could join to `root` as WAITING, by a flood fill. */
static void claim_cells(struct maze *maze, int root)
{
    maze->claimed.count = 0;
    maze->ground[root] = WAITING;
    LIST_ADD(maze->claimed, root);
    for (size_t i = 0; i < maze->claimed.count; i++) {
        for (int side = 0, cell = maze->claimed.items[i]; side < maze->sides; side++) {
            if (beyond(maze, cell, side) == ROCK) {
                maze->ground[cell_at(maze, cell, side)] = WAITING;
                LIST_ADD(maze->claimed, cell_at(maze, cell, side));
            }
        }
    }
}

/* Opens a cell for a tree to grow from. */
static void plant(struct maze *maze, int cell)
{
    if (maze->ground[cell] == ROCK)
        claim_cells(maze, cell);
    open_tile(maze, cell);
    LIST_ADD(maze->growing, cell);
}

static bool grow(struct maze *maze)
{
    int method = (int)maze->params->method;
    plan_end_step(maze->plan);
    bool ok =
        method == MAZE_WILSON ? grow_by_walks(maze) : grow_tree(maze, method == MAZE_BACKTRACK);
    return ok && (maze->grid.shape == SHAPE_SQUARE || enter_pockets(maze));
}

/* Opens a link together with its cells, if it has any. */
static bool plant_link(struct maze *maze, struct tile link)
{
    if (maze->ground[grid_slot(&maze->grid, link)] == OFF_LIMITS)
        return false;
    for (int side = 0; side < maze->sides; side++) {
        struct tile end = grid_side(&maze->grid, link, side);
        if (is_cell(&maze->grid, end) && maze->ground[grid_slot(&maze->grid, end)])
            plant(maze, grid_slot(&maze->grid, end));
    }
    if (maze->growing.count)
        open_link(maze, grid_slot(&maze->grid, link));
    return maze->growing.count > 0;
}

/* The start is made part of the first tree, since opening it afterwards could make a loop. */
static bool grow_from_start(struct maze *maze)
{
    struct tile start = maze->run->start;
    int slot = grid_slot(&maze->grid, start);
    if (maze->ground[slot] == OFF_LIMITS)
        return true;
    if (is_cell(&maze->grid, start)) {
        plant(maze, slot);
    } else if (!plant_link(maze, start)) {
        int side = 0;
        while (side < maze->sides && !plant_link(maze, grid_side(&maze->grid, start, side)))
            side++;
        if (side == maze->sides)
            return true;
        open_link(maze, slot);
    }
    return grow(maze);
}

/* Runs `visit` on each cell in reading order, until it returns false. */
static inline bool visit_cells(struct maze *maze, bool (*visit)(struct maze *maze, int cell))
{
    const struct grid *grid = &maze->grid;
    for (int row = 1; row < grid->height - 1; row++) {
        /* The cells of a row repeat every two columns, or on flat hexes every four. */
        int first = grid_slot(grid, (struct tile){0, row}),
            every = grid->shape == SHAPE_FLAT ? 4 : 2, col = 1;
        while (col <= every && !is_cell(grid, (struct tile){col, row}))
            col++;
        for (int end = col <= every ? grid->width - 1 : 0; col < end; col += every)
            if (!visit(maze, first + col))
                return false;
    }
    return true;
}

/* Rock that earlier passages or `within` have cut off gets a tree of its own. */
static bool grow_if_unclaimed(struct maze *maze, int cell)
{
    if (maze->ground[cell] != ROCK)
        return true;
    claim_cells(maze, cell);
    if (maze->claimed.count == 1)
        return true;
    plant(maze, cell);
    return grow(maze);
}

/* Each cell has its own random stream, so that more braid keeps most loops that less gave. */
static bool braid_if_dead_end(struct maze *maze, int cell)
{
    int passages = 0;
    for (int side = 0; side < maze->sides; side++)
        passages += maze->ground[link_at(maze, cell, side)] == OPEN;
    if (maze->ground[cell] != OPEN || passages != 1)
        return true;
    maze->rng = rng_branch(algorithm_rng(maze->run, NULL), (uint64_t)cell);
    if (rng_below(&maze->rng, SHARE_WHOLE) >= maze->params->braid)
        return true;
    int side = pick_side(maze, cell, ROCK, OPEN);
    if (side < 0)
        side = pick_side(maze, cell, CROWDED, OPEN);
    return side < 0 || dig(maze, cell, side);
}

static bool maze_plan(const struct run *run, struct plan *plan, struct error *error)
{
    const struct grid *grid = run->grid;
    size_t margin = (size_t)grid->pitch + 2;
    SCOPED(plane_free) struct plane deep = algorithm_deep_rock(run);
    SCOPED_MEMORY uint8_t *padded = alloc_zeroed(grid_slots(grid) + 2 * margin, 1);
    struct maze maze = {run, run->params, *grid, plan, error, .sides = grid->facts->side_count};
    maze.rng = algorithm_rng(run, NULL);
    maze.ground = padded + margin;
    for (int row = 1; row < grid->height - 1; row++)
        plane_unpack_row(&deep, row, maze.ground + grid_slot(grid, (struct tile){0, row}));
    for (int odd = 0; odd < 2; odd++)
        for (int side = 0; side < maze.sides; side++)
            maze.cells[odd][side] = link_at(&maze, link_at(&maze, odd, side), side) - odd;
    LIST_RESERVE(plan->tiles, (size_t)grid_interior(grid) / 4);
    LIST_RESERVE(plan->step_ends, (size_t)grid_interior(grid) / 8);
    bool ok = grow_from_start(&maze) && visit_cells(&maze, grow_if_unclaimed) &&
              (maze.params->braid == 0 || visit_cells(&maze, braid_if_dead_end));
    free(maze.claimed.items);
    free(maze.growing.items);
    free(maze.exits);
    return ok;
}

const struct algorithm maze_algorithm = {
    .name = "maze",
    .about = "fills the rock with passages one tile wide",
    .settings = maze_settings,
    .plan = maze_plan,
};
