#include "formats/golly_read.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

struct location cursor_location(const struct cursor *cursor)
{
    struct location location = {cursor->name, 1, 1};
    for (const char *next = cursor->first; next < cursor->at; next++) {
        location.line += *next == '\n' || (*next == '\r' && next[1] != '\n');
        location.column = is_line_end(*next) ? 1 : location.column + 1;
    }
    return location;
}

void cursor_skip_line(struct cursor *cursor)
{
    while (cursor->at < cursor->end && !is_line_end(*cursor->at))
        cursor->at++;
}

static void cursor_next_line(struct cursor *cursor)
{
    cursor_skip_line(cursor);
    cursor->at += *cursor->at == '\r';
    cursor->at += *cursor->at == '\n';
}

bool cursor_at_header(const struct cursor *cursor)
{
    return (*cursor->at == 'x' || *cursor->at == 'X') &&
           cursor->at[1 + strspn(cursor->at + 1, " \t")] == '=';
}

bool cursor_skip_space(struct cursor *cursor)
{
    cursor->at += strspn(cursor->at, " \t\r\n");
    return cursor->at < cursor->end;
}

static bool refuse_character(const struct cursor *cursor, const char *expected)
{
    struct location location = cursor_location(cursor);
    unsigned char character = (unsigned char)*cursor->at;
    if (isgraph(character))
        return error_add(cursor->error, location, "expected %s, not %c", expected, character);
    if (isspace(character) || cursor->at == cursor->end)
        return error_add(cursor->error, location, "expected %s", expected);
    return error_add(cursor->error, location,
                     "byte 0x%02X is no part of a pattern; save the file as plain text", character);
}

/* Refuses a coordinate or a count that is too large. */
static bool check_reach(const struct cursor *cursor, long distance)
{
    return (distance >= -CELLS_FARTHEST && distance <= CELLS_FARTHEST) ||
           error_add(cursor->error, cursor_location(cursor), "this goes past the limit of %d cells",
                     CELLS_FARTHEST);
}

bool cells_refuse_size(const char *name, int64_t width, int64_t height, struct error *error)
{
    return error_add(error, LOCATION_NAMED(name),
                     "the pattern covers %" PRId64 "x%" PRId64 " tiles, and the limit is %dx%d",
                     width, height, CELLS_LARGEST_SIDE, CELLS_LARGEST_SIDE);
}

/* A row of cells being read, in which a count may come before each item to repeat it. */
struct run_reader {
    struct point cell;
    int count; /* 0 if no digit has come since the last item */
    const struct cell_sink *sink;
};

static void put_run(struct run_reader *reader, int state)
{
    int length = MAX(reader->count, 1);
    if (state)
        reader->sink->add(reader->sink->context, reader->cell, length, state);
    reader->cell.x += length;
    reader->count = 0;
}

/* Takes one character if it is a digit, or one of those that stand for a live or a dead cell. */
static inline bool take_run(struct run_reader *reader, char character, const char *live,
                            const char *dead)
{
    if (character >= '0' && character <= '9') {
        reader->count = 10 * reader->count + character - '0';
        return true;
    }
    /* The first of each is by far the commonest, and needs no search. */
    bool usual = character == *live || character == *dead;
    bool alive = usual ? character == *live : strchr(live, character) != NULL;
    if (!usual && (!character || !(alive || strchr(dead, character))))
        return false;
    put_run(reader, alive);
    return true;
}

static void end_row(struct run_reader *reader, int rows)
{
    reader->cell = (struct point){0, reader->cell.y + rows};
    reader->count = 0;
}

static bool check_run(const struct cursor *cursor, const struct run_reader *reader)
{
    return check_reach(cursor, MAX(reader->count, MAX(reader->cell.x, reader->cell.y)));
}

enum { STATE_PREFIXES = 10 };

static bool is_state_letter(char character)
{
    return character >= 'A' && character < 'A' + CELLS_STATE_LETTERS;
}

/* Takes a state from A to X. Each letter before it, from `first_prefix` on, adds 24 more. */
static bool take_state(struct cursor *cursor, struct run_reader *reader, char first_prefix)
{
    int length = is_state_letter(*cursor->at) ? 1 : 2;
    int state = cursor->at[length - 1] - 'A' + 1 +
                (length == 2 ? CELLS_STATE_LETTERS * (*cursor->at - first_prefix + 1) : 0);
    if (state > 1 && !cursor->dying_states)
        return error_add(cursor->error, cursor_location(cursor),
                         "%.*s is a third state, but this rule has two: b and o", length,
                         cursor->at);
    if (state > 1 + cursor->dying_states)
        return error_add(cursor->error, cursor_location(cursor),
                         "%.*s is state %d, but this rule's last is %d", length, cursor->at, state,
                         1 + cursor->dying_states);
    put_run(reader, state);
    cursor->at += length - 1;
    return true;
}

