#include "system/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct folder folder_list(const char *path, bool (*wanted)(const char *name))
{
    struct folder folder = {0};
    struct dirent **entries = NULL;
    int count = path ? scandir(path, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *file = alloc_format("%s/%s", path, name);
        struct stat status;
        if (*name != '.' && (!wanted || wanted(name)) && stat(file, &status) == 0 &&
            (wanted ? S_ISREG(status.st_mode) : S_ISDIR(status.st_mode)))
            LIST_ADD(folder.files,
                     (struct folder_file){file, (size_t)status.st_size, status.st_mtim});
        else
            free(file);
        free(entries[i]);
    }
    free(entries);
    return folder;
}

void folder_free(struct folder *folder)
{
    LIST_EACH(folder->files, file)
        free(file->path);
    free(folder->files.items);
    *folder = (struct folder){0};
}

int folder_lock(const char *path)
{
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

void folder_unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}

size_t folder_peek(const char *path, char *head, size_t room)
{
    /* A named pipe is not even opened, because its writer would then send data that is lost. */
    struct stat status;
    int descriptor = -1;
    if (strcmp(path, "-") == 0)
        descriptor = dup(STDIN_FILENO);
    else if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        descriptor = open(path, O_RDONLY | O_CLOEXEC);

    ssize_t size = 0;
    if (descriptor >= 0) {
        size = pread(descriptor, head, room - 1, 0);
        close(descriptor);
    }
    size = MAX(size, 0);
    head[size] = '\0';
    return (size_t)size;
}
