#include "formats/golly_header.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum {
    RULE_ROOM = 256,
    MOST_RULE_LINES = 100, /* A rule with letters is slow to read, and only the last one counts. */
};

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
    char whole[RULE_ROOM], half[RULE_ROOM + 2];
    snprintf(whole, sizeof whole, "%.*s", length, text);
    snprintf(half, sizeof half, "%.*s/%s", length - hexagonal, text, hexagonal ? "H" : "");
    if (!*whole || text_same_name(whole, "Life"))
        return rule_parse("B3/S23", rule);
    return rule_parse(whole, rule) || (strspn(text, "BbSs") && rule_parse(half, rule));
}

/* Parses two numbers, as in "30,20", or one that stands for both. Returns what follows them. */
static const char *parse_pair(const char *text, char separator, int least, struct point *pair)
{
    char *end;
    long x = strtol(text, &end, 10);
    long y = *end == separator ? strtol(end + 1, &end, 10) : x;
    *pair =
        (struct point){(int)CLAMP(x, least, CELLS_FARTHEST), (int)CLAMP(y, least, CELLS_FARTHEST)};
    return end;
}

/* Reads what follows a rule's colon, as in "T30,20". Returns why that cannot be run, or NULL. */
static const char *read_bounds(const char *bounds, struct golly_header *header)
{
    if (header->read_cells != cells_read_mcell) /* MCell has the board on a line of its own. */
        header->board = (struct point){0, 0};
    if (!bounds || !strpbrk(bounds, "123456789")) /* A grid of size 0, as in ":P0,0", is endless. */
        return NULL;
    int kind = toupper((unsigned char)bounds[1]);
    header->wraps = kind == 'T';
    if ((kind != 'T' && kind != 'P') || *parse_pair(bounds + 2, ',', 0, &header->board))
        return "its grid is joined at the edges, but not as a plain torus";
    return NULL;
}

/* Reads the rule at the cursor. As in Golly it is one word, and the rest of the line is ignored. */
static bool read_rule(struct cursor *cursor, struct golly_header *header)
{
    if (++header->rule_lines > MOST_RULE_LINES)
        return error_add(cursor->error, cursor_location(cursor),
                         "more than the limit of %d lines give a rule", MOST_RULE_LINES);
    cursor->at += strspn(cursor->at, " \t");
    char line[RULE_ROOM], word[RULE_ROOM];
    golly_copy_line(line, sizeof line, cursor->at);
    size_t length = strcspn(line, " \t");
    snprintf(word, sizeof word, "%.*s", (int)length - (length && line[length - 1] == ','), line);

    struct rule *rule = &header->rule;
    if (line[length] && parse_rule(line, rule) && !strchr(word, ':'))
        return error_add(cursor->error, cursor_location(cursor),
                         "Golly would read the rule %s only as far as %s; remove the spaces", line,
                         word);
    const char *obstacle =
        parse_rule(word, rule) ? read_bounds(strchr(word, ':'), header) : rule_obstacle(word);
    if (!obstacle && (rule->birth & 1 || outcomes_get(&rule->outcomes, 0)))
        obstacle = "with B0 the endless plane around the pattern comes alive";
    return !obstacle || error_add(cursor->error, cursor_location(cursor),
                                  "cannot run the rule %s: %s", word, obstacle);
}

/* Takes `word` if the text goes on with it. */
static bool take(struct cursor *cursor, const char *word)
{
    bool found = strncmp(cursor->at, word, strlen(word)) == 0;
    cursor->at += found ? strlen(word) : 0;
    return found;
}

/* Reads RLE's header line. The size in it is often wrong, and only places a pattern on a board. */
static bool read_size_line(struct cursor *cursor, struct golly_header *header)
{
    int *sides[] = {&header->size.x, &header->size.y};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        cursor->at += strcspn(cursor->at, "=Rr!\r\n");
        long side = take(cursor, "=") ? strtol(cursor->at, NULL, 10) : 0;
        *sides[i] = (int)CLAMP(side, 0, CELLS_FARTHEST);
    }
    cursor->at += strcspn(cursor->at, "Rr!\r\n");
    if (toupper((unsigned char)*cursor->at) != 'R')
        return true;
    if (strncasecmp(cursor->at, "rule", strlen("rule")) != 0)
        return error_add(cursor->error, cursor_location(cursor),
                         "expected a header such as x = 3, y = 3, rule = B3/S23");
    cursor->at += strlen("rule");
    cursor->at += strspn(cursor->at, " \t=");
    return read_rule(cursor, header);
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
    char allowed[32];
    snprintf(allowed, sizeof allowed, "%s%s\r\n", live, dead);
    return !text[strspn(text, allowed)] && strpbrk(text, live);
}

