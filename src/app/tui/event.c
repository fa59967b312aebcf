#include "tui/event.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const uint32_t keys[DIRECTIONS][4] = {
    [NORTH] = {PRESS_UP, 'k', '8', 'w'},   [NORTH_EAST] = {PRESS_PAGE_UP, 'u', '9'},
    [EAST] = {PRESS_RIGHT, 'l', '6', 'd'}, [SOUTH_EAST] = {PRESS_PAGE_DOWN, 'n', '3'},
    [SOUTH] = {PRESS_DOWN, 'j', '2', 's'}, [SOUTH_WEST] = {PRESS_END, 'b', '1'},
    [WEST] = {PRESS_LEFT, 'h', '4', 'a'},  [NORTH_WEST] = {PRESS_HOME, 'y', '7'},
};

bool steering_direction(uint32_t key, enum direction *direction)
{
    for (int way = 0; key && way < DIRECTIONS; way++) {
        for (int i = 0; i < COUNT_OF(keys[way]); i++) {
            if (keys[way][i] == key) {
                *direction = (enum direction)way;
                return true;
            }
        }
    }
    return false;
}

bool steering_stride(uint32_t key, enum stride *stride)
{
    enum direction direction;
    if (!steering_direction(key, &direction) || direction % 2 || steering_turn(key))
        return false;
    *stride = (enum stride)(direction / 2);
    return true;
}

int steering_turn(uint32_t key)
{
    enum direction direction;
    if (key == 'a' || key == 'd' || !steering_direction(key, &direction))
        return 0;
    return (direction == EAST) - (direction == WEST);
}

bool key_set_has(const struct key_set *set, uint32_t key, int *way)
{
    uint32_t first = set->forward[0];
    enum direction direction = NORTH;
    enum stride stride = STRIDE_FORWARD;
    if ((first == KEYS_STEERING && steering_direction(key, &direction)) ||
        (first == KEYS_STRIDING && steering_stride(key, &stride))) {
        *way = first == KEYS_STEERING ? (int)direction : (int)stride;
        return true;
    }
    *way = first == KEYS_TURNING ? steering_turn(key) : 0;
    if (first == KEYS_TILE_GLYPHS && key < PRESS_BACKSPACE && ispunct((int)key) &&
        !strchr("[]()", (int)key))
        *way = (int)key;
    for (int i = 0; key && !*way && i < COUNT_OF(set->forward); i++)
        *way = (set->forward[i] == key) - (set->reverse[i] == key);
    return *way != 0;
}

struct phrase key_spell(uint32_t key)
{
    static const struct {
        uint32_t key;
        const char *name;
    } names[] = {
        {' ', "Space"},
        {PRESS_TAB, "Tab"},
        {PRESS_BACK_TAB, "Shift-Tab"},
        {PRESS_ENTER, "Enter"},
        {PRESS_ESCAPE, "Esc"},
        {PRESS_DELETE, "Del"},
        {KEYS_STEERING, "arrows"},
        {KEYS_STRIDING, "wasd"},
        {KEYS_TURNING, "arrows"},
        {KEYS_TILE_GLYPHS, "#.~"},
    };
    for (int i = 0; i < COUNT_OF(names); i++)
        if (names[i].key == key)
            return phrase_of("%s", names[i].name);
    return phrase_of("%c", (char)key);
}
