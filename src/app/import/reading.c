#include "import/import.h"

#include <string.h>

#include "import/readers.h"

#define WHITE_SPACE " \t\r\n"

/* Tiled sorts its keys, so the beginning of a large map has "infinite" but not "orientation". */
enum import_format import_format_of(const char *text)
{
    static const char *const keys[] = {"format=hexcave/", "infinite", "orientation", "tilesets",
                                       NULL};
    text += strspn(text, WHITE_SPACE);
    if (*text == '<') {
        const char *root = text;
        while (root && (root[1] == '?' || root[1] == '!'))
            root = strchr(root + 1, '<');
        bool is_map = root && !strncmp(root, "<map", 4) && strspn(root + 4, WHITE_SPACE);
        return is_map ? IMPORT_TILED : IMPORT_NONE;
    }
    int found = *text == '{' || *text == '/' ? data_first_key(text, keys) : -1;
    return found < 0 ? IMPORT_NONE : found == 0 ? IMPORT_JSON : IMPORT_TILED;
}

bool import_read(const struct data_file *file, const struct config *options, struct config *config,
                 const struct progress *progress, struct error *notes, struct error *error)
{
    struct yaml_tree tree;
    if (!data_parse(&tree, file, DATA_MAP, progress, error))
        return false;
    struct draft draft = {file->name, options, progress, notes, .open = EMPTY_BOX};
    bool ok = strncmp(data_text(tree.root, "format"), "hexcave/", strlen("hexcave/")) == 0
                  ? own_json_read(tree.root, &draft, error)
                  : tiled_map_read(tree.root, file->path, &draft, error);
    if (ok)
        config_adopt(config, &draft.config, PRIORITY_PRESET);
    draft_free(&draft);
    yaml_tree_free(&tree);
    return ok;
}
