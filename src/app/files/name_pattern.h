/* Names the files of many seeds and layers after one pattern. */
#ifndef HEXCAVE_FILES_NAME_PATTERN_H
#define HEXCAVE_FILES_NAME_PATTERN_H

#define PATTERN_SEED "{seed}"
#define PATTERN_LAYER "{layer}"

/*
 * Returns the pattern with the seed and the layer's number put in, for the caller to free. A slash
 * in the seed becomes a dash, so that a seed cannot lead to another folder.
 */
char *name_pattern_fill(const char *pattern, const char *seed, int layer_number);

#endif