/* Takes one item of RLE. Lone letters from p to y mark live cells in some collections. */
static bool take_rle_item(struct cursor *cursor, struct run_reader *reader, char first_prefix)
{
    char tag = *cursor->at;
    bool prefix = tag >= first_prefix && tag < first_prefix + STATE_PREFIXES;
    if ((tag == ' ' || tag == '\t') && reader->count > 1) /* Golly would drop the count. */
        return error_add(cursor->error, cursor_location(cursor),
                         "a space cannot follow a count; remove it");
    if (is_state_letter(cursor->at[prefix])) {
        if (!take_state(cursor, reader, first_prefix))
            return false;
    } else if (tag == '$') {
        end_row(reader, MAX(reader->count, 1));
    } else if (!take_run(reader, tag, "opqrstuvwxy", "b.") && !isspace((unsigned char)tag)) {
        return refuse_character(cursor, "a count, b, o, $ or !");
    }
    bool ok = check_run(cursor, reader);
    cursor->at++;
    return ok;
}

bool cells_read_rle(struct cursor cursor, const struct cell_sink *sink)
{
    struct run_reader reader = {.sink = sink};
    while (cursor.at < cursor.end && *cursor.at != '!') {
        if (*cursor.at == '#' || cursor_at_header(&cursor))
            cursor_skip_line(&cursor);
        else if (!take_rle_item(&cursor, &reader, 'p'))
            return false;
    }
    return true;
}

bool cells_read_mcell(struct cursor cursor, const struct cell_sink *sink)
{
    struct run_reader reader = {.sink = sink};
    for (; cursor_skip_space(&cursor); cursor_skip_line(&cursor)) {
        if (strncmp(cursor.at, "#L ", strlen("#L ")) != 0)
            continue;
        cursor.at += strlen("#L ");
        while (cursor.at < cursor.end && !is_line_end(*cursor.at))
            if (!take_rle_item(&cursor, &reader, 'a'))
                return false;
    }
    return true;
}

/* Reads a row of cells from each line. Lines that begin with `comment` are no rows. */
static bool read_rows(struct cursor cursor, const struct cell_sink *sink, char comment,
                      const char *live, const char *dead)
{
    struct run_reader reader = {.sink = sink};
    for (; cursor.at < cursor.end; cursor_next_line(&cursor)) {
        if (comment && *cursor.at == comment)
            continue;
        for (; cursor.at < cursor.end && !is_line_end(*cursor.at); cursor.at++) {
            if (!take_run(&reader, *cursor.at, live, dead) && !isblank((unsigned char)*cursor.at))
                return refuse_character(&cursor, ". for a dead cell or O for a live one");
            if (!check_run(&cursor, &reader))
                return false;
        }
        end_row(&reader, 1);
    }
    return true;
}

bool cells_read_plaintext(struct cursor cursor, const struct cell_sink *sink)
{
    return read_rows(cursor, sink, '!', "O*", ".");
}

bool cells_read_picture(struct cursor cursor, const struct cell_sink *sink)
{
    return read_rows(cursor, sink, '\0', PICTURE_LIVE, PICTURE_DEAD);
}

/* Takes a whole number from this line. */
static bool take_number(struct cursor *cursor, int *number)
{
    cursor->at += strspn(cursor->at, " \t");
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

/* Takes a row of a Life 1.05 block, whose first cell is `cell`. */
static bool take_row(struct cursor *cursor, struct point cell, const struct cell_sink *sink)
{
    for (; *cursor->at == '.' || *cursor->at == '*'; cursor->at++, cell.x++) {
        if (!check_reach(cursor, MAX(cell.x, cell.y)))
            return false;
        if (*cursor->at == '*')
            sink->add(sink->context, cell, 1, 1);
    }
    cursor->at += strspn(cursor->at, " \t");
    return cursor->at == cursor->end || is_line_end(*cursor->at) ||
           refuse_character(cursor, ". or *");
}

static bool take_point(struct cursor *cursor, struct point *point)
{
    return take_number(cursor, &point->x) && take_number(cursor, &point->y);
}

bool cells_read_life(struct cursor cursor, const struct cell_sink *sink)
{
    for (struct point next = {0, 0}; cursor_skip_space(&cursor); cursor_skip_line(&cursor)) {
        if (strncmp(cursor.at, "#P", 2) == 0) {
            cursor.at += 2 + strspn(cursor.at + 2, " \t");
            if (cursor.at < cursor.end && !is_line_end(*cursor.at) && !take_point(&cursor, &next))
                return false;
        } else if (*cursor.at == '-' || isdigit((unsigned char)*cursor.at)) {
            if (!take_point(&cursor, &next))
                return false;
            sink->add(sink->context, next, 1, 1);
        } else if (*cursor.at != '#') {
            if (!take_row(&cursor, next, sink))
                return false;
            next.y++;
        }
    }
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

struct tree {
    LIST_OF(struct quad) quads; /* Number 0 stands for any empty square. */
};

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
            return error_add(cursor->error, cursor_location(cursor), "a leaf has only 8x8 cells");
        if (*cursor->at == '*') {
            quad->rows[cell.y] |= (uint8_t)(1 << cell.x);
            widen(&quad->bounds, (struct bounds){0, 0, 1, 1}, cell.x, cell.y);
        }
        cell.x++;
    }
    return true;
}

