#include "playtest/journal_folder.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "playtest/balance.h"
#include "system/file.h"
#include "system/folder.h"

static bool is_journal(const char *name)
{
    char stem[CODE_SIZE] = "", code[CODE_SIZE];
    text_append(stem, sizeof stem, "%s", name);
    return participant_parse_code(stem, code) && strcmp(name + strlen(stem), JOURNAL_ENDING) == 0;
}

bool journal_folder_has_any(const char *folder)
{
    struct folder listing = folder_list(folder, is_journal);
    bool found = listing.files.count > 0;
    folder_free(&listing);
    return found;
}

bool journal_folder_each(const struct study *study, const char *folder, participant_visitor *visit,
                         void *context, struct error *error)
{
    if (access(folder, R_OK) != 0)
        return error_add_errno(error, folder, "list");
    struct folder listing = folder_list(folder, is_journal);
    bool ok = true;
    for (size_t i = 0; i < listing.files.count; i++) {
        const char *path = listing.files.items[i].path;
        struct participant participant = {0};
        text_append(participant.code, CODE_SIZE, "%s", file_base_name(path));
        ok &= journal_read(&participant, study, path, error);
        visit(context, &participant);
        participant_free(&participant);
    }
    folder_free(&listing);
    return ok;
}

static void count_row(void *context, const struct participant *participant)
{
    int *takers = context;
    takers[participant->row]++;
}

/*
 * The folder is locked so that people who arrive together get different rows. Neither a lock that
 * the file system refuses nor someone else's damaged file keeps a person from taking part.
 */
bool journal_folder_assign_row(struct journal *journal, const char *folder, struct error *error)
{
    int lock = folder_lock(folder);
    int takers[1 + 2 * STUDY_MAX_MAPS] = {0}, rarest = 1;
    struct error ignored = {0};
    journal_folder_each(journal->study, folder, count_row, takers, &ignored);
    for (int row = 2; row <= balance_rows((int)journal->study->maps.count); row++)
        rarest = takers[row] < takers[rarest] ? row : rarest;
    bool ok = journal_add(journal, &(struct entry){ENTRY_ORDER, .row = rarest}, error);
    folder_unlock(lock);
    return ok;
}
