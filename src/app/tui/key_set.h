/* The keys of one row in a table of keys. */
#ifndef HEXCAVE_TUI_KEY_SET_H
#define HEXCAVE_TUI_KEY_SET_H

#include <stdbool.h>
#include <stdint.h>

/* As a set's first key, each of these stands for a whole family of keys. */
enum {
    KEYS_STEERING = 0x120000, /* all that steering_direction() reads */
    KEYS_STRIDING,            /* all that steering_stride() reads */
    KEYS_TURNING,             /* all that steering_turn() reads */
    KEYS_TILE_GLYPHS, /* punctuation other than brackets, which may be the glyph of a tile */
};

static inline bool key_is_family(uint32_t key)
{
    return key >= KEYS_STEERING;
}

/* The keys for an action, and those for its reverse if it has one. Unused entries are 0. */
struct key_set {
    uint32_t forward[3], reverse[3];
};

/*
 * Returns whether a key is in the set. If so, *way is 1, or -1 for the reverse or for a turn to the
 * left; or it is the enum direction or stride that the key stands for, or a glyph itself.
 */
bool key_set_has(const struct key_set *set, uint32_t key, int *way);

enum { KEY_NAME_SIZE = 12 };

/* Writes what the screen and the manual call a key or a family of keys, or "" for 0. */
void key_name(uint32_t key, char name[KEY_NAME_SIZE]);

#endif
