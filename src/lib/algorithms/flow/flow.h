/*
 * The parts of `flow`, which makes a level from a list of paths. paths.c reads the list, or
 * cycles.c draws one. arrange.c lays the paths' rooms out on a coarse lattice, which gives a
 * sketch. spread.c moves the rooms off that lattice onto tiles, carve.c digs them and their links,
 * and furnish.c adds the keys and the exit and writes the steps.
 */
#pragma once

#include "algorithms/algorithm.h"

enum { MAX_PATHS = 256, MAX_PATH_ROOMS = 1000 };
enum { NO_PATH = -1, ANY_ROOM = -1, LAST_ROOM = -2 };
enum { LEAST_PITCH = 5 }; /* tiles from the centre of one room to the next */

enum flow_style { STYLE_OF_FLOW, STYLE_CAVE, STYLE_ROOMS };

/* A room that a path begins or ends at. */
struct path_end {
    int path; /* an earlier one, or NO_PATH */
    int room; /* from 0, or ANY_ROOM or LAST_ROOM */
};

struct path {
    char name[PATH_NAME_SIZE];
    struct location location;
    int least, most; /* rooms */
    struct path_end from, to;
    enum link_kind enter, leave;
    int key; /* the path whose last room has the keys of this one's locks */
    bool exit;
    enum flow_style style;
    int size; /* tiles across a room, or SETTING_AUTOMATIC */
    enum biome biome;
    const struct drawing *vault; /* a share of the drawing of its last room, or NULL */
    const char *vault_name;
    bool built_in; /* its built rooms may have doors between them */
    bool optional; /* it only fills the grid, and is left out if it does not fit */
};

typedef LIST_OF(struct path) path_list;

void paths_free(path_list *paths);

/* The keys of a path. */
extern const struct setting path_fields[];

/*
 * Adds the paths of a list, which know only one another. Returns false after reporting mistakes.
 * Only a path with a vault needs `grid`.
 */
bool paths_read(path_list *paths, const struct node *list, struct layer_variation variation,
                const struct grid *grid, const struct catalogue *catalogue, struct error *error);

/* Returns how many locks and gates the paths have. */
int paths_count_locks(const path_list *paths);

extern const char *const cycle_path_names[]; /* of all the paths in a drawn plan; ends with NULL */
extern const char *const cycle_names[];      /* ends with NULL */

/*
 * Adds the paths of a level that has about so many rooms: a cycle, or several in a row if they are
 * many, and optional paths to make up the number. `name` may be NULL, to draw the cycles by chance.
 */
void cycles_draw(path_list *paths, const char *name, int rooms, struct rng stream);

/* A room, or a bend in a passage that belongs to one. */
struct stop {
    int room;
    int cell;         /* its slot in the lattice */
    struct tile tile; /* once it has been spread */
};

struct sketched_room {
    const struct path *path;
    int stop;
    bool built;
    const struct drawing *vault; /* a share, with its gambles decided; or NULL */
    int size;                    /* in tiles across, once it has been spread */
    struct drawing_pose pose;    /* of the vault, once it has been carved */
};

/* A way between two stops. If they belong to two rooms, it is a link. */
struct sketched_way {
    int stops[2];
    enum link_kind kind;
    const struct path *path;
    int rooms[2];
    int key_room; /* of a lock or a gate; otherwise NO_ROOM */

    /* Its tiles, once it has been carved. A link has a leg to each side of its junction. */
    int junction; /* a slot, or 0 if the way lies within one room */
    struct leg {
        int first, end; /* in the trail; the leg leads toward its stop */
    } legs[2];
};

/* What a slot has become while a sketch is carved. */
enum ground {
    UNFIT, /* it may not be dug */
    ROCK,
    CLAIMED,  /* a room has kept it for a passage, which may not be needed */
    JUNCTION, /* it lies between two rooms, and is their link */
    DRAWN,    /* a tile of a vault that no way may rely on crossing */
    GAP,      /* the chasm of a view */
    PASSAGE,
    CHAMBER,
};

/* One attempt at a level. */
struct flow_job {
    const struct grid *grid;
    struct tile start;
    const struct plane *deep; /* the rock that may be dug */
    const path_list *paths;
    enum flow_style style;
    int pitch;
    int slack;   /* how many cells of the lattice a passage may take up */
    bool frugal; /* each path has its least number of rooms */
    struct rng rng;
    int enough; /* rooms, after which the optional paths are left out */

    /* After a failure: the path at fault, and whether it had room but could not be entered. */
    const struct path *culprit;
    bool shut;

    /* The sketch. */
    struct grid lattice;        /* of pointy hexes, whatever the map's shape */
    LIST_OF(struct stop) stops; /* the first is on the start */
    LIST_OF(struct sketched_room) rooms;
    LIST_OF(struct sketched_way) ways;
    int exit_room;

    /* The carving. */
    struct graph *graph; /* at first it has only the owners of the tiles that are not rock */
    int16_t *owners;     /* the graph's */
    uint8_t *ground;     /* by slot */
    LIST_OF(int) trail;  /* the slots of the legs */
};

/* Returns the stop that is a room's chamber. */
static inline const struct stop *flow_room_stop(const struct flow_job *job, int room)
{
    return &job->stops.items[job->rooms.items[room].stop];
}

/* Returns the slot of one of facts->neighbours, on the map or in the lattice. */
static inline int flow_beside(const struct grid *grid, int slot, int i)
{
    return slot + grid->offsets[slot & 1][i];
}

/* Returns the lattice whose cells are about `pitch` tiles apart, and the tile under a cell. */
struct grid flow_lattice(const struct grid *grid, int pitch);
struct tile flow_cell_tile(const struct flow_job *job, struct tile cell);

/* These are the stages of an attempt. */
bool flow_arrange(struct flow_job *job);
void flow_spread(struct flow_job *job);
bool flow_carve(struct flow_job *job);
bool flow_furnish(struct flow_job *job, struct plan *plan);
