/* Names the files of many seeds and layers after one pattern. */
#ifndef HEXCAVE_FILES_NAME_PATTERN_H
#define HEXCAVE_FILES_NAME_PATTERN_H

#define PATTERN_SEED "{seed}"
#define PATTERN_LAYER "{layer}"

/*
 * Returns the pattern with the seed and the layer's number put in, for the caller to free. The seed
 * stays one harmless name: a slash or a control character in it becomes a dash, and a dot or a dash
 * that would begin a name becomes an underscore.
 */
char *name_pattern_fill(const char *pattern, const char *seed, int layer_number);

#endif
