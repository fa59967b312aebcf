/* Starts and stops curses, and finds out what the terminal can do. */
#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "term/inside.h"
#include "term/term.h"

enum { MAX_COLUMNS = 1024, MAX_ROWS = 512 }; /* A larger window is used up to this size. */
enum { HELD_FRAME_BYTES = 512 };             /* A smaller frame arrives in one piece anyway. */

#define PASTE_MODE(letter) "\033[?2004" letter
#define MOUSE_MODE(letter) "\033[?1000" letter "\033[?1002" letter "\033[?1006" letter

#ifdef __APPLE__
#define NEUTRAL_UTF8_LOCALE "UTF-8"
#else
#define NEUTRAL_UTF8_LOCALE "C.UTF-8"
#endif

/* Sends a sequence that terminfo does not describe. It bypasses stdio, whose lock exit() needs. */
static void emit(const struct display *display, const char *sequence)
{
    if (display->ansi)
        dprintf(STDOUT_FILENO, "%s", sequence);
}

void display_query(const struct display *display)
{
    emit(display, "\033[5n");
}

/* In mode 2026 the terminal holds back what it is sent, and then shows it all at once. */
void display_send(const struct display *display, size_t bytes)
{
    if (bytes >= HELD_FRAME_BYTES)
        emit(display, "\033[?2026h");
    refresh();
    if (bytes >= HELD_FRAME_BYTES)
        emit(display, "\033[?2026l");
}

/* Returns the window's width or height, and also stores it in an environment variable. */
static int export_side(int reported, int usual, int most, const char *variable)
{
    int side = reported ? MIN(reported, most) : usual;
    setenv(variable, phrase_of("%d", side).text, 1);
    return side;
}

/* Curses prefers LINES and COLUMNS to the window's real size, so they are kept up to date. */
static void measure(struct display *display)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    display->columns = export_side(size.ws_col, 80, MAX_COLUMNS, "COLUMNS");
    display->rows = export_side(size.ws_row, 24, MAX_ROWS, "LINES");
}

void display_fit(struct display *display)
{
    measure(display);
    resize_term(display->rows, display->columns);
}

/*
 * Decides from the user's locale which characters may be sent. Only LC_CTYPE is set: the rest of a
 * forwarded locale may be missing on this host, and would change how numbers are written.
 *
 * Curses then runs in a UTF-8 locale even if only ASCII is to be sent. In any other it shortens
 * runs of a character with the REP sequence, which mosh and some terminals do not understand.
 */
static void choose_characters(struct display *display, const struct term_options *options)
{
    const char *name = setlocale(LC_CTYPE, "");
    bool no_locale = !name || strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    bool utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    display->unicode = !options->ascii && !no_locale && utf8;
    if (!utf8)
        setlocale(LC_CTYPE, NEUTRAL_UTF8_LOCALE);
    display->unicode_text =
        display->unicode || (!options->ascii && no_locale && options->text_in_utf8);
}

static int start_colours(enum term_colour wish)
{
    const char *no_color = getenv("NO_COLOR");
    if (wish == TERM_COLOUR_NEVER || (wish == TERM_COLOUR_AUTO && no_color && *no_color))
        return 0;
    if (!has_colors() || start_color() == ERR || COLORS < 8)
        return 0;
    use_default_colors();
    return COLORS >= TRUE_COLOUR ? TRUE_COLOUR : COLORS >= 256 ? 256 : COLORS >= 16 ? 16 : 8;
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
    modes.c_lflag |= NOFLSH; /* a flush at Ctrl-Z could cut a sequence in half */
    if (locked)
        modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

/* Turns bracketed paste and mouse reports on or off. */
static void set_reports(struct display *display, bool on)
{
    emit(display, on ? PASTE_MODE("h") : PASTE_MODE("l"));
    if (display->mouse)
        emit(display, on ? MOUSE_MODE("h") : MOUSE_MODE("l"));
    display->entered = on;
}

static bool refuse(struct display *display, const char *cause, struct error *error)
{
    display_close(display);
    return error_add(error, NO_LOCATION, "%s; `hexcave generate` prints a map without one", cause);
}

bool display_open(struct display *display, const struct term_options *options, struct error *error)
{
    *display =
        (struct display){.keyboard = isatty(STDIN_FILENO) ? dup(STDIN_FILENO)
                                                          : open("/dev/tty", O_RDONLY | O_CLOEXEC)};
    if (display->keyboard < 0 || !isatty(STDOUT_FILENO))
        return refuse(display, "this needs a terminal", error);

    tcgetattr(STDOUT_FILENO, &display->shell_modes);
    choose_characters(display, options);
    measure(display);
    const char *type = terminfo_choose(options);
    display->curses = type ? newterm(type, stdout, stdin) : NULL;
    if (!display->curses)
        return refuse(display, "this needs a terminal that can move its cursor (see $TERM)", error);

    display->ansi = strncmp(tigetstr("cup"), "\033[", 2) == 0;
    display->mouse = !options->locked && tigetstr("kmous");
    display->colours = start_colours(options->colour);
    set_modes(options->locked);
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
    /* The user may have run stty meanwhile. */
    def_shell_mode();
    tcgetattr(STDOUT_FILENO, &display->shell_modes);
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
    canvas_free(&display->shown);
    free(display->pens);
}
