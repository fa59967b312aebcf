#include "config/settings.h"

#include <stdlib.h>
#include <string.h>

#include "algorithms/algorithm.h"
#include "base/integer.h"
#include "base/noise.h"
#include "base/text.h"
#include "config/value.h"

const char *const biome_names[] = {"lava", "water", "moss", "ice", "rock", NULL};

enum { MOST_TILES = GRID_MAX_SIDE * GRID_MAX_SIDE, LONGEST_SEED = 1000 };

static int walk_size(const struct grid *grid)
{
    return MAX(grid_interior(grid) / 3, 5);
}

static int walk_attempts(const struct grid *grid)
{
    return MIN(1000 + grid_interior(grid), 200000);
}

static int worms_length(const struct grid *grid)
{
    return (grid->width + grid->height) * 2 / 3;
}

static int worms_count(const struct grid *grid)
{
    return 1 + grid_interior(grid) / 5 / worms_length(grid);
}

/*
 * The dead ring wears an automaton's floor away, so a small grid needs more of it. `wear` is in
 * percent, for a grid with as many tiles along its edges as it has in all.
 */
static int fill_against_wear(const struct grid *grid, int permille, int wear)
{
    int64_t edge = 2 * (grid->width + grid->height - 4), interior = grid_interior(grid);
    int64_t percent = (permille + 5 + 10 * wear * edge * edge / (interior * interior)) / 10;
    return (int)MIN(percent, 100) * (SHARE_WHOLE / 100);
}

/* The default limits are even-handed among six neighbours, but favour death among eight. */
static int life_fill(const struct grid *grid)
{
    return grid->shape == SHAPE_SQUARE ? fill_against_wear(grid, 495, 95)
                                       : fill_against_wear(grid, 475, 60);
}

static int wolfram_fill(const struct grid *grid)
{
    return fill_against_wear(grid, 510, 50);
}

static int landscape_scale(const struct grid *grid)
{
    return CLAMP(integer_root(grid_interior(grid)) / 2, 12, 64);
}

static int regions_count(const struct grid *grid)
{
    return MAX(integer_root(grid_interior(grid)) / 4, BIOMES);
}

/* clang-format off */

/* A setting's key is the name of its field. */
#define KEY(field) #field, offsetof(struct settings, field), sizeof(((struct settings *)0)->field)

#define NAMES(...)            .choices = (const char *const[]){__VA_ARGS__, NULL}
#define COUNT(low, high, n)   VALUE_COUNT, low, high, .default_value.number = (n)
#define AUTOMATIC(by)         .default_value.number = SETTING_AUTOMATIC, .automatic = (by)
#define SCALED(low, high, by) VALUE_COUNT, low, high, AUTOMATIC(by)
#define SCALED_SHARE(by)      VALUE_SHARE, 0, SHARE_WHOLE, AUTOMATIC(by)
#define SHARE(percent)        VALUE_SHARE, 0, SHARE_WHOLE, .default_value.number = (percent) * 10000
#define DECIMAL(low, high, n) VALUE_DECIMAL, low, high, .default_value.number = (n)
#define CHOICE(...)           VALUE_CHOICE, NAMES(__VA_ARGS__) /* the first is the default */
#define SEED                  VALUE_SEED, .max = LONGEST_SEED

#define WHOLE_WORLD .whole_world = true
#define SHAPES      .effect = EFFECT_ALGORITHM
#define JOINS       .effect = EFFECT_CAVE
#define DRESSES     .effect = EFFECT_SCENERY

