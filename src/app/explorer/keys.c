#include "explorer/keys.h"

#include "base/text.h"
#include "explorer/actions.h"
#include "explorer/panels/help_panel.h"

enum { LAST_HINT = 30 }; /* the rank of the hint that comes last, and always shows */

/* Returns the first row of the table that belongs to a mode. */
static const struct binding *first_of_mode(enum mode mode)
{
    const struct binding *binding = key_table;
    while (binding->mode != mode)
        binding++;
    return binding;
}

/* The keys for painting come last in the table, and have a help of their own. */
static void action_help(struct explorer *explorer)
{
    int count = (int)(first_of_mode(MODE_PAINT) - key_table);
    explorer_open_panel(explorer, help_panel_open(key_table, count, explorer_is_plain(explorer)));
}

static void action_paint_help(struct explorer *explorer)
{
    const struct binding *first = first_of_mode(MODE_PAINT);
    explorer_open_panel(explorer,
                        help_panel_open_keys(first, (int)(key_table + key_count - first)));
}

/* clang-format off */

#define DO(name, ...)    .act = action_##name, .keys.forward = {__VA_ARGS__}
#define GO(name, ...)    .direct = action_##name, .keys.forward = {__VA_ARGS__}
#define BACK(...)        .keys.reverse = {__VA_ARGS__}
#define HINT(place, text) .rank = (place), .hint = (text)
#define MAP              .mode = MODE_MAP
#define CURSOR           .mode = MODE_CURSOR
#define PAINT            .mode = MODE_PAINT
#define SELECT           .mode = MODE_SELECT
#define STROKE           .mode = MODE_STROKE
#define PIECE            .mode = MODE_PIECE
#define FIRST_PERSON     .mode = MODE_FIRST_PERSON
#define ENDING           .mode = MODE_ENDING
#define REPLAY           .mode = MODE_REPLAY
#define PLAIN            .mode = MODE_PLAIN
#define WALKING          .mode = MODE_WALKING
#define STEPPING         .mode = MODE_STEPPING
#define WATCHING_CURSOR  .mode = MODE_WATCHING_CURSOR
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
    {NULL, "P X", "watch it made, A* solve it", DO(watch, 'P'), HINT(2, "P watch")},
    {MAP, DO(search, 'X'), HINT(19, "X watch A*")},
    {NULL, "+ -", "play faster, slower", GO(speed, '+', '='), BACK('-')},
    {NULL, "v V", "preview the next generation", DO(preview, 'v', 'V')},
    {NULL, "J", "raw algorithm or joined cave", DO(raw, 'J')},

    {"Files", "o", "open a preset or file", DO(open, 'o'), HINT(7, "o open")},
    {NULL, "S", "save or export", DO(save, 'S'), HINT(8, "S save")},
    {NULL, "q", "quit; --resume comes back", DO(quit, 'q'), HINT(LAST_HINT, "q quit")},

    {"Change", "Tab", "next algorithm; Shift: back", GO(switch, PRESS_TAB), BACK(PRESS_BACK_TAB),
     HINT(7, "Tab algorithm")},
    {NULL, "A", "add life or a Wolfram code", DO(append, 'A')},
    {NULL, "r", "new seed", DO(reseed, 'r'), HINT(4, "r seed")},
    {NULL, "e", "settings; g there: gallery", DO(settings, 'e'), HINT(5, "e settings")},
    {NULL, "i D", "explain a tile, paint", DO(inspect, 'i'), HINT(14, "i inspect")},
    {MAP, DO(paint, 'D'), HINT(6, "D paint")},
    {NULL, "Z", "freeze or thaw this layer", DO(freeze, 'Z')},
    {NULL, "U R", "undo, redo", GO(undo, 'U'), BACK('R'), HINT(15, "U undo")},

    {"See", "z", "honeycomb, overview, plain", DO(next_view, 'z'), HINT(9, "z view")},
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
    {NULL, "Enter", "swap wall and floor", CURSOR, DO(toggle_tile, PRESS_ENTER),
     HINT(2, "Enter toggle|D paint")},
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

    {"Painting (D)", "arrows", "move the cursor", PAINT, GO(point, KEYS_STEERING)},
    {NULL, "Space", "begin, end a stroke, or drag", PAINT, DO(stroke, ' '), HINT(1, "Space paint")},
    {NULL, "Tab", "next tool; Shift: back", PAINT, GO(tool, PRESS_TAB), BACK(PRESS_BACK_TAB),
     HINT(2, "Tab tool")},
    {NULL, "m", "choose tile, thing or biome", PAINT, DO(material, 'm'), HINT(3, "m material")},
    {NULL, "# . ~", "choose a tile by its glyph", PAINT, GO(kind, KEYS_TILE_GLYPHS)},
    {NULL, "[ ]", "smaller, larger brush", PAINT, GO(size, ']', PRESS_WHEEL_UP),
     BACK('[', PRESS_WHEEL_DOWN), HINT(6, "[] size")},
    {NULL, "o", "hollow or solid shape", PAINT, DO(hollow, 'o'), HINT(6, "o hollow")},
    {NULL, "v", "select with the tool", PAINT, DO(select, 'v'), HINT(4, "v select")},
    {NULL, "Del", "clear this layer's paint", PAINT, DO(clear, PRESS_DELETE)},
    {NULL, "Enter", "swap wall and floor", PAINT},
    {NULL, "< >", "put the start, exit there", PAINT, HINT(8, "> exit")},
    {NULL, "J", "paint the algorithm's tiles", PAINT},
    {NULL, "Z", "freeze or thaw this layer", PAINT, HINT(5, "Z freeze")},
    {NULL, "U R", "undo, redo a gesture", PAINT, HINT(7, "U undo")},
    {PAINT, DO(next_view, 'z')},
    {PAINT, DO(paint_help, '?'), HINT(LAST_HINT - 1, "? help")},
    {NULL, "Esc", "cancel, or stop painting", PAINT, DO(paint, PRESS_ESCAPE),
     HINT(LAST_HINT, "Esc done")},

    {SELECT, HINT(1, "Space begin selecting|Tab tool|v paint again")},
    {SELECT, HINT(LAST_HINT - 1, "? help")},
    {SELECT, HINT(LAST_HINT, "Esc done")},

    {STROKE, DO(stroke, PRESS_ENTER), HINT(1, "arrows stretch|Space finish|Tab tool|[] size|o hollow")},
    {STROKE, DO(cancel, PRESS_ESCAPE), HINT(LAST_HINT, "Esc cancel")},

    {"With a selected piece", "arrows", "move it; or drag", PIECE, HINT(1, "arrows move")},
    {NULL, "Space", "put it down", PIECE, DO(stroke, PRESS_ENTER), HINT(2, "Space put")},
    {NULL, "c", "copy it instead of moving", PIECE, DO(copy, 'c'), HINT(3, "c copy")},
    {NULL, "t T", "turn it right, left", PIECE, GO(turn_piece, 't'), BACK('T'), HINT(4, "t turn")},
    {NULL, "f", "flip it from left to right", PIECE, DO(mirror, 'f'), HINT(5, "f flip")},
    {NULL, "r", "roll it again; the rest stays", PIECE, DO(roll, 'r'), HINT(6, "r roll")},
    {NULL, "V", "keep it as a vault", PIECE, DO(keep_vault, 'V'), HINT(7, "V vault")},
    {NULL, "P", "make a cave like it (sample)", PIECE, DO(keep_sample, 'P'), HINT(8, "P sample")},
    {NULL, "Del", "fill its place with wall", PIECE},
    {PIECE, HINT(LAST_HINT - 1, "? help")},
    {PIECE, DO(cancel, PRESS_ESCAPE, 'v'), HINT(LAST_HINT, "Esc cancel")},

    {WALKING, HINT(1, "arrows move|x route|t travel|X A*|z view|e settings|r seed|F first person|"
                      "f torch|P watch|D paint|o open|S save")},
    {WALKING, HINT(LAST_HINT, "? help|q quit")},

    {STEPPING, HINT(1, "g/G step|i why tiles change|p play|z view|e settings|J raw|] finished|"
                       "v preview|r seed|S save")},
    {STEPPING, HINT(LAST_HINT, "? help|q quit")},

    {WATCHING_CURSOR, HINT(1, "arrows move|g/G step|p play or pause|Enter toggle|D paint")},
    {WATCHING_CURSOR, HINT(LAST_HINT, "Esc done")},

    {REPLAY, HINT(1, "p pause or play|g/G step|+/- speed|i inspect")},
    {REPLAY, HINT(LAST_HINT, "? help|Esc stop")},

    {PLAIN, HINT(1, "g step|p play|i inspect|D paint|e settings|z view|arrows pan|o open|S save")},
    {PLAIN, HINT(LAST_HINT, "? help|q quit")},

    {ENDING, HINT(1, "r new cave|Enter walk it again|o open|S save")},
    {ENDING, HINT(LAST_HINT, "q quit")},

    {PANEL, GO(undo, 'U'), BACK('R')},
    {PANEL, GO(look, '>'), BACK('<')},
    {PANEL, DO(quit, 'q')},
};
/* clang-format on */

