#include "term/terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "base/colour.h"
#include "term/description.h"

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
    return value && *value && strncmp(value, start, strlen(start)) == 0;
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

/* Has curses load a description with that many colours, unless the terminal has none at all. */
static void set_colours(const char *name, int colours)
{
    if (setupterm(name, STDOUT_FILENO, &(int){0}) != OK)
        return;
    if (tigetnum("colors") > 0 && tigetnum("colors") != colours) {
        char *description = description_with_colours(name, colours);
        setenv("TERMINFO", description, 1);
        free(description);
    }
    del_curterm(cur_term);
}

const char *terminfo_choose(enum term_colour wish)
{
    const char *name = choose_name(wish >= TERM_COLOUR_ALWAYS);
    if (name && wish == TERM_COLOUR_256)
        set_colours(name, 256);
    else if (name && (wish == TERM_COLOUR_TRUE || has_true_colour()))
        set_colours(name, TRUE_COLOUR);
    return name;
}
