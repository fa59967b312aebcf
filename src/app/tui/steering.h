/* The keys that stand for a direction, wherever something is moved. */
#ifndef HEXCAVE_TUI_STEERING_H
#define HEXCAVE_TUI_STEERING_H

#include <stdint.h>

#include "grid/grid.h"

/* A step in first person, relative to the way that the player faces. */
enum stride { STRIDE_FORWARD, STRIDE_RIGHT, STRIDE_BACK, STRIDE_LEFT };

/* Reads the arrows, wasd, hjkl with yubn, and the keypad. Returns false for other keys. */
bool steering_direction(uint32_t key, enum direction *direction);

/* Reads a first-person step: w, s, Up, Down, or a and d sideways. Returns false for other keys. */
bool steering_stride(uint32_t key, enum stride *stride);

/* Reads a first-person turn. Returns 1 for right, -1 for left and 0 for other keys. */
int steering_turn(uint32_t key);

#endif