const int key_count = COUNT_OF(key_table);

static const struct binding *find_binding(enum mode mode, uint32_t key, int *way)
{
    for (const struct binding *binding = key_table; binding < key_table + key_count; binding++)
        if (binding->mode == mode && key_set_has(&binding->keys, key, way))
            return binding;
    return NULL;
}

void keys_press(struct explorer *explorer, enum mode mode, uint32_t key)
{
    static const enum mode outer_modes[MODES] = {[MODE_SELECT] = MODE_PAINT,
                                                 [MODE_STROKE] = MODE_PAINT,
                                                 [MODE_PIECE] = MODE_PAINT,
                                                 [MODE_PAINT] = MODE_CURSOR,
                                                 [MODE_WATCHING_CURSOR] = MODE_CURSOR};
    const struct binding *binding = NULL;
    int way = 0;
    while (!(binding = find_binding(mode, key, &way)) && mode != MODE_MAP && mode != MODE_PANEL)
        mode = outer_modes[mode];
    if (!binding)
        return;
    if (mode < MODE_PAINT || mode > MODE_PIECE)
        painter_settle(&explorer->painter, &explorer->editor);
    if (binding->direct)
        binding->direct(explorer, way);
    else
        binding->act(explorer);
}

void keys_hints(enum mode mode, char *text, size_t size)
{
    text[0] = '\0';
    for (int rank = 1; rank <= LAST_HINT; rank++)
        for (const struct binding *binding = key_table; binding < key_table + key_count; binding++)
            if (binding->mode == mode && binding->rank == rank)
                text_append(text, size, "%s%s", text[0] ? "|" : "", binding->hint);
}
