#include "formats/golly_read.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

enum {
    FARTHEST = 1000000, /* the greatest coordinate, and so the longest run */
    STATE_PREFIXES = 10,
    RULE_ROOM = 256,
    MOST_RULE_LINES = 100, /* A rule with letters is slow to read, and only the last one counts. */
};

#define PICTURE_LIVE "Oo*Xx@"
#define PICTURE_DEAD "., \t"

/* A position in a file's text and, while cells are read, among those. */
struct cursor {
    const struct golly_file *file;
    const char *at;
    struct error *error;
    cell_taker *take;
    void *context;
    struct point cell;
    int count; /* that is to repeat the next item; 0 if no digit has come since the last one */
};

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static bool in_line(const struct cursor *cursor)
{
    return cursor->at < cursor->file->end && !is_line_end(*cursor->at);
}

static void skip_line(struct cursor *cursor)
{
    while (in_line(cursor))
        cursor->at++;
}

static void skip_blanks(struct cursor *cursor)
{
    cursor->at += strspn(cursor->at, " \t");
}

/* Moves to the next character that is not white space. Returns false at the end of the text. */
static bool skip_space(struct cursor *cursor)
{
    cursor->at += strspn(cursor->at, " \t\r\n");
    return cursor->at < cursor->file->end;
}

/* Takes `word` if the text goes on with it. */
static bool take(struct cursor *cursor, const char *word)
{
    bool found = text_starts_with(cursor->at, word);
    cursor->at += found ? strlen(word) : 0;
    return found;
}

/* Whether the cursor is at the `x =` that begins the header of an RLE file. */
static bool at_header(const struct cursor *cursor)
{
    return (*cursor->at == 'x' || *cursor->at == 'X') &&
           cursor->at[1 + strspn(cursor->at + 1, " \t")] == '=';
}

/* Reports a mistake at the cursor, and returns false. */
PRINTF_LIKE(2, 3) static bool fail(const struct cursor *cursor, const char *format, ...)
{
    struct location location = {cursor->file->name, 1, 1};
    for (const char *next = cursor->file->text; next < cursor->at; next++) {
        location.line += *next == '\n' || (*next == '\r' && next[1] != '\n');
        location.column = is_line_end(*next) ? 1 : location.column + 1;
    }
    SCOPED_MEMORY char *cause = ALLOC_ARGUMENTS(format);
    return error_add(cursor->error, location, "%s", cause);
}

static bool refuse_character(const struct cursor *cursor, const char *expected)
{
    unsigned char character = (unsigned char)*cursor->at;
    if (isgraph(character))
        return fail(cursor, "expected %s, not %c", expected, character);
    if (isspace(character) || cursor->at == cursor->file->end)
        return fail(cursor, "expected %s", expected);
    return fail(cursor, "byte 0x%02X is no part of a pattern; save the file as plain text",
                character);
}

/* Refuses a coordinate or a count that is too large. */
static bool check_reach(const struct cursor *cursor, long distance)
{
    return (distance >= -FARTHEST && distance <= FARTHEST) ||
           fail(cursor, "this goes past the limit of %d cells", FARTHEST);
}

bool cells_refuse_size(const char *name, int64_t width, int64_t height, struct error *error)
{
    return error_add(error, LOCATION_NAMED(name),
                     "the pattern covers %" PRId64 "x%" PRId64 " tiles, and the limit is %dx%d",
                     width, height, CELLS_LARGEST_SIDE, CELLS_LARGEST_SIDE);
}

/* Rows of cells, in which a count may come before each item to repeat it */

static void put_run(struct cursor *cursor, int state)
{
    int length = MAX(cursor->count, 1);
    if (state)
        cursor->take(cursor->context, cursor->cell, length, state);
    cursor->cell.x += length;
    cursor->count = 0;
}

/* Whether the character is a digit, or stands for a live or a dead cell. If so, it is counted. */
static inline bool count_cell(struct cursor *cursor, const char *live, const char *dead)
{
    char character = *cursor->at;
    if (character >= '0' && character <= '9') {
        cursor->count = 10 * cursor->count + character - '0';
        return true;
    }
    /* The first of each is by far the commonest, and needs no search. */
    bool usual = character == *live || character == *dead;
    bool alive = usual ? character == *live : strchr(live, character) != NULL;
    if (!usual && (!character || !(alive || strchr(dead, character))))
        return false;
    put_run(cursor, alive);
    return true;
}

