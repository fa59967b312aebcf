/*
 * Every command and every mode. A new command is one row, and needs no key. A key has one meaning
 * in all modes, though what it acts on may differ: Y copies a layer or a piece.
 */
#include "explorer/commands.h"

/* clang-format off */

#define KEY(...)            .keys.forward = {__VA_ARGS__}
#define DO(function)        .act = (function)
#define GO(function, to)    .direct = (function), .way = (to)
#define EACH(lister, function) .list = (lister), .direct = (function)
#define TAKE(lister, function) .list = (lister), .take = (function)
#define AT_ONCE             .at_once = true

const struct explorer_command explorer_commands[] = {
    {"commands", "Find a command, setting or preset by name", MODE_ANYWHERE, KEY(':'), DO(open_palette), AT_ONCE},
    {"help", "List the main keys, and explain this map", MODE_ANYWHERE, KEY('?'), DO(open_help), AT_ONCE},
    {"back", "Go one step back toward the plain map", MODE_ANYWHERE, KEY(PRESS_ESCAPE), DO(action_back), AT_ONCE},
    {"close", "Close what is open; on the map, quit", MODE_ANYWHERE, KEY('q'), DO(action_close), AT_ONCE},
    {"undo", "Take back the last change", MODE_ANYWHERE, KEY('U'), GO(action_undo, 1), AT_ONCE},
    {"redo", "Make the change that was undone again", MODE_ANYWHERE, KEY('R'), GO(action_undo, -1)},
    {"layer above", "Look at the layer above", MODE_ANYWHERE, KEY('<'), GO(action_look, -1)},
    {"layer below", "Look at the layer below", MODE_ANYWHERE, KEY('>'), GO(action_look, 1)},

    {"new level", "Begin a level from nothing", MODE_MAP, DO(action_new_level)},
    {"new seed", "Make every layer again from a random seed", MODE_MAP, KEY('r'), DO(action_reseed), AT_ONCE},
    {"settings", "Tune the level while you watch it", MODE_MAP, KEY('e'), DO(open_settings)},
    {"next algorithm", "Make this layer with the next algorithm", MODE_MAP, KEY(PRESS_TAB), GO(action_switch, 1), AT_ONCE},
    {"previous algorithm", "Make it with the previous one", MODE_MAP, KEY(PRESS_BACK_TAB), GO(action_switch, -1), AT_ONCE},
    {"add automaton", "Run life or a Wolfram code on this cave", MODE_MAP, KEY('A'), DO(open_append)},
    {"find a rule", "See the rules around this one, and random ones", MODE_MAP, DO(open_rule_gallery)},
    {"rewrite rules", "See, tune and paint the rules of a rewrite", MODE_MAP, DO(open_rules)},
    {"paint", "Paint tiles, things and biomes by hand", MODE_MAP, KEY('D'), DO(action_paint)},
    {"layers", "See all layers; add, delete and move them", MODE_MAP, KEY('I'), DO(action_stack)},
    {"freeze layer", "Keep this layer whatever the seed, or thaw it", MODE_MAP, KEY('Z'), .change = editor_toggle_frozen},

    {"open", "Open a preset or a file, or resume an autosave", MODE_MAP, KEY('o'), DO(open_sources)},
    {"save", "Save the design as a preset, or this map", MODE_MAP, KEY('S'), DO(open_save)},
    {"export", "Write a picture, or a file for a game", MODE_MAP, DO(open_exports)},
    {"quit", "Leave; --resume comes back", MODE_MAP, DO(action_quit)},

    {"move", "Arrows, the keypad, wasd and hjkl yubn move you", MODE_MAP, KEY(KEYS_STEERING), GO(action_move, 0), AT_ONCE},
    {"take the stairs", "Climb up from a start, or go to the layer in view", MODE_MAP, KEY(PRESS_ENTER), DO(action_climb)},
    {"route", "Show or hide the way to the exit", MODE_MAP, KEY('x'), GO(action_toggle, AID_ROUTE), AT_ONCE},
    {"travel", "Walk to the exit, or to the cursor", MODE_MAP, KEY('t'), DO(action_travel), AT_ONCE},

    {"watch", "Watch this layer being made", MODE_MAP, KEY('P'), DO(action_watch)},
    {"watch A*", "Watch a search find the way to the exit", MODE_MAP, KEY('X'), DO(action_search)},
    {"step", "Go to the next generation or step", MODE_MAP, KEY('g', PRESS_WHEEL_DOWN), GO(action_step, 1)},
    {"step back", "Go to the previous one", MODE_MAP, KEY('G', PRESS_WHEEL_UP), GO(action_step, -1)},
    {"first step", "Go to the algorithm's beginning", MODE_MAP, KEY('['), GO(action_jump, -1)},
    {"last step", "Go to the finished layer", MODE_MAP, KEY(']'), GO(action_jump, 1)},
    {"play", "Play the steps on from here, or pause", MODE_MAP, KEY('p'), DO(action_play)},
    {"faster", "Play twice as fast", MODE_MAP, KEY('+'), GO(action_speed, 1)},
    {"slower", "Play half as fast", MODE_MAP, KEY('-'), GO(action_speed, -1)},
    {"inspect", "Explain the tile under a cursor", MODE_MAP, KEY('i'), DO(action_inspect), AT_ONCE},
    {"raw tiles", "Show the algorithm's tiles, before any pass", MODE_MAP, KEY('J'), GO(action_toggle, AID_RAW), AT_ONCE},
    {"preview", "Show the next generation in a corner", MODE_MAP, KEY('V'), GO(action_toggle, AID_PREVIEW)},

    {"next view", "Go through rows, honeycomb and overview", MODE_MAP, KEY('z'), DO(action_next_view), AT_ONCE},
    {"first person", "See the level through your own eyes", MODE_MAP, KEY('F'), DO(action_first_person), AT_ONCE},
    {"next overlay", "Go through biomes, heights and distance", MODE_MAP, KEY('m'), DO(action_next_overlay), AT_ONCE},
    {"torch", "Light only what you can see", MODE_MAP, KEY('f'), GO(action_toggle, AID_TORCH), AT_ONCE},
    {"blur", "Mix each cell with those around it", MODE_MAP, GO(action_toggle, AID_BLUR), AT_ONCE},
    {"metrics", "Measure this layer, and explain each figure", MODE_MAP, DO(open_metrics), AT_ONCE},
    {"notes", "Read what could not be made as it was asked", MODE_MAP, DO(open_notes)},
    {"compare algorithms", "Measure every algorithm over many seeds", MODE_MAP, KEY('c'), DO(open_compare)},
    {"compare seeds", "Plot many seeds by two metrics", MODE_MAP, KEY('C'), DO(open_seed_plot)},

    {"add", "Add pools, a lock, a thing, a vault and so on", MODE_MAP, TAKE(list_additions, open_addition)},
    {"view", "Show the map in that view", MODE_MAP, EACH(list_views, action_view), AT_ONCE},
    {"overlay", "Colour each tile by that fact", MODE_MAP, EACH(list_overlays, action_overlay), AT_ONCE},
    {"algorithm", "Make this layer with that algorithm", MODE_MAP, EACH(list_algorithms, action_algorithm)},
    {"draw", "Paint that vault or sample", MODE_MAP, EACH(list_drawings, action_paint_drawing)},
    {"preset", "Open that preset", MODE_MAP, TAKE(list_presets, action_open_preset)},
    {"export", "Write the level in that format", MODE_MAP, TAKE(list_exports, open_export)},
    {"set", "Open the settings on that one", MODE_MAP, TAKE(list_settings, open_setting)},

    {"choose layer", "The arrows or a click choose a layer", MODE_LAYERS, KEY(KEYS_STEERING), GO(action_choose_layer, 0)},
    {"walk here", "Walk this layer, from its start", MODE_LAYERS, KEY(PRESS_ENTER), DO(action_walk_here)},
    {"add layer", "Add a new layer below this one", MODE_LAYERS, KEY('A'), .change = editor_add_layer},
    {"duplicate layer", "Add a copy of this layer below it", MODE_LAYERS, KEY('Y'), .change = editor_duplicate_layer},
    {"delete layer", "Remove this layer", MODE_LAYERS, KEY(PRESS_DELETE, PRESS_BACKSPACE), .change = editor_delete_layer},
    {"move layer up", "Swap this layer with the one above", MODE_LAYERS, KEY('{'), GO(action_move_layer, -1)},
    {"move layer down", "Swap this layer with the one below", MODE_LAYERS, KEY('}'), GO(action_move_layer, 1)},

    {"stride", "w and s walk, and a and d step sideways", MODE_FIRST_PERSON, KEY(KEYS_STRIDING), GO(action_stride, 0), AT_ONCE},
    {"turn", "Left and right turn you; up and down walk", MODE_FIRST_PERSON, KEY(KEYS_TURNING), GO(action_turn, 0), AT_ONCE},

    {"move cursor", "The arrows or a click move the cursor", MODE_CURSOR, KEY(KEYS_STEERING), GO(action_point, 0), AT_ONCE},
    {"swap tile", "Swap wall and floor under the cursor", MODE_CURSOR, KEY(PRESS_ENTER), DO(action_toggle_tile)},
    {"put start here", "Move the start to the cursor", MODE_CURSOR, GO(action_place, -1)},
    {"put exit here", "Move the exit to the cursor", MODE_CURSOR, GO(action_place, 1)},

    {"stroke", "Begin or end a stroke; or drag the mouse", MODE_PAINT, KEY(' '), DO(action_stroke)},
    {"next tool", "Go through brush, line, box, hexagon and fill", MODE_PAINT, KEY('T'), DO(action_next_tool)},
    {"material", "Choose a tile, thing or biome to paint", MODE_PAINT, KEY('M'), DO(open_materials)},
    {"material by glyph", "Typing a tile's glyph chooses that tile", MODE_PAINT, KEY(KEYS_TILE_GLYPHS), GO(action_kind, 0)},
    {"smaller brush", "Make the brush or the line thinner", MODE_PAINT, KEY('(', PRESS_WHEEL_DOWN), GO(action_size, -1)},
    {"larger brush", "Make the brush or the line thicker", MODE_PAINT, KEY(')', PRESS_WHEEL_UP), GO(action_size, 1)},
    {"hollow shape", "Paint only the outline of a box or hexagon", MODE_PAINT, KEY('H'), DO(action_hollow)},
    {"select", "Select a piece with the tool, or paint again", MODE_PAINT, KEY('v'), DO(action_select)},
    {"clear", "Clear the piece or the paint; erase in a drawing", MODE_PAINT, KEY(PRESS_DELETE), DO(action_clear)},
    {"tool", "Paint with that tool", MODE_PAINT, EACH(list_tools, action_tool)},
    {"paint with", "Paint that kind of tile", MODE_PAINT, EACH(list_kinds, action_kind)},

    {"finish", "End the stroke, or put the piece down", MODE_GESTURE, KEY(PRESS_ENTER), DO(action_stroke)},

    {"copy piece", "Copy the piece instead of moving it", MODE_PIECE, KEY('Y'), DO(action_copy)},
    {"turn piece", "Turn the piece clockwise", MODE_PIECE, KEY('O'), GO(action_turn_piece, 1)},
    {"turn piece back", "Turn the piece anticlockwise", MODE_PIECE, GO(action_turn_piece, -1)},
    {"flip piece", "Mirror the piece from left to right", MODE_PIECE, KEY('/'), DO(action_mirror)},
    {"reseed piece", "Make the piece again; the rest stays", MODE_PIECE, KEY('r'), DO(action_roll)},
    {"keep piece as vault", "Add the piece to this layer's vaults", MODE_PIECE, DO(action_keep_vault)},
    {"keep piece as sample", "Make a whole cave that is like the piece", MODE_PIECE, DO(action_keep_sample)},
    {0},
};

