#include "term/terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <term.h>
#include <unistd.h>

#include "base/macros.h"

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

const char *terminfo_choose(bool insist_on_colour)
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