static void end_row(struct cursor *cursor, int rows)
{
    cursor->cell = (struct point){0, cursor->cell.y + rows};
    cursor->count = 0;
}

/* Moves past a character that has been counted. */
static inline bool end_item(struct cursor *cursor)
{
    return check_reach(cursor, MAX(cursor->count, MAX(cursor->cell.x, cursor->cell.y))) &&
           cursor->at++;
}

/*
 * Takes one item of RLE. A state is a letter from A to X, and each letter before it, from
 * `first_prefix` on, adds 24 more. Lone letters from p to y mark live cells in some collections.
 */
static bool take_rle_item(struct cursor *cursor, char first_prefix)
{
    char tag = *cursor->at;
    bool prefix = tag >= first_prefix && tag < first_prefix + STATE_PREFIXES;
    if ((tag == ' ' || tag == '\t') && cursor->count > 1) /* Golly would drop the count. */
        return fail(cursor, "a space cannot follow a count; remove it");
    if (cursor->at[prefix] >= 'A' && cursor->at[prefix] < 'A' + CELLS_STATE_LETTERS) {
        int last = 1 + cursor->file->rule.dying_states;
        int state =
            cursor->at[prefix] - 'A' + 1 + prefix * CELLS_STATE_LETTERS * (tag - first_prefix + 1);
        if (state > last && last == 1)
            return fail(cursor, "%.*s is a third state, but this rule has two: b and o", 1 + prefix,
                        cursor->at);
        if (state > last)
            return fail(cursor, "%.*s is state %d, but this rule's last is %d", 1 + prefix,
                        cursor->at, state, last);
        put_run(cursor, state);
        cursor->at += prefix;
    } else if (tag == '$') {
        end_row(cursor, MAX(cursor->count, 1));
    } else if (!count_cell(cursor, "opqrstuvwxy", "b.") && !isspace((unsigned char)tag)) {
        return refuse_character(cursor, "a count, b, o, $ or !");
    }
    return end_item(cursor);
}

static bool read_rle(struct cursor *cursor)
{
    while (cursor->at < cursor->file->end && *cursor->at != '!') {
        if (*cursor->at == '#' || at_header(cursor))
            skip_line(cursor);
        else if (!take_rle_item(cursor, 'p'))
            return false;
    }
    return true;
}

static bool read_mcell(struct cursor *cursor)
{
    for (; skip_space(cursor); skip_line(cursor))
        for (bool has_cells = take(cursor, "#L "); has_cells && in_line(cursor);)
            if (!take_rle_item(cursor, 'a'))
                return false;
    return true;
}

/* Reads a row of cells from each line of a picture, or of plain text that is no comment. */
static bool read_rows(struct cursor *cursor)
{
    bool picture = cursor->file->format == GOLLY_PICTURE;
    const char *live = picture ? PICTURE_LIVE : "O*", *dead = picture ? PICTURE_DEAD : ".";
    while (cursor->at < cursor->file->end) {
        bool comment = !picture && *cursor->at == '!';
        if (comment)
            skip_line(cursor);
        while (in_line(cursor)) {
            if (!count_cell(cursor, live, dead) && !isblank((unsigned char)*cursor->at))
                return refuse_character(cursor, ". for a dead cell or O for a live one");
            if (!end_item(cursor))
                return false;
        }
        end_row(cursor, !comment);
        take(cursor, "\r");
        take(cursor, "\n");
    }
    return true;
}

/* Life 1.05 and 1.06 */

/* Takes a whole number from this line. */
static bool take_number(struct cursor *cursor, int *number)
{
    skip_blanks(cursor);
    if (!isdigit((unsigned char)cursor->at[*cursor->at == '-']))
        return refuse_character(cursor, "a number");
    char *end;
    long value = strtol(cursor->at, &end, 10);
    if (!check_reach(cursor, value))
        return false;
    *number = (int)value;
    cursor->at = end;
    return true;
}

static bool take_point(struct cursor *cursor)
{
    return take_number(cursor, &cursor->cell.x) && take_number(cursor, &cursor->cell.y);
}