#define THEN_QUIT  "|commands|help|close=quit"
#define THEN_BACK  "|commands|help|back"
#define FIRST_SELECT "First select a piece: Space begins the selection, and Space ends it"

const struct mode_facts mode_table[MODES] = {
    [MODE_ANYWHERE] = {"Anywhere", .outer = MODE_ANYWHERE},
    [MODE_MAP] = {"On the map", .hints =
        "move|new seed=seed|settings|paint|layers|watch|step|next algorithm=algorithm|open|save|"
        "next view=view|route|travel|inspect|undo" THEN_QUIT},
    [MODE_LAYERS] = {"Among the layers", MODE_MAP,
        "walk here=walk|add layer=add|duplicate layer=copy|delete layer=delete|={ } move|"
        "undo|save" THEN_BACK,
        .enter = action_stack},
    [MODE_FIRST_PERSON] = {"In first person", MODE_MAP,
        .hints = "=w/s walk|turn|=a/d sideways|travel|torch|step" THEN_BACK},
    [MODE_CURSOR] = {"With the cursor", MODE_MAP,
        "move cursor=move|swap tile=swap|step|travel|paint" THEN_BACK,
        action_inspect, "Move the cursor to a tile, and then give that command again"},
    [MODE_PAINT] = {"While painting", MODE_CURSOR,
        "stroke=paint|next tool=tool|material|select|=( ) size|hollow shape=hollow|undo|freeze layer=freeze" THEN_BACK,
        .enter = action_paint},
    [MODE_GESTURE] = {"During a stroke", MODE_PAINT,
        "move cursor=stretch|stroke=finish|next tool=tool|=( ) size|hollow shape=hollow|help|back=cancel",
        .needs = "No stroke is under way; D paints, and Space then begins one"},
    [MODE_PIECE] = {"With a selected piece", MODE_GESTURE,
        "move cursor=move|stroke=put|copy piece=copy|turn piece=turn|flip piece=flip|reseed piece=reseed|"
        "clear|commands=more|help|back=cancel",
        action_begin_selecting, FIRST_SELECT},

    [MODE_SELECT] = {NULL, MODE_PAINT, .hints = "stroke=begin selecting|next tool=tool|select=paint again" THEN_BACK},
    [MODE_DRAWING] = {NULL, MODE_PAINT, .hints =
        "stroke=paint|next tool=tool|material|clear=erase|select|new seed=seed|undo" THEN_BACK},
    [MODE_VIEWING] = {NULL, MODE_MAP, .hints =
        "move|next view=view|next overlay=overlay|route|travel|new seed=seed|settings|inspect|paint" THEN_BACK},
    [MODE_WALKING] = {NULL, MODE_MAP, .hints =
        "move|route|travel|watch A*=A*|next view=view|settings|new seed=seed|layers|first person|torch|paint|open|save" THEN_QUIT},
    [MODE_STEPPING] = {NULL, MODE_MAP, .hints =
        "=g/G step|last step=end|inspect=why tiles change|play|raw tiles=raw|preview|settings|save" THEN_QUIT},
    [MODE_PLAYING] = {NULL, MODE_MAP, .hints = "play=pause here|=+ - speed|inspect" THEN_BACK},
    [MODE_REPLAY] = {NULL, MODE_MAP, .hints = "play=pause or play|=g/G step|=+ - speed|inspect" THEN_BACK},
    [MODE_PLAIN] = {NULL, MODE_MAP, .hints =
        "step|play|inspect|paint|settings|next view=view|move=pan|open|save" THEN_QUIT},
    [MODE_WATCHING_CURSOR] = {NULL, MODE_CURSOR, .hints =
        "move cursor=move|=g/G step|play=play or pause|swap tile=swap|paint" THEN_BACK},
    [MODE_ENDING] = {NULL, MODE_MAP, .hints = "new seed=new cave|take the stairs=walk it again|open|save" THEN_QUIT},
};
/* clang-format on */
