/* `hexcave presets`: lists the built-in and personal presets, or prints the text of one. */
#include <ctype.h>
#include <unistd.h>

#include "cli/command.h"

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; count++)
        text_decode(&text);
    return count;
}

/* A terminal gets a heading for each group. Elsewhere each line ends with its preset's group. */
static void list_all(void)
{
    SCOPED(preset_list_free) struct preset_list presets = preset_list_make(ORIGIN_PERSONAL);
    bool headings = isatty(STDOUT_FILENO);
    int widest = 0;
    LIST_EACH(presets.listings, listing)
        widest = MAX(widest, count_characters(listing->name));
    LIST_EACH(presets.listings, listing) {
        const char *group = preset_group_names[listing->group];
        bool first = listing == presets.listings.items;
        if (headings && (first || listing->group != listing[-1].group))
            printf("%s%c%s:\n", first ? "" : "\n", toupper(*group), group + 1);
        printf("%s%s%*s  %s%s", headings ? "  " : "", listing->name,
               widest - count_characters(listing->name), "",
               listing->origin == ORIGIN_PERSONAL ? "(personal) " : "", listing->about);
        printf(headings ? "\n" : " [%s]\n", group);
    }
}

static bool run(const struct args *args, struct error *error)
{
    SCOPED(source_file_free) struct source_file file = {0};
    if (args->operand_count > 1)
        args_refuse(args, "name at most one preset");
    if (!args->operand_count)
        list_all();
    else if (source_file_fetch(&file, args->operands[0], NULL, error))
        fwrite(file.bytes, 1, file.size, stdout);
    return !error->count;
}

const struct command presets_command = {
    .name = "presets",
    .synopsis = "[NAME]",
    .about = "List the presets, or print one to copy and edit",
    .options = "",
    .run = run,
};
