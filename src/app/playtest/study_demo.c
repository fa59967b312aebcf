/* The study that `hexcave playtest demo` runs, as YAML text. */
#include "playtest/study.h"

/* The maps share a size and a seed, and so their scenery: only the algorithm differs. */
#define DEMO_MAP(label, algorithm)                                            \
    "  - {label: " label ", name: " algorithm ", source: caverns, seed: 9,\n" \
    "     set: {algorithm: " algorithm ", layers: 1, grid: {width: 39, height: 21}}}\n"

/* clang-format off */
const char study_demo[] =
    "title: Which cave would you explore?\n"
    "intro: >-\n"
    "  Each of these five caves was dug by a different method. Find your way out of each, then\n"
    "  say what you thought of it. There are no right answers.\n"
    "order: shuffled\n"
    "maps:\n"
    DEMO_MAP("A", "worms")
    DEMO_MAP("B", "life")
    DEMO_MAP("C", "dla")
    DEMO_MAP("D", "wolfram")
    DEMO_MAP("E", "walk")
    "questions:\n"
    "  - {id: natural, ask: 'How natural did this cave feel?', scale: 5,\n"
    "     low: machine-made, high: like a real cave}\n"
    "  - {id: fun, ask: 'How much did you enjoy exploring it?', scale: 5,\n"
    "     low: not at all, high: very much}\n"
    "  - {id: genre, ask: 'Which kind of game would it suit best?',\n"
    "     choices: [action, exploration, puzzle, horror]}\n"
    "  - {id: notes, ask: 'Anything else about it?'}\n";
/* clang-format on */
