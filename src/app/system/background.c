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
    struct background *next; /* in the list of those that were freed */
    bool completed;
    size_t size; /* of all of it */
    max_align_t result[];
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

void *background_start(void (*job)(void *result, void *context), void *context, size_t size)
{
    size += sizeof(struct background);
    struct background *background =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (background == MAP_FAILED)
        return NULL;

    /* Signals stay blocked in the child, since Ctrl-C and a hang-up reach the whole group. */
    sigset_t before = block_signals();
    pid_t child = fork();
    if (child == 0) {
        alloc_set_failure_handler(leave_child);
        job(background->result, context);
        background->completed = true;
        leave_child();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (child < 0) {
        munmap(background, size);
        return NULL;
    }
    background->child = child;
    background->size = size;
    return background->result;
}

static struct background *background_of(void *result)
{
    return (void *)((char *)result - offsetof(struct background, result));
}

static bool reap(struct background *background, int options)
{
    /* If SIGCHLD is ignored, the end of the child shows as the error ECHILD. */
    pid_t ended = background->child ? waitpid(background->child, NULL, options) : 0;
    if (ended > 0 || (ended < 0 && errno != EINTR))
        background->child = 0;
    return !background->child;
}

bool background_has_ended(void *result)
{
    return reap(background_of(result), WNOHANG);
}

bool background_finish(void *result)
{
    while (!reap(background_of(result), 0))
        continue;
    return background_of(result)->completed;
}

void background_free(void *result)
{
    static struct background *freed; /* those whose children have not been reaped yet */
    if (!result)
        return;
    if (!background_has_ended(result))
        kill(background_of(result)->child, SIGKILL);
    background_of(result)->next = freed;
    freed = background_of(result);
    for (struct background **link = &freed, *old; (old = *link);) {
        if (reap(old, WNOHANG)) {
            *link = old->next;
            munmap(old, old->size);
        } else {
            link = &old->next;
        }
    }
}
