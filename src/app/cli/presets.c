/* `hexcave presets`: lists the built-in and personal presets, or prints the text of one. */
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/command.h"
#include "files/catalogue.h"
#include "files/source_file.h"

static int count_characters(const char *text)
{
    int count = 0;
    for (; *text; count++)
        text_decode(&text);
    return count;
}

/* A terminal gets a heading for each group. Elsewhere every line is a preset, with its group last.
 */
static int list_all(void)
{
    struct preset_list catalogue = preset_list_make(ORIGIN_PERSONAL);
    const struct listing *listings = catalogue.listings.items;
    bool headings = isatty(STDOUT_FILENO);
    int widest = 0;
    for (size_t i = 0; i < catalogue.listings.count; i++)
        widest = MAX(widest, count_characters(listings[i].name));
    for (size_t i = 0; i < catalogue.listings.count; i++) {
        const struct listing *listing = &listings[i];
        const char *group = preset_group_names[listing->group];
        if (headings && (i == 0 || listing->group != listing[-1].group))
            printf("%s%c%s:\n", i ? "\n" : "", toupper(*group), group + 1);
        printf("%s%s%*s  %s%s", headings ? "  " : "", listing->name,
               widest - count_characters(listing->name), "",
               listing->origin == ORIGIN_PERSONAL ? "(personal) " : "", listing->about);
        printf(headings ? "\n" : " [%s]\n", group);
    }
    preset_list_free(&catalogue);
    return command_finish();
}

static int print_one(const char *name)
{
    struct error error = {0};
    struct source_file file;
    if (!source_file_fetch(&file, name, NULL, &error))
        return command_fail(&error);
    fwrite(file.bytes, 1, file.size, stdout);
    source_file_free(&file);
    return command_finish();
}

static int run(int argc, char **argv)
{
    static const struct option options[] = {COMMAND_OPTIONS_END};
    while (command_next_option(&presets_command, argc, argv, "", options) != -1)
        continue;
    if (argc - optind > 1)
        command_misused(&presets_command, "name at most one preset");
    return optind < argc ? print_one(argv[optind]) : list_all();
}

const struct command presets_command = {
    .name = "presets",
    .synopsis = "[NAME]",
    .about = "List the presets, or print one to copy and edit",
    .options = "",
    .run = run,
};
