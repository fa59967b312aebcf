#include "support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "system/clock.h"

enum { CHUNK = 1 << 16 };

static void release(void *thing)
{
    struct pty *pty = thing;
    if (pty->pid && !pty->ended)
        shell_kill(pty->pid);
    pty_hang_up(pty);
    free(pty->output);
    free(pty);
}

struct pty *pty_start(int columns, int rows, const char *format, ...)
{
    SHELL_FORMAT_ARGUMENTS(line, format);
    struct pty *pty = shell_defer(release, alloc_zeroed(1, sizeof *pty));
    pty->output = alloc_text("");
    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0);
    assert_int_equal(tcgetattr(pty->master, &pty->first_modes), 0);
    pty_resize(pty, columns, rows);
    const char *device = ptsname(pty->master);
    pty->pid = shell_spawn(line, device, device, device);
    return pty;
}

void pty_send(struct pty *pty, const char *bytes)
{
    assert_int_equal(write(pty->master, bytes, strlen(bytes)), strlen(bytes));
}

void pty_resize(struct pty *pty, int columns, int rows)
{
    struct winsize size = {.ws_col = (unsigned short)columns, .ws_row = (unsigned short)rows};
    assert_int_equal(ioctl(pty->master, TIOCSWINSZ, &size), 0);
}

void pty_signal(struct pty *pty, int number)
{
    assert_false(pty->ended);
    assert_int_equal(kill(pty->pid, number), 0);
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master >= 0)
        close(pty->master);
    pty->master = -1;
}

static void answer_queries(struct pty *pty, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool matches = bytes[i] == PTY_QUERY[pty->query_matched];
        pty->query_matched = matches ? pty->query_matched + 1 : bytes[i] == PTY_QUERY[0];
        if (pty->query_matched < strlen(PTY_QUERY))
            continue;
        pty->query_matched = 0;
        if (!pty->silent && write(pty->master, PTY_ANSWER, strlen(PTY_ANSWER)) < 0)
            return; /* the program has gone */
    }
}

size_t pty_read(struct pty *pty, size_t limit, int wait_ms)
{
    char bytes[CHUNK];
    struct pollfd link = {.fd = pty->master, .events = POLLIN};
    ssize_t count = poll(&link, 1, wait_ms) > 0 ? read(link.fd, bytes, MIN(limit, CHUNK)) : 0;
    if (count <= 0)
        return 0;
    answer_queries(pty, bytes, (size_t)count);
    pty->output = alloc_grow(pty->output, pty->size + (size_t)count, &pty->capacity, 1);
    for (ssize_t i = 0; i < count; i++)
        if (bytes[i])
            pty->output[pty->size++] = bytes[i];
    pty->output[pty->size] = '\0';
    return (size_t)count;
}

/* Reads a little more, and fails the test if SHELL_PATIENCE_MS have passed since `began`. */
static void keep_reading(struct pty *pty, int64_t began, const char *awaited)
{
    if (!pty_read(pty, CHUNK, 5))
        poll(NULL, 0, 1); /* a pty that nobody holds is always ready */
    if (clock_ms() - began < SHELL_PATIENCE_MS)
        return;
    char *tail = shell_format("%s", pty->output + (pty->size > 2000 ? pty->size - 2000 : 0));
    for (char *escape = tail; (escape = strchr(escape, '\033'));)
        *escape = '^';
    fail_msg("waited in vain for %s; the output ends:\n%s", awaited, tail);
}

void pty_wait(struct pty *pty, const char *bytes)
{
    for (int64_t began = clock_ms(); !strstr(pty->output, bytes);)
        keep_reading(pty, began, bytes);
}

void pty_wait_quiet(struct pty *pty, int quiet_ms)
{
    for (int64_t began = clock_ms(); pty_read(pty, CHUNK, quiet_ms);)
        keep_reading(pty, began, "silence");
}

int pty_wait_exit(struct pty *pty)
{
    for (int64_t began = clock_ms(); !pty->ended; pty->ended = shell_reap(pty->pid, &pty->status))
        keep_reading(pty, began, "the end");
    pty_wait_quiet(pty, 0);
    return pty->status;
}

void pty_forget(struct pty *pty)
{
    pty->size = 0;
    pty->output[0] = '\0';
}

bool pty_modes_restored(const struct pty *pty)
{
    struct termios now;
    const struct termios *first = &pty->first_modes;
    return tcgetattr(pty->master, &now) == 0 && now.c_iflag == first->c_iflag &&
           now.c_oflag == first->c_oflag && now.c_lflag == first->c_lflag &&
           memcmp(now.c_cc, first->c_cc, sizeof now.c_cc) == 0;
}

const char *pty_explore(const char *arguments, const char *keys)
{
    struct pty *pty = pty_start(80, 24, "exec env TERM=xterm hexcave %s", arguments);
    pty_wait(pty, "seed ");
    pty_send(pty, shell_format("%sq", keys));
    assert_int_equal(pty_wait_exit(pty), 0);
    const char *line = "";
    for (const char *at = pty->output; (at = strstr(at, "hexcave ")); at++)
        line = at;
    return shell_format("%.*s", (int)strcspn(line, "\r\n"), line);
}