static bool take_life_line(struct cursor *cursor)
{
    if (take(cursor, "#P")) {
        skip_blanks(cursor);
        return !in_line(cursor) || take_point(cursor);
    }
    if (*cursor->at == '-' || isdigit((unsigned char)*cursor->at)) {
        if (!take_point(cursor))
            return false;
        cursor->take(cursor->context, cursor->cell, 1, 1);
        return true;
    }
    if (*cursor->at == '#')
        return true;
    for (struct point cell = cursor->cell; *cursor->at == '.' || *cursor->at == '*';
         cursor->at++, cell.x++) {
        if (!check_reach(cursor, MAX(cell.x, cell.y)))
            return false;
        if (*cursor->at == '*')
            cursor->take(cursor->context, cell, 1, 1);
    }
    cursor->cell.y++;
    skip_blanks(cursor);
    return !in_line(cursor) || refuse_character(cursor, ". or *");
}

static bool read_life(struct cursor *cursor)
{
    for (; skip_space(cursor); skip_line(cursor))
        if (!take_life_line(cursor))
            return false;
    return true;
}

/*
 * A macrocell file is a quadtree whose equal branches are shared, a node to a line and the root
 * last. A few lines can stand for more cells than any memory holds, so each node knows its bounds
 * and the root's are checked before anything is drawn. With two states a leaf is a picture of 8x8
 * cells; with more it is a node of level 1, whose children are states.
 */
enum { LEAF_LEVEL = 3, LEAF_SIDE = 8, TOP_LEVEL = 62 };

struct bounds {
    int64_t left, top, right, bottom; /* `right` and `bottom` are one past the last live cell. */
};

struct quad {
    int level; /* The side of its square is two to this power. */
    int children[4];
    bool is_picture; /* It has `rows` in place of children. */
    uint8_t rows[LEAF_SIDE];
    struct bounds bounds; /* all 0 if nothing is alive */
};

typedef LIST_OF(struct quad) quad_list; /* Number 0 stands for any empty square. */

/* Extends `bounds` to cover `part`, moved by x and y. */
static void widen(struct bounds *bounds, struct bounds part, int64_t x, int64_t y)
{
    if (!part.right)
        return;
    part = (struct bounds){part.left + x, part.top + y, part.right + x, part.bottom + y};
    if (bounds->right)
        part = (struct bounds){MIN(part.left, bounds->left), MIN(part.top, bounds->top),
                               MAX(part.right, bounds->right), MAX(part.bottom, bounds->bottom)};
    *bounds = part;
}

static bool take_leaf(struct cursor *cursor, struct quad *quad)
{
    quad->level = LEAF_LEVEL;
    quad->is_picture = true;
    for (struct point cell = {0, 0}; *cursor->at && strchr(".*$", *cursor->at); cursor->at++) {
        if (*cursor->at == '$') {
            cell = (struct point){0, MIN(cell.y + 1, LEAF_SIDE)};
            continue;
        }
        if (cell.x == LEAF_SIDE || cell.y == LEAF_SIDE)
            return fail(cursor, "a leaf has only 8x8 cells");
        if (*cursor->at == '*') {
            quad->rows[cell.y] |= (uint8_t)(1 << cell.x);
            widen(&quad->bounds, (struct bounds){0, 0, 1, 1}, cell.x, cell.y);
        }
        cell.x++;
    }
    return true;
}

static bool take_branch(struct cursor *cursor, quad_list quads, struct quad *quad)
{
    const struct cursor line = *cursor;
    int dying_states = line.file->rule.dying_states, lowest = dying_states ? 1 : LEAF_LEVEL + 1;
    if (!take_number(cursor, &quad->level))
        return false;
    if (quad->level < lowest || quad->level > TOP_LEVEL)
        return fail(&line, "a node of %s pattern has a level from %d to %d",
                    dying_states ? "this" : "a two-state", lowest, TOP_LEVEL);
    int64_t half = (int64_t)1 << (quad->level - 1);
    for (int i = 0; i < 4; i++) {
        if (!take_number(cursor, &quad->children[i]))
            return false;
        size_t child = (size_t)quad->children[i];
        if (quad->level == 1 && child > 1 + (size_t)dying_states)
            return fail(&line, "this rule has no state %d", quad->children[i]);
        if (quad->level > 1 &&
            (child >= quads.count || (child && quads.items[child].level != quad->level - 1)))
            return fail(&line, "%d is not an earlier node of the level below", quad->children[i]);
        widen(&quad->bounds,
              quad->level > 1 ? quads.items[child].bounds : (struct bounds){0, 0, child != 0, 1},
              i % 2 * half, i / 2 * half);
    }
    return true;
}

