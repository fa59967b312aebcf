/* Each set uses only rules of one row, which mean the same on every shape of grid. */
#include "algorithms/rewrite/rules.h"

const char *const builtin_rules_names[] = {"roots",   "maze",      "dungeon", "mine",    "river",
                                           "ruins",   "grotto",    "islands", "caldera", "cells",
                                           "citadel", "snowflake", NULL};

/* clang-format off */
static const char *const texts[] = {
    /*
     * roots: Paths from far tips join the nearest root, so the roots branch. x and y keep the tips
     * apart.
     */
    "legend: {r: floor, o: wall, s: wall, x: wall, y: wall}\n"
    "origin: r\n"
    "rules:\n"
    "- {name: a crown round the start, each: 'r# -> rr', turns: 2}\n"
    "- {name: stones to grow round, each: '# -> s', chance: 25%}\n"
    "- repeat:\n"
    "  - {name: a far tip, one: '# -> o', turns: 1}\n"
    "  - name: a taproot to it\n"
    "    path: {from: o, to: r, over: '#', draw: r}\n"
    "    turns: 1\n"
    "  - {each: 'o -> #'}\n"
    "  turns: 0.3%\n"
    "- {name: taproots thicken, each: ['r# -> r.', 'rs -> r.'], chance: 45%}\n"
    "- repeat:\n"
    "  - {name: leave room round the roots, each: '# -> x', neighbours: {'.,': 1..8}}\n"
    "  - {each: '# -> y', neighbours: {x: 1..8}}\n"
    "  - {name: a tip in fresh rock, one: '# -> o', turns: 1}\n"
    "  - name: a rootlet to it\n"
    "    path: {from: o, to: 'r.,', over: '#xy', draw: ','}\n"
    "    turns: 1\n"
    "  - {each: ['o -> s', ',y -> ,x']}\n"
    "  turns: 1.7%\n",

    /* maze: A backtracker. The head o digs while it can, and otherwise follows its trail x back. */
    "legend: {o: floor, x: floor}\n"
    "origin: o\n"
    "rules:\n"
    "- first:\n"
    "  - {name: dig on, one: 'o## -> xxo'}\n"
    "  - {name: back up, one: 'oxx -> ..o'}\n",

    /* dungeon: u is rock that is free for a room, x is rock too near one, and w is wall. */
    "legend: {o: floor, u: wall, x: wall, h: wall, w: wall}\n"
    "origin: o\n"
    "any: {R: ux}\n"
    "rules:\n"
    "- {name: keep off the edge, each: '# -> u'}\n"
    "- {each: ['#u -> #x', 'xu -> xx'], turns: 2}\n"
    "- repeat:\n"
    "  - {name: a room's core, one: 'oR -> oo', turns: 0..3}\n"
    "  - {name: it grows, each: 'R -> o', neighbours: {o: 1..8}, turns: 1..3}\n"
    "  - name: a corridor\n"
    "    path: {from: o, to: '.,', over: uxw, draw: ',', straight: true}\n"
    "    turns: 1\n"
    "  - {name: walls, each: 'R -> w', neighbours: {'o,': 1..8}}\n"
    "  - {name: elbow room, each: ['owR -> owh', 'hR -> hh'], turns: 4}\n"
    "  - {each: ['h -> x', 'o -> .']}\n"
    "  - {name: the next room, one: 'u -> o', turns: 1}\n"
    "- name: short cuts\n"
    "  one: ['.ww. -> .,,.', '.wxw. -> .,,,.']\n"
    "  neighbours: {',': 0, w: 2..6}\n"
    "  turns: 0.15%\n"
    "- {name: doors, one: '., -> .+', neighbours: {+: 0, ',': 0..1}}\n",

    /* mine: The straightest way joins each new face to the rails. u and x are as in dungeon. */
    "legend: {o: floor, u: wall, x: wall, h: wall, f: wall, T: prop, '*': ore, U: cart}\n"
    "origin: =\n"
    "any: {R: ux}\n"
    "rules:\n"
    "- {name: keep off the edge, each: '# -> u'}\n"
    "- {each: ['#u -> #x', 'xu -> xx'], turns: 3}\n"
    "- repeat:\n"
    "  - {name: a new face, one: 'u -> o', turns: 1}\n"
    "  - name: lay rails to it\n"
    "    path: {from: o, to: =, over: ux, draw: h, straight: true}\n"
    "    turns: 1\n"
    "  - {each: 'o -> ,'}\n"
    "  - {name: the next must be far off, each: 'R -> f', neighbours: {hf: 1..8}, turns: 6}\n"
    "  - {each: ['f -> x', 'h -> =']}\n"
    "- {name: dig the faces out, one: ',x -> ,,', turns: 5%}\n"
    "- {name: widen the drifts, each: 'x -> .', neighbours: {=: 1..8}}\n"
    "- {name: props, one: 'x.=.x -> xT=Tx', neighbours: {T: 0}, turns: 0.6%}\n"
    "- {name: ore, each: ', -> *', neighbours: {x: 4..8}, chance: 30%}\n"
    "- {name: carts, one: '=== -> =U=', turns: 0.1%}\n",

    /* river: Two lands, a and b, spread at random, and the border between them winds. */
    "legend: {a: wall, b: wall}\n"
    "rules:\n"
    "- {name: two lands, one: '# -> a', turns: 0.1%}\n"
    "- {one: '# -> b', turns: 0.1%}\n"
    "- name: they spread\n"
    "  repeat: [{each: 'a# -> aa', chance: 25%}, {each: 'b# -> bb', chance: 25%}]\n"
    "- {name: water where they meet, each: 'ab -> ~~'}\n"
    "- {each: ['a -> #', 'b -> #']}\n"
    "- {name: banks, each: ['~# -> ~-', '-# -> -.'], turns: 2}\n"
    "- {name: a valley with side caves, one: ['.# -> ..', '.#### -> ...##'], turns: 12%}\n"
    "- {name: smooth it, each: '# -> .', neighbours: {'#': 0..1}}\n"
    "- {name: bridges, one: '.-~~-. -> .====.', turns: 0.15%}\n",

    /* ruins: A town is built as the rooms of dungeon are, and then decays. */
    "legend: {o: floor, u: floor, x: floor, h: floor, w: wall}\n"
    "any: {R: ux}\n"
    "rules:\n"
    "- {name: open ground, each: '# -> u'}\n"
    "- {each: ['#u -> #x', 'xu -> xx'], turns: 5}\n"
    "- repeat:\n"
    "  - {name: a house, one: 'u -> o', neighbours: {u: 2..8}, turns: 1}\n"
    "  - {one: 'uou -> ooo', turns: 1}\n"
    "  - {each: 'R -> o', neighbours: {o: 1..8}, turns: 2..3}\n"
    "  - {name: its walls, each: 'R -> w', neighbours: {o: 1..8}}\n"
    "  - {name: its door, one: 'owR -> o+R', turns: 1}\n"
    "  - {name: streets, each: ['owR -> owh', 'hR -> hh'], turns: 5}\n"
    "  - {each: ['h -> x', 'o -> ,']}\n"
    "- {name: walls crack, each: 'w -> .', chance: 12%}\n"
    "- {name: and crumble, each: '.w -> ..', chance: 40%, turns: 2}\n"
    "- {each: '+ -> .', neighbours: {w: 0..1}}\n"
    "- {name: rubble, each: '.R -> .w', chance: 10%}\n"
    "- {name: the paving wears away, each: '., -> ..', chance: 25%, turns: 3}\n"
    "- {name: the rock closes in, one: '#R -> ##', turns: 12%}\n"
    "- {name: puddles, one: 'x -> -', turns: 0.3%}\n"
    "- {one: ['-x -> --', '-. -> --'], turns: 3%}\n",

    /* grotto: Streams wind between the hard rock s, from hollow to hollow. */
    "legend: {o: floor, s: wall}\n"
    "origin: .\n"
    "rules:\n"
    "- {name: hard rock, each: '# -> s', chance: 33%}\n"
    "- repeat:\n"
    "  - {name: a hollow, one: '# -> o', turns: 1}\n"
    "  - name: water finds a way\n"
    "    path: {from: o, to: '.-', over: '#', draw: '-'}\n"
    "    turns: 1\n"
    "  - {name: and wears it wider, one: ['o# -> oo', 'os -> oo'], turns: 15..80}\n"
    "  - {each: 'o -> .'}\n"
    "  turns: 0.6%\n"
    "- {each: 's -> #'}\n"
    "- {name: ledges, each: '-# -> -.', chance: 50%}\n"
    "- {name: smooth it, each: '# -> .', neighbours: {'#': 0..2}}\n"
    "- {each: '- -> .', neighbours: {'-': 0}}\n"
    "- {name: pools, one: '.-. -> .~.', turns: 0.15%}\n"
    "- {one: '~. -> ~~', neighbours: {'#': 0}, turns: 2%}\n",

    /* islands: Islands rise one at a time, as o. Water that is too near one is x. */
    "legend: {o: floor, h: water, x: water}\n"
    "origin: o\n"
    "rules:\n"
    "- {name: a lake, each: '# -> ~'}\n"
    "- {name: with a ragged shore, one: '#~ -> ##', turns: 10%}\n"
    "- repeat:\n"
    "  - {name: an island rises, one: 'o~~ -> oo~', turns: 8..45}\n"
    "  - {name: its coast is smoothed, each: '~ -> o', neighbours: {o: 4..8}, turns: 2}\n"
    "  - name: a bridge to the others\n"
    "    path: {from: o, to: .=, over: ~x, draw: =, straight: true}\n"
    "    turns: 1\n"
    "  - {name: a strait round it, each: ['o~ -> oh', 'h~ -> hh'], turns: 3}\n"
    "  - {each: ['o -> .', 'h -> x']}\n"
    "  - {name: the next island, one: '~ -> o', neighbours: {'~': 6..8}, turns: 1}\n"
    "- {name: shallows, each: '.x -> .-', chance: 50%}\n",

    /* caldera: Lava winds between the hard rock s, from vents to a lake round the start. */
    "legend: {o: lava, s: wall}\n"
    "origin: .\n"
    "rules:\n"
    "- {name: an island, one: '.# -> ..', turns: 0.8%}\n"
    "- {name: in a lake of fire, each: '.# -> .^'}\n"
    "- {one: '^# -> ^^', turns: 7%}\n"
    "- {each: '# -> s', chance: 30%}\n"
    "- repeat:\n"
    "  - {name: a vent, one: '# -> o', turns: 1}\n"
    "  - name: its lava runs down\n"
    "    path: {from: o, to: ^, over: '#', draw: ^}\n"
    "    turns: 1\n"
    "  - {each: 'o -> ^'}\n"
    "  turns: 0.55%\n"
    "- {each: 's -> #'}\n"
    "- {each: '# -> ^', neighbours: {'#': 0..1}}\n"
    "- {name: ledges, each: '# -> .', neighbours: {^: 1..8}}\n"
    "- {one: '.# -> ..', turns: 12%}\n"
    "- {name: bridges, one: '..^.. -> ..=..', neighbours: {=: 0}, turns: 0.4%}\n",

    /* cells: Seeds swell at one speed, and each gets the tiles that are nearest to it. */
    "legend: {o: floor, x: floor, y: floor, z: floor, u: wall, w: wall}\n"
    "origin: o\n"
    "any: {X: xyz, Y: yz, F: oxyz}\n"
    "rules:\n"
    "- {name: four kinds of seed, one: ['# -> o', '# -> x', '# -> y', '# -> z'], turns: 2.6%}\n"
    "- name: they swell\n"
    "  repeat: [{each: 'o# -> oo'}, {each: 'x# -> xx'}, {each: 'y# -> yy'}, {each: 'z# -> zz'}]\n"
    "- {name: walls where they touch, each: ['oX -> w?', 'xY -> w?', 'yz -> w?']}\n"
    "- {name: round the corners, each: 'F -> w', neighbours: {w#: 4..8}}\n"
    "- {name: one kind floods, each: 'z -> -'}\n"
    "- {each: '- -> ~', neighbours: {'-': 6..8}}\n"
    "- {name: pores, one: 'FFwFF -> FF,FF', neighbours: {',': 0, w: 2}, turns: 0.7%}\n",

    /* citadel: A rule that counts neighbours grows a true hexagon or square, one ring a turn. */
    "legend: {o: floor, w: wall, x: wall}\n"
    "origin: o\n"
    "rules:\n"
    "- {name: the keep, each: '# -> o', neighbours: {o: 1..8}, turns: 2..3}\n"
    "- repeat:\n"
    "  - {name: a curtain wall, each: '# -> w', neighbours: {ox: 1..8}}\n"
    "  - {each: 'o -> .'}\n"
    "  - {name: perhaps a moat, each: '# -> ~', neighbours: {w~: 1..8}, turns: 0..1}\n"
    "  - {name: a ward, each: '# -> o', neighbours: {wo~: 1..8}, turns: 3}\n"
    "  - {name: cross walls with doors, each: 'wooo# -> wx+x#', neighbours: {w: 0}, chance: 2%}\n"
    "  - name: gates\n"
    "    one: ['..woo -> ..+oo', '..w~oo -> ..+=oo']\n"
    "    neighbours: {+=x: 0}\n"
    "    turns: 2..3\n"
    "  - {each: 'w -> x'}\n"
    "  turns: 3..4\n"
    "- {name: the cave outside, one: 'o# -> oo', turns: 16%}\n",

    /* snowflake: Only the turns are left to chance, so the arms stay alike. */
    "legend: {o: floor}\n"
    "origin: o\n"
    "rules:\n"
    "- {name: arms, each: 'o# -> .o'}\n"
    "- repeat:\n"
    "  - {name: the tips run on, each: '.o## -> ..o#', neighbours: {.o: 1}, turns: 3..5}\n"
    "  - name: and fork, on hexes or on squares\n"
    "    each:\n"
    "    - {rule: 'o# -> .o', neighbours: {.o: 1}}\n"
    "    - {rule: 'o# -> .o', neighbours: {.o: 2, '#': 6}}\n"
    "  turns: 4\n"
    "- {each: 'o -> .'}\n"
    "- {name: ice forms round it, each: '# -> -', neighbours: {.: 1..8}}\n"
    "- {each: '# -> ~', neighbours: {'-': 2..8}}\n",
};
/* clang-format on */
_Static_assert(COUNT_OF(texts) + 1 == COUNT_OF(builtin_rules_names), "each set has a name");

const struct node *builtin_rules_read(int index)
{
    struct yaml_tree tree;
    struct error unused = {0};
    yaml_tree_parse_value(&tree, texts[index], LOCATION_NAMED(builtin_rules_names[index]), &unused);
    const struct node *set = node_share(tree.root);
    yaml_tree_free(&tree);
    return set;
}
