/* Moves the player within tiles, as a disc that slides along walls. */
#include "views/3d/solid.h"

/* A stride is taken in hops much shorter than the disc's radius, so that it skips nothing. */
enum { HOPS = 8 };
#define HOP (1.0 / 3 / HOPS)

enum { NOTCHES_AN_EIGHTH = POSE_NOTCHES / DIRECTIONS, FARTHEST_LOOK = 12 };
enum { NO_WALL = -1, MOST_PUSHES = 8 };

static struct vector heading_vector(int heading)
{
    double angle = 2 * M_PI * heading / POSE_NOTCHES;
    return (struct vector){sin(angle), -cos(angle)};
}

struct vector pose_facing(const struct pose *pose)
{
    return heading_vector(pose->heading);
}

void pose_turn(struct pose *pose, int notches)
{
    pose->heading = (pose->heading + notches % POSE_NOTCHES + POSE_NOTCHES) % POSE_NOTCHES;
}

/* Whatever the game does not let the player enter is a wall to the pose. */
static bool can_enter(const struct pose *pose, const struct layer *layer, struct tile tile)
{
    return grid_contains(&layer->grid, tile) && visit_can_enter(pose->visit, layer, tile);
}

/* Returns the vector from the nearest point of a tile's outline to `position`. */
static struct vector offset_from(const struct grid *grid, struct tile tile, struct vector position)
{
    struct vector local = vector_sum(position, -1, geometry_centre(grid, tile));
    struct vector nearest = {1e9, 1e9};
    int sides = grid->facts->side_count;
    for (int side = 0; side < sides; side++) {
        struct vector corner = geometry_corner(grid, side);
        struct vector edge = vector_sum(geometry_corner(grid, (side + 1) % sides), -1, corner);
        struct vector offset = vector_sum(local, -1, corner);
        double share = vector_dot(offset, edge) / vector_dot(edge, edge);
        offset = vector_sum(offset, -CLAMP(share, 0, 1), edge);
        if (vector_dot(offset, offset) < vector_dot(nearest, nearest))
            nearest = offset;
    }
    return nearest;
}

/* Pushes the disc out of the wall that it is deepest in, and returns that wall's direction. */
static int push_once(struct pose *pose, const struct layer *layer)
{
    const struct grid *grid = &layer->grid;
    int wall = NO_WALL;
    double gap = POSE_RADIUS - 1e-9;
    struct vector away = {0, 0};
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        struct tile tile = grid_step(grid, pose->tile, grid->facts->neighbours[i]);
        if (can_enter(pose, layer, tile))
            continue;
        struct vector offset = offset_from(grid, tile, pose->position);
        double length = vector_length(offset);
        if (length >= gap)
            continue;
        wall = (int)grid->facts->neighbours[i];
        gap = length;
        /* A wall can grow right under the disc's centre. It is then pushed toward its own tile. */
        away = gap > 1e-6 ? offset : vector_to(grid, pose->position, pose->tile);
    }
    if (wall != NO_WALL)
        pose->position =
            vector_sum(pose->position, (POSE_RADIUS - gap) / vector_length(away), away);
    return wall;
}

/* Pushes the disc out of every wall, and returns the direction of the first, or NO_WALL. */
static int step_clear(struct pose *pose, const struct layer *layer)
{
    int wall = push_once(pose, layer);
    for (int pushes = 1; wall != NO_WALL && pushes < MOST_PUSHES; pushes++)
        if (push_once(pose, layer) == NO_WALL)
            break;
    return wall;
}

static double room_ahead(const struct pose *pose, const struct layer *layer, struct vector position,
                         int heading)
{
    struct ray ray = ray_start(&layer->grid, position, heading_vector(heading));
    do
        ray_advance(&ray);
    while (ray.entry < FARTHEST_LOOK && can_enter(pose, layer, ray.tile));
    return MIN(ray.entry, FARTHEST_LOOK);
}

