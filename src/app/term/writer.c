#include "term/writer.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/alloc.h"

/* The two ends of a socket pair. One byte starts a job, and one byte back says that it ended. */
enum { CALLER_END, THREAD_END };

struct writer {
    pthread_t thread;
    int ends[2];
    bool busy;

    pthread_mutex_t lock; /* Guards the job, and is held for as long as the job runs. */
    void (*job)(void *context);
    void *context;
};

static void send_byte(int descriptor)
{
    while (write(descriptor, "", 1) < 0 && errno == EINTR)
        continue;
}

/* Returns false if the other end has been closed. */
static bool receive_byte(int descriptor)
{
    char byte;
    ssize_t count;
    do
        count = read(descriptor, &byte, 1);
    while (count < 0 && errno == EINTR);
    return count == 1;
}

static void *run_jobs(void *argument)
{
    struct writer *writer = argument;
    while (receive_byte(writer->ends[THREAD_END])) {
        pthread_mutex_lock(&writer->lock);
        writer->job(writer->context);
        pthread_mutex_unlock(&writer->lock);
        send_byte(writer->ends[THREAD_END]);
    }
    return NULL;
}

/* The thread starts with every signal blocked, so that none interrupts a write. */
static int start_thread(struct writer *writer)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&writer->thread, NULL, run_jobs, writer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

struct writer *writer_make(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return NULL;
    struct writer *writer = alloc_array(1, sizeof *writer);
    *writer = (struct writer){.ends = {ends[0], ends[1]}, .lock = PTHREAD_MUTEX_INITIALIZER};
    int failure = start_thread(writer);
    if (!failure)
        return writer;
    close(ends[0]);
    close(ends[1]);
    free(writer);
    errno = failure;
    return NULL;
}

void writer_free(struct writer *writer)
{
    close(writer->ends[CALLER_END]);
    pthread_join(writer->thread, NULL);
    close(writer->ends[THREAD_END]);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

void writer_start(struct writer *writer, void (*job)(void *context), void *context)
{
    pthread_mutex_lock(&writer->lock);
    writer->job = job;
    writer->context = context;
    pthread_mutex_unlock(&writer->lock);
    writer->busy = true;
    send_byte(writer->ends[CALLER_END]);
}

bool writer_is_busy(const struct writer *writer)
{
    return writer->busy;
}

int writer_descriptor(const struct writer *writer)
{
    return writer->ends[CALLER_END];
}

void writer_finish(struct writer *writer)
{
    receive_byte(writer->ends[CALLER_END]);
    /* Taking the lock makes what the job stored visible to this thread. */
    pthread_mutex_lock(&writer->lock);
    writer->busy = false;
    pthread_mutex_unlock(&writer->lock);
}

void writer_halt(struct writer *writer)
{
    pthread_mutex_lock(&writer->lock);
}
