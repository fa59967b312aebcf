#include "formats/golly_header.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { RULE_ROOM = 128 };

void golly_copy_line(char *buffer, size_t size, const char *at)
{
    at += strspn(at, " \t");
    size_t length = MIN(strcspn(at, "\r\n"), size - 1);
    while (length && (isblank((unsigned char)at[length - 1]) || (at[length] & 0xC0) == 0x80))
        length--;
    snprintf(buffer, size, "%.*s", (int)length, at);
}

/* Says why hexcave cannot run a rule that rule_parse() refused, though Golly may know it. */
static const char *rule_obstacle(const char *text)
{
    const char *bounds = strchr(text, ':'), *slash = strchr(text, '/');
    if (bounds)
        return toupper((unsigned char)bounds[1]) == 'T' ? "its grid is a torus"
                                                        : "its grid is bounded or wraps around";
    bool table = strncmp(text, "MAP", 3) == 0; /* in base 64, which has slashes of its own */
    if (!table && slash && strchr(slash + 1, '/'))
        return "it has more than two states";
    if (toupper((unsigned char)text[0]) == 'R' && isdigit((unsigned char)text[1]))
        return "it looks beyond the nearest neighbours";
    if (!table && text_ends_with(text, "V") && strpbrk(text, "0123456789"))
        return "it uses the von Neumann neighbourhood";
    if (table || (toupper((unsigned char)text[0]) == 'B' && isdigit((unsigned char)text[1]) &&
                  strpbrk(text, "aceijknqrtwyz")))
        return "it depends on where the live neighbours are, not on how many";
    return "it is not a two-state birth and survival rule such as B3/S23 or B2/S34H";
}

/* Parses the spellings that Golly takes beyond those of rule_parse(). */
static bool parse_rule(const char *text, struct rule *rule)
{
    if (!*text || text_same_name(text, "Life"))
        return rule_parse("B3/S23", rule);

    /* A grid of size 0, as in ":P0,0", is endless. */
    int length = (int)strcspn(text, ":");
    if (strpbrk(text + length, "123456789"))
        return false;

    /* Half a rule, as in "B2" or "B2H", has no counts in its other half. */
    bool hexagonal = length && toupper((unsigned char)text[length - 1]) == 'H';
    char whole[RULE_ROOM], half[RULE_ROOM + 2];
    snprintf(whole, sizeof whole, "%.*s", length, text);
    snprintf(half, sizeof half, "%.*s/%s", length - hexagonal, text, hexagonal ? "H" : "");
    return rule_parse(whole, rule) || (strspn(text, "BbSs") && rule_parse(half, rule));
}

/* Reads the rule at the cursor. As in Golly, it is one word, and the rest of the line is ignored.
 */
static bool read_rule(struct cursor *cursor, struct rule *rule)
{
    cursor->at += strspn(cursor->at, " \t");
    char line[RULE_ROOM], word[RULE_ROOM];
    golly_copy_line(line, sizeof line, cursor->at);
    size_t length = strcspn(line, " \t");
    snprintf(word, sizeof word, "%.*s", (int)length - (length && line[length - 1] == ','), line);

    const char *obstacle = NULL;
    if (line[length] && parse_rule(line, rule) && !strchr(word, ':'))
        return error_add(cursor->error, cursor_location(cursor),
                         "Golly would read the rule %s only as far as %s; remove the spaces", line,
                         word);
    if (!parse_rule(word, rule))
        obstacle = rule_obstacle(word);
    else if (rule->birth & 1)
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

/* Reads RLE's header line for its rule. The size in it is often wrong, so the live cells decide. */
static bool read_size_line(struct cursor *cursor, struct rule *rule)
{
    cursor->at += strcspn(cursor->at, "Rr!\r\n");
    if (toupper((unsigned char)*cursor->at) != 'R')
        return true;
    if (strncasecmp(cursor->at, "rule", strlen("rule")) != 0)
        return error_add(cursor->error, cursor_location(cursor),
                         "expected a header such as x = 3, y = 3, rule = B3/S23");
    cursor->at += strlen("rule");
    cursor->at += strspn(cursor->at, " \t=");
    return read_rule(cursor, rule);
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
        if (take(&cursor, "#Life") || (take(&cursor, "#P ") && strspn(cursor.at, "-0123456789")))
            return cells_read_life;
        cursor_skip_line(&cursor);
    }
    return cursor_at_header(&cursor) || is_bare_rle(cursor.at) ? cells_read_rle : NULL;
}

/* Reads one line if it gives the rule or the title. Each format spells those in its own way. */
static bool read_line(struct cursor *cursor, struct golly_header *header)
{
    bool rle = header->read_cells == cells_read_rle;
    if (header->read_cells == cells_read_plaintext) {
        if (take(cursor, "!Name:"))
            header->title = cursor->at;
    } else if (take(cursor, "#N")) {
        if (isblank((unsigned char)*cursor->at))
            header->title = cursor->at;
        if (header->read_cells == cells_read_life) /* There it stands for "normal rules". */
            rule_parse("B3/S23", &header->rule);
    } else if (take(cursor, rle ? "#r" : "#R")) {
        return read_rule(cursor, &header->rule);
    } else if (rle && cursor_at_header(cursor)) {
        return read_size_line(cursor, &header->rule);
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
    return !blank || header->read_cells != cells_read_rle ||
           error_add(cursor.error, cursor_location(&cursor), "the file holds no pattern");
}