const struct setting setting_table[] = {
    {KEY(name), VALUE_TEXT, .max = 200,
     .help = "A title for the status line"},
    {KEY(about), VALUE_TEXT, .max = 4000,
     .help = "A description, shown in lists of presets"},
    {KEY(seed), SEED,
     .help = "Decides all that is left to chance; drawn at random if not given"},
    {KEY(grid.shape), VALUE_CHOICE, .choices = shape_names, WHOLE_WORLD,
     .help = "Hexes with a point or a flat side on top, or squares"},
    {KEY(grid.width), COUNT(GRID_MIN_SIDE, GRID_MAX_SIDE, 39), WHOLE_WORLD,
     .help = "Columns, counting the ring of wall"},
    {KEY(grid.height), COUNT(GRID_MIN_SIDE, GRID_MAX_SIDE, 21), WHOLE_WORLD,
     .help = "Rows, counting the ring of wall"},
    {KEY(layers), COUNT(1, MAX_LAYERS, 1), WHOLE_WORLD,
     .help = "How many layers lie one below another"},
    {KEY(algorithm), VALUE_CHOICE_LIST, .choices = algorithm_names, SHAPES,
     .default_value.list = {1, {ALGORITHM_life}},
     .help = "What makes the cave; in a list, each works on what the last one left"},
    {KEY(layout), VALUE_LAYOUT, SHAPES,
     .help = "Rows of tiles to start from; it sets the grid's size"},
    {KEY(start), VALUE_PLACEMENT, NAMES("centre", "random"), SHAPES,
     .help = "Where the player begins; deeper layers start under the exit above"},
    {KEY(exit), VALUE_PLACEMENT, NAMES("farthest", "random"), JOINS,
     .help = "Where the way down, or the treasure, lies"},

    {KEY(walk.size), SCALED(1, MOST_TILES, walk_size), SHAPES,
     .help = "Tiles that the walker tries to visit"},
    {KEY(walk.attempts), SCALED(1, 10000000, walk_attempts), SHAPES,
     .help = "Tries at reaching that size; a trapped walker backs up for the next"},
    {KEY(walk.revisit), VALUE_FLAG, SHAPES,
     .help = "Lets the walker cross its path, so that it always reaches its size"},

    {KEY(worms.count), SCALED(1, 100000, worms_count), SHAPES,
     .help = "How many worms dig"},
    {KEY(worms.length), SCALED(1, 100000, worms_length), SHAPES,
     .help = "Tiles that each worm travels"},
    {KEY(worms.frequency), DECIMAL(1, 10000, 120), SHAPES,
     .help = "Bends for each tile travelled: low is sweeping, high is crooked"},
    {KEY(worms.radius), DECIMAL(0, 16000, 800), SHAPES,
     .help = "A worm's thickness, about which it swells and narrows; 0 digs single tiles"},
    {KEY(worms.origin), CHOICE("chained", "random"), SHAPES,
     .help = "Whether each worm begins on the one before, or anywhere"},
    {KEY(worms.seed), SEED, SHAPES,
     .help = "Rolls the worms anew and keeps the rest"},

    {KEY(dla.mode), CHOICE("inward", "outward", "central"), SHAPES,
     .help = "Walkers wander in to the floor, wander out to the wall, or head for the centre"},
    {KEY(dla.fill), SHARE(30), SHAPES,
     .help = "The share of the interior to open"},
    {KEY(dla.core), COUNT(0, GRID_MAX_SIDE, 1), SHAPES,
     .help = "The radius of the first open area, at the centre; 0 is one tile"},

    {KEY(life.fill), SCALED_SHARE(life_fill), SHAPES,
     .help = "The share that starts alive, when nothing came before"},
    {KEY(life.generations), COUNT(0, MAX_GENERATIONS, 4), SHAPES,
     .help = "How many times the rule is applied"},
    {KEY(life.birth_limit), COUNT(0, 9, 4), SHAPES,
     .help = "A dead tile with at least this many live neighbours is born"},
    {KEY(life.death_limit), COUNT(0, 9, 4), SHAPES,
     .help = "A live tile with at least this many dead neighbours dies"},
    {KEY(life.rule), VALUE_RULE, SHAPES,
     .help = "The counts of live neighbours for birth and survival, in place of the limits"},
    {KEY(life.alive), CHOICE("floor", "wall"), SHAPES,
     .help = "What a live tile is"},

    {KEY(wolfram.code), COUNT(0, 255, 232), SHAPES,
     .help = "A tile becomes bit 4*NW + 2*self + NE of this number; floor is 1"},
    {KEY(wolfram.fill), SCALED_SHARE(wolfram_fill), SHAPES,
     .help = "The share that starts alive, when nothing came before; with 0, only the start"},
    {KEY(wolfram.generations), COUNT(0, MAX_GENERATIONS, 3), SHAPES,
     .help = "How many times the code is applied"},
    {KEY(wolfram.trail), VALUE_FLAG, SHAPES,
     .help = "Makes floor of every tile that has ever been alive"},

    {KEY(join.method), CHOICE("nearest", "centroid", "route", "none"), JOINS,
     .help = "Carves the shortest tunnels, lines between islands' centres, one way to the exit, "
             "or nothing"},
    {KEY(join.min_island), COUNT(0, MOST_TILES, 4), JOINS,
     .help = "Smaller islands are filled in, but never the largest or one with a drawn tile"},

    {KEY(landscape.scale), SCALED(1, GRID_MAX_SIDE, landscape_scale), DRESSES,
     .help = "The width of a hill, in tiles"},
    {KEY(landscape.height), COUNT(1, 255, 8), DRESSES,
     .help = "The height of the tallest wall"},
    {KEY(landscape.octaves), COUNT(1, NOISE_MAX_OCTAVES, 2), DRESSES,
     .help = "Levels of detail, each twice as fine and half as high"},
    {KEY(landscape.floor), CHOICE("flat", "noise"),
     .help = "Whether floor is at 0, or has heights too, below the walls beside it"},
    {KEY(landscape.seed), SEED, DRESSES,
     .help = "Rolls the heights anew and keeps the rest"},

    {KEY(regions.count), SCALED(1, 65536, regions_count), DRESSES,
     .help = "Random sites; each tile takes the biome of the nearest"},
    {KEY(regions.biomes), VALUE_CHOICE_LIST, .choices = biome_names, DRESSES,
     .default_value.list = {BIOMES, {BIOME_LAVA, BIOME_WATER, BIOME_MOSS, BIOME_ICE, BIOME_ROCK}},
     .help = "The biomes that the sites take in turn; name one twice for more of it"},
    {KEY(regions.seed), SEED, DRESSES,
     .help = "Rolls the regions anew and keeps the rest"},

    {KEY(play.goal), CHOICE("exit", "treasure"),
     .help = "What the last layer ends in; a treasure scores a point and makes a new level"},
    {KEY(play.collision), CHOICE("block", "respawn"),
     .help = "Whether a wall stops the player, or sends them back to the start"},
    {KEY(play.torch), COUNT(0, 99, 0),
     .help = "The radius of the player's light; 0 shows everything"},
};

/* clang-format on */

const int setting_count = COUNT_OF(setting_table);

const struct setting *setting_find(const char *key)
{
    SETTINGS_EACH(setting)
        if (text_same_name(setting->key, key))
            return setting;
    return NULL;
}

const struct setting *setting_at(size_t offset)
{
    SETTINGS_EACH(setting)
        if (setting->offset == offset)
            return setting;
    abort(); /* a field without a row */
}

bool setting_is_under(const struct setting *setting, const char *section)
{
    size_t length = strlen(section);
    return strncmp(setting->key, section, length) == 0 && setting->key[length] == '.';
}

bool settings_apply(const struct settings *settings, const struct setting *setting)
{
    return !(setting_is_limit(setting) && settings->life.rule.given) &&
           !value_is_absent(setting, settings_get(settings, setting));
}

union value settings_get(const struct settings *settings, const struct setting *setting)
{
    union value value = {0};
    memcpy(&value, (const char *)settings + setting->offset, setting->size);
    return value;
}

void settings_put(struct settings *settings, const struct setting *setting, union value value)
{
    memcpy((char *)settings + setting->offset, &value, setting->size);
}
