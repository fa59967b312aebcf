/* Paints in an explorer that a driver runs, and reads the tiles back as text. */
#pragma once

#include "support/driver.h"

/* Opens a level where two corridors lead from the start to the exit, with solid rock below them. */
struct driver *painting_start(const char *words);

/* Returns some rows of a layer, with its things and landmarks, and with a slash after each. */
const char *painting_rows(const struct layer *layer, int first, int last);
const char *painting_all_rows(const struct layer *layer);

#define assert_rows(driver, first, last, text) \
    assert_string_equal(painting_rows(driver_layer(driver), first, last), text)

/* Moves the cursor to a tile. */
void painting_point_at(struct driver *driver, int col, int row);

/* Uses the chosen tool from one tile to another. */
void painting_stroke(struct driver *driver, struct tile from, struct tile to);
