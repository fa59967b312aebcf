#include "config/rule.h"

#include <ctype.h>

enum { BIRTH, SURVIVAL, HALVES };
enum { COUNTS = DIRECTIONS + 1, BASE64_BITS = 6 };

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char all_letters[] = "aceijkmnopqrtwyz";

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

/* A set of letters has a bit for each, and one more for an arrangement that needs no letter. */
static unsigned letter_bit(char letter)
{
    return 1U << (strchr(all_letters, letter) - all_letters);
}

/* The arrangements that lead to life, as a set of letters for each half and count. */
struct cases {
    unsigned letters[HALVES][COUNTS];
};

static int count_of(unsigned neighbours, unsigned neighbourhood)
{
    return __builtin_popcount(neighbourhood & neighbours);
}

static int half_of(unsigned neighbourhood)
{
    return neighbourhood & NEIGHBOURHOOD_SELF ? SURVIVAL : BIRTH;
}

/* Sorts a table's arrangements by outcome. Returns false if any lies on both sides. */
static bool sort_cases(const struct outcomes *outcomes, unsigned neighbours, struct cases *alive,
                       struct cases *dead)
{
    *alive = *dead = (struct cases){0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        int half = half_of(cells), count = count_of(neighbours, cells);
        (outcomes_get(outcomes, cells) ? alive : dead)->letters[half][count] |=
            letter_bit(rule_letter(neighbours, cells));
        if (alive->letters[half][count] & dead->letters[half][count])
            return false;
    }
    return true;
}

/* Replaces a rule's table by birth and survival counts, if those say the same. */
static void simplify(struct rule *rule)
{
    unsigned neighbours = rule->hexagonal ? NEIGHBOURS_SIX : NEIGHBOURS_EIGHT;
    unsigned counts[2][HALVES] = {{0}}; /* by outcome */
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        counts[outcomes_get(&rule->outcomes, cells)][half_of(cells)] |=
            1U << count_of(neighbours, cells);
    rule->tabulated = counts[true][BIRTH] & counts[false][BIRTH] ||
                      counts[true][SURVIVAL] & counts[false][SURVIVAL];
    if (rule->tabulated)
        return;
    rule->birth = counts[true][BIRTH];
    rule->survival = counts[true][SURVIVAL];
    rule->outcomes = (struct outcomes){0};
}

/* Returns a neighbourhood's place in a MAP rule, which leaves out the cells that it ignores. */
static int map_index(unsigned neighbours, unsigned neighbourhood)
{
    int index = 0;
    for (unsigned cell = NEIGHBOURHOODS / 2; cell; cell /= 2)
        if (cell & (neighbours | NEIGHBOURHOOD_SELF))
            index = 2 * index + !!(cell & neighbourhood);
    return index;
}

static size_t map_length(unsigned neighbours)
{
    return (size_t)map_index(neighbours, NEIGHBOURHOODS - 1) / BASE64_BITS + 1;
}

/* Reading */

/* Skips spaces, and returns the next character in lower case without taking it. */
static char peek(const char **text)
{
    while (**text == ' ')
        ++*text;
    return (char)tolower((unsigned char)**text);
}

/* Takes the next character and returns it if it is one of `characters`. Otherwise returns 0. */
static char take(const char **text, const char *characters)
{
    char next = peek(text);
    if (!next || !strchr(characters, next))
        return 0;
    ++*text;
    return next;
}

/* One half of a rule as it was written, before the neighbours that it counts are known. */
struct half {
    char label;               /* b, s or 0 */
    unsigned counts;          /* a bit for each digit */
    unsigned letters[COUNTS]; /* the arrangements that are meant */
    unsigned named[COUNTS];   /* the letters that were written */
};

static struct half take_half(const char **text)
{
    struct half half = {.label = take(text, "bs")};
    for (char digit; (digit = take(text, "012345678"));) {
        int count = digit - '0';
        bool excluded = take(text, "-");
        unsigned named = 0;
        for (char letter; (letter = take(text, all_letters));)
            named |= letter_bit(letter);
        half.counts |= 1U << count;
        half.letters[count] |= excluded || !named ? ~named : named;
        half.named[count] |= named;
    }
    return half;
}

