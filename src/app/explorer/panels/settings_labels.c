/*
 * The plain words of the settings form: its sections, a label for each setting, and what a new
 * entry of each list begins as. A setting that is named nowhere here is listed all the same, under
 * "Other" and by its own name.
 */
#include "explorer/panels/form.h"

const struct setting name_field = {"name", .type = VALUE_TEXT, .max = 200,
                                   .help = "What the rest of the preset calls it"};
const struct setting include_field = {
    "include",
    .type = VALUE_TEXT,
    .max = 2000,
    .default_value.text = "",
    .whole_world = true,
    .help = "The presets that this one begins from: paths or built-in names, with commas between"};
const struct setting range_field = {
    "layers.RANGE", .type = VALUE_LAYERS, .default_value.layers = EVERY_LAYER,
    .help = "The layers that your next changes are for, as in 3..5"};

const struct form_section form_sections[] = {
    {"Cave", "What digs the cave", .keys = " algorithm "},
    {"Passages", "Where the way begins and ends, and the tunnels that join the cave up",
     .keys = " start exit join layout legend "},
    {"Pools", "Water, lava and chasms, with bridges where they are needed", .keys = " pools ",
     .empty = "none"},
    {"Locks", "Locked doors, each with its key somewhere before it", .keys = " locks ",
     .empty = "none"},
    {"Things", "Loot, monsters and whatever else lies about", .keys = " things ", .empty = "none"},
    {"Vaults", "Rooms that appear exactly as they are drawn", .keys = " vaults ", .empty = "none"},
    {"Drawings", "Rooms with names, which any vault, path or sample can use", .keys = " drawings ",
     .empty = "none"},
    {"Patches", "Blobs of another kind of tile, such as mud or fungus", .keys = " patches ",
     .empty = "none"},
    {"Tiles", "Your own kinds of tile, and new looks for the built-in ones", .keys = " tiles ",
     .empty = "built in"},
    {"Biomes", "The regions that colour the cave", .keys = " regions biomes ", .empty = "built in"},
    {"Heights", "How high the walls and the floor are", .keys = " landscape "},
    {"Tests", "What every level must have, or else be rolled again",
     .keys = " require attempts unmet ", .empty = "none"},
    {"Play", "The goal, the torch, the pace of the walls and the first view", .keys = " play "},
    {"World", "The name, the seed, the grid and the number of layers",
     .keys = " name about seed stream grid layers include "},
    {"Other", "Further settings", .keys = ""},
};

const int form_section_count = COUNT_OF(form_sections);

int section_of(const struct setting *setting)
{
    if (setting->list == algorithm_setting)
        return SECTION_STAGES;
    struct phrase word = phrase_of(" %.*s ", (int)strcspn(setting->key, "."), setting->key);
    int section = 0;
    while (section < form_section_count - 1 && !strstr(form_sections[section].keys, word.text))
        section++;
    return section;
}

/* A label has room for 16 letters, and that of an entry's field for 14. */
/* clang-format off */
static const struct {
    const char *key, *label;
} labels[] = {
    {"about", "description"},              {"stream", "cave of layer"},
    {"grid.shape", "shape of tiles"},      {"grid.width", "columns"},
    {"grid.height", "rows"},               {"layers", "number of layers"},
    {"stages.within", "only in biomes"},   {"stages.steps", "ends at step"},
    {"layout", "drawing"},                 {"start", "start is at"},
    {"exit", "exit is at"},                {"layers.RANGE", "changes go to"},

    {"walk.size", "tiles to visit"},       {"walk.attempts", "tries"},
    {"walk.revisit", "crosses itself"},
    {"worms.count", "worms"},              {"worms.length", "worm length"},
    {"worms.frequency", "crookedness"},    {"worms.radius", "thickness"},
    {"worms.origin", "worms begin"},       {"worms.seed", "own seed"},
    {"dla.mode", "walkers go"},            {"dla.fill", "share to open"},
    {"dla.core", "first hollow"},
    {"life.fill", "alive at first"},       {"life.birth_limit", "born with"},
    {"life.death_limit", "dies with"},     {"life.alive", "live tiles are"},
    {"life.edge", "the edge is"},          {"life.dying", "dying tiles"},
    {"wolfram.code", "rule"},              {"wolfram.fill", "alive at first"},
    {"wolfram.trail", "leaves a trail"},   {"wolfram.mode", "runs over"},
    {"wolfram.edge", "the edge is"},
    {"rooms.count", "rooms"},              {"rooms.size", "room size"},
    {"rooms.shape", "room shape"},
    {"maze.method", "kind of maze"},       {"maze.braid", "ends opened"},
    {"sample.layout", "drawing"},          {"sample.turn", "also turned"},
    {"sample.radius", "likeness"},
    {"flow.style", "rooms are"},           {"flow.size", "room size"},
    {"flow.paths", "plan"},                {"flow.paths.from", "leaves from"},
    {"flow.paths.to", "returns to"},       {"flow.paths.enter", "way in"},
    {"flow.paths.leave", "way out"},       {"flow.paths.key", "key lies in"},
    {"flow.paths.exit", "has the exit"},   {"flow.paths.size", "room size"},
    {"flow.paths.vault", "last room"},
    {"rewrite.any", "sets of glyphs"},     {"rewrite.origin", "start glyph"},

    {"join.method", "joined by"},          {"join.min_island", "least island"},
    {"join.width", "tunnel width"},        {"join.landing", "room at start"},
    {"join.loops", "extra loops"},         {"join.wander", "winding tunnels"},
    {"pools.cover", "share of floor"},     {"pools.kind", "filled with"},
    {"locks.count", "on the way"},         {"locks.side", "to the side"},
    {"things.count", "how many"},          {"things.where", "lies in"},
    {"things.apart", "least gap"},         {"things.pick", "or one of"},
    {"things.group", "in groups of"},      {"things.layers", "on layers"},
    {"things.data", "game's data"},
    {"vaults.layout", "drawing"},          {"vaults.at", "placed at"},
    {"vaults.count", "copies"},            {"vaults.turn", "may turn"},
    {"vaults.use", "or one named"},        {"vaults.pick", "or one of"},
    {"vaults.where", "lies in"},           {"vaults.layers", "on layers"},
    {"vaults.sealed", "sealed parts"},
    {"drawings.layout", "drawing"},        {"drawings.sealed", "sealed parts"},
    {"patches.kind", "made of"},           {"patches.cover", "covers"},
    {"patches.size", "blob size"},         {"patches.where", "lies in"},
    {"patches.layers", "on layers"},

    {"tiles.like", "acts like"},           {"tiles.opaque", "blocks sight"},
    {"tiles.cost", "step cost"},           {"biomes.pool", "pools of"},

    {"require", "must have"},              {"attempts", "most rolls"},
    {"unmet", "if none passes"},
    {"landscape.scale", "width of hills"}, {"landscape.height", "tallest wall"},
    {"landscape.octaves", "detail"},       {"landscape.floor", "the floor is"},
    {"landscape.seed", "own seed"},
    {"regions.count", "regions"},          {"regions.biomes", "made of"},
    {"regions.follow", "borders follow"},  {"regions.seed", "own seed"},
    {"play.collision", "touching a wall"}, {"play.torch", "torch radius"},
    {"play.pace", "moves per step"},       {"play.view", "first view"},
};
/* clang-format on */

