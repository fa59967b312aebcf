/*
 * A record of how the passes turned a layer's state into its map, as frames to be shown in turn.
 * It is worked out from the map that each pass left, so a pass needs no code for it.
 */
#pragma once

#include "grid/islands.h"
#include "world/layer.h"

/* What one pass did. */
struct recorded_pass {
    const struct pass_label *label;
    struct tile_map map;    /* as the pass left it */
    struct plane changed;   /* the tiles that it changed, other than by digging tunnels */
    struct islands tunnels; /* each is a connected piece of what it dug */
    int *ranks;             /* each tunnel's place in the order of showing: the shortest first */
    int lead_frames;        /* 1 if a frame without any tunnel comes first, or else 0 */
    int tunnel_frames;      /* where there are many tunnels, each frame adds several */
};

/* A zeroed struct is an empty record. A pass that changed nothing is left out. */
struct pass_record {
    struct grid grid;
    LIST_OF(struct recorded_pass) passes;
    int frame_count;
};

struct pass_frame {
    const char *pass;      /* its name */
    struct phrase caption; /* what it is doing */
    struct tile_map map;
    struct plane changed; /* the tiles that differ from the frame before */
    bool digging;         /* the frame only adds tunnels */
};

/* Runs the passes again on a copy of a layer. A failure or a frozen layer gives an empty record. */
bool pass_record_make(struct pass_record *record, const struct layer *layer,
                      const struct progress *progress, struct error *error);
void pass_record_free(struct pass_record *record);

/* Returns a frame, from 0 to frame_count - 1. Release it with pass_frame_free(). */
struct pass_frame pass_record_frame(const struct pass_record *record, int number);
void pass_frame_free(struct pass_frame *frame); /* accepts a zeroed struct too */
