#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "base/macros.h"

static const struct {
    int number;
    bool ends; /* the signal normally ends the process */
} caught[] = {
    {SIGHUP, true},   {SIGINT, true},   {SIGQUIT, true},   {SIGTERM, true},
    {SIGTSTP, false}, {SIGCONT, false}, {SIGWINCH, false},
};

/* The handler writes to a pipe, which wakes the event loop whichever thread the handler ran on. */
static int pipe_ends[2];

static void queue_signal(int number)
{
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    ssize_t written = write(pipe_ends[1], &byte, 1);
    (void)written; /* a full pipe will wake the loop anyway */
    errno = saved;
}

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaction(number, &action, NULL);
}

int signals_catch(void)
{
    if (pipe(pipe_ends) != 0)
        return -1;
    for (int i = 0; i < COUNT_OF(pipe_ends); i++)
        fcntl(pipe_ends[i], F_SETFL, O_NONBLOCK);
    /* Only a signal that ends the program may break off a system call. */
    for (int i = 0; i < COUNT_OF(caught); i++)
        handle(caught[i].number, queue_signal, caught[i].ends ? 0 : SA_RESTART);
    return pipe_ends[0];
}

int signals_next(void)
{
    unsigned char byte = 0;
    return read(pipe_ends[0], &byte, 1) == 1 ? byte : 0;
}

void signals_suspend(void)
{
    handle(SIGTSTP, SIG_DFL, 0);
    raise(SIGTSTP);
    handle(SIGTSTP, queue_signal, SA_RESTART);
}

void signals_release(bool keep_alive)
{
    for (int i = 0; i < COUNT_OF(caught); i++)
        handle(caught[i].number, keep_alive && caught[i].ends ? SIG_IGN : SIG_DFL, 0);
    close(pipe_ends[0]);
    close(pipe_ends[1]);
}
