#include "term/display.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/macros.h"
#include "term/inks.h"
#include "term/terminfo.h"

#define PASTE_MODE(letter) "\033[?2004" letter
#define MOUSE_MODE(letter) "\033[?1000" letter "\033[?1006" letter

static void emit(const struct display *display, const char *sequence)
{
    if (display->ansi) {
        fputs(sequence, stdout);
        fflush(stdout);
    }
}

void display_query(const struct display *display)
{
    emit(display, "\033[5n");
}

static int side_of(int reported, int usual, int most, const char *variable)
{
    int side = reported ? MIN(reported, most) : usual;
    char text[16];
    snprintf(text, sizeof text, "%d", side);
    setenv(variable, text, 1);
    return side;
}

/* Curses believes LINES and COLUMNS before the window, so they are kept true. */
static void measure(struct display *display)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    display->columns = side_of(size.ws_col, 80, DISPLAY_MOST_COLUMNS, "COLUMNS");
    display->rows = side_of(size.ws_row, 24, DISPLAY_MOST_ROWS, "LINES");
}

void display_fit(struct display *display)
{
    measure(display);
    resize_term(display->rows, display->columns);
}

/* Only LC_CTYPE: the rest of a forwarded locale may be missing, and would change numbers. */
static bool use_unicode(void)
{
    if (setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
        return true;
    setlocale(LC_CTYPE, "C");
    return false;
}

static int start_colours(enum term_colour wish)
{
    const char *no_color = getenv("NO_COLOR");
    if (wish == TERM_COLOUR_NEVER || (wish == TERM_COLOUR_AUTO && no_color && *no_color))
        return 0;
    if (!has_colors() || start_color() == ERR || COLORS < 8)
        return 0;
    use_default_colors();
    if (COLORS >= INKS_DIRECT)
        return INKS_DIRECT;
    if (COLORS >= 256)
        return 256;
    return COLORS >= 16 ? 16 : 8;
}

static void set_modes(bool locked)
{
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    idlok(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    curs_set(0);

    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON; /* Ctrl-S would seem to hang the program */
    modes.c_lflag &= ~(tcflag_t)(IEXTEN | ECHO);
    modes.c_lflag |= NOFLSH; /* or Ctrl-Z could cut a sequence in half */
    if (locked)
        modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

static void set_reports(struct display *display, bool on)
{
    emit(display, on ? PASTE_MODE("h") : PASTE_MODE("l"));
    if (display->mouse)
        emit(display, on ? MOUSE_MODE("h") : MOUSE_MODE("l"));
    display->entered = on;
}

static int open_keyboard(void)
{
    if (!isatty(STDOUT_FILENO))
        return -1;
    return isatty(STDIN_FILENO) ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
}

static bool refuse(struct display *display, const char *cause, struct error *error)
{
    display_close(display);
    return error_add(error, NO_LOCATION, "%s; `hexcave generate` prints a map without one", cause);
}

bool display_open(struct display *display, struct term_options options, struct error *error)
{
    *display = (struct display){.keyboard = open_keyboard()};
    if (display->keyboard < 0)
        return refuse(display, "this needs a terminal", error);

    display->unicode = !options.ascii && use_unicode();
    measure(display);
    const char *type = terminfo_choose(options.colour == TERM_COLOUR_ALWAYS);
    display->curses = type ? newterm(type, stdout, stdin) : NULL;
    if (!display->curses)
        return refuse(display, "this needs a terminal that can move its cursor (see $TERM)", error);

    display->ansi = strncmp(tigetstr("cup"), "\033[", 2) == 0;
    display->mouse = !options.locked && tigetstr("kmous");
    display->colours = start_colours(options.colour);
    set_modes(options.locked);
    set_reports(display, true);
    return true;
}

void display_leave(struct display *display)
{
    if (display->entered)
        set_reports(display, false);
    if (!isendwin())
        endwin();
}

void display_enter(struct display *display)
{
    if (display->entered)
        return;
    def_shell_mode(); /* stty may have been run meanwhile */
    display_fit(display);
    refresh();
    set_reports(display, true);
}

void display_close(struct display *display)
{
    if (display->curses) {
        display_leave(display);
        delscreen(display->curses);
    }
    if (display->keyboard >= 0)
        close(display->keyboard);
}
