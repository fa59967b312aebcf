/* The layout of a compiled description is that of term(5), in its form with 32-bit numbers. */
#include "term/description.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

#include "base/alloc.h"
#include "base/colour.h"

enum { MAGIC = 01036, ABSENT = -1, PAIRS = 1 << 16 };

#define INDEXED(layer) "\033[" layer "8;5;%p1%dm"
#define DIRECT(layer) "\033[" layer "8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm"

/* A description as it is being written, with two hexadecimal digits for each byte. */
typedef LIST_OF(char) hex_text;

/* Adds a number of `size` bytes, lowest first. */
static void put_number(hex_text *text, int number, int size)
{
    static const char digits[] = "0123456789abcdef";
    for (int shift = 0; shift < 8 * size; shift += 8) {
        LIST_ADD(*text, digits[(unsigned)number >> (shift + 4) & 15]);
        LIST_ADD(*text, digits[(unsigned)number >> shift & 15]);
    }
}

static void put_string(hex_text *text, const char *string)
{
    for (size_t i = 0; i <= strlen(string); i++)
        put_number(text, string[i], 1);
}

static void pad_to_even_size(hex_text *text)
{
    if (text->count / 2 % 2)
        put_number(text, 0, 1);
}

static int count_names(NCURSES_CONST char *const *names)
{
    int count = 0;
    while (names[count])
        count++;
    return count;
}

static int number_for(const char *capability, int colours)
{
    if (strcmp(capability, "colors") == 0)
        return colours;
    if (strcmp(capability, "pairs") == 0)
        return PAIRS;
    return strcmp(capability, "ncv") == 0 ? ABSENT : MAX(tigetnum(capability), ABSENT);
}

/* Returns NULL for a capability that is absent. Other ways of setting colours are left out. */
static const char *string_for(const char *capability, int colours)
{
    static const char *const left_out[] = {"setf", "setb", "initc", "initp", "scp", "oc"};
    for (int i = 0; i < COUNT_OF(left_out); i++)
        if (strcmp(capability, left_out[i]) == 0)
            return NULL;
    if (strcmp(capability, "setaf") == 0)
        return colours == TRUE_COLOUR ? DIRECT("3") : INDEXED("3");
    if (strcmp(capability, "setab") == 0)
        return colours == TRUE_COLOUR ? DIRECT("4") : INDEXED("4");
    /* The usual reset also selects the character set, which never changes here. */
    if (strcmp(capability, "sgr0") == 0)
        return "\033[m";
    return tigetstr(capability);
}

/* Adds the extended capabilities: only the flag RGB, which says that colours are RGB values. */
static void put_rgb_flag(hex_text *text)
{
    static const char name[] = "RGB";
    const int header[] = {1, 0, 0, 1, sizeof name}; /* flags, numbers, strings, names, bytes */
    pad_to_even_size(text);
    for (int i = 0; i < COUNT_OF(header); i++)
        put_number(text, header[i], 2);
    put_number(text, true, 1);
    pad_to_even_size(text);
    put_number(text, 0, 2); /* the offset of its name */
    put_string(text, name);
}

char *description_with_colours(const char *name, int colours)
{
    int flags = count_names(boolnames), numbers = count_names(numnames);
    int strings = count_names(strnames);
    hex_text text = {0}, offsets = {0}, table = {0};
    for (int i = 0; i < strings; i++) {
        const char *string = string_for(strnames[i], colours);
        put_number(&offsets, string ? (int)(table.count / 2) : ABSENT, 2);
        if (string)
            put_string(&table, string);
    }

    const int header[] = {MAGIC,   (int)strlen(name) + 1, flags, numbers,
                          strings, (int)(table.count / 2)};
    for (int i = 0; i < COUNT_OF(header); i++)
        put_number(&text, header[i], 2);
    put_string(&text, name);
    for (int i = 0; i < flags; i++)
        put_number(&text, tigetflag(boolnames[i]) > 0 && strcmp(boolnames[i], "ccc") != 0, 1);
    pad_to_even_size(&text);
    for (int i = 0; i < numbers; i++)
        put_number(&text, number_for(numnames[i], colours), 4);
    for (size_t i = 0; i < offsets.count + table.count; i++)
        LIST_ADD(text, i < offsets.count ? offsets.items[i] : table.items[i - offsets.count]);
    if (colours == TRUE_COLOUR)
        put_rgb_flag(&text);

    char *value = alloc_format("hex:%.*s", (int)text.count, text.items);
    free(text.items);
    free(offsets.items);
    free(table.items);
    return value;
}
