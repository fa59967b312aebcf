/*
 * Chooses the terminal description that curses starts with. Curses sends only the colours that a
 * description lists, and few hosts have one that lists true colour, but it accepts a compiled
 * description in $TERMINFO. Its layout is that of term(5), in the form with 32-bit numbers.
 */
#include "base/sink.h"
#include "term/inside.h"
#include "term/term.h"

/* These come last, since term.h makes macros of such words as `columns`. */
#include <curses.h>
#include <term.h>
#include <unistd.h>

enum { MAGIC = 01036, ABSENT = -1, PAIRS = 1 << 16 };

#define INDEXED(layer) "\033[" layer "8;5;%p1%dm"
#define DIRECT(layer) "\033[" layer "8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm"

/* Adds a number of `size` bytes, lowest first, with two hexadecimal digits for each. */
static void put_number(struct sink *text, int number, int size)
{
    static const char digits[] = "0123456789abcdef";
    for (int shift = 0; shift < 8 * size; shift += 8) {
        sink_put_char(text, digits[(unsigned)number >> (shift + 4) & 15]);
        sink_put_char(text, digits[(unsigned)number >> shift & 15]);
    }
}

static void put_string(struct sink *text, const char *string)
{
    for (size_t i = 0; i <= strlen(string); i++)
        put_number(text, string[i], 1);
}

static void pad_to_even_size(struct sink *text)
{
    if (text->text.count / 2 % 2)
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
static void put_rgb_flag(struct sink *text)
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

/* Describes the terminal that setupterm() last loaded, with 256 colours or TRUE_COLOUR. */
static char *describe(const char *name, int colours)
{
    int flags = count_names(boolnames), numbers = count_names(numnames);
    int strings = count_names(strnames);
    struct sink text = {0}, offsets = {0}, table = {0};
    for (int i = 0; i < strings; i++) {
        const char *string = string_for(strnames[i], colours);
        put_number(&offsets, string ? (int)(table.text.count / 2) : ABSENT, 2);
        if (string)
            put_string(&table, string);
    }

    int name_size = (int)strlen(name) + 1, table_size = (int)(table.text.count / 2);
    const int header[] = {MAGIC, name_size, flags, numbers, strings, table_size};
    sink_put(&text, "hex:");
    for (int i = 0; i < COUNT_OF(header); i++)
        put_number(&text, header[i], 2);
    put_string(&text, name);
    for (int i = 0; i < flags; i++)
        put_number(&text, tigetflag(boolnames[i]) > 0 && strcmp(boolnames[i], "ccc") != 0, 1);
    pad_to_even_size(&text);
    for (int i = 0; i < numbers; i++)
        put_number(&text, number_for(numnames[i], colours), 4);
    SCOPED_MEMORY char *first = sink_take_text(&offsets), *second = sink_take_text(&table);
    sink_format(&text, "%s%s", first, second);
    if (colours == TRUE_COLOUR)
        put_rgb_flag(&text);
    return sink_take_text(&text);
}

enum ability { UNKNOWN, DUMB, COLOURLESS, COLOURED };

static enum ability ability_of(const char *name)
{
    int found = 0;
    enum ability ability = UNKNOWN;
    if (name && *name && setupterm(name, STDOUT_FILENO, &found) == OK && cursor_address)
        ability = max_colors > 0 ? COLOURED : COLOURLESS;
    else if (found == 1)
        ability = DUMB;
    del_curterm(cur_term);
    return ability;
}

static const char *choose_name(bool insist_on_colour)
{
    const char *name = getenv("TERM");
    enum ability ability = ability_of(name);
    if (ability == DUMB)
        return NULL;
    if (ability >= (insist_on_colour ? COLOURED : COLOURLESS))
        return name;

    /* Most names that a host does not know belong to new terminals, which imitate xterm. */
    static const char *const stand_ins[] = {"xterm-256color", "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        if (ability_of(stand_ins[i]) > DUMB)
            return stand_ins[i];
    return NULL;
}

static bool variable_starts(const char *variable, const char *start)
{
    const char *value = getenv(variable);
    return value && *value && text_starts_with(value, start);
}

/*
 * Whether the environment shows that the terminal has true colour. SSH does not pass COLORTERM on,
 * but it does pass TERM, and usually the variables whose names start with LC_.
 */
static bool has_true_colour(void)
{
    /* GNU screen inherits the variables of the terminal around it, but not its colours. */
    if (variable_starts("STY", "") || (variable_starts("TERM", "screen") && !getenv("TMUX")))
        return false;

    static const char *const types[] = {"alacritty", "contour",       "foot",       "rio",
                                        "wezterm",   "xterm-ghostty", "xterm-kitty"};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (variable_starts("TERM", types[i]))
            return true;
    return variable_starts("COLORTERM", "truecolor") || variable_starts("COLORTERM", "24bit") ||
           variable_starts("LC_TERMINAL", "iTerm2");
}

/* A terminal that has no colours at all keeps its description. */
const char *terminfo_choose(const struct term_options *options)
{
    enum term_colour wish = options->colour;
    const char *name = choose_name(wish >= TERM_COLOUR_ALWAYS);
    int colours = wish == TERM_COLOUR_256                         ? 256
                  : wish == TERM_COLOUR_TRUE || has_true_colour() ? TRUE_COLOUR
                                                                  : 0;
    if (!name || !colours || setupterm(name, STDOUT_FILENO, &(int){0}) != OK)
        return name;
    if (tigetnum("colors") > 0 && tigetnum("colors") != colours) {
        SCOPED_MEMORY char *description = describe(name, colours);
        setenv("TERMINFO", description, 1);
    }
    del_curterm(cur_term);
    return name;
}