static void draw_quad(const struct cursor *cursor, const struct quad *quads,
                      const struct quad *quad, int64_t x, int64_t y)
{
    for (int i = 0; quad->is_picture && i < LEAF_SIDE * LEAF_SIDE; i++)
        if (quad->rows[i / LEAF_SIDE] >> i % LEAF_SIDE & 1)
            cursor->take(cursor->context,
                         (struct point){(int)x + i % LEAF_SIDE, (int)y + i / LEAF_SIDE}, 1, 1);
    for (int i = 0; quad->bounds.right && i < 4; i++) {
        int child = quad->children[i];
        int64_t half = (int64_t)1 << (quad->level - 1);
        if (child && quad->level > 1)
            draw_quad(cursor, quads, &quads[child], x + i % 2 * half, y + i / 2 * half);
        else if (child)
            cursor->take(cursor->context, (struct point){(int)x + i % 2, (int)y + i / 2}, 1, child);
    }
}

static bool read_macrocell(struct cursor *cursor)
{
    SCOPED_MEMORY quad_list quads = {0};
    LIST_ADD(quads, (struct quad){0});
    while (skip_space(cursor)) {
        if (*cursor->at == '#' || *cursor->at == '[') {
            skip_line(cursor);
            continue;
        }
        if (quads.count > FARTHEST)
            return fail(cursor, "this goes past the limit of %d nodes", FARTHEST);
        struct quad quad = {0};
        if (!(*cursor->at && strchr(".*$", *cursor->at) ? take_leaf(cursor, &quad)
                                                        : take_branch(cursor, quads, &quad)))
            return false;
        LIST_ADD(quads, quad);
    }
    const struct quad *root = &LIST_LAST(quads);
    int64_t width = root->bounds.right - root->bounds.left;
    int64_t height = root->bounds.bottom - root->bounds.top;

    /* Undoing the shear of hexes can narrow a pattern by half its height. */
    if (height > CELLS_LARGEST_SIDE || width - height / 2 > CELLS_LARGEST_SIDE + 1)
        return cells_refuse_size(cursor->file->name, width, height, cursor->error);
    draw_quad(cursor, quads.items, root, -root->bounds.left, -root->bounds.top);
    return true;
}

/* Each reader takes the whole file, and passes over its comments, its header and its rule. */
bool golly_read_cells(const struct golly_file *file, cell_taker *taker, void *context,
                      struct error *error)
{
    static bool (*const readers[])(struct cursor *) = {
        [GOLLY_RLE] = read_rle,      [GOLLY_PLAINTEXT] = read_rows,
        [GOLLY_PICTURE] = read_rows, [GOLLY_LIFE] = read_life,
        [GOLLY_MCELL] = read_mcell,  [GOLLY_MACROCELL] = read_macrocell};
    return readers[file->format](
        &(struct cursor){file, file->text, error, taker, .context = context});
}

/* The header */

void golly_copy_line(char *buffer, size_t size, const char *at)
{
    at += strspn(at, " \t");
    size_t length = MIN(strcspn(at, "\r\n"), size - 1);
    while (length && (isblank((unsigned char)at[length - 1]) || (at[length] & 0xC0) == 0x80))
        length--;
    snprintf(buffer, size, "%.*s", (int)length, at);
}

/* Says why hexcave cannot run a rule that it could not parse, though Golly may know it. */
static const char *rule_obstacle(const char *text)
{
    if (toupper((unsigned char)text[0]) == 'R' && isdigit((unsigned char)text[1]))
        return "it looks beyond the nearest neighbours";
    return "it is not a rule such as B3/S23, B2/S34H, B2-a/S12, 345/2/4 or a MAP";
}

/* Parses the spellings that Golly takes beyond those of rule_parse(). */
static bool parse_rule(const char *text, struct rule *rule)
{
    /* Half a rule, as in "B2" or "B2H", has no counts in its other half. */
    int length = (int)strcspn(text, ":");
    bool hexagonal = length && toupper((unsigned char)text[length - 1]) == 'H';
    struct phrase whole = phrase_of("%.*s", length, text);
    if (!*whole.text || text_same_name(whole.text, "Life"))
        return rule_parse("B3/S23", rule);
    struct phrase half = phrase_of("%.*s/%s", length - hexagonal, text, hexagonal ? "H" : "");
    return rule_parse(whole.text, rule) || (strspn(text, "BbSs") && rule_parse(half.text, rule));
}