static bool take_branch(struct cursor *cursor, const struct tree *tree, struct quad *quad)
{
    const struct cursor line = *cursor;
    if (!take_number(cursor, &quad->level))
        return false;
    int lowest = line.dying_states ? 1 : LEAF_LEVEL + 1;
    if (quad->level < lowest || quad->level > TOP_LEVEL)
        return error_add(line.error, cursor_location(&line),
                         "a node of %s pattern has a level from %d to %d",
                         line.dying_states ? "this" : "a two-state", lowest, TOP_LEVEL);
    int64_t half = (int64_t)1 << (quad->level - 1);
    for (int i = 0; i < 4; i++) {
        if (!take_number(cursor, &quad->children[i]))
            return false;
        size_t child = (size_t)quad->children[i];
        if (quad->level == 1) {
            if (child > 1 + (size_t)line.dying_states)
                return error_add(line.error, cursor_location(&line), "this rule has no state %d",
                                 quad->children[i]);
            widen(&quad->bounds, (struct bounds){0, 0, child != 0, 1}, i % 2, i / 2);
            continue;
        }
        if (child >= tree->quads.count ||
            (child && tree->quads.items[child].level != quad->level - 1))
            return error_add(line.error, cursor_location(&line),
                             "%d is not an earlier node of the level below", quad->children[i]);
        widen(&quad->bounds, tree->quads.items[child].bounds, i % 2 * half, i / 2 * half);
    }
    return true;
}

static bool read_tree(struct cursor *cursor, struct tree *tree)
{
    LIST_ADD(tree->quads, (struct quad){0});
    while (cursor_skip_space(cursor)) {
        if (*cursor->at == '#' || *cursor->at == '[') {
            cursor_skip_line(cursor);
            continue;
        }
        if (tree->quads.count > CELLS_FARTHEST)
            return error_add(cursor->error, cursor_location(cursor),
                             "this goes past the limit of %d nodes", CELLS_FARTHEST);
        struct quad quad = {0};
        bool leaf = *cursor->at && strchr(".*$", *cursor->at);
        if (!(leaf ? take_leaf(cursor, &quad) : take_branch(cursor, tree, &quad)))
            return false;
        LIST_ADD(tree->quads, quad);
    }
    return true;
}

static void draw_quad(const struct tree *tree, const struct quad *quad, int64_t x, int64_t y,
                      const struct cell_sink *sink)
{
    if (!quad->bounds.right)
        return;
    if (quad->is_picture) {
        for (int i = 0; i < LEAF_SIDE * LEAF_SIDE; i++)
            if (quad->rows[i / LEAF_SIDE] >> i % LEAF_SIDE & 1)
                sink->add(sink->context,
                          (struct point){(int)x + i % LEAF_SIDE, (int)y + i / LEAF_SIDE}, 1, 1);
        return;
    }
    int64_t half = (int64_t)1 << (quad->level - 1);
    for (int i = 0; i < 4; i++) {
        int child = quad->children[i];
        if (quad->level > 1)
            draw_quad(tree, &tree->quads.items[child], x + i % 2 * half, y + i / 2 * half, sink);
        else if (child)
            sink->add(sink->context, (struct point){(int)x + i % 2, (int)y + i / 2}, 1, child);
    }
}

bool cells_read_macrocell(struct cursor cursor, const struct cell_sink *sink)
{
    struct tree tree = {0};
    bool ok = read_tree(&cursor, &tree);
    const struct quad *root = &tree.quads.items[tree.quads.count - 1];
    int64_t width = root->bounds.right - root->bounds.left;
    int64_t height = root->bounds.bottom - root->bounds.top;

    /* Undoing the shear of hexes can narrow a pattern by half its height. */
    if (ok && (height > CELLS_LARGEST_SIDE || width - height / 2 > CELLS_LARGEST_SIDE + 1))
        ok = cells_refuse_size(cursor.name, width, height, cursor.error);
    if (ok)
        draw_quad(&tree, root, -root->bounds.left, -root->bounds.top, sink);
    free(tree.quads.items);
    return ok;
}