/* Takes the number of states, as "/4" or "/C4", if it comes next. Returns false if it is wrong. */
static bool take_states(const char **text, struct rule *rule)
{
    if (!take(text, "/"))
        return true;
    take(text, "c");
    int states = 0;
    for (char digit; states <= RULE_MOST_STATES && (digit = take(text, "0123456789"));)
        states = 10 * states + digit - '0';
    rule->dying_states = states - 2;
    return states >= 2 && states <= RULE_MOST_STATES;
}

/* Makes a rule's table. Returns false if it names a count or a letter that does not exist. */
static bool tabulate(const struct half halves[HALVES], unsigned neighbours, struct rule *rule)
{
    unsigned existing[COUNTS] = {0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        int count = count_of(neighbours, cells);
        unsigned letter = letter_bit(rule_letter(neighbours, cells));
        existing[count] |= letter;
        outcomes_put(&rule->outcomes, cells, halves[half_of(cells)].letters[count] & letter);
    }
    for (const struct half *half = halves; half < halves + HALVES; half++)
        for (int count = 0; count < COUNTS; count++)
            if (half->named[count] & ~existing[count] || (half->letters[count] && !existing[count]))
                return false;
    simplify(rule);
    return true;
}

static bool parse_halves(const char *text, struct rule *rule)
{
    struct half first = take_half(&text);
    bool slashed = take(&text, "/_");
    struct half second = take_half(&text);
    if ((!slashed && !(first.label && second.label)) ||
        (first.label && first.label == second.label))
        return false;
    char ending = take(&text, "hv"); /* It may come before or after the number of states. */
    if (!take_states(&text, rule))
        return false;
    if (!ending)
        ending = take(&text, "hv");
    if (peek(&text))
        return false;

    bool birth_first = first.label == 'b' || second.label == 's';
    const struct half halves[HALVES] = {birth_first ? first : second, birth_first ? second : first};
    unsigned named = 0;
    for (int count = 0; count < COUNTS; count++)
        named |= first.named[count] | second.named[count];
    unsigned hex_letters = letter_bit('o') | letter_bit('m') | letter_bit('p');
    rule->hexagonal = ending == 'h' || (!ending && named & hex_letters);
    if (ending == 'v')
        return tabulate(halves, NEIGHBOURS_FOUR, rule);
    if (named)
        return tabulate(halves, rule->hexagonal ? NEIGHBOURS_SIX : NEIGHBOURS_EIGHT, rule);
    rule->birth = halves[BIRTH].counts;
    rule->survival = halves[SURVIVAL].counts;
    return true;
}

/* Base64 has slashes of its own, so the table is found by trying each length that it can have. */
static bool parse_map(const char *digits, struct rule *rule)
{
    static const unsigned kinds[] = {NEIGHBOURS_EIGHT, NEIGHBOURS_SIX, NEIGHBOURS_FOUR};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (strspn(digits, base64) < map_length(kinds[i]))
            continue;
        const char *rest = digits + map_length(kinds[i]);
        rest += strncmp(rest, "==", 2) == 0 ? 2 : 0;
        if (!take_states(&rest, rule) || peek(&rest))
            return false;
        for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
            int index = map_index(kinds[i], cells);
            ptrdiff_t digit = strchr(base64, digits[index / BASE64_BITS]) - base64;
            outcomes_put(&rule->outcomes, cells,
                         digit >> (BASE64_BITS - 1 - index % BASE64_BITS) & 1);
        }
        rule->hexagonal = kinds[i] == NEIGHBOURS_SIX;
        simplify(rule);
        return true;
    }
    return false;
}

bool rule_parse(const char *text, struct rule *rule)
{
    struct rule parsed = {.given = true};
    bool map = take(&text, "m");
    if (map ? !(take(&text, "a") && take(&text, "p") && parse_map(text, &parsed))
            : !parse_halves(text, &parsed))
        return false;
    *rule = parsed;
    return true;
}

/* Writing */

/* Appends a count with the letters that lead to life, or with the others if that is shorter. */
static void append_count(struct phrase *text, int count, unsigned alive, unsigned dead)
{
    bool excluding = __builtin_popcount(dead) + 1 < __builtin_popcount(alive);
    if (alive)
        phrase_add(text, "%d%s", count, dead && excluding ? "-" : "");
    for (const char *letter = all_letters; alive && dead && *letter; letter++)
        if ((excluding ? dead : alive) & letter_bit(*letter))
            phrase_add(text, "%c", *letter);
}

