#include "system/background.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"

/* This lies in memory that the parent and the child share. */
struct background {
    pid_t child;             /* 0 once the parent has seen it end */
    struct background *next; /* in the list of those that were cancelled */
    bool completed;
    size_t size;
    char result[];
};

/* Returns the signals that were blocked before. */
static sigset_t block_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

bool background_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t before = block_signals();
    int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return !failure;
}

/* The child must not flush the parent's streams or restore its terminal, as exit() would. */
static _Noreturn void leave_child(void)
{
    _exit(EXIT_SUCCESS);
}

struct background *background_start(void (*job)(void *data), void *data, size_t size)
{
    struct background *background = mmap(NULL, sizeof *background + size, PROT_READ | PROT_WRITE,
                                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (background == MAP_FAILED)
        return NULL;
    background->size = size;

    /* Signals stay blocked in the child, since Ctrl-C and a hang-up reach the whole group. */
    sigset_t before = block_signals();
    pid_t child = fork();
    if (child == 0) {
        alloc_set_failure_handler(leave_child);
        job(data);
        memcpy(background->result, data, size);
        background->completed = true;
        leave_child();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (child < 0) {
        munmap(background, sizeof *background + size);
        return NULL;
    }
    background->child = child;
    return background;
}

static bool reap(struct background *background, int options)
{
    if (background->child) {
        /* If SIGCHLD is ignored, the end of the child shows as the error ECHILD. */
        pid_t ended = waitpid(background->child, NULL, options);
        if (ended > 0 || (ended < 0 && errno != EINTR))
            background->child = 0;
    }
    return !background->child;
}

bool background_has_ended(struct background *background)
{
    return reap(background, WNOHANG);
}

bool background_finish(struct background *background, void *data)
{
    while (!reap(background, 0))
        continue;
    bool completed = background->completed;
    if (completed)
        memcpy(data, background->result, background->size);
    munmap(background, sizeof *background + background->size);
    return completed;
}

void background_cancel(struct background *background)
{
    static struct background *cancelled; /* those whose children have not been reaped yet */
    if (!background_has_ended(background))
        kill(background->child, SIGKILL);
    background->next = cancelled;
    cancelled = background;
    for (struct background **link = &cancelled; *link;) {
        struct background *old = *link;
        if (background_has_ended(old)) {
            *link = old->next;
            munmap(old, sizeof *old + old->size);
        } else {
            link = &old->next;
        }
    }
}