/* Parses two numbers, as in "30,20", or one that stands for both. Returns what follows them. */
static const char *parse_pair(const char *text, char separator, int least, struct point *pair)
{
    char *end;
    long x = strtol(text, &end, 10);
    long y = *end == separator ? strtol(end + 1, &end, 10) : x;
    *pair = (struct point){(int)CLAMP(x, least, FARTHEST), (int)CLAMP(y, least, FARTHEST)};
    return end;
}

/* Reads what follows a rule's colon, as in "T30,20". Returns why that cannot be run, or NULL. */
static const char *read_bounds(const char *bounds, struct golly_file *file)
{
    if (file->format != GOLLY_MCELL) /* MCell has the board on a line of its own. */
        file->board = (struct point){0, 0};
    if (!bounds || !strpbrk(bounds, "123456789")) /* A grid of size 0, as in ":P0,0", is endless. */
        return NULL;
    int kind = toupper((unsigned char)bounds[1]);
    file->wraps = kind == 'T';
    if ((kind != 'T' && kind != 'P') || *parse_pair(bounds + 2, ',', 0, &file->board))
        return "its grid is joined at the edges, but not as a plain torus";
    return NULL;
}

/* Reads the rule at the cursor. As in Golly it is one word, and the rest of the line is ignored. */
static bool read_rule(struct cursor *cursor, struct golly_file *file)
{
    if (++file->rule_lines > MOST_RULE_LINES)
        return fail(cursor, "more than the limit of %d lines give a rule", MOST_RULE_LINES);
    skip_blanks(cursor);
    char line[RULE_ROOM];
    golly_copy_line(line, sizeof line, cursor->at);
    size_t length = strcspn(line, " \t");
    struct phrase word = phrase_of("%.*s", (int)length - (length && line[length - 1] == ','), line);

    struct rule *rule = &file->rule;
    if (line[length] && parse_rule(line, rule) && !strchr(word.text, ':'))
        return fail(cursor, "Golly would read the rule %s only as far as %s; remove the spaces",
                    line, word.text);
    const char *obstacle = parse_rule(word.text, rule) ? read_bounds(strchr(word.text, ':'), file)
                                                       : rule_obstacle(word.text);
    if (!obstacle && (rule->birth & 1 || outcomes_get(&rule->outcomes, 0)))
        obstacle = "with B0 the endless plane around the pattern comes alive";
    return !obstacle || fail(cursor, "cannot run the rule %s: %s", word.text, obstacle);
}

/* Reads RLE's header line. The size in it is often wrong, and only places a pattern on a board. */
static bool read_size_line(struct cursor *cursor, struct golly_file *file)
{
    int *sides[] = {&file->size.x, &file->size.y};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        cursor->at += strcspn(cursor->at, "=Rr!\r\n");
        long side = take(cursor, "=") ? strtol(cursor->at, NULL, 10) : 0;
        *sides[i] = (int)CLAMP(side, 0, FARTHEST);
    }
    cursor->at += strcspn(cursor->at, "Rr!\r\n");
    if (toupper((unsigned char)*cursor->at) != 'R')
        return true;
    if (strncasecmp(cursor->at, "rule", strlen("rule")) != 0)
        return fail(cursor, "expected a header such as x = 3, y = 3, rule = B3/S23");
    cursor->at += strlen("rule");
    cursor->at += strspn(cursor->at, " \t=");
    return read_rule(cursor, file);
}

/* Whether the text is RLE with no header: counts, b and o, with a $ or a closing ! among them. */
static bool is_bare_rle(const char *text)
{
    size_t length = strspn(text, "0123456789bo$ \t\r\n");
    return memchr(text, 'o', length) &&
           (text[length] == '!' || (!text[length] && strchr(text, '$')));
}

/* Whether the text has nothing but the characters of `live` and `dead`, and some of `live`. */
static bool is_picture(const char *text, const char *live, const char *dead)
{
    return !text[strspn(text, phrase_of("%s%s\r\n", live, dead).text)] && strpbrk(text, live);
}

