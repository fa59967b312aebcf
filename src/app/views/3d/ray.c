#include "views/3d/ray.h"

#include "base/macros.h"

static void find_exit(struct ray *ray)
{
    struct vector local = vector_along(ray->origin, ray->centre, -1);
    double nearest = INFINITY;
    for (int side = 0; side < ray->grid->facts->side_count; side++) {
        double distance = (0.5 - vector_dot(local, ray->normals[side])) * ray->paces[side];
        if (ray->paces[side] > 0 && distance < nearest) {
            nearest = distance;
            ray->leaving = side;
        }
    }
    ray->exit = MAX(nearest, ray->entry);
}

struct ray ray_start(const struct grid *grid, struct vector origin, struct vector direction)
{
    struct ray ray = {.grid = grid,
                      .origin = origin,
                      .direction = direction,
                      .tile = geometry_locate(grid, origin)};
    ray.centre = geometry_centre(grid, ray.tile);
    for (int side = 0; side < grid->facts->side_count; side++) {
        ray.normals[side] = geometry_normal(grid, side);
        double closing = vector_dot(direction, ray.normals[side]);
        ray.paces[side] = closing > 1e-9 ? 1 / closing : 0;
    }
    find_exit(&ray);
    return ray;
}

void ray_advance(struct ray *ray)
{
    struct vector normal = ray->normals[ray->leaving];
    ray->tile = grid_side(ray->grid, ray->tile, ray->leaving);
    ray->centre = vector_along(ray->centre, normal, 1);
    ray->face = (struct vector){-normal.x, -normal.y};
    ray->entry = ray->exit;
    find_exit(ray);
}
