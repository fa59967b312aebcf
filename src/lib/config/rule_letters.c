#include "config/rule_letters.h"

#include <string.h>

/*
 * Each example is a letter, and then the live neighbours by their places clockwise from the north.
 * When over half are alive, the letter is that of the dead ones.
 */
static const char *const square_examples[] = {
    "c1",    "e0",    "c13",   "e02",   "k03",   "a01",   "i04",   "n15",
    "c135",  "e024",  "k025",  "a012",  "i017",  "n013",  "y035",  "q015",
    "j016",  "r014",  "c1357", "e0246", "k0136", "a0123", "i0134", "n0137",
    "y0135", "q0125", "j0146", "r0124", "t0147", "w0156", "z0145", NULL,
};
static const char *const hex_examples[] = {"o01", "m02", "p03", "o012", "m013", "p024", NULL};

struct ring {
    int places;
    int turn; /* how many places the smallest symmetric turn moves by */
    const char *const *examples;
    struct point cells[DIRECTIONS];
};

static const struct ring square_ring = {
    8, 2, square_examples, {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
static const struct ring hex_ring = {
    6, 1, hex_examples, {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}};

/* Whether some turn of those places, mirrored or not, is the set of cells. */
static bool matches(const struct ring *ring, const char *places, unsigned cells)
{
    for (int turn = 0; turn < ring->places; turn += ring->turn)
        for (int sense = -1; sense <= 1; sense += 2) {
            unsigned turned = 0;
            for (const char *place = places; *place; place++)
                turned |= neighbourhood_cell(
                    ring->cells[(ring->places + turn + sense * (*place - '0')) % ring->places]);
            if (turned == cells)
                return true;
        }
    return false;
}

char rule_letter(unsigned neighbours, unsigned neighbourhood)
{
    if (neighbours == NEIGHBOURS_FOUR)
        return 0;
    const struct ring *ring = neighbours == NEIGHBOURS_SIX ? &hex_ring : &square_ring;
    unsigned cells = neighbourhood & neighbours;
    if (2 * __builtin_popcount(cells) > ring->places)
        cells ^= neighbours;
    for (const char *const *example = ring->examples; *example; example++)
        if ((int)strlen(*example + 1) == __builtin_popcount(cells) &&
            matches(ring, *example + 1, cells))
            return **example;
    return 0;
}
