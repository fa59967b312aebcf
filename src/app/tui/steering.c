#include "tui/steering.h"

#include "base/macros.h"
#include "tui/event.h"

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