/* `list` is the tree of which the setting is a field, or else NULL. */
static const char *label_of(const struct setting *list, const struct setting *setting)
{
    list = list ? list : setting->list && strstr(setting->key, ".N.") ? setting->list : NULL;
    struct phrase key = list ? phrase_of("%s.%s", list->entry_key ? list->entry_key : list->key,
                                         setting_name(setting))
                             : phrase_of("%s", setting->key);
    for (int i = 0; i < COUNT_OF(labels); i++)
        if (strcmp(labels[i].key, key.text) == 0)
            return labels[i].label;
    return setting_name(setting);
}

void list_settings(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    SETTINGS_EACH(setting) {
        SCOPED_MEMORY char *about = alloc_format("%s (%s)", setting->help, label_of(NULL, setting));
        arguments_add(arguments, setting->key, about, 0)->item = setting;
    }
}

const char *row_label(struct row row)
{
    return label_of(row_is_in_tree(row) && row.entry ? row.list : NULL, row.setting);
}

/* Rows without spaces are a drawing on every shape of grid. */
#define CELL "layout: \"#####\\n#...#\\n+...#\\n#...#\\n#####\\n\""
#define HALL "layout: \"#######\\n#.....#\\n+..#..+\\n#.....#\\n#######\\n\""

static const struct addition additions[] = {
    {"pools.cover", "pools", "15%"},
    {"locks.count", "a lock", "1"},
    {"things", "a thing",
     "[{name: gold, glyph: '%', count: 3}, {name: potion, glyph: '!', count: 3},"
     " {name: scroll, glyph: '?', count: 3}, {name: sword, glyph: /, count: 3},"
     " {name: idol, glyph: '&', count: 3}, {name: thing, count: 3}]"},
    {"vaults", "a vault", "[{name: cell, " CELL "}, {name: hall, " HALL "}]"},
    {"drawings", "a drawing", "{shrine: {" CELL "}, shop: {" HALL "}}"},
    {"patches", "a patch", "[{kind: shallows, cover: 15%}]"},
    {"tiles", "a kind of tile",
     "{mud: {like: floor, colour: '#5f4a20', cost: 3},"
     " fungus: {like: floor, colour: '#77aa44', opaque: true},"
     " crystal: {like: wall, colour: '#88ffff', glows: true},"
     " acid: {like: water, colour: '#99cc22'}}"},
    {"biomes", "a biome",
     "{mire: {like: moss, colour: '#446633'}, sand: {like: rock, colour: '#d7af5f'}}"},
    {"flow.paths", "a path",
     "[{name: main, rooms: 4}, {name: detour, from: main.first, to: main.last, rooms: 2},"
     " {name: side, from: main, rooms: 1}]"},
    {"layers.RANGE", "a range of layers", NULL},
    {"include", "an include", NULL},
};

const struct addition *addition_for(const struct setting *setting)
{
    for (int i = 0; i < COUNT_OF(additions); i++)
        if (strcmp(additions[i].key, setting->key) == 0)
            return &additions[i];
    return NULL;
}

void list_additions(const struct explorer *explorer, argument_list *arguments)
{
    (void)explorer;
    SETTINGS_EACH(setting)
        if (addition_for(setting))
            arguments_add(arguments, addition_for(setting)->what, setting->help, 0)->item = setting;
    arguments_add(arguments, "an include", include_field.help, 0)->item = &include_field;
    arguments_add(arguments, "a range of layers", range_field.help, 0)->item = &range_field;
}
