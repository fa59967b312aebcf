#include "explorer/panels/nudge.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"

int nudge_choice(const struct setting *setting, int index, int way)
{
    int count = 0;
    while (setting->choices[count])
        count++;
    return count ? (index + way + count) % count : 0;
}

/*
 * Steps a number by `least`. In a wide range it steps the second digit instead, so that 1000 goes
 * to 1100 or to 990.
 */
static bool nudge_number(const struct setting *setting, int *number, int way, int least)
{
    int step = least, was = *number;
    while (setting->type != VALUE_SHARE && setting->max > 255 && step * 100 <= was - (way < 0))
        step *= 10;
    int next = way > 0 ? was / step * step + step : (was + step - 1) / step * step - step;
    *number = CLAMP(next, setting->min, setting->max);
    return *number != was;
}

/* Goes round from all of the choices, which is the default, through each of them alone. */
static void nudge_subset(const struct setting *setting, struct choice_list *list, int way)
{
    struct choice_list all = setting->default_value.list;
    int now = list->count == all.count ? all.count : list->items[list->count - 1];
    int next = (now + way + all.count + 1) % (all.count + 1);
    *list = next == all.count ? all : (struct choice_list){1, {(unsigned char)next}};
}

/* Goes through the built-in drawings. One that a user has drawn is never replaced by an arrow. */
static bool nudge_drawing(const struct setting *setting, struct layout *drawing, int way)
{
    for (int i = 0; setting->choices && setting->choices[i]; i++) {
        if (text_same_name(setting->choices[i], drawing->text)) {
            drawing->text = setting->choices[nudge_choice(setting, i, way)];
            return true;
        }
    }
    return false;
}

bool nudge_value(const struct setting *setting, union value *value, int way,
                 char text[NUDGE_TEXT_SIZE])
{
    uint64_t seed = 0;
    unsigned char *last;
    switch (setting->type) {
    case VALUE_COUNT:
        return nudge_number(setting, &value->number, way, 1);
    case VALUE_SHARE:
        return nudge_number(setting, &value->number, way, SHARE_WHOLE / 100);
    case VALUE_DECIMAL:
        return nudge_number(setting, &value->number, way,
                            setting->default_value.number / 500 ? 100 : 10);
    case VALUE_CHOICE:
        value->number = nudge_choice(setting, value->number, way);
        return true;
    case VALUE_FLAG:
        value->flag = !value->flag;
        return true;
    case VALUE_SEED:
        if (value->text && !text_to_unsigned(value->text, &seed))
            return false;
        snprintf(text, NUDGE_TEXT_SIZE, "%" PRIu64, seed + (uint64_t)way);
        value->text = text;
        return seed > 0 || way > 0;
    case VALUE_PLACEMENT:
        value->placement =
            (struct placement){(enum placement_kind)nudge_choice(
                                   setting, MAX(value->placement.kind, way < 0 ? 0 : -1), way),
                               NO_TILE};
        return true;
    case VALUE_CHOICE_LIST:
        if (setting->list) {
            nudge_subset(setting, &value->list, way);
            return true;
        }
        last = &value->list.items[value->list.count - 1];
        *last = (unsigned char)nudge_choice(setting, *last, way);
        return true;
    case VALUE_LAYOUT:
        return nudge_drawing(setting, &value->layout, way);
    default:
        return false;
    }
}