/* Returns the heading with the most room ahead, with a slight preference for facing the goal. */
static int open_heading(const struct pose *pose, const struct layer *layer, struct vector position)
{
    struct vector to_goal = {0, 0};
    if (tile_exists(layer->map.exit))
        to_goal = vector_to(&layer->grid, position, layer->map.exit);
    int best = 0;
    double most = 0;
    for (int heading = 0; heading < POSE_NOTCHES; heading++) {
        double room = 0;
        for (int aside = -2; aside <= 2; aside++)
            room += room_ahead(pose, layer, position, heading + aside) / (1 + 3 * aside * aside);
        room *=
            1 + 0.2 * vector_dot(heading_vector(heading), to_goal) / (vector_length(to_goal) + 1);
        if (room > most + 1e-6) {
            most = room;
            best = heading;
        }
    }
    return best;
}

void pose_follow(struct pose *pose, const struct visit *visit, const struct layer *layer,
                 struct tile player)
{
    const struct grid *grid = &layer->grid;
    pose->visit = visit;
    bool here = pose->placed && pose->layer == layer->index && pose->shape == grid->shape;
    if (here && tile_same(pose->tile, player)) {
        step_clear(pose, layer);
        return;
    }
    struct vector centre = geometry_centre(grid, player);
    struct vector back = vector_to(grid, centre, pose->tile);
    long notches = lround(atan2(-back.x, back.y) * POSE_NOTCHES / (2 * M_PI)) + POSE_NOTCHES;
    bool stepped = here && grid_moves(grid, pose->tile, player) == 1;
    int heading = stepped ? (int)notches % POSE_NOTCHES : open_heading(pose, layer, centre);
    *pose = (struct pose){true, layer->index, visit, grid->shape, player, centre, heading};
}

/* Returns the side of its tile that the pose is farthest beyond, or -1 if it is inside. */
static int side_crossed(const struct pose *pose, const struct grid *grid)
{
    struct vector local = vector_sum(pose->position, -1, geometry_centre(grid, pose->tile));
    int crossed = -1;
    double farthest = 0.5;
    for (int side = 0; side < grid->facts->side_count; side++) {
        double out = vector_dot(local, geometry_normal(grid, side));
        if (out > farthest) {
            farthest = out;
            crossed = side;
        }
    }
    return crossed;
}

/* Whether touching what lies that way sends the player back. A locked door only stops them. */
static bool is_deadly(const struct pose *pose, const struct layer *layer, enum direction direction)
{
    return layer->settings->play.collision == COLLISION_RESPAWN &&
           !distance_can_step(&layer->grid, &layer->map.walkable, pose->tile, direction);
}

enum hop { HOP_WITHIN, HOP_ACROSS, HOP_INTO_WALL };

/* Sets *direction to that of the new tile, or of the wall, if there is either. */
static enum hop hop(struct pose *pose, const struct layer *layer, struct vector way,
                    enum direction *direction)
{
    pose->position = vector_sum(pose->position, HOP, way);
    int wall = step_clear(pose, layer), side = side_crossed(pose, &layer->grid);
    if (wall != NO_WALL && (side < 0 || is_deadly(pose, layer, (enum direction)wall))) {
        *direction = (enum direction)wall;
        return HOP_INTO_WALL;
    }
    if (side < 0)
        return HOP_WITHIN;
    *direction = layer->grid.facts->neighbours[side];
    pose->tile = grid_step(&layer->grid, pose->tile, *direction);
    return HOP_ACROSS;
}

bool pose_move(struct pose *pose, const struct layer *layer, enum stride stride,
               enum direction *direction)
{
    struct vector way = heading_vector(pose->heading + (int)stride * 2 * NOTCHES_AN_EIGHTH);
    struct vector from = pose->position;
    bool crossed = false, touched = false;

    for (int hops = 0; hops < HOPS; hops++) {
        struct pose next = *pose;
        enum direction toward = NORTH;
        enum hop result = hop(&next, layer, way, &toward);
        bool fatal = result == HOP_INTO_WALL && is_deadly(pose, layer, toward);

        /* A stride makes at most one move in the game, so a second waits for the next stride. */
        if (crossed && (fatal || result == HOP_ACROSS))
            break;
        *pose = next;
        if (!crossed && result != HOP_WITHIN)
            *direction = toward;
        if (fatal) {
            pose->placed = false;
            return true;
        }
        crossed |= result == HOP_ACROSS;
        touched |= result == HOP_INTO_WALL;
    }
    /* Sliding along a wall is not running into it. */
    double gone = vector_length(vector_sum(pose->position, -1, from));
    return crossed || (touched && gone < HOP * HOPS / 4);
}
