#include "playtest/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"
#include "system/file.h"

#define ENDING ".log"
#define FORMAT_NAME "hexcave-results/"
#define FORMAT_LINE FORMAT_NAME "2"

/* Format 1 differs only in that it never answers a question twice, so it is read as format 2. */
#define OLD_FORMAT_LINE FORMAT_NAME "1"
_Static_assert(sizeof FORMAT_LINE == sizeof OLD_FORMAT_LINE, "one is written over the other");

/* The most bytes in a file. The longest study fits, with every walk as long as it can be. */
enum { JOURNAL_LIMIT = 256 << 20 };

/* The limit on numbers in a file is far beyond real values, yet safe to add up or use as a date. */
#define LARGEST_NUMBER UINT64_C(99999999999)

/* An entry's line is a word and then its numbers, each after a space. An answer's text is last. */
static const struct {
    const char *word;
    int numbers;
    bool synced; /* the entry is flushed to the disk before it is acknowledged */
} grammars[ENTRY_KINDS] = {
    [ENTRY_WALK] = {"walk", 4, true},
    [ENTRY_MOVE] = {"move", 3, false},
    [ENTRY_BUMP] = {"bump", 2, false},
    [ENTRY_EXIT] = {"exit", 3, true},
    [ENTRY_GIVE_UP] = {"give-up", 1, true},
    [ENTRY_RESUME] = {"resume", 1, false},
    [ENTRY_CRAMPED] = {"cramped", 1, false},
    [ENTRY_ORDER] = {"order", 1, true},
    [ENTRY_ANSWER + AFTER_EACH_MAP] = {"answer", 1, true},
    [ENTRY_ANSWER + BEFORE_ALL_MAPS] = {"before", 1, true},
    [ENTRY_ANSWER + AFTER_ALL_MAPS] = {"after", 1, true},
};

/* Applies the entry on a line, or returns what is wrong with it. */
static const char *take_line(struct participant *participant, const struct study *study, char *line)
{
    const char *word = strsep(&line, " ");
    struct entry entry = {0};
    while (entry.kind < ENTRY_KINDS && strcmp(grammars[entry.kind].word, word) != 0)
        entry.kind++;
    if (entry.kind == ENTRY_KINDS)
        return "the line does not begin with a known kind of entry";
    for (int i = 0; i < grammars[entry.kind].numbers; i++) {
        uint64_t number;
        if (!line || !text_to_unsigned(strsep(&line, " "), &number) || number > LARGEST_NUMBER)
            return "a number is missing or malformed";
        entry.numbers[i] = (int64_t)number;
    }
    if (line && entry.kind < ENTRY_ANSWER)
        return "there is more on the line than its entry takes";
    entry.answer = line ? line : "";
    const char *mistake = participant_check_entry(participant, study, &entry);
    if (!mistake)
        participant_apply(participant, &entry);
    return mistake;
}

static const char *check_format(const char *line)
{
    if (strcmp(line, FORMAT_LINE) == 0 || strcmp(line, OLD_FORMAT_LINE) == 0)
        return NULL;
    if (strncmp(line, FORMAT_NAME, strlen(FORMAT_NAME)) == 0)
        return "these results are in a newer format than this hexcave reads";
    return "a participant's file begins with " FORMAT_LINE;
}

bool journal_parse(struct participant *participant, const struct study *study, const char *name,
                   char *bytes, size_t size, struct error *error)
{
    struct location location = {name, 1, 1};
    const char *limit = bytes + size;
    for (char *line = bytes, *end; (end = memchr(line, '\n', (size_t)(limit - line)));
         line = end + 1, location.line++) {
        if (memchr(line, '\0', (size_t)(end - line)))
            return error_add(error, location, "the line is damaged: it holds a zero byte");
        *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
        const char *mistake =
            location.line == 1 ? check_format(line) : take_line(participant, study, line);
        if (mistake)
            return error_add(error, location, "%s", mistake);
    }
    return true;
}

/* Applies a file's entries, and sets *whole to the size of its complete lines. */
static bool read_file(struct participant *participant, const struct study *study, const char *path,
                      size_t *whole, struct error *error)
{
    SCOPED_MEMORY char *bytes = NULL;
    if (!file_read(path, JOURNAL_LIMIT, &bytes, whole, error))
        return false;
    while (*whole && bytes[*whole - 1] != '\n')
        --*whole;
    return journal_parse(participant, study, path, bytes, *whole, error);
}

struct participant journal_read(const struct study *study, const char *path, struct error *error)
{
    struct participant participant = {0};
    text_append(participant.code, CODE_SIZE, "%s", file_base_name(path));
    read_file(&participant, study, path, &(size_t){0}, error);
    return participant;
}

static bool is_journal(const char *name)
{
    char stem[CODE_SIZE] = "", code[CODE_SIZE];
    text_append(stem, sizeof stem, "%s", name);
    return participant_parse_code(stem, code) && strcmp(name + strlen(stem), ENDING) == 0;
}