cells_reader *golly_recognise(struct cursor cursor)
{
    if (is_picture(cursor.at, "Oo*", ". "))
        return cells_read_picture;
    cursor_skip_space(&cursor);
    if (*cursor.at == '!' && cursor.at[1] != '!')
        return cells_read_plaintext;
    for (; *cursor.at == '#' || *cursor.at == '['; cursor_skip_space(&cursor)) {
        if (take(&cursor, "[M2]"))
            return cells_read_macrocell;
        if (take(&cursor, "#MCell"))
            return cells_read_mcell;
        if (take(&cursor, "#Life") || (take(&cursor, "#P ") && strspn(cursor.at, "-0123456789")))
            return cells_read_life;
        cursor_skip_line(&cursor);
    }
    return cursor_at_header(&cursor) || is_bare_rle(cursor.at) ? cells_read_rle : NULL;
}

/* Reads a line of an MCell file, if it gives the family of rules, the rule or the board. */
static bool read_mcell_line(struct cursor *cursor, struct golly_header *header)
{
    if (take(cursor, "#GAME")) {
        char game[RULE_ROOM];
        golly_copy_line(game, sizeof game, cursor->at);
        return text_same_name(game, "Life") || text_same_name(game, "Generations") ||
               error_add(cursor->error, cursor_location(cursor),
                         "cannot run the rule: its family is %s, not Life or Generations", game);
    }
    if (take(cursor, "#RULE") || take(cursor, "#GOLLY"))
        return read_rule(cursor, header);
    if (take(cursor, "#BOARD"))
        parse_pair(cursor->at, 'x', 0, &header->board);
    else if (take(cursor, "#WRAP"))
        header->wraps = strtol(cursor->at, NULL, 10) != 0;
    return true;
}

/* Reads one line if it gives the rule or the title. Each format spells those in its own way. */
static bool read_line(struct cursor *cursor, struct golly_header *header)
{
    bool rle = header->read_cells == cells_read_rle;
    if (header->read_cells == cells_read_mcell)
        return read_mcell_line(cursor, header);
    if (header->read_cells == cells_read_plaintext) {
        if (take(cursor, "!Name:"))
            header->title = cursor->at;
    } else if (take(cursor, "#N")) {
        if (isblank((unsigned char)*cursor->at))
            header->title = cursor->at;
        if (header->read_cells == cells_read_life) /* There it stands for "normal rules". */
            rule_parse("B3/S23", &header->rule);
    } else if (rle && take(cursor, "#CXRLE")) {
        char line[RULE_ROOM];
        golly_copy_line(line, sizeof line, cursor->at);
        const char *position = strstr(line, "Pos=");
        header->positioned |= position != NULL;
        if (position)
            parse_pair(position + strlen("Pos="), ',', -CELLS_FARTHEST, &header->position);
    } else if (take(cursor, rle ? "#r" : "#R")) {
        return read_rule(cursor, header);
    } else if (rle && cursor_at_header(cursor)) {
        return read_size_line(cursor, header);
    }
    return true;
}

/* A rule may come on any line, even among the cells, and the last one counts. */
bool golly_read_header(struct cursor cursor, struct golly_header *header)
{
    *header = (struct golly_header){golly_recognise(cursor), .title = ""};
    if (!header->read_cells)
        header->read_cells =
            is_picture(cursor.at, PICTURE_LIVE, PICTURE_DEAD) ? cells_read_picture : cells_read_rle;
    rule_parse("B3/S23", &header->rule);

    bool blank = true;
    for (; cursor_skip_space(&cursor); cursor_skip_line(&cursor)) {
        bool comment = *cursor.at == '#';
        blank = blank && comment;
        if (header->read_cells == cells_read_rle && !comment && !cursor_at_header(&cursor) &&
            cursor.at[strcspn(cursor.at, "!#\r\n")] == '!')
            break; /* Whatever follows the end of RLE is a remark. */
        if (!read_line(&cursor, header))
            return false;
    }
    if (header->rule.hexagonal && (header->board.x || header->board.y))
        return error_add(cursor.error, LOCATION_NAMED(cursor.name),
                         "cannot run a hexagonal rule on a bounded grid, which is a rhombus");
    return !blank || header->read_cells != cells_read_rle ||
           error_add(cursor.error, cursor_location(&cursor), "the file holds no pattern");
}
