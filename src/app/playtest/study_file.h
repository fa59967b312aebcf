/* Reads and writes studies as YAML. hexcave-playtest(1) describes the file. */
#ifndef HEXCAVE_PLAYTEST_STUDY_FILE_H
#define HEXCAVE_PLAYTEST_STUDY_FILE_H

#include <stdio.h>

#include "playtest/study.h"
#include "yaml/tree.h"

/* The study that is built in. */
#define STUDY_DEMO_NAME "demo"
extern const char study_demo[];

/* Reports every mistake in the document, and opens no file. Call study_free() either way. */
bool study_read(struct study *study, const struct node *root, struct error *error);

/* Like study_read(), for the file `name` or for STUDY_DEMO_NAME. */
bool study_load(struct study *study, const char *name, struct error *error);

/* Opens each map's source. A path is taken from the folder of the study's file. */
bool study_load_maps(struct study *study, struct error *error);

/* Reports all that would keep the study from being run, making each map to find out. */
bool study_check(const struct node *root, const struct progress *progress, struct error *error);

/* Writes the study with the file that study_map_name() gives as each map's source. */
void study_write(const struct study *study, FILE *stream);

/* Returns the name of the file for a map, counted from 0, for the caller to free. */
char *study_map_name(size_t map);

#endif
