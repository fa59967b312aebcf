#include "playtest/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.h"
#include "system/file.h"

#define FORMAT_NAME "hexcave-results/"
#define FORMAT_LINE FORMAT_NAME "2"

/* Format 1 differs only in that it never answers a question twice, so it is read as format 2. */
#define OLD_FORMAT_LINE FORMAT_NAME "1"
_Static_assert(sizeof FORMAT_LINE == sizeof OLD_FORMAT_LINE, "one is written over the other");

/* The most bytes in a file. The longest study fits, with every walk as long as it can be. */
enum { JOURNAL_LIMIT = 256 << 20 };

/* The limit on numbers in a file is far beyond real values, yet safe to add up or use as a date. */
#define LARGEST_NUMBER UINT64_C(99999999999)

#define FIELD(name) offsetof(struct entry, name)

/* An entry's line is a word and then its numbers, each after a space. An answer's text is last. */
static const struct grammar {
    const char *word;
    bool synced;      /* the entry is flushed to the disk before it is acknowledged */
    size_t fields[5]; /* offsets in struct entry, ending with 0 */
} grammars[ENTRY_KINDS] = {
    [ENTRY_WALK] = {"walk", true, {FIELD(map), FIELD(began), FIELD(shortest), FIELD(floor)}},
    [ENTRY_MOVE] = {"move", false, {FIELD(time), FIELD(direction), FIELD(found)}},
    [ENTRY_BUMP] = {"bump", false, {FIELD(time), FIELD(direction)}},
    [ENTRY_EXIT] = {"exit", true, {FIELD(time), FIELD(direction), FIELD(found)}},
    [ENTRY_GIVE_UP] = {"give-up", true, {FIELD(time)}},
    [ENTRY_RESUME] = {"resume", false, {FIELD(time)}},
    [ENTRY_CRAMPED] = {"cramped", false, {FIELD(time)}},
    [ENTRY_ANSWER] = {"answer", true, {FIELD(question)}},
    [ENTRY_ANSWER_BEFORE] = {"before", true, {FIELD(question)}},
    [ENTRY_ANSWER_AFTER] = {"after", true, {FIELD(question)}},
    [ENTRY_ORDER] = {"order", true, {FIELD(row)}},
};

static char *format_entry(const struct entry *entry)
{
    const struct grammar *grammar = &grammars[entry->kind];
    char numbers[128] = "";
    for (const size_t *field = grammar->fields; *field; field++) {
        int64_t number;
        memcpy(&number, (const char *)entry + *field, sizeof number);
        text_append(numbers, sizeof numbers, " %" PRId64, number);
    }
    const char *answer = entry_is_answer(entry) ? entry->answer : "";
    return alloc_format("%s%s%s%s\n", grammar->word, numbers, *answer ? " " : "", answer);
}

/* Returns what is wrong with the line, or NULL. The entry's answer points into the line. */
static const char *parse_entry(char *line, struct entry *entry)
{
    const char *word = strsep(&line, " ");
    int kind = 0;
    while (kind < ENTRY_KINDS && strcmp(grammars[kind].word, word) != 0)
        kind++;
    if (kind == ENTRY_KINDS)
        return "the line does not begin with a known kind of entry";

    *entry = (struct entry){.kind = (enum entry_kind)kind};
    for (const size_t *field = grammars[kind].fields; *field; field++) {
        uint64_t number;
        if (!line || !text_to_unsigned(strsep(&line, " "), &number) || number > LARGEST_NUMBER)
            return "a number is missing or malformed";
        memcpy((char *)entry + *field, &number, sizeof number);
    }
    entry->answer = line ? line : "";
    return line && !entry_is_answer(entry) ? "there is more on the line than its entry takes"
                                           : NULL;
}

static const char *check_format(const char *line)
{
    if (strcmp(line, FORMAT_LINE) == 0 || strcmp(line, OLD_FORMAT_LINE) == 0)
        return NULL;
    if (strncmp(line, FORMAT_NAME, strlen(FORMAT_NAME)) == 0)
        return "these results are in a newer format than this hexcave reads";
    return "a participant's file begins with " FORMAT_LINE;
}

static const char *take_line(struct participant *participant, const struct study *study, char *line)
{
    struct entry entry;
    const char *mistake = parse_entry(line, &entry);
    if (!mistake)
        mistake = participant_check_entry(participant, study, &entry);
    if (!mistake)
        participant_apply(participant, &entry);
    return mistake;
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
    char *bytes;
    if (!file_read(path, JOURNAL_LIMIT, &bytes, whole, error))
        return false;
    while (*whole && bytes[*whole - 1] != '\n')
        --*whole;
    bool ok = journal_parse(participant, study, path, bytes, *whole, error);
    free(bytes);
    return ok;
}

bool journal_read(struct participant *participant, const struct study *study, const char *path,
                  struct error *error)
{
    size_t whole;
    return read_file(participant, study, path, &whole, error);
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

static enum journal_opening lock_and_read(struct journal *journal, int flags, struct error *error)
{
    journal->descriptor = open(journal->path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (journal->descriptor < 0 && errno == ENOENT && !(flags & O_CREAT))
        return JOURNAL_UNKNOWN;
    if (journal->descriptor < 0 || flock(journal->descriptor, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            return JOURNAL_IN_USE;
        error_add_errno(error, journal->path, "write");
        return JOURNAL_FAILED;
    }
    size_t whole;
    if (!read_file(&journal->participant, journal->study, journal->path, &whole, error))
        return JOURNAL_FAILED;
    journal->size = (off_t)whole;
    if (!whole && !append(journal, FORMAT_LINE "\n", true, error))
        return JOURNAL_FAILED;
    /* A file in format 1 becomes format 2, as it may now get a second answer to a question. */
    if (whole && pwrite(journal->descriptor, FORMAT_LINE, strlen(FORMAT_LINE), 0) < 0) {
        error_add_errno(error, journal->path, "write");
        return JOURNAL_FAILED;
    }
    file_sync_folder(journal->path);
    return JOURNAL_OPENED;
}

static enum journal_opening open_journal(struct journal *journal, const struct study *study,
                                         const char *folder, const char *code, int flags,
                                         struct error *error)
{
    *journal = (struct journal){.study = study};
    journal->path = alloc_format("%s/%s" JOURNAL_ENDING, folder, code);
    text_append(journal->participant.code, CODE_SIZE, "%s", code);
    enum journal_opening opening = lock_and_read(journal, flags, error);
    if (opening != JOURNAL_OPENED)
        journal_close(journal);
    return opening;
}

bool journal_create(struct journal *journal, const struct study *study, const char *folder,
                    const char *code, struct error *error)
{
    return open_journal(journal, study, folder, code, O_CREAT | O_EXCL, error) == JOURNAL_OPENED;
}

enum journal_opening journal_open(struct journal *journal, const struct study *study,
                                  const char *folder, const char *code, struct error *error)
{
    return open_journal(journal, study, folder, code, 0, error);
}

bool journal_add(struct journal *journal, const struct entry *entry, struct error *error)
{
    const char *mistake = participant_check_entry(&journal->participant, journal->study, entry);
    if (mistake)
        return error_add(error, LOCATION_NAMED(journal->path), "%s", mistake);
    char *line = format_entry(entry);
    bool ok = append(journal, line, grammars[entry->kind].synced, error);
    free(line);
    if (ok)
        participant_apply(&journal->participant, entry);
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
