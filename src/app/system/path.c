#include "system/path.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

char *file_beside(const char *path, const char *name)
{
    return alloc_format("%.*s%s", (int)(file_base_name(path) - path), path, name);
}

char *file_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    return home && strncmp(path, "~/", 2) == 0 ? alloc_format("%s%s", home, path + 1)
                                               : alloc_text(path);
}

char *file_user_folder(const char *variable, const char *under_home)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && *base == '/')
        return alloc_format("%s/hexcave", base);
    return home && *home ? alloc_format("%s/%s/hexcave", home, under_home) : NULL;
}
