#include "config/rule.h"

#include <ctype.h>

/* Skips spaces, and returns the next character in upper case without taking it. */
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

/* Takes the B or S that names one half of a rule. Returns 0 if there is neither. */
static char take_label(const char **text)
{
    char letter = next_letter(text);
    return (char)(take(text, 'B') || take(text, 'S') ? letter : 0);
}

bool rule_parse(const char *text, struct rule *rule)
{
    char first_label = take_label(&text);
    unsigned first = take_counts(&text);
    bool slashed = take(&text, '/');
    char second_label = take_label(&text);
    unsigned second = take_counts(&text);
    if ((!slashed && !(first_label && second_label)) ||
        (first_label && first_label == second_label))
        return false;
    bool birth_first = first_label == 'B' || second_label == 'S';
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
