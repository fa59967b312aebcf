#include "config/rule.h"

#include <ctype.h>

static char next_letter(const char **text)
{
    while (**text == ' ')
        ++*text;
    return (char)toupper((unsigned char)**text);
}

static bool take(const char **text, char letter)
{
    bool found = next_letter(text) == letter;
    *text += found;
    return found;
}

static unsigned take_counts(const char **text)
{
    unsigned counts = 0;
    for (; next_letter(text) >= '0' && **text <= '8'; ++*text)
        counts |= 1U << (**text - '0');
    return counts;
}

bool rule_parse(const char *text, struct rule *rule)
{
    bool birth_first = take(&text, 'B'), lettered = birth_first || take(&text, 'S');
    unsigned first = take_counts(&text);
    bool slashed = take(&text, '/');
    if (lettered ? !take(&text, birth_first ? 'S' : 'B') : !slashed)
        return false;
    unsigned second = take_counts(&text);
    bool hexagonal = take(&text, 'H');
    if (next_letter(&text))
        return false;
    *rule =
        (struct rule){birth_first ? first : second, birth_first ? second : first, hexagonal, true};
    return true;
}

static char *put_counts(char *text, unsigned counts)
{
    for (int count = 0; count <= 8; count++)
        if (counts >> count & 1)
            *text++ = (char)('0' + count);
    return text;
}

void rule_format(struct rule rule, char text[RULE_TEXT_SIZE])
{
    *text++ = 'B';
    text = put_counts(text, rule.birth);
    *text++ = '/';
    *text++ = 'S';
    text = put_counts(text, rule.survival);
    if (rule.hexagonal)
        *text++ = 'H';
    *text = '\0';
}
