#include "term/writer.h"

#include <sys/socket.h>
#include <unistd.h>

#include "system/background.h"

/* No signal interrupts this thread, and the caller's own reads and writes never have to wait. */
static void *run_jobs(void *argument)
{
    struct writer *writer = argument;
    char byte;
    while (read(writer->thread_end, &byte, 1) == 1) {
        pthread_mutex_lock(&writer->lock);
        writer->job(writer->context);
        pthread_mutex_unlock(&writer->lock);
        send(writer->thread_end, "", 1, 0);
    }
    return NULL;
}

bool writer_open(struct writer *writer)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    *writer = (struct writer){
        .lock = PTHREAD_MUTEX_INITIALIZER, .caller_end = ends[0], .thread_end = ends[1]};
    if (background_thread(&writer->thread, run_jobs, writer))
        return true;
    close(ends[0]);
    close(ends[1]);
    return false;
}

void writer_close(struct writer *writer)
{
    close(writer->caller_end);
    pthread_join(writer->thread, NULL);
    close(writer->thread_end);
    pthread_mutex_destroy(&writer->lock);
}

/* Taking the lock also makes what each thread has stored visible to the other. */
static void set_job(struct writer *writer, void (*job)(void *context), void *context)
{
    pthread_mutex_lock(&writer->lock);
    writer->job = job;
    writer->context = context;
    pthread_mutex_unlock(&writer->lock);
}

void writer_start(struct writer *writer, void (*job)(void *context), void *context)
{
    set_job(writer, job, context);
    send(writer->caller_end, "", 1, 0);
}

void writer_finish(struct writer *writer)
{
    recv(writer->caller_end, &(char){0}, 1, 0);
    set_job(writer, NULL, NULL);
}
