/* Pictures of where the participants of a study walked. */
#ifndef HEXCAVE_PLAYTEST_TRAFFIC_H
#define HEXCAVE_PLAYTEST_TRAFFIC_H

#include "files/save.h"
#include "playtest/study.h"

/*
 * Writes a PNG for each layer of each map into the folder `pictures`, from the participants' files
 * in `results`. The study's maps are made. A damaged file is reported, and counts up to the damage.
 */
bool traffic_write_pictures(const struct study *study, const char *results, const char *pictures,
                            struct save_note *note, struct error *error);

#endif
