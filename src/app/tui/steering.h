/* The keys that stand for a direction, wherever something is moved. */
#ifndef HEXCAVE_TUI_STEERING_H
#define HEXCAVE_TUI_STEERING_H

#include <stdint.h>

#include "grid/grid.h"

enum stride { STRIDE_FORWARD, STRIDE_RIGHT, STRIDE_BACK, STRIDE_LEFT };

/* Arrows, wasd, hjkl with yubn, and the keypad with or without Num Lock. False for other keys. */
bool steering_direction(uint32_t key, enum direction *direction);

/* In first person: w and s or up and down, and a and d sideways. False for other keys. */
bool steering_stride(uint32_t key, enum stride *stride);

/* In first person: 1 for a key that turns right, -1 for left, otherwise 0. */
int steering_turn(uint32_t key);

#endif