enum golly_format golly_recognise(const char *text, const char *end)
{
    struct cursor cursor = {&(struct golly_file){.end = end}, .at = text};
    if (is_picture(cursor.at, "Oo*", ". "))
        return GOLLY_PICTURE;
    skip_space(&cursor);
    if (*cursor.at == '!' && cursor.at[1] != '!')
        return GOLLY_PLAINTEXT;
    for (; *cursor.at == '#' || *cursor.at == '['; skip_space(&cursor)) {
        if (take(&cursor, "[M2]"))
            return GOLLY_MACROCELL;
        if (take(&cursor, "#MCell"))
            return GOLLY_MCELL;
        if (take(&cursor, "#Life") || (take(&cursor, "#P ") && strspn(cursor.at, "-0123456789")))
            return GOLLY_LIFE;
        skip_line(&cursor);
    }
    return at_header(&cursor) || is_bare_rle(cursor.at) ? GOLLY_RLE : GOLLY_UNKNOWN;
}

/* Reads a line of an MCell file, if it gives the family of rules, the rule or the board. */
static bool read_mcell_line(struct cursor *cursor, struct golly_file *file)
{
    if (take(cursor, "#GAME")) {
        char game[RULE_ROOM];
        golly_copy_line(game, sizeof game, cursor->at);
        return text_same_name(game, "Life") || text_same_name(game, "Generations") ||
               fail(cursor, "cannot run the rule: its family is %s, not Life or Generations", game);
    }
    if (take(cursor, "#RULE") || take(cursor, "#GOLLY"))
        return read_rule(cursor, file);
    if (take(cursor, "#BOARD"))
        parse_pair(cursor->at, 'x', 0, &file->board);
    else if (take(cursor, "#WRAP"))
        file->wraps = strtol(cursor->at, NULL, 10) != 0;
    return true;
}

/* Reads one line if it gives the rule or the title. Each format spells those in its own way. */
static bool read_line(struct cursor *cursor, struct golly_file *file)
{
    bool rle = file->format == GOLLY_RLE;
    if (file->format == GOLLY_MCELL)
        return read_mcell_line(cursor, file);
    if (file->format == GOLLY_PLAINTEXT) {
        if (take(cursor, "!Name:"))
            file->title = cursor->at;
    } else if (take(cursor, "#N")) {
        if (isblank((unsigned char)*cursor->at))
            file->title = cursor->at;
        if (file->format == GOLLY_LIFE) /* There it stands for "normal rules". */
            rule_parse("B3/S23", &file->rule);
    } else if (rle && take(cursor, "#CXRLE")) {
        char line[RULE_ROOM];
        golly_copy_line(line, sizeof line, cursor->at);
        const char *position = strstr(line, "Pos=");
        file->positioned |= position != NULL;
        if (position)
            parse_pair(position + strlen("Pos="), ',', -FARTHEST, &file->position);
    } else if (take(cursor, rle ? "#r" : "#R")) {
        return read_rule(cursor, file);
    } else if (rle && at_header(cursor)) {
        return read_size_line(cursor, file);
    }
    return true;
}

/* A rule may come on any line, even among the cells, and the last one counts. */
bool golly_read_header(struct golly_file *file, struct error *error)
{
    struct cursor cursor = {file, file->text, .error = error};
    file->title = "";
    file->format = golly_recognise(file->text, file->end);
    if (file->format == GOLLY_UNKNOWN)
        file->format =
            is_picture(cursor.at, PICTURE_LIVE, PICTURE_DEAD) ? GOLLY_PICTURE : GOLLY_RLE;
    rule_parse("B3/S23", &file->rule);

    bool blank = true;
    for (; skip_space(&cursor); skip_line(&cursor)) {
        bool comment = *cursor.at == '#';
        blank = blank && comment;
        if (file->format == GOLLY_RLE && !comment && !at_header(&cursor) &&
            cursor.at[strcspn(cursor.at, "!#\r\n")] == '!')
            break; /* Whatever follows the end of RLE is a remark. */
        if (!read_line(&cursor, file))
            return false;
    }
    if (file->rule.hexagonal && (file->board.x || file->board.y))
        return error_add(error, LOCATION_NAMED(file->name),
                         "cannot run a hexagonal rule on a bounded grid, which is a rhombus");
    return !blank || file->format != GOLLY_RLE || fail(&cursor, "the file holds no pattern");
}
