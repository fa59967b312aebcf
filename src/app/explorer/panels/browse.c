#include "explorer/panels/browse.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "system/folder.h"
#include "system/path.h"

static void add_entry(struct preset_list *found, const char *typed, const char *name,
                      const char *ending, size_t size)
{
    const char *begun = file_base_name(typed);
    if (strncmp(name, begun, strlen(begun)) != 0)
        return;
    struct listing listing = {
        .name = alloc_format("%.*s%s%s", (int)(begun - typed), typed, name, ending),
        .about = alloc_text(""),
        .origin = ORIGIN_FOLDER,
        .size = size,
    };
    listing.source = file_expand_home(listing.name);
    text_make_printable(listing.name);
    LIST_ADD(found->listings, listing);
}

static void add_entries(struct preset_list *found, const char *typed, struct folder folder,
                        const char *ending)
{
    for (size_t i = 0; i < folder.files.count; i++) {
        const struct folder_file *file = &folder.files.items[i];
        add_entry(found, typed, file_base_name(file->path), ending, file->size);
    }
    folder_free(&folder);
}

struct preset_list browse_list(const char *typed)
{
    struct preset_list found = {0};
    char *path = file_expand_home(typed), *folder = file_beside(path, ".");
    add_entries(&found, typed, folder_list_folders(folder), "/");
    add_entries(&found, typed, folder_list(folder, kind_has_source_ending), "");
    if (*file_base_name(typed) == '.')
        add_entry(&found, typed, "..", "/", 0);
    free(folder);
    free(path);
    return found;
}

bool browse_is_folder(const struct listing *listing)
{
    return text_ends_with(listing->name, "/");
}

const char *browse_short_name(const struct listing *listing)
{
    const char *name = listing->name, *start = name;
    for (; name[0] && name[1]; name++)
        if (*name == '/')
            start = name + 1;
    return start;
}

size_t browse_common_length(const struct preset_list *found)
{
    if (!found->listings.count)
        return 0;
    const char *first = found->listings.items[0].name, *end = first;
    for (const char *next = first; *next; end = next) {
        text_decode(&next);
        for (size_t i = 1; i < found->listings.count; i++)
            if (strncmp(found->listings.items[i].name, first, (size_t)(next - first)) != 0)
                return (size_t)(end - first);
    }
    return (size_t)(end - first);
}
