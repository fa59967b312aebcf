/* How far a player has come. A saved map holds this beside the world. */
#ifndef HEXCAVE_FORMATS_PLAY_STATE_H
#define HEXCAVE_FORMATS_PLAY_STATE_H

#include <stdbool.h>

/* A zeroed struct is a game that has just begun. */
struct play_state {
    int depth; /* the player's layer; their tile is that layer's `anchor` */
    int score, moves;
    bool escaped;   /* the player has taken the last exit */
    bool travelled; /* the program has walked for the player, so this treasure earns no point */
};

#endif