struct folder journal_list(const char *folder, struct error *error)
{
    if (access(folder, R_OK) != 0)
        error_add_errno(error, folder, "list");
    return folder_list(folder, is_journal);
}

/* Adds a line, after removing anything that an earlier failure left after the last whole one. */
static bool append(struct journal *journal, const char *line, bool synced, struct error *error)
{
    int descriptor = journal->descriptor;
    size_t length = strlen(line), done = 0;
    if ((size_t)journal->size + length > JOURNAL_LIMIT)
        return error_add(error, LOCATION_NAMED(journal->path), "the file is at its limit of %d MiB",
                         JOURNAL_LIMIT >> 20);
    bool ok = ftruncate(descriptor, journal->size) == 0;
    while (ok && done < length) {
        ssize_t written =
            pwrite(descriptor, line + done, length - done, journal->size + (off_t)done);
        ok = written > 0 || errno == EINTR;
        done += (size_t)MAX(written, 0);
    }
    if (ok && (!synced || fsync(descriptor) == 0)) {
        journal->size += (off_t)length;
        return true;
    }
    error_add_errno(error, journal->path, "write");
    if (ftruncate(descriptor, journal->size) != 0)
        error_add_errno(error, journal->path, "remove the unfinished line");
    return false;
}

/* Reads a file that is open and locked, and makes it ready for more entries. */
static bool prepare(struct journal *journal, struct error *error)
{
    size_t whole;
    if (!read_file(&journal->participant, journal->study, journal->path, &whole, error))
        return false;
    journal->size = (off_t)whole;
    if (!whole && !append(journal, FORMAT_LINE "\n", true, error))
        return false;
    /* A file in format 1 becomes format 2, as it may now get a second answer to a question. */
    if (whole && pwrite(journal->descriptor, FORMAT_LINE, strlen(FORMAT_LINE), 0) < 0)
        return error_add_errno(error, journal->path, "write");
    file_sync_folder(journal->path);
    return true;
}

enum journal_opening journal_open(struct journal *journal, const struct study *study,
                                  const char *folder, const char *code, bool is_new,
                                  struct error *error)
{
    char *path = alloc_format("%s/%s" ENDING, folder, code);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | (is_new ? O_CREAT | O_EXCL : 0), 0666);
    enum journal_opening opening = JOURNAL_FAILED;
    *journal = (struct journal){study, .path = path, .descriptor = descriptor};
    memcpy(journal->participant.code, code, CODE_SIZE);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        opening = prepare(journal, error) ? JOURNAL_OPENED : JOURNAL_FAILED;
    else if (errno == EWOULDBLOCK)
        opening = JOURNAL_IN_USE;
    else if (errno == ENOENT && !is_new)
        opening = JOURNAL_UNKNOWN;
    else
        error_add_errno(error, path, "write");
    if (opening != JOURNAL_OPENED)
        journal_close(journal);
    return opening;
}

bool journal_add(struct journal *journal, const struct entry *entry, struct error *error)
{
    const char *mistake = participant_check_entry(&journal->participant, journal->study, entry);
    if (mistake)
        return error_add(error, LOCATION_NAMED(journal->path), "%s", mistake);
    char numbers[128] = "";
    for (int i = 0; i < grammars[entry->kind].numbers; i++)
        text_append(numbers, sizeof numbers, " %" PRId64, entry->numbers[i]);
    const char *answer = entry->answer ? entry->answer : "";
    SCOPED_MEMORY char *line =
        alloc_format("%s%s%s%s\n", grammars[entry->kind].word, numbers, *answer ? " " : "", answer);
    if (!append(journal, line, grammars[entry->kind].synced, error))
        return false;
    participant_apply(&journal->participant, entry);
    return true;
}

/*
 * The folder is locked so that people who arrive together get different rows. Neither a lock that
 * the file system refuses nor someone else's damaged file keeps a person from taking part.
 */
bool journal_assign_row(struct journal *journal, const char *folder, struct error *error)
{
    int lock = folder_lock(folder), takers[1 + 2 * STUDY_MAX_MAPS] = {0}, rarest = 1;
    struct error ignored = {0};
    SCOPED(folder_free) struct folder journals = journal_list(folder, &ignored);
    LIST_EACH(journals.files, file) {
        struct participant other = journal_read(journal->study, file->path, &ignored);
        takers[other.row]++;
        participant_free(&other);
    }
    for (int row = 2; row <= balanced_rows(journal->study); row++)
        rarest = takers[row] < takers[rarest] ? row : rarest;
    bool ok = journal_add(journal, &(struct entry){ENTRY_ORDER, .row = rarest}, error);
    folder_unlock(lock);
    return ok;
}

void journal_close(struct journal *journal)
{
    if (journal->path && journal->descriptor >= 0)
        close(journal->descriptor);
    participant_free(&journal->participant);
    free(journal->path);
    *journal = (struct journal){0};
}