/* Writes a rule as two halves. Returns false if letters cannot describe it on those neighbours. */
static bool format_halves(const struct rule *rule, unsigned neighbours, bool for_golly,
                          struct phrase *text)
{
    struct cases alive = {0}, dead = {0};
    for (int count = 0; count < COUNTS; count++) {
        alive.letters[BIRTH][count] = rule->birth >> count & 1;
        alive.letters[SURVIVAL][count] = rule->survival >> count & 1;
    }
    if (rule->tabulated && !sort_cases(&rule->outcomes, neighbours, &alive, &dead))
        return false;

    bool unlabelled = for_golly && rule->dying_states; /* Then survival comes first. */
    *text = (struct phrase){0};
    for (int i = 0; i < HALVES; i++) {
        int half = unlabelled ? HALVES - 1 - i : i;
        phrase_add(text, "%s%.*s", i ? "/" : "", !unlabelled, &"BS"[half]);
        for (int count = 0; count < COUNTS; count++)
            append_count(text, count, alive.letters[half][count], dead.letters[half][count]);
    }
    if (rule->dying_states)
        phrase_add(text, "/%s%d", for_golly ? "" : "C", rule->dying_states + 2);
    if (neighbours != NEIGHBOURS_EIGHT)
        phrase_add(text, "%c", neighbours == NEIGHBOURS_SIX ? 'H' : 'V');
    return true;
}

static void format_map(const struct rule *rule, unsigned neighbours, struct phrase *text)
{
    int digits[NEIGHBOURHOODS / BASE64_BITS + 1] = {0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        int index = map_index(neighbours, cells);
        digits[index / BASE64_BITS] |= outcomes_get(&rule->outcomes, cells)
                                       << (BASE64_BITS - 1 - index % BASE64_BITS);
    }
    *text = (struct phrase){0};
    for (size_t i = 0; i < map_length(neighbours); i++)
        phrase_add(text, "%s%c", i ? "" : "MAP", base64[digits[i]]);
    if (rule->dying_states)
        phrase_add(text, "/%d", rule->dying_states + 2);
}

static struct phrase format(const struct rule *rule, bool for_golly)
{
    struct phrase text;
    unsigned neighbours = rule->hexagonal ? NEIGHBOURS_SIX : NEIGHBOURS_EIGHT;
    if (rule->tabulated && !rule->hexagonal &&
        format_halves(rule, NEIGHBOURS_FOUR, for_golly, &text))
        return text;

    /* Golly 3.3 moves the neighbours of a short MAP about, which only a symmetric rule survives. */
    if (!format_halves(rule, neighbours, for_golly, &text))
        format_map(rule, for_golly ? NEIGHBOURS_EIGHT : neighbours, &text);
    else if (for_golly && rule->tabulated && rule->hexagonal)
        format_map(rule, neighbours, &text);
    return text;
}

struct phrase rule_format(const struct rule *rule)
{
    return format(rule, false);
}

struct phrase rule_format_for_golly(const struct rule *rule)
{
    return format(rule, true);
}

unsigned rule_neighbours(const struct rule *rule)
{
    struct phrase text = rule_format(rule);
    if (text.text[0] != 'M' && strchr(text.text, 'V'))
        return NEIGHBOURS_FOUR;
    return rule->hexagonal ? NEIGHBOURS_SIX : NEIGHBOURS_EIGHT;
}

char *rule_explain(const struct rule *rule, unsigned neighbourhood)
{
    static const char *const fates[HALVES][2] = {{"stays dead", "born next"},
                                                 {"dies next", "survives"}};
    struct phrase text = rule_format(rule);
    bool map = text.text[0] == 'M';
    unsigned neighbours = rule_neighbours(rule);

    int half = half_of(neighbourhood), count = count_of(neighbours, neighbourhood);
    bool lives = rule->tabulated ? outcomes_get(&rule->outcomes, neighbourhood)
                                 : (half == BIRTH ? rule->birth : rule->survival) >> count & 1;
    char arrangement[16] = "", letter = rule_letter(neighbours, neighbourhood);
    if (rule->tabulated && !map && letter)
        text_append(arrangement, sizeof arrangement, ", as %d%c", count, letter);
    const char *cause = map ? "MAP" : strchr(text.text, "BS"[half]);
    return alloc_format("%d of %d alive%s: %s (%.*s)", count, __builtin_popcount(neighbours),
                        arrangement, fates[half][lives], (int)strcspn(cause, "/HV"), cause);
}
