/*
 * The rooms of a level that was made from a plan, and the links between them. A graph never changes
 * once it is made, so plans and states share it. Every function takes NULL for "no graph".
 */
#pragma once

#include "grid/plane.h"
#include "tiles/catalogue.h"

enum { NO_ROOM = -1, PATH_NAME_SIZE = 32, ROOM_VAULT_NAME_SIZE = 64 };

enum link_kind { LINK_OPEN, LINK_DOOR, LINK_LOCK, LINK_SECRET, LINK_GATE, LINK_VIEW };

extern const char *const link_kind_names[]; /* ends with NULL */

struct room {
    char path[PATH_NAME_SIZE];        /* the name of the path that it belongs to */
    struct tile centre;               /* a tile of its floor */
    enum biome biome;                 /* or NO_BIOME, which leaves it to the regions */
    char vault[ROOM_VAULT_NAME_SIZE]; /* the name of the drawing that it is, or "" */
    struct tile pivot;                /* of that drawing */
    int turn;
};

struct room_link {
    int rooms[2];
    enum link_kind kind;
    struct tile at;  /* the door, the gap, or the tile where an open way changes rooms */
    struct tile key; /* the key of a lock or the lever of a gate; otherwise NO_TILE */
};

struct graph {
    struct shared shared;
    LIST_OF(struct room) rooms; /* the first has the start */
    LIST_OF(struct room_link) links;
    struct tile exit;
    int16_t *owners;    /* by slot: the room that a tile belongs to, its rock too, or NO_ROOM */
    struct plane ways;  /* the tiles that lead from each room's centre to its links */
    struct plane drawn; /* the tiles of the vaults that paths have asked for */
};

/* Makes a graph without rooms, for the caller to fill in. */
struct graph *graph_make(const struct grid *grid);

/* Returns the index of the room that a tile belongs to, or NO_ROOM. A wall may belong to one. */
static inline int graph_room_at(const struct graph *graph, const struct grid *grid,
                                struct tile tile)
{
    return graph ? graph->owners[grid_slot(grid, tile)] : NO_ROOM;
}

/* Whether the key on a tile is the lever of a gate. */
bool graph_has_lever_at(const struct graph *graph, struct tile tile);
