#include "explorer/keys.h"

#include "base/text.h"
#include "explorer/actions.h"
#include "explorer/panels/help_panel.h"

enum { LAST_HINT = 30 }; /* the urgency of the hint that comes last, and always shows */

static void action_help(struct explorer *explorer)
{
    explorer_open_panel(explorer, help_panel_open(key_table, key_count));
}

/* clang-format off */
#define DO(name, ...)    .act = action_##name, .keys.forward = {__VA_ARGS__}
#define GO(name, ...)    .direct = action_##name, .keys.forward = {__VA_ARGS__}
#define BACK(...)        .keys.reverse = {__VA_ARGS__}
#define HINT(rank, text) .urgency = (rank), .hint = (text)
#define MAP              .mode = MODE_MAP
#define CURSOR           .mode = MODE_CURSOR
#define FIRST_PERSON     .mode = MODE_FIRST_PERSON
#define ENDING           .mode = MODE_ENDING
#define PANEL            .mode = MODE_PANEL

const struct binding key_table[] = {
    {"Walk", "arrows", "move; so do wasd", GO(move, KEYS_STEERING), HINT(1, "arrows move")},
    {NULL, "hjkl yubn", "move; so do keypad digits", MAP},
    {NULL, "Enter", "climb back up from a start", DO(climb, PRESS_ENTER)},
    {NULL, "x t", "show the route, travel it", DO(route, 'x'), HINT(12, "x route")},
    {MAP, DO(travel, 't'), HINT(13, "t travel")},
    {NULL, "< >", "see the layer above, below", GO(look, '>'), BACK('<')},

    {"Time", "g Space", "next generation or step", GO(step, 'g', ' ', PRESS_WHEEL_DOWN),
     BACK('G', PRESS_BACKSPACE, PRESS_WHEEL_UP), HINT(3, "g step")},
    {NULL, "G Bksp", "previous; so does the wheel", MAP},
    {NULL, "[ ]", "first step, finished map", GO(jump, ']'), BACK('[')},
    {NULL, "p", "play or pause", DO(play, 'p'), HINT(18, "p play")},
    {NULL, "P", "watch the map being made", DO(watch, 'P'), HINT(2, "P watch it grow")},
    {NULL, "+ -", "play faster, slower", GO(speed, '+', '='), BACK('-')},
    {NULL, "v V", "preview the next generation", DO(preview, 'v', 'V')},
    {NULL, "J", "raw algorithm or joined cave", DO(raw, 'J')},

    {"Files", "o", "open a preset or file", DO(open, 'o'), HINT(7, "o open")},
    {NULL, "S", "save or export", DO(save, 'S'), HINT(8, "S save")},
    {NULL, "q", "quit; --resume comes back", DO(quit, 'q'), HINT(LAST_HINT, "q quit")},

    {"Change", "Tab", "next algorithm; Shift: back", GO(switch, PRESS_TAB), BACK(PRESS_BACK_TAB),
     HINT(6, "Tab algorithm")},
    {NULL, "A", "add life or a Wolfram code", DO(append, 'A')},
    {NULL, "r", "new seed", DO(reseed, 'r'), HINT(4, "r seed")},
    {NULL, "e", "settings; g there: gallery", DO(settings, 'e'), HINT(5, "e settings")},
    {NULL, "i", "cursor: inspect and draw", DO(inspect, 'i'), HINT(14, "i inspect")},
    {NULL, "U R", "undo, redo", GO(undo, 'U'), BACK('R'), HINT(15, "U undo")},

    {"See", "z", "rows, honeycomb, overview", DO(zoom, 'z'), HINT(9, "z view")},
    {NULL, "I", "the stack of layers", DO(stack, 'I'), HINT(11, "I stack")},
    {NULL, "F", "first person", DO(first_person, 'F'), HINT(10, "F first person")},
    {NULL, "m", "overlay: biomes, heights...", DO(overlay, 'm'), HINT(16, "m overlay")},
    {NULL, "f", "torch", DO(torch, 'f')},
    {NULL, "B", "blur", DO(blur, 'B')},
    {NULL, "c", "algorithms over many seeds", DO(compare, 'c'), HINT(17, "c compare")},
    {NULL, "C", "map of many seeds", DO(seed_plot, 'C')},
    {NULL, "?", "legend, metrics and keys", DO(help, '?'), HINT(LAST_HINT - 1, "? help")},
    {NULL, "Esc", "close or cancel; never quits", DO(back, PRESS_ESCAPE)},

    {"With the cursor", "arrows", "move it; so does a click", CURSOR, GO(point, KEYS_STEERING),
     HINT(1, "arrows move")},
    {NULL, "Enter", "toggle the tile", CURSOR, DO(toggle_tile, PRESS_ENTER), HINT(2, "Enter toggle")},
    {NULL, "< >", "put the start, exit there", CURSOR, GO(place, '>'), BACK('<'),
     HINT(4, "< start|> exit")},
    {NULL, "t", "travel there; or click again", CURSOR, DO(go, 't'), HINT(5, "t travel")},
    {CURSOR, HINT(3, "g step")},
    {CURSOR, HINT(LAST_HINT, "Esc done")},

    {"In first person", "w s", "forward, back", FIRST_PERSON, GO(stride, KEYS_STRIDING),
     HINT(1, "w/s walk")},
    {NULL, "a d", "step sideways", FIRST_PERSON, HINT(3, "a/d sideways")},
    {NULL, "arrows", "turn; up and down walk", FIRST_PERSON, GO(turn, KEYS_TURNING),
     HINT(2, "arrows turn")},
    {FIRST_PERSON, HINT(4, "g step|t travel|f torch")},
    {FIRST_PERSON, HINT(LAST_HINT, "F map")},

    {ENDING, HINT(1, "r new cave|Enter walk it again|o open|S save")},
    {ENDING, HINT(LAST_HINT, "q quit")},

    {PANEL, GO(undo, 'U'), BACK('R')},
    {PANEL, GO(look, '>'), BACK('<')},
    {PANEL, DO(quit, 'q')},
};
/* clang-format on */

const int key_count = COUNT_OF(key_table);

static bool press_in(struct explorer *explorer, enum mode mode, uint32_t key)
{
    for (const struct binding *binding = key_table; binding < key_table + key_count; binding++) {
        int way = 0;
        if (binding->mode != mode || !key_set_has(&binding->keys, key, &way))
            continue;
        if (binding->direct)
            binding->direct(explorer, way);
        else
            binding->act(explorer);
        return true;
    }
    return false;
}

void keys_press(struct explorer *explorer, enum mode mode, uint32_t key)
{
    if (!press_in(explorer, mode, key) && mode != MODE_PANEL)
        press_in(explorer, MODE_MAP, key);
}

void keys_hints(enum mode mode, char *text, size_t size)
{
    text[0] = '\0';
    for (int urgency = 1; urgency <= LAST_HINT; urgency++)
        for (const struct binding *binding = key_table; binding < key_table + key_count; binding++)
            if (binding->mode == mode && binding->urgency == urgency)
                text_append(text, size, "%s%s", text[0] ? "|" : "", binding->hint);
}
